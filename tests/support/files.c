#include "support/files.h"

#include <cpl_conv.h>
#include <gdal_frmts.h>
#include <glib.h>
#include <ogr_srs_api.h>
#include <stdio.h>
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

int ww_leave_scratch_folder(void **state) {
    g_slist_free_full(g_steal_pointer(&loaded), (GDestroyNotify)g_mapped_file_unref);
    g_autofree char *path = *state;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = g_dir_read_name(folder); name; name = g_dir_read_name(folder)) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        assert_int_equal(remove(file), 0);
    }
    return chdir(g_get_tmp_dir()) || rmdir(path);
}

GDALDatasetH ww_new_raster(int width, int height, int bands, GDALDataType type,
                           const float *samples) {
    GDALRegister_MEM();
    GDALDatasetH raster =
        GDALCreate(GDALGetDriverByName("MEM"), "", width, height, bands, type, NULL);
    assert_int_equal(GDALDatasetRasterIO(raster, GF_Write, 0, 0, width, height, (void *)samples,
                                         width, height, GDT_Float32, bands, NULL, 0, 0, 0),
                     CE_None);
    return raster;
}

void ww_georeference(GDALDatasetH raster, int epsg, double x, double y, double pixel_x,
                     double pixel_y) {
    GDALSetGeoTransform(raster, (double[]){x, pixel_x, 0, y, 0, pixel_y});
    if (epsg != 0) {
        OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
        assert_int_equal(OSRImportFromEPSG(system, epsg), OGRERR_NONE);
        GDALSetSpatialRef(raster, system);
        OSRDestroySpatialReference(system);
    }
}

static const struct writer {
    const char *ending, *driver;
    void (*register_driver)(void);
    const char *options[3];
} writers[] = {
    {".png", "PNG", GDALRegister_PNG, {NULL}},
    {".jpg", "JPEG", GDALRegister_JPEG, {"QUALITY=100"}},
    {".webp", "WEBP", GDALRegister_WEBP, {"LOSSLESS=YES"}},
    {".bmp", "BMP", GDALRegister_BMP, {NULL}},
    {".pgm", "PNM", GDALRegister_PNM, {NULL}},
    {".asc", "AAIGrid", GDALRegister_AAIGrid, {NULL}},
    {".ter",
     "Terragen",
     GDALRegister_Terragen,
     {"MINUSERPIXELVALUE=-256", "MAXUSERPIXELVALUE=256"}},
    {".bt", "BT", GDALRegister_BT, {NULL}},
    {"", "GTiff", GDALRegister_GTiff, {NULL}},
};

void ww_save_raster(GDALDatasetH raster, const char *name) {
    const struct writer *writer = writers;
    while (!g_str_has_suffix(name, writer->ending)) {
        writer++;
    }
    writer->register_driver();
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");
    GDALDatasetH file = GDALCreateCopy(GDALGetDriverByName(writer->driver), name, raster, false,
                                       (char **)writer->options, NULL, NULL);
    assert_non_null(file);
    GDALClose(file);
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", NULL);
    GDALClose(raster);
}

float ww_island_grey(int column, int row) {
    return fmaxf(0, roundf(250 - 18 * hypotf((float)column - 24, (float)row - 16)));
}

void ww_save_island(const char *name) {
    float greys[WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT];
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        greys[i] = ww_island_grey(i % WW_ISLAND_WIDTH, i / WW_ISLAND_WIDTH);
    }
    ww_save_raster(ww_new_raster(WW_ISLAND_WIDTH, WW_ISLAND_HEIGHT, 1, GDT_Byte, greys), name);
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
