// The mathematics of the projections: between a planet of radius 1 and a plane, of which a picture
// shows a window. Points, pixels and the map's own bounds are left to the frame.
#ifndef WW_RENDER_PROJECTION_LENS_H
#define WW_RENDER_PROJECTION_LENS_H

#include "render/projection/point.h"
#include "render/scene.h"
#include "terrain/terrain.h"

// A zeroed lens is none: the map's bounds exactly fill the picture.
typedef struct ww_lens {
    bool in_use;
    bool shows_globe; // all of it, and not only the part that the map covers
    ww_projection projection;
    double centre_lon_deg, centre_sine, centre_cosine; // the last two of its latitude
    double middle_lon_deg;                             // a flat map is cut half a turn from here
    ww_box window;
} ww_lens;

// Its window is left empty. A map that does not go all the way round is never cut.
ww_lens ww_lens_of(ww_projection projection, ww_lat_lon centre, ww_bounds map);

// The longitude, moved by whole turns to this side of the cut.
double ww_lens_lon_deg(const ww_lens *lens, double lon_deg);

// False on the far side of a globe. Such a place is put outside the limb, in its own direction.
bool ww_lens_project(const ww_lens *lens, ww_lat_lon place, ww_point *point);

static inline bool ww_lens_faces(const ww_lens *lens, ww_lat_lon place) {
    ww_point point;
    return ww_lens_project(lens, place, &point);
}

// False if the point is off the planet. The place is then a near one, so that a field runs on
// smoothly past the outline. Its longitude is within the map's own turn.
bool ww_lens_place(const ww_lens *lens, ww_bounds map, ww_point point, ww_lat_lon *place);

// What that returns, found sooner.
bool ww_lens_holds(const ww_lens *lens, ww_bounds map, ww_point point);

// A row of a flat map is a parallel.
typedef struct ww_parallel_row {
    double lat_deg, lon_deg_per_unit;
    bool on_planet;
} ww_parallel_row;

ww_parallel_row ww_lens_parallel(const ww_lens *lens, double y);

// How far a point moves for each radian that its place moves over the ground.
typedef struct ww_stretch {
    ww_point east, north;
} ww_stretch;

ww_stretch ww_lens_stretch(const ww_lens *lens, ww_lat_lon place);

// Between the plane and shares of the window's width and height.
static inline ww_point ww_window_share(const ww_lens *lens, ww_point point) {
    return (ww_point){(point.x - lens->window.left) / lens->window.width,
                      (point.y - lens->window.top) / lens->window.height};
}

static inline ww_point ww_window_point(const ww_lens *lens, double across, double down) {
    return (ww_point){lens->window.left + across * lens->window.width,
                      lens->window.top + down * lens->window.height};
}

// The places of `count` points of one row, `step` apart: the same as one by one, but sooner.
void ww_lens_places(const ww_lens *lens, ww_bounds map, ww_point first, double step, int count,
                    ww_lat_lon *places);

#endif
