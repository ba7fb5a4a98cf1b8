#include "io/read/place/warp.h"

#include <stdlib.h>

#include "base/maths.h"
#include "io/projection/unprojection.h"

enum {
    PROBES = 24, // along each side of the map
    MOST_GROWTH = 4,
    ROOMY_PIXELS = 4096 * 4096, // a larger file gets no more pixels than it had
    MOST_FLAT_STEPS = 32,
};

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A pixel of the file comes back from the map unchanged if the map's pixel there reaches less than
// one of the file's across and down. This is the map's height at which nearly all of them do.
static double faithful_height(const ww_source_grid *grid, double wideness) {
    const double nudge = 1e-4;
    const double most_probes = 0.9;
    const ww_bounds at = grid->bounds;
    double heights[PROBES * PROBES] = {0};
    int count = 0;
    ww_reprojection between;
    const bool opened = ww_open_reprojection(&between, grid->projection, grid->transform);
    for (int i = 0; opened && i < PROBES * PROBES; i++) {
        const int row = i / PROBES;
        const double lon_deg =
            at.west_deg + (at.east_deg - at.west_deg) * (i % PROBES + 0.5) / PROBES;
        const double lat_deg = at.south_deg + (at.north_deg - at.south_deg) * (row + 0.5) / PROBES;
        double x[] = {lon_deg, lon_deg + (at.east_deg - at.west_deg) * nudge / wideness, lon_deg};
        double y[] = {lat_deg, lat_deg, lat_deg + (at.north_deg - at.south_deg) * nudge};
        ww_degrees_to_pixels(&between, 3, x, y);
        if (!isnan(x[0] + x[1] + x[2])) {
            heights[count++] =
                fmax(fabs(x[1] - x[0]) + fabs(x[2] - x[0]), fabs(y[1] - y[0]) + fabs(y[2] - y[0])) /
                nudge;
        }
    }
    ww_close_reprojection(&between);
    qsort(heights, count, sizeof *heights, by_size);
    return heights[(int)(count * most_probes)];
}

// Pixels are square at the middle latitude.
static void choose_size(const ww_source_grid *grid, ww_heightmap *map) {
    const ww_bounds at = grid->bounds;
    const double wideness = (at.east_deg - at.west_deg) / (at.north_deg - at.south_deg) *
                            cos((at.north_deg + at.south_deg) / 2 * WW_RAD_PER_DEG);
    const double pixels = (double)grid->width * grid->height;
    const double most_pixels = fmax(pixels, fmin(MOST_GROWTH * pixels, ROOMY_PIXELS));
    const double most_height =
        fmin(sqrt(most_pixels / wideness), WW_MOST_INPUT_SIDE / fmax(wideness, 1));
    map->height = (int)fmax(fmin(ceil(faithful_height(grid, wideness)), most_height), 1);
    map->width = (int)fmin(fmax(round(map->height * wideness), 1), WW_MOST_INPUT_SIDE);
}

static bool has_flat_steps(const ww_heightmap *map) {
    float steps[MOST_FLAT_STEPS];
    int count = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        const float sample = map->samples[i];
        int step = 0;
        while (step < count && steps[step] != sample) {
            step++;
        }
        if (step == count && !isnan(sample)) {
            if (count == MOST_FLAT_STEPS) {
                return false;
            }
            steps[count++] = sample;
        }
    }
    return true;
}

// Heights are blended only on one side of this. NaN if nothing may be blended.
static float shore_of(const ww_heightmap *map, const ww_import_params *params) {
    if (!isnan(params->terrain.land_share) || has_flat_steps(map)) {
        return NAN;
    }
    return isnan(params->terrain.sea_level) ? 0 : (float)params->terrain.sea_level;
}

static float sample_at(const ww_unprojection *from, const float *samples, float shore, double x,
                       double y) {
    const size_t width = from->grid->width;
    const float nearest = samples[(size_t)y * width + (size_t)x];
    const int left = (int)(x - 0.5);
    const int top = (int)(y - 0.5);
    const int bottom = top + (top < from->bottom);
    const int right = left + (left < from->last[top]);
    if (isnan(shore) || left < from->first[top] || left < from->first[bottom] ||
        right > from->last[top] || right > from->last[bottom]) {
        return nearest;
    }
    const float *upper = samples + top * width;
    const float *lower = samples + bottom * width;
    const int land = (upper[left] > shore) + (upper[right] > shore) + (lower[left] > shore) +
                     (lower[right] > shore);
    const float across = (float)(x - 0.5 - left);
    const float blended = ww_mix(ww_mix(upper[left], upper[right], across),
                                 ww_mix(lower[left], lower[right], across), (float)(y - 0.5 - top));
    return isfinite(blended) && land == (blended > shore ? 4 : 0) ? blended : nearest;
}

static ww_status resample(const ww_raster *raster, ww_unprojection *from, float shore,
                          float *warped, ww_error *error) {
    const ww_point_row *points = &from->row;
    for (int row = 0; row < from->height; row++, warped += points->count) {
        WW_TRY(ww_report(raster->progress, "reprojecting", (double)row / from->height, error));
        ww_unproject_row(from, row);
        for (int i = 0; i < points->count; i++) {
            warped[i] = isnan(points->x[i])
                            ? NAN
                            : sample_at(from, raster->samples, shore, points->x[i], points->y[i]);
        }
    }
    return WW_OK;
}

ww_status ww_warp(ww_raster *raster, ww_error *error) {
    const ww_source_grid *grid = &raster->input->source->grid;
    ww_heightmap *map = raster->map;
    const float shore = shore_of(map, raster->input->params);
    choose_size(grid, map);
    float *warped = WW_NEW(raster->arena, float, (size_t)map->width *(size_t)map->height);
    if (!warped) {
        return ww_refuse_too_large(raster, error);
    }
    ww_unprojection from;
    ww_status status = ww_begin_unprojection(&from, grid, map->width, map->height, error);
    if (status == WW_OK) {
        status = resample(raster, &from, shore, warped, error);
    }
    ww_end_unprojection(&from);
    map->samples = raster->samples = warped;
    map->bounds = grid->bounds;
    map->placed = true;
    return status;
}
