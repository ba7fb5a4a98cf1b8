// The insides of the parchment style. The country is surveyed, symbols are laid out on it, and all
// is drawn in washes and ink.
#ifndef WW_RENDER_STYLES_PARCHMENT_H
#define WW_RENDER_STYLES_PARCHMENT_H

#include "base/noise.h"
#include "climate/local_cover.h"
#include "render/layers/layers.h"

// Inks, random numbers, and a pen whose line swells and tapers.

enum {
    WW_VELLUM = 0xefe0b9,
    WW_SEPIA = 0x33241a,
    WW_PALE_SEPIA = 0x6e553c,
    WW_STAIN = 0xa97c42,
    WW_RUBRIC = 0x9c3f2a,
    WW_SNOW = 0xfbf8ee,
    WW_SHALLOWS = 0x8fb0a8,
    WW_WATER_INK = 0x35565c,
};

typedef struct ww_rng {
    uint32_t seed, draws;
} ww_rng;

// Each cell of a grid has random numbers of its own for each purpose.
static inline ww_rng ww_rng_at(uint32_t seed, int column, int row) {
    return (ww_rng){seed * 0x9e3779b1U + (uint32_t)column * 0x85ebca6bU + (uint32_t)row, 0};
}

static inline double ww_uniform(ww_rng *rng, double low, double high) {
    return low + (high - low) * ww_random(rng->seed, rng->draws++);
}

// Blotches about `size_pt` across and finer, mostly within -1..1.
float ww_value_noise(uint32_t seed, ww_point at, double size_pt, int octaves);

// These add outlines to the path, to be filled together.

// A line that is `width_pt` wide at the share `fullest` of its length, and sharp at its ends.
void ww_pen_line(cairo_t *cr, const ww_point *points, int count, double width_pt, double fullest);

// A straight stroke that is lifted off the paper as it goes.
void ww_pen_flick(cairo_t *cr, ww_point from, ww_point to, double width_pt);

// A crescent, pulled toward `bend`.
void ww_pen_arc(cairo_t *cr, ww_point from, ww_point bend, ww_point to, double width_pt);

// Continues the path along a parabola.
void ww_bend_to(cairo_t *cr, ww_point bend, ww_point to);

// The rivers that a draughtsman would keep: the greatest, far enough apart to leave room for woods,
// and rising below the ridges to leave room for mountains.

void ww_ink_streams(cairo_t *cr, const ww_streams *streams, ww_span band_pt);

// What lies under each point of the picture, surveyed on grids that do not depend on its pixels.

typedef struct ww_country {
    ww_frame frame; // the panel's, before it was rounded to whole pixels

    uint32_t seed;
    double mark_scale; // under 1 where the lands are narrow, as on a map of a planet
    ww_streams streams;
    bool has_lakes;
    const ww_grid *lettered; // the panel's, which may be NULL

    // On a fine grid.
    ww_grid shore;       // above 0 on dry land, below on seas and lakes
    ww_grid offshore_pt; // from dry land
    ww_grid inland_pt;   // from any sea, lake or river

    // On a grid half as fine.
    ww_grid height_m;
    ww_grid warmth_c; // the year's mean

    ww_grid woods; // 1 in the thick of a wood, 0 in the open
    uint8_t *biomes, *covers;

    ww_grid sea_ice; // the share of the year, on a coarse grid
} ww_country;

// Allocates from the panel's arena. False if that fails or the panel is cancelled.
bool ww_survey_country(ww_country *country, ww_panel *panel);

// For any of the country's grids, and any point.
ww_point ww_country_point(const ww_country *country, const ww_grid *grid, int column, int row);
size_t ww_country_cell(const ww_country *country, const ww_grid *grid, ww_point at);
float ww_country_read(const ww_country *country, const ww_grid *grid, ww_point at);

// Sets the grid to 1 within these two radii.
void ww_claim_oval(const ww_country *country, ww_grid *grid, ww_point centre, double across_pt,
                   double down_pt);

static inline ww_biome ww_country_biome(const ww_country *country, ww_point at) {
    return (ww_biome)country->biomes[ww_country_cell(country, &country->height_m, at)];
}

