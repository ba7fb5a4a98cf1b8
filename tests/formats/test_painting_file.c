#include "formats/gdal_files.h"

// Saves a raster of two pixels, and checks how it reads back.
static void assert_reads(GDALDatasetH raster, const char *name, const unsigned char rgba[8]) {
    save_dataset(raster, name);

    ww_painting painting = {0};
    const ww_file file = ww_load_file(name);
    assert_int_equal(ww_decode_painting(&file, &painting, &arena, &(ww_progress){0}, NULL), WW_OK);
    assert_int_equal(painting.width, 2);
    assert_int_equal(painting.height, 1);
    assert_memory_equal(painting.rgba, rgba, 8);
    ww_arena_free(&arena);
}

static void every_depth_gives_the_same_colours(void **state) {
    (void)state;
    const float bytes[] = {255, 10, 0, 20, 0, 200, 255, 51};
    const unsigned char rgba[] = {255, 0, 0, 255, 10, 20, 200, 51};
    float words[8];
    float shares[8];
    for (int i = 0; i < 8; i++) {
        words[i] = bytes[i] * 257;
        shares[i] = bytes[i] / 255;
    }
    assert_reads(new_dataset(2, 1, 4, GDT_Byte, bytes), "8.png", rgba);
    assert_reads(new_dataset(2, 1, 4, GDT_UInt16, words), "16.png", rgba);
    assert_reads(new_dataset(2, 1, 4, GDT_UInt16, words), "16.tif", rgba);
    assert_reads(new_dataset(2, 1, 4, GDT_Float32, shares), "float.tif", rgba);
    assert_reads(new_dataset(2, 1, 3, GDT_Byte, bytes), "rgb.png",
                 (unsigned char[]){255, 0, 0, 255, 10, 20, 200, 255});
    assert_reads(new_dataset(2, 1, 4, GDT_Byte, bytes), "8.webp", rgba);
    assert_reads(new_dataset(2, 1, 3, GDT_Byte, bytes), "rgb.bmp",
                 (unsigned char[]){255, 0, 0, 255, 10, 20, 200, 255});
    assert_reads(new_dataset(2, 1, 1, GDT_Byte, bytes), "grey.pgm",
                 (unsigned char[]){255, 255, 255, 255, 10, 10, 10, 255});
    assert_reads(new_dataset(2, 1, 2, GDT_Byte, bytes), "grey.png",
                 (unsigned char[]){255, 255, 255, 0, 10, 10, 10, 20});
}

static void colours_that_were_multiplied_by_their_alpha_come_back(void **state) {
    (void)state;
    const float bytes[] = {255, 2, 0, 4, 0, 40, 255, 51};
    assert_reads(new_dataset(2, 1, 4, GDT_Byte, bytes), "8-premultiplied.tif",
                 (unsigned char[]){255, 0, 0, 255, 10, 20, 200, 51});
}

static void a_palette_keeps_its_alpha(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 1, 1, GDT_Byte, (float[]){1, 0});
    GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
    GDALSetColorEntry(palette, 0, &(GDALColorEntry){1, 2, 3, 0});
    GDALSetColorEntry(palette, 1, &(GDALColorEntry){200, 100, 50, 77});
    GDALSetRasterColorTable(GDALGetRasterBand(raster, 1), palette);
    GDALDestroyColorTable(palette);
    assert_reads(raster, "palette.png", (unsigned char[]){200, 100, 50, 77, 1, 2, 3, 0});
}

static void the_library_overwrites_no_painting(void **state) {
    (void)state;
    ww_error error;
    ww_save_island("rain.png");
    ww_world *world = ww_world_create();
    assert_int_equal(ww_world_set(world, "paint-rain", "rain.png", NULL), WW_OK);
    assert_refused(ww_write_overlay(world, "./rain.png", &error), &error, WW_BAD_FILE, "destroy");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(every_depth_gives_the_same_colours),
        ww_file_test(colours_that_were_multiplied_by_their_alpha_come_back),
        ww_file_test(a_palette_keeps_its_alpha),
        ww_file_test(the_library_overwrites_no_painting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
