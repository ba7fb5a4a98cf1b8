#include "io/read/world_outline.h"

#include "base/maths.h"

typedef struct picture {
    const ww_heightmap *map;
    float background, tolerance;
} picture;

// The tolerance allows for a JPEG's ripples.
static picture picture_of(const ww_heightmap *map) {
    const float share_of_range = 0.03F;
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        lowest = ww_min(map->samples[i], lowest);
        highest = ww_max(map->samples[i], highest);
    }
    return (picture){map, map->samples[0], share_of_range * (highest - lowest)};
}

static bool is_background(const picture *seen, int column, int row) {
    const float sample = seen->map->samples[(size_t)row * seen->map->width + column];
    return isnan(seen->background) ? isnan(sample)
                                   : fabsf(sample - seen->background) <= seen->tolerance;
}

static ww_pixel_box box_of_content(const picture *seen) {
    ww_pixel_box box = {seen->map->width, seen->map->height, 0, 0};
    for (int row = 0; row < seen->map->height; row++) {
        for (int column = 0; column < seen->map->width; column++) {
            if (!is_background(seen, column, row)) {
                box.left = column < box.left ? column : box.left;
                box.right = column >= box.right ? column + 1 : box.right;
                box.top = row < box.top ? row : box.top;
                box.bottom = row + 1;
            }
        }
    }
    return box;
}

// Along the outline's sides, scaled about its middle, as far as that lies in the box.
static double share_drawn(const picture *seen, const ww_world_outline *outline, ww_pixel_box box,
                          double scale) {
    int points = 0;
    int drawn = 0;
    for (int i = 0; i < 4 * WW_OUTLINE_POINTS; i++) {
        const double x = outline->x[i / 4] * (i & 1 ? scale : -scale);
        const double y = outline->y[i / 4] * (i & 2 ? scale : -scale);
        if (fabs(x) < 1 && fabs(y) < 1) {
            points++;
            drawn += !is_background(seen, box.left + (int)((x + 1) / 2 * (box.right - box.left)),
                                    box.top + (int)((y + 1) / 2 * (box.bottom - box.top)));
        }
    }
    return points > 0 ? (double)drawn / points : 0;
}

ww_found_outline ww_find_world_outline(const ww_heightmap *map, const ww_world_outline *outline) {
    const double inside = 0.98;
    const double outside = 1.03;
    const double nearly_all = 0.85;
    const double much = 0.25;
    const picture seen = picture_of(map);
    const ww_pixel_box content = box_of_content(&seen);
    // If the sea has the background's colour, the content is only the land, and has no such rim.
    const bool has_rim = content.right > 0 &&
                         share_drawn(&seen, outline, content, inside) > nearly_all &&
                         share_drawn(&seen, outline, content, outside) < much;
    const ww_pixel_box frame = has_rim ? content : (ww_pixel_box){0, 0, map->width, map->height};
    return (ww_found_outline){frame, share_drawn(&seen, outline, frame, outside) > much,
                              share_drawn(&seen, outline, frame, inside) < much};
}
