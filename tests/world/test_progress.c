// Following and cancelling the calls that read, draw and write.
#include <glib.h>
#include <omp.h>
#include <unistd.h>

#include "support/checks.h"
#include "support/files.h"

typedef struct watch {
    const char *stop_at; // a step, or NULL
    bool stopped;
    double share_done; // of that step
    int reports;       // likewise
    int reports_allowed;
} watch;

static bool follow(void *context, const char *step, double share_done) {
    watch *seen = context;
    assert_false(seen->stopped);
    assert_int_equal(omp_get_thread_num(), 0);
    assert_true(share_done >= 0 && share_done <= 1);
    if (g_strcmp0(step, seen->stop_at) == 0) {
        assert_true(share_done >= seen->share_done);
        seen->share_done = share_done;
        seen->stopped = ++seen->reports > seen->reports_allowed;
    }
    return !seen->stopped;
}

static ww_world *island(const char *layer, const char *width) {
    ww_save_island("island.png");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, "hexes", "20", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "layer", layer, NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "width", width, NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "island.png", NULL), WW_OK);
    return world;
}

typedef ww_status writer(ww_world *world, const char *path, ww_error *error);

// Stops at the first and at the last report of each step, then writes the file after all.
static void assert_cancellable(ww_world *world, writer *write, const char *extension,
                               const char *const steps[]) {
    g_autofree char *whole = g_strconcat("whole", extension, NULL);
    g_autofree char *again = g_strconcat("again", extension, NULL);
    for (; *steps; steps++) {
        watch all = {*steps, .reports_allowed = INT_MAX};
        ww_world_watch(world, follow, &all);
        assert_int_equal(write(world, whole, NULL), WW_OK);
        assert_true(all.reports > 0);
        for (int last = 0; last < 2; last++) {
            watch cut = {*steps, .reports_allowed = last * (all.reports - 1)};
            ww_error error;
            ww_world_watch(world, follow, &cut);
            assert_refused(write(world, again, &error), &error, WW_CANCELLED, "cancelled");
            assert_int_equal(ww_count_files(), 2);
        }
    }
    ww_world_watch(world, NULL, NULL);
    assert_int_equal(write(world, again, NULL), WW_OK);
    assert_true(ww_same_bytes(whole, again));
    assert_int_equal(unlink(whole) + unlink(again), 0);
    ww_world_destroy(world);
}

static void a_cancelled_map_leaves_no_file_and_can_be_made_again(void **state) {
    (void)state;
    assert_cancellable(island("biomes", "300"), ww_write_map, ".png",
                       (const char *[]){"relief", "classing", "drawing", "writing", NULL});
    assert_cancellable(island("rain", "300"), ww_write_map, ".png",
                       (const char *[]){"drawing", "lines", NULL});
    assert_cancellable(island("pressure", "300"), ww_write_map, ".png",
                       (const char *[]){"drawing", "lines", NULL});
}

static void so_can_a_comparison(void **state) {
    (void)state;
    assert_cancellable(island("biomes", "300"), ww_write_comparison, ".png",
                       (const char *[]){"relief", "classing", "drawing", NULL});
}

static void so_can_an_overlay(void **state) {
    (void)state;
    assert_cancellable(island("biomes", "1900"), ww_write_overlay, ".png",
                       (const char *[]){"drawing", "writing", NULL});
    assert_cancellable(island("wind", "300"), ww_write_overlay, ".png",
                       (const char *[]){"arrows", NULL});
}

static void so_can_an_export(void **state) {
    (void)state;
    assert_cancellable(island("biomes", "200"), ww_write_export, ".nc",
                       (const char *[]){"writing", NULL});
}

static void a_world_cancelled_in_its_terrain_stage_can_go_on(void **state) {
    (void)state;
    ww_world *world = island("biomes", "60");
    assert_int_equal(ww_write_overlay(world, "before.png", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "island.png", NULL), WW_OK);
    watch cut = {.stop_at = "terrain"};
    ww_world_watch(world, follow, &cut);
    assert_int_equal(ww_write_overlay(world, "after.png", NULL), WW_CANCELLED);
    ww_world_watch(world, NULL, NULL);
    assert_int_equal(ww_write_overlay(world, "after.png", NULL), WW_OK);
    assert_true(ww_same_bytes("before.png", "after.png"));
    ww_world_destroy(world);
}

static void a_cancelled_read_leaves_the_world_as_it_was(void **state) {
    (void)state;
    ww_world *world = island("biomes", "60");
    assert_int_equal(ww_write_overlay(world, "before.png", NULL), WW_OK);
    ww_test_raster *projected = ww_new_raster(2, 2, 1, WW_RAW_FLOAT32, (const float[]){0, 1, 2, 3});
    ww_georeference(projected, 32633, 400000, 5000000, 1000, -1000);
    ww_save_raster(projected, "other.tif");
    assert_int_equal(ww_world_set(world, "paint-rain", "island.png", NULL), WW_OK);
    const char *const steps[] = {"reading", "reprojecting", "reading paint"};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        watch cut = {.stop_at = steps[i]};
        ww_world_watch(world, follow, &cut);
        assert_int_equal(ww_read_map(world, "other.tif", NULL), WW_CANCELLED);
    }
    ww_world_watch(world, NULL, NULL);
    assert_int_equal(ww_world_set(world, "paint-rain", NULL, NULL), WW_OK);
    assert_int_equal(ww_write_overlay(world, "after.png", NULL), WW_OK);
    assert_true(ww_same_bytes("before.png", "after.png"));
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_cancelled_map_leaves_no_file_and_can_be_made_again),
        ww_file_test(so_can_a_comparison),
        ww_file_test(so_can_an_overlay),
        ww_file_test(so_can_an_export),
        ww_file_test(a_world_cancelled_in_its_terrain_stage_can_go_on),
        ww_file_test(a_cancelled_read_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
