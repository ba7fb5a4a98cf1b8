#include "io/write/export_grid.h"

#include "climate/sample.h"

enum {
    STRIP_CELLS = 1 << 14
};

static ww_status choose_size(ww_export_grid *grid, ww_error *error) {
    const ww_terrain *view = ww_world_view(grid->world);
    const int width_px = ww_world_options(grid->world)->width_px;
    grid->columns = width_px != WW_NOT_GIVEN
                        ? width_px
                        : ww_clamp_int(ww_world_hex_grid(grid->world)->columns, 1, view->width);
    const double rows = fmax(1, round((double)grid->columns * view->height / view->width));
    if (rows * grid->columns > WW_MAX_EXPORT_CELLS) {
        return ww_fail(error, WW_BAD_OPTION,
                       "an export of %d by %.0f cells is past the limit of %d million; give a "
                       "smaller --width",
                       grid->columns, rows, WW_MAX_EXPORT_CELLS / 1000000);
    }
    grid->rows = (int)rows;
    grid->strip_capacity = ww_clamp_int(STRIP_CELLS / grid->columns, 1, grid->rows);
    return WW_OK;
}

static void allocate_strip(ww_export_strip *strip, ww_arena *arena, size_t cells) {
    strip->elevation_m = WW_NEW(arena, float, cells);
    for (int field = 0; field < WW_CLASS_FIELD_COUNT; field++) {
        strip->classes[field] = WW_NEW(arena, signed char, cells);
    }
    for (int field = 0; field < WW_MONTHLY_FIELD_COUNT; field++) {
        strip->monthly[field] = WW_NEW(arena, float, (size_t)WW_MONTHS *cells);
    }
}

static ww_status allocate(ww_export_grid *grid, ww_error *error) {
    const size_t cells = (size_t)grid->strip_capacity * grid->columns;
    grid->lat_deg = WW_NEW(&grid->arena, double, grid->rows);
    grid->lon_deg = WW_NEW(&grid->arena, double, grid->columns);
    allocate_strip(&grid->strips[0], &grid->arena, cells);
    allocate_strip(&grid->strips[1], &grid->arena, cells);
    return grid->arena.failed ? ww_fail_memory(error) : WW_OK;
}

static void fill_centres(double *centres, int count, double from, double to) {
    for (int i = 0; i < count; i++) {
        centres[i] = from + (to - from) * (i + 0.5) / count;
    }
}

ww_status ww_export_grid_init(ww_export_grid *grid, const ww_world *world, ww_error *error) {
    *grid = (ww_export_grid){.world = world};
    WW_TRY(choose_size(grid, error));
    WW_TRY(allocate(grid, error));
    const ww_bounds bounds = ww_world_view(world)->bounds;
    fill_centres(grid->lat_deg, grid->rows, bounds.north_deg, bounds.south_deg);
    fill_centres(grid->lon_deg, grid->columns, bounds.west_deg, bounds.east_deg);
    return WW_OK;
}

// Some cells of one row.
typedef struct stretch {
    ww_parallel places;
    ww_climate climates[WW_MOST_ALONG];
    ww_months monthly[WW_MONTHLY_FIELD_COUNT][WW_MOST_ALONG];
} stretch;

WW_VECTORISED static void sample_stretch(const ww_export_grid *grid, const ww_globe_ring *ring,
                                         int first, int row, stretch *cells) {
    ww_parallel *places = &cells->places;
    places->lat_deg = grid->lat_deg[row];
    places->count = ww_clamp_int(grid->columns - first, 1, WW_MOST_ALONG);
    for (int i = 0; i < places->count; i++) {
        places->lon_deg[i] = grid->lon_deg[first + i];
        places->ground[i] =
            ww_terrain_cell(ww_world_view(grid->world), grid->columns, grid->rows, first + i, row);
    }
    ww_climates_along(grid->world, WW_WIND_DEFLECTED, places, cells->climates);
    for (int i = 0; i < places->count; i++) {
        const ww_spline spline = ww_lon_spline(places->lon_deg[i]);
        const ww_wind deflected =
            ww_wind_at(grid->world, WW_WIND_DEFLECTED, places->lat_deg, places->lon_deg[i]);
        cells->monthly[WW_FIELD_U_GLOBAL][i] = ww_ring_at(ring->u_m_per_s, &spline);
        cells->monthly[WW_FIELD_V_GLOBAL][i] = ww_ring_at(ring->v_m_per_s, &spline);
        cells->monthly[WW_FIELD_PRESSURE][i] = ww_ring_at(ring->pressure_hpa, &spline);
        cells->monthly[WW_FIELD_U][i] = deflected.u_m_per_s;
        cells->monthly[WW_FIELD_V][i] = deflected.v_m_per_s;
        cells->monthly[WW_FIELD_TEMPERATURE][i] = cells->climates[i].temperature_c;
        cells->monthly[WW_FIELD_RAIN][i] = cells->climates[i].rain_mm;
    }
}

static void store_stretch(const stretch *cells, ww_export_strip *strip, size_t first,
                          size_t strip_cells) {
    const int count = cells->places.count;
    for (int field = 0; field < WW_MONTHLY_FIELD_COUNT; field++) {
        WW_EACH_MONTH(month) {
            float *values = strip->monthly[field] + month * strip_cells + first;
            for (int i = 0; i < count; i++) {
                values[i] = cells->monthly[field][i].in[month];
            }
        }
    }
    for (int i = 0; i < count; i++) {
        strip->elevation_m[first + i] = cells->places.ground[i].elevation_m;
        strip->classes[WW_FIELD_LAND][first + i] = (signed char)cells->places.ground[i].land;
        strip->classes[WW_FIELD_KOPPEN][first + i] = (signed char)cells->climates[i].koppen;
        strip->classes[WW_FIELD_BIOME][first + i] = (signed char)cells->climates[i].biome;
    }
}

static void sample_row(const ww_export_grid *grid, ww_export_strip *strip, int row) {
    ww_globe_ring ring;
    ww_find_globe_ring(grid->world, grid->lat_deg[row], &ring);
    for (int first = 0; first < grid->columns; first += WW_MOST_ALONG) {
        stretch cells;
        sample_stretch(grid, &ring, first, row, &cells);
        store_stretch(&cells, strip, (size_t)(row - strip->top) * grid->columns + first,
                      (size_t)strip->rows * grid->columns);
    }
}

void ww_export_grid_stream(ww_export_grid *grid, ww_strip_writer *write, void *file) {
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
        sampled = next;
    }
}
