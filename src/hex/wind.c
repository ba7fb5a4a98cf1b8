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

static const float wake_diffusivity_km = 4.75F;
static const float least_depth = 0.07F;   // the solver stalls on a greater contrast
static const float lee_drag_bias = 0.74F; // flow separates, so a lee slope drags more than a rise
// Where drag is strong it holds back the pressure's push too, as in a porous medium. Allowing for
// that in the first round spares many more.
static const float most_held = 0.9F;
static const float half_held_per_km = 0.01F;

typedef struct layer {
    ww_hex_work *work;
    ww_hex_wind departure, impulse; // the second is that of the second round
    ww_months *potential;
    float *surface_share; // of the layer's wind, felt at 10 m
    float *land_felt;     // the share of land whose drag the prevailing wind has already felt
    float *depth, *conductance;
} layer;

// What a span's ground does to the layer in any month. Drags are per km.
typedef struct ground {
    ww_stencil stencil;
    ww_slopes slope_drag;
    float steepness[WW_TILE_HEXES]; // the length of that
    float relief_drag[WW_TILE_HEXES];
    float held[WW_TILE_HEXES]; // share of the pressure's push
} ground;

WW_INLINE float above_base_km(const ww_relief *relief, size_t hex) {
    return ww_max(relief->own.height_m[hex] - relief->base_m[hex], 0) * 0.001F;
}

// Finding it again at each step costs less than keeping it.
WW_VECTORISED static void describe_ground(const ww_hex_work *work, const ww_hex_span *span,
                                          const ww_slope_weights *weights, ground *under) {
    const ww_constants *k = work->inputs->constants;
    const ww_relief relief = *work->relief;
    const float slowing = (float)work->inputs->params->slowing;
    const float rough_drag_per_m = slowing * k->relief_drag_per_km2 / 1000;
    const float height_drag_per_km = slowing * k->height_drag_per_km2;
    const size_t first = span->hex;
    under->stencil = ww_stencil_of(span, weights);
    ww_find_slopes(span, &under->stencil, relief.mean[WW_SLOPE_M],
                   (float)work->inputs->params->turning * k->slope_drag_per_km, &under->slope_drag);
    WW_EACH_HEX(i, span) {
        under->steepness[i] =
            ww_length(under->slope_drag.east[i], under->slope_drag.north[i]) + 1e-6F;
        under->relief_drag[i] = rough_drag_per_m * relief.roughness_m[first + i] +
                                height_drag_per_km * above_base_km(&relief, first + i);
        const float drag = under->relief_drag[i] + under->steepness[i] / 2;
        under->held[i] = most_held * drag / (drag + half_held_per_km);
    }
}

WW_VECTORISED static void find_depth_of_row(const layer *air, int row) {
    const ww_hex_work *work = air->work;
    const ww_globe *globe = work->inputs->globe;
    ww_resample_mean_row(&work->resampler, &globe->surface_wind_share, row, air->surface_share);
    ww_resample_mean_row(&work->resampler, &globe->wind_land, row, air->land_felt);
    const float thinning_per_km =
        (float)work->inputs->params->turning / work->inputs->constants->layer_depth_km;
    const size_t first = ww_hex_index(work->grid, 0, row);
    const size_t end = first + work->grid->columns;
    for (size_t hex = first; hex < end; hex++) {
        air->depth[hex] =
            ww_max(1 / (1 + thinning_per_km * above_base_km(work->relief, hex)), least_depth);
    }
}

