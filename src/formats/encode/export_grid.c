// The fields that can be exported, and their values on a regular grid over the view.
#include <string.h>

#include "climate/climate.h"
#include "formats/encode/encode.h"

enum {
    STRIP_CELLS = 1 << 13
};

static const ww_field_facts facts[WW_EXPORT_FIELDS] = {
    [WW_EXPORT_BIOME] = {"biome", "biome", .depth = WW_DEPTH_CLASSES,
                         .class_count = WW_BIOME_COUNT},
    [WW_EXPORT_KOPPEN] = {"koppen", "Koppen-Geiger class", .depth = WW_DEPTH_CLASSES,
                          .class_count = WW_KOPPEN_COUNT},
    [WW_EXPORT_ELEVATION] = {"elevation", "height of the land or the sea floor", "m",
                             .depth = WW_DEPTH_GROUND},
    [WW_EXPORT_LAND] = {"land", "land or sea", "1", "land_binary_mask", .depth = WW_DEPTH_GROUND,
                        .class_count = 2},
    [WW_EXPORT_TEMPERATURE] = {"temperature", "mean air temperature", "degC", "air_temperature",
                               .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_RAIN] = {"rain", "rain and melted snow in the month", "mm",
                        "lwe_thickness_of_precipitation_amount", .depth = WW_DEPTH_MONTHS,
                        .adds_up = true},
    [WW_EXPORT_PRESSURE] = {"pressure", "pressure at sea level", "hPa",
                            "air_pressure_at_mean_sea_level", .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_U] = {"u", "terrain-deflected wind toward the east", "m s-1", "eastward_wind",
                     .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_V] = {"v", "terrain-deflected wind toward the north", "m s-1", "northward_wind",
                     .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_U_GLOBAL] = {"u_global", "global wind toward the east", "m s-1", "eastward_wind",
                            .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_V_GLOBAL] = {"v_global", "global wind toward the north", "m s-1", "northward_wind",
                            .depth = WW_DEPTH_MONTHS},
    [WW_EXPORT_DISCHARGE] = {"discharge", "mean flow of the largest river in the cell", "m3 s-1",
                             "water_volume_transport_in_river_channel", .depth = WW_DEPTH_CLASSES},
};

const ww_field_facts *ww_facts_of(ww_export_field field) {
    return &facts[field];
}

const char *ww_export_class_name(ww_export_field field, int value) {
    if (value == 0) {
        return "sea";
    }
    return field == WW_EXPORT_KOPPEN  ? ww_koppen_code((ww_koppen)value)
           : field == WW_EXPORT_BIOME ? ww_biome_name((ww_biome)value)
                                      : "land";
}

uint32_t ww_export_class_rgb(const ww_scene *scene, ww_export_field field, int value) {
    const uint32_t white = 0xffffff;
    const ww_class_colours *colours = &scene->model->colours;
    if (field == WW_EXPORT_KOPPEN) {
        return ww_chosen_koppen_rgb(colours, (ww_koppen)value);
    }
    if (field == WW_EXPORT_BIOME) {
        return ww_chosen_biome_rgb(colours, (ww_biome)value);
    }
    return value > 0 ? white : 0;
}

ww_status ww_chosen_field(const ww_scene_params *params, const char *name, ww_export_field *field,
                          ww_error *error) {
    static const struct {
        ww_export_field field;
        const char *lacks_one; // the layer's name, if so
    } layers[] = {[WW_LAYER_BIOMES] = {.field = WW_EXPORT_BIOME},
                  [WW_LAYER_KOPPEN] = {.field = WW_EXPORT_KOPPEN},
                  [WW_LAYER_WIND] = {.field = WW_EXPORT_U},
                  [WW_LAYER_GLOBAL_WIND] = {.field = WW_EXPORT_U_GLOBAL},
                  [WW_LAYER_PRESSURE] = {.field = WW_EXPORT_PRESSURE},
                  [WW_LAYER_RAIN] = {.field = WW_EXPORT_RAIN},
                  [WW_LAYER_TEMPERATURE] = {.field = WW_EXPORT_TEMPERATURE},
                  [WW_LAYER_ELEVATION] = {.field = WW_EXPORT_ELEVATION},
                  [WW_LAYER_HEXES] = {.field = WW_EXPORT_ELEVATION},
                  [WW_LAYER_RIVERS] = {.field = WW_EXPORT_DISCHARGE},
                  [WW_LAYER_CURRENTS] = {.lacks_one = "currents"},
                  [WW_LAYER_WIND_SPEED] = {.lacks_one = "wind-speed"},
                  [WW_LAYER_RAIN_SHADOW] = {.lacks_one = "rain-shadow"},
                  [WW_LAYER_CLOUDS] = {.lacks_one = "clouds"}};
    const bool given = (int)params->field != WW_NOT_GIVEN;
    *field = given ? params->field : layers[params->layer].field;
    if (!given && layers[params->layer].lacks_one) {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': the layer %s has no field to export; draw it with "
                       "`overlay`, or give {field}",
                       name, layers[params->layer].lacks_one);
    }
    return WW_OK;
}

