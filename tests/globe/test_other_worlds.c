// What holds on any planet, though Earth has no example of it.
#include "climate/climate.h"
#include "support/command.h"
#include "support/files.h"
#include "support/worlds.h"

static double equatorial_continent(double lat_deg, double lon_deg) {
    return fabs(lat_deg) < 30 && fabs(lon_deg) < 25 ? 200 : -4000;
}

static void a_wide_continent_is_green_on_the_equator(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(equatorial_continent, "hexes=240");
    int places = 0;
    int arid = 0;
    for (int lat_deg = -5; lat_deg <= 5; lat_deg++) {
        for (int lon_deg = -24; lon_deg <= 24; lon_deg++) {
            places++;
            arid += ww_at(world, lat_deg, lon_deg).koppen[0] == 'B';
        }
    }
    assert_below(arid, 0.15 * places);
    ww_world_destroy(world);
}

typedef struct ice_census {
    double in_winter, all_year;
} ice_census;

// The ice sheets are checked on the way.
static void count_ice(const ww_world *world, ice_census *sea_ice) {
    const float lowland_m = 500;
    const int lowest_ice_deg = 60; // as in Greenland
    for (int lat_deg = -89; lat_deg < 90; lat_deg += 2) {
        for (int lon_deg = -180; lon_deg < 180; lon_deg += 4) {
            const ww_place place = ww_at(world, lat_deg, lon_deg);
            const ww_months ice = ww_sea_ice_at(ww_world_model(world), lat_deg, lon_deg);
            int frozen_months = 0;
            WW_EACH_MONTH(m) {
                frozen_months += !place.land && ice.in[m] > 0.5F;
            }
            sea_ice->in_winter += frozen_months > 0 ? ww_cos_deg(lat_deg) : 0;
            sea_ice->all_year += frozen_months == WW_MONTHS ? ww_cos_deg(lat_deg) : 0;
            if (place.elevation_m < lowland_m && strcmp(place.biome, "glacier") == 0) {
                assert_above(abs(lat_deg), lowest_ice_deg);
            }
        }
    }
}

static void on_generated_planets_most_sea_ice_thaws_and_lowland_ice_is_polar(void **state) {
    (void)state;
    ice_census sea_ice = {0};
    for (int seed = 1; seed <= 4; seed++) {
        g_autofree char *command =
            g_strdup_printf("generate --shape planet --width 180 --seed %d -o planet.tif", seed);
        succeed(command);
        ww_world *world = ww_world_create();
        assert_int_equal(ww_read_map(world, "planet.tif", NULL), WW_OK);
        ww_change(world, "hexes=90 rivers=0");
        count_ice(world, &sea_ice);
        ww_world_destroy(world);
    }
    assert_above(sea_ice.in_winter, 0);
    assert_below(sea_ice.all_year, sea_ice.in_winter / 2);
}

static double twin_continents(double lat_deg, double lon_deg) {
    return ww_plain_continent(fabs(lat_deg), lon_deg);
}

static double summer_less_winter_k(const ww_world *world, double lat_deg) {
    return copysign(1, lat_deg) *
           (ww_celsius(world, lat_deg, 0, JULY) - ww_celsius(world, lat_deg, 0, JANUARY));
}

static void the_hemisphere_whose_summer_is_at_perihelion_has_the_harsher_seasons(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(twin_continents, "hexes=60");
    const double circular_k = summer_less_winter_k(world, 45);
    ww_change(world, "perihelion=July");
    assert_within(summer_less_winter_k(world, 45), circular_k, 0.01);
    ww_change(world, "eccentricity=0.1");
    const double harsh_k = summer_less_winter_k(world, 45);
    assert_above(harsh_k, circular_k + 5);
    assert_below(summer_less_winter_k(world, -45), circular_k - 5);
    ww_change(world, "perihelion=January");
    assert_within(summer_less_winter_k(world, -45), harsh_k, 1.5);

    // With no tilt, the whole planet has one summer.
    ww_change(world, "tilt=0");
    assert_below(summer_less_winter_k(world, 45), -3);
    assert_above(summer_less_winter_k(world, -45), 3);
    assert_int_equal(ww_world_set(world, "perihelion", "year", NULL), WW_BAD_OPTION);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_continent_is_green_on_the_equator),
        ww_file_test(on_generated_planets_most_sea_ice_thaws_and_lowland_ice_is_polar),
        cmocka_unit_test(the_hemisphere_whose_summer_is_at_perihelion_has_the_harsher_seasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
