// What a printed map needs: curves, bent names, marsh, and a sheet with only the parts asked for.
#include "render/curves.h"
#include "render/layers/layers.h"
#include "render/scenes.h"

// A range that bows to the east, on an island.
static float crest_x(float y) {
    return 0.55F - 1.6F * ww_square(y - 0.5F);
}

static float bowed_island(float x, float y) {
    const float inland = 1 - ww_length(x - 0.5F, y - 0.5F) / 0.46F;
    return inland <= 0
               ? 3000 * inland
               : 1 + 200 * inland +
                     3500 * ww_min(5 * inland, 1) * expf(-ww_square((x - crest_x(y)) / 0.04F));
}

static int make_world(void **state) {
    *state = small_world(bowed_island, 120, 120);
    return ww_world_compute(*state, NULL) != WW_OK;
}

static int free_world(void **state) {
    ww_world_destroy(*state);
    return 0;
}

// The atlas on 200 pixels, replayed `zoom` times as large.
static cairo_surface_t *atlas_of(const ww_world *world, bool keeps_vectors, int zoom) {
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {ww_world_scene(world), ww_frame_of(ww_world_view(world), 200, 1), &landscape,
                      .keeps_vectors = keeps_vectors};
    assert_int_equal(ww_landscape_build(&landscape, &arena, ww_world_view(world), &panel.frame,
                                        &world->model.progress, NULL),
                     WW_OK);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_draw_biomes(&panel, &(ww_legend){0});
    cairo_surface_t *drawn = NULL;
    assert_int_equal(ww_panel_finish(&panel, &drawn, NULL), WW_OK);
    ww_arena_free(&arena);
    cairo_t *cr = NULL;
    assert_int_equal(ww_new_canvas(200 * zoom, 200 * zoom, zoom, &cr, NULL), WW_OK);
    cairo_set_source_surface(cr, drawn, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(drawn);
    assert_int_equal(ww_finish_canvas(cr, &drawn, NULL), WW_OK);
    return drawn;
}

static int red_at(cairo_surface_t *picture, int column, int row) {
    return (int)(pixel_at(picture, column, row) >> 16 & 255);
}

static void curves_look_like_the_pixels_but_stay_sharp(void **state) {
    cairo_surface_t *pixels = atlas_of(*state, false, 1);
    cairo_surface_t *curves = atlas_of(*state, true, 1);
    int unlike = 0;
    for (int pixel = 0; pixel < 200 * 200; pixel++) {
        unlike += abs(red_at(pixels, pixel % 200, pixel / 200) -
                      red_at(curves, pixel % 200, pixel / 200)) > 24;
    }
    assert_in_range(unlike, 0, 400);
    cairo_surface_destroy(pixels);
    cairo_surface_destroy(curves);

    cairo_surface_t *large = atlas_of(*state, true, 6);
    int sharpest = 0;
    for (int column = 20; column < 80; column++) { // across the west coast
        sharpest =
            (int)fmax(sharpest, red_at(large, column - 1, 600) - red_at(large, column + 1, 600));
    }
    assert_true(sharpest > 80);
    cairo_surface_destroy(large);
}

static void classes_leave_no_seam_and_keep_their_places(void **state) {
    enum {
        SIDE = 60,
        ZOOM = 5
    };
    uint8_t classes[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        const div_t at = div(cell, SIDE);
        const int ring = (int)(hypot(at.rem - 25, at.quot - 30) / 11);
        classes[cell] = (uint8_t)(1 + (ring + 2 * ((at.rem + 2 * at.quot) / 37)) % 5);
    }
    ww_panel panel = {ww_world_scene(*state), .frame = ww_frame_of(ww_world_view(*state), SIDE, 1)};
    assert_int_equal(ww_new_canvas(ZOOM * SIDE, ZOOM * SIDE, ZOOM, &panel.cr, NULL), WW_OK);
    for (int number = 1; number <= 5; number++) {
        ww_trace_class(&panel, classes, number);
        ww_fill_rgb(panel.cr, (uint32_t)(40 * number) << 16, 1);
    }
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    assert_within(mean_alpha(picture), 1, 0);
    int moved = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        moved += abs(red_at(picture, cell % SIDE * ZOOM + 2, cell / SIDE * ZOOM + 2) -
                     40 * classes[cell]) > 20;
    }
    assert_in_range(moved, 0, SIDE * SIDE / 25);
    cairo_surface_destroy(picture);
}

