// The rain of landforms that mapmakers draw, from a crag to a continental wall.
#include "scenes.h"

// Of a scene under the westerlies, or under a given west wind.
static double rain_mm_at(const ww_world *world, double east_km, double north_km) {
    return yearly_mm(world, 270, east_km, north_km);
}

static double wall_m = 0;

static double walled_coast(double east_km, double north_km) {
    (void)north_km;
    return east_km < -450 ? -100 : 50 + wall_m * fmax(1 - fabs(east_km + 250) / 90, 0);
}

static double plain_mm[2];

static void note_plain(ww_world *world) {
    plain_mm[scene_lat_deg > 0] = rain_mm_at(world, -250 + 350, 0);
}

static void check_long_shadow(ww_world *world) {
    assert_below(rain_mm_at(world, -250 + 350, 0), plain_mm[scene_lat_deg > 0] / 2);
}

static void a_wall_in_the_westerlies_halves_the_rain_far_behind_it(void **state) {
    (void)state;
    wall_m = 0;
    check_everywhere(walled_coast, 48, 1300, "", note_plain);
    wall_m = 2750;
    check_everywhere(walled_coast, 48, 1300, "", check_long_shadow);
}

static double basin(double east_km, double north_km) {
    const double to_wall_km = fabs(hypot(east_km - 100, north_km) - 280);
    return east_km < -500 ? -100 : 200 + 2800 * fmax(1 - to_wall_km / 90, 0);
}

static void check_dry_floor(ww_world *world) {
    for (int east_km = -20; east_km <= 180; east_km += 100) {
        assert_int_equal(downwind(world, 270, east_km, 0).koppen[0], 'B');
    }
}

static void a_walled_basin_is_steppe_or_desert(void **state) {
    (void)state;
    check_everywhere(basin, 44, 1300, "", check_dry_floor);
}

static double volcano(double east_km, double north_km) {
    return 4000 * (1 - hypot(east_km, north_km) / 60);
}

static void check_wet_foot_and_dry_summit(ww_world *world) {
    const ww_place sea = downwind(world, 270, 110, 0);
    const double from_deg =
        ww_breeze_of(sea.u_global_m_per_s[APRIL] + sea.u_global_m_per_s[OCTOBER],
                     sea.v_global_m_per_s[APRIL] + sea.v_global_m_per_s[OCTOBER])
            .from_deg;
    assert_within(from_deg, 90, 50);
    const double foot_mm = yearly_mm(world, from_deg, -48, 0);
    assert_above(foot_mm, 3 * yearly_mm(world, from_deg, 48, 0));
    assert_below(yearly_mm(world, from_deg, 0, 0), foot_mm / 2);
}

static void in_the_trades_the_rain_falls_on_the_windward_foot(void **state) {
    (void)state;
    check_everywhere(volcano, 17, 240, "", check_wet_foot_and_dry_summit);
}

static double peak_radius_km = 0;

static double peak_on_plain(double east_km, double north_km) {
    return 20 + 1800 * fmax(1 - hypot(east_km, north_km) / peak_radius_km, 0);
}

// A copy of the peak would be a place that is wetter than all the ring round it or, outside its
// shadow, drier.
static void check_no_copies(ww_world *world) {
    const double km = peak_radius_km;
    assert_above(rain_mm_at(world, -km / 2, 0), 1.3 * rain_mm_at(world, km, 0));
    for (int i = -16; i <= 16; i++) {
        for (int j = -16; j <= 16; j++) {
            const double east_km = i * km / 4;
            const double north_km = j * km / 4;
            double least_mm = INFINITY;
            double most_mm = 0;
            for (int deg = 0; deg < 360; deg += 15) {
                const double ring_mm = rain_mm_at(world, east_km + km * cos(deg * WW_RAD_PER_DEG),
                                                  north_km + km * sin(deg * WW_RAD_PER_DEG));
                least_mm = fmin(least_mm, ring_mm);
                most_mm = fmax(most_mm, ring_mm);
            }
            if (hypot(east_km, north_km) > 2.5 * km) {
                assert_below(rain_mm_at(world, east_km, north_km), 1.01 * most_mm);
                const bool in_shadow = east_km > 0 && fabs(north_km) < 1.5 * km;
                assert_true(in_shadow || rain_mm_at(world, east_km, north_km) > 0.99 * least_mm);
            }
        }
    }
}

