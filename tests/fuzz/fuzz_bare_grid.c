// Any bytes, as a plain PGM, a newer BMP or a headerless file, open or are refused by name.
#include <glib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/read/raster/bare_grid.h"
#include "target.h"
#include "world/core/world.h"

static bool opens_or_is_refused(const char *path) {
    static ww_source source;
    const ww_options options = ww_default_options();
    const ww_input input = {path, "map", &options.import, &(ww_progress){0}, &source};
    ww_raster raster = {.path = path, .input = &input, .progress = input.progress};
    ww_error error;
    source.notes.count = 0;
    const ww_status status = ww_is_plain_pgm(path) || ww_is_newer_bmp(path)
                                 ? ww_open_raster(&raster, "heightmap", &error)
                                 : ww_open_raw_file(&raster, &error);
    const bool sound = status == WW_OK ? GDALGetRasterXSize(raster.dataset) > 0
                                       : strstr(error.message, path) != NULL;
    ww_close_raster(&raster);
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("windwright-XXXXXX.raw", &path, NULL);
    const bool written = file >= 0 && write(file, bytes, count) == (ssize_t)count;
    const bool sound = written && g_close(file, NULL) && opens_or_is_refused(path);
    (void)g_remove(path);
    if (!sound) {
        abort();
    }
    return 0;
}
