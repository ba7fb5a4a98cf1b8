// The numbers that are in effect on one map, and the ranges that suit it.
#include <stdio.h>
#include <string.h>

#include "base/units.h"
#include "world/core/world.h"

// Among a planet's whole span of metres, the useful sea levels would be a few pixels of the slider.
static ww_slider sea_levels(const ww_world *world) {
    const double reach_m = 1000;
    const double most_drowned = 0.9;
    if (world->source.marks.is_coast_only) { // a level would have its greys read as heights
        return (ww_slider){0};
    }
    const ww_heightmap *map = &world->map.heightmap;
    float lowest = 0;
    float highest = 1;
    for (size_t pixel = 0; pixel < (size_t)map->width * (size_t)map->height; pixel++) {
        const float sample = isfinite(map->samples[pixel]) ? map->samples[pixel] : 0;
        lowest = ww_min(lowest, sample);
        highest = ww_max(highest, sample);
    }
    const double found = world->model.terrains.sea_level;
    const double high = ceil(most_drowned * highest * 10) / 10;
    return (ww_slider){isnan(found) ? 0 : found, map->in_metres ? fmax(lowest, -reach_m) : lowest,
                       .high = map->in_metres ? fmin(high, reach_m) : high};
}

static ww_words short_figure(double value, int most_decimals) {
    while (most_decimals > 0 && lround(value * pow(10, most_decimals)) % 10 == 0) {
        most_decimals--;
    }
    return ww_figure(value, most_decimals);
}

static ww_words value_words(const ww_world *world, const char *unit, ww_slider slider) {
    if (strcmp(unit, "degrees north") == 0) {
        return ww_words_of("%s°%s", short_figure(fabs(slider.value), 1).text,
                           slider.value < 0 ? "S" : "N");
    }
    if (strcmp(unit, "degrees Celsius") == 0) {
        return ww_words_of("%s%s", slider.value < 0 ? "−" : "+",
                           ww_degrees_apart(world->options.scene.units, slider.value).text);
    }
    const ww_words figure = short_figure(slider.value, slider.high - slider.low > 10 ? 1 : 2);
    return strcmp(unit, "degrees") == 0
               ? ww_words_of("%s°", figure.text)
               : ww_words_of("%s%s%s", figure.text, unit[0] ? " " : "", unit);
}

static const ww_option *numeric_option(const char *name, int part) {
    const ww_option *option = NULL;
    const bool suits = ww_option_find(name, &option, NULL) == WW_OK &&
                       (option->kind == WW_OPTION_REALS || option->kind == WW_OPTION_WHOLE) &&
                       part >= 0 && part < ww_option_number_count(option);
    return suits ? option : NULL;
}

// NaN if it is not given.
static double given_number(const ww_options *options, const ww_option *option, int part) {
    const void *field = (const char *)options + option->offset;
    if (option->kind == WW_OPTION_REALS) {
        return ((const double *)field)[part];
    }
    return *(const int *)field == WW_NOT_GIVEN ? NAN : (double)*(const int *)field;
}

ww_slider ww_world_slider(const ww_world *world, const char *name, int part) {
    const ww_option *option = numeric_option(name, part);
    if (!option) {
        return (ww_slider){.high = 1};
    }
    const ww_range *range = &option->ranges[part];
    const ww_bounds bounds = world->model.terrains.map.bounds;
    const char *unit = range->unit ? range->unit : "";
    ww_slider slider = {(range->low + range->high) / 2, range->low, .high = range->high};
    if (option == ww_option_named("sea-level")) {
        slider = sea_levels(world);
        unit = world->map.heightmap.in_metres ? "m" : "";
    } else if (option == ww_option_named("lat")) {
        slider.value = part == 0 ? bounds.south_deg : bounds.north_deg;
    }
    const double given = given_number(&world->options, option, part);
    slider.value = isnan(given) ? slider.value : given;
    slider.low = fmin(slider.low, slider.value);
    slider.high = fmax(slider.high, slider.value);
    ww_append(slider.words, sizeof slider.words, "%s",
              isnan(given) && option->may_be_random ? "random"
                                                    : value_words(world, unit, slider).text);
    return slider;
}

// Round enough to read well in a project file, and never past the other latitude.
static double settled(const ww_world *world, const ww_option *option, int part, double value) {
    const double least_span_deg = 1;
    ww_slider slider = ww_world_slider(world, option->name, part);
    const double step =
        option->kind == WW_OPTION_WHOLE ? 1 : pow(10, floor(log10(slider.high - slider.low)) - 2);
    if (option == ww_option_named("lat")) {
        const double other_deg = ww_world_slider(world, "lat", !part).value;
        slider.low = part == 1 ? fmin(other_deg + least_span_deg, slider.high) : slider.low;
        slider.high = part == 0 ? fmax(other_deg - least_span_deg, slider.low) : slider.high;
    }
    return ww_clamp_double(step * round(value / step), slider.low, slider.high);
}

ww_status ww_world_slide(ww_world *world, const char *name, int part, double value,
                         ww_error *error) {
    const ww_option *option = numeric_option(name, part);
    if (!option) {
        return ww_fail(error, WW_BAD_OPTION, "--%s has no number %d to slide", name, part + 1);
    }
    ww_words text = {""};
    for (int i = 0; i < ww_option_number_count(option); i++) {
        const double number =
            i == part ? settled(world, option, part, value) : ww_world_slider(world, name, i).value;
        // In millionths, which no locale spells another way, and no reader takes for thousands.
        ww_append(text.text, sizeof text.text, "%s%.0fe-6", i > 0 ? "," : "", 1e6 * number);
    }
    return ww_world_edit(world, name, text.text, error);
}
