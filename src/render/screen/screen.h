// Pictures for a screen: any part of the flat map or the globe, at any zoom, drawn by the same
// layers and styles as a printed map. The work follows the picture's size, not the map's. The
// public header declares the rest: moving a view, and the particles.
#ifndef WW_RENDER_SCREEN_H
#define WW_RENDER_SCREEN_H

#include "climate/explain/explain.h"
#include "render/labels/labels.h"
#include "render/legend.h"
#include "render/panel.h"

enum {
    WW_MOST_ZOOM = 1000,
    WW_VIEW_LEVELS = 32,
    WW_LANDSCAPE_REACH_PT = 14, // from a change of the ground to the last that shows of it
};

// Costs next to nothing.
ww_frame ww_view_frame(const ww_view *view);

// With smaller points, for names, passages and tracks, which are measured for a large sheet.
ww_frame ww_sheet_frame(const ww_view *view);

// The same view of this model's map.
ww_view ww_view_of_model(ww_view view, const ww_model *model);

// On the caller's pixels, in points.
cairo_t *ww_context_on(const ww_pixels *pixels, double px_per_pt);

typedef struct ww_view_picture {
    ww_wind_kind wind;      // set these two first; WW_WIND_GLOBAL needs the undeflected rain
    float top_m_per_s;      // 0, or that of another picture's legend, to share its scale of speeds
    cairo_surface_t *image; // ARGB32, clear off the map; the caller destroys it
    ww_frame frame;
    ww_legend legend;
} ww_view_picture;

// ---- levels.c ----

// The terrain made fit to draw, at each scale that has been looked at.
typedef struct ww_levels {
    ww_landscape all[WW_VIEW_LEVELS];
    ww_arena arenas[WW_VIEW_LEVELS];
    int terrain_width;     // which carving changes
    ww_pixel_box reshaped; // the pixels of the map that a brush has changed since
    bool is_patched;       // so only good for a rough picture
} ww_levels;

void ww_forget_levels(ww_levels *levels);
ww_status ww_find_level(const ww_model *model, ww_levels *levels, ww_swells *swells,
                        const ww_frame *frame, const ww_landscape **flat, ww_error *error);

static inline ww_bounds ww_bounds_of_box(const ww_terrain *map, ww_pixel_box box) {
    const ww_bounds all = map->bounds;
    const double row_deg = ww_lat_span_deg(all) / map->height;
    const double column_deg = ww_lon_span_deg(all) / map->width;
    return (ww_bounds){all.north_deg - box.bottom * row_deg, all.north_deg - box.top * row_deg,
                       all.west_deg + box.left * column_deg, all.west_deg + box.right * column_deg};
}

// ---- retouch.c ----

typedef struct ww_rough_picture {
    cairo_surface_t *image; // NULL if there is none
    ww_view view;
    ww_wind_kind wind;
    ww_legend legend;
    ww_pixel_box brushed;         // the pixels of the map that a brush has changed since
    struct ww_probe *drawn, *now; // the climate that it shows, and the model's
    ww_arena arena;
} ww_rough_picture;

typedef struct ww_retouch {
    ww_pixel_box drawn, kept; // the second lies within the first; both may be empty
    ww_frame frame;           // of the first
} ww_retouch;

void ww_forget_rough_picture(ww_rough_picture *last);
bool ww_can_retouch(const ww_model *model, const ww_view *view);
ww_status ww_plan_retouch(const ww_model *model, ww_rough_picture *last, const ww_view *view,
                          const ww_view_picture *picture, ww_retouch *plan, ww_error *error);
// Takes the image and the legend of the planned part, if there is any, and gives the whole's.
ww_status ww_retouch_picture(ww_rough_picture *last, const ww_retouch *plan,
                             ww_view_picture *picture, ww_error *error);

// ---- picture.c ----

// What one view leaves for the next. A zeroed one is empty. Tell it what changes, and clear it at
// the end. It serves one call at a time.
typedef struct ww_view_cache {
    double px_per_pt;
    ww_levels levels;
    ww_swells swells;
    ww_rough_picture rough; // forget it at any change but a brush's
    ww_weather *weather;    // NULL until clouds are drawn; then on the day that was last drawn
} ww_view_cache;

void ww_view_cache_clear(ww_view_cache *cache);
void ww_view_cache_forget_weather(ww_view_cache *cache); // when the climate or calendar changes

bool ww_layer_shows_wind(ww_layer layer);

// The model must be computed. Its watcher can cancel the drawing.
ww_status ww_render_view(const ww_scene *scene, ww_view_cache *cache, const ww_view *view,
                         ww_view_picture *picture, ww_error *error);

ww_status ww_check_view(const ww_view *view, ww_error *error);
ww_status ww_finish_view(ww_panel *panel, cairo_surface_t **image, ww_error *error);

// From the context's corner. Returns the height.
double ww_draw_screen_legend(cairo_t *cr, const ww_legend *legend, double width_pt, bool dark_ink);

// What is drawn over a view. Any may be NULL.
typedef struct ww_view_marks {
    const ww_tracks *tracks;
    const ww_passage *passage;
    const ww_air_path *air_path;
} ww_view_marks;

ww_style ww_style_of_marks(const ww_view *view); // whose inks show on it
void ww_draw_view_marks(cairo_t *cr, const ww_view *view, ww_view_marks marks);

// A copy of the model's winds, or with a weather, those of the day that it has reached. NULL when
// out of memory.
ww_winds *ww_copy_winds(const ww_model *model, const ww_weather *weather);

// With a weather, both winds are those of the day that it has reached.
void ww_fill_flow(const ww_model *model, const ww_weather *weather, const ww_frame *frame,
                  double month, const ww_flow *flow);

// ---- sketches.c: what needs only the terrain ----

enum {
    WW_READ_SEA_RGB = 0x1464ff,
    WW_READ_COAST_RGB = 0xff00c8,
    WW_READ_MOUNTAIN_RGB = 0xff6a00,
    WW_READ_FRAME_RGB = 0x00e05a,
};

// The place in the middle of a pixel. False if it is off the map.
typedef bool ww_pixel_finder(const void *context, int column, int row, ww_lat_lon *place);

// Fills the pixels with how the map was read: tints for water and mountains, and a line for the
// coast. With `shows_frame`, what is off the map is darkened, and has a line too.
ww_status ww_draw_reading(const ww_terrain *map, ww_pixel_finder *find, const void *context,
                          int line_px, bool shows_frame, const ww_pixels *pixels, ww_error *error);

// A picture at its own size, and then each at half the size of the one before.
typedef struct ww_pyramid {
    ww_painting levels[WW_VIEW_LEVELS];
    ww_arena arena;
} ww_pyramid;

// Adds the levels that it needs to the first.
ww_status ww_render_artwork(const ww_scene *scene, ww_pyramid *artwork, const ww_view *view,
                            cairo_surface_t **image, ww_error *error);

// Fills the pixels with a globe that has the terrain's land within `bounds`.
void ww_draw_small_globe(const ww_terrain *map, ww_bounds bounds, const ww_pixels *pixels,
                         double px_per_pt);

#endif
