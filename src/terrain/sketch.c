#include "terrain/sketch.h"

#include "terrain/relief/ranges.h"

enum {
    CHANNELS = 4,
    ALPHA = 3,
    SHADES = 8, // of each channel, in looking for the commonest colour
    BINS = SHADES * SHADES * SHADES * SHADES,
};

static const float faintest_stroke = 0.12F; // less is the grain of paper, or JPEG's speckle

// Premultiplied, from 0 to 1, so that all transparent pixels are alike.
typedef struct tint {
    float of[CHANNELS];
} tint;

typedef struct tally {
    int count;
    tint sum;
} tally;

static tint tint_at(const ww_painting *sketch, int x, int y) {
    const unsigned char *rgba = sketch->rgba + ((size_t)y * sketch->width + x) * CHANNELS;
    const float alpha = (float)rgba[ALPHA] / 255;
    const float scale = alpha / 255;
    return (tint){{scale * (float)rgba[0], scale * (float)rgba[1], scale * (float)rgba[2], alpha}};
}

// The commonest colour over the land, or over the sea.
static tint find_paper(const ww_painting *sketch, const ww_plane *land, bool of_land,
                       tally tallies[BINS]) {
    const tally *best = tallies;
    for (int cell = 0; cell < ww_plane_cells(land); cell++) {
        if ((land->values[cell] >= 0.5F) != of_land) {
            continue;
        }
        const tint colour =
            tint_at(sketch, (int)(ww_plane_across(land, cell) * (float)sketch->width),
                    (int)(ww_plane_down(land, cell) * (float)sketch->height));
        int bin = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            bin = bin * SHADES + (int)(colour.of[channel] * (SHADES - 1) + 0.5F);
        }
        for (int channel = 0; channel < CHANNELS; channel++) {
            tallies[bin].sum.of[channel] += colour.of[channel];
        }
        best = ++tallies[bin].count > best->count ? &tallies[bin] : best;
    }
    tint paper = best->sum;
    for (int channel = 0; channel < CHANNELS; channel++) {
        paper.of[channel] /= ww_max((float)best->count, 1);
    }
    return paper;
}

// How far a colour stands out from the paper. On a transparent ground the darker counts for more.
static float boldness(tint colour, tint paper) {
    float most = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        most = ww_max(most, fabsf(colour.of[channel] - paper.of[channel]));
    }
    const float paleness = ww_min(ww_min(colour.of[0], colour.of[1]), colour.of[2]);
    const float bold = most - 0.7F * paleness * (1 - paper.of[ALPHA]);
    return bold < faintest_stroke ? 0 : bold;
}

static float mean_boldness(const ww_painting *sketch, const ww_plane *grid, int cell, tint paper) {
    const int column = cell % grid->columns;
    const int row = cell / grid->columns;
    const int left = column * sketch->width / grid->columns;
    const int top = row * sketch->height / grid->rows;
    const int right =
        ww_clamp_int((column + 1) * sketch->width / grid->columns, left + 1, sketch->width);
    const int bottom =
        ww_clamp_int((row + 1) * sketch->height / grid->rows, top + 1, sketch->height);
    float sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            sum += boldness(tint_at(sketch, x, y), paper);
        }
    }
    return sum / (float)((right - left) * (bottom - top));
}

// Marks along most of the coast are a copy of the outline, not a range.
static bool traces_coast(const ww_plane *marks, const ww_plane *land) {
    int coast = 0;
    int marked = 0;
    for (int cell = 0; cell < ww_plane_cells(land); cell++) {
        const bool on_coast = land->values[cell] > 0.1F && land->values[cell] < 0.9F;
        coast += on_coast;
        marked += on_coast && marks->values[cell] > 0;
    }
    return 2 * marked > coast;
}

ww_plane ww_read_sketch(const ww_painting *sketch, const ww_terrain *terrain, ww_arena *arena) {
    const ww_plane land = ww_relief_plan(terrain, arena);
    const ww_plane marks = ww_plane_like(&land, arena);
    tally *tallies = WW_NEW(arena, tally, 2 * BINS);
    if (arena->failed) {
        return marks;
    }
    // A small sketch's copy of the coast is as coarse as its pixels.
    const float blot = 1 / sqrtf(ww_min((float)ww_plane_cells(&land),
                                        (float)sketch->width * (float)sketch->height));
    const ww_plane inland = ww_plane_blurred(&land, blot, arena);
    if (arena->failed) {
        return marks;
    }
    const tint paper = find_paper(sketch, &land, true, tallies);
    const tint sea = find_paper(sketch, &land, false, tallies + BINS);
#pragma omp parallel for schedule(dynamic, 1024)
    for (int cell = 0; cell < ww_plane_cells(&land); cell++) {
        marks.values[cell] = land.values[cell] > 0 ? mean_boldness(sketch, &land, cell, paper) : 0;
    }
    const bool over_outline = boldness(sea, paper) > 0 || traces_coast(&marks, &land);
    for (int cell = 0; cell < ww_plane_cells(&land) && over_outline; cell++) {
        marks.values[cell] = inland.values[cell] > 0.993F ? marks.values[cell] : 0;
    }
    if (ww_plane_highest(&marks) <= 0) {
        return marks;
    }
    // Blurring turns a stroke's weight into height; the root keeps light strokes from vanishing.
    const ww_plane ridges = ww_plane_blurred(&marks, 0.014F * ww_land_breadth(&land), arena);
    const float highest = arena->failed ? 0 : ww_plane_highest(&ridges);
    for (int cell = 0; cell < ww_plane_cells(&land) && !arena->failed; cell++) {
        ridges.values[cell] = powf(ridges.values[cell] / highest, 0.7F);
    }
    return ridges;
}
