#include "climate/changes.h"

#include "climate/model.h"

enum {
    WIND_KINDS = WW_WIND_NO_MOUNTAINS + 1
};

typedef struct biomes {
    uint8_t under[WIND_KINDS];
} biomes;

// Every `stride`th pixel of the terrain, each way.
typedef struct survey {
    const ww_terrain *view;
    int stride, columns, rows;
    biomes *samples;
} survey;

static ww_lat_lon place_of(const survey *plan, int column, int row) {
    const ww_bounds bounds = plan->view->bounds;
    const double row_deg = (bounds.north_deg - bounds.south_deg) / plan->view->height;
    const double column_deg = (bounds.east_deg - bounds.west_deg) / plan->view->width;
    return (ww_lat_lon){bounds.north_deg - (row * plan->stride + 0.5) * row_deg,
                        bounds.west_deg + (column * plan->stride + 0.5) * column_deg};
}

static void sample_row(const ww_model *model, const survey *plan, int row) {
    const ww_terrain *view = plan->view;
    for (int column = 0; column < plan->columns; column++) {
        const size_t pixel =
            ((size_t)row * (size_t)view->width + (size_t)column) * (size_t)plan->stride;
        if (!view->land[pixel]) {
            continue;
        }
        const ww_lat_lon at = place_of(plan, column, row);
        const ww_ground ground = {view->elevation_m[pixel], true};
        biomes *here = &plan->samples[(size_t)row * (size_t)plan->columns + (size_t)column];
        for (int wind = 0; wind < WIND_KINDS; wind++) {
            here->under[wind] =
                (uint8_t)ww_climate_at(model, (ww_wind_kind)wind, at.lat_deg, at.lon_deg, ground)
                    .biome;
        }
    }
}

// Returns whether there is any land.
static bool tally(const survey *plan, ww_wind_kind before, ww_wind_kind after,
                  ww_changes *changes) {
    *changes = (ww_changes){0};
    double land = 0;
    const biomes *here = plan->samples;
    for (int row = 0; row < plan->rows; row++) {
        const double lat_deg = place_of(plan, 0, row).lat_deg;
        const double area = cos(lat_deg * WW_RAD_PER_DEG);
        for (int column = 0; column < plan->columns; column++, here++) {
            const uint8_t from = here->under[before];
            const uint8_t to = here->under[after];
            land += from != WW_BIOME_SEA ? area : 0;
            changes->shares[from][to] += from != to ? area : 0;
        }
    }
    for (int from = 0; land > 0 && from < WW_BIOME_COUNT; from++) {
        for (int to = 0; to < WW_BIOME_COUNT; to++) {
            changes->shares[from][to] /= land;
            changes->share += changes->shares[from][to];
        }
    }
    return land > 0;
}

ww_status ww_measure_changes(const ww_model *model, ww_terrain_changes *changes, ww_error *error) {
    const double most_samples = 500000;
    const ww_terrain *view = &model->terrains.view;
    survey plan = {view,
                   .stride = (int)ceil(sqrt((double)view->width * view->height / most_samples))};
    plan.columns = (view->width + plan.stride - 1) / plan.stride;
    plan.rows = (view->height + plan.stride - 1) / plan.stride;
    ww_arena arena = {0};
    plan.samples = WW_NEW(&arena, biomes, (size_t)plan.columns * (size_t)plan.rows);
    if (!plan.samples) {
        return ww_fail_memory(error);
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < plan.rows; row++) {
        sample_row(model, &plan, row);
    }
    changes->has_land = tally(&plan, WW_WIND_NO_MOUNTAINS, WW_WIND_GLOBAL, &changes->by_mountains);
    tally(&plan, WW_WIND_GLOBAL, WW_WIND_DEFLECTED, &changes->by_deflection);
    ww_arena_free(&arena);
    return WW_OK;
}
