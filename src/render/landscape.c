#include "render/landscape.h"

enum {
    SCRATCH_COUNT = 4
};

// The terrain's pixels, along one axis, that a coarser cell averages under a tent.
typedef struct tent {
    int first, last;
    float centre, radius;
} tent;

static tent tent_over(int cell, int cells, int pixels) {
    const double radius = (double)pixels / cells;
    const double centre = (cell + 0.5) * radius - 0.5;
    return (tent){ww_clamp_int((int)floor(centre - radius) + 1, 0, pixels - 1),
                  ww_clamp_int((int)ceil(centre + radius) - 1, 0, pixels - 1), (float)centre,
                  (float)radius};
}

static float tent_weight(const tent *span, int pixel) {
    return ww_max(span->radius - fabsf((float)pixel - span->centre), 0);
}

static void average_cell(ww_landscape *landscape, const ww_terrain *terrain, int column, int row) {
    const tent across = tent_over(column, landscape->shore.width, terrain->width);
    const tent down = tent_over(row, landscape->shore.height, terrain->height);
    float total = 0;
    float land = 0;
    float height_m = 0;
    float depth_m = 0;
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            const size_t pixel = (size_t)y * (size_t)terrain->width + (size_t)x;
            const float weight = tent_weight(&across, x) * tent_weight(&down, y);
            const float land_weight = terrain->land[pixel] ? weight : 0;
            total += weight;
            land += land_weight;
            height_m += land_weight * terrain->elevation_m[pixel];
            depth_m -= (weight - land_weight) * terrain->elevation_m[pixel];
        }
    }
    ww_lattice_row(&landscape->shore, row)[column] = 2 * land / total - 1;
    ww_lattice_row(&landscape->height_m, row)[column] = height_m / total;
    ww_lattice_row(&landscape->depth_m, row)[column] = depth_m / total;
}

static void average_terrain(ww_landscape *landscape, const ww_terrain *terrain) {
#pragma omp parallel for
    for (int row = 0; row < landscape->shore.height; row++) {
        for (int column = 0; column < landscape->shore.width; column++) {
            average_cell(landscape, terrain, column, row);
        }
    }
}

// The least rise between neighbours on land or at sea: one grey, if the file had few of them.
static float height_step_m(const ww_terrain *terrain, bool land) {
    float step_m = INFINITY;
#pragma omp parallel for reduction(min : step_m)
    for (int row = 0; row < terrain->height; row++) {
        const size_t start = (size_t)row * (size_t)terrain->width;
        const size_t above = row > 0 ? (size_t)terrain->width : 0;
        for (size_t pixel = start + 1; pixel < start + (size_t)terrain->width; pixel++) {
            const size_t neighbours[2] = {pixel - 1, pixel - above};
            for (int side = 0; side < 2; side++) {
                const size_t other = neighbours[side];
                const float rise_m =
                    fabsf(terrain->elevation_m[pixel] - terrain->elevation_m[other]);
                if (rise_m > 0 && terrain->land[pixel] == land && terrain->land[other] == land) {
                    step_m = ww_min(step_m, rise_m);
                }
            }
        }
    }
    return isfinite(step_m) ? step_m : 0;
}

// Blurs the surface wherever that keeps it within `slack_m` of the given one. The blur fades out
// round the places where it would not: merely clamping it there would bring the steps back.
static void blur_within(ww_lattice *surface_m, const float *given_m, float slack_m, int radius,
                        ww_lattice scratch[3]) {
    const float shyness = 6;
    const size_t count = ww_lattice_count(surface_m);
    const float *blurred_m = scratch[1].values;
    float *strayed = scratch[2].values;
    ww_lattice_copy(&scratch[1], surface_m);
    ww_lattice_blur(&scratch[1], radius, &scratch[0]);
    for (size_t cell = 0; cell < count; cell++) {
        strayed[cell] = fabsf(blurred_m[cell] - given_m[cell]) > slack_m ? 1 : 0;
    }
    ww_lattice_blur(&scratch[2], radius, &scratch[0]);
    for (size_t cell = 0; cell < count; cell++) {
        const float mixed_m =
            ww_mix(blurred_m[cell], surface_m->values[cell], ww_min(shyness * strayed[cell], 1));
        surface_m->values[cell] =
            ww_clamp(mixed_m, given_m[cell] - slack_m, given_m[cell] + slack_m);
    }
}

