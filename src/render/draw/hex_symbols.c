// Each plant stands on the origin and is some 14 units tall, with y downward. Shapes are solid and
// lit from the left, so that they still read at a few pixels.
#include "render/draw/draw.h"

typedef struct pen {
    cairo_t *cr;
    ww_colour ground, ink, leaf, light, knoll;
} pen;

typedef void figure(const pen *with);

static void stroke_in(const pen *with, ww_colour colour) {
    ww_set_colour(with->cr, colour);
    cairo_stroke(with->cr);
}

static void fill_in(const pen *with, ww_colour colour) {
    ww_set_colour(with->cr, colour);
    cairo_fill(with->cr);
}

static void fill_and_ink(const pen *with, ww_colour fill) {
    ww_set_colour(with->cr, fill);
    cairo_fill_preserve(with->cr);
    stroke_in(with, with->ink);
}

static void line(cairo_t *cr, double x, double y, double to_x, double to_y) {
    cairo_move_to(cr, x, y);
    cairo_line_to(cr, to_x, to_y);
}

static void trace(cairo_t *cr, const double (*points)[2], size_t count) {
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(cr, points[i][0], points[i][1]);
    }
}

#define TRACE(cr, points) trace(cr, points, sizeof(points) / sizeof *(points))

// From one point to another, bulging upward.
static void bow(cairo_t *cr, double x, double y, double to_x, double to_y, double rise) {
    cairo_move_to(cr, x, y);
    cairo_curve_to(cr, (3 * x + to_x) / 4, y - rise, (x + 3 * to_x) / 4, to_y - rise, to_x, to_y);
}

// A pointed blade that arches from its base to its tip.
static void blade(cairo_t *cr, double x, double y, double tip_x, double tip_y, double width) {
    const double middle_x = (x + tip_x) / 2;
    const double top_y = fmin(y, tip_y);
    cairo_move_to(cr, x, y);
    cairo_curve_to(cr, x, top_y - width, middle_x + (tip_x - x) / 4, top_y - 1.5 * width, tip_x,
                   tip_y);
    cairo_curve_to(cr, middle_x, top_y, middle_x, top_y, x, y);
}

static void broadleaf(const pen *with) {
    line(with->cr, 0, 0, 0, -4);
    cairo_new_sub_path(with->cr);
    cairo_arc(with->cr, -2.6, -6.6, 3.1, WW_PI / 2, 1.4 * WW_PI);
    cairo_arc(with->cr, 0, -10.2, 3.5, WW_PI, 0);
    cairo_arc(with->cr, 2.6, -6.6, 3.1, 1.6 * WW_PI, WW_PI / 2);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->leaf);
}

static void conifer(const pen *with) {
    static const double outline[][2] = {{0, -15},     {2.9, -9.5},  {1.5, -9.5}, {4.2, -5.5},
                                        {2.6, -5.5},  {5.2, -2},    {-5.2, -2},  {-2.6, -5.5},
                                        {-4.2, -5.5}, {-1.5, -9.5}, {-2.9, -9.5}};
    TRACE(with->cr, outline);
    cairo_close_path(with->cr);
    line(with->cr, 0, -2, 0, 0.5);
    fill_and_ink(with, ww_blend(with->leaf, with->ink, 0.5F));
}

static void palm(const pen *with) {
    cairo_move_to(with->cr, -1.2, 0);
    cairo_curve_to(with->cr, -1.2, -4, -0.8, -7, 0, -10);
    stroke_in(with, with->ink);
    for (int side = -1; side <= 1; side += 2) {
        blade(with->cr, 0, -10, 7.5 * side, -6.5, 2.6);
        blade(with->cr, 0, -10, 6 * side, -14, 1.4);
        blade(with->cr, 0, -9.5, 4.2 * side, -4, 0.6);
    }
    cairo_set_line_width(with->cr, 1.15 * cairo_get_line_width(with->cr));
    ww_set_colour(with->cr, with->ink);
    cairo_stroke_preserve(with->cr);
    fill_in(with, ww_blend(with->leaf, ww_rgb(0xb5dc6e), 0.7F));
}

static void acacia(const pen *with) {
    line(with->cr, 0, 0, 0, -3.5);
    line(with->cr, 0, -3.5, -3, -7.5);
    line(with->cr, 0, -3.5, 3, -7.5);
    stroke_in(with, with->ink);
    bow(with->cr, -7.5, -7.5, 7.5, -7.5, 4.6);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->leaf);
}

static void bush(const pen *with) {
    cairo_new_sub_path(with->cr);
    cairo_arc(with->cr, -2.8, -1, 2.6, WW_PI, 1.5 * WW_PI);
    cairo_arc(with->cr, 0, -4, 2.8, WW_PI, 0);
    cairo_arc(with->cr, 2.8, -1, 2.6, 1.5 * WW_PI, 0);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->leaf);
}

