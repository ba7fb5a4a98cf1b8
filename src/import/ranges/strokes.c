// Ink on an outline. A patch of it is a mountain if it is a long stroke, or slants and stands on
// two feet as a caret does. Letters are neither, but for a few like A and I, which their neighbours
// betray.
#include <stdlib.h>
#include <string.h>

#include "import/ranges/ranges.h"

enum {
    SHADES = 8, // of each channel, in looking for the commonest colour
    BINS = SHADES * SHADES * SHADES,
    WIDEST_COAST_PX = 100,
    FEWEST_PX = 8,
    FEWEST_CARETS = 3, // fewer are stray letters
};

enum {
    BLANK,
    UNSORTED, // such as carets that run together, or a leaning name
    LETTER,   // or any other small thing
    MOUNTAIN,
};

static const float faintest_ink = 0.15F;
static const float shore_sides = 0.006F; // ink nearer than this to water may be the coast's own
static const float shortest_line_sides = 0.05F;
static const float usual_letter_sides = 0.035F, largest_letter_sides = 0.14F;
static const float longest_word_sides = 0.3F;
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

// A soft or inked coast is the band along the shore in which much of the land is off its colour.
// Returns its width in pixels.
static int find_ink(const ww_canvas *canvas, const float paper[WW_RGB], const ww_grid *ink) {
    const float *inland_px = canvas->inland_px.values;
    int pixels[WIDEST_COAST_PX + 1] = {0};
    int inked[WIDEST_COAST_PX + 1] = {0};
    for (size_t cell = 0; cell < ww_grid_cells(ink); cell++) {
        float most = 0;
        for (int channel = 0; channel < WW_RGB; channel++) {
            most = ww_max(most, fabsf(canvas->colours[channel].values[cell] - paper[channel]));
        }
        const bool is_ink = most > faintest_ink;
        ink->classes[cell] = is_ink ? UNSORTED : BLANK;
        const int band = (int)ww_min(inland_px[cell], WIDEST_COAST_PX);
        pixels[band]++;
        inked[band] += is_ink;
    }
    int coast_px = 2;
    while (coast_px < WIDEST_COAST_PX && 3 * inked[coast_px] > pixels[coast_px]) {
        coast_px++;
    }
    for (size_t cell = 0; cell < ww_grid_cells(ink); cell++) {
        ink->classes[cell] = ink->classes[cell] && inland_px[cell] > (float)(coast_px + 1);
        ink->values[cell] = ink->classes[cell];
    }
    return coast_px;
}

static float diagonal_of(ww_pixel_box box) {
    return ww_length((float)(box.right - box.left), (float)(box.bottom - box.top));
}

// Whether the ink rises from its outermost point in a column.
static bool has_foot(const ww_patches *patch, ww_pixel_box box, int column) {
    const int width = patch->grid.width;
    const int reach = ww_clamp_int((box.bottom - box.top) * 2 / 3, 3, 12);
    int foot = 0;
    for (int i = 0; i < patch->count; i++) {
        const int y = patch->cells[i] / width;
        foot = patch->cells[i] % width == column && y > foot ? y : foot;
    }
    int above = 0;
    int below = 0;
    for (int i = 0; i < patch->count; i++) {
        const int rise = foot - patch->cells[i] / width;
        if (abs(patch->cells[i] % width - column) <= reach && abs(rise) <= reach) {
            above += rise > reach / 3;
            below += rise < -reach / 3;
        }
    }
    return above > 4 * below;
}

