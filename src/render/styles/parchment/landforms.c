// Mountains, hills and dunes.
#include "render/projection/lines.h"
#include "render/styles/parchment/marks.h"

enum {
    FLANK = 7, // steps from a summit to its foot
    SKYLINE = 2 * FLANK + 1,
    SPINE = 7,
    ROCK = 0xe6d3ac,
    ROCK_SHADOW = 0x5d4838,
    SNOW_SHADOW = 0x55565e,
};

// Fills the path with a colour that turns into another toward the mark's foot.
static void fill_fading(cairo_t *cr, const ww_mark *mark, ww_colour top, ww_colour foot) {
    cairo_pattern_t *fade = cairo_pattern_create_linear(0, ww_on_mark(mark, 0, 0.45).y, 0,
                                                        ww_on_mark(mark, 0, -WW_MARK_SKIRT).y);
    const ww_colour middle = ww_blend(top, foot, 0.5F);
    cairo_pattern_add_color_stop_rgba(fade, 0, top.red, top.green, top.blue, top.alpha);
    cairo_pattern_add_color_stop_rgba(fade, 0.6, middle.red, middle.green, middle.blue,
                                      0.8 * top.alpha);
    cairo_pattern_add_color_stop_rgba(fade, 1, foot.red, foot.green, foot.blue, 0);
    cairo_set_source(cr, fade);
    cairo_fill(cr);
    cairo_pattern_destroy(fade);
}

typedef struct peak {
    ww_point skyline[SKYLINE]; // from west to east, with the summit in the middle
    ww_point spine[SPINE];     // from the summit down, between light and shade
    ww_point shoulders[2];
} peak;

static void shape_flank(peak *shape, ww_mark *mark, double summit, int side) {
    ww_dice *dice = &mark->dice;
    const int shoulder = (int)ww_roll(dice, 3, 6);
    const double jut = ww_roll(dice, 0.02, 0.2);
    const double hollow = ww_roll(dice, 1.0, 1.35);
    for (int step = 1; step <= FLANK; step++) {
        const double down = (step + (step < FLANK ? ww_roll(dice, -0.28, 0.28) : 0)) / FLANK;
        const double east = summit + (side * 0.5 - summit) * down;
        double up = pow(1 - down, hollow) + (step < FLANK ? ww_roll(dice, -0.035, 0.035) : 0);
        up += step == shoulder ? jut : step == shoulder - 1 ? -jut / 3 : 0;
        shape->skyline[FLANK + side * step] = ww_on_mark(mark, east, up);
    }
    shape->shoulders[side > 0] = shape->skyline[FLANK + side * shoulder];
}

static peak shape_peak(ww_mark *mark) {
    peak shape;
    const double summit = ww_roll(&mark->dice, -0.07, 0.07);
    shape.skyline[FLANK] = shape.spine[0] = ww_on_mark(mark, summit, 1);
    shape_flank(&shape, mark, summit, -1);
    shape_flank(&shape, mark, summit, 1);
    const double drift = ww_roll(&mark->dice, -0.1, 0.14);
    for (int step = 1; step < SPINE; step++) {
        const double down = (step - ww_roll(&mark->dice, 0, 0.4)) / (SPINE - 1);
        const double jag =
            (step % 2 ? -1 : 1) * ww_roll(&mark->dice, 0.2, 1) * (0.02 + 0.06 * down);
        shape.spine[step] =
            ww_on_mark(mark, summit + drift * down + jag, 1 - down * (1 + WW_MARK_SKIRT));
    }
    return shape;
}

static ww_point along(const ww_point *points, int count, double share) {
    const double steps = share * (count - 1);
    const int index = ww_clamp_int((int)steps, 0, count - 2);
    return ww_point_between(points[index], points[index + 1], steps - index);
}

