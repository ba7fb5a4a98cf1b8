// Height tints, whatever their colours. The land is cut into classes of colour, which are put in
// order by the way from the shore's class through those that border on each other. They are tints
// if they nest: each borders only on those next to it in that order, and the last keep off the
// coast. States, biomes and stains do not.
#include "import/ranges/ranges.h"

enum {
    CLASSES = 14,
    NONE = CLASSES,
    REACH = 3, // of the median, in samples
    SAMPLES = (2 * REACH + 1) * (2 * REACH + 1),
    ROUNDS = 6,
};

static const float median_step_sides = 0.0022F;
static const float least_contrast = 0.045F; // between two classes
static const float least_rise = 0.3F;       // the change of colour along a whole ramp
static const float least_plain_rise = 0.7F; // in one blend, as stains and folds also have
static const float least_nesting = 0.62F;
static const float least_green = 0.02F;
static const float most_ink = 0.36F; // more is a crowd of symbols
static const float shore_sides = 0.012F;

typedef struct colour {
    float of[WW_RGB];
} colour;

typedef struct tint {
    colour colour;
    float area, shore;      // shares of the land, and of its shore
    float ink;              // the share of the land that is of this class, and inked
    float borders[CLASSES]; // in cells
    float climb;            // the change of colour on the way from the lowest class
    float above;            // the share of the land that is higher, with half of its own
} tint;

typedef struct tinting {
    const ww_canvas *canvas;
    const ww_grid *ink;
    ww_grid plan; // with each cell's class
    colour *colours;
    tint tints[CLASSES];
    int count;
} tinting;

static float contrast(colour a, colour b) {
    return sqrtf(ww_square(a.of[0] - b.of[0]) + ww_square(a.of[1] - b.of[1]) +
                 ww_square(a.of[2] - b.of[2]));
}

// How far green leads the other two channels, as a share of the brightest.
static float greenness(const float rgb[WW_RGB]) {
    const float other = ww_max(rgb[0], rgb[2]);
    return (rgb[1] - other) / (ww_max(rgb[1], other) + 0.05F);
}

static int median_of(const uint8_t values[SAMPLES], int count) {
    int median = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
        int below = 0;
        for (int i = 0; i < count; i++) {
            below += values[i] < median + bit;
        }
        median += 2 * below <= count ? bit : 0;
    }
    return median;
}

// The median takes off lettering, rivers and borders. Returns false at sea.
static bool ground_colour(const ww_canvas *canvas, ww_uv at, colour *ground) {
    const ww_grid *inland = &canvas->inland_px;
    const int step = (int)ww_max(median_step_sides * ww_grid_side(inland) + 0.5F, 1);
    uint8_t values[WW_RGB][SAMPLES];
    int count = 0;
    for (int y = -REACH; y <= REACH; y++) {
        for (int x = -REACH; x <= REACH; x++) {
            const size_t cell =
                ww_grid_index(inland, (int)(at.across * (float)inland->width) + step * x,
                              (int)(at.down * (float)inland->height) + step * y);
            for (int channel = 0; channel < WW_RGB; channel++) {
                values[channel][count] = (uint8_t)(255 * canvas->colours[channel].values[cell]);
            }
            count += inland->values[cell] > 2;
        }
    }
    for (int channel = 0; channel < WW_RGB; channel++) {
        ground->of[channel] = (float)median_of(values[channel], count) / 255;
    }
    return 2 * count > SAMPLES;
}

static int nearest_tint(const tinting *map, colour own, float *least) {
    int nearest = 0;
    *least = INFINITY;
    for (int i = 0; i < map->count; i++) {
        const float apart = contrast(own, map->tints[i].colour);
        nearest = apart < *least ? i : nearest;
        *least = ww_min(*least, apart);
    }
    return nearest;
}

