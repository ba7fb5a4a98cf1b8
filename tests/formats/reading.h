// Reading one heightmap file, without a world.
#ifndef WW_TESTS_FORMATS_READING_H
#define WW_TESTS_FORMATS_READING_H

#include <glib.h>

#include "formats/formats.h"
#include "support/checks.h"
#include "support/files.h"

static ww_arena arena;
static ww_source source; // of the last file

// `settings` reads "flip=yes raw-size=4,3".
static inline ww_status read_heights(const char *name, const char *settings, ww_heightmap *map,
                                     ww_error *error) {
    ww_options options = ww_default_options();
    g_auto(GStrv) words = g_strsplit_set(settings, " =", 0);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_options_set(&options, word[0], word[1], NULL), WW_OK);
    }
    source = (ww_source){0};
    const ww_file file = ww_load_file(name);
    const ww_file key =
        options.import.height_key[0] ? ww_load_file(options.import.height_key) : (ww_file){0};
    const ww_map_input input = {&file,           key.name ? &key : NULL, &ww_test_opener, "map",
                                &options.import, &(ww_progress){0},      &source};
    return ww_decode_heightmap(&input, map, &arena, error);
}

static inline ww_heightmap read_with(const char *name, const char *settings) {
    ww_heightmap map = {0};
    ww_error error;
    if (read_heights(name, settings, &map, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    return map;
}

static inline ww_heightmap saved_and_read(ww_test_raster *raster, const char *name) {
    ww_save_raster(raster, name);
    return read_with(name, "");
}

static inline void assert_counted_samples(ww_heightmap map, int count, const float *expected) {
    assert_int_equal(map.width * map.height, count);
    for (int i = 0; i < count; i++) {
        if (isnan(expected[i])) {
            assert_true(isnan(map.samples[i]));
        } else {
            assert_within(map.samples[i], expected[i], 0);
        }
    }
}

static inline void assert_samples(ww_heightmap map, const float *expected) {
    assert_counted_samples(map, map.width * map.height, expected);
}

static inline void assert_unreadable(const char *name, const char *words) {
    ww_heightmap map;
    ww_error error;
    assert_refused(read_heights(name, "", &map, &error), &error, WW_BAD_FILE, words);
    assert_mentions(error.message, name);
}

#endif
