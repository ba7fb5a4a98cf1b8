#include "render/styles/parchment/marks.h"

static const struct {
    const char *name;
    ww_mark_drawer *draw;
    double width_pt, height_pt;
    double taper; // the share of its width that is lost by the top
} KINDS[WW_MARK_KINDS] = {
    [WW_MARK_MOUNTAIN] = {"Mountains", ww_draw_mountain, 60, 40, 0.8},
    [WW_MARK_SNOWY_MOUNTAIN] = {"Snowy peaks", ww_draw_mountain, 60, 40, 0.8},
    [WW_MARK_HILL] = {"Hills", ww_draw_hill, 30, 11, 0.4},
    [WW_MARK_CONIFER] = {"Conifer forest", ww_draw_conifer, 10.5, 18, 0.6},
    [WW_MARK_BROADLEAF] = {"Broadleaf forest", ww_draw_broadleaf, 14, 15, 0},
    [WW_MARK_JUNGLE] = {"Jungle", ww_draw_broadleaf, 16, 14, 0},
    [WW_MARK_PALM] = {"Palms", ww_draw_palm, 17, 20, 0},
    [WW_MARK_ACACIA] = {"Savanna", ww_draw_acacia, 17, 12, 0},
    [WW_MARK_SCRUB] = {"Scrub", ww_draw_bush, 13, 6.5, 0},
    [WW_MARK_CACTUS] = {"Thorn and cactus", ww_draw_cactus, 9, 12, 0},
    [WW_MARK_GRASS] = {"Grass", ww_draw_tuft, 11, 7.5, 0},
    [WW_MARK_MARSH] = {"Marsh", ww_draw_marsh, 15, 10, 0},
    [WW_MARK_DUNE] = {"Dunes", ww_draw_dune, 42, 10, 0.3},
    [WW_MARK_STONES] = {"Stony desert", ww_draw_stones, 14, 5, 0},
    [WW_MARK_SALT] = {"Salt flat", ww_draw_crust, 14, 5, 0},
    [WW_MARK_TUNDRA] = {"Tundra and fell", ww_draw_tuft, 12, 3.5, 0},
    [WW_MARK_ICE] = {"Ice", ww_draw_dune, 28, 6, 0.3},
};

ww_mark ww_mark_of(ww_mark_kind kind, ww_point foot, double scale, ww_dice dice) {
    const double stretch = ww_roll(&dice, 0.9, 1.1);
    return (ww_mark){kind,
                     foot,
                     scale * KINDS[kind].width_pt,
                     scale * stretch * KINDS[kind].height_pt,
                     dice,
                     ww_rgb(WW_VELLUM)};
}

double ww_mark_reach_pt(const ww_mark *mark, double up) {
    return mark->width_pt / 2 * (1 - KINDS[mark->kind].taper * fmin(fmax(up, 0), 1));
}

void ww_draw_mark(cairo_t *cr, const ww_mark *mark) {
    ww_mark rolled = *mark;
    KINDS[mark->kind].draw(cr, &rolled);
}

static void draw_key(cairo_t *cr, ww_box box, int what, ww_colour ground) {
    const double most_scale = 1.5;
    const ww_mark_kind kind = (ww_mark_kind)what;
    const double scale = fmin(
        fmin(box.width / KINDS[kind].width_pt, box.height / KINDS[kind].height_pt), most_scale);
    const ww_point foot = {box.left + box.width / 2,
                           box.top + (box.height + scale * KINDS[kind].height_pt) / 2};
    ww_mark mark = ww_mark_of(kind, foot, scale, (ww_dice){.seed = 3});
    mark.ground = ground;
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ww_draw_mark(cr, &mark);
    cairo_restore(cr);
}

void ww_legend_add_mark(ww_legend *legend, ww_mark_kind kind, ww_colour ground) {
    ww_legend_add_drawn(legend, draw_key, (int)kind, ground, KINDS[kind].name);
}
