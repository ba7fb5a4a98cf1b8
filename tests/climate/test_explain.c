#include <glib.h>

#include "base/units.h"
#include "climate/explain/explain.h"
#include "support/worlds.h"

static const double range_m = 3600;
static const double range_lon_deg = 116;
static const ww_bounds region_bounds = {42, 52, 0, 20};
static const char *const region_options = "hexes=80 wind=270,8";
static ww_world *planet, *region;

// A wide, low continent in the north. In the south a narrow one, with a plateau in its tropics and
// a range across its westerlies.
static double two_continents(double lat_deg, double lon_deg) {
    if (lat_deg > 12 && lat_deg < 62 && lon_deg > -110 && lon_deg < 30) {
        return 150;
    }
    if (lat_deg < -60 || lat_deg > 5 || lon_deg < 110 || lon_deg > 160) {
        return -4000;
    }
    const double range = lat_deg < -38 ? exp(-pow((lon_deg - range_lon_deg) / 2, 2)) : 0;
    const double plateau = ww_smoothstep(10, 5, (float)hypot(lat_deg + 6, lon_deg - 146));
    return 100 + (range_m - 100) * range + 4400 * plateau;
}

// Land that the map's west edge cuts, with a range at 4 degrees east and the sea beyond 16.
static double cut_land(double lat_deg, double lon_deg) {
    (void)lat_deg;
    return lon_deg > 16 ? -1000 : 100 + 2300 * exp(-pow((lon_deg - 4) / 0.8, 2));
}

static int make_worlds(void **state) {
    (void)state;
    planet = ww_made_planet(two_continents, "hexes=240");
    region = ww_made_world(cut_land, region_bounds, 120, 60, region_options);
    return 0;
}

static int destroy_worlds(void **state) {
    (void)state;
    ww_world_destroy(planet);
    ww_world_destroy(region);
    return 0;
}

static ww_explanation explain(const ww_world *world, double lat_deg, double lon_deg) {
    ww_explanation about;
    assert_int_equal(ww_explain(ww_world_model(world), ww_world_options(world)->scene.month,
                                lat_deg, lon_deg, &about, NULL),
                     WW_OK);
    return about;
}

static ww_cause cause_of(const ww_explanation *about, ww_cause_kind kind) {
    for (int i = 0; i < about->cause_count; i++) {
        if (about->causes[i].kind == kind) {
            return about->causes[i];
        }
    }
    return (ww_cause){kind, .rain_factor = 1};
}

