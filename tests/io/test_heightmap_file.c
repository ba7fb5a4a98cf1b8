#include <glib.h>
#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/heightmap_file.h"
#include "support/checks.h"
#include "support/files.h"

static ww_arena arena;
static const ww_progress unwatched;

static ww_heightmap saved_and_read(GDALDatasetH raster, const char *name) {
    ww_save_raster(raster, name);
    ww_heightmap map = {0};
    assert_int_equal(ww_read_heightmap(name, &map, &arena, &unwatched, NULL), WW_OK);
    return map;
}

static void assert_samples(ww_heightmap map, const float *expected) {
    for (int i = 0; i < map.width * map.height; i++) {
        if (isnan(expected[i])) {
            assert_true(isnan(map.samples[i]));
        } else {
            assert_within(map.samples[i], expected[i], 0);
        }
    }
}

static void assert_unreadable(const char *name, const char *words) {
    ww_heightmap map;
    ww_error error;
    assert_refused(ww_read_heightmap(name, &map, &arena, &unwatched, &error), &error, WW_BAD_FILE,
                   words);
    assert_mentions(error.message, name);
}

static void greys_keep_all_their_bits(void **state) {
    (void)state;
    const float bytes[] = {0, 1, 2, 128, 254, 255};
    const float words[] = {0, 1, 257, 30001, 65534, 65535};
    const ww_heightmap map = saved_and_read(ww_new_raster(3, 2, 1, GDT_Byte, bytes), "8.png");
    assert_int_equal(map.width, 3);
    assert_samples(map, bytes);
    assert_false(map.in_metres || map.placed);
    assert_samples(saved_and_read(ww_new_raster(3, 2, 1, GDT_UInt16, words), "16.png"), words);
    assert_samples(saved_and_read(ww_new_raster(3, 2, 1, GDT_UInt16, words), "16.tif"), words);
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
    assert_int_equal(ww_read_heightmap("interlaced.png", &map, &arena, &unwatched, NULL), WW_OK);
    assert_samples(map, (float[]){258, 51200, NAN});
}

static void a_file_taller_than_one_strip_is_read_whole(void **state) {
    (void)state;
    g_autofree float *ramp = g_new(float, 700 * 900);
    for (int i = 0; i < 700 * 900; i++) {
        ramp[i] = (float)i;
    }
    assert_samples(saved_and_read(ww_new_raster(700, 900, 1, GDT_Float32, ramp), "a.tif"), ramp);
}

static void grey_may_be_stored_as_colour_and_transparent_is_blank(void **state) {
    (void)state;
    const float rgba[] = {7, 201, 90, 7, 201, 90, 7, 201, 90, 255, 200, 0};
    const float expected[] = {7, 201, NAN};
    const ww_heightmap map = saved_and_read(ww_new_raster(3, 1, 4, GDT_Byte, rgba), "rgba.png");
    assert_samples(map, expected);
    assert_null(map.remark);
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
    assert_mentions(map.remark, "in colour");
}

static void a_geotiff_brings_its_place_scale_and_nodata(void **state) {
    (void)state;
    GDALDatasetH raster = ww_new_raster(2, 2, 1, GDT_Int16, (float[]){-9999, 0, 10, 20});
    ww_georeference(raster, 4326, -125, 49, 2, -3);
    GDALSetRasterNoDataValue(GDALGetRasterBand(raster, 1), -9999);
    GDALSetRasterScale(GDALGetRasterBand(raster, 1), 10);
    GDALSetRasterOffset(GDALGetRasterBand(raster, 1), -50);
    const ww_heightmap map = saved_and_read(raster, "west.tif");
    assert_samples(map, (float[]){NAN, -50, 50, 150});
    assert_true(map.in_metres && map.placed);
    assert_bounds(map.bounds, (ww_bounds){43, 49, -125, -121}, 0);
}

static void a_south_up_file_is_turned(void **state) {
    (void)state;
    GDALDatasetH raster = ww_new_raster(2, 3, 1, GDT_Float32, (float[]){1, 2, 3, 4, 5, NAN});
    ww_georeference(raster, 0, 10, -30, 1, 1);
    const ww_heightmap map = saved_and_read(raster, "south-up.tif");
    assert_samples(map, (float[]){5, NAN, 3, 4, 1, 2});
    assert_true(map.placed);
    assert_bounds(map.bounds, (ww_bounds){-30, -27, 10, 12}, 0);
}

static void a_projected_file_is_warped_with_no_false_coast(void **state) {
    (void)state;
    enum {
        SIDE = 101
    };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = i == 20 * SIDE + 30 ? 3000 : 100;
    }
    // The peak is on the equator and on UTM zone 60's meridian, 177E. The map passes 180.
    GDALDatasetH raster = ww_new_raster(SIDE, SIDE, 1, GDT_Float32, heights);
    ww_georeference(raster, 32660, 500000 - 30.5 * 8000, 20.5 * 8000, 8000, -8000);
    const ww_heightmap map = saved_and_read(raster, "utm.tif");
    assert_bounds(map.bounds, (ww_bounds){-5.8, 1.5, 174.8, 182.1}, 0.1);
    int peak = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_true(map.samples[i] >= 100);
        peak = map.samples[i] > map.samples[peak] ? i : peak;
    }
    const ww_bounds at = map.bounds;
    const int row = peak / SIDE;
    assert_within(at.west_deg + (at.east_deg - at.west_deg) * (peak % SIDE + 0.5) / SIDE, 177,
                  0.04);
    assert_within(at.north_deg - (at.north_deg - at.south_deg) * (row + 0.5) / SIDE, 0, 0.04);
}

static void what_is_not_a_heightmap_is_refused(void **state) {
    (void)state;
    assert_unreadable("missing.png", "No such file");
    assert_int_equal(mkdir("folder.png", S_IRWXU), 0);
    assert_unreadable("folder.png", "a folder");
    assert_true(g_file_set_contents("empty.png", "", 0, NULL));
    assert_unreadable("empty.png", "is empty");
    assert_true(g_file_set_contents("virtual.tif", "<VRTDataset></VRTDataset>", -1, NULL));
    assert_unreadable("virtual.tif", "no format");
    ww_save_island("/vsimem/island.png");
    assert_unreadable("/vsimem/island.png", "No such file");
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
    ww_save_island("registers-the-driver.tif");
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
        ww_file_test(a_file_taller_than_one_strip_is_read_whole),
        ww_file_test(grey_may_be_stored_as_colour_and_transparent_is_blank),
        ww_file_test(real_colours_are_remarked_on),
        ww_file_test(a_geotiff_brings_its_place_scale_and_nodata),
        ww_file_test(a_south_up_file_is_turned),
        ww_file_test(a_projected_file_is_warped_with_no_false_coast),
        ww_file_test(what_is_not_a_heightmap_is_refused),
        ww_file_test(a_file_cut_short_is_refused),
        ww_file_test(a_file_past_the_limit_is_refused_before_allocating),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
