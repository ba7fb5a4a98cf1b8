#include "weather/air.h"

#include "weather/billows.h"

typedef struct sowing {
    int use, days_ago;
    float width; // in storms' radii
    float weight;
} sowing;

// Each day sows patches that the wind then carries: wide ones for days, and narrow ones for less,
// so that none is drawn out into a streak. The squares of each list's weights add up to about 1.
static const sowing shower_sowings[] = {
    {0, 0, 2.3F, 0.34F}, {0, 1, 2.3F, 0.42F}, {0, 2, 2.3F, 0.38F},  {1, 0, 1, 0.38F},
    {1, 1, 1, 0.44F},    {2, 0, 0.45F, 0.4F}, {2, 1, 0.45F, 0.26F},
};
static const sowing patch_sowings[] = {
    {3, 0, 1.7F, 0.55F}, {3, 1, 1.7F, 0.6F}, {4, 0, 0.6F, 0.45F}, {4, 1, 0.6F, 0.35F}};
static const sowing bend_sowings[] = {{5, 0, 2, 0.17F}, {6, 0, 2, 0.17F}, {7, 0, 2, 0.17F}};

WW_INLINE void add_sown(const ww_weather *weather, sowing sown, const ww_parcels *parcels,
                        float *sums) {
    const ww_points *points = &parcels->was[sown.days_ago];
    float values[WW_AIR_BATCH];
    ww_billows(
        ww_billow_seed(weather->setting.params->seed, weather->day - sown.days_ago, sown.use),
        sown.width * weather->setting.storm_rad, points, values);
    WW_EACH_POINT(i, points->count) {
        sums[i] += sown.weight * values[i];
    }
}

// So that no front is a perfect spiral.
WW_INLINE void bend(const ww_weather *weather, const ww_points *places, const ww_parcels *parcels,
                    ww_points *bent) {
    *bent = (ww_points){.count = places->count};
    add_sown(weather, bend_sowings[0], parcels, bent->x);
    add_sown(weather, bend_sowings[1], parcels, bent->y);
    add_sown(weather, bend_sowings[2], parcels, bent->z);
    WW_EACH_POINT(i, places->count) {
        ww_set_point(bent, i,
                     ww_unit_vector(ww_moved(ww_point_at(places, i), ww_point_at(bent, i),
                                             weather->setting.storm_rad)));
    }
}

WW_INLINE void find_chance(const ww_weather *weather, int count, ww_air *air) {
    for (ww_points *was = air->parcels.was; was < air->parcels.was + WW_HISTORY_DAYS; was++) {
        WW_EACH_POINT(i, count) {
            ww_set_point(was, i,
                         ww_moved(ww_point_at(was, i), ww_point_at(&air->bands.twist, i), 1));
        }
    }
    WW_EACH_POINT(i, count) {
        air->showers[i] = air->patches[i] = 0;
    }
    for (size_t index = 0; index < sizeof shower_sowings / sizeof *shower_sowings; index++) {
        add_sown(weather, shower_sowings[index], &air->parcels, air->showers);
    }
    for (size_t index = 0; index < sizeof patch_sowings / sizeof *patch_sowings; index++) {
        add_sown(weather, patch_sowings[index], &air->parcels, air->patches);
    }
}

WW_VECTORISED void ww_find_air(const ww_weather *weather, const ww_points *places, ww_air *air) {
    const float most_lift = 0.6F;
    const float most_raininess = 3.5F;
    const float per_lift = 2.2F;
    const float per_band = 2;
    const float polar_showers = 0.42F;
    const float tropical_showers = 0.7F;
    const ww_air_grid *grid = &weather->setting.grid;
    ww_points bent;
    ww_read_air(grid, weather->surface, places, air->surface);
    ww_trace_parcels(&weather->history, grid, weather->day * WW_STEPS_PER_DAY, places,
                     &air->parcels);
    bend(weather, places, &air->parcels, &bent);
    ww_find_bands(&weather->storms, &weather->setting, places, &bent, &air->bands);
    find_chance(weather, places->count, air);
    WW_EACH_POINT(i, places->count) {
        const float loose = 1 - air->bands.order[i];
        air->showers[i] *=
            loose * ww_mix(polar_showers, tropical_showers, air->surface[i].of[WW_TROPICS]);
        const float sum = per_lift * loose * ww_soft_clamp(air->parcels.storm_lift[i], most_lift) +
                          per_band * air->bands.lift[i] + air->showers[i];
        // Narrow fronts would skew it, and it is ranked as if it were normally distributed.
        air->raininess[i] = sum > 0 ? ww_soft_clamp(sum, most_raininess) : sum;
    }
}

void ww_find_surface(ww_weather *weather) {
    const float felt_at_sea = 0.62F;
    const float felt_on_land = 0.38F;
    const float sheet_current_k = 3;
    const float temperate_c = 14;
    const float tropical_c = 26;
    const ww_air_grid *grid = &weather->setting.grid;
    const ww_fluid *fluid = &weather->fluid;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const int cell = row * grid->columns + column;
            const float land = weather->setting.ground[cell].land;
            const float *month = weather->climate[cell].of;
            const ww_vector inflow =
                ww_level_vector(ww_cell_axes(grid, row, column), fluid->u[cell], fluid->v[cell]);
            const ww_vector wind =
                ww_moved(inflow, ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), 1);
            ww_air_values *surface = &weather->surface[cell];
            ww_put_vector(surface, WW_SURFACE_WIND,
                          ww_scaled(wind, ww_mix(felt_at_sea, felt_on_land, land)));
            surface->of[WW_STORM_HPA] = fluid->balance.pressure_hpa[cell];
            surface->of[WW_SEA_SHARE] = 1 - land;
            surface->of[WW_SHEET_SHARE] =
                ww_smoothstep(0, sheet_current_k, month[WW_COLD_CURRENT_K]);
            surface->of[WW_TROPICS] = ww_smoothstep(temperate_c, tropical_c, month[WW_SURFACE_C]);
            surface->of[WW_GATHERING_PER_DAY] = month[WW_CONVERGENCE_PER_DAY];
        }
    }
}
