#include "formats/reading.h"

static void assert_three(ww_heightmap map, const float expected[3]) {
    assert_int_equal(map.width * map.height, 3);
    assert_samples((ww_heightmap){.width = 3, .height = 1, .samples = map.samples}, expected);
}

static void grey_may_be_stored_as_colour_and_transparent_is_blank(void **state) {
    (void)state;
    const float rgba[] = {7, 201, 90, 7, 201, 90, 7, 201, 90, 255, 200, 0};
    static const float expected[] = {7, 201, NAN};
    const ww_heightmap map = saved_and_read(ww_new_raster(3, 1, 4, WW_RAW_UINT8, rgba), "rgba.png");
    assert_three(map, expected);
    assert_int_equal(source.notes.count, 0);
    assert_three(saved_and_read(ww_new_raster(3, 1, 2, WW_RAW_UINT8, rgba + 6), "ga.png"),
                 expected);
}

static void real_colours_are_remarked_on(void **state) {
    (void)state;
    const ww_heightmap map =
        saved_and_read(ww_new_raster(1, 1, 3, WW_RAW_UINT8, (float[]){10, 50, 240}), "blue.png");
    assert_within(map.samples[0], 100, 0);
    assert_mentions(source.notes.all[0].line, "in colour");
}

enum {
    WIDTH = 120,
    HEIGHT = 88,
    PIXELS = WIDTH * HEIGHT,
};

// A cone with a white top, and an islet of 3 by 3 pixels.
static int grey_at(double x, double y) {
    const double inland = 1 - hypot(x - 50, y - 44) / 36;
    const bool islet = fabs(x - 105.5) < 1.5 && fabs(y - 12.5) < 1.5;
    return islet ? 70 : inland > 0 ? (int)fmin(30 + 240 * inland, 255) : 0;
}

static int true_grey(int pixel) {
    const int row = pixel / WIDTH;
    return grey_at(pixel % WIDTH + 0.5, row + 0.5);
}

typedef uint32_t painter(int grey); // gives 0xRRGGBBAA

// Each pixel is the mean of `fineness` by `fineness` points.
static ww_test_raster *painted(painter *paint, int fineness, int bands) {
    g_autofree float *planes = g_new0(float, 4 * PIXELS);
    for (int y = 0; y < HEIGHT * fineness; y++) {
        for (int x = 0; x < WIDTH * fineness; x++) {
            const uint32_t rgba = paint(grey_at((x + 0.5) / fineness, (y + 0.5) / fineness));
            for (int band = 0; band < 4; band++) {
                planes[band * PIXELS + y / fineness * WIDTH + x / fineness] +=
                    (float)(rgba >> (24 - 8 * band) & 255) / (float)(fineness * fineness);
            }
        }
    }
    return ww_new_raster(WIDTH, HEIGHT, bands, WW_RAW_UINT8, planes);
}

static ww_heightmap read_as(const char *name, const char *settings) {
    ww_heightmap map = {0};
    assert_int_equal(read_heights(name, settings, &map, NULL), WW_OK);
    return map;
}

static ww_heightmap read_painted(painter *paint, int fineness, const char *settings) {
    ww_save_raster(painted(paint, fineness, 4), "painted.png");
    return read_as("painted.png", settings);
}

static ww_heightmap read_as_jpeg(painter *paint, const char *settings) {
    ww_save_raster(painted(paint, 1, 3), "painted.jpg");
    return read_as("painted.jpg", settings);
}

static int wrong_coast_pixels(ww_heightmap map) {
    int wrong = 0;
    for (int i = 0; i < PIXELS; i++) {
        wrong += (map.samples[i] > 0) != (true_grey(i) > 0);
    }
    return wrong;
}

static bool is_by_shore(int pixel) {
    bool found = false;
    for (int near = 0; near < 9; near++) {
        const int other = pixel + (near / 3 - 1) * WIDTH + near % 3 - 1;
        found = found || (true_grey(other) > 0) != (true_grey(pixel) > 0);
    }
    return found;
}

