// Where each mark stands.
#include <stdlib.h>

#include "render/styles/parchment/parchment.h"

static bool is_dry(const ww_country *country, const ww_mark *mark) {
    const double margin_pt = 3; // for the pens of the mark and of the coast
    const ww_frame *frame = &country->frame;
    const ww_grid *inland_pt = &country->inland_pt;
    for (int corner = 0; corner < 4; corner++) {
        if (!ww_frame_has_place(
                frame, ww_on_mark(mark, corner % 2 - 0.5, corner < 2 ? 1 : -WW_MARK_SKIRT))) {
            return false;
        }
    }
    const int rows = (int)ceil(mark->height_pt / 2);
    for (int row = 0; row <= rows; row++) {
        const double up = (1 + WW_MARK_SKIRT) * row / rows - WW_MARK_SKIRT;
        const double reach_pt = ww_mark_reach_pt(mark, up);
        const double y = ww_on_mark(mark, 0, up).y;
        const size_t last =
            ww_country_cell(country, inland_pt, (ww_point){mark->foot.x + reach_pt, y});
        for (size_t cell =
                 ww_country_cell(country, inland_pt, (ww_point){mark->foot.x - reach_pt, y});
             cell <= last; cell++) {
            if (inland_pt->values[cell] < margin_pt) {
                return false;
            }
        }
    }
    return true;
}

static bool is_under_name(const ww_country *country, const ww_mark *mark) {
    const double step_pt = 4;
    const int rows = (int)ceil(mark->height_pt / step_pt);
    const int columns = (int)ceil(mark->width_pt / step_pt);
    for (int row = 0; country->lettered && row <= rows; row++) {
        const double up = (double)row / rows;
        for (int column = 0; column <= columns; column++) {
            ww_point at = ww_on_mark(mark, 0, up);
            at.x += (2.0 * column / columns - 1) * ww_mark_reach_pt(mark, up);
            if (ww_is_lettered(country->lettered, &country->frame, at)) {
                return true;
            }
        }
    }
    return false;
}

// Adds the mark if all of it is over dry land, and clear of the names.
static bool layout_add(ww_layout *layout, const ww_mark *mark) {
    if (layout->count == layout->capacity || !is_dry(layout->country, mark) ||
        is_under_name(layout->country, mark)) {
        return false;
    }
    layout->marks[layout->count++] = *mark;
    return true;
}

// Mountains and hills. The most prominent ground is served first, so summits and then their ridges
// get the large peaks, and the flanks get what still fits.

static const float LEAST_MOUNTAIN_M = 420; // of prominence
static const float LEAST_HILL_M = 110;

typedef struct site {
    float prominence_m;
    int column, row;
} site;

static int compare_sites(const void *first, const void *second) {
    const site *a = first;
    const site *b = second;
    if (a->prominence_m != b->prominence_m) {
        return a->prominence_m < b->prominence_m ? 1 : -1;
    }
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Prominence is mostly the rise above the land nearby, so that a high plateau stays open.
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
            const float prominence_m = rise_m + height_share * height_m;
            if (prominence_m > LEAST_HILL_M) {
                sites[count++] = (site){prominence_m, column, row};
            }
        }
    }
    qsort(sites, (size_t)count, sizeof *sites, compare_sites);
    return count;
}

// A mark that would overhang water is tried smaller. It stands astride its site.
static bool fit_mark(ww_layout *layout, ww_mark_kind kind, ww_point at, double scale,
                     double least_scale, ww_rng rng) {
    const double shrinking = 0.88;
    const double mark_scale = layout->country->mark_scale;
    while (scale >= least_scale) {
        ww_mark mark = ww_mark_of(kind, at, scale * mark_scale, rng);
        mark.foot.y += 0.3 * mark.height_pt;
        if (layout_add(layout, &mark)) {
            ww_claim_oval(layout->country, &layout->covered, ww_on_mark(&mark, 0, 0.15),
                          0.5 * mark.width_pt, 0.42 * mark.height_pt + 10 * mark_scale);
            return true;
        }
        scale *= shrinking;
    }
    return false;
}

