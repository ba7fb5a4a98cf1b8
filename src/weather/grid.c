// The weather's latitude-longitude grid: reading it anywhere, and the climate on it.
#include "base/calendar.h"
#include "base/planet.h"
#include "climate/climate.h"
#include "globe/globe.h"
#include "weather/state.h"

ww_air_grid ww_make_air_grid(int rows) {
    assert(rows <= WW_MOST_AIR_ROWS && 2 * rows % WW_AIR_BATCH == 0 && (rows & (rows - 1)) == 0);
    const double cell_rad = WW_PI / rows;
    ww_air_grid grid = {rows, 2 * rows, 2 * rows * rows, .cell_rad = (float)cell_rad};
    for (int row = 0; row < rows; row++) {
        grid.sin_lat[row] = (float)cos((row + 0.5) * cell_rad);
        grid.cos_lat[row] = (float)sin((row + 0.5) * cell_rad);
        grid.cos_edge[row] = (float)sin(row * cell_rad);
    }
    for (int column = 0; column < grid.columns; column++) {
        grid.sin_lon[column] = (float)sin((column + 0.5) * cell_rad - WW_PI);
        grid.cos_lon[column] = (float)cos((column + 0.5) * cell_rad - WW_PI);
    }
    return grid;
}

WW_INLINE float rows_down(const ww_air_grid *grid, ww_vector place) {
    return ww_angle(ww_length(place.x, place.y), place.z) * (1 / grid->cell_rad);
}

WW_INLINE float columns_across(const ww_air_grid *grid, ww_vector place) {
    return (ww_angle(place.y, place.x) + (float)WW_PI) * (1 / grid->cell_rad);
}

int ww_air_cell_at(const ww_air_grid *grid, ww_vector place) {
    return ww_air_cell(grid, (int)rows_down(grid, place), (int)columns_across(grid, place));
}

// Lines drawn across a pole from different sides do not quite meet, so all are led to one value.
static void close_pole(const ww_air_grid *grid, const ww_air_values *ring, float nearness,
                       ww_air_values *values) {
    const int sides = 8;
    for (int k = 0; k < WW_AIR_VALUES; k++) {
        float sum = 0;
        for (int column = 0; column < grid->columns; column += grid->columns / sides) {
            sum += ring[column].of[k];
        }
        values->of[k] = ww_mix(values->of[k], sum / (float)sides, nearness);
    }
}

WW_VECTORISED void ww_read_air(const ww_air_grid *grid, const ww_air_values *field,
                               const ww_points *points, ww_air_values *restrict values) {
    int corners[4][WW_AIR_BATCH];
    float south[WW_AIR_BATCH];
    float east[WW_AIR_BATCH];
    float polar[WW_AIR_BATCH];
    const int count = points->count;
    WW_EACH_POINT(i, count) {
        // These two count from the middle of cell -1, so they are positive.
        const float down = rows_down(grid, ww_point_at(points, i)) + 0.5F;
        const float across = columns_across(grid, ww_point_at(points, i)) + 0.5F;
        const int row = (int)down;
        const int column = (int)across;
        south[i] = down - (float)row;
        east[i] = across - (float)column;
        polar[i] = 2 * ww_max(1 - down, down - (float)grid->rows);
        corners[0][i] = ww_air_cell(grid, row - 1, column - 1);
        corners[1][i] = ww_air_cell(grid, row - 1, column);
        corners[2][i] = ww_air_cell(grid, row, column - 1);
        corners[3][i] = ww_air_cell(grid, row, column);
    }
    for (int i = 0; i < count; i++) {
        const float *north_west = field[corners[0][i]].of;
        const float *north_east = field[corners[1][i]].of;
        const float *south_west = field[corners[2][i]].of;
        const float *south_east = field[corners[3][i]].of;
#pragma omp simd
        for (int k = 0; k < WW_AIR_VALUES; k++) {
            values[i].of[k] = ww_mix(ww_mix(north_west[k], north_east[k], east[i]),
                                     ww_mix(south_west[k], south_east[k], east[i]), south[i]);
        }
        if (polar[i] > 0) {
            close_pole(grid, &field[points->z[i] > 0 ? 0 : grid->cells - grid->columns],
                       ww_square(polar[i]), &values[i]);
        }
    }
}

ww_month_blend ww_month_blend_of(int year_days, double day) {
    const double months = ww_months_into_year(year_days, day) + 0.5;
    const int later = (int)months;
    return (ww_month_blend){ww_wrap_int(later - 1, WW_MONTHS), later % WW_MONTHS,
                            (float)(months - later)};
}

// The mean of a few places in a cell of a grid with `rows` rows.
static float land_share(const ww_model *model, int rows, int row, int column, float *height_m) {
    const int across = 3;
    const float weight = 1 / (float)(across * across);
    float land = 0;
    *height_m = 0;
    for (int down = 0; down < across; down++) {
        for (int along = 0; along < across; along++) {
            const double lon_deg = (column + (along + 0.5) / across) * 180 / rows - 180;
            const double lat_deg = 90 - (row + (down + 0.5) / across) * 180 / rows;
            const ww_ground ground = ww_ground_anywhere(model, (ww_lat_lon){lat_deg, lon_deg});
            land += ground.land ? weight : 0;
            *height_m += ground.land ? weight * ground.elevation_m : 0;
        }
    }
    return land;
}

