// The map's own area on a picture, and the projection between it and the planet.
//
// Lines, text and layout are measured in points: the pixels of a map at its default width.
#ifndef WW_RENDER_FRAME_H
#define WW_RENDER_FRAME_H

#include "render/run.h"
#include "terrain/terrain.h"

// East and south of the top left corner.
typedef struct ww_point {
    double x, y;
} ww_point;

typedef struct ww_box {
    double left, top, width, height;
} ww_box;

typedef struct ww_lat_lon {
    double lat_deg, lon_deg;
} ww_lat_lon;

typedef struct ww_frame {
    int width_px, height_px;
    double width_pt, height_pt;
    double px_per_pt;
    ww_bounds bounds;
} ww_frame;

// The width at which the terrain just fits a box.
double ww_fitted_width(const ww_terrain *terrain, double box_width, double box_height);

// Keeps the terrain's ratio of pixels, and is at least one pixel each way.
ww_frame ww_frame_of(const ww_terrain *terrain, double width_px, double px_per_pt);

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt);

// Whether a point shows a place of the map, and whether a place is on the picture. In some
// projections not every one does or is, and converting it then gives nonsense.
bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt);
bool ww_frame_shows(const ww_frame *frame, ww_lat_lon place);

// Whether a straight line on the picture joins two nearby places: both are shown, with no edge of
// the map between them.
bool ww_frame_joins(const ww_frame *frame, ww_lat_lon from, ww_lat_lon to);

ww_lat_lon ww_frame_pixel_place(const ww_frame *frame, int column, int row);
ww_point ww_frame_point_pt(const ww_frame *frame, ww_lat_lon place);

typedef struct ww_run_places {
    double lat_deg, lon_deg[WW_RUN_PX];
} ww_run_places;

ww_run ww_frame_run(const ww_frame *frame, int column, int row);
ww_run_places ww_frame_run_places(const ww_frame *frame, const ww_run *run);

// The vector of the same length that points along the ground vector's track on the picture.
ww_point ww_frame_vector(const ww_frame *frame, ww_lat_lon place, double east, double north);

bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt);

#endif