// The view, and any margins round it. Those of a globe would lie off the planet.
typedef struct canvas {
    int width, height;
    ww_pixel_box view;
} canvas;

static canvas canvas_of(const ww_scene *scene, ww_export_plan plan) {
    const ww_source_grid *file = &scene->source->grid;
    const ww_terrain *view = &scene->model->terrains.view;
    const double row_deg = ww_lat_span_deg(view->bounds) / view->height;
    const bool has_room =
        view->bounds.north_deg + row_deg * file->frame.top <= 90 &&
        view->bounds.south_deg - row_deg * (file->height - file->frame.bottom) >= -90 &&
        ww_lon_span_deg(view->bounds) * file->width / view->width <= 360;
    return plan.with_margins && ww_has_margins(file) && !file->upside_down && has_room &&
                   view->land == scene->model->terrains.map.land
               ? (canvas){file->width, file->height, file->frame}
               : (canvas){view->width, view->height, {0, 0, view->width, view->height}};
}

static double rows_for(const canvas *whole, int columns) {
    return fmax(1, round((double)columns * whole->height / whole->width));
}

ww_status ww_check_export_plan(const ww_scene *scene, ww_export_plan plan, ww_stage *needs,
                               ww_error *error) {
    const int columns = scene->params.width_px;
    const canvas whole = canvas_of(scene, plan);
    const double rows = rows_for(&whole, columns);
    const bool is_carved = scene->model->terrains.detail.was_asked; // along with the rivers
    *needs = plan.depth == WW_DEPTH_GROUND && !is_carved ? WW_STAGE_TERRAIN : WW_STAGE_CLIMATE;
    if (columns != WW_NOT_GIVEN && rows * columns > plan.most_cells) {
        return ww_fail(error, WW_BAD_OPTION,
                       "an export of %d by %.0f cells is past the limit of %d million; give a "
                       "smaller {width}",
                       columns, rows, plan.most_cells / 1000000);
    }
    return WW_OK;
}

static int columns_for(const ww_scene *scene, const canvas *whole, ww_export_plan plan) {
    if (scene->params.width_px != WW_NOT_GIVEN) {
        return scene->params.width_px;
    }
    if (plan.usual_cells == 0) {
        return ww_clamp_int(scene->model->hexes.grid.columns, 1, whole->width);
    }
    int columns = whole->width;
    while (columns > 1 && rows_for(whole, columns) * columns > plan.usual_cells) {
        columns--;
    }
    return columns;
}

struct ww_river_cell {
    int column;
    float discharge_m3_per_s;
};

// A counting sort by row. The first walk counts; in the second each row fills backward from its
// end, which leaves its start behind.
static void list_river_point(void *context, ww_river_point point) {
    ww_export_grid *grid = context;
    const ww_bounds bounds = grid->bounds;
    const int row = (int)(ww_share_south(bounds, point.place.lat_deg) * grid->rows);
    const int column = (int)(ww_share_east(bounds, point.place.lon_deg) * grid->columns);
    size_t *start = &grid->river_row_starts[ww_clamp_int(row, 0, grid->rows - 1)];
    if (grid->river_cells) {
        grid->river_cells[--*start] = (struct ww_river_cell){
            ww_clamp_int(column, 0, grid->columns - 1), point.discharge_m3_per_s};
    } else {
        ++*start;
    }
}

static void find_river_cells(ww_export_grid *grid) {
    const ww_model *model = grid->scene->model;
    const ww_bounds bounds = grid->bounds;
    const double cell_deg =
        fmin(ww_lon_span_deg(bounds) / grid->columns, ww_lat_span_deg(bounds) / grid->rows);
    size_t *starts = grid->river_row_starts;
    ww_walk_rivers(&model->rivers, cell_deg / 2, list_river_point, grid);
    for (int row = 1; row <= grid->rows; row++) {
        starts[row] += starts[row - 1];
    }
    grid->river_cells = WW_NEW(&grid->arena, struct ww_river_cell, starts[grid->rows] + 1);
    if (grid->river_cells) {
        ww_walk_rivers(&model->rivers, cell_deg / 2, list_river_point, grid);
    }
}

