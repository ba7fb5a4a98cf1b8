#include "support/checks.h"

static ww_options with(const char *name, const char *value) {
    ww_options options = ww_default_options();
    assert_int_equal(ww_options_set(&options, name, value, NULL), WW_OK);
    return options;
}

static void defaults_are_earths_and_the_rest_is_not_given(void **state) {
    (void)state;
    const ww_options options = ww_default_options();
    assert_within(options.planet.tilt_deg, 23.44, 0);
    assert_within(options.planet.radius_km, 6371, 0);
    assert_within(options.planet.day_hours, 24, 0);
    assert_int_equal(options.planet.seed, 1);
    assert_int_equal(options.scene.layer, WW_LAYER_BIOMES);
    assert_true(isnan(options.terrain.lat_deg[1]) && isnan(options.terrain.crop_deg[3]) &&
                isnan(options.terrain.peak_m));
    assert_int_equal(options.hex.hexes, WW_NOT_GIVEN);
    assert_int_equal(options.scene.month, WW_NOT_GIVEN);
    assert_string_equal(options.planet_file, "");
    assert_false(options.terrain.globe);
}

static void a_point_that_may_mark_thousands_is_refused(void **state) {
    (void)state;
    ww_options options = with("peak", "4.1250");
    ww_error error;
    assert_refused(ww_options_set(&options, "peak", "4.000 m", &error), &error, WW_BAD_OPTION,
                   "thousands");
    assert_refused(ww_options_set(&options, "width", "2.000", &error), &error, WW_BAD_OPTION,
                   "thousands");
    assert_within(with("sea-level", "0.125").terrain.sea_level, 0.125, 0);
    assert_within(with("tilt", "23.439").planet.tilt_deg, 23.439, 0);

    const ww_option *peak = NULL;
    char text[WW_TEXT_BYTES];
    assert_int_equal(ww_option_find("peak", &peak, NULL), WW_OK);
    ww_option_format(peak, &options, text);
    assert_within(with("peak", text).terrain.peak_m, 4.125, 0);
}

static void no_two_options_share_a_name_or_a_field(void **state) {
    (void)state;
    for (int i = 0; ww_option_at(i); i++) {
        for (int j = 0; j < i; j++) {
            assert_string_not_equal(ww_option_at(i)->name, ww_option_at(j)->name);
            assert_int_not_equal(ww_option_at(i)->offset, ww_option_at(j)->offset);
        }
    }
}

static void numbers_are_read_as_people_type_them(void **state) {
    (void)state;
    assert_within(with("tilt", "0").planet.tilt_deg, 0, 0);
    assert_within(with("TILT", " +12.50\t").planet.tilt_deg, 12.5, 0);
    assert_within(with("noise", ".1").planet.noise_hpa, 0.1, 0);
    assert_within(with("peak", "2.5E3").terrain.peak_m, 2500, 0);
    assert_within(with("warmth", "-25e-1").planet.warmth_k, -2.5, 0);
    assert_within(with("lat", "33.5s , 10 N").terrain.lat_deg[0], -33.5, 0);
    assert_within(with("centre", "29.34°N 18.52°W").scene.centre_deg[1], -18.52, 0);
    assert_within(with("lat", "-33.5,10N").terrain.lat_deg[1], 10, 0);
    assert_within(with("lon", "160E,150W").terrain.lon_deg[0], 160, 0);
    assert_within(with("crop", "1,2,160E,150W").terrain.crop_deg[3], -150, 0);
    assert_within(with("wind", "270,8").planet.wind[1], 8, 0);
    assert_within(with("lat", "33.5°S, 10 ° N").terrain.lat_deg[0], -33.5, 0);
    assert_within(with("lat", "\u221233.5°,\u00a0\u20131").terrain.lat_deg[1], -1, 0);
    assert_within(with("lon", "10E,5E").terrain.lon_deg[1], 5, 0);
    assert_within(with("peak", "3000 m").terrain.peak_m, 3000, 0);
    assert_within(with("peak", "12000ft").terrain.peak_m, 3657.6, 1e-9);
    assert_within(with("peak", "4.5 KM").terrain.peak_m, 4500, 0);
    assert_within(with("width-km", "184mi").terrain.width_km, 296.119296, 1e-9);
    assert_within(with("width-km", "60000 metres").terrain.width_km, 60, 1e-9);
    assert_within(with("radius", "4000 miles").planet.radius_km, 6437.376, 1e-9);
    assert_within(with("hex-size", "500m").scene.hex_size_km, 0.5, 1e-9);
    assert_within(with("land-share", "30 %").terrain.land_share, 0.3, 0);
    assert_within(with("raw-size", "1024x512").import.raw_size_px[1], 512, 0);
    assert_within(with("raw-size", "1024 × 512").import.raw_size_px[0], 1024, 0);
    assert_int_equal(with("seed", "2147483647").planet.seed, 2147483647);
}

