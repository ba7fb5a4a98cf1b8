#include "base/units.h"
#include "climate/model.h"
#include "voyage/search.h"
#include "voyage/voyage.h"

enum {
    MOST_GRID_CELLS = 1 << 20
};

typedef struct cruise {
    const ww_voyage *voyage;
    ww_pilot pilot;
    ww_port port;
    ww_search search;
    ww_arena scratch;
} cruise;

double ww_usual_reach_days(const ww_voyage *voyage) {
    static const double round_days[] = {30, 20, 10, 5, 3, 2, 1, 0.5, 0.25, 0.1, 0.05, 0.02, 0.01};
    const double usual_km_per_hour = 6;
    const ww_planet_params *params = &voyage->model->planet;
    const ww_bounds bounds = voyage->model->terrains.view.bounds;
    const double across_deg = fmax(ww_lat_span_deg(bounds), ww_width_arc_deg(bounds));
    const double days = across_deg / 2 * WW_RAD_PER_DEG * params->radius_km /
                        (usual_km_per_hour * params->day_hours);
    size_t i = 0;
    while (i + 1 < sizeof round_days / sizeof *round_days && round_days[i] > days) {
        i++;
    }
    return round_days[i];
}

static double pixel_km2(const ww_pilot *pilot, ww_fix fix) {
    const float *widths_m = &pilot->pixel_widths_m[(int)fix.y];
    return 1e-6 * pilot->pixel_height_m * (widths_m[0] + widths_m[1]) / 2;
}

// Far enough for the last line of a picture to have values on both sides.
static void search_month(cruise *trip, int month, double most_days) {
    const double margin = 1.3;
    ww_run_search(&trip->search, &trip->port, month, WW_NO_POOL, margin * most_days);
}

// Pools that are reached early count for more, which also ranks months that reach them all.
static double scope_of(const cruise *trip, double most_days) {
    const ww_waters *waters = &trip->pilot.waters;
    double scope = 0;
    for (int pool = 0; pool < waters->pool_count; pool++) {
        if (trip->search.settled[pool]) {
            scope += waters->pools[pool].pixel_count *
                     pixel_km2(&trip->pilot, waters->pools[pool].mark) *
                     fmax(most_days - trip->search.days[pool], 0);
        }
    }
    return scope;
}

static ww_status choose_month(cruise *trip, double most_days, int *month, ww_error *error) {
    unsigned open = 0;
    WW_EACH_MONTH(m) {
        open |= (unsigned)!ww_is_port_icebound(&trip->pilot, &trip->port, m + 1) << m;
    }
    const ww_label port = ww_position_words(trip->port.asked);
    if (open == 0) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "sea ice closes %s all year; choose another port, or thaw the planet with {warmth}",
            port.text);
    }
    if (*month != WW_WHOLE_YEAR) {
        return open >> (*month - 1) & 1
                   ? WW_OK
                   : ww_fail(error, WW_BAD_OPTION,
                             "sea ice closes %s in %s; a ship can set out %s, so change {month}",
                             port.text, ww_month_name(*month), ww_months_words(open, false).text);
    }
    double best = -1;
    WW_EACH_MONTH(m) {
        WW_TRY(ww_report(&trip->voyage->model->progress, "sailing", (double)m / WW_MONTHS, error));
        search_month(trip, m + 1, most_days);
        const double scope = scope_of(trip, most_days);
        if (open >> m & 1 && scope > best) {
            best = scope;
            *month = m + 1;
        }
    }
    return WW_OK;
}

// The last leg to a pool is bent to end at the fix, which gives days finer than the search's cells.
static float days_at(const cruise *trip, ww_fix fix) {
    const ww_search *search = &trip->search;
    const ww_waters *waters = &trip->pilot.waters;
    const int pool = ww_pool_of(waters, ww_pixel_of_fix(&waters->coast, fix));
    if (pool == WW_NO_POOL || isinf(search->days[pool])) {
        return INFINITY;
    }
    const int last = search->came_from[pool];
    const ww_fix start = last == WW_NO_POOL ? trip->port.fix : waters->pools[last].mark;
    const double days = last == WW_NO_POOL ? 0 : search->days[last];
    const ww_fix end = ww_fix_near(&waters->coast, fix, start);
    if (last == WW_NO_POOL) {
        return (float)ww_arrival_days(&trip->pilot, search->month, 0, start, end);
    }
    const ww_conditions sea = ww_conditions_of_cell(
        ww_season_after(&trip->pilot, search->month, days), waters->pools[pool].cell);
    const ww_fix mark = ww_fix_near(&waters->coast, waters->pools[pool].mark, start);
    return (float)(days + (search->days[pool] - days) *
                              ww_step_days(&trip->pilot, &sea, start, end) /
                              ww_step_days(&trip->pilot, &sea, start, mark));
}

