// Builds a landscape from the terrain.
#include <limits.h>
#include <string.h>

#include "render/landscape/landscape.h"

// Hill shading

enum {
    REACH = 2,   // of the differences, in cells
    SLICES = 64, // summed apart and then in order, so that threads change no bit
};

// Fourth-order differences keep ridges crisp.
WW_INLINE float slope_of(float far_behind, float behind, float ahead, float far_ahead) {
    return (8 * (ahead - behind) - (far_ahead - far_behind)) / 12;
}

// `rows` are the cell's own and those round it, and the four columns lie west and east of it.
WW_INLINE float sunward_slope(const float *const rows[5], int column, int far_west, int west,
                              int east, int far_east, float side_shadow) {
    const float along_diagonal = 0.70710678F;
    const float *own = rows[REACH];
    const float eastward = slope_of(own[far_west], own[west], own[east], own[far_east]);
    const float southward =
        slope_of(rows[0][column], rows[1][column], rows[3][column], rows[4][column]);
    return along_diagonal * (eastward + southward - side_shadow * fabsf(eastward - southward));
}

WW_VECTORISED static void add_light(float *restrict light, const ww_grid *surface, int row,
                                    float weight, float side_shadow) {
    const int width = surface->width;
    const float *rows[2 * REACH + 1];
    for (int step = -REACH; step <= REACH; step++) {
        rows[REACH + step] = ww_grid_row(surface, ww_clamp_int(row + step, 0, surface->height - 1));
    }
    for (int x = REACH; x < width - REACH; x++) {
        light[x] += weight * sunward_slope(rows, x, x - 2, x - 1, x + 1, x + 2, side_shadow);
    }
    const int east_edge = ww_clamp_int(width - REACH, REACH, INT_MAX);
    for (int x = 0; x < width; x = x + 1 == REACH ? east_edge : x + 1) {
        light[x] +=
            weight * sunward_slope(rows, x, ww_grid_column(surface, x - 2),
                                   ww_grid_column(surface, x - 1), ww_grid_column(surface, x + 1),
                                   ww_grid_column(surface, x + 2), side_shadow);
    }
}

// The root mean square over the cells that slope at all.
static float typical_slope(const ww_grid *slopes) {
    const float level_m = 0.01F;
    const size_t cells = ww_grid_cells(slopes);
    double slice_squares[SLICES];
    size_t sloping = 0;
#pragma omp parallel for reduction(+ : sloping)
    for (int slice = 0; slice < SLICES; slice++) {
        double squares = 0;
        for (size_t cell = cells * slice / SLICES; cell < cells * (slice + 1) / SLICES; cell++) {
            squares += ww_square(slopes->values[cell]);
            sloping += fabsf(slopes->values[cell]) > level_m;
        }
        slice_squares[slice] = squares;
    }
    double squares = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        squares += slice_squares[slice];
    }
    return (float)sqrt(squares / fmax((double)sloping, 1));
}

// A planet and a valley need very different exaggeration, so slopes are measured against the map's
// own. The broad forms are lit along with the fine ones, or ranges would read as mere texture.
void ww_light_slopes(ww_grid *light, const ww_grid *surface_m, ww_lighting *lighting,
                     ww_grid scratch[2]) {
    const float cells_per_pt = lighting->cells_per_pt;
    const float side_shadow = lighting->side_shadow;
    const float broad_pt = 4;
    const float broad_weight = 0.6F;
    const float plain_m_per_pt = 9; // gentler land than this is not blown up into mountains
    const int radius = (int)ww_max(roundf(broad_pt * cells_per_pt), 1);
    ww_grid *broad_m = &scratch[1];
    ww_box_blur(broad_m, surface_m, radius, &scratch[0]);
    ww_box_blur(broad_m, broad_m, radius, &scratch[0]);
#pragma omp parallel for
    for (int row = 0; row < light->height; row++) {
        float *line = ww_grid_row(light, row);
        memset(line, 0, (size_t)light->width * sizeof *line);
        add_light(line, surface_m, row, 1, side_shadow);
        add_light(line, broad_m, row, broad_weight, side_shadow);
    }
    if (lighting->gain == 0) {
        lighting->gain = 1 / ww_max(typical_slope(light), plain_m_per_pt / cells_per_pt);
    }
    const float gain = lighting->gain;
#pragma omp parallel for simd
    for (size_t cell = 0; cell < ww_grid_cells(light); cell++) {
        light->values[cell] *= gain;
    }
}

