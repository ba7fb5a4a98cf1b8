// Small maps of the sample continent, against those kept in pictures/.
//
// After a change that is meant to alter them, redraw them, and look at each before committing it:
//
//     WW_REDRAW=1 ctest --test-dir build/test -R render_pictures
#include <cairo.h>
#include <glib.h>
#include <stdlib.h>

#include "support/checks.h"
#include "support/files.h"

enum {
    STEP = 8,      // the kept pictures are rounded to this many levels, so that they pack smaller
    TOLERANCE = 8, // levels: half of that step, and rounding between platforms
};

// Rounding can tip the class of a few pixels, or shift a few whole streamlines.
static int most_strays(const char *name) {
    return strcmp(name, "wind") == 0 ? 300 : 12;
}

#define NAMES "name,lat,lon,kind,size\nHarrowmark,42.6,-17.5,region,2\n"

static const char *const SCENES[][2] = {
    {"atlas", "labels=names.csv"},     {"parchment", "style=parchment labels=names.csv"},
    {"satellite", "style=satellite"},  {"hexcrawl", "style=hexcrawl hex-size=800km"},
    {"wind", "layer=wind month=july"},
};

static ww_world *world;

static int open_world(void **state) {
    ww_enter_scratch_folder(state);
    const char all[] = NAMES "Ys,30,10,town,2\n";
    ww_save_bytes("names.csv", all, strlen(all));
    ww_save_bytes("fewer.csv", NAMES, strlen(NAMES));
    world = ww_world_create();
    return ww_read_map(world, WW_SAMPLES_FOLDER "/continent.ini", NULL) ||
           ww_world_set(world, "hexes", "60", NULL) || ww_world_set(world, "width", "300", NULL);
}

static int close_world(void **state) {
    ww_world_destroy(world);
    return ww_leave_scratch_folder(state);
}

// `options` reads "name=value name=value". Without `on`, they go back to their defaults.
static void switch_options(const char *options, bool on) {
    g_auto(GStrv) words = g_strsplit_set(options, " =", -1);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], on ? word[1] : NULL, NULL), WW_OK);
    }
}

static cairo_surface_t *read_picture(const char *path) {
    cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_surface_status(picture), CAIRO_STATUS_SUCCESS);
    return picture;
}

static cairo_surface_t *draw(const char *options) {
    switch_options(options, true);
    assert_int_equal(ww_write_map(world, "map.png", NULL), WW_OK);
    switch_options(options, false);
    return read_picture("map.png");
}

static int byte_count(cairo_surface_t *picture) {
    return cairo_image_surface_get_stride(picture) * cairo_image_surface_get_height(picture);
}

static char *kept_path(const char *name) {
    return g_strdup_printf("%s/../tests/render/pictures/%s.png", WW_SAMPLES_FOLDER, name);
}

static void redraw(const char *name, const char *options) {
    g_autofree char *path = kept_path(name);
    cairo_surface_t *picture = draw(options);
    cairo_surface_flush(picture);
    unsigned char *bytes = cairo_image_surface_get_data(picture);
    for (int index = 0; index < byte_count(picture); index++) {
        bytes[index] = (unsigned char)MIN((bytes[index] + STEP / 2) / STEP * STEP, 255);
    }
    cairo_surface_mark_dirty(picture);
    assert_int_equal(cairo_surface_write_to_png(picture, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(picture);
}

// The pixels that are past the tolerance, among the first `share` of the rows that both have.
static int count_strays(const char *name, const char *options, double share) {
    g_autofree char *path = kept_path(name);
    cairo_surface_t *kept = read_picture(path);
    cairo_surface_t *drawn = draw(options);
    assert_int_equal(cairo_image_surface_get_width(drawn), cairo_image_surface_get_width(kept));
    assert_true(share < 1 || byte_count(drawn) == byte_count(kept));
    const unsigned char *one = cairo_image_surface_get_data(kept);
    const unsigned char *other = cairo_image_surface_get_data(drawn);
    int strays = 0;
    for (int at = 0; at < share * MIN(byte_count(kept), byte_count(drawn)); at += 4) {
        bool strayed = false;
        for (int channel = at; channel < at + 4; channel++) {
            strayed |= abs(one[channel] - other[channel]) > TOLERANCE;
        }
        strays += strayed;
    }
    cairo_surface_destroy(drawn);
    cairo_surface_destroy(kept);
    print_message("%s, with %s: %d pixels differ\n", name, options, strays);
    return strays;
}

static void maps_look_as_they_did(void **state) {
    (void)state;
    for (size_t scene = 0; scene < G_N_ELEMENTS(SCENES); scene++) {
        if (g_getenv("WW_REDRAW")) {
            redraw(SCENES[scene][0], SCENES[scene][1]);
        }
        assert_in_range(count_strays(SCENES[scene][0], SCENES[scene][1], 1), 0,
                        most_strays(SCENES[scene][0]));
    }
}

// The legend is left out, so the loss must show on the map itself.
static void a_lost_name_river_or_layer_is_noticed(void **state) {
    (void)state;
    static const char *const spoilt[][2] = {
        {"atlas", "labels=fewer.csv"},
        {"parchment", "style=parchment labels=fewer.csv"},
        {"wind", "layer=global-wind month=july"},
        {"wind", "layer=wind month=july wind-marks=arrows"},
        {"atlas", "labels=names.csv rivers=0"},
        {"parchment", "style=parchment labels=names.csv rivers=0"},
    };
    for (size_t scene = 0; scene < G_N_ELEMENTS(spoilt); scene++) {
        assert_true(count_strays(spoilt[scene][0], spoilt[scene][1], 0.6) >
                    2 * most_strays(spoilt[scene][0]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_look_as_they_did),
        cmocka_unit_test(a_lost_name_river_or_layer_is_noticed),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
