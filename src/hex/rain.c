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

// What a hex's ground does to the air in any month.
typedef struct ground {
    // As the clouds feel them. Only the rain of a whole range falls from high enough to drift.
    ww_slope range, ridge;
    ww_slope flank;      // on which the air rises or sinks
    float hidden_slope2; // the mean square of slopes that are too small for the hexes
    float rainout_per_km, most_lost;
    float leakiness;    // a high range bars a shifting wind too
    float shadow_share; // high ground rains from the very water that it takes
    float rain_share;   // of the globe's, before any lift or shadow
    float trades;
} ground;

typedef struct pass {
    float share;            // of the rain
    float rainout;          // times that of the ground
    float unsteady_m_per_s; // a mean wind this slow blows only half of the time
    ww_unknown dryness, lift;
} pass;

typedef struct rainfall {
    ww_hex_work *work;
    ww_hex_wind wind;
    ground *under;
    pass now;
    ww_months *rain_mm;
    ww_shadow *shadow;
} rainfall;

// Rain falls on ranges more than on single slopes, and friction heaps air up at a coast.
static void describe_ground(const ww_hex_work *work, float *barrier_m, ww_slope *fine,
                            ww_slope *broad, ww_slope *flanks, ground *under) {
    const ww_constants *k = work->inputs->constants;
    const ww_relief *relief = work->relief;
    const size_t count = ww_hex_count(work->grid);
    for (size_t hex = 0; hex < count; hex++) {
        barrier_m[hex] =
            relief->mean[WW_RANGE_M][hex] + k->coast_lift_m * relief->mean[WW_INLAND][hex];
    }
    ww_find_slopes(work->grid, relief->mean[WW_RELIEF_M], 1, fine);
    ww_find_slopes(work->grid, relief->mean[WW_SLOPE_M], 1, flanks);
    ww_find_slopes(work->grid, barrier_m, 1, broad);
    const float least_run_km = 5;
    const float run_m = 1000 * ww_length(least_run_km, relief->grain_km / 4);
#pragma omp parallel for
    for (size_t hex = 0; hex < count; hex++) {
        const float trades = ww_trades_share(work->mean_c[hex]);
        const float variance_m2 = relief->own.variance_m2[hex];
        const float in_cloud =
            ww_exp(-trades * relief->mean[WW_RELIEF_M][hex] / (1000 * k->trade_cloud_km));
        const float of_ridge = in_cloud * ww_mix(storm_ridge_share, k->trade_ridge_share, trades);
        const float of_range = in_cloud - of_ridge;
        const float crest_km = sqrtf(ww_square(relief->own.height_m[hex]) + 2 * variance_m2) / 1000;
        const float relative_km = ww_max(crest_km - relief->base_m[hex] / 1000, 0);
        const float highland_km =
            ww_max(relief->mean[WW_SLOPE_M][hex] - relief->base_m[hex], 0) / 1000;
        under[hex] = (ground){
            .range = {of_range * broad[hex].east, of_range * broad[hex].north},
            .ridge = {of_ridge * fine[hex].east, of_ridge * fine[hex].north},
            .flank = flanks[hex],
            .hidden_slope2 = ww_square(hidden_slope_share * in_cloud / run_m) * variance_m2,
            .rainout_per_km = rainout_per_km3 * ww_square(relative_km),
            .most_lost =
                ww_mix(1, k->trade_shadow, trades) * (1 - ww_exp(-crest_km / vapour_height_km)),
            .leakiness = 1 / (1 + ww_square(ww_square(relative_km / tight_range_km))),
            .shadow_share = 1 - k->highland_refill * (1 - ww_exp(-highland_km / refill_km)),
            .rain_share = ww_inland_rain_share(relief->mean[WW_INLAND][hex]) *
                          ww_exp((1 - trades) * k->rugged_rain_per_km *
                                 ww_soft_clamp(relief->ruggedness_m[hex] / 1000, most_rugged_km)),
            .trades = trades,
        };
    }
}

