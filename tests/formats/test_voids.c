// No data in a grid of heights is ground or sea, by what lies round it.
#include "reading.h"

enum {
    SIDE = 100
};

static float grid[SIDE][SIDE];

static float slope_m(float west_m, int column) {
    return west_m + 10 * (float)column;
}

static void make_slope(float west_m) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        grid[i / SIDE][i % SIDE] = slope_m(west_m, i % SIDE);
    }
}

static void set_box(ww_pixel_box box, float value) {
    for (int row = box.top; row < box.bottom; row++) {
        for (int column = box.left; column < box.right; column++) {
            grid[row][column] = value;
        }
    }
}

static const float *read_grid(const char *settings) {
    ww_test_raster *raster = ww_new_raster(SIDE, SIDE, 1, WW_RAW_FLOAT32, (const float *)grid);
    ww_georeference(raster, 4326, 10, 50, 0.01, -0.01);
    ww_save_raster(raster, "survey.tif");
    return read_with("survey.tif", settings).samples;
}

static void holes_in_land_are_filled_and_the_sea_is_not(void **state) {
    (void)state;
    make_slope(-95);
    set_box((ww_pixel_box){0, 0, 10, SIDE}, NAN);   // the sea
    set_box((ww_pixel_box){11, 70, 16, 75}, NAN);   // a lagoon
    set_box((ww_pixel_box){20, 20, 21, 21}, NAN);   // a void in low ground
    set_box((ww_pixel_box){50, 40, 62, 52}, NAN);   // a wide one
    set_box((ww_pixel_box){70, 97, 73, SIDE}, NAN); // and one that the edge cuts
    const float *samples = read_grid("");
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i % SIDE < 16 && isnan(grid[i / SIDE][i % SIDE])) {
            assert_true(isnan(samples[i]));
        } else {
            assert_within(samples[i], slope_m(-95, i % SIDE), 10);
        }
    }
    assert_mentions(source.notes.all[source.notes.count - 1].line, "154 of 10000");
}

static void an_outline_keeps_its_lakes(void **state) {
    (void)state;
    set_box((ww_pixel_box){0, 0, SIDE, SIDE}, 500);
    set_box((ww_pixel_box){50, 50, 55, 55}, NAN);
    assert_true(isnan(read_grid("")[52 * SIDE + 52]));
}

static void zeros_under_a_cliff_along_the_edge_are_no_data(void **state) {
    (void)state;
    make_slope(2000);
    set_box((ww_pixel_box){97, 0, SIDE, SIDE}, 0);
    set_box((ww_pixel_box){0, 0, SIDE, 2}, 0);
    const float *samples = read_grid("");
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_within(samples[i], slope_m(2000, i % SIDE), 50);
    }
    assert_mentions(source.notes.all[source.notes.count - 2].line, "494 pixels of 0 m");
    assert_within(read_grid("sea-level=0")[0], 0, 0);

    make_slope(-25);
    set_box((ww_pixel_box){0, 0, 3, SIDE}, 0);
    assert_within(read_grid("")[0], 0, 0);
    assert_int_equal(source.notes.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(holes_in_land_are_filled_and_the_sea_is_not),
        ww_file_test(an_outline_keeps_its_lakes),
        ww_file_test(zeros_under_a_cliff_along_the_edge_are_no_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
