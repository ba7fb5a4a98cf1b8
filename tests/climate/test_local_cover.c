// The local cover of a made kingdom, and the borders between its biomes.
#include "climate/local_cover.h"
#include "climate/model.h"
#include "support/worlds.h"

enum {
    SIDE = 120
};

static const ww_bounds bounds = {47, 49, 0, 3};
static ww_world *world;

// A coast in the west, a plain with a valley along 48 degrees, and a range in the east.
static double kingdom(double lat_deg, double lon_deg) {
    const double side_m = 50 * fabs(lat_deg - 48) + fmin(300 * fabs(lat_deg - 48), 30);
    const double plain_m = 40 * (lon_deg - 0.2) + (lon_deg > 0.2 ? side_m : 0);
    return plain_m + 1900 * exp(-pow((lon_deg - 2.4) / 0.16, 2));
}

static int make_kingdom(void **state) {
    (void)state;
    world = ww_made_world(kingdom, bounds, SIDE, SIDE, "hexes=24 wind=270,6 rivers=1");
    return 0;
}

static int destroy_kingdom(void **state) {
    (void)state;
    ww_world_destroy(world);
    return 0;
}

typedef struct shares {
    double of[WW_LOCAL_COVERS];
} shares;

// Under the kingdom's own biomes if `biome` is the sea, and else as if it all had that one.
static shares shares_in(ww_bounds part, ww_biome biome) {
    const int across = 60;
    shares found = {0};
    for (int i = 0; i < across * across; i++) {
        const double lat_deg = ww_lat_deg_of_row(part, across, i / across);
        const double lon_deg = ww_lon_deg_of_column(part, across, i % across);
        ww_climate climate = ww_climate_at(&world->model, WW_WIND_DEFLECTED, lat_deg, lon_deg,
                                           ww_terrain_at(ww_world_view(world), lat_deg, lon_deg));
        climate.biome = biome == WW_BIOME_SEA ? climate.biome : biome;
        if (biome == WW_BIOME_HOT_DESERT) {
            climate.rain_mm = ww_all_year(2);
            climate.temperature_c = ww_all_year(25);
        }
        found.of[ww_local_cover_at(&world->model, lat_deg, lon_deg, &climate)] +=
            1.0 / (across * across);
    }
    return found;
}

static const ww_bounds land = {47, 49, 0.25, 3};
static const ww_bounds valley_floor = {47.98, 48.02, 0.3, 1.2};
static const ww_bounds plain = {48.3, 49, 0.6, 1.8};
static const ww_bounds windward = {47, 49, 2.2, 2.38};
static const ww_bounds leeward = {47, 49, 2.42, 2.6};

static void a_wooded_kingdom_is_varied(void **state) {
    (void)state;
    const shares all = shares_in(land, WW_BIOME_SEA);
    int kinds = 0;
    for (int cover = 0; cover < WW_LOCAL_COVERS; cover++) {
        assert_below(all.of[cover], 0.6);
        kinds += all.of[cover] > 0.003;
    }
    assert_above(kinds, 5);
}

static void marsh_lies_in_the_valley_and_moor_faces_the_wind(void **state) {
    (void)state;
    const ww_biome forest = WW_BIOME_TEMPERATE_FOREST;
    assert_above(shares_in(valley_floor, forest).of[WW_LOCAL_MARSH], 0.5);
    assert_below(shares_in(plain, forest).of[WW_LOCAL_MARSH], 0.15);
    const double windward_moor = shares_in(windward, forest).of[WW_LOCAL_MOOR];
    assert_above(windward_moor, 1.5 * shares_in(leeward, forest).of[WW_LOCAL_MOOR]);
    assert_above(windward_moor, 3 * shares_in(plain, forest).of[WW_LOCAL_MOOR]);
}

static void
a_desert_has_oases_by_its_river_dunes_on_its_plain_and_scree_on_its_range(void **state) {
    (void)state;
    assert_above(shares_in(valley_floor, WW_BIOME_HOT_DESERT).of[WW_LOCAL_OASIS], 0.4);
    const shares level = shares_in(plain, WW_BIOME_HOT_DESERT);
    const shares steep = shares_in(windward, WW_BIOME_HOT_DESERT);
    assert_above(level.of[WW_LOCAL_DUNES], 0.2);
    assert_within(level.of[WW_LOCAL_SCREE] + steep.of[WW_LOCAL_OASIS], 0, 0);
    assert_above(steep.of[WW_LOCAL_SCREE], 0.2);
}

