// What one colour of a painting means.
#include <stdlib.h>

#include "climate/paint/paint.h"

float ww_mixture_miss2(uint32_t rgb, uint32_t first, uint32_t second) {
    const float along = (float)ww_colour_dot(first, rgb, second);
    const float span2 = (float)ww_colour_distance2(first, second);
    return along > 0 && along < span2
               ? (float)ww_colour_distance2(first, rgb) - along * along / span2
               : INFINITY;
}

static int chroma_of(uint32_t rgb) {
    const ww_rgb_levels colour = ww_levels_of(rgb);
    const float red = (float)colour.red;
    const float green = (float)colour.green;
    const float blue = (float)colour.blue;
    return (int)(ww_max(red, ww_max(green, blue)) - ww_min(red, ww_min(green, blue)));
}

// Red is 0, yellow 60, green 120 and blue 240.
static float hue_deg_of(uint32_t rgb) {
    const ww_rgb_levels colour = ww_levels_of(rgb);
    const float deg_per_level = 60 / ww_max((float)chroma_of(rgb), 1);
    if (colour.red >= colour.green && colour.red >= colour.blue) {
        const float hue_deg = deg_per_level * (float)(colour.green - colour.blue);
        return hue_deg < 0 ? hue_deg + 360 : hue_deg;
    }
    return colour.green >= colour.blue ? 120 + deg_per_level * (float)(colour.blue - colour.red)
                                       : 240 + deg_per_level * (float)(colour.red - colour.green);
}

bool ww_is_neutral(uint32_t rgb) {
    const int rounding_levels = 3;
    return chroma_of(rgb) <= rounding_levels;
}

// Purple, where red and blue strokes overlap, means nothing in either kind; nor green in warmth.
static float hue_direction(ww_paint_kind kind, float hue_deg) {
    const float red_to_yellow = ww_smoothstep(kind == WW_PAINT_WARMTH ? 90 : 75, 60, hue_deg) +
                                ww_smoothstep(300, 340, hue_deg);
    const float up_to_blue = ww_smoothstep(300, 260, hue_deg);
    return kind == WW_PAINT_WARMTH ? red_to_yellow - ww_smoothstep(150, 180, hue_deg) * up_to_blue
                                   : ww_smoothstep(75, 100, hue_deg) * up_to_blue - red_to_yellow;
}

// From -1, fully colder or drier, to 1. Thinning a colour with any grey scales this as alpha would.
static float colour_amount(ww_paint_kind kind, uint32_t rgb) {
    return ww_is_neutral(rgb) ? 0
                              : hue_direction(kind, hue_deg_of(rgb)) * (float)chroma_of(rgb) / 255;
}

static ww_biome nearest_biome(const ww_class_colours *colours, uint32_t rgb) {
    ww_biome nearest = WW_BIOME_SEA;
    for (ww_biome biome = WW_BIOME_SEA; biome < WW_BIOME_COUNT; biome++) {
        if (ww_is_closer(rgb, ww_chosen_biome_rgb(colours, biome),
                         ww_chosen_biome_rgb(colours, nearest))) {
            nearest = biome;
        }
    }
    return nearest;
}

bool ww_is_biome_rgb(const ww_class_colours *colours, uint32_t rgb) {
    return rgb == ww_chosen_biome_rgb(colours, nearest_biome(colours, rgb));
}

static bool is_plain_green(uint32_t rgb) {
    const int least_chroma = 40;
    const float hue_deg = hue_deg_of(rgb);
    return chroma_of(rgb) >= least_chroma && hue_deg >= 80 && hue_deg <= 165;
}

static uint8_t nearest_mark(const ww_class_colours *colours, uint32_t rgb) {
    const int paper_chroma = 8;
    const int glacier_levels = 4; // any further and off-white paper would be ice
    const int close_levels = 20;
    const int near_levels = 48;
    const ww_biome nearest = nearest_biome(colours, rgb);
    const uint32_t nearest_rgb = ww_chosen_biome_rgb(colours, nearest);
    // The user's own colour is meant, even if it is white or grey.
    if (colours->biomes[nearest].chosen && ww_colours_within(rgb, nearest_rgb, glacier_levels)) {
        return (uint8_t)nearest;
    }
    if (chroma_of(rgb) <= paper_chroma) {
        const bool meant =
            chroma_of(rgb) > 0 && ww_colours_within(rgb, nearest_rgb, glacier_levels);
        return meant ? (uint8_t)nearest : WW_MARK_BLANK;
    }
    if (is_plain_green(rgb) && !ww_colours_within(rgb, nearest_rgb, close_levels)) {
        return WW_MARK_ANY_FOREST;
    }
    // Only a bluish white is meant as ice; a cream one is paper.
    const ww_rgb_levels colour = ww_levels_of(rgb);
    if (nearest == WW_BIOME_GLACIER && colour.blue < colour.red) {
        return WW_MARK_BLANK;
    }
    return ww_colours_within(rgb, nearest_rgb, near_levels) ? (uint8_t)nearest : WW_MARK_UNKNOWN;
}

