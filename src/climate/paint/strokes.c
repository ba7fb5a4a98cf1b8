// Tells a biome painting's strokes from their edges. The biomes' colours lie so close together that
// a blend of two often looks like a third, so a pixel's colour alone cannot say what was meant.
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/painting.h"
#include "climate/paint/paint.h"

enum {
    MOST_SWATCHES = 96,
};

typedef enum pixel_kind {
    CLEAR,  // more than half transparent
    EDGE,   // part way from one colour to another
    STEADY, // on no such slope
    FLAT,   // steady, and exactly like all its neighbours
} pixel_kind;

// The colours that the painter had on the brush or as the ground.
typedef struct swatch_list {
    int count;
    uint32_t rgb[MOST_SWATCHES];
    uint8_t marks[MOST_SWATCHES];
} swatch_list;

// Finds the pixels that lie on an antialiased or soft edge.

enum {
    AXES = 4,
    FARTHEST_PX = 128,
    SLOPE_LEVELS = 4,
};

static const int axes[AXES][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

typedef struct probe {
    const ww_painting *painting;
    int column, row;
    uint32_t rgb;
} probe;

// Where there is nothing to see, the probe's own colour.
static uint32_t colour_along(const probe *from, int axis, int steps) {
    const ww_painting *painting = from->painting;
    const int column = ww_clamp_int(from->column + steps * axes[axis][0], 0, painting->width - 1);
    const int row = ww_clamp_int(from->row + steps * axes[axis][1], 0, painting->height - 1);
    const size_t pixel = (size_t)row * painting->width + column;
    return ww_painted_alpha(painting, pixel) >= WW_HALF_OPAQUE ? ww_painted_rgb(painting, pixel)
                                                               : from->rgb;
}

// The first clearly different colour one way, unless a level stretch and a jump lead to it.
static bool find_slope(const probe *from, int axis, int way, uint32_t *toward) {
    const int widest_antialiasing_px = 2;
    uint32_t before = from->rgb;
    for (int steps = 1; steps <= FARTHEST_PX; steps *= 2) {
        *toward = colour_along(from, axis, way * steps);
        if (!ww_colours_within(from->rgb, *toward, SLOPE_LEVELS)) {
            return steps <= widest_antialiasing_px || before != from->rgb;
        }
        before = *toward;
    }
    return false;
}

static bool is_between(const probe *at) {
    for (int axis = 0; axis < AXES; axis++) {
        uint32_t ahead = 0;
        uint32_t behind = 0;
        if (find_slope(at, axis, 1, &ahead) && find_slope(at, axis, -1, &behind) &&
            ww_colour_dot(at->rgb, ahead, behind) < 0) {
            return true;
        }
    }
    return false;
}

static pixel_kind kind_at(const probe *at, const ww_class_colours *colours) {
    bool flat = true;
    bool crisp = true; // no neighbour is a shade of this colour
    for (int side = 0; side < 2 * AXES; side++) {
        const uint32_t beside = colour_along(at, side / 2, side % 2 ? 1 : -1);
        if (beside != at->rgb) {
            flat = false;
            crisp = crisp && !ww_colours_within(at->rgb, beside, WW_SAME_PAINT_LEVELS);
        }
    }
    // Even one pixel of an overlay is meant as it is.
    const bool certain =
        crisp && (at->rgb == 0 || at->rgb == 0xffffff || ww_is_biome_rgb(colours, at->rgb));
    if (!certain && is_between(at)) {
        return EDGE;
    }
    return flat ? FLAT : STEADY;
}

// Fills one pixel_kind for each pixel.
static void classify_pixels(const ww_painting *painting, const ww_class_colours *colours,
                            uint8_t *kinds) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < painting->height; row++) {
        for (int column = 0; column < painting->width; column++) {
            const size_t pixel = (size_t)row * painting->width + column;
            const probe at = {painting, column, row, ww_painted_rgb(painting, pixel)};
            kinds[pixel] = ww_painted_alpha(painting, pixel) >= WW_HALF_OPAQUE
                               ? (uint8_t)kind_at(&at, colours)
                               : CLEAR;
        }
    }
}

