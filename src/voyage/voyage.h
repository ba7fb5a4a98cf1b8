// Passages under sail on a computed world, in the ship that its options name.
#ifndef WW_VOYAGE_VOYAGE_H
#define WW_VOYAGE_VOYAGE_H

#include "base/arena.h"
#include "base/geodesy.h"
#include "base/planet.h"
#include "base/text.h"

typedef enum ww_ship {
    WW_SHIP_COG,
    WW_SHIP_CARAVEL,
    WW_SHIP_LONGSHIP,
    WW_SHIP_CLIPPER,
} ww_ship;

typedef struct ww_voyage {
    const ww_model *model;
    ww_ship ship;
    int year_days;
    ww_units units; // of messages
} ww_voyage;

typedef struct ww_waypoint {
    ww_lat_lon place; // its longitude runs on from the last one's, without a jump
    double days;      // since the start
} ww_waypoint;

typedef struct ww_passage {
    ww_lat_lon from, to; // on the water nearest to the places asked for
    int month;           // of sailing, 1 to 12
    double days, route_km;
    double harbour_km; // the part of that between the ports and the water, which takes no time
    double great_circle_km, rhumb_km; // between the places asked for
    const ww_waypoint *waypoints;     // close enough to be joined by straight lines
    int waypoint_count;
} ww_passage;

// The fastest passage that starts in the middle of a month, or with WW_WHOLE_YEAR in the best one.
// Its waypoints lie in the arena. A place off the map, inland or out of reach is WW_BAD_OPTION.
ww_status ww_find_passage(const ww_voyage *voyage, ww_lat_lon from, ww_lat_lon to, int month,
                          ww_arena *arena, ww_passage *passage, ww_error *error);

ww_lat_lon ww_place_on_day(const ww_passage *passage, double days);
double ww_mean_knots(const ww_model *model, const ww_passage *passage);
const char *ww_ship_name(ww_ship ship);                // "caravel"
ww_words ww_distance_words(ww_units units, double km); // "4,827 km", "3.5 mi"

typedef struct ww_sailing_year {
    ww_passage in[WW_MONTHS];    // where ice bars the way, `days` is INFINITY, with no waypoints
    int best_month, worst_month; // of those that are open
    int month;                   // the one asked for, or else the best
} ww_sailing_year;

// The same in every month. It fails if `month` is closed.
ww_status ww_find_sailing_year(const ww_voyage *voyage, ww_lat_lon from, ww_lat_lon to, int month,
                               ww_arena *arena, ww_sailing_year *year, ww_error *error);

// The days that it takes to reach each cell of a grid laid over the view.
typedef struct ww_reach {
    ww_lat_lon from; // on the water
    int month;
    double most_days; // as asked
    int columns, rows;
    const float *days;   // by rows from the north-west; INFINITY on land, and well past `most_days`
    ww_lat_lon farthest; // of the places reached in `most_days`
    double farthest_km;  // along a great circle
    double area_km2;     // of all the water reached
} ww_reach;

// A round number of days in which a ship gets a good way across the view.
double ww_usual_reach_days(const ww_voyage *voyage);

// With WW_WHOLE_YEAR it sails in the month in which it reaches the most water.
ww_status ww_find_reach(const ww_voyage *voyage, ww_lat_lon from, int month, double most_days,
                        ww_arena *arena, ww_reach *reach, ww_error *error);

#endif
