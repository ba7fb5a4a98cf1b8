// Clears what a cut leaves on the wrong side: lettering, ships and compass roses at sea, what is
// left of a frame, and rivers and shadows on land.

#include <string.h>

#include "import/coast/painting.h"

static const float shortest_thread_sides = 0.12F;
static const float largest_mark_share = 0.03F;

enum {
    PALETTE_SIDE = 32,
    PALETTE_STEP_LEVELS = 12,
    PALETTE_SIZE = PALETTE_SIDE * PALETTE_SIDE * PALETTE_SIDE,
};

typedef struct clearing {
    const ww_basins *basins;
    const ww_grid *land;
    ww_grid depth;      // in cells from the other side
    ww_patches patches; // of the side in hand, which its grid's classes mark
    float *palette;     // the share of that side's large patches in each colour
    float roughness;    // their mean strength of edge
    float darker_grey;  // the mean of the land or of the water, whichever is less
    bool is_one_paper;  // they have the same hue
} clearing;

static void take_side(clearing *work, bool is_land) {
    const ww_grid *side = &work->patches.grid;
    for (size_t cell = 0; cell < ww_grid_cells(side); cell++) {
        const bool is_clear = work->basins->inset.values[cell] == 0;
        side->classes[cell] = work->land->classes[cell] == is_land && !is_clear;
        work->depth.values[cell] = side->classes[cell] || (is_clear && !is_land) ? 1e6F : 0;
    }
    ww_distance_transform(&work->depth, 1, WW_CHAMFER_3X3);
    ww_restart_patches(&work->patches, side);
}

// A long part of one side that is nowhere `radius` deep changes sides, if it lies within `inset` of
// the map's edge.
static void clear_threads(clearing *work, bool is_land, float radius, float inset) {
    take_side(work, is_land);
    const size_t cells = ww_grid_cells(work->land);
    const float *from_edge = work->basins->inset.values;
    float *distance = work->depth.values;
    for (size_t cell = 0; cell < cells; cell++) {
        distance[cell] =
            distance[cell] > radius && (!is_land || from_edge[cell] > radius) ? 0 : 1e6F;
    }
    ww_distance_transform(&work->depth, 1, WW_CHAMFER_3X3);
    for (size_t cell = 0; cell < cells; cell++) {
        work->patches.grid.classes[cell] &= distance[cell] > 2 * radius && from_edge[cell] <= inset;
    }
    while (ww_next_patch(&work->patches)) {
        const ww_pixel_box box = ww_box_round(&work->patches);
        if (hypot(box.right - box.left, box.bottom - box.top) >
            shortest_thread_sides * ww_grid_side(work->land)) {
            ww_fill_patch(&work->patches, work->land->classes, !is_land);
        }
    }
}

static float *palette_entry(const clearing *work, int cell) {
    int index = 0;
    for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
        const float steps = work->basins->ground[axis].values[cell] / PALETTE_STEP_LEVELS;
        index =
            index * PALETTE_SIDE + (int)ww_clamp(steps + PALETTE_SIDE / 2.0F, 0, PALETTE_SIDE - 1);
    }
    return &work->palette[index];
}

static bool is_small(const clearing *work) {
    return (float)work->patches.count < largest_mark_share * work->basins->area;
}

static void learn_palette(clearing *work) {
    ww_patches *patch = &work->patches;
    memset(work->palette, 0, PALETTE_SIZE * sizeof *work->palette);
    double edges = 0;
    float count = 0;
    while (ww_next_patch(patch)) {
        for (int i = 0; !is_small(work) && i < patch->count; i++) {
            // What lies along the edge may be a frame.
            const int cell = patch->cells[i];
            const float weight =
                ww_smoothstep(0, ww_grid_side(work->land) / 3, work->basins->inset.values[cell]);
            *palette_entry(work, cell) += weight;
            edges += weight * work->basins->edges.values[cell];
            count += weight;
        }
    }
    for (int i = 0; count > 0 && i < PALETTE_SIZE; i++) {
        work->palette[i] /= count;
    }
    work->roughness = (float)edges / ww_max(count, 1);
    ww_restart_patches(patch, &patch->grid);
}

// The correlation of the patch's lightness with itself turned by a right angle, about the best
// centre near `middle`.
static float symmetry(const clearing *work, ww_point middle) {
    const ww_grid *grey = &work->basins->rgb[1];
    const float radius = sqrtf((float)work->patches.count / (float)WW_PI);
    const int steps = 12;
    const int search = 8;
    float best = 0;
    for (int shift = 0; shift < (2 * search + 1) * (2 * search + 1); shift++) {
        const float x = (float)middle.x + 0.5F * (float)(shift % (2 * search + 1) - search);
        const int row = shift / (2 * search + 1);
        const float y = (float)middle.y + 0.5F * (float)(row - search);
        float sum = 0;
        float squares = 0;
        float products = 0;
        for (int i = 0; i < steps * steps; i++) {
            const int down = i / steps;
            const float east = 0.75F * radius * (float)(i % steps) / (float)steps;
            const float south = 0.75F * radius * (float)(down + 1) / (float)steps;
            const float turns[] = {ww_sample_bilinear(grey, x + east, y + south),
                                   ww_sample_bilinear(grey, x - south, y + east),
                                   ww_sample_bilinear(grey, x - east, y - south),
                                   ww_sample_bilinear(grey, x + south, y - east)};
            for (int turn = 0; turn < 4; turn++) {
                sum += turns[turn];
                squares += ww_square(turns[turn]);
                products += turns[turn] * turns[(turn + 1) % 4];
            }
        }
        const float count = (float)(4 * steps * steps);
        const float mean2 = ww_square(sum / count);
        best = ww_max(best, (products / count - mean2) / (squares / count - mean2 + 100));
    }
    return best;
}

