// The picture of Tiled's tileset: each biome as flat land, hills and mountains, then each Köppen
// class.
#ifndef WW_IO_WRITE_EXPORT_HEX_TILES_H
#define WW_IO_WRITE_EXPORT_HEX_TILES_H

#include <cairo.h>

#include "climate/table_hexes.h"
#include "render/scene.h"

enum {
    // Tiled rounds an odd width, or an odd height less side. These are within 0.07% of regular.
    WW_TILE_WIDTH_PX = 52,
    WW_TILE_HEIGHT_PX = 60,
    WW_TILE_SIDE_PX = 30,
    WW_FIRST_KOPPEN_TILE = WW_BIOME_COUNT * WW_TABLE_LANDFORMS,
    WW_TILE_COLUMNS = 4 * WW_TABLE_LANDFORMS,
    WW_TILE_ROWS = (WW_FIRST_KOPPEN_TILE + WW_KOPPEN_COUNT + WW_TILE_COLUMNS - 1) / WW_TILE_COLUMNS,
};

static inline int ww_biome_tile(ww_biome biome, ww_table_landform landform) {
    return (int)biome * WW_TABLE_LANDFORMS + (int)landform;
}

// The caller checks the surface's status, and destroys it.
cairo_surface_t *ww_draw_tileset(const ww_scene *scene);

#endif