static void cap_with_snow(cairo_t *cr, ww_mark *mark, const peak *shape) {
    const int reach = 3;
    const int teeth = 8;
    const ww_point west = shape->skyline[FLANK - reach];
    const ww_point east = shape->skyline[FLANK + reach];
    ww_add_polyline(cr, shape->skyline + FLANK - reach, 2 * reach + 1);
    for (int tooth = 1; tooth < teeth; tooth++) {
        const ww_point edge = ww_point_between(east, west, (double)tooth / teeth);
        const double drop = tooth % 2 ? ww_roll(&mark->dice, 0.08, 0.24) : -0.02;
        cairo_line_to(cr, edge.x, edge.y + drop * mark->height_pt);
    }
    ww_fill_rgb(cr, WW_SNOW, 1);
}

static void shade_peak(cairo_t *cr, ww_mark *mark, const peak *shape) {
    ww_add_polyline(cr, shape->skyline + FLANK, FLANK + 1);
    const ww_point toe = ww_on_mark(mark, 0.35, -WW_MARK_SKIRT);
    cairo_line_to(cr, toe.x, toe.y);
    for (int step = SPINE - 1; step > 0; step--) {
        cairo_line_to(cr, shape->spine[step].x, shape->spine[step].y);
    }
    const ww_point crag = shape->shoulders[0];
    const double drop_pt = mark->foot.y - crag.y;
    cairo_move_to(cr, crag.x, crag.y);
    cairo_rel_line_to(cr, 0.11 * mark->width_pt, 0.55 * drop_pt);
    cairo_rel_line_to(cr, -0.06 * mark->width_pt, 0.45 * drop_pt);
    cairo_rel_line_to(cr, -0.06 * mark->width_pt, -0.5 * drop_pt);
    const uint32_t shadow = mark->kind == WW_MARK_SNOWY_MOUNTAIN ? SNOW_SHADOW : ROCK_SHADOW;
    fill_fading(cr, mark, ww_with_alpha(ww_rgb(shadow), 0.52F), ww_rgb(ROCK_SHADOW));
}

static void hatch_peak(cairo_t *cr, ww_mark *mark, const peak *shape) {
    const double gap_pt = 2.9;
    ww_dice *dice = &mark->dice;
    const int strokes = (int)(mark->height_pt / gap_pt);
    for (int stroke = 1; stroke < strokes; stroke++) {
        const double down = 0.88 * (stroke + ww_roll(dice, -0.2, 0.2)) / strokes;
        const ww_point from = along(shape->spine, SPINE, down);
        const ww_point toward = ww_on_mark(mark, 0.45 - 0.25 * down, -0.1 * down);
        ww_pen_flick(cr, from,
                     ww_point_between(from, toward, ww_roll(dice, 0.25, 0.5) + 0.3 * down), 0.9);
    }
    for (int step = 1; step < SPINE - 1; step += 2) {
        const ww_point from = shape->spine[step];
        const ww_point toward = ww_on_mark(mark, ww_roll(dice, -0.3, -0.18), 0);
        ww_pen_flick(cr, from, ww_point_between(from, toward, ww_roll(dice, 0.25, 0.5)), 1);
    }
    for (int side = 0; side < 2; side++) {
        const ww_point from = shape->shoulders[side];
        const double drop_pt = mark->foot.y - from.y;
        const ww_point crease[] = {from,
                                   {from.x - 0.012 * mark->width_pt, from.y + 0.5 * drop_pt},
                                   {from.x + 0.03 * mark->width_pt, from.y + 0.85 * drop_pt}};
        ww_pen_line(cr, crease, 3, 0.9, 0.3);
    }
}

void ww_draw_mountain(cairo_t *cr, ww_mark *mark) {
    const peak shape = shape_peak(mark);
    const double pen_pt = 1.15 + mark->width_pt / 75;
    ww_add_polyline(cr, shape.skyline, SKYLINE);
    ww_bend_to(cr, ww_on_mark(mark, 0, -2 * WW_MARK_SKIRT), shape.skyline[0]);
    fill_fading(cr, mark, ww_blend(mark->ground, ww_rgb(ROCK), 0.75F), mark->ground);
    if (mark->kind == WW_MARK_SNOWY_MOUNTAIN) {
        cap_with_snow(cr, mark, &shape);
    }
    shade_peak(cr, mark, &shape);
    hatch_peak(cr, mark, &shape);
    ww_pen_line(cr, shape.spine, SPINE, 0.7 * pen_pt, 0.15);
    ww_pen_line(cr, shape.skyline, SKYLINE, pen_pt, 0.55);
    ww_fill_rgb(cr, WW_SEPIA, 1);
}

