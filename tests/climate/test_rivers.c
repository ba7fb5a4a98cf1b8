// Rivers on made lands. They share one wind, and so one quick globe; --wetness sets their rain.
#include <glib.h>

#include "climate/rivers/rivers.h"
#include "support/worlds.h"

enum {
    SIDE = 100
};

static const ww_bounds bounds = {10, 20, 0, 10};
static ww_world *world;
static ww_world *planet;
static double downhill_rad; // of the slope, from the east

static double from_middle_deg(double lat_deg, double lon_deg) {
    return hypot(lat_deg - 15, lon_deg - 5);
}

static double cone(double lat_deg, double lon_deg) {
    return 300 * (4.5 - from_middle_deg(lat_deg, lon_deg));
}

static double terraced_cone(double lat_deg, double lon_deg) {
    return 200 * ceil(cone(lat_deg, lon_deg) / 200);
}

static double pitted_cone(double lat_deg, double lon_deg) {
    return cone(lat_deg, lon_deg) + 25 * sin(12 * lat_deg) * sin(12 * lon_deg);
}

static double crater(double lat_deg, double lon_deg) {
    const double radius_deg = from_middle_deg(lat_deg, lon_deg);
    return radius_deg > 2 ? cone(lat_deg, lon_deg) + 20 * (lon_deg - 5)
                          : 50 + 350 * radius_deg + 10 * radius_deg * (lon_deg - 5);
}

static double slope(double lat_deg, double lon_deg) {
    return 2000 - 200 * ((lon_deg - 5) * cos(downhill_rad) + (lat_deg - 15) * sin(downhill_rad));
}

static double valley(double lat_deg, double lon_deg) {
    return 15 * (9.5 - lon_deg) + (lon_deg < 9.5 ? 25 * fabs(lat_deg - 15) : 0);
}

static int make_worlds(void **state) {
    (void)state;
    planet = ww_made_world(cone, bounds, SIDE, SIDE, "hexes=8 wind=270,6");
    world = ww_world_create();
    return ww_world_set(world, "hexes", "16", NULL) || ww_world_set(world, "wind", "270,6", NULL);
}

static int destroy_worlds(void **state) {
    (void)state;
    ww_world_destroy(world);
    ww_world_destroy(planet);
    return 0;
}

static const ww_rivers *rivers_on(ww_landform *shape, const char *options) {
    ww_set_landform(world, shape, bounds, SIDE, SIDE, false);
    const ww_constants constants = ww_fitted_constants();
    assert_int_equal(ww_world_borrow_globe(world, planet, &constants, NULL), WW_OK);
    ww_change(world, options);
    return &world->model.rivers;
}

static ww_river_point last_of(const ww_course *course) {
    return course->points[course->count - 1];
}

static int count_ending(const ww_rivers *rivers, ww_river_end end) {
    int count = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        count += rivers->courses[index].end == end;
    }
    return count;
}

static ww_course largest_of(const ww_rivers *rivers) {
    assert_true(rivers->course_count > 0);
    const ww_course *largest = rivers->courses;
    for (const ww_course *course = largest; course < rivers->courses + rivers->course_count;
         course++) {
        largest = last_of(course).discharge_m3_per_s > last_of(largest).discharge_m3_per_s
                      ? course
                      : largest;
    }
    return *largest;
}

static int places_of(const char *biome) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        count += strcmp(ww_at(world, 10.05 + 0.1 * row, 0.05 + 0.1 * (i % SIDE)).biome, biome) == 0;
    }
    return count;
}

static bool lies_on_another(const ww_rivers *rivers, const ww_course *tributary) {
    const ww_river_point mouth = last_of(tributary);
    for (const ww_course *course = rivers->courses; course < tributary; course++) {
        for (int i = 0; i < course->count; i++) {
            if (hypot(course->points[i].place.lat_deg - mouth.place.lat_deg,
                      course->points[i].place.lon_deg - mouth.place.lon_deg) < 1e-4) {
                return true;
            }
        }
    }
    return false;
}

