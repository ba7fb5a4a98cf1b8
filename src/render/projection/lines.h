// Lines over the planet, as paths on a picture in any projection.
#ifndef WW_RENDER_PROJECTION_LINES_H
#define WW_RENDER_PROJECTION_LINES_H

#include <cairo.h>

#include "render/pixels/colour.h"
#include "render/projection/frame.h"

// Hears of each short, straight piece that touches the picture, in order.
typedef void ww_piece_visitor(void *context, ww_point from, ww_point to);

// Each leg is straight in latitude and longitude, and its longitudes run on without a jump. The
// line breaks at a flat map's cut and ends on a globe's limb.
void ww_follow_line(const ww_frame *frame, const ww_lat_lon *places, int count,
                    ww_piece_visitor *visit, void *context);

// Adds it to the path. A line that starts where the path has ended continues it.
void ww_trace_line(cairo_t *cr, const ww_frame *frame, const ww_lat_lon *places, int count);

void ww_add_polyline(cairo_t *cr, const ww_point *points_pt, int count);

// Draws, in points, on a grid that fills the frame. Finishing destroys the context, and gives each
// cell the share of it that was covered, or else fails the arena.
cairo_t *ww_begin_mask(const ww_grid *shares, const ww_frame *frame);
void ww_finish_mask(cairo_t *cr, ww_grid *shares, ww_arena *arena);

// Each sets cells of a grid over the frame to 1: those that a line passes through.
void ww_claim_line(ww_grid *claimed, const ww_frame *frame, const ww_lat_lon *places, int count);
void ww_claim_piece(ww_grid *claimed, const ww_frame *frame, ww_point from, ww_point to);

// Any longitude will do. False if the picture does not show the place.
bool ww_find_on_picture(const ww_frame *frame, ww_lat_lon place, ww_point *point);

enum {
    WW_ARC_PLACES = 257
};

typedef struct ww_arc {
    ww_lat_lon places[WW_ARC_PLACES];
} ww_arc;

// `along` is ww_along_great_circle or ww_along_rhumb.
ww_arc ww_arc_of(ww_lat_lon (*along)(ww_lat_lon, ww_lat_lon, double), ww_lat_lon from,
                 ww_lat_lon to);

#endif
