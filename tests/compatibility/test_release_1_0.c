// What worked with release 1.0 still works. Its files are in 1.0/.
#include <jansson.h>

#include "cli/cli.h"
#include "support/command.h"
#include "support/files.h"

int run_embedder(void);
#define main run_embedder
#include "1.0/embedder.c" // NOLINT(bugprone-suspicious-include)
#undef main

// Without comments and empty lines.
static char **lines_of(const char *name) {
    g_autofree char *path = g_build_filename(WW_RELEASE_FOLDER, name, NULL);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **line = lines; *line; line++) {
        if (g_ascii_isalpha(**line)) {
            g_strv_builder_add(kept, *line);
        }
    }
    return g_strv_builder_end(kept);
}

static void the_program_still_builds_and_runs(void **state) {
    (void)state;
    assert_int_equal(run_embedder(), 0);
}

static void assert_holds(const ww_world *world, const ww_option *option, const char *stored) {
    char value[WW_TEXT_BYTES];
    ww_option_format(option, ww_world_options(world), value);
    g_autofree char *name = g_path_get_basename(value);
    assert_string_equal(option->kind == WW_OPTION_PATH ? name : value, stored);
}

static void the_project_opens_with_every_value(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    ww_error error = {0};
    (void)ww_read_map(world, WW_RELEASE_FOLDER "/land.ini", &error);
    assert_string_equal(error.message, "");
    g_auto(GStrv) lines = lines_of("land.ini");
    int options = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) setting = g_strsplit(*line, " = ", 2);
        const ww_option *option = NULL;
        if (ww_option_find(setting[0], &option, NULL) == WW_OK) {
            assert_holds(world, option, setting[1]);
            options++;
        }
    }
    const int other_keys = 5; // the version, the map and the brushwork
    assert_int_equal(options + other_keys, g_strv_length(lines));

    const int dab = 12 * world->map.heightmap.width + 20; // the one pixel that was brushed
    const float strokes[WW_BRUSHED_KINDS] = {
        [WW_BRUSHED_LAND] = 750, [WW_BRUSHED_WARMTH] = -0.5F, [WW_BRUSHED_RAIN] = 0.25F};
    for (ww_brushed kind = WW_BRUSHED_LAND; kind <= WW_BRUSHED_RAIN; kind++) {
        assert_non_null(world->strokes[kind].values);
        assert_within(world->strokes[kind].values[dab], strokes[kind], 0);
        assert_within(world->strokes[kind].values[dab + 1], 0, 0);
    }
    ww_world_destroy(world);
}

enum {
    ISLE_WIDTH = 120,
    ISLE_HEIGHT = 80,
    ISLE_PIXELS = ISLE_WIDTH * ISLE_HEIGHT
};

static void save_plane(const char *path, ww_raw_type type, const float *values) {
    ww_save_raster(ww_new_raster(ISLE_WIDTH, ISLE_HEIGHT, 1, type, values), path);
}

// A range that 1.0 raised along a sketch, to other heights than ours, and its brush took away.
static float *save_flattened_range(void) {
    static float outline[ISLE_PIXELS], sketch[ISLE_PIXELS], lifts_m[ISLE_PIXELS],
        saved_m[ISLE_PIXELS];
    for (int i = 0; i < ISLE_PIXELS; i++) {
        const int row = i / ISLE_WIDTH;
        const int east = i % ISLE_WIDTH - 60;
        const bool is_land = hypot(east, 1.5 * (row - 40)) < 50;
        outline[i] = is_land ? 255 : 0;
        sketch[i] = abs(east) < 2 && abs(row - 40) < 20 ? 0 : 255;
        lifts_m[i] = abs(east) < 8 && abs(row - 40) < 22 ? -3000 : 0;
        saved_m[i] = is_land ? 200 + (float)row : 0;
    }
    save_plane("isle.png", WW_RAW_UINT8, outline);
    save_plane("sketch.png", WW_RAW_UINT8, sketch);
    save_plane("vale-brushed-land.tif", WW_RAW_FLOAT32, lifts_m);
    save_plane("vale-heights.tif", WW_RAW_FLOAT32, saved_m);
    const char *project = "[windwright]\nversion = 1\nmap = isle.png\nmountains = sketch.png\n"
                          "brushed-land = vale-brushed-land.tif\n";
    ww_save_bytes("vale.ini", project, strlen(project));
    return saved_m;
}

