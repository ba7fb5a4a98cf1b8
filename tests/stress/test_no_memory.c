// The model in little memory: each of its allocations fails in turn, it reserves what it uses, and
// it needs only a small stack.
#include <omp.h>
#include <pthread.h>

#include "climate/explain/explain.h"
#include "climate/table_hexes.h"
#include "failing_heap.h"
#include "fingerprint.h"
#include "support/worlds.h"
#include "terrain/terrain.h"
#include "voyage/voyage.h"
#include "weather/almanac.h"

enum {
    WIDTH = 36,
    HEIGHT = 24,
    PIXELS = WIDTH * HEIGHT,
};

static const ww_bounds region = {30, 50, 0, 36};
static const ww_lat_lon port = {32, 2}, far_port = {33, 8};

typedef struct run {
    ww_world *world;
    GChecksum *sum; // of all that has succeeded
    ww_error error;
} run;

typedef ww_status step(run *now);

static void set(run *now, const char *name, const char *value) {
    assert_int_equal(ww_world_set(now->world, name, value, NULL), WW_OK);
}

// From 1 in the middle of an island, through 0 at its coast.
static float inland(int pixel) {
    const div_t at = div(pixel, WIDTH);
    return 1 - hypotf((float)at.rem - WIDTH / 2.0F, (float)at.quot - HEIGHT / 2.0F) / 9;
}

// The land is cut into so many flat steps.
static ww_status give_island(run *now, float steps, bool in_metres) {
    float samples[PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        samples[i] = fmaxf(ceilf(inland(i) * steps), 0) * 255 / steps;
    }
    const ww_heightmap map = {WIDTH, HEIGHT, samples, in_metres, .placed = true, .bounds = region};
    assert_int_equal(ww_world_set_map(now->world, NULL, NULL), WW_OK);
    return ww_world_set_map(now->world, &map, &now->error);
}

// A green ring on a clear ground.
static ww_painting ring(unsigned char rgba[4 * PIXELS]) {
    for (int i = 0; i < PIXELS; i++) {
        const unsigned char ink = fabsf(inland(i) - 0.4F) < 0.15F ? 255 : 0;
        memcpy(&rgba[4 * i], (unsigned char[]){0, ink / 2, 0, ink}, 4);
    }
    return (ww_painting){WIDTH, HEIGHT, rgba, "ring"};
}

static ww_status build_terrain(run *now) {
    WW_TRY(ww_world_compute_to(now->world, WW_STAGE_TERRAIN, &now->error));
    add_bytes(now->sum, ww_world_map(now->world)->elevation_m, PIXELS * sizeof(float));
    return WW_OK;
}

static ww_status create(run *now) {
    now->world = ww_world_create();
    if (!now->world) {
        return ww_fail_memory(&now->error);
    }
    set(now, "hexes", "8");
    set(now, "year-length", "12");
    return WW_OK;
}

static ww_status smooth_terraces(run *now) {
    set(now, "terraces", "smooth");
    WW_TRY(give_island(now, 4, false));
    return build_terrain(now);
}

static ww_status raise_outline(run *now) {
    unsigned char rgba[4 * PIXELS];
    const ww_painting sketch = ring(rgba);
    WW_TRY(give_island(now, 1, false));
    WW_TRY(ww_world_set_mask(now->world, WW_MASK_MOUNTAINS, &sketch, &now->error));
    return build_terrain(now);
}

static ww_status add_sketched_range(run *now) {
    WW_TRY(give_island(now, 200, true));
    return build_terrain(now);
}

static ww_status mask_crop_and_surround(run *now) {
    static const float sea[8] = {0};
    unsigned char rgba[4 * PIXELS];
    const ww_painting mask = ring(rgba);
    set(now, "terraces", NULL);
    set(now, "land-share", "0.2");
    set(now, "crop", "31,49,1,35");
    assert_int_equal(ww_world_set_mask(now->world, WW_MASK_MOUNTAINS, NULL, NULL), WW_OK);
    assert_int_equal(ww_world_set_planet(now->world, NULL, NULL), WW_OK);
    WW_TRY(ww_world_set_planet(now->world, &(ww_heightmap){4, 2, .samples = sea}, &now->error));
    WW_TRY(ww_world_set_mask(now->world, WW_MASK_WATER, &mask, &now->error));
    return build_terrain(now);
}