// One round of k-means. Returns the cell that fits its class worst, or -1 if all fit well.
static int settle(tinting *map, size_t stride) {
    colour sums[CLASSES] = {0};
    float counts[CLASSES] = {0};
    float worst = least_contrast;
    int misfit = -1;
    for (size_t cell = 0; cell < ww_grid_cells(&map->plan); cell += stride) {
        if (map->plan.classes[cell] == NONE) {
            continue;
        }
        float apart = 0;
        const int own = nearest_tint(map, map->colours[cell], &apart);
        map->plan.classes[cell] = (uint8_t)own;
        counts[own]++;
        for (int channel = 0; channel < WW_RGB; channel++) {
            sums[own].of[channel] += map->colours[cell].of[channel];
        }
        misfit = apart > worst ? (int)cell : misfit;
        worst = ww_max(worst, apart);
    }
    for (int i = 0; i < map->count; i++) {
        for (int channel = 0; channel < WW_RGB && counts[i] > 0; channel++) {
            map->tints[i].colour.of[channel] = sums[i].of[channel] / counts[i];
        }
    }
    return misfit;
}

static void classify(tinting *map) {
    const size_t sparse = 7;
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t cell = 0; cell < ww_grid_cells(&map->plan); cell++) {
        const bool known =
            map->plan.values[cell] > 0.5F &&
            ground_colour(map->canvas, ww_cell_uv(&map->plan, cell), &map->colours[cell]);
        map->plan.classes[cell] = known ? 0 : NONE;
    }
    for (int misfit = settle(map, sparse); misfit >= 0 && map->count < CLASSES;) {
        map->tints[map->count++].colour = map->colours[misfit];
        settle(map, sparse);
        misfit = settle(map, sparse);
    }
    for (int round = ROUNDS; round > 0; round--) {
        settle(map, round > 1 ? sparse : 1);
    }
}

static void measure(tinting *map) {
    const ww_grid *inland = &map->canvas->inland_px;
    float area = WW_NEGLIGIBLE;
    float shore = WW_NEGLIGIBLE;
    for (int cell = 0; cell < (int)ww_grid_cells(&map->plan); cell++) {
        const int own = map->plan.classes[cell];
        if (own == NONE) {
            continue;
        }
        const bool on_shore = ww_sample_uv(inland, ww_cell_uv(&map->plan, (size_t)cell)) <
                              2 + shore_sides * ww_grid_side(inland);
        area++;
        shore += (float)on_shore;
        map->tints[own].area++;
        map->tints[own].ink += map->ink->values[cell];
        map->tints[own].shore += (float)on_shore;
        const ww_adjacent round = ww_adjacent_to(&map->plan, cell);
        for (int way = 0; way < WW_4_CONNECTED.count; way++) {
            const int other = map->plan.classes[round.at[way]];
            if (other != NONE && other != own) {
                map->tints[own].borders[other]++;
            }
        }
    }
    for (int i = 0; i < map->count; i++) {
        map->tints[i].area /= area;
        map->tints[i].ink /= area;
        map->tints[i].shore /= shore;
    }
}

static float border_of(const tint *own) {
    float sum = 0;
    for (int i = 0; i < CLASSES; i++) {
        sum += own->borders[i];
    }
    return sum;
}

// Shortest paths, by Bellman and Ford, over the borders that are a fair part of a class's own.
static void put_in_order(tinting *map) {
    const float fair_part = 0.15F;
    tint *tints = map->tints;
    tint *lowest = tints;
    for (tint *own = tints; own < tints + map->count; own++) {
        own->climb = INFINITY;
        // A class that is both common on the shore and seldom found away from it.
        const float claim = ww_square(own->shore) * (lowest->area + WW_NEGLIGIBLE);
        lowest = claim > ww_square(lowest->shore) * own->area ? own : lowest;
    }
    lowest->climb = 0;
    for (int round = 0; round < map->count; round++) {
        for (tint *own = tints; own < tints + map->count; own++) {
            for (int i = 0; i < map->count; i++) {
                if (own->borders[i] >
                    fair_part * ww_min(border_of(own), 3 * border_of(&tints[i]))) {
                    own->climb =
                        ww_min(own->climb, tints[i].climb + contrast(own->colour, tints[i].colour));
                }
            }
        }
    }
    for (tint *own = tints; own < tints + map->count; own++) {
        own->climb = isinf(own->climb) ? 0 : own->climb;
    }
    for (tint *own = tints; own < tints + map->count; own++) {
        own->above = own->area / 2;
        for (int i = 0; i < map->count; i++) {
            own->above += tints[i].climb > own->climb ? tints[i].area : 0;
        }
    }
}

