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

typedef enum ww_paint_kind {
    WW_PAINT_WARMTH, // red is warmer, blue colder
    WW_PAINT_RAIN,   // blue and green are wetter; red, orange and yellow drier
    WW_PAINT_BIOMES, // in the colours of the biome overlay
    WW_PAINT_KINDS
} ww_paint_kind;

typedef enum ww_mask_kind {
    WW_MASK_WATER,     // the sea and lakes, whatever the heights say
    WW_MASK_MOUNTAINS, // a sketch of where ranges stand
    WW_MASK_RIVERS,    // the user's own
    WW_MASK_KINDS
} ww_mask_kind;

// An image laid over the whole map, of any size with the map's proportions. docs/painting.md says
// what its colours mean.
typedef struct ww_painting {
    int width, height;
    const unsigned char *rgba; // 4 bytes a pixel, not premultiplied, by rows from the top left
    const char *name;          // NULL, or what to call it in messages
} ww_painting;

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

typedef struct ww_world ww_world;

// ---- The model: needs only libm and OpenMP ----

// Returns NULL when out of memory.
ww_world *ww_world_create(void);
void ww_world_destroy(ww_world *world);

// Names and values are those of the command's flags, without the dashes: ("lat", "34,67").
ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error);

// Both copy the samples. The planet surrounds a regional map; NULL takes it away.
ww_status ww_world_set_map(ww_world *world, const ww_heightmap *map, ww_error *error);
ww_status ww_world_set_planet(ww_world *world, const ww_heightmap *planet, ww_error *error);

// Keeps no pointer into the painting; NULL takes it away. The winds are not computed again.
ww_status ww_world_set_painting(ww_world *world, ww_paint_kind kind, const ww_painting *painting,
                                ww_error *error);

// Copies the image; NULL takes it away. docs/heights.md and docs/outlines.md say how each is read.
ww_status ww_world_set_mask(ww_world *world, ww_mask_kind kind, const ww_painting *mask,
                            ww_error *error);

// Reruns only the stages that the changes since the last call have made stale.
ww_status ww_world_compute(ww_world *world, ww_error *error);

// The same, but keeps the planet-wide winds and temperatures of the last full run, if there was
// one. That is quick enough to follow a brush. The next ww_world_compute() runs in full.
ww_status ww_world_preview(ww_world *world, ww_error *error);

// Is told how far each step of any long call has got, from 0 to 1, on the thread that made the
// call. If it returns false, the call ends with WW_CANCELLED, writes no file, and can be made
// again.
typedef bool ww_watcher(void *context, const char *step, double share_done);
void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context);

// What was assumed about the map, and warnings, one line each. NULL after the last.
const char *ww_world_note(const ww_world *world, int index);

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

// A commented project file that holds the world's options, and names the map that it was read from.
// Fails rather than replace a file that says something else.
ww_status ww_write_project(ww_world *world, const char *path, ww_error *error);

#ifdef __cplusplus
}
#endif

#endif
