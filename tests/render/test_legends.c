#include "render/draw/draw.h"
#include "render/layers/layers.h"
#include "scenes.h"
#include "support/checks.h"

static int make_world(void **state) {
    *state = small_world(ridged_island, 80, 50);
    set_option(*state, "rivers", "0");
    return (int)ww_world_compute(*state, NULL);
}

static int destroy_world(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static cairo_surface_t *draw_panel(const ww_world *world, ww_layer layer, ww_legend *legend) {
    const ww_terrain *view = ww_world_view(world);
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {ww_world_scene(world), ww_frame_of(view, view->width, 0.5), &landscape,
                      .month = ww_month_shown(&ww_world_options(world)->scene, layer)};
    assert_int_equal(
        ww_landscape_build(&landscape, &arena, view, &panel.frame, &world->model.progress, NULL),
        WW_OK);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_layer_kind_of(layer)->draw(&panel, legend);
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    ww_arena_free(&arena);
    return picture;
}

static ww_legend legend_of(const ww_world *world, ww_layer layer) {
    ww_legend legend = {0};
    cairo_surface_destroy(draw_panel(world, layer, &legend));
    return legend;
}

static void imperial_legends_have_their_unit_and_round_numbers(void **state) {
    static const struct {
        ww_layer layer;
        const char *caption;
        double step;
    } cases[] = {{WW_LAYER_RAIN, "Rain and snow, in a year", 5},
                 {WW_LAYER_TEMPERATURE, "Mean temperature, °F", 2},
                 {WW_LAYER_ELEVATION, "Height, ft", 500},
                 {WW_LAYER_HEXES, "Mean height of the hex, ft", 500},
                 {WW_LAYER_WIND, "Wind speed, mph", 1},
                 {WW_LAYER_PRESSURE, "Pressure at sea level, inHg", 0.1}};
    set_option(*state, "units", "imperial");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ww_bar bar = legend_of(*state, cases[i].layer).bars[0];
        assert_string_equal(bar.caption.text, cases[i].caption);
        for (int stop = 0; stop < bar.scale.count; stop++) {
            assert_within(remainder(bar.scale.stops[stop].value, cases[i].step), 0, 0.01);
        }
    }
    // The ridge is about 3,750 m high, and the hexes' rows about 120 km apart.
    const ww_scale heights = legend_of(*state, WW_LAYER_ELEVATION).bars[0].scale;
    assert_within(heights.stops[heights.count - 1].value, 15000, 0.01);
    assert_mentions(legend_of(*state, WW_LAYER_HEXES).note.text, "75 mi apart");
    const ww_legend pressure = legend_of(*state, WW_LAYER_PRESSURE);
    assert_mentions(pressure.keys[pressure.key_count - 1].name.text, " inHg");
    set_option(*state, "units", NULL);
}

static void a_temperature_has_one_colour_in_either_unit(void **state) {
    (void)state;
    const ww_scale imperial = ww_scale_in(WW_UNITS_IMPERIAL, WW_SCALE_TEMPERATURE);
    for (int celsius = -40; celsius <= 35; celsius++) {
        assert_within(ww_scale_colour(&imperial, (float)celsius).green,
                      ww_scale_colour(&ww_temperature_scale_c, (float)celsius).green, 0.03);
    }
}

static void chosen_colours_reach_the_map_and_its_legend(void **state) {
    ww_class_colours colours = {.biomes[WW_BIOME_SEA] = {true, 0x102030}};
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        colours.koppen[koppen] = (ww_chosen_colour){true, 0x405060};
    }
    ((ww_world *)*state)->model.colours = colours;
    assert_int_equal(ww_pixel_of(legend_of(*state, WW_LAYER_KOPPEN).keys[0].colour), 0xff405060);
    ww_legend legend = {0};
    cairo_surface_t *picture = draw_panel(*state, WW_LAYER_BIOMES, &legend);
    assert_int_equal(ww_pixel_of(legend.keys[legend.key_count - 1].colour), 0xff102030);
    assert_within(pixel_at(picture, 2, 47) & 255, 0x30, 12); // the floor is lightly shaded
    cairo_surface_destroy(picture);
    ((ww_world *)*state)->model.colours = (ww_class_colours){0};
}

static void a_lake_is_flat_even_on_a_slope(void **state) {
    uint8_t lake[80 * 50] = {[25 * 80 + 39] = 1};
    ww_terrain *view = (ww_terrain *)ww_world_view(*state);
    view->lake = lake;
    cairo_surface_t *picture = draw_panel(*state, WW_LAYER_ELEVATION, &(ww_legend){0});
    view->lake = NULL;
    assert_int_equal(pixel_at(picture, 39, 25), 0xff000000 | ww_biome_rgb(WW_BIOME_LAKE));
    assert_int_not_equal(pixel_at(picture, 40, 25), pixel_at(picture, 39, 25));
    cairo_surface_destroy(picture);
}

static void a_named_world_needs_no_title(void **state) {
    (void)state;

    ww_world *world = ww_world_create();
    strcpy(world->source.name, "Beisfia");
    assert_string_equal(ww_own_title(ww_world_scene(world)), "Beisfia");
    set_option(world, "title", "Mine");
    assert_string_equal(ww_own_title(ww_world_scene(world)), "Mine");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imperial_legends_have_their_unit_and_round_numbers),
        cmocka_unit_test(a_temperature_has_one_colour_in_either_unit),
        cmocka_unit_test(chosen_colours_reach_the_map_and_its_legend),
        cmocka_unit_test(a_lake_is_flat_even_on_a_slope),
        cmocka_unit_test(a_named_world_needs_no_title),
    };
    return cmocka_run_group_tests(tests, make_world, destroy_world);
}
