// The table's hexes as the hexcrawl style keeps them, and where they lie on a picture.
#ifndef WW_RENDER_STYLES_HEXCRAWL_HEXES_H
#define WW_RENDER_STYLES_HEXCRAWL_HEXES_H

#include "climate/table_hexes.h"
#include "render/panel/panel.h"

typedef struct ww_crawl_hex {
    uint8_t biome, landform;
    bool has_land;
    float east_m_per_s, north_m_per_s;
} ww_crawl_hex;

typedef struct ww_crawl {
    ww_table_grid grid;
    int month; // of the wind
    ww_crawl_hex *hexes;
} ww_crawl;

// Fills in the hexes. Returns false when the panel's arena fails or it is cancelled.
bool ww_crawl_survey(ww_crawl *crawl, ww_panel *panel);

static inline ww_crawl_hex *ww_crawl_hex_at(const ww_crawl *crawl, ww_table_cell cell) {
    return &crawl->hexes[(size_t)cell.row * (size_t)crawl->grid.columns + (size_t)cell.column];
}

// The width of the largest regular hex that fits in this one on the picture; 0 if it is not shown.
double ww_crawl_room_pt(const ww_table_grid *grid, const ww_frame *frame, ww_table_cell cell);

// Adds to the path the sides of a row's hexes, but for those that the next row will add.
void ww_trace_crawl_row(cairo_t *cr, const ww_table_grid *grid, const ww_frame *frame, int row);

#endif
