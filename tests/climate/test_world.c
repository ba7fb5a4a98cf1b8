#include "climate/climate.h"
#include "support/worlds.h"

static void assert_same_climate(const ww_world *a, const ww_world *b) {
    for (int lat_deg = -85; lat_deg < 90; lat_deg += 7) {
        for (int lon_deg = -180; lon_deg < 180; lon_deg += 11) {
            const ww_place first = ww_at(a, lat_deg, lon_deg);
            const ww_place second = ww_at(b, lat_deg, lon_deg);
            assert_memory_equal(first.temperature_c, second.temperature_c,
                                sizeof first.temperature_c);
            assert_memory_equal(first.rain_mm, second.rain_mm, sizeof first.rain_mm);
            assert_memory_equal(first.u_m_per_s, second.u_m_per_s, sizeof first.u_m_per_s);
            assert_memory_equal(first.v_m_per_s, second.v_m_per_s, sizeof first.v_m_per_s);
        }
    }
}

static void threads_and_history_change_no_bit(void **state) {
    (void)state;
    ww_world *fresh = ww_made_planet(ww_uneven_world, "threads=1 noise=1 seed=7 hexes=250");
    ww_world *changed = ww_made_planet(ww_uneven_world, "threads=3 tilt=40 wetness=dry");
    ww_change(changed, "tilt=23.44 noise=1 seed=7");
    ww_change(changed, "hexes=250");
    ww_change(changed, "wetness=natural");
    assert_same_climate(fresh, changed);
    ww_world_destroy(fresh);
    ww_world_destroy(changed);
}

static void a_change_reruns_only_the_later_stages(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "");
    // A stage's recorded time stays exactly as it was unless the stage runs again.
    const double globe_s = world->seconds[WW_STAGE_GLOBE];
    ww_change(world, "turning=2");
    const double hex_s = world->seconds[WW_STAGE_HEX];
    ww_change(world, "wetness=wet layer=rain");
    assert_within(world->seconds[WW_STAGE_GLOBE], globe_s, 0);
    assert_within(world->seconds[WW_STAGE_HEX], hex_s, 0);
    ww_world_destroy(world);
}

static void an_edited_map_leaves_nothing_of_the_old_one(void **state) {
    (void)state;
    const ww_bounds globe = {-90, 90, -180, 180};
    ww_world *fresh = ww_made_world(ww_plain_continent, globe, 120, 60, "hexes=60");
    ww_world *edited = ww_made_world(ww_uneven_world, globe, 120, 60, "hexes=60");
    ww_set_landform(edited, ww_plain_continent, globe, 120, 60, false);
    ww_change(edited, "");
    assert_same_climate(fresh, edited);
    ww_world_destroy(fresh);
    ww_world_destroy(edited);
}

static void places_along_a_parallel_have_the_climates_of_single_ones(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "hexes=60");
    ww_parallel places = {.lat_deg = 37, .count = WW_MOST_ALONG - 1};
    for (int i = 0; i < places.count; i++) {
        places.lon_deg[i] = 6.1 * i - 190;
        places.ground[i] = (ww_ground){70 * (float)i, i % 5 > 0};
    }
    ww_climate climates[WW_MOST_ALONG];
    ww_climates_along(ww_world_model(world), WW_WIND_DEFLECTED, &places, climates);
    for (int i = 0; i < places.count; i++) {
        const ww_climate single =
            ww_climate_at(ww_world_model(world), WW_WIND_DEFLECTED, places.lat_deg,
                          places.lon_deg[i], places.ground[i]);
        assert_memory_equal(&climates[i], &single, sizeof single);
    }
    ww_world_destroy(world);
}

static double needle(double lat_deg, double lon_deg) {
    return hypot(lat_deg - 45.05, lon_deg - 5.05) < 0.01 ? 5500 : 100;
}

static void a_pixel_has_the_climate_of_its_own_height(void **state) {
    (void)state;
    ww_world *world = ww_made_world(needle, (ww_bounds){40, 50, 0, 10}, 100, 100, "hexes=10");
    const double drop_k =
        ww_celsius(world, 45.05, 5.15, JULY) - ww_celsius(world, 45.05, 5.05, JULY);
    assert_within(drop_k / 5.4, 5.5, 1.3);
    assert_true(ww_at(world, 45.05, 5.05).koppen[0] == 'E');
    assert_true(ww_at(world, 45.05, 5.15).koppen[0] != 'E');
    ww_world_destroy(world);
}

static void misuse_is_refused_by_name(void **state) {
    (void)state;
    ww_error error;
    ww_place place;
    ww_world *world = ww_world_create();
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_OPTION, "no map");
    assert_refused(ww_world_set_map(world, &(ww_heightmap){0}, &error), &error, WW_BAD_FILE,
                   "no samples");
    ww_set_landform(world, needle, (ww_bounds){40, 50, 0, 10}, 10, 10, false);
    assert_refused(ww_world_sample(world, 45, 5, &place, &error), &error, WW_BAD_OPTION, "compute");
    ww_change(world, "hexes=8");
    assert_refused(ww_world_sample(world, 45, 11, &place, &error), &error, WW_BAD_OPTION,
                   "off the map");
    assert_refused(ww_world_sample(world, NAN, 5, &place, &error), &error, WW_BAD_OPTION,
                   "off the map");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_history_change_no_bit),
        cmocka_unit_test(a_change_reruns_only_the_later_stages),
        cmocka_unit_test(an_edited_map_leaves_nothing_of_the_old_one),
        cmocka_unit_test(places_along_a_parallel_have_the_climates_of_single_ones),
        cmocka_unit_test(a_pixel_has_the_climate_of_its_own_height),
        cmocka_unit_test(misuse_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