typedef struct looks {
    float deepest, shore; // in cells
    float familiar;       // the share whose colours the side's large patches have
    float grey;
    float shore_edges, inner_edges; // mean strengths
    ww_point middle;
} looks;

static looks looks_of(const clearing *work) {
    const ww_patches *patch = &work->patches;
    const float area = (float)patch->count;
    looks own = {.middle = {0.5, 0.5}};
    float inner = 0;
    for (int i = 0; i < patch->count; i++) {
        const int cell = patch->cells[i];
        const int row = cell / patch->grid.width;
        const float depth = work->depth.values[cell];
        const float edge = work->basins->edges.values[cell];
        own.deepest = ww_max(own.deepest, depth);
        own.familiar += (float)(*palette_entry(work, cell) > 0.002F) / area;
        own.grey += work->basins->rgb[1].values[cell] / area;
        own.shore += (float)(depth <= 1);
        own.shore_edges += depth <= 1 ? edge : 0;
        inner += (float)(depth > 2.5F);
        own.inner_edges += depth > 2.5F ? edge : 0;
        own.middle.x += (double)(cell % patch->grid.width) / area;
        own.middle.y += (double)row / area;
    }
    own.shore_edges /= ww_max(own.shore, 1);
    // A patch with hardly any inside is taken to be half as rough there as at its shore.
    own.inner_edges = (own.inner_edges + 2 * own.shore_edges) / (inner + 4);
    return own;
}

static bool is_mark(const clearing *work, bool is_land) {
    const looks own = looks_of(work);
    if (!is_land) {
        return own.inner_edges > 0.6F * own.shore_edges && own.inner_edges > 3 * work->roughness;
    }
    const bool is_rough = own.inner_edges > ww_max(18, 1.5F * work->roughness);
    const bool is_thin = own.deepest < 4.5F;
    const bool is_stroke =
        own.deepest < 5.5F && ww_square(own.shore) > 20 * (float)work->patches.count;
    const bool is_inky = own.grey < 0.85F * work->darker_grey;
    const bool is_symbol =
        is_rough && (own.familiar < 0.45F || is_inky || own.inner_edges > 0.62F * own.shore_edges);
    const bool is_letter = (is_rough && is_stroke) || (is_thin && (is_inky || own.familiar < 0.1F));
    // In ink alone, an island shows by a shore far bolder than what lies on it.
    const bool is_penwork =
        work->is_one_paper && own.inner_edges > ww_max(30, 0.45F * own.shore_edges);
    return is_symbol || is_letter || is_penwork ||
           (own.deepest > 5 && own.inner_edges > 12 &&
            symmetry(work, own.middle) > (own.deepest > 12 ? 0.4F : 0.55F));
}

static void compare_sides(clearing *work) {
    const float same_hue_levels = 8;
    const ww_basins *basins = work->basins;
    const ww_grid *const planes[] = {&basins->rgb[1], &basins->ground[WW_REDNESS],
                                     &basins->ground[WW_YELLOWNESS]};
    float means[3][2];
    for (int plane = 0; plane < 3; plane++) {
        double sums[2] = {0};
        double counts[2] = {1, 1};
        for (size_t cell = 0; cell < ww_grid_cells(work->land); cell++) {
            sums[work->land->classes[cell]] += planes[plane]->values[cell];
            counts[work->land->classes[cell]] += basins->inset.values[cell] > 0;
        }
        means[plane][0] = (float)(sums[0] / counts[0]);
        means[plane][1] = (float)(sums[1] / counts[1]);
    }
    work->darker_grey = ww_min(means[0][0], means[0][1]);
    work->is_one_paper =
        hypotf(means[1][0] - means[1][1], means[2][0] - means[2][1]) < same_hue_levels;
}

static void clear_patches(clearing *work, bool is_land) {
    take_side(work, is_land);
    learn_palette(work);
    // Among islets alone, none can be told from the rest.
    while (work->roughness > 0 && ww_next_patch(&work->patches)) {
        if (is_small(work) && is_mark(work, is_land)) {
            ww_fill_patch(&work->patches, work->land->classes, !is_land);
        }
    }
}

void ww_clear_marks(ww_arena *arena, const ww_basins *basins, const ww_grid *land) {
    const ww_grid side = {land->width, land->height,
                          .classes = WW_NEW(arena, uint8_t, ww_grid_cells(land))};
    clearing work = {basins, land, ww_grid_like(arena, land), ww_patches_of(arena, &side),
                     .palette = WW_NEW(arena, float, PALETTE_SIZE)};
    if (arena->failed) {
        return;
    }
    compare_sides(&work);
    const float frame_cells = ww_grid_side(land) / 50;
    const float river_cells = ww_grid_side(land) / 130;
    clear_threads(&work, true, frame_cells, 2.5F * frame_cells);
    clear_threads(&work, false, river_cells, INFINITY);
    clear_patches(&work, true);
    clear_patches(&work, false);
}
