// Why a place has its climate. docs/methods.md describes the method. It allocates nothing, and is
// safe from many threads.
#ifndef WW_CLIMATE_EXPLAIN_EXPLAIN_H
#define WW_CLIMATE_EXPLAIN_EXPLAIN_H

#include "base/units.h"
#include "climate/climate.h"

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
void ww_trace_back(const ww_model *model, ww_lat_lon place, int month, ww_air_path *path);

typedef enum ww_cause_kind {
    WW_CAUSE_RAIN_SHADOW,
    WW_CAUSE_SUBTROPICAL_HIGH,
    WW_CAUSE_COLD_CURRENT,
    WW_CAUSE_FAR_FROM_SEA,
    WW_CAUSE_ALTITUDE,
    WW_CAUSE_MONSOON,
    WW_CAUSE_WINDWARD_SLOPE,
    WW_CAUSE_RAIN_BELT,
    WW_CAUSE_STORM_TRACK,
    WW_CAUSE_SEA_AIR,
    WW_CAUSE_WARM_CURRENT,
    WW_CAUSE_HIGH_LATITUDE,
    WW_CAUSE_MIDDLE_LATITUDE,
    WW_CAUSE_LOW_LATITUDE,
    WW_CAUSE_WARMTH_OPTION,
    WW_CAUSE_WETNESS_OPTION,
    WW_CAUSE_PAINTED_RAIN,
    WW_CAUSE_PAINTED_WARMTH,
    WW_CAUSE_PAINTED_BIOME,
    WW_CAUSE_KINDS
} ww_cause_kind;

typedef struct ww_cause {
    ww_cause_kind kind;
    float strength;    // 1 is a halving or doubling of the rain, or as much in warmth
    float rain_factor; // on the year's rain
    float warmth_k;    // on the year's mean
    unsigned months;   // a bit for each month in which it acts strongly; January is bit 0
    int month;         // from 0: the one that shows it best
} ww_cause;

typedef struct ww_explanation {
    ww_lat_lon position;
    ww_place place;
    ww_year year;
    ww_koppen koppen;
    ww_biome biome;
    ww_biome climate_biome; // what the climate alone would grow, without paint or standing water
    bool is_salt_lake;
    ww_nearest_sea sea;
    ww_journey journeys[WW_MONTHS];
    float current_k;         // what currents add to the sea that the place feels
    float latitude_c;        // the year's mean at sea level, all round the parallel
    float usual_rain_mm;     // of an ordinary place there, which the causes' factors multiply
    int wet_month;           // the middle of the wettest three
    ww_months open_from_deg; // the wind at the ground, before the terrain turns it
    unsigned frozen_months;  // of the sea; January is bit 0
    int cause_count;         // at least 1
    ww_cause causes[WW_CAUSE_KINDS]; // strongest first
    int month;                       // of `path`, from 0: the option's, or else the most telling
    ww_air_path path;
} ww_explanation;

// The path is that of `month`, or if that is not 1 to 12, of the most telling one.
// Fails for a place off the map, or a world that has changed since it was computed.
ww_status ww_explain(const ww_model *model, int month, double lat_deg, double lon_deg,
                     ww_explanation *about, ww_error *error);

// An explanation in plain sentences.

typedef struct ww_prose {
    char text[768];
} ww_prose;

const char *ww_cause_name(ww_cause_kind kind);  // "rain-shadow"
const char *ww_cause_title(ww_cause_kind kind); // "Rain shadow"

ww_words ww_explanation_title(const ww_explanation *about); // "Steppe"

// "45°N 10°E, 620 m above the sea; Köppen BSk (cold steppe)"
ww_words ww_explanation_subtitle(const ww_explanation *about, ww_units units);

// The year's warmth and rain, and what they make of the place.
ww_prose ww_year_words(const ww_explanation *about, ww_units units);

ww_prose ww_cause_words(const ww_explanation *about, const ww_cause *cause, ww_units units);

// The journey of the air on the explanation's path.
ww_prose ww_path_words(const ww_explanation *about, ww_units units);

#endif
