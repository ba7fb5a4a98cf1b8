// The arithmetic of frames in each projection, and their outlines.
#include "base/noise.h"
#include "render/projection/projection.h"
#include "scenes.h"

static const ww_bounds PLANET = {-90, 90, -180, 180};
static const ww_bounds REGION = {15, 58, 150, 220};
static const ww_bounds VALLEY = {44, 46, -3, 1};
static const ww_bounds BELT = {-50, 60, 0, 360};

static ww_frame frame_of(ww_bounds bounds, ww_projection projection, double lat_deg, double lon_deg,
                         double width_px) {
    const ww_terrain terrain = {300, 200, .bounds = bounds};
    const ww_options options = {.scene.projection = projection,
                                .scene.centre_deg = {lat_deg, lon_deg}};
    return ww_projected_frame(&terrain, &options.scene, width_px, 2);
}

enum {
    FRAMES = 11
};

static ww_frame nth_frame(int index, double width_px) {
    const struct {
        ww_bounds bounds;
        ww_projection projection;
        double lat_deg, lon_deg;
    } cases[FRAMES] = {{PLANET, WW_PROJECTION_EQUAL_EARTH, NAN, NAN},
                       {BELT, WW_PROJECTION_EQUAL_EARTH, 0, -30},
                       {REGION, WW_PROJECTION_EQUAL_EARTH, 0, 10},
                       {REGION, WW_PROJECTION_EQUIRECTANGULAR, NAN, NAN},
                       {PLANET, WW_PROJECTION_ORTHOGRAPHIC, 40, 170},
                       {PLANET, WW_PROJECTION_ORTHOGRAPHIC, -90, 0},
                       {REGION, WW_PROJECTION_ORTHOGRAPHIC, 10, 100},
                       {VALLEY, WW_PROJECTION_ORTHOGRAPHIC, NAN, NAN},
                       {BELT, WW_PROJECTION_ORTHOGRAPHIC, 30, 0},
                       {BELT, WW_PROJECTION_ORTHOGRAPHIC, 50, 180},
                       {BELT, WW_PROJECTION_ORTHOGRAPHIC, 90, 0}};
    return frame_of(cases[index].bounds, cases[index].projection, cases[index].lat_deg,
                    cases[index].lon_deg, width_px);
}

static ww_point random_point(const ww_frame *frame, uint32_t trial) {
    return (ww_point){frame->width_pt * ww_random(1, trial),
                      frame->height_pt * ww_random(2, trial)};
}

static void assert_near(double found, double wanted, double slack) {
    if (!(fabs(found - wanted) <= slack)) {
        fail_msg("%.12g is not within %g of %.12g", found, slack, wanted);
    }
}

