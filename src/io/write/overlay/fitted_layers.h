// Layers drawn to fit the input's pixels, in whatever projection those are.
#ifndef WW_IO_WRITE_OVERLAY_FITTED_LAYERS_H
#define WW_IO_WRITE_OVERLAY_FITTED_LAYERS_H

#include <glib.h>

#include "formats/formats.h"
#include "render/overlay.h"

typedef cairo_surface_t ww_image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ww_image, cairo_surface_destroy)

// Plans the grid of a computed world's overlays, and refuses one too large to draw.
ww_status ww_plan_fit(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error);

// The caller destroys the picture, also after a failure.
ww_status ww_fit_layer(const ww_scene *scene, const ww_overlay_grid *grid, ww_layer layer,
                       ww_image **picture, ww_error *error);
ww_status ww_fit_chosen_layer(const ww_scene *scene, const ww_overlay_grid *grid,
                              ww_image **picture, ww_error *error);
ww_status ww_fit_backdrop(const ww_scene *scene, const ww_overlay_grid *grid, ww_backdrop backdrop,
                          ww_image **picture, ww_error *error);

typedef struct ww_class_map {
    int width, height;
    uint8_t *numbers; // 0 at sea and off the map
    bool occurs[WW_KOPPEN_COUNT];
} ww_class_map;

ww_status ww_fit_classes(const ww_scene *scene, const ww_overlay_grid *grid, ww_scheme scheme,
                         ww_class_map *map, ww_arena *arena, ww_error *error);

#endif
