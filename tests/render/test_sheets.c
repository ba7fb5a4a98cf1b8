#include <omp.h>

#include "climate/climate.h"
#include "render/draw/draw.h"
#include "scenes.h"

static const uint32_t PAPER_PIXEL = 0xff000000U | WW_PAPER;

static ww_world *island_at_width(const char *width_px) {
    ww_world *world = small_world(ridged_island, 96, 60);
    set_option(world, "width", width_px);
    return world;
}

// Of the map alone, without the title that would make any two differ.
static uint64_t map_area_fingerprint(ww_world *world) {
    cairo_surface_t *picture = draw(render_map, world);
    assert_true(mean_alpha(picture) > 0.999999);
    const uint64_t hash = fingerprint_of_band(picture, 0.3, 0.6);
    cairo_surface_destroy(picture);
    return hash;
}

static void every_layer_draws_its_own_picture(void **state) {
    (void)state;
    ww_world *world = island_at_width("300");
    uint64_t hashes[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        set_option(world, "layer", LAYER_NAMES[layer]);
        hashes[layer] = map_area_fingerprint(world);
        for (int other = 0; other < layer; other++) {
            assert_int_not_equal(hashes[layer], hashes[other]);
        }
    }
    ww_world_destroy(world);
}

static void months_differ_and_each_layer_has_its_default(void **state) {
    (void)state;
    static const char *const defaults[][2] = {
        {"wind", "7"}, {"pressure", "7"}, {"rain", "year"}, {"temperature", "year"}};
    ww_world *world = island_at_width("200");
    for (size_t layer = 0; layer < sizeof defaults / sizeof *defaults; layer++) {
        set_option(world, "layer", defaults[layer][0]);
        set_option(world, "month", NULL);
        const uint64_t by_default = map_area_fingerprint(world);
        set_option(world, "month", defaults[layer][1]);
        assert_int_equal(map_area_fingerprint(world), by_default);
        set_option(world, "month", "1");
        assert_int_not_equal(map_area_fingerprint(world), by_default);
    }
    ww_world_destroy(world);
}

static bool is_sea_blue(uint32_t pixel) {
    return (pixel & 255) > (pixel >> 16 & 255) + 12;
}

// The longest unbroken stretch of sea along any row, or any column.
static int longest_sea_px(cairo_surface_t *picture, bool down) {
    const int lines = down ? width_of(picture) : height_of(picture);
    const int length = down ? height_of(picture) : width_of(picture);
    int longest = 0;
    for (int line = 0; line < lines; line++) {
        for (int along = 0, run = 0; along < length; along++) {
            const uint32_t pixel =
                down ? pixel_at(picture, line, along) : pixel_at(picture, along, line);
            run = is_sea_blue(pixel) ? run + 1 : 0;
            longest = run > longest ? run : longest;
        }
    }
    return longest;
}

static void the_map_keeps_the_ratio_of_the_input(void **state) {
    (void)state;
    static const int sizes[][2] = {{90, 30}, {40, 40}, {20, 70}, {3, 2}};
    for (size_t shape = 0; shape < sizeof sizes / sizeof *sizes; shape++) {
        ww_world *world = small_world(open_sea, sizes[shape][0], sizes[shape][1]);
        set_option(world, "layer", "elevation");
        set_option(world, "width", "401");
        cairo_surface_t *picture = draw(render_map, world);
        assert_int_equal(width_of(picture), 401);
        const double across_px = longest_sea_px(picture, false);
        assert_true(across_px > 120);
        const double down_px = across_px * sizes[shape][1] / sizes[shape][0];
        assert_true(fabs(longest_sea_px(picture, true) - down_px) <= 1);
        cairo_surface_destroy(picture);
        ww_world_destroy(world);
    }
}

static void assert_clear_edges(cairo_surface_t *picture) {
    for (int row = 0; row < height_of(picture); row++) {
        assert_int_equal(pixel_at(picture, 2, row), PAPER_PIXEL);
        assert_int_equal(pixel_at(picture, width_of(picture) - 3, row), PAPER_PIXEL);
    }
    for (int column = 0; column < width_of(picture); column++) {
        assert_int_equal(pixel_at(picture, column, 2), PAPER_PIXEL);
        assert_int_equal(pixel_at(picture, column, height_of(picture) - 3), PAPER_PIXEL);
    }
}

static void any_title_is_drawn_and_fits(void **state) {
    (void)state;
    char endless[3000] = {0};
    memset(endless, 'W', sizeof endless - 1);
    const char *const titles[] = {"Ansalon",    "<b>Ansalon</b>", "Sand & Salt", "بلاد الرياح",
                                  "Two\nlines", "Caf\xe9",        endless};
    ww_world *world = island_at_width("400");
    cairo_surface_t *untitled = draw(render_map, world);
    const int untitled_px = height_of(untitled);
    uint64_t previous = fingerprint_of_band(untitled, 0, 1);
    cairo_surface_destroy(untitled);
    for (size_t title = 0; title < sizeof titles / sizeof *titles; title++) {
        set_option(world, "title", titles[title]);
        cairo_surface_t *picture = draw(render_map, world);
        assert_clear_edges(picture);
        assert_in_range(height_of(picture), untitled_px, untitled_px + 75);
        assert_int_not_equal(fingerprint_of_band(picture, 0, 1), previous);
        previous = fingerprint_of_band(picture, 0, 1);
        cairo_surface_destroy(picture);
    }
    ww_world_destroy(world);
}

