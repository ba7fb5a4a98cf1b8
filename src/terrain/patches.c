#include "terrain/patches.h"

#include <assert.h>

ww_patches ww_patches_of(const uint8_t *kinds, int width, int height, bool wraps, ww_arena *arena) {
    const size_t pixels = (size_t)width * (size_t)height;
    return (ww_patches){width,
                        height,
                        wraps,
                        kinds,
                        .members = WW_NEW(arena, uint32_t, pixels),
                        .seen = WW_NEW(arena, uint8_t, pixels)};
}

void ww_pixels_beside(const ww_patches *patches, uint32_t pixel, uint32_t beside[4]) {
    const uint32_t width = (uint32_t)patches->width;
    assert(width > 0);
    const uint32_t column = pixel % width;
    const uint32_t round_the_back = patches->wraps ? width - 1 : 0;
    beside[0] = column > 0 ? pixel - 1 : pixel + round_the_back;
    beside[1] = column + 1 < width ? pixel + 1 : pixel - round_the_back;
    beside[2] = pixel >= width ? pixel - width : pixel;
    beside[3] = pixel + width < width * (uint32_t)patches->height ? pixel + width : pixel;
}

static void add_member(ww_patches *patches, uint32_t pixel) {
    patches->seen[pixel] = 1;
    patches->members[patches->count++] = pixel;
}

bool ww_next_patch(ww_patches *patches) {
    const size_t pixels = (size_t)patches->width * (size_t)patches->height;
    size_t start = patches->next_start;
    while (start < pixels && (patches->seen[start] || patches->kinds[start] == 0)) {
        start++;
    }
    patches->next_start = start;
    patches->count = 0;
    if (start == pixels) {
        return false;
    }
    add_member(patches, (uint32_t)start);
    for (size_t i = 0; i < patches->count; i++) {
        uint32_t beside[4];
        ww_pixels_beside(patches, patches->members[i], beside);
        for (int side = 0; side < 4; side++) {
            if (!patches->seen[beside[side]] &&
                patches->kinds[beside[side]] == patches->kinds[start]) {
                add_member(patches, beside[side]);
            }
        }
    }
    return true;
}
