// Land that is painted in a few flat steps is told from land that slopes, and made into slopes.
#include <string.h>

#include "terrain/steps.h"

enum {
    WW_MOST_STEPS = 96
};

typedef struct ww_steps {
    int count;
    float height_m[WW_MOST_STEPS]; // lowest first
} ww_steps;

enum {
    SAMPLES_ACROSS = 64,
    MOST_PAINTED_STEPS = 24,
    EDGE_REACH_PX = 2,
    ECHO_ODDS = 20,
};

static const float same_step_share = 0.012F; // of the top step: a JPEG moves a flat by a few greys
static const float echo_share = 0.04F;       // and leaves rare flats further off
static const float near_step_share = 0.2F;   // of the way to the next step
static const float edge_rise_share = 0.7F;
static const double least_flat_share = 0.5;
static const double most_sloping_share = 0.003;

typedef struct histogram {
    ww_steps steps;
    size_t pixels[WW_MOST_STEPS];
} histogram;

static float height_at(const ww_terrain *terrain, int column, int row) {
    const size_t pixel = (size_t)ww_clamp_int(row, 0, terrain->height - 1) * terrain->width +
                         (size_t)ww_clamp_int(column, 0, terrain->width - 1);
    return terrain->land[pixel] ? terrain->elevation_m[pixel] : 0;
}

static float rise_round_m(const ww_terrain *terrain, int column, int row, int reach) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int y = row - reach; y <= row + reach; y += reach) {
        for (int x = column - reach; x <= column + reach; x += reach) {
            lowest = ww_min(lowest, height_at(terrain, x, y));
            highest = ww_max(highest, height_at(terrain, x, y));
        }
    }
    return highest - lowest;
}

static int first_step_from(const ww_steps *steps, float height_m) {
    int step = 0;
    while (step < steps->count && steps->height_m[step] < height_m) {
        step++;
    }
    return step;
}

static int nearest_step(const ww_steps *steps, float height_m) {
    const int above = ww_clamp_int(first_step_from(steps, height_m), 1, steps->count - 1);
    return above - (height_m - steps->height_m[above - 1] < steps->height_m[above] - height_m);
}

static bool count_flat(histogram *seen, float height_m) {
    ww_steps *steps = &seen->steps;
    const int step = first_step_from(steps, height_m);
    if (step == steps->count || steps->height_m[step] != height_m) {
        if (steps->count == WW_MOST_STEPS) {
            return false;
        }
        const size_t later = (size_t)(steps->count++ - step);
        memmove(steps->height_m + step + 1, steps->height_m + step, later * sizeof(float));
        memmove(seen->pixels + step + 1, seen->pixels + step, later * sizeof(size_t));
        steps->height_m[step] = height_m;
        seen->pixels[step] = 0;
    }
    seen->pixels[step]++;
    return true;
}

// Keeps each height that is commoner than those very near it.
static ww_steps leading_steps(const histogram *seen) {
    const ww_steps *all = &seen->steps;
    ww_steps kept = {0};
    for (int step = 0; step < all->count; step++) {
        bool leads = true;
        for (int other = 0; other < all->count; other++) {
            const float apart =
                fabsf(all->height_m[other] - all->height_m[step]) / all->height_m[all->count - 1];
            const size_t odds = apart <= same_step_share ? 1 : ECHO_ODDS;
            leads =
                leads && (apart > echo_share || seen->pixels[other] <= odds * seen->pixels[step]);
        }
        if (leads) {
            kept.height_m[kept.count++] = all->height_m[step];
        }
    }
    return kept;
}

static bool list_steps(const ww_terrain *terrain, int stride, ww_steps *steps) {
    histogram seen = {0};
    for (int row = stride / 2; row < terrain->height; row += stride) {
        for (int column = stride / 2; column < terrain->width; column += stride) {
            const float height_m = height_at(terrain, column, row);
            if (height_m > 0 && rise_round_m(terrain, column, row, 1) == 0 &&
                !count_flat(&seen, height_m)) {
                return false;
            }
        }
    }
    *steps = leading_steps(&seen);
    return steps->count >= 2;
}

static float mean_round_m(const ww_terrain *terrain, int column, int row) {
    float sum_m = 0;
    for (int near = 0; near < 9; near++) {
        sum_m += height_at(terrain, column + near % 3 - 1, row + near / 3 - 1);
    }
    return sum_m / 9;
}

