#include "formats/gdal_files.h"

static void a_geotiff_brings_its_place_scale_and_nodata(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 2, 1, GDT_Int16, (float[]){-9999, 0, 10, 20});
    place_dataset(raster, 4326, -125, 49, 2, -3);
    GDALSetRasterNoDataValue(GDALGetRasterBand(raster, 1), -9999);
    GDALSetRasterScale(GDALGetRasterBand(raster, 1), 10);
    GDALSetRasterOffset(GDALGetRasterBand(raster, 1), -50);
    const ww_heightmap map = saved_by_gdal(raster, "west.tif");
    assert_counted_samples(map, 4, (float[]){NAN, -50, 50, 150});
    assert_true(map.in_metres && map.placed);
    assert_bounds(map.bounds, (ww_bounds){43, 49, -125, -121}, 0);
}

static void a_south_up_file_is_turned(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 3, 1, GDT_Float32, (float[]){1, 2, 3, 4, 5, NAN});
    place_dataset(raster, 0, 10, -30, 1, 1);
    const ww_heightmap map = saved_by_gdal(raster, "south-up.tif");
    assert_counted_samples(map, 6, (float[]){5, NAN, 3, 4, 1, 2});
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
    GDALDatasetH raster = new_dataset(SIDE, SIDE, 1, GDT_Float32, heights);
    place_dataset(raster, 32660, 500000 - 30.5 * 8000, 20.5 * 8000, 8000, -8000);
    const ww_heightmap map = saved_by_gdal(raster, "utm.tif");
    assert_bounds(map.bounds, (ww_bounds){-5.8, 1.5, 174.8, 182.1}, 0.1);
    int peak = 0;
    for (int i = 0; i < map.width * map.height; i++) {
        assert_true(map.samples[i] >= 100);
        peak = map.samples[i] > map.samples[peak] ? i : peak;
    }
    const ww_bounds at = map.bounds;
    const int row = peak / map.width;
    assert_within(at.west_deg + (at.east_deg - at.west_deg) * (peak % map.width + 0.5) / map.width,
                  177, 0.04);
    assert_within(at.north_deg - (at.north_deg - at.south_deg) * (row + 0.5) / map.height, 0, 0.04);
}

static ww_heightmap grid_of_cells(double cell_m, const char *settings) {
    static const float heights[40 * 30];
    GDALDatasetH raster = new_dataset(40, 30, 1, GDT_Float32, heights);
    place_dataset(raster, 0, 0, 30 * cell_m, cell_m, -cell_m);
    save_dataset(raster, "cells.tif");
    ww_heightmap map;
    assert_int_equal(read_heights("cells.tif", settings, &map, NULL), WW_OK);
    assert_true(map.in_metres);
    return map;
}

static void a_file_that_names_no_place_is_as_wide_as_its_cells(void **state) {
    (void)state;
    const ww_heightmap map = grid_of_cells(5000, "units=imperial");
    const double km_per_deg_at_40n = 85.18;
    assert_true(map.placed);
    assert_within((map.bounds.east_deg - map.bounds.west_deg) * km_per_deg_at_40n, 200, 0.1);
    assert_mentions(source.notes.all[0].line, "16404.2 ft");
    assert_false(grid_of_cells(5000, "lat=10,50").placed);
    assert_false(grid_of_cells(1, "").placed);
    assert_false(grid_of_cells(5e6, "").placed);
}

static void a_file_far_off_its_plane_is_refused(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 2, 1, GDT_Int16, (float[]){0, 900, 300, 0});
    place_dataset(raster, 3857, 1e86, 0, 1e85, -1e5);
    save_dataset(raster, "far.tif");
    assert_unreadable("far.tif", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_geotiff_brings_its_place_scale_and_nodata),
        ww_file_test(a_south_up_file_is_turned),
        ww_file_test(a_projected_file_is_warped_with_no_false_coast),
        ww_file_test(a_file_far_off_its_plane_is_refused),
        ww_file_test(a_file_that_names_no_place_is_as_wide_as_its_cells),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
