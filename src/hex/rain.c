// Two rain passes. The globe gives the rain R of level ground, and each pass carries two things
// along its wind W, whose unit vector is s:
//
//     s . grad d - diffusivity laplacian d = rainout h^2 (most - d) - d / recovery
//     s . grad w = (W . grad h - w) / (|W| drift)
//
// d is the share of the air's water that ground h above the low ground has taken. Only rising air
// rains out, and no more than lies below the ground's top. w is the air's lift, which drifts on
// while cloud forms and rain falls (Smith and Barstad 2004). With r = R (1 - d)^power, the pass's
// rain is
//
//     (r + gain(ascent) r0 (r / r0)^lift_power) / (1 + lee descent)
#include <string.h>

#include "base/noise.h"
#include "hex/work.h"

// The shadow
static const float rainout_per_km3 = 0.3F; // share lost per km over ground 1 km high
static const float storm_rainout = 0.09F;  // the second pass's share of that
static const float level_slope = 0.002F;   // air that climbs less is hardly dried
static const float vapour_height_km = 1.58F;

static const float refill_km = 0.86F; // above the low ground, over which a shadow is less felt
static const float tight_range_km = 3.4F;
static const float shadow_hours = 200;
static const float shadow_diffusivity_km = 25;
static const float sea_recovery_km = 1500;
static const float longest_shadow_km = 3000;
static const float calm_m_per_s = 1.4F; // a slower wind spreads its shadow more than it carries it

// The lift
static const float drift_s = 1800;
static const float longest_drift_km = 300;
static const float storm_ridge_share = 0.029F; // of the lift, set by single ridges
static const float hidden_slope_share = 0.23F;
static const float offshore_lift_share = 0.3F;
static const float most_lift_gain = 60;
static const float most_lifted_mm = 5000; // in a month

static const float usual_rain_mm = 80; // r0, in a month
static const float dry_air_mm = 2;     // of level rain, at which slopes get half as much
static const float most_rugged_km = 0.8F;
static const float trade_storm_gain = 2.5F; // there the second wind is a break in a steady flow

typedef struct pass {
    float share;            // of the rain
    float rainout;          // times that of the ground
    float unsteady_m_per_s; // a mean wind this slow blows only half of the time
    float force, angle_deg; // of the second wind, against the first; no force in the first pass
    ww_unknown dryness, lift;
} pass;

// What a span's ground does to the air in any month.
typedef struct ground {
    ww_stencil stencil;
    // As the clouds feel them. Only the rain of a whole range falls from high enough to drift.
    ww_slopes range, ridge;
    float in_cloud[WW_TILE_HEXES], trades[WW_TILE_HEXES];
} ground;

// Rain falls on ranges more than on single slopes, and friction heaps air up at a coast.
WW_VECTORISED static void describe_ground(const ww_hex_work *work, const ww_hex_span *span,
                                          const ww_slope_weights *weights, ground *under) {
    const ww_constants *k = work->inputs->constants;
    float *const *mean = work->relief->mean;
    const float *ridge_m = &mean[WW_RELIEF_M][span->hex];
    const float *mean_c = &work->mean_c[span->hex];
    const float clearing_per_m = 0.001F / k->trade_cloud_km;
    const float trade_ridge_share = k->trade_ridge_share;
    ww_slopes coast;
    under->stencil = ww_stencil_of(span, weights);
    ww_find_slopes(span, &under->stencil, mean[WW_RELIEF_M], 1, &under->ridge);
    ww_find_slopes(span, &under->stencil, mean[WW_RANGE_M], 1, &under->range);
    ww_find_slopes(span, &under->stencil, mean[WW_INLAND], k->coast_lift_m, &coast);
    WW_EACH_HEX(i, span) {
        const float trades = under->trades[i] = ww_trades_share(mean_c[i]);
        const float in_cloud = under->in_cloud[i] = ww_exp(-trades * ridge_m[i] * clearing_per_m);
        const float of_ridge = in_cloud * ww_mix(storm_ridge_share, trade_ridge_share, trades);
        under->range.east[i] = (in_cloud - of_ridge) * (under->range.east[i] + coast.east[i]);
        under->range.north[i] = (in_cloud - of_ridge) * (under->range.north[i] + coast.north[i]);
        under->ridge.east[i] *= of_ridge;
        under->ridge.north[i] *= of_ridge;
    }
}

