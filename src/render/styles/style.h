// The looks that a finished map can have.
#ifndef WW_RENDER_STYLES_STYLE_H
#define WW_RENDER_STYLES_STYLE_H

#include "render/ink/palette.h"
#include "render/panel/panel.h"
#include "render/sheet/legend.h"

typedef struct ww_look {
    // Draws land, sea, biomes and rivers. Any other layer is then laid over them.
    void (*draw)(ww_panel *panel, ww_legend *legend);
    uint32_t paper, ink, soft_ink; // of the sheet round the map
    bool has_graticule;
    bool draws_overlay; // whether `draw` can also make a transparent one

    // Either may be NULL. Both draw in points: the first under all else, the second in place of the
    // usual border.
    void (*draw_paper)(cairo_t *cr, ww_box sheet, uint32_t seed);
    void (*draw_border)(cairo_t *cr, ww_box map);

    uint32_t water_ink; // for the names of seas and rivers; 0 for `ink`

    uint32_t route_ink, track_ink, wind_ink; // for a voyage, the user's lines, and a voyage's wind
    // The default scale, given the frame at one pixel to the point. NULL keeps that.
    double (*px_per_pt)(const ww_scene *scene, const ww_frame *frame);
} ww_look;

const ww_look *ww_look_of(ww_style style);

static inline ww_inks ww_look_inks(const ww_look *look) {
    return (ww_inks){look->paper, look->ink, look->soft_ink};
}

extern const ww_look ww_parchment_look, ww_satellite_look, ww_hexcrawl_look;

#endif
