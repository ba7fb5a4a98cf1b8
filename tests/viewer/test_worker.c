// The worker: following edits, giving way, and writing what the command line would.
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <glib.h>

#include "support/files.h"
#include "support/worlds.h"
#include "viewer/worker.h"

static const ww_view view = {{45, 0}, 1, 90, 60, 1, .layer = WW_LAYER_RAIN};
static ui_worker *worker;
static const ui_shown *shown;

#define WAIT_UNTIL(condition)                                                                      \
    for (shown = ui_poll(worker); !(condition); shown = ui_poll(worker)) {                         \
        assert_true(shown->busy);                                                                  \
        ui_wait(worker);                                                                           \
    }

// Flags are names and values in turn, with spaces between them.
static void open_map(const char *path, const char *flags) {
    (void)ui_send(worker, (ui_order){UI_OPEN, .path = g_strdup(path),
                                     .settings = g_strsplit(flags, " ", -1)});
}

static void settle(void) {
    const unsigned errors = shown->error_serial;
    WAIT_UNTIL(!shown->busy);
    if (shown->error_serial != errors) {
        fail_msg("%s", shown->error.message);
    }
}

static void start(void) {
    worker = ui_worker_create(NULL);
    shown = ui_poll(worker);
    ui_wish(worker, &(ui_wishes){view, .legend_pt = 200});
}

#define SMALL "hexes 40 wind 270,8"

static void start_on(const char *path, const char *flags) {
    start();
    open_map(path, flags);
    WAIT_UNTIL(shown->map_serial > 0);
}

static ww_lat_lon place_at(double east, double north) {
    const ww_bounds at = shown->whole.map.bounds;
    return (ww_lat_lon){at.south_deg + north * (at.north_deg - at.south_deg),
                        at.west_deg + east * (at.east_deg - at.west_deg)};
}

static void stroke_north(ww_tool tool, double east) {
    (void)ui_send(worker,
                  (ui_order){UI_BRUSH, .dab = {tool, place_at(east, 0.1), 250, .strength = 0.7}});
    (void)ui_send(worker,
                  (ui_order){UI_BRUSH, .dab = {tool, place_at(east, 0.9), 250, .strength = 0.7}});
    (void)ui_send(worker, (ui_order){.kind = UI_END_EDIT});
}

static void write_as(const char *product, const char *path) {
    (void)ui_send(worker, (ui_order){UI_WRITE, product, .path = g_strdup(path),
                                     .settings = g_strsplit("layer rain", " ", -1)});
}

static double hovered_rain_mm(void) {
    double sum_mm = 0;
    WW_EACH_MONTH(m) {
        sum_mm += shown->place.rain_mm[m];
    }
    return sum_mm;
}

static void assert_fails(const char *words) {
    const unsigned errors = shown->error_serial;
    WAIT_UNTIL(shown->error_serial != errors);
    assert_mentions(shown->error.message, words);
}

static const uint32_t *pixels_of(ui_image image) {
    return ui_pixels_of(shown->images[image]).argb;
}

static void a_ridge_dries_its_lee_until_it_is_undone(void **state) {
    (void)state;
    float plain[60 * 40];
    for (int i = 0; i < 60 * 40; i++) {
        plain[i] = i % 60 < 6 ? -100 : 100;
    }
    ww_test_raster *raster = ww_new_raster(60, 40, 1, WW_RAW_FLOAT32, plain);
    ww_georeference(raster, 4326, -10, 52, 1 / 3.0, -1 / 3.0);
    ww_save_raster(raster, "map.tif");
    start_on("map.tif", SMALL " relief keep");
    const ww_lat_lon lee = place_at(0.5, 0.5);
    ui_wish(worker, &(ui_wishes){view, .wipe = true, .legend_pt = 200, .hovering = true,
                                 .explaining = true, .hovered = lee, .explained = lee});
    settle();
    const double before_mm = hovered_rain_mm();
    assert_true(shown->texts[UI_CARD_TEXT] && shown->winds);
    assert_memory_not_equal(pixels_of(UI_GLOBAL_IMAGE), pixels_of(UI_MAP_IMAGE),
                            (size_t)4 * 90 * 60);

    stroke_north(WW_TOOL_RAISE, 0.3);
    WAIT_UNTIL(hovered_rain_mm() < 0.8 * before_mm);

    // The full run is cut short by the undo, and a value that the model refuses is taken back.
    (void)ui_send(worker, (ui_order){.kind = UI_UNDO});
    (void)ui_send(worker, (ui_order){UI_EDIT, "hexes", .value = "8000"});
    assert_fails("--hexes");
    open_map("missing.png", "");
    assert_fails("missing.png");
    settle();
    assert_false(shown->rough || shown->state.unsaved);
    assert_within(hovered_rain_mm(), before_mm, 0);
    ui_worker_destroy(worker, false);
}

