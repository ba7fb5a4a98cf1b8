// The lakes that a map's file marks, and an image that says where the sea and the lakes are,
// whatever the heights say.
#include "terrain/steps.h"

enum {
    LEAST_BLUENESS = 24,
    LEAST_CONTRAST = 24,
};

static const double least_inland_sea_share = 0.01; // of the map
static const double most_lakes_share = 0.1;
static const float most_lake_rise_m = 300; // anything steeper is a river, and keeps its slope

typedef enum contrast {
    BY_BLUE,
    BY_OPACITY,
    BY_LIGHT,
} contrast;

// How the mask's pixels fall into a marked and an unmarked side.
typedef struct reading {
    contrast by;
    int darkest, lightest;
} reading;

static int grey_of(const unsigned char *rgba) {
    return (rgba[0] + rgba[1] + rgba[2]) / 3;
}

static bool is_blue(const unsigned char *rgba) {
    return rgba[2] >= rgba[0] + LEAST_BLUENESS && rgba[2] + LEAST_BLUENESS / 2 >= rgba[1];
}

// From 0 to 1. A soft edge says where between two pixels the shore runs.
static float marked_share(reading how, const unsigned char *rgba) {
    const float opacity = (float)rgba[3] / UINT8_MAX;
    if (how.by == BY_LIGHT) {
        const float rise = (float)(grey_of(rgba) - how.darkest);
        return opacity * ww_clamp(rise / (float)(how.lightest - how.darkest), 0, 1);
    }
    return how.by == BY_OPACITY || is_blue(rgba) ? opacity : 0;
}

static reading choose_reading(const ww_painting *mask) {
    const size_t pixels = ww_painting_pixels(mask);
    size_t opaque = 0;
    size_t blue = 0;
    int darkest = UINT8_MAX;
    int lightest = 0;
    for (const unsigned char *rgba = mask->rgba; rgba < mask->rgba + 4 * pixels; rgba += 4) {
        if (rgba[3] >= WW_HALF_OPAQUE) {
            const int grey = grey_of(rgba);
            opaque++;
            blue += is_blue(rgba);
            darkest = grey < darkest ? grey : darkest;
            lightest = grey > lightest ? grey : lightest;
        }
    }
    if (blue > 0 && blue < pixels) {
        return (reading){.by = BY_BLUE};
    }
    // Black and white with clear corners is still black and white.
    const int needed = opaque < pixels ? UINT8_MAX / 2 : LEAST_CONTRAST;
    return (reading){lightest - darkest >= needed ? BY_LIGHT : BY_OPACITY, darkest, lightest};
}

static ww_linear_taps mask_taps(int pixel, int pixels, int mask_pixels) {
    return ww_linear_taps_at((pixel + 0.5) * mask_pixels / pixels, mask_pixels, false, 0);
}

// Interpolated, so that a small mask gives no square shores.
static void lay_over(const ww_painting *mask, reading how, const ww_terrain *terrain,
                     uint8_t *marked) {
#pragma omp parallel for
    for (int row = 0; row < terrain->height; row++) {
        const ww_linear_taps y = mask_taps(row, terrain->height, mask->height);
        const unsigned char *rows[2] = {mask->rgba + 4 * (size_t)y.before * mask->width,
                                        mask->rgba + 4 * (size_t)y.after * mask->width};
        for (int column = 0; column < terrain->width; column++) {
            const ww_linear_taps x = mask_taps(column, terrain->width, mask->width);
            float lines[2];
            for (int i = 0; i < 2; i++) {
                lines[i] = ww_mix(marked_share(how, rows[i] + 4 * x.before),
                                  marked_share(how, rows[i] + 4 * x.after), (float)x.share);
            }
            marked[(size_t)row * terrain->width + column] =
                ww_mix(lines[0], lines[1], (float)y.share) >= 0.5F;
        }
    }
}

// What the heights say of some pixels.
typedef struct tally {
    double pixels, low, sum_m;
} tally;

static void count_pixel(tally *sum, const ww_terrain *terrain, size_t pixel) {
    sum->pixels++;
    sum->low += !terrain->land[pixel];
    sum->sum_m += terrain->elevation_m[pixel];
}

