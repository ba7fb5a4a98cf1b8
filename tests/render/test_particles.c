// The wind particles, in made-up winds whose effect on them is known.
#include <stdlib.h>
#include <string.h>

#include "render/screen/particles.h"
#include "render/screen/screen.h"
#include "support/worlds.h"

enum {
    WIDTH_PX = 320,
    HEIGHT_PX = 160,
    PIXELS = WIDTH_PX * HEIGHT_PX,
    COUNT = 4000,
};

static const float BREEZE_M_PER_S = 6;
static const double FRAME_S = 1.0 / 30;
static const ww_projection FLAT = WW_PROJECTION_EQUIRECTANGULAR, GLOBE = WW_PROJECTION_ORTHOGRAPHIC;
static const uint32_t BLACK = 0xff000000;

static ww_world *planet;
static ww_winds *westerly, *converging, *over_pole;

// From the west in odd months and the east in even ones. The global wind is from the south.
static ww_wind westerly_at(const void *context, ww_wind_kind kind, ww_lat_lon place) {
    (void)context, (void)place;
    ww_wind wind = {.v_m_per_s = ww_all_year(kind == WW_WIND_GLOBAL ? BREEZE_M_PER_S : 0)};
    for (int m = 0; m < WW_MONTHS && kind == WW_WIND_DEFLECTED; m++) {
        wind.u_m_per_s.in[m] = m % 2 ? -BREEZE_M_PER_S : BREEZE_M_PER_S;
    }
    return wind;
}

// Trade winds that would sweep everything onto the equator.
static ww_wind converging_at(const void *context, ww_wind_kind kind, ww_lat_lon place) {
    (void)context, (void)kind;
    return (ww_wind){ww_all_year(-3), ww_all_year((float)-sin(2 * place.lat_deg * WW_RAD_PER_DEG))};
}

// The air turns as a solid ball: north along the prime meridian, and straight over the pole.
static ww_wind over_pole_at(const void *context, ww_wind_kind kind, ww_lat_lon place) {
    (void)context, (void)kind;
    const double lon_rad = place.lon_deg * WW_RAD_PER_DEG;
    return (ww_wind){
        ww_all_year(BREEZE_M_PER_S * (float)(sin(place.lat_deg * WW_RAD_PER_DEG) * sin(lon_rad))),
        ww_all_year(BREEZE_M_PER_S * (float)cos(lon_rad))};
}

static int set_up(void **state) {
    (void)state;
    planet = ww_made_planet(ww_uneven_world, "hexes=90");
    westerly = ww_winds_of(&planet->model.hexes.grid, westerly_at, NULL);
    converging = ww_winds_of(&planet->model.hexes.grid, converging_at, NULL);
    over_pole = ww_winds_of(&planet->model.hexes.grid, over_pole_at, NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    ww_winds_destroy(westerly);
    ww_winds_destroy(converging);
    ww_winds_destroy(over_pole);
    ww_world_destroy(planet);
    return 0;
}

static ww_frame frame_of(ww_view view) {
    view = ww_view_of_model(view, &planet->model);
    return ww_view_frame(&view);
}

static ww_particle_scene scene_of(const ww_winds *field, ww_projection projection,
                                  ww_lat_lon centre, double zoom) {
    const ww_view view = {centre, zoom, WIDTH_PX, HEIGHT_PX, 1, .projection = projection};
    return (ww_particle_scene){field, frame_of(view), .month = 1, .count = COUNT};
}

static void run(ww_particles *particles, const ww_particle_scene *scene, int frames,
                double frame_s) {
    for (int i = 0; i < frames; i++) {
        assert_true(ww_particles_step(particles, scene, frame_s));
    }
}

static ww_particles *started(const ww_particle_scene *scene, uint32_t seed) {
    ww_particles *particles = ww_particles_create(seed);
    run(particles, scene, 1, 0);
    return particles;
}

// Where a lone particle gets to. It is known again by its age.
static ww_pixel_point flown(ww_particle_scene scene, ww_pixel_point from, int frames,
                            double frame_s) {
    const float long_s = 100;
    scene.count = 1;
    ww_particles *particles = started(&scene, 1);
    particles->all[0] = (ww_particle){from, long_s, long_s};
    particles->count = 1;
    run(particles, &scene, frames, frame_s);
    const ww_particle after = particles->all[0];
    ww_particles_destroy(particles);
    assert_true(after.age_s >= long_s);
    return after.at;
}

static void check_point(ww_pixel_point point, double x, double y, double tolerance_px) {
    assert_below(hypot(point.x - x, point.y - y), tolerance_px);
}

static double breeze_px_per_s(void) {
    return BREEZE_M_PER_S * ww_drift_gain(BREEZE_M_PER_S);
}

static ww_lat_lon place_of(const ww_particles *particles, int index) {
    const ww_pixel_point at = particles->all[index].at;
    return ww_frame_place(&particles->flow.frame, (ww_point){at.x, at.y});
}

// Of a whole planet's flat map, in bands of equal area.
static void check_even(const ww_particles *particles, double tolerance) {
    enum {
        BANDS = 5
    };
    int by_lat[BANDS] = {0};
    int by_lon[BANDS] = {0};
    for (int i = 0; i < particles->count; i++) {
        const ww_lat_lon place = place_of(particles, i);
        by_lat[ww_clamp_int((int)((1 + sin(place.lat_deg * WW_RAD_PER_DEG)) / 2 * BANDS), 0,
                            BANDS - 1)]++;
        by_lon[ww_clamp_int((int)((place.lon_deg + 180) / 360 * BANDS), 0, BANDS - 1)]++;
    }
    for (int band = 0; band < BANDS; band++) {
        assert_below(fabs(1.0 * by_lat[band] * BANDS / COUNT - 1), tolerance);
        assert_below(fabs(1.0 * by_lon[band] * BANDS / COUNT - 1), tolerance);
    }
}

static void they_start_and_stay_even_by_area(void **state) {
    (void)state;
    for (int equal_earth = 0; equal_earth <= 1; equal_earth++) {
        const ww_particle_scene scene = scene_of(
            converging, equal_earth ? WW_PROJECTION_EQUAL_EARTH : FLAT, (ww_lat_lon){0}, 1);
        ww_particles *particles = started(&scene, 1);
        check_even(particles, 0.12);
        run(particles, &scene, 100, 0.1);
        check_even(particles, 0.3);
        ww_particles_destroy(particles);
    }
}

static void they_are_even_at_once_after_zooming_out(void **state) {
    (void)state;
    ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 8);
    ww_particles *particles = started(&scene, 1);
    scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 1);
    run(particles, &scene, 1, 0);
    check_even(particles, 0.15);
    ww_particles_destroy(particles);
}

