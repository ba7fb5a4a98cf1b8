// The atlas's wetlands: broken lines of water and tufts of reeds, over a pale tint. One that is too
// small to hold them is shown by a single tuft on the land round it.
#include <stdlib.h>

#include "base/noise.h"
#include "render/layers/layers.h"

enum {
    WATER_INK = 0x2f72a8,
    REED_INK = 0x1f5a5c,
    PALE_MARSH = 0xd3e6c8,
};

static const double RULING_PT = 3.2;
static const double TUFT_PT = 5.5;

static void add_tuft(cairo_t *cr, ww_point foot, double size) {
    const double height_pt = size * TUFT_PT;
    for (int blade = -2; blade <= 2; blade++) {
        cairo_move_to(cr, foot.x + 0.22 * blade * height_pt, foot.y);
        cairo_rel_line_to(cr, 0.17 * blade * height_pt, -height_pt * (1 - 0.13 * blade * blade));
    }
    cairo_move_to(cr, foot.x - 0.85 * height_pt, foot.y);
    cairo_rel_line_to(cr, 1.7 * height_pt, 0);
}

static void stroke_water(cairo_t *cr) {
    ww_stroke_rgb(cr, WATER_INK, 0.75F, 0.7);
}

static void stroke_reeds(cairo_t *cr) {
    ww_stroke_rgb(cr, REED_INK, 0.8F, 0.55);
}

static void draw_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    (void)what;
    cairo_rectangle(cr, box.left, box.top + 2, box.width, box.height - 4);
    ww_set_colour(cr, colour);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, ww_inks_of(cr).ink, 0.7F, 0.9);
    for (int line = 0; line < 5; line++) {
        cairo_move_to(cr, box.left + (line < 2 ? 22 : 3) + 3 * (line % 2),
                      box.top + 6 + 3.6 * line);
        cairo_rel_line_to(cr, 14, 0);
    }
    stroke_water(cr);
    add_tuft(cr, (ww_point){box.left + 11, box.top + 10.5}, 1);
    add_tuft(cr, (ww_point){box.left + 31, box.top + 20}, 1);
    stroke_reeds(cr);
}

// The dry class that most of the patch borders on; wetland if it has only water round it.
static uint8_t class_round(const ww_patches *patch, const uint8_t *of_pixel) {
    int counts[WW_BIOME_COUNT] = {0};
    for (int i = 0; i < patch->count; i++) {
        const ww_adjacent beside = ww_adjacent_to(&patch->grid, patch->cells[i]);
        for (int side = 0; side < 4; side++) {
            counts[of_pixel[beside.at[side]]]++;
        }
    }
    counts[WW_BIOME_SEA] = counts[WW_BIOME_LAKE] = counts[WW_BIOME_WETLAND] = 0;
    int most = WW_BIOME_WETLAND;
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        most = counts[biome] > counts[most] ? biome : most;
    }
    return (uint8_t)most;
}

static void absorb_small_patches(ww_marshes *marshes, ww_panel *panel, ww_classes *classes) {
    const double size = panel->scene->params.symbol_size;
    const double tuft_px2 = ww_square((float)(size * TUFT_PT * panel->frame.px_per_pt));
    const double least_tinted_px2 = 7 * tuft_px2;
    const double least_shown_px2 = 1.2 * tuft_px2;
    ww_arena scratch = {0};
    ww_grid wet = {.width = classes->width, .height = classes->height};
    const size_t cells = ww_grid_cells(&wet);
    wet.classes = WW_NEW(&scratch, uint8_t, cells);
    ww_patches patch = ww_patches_of(&scratch, &wet);
    patch.by_corners = true;
    size_t wet_px = 0;
    const uint8_t *of_pixel = classes->of_pixel;
    uint8_t *is_wet = wet.classes;
#pragma omp parallel for simd reduction(+ : wet_px)
    for (size_t cell = 0; cell < (is_wet ? cells : 0); cell++) {
        wet_px += is_wet[cell] = of_pixel[cell] == WW_BIOME_WETLAND;
    }
    marshes->lone =
        WW_NEW(&panel->arena, ww_point, 1 + (size_t)((double)wet_px / fmax(least_shown_px2, 1)));
    panel->arena.failed = panel->arena.failed || scratch.failed;
    while (!panel->arena.failed && ww_next_patch(&patch)) {
        // One that runs off the picture may be large.
        if (patch.count >= least_tinted_px2 || ww_patch_reaches_edge(&patch)) {
            continue;
        }
        const uint8_t dry = class_round(&patch, classes->of_pixel);
        for (int i = 0; i < patch.count; i++) {
            classes->of_pixel[patch.cells[i]] = dry;
        }
        const div_t middle = div(patch.cells[patch.count / 2], wet.width);
        if (patch.count >= least_shown_px2) {
            marshes->lone[marshes->lone_count++] = (ww_point){middle.rem / panel->frame.px_per_pt,
                                                              middle.quot / panel->frame.px_per_pt};
        }
    }
    ww_arena_free(&scratch);
}

