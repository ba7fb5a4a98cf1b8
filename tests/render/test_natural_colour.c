// The satellite style, and the snow that it shows.
#include "climate/climate.h"
#include "render/looks.h"
#include "render/styles/satellite.h"

enum {
    JANUARY = 0,
    MARCH = 2,
    JULY = 6,
    NOVEMBER = 10,
    WIDTH_PX = 240,
};

static ww_climate climate_of(float january_c, float july_c, float year_mm) {
    ww_climate climate = {.rain_mm = ww_all_year(year_mm / WW_MONTHS), .biome = WW_BIOME_STEPPE};
    WW_EACH_MONTH(month) {
        const float summer = 0.5F - 0.5F * cosf((float)month * (float)WW_PI / 6);
        climate.temperature_c.in[month] = ww_mix(january_c, july_c, summer);
    }
    return climate;
}

static float lightness(ww_colour colour) {
    return (colour.red + colour.green + colour.blue) / 3;
}

static ww_colour seen(ww_climate climate, int month) {
    return ww_land_surface(&climate, month, &(ww_site){0}).colour;
}

static void snow_builds_through_the_winter_and_melts(void **state) {
    (void)state;
    const ww_climate boreal = climate_of(-22, 16, 600);
    const ww_months pack_mm = ww_snow_pack_mm(&boreal, 0);
    assert_true(pack_mm.in[NOVEMBER] > 0 && pack_mm.in[JANUARY] > pack_mm.in[NOVEMBER]);
    assert_true(pack_mm.in[MARCH] > pack_mm.in[JANUARY] && pack_mm.in[MARCH] < 300);
    assert_true(pack_mm.in[JULY] == 0);
    const ww_climate rainless = climate_of(-22, 16, 0);
    const ww_climate mild = climate_of(6, 20, 2000);
    const ww_climate ice_cap = climate_of(-35, -8, 300);
    assert_true(ww_snow_cover(&rainless, JANUARY, 0, 1) == 0);
    assert_true(ww_snow_cover(&mild, JANUARY, 0, 1) == 0);
    assert_true(ww_snow_cover(&ice_cap, JULY, 0, 1) > 0.99F);
}

static void deserts_are_pale_and_rainforest_dark_with_no_step_between(void **state) {
    (void)state;
    ww_colour before = seen(climate_of(24, 28, 0), JULY);
    assert_true(lightness(before) > 0.65F && before.red > before.green);
    for (int year_mm = 10; year_mm <= 3000; year_mm += 10) {
        const ww_colour colour = seen(climate_of(24, 28, (float)year_mm), JULY);
        assert_true(fabsf(lightness(colour) - lightness(before)) < 0.015F);
        before = colour;
    }
    assert_true(lightness(before) < 0.2F && before.green > 1.5F * before.red);
}

static void scrub_is_olive_and_far_darker_than_sand(void **state) {
    (void)state;
    const ww_colour sand = seen(climate_of(16, 30, 40), JULY);
    ww_climate climate = climate_of(16, 30, 420);
    const ww_year year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    assert_int_equal(ww_biome_of(&year, 0), WW_BIOME_THORN_SCRUB);
    const ww_colour scrub = seen(climate, JULY);
    assert_true(lightness(scrub) < 0.7F * lightness(sand));
    assert_true(scrub.green / scrub.red > sand.green / sand.red + 0.04F);
}

static void leaves_follow_the_warmth_and_the_rains(void **state) {
    (void)state;
    ww_climate savanna = climate_of(25, 27, 0);
    for (int month = JULY - 2; month <= JULY + 2; month++) {
        savanna.rain_mm.in[month] = 190;
    }
    const ww_climate seasonal[] = {savanna, climate_of(2, 21, 850)};
    for (int i = 0; i < 2; i++) {
        assert_true(seen(seasonal[i], JULY).green > seen(seasonal[i], JULY).red);
        assert_true(seen(seasonal[i], JANUARY).green < seen(seasonal[i], JANUARY).red);
    }
}

static void lakes_salt_and_imposed_biomes_override_the_climate(void **state) {
    (void)state;
    ww_climate desert = climate_of(20, 33, 40);
    const ww_site marsh = {.imposed_share = 1, .imposed = ww_typical_land_cover(WW_BIOME_WETLAND)};
    assert_int_equal(ww_land_surface(&desert, JULY, &marsh).kind, WW_SURFACE_MARSH);
    desert.biome = WW_BIOME_SALT_FLAT;
    assert_true(lightness(seen(desert, JULY)) > 0.8F);
    desert.biome = WW_BIOME_LAKE;
    assert_true(seen(desert, JULY).blue > 2 * seen(desert, JULY).red);
}

// A continent from pole to pole, with a plateau of 2,500 m along its west coast.
static float long_continent(float x, float y) {
    (void)y;
    if (x < 0.3F || x > 0.7F) {
        return -3000;
    }
    return x < 0.38F ? 2500 : 100;
}

