#include "climate/paint/paint.h"

#include "base/maths.h"
#include "base/text.h"
#include "climate/model.h"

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
        ww_painting_pixels(painting) > UINT32_MAX) {
        return ww_fail(error, WW_BAD_FILE,
                       "%s has no pixels, or over 4 billion; give it a size in between",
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
