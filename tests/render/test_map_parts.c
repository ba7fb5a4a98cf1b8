// Place names, the scale bar, artwork, and layers over a style.
#include <glib.h>

#include "render/labels/labels.h"
#include "render/layers/layers.h"
#include "render/legend.h"
#include "render/map/map.h"
#include "scenes.h"
#include "support/checks.h"

typedef struct scene {
    ww_world *world;
    ww_arena arena;
    ww_landscape landscape;
    ww_panel blank;
} scene;

static int make_scene(void **state) {
    scene *made = *state = g_new0(scene, 1);
    made->world = small_world(ridged_island, 80, 50);
    assert_int_equal(ww_world_compute(made->world, NULL), WW_OK);
    const ww_terrain *view = ww_world_view(made->world);
    made->blank = (ww_panel){ww_world_scene(made->world), ww_frame_of(view, 160, 0.2),
                             &made->landscape, .month = 7};
    return (int)ww_landscape_build(&made->landscape, &made->arena, view, &made->blank.frame,
                                   &made->world->model.progress, NULL);
}

static int free_scene(void **state) {
    scene *made = *state;
    ww_arena_free(&made->arena);
    ww_world_destroy(made->world);
    g_free(made);
    return 0;
}

static void turned_boxes_overlap_only_where_they_meet(void **state) {
    (void)state;
    const ww_footprint slanted = {{0, 0}, {sqrt(0.5), sqrt(0.5)}, 20, 2, 0};
    assert_true(ww_footprints_overlap(&slanted, &(ww_footprint){{10, 10}, {1, 0}, 2, 2, 0}));
    assert_false(ww_footprints_overlap(&slanted, &(ww_footprint){{10, -10}, {1, 0}, 2, 2, 0}));
}

static void a_placer_refuses_what_touches_or_overfills_it(void **state) {
    (void)state;
    ww_footprint room[2];
    ww_placer placer = {room, 0, 2};
    assert_true(ww_placer_try(&placer, (ww_footprint){{0, 0}, .radius_pt = 5}));
    assert_false(ww_placer_try(&placer, (ww_footprint){{9, 0}, .radius_pt = 5}));
    assert_true(
        ww_placer_try(&placer, (ww_footprint){{8, 8}, .radius_pt = 5})); // squares would meet
    assert_false(ww_placer_try(&placer, (ww_footprint){{99, 0}, .radius_pt = 5}));
    assert_int_equal(placer.count, 2);
}

static void assert_apart(const ww_placed_name *one, const ww_placed_name *other) {
    assert_false(ww_footprints_overlap(&one->text, &other->text));
    assert_false(ww_footprints_overlap(&one->text, &other->marker));
    assert_false(ww_footprints_overlap(&one->marker, &other->marker));
}

static void crowded_names_never_touch(void **state) {
    enum {
        COUNT = 150
    };
    scene *map = *state;
    ww_place_name all[COUNT];
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < COUNT; i++) {
        all[i] = (ww_place_name){"Highmarch", i % WW_NAME_KINDS, .size = 1, i % 5 ? 0 : 30};
        all[i].place.lat_deg = g_rand_double_range(dice, 25, 50);
        all[i].place.lon_deg = g_rand_double_range(dice, 0, 40);
    }
    const ww_placed_name *set = ww_arrange_names(
        &map->blank, &(ww_place_names){all, .count = COUNT}, &map->arena, &(ww_placer){0});
    int count = 0;
    for (int i = 0; i < COUNT; i++) {
        count += set[i].status == WW_NAME_PLACED;
        for (int j = 0; j < COUNT && set[i].status == WW_NAME_PLACED; j++) {
            if (j != i && set[j].status == WW_NAME_PLACED) {
                assert_apart(&set[i], &set[j]);
            }
        }
    }
    assert_int_equal(set[0].status, WW_NAME_PLACED); // the first capital
    assert_in_range(count, 30, COUNT - 1);
}

// The bar's ends are laid on the picture, and the ground between them is measured along the way.
static void the_scale_bar_is_true_where_it_says(void **state) {
    const ww_terrain *view = ww_world_view(((scene *)*state)->world);
    for (int kind = 0; kind < 6; kind++) {
        ww_options options = ww_default_options();
        options.scene.projection = kind / 2;
        options.scene.units = kind % 2;
        static ww_model model;
        model.planet.radius_km = 5000;
        const ww_frame frame = ww_projected_frame(view, &options.scene, 1500, 1);
        const ww_scale_bar bar =
            ww_scale_bar_of(&frame, &(ww_scene){&model, .params = options.scene}, 100);
        const ww_point at = ww_frame_point_pt(&frame, bar.true_at);
        const double east_deg =
            ww_frame_place(&frame, (ww_point){at.x + bar.length_pt / 2, at.y}).lon_deg -
            ww_frame_place(&frame, (ww_point){at.x - bar.length_pt / 2, at.y}).lon_deg;
        const double km =
            5000 * east_deg * WW_RAD_PER_DEG * cos(bar.true_at.lat_deg * WW_RAD_PER_DEG);
        assert_within(km / (kind % 2 ? 1.609344 : 1), bar.length, 0.005 * bar.length);
        assert_in_range((int)bar.length_pt, 45, 100);
        assert_mentions(bar.where.text, kind < 4 ? "38°N" : "centre");
    }
}

static cairo_surface_t *content_of(scene *map, const char *layer, const ww_painting *artwork,
                                   ww_legend *legend) {
    ww_panel panel = map->blank;
    cairo_surface_t *picture = NULL;
    set_option(map->world, "layer", layer);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_draw_map_content(&panel, artwork, legend);
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    return picture;
}