// The class in which lies the land that has `share` of the land above it.
static const tint *tint_under(const tinting *map, float share) {
    const tint *found = map->tints;
    for (const tint *own = map->tints; own < map->tints + map->count; own++) {
        found = fabsf(own->above - share) - own->area / 2 <
                        fabsf(found->above - share) - found->area / 2
                    ? own
                    : found;
    }
    return found;
}

// About 0.5 for colours that lie anyhow, and nearer 1 for rings that rise from the coast. It is the
// share of the land that is higher than the shore, less that of the borders that break the order.
static float nesting(const tinting *map) {
    float borders = WW_NEGLIGIBLE;
    float broken = 0;
    float above_shore = 0;
    for (const tint *own = map->tints; own < map->tints + map->count; own++) {
        for (int i = 0; i < map->count; i++) {
            const float step = contrast(own->colour, map->tints[i].colour);
            borders += own->borders[i] * step;
            broken += own->borders[i] * ww_max(step - fabsf(own->climb - map->tints[i].climb), 0);
        }
        above_shore += own->shore * own->above;
    }
    return above_shore - broken / borders;
}

// Woods, deserts and a glow along the coast can nest too.
static bool is_ramp(const tinting *map) {
    const tint *low = tint_under(map, 0.95F);
    const tint *top = tint_under(map, 0.02F);
    const float rise = top->climb - low->climb;
    float between = 0;
    float upland = WW_NEGLIGIBLE;
    float upland_ink = 0;
    for (const tint *own = map->tints; own < map->tints + map->count; own++) {
        const float climb = own->climb - low->climb;
        between += climb > 0.25F * rise && climb < 0.85F * rise ? own->area : 0;
        upland += climb > 0.6F * rise ? own->area : 0;
        upland_ink += climb > 0.6F * rise ? own->ink : 0;
    }
    const bool is_mostly_low = tint_under(map, 0.5F)->climb - low->climb < 0.55F * rise;
    const bool is_one_blend = rise < 1.15F * contrast(low->colour, top->colour);
    const bool is_vegetation = greenness(top->colour.of) > least_green ||
                               (greenness(low->colour.of) > least_green && is_one_blend);
    return rise > (is_one_blend ? least_plain_rise : least_rise) && between > 0.06F &&
           upland_ink < most_ink * upland && is_mostly_low && !is_vegetation;
}

bool ww_read_tints(const ww_canvas *canvas, const ww_texture *texture, const ww_grid *heights,
                   ww_arena *arena) {
    const size_t cells = ww_grid_cells(heights);
    tinting map = {canvas, &texture->ink, canvas->plan, .colours = WW_NEW(arena, colour, cells)};
    map.plan.classes = WW_NEW(arena, uint8_t, cells);
    if (arena->failed) {
        return false;
    }
    classify(&map);
    if (map.count < 4) {
        return false;
    }
    measure(&map);
    put_in_order(&map);
    if (!is_ramp(&map) || nesting(&map) < least_nesting) {
        return false;
    }
    // The key is unknown, so heights are spread as on real land: -ln(share above) ^ 1.3.
    const float rarest = 0.004F;
    for (size_t cell = 0; cell < cells; cell++) {
        const int own = map.plan.classes[cell];
        heights->values[cell] =
            own == NONE ? 0 : powf(ww_max(-logf(map.tints[own].above + rarest), 0), 1.3F);
    }
    ww_gaussian_blur(heights, 1, 2);
    return true;
}
