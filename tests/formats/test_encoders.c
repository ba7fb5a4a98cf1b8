// What needs no computed climate: a bare terrain's files, as GDAL reads them, and the planners.
#include <gdal.h>
#include <ogr_srs_api.h>
#include <signal.h>
#include <sys/resource.h>

#include "formats/formats.h"
#include "support/checks.h"
#include "support/files.h"

// Tall enough for several strips, of which the last is short.
enum {
    WIDTH = 5,
    HEIGHT = 70,
    PIXELS = WIDTH * HEIGHT
};

static float heights_m[PIXELS];
static uint8_t land[PIXELS];
static const ww_terrain terrain = {WIDTH, HEIGHT, {10, 45, 190, 200}, heights_m, land, NULL};
static const ww_progress unwatched;

static int make_terrain(void **state) {
    (void)state;
    GDALAllRegister();
    for (int i = 0; i < PIXELS; i++) {
        heights_m[i] = (float)(i - 2) * 2.5F;
        land[i] = i >= 2;
    }
    return 0;
}

static ww_output open_output(const char *name) {
    return (ww_output){name, fopen(name, "w+b"), name, &unwatched};
}

static GDALDatasetH read_back(const ww_output *out, float values[PIXELS]) {
    assert_int_equal(fclose(out->stream), 0);
    GDALDatasetH file = GDALOpen(out->name, GA_ReadOnly);
    assert_int_equal(GDALRasterIO(GDALGetRasterBand(file, 1), GF_Read, 0, 0, WIDTH, HEIGHT, values,
                                  WIDTH, HEIGHT, GDT_Float32, 0, 0),
                     CE_None);
    return file;
}

static void a_plane_keeps_its_bits_and_its_planet(void **state) {
    (void)state;
    float values[PIXELS];
    double transform[6];
    const ww_output out = open_output("plane.tif");
    assert_int_equal(ww_encode_plane(&out, &terrain, heights_m, 5000, NULL), WW_OK);
    GDALDatasetH file = read_back(&out, values);
    assert_memory_equal(values, heights_m, sizeof values);
    assert_int_equal(GDALGetGeoTransform(file, transform), CE_None);
    assert_memory_equal(transform, ((double[]){-170, 2, 0, 45, 0, -0.5}), sizeof transform);
    assert_within(OSRGetSemiMinor(GDALGetSpatialRef(file), NULL), 5e6, 0);
    GDALClose(file);
}

static void heights_show_the_coast_by_their_sign(void **state) {
    (void)state;
    float values[PIXELS];
    const ww_output out = open_output("land.tif");
    assert_int_equal(ww_encode_elevation(&out, &terrain, WW_EARTH_RADIUS_KM, "<Þ>", NULL), WW_OK);
    GDALDatasetH file = read_back(&out, values);
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(values[i] > 0, land[i]);
        assert_within(values[i], heights_m[i], 0.002);
    }
    assert_string_equal(OSRGetAuthorityCode(GDALGetSpatialRef(file), NULL), "4326");
    assert_string_equal(GDALGetRasterUnitType(GDALGetRasterBand(file, 1)), "m");
    assert_string_equal(GDALGetMetadataItem(file, "TIFFTAG_DOCUMENTNAME", NULL), "<Þ>");
    GDALClose(file);
}

static void only_the_sea_is_black(void **state) {
    (void)state;
    float greys[PIXELS];
    const ww_output out = open_output("land.png");
    assert_int_equal(ww_encode_grey_png(&out, &terrain, 655.35F, NULL), WW_OK);
    GDALClose(read_back(&out, greys));
    assert_memory_equal(greys, ((float[]){0, 0, 1, 250, 500}), 5 * sizeof *greys);
    assert_within(greys[PIXELS - 1], UINT16_MAX, 0);
}

static void a_tiff_fails_wherever_the_disk_fills(void **state) {
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    ww_status status = WW_BAD_FILE;
    for (rlim_t room = 0; status != WW_OK; room += 37) {
        ww_error error;
        const ww_output out = open_output("plane.tif");
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), 0);
        status = ww_encode_plane(&out, &terrain, heights_m, 5000, &error);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        if (status == WW_OK) {
            float values[PIXELS];
            GDALClose(read_back(&out, values));
            assert_memory_equal(values, heights_m, sizeof values);
        } else {
            (void)fclose(out.stream);
            assert_refused(status, &error, WW_BAD_FILE, "'plane.tif': File too large");
        }
    }
}

static void planners_need_only_the_terrain(void **state) {
    (void)state;
    static ww_model model;
    model.terrains.view = model.terrains.map = terrain;
    model.planet.radius_km = WW_EARTH_RADIUS_KM;
    static const ww_source from_memory;
    ww_scene scene = {&model, {.width_px = 100, .field = WW_EXPORT_LAND}, .source = &from_memory};
    ww_stage needs = WW_STAGE_OUTPUT;
    ww_error error;
    assert_int_equal(ww_plan_geojson(&scene, "a", &needs, NULL), WW_OK);
    assert_int_equal(needs, WW_STAGE_TERRAIN);
    scene.params.field = WW_EXPORT_RAIN;
    assert_int_equal(ww_plan_geotiff(&scene, "a", &needs, NULL), WW_OK);
    assert_int_equal(needs, WW_STAGE_CLIMATE);
    assert_refused(ww_plan_geojson(&scene, "a", &needs, &error), &error, WW_BAD_OPTION, "classes");
    scene.params.width_px = 2000;
    assert_refused(ww_plan_geotiff(&scene, "a", &needs, &error), &error, WW_BAD_OPTION, "limit");
    scene.params.hex_size_km = 0.5;
    assert_refused(ww_plan_hex_table(&scene, "a", &needs, &error), &error, WW_BAD_OPTION,
                   "--hex-size");
}

static void typed_text_is_small_utf_8_without_its_mark(void **state) {
    (void)state;
    static unsigned char large[WW_MOST_TEXT_FILE_BYTES + 1];
    ww_text text;
    ww_error error;
    assert_int_equal(ww_typed_text(ww_file_of("a", "\ufeffÞ"), "a key", &text, NULL), WW_OK);
    assert_true(ww_text_is(text, "Þ"));
    assert_refused(ww_typed_text(ww_file_of("a", "\xde"), "a key", &text, &error), &error,
                   WW_BAD_FILE, "not UTF-8");
    assert_refused(ww_typed_text(&(ww_file){"a", large, sizeof large}, "a key", &text, &error),
                   &error, WW_BAD_FILE, "limit of 1 MB; give a key");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(a_plane_keeps_its_bits_and_its_planet),
        ww_file_test(heights_show_the_coast_by_their_sign),
        ww_file_test(only_the_sea_is_black),
        ww_file_test(a_tiff_fails_wherever_the_disk_fills),
        cmocka_unit_test(planners_need_only_the_terrain),
        cmocka_unit_test(typed_text_is_small_utf_8_without_its_mark),
    };
    return cmocka_run_group_tests(tests, make_terrain, NULL);
}
