#include "support/files.h"

#include <glib.h>
#include <jpeglib.h>
#include <png.h>
#include <stdio.h>
#include <tiffio.h>
#include <unistd.h>

#include "support/checks.h"

static GSList *loaded;

static ww_status open_file(void *context, const char *name, ww_file *file, ww_error *error) {
    (void)context;
    GMappedFile *mapped = g_mapped_file_new(name, false, NULL);
    if (!mapped) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s'", name);
    }
    loaded = g_slist_prepend(loaded, mapped);
    *file = (ww_file){g_intern_string(name), (unsigned char *)g_mapped_file_get_contents(mapped),
                      g_mapped_file_get_length(mapped)};
    return WW_OK;
}

const ww_opener ww_test_opener = {open_file, NULL};

ww_file ww_load_file(const char *name) {
    ww_file file = {0};
    assert_int_equal(open_file(NULL, name, &file, NULL), WW_OK);
    return file;
}

int ww_enter_scratch_folder(void **state) {
    *state = g_dir_make_tmp("windwright-XXXXXX", NULL);
    return *state ? chdir(*state) : -1;
}

// NOLINTNEXTLINE(misc-no-recursion): folders hold folders
int ww_remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        assert_int_equal(ww_remove_tree(file), 0);
    }
    return remove(path);
}

int ww_leave_scratch_folder(void **state) {
    g_slist_free_full(g_steal_pointer(&loaded), (GDestroyNotify)g_mapped_file_unref);
    g_autofree char *path = *state;
    return chdir(g_get_tmp_dir()) || ww_remove_tree(path);
}

ww_test_raster *ww_new_raster(int width, int height, int bands, ww_raw_type type,
                              const float *samples) {
    const size_t pixels = (size_t)width * height;
    ww_test_raster *raster = g_malloc0(sizeof *raster + pixels * bands * ww_sample_bytes(type));
    *raster = (ww_test_raster){width, height, bands, .type = type};
    void *stored = raster + 1;
    for (size_t i = 0; i < pixels * bands; i++) {
        const float sample = samples[i % bands * pixels + i / bands];
        if (type == WW_RAW_FLOAT32) {
            ((float *)stored)[i] = sample;
        } else if (type == WW_RAW_UINT8) {
            ((uint8_t *)stored)[i] = (uint8_t)roundf(fminf(fmaxf(sample, 0), UINT8_MAX));
        } else {
            const float least = type == WW_RAW_INT16 ? INT16_MIN : 0;
            ((uint16_t *)stored)[i] =
                (uint16_t)lroundf(fminf(fmaxf(sample, least), least + UINT16_MAX));
        }
    }
    return raster;
}

void ww_georeference(ww_test_raster *raster, int epsg, double x, double y, double pixel_x,
                     double pixel_y) {
    raster->epsg = epsg;
    memcpy(raster->transform, (double[]){x, pixel_x, 0, y, 0, pixel_y}, sizeof raster->transform);
}

static uint8_t *row_of(ww_test_raster *raster, int row) {
    return (uint8_t *)(raster + 1) +
           (size_t)row * raster->width * raster->bands * ww_sample_bytes(raster->type);
}

static void write_png(ww_test_raster *raster, FILE *file) {
    static const int kinds[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, raster->width, raster->height, 8 * (int)ww_sample_bytes(raster->type),
                 kinds[raster->bands - 1], PNG_INTERLACE_NONE, 0, 0);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        png_set_swap(png);
    }
    for (int row = 0; row < raster->height; row++) {
        png_write_row(png, row_of(raster, row));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}

static void write_jpeg(ww_test_raster *raster, FILE *file) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = raster->width;
    jpeg.image_height = raster->height;
    jpeg.input_components = raster->bands;
    jpeg.in_color_space = raster->bands == 1   ? JCS_GRAYSCALE
                          : raster->bands == 3 ? JCS_RGB
                                               : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int row = 0; row < raster->height; row++) {
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row_of(raster, row)}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
}

// EPSG's codes from 4000 to 4999 are those of degrees.
static void write_geo_tags(const ww_test_raster *raster, TIFF *tiff) {
    static const TIFFFieldInfo tags[] = {
        {34264, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, true, true,
         "Transformation"},
        {34735, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_SHORT, FIELD_CUSTOM, true, true, "Keys"}};
    const double *t = raster->transform;
    const bool in_degrees = raster->epsg / 1000 == 4;
    const uint16_t keys[][4] = {{1, 1, 0, 2},
                                {1024, 0, 1, in_degrees ? 2 : 1},
                                {in_degrees ? 2048 : 3072, 0, 1, (uint16_t)raster->epsg}};
    TIFFMergeFieldInfo(tiff, tags, G_N_ELEMENTS(tags));
    TIFFSetField(tiff, tags[0].field_tag, 16,
                 (double[16]){t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], [15] = 1});
    if (raster->epsg != 0) {
        TIFFSetField(tiff, tags[1].field_tag, 12, keys);
    }
}

static void write_tiff(ww_test_raster *raster, const char *name) {
    TIFF *tiff = TIFFOpen(name, "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, raster->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, raster->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, raster->bands);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)ww_sample_bytes(raster->type));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 raster->type == WW_RAW_FLOAT32 ? SAMPLEFORMAT_IEEEFP
                 : raster->type == WW_RAW_INT16 ? SAMPLEFORMAT_INT
                                                : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 raster->bands >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (raster->bands % 2 == 0) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    }
    if (raster->transform[1] != 0) {
        write_geo_tags(raster, tiff);
    }
    for (int row = 0; row < raster->height; row++) {
        assert_int_equal(TIFFWriteScanline(tiff, row_of(raster, row), row, 0), 1);
    }
    TIFFClose(tiff);
}

void ww_save_raster(ww_test_raster *raster, const char *name) {
    const bool is_png = g_str_has_suffix(name, ".png");
    if (is_png || g_str_has_suffix(name, ".jpg")) {
        FILE *file = fopen(name, "wb");
        (is_png ? write_png : write_jpeg)(raster, file);
        assert_int_equal(fclose(file), 0);
    } else {
        write_tiff(raster, name);
    }
    g_free(raster);
}

float ww_island_grey(int column, int row) {
    return fmaxf(0, roundf(250 - 18 * hypotf((float)column - 24, (float)row - 16)));
}

void ww_save_island(const char *name) {
    float greys[WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT];
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        greys[i] = ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH);
    }
    ww_save_raster(ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, WW_RAW_UINT8, greys), name);
}

int ww_count_files(void) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder)) {
        count++;
    }
    return count;
}

static GBytes *bytes_of(const char *name) {
    char *content = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(name, &content, &size, NULL));
    return g_bytes_new_take(content, size);
}

bool ww_same_bytes(const char *name, const char *other_name) {
    g_autoptr(GBytes) one = bytes_of(name);
    g_autoptr(GBytes) other = bytes_of(other_name);
    return g_bytes_equal(one, other);
}

void ww_save_bytes(const char *name, const void *bytes, size_t count) {
    FILE *file = fopen(name, "wb");
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}
