// Which of a map's pixels `--crop` asks for. A crop is whole pixels, so that its overlay fits.
#ifndef WW_TERRAIN_CROP_H
#define WW_TERRAIN_CROP_H

#include "terrain/terrain.h"

typedef struct ww_crop {
    int left, top; // on a map that wraps, columns go on past either edge
    int width, height;
    ww_bounds bounds;
} ww_crop;

ww_status ww_find_crop(const ww_terrain *map, const double crop_deg[4], ww_crop *crop,
                       ww_notes *notes, ww_error *error);

// `view` has the crop's size.
void ww_copy_crop(const ww_terrain *map, const ww_crop *crop, ww_terrain *view);

#endif