static void assert_coast_within_a_pixel(ww_heightmap map) {
    for (int i = 0; i < PIXELS; i++) {
        assert_true((map.samples[i] > 0) == (true_grey(i) > 0) || is_by_shore(i));
    }
}

static float worst_miss(ww_heightmap map) {
    float worst = 0;
    for (int i = 0; i < PIXELS; i++) {
        worst = fmaxf(worst, fabsf(map.samples[i] - (float)true_grey(i)));
    }
    return worst;
}

static uint32_t in_grey(int grey) {
    return (uint32_t)grey * 0x01010100 | 255;
}

static uint32_t inverted(int grey) {
    return in_grey(255 - grey);
}

static uint32_t on_white(int grey) {
    return in_grey(grey ? grey : 255);
}

static uint32_t on_blue(int grey) {
    return grey ? in_grey(grey) : 0x3060c0ff;
}

static uint32_t in_green(int grey) {
    return (uint32_t)grey << 16 | 255;
}

static uint32_t in_alpha(int grey) {
    return (uint32_t)grey;
}

static void a_plain_heightmap_is_left_alone(void **state) {
    (void)state;
    assert_within(worst_miss(read_painted(in_grey, 1, "")), 0, 0);
    assert_int_equal(source.notes.count, 0);
}

static void a_white_or_blue_sea_is_found_with_the_right_way_up(void **state) {
    (void)state;
    assert_within(worst_miss(read_painted(inverted, 1, "")), 0, 0);
    assert_mentions(source.notes.all[0].line, "--invert");
    assert_within(worst_miss(read_as("painted.png", "invert=yes")), 0, 0);
    assert_int_equal(source.notes.count, 0);
    assert_within(worst_miss(read_painted(on_white, 1, "")), 0, 0);
    assert_mentions(source.notes.all[0].line, "--sea-colour");
    assert_within(worst_miss(read_as("painted.png", "sea-colour=white")), 0, 0);
    assert_within(read_as("painted.png", "sea-colour=black").samples[0], 255, 0);
    assert_within(worst_miss(read_painted(on_blue, 1, "")), 0, 0);
    assert_int_equal(source.notes.count, 1);
}

static void a_soft_white_shore_is_no_wall(void **state) {
    (void)state;
    assert_within(worst_miss(read_painted(on_white, 4, "")), 0, 45);
    assert_within(worst_miss(read_as_jpeg(on_white, "")), 0, 60);
}

static void height_in_one_channel_is_found(void **state) {
    (void)state;
    assert_within(worst_miss(read_painted(in_green, 1, "")), 0, 0);
    assert_mentions(source.notes.all[0].line, "green");
    assert_within(read_as("painted.png", "channel=red").samples[44 * WIDTH + 50], 0, 0);
    assert_within(worst_miss(read_painted(in_alpha, 1, "")), 0, 0);
    assert_mentions(source.notes.all[0].line, "alpha");
}

static void a_speckled_sea_is_sea_and_an_islet_survives(void **state) {
    (void)state;
    assert_true(wrong_coast_pixels(read_as_jpeg(in_grey, "sea-level=0")) > 200);
    const ww_heightmap map = read_as("painted.jpg", "");
    assert_coast_within_a_pixel(map);
    assert_within(map.samples[12 * WIDTH + 105], 70, 20);
    assert_coast_within_a_pixel(read_as_jpeg(inverted, ""));
}

static const uint32_t *two_colours; // sea, land

static uint32_t in_two_colours(int grey) {
    return two_colours[grey > 0];
}

