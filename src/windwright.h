// windwright: wind, rain and biomes for invented worlds.
//
// Create a world, set options by name, give it heights, compute, then sample it or write it out.
// A world may be read from many threads at once, but changed from only one. Worlds share nothing.
#ifndef WINDWRIGHT_H
#define WINDWRIGHT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default) // the shared library gives these names and no others
#endif

enum {
    WW_MONTHS = 12
};

typedef enum ww_status {
    WW_OK,
    WW_BAD_FILE,   // unreadable input or a failed write
    WW_BAD_OPTION, // an unknown name, a value out of range, or options that contradict
    WW_NO_MEMORY,
    WW_CANCELLED,
} ww_status;

// Every call that takes one accepts NULL.
typedef struct ww_error {
    ww_status status;
    char message[1024]; // one line: what is wrong, and the remedy
} ww_error;

// Degrees. `east` exceeds `west`, by at most 360, so it passes 180 across the date line.
typedef struct ww_bounds {
    double south_deg, north_deg, west_deg, east_deg;
} ww_bounds;

// An equirectangular raster, by rows from the north-west corner. NaN samples are sea.
typedef struct ww_heightmap {
    int width, height;
    const float *samples;
    bool in_metres; // else the samples are greys, scaled by the options `sea-level` and `peak`
    bool placed;    // `bounds` holds its place; else the options, or its shape, decide
    ww_bounds bounds;
} ww_heightmap;

// The climate of one place. Index 0 of each array is northern midwinter.
typedef struct ww_place {
    bool land;
    float elevation_m;
    float temperature_c[WW_MONTHS];
    float rain_mm[WW_MONTHS];
    float pressure_hpa[WW_MONTHS];
    float u_m_per_s[WW_MONTHS], v_m_per_s[WW_MONTHS]; // toward east and north, terrain-deflected
    float u_global_m_per_s[WW_MONTHS], v_global_m_per_s[WW_MONTHS];
    const char *koppen, *biome; // static strings, such as "Cfb" and "temperate forest"
} ww_place;

typedef enum ww_severity {
    WW_REMARK,  // what was assumed
    WW_WARNING, // the result may not be what was meant
} ww_severity;

typedef struct ww_lat_lon {
    double lat_deg, lon_deg;
} ww_lat_lon;

// The pipeline in order. A change makes its own stage and all later ones stale.
typedef enum ww_stage {
    WW_STAGE_READ,
    WW_STAGE_TERRAIN,
    WW_STAGE_GLOBE,
    WW_STAGE_HEX,
    WW_STAGE_CLIMATE,
    WW_STAGE_OUTPUT,
} ww_stage;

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

typedef struct ww_world ww_world;

// ---- The model, which needs only libm, and OpenMP for threads ----

const char *ww_version(void); // such as "1.0.0"

// Returns NULL when out of memory.
ww_world *ww_world_create(void);
void ww_world_destroy(ww_world *world);

// Names and values are those of the command's flags, without the dashes: ("lat", "34,67").
// A NULL value restores the default. Options that name a file are followed by ww_read_map().
ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error);

// Both copy the samples. The planet surrounds a regional map; NULL takes it away.
ww_status ww_world_set_map(ww_world *world, const ww_heightmap *map, ww_error *error);
ww_status ww_world_set_planet(ww_world *world, const ww_heightmap *planet, ww_error *error);

// Reruns only the stages that the changes since the last call have made stale.
ww_status ww_world_compute(ww_world *world, ww_error *error);

// Is told how far each step of any long call has got, from 0 to 1, on the thread that made the
// call. If it returns false, the call ends with WW_CANCELLED, writes no file, and can be made
// again.
typedef bool ww_watcher(void *context, const char *step, double share_done);
void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context);

// What was assumed about the map, and warnings, one line each. NULL after the last.
const char *ww_world_note(const ww_world *world, int index);

// Where the map, or its crop, lies on its planet. Fails until the world is computed.
ww_status ww_world_bounds(const ww_world *world, ww_bounds *bounds, ww_error *error);

// Fails for a place off the map, or a world that has changed since it was computed.
ww_status ww_world_sample(const ww_world *world, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error);

// ---- Files and pictures ----

// Reads a heightmap or a project file, and the files that the options name. Set options first: some
// say how to read the map, and any that is set overrides the project's.
ww_status ww_read_map(ww_world *world, const char *path, ww_error *error);

// Each computes what is stale, and writes its file whole or not at all. The path's extension
// picks the format.
ww_status ww_write_map(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_overlay(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_export(ww_world *world, const char *path, ww_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
