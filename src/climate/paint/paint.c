#include "climate/paint/paint.h"

#include <limits.h>
#include <stdio.h>

#include "base/text.h"
#include "climate/local_cover.h"
#include "climate/model.h"

static ww_corners corners_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg,
                             double lon_deg) {
    const ww_grid grid = {layer->width, layer->height, bounds, .wraps = ww_bounds_wrap(bounds)};
    return ww_corners_at(&grid, ww_grid_point(&grid, (ww_lat_lon){lat_deg, lon_deg}), 0);
}

float ww_amount_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg) {
    if (!layer->amounts) {
        return 0;
    }
    const ww_corners round = corners_at(layer, bounds, lat_deg, lon_deg);
    float amount = 0;
    for (int corner = 0; corner < 4; corner++) {
        amount += (float)round.weights[corner] * (float)layer->amounts[round.cells[corner]];
    }
    return amount / WW_FULL_AMOUNT;
}

// The corners vote, which rounds off the steps of a coarse painting and invents no mark.
uint8_t ww_mark_at(const ww_paint_layer *layer, ww_bounds bounds, double lat_deg, double lon_deg) {
    if (!layer->marks) {
        return WW_MARK_BLANK;
    }
    const ww_corners round = corners_at(layer, bounds, lat_deg, lon_deg);
    float votes[WW_MARK_UNKNOWN + 1] = {0};
    uint8_t winner = WW_MARK_BLANK;
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t mark = layer->marks[round.cells[corner]];
        votes[mark] += (float)round.weights[corner];
        winner = votes[mark] > votes[winner] ? mark : winner;
    }
    return winner == WW_MARK_UNKNOWN ? WW_MARK_BLANK : winner;
}

// Many times nothing is nothing, so paint wets a desert as if it had this much.
static const float least_wetted_mm = 250;

ww_status ww_read_paint_layer(ww_paint_layer *layer, ww_paint_kind kind,
                              const ww_painting *painting, const ww_class_colours *colours,
                              ww_error *error) {
    static const char *const subjects[WW_PAINT_KINDS] = {"warmth", "rain", "biome"};
    *layer = (ww_paint_layer){.width = painting->width, .height = painting->height};
    ww_append(layer->title, sizeof layer->title, "the %s painting", subjects[kind]);
    if (painting->name) {
        ww_append(layer->title, sizeof layer->title, " '%s'", painting->name);
    }
    if (painting->width < 1 || painting->height < 1 || !painting->rgba ||
        ww_painting_pixels(painting) > INT32_MAX) {
        return ww_fail(error, WW_BAD_FILE,
                       "%s has no pixels, or over 2 billion; give it a size in between",
                       layer->title);
    }
    return kind == WW_PAINT_BIOMES ? ww_read_marks(layer, painting, colours, error)
                                   : ww_read_amounts(layer, kind, painting, error);
}

ww_status ww_check_painting_shapes(const ww_model *model, ww_error *error) {
    const ww_heightmap *map = &model->heightmap;
    for (int kind = 0; map->samples && kind < WW_PAINT_KINDS; kind++) {
        const ww_paint_layer *layer = &model->paintings[kind];
        if (layer->width > 0 &&
            !ww_same_shape(layer->width, layer->height, map->width, map->height)) {
            return ww_fail(error, WW_BAD_FILE,
                           "%s is %d by %d pixels, another shape than the map's %d by %d; paint "
                           "over the whole heightmap, or an overlay made without {crop}",
                           layer->title, layer->width, layer->height, map->width, map->height);
        }
    }
    const ww_painting *rivers = &model->masks[WW_MASK_RIVERS];
    if (map->samples && rivers->rgba &&
        !ww_same_shape(rivers->width, rivers->height, map->width, map->height)) {
        return ww_fail(error, WW_BAD_FILE,
                       "the river mask '%s' is %d by %d pixels, another shape than the map's %d by "
                       "%d; draw it over the whole heightmap",
                       rivers->name, rivers->width, rivers->height, map->width, map->height);
    }
    return WW_OK;
}

static float amount_at(const ww_model *model, ww_paint_kind kind, double lat_deg, double lon_deg) {
    return ww_amount_at(&model->paintings[kind], model->terrains.map.bounds, lat_deg, lon_deg);
}

float ww_painted_warmth_k(const ww_model *model, double lat_deg, double lon_deg) {
    return (float)model->climate.full_paint_warmth_k *
           amount_at(model, WW_PAINT_WARMTH, lat_deg, lon_deg);
}

