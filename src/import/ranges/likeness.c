// What is drawn like a place that the user points at. Each pixel has three kinds: its colour, the
// edges that run through it, and the texture round it. A kind speaks for mountains as far as it is
// commoner at the user's place than on the land at large. This is histogram back-projection.
#include <string.h>

#include "import/ranges/ranges.h"

enum {
    LIGHTS = 8,
    HUES = 7, // along each of two axes
    COLOURS = LIGHTS * HUES * HUES,
    STRENGTHS = 4,
    DIRECTIONS = 4,
    EDGES = STRENGTHS * DIRECTIONS,
    TEXTURES = EDGES * EDGES, // a fine edge and a coarse one
    GRADES = 5,
    SETTINGS = GRADES * GRADES * GRADES * GRADES,
    KINDS = COLOURS + TEXTURES + SETTINGS,
    COARSE_PX = 3,
};

static const float sample_sides = 0.022F; // the radius of the place
static const float window_sides = 0.013F; // the deviation of the blur that gathers the evidence
static const float least_span = 0.2F;     // of the log odds, so that plain ground is like nothing
static const float faint_score = 0.2F, likely_score = 0.6F;
static const float hue_step = 0.07F;

typedef struct kinds {
    uint16_t colour, texture, setting;
} kinds;

static int edge_kind(const ww_grid *light, int x, int y, int reach) {
    const float east = ww_grid_value(light, x + reach, y) - ww_grid_value(light, x - reach, y);
    const float south = ww_grid_value(light, x, y + reach) - ww_grid_value(light, x, y - reach);
    const float steep = ww_length(east, south);
    const int strength = (steep > 0.025F) + (steep > 0.07F) + (steep > 0.2F);
    const int direction = 2.4F * fabsf(south) < fabsf(east)   ? 0
                          : 2.4F * fabsf(east) < fabsf(south) ? 1
                                                              : 2 + (east * south > 0);
    return strength == 0 ? 0 : strength * DIRECTIONS + direction;
}

static int hue_kind(float difference, float light) {
    const int kind = (int)floorf(difference / (hue_step * (0.5F + light)) + 0.5F * HUES);
    return ww_clamp_int(kind, 0, HUES - 1);
}

static int grade(float value, float step) {
    return ww_clamp_int((int)(value / step), 0, GRADES - 1);
}

static int setting_kind(const ww_texture *texture, ww_uv at) {
    const ww_grid *ink = &texture->ink;
    const size_t cell = ww_grid_index(ink, (int)(at.across * (float)ink->width),
                                      (int)(at.down * (float)ink->height));
    int kind = grade(sqrtf(ink->values[cell]), 0.19F);
    kind = kind * GRADES + grade(sqrtf(texture->peaks.values[cell]), 0.075F);
    kind = kind * GRADES + grade(texture->hatching.values[cell], 0.3F);
    return kind * GRADES + grade(texture->shading.values[cell], 0.3F);
}

static void find_kinds(const ww_canvas *canvas, const ww_texture *texture, kinds *all) {
    const ww_grid *light = &canvas->light;
#pragma omp parallel for
    for (int y = 0; y < light->height; y++) {
        for (int x = 0; x < light->width; x++) {
            const size_t cell = (size_t)y * light->width + x;
            const float own = light->values[cell];
            const float red = canvas->colours[0].values[cell];
            const float green = canvas->colours[1].values[cell];
            const float blue = canvas->colours[2].values[cell];
            const int hue = hue_kind(red - green, own) * HUES + hue_kind((green - blue) / 2, own);
            all[cell] = (kinds){
                (uint16_t)(hue * LIGHTS + ww_clamp_int((int)(own * LIGHTS), 0, LIGHTS - 1)),
                (uint16_t)(COLOURS + edge_kind(light, x, y, 1) * EDGES +
                           edge_kind(light, x, y, COARSE_PX)),
                (uint16_t)(COLOURS + TEXTURES + setting_kind(texture, ww_grid_uv(light, x, y)))};
        }
    }
}

