// How each kind of mark is drawn.
#include "render/styles/parchment/parchment.h"

// Mountains, hills and dunes.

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
    ww_rng *rng = &mark->rng;
    const int shoulder = (int)ww_uniform(rng, 3, 6);
    const double jut = ww_uniform(rng, 0.02, 0.2);
    const double hollow = ww_uniform(rng, 1.0, 1.35);
    for (int step = 1; step <= FLANK; step++) {
        const double down = (step + (step < FLANK ? ww_uniform(rng, -0.28, 0.28) : 0)) / FLANK;
        const double east = summit + (side * 0.5 - summit) * down;
        double up = pow(1 - down, hollow) + (step < FLANK ? ww_uniform(rng, -0.035, 0.035) : 0);
        up += step == shoulder ? jut : step == shoulder - 1 ? -jut / 3 : 0;
        shape->skyline[FLANK + side * step] = ww_on_mark(mark, east, up);
    }
    shape->shoulders[side > 0] = shape->skyline[FLANK + side * shoulder];
}

static peak shape_peak(ww_mark *mark) {
    peak shape;
    const double summit = ww_uniform(&mark->rng, -0.07, 0.07);
    shape.skyline[FLANK] = shape.spine[0] = ww_on_mark(mark, summit, 1);
    shape_flank(&shape, mark, summit, -1);
    shape_flank(&shape, mark, summit, 1);
    const double drift = ww_uniform(&mark->rng, -0.1, 0.14);
    for (int step = 1; step < SPINE; step++) {
        const double down = (step - ww_uniform(&mark->rng, 0, 0.4)) / (SPINE - 1);
        const double jag =
            (step % 2 ? -1 : 1) * ww_uniform(&mark->rng, 0.2, 1) * (0.02 + 0.06 * down);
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
        const double drop = tooth % 2 ? ww_uniform(&mark->rng, 0.08, 0.24) : -0.02;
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
    ww_rng *rng = &mark->rng;
    const int strokes = (int)(mark->height_pt / gap_pt);
    for (int stroke = 1; stroke < strokes; stroke++) {
        const double down = 0.88 * (stroke + ww_uniform(rng, -0.2, 0.2)) / strokes;
        const ww_point from = along(shape->spine, SPINE, down);
        const ww_point toward = ww_on_mark(mark, 0.45 - 0.25 * down, -0.1 * down);
        ww_pen_flick(cr, from,
                     ww_point_between(from, toward, ww_uniform(rng, 0.25, 0.5) + 0.3 * down), 0.9);
    }
    for (int step = 1; step < SPINE - 1; step += 2) {
        const ww_point from = shape->spine[step];
        const ww_point toward = ww_on_mark(mark, ww_uniform(rng, -0.3, -0.18), 0);
        ww_pen_flick(cr, from, ww_point_between(from, toward, ww_uniform(rng, 0.25, 0.5)), 1);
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

static void draw_mountain(cairo_t *cr, ww_mark *mark) {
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

static void draw_hill(cairo_t *cr, ww_mark *mark) {
    enum {
        POINTS = 15
    };
    const double lean = ww_uniform(&mark->rng, -0.08, 0.08);
    const double flare = ww_uniform(&mark->rng, 1.1, 1.6);
    const double knoll = fmax(ww_uniform(&mark->rng, -0.25, 0.3), 0);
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
        ww_pen_flick(cr, from, ww_point_between(from, toward, ww_uniform(&mark->rng, 0.5, 0.85)),
                     0.75);
    }
    ww_pen_line(cr, brow, POINTS, 1.35, 0.6);
    ww_fill_rgb(cr, WW_SEPIA, 0.9F);
}

// Of sand or of snow.
static void draw_dune(cairo_t *cr, ww_mark *mark) {
    const bool snow = mark->kind == WW_MARK_ICE;
    const double crest = ww_uniform(&mark->rng, -0.05, 0.18);
    const ww_point top = ww_on_mark(mark, crest, 1);
    const ww_point lee = ww_on_mark(mark, 0.5, ww_uniform(&mark->rng, 0, 0.25));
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
        const double east = ww_uniform(&mark->rng, -0.4, crest - 0.08);
        const ww_point at = ww_on_mark(mark, east, ww_uniform(&mark->rng, -0.1, 0.45 + east));
        ww_pen_flick(cr, at, (ww_point){at.x + 1.6, at.y}, 1);
    }
    ww_fill_rgb(cr, snow ? 0x6d8290 : WW_PALE_SEPIA, 0.95F);
}

// Trees and bushes.

enum {
    LEAF_INK = 0x2e2a1a,
    SUNLIT_LEAF = 0xd2c57c,
    LEAF_SHADOW = 0x24382a,
};

static const uint32_t LEAVES[WW_MARK_KINDS] = {
    [WW_MARK_CONIFER] = 0x7c9474, [WW_MARK_BROADLEAF] = 0x9fa76a, [WW_MARK_JUNGLE] = 0x80a06e,
    [WW_MARK_PALM] = 0x8aa556,    [WW_MARK_ACACIA] = 0x9aa055,    [WW_MARK_SCRUB] = 0xb5b075};

static ww_colour leaf_colour(ww_mark *mark) {
    const double sun = ww_uniform(&mark->rng, 0, 0.8);
    return ww_blend(ww_rgb(LEAVES[mark->kind]), ww_rgb(SUNLIT_LEAF), (float)(sun * sun));
}

static void fill_and_outline(cairo_t *cr, ww_colour colour, double pen_pt) {
    cairo_close_path(cr);
    ww_set_colour(cr, colour);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, LEAF_INK, 1, pen_pt);
}

static void draw_conifer(cairo_t *cr, ww_mark *mark) {
    enum {
        SIDE = 6,
        POINTS = 2 * SIDE + 1
    };
    static const ww_point boughs[SIDE] = {{0.22, 0.66}, {0.11, 0.67}, {0.36, 0.4},
                                          {0.2, 0.42},  {0.47, 0.14}, {0.03, 0.15}};
    const double lean = ww_uniform(&mark->rng, -0.08, 0.08);
    ww_point outline[POINTS];
    outline[SIDE] = ww_on_mark(mark, lean, 1);
    for (int side = -1; side <= 1; side += 2) {
        const double droop = ww_uniform(&mark->rng, -0.035, 0.035);
        for (int step = 0; step < SIDE; step++) {
            const ww_point bough = boughs[step];
            const double east =
                side * bough.x * ww_uniform(&mark->rng, 0.85, 1.05) + lean * bough.y;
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

static void draw_broadleaf(cairo_t *cr, ww_mark *mark) {
    enum {
        MOST_LOBES = 7
    };
    const double middle = 0.56;
    const int lobes = (int)ww_uniform(&mark->rng, 5, MOST_LOBES + 1);
    ww_point notches[MOST_LOBES + 1] = {0};
    for (int lobe = 0; lobe < lobes; lobe++) {
        // From the bottom, up the shaded side. The crown is broadest low down.
        const double turn = 2 * WW_PI * (lobe + ww_uniform(&mark->rng, -0.45, -0.05)) / lobes;
        const double radius = ww_uniform(&mark->rng, 0.35, 0.41);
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

static void draw_bush(cairo_t *cr, ww_mark *mark) {
    const double side = ww_uniform(&mark->rng, 0, 1) < 0.5 ? -1 : 1;
    const double low = ww_uniform(&mark->rng, 0.3, 0.5);
    const ww_point start = ww_on_mark(mark, -0.32 * side, 0);
    cairo_move_to(cr, start.x, start.y);
    ww_bend_to(cr, ww_on_mark(mark, -0.5 * side, 0.65), ww_on_mark(mark, -0.22 * side, 0.62));
    ww_bend_to(cr, ww_on_mark(mark, -0.08 * side, 1.35), ww_on_mark(mark, 0.08 * side, 0.6));
    ww_bend_to(cr, ww_on_mark(mark, 0.2 * side, 0.8), ww_on_mark(mark, 0.22 * side, low));
    ww_bend_to(cr, ww_on_mark(mark, 0.46 * side, low + 0.1), ww_on_mark(mark, 0.36 * side, 0));
    ww_set_colour(cr, leaf_colour(mark));
    cairo_fill_preserve(cr);
    const ww_point west = ww_on_mark(mark, -0.2, 0);
    cairo_move_to(cr, west.x, west.y);
    cairo_rel_line_to(cr, 0.7 * mark->width_pt, 0);
    ww_stroke_rgb(cr, LEAF_INK, 0.85F, 0.7);
}

static void draw_palm(cairo_t *cr, ww_mark *mark) {
    static const ww_point tips[] = {{-0.28, 0.42}, {0.28, 0.42},  {-0.4, 0.64},
                                    {0.4, 0.64},   {-0.26, 0.92}, {0.26, 0.92}};
    const double lean = ww_uniform(&mark->rng, -0.09, 0.09);
    const ww_point heart = ww_on_mark(mark, lean, 0.72);
    ww_pen_arc(cr, mark->foot, ww_on_mark(mark, -1.5 * lean, 0.3), heart, 1.7);
    ww_fill_rgb(cr, WW_SEPIA, 1);
    for (size_t frond = 0; frond < sizeof tips / sizeof *tips; frond++) {
        const double up = tips[frond].y + ww_uniform(&mark->rng, -0.05, 0.05);
        ww_pen_arc(cr, heart, ww_on_mark(mark, lean + 0.6 * tips[frond].x, 0.5 + 0.52 * up),
                   ww_on_mark(mark, lean + tips[frond].x, up), 2.1);
    }
    fill_and_outline(cr, leaf_colour(mark), 0.55);
}

static void draw_acacia(cairo_t *cr, ww_mark *mark) {
    const double lean = ww_uniform(&mark->rng, -0.1, 0.1);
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

// The low things of open country.

static void add_blades(cairo_t *cr, ww_mark *mark, double spread, double base) {
    const int blades = (int)ww_uniform(&mark->rng, 3, 6);
    for (int blade = 0; blade < blades; blade++) {
        const double east = spread * ((double)blade / (blades - 1) - 0.5);
        const double up = ww_uniform(&mark->rng, 0.75, 1) - 0.7 * fabs(east);
        ww_pen_flick(cr, ww_on_mark(mark, 0.5 * east, base), ww_on_mark(mark, east, up), 1.1);
    }
}

static void add_level(cairo_t *cr, const ww_mark *mark, double west, double east, double up) {
    ww_pen_arc(cr, ww_on_mark(mark, west, up), ww_on_mark(mark, (west + east) / 2, up),
               ww_on_mark(mark, east, up), 0.85);
}

static void draw_tuft(cairo_t *cr, ww_mark *mark) {
    const bool frozen = mark->kind == WW_MARK_TUNDRA;
    add_blades(cr, mark, frozen ? 0.5 : 0.9, 0);
    if (frozen) {
        add_level(cr, mark, -0.5, 0.5, -0.1);
    }
    ww_fill_rgb(cr, frozen ? 0x625c50 : 0x5e5630, 0.9F);
}

static void draw_marsh(cairo_t *cr, ww_mark *mark) {
    add_blades(cr, mark, 0.55, 0.2);
    add_level(cr, mark, -0.5, 0.5, 0.2);
    add_level(cr, mark, ww_uniform(&mark->rng, -0.35, -0.1), 0.3, -0.03);
    ww_fill_rgb(cr, 0x2f4a40, 1);
}

static void draw_cactus(cairo_t *cr, ww_mark *mark) {
    const ww_point top = ww_on_mark(mark, 0, 0.9);
    cairo_move_to(cr, mark->foot.x, mark->foot.y);
    cairo_line_to(cr, top.x, top.y);
    for (int side = -1; side <= 1; side += 2) {
        const double up = ww_uniform(&mark->rng, 0.25, 0.5);
        const ww_point joint = ww_on_mark(mark, 0, up);
        cairo_move_to(cr, joint.x, joint.y);
        ww_bend_to(cr, ww_on_mark(mark, side * 0.38, up - 0.04),
                   ww_on_mark(mark, side * 0.35, up + 0.28));
    }
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 2.4);
    ww_set_rgb(cr, WW_SEPIA, 1);
    cairo_stroke_preserve(cr);
    ww_stroke_rgb(cr, 0x9aa868, 1, 1.2);
    cairo_restore(cr);
}

static void draw_stones(cairo_t *cr, ww_mark *mark) {
    const double east = ww_uniform(&mark->rng, -0.3, -0.1);
    ww_pen_arc(cr, ww_on_mark(mark, east - 0.18, 0), ww_on_mark(mark, east, 1.6),
               ww_on_mark(mark, east + 0.2, 0), 1.2);
    ww_pen_arc(cr, ww_on_mark(mark, east + 0.28, 0), ww_on_mark(mark, east + 0.4, 0.9),
               ww_on_mark(mark, east + 0.52, 0), 1);
    add_level(cr, mark, -0.5, 0.5, -0.08);
    ww_fill_rgb(cr, WW_PALE_SEPIA, 0.9F);
}

static void draw_crust(cairo_t *cr, ww_mark *mark) {
    for (int line = 0; line < 3; line++) {
        const double west = ww_uniform(&mark->rng, -0.5, 0);
        add_level(cr, mark, west, west + 0.5, 0.45 * line);
    }
    ww_fill_rgb(cr, WW_PALE_SEPIA, 0.7F);
}

// The table of marks

static const struct {
    const char *name;
    void (*draw)(cairo_t *cr, ww_mark *mark); // uses up the mark's random numbers
    double width_pt, height_pt;
    double taper; // the share of its width that is lost by the top
} KINDS[WW_MARK_KINDS] = {
    [WW_MARK_MOUNTAIN] = {"Mountains", draw_mountain, 60, 40, 0.8},
    [WW_MARK_SNOWY_MOUNTAIN] = {"Snowy peaks", draw_mountain, 60, 40, 0.8},
    [WW_MARK_HILL] = {"Hills", draw_hill, 30, 11, 0.4},
    [WW_MARK_CONIFER] = {"Conifer forest", draw_conifer, 10.5, 18, 0.6},
    [WW_MARK_BROADLEAF] = {"Broadleaf forest", draw_broadleaf, 14, 15, 0},
    [WW_MARK_JUNGLE] = {"Jungle", draw_broadleaf, 16, 14, 0},
    [WW_MARK_PALM] = {"Palms", draw_palm, 17, 20, 0},
    [WW_MARK_ACACIA] = {"Savanna", draw_acacia, 17, 12, 0},
    [WW_MARK_SCRUB] = {"Scrub", draw_bush, 13, 6.5, 0},
    [WW_MARK_CACTUS] = {"Thorn and cactus", draw_cactus, 9, 12, 0},
    [WW_MARK_GRASS] = {"Grass", draw_tuft, 11, 7.5, 0},
    [WW_MARK_MARSH] = {"Marsh", draw_marsh, 15, 10, 0},
    [WW_MARK_DUNE] = {"Dunes", draw_dune, 42, 10, 0.3},
    [WW_MARK_STONES] = {"Scree and stones", draw_stones, 14, 5, 0},
    [WW_MARK_SALT] = {"Salt flat", draw_crust, 14, 5, 0},
    [WW_MARK_TUNDRA] = {"Moor and tundra", draw_tuft, 12, 3.5, 0},
    [WW_MARK_ICE] = {"Ice", draw_dune, 28, 6, 0.3},
};

ww_mark ww_mark_of(ww_mark_kind kind, ww_point foot, double scale, ww_rng rng) {
    const double stretch = ww_uniform(&rng, 0.9, 1.1);
    return (ww_mark){kind,
                     foot,
                     scale * KINDS[kind].width_pt,
                     scale * stretch * KINDS[kind].height_pt,
                     rng,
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
    ww_mark mark = ww_mark_of(kind, foot, scale, (ww_rng){.seed = 3});
    mark.ground = ground;
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ww_draw_mark(cr, &mark);
    cairo_restore(cr);
}

void ww_legend_add_mark(ww_legend *legend, ww_mark_kind kind, ww_colour ground) {
    ww_legend_add_drawn(legend, draw_key, (int)kind, ground, KINDS[kind].name);
}
