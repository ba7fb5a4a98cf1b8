#include "io/write/picture/grey_png_file.h"

#include <cpl_error.h>
#include <cpl_vsi.h>
#include <errno.h>
#include <gdal.h>
#include <stdio.h>

#include "base/maths.h"
#include "io/files/libraries.h"

typedef struct grey_png {
    const ww_terrain *terrain;
    float peak_m;
    const ww_progress *progress;
    bool cancelled;
} grey_png;

static GDALDatasetH greys_of(const grey_png *png) {
    const ww_terrain *terrain = png->terrain;
    GDALDatasetH greys = GDALCreate(GDALGetDriverByName("MEM"), "", terrain->width, terrain->height,
                                    1, GDT_UInt16, NULL);
    uint16_t *line = g_new(uint16_t, terrain->width);
    for (int row = 0; greys && row < terrain->height; row++) {
        for (int column = 0; column < terrain->width; column++) {
            const size_t pixel = (size_t)row * terrain->width + column;
            const float grey = terrain->elevation_m[pixel] / png->peak_m * UINT16_MAX + 0.5F;
            line[column] = (uint16_t)(terrain->land[pixel] ? ww_clamp(grey, 1, UINT16_MAX) : 0);
        }
        if (GDALWriteBlock(GDALGetRasterBand(greys, 1), 0, row, line) != CE_None) {
            GDALClose(g_steal_pointer(&greys));
        }
    }
    g_free(line);
    return greys;
}

static int CPL_STDCALL report(double share_done, const char *message, void *content) {
    (void)message;
    grey_png *png = content;
    png->cancelled = ww_report(png->progress, WW_WRITING_STEP, share_done, NULL) != WW_OK;
    return !png->cancelled;
}

// It is encoded in memory, since GDAL would not tell of a disk that fills as the file is closed.
static const char *write_file(FILE *file, void *content) {
    ww_register_drivers();
    grey_png *png = content;
    g_autofree char *name = g_strdup_printf("/vsimem/%p.png", content);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    GDALDatasetH greys = greys_of(png);
    GDALDatasetH encoded = greys ? GDALCreateCopy(GDALGetDriverByName("PNG"), name, greys, true,
                                                  (char *[]){"ZLEVEL=4", NULL}, report, png)
                                 : NULL;
    const char *failure = png->cancelled ? ww_write_cancelled : encoded ? NULL : g_strerror(ENOMEM);
    GDALClose(encoded);
    GDALClose(greys);
    vsi_l_offset count = 0;
    const GByte *bytes = VSIGetMemFileBuffer(name, &count, false);
    if (!failure && fwrite(bytes, 1, count, file) != count) {
        failure = g_strerror(errno);
    }
    VSIUnlink(name);
    CPLPopErrorHandler();
    return failure;
}

ww_status ww_outputs_add_grey_png(ww_outputs *outputs, const char *path, const ww_terrain *terrain,
                                  float peak_m, ww_error *error) {
    grey_png png = {terrain, peak_m, &outputs->scene->model->progress, false};
    return ww_outputs_add_stream(outputs, path, write_file, &png, error);
}
