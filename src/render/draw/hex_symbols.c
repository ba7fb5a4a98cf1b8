// Each plant stands on the origin and is some 14 units tall, with y downward. Shapes are solid and
// lit from the left, so that they still read at a few pixels.
#include "render/draw/hex_symbols.h"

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
    const int petals = 5;
    const double head_y = -8;
    blades(with, 6, ww_blend(with->ink, with->leaf, 0.45F));
    for (int petal = 0; petal < petals; petal++) {
        const double turn = 2 * WW_PI * petal / petals;
        cairo_new_sub_path(with->cr);
        cairo_arc(with->cr, 1.9 * sin(turn), head_y - 1.9 * cos(turn), 1.35, 0, 2 * WW_PI);
    }
    ww_set_colour(with->cr, ww_with_alpha(with->ink, 0.8F));
    cairo_stroke_preserve(with->cr);
    fill_in(with, ww_rgb(0xfffdf2));
    cairo_arc(with->cr, 0, head_y, 1.2, 0, 2 * WW_PI);
    fill_in(with, ww_rgb(0xe8a317));
}

static void reeds(const pen *with) {
    line(with->cr, -7, 0, 7, 0);
    line(with->cr, -3.5, 2.6, 3.5, 2.6);
    stroke_in(with, ww_blend(with->ink, ww_rgb(0x1d5f9c), 0.7F));
    blades(with, 7, with->ink);
    line(with->cr, 0.6, -4, 1.3, -7.6);
    stroke_in(with, with->ink);
    cairo_set_line_width(with->cr, 2.5);
    line(with->cr, 1.3, -7.6, 1.7, -10);
    stroke_in(with, ww_rgb(0x6b4423));
}

// A low cushion in bloom.
static void heather(const pen *with) {
    static const double sprigs[][2] = {{-4.6, -5}, {-1.7, -7.2}, {1.7, -7.2}, {4.6, -5}};
    for (int i = 0; i < 4; i++) {
        line(with->cr, 0.45 * sprigs[i][0], -1, sprigs[i][0], sprigs[i][1]);
    }
    bow(with->cr, -7, 0, 7, 0, 1.8);
    stroke_in(with, ww_blend(with->ink, with->ground, 0.15F));
    for (int i = 0; i < 4; i++) {
        cairo_new_sub_path(with->cr);
        cairo_arc(with->cr, sprigs[i][0], sprigs[i][1], 1.55, 0, 2 * WW_PI);
    }
    fill_in(with, ww_rgb(0x7a3578));
}

static void boulders(const pen *with) {
    static const double block[][2] = {{-7, 0}, {-5.5, -6}, {-1.5, -9.5}, {3, -6.5}, {4.5, 0}};
    static const double lee[][2] = {{-1.5, -9.5}, {3, -6.5}, {4.5, 0}, {0, 0}, {-1.8, -4.5}};
    static const double chip[][2] = {{2.5, 1}, {4, -2.6}, {7, -2}, {8, 1}};
    const ww_colour face = ww_blend(with->ground, ww_rgb(0xe9e6e0), 0.8F);
    TRACE(with->cr, block);
    cairo_close_path(with->cr);
    fill_and_ink(with, face);
    TRACE(with->cr, lee);
    fill_in(with, ww_with_alpha(with->ink, 0.5F));
    TRACE(with->cr, chip);
    cairo_close_path(with->cr);
    fill_and_ink(with, face);
}

static void gravel(const pen *with) {
    line(with->cr, -5, -1.5, -1.5, -1.5);
    line(with->cr, 1.5, -1.5, 1.8, -1.5);
    line(with->cr, 4.5, -1.5, 5.5, -1.5);
    line(with->cr, -2.5, -4.6, -2.2, -4.6);
    line(with->cr, 1, -4.6, 3.2, -4.6);
    stroke_in(with, ww_blend(with->ink, with->ground, 0.25F));
}