static void the_upwind_edge_is_not_left_bare(void **state) {
    (void)state;
    const ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, WW_MOST_ZOOM);
    ww_particles *particles = started(&scene, 1);
    run(particles, &scene, 150, FRAME_S);
    const float strips = 20;
    int in_first = 0;
    for (int i = 0; i < particles->count; i++) {
        in_first += particles->all[i].at.x < WIDTH_PX / strips;
    }
    assert_below(fabs(1.0 * in_first * strips / COUNT - 1), 0.3);
    ww_particles_destroy(particles);
}

static void they_keep_their_ground_when_the_globe_turns(void **state) {
    (void)state;
    ww_particle_scene scene = scene_of(westerly, GLOBE, (ww_lat_lon){20, 175}, 1);
    ww_particles *particles = started(&scene, 1);
    particles->all[0].at = (ww_pixel_point){150, 70};
    const ww_lat_lon before = place_of(particles, 0);
    scene = scene_of(westerly, GLOBE, (ww_lat_lon){25, -175}, 1.1);
    run(particles, &scene, 1, 0);
    assert_below(fabs(place_of(particles, 0).lat_deg - before.lat_deg), 1e-3);
    assert_below(fabs(place_of(particles, 0).lon_deg - before.lon_deg), 1e-3);
    ww_particles_destroy(particles);
}

// Each is known again by its age.
static void the_mesh_between_two_views_is_true_to_the_pixel(void **state) {
    (void)state;
    const int oldest_s = 100;
    static ww_lat_lon places[COUNT];
    ww_rng dice = {.seed = 1};
    for (int i = 0; i < 20; i++) {
        const ww_particle_scene from =
            scene_of(westerly, i % 2 ? GLOBE : FLAT, (ww_lat_lon){20, 175}, 1);
        const ww_lat_lon centre = {20 + 20 * ww_next_draw(&dice), -180 + 20 * ww_next_draw(&dice)};
        const ww_particle_scene to = scene_of(westerly, i % 4 > 1 ? GLOBE : FLAT, centre, 1.2);
        ww_particles *particles = started(&from, 1);
        for (int k = 0; k < particles->count; k++) {
            places[k] = place_of(particles, k);
            particles->all[k].age_s = (float)(oldest_s + k);
        }
        run(particles, &to, 1, 0);
        int carried = 0;
        for (int k = 0; k < particles->count; k++) {
            const int was = (int)particles->all[k].age_s - oldest_s;
            if (was >= 0) {
                const ww_point there = ww_frame_point_pt(&to.frame, places[was]);
                check_point(particles->all[k].at, there.x, there.y, 0.5);
                carried++;
            }
        }
        assert_above(carried, 500);
        ww_particles_destroy(particles);
    }
}

