// What a program that embeds the library may do: use two worlds at once, and make mistakes.
#include "fingerprint.h"
#include "support/files.h"
#include "support/worlds.h"

typedef struct errand {
    const char *project, *prefix; // of the files to write
    char checksum[33];            // of the climate and those files
    ww_error error;
} errand;

static ww_status write_all(errand *job, ww_world *world, GChecksum *sum) {
    static const struct {
        const char *ending;
        ww_status (*write)(ww_world *world, const char *path, ww_error *error);
    } outputs[] = {{".geojson", ww_write_export}, {".nc", ww_write_export},
                   {".tif", ww_write_export},     {".csv", ww_write_export},
                   {".png", ww_write_map},        {".svg", ww_write_overlay}};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs) && job->error.status == WW_OK; i++) {
        g_autofree char *path = g_strconcat(job->prefix, outputs[i].ending, NULL);
        g_autofree char *bytes = NULL;
        gsize count = 0;
        if (outputs[i].write(world, path, &job->error) == WW_OK &&
            g_file_get_contents(path, &bytes, &count, NULL)) {
            add_bytes(sum, bytes, count);
        }
    }
    return job->error.status;
}

static void *run_errand(void *context) {
    errand *job = context;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    ww_world *world = ww_world_create();
    if (ww_read_map(world, job->project, &job->error) == WW_OK &&
        ww_world_compute(world, &job->error) == WW_OK && add_climate(sum, world) == WW_OK &&
        write_all(job, world, sum) == WW_OK) {
        g_strlcpy(job->checksum, g_checksum_get_string(sum), sizeof job->checksum);
    }
    ww_world_destroy(world);
    return NULL;
}

// GDAL stays untouched, so that the two threads are also the first to start each library.
static void save_project(const char *name, const char *settings) {
    unsigned char greys[WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT];
    for (int i = 0; i < (int)sizeof greys; i++) {
        greys[i] =
            (unsigned char)fminf(ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH), 255);
    }
    g_autoptr(GString) image = g_string_new(NULL);
    g_string_printf(image, "P5 %d %d 255\n", WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT);
    g_string_append_len(image, (const char *)greys, sizeof greys);
    ww_save_bytes("land.pgm", image->str, image->len);
    g_autofree char *text =
        g_strconcat("map = land.pgm\nrelief = keep\nhexes = 24\nwidth = 120\n", settings, NULL);
    ww_save_bytes(name, text, strlen(text));
}

static void two_worlds_at_once_give_the_bytes_of_each_alone(void **state) {
    (void)state;
    save_project("north.ini", "lat = 30.5,60\nthreads = 1\ntitle = North\n");
    save_project("south.ini", "lat = -40,-5\nthreads = 2\ntilt = 40\nlayer = koppen\n");
    errand together[] = {{"north.ini", .prefix = "a"}, {"south.ini", .prefix = "b"}};
    errand alone[] = {together[0], together[1]};
    GThread *other = g_thread_new("other", run_errand, &together[1]);
    run_errand(&together[0]);
    g_thread_join(other);
    for (size_t i = 0; i < G_N_ELEMENTS(alone); i++) {
        run_errand(&alone[i]);
        assert_string_equal(together[i].error.message, "");
        assert_string_equal(together[i].checksum, alone[i].checksum);
    }
    assert_string_not_equal(alone[0].checksum, alone[1].checksum);
}

static const float hill[] = {0, 0, 0, 0, 900, 0, 0, 0, 0};

static ww_world *small_world(void) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set_map(world, &(ww_heightmap){3, 3, hill, .in_metres = true}, NULL),
                     WW_OK);
    assert_int_equal(ww_world_set(world, "hexes", "8", NULL), WW_OK);
    return world;
}

