// TIFF, and GeoTIFF's tags. Only a coordinate system other than plain degrees is left to GDAL.
#include "formats/image/decoding.h"

#include <glib.h>
#include <string.h>
#include <tiffio.h>
#include <webp/decode.h>

typedef struct cursor {
    const ww_file *file;
    toff_t at;
} cursor;

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t wanted) {
    cursor *from = handle;
    const size_t start = (size_t)MIN(from->at, from->file->count);
    const size_t count = MIN((size_t)wanted, from->file->count - start);
    memcpy(bytes, from->file->bytes + start, count);
    from->at += count;
    return (tmsize_t)count;
}

static toff_t count_bytes(thandle_t handle) {
    return ((cursor *)handle)->file->count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    cursor *from = handle;
    from->at = offset + (whence == SEEK_CUR   ? from->at
                         : whence == SEEK_END ? count_bytes(from)
                                              : 0);
    return from->at;
}

static int map_bytes(thandle_t handle, void **bytes, toff_t *count) {
    *bytes = (void *)((cursor *)handle)->file->bytes;
    *count = count_bytes(handle);
    return true;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

static int keep_quiet(TIFF *tiff, void *context, const char *part, const char *format,
                      va_list arguments) {
    (void)tiff, (void)context, (void)part, (void)format, (void)arguments;
    return true;
}

static TIFF *open_tiff(cursor *from) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return NULL;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_quiet, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_quiet, NULL);
    TIFF *tiff = TIFFClientOpenExt("", "r", from, read_bytes, read_bytes, seek, close_nothing,
                                   count_bytes, map_bytes, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

static int short_tag(TIFF *tiff, uint32_t tag, uint16_t otherwise) {
    uint16_t value = otherwise;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

// A tag that is not libtiff's own. How it is handed over depends on whether something in the
// process, such as GDAL, has described it. Returns how many values it has.
static size_t foreign_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, void *values) {
    const TIFFField *field = TIFFFindField(tiff, tag, type);
    if (!field) {
        return 0;
    }
    if (!TIFFFieldPassCount(field)) {
        return type == TIFF_ASCII && TIFFGetField(tiff, tag, values) ? strlen(*(char **)values) : 0;
    }
    uint32_t wide_count = 0;
    uint16_t count = 0;
    if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        return TIFFGetField(tiff, tag, &wide_count, values) ? wide_count : 0;
    }
    return TIFFGetField(tiff, tag, &count, values) ? count : 0;
}

static char *text_tag(TIFF *tiff, uint32_t tag) {
    const char *text = "";
    const size_t length = foreign_tag(tiff, tag, TIFF_ASCII, &text);
    return g_strndup(length ? text : "", length);
}

// From GDAL's XML: <Item name="SCALE" sample="0" role="scale">10</Item>. NULL if there is none.
static char *band_item(const char *metadata, int band, const char *role) {
    const ww_words opening = ww_words_of("sample=\"%d\" role=\"%s\">", band, role);
    const char *found = strstr(metadata, opening.text);
    const char *value = found ? found + strlen(opening.text) : NULL;
    return value ? g_strndup(value, strcspn(value, "<")) : NULL;
}

// How the pixels are stored: in blocks, which are strips or tiles, of one plane or of all.
typedef struct storage {
    TIFF *tiff;
    int bits, format, planes, interleaved;
    size_t block_width, block_height, row_bytes;
    uint8_t *block;
} storage;

// Of 16 or 24 bits.
static double small_float(uint64_t word, int bits) {
    const int fraction_bits = bits == 16 ? 10 : 16;
    const int top = (1 << (bits - 1 - fraction_bits)) - 1;
    const int exponent = (int)(word >> fraction_bits) & top;
    const double fraction = ldexp((double)(word & ((1U << fraction_bits) - 1)), -fraction_bits);
    const double size = exponent == top
                            ? (fraction > 0 ? NAN : INFINITY)
                            : ldexp(fraction + (exponent > 0), MAX(exponent, 1) - top / 2);
    return word >> (bits - 1) ? -size : size;
}

