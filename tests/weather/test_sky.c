// A year of skies, set against the climate that they are drawn from.
#include "base/noise.h"
#include "support/worlds.h"
#include "weather/state.h"

enum {
    ROWS = 32,
    DAYS = 365,
    PLACES = 100,
    MERIDIAN_PLACES = 13, // the first ones, over open sea from 30 south to 30 north
};

typedef struct record {
    ww_lat_lon place;
    ww_place climate;
    double cloud, temperature_c, u_m_per_s, v_m_per_s; // means
    double rain_mm, wet_days;
} record;

typedef struct year {
    ww_world *world;
    record records[PLACES];
    double fastest_m_per_s[4]; // in each quarter, anywhere
    int dry_skies_with_rain, warm_snows;
    int cyclones[2][2]; // days of them, by hemisphere and by half of the year
} year;

static double mean_of(const float months[WW_MONTHS]) {
    double sum = 0;
    WW_EACH_MONTH(m) {
        sum += months[m];
    }
    return sum / WW_MONTHS;
}

static void record_day(year *all, const ww_weather *weather, int day) {
    for (record *one = all->records; one < all->records + PLACES; one++) {
        const ww_sky sky = ww_sky_at(weather, one->place);
        one->cloud += sky.cloud / DAYS;
        one->temperature_c += sky.temperature_c / DAYS;
        one->u_m_per_s += sky.u_m_per_s / DAYS;
        one->v_m_per_s += sky.v_m_per_s / DAYS;
        one->rain_mm += sky.rain_mm;
        one->wet_days += sky.rain_mm > 0;
        all->dry_skies_with_rain += sky.rain_mm > 0 && sky.cloud < 0.5F;
        all->warm_snows += sky.snows && sky.temperature_c > 1;
    }
    double *fastest = &all->fastest_m_per_s[4 * (day - 1) / DAYS];
    for (int cell = 0; cell < weather->background.grid.cells; cell++) {
        const float speed = ww_length(weather->fluid.flow.u[cell], weather->fluid.flow.v[cell]);
        assert_true(isfinite(speed));
        *fastest = fmax(*fastest, speed);
    }
    for (int index = 0; index < weather->storms.count; index++) {
        const ww_storm *storm = &weather->storms.now[index];
        const bool northern_summer = day > 160 && day < 340;
        all->cyclones[storm->place.z < 0][northern_summer] += storm->cyclone > 0.7F;
    }
}

static int run_year(void **state) {
    static year all;
    all.world = ww_made_planet(ww_plain_continent, "hexes=48");
    for (int index = 0; index < PLACES; index++) {
        const ww_lat_lon anywhere = {asin(2.0 * ww_random(1, index) - 1) / WW_RAD_PER_DEG,
                                     360.0 * ww_random(2, index) - 180};
        const ww_lat_lon ashore = {12 + 50 * ww_random(1, index), 56 * ww_random(2, index) - 28};
        record *one = &all.records[index];
        one->place = index < MERIDIAN_PLACES ? (ww_lat_lon){5 * index - 30, 170}
                     : index % 2             ? anywhere
                                             : ashore;
        one->climate = ww_at(all.world, one->place.lat_deg, one->place.lon_deg);
    }
    ww_weather *weather = NULL;
    assert_int_equal(
        ww_weather_create_on_grid(ww_world_model(all.world),
                                  ww_weather_params_of(&ww_world_options(all.world)->scene), ROWS,
                                  &weather, NULL),
        WW_OK);
    for (int day = 1; day <= DAYS; day++) {
        assert_int_equal(ww_weather_go_to(weather, day, NULL), WW_OK);
        record_day(&all, weather, day);
    }
    ww_weather_destroy(weather);
    *state = &all;
    return 0;
}

static int destroy_world(void **state) {
    ww_world_destroy(((year *)*state)->world);
    return 0;
}

static void the_wind_neither_grows_nor_dies_away(void **state) {
    const year *all = *state;
    for (int quarter = 0; quarter < 4; quarter++) {
        assert_above(all->fastest_m_per_s[quarter], 15);
        assert_below(all->fastest_m_per_s[quarter], 60);
    }
}

