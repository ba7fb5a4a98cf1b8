// The wind of one shallow layer. With U the prevailing wind, u the departure from it, s the unit
// vector along U and K the layer's depth as a share of its depth over level ground:
//
//     s . grad u - diffusivity laplacian u = -grad p - u / wake - D (U + u) - C k x U
//     div (K (U + u)) = -leak
//
// The left of the first is the propagator: u is passed to the hexes downwind, and spreads. p is the
// pressure of piled-up air. D is the drag of relief, of slopes (across their contours) and of land,
// and C the part of the Coriolis force that a thinned layer no longer balances. All are per km.
//
// It is solved by projection (Chorin 1968). An impulse is carried downwind with no pressure, and
// then loses the gradient of the potential that makes it conserve mass. A second round adds the
// drag on that gradient.
#include "hex/work.h"

static const float escape_km = 3000; // over which piled-up air leaks out of the layer
static const float longest_wake_km = 3000;

static const float wake_diffusivity_km = 4;
static const float least_depth = 0.07F;   // the solver stalls on a greater contrast
static const float lee_drag_bias = 0.74F; // flow separates, so a lee slope drags more than a rise
// Where drag is strong it holds back the pressure's push too, as in a porous medium. Allowing for
// that in the first round spares many more.
static const float most_held = 0.9F;
static const float half_held_per_km = 0.01F;

// What a hex's ground does to the layer in any month. Drags are per km.
typedef struct ground {
    float surface_share; // of the layer's wind, felt at 10 m
    float relief_drag, land_drag;
    float new_land_drag; // the part that the prevailing wind has not already felt
    float held;          // share of the pressure's push
} ground;

typedef struct layer {
    ww_hex_work *work;
    ww_hex_wind prevailing, departure, impulse;
    ww_months *potential;
    ground *under;
    float *depth, *conductance;
    ww_slope *slope_drag, *depth_slope;
} layer;

static void describe_ground(const layer *air) {
    const ww_hex_work *work = air->work;
    const ww_globe *globe = work->inputs->globe;
    const ww_constants *k = work->inputs->constants;
    const ww_relief *relief = work->relief;
    const float turning = (float)work->inputs->params->turning;
    const float slowing = (float)work->inputs->params->slowing;
    const float land_drag = slowing * globe->coast_friction * k->land_drag_per_km;
    ww_months *surface_share = work->x[0];
    ww_months *land_felt = work->x[1];
    ww_resample(&work->resampler, &globe->surface_wind_share, WW_SCALAR, surface_share);
    ww_resample(&work->resampler, &globe->wind_land, WW_SCALAR, land_felt);
    ww_find_slopes(work->grid, relief->mean[WW_SLOPE_M], turning * k->slope_drag_per_km,
                   air->slope_drag);
#pragma omp parallel for
    for (size_t hex = 0; hex < ww_hex_count(work->grid); hex++) {
        const float above_km = ww_max(relief->own.height_m[hex] - relief->base_m[hex], 0) / 1000;
        const float relief_drag =
            slowing * (k->relief_drag_per_km2 * relief->roughness_m[hex] / 1000 +
                       k->height_drag_per_km2 * above_km);
        const float drag =
            relief_drag + ww_length(air->slope_drag[hex].east, air->slope_drag[hex].north) / 2;
        air->under[hex] = (ground){
            .surface_share = surface_share[hex].in[0],
            .relief_drag = relief_drag,
            .land_drag = land_drag * relief->own.land[hex],
            .new_land_drag = land_drag * (relief->own.land[hex] - land_felt[hex].in[0]),
            .held = most_held * drag / (drag + half_held_per_km),
        };
        air->depth[hex] = ww_max(1 / (1 + turning * above_km / k->layer_depth_km), least_depth);
        air->conductance[hex] = air->depth[hex] * (1 - air->under[hex].held);
    }
    ww_find_slopes(work->grid, air->depth, 1000, air->depth_slope);
}

