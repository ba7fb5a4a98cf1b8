// Means over the land: of any measure, of the rain, and of what the mountains change.
#include "climate/model.h"

enum {
    SLICES = 64 // summed apart and then in order, so that threads change no bit
};

typedef struct tally {
    double sum, area;
} tally;

static void add_row(tally *total, const ww_model *model, ww_land_measure *measure, int row,
                    int column_step) {
    const ww_terrain *view = &model->terrains.view;
    const double lat_deg = ww_lat_deg_of_row(view->bounds, view->height, row);
    const double pixel_area = ww_cos_deg(lat_deg);
    for (int column = column_step / 2; column < view->width; column += column_step) {
        const size_t pixel = (size_t)row * view->width + column;
        if (view->land[pixel] && !(view->lake && view->lake[pixel])) {
            const double lon_deg = ww_lon_deg_of_column(view->bounds, view->width, column);
            const ww_ground ground = {view->elevation_m[pixel], true};
            total->sum += pixel_area * measure(model, lat_deg, lon_deg, ground);
            total->area += pixel_area;
        }
    }
}

double ww_land_mean(const ww_model *model, ww_land_measure *measure, int most_across) {
    const ww_terrain *view = &model->terrains.view;
    const int row_step = 1 + view->height / most_across;
    const int column_step = 1 + view->width / most_across;
    tally slices[SLICES];
#pragma omp parallel for
    for (int slice = 0; slice < SLICES; slice++) {
        tally part = {0};
        for (int row = row_step / 2 + slice * row_step; row < view->height;
             row += SLICES * row_step) {
            add_row(&part, model, measure, row, column_step);
        }
        slices[slice] = part;
    }
    tally total = {0};
    for (int slice = 0; slice < SLICES; slice++) {
        total.sum += slices[slice].sum;
        total.area += slices[slice].area;
    }
    return total.area > 0 ? total.sum / total.area : 0;
}

// The option `wetness`: one factor on all rain, which brings the land's mean to a set figure.

static const float land_mean_mm[] = {
    [WW_WETNESS_DRY] = 400,
    [WW_WETNESS_NORMAL] = 800,
    [WW_WETNESS_WET] = 1400,
};

// Without the paint, or scaling would undo it.
static double unpainted_rain_mm(const ww_model *model, double lat_deg, double lon_deg,
                                ww_ground ground) {
    const ww_climate climate =
        ww_unpainted_months_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground);
    return ww_months_sum(&climate.rain_mm);
}

void ww_scale_rain_to_wetness(ww_model *model) {
    model->rain_scale = 1;
    if (model->climate.wetness != WW_WETNESS_NATURAL) {
        const double natural_mm = ww_land_mean(model, unpainted_rain_mm, WW_QUICK_SURVEY_ACROSS);
        const double least_mm = 1e-3;
        model->rain_scale =
            natural_mm > least_mm ? (float)(land_mean_mm[model->climate.wetness] / natural_mm) : 1;
    }
}

enum {
    WIND_KINDS = WW_WIND_NO_MOUNTAINS + 1
};

typedef struct biomes {
    uint8_t under[WIND_KINDS];
} biomes;

// Every `stride`th pixel of the terrain, each way.
typedef struct sampling {
    const ww_terrain *view;
    int stride, columns, rows;
    biomes *samples;
} sampling;

static ww_lat_lon place_of(const sampling *plan, int column, int row) {
    const ww_bounds bounds = plan->view->bounds;
    const double row_deg = ww_lat_span_deg(bounds) / plan->view->height;
    const double column_deg = ww_lon_span_deg(bounds) / plan->view->width;
    return (ww_lat_lon){bounds.north_deg - (row * plan->stride + 0.5) * row_deg,
                        bounds.west_deg + (column * plan->stride + 0.5) * column_deg};
}

static void sample_row(const ww_model *model, const sampling *plan, int row) {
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
static bool count_changes(const sampling *plan, ww_wind_kind before, ww_wind_kind after,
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
    sampling plan = {view,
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
    changes->has_land =
        count_changes(&plan, WW_WIND_NO_MOUNTAINS, WW_WIND_GLOBAL, &changes->by_mountains);
    count_changes(&plan, WW_WIND_GLOBAL, WW_WIND_DEFLECTED, &changes->by_deflection);
    ww_arena_free(&arena);
    return WW_OK;
}