static ww_status paint(run *now) {
    unsigned char rgba[4 * PIXELS];
    const ww_painting painting = ring(rgba);
    for (ww_paint_kind kind = WW_PAINT_RAIN; kind < WW_PAINT_KINDS; kind++) {
        WW_TRY(ww_world_set_painting(now->world, kind, &painting, &now->error));
    }
    return ww_world_set_mask(now->world, WW_MASK_RIVERS, &painting, &now->error);
}

static ww_status compute_globe(run *now) {
    return ww_world_compute_to(now->world, WW_STAGE_GLOBE, &now->error);
}

static ww_status compute_hexes(run *now) {
    return ww_world_compute_to(now->world, WW_STAGE_HEX, &now->error);
}

static ww_status compute_rivers(run *now) {
    WW_TRY(ww_world_compute(now->world, &now->error));
    return add_climate(now->sum, now->world);
}

static ww_status add_undeflected(run *now) {
    WW_TRY(ww_world_compute_undeflected(now->world, &now->error));
    const ww_climate climate =
        ww_climate_at(ww_world_model(now->world), WW_WIND_GLOBAL, 40, 18, (ww_ground){200, true});
    add_bytes(now->sum, &climate.rain_mm, sizeof climate.rain_mm);
    return WW_OK;
}

static ww_status explain(run *now) {
    ww_explanation about;
    WW_TRY(ww_explain(ww_world_model(now->world), ww_world_options(now->world)->scene.month, 40, 18,
                      &about, &now->error));
    add_bytes(now->sum, &about.usual_rain_mm, sizeof about.usual_rain_mm);
    return WW_OK;
}

static void add_hex(void *sum, const ww_table_hex *hex) {
    add_bytes(sum, &hex->river_m3_per_s, sizeof hex->river_m3_per_s);
}

static ww_status visit_table(run *now) {
    ww_table_grid grid;
    set(now, "hex-size", "500km");
    WW_TRY(ww_plan_scene_hexes(ww_world_scene(now->world), &grid, &now->error));
    return ww_visit_table_hexes(ww_world_model(now->world), &grid, "hexes", add_hex, now->sum,
                                &now->error);
}

static ww_status compile_almanac(run *now) {
    ww_weather *weather = NULL;
    ww_almanac almanac;
    WW_TRY(ww_weather_create_on_grid(ww_world_model(now->world),
                                     ww_weather_params_of(&ww_world_options(now->world)->scene), 32,
                                     &weather, &now->error));
    const ww_status status = ww_compile_almanac(ww_world_model(now->world), weather, port,
                                                (ww_period){1, 1}, &almanac, &now->error);
    if (status == WW_OK) {
        add_bytes(now->sum, &almanac.days->high_c, sizeof almanac.days->high_c);
    }
    ww_arena_free(&almanac.arena);
    ww_weather_destroy(weather);
    return status;
}

static ww_status sail_between(run *now) {
    ww_arena arena = {0};
    ww_passage passage;
    const ww_status status = ww_find_passage(ww_world_voyage(now->world), port, far_port, 7, &arena,
                                             &passage, &now->error);
    if (status == WW_OK) {
        add_bytes(now->sum, &passage.days, sizeof passage.days);
    }
    ww_arena_free(&arena);
    return status;
}

static ww_status sail_out(run *now) {
    ww_arena arena = {0};
    ww_reach reach;
    const ww_status status =
        ww_find_reach(ww_world_voyage(now->world), port, 7, 1, &arena, &reach, &now->error);
    if (status == WW_OK) {
        add_bytes(now->sum, &reach.area_km2, sizeof reach.area_km2);
    }
    ww_arena_free(&arena);
    return status;
}

static ww_status brush(run *now) {
    ww_world_end_edit(now->world);
    while (ww_world_undo(now->world)) {
    }
    for (ww_tool tool = WW_TOOL_RAISE; tool < WW_TOOLS; tool++) {
        WW_TRY(ww_world_brush(now->world, &(ww_dab){tool, {40, 18}, 200, .strength = 0.5},
                              &now->error));
        ww_world_end_edit(now->world);
    }
    return build_terrain(now);
}

static ww_status preview(run *now) {
    set(now, "rivers", "0");
    WW_TRY(ww_world_preview(now->world, &now->error));
    return add_climate(now->sum, now->world);
}

