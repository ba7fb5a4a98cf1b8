// Gales, thunder, fog, lying snow and daylight, at places on the sample Earth that are known for
// them. The bounds are wide: they ask for the right place and season, and not for a station's
// record.
#include "support/worlds.h"
#include "weather/almanac.h"

enum {
    FULL_ROWS = 128, // a gale needs the storms at their sharpest
    QUICK_ROWS = 32,
};

static const ww_lat_lon mayo = {53.8, -9.5}, london = {51.5, 0}, moscow = {55.8, 37.6},
                        rome = {41.9, 12.6}, sahara = {24, 10}, congo = {0.5, 25.2},
                        namib = {-23, 14.7}, barrow = {71, -156.7}, patagonia = {-50, -74.3};

static const ww_period year = {1, 365}, winter = {1, 59}, summer = {182, 62};

static ww_world *world;

static int compute_earth(void **state) {
    (void)state;
    world = ww_world_create();
    assert_int_equal(ww_read_map(world, WW_SAMPLES_FOLDER "/earth.tif", NULL), WW_OK);
    ww_change(world, "rivers=0 hexes=120");
    return 0;
}

static int destroy_earth(void **state) {
    (void)state;
    ww_world_destroy(world);
    return 0;
}

static ww_almanac almanac_of(ww_lat_lon place, ww_period period, int rows) {
    ww_weather *weather = NULL;
    ww_almanac almanac;
    assert_int_equal(
        ww_weather_create_on_grid(ww_world_model(world),
                                  ww_weather_params_of(&ww_world_options(world)->scene), rows,
                                  &weather, NULL),
        WW_OK);
    assert_int_equal(
        ww_compile_almanac(ww_world_model(world), weather, place, period, &almanac, NULL), WW_OK);
    ww_weather_destroy(weather);
    return almanac;
}

typedef struct days {
    int gale, thunder, fog, snow;
} days;

static days count_days(ww_lat_lon place, ww_period period, int rows) {
    ww_almanac almanac = almanac_of(place, period, rows);
    days count = {0};
    for (const ww_almanac_day *day = almanac.days; day < almanac.days + period.days; day++) {
        count.gale += ww_has_gale(day);
        count.thunder += day->has_thunder;
        count.fog += day->has_fog;
        count.snow += day->lying_snow_mm >= 10;
        assert_true(day->sky.rain_mm > 0 || !day->has_thunder);
        assert_false(day->has_fog && ww_has_gale(day));
    }
    ww_arena_free(&almanac.arena);
    return count;
}

static void a_stormy_west_coast_has_gales_every_winter(void **state) {
    (void)state;
    for (int years = 0; years < 3; years++) {
        assert_in_range(count_days(mayo, (ww_period){1 + 365 * years, winter.days}, FULL_ROWS).gale,
                        2, 20);
    }
    assert_in_range(count_days(mayo, summer, FULL_ROWS).gale, 0, 1);
    assert_in_range(count_days(patagonia, summer, FULL_ROWS).gale, 2, 25);
    assert_in_range(count_days(moscow, winter, FULL_ROWS).gale, 0, 1);
}

static void thunder_needs_warmth_and_rain(void **state) {
    (void)state;
    assert_in_range(count_days(congo, year, QUICK_ROWS).thunder, 80, 200);
    assert_in_range(count_days(moscow, summer, QUICK_ROWS).thunder, 3, 20);
    assert_int_equal(count_days(moscow, winter, QUICK_ROWS).thunder, 0);
    assert_int_equal(count_days(barrow, summer, QUICK_ROWS).thunder, 0);
}

static void fog_comes_in_damp_winters_and_by_cold_currents(void **state) {
    (void)state;
    const int winter_days = count_days(london, winter, QUICK_ROWS).fog;
    assert_in_range(winter_days, 4, 20);
    assert_below(count_days(london, summer, QUICK_ROWS).fog, winter_days);
    assert_in_range(count_days(namib, year, QUICK_ROWS).fog, 50, 180);
    assert_in_range(count_days(rome, summer, QUICK_ROWS).fog, 0, 4);
    assert_int_equal(count_days(sahara, year, QUICK_ROWS).fog, 0);
}

static void snow_lies_all_winter_in_russia_and_deepens_only_by_falling(void **state) {
    (void)state;
    ww_almanac almanac = almanac_of(moscow, year, QUICK_ROWS);
    const ww_almanac_day *day = almanac.days;
    int lying_days = 0;
    for (int i = 1; i < year.days; i++) {
        lying_days += day[i].lying_snow_mm >= 10;
        assert_true(day[i].sky.snows || day[i].lying_snow_mm < day[i - 1].lying_snow_mm + 10);
        assert_true(day[i].sky.temperature_c > 0 ||
                    day[i].lying_snow_mm > 0.8F * day[i - 1].lying_snow_mm - 10);
    }
    assert_in_range(lying_days, 100, 190);
    assert_within(day[0].lying_snow_mm, 300, 200);
    assert_within(day[winter.days].lying_snow_mm, 450, 250);
    assert_within(day[summer.first_day].lying_snow_mm, 0, 0);
    ww_arena_free(&almanac.arena);
    assert_in_range(count_days(rome, winter, QUICK_ROWS).snow, 0, 2);
    assert_int_equal(count_days((ww_lat_lon){85, 0}, winter, QUICK_ROWS).snow, 0); // at sea
}

static float daylight_hours(ww_lat_lon place, int day) {
    ww_almanac almanac = almanac_of(place, (ww_period){day, 1}, QUICK_ROWS);
    const float hours = almanac.days->daylight_hours;
    ww_arena_free(&almanac.arena);
    return hours;
}

static void the_sun_keeps_the_globes_calendar(void **state) {
    (void)state;
    const int june_21 = 172;
    const int december_21 = 355;
    assert_within(daylight_hours(london, december_21), 7 + 50 / 60.0, 0.05);
    assert_within(daylight_hours(london, june_21), 16 + 38 / 60.0, 0.05);
    // Six weeks before the solstice and six weeks after; a day's error would part them by 0.11.
    assert_within(daylight_hours(london, december_21 - 42),
                  daylight_hours(london, december_21 + 43), 0.1);
    assert_within(daylight_hours(barrow, december_21), 0, 0);
    assert_within(daylight_hours(barrow, june_21), 24, 0);
    assert_above(daylight_hours(patagonia, december_21), 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stormy_west_coast_has_gales_every_winter),
        cmocka_unit_test(thunder_needs_warmth_and_rain),
        cmocka_unit_test(fog_comes_in_damp_winters_and_by_cold_currents),
        cmocka_unit_test(snow_lies_all_winter_in_russia_and_deepens_only_by_falling),
        cmocka_unit_test(the_sun_keeps_the_globes_calendar),
    };
    return cmocka_run_group_tests(tests, compute_earth, destroy_earth);
}