// How a span's ground dries the air.
typedef struct barrier {
    ww_slopes flank; // on which the air rises or sinks, in level slopes
    float rainout_per_km[WW_TILE_HEXES], most_lost[WW_TILE_HEXES];
    float unsteady2[WW_TILE_HEXES]; // less where a high range bars a shifting wind too
} barrier;

WW_INLINE void describe_barrier(const ww_hex_work *work, pass now, const ww_hex_span *span,
                                const ground *under, barrier *wall) {
    const ww_relief relief = *work->relief;
    const float trade_shadow = work->inputs->constants->trade_shadow;
    const size_t first = span->hex;
    ww_find_slopes(span, &under->stencil, relief.mean[WW_SLOPE_M], 1 / level_slope, &wall->flank);
    WW_EACH_HEX(i, span) {
        const size_t hex = first + i;
        const float crest_km =
            0.001F * sqrtf(ww_square(relief.own.height_m[hex]) + 2 * relief.own.variance_m2[hex]);
        const float relative_km = ww_max(crest_km - 0.001F * relief.base_m[hex], 0);
        const float tightness = ww_square(ww_square(relative_km / tight_range_km));
        wall->rainout_per_km[i] = now.rainout * rainout_per_km3 * ww_square(relative_km);
        wall->most_lost[i] =
            ww_mix(1, trade_shadow, under->trades[i]) * (1 - ww_exp(-crest_km / vapour_height_km));
        wall->unsteady2[i] = ww_square(now.unsteady_m_per_s / (1 + tightness));
    }
}

// `heading` comes as the pass's wind, and `x` as the wind that its shadow fades by. The lift is
// solved first, and until then its decay stands in the dryness's place.
WW_VECTORISED static void set_equations_of_row(const ww_hex_work *shared, pass now, int row) {
    const ww_hex_work work = *shared;
    const float recovery = 1 / (WW_KM_PER_HOUR * shadow_hours);
    const float falls_per_ks = 1000 / drift_s;
    const ww_slope_weights weights = ww_hex_slope_weights(work.grid, row);
    WW_EACH_SPAN(span, work.grid, row) {
        ground under;
        barrier wall;
        describe_ground(shared, &span, &weights, &under);
        describe_barrier(shared, now, &span, &under, &wall);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float sea_per_km = (1 - work.relief->own.land[hex]) / sea_recovery_km;
            WW_EACH_LANE(m) {
                const float u = work.heading.u[hex].in[m];
                const float v = work.heading.v[hex].in[m];
                const float per_speed = 1 / sqrtf(u * u + v * v + ww_square(calm_m_per_s));
                const float east = u * per_speed;
                const float north = v * per_speed;
                const float open2 = ww_square(work.x[0][hex].in[m]) +
                                    ww_square(work.x[1][hex].in[m]) + ww_square(calm_m_per_s);
                const float steadiness = open2 / (open2 + wall.unsteady2[i]);
                const float climb = east * wall.flank.east[i] + north * wall.flank.north[i];
                const float rainout_per_km =
                    wall.rainout_per_km[i] * (1 + ww_soft_clamp(climb - 1, 1)) / 2;
                work.heading.u[hex].in[m] = east;
                work.heading.v[hex].in[m] = north;
                work.decay[hex].in[m] = rainout_per_km + sea_per_km + recovery / sqrtf(open2);
                work.source[0][hex].in[m] = rainout_per_km * wall.most_lost[i] * steadiness;
                work.x[0][hex].in[m] = falls_per_ks * per_speed;
                work.source[1][hex].in[m] =
                    falls_per_ks * (east * under.range.east[i] + north * under.range.north[i]);
            }
        }
    }
}

// How a span's ground turns lift and shadow into rain.
typedef struct catchment {
    float hidden_slope2[WW_TILE_HEXES]; // the mean square of slopes too small for the hexes
    float shadow_share[WW_TILE_HEXES];  // high ground rains from the very water that it takes
    float rain_share[WW_TILE_HEXES];    // of the globe's, before any lift or shadow
} catchment;