float ww_painted_rain_factor(const ww_model *model, double lat_deg, double lon_deg) {
    const float full_factor = (float)model->climate.full_paint_rain_factor;
    const float amount = amount_at(model, WW_PAINT_RAIN, lat_deg, lon_deg);
    return amount != 0 && full_factor > 1 ? ww_pow(full_factor, amount) : 1;
}

static void multiply_rain(ww_months *rain_mm, float factor) {
    const float shortfall_mm = ww_max(least_wetted_mm - ww_months_sum(rain_mm), 0);
    const float added_mm = ww_max(factor - 1, 0) * shortfall_mm / WW_MONTHS;
    WW_EACH_LANE(m) {
        rain_mm->in[m] = rain_mm->in[m] * factor + added_mm;
    }
}

void ww_paint_months(const ww_model *model, double lat_deg, double lon_deg, ww_climate *climate) {
    if (model->paintings[WW_PAINT_WARMTH].amounts) {
        const float warmth_k = ww_painted_warmth_k(model, lat_deg, lon_deg);
        WW_EACH_LANE(m) {
            climate->temperature_c.in[m] += warmth_k;
        }
    }
    if (model->paintings[WW_PAINT_RAIN].amounts) {
        multiply_rain(&climate->rain_mm, ww_painted_rain_factor(model, lat_deg, lon_deg));
    }
}

static bool is_forest(ww_biome biome) {
    return biome == WW_BIOME_TROPICAL_RAINFOREST || biome == WW_BIOME_TROPICAL_SEASONAL_FOREST ||
           biome == WW_BIOME_SUBTROPICAL_FOREST || biome == WW_BIOME_TEMPERATE_FOREST ||
           biome == WW_BIOME_TEMPERATE_RAINFOREST || biome == WW_BIOME_TAIGA;
}

// What the biome rules would grow at these temperatures with ample rain; beyond the tree line,
// taiga.
static ww_biome fitting_forest(const ww_year *year) {
    const float ample_mm = 1550;
    ww_year watered = *year;
    watered.rain_mm = ample_mm;
    watered.evaporation_mm = ww_min(ample_mm, year->potential_evaporation_mm);
    const ww_biome biome = ww_biome_of(&watered, 0);
    if (is_forest(biome)) {
        return biome;
    }
    return year->mean_c > 10 ? WW_BIOME_TROPICAL_SEASONAL_FOREST : WW_BIOME_TAIGA;
}

ww_biome ww_painted_biome(const ww_model *model, double lat_deg, double lon_deg,
                          const ww_year *year, ww_biome natural) {
    const ww_paint_layer *layer = &model->paintings[WW_PAINT_BIOMES];
    const uint8_t mark = ww_mark_at(layer, model->terrains.map.bounds, lat_deg, lon_deg);
    if (mark == WW_MARK_ANY_FOREST) {
        return is_forest(natural) ? natural : fitting_forest(year);
    }
    return mark == WW_MARK_BLANK ? natural : (ww_biome)mark;
}

// Telling the author what each painting was taken to mean.

// Less than these would show in no picture.
static const float faintest_warmth_k = 0.05F;
static const float faintest_rain_factor = 1.005F;

static double is_warmer(const ww_model *model, double lat_deg, double lon_deg, ww_ground ground) {
    (void)ground;
    return ww_painted_warmth_k(model, lat_deg, lon_deg) > faintest_warmth_k;
}

static double is_colder(const ww_model *model, double lat_deg, double lon_deg, ww_ground ground) {
    (void)ground;
    return ww_painted_warmth_k(model, lat_deg, lon_deg) < -faintest_warmth_k;
}

static double is_wetter(const ww_model *model, double lat_deg, double lon_deg, ww_ground ground) {
    (void)ground;
    return ww_painted_rain_factor(model, lat_deg, lon_deg) > faintest_rain_factor;
}

static double is_drier(const ww_model *model, double lat_deg, double lon_deg, ww_ground ground) {
    (void)ground;
    return ww_painted_rain_factor(model, lat_deg, lon_deg) < 1 / faintest_rain_factor;
}

static double is_marked(const ww_model *model, double lat_deg, double lon_deg, ww_ground ground) {
    (void)ground;
    return ww_mark_at(&model->paintings[WW_PAINT_BIOMES], model->terrains.map.bounds, lat_deg,
                      lon_deg) != WW_MARK_BLANK;
}

