// Panels through a lens, windows for a viewer, and the ground under them.
#include "render/layers/layers.h"
#include "render/panel.h"
#include "render/screen/screen.h"
#include "scenes.h"

// An island that the date line cuts in two.
static float cut_island(float x, float y) {
    return ridged_island(x < 0.5F ? 0.5F + 2 * x : 0.5F - 2 * (1 - x), y);
}

static int make_planet(void **state) {
    *state = placed_world(cut_island, 160, 80, (ww_bounds){-90, 90, -180, 180});
    return ww_world_compute(*state, NULL) != WW_OK;
}

static int free_planet(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static ww_view view_of(ww_projection projection, ww_lat_lon centre, double zoom) {
    return (ww_view){centre, zoom, 160, 90, 1, projection, .month = WW_WHOLE_YEAR};
}

static void a_view_shows_the_ground_under_each_pixel(void **state) {
    ww_world *world = *state;
    set_option(world, "rivers", "0");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        world->model.colours.biomes[biome] =
            (ww_chosen_colour){true, biome == WW_BIOME_SEA ? 0x0000ff : 0xff0000};
    }
    const ww_view views[] = {view_of(WW_PROJECTION_EQUIRECTANGULAR, (ww_lat_lon){20, 180}, 1.5),
                             view_of(WW_PROJECTION_EQUIRECTANGULAR, (ww_lat_lon){0, 0}, 0.7),
                             view_of(WW_PROJECTION_EQUAL_EARTH, (ww_lat_lon){0, 140}, 1),
                             view_of(WW_PROJECTION_ORTHOGRAPHIC, (ww_lat_lon){70, -170}, 1),
                             view_of(WW_PROJECTION_ORTHOGRAPHIC, (ww_lat_lon){0, 108}, 4)};
    ww_view_cache cache = {0};
    for (size_t index = 0; index < sizeof views / sizeof *views; index++) {
        const ww_view view = views[index];
        ww_view_picture picture = {0};
        assert_int_equal(ww_render_view(ww_world_scene(world), &cache, &view, &picture, NULL),
                         WW_OK);
        int land = 0;
        int wrong = 0;
        for (int row = 0; row < view.height_px; row++) {
            for (int column = 0; column < view.width_px; column++) {
                const ww_point point = {column + 0.5, row + 0.5};
                const uint32_t pixel = pixel_at(picture.image, column, row);
                const ww_lat_lon at = ww_frame_place(&picture.frame, point);
                if (ww_frame_holds(&picture.frame, point, 1)) {
                    const bool is_land =
                        ww_terrain_at(ww_world_view(world), at.lat_deg, at.lon_deg).land;
                    assert_int_equal(pixel >> 24, 255);
                    land += is_land;
                    wrong += is_land != ((pixel >> 16 & 255) > (pixel & 255));
                } else if (!ww_frame_holds(&picture.frame, point, -1)) {
                    assert_int_equal(pixel, 0);
                }
            }
        }
        cairo_surface_destroy(picture.image);
        assert_true(land > 500);
        assert_in_range(wrong, 0, land / 50 - 1);
    }
    ww_view_cache_clear(&cache);
    world->model.colours = (ww_class_colours){0};
    set_option(world, "rivers", NULL);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
}

static void every_layer_fills_a_window_at_the_deepest_zoom(void **state) {
    ww_view_cache cache = {0};
    for (int layer = 0; ww_layer_kind_of((ww_layer)layer); layer++) {
        ww_view view =
            view_of(layer % 2 ? WW_PROJECTION_ORTHOGRAPHIC : WW_PROJECTION_EQUIRECTANGULAR,
                    (ww_lat_lon){10, -180}, WW_MOST_ZOOM);
        view.layer = (ww_layer)layer;
        ww_view_picture picture = {0};
        assert_int_equal(ww_render_view(ww_world_scene(*state), &cache, &view, &picture, NULL),
                         WW_OK);
        assert_true(mean_alpha(picture.image) == 1);
        cairo_surface_destroy(picture.image);
    }
    ww_view_cache_clear(&cache);
}