// In the first pass `x` holds the undeflected wind. In the second it holds the first's answers,
// which are small, so there the shadow fades about as it would in a calm; the fit allows for that.
WW_VECTORISED static void set_equations_of_row(const rainfall *rain, int row) {
    const ww_hex_work *work = rain->work;
    const pass now = rain->now;
    const float recovery = 1 / (WW_KM_PER_HOUR * shadow_hours);
    const float drift_km_per_speed = drift_s / 1000;
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const ground under = rain->under[hex];
        const float sea_per_km = (1 - work->relief->own.land[hex]) / sea_recovery_km;
        WW_EACH_LANE(m) {
            const float u = rain->wind.u[hex].in[m];
            const float v = rain->wind.v[hex].in[m];
            const float speed2 = u * u + v * v + ww_square(calm_m_per_s);
            const float per_speed = 1 / sqrtf(speed2);
            const float open2 = ww_square(work->x[0][hex].in[m]) +
                                ww_square(work->x[1][hex].in[m]) + ww_square(calm_m_per_s);
            const float steadiness =
                open2 / (open2 + ww_square(under.leakiness * now.unsteady_m_per_s));
            const float climb = per_speed * (u * under.flank.east + v * under.flank.north);
            const float rising = (1 + ww_soft_clamp(climb / level_slope - 1, 1)) / 2;
            const float rainout_per_km = now.rainout * under.rainout_per_km * rising;
            const float fall_per_km = per_speed / drift_km_per_speed;
            work->heading.u[hex].in[m] = u * per_speed;
            work->heading.v[hex].in[m] = v * per_speed;
            work->decay[hex].in[m] = rainout_per_km + sea_per_km + recovery / sqrtf(open2);
            work->source[0][hex].in[m] = rainout_per_km * under.most_lost * steadiness;
            work->spare[hex].in[m] = fall_per_km;
            work->source[1][hex].in[m] =
                fall_per_km * (u * under.range.east + v * under.range.north);
        }
    }
}

// Hidden slopes and, outside the steady trades, shifts of the wind make the lift vary about its
// mean, so a month has both ascent and descent.
WW_VECTORISED static void add_rain_of_row(const rainfall *rain, int row) {
    const ww_hex_work *work = rain->work;
    const ww_constants k = *work->inputs->constants;
    const pass now = rain->now;
    ww_months *level_mm = work->decay;
    ww_resample_row(&work->resampler, &work->inputs->globe->rain_mm, WW_SCALAR, row, level_mm);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const ground under = rain->under[hex];
        const ww_slope slope = {under.range.east + under.ridge.east,
                                under.range.north + under.ridge.north};
        const float shift2 = ww_square((1 - under.trades) * k.cross_gust_m_per_s);
        const float lift_s_per_m = k.lift_s_per_m * ww_mix(1, k.trade_lift, under.trades);
        // A slope feeds the rain of storms, but in the trades it makes its own.
        const float lift_power = ww_mix(k.lift_rain_power, k.trade_lift_power, under.trades);
        const float usual_mm =
            usual_rain_mm * ww_mix(offshore_lift_share, 1, work->relief->own.land[hex]);
        const float kept = now.share * under.rain_share;
        ww_months lost;
        WW_EACH_LANE(m) {
            const float u = rain->wind.u[hex].in[m];
            const float v = rain->wind.v[hex].in[m];
            const float speed2 = u * u + v * v;
            const float sideways = u * slope.north - v * slope.east;
            const float variance =
                (speed2 * under.hidden_slope2 + shift2 * sideways * sideways / (speed2 + 1)) / 2;
            const float lift = work->x[1][hex].in[m] + u * under.ridge.east + v * under.ridge.north;
            const float ascent = (sqrtf(lift * lift + variance) + lift) / 2;
            const float gain = lift_s_per_m * ascent / (1 + lift_s_per_m * ascent / most_lift_gain);
            const float dryness = ww_max(work->x[0][hex].in[m], 0);
            const float left = ww_pow(1 - under.shadow_share * dryness, WW_SHADOW_POWER);
            const float dried_mm = level_mm[hex].in[m] * left;
            const float lifted_mm = usual_mm * gain * ww_pow(dried_mm / usual_rain_mm, lift_power) *
                                    dried_mm / (dried_mm + dry_air_mm);
            rain->rain_mm[hex].in[m] += kept *
                                        (dried_mm + ww_soft_clamp(lifted_mm, most_lifted_mm)) /
                                        (1 + k.lee_s_per_m * (ascent - lift));
            lost.in[m] = now.share * (1 - left) * WW_WHOLE_SHADOW + 0.5F;
        }
        for (int m = 0; m < WW_MONTHS && rain->shadow; m++) {
            uint8_t *steps = &rain->shadow[hex].in[m];
            *steps = (uint8_t)ww_min((float)*steps + lost.in[m], WW_WHOLE_SHADOW);
        }
    }
}