static void find_ground(ww_background *background, const ww_model *model, float *heights_m) {
    const ww_air_grid *grid = &background->grid;
#pragma omp parallel for
    for (int cell = 0; cell < grid->cells; cell++) {
        background->ground[cell].land = land_share(model, grid->rows, cell / grid->columns,
                                                   cell % grid->columns, &heights_m[cell]);
    }
    const float span_m = 2 * grid->cell_rad * background->radius_m;
    for (int row = 0; row < grid->rows; row++) {
        const int reach = ww_clamp_int((int)(1 / grid->cos_lat[row]), 1, grid->rows / 2);
        for (int column = 0; column < grid->columns; column++) {
            ww_air_ground *ground = &background->ground[ww_air_cell(grid, row, column)];
            ground->east_slope = (heights_m[ww_air_cell(grid, row, column + reach)] -
                                  heights_m[ww_air_cell(grid, row, column - reach)]) /
                                 (span_m * (float)reach * grid->cos_lat[row]);
            ground->north_slope = (heights_m[ww_air_cell(grid, row - 1, column)] -
                                   heights_m[ww_air_cell(grid, row + 1, column)]) /
                                  span_m;
        }
    }
}

static void resample_field(ww_background *background, int value, const ww_field *field,
                           ww_field_kind kind) {
    const ww_air_grid *grid = &background->grid;
    const double cell_deg = 180.0 / grid->rows;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        ww_months ring[WW_GLOBE_COLUMNS];
        ww_field_ring(field, kind, 90 - (row + 0.5) * cell_deg, ring);
        for (int column = 0; column < grid->columns; column++) {
            const ww_spline spline = ww_lon_spline((column + 0.5) * cell_deg - 180);
            const ww_months months = ww_ring_at(ring, &spline);
            WW_EACH_MONTH(m) {
                background->months[m][row * grid->columns + column].of[value] = months.in[m];
            }
        }
    }
}

static void find_background_winds(ww_background *background, const ww_globe *globe,
                                  const ww_sphere *sphere, ww_field *spare) {
    const float most_per_day = 0.6F;
    resample_field(background, WW_STEERING_U, &globe->steering_u_m_per_s, WW_COMPONENT);
    resample_field(background, WW_STEERING_V, &globe->steering_v_m_per_s, WW_COMPONENT);
    ww_divergence(sphere, &globe->u_m_per_s, &globe->v_m_per_s, spare);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            spare->at[cell].in[m] =
                ww_soft_clamp(-spare->at[cell].in[m] * WW_SECONDS_PER_DAY, most_per_day);
        }
    }
    ww_smooth(sphere, spare, 200);
    resample_field(background, WW_CONVERGENCE_PER_DAY, spare, WW_SCALAR);
}

static void find_background_surface(ww_background *background, const ww_model *model,
                                    const ww_sphere *sphere, ww_field spare[3]) {
    const float air_mass_km = 700;
    const ww_globe *globe = &model->globe;
    WW_EACH_CELL(cell) {
        float height_m = 0;
        const float land =
            land_share(model, WW_GLOBE_ROWS, ww_row_of(cell), ww_column_of(cell), &height_m);
        WW_EACH_LANE(m) {
            const float surface_c =
                ww_mix(globe->sea_c.at[cell].in[m], globe->land_c.at[cell].in[m], land);
            spare[0].at[cell].in[m] = surface_c;
            spare[1].at[cell].in[m] = ww_wet_day_share(globe->rain_mm.at[cell].in[m], surface_c);
            spare[2].at[cell].in[m] = ww_max(-globe->current_k.at[cell].in[m], 0) * (1 - land);
        }
    }
    resample_field(background, WW_SURFACE_C, &spare[0], WW_SCALAR);
    resample_field(background, WW_WET_DAYS, &spare[1], WW_SCALAR);
    resample_field(background, WW_COLD_CURRENT_K, &spare[2], WW_SCALAR);
    ww_smooth(sphere, &spare[0], air_mass_km);
    ww_gradient(sphere, &spare[0], &spare[1], &spare[2]);
    resample_field(background, WW_EASTWARD_K_PER_M, &spare[1], WW_COMPONENT);
    resample_field(background, WW_NORTHWARD_K_PER_M, &spare[2], WW_COMPONENT);
}

// Eddies grow until the planet's spin stops them (Rhines 1975), so a fast or large one has more.
static float storm_size_rad(const ww_planet_params *params) {
    const float on_earth_rad = 0.11F;
    return ww_clamp(on_earth_rad / sqrtf(ww_spin_speed(params)), 0.06F, 0.22F);
}

void ww_find_background(ww_background *background, const ww_model *model, int rows,
                        ww_arena *arena) {
    const ww_planet_params *params = &model->planet;
    *background =
        (ww_background){params, ww_make_air_grid(rows), .radius_m = (float)params->radius_km * 1000,
                        .spin = ww_spin_sign(params), .storm_rad = storm_size_rad(params)};
    background->spin_per_s = background->spin * (float)ww_spin_rad_per_s(params);
    background->rad_per_m_per_s = WW_SECONDS_PER_DAY / WW_STEPS_PER_DAY / background->radius_m;
    const int cells = background->grid.cells;
    background->ground = WW_NEW(arena, ww_air_ground, cells);
    ww_air_values *months = WW_NEW(arena, ww_air_values, WW_MONTHS * cells);
    ww_arena scratch = {0};
    ww_field *spare = WW_NEW(&scratch, ww_field, 3);
    float *heights_m = WW_NEW(&scratch, float, cells);
    arena->failed = arena->failed || scratch.failed;
    if (!arena->failed) {
        WW_EACH_MONTH(m) {
            background->months[m] = &months[(size_t)m * cells];
        }
        const ww_sphere sphere = ww_make_sphere(params->radius_km);
        find_ground(background, model, heights_m);
        find_background_winds(background, &model->globe, &sphere, spare);
        find_background_surface(background, model, &sphere, spare);
    }
    ww_arena_free(&scratch);
}