// `soft` is the ink under a slight blur, whose gradient shows the way that an edge runs.
static int classify(const ww_canvas *canvas, const ww_grid *soft, float shore_px,
                    const ww_patches *patch) {
    const ww_grid *ink = &patch->grid;
    const float side_px = ww_grid_side(ink);
    float edge = WW_NEGLIGIBLE;
    float slanting = 0;
    float rim_px = 0;
    int ashore = 0;
    for (int i = 0; i < patch->count; i++) {
        const ww_adjacent round = ww_adjacent_to(ink, patch->cells[i]);
        const int *at = round.at;
        const float east = soft->values[at[WW_TO_EAST]] - soft->values[at[WW_TO_WEST]];
        const float south = soft->values[at[WW_TO_SOUTH]] - soft->values[at[WW_TO_NORTH]];
        const float steep = east * east + south * south;
        edge += steep;
        slanting += 2 * fabsf(east * south) > 0.6F * steep ? steep : 0;
        rim_px +=
            ww_length((float)(!ink->classes[at[WW_TO_EAST]] + !ink->classes[at[WW_TO_WEST]]),
                      (float)(!ink->classes[at[WW_TO_NORTH]] + !ink->classes[at[WW_TO_SOUTH]]));
        ashore += canvas->inland_px.values[patch->cells[i]] < shore_px;
    }
    if (patch->count < FEWEST_PX || 4 * ashore > 3 * patch->count) {
        return BLANK;
    }
    const ww_pixel_box box = ww_box_round(patch);
    const float length_sides = diagonal_of(box) / side_px;
    const float slant = slanting / edge;
    // 1 for a straight stroke, about 1.5 for a zigzag, and more for letters that run together.
    const float winding = rim_px / 2 / diagonal_of(box);
    const float most_winding = length_sides > largest_letter_sides || slant > 0.8F ? 2.2F : 1.25F;
    const bool is_line = length_sides > longest_word_sides ||
                         (length_sides > shortest_line_sides && winding < most_winding);
    const bool is_dot = 10 * patch->count > 7 * (box.right - box.left) * (box.bottom - box.top);
    if (is_line || slant < 0.6F || is_dot) {
        return is_line ? MOUNTAIN : LETTER;
    }
    return has_foot(patch, box, box.left) && has_foot(patch, box, box.right - 1) ? MOUNTAIN
                                                                                 : UNSORTED;
}

// A small patch is judged by the ink that lies close by.
static bool is_range(const ww_patches *patch) {
    const ww_grid *ink = &patch->grid;
    const ww_pixel_box box = ww_box_round(patch);
    const int kind = ink->classes[patch->cells[0]];
    if (kind == LETTER ||
        (kind == MOUNTAIN && diagonal_of(box) > largest_letter_sides * ww_grid_side(ink))) {
        return kind == MOUNTAIN;
    }
    const float tall =
        ww_min((float)(box.bottom - box.top), usual_letter_sides * ww_grid_side(ink));
    const int across = (int)(1.5F * tall);
    const int down = (int)(tall / 2);
    int counts[MOUNTAIN + 1] = {0};
    for (int y = box.top - down; y < box.bottom + down; y++) {
        for (int x = box.left - across; x < box.right + across; x++) {
            counts[ink->classes[ww_grid_index(ink, x, y)]]++;
        }
    }
    return counts[MOUNTAIN] > 2 * counts[LETTER] + counts[UNSORTED] / 10;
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
    const float shore_px =
        2 * (float)find_ink(canvas, paper, &ink) + shore_sides * ww_grid_side(&ink);
    ww_gaussian_blur(&soft, 1, 2);
    for (patch.by_corners = true; ww_next_patch(&patch);) {
        ww_fill_patch(&patch, ink.classes, (uint8_t)classify(canvas, &soft, shore_px, &patch));
    }
    memset(ink.values, 0, ww_grid_cells(&ink) * sizeof(float));
    int carets = 0; // with a line counting as enough
    ww_restart_patches(&patch, &ink);
    for (patch.by_corners = true; ww_next_patch(&patch);) {
        const bool is_kept = is_range(&patch);
        for (int i = 0; i < patch.count && is_kept; i++) {
            ink.values[patch.cells[i]] = 1;
        }
        const bool is_long =
            diagonal_of(ww_box_round(&patch)) > shortest_line_sides * ww_grid_side(&ink);
        carets += !is_kept ? 0 : is_long ? FEWEST_CARETS : 1;
    }
    // Blurring turns a stroke's weight into height; the root keeps light strokes from vanishing.
    ww_downsample(heights, &soft);
    ww_gaussian_blur(heights, ww_square(spread_sides * ww_grid_side(heights)), 3);
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        heights->values[cell] = powf(heights->values[cell], 0.7F);
    }
    return carets >= FEWEST_CARETS;
}
