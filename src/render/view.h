// A window on a world for a viewer: any part of the flat map or the globe, at any zoom, drawn by
// the same layers and styles as a printed map. The work follows the picture's size, not the map's.
#ifndef WW_RENDER_VIEW_H
#define WW_RENDER_VIEW_H

#include "render/legend.h"
#include "render/panel.h"

enum {
    WW_MOST_ZOOM = 1000
};

typedef struct ww_view {
    ww_lat_lon centre; // in the picture's middle; a whole planet's flat map is cut opposite to it
    double zoom;       // at 1 the whole map or globe just fits; from 1 / WW_MOST_ZOOM to that
    int width_px, height_px;
    double px_per_pt; // scales lines and text: 1, or more for a dense screen
    ww_projection projection;
    ww_layer layer;
    ww_style style; // for the biomes, and under the clouds
    int month;      // 1 to 12, or WW_WHOLE_YEAR

    // If given, draws in place of the layer: a tint without its streamlines, say.
    void (*draw)(ww_panel *panel, ww_legend *legend);

    ww_wind_kind wind; // WW_WIND_GLOBAL needs ww_world_compute_undeflected() to show rain
    float top_m_per_s; // 0, or that of another picture's legend, to share its scale of speeds
    int day;           // of the clouds; 0 for the one that the options give
} ww_view;

enum {
    WW_VIEW_LEVELS = 32
};

// The terrain made fit to draw, at each scale that has been looked at. A zeroed one is empty. Clear
// it when the terrain changes, and at the end. It serves one call at a time.
//
// It also keeps the weather. Forget that whenever the world is computed or previewed again, or any
// option but `day` changes.
typedef struct ww_view_cache {
    double px_per_pt;
    ww_landscape levels[WW_VIEW_LEVELS];
    ww_arena arenas[WW_VIEW_LEVELS];
    ww_weather *weather; // NULL until clouds are drawn; then on the day that was last drawn
} ww_view_cache;

void ww_view_cache_clear(ww_view_cache *cache);
void ww_view_cache_forget_weather(ww_view_cache *cache);

// Costs next to nothing, and reads only the terrain's size and bounds. With it the pointer becomes
// a place, and an old picture can lie under a new view while that is being drawn.
ww_frame ww_view_frame(const ww_terrain *terrain, const ww_view *view);

typedef struct ww_view_picture {
    cairo_surface_t *image; // ARGB32, clear off the map; the caller destroys it
    ww_frame frame;
    ww_legend legend;
} ww_view_picture;

// The world must be computed. Its watcher (ww_world_watch) can cancel the drawing.
ww_status ww_render_view(const ww_scene *scene, ww_view_cache *cache, const ww_view *view,
                         ww_view_picture *picture, ww_error *error);

#endif