static void bytes_depend_on_neither_the_run_nor_the_threads(void **state) {
    (void)state;
    ww_world *world = island_at_width("240");
    for (int layer = 0; layer <= LAYER_COUNT; layer++) {
        renderer *render = layer < LAYER_COUNT ? render_map : render_comparison;
        set_option(world, "layer", LAYER_NAMES[layer % LAYER_COUNT]);
        omp_set_num_threads(1);
        const uint64_t alone = fingerprint(render, world);
        omp_set_num_threads(2);
        assert_int_equal(fingerprint(render, world), alone);
    }
    ww_world_destroy(world);
}

static void impossible_widths_are_refused(void **state) {
    (void)state;
    renderer *const renderers[] = {render_map, render_overlay, render_comparison};
    ww_world *world = small_world(ridged_island, 40, 60);
    set_option(world, "width", "32000");
    assert_int_equal(ww_world_compute_undeflected(world, NULL), WW_OK);
    for (size_t kind = 0; kind < sizeof renderers / sizeof *renderers; kind++) {
        cairo_surface_t *picture = NULL;
        ww_error error;
        assert_int_equal(renderers[kind](world, &picture, &error), WW_BAD_OPTION);
        assert_non_null(strstr(error.message, "smaller --width"));
        assert_null(picture);
    }
    ww_world_destroy(world);
}

static void slivers_and_specks_still_draw(void **state) {
    (void)state;
    static const int sizes[][2] = {{2, 2}, {300, 2}, {2, 60}};
    for (size_t shape = 0; shape < sizeof sizes / sizeof *sizes; shape++) {
        ww_world *world = small_world(ridged_island, sizes[shape][0], sizes[shape][1]);
        set_option(world, "hexes", "8");
        set_option(world, "width", shape == 1 ? "90" : "1");
        for (int layer = 0; layer <= LAYER_COUNT; layer++) {
            set_option(world, "layer", LAYER_NAMES[layer % LAYER_COUNT]);
            cairo_surface_t *picture =
                draw(layer < LAYER_COUNT ? render_map : render_comparison, world);
            assert_int_equal(width_of(picture), ww_world_options(world)->scene.width_px);
            cairo_surface_destroy(picture);
        }
        ww_world_destroy(world);
    }
}

static void the_comparison_fits_its_sheet(void **state) {
    (void)state;
    ww_world *world = island_at_width("600");
    cairo_surface_t *picture = draw(render_comparison, world);
    assert_int_equal(width_of(picture), 600);
    assert_clear_edges(picture);
    cairo_surface_destroy(picture);
    ww_world_destroy(world);
}

static void a_long_strip_has_its_winds_one_above_the_other(void **state) {
    (void)state;
    ww_world *world = placed_world(ridged_island, 200, 40, (ww_bounds){-5, 5, 0, 50});
    set_option(world, "width", "600");
    cairo_surface_t *picture = draw(render_comparison, world);
    assert_clear_edges(picture);
    // Side by side, they would leave the sheet wider than it is tall.
    assert_true(cairo_image_surface_get_height(picture) > width_of(picture));
    cairo_surface_destroy(picture);
    ww_world_destroy(world);
}

static int comparison_height_px(ww_world *world) {
    cairo_surface_t *picture = draw(render_comparison, world);
    const int height_px = cairo_image_surface_get_height(picture);
    cairo_surface_destroy(picture);
    return height_px;
}

static void a_chosen_month_is_compared_alone(void **state) {
    (void)state;
    ww_world *world = island_at_width("300");
    const int two_months_px = comparison_height_px(world);
    set_option(world, "month", "april");
    assert_true(comparison_height_px(world) < 0.9 * two_months_px);
    const uint64_t april = fingerprint(render_comparison, world);
    set_option(world, "month", "year");
    assert_int_not_equal(fingerprint(render_comparison, world), april);
    ww_world_destroy(world);
}

static ww_terrain_changes changes_on(landform *shape) {
    ww_world *world = small_world(shape, 96, 60);
    set_option(world, "wind", "250,8");
    assert_int_equal(ww_world_compute_undeflected(world, NULL), WW_OK);
    ww_terrain_changes changes;
    assert_int_equal(ww_measure_changes(ww_world_model(world), &changes, NULL), WW_OK);
    ww_world_destroy(world);
    return changes;
}

static void only_mountains_change_biomes(void **state) {
    (void)state;
    assert_false(changes_on(open_sea).has_land);
    const ww_terrain_changes flat = changes_on(flat_land);
    assert_true(flat.has_land);
    assert_within(flat.by_deflection.share, 0, 0.001);
    const ww_terrain_changes ridged = changes_on(ridged_island);
    assert_in_range((int)(1000 * ridged.by_deflection.share), 5, 700);
    assert_in_range((int)(1000 * ridged.by_mountains.share), 100, 900);
    assert_true(flat.by_mountains.share < ridged.by_mountains.share / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_draws_its_own_picture),
        cmocka_unit_test(months_differ_and_each_layer_has_its_default),
        cmocka_unit_test(the_map_keeps_the_ratio_of_the_input),
        cmocka_unit_test(any_title_is_drawn_and_fits),
        cmocka_unit_test(bytes_depend_on_neither_the_run_nor_the_threads),
        cmocka_unit_test(impossible_widths_are_refused),
        cmocka_unit_test(slivers_and_specks_still_draw),
        cmocka_unit_test(the_comparison_fits_its_sheet),
        cmocka_unit_test(a_long_strip_has_its_winds_one_above_the_other),
        cmocka_unit_test(a_chosen_month_is_compared_alone),
        cmocka_unit_test(only_mountains_change_biomes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
