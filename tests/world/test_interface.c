// The public interface, as a front end uses it.
#include <glib.h>
#include <omp.h>

#include "support/files.h"
#include "support/host.h"
#include "support/worlds.h"

static ww_error error;

static void set(ww_world *world, const char *name, const char *value) {
    assert_int_equal(ww_world_set(world, name, value, NULL), WW_OK);
}

static ww_world *small_world(void) {
    ww_world *world = ww_world_create();
    set(world, "hexes", "20");
    set(world, "wind", "270,8");
    return world;
}

static ww_world *island(void) {
    ww_save_island("in.png");
    ww_world *world = small_world();
    assert_int_equal(ww_read_map(world, "in.png", NULL), WW_OK);
    return world;
}

static void assert_same_overlay(ww_world *world, ww_world *other) {
    assert_int_equal(ww_write_overlay(world, "one.png", NULL), WW_OK);
    assert_int_equal(ww_write_overlay(other, "other.png", NULL), WW_OK);
    assert_true(ww_same_bytes("one.png", "other.png"));
}

static void save_red(void) {
    ww_save_raster(ww_new_raster(3, 2, 3, WW_RAW_UINT8, (float[18]){255, 255, 255, 255, 255, 255}),
                   "red.png");
}

static void a_reading_option_works_whenever_it_is_set(void **state) {
    (void)state;
    save_red();
    static const char *const cases[][2] = {
        {"flip", "yes"}, {"paint-rain", "red.png"}, {"planet", "in.png"}, {"mountains", "in.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ww_world *late = island();
        ww_world *plain = island();
        ww_world *early = small_world();
        set(early, cases[i][0], cases[i][1]);
        assert_int_equal(ww_read_map(early, "in.png", NULL), WW_OK);
        assert_int_equal(ww_world_compute(late, NULL), WW_OK);
        set(late, cases[i][0], cases[i][1]);
        assert_same_overlay(late, early);
        set(late, cases[i][0], NULL);
        assert_same_overlay(late, plain);
        ww_world_destroy(late);
        ww_world_destroy(plain);
        ww_world_destroy(early);
    }
}

static void a_map_from_memory_refuses_to_be_read_and_takes_other_files(void **state) {
    (void)state;
    save_red();
    ww_world *world = ww_made_world(ww_plain_continent, (ww_bounds){20, 50, -40, 40}, 60, 40,
                                    "hexes=20 wind=270,8");
    set(world, "flip", "yes");
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_OPTION, "--flip");
    set(world, "flip", NULL);
    set(world, "paint-rain", "lost.png");
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_FILE, "lost.png");
    set(world, "paint-rain", "red.png");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_non_null(world->model.paintings[WW_PAINT_RAIN].amounts);
    ww_world_destroy(world);
}

static bool note_threads(void *most, const char *step, double share_done) {
    (void)step, (void)share_done;
    *(int *)most =
        MAX(*(int *)most, omp_in_parallel() ? omp_get_num_threads() : omp_get_max_threads());
    return true;
}

static void threads_hold_for_the_world_and_not_for_its_caller(void **state) {
    (void)state;
    int most = 0;
    ww_save_island("in.png");
    omp_set_num_threads(3);
    ww_world *world = small_world();
    ww_world_watch(world, note_threads, &most);
    set(world, "threads", "1");
    assert_int_equal(ww_read_map(world, "in.png", NULL), WW_OK);
    assert_int_equal(ww_world_step(world, NULL), WW_OK);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(ww_write_overlay(world, "o.png", NULL), WW_OK);
    assert_int_equal(most, 1);
    assert_int_equal(omp_get_max_threads(), 3);
    omp_set_num_threads(1);
    ww_world_destroy(world);
}

