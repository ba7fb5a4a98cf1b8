#include <glib.h>

#include "climate/table_hexes.h"
#include "support/worlds.h"

enum {
    GRIDS = 120,
    PLACES = 100
};

static const double km_per_deg = WW_EARTH_RADIUS_KM * WW_RAD_PER_DEG;

static ww_status plan(ww_bounds bounds, const char *size, const char *top, ww_table_grid *grid,
                      ww_error *error) {
    ww_world *world = ww_world_create();
    ww_set_landform(world, ww_plain_continent, bounds, 16, 16, false);
    assert_int_equal(ww_world_set(world, "hex-size", size, NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "hex-top", top, NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    const ww_status status = ww_plan_scene_hexes(ww_world_scene(world), grid, error);
    ww_world_destroy(world);
    return status;
}

static ww_table_grid random_grid(GRand *random, bool flat) {
    const double south_deg = g_rand_double_range(random, -80, 40);
    const double west_deg = g_rand_double_range(random, -180, 180);
    const double span_deg = g_rand_boolean(random) ? 360 : g_rand_double_range(random, 10, 200);
    const ww_bounds bounds = {south_deg, south_deg + g_rand_double_range(random, 10, 45), west_deg,
                              west_deg + span_deg};
    g_autofree char *size = g_strdup_printf("%dkm", g_rand_int_range(random, 10, 100));
    ww_table_grid grid;
    assert_int_equal(plan(bounds, size, flat ? "flat" : "pointed", &grid, NULL), WW_OK);
    return grid;
}

// On the ground, as if at the middle latitude.
static double km_between(const ww_table_grid *grid, ww_lat_lon a, ww_lat_lon b) {
    const double middle_rad =
        (grid->bounds.south_deg + grid->bounds.north_deg) / 2 * WW_RAD_PER_DEG;
    return km_per_deg *
           hypot(a.lat_deg - b.lat_deg, remainder(a.lon_deg - b.lon_deg, 360) * cos(middle_rad));
}

static void assert_holds(const ww_table_grid *grid, ww_table_cell cell, ww_lat_lon place) {
    const ww_table_cell found = ww_table_cell_at(grid, place.lat_deg, place.lon_deg);
    assert_int_equal(found.column, cell.column);
    assert_int_equal(found.row, cell.row);
}

static void a_place_leads_to_a_hex_whose_centre_leads_back(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < GRIDS; i++) {
        const ww_table_grid grid = random_grid(random, i % 2);
        const ww_bounds at = grid.bounds;
        for (int j = 0; j < PLACES; j++) {
            const ww_lat_lon place = {g_rand_double_range(random, at.south_deg, at.north_deg),
                                      g_rand_double_range(random, at.west_deg, at.east_deg)};
            const ww_table_cell cell = ww_table_cell_at(&grid, place.lat_deg, place.lon_deg - 360);
            const ww_lat_lon centre = ww_table_centre(&grid, cell);
            assert_holds(&grid, cell, centre);
            assert_true(centre.lat_deg > at.south_deg && centre.lat_deg < at.north_deg);
            assert_true(centre.lon_deg >= at.west_deg && centre.lon_deg <= at.east_deg);
            const bool margin = cell.row == 0 || cell.row == grid.rows - 1 || cell.column == 0 ||
                                cell.column == grid.columns - 1;
            assert_below(km_between(&grid, place, centre), grid.size_km * (margin ? 1.2 : 0.58));
        }
    }
}

static void all_six_neighbours_lie_at_the_chosen_distance(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < GRIDS; i++) {
        const ww_table_grid grid = random_grid(random, i % 2);
        const ww_table_cell cell = {g_rand_int_range(random, 1, grid.columns - 1),
                                    g_rand_int_range(random, 1, grid.rows - 1)};
        const ww_lat_lon centre = ww_table_centre(&grid, cell);
        const int flat = grid.flat_topped;
        const int odd = (flat ? cell.column : cell.row) % 2;
        const int steps[][2] = {{-1, 0}, {1, 0}, {odd - 1, -1}, {odd, -1}, {odd - 1, 1}, {odd, 1}};
        const double tolerance_km =
            grid.wraps ? (flat ? 1.01 : 0.51) * grid.size_km / grid.columns : 1e-6;
        for (int side = 0; side < 6; side++) {
            const ww_table_cell next = {cell.column + steps[side][flat],
                                        cell.row + steps[side][!flat]};
            assert_within(km_between(&grid, centre, ww_table_centre(&grid, next)), grid.size_km,
                          tolerance_km);
            const ww_lat_lon corner = ww_table_corner(&grid, cell, side);
            assert_within(km_between(&grid, centre, corner), grid.size_km / sqrt(3), tolerance_km);
            assert_holds(&grid, cell,
                         (ww_lat_lon){0.99 * corner.lat_deg + 0.01 * centre.lat_deg,
                                      0.99 * corner.lon_deg + 0.01 * centre.lon_deg});
        }
    }
}