// Whether `few` are spots on the land, while the rest holds both a sea and most of the land.
static bool are_only_lakes(tally few, tally rest) {
    return few.pixels < most_lakes_share * (few.pixels + rest.pixels) && few.low < few.pixels / 2 &&
           rest.low > few.pixels && rest.pixels - rest.low > 2 * few.pixels;
}

static bool marked_is_water(reading how, const tally sides[2]) {
    if (how.by == BY_BLUE || are_only_lakes(sides[1], sides[0])) {
        return true;
    }
    return !are_only_lakes(sides[0], sides[1]) &&
           sides[1].sum_m / sides[1].pixels <= sides[0].sum_m / sides[0].pixels;
}

typedef struct body {
    tally heights;
    bool reaches_edge;
    float lowest_m, highest_m, lowest_shore_m;
    double area;
} body;

static body survey_body(const ww_patches *water, const ww_terrain *terrain, const double *areas) {
    body found = {.reaches_edge = ww_patch_reaches_edge(water),
                  .lowest_m = INFINITY,
                  .highest_m = -INFINITY,
                  .lowest_shore_m = INFINITY};
    for (int i = 0; i < water->count; i++) {
        const int pixel = water->cells[i];
        count_pixel(&found.heights, terrain, pixel);
        found.area += areas[pixel / terrain->width];
        found.lowest_m = ww_min(found.lowest_m, terrain->elevation_m[pixel]);
        found.highest_m = ww_max(found.highest_m, terrain->elevation_m[pixel]);
        const ww_adjacent beside = ww_adjacent_to(&water->grid, pixel);
        for (int side = 0; side < 4; side++) {
            if (!water->grid.classes[beside.at[side]]) {
                found.lowest_shore_m =
                    ww_min(found.lowest_shore_m, terrain->elevation_m[beside.at[side]]);
            }
        }
    }
    return found;
}

static bool lies_low(const body *water) {
    return water->heights.low >= water->heights.pixels / 2;
}

static bool is_sea(const body *water, double map_pixels) {
    const double share = water->heights.pixels / map_pixels;
    return lies_low(water) ? water->reaches_edge || share >= least_inland_sea_share
                           : water->reaches_edge && share >= most_lakes_share;
}

// A lake that was painted black in the heightmap fills up to its shore.
static void fill_body(const ww_patches *water, const body *found, bool sea, ww_terrain *terrain) {
    const bool level = lies_low(found) || found->highest_m - found->lowest_m <= most_lake_rise_m;
    const float surface_m = lies_low(found) ? found->lowest_shore_m
                                            : (float)(found->heights.sum_m / found->heights.pixels);
    for (int i = 0; i < water->count; i++) {
        const int pixel = water->cells[i];
        const float own_m = terrain->elevation_m[pixel];
        terrain->elevation_m[pixel] = sea ? ww_min(own_m, 0) : level ? surface_m : own_m;
        const bool is_salt = terrain->lake[pixel] == WW_SALT_LAKE;
        terrain->land[pixel] = !sea;
        terrain->lake[pixel] = sea ? WW_NO_LAKE : is_salt ? WW_SALT_LAKE : WW_FRESH_LAKE;
    }
}

// Returns the number of lakes.
static int fill_water(ww_patches *water, double *areas, ww_terrain *terrain,
                      double *raised_sea_share) {
    double whole_area = 0;
    for (int row = 0; row < terrain->height; row++) {
        areas[row] = ww_row_area(terrain->bounds, terrain->height, row);
        whole_area += areas[row] * terrain->width;
    }
    int lakes = 0;
    double sea_area[2] = {0}; // raised, low
    while (ww_next_patch(water)) {
        const body found = survey_body(water, terrain, areas);
        const bool sea = is_sea(&found, (double)terrain->width * terrain->height);
        fill_body(water, &found, sea, terrain);
        lakes += !sea;
        sea_area[lies_low(&found)] += sea ? found.area : 0;
    }
    *raised_sea_share = sea_area[0] > sea_area[1] ? (sea_area[0] + sea_area[1]) / whole_area : 0;
    return lakes;
}