static void a_dab_that_changes_nothing_draws_nothing(void **state) {
    (void)state;
    ww_save_island("map.png");
    start_on("map.png", SMALL);
    settle();
    const unsigned pictures = shown->image_serials[UI_MAP_IMAGE];
    for (int i = 0; i < 5; i++) {
        (void)ui_send(worker, (ui_order){UI_BRUSH, .dab = {WW_TOOL_SMOOTH, place_at(0, 0), 10,
                                                           .strength = 1}});
    }
    settle();
    assert_false(shown->state.unsaved);
    assert_int_equal(shown->image_serials[UI_MAP_IMAGE], pictures);
    ui_worker_destroy(worker, false);
}

static void only_the_latest_of_waiting_slides_is_obeyed(void **state) {
    (void)state;
    const int slides = 60;
    const int tilt = 3;
    assert_string_equal(ui_controls[tilt].option, "tilt");
    ww_save_island("map.png");
    start_on("map.png", SMALL);
    write_as("map", "slow.png");
    for (int i = 1; i <= slides; i++) {
        (void)ui_send(worker, (ui_order){UI_SLIDE, ui_controls[tilt].option, .number = i});
    }
    settle();
    assert_true(shown->orders_done < (unsigned)slides);
    assert_within(shown->sliders[tilt].value, slides, 1e-9);
    ui_worker_destroy(worker, false);
}

static void assert_project_gives_exports(void) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "saved.ini", NULL), WW_OK);
    assert_int_equal(ww_write_map(world, "map-again.png", NULL), WW_OK);
    assert_int_equal(ww_write_overlay(world, "overlay-again.png", NULL), WW_OK);
    ww_world_destroy(world);
    assert_true(ww_same_bytes("picture.png", "map-again.png"));
    assert_true(ww_same_bytes("overlay.png", "overlay-again.png"));
}

// It quits with all three files still to be written.
static void edit_and_write(const char *path) {
    start_on(path, path ? SMALL : SMALL " width 64");
    (void)ui_send(worker, (ui_order){UI_EDIT, "width", .value = "120"});
    stroke_north(WW_TOOL_RAISE, 0.2);
    stroke_north(WW_TOOL_DRIER, 0.4);
    stroke_north(WW_TOOL_COLDER, 0.5);
    write_as("save", "saved.ini");
    write_as("map", "picture.png");
    write_as("overlay", "overlay.png");
    ui_worker_destroy(worker, false);
    assert_project_gives_exports();
}

static void a_grey_map_is_saved_and_saved_again(void **state) {
    (void)state;
    ww_save_island("map.png");
    ww_save_island("untouched.png");
    edit_and_write("map.png");
    start_on("saved.ini", "");
    assert_string_equal(shown->save_path, "saved.ini");
    write_as("overlay", "reopened.png");
    stroke_north(WW_TOOL_WETTER, 0.3);
    write_as("save", "saved.ini");
    write_as("save", "saved.ini");
    settle();
    assert_true(shown->was_saved && !shown->state.unsaved);
    write_as("map", "map.png");
    assert_fails("would destroy");
    ui_worker_destroy(worker, false);
    assert_true(ww_same_bytes("overlay.png", "reopened.png"));
    assert_true(ww_same_bytes("map.png", "untouched.png"));
}

static ww_test_raster *island(ww_raw_type type, bool flat) {
    float samples[WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT];
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        const float grey = ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH);
        samples[i] = flat ? 255.0F * (float)(grey > 0) : 10 * grey;
    }
    return ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, type, samples);
}