// libtiff has put whole bytes into the machine's order. Other sizes run on from the highest bit.
static double stored_sample(const storage *stored, const uint8_t *row, size_t index) {
    const int bits = stored->bits;
    uint64_t word = 0;
    if (bits % 8 == 0) {
        const bool is_swapped =
            bits == 24 && stored->format != SAMPLEFORMAT_IEEEFP; // as GDAL writes them
        word = ww_unsigned_at(row + index * bits / 8, bits / 8,
                              (G_BYTE_ORDER == G_BIG_ENDIAN) != is_swapped);
    } else {
        for (size_t bit = index * bits; bit < (index + 1) * bits; bit++) {
            word = word << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
        }
    }
    if (stored->format == SAMPLEFORMAT_IEEEFP) {
        return bits == 16 || bits == 24 ? small_float(word, bits) : ww_real_of(word, bits);
    }
    const bool is_negative = stored->format == SAMPLEFORMAT_INT && word >> (bits - 1);
    return is_negative ? (double)(int64_t)(word | UINT64_MAX << (bits - 1)) : (double)word;
}

static ww_raw_type type_to_hold(const storage *stored) {
    if (stored->format == SAMPLEFORMAT_IEEEFP || stored->bits > 16) {
        return WW_RAW_FLOAT32;
    }
    if (stored->format == SAMPLEFORMAT_INT) {
        return WW_RAW_INT16;
    }
    return stored->bits > 8 ? WW_RAW_UINT16 : WW_RAW_UINT8;
}

// A block that was never written, and so is given as NULL, holds no data, or else zeros.
static void copy_row(const storage *stored, const uint8_t *row, size_t pixels, int plane,
                     ww_decoded_image *image, size_t first_pixel) {
    const size_t size = ww_sample_bytes(image->type);
    const int channels = MIN(stored->interleaved, image->channels);
    if (row && stored->interleaved == image->channels && stored->bits == 8 * (int)size &&
        (image->type != WW_RAW_FLOAT32 || stored->format == SAMPLEFORMAT_IEEEFP)) {
        memcpy((uint8_t *)image->pixels + first_pixel * channels * size, row,
               pixels * channels * size);
        return;
    }
    for (size_t i = 0; i < pixels; i++) {
        for (int channel = 0; channel < channels; channel++) {
            ww_set_image_sample(image, (first_pixel + i) * image->channels + plane + channel,
                                row ? stored_sample(stored, row, i * stored->interleaved + channel)
                                    : image->no_data[0]);
        }
    }
}

static bool read_block(const storage *stored, size_t left, size_t top, int plane,
                       ww_decoded_image *image) {
    TIFF *tiff = stored->tiff;
    const bool is_tile = TIFFIsTiled(tiff);
    const size_t rows = MIN(stored->block_height, image->height - top);
    const tmsize_t bytes = (tmsize_t)((is_tile ? stored->block_height : rows) * stored->row_bytes);
    const uint32_t index =
        is_tile ? TIFFComputeTile(tiff, (uint32_t)left, (uint32_t)top, 0, (uint16_t)plane)
                : TIFFComputeStrip(tiff, (uint32_t)top, (uint16_t)plane);
    const bool is_written = TIFFGetStrileByteCount(tiff, index) > 0;
    if (is_written && (is_tile ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                          tiff, index, stored->block, bytes) != bytes) {
        return false;
    }
    for (size_t row = 0; row < rows; row++) {
        copy_row(stored, is_written ? stored->block + row * stored->row_bytes : NULL,
                 MIN(stored->block_width, image->width - left), plane, image,
                 (top + row) * image->width + left);
    }
    return true;
}

