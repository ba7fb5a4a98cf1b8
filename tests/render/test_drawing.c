// The parts that pictures are made of, on inputs whose right answer is known.
#include "render/draw/draw.h"
#include "render/landscape/landscape.h"
#include "render/layers/layers.h"
#include "render/projection/projection.h"
#include "scenes.h"

static const ww_bounds TROPICS = {-10, 10, 0, 20};

typedef float pixel_height(int column, int row);

static ww_terrain terrain_of(ww_arena *arena, int side, pixel_height *height_m) {
    const ww_terrain terrain = {
        side, side, TROPICS, WW_NEW(arena, float, side *side), WW_NEW(arena, uint8_t, side * side),
        NULL};
    for (int pixel = 0; pixel < side * side; pixel++) {
        terrain.elevation_m[pixel] = height_m(pixel % side, pixel / side);
        terrain.land[pixel] = terrain.elevation_m[pixel] > 0;
    }
    return terrain;
}

typedef struct drawn_ground {
    ww_arena arena;
    ww_frame frame;
    ww_landscape landscape;
} drawn_ground;

static drawn_ground resample(pixel_height *height_m, int from_px, int to_px) {
    drawn_ground ground = {0};
    const ww_terrain terrain = terrain_of(&ground.arena, from_px, height_m);
    ground.frame = ww_frame_of(&terrain, to_px, 1);
    assert_int_equal(ww_landscape_build(&ground.landscape, &ground.arena, &terrain, &ground.frame,
                                        &(ww_progress){0}, NULL),
                     WW_OK);
    return ground;
}

static ww_pixel_span land_from(const drawn_ground *drawn, int column, int row) {
    const ww_run run = ww_frame_run(&drawn->frame, column, row);
    ww_run_ground ground;
    ww_landscape_run(&drawn->landscape, &run, &ground);
    return ground.land;
}

static float slanting_coast_and_islet(int column, int row) {
    return row > 20 + column / 3 || (column == 10 && row == 5) ? 50 : 0;
}

static void an_enlarged_coast_is_straight_and_keeps_its_islets(void **state) {
    (void)state;
    drawn_ground ground = resample(slanting_coast_and_islet, 48, 480);
    ww_span offsets_px = {INFINITY, -INFINITY};
    for (int column = 100; column < 380; column++) {
        float land_px = 0;
        for (int row = 120; row < 480; row++) {
            land_px += land_from(&ground, column, row).share[0];
        }
        offsets_px.low = ww_min(offsets_px.low, land_px + (float)column / 3);
        offsets_px.high = ww_max(offsets_px.high, land_px + (float)column / 3);
    }
    assert_true(offsets_px.high - offsets_px.low < 2); // the staircase's own would be 10
    assert_within(land_from(&ground, 105, 55).share[0], 1, 0);
    ww_arena_free(&ground.arena);
}

static float pit_in_a_flat_sea(int column, int row) {
    return row < 4 ? 50 : row < 8 ? -10 * (float)column : 0;
}

static float sloping_floor(int column, int row) {
    return 50 - 10 * (float)(column + row);
}

static void a_pit_in_a_flat_sea_is_no_floor(void **state) {
    (void)state;
    drawn_ground dug = resample(pit_in_a_flat_sea, 24, 24);
    drawn_ground sounded = resample(sloping_floor, 24, 24);
    assert_false(dug.landscape.has_floor);
    assert_true(sounded.landscape.has_floor);
    ww_arena_free(&dug.arena);
    ww_arena_free(&sounded.arena);
}

static float terraced_slope(int column, int row) {
    (void)row;
    return 20 + 20 * floorf((float)column / 9);
}

static void terraces_are_lit_as_one_slope(void **state) {
    (void)state;
    drawn_ground ground = resample(terraced_slope, 160, 480);
    const float light = land_from(&ground, 240, 240).light[0];
    assert_true(light > 0.02F); // it faces the sun in the west
    for (int column = 150; column < 330; column++) {
        assert_within(land_from(&ground, column, 240).light[0], light, 0.1F * light);
    }
    ww_arena_free(&ground.arena);
}

static float fine_furrows(int column, int row) {
    (void)row;
    return column % 2 ? 1100 : 100;
}

static void detail_finer_than_the_picture_averages_out(void **state) {
    (void)state;
    drawn_ground ground = resample(fine_furrows, 400, 57);
    for (int column = 2; column < 55; column++) {
        assert_within(land_from(&ground, column, 20).elevation_m[0], 600, 20);
    }
    ww_arena_free(&ground.arena);
}

static ww_frame square_frame(ww_bounds bounds) {
    return ww_frame_of(&(ww_terrain){.width = 1, .height = 1, .bounds = bounds}, 400, 1);
}

static void directions_follow_the_shape_of_the_pixels(void **state) {
    (void)state;
    const ww_frame square_degrees = square_frame((ww_bounds){50, 70, 0, 20});
    const ww_point stretched = ww_frame_vector(&square_degrees, (ww_lat_lon){60, 0}, 3, 3);
    assert_within(stretched.x, -2 * stretched.y, 1e-5);
    assert_within(hypot(stretched.x, stretched.y), hypot(3, 3), 1e-5);

    const ww_frame square_km = square_frame((ww_bounds){50, 70, 0, 40});
    const ww_point true_to_ground = ww_frame_vector(&square_km, (ww_lat_lon){60, 0}, 3, 4);
    assert_within(true_to_ground.x, 3, 1e-5);
    assert_within(true_to_ground.y, -4, 1e-5);
}