static void words_are_read_in_any_case(void **state) {
    (void)state;
    assert_int_equal(with("layer", " Global-Wind ").scene.layer, WW_LAYER_GLOBAL_WIND);
    assert_int_equal(with("layer", "hexes").scene.layer, WW_LAYER_HEXES);
    assert_int_equal(with("wetness", "WET").climate.wetness, WW_WETNESS_WET);
    assert_int_equal(with("spin", "retrograde").planet.spin, WW_SPIN_RETROGRADE);
    assert_int_equal(with("month", "july").scene.month, 7);
    assert_int_equal(with("month", "DEC").scene.month, 12);
    assert_int_equal(with("month", "3").scene.month, 3);
    assert_int_equal(with("month", "Year").scene.month, WW_WHOLE_YEAR);
    assert_true(isnan(with("second-wind", "Random").hex.second_wind));
    assert_true(with("globe", "Yes").terrain.globe);
    assert_false(with("globe", "false").terrain.globe);
}

static void a_bad_value_is_named_and_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"tilt", "91", "0 to 90 degrees"},
        {"tilt", "nan", "--tilt"},
        {"tilt", "inf", "--tilt"},
        {"tilt", "1e99999999999", "--tilt"},
        {"tilt", "12x", "'12x'"},
        {"tilt", "0x10", "--tilt"},
        {"tilt", "", "--tilt"},
        {"tilt", "1e", "--tilt"},
        {"tilt", "random", "--tilt"},
        {"tilt", "23,5", "with a point"},
        {"lat", "33,5", "decimal comma"},
        {"lat", "33,5 40,5", "decimal comma"},
        {"lon", "10,5", "decimal comma"},
        {"hex-size", "7,5km", "decimal comma"},
        {"peak", "3000 yd", "25000 m"},
        {"peak", "16mi", "25000 m"},
        {"peak", "3mm", "m, km, ft or mi"},
        {"radius", "4000m", "--radius"},
        {"tilt", "20ft", "--tilt"},
        {"land-share", "30", "0 to 1"},
        {"tilt", "30%", "--tilt"},
        {"lat", "40", "S,N"},
        {"lat", "50,40", "comes first"},
        {"lat", "-10S,5", "--lat"},
        {"lat", "10E,20E", "--lat"},
        {"lon", "5,5", "must differ"},
        {"lon", "-200,200", "at most 360"},
        {"hexes", "10.5", "whole number"},
        {"seed", "2147483648", "--seed"},
        {"month", "13", "or year"},
        {"month", "ju", "--month"},
        {"wetness", "damp", "natural, dry, normal or wet"},
        {"globe", "maybe", "yes or no"},
        {"second-wind-angle", "44", "or random"},
        {"wind", "270,51", "0 to 50 m/s"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_options options = ww_default_options();
        unsigned char before[sizeof options];
        memcpy(before, &options, sizeof options);
        ww_error error;
        assert_refused(ww_options_set(&options, cases[i][0], cases[i][1], &error), &error,
                       WW_BAD_OPTION, cases[i][2]);
        assert_memory_equal(before, &options, sizeof options);
    }
    ww_options options = ww_default_options();
    ww_error error;
    assert_int_equal(ww_options_set(&options, "crop", "170,-100,5,72", &error), WW_BAD_OPTION);
    assert_null(strstr(error.message, "decimal comma"));
}

