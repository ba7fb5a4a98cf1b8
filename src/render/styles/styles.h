// The styles that a finished map can have: atlas, parchment, satellite and hexcrawl.
#ifndef WW_RENDER_STYLES_H
#define WW_RENDER_STYLES_H

#include "render/legend.h"
#include "render/panel.h"

typedef struct ww_theme {
    // Draws land, sea, biomes and rivers. Any other layer is then laid over them.
    void (*draw)(ww_panel *panel, ww_legend *legend);
    uint32_t paper, ink, soft_ink; // of the sheet round the map
    bool has_graticule;
    bool surveys_itself; // so that it can do with a landscape that has not been built
    bool draws_overlay;  // whether `draw` can also make a transparent one

    // Either may be NULL. Both draw in points: the first under all else, the second in place of the
    // usual border.
    void (*draw_paper)(cairo_t *cr, ww_box sheet, uint32_t seed);
    void (*draw_border)(cairo_t *cr, ww_box map);

    uint32_t water_ink;                      // for the names of seas and rivers; 0 for `ink`
    uint32_t route_ink, track_ink, wind_ink; // for a voyage, the user's lines, and a voyage's wind

    // The default scale, given the frame at one pixel to the point. NULL keeps that.
    double (*px_per_pt)(const ww_scene *scene, const ww_frame *frame);
} ww_theme;

const ww_theme *ww_theme_of(ww_style style);

static inline ww_inks ww_theme_inks(const ww_theme *theme) {
    return (ww_inks){theme->paper, theme->ink, theme->soft_ink};
}

extern const ww_theme ww_parchment_theme, ww_satellite_theme, ww_hexcrawl_theme;

// Of the hexcrawl style

// The scale at which numbers are easily read, given the frame at one pixel to the point.
double ww_hexcrawl_px_per_pt(const ww_scene *scene, const ww_frame *frame);

// For an overlay, which has no legend to say that its numbers are left out.
void ww_warn_of_small_hexes(const ww_scene *scene);

// The width of the largest regular hex that fits in this one on the picture; 0 if it is not shown.
double ww_hex_room_pt(const ww_table_grid *grid, const ww_frame *frame, ww_table_cell cell);

// Adds to the path the sides of a row's hexes, but for those that another row will add.
void ww_trace_hex_row(cairo_t *cr, const ww_table_grid *grid, const ww_frame *frame, int row);

#endif
