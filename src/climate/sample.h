// The climate stage: the computed world read at any point. Every call is safe from many threads,
// and a point off the view takes the nearest edge's values.
#ifndef WW_CLIMATE_SAMPLE_H
#define WW_CLIMATE_SAMPLE_H

#include "climate/biome.h"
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

#endif
