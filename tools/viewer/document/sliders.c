// The values in effect on one map, and the ranges that suit it.
#include <string.h>

#include "terrain/terrain.h"
#include "viewer/document/edition.h"

static void survey_samples(ww_base_map *base, const ww_heightmap *map) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    const size_t pixels = (size_t)map->width * (size_t)map->height;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        if (isfinite(map->samples[pixel])) {
            lowest = ww_min(lowest, map->samples[pixel]);
            highest = ww_max(highest, map->samples[pixel]);
        }
    }
    base->lowest_sample = ww_min(lowest, 0);
    base->highest_sample = ww_max(highest, 1);
}

ww_base_map *ww_base_map_of(const ww_world *world, const ww_options *options) {
    const ww_terrain *map = ww_world_unbrushed(world);
    const ww_terrain *view = ww_world_view(world);
    const size_t bytes = (size_t)map->width * (size_t)map->height * sizeof(float);
    float *heights_m = g_try_malloc(bytes);
    if (!heights_m) {
        return NULL;
    }
    ww_base_map *base = g_atomic_rc_box_new0(ww_base_map);
    base->map = (ww_terrain){map->width, map->height, map->bounds,
                             .elevation_m = memcpy(heights_m, map->elevation_m, bytes)};
    base->view = (ww_terrain){view->width, view->height, .bounds = view->bounds};
    base->in_metres = ww_world_heightmap(world)->in_metres;
    survey_samples(base, ww_world_heightmap(world));
    ww_sea_level level = {0};
    if (!isnan(options->terrain.land_share)) {
        (void)ww_level_for_land_share(ww_world_heightmap(world), map->bounds,
                                      options->terrain.land_share, &level, NULL);
    }
    base->sea_level = level.sample;
    return base;
}

static void free_heights(void *base) {
    g_free(((ww_base_map *)base)->map.elevation_m);
}

void ww_base_map_hold(ww_base_map **holder, ww_base_map *base) {
    ww_base_map *old = *holder;
    *holder = base ? g_atomic_rc_box_acquire(base) : NULL;
    if (old) {
        g_atomic_rc_box_release_full(old, free_heights);
    }
}

// Among a planet's whole span of metres, the useful sea levels would be a few pixels of the slider.
static ww_slider_range sea_levels(const ww_base_map *base) {
    const double reach_m = 1000;
    const double most_drowned = 0.9;
    const double high = ceil(most_drowned * base->highest_sample * 10) / 10;
    return base->in_metres ? (ww_slider_range){base->sea_level, fmax(base->lowest_sample, -reach_m),
                                               fmin(high, reach_m), "m"}
                           : (ww_slider_range){base->sea_level, base->lowest_sample, high, ""};
}

// Its value is the one that holds while the option is not given.
static ww_slider_range range_on_map(const ww_base_map *base, const ww_option *option, int part) {
    const ww_range *own = &option->ranges[part];
    const ww_bounds at = base->map.bounds;
    ww_slider_range range = {(own->low + own->high) / 2, own->low, own->high,
                             own->unit ? own->unit : ""};
    if (strcmp(option->name, "sea-level") == 0) {
        range = sea_levels(base);
    } else if (strcmp(option->name, "lat") == 0) {
        range.value = part == 0 ? at.south_deg : at.north_deg;
    }
    return range;
}

static const ww_option *numeric_option(const char *name, int part) {
    const ww_option *option = NULL;
    const bool suits = ww_option_find(name, &option, NULL) == WW_OK &&
                       (option->kind == WW_OPTION_REALS || option->kind == WW_OPTION_WHOLE) &&
                       part >= 0 && part < ww_option_number_count(option);
    return suits ? option : NULL;
}

ww_slider_range ww_document_slider(const ww_document *document, const char *name, int part) {
    const ww_option *option = numeric_option(name, part);
    if (!option) {
        return (ww_slider_range){.high = 1, .unit = ""};
    }
    ww_slider_range range = range_on_map(ww_document_base(document), option, part);
    const void *field = (const char *)ww_document_options(document) + option->offset;
    if (option->kind == WW_OPTION_WHOLE) {
        range.value = *(const int *)field == WW_NOT_GIVEN ? range.value : *(const int *)field;
    } else if (!isnan(((const double *)field)[part])) {
        range.value = ((const double *)field)[part];
    }
    range.low = fmin(range.low, range.value);
    range.high = fmax(range.high, range.value);
    return range;
}

// Round enough to read well in a project file, and never past the other latitude.
static double settled(const ww_document *document, const ww_option *option, int part,
                      double value) {
    const double least_span_deg = 1;
    ww_slider_range range = ww_document_slider(document, option->name, part);
    const double step =
        option->kind == WW_OPTION_WHOLE ? 1 : pow(10, floor(log10(range.high - range.low)) - 2);
    if (strcmp(option->name, "lat") == 0) {
        const double other_deg = ww_document_slider(document, "lat", !part).value;
        range.low = part == 1 ? fmin(other_deg + least_span_deg, range.high) : range.low;
        range.high = part == 0 ? fmax(other_deg - least_span_deg, range.low) : range.high;
    }
    return fmin(fmax(step * round(value / step), range.low), range.high);
}

ww_status ww_document_slide(ww_document *document, const char *name, int part, double value,
                            ww_error *error) {
    const ww_option *option = numeric_option(name, part);
    if (!option) {
        return ww_fail(error, WW_BAD_OPTION, "--%s has no number %d to slide", name, part + 1);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < ww_option_number_count(option); i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, option->kind == WW_OPTION_WHOLE ? "%.0f" : "%.6f",
                        i == part ? settled(document, option, part, value)
                                  : ww_document_slider(document, name, i).value);
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", number);
    }
    return ww_document_set(document, name, text->str, error);
}