// A fast wind rides over what stops a slow one, so drag falls with the square of the Froude number.
// Until it is solved for, `potential` holds U . grad K.
WW_VECTORISED static void set_forces_of_row(const layer *air, int row) {
    const ww_hex_work work = *air->work;
    const ww_hex_params *params = work.inputs->params;
    const ww_constants *k = work.inputs->constants;
    const double coriolis_per_s = ww_spin_sign(work.inputs->planet) * 2 *
                                  ww_spin_rad_per_s(work.inputs->planet) *
                                  sin(ww_hex_lat_deg(work.grid, row) * WW_RAD_PER_DEG);
    const float squashing = 1000 * k->vortex_squashing * (float)coriolis_per_s;
    const float recovery = (float)params->speeding / (WW_KM_PER_HOUR * k->wake_hours);
    const float blocking2 = ww_square(k->blocking_m_per_s);
    const float land_drag =
        (float)params->slowing * work.inputs->globe->coast_friction * k->land_drag_per_km;
    const ww_slope_weights weights = ww_hex_slope_weights(work.grid, row);
    ww_months *deepening = air->potential;
    ww_resample_wind_row(&work.resampler, work.inputs->globe, row, work.heading);
    WW_EACH_SPAN(span, work.grid, row) {
        ground under;
        ww_slopes depth_slope;
        describe_ground(&work, &span, &weights, &under);
        ww_find_slopes(&span, &under.stencil, air->depth, 1000, &depth_slope);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float east = under.slope_drag.east[i];
            const float north = under.slope_drag.north[i];
            const float per_steepness = 1 / under.steepness[i];
            const float per_share = 1 / air->surface_share[hex];
            const float own_drag = under.relief_drag[i] + land_drag * work.relief->own.land[hex];
            const float new_drag = own_drag - land_drag * air->land_felt[hex];
            const float all_drag = own_drag + under.steepness[i];
            const float thinned = squashing * (1 - air->depth[hex]);
            air->conductance[hex] = air->depth[hex] * (1 - under.held[i]);
            WW_EACH_LANE(m) {
                const float u = work.heading.u[hex].in[m] * per_share;
                const float v = work.heading.v[hex].in[m] * per_share;
                const float per_speed = 1 / sqrtf(u * u + v * v + blocking2);
                const float blocked = blocking2 * per_speed * per_speed;
                const float climb = u * east + v * north;
                const float uphill = (lee_drag_bias * fabsf(climb) - climb) * per_steepness;
                work.heading.u[hex].in[m] = u * per_speed;
                work.heading.v[hex].in[m] = v * per_speed;
                work.decay[hex].in[m] = blocked * all_drag + recovery * per_speed;
                work.source[0][hex].in[m] =
                    blocked * (uphill * east - new_drag * u) + thinned * (v * per_speed);
                work.source[1][hex].in[m] =
                    blocked * (uphill * north - new_drag * v) - thinned * (u * per_speed);
                deepening[hex].in[m] = u * depth_slope.east[i] + v * depth_slope.north[i];
            }
        }
    }
}

// -div (K impulse), and in the first round -U . grad K too.
WW_VECTORISED static void find_convergence_of_row(const layer *air, int row, bool first_round) {
    const ww_hex_grid *grid = air->work->grid;
    const ww_slope_weights weights = ww_hex_slope_weights(grid, row);
    const float meridians_per_km = 2 * ww_hex_flare(grid, row) / ww_hex_dy_km(grid);
    const float funnelling = (float)air->work->inputs->params->funnelling;
    const float deepening_share = first_round ? 1 : 0;
    const ww_hex_wind impulse = first_round ? air->departure : air->impulse;
    const ww_months *deepening = air->potential;
    ww_months *convergence = air->work->source[0];
    WW_EACH_SPAN(span, grid, row) {
        const ww_stencil at = ww_stencil_of(&span, &weights);
        float own_east = 0;
        float own_north = meridians_per_km;
        for (int side = 0; side < WW_SIDES; side++) {
            own_east += at.weights.east[side];
            own_north += at.weights.north[side];
        }
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float here = air->depth[hex];
            float there[WW_SIDES];
            for (int side = 0; side < WW_SIDES; side++) {
                there[side] = air->depth[at.index[side] + i];
            }
            WW_EACH_LANE(m) {
                float sum =
                    here * (own_east * impulse.u[hex].in[m] + own_north * impulse.v[hex].in[m]) -
                    deepening_share * deepening[hex].in[m];
#pragma GCC unroll 6
                for (int side = 0; side < WW_SIDES; side++) {
                    float outward = at.weights.east[side] * impulse.u[at.index[side] + i].in[m];
                    if (side >= WW_NORTH_WEST) {
                        outward += at.weights.north[side] * impulse.v[at.index[side] + i].in[m];
                    }
                    sum -= there[side] * outward;
                }
                convergence[hex].in[m] = funnelling * sum;
            }
        }
    }
}

// The potential's gradient over a span, and the ground there.
typedef struct push {
    _Alignas(64) ww_months east[WW_TILE_HEXES];
    ww_months north[WW_TILE_HEXES];
    ground under;
} push;

WW_VECTORISED static void find_push(const layer *air, const ww_hex_span *span,
                                    const ww_slope_weights *weights, push *found) {
    describe_ground(air->work, span, weights, &found->under);
    ww_find_gradient(span, &found->under.stencil, (const float *)air->potential, WW_MONTHS,
                     (float *)found->east, (float *)found->north);
}

// Ends the first round, and leaves the drag on the gradient as the source of the second.
WW_VECTORISED static void project_row(const layer *air, int row) {
    const ww_hex_work work = *air->work;
    const ww_hex_wind departure = air->departure;
    const ww_slope_weights weights = ww_hex_slope_weights(work.grid, row);
    WW_EACH_SPAN(span, work.grid, row) {
        push at;
        find_push(air, &span, &weights, &at);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float free = 1 - at.under.held[i];
            const float drag = at.under.relief_drag[i];
            const float slope_east = at.under.slope_drag.east[i];
            const float slope_north = at.under.slope_drag.north[i];
            const float per_steepness = 1 / at.under.steepness[i];
            WW_EACH_LANE(m) {
                const float east = at.east[i].in[m];
                const float north = at.north[i].in[m];
                departure.u[hex].in[m] -= free * east;
                departure.v[hex].in[m] -= free * north;
                const float blocked =
                    1 - ww_square(work.heading.u[hex].in[m]) - ww_square(work.heading.v[hex].in[m]);
                const float uphill = (east * slope_east + north * slope_north) * per_steepness;
                work.source[0][hex].in[m] = blocked * (drag * east + uphill * slope_east);
                work.source[1][hex].in[m] = blocked * (drag * north + uphill * slope_north);
            }
        }
    }
}

