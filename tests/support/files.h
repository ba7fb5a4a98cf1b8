// Files for tests to read, made in a folder that is deleted afterwards.
#ifndef WW_TESTS_FILES_H
#define WW_TESTS_FILES_H

#include <stdbool.h>
#include <string.h>

#include "formats/file.h"
#include "import/import.h"

// cmocka fixtures. The test runs inside a new, empty folder.
int ww_enter_scratch_folder(void **state);
int ww_leave_scratch_folder(void **state);

#define ww_file_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, ww_enter_scratch_folder, ww_leave_scratch_folder)

// Ends a test that needs GDAL or NetCDF, in a build that has neither.
#define ww_skip_without_gis()                                                                      \
    if (!WW_HAS_GIS) {                                                                             \
        skip();                                                                                    \
    }

// Its pixels follow it.
typedef struct ww_test_raster {
    int width, height, bands;
    ww_raw_type type;
    int epsg;
    double transform[6];
} ww_test_raster;

// A raster in memory. `samples` holds one whole band after another.
ww_test_raster *ww_new_raster(int width, int height, int bands, ww_raw_type type,
                              const float *samples);

// The corner is that of the first pixel. An `epsg` of 0 names no coordinate system.
void ww_georeference(ww_test_raster *raster, int epsg, double x, double y, double pixel_x,
                     double pixel_y);

// Writes a PNG or a JPEG if the name says so, or else a TIFF, and frees the raster.
void ww_save_raster(ww_test_raster *raster, const char *name);
void ww_save_bytes(const char *name, const void *bytes, size_t count);

enum {
    WW_ISLAND_WIDTH = 60,
    WW_ISLAND_HEIGHT = 40,
};

// A hill north-west of the middle of a black sea.
float ww_island_grey(int column, int row);
void ww_save_island(const char *name);

// Its bytes last until the test ends. The opener gives the same, but fails for a missing file.
ww_file ww_load_file(const char *name);
extern const ww_opener ww_test_opener;

#define ww_file_of(name, text) (&(ww_file){name, (const unsigned char *)(text), strlen(text)})

int ww_remove_tree(const char *path);
int ww_count_files(void); // hidden ones too
bool ww_same_bytes(const char *name, const char *other_name);

#endif
