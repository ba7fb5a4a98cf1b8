#include "io/write/export/grid.h"

#include "climate/climate.h"

enum {
    STRIP_CELLS = 1 << 14
};

static double rows_for(const ww_terrain *view, int columns) {
    return fmax(1, round((double)columns * view->height / view->width));
}

static ww_status check_size(const ww_terrain *view, int columns, int most_cells, ww_error *error) {
    if (rows_for(view, columns) * columns > most_cells) {
        return ww_fail(error, WW_BAD_OPTION,
                       "an export of %d by %.0f cells is past the limit of %d million; give a "
                       "smaller {width}",
                       columns, rows_for(view, columns), most_cells / 1000000);
    }
    return WW_OK;
}

static int usual_columns(const ww_scene *scene, ww_export_plan plan) {
    const ww_terrain *view = &scene->model->terrains.view;
    if (plan.usual_cells == 0) {
        return ww_clamp_int(scene->model->hexes.grid.columns, 1, view->width);
    }
    int columns = view->width;
    while (columns > 1 && rows_for(view, columns) * columns > plan.usual_cells) {
        columns--;
    }
    return columns;
}

static void allocate_strip(ww_export_grid *grid, ww_export_strip *strip, size_t cells) {
    for (ww_export_field field = 0; (int)field < WW_EXPORT_FIELDS; field++) {
        if (ww_facts_of(field)->depth <= grid->depth) {
            strip->values[field] = WW_NEW(&grid->arena, float, cells *ww_months_in(field));
        }
    }
}

static ww_status allocate(ww_export_grid *grid, ww_error *error) {
    const size_t cells = (size_t)grid->strip_capacity * grid->columns;
    grid->lat_deg = WW_NEW(&grid->arena, double, grid->rows);
    grid->lon_deg = WW_NEW(&grid->arena, double, grid->columns);
    allocate_strip(grid, &grid->strips[0], cells);
    allocate_strip(grid, &grid->strips[1], cells);
    if (grid->depth >= WW_DEPTH_CLASSES) {
        grid->rivers = ww_find_river_cells(grid->scene, grid->columns, grid->rows, &grid->arena);
    }
    return grid->arena.failed ? ww_fail_memory(error) : WW_OK;
}

static void fill_centres(double *centres, int count, double from, double to) {
    for (int i = 0; i < count; i++) {
        centres[i] = from + (to - from) * (i + 0.5) / count;
    }
}

ww_status ww_export_grid_init(ww_export_grid *grid, const ww_scene *scene, ww_export_plan plan,
                              ww_error *error) {
    *grid = (ww_export_grid){.scene = scene, .depth = plan.depth};
    const int width_px = scene->params.width_px;
    if (width_px != WW_NOT_GIVEN) {
        WW_TRY(check_size(&scene->model->terrains.view, width_px, plan.most_cells, error));
    }
    grid->columns = width_px != WW_NOT_GIVEN ? width_px : usual_columns(scene, plan);
    grid->rows = (int)rows_for(&scene->model->terrains.view, grid->columns);
    grid->strip_capacity = ww_clamp_int(STRIP_CELLS / grid->columns, 1, grid->rows);
    WW_TRY(allocate(grid, error));
    const ww_bounds bounds = scene->model->terrains.view.bounds;
    fill_centres(grid->lat_deg, grid->rows, bounds.north_deg, bounds.south_deg);
    fill_centres(grid->lon_deg, grid->columns, bounds.west_deg, bounds.east_deg);
    return WW_OK;
}

// Some cells of one row, and where they go in their strip.
typedef struct stretch {
    ww_parallel places;
    ww_climate climates[WW_MOST_ALONG];
    ww_months monthly[WW_EXPORT_FIELDS][WW_MOST_ALONG];
    ww_export_strip *strip;
    size_t first, strip_cells;
} stretch;

static void sample_ground(const ww_export_grid *grid, int column, int row, stretch *cells) {
    ww_parallel *places = &cells->places;
    float *const *values = cells->strip->values;
    places->lat_deg = grid->lat_deg[row];
    places->slants = false;
    places->count = ww_clamp_int(grid->columns - column, 1, WW_MOST_ALONG);
    for (int i = 0; i < places->count; i++) {
        places->lon_deg[i] = grid->lon_deg[column + i];
        places->ground[i] = ww_terrain_cell(&grid->scene->model->terrains.view, grid->columns,
                                            grid->rows, column + i, row);
        values[WW_EXPORT_ELEVATION][cells->first + i] = places->ground[i].elevation_m;
        values[WW_EXPORT_LAND][cells->first + i] = places->ground[i].land;
    }
}