static void they_fall_and_grow_until_they_join_or_reach_the_coast(void **state) {
    (void)state;
    const ww_rivers *rivers = rivers_on(cone, "wetness=wet rivers=1");
    assert_above(count_ending(rivers, WW_AT_SEA), 10);
    assert_above(count_ending(rivers, WW_AT_RIVER), 10);
    for (const ww_course *course = rivers->courses; course < rivers->courses + rivers->course_count;
         course++) {
        double lowest_m = INFINITY;
        for (int i = 0; i < course->count; i++) {
            const ww_river_point point = course->points[i];
            assert_true(
                ww_terrain_at(ww_world_view(world), point.place.lat_deg, point.place.lon_deg).land);
            assert_below(cone(point.place.lat_deg, point.place.lon_deg), lowest_m + 1);
            lowest_m = fmin(lowest_m, cone(point.place.lat_deg, point.place.lon_deg));
        }
        const ww_river_point mouth = last_of(course);
        if (course->end == WW_AT_SEA) {
            assert_within(from_middle_deg(mouth.place.lat_deg, mouth.place.lon_deg), 4.5, 0.06);
        }
        assert_true(course->end != WW_AT_RIVER || lies_on_another(rivers, course));
    }
    const ww_course largest = largest_of(rivers);
    assert_above(last_of(&largest).discharge_m3_per_s, 5 * largest.points[0].discharge_m3_per_s);
}

static void they_run_down_a_slope_whichever_way_it_faces(void **state) {
    (void)state;
    for (int downhill_deg = 12; downhill_deg < 360; downhill_deg += 111) {
        downhill_rad = downhill_deg * WW_RAD_PER_DEG;
        const ww_rivers *rivers = rivers_on(slope, "wetness=wet rivers=1");
        double east_deg = 0;
        double north_deg = 0;
        for (int index = 0; index < rivers->course_count; index++) {
            const ww_course *course = &rivers->courses[index];
            east_deg += last_of(course).place.lon_deg - course->points[0].place.lon_deg;
            north_deg += last_of(course).place.lat_deg - course->points[0].place.lat_deg;
        }
        assert_within(ww_turn_deg(downhill_deg, atan2(north_deg, east_deg) / WW_RAD_PER_DEG), 0, 4);
        assert_above(count_ending(rivers, WW_AT_EDGE), 3);
    }
}

static void flats_and_small_pits_are_crossed_without_lakes(void **state) {
    (void)state;
    ww_landform *const shapes[] = {terraced_cone, pitted_cone};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        const ww_course largest = largest_of(rivers_on(shapes[i], "wetness=wet rivers=1"));
        assert_int_equal(largest.end, WW_AT_SEA);
        assert_below(
            from_middle_deg(largest.points[0].place.lat_deg, largest.points[0].place.lon_deg), 2.5);
        assert_int_equal(places_of("lake"), 0);
    }
}

static void a_basin_holds_a_lake_if_wet_and_salt_if_dry(void **state) {
    (void)state;
    const ww_rivers *rivers = rivers_on(crater, "wetness=wet rivers=1");
    const int wet_lake = places_of("lake");
    const char *koppen = ww_at(world, 15, 5).koppen;
    assert_string_equal(ww_at(world, 15, 5).biome, "lake");
    assert_true(ww_at(world, 15, 5).land);
    assert_above(count_ending(rivers, WW_AT_LAKE), 0);
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_river_point mouth = last_of(&rivers->courses[index]);
        if (rivers->courses[index].end == WW_AT_LAKE) {
            assert_within(ww_cover_share(&rivers->cover, WW_COVER_LAKE, mouth.place.lat_deg,
                                         mouth.place.lon_deg),
                          0.5, 0.01);
        }
    }
    ww_change(world, "rivers=0");
    assert_int_equal(rivers->course_count + places_of("lake"), 0);
    assert_string_equal(ww_at(world, 15, 5).koppen, koppen);
    ww_change(world, "rivers=1 wetness=dry");
    assert_below(places_of("lake"), wet_lake / 4.0);
    assert_above(places_of("salt flat"), 0);
}

static void a_level_valley_floods_only_if_it_is_wet(void **state) {
    (void)state;
    rivers_on(valley, "wetness=wet rivers=1");
    const int wet = places_of("wetland");
    assert_in_range(wet, 20, 1000);
    ww_change(world, "wetness=dry");
    assert_below(places_of("wetland"), wet / 2.0);
}

static void a_crop_gets_water_from_upstream(void **state) {
    (void)state;
    assert_int_equal(ww_world_set(world, "crop", "13,17,6,10", NULL), WW_OK);
    const ww_course largest = largest_of(rivers_on(valley, "wetness=wet rivers=1"));
    assert_int_equal(largest.start, WW_AT_EDGE);
    assert_int_equal(largest.end, WW_AT_SEA);
    assert_above(largest.points[0].discharge_m3_per_s, 0.1 * last_of(&largest).discharge_m3_per_s);
    assert_int_equal(ww_world_set(world, "crop", NULL, NULL), WW_OK);
}

