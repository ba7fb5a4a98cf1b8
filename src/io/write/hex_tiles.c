// Symbols are drawn about the origin, some 16 pixels across, with y downward.
#include "io/write/hex_tiles.h"

#include "io/write/export_fields.h"
#include "render/colour.h"

typedef struct pen {
    cairo_t *cr;
    ww_colour ground, ink, light;
} pen;

typedef void symbol(const pen *with);

static void ink_path(const pen *with) {
    ww_use_colour(with->cr, with->ink);
    cairo_stroke(with->cr);
}

static void fill_and_ink(const pen *with, ww_colour fill) {
    ww_use_colour(with->cr, fill);
    cairo_fill_preserve(with->cr);
    ink_path(with);
}

static void line(cairo_t *cr, double x, double y, double to_x, double to_y) {
    cairo_move_to(cr, x, y);
    cairo_line_to(cr, to_x, to_y);
}

// From one point to another, bulging upward.
static void bow(cairo_t *cr, double x, double y, double to_x, double to_y, double rise) {
    cairo_move_to(cr, x, y);
    cairo_curve_to(cr, (3 * x + to_x) / 4, y - rise, (x + 3 * to_x) / 4, to_y - rise, to_x, to_y);
}

static void broadleaf(const pen *with) {
    line(with->cr, 0, 7, 0, 2);
    ink_path(with);
    cairo_arc(with->cr, -3, -0.5, 3.3, WW_PI / 2, 1.5 * WW_PI);
    cairo_arc(with->cr, 0, -4.3, 3.5, WW_PI, 0);
    cairo_arc(with->cr, 3, -0.5, 3.3, 1.5 * WW_PI, WW_PI / 2);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->light);
}

static void conifer(const pen *with) {
    const double outline[][2] = {{0, -8}, {3.5, -2},  {1.8, -2}, {5, 4},
                                 {-5, 4}, {-1.8, -2}, {-3.5, -2}};
    for (size_t i = 0; i < sizeof outline / sizeof *outline; i++) {
        cairo_line_to(with->cr, outline[i][0], outline[i][1]);
    }
    cairo_close_path(with->cr);
    line(with->cr, 0, 4, 0, 7);
    fill_and_ink(with, with->light);
}

static void palm(const pen *with) {
    line(with->cr, -1, 7, 0, -3);
    for (int side = -1; side <= 1; side += 2) {
        bow(with->cr, 0, -3, 6.5 * side, 0.5, 2.5);
        bow(with->cr, 0, -3, 5.5 * side, -6, 2.5);
    }
    ink_path(with);
}

static void acacia(const pen *with) {
    line(with->cr, 0, 6, 0, 2);
    line(with->cr, 0, 2, -3, -2);
    line(with->cr, 0, 2, 3, -2);
    bow(with->cr, -7, -2, 7, -2, 5);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->light);
}

static void bush(const pen *with) {
    cairo_arc(with->cr, -3, 3, 2.8, WW_PI, 1.5 * WW_PI);
    cairo_arc(with->cr, 0, 0, 3, WW_PI, 0);
    cairo_arc(with->cr, 3, 3, 2.8, 1.5 * WW_PI, 0);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->light);
}

static void tuft(const pen *with) {
    line(with->cr, 0, 3, 0, -4);
    line(with->cr, -2, 3, -4.5, -2);
    line(with->cr, 2, 3, 4.5, -2);
    ink_path(with);
}

static void dune(const pen *with) {
    cairo_move_to(with->cr, -7, 2);
    cairo_curve_to(with->cr, -4, 1, -2, -2, 1, -2.5);
    cairo_curve_to(with->cr, 2, 0, 4, 2, 7, 2);
    ink_path(with);
}

static void stones(const pen *with) {
    bow(with->cr, -6, 2, 1, 2, 5);
    cairo_close_path(with->cr);
    bow(with->cr, 3, 2, 6.5, 2, 2.5);
    cairo_close_path(with->cr);
    fill_and_ink(with, with->light);
}

static void moss(const pen *with) {
    line(with->cr, -5, 2, 5, 2);
    line(with->cr, -2, -0.5, -2.5, -2);
    line(with->cr, 2, -0.5, 2.5, -2);
    ink_path(with);
}

static void snowflake(const pen *with) {
    line(with->cr, 0, -4.5, 0, 4.5);
    line(with->cr, -3.9, -2.25, 3.9, 2.25);
    line(with->cr, -3.9, 2.25, 3.9, -2.25);
    ww_use_colour(with->cr, ww_blend(with->ink, with->ground, 0.4F));
    cairo_stroke(with->cr);
}

static void wave(const pen *with) {
    bow(with->cr, -6, 0, 0, 0, -2.5);
    bow(with->cr, 0, 0, 6, 0, -2.5);
    ww_use_colour(with->cr, ww_blend(with->ink, with->ground, 0.75F));
    cairo_stroke(with->cr);
}

