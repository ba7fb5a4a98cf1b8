#include <sys/stat.h>
#include <unistd.h>

#include "base/noise.h"
#include "formats/gdal_files.h"

enum {
    MOST_PIXELS = 64 * 64,
    SEA_GREY = 10,
};

static const struct format {
    const char *name;
    int bands;
    GDALDataType type;
    const char *words;
    float tolerance;
} formats[] = {
    {"a.png", 1, GDT_UInt16, "PNG, 16-bit grey", 0},
    {"b.png", 3, GDT_Byte, "PNG, 8-bit colour", 0},
    {"a.tif", 1, GDT_Float32, "TIFF, 32-bit floats", 0},
    {"a.jpg", 1, GDT_Byte, "JPEG, 8-bit grey", 2},
    {"a.webp", 3, GDT_Byte, "WebP, 8-bit colour", 0},
    {"a.bmp", 3, GDT_Byte, "BMP, 8-bit colour", 0},
    {"a.pgm", 1, GDT_UInt16, "PGM, 16-bit grey", 0},
    {"a.asc", 1, GDT_Float32, "ESRI ASCII grid, 32-bit floats", 0},
    {"a.ter", 1, GDT_Float32, "Terragen, 16-bit integers", 0.1F},
    {"a.bt", 1, GDT_Float32, "BT, 32-bit floats", 0},
};

typedef struct terrain {
    int width, height;
    float greys[3 * MOST_PIXELS];
} terrain;

// No grey lies near SEA_GREY, so that a lossy format's coast can be exact too.
static terrain random_terrain(uint32_t seed) {
    terrain made = {24 + (int)(40 * ww_random(seed, 0)), 24 + (int)(40 * ww_random(seed, 1)), {0}};
    const int pixels = made.width * made.height;
    for (int i = 0; i < 3 * pixels; i++) {
        const int row = i % pixels / made.width;
        const float noise =
            ww_simplex(seed, (float[]){(float)(i % made.width) / 20, (float)row / 20, 0.5F});
        made.greys[i] = noise > 0 ? roundf(2 * SEA_GREY + 200 * noise) : 0;
    }
    return made;
}

// GDAL 3.11 cannot write one. A zone of 0 leaves it in metres, with no place.
static void save_bt(const terrain *land, const char *name, int16_t zone, float m_per_sample) {
    g_autoptr(GByteArray) file = g_byte_array_new_take(g_malloc0(256), 256);
    memcpy(file->data, "binterr1.3", 10);
    memcpy(file->data + 10, (int32_t[]){land->width, land->height}, 8);
    memcpy(file->data + 18, (int16_t[]){4, true, 1, zone, 6326}, 10);
    memcpy(file->data + 28, (double[]){5e5, 5e5 + land->width, 5e6, 5e6 + land->height}, 32);
    memcpy(file->data + 62, &m_per_sample, 4);
    for (int i = 0; i < land->width * land->height; i++) {
        const int row = land->height - 1 - i % land->height;
        g_byte_array_append(file,
                            (const guint8 *)&land->greys[row * land->width + i / land->height], 4);
    }
    ww_save_bytes(name, file->data, file->len);
}

static void save_as(const terrain *land, const struct format *format) {
    if (g_str_has_suffix(format->name, ".bt")) {
        save_bt(land, format->name, 0, 0);
        return;
    }
    GDALDatasetH raster =
        new_dataset(land->width, land->height, format->bands, format->type, land->greys);
    if (format->type == GDT_Float32 && !g_str_has_suffix(format->name, ".tif")) {
        place_dataset(raster, 0, 1000, 5000, 1, -1);
    }
    save_dataset(raster, format->name);
}

static void assert_same_ground(ww_heightmap map, const terrain *land, bool flipped,
                               float tolerance) {
    assert_int_equal(map.width, land->width);
    assert_int_equal(map.height, land->height);
    for (int i = 0; i < map.width * map.height; i++) {
        const int row = flipped ? map.height - 1 - i / map.width : i / map.width;
        const float grey = land->greys[row * map.width + i % map.width];
        assert_int_equal(map.samples[i] > SEA_GREY, grey > SEA_GREY);
        assert_within(map.samples[i], grey, grey > SEA_GREY ? tolerance : SEA_GREY);
    }
}

