// Between the planet and a picture: the map projections, the frame that a map fills, and lines and
// outlines on it. Lines, text and layout are measured in points: the pixels of a map at its default
// width.
#ifndef WW_RENDER_PROJECTION_H
#define WW_RENDER_PROJECTION_H

#include "render/draw/draw.h"
#include "render/scene.h"
#include "terrain/terrain.h"

// The mathematics of the projections: between a planet of radius 1 and a plane, of which a picture
// shows a window. Points, pixels and the map's own bounds are left to the frame.

// A zeroed one is none: the map's bounds exactly fill the picture.
typedef struct ww_map_projection {
    bool in_use;
    bool shows_globe; // all of it, and not only the part that the map covers
    ww_projection kind;
    double centre_lon_deg, centre_sine, centre_cosine; // the last two of its latitude
    double middle_lon_deg;                             // a flat map is cut half a turn from here
    ww_box window;
} ww_map_projection;

// Its window is left empty. A map that does not go all the way round is never cut.
ww_map_projection ww_map_projection_of(ww_projection projection, ww_lat_lon centre, ww_bounds map);

// The longitude, moved by whole turns to this side of the cut.
double ww_projection_lon_deg(const ww_map_projection *projection, double lon_deg);

// False on the far side of a globe. Such a place is put outside the limb, in its own direction.
bool ww_project_place(const ww_map_projection *projection, ww_lat_lon place, ww_point *point);

static inline bool ww_is_on_near_side(const ww_map_projection *projection, ww_lat_lon place) {
    ww_point point;
    return ww_project_place(projection, place, &point);
}

// False if the point is off the planet. The place is then a near one, so that a field runs on
// smoothly past the outline. Its longitude is within the map's own turn.
bool ww_unproject(const ww_map_projection *projection, ww_bounds map, ww_point point,
                  ww_lat_lon *place);

// What that returns, found sooner.
bool ww_projection_holds(const ww_map_projection *projection, ww_bounds map, ww_point point);

// A row of a flat map is a parallel.
typedef struct ww_parallel_row {
    double lat_deg, lon_deg_per_unit;
    bool on_planet;
} ww_parallel_row;

ww_parallel_row ww_unproject_parallel(const ww_map_projection *projection, double y);

// How far a point moves for each radian that its place moves over the ground.
typedef struct ww_jacobian {
    ww_point east, north;
} ww_jacobian;

ww_jacobian ww_projection_jacobian(const ww_map_projection *projection, ww_lat_lon place);

// Between the plane and shares of the window's width and height.
static inline ww_point ww_window_share(const ww_map_projection *projection, ww_point point) {
    return (ww_point){(point.x - projection->window.left) / projection->window.width,
                      (point.y - projection->window.top) / projection->window.height};
}

static inline ww_point ww_window_point(const ww_map_projection *projection, double across,
                                       double down) {
    return (ww_point){projection->window.left + across * projection->window.width,
                      projection->window.top + down * projection->window.height};
}

// The places of `count` points of one row, `step` apart: the same as one by one, but sooner.
void ww_unproject_row(const ww_map_projection *projection, ww_bounds map, ww_point first,
                      double step, int count, ww_lat_lon *places);

// The map's own area on a picture, and the projection between it and the planet.

typedef struct ww_frame {
    int width_px, height_px;
    double width_pt, height_pt;
    double px_per_pt;
    ww_bounds bounds;             // of the map
    ww_map_projection projection; // not in use if those bounds exactly fill the picture
} ww_frame;

// The width at which the terrain just fits a box.
double ww_fitted_width(const ww_terrain *terrain, double box_width, double box_height);

// Only a size and bounds, whose pixels are square on the ground along the middle parallel.
ww_terrain ww_true_shape(const ww_terrain *terrain);

// Keeps the terrain's ratio of pixels, and is at least one pixel each way.
ww_frame ww_frame_of(const ww_terrain *terrain, double width_px, double px_per_pt);

// The same two in the projection and with the centre that the options give. A frame is the box
// round the map's outline , and its proportions are its width over its height.
double ww_projected_proportions(const ww_terrain *terrain, const ww_scene_params *params);
double ww_projected_width(const ww_terrain *terrain, const ww_scene_params *params,
                          double box_width, double box_height);
ww_frame ww_projected_frame(const ww_terrain *terrain, const ww_scene_params *params,
                            double width_px, double px_per_pt);

// The same picture, with a projection in use even if it needs none.
ww_frame ww_frame_with_projection(ww_frame frame);

// The ground under one point of a level line on the picture, as a scale bar needs it.
double ww_frame_km_per_pt(const ww_frame *frame, ww_lat_lon place, double radius_km);

// The place in the middle of the picture, or the nearest that is on the map.
ww_lat_lon ww_frame_middle(const ww_frame *frame);

// A flat map is cut half a turn from here.
static inline double ww_frame_middle_lon_deg(const ww_frame *frame) {
    return frame->projection.in_use ? frame->projection.middle_lon_deg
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

// From the plane of a projection that is in use.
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
// field needs to be for the picture to show all of it. In a projection they have no bounds.
ww_grid ww_frame_grid(ww_arena *arena, const ww_frame *frame, double cell_pt);
ww_grid ww_fine_frame_grid(ww_arena *arena, const ww_frame *frame);

// Between places and any grid that fills the frame. A cell outside the map's outline has a place on
// the map nearby. Without a projection, only the grid's own bounds count.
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

// Lines over the planet, as paths on a picture in any projection.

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

// The edge of a map in any projection, and the globe round it. All is in the frame's points.

// Adds the outer edge of what a panel shows, `out_pt` outside it: a rectangle, a globe's limb or
// the map's curved border. It suits a fill, a clip or a stroke.
void ww_trace_outline(cairo_t *cr, const ww_frame *frame, double out_pt);

// Adds the part of that which the map covers, for a fill or a clip by the winding rule. It is less
// only for a regional map on a globe.
void ww_trace_map_area(cairo_t *cr, const ww_frame *frame);

// Whether the map is sure to cover every pixel.
bool ww_frame_is_full(const ww_frame *frame);

// Both do nothing unless the frame shows a globe. The first fills what the map does not cover.
void ww_draw_plain_globe(cairo_t *cr, const ww_frame *frame);
void ww_shade_limb(cairo_t *cr, const ww_frame *frame);

#endif
