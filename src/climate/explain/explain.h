// Why a place has its climate. docs/methods.md describes the method. It allocates nothing, and is
// safe from many threads.
#ifndef WW_CLIMATE_EXPLAIN_EXPLAIN_H
#define WW_CLIMATE_EXPLAIN_EXPLAIN_H

#include "climate/explain/trace.h"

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

#endif