// A guessed sea floor

enum {
    MOST_CELLS = 480 // along the map's longer side
};

// Mountains stand over a narrow shelf, so they count for less.
static void weigh_land(ww_grid *weights, const ww_landscape *landscape) {
    const ww_grid *shore = &landscape->shore;
#pragma omp parallel for
    for (int row = 0; row < weights->height; row++) {
        const int y = (int)((row + 0.5) * shore->height / weights->height);
        for (int column = 0; column < weights->width; column++) {
            const int x = (int)((column + 0.5) * shore->width / weights->width);
            const float high = ww_smoothstep(200, 1500, ww_grid_value(&landscape->height_m, x, y));
            ww_grid_row(weights, row)[column] =
                (0.5F + 0.5F * ww_grid_value(shore, x, y)) * ww_mix(1, 0.3F, high);
        }
    }
}

static void spread(ww_grid *weights, double share_of_map, ww_grid *scratch) {
    const int radius = (int)fmax(round(share_of_map * fmax(weights->width, weights->height)), 1);
    for (int pass = 0; pass < 3; pass++) {
        ww_box_blur(weights, weights, radius, scratch);
    }
}

// False when out of memory.
static bool make_swells(ww_swells *swells, const ww_grid *like) {
    const ww_grid *old = &swells->values;
    if (old->values && old->width == like->width && old->height == like->height &&
        old->bounds.south_deg == like->bounds.south_deg &&
        old->bounds.north_deg == like->bounds.north_deg &&
        old->bounds.west_deg == like->bounds.west_deg &&
        old->bounds.east_deg == like->bounds.east_deg) {
        return true;
    }
    ww_arena_free(&swells->arena);
    swells->values = ww_grid_like(&swells->arena, like);
    if (swells->arena.failed) {
        return false;
    }
    const float swells_per_map = 13;
    const float map_sides = ww_max((float)like->width, (float)like->height) / ww_grid_side(like);
    ww_fill_with_noise(&swells->values, 0, map_sides / swells_per_map, 4, 0.7F);
    return true;
}

// `near` and `far` are the shares of land within a short reach and a long one.
static float depth_m_of(float near, float far, float unevenness) {
    const float shelf_m = 300;
    const float slope_m = 1300;
    const float deep_m = 1700;
    const float swell_m = 420;
    const float inshore = (sqrtf(ww_max(near, 0)) + 0.4F * far) * (1 + 0.85F * unevenness);
    const float offshore = ww_smoothstep(0.3F, 0.12F, inshore);
    return shelf_m * ww_smoothstep(0.9F, 0.28F, inshore) +
           offshore * (slope_m + swell_m * unevenness +
                       deep_m * ww_smoothstep(0.55F, 0, sqrtf(ww_max(far, 0))));
}

// From the landscape's shore and heights. It is the same at any size. Check the arena afterwards.
static ww_grid guess_depths_m(ww_arena *arena, const ww_landscape *landscape, ww_swells *swells) {
    const double short_reach = 0.009; // of the map's longer side
    const double long_reach = 0.035;
    const ww_grid *shore = &landscape->shore;
    const double share = fmin(MOST_CELLS / fmax(shore->width, shore->height), 1);
    ww_grid depths_m = ww_grid_new(arena, (int)ceil(shore->width * share),
                                   (int)ceil(shore->height * share), shore->bounds);
    ww_grid far = ww_grid_like(arena, &depths_m);
    ww_grid scratch = ww_grid_like(arena, &depths_m);
    if (arena->failed || !make_swells(swells, &far)) {
        arena->failed = true;
        return depths_m;
    }
    weigh_land(&depths_m, landscape);
    ww_grid_copy(&far, &depths_m);
    spread(&depths_m, short_reach, &scratch);
    spread(&far, long_reach, &scratch);
#pragma omp parallel for
    for (int row = 0; row < far.height; row++) {
        float *line = ww_grid_row(&depths_m, row);
        for (int column = 0; column < far.width; column++) {
            line[column] = depth_m_of(line[column], ww_grid_row(&far, row)[column],
                                      ww_grid_row(&swells->values, row)[column]);
        }
    }
    return depths_m;
}

