#include <glib.h>
#include <netcdf.h>

#include "climate/classes.h"
#include "support/checks.h"
#include "support/files.h"

static ww_world *world;

static int compute_island(void **state) {
    const int failed = ww_enter_scratch_folder(state);
    world = ww_world_create();
    ww_save_island("island.png");
    return failed || ww_world_set(world, "lat", "30,50", NULL) ||
           ww_world_set(world, "lon", "170,-160", NULL) ||
           ww_world_set(world, "hexes", "30", NULL) || ww_read_map(world, "island.png", NULL);
}

static int destroy_island(void **state) {
    ww_world_destroy(world);
    return ww_leave_scratch_folder(state);
}

static int dimension_length(int file, const char *name) {
    int id = 0;
    size_t length = 0;
    assert_int_equal(nc_inq_dimid(file, name, &id), NC_NOERR);
    assert_int_equal(nc_inq_dimlen(file, id, &length), NC_NOERR);
    return (int)length;
}

static int open_export(const char *width, int columns, int rows) {
    int file = 0;
    assert_int_equal(ww_world_set(world, "width", width, NULL), WW_OK);
    assert_int_equal(ww_write_export(world, "climate.nc", NULL), WW_OK);
    assert_int_equal(nc_open("climate.nc", NC_NOWRITE, &file), NC_NOERR);
    assert_int_equal(dimension_length(file, "month"), 12);
    assert_int_equal(dimension_length(file, "lon"), columns);
    assert_int_equal(dimension_length(file, "lat"), rows);
    return file;
}

static int variable_id(int file, const char *name) {
    int id = 0;
    assert_int_equal(nc_inq_varid(file, name, &id), NC_NOERR);
    return id;
}

static double value_at(int file, const char *name, const size_t *index) {
    double value = NAN;
    assert_int_equal(nc_get_var1_double(file, variable_id(file, name), index, &value), NC_NOERR);
    return value;
}

static ww_months months_at(int file, const char *name, size_t row, size_t column) {
    ww_months months;
    WW_EACH_MONTH(month) {
        months.in[month] = (float)value_at(file, name, (size_t[]){month, row, column});
    }
    return months;
}

static void assert_attribute(int file, int owner, const char *name, const char *words) {
    char text[1024] = "";
    assert_int_equal(nc_get_att_text(file, owner, name, text), NC_NOERR);
    assert_mentions(text, words);
}

static void the_grid_is_cell_centres_over_the_bounds(void **state) {
    (void)state;
    const int file = open_export(NULL, 30, 20);
    assert_within(value_at(file, "lat", (size_t[]){0}), 49.5, 1e-9);
    assert_within(value_at(file, "lat", (size_t[]){19}), 30.5, 1e-9);
    assert_within(value_at(file, "lon", (size_t[]){29}), 199.5, 1e-9);
    assert_within(value_at(file, "month", (size_t[]){11}), 12, 0);
    assert_attribute(file, NC_GLOBAL, "Conventions", "CF-1.8");
    assert_attribute(file, variable_id(file, "rain"), "units", "mm");
    assert_attribute(file, variable_id(file, "koppen"), "flag_meanings", "sea Af Am Aw BWh");
    assert_attribute(file, variable_id(file, "biome"), "flag_meanings", " hot_desert ");
    nc_close(file);
}

static void land_is_the_inputs_and_classes_follow_the_written_months(void **state) {
    (void)state;
    const int file = open_export("60", WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT);
    for (size_t row = 0; row < WW_ISLAND_HEIGHT; row++) {
        for (size_t column = 0; column < WW_ISLAND_WIDTH; column++) {
            const size_t cell[] = {row, column};
            const float grey = ww_island_grey((int)column, (int)row);
            const ww_months temperature_c = months_at(file, "temperature", row, column);
            const ww_months rain_mm = months_at(file, "rain", row, column);
            const ww_year year = ww_summarise_year(&temperature_c, &rain_mm);
            assert_within(value_at(file, "elevation", cell), grey * 4000 / 250, 0.01);
            assert_within(value_at(file, "land", cell), grey > 0, 0);
            assert_within(value_at(file, "koppen", cell), grey > 0 ? ww_koppen_class(&year) : 0, 0);
            assert_int_equal(value_at(file, "biome", cell) > 0, grey > 0);
        }
    }
    nc_close(file);
}

static void every_strip_holds_what_the_world_gives(void **state) {
    (void)state;
    const int file = open_export("480", 480, 320);
    const size_t column = 200;
    for (size_t row = 0; row < 320; row += 29) {
        ww_place place;
        assert_int_equal(ww_world_sample(world, value_at(file, "lat", &row),
                                         value_at(file, "lon", &column), &place, NULL),
                         WW_OK);
        const char *const names[] = {"u",        "v",           "u_global", "v_global",
                                     "pressure", "temperature", "rain"};
        const float *const expected[] = {
            place.u_m_per_s,    place.v_m_per_s,     place.u_global_m_per_s, place.v_global_m_per_s,
            place.pressure_hpa, place.temperature_c, place.rain_mm};
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            const ww_months found = months_at(file, names[i], row, column);
            WW_EACH_MONTH(month) {
                assert_within(found.in[month], expected[i][month], 0.01);
            }
        }
    }
    nc_close(file);
}

static void too_large_a_grid_is_refused(void **state) {
    (void)state;
    ww_error error;
    assert_int_equal(ww_world_set(world, "width", "30000", NULL), WW_OK);
    assert_refused(ww_write_export(world, "vast.nc", &error), &error, WW_BAD_OPTION, "--width");
    assert_false(g_file_test("vast.nc", G_FILE_TEST_EXISTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_is_cell_centres_over_the_bounds),
        cmocka_unit_test(land_is_the_inputs_and_classes_follow_the_written_months),
        cmocka_unit_test(every_strip_holds_what_the_world_gives),
        cmocka_unit_test(too_large_a_grid_is_refused),
    };
    return cmocka_run_group_tests(tests, compute_island, destroy_island);
}
