// Lettering and symbols in a picture that is read pixel by pixel, where colour cannot tell them
// from islands or lakes.
#include "import/coast/coast.h"

// A patch as if it were a stroke. Both are 0 for a large one.
typedef struct stroke {
    float width_px, length_widths;
} stroke;

static stroke stroke_of(const ww_patches *patch) {
    const uint8_t *classes = patch->grid.classes;
    if ((size_t)patch->count > ww_grid_cells(&patch->grid) / 50) {
        return (stroke){0};
    }
    float sides = WW_NEGLIGIBLE;
    for (int i = 0; i < patch->count; i++) {
        const ww_adjacent beside = ww_adjacent_to(&patch->grid, patch->cells[i]);
        for (int way = 0; way < 4; way++) {
            sides += (float)(classes[beside.at[way]] != classes[patch->cells[i]]);
        }
    }
    const float width_px = 2 * (float)patch->count / sides;
    return (stroke){width_px, sides / 2 / width_px};
}

// A coast has the odd long, thin island. Only a pen makes most of a colour's patches so.
void ww_clear_pen_strokes(ww_patches *patches, int kept[2]) {
    const float long_widths = 14;
    const float short_widths = 7;
    const int fewest = 6;
    uint8_t *classes = patches->grid.classes;
    int strokes[2] = {0};
    float widths_px[2] = {0};
    while (ww_next_patch(patches)) {
        const stroke own = stroke_of(patches);
        const int colour = classes[patches->cells[0]] - 1;
        kept[colour]++;
        strokes[colour] += own.length_widths > long_widths;
        widths_px[colour] += own.length_widths > long_widths ? own.width_px : 0;
    }
    for (int colour = 0; colour < 2; colour++) {
        if (strokes[colour] < fewest || 5 * strokes[colour] < 2 * kept[colour]) {
            continue;
        }
        const float widest_px = 1.5F * widths_px[colour] / (float)strokes[colour];
        for (ww_restart_patches(patches, &patches->grid); ww_next_patch(patches);) {
            const stroke own = stroke_of(patches);
            if (classes[patches->cells[0]] - 1 == colour && own.length_widths > short_widths &&
                own.width_px < widest_px) {
                ww_fill_patch(patches, classes, (uint8_t)(2 - colour));
                kept[colour]--;
            }
        }
    }
}

// The ink at sea less the ink on land. The sea reaches the middle of a coast's line, so coasts add
// nothing to it.
static int surplus_ink(const ww_grid *land, const uint8_t *ink, ww_pixel_box box) {
    int surplus = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const size_t pixel = ww_grid_index(land, x, y);
            surplus += land->classes[pixel] ? -ink[pixel] : ink[pixel];
        }
    }
    return surplus;
}

// The loop of a letter has other letters beside it, and a ship or a compass rose is full of ink.
static bool is_drawn_mark(const ww_patches *island, const uint8_t *ink) {
    const float side_px = ww_grid_side(&island->grid);
    const ww_pixel_box box = ww_box_round(island);
    const int height = box.bottom - box.top;
    const float extent_px = ww_max((float)height, (float)(box.right - box.left));
    if (extent_px > side_px / 6) {
        return false;
    }
    int inked = 0;
    for (int i = 0; i < island->count; i++) {
        inked += ink[island->cells[i]];
    }
    const ww_pixel_box close = {box.left - 3, box.top - 3, box.right + 3, box.bottom + 3};
    const ww_pixel_box word = {box.left - 3 * height, close.top, box.right + 3 * height,
                               close.bottom};
    const bool is_solid = 10 * inked > 9 * island->count;
    return (extent_px < side_px / 20 &&
            surplus_ink(&island->grid, ink, word) > 2 * inked + 4 * height) ||
           (!is_solid && -5 * surplus_ink(&island->grid, ink, close) > island->count);
}

void ww_clear_drawn_marks(const ww_coast *coast, ww_patches *islands, const uint8_t *ink) {
    for (ww_restart_patches(islands, &coast->land); ww_next_patch(islands);) {
        if (is_drawn_mark(islands, ink)) {
            const int obeyed = ww_count_obeyed(coast);
            ww_fill_patch(islands, coast->land.classes, 0);
            if (ww_count_obeyed(coast) < obeyed) {
                ww_fill_patch(islands, coast->land.classes, 1);
            }
        }
    }
}