// Finds which colours of a biome painting are paints, and which only mixtures of them.

enum {
    CHANNEL_LEVELS = 256,
    MOST_CANDIDATES = 1 << 16,
};

// A colour of steady pixels.
typedef struct candidate {
    uint32_t rgb;
    uint32_t pixels;
    bool exact, flat;
} candidate;

typedef struct tally {
    uint32_t pixels; // edges too
    uint32_t number; // among the candidates, from 1
} tally;

typedef struct histogram {
    const ww_class_colours *colours;
    tally **blues_of; // for each red and green, a tally of every blue; NULL until one is seen
    candidate *candidates;
    uint32_t count;
} histogram;

static uint32_t pixels_of(const histogram *seen, uint32_t rgb) {
    const tally *blues = seen->blues_of[rgb / CHANNEL_LEVELS];
    return blues ? blues[rgb % CHANNEL_LEVELS].pixels : 0;
}

static void count_pixel(histogram *seen, uint32_t rgb, pixel_kind kind, ww_arena *scratch) {
    tally **blues = &seen->blues_of[rgb / CHANNEL_LEVELS];
    *blues = *blues ? *blues : WW_NEW(scratch, tally, CHANNEL_LEVELS);
    if (!*blues) {
        return;
    }
    tally *own = &(*blues)[rgb % CHANNEL_LEVELS];
    own->pixels++;
    if (kind == EDGE) {
        return;
    }
    if (own->number == 0 && seen->count < MOST_CANDIDATES) {
        seen->candidates[seen->count] =
            (candidate){rgb, .exact = ww_is_biome_rgb(seen->colours, rgb)};
        own->number = ++seen->count;
    }
    if (own->number > 0) {
        candidate *colour = &seen->candidates[own->number - 1];
        colour->pixels++;
        colour->flat = colour->flat || kind == FLAT;
    }
}

static int likeliest_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    if (a->exact != b->exact) {
        return a->exact ? -1 : 1;
    }
    if (a->pixels != b->pixels) {
        return a->pixels > b->pixels ? -1 : 1;
    }
    return (int)a->rgb - (int)b->rgb;
}

// A filled area outnumbers all the shades next to it; a step in a soft edge does not.
static bool stands_out(const histogram *seen, uint32_t rgb) {
    const int reach = 2;
    const int side = 2 * reach + 1;
    const ww_rgb_levels centre = ww_levels_of(rgb);
    size_t nearby = 0;
    for (int shade = 0; shade < side * side * side; shade++) {
        const uint32_t red = centre.red + shade % side - reach;
        const uint32_t green = centre.green + shade / side % side - reach;
        const uint32_t blue = centre.blue + shade / (side * side) - reach;
        nearby += (red | green | blue) <= 255 ? pixels_of(seen, red << 16 | green << 8 | blue) : 0;
    }
    return 2 * (size_t)pixels_of(seen, rgb) > nearby;
}

// Stray colours, much rarer than this one, explain nothing.
static bool is_mixture(const candidate *colour, const candidate *others, int count) {
    const float most_miss_levels = 10; // mixing in linear light bends the line between two colours
    const uint32_t least_pixels = colour->pixels / 4;
    for (const candidate *first = others; first < others + count; first++) {
        for (const candidate *second = others; second < first; second++) {
            if (first->pixels >= least_pixels && second->pixels >= least_pixels &&
                ww_mixture_miss2(colour->rgb, first->rgb, second->rgb) <=
                    ww_square(most_miss_levels)) {
                return true;
            }
        }
    }
    return false;
}

static int same_swatch(const swatch_list *swatches, uint32_t rgb) {
    int nearest = -1;
    int least2 = WW_SAME_PAINT_LEVELS * WW_SAME_PAINT_LEVELS + 1;
    for (int swatch = 0; swatch < swatches->count; swatch++) {
        const int distance2 = ww_colour_distance2(rgb, swatches->rgb[swatch]);
        if (distance2 < least2) {
            least2 = distance2;
            nearest = swatch;
        }
    }
    return nearest;
}