static void an_oasis_stands_for_a_hex_that_is_mostly_sand(void **state) {
    (void)state;
    float areas[WW_LOCAL_COVERS] = {[WW_LOCAL_DUNES] = 7, [WW_LOCAL_OASIS] = 3};
    assert_int_equal(ww_prevailing_cover(areas), WW_LOCAL_OASIS);
    areas[WW_LOCAL_OASIS] = 0.5F;
    assert_int_equal(ww_prevailing_cover(areas), WW_LOCAL_DUNES);
}

static int forests_along(double lat_deg, const ww_year *year) {
    int count = 0;
    for (int step = 0; step < 100; step++) {
        count += ww_natural_biome(&world->model, lat_deg, 0.4 + 0.014 * step, year, 0) ==
                 WW_BIOME_TEMPERATE_RAINFOREST;
    }
    return count;
}

static void on_a_border_the_wetter_biome_takes_the_valley(void **state) {
    (void)state;
    const ww_months temperature_c = ww_all_year(12);
    const ww_months rain_mm = ww_all_year(1600.0F / WW_MONTHS);
    const ww_year year = ww_summarise_year(&temperature_c, &rain_mm);
    assert_above(forests_along(48, &year), 80);
    assert_in_range(forests_along(48.2, &year) + forests_along(47.7, &year), 20, 160);
}

static ww_local_cover cover_in(const ww_world *of, double lat_deg, double lon_deg) {
    const ww_climate climate = ww_climate_at(&of->model, WW_WIND_DEFLECTED, lat_deg, lon_deg,
                                             ww_terrain_at(ww_world_view(of), lat_deg, lon_deg));
    return ww_local_cover_at(&of->model, lat_deg, lon_deg, &climate);
}

// The crop's own hexes give it a slightly different wind, which moves a few borders.
static void a_crop_has_the_cover_of_its_whole_map(void **state) {
    (void)state;
    const ww_bounds part = {47.6, 48.6, 0.5, 2};
    const int across = 50;
    ww_world *crop = ww_made_world(kingdom, bounds, SIDE, SIDE,
                                   "hexes=24 wind=270,6 rivers=1 crop=47.6,48.6,0.5,2");
    int alike = 0;
    for (int i = 0; i < across * across; i++) {
        const double lat_deg = ww_lat_deg_of_row(part, across, i / across);
        const double lon_deg = ww_lon_deg_of_column(part, across, i % across);
        alike += cover_in(crop, lat_deg, lon_deg) == cover_in(world, lat_deg, lon_deg);
    }
    assert_above(alike, 0.9 * across * across);
    ww_world_destroy(crop);
}

// A level plain in a year that is on the very border of rainforest.
static void no_border_is_ruled_on_an_invented_planet(void **state) {
    (void)state;
    ww_world *planet = ww_made_planet(ww_plain_continent, "hexes=40");
    const ww_months temperature_c = ww_all_year(12);
    const ww_months rain_mm = ww_all_year(1600.0F / WW_MONTHS);
    const ww_year year = ww_summarise_year(&temperature_c, &rain_mm);
    int crossings = 0;
    for (int lon_deg = -25; lon_deg < 25; lon_deg++) {
        crossings += ww_natural_biome(&planet->model, 35, lon_deg, &year, 0) !=
                     ww_natural_biome(&planet->model, 35, lon_deg + 1, &year, 0);
    }
    assert_above(crossings, 5);
    ww_world_destroy(planet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wooded_kingdom_is_varied),
        cmocka_unit_test(marsh_lies_in_the_valley_and_moor_faces_the_wind),
        cmocka_unit_test(a_desert_has_oases_by_its_river_dunes_on_its_plain_and_scree_on_its_range),
        cmocka_unit_test(a_crop_has_the_cover_of_its_whole_map),
        cmocka_unit_test(no_border_is_ruled_on_an_invented_planet),
        cmocka_unit_test(an_oasis_stands_for_a_hex_that_is_mostly_sand),
        cmocka_unit_test(on_a_border_the_wetter_biome_takes_the_valley),
    };
    return cmocka_run_group_tests(tests, make_kingdom, destroy_kingdom);
}