static void the_same_terrain_gives_the_same_coast_in_every_format(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        const terrain land = random_terrain(seed);
        const bool flipped = seed % 2 == 0;
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            save_as(&land, &formats[i]);
            const int files = ww_count_files();
            const ww_heightmap map = read_with(formats[i].name, flipped ? "flip=yes" : "");
            assert_string_equal(source.format, formats[i].words);
            assert_same_ground(map, &land, flipped, formats[i].tolerance);
            assert_int_equal(ww_count_files(), files);
        }
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "P2\r\n# by hand\r\n%d %d 255\r\n", land.width, land.height);
        for (int i = 0; i < land.width * land.height; i++) {
            g_string_append_printf(text, "%d ", (int)land.greys[i]);
        }
        ww_save_bytes("plain.pgm", text->str, text->len);
        assert_same_ground(read_with("plain.pgm", ""), &land, false, 0);
        ww_save_bytes("plain.pgm", text->str, text->len - 9);
        assert_unreadable("plain.pgm", "cut short");

        ww_save_bytes("a.r32", land.greys, sizeof(float) * land.width * land.height);
        g_string_printf(text, "raw-size=%d,%d%s", land.width, land.height,
                        flipped ? " flip=yes" : "");
        assert_same_ground(read_with("a.r32", text->str), &land, flipped, 0);
    }
}

static void every_format_is_refused_when_cut_short(void **state) {
    (void)state;
    const terrain land = random_terrain(7);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        save_as(&land, &formats[i]);
        struct stat whole;
        assert_int_equal(stat(formats[i].name, &whole), 0);
        for (off_t size = whole.st_size * 19 / 20; size > 300; size = size * 2 / 3) {
            assert_int_equal(truncate(formats[i].name, size), 0);
            assert_unreadable(formats[i].name, "cut short");
        }
    }
}

static void an_ascii_grid_is_placed_by_its_prj(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 2, 1, GDT_Float32, (float[]){1, 2, 3, 4});
    place_dataset(raster, 32633, 500000, 5000000, 1000, -1000);
    const ww_heightmap map = saved_by_gdal(raster, "utm.asc");
    assert_true(map.placed && map.in_metres);
    assert_within(map.bounds.west_deg, 15, 0.01);
}

static void a_bt_file_has_its_own_vertical_scale(void **state) {
    (void)state;
    save_bt(&(terrain){2, 1, {100, 300}}, "feet.bt", 0, 0.25F);
    assert_counted_samples(read_with("feet.bt", ""), 2, (float[]){25, 75});
}

static void a_bt_file_in_utm_is_redrawn(void **state) {
    (void)state;
    save_bt(&(terrain){2, 2, {1, 2, 3, 4}}, "utm.bt", 33, 1);
    const ww_heightmap map = read_with("utm.bt", "");
    assert_within(map.bounds.west_deg, 15, 0.01);
    assert_within(map.bounds.south_deg, 45.15, 0.01);
}

static ww_heightmap saved_as_tiff(GDALDatasetH raster, const char *options) {
    g_auto(GStrv) list = g_strsplit(options, " ", 0);
    GDALRegister_GTiff();
    GDALClose(
        GDALCreateCopy(GDALGetDriverByName("GTiff"), "a.tif", raster, false, list, NULL, NULL));
    GDALClose(raster);
    return read_with("a.tif", "sea-level=0");
}

static void a_tiff_is_read_however_it_is_stored(void **state) {
    (void)state;
    static const struct {
        int bands;
        GDALDataType type;
        const char *options;
        float tolerance;
    } ways[] = {
        {1, GDT_Float64, "ENDIANNESS=BIG TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=32 COMPRESS=LZW", 0},
        {1, GDT_Float32, "BIGTIFF=YES COMPRESS=DEFLATE PREDICTOR=3 BLOCKYSIZE=7", 0},
        {1, GDT_Float32, "NBITS=16", 0},
        {1, GDT_Int32, "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16 SPARSE_OK=YES", 0},
        {1, GDT_UInt16, "NBITS=12", 0},
        {1, GDT_UInt32, "NBITS=24", 0},
        {3, GDT_Byte, "INTERLEAVE=BAND COMPRESS=PACKBITS", 0},
        {3, GDT_Byte, "COMPRESS=JPEG PHOTOMETRIC=YCBCR JPEG_QUALITY=100", 2},
    };
    const terrain land = random_terrain(3);
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        GDALDatasetH raster =
            new_dataset(land.width, land.height, ways[i].bands, ways[i].type, land.greys);
        assert_same_ground(saved_as_tiff(raster, ways[i].options), &land, false, ways[i].tolerance);
    }
    assert_samples(saved_as_tiff(new_dataset(3, 1, 1, GDT_Byte, (float[]){0, 5, 15}),
                                 "NBITS=4 PHOTOMETRIC=MINISWHITE"),
                   (float[]){255, 170, 0});
    assert_samples(
        saved_as_tiff(new_dataset(1, 1, 4, GDT_Byte, (float[]){55, 55, 55, 0}), "PHOTOMETRIC=CMYK"),
        (float[]){200});
}

