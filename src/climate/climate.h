// The climate stage: the computed model read at any point (climate.c), surveyed as a whole
// (survey.c) and searched for jets and wakes (jets.c). Every call is safe from many threads, and a
// point off the view takes the nearest edge's values.
#ifndef WW_CLIMATE_CLIMATE_H
#define WW_CLIMATE_CLIMATE_H

#include "climate/classes.h"
#include "globe/globe.h"
#include "terrain/terrain.h"

typedef enum ww_wind_kind {
    WW_WIND_DEFLECTED,
    WW_WIND_GLOBAL,
    WW_WIND_NO_MOUNTAINS, // the global wind, with no rain on any slope and no shadow behind one
} ww_wind_kind;

typedef struct ww_climate {
    ww_months temperature_c, rain_mm; // over the sea too
    ww_koppen koppen;
    ww_biome biome;
} ww_climate;

// The climate at the ground's own height. With WW_WIND_GLOBAL it is the one that the undeflected
// wind would give, which needs ww_world_compute_undeflected().
ww_climate ww_climate_at(const ww_model *model, ww_wind_kind wind, double lat_deg, double lon_deg,
                         ww_ground ground);

// Its temperature and rain before any painting, without the classes.
ww_climate ww_unpainted_months_at(const ww_model *model, ww_wind_kind wind, double lat_deg,
                                  double lon_deg, ww_ground ground);

enum {
    WW_MOST_ALONG = 64
};

// Places on one parallel. They have the same climates as one by one, in about half the time.
typedef struct ww_parallel {
    double lat_deg;
    int count;
    double lon_deg[WW_MOST_ALONG];
    ww_ground ground[WW_MOST_ALONG];
    bool slants; // as a row across a globe does; each place then has its own latitude
    double own_lat_deg[WW_MOST_ALONG];
} ww_parallel;

static inline double ww_lat_deg_along(const ww_parallel *places, int i) {
    return places->slants ? places->own_lat_deg[i] : places->lat_deg;
}

void ww_climates_along(const ww_model *model, ww_wind_kind wind, const ww_parallel *places,
                       ww_climate *climates);

// The same without the classes.
void ww_months_along(const ww_model *model, ww_wind_kind wind, const ww_parallel *places,
                     ww_climate *climates);

// The same from the globe alone: coarse, but known beyond the view too.
void ww_globe_months_along(const ww_model *model, const ww_parallel *places, ww_climate *climates);

typedef struct ww_wind {
    ww_months u_m_per_s, v_m_per_s; // toward east and north
} ww_wind;

ww_wind ww_wind_at(const ww_model *model, ww_wind_kind wind, double lat_deg, double lon_deg);
ww_months ww_pressure_hpa_at(const ww_model *model, double lat_deg, double lon_deg);
ww_months ww_itcz_lat_deg_at(const ww_model *model, double lon_deg);

// The globe's wind and pressure all round one parallel. Reading many places from it is quicker, and
// gives the same bits.
typedef struct ww_globe_ring {
    ww_months u_m_per_s[WW_GLOBE_COLUMNS], v_m_per_s[WW_GLOBE_COLUMNS],
        pressure_hpa[WW_GLOBE_COLUMNS];
} ww_globe_ring;

void ww_find_globe_ring(const ww_model *model, double lat_deg, ww_globe_ring *ring);

// The share of the sea that is frozen.
ww_months ww_sea_ice_at(const ww_model *model, double lat_deg, double lon_deg);

// What lies behind the climate at a place, for pictures and explanations.

typedef struct ww_current {
    ww_months u_m_per_s, v_m_per_s; // toward east and north
    ww_months warmth_k;             // what currents and upwelling add to the sea
} ww_current;

ww_current ww_current_at(const ww_model *model, double lat_deg, double lon_deg);

// The mean of that warmth over all the sea of a latitude. A current is warm or cold against this.
ww_months ww_usual_current_warmth_k(const ww_model *model, double lat_deg);

// The share of the rain that is left once the hexes' high ground has taken its water.
ww_months ww_rain_left_by_hexes(const ww_model *model, double lat_deg, double lon_deg);

// The share of the air's water that high ground upwind has taken, from 0 to 1.
ww_months ww_rain_shadow_at(const ww_model *model, double lat_deg, double lon_deg);

// The share of the rain of a month (1 to 12) or of WW_WHOLE_YEAR that high ground costs a place.
// It is 0 on a slope whose own lift makes up for the water that the air has lost.
float ww_rain_lost_at(const ww_model *model, double lat_deg, double lon_deg, int month);

// Snow on the ground, from a month-by-month balance of what falls and what melts.

// The water in the snow in the middle of each month, in the second year from bare ground.
ww_months ww_snow_pack_mm(const ww_climate *climate, float warmer_k);

// The share of the ground that it hides in a month, counted from 0, where the slopes and hollows of
// a place differ in warmth by `spread_k` either way.
float ww_snow_cover(const ww_climate *climate, int month, float warmer_k, float spread_k);

// The ground round a place, on the map and beyond its edge.

// As ww_place_toward(), on the model's planet.
ww_lat_lon ww_travel(const ww_model *model, ww_lat_lon from, double bearing_deg, double km);

// Beyond the map lies its planet, or else land that the edge cuts goes on for a while. The sea
// has a height of 0.
ww_ground ww_ground_anywhere(const ww_model *model, ww_lat_lon place);

typedef struct ww_nearest_sea {
    bool found;
    float km;
    ww_lat_lon place;
} ww_nearest_sea;

// Only open water counts, not an inlet.
ww_nearest_sea ww_find_nearest_sea(const ww_model *model, ww_lat_lon place);

// Means over the dry land that is being worked on.

enum {
    WW_QUICK_SURVEY_ACROSS = 400
};

typedef double ww_land_measure(const ww_model *model, double lat_deg, double lon_deg,
                               ww_ground ground);

// By area, over an even spread of the map's own pixels, at most `most_across` each way. 0 if none
// of them is land.
double ww_land_mean(const ww_model *model, ww_land_measure *measure, int most_across);

// How much of the land has another biome because of the mountains, and because they deflect the
// wind. It is measured on the terrain's pixels, so it does not depend on the size of a picture.

typedef struct ww_changes {
    double share;                                  // of the land's area
    double shares[WW_BIOME_COUNT][WW_BIOME_COUNT]; // by the biome before, then the one after
} ww_changes;

typedef struct ww_terrain_changes {
    bool has_land;
    ww_changes by_mountains;  // from no mountains to the global wind
    ww_changes by_deflection; // from the global wind to the deflected one
} ww_terrain_changes;

// Needs ww_world_compute_undeflected().
ww_status ww_measure_changes(const ww_model *model, ww_terrain_changes *changes, ww_error *error);

// Where high ground makes a month's wind much faster or slower than the open, global wind.
// A place is named by the ground round it, so a change of speed that no high ground explains is
// left out. Nothing here depends on a picture.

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
