// Trees and bushes.
#include "render/projection/lines.h"
#include "render/styles/parchment/marks.h"

enum {
    LEAF_INK = 0x2e2a1a,
    SUNLIT_LEAF = 0xd2c57c,
    LEAF_SHADOW = 0x24382a,
};

static const uint32_t LEAVES[WW_MARK_KINDS] = {
    [WW_MARK_CONIFER] = 0x7c9474, [WW_MARK_BROADLEAF] = 0x9fa76a, [WW_MARK_JUNGLE] = 0x80a06e,
    [WW_MARK_PALM] = 0x8aa556,    [WW_MARK_ACACIA] = 0x9aa055,    [WW_MARK_SCRUB] = 0xb5b075};

static ww_colour leaf_colour(ww_mark *mark) {
    const double sun = ww_roll(&mark->dice, 0, 0.8);
    return ww_blend(ww_rgb(LEAVES[mark->kind]), ww_rgb(SUNLIT_LEAF), (float)(sun * sun));
}

static void fill_and_outline(cairo_t *cr, ww_colour colour, double pen_pt) {
    cairo_close_path(cr);
    ww_use_colour(cr, colour);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, LEAF_INK, 1, pen_pt);
}

void ww_draw_conifer(cairo_t *cr, ww_mark *mark) {
    enum {
        SIDE = 6,
        POINTS = 2 * SIDE + 1
    };
    static const ww_point boughs[SIDE] = {{0.22, 0.66}, {0.11, 0.67}, {0.36, 0.4},
                                          {0.2, 0.42},  {0.47, 0.14}, {0.03, 0.15}};
    const double lean = ww_roll(&mark->dice, -0.08, 0.08);
    ww_point outline[POINTS];
    outline[SIDE] = ww_on_mark(mark, lean, 1);
    for (int side = -1; side <= 1; side += 2) {
        const double droop = ww_roll(&mark->dice, -0.035, 0.035);
        for (int step = 0; step < SIDE; step++) {
            const ww_point bough = boughs[step];
            const double east = side * bough.x * ww_roll(&mark->dice, 0.85, 1.05) + lean * bough.y;
            outline[SIDE + side * (step + 1)] = ww_on_mark(mark, east, bough.y + droop);
        }
    }
    outline[0] = mark->foot;
    outline[POINTS - 1] = ww_on_mark(mark, 0, 0.16);
    ww_add_polyline(cr, outline + 1, POINTS - 1);
    cairo_line_to(cr, outline[0].x, outline[0].y);
    cairo_line_to(cr, outline[POINTS - 1].x, outline[POINTS - 1].y);
    fill_and_outline(cr, leaf_colour(mark), 0.7);
    ww_add_polyline(cr, outline + SIDE, SIDE + 1);
    ww_fill_rgb(cr, LEAF_SHADOW, 0.5F);
}

static void add_lobe(cairo_t *cr, ww_point from, ww_point to) {
    const double fullness = 0.42;
    const ww_point out = {fullness * (from.y - to.y), fullness * (to.x - from.x)};
    const ww_point first = ww_point_between(from, to, 0.08);
    const ww_point second = ww_point_between(from, to, 0.92);
    cairo_curve_to(cr, first.x + out.x, first.y + out.y, second.x + out.x, second.y + out.y, to.x,
                   to.y);
}

static void add_lobes(cairo_t *cr, const ww_point *notches, int lobes) {
    cairo_move_to(cr, notches[0].x, notches[0].y);
    for (int lobe = 0; lobe < lobes; lobe++) {
        add_lobe(cr, notches[lobe], notches[lobe + 1]);
    }
}

void ww_draw_broadleaf(cairo_t *cr, ww_mark *mark) {
    enum {
        MOST_LOBES = 7
    };
    const double middle = 0.56;
    const int lobes = (int)ww_roll(&mark->dice, 5, MOST_LOBES + 1);
    ww_point notches[MOST_LOBES + 1] = {0};
    for (int lobe = 0; lobe < lobes; lobe++) {
        // From the bottom, up the shaded side. The crown is broadest low down.
        const double turn = 2 * WW_PI * (lobe + ww_roll(&mark->dice, -0.45, -0.05)) / lobes;
        const double radius = ww_roll(&mark->dice, 0.35, 0.41);
        notches[lobe] = ww_on_mark(mark, radius * sin(turn) * (1 + 0.2 * cos(turn)),
                                   middle - 0.8 * radius * cos(turn));
    }
    notches[lobes] = notches[0];
    ww_pen_flick(cr, mark->foot, ww_on_mark(mark, 0, 0.8), 1.7);
    ww_fill_rgb(cr, WW_SEPIA, 1);
    add_lobes(cr, notches, lobes);
    fill_and_outline(cr, leaf_colour(mark), 0.75);
    add_lobes(cr, notches, lobes / 2);
    ww_bend_to(cr, ww_on_mark(mark, 0.2, middle - 0.2), notches[lobes - 1]);
    ww_fill_rgb(cr, LEAF_SHADOW, 0.4F);
}