static GDALDatasetH masked(void) {
    GDALDatasetH raster = new_dataset(1, 2, 1, GDT_Byte, (float[]){90, 90});
    GDALCreateDatasetMaskBand(raster, GMF_PER_DATASET);
    assert_int_equal(GDALRasterIO(GDALGetMaskBand(GDALGetRasterBand(raster, 1)), GF_Write, 0, 0, 1,
                                  2, (uint8_t[]){255, 0}, 1, 2, GDT_Byte, 0, 0),
                     CE_None);
    return raster;
}

static void a_gis_marks_gaps_in_three_ways(void **state) {
    (void)state;
    const float expected[] = {90, NAN};
    CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    assert_counted_samples(saved_as_tiff(masked(), ""), 2, expected);
    assert_counted_samples(saved_by_gdal(masked(), "masked.jpg"), 2, expected);
    GDALDatasetH raster = new_dataset(2, 1, 3, GDT_Byte, (float[]){90, 90, 90, 1, 90, 2});
    GDALSetMetadataItem(raster, "NODATA_VALUES", "90 1 2", NULL);
    assert_counted_samples(saved_as_tiff(raster, ""), 2, expected);
    raster = new_dataset(2, 1, 1, GDT_Float32, (float[]){90, -G_MAXFLOAT});
    GDALSetRasterNoDataValue(GDALGetRasterBand(raster, 1), -3.40282e38);
    assert_counted_samples(saved_as_tiff(raster, ""), 2, expected);
}

static void a_point_lies_at_its_pixels_centre(void **state) {
    (void)state;
    GDALDatasetH raster = new_dataset(2, 1, 1, GDT_Int16, (float[]){1, 2});
    place_dataset(raster, 4326, 10, 50, 2, -3);
    GDALSetMetadataItem(raster, "AREA_OR_POINT", "Point", NULL);
    assert_bounds(saved_as_tiff(raster, "").bounds, (ww_bounds){47, 50, 10, 14}, 0);
}

// The stored picture is 24 by 16, with a bright first block and a dimmer one beside it.
static void a_jpeg_is_turned_as_its_exif_tag_says(void **state) {
    (void)state;
    float greys[24 * 16] = {0};
    for (int i = 0; i < 24 * 8; i++) {
        greys[i] = i % 24 < 8 ? 200 : i % 24 < 16 ? 100 : 0;
    }
    // For each orientation: the shown width, then x and y of a pixel of each block.
    const int shown[8][5] = {{24, 0, 0, 12, 0},    {24, 23, 0, 12, 0}, {24, 23, 15, 12, 15},
                             {24, 0, 15, 12, 15},  {16, 0, 0, 0, 12},  {16, 15, 0, 15, 12},
                             {16, 15, 23, 15, 12}, {16, 0, 23, 0, 12}};
    for (int i = 0; i < 8; i++) {
        GDALDatasetH raster = new_dataset(24, 16, 1, GDT_Byte, greys);
        GDALSetMetadataItem(raster, "EXIF_Orientation", (char[]){(char)('1' + i), 0}, NULL);
        const ww_heightmap map = saved_by_gdal(raster, "photo.jpg");
        assert_int_equal(map.width, shown[i][0]);
        assert_within(map.samples[shown[i][2] * map.width + shown[i][1]], 200, 1);
        assert_within(map.samples[shown[i][4] * map.width + shown[i][3]], 100, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(the_same_terrain_gives_the_same_coast_in_every_format),
        ww_file_test(every_format_is_refused_when_cut_short),
        ww_file_test(an_ascii_grid_is_placed_by_its_prj),
        ww_file_test(a_bt_file_has_its_own_vertical_scale),
        ww_file_test(a_tiff_is_read_however_it_is_stored),
        ww_file_test(a_gis_marks_gaps_in_three_ways),
        ww_file_test(a_point_lies_at_its_pixels_centre),
        ww_file_test(a_bt_file_in_utm_is_redrawn),
        ww_file_test(a_jpeg_is_turned_as_its_exif_tag_says),

    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ww_arena_free(&arena);
    return failures;
}