static void a_year_averages_to_the_climate(void **state) {
    const year *all = *state;
    double squares_k2 = 0;
    double wind_squares = 0;
    double rain_ratios = 0;
    int near = 0;
    int moist = 0;
    for (const record *one = all->records; one < all->records + PLACES; one++) {
        squares_k2 += pow(one->temperature_c - mean_of(one->climate.temperature_c), 2);
        wind_squares += pow(one->u_m_per_s - mean_of(one->climate.u_m_per_s), 2) +
                        pow(one->v_m_per_s - mean_of(one->climate.v_m_per_s), 2);
        const double climate_mm = WW_MONTHS * mean_of(one->climate.rain_mm);
        if (climate_mm > 500) {
            moist++;
            rain_ratios += one->rain_mm / climate_mm;
            near += fabs(one->rain_mm / climate_mm - 1) < 0.25;
        }
    }
    assert_below(sqrt(squares_k2 / PLACES), 0.4);
    assert_below(sqrt(wind_squares / PLACES), 0.8);
    assert_true(moist > PLACES / 3);
    assert_within(rain_ratios / moist, 1, 0.1);
    assert_above(near, 0.75 * moist);
}

static void deserts_are_clear_and_wet_places_have_many_wet_days(void **state) {
    const year *all = *state;
    int deserts = 0;
    int soaked = 0;
    for (const record *one = all->records; one < all->records + PLACES; one++) {
        const double climate_mm = WW_MONTHS * mean_of(one->climate.rain_mm);
        if (one->climate.land && climate_mm < 150) {
            deserts++;
            assert_below(one->cloud, 0.25);
            assert_in_range((int)one->wet_days, 1, 35);
        } else if (climate_mm > 1800) {
            soaked++;
            assert_above(one->cloud, 0.5);
            assert_in_range((int)one->wet_days, 120, 230);
        }
    }
    assert_true(deserts >= 3 && soaked >= 3);
}

static void the_itcz_is_a_band_of_cloud(void **state) {
    const record *meridian = ((const year *)*state)->records;
    double itcz = 0;
    double trades[2] = {1, 1};
    for (const record *one = meridian; one < meridian + MERIDIAN_PLACES; one++) {
        const double lat_deg = one->place.lat_deg;
        itcz = fabs(lat_deg) <= 10 ? fmax(itcz, one->cloud) : itcz;
        trades[lat_deg < 0] =
            fabs(lat_deg) > 10 ? fmin(trades[lat_deg < 0], one->cloud) : trades[lat_deg < 0];
    }
    assert_above(itcz, trades[0] + 0.2);
    assert_above(itcz, trades[1] + 0.2);
}

static void rain_comes_from_clouds_and_snow_with_cold(void **state) {
    const year *all = *state;
    assert_int_equal(all->dry_skies_with_rain, 0);
    assert_int_equal(all->warm_snows, 0);
}

static void cyclones_come_in_each_hemispheres_late_summer(void **state) {
    const year *all = *state;
    assert_above(all->cyclones[0][1], 2 * all->cyclones[0][0]);
    assert_above(all->cyclones[1][0], 2 * all->cyclones[1][1]);
}

static void without_storms_the_months_own_clouds_remain(void **state) {
    ww_world *world = ((year *)*state)->world;
    ww_change(world, "intensity=0");
    ww_weather *weather = NULL;
    assert_int_equal(
        ww_weather_create_on_grid(ww_world_model(world),
                                  ww_weather_params_of(&ww_world_options(world)->scene), ROWS,
                                  &weather, NULL),
        WW_OK);
    assert_int_equal(ww_weather_go_to(weather, 16, NULL), WW_OK);
    double cloud = 0;
    for (const record *one = ((year *)*state)->records; one < ((year *)*state)->records + PLACES;
         one++) {
        const ww_sky sky = ww_sky_at(weather, one->place);
        assert_within(sky.u_m_per_s, one->climate.u_m_per_s[JANUARY], 0.1);
        assert_within(sky.pressure_hpa, one->climate.pressure_hpa[JANUARY], 0.2);
        cloud += sky.cloud / PLACES;
    }
    assert_within(cloud, 0.45, 0.2);
    ww_weather_destroy(weather);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wind_neither_grows_nor_dies_away),
        cmocka_unit_test(a_year_averages_to_the_climate),
        cmocka_unit_test(deserts_are_clear_and_wet_places_have_many_wet_days),
        cmocka_unit_test(the_itcz_is_a_band_of_cloud),
        cmocka_unit_test(rain_comes_from_clouds_and_snow_with_cold),
        cmocka_unit_test(cyclones_come_in_each_hemispheres_late_summer),
        cmocka_unit_test(without_storms_the_months_own_clouds_remain),
    };
    return cmocka_run_group_tests(tests, run_year, destroy_world);
}