// A biome that is not listed has tufts.
static symbol *const symbols[WW_BIOME_COUNT] = {
    [WW_BIOME_SEA] = wave,
    [WW_BIOME_TROPICAL_RAINFOREST] = palm,
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = broadleaf,
    [WW_BIOME_SAVANNA] = acacia,
    [WW_BIOME_THORN_SCRUB] = bush,
    [WW_BIOME_HOT_DESERT] = dune,
    [WW_BIOME_COLD_DESERT] = stones,
    [WW_BIOME_MEDITERRANEAN_SCRUB] = bush,
    [WW_BIOME_SUBTROPICAL_FOREST] = broadleaf,
    [WW_BIOME_TEMPERATE_FOREST] = broadleaf,
    [WW_BIOME_TEMPERATE_RAINFOREST] = conifer,
    [WW_BIOME_TAIGA] = conifer,
    [WW_BIOME_TUNDRA] = moss,
    [WW_BIOME_GLACIER] = snowflake,
    [WW_BIOME_LAKE] = wave,
};

static void hill(const pen *with) {
    bow(with->cr, -12, 5, 12, 5, 14);
    fill_and_ink(with, with->light);
}

static void mountain(const pen *with) {
    line(with->cr, -13, 9, 0, -12);
    cairo_line_to(with->cr, 13, 9);
    fill_and_ink(with, ww_blend(with->light, ww_rgb(0xffffff), 0.4F));
    line(with->cr, 0, -12, 13, 9);
    cairo_line_to(with->cr, 3, 9);
    cairo_line_to(with->cr, -1.5, 1);
    cairo_line_to(with->cr, 1, -4);
    ww_use_colour(with->cr, ww_with_alpha(with->ink, 0.6F));
    cairo_fill(with->cr);
}

static void stamp(const pen *with, symbol *draw, double x, double y, double scale) {
    const double line_px = 1.3;
    cairo_save(with->cr);
    cairo_translate(with->cr, x, y);
    cairo_scale(with->cr, scale, scale);
    cairo_set_line_width(with->cr, line_px / scale);
    draw(with);
    cairo_restore(with->cr);
}

static void draw_country(const pen *with, ww_biome biome, ww_table_landform landform) {
    symbol *cover = symbols[biome] ? symbols[biome] : tuft;
    if (landform == WW_TABLE_MOUNTAINS) {
        stamp(with, mountain, 9, 0, 0.8);
        stamp(with, mountain, -5, -2, 1.15);
        stamp(with, cover, 0, 17, 0.75);
    } else if (landform == WW_TABLE_HILLS) {
        stamp(with, hill, 7, -8, 0.9);
        stamp(with, hill, -6, -2, 1);
        stamp(with, cover, 2, 14, 0.9);
    } else {
        stamp(with, cover, 0, -10, 1);
        stamp(with, cover, -10, 7, 1);
        stamp(with, cover, 10, 7, 1);
    }
}

// The hexagon has hard edges, because two soft ones that meet let the background through.
static pen begin_tile(cairo_t *cr, int tile, uint32_t rgb) {
    const ww_colour ground = ww_rgb(rgb);
    const pen with = {cr, ground, ww_blend(ground, ww_rgb(0x10181c), 0.65F),
                      ww_blend(ground, ww_rgb(0xffffff), 0.25F)};
    const int row = tile / WW_TILE_COLUMNS;
    cairo_identity_matrix(cr);
    cairo_reset_clip(cr);
    cairo_translate(cr, (tile % WW_TILE_COLUMNS + 0.5) * WW_TILE_WIDTH_PX,
                    (row + 0.5) * WW_TILE_HEIGHT_PX);
    cairo_rectangle(cr, -WW_TILE_WIDTH_PX / 2.0, -WW_TILE_HEIGHT_PX / 2.0, WW_TILE_WIDTH_PX,
                    WW_TILE_HEIGHT_PX);
    cairo_clip(cr);
    for (int side = 1; side >= -1; side -= 2) {
        cairo_line_to(cr, 0, -side * WW_TILE_HEIGHT_PX / 2.0);
        cairo_line_to(cr, side * WW_TILE_WIDTH_PX / 2.0, -side * WW_TILE_SIDE_PX / 2.0);
        cairo_line_to(cr, side * WW_TILE_WIDTH_PX / 2.0, side * WW_TILE_SIDE_PX / 2.0);
    }
    cairo_close_path(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    ww_use_colour(cr, ground);
    cairo_fill_preserve(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    cairo_set_line_width(cr, 1.5);
    ww_use_colour(cr, ww_with_alpha(with.ink, 0.25F));
    cairo_stroke(cr);
    return with;
}

cairo_surface_t *ww_draw_tileset(const ww_world *world) {
    cairo_surface_t *picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, WW_TILE_COLUMNS * WW_TILE_WIDTH_PX, WW_TILE_ROWS * WW_TILE_HEIGHT_PX);
    cairo_t *cr = cairo_create(picture);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int tile = 0; tile < WW_FIRST_KOPPEN_TILE; tile++) {
        const int biome = tile / WW_TABLE_LANDFORMS;
        const pen with = begin_tile(cr, tile, ww_export_class_rgb(world, WW_EXPORT_BIOME, biome));
        draw_country(&with, (ww_biome)biome, (ww_table_landform)(tile % WW_TABLE_LANDFORMS));
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        begin_tile(cr, WW_FIRST_KOPPEN_TILE + koppen,
                   ww_export_class_rgb(world, WW_EXPORT_KOPPEN, koppen));
    }
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}