static ww_status read_blocks(const ww_decoding *work, const storage *stored,
                             ww_decoded_image *image) {
    for (size_t top = 0; top < (size_t)image->height; top += stored->block_height) {
        WW_TRY(
            ww_report(work->progress, WW_DECODING_STEP, (double)top / image->height, work->error));
        for (size_t left = 0; left < (size_t)image->width; left += stored->block_width) {
            for (int plane = 0; plane < MIN(stored->planes, image->channels); plane++) {
                if (!read_block(stored, left, top, plane, image)) {
                    return ww_refuse_damaged(work);
                }
            }
        }
    }
    return WW_OK;
}

static storage storage_of(TIFF *tiff) {
    const int samples = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    const bool is_planar = short_tag(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    const bool is_tiled = TIFFIsTiled(tiff);
    return (storage){
        .tiff = tiff,
        .bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1),
        .format = short_tag(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
        .planes = is_planar ? samples : 1,
        .interleaved = is_planar ? 1 : samples,
        .block_width = long_tag(tiff, is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH),
        .block_height = is_tiled ? long_tag(tiff, TIFFTAG_TILELENGTH)
                                 : MIN(long_tag(tiff, TIFFTAG_ROWSPERSTRIP),
                                       long_tag(tiff, TIFFTAG_IMAGELENGTH)),
        .row_bytes = (size_t)(is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff))};
}

static ww_status read_samples(const ww_decoding *work, storage stored, ww_decoded_image *image) {
    const bool is_real = stored.format == SAMPLEFORMAT_IEEEFP;
    const double block_pixels = (double)stored.block_width * (double)stored.block_height;
    const double row_bits = (double)stored.block_width * stored.interleaved * stored.bits;
    if (stored.bits < 1 || stored.bits > 64 || stored.format > SAMPLEFORMAT_VOID ||
        (is_real && stored.bits != 16 && stored.bits != 24 && stored.bits % 32 != 0)) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' has samples of a kind that cannot be read; save it with whole numbers "
                       "or floats",
                       work->file->name);
    }
    const double largest_image_bytes = 4.0 * sizeof(float) * WW_MOST_INPUT_PIXELS;
    if (block_pixels < 1 || block_pixels > WW_MOST_INPUT_PIXELS ||
        (double)stored.block_height * (double)stored.row_bytes > largest_image_bytes ||
        8 * (double)stored.row_bytes < row_bits) {
        return ww_refuse_damaged(work);
    }
    stored.block = g_try_malloc0_n(stored.block_height, stored.row_bytes);
    const ww_status status = stored.block ? read_blocks(work, &stored, image)
                                          : ww_refuse_too_large(work->file->name, work->error);
    g_free(stored.block);
    return status;
}

// CMYK, Lab and the like, which libtiff converts.
static ww_status read_as_rgba(ww_decoding *work, TIFF *tiff) {
    ww_decoded_image *image = &work->image;
    WW_TRY(ww_allocate_image(work, long_tag(tiff, TIFFTAG_IMAGEWIDTH),
                             long_tag(tiff, TIFFTAG_IMAGELENGTH), 4, WW_RAW_UINT8));
    uint32_t *pixels = image->pixels;
    // Asked for the file's own orientation, it leaves the pixels as they are stored.
    if (!TIFFReadRGBAImageOriented(tiff, image->width, image->height, pixels, work->orientation,
                                   true)) {
        return ww_refuse_damaged(work);
    }
    for (size_t i = 0; i < ww_image_pixels(image); i++) {
        pixels[i] = GUINT32_TO_LE(pixels[i]);
    }
    return WW_OK;
}

