// Colours as they look with normal sight, protanopia and deuteranopia.
#include "climate/classes.h"
#include "render/draw/draw.h"
#include "support/checks.h"

enum {
    SIGHTS = 3
};

// On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
static const double SEEN[SIGHTS][3][3] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                          {{0.152286, 1.052583, -0.204868},
                                           {0.114503, 0.786281, 0.099216},
                                           {-0.003882, -0.048116, 1.051998}},
                                          {{0.367322, 0.860646, -0.227968},
                                           {0.280085, 0.672501, 0.047413},
                                           {-0.011820, 0.042940, 0.968881}}};

// As shares of white's X, Y and Z.
static const double XYZ[3][3] = {
    {0.43388, 0.37622, 0.18990}, {0.2126, 0.7152, 0.0722}, {0.01772, 0.10946, 0.87282}};

typedef struct lab {
    double lightness, a, b;
} lab;

static void transform(const double matrix[3][3], double colour[3]) {
    const double from[3] = {colour[0], colour[1], colour[2]};
    for (int row = 0; row < 3; row++) {
        const double sum =
            matrix[row][0] * from[0] + matrix[row][1] * from[1] + matrix[row][2] * from[2];
        colour[row] = fmin(fmax(sum, 0), 1);
    }
}

// CIELAB, for colours that are not near black.
static lab seen_as(uint32_t rgb, int sight) {
    double colour[3];
    for (int part = 0; part < 3; part++) {
        const double coded = (rgb >> (16 - 8 * part) & 255) / 255.0;
        colour[part] = coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4);
    }
    transform(SEEN[sight], colour);
    transform(XYZ, colour);
    const double y = cbrt(colour[1]);
    return (lab){116 * y - 16, 500 * (cbrt(colour[0]) - y), 200 * (y - cbrt(colour[2]))};
}

static double distance(uint32_t rgb, uint32_t other_rgb, int sight) {
    const lab one = seen_as(rgb, sight);
    const lab other = seen_as(other_rgb, sight);
    return hypot(one.lightness - other.lightness, hypot(one.a - other.a, one.b - other.b));
}

// Every step away from the lightest stop is darker, and no two stops look alike.
static void assert_readable(ww_scale scale, int lightest, double least_distance) {
    const ww_stop *stops = scale.stops;
    for (int sight = 0; sight < SIGHTS; sight++) {
        for (int stop = 1; stop < scale.count; stop++) {
            const double rise = seen_as(stops[stop].rgb, sight).lightness -
                                seen_as(stops[stop - 1].rgb, sight).lightness;
            if ((stop <= lightest ? rise : -rise) < 0.5) {
                fail_msg("sight %d: lightness changes by %.2f to %06x", sight, rise,
                         stops[stop].rgb);
            }
            for (int other = 0; other < stop; other++) {
                const double apart = distance(stops[stop].rgb, stops[other].rgb, sight);
                if (apart < least_distance) {
                    fail_msg("sight %d: %06x is %.2f from %06x", sight, stops[stop].rgb, apart,
                             stops[other].rgb);
                }
            }
        }
    }
}

static void scales_change_steadily_in_lightness(void **state) {
    (void)state;
    assert_readable(ww_height_scale_m, ww_height_scale_m.count - 1, 4);
    assert_readable(ww_depth_scale_m, 0, 3);
    assert_readable(ww_yearly_rain_scale_mm, 0, 4);
    assert_readable(ww_temperature_scale_c, 7, 4);
    assert_readable(ww_pressure_scale_hpa, 5, 4);
    assert_readable(ww_speed_scale_m_per_s(WW_UNITS_METRIC, 10), 0, 4);
    assert_readable(ww_bold_speed_scale_m_per_s(WW_UNITS_METRIC, 10), 0, 4);
    assert_readable(ww_rain_gain_scale(), 5, 4);
    for (ww_difference kind = WW_SEA_WARMTH; kind <= WW_SHADOW_CHANGE; kind++) {
        const ww_scale scale = ww_diverging_in(WW_UNITS_METRIC, kind).scale;
        assert_readable(scale, scale.count / 2, 4);
    }
}

