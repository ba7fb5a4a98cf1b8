// Passages from port to port, and the water that lies within reach of one.
#include "base/units.h"
#include "climate/model.h"
#include "voyage/router.h"

// Waypoints this close can be joined by straight lines in any projection.
static const double waypoint_cells = 0.5;

typedef struct sailing {
    const ww_voyage *voyage;
    ww_router router;
    ww_port ports[2];
    ww_arena scratch;
    ww_arena arenas[WW_MONTHS];      // so that months can be sailed side by side
    ww_ship_track tracks[WW_MONTHS]; // empty in a month that is closed, or not yet sailed
    unsigned sailed;                 // a bit for each month
} sailing;

static bool is_one_port(const sailing *trip) {
    return ww_great_circle_rad(ww_place_of_point(&trip->router.graph.mask, trip->ports[0].point),
                               ww_place_of_point(&trip->router.graph.mask, trip->ports[1].point)) <
           1e-10;
}

static void sail_month(sailing *trip, int m) {
    ww_ship_track *track = &trip->tracks[m];
    ww_arena scratch = {0};
    ww_search search;
    *track = (ww_ship_track){.arena = &trip->arenas[m]};
    if (is_one_port(trip)) {
        ww_add_turn(track, &trip->router.graph.mask, trip->ports[0].point);
        ww_add_turn(track, &trip->router.graph.mask, trip->ports[0].point);
    } else if (ww_prepare_search(&search, &trip->router, &scratch)) {
        ww_run_search(&search, &trip->ports[0], m + 1, trip->ports[1].node, INFINITY);
        if (search.settled[trip->ports[1].node]) {
            *track = ww_trace_track(&search, &trip->ports[0], &trip->ports[1], track->arena);
        }
        if (track->count > 0 && !track->arena->failed) {
            ww_smooth_track(track, &trip->router, m + 1);
        }
    }
    track->arena->failed |= scratch.failed;
    ww_arena_free(&scratch);
}

// Half a year at a time, so that it can be cancelled.
static ww_status sail_months(sailing *trip, unsigned months, ww_error *error) {
    const int batch = WW_MONTHS / 2;
    for (int first = 0; first < WW_MONTHS; first += batch) {
        WW_TRY(
            ww_report(&trip->voyage->model->progress, "sailing", (double)first / WW_MONTHS, error));
#pragma omp parallel for schedule(dynamic)
        for (int m = first; m < first + batch; m++) {
            if ((months & ~trip->sailed) >> m & 1) {
                sail_month(trip, m);
            }
        }
    }
    trip->sailed |= months;
    WW_EACH_MONTH(m) {
        if (trip->arenas[m].failed) {
            return ww_fail_memory(error);
        }
    }
    return WW_OK;
}

static int parts_of_leg(const ww_sea_graph *graph, const ww_point *leg) {
    const double degrees = fmax(fabs(leg[1].x - leg[0].x) * graph->mask.pixel_lon_deg,
                                fabs(leg[1].y - leg[0].y) * graph->mask.pixel_lat_deg);
    return 1 + (int)fmax(ww_cells_apart(graph, leg[0], leg[1]) / waypoint_cells, degrees);
}

static void sample_track(const sailing *trip, const ww_ship_track *track, ww_arena *arena,
                         ww_passage *passage) {
    const ww_sea_graph *graph = &trip->router.graph;
    int room = 1;
    for (int i = 1; i < track->count; i++) {
        room += parts_of_leg(graph, &track->turns[i - 1]);
    }
    ww_waypoint *waypoints = WW_NEW(arena, ww_waypoint, room);
    if (!waypoints) {
        return;
    }
    ww_point last = track->turns[0];
    const double turned_deg = passage->from.lon_deg - ww_place_of_point(&graph->mask, last).lon_deg;
    int count = 0;
    passage->days = passage->route_km = 0;
    waypoints[count++] = (ww_waypoint){passage->from, 0};
    for (int i = 1; i < track->count; i++) {
        const int parts = parts_of_leg(graph, &track->turns[i - 1]);
        for (int part = 1; part <= parts; part++) {
            const ww_point point =
                ww_map_point_between(track->turns[i - 1], track->turns[i], (double)part / parts);
            passage->days =
                ww_arrival_days(&trip->router, passage->month, passage->days, last, point);
            ww_lat_lon place = ww_place_of_point(&graph->mask, point);
            passage->route_km += graph->mask.km_per_deg / WW_RAD_PER_DEG *
                                 ww_great_circle_rad(ww_place_of_point(&graph->mask, last), place);
            place.lon_deg += turned_deg;
            waypoints[count++] = (ww_waypoint){place, passage->days};
            last = point;
        }
    }
    passage->waypoints = waypoints;
    passage->waypoint_count = count;
}

