// Heights as 16-bit greys read back to the same ground, by the flags that their notes give.
#include "reading.h"
#include "support/command.h"

static void save_survey(float floor_m) {
    static float heights_m[WW_ISLAND_HEIGHT * WW_ISLAND_WIDTH];
    for (size_t i = 0; i < G_N_ELEMENTS(heights_m); i++) {
        const int column = (int)i % WW_ISLAND_WIDTH;
        const float grey = ww_island_grey(column, (int)i / WW_ISLAND_WIDTH);
        heights_m[i] = grey > 0 ? 9.7F * grey : floor_m * (float)column / WW_ISLAND_WIDTH;
    }
    heights_m[0] = 0.001F;
    ww_test_raster *raster =
        ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, WW_RAW_FLOAT32, heights_m);
    ww_georeference(raster, 4326, -12.5, 50, 0.25, -0.25);
    ww_save_raster(raster, "in.tif");
}

static void assert_read_back(const char *name) {
    g_autofree char *write = g_strconcat("export in.tif -o ", name, NULL);
    succeed(write);
    g_autoptr(GString) read = g_string_new("export --field elevation -o back.tif ");
    g_string_append(read, name);
    static const char lead[] = "read them back with";
    for (const char *flags = err; (flags = strstr(flags, lead));) {
        flags += strlen(lead);
        g_string_append_len(read, flags, (gssize)strcspn(flags, "\n"));
    }
    succeed(read->str);
    const ww_heightmap first = read_with("in.tif", "");
    const ww_heightmap back = read_with("back.tif", "");
    assert_bounds(back.bounds, first.bounds, 1e-5);
    assert_int_equal(back.width * back.height, first.width * first.height);
    for (int i = 0; i < first.width * first.height; i++) {
        assert_within(back.samples[i], first.samples[i], 0.12);
        assert_int_equal(back.samples[i] > 0, first.samples[i] > 0);
    }
}

static void both_formats_read_back(void **state) {
    (void)state;
    for (int has_floor = 0; has_floor < 2; has_floor++) {
        save_survey(has_floor ? -5000 : 0);
        assert_read_back("out.png");
        assert_read_back("out.r16");
    }
}

static void they_hold_only_heights(void **state) {
    (void)state;
    save_survey(0);
    succeed("export in.tif -o out.r16 --field elevation --width 30");
    assert_int_equal(ww_load_file("out.r16").count, 2 * 30 * 20);
    assert_fails("export in.tif -o rain.png --field rain", 2, "can hold only heights");
    assert_fails("export in.tif -o rain.png --layer rain", 2, "can hold only heights");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(both_formats_read_back),
        ww_file_test(they_hold_only_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