WW_INLINE void describe_catchment(const ww_hex_work *work, const ww_hex_span *span,
                                  const ground *under, catchment *basin) {
    const ww_constants *k = work->inputs->constants;
    const ww_relief relief = *work->relief;
    const float least_run_km = 5;
    const float slope_per_m =
        hidden_slope_share / (1000 * ww_length(least_run_km, relief.grain_km / 4));
    const size_t first = span->hex;
    WW_EACH_HEX(i, span) {
        const size_t hex = first + i;
        const float highland_km =
            0.001F * ww_max(relief.mean[WW_SLOPE_M][hex] - relief.base_m[hex], 0);
        const float rugged_km = ww_soft_clamp(0.001F * relief.ruggedness_m[hex], most_rugged_km);
        basin->hidden_slope2[i] =
            ww_square(slope_per_m * under->in_cloud[i]) * relief.own.variance_m2[hex];
        basin->shadow_share[i] = 1 - k->highland_refill * (1 - ww_exp(-highland_km / refill_km));
        basin->rain_share[i] = ww_inland_rain_share(relief.mean[WW_INLAND][hex]) *
                               ww_exp((1 - under->trades[i]) * k->rugged_rain_per_km * rugged_km);
    }
}

// A span's rain, part way. Long chains of arithmetic run faster when they are cut into loops.
typedef struct lifting {
    _Alignas(64) ww_months gain[WW_TILE_HEXES];
    ww_months lee[WW_TILE_HEXES], left[WW_TILE_HEXES], power[WW_TILE_HEXES];
} lifting;

// Hidden slopes and, outside the steady trades, shifts of the wind make the lift vary about its
// mean, so a month has both ascent and descent.
WW_INLINE void find_lift(const ww_hex_work *work, const ww_hex_span *span, const ground *under,
                         const catchment *basin, lifting *air) {
    const ww_constants *k = work->inputs->constants;
    const float lee_s_per_m = k->lee_s_per_m;
    const float *east = (const float *)&work->heading.u[span->hex];
    const float *north = (const float *)&work->heading.v[span->hex];
    const ww_months *drifted = &work->x[1][span->hex];
    const ww_months *dryness = &work->x[0][span->hex];
    float *per_heading = (float *)air->gain;
#pragma omp simd
    for (int i = 0; i < span->count * WW_MONTHS; i++) {
        per_heading[i] =
            calm_m_per_s / sqrtf(ww_max(1 - east[i] * east[i] - north[i] * north[i], 1e-6F));
    }
    for (int i = 0; i < span->count; i++) {
        const float trades = under->trades[i];
        const float slope_east = under->range.east[i] + under->ridge.east[i];
        const float slope_north = under->range.north[i] + under->ridge.north[i];
        const float shift2 = ww_square((1 - trades) * k->cross_gust_m_per_s);
        const float lift_s_per_m = k->lift_s_per_m * ww_mix(1, k->trade_lift, trades);
        // A slope feeds the rain of storms, but in the trades it makes its own.
        const float lift_power = ww_mix(k->lift_rain_power, k->trade_lift_power, trades);
        WW_EACH_LANE(m) {
            const float u = east[i * WW_MONTHS + m] * air->gain[i].in[m];
            const float v = north[i * WW_MONTHS + m] * air->gain[i].in[m];
            const float speed2 = u * u + v * v;
            const float sideways = u * slope_north - v * slope_east;
            const float variance =
                (speed2 * basin->hidden_slope2[i] + shift2 * sideways * sideways / (speed2 + 1)) /
                2;
            const float lift =
                drifted[i].in[m] + u * under->ridge.east[i] + v * under->ridge.north[i];
            const float ascent = (sqrtf(lift * lift + variance) + lift) / 2;
            air->gain[i].in[m] = lift_s_per_m * ascent;
            air->lee[i].in[m] = 1 + lee_s_per_m * (ascent - lift);
            air->left[i].in[m] =
                ww_rain_left(1 - basin->shadow_share[i] * ww_clamp(dryness[i].in[m], 0, 1));
            air->power[i].in[m] = lift_power;
        }
    }
}

