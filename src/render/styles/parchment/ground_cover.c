// The low things of open country.
#include "render/styles/parchment/marks.h"

static void add_blades(cairo_t *cr, ww_mark *mark, double spread, double base) {
    const int blades = (int)ww_roll(&mark->dice, 3, 6);
    for (int blade = 0; blade < blades; blade++) {
        const double east = spread * ((double)blade / (blades - 1) - 0.5);
        const double up = ww_roll(&mark->dice, 0.75, 1) - 0.7 * fabs(east);
        ww_pen_flick(cr, ww_on_mark(mark, 0.5 * east, base), ww_on_mark(mark, east, up), 1.1);
    }
}

static void add_level(cairo_t *cr, const ww_mark *mark, double west, double east, double up) {
    ww_pen_arc(cr, ww_on_mark(mark, west, up), ww_on_mark(mark, (west + east) / 2, up),
               ww_on_mark(mark, east, up), 0.85);
}

void ww_draw_tuft(cairo_t *cr, ww_mark *mark) {
    const bool frozen = mark->kind == WW_MARK_TUNDRA;
    add_blades(cr, mark, frozen ? 0.5 : 0.9, 0);
    if (frozen) {
        add_level(cr, mark, -0.5, 0.5, -0.1);
    }
    ww_fill_rgb(cr, frozen ? 0x625c50 : 0x5e5630, 0.9F);
}

void ww_draw_marsh(cairo_t *cr, ww_mark *mark) {
    add_blades(cr, mark, 0.55, 0.2);
    add_level(cr, mark, -0.5, 0.5, 0.2);
    add_level(cr, mark, ww_roll(&mark->dice, -0.35, -0.1), 0.3, -0.03);
    ww_fill_rgb(cr, 0x2f4a40, 1);
}

void ww_draw_cactus(cairo_t *cr, ww_mark *mark) {
    const ww_point top = ww_on_mark(mark, 0, 0.9);
    cairo_move_to(cr, mark->foot.x, mark->foot.y);
    cairo_line_to(cr, top.x, top.y);
    for (int side = -1; side <= 1; side += 2) {
        const double up = ww_roll(&mark->dice, 0.25, 0.5);
        const ww_point joint = ww_on_mark(mark, 0, up);
        cairo_move_to(cr, joint.x, joint.y);
        ww_bend_to(cr, ww_on_mark(mark, side * 0.38, up - 0.04),
                   ww_on_mark(mark, side * 0.35, up + 0.28));
    }
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 2.4);
    ww_dip(cr, WW_SEPIA, 1);
    cairo_stroke_preserve(cr);
    ww_stroke_rgb(cr, 0x9aa868, 1, 1.2);
    cairo_restore(cr);
}

void ww_draw_stones(cairo_t *cr, ww_mark *mark) {
    const double east = ww_roll(&mark->dice, -0.3, -0.1);
    ww_pen_arc(cr, ww_on_mark(mark, east - 0.18, 0), ww_on_mark(mark, east, 1.6),
               ww_on_mark(mark, east + 0.2, 0), 1.2);
    ww_pen_arc(cr, ww_on_mark(mark, east + 0.28, 0), ww_on_mark(mark, east + 0.4, 0.9),
               ww_on_mark(mark, east + 0.52, 0), 1);
    add_level(cr, mark, -0.5, 0.5, -0.08);
    ww_fill_rgb(cr, WW_PALE_SEPIA, 0.9F);
}

void ww_draw_crust(cairo_t *cr, ww_mark *mark) {
    for (int line = 0; line < 3; line++) {
        const double west = ww_roll(&mark->dice, -0.5, 0);
        add_level(cr, mark, west, west + 0.5, 0.45 * line);
    }
    ww_fill_rgb(cr, WW_PALE_SEPIA, 0.7F);
}
