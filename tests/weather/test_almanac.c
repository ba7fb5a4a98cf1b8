#include <glib.h>

#include "base/noise.h"
#include "formats/formats.h"
#include "support/worlds.h"
#include "weather/almanac.h"
#include "weather/state.h"

// A short year keeps the test quick, and leaves chance less time to even out.
enum {
    YEAR_DAYS = 36,
    PLACES = 3
};

static const ww_lat_lon places[PLACES] = {{50, -28}, {26, -15}, {60, 0}}; // coast, desert, peak

static ww_world *world;
static ww_weather *weather;
static ww_almanac years[PLACES];

static double continent_with_peak(double lat_deg, double lon_deg) {
    return ww_plain_continent(lat_deg, lon_deg) +
           3000 * fmax(1 - hypot(lat_deg - 60, lon_deg) / 4, 0);
}

static int compile_years(void **state) {
    (void)state;
    world = ww_made_planet(continent_with_peak, "hexes=60 year-length=36");
    assert_int_equal(ww_weather_create_on_grid(
                         ww_world_model(world),
                         ww_weather_params_of(&ww_world_options(world)->scene), 32, &weather, NULL),
                     WW_OK);
    for (int i = 0; i < PLACES; i++) {
        assert_int_equal(ww_compile_almanac(ww_world_model(world), weather, places[i],
                                            (ww_period){1, YEAR_DAYS}, &years[i], NULL),
                         WW_OK);
    }
    return 0;
}

static int free_years(void **state) {
    (void)state;
    for (int i = 0; i < PLACES; i++) {
        ww_arena_free(&years[i].arena);
    }
    ww_weather_destroy(weather);
    ww_world_destroy(world);
    return 0;
}

static void a_year_averages_to_the_climate(void **state) {
    (void)state;
    for (int i = 0; i < PLACES; i++) {
        double rain_mm = 0;
        double sum_c = 0;
        for (int day = 0; day < YEAR_DAYS; day++) {
            rain_mm += years[i].days[day].sky.rain_mm;
            sum_c += years[i].days[day].sky.temperature_c;
        }
        assert_within(rain_mm / ww_yearly_mm(world, places[i].lat_deg, places[i].lon_deg), 1, 0.25);
        assert_within(sum_c / YEAR_DAYS,
                      ww_celsius(world, places[i].lat_deg, places[i].lon_deg, YEAR), 1);
    }
}

static void it_agrees_with_the_pictures(void **state) {
    (void)state;
    for (int day = 0; day < YEAR_DAYS / 6; day++) {
        assert_int_equal(ww_weather_go_to(weather, day + 1, NULL), WW_OK);
        for (int i = 0; i < PLACES; i++) {
            const ww_sky shown = ww_sky_at(weather, places[i]);
            const ww_sky *told = &years[i].days[day].sky;
            const bool shower = years[i].days[day].is_shower;
            assert_within(told->cloud, shown.cloud, 0);
            assert_within(told->u_m_per_s, shown.u_m_per_s, 0);
            assert_int_equal(told->rain_mm > 0 && !shower, shown.rain_mm > 0);
            assert_int_equal(told->snows && !shower, shown.snows);
        }
    }
}

static void a_day_reads_the_same_in_any_period(void **state) {
    (void)state;
    const ww_period period = {18, 2}; // across the end of a month
    ww_almanac part;
    assert_int_equal(
        ww_compile_almanac(ww_world_model(world), weather, places[0], period, &part, NULL), WW_OK);
    for (int i = 0; i < period.days; i++) {
        const ww_almanac_day *whole = &years[0].days[period.first_day - 1 + i];
        assert_within(part.days[i].sky.rain_mm, whole->sky.rain_mm, 0);
        assert_within(part.days[i].low_c, whole->low_c, 0);
        assert_within(part.days[i].high_c, whole->high_c, 0);
        assert_within(part.days[i].peak_m_per_s, whole->peak_m_per_s, 0);
        assert_int_equal(part.days[i].has_fog, whole->has_fog);
    }
    ww_arena_free(&part.arena);
}

static void snow_lies_as_deep_in_any_period(void **state) {
    (void)state;
    for (int day = 1; day <= 9; day += 4) {
        ww_almanac part;
        assert_int_equal(ww_compile_almanac(ww_world_model(world), weather, places[2],
                                            (ww_period){day, 1}, &part, NULL),
                         WW_OK);
        assert_above(part.days->lying_snow_mm, 0);
        assert_within(part.days->lying_snow_mm, years[2].days[day - 1].lying_snow_mm, 0);
        ww_arena_free(&part.arena);
    }
}

static double mean_range_k(const ww_almanac *year, int first, int count) {
    double sum_k = 0;
    for (int day = first; day < first + count; day++) {
        assert_below(year->days[day].low_c, year->days[day].sky.temperature_c);
        sum_k += year->days[day].high_c - year->days[day].low_c;
    }
    return sum_k / count;
}

