// Whether a view is coarser than a picture of it, and the grids on which it is then carved.
#include "terrain/steps.h"

enum {
    SURVEYED_SIDE = 96,
    FEWEST_GRAINS = 64, // across a map, however smooth it is
    LEAST_SMOOTH_GRAIN_PX = 4,
    MOST_ZOOM = 64,
    MOST_CELLS = 1 << 21, // over the view; its last level has over a quarter of these
    MOST_PIXELS = 1 << 25,
    LEAST_SIDE_PX = 8,
};

// How much the land bends between points so far apart, against how much it rises. It is near 0
// where the ground is smooth at that scale, and about 1 where it is rough.
static double roughness_at(const ww_terrain *map, int stride_px) {
    const float *height_m = map->elevation_m;
    const size_t steps[2] = {(size_t)stride_px, (size_t)stride_px * (size_t)map->width};
    double bend_m = 0;
    double rise_m = 0;
    for (int row = stride_px; row < map->height - stride_px;
         row += 1 + map->height / SURVEYED_SIDE) {
        for (int column = stride_px; column < map->width - stride_px;
             column += 1 + map->width / SURVEYED_SIDE) {
            const size_t at = (size_t)row * map->width + column;
            for (int axis = 0; axis < 2; axis++) {
                const size_t before = at - steps[axis];
                const size_t after = at + steps[axis];
                if (map->land[before] && map->land[at] && map->land[after]) {
                    bend_m += fabsf(height_m[before] + height_m[after] - 2 * height_m[at]);
                    rise_m += fabsf(height_m[after] - height_m[before]) / 2;
                }
            }
        }
    }
    return rise_m > 0 ? bend_m / rise_m : INFINITY;
}

// The size of the least feature: a pixel, unless the map was enlarged or painted with a soft brush.
static float grain_px_of(const ww_terrain_inputs *inputs, const ww_terrain *map) {
    const double rough = 0.5;
    if (inputs->marks.grain_px > 0) {
        return inputs->marks.grain_px;
    }
    int grain_px = 1;
    while (2 * grain_px * FEWEST_GRAINS <= fmax(map->width, map->height) &&
           roughness_at(map, grain_px) < rough) {
        grain_px *= 2;
    }
    return grain_px < LEAST_SMOOTH_GRAIN_PX || ww_is_outline(inputs) ? 1 : (float)grain_px;
}

// Metres are taken for measurements, to which nothing is added while they are seen whole.
static bool is_wanted_unasked(const ww_terrain_inputs *inputs, const ww_terrains *terrains) {
    const bool is_cropped = terrains->view.land != terrains->map.land;
    return (!inputs->map->in_metres || inputs->marks.grain_px > 0 || is_cropped) &&
           ww_terrain_pixels(&terrains->view) <= MOST_PIXELS;
}

ww_detail ww_plan_detail(const ww_terrain_inputs *inputs, const ww_terrains *terrains) {
    const ww_terrain_params *params = inputs->params;
    const ww_terrain *map = &terrains->map;
    const bool was_asked = !isnan(params->detail);
    if ((was_asked ? params->detail <= 0 : !is_wanted_unasked(inputs, terrains)) ||
        map->width < LEAST_SIDE_PX || map->height < LEAST_SIDE_PX) {
        return (ww_detail){0};
    }
    const double pixels = (double)ww_terrain_pixels(&terrains->view);
    const double first_per_px = exp2(ceil(log2(2 / fmax(grain_px_of(inputs, map), 1))));
    // A tiny map is not worth the cells that a tiny crop of a large one is.
    const double most_per_px =
        fmin(sqrt(MOST_CELLS / pixels), fmin(fmax(map->width, map->height) / 32, MOST_ZOOM));
    const int levels = 1 + (int)floor(log2(most_per_px / first_per_px));
    if (levels <= 0) {
        return (ww_detail){0};
    }
    const double pixel_rad = ww_lat_span_deg(map->bounds) * WW_RAD_PER_DEG / map->height;
    return (ww_detail){.levels = levels,
                       .columns = (int)ceil(map->width * first_per_px),
                       .rows = (int)ceil(map->height * first_per_px),
                       .zoom = (int)fmax(ldexp(first_per_px, levels - 1), 1),
                       .strength = was_asked ? (float)params->detail : 1,
                       .was_asked = was_asked,
                       .seed = (uint32_t)params->seed,
                       .pixel_m = (float)(1000 * params->radius_km * pixel_rad)};
}
