#include "base/units.h"
#include "climate/model.h"
#include "voyage/track.h"
#include "voyage/voyage.h"

// Waypoints this close can be joined by straight lines in any projection.
static const double waypoint_cells = 0.5;

typedef struct sailing {
    const ww_voyage *voyage;
    ww_pilot pilot;
    ww_port ports[2];
    ww_arena scratch;
    ww_arena arenas[WW_MONTHS];      // so that months can be sailed side by side
    ww_ship_track tracks[WW_MONTHS]; // empty in a month that is closed, or not yet sailed
    unsigned sailed;                 // a bit for each month
} sailing;

static bool is_one_port(const sailing *trip) {
    return ww_great_circle_rad(ww_place_of_fix(&trip->pilot.waters.coast, trip->ports[0].fix),
                               ww_place_of_fix(&trip->pilot.waters.coast, trip->ports[1].fix)) <
           1e-10;
}

static void sail_month(sailing *trip, int m) {
    ww_ship_track *track = &trip->tracks[m];
    ww_arena scratch = {0};
    ww_search search;
    *track = (ww_ship_track){.arena = &trip->arenas[m]};
    if (is_one_port(trip)) {
        ww_add_turn(track, &trip->pilot.waters.coast, trip->ports[0].fix);
        ww_add_turn(track, &trip->pilot.waters.coast, trip->ports[0].fix);
    } else if (ww_prepare_search(&search, &trip->pilot, &scratch)) {
        ww_run_search(&search, &trip->ports[0], m + 1, trip->ports[1].pool, INFINITY);
        if (search.settled[trip->ports[1].pool]) {
            *track = ww_thread_track(&search, &trip->ports[0], &trip->ports[1], track->arena);
        }
        if (track->count > 0 && !track->arena->failed) {
            ww_fair_track(track, &trip->pilot, m + 1);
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

static int parts_of_leg(const ww_waters *waters, const ww_fix *leg) {
    const double degrees = fmax(fabs(leg[1].x - leg[0].x) * waters->coast.pixel_lon_deg,
                                fabs(leg[1].y - leg[0].y) * waters->coast.pixel_lat_deg);
    return 1 + (int)fmax(ww_cells_apart(waters, leg[0], leg[1]) / waypoint_cells, degrees);
}

static void log_track(const sailing *trip, const ww_ship_track *track, ww_arena *arena,
                      ww_passage *passage) {
    const ww_waters *waters = &trip->pilot.waters;
    int room = 1;
    for (int i = 1; i < track->count; i++) {
        room += parts_of_leg(waters, &track->turns[i - 1]);
    }
    ww_waypoint *waypoints = WW_NEW(arena, ww_waypoint, room);
    if (!waypoints) {
        return;
    }
    ww_fix last = track->turns[0];
    const double turned_deg = passage->from.lon_deg - ww_place_of_fix(&waters->coast, last).lon_deg;
    int count = 0;
    passage->days = passage->route_km = 0;
    waypoints[count++] = (ww_waypoint){passage->from, 0};
    for (int i = 1; i < track->count; i++) {
        const int parts = parts_of_leg(waters, &track->turns[i - 1]);
        for (int part = 1; part <= parts; part++) {
            const ww_fix fix =
                ww_fix_between(track->turns[i - 1], track->turns[i], (double)part / parts);
            passage->days = ww_arrival_days(&trip->pilot, passage->month, passage->days, last, fix);
            ww_lat_lon place = ww_place_of_fix(&waters->coast, fix);
            passage->route_km += waters->coast.km_per_deg / WW_RAD_PER_DEG *
                                 ww_great_circle_rad(ww_place_of_fix(&waters->coast, last), place);
            place.lon_deg += turned_deg;
            waypoints[count++] = (ww_waypoint){place, passage->days};
            last = fix;
        }
    }
    passage->waypoints = waypoints;
    passage->waypoint_count = count;
}

static ww_passage passage_in(const sailing *trip, int month, ww_arena *arena) {
    const double radius_km = trip->voyage->model->planet.radius_km;
    const ww_port *ports = trip->ports;
    ww_passage passage = {.from = ww_anchorage_of(&trip->pilot.waters.coast, &ports[0]),
                          .to = ww_anchorage_of(&trip->pilot.waters.coast, &ports[1]),
                          .month = month,
                          .days = INFINITY,
                          .route_km = INFINITY,
                          .great_circle_km =
                              radius_km * ww_great_circle_rad(ports[0].asked, ports[1].asked),
                          .rhumb_km = radius_km * ww_rhumb_rad(ports[0].asked, ports[1].asked)};
    if (trip->tracks[month - 1].count > 0) {
        log_track(trip, &trip->tracks[month - 1], arena, &passage);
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
    const ww_label way = ww_label_of("sea ice closes the way from %s to %s",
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

static ww_status sail(sailing *trip, ww_lat_lon from, ww_lat_lon to, int month, bool all_year,
                      ww_error *error) {
    WW_TRY(ww_check_sailing_month(month, error));
    WW_TRY(ww_chart_waters(trip->voyage, &trip->scratch, &trip->pilot, error));
    WW_TRY(ww_find_ports(trip->voyage, &trip->pilot.waters, from, to, trip->ports, error));
    WW_TRY(ww_chart_seasons(trip->voyage, &trip->scratch, &trip->pilot, error));
    const unsigned wanted = month == WW_WHOLE_YEAR ? WW_EVERY_MONTH : 1U << (month - 1);
    WW_TRY(sail_months(trip, all_year ? WW_EVERY_MONTH : wanted, error));
    return open_months(trip) & wanted ? WW_OK : fail_for_ice(trip, month, error);
}

static void log_year(const sailing *trip, int month, ww_arena *arena, ww_sailing_year *year) {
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
    const ww_status status = sail(&trip, from, to, month, all_year, error);
    if (status == WW_OK) {
        log_year(&trip, month, arena, year);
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
