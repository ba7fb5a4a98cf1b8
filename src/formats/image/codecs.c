// PNG, JPEG and WebP. Samples are taken as they are stored, with no gamma or colour profile.
#include "formats/image/decoding.h"

#include <glib.h>
#include <jpeglib.h>
#include <png.h>
#include <setjmp.h>
#include <string.h>
#include <webp/decode.h>
#include <zlib.h>

static void feed_png(png_structp png, png_bytep bytes, size_t count) {
    ww_file *rest = png_get_io_ptr(png);
    if (count > rest->count) {
        png_error(png, "cut short");
    }
    memcpy(bytes, rest->bytes, count);
    rest->bytes += count;
    rest->count -= count;
}

static void abandon_png(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static ww_status read_png_colours(ww_decoding *work, png_structp png, png_infop info) {
    ww_decoded_image *image = &work->image;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_color_16p clear = NULL;
    png_get_tRNS(png, info, &alphas, &alpha_count, &clear);
    if (png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE) {
        if (clear && !image->has_alpha) {
            image->no_data_channels = image->channels;
            image->no_data[0] = image->is_rgb ? clear->red : clear->gray;
            image->no_data[1] = clear->green;
            image->no_data[2] = clear->blue;
        }
        return WW_OK;
    }
    png_colorp colours = NULL;
    int count = 0;
    png_get_PLTE(png, info, &colours, &count);
    image->palette = WW_NEW(&image->arena, ww_palette_entry, PNG_MAX_PALETTE_LENGTH);
    for (int i = 0; image->palette && i < count; i++) {
        image->palette[i] = (ww_palette_entry){colours[i].red, colours[i].green, colours[i].blue,
                                               i < alpha_count ? alphas[i] : UINT8_MAX};
    }
    return image->palette ? WW_OK : ww_fail_memory(work->error);
}

static ww_status read_png(ww_decoding *work, png_structp png, png_infop info) {
    ww_decoded_image *image = &work->image;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours give a better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but tRNS
    png_read_info(png, info);
    const int bits = png_get_bit_depth(png, info);
    WW_TRY(ww_allocate_image(work, png_get_image_width(png, info), png_get_image_height(png, info),
                             png_get_channels(png, info), bits > 8 ? WW_RAW_UINT16 : WW_RAW_UINT8));
    work->bits = bits;
    image->full = (float)((1 << bits) - 1);
    WW_TRY(read_png_colours(work, png, info));
    png_set_packing(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        png_set_swap(png);
    }
    const size_t rows = (size_t)png_set_interlace_handling(png) * image->height;
    png_read_update_info(png, info);
    for (size_t row = 0; row < rows; row++) {
        WW_TRY(ww_report_decoded(work, row, rows));
        png_read_row(png, ww_image_row(image, row % image->height), NULL);
    }
    return WW_OK;
}

static ww_status try_png(ww_decoding *work, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) {
        return ww_refuse_damaged(work);
    }
    return read_png(work, png, info);
}

ww_status ww_decode_png(ww_decoding *work) {
    ww_file rest = *work->file;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, abandon_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &rest, feed_png);
    const ww_status status = info ? try_png(work, png, info) : ww_fail_memory(work->error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

enum {
    MOST_JPEG_SCANS = 100, // each takes a pass over the picture, and a camera writes about 10
    EXIF_MARKER = JPEG_APP0 + 1,
    EXIF_ORIENTATION = 0x112,
    EXIF_ENTRY_BYTES = 12,
};

// Cameras store a picture as the sensor saw it. This is what becomes of each stored row.
typedef struct orientation {
    bool becomes_column, runs_backward, counts_from_end;
} orientation;

// By the value of EXIF's tag.
static const orientation orientations[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

// EXIF is laid out as a TIFF file, with the tag in its first directory.
static orientation orientation_in_exif(const uint8_t *exif, size_t count) {
    const bool big = exif[0] == 'M';
    size_t at = ww_unsigned_at(exif + 4, 4, big);
    size_t entries = at < count - 2 ? ww_unsigned_at(exif + at, 2, big) : 0;
    for (at += 2; entries > 0 && at + EXIF_ENTRY_BYTES <= count; entries--) {
        const size_t value = ww_unsigned_at(exif + at + 8, 2, big);
        if (ww_unsigned_at(exif + at, 2, big) == EXIF_ORIENTATION &&
            value < G_N_ELEMENTS(orientations)) {
            return orientations[value];
        }
        at += EXIF_ENTRY_BYTES;
    }
    return orientations[0];
}

static orientation orientation_of(const struct jpeg_decompress_struct *jpeg) {
    static const char mark[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length >= sizeof mark + 8 && !memcmp(marker->data, mark, sizeof mark)) {
            return orientation_in_exif(marker->data + sizeof mark,
                                       marker->data_length - sizeof mark);
        }
    }
    return orientations[0];
}

static void place_jpeg_row(const ww_decoded_image *image, orientation turn, const uint8_t *stored,
                           int components, int row) {
    const int length = turn.becomes_column ? image->height : image->width;
    const int lines = turn.becomes_column ? image->width : image->height;
    const int line = turn.counts_from_end ? lines - 1 - row : row;
    if (!turn.becomes_column && !turn.runs_backward && components == image->channels) {
        memcpy(ww_image_row(image, line), stored, ww_row_bytes(image));
        return;
    }
    for (int i = 0; i < length; i++, stored += components) {
        const int along = turn.runs_backward ? length - 1 - i : i;
        uint8_t *shown = turn.becomes_column ? ww_image_row(image, along) + line * image->channels
                                             : ww_image_row(image, line) + along * image->channels;
        // Adobe's CMYK is stored inverted, so that its first three are red, green and blue.
        const int lightness = components == 4 ? stored[3] : UINT8_MAX;
        for (int channel = 0; channel < image->channels; channel++) {
            shown[channel] = (uint8_t)(stored[channel] * lightness / UINT8_MAX);
        }
    }
}

static void abandon_jpeg(j_common_ptr jpeg) {
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

// After a warning libjpeg would go on, and make the rest of a cut-off picture grey.
static void abandon_jpeg_on_warning(j_common_ptr jpeg, int level) {
    if (level < 0) {
        abandon_jpeg(jpeg);
    }
}

static void limit_jpeg_scans(j_common_ptr jpeg) {
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_JPEG_SCANS) {
        abandon_jpeg(jpeg);
    }
}

static ww_status read_jpeg(ww_decoding *work, j_decompress_ptr jpeg) {
    jpeg_mem_src(jpeg, work->file->bytes, work->file->count);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 2 || jpeg->num_components > 4) {
        return ww_refuse_damaged(work);
    }
    const orientation turn = orientation_of(jpeg);
    WW_TRY(ww_allocate_image(work, turn.becomes_column ? jpeg->image_height : jpeg->image_width,
                             turn.becomes_column ? jpeg->image_width : jpeg->image_height,
                             MIN(jpeg->num_components, 3), WW_RAW_UINT8));
    // Specks are sought in blocks that start at the top left, which a turn moves.
    work->image.lossy = !turn.becomes_column && !turn.runs_backward && !turn.counts_from_end;
    JSAMPROW stored = WW_NEW(&work->image.arena, JSAMPLE, jpeg->image_width * jpeg->num_components);
    if (!stored) {
        return ww_fail_memory(work->error);
    }
    jpeg_start_decompress(jpeg);
    for (int row = 0; row < (int)jpeg->image_height; row++) {
        WW_TRY(ww_report_decoded(work, row, jpeg->image_height));
        jpeg_read_scanlines(jpeg, &stored, 1);
        place_jpeg_row(&work->image, turn, stored, jpeg->num_components, row);
    }
    return WW_OK;
}

