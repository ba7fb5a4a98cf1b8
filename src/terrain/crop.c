#include "terrain/crop.h"

#include "base/maths.h"

typedef struct span {
    int first, count; // no pixels if the span misses the map
    bool cut_short;
} span;

// The whole pixels nearest to `from`..`to`, and at least one.
static span whole_pixels(double from, double to, int size, bool wraps) {
    const double low = wraps ? from : fmax(from, 0);
    const double high = wraps ? to : fmin(to, size);
    if (high <= low) {
        return (span){0};
    }
    const int first = (int)round(low);
    const int count = ww_clamp_int((int)round(high) - first, 0, size);
    const bool cut_short = low - from > 1 || to - high > 1;
    return count > 0 ? (span){first, count, cut_short}
                     : (span){(int)floor((low + high) / 2), 1, cut_short};
}

ww_status ww_find_crop(const ww_terrain *map, const double crop_deg[4], ww_crop *crop,
                       ww_notes *notes, ww_error *error) {
    const ww_bounds all = map->bounds;
    const bool wraps = ww_bounds_wrap(all);
    const double pixel_lon_deg = (all.east_deg - all.west_deg) / map->width;
    const double pixel_lat_deg = (all.north_deg - all.south_deg) / map->height;
    const double half_deg = ww_eastward_span_deg(crop_deg[2], crop_deg[3]) / 2;
    const double middle_deg = crop_deg[2] + half_deg;
    const double offset_deg =
        (wraps ? middle_deg : ww_bounds_nearest_lon_deg(all, middle_deg)) - all.west_deg;

    const span columns = whole_pixels((offset_deg - half_deg) / pixel_lon_deg,
                                      (offset_deg + half_deg) / pixel_lon_deg, map->width, wraps);
    const span rows =
        whole_pixels((all.north_deg - crop_deg[1]) / pixel_lat_deg,
                     (all.north_deg - crop_deg[0]) / pixel_lat_deg, map->height, false);
    if (columns.count == 0 || rows.count == 0) {
        return ww_fail(error, WW_BAD_OPTION, "{crop} misses the map; give S,N,W,E within %s",
                       ww_bounds_in_words(all).text);
    }
    const double north_deg = all.north_deg - rows.first * pixel_lat_deg;
    const double west_deg = all.west_deg + columns.first * pixel_lon_deg;
    *crop = (ww_crop){columns.first,
                      rows.first,
                      columns.count,
                      rows.count,
                      {fmax(north_deg - rows.count * pixel_lat_deg, all.south_deg), north_deg,
                       west_deg, west_deg + columns.count * pixel_lon_deg}};
    if (columns.cut_short || rows.cut_short) {
        ww_remark(notes, "{crop} reaches past the map's edge, and is cut to %s",
                  ww_bounds_in_words(crop->bounds).text);
    }
    return WW_OK;
}

void ww_copy_crop(const ww_terrain *map, const ww_crop *crop, ww_terrain *view) {
#pragma omp parallel for
    for (int row = 0; row < crop->height; row++) {
        for (int column = 0; column < crop->width; column++) {
            const size_t from = (size_t)(crop->top + row) * map->width +
                                ww_wrap_int(crop->left + column, map->width);
            const size_t to = (size_t)row * crop->width + column;
            view->elevation_m[to] = map->elevation_m[from];
            view->land[to] = map->land[from];
            if (map->lake) {
                view->lake[to] = map->lake[from];
            }
        }
    }
}
