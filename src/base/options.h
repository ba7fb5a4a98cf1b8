// Every option's value, set by name. option_table.h names, bounds and explains them.
#ifndef WW_BASE_OPTIONS_H
#define WW_BASE_OPTIONS_H

#include "base/painting.h"
#include "windwright.h"

// The pipeline in order. An option makes its own stage and all later ones stale.
typedef enum ww_stage {
    WW_STAGE_TERRAIN,
    WW_STAGE_GLOBE,
    WW_STAGE_HEX,
    WW_STAGE_CLIMATE,
    WW_STAGE_OUTPUT,
} ww_stage;

typedef enum ww_raw_type {
    WW_RAW_UINT8,
    WW_RAW_UINT16,
    WW_RAW_INT16,
    WW_RAW_FLOAT32,
} ww_raw_type;

typedef enum ww_byte_order {
    WW_BYTES_LITTLE,
    WW_BYTES_BIG,
} ww_byte_order;

typedef enum ww_channel {
    WW_CHANNEL_BRIGHTNESS,
    WW_CHANNEL_RED,
    WW_CHANNEL_GREEN,
    WW_CHANNEL_BLUE,
    WW_CHANNEL_ALPHA,
} ww_channel;

typedef enum ww_terraces {
    WW_TERRACES_AUTO,
    WW_TERRACES_SMOOTH,
    WW_TERRACES_KEEP,
} ww_terraces;

typedef enum ww_relief_source {
    WW_RELIEF_AUTO,
    WW_RELIEF_RAISE,
    WW_RELIEF_KEEP,
} ww_relief_source;

typedef enum ww_input_projection {
    WW_INPUT_EQUIRECTANGULAR,
    WW_INPUT_MERCATOR,
    WW_INPUT_ROBINSON,
    WW_INPUT_EQUAL_EARTH,
    WW_INPUT_WINKEL_TRIPEL,
} ww_input_projection;

typedef enum ww_units {
    WW_UNITS_METRIC,
    WW_UNITS_IMPERIAL,
} ww_units;

typedef enum ww_export_field {
    WW_EXPORT_BIOME,
    WW_EXPORT_KOPPEN,
    WW_EXPORT_ELEVATION,
    WW_EXPORT_LAND,
    WW_EXPORT_TEMPERATURE,
    WW_EXPORT_RAIN,
    WW_EXPORT_PRESSURE,
    WW_EXPORT_U,
    WW_EXPORT_V,
    WW_EXPORT_U_GLOBAL,
    WW_EXPORT_V_GLOBAL,
    WW_EXPORT_DISCHARGE,
} ww_export_field;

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

typedef enum ww_style {
    WW_STYLE_ATLAS,
    WW_STYLE_PARCHMENT,
    WW_STYLE_SATELLITE,
    WW_STYLE_HEXCRAWL,
} ww_style;

typedef enum ww_projection {
    WW_PROJECTION_EQUIRECTANGULAR,
    WW_PROJECTION_EQUAL_EARTH,
    WW_PROJECTION_ORTHOGRAPHIC,
} ww_projection;

typedef enum ww_wind_marks {
    WW_MARKS_STREAMLINES,
    WW_MARKS_ARROWS,
} ww_wind_marks;

typedef enum ww_ship {
    WW_SHIP_COG,
    WW_SHIP_CARAVEL,
    WW_SHIP_LONGSHIP,
    WW_SHIP_CLIPPER,
} ww_ship;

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
    WW_LAYER_RIVERS,
    WW_LAYER_CURRENTS,
    WW_LAYER_WIND_SPEED,
    WW_LAYER_RAIN_SHADOW,
    WW_LAYER_CLOUDS,
} ww_layer;

enum {
    WW_NOT_GIVEN = -1, // of a whole number; a real number that is not given is NaN
    WW_WHOLE_YEAR = 0, // of `month`, whose other values are 1 to 12
    WW_TEXT_BYTES = 4096,
    WW_MOST_OPTIONS = 128,
    WW_MOST_REPEATS = 32, // of an option's numbers
    WW_HIGHEST_PEAK_M = 25000,
    WW_DEEPEST_SEA_M = -12000,
};

typedef struct ww_options {
    double raw_size_px[2];
    ww_raw_type raw_type;     // these three may be WW_NOT_GIVEN
    ww_byte_order byte_order; //
    ww_channel channel;       //
    bool flip, invert;
    int sea_colour; // 0xRRGGBB, or WW_NOT_GIVEN
    char height_key[WW_TEXT_BYTES];
    double sea_at_px[2 * WW_MOST_REPEATS]; // points, up to the first NaN
    int gap_px;
    ww_input_projection input_projection;

    double land_share;
    ww_terraces terraces;
    ww_relief_source relief;
    double ruggedness;
    char masks[WW_MASK_KINDS][WW_TEXT_BYTES];

    bool globe;
    double lat_deg[2];  // south, north
    double lon_deg[2];  // west, east
    double crop_deg[4]; // south, north, west, east
    double width_km;
    double sea_level; // in the file's own samples
    double peak_m;
    char planet[WW_TEXT_BYTES];

    double tilt_deg;
    double eccentricity;
    int perihelion_month;
    ww_spin spin;
    double day_hours;
    double radius_km;
    double warmth_k;
    int seed;
    double noise_hpa;
    double wind[2]; // degrees that it blows from, m/s
    char wind_file[WW_TEXT_BYTES];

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
    double rivers; // how many are shown, as a multiple of the usual
    char paintings[WW_PAINT_KINDS][WW_TEXT_BYTES];
    double full_paint_warmth_k;
    double full_paint_rain_factor;

    ww_layer layer;
    int month;
    int width_px;
    char title[WW_TEXT_BYTES];
    ww_style style;
    ww_projection projection;
    double centre_deg[2]; // latitude, longitude
    ww_wind_marks wind_marks;
    bool seasons;
    int against_month;
    char background[WW_TEXT_BYTES], labels[WW_TEXT_BYTES], track[WW_TEXT_BYTES];
    double dpi;
    ww_units units;
    char palette[WW_TEXT_BYTES];
    bool world_file, biome_masks;
    ww_export_field field; // may be WW_NOT_GIVEN
    double hex_size_km;

    int day, year_days; // both may be WW_NOT_GIVEN
    char month_names[WW_TEXT_BYTES];
    int intensity;
    ww_ship ship;

    int threads;
} ww_options;

ww_options ww_default_options(void);

// A NULL value restores the default, and a refused one changes nothing. On success `*stale`, if
// not NULL, is the first stage that the option affects.
ww_status ww_options_set(ww_options *options, const char *name, const char *value, ww_stage *stale,
                         ww_error *error);

// Reads LAT,LON as the options do, for the flag of that name, without its dashes.
ww_status ww_parse_place(const char *name, const char *value, double place_deg[2], ww_error *error);

const char *ww_month_name(int month); // 1 is "January"

#endif