static void sizes_are_round_and_numbers_have_room(void **state) {
    (void)state;
    const ww_bounds globe = {-90, 90, -180, 180};
    ww_table_grid grid;
    ww_error error;
    assert_int_equal(plan(globe, NULL, NULL, &grid, NULL), WW_OK);
    assert_within(grid.size_km, 600, 1e-9);
    assert_string_equal(ww_table_number_of(&grid, (ww_table_cell){3, 11}).text, "0412");
    assert_int_equal(plan(globe, "16km", NULL, &grid, NULL), WW_OK);
    assert_string_equal(ww_table_number_of(&grid, (ww_table_cell){3, 11}).text, "00040012");
    assert_refused(plan(globe, "6mi", NULL, &grid, &error), &error, WW_BAD_OPTION,
                   "--hex-size 16km");
}

// A plain at 100 m east of the meridian, a ridge along 3 degrees east, and a deep sea.
static double coast_and_ridge(double lat_deg, double lon_deg) {
    (void)lat_deg;
    return lon_deg < 0 ? -3000 : fabs(lon_deg - 3) < 0.15 ? 2100 : 100;
}

static ww_table_hex hex_at(const ww_world *world, const ww_table_grid *grid, double lon_deg) {
    const ww_table_cell cell = ww_table_cell_at(grid, 0, lon_deg);
    g_autofree ww_table_hex *row = g_new(ww_table_hex, grid->columns);
    ww_summarise_table_row(ww_world_model(world), grid, cell.row, row);
    return row[cell.column];
}

static void a_hex_is_summed_up_by_the_most_of_it(void **state) {
    (void)state;
    ww_world *world = ww_made_world(coast_and_ridge, (ww_bounds){-2, 2, -6, 6}, 240, 80,
                                    "hexes=24 hex-size=111.2km");
    ww_table_grid grid;
    assert_int_equal(ww_plan_scene_hexes(ww_world_scene(world), &grid, NULL), WW_OK);
    const ww_table_hex shore = hex_at(world, &grid, 0);
    assert_within(shore.centre.lon_deg, 0.25, 0.001);
    assert_within(shore.land_share, 0.79,
                  0.04); // the area of a hexagon past a quarter of its width
    assert_within(shore.height_m, 100, 0.01);
    assert_int_equal(shore.landform, WW_TABLE_FLAT);
    const ww_table_hex ridge = hex_at(world, &grid, 3);
    assert_within(ridge.height_m, 100, 0.01);
    assert_within(ridge.relief_m, 2000, 0.01);
    assert_int_equal(ridge.landform, WW_TABLE_MOUNTAINS);
    assert_int_equal(hex_at(world, &grid, -3).climate.biome, WW_BIOME_SEA);

    const ww_table_hex plain = hex_at(world, &grid, 5);
    const ww_place place = ww_at(world, plain.centre.lat_deg, plain.centre.lon_deg);
    assert_string_equal(ww_biome_name(plain.climate.biome), place.biome);
    WW_EACH_MONTH(m) {
        assert_within(plain.climate.temperature_c.in[m], place.temperature_c[m], 0.2);
        assert_within(plain.climate.rain_mm.in[m], place.rain_mm[m], 0.1 * place.rain_mm[m]);
        assert_within(plain.wind.u_m_per_s.in[m], place.u_m_per_s[m], 0.3);
    }
    ww_world_destroy(world);
}

// The sea but for a ring round 0,0.25, which is the centre of a hex.
static double ring_island(double lat_deg, double lon_deg) {
    const double away_deg = hypot(lat_deg, lon_deg - 0.25);
    return away_deg > 0.2 && away_deg < 0.7 ? 80 : -100;
}

static void a_land_hex_stands_for_a_place_on_its_land(void **state) {
    (void)state;
    ww_world *world =
        ww_made_world(ring_island, (ww_bounds){-2, 2, -6, 6}, 240, 80, "hexes=24 hex-size=111.2km");
    ww_table_grid grid;
    assert_int_equal(ww_plan_scene_hexes(ww_world_scene(world), &grid, NULL), WW_OK);
    const ww_table_hex hex = hex_at(world, &grid, 0.25);
    assert_false(ww_at(world, hex.centre.lat_deg, hex.centre.lon_deg).land);
    const ww_lat_lon typical = ww_table_typical_place(ww_world_model(world), &grid, hex.cell);
    assert_true(ww_at(world, typical.lat_deg, typical.lon_deg).land);
    assert_holds(&grid, hex.cell, typical);
    const ww_table_hex sea = hex_at(world, &grid, 4);
    assert_within(km_between(&grid, sea.centre,
                             ww_table_typical_place(ww_world_model(world), &grid, sea.cell)),
                  0, 1e-9);

    const char *text = NULL;
    const ww_table_number number = ww_table_number_of(&grid, hex.cell);
    const char *const settings[] = {"at", number.text, "year-length", "12", "day",
                                    "6",  "days",      "1",           NULL};
    assert_int_equal(
        ww_world_make(world, &(ww_request){"weather", .settings = settings}, &text, NULL), WW_OK);
    assert_mentions(text, "80 m above sea level");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_leads_to_a_hex_whose_centre_leads_back),
        cmocka_unit_test(all_six_neighbours_lie_at_the_chosen_distance),
        cmocka_unit_test(sizes_are_round_and_numbers_have_room),
        cmocka_unit_test(a_hex_is_summed_up_by_the_most_of_it),
        cmocka_unit_test(a_land_hex_stands_for_a_place_on_its_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