static void speed_is_the_same_at_any_zoom_and_frame_rate(void **state) {
    (void)state;
    for (int zoom = 1; zoom <= WW_MOST_ZOOM; zoom *= 10) {
        const ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, zoom);
        for (int frames = 10; frames <= 160; frames *= 4) {
            check_point(flown(scene, (ww_pixel_point){50, 80}, frames, 1.0 / frames),
                        50 + breeze_px_per_s(), 80, 0.1);
        }
    }
}

static void they_cross_the_date_line(void **state) {
    (void)state;
    const ww_particle_scene cut_there = scene_of(westerly, FLAT, (ww_lat_lon){0}, 1);
    check_point(flown(cut_there, (ww_pixel_point){WIDTH_PX - 10, 80}, 30, FRAME_S),
                breeze_px_per_s() - 10, 80, 0.1);
    for (int globe = 0; globe <= 1; globe++) {
        const ww_particle_scene scene =
            scene_of(westerly, globe ? GLOBE : FLAT, (ww_lat_lon){0, 180}, 20);
        check_point(flown(scene, (ww_pixel_point){140, 80}, 30, FRAME_S), 140 + breeze_px_per_s(),
                    80, 0.1);
    }
}

static void they_fly_straight_over_both_poles(void **state) {
    (void)state;
    for (int north = -1; north <= 1; north += 2) {
        const ww_particle_scene scene = scene_of(over_pole, GLOBE, (ww_lat_lon){90 * north, 0}, 5);
        for (int x = 157; x <= 163; x += 3) {
            check_point(flown(scene, (ww_pixel_point){(float)x, 110}, 30, FRAME_S), x,
                        110 - breeze_px_per_s(), 0.5);
        }
    }
}

static void a_westerly_follows_its_parallel_on_a_tilted_globe(void **state) {
    (void)state;
    const ww_particle_scene scene = scene_of(westerly, GLOBE, (ww_lat_lon){50, 0}, 1);
    const ww_point from = ww_frame_point_pt(&scene.frame, (ww_lat_lon){60, -70});
    const ww_pixel_point to =
        flown(scene, (ww_pixel_point){(float)from.x, (float)from.y}, 30, FRAME_S);
    const ww_lat_lon place = ww_frame_place(&scene.frame, (ww_point){to.x, to.y});
    const double parallel_radius_px = HEIGHT_PX / 4.0;
    assert_below(fabs(place.lat_deg - 60), 0.2);
    assert_below(fabs(place.lon_deg + 70 - breeze_px_per_s() / parallel_radius_px / WW_RAD_PER_DEG),
                 1);
}

static void a_wind_that_reverses_passes_through_calm(void **state) {
    (void)state;
    const struct {
        double month, east;
    } cases[] = {{1, 1}, {1.5, 0}, {2, -1}, {12, -1}, {12.5, 0}, {13, 1}, {WW_WHOLE_YEAR, 0}};
    ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scene.month = cases[i].month;
        check_point(flown(scene, (ww_pixel_point){160, 80}, 10, 0.1),
                    160 + cases[i].east * breeze_px_per_s(), 80, 0.1);
    }
}

static void left_of_the_wipe_the_wind_is_global(void **state) {
    (void)state;
    ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 50);
    scene.wipe_px = 101;
    check_point(flown(scene, (ww_pixel_point){100, 120}, 10, 0.1), 100, 120 - breeze_px_per_s(),
                0.1);
    check_point(flown(scene, (ww_pixel_point){102, 120}, 10, 0.1), 102 + breeze_px_per_s(), 120,
                0.1);
}

static void a_new_field_takes_effect_at_once(void **state) {
    (void)state;
    ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 1);
    ww_particles *particles = started(&scene, 1);
    scene.field = converging;
    run(particles, &scene, 1, 0);
    assert_below(ww_drift_at(&particles->flow, (ww_pixel_point){160, 80}).x_px_per_s, 0);
    ww_particles_destroy(particles);
}

static void the_field_holds_the_worlds_winds(void **state) {
    (void)state;
    ww_winds *field = ww_winds_create(planet, 0);
    for (int i = 0; i < 200; i++) {
        const ww_lat_lon place = {-80 + 0.8 * i, -180 + 37 * i % 361};
        const ww_wind expected =
            ww_wind_at(ww_world_model(planet), WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg);
        ww_ground_wind winds[2];
        ww_read_winds(field, WW_WIND_DEFLECTED, WW_MONTHS, &place, 1, &winds);
        assert_below(fabsf(winds[0].east - expected.u_m_per_s.in[WW_MONTHS - 1]), 0.02);
        assert_below(fabsf(winds[1].north - expected.v_m_per_s.in[0]), 0.02);
    }
    ww_winds_destroy(field);
}