uint8_t ww_colour_mark(const ww_class_colours *colours, uint32_t rgb) {
    const uint8_t mark = nearest_mark(colours, rgb);
    for (ww_biome other = WW_BIOME_SEA + 1; mark < WW_BIOME_COUNT && other < WW_BIOME_COUNT;
         other++) {
        if (other != mark &&
            ww_colours_within(ww_chosen_biome_rgb(colours, mark),
                              ww_chosen_biome_rgb(colours, other), WW_SAME_PAINT_LEVELS)) {
            return WW_MARK_BLANK;
        }
    }
    return mark;
}

// A warmth or rain painting becomes amounts: by its colours, or by its greys if it has no colour.

enum {
    MID_GREY = 128,
    MID_GREY_SPREAD = 16, // programs disagree on which grey is half way
    LEVELS = 256,
};

static bool has_colour(const ww_painting *painting) {
    const int faintest_alpha = 8; // below it, rounding can tint a grey
    for (size_t pixel = 0; pixel < ww_painting_pixels(painting); pixel++) {
        if (ww_painted_alpha(painting, pixel) >= faintest_alpha &&
            !ww_is_neutral(ww_painted_rgb(painting, pixel))) {
            return true;
        }
    }
    return false;
}

static int grey_at(const ww_painting *painting, size_t pixel) {
    return ww_levels_of(ww_painted_rgb(painting, pixel)).green;
}

// The grey that means no change. On white or black, nothing tells whether a stroke adds or takes
// away.
static ww_status find_neutral_grey(const ww_paint_layer *layer, const ww_painting *painting,
                                   int *neutral, ww_error *error) {
    const size_t pixels = ww_painting_pixels(painting);
    size_t counts[LEVELS] = {0};
    int commonest = MID_GREY;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const int grey =
            ww_painted_alpha(painting, pixel) == 255 ? grey_at(painting, pixel) : MID_GREY;
        commonest = ++counts[grey] > counts[commonest] ? grey : commonest;
    }
    const bool is_background = counts[commonest] > pixels / 4;
    if (is_background && counts[commonest] < pixels &&
        abs(commonest - MID_GREY) > MID_GREY_SPREAD) {
        return ww_fail(error, WW_BAD_FILE,
                       "%s has only greys, on a %s ground, so its strokes could mean more or less; "
                       "paint in red and blue, or in white and black on mid-grey (#808080)",
                       layer->title, commonest > MID_GREY ? "light" : "dark");
    }
    *neutral = is_background ? commonest : MID_GREY;
    return WW_OK;
}

static float grey_amount(int grey, int neutral) {
    const int step = grey - neutral;
    return abs(step) <= 1 ? 0 : (float)step / (float)(step > 0 ? 255 - neutral : neutral);
}

ww_status ww_read_amounts(ww_paint_layer *layer, ww_paint_kind kind, const ww_painting *painting,
                          ww_error *error) {
    const size_t pixels = ww_painting_pixels(painting);
    int neutral = MID_GREY;
    layer->in_greys = !has_colour(painting);
    if (layer->in_greys) {
        WW_TRY(find_neutral_grey(layer, painting, &neutral, error));
    }
    layer->amounts = WW_NEW(&layer->arena, int16_t, pixels);
    if (!layer->amounts) {
        return ww_fail_memory(error);
    }
#pragma omp parallel for
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        const float amount = layer->in_greys ? grey_amount(grey_at(painting, pixel), neutral)
                                             : colour_amount(kind, ww_painted_rgb(painting, pixel));
        const float opacity = (float)ww_painted_alpha(painting, pixel) / 255;
        layer->amounts[pixel] = (int16_t)(amount * opacity * WW_FULL_AMOUNT);
    }
    return WW_OK;
}