// Greys that run from white are read through a palette too, and so is a bitmap.
static ww_status read_palette(ww_decoding *work, TIFF *tiff, int photometric) {
    ww_decoded_image *image = &work->image;
    const uint16_t *ramps[3] = {NULL};
    const bool has_own = photometric == PHOTOMETRIC_PALETTE &&
                         TIFFGetField(tiff, TIFFTAG_COLORMAP, &ramps[0], &ramps[1], &ramps[2]);
    const bool from_white = photometric == PHOTOMETRIC_MINISWHITE;
    if (image->type > WW_RAW_UINT16 ||
        !(has_own || from_white || (work->bits == 1 && image->channels == 1))) {
        return WW_OK;
    }
    const int last = (1 << work->bits) - 1;
    image->palette = WW_NEW(&image->arena, ww_palette_entry, UINT16_MAX + 1);
    if (!image->palette) {
        return ww_fail_memory(work->error);
    }
    int divisor = 1; // some programs write 8-bit colours where the format has 16
    for (int i = 0; has_own && i <= last; i++) {
        divisor = (ramps[0][i] | ramps[1][i] | ramps[2][i]) > UINT8_MAX ? 257 : divisor;
    }
    for (int i = 0; i <= last; i++) {
        uint8_t levels[3];
        for (int channel = 0; channel < 3; channel++) {
            levels[channel] = (uint8_t)(has_own ? ramps[channel][i] / divisor
                                                : UINT8_MAX * (from_white ? last - i : i) / last);
        }
        image->palette[i] = (ww_palette_entry){levels[0], levels[1], levels[2], UINT8_MAX};
    }
    return WW_OK;
}

static int last_extra_sample(TIFF *tiff) {
    uint16_t extras = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    return extras > 0 ? kinds[extras - 1] : EXTRASAMPLE_UNSPECIFIED;
}

// Photoshop and GIMP may store colours multiplied by their alpha.
static ww_status divide_by_alpha(ww_decoding *work) {
    ww_decoded_image *image = &work->image;
    const int last = image->channels - 1;
    float *alphas = WW_NEW(&image->arena, float, 2 * image->width);
    if (!alphas) {
        return ww_fail_memory(work->error);
    }
    float *levels = alphas + image->width;
    for (int row = 0; row < image->height; row++) {
        ww_read_image_row(image, last, row, alphas);
        for (int channel = 0; channel < last; channel++) {
            ww_read_image_row(image, channel, row, levels);
            for (int column = 0; column < image->width; column++) {
                const float level =
                    alphas[column] > 0 ? levels[column] / alphas[column] * image->full : 0;
                ww_set_image_sample(
                    image, ((size_t)row * image->width + column) * image->channels + channel,
                    work->has_floats ? level : fminf(roundf(level), image->full));
            }
        }
    }
    return WW_OK;
}

// What the channels mean, by TIFF's own tags and then by GDAL's.
static void read_meaning(ww_decoded_image *image, TIFF *tiff, int samples, bool is_rgb) {
    static const char clear_colour[] = "name=\"NODATA_VALUES\">";
    g_autofree char *metadata = text_tag(tiff, TIFFTAG_GDAL_METADATA);
    g_autofree char *no_data = text_tag(tiff, TIFFTAG_GDAL_NODATA);
    g_autofree char *scale = band_item(metadata, 0, "scale");
    g_autofree char *offset = band_item(metadata, 0, "offset");
    g_autofree char *first = band_item(metadata, 0, "colorinterp");
    g_autofree char *last = band_item(metadata, samples - 1, "colorinterp");
    const bool ends_in_alpha =
        last ? g_str_equal(last, "Alpha") : last_extra_sample(tiff) != EXTRASAMPLE_UNSPECIFIED;
    image->has_alpha = ends_in_alpha && (samples == 2 || samples == 4);
    image->is_rgb = samples >= 3 && (first ? g_str_equal(first, "Red") : is_rgb);
    image->scale = scale ? g_ascii_strtod(scale, NULL) : 1;
    image->offset = offset ? g_ascii_strtod(offset, NULL) : 0;
    image->no_data_channels = no_data[0] != '\0';
    image->no_data[0] = (float)g_ascii_strtod(g_strdelimit(no_data, ",", '.'), NULL);
    char *colour = strstr(metadata, clear_colour);
    if (colour && samples <= 3) {
        colour += strlen(clear_colour);
        for (image->no_data_channels = 0; image->no_data_channels < samples;) {
            image->no_data[image->no_data_channels++] = (float)g_ascii_strtod(colour, &colour);
        }
    }
}

