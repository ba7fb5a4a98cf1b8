#include "weather/vapour.h"

// The values of a step's cell. A lift is the share by which it raises the relative humidity.
enum {
    BACK = 0, // a vector, to where the air was a step before
    STORM_LIFT = 3,
    MONTH_LIFT,
    VAPOUR_KEPT,
    VAPOUR_ADDED,
    WARMING_K,
};

static const float step_s = WW_SECONDS_PER_DAY / WW_STEPS_PER_DAY;
static const float lift_per_convergence = 0.42F; // of the share by which the air's area shrinks
static const float lift_per_m = 1.6e-4F;         // up a slope
static const float lift_per_k = 0.036F;          // warm air slides up over the cold that it meets
static const float sea_humidity = 0.86F;
static const float mixing = 0.12F;   // with the month's own air, in a step
static const float rain_out = 0.35F; // of what has condensed, likewise

ww_air_history ww_new_air_history(const ww_air_grid *grid, ww_arena *arena) {
    ww_air_history history = {0};
    ww_air_values *all = WW_NEW(arena, ww_air_values, WW_HISTORY_STEPS * grid->cells);
    for (int step = 0; all && step < WW_HISTORY_STEPS; step++) {
        history.steps[step] = &all[(size_t)step * grid->cells];
    }
    return history;
}

WW_VECTORISED static void record_row(ww_air_values *restrict record, const ww_fluid *fluid,
                                     const ww_air_values *climate, int row) {
    const float most_warming_k = 5;
    const float most_lift = 0.5F;
    const ww_setting *setting = fluid->setting;
    const ww_air_grid *grid = &setting->grid;
    const float cells_per_m_per_s = setting->rad_per_m_per_s / grid->cell_rad;
    WW_EACH_POINT(column, grid->columns) {
        const int cell = row * grid->columns + column;
        const float *month = climate[cell].of;
        const ww_air_ground *ground = &setting->ground[cell];
        const ww_axes axes = ww_cell_axes(grid, row, column);
        const float u = ww_dot(ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), axes.east);
        const float v = ww_dot(ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), axes.north);
        const float warming_k = ww_soft_clamp(
            -step_s * (u * month[WW_EASTWARD_K_PER_M] + v * month[WW_NORTHWARD_K_PER_M]),
            most_warming_k);
        const float inflow = -ww_outflow(grid, fluid->inflow, row, column) * cells_per_m_per_s;
        const float storm_climb_m = step_s * (u * ground->east_slope + v * ground->north_slope);
        const float month_climb_m = step_s * (month[WW_BELT_U] * ground->east_slope +
                                              month[WW_BELT_V] * ground->north_slope);
        const float evaporation =
            (1 - ground->land) * ww_mix(0.02F, 0.12F, ww_smoothstep(0, 28, month[WW_SURFACE_C]));
        const float month_humidity = ww_mix(0.4F, 1, month[WW_WET_DAYS] / WW_MOST_WET_DAYS);
        float *out = record[cell].of;
        out[BACK] = fluid->back[0][cell];
        out[BACK + 1] = fluid->back[1][cell];
        out[BACK + 2] = fluid->back[2][cell];
        out[STORM_LIFT] = ww_soft_clamp(lift_per_convergence * inflow + lift_per_k * warming_k +
                                            lift_per_m * storm_climb_m,
                                        most_lift);
        out[MONTH_LIFT] =
            ww_soft_clamp(lift_per_convergence * month[WW_CONVERGENCE_PER_DAY] / WW_STEPS_PER_DAY +
                              lift_per_m * month_climb_m,
                          most_lift);
        out[VAPOUR_KEPT] = 1 - evaporation - mixing;
        out[VAPOUR_ADDED] = evaporation * sea_humidity + mixing * month_humidity;
        out[WARMING_K] = warming_k;
    }
}

void ww_record_step(ww_air_history *history, const ww_fluid *fluid, const ww_air_values *climate,
                    int step) {
#pragma omp parallel for
    for (int row = 0; row < fluid->setting->grid.rows; row++) {
        record_row(history->steps[ww_wrap_int(step, WW_HISTORY_STEPS)], fluid, climate, row);
    }
}

WW_VECTORISED void ww_trace_parcels(const ww_air_history *history, const ww_air_grid *grid,
                                    int step, const ww_points *places,
                                    ww_parcels *restrict parcels) {
    const float lift_kept = 0.84F;
    const float warmth_kept = 0.78F;
    const int count = places->count;
    ww_air_values path[WW_HISTORY_STEPS][WW_AIR_BATCH];
    ww_points at = *places;
    for (int ago = 0; ago < WW_HISTORY_STEPS; ago++) {
        ww_read_air(grid, history->steps[ww_wrap_int(step - ago, WW_HISTORY_STEPS)], &at,
                    path[ago]);
        WW_EACH_POINT(i, count) {
            ww_set_point(&at, i,
                         ww_unit_vector(
                             ww_moved(ww_point_at(&at, i), ww_vector_in(&path[ago][i], BACK), 1)));
        }
        if (ago % WW_STEPS_PER_DAY == 0) {
            parcels->was[ago / WW_STEPS_PER_DAY] = at;
        }
    }
    WW_EACH_POINT(i, count) {
        const float *oldest = path[WW_HISTORY_STEPS - 1][i].of;
        parcels->humidity[i] = oldest[VAPOUR_ADDED] / (1 - oldest[VAPOUR_KEPT]);
        parcels->storm_lift[i] = 0;
        parcels->warmth_k[i] = 0;
    }
    for (int ago = WW_HISTORY_STEPS - 1; ago >= 0; ago--) {
        WW_EACH_POINT(i, count) {
            const float *met = path[ago][i].of;
            const float left =
                parcels->humidity[i] - rain_out * ww_max(parcels->humidity[i] - 1, 0);
            parcels->humidity[i] = (left * met[VAPOUR_KEPT] + met[VAPOUR_ADDED]) *
                                   (1 + met[STORM_LIFT] + met[MONTH_LIFT]);
            parcels->storm_lift[i] = parcels->storm_lift[i] * lift_kept + met[STORM_LIFT];
            parcels->warmth_k[i] = parcels->warmth_k[i] * warmth_kept + met[WARMING_K];
        }
    }
}