static void sample_classes(const ww_scene *scene, stretch *cells) {
    float *const *values = cells->strip->values;
    ww_climates_along(scene->model, WW_WIND_DEFLECTED, &cells->places, cells->climates);
    for (int i = 0; i < cells->places.count; i++) {
        values[WW_EXPORT_KOPPEN][cells->first + i] = (float)cells->climates[i].koppen;
        values[WW_EXPORT_BIOME][cells->first + i] = (float)cells->climates[i].biome;
        values[WW_EXPORT_DISCHARGE][cells->first + i] *= (float)cells->places.ground[i].land;
    }
}

static void store_months(const stretch *cells, ww_export_field field) {
    WW_EACH_MONTH(month) {
        float *values = cells->strip->values[field] + month * cells->strip_cells + cells->first;
        for (int i = 0; i < cells->places.count; i++) {
            values[i] = cells->monthly[field][i].in[month];
        }
    }
}

WW_VECTORISED static void sample_months(const ww_scene *scene, const ww_globe_ring *ring,
                                        stretch *cells) {
    const ww_parallel *places = &cells->places;
    for (int i = 0; i < places->count; i++) {
        const ww_spline spline = ww_lon_spline(places->lon_deg[i]);
        const ww_wind deflected =
            ww_wind_at(scene->model, WW_WIND_DEFLECTED, places->lat_deg, places->lon_deg[i]);
        cells->monthly[WW_EXPORT_U_GLOBAL][i] = ww_ring_at(ring->u_m_per_s, &spline);
        cells->monthly[WW_EXPORT_V_GLOBAL][i] = ww_ring_at(ring->v_m_per_s, &spline);
        ww_lay_wind_grid(scene->model->globe.given_wind, places->lat_deg, places->lon_deg[i],
                         &cells->monthly[WW_EXPORT_U_GLOBAL][i],
                         &cells->monthly[WW_EXPORT_V_GLOBAL][i]);
        cells->monthly[WW_EXPORT_PRESSURE][i] = ww_ring_at(ring->pressure_hpa, &spline);
        cells->monthly[WW_EXPORT_U][i] = deflected.u_m_per_s;
        cells->monthly[WW_EXPORT_V][i] = deflected.v_m_per_s;
        cells->monthly[WW_EXPORT_TEMPERATURE][i] = cells->climates[i].temperature_c;
        cells->monthly[WW_EXPORT_RAIN][i] = cells->climates[i].rain_mm;
    }
    for (ww_export_field field = 0; (int)field < WW_EXPORT_FIELDS; field++) {
        if (ww_facts_of(field)->depth == WW_DEPTH_MONTHS) {
            store_months(cells, field);
        }
    }
}

static void sample_row(const ww_export_grid *grid, ww_export_strip *strip, int row) {
    const ww_field_depth depth = grid->depth;
    ww_globe_ring ring;
    if (depth >= WW_DEPTH_MONTHS) {
        ww_find_globe_ring(grid->scene->model, grid->lat_deg[row], &ring);
    }
    if (depth >= WW_DEPTH_CLASSES) {
        ww_fill_river_row(&grid->rivers, row,
                          strip->values[WW_EXPORT_DISCHARGE] +
                              (size_t)(row - strip->top) * grid->columns);
    }
    stretch cells = {.strip = strip, .strip_cells = (size_t)strip->rows * grid->columns};
    for (int column = 0; column < grid->columns; column += WW_MOST_ALONG) {
        cells.first = (size_t)(row - strip->top) * grid->columns + column;
        sample_ground(grid, column, row, &cells);
        if (depth >= WW_DEPTH_CLASSES) {
            sample_classes(grid->scene, &cells);
        }
        if (depth >= WW_DEPTH_MONTHS) {
            sample_months(grid->scene, &ring, &cells);
        }
    }
}

bool ww_export_grid_stream(ww_export_grid *grid, const char *step, ww_strip_writer *write,
                           void *file) {
    const ww_export_strip *sampled = NULL;
    bool going = true;
    for (int index = 0; going && (!sampled || sampled->rows > 0); index++) {
        ww_export_strip *next = &grid->strips[index % 2];
        next->top = index * grid->strip_capacity;
        next->rows = ww_clamp_int(grid->rows - next->top, 0, grid->strip_capacity);
#pragma omp parallel
        {
#pragma omp master
            going = !sampled || write(file, grid, sampled);
#pragma omp for schedule(dynamic) nowait
            for (int row = next->top; row < next->top + next->rows; row++) {
                sample_row(grid, next, row);
            }
        }
        const double share_done = fmin((double)next->top / grid->rows, 1);
        if (ww_report(&grid->scene->model->progress, step, share_done, NULL) != WW_OK) {
            return false;
        }
        sampled = next;
    }
    return true;
}