static void artwork_shows_at_sea_and_through_a_tint(void **state) {
    static const unsigned char rgba[] = {255, 0,   0, 255, 0, 0, 255, 255,
                                         0,   255, 0, 255, 0, 0, 0,   0};
    ww_legend legend = {0};
    cairo_surface_t *picture =
        content_of(*state, "biomes", &(ww_painting){2, 2, .rgba = rgba}, &legend);
    assert_int_equal(pixel_at(picture, 2, 2), 0xffff0000);
    assert_int_equal(pixel_at(picture, 157, 2), 0xff0000ff);
    assert_int_equal(pixel_at(picture, 2, 97), 0xff00ff00);
    assert_int_equal(pixel_at(picture, 157, 97), 0xff000000 | WW_PAPER);
    assert_in_range(pixel_at(picture, 38, 28) >> 8 & 255, 40, 170); // green, over pure red
    assert_true(legend.key_count > 0);
    for (int key = 0; key < legend.key_count; key++) {
        assert_string_not_equal(legend.keys[key].name.text, "Sea");
    }
    cairo_surface_destroy(picture);
}

static void a_layer_over_a_style_keys_only_what_is_seen(void **state) {
    scene *map = *state;
    set_option(map->world, "style", "parchment");
    ww_legend wind = {0};
    ww_legend heights = {0};
    cairo_surface_destroy(content_of(map, "wind", NULL, &wind));
    cairo_surface_destroy(content_of(map, "elevation", NULL, &heights));
    set_option(map->world, "style", NULL);
    assert_int_equal(wind.bar_count, 0);
    assert_int_equal(wind.keys[0].symbol, WW_ARROW);
    assert_int_equal(wind.keys[wind.key_count - 1].symbol, WW_DRAWN);
    assert_int_equal(heights.bar_count, 1);
    assert_string_equal(heights.bars[0].caption.text, "Height, m");
}

static cairo_surface_t *hexes_on_globe(const ww_world *world, bool keeps_vectors) {
    ww_options options = ww_default_options();
    options.scene.projection = WW_PROJECTION_ORTHOGRAPHIC;
    ww_panel panel = {ww_world_scene(world),
                      ww_projected_frame(ww_world_view(world), &options.scene, 160, 1),
                      .keeps_vectors = keeps_vectors};
    cairo_surface_t *drawing = NULL;
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_draw_hexes(&panel, &(ww_legend){0});
    cairo_surface_t *picture = ww_new_image(panel.frame.width_px, panel.frame.height_px);
    cairo_t *cr = cairo_create(picture);
    ww_paint_picture(cr, cairo_get_target(panel.cr));
    cairo_destroy(cr);
    assert_int_equal(ww_panel_finish(&panel, &drawing, NULL), WW_OK);
    cairo_surface_destroy(drawing);
    return picture;
}

static void hexes_follow_the_projection_in_a_vector_file(void **state) {
    const scene *map = *state;
    cairo_surface_t *pixels = hexes_on_globe(map->world, false);
    cairo_surface_t *vectors = hexes_on_globe(map->world, true);
    assert_true(mean_alpha(pixels) > 0);
    assert_memory_equal(cairo_image_surface_get_data(pixels), cairo_image_surface_get_data(vectors),
                        (size_t)cairo_image_surface_get_stride(pixels) * (size_t)height_of(pixels));
    cairo_surface_destroy(pixels);
    cairo_surface_destroy(vectors);
}

static void amounts_are_written_as_in_a_report(void **state) {
    (void)state;
    const ww_unit km = ww_unit_of(WW_UNITS_METRIC, WW_DISTANCE);
    assert_string_equal(ww_unit_words(4862.4, 0, km).text, "4,862 km");
    assert_string_equal(ww_unit_words(1250.5, 2, km).text, "1,250.5 km");
    assert_string_equal(ww_unit_words(9.999, 2, km).text, "10 km");
}

static void seasons_share_one_bar_and_each_key_once(void **state) {
    (void)state;
    const ww_caption caption = {"Mean", .unit = ww_unit_of(WW_UNITS_METRIC, WW_TEMPERATURE)};
    ww_legend seasons[2] = {0};
    for (int i = 0; i < 2; i++) {
        ww_legend_add_bar(&seasons[i], caption, &ww_temperature_scale_c,
                          i ? (ww_span){16, 24} : (ww_span){-9, 4});
        ww_legend_add_key(&seasons[i], WW_SWATCH, ww_rgb(0), NULL, "ice");
    }
    ww_legend_merge(&seasons[0], &seasons[1]);
    const ww_scale whole = ww_scale_within(&ww_temperature_scale_c, (ww_span){-9, 24});
    assert_int_equal(seasons[0].key_count, 1);
    assert_int_equal(seasons[0].bar_count, 1);
    assert_memory_equal(&seasons[0].bars[0].scale, &whole, sizeof whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turned_boxes_overlap_only_where_they_meet),
        cmocka_unit_test(a_placer_refuses_what_touches_or_overfills_it),
        cmocka_unit_test(crowded_names_never_touch),
        cmocka_unit_test(the_scale_bar_is_true_where_it_says),
        cmocka_unit_test(artwork_shows_at_sea_and_through_a_tint),
        cmocka_unit_test(a_layer_over_a_style_keys_only_what_is_seen),
        cmocka_unit_test(hexes_follow_the_projection_in_a_vector_file),
        cmocka_unit_test(amounts_are_written_as_in_a_report),
        cmocka_unit_test(seasons_share_one_bar_and_each_key_once),
    };
    return cmocka_run_group_tests(tests, make_scene, free_scene);
}
