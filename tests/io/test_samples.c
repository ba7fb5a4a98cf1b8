#include "io/reading.h"

static void grey_may_be_stored_as_colour_and_transparent_is_blank(void **state) {
    (void)state;
    const float rgba[] = {7, 201, 90, 7, 201, 90, 7, 201, 90, 255, 200, 0};
    const float expected[] = {7, 201, NAN};
    const ww_heightmap map = saved_and_read(ww_new_raster(3, 1, 4, GDT_Byte, rgba), "rgba.png");
    assert_samples(map, expected);
    assert_int_equal(source.notes.count, 0);
    assert_samples(saved_and_read(ww_new_raster(3, 1, 2, GDT_Byte, rgba + 6), "ga.png"), expected);

    GDALDatasetH indexed = ww_new_raster(3, 1, 1, GDT_Byte, (float[]){2, 0, 1});
    GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
    GDALSetColorEntry(palette, 0, &(GDALColorEntry){201, 201, 201, 255});
    GDALSetColorEntry(palette, 1, &(GDALColorEntry){90, 90, 90, 0});
    GDALSetColorEntry(palette, 2, &(GDALColorEntry){7, 7, 7, 255});
    GDALSetRasterColorTable(GDALGetRasterBand(indexed, 1), palette);
    GDALDestroyColorTable(palette);
    assert_samples(saved_and_read(indexed, "palette.png"), expected);
}

static void real_colours_are_remarked_on(void **state) {
    (void)state;
    const ww_heightmap map =
        saved_and_read(ww_new_raster(1, 1, 3, GDT_Byte, (float[]){10, 50, 240}), "blue.png");
    assert_samples(map, (float[]){100});
    assert_mentions(source.notes.lines[0], "in colour");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(grey_may_be_stored_as_colour_and_transparent_is_blank),
        ww_file_test(real_colours_are_remarked_on),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