static void run_pass(const rainfall *rain) {
    ww_hex_work *work = rain->work;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < work->grid->rows; row++) {
        set_equations_of_row(rain, row);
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
        .decay = work->spare,
        .unknowns = 1,
        .source = {work->source[1]},
        .x = {work->x[1]},
        .tolerance = 0.002F,
    };
    ww_add_inflow(work, &dryness, rain->now.dryness);
    ww_solve_on_hexes(work, &dryness, rain->now.dryness);
    ww_add_inflow(work, &lift, rain->now.lift);
    ww_solve_on_hexes(work, &lift, rain->now.lift);
    if (rain->rain_mm) {
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < work->grid->rows; row++) {
            add_rain_of_row(rain, row);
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
WW_VECTORISED static void steer_row(const ww_hex_work *work, int row, ww_hex_wind wind) {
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
// pole's, the turn passes through a half turn.
WW_VECTORISED static void turn_row(const ww_hex_work *work, float force, float angle_deg, int row,
                                   ww_hex_wind wind) {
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
        }
    }
}

static void run_passes(rainfall *rain) {
    const ww_hex_work *work = rain->work;
    const ww_constants *k = work->inputs->constants;
    const ww_hex_params *params = work->inputs->params;
    const uint32_t seed = (uint32_t)work->inputs->planet->seed;
    const float force = isnan(params->second_wind) ? ww_mix(0.3F, 0.9F, ww_random(seed, 0))
                                                   : (float)params->second_wind;
    const float angle_deg = isnan(params->second_wind_angle_deg)
                                ? ww_mix(60, 120, ww_random(seed, 1))
                                : (float)params->second_wind_angle_deg;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < work->grid->rows; row++) {
        steer_row(work, row, rain->wind);
    }
    rain->now = (pass){1 / (1 + force), 1, k->steady_m_per_s, WW_FIRST_DRYNESS, WW_FIRST_LIFT};
    run_pass(rain);
    if (force == 0) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < work->grid->rows; row++) {
        turn_row(work, force, angle_deg, row, rain->wind);
    }
    rain->now = (pass){force / (1 + force), storm_rainout, 0, WW_SECOND_DRYNESS, WW_SECOND_LIFT};
    run_pass(rain);
}

bool ww_rain_passes(ww_hex_work *work, ww_hex_wind wind, ww_months *rain_mm, ww_shadow *shadow) {
    const size_t count = ww_hex_count(work->grid);
    ww_arena arena = {0};
    rainfall rain = {work, wind, WW_NEW(&arena, ground, count), .rain_mm = rain_mm,
                     .shadow = shadow};
    float *barrier_m = WW_NEW(&arena, float, count);
    ww_slope *fine = WW_NEW(&arena, ww_slope, count);
    ww_slope *broad = WW_NEW(&arena, ww_slope, count);
    ww_slope *flanks = WW_NEW(&arena, ww_slope, count);
    const bool ready = !arena.failed;
    if (ready) {
        describe_ground(work, barrier_m, fine, broad, flanks, rain.under);
        run_passes(&rain);
    }
    ww_arena_free(&arena);
    return ready;
}
