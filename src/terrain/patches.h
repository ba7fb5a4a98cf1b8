// Walks a grid's patches: pixels of one kind that are joined side by side.
#ifndef WW_TERRAIN_PATCHES_H
#define WW_TERRAIN_PATCHES_H

#include <stdint.h>

#include "base/arena.h"

typedef struct ww_patches {
    int width, height;
    bool wraps;
    const uint8_t *kinds; // pixels of kind 0 belong to no patch
    uint32_t *members;    // the pixels of the present patch
    size_t count;
    uint8_t *seen;
    size_t next_start;
} ww_patches;

// Check `arena->failed` before going on.
ww_patches ww_patches_of(const uint8_t *kinds, int width, int height, bool wraps, ww_arena *arena);

// False after the last. The kinds of a patch that has been found may be changed.
bool ww_next_patch(ww_patches *patches);

// West, east, north and south. Past an edge, the pixel itself.
void ww_pixels_beside(const ww_patches *patches, uint32_t pixel, uint32_t beside[4]);

#endif
