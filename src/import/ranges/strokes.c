// Ink on an outline. Each patch of it is a mountain if it is long, or is made of slanting strokes
// as a caret is. Letters are neither, but for the few like A and V, which their neighbours betray.
#include <string.h>

#include "import/ranges/ranges.h"

enum {
    SHADES = 8, // of each channel, in looking for the commonest colour
    BINS = SHADES * SHADES * SHADES,
    FEWEST_PX = 8,
};

enum {
    BLANK,
    INK,
    LETTER,
    CARET,
    LINE,
};

static const float faintest_ink = 0.15F;
static const float shore_sides = 0.006F;  // ink nearer than this to water may be the coast's own
static const float shortest_line = 0.04F; // in sides
static const float most_winding = 1.9F;   // a line's edge over the way round its box
static const float least_slant = 0.62F;   // of a caret's edge
static const float spread_sides = 0.011F;

typedef struct tally {
    int count;
    float sum[WW_RGB];
} tally;

static void find_paper(const ww_canvas *canvas, tally tallies[BINS], float paper[WW_RGB]) {
    const tally *best = tallies;
    for (size_t cell = 0; cell < ww_grid_cells(&canvas->inland_px); cell++) {
        if (canvas->inland_px.values[cell] <= 0) {
            continue;
        }
        int bin = 0;
        for (int channel = 0; channel < WW_RGB; channel++) {
            bin = bin * SHADES + (int)(canvas->colours[channel].values[cell] * (SHADES - 1) + 0.5F);
        }
        for (int channel = 0; channel < WW_RGB; channel++) {
            tallies[bin].sum[channel] += canvas->colours[channel].values[cell];
        }
        best = ++tallies[bin].count > best->count ? &tallies[bin] : best;
    }
    for (int channel = 0; channel < WW_RGB; channel++) {
        paper[channel] = best->sum[channel] / ww_max((float)best->count, 1);
    }
}

static void find_ink(const ww_canvas *canvas, const float paper[WW_RGB], const ww_grid *ink) {
    for (size_t cell = 0; cell < ww_grid_cells(ink); cell++) {
        float most = 0;
        for (int channel = 0; channel < WW_RGB; channel++) {
            most = ww_max(most, fabsf(canvas->colours[channel].values[cell] - paper[channel]));
        }
        ink->classes[cell] = most > faintest_ink && canvas->inland_px.values[cell] > 2;
        ink->values[cell] = ink->classes[cell];
    }
}

static ww_pixel_box box_of(const ww_patches *patch) {
    ww_pixel_box box = {patch->grid.width, patch->grid.height, 0, 0};
    for (int i = 0; i < patch->count; i++) {
        const int x = patch->cells[i] % patch->grid.width;
        const int y = patch->cells[i] / patch->grid.width;
        box =
            (ww_pixel_box){x < box.left ? x : box.left, y < box.top ? y : box.top,
                           x < box.right ? box.right : x + 1, y < box.bottom ? box.bottom : y + 1};
    }
    return box;
}

// `soft` is the ink under a slight blur, whose gradient shows the way that an edge runs.
static int classify(const ww_canvas *canvas, const ww_grid *soft, const ww_patches *patch) {
    const ww_grid *ink = &patch->grid;
    const float side_px = ww_grid_side(ink);
    float edge = 0;
    float slanting = 0;
    int rim_px = 0;
    int ashore = 0;
    for (int i = 0; i < patch->count; i++) {
        const ww_adjacent round = ww_adjacent_to(ink, patch->cells[i]);
        const float east = soft->values[round.at[WW_TO_EAST]] - soft->values[round.at[WW_TO_WEST]];
        const float south =
            soft->values[round.at[WW_TO_SOUTH]] - soft->values[round.at[WW_TO_NORTH]];
        const float steep = east * east + south * south;
        edge += steep;
        slanting += 2 * fabsf(east * south) > 0.6F * steep ? steep : 0;
        for (int way = 0; way < WW_4_CONNECTED.count; way++) {
            rim_px += ink->classes[round.at[way]] == BLANK;
        }
        ashore += canvas->inland_px.values[patch->cells[i]] < 3 + shore_sides * side_px;
    }
    if (patch->count < FEWEST_PX || 4 * ashore > 3 * patch->count) {
        return BLANK;
    }
    const ww_pixel_box box = box_of(patch);
    const float wide = (float)(box.right - box.left);
    const float tall = (float)(box.bottom - box.top);
    const bool is_plain = (float)rim_px < most_winding * 2 * (wide + tall);
    if (ww_length(wide, tall) > shortest_line * side_px * (is_plain ? 1.5F : 6)) {
        return LINE;
    }
    const bool is_dot = (float)patch->count > 0.65F * wide * tall;
    return slanting > least_slant * edge && !is_dot ? CARET : LETTER;
}

// Whether more letters than carets stand in the same line of writing, within two heights.
static bool is_in_word(const ww_patches *patch) {
    const ww_pixel_box box = box_of(patch);
    const int reach = 2 * ww_clamp_int(box.bottom - box.top, 0, 64);
    int counts[LINE + 1] = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int step = 0; step < reach; step++) {
            counts[patch->grid.classes[ww_grid_index(&patch->grid, box.left - 1 - step, y)]]++;
            counts[patch->grid.classes[ww_grid_index(&patch->grid, box.right + step, y)]]++;
        }
    }
    return counts[LETTER] > counts[CARET] + patch->count / 2;
}

bool ww_read_strokes(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena) {
    const ww_grid soft = ww_grid_like(arena, &canvas->inland_px);
    ww_grid ink = soft;
    ink.classes = WW_NEW(arena, uint8_t, ww_grid_cells(&ink));
    tally *tallies = WW_NEW(arena, tally, BINS);
    ww_patches patch = ww_patches_of(arena, &ink);
    if (arena->failed) {
        return false;
    }
    float paper[WW_RGB];
    find_paper(canvas, tallies, paper);
    find_ink(canvas, paper, &ink);
    ww_gaussian_blur(&soft, 1, 2);
    for (patch.by_corners = true; ww_next_patch(&patch);) {
        const int kind = classify(canvas, &soft, &patch);
        for (int i = 0; i < patch.count; i++) {
            ink.classes[patch.cells[i]] = (uint8_t)kind;
        }
    }
    memset(ink.values, 0, ww_grid_cells(&ink) * sizeof(float));
    bool found = false;
    ww_restart_patches(&patch, &ink);
    for (patch.by_corners = true; ww_next_patch(&patch);) {
        const int kind = ink.classes[patch.cells[0]];
        const bool is_range = kind == LINE || (kind == CARET && !is_in_word(&patch));
        for (int i = 0; i < patch.count && is_range; i++) {
            ink.values[patch.cells[i]] = 1;
        }
        found |= is_range;
    }
    // Blurring turns a stroke's weight into height; the root keeps light strokes from vanishing.
    ww_downsample(heights, &soft);
    ww_gaussian_blur(heights, ww_square(spread_sides * ww_grid_side(heights)), 3);
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        heights->values[cell] = powf(heights->values[cell], 0.7F);
    }
    return found;
}
