// The view as a pilot sees it: pixels of land and of water, and straight legs between them.
#ifndef WW_VOYAGE_COAST_H
#define WW_VOYAGE_COAST_H

#include "grid/grid.h"
#include "terrain/terrain.h"

// In pixels from the north-west corner. On a map that wraps, x may run on past either edge.
typedef struct ww_fix {
    double x, y;
} ww_fix;

typedef struct ww_coast {
    const ww_terrain *view;
    bool wraps;
    double pixel_lon_deg, pixel_lat_deg;
    double km_per_deg;
} ww_coast;

ww_coast ww_coast_of(const ww_terrain *view, double radius_km);

ww_fix ww_fix_of(const ww_coast *coast, ww_lat_lon place);
ww_lat_lon ww_place_of_fix(const ww_coast *coast, ww_fix fix);

// The index of the pixel that a fix lies in, and the fix in the middle of a pixel.
int ww_pixel_of_fix(const ww_coast *coast, ww_fix fix);
ww_fix ww_middle_of_pixel(const ww_coast *coast, int pixel);

// Whether a leg stays on the map, and keeps a little way off every pixel of land. Water that meets
// only at a corner is not joined.
bool ww_is_clear(const ww_coast *coast, ww_fix from, ww_fix to);

// The same place as `fix`, on the side of the date line that is nearer to `near`.
static inline ww_fix ww_fix_near(const ww_coast *coast, ww_fix fix, ww_fix near) {
    const double width = coast->view->width;
    if (coast->wraps && fabs(fix.x - near.x) > width / 2) {
        fix.x -= width * round((fix.x - near.x) / width);
    }
    return fix;
}

static inline ww_fix ww_fix_between(ww_fix from, ww_fix to, double share) {
    return (ww_fix){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif
