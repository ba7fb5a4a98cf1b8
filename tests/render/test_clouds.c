// Pictures of a day's clouds.
#include "render/layers/layers.h"
#include "render/overlay.h"
#include "render/scenes.h"
#include "render/screen/screen.h"

enum {
    WIDTH = 256,
    HEIGHT = 128,
    DAY = 2
};

typedef struct scene {
    ww_world *world;
    cairo_surface_t *texture;
    ww_view_cache cache;
} scene;

static float one_continent(float x, float y) {
    return ridged_island(3 * x - 1, 2 * y - 0.3F);
}

static int make_scene(void **state) {
    static scene made;
    made.world = placed_world(one_continent, WIDTH, HEIGHT, (ww_bounds){-90, 90, -180, 180});
    set_option(made.world, "layer", "clouds");
    set_option(made.world, "day", "2");
    made.texture = draw(render_overlay, made.world);
    assert_int_equal(
        ww_weather_create_on_grid(ww_world_model(made.world),
                                  ww_weather_params_of(&ww_world_options(made.world)->scene), 32,
                                  &made.cache.weather, NULL),
        WW_OK);
    made.cache.px_per_pt = 1;
    *state = &made;
    return 0;
}

static int destroy_scene(void **state) {
    scene *made = *state;
    ww_view_cache_clear(&made->cache);
    cairo_surface_destroy(made->texture);
    ww_world_destroy(made->world);
    return 0;
}

static double alpha_at(cairo_surface_t *picture, int column, int row) {
    return (pixel_at(picture, column, row) >> 24) / 255.0;
}

static void a_texture_is_white_and_partly_clear(void **state) {
    cairo_surface_t *texture = ((scene *)*state)->texture;
    int clear = 0;
    int solid = 0;
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        const uint32_t pixel = pixel_at(texture, index % WIDTH, index / WIDTH);
        assert_int_equal(pixel, (pixel >> 24) * 0x01010101U);
        clear += pixel >> 24 < 25;
        solid += pixel >> 24 > 200;
    }
    assert_true(clear > WIDTH * HEIGHT / 10 && solid > WIDTH * HEIGHT / 20);
}

static double step_between_columns(cairo_surface_t *texture, int west) {
    double sum = 0;
    for (int row = 0; row < HEIGHT; row++) {
        sum += fabs(alpha_at(texture, west, row) - alpha_at(texture, (west + 1) % WIDTH, row));
    }
    return sum;
}

static void a_texture_has_no_seam(void **state) {
    cairo_surface_t *texture = ((scene *)*state)->texture;
    double greatest = 0;
    for (int column = 0; column < WIDTH - 1; column++) {
        greatest = fmax(greatest, step_between_columns(texture, column));
    }
    assert_true(step_between_columns(texture, WIDTH - 1) <= greatest);
}

// A pinch would make the sky depend on the side from which the pole is reached.
static void the_poles_have_one_sky(void **state) {
    ww_weather *weather = ((scene *)*state)->cache.weather;
    for (int day = DAY; day < DAY + 4; day++) {
        assert_int_equal(ww_weather_go_to(weather, day, NULL), WW_OK);
        const double lat_deg = day % 2 ? 90 : -90;
        const ww_sky first = ww_sky_at(weather, (ww_lat_lon){lat_deg, 0});
        for (int lon_deg = -180; lon_deg < 180; lon_deg += 25) {
            const ww_sky other = ww_sky_at(weather, (ww_lat_lon){lat_deg, lon_deg});
            assert_within(other.cloud, first.cloud, 0.05);
        }
    }
}

static ww_view_picture view_of_day(scene *made, int day) {
    const ww_view view = {.zoom = 1,
                          .width_px = WIDTH,
                          .height_px = HEIGHT,
                          .px_per_pt = 1,
                          .layer = WW_LAYER_CLOUDS,
                          .style = WW_STYLE_SATELLITE,
                          .day = day};
    ww_view_picture picture = {0};
    assert_int_equal(
        ww_render_view(ww_world_scene(made->world), &made->cache, &view, &picture, NULL), WW_OK);
    return picture;
}

static void a_picture_shows_the_sky_of_each_place(void **state) {
    scene *made = *state;
    const ww_view_picture picture = view_of_day(made, DAY);
    double brightness[2] = {0};
    int counts[2] = {0};
    for (int index = 0; index < WIDTH * HEIGHT; index += 7) {
        const ww_lat_lon place = pixel_place(&picture.frame, index % WIDTH, index / WIDTH);
        const float cloud = ww_sky_at(made->cache.weather, place).cloud;
        const bool open_sea =
            !ww_terrain_at(ww_world_view(made->world), place.lat_deg, place.lon_deg).land &&
            fabs(place.lat_deg) < 50;
        if (open_sea && (cloud < 0.2F || cloud > 0.95F)) {
            brightness[cloud > 0.5F] +=
                (pixel_at(picture.image, index % WIDTH, index / WIDTH) >> 16 & 255) / 255.0;
            counts[cloud > 0.5F]++;
        }
    }
    assert_true(counts[0] > 30 && counts[1] > 30);
    assert_true(brightness[0] / counts[0] < 0.2 && brightness[1] / counts[1] > 0.7);
    assert_string_equal(picture.legend.keys[0].name.text, "Cloud");
    assert_string_equal(picture.legend.keys[1].name.text, "Rain");
    cairo_surface_destroy(picture.image);
}

static void a_view_keeps_its_weather_and_follows_the_day(void **state) {
    scene *made = *state;
    const ww_weather *kept = made->cache.weather;
    uint64_t hashes[3];
    for (int index = 0; index < 3; index++) {
        const ww_view_picture picture = view_of_day(made, DAY + index % 2);
        hashes[index] = fingerprint_of_band(picture.image, 0, 1);
        cairo_surface_destroy(picture.image);
    }
    assert_ptr_equal(made->cache.weather, kept);
    assert_true(hashes[0] != hashes[1] && hashes[0] == hashes[2]);
}

static void another_seed_brings_other_clouds(void **state) {
    scene *made = *state;
    ww_view_cache_forget_weather(&made->cache);
    set_option(made->world, "seed", "77");
    cairo_surface_t *other = draw(render_overlay, made->world);
    double difference = 0;
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        difference += fabs(alpha_at(other, index % WIDTH, index / WIDTH) -
                           alpha_at(made->texture, index % WIDTH, index / WIDTH));
    }
    assert_true(difference > 0.15 * WIDTH * HEIGHT);
    cairo_surface_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_white_and_partly_clear),
        cmocka_unit_test(a_texture_has_no_seam),
        cmocka_unit_test(the_poles_have_one_sky),
        cmocka_unit_test(a_picture_shows_the_sky_of_each_place),
        cmocka_unit_test(a_view_keeps_its_weather_and_follows_the_day),
        cmocka_unit_test(another_seed_brings_other_clouds),
    };
    return cmocka_run_group_tests(tests, make_scene, destroy_scene);
}
