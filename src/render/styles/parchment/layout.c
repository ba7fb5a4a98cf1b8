#include "render/styles/parchment/layout.h"

#include <stdlib.h>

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

bool ww_layout_add(ww_layout *layout, const ww_mark *mark) {
    if (layout->count == layout->capacity || !is_dry(layout->country, mark)) {
        return false;
    }
    layout->marks[layout->count++] = *mark;
    return true;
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
    ww_raise_ranges(layout, arena);
    if (arena->failed) {
        return false;
    }
    ww_plant_country(layout);
    qsort(layout->marks, (size_t)layout->count, sizeof *layout->marks, compare_depths);
    return true;
}
