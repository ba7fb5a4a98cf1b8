#include "voyage/pilot.h"

#include "base/calendar.h"
#include "base/planet.h"
#include "climate/drivers.h"
#include "climate/model.h"

enum {
    MOST_CELLS = 42000 // finer ones change a passage by less than a hundredth
};

ww_status ww_check_sailing_month(int month, ww_error *error) {
    if (month < WW_WHOLE_YEAR || month > WW_MONTHS) {
        return ww_fail(error, WW_BAD_OPTION, "a ship sails in a month from 1 to 12, not %d", month);
    }
    return WW_OK;
}

ww_status ww_chart_waters(const ww_voyage *voyage, ww_arena *arena, ww_pilot *pilot,
                          ww_error *error) {
    if (voyage->model->first_stale < WW_STAGE_OUTPUT) {
        return ww_fail(error, WW_BAD_OPTION, "the world has changed; compute it before sailing");
    }
    const ww_planet_params *params = &voyage->model->planet;
    *pilot = (ww_pilot){.days_per_s = (float)(1 / ww_day_seconds(params)),
                        .months_per_day = (float)WW_MONTHS / (float)voyage->year_days};
    const ww_coast coast = ww_coast_of(&voyage->model->terrains.view, params->radius_km);
    return ww_find_waters(&pilot->waters, coast, MOST_CELLS, arena) ? WW_OK : ww_fail_memory(error);
}

static ww_months mean_air_c(const ww_globe *globe, double lat_deg) {
    ww_months ring[WW_GLOBE_COLUMNS];
    ww_field_ring(&globe->sea_c, WW_SCALAR, lat_deg, ring);
    ww_months mean = {0};
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        WW_EACH_MONTH(m) {
            mean.in[m] += ring[column].in[m] / WW_GLOBE_COLUMNS;
        }
    }
    return mean;
}

// Storms feed on the fall of temperature toward the pole, so they are strongest in the westerlies
// and in winter. Squalls and breezes are everywhere. On Earth each part of the wind varies by about
// 2 m/s in the trades, and by 5 to 7 m/s in the storm tracks. The option `wind` names a wind
// that blows, not a mean of storms, so it is as steady as the trades.
static ww_months spread_m_per_s_at(const ww_voyage *voyage, double lat_deg) {
    const float squalls_m_per_s = 2;
    if (!isnan(voyage->model->planet.wind[0])) {
        return ww_all_year(squalls_m_per_s);
    }
    const ww_globe *globe = &voyage->model->globe;
    const float most_storms_m_per_s = 6.5F;
    const float storms_m_per_s_per_k_per_deg = 7;
    const double half_span_deg = 10;
    const double middle_deg = ww_clamp_double(lat_deg, half_span_deg - 80, 80 - half_span_deg);
    const ww_months south_c = mean_air_c(globe, middle_deg - half_span_deg);
    const ww_months north_c = mean_air_c(globe, middle_deg + half_span_deg);
    ww_months spread;
    WW_EACH_MONTH(m) {
        const float k_per_deg = fabsf(south_c.in[m] - north_c.in[m]) / (float)(2 * half_span_deg);
        const float storms = ww_min(storms_m_per_s_per_k_per_deg * k_per_deg, most_storms_m_per_s);
        spread.in[m] = ww_length(squalls_m_per_s, storms);
    }
    return spread;
}

// A leg reads the four cells round it, of which some may be all land.
static bool is_near_water(const ww_waters *waters, int column, int row) {
    for (int y = row - 1; y <= row + 1; y++) {
        for (int x = column - 1; x <= column + 1; x++) {
            const int cell = ww_clamp_int(y, 0, waters->rows - 1) * waters->columns +
                             ww_wrap_int(x, waters->columns);
            if (waters->largest_pools[cell] != WW_NO_POOL) {
                return true;
            }
        }
    }
    return false;
}

static void sample_row(const ww_voyage *voyage, ww_pilot *pilot, int row) {
    const ww_waters *waters = &pilot->waters;
    const ww_terrain *view = waters->coast.view;
    const double y = (row + 0.5) * view->height / waters->rows;
    const double lat_deg = ww_place_of_fix(&waters->coast, (ww_fix){0, y}).lat_deg;
    const ww_months spread = spread_m_per_s_at(voyage, lat_deg);
    for (int column = 0; column < waters->columns; column++) {
        if (!is_near_water(waters, column, row)) {
            continue;
        }
        const ww_fix fix = {(column + 0.5) * view->width / waters->columns, y};
        const double lon_deg = ww_place_of_fix(&waters->coast, fix).lon_deg;
        const ww_wind wind = ww_wind_at(voyage->model, WW_WIND_DEFLECTED, lat_deg, lon_deg);
        const ww_current current = ww_current_at(voyage->model, lat_deg, lon_deg);
        const ww_months ice = ww_sea_ice_at(voyage->model, lat_deg, lon_deg);
        WW_EACH_MONTH(m) {
            pilot->conditions[(m * waters->rows + row) * waters->columns + column] =
                (ww_conditions){{wind.u_m_per_s.in[m], wind.v_m_per_s.in[m]},
                                spread.in[m],
                                {current.u_m_per_s.in[m], current.v_m_per_s.in[m]},
                                ice.in[m]};
        }
    }
}