// Averaging and smoothing

enum {
    SCRATCH_COUNT = 4,
    SMOOTHING_PASSES = 5,
    MOST_STEPS = 3 + 2 * (SMOOTHING_PASSES + 1),
};

// Along the middle of a spit the slope vanishes, though the coast is near.
static const float LEAST_SHORE_SLOPE = 0.25F;

typedef struct builder {
    ww_grid scratch[SCRATCH_COUNT];
    float cells_per_pt;
    int steps_done;
    bool unlit;
    ww_swells *swells;
    const ww_progress *progress;
    ww_error *error;
} builder;

static ww_status report_step(builder *work) {
    return ww_report(work->progress, "relief", (double)work->steps_done++ / MOST_STEPS,
                     work->error);
}

// The least rise from a row's pixels to those `back` before them, where both are of one kind.
WW_VECTORISED static float least_rise_m(const ww_terrain *terrain, int row, size_t back,
                                        uint8_t land) {
    const size_t start = (size_t)row * (size_t)terrain->width;
    const size_t end = start + (size_t)terrain->width;
    const float *elevation_m = terrain->elevation_m;
    const uint8_t *kinds = terrain->land;
    float least_m = INFINITY;
#pragma omp simd reduction(min : least_m)
    for (size_t pixel = start + 1; pixel < end; pixel++) {
        const float rise_m = fabsf(elevation_m[pixel] - elevation_m[pixel - back]);
        const int alike = (kinds[pixel] == land) & (kinds[pixel - back] == land);
        least_m = ww_min(least_m, (alike & (rise_m > 0)) ? rise_m : INFINITY);
    }
    return least_m;
}

// The least rise between neighbours on land or at sea: one grey, if the file had few of them.
static float height_step_m(const ww_terrain *terrain, bool land) {
    float step_m = INFINITY;
#pragma omp parallel for reduction(min : step_m)
    for (int row = 0; row < terrain->height; row++) {
        const size_t above = row > 0 ? (size_t)terrain->width : 0;
        step_m = ww_min(step_m, ww_min(least_rise_m(terrain, row, 1, land),
                                       least_rise_m(terrain, row, above, land)));
    }
    return isfinite(step_m) ? step_m : 0;
}

// A few pits in a sea that lies at 0 m, such as a brush digs, do not make a floor.
static bool is_sea_mostly_unsounded(const ww_terrain *terrain) {
    const size_t pixels = (size_t)terrain->width * (size_t)terrain->height;
    size_t sea = 0;
    size_t level = 0;
#pragma omp parallel for simd reduction(+ : sea, level)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        sea += !terrain->land[pixel];
        level += !terrain->land[pixel] & (terrain->elevation_m[pixel] == 0);
    }
    return 2 * level > sea;
}

// Blurs the surface wherever that keeps it within `slack_m` of the given one. The blur fades out
// round the places where it would not: merely clamping it there would bring the steps back.
static void blur_within(ww_grid *surface_m, const float *given_m, float slack_m, int radius,
                        ww_grid scratch[3]) {
    const float fade_gain = 6;
    const size_t count = ww_grid_cells(surface_m);
    const float *blurred_m = scratch[1].values;
    float *strayed = scratch[2].values;
    ww_box_blur(&scratch[1], surface_m, radius, &scratch[0]);
#pragma omp parallel for simd
    for (size_t cell = 0; cell < count; cell++) {
        strayed[cell] = fabsf(blurred_m[cell] - given_m[cell]) > slack_m ? 1 : 0;
    }
    ww_box_blur(&scratch[2], &scratch[2], radius, &scratch[0]);
#pragma omp parallel for simd
    for (size_t cell = 0; cell < count; cell++) {
        const float mixed_m =
            ww_mix(blurred_m[cell], surface_m->values[cell], ww_min(fade_gain * strayed[cell], 1));
        surface_m->values[cell] =
            ww_clamp(mixed_m, given_m[cell] - slack_m, given_m[cell] + slack_m);
    }
}

