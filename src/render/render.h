// Pictures of a computed world, drawn with cairo. Files are left to io.
#ifndef WW_RENDER_RENDER_H
#define WW_RENDER_RENDER_H

#include <cairo.h>

#include "windwright.h"

// Each gives a new CAIRO_FORMAT_ARGB32 image surface, which the caller destroys. The world's
// options pick the layer, month, title and width.
ww_status ww_render_map(const ww_world *world, cairo_surface_t **picture, ww_error *error);
ww_status ww_render_overlay(const ww_world *world, cairo_surface_t **picture, ww_error *error);

// Needs ww_world_compute_undeflected().
ww_status ww_render_comparison(const ww_world *world, cairo_surface_t **picture, ww_error *error);

#endif