static void pool(const pen *with) {
    bow(with->cr, -10, -2, 10, -2, 4.5);
    cairo_curve_to(with->cr, 7, 2.5, -7, 2.5, -10, -2);
    cairo_close_path(with->cr);
    fill_and_ink(with, ww_rgb(0x6fb8e8));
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

// Whole numbers, within 0.07% of a regular hexagon, so that tiles meet on their pixels.
void ww_trace_symbol_hex(cairo_t *cr, bool flat_topped) {
    static const double corners[6][2] = {{0, -30}, {26, -15}, {26, 15},
                                         {0, 30},  {-26, 15}, {-26, -15}};
    cairo_new_path(cr);
    for (int i = 0; i < 6; i++) {
        cairo_line_to(cr, corners[i][flat_topped], corners[i][!flat_topped]);
    }
    cairo_close_path(cr);
}

ww_local_cover ww_usual_cover(ww_biome biome) {
    static const ww_local_cover covers[WW_BIOME_COUNT] = {
        [WW_BIOME_TROPICAL_RAINFOREST] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_TROPICAL_SEASONAL_FOREST] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_SAVANNA] = WW_LOCAL_GRASS,
        [WW_BIOME_THORN_SCRUB] = WW_LOCAL_SCRUB,
        [WW_BIOME_HOT_DESERT] = WW_LOCAL_DUNES,
        [WW_BIOME_COLD_DESERT] = WW_LOCAL_BARRENS,
        [WW_BIOME_STEPPE] = WW_LOCAL_GRASS,
        [WW_BIOME_GRASSLAND] = WW_LOCAL_GRASS,
        [WW_BIOME_MEDITERRANEAN_SCRUB] = WW_LOCAL_SCRUB,
        [WW_BIOME_SUBTROPICAL_FOREST] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_TEMPERATE_FOREST] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_TEMPERATE_RAINFOREST] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_TAIGA] = WW_LOCAL_DEEP_FOREST,
        [WW_BIOME_ALPINE_MEADOW] = WW_LOCAL_MEADOW,
        [WW_BIOME_TUNDRA] = WW_LOCAL_MOOR,
        [WW_BIOME_GLACIER] = WW_LOCAL_ICE,
        [WW_BIOME_LAKE] = WW_LOCAL_LAKE,
        [WW_BIOME_WETLAND] = WW_LOCAL_MARSH,
        [WW_BIOME_SALT_FLAT] = WW_LOCAL_SALT_FLAT,
    };
    return covers[biome];
}

// Open forest lies between the deep forest and its meadows.
ww_colour ww_hex_colour(const ww_class_colours *colours, ww_hex_look look) {
    const ww_colour own = ww_rgb(ww_chosen_biome_rgb(colours, look.biome));
    const ww_local_cover usual = ww_usual_cover(look.biome);
    if (look.cover == usual || look.cover == WW_LOCAL_SEA || colours->biomes[look.biome].chosen) {
        return own;
    }
    if (look.cover == WW_LOCAL_OPEN_FOREST && usual == WW_LOCAL_DEEP_FOREST) {
        return ww_blend(own, ww_rgb(ww_local_cover_rgb(WW_LOCAL_MEADOW)), 0.33F);
    }
    return ww_blend(own, ww_rgb(ww_local_cover_rgb(look.cover)),
                    usual == WW_LOCAL_DEEP_FOREST ? 0.72F : 0.5F);
}

typedef struct planting {
    figure *chief, *flank;
} planting;

static planting plants_of(ww_biome biome) {
    return (planting){plants[biome][0], plants[biome][plants[biome][1] != NULL]};
}

// The biome says which trees and grasses they are.
static planting planting_of(ww_hex_look look) {
    const planting own = plants_of(look.biome);
    const bool is_usual = look.cover == ww_usual_cover(look.biome);
    const bool is_parched = own.chief == dune || own.chief == stones || own.chief == thorn;
    switch (look.cover) {
    case WW_LOCAL_DEEP_FOREST:
    case WW_LOCAL_OPEN_FOREST:
        return is_tall(own.chief)
                   ? (planting){own.chief, is_tall(own.flank) ? own.flank : own.chief}
                   : (planting){broadleaf, broadleaf};
    case WW_LOCAL_SCRUB:
        return is_parched ? (planting){thorn, thorn} : (planting){bush, bush};
    case WW_LOCAL_MEADOW:
        return (planting){flower, flower};
    case WW_LOCAL_GRASS:
        return is_usual ? own : (planting){tuft, tuft};
    case WW_LOCAL_MOOR:
        return (planting){heather, is_usual ? moss : heather};
    case WW_LOCAL_MARSH:
        return (planting){reeds, reeds};
    case WW_LOCAL_SCREE:
        return (planting){boulders, boulders};
    case WW_LOCAL_BARRENS:
        return (planting){stones, gravel};
    case WW_LOCAL_DUNES:
        return (planting){dune, dune};
    case WW_LOCAL_OASIS:
        return (planting){palm, palm};
    default:
        return own;
    }
}