static ww_placed_name placed(const ww_scene *scene, ww_place_name name) {
    ww_arena arena = {0};
    const ww_panel panel = {scene, .frame = ww_frame_of(&scene->model->terrains.view, 1000, 1)};
    const ww_placed_name set =
        *ww_arrange_names(&panel, &(ww_place_names){&name, .count = 1}, &arena, &(ww_placer){0});
    ww_arena_free(&arena);
    assert_int_equal(set.status, WW_NAME_PLACED);
    return set;
}

// `along` runs from -1 to 1.
static ww_point point_on(const ww_placed_name *name, double along) {
    const double x = along * name->text.half_width_pt;
    const double y = ww_bend_drop_pt(&name->bend, x);
    const ww_footprint *box = &name->text;
    return (ww_point){box->centre.x + x * box->along.x - y * box->along.y,
                      box->centre.y + x * box->along.y + y * box->along.x};
}

static void a_name_bends_along_its_range_unless_it_has_an_angle(void **state) {
    ww_place_name name = {"The Long Grey Mountains", WW_NAME_MOUNTAINS, {37.5, 22}, .size = 1};
    const ww_placed_name bent = placed(ww_world_scene(*state), name);
    for (int step = -2; step <= 2; step++) {
        const ww_point at = point_on(&bent, step / 2.0);
        assert_within(at.x, 1000 * crest_x((float)at.y / 1000), 14);
    }
    assert_true(point_on(&bent, 0).x > point_on(&bent, 1).x + 25);
    name.angle_deg = 30;
    const ww_placed_name straight = placed(ww_world_scene(*state), name);
    assert_within(straight.text.along.y, -0.5, 1e-9);
    assert_within(ww_bend_drop_pt(&straight.bend, 100), 0, 0);
}

static void a_name_runs_beside_its_river(void **state) {
    enum {
        POINTS = 120
    };
    const double radius_pt = 200;
    static ww_model model;
    model.terrains = ww_world_model(*state)->terrains;
    const ww_scene scene = {&model, .params = WW_PLAIN_SCENE_PARAMS};
    const ww_frame frame = ww_frame_of(&model.terrains.view, 1000, 1);
    ww_river_point points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const double turn_rad = WW_PI * i / POINTS;
        points[i] =
            (ww_river_point){ww_frame_place(&frame, (ww_point){500 + radius_pt * cos(turn_rad),
                                                               500 - radius_pt * sin(turn_rad)}),
                             100};
    }
    const ww_place_name name = {"The Winding Water", WW_NAME_RIVER, points[45].place, .size = 1};
    assert_within(placed(&scene, name).text.along.x, 1, 0); // with no river, it is level
    ww_course course = {points, .count = POINTS};
    model.rivers = (ww_rivers){.courses = &course, .course_count = 1};
    const ww_placed_name bent = placed(&scene, name);
    for (int step = -2; step <= 2; step++) {
        const double off_pt =
            ww_point_distance(point_on(&bent, step / 2.0), (ww_point){500, 500}) - radius_pt;
        assert_within(off_pt, bent.reach_pt + 4, 4);
    }
}

