// Following one month's moisture-carrying wind backward from a place until it reaches open sea.
#ifndef WW_CLIMATE_EXPLAIN_TRACE_H
#define WW_CLIMATE_EXPLAIN_TRACE_H

#include "climate/surroundings.h"

enum {
    WW_MOST_AIR_STEPS = 400,
    WW_MOST_CROSSINGS = 3
};

typedef struct ww_air_step {
    ww_lat_lon place;
    float upwind_km;
    ww_ground ground;
    float moisture_mm; // the globe's
    float water_mm;    // that, less what the map's own slopes have wrung out
    float unshaded;    // as a share of what it would be without any ranges
} ww_air_step;

// A range on the way.
typedef struct ww_crossing {
    ww_lat_lon place; // of the crest
    float upwind_km, crest_m;
    float water_share; // of what the air brought to it, that it took
} ww_crossing;

typedef struct ww_journey {
    float from_deg, m_per_s; // of the carrying wind, on arrival
    bool from_sea;           // else the trace ended over land, in a calm or at its limit
    bool leaves_map;         // before it reaches the sea
    ww_lat_lon start;        // where it left the sea, or where the trace ended
    float overland_km;       // from there
    float start_water_mm, water_mm;
    float climb_m; // from the lowest ground shortly upwind
    // The globe's moisture that is lost on the way, in e-folds.
    float lost_on_ranges, lost_on_plains;
    int crossing_count;
    ww_crossing crossings[WW_MOST_CROSSINGS]; // the one that takes most comes first
} ww_journey;

typedef struct ww_air_path {
    ww_journey journey;
    int count;                            // at least 2
    ww_air_step steps[WW_MOST_AIR_STEPS]; // from the place upwind, and some way out to sea
} ww_air_path;

// `month` counts from 0.
void ww_trace_air(const ww_model *model, ww_lat_lon place, int month, ww_air_path *path);

#endif
