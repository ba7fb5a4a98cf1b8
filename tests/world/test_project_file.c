#include <glib.h>
#include <glib/gstdio.h>

#include "support/checks.h"
#include "support/files.h"
#include "world/files.h"

static ww_world *last_read;
static ww_error error;

static void save(const char *name, const char *text) {
    (void)g_remove(name); // replacing a file would wait for the disk
    assert_true(g_file_set_contents(name, text, -1, NULL));
}

// `flag` may be NULL.
static ww_status read_with(const char *path, const char *flag, const char *value) {
    ww_world_destroy(last_read);
    last_read = ww_world_create();
    assert_true(!flag || ww_world_set(last_read, flag, value, NULL) == WW_OK);
    return ww_read_map(last_read, path, &error);
}

static ww_status read_text(const char *text) {
    save("p.ini", text);
    return read_with("p.ini", NULL, NULL);
}

static void a_project_survives_notepad(void **state) {
    (void)state;
    ww_save_island("in.png");
    g_autofree char *long_title = g_strnfill(3000, 'a');
    g_autofree char *long_comment = g_strnfill(20000, '#');
    g_autofree char *text = g_strdup_printf(
        "\xef\xbb\xbf[World]\r\n MAP = \"in.png\" ; mine\r\n\t Sea_Level=12 # grey\r\n%s\r\n"
        "   --Lat : 33.5°S , 10n  \r\nday length = '30'\rFlip\r\npeak =\r\nsea-colour = #fff ; "
        "sea\r\ntitle = %s",
        long_comment, long_title);
    assert_int_equal(read_text(text), WW_OK);
    assert_within(last_read->options.terrain.sea_level, 12, 0);
    assert_within(last_read->options.terrain.lat_deg[0], -33.5, 0);
    assert_within(last_read->options.planet.day_hours, 30, 0);
    assert_true(last_read->options.import.flip && isnan(last_read->options.terrain.peak_m));
    assert_int_equal(last_read->options.import.sea_colour, 0xffffff);
    assert_string_equal(last_read->options.scene.title, long_title);
    assert_int_equal(read_text("map=in.png\ntitle = Isle #2 ; the \"North\"\n"), WW_OK);
    assert_string_equal(last_read->options.scene.title, "Isle #2 ; the \"North\"");
}

static void a_mistake_gets_its_line_and_its_remedy(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"map=in.png\r\n\r\n#\r\nsealevl = 3",
         "'p.ini' line 4: there is no key 'sealevl'; did you mean sea-level?"},
        {"heightmap = in.png", "did you mean map?"},
        {"map=in.png\ntilt=1\nTILT=2", "line 3: tilt is already given on line 2"},
        {"map=in.png\nmoons=2\nversion=2", "line 3: format version 2 is newer"},
        {"map=in.png\nlat = 33,5", "decimal comma"},
        {"map=in.png\nlat = 3,5 ; 40,2", "decimal comma"},
        {"map=in.png\ntilt = 99", "line 2: tilt cannot be '99'; write tilt = DEG: 0 to 90"},
        {"map=in.png\nglobe=yes\nlat=1,2", "line 3: lat contradicts globe on line 2"},
        {"map=in.png\ntilt 30", "line 2: there is no = sign"},
        {"map=in.png\n[world", "line 2"},
        {"map=in.png\nplanet=lost.tif", "line 2: cannot read 'lost.tif'"},
        {"map=D:\\maps\\lost.png", "line 1: cannot read 'lost.png'"},
        {"tilt=3", "names no heightmap"},
    };
    ww_save_island("in.png");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(read_text(cases[i][0]), &error, WW_BAD_FILE, cases[i][1]);
    }
}

static void paths_start_from_the_project_and_may_come_from_windows(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"map = land.png", "Maps/land.png"},
        {"map = ..\\maps\\LAND.PNG", "Maps/../Maps/land.png"},
        {"map = \"C:\\Users\\Jo Doe\\Land.png\"", "Maps/land.png"},
        {"map = \\\\server\\share\\land.png", "Maps/land.png"},
    };
    assert_int_equal(g_mkdir("Maps", 0700), 0);
    ww_save_island("Maps/land.png");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        save("Maps/P.INI", cases[i][0]);
        assert_int_equal(read_with("Maps/P.INI", NULL, NULL), WW_OK);
        assert_string_equal(ww_world_state(last_read).map, cases[i][1]);
    }
    assert_mentions(ww_world_note(last_read, 0), "is taken to be 'Maps/land.png'");
    assert_int_equal(g_rename("Maps/land.png", "Maps/\u00eele.png"), 0);
    save("Maps/P.INI", "map = i\u0302le.png");
    assert_int_equal(read_with("Maps/P.INI", NULL, NULL), WW_OK);
    assert_false(g_remove("Maps/P.INI") || g_remove("Maps/\u00eele.png"));
}

