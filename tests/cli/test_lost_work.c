// No run replaces what it read, nor a file that it was not asked to write and did not make.
#include "support/command.h"
#include "support/files.h"

#define SMALL " --hexes 20 --wind 270,8 --width 60"

static bool exists(const char *name) {
    return g_file_test(name, G_FILE_TEST_EXISTS);
}

// With a file of the user's at `name`, nothing at all is written, until it is forced.
static void assert_spares(const char *arguments, const char *name) {
    g_autofree char *forced = g_strconcat(arguments, " --force", NULL);
    ww_save_bytes(name, "mine", 4);
    ww_save_bytes("copy", "mine", 4);
    const int files = ww_count_files();
    assert_fails(arguments, 1, name);
    assert_mentions(err, "--force");
    assert_true(ww_same_bytes(name, "copy"));
    assert_int_equal(ww_count_files(), files);

    succeed(forced);
    assert_false(ww_same_bytes(name, "copy"));
    succeed(arguments); // it is now our own
}

static void files_that_were_not_named_are_spared(void **state) {
    (void)state;
    ww_save_island("in.png");
    assert_spares("overlay in.png -o o.png --world-file" SMALL, "o.pgw");
    assert_spares("export in.png -o t.tmx --hex-size 300km" SMALL, "t-tiles.png");
    assert_spares("export in.png -o f.json --hex-size 3000km" SMALL, "f-scene.png");
    assert_spares("weather in.png -o w.png --day 1 --days 2" SMALL, "w-002.png");
    assert_spares("weather in.png -o w.svg --day 1 --days 2" SMALL, "w-001.svg");
    assert_spares("weather in.png -o w.pdf --day 1 --days 2" SMALL, "w-001.pdf");
}

// The name of one of the masks of o.png.
static char *a_mask(void) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    const char *name = g_dir_read_name(folder);
    while (name && !(g_str_has_prefix(name, "o-") && g_str_has_suffix(name, ".png"))) {
        name = g_dir_read_name(folder);
    }
    return g_strdup(name);
}

static void a_mask_that_was_painted_on_is_neither_replaced_nor_removed(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("overlay in.png -o o.png --biome-masks" SMALL);
    g_autofree char *mask = a_mask();
    assert_non_null(mask);
    assert_spares("overlay in.png -o o.png --biome-masks" SMALL, mask);

    // One byte of its pixels changes, and its end stays as it was.
    const ww_file ours = ww_load_file(mask);
    g_autofree unsigned char *painted = g_memdup2(ours.bytes, ours.count);
    painted[ours.count / 3] ^= 1;
    ww_save_bytes(mask, painted, ours.count);
    assert_fails("overlay in.png -o o.png --biome-masks" SMALL, 1, mask);
    succeed("overlay in.png -o o.png" SMALL);
    assert_true(exists(mask));
}

static void our_stale_masks_and_world_files_go_with_their_overlay(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("overlay in.png -o o.png --biome-masks --world-file --lat 0,15" SMALL);
    g_autofree char *tropical = a_mask();
    assert_true(exists("o.pgw"));
    succeed("overlay in.png -o o.svg" SMALL); // another overlay, whose masks these are not
    assert_true(exists(tropical) && exists("o.pgw"));
    succeed("overlay in.png -o o.png --biome-masks --lat 70,85" SMALL);
    assert_false(exists(tropical) || exists("o.pgw"));
    succeed("overlay in.png -o o.png" SMALL);
    assert_int_equal(ww_count_files(), 3);
}

static void generate_spares_a_map_that_it_did_not_make(void **state) {
    (void)state;
    assert_spares("generate -o land.png --width 64", "land.png");
    assert_spares("generate -o land.png --width 64", "land.ini");
    assert_spares("generate -o land.tif --width 64", "land.tif");
    succeed("generate -o land.png --width 64 --seed 2");
    succeed("info land.png");
    succeed("info land.tif");
}

static void save_brushed_project(const char *map, const char *project) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, map, NULL), WW_OK);
    assert_int_equal(
        ww_world_brush(world, &(ww_dab){WW_TOOL_RAISE, {45, 0}, 300, .strength = 0.5}, NULL),
        WW_OK);
    assert_int_equal(ww_make(world, "save", project, NULL, NULL), WW_OK);
    ww_world_destroy(world);
}

static void assert_input(const char *start, const char *name) {
    g_autofree char *copy = g_strconcat("cp ", name, " copy", NULL);
    g_autofree char *arguments = g_strconcat(start, " -o ", name, " --force" SMALL, NULL);
    assert_int_equal(shell(copy), 0);
    assert_fails(arguments, 1, "would destroy");
    assert_true(ww_same_bytes(name, "copy"));
}