static void an_outline_is_saved(void **state) {
    (void)state;
    ww_save_raster(island(WW_RAW_UINT8, true), "map.png");
    edit_and_write("map.png");
}

static void a_projected_geotiff_is_saved(void **state) {
    (void)state;
    ww_test_raster *raster = island(WW_RAW_FLOAT32, false);
    ww_georeference(raster, 3857, 0, 6e6, 5e4, -5e4);
    ww_save_raster(raster, "map.tif");
    edit_and_write("map.tif");
}

static void a_generated_continent_is_saved(void **state) {
    (void)state;
    edit_and_write(NULL);
}

static void tracks_are_drawn_and_a_bad_file_keeps_the_map(void **state) {
    (void)state;
    const char line[] =
        "{\"type\": \"Feature\", \"properties\": {\"stroke\": \"#ff00ff\", \"stroke-width\": 8}, "
        "\"geometry\": {\"type\": \"LineString\", \"coordinates\": [[0, 40], [0, 50]]}}";
    ww_save_island("map.png");
    ww_save_bytes("road.geojson", line, strlen(line));
    start_on("map.png", SMALL " track road.geojson");
    settle();
    assert_int_equal(pixels_of(UI_MAP_IMAGE)[30 * 90 + 45], 0xffff00ff);
    open_map("map.png", SMALL " track lost.geojson");
    assert_fails("lost.geojson");
    settle();
    assert_int_not_equal(pixels_of(UI_MAP_IMAGE)[30 * 90 + 45], 0xffff00ff);
    ui_worker_destroy(worker, false);
}

static void a_newer_map_or_quitting_cancels_a_load(void **state) {
    (void)state;
    start();
    open_map(NULL, SMALL " width 1500");
    open_map("missing.png", "");
    assert_fails("missing.png");
    assert_int_equal(shown->map_serial, 0);
    settle();
    open_map(NULL, SMALL " width 1500");
    WAIT_UNTIL(shown->step[0]);
    ui_worker_destroy(worker, false);
    assert_int_equal(ww_count_files(), 0);
}

static void restore(void) {
    start();
    const ui_recovery found = ui_find_recovery();
    assert_non_null(found.folder);
    (void)ui_send(worker, (ui_order){UI_OPEN, .recovery = found});
    settle();
    assert_true(shown->state.unsaved);
}