// Finds a smooth surface that rounds to nearly the same greys. Wide terraces need the wide blurs.
static ww_status smooth_terraces(ww_grid *surface_m, float step_m, builder *work) {
    const float faintest_step_m = 1.5F;
    const float widest_step_m = 500; // beyond this the steps are the artist's own plateaus
    if (step_m < faintest_step_m) {
        return WW_OK;
    }
    const float slack_m = 0.75F * ww_min(step_m, widest_step_m);
    ww_grid *given_m = &work->scratch[3];
    ww_grid_copy(given_m, surface_m);
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        WW_TRY(report_step(work));
        blur_within(surface_m, given_m->values, slack_m, 1 << pass, work->scratch);
    }
    return WW_OK;
}

static void find_land_nearby(ww_landscape *landscape, float cells_per_pt, ww_grid *scratch) {
    const float reach_pt = 6;
    ww_grid *nearby = &landscape->land_nearby;
#pragma omp parallel for simd
    for (size_t cell = 0; cell < ww_grid_cells(nearby); cell++) {
        nearby->values[cell] = 0.5F + 0.5F * landscape->shore.values[cell];
    }
    for (int pass = 0; pass < 3; pass++) {
        ww_box_blur(nearby, nearby, (int)roundf(reach_pt * cells_per_pt), scratch);
    }
}

static ww_status refine(ww_landscape *landscape, float land_step_m, float floor_step_m,
                        builder *work) {
    const float land_side_shadow = 0.3F;
    WW_TRY(report_step(work));
    if (!work->unlit) {
        find_land_nearby(landscape, work->cells_per_pt, work->scratch);
    }
    WW_TRY(report_step(work));
    const float blur_share = ww_clamp(landscape->px_per_cell - 0.2F, 0.7F, 1);
    ww_round_shore(&landscape->shore, blur_share, work->scratch);
    if (landscape->lakes.values) {
        ww_round_shore(&landscape->lakes, blur_share, work->scratch);
    }
    WW_TRY(smooth_terraces(&landscape->height_m, land_step_m, work));
    if (work->unlit) {
        return WW_OK;
    }
    WW_TRY(report_step(work));
    landscape->land_lighting = (ww_lighting){work->cells_per_pt, .side_shadow = land_side_shadow};
    ww_light_slopes(&landscape->land_light, &landscape->height_m, &landscape->land_lighting,
                    work->scratch);
    if (landscape->has_floor) {
        WW_TRY(smooth_terraces(&landscape->depth_m, floor_step_m, work));
        WW_TRY(report_step(work));
        landscape->floor_lighting = (ww_lighting){.cells_per_pt = work->cells_per_pt};
        ww_light_slopes(&landscape->floor_light, &landscape->depth_m, &landscape->floor_lighting,
                        work->scratch);
    }
    return WW_OK;
}

enum {
    SHORE,
    HEIGHT,
    DEPTH,
    LAKES,
};

// Land has no depth, and the sea no height. The shore and the lakes run from -1 to 1.
WW_VECTORISED static void blend_terrain(const void *source, ww_row_weights rows,
                                        float *const lines[WW_MOST_CHANNELS]) {
    const ww_terrain *terrain = source;
    const size_t width = (size_t)terrain->width;
    float *shore = lines[SHORE], *height_m = lines[HEIGHT], *depth_m = lines[DEPTH];
    float *lakes = lines[LAKES];
    for (size_t x = 0; terrain->lake && x < width; x++) {
        lakes[x] = -1;
    }
    for (int i = 0; i < rows.count; i++) {
        const float weight = rows.of[i];
        const size_t start = (size_t)(rows.first + i) * width;
        const uint8_t *land = terrain->land + start;
        const float *elevation_m = terrain->elevation_m + start;
#pragma omp simd
        for (size_t x = 0; x < width; x++) {
            const float land_weight = land[x] ? weight : 0;
            shore[x] += land_weight;
            height_m[x] += land_weight * elevation_m[x];
            depth_m[x] -= (weight - land_weight) * elevation_m[x];
        }
        for (size_t x = 0; terrain->lake && x < width; x++) {
            lakes[x] += terrain->lake[start + x] ? 2 * weight : 0;
        }
    }
    for (size_t x = 0; x < width; x++) {
        shore[x] = 2 * shore[x] - 1;
    }
}