static ww_status read_as_stored(ww_decoding *work, TIFF *tiff, int photometric) {
    ww_decoded_image *image = &work->image;
    const storage stored = storage_of(tiff);
    const int samples = stored.planes * stored.interleaved;
    WW_TRY(ww_allocate_image(work, long_tag(tiff, TIFFTAG_IMAGEWIDTH),
                             long_tag(tiff, TIFFTAG_IMAGELENGTH), MIN(samples, 4),
                             type_to_hold(&stored)));
    work->bits = stored.bits;
    work->has_floats = stored.format == SAMPLEFORMAT_IEEEFP;
    work->is_cmyk = photometric == PHOTOMETRIC_SEPARATED;
    image->full =
        work->has_floats ? 1 : ldexpf(1, stored.bits - (stored.format == SAMPLEFORMAT_INT)) - 1;
    read_meaning(image, tiff, samples, photometric == PHOTOMETRIC_RGB);
    WW_TRY(read_samples(work, stored, image));
    WW_TRY(image->has_alpha && last_extra_sample(tiff) == EXTRASAMPLE_ASSOCALPHA
               ? divide_by_alpha(work)
               : WW_OK);
    return read_palette(work, tiff, photometric);
}

static bool is_lossy(TIFF *tiff, const ww_file *file, int compression) {
    const int lossy_webp_format = 1;
    const size_t start = (size_t)MIN(TIFFGetStrileOffset(tiff, 0), file->count);
    WebPBitstreamFeatures about;
    return compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG ||
           (compression == COMPRESSION_WEBP &&
            WebPGetFeatures(file->bytes + start, file->count - start, &about) == VP8_STATUS_OK &&
            about.format == lossy_webp_format);
}

