// Where high ground makes a month's wind much faster or slower than the open, global wind.
// A place is named by the ground round it, so a change of speed that no high ground explains is
// left out. Nothing here depends on a picture.
#ifndef WW_CLIMATE_JETS_H
#define WW_CLIMATE_JETS_H

#include "base/geodesy.h"
#include "climate/sample.h"

enum {
    WW_MOST_WIND_FEATURES = 12,
    WW_MOST_TRAIL_PLACES = 48
};

typedef enum ww_wind_feature_kind {
    WW_GAP_JET,     // high ground on both sides
    WW_CORNER_JET,  // on one side, where it ends
    WW_BARRIER_JET, // on one side, both upwind and downwind
    WW_WAKE,        // upwind, of a place that is itself level
} ww_wind_feature_kind;

typedef struct ww_wind_feature {
    ww_wind_feature_kind kind;
    ww_lat_lon place;
    float m_per_s, open_m_per_s; // there

    // Of a wake alone: its middle line, from that place to where it fades.
    int trail_count;
    ww_lat_lon trail[WW_MOST_TRAIL_PLACES];
    float length_km;
    bool runs_on; // beyond the map, or beyond the trail's last place
} ww_wind_feature;

// The strongest first, by the speed that is gained or lost, and no two close together.
typedef struct ww_wind_features {
    int count;
    ww_wind_feature of[WW_MOST_WIND_FEATURES];
} ww_wind_features;

// `month` is 1 to 12, or WW_WHOLE_YEAR for the mean of the vectors.
ww_status ww_find_jets_and_wakes(const ww_model *model, int month, ww_wind_features *jets,
                                 ww_wind_features *wakes, ww_error *error);

#endif