static void place_mountain(ww_layout *layout, ww_grid *crowded, site from, double grandeur) {
    const float snowy_c = 1;
    const ww_country *country = layout->country;
    ww_rng rng = ww_rng_at(country->seed, from.column, from.row);
    ww_point at = ww_country_point(country, crowded, from.column, from.row);
    const bool snowy = ww_country_read(country, &country->warmth_c, at) < snowy_c;
    const double scale = (0.58 + 0.9 * grandeur) * ww_uniform(&rng, 0.85, 1.15);
    at.x += scale * ww_uniform(&rng, -7, 7); // or a ridge that runs north would be a neat stack
    if (fit_mark(layout, snowy ? WW_MARK_SNOWY_MOUNTAIN : WW_MARK_MOUNTAIN, at, scale,
                 fmax(0.45, 0.55 * scale), rng)) {
        const ww_mark *mark = &layout->marks[layout->count - 1];
        ww_claim_oval(country, crowded, at, 0.39 * mark->width_pt + 4, 0.39 * mark->height_pt + 4);
    }
}

// Whether a peak stands in a box, which is measured from a mark's foot in its widths and heights.
static bool has_peak_in(const ww_layout *layout, const ww_mark *mark, ww_box box) {
    for (const ww_mark *other = layout->marks; other < layout->marks + layout->count; other++) {
        const double east = (other->foot.x - mark->foot.x) / mark->width_pt - box.left;
        const double south = (other->foot.y - mark->foot.y) / mark->height_pt - box.top;
        if (east > 0 && east < box.width && south > 0 && south < box.height) {
            return true;
        }
    }
    return false;
}

// Peaks are wider than most ridges, so one that runs north gets a single file of them. Lesser
// peaks are set on its open flanks. The layout holds only mountains so far.
static void broaden_ranges(ww_layout *layout, ww_grid *crowded) {
    const ww_country *country = layout->country;
    const double usual_pt =
        ww_mark_of(WW_MARK_MOUNTAIN, (ww_point){0, 0}, country->mark_scale, (ww_rng){0}).width_pt;
    const ww_layout crests = *layout;
    for (const ww_mark *peak = crests.marks; peak < crests.marks + crests.count; peak++) {
        if (!has_peak_in(&crests, peak, (ww_box){-0.45, -1.3, 0.9, 1.25}) ||
            !has_peak_in(&crests, peak, (ww_box){-0.45, 0.05, 0.9, 1.25})) {
            continue;
        }
        ww_rng rng = ww_rng_at(country->seed + 9, (int)peak->foot.x, (int)peak->foot.y);
        for (int side = -1; side <= 1; side += 2) {
            const double east = side * ww_uniform(&rng, 0.48, 0.85);
            const ww_point at = ww_on_mark(peak, east, ww_uniform(&rng, 0, 0.3));
            const double scale = peak->width_pt / usual_pt * ww_uniform(&rng, 0.55, 0.8);
            rng = ww_rng_at(country->seed + 9, (int)at.x, (int)at.y);
            if (!has_peak_in(layout, peak, (ww_box){side * 0.7 - 0.3, -0.3, 0.6, 0.6}) &&
                fit_mark(layout, WW_MARK_MOUNTAIN, at, fmax(scale, 0.5), 0.42, rng)) {
                const ww_mark *flank = &layout->marks[layout->count - 1];
                ww_claim_oval(country, crowded, at, 0.39 * flank->width_pt,
                              0.39 * flank->height_pt);
            }
        }
    }
}

static void place_hill(ww_layout *layout, ww_grid *crowded, site from, double grandeur) {
    const ww_country *country = layout->country;
    ww_rng rng = ww_rng_at(country->seed, from.column, from.row);
    ww_point at = ww_country_point(country, crowded, from.column, from.row);
    at.x += ww_uniform(&rng, -9, 9);
    const double scale = (0.85 + 0.4 * grandeur) * ww_uniform(&rng, 0.85, 1.15);
    if (ww_country_read(country, &country->woods, at) < 0.5 + 0.6 * grandeur * grandeur &&
        fit_mark(layout, WW_MARK_HILL, at, scale, 0.68, rng)) {
        const double room = country->mark_scale * (ww_uniform(&rng, 1, 1.3) + 0.7 * (1 - grandeur));
        ww_claim_oval(country, crowded, at, 21 * room, 10.5 * room);
    }
}