// Finds a smooth surface that rounds to nearly the same greys. Wide terraces need the wide blurs.
static void melt_terraces(ww_lattice *surface_m, float step_m, ww_lattice scratch[SCRATCH_COUNT]) {
    const int widest_radius = 16;
    const float faintest_step_m = 1.5F;
    const float widest_step_m = 500; // beyond this the steps are the artist's own plateaus
    if (step_m < faintest_step_m) {
        return;
    }
    const float slack_m = 0.75F * ww_min(step_m, widest_step_m);
    ww_lattice *given_m = &scratch[3];
    ww_lattice_copy(given_m, surface_m);
    for (int radius = 1; radius <= widest_radius; radius *= 2) {
        blur_within(surface_m, given_m->values, slack_m, radius, scratch);
    }
}

// Blurs the staircase of pixels away, but keeps every pixel on its own side of the coast: the more
// the blur would drown an islet or close a strait, the harder it is pushed back.
static void round_shore(ww_lattice *shore, float blur_share, ww_lattice scratch[2]) {
    const float least_margin = 0.06F;
    const float push_back = 0.55F;
    ww_lattice_copy(&scratch[1], shore);
    ww_lattice_blur(&scratch[1], 1, &scratch[0]);
    for (size_t cell = 0; cell < ww_lattice_count(shore); cell++) {
        const float side = shore->values[cell] > 0 ? 1 : -1;
        const float given = side * shore->values[cell];
        const float blurred = side * scratch[1].values[cell];
        const float kept = ww_max(blurred, given * (least_margin - push_back * ww_min(blurred, 0)));
        shore->values[cell] = side * ww_mix(given, kept, blur_share);
    }
}

// The rise for each cell in one direction. Fourth-order differences keep ridges crisp.
static float slope_along(const ww_lattice *surface, int column, int row, int east, int south) {
    const float near = ww_lattice_cell(surface, column + east, row + south) -
                       ww_lattice_cell(surface, column - east, row - south);
    const float far = ww_lattice_cell(surface, column + 2 * east, row + 2 * south) -
                      ww_lattice_cell(surface, column - 2 * east, row - 2 * south);
    return (8 * near - far) / 12;
}

// How much a cell faces a sun in the north-west. Slopes across the light darken a little, or a
// range that points at the sun would vanish.
static float sunward_slope(const ww_lattice *surface, int column, int row, float side_shadow) {
    const float along_diagonal = 0.70710678F;
    const float east = slope_along(surface, column, row, 1, 0);
    const float south = slope_along(surface, column, row, 0, 1);
    return along_diagonal * (east + south - side_shadow * fabsf(east - south));
}

// The root mean square over the cells that slope at all.
static float typical_slope(const ww_lattice *slopes) {
    const float level_m = 0.01F;
    double squares = 0;
    double count = 0;
    for (size_t cell = 0; cell < ww_lattice_count(slopes); cell++) {
        squares += ww_square(slopes->values[cell]);
        count += fabsf(slopes->values[cell]) > level_m;
    }
    return (float)sqrt(squares / fmax(count, 1));
}

// A planet and a valley need very different exaggeration, so slopes are measured against the map's
// own. The broad forms are lit along with the fine ones, or ranges would read as mere texture.
static void light_slopes(ww_lattice *light, const ww_lattice *surface_m, float cells_per_pt,
                         float side_shadow, ww_lattice scratch[2]) {
    const float broad_pt = 4;
    const float broad_weight = 0.6F;
    const float plain_m_per_pt = 9; // gentler land than this is not blown up into mountains
    ww_lattice *broad_m = &scratch[1];
    ww_lattice_copy(broad_m, surface_m);
    for (int pass = 0; pass < 2; pass++) {
        ww_lattice_blur(broad_m, (int)ww_max(roundf(broad_pt * cells_per_pt), 1), &scratch[0]);
    }
#pragma omp parallel for
    for (int row = 0; row < light->height; row++) {
        for (int column = 0; column < light->width; column++) {
            ww_lattice_row(light, row)[column] =
                sunward_slope(surface_m, column, row, side_shadow) +
                broad_weight * sunward_slope(broad_m, column, row, side_shadow);
        }
    }
    const float gain = 1 / ww_max(typical_slope(light), plain_m_per_pt / cells_per_pt);
    for (size_t cell = 0; cell < ww_lattice_count(light); cell++) {
        light->values[cell] *= gain;
    }
}

static void find_land_nearby(ww_landscape *landscape, float cells_per_pt, ww_lattice *scratch) {
    const float reach_pt = 6;
    ww_lattice *nearby = &landscape->land_nearby;
    for (size_t cell = 0; cell < ww_lattice_count(nearby); cell++) {
        nearby->values[cell] = 0.5F + 0.5F * landscape->shore.values[cell];
    }
    for (int pass = 0; pass < 3; pass++) {
        ww_lattice_blur(nearby, (int)roundf(reach_pt * cells_per_pt), scratch);
    }
}