static pen pen_for(cairo_t *cr, ww_biome biome, ww_colour ground) {
    cairo_new_path(cr);
    return (pen){cr,
                 ground,
                 ww_blend(ground, ww_rgb(0x14160e), 0.78F),
                 ww_blend(ground, ww_rgb(0x2f7030), 0.7F),
                 ww_blend(ground, ww_rgb(0xffffff), 0.4F),
                 ww_blend(ground, ww_rgb(biome == WW_BIOME_GLACIER ? 0xdcebf5 : 0xe6cf9c), 0.65F)};
}

static void draw_level_ground(const pen *with, ww_local_cover cover, planting of) {
    if (cover == WW_LOCAL_DEEP_FOREST && of.chief != palm) {
        stamp(with, of.flank, -13.5, 6.5, 0.9);
        stamp(with, of.flank, 13.5, 6.5, 0.9);
        stamp(with, of.chief, 0, 5, 0.98);
        stamp(with, of.chief, -7, 12.5, 1.05);
        stamp(with, of.chief, 7, 12.5, 1.05);
    } else if (cover == WW_LOCAL_OPEN_FOREST) {
        stamp(with, of.chief, -8, 7, 1.05);
        stamp(with, of.flank, 9, 11, 0.9);
        stamp(with, tuft, -3, 14.5, 0.7);
    } else if (cover == WW_LOCAL_OASIS) {
        stamp(with, palm, 8, 7.5, 1.1);
        stamp(with, pool, 0, 11.5, 1.15);
        stamp(with, palm, -10, 9, 0.95);
    } else {
        stamp(with, of.flank, -12, is_tall(of.flank) ? 7.5 : 9.5, 0.95);
        stamp(with, of.flank, 12, is_tall(of.flank) ? 7.5 : 9.5, 0.95);
        stamp(with, of.chief, 0, is_tall(of.chief) ? 10 : 2.5, is_tall(of.chief) ? 1.25 : 1.05);
    }
}

// High ground has a plant at its foot, and in a deep forest two.
void ww_draw_hex_symbol(cairo_t *cr, ww_hex_look look, ww_colour ground) {
    const pen with = pen_for(cr, look.biome, ground);
    const planting of = planting_of(look);
    figure *second = look.cover == WW_LOCAL_DEEP_FOREST ? of.flank : NULL;
    if (look.landform == WW_TABLE_MOUNTAINS) {
        figure *summit = look.biome == WW_BIOME_GLACIER ? icy_mountain : mountain;
        stamp(&with, summit, -11, 8, 0.72);
        stamp(&with, summit, -1, 10.5, 1.03);
        stamp(&with, of.chief, 14, 11, 0.85);
        stamp(&with, second, 7, 14.5, 0.8);
    } else if (look.landform == WW_TABLE_HILLS) {
        stamp(&with, hill, -1, 2.5, 0.95);
        stamp(&with, hill, -9, 9.5, 1);
        stamp(&with, of.chief, 12, 10, 0.95);
        stamp(&with, second, 4, 14, 0.9);
    } else if (look.biome == WW_BIOME_SEA) {
        stamp(&with, wave, 0, 5, 1.2);
    } else {
        draw_level_ground(&with, look.cover, of);
    }
}

void ww_draw_biome_emblem(cairo_t *cr, ww_biome biome, ww_colour ground) {
    const pen with = pen_for(cr, biome, ground);
    const planting of = plants_of(biome);
    const bool is_mixed = of.flank != of.chief && is_tall(of.flank);
    stamp(&with, is_mixed ? of.flank : NULL, 7, 9, 1.25);
    stamp(&with, of.chief, is_mixed ? -5 : 0, is_tall(of.chief) ? 12 : 7, 1.7);
}