// The pairs that each make over 0.2% of the land borders on Earth and two generated worlds.
static void biomes_that_border_each_other_look_different(void **state) {
    (void)state;
    static const ww_biome pairs[][2] = {
        {WW_BIOME_ALPINE_MEADOW, WW_BIOME_TAIGA},
        {WW_BIOME_ALPINE_MEADOW, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_ALPINE_MEADOW, WW_BIOME_TUNDRA},
        {WW_BIOME_COLD_DESERT, WW_BIOME_HOT_DESERT},
        {WW_BIOME_COLD_DESERT, WW_BIOME_STEPPE},
        {WW_BIOME_GLACIER, WW_BIOME_TUNDRA},
        {WW_BIOME_GRASSLAND, WW_BIOME_MEDITERRANEAN_SCRUB},
        {WW_BIOME_GRASSLAND, WW_BIOME_SAVANNA},
        {WW_BIOME_GRASSLAND, WW_BIOME_STEPPE},
        {WW_BIOME_GRASSLAND, WW_BIOME_SUBTROPICAL_FOREST},
        {WW_BIOME_GRASSLAND, WW_BIOME_TAIGA},
        {WW_BIOME_GRASSLAND, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_GRASSLAND, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_HOT_DESERT, WW_BIOME_STEPPE},
        {WW_BIOME_HOT_DESERT, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_MEDITERRANEAN_SCRUB, WW_BIOME_STEPPE},
        {WW_BIOME_MEDITERRANEAN_SCRUB, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_MEDITERRANEAN_SCRUB, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_SAVANNA, WW_BIOME_SUBTROPICAL_FOREST},
        {WW_BIOME_SAVANNA, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_SAVANNA, WW_BIOME_TROPICAL_SEASONAL_FOREST},
        {WW_BIOME_STEPPE, WW_BIOME_TAIGA},
        {WW_BIOME_STEPPE, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_STEPPE, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_SUBTROPICAL_FOREST, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_SUBTROPICAL_FOREST, WW_BIOME_TEMPERATE_RAINFOREST},
        {WW_BIOME_SUBTROPICAL_FOREST, WW_BIOME_THORN_SCRUB},
        {WW_BIOME_SUBTROPICAL_FOREST, WW_BIOME_TROPICAL_RAINFOREST},
        {WW_BIOME_SUBTROPICAL_FOREST, WW_BIOME_TROPICAL_SEASONAL_FOREST},
        {WW_BIOME_TAIGA, WW_BIOME_TEMPERATE_FOREST},
        {WW_BIOME_TAIGA, WW_BIOME_TUNDRA},
        {WW_BIOME_TEMPERATE_FOREST, WW_BIOME_TEMPERATE_RAINFOREST},
        {WW_BIOME_TEMPERATE_RAINFOREST, WW_BIOME_TROPICAL_RAINFOREST},
        {WW_BIOME_TEMPERATE_RAINFOREST, WW_BIOME_TROPICAL_SEASONAL_FOREST},
        {WW_BIOME_TROPICAL_RAINFOREST, WW_BIOME_TROPICAL_SEASONAL_FOREST},
    };
    for (size_t pair = 0; pair < sizeof pairs / sizeof *pairs; pair++) {
        for (int sight = 0; sight < SIGHTS; sight++) {
            const double apart =
                distance(ww_biome_rgb(pairs[pair][0]), ww_biome_rgb(pairs[pair][1]), sight);
            if (apart < 10) {
                fail_msg("sight %d: pair %zu is only %.2f apart", sight, pair, apart);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scales_change_steadily_in_lightness),
        cmocka_unit_test(biomes_that_border_each_other_look_different),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