static double is_overruled(const ww_model *model, double lat_deg, double lon_deg,
                           ww_ground ground) {
    if (is_marked(model, lat_deg, lon_deg, ground) == 0) {
        return 0;
    }
    const ww_climate climate = ww_climate_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground);
    const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    const ww_biome natural = ww_natural_biome(model, lat_deg, lon_deg, &year, ground.elevation_m);
    return climate.biome != ww_covered_biome(&model->rivers.cover, lat_deg, lon_deg, natural);
}

typedef struct share {
    bool any;
    char words[16];
} share;

static share share_of(double part) {
    share said = {part > 0, "under 0.1%"};
    if (part == 0 || part >= 0.001) {
        (void)snprintf(said.words, sizeof said.words, "%.*f%%", part > 0 && part < 0.1, 100 * part);
    }
    return said;
}

// A quick survey can miss a small stroke, so "none" is checked on every pixel.
static share land_share(const ww_model *model, ww_land_measure *measure) {
    const double quick = ww_land_mean(model, measure, WW_QUICK_SURVEY_ACROSS);
    return share_of(quick > 0 ? quick : ww_land_mean(model, measure, INT_MAX));
}

typedef struct wording {
    ww_land_measure *is_more, *is_less;
    const char *more, *less;
    const char *more_colours, *less_colours;
} wording;

#define WITH_STRENGTH(kind, before, after)                                                         \
    ((kind) == WW_PAINT_WARMTH ? before "{paint-warmth-strength}" after                            \
                               : before "{paint-rain-strength}" after)

static void note_amounts(const ww_model *model, ww_paint_kind kind, ww_notes *notes) {
    static const wording wordings[] = {
        [WW_PAINT_WARMTH] = {is_warmer, is_colder, "warmer", "colder", "red", "blue"},
        [WW_PAINT_RAIN] = {is_wetter, is_drier, "wetter", "drier", "blue or green",
                           "red to yellow"}};
    const wording *words = &wordings[kind];
    const ww_paint_layer *layer = &model->paintings[kind];
    const share more = land_share(model, words->is_more);
    const share less = land_share(model, words->is_less);
    if (!more.any && !less.any) {
        ww_warn(
            notes,
            WITH_STRENGTH(
                kind, "%s changes nothing on land; paint %s for %s and %s for %s, or raise ", ""),
            layer->title, words->more_colours, words->more, words->less_colours, words->less);
        return;
    }
    ww_remark(
        notes,
        WITH_STRENGTH(kind, "%s makes %s of the land %s (%s) and %s %s (%s); ", " sets how much"),
        layer->title, more.words, words->more,
        layer->in_greys ? "lighter than mid-grey" : words->more_colours, less.words, words->less,
        layer->in_greys ? "darker" : words->less_colours);
}

static void note_marks(const ww_model *model, ww_notes *notes) {
    const ww_paint_layer *layer = &model->paintings[WW_PAINT_BIOMES];
    const share marked = land_share(model, is_marked);
    const share overruled = marked.any ? land_share(model, is_overruled) : marked;
    if (overruled.any) {
        ww_remark(notes, "%s covers %s of the land, and changes the biome of %s", layer->title,
                  marked.words, overruled.words);
    } else if (marked.any) {
        ww_warn(notes,
                "%s changes nothing: it covers %s of the land, with the biomes that are "
                "there already",
                layer->title, marked.words);
    } else {
        ww_warn(notes,
                "%s changes nothing; paint the land, more than half opaque, in plain "
                "green or the colours of 'overlay {layer} biomes'",
                layer->title);
    }
    if (layer->unknown_pixels > 0) {
        const double pixels = (double)layer->width * layer->height;
        ww_warn(notes,
                "%s of %s is in colours near no biome's, chiefly #%06x, and is ignored; "
                "pick colours from 'overlay {layer} biomes'",
                share_of((double)layer->unknown_pixels / pixels).words, layer->title,
                (unsigned)layer->unknown_rgb);
    }
}

void ww_note_paintings(const ww_model *model, ww_notes *notes) {
    notes->count = 0;
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        if (model->paintings[kind].is_only_brushed) {
            continue;
        }
        if (model->paintings[kind].amounts) {
            note_amounts(model, kind, notes);
        } else if (model->paintings[kind].marks) {
            note_marks(model, notes);
        }
    }
}