static ww_status generate(run *now) {
    ww_options options = ww_default_options();
    options.scene.width_px = 64;
    const ww_land_request request = ww_default_land_request();
    ww_terrain made;
    ww_arena arena = {0};
    const ww_status status = ww_generate(&request, &options.terrain, &made, &arena, NULL,
                                         &(ww_progress){0}, &now->error);
    if (status == WW_OK) {
        add_bytes(now->sum, made.elevation_m, sizeof(float) * made.width * made.height);
    }
    ww_arena_free(&arena);
    return status;
}

// Each leaves finished the stages that the next one needs.
// clang-format off
static step *const steps[] = {
    create, smooth_terraces, raise_outline, add_sketched_range, mask_crop_and_surround, paint,
    compute_globe, compute_hexes, compute_rivers, add_undeflected, explain, visit_table,
    compile_almanac, sail_between, sail_out, brush, preview, compute_globe, generate};
// clang-format on

// Raising ground takes too long to begin again for each allocation, so there a copy of the process
// meets each failure after the first few.
static void fail_until_done(step *take, run *now) {
    const bool slow = take == raise_outline || take == add_sketched_range || take == generate;
    const int few = 4;
    for (int turn = 0;; turn++) {
        now->error = (ww_error){0};
        heap.successes_left = turn;
        heap.fails_in_copies = slow && turn == few;
        const ww_status status = take(now);
        const bool has_failed = heap.successes_left < 0;
        heap.successes_left = -1;
        if (heap.is_copy) {
            ww_world_destroy(now->world);
            _exit(status == WW_NO_MEMORY && heap.live_blocks == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
        }
        if (!has_failed) {
            assert_int_equal(status, WW_OK);
            return;
        }
        assert_refused(status, &now->error, WW_NO_MEMORY, "memory");
    }
}

static void succeed(step *take, run *now) {
    assert_int_equal(take(now), WW_OK);
}

static char *checksum_of_all_steps(void (*take_step)(step *take, run *now)) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    run now = {.sum = sum};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        take_step(steps[i], &now);
    }
    ww_world_destroy(now.world);
    assert_int_equal(heap.live_blocks, 0);
    return g_strdup(g_checksum_get_string(sum));
}

static void a_failed_allocation_is_reported_and_leaves_no_trace(void **state) {
    (void)state;
    omp_set_num_threads(1); // so that allocations come in one order, and the process can be copied
    g_autofree char *plain = checksum_of_all_steps(succeed);
    g_autofree char *starved = checksum_of_all_steps(fail_until_done);
    assert_string_equal(starved, plain);
    print_message("%d allocations failed in turn\n", heap.failures);
    assert_above(heap.failures, 100); // or the linker has not sent them to the failing heap
}

// WebAssembly's memory must grow to cover all that is reserved, touched or not.
static void a_small_world_reserves_little(void **state) {
    (void)state;
    omp_set_num_threads(1);
    heap.peak_bytes = 0;
    ww_world_destroy(
        ww_made_world(ww_uneven_world, region, 300, 200, "hexes=100 rivers=1 threads=1"));
    print_message("%.1f MiB at most\n", (double)heap.peak_bytes / (1 << 20));
    assert_in_range(heap.peak_bytes, 1 << 20, 40 << 20);
}

static void *take_all_steps(void *unused) {
    (void)unused;
    omp_set_num_threads(1); // so that all of the work is done on this stack
    return checksum_of_all_steps(succeed);
}

// That is musl's default. The guard is so wide that no frame can step over it.
static void the_model_runs_on_a_stack_of_128_kb(void **state) {
    (void)state;
    pthread_attr_t small;
    pthread_t thread;
    void *checksum = NULL;
    assert_int_equal(pthread_attr_init(&small), 0);
    assert_int_equal(pthread_attr_setstacksize(&small, 128 << 10), 0);
    assert_int_equal(pthread_attr_setguardsize(&small, 4 << 20), 0);
    assert_int_equal(pthread_create(&thread, &small, take_all_steps, NULL), 0);
    assert_int_equal(pthread_join(thread, &checksum), 0);
    assert_non_null(checksum);
    g_free(checksum);
    pthread_attr_destroy(&small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_reported_and_leaves_no_trace),
        cmocka_unit_test(a_small_world_reserves_little),
        cmocka_unit_test(the_model_runs_on_a_stack_of_128_kb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