static void a_flag_overrides_its_key_and_its_rivals(void **state) {
    (void)state;
    ww_save_island("in.png");
    save("p.ini", "map=in.png\nlat=1,20\nlon=3,40\nsea-level=5\ntilt=9");
    assert_int_equal(read_with("p.ini", "tilt", "23.44"), WW_OK);
    assert_within(last_read->options.planet.tilt_deg, 23.44, 0);
    assert_int_equal(read_with("p.ini", "globe", "yes"), WW_OK);
    assert_true(isnan(last_read->options.terrain.lat_deg[0]) &&
                isnan(last_read->options.terrain.lon_deg[0]) &&
                last_read->options.planet.tilt_deg == 9);
    assert_int_equal(read_with("p.ini", "globe", "no"), WW_OK);
    assert_within(last_read->options.terrain.lat_deg[0], 1, 0);
    assert_int_equal(read_with("p.ini", "width-km", "900"), WW_OK);
    assert_true(last_read->options.terrain.lat_deg[0] == 1 &&
                isnan(last_read->options.terrain.lon_deg[0]));
    assert_int_equal(read_with("p.ini", "land-share", "30%"), WW_OK);
    assert_true(isnan(last_read->options.terrain.sea_level));
    save("p.ini", "map=in.png\nglobe=yes\npalette=lost.txt");
    assert_int_equal(read_with("p.ini", "palette", ""), WW_OK);
    save("p.ini", "map=in.png\nglobe=yes");
    assert_int_equal(read_with("p.ini", "globe", "no"), WW_OK);
    assert_false(last_read->options.terrain.globe);
}

static void a_project_beside_the_map_is_used_if_it_names_it(void **state) {
    (void)state;
    ww_save_island("in.png");
    save("in.ini", "map=IN.png\ntilt=9");
    assert_int_equal(read_with("in.png", NULL, NULL), WW_OK);
    assert_within(last_read->options.planet.tilt_deg, 9, 0);
    assert_mentions(ww_world_note(last_read, 0), "'in.ini'");
    save("in.ini", "tilt=9\ntlit=9\nmap=in.tif");
    assert_int_equal(read_with("in.png", NULL, NULL), WW_OK);
    assert_within(last_read->options.planet.tilt_deg, 23.44, 0);
    assert_string_equal(ww_world_state(last_read).project, "");
    save("in.ini", "tlit=9\nmap=in.png");
    assert_refused(read_with("in.png", NULL, NULL), &error, WW_BAD_FILE, "'in.ini' line 1");
}

static void a_project_lasts_only_until_another_map_is_read(void **state) {
    (void)state;
    ww_save_island("in.png");
    save("p.ini", "map=in.png\ntilt=9\nplanet=in.png");
    save("bad.ini", "map=p.ini\ntilt=50");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "p.ini", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "bad.ini", NULL), WW_BAD_FILE);
    assert_within(ww_world_options(world)->planet.tilt_deg, 9, 0);
    assert_int_equal(ww_read_map(world, "in.png", NULL), WW_OK);
    assert_within(ww_world_options(world)->planet.tilt_deg, 23.44, 0);
    assert_int_equal(ww_world_set(world, "globe", "yes", NULL), WW_OK); // would refuse a planet
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    ww_world_destroy(world);
}

static void a_written_project_finds_its_files_and_spares_an_edited_one(void **state) {
    (void)state;
    assert_int_equal(g_mkdir("out", 0700), 0);
    ww_save_island("a ; b.png");
    ww_world *world = ww_world_create();
    assert_int_equal(
        ww_world_set_map(world, &(ww_heightmap){2, 2, .samples = (float[]){0, 1, 2, 3}}, NULL),
        WW_OK);
    assert_refused(ww_make(world, "init", "p.ini", &error, NULL), &error, WW_BAD_OPTION,
                   "map's file");
    assert_int_equal(ww_world_set(world, "planet", "a ; b.png", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "seed", "1", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "a ; b.png", NULL), WW_OK);
    assert_int_equal(ww_make(world, "init", "out/p.ini", NULL, NULL), WW_OK);
    assert_int_equal(ww_make(world, "init", "out/p.ini", NULL, NULL), WW_OK);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("out/p.ini", &text, NULL, NULL));
    assert_mentions(text, "\nmap = \"../a ; b.png\"\n");
    assert_mentions(text, "\nseed = 1\n");
    assert_mentions(text, "\n;tilt = 23.44\n");
    assert_int_equal(read_with("out/p.ini", NULL, NULL), WW_OK);
    assert_string_equal(last_read->options.planet_file, "out/../a ; b.png");
    save("out/p.ini", "# mine");
    assert_refused(ww_make(world, "init", "out/p.ini", &error, NULL), &error, WW_FILE_EXISTS,
                   "your own edits");
    assert_int_equal(ww_world_set(world, "globe", "yes", NULL), WW_OK);
    assert_refused(ww_make(world, "init", "q.ini", &error, NULL), &error, WW_BAD_OPTION,
                   "is a globe");
    ww_world_destroy(world);
    assert_int_equal(g_remove("out/p.ini"), 0);
}

