// Files, products and views in little memory. A call whose allocation fails says so and leaves no
// file, and gives the usual result when it is made again. One of each is tried; for all:
//
//     FIRST_STEP=0 STRIDE=1 build/tests/stress_no_memory_for_files
#include <omp.h>
#include <signal.h>

#include "failing_heap.h"
#include "fingerprint.h"
#include "odd_maps.h"
#include "support/files.h"
#include "support/host.h"

enum {
    WIDTH = 96,
    HEIGHT = 64,
    EXIT_ALL_TRIED = 77,
};

static const ww_lat_lon inland = {41, 0};

typedef struct run {
    ww_world *world;
    GHashTable *files;
    uint32_t argb[WIDTH * HEIGHT];
    ww_error error;
    int faults;
} run;

typedef struct step {
    const char *name; // of the product, or else only for messages
    const char *path;
    const char *settings[7];
    ww_status (*take)(run *now, const char *path);
    int usual_turn; // the allocation that fails in a short run
} step;

static ww_status open_file(run *now, const char *path) {
    WW_TRY(ww_read_map(now->world, path, &now->error));
    return ww_world_compute_terrain(now->world, &now->error);
}

static ww_status compute(run *now, const char *path) {
    (void)path;
    return ww_world_compute(now->world, &now->error);
}

static ww_status point_out(run *now, const char *option) {
    return ww_world_point_out(now->world, option, inland, &now->error);
}

static ww_status paint(run *now, const char *path) {
    (void)path;
    return ww_world_brush(now->world, &(ww_dab){WW_TOOL_LOWLAND, inland, 150, .strength = 1},
                          &now->error);
}

static ww_status reframe(run *now, const char *margins) {
    WW_TRY(ww_world_edit(now->world, "margins", margins, &now->error));
    return ww_world_compute_terrain(now->world, &now->error);
}

static ww_status rename_first(run *now, const char *text) {
    return ww_world_edit_name(now->world, 0, &(ww_name){text, "city", inland}, &now->error);
}

static ww_status move(run *now, const char *path) {
    (void)path;
    WW_TRY(ww_world_place(now->world, (ww_placing){40, 1500}, &now->error));
    return ww_world_compute_terrain(now->world, &now->error);
}

static ww_status look(run *now, const char *path) {
    (void)path;
    const ww_pixels pixels = {now->argb, WIDTH, HEIGHT, WIDTH};
    const ww_view view = ww_world_whole_view(now->world, WIDTH, HEIGHT);
    for (ww_sketch sketch = WW_SKETCH_PICTURE; sketch <= WW_SKETCH_NAMES; sketch++) {
        WW_TRY(ww_world_sketch(now->world, &view, sketch, &pixels, &now->error));
    }
    return ww_world_draw(now->world, &view, &pixels, NULL, &now->error);
}

static const step steps[] = {
    {"open", "land.ini", .take = open_file},
    {"point", "land-at", .take = point_out},
    {"reframe", "1,1,1,1", .take = reframe},
    {"paint", .take = paint},
    {"reframe", "2,0,0,2", .take = reframe},
    {"rename", "Ys", .take = rename_first},
    {"move", .take = move},
    {"save", .path = "saved.ini"},
    {"save", .path = "saved.windwright"},
    {"open", "saved.windwright", .take = open_file, .usual_turn = 11},
    {"info", .path = "read.png", .usual_turn = 2},
    {"compute", .take = compute},
    {"look", .take = look, .usual_turn = 17},
    {"map", "map.png", .settings = {"over-picture", "yes", "layer", "wind"}},
    {"map", "map.svg", .settings = {"style", "parchment"}},
    {"map", "hexes.svg", .settings = {"style", "hexcrawl"}},
    {"map", "globe.png", .settings = {"style", "satellite", "projection", "orthographic"}},
    {"compare", .path = "winds.png"},
    {"overlay", "overlay.png", .settings = {"biome-masks", "yes"}},
    {"overlay", .path = "overlay.ora"},
    {"export", .path = "biomes.tif"},
    {"export", .path = "biomes.geojson"},
    {"export", .path = "heights.png"},
    {"export", .path = "hexes.tmx"},
    {"export", .path = "hexes.wxx"},
    {"export", .path = "hexes.json"},
    {"explain", "why.png", .settings = {"at", "41,0"}},
    {"card", .settings = {"at", "41,0"}},
    {"measure", .settings = {"from", "36,-7", "to", "36,7", "sail", "yes"}},
    {"voyage", "voyage.png", .settings = {"from", "36,-7", "days", "2", "month", "july"}},
    {"open", "save.map", .take = open_file},
    {"compute", .take = compute},
    {"export", .path = "copy.map"},
};

static ww_status take(run *now, const step *next) {
    return next->take ? next->take(now, next->path)
                      : ww_world_make(now->world,
                                      &(ww_request){next->name, next->path, next->settings, true},
                                      NULL, &now->error);
}

// Of all that a user would see.
static char *checksum_of(run *now) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(now->files), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        GBytes *bytes = g_hash_table_lookup(now->files, name->data);
        add_bytes(sum, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    add_bytes(sum, now->argb, sizeof now->argb);
    (void)add_climate(sum, now->world);
    return g_strdup(g_checksum_get_string(sum));
}

