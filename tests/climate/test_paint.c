#include "climate/paint/paint.h"
#include "support/worlds.h"

enum {
    WIDTH = 120,
    HEIGHT = 60,
};

static const uint32_t white = 0xffffff, black = 0x000000, grey = 0x808080;
static const uint32_t red = 0xff0000, blue = 0x0000ff;

static unsigned char rgba[HEIGHT][WIDTH][4];
static const ww_painting canvas = {WIDTH, HEIGHT, &rgba[0][0][0], "test"};
static ww_world *plain, *painted;

static int make_worlds(void **state) {
    (void)state;
    plain = ww_made_planet(ww_plain_continent, "");
    painted = ww_made_planet(ww_plain_continent, "");
    return 0;
}

static int destroy_worlds(void **state) {
    (void)state;
    ww_world_destroy(plain);
    ww_world_destroy(painted);
    return 0;
}

static int wash_off(void **state) {
    (void)state;
    for (ww_paint_kind kind = WW_PAINT_WARMTH; kind < WW_PAINT_KINDS; kind++) {
        assert_int_equal(ww_world_set_painting(painted, kind, NULL, NULL), WW_OK);
    }
    ww_change(painted, "paint-warmth-strength=10 paint-rain-strength=4 wetness=natural");
    ww_change(plain, "wetness=natural");
    return 0;
}

// Lays a colour over one pixel, as a paint program does.
static void dab(int column, int row, uint32_t rgb, double opacity) {
    unsigned char *pixel = rgba[row][column];
    const double under = pixel[3] / 255.0 * (1 - opacity);
    for (int channel = 0; opacity > 0 && channel < 3; channel++) {
        const double over = rgb >> (16 - 8 * channel) & 255;
        pixel[channel] =
            (unsigned char)lround((over * opacity + pixel[channel] * under) / (opacity + under));
    }
    pixel[3] = (unsigned char)lround(255 * (opacity + under));
}

static void fill_from(int first_column, uint32_t rgb, double opacity) {
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        dab(pixel % WIDTH, pixel / WIDTH, rgb, pixel % WIDTH >= first_column ? opacity : 0);
    }
}

static void prime(uint32_t rgb, double opacity) {
    memset(rgba, 0, sizeof rgba);
    fill_from(0, rgb, opacity);
}

static void apply(ww_paint_kind kind) {
    assert_int_equal(ww_world_set_painting(painted, kind, &canvas, NULL), WW_OK);
    ww_change(painted, "");
}

static void paint_east(ww_paint_kind kind, uint32_t rgb, double opacity) {
    prime(black, 0);
    fill_from(WIDTH / 2, rgb, opacity);
    apply(kind);
}

static double warming_k(double lon_deg) {
    return ww_celsius(painted, 45, lon_deg, JULY) - ww_celsius(plain, 45, lon_deg, JULY);
}

static double rain_ratio(double lon_deg) {
    return ww_yearly_mm(painted, 50, lon_deg) / ww_yearly_mm(plain, 50, lon_deg);
}

static const char *last_note(void) {
    int count = 0;
    while (ww_world_note(painted, count)) {
        count++;
    }
    return count > 0 ? ww_world_note(painted, count - 1) : "";
}

static void warmth_follows_colour_alpha_and_strength(void **state) {
    (void)state;
    const double hex_s = painted->seconds[WW_STAGE_HEX];
    paint_east(WW_PAINT_WARMTH, red, 1);
    assert_within(warming_k(20), 10, 1e-3);
    assert_within(warming_k(0), 5, 1e-3);
    assert_within(warming_k(0.75), 7.5, 1e-3);
    assert_within(warming_k(180), 5, 1e-3);
    assert_within(warming_k(-20), 0, 0);
    assert_mentions(last_note(), "'test' makes 52% of the land warmer (red) and 0% colder");
    paint_east(WW_PAINT_WARMTH, blue, 0.4);
    assert_within(warming_k(20), -4, 1e-2);
    ww_change(painted, "paint-warmth-strength=25");
    assert_within(warming_k(20), -10, 1e-2);
    paint_east(WW_PAINT_WARMTH, 0x22b14c, 1);
    assert_mentions(last_note(), "changes nothing");
    static ww_notes notes;
    ww_note_paintings(ww_world_model(painted), &notes);
    assert_string_equal(notes.all[0].option, "paint-warmth-strength");
    assert_within(painted->seconds[WW_STAGE_HEX], hex_s, 0);
}