static void places_that_are_none_are_refused(void **state) {
    (void)state;
    static const double places[][2] = {
        {NAN, 0}, {40, NAN}, {40, INFINITY}, {-INFINITY, 0}, {91, 0}};
    ww_world *world = small_world();
    ww_place place;
    assert_int_equal(ww_world_set(world, "globe", "yes", NULL), WW_OK);
    assert_int_equal(ww_world_sample(world, 40, 0, &place, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(ww_world_sample(world, 90, 1e9, &place, NULL), WW_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_int_equal(ww_world_sample(world, places[i][0], places[i][1], &place, NULL),
                         WW_BAD_OPTION);
    }
    assert_int_equal(ww_world_set_map(world, NULL, NULL), WW_OK);
    assert_int_equal(ww_world_sample(world, 40, 0, &place, NULL), WW_BAD_OPTION);
    ww_world_destroy(world);
}

static void a_world_without_a_map_refuses_every_job(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_compute(world, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_bounds(world, &(ww_bounds){0}, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_sample(world, 0, 0, &(ww_place){0}, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_write_map(world, "a.png", NULL), WW_BAD_OPTION);
    assert_int_equal(ww_write_comparison(world, "a.pdf", NULL), WW_BAD_OPTION);
    static const char *const overlays[] = {"a.png", "a.svg", "a.ora"};
    for (size_t i = 0; i < G_N_ELEMENTS(overlays); i++) {
        assert_int_equal(ww_write_overlay(world, overlays[i], NULL), WW_BAD_OPTION);
    }
    static const char *const exports[] = {"a.nc", "a.tif", "a.geojson", "a.csv", "a.tmx", "", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(exports); i++) {
        assert_int_equal(ww_write_export(world, exports[i], NULL), WW_BAD_OPTION);
    }
    assert_int_equal(ww_write_map(world, NULL, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_write_comparison(world, NULL, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_write_overlay(world, NULL, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_read_map(world, NULL, NULL), WW_BAD_OPTION);
    assert_int_equal(ww_read_map(world, "missing.png", NULL), WW_BAD_FILE);
    assert_int_equal(ww_world_set(world, NULL, "1", NULL), WW_BAD_OPTION);
    assert_int_equal(ww_world_set(world, "tilt", "nan", NULL), WW_BAD_OPTION);
    assert_null(ww_world_note(world, -1));
    assert_null(ww_world_note(world, INT_MIN));
    assert_null(ww_world_note(world, INT_MAX));
    assert_int_equal(ww_count_files(), 0);
    ww_world_destroy(world);
    ww_world_destroy(NULL);
}

static void bad_sizes_and_bounds_are_refused(void **state) {
    (void)state;
    static const int sizes[][2] = {{0, 3}, {3, -3}, {INT_MAX, INT_MAX}, {30000, 30000}};
    static const ww_bounds places[] = {
        {0, 0, 0, 0},     {50, 40, 0, 10},        {40, 50, 170, -170},    {NAN, 50, 0, 10},
        {40, 50, 0, NAN}, {-INFINITY, 50, 0, 10}, {40, 50, 0, INFINITY},  {40, INFINITY, 0, 10},
        {100, 110, 0, 9}, {40, 50, 0, 1e6},       {40, 50, 1e9, 1e9 + 9}, {-1e6, 1e6, 0, 10}};
    ww_world *world = small_world();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const ww_heightmap map = {sizes[i][0], sizes[i][1], .samples = hill};
        assert_int_equal(ww_world_set_map(world, &map, NULL), WW_BAD_FILE);
        assert_int_equal(ww_world_set_planet(world, &map, NULL), WW_BAD_FILE);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const ww_heightmap map = {3, 3, hill, .placed = true, .bounds = places[i]};
        ww_error error = {0};
        assert_int_equal(ww_world_set_map(world, &map, NULL), WW_OK);
        assert_refused(ww_world_compute(world, &error), &error, WW_BAD_FILE, "own bounds");
    }
    ww_world_destroy(world);
}

static void a_map_of_too_many_hexes_warns_that_it_has_none(void **state) {
    (void)state;
    ww_world *world = small_world();
    assert_int_equal(ww_make(world, "map", "map.png", NULL, "style", "hexcrawl", "hex-size",
                             "0.1km", "width", "64", "no-legend", "yes"),
                     WW_OK);
    bool warned = false;
    for (int i = 0; ww_world_note(world, i); i++) {
        warned = warned || strstr(ww_world_note(world, i), "warning: the map has no hexes");
    }
    assert_true(warned);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(two_worlds_at_once_give_the_bytes_of_each_alone),
        cmocka_unit_test(places_that_are_none_are_refused),
        ww_file_test(a_world_without_a_map_refuses_every_job),
        ww_file_test(a_map_of_too_many_hexes_warns_that_it_has_none),
        cmocka_unit_test(bad_sizes_and_bounds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