static void whatever_a_run_read_is_safe_even_from_force(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_island("world.png");
    ww_save_island("sketch.png");
    save_brushed_project("in.png", "p.ini");
    assert_input("export p.ini", "p-brushed-land.tif");

    save_brushed_project("world.png", "w.ini");
    assert_int_equal(shell("echo mountains = sketch.png >>w.ini"), 0);
    assert_input("overlay in.png --planet w.ini", "sketch.png");
    assert_input("overlay in.png --planet w.ini", "world.png");
    assert_input("export in.png --planet w.ini", "w-brushed-land.tif");

    assert_int_equal(shell("cp in.png t-tiles.png"), 0);
    assert_fails("export t-tiles.png -o t.tmx --force --hex-size 300km" SMALL, 1, "would destroy");
    assert_true(ww_same_bytes("in.png", "t-tiles.png"));
}

static void a_save_spares_the_strokes_of_another_project(void **state) {
    (void)state;
    ww_save_island("in.png");
    save_brushed_project("in.png", "p.ini");
    assert_int_equal(shell("mv p.ini renamed.ini && cp p-brushed-land.tif copy"), 0);
    ww_world *world = ww_world_create();
    ww_error error;
    assert_int_equal(ww_read_map(world, "in.png", NULL), WW_OK);
    assert_int_equal(
        ww_world_brush(world, &(ww_dab){WW_TOOL_LOWER, {45, 0}, 300, .strength = 0.5}, NULL),
        WW_OK);
    assert_refused(ww_make(world, "save", "p.ini", &error, NULL), &error, WW_FILE_EXISTS,
                   "p-brushed-land.tif");
    assert_true(ww_same_bytes("p-brushed-land.tif", "copy") && ww_world_state(world).unsaved);
    assert_false(exists("p.ini"));
    ww_world_destroy(world);
}

static void a_recovery_copy_is_replaced_only_by_the_next(void **state) {
    (void)state;
    const ww_dab dab = {WW_TOOL_RAISE, {45, 0}, 300, .strength = 0.5};
    ww_save_island("rest.png");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "rest.png", NULL), WW_OK);
    assert_int_equal(ww_world_brush(world, &dab, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "r.ini", NULL, "recovery", "yes"), WW_OK);
    assert_input("overlay r.ini", "rest.png");
    assert_input("export r.ini", "r-brushed-land.tif");

    assert_int_equal(ww_read_map(world, "r.ini", NULL), WW_OK);
    assert_int_equal(ww_world_brush(world, &dab, NULL), WW_OK);
    assert_int_equal(ww_make(world, "save", "r.ini", NULL, "recovery", "yes"), WW_OK);
    assert_false(ww_same_bytes("r-brushed-land.tif", "copy"));

    assert_int_equal(ww_make(world, "generate", NULL, NULL, "width", "64"), WW_OK);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ww_make(world, "save", "new.ini", NULL, "recovery", "yes"), WW_OK);
        assert_int_equal(ww_read_map(world, "new.ini", NULL), WW_OK);
    }
    assert_input("export new.ini", "new-original.tif");
    ww_world_destroy(world);
}

static void strokes_are_safe_as_soon_as_their_project_is_saved(void **state) {
    (void)state;
    ww_save_island("in.png");
    succeed("init in.png -o p.ini");
    ww_world *world = ww_world_create();
    ww_error error;
    assert_int_equal(ww_read_map(world, "p.ini", NULL), WW_OK);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            ww_world_brush(world, &(ww_dab){WW_TOOL_RAISE, {45, 0}, 300, .strength = 0.5}, NULL),
            WW_OK);
        assert_int_equal(ww_make(world, "save", "p.ini", NULL, NULL), WW_OK);
    }
    assert_refused(ww_write_export(world, "p-brushed-land.tif", &error), &error, WW_BAD_FILE,
                   "would destroy");
    ww_world_destroy(world);
}

static void generate_spares_the_map_of_its_planet(void **state) {
    (void)state;
    succeed("generate --shape planet -o world.png --width 64");
    assert_int_equal(shell("mv world.ini planet.ini && cp world.png copy"), 0);
    assert_fails("generate --planet planet.ini -o world.png --width 64", 1, "would destroy");
    assert_true(ww_same_bytes("world.png", "copy"));
}

static void generate_writes_no_project_that_cannot_be_opened(void **state) {
    (void)state;
    assert_fails("generate -o land.png --width 64 --planet missing.png --json", 1, "missing.png");
    assert_fails("generate -o land.png --width 64 --month-names A:3,B:4", 2, "add up to 7 days");
    assert_int_equal(ww_count_files(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(files_that_were_not_named_are_spared),
        ww_file_test(a_mask_that_was_painted_on_is_neither_replaced_nor_removed),
        ww_file_test(our_stale_masks_and_world_files_go_with_their_overlay),
        ww_file_test(generate_spares_a_map_that_it_did_not_make),
        ww_file_test(whatever_a_run_read_is_safe_even_from_force),
        ww_file_test(a_save_spares_the_strokes_of_another_project),
        ww_file_test(a_recovery_copy_is_replaced_only_by_the_next),
        ww_file_test(strokes_are_safe_as_soon_as_their_project_is_saved),
        ww_file_test(generate_spares_the_map_of_its_planet),
        ww_file_test(generate_writes_no_project_that_cannot_be_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