static ww_passage passage_in(const sailing *trip, int month, ww_arena *arena) {
    const double radius_km = trip->voyage->model->planet.radius_km;
    const ww_port *ports = trip->ports;
    ww_passage passage = {.from = ww_anchorage_of(&trip->router.graph.mask, &ports[0]),
                          .to = ww_anchorage_of(&trip->router.graph.mask, &ports[1]),
                          .month = month,
                          .days = INFINITY,
                          .route_km = INFINITY,
                          .great_circle_km =
                              radius_km * ww_great_circle_rad(ports[0].asked, ports[1].asked),
                          .rhumb_km = radius_km * ww_rhumb_rad(ports[0].asked, ports[1].asked)};
    if (trip->tracks[month - 1].count > 0) {
        sample_track(trip, &trip->tracks[month - 1], arena, &passage);
        passage.harbour_km = passage.route_km > 0
                                 ? radius_km * (ww_great_circle_rad(ports[0].asked, passage.from) +
                                                ww_great_circle_rad(passage.to, ports[1].asked))
                                 : passage.great_circle_km;
        passage.route_km += passage.harbour_km;
    }
    return passage;
}

static unsigned open_months(const sailing *trip) {
    unsigned months = 0;
    WW_EACH_MONTH(m) {
        months |= (unsigned)(trip->tracks[m].count > 0) << m;
    }
    return months;
}

static ww_status fail_for_ice(sailing *trip, int month, ww_error *error) {
    WW_TRY(sail_months(trip, WW_EVERY_MONTH, error));
    const ww_words way = ww_words_of("sea ice closes the way from %s to %s",
                                     ww_position_words(trip->ports[0].asked).text,
                                     ww_position_words(trip->ports[1].asked).text);
    if (open_months(trip) == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s all year; choose other ports, or thaw the planet with {warmth}",
                       way.text);
    }
    return ww_fail(error, WW_BAD_OPTION, "%s in %s; a ship can set out %s, so change {month}",
                   way.text, ww_month_name(month), ww_months_words(open_months(trip), false).text);
}

static ww_status find_tracks(sailing *trip, ww_lat_lon from, ww_lat_lon to, int month,
                             bool all_year, ww_error *error) {
    WW_TRY(ww_check_sailing_month(month, error));
    WW_TRY(ww_start_router(trip->voyage, &trip->scratch, &trip->router, error));
    WW_TRY(ww_find_ports(trip->voyage, &trip->router.graph, from, to, trip->ports, error));
    WW_TRY(ww_finish_router(trip->voyage, &trip->scratch, &trip->router, error));
    const unsigned wanted = month == WW_WHOLE_YEAR ? WW_EVERY_MONTH : 1U << (month - 1);
    WW_TRY(sail_months(trip, all_year ? WW_EVERY_MONTH : wanted, error));
    return open_months(trip) & wanted ? WW_OK : fail_for_ice(trip, month, error);
}

static void summarise_year(const sailing *trip, int month, ww_arena *arena, ww_sailing_year *year) {
    int best = 0;
    int worst = 0;
    WW_EACH_MONTH(m) {
        year->in[m] = passage_in(trip, m + 1, arena);
        const double days = year->in[m].days;
        best = days < year->in[best].days ? m : best;
        if (isfinite(days) && (days > year->in[worst].days || isinf(year->in[worst].days))) {
            worst = m;
        }
    }
    year->best_month = best + 1;
    year->worst_month = worst + 1;
    year->month = month == WW_WHOLE_YEAR ? year->best_month : month;
}

static ww_status find_year(const ww_voyage *voyage, ww_lat_lon from, ww_lat_lon to, int month,
                           bool all_year, ww_arena *arena, ww_sailing_year *year, ww_error *error) {
    sailing trip = {.voyage = voyage};
    const ww_status status = find_tracks(&trip, from, to, month, all_year, error);
    if (status == WW_OK) {
        summarise_year(&trip, month, arena, year);
    }
    ww_arena_free(&trip.scratch);
    WW_EACH_MONTH(m) {
        ww_arena_free(&trip.arenas[m]);
    }
    return status == WW_OK && arena->failed ? ww_fail_memory(error) : status;
}