static ww_status read_pixels(ww_decoding *work, TIFF *tiff) {
    const int compression = short_tag(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    int photometric = short_tag(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (!TIFFIsCODECConfigured((uint16_t)compression)) {
        return ww_fail(
            work->error, WW_BAD_FILE,
            "'%s' is compressed in a way that cannot be read; save it with LZW or Deflate",
            work->file->name);
    }
    if (photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        photometric = PHOTOMETRIC_RGB;
    }
    char why_not[1024];
    const bool is_converted = photometric >= PHOTOMETRIC_SEPARATED &&
                              short_tag(tiff, TIFFTAG_BITSPERSAMPLE, 1) <= 8 &&
                              TIFFRGBAImageOK(tiff, why_not);
    WW_TRY(is_converted ? read_as_rgba(work, tiff) : read_as_stored(work, tiff, photometric));
    work->image.lossy = is_lossy(tiff, work->file, compression);
    return WW_OK;
}

// A GIS may keep the pixels that have no data as a second image of the same size.
static ww_status read_mask(ww_decoding *work, TIFF *tiff) {
    const int most_directories = 64; // the rest are smaller copies, or other pages
    ww_decoded_image *image = &work->image;
    for (int i = 0; i < most_directories && TIFFReadDirectory(tiff); i++) {
        if (long_tag(tiff, TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
            long_tag(tiff, TIFFTAG_IMAGEWIDTH) == (uint32_t)image->width &&
            long_tag(tiff, TIFFTAG_IMAGELENGTH) == (uint32_t)image->height) {
            const storage stored = storage_of(tiff);
            image->mask = WW_NEW(&image->arena, uint8_t, ww_image_pixels(image));
            if (!image->mask) {
                return ww_refuse_too_large(work->file->name, work->error);
            }
            ww_decoded_image mask = {image->width, image->height, 1, WW_RAW_UINT8,
                                     .pixels = image->mask};
            WW_TRY(read_samples(work, stored, &mask));
            for (size_t pixel = 0; stored.bits == 1 && pixel < ww_image_pixels(image); pixel++) {
                image->mask[pixel] *= UINT8_MAX;
            }
            break;
        }
    }
    return WW_OK;
}

// From the GeoTIFF standard, OGC 19-008r4.
enum {
    PIXEL_SCALE_TAG = 33550,
    TIE_POINT_TAG = 33922,
    TRANSFORMATION_TAG = 34264,
    KEY_DIRECTORY_TAG = 34735,
    MODEL_TYPE_KEY = 1024,
    RASTER_TYPE_KEY = 1025,
    VERTICAL_SYSTEM_KEY = 4096,
    MODEL_IS_GEOGRAPHIC = 2,
    PIXEL_IS_POINT = 2,
    KEY_WORDS = 4, // its number, where its value is kept, a count, and the value
};

typedef struct geo_keys {
    const uint16_t *words; // a header of the same size comes first
    size_t count;
} geo_keys;

static int key_value(geo_keys keys, int key) {
    for (size_t at = KEY_WORDS; at + KEY_WORDS <= keys.count; at += KEY_WORDS) {
        if (keys.words[at] == key && keys.words[at + 1] == 0) {
            return keys.words[at + 3];
        }
    }
    return 0;
}

static bool read_transform(ww_decoding *work, TIFF *tiff, geo_keys keys) {
    ww_decoded_image *image = &work->image;
    const double *step = NULL;
    const double *tie = NULL; // a pixel's column, row and value, then its x, y and height
    const double *matrix = NULL;
    const size_t steps = foreign_tag(tiff, PIXEL_SCALE_TAG, TIFF_DOUBLE, &step);
    if (steps >= 2 && step[0] != 0 && step[1] != 0) {
        if (foreign_tag(tiff, TIE_POINT_TAG, TIFF_DOUBLE, &tie) < 6) {
            return false;
        }
        const double down = -fabs(step[1]); // programs that write a negative step mean north up too
        memcpy(work->transform,
               (double[]){tie[3] - tie[0] * step[0], step[0], 0, tie[4] - tie[1] * down, 0, down},
               sizeof work->transform);
        if (steps >= 3 && step[2] != 0 && key_value(keys, VERTICAL_SYSTEM_KEY) &&
            image->channels == 1 && image->scale == 1 && image->offset == 0) {
            image->scale = step[2];
            image->offset = tie[5] - tie[2] * step[2];
        }
        return true;
    }
    if (foreign_tag(tiff, TRANSFORMATION_TAG, TIFF_DOUBLE, &matrix) != 16) {
        return false;
    }
    memcpy(work->transform,
           (double[]){matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]},
           sizeof work->transform);
    return true;
}

static void read_place(ww_decoding *work, TIFF *tiff) {
    geo_keys keys = {0};
    keys.count = foreign_tag(tiff, KEY_DIRECTORY_TAG, TIFF_SHORT, &keys.words);
    work->image.is_placed = read_transform(work, tiff, keys);
    if (!work->image.is_placed || keys.count < 2 * KEY_WORDS) {
        return;
    }
    double *transform = work->transform;
    if (key_value(keys, RASTER_TYPE_KEY) == PIXEL_IS_POINT) {
        transform[0] -= transform[1] / 2 + transform[2] / 2;
        transform[3] -= transform[4] / 2 + transform[5] / 2;
    }
    work->crs.kind = WW_CRS_GEOGRAPHIC;
    work->crs_needs_gdal =
        key_value(keys, MODEL_TYPE_KEY) != MODEL_IS_GEOGRAPHIC || ww_is_rotated(transform);
}

ww_status ww_decode_tiff(ww_decoding *work) {
    cursor from = {work->file, 0};
    TIFF *tiff = open_tiff(&from);
    if (!tiff) {
        return ww_refuse_damaged(work);
    }
    work->names_software = TIFFGetField(tiff, TIFFTAG_SOFTWARE, &(char *){NULL});
    work->orientation = short_tag(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    ww_status status = read_pixels(work, tiff);
    if (status == WW_OK) {
        read_place(work, tiff);
        status = read_mask(work, tiff);
    }
    TIFFClose(tiff);
    return status;
}
