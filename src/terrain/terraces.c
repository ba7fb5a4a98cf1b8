// The edge between two steps is a contour halfway between their heights. Each pixel is placed
// between its step's two contours by its distance from each.
#include "terrain/terraces.h"

#include "base/maths.h"
#include "grid/grid.h"
#include "terrain/steps.h"

enum {
    MOST_SWEEPS = 12,
    BLUR_PASSES = 2,
};

static const float far_px = 1e9F;
static const float blur_share = 0.006F; // of the map's size

typedef struct slope_work {
    ww_terrain *terrain;
    ww_steps steps;
    bool wraps;
    uint8_t *step_of; // from 1; the sea is 0
    float *down_px, *up_px;
} slope_work;

// Takes a shorter way to a contour through one neighbour. Ways stay within their own step.
static bool learn_from(slope_work *work, size_t pixel, int column, int row, float apart_px) {
    const int width = work->terrain->width;
    const bool outside = column < 0 || column >= width;
    if (row < 0 || row >= work->terrain->height || (outside && !work->wraps)) {
        return false;
    }
    const size_t other = (size_t)row * width + (outside ? ww_wrap_int(column, width) : column);
    const int rise = work->step_of[other] - work->step_of[pixel];
    const float down_px = rise == 0  ? work->down_px[other] + apart_px
                          : rise < 0 ? apart_px / 2
                                     : far_px;
    const float up_px = rise == 0  ? work->up_px[other] + apart_px
                        : rise > 0 ? apart_px / 2
                                   : far_px;
    const bool reached = (down_px < far_px && work->down_px[pixel] == far_px) ||
                         (up_px < far_px && work->up_px[pixel] == far_px);
    work->down_px[pixel] = ww_min(work->down_px[pixel], down_px);
    work->up_px[pixel] = ww_min(work->up_px[pixel], up_px);
    return reached;
}

// `way` is 1 from the top left, and -1 back. Returns whether any pixel first learnt of a contour.
static bool sweep(slope_work *work, int way) {
    const int width = work->terrain->width;
    const int height = work->terrain->height;
    const float diagonal_px = sqrtf(2);
    bool reached = false;
    for (int row = way > 0 ? 0 : height - 1; row >= 0 && row < height; row += way) {
        for (int column = way > 0 ? 0 : width - 1; column >= 0 && column < width; column += way) {
            const size_t pixel = (size_t)row * width + column;
            if (work->step_of[pixel] > 0) {
                reached |= learn_from(work, pixel, column - way, row, 1);
                reached |= learn_from(work, pixel, column, row - way, 1);
                reached |= learn_from(work, pixel, column - 1, row - way, diagonal_px);
                reached |= learn_from(work, pixel, column + 1, row - way, diagonal_px);
            }
        }
    }
    return reached;
}

// A summit or a hollow has one contour only, and curves from it to the step's own height.
static void shape_patch(const slope_work *work, const ww_patches *patch) {
    const int step = work->step_of[patch->cells[0]] - 1;
    const float *heights_m = work->steps.height_m;
    const float own_m = heights_m[step];
    const float low_m = step > 0 ? (heights_m[step - 1] + own_m) / 2 : 0;
    const float high_m = step + 1 < work->steps.count ? (own_m + heights_m[step + 1]) / 2 : own_m;
    float deepest_px = 0;
    for (int i = 0; i < patch->count; i++) {
        const int pixel = patch->cells[i];
        deepest_px = ww_max(deepest_px, ww_min(work->down_px[pixel], work->up_px[pixel]));
    }
    for (int i = 0; i < patch->count; i++) {
        const int pixel = patch->cells[i];
        const float down_px = work->down_px[pixel];
        const float up_px = work->up_px[pixel];
        const float rim_share = ww_square(1 - ww_min(down_px, up_px) / deepest_px);
        work->terrain->elevation_m[pixel] =
            down_px < far_px && up_px < far_px
                ? ww_mix(low_m, high_m, down_px / (down_px + up_px))
                : ww_mix(own_m, down_px < up_px ? low_m : high_m, rim_share);
    }
}