static ww_vector_field even_flow(ww_arena *arena, float east_m_per_s) {
    const ww_vector_field flow = {.east_m_per_s = ww_grid_new(arena, 1, 1, TROPICS),
                                  .north_m_per_s = ww_grid_new(arena, 1, 1, TROPICS)};
    flow.east_m_per_s.values[0] = east_m_per_s;
    return flow;
}

static void streamlines_run_downwind_evenly_spaced(void **state) {
    (void)state;
    ww_arena arena = {0};
    const ww_vector_field easterly = even_flow(&arena, -5);
    ww_streamlines set = {&easterly, square_frame(TROPICS), 20, .calm_m_per_s = 0.1F};
    assert_true(ww_streamlines_trace(&set, &arena, NULL));
    assert_in_range(set.line_count, 19, 21);
    for (int index = 0; index < set.line_count; index++) {
        const ww_point *points = &set.points_pt[set.lines[index].first];
        assert_true(points[0].x > 390 && points[set.lines[index].count - 1].x < 10);
        assert_within(remainder(points[0].y, 20), 0, 0.01);
    }

    const ww_vector_field calm = even_flow(&arena, 0);
    set.flow = &calm;
    assert_true(ww_streamlines_trace(&set, &arena, NULL));
    assert_int_equal(set.line_count, 0);
    ww_arena_free(&arena);
}

static float luminance(uint32_t rgb) {
    const ww_colour colour = ww_rgb(rgb);
    return 0.2126F * powf(colour.red, 2.2F) + 0.7152F * powf(colour.green, 2.2F) +
           0.0722F * powf(colour.blue, 2.2F);
}

static int turns_in_lightness(ww_scale scale) {
    int turns = 0;
    for (int index = 2; index < scale.count; index++) {
        const float middle = luminance(scale.stops[index - 1].rgb);
        turns += (luminance(scale.stops[index].rgb) - middle) *
                     (middle - luminance(scale.stops[index - 2].rgb)) <=
                 0;
    }
    return turns;
}

static void scales_read_by_lightness_alone(void **state) {
    (void)state;
    assert_int_equal(turns_in_lightness(ww_height_scale_m), 0);
    assert_int_equal(turns_in_lightness(ww_depth_scale_m), 0);
    assert_int_equal(turns_in_lightness(ww_yearly_rain_scale_mm), 0);
    assert_int_equal(turns_in_lightness(ww_speed_scale_m_per_s(WW_UNITS_METRIC, 10)), 0);
    assert_int_equal(turns_in_lightness(ww_temperature_scale_c), 1);
    assert_int_equal(turns_in_lightness(ww_pressure_scale_hpa), 1);
}

static void a_legend_keeps_only_the_stops_that_are_shown(void **state) {
    (void)state;
    const ww_scale mild = ww_scale_within(&ww_temperature_scale_c, (ww_span){2, 14});
    assert_within(mild.stops[0].value, 0, 0);
    assert_within(mild.stops[mild.count - 1].value, 15, 0);
    assert_int_equal(ww_scale_within(&ww_temperature_scale_c, (ww_span){90, 90}).count, 2);
}

static void draw_wave(cairo_t *cr, ww_span band_pt, const void *context) {
    (void)context;
    ww_point points[60];
    double widths_pt[60];
    for (int i = 0; i < 60; i++) {
        points[i] = (ww_point){2 + 1.6 * i, 100 + 90 * sin(i / 6.0)};
        widths_pt[i] = 1 + i / 15.0;
    }
    ww_fill_stream(cr, &(ww_stream){points, widths_pt, .count = 60}, 1, 0, band_pt);
}

static void bands_leave_no_seam(void **state) {
    (void)state;
    cairo_t *canvases[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ww_new_canvas(150, 301, 1.5, &canvases[i], NULL), WW_OK);
    }
    draw_wave(canvases[0], WW_WHOLE_BAND, NULL);
    ww_draw_in_bands(canvases[1], draw_wave, NULL);
    const uint8_t *whole = cairo_image_surface_get_data(cairo_get_target(canvases[0]));
    const uint8_t *banded = cairo_image_surface_get_data(cairo_get_target(canvases[1]));
    int inked = 0;
    for (int byte = 0; byte < 150 * 301 * 4; byte++) {
        assert_within(banded[byte], whole[byte], 20);
        inked += whole[byte] == 255;
    }
    assert_true(inked > 1000);
    cairo_destroy(canvases[0]);
    cairo_destroy(canvases[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enlarged_coast_is_straight_and_keeps_its_islets),
        cmocka_unit_test(bands_leave_no_seam),
        cmocka_unit_test(a_pit_in_a_flat_sea_is_no_floor),
        cmocka_unit_test(terraces_are_lit_as_one_slope),
        cmocka_unit_test(detail_finer_than_the_picture_averages_out),
        cmocka_unit_test(directions_follow_the_shape_of_the_pixels),
        cmocka_unit_test(streamlines_run_downwind_evenly_spaced),
        cmocka_unit_test(scales_read_by_lightness_alone),
        cmocka_unit_test(a_legend_keeps_only_the_stops_that_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