static void an_outline_gets_its_sea_and_one_grey(void **state) {
    (void)state;
    static const uint32_t pairs[][2] = {{0x000000ff, 0xffffffff}, {0xffffffff, 0x000000ff},
                                        {0x2050c0ff, 0x30a040ff}, {0xa0c8f0ff, 0x206020ff},
                                        {0xf0e8d0ff, 0x504030ff}, {0x0000ffff, 0x000000ff},
                                        {0x00000000, 0x000000ff}};
    for (size_t pair = 0; pair < G_N_ELEMENTS(pairs); pair++) {
        two_colours = pairs[pair];
        assert_int_equal(wrong_coast_pixels(read_painted(in_two_colours, 1, "")), 0);
        const ww_heightmap soft = read_painted(in_two_colours, 3, "");
        assert_in_range(wrong_coast_pixels(soft), 0, 4);
        for (int i = 0; i < PIXELS; i++) {
            assert_true(!(soft.samples[i] > 0) || soft.samples[i] == 255);
        }
    }
    two_colours = pairs[3];
    assert_coast_within_a_pixel(read_as_jpeg(in_two_colours, ""));
    assert_mentions(source.notes.all[0].line, "two colours");
    assert_int_equal(wrong_coast_pixels(read_painted(in_two_colours, 1, "sea-colour=206020")),
                     PIXELS);
}

// The top band's colour lies halfway between the sea's and the lowland's.
static uint32_t in_bands(int grey) {
    return grey == 0 ? 0x0000ffff : grey < 120 ? 0x00c800ff : grey < 200 ? 0xe0c040ff : 0x006480ff;
}

static void assert_no_false_heights(ww_heightmap map) {
    assert_true(map.in_metres);
    assert_within(map.samples[44 * WIDTH + 50], 3000, 0);
    assert_within(map.samples[44 * WIDTH + 20], 100, 0);
    for (int i = 0; i < PIXELS; i++) {
        const bool near_islet = i % WIDTH > 100;
        assert_true(near_islet || true_grey(i) > 100 || map.samples[i] <= 100);
    }
}

static void bands_take_their_heights_from_a_key(void **state) {
    (void)state;
    assert_true(g_file_set_contents("key.txt", "#00f sea\n#00c800 100\n#e0c040 900\n#006480 3000",
                                    -1, NULL));
    assert_int_equal(wrong_coast_pixels(read_painted(in_bands, 1, "height-key=key.txt")), 0);
    assert_int_equal(source.notes.count, 0);
    assert_no_false_heights(read_painted(in_bands, 4, "height-key=key.txt"));
    assert_no_false_heights(read_as_jpeg(in_bands, "height-key=key.txt"));
    read_painted(in_bands, 1, "");
    assert_true(source.marks.is_artwork);
    read_painted(in_bands, 1, "read-as=heightmap");
    assert_mentions(source.notes.all[0].line, "warning: the map is in colour");
    assert_true(g_file_set_contents("key.txt", "#00f sea\n#00c800 100\n#006480 3000", -1, NULL));
    read_as("painted.png", "height-key=key.txt");
    assert_mentions(source.notes.all[0].line, "#e0c040");
}

static void a_georeferenced_file_is_no_painting(void **state) {
    (void)state;
    ww_test_raster *raster = painted(inverted, 1, 1);
    ww_georeference(raster, 4326, 0, 40, 0.1, -0.1);
    assert_within(saved_and_read(raster, "placed.tif").samples[0], 255, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(grey_may_be_stored_as_colour_and_transparent_is_blank),
        ww_file_test(real_colours_are_remarked_on),
        ww_file_test(a_plain_heightmap_is_left_alone),
        ww_file_test(a_white_or_blue_sea_is_found_with_the_right_way_up),
        ww_file_test(a_soft_white_shore_is_no_wall),
        ww_file_test(height_in_one_channel_is_found),
        ww_file_test(a_speckled_sea_is_sea_and_an_islet_survives),
        ww_file_test(an_outline_gets_its_sea_and_one_grey),
        ww_file_test(bands_take_their_heights_from_a_key),
        ww_file_test(a_georeferenced_file_is_no_painting),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