static void small_maps_show_no_copy_of_a_peak(void **state) {
    (void)state;
    for (int width_km = 60; width_km <= 300; width_km *= 5) {
        peak_radius_km = width_km / 11.0;
        check_everywhere(peak_on_plain, 45, width_km, "wind=270,8", check_no_copies);
    }
}

enum {
    ACROSS = 20
};

static ww_place in_crop(const ww_world *world, ww_bounds crop, int i) {
    const int row = i / ACROSS;
    return ww_at(world, crop.south_deg + (crop.north_deg - crop.south_deg) * (row + 0.5) / ACROSS,
                 crop.west_deg + (crop.east_deg - crop.west_deg) * (i % ACROSS + 0.5) / ACROSS);
}

static double hilly_lee(double east_km, double north_km) {
    const double hills_m = 350 * (1 + sin(east_km / 45) * cos(north_km / 60));
    return walled_coast(east_km, north_km) + (east_km > -150 ? hills_m : 0);
}

static void check_crop(ww_world *world) {
    const ww_bounds crop = {scene_lat_deg - 1.5, scene_lat_deg + 1.5, -1, 3};
    static ww_place whole[ACROSS * ACROSS];
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        whole[i] = in_crop(world, crop, i);
    }
    char option[64];
    (void)snprintf(option, sizeof option, "crop=%g,%g,%g,%g", crop.south_deg, crop.north_deg,
                   crop.west_deg, crop.east_deg);
    ww_change(world, option);
    int same_biomes = 0;
    int same_rain = 0;
    double ratio_sum = 0;
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        const ww_place cropped = in_crop(world, crop, i);
        double cropped_mm = 0;
        double whole_mm = 0;
        WW_EACH_MONTH(m) {
            cropped_mm += cropped.rain_mm[m];
            whole_mm += whole[i].rain_mm[m];
        }
        ratio_sum += cropped_mm / whole_mm;
        same_rain += fabs(cropped_mm / whole_mm - 1) < 0.1;
        same_biomes += cropped.biome == whole[i].biome;
    }
    assert_within(ratio_sum / (ACROSS * ACROSS), 1, 0.05);
    assert_above(same_rain, 0.98 * ACROSS * ACROSS);
    assert_above(same_biomes, 0.9 * ACROSS * ACROSS);
    assert_int_equal(ww_world_set(world, "crop", NULL, NULL), WW_OK);
}

static void a_crop_in_a_lee_has_the_whole_maps_climate(void **state) {
    (void)state;
    wall_m = 2750;
    check_everywhere(hilly_lee, 46, 1000, "", check_crop);
}

static double ridged_island(double east_km, double north_km) {
    return fabs(east_km) < 200 && fabs(north_km) < 450 ? ridge_m(east_km, north_km) : -100;
}

static void check_mirror(ww_world *world) {
    enum {
        POINTS = 19
    };
    double westerly_mm[POINTS];
    for (int i = 0; i < POINTS; i++) {
        westerly_mm[i] = yearly_mm(world, 270, 20 * i - 180, 0);
    }
    ww_change(world, "wind=90,8");
    for (int i = 0; i < POINTS; i++) {
        assert_within(yearly_mm(world, 90, 20 * i - 180, 0) / westerly_mm[i], 1, 0.15);
    }
}

static void opposite_winds_give_mirror_images(void **state) {
    (void)state;
    check_everywhere(ridged_island, 30, 1000, "wind=270,8", check_mirror);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_in_the_westerlies_halves_the_rain_far_behind_it),
        cmocka_unit_test(a_walled_basin_is_steppe_or_desert),
        cmocka_unit_test(in_the_trades_the_rain_falls_on_the_windward_foot),
        cmocka_unit_test(small_maps_show_no_copy_of_a_peak),
        cmocka_unit_test(a_crop_in_a_lee_has_the_whole_maps_climate),
        cmocka_unit_test(opposite_winds_give_mirror_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
