// The author's paintings: what their colours mean (colours.c), how a biome painting's strokes are
// told from their edges (strokes.c), and what they do to a place (paint.c).
#ifndef WW_CLIMATE_PAINT_PAINT_H
#define WW_CLIMATE_PAINT_PAINT_H

#include "climate/climate.h"

// Channels run from 0 to 255.
typedef struct ww_rgb_levels {
    int red, green, blue;
} ww_rgb_levels;

static inline ww_rgb_levels ww_levels_of(uint32_t rgb) {
    return (ww_rgb_levels){(int)(rgb >> 16 & 255), (int)(rgb >> 8 & 255), (int)(rgb & 255)};
}

// The dot product of the steps from `origin` to the two other colours.
static inline int ww_colour_dot(uint32_t origin, uint32_t first, uint32_t second) {
    const ww_rgb_levels o = ww_levels_of(origin);
    const ww_rgb_levels a = ww_levels_of(first);
    const ww_rgb_levels b = ww_levels_of(second);
    return (a.red - o.red) * (b.red - o.red) + (a.green - o.green) * (b.green - o.green) +
           (a.blue - o.blue) * (b.blue - o.blue);
}

static inline int ww_colour_distance2(uint32_t first, uint32_t second) {
    return ww_colour_dot(first, second, second);
}

static inline bool ww_colours_within(uint32_t first, uint32_t second, int levels) {
    return ww_colour_distance2(first, second) <= levels * levels;
}

// How far the colour lies from every mixture of the other two, squared; infinite beyond either.
float ww_mixture_miss2(uint32_t rgb, uint32_t first, uint32_t second);

static inline bool ww_is_closer(uint32_t rgb, uint32_t to, uint32_t than) {
    return ww_colour_distance2(rgb, to) < ww_colour_distance2(rgb, than);
}

// Whether it is white, black or grey, give or take rounding.
bool ww_is_neutral(uint32_t rgb);

// A mark is what a biome painting asks for at a place: a biome of the land, or one of these.
enum {
    WW_MARK_BLANK = WW_BIOME_SEA,
    WW_MARK_ANY_FOREST = WW_BIOME_COUNT,
    WW_MARK_UNKNOWN,
};

enum {
    WW_SAME_PAINT_LEVELS = 6, // less than from glacier to white, the closest usual pair
};

bool ww_is_biome_rgb(const ww_class_colours *colours, uint32_t rgb);

// A colour that several biomes share is blank.
uint8_t ww_colour_mark(const ww_class_colours *colours, uint32_t rgb);

// A painting as the model keeps it, with its colours already turned into what they ask for.

enum {
    WW_FULL_AMOUNT = 255 * 128,
    WW_PAINTING_TITLE_BYTES = 512,
};

typedef struct ww_paint_layer {
    int width, height;                   // 0 if there is no painting
    char title[WW_PAINTING_TITLE_BYTES]; // "the rain painting 'monsoon.png'"
    bool is_only_brushed;                // so no colours were read, and there is nothing to note

    int16_t *amounts; // of warmth or rain, within WW_FULL_AMOUNT either way
    bool in_greys;

    uint8_t *marks; // of biomes
    size_t unknown_pixels;
    uint32_t unknown_rgb; // the commonest colour near no biome's

    ww_arena arena;
} ww_paint_layer;

// Each fills its own part of a layer that has its size and title. The caller frees the arena.
ww_status ww_read_amounts(ww_paint_layer *layer, ww_paint_kind kind, const ww_painting *painting,
                          ww_error *error);
ww_status ww_read_marks(ww_paint_layer *layer, const ww_painting *painting,
                        const ww_class_colours *colours, ww_error *error);

// The layer fills `bounds`. An amount runs from -1 to 1; without a painting it is 0.
float ww_amount_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg);
uint8_t ww_mark_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg);

// The caller frees the layer's arena whether or not this succeeds.
ww_status ww_read_paint_layer(ww_paint_layer *layer, ww_paint_kind kind,
                              const ww_painting *painting, const ww_class_colours *colours,
                              ww_error *error);

ww_status ww_check_painting_shapes(const ww_model *model, ww_error *error);

float ww_painted_warmth_k(const ww_model *model, double lat_deg, double lon_deg);
float ww_painted_rain_factor(const ww_model *model, double lat_deg, double lon_deg);
void ww_paint_months(const ww_model *model, double lat_deg, double lon_deg, ww_climate *climate);

// The biome of a place on land whose year would give it `natural`.
ww_biome ww_painted_biome(const ww_model *model, double lat_deg, double lon_deg,
                          const ww_year *year, ww_biome natural);

// Says how each painting was read, and warns of any that changes nothing.
void ww_note_paintings(const ww_model *model, ww_notes *notes);

#endif