static double length_deg(const ww_course *course, int first, int last) {
    double sum = 0;
    for (int i = first; i < last; i++) {
        sum += hypot(course->points[i + 1].place.lat_deg - course->points[i].place.lat_deg,
                     course->points[i + 1].place.lon_deg - course->points[i].place.lon_deg);
    }
    return sum;
}

static double total_length_deg(const ww_rivers *rivers) {
    double sum = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        sum += length_deg(&rivers->courses[index], 0, rivers->courses[index].count - 1);
    }
    return sum;
}

static void a_smooth_slope_gathers_its_streams(void **state) {
    (void)state;
    for (int downhill_deg = 0; downhill_deg < 90; downhill_deg += 45) {
        downhill_rad = downhill_deg * WW_RAD_PER_DEG;
        const ww_rivers *rivers = rivers_on(slope, "wetness=wet rivers=1");
        assert_above(count_ending(rivers, WW_AT_RIVER), 4 * count_ending(rivers, WW_AT_EDGE));
    }
}

static void the_option_and_not_the_rain_sets_how_many_are_shown(void **state) {
    (void)state;
    const double wet_deg = total_length_deg(rivers_on(cone, "wetness=wet rivers=1"));
    assert_below(wet_deg, 1.4 * total_length_deg(rivers_on(cone, "wetness=normal")));
    assert_above(total_length_deg(rivers_on(cone, "wetness=wet rivers=3")), 1.3 * wet_deg);
}

static double gorge(double lat_deg, double lon_deg) {
    return valley(lat_deg, lon_deg) +
           (lon_deg < 9.5 ? fmin(3000 * fabs(lat_deg - 15.05), 1200) : 0);
}

// Along its lower half.
static double sinuosity_of(ww_course course) {
    const int step = 24;
    double winding_deg = 0;
    double straight_deg = 0;
    for (int i = course.count / 2; i + step < course.count; i += step) {
        winding_deg += length_deg(&course, i, i + step);
        straight_deg +=
            hypot(course.points[i + step].place.lat_deg - course.points[i].place.lat_deg,
                  course.points[i + step].place.lon_deg - course.points[i].place.lon_deg);
    }
    return winding_deg / straight_deg;
}

static int count_arms(const ww_rivers *rivers) {
    int count = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        if (rivers->courses[index].start == WW_AT_RIVER) {
            assert_int_equal(rivers->courses[index].end, WW_AT_SEA);
            count++;
        }
    }
    return count;
}

static void a_plain_has_meanders_and_a_delta_and_a_gorge_an_estuary(void **state) {
    (void)state;
    const ww_rivers *rivers = rivers_on(valley, "wetness=wet rivers=1");
    assert_above(sinuosity_of(largest_of(rivers)), 1.12);
    assert_above(count_arms(rivers), 1);
    assert_false(largest_of(rivers).has_estuary);
    rivers = rivers_on(gorge, "wetness=wet rivers=1");
    assert_below(sinuosity_of(largest_of(rivers)), 1.03);
    assert_int_equal(count_arms(rivers), 0);
    assert_true(largest_of(rivers).has_estuary);
}

static void the_nth_river_has_that_many_at_least_as_great(void **state) {
    (void)state;
    const ww_rivers *rivers = rivers_on(cone, "wetness=wet rivers=1");
    const float fifth_m3_per_s = ww_flow_of_nth_river(rivers, 5);
    int count = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        count += last_of(&rivers->courses[index]).discharge_m3_per_s >= fifth_m3_per_s;
    }
    assert_int_equal(count, 5);
    assert_within(ww_flow_of_nth_river(rivers, rivers->course_count + 1), 0, 0);
}

static double digest_of(const ww_rivers *rivers) {
    double sum = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        for (int i = 0; i < rivers->courses[index].count; i++) {
            const ww_river_point point = rivers->courses[index].points[i];
            sum += point.place.lat_deg * point.place.lon_deg * point.discharge_m3_per_s;
        }
    }
    return sum;
}

static void width_and_threads_change_nothing(void **state) {
    (void)state;
    const double first = digest_of(rivers_on(crater, "wetness=wet rivers=1 threads=1 width=50"));
    assert_above(first, 0);
    assert_within(digest_of(rivers_on(crater, "threads=3 width=5000")), first, 0);
    ww_change(world, "threads=1");
}