static void add_swatch(swatch_list *swatches, uint32_t rgb, uint8_t mark) {
    swatches->rgb[swatches->count] = rgb;
    swatches->marks[swatches->count++] = mark;
}

// A narrow soft stroke never reaches its biome's full colour, and may stop at another's. Returns
// the biome that gives this colour when laid more than half opaque on a ground; else blank.
static uint8_t thinned_biome(const ww_class_colours *colours, uint32_t rgb, const uint32_t *grounds,
                             int count) {
    float least_miss2 = 2;
    uint8_t mark = WW_MARK_BLANK;
    for (const uint32_t *ground = grounds; ground < grounds + count; ground++) {
        for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT; biome++) {
            const uint32_t paint = ww_chosen_biome_rgb(colours, biome);
            const float miss2 = ww_mixture_miss2(rgb, *ground, paint);
            if (miss2 < least_miss2) {
                least_miss2 = miss2;
                mark = ww_is_closer(rgb, paint, *ground) ? ww_colour_mark(colours, paint)
                                                         : WW_MARK_BLANK;
            }
        }
    }
    return mark;
}

// Returns how many distinct colours there are. Each counts the pixels of its shades too.
static int gather_shades(const histogram *seen, candidate leaders[MOST_SWATCHES]) {
    swatch_list distinct = {0};
    for (uint32_t i = 0; i < seen->count; i++) {
        const candidate *colour = &seen->candidates[i];
        const int same = same_swatch(&distinct, colour->rgb);
        if (same >= 0) {
            leaders[same].pixels += colour->pixels;
        } else if (distinct.count < MOST_SWATCHES) {
            leaders[distinct.count] = *colour;
            add_swatch(&distinct, colour->rgb, WW_MARK_BLANK);
        }
    }
    return distinct.count;
}

static bool fills_an_area(const histogram *seen, const candidate *colour) {
    return colour->exact || (colour->flat && stands_out(seen, colour->rgb));
}

// The gaps between soft strokes are steady too, but their colours are mixtures of the others.
static void choose_swatches(const histogram *seen, swatch_list *swatches) {
    candidate leaders[MOST_SWATCHES] = {0};
    const int count = gather_shades(seen, leaders);
    for (const candidate *colour = leaders; colour < leaders + count; colour++) {
        if (fills_an_area(seen, colour)) {
            add_swatch(swatches, colour->rgb, ww_colour_mark(seen->colours, colour->rgb));
        }
    }
    const int grounds = swatches->count;
    const bool on_white = same_swatch(swatches, 0xffffff) >= 0;
    for (const candidate *colour = leaders; colour < leaders + count; colour++) {
        const uint8_t thinned = thinned_biome(seen->colours, colour->rgb, swatches->rgb, grounds);
        const bool is_thinned = thinned != WW_MARK_BLANK && !ww_is_neutral(colour->rgb);
        const uint8_t mark = is_thinned ? thinned : ww_colour_mark(seen->colours, colour->rgb);
        const bool faint_trace = on_white && mark == WW_BIOME_GLACIER;
        if (!fills_an_area(seen, colour) && !faint_trace &&
            (is_thinned || !is_mixture(colour, leaders, count))) {
            add_swatch(swatches, colour->rgb, mark);
        }
    }
}

// Returns false when `scratch` fails.
static bool find_swatches(const ww_painting *painting, const ww_class_colours *colours,
                          const uint8_t *kinds, swatch_list *swatches, ww_arena *scratch) {
    histogram seen = {.colours = colours,
                      .blues_of = WW_NEW(scratch, tally *, CHANNEL_LEVELS * CHANNEL_LEVELS),
                      .candidates = WW_NEW(scratch, candidate, MOST_CANDIDATES)};
    if (scratch->failed) {
        return false;
    }
    for (size_t pixel = 0; pixel < ww_painting_pixels(painting); pixel++) {
        if (kinds[pixel] != CLEAR) {
            count_pixel(&seen, ww_painted_rgb(painting, pixel), kinds[pixel], scratch);
        }
    }
    qsort(seen.candidates, seen.count, sizeof *seen.candidates, likeliest_first);
    *swatches = (swatch_list){0};
    choose_swatches(&seen, swatches);
    return !scratch->failed;
}

