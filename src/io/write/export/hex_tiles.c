#include "io/write/export/hex_tiles.h"

#include "io/write/export/fields.h"
#include "render/draw/draw.h"

// The hexagon has hard edges, because two soft ones that meet let the background through.
static void begin_tile(cairo_t *cr, int tile, uint32_t rgb) {
    const ww_colour ground = ww_rgb(rgb);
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
    ww_set_colour(cr, ground);
    cairo_fill_preserve(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    cairo_set_line_width(cr, 1.5);
    ww_set_colour(cr, ww_with_alpha(ww_blend(ground, ww_rgb(0x10181c), 0.65F), 0.25F));
    cairo_stroke(cr);
}

cairo_surface_t *ww_draw_tileset(const ww_scene *scene) {
    const double symbol_scale = 1.1 * WW_TILE_WIDTH_PX / WW_SYMBOL_HEX_UNITS;
    cairo_surface_t *picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, WW_TILE_COLUMNS * WW_TILE_WIDTH_PX, WW_TILE_ROWS * WW_TILE_HEIGHT_PX);
    cairo_t *cr = cairo_create(picture);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int tile = 0; tile < WW_FIRST_KOPPEN_TILE; tile++) {
        const int biome = tile / WW_TABLE_LANDFORMS;
        const uint32_t rgb = ww_export_class_rgb(scene, WW_EXPORT_BIOME, biome);
        begin_tile(cr, tile, rgb);
        cairo_scale(cr, symbol_scale, symbol_scale);
        ww_draw_hex_symbol(cr, (ww_biome)biome, (ww_table_landform)(tile % WW_TABLE_LANDFORMS),
                           ww_rgb(rgb));
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        begin_tile(cr, WW_FIRST_KOPPEN_TILE + koppen,
                   ww_export_class_rgb(scene, WW_EXPORT_KOPPEN, koppen));
    }
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}