// Neither speckle, which averages out, nor a soft edge, which rises a step within a few pixels.
static bool slopes(const ww_terrain *terrain, const ww_steps *steps, int column, int row) {
    const float height_m = mean_round_m(terrain, column, row);
    const int above = ww_clamp_int(first_step_from(steps, height_m), 0, steps->count - 1);
    const float gap_m = steps->height_m[above] - (above > 0 ? steps->height_m[above - 1] : 0);
    const float miss_m = fabsf(height_m - steps->height_m[nearest_step(steps, height_m)]);
    // Ground above the top step is no edge between two. A dim heightmap has flats only low down.
    return miss_m > near_step_share * gap_m &&
           (height_m > steps->height_m[steps->count - 1] + gap_m / 2 ||
            rise_round_m(terrain, column, row, EDGE_REACH_PX) < edge_rise_share * gap_m);
}

// With a stride, a small step may have been missed, and so look like a slope.
static bool is_stepped(const ww_terrain *terrain, int stride, const ww_steps *steps) {
    double land = 0;
    double flat = 0;
    double sloping = 0;
    for (int row = stride / 2; row < terrain->height; row += stride) {
        for (int column = stride / 2; column < terrain->width; column += stride) {
            const float height_m = height_at(terrain, column, row);
            if (height_m > 0) {
                const float miss_m =
                    fabsf(height_m - steps->height_m[nearest_step(steps, height_m)]);
                const bool on_step = miss_m <= same_step_share * steps->height_m[steps->count - 1];
                land++;
                flat += on_step;
                sloping += !on_step && slopes(terrain, steps, column, row);
            }
        }
    }
    const double leeway = stride > 1 ? 10 : 1;
    return steps->count <= MOST_PAINTED_STEPS && flat >= least_flat_share * land &&
           sloping <= leeway * most_sloping_share * land;
}

// False if there are not two steps, or too many. Unless `forced`, also if any land slopes.
static bool find_steps(const ww_terrain *terrain, bool forced, ww_steps *steps) {
    // A sparse sample turns nearly every true heightmap away.
    const int stride = 1 + (int)(sqrt((double)terrain->width * terrain->height) / SAMPLES_ACROSS);
    if (!forced && !(list_steps(terrain, stride, steps) && is_stepped(terrain, stride, steps))) {
        return false;
    }
    return list_steps(terrain, 1, steps) && (forced || is_stepped(terrain, 1, steps));
}

// The edge between two steps is a contour halfway between their heights. Each pixel is placed
// between its step's two contours by its distance from each.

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
static bool relax(slope_work *work, size_t pixel, int column, int row, float apart_px) {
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

// `way` is 1 from the top left, and -1 back. Returns whether any pixel was first reached from a
// contour.
static bool sweep(slope_work *work, int way) {
    const int width = work->terrain->width;
    const int height = work->terrain->height;
    const float diagonal_px = sqrtf(2);
    bool reached = false;
    for (int row = way > 0 ? 0 : height - 1; row >= 0 && row < height; row += way) {
        for (int column = way > 0 ? 0 : width - 1; column >= 0 && column < width; column += way) {
            const size_t pixel = (size_t)row * width + column;
            if (work->step_of[pixel] > 0) {
                reached |= relax(work, pixel, column - way, row, 1);
                reached |= relax(work, pixel, column, row - way, 1);
                reached |= relax(work, pixel, column - 1, row - way, diagonal_px);
                reached |= relax(work, pixel, column + 1, row - way, diagonal_px);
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

// The blur wears the summits down, and the highest must stay as high as it was said to be.
static void restore_peak(ww_terrain *terrain, float peak_m) {
    const ww_grid heights_m = ww_terrain_grid(terrain);
    const float highest_m = ww_grid_range(&heights_m).high;
    for (size_t pixel = 0; pixel < ww_terrain_pixels(terrain); pixel++) {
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
    ww_grid land = ww_terrain_grid(terrain);
    const float peak_m = ww_grid_range(&land).high;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const int step = nearest_step(&work->steps, terrain->elevation_m[pixel]);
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
    // A blur within the land rounds off the creases along contours and midway between them.
    land.wraps = false;
    ww_gaussian_blur(&land, ww_square(blur_share) * (float)pixels, BLUR_PASSES);
    restore_peak(terrain, peak_m);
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
    if (!find_steps(terrain, forced, &work.steps)) {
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
