// Mountains and hills. The boldest ground is served first, so summits and then their ridges get the
// large peaks, and the flanks get what still fits.
#include <stdlib.h>

#include "render/styles/parchment/layout.h"

static const float LEAST_MOUNTAIN_M = 420; // of boldness
static const float LEAST_HILL_M = 110;

typedef struct site {
    float boldness_m;
    int column, row;
} site;

static int compare_sites(const void *first, const void *second) {
    const site *a = first;
    const site *b = second;
    if (a->boldness_m != b->boldness_m) {
        return a->boldness_m < b->boldness_m ? 1 : -1;
    }
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Boldness is mostly the rise above the land nearby, so that a high plateau stays open.
static int list_sites(const ww_country *country, ww_arena *arena, site *sites) {
    const float height_share = 0.2F;
    ww_grid near_m = ww_grid_like(arena, &country->height_m);
    ww_grid wide_m = ww_grid_like(arena, &near_m);
    ww_grid scratch = ww_grid_like(arena, &near_m);
    if (arena->failed) {
        return 0;
    }
    ww_box_blur(&near_m, &country->height_m, 2, &scratch);
    ww_box_blur(&wide_m, &near_m, 10, &scratch);
    ww_box_blur(&wide_m, &wide_m, 10, &scratch);
    int count = 0;
    for (int row = 0; row < near_m.height; row++) {
        for (int column = 0; column < near_m.width; column++) {
            const float height_m = ww_grid_row(&near_m, row)[column];
            const float rise_m = height_m - ww_grid_row(&wide_m, row)[column];
            const float boldness_m = rise_m + height_share * height_m;
            if (boldness_m > LEAST_HILL_M) {
                sites[count++] = (site){boldness_m, column, row};
            }
        }
    }
    qsort(sites, (size_t)count, sizeof *sites, compare_sites);
    return count;
}

// A mark that would overhang water is tried smaller. It stands astride its site.
static bool fit_mark(ww_layout *layout, ww_mark_kind kind, ww_point at, double scale,
                     double least_scale, ww_dice dice) {
    const double shrinking = 0.88;
    const double mark_scale = layout->country->mark_scale;
    while (scale >= least_scale) {
        ww_mark mark = ww_mark_of(kind, at, scale * mark_scale, dice);
        mark.foot.y += 0.3 * mark.height_pt;
        if (ww_layout_add(layout, &mark)) {
            ww_claim_oval(layout->country, &layout->covered, ww_on_mark(&mark, 0, 0.15),
                          0.5 * mark.width_pt, 0.42 * mark.height_pt + 10 * mark_scale);
            return true;
        }
        scale *= shrinking;
    }
    return false;
}

static void raise_mountain(ww_layout *layout, ww_grid *crowded, site from, double grandeur) {
    const float snowy_c = 1;
    const ww_country *country = layout->country;
    ww_dice dice = ww_dice_at(country->seed, from.column, from.row);
    ww_point at = ww_country_point(country, crowded, from.column, from.row);
    const bool snowy = ww_country_read(country, &country->warmth_c, at) < snowy_c;
    const double scale = (0.58 + 0.9 * grandeur) * ww_roll(&dice, 0.85, 1.15);
    at.x += scale * ww_roll(&dice, -7, 7); // or a ridge that runs north would be a neat stack
    if (fit_mark(layout, snowy ? WW_MARK_SNOWY_MOUNTAIN : WW_MARK_MOUNTAIN, at, scale,
                 fmax(0.45, 0.55 * scale), dice)) {
        const ww_mark *mark = &layout->marks[layout->count - 1];
        ww_claim_oval(country, crowded, at, 0.39 * mark->width_pt + 4, 0.39 * mark->height_pt + 4);
    }
}

static void raise_hill(ww_layout *layout, ww_grid *crowded, site from, double grandeur) {
    const ww_country *country = layout->country;
    ww_dice dice = ww_dice_at(country->seed, from.column, from.row);
    ww_point at = ww_country_point(country, crowded, from.column, from.row);
    at.x += ww_roll(&dice, -9, 9);
    const double scale = (0.85 + 0.4 * grandeur) * ww_roll(&dice, 0.85, 1.15);
    if (ww_country_read(country, &country->woods, at) < 0.5 + 0.6 * grandeur * grandeur &&
        fit_mark(layout, WW_MARK_HILL, at, scale, 0.68, dice)) {
        const double room = country->mark_scale * (ww_roll(&dice, 1, 1.3) + 0.7 * (1 - grandeur));
        ww_claim_oval(country, crowded, at, 21 * room, 10.5 * room);
    }
}

// So that a rugged world is not all mountains, each kind has at most a share of the land.
static float boldness_at_share(const site *sites, int count, double rank, float least_m) {
    return rank < count ? ww_max(sites[(int)rank].boldness_m, least_m) : least_m;
}

void ww_raise_ranges(ww_layout *layout, ww_arena *arena) {
    const ww_country *country = layout->country;
    ww_grid crowded = ww_grid_like(arena, &country->height_m);
    site *sites = WW_NEW(arena, site, ww_grid_cells(&crowded));
    const int count = list_sites(country, arena, sites);
    if (count == 0) {
        return;
    }
    double land_cells = 0;
    for (size_t cell = 0; cell < ww_grid_cells(&crowded); cell++) {
        land_cells += country->biomes[cell] != WW_BIOME_SEA;
    }
    const float mountain_m = boldness_at_share(sites, count, 0.15 * land_cells, LEAST_MOUNTAIN_M);
    const float hill_m = boldness_at_share(sites, count, 0.31 * land_cells, LEAST_HILL_M);
    const float grandest_m = ww_max(sites[0].boldness_m, 3 * mountain_m);
    for (const site *at = sites; at < sites + count && at->boldness_m >= hill_m; at++) {
        if (ww_grid_value(&crowded, at->column, at->row) > 0) {
            continue;
        }
        if (at->boldness_m >= mountain_m) {
            const double grandeur = (at->boldness_m - mountain_m) / (grandest_m - mountain_m);
            raise_mountain(layout, &crowded, *at, pow(grandeur, 0.7));
        } else if (ww_grid_value(&layout->covered, at->column, at->row) == 0) {
            raise_hill(layout, &crowded, *at, (at->boldness_m - hill_m) / (mountain_m - hill_m));
        }
    }
}
