// Parts of the sample Earth with no planet round them, against the same parts on the whole of it.
#include "support/worlds.h"

static ww_world *earth;

static double earth_m(double lat_deg, double lon_deg) {
    const ww_ground ground = ww_terrain_at(ww_world_map(earth), lat_deg, lon_deg);
    return ground.land ? fmax(ground.elevation_m, 1) : -1000;
}

static ww_world *cut_out(ww_bounds box) {
    return ww_made_world(earth_m, box, 3 * (int)(box.east_deg - box.west_deg),
                         3 * (int)(box.north_deg - box.south_deg), "hexes=70");
}

static int compute_earth(void **state) {
    (void)state;
    earth = ww_world_create();
    assert_int_equal(ww_read_map(earth, WW_SAMPLES_FOLDER "/earth.tif", NULL), WW_OK);
    ww_change(earth, "hexes=300 rivers=0");
    return 0;
}

static int free_earth(void **state) {
    (void)state;
    ww_world_destroy(earth);
    return 0;
}

static void northern_europe_is_forest(void **state) {
    (void)state;
    const ww_lat_lon towns[] = {{59.4, 17.7}, {60.4, 24.9}, {57.5, -3.5}};
    const ww_bounds boxes[] = {{34, 72, -25, 45}, {52, 68, -10, 34}};
    for (int i = 0; i < 2; i++) {
        ww_world *world = cut_out(boxes[i]);
        for (int town = 0; town < 3; town++) {
            const char *biome = ww_at(world, towns[town].lat_deg, towns[town].lon_deg).biome;
            assert_true(strstr(biome, "forest") || strcmp(biome, "taiga") == 0);
        }
        ww_world_destroy(world);
    }
}

static void a_region_alone_is_much_as_it_is_on_its_planet(void **state) {
    (void)state;
    // Europe, India, Alaska to Oregon, eastern North America, Australia and West Africa.
    const ww_bounds boxes[] = {{34, 72, -25, 45},   {5, 37, 64, 98},     {42, 64, -166, -114},
                               {24, 54, -100, -58}, {-45, -9, 110, 156}, {0, 28, -20, 16}};
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        ww_world *world = cut_out(boxes[i]);
        int places = 0;
        int same_group = 0;
        double squares = 0;
        for (int lat_deg = (int)boxes[i].south_deg + 1; lat_deg < boxes[i].north_deg; lat_deg++) {
            for (int lon_deg = (int)boxes[i].west_deg + 1; lon_deg < boxes[i].east_deg; lon_deg++) {
                const ww_place alone = ww_at(world, lat_deg, lon_deg);
                const ww_place whole = ww_at(earth, lat_deg, lon_deg);
                if (alone.land && whole.land) {
                    places++;
                    same_group += alone.koppen[0] == whole.koppen[0];
                    WW_EACH_MONTH(m) {
                        squares += pow(alone.temperature_c[m] - whole.temperature_c[m], 2);
                    }
                }
            }
        }
        assert_above(same_group, 0.65 * places);
        assert_below(sqrt(squares / (WW_MONTHS * places)), 3);
        ww_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(northern_europe_is_forest),
        cmocka_unit_test(a_region_alone_is_much_as_it_is_on_its_planet),
    };
    return cmocka_run_group_tests(tests, compute_earth, free_earth);
}
