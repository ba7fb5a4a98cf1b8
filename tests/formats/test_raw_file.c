#include <unistd.h>

#include "base/noise.h"
#include "formats/reading.h"

enum {
    SIDE = 64,
    PIXELS = SIDE * SIDE,
};

static const struct kind {
    const char *name, *words;
    ww_raw_type type;
    float lowest, highest;
} kinds[] = {
    {"a.raw", "uint8", WW_RAW_UINT8, 0, 255},
    {"a.raw", "of uint16", WW_RAW_UINT16, 0, 65535},
    {"A.R16", "of uint16", WW_RAW_UINT16, 0, 3000},
    {"a.raw", "of int16", WW_RAW_INT16, -4000, 6000},
    {"a.raw", "float32", WW_RAW_FLOAT32, 0, 1},
    {"a.r32", "float32", WW_RAW_FLOAT32, -4000, 6000},
};

// Leaves in `samples` what the file holds.
static void save_ground(const struct kind *kind, uint32_t seed, bool big, int width,
                        float *samples) {
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / width;
        const float noise =
            ww_simplex(seed, (float[]){(float)(i % width) / 40, (float)row / 40, 0.5F});
        samples[i] = kind->lowest + (kind->highest - kind->lowest) * fmaxf(0.7F * noise + 0.3F, 0);
    }
    const int size = (int)ww_sample_bytes(kind->type);
    uint8_t stored[sizeof(float) * PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        uint32_t word = 0;
        memcpy(&word, &samples[i], sizeof word);
        if (kind->type != WW_RAW_FLOAT32) {
            samples[i] = roundf(samples[i]);
            word = (uint32_t)(int)samples[i];
        }
        for (int byte = 0; byte < size; byte++) {
            stored[i * size + (big ? size - 1 - byte : byte)] = (uint8_t)(word >> 8 * byte);
        }
    }
    ww_save_bytes(kind->name, stored, (size_t)size * PIXELS);
}

static void a_square_of_any_type_and_byte_order_needs_no_flags(void **state) {
    (void)state;
    float samples[PIXELS] = {0};
    for (uint32_t seed = 0; seed < 10; seed++) {
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            save_ground(&kinds[i], seed, seed % 2, SIDE, samples);
            const ww_heightmap map = read_with(kinds[i].name, "");
            assert_mentions(source.notes.all[0].line, kinds[i].words);
            assert_int_equal(map.width, SIDE);
            assert_samples(map, samples);
        }
    }
}

static void flags_settle_what_cannot_be_guessed(void **state) {
    (void)state;
    float samples[PIXELS] = {0};
    save_ground(&kinds[1], 1, true, 2 * SIDE, samples);
    (void)read_with("a.raw", "");
    assert_mentions(source.notes.all[1].line, "warning: the map reads as noise or stripes");
    assert_int_equal(rename("a.raw", "a.bin"), 0);
    assert_samples(read_with("a.bin", "raw-size=128,32"), samples);
    assert_samples(read_with("a.bin", "raw-size=128,32 raw-type=uint16 byte-order=big"), samples);

    ww_save_bytes("two.r16", (uint8_t[]){1, 0, 2, 0}, 4);
    assert_counted_samples(read_with("two.r16", "raw-size=2,1 byte-order=big"), 2,
                           (float[]){256, 512});
    assert_unreadable("two.r16", "--raw-size W,H");
    ww_heightmap map;
    ww_error error;
    assert_refused(read_heights("two.r16", "raw-size=3,1", &map, &error), &error, WW_BAD_FILE,
                   "3 by 1");
}

static void a_size_that_fits_two_rough_readings_is_refused(void **state) {
    (void)state;
    uint8_t noise[PIXELS];
    for (uint32_t i = 0; i < PIXELS; i++) {
        noise[i] = (uint8_t)(256 * ww_random(9, i));
    }
    ww_save_bytes("noise.raw", noise, sizeof noise);
    assert_unreadable("noise.raw", "--raw-type");
}

static void a_square_past_the_limit_is_refused_before_allocating(void **state) {
    (void)state;
    ww_save_bytes("vast.r16", "", 1);
    assert_int_equal(truncate("vast.r16", (off_t)2 * 20000 * 20000), 0);
    ww_arena_free(&arena);
    assert_unreadable("vast.r16", "20000 by 20000");
    assert_null(arena.newest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_square_of_any_type_and_byte_order_needs_no_flags),
        ww_file_test(flags_settle_what_cannot_be_guessed),
        ww_file_test(a_size_that_fits_two_rough_readings_is_refused),
        ww_file_test(a_square_past_the_limit_is_refused_before_allocating),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