static ww_status try_jpeg(ww_decoding *work, j_decompress_ptr jpeg,
                          struct jpeg_progress_mgr *watch) {
    if (setjmp(*(jmp_buf *)jpeg->client_data)) {
        return ww_refuse_damaged(work);
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = watch;
    return read_jpeg(work, jpeg);
}

// GDAL may append a deflated bit for each pixel, 0 where it has no data, and then their offset.
static ww_status read_jpeg_mask(ww_decoding *work) {
    const ww_file *file = work->file;
    ww_decoded_image *image = &work->image;
    const size_t end = file->count - 4;
    const size_t start = ww_unsigned_at(file->bytes + end, 4, false);
    if (start < end / 2 || start >= end || file->bytes[start - 1] != JPEG_EOI) {
        return WW_OK;
    }
    uLongf count = (uLongf)image->height * ((image->width + 7) / 8); // with some to spare
    uint8_t *bits = WW_NEW(&image->arena, uint8_t, count);
    image->mask = WW_NEW(&image->arena, uint8_t, ww_image_pixels(image));
    if (image->arena.failed) {
        return ww_refuse_too_large(file->name, work->error);
    }
    if (uncompress(bits, &count, file->bytes + start, end - start) != Z_OK) {
        return ww_refuse_damaged(work);
    }
    for (size_t i = 0; i < ww_image_pixels(image); i++) {
        image->mask[i] = bits[i / 8] >> i % 8 & 1 ? UINT8_MAX : 0;
    }
    return WW_OK;
}

ww_status ww_decode_jpeg(ww_decoding *work) {
    jmp_buf abandoned;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr watch = {.progress_monitor = limit_jpeg_scans};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors),
                                          .client_data = &abandoned};
    errors.error_exit = abandon_jpeg;
    errors.emit_message = abandon_jpeg_on_warning;
    const ww_status status = try_jpeg(work, &jpeg, &watch);
    const bool is_deep = jpeg.data_precision == 12;
    jpeg_destroy_decompress(&jpeg);
    if (is_deep) {
        WW_TRY(ww_require_gdal(work, "a 12-bit JPEG"));
        WW_TRY(ww_decode_with_gdal(work, "JPEG", true));
        work->image.lossy = true;
        return WW_OK;
    }
    const bool is_as_stored = work->image.lossy;
    return status == WW_OK && is_as_stored ? read_jpeg_mask(work) : status;
}

ww_status ww_decode_webp(ww_decoding *work) {
    const int lossless_format = 2;
    const ww_file *file = work->file;
    ww_decoded_image *image = &work->image;
    WebPBitstreamFeatures about;
    if (WebPGetFeatures(file->bytes, file->count, &about) != VP8_STATUS_OK) {
        return ww_refuse_damaged(work);
    }
    if (about.has_animation) {
        return ww_fail(work->error, WW_BAD_FILE, "'%s' is an animation; save one frame of it",
                       file->name);
    }
    WW_TRY(
        ww_allocate_image(work, about.width, about.height, about.has_alpha ? 4 : 3, WW_RAW_UINT8));
    image->lossy = about.format != lossless_format;
    const size_t row_bytes = ww_row_bytes(image);
    return (about.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
               file->bytes, file->count, image->pixels, row_bytes * image->height, (int)row_bytes)
               ? WW_OK
               : ww_refuse_damaged(work);
}
