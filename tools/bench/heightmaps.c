// The benchmark's input files: 16-bit PNGs in which black is sea.
#include <gdal.h>
#include <glib.h>

#include "base/arena.h"
#include "base/maths.h"
#include "base/noise.h"
#include "jobs.h"
#include "world/core/world.h"

static const float white = 65535;

static float octaves(uint32_t seed, float x, float y, int count) {
    float sum = 0;
    for (int octave = 0; octave < count; octave++) {
        const float scale = (float)(1 << octave);
        sum += ww_simplex(seed + octave, (const float[3]){scale * x, scale * y, 0.5F}) / scale;
    }
    return sum;
}

// Land over about half the picture, with long ranges and hills. `x` and `y` run from -1 to 1.
static float continent_share(float x, float y) {
    const float inland = 0.85F - ww_length(x, y) + 0.18F * octaves(10, 3 * x, 2 * y, 6);
    const float range = ww_max(1 - 4 * fabsf(octaves(20, 1.2F * x, 0.8F * y, 3)), 0);
    const float hills = 1 + octaves(30, 18 * x, 12 * y, 4) / 2;
    return inland > 0 ? 0.001F + ww_min(5 * inland, 1) * hills * (0.08F + 0.42F * range * range)
                      : 0;
}

static void draw_continent(GDALRasterBandH band, int width, int height, ww_error *error) {
    g_autofree float *greys = g_new(float, (size_t)width *height);
#pragma omp parallel for
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            greys[row * width + column] =
                white * continent_share(2 * (float)column / (float)width - 1,
                                        2 * (float)row / (float)height - 1);
        }
    }
    need(GDALRasterIO(band, GF_Write, 0, 0, width, height, greys, width, height, GDT_Float32, 0, 0)
             ? WW_BAD_FILE
             : WW_OK,
         error);
}

static void enlarge(const char *path, GDALRasterBandH band, int width, int height,
                    ww_error *error) {
    const float greys_per_m = 8;
    ww_arena arena = {0};
    ww_world *world = ww_world_create();
    need(world ? ww_read_map(world, path, error) : WW_NO_MEMORY, error);
    const ww_heightmap map = *ww_world_heightmap(world);
    float *greys = WW_NEW(&arena, float, width);
    need(greys ? WW_OK : WW_NO_MEMORY, error);
    for (int row = 0; row < height; row++) {
        const float y = (float)row * (float)(map.height - 1) / (float)height;
        for (int column = 0; column < width; column++) {
            const float x = (float)column * (float)(map.width - 1) / (float)width;
            const float *above = &map.samples[(int)y * map.width + (int)x];
            const float *below = above + map.width;
            const float east = x - floorf(x);
            greys[column] = greys_per_m * ww_mix(ww_mix(above[0], above[1], east),
                                                 ww_mix(below[0], below[1], east), y - floorf(y));
        }
        need(GDALRasterIO(band, GF_Write, 0, row, width, 1, greys, width, 1, GDT_Float32, 0, 0)
                 ? WW_BAD_FILE
                 : WW_OK,
             error);
    }
    ww_arena_free(&arena);
}

void write_heightmap(const void *settings, double reported[MOST_FIGURES]) {
    (void)reported;
    const heightmap_file *file = settings;
    ww_error error = {.message = "cannot write a heightmap in the temporary folder"};
    GDALAllRegister();
    GDALDatasetH picture =
        GDALCreate(GDALGetDriverByName("MEM"), "", file->width, file->height, 1, GDT_UInt16, NULL);
    need(picture ? WW_OK : WW_NO_MEMORY, &error);
    if (file->from_path) {
        enlarge(file->from_path, GDALGetRasterBand(picture, 1), file->width, file->height, &error);
    } else {
        draw_continent(GDALGetRasterBand(picture, 1), file->width, file->height, &error);
    }
    const char *const options[] = {"ZLEVEL=1", NULL};
    GDALDatasetH saved = GDALCreateCopy(GDALGetDriverByName("PNG"), file->path, picture, FALSE,
                                        (char **)options, NULL, NULL);
    need(saved ? WW_OK : WW_BAD_FILE, &error);
    GDALClose(saved);
    GDALClose(picture);
}
