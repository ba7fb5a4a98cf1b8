// A world under the wind of a file.

#include "climate/climate.h"
#include "formats/wind_files.h"
#include "support/worlds.h"

static ww_error error;

// An easterly, with ripples that are too fine for the globe's cells.
static double rippled_easterly(int component, const double *at) {
    return component == 0 ? -8 : 2 * sin(at[1] * WW_PI / 2);
}

static void save_files(void) {
    const made_axis lats = {"lat", NULL, 9, .first = 20, .step = 5};
    const made_axis lons = {"lon", NULL, 81, .first = 0, .step = 1};
    const char project[] =
        "map = island.png\nwind-file = u.nc\nlat = 35,45\nlon = 30,50\npeak = 2500\nhexes = 60\n";
    ww_save_island("island.png");
    ww_save_bytes("island.ini", project, strlen(project));
    save_wind("u.nc",
              &(made_file){{"u", NULL}, "units=m/s", rippled_easterly, .axes = {lats, lons}});
    save_wind("v.nc",
              &(made_file){{NULL, "v"}, "units=m/s", rippled_easterly, .axes = {lats, lons}});
}

static ww_world *world_with(const char *name, const char *value) {
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, name, value, NULL), WW_OK);
    return world;
}

static void assert_blows_from_the_east(const ww_world *world) {
    const ww_place sea = ww_at(world, 36, 49);
    assert_within(sea.u_global_m_per_s[JULY], -8, 1e-3);
    assert_within(sea.v_global_m_per_s[JULY], 2, 1e-3);
    assert_within(sea.u_m_per_s[JULY], -8, 1);
    assert_within(sea.v_m_per_s[JULY], 2, 1);
    const ww_globe *globe = &world->model.globe;
    assert_within(ww_field_at(&globe->u_m_per_s, WW_COMPONENT, 40, 60).in[JULY], -8, 0.01);
    assert_below(ww_field_at(&globe->steering_u_m_per_s, WW_COMPONENT, 40, 60).in[JULY], -5);
    assert_above(ww_yearly_mm(world, 41, 41), 1.2 * ww_yearly_mm(world, 41, 35));
}

static void the_wind_blows_and_rains_whichever_way_the_planet_spins(void **state) {
    (void)state;
    save_files();
    ww_world *world = world_with("spin", "retrograde");
    assert_int_equal(ww_read_map(world, "island.ini", NULL), WW_OK);
    ww_change(world, "rivers=0");
    assert_blows_from_the_east(world);
    ww_change(world, "spin=prograde");
    assert_blows_from_the_east(world);
    assert_above(ww_wind_at(ww_world_model(world), WW_WIND_GLOBAL, -50, 40).u_m_per_s.in[JULY], 3);

    assert_refused(ww_write_export(world, "u.nc", &error), &error, WW_BAD_FILE, "destroy");
    assert_refused(ww_write_export(world, "v.nc", &error), &error, WW_BAD_FILE, "destroy");
    assert_int_equal(ww_write_export(world, "again.nc", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "wind-file", "again.nc", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "island.ini", NULL), WW_OK);
    const ww_wind_sample again = ww_wind_grid_at(&world->file_wind.grid, 41, 41);
    assert_within(again.u_m_per_s.in[JULY], -8, 1e-3);
    assert_within(again.v_m_per_s.in[JULY], 2, 0.05);
    ww_world_destroy(world);
}

static void options_that_do_not_fit_the_file_are_refused(void **state) {
    (void)state;
    save_files();
    ww_world *world = world_with("lat", "-45,-35");
    assert_int_equal(ww_read_map(world, "island.ini", NULL), WW_OK);
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_FILE, "no wind over the map");

    // A flag outranks the project's rival key, but not a rival flag.
    assert_int_equal(ww_world_set(world, "wind", "270,8", NULL), WW_OK);
    assert_int_equal(ww_read_map(world, "island.ini", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "wind-file", "u.nc", NULL), WW_OK);
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_OPTION, "contradicts");
    assert_refused(ww_read_map(world, "island.ini", &error), &error, WW_BAD_OPTION, "contradicts");
    assert_int_equal(ww_world_set(world, "wind", NULL, NULL), WW_OK);
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_FILE, "no wind over the map");
    ww_world_destroy(world);
}

// Trade winds all year that meet at 12 degrees south.
static double meeting_in_the_south(int component, const double *at) {
    return component == 0 ? -5 : -4 * tanh((at[0] + 12) / 6);
}

static void the_rain_belt_lies_where_the_winds_meet(void **state) {
    (void)state;
    const made_axis lats = {"lat", NULL, 61, .first = -90, .step = 3};
    const made_axis lons = {"lon", NULL, 4, .first = 0, .step = 90};
    save_wind("trades.nc",
              &(made_file){{"u", "v"}, "units=m/s", meeting_in_the_south, .axes = {lats, lons}});
    ww_save_island("island.png");
    ww_world *world = world_with("wind-file", "trades.nc");
    assert_int_equal(ww_read_map(world, "island.png", NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_GLOBE, NULL), WW_OK);
    const ww_field *rain_mm = &world->model.globe.rain_mm;
    assert_within(ww_itcz_lat_deg_at(ww_world_model(world), 170).in[JULY], -12, 1.5);
    assert_above(ww_field_at(rain_mm, WW_SCALAR, -12, 170).in[APRIL],
                 2 * ww_field_at(rain_mm, WW_SCALAR, 3, 170).in[APRIL]);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_wind_blows_and_rains_whichever_way_the_planet_spins),
        ww_file_test(options_that_do_not_fit_the_file_are_refused),
        ww_file_test(the_rain_belt_lies_where_the_winds_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