void ww_draw_hill(cairo_t *cr, ww_mark *mark) {
    enum {
        POINTS = 15
    };
    const double lean = ww_roll(&mark->dice, -0.08, 0.08);
    const double flare = ww_roll(&mark->dice, 1.1, 1.6);
    const double knoll = fmax(ww_roll(&mark->dice, -0.25, 0.3), 0);
    ww_point brow[POINTS];
    for (int index = 0; index < POINTS; index++) {
        const double east = (double)index / (POINTS - 1) - 0.5;
        const double up = pow(fmax(cos(WW_PI * east), 0), flare) -
                          knoll * exp(-90 * (east + 0.17) * (east + 0.17));
        brow[index] = ww_on_mark(mark, east + lean * up, up);
    }
    ww_add_polyline(cr, brow, POINTS);
    fill_fading(cr, mark, ww_blend(mark->ground, ww_rgb(ROCK), 0.35F), mark->ground);
    ww_add_polyline(cr, brow + POINTS / 2, POINTS / 2 + 1);
    const ww_point toe = ww_on_mark(mark, 0.02, -WW_MARK_SKIRT);
    cairo_line_to(cr, toe.x, toe.y);
    ww_bend_to(cr, ww_on_mark(mark, 0.2 + lean, 0.5), brow[POINTS / 2]);
    fill_fading(cr, mark, ww_with_alpha(ww_rgb(ROCK_SHADOW), 0.33F), ww_rgb(ROCK_SHADOW));
    for (int stroke = 0; stroke < 4; stroke++) {
        const ww_point from = along(brow, POINTS, 0.62 + 0.07 * stroke);
        const ww_point toward = ww_on_mark(mark, 0.02 + 0.08 * stroke, -0.1);
        ww_pen_flick(cr, from, ww_point_between(from, toward, ww_roll(&mark->dice, 0.5, 0.85)),
                     0.75);
    }
    ww_pen_line(cr, brow, POINTS, 1.35, 0.6);
    ww_fill_rgb(cr, WW_SEPIA, 0.9F);
}

// Of sand or of snow.
void ww_draw_dune(cairo_t *cr, ww_mark *mark) {
    const bool snow = mark->kind == WW_MARK_ICE;
    const double crest = ww_roll(&mark->dice, -0.05, 0.18);
    const ww_point top = ww_on_mark(mark, crest, 1);
    const ww_point lee = ww_on_mark(mark, 0.5, ww_roll(&mark->dice, 0, 0.25));
    const ww_point lee_bend = ww_on_mark(mark, crest + 0.15, 0.35);
    const ww_point horn = ww_on_mark(mark, crest + 0.05, -0.1);
    const ww_point horn_bend = ww_on_mark(mark, crest - 0.14, 0.4);
    cairo_move_to(cr, top.x, top.y);
    ww_bend_to(cr, lee_bend, lee);
    cairo_line_to(cr, horn.x, horn.y);
    ww_bend_to(cr, horn_bend, top);
    ww_fill_rgb(cr, snow ? 0x8fa6b4 : 0xb5803c, 0.38F);
    ww_pen_arc(cr, ww_on_mark(mark, -0.5, 0.05), ww_on_mark(mark, crest - 0.22, 0.85), top, 1.1);
    ww_pen_arc(cr, top, lee_bend, lee, 1);
    ww_pen_arc(cr, top, horn_bend, horn, 0.8);
    for (int grain = 0; !snow && grain < 7; grain++) {
        const double east = ww_roll(&mark->dice, -0.4, crest - 0.08);
        const ww_point at = ww_on_mark(mark, east, ww_roll(&mark->dice, -0.1, 0.45 + east));
        ww_pen_flick(cr, at, (ww_point){at.x + 1.6, at.y}, 1);
    }
    ww_fill_rgb(cr, snow ? 0x6d8290 : WW_PALE_SEPIA, 0.95F);
}
