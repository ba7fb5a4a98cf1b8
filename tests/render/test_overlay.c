#include "render/draw/draw.h"
#include "scenes.h"

// Land and sea change from pixel to pixel, which no smoothing or resampling would survive.
static float skerries(float x, float y) {
    return 900 * sinf(9000 * x * y + 700 * x);
}

static void land_layers_cover_the_land_and_no_sea(void **state) {
    (void)state;
    static const char *const layers[] = {"biomes", "koppen", "rain", "temperature", "elevation"};
    ww_world *world = small_world(skerries, 131, 77);
    for (size_t layer = 0; layer < sizeof layers / sizeof *layers; layer++) {
        set_option(world, "layer", layers[layer]);
        cairo_surface_t *picture = draw(render_overlay, world);
        assert_int_equal(width_of(picture), 131);
        assert_int_equal(height_of(picture), 77);
        const uint8_t *land = ww_world_view(world)->land;
        for (int pixel = 0; pixel < 131 * 77; pixel++) {
            assert_int_equal(pixel_at(picture, pixel % 131, pixel / 131) >> 24,
                             land[pixel] ? 255 : 0);
        }
        assert_within(mean_alpha(picture), 0.5, 0.1);
        cairo_surface_destroy(picture);
    }
    ww_world_destroy(world);
}

static void each_pixel_has_the_flat_colour_of_its_own_biome(void **state) {
    (void)state;
    ww_world *world = small_world(ridged_island, 80, 50);
    cairo_surface_t *picture = draw(render_overlay, world);
    for (int column = 12; column < 68; column++) {
        ww_place place;
        assert_int_equal(ww_world_sample(world, 37.25, (column + 0.5) / 2, &place, NULL), WW_OK);
        ww_biome biome = WW_BIOME_SEA;
        while (strcmp(ww_biome_name(biome), place.biome) != 0) {
            biome++;
        }
        assert_int_equal(pixel_at(picture, column, 25), ww_pixel_of(ww_rgb(ww_biome_rgb(biome))));
    }
    cairo_surface_destroy(picture);
    ww_world_destroy(world);
}

static float plane(float x, float y) {
    (void)y;
    return 20 + 600 * x;
}

static void rivers_ink_a_few_hundredths_of_the_land_at_any_size(void **state) {
    (void)state;
    static const int widths_px[] = {60, 400, 1200};
    for (size_t i = 0; i < sizeof widths_px / sizeof *widths_px; i++) {
        ww_world *world = small_world(plane, widths_px[i], widths_px[i] * 5 / 8);
        set_option(world, "layer", "rivers");
        set_option(world, "rivers", "1");
        set_option(world, "wetness", "wet");
        cairo_surface_t *picture = draw(render_overlay, world);
        assert_within(mean_alpha(picture), 0.04, 0.02);
        cairo_surface_destroy(picture);
        ww_world_destroy(world);
    }
}

static void line_layers_leave_most_of_the_artwork_clear(void **state) {
    (void)state;
    static const char *const layers[] = {"wind", "global-wind", "pressure", "hexes"};
    ww_world *world = small_world(ridged_island, 400, 250);
    for (size_t layer = 0; layer < sizeof layers / sizeof *layers; layer++) {
        set_option(world, "layer", layers[layer]);
        cairo_surface_t *picture = draw(render_overlay, world);
        assert_in_range((int)(1000 * mean_alpha(picture)), 2, 250);
        cairo_surface_destroy(picture);
    }
    ww_world_destroy(world);
}

static void width_and_crop_set_the_size(void **state) {
    (void)state;
    ww_world *world = small_world(ridged_island, 80, 50);
    set_option(world, "crop", "30,40,10,40");
    cairo_surface_t *cropped = draw(render_overlay, world);
    assert_int_equal(width_of(cropped), 60);
    assert_int_equal(height_of(cropped), 20);
    set_option(world, "width", "300");
    cairo_surface_t *enlarged = draw(render_overlay, world);
    assert_int_equal(width_of(enlarged), 300);
    assert_int_equal(height_of(enlarged), 100);
    assert_within(mean_alpha(enlarged), mean_alpha(cropped), 0.02);
    cairo_surface_destroy(cropped);
    cairo_surface_destroy(enlarged);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(land_layers_cover_the_land_and_no_sea),
        cmocka_unit_test(each_pixel_has_the_flat_colour_of_its_own_biome),
        cmocka_unit_test(rivers_ink_a_few_hundredths_of_the_land_at_any_size),
        cmocka_unit_test(line_layers_leave_most_of_the_artwork_clear),
        cmocka_unit_test(width_and_crop_set_the_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
