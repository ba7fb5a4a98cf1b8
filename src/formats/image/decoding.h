// What the decoders of pictures, grids and saves share. format_table.c chooses among them.
#ifndef WW_FORMATS_IMAGE_DECODING_H
#define WW_FORMATS_IMAGE_DECODING_H

#include "formats/gis/gis.h"

// One file on its way to becoming an image. Too large for the stack.
struct ww_decoding {
    const ww_file *file;
    const ww_opener *opener; // may be NULL
    const ww_progress *progress;
    ww_notes *notes; // may be NULL
    ww_error *error;

    ww_decoded_image image;
    const char *format; // "PNG"
    int bits;           // of a sample, as it is stored
    int orientation;    // as EXIF and TIFF number it; 0 if none is given
    bool has_floats, has_palette, is_cmyk;
    bool names_software; // a TIFF does

    double transform[6]; // as in ww_source_grid, if the image is placed
    ww_crs crs;
    bool crs_needs_gdal; // and is still to be read
};

typedef struct ww_image_format {
    const char *name;
    const char *start;  // a regular expression
    const char *ending; // of the file's name, where the start says too little; or NULL
    ww_status (*decode)(ww_decoding *work);
    // For a format that holds no pixels, but can be made into a map.
    ww_status (*draw_map)(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                          ww_arena *scratch, ww_error *error);
    const char *advice; // for one without `decode`
} ww_image_format;

// NULL for a file that is unknown, headerless, or Azgaar's.
const ww_image_format *ww_format_of(const ww_file *file);

// The picture as it is meant to be seen. `noun` is what it was wanted as.
ww_status ww_decode_image(ww_decoding *work, const char *noun);

// Each fills in all but `format`. Free the image's arena whether or not it succeeds.
ww_status ww_decode_png(ww_decoding *work);
ww_status ww_decode_jpeg(ww_decoding *work);
ww_status ww_decode_webp(ww_decoding *work);
ww_status ww_decode_tiff(ww_decoding *work);
ww_status ww_decode_bmp(ww_decoding *work);
ww_status ww_decode_gif(ww_decoding *work);
ww_status ww_decode_tga(ww_decoding *work);
ww_status ww_decode_psd(ww_decoding *work);
ww_status ww_decode_pnm(ww_decoding *work);
ww_status ww_decode_bt(ww_decoding *work);
ww_status ww_decode_ascii_grid(ww_decoding *work);
ww_status ww_decode_svg(ww_decoding *work);
ww_status ww_decode_layered(ww_decoding *work); // OpenRaster and Krita

typedef struct ww_byte_stream {
    bool (*read)(void *context, uint8_t *bytes, size_t count); // false if there are fewer
    void *context;
} ww_byte_stream;

ww_status ww_decode_png_stream(ww_decoding *work, ww_byte_stream stream);

// 0 if the bytes give none.
int ww_exif_orientation(const uint8_t *exif, size_t count);

// Turns and mirrors the image as `orientation` says.
ww_status ww_turn_upright(ww_decoding *work);

// GeoJSON's polygons as a placed outline. Also gives the input's source its format and notes.
ww_status ww_draw_coasts(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                         ww_arena *scratch, ww_error *error);

// A headerless file is laid out by the parameters, its name and its bytes.
bool ww_has_raw_name(const char *name);
ww_status ww_decode_raw(ww_decoding *work, const ww_map_input *input);

// Whether it begins like a save or an export of Azgaar's generator, or a gzip of either.
bool ww_is_azgaar_file(const ww_file *file);

// Fills in the input's source too. The samples are not yet flipped, but all else is.
ww_status ww_decode_azgaar(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                           ww_arena *scratch, ww_error *error);

// Checks the size, and makes room for grey or RGB, with alpha if `channels` is even.
ww_status ww_allocate_image(ww_decoding *work, double width, double height, int channels,
                            ww_raw_type type);

#define WW_DECODING_STEP "unpacking"

// Reports on every so-manyth row.
ww_status ww_report_decoded(const ww_decoding *work, size_t row, size_t rows);

// Opens the file beside it that gives its coordinate system, if there is one.
bool ww_open_prj(const ww_decoding *work, ww_file *prj);

// Turns pixels of four bytes in place. Doing it again turns them back.
void ww_turn_over(void *pixels, int width, int height, bool upside_down, bool mirrored);

// Of a plane as large as the whole file, in place.
void ww_cut_margins(const ww_source_grid *grid, ww_heightmap *plane);

ww_status ww_check_pixel_limits(const char *name, double width, double height, ww_error *error);
ww_status ww_refuse_damaged(const ww_decoding *work);

// Fails, unless GDAL can be loaded, with the file's name and `what` it is.
ww_status ww_require_gdal(const ww_decoding *work, const char *what);

static inline size_t ww_row_bytes(const ww_decoded_image *image) {
    return (size_t)image->width * image->channels * ww_sample_bytes(image->type);
}

static inline uint8_t *ww_image_row(const ww_decoded_image *image, size_t row) {
    return (uint8_t *)image->pixels + row * ww_row_bytes(image);
}

static inline void ww_set_image_sample(const ww_decoded_image *image, size_t index, double value) {
    if (image->type == WW_RAW_FLOAT32) {
        ((float *)image->pixels)[index] = (float)value;
        return;
    }
    const int whole = value >= INT16_MIN && value <= UINT16_MAX ? (int)value : 0;
    if (image->type == WW_RAW_UINT8) {
        ((uint8_t *)image->pixels)[index] = (uint8_t)whole;
    } else {
        ((uint16_t *)image->pixels)[index] = (uint16_t)whole;
    }
}

static inline uint64_t ww_unsigned_at(const uint8_t *bytes, int count, bool big_endian) {
    uint64_t word = 0;
    for (int i = 0; i < count; i++) {
        word = word << 8 | bytes[big_endian ? i : count - 1 - i];
    }
    return word;
}

// The IEEE 754 number that a word of 32 or 64 bits holds.
static inline double ww_real_of(uint64_t word, int bits) {
    const union {
        uint32_t word;
        float real;
    } narrow = {(uint32_t)word};
    const union {
        uint64_t word;
        double real;
    } wide = {word};
    return bits == 32 ? narrow.real : wide.real;
}

#endif