WW_INLINE float steepness_of(ww_slope slope) {
    return ww_length(slope.east, slope.north) + 1e-6F;
}

// A fast wind rides over what stops a slow one, so drag falls with the square of the Froude number.
WW_VECTORISED static void set_forces_of_row(const layer *air, int row) {
    const ww_hex_work *work = air->work;
    const ww_hex_params *params = work->inputs->params;
    const ww_constants *k = work->inputs->constants;
    const double coriolis_per_s = ww_spin_sign(work->inputs->planet) * 2 *
                                  ww_spin_rad_per_s(work->inputs->planet) *
                                  sin(ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG);
    const float squashing = 1000 * k->vortex_squashing * (float)coriolis_per_s;
    const float recovery = (float)params->speeding / (WW_KM_PER_HOUR * k->wake_hours);
    const float blocking2 = ww_square(k->blocking_m_per_s);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const ground under = air->under[hex];
        const ww_slope slope = air->slope_drag[hex];
        const float steepness = steepness_of(slope);
        const float thinned = squashing * (1 - air->depth[hex]);
        WW_EACH_LANE(m) {
            const float u = air->prevailing.u[hex].in[m] / under.surface_share;
            const float v = air->prevailing.v[hex].in[m] / under.surface_share;
            const float per_speed = 1 / sqrtf(u * u + v * v + blocking2);
            const float blocked = blocking2 * per_speed * per_speed;
            const float drag = blocked * (under.relief_drag + under.new_land_drag);
            const float climb = u * slope.east + v * slope.north;
            const float uphill = blocked * (lee_drag_bias * fabsf(climb) - climb) / steepness;
            air->prevailing.u[hex].in[m] = u;
            air->prevailing.v[hex].in[m] = v;
            work->heading.u[hex].in[m] = u * per_speed;
            work->heading.v[hex].in[m] = v * per_speed;
            work->decay[hex].in[m] =
                blocked * (under.relief_drag + steepness + under.land_drag) + recovery * per_speed;
            work->source[0][hex].in[m] = uphill * slope.east - drag * u + thinned * per_speed * v;
            work->source[1][hex].in[m] = uphill * slope.north - drag * v - thinned * per_speed * u;
        }
    }
}

// -div (K impulse), and in the first round -U . grad K too.
WW_VECTORISED static void find_convergence_of_row(const layer *air, int row, bool first_round) {
    const ww_hex_grid *grid = air->work->grid;
    const ww_slope_weights weights = ww_hex_slope_weights(grid, row);
    const float meridians_per_km = 2 * ww_hex_flare(grid, row) / ww_hex_dy_km(grid);
    const float funnelling = (float)air->work->inputs->params->funnelling;
    const ww_hex_wind impulse = air->impulse;
    for (int column = 0; column < grid->columns; column++) {
        const size_t hex = ww_hex_index(grid, column, row);
        const ww_differences across = ww_hex_differences(grid, column, row);
        const ww_slope thickening = first_round ? air->depth_slope[hex] : (ww_slope){0};
        const float here = air->depth[hex];
        ww_months sum;
        WW_EACH_LANE(m) {
            sum.in[m] = meridians_per_km * here * impulse.v[hex].in[m] -
                        (air->prevailing.u[hex].in[m] * thickening.east +
                         air->prevailing.v[hex].in[m] * thickening.north);
        }
#pragma GCC unroll 6
        for (int side = 0; side < WW_SIDES; side++) {
            const size_t other = across.index[side];
            const float east = across.sign[side] * weights.east[side];
            const float north = across.sign[side] * weights.north[side];
            const float there = air->depth[other];
            WW_EACH_LANE(m) {
                sum.in[m] -= east * (there * impulse.u[other].in[m] - here * impulse.u[hex].in[m]) +
                             north * (there * impulse.v[other].in[m] - here * impulse.v[hex].in[m]);
            }
        }
        WW_EACH_LANE(m) {
            air->work->source[0][hex].in[m] = funnelling * sum.in[m];
        }
    }
}

