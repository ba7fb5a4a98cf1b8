// PNG, JPEG and WebP. Samples are taken as they are stored, with no gamma or colour profile.
#include "formats/image/decoding.h"

#include <glib.h>
#include <jpeglib.h>
#include <png.h>
#include <setjmp.h>
#include <string.h>
#include <webp/decode.h>
#include <zlib.h>

// PNG's chunks and RIFF's differ only in whether the length or the type comes first, in
// byte order, and in what follows the data.
static int orientation_in_chunks(const ww_file *file, bool is_png) {
    const size_t head_bytes = 8;
    for (size_t at = is_png ? 8 : 12; at + head_bytes <= file->count;) {
        const uint8_t *head = file->bytes + at;
        const size_t length = (size_t)MIN(ww_unsigned_at(is_png ? head : head + 4, 4, is_png),
                                          file->count - at - head_bytes);
        if (memcmp(is_png ? head + 4 : head, is_png ? "eXIf" : "EXIF", 4) == 0) {
            return ww_exif_orientation(head + head_bytes, length);
        }
        at += head_bytes + length + (is_png ? 4 : length % 2);
    }
    return 0;
}

static void feed_png(png_structp png, png_bytep bytes, size_t count) {
    const ww_byte_stream *stream = png_get_io_ptr(png);
    if (!stream->read(stream->context, bytes, count)) {
        png_error(png, "cut short");
    }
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

ww_status ww_decode_png_stream(ww_decoding *work, ww_byte_stream stream) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, abandon_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &stream, feed_png);
    const ww_status status = info ? try_png(work, png, info) : ww_fail_memory(work->error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static bool take_bytes(void *file, uint8_t *bytes, size_t count) {
    ww_file *rest = file;
    if (count > rest->count) {
        return false;
    }
    memcpy(bytes, rest->bytes, count);
    rest->bytes += count;
    rest->count -= count;
    return true;
}

ww_status ww_decode_png(ww_decoding *work) {
    ww_file rest = *work->file;
    work->orientation = orientation_in_chunks(work->file, true);
    return ww_decode_png_stream(work, (ww_byte_stream){take_bytes, &rest});
}

enum {
    MOST_JPEG_SCANS = 100, // each takes a pass over the picture, and a camera writes about 10
    EXIF_MARKER = JPEG_APP0 + 1,
};

static int orientation_in_markers(const struct jpeg_decompress_struct *jpeg) {
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !orientation;
         marker = marker->next) {
        orientation = ww_exif_orientation(marker->data, marker->data_length);
    }
    return orientation;
}

static void keep_jpeg_row(const ww_decoded_image *image, const uint8_t *stored, int components,
                          int row) {
    uint8_t *kept = ww_image_row(image, row);
    if (components == image->channels) {
        memcpy(kept, stored, ww_row_bytes(image));
        return;
    }
    // Adobe's CMYK is stored inverted, so that its first three are red, green and blue.
    for (int column = 0; column < image->width; column++, stored += components) {
        for (int channel = 0; channel < image->channels; channel++) {
            *kept++ = (uint8_t)(stored[channel] * stored[3] / UINT8_MAX);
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
    jpeg_mem_src(jpeg, work->file->bytes, (unsigned long)MIN(work->file->count, G_MAXUINT32));
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 2 || jpeg->num_components > 4) {
        return ww_refuse_damaged(work);
    }
    WW_TRY(ww_allocate_image(work, jpeg->image_width, jpeg->image_height,
                             MIN(jpeg->num_components, 3), WW_RAW_UINT8));
    work->image.lossy = true;
    JSAMPROW stored = WW_NEW(&work->image.arena, JSAMPLE, jpeg->image_width * jpeg->num_components);
    if (!stored) {
        return ww_fail_memory(work->error);
    }
    jpeg_start_decompress(jpeg);
    for (int row = 0; row < (int)jpeg->image_height; row++) {
        WW_TRY(ww_report_decoded(work, row, jpeg->image_height));
        jpeg_read_scanlines(jpeg, &stored, 1);
        keep_jpeg_row(&work->image, stored, jpeg->num_components, row);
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
    const size_t start = (size_t)ww_unsigned_at(file->bytes + end, 4, false);
    if (start < end / 2 || start >= end || file->bytes[start - 1] != JPEG_EOI) {
        return WW_OK;
    }
    uLongf count = (uLongf)image->height * ((image->width + 7) / 8); // with some to spare
    uint8_t *bits = WW_NEW(&image->arena, uint8_t, count);
    image->mask = WW_NEW(&image->arena, uint8_t, ww_image_pixels(image));
    if (image->arena.failed) {
        return ww_refuse_too_large(file->name, work->error);
    }
    if (uncompress(bits, &count, file->bytes + start, (uLong)(end - start)) != Z_OK) {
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
    work->orientation = orientation_in_markers(&jpeg);
    jpeg_destroy_decompress(&jpeg);
    if (is_deep) {
        WW_TRY(ww_require_gdal(work, "a 12-bit JPEG"));
        WW_TRY(ww_decode_with_gdal(work, "JPEG", true));
        work->image.lossy = true;
        return WW_OK;
    }
    return status == WW_OK ? read_jpeg_mask(work) : status;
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
    work->orientation = orientation_in_chunks(file, false);
    image->lossy = about.format != lossless_format;
    const size_t row_bytes = ww_row_bytes(image);
    return (about.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
               file->bytes, file->count, image->pixels, row_bytes * image->height, (int)row_bytes)
               ? WW_OK
               : ww_refuse_damaged(work);
}
