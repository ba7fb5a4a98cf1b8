#include "io/export_grid.h"

#include "climate/sample.h"

enum {
    STRIP_CELLS = 1 << 13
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

static void sample_cell(const ww_export_grid *grid, ww_export_strip *strip, int column, int row) {
    const size_t cell = (size_t)(row - strip->top) * grid->columns + column;
    const size_t cells = (size_t)strip->rows * grid->columns;
    const ww_world *world = grid->world;
    const double lat_deg = grid->lat_deg[row];
    const double lon_deg = grid->lon_deg[column];
    const ww_ground ground =
        ww_terrain_cell(ww_world_view(world), grid->columns, grid->rows, column, row);
    const ww_climate climate = ww_climate_at(world, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground);
    const ww_wind global = ww_wind_at(world, WW_WIND_GLOBAL, lat_deg, lon_deg);
    const ww_wind deflected = ww_wind_at(world, WW_WIND_DEFLECTED, lat_deg, lon_deg);
    const ww_months pressure_hpa = ww_pressure_hpa_at(world, lat_deg, lon_deg);
    const ww_months *const values[WW_MONTHLY_FIELD_COUNT] = {
        [WW_FIELD_U_GLOBAL] = &global.u_m_per_s, [WW_FIELD_V_GLOBAL] = &global.v_m_per_s,
        [WW_FIELD_U] = &deflected.u_m_per_s,     [WW_FIELD_V] = &deflected.v_m_per_s,
        [WW_FIELD_PRESSURE] = &pressure_hpa,     [WW_FIELD_TEMPERATURE] = &climate.temperature_c,
        [WW_FIELD_RAIN] = &climate.rain_mm,
    };
    for (int field = 0; field < WW_MONTHLY_FIELD_COUNT; field++) {
        WW_EACH_MONTH(month) {
            strip->monthly[field][month * cells + cell] = values[field]->in[month];
        }
    }
    strip->elevation_m[cell] = ground.elevation_m;
    strip->classes[WW_FIELD_LAND][cell] = (signed char)ground.land;
    strip->classes[WW_FIELD_KOPPEN][cell] = (signed char)climate.koppen;
    strip->classes[WW_FIELD_BIOME][cell] = (signed char)climate.biome;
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
                for (int column = 0; column < grid->columns; column++) {
                    sample_cell(grid, next, column, row);
                }
            }
        }
        sampled = next;
    }
}