// The share of each kind in the land, with each cell of the plan given a weight.
static void count_kinds(const ww_canvas *canvas, const kinds *all, const ww_grid *weights,
                        float shares[KINDS]) {
    const ww_grid *inland = &canvas->inland_px;
    double total = WW_NEGLIGIBLE;
    memset(shares, 0, KINDS * sizeof *shares);
    for (int y = 0; y < inland->height; y++) {
        const float *line =
            ww_grid_row(weights, (int)((int64_t)y * weights->height / inland->height));
        const double scale = (double)weights->width / inland->width;
        for (int x = 0; x < inland->width; x++) {
            const size_t cell = (size_t)y * inland->width + x;
            const float weight = line[(int)(x * scale)];
            if (weight > 0 && inland->values[cell] > 0) {
                shares[all[cell].colour] += weight;
                shares[all[cell].texture] += weight;
                shares[all[cell].setting] += weight;
                total += weight;
            }
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        shares[kind] /= (float)total;
    }
}

typedef struct likeness {
    const ww_canvas *canvas;
    kinds *all;
    float *usual, *odds; // for each kind
    ww_grid pixels, scores, sample;
    ww_patches patch;
} likeness;

// Scores each place from 0, for the land at large, to 1, for the sample.
static void project(const likeness *map) {
    const ww_canvas *canvas = map->canvas;
    const float rare = 0.0003F;
    count_kinds(canvas, map->all, &map->sample, map->odds);
    float usual = 0;
    float sampled = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const float share = map->odds[kind];
        map->odds[kind] =
            logf((share + 0.1F * map->usual[kind] + rare) / (1.1F * map->usual[kind] + rare));
        usual += map->odds[kind] * map->usual[kind];
        sampled += map->odds[kind] * share;
    }
    const float span = ww_max(sampled - usual, least_span);
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(&map->pixels); cell++) {
        const kinds own = map->all[cell];
        const float odds = map->odds[own.colour] + map->odds[own.texture] + map->odds[own.setting];
        map->pixels.values[cell] = canvas->inland_px.values[cell] > 0 ? (odds - usual) / span : 0;
    }
    ww_downsample(&map->scores, &map->pixels);
    ww_gaussian_blur(&map->scores, ww_square(window_sides * ww_grid_side(&map->scores)), 3);
}

static void sample_round(const ww_grid *sample, ww_uv place) {
    const float radius = ww_max(sample_sides * ww_grid_side(sample), 2);
    for (size_t cell = 0; cell < ww_grid_cells(sample); cell++) {
        const ww_uv at = ww_cell_uv(sample, cell);
        sample->values[cell] =
            ww_smoothstep(radius, 0,
                          ww_length((at.across - place.across) * (float)sample->width,
                                    (at.down - place.down) * (float)sample->height));
    }
}

// One place is a narrow sample of a range, so a second look adds what is much like it.
static void raise_those_like(likeness *map, ww_uv place, const ww_grid *heights) {
    const size_t cells = ww_grid_cells(heights);
    float *sample = map->sample.values;
    float *scores = map->scores.values;
    sample_round(&map->sample, place);
    project(map);
    for (size_t cell = 0; cell < cells; cell++) {
        heights->values[cell] = ww_max(heights->values[cell], 0.7F * sample[cell]);
        scores[cell] = ww_smoothstep(0.4F, 0.7F, scores[cell]);
    }
    const float weight = 3 * ww_grid_mean(&map->sample) / (ww_grid_mean(&map->scores) + 1e-6F);
    for (size_t cell = 0; cell < cells; cell++) {
        sample[cell] += weight * scores[cell];
    }
    project(map);
    ww_drop_weak_patches(&map->patch, &map->scores, (ww_span){faint_score, likely_score});
    for (size_t cell = 0; cell < cells; cell++) {
        heights->values[cell] = ww_clamp(scores[cell], heights->values[cell], 1);
    }
}

ww_status ww_read_likeness(const ww_canvas *canvas, const ww_texture *texture,
                           const ww_places *places, const ww_grid *heights, ww_arena *arena,
                           ww_error *error) {
    likeness map = {canvas,
                    WW_NEW(arena, kinds, ww_grid_cells(&canvas->light)),
                    WW_NEW(arena, float, KINDS),
                    WW_NEW(arena, float, KINDS),
                    ww_grid_like(arena, &canvas->light),
                    ww_grid_like(arena, heights),
                    ww_grid_like(arena, heights),
                    ww_patches_of(arena, heights)};
    map.patch.grid.classes = WW_NEW(arena, uint8_t, ww_grid_cells(heights));
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    find_kinds(canvas, texture, map.all);
    count_kinds(canvas, map.all, &canvas->plan, map.usual);
    for (int i = 0; i < places->count; i++) {
        WW_TRY(ww_report(canvas->progress, "ranges", (double)i / places->count, error));
        raise_those_like(&map, places->at[i], heights);
    }
    return WW_OK;
}