// So that a rugged world is not all mountains, each kind has at most a share of the land.
static float prominence_at_share(const site *sites, int count, double rank, float least_m) {
    return rank < count ? ww_max(sites[(int)rank].prominence_m, least_m) : least_m;
}

static void place_mountains(ww_layout *layout, ww_arena *arena) {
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
    const float mountain_m = prominence_at_share(sites, count, 0.15 * land_cells, LEAST_MOUNTAIN_M);
    const float hill_m = prominence_at_share(sites, count, 0.31 * land_cells, LEAST_HILL_M);
    const float grandest_m = ww_max(sites[0].prominence_m, 3 * mountain_m);
    const site *at = sites;
    for (; at < sites + count && at->prominence_m >= mountain_m; at++) {
        if (ww_grid_value(&crowded, at->column, at->row) == 0) {
            const double grandeur = (at->prominence_m - mountain_m) / (grandest_m - mountain_m);
            place_mountain(layout, &crowded, *at, pow(grandeur, 0.7));
        }
    }
    broaden_ranges(layout, &crowded);
    for (; at < sites + count && at->prominence_m >= hill_m; at++) {
        if (ww_grid_value(&crowded, at->column, at->row) == 0 &&
            ww_grid_value(&layout->covered, at->column, at->row) == 0) {
            place_hill(layout, &crowded, *at, (at->prominence_m - hill_m) / (mountain_m - hill_m));
        }
    }
}

// Woods, and the sparser things of open country, each on a shaken grid.

typedef struct mixture {
    ww_mark_kind usual, other;
    double other_share;
    double density; // of the grid's points
} mixture;

// Where the cover has trees.
static const mixture TREES[WW_BIOME_COUNT] = {
    [WW_BIOME_TROPICAL_RAINFOREST] = {WW_MARK_JUNGLE, WW_MARK_PALM, 0.14, 1},
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {WW_MARK_JUNGLE, WW_MARK_PALM, 0.2, 1},
    [WW_BIOME_SUBTROPICAL_FOREST] = {WW_MARK_BROADLEAF, .density = 1},
    [WW_BIOME_TEMPERATE_FOREST] = {WW_MARK_BROADLEAF, WW_MARK_CONIFER, 0.04, 1},
    [WW_BIOME_TEMPERATE_RAINFOREST] = {WW_MARK_CONIFER, WW_MARK_BROADLEAF, 0.25, 1},
    [WW_BIOME_TAIGA] = {WW_MARK_CONIFER, .density = 1},
    [WW_BIOME_SAVANNA] = {WW_MARK_ACACIA, .density = 0.7},
    [WW_BIOME_THORN_SCRUB] = {WW_MARK_ACACIA, .density = 1},
    [WW_BIOME_GRASSLAND] = {WW_MARK_BROADLEAF, .density = 1},
    [WW_BIOME_MEDITERRANEAN_SCRUB] = {WW_MARK_BROADLEAF, WW_MARK_SCRUB, 0.3, 1},
    [WW_BIOME_HOT_DESERT] = {WW_MARK_PALM, .density = 1},
    [WW_BIOME_COLD_DESERT] = {WW_MARK_BROADLEAF, .density = 1},
};

static const mixture OPEN_COUNTRY[WW_LOCAL_COVERS] = {
    [WW_LOCAL_SCRUB] = {WW_MARK_SCRUB, .density = 0.55},
    [WW_LOCAL_MEADOW] = {WW_MARK_GRASS, .density = 0.7},
    [WW_LOCAL_GRASS] = {WW_MARK_GRASS, .density = 0.45},
    [WW_LOCAL_MOOR] = {WW_MARK_TUNDRA, .density = 0.7},
    [WW_LOCAL_MARSH] = {WW_MARK_MARSH, .density = 3},
    [WW_LOCAL_SCREE] = {WW_MARK_STONES, .density = 0.9},
    [WW_LOCAL_BARRENS] = {WW_MARK_STONES, .density = 0.3},
    [WW_LOCAL_DUNES] = {WW_MARK_DUNE, .density = 0.8},
    [WW_LOCAL_SALT_FLAT] = {WW_MARK_SALT, .density = 2},
    [WW_LOCAL_ICE] = {WW_MARK_ICE, .density = 0.25},
};