static ww_fix middle_of_cell(const ww_terrain *view, const ww_reach *reach, int column, int row) {
    return (ww_fix){(column + 0.5) * view->width / reach->columns,
                    (row + 0.5) * view->height / reach->rows};
}

static void measure(const cruise *trip, ww_reach *reach) {
    const ww_coast *coast = &trip->pilot.waters.coast;
    const double cell_px =
        (double)coast->view->width * coast->view->height / reach->columns / reach->rows;
    reach->farthest = reach->from;
    for (int cell = 0; cell < reach->columns * reach->rows; cell++) {
        if (reach->days[cell] <= reach->most_days) {
            const ww_fix fix =
                middle_of_cell(coast->view, reach, cell % reach->columns, cell / reach->columns);
            const ww_lat_lon place = ww_place_of_fix(coast, fix);
            const double km =
                coast->km_per_deg / WW_RAD_PER_DEG * ww_great_circle_rad(reach->from, place);
            reach->area_km2 += cell_px * pixel_km2(&trip->pilot, fix);
            if (km > reach->farthest_km) {
                reach->farthest_km = km;
                reach->farthest = place;
            }
        }
    }
}

static ww_status fill_grid(const cruise *trip, ww_arena *arena, ww_reach *reach, ww_error *error) {
    const ww_terrain *view = trip->pilot.waters.coast.view;
    const int side_px = (int)ceil(sqrt((double)view->width * view->height / MOST_GRID_CELLS));
    reach->columns = (view->width + side_px - 1) / side_px;
    reach->rows = (view->height + side_px - 1) / side_px;
    float *days = WW_NEW(arena, float, reach->columns * reach->rows);
    if (!days) {
        return ww_fail_memory(error);
    }
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < reach->rows; row++) {
        for (int column = 0; column < reach->columns; column++) {
            days[row * reach->columns + column] =
                days_at(trip, middle_of_cell(view, reach, column, row));
        }
    }
    reach->days = days;
    measure(trip, reach);
    return WW_OK;
}

static ww_status sail(cruise *trip, ww_lat_lon from, ww_arena *arena, ww_reach *reach,
                      ww_error *error) {
    WW_TRY(ww_check_sailing_month(reach->month, error));
    if (!(reach->most_days > 0 && isfinite(reach->most_days))) {
        return ww_fail(error, WW_BAD_OPTION, "a ship sails for more than 0 days, not %g",
                       reach->most_days);
    }
    WW_TRY(ww_chart_waters(trip->voyage, &trip->scratch, &trip->pilot, error));
    WW_TRY(ww_find_port(trip->voyage, &trip->pilot.waters, from, &trip->port, error));
    WW_TRY(ww_chart_seasons(trip->voyage, &trip->scratch, &trip->pilot, error));
    if (!ww_prepare_search(&trip->search, &trip->pilot, &trip->scratch)) {
        return ww_fail_memory(error);
    }
    WW_TRY(choose_month(trip, reach->most_days, &reach->month, error));
    WW_TRY(ww_report(&trip->voyage->model->progress, "sailing", 1, error));
    search_month(trip, reach->month, reach->most_days);
    reach->from = ww_anchorage_of(&trip->pilot.waters.coast, &trip->port);
    return fill_grid(trip, arena, reach, error);
}

ww_status ww_find_reach(const ww_voyage *voyage, ww_lat_lon from, int month, double most_days,
                        ww_arena *arena, ww_reach *reach, ww_error *error) {
    cruise trip = {.voyage = voyage};
    *reach = (ww_reach){.month = month, .most_days = most_days};
    const ww_status status = sail(&trip, from, arena, reach, error);
    ww_arena_free(&trip.scratch);
    return status;
}
