// Seeded odd worlds give finite results or a clear refusal. Even seeds walk the table of options,
// with one at a time at an end of its range, and odd seeds mix several. Odd files are then
// edited, and open again whole once they are saved. For a longer run:
//
//     FIRST_SEED=0 CASES=500 TASKS=10 build/tests/stress_odd_worlds
#include <stdio.h>
#include <time.h>

#include "edits.h"
#include "fingerprint.h"
#include "odd_options.h"
#include "odd_pictures.h"

typedef struct trial {
    GRand *random;
    ww_world *world;
    ww_heightmap map;
    bool needs_file; // for an option that only reading heeds
    int answers, refusals;
} trial;

static bool judge(trial *now, ww_status status, const ww_error *error) {
    if (status == WW_OK) {
        return true;
    }
    print_message(" refused: %s\n", error->message);
    assert_true(status == WW_BAD_OPTION || status == WW_BAD_FILE);
    assert_int_equal(error->status, status);
    assert_true(strlen(error->message) > 10 && !strchr(error->message, '\n'));
    assert_no_nan_in(error->message);
    now->refusals++;
    return false;
}

static void set(trial *now, const ww_option *option, int end) {
    g_autofree char *value = value_at_end(now->random, option, end, &now->map);
    ww_error error = {0};
    print_message(" --%s %.60s", option->name, value);
    (void)judge(now, ww_world_set(now->world, option->name, value, &error), &error);
    now->needs_file |= option->kind == WW_OPTION_PATH || option->stage == WW_STAGE_TERRAIN;
}

// These two are rightly slow at their upper ends, unless the map is thin.
static bool is_costly(const ww_option *option, int end) {
    return end == 1 && (strcmp(option->name, "hexes") == 0 || strcmp(option->name, "width") == 0);
}

static void set_any(trial *now, const ww_option *option) {
    const int end = g_rand_int_range(now->random, 0, end_count(option));
    set(now, option, is_costly(option, end) ? 0 : end);
}

static ww_status give_map(trial *now, ww_error *error) {
    const ww_heightmap *map = &now->map;
    const ww_bounds at = map->bounds;
    if (!now->needs_file) {
        return ww_world_set_map(now->world, map, error);
    }
    const char *name = map->in_metres || map->placed ? "land.tif" : "land.png";
    ww_test_raster *raster = ww_new_raster(
        map->width, map->height, 1, map->in_metres ? WW_RAW_FLOAT32 : WW_RAW_UINT16, map->samples);
    if (map->placed) {
        ww_georeference(raster, 0, at.west_deg, at.north_deg,
                        (at.east_deg - at.west_deg) / map->width,
                        (at.south_deg - at.north_deg) / map->height);
    }
    ww_save_raster(raster, name);
    return ww_read_map(now->world, name, error);
}

