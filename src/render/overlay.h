// Bare pictures of the view, by latitude and longitude, to lay over the user's own map.
#ifndef WW_RENDER_OVERLAY_H
#define WW_RENDER_OVERLAY_H

#include "render/layers/layers.h"

// The parts of a finished map that no overlay holds, each alone, for a stack of layers.

typedef enum ww_backdrop {
    WW_LAND_AND_SEA, // opaque
    WW_RELIEF,       // thin light and shadow, to lie over any colours
    WW_COAST,
} ww_backdrop;

// Each gives a new ARGB32 image surface, which the caller destroys.
ww_status ww_render_layer(const ww_scene *scene, ww_layer layer, int width_px,
                          cairo_surface_t **picture, ww_error *error);
ww_status ww_render_backdrop(const ww_scene *scene, ww_backdrop backdrop, int width_px,
                             cairo_surface_t **picture, ww_error *error);

// The layer that the options ask for, in their style if that can be transparent.
ww_status ww_render_chosen_layer(const ww_scene *scene, int width_px, cairo_surface_t **picture,
                                 ww_error *error);

// Each pixel's blue is the number of its class; the sea is clear.
ww_status ww_render_class_numbers(const ww_scene *scene, ww_scheme scheme, int width_px,
                                  cairo_surface_t **picture, ww_error *error);

// Draws a layer of WW_FORM_LINES on a vector surface whose unit is the pixel.
ww_status ww_trace_layer(const ww_scene *scene, ww_layer layer, int width_px,
                         cairo_surface_t *surface, ww_error *error);

#endif