ww_status ww_find_sailing_year(const ww_voyage *voyage, ww_lat_lon from, ww_lat_lon to, int month,
                               ww_arena *arena, ww_sailing_year *year, ww_error *error) {
    return find_year(voyage, from, to, month, true, arena, year, error);
}

ww_status ww_find_passage(const ww_voyage *voyage, ww_lat_lon from, ww_lat_lon to, int month,
                          ww_arena *arena, ww_passage *passage, ww_error *error) {
    ww_sailing_year year = {.month = 1};
    WW_TRY(find_year(voyage, from, to, month, false, arena, &year, error));
    *passage = year.in[year.month - 1];
    return WW_OK;
}

ww_lat_lon ww_place_on_day(const ww_passage *passage, double days) {
    const ww_waypoint *leg = passage->waypoints;
    while (leg + 2 < passage->waypoints + passage->waypoint_count && leg[1].days < days) {
        leg++;
    }
    const double leg_days = leg[1].days - leg[0].days;
    const double share = leg_days > 0 ? ww_clamp_double((days - leg[0].days) / leg_days, 0, 1) : 0;
    return (ww_lat_lon){
        leg[0].place.lat_deg + share * (leg[1].place.lat_deg - leg[0].place.lat_deg),
        leg[0].place.lon_deg + share * (leg[1].place.lon_deg - leg[0].place.lon_deg)};
}

double ww_mean_knots(const ww_model *model, const ww_passage *passage) {
    const double seconds = passage->days * ww_day_seconds(&model->planet);
    const double sailed_km = passage->route_km - passage->harbour_km;
    return seconds > 0 ? 1000 * sailed_km / seconds / WW_M_PER_S_PER_KNOT : 0;
}

ww_words ww_distance_words(ww_units units, double km) {
    const ww_unit unit = ww_unit_of(units, WW_DISTANCE);
    const double distance = ww_in_unit(unit, km);
    return ww_words_of("%s %s", ww_figure(distance, km > 0 && distance < 100).text, unit.symbol);
}

const char *ww_ship_name(ww_ship ship) {
    static const char *const names[] = {"cog", "caravel", "longship", "clipper"};
    return names[ship];
}

enum {
    MOST_GRID_CELLS = 1 << 20
};

typedef struct reach_search {
    const ww_voyage *voyage;
    ww_router router;
    ww_port port;
    ww_search search;
    ww_arena scratch;
} reach_search;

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

static double pixel_km2(const ww_router *router, ww_point point) {
    const float *widths_m = &router->pixel_widths_m[(int)point.y];
    return 1e-6 * router->pixel_height_m * (widths_m[0] + widths_m[1]) / 2;
}

// Far enough for the last line of a picture to have values on both sides.
static void search_month(reach_search *trip, int month, double most_days) {
    const double margin = 1.3;
    ww_run_search(&trip->search, &trip->port, month, WW_NO_NODE, margin * most_days);
}

// Nodes that are reached early count for more, which also ranks months that reach them all.
static double reach_score(const reach_search *trip, double most_days) {
    const ww_sea_graph *graph = &trip->router.graph;
    double score = 0;
    for (int node = 0; node < graph->node_count; node++) {
        if (trip->search.settled[node]) {
            score += graph->nodes[node].pixel_count *
                     pixel_km2(&trip->router, graph->nodes[node].centre) *
                     fmax(most_days - trip->search.days[node], 0);
        }
    }
    return score;
}

static ww_status choose_month(reach_search *trip, double most_days, int *month, ww_error *error) {
    unsigned open = 0;
    WW_EACH_MONTH(m) {
        open |= (unsigned)!ww_is_port_icebound(&trip->router, &trip->port, m + 1) << m;
    }
    const ww_words port = ww_position_words(trip->port.asked);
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
        const double score = reach_score(trip, most_days);
        if (open >> m & 1 && score > best) {
            best = score;
            *month = m + 1;
        }
    }
    return WW_OK;
}

