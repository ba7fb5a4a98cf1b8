// Maps that give a coast and no heights, and sketches of mountains: strokes on any plain ground, or
// over a copy of the outline.
#include <float.h>

#include "base/units.h"
#include "terrain/relief/relief.h"
#include "terrain/steps.h"

enum {
    CHANNELS = 4,
    ALPHA = 3,
    SHADES = 8, // of each channel, in looking for the commonest colour
    BINS = SHADES * SHADES * SHADES * SHADES,
};

static const float faintest_stroke = 0.12F; // less is the grain of paper, or JPEG's speckle
static const float hills_share = 0.1F;      // of the usual peak, on land with no ranges

// Premultiplied, from 0 to 1, so that all transparent pixels are alike.
typedef struct tint {
    float of[CHANNELS];
} tint;

typedef struct tally {
    int count;
    tint sum;
} tally;

static tint tint_at(const ww_painting *sketch, int x, int y) {
    const unsigned char *rgba = sketch->rgba + ((size_t)y * sketch->width + x) * CHANNELS;
    const float alpha = (float)rgba[ALPHA] / 255;
    const float scale = alpha / 255;
    return (tint){{scale * (float)rgba[0], scale * (float)rgba[1], scale * (float)rgba[2], alpha}};
}

// The commonest colour over the land, or over the sea.
static tint find_paper(const ww_painting *sketch, const ww_grid *land, bool of_land,
                       tally tallies[BINS]) {
    const tally *best = tallies;
    for (size_t cell = 0; cell < ww_grid_cells(land); cell++) {
        if ((land->values[cell] >= 0.5F) != of_land) {
            continue;
        }
        const ww_uv at = ww_cell_uv(land, cell);
        const tint colour = tint_at(sketch, (int)(at.across * (float)sketch->width),
                                    (int)(at.down * (float)sketch->height));
        int bin = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            bin = bin * SHADES + (int)(colour.of[channel] * (SHADES - 1) + 0.5F);
        }
        for (int channel = 0; channel < CHANNELS; channel++) {
            tallies[bin].sum.of[channel] += colour.of[channel];
        }
        best = ++tallies[bin].count > best->count ? &tallies[bin] : best;
    }
    tint paper = best->sum;
    for (int channel = 0; channel < CHANNELS; channel++) {
        paper.of[channel] /= ww_max((float)best->count, 1);
    }
    return paper;
}

// How far a colour stands out from the paper. On a transparent ground the darker counts for more.
static float boldness(tint colour, tint paper) {
    float most = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        most = ww_max(most, fabsf(colour.of[channel] - paper.of[channel]));
    }
    const float paleness = ww_min(ww_min(colour.of[0], colour.of[1]), colour.of[2]);
    const float bold = most - 0.7F * paleness * (1 - paper.of[ALPHA]);
    return bold < faintest_stroke ? 0 : bold;
}

static float mean_boldness(const ww_painting *sketch, const ww_grid *grid, int cell, tint paper) {
    const int column = cell % grid->width;
    const int row = cell / grid->width;
    const int left = column * sketch->width / grid->width;
    const int top = row * sketch->height / grid->height;
    const int right =
        ww_clamp_int((column + 1) * sketch->width / grid->width, left + 1, sketch->width);
    const int bottom =
        ww_clamp_int((row + 1) * sketch->height / grid->height, top + 1, sketch->height);
    float sum = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            sum += boldness(tint_at(sketch, x, y), paper);
        }
    }
    return sum / (float)((right - left) * (bottom - top));
}

// Marks along most of the coast are a copy of the outline, not a range.
static bool traces_coast(const ww_grid *marks, const ww_grid *land) {
    int coast = 0;
    int marked = 0;
    for (size_t cell = 0; cell < ww_grid_cells(land); cell++) {
        const bool on_coast = land->values[cell] > 0.1F && land->values[cell] < 0.9F;
        coast += on_coast;
        marked += on_coast && marks->values[cell] > 0;
    }
    return 2 * marked > coast;
}