static void no_product_changes_an_option(void **state) {
    (void)state;
    static const char *const requests[][2] = {
        {"map", "m.png"},     {"compare", "c.png"}, {"overlay", "o.ora"}, {"export", "e.tmx"},
        {"weather", "w.png"}, {"init", "p.ini"},    {"save", "s.ini"}};
    ww_world *world = island();
    const ww_options before = world->options;
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        assert_int_equal(ww_make(world, requests[i][0], requests[i][1], NULL, "width", "200",
                                 "hex-size", "300km", "month", "may"),
                         WW_OK);
        WW_EACH_OPTION(option) {
            assert_true(ww_same_option(&before, &world->options, option));
            assert_int_equal(ww_origin_of(&before, option), ww_origin_of(&world->options, option));
        }
    }
    assert_refused(ww_make(world, "map", "m.png", &error, "tilt", "3"), &error, WW_BAD_OPTION,
                   "one request");
    assert_refused(ww_make(world, "atlas", "m.png", &error, NULL), &error, WW_BAD_OPTION,
                   "no product");
    ww_world_destroy(world);
}

static void a_save_that_would_lose_the_planet_is_refused(void **state) {
    (void)state;
    ww_world *world = island();
    assert_int_equal(
        ww_world_set_planet(world, &(ww_heightmap){4, 2, .samples = (float[8]){1}}, NULL), WW_OK);
    assert_refused(ww_make(world, "save", "p.ini", &error, NULL), &error, WW_BAD_OPTION, "planet");
    assert_int_equal(ww_count_files(), 1);
    ww_world_destroy(world);
}

static void notes_name_their_option_and_no_flag(void **state) {
    (void)state;
    ww_world *world = island();
    set(world, "seasons", "yes");
    assert_int_equal(ww_write_export(world, "e.geojson", NULL), WW_OK);
    int remarks = 0;
    int of_seasons = 0;
    ww_note note;
    for (int i = 0; ww_world_note_at(world, i, &note); i++) {
        assert_null(strstr(note.text, "--"));
        assert_null(strstr(note.text, "warning"));
        assert_true(!note.option[0] ||
                    ww_option_find(note.option, &(const ww_option *){NULL}, NULL) == WW_OK);
        assert_int_equal(g_str_has_prefix(ww_world_note(world, i), "warning: "),
                         note.severity == WW_WARNING);
        remarks += note.severity == WW_REMARK && note.option[0];
        of_seasons += note.severity == WW_WARNING && g_str_equal(note.option, "seasons");
    }
    assert_true(remarks > 0 && of_seasons == 1);
    ww_world_destroy(world);
}

static void a_host_stands_in_for_the_file_system(void **state) {
    (void)state;
    g_autoptr(GHashTable) files = ww_new_hosted_files();
    const ww_host host = {ww_read_hosted, ww_write_hosted, files};
    ww_world *on_disk = island();
    ww_world *hosted[] = {small_world(), ww_world_create()};
    const ww_file map = ww_load_file("in.png");
    const ww_dab dab = {WW_TOOL_RAISE, {45, 0}, 300, .strength = 0.5};
    ww_write_hosted(files, "dropped.png", map.bytes, map.count);
    ww_world_set_host(hosted[0], &host);
    ww_world_set_host(hosted[1], &host);

    assert_refused(ww_read_map(hosted[0], "in.png", &error), &error, WW_BAD_FILE, "in.png");
    assert_int_equal(ww_read_map(hosted[0], "dropped.png", NULL), WW_OK);
    assert_int_equal(ww_world_brush(hosted[0], &dab, NULL), WW_OK);
    assert_int_equal(ww_make(hosted[0], "save", "p.ini", NULL, NULL), WW_OK);
    assert_int_equal(ww_read_map(hosted[1], "p.ini", NULL), WW_OK);
    assert_refused(ww_write_overlay(hosted[1], "dropped.png", &error), &error, WW_BAD_FILE,
                   "destroy");
    assert_int_equal(ww_make(hosted[1], "overlay", "o.png", NULL, "world-file", "yes"), WW_OK);
    assert_true(g_hash_table_contains(files, "o.pgw"));
    assert_int_equal(ww_write_overlay(hosted[1], "o.png", NULL), WW_OK);
    assert_false(g_hash_table_contains(files, "o.pgw"));
    assert_int_equal(ww_count_files(), 1);

    assert_int_equal(ww_world_brush(on_disk, &dab, NULL), WW_OK);
    assert_int_equal(ww_write_overlay(on_disk, "o.png", NULL), WW_OK);
    const ww_file overlay = ww_load_file("o.png");
    size_t count = 0;
    const void *bytes = ww_read_hosted(files, "o.png", &count);
    assert_int_equal(count, overlay.count);
    assert_memory_equal(bytes, overlay.bytes, count);
    ww_world_destroy(on_disk);
    ww_world_destroy(hosted[0]);
    ww_world_destroy(hosted[1]);
}