static void flattening_on_any_grey_changes_no_amount(void **state) {
    (void)state;
    const uint32_t grounds[] = {white, black, grey};
    for (int ground = 0; ground < 3; ground++) {
        prime(grounds[ground], 1);
        fill_from(WIDTH / 2, 0xff8000, 0.6);
        apply(WW_PAINT_WARMTH);
        assert_within(warming_k(20), 6, 0.05);
        assert_within(warming_k(-20), 0, 0);
    }
}

static void greys_count_from_mid_grey_or_are_refused(void **state) {
    (void)state;
    prime(0x7f7f7f, 1);
    fill_from(WIDTH * 2 / 3, white, 1);
    fill_from(WIDTH * 5 / 6, black, 1);
    apply(WW_PAINT_WARMTH);
    assert_within(warming_k(0), 0, 0);
    assert_within(warming_k(90), 10, 1e-3);
    assert_within(warming_k(150), -10, 1e-3);
    ww_error error;
    prime(white, 1);
    fill_from(WIDTH * 2 / 3, black, 1);
    assert_refused(ww_world_set_painting(painted, WW_PAINT_WARMTH, &canvas, &error), &error,
                   WW_BAD_FILE, "mid-grey");
    assert_within(warming_k(90), 10, 1e-3);
    prime(white, 1);
    apply(WW_PAINT_WARMTH);
    assert_mentions(last_note(), "changes nothing");
}

static void rain_is_multiplied_after_wetness(void **state) {
    (void)state;
    ww_change(plain, "wetness=wet");
    ww_change(painted, "wetness=wet");
    const uint32_t colours[] = {blue, 0x00ff00, red, 0xffff00};
    for (int i = 0; i < 4; i++) {
        paint_east(WW_PAINT_RAIN, colours[i], 1);
        assert_within(rain_ratio(25), i < 2 ? 4 : 0.25, 1e-3);
        assert_within(rain_ratio(-25), 1, 0);
    }
    ww_change(painted, "paint-rain-strength=9");
    paint_east(WW_PAINT_RAIN, blue, 0.5);
    assert_within(rain_ratio(25), 3, 0.02);
}

static void biomes_and_sea_ice_follow(void **state) {
    (void)state;
    ww_change(painted, "wetness=dry");
    prime(blue, 1);
    apply(WW_PAINT_RAIN);
    for (int lon_deg = -28; lon_deg < 30; lon_deg += 4) {
        assert_above(ww_yearly_mm(painted, 25, lon_deg), 750);
    }
    ww_change(painted, "paint-rain-strength=50 paint-warmth-strength=50");
    paint_east(WW_PAINT_RAIN, red, 1);
    assert_string_equal(ww_at(painted, 15, 20).biome, "hot desert");
    paint_east(WW_PAINT_RAIN, blue, 1);
    paint_east(WW_PAINT_WARMTH, blue, 1);
    assert_string_equal(ww_at(painted, 55, 20).biome, "glacier");
    assert_within(ww_sea_ice_at(ww_world_model(painted), 45, 90).in[JULY], 1, 1e-6);
    assert_within(ww_sea_ice_at(ww_world_model(painted), 45, -90).in[JULY],
                  ww_sea_ice_at(ww_world_model(plain), 45, -90).in[JULY], 0);
}

static void a_painted_biome_leaves_the_climate_and_the_sea(void **state) {
    (void)state;
    paint_east(WW_PAINT_BIOMES, 0xf0d8a8, 1);
    const ww_place before = ww_at(plain, 55, 20);
    const ww_place after = ww_at(painted, 55, 20);
    assert_string_equal(after.biome, "hot desert");
    assert_string_equal(after.koppen, before.koppen);
    assert_memory_equal(after.rain_mm, before.rain_mm, sizeof after.rain_mm);
    assert_string_equal(ww_at(painted, 55, 90).biome, "sea");
    assert_string_equal(ww_at(painted, 55, -20).biome, ww_at(plain, 55, -20).biome);
    paint_east(WW_PAINT_BIOMES, 0xff00ff, 1);
    assert_string_equal(ww_at(painted, 55, 20).biome, before.biome);
    assert_mentions(
        last_note(),
        "50% of the biome painting 'test' is in colours near no biome's, chiefly #ff00ff");
}

static void plain_green_is_the_forest_that_suits(void **state) {
    (void)state;
    const uint32_t greens[] = {0x00ff00, 0x008000, 0x22b14c, 0x228b22, 0x006400};
    paint_east(WW_PAINT_RAIN, red, 1);
    for (int i = 0; i < 5; i++) {
        paint_east(WW_PAINT_BIOMES, greens[i], 1);
        assert_mentions(ww_at(painted, 12, 10).biome, "tropical");
        assert_mentions(ww_at(painted, 12, 10).biome, "forest");
        assert_string_equal(ww_at(painted, 45, 10).biome, "temperate forest");
    }
    ww_change(painted, "paint-warmth-strength=30");
    paint_east(WW_PAINT_WARMTH, blue, 1);
    assert_string_equal(ww_at(painted, 60, 10).biome, "taiga");
}