static void lean_on(ww_terrain *terrain, size_t pixel, size_t other, float decay) {
    if (terrain->land[pixel] && terrain->land[other]) {
        terrain->elevation_m[pixel] =
            ww_mix(terrain->elevation_m[pixel], terrain->elevation_m[other], decay);
    }
}

// Rounds off the creases along contours and midway between them.
static void blur_land(ww_terrain *terrain) {
    const size_t width = (size_t)terrain->width;
    const size_t pixels = width * (size_t)terrain->height;
    const float decay = ww_blur_decay(ww_square(blur_share) * (float)pixels / BLUR_PASSES);
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        for (size_t start = 0; start < pixels; start += width) {
            for (size_t pixel = start + 1; pixel < start + width; pixel++) {
                lean_on(terrain, pixel, pixel - 1, decay);
            }
            for (size_t pixel = start + width - 1; pixel > start; pixel--) {
                lean_on(terrain, pixel - 1, pixel, decay);
            }
        }
        for (size_t pixel = width; pixel < pixels; pixel++) {
            lean_on(terrain, pixel, pixel - width, decay);
        }
        for (size_t pixel = pixels - 1; pixel >= width; pixel--) {
            lean_on(terrain, pixel - width, pixel, decay);
        }
    }
}

// The blur wears the summits down, and the highest must stay as high as it was said to be.
static void restore_peak(ww_terrain *terrain, float peak_m) {
    const size_t pixels = ww_terrain_pixels(terrain);
    float highest_m = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        highest_m = ww_max(highest_m, terrain->elevation_m[pixel]);
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const float share = ww_max(terrain->elevation_m[pixel], 0) / highest_m;
        terrain->elevation_m[pixel] += (peak_m - highest_m) * ww_square(ww_square(share));
    }
}

static ww_status make_slopes(slope_work *work, const ww_progress *progress, ww_arena *scratch,
                             ww_error *error) {
    ww_terrain *terrain = work->terrain;
    const size_t pixels = ww_terrain_pixels(terrain);
    work->step_of = WW_NEW(scratch, uint8_t, pixels);
    work->down_px = WW_NEW(scratch, float, pixels);
    work->up_px = WW_NEW(scratch, float, pixels);
    ww_patches patches =
        ww_patches_of(scratch, &(ww_grid){terrain->width, terrain->height, .wraps = work->wraps,
                                          .classes = work->step_of});
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const int step = ww_nearest_step(&work->steps, terrain->elevation_m[pixel]);
        work->step_of[pixel] = terrain->land[pixel] ? (uint8_t)(step + 1) : 0;
        work->down_px[pixel] = work->up_px[pixel] = far_px;
    }
    bool reached = true;
    for (int done = 0; reached && done < MOST_SWEEPS; done += 2) {
        WW_TRY(ww_report(progress, "slopes", (double)done / MOST_SWEEPS, error));
        reached = sweep(work, 1);
        reached |= sweep(work, -1);
    }
    while (ww_next_patch(&patches)) {
        shape_patch(work, &patches);
    }
    blur_land(terrain);
    restore_peak(terrain, work->steps.height_m[work->steps.count - 1]);
    return WW_OK;
}

ww_status ww_smooth_terraces(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                             ww_error *error) {
    const ww_terrain_params *params = inputs->params;
    const bool forced = params->terraces == WW_TERRACES_SMOOTH;
    const bool painted = !inputs->map->in_metres || params->from_height_key;
    if (params->terraces == WW_TERRACES_KEEP || !(forced || painted)) {
        return WW_OK;
    }
    slope_work work = {terrain, .wraps = ww_bounds_wrap(terrain->bounds)};
    if (!ww_find_steps(terrain, forced, &work.steps)) {
        if (forced) {
            ww_warn(notes,
                    "{terraces} smooth changes nothing, as the land does not lie in 2 to "
                    "%d flat steps",
                    WW_MOST_STEPS);
        }
        return WW_OK;
    }
    if (!forced) {
        ww_remark(notes,
                  "the land's %d flat steps are made into slopes; {terraces} keep leaves them",
                  work.steps.count);
    }
    ww_arena scratch = {0};
    const ww_status status = make_slopes(&work, inputs->progress, &scratch, error);
    ww_arena_free(&scratch);
    return status;
}
