#include "weather/setting.h"

#include "base/calendar.h"
#include "base/planet.h"
#include "climate/surroundings.h"
#include "globe/globe.h"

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

static void find_ground(ww_setting *setting, const ww_model *model, float *heights_m) {
    const ww_air_grid *grid = &setting->grid;
#pragma omp parallel for
    for (int cell = 0; cell < grid->cells; cell++) {
        setting->ground[cell].land = land_share(model, grid->rows, cell / grid->columns,
                                                cell % grid->columns, &heights_m[cell]);
    }
    const float span_m = 2 * grid->cell_rad * setting->radius_m;
    for (int row = 0; row < grid->rows; row++) {
        const int reach = ww_clamp_int((int)(1 / grid->cos_lat[row]), 1, grid->rows / 2);
        for (int column = 0; column < grid->columns; column++) {
            ww_air_ground *ground = &setting->ground[ww_air_cell(grid, row, column)];
            ground->east_slope = (heights_m[ww_air_cell(grid, row, column + reach)] -
                                  heights_m[ww_air_cell(grid, row, column - reach)]) /
                                 (span_m * (float)reach * grid->cos_lat[row]);
            ground->north_slope = (heights_m[ww_air_cell(grid, row - 1, column)] -
                                   heights_m[ww_air_cell(grid, row + 1, column)]) /
                                  span_m;
        }
    }
}

static void take_field(ww_setting *setting, int value, const ww_field *field, ww_field_kind kind) {
    const ww_air_grid *grid = &setting->grid;
    const double cell_deg = 180.0 / grid->rows;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        ww_months ring[WW_GLOBE_COLUMNS];
        ww_field_ring(field, kind, 90 - (row + 0.5) * cell_deg, ring);
        for (int column = 0; column < grid->columns; column++) {
            const ww_spline spline = ww_lon_spline((column + 0.5) * cell_deg - 180);
            const ww_months months = ww_ring_at(ring, &spline);
            WW_EACH_MONTH(m) {
                setting->months[m][row * grid->columns + column].of[value] = months.in[m];
            }
        }
    }
}

static void take_winds(ww_setting *setting, const ww_globe *globe, const ww_sphere *sphere,
                       ww_field *spare) {
    const float most_per_day = 0.6F;
    take_field(setting, WW_BELT_U, &globe->steering_u_m_per_s, WW_COMPONENT);
    take_field(setting, WW_BELT_V, &globe->steering_v_m_per_s, WW_COMPONENT);
    ww_divergence(sphere, &globe->u_m_per_s, &globe->v_m_per_s, spare);
    WW_EACH_CELL(cell) {
        WW_EACH_LANE(m) {
            spare->at[cell].in[m] =
                ww_soft_clamp(-spare->at[cell].in[m] * WW_SECONDS_PER_DAY, most_per_day);
        }
    }
    ww_smooth(sphere, spare, 200);
    take_field(setting, WW_CONVERGENCE_PER_DAY, spare, WW_SCALAR);
}

static void take_surface(ww_setting *setting, const ww_model *model, const ww_sphere *sphere,
                         ww_field spare[3]) {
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
    take_field(setting, WW_SURFACE_C, &spare[0], WW_SCALAR);
    take_field(setting, WW_WET_DAYS, &spare[1], WW_SCALAR);
    take_field(setting, WW_COLD_CURRENT_K, &spare[2], WW_SCALAR);
    ww_smooth(sphere, &spare[0], air_mass_km);
    ww_gradient(sphere, &spare[0], &spare[1], &spare[2]);
    take_field(setting, WW_EASTWARD_K_PER_M, &spare[1], WW_COMPONENT);
    take_field(setting, WW_NORTHWARD_K_PER_M, &spare[2], WW_COMPONENT);
}

// Eddies grow until the planet's spin stops them (Rhines 1975), so a fast or large one has more.
static float storm_size_rad(const ww_planet_params *params) {
    const float on_earth_rad = 0.11F;
    return ww_clamp(on_earth_rad / sqrtf(ww_spin_speed(params)), 0.06F, 0.22F);
}

void ww_find_setting(ww_setting *setting, const ww_model *model, int rows, ww_arena *arena) {
    const ww_planet_params *params = &model->planet;
    *setting =
        (ww_setting){params, ww_make_air_grid(rows), .radius_m = (float)params->radius_km * 1000,
                     .spin = ww_spin_sign(params), .storm_rad = storm_size_rad(params)};
    setting->spin_per_s = setting->spin * (float)ww_spin_rad_per_s(params);
    setting->rad_per_m_per_s = WW_SECONDS_PER_DAY / WW_STEPS_PER_DAY / setting->radius_m;
    const int cells = setting->grid.cells;
    setting->ground = WW_NEW(arena, ww_air_ground, cells);
    ww_air_values *months = WW_NEW(arena, ww_air_values, WW_MONTHS * cells);
    ww_arena scratch = {0};
    ww_field *spare = WW_NEW(&scratch, ww_field, 3);
    float *heights_m = WW_NEW(&scratch, float, cells);
    arena->failed = arena->failed || scratch.failed;
    if (!arena->failed) {
        WW_EACH_MONTH(m) {
            setting->months[m] = &months[(size_t)m * cells];
        }
        const ww_sphere sphere = ww_make_sphere(params->radius_km);
        find_ground(setting, model, heights_m);
        take_winds(setting, &model->globe, &sphere, spare);
        take_surface(setting, model, &sphere, spare);
    }
    ww_arena_free(&scratch);
}