static void soft_disc(int centre, uint32_t rgb, float softness_px) {
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const float inside_px = 16 - ww_length((float)(column - centre), (float)row - 30);
            dab(column, row, rgb, ww_smoothstep(-softness_px, softness_px, inside_px));
        }
    }
}

// Two discs whose soft edges overlap.
static void assert_no_fringe(uint8_t ground, ww_biome biome, float softness_px) {
    soft_disc(40, ww_biome_rgb(biome), softness_px);
    soft_disc(78, ww_biome_rgb(biome), softness_px);
    ww_paint_layer layer;
    assert_int_equal(
        ww_read_paint_layer(&layer, WW_PAINT_BIOMES, &canvas, &(ww_class_colours){0}, NULL), WW_OK);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        if (layer.marks[pixel] != ground && layer.marks[pixel] != biome) {
            fail_msg("%s on %d leaves %d", ww_biome_name(biome), ground, layer.marks[pixel]);
        }
    }
    assert_int_equal(layer.marks[30 * WIDTH + 30], biome);
    assert_int_equal(layer.marks[30 * WIDTH + 18], ground);
    ww_arena_free(&layer.arena);
}

static void soft_edges_make_no_third_biome(void **state) {
    (void)state;
    const uint32_t blanks[] = {black, white, black, grey};
    for (int softness_px = 1; softness_px <= 9; softness_px += 4) {
        for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT; biome++) {
            for (int blank = 0; blank < 4; blank++) {
                prime(blanks[blank], blank > 0);
                assert_no_fringe(WW_MARK_BLANK, biome, (float)softness_px);
            }
            for (ww_biome ground = WW_BIOME_SEA + 1; ground < WW_BIOME_COUNT; ground++) {
                prime(ww_biome_rgb(ground), 1);
                assert_no_fringe((uint8_t)ground, biome, (float)softness_px);
            }
        }
    }
}

static void a_painting_keeps_its_place_under_a_crop(void **state) {
    (void)state;
    ww_world *cropped = ww_made_planet(ww_plain_continent, "crop=20,60,-10,40");
    const double before_c[] = {ww_celsius(cropped, 45, -5, JULY), ww_celsius(cropped, 45, 5, JULY)};
    paint_east(WW_PAINT_WARMTH, red, 1);
    assert_int_equal(ww_world_set_painting(cropped, WW_PAINT_WARMTH, &canvas, NULL), WW_OK);
    ww_change(cropped, "");
    assert_within(ww_celsius(cropped, 45, -5, JULY), before_c[0], 0);
    assert_within(ww_celsius(cropped, 45, 5, JULY), before_c[1] + 10, 1e-3);
    ww_world_destroy(cropped);
}

static void another_shape_is_refused(void **state) {
    (void)state;
    ww_error error;
    prime(red, 1);
    const ww_painting square = {HEIGHT, HEIGHT, canvas.rgba, "square"};
    assert_int_equal(ww_world_set_painting(painted, WW_PAINT_RAIN, &square, NULL), WW_OK);
    assert_refused(ww_world_compute(painted, &error), &error, WW_BAD_FILE, "'square' is 60 by 60");
    assert_refused(ww_world_set_painting(painted, WW_PAINT_RAIN, &(ww_painting){0}, &error), &error,
                   WW_BAD_FILE, "no pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(warmth_follows_colour_alpha_and_strength, wash_off),
        cmocka_unit_test_setup(flattening_on_any_grey_changes_no_amount, wash_off),
        cmocka_unit_test_setup(greys_count_from_mid_grey_or_are_refused, wash_off),
        cmocka_unit_test_setup(rain_is_multiplied_after_wetness, wash_off),
        cmocka_unit_test_setup(biomes_and_sea_ice_follow, wash_off),
        cmocka_unit_test_setup(a_painted_biome_leaves_the_climate_and_the_sea, wash_off),
        cmocka_unit_test_setup(plain_green_is_the_forest_that_suits, wash_off),
        cmocka_unit_test(soft_edges_make_no_third_biome),
        cmocka_unit_test_setup(a_painting_keeps_its_place_under_a_crop, wash_off),
        cmocka_unit_test_setup(another_shape_is_refused, wash_off),
    };
    return cmocka_run_group_tests(tests, make_worlds, destroy_worlds);
}