static void thorn(const pen *with) {
    line(with->cr, 0, 0, 0, -8.5);
    for (int side = -1; side <= 1; side += 2) {
        line(with->cr, 0, -0.5, 5 * side, -5.5);
        line(with->cr, 3 * side, -3.5, 2.8 * side, -7.2);
    }
    stroke_in(with, with->ink);
}

static void blades(const pen *with, double height, ww_colour colour) {
    for (int lean = -2; lean <= 2; lean++) {
        const double tip_y = -height * (1 - 0.12 * lean * lean);
        cairo_move_to(with->cr, 1.2 * lean - 0.8, 0);
        cairo_curve_to(with->cr, 1.3 * lean - 0.6, tip_y / 2, 1.8 * lean, 0.8 * tip_y, 3 * lean,
                       tip_y);
        cairo_line_to(with->cr, 1.2 * lean + 0.8, 0);
    }
    fill_in(with, colour);
}

static void grass(const pen *with) {
    blades(with, 10, ww_blend(with->ink, with->leaf, 0.5F));
}

static void tuft(const pen *with) {
    line(with->cr, 0, -1, 0, -6);
    line(with->cr, -2.2, -1, -3.8, -4.6);
    line(with->cr, 2.2, -1, 3.8, -4.6);
    stroke_in(with, ww_blend(with->ink, with->ground, 0.2F));
}

static void flower(const pen *with) {
    blades(with, 5.5, with->ink);
    line(with->cr, 0, -3, 0, -6);
    cairo_new_sub_path(with->cr);
    cairo_arc(with->cr, 0, -8.2, 2.2, 0, 2 * WW_PI);
    fill_and_ink(with, ww_rgb(0xfff6d6));
}

static void reeds(const pen *with) {
    blades(with, 8.5, with->ink);
    line(with->cr, -7, 0, 7, 0);
    line(with->cr, -3.5, 2.6, 3.5, 2.6);
    stroke_in(with, with->ink);
}

static void dune(const pen *with) {
    const ww_colour shade = ww_blend(with->ground, ww_rgb(0x8a5620), 0.7F);
    cairo_move_to(with->cr, 1, -7);
    cairo_curve_to(with->cr, 3, -4, 5, -2, 8.5, -1);
    cairo_line_to(with->cr, -1.5, -0.5);
    cairo_curve_to(with->cr, 1.5, -2.5, 0, -4.5, 1, -7);
    fill_in(with, shade);
    cairo_move_to(with->cr, -8.5, -1.5);
    cairo_curve_to(with->cr, -5, -2.5, -3, -6, 1, -6.6);
    stroke_in(with, shade);
}

static void stones(const pen *with) {
    static const double large[][2] = {{-6, -1}, {-4.5, -5}, {-1.5, -6}, {1, -3.5}, {1.5, -1}};
    static const double small[][2] = {{3.5, -1}, {4.8, -3}, {6.5, -1}};
    TRACE(with->cr, large);
    cairo_close_path(with->cr);
    TRACE(with->cr, small);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->light);
}

static void moss(const pen *with) {
    line(with->cr, -5, -1.5, 5, -1.5);
    for (int sprig = -1; sprig <= 1; sprig++) {
        line(with->cr, 3 * sprig, -4.2, 3.2 * sprig, sprig ? -4.6 : -5.8);
    }
    stroke_in(with, ww_blend(with->ink, with->ground, 0.2F));
}

static void snowflake(const pen *with) {
    line(with->cr, 0, -8.5, 0, -0.5);
    line(with->cr, -3.5, -6.5, 3.5, -2.5);
    line(with->cr, -3.5, -2.5, 3.5, -6.5);
    stroke_in(with, ww_blend(with->ground, ww_rgb(0x4c86b0), 0.7F));
}

static void crust(const pen *with) {
    static const double plate[][2] = {{-7, -4},  {-4, -4},  {-2, -6.5}, {2.5, -6.5},
                                      {4.5, -4}, {2, -1.5}, {-2, -1.5}, {-4, -4}};
    TRACE(with->cr, plate);
    line(with->cr, 4.5, -4, 7.5, -4);
    stroke_in(with, ww_blend(with->ink, with->ground, 0.45F));
}

static void wave(const pen *with) {
    bow(with->cr, -6, -5, 0, -5, -2.8);
    bow(with->cr, 0, -5, 6, -5, -2.8);
    stroke_in(with, with->light);
}

static void hill(const pen *with) {
    cairo_move_to(with->cr, -11, 0);
    cairo_curve_to(with->cr, -5, -13, 4, -13, 11, 0);
    fill_and_ink(with, with->knoll);
    cairo_move_to(with->cr, 0.5, -9.6);
    cairo_curve_to(with->cr, 5, -9, 8, -5, 11, 0);
    cairo_line_to(with->cr, 4.5, 0);
    cairo_curve_to(with->cr, 5, -4, 3.5, -7.5, 0.5, -9.6);
    fill_in(with, ww_with_alpha(with->ink, 0.35F));
}

