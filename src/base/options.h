// Every option's value, set by name. option_table.h names, bounds and explains them.
#ifndef WW_BASE_OPTIONS_H
#define WW_BASE_OPTIONS_H

#include "windwright.h"

// The pipeline in order. An option makes its own stage and all later ones stale.
typedef enum ww_stage {
    WW_STAGE_TERRAIN,
    WW_STAGE_GLOBE,
    WW_STAGE_HEX,
    WW_STAGE_CLIMATE,
    WW_STAGE_OUTPUT,
} ww_stage;

typedef enum ww_spin {
    WW_SPIN_PROGRADE,
    WW_SPIN_RETROGRADE,
} ww_spin;

typedef enum ww_hex_height {
    WW_HEX_HEIGHT_MEAN,
    WW_HEX_HEIGHT_MAX,
} ww_hex_height;

typedef enum ww_wetness {
    WW_WETNESS_NATURAL,
    WW_WETNESS_DRY,
    WW_WETNESS_NORMAL,
    WW_WETNESS_WET,
} ww_wetness;

typedef enum ww_layer {
    WW_LAYER_BIOMES,
    WW_LAYER_KOPPEN,
    WW_LAYER_WIND,
    WW_LAYER_GLOBAL_WIND,
    WW_LAYER_PRESSURE,
    WW_LAYER_RAIN,
    WW_LAYER_TEMPERATURE,
    WW_LAYER_ELEVATION,
    WW_LAYER_HEXES,
} ww_layer;

enum {
    WW_NOT_GIVEN = -1, // of a whole number; a real number that is not given is NaN
    WW_WHOLE_YEAR = 0, // of `month`, whose other values are 1 to 12
    WW_TEXT_BYTES = 4096,
    WW_HIGHEST_PEAK_M = 25000,
};

typedef struct ww_options {
    bool globe;
    double lat_deg[2];  // south, north
    double lon_deg[2];  // west, east
    double crop_deg[4]; // south, north, west, east
    double width_km;
    double sea_level; // in the file's own samples
    double peak_m;
    char planet[WW_TEXT_BYTES];

    double tilt_deg;
    ww_spin spin;
    double day_hours;
    double radius_km;
    double warmth_k;
    int seed;
    double noise_hpa;
    double wind[2]; // degrees that it blows from, m/s

    int hexes;
    ww_hex_height hex_height;
    double turning;               // these five multiply the model's own strengths
    double slowing;               // uphill
    double speeding;              // downhill
    double spreading;             //
    double funnelling;            // the share of the mass-conserving correction that is applied
    double second_wind;           // share of the first wind's force; NaN draws it from the seed
    double second_wind_angle_deg; // NaN draws it from the seed

    ww_wetness wetness;
    char paintings[WW_PAINT_KINDS][WW_TEXT_BYTES];
    double full_paint_warmth_k;
    double full_paint_rain_factor;

    ww_layer layer;
    int month;
    int width_px;
    char title[WW_TEXT_BYTES];
    int threads;
} ww_options;

ww_options ww_default_options(void);

// A NULL value restores the default, and a refused one changes nothing. On success `*stale`, if
// not NULL, is the first stage that the option affects.
ww_status ww_options_set(ww_options *options, const char *name, const char *value, ww_stage *stale,
                         ww_error *error);

const char *ww_month_name(int month); // 1 is "January"

#endif
