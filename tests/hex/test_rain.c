#include "climate/climate.h"
#include "scenes.h"

static double ridged_island(double east_km, double north_km) {
    return fabs(east_km) < 250 && fabs(north_km) < 600 ? ridge_m(east_km, north_km) : -100;
}

static void a_ridge_has_a_wet_side_and_a_dry_side(void **state) {
    (void)state;
    const double lats_deg[] = {45, -15};
    for (int i = 0; i < 2; i++) {
        ww_world *world = scene(ridged_island, lats_deg[i], "");
        for (int from_deg = 90; from_deg <= 270; from_deg += 180) {
            blow_from(world, from_deg);
            double windward_mm = 0;
            double lee_mm = 0;
            for (int km = 10; km < 80; km += 10) {
                windward_mm += yearly_mm(world, from_deg, -km, 0);
                lee_mm += yearly_mm(world, from_deg, km, 0);
            }
            assert_above(windward_mm, 3 * lee_mm);
        }
        ww_world_destroy(world);
    }
}

static double peak_km = 0;

static double lone_peak(double east_km, double north_km) {
    return 1 + 1000 * peak_km * fmax(1 - hypot(east_km + 400, north_km) / 60, 0);
}

typedef struct shadow {
    double depth, width_km; // the share of the rain lost on its axis, and the width at half of that
} shadow;

static shadow shadow_at(const ww_world *peak, const ww_world *plain, double along_km) {
    shadow found = {0};
    for (int left_km = 0; left_km < 400; left_km++) {
        const double depth =
            1 - yearly_mm(peak, 270, along_km, left_km) / yearly_mm(plain, 270, along_km, left_km);
        found.depth = left_km == 0 ? depth : found.depth;
        found.width_km += depth > found.depth / 2 ? 2 : 0;
    }
    return found;
}

static void shadows_widen_and_fade_and_the_second_pass_weakens_them(void **state) {
    (void)state;
    peak_km = 0;
    ww_world *plain = scene(lone_peak, 45, "wind=270,10 second-wind=0 hexes=170");
    peak_km = 3.5;
    ww_world *peak = scene(lone_peak, 45, "wind=270,10 second-wind=0 hexes=170");
    const shadow near = shadow_at(peak, plain, -250);
    const shadow far = shadow_at(peak, plain, 200);
    assert_above(near.depth, 0.1);
    assert_below(far.depth, 0.6 * near.depth);
    assert_above(far.width_km, 1.3 * near.width_km);

    ww_change(plain, "second-wind=0.6");
    ww_change(peak, "second-wind=0.6");
    assert_below(shadow_at(peak, plain, -250).depth, 0.8 * near.depth);
    ww_world_destroy(plain);
    ww_world_destroy(peak);
}

static void the_second_wind_turns_with_the_hemisphere(void **state) {
    (void)state;
    peak_km = 3.5;
    for (int sign = -1; sign <= 1; sign += 2) {
        ww_world *world = scene(lone_peak, sign * 45, "wind=270,10 second-wind=0");
        const double alone =
            yearly_mm(world, 270, -400, -30 * sign) / yearly_mm(world, 270, -400, 30 * sign);
        ww_change(world, "second-wind=1");
        // It blows toward the pole, so it wets the flank that faces the equator.
        assert_above(yearly_mm(world, 270, -400, -30 * sign) /
                         yearly_mm(world, 270, -400, 30 * sign),
                     1.5 * alone);
        ww_world_destroy(world);
    }
}

static void a_random_second_wind_follows_the_seed(void **state) {
    (void)state;
    ww_world *world =
        scene(cone_m, 45, "hexes=40 second-wind=random second-wind-angle=random seed=5");
    const double first_mm = yearly_mm(world, 270, 0, -60);
    ww_change(world, "seed=6");
    assert_above(fabs(yearly_mm(world, 270, 0, -60) - first_mm), 1);
    ww_change(world, "seed=5");
    assert_within(yearly_mm(world, 270, 0, -60), first_mm, 0);
    ww_world_destroy(world);
}

typedef struct census {
    double rain_mm, shares[WW_BIOME_COUNT];
} census;

static census take_census(const ww_world *world) {
    const ww_terrain *view = ww_world_view(world);
    const ww_bounds bounds = view->bounds;
    census found = {0};
    double total = 0;
    for (int pixel = 0; pixel < view->width * view->height; pixel++) {
        const int row = pixel / view->width;
        const double lat_deg =
            bounds.north_deg - (bounds.north_deg - bounds.south_deg) * (row + 0.5) / view->height;
        const double lon_deg = bounds.west_deg + (bounds.east_deg - bounds.west_deg) *
                                                     (pixel % view->width + 0.5) / view->width;
        if (view->land[pixel]) {
            const ww_climate climate =
                ww_climate_at(ww_world_model(world), WW_WIND_DEFLECTED, lat_deg, lon_deg,
                              ww_terrain_at(view, lat_deg, lon_deg));
            const double area = cos(lat_deg * WW_RAD_PER_DEG);
            found.rain_mm += area * ww_months_sum(&climate.rain_mm);
            found.shares[climate.biome] += area;
            total += area;
        }
    }
    found.rain_mm /= total;
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        found.shares[biome] /= total;
    }
    return found;
}

static void assert_hexes_hardly_matter(ww_world *world, const char *halved, const char *doubled) {
    const census usual = take_census(world);
    const char *const others[] = {halved, doubled};
    for (int i = 0; i < 2; i++) {
        ww_change(world, others[i]);
        const census other = take_census(world);
        assert_within(other.rain_mm / usual.rain_mm, 1, 0.05);
        for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
            assert_within(other.shares[biome], usual.shares[biome], 0.03);
        }
    }
    ww_world_destroy(world);
}

static void the_size_of_the_hexes_hardly_matters(void **state) {
    (void)state;
    assert_hexes_hardly_matter(ww_made_planet(ww_uneven_world, "hexes=240"), "hexes=120",
                               "hexes=480");
    assert_hexes_hardly_matter(
        ww_made_world(ww_uneven_world, (ww_bounds){20, 55, -110, -60}, 400, 280, "hexes=140"),
        "hexes=70", "hexes=280");
}

static void wetness_scales_the_lands_rain(void **state) {
    (void)state;
    ww_world *world = ww_made_planet(ww_uneven_world, "");
    const double natural_mm = take_census(world).rain_mm;
    ww_change(world, "wetness=dry");
    const census dry = take_census(world);
    ww_change(world, "wetness=normal");
    assert_within(take_census(world).rain_mm, 800, 8);
    ww_change(world, "wetness=wet");
    const census wet = take_census(world);
    assert_above(wet.rain_mm, 2 * dry.rain_mm);
    assert_above(dry.shares[WW_BIOME_HOT_DESERT], wet.shares[WW_BIOME_HOT_DESERT]);
    ww_change(world, "wetness=natural");
    assert_within(take_census(world).rain_mm, natural_mm, 0);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ridge_has_a_wet_side_and_a_dry_side),
        cmocka_unit_test(shadows_widen_and_fade_and_the_second_pass_weakens_them),
        cmocka_unit_test(the_second_wind_turns_with_the_hemisphere),
        cmocka_unit_test(a_random_second_wind_follows_the_seed),
        cmocka_unit_test(the_size_of_the_hexes_hardly_matters),
        cmocka_unit_test(wetness_scales_the_lands_rain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