// A thick stroke that runs slantwise down the cone, where no river would go by itself.
static void own_rivers_follow_their_strokes(void **state) {
    (void)state;
    static unsigned char rgba[SIDE][SIDE][4];
    for (int column = 40; column < SIDE; column++) {
        for (int row = 29; row <= 31; row++) {
            rgba[row][column][2] = rgba[row][column][3] = UINT8_MAX;
        }
    }
    const ww_rivers *rivers = rivers_on(cone, "wetness=dry rivers=0");
    const double terrain_s = world->seconds[WW_STAGE_TERRAIN];
    ww_painting mask = {SIDE, SIDE, rgba[0][0], "mine.png"};
    assert_int_equal(ww_world_set_mask(world, WW_MASK_RIVERS, &mask, NULL), WW_OK);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_within(world->seconds[WW_STAGE_TERRAIN], terrain_s, 0); // not run again
    assert_int_equal(rivers->course_count, 1);
    const ww_course *own = rivers->courses;
    assert_int_equal(own->end, WW_AT_SEA);
    assert_below(own->points[0].place.lon_deg, 4.3);
    for (int i = 0; i < own->count; i++) {
        assert_within(own->points[i].place.lat_deg, 16.95, 0.2);
    }
    ww_error error;
    mask.height = SIDE / 2;
    assert_int_equal(ww_world_set_mask(world, WW_MASK_RIVERS, &mask, NULL), WW_OK);
    assert_refused(ww_world_compute(world, &error), &error, WW_BAD_FILE, "mine.png");
    assert_int_equal(ww_world_set_mask(world, WW_MASK_RIVERS, NULL, NULL), WW_OK);
}

static void they_run_into_and_out_of_a_masked_lake(void **state) {
    (void)state;
    static unsigned char rgba[SIDE][SIDE][4];
    for (int row = 45; row < 55; row++) {
        for (int column = 55; column < 65; column++) {
            rgba[row][column][2] = rgba[row][column][3] = UINT8_MAX;
        }
    }
    const ww_painting mask = {SIDE, SIDE, rgba[0][0], NULL};
    assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, &mask, NULL), WW_OK);
    const ww_rivers *rivers = rivers_on(valley, "wetness=wet rivers=1");
    assert_above(count_ending(rivers, WW_AT_LAKE), 0);
    assert_int_equal(largest_of(rivers).start, WW_AT_LAKE);
    assert_int_equal(largest_of(rivers).end, WW_AT_SEA);
    assert_int_equal(ww_world_set_mask(world, WW_MASK_WATER, NULL, NULL), WW_OK);
}

// A ridge along 170 degrees east, whose far side reaches the sea beyond the seam; and an ice cap.
static double seam_land(double lat_deg, double lon_deg) {
    return lat_deg < -78 ? 3000 : 1000 - 25 * hypot(ww_turn_deg(170, lon_deg), lat_deg);
}

static void they_cross_a_globes_seam_and_shun_its_ice(void **state) {
    (void)state;
    ww_world *globe = ww_made_world(seam_land, (ww_bounds){-90, 90, -180, 180}, 180, 90,
                                    "hexes=30 rivers=4 wetness=wet");
    const ww_rivers *rivers = &globe->model.rivers;
    int crossings = 0;
    assert_string_equal(ww_at(globe, -79.5, 0).biome, "glacier");
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        crossings += course->points[0].place.lon_deg > 0 && last_of(course).place.lon_deg < 0;
        assert_above(course->points[0].place.lat_deg, -78);
    }
    assert_above(crossings, 0);
    assert_int_equal(count_ending(rivers, WW_AT_EDGE), 0);
    ww_world_destroy(globe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_fall_and_grow_until_they_join_or_reach_the_coast),
        cmocka_unit_test(they_run_down_a_slope_whichever_way_it_faces),
        cmocka_unit_test(flats_and_small_pits_are_crossed_without_lakes),
        cmocka_unit_test(a_basin_holds_a_lake_if_wet_and_salt_if_dry),
        cmocka_unit_test(a_level_valley_floods_only_if_it_is_wet),
        cmocka_unit_test(a_smooth_slope_gathers_its_streams),
        cmocka_unit_test(the_option_and_not_the_rain_sets_how_many_are_shown),
        cmocka_unit_test(a_plain_has_meanders_and_a_delta_and_a_gorge_an_estuary),
        cmocka_unit_test(the_nth_river_has_that_many_at_least_as_great),
        cmocka_unit_test(width_and_threads_change_nothing),
        cmocka_unit_test(they_cross_a_globes_seam_and_shun_its_ice),
        cmocka_unit_test(own_rivers_follow_their_strokes),
        cmocka_unit_test(they_run_into_and_out_of_a_masked_lake),
        cmocka_unit_test(a_crop_gets_water_from_upstream),
    };
    return cmocka_run_group_tests(tests, make_worlds, destroy_worlds);
}
