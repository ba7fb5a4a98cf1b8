// The insides of the satellite style: the natural colour of land, from what covers it and the
// month.
#ifndef WW_RENDER_STYLES_SATELLITE_H
#define WW_RENDER_STYLES_SATELLITE_H

#include "climate/climate.h"
#include "render/draw/draw.h"

enum {
    WW_NATURAL_RAINFOREST = 0x1b3a12,
    WW_NATURAL_BROADLEAF = 0x2d4a1b,
    WW_NATURAL_CONIFER = 0x1e3519,
    WW_NATURAL_BARE_FOREST = 0x574b2d,
    WW_NATURAL_GRASS = 0x5a6f31,
    WW_NATURAL_DRY_GRASS = 0x97814f,
    WW_NATURAL_SAND = 0xe0c794,
    WW_NATURAL_ROCK = 0x80725f,
    WW_NATURAL_MARSH = 0x24422f,
    WW_NATURAL_SALT = 0xebe4d6,
    WW_NATURAL_SNOW = 0xf3f6fa,
    WW_NATURAL_ICE = 0xdbe6f0,
    WW_NATURAL_LAKE = 0x14405a,
};

// Shares of the ground. Each hides those before it.
typedef enum ww_land_cover_kind {
    WW_LAND_HERBS,
    WW_LAND_TREES,
    WW_LAND_MARSH,
    WW_LAND_ICE,
    WW_LAND_COVERS
} ww_land_cover_kind;

typedef struct ww_land_cover {
    float of[WW_LAND_COVERS];
} ww_land_cover;

// What sets a pixel apart from others of its climate. All 0 is plain, level ground.
typedef struct ww_site {
    float ridge;           // -1 in a valley, 1 on a crest
    float rugged;          // 0 on a plain, 1 in mountains
    float light;           // -1 in shadow, 1 in full sun
    float grain;           // fine noise, within about -1..1
    float water, bank;     // the shares under a river or a lake, and watered by one
    float stony, red;      // broad noise, likewise
    float clearing;        // as ww_find_clearings() gives it
    float imposed_share;   // of a biome that the climate does not give
    ww_land_cover imposed; // already multiplied by that share
} ww_site;

ww_land_cover ww_typical_land_cover(ww_biome biome);

// What a pixel shows most of.
typedef enum ww_surface_kind {
    WW_SURFACE_FOREST,
    WW_SURFACE_BARE_FOREST,
    WW_SURFACE_GRASS,
    WW_SURFACE_DRY_GRASS,
    WW_SURFACE_SAND,
    WW_SURFACE_ROCK,
    WW_SURFACE_MARSH,
    WW_SURFACE_SALT,
    WW_SURFACE_SNOW,
    WW_SURFACE_LAKE,
    WW_SURFACE_SHALLOWS,
    WW_SURFACE_SEA,
    WW_SURFACE_SEA_ICE,
    WW_SURFACE_KINDS
} ww_surface_kind;

typedef struct ww_surface_colour {
    ww_colour colour;
    ww_surface_kind kind;
} ww_surface_colour;

// `month` counts from 0.
ww_surface_colour ww_land_surface(const ww_climate *climate, int month, const ww_site *site);

#endif
