#include "reading.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner 40\ncellsize 0.5\n"

static void save(const char *name, const char *text) {
    ww_save_bytes(name, text, strlen(text));
}

static void every_way_of_writing_a_grid_gives_the_same(void **state) {
    (void)state;
    static const char *const texts[] = {
        HEADER "NODATA_value -9999\n-9999 1.5 -20\n0 1300.25 40\n",
        HEADER "nan 1.5 \u221220 0\n1.30025e3 40",
        HEADER "NODATA_value -3.4028234663853e+38\n-3.4028235e+38, 1.5, -20,\n0;1300.25;40\x1a",
        ("\xef\xbb\xbf\r\n NCOLS\t3\r\nNROWS\t2\r\nXLLCENTER 10,75\r\nYLLCENTER 40,25\r\n"
         "DX 0,5\r\nDY 0,5\r\nNODATA_VALUE *\r\n* 1,5 -20\r\n0 1300,25 40\r\n\r\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        save("in.asc", texts[i]);
        const ww_heightmap map = read_with("in.asc", "");
        assert_counted_samples(map, 6, (float[]){NAN, 1.5F, -20, 0, 1300.25F, 40});
        assert_true(map.in_metres && map.placed);
        assert_memory_equal(&map.bounds, (&(ww_bounds){40, 41, 10.5, 12}), sizeof map.bounds);
    }
}

static void what_is_no_height_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HEADER "1 2 3\n4 n/a 6\n", "line 7: 'n/a' is not a number"},
        {HEADER "1 2 1,300.25\r4 5 6\r", "line 6: '1,300.25' is not a number"},
        {HEADER "1 2 3 4\n4 5 6 7\n", "more than 3 by 2 heights"},
        {HEADER "100 200 300\n400 500\n", "cut short"},
        {"ncols 30000\nnrows 8000\ncellsize 1\n1 2 3\n", "cut short"},
        {"ncols 40000\nnrows 1\ncellsize 1\n1 2 3\n", "past the limit"},
        {"ncols 1\ncellsize 1\n1\n", "no sound header"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        save("in.asc", cases[i][0]);
        assert_unreadable("in.asc", cases[i][1]);
    }
    ww_save_bytes("wide.asc", "\xff\xfen\0c\0o\0l\0s\0", 12);
    assert_unreadable("wide.asc", "UTF-16");
}

static void a_prj_file_may_be_in_the_older_words(void **state) {
    (void)state;
    ww_skip_without_gis();
    save("utm.asc", "ncols 2\nnrows 2\nxllcorner 490000\nyllcorner 5000000\ncellsize 10000\n"
                    "1 2\n3 4\n");
    save("utm.prj", "Projection UTM\r\nZone 33\r\nDatum WGS84\r\nUnits METERS\r\nParameters\r\n");
    const ww_heightmap map = read_with("utm.asc", "");
    assert_within((map.bounds.west_deg + map.bounds.east_deg) / 2, 15, 0.01);
    assert_within(map.bounds.south_deg, 45.15, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(every_way_of_writing_a_grid_gives_the_same),
        ww_file_test(what_is_no_height_is_refused),
        ww_file_test(a_prj_file_may_be_in_the_older_words),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
