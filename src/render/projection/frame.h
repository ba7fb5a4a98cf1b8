// The map's own area on a picture, and the projection between it and the planet.
//
// Lines, text and layout are measured in points: the pixels of a map at its default width.
#ifndef WW_RENDER_PROJECTION_FRAME_H
#define WW_RENDER_PROJECTION_FRAME_H

#include "grid/grid.h"
#include "render/projection/lens.h"

typedef struct ww_frame {
    int width_px, height_px;
    double width_pt, height_pt;
    double px_per_pt;
    ww_bounds bounds; // of the map
    ww_lens lens;     // not in use if those bounds exactly fill the picture
} ww_frame;

// The width at which the terrain just fits a box.
double ww_fitted_width(const ww_terrain *terrain, double box_width, double box_height);

// Keeps the terrain's ratio of pixels, and is at least one pixel each way.
ww_frame ww_frame_of(const ww_terrain *terrain, double width_px, double px_per_pt);

// The same two in the projection and with the centre that the options give. A frame is the box
// round the map's outline (see outline.h), and its proportions are its width over its height.
double ww_projected_proportions(const ww_terrain *terrain, const ww_scene_params *params);
double ww_projected_width(const ww_terrain *terrain, const ww_scene_params *params,
                          double box_width, double box_height);
ww_frame ww_projected_frame(const ww_terrain *terrain, const ww_scene_params *params,
                            double width_px, double px_per_pt);

// The same picture, through a lens even if it needs none.
ww_frame ww_frame_with_lens(ww_frame frame);

// The ground under one point of a level line on the picture, as a scale bar needs it.
double ww_frame_km_per_pt(const ww_frame *frame, ww_lat_lon place, double radius_km);

// The place in the middle of the picture, or the nearest that is on the map.
ww_lat_lon ww_frame_middle(const ww_frame *frame);

// A flat map is cut half a turn from here.
static inline double ww_frame_middle_lon_deg(const ww_frame *frame) {
    return frame->lens.in_use ? frame->lens.middle_lon_deg
                              : (frame->bounds.west_deg + frame->bounds.east_deg) / 2;
}

ww_lat_lon ww_frame_place(const ww_frame *frame, ww_point point_pt);

// Whether a point shows a place of the map, and whether a place is on the picture. In some
// projections not every one does or is, and converting it then gives nonsense.
bool ww_frame_has_place(const ww_frame *frame, ww_point point_pt);
bool ww_frame_shows(const ww_frame *frame, ww_lat_lon place);

// Whether a straight line on the picture joins two nearby places: both are shown, with no edge of
// the map between them.
bool ww_frame_joins(const ww_frame *frame, ww_lat_lon from, ww_lat_lon to);

ww_point ww_frame_point_pt(const ww_frame *frame, ww_lat_lon place);

// Whether the map has the place, on the picture or off it.
bool ww_frame_covers(const ww_frame *frame, ww_lat_lon place);

// From the plane of a lens that is in use.
ww_point ww_frame_plane_pt(const ww_frame *frame, ww_point on_plane);

enum {
    WW_BORDER_STEPS = 4 * 360
};

// Goes round the map's edges, clockwise from the north-west corner. Any step will do.
ww_lat_lon ww_frame_border_place(const ww_frame *frame, int step);

typedef struct ww_run_places {
    ww_lat_lon of[WW_RUN_PX];
} ww_run_places;

ww_run ww_frame_run(const ww_frame *frame, int column, int row);

// The run may be of any grid that fills the frame.
ww_run_places ww_frame_run_places(const ww_frame *frame, const ww_run *run);

static inline ww_point ww_frame_size_pt(const ww_frame *frame) {
    return (ww_point){frame->width_pt, frame->height_pt};
}

// Grids that fill the frame: one with cells about `cell_pt` across, and one as fine as a smooth
// field needs to be for the picture to show all of it. Through a lens they have no bounds.
ww_grid ww_frame_grid(ww_arena *arena, const ww_frame *frame, double cell_pt);
ww_grid ww_fine_frame_grid(ww_arena *arena, const ww_frame *frame);

// Between places and any grid that fills the frame. A cell outside the map's outline has a place on
// the map nearby. Without a lens, only the grid's own bounds count.
ww_lat_lon ww_frame_cell_place(const ww_frame *frame, const ww_grid *grid, int column, int row);
ww_taps ww_frame_taps(const ww_frame *frame, const ww_grid *grid, ww_lat_lon place);

// The vector of the same length that points along the ground vector's track on the picture.
ww_point ww_frame_vector(const ww_frame *frame, ww_lat_lon place, double east, double north);

// Whether a point is on the map, and at least this far inside its outline.
bool ww_frame_holds(const ww_frame *frame, ww_point point_pt, double inset_pt);

static inline ww_lat_lon ww_place_between(ww_lat_lon from, ww_lat_lon to, double share) {
    return (ww_lat_lon){from.lat_deg + share * (to.lat_deg - from.lat_deg),
                        from.lon_deg + share * (to.lon_deg - from.lon_deg)};
}

#endif