static void lay_out_cells(ww_export_grid *grid, ww_export_plan plan) {
    const canvas whole = canvas_of(grid->scene, plan);
    const ww_bounds view = grid->scene->model->terrains.view.bounds;
    grid->columns = columns_for(grid->scene, &whole, plan);
    grid->rows = (int)rows_for(&whole, grid->columns);
    const double across = (double)grid->columns / whole.width;
    const double down = (double)grid->rows / whole.height;
    const int left = (int)fmin(round(across * whole.view.left), grid->columns - 1);
    const int top = (int)fmin(round(down * whole.view.top), grid->rows - 1);
    const ww_pixel_box box = {left, top, (int)fmax(round(across * whole.view.right), left + 1),
                              (int)fmax(round(down * whole.view.bottom), top + 1)};
    const double column_deg = ww_lon_span_deg(view) / (box.right - left);
    const double row_deg = ww_lat_span_deg(view) / (box.bottom - top);
    grid->on_map = box;
    grid->bounds = (ww_bounds){view.south_deg - row_deg * (grid->rows - box.bottom),
                               view.north_deg + row_deg * top, view.west_deg - column_deg * left,
                               view.east_deg + column_deg * (grid->columns - box.right)};
}

ww_status ww_export_grid_init(ww_export_grid *grid, const ww_scene *scene, ww_export_plan plan,
                              ww_error *error) {
    *grid = (ww_export_grid){.scene = scene, .depth = plan.depth};
    WW_TRY(ww_check_export_plan(scene, plan, &(ww_stage){0}, error));
    lay_out_cells(grid, plan);
    grid->strip_capacity = ww_clamp_int(STRIP_CELLS / grid->columns, 1, grid->rows);
    grid->lat_deg = WW_NEW(&grid->arena, double, grid->rows);
    grid->lon_deg = WW_NEW(&grid->arena, double, grid->columns);
    grid->river_row_starts = WW_NEW(&grid->arena, size_t, grid->rows + 1);
    for (ww_export_field field = 0; (int)field < WW_EXPORT_FIELDS; field++) {
        const int count = ww_months_in(field) * grid->strip_capacity * grid->columns;
        for (int i = 0; i < 2 && facts[field].depth <= plan.depth; i++) {
            grid->strips[i].values[field] = WW_NEW(&grid->arena, float, count);
        }
    }
    if (plan.depth >= WW_DEPTH_CLASSES && !grid->arena.failed) {
        find_river_cells(grid);
    }
    if (grid->arena.failed) {
        return ww_fail_memory(error);
    }
    for (int row = 0; row < grid->rows; row++) {
        grid->lat_deg[row] = ww_lat_deg_of_row(grid->bounds, grid->rows, row);
    }
    for (int column = 0; column < grid->columns; column++) {
        grid->lon_deg[column] = ww_lon_deg_of_column(grid->bounds, grid->columns, column);
    }
    return WW_OK;
}

// One thread's workspace: some cells of one row, and where they go in their strip.
typedef struct sampler {
    const ww_export_grid *grid;
    ww_export_strip *strip;
    size_t first;
    ww_globe_ring ring;
    ww_parallel places;
    ww_climate climates[WW_MOST_ALONG];
    ww_months monthly[WW_EXPORT_FIELDS][WW_MOST_ALONG];
} sampler;

static void sample_ground(sampler *cells, int column, int row) {
    const ww_export_grid *grid = cells->grid;
    ww_parallel *places = &cells->places;
    float *const *values = cells->strip->values;
    const ww_pixel_box box = grid->on_map;
    const int map_row = ww_clamp_int(row, box.top, box.bottom - 1);
    places->lat_deg = grid->lat_deg[map_row];
    places->slants = false;
    places->count = ww_clamp_int(grid->columns - column, 1, WW_MOST_ALONG);
    for (int i = 0; i < places->count; i++) {
        const int map_column = ww_clamp_int(column + i, box.left, box.right - 1);
        places->lon_deg[i] = grid->lon_deg[map_column];
        places->ground[i] =
            map_row != row || map_column != column + i
                ? (ww_ground){0}
                : ww_terrain_cell(ww_reported_terrain(&grid->scene->model->terrains),
                                  box.right - box.left, box.bottom - box.top, map_column - box.left,
                                  row - box.top);
        values[WW_EXPORT_ELEVATION][cells->first + i] = places->ground[i].elevation_m;
        values[WW_EXPORT_LAND][cells->first + i] = places->ground[i].land;
    }
}

static void sample_classes(const ww_model *model, sampler *cells) {
    float *const *values = cells->strip->values;
    ww_climates_along(model, WW_WIND_DEFLECTED, &cells->places, cells->climates);
    for (int i = 0; i < cells->places.count; i++) {
        values[WW_EXPORT_KOPPEN][cells->first + i] = (float)cells->climates[i].koppen;
        values[WW_EXPORT_BIOME][cells->first + i] = (float)cells->climates[i].biome;
        values[WW_EXPORT_DISCHARGE][cells->first + i] *= (float)cells->places.ground[i].land;
    }
}