static void a_large_wetland_is_marsh_and_a_speck_is_one_tuft(void **state) {
    enum {
        SIDE = 100
    };
    static uint8_t of_pixel[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        const div_t at = div(cell, SIDE);
        const bool wet =
            hypot(at.rem - 30, at.quot - 50) < 25 || hypot(at.rem - 80, at.quot - 50) < 5;
        of_pixel[cell] = wet ? WW_BIOME_WETLAND : WW_BIOME_TAIGA;
    }
    ww_classes classes = {
        WW_SCHEME_BIOME, .width = SIDE, SIDE, of_pixel, {[WW_BIOME_WETLAND] = true}};
    ww_panel panel = {ww_world_scene(*state), .frame = ww_frame_of(ww_world_view(*state), SIDE, 1)};
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    const ww_marshes marshes = ww_prepare_marshes(&panel, &classes);
    assert_int_equal(marshes.lone_count, 1);
    assert_int_equal(of_pixel[50 * SIDE + 80], WW_BIOME_TAIGA);
    assert_int_equal(of_pixel[50 * SIDE + 30], WW_BIOME_WETLAND);
    static ww_legend legend;
    ww_legend_add_classes(&legend, &classes);
    ww_draw_marshes(&panel, &classes, &marshes, &legend);
    assert_int_equal(legend.keys[0].symbol, WW_DRAWN);
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    int inked[3] = {0}; // the marsh's columns, the speck's, and the dry land above both
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        inked[cell < 15 * SIDE ? 2 : cell % SIDE > 65] +=
            pixel_at(picture, cell % SIDE, cell / SIDE) != 0;
    }
    assert_true(inked[0] > 400 && inked[1] > 30);
    assert_int_equal(inked[2], 0);
    cairo_surface_destroy(picture);
}

static int drawn_height_px(ww_world *world) {
    cairo_surface_t *picture = draw(render_map, world);
    const int height_px = height_of(picture);
    cairo_surface_destroy(picture);
    return height_px;
}

static void each_part_of_the_sheet_can_be_left_out(void **state) {
    ww_world *world = *state;
    set_option(world, "width", "300");
    const int whole_px = drawn_height_px(world);
    set_option(world, "no-legend", "yes");
    const int titled_px = drawn_height_px(world);
    set_option(world, "no-title", "yes");
    assert_true(whole_px > titled_px && titled_px > drawn_height_px(world));
    set_option(world, "no-frame", "yes");
    cairo_surface_t *bare = draw(render_map, world);
    assert_int_equal(height_of(bare), 300);
    for (int corner = 0; corner < 4; corner++) { // sea, and neither paper nor ink
        assert_in_range(red_at(bare, corner % 2 * 299, corner / 2 * 299), 80, 200);
    }
    cairo_surface_destroy(bare);

    set_option(world, "hex-size", "200km");
    for (int i = 0; i < 2; i++) {
        set_option(world, "style", i ? "hexcrawl" : "parchment");
        set_option(world, "symbol-size", "1");
        const uint64_t usual = fingerprint(render_map, world);
        set_option(world, "symbol-size", "1.5");
        assert_true(fingerprint(render_map, world) != usual);
    }
}

static void a_tall_map_has_its_legend_below(void **state) {
    (void)state;
    const ww_terrain tall = {.width = 100, .height = 200, .bounds = {30, 50, 0, 13}};
    const ww_map_plan plan = ww_plan_map(&tall, &WW_PLAIN_SCENE_PARAMS);
    assert_false(plan.legend_beside);
    assert_true(plan.map_pt > 0.8 * plan.sheet_pt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_look_like_the_pixels_but_stay_sharp),
        cmocka_unit_test(classes_leave_no_seam_and_keep_their_places),
        cmocka_unit_test(a_name_bends_along_its_range_unless_it_has_an_angle),
        cmocka_unit_test(a_name_runs_beside_its_river),
        cmocka_unit_test(a_large_wetland_is_marsh_and_a_speck_is_one_tuft),
        cmocka_unit_test(a_tall_map_has_its_legend_below),
        cmocka_unit_test_setup_teardown(each_part_of_the_sheet_can_be_left_out, make_world,
                                        free_world),
    };
    return cmocka_run_group_tests(tests, make_world, free_world);
}