static void run_task(trial *now, const task *asked) {
    const clock_t start = clock();
    ww_error error = {0};
    (void)remove(asked->path);
    print_message(" -o %s", asked->path);
    const ww_status status = asked->write
                                 ? asked->write(now->world, asked->path, &error)
                                 : asked->run(now->world, now->random, asked->path, &error);
    g_autofree char *bytes = NULL;
    assert_int_equal(g_file_get_contents(asked->path, &bytes, NULL, NULL), status == WW_OK);
    if (judge(now, status, &error)) {
        print_message(" %.2f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
        assert_no_nan_in(bytes); // a binary file has a zero among its first bytes
        now->answers++;
    }
    for (int i = 0; ww_world_note(now->world, i); i++) {
        assert_no_nan_in(ww_world_note(now->world, i));
    }
}

// Each task has another look, but for an option that is being tried alone.
static void run_tasks(trial *now, int seed, const ww_option *alone) {
    static const char *const looks[] = {"layer", "style", "projection", "field"};
    const int count = setting("TASKS", 2);
    for (int i = 0; i < count; i++) {
        for (size_t look = 0; look < G_N_ELEMENTS(looks); look++) {
            const ww_option *option = NULL;
            assert_int_equal(ww_option_find(looks[look], &option, NULL), WW_OK);
            if (option != alone && one_in(now->random, 3)) {
                assert_int_equal(ww_world_set(now->world, option->name, NULL, NULL), WW_OK);
            } else if (option != alone) {
                set_any(now, option);
            }
        }
        // Steps of 8 spread a short run over pictures, exports and the rest.
        run_task(now, &tasks[8 * (size_t)(seed * count + i) % G_N_ELEMENTS(tasks)]);
    }
}

static void keep_small(trial *now) {
    const bool tall = now->map.height > 10 * now->map.width;
    const char *hexes = tall ? "8" : "40";
    const char *width = tall ? "2" : "160";
    print_message(" --hexes %s --width %s", hexes, width);
    assert_int_equal(ww_world_set(now->world, "hexes", hexes, NULL), WW_OK);
    assert_int_equal(ww_world_set(now->world, "width", width, NULL), WW_OK);
}

static void try_seed(trial *now, int seed) {
    int end = seed / 2;
    const ww_option *alone = seed % 2 == 0 ? option_with_end(&end) : NULL;
    g_autoptr(GString) story = g_string_new(NULL);
    now->map = odd_map(now->random, alone && is_costly(alone, end), story);
    now->needs_file = false;
    print_message("seed %d: %s:", seed, story->str);
    if (!one_in(now->random, 8)) {
        keep_small(now);
    }
    if (alone) {
        set(now, alone, end);
    }
    for (int i = alone ? 0 : g_rand_int_range(now->random, 0, 20); i > 0; i--) {
        set_any(now, ww_option_at(g_rand_int_range(now->random, 0, option_count())));
    }
    const clock_t start = clock();
    ww_error error = {0};
    if (judge(now, give_map(now, &error), &error) &&
        judge(now, ww_world_compute(now->world, &error), &error)) {
        print_message(" computed in %.2f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
        assert_sound_climate(now->world, now->random);
        run_tasks(now, seed, alone);
    }
    g_free((float *)now->map.samples);
}

// What a user would miss: the climate, and the names.
static char *checksum_of(ww_world *world) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(add_climate(sum, world), WW_OK);
    ww_name name;
    for (int i = 0; ww_world_name_at(world, i, &name); i++) {
        add_bytes(sum, name.text, strlen(name.text));
        add_bytes(sum, name.kind, strlen(name.kind));
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void assert_opens_as_saved(trial *now, int seed) {
    const ww_words path = ww_words_of("%d.%s", seed, seed % 3 ? "windwright" : "ini");
    ww_error error = {0};
    print_message(" saved as %s\n", path.text);
    (void)ww_make(now->world, "save", path.text, &error, NULL);
    assert_string_equal(error.message, "");
    ww_world *again = ww_world_create();
    (void)ww_read_map(again, path.text, &error);
    assert_string_equal(error.message, "");
    g_autofree char *saved = checksum_of(now->world);
    g_autofree char *opened = checksum_of(again);
    assert_string_equal(opened, saved);
    ww_world_destroy(again);
}

// An edit that the next computation refuses is undone by it.
static bool edit_at_random(trial *now) {
    ww_error error = {0};
    for (int i = g_rand_int_range(now->random, 0, 12); i > 0; i--) {
        const int chosen = g_rand_int_range(now->random, 0, G_N_ELEMENTS(edits));
        print_message(" %s", edits[chosen].name);
        (void)judge(now, edits[chosen].make(now->world, now->random, &error), &error);
        ww_world_end_edit(now->world);
        (void)judge(now, ww_world_compute_terrain(now->world, &error), &error);
        if (ww_world_compute_terrain(now->world, NULL) != WW_OK) {
            return false;
        }
    }
    return judge(now, ww_world_compute(now->world, &error), &error);
}

static void try_file(trial *now, int seed) {
    static const char *const names[] = {
        "read-as", "gap",       "flip",   "invert",     "channel",  "sea-colour", "relief",
        "detail",  "mountains", "labels", "water-mask", "terraces", "globe",      "paint-biomes"};
    const char *path = save_odd_file(now->random, &now->map);
    print_message("seed %d: %s of %dx%d:", seed, path, now->map.width, now->map.height);
    keep_small(now);
    for (int i = g_rand_int_range(now->random, 0, 4); i > 0; i--) {
        set_any(now, ww_option_named(PICK(now->random, names)));
    }
    ww_error error = {0};
    if (judge(now, ww_read_map(now->world, path, &error), &error) &&
        judge(now, ww_world_compute_terrain(now->world, &error), &error) && edit_at_random(now)) {
        assert_sound_climate(now->world, now->random);
        assert_opens_as_saved(now, seed);
        if (g_str_has_suffix(path, ".map")) {
            run_task(now, &(task){"copy.map", .write = ww_write_export});
        }
        run_tasks(now, seed, NULL);
    }
}

static void try_seeds(void (*try_one)(trial *now, int seed)) {
    const int first = setting("FIRST_SEED", 0);
    trial now = {0};
    for (int seed = first; seed < first + setting("CASES", 3); seed++) {
        now.random = g_rand_new_with_seed((guint32)seed);
        now.world = ww_world_create();
        try_one(&now, seed);
        ww_world_destroy(now.world);
        g_rand_free(now.random);
    }
    print_message("%d files written, %d refusals\n", now.answers, now.refusals);
}

static void odd_worlds_give_finite_results_or_a_clear_refusal(void **state) {
    (void)state;
    try_seeds(try_seed);
}

static void odd_files_are_edited_and_open_again_as_they_were_saved(void **state) {
    (void)state;
    try_seeds(try_file);
}

static double south_cliff(double lat_deg, double lon_deg) {
    (void)lon_deg;
    return lat_deg < -75 ? 9000 : 0;
}

static void a_sliver_stretched_over_a_pole_has_finite_winds(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    ww_world *world = ww_world_create();
    ww_set_landform(world, south_cliff, (ww_bounds){-90, -70, 10, 80}, 1, 100, false);
    assert_int_equal(ww_world_set(world, "hexes", "8", NULL), WW_OK);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_sound_climate(world, random);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(odd_worlds_give_finite_results_or_a_clear_refusal),
        ww_file_test(odd_files_are_edited_and_open_again_as_they_were_saved),
        cmocka_unit_test(a_sliver_stretched_over_a_pole_has_finite_winds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