// Dries `level_mm`, and turns each gain into the rain of slopes, as a share of the usual.
WW_INLINE void wring_out(int count, ww_months *level_mm, lifting *air) {
    float *mm = (float *)level_mm;
    float *gain = (float *)air->gain;
    float *power = (float *)air->power;
    const float *left = (const float *)air->left;
#pragma omp simd
    for (int i = 0; i < count * WW_MONTHS; i++) {
        mm[i] *= left[i];
        power[i] *= ww_log(ww_max(mm[i] * (1 / usual_rain_mm), 1e-9F));
        gain[i] *= mm[i] / ((1 + gain[i] * (1 / most_lift_gain)) * (mm[i] + dry_air_mm));
    }
#pragma omp simd
    for (int i = 0; i < count * WW_MONTHS; i++) {
        gain[i] *= ww_exp(power[i]);
    }
}

WW_INLINE void add_shadow(const lifting *air, int count, float share, ww_shadow *shadow) {
    const float *left = (const float *)air->left;
    uint8_t *steps = (uint8_t *)shadow;
#pragma omp simd
    for (int i = 0; i < count * WW_MONTHS; i++) {
        const int sum = steps[i] + (int)(share * (1 - left[i]) * WW_WHOLE_SHADOW + 0.5F);
        steps[i] = (uint8_t)(sum < WW_WHOLE_SHADOW ? sum : WW_WHOLE_SHADOW);
    }
}

WW_VECTORISED static void add_rain_of_row(const ww_hex_work *work, pass now, int row,
                                          ww_months *rain_mm, ww_shadow *shadow) {
    const ww_slope_weights weights = ww_hex_slope_weights(work->grid, row);
    ww_months *level_mm = work->decay;
    ww_resample_row(&work->resampler, &work->inputs->globe->rain_mm, WW_SCALAR, row, level_mm);
    if (now.force == 0) {
        memset(&rain_mm[ww_hex_index(work->grid, 0, row)], 0,
               sizeof *rain_mm * work->grid->columns);
    }
    WW_EACH_SPAN(span, work->grid, row) {
        ground under;
        catchment basin;
        lifting air;
        describe_ground(work, &span, &weights, &under);
        describe_catchment(work, &span, &under, &basin);
        find_lift(work, &span, &under, &basin, &air);
        wring_out(span.count, &level_mm[span.hex], &air);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float usual_mm =
                usual_rain_mm * ww_mix(offshore_lift_share, 1, work->relief->own.land[hex]);
            const float kept = now.share * basin.rain_share[i];
            WW_EACH_LANE(m) {
                const float lifted_mm = ww_soft_clamp(usual_mm * air.gain[i].in[m], most_lifted_mm);
                rain_mm[hex].in[m] += kept / air.lee[i].in[m] * (level_mm[hex].in[m] + lifted_mm);
            }
        }
        if (shadow) {
            add_shadow(&air, span.count, now.share, &shadow[span.hex]);
        }
    }
}

// Slopes lift the lower part of the air that carries the moisture, so they feel only part of its
// shear.
WW_INLINE void find_steering_wind(const ww_hex_work *work, int row, ww_hex_wind wind) {
    const ww_globe *globe = work->inputs->globe;
    const ww_months shear = ww_zonal_at(&globe->shear_m_per_s, ww_hex_lat_deg(work->grid, row));
    const float unfelt =
        ww_spin_sign(work->inputs->planet) * (1 - work->inputs->constants->shear_share);
    ww_resample_row(&work->resampler, &globe->steering_u_m_per_s, WW_COMPONENT, row, wind.u);
    ww_resample_row(&work->resampler, &globe->steering_v_m_per_s, WW_COMPONENT, row, wind.v);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        WW_EACH_LANE(m) {
            wind.u[hex].in[m] -= unfelt * shear.in[m];
        }
    }
}

// The air above feels only part of the lowest layer's turning. `x` keeps the undeflected wind.
WW_VECTORISED static void steer_row(const ww_hex_work *work, int row) {
    const ww_hex_wind wind = work->heading;
    find_steering_wind(work, row, (ww_hex_wind){work->x[0], work->x[1]});
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        WW_EACH_LANE(m) {
            wind.u[hex].in[m] = work->x[0][hex].in[m] + WW_STEERING_SHARE * wind.u[hex].in[m];
            wind.v[hex].in[m] = work->x[1][hex].in[m] + WW_STEERING_SHARE * wind.v[hex].in[m];
        }
    }
}