// A thin line or a light dab never reaches its paint's full colour.
static int thinned_swatch(const swatch_list *swatches, uint32_t rgb) {
    float least_miss2 = 2;
    int best = -1;
    for (int ground = 0; ground < swatches->count; ground++) {
        for (int paint = 0; swatches->marks[ground] == WW_MARK_BLANK && paint < swatches->count;
             paint++) {
            const float miss2 = ww_mixture_miss2(rgb, swatches->rgb[ground], swatches->rgb[paint]);
            if (miss2 < least_miss2) {
                least_miss2 = miss2;
                best =
                    ww_is_closer(rgb, swatches->rgb[paint], swatches->rgb[ground]) ? paint : ground;
            }
        }
    }
    return best;
}

// The swatch that has this colour, or that gives it when laid thinly on a blank ground; else -1.
static int match_swatch(const swatch_list *swatches, uint32_t rgb) {
    const int same = same_swatch(swatches, rgb);
    if (same >= 0 && swatches->rgb[same] == rgb) {
        return same;
    }
    const int thinned = thinned_swatch(swatches, rgb);
    const int match = thinned >= 0 ? thinned : same;
    // The faintest trace of any paint on white is nearly the colour of ice.
    return match >= 0 && swatches->marks[match] == WW_BIOME_GLACIER ? -1 : match;
}

// A biome painting becomes marks. Pixels inside a stroke take its paint; each pixel on an edge
// is explained as a mixture of paints near it, and takes the one that it has more of.

enum {
    MOST_CLAIMS = 4
};

typedef struct claim {
    uint8_t swatches[MOST_CLAIMS]; // nearest first
    uint8_t count;
    uint8_t nearest_px;
    bool settled;
} claim;

typedef struct offer {
    uint32_t pixel;
    uint8_t swatch;
    uint8_t travelled_px; // stops counting at its limit
} offer;

typedef struct marking {
    const ww_painting *painting;
    swatch_list swatches;
    claim *claims;
    offer *queue;
    size_t queued;
} marking;

// Returns how many pixels are left in doubt.
static size_t settle_strokes(marking *work, const uint8_t *kinds) {
    size_t doubtful = 0;
    uint32_t last_rgb = UINT32_MAX;
    int last_match = -1;
    for (size_t pixel = 0; pixel < ww_painting_pixels(work->painting); pixel++) {
        claim *own = &work->claims[pixel];
        if (kinds[pixel] >= STEADY) {
            const uint32_t rgb = ww_painted_rgb(work->painting, pixel);
            last_match = rgb == last_rgb ? last_match : match_swatch(&work->swatches, rgb);
            last_rgb = rgb;
            *own = last_match >= 0 ? (claim){{(uint8_t)last_match}, .count = 1} : *own;
        }
        own->settled = own->count > 0 || kinds[pixel] == CLEAR;
        doubtful += !own->settled;
    }
    return doubtful;
}

// A paint from much further off than the nearest has only crept along the edge of another stroke.
static void offer_to(marking *work, size_t pixel, offer made) {
    claim *own = &work->claims[pixel];
    if (own->settled || own->count == MOST_CLAIMS ||
        memchr(own->swatches, made.swatch, own->count) ||
        (own->count > 0 && made.travelled_px > 4 * (own->nearest_px + 1))) {
        return;
    }
    own->nearest_px = own->count == 0 ? made.travelled_px : own->nearest_px;
    own->swatches[own->count++] = made.swatch;
    made.pixel = (uint32_t)pixel;
    work->queue[work->queued++] = made;
}