static void peak(const pen *with, ww_colour face, ww_colour shade) {
    static const double outline[][2] = {{-12, 0}, {-6, -10},  {-4.5, -10.5}, {0, -20},
                                        {5, -11}, {6.5, -10}, {12, 0}};
    static const double lee[][2] = {{0, -20}, {5, -11},     {6.5, -10}, {12, 0},
                                    {3, 0},   {-0.8, -6.5}, {1.2, -11}, {-0.6, -15}};
    TRACE(with->cr, outline);
    fill_in(with, face);
    TRACE(with->cr, lee);
    fill_in(with, shade);
    TRACE(with->cr, outline);
    stroke_in(with, with->ink);
}

static void mountain(const pen *with) {
    peak(with, ww_blend(with->ground, ww_rgb(0xf2e4c8), 0.8F), ww_rgb(0x70563f));
}

static void icy_mountain(const pen *with) {
    peak(with, ww_rgb(0xffffff), ww_rgb(0x86a6c2));
}

// The first is the chief plant, and the second flanks it if there is one.
static figure *const plants[WW_BIOME_COUNT][2] = {
    [WW_BIOME_TROPICAL_RAINFOREST] = {palm},
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {palm, broadleaf},
    [WW_BIOME_SAVANNA] = {acacia, tuft},
    [WW_BIOME_THORN_SCRUB] = {thorn},
    [WW_BIOME_HOT_DESERT] = {dune},
    [WW_BIOME_COLD_DESERT] = {stones},
    [WW_BIOME_STEPPE] = {tuft},
    [WW_BIOME_GRASSLAND] = {grass},
    [WW_BIOME_MEDITERRANEAN_SCRUB] = {bush},
    [WW_BIOME_SUBTROPICAL_FOREST] = {broadleaf, palm},
    [WW_BIOME_TEMPERATE_FOREST] = {broadleaf},
    [WW_BIOME_TEMPERATE_RAINFOREST] = {conifer, broadleaf},
    [WW_BIOME_TAIGA] = {conifer},
    [WW_BIOME_ALPINE_MEADOW] = {flower},
    [WW_BIOME_TUNDRA] = {moss},
    [WW_BIOME_GLACIER] = {snowflake},
    [WW_BIOME_LAKE] = {wave},
    [WW_BIOME_WETLAND] = {reeds},
    [WW_BIOME_SALT_FLAT] = {crust},
};

static void stamp(const pen *with, figure *draw, double x, double y, double scale) {
    const double line_units = 1.3;
    if (!draw) {
        return;
    }
    cairo_save(with->cr);
    cairo_translate(with->cr, x, y);
    cairo_scale(with->cr, scale, scale);
    cairo_set_line_width(with->cr, line_units / scale);
    cairo_set_line_cap(with->cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(with->cr, CAIRO_LINE_JOIN_ROUND);
    draw(with);
    cairo_restore(with->cr);
}

static bool is_tall(figure *plant) {
    return plant == broadleaf || plant == conifer || plant == palm || plant == acacia;
}

void ww_draw_hex_symbol(cairo_t *cr, ww_biome biome, ww_table_landform landform, ww_colour ground) {
    const pen with = {
        cr,
        ground,
        ww_blend(ground, ww_rgb(0x14160e), 0.78F),
        ww_blend(ground, ww_rgb(0x2f7030), 0.7F),
        ww_blend(ground, ww_rgb(0xffffff), 0.4F),
        ww_blend(ground, ww_rgb(biome == WW_BIOME_GLACIER ? 0xdcebf5 : 0xe6cf9c), 0.65F)};
    figure *chief = plants[biome][0];
    figure *flank = plants[biome][1] ? plants[biome][1] : chief;
    cairo_new_path(cr);
    if (landform == WW_TABLE_MOUNTAINS) {
        figure *summit = biome == WW_BIOME_GLACIER ? icy_mountain : mountain;
        stamp(&with, summit, -11, 8, 0.72);
        stamp(&with, summit, -1, 10.5, 1.03);
        stamp(&with, chief, 14, 11, 0.85);
    } else if (landform == WW_TABLE_HILLS) {
        stamp(&with, hill, -1, 2.5, 0.95);
        stamp(&with, hill, -9, 9.5, 1);
        stamp(&with, chief, 12, 10, 0.95);
    } else if (biome == WW_BIOME_SEA) {
        stamp(&with, wave, 0, 5, 1.2);
    } else if (chief == palm && flank == palm) {
        stamp(&with, palm, -8.5, 8, 1.1);
        stamp(&with, palm, 8, 10.5, 1.25);
    } else {
        stamp(&with, flank, -12, is_tall(flank) ? 7.5 : 9.5, 0.95);
        stamp(&with, flank, 12, is_tall(flank) ? 7.5 : 9.5, 0.95);
        stamp(&with, chief, 0, is_tall(chief) ? 10 : 2.5, is_tall(chief) ? 1.25 : 1.05);
    }
}
