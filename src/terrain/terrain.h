// The terrain stage: a heightmap's samples become metres, a coast and a place on the planet.
#ifndef WW_TERRAIN_TERRAIN_H
#define WW_TERRAIN_TERRAIN_H

#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/geodesy.h"
#include "base/painting.h"
#include "base/params.h"
#include "base/progress.h"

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

typedef struct ww_terrain_params {
    bool globe;
    double lat_deg[2];  // south, north
    double lon_deg[2];  // west, east
    double crop_deg[4]; // south, north, west, east
    double width_km, radius_km;
    double sea_level; // in the map's own samples
    double peak_m, land_share, ruggedness;
    ww_terraces terraces;
    ww_relief_source relief;
    int seed;
    bool from_projection; // the map was drawn in one, and has been redrawn
    bool from_height_key; // its heights stand for bands of colour
    ww_units units;       // of notes
} ww_terrain_params;

// Equirectangular pixels that exactly fill `bounds`, by rows from the north-west corner.
typedef struct ww_terrain {
    int width, height;
    ww_bounds bounds;
    float
        *elevation_m; // finite; land may lie below 0; at sea, the floor if the file has one, else 0
    uint8_t *land;    // 1 or 0
    uint8_t *lake;    // the same, or NULL; a lake is also land, at the height of its surface
} ww_terrain;

static inline size_t ww_terrain_pixels(const ww_terrain *terrain) {
    return (size_t)terrain->width * (size_t)terrain->height;
}

typedef struct ww_terrains {
    ww_terrain map;    // the whole file
    ww_terrain view;   // the part being worked on: the crop, or else the same pixels as `map`
    ww_terrain planet; // all round the map; its width is 0 if there is none
    ww_notes notes;
    ww_arena arena;
} ww_terrains;

typedef struct ww_terrain_inputs {
    const ww_heightmap *map, *planet;        // the second may be NULL
    const ww_painting *masks[WW_MASK_KINDS]; // any may be NULL
    const ww_terrain_params *params;
    const ww_progress *progress;
} ww_terrain_inputs;

// Frees what `terrains` held before.
ww_status ww_terrains_build(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                            ww_error *error);

// Whether an image can be laid over a map, allowing for the rounding of its sides.
bool ww_same_shape(int width, int height, int map_width, int map_height);

// Whether the land at a place is a lake. The shore curves between pixels, and keeps their centres.
bool ww_terrain_is_lake(const ww_terrain *terrain, double lat_deg, double lon_deg);

typedef struct ww_ground {
    float elevation_m; // never below 0 on land because of a deep sea floor beside it
    bool land;
} ww_ground;

// Interpolated between pixels, and exactly a pixel's own ground at its centre.
ww_ground ww_terrain_at(const ww_terrain *terrain, double lat_deg, double lon_deg);

// The ground of one cell of a grid of `columns` by `rows` laid over the terrain. A cell larger than
// a pixel is land if at least half of it is, and has the mean height of that part.
ww_ground ww_terrain_cell(const ww_terrain *terrain, int columns, int rows, int column, int row);

#endif