// The second wind is that ahead of a storm, which turns toward the pole. Where neither side is the
// pole's, the turn passes through a half turn. It blows in spells, so its shadow fades as in a
// calm.
WW_VECTORISED static void turn_row(const ww_hex_work *work, float force, float angle_deg, int row) {
    const ww_hex_wind wind = work->heading;
    const double equator_deg = 6;
    const float meridional = 0.1F;
    const float reverse = -0.45F; // its share of the force then
    const float hemisphere = (float)tanh(ww_hex_lat_deg(work->grid, row) / equator_deg);
    const float cosine = (float)ww_cos_deg(angle_deg);
    const float sine = (float)sin(angle_deg * WW_RAD_PER_DEG);
    find_steering_wind(work, row, wind);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const float strength =
            force * ww_mix(1, trade_storm_gain, ww_trades_share(work->mean_c[hex]));
        WW_EACH_LANE(m) {
            const float u = wind.u[hex].in[m];
            const float v = wind.v[hex].in[m];
            const float leftward = hemisphere * u / sqrtf(u * u + meridional * (v * v + 1));
            const float along = strength * ww_mix(reverse, cosine, leftward * leftward);
            const float across = strength * leftward * sine;
            wind.u[hex].in[m] = along * u - across * v;
            wind.v[hex].in[m] = along * v + across * u;
            work->x[0][hex].in[m] = work->x[1][hex].in[m] = 0;
        }
    }
}

static void run_pass(ww_hex_work *work, pass now, ww_months *rain_mm, ww_shadow *shadow) {
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < work->grid->rows; row++) {
        if (now.force == 0) {
            steer_row(work, row);
        } else {
            turn_row(work, now.force, now.angle_deg, row);
        }
        set_equations_of_row(work, now, row);
    }
    ww_hex_problem dryness = {
        .east = work->heading.u,
        .north = work->heading.v,
        .diffusivity_km = shadow_diffusivity_km,
        .uniform_decay = 1 / longest_shadow_km,
        .decay = work->decay,
        .unknowns = 1,
        .source = {work->source[0]},
        .x = {work->x[0]},
        .tolerance = 0.005F,
    };
    ww_hex_problem lift = {
        .east = work->heading.u,
        .north = work->heading.v,
        .uniform_decay = 1 / longest_drift_km,
        .decay = work->x[0],
        .unknowns = 1,
        .source = {work->source[1]},
        .x = {work->x[1]},
        .tolerance = 0.002F,
    };
    ww_take_inflow(work, &lift, now.lift);
    ww_solve_on_hexes(work, &lift, now.lift);
    ww_take_inflow(work, &dryness, now.dryness);
    ww_solve_on_hexes(work, &dryness, now.dryness);
    if (rain_mm) {
#pragma omp parallel for schedule(dynamic, 4)
        for (int row = 0; row < work->grid->rows; row++) {
            add_rain_of_row(work, now, row, rain_mm, shadow);
        }
    }
}

void ww_rain_passes(ww_hex_work *work, ww_months *rain_mm, ww_shadow *shadow) {
    const ww_constants *k = work->inputs->constants;
    const ww_hex_params *params = work->inputs->params;
    const uint32_t seed = (uint32_t)work->inputs->planet->seed;
    const float force = isnan(params->second_wind) ? ww_mix(0.3F, 0.9F, ww_random(seed, 0))
                                                   : (float)params->second_wind;
    const float angle_deg = isnan(params->second_wind_angle_deg)
                                ? ww_mix(60, 120, ww_random(seed, 1))
                                : (float)params->second_wind_angle_deg;
    const pass first = {1 / (1 + force), 1, k->steady_m_per_s, 0, 0, WW_FIRST_DRYNESS,
                        WW_FIRST_LIFT};
    const pass second = {force / (1 + force), storm_rainout, 0, force, angle_deg,
                         WW_SECOND_DRYNESS,   WW_SECOND_LIFT};
    run_pass(work, first, rain_mm, shadow);
    if (force > 0) {
        run_pass(work, second, rain_mm, shadow);
    }
}