static void values_are_formatted_as_people_type_them(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"lat", "-33.5, 0.1"},    {"raw-size", "1024x512"},
        {"hex-size", "6mi"},      {"hex-size", "7.5km"},
        {"month", "July"},        {"sea-colour", "#00a0ff"},
        {"globe", "yes"},         {"peak", "4000"},
        {"noise", "1e-07"},       {"noise", "0.30000000000000004"},
        {"second-wind", "random"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ww_options options = with(cases[i][0], cases[i][1]);
        const ww_option *option = NULL;
        char text[WW_TEXT_BYTES];
        assert_int_equal(ww_option_find(cases[i][0], &option, NULL), WW_OK);
        ww_option_format(option, &options, text);
        assert_string_equal(text, cases[i][1]);
        assert_false(ww_option_is_default(option, &options));
    }
    const ww_options defaults = ww_default_options();
    for (int i = 0; ww_option_at(i); i++) {
        assert_true(ww_option_is_default(ww_option_at(i), &defaults));
    }
}

static void an_overlong_text_is_refused(void **state) {
    (void)state;
    char title[WW_TEXT_BYTES + 1] = "";
    memset(title, 'a', WW_TEXT_BYTES);
    ww_options options = with("title", title + 1);
    ww_error error;
    assert_refused(ww_options_set(&options, "title", title, &error), &error, WW_BAD_OPTION,
                   "too long");
}

static void an_unknown_name_gets_the_nearest(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"sealevel", "--sea-level?"},
                                           {"sea-lev", "--sea-level?"},
                                           {"funneling", "--funnelling?"},
                                           {"latitude", "--lat?"},
                                           {"longitude", "--lon?"}};
    ww_options options = ww_default_options();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ww_error error;
        assert_refused(ww_options_set(&options, cases[i][0], "1", &error), &error, WW_BAD_OPTION,
                       cases[i][1]);
    }
}

static void an_option_knows_its_origin_and_null_restores_the_default(void **state) {
    (void)state;
    ww_world *world = ww_world_create();
    char value[8];
    assert_int_equal(ww_world_get(world, "turning", value, sizeof value), WW_FROM_DEFAULT);
    assert_int_equal(ww_world_set(world, "turning", "3", NULL), WW_OK);
    assert_int_equal(ww_world_get(world, "turning", value, sizeof value), WW_FROM_CALLER);
    assert_string_equal(value, "3");
    assert_int_equal(ww_world_edit(world, "turning", "2", NULL), WW_OK);
    assert_int_equal(ww_world_get(world, "turning", value, sizeof value), WW_FROM_EDIT);
    assert_int_equal(ww_world_set(world, "turning", NULL, NULL), WW_OK);
    assert_within(world->options.hex.turning, 1, 0);
    assert_int_equal(ww_option_named("turning")->stage, WW_STAGE_HEX);
    assert_int_equal(ww_option_named("radius")->stage, WW_STAGE_TERRAIN);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_earths_and_the_rest_is_not_given),
        cmocka_unit_test(a_point_that_may_mark_thousands_is_refused),
        cmocka_unit_test(no_two_options_share_a_name_or_a_field),
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(words_are_read_in_any_case),
        cmocka_unit_test(a_bad_value_is_named_and_changes_nothing),
        cmocka_unit_test(values_are_formatted_as_people_type_them),
        cmocka_unit_test(an_overlong_text_is_refused),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(an_option_knows_its_origin_and_null_restores_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