typedef struct gradient {
    ww_months east, north;
} gradient;

WW_INLINE gradient potential_gradient(const layer *air, const ww_slope_weights *weights, int column,
                                      int row) {
    const size_t hex = ww_hex_index(air->work->grid, column, row);
    const ww_differences across = ww_hex_differences(air->work->grid, column, row);
    gradient found = {0};
#pragma GCC unroll 6
    for (int side = 0; side < WW_SIDES; side++) {
        const float east = across.sign[side] * weights->east[side];
        const float north = across.sign[side] * weights->north[side];
        WW_EACH_LANE(m) {
            const float rise = air->potential[across.index[side]].in[m] - air->potential[hex].in[m];
            found.east.in[m] += east * rise;
            found.north.in[m] += north * rise;
        }
    }
    return found;
}

// The second impulse replaces the estimate of what drag holds back.
WW_VECTORISED static void release_row(const layer *air, int row) {
    const ww_hex_grid *grid = air->work->grid;
    const ww_slope_weights weights = ww_hex_slope_weights(grid, row);
    for (int column = 0; column < grid->columns; column++) {
        const size_t hex = ww_hex_index(grid, column, row);
        const gradient grad = potential_gradient(air, &weights, column, row);
        const float held = air->under[hex].held;
        WW_EACH_LANE(m) {
            air->impulse.u[hex].in[m] -= held * grad.east.in[m];
            air->impulse.v[hex].in[m] -= held * grad.north.in[m];
        }
    }
}

// Also leaves the drag on the gradient as the next round's source.
WW_VECTORISED static void project_row(const layer *air, int row) {
    const ww_hex_work *work = air->work;
    const ww_slope_weights weights = ww_hex_slope_weights(work->grid, row);
    for (int column = 0; column < work->grid->columns; column++) {
        const size_t hex = ww_hex_index(work->grid, column, row);
        const gradient grad = potential_gradient(air, &weights, column, row);
        const ground under = air->under[hex];
        const ww_slope slope = air->slope_drag[hex];
        const float steepness = steepness_of(slope);
        WW_EACH_LANE(m) {
            const float east = grad.east.in[m];
            const float north = grad.north.in[m];
            air->departure.u[hex].in[m] += air->impulse.u[hex].in[m] - (1 - under.held) * east;
            air->departure.v[hex].in[m] += air->impulse.v[hex].in[m] - (1 - under.held) * north;
            const float blocked =
                1 - ww_square(work->heading.u[hex].in[m]) - ww_square(work->heading.v[hex].in[m]);
            const float uphill = (east * slope.east + north * slope.north) / steepness;
            work->source[0][hex].in[m] = blocked * (under.relief_drag * east + uphill * slope.east);
            work->source[1][hex].in[m] =
                blocked * (under.relief_drag * north + uphill * slope.north);
        }
    }
}

static void each_row(const layer *air, void (*step)(const layer *, int)) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < air->work->grid->rows; row++) {
        step(air, row);
    }
}

// What blows in over the edge is the whole of the outer grid's answer, so it counts only once.
static void solve_round(const layer *air, bool first_round) {
    ww_hex_work *work = air->work;
    const ww_hex_grid *grid = work->grid;
    ww_hex_problem impulse = {
        .east = work->heading.u,
        .north = work->heading.v,
        .diffusivity_km = wake_diffusivity_km * (float)work->inputs->params->spreading,
        .uniform_decay = 1 / longest_wake_km,
        .decay = work->decay,
        .unknowns = 2,
        .source = {work->source[0], work->source[1]},
        .x = {air->impulse.u, air->impulse.v},
        .tolerance = 0.15F,
    };
    const float feature_km = ww_hex_dy_km(grid) * (float)(grid->rows + grid->columns) / 16;
    ww_hex_problem potential = {
        .conductance = air->conductance,
        .uniform_decay = 1 / ww_square(escape_km),
        .unknowns = 1,
        .source = {work->source[0]},
        .x = {air->potential},
        .tolerance = 0.05F * ww_min(escape_km, feature_km),
    };
    if (first_round) {
        ww_add_inflow(work, &impulse, WW_IMPULSE_EAST);
    }
    ww_solve_on_hexes(work, &impulse, WW_IMPULSE_EAST);
    if (!first_round) {
        each_row(air, release_row);
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        find_convergence_of_row(air, row, first_round);
    }
    if (first_round) {
        ww_add_inflow(work, &potential, WW_POTENTIAL);
    }
    ww_solve_on_hexes(work, &potential, WW_POTENTIAL);
    each_row(air, project_row);
}