ww_status ww_chart_seasons(const ww_voyage *voyage, ww_arena *arena, ww_pilot *pilot,
                           ww_error *error) {
    const ww_waters *waters = &pilot->waters;
    const ww_coast *coast = &waters->coast;
    pilot->lanes = ww_find_lanes(waters, arena);
    pilot->polars = WW_NEW(arena, ww_polars, 1);
    pilot->conditions = WW_NEW(arena, ww_conditions, WW_MONTHS * waters->columns * waters->rows);
    pilot->pixel_widths_m = WW_NEW(arena, float, coast->view->height + 1);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_find_polars(voyage->ship, pilot->polars);
    pilot->pixel_height_m = (float)(1000 * coast->km_per_deg * coast->pixel_lat_deg);
    for (int y = 0; y <= coast->view->height; y++) {
        const double lat_rad = ww_place_of_fix(coast, (ww_fix){0, y}).lat_deg * WW_RAD_PER_DEG;
        pilot->pixel_widths_m[y] =
            (float)(1000 * coast->km_per_deg * coast->pixel_lon_deg * fabs(cos(lat_rad)));
    }
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < waters->rows; row++) {
        sample_row(voyage, pilot, row);
    }
    return WW_OK;
}

ww_season ww_season_after(const ww_pilot *pilot, int month, double days) {
    const int cells = pilot->waters.columns * pilot->waters.rows;
    const double months = month - 1 + days * pilot->months_per_day;
    const int64_t whole = (int64_t)months;
    return (ww_season){&pilot->conditions[whole % WW_MONTHS * cells],
                       &pilot->conditions[(whole + 1) % WW_MONTHS * cells],
                       (float)(months - (double)whole)};
}

static ww_conditions conditions_at(const ww_waters *waters, ww_season season, ww_fix fix) {
    const double across = fix.x * waters->columns / waters->coast.view->width - 0.5;
    const double down = fix.y * waters->rows / waters->coast.view->height - 0.5;
    const int left = (int)floor(across);
    const int top = (int)floor(down);
    ww_conditions sides[2];
    for (int side = 0; side < 2; side++) {
        const int column = ww_index_within(left + side, waters->columns, waters->coast.wraps);
        const ww_conditions above = ww_conditions_of_cell(
            season, ww_clamp_int(top, 0, waters->rows - 1) * waters->columns + column);
        const ww_conditions below = ww_conditions_of_cell(
            season, ww_clamp_int(top + 1, 0, waters->rows - 1) * waters->columns + column);
        sides[side] = ww_conditions_between(&above, &below, (float)(down - top));
    }
    return ww_conditions_between(&sides[0], &sides[1], (float)(across - left));
}

float ww_step_days(const ww_pilot *pilot, const ww_conditions *sea, ww_fix from, ww_fix to) {
    const double y = (from.y + to.y) / 2;
    const int row = ww_clamp_int((int)y, 0, pilot->waters.coast.view->height - 1);
    const float width_m =
        ww_mix(pilot->pixel_widths_m[row], pilot->pixel_widths_m[row + 1], (float)(y - row));
    return pilot->days_per_s * ww_sailing_seconds(pilot->polars, sea,
                                                  (float)(to.x - from.x) * width_m,
                                                  (float)(from.y - to.y) * pilot->pixel_height_m);
}

double ww_cells_apart(const ww_waters *waters, ww_fix from, ww_fix to) {
    return ww_max((float)(fabs(to.x - from.x) * waters->columns / waters->coast.view->width),
                  (float)(fabs(to.y - from.y) * waters->rows / waters->coast.view->height));
}

double ww_arrival_days(const ww_pilot *pilot, int month, double days, ww_fix from, ww_fix to) {
    const int steps = 1 + (int)ww_cells_apart(&pilot->waters, from, to);
    ww_fix start = from;
    for (int step = 1; step <= steps; step++) {
        const ww_fix end = ww_fix_between(from, to, (double)step / steps);
        const ww_conditions sea = conditions_at(&pilot->waters, ww_season_after(pilot, month, days),
                                                ww_fix_between(start, end, 0.5));
        days += ww_step_days(pilot, &sea, start, end);
        start = end;
    }
    return days;
}
