// A project in one file, and all that a page makes through a host.
#include <glib/gstdio.h>
#include <zip.h>

#include "support/files.h"
#include "support/host.h"
#include "support/worlds.h"
#include "world/files.h"

static ww_error error;

static void save_text(const char *name, const char *text) {
    ww_save_bytes(name, text, strlen(text));
}

static void save_paint(const char *name, bool is_red) {
    float bands[18] = {0};
    for (int i = 0; i < 6; i++) {
        bands[is_red ? i : 12 + i] = 255;
    }
    ww_save_raster(ww_new_raster(3, 2, 3, WW_RAW_UINT8, bands), name);
}

static ww_world *opened(const char *path) {
    ww_world *world = ww_world_create();
    if (ww_read_map(world, path, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    return world;
}

static void edit(ww_world *world) {
    for (ww_tool tool = WW_TOOL_RAISE; tool < WW_TOOLS; tool++) {
        const ww_dab dab = {tool, {38, 8 + 2 * tool}, 250, 0.6, WW_BIOME_TAIGA};
        assert_int_equal(ww_world_brush(world, &dab, NULL), WW_OK);
    }
    assert_int_equal(ww_world_edit_name(world, -1, &(ww_name){"Skye", "city", {36, 20}}, NULL),
                     WW_OK);
    assert_int_equal(ww_world_edit(world, "tilt", "30", NULL), WW_OK);
}

// With two paintings of one name, and a planet that has a project and a painting of its own.
static ww_world *rich_world(void) {
    assert_int_equal(g_mkdir("art", 0700) + g_mkdir("art/wet", 0700), 0);
    ww_save_island("art/in.png");
    ww_save_island("art/globe.png");
    save_paint("art/paint.png", true);
    save_paint("art/wet/paint.png", false);
    save_text("art/names.csv", "name,lat,lon\nOld Town,40,15\n");
    save_text("art/globe.ini", "map = globe.png\nwarmth = 3\npaint-rain = wet/paint.png\n");
    save_text("art/p.ini", "map = in.png\nlat = 20,50\nlon = 0,45\nhexes = 20\nwind = 270,8\n"
                           "paint-warmth = paint.png\npaint-rain = wet/paint.png\n"
                           "planet = globe.ini\nlabels = names.csv\n");
    ww_world *world = opened("art/p.ini");
    edit(world);
    return world;
}

// Destroys the world.
static void assert_draws_as_before(ww_world *world) {
    assert_int_equal(ww_make(world, "map", "after.png", NULL, "width", "500"), WW_OK);
    assert_true(ww_same_bytes("before.png", "after.png"));
    ww_world_destroy(world);
}

static void a_bundle_needs_no_other_file_and_can_become_an_ini_again(void **state) {
    (void)state;
    ww_world *world = rich_world();
    assert_int_equal(ww_make(world, "map", "before.png", NULL, "width", "500"), WW_OK);
    assert_int_equal(ww_make(world, "save", "a.windwright", NULL, "recovery", "yes"), WW_OK);
    assert_true(ww_world_state(world).unsaved);
    assert_int_equal(ww_make(world, "save", "b.windwright", NULL, NULL), WW_OK);
    assert_false(ww_world_state(world).unsaved);
    assert_true(ww_same_bytes("a.windwright", "b.windwright"));
    ww_world_destroy(world);
    assert_int_equal(ww_remove_tree("art"), 0);
    assert_int_equal(ww_count_files(), 3);

    world = opened("a.windwright");
    assert_string_equal(ww_world_state(world).project, "a.windwright");
    assert_within(world->options.planet.warmth_k, 3, 0);
    assert_int_equal(ww_make(world, "save", "a.windwright", NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "saved.ini", NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "init", "plain.ini", NULL, NULL), WW_OK);
    assert_refused(ww_make(world, "init", "b.windwright", &error, NULL), &error, WW_FILE_EXISTS,
                   "--force");
    assert_draws_as_before(world);
    assert_draws_as_before(opened("a.windwright"));
    assert_int_equal(remove("a.windwright"), 0);
    assert_draws_as_before(opened("saved.ini"));
    assert_draws_as_before(opened("plain.ini"));
}

static void each_save_has_the_latest_strokes_of_new_land(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    static const char *const settings[][2] = {
        {"width", "64"}, {"hexes", "20"}, {"wind", "270,8"}, {"lat", "20,50"}, {"lon", "0,45"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        assert_int_equal(ww_world_set(world, settings[i][0], settings[i][1], NULL), WW_OK);
    }
    for (int round = 0; round < 4; round++) {
        if (round % 3 == 0) {
            assert_int_equal(ww_world_set(world, "seed", round ? "5" : "6", NULL), WW_OK);
            assert_int_equal(ww_make(world, "generate", NULL, NULL, "width", "64"), WW_OK);
            edit(world);
        }
        for (int i = 0; i < 4 && round % 3 > 0; i++) {
            assert_true(ww_world_undo(world));
        }
        assert_int_equal(ww_make(world, "save", "a.windwright", NULL, NULL), WW_OK);
        assert_int_equal(ww_make(world, "map", "before.png", NULL, "width", "500"), WW_OK);
        assert_draws_as_before(opened("a.windwright"));
    }
    assert_int_equal(ww_count_files(), 3);
    ww_world_destroy(world);
}

static void a_recovered_bundle_outlives_its_copy(void **state) {
    (void)state;
    ww_world *world = rich_world();
    assert_int_equal(ww_make(world, "save", "a.windwright", NULL, NULL), WW_OK);
    ww_world_destroy(world);
    assert_int_equal(ww_remove_tree("art") + g_mkdir("copy", 0700), 0);
    world = opened("a.windwright");
    assert_int_equal(ww_world_edit_name(world, 0, NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "map", "before.png", NULL, "width", "500"), WW_OK);
    assert_int_equal(ww_make(world, "save", "copy/c.ini", NULL, "recovery", "yes"), WW_OK);
    ww_world_destroy(world);

    world = opened("copy/c.ini");
    assert_true(ww_world_state(world).unsaved);
    assert_int_equal(ww_make(world, "save", "copy/c.ini", NULL, "recovery", "yes"), WW_OK);
    assert_int_equal(ww_remove_tree("copy"), 0);
    assert_int_equal(ww_make(world, "save", "a.windwright", NULL, NULL), WW_OK);
    ww_world_destroy(world);
    assert_draws_as_before(opened("a.windwright"));
}

static void copies_beside_an_ini_replace_only_its_own_names(void **state) {
    (void)state;
    ww_world *world = rich_world();
    assert_int_equal(ww_make(world, "save", "a.windwright", NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "art/p.ini", NULL, NULL), WW_OK);
    assert_int_equal(ww_load_file("art/names.csv").count, strlen("name,lat,lon\nOld Town,40,15\n"));
    ww_world_destroy(world);

    ww_name name = {0};
    world = opened("art/p.ini");
    assert_int_equal(ww_world_edit_name(world, 1, NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "art/p.ini", NULL, NULL), WW_OK);
    assert_true(ww_world_undo(world) && ww_world_name_at(world, 1, &name));
    assert_string_equal(name.text, "Skye");
    ww_world_destroy(world);
    world = opened("art/p.ini");
    assert_false(ww_world_name_at(world, 1, &name));

    save_text("q-in.png", "someone's work");
    assert_int_equal(ww_read_map(world, "a.windwright", NULL), WW_OK);
    assert_refused(ww_make(world, "save", "q.ini", &error, NULL), &error, WW_FILE_EXISTS,
                   "q-in.png");
    assert_false(g_file_test("q.ini", G_FILE_TEST_EXISTS));
    ww_world_destroy(world);
}

// Deflated, with the island as in.png, and one more member.
static void save_zip(const char *project, const char *name, const void *bytes, size_t count) {
    const ww_file map = ww_load_file("in.png");
    zip_t *zip = zip_open("z.windwright", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_true(zip_file_add(zip, "in.png", zip_source_buffer(zip, map.bytes, map.count, 0), 0) >=
                0);
    assert_true(!project ||
                zip_file_add(zip, "project.ini",
                             zip_source_buffer(zip, project, strlen(project), 0), 0) >= 0);
    const zip_int64_t last = zip_file_add(zip, name, zip_source_buffer(zip, bytes, count, 0), 0);
    assert_int_equal(zip_set_file_compression(zip, last, ZIP_CM_DEFLATE, 1), 0);
    assert_int_equal(zip_close(zip), 0);
}

static void assert_not_opened(ww_world *world, const char *words) {
    assert_refused(ww_read_map(world, "z.windwright", &error), &error, WW_BAD_FILE, words);
    assert_string_equal(ww_world_state(world).map, "good.windwright/in.png");
    assert_int_equal(ww_make(world, "save", "again.windwright", NULL, NULL), WW_OK);
}

static void a_bad_archive_is_refused_and_reads_nothing_outside_it(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"map = ../in.png\n", "x", "outside it"},
        {"map = in.png\nlabels = ../names.csv\n", "x", "outside it"},
        {"map = in.png\nbrushed-land = C:\\in.png\n", "x", "outside it"},
        {"map = in.png\nrecovers = in.png\n", "x", "outside it"},
        {"map = in.png\nlabels = names.csv\n", "x", "there is no"},
        {"map = in.png\nplanet = far.ini\n", "far.ini", "outside it"},
        {"map = in.png\nplanet = in.windwright\n", "in.windwright", "within another"},
        {"map = in.png\n", "../x", "a folder or a path"},
        {NULL, "x", "no project"}};
    const char *far = "map = ../in.png\n";
    ww_save_island("in.png");
    save_text("names.csv", "name,lat,lon\n");
    save_zip("map = in.png\n", "x", far, strlen(far));
    assert_int_equal(g_rename("z.windwright", "good.windwright"), 0);
    ww_world *world = opened("good.windwright");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        save_zip(cases[i][0], cases[i][1], far, strlen(far));
        assert_not_opened(world, cases[i][2]);
    }
    g_autofree char *here = g_canonicalize_filename("in.png", NULL);
    g_autofree char *absolute = g_strdup_printf("map = %s\n", here);
    save_zip(absolute, "x", far, strlen(far));
    assert_not_opened(world, "outside it");

    const size_t swollen_bytes = 80 << 20;
    g_autofree char *zeros = g_malloc0(swollen_bytes);
    save_zip("map = in.png\n", "x", zeros, swollen_bytes);
    assert_not_opened(world, "would unpack to over");

    const ww_file whole = ww_load_file("again.windwright");
    ww_save_bytes("z.windwright", whole.bytes, whole.count / 2);
    assert_not_opened(world, "damaged");
    g_autofree unsigned char *changed = g_memdup2(whole.bytes, whole.count);
    changed[whole.count / 2] ^= 1;
    ww_save_bytes("z.windwright", changed, whole.count);
    assert_not_opened(world, "damaged");
    assert_int_equal(ww_count_files(), 5);
    ww_world_destroy(world);
}

static void a_host_gets_what_a_disk_gets(void **state) {
    (void)state;
    static const char *const requests[][7] = {
        {"overlay", "o.png"},
        {"overlay", "o.ora"},
        {"map", "m.png", "over-picture", "yes", "width", "400"},
        {"export", "h.csv", "hex-size", "300km"},
        {"explain", "e.png", "at", "38,18", "width", "400"},
        {"weather", "w.csv", "at", "38,18", "days", "3"},
        {"voyage", "v.geojson", "from", "23,3", "to", "24,40"},
        {"save", "s.windwright"},
        {"card", NULL, "at", "38,18"},
        {"measure", NULL, "from", "23,3", "to", "24,40"}};
    ww_world *worlds[] = {rich_world(), ww_world_create()};
    assert_int_equal(ww_make(worlds[0], "save", "a.windwright", NULL, NULL), WW_OK);
    assert_int_equal(ww_read_map(worlds[0], "a.windwright", NULL), WW_OK);
    g_autoptr(GHashTable) files = ww_new_hosted_files();
    const ww_file bundle = ww_load_file("a.windwright");
    ww_write_hosted(files, "dropped.windwright", bundle.bytes, bundle.count);
    ww_use_hosted_files(worlds[1], files);
    assert_int_equal(ww_read_map(worlds[1], "dropped.windwright", NULL), WW_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        const ww_request request = {requests[i][0], requests[i][1], .settings = &requests[i][2]};
        const char *reports[2];
        assert_int_equal(ww_world_make(worlds[1], &request, &reports[1], NULL), WW_OK);
        assert_false(request.path && g_file_test(request.path, G_FILE_TEST_EXISTS));
        assert_int_equal(ww_world_make(worlds[0], &request, &reports[0], NULL), WW_OK);
        assert_string_equal(reports[0], reports[1]);
        assert_null(strstr(reports[1], " --"));
        if (request.path) {
            const ww_file file = ww_load_file(request.path);
            size_t count = 0;
            const void *bytes = ww_read_hosted(files, request.path, &count);
            assert_int_equal(count, file.count);
            assert_memory_equal(bytes, file.bytes, count);
        }
    }
    ww_world_destroy(worlds[0]);
    ww_world_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_bundle_needs_no_other_file_and_can_become_an_ini_again),
        ww_file_test(each_save_has_the_latest_strokes_of_new_land),
        ww_file_test(a_recovered_bundle_outlives_its_copy),
        ww_file_test(copies_beside_an_ini_replace_only_its_own_names),
        ww_file_test(a_bad_archive_is_refused_and_reads_nothing_outside_it),
        ww_file_test(a_host_gets_what_a_disk_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
