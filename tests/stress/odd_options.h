// The ends of every option's range, read from the table, and files for those that name one.
#ifndef WW_TESTS_ODD_OPTIONS_H
#define WW_TESTS_ODD_OPTIONS_H

#include "odd_maps.h"
#include "support/files.h"

static inline int option_count(void) {
    int count = 0;
    while (ww_option_at(count)) {
        count++;
    }
    return count;
}

// An option of several numbers has each at either end.
static inline int end_count(const ww_option *option) {
    switch (option->kind) {
    case WW_OPTION_SWITCH:
    case WW_OPTION_PATH:
        return 1;
    case WW_OPTION_CHOICE:
        return (int)g_strv_length((char **)option->choices);
    case WW_OPTION_REALS:
        return (1 << MIN(ww_option_number_count(option), 2)) + option->may_be_random;
    default:
        return 2;
    }
}

// Coordinates are drawn in from their ends at random, and put in order, or few would be accepted.
static inline char *numbers_at_end(GRand *random, const ww_option *option, int end) {
    const int count = MAX(ww_option_number_count(option), 1);
    double numbers[G_N_ELEMENTS(option->ranges)] = {0};
    for (int i = 0; i < count; i++) {
        const ww_range *range = &option->ranges[i];
        const bool is_coordinate = range->unit && g_str_has_prefix(range->unit, "degrees ");
        const bool inside = is_coordinate && (i % 2 == 1 || one_in(random, 2));
        const double share = fabs((end >> i % 2 & 1) - (inside ? g_rand_double(random) / 2 : 0));
        const double number = range->low + share * (range->high - range->low);
        numbers[i] = number;
        if (i % 2 == 1 && inside && g_strcmp0(range->unit, range[-1].unit) == 0 &&
            number < numbers[i - 1]) {
            numbers[i] = numbers[i - 1];
            numbers[i - 1] = number;
        }
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%.10g", i ? "," : "", numbers[i]);
    }
    return g_string_free(text, false);
}

// Red, green and clear patches, which mean something to every painting and mask.
static inline void save_patches(const char *name, int width, int height) {
    static const float colours[][4] = {{255, 0, 0, 255}, {0, 0, 0, 0}, {0, 160, 0, 255}};
    const int pixels = width * height;
    g_autofree float *bands = g_new(float, 4 * (size_t)pixels);
    for (int i = 0; i < 4 * pixels; i++) {
        const int patch = 5 * (i % width) / width + 4 * (i % pixels) / pixels;
        bands[i] = colours[patch % 3][i / pixels];
    }
    ww_save_raster(ww_new_raster(width, height, 4, WW_RAW_UINT8, bands), name);
}

static inline char *file_for(const ww_option *option, const ww_heightmap *map) {
    static const char *const texts[][3] = {
        {"height-key", "key.txt", "black = sea\nwhite = 9000 m\n"},
        {"palette", "palette.txt", "taiga = #336655\n"},
        {"labels", "labels.csv", "name,x,y,kind\nCorner,0,0,capital\nNear,0.5,0.5,sea\n"},
        {"track", "track.geojson",
         "{\"type\":\"LineString\",\"coordinates\":[[-180,-90],[0,0],[7,45],[179,90],[-179,0]]}"},
        {"wind-file", "wind.json",
         "[{\"header\":{\"parameterNumber\":2,\"nx\":2,\"ny\":2,\"lo1\":0,\"la1\":90,\"dx\":180,"
         "\"dy\":180},\"data\":[60,0,0,-60]},{\"header\":{\"parameterNumber\":3,\"nx\":2,\"ny\":2,"
         "\"lo1\":0,\"la1\":90,\"dx\":180,\"dy\":180},\"data\":[0,0,60,0]}]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (strcmp(option->name, texts[i][0]) == 0) {
            ww_save_bytes(texts[i][1], texts[i][2], strlen(texts[i][2]));
            return g_strdup(texts[i][1]);
        }
    }
    char *name = g_strconcat(option->name, ".png", NULL);
    const bool is_planet = strcmp(option->name, "planet") == 0;
    save_patches(name, is_planet ? 40 : map->width, is_planet ? 20 : map->height);
    return name;
}

// As a user would type it. Free it with g_free().
static inline char *value_at_end(GRand *random, const ww_option *option, int end,
                                 const ww_heightmap *map) {
    switch (option->kind) {
    case WW_OPTION_SWITCH:
        return g_strdup("true");
    case WW_OPTION_CHOICE:
        return g_strdup(option->choices[end]);
    case WW_OPTION_COLOUR:
        return g_strdup(end ? "#ffffff" : "#000000");
    case WW_OPTION_TEXT:
        return g_strnfill(end ? WW_TEXT_BYTES - 1 : 1, 'W');
    case WW_OPTION_PATH:
        return file_for(option, map);
    case WW_OPTION_LENGTH:
        return g_strdup_printf("%gkm", end ? option->ranges[0].high : option->ranges[0].low);
    default:
        return option->may_be_random && end == end_count(option) - 1
                   ? g_strdup("random")
                   : numbers_at_end(random, option, end);
    }
}

// Counts through every end of every option, and then begins again.
static inline const ww_option *option_with_end(int *end) {
    for (int i = 0;; i = ww_option_at(i + 1) ? i + 1 : 0) {
        if (*end < end_count(ww_option_at(i))) {
            return ww_option_at(i);
        }
        *end -= end_count(ww_option_at(i));
    }
}

#endif
