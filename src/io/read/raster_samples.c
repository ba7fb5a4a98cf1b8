#include <stdint.h>
#include <stdlib.h>

#include "base/maths.h"
#include "io/read/raster.h"

enum {
    STRIP_PIXELS = 1 << 18,
    HALF_OPAQUE = 128,
};

// Some rows of the file, with room for the bands that are folded into `samples`.
typedef struct strip {
    int top, width, rows;
    size_t pixels;
    float *samples, *green, *blue;
    uint8_t *opacity;
    size_t coloured; // pixels so far that are not grey
} strip;

static bool read_band(GDALRasterBandH band, const strip *part, GDALDataType type, void *values) {
    return GDALRasterIO(band, GF_Read, 0, part->top, part->width, part->rows, values, part->width,
                        part->rows, type, 0, 0) == CE_None;
}

// A plain mean, so that a grey keeps its exact value.
static float brightness(float red, float green, float blue, size_t *coloured) {
    const float most = ww_max(red, ww_max(green, blue));
    const float least = ww_min(red, ww_min(green, blue));
    *coloured += most - least > 0.2f * most + 8;
    return (red + green + blue) / 3;
}

static void look_up_palette(GDALColorTableH palette, strip *part) {
    const float entries = (float)GDALGetColorEntryCount(palette);
    for (size_t i = 0; i < part->pixels; i++) {
        const float index = part->samples[i];
        const GDALColorEntry *entry =
            index >= 0 && index < entries ? GDALGetColorEntry(palette, (int)index) : NULL;
        part->samples[i] = entry && entry->c4 >= HALF_OPAQUE
                               ? brightness(entry->c1, entry->c2, entry->c3, &part->coloured)
                               : NAN;
    }
}

static bool blend_colours(GDALDatasetH dataset, strip *part) {
    if (!read_band(GDALGetRasterBand(dataset, 2), part, GDT_Float32, part->green) ||
        !read_band(GDALGetRasterBand(dataset, 3), part, GDT_Float32, part->blue)) {
        return false;
    }
    for (size_t i = 0; i < part->pixels; i++) {
        part->samples[i] =
            brightness(part->samples[i], part->green[i], part->blue[i], &part->coloured);
    }
    return true;
}

// Greys of fewer than 8 bits are stretched to 0..255, as an image editor shows them.
static void apply_scale(GDALRasterBandH band, strip *part) {
    const char *bits_text = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const long bits = bits_text ? strtol(bits_text, NULL, 10) : 8;
    const double stretch = bits > 0 && bits < 8 ? 255.0 / ((1 << bits) - 1) : 1;
    const double scale = GDALGetRasterScale(band, NULL) * stretch;
    const double offset = GDALGetRasterOffset(band, NULL);
    if (scale == 1 && offset == 0) {
        return;
    }
    for (size_t i = 0; i < part->pixels; i++) {
        part->samples[i] = (float)(part->samples[i] * scale + offset);
    }
}

// GDAL's mask stands for a nodata value, a transparent colour and an alpha band alike.
static bool apply_mask(GDALRasterBandH band, strip *part) {
    if (GDALGetMaskFlags(band) & GMF_ALL_VALID) {
        return true;
    }
    if (!read_band(GDALGetMaskBand(band), part, GDT_Byte, part->opacity)) {
        return false;
    }
    for (size_t i = 0; i < part->pixels; i++) {
        part->samples[i] = part->opacity[i] >= HALF_OPAQUE ? part->samples[i] : NAN;
    }
    return true;
}

static bool read_strip(GDALDatasetH dataset, strip *part) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    const bool is_rgb =
        GDALGetRasterCount(dataset) >= 3 && GDALGetRasterColorInterpretation(band) == GCI_RedBand;
    if (!read_band(band, part, GDT_Float32, part->samples) ||
        (is_rgb && !blend_colours(dataset, part))) {
        return false;
    }
    GDALColorTableH palette = GDALGetRasterColorTable(band);
    if (palette) {
        look_up_palette(palette, part);
    } else {
        apply_scale(band, part);
    }
    return apply_mask(band, part);
}

// A strip ends with a row of the file's blocks if it can, so that none is unpacked twice.
static int rows_of_strip(const ww_raster *raster, int top) {
    int block_width = 0;
    int block_rows = 0;
    GDALGetBlockSize(GDALGetRasterBand(raster->dataset, 1), &block_width, &block_rows);
    const int most = ww_clamp_int(STRIP_PIXELS / raster->map->width, 1, raster->map->height - top);
    const int overhang = (top + most) % block_rows;
    return overhang < most ? most - overhang : most;
}

ww_status ww_read_samples(ww_raster *raster, ww_error *error) {
    ww_heightmap *map = raster->map;
    strip part = {.width = map->width,
                  .green = WW_NEW(&raster->scratch, float, STRIP_PIXELS),
                  .blue = WW_NEW(&raster->scratch, float, STRIP_PIXELS),
                  .opacity = WW_NEW(&raster->scratch, uint8_t, STRIP_PIXELS)};
    if (raster->scratch.failed) {
        return ww_fail_memory(error);
    }
    for (; part.top < map->height; part.top += part.rows) {
        WW_TRY(ww_report(raster->progress, "reading", (double)part.top / map->height, error));
        ww_forget_rows_above(raster, part.top);
        part.rows = rows_of_strip(raster, part.top);
        part.pixels = (size_t)part.rows * map->width;
        part.samples = raster->samples + (size_t)part.top * map->width;
        if (!read_strip(raster->dataset, &part)) {
            return ww_refuse_damaged(raster, error);
        }
    }
    if (part.coloured > (size_t)map->width * map->height / 100) {
        ww_note(&raster->input->source->notes,
                "the %s is in colour, and its brightness is read as height; if its colours stand "
                "for something else, save it as greys",
                raster->input->noun);
    }
    return WW_OK;
}