// What the ground does to the wind at 10 m alone. The layer rides over a rough ridge and reaches
// the ground in the gaps beside it, the more so in high country. Three light winds are added, each
// in proportion to a slope: cooled air drains downhill, air that a range dams circles it as it
// would a high, and a breeze blows toward heated land.

static const float steepest_drainage = 0.04F; // a steeper slope drains no faster
static const float no_drainage_sun = 0.17F;   // on the scale of surface_heating()
static const float no_breeze_sun = -0.2F;
static const float sea_breeze_km_m_per_s = 630; // per unit of heating, and of land's share per km
static const float barrier_wind_m_per_s = 54;   // per unit of a range's slope, at a pole

typedef struct slopes {
    ww_slope *downhill, *up_range, *inland;
} slopes;

// How strongly a row's ground heats the air, by the height of the noon sun: from -0.3 in a polar
// night to 0.13 under the sun.
static ww_months surface_heating(const ww_hex_work *work, int row) {
    const float neutral_sun = 0.85F; // the sine of its height
    const float most = 0.3F;
    const double lat_rad = ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG;
    ww_months heating;
    WW_EACH_MONTH(m) {
        const double sun = cos(lat_rad - ww_sun_in_month(work->inputs->planet, m).declination_rad);
        heating.in[m] = ww_soft_clamp((float)sun - neutral_sun, most);
    }
    return heating;
}

static float exposure_of(const ww_hex_work *work, size_t hex) {
    const ww_constants *k = work->inputs->constants;
    float *const *mean = work->relief->mean;
    const float ridge_m = mean[WW_SLOPE_M][hex] - mean[WW_SURROUNDINGS_M][hex];
    const float plateau_m = mean[WW_RANGE_M][hex] - work->relief->base_m[hex];
    const float e_folds = k->plateau_exposure_per_km * ww_soft_clamp(plateau_m / 1000, 2) -
                          k->ridge_shelter_per_km * ww_soft_clamp(ridge_m / 1000, 1);
    // The wind at 10 m can be no more than the layer's.
    const float most_e_folds = 1.2F;
    return ww_exp((float)work->inputs->params->funnelling *
                  ww_min(e_folds, ww_soft_clamp(e_folds, most_e_folds)));
}

// The layer's drag is linear in the wind, but real drag grows with its square and bounds a jet.
WW_INLINE float bounded_share(float m_per_s, float open_m_per_s) {
    const float most_gain = 1.7F;
    const float light_m_per_s = 2;
    const float excess = ww_max(m_per_s - open_m_per_s, 0);
    const float kept = ww_soft_clamp(excess, most_gain * ww_length(open_m_per_s, light_m_per_s));
    return 1 - (excess - kept) / (m_per_s + WW_NEGLIGIBLE);
}