static inline ww_local_cover ww_country_cover(const ww_country *country, ww_point at) {
    return (ww_local_cover)country->covers[ww_country_cell(country, &country->height_m, at)];
}

// The little drawings that stand on the land, seen from the south and lit from the west.

typedef enum ww_mark_kind {
    WW_MARK_MOUNTAIN,
    WW_MARK_SNOWY_MOUNTAIN,
    WW_MARK_HILL,
    WW_MARK_CONIFER,
    WW_MARK_BROADLEAF,
    WW_MARK_JUNGLE,
    WW_MARK_PALM,
    WW_MARK_ACACIA,
    WW_MARK_SCRUB,
    WW_MARK_CACTUS,
    WW_MARK_GRASS,
    WW_MARK_MARSH,
    WW_MARK_DUNE,
    WW_MARK_STONES,
    WW_MARK_SALT,
    WW_MARK_TUNDRA,
    WW_MARK_ICE,
    WW_MARK_KINDS
} ww_mark_kind;

// It keeps within its width and height, but for its pen's width and a skirt below its foot.
typedef struct ww_mark {
    ww_mark_kind kind;
    ww_point foot;
    double width_pt, height_pt;
    ww_rng rng;
    ww_colour ground;
} ww_mark;

#define WW_MARK_SKIRT 0.12 // of the height

// Of the kind's usual size, times `scale`.
ww_mark ww_mark_of(ww_mark_kind kind, ww_point foot, double scale, ww_rng rng);

// Half of its width at a share of its height.
double ww_mark_reach_pt(const ww_mark *mark, double up);

void ww_draw_mark(cairo_t *cr, const ww_mark *mark);
void ww_legend_add_mark(ww_legend *legend, ww_mark_kind kind, ww_colour ground);

// From shares of the mark's width, east of its foot, and of its height.
static inline ww_point ww_on_mark(const ww_mark *mark, double east, double up) {
    return (ww_point){mark->foot.x + east * mark->width_pt, mark->foot.y - up * mark->height_pt};
}

// Where each mark stands.

typedef struct ww_layout {
    const ww_country *country;
    ww_mark *marks; // from back to front
    int count, capacity;
    ww_grid covered; // 1 where a mountain, hill or dune leaves no room
} ww_layout;

// False if the arena fails.
bool ww_lay_out(ww_layout *layout, ww_arena *arena, const ww_country *country);

// The paper, and the watercolour on it.

typedef struct ww_washes {
    const ww_country *country;
    ww_grid red, green, blue; // of the land
} ww_washes;

// False if the arena fails.
bool ww_mix_washes(ww_washes *washes, ww_arena *arena, const ww_country *country);

ww_colour ww_land_wash(const ww_washes *washes, ww_point at);

// Covers the map with paper and both land's and water's washes.
void ww_lay_washes(cairo_t *cr, const ww_washes *washes);

void ww_draw_aged_paper(cairo_t *cr, ww_box sheet, uint32_t seed);

// The ink on and beside the water.

// Coasts and lake shores, and the ripples that follow them.
typedef struct ww_shoreline ww_shoreline;

// Gives the first of a list. Check the arena afterwards.
const ww_shoreline *ww_trace_shorelines(ww_arena *arena, const ww_country *country);
void ww_ink_shorelines(cairo_t *cr, const ww_shoreline *first, ww_span band_pt);

// Waves on the open sea, which keep `clear_pt` away from one point.
void ww_ink_waves(cairo_t *cr, const ww_country *country, ww_point clear_of, double clear_pt);

// Floes on the sea that is frozen for most of the year. Returns whether there are any.
bool ww_ink_floes(cairo_t *cr, const ww_country *country);
void ww_legend_add_floes(ww_legend *legend);

// The compass rose and the border.

typedef struct ww_rose {
    ww_point centre;
    double radius_pt; // of all of it; 0 if no sea is open enough
} ww_rose;

// `claimed` is the panel's, and may be NULL.
ww_rose ww_find_room_for_rose(const ww_country *country, const ww_grid *claimed);

#endif