// The copy is written when the brush rests, with no help from the window's end.
static void crash_after_a_stroke(const char *path) {
    const pid_t child = fork();
    if (child == 0) {
        execl("/proc/self/exe", "crash", path, NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void brush_and_die(const char *path) {
    start_on(path[0] ? path : NULL, path[0] ? SMALL : SMALL " width 64");
    stroke_north(WW_TOOL_RAISE, 0.3);
    write_as("overlay", "before.png");
    settle();
    (void)raise(SIGKILL);
}

static void strokes_outlive_a_crash_until_they_are_saved(void **state) {
    (void)state;
    ww_save_island("map.png");
    for (int generated = 0; generated < 2; generated++) {
        crash_after_a_stroke(generated ? "" : "map.png");
        restore();
        assert_null(ui_find_recovery().folder); // no other window is offered it meanwhile
        write_as("overlay", "after.png");
        ui_worker_destroy(worker, true);
        assert_true(ww_same_bytes("before.png", "after.png"));

        restore();
        write_as("save", generated ? "new.ini" : "kept.ini");
        settle();
        ui_worker_destroy(worker, true);
        assert_null(ui_find_recovery().folder);
        start_on(generated ? "new.ini" : "kept.ini", "");
        write_as("overlay", "after.png");
        ui_worker_destroy(worker, false);
        assert_true(ww_same_bytes("before.png", "after.png"));
    }
}

static void a_restored_project_is_saved_over_its_own_strokes(void **state) {
    (void)state;
    ww_save_island("map.png");
    edit_and_write("map.png");
    start_on("saved.ini", "");
    stroke_north(WW_TOOL_RAISE, 0.6);
    write_as("overlay", "before.png");
    ui_worker_destroy(worker, true); // as a signal ends it, with the stroke still to come
    restore();
    assert_true(g_str_has_suffix(shown->save_path, "saved.ini"));
    write_as("save", "saved.ini");
    settle();
    ui_worker_destroy(worker, false);
    start_on("saved.ini", "");
    write_as("overlay", "after.png");
    ui_worker_destroy(worker, false);
    assert_true(ww_same_bytes("before.png", "after.png"));
    assert_false(ww_same_bytes("overlay.png", "after.png"));
}

static bool has_copy(void) {
    g_autofree char *pattern =
        g_build_filename(g_get_user_state_dir(), "windwright/recovery/*/edits.ini", NULL);
    glob_t found;
    const bool any = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

// Each dab is sent before the last has been seen to.
static void a_brush_that_never_rests_is_copied_too(void **state) {
    (void)state;
    ww_save_island("map.png");
    start_on("map.png", SMALL);
    const gint64 deadline_us = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
    for (int i = 0; !has_copy(); i++) {
        assert_true(g_get_monotonic_time() < deadline_us);
        const ww_dab dab = {WW_TOOL_RAISE, place_at(0.5, 0.1 * (i % 10)), 250, .strength = 0.7};
        const unsigned order = ui_send(worker, (ui_order){UI_BRUSH, .dab = dab});
        WAIT_UNTIL(shown->orders_done + 1 >= order);
    }
    ui_worker_destroy(worker, false);
    assert_false(has_copy());
}

static void leave_a_stroke_on(const char *path) {
    ww_save_island(path);
    start_on(path, SMALL);
    stroke_north(WW_TOOL_RAISE, 0.6);
    ui_worker_destroy(worker, true);
}

static void a_restored_map_is_still_protected_after_a_save(void **state) {
    (void)state;
    ww_save_island("untouched.png");
    leave_a_stroke_on("map.png");
    restore();
    write_as("save", "saved.ini");
    settle();
    assert_false(has_copy());
    write_as("map", "map.png");
    assert_fails("would destroy");
    ui_worker_destroy(worker, true);
    assert_true(ww_same_bytes("map.png", "untouched.png"));
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "windwright/recovery", NULL);
    assert_int_equal(rmdir(root), 0); // nothing is left in it
}

static void edits_are_kept_while_their_map_is_missing(void **state) {
    (void)state;
    leave_a_stroke_on("map.png");
    assert_int_equal(rename("map.png", "moved.png"), 0);
    start();
    (void)ui_send(worker, (ui_order){UI_OPEN, .recovery = ui_find_recovery()});
    assert_fails("kept for the next start");
    assert_mentions(shown->error.message, "map.png");
    ui_worker_destroy(worker, false);
    assert_int_equal(rename("moved.png", "map.png"), 0);
    restore();
    ui_worker_destroy(worker, false);
}

int main(int count, char **arguments) {
    if (count > 1) {
        brush_and_die(arguments[1]);
    }
    g_autofree char *folder = g_dir_make_tmp("windwright-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", folder, true);
    const struct CMUnitTest tests[] = {
        ww_file_test(a_ridge_dries_its_lee_until_it_is_undone),
        ww_file_test(a_dab_that_changes_nothing_draws_nothing),
        ww_file_test(only_the_latest_of_waiting_slides_is_obeyed),
        ww_file_test(a_grey_map_is_saved_and_saved_again),
        ww_file_test(an_outline_is_saved),
        ww_file_test(a_projected_geotiff_is_saved),
        ww_file_test(a_generated_continent_is_saved),
        ww_file_test(tracks_are_drawn_and_a_bad_file_keeps_the_map),
        ww_file_test(a_newer_map_or_quitting_cancels_a_load),
        ww_file_test(strokes_outlive_a_crash_until_they_are_saved),
        ww_file_test(a_restored_project_is_saved_over_its_own_strokes),
        ww_file_test(a_brush_that_never_rests_is_copied_too),
        ww_file_test(a_restored_map_is_still_protected_after_a_save),
        ww_file_test(edits_are_kept_while_their_map_is_missing),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_remove_tree(folder);
    return failures;
}