WW_VECTORISED static void add_local_winds_to_row(const ww_hex_work *work, const slopes *of, int row,
                                                 const ww_months *open_m_per_s, ww_hex_wind wind) {
    const ww_constants *k = work->inputs->constants;
    const ww_hex_params *params = work->inputs->params;
    const float speeding = (float)params->speeding;
    const float circling_m_per_s =
        barrier_wind_m_per_s * (float)(params->turning * ww_spin_sign(work->inputs->planet) *
                                       sin(ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG));
    const ww_months sun = surface_heating(work, row);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const float exposure = exposure_of(work, hex);
        const ww_slope down = of->downhill[hex];
        const ww_slope range = of->up_range[hex];
        const ww_slope ashore = of->inland[hex];
        const float drainage_m_per_s =
            speeding * k->drainage_m_per_s /
            ww_length(1, ww_length(down.east, down.north) / steepest_drainage);
        WW_EACH_LANE(m) {
            const float drains = drainage_m_per_s * (no_drainage_sun - sun.in[m]);
            const float blows = speeding * sea_breeze_km_m_per_s * (sun.in[m] - no_breeze_sun);
            const float felt =
                exposure * bounded_share(exposure * ww_length(wind.u[hex].in[m], wind.v[hex].in[m]),
                                         open_m_per_s[hex].in[m]);
            wind.u[hex].in[m] = felt * wind.u[hex].in[m] + drains * down.east +
                                blows * ashore.east - circling_m_per_s * range.north;
            wind.v[hex].in[m] = felt * wind.v[hex].in[m] + drains * down.north +
                                blows * ashore.north + circling_m_per_s * range.east;
        }
    }
}

static bool add_local_winds(const ww_hex_work *work, const ww_months *open_m_per_s,
                            ww_hex_wind wind) {
    const size_t count = ww_hex_count(work->grid);
    ww_arena arena = {0};
    const slopes of = {WW_NEW(&arena, ww_slope, count), WW_NEW(&arena, ww_slope, count),
                       WW_NEW(&arena, ww_slope, count)};
    const bool ready = !arena.failed;
    if (ready) {
        ww_find_slopes(work->grid, work->relief->mean[WW_SLOPE_M], -1, of.downhill);
        ww_find_slopes(work->grid, work->relief->mean[WW_RANGE_M], 1, of.up_range);
        ww_find_slopes(work->grid, work->relief->mean[WW_BROAD_LAND], 1000, of.inland);
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < work->grid->rows; row++) {
            add_local_winds_to_row(work, &of, row, open_m_per_s, wind);
        }
    }
    ww_arena_free(&arena);
    return ready;
}

bool ww_deflect(ww_hex_work *work, ww_hex_wind departure, ww_hex_wind wind) {
    const size_t count = ww_hex_count(work->grid);
    ww_arena arena = {0};
    const layer air = {
        .work = work,
        .prevailing = wind,
        .departure = departure,
        .impulse = {work->x[0], work->x[1]},
        .potential = work->spare,
        .under = WW_NEW(&arena, ground, count),
        .depth = WW_NEW(&arena, float, count),
        .conductance = WW_NEW(&arena, float, count),
        .slope_drag = WW_NEW(&arena, ww_slope, count),
        .depth_slope = WW_NEW(&arena, ww_slope, count),
    };
    const bool ready = !arena.failed;
    ww_months *open_m_per_s = work->decay; // which the rounds have done with by then
    if (ready) {
        const ww_globe *globe = work->inputs->globe;
        ww_resample(&work->resampler, &globe->u_m_per_s, WW_COMPONENT, wind.u);
        ww_resample(&work->resampler, &globe->v_m_per_s, WW_COMPONENT, wind.v);
        ww_resample_given_wind(work->grid, globe->given_wind, wind.u, wind.v);
        describe_ground(&air);
        each_row(&air, set_forces_of_row);
        solve_round(&air, true);
        solve_round(&air, false);
#pragma omp parallel for
        for (size_t hex = 0; hex < count; hex++) {
            const float share = air.under[hex].surface_share;
            WW_EACH_LANE(m) {
                open_m_per_s[hex].in[m] = share * ww_length(wind.u[hex].in[m], wind.v[hex].in[m]);
                wind.u[hex].in[m] = share * (wind.u[hex].in[m] + departure.u[hex].in[m]);
                wind.v[hex].in[m] = share * (wind.v[hex].in[m] + departure.v[hex].in[m]);
            }
        }
    }
    ww_arena_free(&arena);
    return ready && (work->kept || add_local_winds(work, open_m_per_s, wind));
}