// From gdaltransform, on a sphere of radius 1; north is up.
static void points_agree_with_proj(void **state) {
    (void)state;
    const struct {
        ww_projection projection;
        ww_lat_lon centre, place;
        ww_point wanted;
    } cases[] = {
        {WW_PROJECTION_EQUAL_EARTH, {0, 0}, {50, 10}, {0.124035028, 0.941540235}},
        {WW_PROJECTION_EQUAL_EARTH, {0, 0}, {80, -179}, {-1.660997862, 1.288211196}},
        {WW_PROJECTION_EQUAL_EARTH, {0, 150}, {-33, -70}, {1.940994244, -0.648718786}},
        {WW_PROJECTION_ORTHOGRAPHIC, {40, 20}, {-8, 75}, {0.811180113, -0.471712563}},
        {WW_PROJECTION_ORTHOGRAPHIC, {40, 20}, {80, -179}, {0.056534317, 0.859944247}},
        {WW_PROJECTION_ORTHOGRAPHIC, {-90, 0}, {-33, -70}, {-0.788092544, 0.286842228}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ww_map_projection projection =
            ww_map_projection_of(cases[i].projection, cases[i].centre, PLANET);
        ww_point point;
        assert_true(ww_project_place(&projection, cases[i].place, &point));
        assert_near(point.x, cases[i].wanted.x, 1e-8);
        assert_near(-point.y, cases[i].wanted.y, 1e-8);
    }
    const ww_frame globe = frame_of(PLANET, WW_PROJECTION_ORTHOGRAPHIC, 40, 20, 100);
    assert_false(ww_frame_shows(&globe, (ww_lat_lon){-33, -70}));
    assert_false(ww_frame_has_place(&globe, ww_frame_point_pt(&globe, (ww_lat_lon){-33, -70})));
}

static void points_come_back_from_their_places(void **state) {
    (void)state;
    for (int index = 0; index < FRAMES; index++) {
        const ww_frame frame = nth_frame(index, 2000);
        int tried = 0;
        for (uint32_t trial = 0; trial < 500; trial++) {
            const ww_point point = random_point(&frame, trial);
            const ww_lat_lon place = ww_frame_place(&frame, point);
            assert_true(ww_frame_covers(&frame, place));
            if (ww_frame_has_place(&frame, point)) {
                const ww_point back = ww_frame_point_pt(&frame, place);
                assert_true(ww_frame_shows(&frame, place));
                assert_near(hypot(back.x - point.x, back.y - point.y), 0, 1e-5);
                tried++;
            }
        }
        assert_true(tried >= 10);
    }
}

static void a_run_has_the_places_of_its_pixels(void **state) {
    (void)state;
    for (int index = 0; index < FRAMES; index++) {
        const ww_frame frame = nth_frame(index, 100);
        const ww_run run = ww_frame_run(&frame, WW_RUN_PX, frame.height_px / 3);
        const ww_run_places places = ww_frame_run_places(&frame, &run);
        for (int i = 0; i < WW_RUN_PX; i++) {
            const ww_lat_lon place = pixel_place(&frame, ww_run_column(&run, i), run.row);
            assert_near(places.of[i].lat_deg, place.lat_deg, 1e-7);
            assert_near(places.of[i].lon_deg, place.lon_deg, 1e-7);
        }
    }
}

// How far the point moves for each radian that the place moves over the ground.
static ww_point pace_of(const ww_frame *frame, ww_lat_lon place, double east, double north) {
    const double step_deg = 1e-5;
    const double east_deg = east * step_deg / cos(place.lat_deg * WW_RAD_PER_DEG);
    const ww_point from = ww_frame_point_pt(
        frame, (ww_lat_lon){place.lat_deg - north * step_deg, place.lon_deg - east_deg});
    const ww_point to = ww_frame_point_pt(
        frame, (ww_lat_lon){place.lat_deg + north * step_deg, place.lon_deg + east_deg});
    const double step_rad = 2 * step_deg * WW_RAD_PER_DEG;
    return (ww_point){(to.x - from.x) / step_rad, (to.y - from.y) / step_rad};
}

static void vectors_follow_their_tracks(void **state) {
    (void)state;
    for (int index = 0; index < FRAMES; index++) {
        const ww_frame frame = nth_frame(index, 2000);
        for (uint32_t trial = 0; trial < 200; trial++) {
            const ww_point point = random_point(&frame, trial);
            if (!ww_frame_holds(&frame, point, 2)) {
                continue;
            }
            const ww_lat_lon place = ww_frame_place(&frame, point);
            const ww_point pace = pace_of(&frame, place, cos(trial), sin(trial));
            const ww_point vector = ww_frame_vector(&frame, place, 7 * cos(trial), 7 * sin(trial));
            assert_near(vector.x, 7 * pace.x / hypot(pace.x, pace.y), 1e-4);
            assert_near(vector.y, 7 * pace.y / hypot(pace.x, pace.y), 1e-4);
        }
    }
}

static void equal_earth_keeps_areas(void **state) {
    (void)state;
    const ww_frame frame = frame_of(PLANET, WW_PROJECTION_EQUAL_EARTH, 0, 77, 2000);
    assert_near(frame.width_pt / frame.height_pt, 2.0546, 0.002);
    const double square_radian_pt2 = frame.width_pt / frame.projection.window.width *
                                     frame.height_pt / frame.projection.window.height;
    for (uint32_t trial = 0; trial < 200; trial++) {
        const ww_lat_lon place = {176 * ww_random(3, trial) - 88, 360 * ww_random(4, trial) - 180};
        const ww_point east = pace_of(&frame, place, 1, 0);
        const ww_point north = pace_of(&frame, place, 0, 1);
        assert_near(fabs(east.x * north.y - east.y * north.x) / square_radian_pt2, 1, 1e-5);
    }
}

static double apart_km(ww_lat_lon from, ww_lat_lon to) {
    const double east_deg =
        remainder(to.lon_deg - from.lon_deg, 360) * cos(from.lat_deg * WW_RAD_PER_DEG);
    return hypot(east_deg, to.lat_deg - from.lat_deg) * WW_RAD_PER_DEG * WW_EARTH_RADIUS_KM;
}

static void the_scale_is_that_of_a_level_line(void **state) {
    (void)state;
    const double step_pt = 1e-3;
    for (int index = 0; index < FRAMES; index++) {
        const ww_frame frame = nth_frame(index, 2000);
        for (uint32_t trial = 0; trial < 100; trial++) {
            const ww_point point = random_point(&frame, trial);
            if (ww_frame_holds(&frame, point, 10)) {
                const ww_lat_lon place = ww_frame_place(&frame, point);
                const ww_lat_lon next =
                    ww_frame_place(&frame, (ww_point){point.x + step_pt, point.y});
                assert_near(ww_frame_km_per_pt(&frame, place, WW_EARTH_RADIUS_KM) * step_pt /
                                apart_km(place, next),
                            1, 1e-3);
            }
        }
    }
}

static void lines_break_only_at_the_cut(void **state) {
    (void)state;
    const ww_lat_lon date_line[2] = {{10, 179.5}, {10, -179.5}};
    const ww_frame pacific = frame_of(PLANET, WW_PROJECTION_EQUAL_EARTH, 0, 150, 100);
    const ww_frame atlantic = frame_of(PLANET, WW_PROJECTION_EQUAL_EARTH, NAN, NAN, 100);
    const ww_frame globe = frame_of(PLANET, WW_PROJECTION_ORTHOGRAPHIC, 80, 0, 100);
    assert_true(ww_frame_joins(&pacific, date_line[0], date_line[1]));
    assert_false(ww_frame_joins(&pacific, (ww_lat_lon){10, -30.5}, (ww_lat_lon){10, -29.5}));
    assert_false(ww_frame_joins(&atlantic, date_line[0], date_line[1]));
    assert_true(ww_frame_joins(&globe, (ww_lat_lon){60, 179.5}, (ww_lat_lon){60, -179.5}));
    assert_false(ww_frame_joins(&globe, (ww_lat_lon){11, 180}, (ww_lat_lon){9, 180}));
}

static void a_small_map_fills_the_picture_and_a_large_one_lies_on_a_globe(void **state) {
    (void)state;
    assert_false(
        frame_of(VALLEY, WW_PROJECTION_ORTHOGRAPHIC, NAN, NAN, 100).projection.shows_globe);
    assert_true(frame_of(VALLEY, WW_PROJECTION_ORTHOGRAPHIC, -45, 170, 100).projection.shows_globe);
    assert_true(frame_of(REGION, WW_PROJECTION_ORTHOGRAPHIC, NAN, NAN, 100).projection.shows_globe);
}

static void the_outline_holds_just_the_points_that_have_places(void **state) {
    (void)state;
    for (int index = 0; index < FRAMES; index++) {
        const ww_frame frame = nth_frame(index, 120);
        cairo_surface_t *picture =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame.width_px, frame.height_px);
        cairo_t *cr = cairo_create(picture);
        cairo_scale(cr, frame.px_per_pt, frame.px_per_pt);
        ww_trace_map_area(cr, &frame);
        cairo_fill(cr);
        cairo_destroy(cr);
        cairo_surface_flush(picture);
        int wrong = 0;
        for (int row = 0; row < frame.height_px; row++) {
            for (int column = 0; column < frame.width_px; column++) {
                const bool on_map =
                    ww_frame_has_place(&frame, (ww_point){(column + 0.5) / 2, (row + 0.5) / 2});
                wrong += pixel_at(picture, column, row) >> 24 == (on_map ? 0 : 255);
            }
        }
        cairo_surface_destroy(picture);
        assert_int_equal(wrong, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_agree_with_proj),
        cmocka_unit_test(points_come_back_from_their_places),
        cmocka_unit_test(a_run_has_the_places_of_its_pixels),
        cmocka_unit_test(vectors_follow_their_tracks),
        cmocka_unit_test(equal_earth_keeps_areas),
        cmocka_unit_test(the_scale_is_that_of_a_level_line),
        cmocka_unit_test(lines_break_only_at_the_cut),
        cmocka_unit_test(a_small_map_fills_the_picture_and_a_large_one_lies_on_a_globe),
        cmocka_unit_test(the_outline_holds_just_the_points_that_have_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
