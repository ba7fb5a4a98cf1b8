// The natural colour of land: what covers it, from its climate, and how that looks in a month.
#ifndef WW_RENDER_STYLES_SATELLITE_GROUND_H
#define WW_RENDER_STYLES_SATELLITE_GROUND_H

#include "climate/climate.h"
#include "render/pixels/colour.h"

enum {
    WW_SEEN_RAINFOREST = 0x1b3a12,
    WW_SEEN_BROADLEAF = 0x2d4a1b,
    WW_SEEN_CONIFER = 0x1e3519,
    WW_SEEN_BARE_FOREST = 0x574b2d,
    WW_SEEN_GRASS = 0x5a6f31,
    WW_SEEN_DRY_GRASS = 0x97814f,
    WW_SEEN_SAND = 0xe0c794,
    WW_SEEN_ROCK = 0x80725f,
    WW_SEEN_MARSH = 0x24422f,
    WW_SEEN_SALT = 0xebe4d6,
    WW_SEEN_SNOW = 0xf3f6fa,
    WW_SEEN_ICE = 0xdbe6f0,
    WW_SEEN_LAKE = 0x14405a,
};

// Shares of the ground. Each hides those before it.
typedef enum ww_mantle_kind {
    WW_MANTLE_HERBS,
    WW_MANTLE_TREES,
    WW_MANTLE_MARSH,
    WW_MANTLE_ICE,
    WW_MANTLE_KINDS
} ww_mantle_kind;

typedef struct ww_mantle {
    float of[WW_MANTLE_KINDS];
} ww_mantle;

// What sets a pixel apart from others of its climate. All 0 is plain, level ground.
typedef struct ww_site {
    float ridge;         // -1 in a valley, 1 on a crest
    float rugged;        // 0 on a plain, 1 in mountains
    float light;         // -1 in shadow, 1 in full sun
    float grain;         // fine noise, within about -1..1
    float water, bank;   // the shares under a river or a lake, and watered by one
    float stony, red;    // broad noise, likewise
    float imposed_share; // of a biome that the climate does not give
    ww_mantle imposed;   // already multiplied by that share
} ww_site;

ww_mantle ww_typical_mantle(ww_biome biome);

// What a pixel shows most of.
typedef enum ww_sight {
    WW_SIGHT_FOREST,
    WW_SIGHT_BARE_FOREST,
    WW_SIGHT_GRASS,
    WW_SIGHT_DRY_GRASS,
    WW_SIGHT_SAND,
    WW_SIGHT_ROCK,
    WW_SIGHT_MARSH,
    WW_SIGHT_SALT,
    WW_SIGHT_SNOW,
    WW_SIGHT_LAKE,
    WW_SIGHT_SHALLOWS,
    WW_SIGHT_SEA,
    WW_SIGHT_SEA_ICE,
    WW_SIGHTS
} ww_sight;

typedef struct ww_seen {
    ww_colour colour;
    ww_sight sight;
} ww_seen;

// `month` counts from 0.
ww_seen ww_see_ground(const ww_climate *climate, int month, const ww_site *site);

#endif