static int make_planet(void **state) {
    *state = placed_world(long_continent, 120, 60, (ww_bounds){-90, 90, -180, 180});
    return ww_world_compute(*state, NULL) != WW_OK;
}

static int free_planet(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static cairo_surface_t *picture_in(const ww_world *world, int month, ww_legend *legend) {
    const ww_frame frame = ww_frame_of(ww_world_view(world), WIDTH_PX, WIDTH_PX / 1840.0);
    return draw_look(&ww_satellite_theme, (ww_panel){ww_world_scene(world), frame, .month = month},
                     false, legend);
}

static ww_colour colour_at(cairo_surface_t *picture, int lat_deg, int lon_deg) {
    return ww_rgb(
        pixel_at(picture, (lon_deg + 180) * WIDTH_PX / 360, (90 - lat_deg) * WIDTH_PX / 360));
}

static bool is_snowy(cairo_surface_t *picture, int lat_deg, int lon_deg) {
    const ww_colour colour = colour_at(picture, lat_deg, lon_deg);
    return colour.blue > 0.55F && colour.blue > 0.88F * colour.red;
}

static void snow_lies_in_the_winter_hemisphere(void **state) {
    ww_legend legend;
    cairo_surface_t *january = picture_in(*state, JANUARY + 1, &legend);

    cairo_surface_t *usual = picture_in(*state, WW_WHOLE_YEAR, &legend);
    assert_non_null(strstr(legend.note.text, "July"));
    assert_true(is_snowy(january, 55, 68) && !is_snowy(january, -55, 68));
    assert_true(is_snowy(usual, -55, 68) && !is_snowy(usual, 55, 68));
    assert_true(is_snowy(january, 85, 170) && !is_snowy(january, 30, 170)); // at sea
    cairo_surface_destroy(january);
    cairo_surface_destroy(usual);
}

static float snow_line_m(const ww_world *world, double lat_deg) {
    for (int height_m = 0; height_m < 9000; height_m += 100) {
        const ww_climate climate = ww_climate_at(ww_world_model(world), WW_WIND_DEFLECTED, lat_deg,
                                                 68, (ww_ground){(float)height_m, true});
        if (ww_snow_cover(&climate, JANUARY, 0, 1) > 0.5F) {
            return (float)height_m;
        }
    }
    return INFINITY;
}

static void the_snow_line_is_highest_in_the_tropics(void **state) {
    assert_in_range((int)ww_min(snow_line_m(*state, 0), 9000), 4000, 6000);
    assert_true(snow_line_m(*state, 40) < snow_line_m(*state, 0) - 2000);
    assert_true(snow_line_m(*state, 60) == 0);
}

static void a_painted_forest_darkens_a_desert(void **state) {
    enum {
        PIXELS = 8 * 4
    };
    ww_legend legend;
    cairo_surface_t *bare = picture_in(*state, JULY + 1, &legend);
    const uint32_t rgb = ww_biome_rgb(WW_BIOME_TROPICAL_RAINFOREST);
    const unsigned char green[4] = {rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255};
    unsigned char rgba[4 * PIXELS] = {0};
    for (size_t pixel = PIXELS / 2; pixel < PIXELS; pixel++) {
        memcpy(rgba + 4 * pixel, green, sizeof green);
    }
    const ww_painting south = {8, 4, .rgba = rgba};
    assert_int_equal(ww_world_set_painting(*state, WW_PAINT_BIOMES, &south, NULL), WW_OK);
    assert_int_equal(ww_world_compute(*state, NULL), WW_OK);
    cairo_surface_t *painted = picture_in(*state, JULY + 1, &legend);
    assert_true(lightness(colour_at(bare, -27, -20)) > 0.45F);
    assert_true(lightness(colour_at(painted, -27, -20)) < 0.3F);
    assert_true(lightness(colour_at(painted, 27, -20)) == lightness(colour_at(bare, 27, -20)));
    cairo_surface_destroy(bare);
    cairo_surface_destroy(painted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snow_builds_through_the_winter_and_melts),
        cmocka_unit_test(deserts_are_pale_and_rainforest_dark_with_no_step_between),
        cmocka_unit_test(scrub_is_olive_and_far_darker_than_sand),
        cmocka_unit_test(leaves_follow_the_warmth_and_the_rains),
        cmocka_unit_test(lakes_salt_and_imposed_biomes_override_the_climate),
        cmocka_unit_test(snow_lies_in_the_winter_hemisphere),
        cmocka_unit_test(the_snow_line_is_highest_in_the_tropics),
        cmocka_unit_test(a_painted_forest_darkens_a_desert),
    };
    return cmocka_run_group_tests(tests, make_planet, free_planet);
}
