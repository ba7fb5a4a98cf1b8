#include "io/read/raster/bare_grid.h"

#include <math.h>
#include <string.h>

#include "io/files/input_file.h"
#include "io/read/raster/raw_layout.h"

static const GDALDataType gdal_types[] = {
    [WW_RAW_UINT8] = GDT_Byte,
    [WW_RAW_UINT16] = GDT_UInt16,
    [WW_RAW_INT16] = GDT_Int16,
    [WW_RAW_FLOAT32] = GDT_Float32,
};

ww_status ww_put_row(ww_raster *raster, int band, int row, float *samples, ww_error *error) {
    const int width = GDALGetRasterXSize(raster->dataset);
    if (GDALRasterIO(GDALGetRasterBand(raster->dataset, band), GF_Write, 0, row, width, 1, samples,
                     width, 1, GDT_Float32, 0, 0) != CE_None) {
        return ww_refuse_too_large(raster, error);
    }
    return ww_report(raster->progress, "unpacking",
                     (double)row / GDALGetRasterYSize(raster->dataset), error);
}

bool ww_is_raw_file(const ww_input *input) {
    const bool is_described =
        !isnan(input->params->raw_size_px[0]) || (int)input->params->raw_type != WW_NOT_GIVEN;
    return ww_has_raw_name(input->path) || (is_described && !ww_is_raster_file(input->path));
}

ww_status ww_open_raw_file(ww_raster *raster, ww_error *error) {
    g_autoptr(GBytes) file = NULL;
    WW_TRY(ww_map_file(raster->path, &file, error));
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    ww_raw_layout layout = {0};
    WW_TRY(ww_find_raw_layout(raster->input, bytes, g_bytes_get_size(file), &layout, error));
    ww_begin_raster(raster);
    raster->kind = "headerless raw";
    WW_TRY(ww_open_blank_raster(raster, layout.width, layout.height, 1, gdal_types[layout.type],
                                error));
    float *samples = WW_NEW(&raster->scratch, float, layout.width);
    if (!samples) {
        return ww_fail_memory(error);
    }
    for (int row = 0; row < layout.height; row++) {
        for (int column = 0; column < layout.width; column++) {
            samples[column] = ww_raw_sample(&layout, bytes, (size_t)row * layout.width + column);
        }
        WW_TRY(ww_put_row(raster, 1, row, samples, error));
    }
    return WW_OK;
}

bool ww_is_plain_pgm(const char *path) {
    char start[3];
    ww_peek(path, start, sizeof start);
    return memcmp(start, "P2", 2) == 0 && g_ascii_isspace(start[2]);
}

// Skips spaces and comments. Returns -1 if no whole number comes next.
static double take_whole(const char **next, const char *end) {
    const char *at = *next;
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
        if (!in_comment && !g_ascii_isspace(*at)) {
            break;
        }
    }
    double number = at < end && g_ascii_isdigit(*at) ? 0 : -1;
    for (; at < end && g_ascii_isdigit(*at); at++) {
        number = 10 * number + (*at - '0');
    }
    *next = at;
    return number;
}

ww_status ww_open_plain_pgm(ww_raster *raster, ww_error *error) {
    g_autoptr(GBytes) file = NULL;
    WW_TRY(ww_map_file(raster->path, &file, error));
    const char *start = g_bytes_get_data(file, NULL);
    const char *end = start + g_bytes_get_size(file);
    const char *next = start + strlen("P2");
    const double width = take_whole(&next, end);
    const double height = take_whole(&next, end);
    const double white = take_whole(&next, end);
    WW_TRY(ww_check_pixel_limits(raster->path, width, height, error));
    if (width < 1 || height < 1 || white < 1 || white > UINT16_MAX ||
        width * height > (double)(end - next)) {
        return ww_refuse_damaged(raster, error);
    }
    raster->kind = "plain PGM";
    WW_TRY(ww_open_blank_raster(raster, (int)width, (int)height, 1,
                                white > UINT8_MAX ? GDT_UInt16 : GDT_Byte, error));
    float *samples = WW_NEW(&raster->scratch, float, width);
    if (!samples) {
        return ww_fail_memory(error);
    }
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            const double grey = take_whole(&next, end);
            if (grey < 0 || grey > white) {
                return ww_refuse_damaged(raster, error);
            }
            samples[column] = (float)grey;
        }
        WW_TRY(ww_put_row(raster, 1, row, samples, error));
    }
    return WW_OK;
}
