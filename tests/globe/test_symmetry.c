// No place or hemisphere is built in: a planet that is moved has the same climate, moved likewise.
#include "support/worlds.h"

typedef struct point {
    double lat_deg, lon_deg;
} point;

typedef point motion(point from);

static motion *undo;

static double moved_world(double lat_deg, double lon_deg) {
    const point source = undo((point){lat_deg, lon_deg});
    return ww_uneven_world(source.lat_deg, source.lon_deg);
}

static void assert_climate_moves_too(motion *back, const char *options) {
    undo = back;
    ww_world *original = ww_made_planet(ww_uneven_world, "hexes=240");
    ww_world *moved = ww_made_planet(moved_world, options);
    double land = 0;
    double same = 0;
    for (int row = 0; row < 180; row++) {
        for (int column = 0; column < 360; column++) {
            const point here = {89.5 - row, column - 179.5};
            if (moved_world(here.lat_deg, here.lon_deg) > 0) {
                const point source = back(here);
                const double area = cos(here.lat_deg * WW_RAD_PER_DEG);
                land += area;
                same += area * (ww_at(moved, here.lat_deg, here.lon_deg).koppen ==
                                ww_at(original, source.lat_deg, source.lon_deg).koppen);
            }
        }
    }
    print_message("the same class on %.1f%% of the land\n", 100 * same / land);
    assert_above(same / land, 0.9);
    ww_world_destroy(original);
    ww_world_destroy(moved);
}

// By no whole number of the globe's cells, and so that a continent lies on the date line.
static point roll(point from) {
    return (point){from.lat_deg, from.lon_deg + 131};
}

static point mirror(point from) {
    return (point){from.lat_deg, -from.lon_deg};
}

static point flip(point from) {
    return (point){-from.lat_deg, from.lon_deg};
}

static void rolled_in_longitude(void **state) {
    (void)state;
    assert_climate_moves_too(roll, "hexes=240");
}

static void mirrored_and_spun_the_other_way(void **state) {
    (void)state;
    assert_climate_moves_too(mirror, "hexes=240 spin=retrograde");
}

static void turned_upside_down(void **state) {
    (void)state;
    assert_climate_moves_too(flip, "hexes=240");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolled_in_longitude),
        cmocka_unit_test(mirrored_and_spun_the_other_way),
        cmocka_unit_test(turned_upside_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