static char *replaced(const char *path, const char *flag, const char *value) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, flag, value, NULL), WW_OK);
    assert_int_equal(ww_read_map(world, path, NULL), WW_OK);
    assert_int_equal(ww_make(world, "init", path, NULL, "force", "yes"), WW_OK);
    ww_world_destroy(world);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void the_project_in_use_keeps_its_comments(void **state) {
    (void)state;
    ww_save_island("in.png");
    save("p.ini", "# mine\r\nMap = in.png\r\npeak = 900 # low\r\nlat = 1,9 ; hot\r\nflip\r\n"
                  "title = \"A\" ; draft\r\n;globe = yes\r\n# end");
    g_autofree char *text = replaced("p.ini", "globe", "yes");
    assert_string_equal(text, "# mine\nMap = in.png\npeak = 900 ; low\n;lat = 1,9 ; hot\n"
                              "flip = yes\n; draft\ntitle = A\n;globe = yes\nglobe = yes\n# end\n"
                              "version = 1\n");
}

static void a_region_stands_on_its_planet_as_the_planets_project_has_it(void **state) {
    (void)state;
    ww_save_island("in.png");
    ww_save_island("world.png");
    save("world.ini", "map=world.png\ntilt=40\nwarmth=3\npeak=700\nsea-level=9\nplanet=p.ini");
    save("p.ini", "map=in.png\nplanet=world.ini\nwarmth=0\n");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "p.ini", NULL), WW_OK);
    assert_within(ww_world_options(world)->planet.tilt_deg, 40, 0);
    assert_within(ww_world_options(world)->planet.warmth_k, 0, 0);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    float peak_m = 0;
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        peak_m = fmaxf(peak_m, world->model.terrains.planet.elevation_m[i]);
    }
    assert_within(peak_m, 700, 0.01);
    assert_refused(ww_write_map(world, "world.png", &error), &error, WW_BAD_FILE, "destroy");
    ww_world_destroy(world);

    g_autofree char *text = replaced("p.ini", "planet", "world.png");
    assert_string_equal(text, "map=in.png\nplanet = world.png\nwarmth=0\nversion = 1\n");
    assert_int_equal(read_with("p.ini", "spin", "retrograde"), WW_OK);
    assert_mentions(ww_world_note(last_read, 0), "describes it, and gives the map --tilt 40");
}

static void any_number_and_title_come_back_exactly(void **state) {
    (void)state;
    static const char *const pieces[] = {" ", ";", "#", "\"", "'",     "“",
                                         "”", "a", "=", "\\", "\u00a0"};
    static const char *const given[] = {"warmth", "hex-size", "title"};
    ww_texts texts = {0};
    static ww_project written;
    static ww_project read;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 200; i++) {
        ww_clear_project(&written);
        ww_clear_project(&read);
        for (size_t k = 0; k < G_N_ELEMENTS(given); k++) {
            written.options.origins[ww_option_index(ww_option_named(given[k]))] = WW_FROM_CALLER;
        }
        written.options.planet.warmth_k = g_rand_double_range(dice, -15, 15) / (1 << i % 30);
        written.options.scene.hex_size_km = g_rand_double_range(dice, 1, 5000);
        char title[WW_TEXT_BYTES] = "";
        written.options.scene.title = title;
        for (int j = 0; j <= i % 7; j++) {
            g_strlcat(title, pieces[g_rand_int(dice) % G_N_ELEMENTS(pieces)], WW_TEXT_BYTES);
        }
        written.files[WW_KEY_MAP] = title;
        g_autoptr(GString) text = g_string_new(NULL);
        assert_int_equal(ww_format_project(&written, text, NULL), WW_OK);
        assert_int_equal(ww_parse_project(ww_file_of("p.ini", text->str), &texts, &read, NULL),
                         WW_OK);
        assert_within(read.options.planet.warmth_k, written.options.planet.warmth_k, 0);
        assert_within(read.options.scene.hex_size_km, written.options.scene.hex_size_km, 0);
        assert_string_equal(read.options.scene.title, written.options.scene.title);
        assert_string_equal(read.files[WW_KEY_MAP], title);
    }
    ww_arena_free(&texts.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_project_survives_notepad),
        ww_file_test(a_mistake_gets_its_line_and_its_remedy),
        ww_file_test(paths_start_from_the_project_and_may_come_from_windows),
        ww_file_test(a_flag_overrides_its_key_and_its_rivals),
        ww_file_test(a_project_beside_the_map_is_used_if_it_names_it),
        ww_file_test(a_project_lasts_only_until_another_map_is_read),
        ww_file_test(a_written_project_finds_its_files_and_spares_an_edited_one),
        ww_file_test(the_project_in_use_keeps_its_comments),
        ww_file_test(a_region_stands_on_its_planet_as_the_planets_project_has_it),
        ww_file_test(any_number_and_title_come_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