static ww_world *open_with_ground(const char *path, const float *expected_m) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, path, NULL), WW_OK);
    assert_int_equal(ww_world_compute_terrain(world, NULL), WW_OK);
    for (int i = 0; expected_m && i < ISLE_PIXELS; i++) {
        assert_within(world->model.terrains.map.elevation_m[i], expected_m[i], 0.01);
    }
    return world;
}

static void a_flattened_range_stays_flat(void **state) {
    (void)state;
    const float *saved_m = save_flattened_range();
    ww_world *world = open_with_ground("vale.ini", saved_m);
    const ww_request save = {"save", "vale.ini",
                             .settings = (const char *const[]){"force", "yes", NULL}};
    assert_int_equal(ww_world_make(world, &save, NULL, NULL), WW_OK);
    ww_world_destroy(world);
    assert_int_equal(remove("vale-heights.tif"), 0);
    ww_world_destroy(open_with_ground("vale.ini", saved_m));

    (void)save_flattened_range();
    assert_int_equal(remove("vale-heights.tif"), 0);
    world = open_with_ground("vale.ini", NULL);
    assert_non_null(strstr(ww_world_note(world, 0), "put back the 'vale-heights.tif'"));
    ww_world_destroy(world);
}

static void assert_accepted(const char *start, const char *last_word) {
    g_autofree char *line = g_strconcat("windwright ", start, " ", last_word, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    ww_world *world = ww_world_create();
    cli_request request;
    ww_error error = {0};
    if (cli_read_arguments((int)g_strv_length(words) - 1, words + 1, &request, world, &error)) {
        fail_msg("%s: %s", line, error.message);
    }
    for (const char *const *setting = request.settings; setting[0]; setting += 2) {
        const ww_option *argument = request.command->arguments;
        while (!g_str_equal(argument->name, setting[0])) {
            argument++;
        }
        if (argument->choices && !g_strv_contains(argument->choices, setting[1])) {
            fail_msg("%s: that choice is gone", line);
        }
    }
    ww_world_destroy(world);
}

static void every_command_flag_and_word_is_accepted(void **state) {
    (void)state;
    g_auto(GStrv) lines = lines_of("commands.txt");
    assert_non_null(lines[0]);
    for (char **line = lines; *line; line++) {
        char *space = strrchr(*line, ' ');
        *space = '\0';
        g_auto(GStrv) words = g_strsplit(space + 1, "|", -1);
        for (char **word = words; *word; word++) {
            assert_accepted(*line, *word);
        }
    }
}

// A key stands for the same key in the first item of an array.
static void assert_has_key(const json_t *report, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++) {
        report = json_object_get(json_is_array(report) ? json_array_get(report, 0) : report, *key);
    }
    if (!report) {
        fail_msg("the key %s is gone", path);
    }
}

static void every_json_key_is_given(void **state) {
    (void)state;
    g_auto(GStrv) lines = lines_of("json-keys.txt");
    json_t *report = NULL;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "windwright ")) {
            g_autofree char *run_there = g_strconcat("cd '" WW_RELEASE_FOLDER "' && \"$0\"",
                                                     strchr(*line, ' '), " >\"$OLDPWD/out\"", NULL);
            (void)shell(run_there);
            assert_string_equal(err, "");
            json_decref(report);
            report = json_load_file("out", 0, NULL);
        } else {
            assert_has_key(report, *line);
        }
    }
    assert_non_null(report);
    json_decref(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_program_still_builds_and_runs),
        cmocka_unit_test(the_project_opens_with_every_value),
        ww_file_test(a_flattened_range_stays_flat),
        cmocka_unit_test(every_command_flag_and_word_is_accepted),
        ww_file_test(every_json_key_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
