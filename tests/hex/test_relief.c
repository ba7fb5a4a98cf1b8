#include "hex/work.h"
#include "support/worlds.h"

static double slope(double lat_deg, double lon_deg) {
    return 1000 + 50 * lon_deg + 20 * lat_deg;
}

static void hexes_finer_than_the_pixels_interpolate_them(void **state) {
    (void)state;
    ww_world *world = ww_made_world(slope, (ww_bounds){0, 8, 0, 8}, 8, 8, "hexes=50");
    const char *const ways[] = {"hex-height=mean", "hex-height=max"};
    for (int way = 0; way < 2; way++) {
        ww_change(world, ways[way]);
        const ww_hex_grid *grid = &world->model.hexes.grid;
        for (int row = 4; row < grid->rows - 4; row++) {
            for (int column = 4; column < grid->columns - 4; column++) {
                const size_t hex = ww_hex_index(grid, column, row);
                assert_within(world->model.hexes.relief.own.land[hex], 1, 1e-5);
                assert_within(world->model.hexes.relief.own.height_m[hex],
                              slope(ww_hex_lat_deg(grid, row), ww_hex_lon_deg(grid, column, row)),
                              way == 0 ? 0.01 : 36);
            }
        }
    }
    ww_world_destroy(world);
}

static double spikes(double lat_deg, double lon_deg) {
    return (lround(floor(10 * lat_deg) + floor(10 * lon_deg)) & 1) ? 2000 : -500;
}

static void heights_are_the_mean_or_the_maximum(void **state) {
    (void)state;
    ww_world *world = ww_made_world(spikes, (ww_bounds){0, 8, 0, 8}, 80, 80, "hexes=10");
    const size_t middle = ww_hex_index(&world->model.hexes.grid, 5, 5);
    assert_within(world->model.hexes.relief.own.height_m[middle], 1000, 20);
    assert_within(world->model.hexes.relief.own.land[middle], 0.5, 0.01);
    ww_change(world, "hex-height=max");
    assert_within(world->model.hexes.relief.own.height_m[middle], 2000, 0);
    ww_world_destroy(world);
}

static void neighbours_are_mutual_and_wrap(void **state) {
    (void)state;
    const ww_hex_grid grid = ww_make_hex_grid((ww_bounds){-90, 90, -180, 180}, true, 0.5, 13, 6371);
    for (size_t hex = 0; hex < ww_hex_count(&grid); hex++) {
        const int row = (int)hex / grid.columns;
        const ww_neighbours around = ww_hex_neighbours(&grid, (int)hex % grid.columns, row);
        int mutual = 0;
        for (int side = 0; side < WW_SIDES; side++) {
            const int other = (int)around.index[side];
            const ww_neighbours back =
                ww_hex_neighbours(&grid, other % grid.columns, other / grid.columns);
            for (int other_side = 0; other_side < WW_SIDES && around.inside[side]; other_side++) {
                mutual += back.inside[other_side] && back.index[other_side] == hex;
            }
        }
        assert_int_equal(mutual, row == 0 || row == grid.rows - 1 ? 4 : 6);
    }
}

static void a_blur_spreads_as_far_east_as_north(void **state) {
    (void)state;
    enum {
        COLUMNS = 160,
        ROWS = 92
    };
    const ww_hex_grid grid =
        ww_make_hex_grid((ww_bounds){57, 63, -6, 6}, false, 0.5, COLUMNS, 6371);
    static float point[COLUMNS * ROWS];
    static float spare[2 * COLUMNS * ROWS];
    static float blurred[COLUMNS * ROWS];
    assert_int_equal(grid.rows, ROWS);
    point[ww_hex_index(&grid, COLUMNS / 2, ROWS / 2)] = 1;
    ww_hex_blur(&grid, point, 40, spare, blurred);
    double total = 0;
    double east_km2 = 0;
    double north_km2 = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const double share = blurred[ww_hex_index(&grid, column, row)];
            total += share;
            east_km2 += share * pow((column - 0.5 * COLUMNS) * ww_hex_dx_km(&grid, row), 2);
            north_km2 += share * pow((row - 0.5 * ROWS) * ww_hex_dy_km(&grid), 2);
        }
    }
    assert_within(total, 1, 0.01);
    assert_within(sqrt(east_km2), 40, 2);
    assert_within(sqrt(north_km2), 40, 2);
}

static void too_many_hexes_are_refused(void **state) {
    (void)state;
    ww_world *world = ww_made_world(slope, (ww_bounds){0, 8, 0, 8}, 8, 8, "hexes=8");
    ww_error error;
    assert_int_equal(ww_world_set(world, "hexes", "4000", NULL), WW_OK);
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_OPTION, "--hexes 4000");
    ww_change(world, "hexes=8");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hexes_finer_than_the_pixels_interpolate_them),
        cmocka_unit_test(heights_are_the_mean_or_the_maximum),
        cmocka_unit_test(neighbours_are_mutual_and_wrap),
        cmocka_unit_test(a_blur_spreads_as_far_east_as_north),
        cmocka_unit_test(too_many_hexes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