static void a_view_is_drawn_into_the_callers_pixels_and_follows_a_brush(void **state) {
    (void)state;
    enum {
        WIDTH = 90,
        HEIGHT = 60,
        STRIDE = 100,
        UNTOUCHED = 0x12345678
    };
    static uint32_t argb[3][STRIDE * HEIGHT];
    ww_world *world = island();
    assert_int_equal(ww_world_step(world, NULL), WW_OK);
    assert_true(ww_world_state(world).computed);
    assert_int_equal(ww_world_step(world, NULL), WW_OK);
    assert_true(ww_world_state(world).finished);
    const ww_view view = ww_world_whole_view(world, WIDTH, HEIGHT);
    ww_dab dab = {WW_TOOL_RAISE, .radius_km = 8 * ww_view_km_per_px(&view), .strength = 1};
    assert_true(ww_view_place(&view, 75, 48, &dab.place));
    for (int i = 0; i < 3; i++) {
        argb[i][WIDTH] = UNTOUCHED;
        assert_int_equal(
            ww_world_draw(world, &view, &(ww_pixels){argb[i], WIDTH, HEIGHT, STRIDE}, NULL, NULL),
            WW_OK);
        assert_int_equal(argb[i][WIDTH], UNTOUCHED);
        assert_int_equal(ww_at(world, dab.place.lat_deg, dab.place.lon_deg).land, i == 1);
        assert_true(i == 0 ? ww_world_brush(world, &dab, NULL) == WW_OK
                           : ww_world_undo(world) == (i == 1));
    }
    assert_int_not_equal(argb[0][48 * STRIDE + 75], argb[1][48 * STRIDE + 75]);
    assert_memory_equal(argb[0], argb[2], sizeof argb[0]);
    assert_refused(
        ww_world_draw(world, &view, &(ww_pixels){argb[0], WIDTH, 1, STRIDE}, NULL, &error), &error,
        WW_BAD_OPTION, "size");
    ww_world_destroy(world);
}

static void calls_on_an_empty_world_fail_and_do_no_harm(void **state) {
    (void)state;
    uint32_t pixel = 0;
    const ww_pixels pixels = {&pixel, 1, 1, 1};
    ww_world *world = ww_world_create();
    ww_view view = ww_world_whole_view(world, 1, 1);
    assert_int_not_equal(
        ww_world_brush(world, &(ww_dab){WW_TOOL_RAISE, {0, 0}, 100, .strength = 1}, NULL), WW_OK);
    assert_int_not_equal(ww_world_step(world, NULL), WW_OK);
    assert_int_not_equal(ww_world_draw(world, &view, &pixels, NULL, NULL), WW_OK);
    assert_false(ww_world_undo(world) || ww_world_redo(world) || ww_winds_create(world, 0));
    ww_world_draw_marks(world, &view, &pixels);
    ww_world_draw_chart(world, &pixels, 1);
    assert_int_equal(pixel, 0);
    for (int i = 0; ww_option_at(i); i++) {
        const ww_slider slider = ww_world_slider(world, ww_option_at(i)->name, 0);
        assert_true(slider.low <= slider.high);
    }
    for (int i = 0; ww_product_at(i); i++) {
        const ww_product *product = ww_product_at(i);
        assert_true(!product->needs_map ||
                    ww_make(world, product->name, product->output, NULL, NULL) != WW_OK);
    }
    assert_int_equal(ww_count_files(), 0);
    ww_world_destroy(world);
}