// It is in a copy of the process, where cmocka's checks do not work.
static int starve(run *now, const step *next, int turn, FILE *checksums) {
    const guint file_count = g_hash_table_size(now->files);
    heap.successes_left = turn;
    ww_status status = take(now, next);
    const bool has_failed = heap.successes_left < 0;
    heap.successes_left = -1;
    if (status == WW_NO_MEMORY && strstr(now->error.message, "memory") &&
        g_hash_table_size(now->files) == file_count) {
        status = take(now, next);
    }
    g_autofree char *checksum = status == WW_OK ? checksum_of(now) : NULL;
    (void)fprintf(checksums, "%s at allocation %d\n", checksum ? checksum : now->error.message,
                  turn);
    ww_world_destroy(now->world);
    return has_failed ? EXIT_SUCCESS : EXIT_ALL_TRIED;
}

static int starve_a_copy(run *now, const step *next, int turn, FILE *checksums) {
    assert_int_equal(fflush(NULL), 0);
    const pid_t copy = fork();
    if (copy == 0) {
        (void)signal(SIGSEGV, SIG_DFL);
        exit(starve(now, next, turn, checksums));
    }
    int status = 0;
    assert_int_equal(waitpid(copy, &status, 0), copy);
    if (!WIFEXITED(status) ||
        (WEXITSTATUS(status) != EXIT_SUCCESS && WEXITSTATUS(status) != EXIT_ALL_TRIED)) {
        fail_msg("%s %s crashes or leaks at allocation %d", next->name, next->path, turn);
    }
    return WEXITSTATUS(status);
}

// Returns how many allocations it has failed.
static int try_step(run *now, const step *next, bool is_spared) {
    const int stride = setting("STRIDE", 0);
    FILE *checksums = tmpfile();
    assert_non_null(checksums);
    int failures = 0;
    for (int turn = stride > 0 ? 0 : next->usual_turn; !is_spared; turn += stride) {
        const bool has_failed = starve_a_copy(now, next, turn, checksums) != EXIT_ALL_TRIED;
        failures += has_failed;
        is_spared = !has_failed || stride == 0;
    }
    if (take(now, next) != WW_OK) {
        fail_msg("%s: %s", next->name, now->error.message);
    }
    g_autofree char *usual = checksum_of(now);
    char line[2 * sizeof now->error.message];
    rewind(checksums);
    while (fgets(line, sizeof line, checksums)) {
        if (!g_str_has_prefix(line, usual)) {
            print_error("%s %s gives %s", next->name, next->path ? next->path : "", line);
            now->faults++;
        }
    }
    assert_int_equal(fclose(checksums), 0);
    print_message("%s %s: %d failed\n", next->name, next->path ? next->path : "", failures);
    return failures;
}

// A green island with a few drawn peaks, in a grainy blue sea.
static void save_artwork(void) {
    static const float colours[][3] = {{58, 110, 165}, {120, 160, 80}, {60, 40, 20}};
    g_autofree float *levels = g_new(float, 3 * WIDTH * HEIGHT);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH - WIDTH / 2;
        const int y = i / WIDTH % HEIGHT - HEIGHT / 2;
        const bool is_peak = abs(x) < 16 && abs(y) < 8 && (y + 8) % 8 == abs((x + 16) % 8 - 4);
        levels[i] =
            colours[(hypot(x, 1.5 * y) < 32) + is_peak][i / (WIDTH * HEIGHT)] + (float)(i * 7 % 11);
    }
    ww_save_raster(ww_new_raster(WIDTH, HEIGHT, 3, WW_RAW_UINT8, levels), "land.png");
}

static void host_files(GHashTable *files) {
    static const char *const texts[][2] = {
        {"land.ini", "map = land.png\nlat = 35,45\nplanet = planet.ini\nlabels = names.csv\n"
                     "track = road.json\npalette = palette.txt\n"},
        {"planet.ini", "map = planet.pgm\nrelief = keep\n"},
        {"planet.pgm", "P2 4 2 255 0 0 0 0 0 200 31 0\n"},
        {"names.csv", "name,x,y,kind\nNess,40,30,town\nThe Wend,50,36,river\n"},
        {"road.json", "{\"type\":\"LineString\",\"coordinates\":[[-3,39],[2,41]]}"},
        {"palette.txt", "taiga = #336655\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        (void)ww_write_hosted(files, texts[i][0], texts[i][1], strlen(texts[i][1]));
    }
    save_artwork();
    const ww_file picture = ww_load_file("land.png");
    const ww_file save = ww_load_file(WW_TESTS_FOLDER "/fuzz/azgaar/whole-old.map");
    (void)ww_write_hosted(files, "land.png", picture.bytes, picture.count);
    (void)ww_write_hosted(files, "save.map", save.bytes, save.count);
}

static void a_failed_allocation_is_reported_and_leaves_no_trace(void **state) {
    (void)state;
    static const char *const options[][2] = {
        {"hexes", "12"}, {"width", "300"}, {"hex-size", "200km"}, {"threads", "1"}};
    static run now;
    omp_set_num_threads(1); // so that allocations come in one order, and the process can be copied
    now.world = ww_world_create();
    now.files = ww_new_hosted_files();
    host_files(now.files);
    ww_use_hosted_files(now.world, now.files);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        assert_int_equal(ww_world_set(now.world, options[i][0], options[i][1], NULL), WW_OK);
    }
    int failures = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        // The model's own are failed by test_no_memory.c.
        const bool is_spared = steps[i].take == compute || (int)i < setting("FIRST_STEP", 0);
        failures += try_step(&now, &steps[i], is_spared);
    }
    assert_int_equal(now.faults, 0);
    assert_above(failures, 20); // or the linker has not sent them to the failing heap
    ww_world_destroy(now.world);
    g_hash_table_unref(now.files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_failed_allocation_is_reported_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