// The last leg to a node is bent to end at the point, which gives days finer than the search's
// cells.
static float days_at(const reach_search *trip, ww_point point) {
    const ww_search *search = &trip->search;
    const ww_sea_graph *graph = &trip->router.graph;
    const int node = ww_node_of(graph, ww_pixel_of_point(&graph->mask, point));
    if (node == WW_NO_NODE || isinf(search->days[node])) {
        return INFINITY;
    }
    const int last = search->came_from[node];
    const ww_point start = last == WW_NO_NODE ? trip->port.point : graph->nodes[last].centre;
    const double days = last == WW_NO_NODE ? 0 : search->days[last];
    const ww_point end = ww_map_point_near(&graph->mask, point, start);
    if (last == WW_NO_NODE) {
        return (float)ww_arrival_days(&trip->router, search->month, 0, start, end);
    }
    const ww_conditions sea = ww_conditions_of_cell(
        ww_season_after(&trip->router, search->month, days), graph->nodes[node].cell);
    const ww_point centre = ww_map_point_near(&graph->mask, graph->nodes[node].centre, start);
    return (float)(days + (search->days[node] - days) *
                              ww_step_days(&trip->router, &sea, start, end) /
                              ww_step_days(&trip->router, &sea, start, centre));
}

static ww_point middle_of_cell(const ww_terrain *view, const ww_reach *reach, int column, int row) {
    return (ww_point){(column + 0.5) * view->width / reach->columns,
                      (row + 0.5) * view->height / reach->rows};
}

static void measure_reach(const reach_search *trip, ww_reach *reach) {
    const ww_sea_mask *mask = &trip->router.graph.mask;
    const double cell_px =
        (double)mask->view->width * mask->view->height / reach->columns / reach->rows;
    reach->farthest = reach->from;
    for (int cell = 0; cell < reach->columns * reach->rows; cell++) {
        if (reach->days[cell] <= reach->most_days) {
            const ww_point point =
                middle_of_cell(mask->view, reach, cell % reach->columns, cell / reach->columns);
            const ww_lat_lon place = ww_place_of_point(mask, point);
            const double km =
                mask->km_per_deg / WW_RAD_PER_DEG * ww_great_circle_rad(reach->from, place);
            reach->area_km2 += cell_px * pixel_km2(&trip->router, point);
            if (km > reach->farthest_km) {
                reach->farthest_km = km;
                reach->farthest = place;
            }
        }
    }
}

static ww_status fill_grid(const reach_search *trip, ww_arena *arena, ww_reach *reach,
                           ww_error *error) {
    const ww_terrain *view = trip->router.graph.mask.view;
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
    measure_reach(trip, reach);
    return WW_OK;
}

static ww_status search_reach(reach_search *trip, ww_lat_lon from, ww_arena *arena, ww_reach *reach,
                              ww_error *error) {
    WW_TRY(ww_check_sailing_month(reach->month, error));
    if (!(reach->most_days > 0 && isfinite(reach->most_days))) {
        return ww_fail(error, WW_BAD_OPTION, "a ship sails for more than 0 days, not %g",
                       reach->most_days);
    }
    WW_TRY(ww_start_router(trip->voyage, &trip->scratch, &trip->router, error));
    WW_TRY(ww_find_port(trip->voyage, &trip->router.graph, from, &trip->port, error));
    WW_TRY(ww_finish_router(trip->voyage, &trip->scratch, &trip->router, error));
    if (!ww_prepare_search(&trip->search, &trip->router, &trip->scratch)) {
        return ww_fail_memory(error);
    }
    WW_TRY(choose_month(trip, reach->most_days, &reach->month, error));
    WW_TRY(ww_report(&trip->voyage->model->progress, "sailing", 1, error));
    search_month(trip, reach->month, reach->most_days);
    reach->from = ww_anchorage_of(&trip->router.graph.mask, &trip->port);
    return fill_grid(trip, arena, reach, error);
}

ww_status ww_find_reach(const ww_voyage *voyage, ww_lat_lon from, int month, double most_days,
                        ww_arena *arena, ww_reach *reach, ww_error *error) {
    reach_search trip = {.voyage = voyage};
    *reach = (ww_reach){.month = month, .most_days = most_days};
    const ww_status status = search_reach(&trip, from, arena, reach, error);
    ww_arena_free(&trip.scratch);
    return status;
}
