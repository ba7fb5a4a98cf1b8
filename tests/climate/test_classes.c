#include "climate/classes.h"
#include "support/checks.h"

typedef struct known {
    float mean_c, swing_k, summer_mm, winter_mm, elevation_m;
    const char *koppen, *biome;
} known;

static const known climates[] = {
    {27, 1, 200, 200, 0, "Af", "tropical rainforest"},
    {27, 1, 270, 40, 0, "Am", "tropical seasonal forest"},
    {26, 2, 170, 10, 0, "Aw", "savanna"},
    {25, 8, 5, 5, 0, "BWh", "hot desert"},
    {10, 15, 5, 5, 0, "BWk", "cold desert"},
    {25, 5, 80, 5, 0, "BSh", "thorn scrub"},
    {8, 14, 30, 15, 0, "BSk", "steppe"},
    {17, 8, 10, 110, 0, "Csa", "Mediterranean scrub"},
    {11, 6, 70, 70, 0, "Cfb", "temperate forest"},
    {10, 5, 150, 250, 0, "Cfb", "temperate rainforest"},
    {15, 8, 42, 42, 0, "Cfa", "grassland"},
    {19, 8, 130, 100, 0, "Cfa", "subtropical forest"},
    {18.5F, 4, 80, 110, 0, "Cfa", "subtropical forest"}, // as the Azores
    {18.5F, 1, 160, 160, 1500, "Cfb", "tropical rainforest"},
    {13, 13.5F, 150, 8, 0, "Dwa", "temperate forest"},
    {-4, 18, 50, 30, 0, "Dfc", "taiga"},
    {-14, 30, 40, 25, 0, "Dfd", "taiga"},
    {-8, 13, 25, 25, 0, "ET", "tundra"},
    {0, 8, 90, 90, 2600, "ET", "alpine meadow"},
    {-30, 15, 10, 10, 0, "EF", "glacier"},
};

static void known_climates_get_their_names_in_either_hemisphere(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof climates / sizeof climates[0]; i++) {
        const known *given = &climates[i];
        for (int coldest = 0; coldest < WW_MONTHS; coldest += WW_MONTHS / 2) {
            ww_months temperature_c;
            ww_months rain_mm;
            WW_EACH_MONTH(age) {
                const int m = (coldest + age) % WW_MONTHS;
                temperature_c.in[m] = given->mean_c - given->swing_k * (float)cos(age * WW_PI / 6);
                rain_mm.in[m] = age >= 3 && age < 9 ? given->summer_mm : given->winter_mm;
            }
            const ww_year year = ww_summarise_year(&temperature_c, &rain_mm);
            const ww_koppen koppen = ww_koppen_class(&year);
            assert_string_equal(ww_koppen_code(koppen), given->koppen);
            assert_string_equal(ww_biome_name(ww_biome_of(&year, given->elevation_m)),
                                given->biome);
        }
    }
}

static ww_year year_of(float celsius, float wet_mm, int wet_months) {
    const ww_months temperature_c = ww_all_year(celsius);
    ww_months rain_mm = {0};
    for (int m = 0; m < wet_months; m++) {
        rain_mm.in[m] = wet_mm;
    }
    return ww_summarise_year(&temperature_c, &rain_mm);
}

static void a_year_evaporates_its_rain_as_far_as_warmth_and_soil_allow(void **state) {
    (void)state;
    const ww_year wet = year_of(15, 200, WW_MONTHS);
    assert_within(wet.potential_evaporation_mm, 1020, 1);
    assert_within(wet.evaporation_mm, 1020, 1);
    assert_within(wet.growing_degree_days, 3652.5, 1);
    assert_within(year_of(15, 30, WW_MONTHS).evaporation_mm, 360, 1);
    // Three months' evaporation, and what the soil holds.
    assert_within(year_of(15, 800, 3).evaporation_mm, 255 + 120, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_climates_get_their_names_in_either_hemisphere),
        cmocka_unit_test(a_year_evaporates_its_rain_as_far_as_warmth_and_soil_allow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