static void days_and_nights_differ_most_in_a_desert_and_in_summer(void **state) {
    (void)state;
    assert_within(mean_range_k(&years[1], 0, YEAR_DAYS), 14, 4);
    assert_within(mean_range_k(&years[0], 0, YEAR_DAYS), 6, 3);
    assert_below(mean_range_k(&years[2], 0, 6), mean_range_k(&years[2], YEAR_DAYS / 2, 6));
}

// Made-up years, from some without a wet day to some with many.
static void any_year_brings_its_rain_without_a_deluge(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        ww_place climate = {0};
        ww_sky skies[WW_USUAL_YEAR_DAYS];
        ww_sky fitted[WW_USUAL_YEAR_DAYS];
        bool known[WW_USUAL_YEAR_DAYS];
        ww_day_cache cache = {
            .climate = &climate, .year_days = WW_USUAL_YEAR_DAYS, .skies = skies, .known = known};
        const float wet_share = powf(ww_random(seed, 1000), 5);
        double year_mm = 0;
        WW_EACH_MONTH(m) {
            climate.rain_mm[m] = powf(300, ww_random(seed, 1001)) * ww_random(seed, 1002 + m);
            year_mm += climate.rain_mm[m];
        }
        for (int day = 0; day < WW_USUAL_YEAR_DAYS; day++) {
            known[day] = true;
            skies[day] = fitted[day] =
                (ww_sky){.rain_mm = ww_max(wet_share - ww_random(seed, day), 0)};
        }
        WW_EACH_MONTH(m) {
            const int first = ww_month_start(&cache, m);
            ww_fit_month_rain(&cache, m, fitted + first, ww_month_start(&cache, m + 1) - first);
        }
        double sum_mm = 0;
        for (int day = 0; day < WW_USUAL_YEAR_DAYS; day++) {
            assert_true(fitted[day].rain_mm > 0 || skies[day].rain_mm == 0);
            assert_below(fitted[day].rain_mm, 10.01 + 3 * sqrt(year_mm));
            sum_mm += fitted[day].rain_mm;
        }
        assert_within(sum_mm / year_mm, 1, 0.11);
    }
}

static void the_text_has_a_line_for_each_day(void **state) {
    (void)state;
    ww_almanac_day days[] = {
        {{.cloud = 1, .rain_mm = 5, .snows = true, .temperature_c = -3, .u_m_per_s = 19},
         -5,
         -1,
         .peak_m_per_s = 22,
         .lying_snow_mm = 120,
         .daylight_hours = 8.84F},
        {{.temperature_c = 9}, 4, 14, .has_fog = true, .daylight_hours = 8.9F}};
    const ww_almanac almanac = {{45, -10}, .period = {2, 2}, .days = days};
    g_autofree char *text = ww_almanac_text(ww_world_scene(world), &almanac);
    assert_mentions(text, "45°N 10°W, at sea\n");
    assert_mentions(text, "\n2 January  W      19  gale       −5    −3    −1  overcast  snow, 5 cm"
                          "       8.8 h  strong gale, 12 cm of snow lying\n");
    assert_mentions(text, "\n3 January          0  calm        4     9    14  clear"
                          "                      8.9 h  fog\n");
    assert_mentions(text, "average 3 °C. Rain or snow falls on 1, and brings 5 mm");
}

static bool cancel(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void it_can_be_cancelled(void **state) {
    (void)state;
    ww_almanac almanac;
    ww_world_watch(world, cancel, NULL);
    assert_int_equal(ww_compile_almanac(ww_world_model(world), weather, places[0],
                                        (ww_period){1, 2}, &almanac, NULL),
                     WW_CANCELLED);
    ww_world_watch(world, NULL, NULL);
    ww_arena_free(&almanac.arena);
}

static void winds_are_named_by_the_beaufort_scale(void **state) {
    (void)state;
    static const float least_m_per_s[] = {0.3F,  1.6F,  3.4F,  5.5F,  8.0F,  10.8F,
                                          13.9F, 17.2F, 20.8F, 24.5F, 28.5F, 32.7F};
    for (int force = 1; force <= 12; force++) {
        const float least = least_m_per_s[force - 1];
        assert_int_equal(ww_beaufort_force(&(ww_sky){.u_m_per_s = least}), force);
        assert_int_equal(ww_beaufort_force(&(ww_sky){.v_m_per_s = least - 0.1F}), force - 1);
    }
    assert_string_equal(ww_force_words(ww_beaufort_force(&(ww_sky){.u_m_per_s = 90})), "hurricane");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_averages_to_the_climate),
        cmocka_unit_test(it_agrees_with_the_pictures),
        cmocka_unit_test(a_day_reads_the_same_in_any_period),
        cmocka_unit_test(snow_lies_as_deep_in_any_period),
        cmocka_unit_test(days_and_nights_differ_most_in_a_desert_and_in_summer),
        cmocka_unit_test(any_year_brings_its_rain_without_a_deluge),
        cmocka_unit_test(the_text_has_a_line_for_each_day),
        cmocka_unit_test(it_can_be_cancelled),
        cmocka_unit_test(winds_are_named_by_the_beaufort_scale),
    };
    return cmocka_run_group_tests(tests, compile_years, free_years);
}