// The boldness of the marks on the land. Check `arena->failed`.
static ww_grid find_marks(const ww_painting *sketch, ww_grid land, ww_arena *arena) {
    const ww_grid marks = ww_grid_like(arena, &land);
    tally *tallies = WW_NEW(arena, tally, 2 * BINS);
    if (arena->failed) {
        return marks;
    }
    // A small sketch's copy of the coast is as coarse as its pixels.
    const float blot = 1 / sqrtf(ww_min((float)ww_grid_cells(&land),
                                        (float)sketch->width * (float)sketch->height));
    const ww_grid inland = ww_blurred(arena, &land, blot);
    if (arena->failed) {
        return marks;
    }
    const tint paper = find_paper(sketch, &land, true, tallies);
    const tint sea = find_paper(sketch, &land, false, tallies + BINS);
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(&land); cell++) {
        marks.values[cell] =
            land.values[cell] > 0 ? mean_boldness(sketch, &land, (int)cell, paper) : 0;
    }
    const bool over_outline = boldness(sea, paper) > 0 || traces_coast(&marks, &land);
    for (size_t cell = 0; cell < ww_grid_cells(&land) && over_outline; cell++) {
        marks.values[cell] = inland.values[cell] > 0.993F ? marks.values[cell] : 0;
    }
    return marks;
}

enum {
    SURVEYED_ROWS = 256, // enough to tell an outline, and costs a large heightmap next to nothing
    SOFT_EDGE_PX = 3,
};

static float sea_level_of(const ww_terrain_params *params) {
    return isnan(params->sea_level) ? 0 : (float)params->sea_level;
}

static bool is_above(float sample, float level) {
    return sample > level && sample <= FLT_MAX;
}

static bool is_near_sea(const ww_heightmap *map, int column, int row, float sea_level) {
    for (int y = row - SOFT_EDGE_PX; y <= row + SOFT_EDGE_PX; y++) {
        const float *line = map->samples + (size_t)ww_clamp_int(y, 0, map->height - 1) * map->width;
        for (int x = column - SOFT_EDGE_PX; x <= column + SOFT_EDGE_PX; x++) {
            if (!is_above(line[ww_clamp_int(x, 0, map->width - 1)], sea_level)) {
                return true;
            }
        }
    }
    return false;
}

// The one grey of all the land but its soft edge, or NaN if the map is not like that.
static float flat_land_grey(const ww_heightmap *map, float sea_level) {
    const int stride = 1 + (map->height - 1) / SURVEYED_ROWS;
    float grey = sea_level;
    int land = 0;
    int sea = 0;
    int at_grey = 0;
    for (int row = 0; row < map->height; row += stride) {
        for (int column = 0; column < map->width; column++) {
            const float sample = map->samples[(size_t)row * map->width + column];
            const bool is_land = is_above(sample, sea_level);
            land += is_land;
            sea += !is_land;
            if (is_land && sample >= grey) {
                at_grey = sample > grey ? 1 : at_grey + 1;
                grey = sample;
            }
        }
    }
    if (sea == 0 || 2 * at_grey <= land) {
        return NAN;
    }
    int strays_allowed = land / 1000;
    for (int row = 0; row < map->height && strays_allowed >= 0; row += stride) {
        for (int column = 0; column < map->width; column++) {
            const float sample = map->samples[(size_t)row * map->width + column];
            strays_allowed -=
                sample > sea_level && sample < grey && !is_near_sea(map, column, row, sea_level);
        }
    }
    return strays_allowed >= 0 ? grey : NAN;
}

bool ww_is_outline(const ww_terrain_inputs *inputs) {
    if (inputs->params->relief != WW_RELIEF_AUTO) {
        return inputs->params->relief == WW_RELIEF_RAISE;
    }
    return !inputs->map->in_metres &&
           !isnan(flat_land_grey(inputs->map, sea_level_of(inputs->params)));
}

// Returns the land's share. Unless told the sea level, it cuts a soft edge along its middle.
static double find_land(const ww_terrain_inputs *inputs, const ww_terrain *terrain) {
    const ww_heightmap *map = inputs->map;
    const bool choose = isnan(inputs->params->sea_level) && !map->in_metres;
    const float grey = choose ? flat_land_grey(map, 0) : NAN;
    const float level = isnan(grey) ? sea_level_of(inputs->params) : grey / 2;
    const size_t pixels = (size_t)map->width * map->height;
    size_t land = 0;
#pragma omp parallel for reduction(+ : land)
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        terrain->land[pixel] = is_above(map->samples[pixel], level);
        land += terrain->land[pixel];
    }
    return (double)land / (double)pixels;
}

static void give_heights(const ww_terrain_inputs *inputs, ww_landforms *sketch, ww_notes *notes) {
    const ww_painting *picture = inputs->masks[WW_MASK_MOUNTAINS];
    for (size_t i = 0; i < WW_MOST_STROKE_HEIGHTS; i++) {
        const double *given = &inputs->params->stroke_heights[3 * i];
        if (isnan(given[0])) {
            break;
        }
        const ww_uv place = {(float)((given[0] + 0.5) / picture->width),
                             (float)((given[1] + 0.5) / picture->height)};
        if (!ww_give_height(sketch, place, (float)given[2])) {
            ww_warn(notes,
                    "{stroke-height} points at %g,%g, where the sketch has no mark on the land; "
                    "give a pixel of a stroke",
                    given[0], given[1]);
        }
    }
}