static void assert_option(const ww_world *world, const char *name, const char *value,
                          ww_origin origin) {
    char held[64];
    assert_int_equal(ww_world_get(world, name, held, sizeof held), origin);
    assert_string_equal(held, value);
}

static void save_text(const char *name, const char *text) {
    ww_save_bytes(name, text, strlen(text));
}

static void an_option_outranks_the_projects_rival_whenever_it_is_set(void **state) {
    (void)state;
    ww_save_island("in.png");
    save_text("p.ini", "map = in.png\nlat = 10,40\nlon = 0,45\n");
    ww_world *early = small_world();
    ww_world *late = small_world();
    set(early, "width-km", "3000");
    assert_int_equal(ww_read_map(early, "p.ini", NULL), WW_OK);
    assert_int_equal(ww_read_map(late, "p.ini", NULL), WW_OK);
    set(late, "width-km", "3000");
    set(late, "globe", "no");
    assert_option(late, "lon", "", WW_FROM_DEFAULT);
    assert_option(late, "lat", "10, 40", WW_FROM_PROJECT);
    assert_same_overlay(late, early);
    set(late, "lon", "0,45");
    assert_refused(ww_world_compute(late, &error), &error, WW_BAD_OPTION, "--width-km");
    ww_world_destroy(early);
    ww_world_destroy(late);
}

static void a_sea_level_ends_the_guess_at_the_sea_whenever_it_is_set(void **state) {
    (void)state;
    float greys[WW_ISLAND_HEIGHT][WW_ISLAND_WIDTH];
    for (int row = 0; row < WW_ISLAND_HEIGHT; row++) {
        for (int column = 0; column < WW_ISLAND_WIDTH; column++) {
            greys[row][column] = 255 - ww_island_grey(column, row);
        }
    }
    ww_save_raster(ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, WW_RAW_UINT8, greys[0]),
                   "white.png");
    ww_world *early = small_world();
    ww_world *late = small_world();
    set(early, "sea-level", "100");
    assert_int_equal(ww_read_map(early, "white.png", NULL), WW_OK);
    assert_int_equal(ww_read_map(late, "white.png", NULL), WW_OK);
    set(late, "sea-level", "100");
    assert_same_overlay(late, early);

    assert_int_equal(remove("white.png"), 0);
    set(late, "lat", "10,40");
    assert_int_equal(ww_world_compute(late, NULL), WW_OK);
    ww_world_destroy(early);
    ww_world_destroy(late);
}

static void a_mercator_map_that_is_moved_and_brushed_opens_again(void **state) {
    (void)state;
    ww_skip_without_gis();
    ww_world *world = island();
    ww_world *reopened = ww_world_create();
    set(world, "input-projection", "mercator");
    set(world, "lat", "0,70");
    assert_int_equal(ww_world_step(world, NULL), WW_OK);
    assert_int_equal(ww_world_edit(world, "lat", "10,40", NULL), WW_OK);
    assert_int_equal(
        ww_world_brush(world, &(ww_dab){WW_TOOL_RAISE, {30, 0}, 300, .strength = 0.5}, NULL),
        WW_OK);
    assert_int_equal(ww_make(world, "save", "p.ini", NULL, NULL), WW_OK);
    assert_int_equal(ww_read_map(reopened, "p.ini", NULL), WW_OK);
    assert_same_overlay(world, reopened);

    assert_int_equal(ww_world_edit(world, "lat", "0,70", NULL), WW_OK);
    assert_refused(ww_world_step(world, &error), &error, WW_BAD_OPTION, "strokes");
    assert_same_overlay(world, reopened);
    ww_world_destroy(world);
    ww_world_destroy(reopened);
}

static void a_file_that_is_named_again_is_read_again(void **state) {
    (void)state;
    ww_save_raster(
        ww_new_raster(3, 2, 3, WW_RAW_UINT8, (float[18]){[12] = 255, 255, 255, 255, 255, 255}),
        "red.png");
    ww_world *world = island();
    ww_world *fresh = island();
    set(world, "paint-rain", "red.png");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    save_red();
    set(world, "paint-rain", "red.png");
    set(fresh, "paint-rain", "red.png");
    assert_false(ww_world_state(world).computed);
    assert_same_overlay(world, fresh);
    ww_world_destroy(world);
    ww_world_destroy(fresh);
}