static void offer_round(marking *work, offer made) {
    const ww_grid pixels = {.width = work->painting->width, .height = work->painting->height};
    const ww_adjacent beside = ww_adjacent_to(&pixels, (int)made.pixel);
    made.travelled_px = (uint8_t)ww_clamp_int(made.travelled_px + 1, 0, UINT8_MAX);
    for (int side = 0; side < 4; side++) {
        offer_to(work, (size_t)beside.at[side], made);
    }
}

// Breadth first, so that nearer paints arrive sooner.
static void spread_over_edges(marking *work) {
    for (size_t pixel = 0; pixel < ww_painting_pixels(work->painting); pixel++) {
        if (work->claims[pixel].settled && work->claims[pixel].count > 0) {
            offer_round(work, (offer){(uint32_t)pixel, work->claims[pixel].swatches[0], 0});
        }
    }
    for (size_t next = 0; next < work->queued; next++) {
        offer_round(work, work->queue[next]);
    }
}

// -1 if no paint reaches the pixel. A farther pair must fit clearly better than a nearer one.
static int likeliest_swatch(const marking *work, size_t pixel) {
    const float rounding2 = 1;
    const claim own = work->claims[pixel];
    const uint32_t rgb = ww_painted_rgb(work->painting, pixel);
    const uint32_t *paints = work->swatches.rgb;
    int likeliest = own.count > 0 ? own.swatches[0] : -1;
    float least_miss2 = INFINITY;
    for (int far = 1; far < own.count; far++) {
        for (int near = 0; near < far; near++) {
            const int a = own.swatches[near];
            const int b = own.swatches[far];
            const int closer = ww_is_closer(rgb, paints[b], paints[a]) ? b : a;
            const float miss2 = ww_min(ww_mixture_miss2(rgb, paints[a], paints[b]),
                                       (float)ww_colour_distance2(rgb, paints[closer]));
            if (miss2 + rounding2 < least_miss2) {
                least_miss2 = miss2;
                likeliest = closer;
            }
        }
    }
    return likeliest;
}

static void write_marks(const marking *work, ww_paint_layer *layer) {
    size_t unknown_pixels[MOST_SWATCHES] = {0};
    int commonest = 0;
    for (size_t pixel = 0; pixel < ww_painting_pixels(work->painting); pixel++) {
        const int swatch = likeliest_swatch(work, pixel);
        layer->marks[pixel] = swatch >= 0 ? work->swatches.marks[swatch] : WW_MARK_BLANK;
        if (swatch >= 0 && layer->marks[pixel] == WW_MARK_UNKNOWN) {
            layer->unknown_pixels++;
            commonest = ++unknown_pixels[swatch] > unknown_pixels[commonest] ? swatch : commonest;
        }
    }
    layer->unknown_rgb = work->swatches.rgb[commonest];
}

static bool mark_pixels(ww_paint_layer *layer, const ww_painting *painting,
                        const ww_class_colours *colours, ww_arena *scratch) {
    const size_t pixels = ww_painting_pixels(painting);
    marking work = {painting, .claims = WW_NEW(scratch, claim, pixels)};
    uint8_t *kinds = WW_NEW(scratch, uint8_t, pixels);
    layer->marks = WW_NEW(&layer->arena, uint8_t, pixels);
    if (scratch->failed || layer->arena.failed) {
        return false;
    }
    classify_pixels(painting, colours, kinds);
    if (!find_swatches(painting, colours, kinds, &work.swatches, scratch)) {
        return false;
    }
    const size_t doubtful = settle_strokes(&work, kinds);
    work.queue = WW_NEW(scratch, offer, MOST_CLAIMS * doubtful);
    if (!work.queue) {
        return false;
    }
    spread_over_edges(&work);
    write_marks(&work, layer);
    return true;
}

ww_status ww_read_marks(ww_paint_layer *layer, const ww_painting *painting,
                        const ww_class_colours *colours, ww_error *error) {
    ww_arena scratch = {0};
    const bool marked = mark_pixels(layer, painting, colours, &scratch);
    ww_arena_free(&scratch);
    return marked ? WW_OK : ww_fail_memory(error);
}
