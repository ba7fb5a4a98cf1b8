// A finished map, segmented into land and water.
//
// The picture is shrunk to cells, and a watershed cuts those into basins (basins.c). Merging the
// basins across their weakest borders gives larger and larger regions (regions.c), of which the one
// most like a sea is the seed (seed.c). Graph cuts grow it, learning the look of each side as they
// go (cut.c). What is left of lettering, ships and rivers is cleared, and the coast is drawn at
// full size (shore.c). painting.c runs these steps, and mends the result at the user's points.
#ifndef WW_IMPORT_COAST_PAINTING_H
#define WW_IMPORT_COAST_PAINTING_H

#include <stdlib.h>

#include "import/coast/coast.h"

// Colours are in levels, along axes weighted so that a hue counts for more than a shadow.
enum {
    WW_LIGHTNESS,
    WW_REDNESS,
    WW_YELLOWNESS,
    WW_COLOUR_AXES,
};

typedef struct ww_basin {
    float area; // in cells; 0 if it is transparent
    float colour[WW_COLOUR_AXES];
    float clutter; // the mean strength of the edges round about
    float rim;     // its cells that lie near the map's edge
    int cell;      // its calmest
} ww_basin;

typedef struct ww_border {
    int sides[2];
    float length;   // in cells
    float strength; // the mean contrast of its line and its change of colour, in levels
} ww_border;

typedef struct ww_basins {
    ww_grid rgb[3];                 // of the cells
    ww_grid ground[WW_COLOUR_AXES]; // their colour without thin lines
    ww_grid edges;                  // how strong an edge each lies on
    ww_grid inset;                  // cells from the map's edge; 0 where it is transparent
    float clear_share;              // of the cells, that is transparent
    int *of_cell;
    ww_basin *all;
    ww_border *borders;
    int count, border_count;
    float area; // of them all
} ww_basins;

ww_status ww_find_basins(ww_coast *coast, ww_basins *basins);

// Takes long, straight lines out of a grid of ink.
void ww_rub_out_rulings(ww_arena *arena, const ww_grid *ink);

// Makes one border of all those between the same two regions, and returns how many are left.
// `slots` has room for twice as many as there are.
int ww_join_borders(ww_border *borders, int count, int *slots);

enum {
    WW_MERGE_LEVELS = 40
};

// At each level, each basin's region, which is named by one of its basins.
typedef struct ww_regions {
    int *at[WW_MERGE_LEVELS];
    float *areas[WW_MERGE_LEVELS]; // by that name
} ww_regions;

// The strength of the borders that a level removes.
static inline float ww_level_strength(int level) {
    return 2 * ww_pow(1.11F, (float)level);
}

// `sides` may be NULL. Else basins merge only with those of the same side.
ww_regions ww_merge_basins(ww_arena *arena, const ww_basins *basins, const uint8_t *sides);

// Sums over a region.
typedef struct ww_region {
    ww_basin mean; // but `area` and `rim` are totals
    float colour_variance;
    float symbols;             // the length of its borders with small regions
    float perimeter, strength; // of its borders: their length, and their mean strength
} ww_region;

// `regions` has room for one for each basin.
void ww_measure_regions(const ww_basins *basins, const int *region_of, ww_region *regions);

// Scores that differ by less are about as likely. A map with no sea scores 0.
#define WW_DOUBTFUL_SCORE 1.2F

// The region that is taken for open sea.
typedef struct ww_seed {
    int level, basin; // the basin is -1 if nothing looks like a sea
    float score;
} ww_seed;

typedef struct ww_segmentation {
    ww_coast *coast;
    ww_basins basins;
    ww_regions regions;
    int hint_basins[2 * WW_MOST_SEA_POINTS];
    ww_seed seed;
    uint8_t *is_land; // for each basin
} ww_segmentation;

static inline bool ww_is_in_seed(const ww_segmentation *work, int basin) {
    const int *region_of = work->regions.at[work->seed.level];
    return work->seed.basin >= 0 && region_of[basin] == region_of[work->seed.basin];
}

// `within` is a basin that it must hold, or -1.
ww_seed ww_choose_seed(const ww_segmentation *work, int within);

// A region of the land that would do nearly as well for the sea.
ww_seed ww_choose_rival(const ww_segmentation *work);

// The mean strength of the borders between land and water.
float ww_coast_strength(const ww_segmentation *work);

// Fills in `is_land` from the seed.
ww_status ww_grow_sea(ww_segmentation *work);

// These take a grid of the cells, whose classes are 1 on land.
void ww_clear_marks(ww_arena *arena, const ww_basins *basins, const ww_grid *land);
ww_status ww_draw_shore(const ww_segmentation *work, const ww_grid *land);

static inline float ww_colour_gap2(const float first[WW_COLOUR_AXES],
                                   const float second[WW_COLOUR_AXES]) {
    return ww_square(first[0] - second[0]) + ww_square(first[1] - second[1]) +
           ww_square(first[2] - second[2]);
}

// In levels. Sea green counts, and purple hardly does.
static inline float ww_blueness(const float colour[WW_COLOUR_AXES]) {
    return -colour[WW_YELLOWNESS] - 0.5F * colour[WW_REDNESS];
}

// Hue is measured against brightness, so that it is the same in a shadow.
WW_INLINE void ww_opponent_colour(float red, float green, float blue, float to[WW_COLOUR_AXES]) {
    const float grey = (red + 2 * green + blue) / 4;
    const float gain = 230 / (grey + 70);
    to[WW_LIGHTNESS] = 0.6F * grey;
    to[WW_REDNESS] = gain * (red - green);
    to[WW_YELLOWNESS] = gain * ((red + green) / 2 - blue);
}

#endif
