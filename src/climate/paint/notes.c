// Telling the author what each painting was taken to mean.
#include <limits.h>
#include <stdio.h>

#include "climate/model.h"
#include "climate/paint/paint.h"
#include "climate/survey.h"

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
    return climate.biome != ww_biome_of(&year, ground.elevation_m);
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
    const char *strength_flag;
} wording;

static void note_amounts(const ww_model *model, ww_paint_kind kind, ww_notes *notes) {
    static const wording wordings[] = {
        [WW_PAINT_WARMTH] = {is_warmer, is_colder, "warmer", "colder", "red", "blue",
                             "--paint-warmth-strength"},
        [WW_PAINT_RAIN] = {is_wetter, is_drier, "wetter", "drier", "blue or green", "red to yellow",
                           "--paint-rain-strength"}};
    const wording *words = &wordings[kind];
    const ww_paint_layer *layer = &model->paintings[kind];
    const share more = land_share(model, words->is_more);
    const share less = land_share(model, words->is_less);
    if (!more.any && !less.any) {
        ww_warn(notes, "%s changes nothing on land; paint %s for %s and %s for %s, or raise %s",
                layer->title, words->more_colours, words->more, words->less_colours, words->less,
                words->strength_flag);
        return;
    }
    ww_remark(notes, "%s makes %s of the land %s (%s) and %s %s (%s); %s sets how much",
              layer->title, more.words, words->more,
              layer->in_greys ? "lighter than mid-grey" : words->more_colours, less.words,
              words->less, layer->in_greys ? "darker" : words->less_colours, words->strength_flag);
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
        if (model->paintings[kind].amounts) {
            note_amounts(model, kind, notes);
        } else if (model->paintings[kind].marks) {
            note_marks(model, notes);
        }
    }
}