static void a_project_with_a_bad_painting_leaves_the_world_as_it_was(void **state) {
    (void)state;
    save_red();
    ww_world *world = island();
    ww_world *plain = island();
    save_text("p.ini", "map = in.png\npaint-warmth = red.png\npaint-rain = in.png\n");
    assert_refused(ww_read_map(world, "p.ini", &error), &error, WW_BAD_FILE, "only greys");
    assert_same_overlay(world, plain);
    ww_world_destroy(world);
    ww_world_destroy(plain);
}

static void the_notes_of_one_map_are_not_told_of_the_next(void **state) {
    (void)state;
    ww_world *world = island();
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_non_null(ww_world_note(world, 0));
    assert_int_equal(ww_world_set_map(world, NULL, NULL), WW_OK);
    assert_null(ww_world_note(world, 0));
    ww_world_destroy(world);
}

static void a_step_undoes_no_edit_for_the_callers_own_fault(void **state) {
    (void)state;
    ww_world *world = island();
    assert_int_equal(ww_world_edit(world, "tilt", "30", NULL), WW_OK);
    assert_int_equal(ww_world_step(world, NULL), WW_OK);
    set(world, "paint-rain", "missing.png");
    assert_refused(ww_world_step(world, &error), &error, WW_BAD_FILE, "missing.png");
    assert_option(world, "tilt", "30", WW_FROM_EDIT);
    set(world, "paint-rain", NULL);
    assert_int_equal(ww_world_edit(world, "paint-rain", "missing.png", NULL), WW_OK);
    assert_refused(ww_world_step(world, &error), &error, WW_BAD_FILE, "missing.png");
    assert_option(world, "paint-rain", "", WW_FROM_DEFAULT);
    assert_option(world, "tilt", "30", WW_FROM_EDIT);
    ww_world_destroy(world);
}

static bool stop_once_there_is_a_map(void *world, const char *step, double share_done) {
    (void)step;
    (void)share_done;
    return ww_world_get(world, "width", NULL, 0) == WW_FROM_CALLER;
}

static void new_land_that_was_cancelled_can_be_made_again(void **state) {
    (void)state;
    ww_world *worlds[] = {small_world(), small_world()};
    for (int i = 0; i < 2; i++) {
        set(worlds[i], "width", "64");
        set(worlds[i], "land-share", "20%");
    }
    ww_world_watch(worlds[0], stop_once_there_is_a_map, worlds[0]);
    assert_int_equal(ww_make(worlds[0], "generate", NULL, NULL, NULL), WW_CANCELLED);
    ww_world_watch(worlds[0], NULL, NULL);
    assert_int_equal(ww_make(worlds[0], "generate", NULL, NULL, NULL), WW_OK);
    assert_int_equal(ww_make(worlds[1], "generate", NULL, NULL, NULL), WW_OK);
    assert_same_overlay(worlds[0], worlds[1]);
    ww_world_destroy(worlds[0]);
    ww_world_destroy(worlds[1]);
}

static void samples_from_memory_are_saved_without_the_old_files_options(void **state) {
    (void)state;
    float metres[WW_ISLAND_HEIGHT][WW_ISLAND_WIDTH];
    for (int row = 0; row < WW_ISLAND_HEIGHT; row++) {
        for (int column = 0; column < WW_ISLAND_WIDTH; column++) {
            metres[row][column] = 10 * ww_island_grey(column, row);
        }
    }
    ww_world *world = island();
    ww_world *reopened = ww_world_create();
    set(world, "flip", "yes");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    const ww_heightmap map = {WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, metres[0], true, true,
                              {20, 50, 0, 45}};
    assert_int_equal(ww_world_set_map(world, &map, NULL), WW_OK);
    const char *report = NULL;
    assert_int_equal(
        ww_world_make(world, &(ww_request){"save", "p.ini", .json = true}, &report, NULL), WW_OK);
    assert_mentions(report, "\"notes\"");
    assert_int_equal(ww_read_map(reopened, "p.ini", NULL), WW_OK);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_int_equal(ww_world_compute(reopened, NULL), WW_OK);
    assert_above(ww_at(world, 38, 18).elevation_m, 2000);
    assert_true(ww_at(reopened, 38, 18).elevation_m == ww_at(world, 38, 18).elevation_m);
    ww_world_destroy(world);
    ww_world_destroy(reopened);
}