ww_marshes ww_prepare_marshes(ww_panel *panel, ww_classes *classes) {
    ww_marshes marshes = {.any = classes->scheme == WW_SCHEME_BIOME &&
                                 classes->shown[WW_BIOME_WETLAND]};
    if (marshes.any) {
        ww_colour *tint = &classes->colours[WW_BIOME_WETLAND];
        const bool chosen = panel->scene->model->colours.biomes[WW_BIOME_WETLAND].chosen;
        *tint = ww_blend(*tint, ww_rgb(PALE_MARSH), chosen ? 0 : 0.55F);
        absorb_small_patches(&marshes, panel, classes);
    }
    return marshes;
}

static int open_class_at(const ww_panel *panel, const ww_classes *classes, ww_point at) {
    const int column = (int)floor(at.x * panel->frame.px_per_pt);
    const int row = (int)floor(at.y * panel->frame.px_per_pt);
    const bool open = column >= 0 && column < classes->width && row >= 0 && row < classes->height &&
                      !ww_is_lettered(panel->lettered, &panel->frame, at);
    return open ? classes->of_pixel[(size_t)row * classes->width + column] : WW_BIOME_SEA;
}

static bool is_marsh(const ww_panel *panel, const ww_classes *classes, ww_point at) {
    return open_class_at(panel, classes, at) == WW_BIOME_WETLAND;
}

// Each cell of a brick pattern has a dash of its own length, cut short where the marsh ends.
static void rule_water(const ww_panel *panel, const ww_classes *classes, double size) {
    const int steps = 8;
    const double step_pt = 1.6 * size;
    const double gap_pt = RULING_PT * size;
    for (int row = 0; row * gap_pt < panel->frame.height_pt; row++) {
        const double shift = ww_random(0, (uint32_t)row);
        for (int brick = 0; (brick - 1) * steps * step_pt < panel->frame.width_pt; brick++) {
            const ww_point start = {(brick - shift) * steps * step_pt, row * gap_pt};
            if (!is_marsh(panel, classes, (ww_point){start.x + 2 * step_pt, start.y})) {
                continue;
            }
            const int length = 3 + (int)(4 * ww_random((uint32_t)row + 1, (uint32_t)brick));
            for (int step = 0; step <= length; step++) {
                const ww_point at = {start.x + step * step_pt, start.y};
                if (is_marsh(panel, classes, at)) {
                    cairo_line_to(panel->cr, at.x, at.y);
                } else {
                    cairo_new_sub_path(panel->cr);
                }
            }
            cairo_new_sub_path(panel->cr);
        }
    }
    stroke_water(panel->cr);
}

static void plant_tuft(const ww_panel *panel, const ww_classes *classes, ww_point foot, double size,
                       bool alone) {
    for (int corner = 0; corner < 4; corner++) {
        const int under = open_class_at(panel, classes,
                                        (ww_point){foot.x + (corner % 2 - 0.5) * size * TUFT_PT,
                                                   foot.y - (corner < 2 ? size * TUFT_PT : 0)});
        if (under == WW_BIOME_SEA || under == WW_BIOME_LAKE) {
            return;
        }
    }
    add_tuft(panel->cr, foot, size);
    for (int line = 1; alone && line <= 2; line++) {
        cairo_move_to(panel->cr, foot.x + size * (line == 1 ? -9 : -1), foot.y + 2.4 * size * line);
        cairo_rel_line_to(panel->cr, size * (line == 1 ? 12 : 9), 0);
    }
}

static void plant_reeds(const ww_panel *panel, const ww_classes *classes, double size) {
    const ww_point gap_pt = {17 * size, 3 * RULING_PT * size};
    for (int row = 0; row * gap_pt.y < panel->frame.height_pt; row++) {
        for (int column = 0; column * gap_pt.x < panel->frame.width_pt; column++) {
            const double shake = 0.45 * ww_random((uint32_t)row, (uint32_t)column);
            const ww_point foot = {(column + 0.5 * (row % 2) + shake) * gap_pt.x, row * gap_pt.y};
            if (is_marsh(panel, classes, foot)) {
                plant_tuft(panel, classes, foot, size, false);
            }
        }
    }
}

void ww_draw_marshes(ww_panel *panel, const ww_classes *classes, const ww_marshes *marshes,
                     ww_legend *legend) {
    if (!marshes->any) {
        return;
    }
    const double size = panel->scene->params.symbol_size;
    cairo_new_path(panel->cr);
    rule_water(panel, classes, size);
    plant_reeds(panel, classes, size);
    for (int i = 0; i < marshes->lone_count; i++) {
        plant_tuft(panel, classes, marshes->lone[i], size, true);
    }
    stroke_reeds(panel->cr);
    for (ww_key *key = legend->keys; key < legend->keys + legend->key_count; key++) {
        if (ww_text_is(ww_text_of(key->name.text), ww_biome_name(WW_BIOME_WETLAND))) {
            key->symbol = WW_DRAWN;
            key->draw = draw_key;
        }
    }
}
