#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/gdal_files.h"

static void greys_keep_all_their_bits(void **state) {
    (void)state;
    const float bytes[] = {0, 1, 2, 128, 254, 255};
    const float words[] = {0, 1, 257, 30001, 65534, 65535};
    const ww_heightmap map = saved_by_gdal(new_dataset(3, 2, 1, GDT_Byte, bytes), "8.png");
    assert_int_equal(map.width, 3);
    assert_samples(map, bytes);
    assert_false(map.in_metres || map.placed);
    assert_samples(saved_by_gdal(new_dataset(3, 2, 1, GDT_UInt16, words), "16.png"), words);
    assert_samples(saved_by_gdal(new_dataset(3, 2, 1, GDT_UInt16, words), "16.tif"), words);
    assert_int_equal(ww_count_files(), 3);
}

static void an_interlaced_png_keeps_its_byte_order_and_gets_no_gamma(void **state) {
    (void)state;
    png_byte grey_and_alpha[] = {1, 2, 255, 0, 200, 0, 255, 255, 9, 9, 0, 255};
    FILE *file = fopen("interlaced.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 3, 1, 16, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_gAMA(png, info, 0.35);
    png_set_rows(png, info, (png_bytep[]){grey_and_alpha});
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);

    ww_heightmap map = {0};
    assert_int_equal(read_heights("interlaced.png", "", &map, NULL), WW_OK);
    assert_counted_samples(map, 3, (float[]){258, 51200, NAN});
}

static void a_palette_gives_greys_and_blanks(void **state) {
    (void)state;
    GDALDatasetH indexed = new_dataset(3, 1, 1, GDT_Byte, (float[]){2, 0, 1});
    GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
    GDALSetColorEntry(palette, 0, &(GDALColorEntry){201, 201, 201, 255});
    GDALSetColorEntry(palette, 1, &(GDALColorEntry){90, 90, 90, 0});
    GDALSetColorEntry(palette, 2, &(GDALColorEntry){7, 7, 7, 255});
    GDALSetRasterColorTable(GDALGetRasterBand(indexed, 1), palette);
    GDALDestroyColorTable(palette);
    assert_counted_samples(saved_by_gdal(indexed, "palette.png"), 3, (float[]){7, 201, NAN});
}

static void a_file_taller_than_one_strip_is_read_whole(void **state) {
    (void)state;
    g_autofree float *ramp = g_new(float, 700 * 900);
    for (int i = 0; i < 700 * 900; i++) {
        ramp[i] = (float)i;
    }
    assert_samples(saved_by_gdal(new_dataset(700, 900, 1, GDT_Float32, ramp), "a.tif"), ramp);
}

static void assert_unopenable(const char *name, const char *words) {
    ww_error error;
    ww_world *world = ww_world_create();
    assert_refused(ww_read_map(world, name, &error), &error, WW_BAD_FILE, words);
    assert_mentions(error.message, name);
    ww_world_destroy(world);
}

static void what_is_not_a_heightmap_is_refused(void **state) {
    (void)state;
    assert_unopenable("missing.png", "No such file");
    assert_int_equal(mkdir("folder.png", S_IRWXU), 0);
    assert_unopenable("folder.png", "a folder");
    assert_true(g_file_set_contents("empty.png", "", 0, NULL));
    assert_unopenable("empty.png", "is empty");
    assert_true(g_file_set_contents("virtual.tif", "<VRTDataset></VRTDataset>", -1, NULL));
    assert_unreadable("virtual.tif", "no format");
    save_dataset(new_dataset(1, 1, 1, GDT_Byte, (float[]){1}), "/vsimem/island.png");
    assert_unopenable("/vsimem/island.png", "No such file");
    VSIUnlink("/vsimem/island.png");
}

static void a_file_cut_short_is_refused(void **state) {
    (void)state;
    const char *const names[] = {"island.png", "island.tif"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        ww_save_island(names[i]);
        struct stat whole;
        assert_int_equal(stat(names[i], &whole), 0);
        for (off_t size = whole.st_size * 9 / 10; size > 16; size /= 2) {
            assert_int_equal(truncate(names[i], size), 0);
            assert_unreadable(names[i], "cut short");
        }
    }
}

static void a_file_past_the_limit_is_refused_before_allocating(void **state) {
    (void)state;
    GDALRegister_GTiff();
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), "vast.tif", 30000, 30000, 1, GDT_Byte,
                         (char *[]){"SPARSE_OK=YES", "TILED=YES", NULL}));
    ww_arena_free(&arena);
    assert_unreadable("vast.tif", "30000 by 30000");
    assert_null(arena.newest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(greys_keep_all_their_bits),
        ww_file_test(an_interlaced_png_keeps_its_byte_order_and_gets_no_gamma),
        ww_file_test(a_palette_gives_greys_and_blanks),
        ww_file_test(a_file_taller_than_one_strip_is_read_whole),
        ww_file_test(what_is_not_a_heightmap_is_refused),
        ww_file_test(a_file_cut_short_is_refused),
        ww_file_test(a_file_past_the_limit_is_refused_before_allocating),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