// The second impulse replaces the estimate of what drag holds back.
WW_VECTORISED static void release_row(const layer *air, int row) {
    const ww_hex_grid *grid = air->work->grid;
    const ww_hex_wind impulse = air->impulse;
    const ww_slope_weights weights = ww_hex_slope_weights(grid, row);
    WW_EACH_SPAN(span, grid, row) {
        push at;
        find_push(air, &span, &weights, &at);
        for (int i = 0; i < span.count; i++) {
            WW_EACH_LANE(m) {
                impulse.u[span.hex + i].in[m] -= at.under.held[i] * at.east[i].in[m];
                impulse.v[span.hex + i].in[m] -= at.under.held[i] * at.north[i].in[m];
            }
        }
    }
}

// Ends the second round. The departure moves to where the rain looks for it, and the wind at 10 m
// takes its place.
WW_VECTORISED static void finish_row(const layer *air, int row) {
    const ww_hex_work *work = air->work;
    const ww_hex_wind first = air->departure;
    const ww_hex_wind second = air->impulse;
    const ww_hex_wind whole = work->heading;
    const ww_slope_weights weights = ww_hex_slope_weights(work->grid, row);
    WW_EACH_SPAN(span, work->grid, row) {
        push at;
        find_push(air, &span, &weights, &at);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float free = 1 - at.under.held[i];
            WW_EACH_LANE(m) {
                whole.u[hex].in[m] =
                    first.u[hex].in[m] + second.u[hex].in[m] - free * at.east[i].in[m];
                whole.v[hex].in[m] =
                    first.v[hex].in[m] + second.v[hex].in[m] - free * at.north[i].in[m];
            }
        }
    }
    if (!work->kept) {
        ww_find_surface_wind(work, air->surface_share, row, air->departure);
    }
}

static void each_row(const layer *air, void (*step)(const layer *, int)) {
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < air->work->grid->rows; row++) {
        step(air, row);
    }
}

// What blows in over the edge is the whole of the outer grid's answer, so it counts only once.
static void solve_round(const layer *air, bool first_round) {
    ww_hex_work *work = air->work;
    const ww_hex_grid *grid = work->grid;
    const ww_hex_wind carried = first_round ? air->departure : air->impulse;
    ww_hex_problem impulse = {
        .east = work->heading.u,
        .north = work->heading.v,
        .diffusivity_km = wake_diffusivity_km * (float)work->inputs->params->spreading,
        .uniform_decay = 1 / longest_wake_km,
        .decay = work->decay,
        .repeats = !first_round,
        .unknowns = 2,
        .source = {work->source[0], work->source[1]},
        .x = {carried.u, carried.v},
        .tolerance = 0.15F,
        .thorough = first_round,
    };
    const float feature_km = ww_hex_dy_km(grid) * (float)(grid->rows + grid->columns) / 16;
    ww_hex_problem potential = {
        .conductance = air->conductance,
        .uniform_decay = 1 / ww_square(escape_km),
        .repeats = !first_round,
        .unknowns = 1,
        .source = {work->source[0]},
        .x = {air->potential},
        .tolerance = 0.05F * ww_min(escape_km, feature_km),
    };
    if (first_round) {
        ww_take_inflow(work, &impulse, WW_IMPULSE_EAST);
    }
    ww_solve_on_hexes(work, &impulse, WW_IMPULSE_EAST);
    if (!first_round) {
        each_row(air, release_row);
    }
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < grid->rows; row++) {
        find_convergence_of_row(air, row, first_round);
    }
    if (first_round) {
        ww_take_inflow(work, &potential, WW_POTENTIAL);
    }
    ww_solve_on_hexes(work, &potential, WW_POTENTIAL);
    each_row(air, first_round ? project_row : finish_row);
}

bool ww_deflect(ww_hex_work *work, ww_months *spare, ww_hex_wind wind) {
    const size_t count = ww_hex_count(work->grid);
    ww_arena arena = {0};
    float *room = WW_NEW(&arena, float, 4 * count);
    if (!room) {
        return false;
    }
    const layer air = {
        .work = work,
        .departure = wind,
        .impulse = {work->x[0], work->x[1]},
        .potential = spare,
        .surface_share = room,
        .land_felt = room + count,
        .depth = room + 2 * count,
        .conductance = room + 3 * count,
    };
    each_row(&air, find_depth_of_row);
    each_row(&air, set_forces_of_row);
    solve_round(&air, true);
    solve_round(&air, false);
    ww_arena_free(&arena);
    return true;
}