void ww_draw_bush(cairo_t *cr, ww_mark *mark) {
    const double side = ww_roll(&mark->dice, 0, 1) < 0.5 ? -1 : 1;
    const double low = ww_roll(&mark->dice, 0.3, 0.5);
    const ww_point start = ww_on_mark(mark, -0.32 * side, 0);
    cairo_move_to(cr, start.x, start.y);
    ww_bend_to(cr, ww_on_mark(mark, -0.5 * side, 0.65), ww_on_mark(mark, -0.22 * side, 0.62));
    ww_bend_to(cr, ww_on_mark(mark, -0.08 * side, 1.35), ww_on_mark(mark, 0.08 * side, 0.6));
    ww_bend_to(cr, ww_on_mark(mark, 0.2 * side, 0.8), ww_on_mark(mark, 0.22 * side, low));
    ww_bend_to(cr, ww_on_mark(mark, 0.46 * side, low + 0.1), ww_on_mark(mark, 0.36 * side, 0));
    ww_use_colour(cr, leaf_colour(mark));
    cairo_fill_preserve(cr);
    const ww_point west = ww_on_mark(mark, -0.2, 0);
    cairo_move_to(cr, west.x, west.y);
    cairo_rel_line_to(cr, 0.7 * mark->width_pt, 0);
    ww_stroke_rgb(cr, LEAF_INK, 0.85F, 0.7);
}

void ww_draw_palm(cairo_t *cr, ww_mark *mark) {
    static const ww_point tips[] = {{-0.28, 0.42}, {0.28, 0.42},  {-0.4, 0.64},
                                    {0.4, 0.64},   {-0.26, 0.92}, {0.26, 0.92}};
    const double lean = ww_roll(&mark->dice, -0.09, 0.09);
    const ww_point heart = ww_on_mark(mark, lean, 0.72);
    ww_pen_arc(cr, mark->foot, ww_on_mark(mark, -1.5 * lean, 0.3), heart, 1.7);
    ww_fill_rgb(cr, WW_SEPIA, 1);
    for (size_t frond = 0; frond < sizeof tips / sizeof *tips; frond++) {
        const double up = tips[frond].y + ww_roll(&mark->dice, -0.05, 0.05);
        ww_pen_arc(cr, heart, ww_on_mark(mark, lean + 0.6 * tips[frond].x, 0.5 + 0.52 * up),
                   ww_on_mark(mark, lean + tips[frond].x, up), 2.1);
    }
    fill_and_outline(cr, leaf_colour(mark), 0.55);
}

void ww_draw_acacia(cairo_t *cr, ww_mark *mark) {
    const double lean = ww_roll(&mark->dice, -0.1, 0.1);
    const ww_point fork = ww_on_mark(mark, lean / 2, 0.3);
    ww_pen_flick(cr, mark->foot, ww_on_mark(mark, lean + 0.1, 0.85), 1.5);
    ww_pen_flick(cr, fork, ww_on_mark(mark, lean - 0.25, 0.75), 1.1);
    ww_fill_rgb(cr, WW_SEPIA, 1);
    const ww_point west = ww_on_mark(mark, -0.5, 0.66);
    cairo_move_to(cr, west.x, west.y);
    ww_bend_to(cr, ww_on_mark(mark, -0.35, 0.98), ww_on_mark(mark, lean - 0.1, 0.92));
    ww_bend_to(cr, ww_on_mark(mark, 0.3, 1.1), ww_on_mark(mark, 0.5, 0.68));
    ww_bend_to(cr, ww_on_mark(mark, lean, 0.54), west);
    fill_and_outline(cr, leaf_colour(mark), 0.75);
}