static ww_status average_terrain(const ww_landscape *landscape, const ww_terrain *terrain,
                                 ww_error *error) {
    const ww_resampling job = {
        .from = &(ww_grid){.width = terrain->width, .height = terrain->height},
        .to = {landscape->shore, landscape->height_m, landscape->depth_m, landscape->lakes},
        .kernel = WW_KERNEL_TENT,
        .blend = blend_terrain,
        .source = terrain};
    return ww_grid_resample(&job, error);
}

static ww_status build(ww_landscape *landscape, ww_arena *arena, ww_arena *temporary,
                       const ww_terrain *terrain, builder *work) {
    landscape->height_m = ww_grid_like(arena, &landscape->shore);
    if (!work->unlit) {
        landscape->land_light = ww_grid_like(arena, &landscape->shore);
        landscape->land_nearby = ww_grid_like(arena, &landscape->shore);
    }
    if (terrain->lake) {
        landscape->lakes = ww_grid_like(arena, &landscape->shore);
    }
    const float floor_step_m = work->unlit ? 0 : height_step_m(terrain, false);
    landscape->has_floor = floor_step_m > 0 && !is_sea_mostly_unsounded(terrain);
    if (landscape->has_floor) {
        landscape->depth_m = ww_grid_like(arena, &landscape->shore);
        landscape->floor_light = ww_grid_like(arena, &landscape->shore);
    }
    for (int index = 0; index < SCRATCH_COUNT; index++) {
        work->scratch[index] = ww_grid_like(temporary, &landscape->shore);
    }
    WW_TRY(report_step(work));
    if (arena->failed || temporary->failed) {
        return ww_fail_memory(work->error);
    }
    WW_TRY(average_terrain(landscape, terrain, work->error));
    if (!landscape->has_floor && !work->unlit) {
        landscape->guessed_depth_m = guess_depths_m(arena, landscape, work->swells);
    }
    return arena->failed ? ww_fail_memory(work->error)
                         : refine(landscape, height_step_m(terrain, true), floor_step_m, work);
}

static ww_status build_flat(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                            const ww_frame *frame, builder work) {
    *landscape = (ww_landscape){
        .frame = *frame,
        .shore = ww_grid_new(arena, ww_clamp_int(terrain->width, 1, frame->width_px),
                             ww_clamp_int(terrain->height, 1, frame->height_px), frame->bounds),
        .least_shore_slope = LEAST_SHORE_SLOPE};
    landscape->px_per_cell = (float)frame->width_px / (float)landscape->shore.width;
    ww_swells own = {0};
    work.cells_per_pt = (float)frame->px_per_pt / landscape->px_per_cell;
    work.swells = work.swells ? work.swells : &own;
    ww_arena temporary = {0};
    const ww_status status = build(landscape, arena, &temporary, terrain, &work);
    ww_arena_free(&own.arena);
    ww_arena_free(&temporary);
    return status;
}

static ww_status build_in_frame(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                                const ww_frame *frame, builder work) {
    if (!frame->projection.in_use) {
        return build_flat(landscape, arena, terrain, frame, work);
    }
    const ww_frame flat_frame =
        ww_frame_of(terrain, ww_matching_width(frame, terrain), frame->px_per_pt);
    ww_landscape flat;
    ww_arena temporary = {0};
    ww_status status = build_flat(&flat, &temporary, terrain, &flat_frame, work);
    if (status == WW_OK && !ww_landscape_project(landscape, arena, &flat, frame)) {
        status = ww_fail_memory(work.error);
    }
    ww_arena_free(&temporary);
    return status;
}

ww_status ww_landscape_build_flat(ww_landscape *landscape, ww_arena *arena,
                                  const ww_terrain *terrain, const ww_frame *frame, ww_swells *kept,
                                  const ww_progress *progress, ww_error *error) {
    return build_flat(landscape, arena, terrain, frame,
                      (builder){.swells = kept, .progress = progress, .error = error});
}

ww_status ww_landscape_build(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                             const ww_frame *frame, const ww_progress *progress, ww_error *error) {
    return build_in_frame(landscape, arena, terrain, frame,
                          (builder){.progress = progress, .error = error});
}

ww_status ww_landscape_build_unlit(ww_landscape *landscape, ww_arena *arena,
                                   const ww_terrain *terrain, const ww_frame *frame) {
    return build_in_frame(landscape, arena, terrain, frame,
                          (builder){.unlit = true, .progress = &(ww_progress){0}});
}