// Leaves the sketch's ridges without values if there is none, or nothing on it.
static ww_status read_sketch(const ww_terrain_inputs *inputs, const ww_terrain *terrain,
                             ww_landforms *sketch, ww_arena *arena, ww_notes *notes,
                             ww_error *error) {
    if (!inputs->masks[WW_MASK_MOUNTAINS]) {
        return WW_OK;
    }
    const ww_grid land = ww_relief_plan(terrain, arena);
    const ww_grid marks = find_marks(inputs->masks[WW_MASK_MOUNTAINS], land, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    const float boldest = ww_grid_range(&marks).high;
    if (boldest <= 0) {
        ww_warn(notes, "the sketch given to {mountains} has no strokes on the land, so it "
                       "is not used; draw them in a colour that stands out");
        return WW_OK;
    }
    for (size_t cell = 0; cell < ww_grid_cells(&marks); cell++) {
        marks.values[cell] /= boldest;
    }
    const double side_deg =
        sqrt(ww_lat_span_deg(terrain->bounds) * ww_width_arc_deg(terrain->bounds));
    *sketch = ww_read_landforms(&marks, ww_land_breadth(&land),
                                (float)(side_deg * WW_RAD_PER_DEG * inputs->params->radius_km),
                                ww_relief_peak_m(inputs->params), arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    give_heights(inputs, sketch, notes);
    return WW_OK;
}

// The heights that a picture shows, as ridges for ww_make_relief(): all 0 if it shows none. Check
// `arena->failed`.
static ww_grid read_drawn(const ww_painting *drawn, const ww_terrain *terrain, ww_arena *arena) {
    const ww_grid plan =
        ww_relief_grid((double)terrain->height / terrain->width, terrain->bounds, WW_PLAN_LEVEL);
    const ww_grid ridges = ww_grid_like(arena, &plan);
    if (!drawn->rgba) {
        return ridges;
    }
    const ww_grid greys = ww_grid_new(arena, drawn->width, drawn->height, (ww_bounds){0});
    if (arena->failed) {
        return ridges;
    }
    for (size_t pixel = 0; pixel < ww_grid_cells(&greys); pixel++) {
        greys.values[pixel] = (float)drawn->rgba[CHANNELS * pixel] / 255;
    }
    for (size_t cell = 0; cell < ww_grid_cells(&ridges); cell++) {
        ridges.values[cell] = ww_sample_uv(&greys, ww_cell_uv(&ridges, cell));
    }
    return ridges;
}

static void note_relief(const ww_terrain_inputs *inputs, const ww_relief_params *relief,
                        double land_share, ww_notes *notes) {
    const ww_unit unit = ww_unit_of(inputs->params->units, WW_HEIGHT);
    const double peak = ww_in_unit(unit, relief->peak_m);
    const ww_painting *drawn = &inputs->marks.ranges;
    const char *ranges = relief->ridges ? "the sketch's ranges" : "invented ranges";
    if (relief->drawn && drawn->rgba) {
        ww_remark(notes,
                  "the mountains follow %s, up to %.0f %s high; change them with {peak}, "
                  "{mountains-like} or {mountains}",
                  drawn->name ? drawn->name : "the picture", peak, unit.symbol);
    } else if (relief->drawn) {
        ww_remark(notes,
                  "no mountains were found on the picture, so the land has only hills, up to %.0f "
                  "%s high; point at a drawn range with {mountains-like}, trace ranges for "
                  "{mountains}, or invent some with {relief} raise",
                  peak, unit.symbol);
    } else if (inputs->marks.is_artwork) {
        ww_remark(notes,
                  "the land is given %s up to %.0f %s high; change them with {mountains}, {seed}, "
                  "{ruggedness} or {peak}",
                  ranges, peak, unit.symbol);
    } else {
        ww_remark(notes,
                  "the map is taken as an outline with %.0f%% land, and given %s up to %.0f %s "
                  "high; change them with {mountains}, {seed}, {ruggedness} or {peak}, or use "
                  "{relief} keep",
                  100 * land_share, ranges, peak, unit.symbol);
    }
}

// A sketch comes first, then what the picture shows. Ranges are invented only for a bare outline,
// or when the user asks for new ground.
static ww_status raise_ground(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_arena *arena,
                              ww_notes *notes, ww_error *error) {
    const double land_share = find_land(inputs, terrain);
    if (land_share <= 0 || land_share >= 1) {
        ww_warn(notes, "the map is all %s, so it has no coast; set one with {sea-level}",
                land_share > 0 ? "land" : "sea");
    }
    ww_landforms sketch = {0};
    WW_TRY(read_sketch(inputs, terrain, &sketch, arena, notes, error));
    ww_grid ridges = sketch.ridges;
    const ww_map_marks *marks = &inputs->marks;
    ww_relief_params relief = ww_relief_params_of(inputs->params);
    relief.drawn = !ridges.values && inputs->params->relief != WW_RELIEF_RAISE &&
                   (marks->ranges.rgba || marks->is_artwork);
    if (relief.drawn) {
        ridges = read_drawn(&marks->ranges, terrain, arena);
        relief.peak_m *= marks->ranges.rgba || !isnan(inputs->params->peak_m) ? 1 : hills_share;
    }
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    relief.ridges = ridges.values ? &ridges : NULL;
    relief.sketched = relief.ridges;
    relief.sketch = sketch.ridges.values ? &sketch : NULL;
    WW_TRY(ww_make_relief(&relief, terrain, inputs->progress, error));
    if (sketch.given_count > 0) {
        const ww_grid heights_m = ww_terrain_grid(terrain);
        relief.peak_m = ww_grid_range(&heights_m).high;
    }
    note_relief(inputs, &relief, land_share, notes);
    return WW_OK;
}

ww_status ww_raise_outline(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                           ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = raise_ground(inputs, terrain, &arena, notes, error);
    ww_arena_free(&arena);
    return status;
}

// The ranges are scaled down where they would pass `ceiling_m`, so other ground stays as it is.
static void make_room(const ww_terrain *terrain, float *ranges_m, float ceiling_m) {
#pragma omp parallel for
    for (size_t pixel = 0; pixel < ww_terrain_pixels(terrain); pixel++) {
        const bool is_dry = terrain->land[pixel] && !(terrain->lake && terrain->lake[pixel]);
        ranges_m[pixel] *= is_dry ? ww_clamp(1 - terrain->elevation_m[pixel] / ceiling_m, 0, 1) : 0;
    }
}

// Returns the most that is added.
static float pile_on(const ww_terrain *terrain, const float *ranges_m) {
    float tallest_m = 0;
#pragma omp parallel for reduction(max : tallest_m)
    for (size_t pixel = 0; pixel < ww_terrain_pixels(terrain); pixel++) {
        terrain->elevation_m[pixel] += ranges_m[pixel];
        tallest_m = ww_max(tallest_m, ranges_m[pixel]);
    }
    return tallest_m;
}

static ww_status add_ranges(const ww_terrain_inputs *inputs, const ww_terrain *terrain,
                            ww_arena *arena, ww_notes *notes, ww_error *error) {
    ww_landforms sketch = {0};
    WW_TRY(read_sketch(inputs, terrain, &sketch, arena, notes, error));
    if (!sketch.ridges.values) {
        return WW_OK;
    }
    ww_terrain ranges = *terrain;
    ranges.elevation_m = WW_NEW(arena, float, ww_terrain_pixels(terrain));
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_relief_params relief = ww_relief_params_of(inputs->params);
    relief.ridges = &sketch.ridges;
    relief.sketch = &sketch;
    relief.ridges_only = true;
    WW_TRY(ww_make_relief(&relief, &ranges, inputs->progress, error));
    make_room(terrain, ranges.elevation_m, relief.peak_m);
    ww_meet_given_heights(&sketch, &ranges, terrain->elevation_m, arena);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    const float tallest_m = pile_on(terrain, ranges.elevation_m);
    const ww_unit unit = ww_unit_of(inputs->params->units, WW_HEIGHT);
#define RANGES_ADD                                                                                 \
    "the sketch's ranges add up to %.0f %s to the map's own heights; change that with "
    ww_remark(notes,
              isnan(inputs->params->peak_m) ? RANGES_ADD "{ruggedness}" : RANGES_ADD "{peak}",
              ww_in_unit(unit, tallest_m), unit.symbol);
    return WW_OK;
}

ww_status ww_add_sketched_mountains(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                                    ww_notes *notes, ww_error *error) {
    ww_arena arena = {0};
    const ww_status status = add_ranges(inputs, terrain, &arena, notes, error);
    ww_arena_free(&arena);
    return status;
}