// On black. The caller frees it.
static uint32_t *picture_of(const ww_particle_scene *scene, uint32_t seed, int frames,
                            double frame_s) {
    uint32_t *pixels = malloc(PIXELS * sizeof *pixels);
    assert_non_null(pixels);
    for (int i = 0; i < PIXELS; i++) {
        pixels[i] = BLACK;
    }
    ww_particles *particles = started(scene, seed);
    run(particles, scene, frames, frame_s);
    if (particles->shown) {
        const ww_pixels map = {pixels, WIDTH_PX, HEIGHT_PX, WIDTH_PX};
        ww_trails_draw(&particles->trails, WW_INK_FOR_DARK_MAPS, &map, &map);
    }
    ww_particles_destroy(particles);
    return pixels;
}

static void a_seed_repeats(void **state) {
    (void)state;
    const ww_particle_scene scene = scene_of(converging, GLOBE, (ww_lat_lon){30, 0}, 1);
    uint32_t *first = picture_of(&scene, 5, 10, FRAME_S);
    uint32_t *again = picture_of(&scene, 5, 10, FRAME_S);
    uint32_t *other = picture_of(&scene, 6, 10, FRAME_S);
    assert_memory_equal(first, again, PIXELS * sizeof *first);
    assert_memory_not_equal(first, other, PIXELS * sizeof *first);
    assert_int_equal(first[0], BLACK);
    free(first);
    free(again);
    free(other);
}

static double brightness(const ww_particle_scene *scene, int frames, double frame_s) {
    uint32_t *pixels = picture_of(scene, 1, frames, frame_s);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += pixels[i] >> 8 & UINT8_MAX;
    }
    free(pixels);
    return sum / PIXELS;
}

static void trails_are_as_bright_at_any_frame_rate_and_when_retraced(void **state) {
    (void)state;
    ww_particle_scene scene = scene_of(westerly, FLAT, (ww_lat_lon){0}, 10);
    scene.count = ww_particles_usual_count(&scene.frame);
    const double usual = brightness(&scene, 90, FRAME_S);
    assert_above(usual, 20);
    assert_below(fabs(brightness(&scene, 432, 1.0 / 144) / usual - 1), 0.1);
    assert_below(fabs(brightness(&scene, 0, 0) / usual - 1), 0.2);
    scene.field = NULL;
    assert_true(brightness(&scene, 1, FRAME_S) == 0);
}

static void any_change_of_view_leaves_them_on_the_map(void **state) {
    (void)state;
    ww_rng dice = {.seed = 3};
    ww_particles *particles = ww_particles_create(1);
    for (int i = 0; i < 60; i++) {
        const ww_view view = {{180 * ww_next_draw(&dice) - 90, 360 * ww_next_draw(&dice) - 180},
                              pow(WW_MOST_ZOOM, 2 * ww_next_draw(&dice) - 1),
                              1 + (int)(200 * ww_next_draw(&dice)),
                              1 + (int)(200 * ww_next_draw(&dice)),
                              0.5 + 6 * ww_next_draw(&dice),
                              .projection = (ww_projection)(i % 3)};
        const ww_particle_scene scene = {over_pole, frame_of(view), 13 * ww_next_draw(&dice), 50,
                                         (int)(500 * ww_next_draw(&dice))};
        run(particles, &scene, 3, 1);
        assert_true(particles->count <= scene.count);
        for (int p = 0; p < particles->count; p++) {
            assert_true(ww_flow_holds(&particles->flow, particles->all[p].at));
        }
    }
    ww_particles_destroy(particles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_start_and_stay_even_by_area),
        cmocka_unit_test(they_are_even_at_once_after_zooming_out),
        cmocka_unit_test(the_upwind_edge_is_not_left_bare),
        cmocka_unit_test(they_keep_their_ground_when_the_globe_turns),
        cmocka_unit_test(the_mesh_between_two_views_is_true_to_the_pixel),
        cmocka_unit_test(speed_is_the_same_at_any_zoom_and_frame_rate),
        cmocka_unit_test(they_cross_the_date_line),
        cmocka_unit_test(they_fly_straight_over_both_poles),
        cmocka_unit_test(a_westerly_follows_its_parallel_on_a_tilted_globe),
        cmocka_unit_test(a_wind_that_reverses_passes_through_calm),
        cmocka_unit_test(left_of_the_wipe_the_wind_is_global),
        cmocka_unit_test(a_new_field_takes_effect_at_once),
        cmocka_unit_test(the_field_holds_the_worlds_winds),
        cmocka_unit_test(a_seed_repeats),
        cmocka_unit_test(trails_are_as_bright_at_any_frame_rate_and_when_retraced),
        cmocka_unit_test(any_change_of_view_leaves_them_on_the_map),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