static void a_row_across_a_globe_has_each_pixels_own_climate(void **state) {
    const ww_view view = view_of(WW_PROJECTION_ORTHOGRAPHIC, (ww_lat_lon){60, 180}, 2);
    const ww_panel panel = {*state, .frame = ww_view_frame((ww_view[]){
                                        ww_view_of_model(view, ww_world_model(*state))})};
    ww_pixel_span spots = {.run = ww_frame_run(&panel.frame, 0, 40), .land = true};
    for (int i = 0; i < WW_RUN_PX; i++) {
        spots.share[i] = 1;
    }
    ww_parallel places;
    int pixels[WW_RUN_PX];
    ww_climate climates[WW_RUN_PX];
    ww_list_places(&panel.frame, &spots, &places, pixels);
    ww_climates_along(ww_world_model(*state), WW_WIND_DEFLECTED, &places, climates);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const ww_lat_lon at = pixel_place(&panel.frame, i, spots.run.row);
        const ww_climate wanted = ww_climate_at(ww_world_model(*state), WW_WIND_DEFLECTED,
                                                at.lat_deg, at.lon_deg, places.ground[i]);
        assert_within(climates[i].temperature_c.in[0], wanted.temperature_c.in[0], 1e-3);
    }
}

static bool stop_at_once(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void a_view_can_be_cancelled_or_refused(void **state) {
    ww_view_cache cache = {0};
    ww_view view = view_of(WW_PROJECTION_ORTHOGRAPHIC, (ww_lat_lon){0, 180}, 1);
    ww_view_picture picture = {0};
    // With nothing cached, and then with the landscape at hand.
    for (int round = 0; round < 2; round++) {
        ww_world_watch(*state, stop_at_once, NULL);
        assert_int_equal(ww_render_view(ww_world_scene(*state), &cache, &view, &picture, NULL),
                         WW_CANCELLED);
        ww_world_watch(*state, NULL, NULL);
        assert_int_equal(ww_render_view(ww_world_scene(*state), &cache, &view, &picture, NULL),
                         WW_OK);
        assert_true(picture.legend.key_count > 0);
        cairo_surface_destroy(picture.image);
    }
    view.zoom = NAN;
    assert_int_equal(ww_render_view(ww_world_scene(*state), &cache, &view, &picture, NULL),
                     WW_BAD_OPTION);
    ww_view_cache_clear(&cache);
}

static void mark_coast(const ww_landscape *landscape, bool coastal[150][150]) {
    static bool land[150][150];
    for (int row = 0; row < 150; row++) {
        for (int column = 0; column < 150; column += WW_RUN_PX) {
            const ww_run run = ww_frame_run(&landscape->frame, column, row);
            ww_run_ground ground;
            ww_landscape_land(landscape, &run, &ground);
            for (int i = 0; i < ww_run_length(&run); i++) {
                land[row][column + i] = ground.inland_px[i] > 0;
                coastal[row][column + i] = fabsf(ground.inland_px[i]) < 1.5F;
            }
        }
    }
    for (int pixel = 0; pixel < 150 * 150 * 9; pixel++) {
        const int row = pixel / 9 / 150;
        const int column = pixel / 9 % 150;
        coastal[row][column] |= land[row][column] !=
                                land[ww_clamp_int(row + pixel % 9 / 3 - 1, 0, 149)]
                                    [ww_clamp_int(column + pixel % 3 - 1, 0, 149)];
    }
}

static cairo_surface_t *panel_pixels(const ww_world *world, bool keeps_vectors,
                                     bool coastal[150][150]) {
    const ww_options options = {.scene.projection = WW_PROJECTION_ORTHOGRAPHIC,
                                .scene.centre_deg = {30, 150}};
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {ww_world_scene(world),
                      ww_projected_frame(ww_world_view(world), &options.scene, 150, 1), &landscape,
                      .month = 1, .keeps_vectors = keeps_vectors};
    assert_int_equal(ww_landscape_build(&landscape, &arena, ww_world_view(world), &panel.frame,
                                        &world->model.progress, NULL),
                     WW_OK);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_draw_wind(&panel, &(ww_legend){0});
    mark_coast(&landscape, coastal);
    cairo_surface_t *drawn = NULL;
    assert_int_equal(ww_panel_finish(&panel, &drawn, NULL), WW_OK);
    ww_arena_free(&arena);
    assert_int_equal(cairo_surface_get_type(drawn) == CAIRO_SURFACE_TYPE_RECORDING, keeps_vectors);
    cairo_t *cr = NULL;
    assert_int_equal(ww_new_canvas(150, 150, 1, &cr, NULL), WW_OK);
    cairo_set_source_surface(cr, drawn, 0, 0);
    cairo_paint(cr);
    cairo_surface_destroy(drawn);
    assert_int_equal(ww_finish_canvas(cr, &drawn, NULL), WW_OK);
    return drawn;
}

static void a_panel_that_keeps_its_vectors_looks_the_same(void **state) {
    static bool coastal[150][150]; // where one has a curve, and the other an estimate of it
    cairo_surface_t *pixels = panel_pixels(*state, false, coastal);
    cairo_surface_t *vectors = panel_pixels(*state, true, coastal);
    int unlike[2] = {0};
    int coast_px = 0;
    for (int row = 0; row < height_of(pixels); row++) {
        for (int column = 0; column < width_of(pixels); column++) {
            coast_px += coastal[row][column];
            unlike[coastal[row][column]] +=
                abs((int)(pixel_at(pixels, column, row) >> 8 & 255) -
                    (int)(pixel_at(vectors, column, row) >> 8 & 255)) > 24;
        }
    }
    assert_true(fabs(mean_alpha(vectors) - WW_PI / 4) < 0.01);
    assert_int_equal(unlike[false], 0);
    assert_in_range(unlike[true], 0, coast_px / 20);
    cairo_surface_destroy(pixels);
    cairo_surface_destroy(vectors);
}

enum {
    SIDE = 24,
    LARGE_PX = 20 * SIDE
};

// A round island with a round lake, whose land has a pit in the west and a cliff in the east.
static ww_landscape small_island_drawn_large(ww_arena *arena, ww_frame *frame) {
    const ww_terrain terrain = {SIDE,
                                SIDE,
                                {0, SIDE, 0, SIDE},
                                WW_NEW(arena, float, SIDE *SIDE),
                                WW_NEW(arena, uint8_t, SIDE * SIDE),
                                WW_NEW(arena, uint8_t, SIDE * SIDE)};
    assert_false(arena->failed);
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        const int column = cell % SIDE;
        const int row = cell / SIDE;
        const double radius = hypot(column - 11.5, row - 11.5);
        terrain.land[cell] = radius < 10;
        terrain.lake[cell] = radius < 5;
        terrain.elevation_m[cell] = radius >= 10 ? 0 : 0.5F * (float)(row % 2);
        terrain.elevation_m[cell] += radius < 10 && column < 6 ? -300 : 0;
        terrain.elevation_m[cell] += radius < 10 && column > 18 ? 3000 : 0;
    }
    *frame = ww_frame_of(&terrain, LARGE_PX, 1);
    ww_landscape landscape;
    assert_int_equal(
        ww_landscape_build(&landscape, arena, &terrain, frame, &(ww_progress){0}, NULL), WW_OK);
    return landscape;
}