static ww_status apply(const ww_painting *mask, ww_terrain *terrain, double *raised_sea_share,
                       ww_arena *scratch, ww_notes *notes, ww_error *error) {
    static const char *const words[][2] = {[BY_BLUE] = {"", "blue"},
                                           [BY_OPACITY] = {"transparent", "opaque"},
                                           [BY_LIGHT] = {"dark", "light"}};
    const size_t pixels = ww_terrain_pixels(terrain);
    uint8_t *wet = WW_NEW(scratch, uint8_t, pixels);
    double *areas = WW_NEW(scratch, double, terrain->height);
    ww_patches water = ww_patches_of(scratch, &(ww_grid){terrain->width, terrain->height,
                                                         .wraps = ww_bounds_wrap(terrain->bounds),
                                                         .classes = wet});
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    const reading how = choose_reading(mask);
    lay_over(mask, how, terrain, wet);
    tally sides[2] = {0};
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        count_pixel(&sides[wet[pixel]], terrain, pixel);
    }
    if (sides[0].pixels == 0 || sides[1].pixels == 0) {
        ww_warn(notes, "the {water-mask} is all one colour, and is ignored; paint its "
                       "water blue");
        return WW_OK;
    }
    const bool side = marked_is_water(how, sides);
    const bool keeps_sea = are_only_lakes(sides[side], sides[!side]);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        wet[pixel] = wet[pixel] == side;
        terrain->land[pixel] |= !wet[pixel] && !keeps_sea;
        terrain->lake[pixel] = wet[pixel] || keeps_sea ? terrain->lake[pixel] : WW_NO_LAKE;
    }
    const int lakes = fill_water(&water, areas, terrain, raised_sea_share);
    ww_remark(notes, "the %s part of the {water-mask} is water, with %d lake%s%s%s",
              words[how.by][side], lakes, lakes == 1 ? "" : "s",
              keeps_sea ? "; it marks no sea, so the heights give the coast" : "",
              how.by == BY_BLUE ? "" : "; if that is the wrong part, paint the water blue");
    return WW_OK;
}

// Options may have raised the ground since the file was read, so each lake is levelled again.
static ww_status lay_marked_lakes(const uint8_t *marked, ww_terrain *terrain, ww_error *error) {
    for (size_t pixel = 0; pixel < ww_terrain_pixels(terrain); pixel++) {
        terrain->lake[pixel] = marked && terrain->land[pixel] ? marked[pixel] : WW_NO_LAKE;
    }
    if (!marked) {
        return WW_OK;
    }
    ww_arena scratch = {0};
    ww_patches lakes = ww_patches_of(
        &scratch, &(ww_grid){terrain->width, terrain->height, .classes = terrain->lake});
    while (!scratch.failed && ww_next_patch(&lakes)) {
        float surface_m = INFINITY;
        for (int i = 0; i < lakes.count; i++) {
            surface_m = ww_min(surface_m, terrain->elevation_m[lakes.cells[i]]);
        }
        for (int i = 0; i < lakes.count; i++) {
            terrain->elevation_m[lakes.cells[i]] = surface_m;
        }
    }
    const bool failed = scratch.failed;
    ww_arena_free(&scratch);
    return failed ? ww_fail_memory(error) : WW_OK;
}

ww_status ww_lay_water(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                       double *raised_sea_share, ww_notes *notes, ww_error *error) {
    const ww_painting *mask = inputs->masks[WW_MASK_WATER];
    *raised_sea_share = 0;
    WW_TRY(lay_marked_lakes(inputs->marks.lakes, terrain, error));
    if (!mask) {
        return WW_OK;
    }
    if (!ww_same_shape(mask->width, mask->height, terrain->width, terrain->height)) {
        return ww_fail(error, WW_BAD_FILE,
                       "the water mask '%s' is %d by %d pixels, another shape than the map's %d by "
                       "%d; paint it over the whole heightmap",
                       mask->name ? mask->name : "", mask->width, mask->height, terrain->width,
                       terrain->height);
    }
    ww_arena scratch = {0};
    const ww_status status = apply(mask, terrain, raised_sea_share, &scratch, notes, error);
    ww_arena_free(&scratch);
    return status;
}