static void each_known_cause_comes_first(void **state) {
    (void)state;
    const struct {
        double lat_deg, lon_deg;
        const char *cause;
    } places[] = {
        {-48, 119, "rain-shadow"},    {25, -85, "subtropical-high"}, {-14, 110.6, "cold-current"},
        {50, -10, "far-from-sea"},    {-6, 146, "altitude"},         {14, 0, "monsoon"},
        {-48, 113, "windward-slope"}, {0, 170, "rain-belt"},

        {85, 100, "high-latitude"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const ww_explanation about = explain(planet, places[i].lat_deg, places[i].lon_deg);
        assert_string_equal(ww_cause_name(about.causes[0].kind), places[i].cause);
    }
}

static void a_cause_is_not_named_where_it_is_absent(void **state) {
    (void)state;
    const ww_explanation plain = explain(planet, 50, -10);
    const ww_explanation coast = explain(planet, 50, -109.4);
    assert_within(cause_of(&plain, WW_CAUSE_RAIN_SHADOW).strength, 0, 0);
    assert_within(cause_of(&plain, WW_CAUSE_ALTITUDE).strength, 0, 0);
    assert_within(cause_of(&plain, WW_CAUSE_COLD_CURRENT).strength, 0, 0);
    assert_within(cause_of(&coast, WW_CAUSE_FAR_FROM_SEA).strength, 0, 0);
    assert_within(cause_of(&coast, WW_CAUSE_MONSOON).strength, 0, 0);
}

static void the_trace_finds_the_coast_and_the_range(void **state) {
    (void)state;
    const ww_explanation about = explain(planet, -48, 119);
    const ww_journey *journey = &about.path.journey;
    const double km_per_deg = WW_EARTH_RADIUS_KM * WW_RAD_PER_DEG * cos(48 * WW_RAD_PER_DEG);
    assert_true(journey->from_sea);
    assert_within(journey->start.lon_deg, 110, 0.7);
    assert_within(journey->overland_km, 9 * km_per_deg, 200);
    assert_int_equal(journey->crossing_count, 1);
    assert_within(journey->crossings[0].place.lon_deg, range_lon_deg, 0.7);
    assert_within(journey->crossings[0].crest_m, range_m, 300);
    assert_within(journey->crossings[0].water_share,
                  1 - journey->water_mm / journey->start_water_mm, 0.15);

    const ww_prose metric = ww_cause_words(&about, &about.causes[0], WW_UNITS_METRIC);
    assert_mentions(metric.text, " leave the sea ");
    assert_mentions(metric.text, "on a range of 3,400 m");
    assert_mentions(ww_cause_words(&about, &about.causes[0], WW_UNITS_IMPERIAL).text, " mi away");
}

static double cut_plain(double lat_deg, double lon_deg) {
    return fmin(cut_land(lat_deg, lon_deg), 100);
}

static void a_shadow_costs_what_the_rain_gains_without_the_range(void **state) {
    (void)state;
    ww_world *plain = ww_made_world(cut_plain, region_bounds, 120, 60, region_options);
    const ww_explanation about = explain(region, 47, 6);
    const double kept = about.year.rain_mm / ww_yearly_mm(plain, 47, 6);
    ww_world_destroy(plain);
    assert_below(kept, 0.8);
    assert_within(cause_of(&about, WW_CAUSE_RAIN_SHADOW).rain_factor, kept, 0.1);
}

static void the_trace_goes_on_beyond_a_cut_edge(void **state) {
    (void)state;
    const ww_explanation about = explain(region, 47, 6);
    const ww_journey *journey = &about.path.journey;
    assert_true(journey->from_sea && journey->leaves_map);
    assert_above(journey->overland_km, 1500);
    assert_within(journey->crossings[0].crest_m, 2400, 100);
    assert_mentions(ww_path_words(&about, WW_UNITS_METRIC).text, "the westerlies");
    assert_mentions(ww_path_words(&about, WW_UNITS_METRIC).text, "beyond the edge of the map");
}

static void every_place_gets_finite_reasons_in_order(void **state) {
    (void)state;
    for (int lat_deg = -90; lat_deg <= 90; lat_deg += 30) {
        for (int lon_deg = -180; lon_deg <= 180; lon_deg += 60) {
            const ww_explanation about = explain(planet, lat_deg, lon_deg);
            assert_in_range(about.cause_count, 1, WW_CAUSE_KINDS);
            assert_in_range(about.path.count, 2, WW_MOST_AIR_STEPS);
            for (int i = 0; i < about.cause_count; i++) {
                const ww_cause *cause = &about.causes[i];
                assert_true(isfinite(cause->strength) && cause->rain_factor > 0);
                assert_true(i == 0 || cause->strength <= cause[-1].strength);
                assert_true(
                    g_str_has_suffix(ww_cause_words(&about, cause, WW_UNITS_IMPERIAL).text, "."));
            }
        }
    }
}

static void the_factors_account_for_a_deserts_rain(void **state) {
    (void)state;
    const ww_explanation about = explain(planet, 25, -85);
    double rain_mm = about.usual_rain_mm;
    for (int i = 0; i < about.cause_count; i++) {
        rain_mm *= about.causes[i].rain_factor;
    }
    assert_within(log(rain_mm / ww_yearly_mm(planet, 25, -85)), 0, 0.3);
}

static void figures_are_grouped_in_thousands(void **state) {
    (void)state;
    assert_string_equal(ww_figure(999.4, 0).text, "999");
    assert_string_equal(ww_figure(-1250.5, 1).text, "−1,250.5");
    assert_string_equal(ww_figure(31003078, 0).text, "31,003,078");
}

static void paint_all(ww_paint_kind kind, const unsigned char colour[4]) {
    unsigned char rgba[8][4];
    for (size_t i = 0; i < G_N_ELEMENTS(rgba); i++) {
        memcpy(rgba[i], colour, 4);
    }
    assert_int_equal(ww_world_set_painting(region, kind, &(ww_painting){4, 2, rgba[0], NULL}, NULL),
                     WW_OK);
    ww_change(region, "");
}

static void the_authors_own_changes_are_causes(void **state) {
    (void)state;
    const double natural_mm = ww_yearly_mm(region, 47, 12);
    ww_change(region, "wetness=wet month=march");
    const double wet_mm = ww_yearly_mm(region, 47, 12);
    ww_explanation about = explain(region, 47, 12);
    assert_within(cause_of(&about, WW_CAUSE_WETNESS_OPTION).rain_factor, wet_mm / natural_mm, 0.05);
    assert_int_equal(about.month, 2);

    paint_all(WW_PAINT_RAIN, (unsigned char[]){255, 0, 0, 255});
    about = explain(region, 47, 12);
    assert_int_equal(about.causes[0].kind, WW_CAUSE_PAINTED_RAIN);
    assert_within(about.causes[0].rain_factor, about.year.rain_mm / wet_mm, 0.02);

    paint_all(WW_PAINT_BIOMES, (unsigned char[]){0, 128, 0, 255});
    about = explain(region, 47, 12);
    assert_int_equal(about.causes[0].kind, WW_CAUSE_PAINTED_BIOME);
}

static void phrases_read_as_people_write(void **state) {
    (void)state;
    assert_string_equal(ww_amount(WW_UNITS_METRIC, WW_HEIGHT, 2437).text, "2,400 m");
    assert_string_equal(ww_amount(WW_UNITS_METRIC, WW_TEMPERATURE, -0.3).text, "0 °C");
    assert_string_equal(ww_amount(WW_UNITS_IMPERIAL, WW_RAIN, 38).text, "1.5 in");
    assert_string_equal(ww_degrees_apart(WW_UNITS_IMPERIAL, -10).text, "18 °F");
    assert_string_equal(ww_position_words((ww_lat_lon){-12.5, 190}).text, "12.5°S 170°W");
    assert_string_equal(ww_months_words(0xc03 | 1U << 5, false).text,
                        "in June and from November to February");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_are_grouped_in_thousands),
        cmocka_unit_test(each_known_cause_comes_first),
        cmocka_unit_test(a_cause_is_not_named_where_it_is_absent),
        cmocka_unit_test(the_trace_finds_the_coast_and_the_range),
        cmocka_unit_test(a_shadow_costs_what_the_rain_gains_without_the_range),
        cmocka_unit_test(the_trace_goes_on_beyond_a_cut_edge),
        cmocka_unit_test(every_place_gets_finite_reasons_in_order),
        cmocka_unit_test(the_factors_account_for_a_deserts_rain),
        cmocka_unit_test(the_authors_own_changes_are_causes),
        cmocka_unit_test(phrases_read_as_people_write),
    };
    return cmocka_run_group_tests(tests, make_worlds, destroy_worlds);
}