static mixture mixture_at(const ww_country *country, bool wooded, ww_point at) {
    const ww_biome biome = ww_country_biome(country, at);
    const ww_local_cover cover = ww_country_cover(country, at);
    mixture mix = wooded ? TREES[biome] : OPEN_COUNTRY[cover];
    if (wooded) {
        mix.density *= ww_square(ww_wooded_share(cover));
    } else if (biome == WW_BIOME_SAVANNA && cover == WW_LOCAL_GRASS) {
        mix = (mixture){mix.usual, WW_MARK_ACACIA, 0.4, mix.density};
    } else if (biome == WW_BIOME_THORN_SCRUB && cover == WW_LOCAL_SCRUB) {
        mix = (mixture){mix.usual, WW_MARK_CACTUS, 0.45, mix.density};
    }
    return mix;
}

static void plant_at(ww_layout *layout, bool wooded, ww_point at, ww_rng rng) {
    const ww_country *country = layout->country;
    const mixture mix = mixture_at(country, wooded, at);
    if (mix.density == 0 || ww_country_read(country, &layout->covered, at) > 0.5) {
        return;
    }
    const double woods = ww_country_read(country, &country->woods, at);
    const double thickness =
        wooded ? 1
               : (1 - woods) * (1 + 1.2 * fmax(ww_value_noise(country->seed + 1, at, 70, 1), -0.6));
    if (ww_uniform(&rng, 0, 1) >= mix.density * thickness) {
        return;
    }
    const ww_mark_kind kind = ww_uniform(&rng, 0, 1) < mix.other_share ? mix.other : mix.usual;
    const bool drift = kind == WW_MARK_DUNE || kind == WW_MARK_ICE;
    const double scale =
        ww_uniform(&rng, 0.8, 1.05) + (drift ? 0.3 * (thickness - 0.8) : 0.1 * woods);
    const ww_mark mark = ww_mark_of(kind, at, scale * country->mark_scale, rng);
    if (!layout_add(layout, &mark)) {
        // A smaller one may still fit on the bank.
        const ww_mark small = ww_mark_of(kind, at, 0.66 * country->mark_scale, rng);
        layout_add(layout, &small);
    } else if (drift) {
        ww_claim_oval(country, &layout->covered, at, mark.width_pt, 1.3 * mark.height_pt);
    }
}

static void plant_grid(ww_layout *layout, bool wooded, double across_pt, double down_pt) {
    const double shake = 0.3;
    const ww_country *country = layout->country;
    for (int row = 0; row * down_pt < country->frame.height_pt; row++) {
        for (int column = 0; column * across_pt < country->frame.width_pt; column++) {
            ww_rng rng = ww_rng_at(country->seed + 1 + wooded, column, row);
            const double x =
                (column + 0.5 * (row % 2) + ww_uniform(&rng, -shake, shake)) * across_pt;
            const double y = (row + ww_uniform(&rng, -shake, shake)) * down_pt;
            plant_at(layout, wooded, (ww_point){x, y}, rng);
        }
    }
}

static void place_vegetation(ww_layout *layout) {
    const double scale = layout->country->mark_scale;
    plant_grid(layout, true, 9.8 * scale, 6.8 * scale);
    plant_grid(layout, false, 28 * scale, 14 * scale);
}

static int compare_depths(const void *first, const void *second) {
    const ww_point a = ((const ww_mark *)first)->foot;
    const ww_point b = ((const ww_mark *)second)->foot;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

bool ww_lay_out(ww_layout *layout, ww_arena *arena, const ww_country *country) {
    const double least_room_pt2 = 40 * country->mark_scale * country->mark_scale;
    const int capacity = (int)(country->frame.width_pt * country->frame.height_pt / least_room_pt2);
    *layout = (ww_layout){country, WW_NEW(arena, ww_mark, capacity + 1), 0, capacity,
                          ww_grid_like(arena, &country->height_m)};
    place_mountains(layout, arena);
    if (arena->failed) {
        return false;
    }
    place_vegetation(layout);
    qsort(layout->marks, (size_t)layout->count, sizeof *layout->marks, compare_depths);
    return true;
}
