#include "voyage/coast.h"

#include <string.h>

// Less than half a pixel, so that a channel one pixel wide stays open.
static const double berth_px = 0.3;

ww_coast ww_coast_of(const ww_terrain *view, double radius_km) {
    const ww_bounds bounds = view->bounds;
    return (ww_coast){.view = view,
                      .wraps = ww_bounds_wrap(bounds),
                      .pixel_lon_deg = ww_lon_span_deg(bounds) / view->width,
                      .pixel_lat_deg = ww_lat_span_deg(bounds) / view->height,
                      .km_per_deg = radius_km * WW_RAD_PER_DEG};
}

ww_fix ww_fix_of(const ww_coast *coast, ww_lat_lon place) {
    const ww_bounds bounds = coast->view->bounds;
    const double lon_deg = ww_bounds_nearest_lon_deg(bounds, place.lon_deg);
    return (ww_fix){
        ww_clamp_double((lon_deg - bounds.west_deg) / coast->pixel_lon_deg, 0, coast->view->width),
        ww_clamp_double((bounds.north_deg - place.lat_deg) / coast->pixel_lat_deg, 0,
                        coast->view->height)};
}

ww_lat_lon ww_place_of_fix(const ww_coast *coast, ww_fix fix) {
    return (ww_lat_lon){coast->view->bounds.north_deg - fix.y * coast->pixel_lat_deg,
                        coast->view->bounds.west_deg + fix.x * coast->pixel_lon_deg};
}

int ww_pixel_of_fix(const ww_coast *coast, ww_fix fix) {
    const ww_terrain *view = coast->view;
    const int x = (int)floor(fix.x);
    return ww_clamp_int((int)fix.y, 0, view->height - 1) * view->width +
           ww_index_within(x, view->width, coast->wraps);
}

ww_fix ww_middle_of_pixel(const ww_coast *coast, int pixel) {
    const int row = pixel / coast->view->width;
    return (ww_fix){pixel % coast->view->width + 0.5, row + 0.5};
}

static bool is_on_map(const ww_coast *coast, ww_fix fix) {
    return fix.y >= 0 && fix.y <= coast->view->height &&
           (coast->wraps || (fix.x >= 0 && fix.x <= coast->view->width));
}

static bool has_land(const ww_coast *coast, int row, int first, int last) {
    const int width = coast->view->width;
    const uint8_t *land = &coast->view->land[(size_t)row * width];
    if (first >= 0 && last < width) {
        return memchr(&land[first], 1, last - first + 1);
    }
    for (int x = first; x <= last; x++) {
        if (land[ww_index_within(x, width, coast->wraps)]) {
            return true;
        }
    }
    return false;
}

bool ww_is_clear(const ww_coast *coast, ww_fix from, ww_fix to) {
    if (!is_on_map(coast, from) || !is_on_map(coast, to)) {
        return false;
    }
    const ww_fix top = from.y < to.y ? from : to;
    const ww_fix bottom = from.y < to.y ? to : from;
    const bool level = bottom.y - top.y < 1e-9;
    const double slope = level ? 0 : (bottom.x - top.x) / (bottom.y - top.y);
    const int last_row = ww_clamp_int((int)(bottom.y + berth_px), 0, coast->view->height - 1);
    for (int row = (int)(top.y - berth_px); row <= last_row; row++) {
        const double above = row - berth_px - top.y;
        const double below = bottom.y - (row + 1 + berth_px);
        const double enters = top.x + (above > 0 ? above * slope : 0);
        const double leaves = bottom.x - (below > 0 ? below * slope : 0);
        const double west = enters < leaves ? enters : leaves;
        const double east = enters < leaves ? leaves : enters;
        if (has_land(coast, row, (int)floor(west - berth_px), (int)floor(east + berth_px))) {
            return false;
        }
    }
    return true;
}
