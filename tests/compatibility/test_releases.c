// What worked with each release still works. A release's folder holds what it added.
// The README of 1.0 knows this file by its first name, test_release_1_0.c.
#include <jansson.h>

#include "cli/cli.h"
#include "support/command.h"
#include "support/files.h"

// Each is the main() of a folder's embedder.c.
int embedder_1_0(void), embedder_2_0(void);

typedef struct release {
    const char *name;
    int (*run_embedder)(void);
    const char *bundle; // of the same project as land.ini; or NULL
    int other_keys;     // than options: the version, the map and the brushwork
    int brushed_pixel, bare_pixel;
    float strokes[WW_BRUSHED_KINDS]; // at the first
} release;

static const release releases[] = {
    {"1.0", embedder_1_0, NULL, 5, 12 * 40 + 20, 12 * 40 + 21, {750, -0.5F, 0.25F}},
    {"2.0", embedder_2_0, "land.windwright", 6, 44 * 96 + 41, 0, {175.351578F, 0.5F, -0.5F, 16}},
};

static const release *tested;

// In a copy, so that nothing can change the folder.
static int enter_release(void **state) {
    g_autofree char *copy =
        g_strconcat("cp '" WW_TESTS_FOLDER "/compatibility/", tested->name, "'/* .", NULL);
    return ww_enter_scratch_folder(state) != 0 ? -1 : shell(copy);
}

// Without comments and empty lines.
static char **lines_of(const char *name) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(name, &text, NULL, NULL));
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
    assert_int_equal(tested->run_embedder(), 0);
}

static void assert_holds(const ww_world *world, const ww_option *option, const char *stored) {
    char value[WW_TEXT_BYTES];
    ww_option_format(option, ww_world_options(world), value);
    g_autofree char *name = g_path_get_basename(value);
    assert_string_equal(option->kind == WW_OPTION_PATH ? name : value, stored);
}

static void assert_opens_whole(const char *project) {
    ww_world *world = ww_world_create();
    ww_error error = {0};
    (void)ww_read_map(world, project, &error);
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
    assert_int_equal(options + tested->other_keys, g_strv_length(lines));
    for (ww_brushed kind = WW_BRUSHED_LAND; kind < WW_BRUSHED_KINDS; kind++) {
        const float *values = world->strokes[kind].values;
        assert_within(values ? values[tested->brushed_pixel] : 0, tested->strokes[kind], 0);
        assert_within(values ? values[tested->bare_pixel] : 0, 0, 0);
    }
    ww_world_destroy(world);
}

static void the_project_opens_with_every_value(void **state) {
    (void)state;
    assert_opens_whole("land.ini");
    if (tested->bundle) {
        assert_opens_whole(tested->bundle);
    }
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
            g_autofree char *arguments = g_strconcat(strchr(*line, ' '), " >out", NULL);
            (void)run(arguments);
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

#define release_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, enter_release, ww_leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        release_test(the_program_still_builds_and_runs),
        release_test(the_project_opens_with_every_value),
        release_test(every_command_flag_and_word_is_accepted),
        release_test(every_json_key_is_given),
    };
    int failures = 0;
    for (tested = releases; tested < releases + G_N_ELEMENTS(releases); tested++) {
        print_message("Release %s\n", tested->name);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