static void shores_are_smooth_and_only_true_pits_lie_below_the_sea(void **state) {
    (void)state;
    const double most_stray = 0.3; // cells; a staircase strays by about 0.7
    ww_arena arena = {0};
    ww_frame frame;
    const ww_landscape landscape = small_island_drawn_large(&arena, &frame);
    float lowest_m[2] = {0, 0};
    for (int row = 0; row < LARGE_PX; row++) {
        for (int column = 0; column < LARGE_PX; column += WW_RUN_PX) {
            const ww_run run = ww_frame_run(&frame, column, row);
            ww_run_ground ground;
            float lake[WW_RUN_PX];
            ww_landscape_land(&landscape, &run, &ground);
            ww_landscape_lakes(&landscape, &run, lake);
            for (int i = 0; i < ww_run_length(&run); i++) {
                const double radius = hypot(column + i - 239.5, row - 239.5) * SIDE / LARGE_PX;
                const bool east = column + i > LARGE_PX / 2;
                assert_true((ground.land.share[i] > 0.5F) == (radius < 10) ||
                            fabs(radius - 10) < most_stray);
                assert_true((lake[i] > 0.5F) == (radius < 5) || fabs(radius - 5) < most_stray);
                if (ground.land.share[i] > 0) {
                    lowest_m[east] = ww_min(lowest_m[east], ground.land.elevation_m[i]);
                }
            }
        }
    }
    assert_true(lowest_m[0] < -299 && lowest_m[0] >= -300);
    assert_true(lowest_m[1] == 0);
    const ww_grid *depths_m = &landscape.guessed_depth_m;
    assert_true(ww_grid_value(depths_m, 0, 0) > 1000 + ww_grid_value(depths_m, 1, SIDE / 2));
    ww_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_shows_the_ground_under_each_pixel),
        cmocka_unit_test(every_layer_fills_a_window_at_the_deepest_zoom),
        cmocka_unit_test(a_row_across_a_globe_has_each_pixels_own_climate),
        cmocka_unit_test(a_view_can_be_cancelled_or_refused),
        cmocka_unit_test(a_panel_that_keeps_its_vectors_looks_the_same),
        cmocka_unit_test(shores_are_smooth_and_only_true_pits_lie_below_the_sea),
    };
    return cmocka_run_group_tests(tests, make_planet, free_planet);
}