static void a_host_with_one_function_still_shuts_out_the_file_system(void **state) {
    (void)state;
    g_autoptr(GHashTable) files = ww_new_hosted_files();
    ww_world *world = island();
    ww_world_set_host(world, &(ww_host){.write = ww_write_hosted, .context = files});
    assert_int_equal(ww_write_overlay(world, "o.png", NULL), WW_OK);
    assert_true(g_hash_table_contains(files, "o.png"));
    ww_world_set_host(world, &(ww_host){.read = ww_read_hosted, .context = files});
    assert_refused(ww_write_overlay(world, "o.png", &error), &error, WW_BAD_FILE, "host");
    assert_int_equal(ww_count_files(), 1);
    ww_world_destroy(world);
}

static void a_host_is_asked_for_a_file_by_the_name_it_gave(void **state) {
    (void)state;
    static const char *const names[][2] = {{"maps/in.png", "out/p.ini"},
                                           {"/w/in.png", "/w/out/p.ini"}};
    g_autoptr(GHashTable) files = ww_new_hosted_files();
    ww_world *world = island();
    const ww_file map = ww_load_file("in.png");
    ww_world_set_host(world, &(ww_host){ww_read_hosted, ww_write_hosted, files});
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        ww_write_hosted(files, names[i][0], map.bytes, map.count);
        assert_int_equal(ww_read_map(world, names[i][0], NULL), WW_OK);
        assert_int_equal(ww_make(world, "save", names[i][1], NULL, NULL), WW_OK);
        assert_int_equal(ww_read_map(world, names[i][1], NULL), WW_OK);
        assert_string_equal(ww_world_state(world).map, names[i][0]);
    }
    ww_world_destroy(world);
}

static void odd_names_and_numbers_are_refused(void **state) {
    (void)state;
    ww_world *world = island();
    assert_null(ww_option_at(-1));
    assert_refused(ww_make(world, "map", "o.png", &error, "Palette", "p.txt"), &error,
                   WW_BAD_OPTION, "one request");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_reading_option_works_whenever_it_is_set),
        ww_file_test(a_map_from_memory_refuses_to_be_read_and_takes_other_files),
        ww_file_test(threads_hold_for_the_world_and_not_for_its_caller),
        ww_file_test(no_product_changes_an_option),
        ww_file_test(a_save_that_would_lose_the_planet_is_refused),
        ww_file_test(notes_name_their_option_and_no_flag),
        ww_file_test(a_host_stands_in_for_the_file_system),
        ww_file_test(a_view_is_drawn_into_the_callers_pixels_and_follows_a_brush),
        ww_file_test(calls_on_an_empty_world_fail_and_do_no_harm),
        ww_file_test(an_option_outranks_the_projects_rival_whenever_it_is_set),
        ww_file_test(a_sea_level_ends_the_guess_at_the_sea_whenever_it_is_set),
        ww_file_test(a_mercator_map_that_is_moved_and_brushed_opens_again),
        ww_file_test(a_file_that_is_named_again_is_read_again),
        ww_file_test(a_project_with_a_bad_painting_leaves_the_world_as_it_was),
        ww_file_test(the_notes_of_one_map_are_not_told_of_the_next),
        ww_file_test(a_step_undoes_no_edit_for_the_callers_own_fault),
        ww_file_test(new_land_that_was_cancelled_can_be_made_again),
        ww_file_test(samples_from_memory_are_saved_without_the_old_files_options),
        ww_file_test(a_host_with_one_function_still_shuts_out_the_file_system),
        ww_file_test(a_host_is_asked_for_a_file_by_the_name_it_gave),
        ww_file_test(odd_names_and_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