static void store_months(const sampler *cells, ww_export_field field) {
    const size_t strip_cells = (size_t)cells->strip->rows * cells->grid->columns;
    WW_EACH_MONTH(month) {
        float *values = cells->strip->values[field] + month * strip_cells + cells->first;
        for (int i = 0; i < cells->places.count; i++) {
            values[i] = cells->monthly[field][i].in[month];
        }
    }
}

WW_VECTORISED static void sample_months(const ww_model *model, sampler *cells) {
    const ww_parallel *places = &cells->places;
    for (int i = 0; i < places->count; i++) {
        const ww_spline spline = ww_lon_spline(places->lon_deg[i]);
        const ww_wind deflected =
            ww_wind_at(model, WW_WIND_DEFLECTED, places->lat_deg, places->lon_deg[i]);
        cells->monthly[WW_EXPORT_U_GLOBAL][i] = ww_ring_at(cells->ring.u_m_per_s, &spline);
        cells->monthly[WW_EXPORT_V_GLOBAL][i] = ww_ring_at(cells->ring.v_m_per_s, &spline);
        ww_lay_wind_grid(model->globe.given_wind, places->lat_deg, places->lon_deg[i],
                         &cells->monthly[WW_EXPORT_U_GLOBAL][i],
                         &cells->monthly[WW_EXPORT_V_GLOBAL][i]);
        cells->monthly[WW_EXPORT_PRESSURE][i] = ww_ring_at(cells->ring.pressure_hpa, &spline);
        cells->monthly[WW_EXPORT_U][i] = deflected.u_m_per_s;
        cells->monthly[WW_EXPORT_V][i] = deflected.v_m_per_s;
        cells->monthly[WW_EXPORT_TEMPERATURE][i] = cells->climates[i].temperature_c;
        cells->monthly[WW_EXPORT_RAIN][i] = cells->climates[i].rain_mm;
    }
    for (ww_export_field field = 0; (int)field < WW_EXPORT_FIELDS; field++) {
        if (facts[field].depth == WW_DEPTH_MONTHS) {
            store_months(cells, field);
        }
    }
}

// Each cell has the discharge of its largest river, or 0.
static void sample_rivers(const ww_export_grid *grid, int row, float *m3_per_s) {
    memset(m3_per_s, 0, (size_t)grid->columns * sizeof *m3_per_s);
    for (size_t i = grid->river_row_starts[row]; i < grid->river_row_starts[row + 1]; i++) {
        const struct ww_river_cell cell = grid->river_cells[i];
        m3_per_s[cell.column] = ww_max(m3_per_s[cell.column], cell.discharge_m3_per_s);
    }
}

static void sample_row(sampler *cells, int row) {
    const ww_export_grid *grid = cells->grid;
    const ww_model *model = grid->scene->model;
    const size_t row_start = (size_t)(row - cells->strip->top) * grid->columns;
    if (grid->depth >= WW_DEPTH_MONTHS) {
        ww_find_globe_ring(model, grid->lat_deg[row], &cells->ring);
    }
    if (grid->depth >= WW_DEPTH_CLASSES) {
        sample_rivers(grid, row, cells->strip->values[WW_EXPORT_DISCHARGE] + row_start);
    }
    for (int column = 0; column < grid->columns; column += WW_MOST_ALONG) {
        cells->first = row_start + column;
        sample_ground(cells, column, row);
        if (grid->depth >= WW_DEPTH_CLASSES) {
            sample_classes(model, cells);
        }
        if (grid->depth >= WW_DEPTH_MONTHS) {
            sample_months(model, cells);
        }
    }
}

ww_status ww_export_grid_stream(ww_export_grid *grid, const char *step, ww_strip_writer *write,
                                void *file, ww_error *error) {
    const ww_export_strip *sampled = NULL;
    bool going = true;
    for (int index = 0; going && (!sampled || sampled->rows > 0); index++) {
        ww_export_strip *next = &grid->strips[index % 2];
        next->top = index * grid->strip_capacity;
        next->rows = ww_clamp_int(grid->rows - next->top, 0, grid->strip_capacity);
#pragma omp parallel
        {
            sampler *cells = g_new(sampler, 1);
            cells->grid = grid;
            cells->strip = next;
#pragma omp master
            going = !sampled || write(file, grid, sampled);
#pragma omp for schedule(dynamic) nowait
            for (int row = next->top; row < next->top + next->rows; row++) {
                sample_row(cells, row);
            }
            g_free(cells);
        }
        const double share_done = fmin((double)next->top / grid->rows, 1);
        WW_TRY(ww_report(&grid->scene->model->progress, step, share_done, error));
        sampled = next;
    }
    return WW_OK;
}