static void refine(ww_landscape *landscape, const ww_terrain *terrain, const ww_frame *frame,
                   ww_lattice scratch[SCRATCH_COUNT]) {
    const float cells_per_pt = (float)frame->px_per_pt / landscape->px_per_cell;
    average_terrain(landscape, terrain);
    find_land_nearby(landscape, cells_per_pt, &scratch[0]);
    round_shore(&landscape->shore, ww_clamp(landscape->px_per_cell - 0.6F, 0.4F, 1), scratch);
    melt_terraces(&landscape->height_m, height_step_m(terrain, true), scratch);
    light_slopes(&landscape->land_light, &landscape->height_m, cells_per_pt, 0.3F, scratch);
    const ww_span depths_m = ww_lattice_range(&landscape->depth_m);
    const float floor_step_m = depths_m.high > 0 ? height_step_m(terrain, false) : 0;
    landscape->has_floor = floor_step_m > 0;
    if (landscape->has_floor) {
        melt_terraces(&landscape->depth_m, floor_step_m, scratch);
        light_slopes(&landscape->floor_light, &landscape->depth_m, cells_per_pt, 0, scratch);
    }
}

bool ww_landscape_build(ww_landscape *landscape, ww_arena *arena, const ww_terrain *terrain,
                        const ww_frame *frame) {
    landscape->shore =
        ww_lattice_new(arena, ww_clamp_int(terrain->width, 1, frame->width_px),
                       ww_clamp_int(terrain->height, 1, frame->height_px), frame->bounds);
    landscape->height_m = ww_lattice_like(arena, &landscape->shore);
    landscape->depth_m = ww_lattice_like(arena, &landscape->shore);
    landscape->land_light = ww_lattice_like(arena, &landscape->shore);
    landscape->floor_light = ww_lattice_like(arena, &landscape->shore);
    landscape->land_nearby = ww_lattice_like(arena, &landscape->shore);
    landscape->px_per_cell = (float)frame->width_px / (float)landscape->shore.width;

    ww_arena temporary = {0};
    ww_lattice scratch[SCRATCH_COUNT];
    for (int index = 0; index < SCRATCH_COUNT; index++) {
        scratch[index] = ww_lattice_like(&temporary, &landscape->shore);
    }
    arena->failed = arena->failed || temporary.failed;
    if (!arena->failed) {
        refine(landscape, terrain, frame, scratch);
    }
    ww_arena_free(&temporary);
    return !arena->failed;
}

static float inland_px(const ww_landscape *landscape, const ww_taps *taps) {
    const float far_px = 1000;
    const float shore = ww_lattice_read(&landscape->shore, taps);
    if (fabsf(shore) > 0.95F) {
        return copysignf(far_px, shore);
    }
    // Along the middle of a spit the slope vanishes, though the coast is near.
    const float least_slope = 0.25F;
    const ww_point slope = ww_lattice_slope(&landscape->shore, taps);
    return landscape->px_per_cell * shore /
           ww_max(ww_length((float)slope.x, (float)slope.y), least_slope);
}

// Keeps gentle hills visible without turning the steepest faces black.
static float soften(float slope) {
    return slope / (1.5F + fabsf(slope));
}

static ww_ground land_ground(const ww_landscape *landscape, const ww_taps *taps) {
    return (ww_ground){ww_max(ww_lattice_read(&landscape->height_m, taps), 0), true};
}

ww_ground ww_landscape_ground(const ww_landscape *landscape, ww_lat_lon place) {
    const ww_taps taps = ww_taps_at(&landscape->shore, place);
    return ww_lattice_read(&landscape->shore, &taps) > 0 ? land_ground(landscape, &taps)
                                                         : (ww_ground){0};
}

ww_pixel_ground ww_landscape_at(const ww_landscape *landscape, const ww_frame *frame, int column,
                                int row) {
    const ww_spot spot = {column, row, .place = ww_frame_pixel_place(frame, column, row)};
    const ww_taps taps = ww_taps_at(&landscape->shore, spot.place);
    ww_pixel_ground pixel = {.inland_px = inland_px(landscape, &taps), .land = spot, .sea = spot};
    pixel.land_share = ww_clamp(0.5F + pixel.inland_px, 0, 1);
    if (pixel.land_share > 0) {
        pixel.land.ground = land_ground(landscape, &taps);
        pixel.land.light = soften(ww_lattice_read(&landscape->land_light, &taps));
    }
    if (pixel.land_share < 1) {
        pixel.sea.land_nearby = ww_lattice_read(&landscape->land_nearby, &taps);
    }
    if (pixel.land_share < 1 && landscape->has_floor) {
        pixel.sea.ground.elevation_m = ww_min(-ww_lattice_read(&landscape->depth_m, &taps), 0);
        pixel.sea.light = -soften(ww_lattice_read(&landscape->floor_light, &taps));
    }
    return pixel;
}
