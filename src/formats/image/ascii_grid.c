// ESRI's ASCII grids: a few named numbers, and then the heights by rows from the north. GDAL would
// take any word that is no number for 0, and would not notice a height too many.
#include <float.h>
#include <string.h>

#include "formats/image/decoding.h"

typedef enum grid_key {
    COLUMNS,
    ROWS,
    WEST,
    SOUTH,
    WEST_CENTRE,
    SOUTH_CENTRE,
    CELL,
    CELL_WIDTH,
    CELL_HEIGHT,
    NO_DATA,
    KEYS
} grid_key;

typedef struct grid_reader {
    ww_decoding *work;
    ww_text rest;
    int line;
    double header[KEYS]; // NaN if not given
} grid_reader;

static bool is_gap(char letter) {
    return g_ascii_isspace(letter) || letter == ';' || letter == '\x1a'; // DOS ends files so
}

// Empty at the end. A comma within it is a decimal one.
static ww_text take_word(grid_reader *file) {
    const char *at = file->rest.start;
    const char *end = at + file->rest.length;
    for (; at < end && (is_gap(*at) || *at == ','); at++) {
        file->line += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    }
    const char *start = at;
    while (at < end && !is_gap(*at)) {
        at++;
    }
    file->rest = (ww_text){at, (size_t)(end - at)};
    return (ww_text){start, (size_t)(at - start) - (at > start && at[-1] == ',')};
}

// NumPy, GRASS and R each have their word for a missing height.
static ww_status read_number(const grid_reader *file, ww_text word, double *number) {
    const size_t most_quoted_bytes = 40;
    if (ww_parse_decimal(word, number)) {
        return WW_OK;
    }
    if (word.length == 0) {
        return ww_refuse_damaged(file->work);
    }
    *number = NAN;
    if (ww_text_is_any(word, "nan|-nan|null|*|na")) {
        return WW_OK;
    }
    g_autofree char *start = g_strndup(word.start, MIN(word.length, most_quoted_bytes));
    g_autofree char *quoted = ww_printable_line(start);
    return ww_fail(file->work->error, WW_BAD_FILE,
                   "'%s', line %d: '%s' is not a number; write plain ones, with spaces between",
                   file->work->file->name, file->line, quoted);
}

static ww_status read_header(grid_reader *file) {
    static const char *const names[KEYS] = {
        "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
        "yllcenter", "cellsize", "dx",        "dy",        "nodata_value|nodata"};
    for (grid_key key = COLUMNS; key < KEYS; key++) {
        file->header[key] = NAN;
    }
    while (true) {
        grid_reader ahead = *file;
        const ww_text word = take_word(&ahead);
        grid_key key = COLUMNS;
        while (key < KEYS && !ww_text_is_any(word, names[key])) {
            key++;
        }
        if (key == KEYS) {
            return WW_OK;
        }
        *file = ahead;
        WW_TRY(read_number(file, take_word(file), &file->header[key]));
    }
}

static double either(double first, double second) {
    return isnan(first) ? second : first;
}

// A grid that names no corner lies at the origin.
static ww_status lay_out(const grid_reader *file) {
    const double *header = file->header;
    ww_decoding *work = file->work;
    const double cell_width = either(header[CELL], header[CELL_WIDTH]);
    const double cell_height = either(header[CELL], header[CELL_HEIGHT]);
    if (header[COLUMNS] != floor(header[COLUMNS]) || header[ROWS] != floor(header[ROWS]) ||
        !(cell_width > 0 && cell_height > 0)) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' has no sound header; begin it with ncols, nrows, xllcorner, yllcorner "
                       "and cellsize",
                       work->file->name);
    }
    WW_TRY(ww_check_pixel_limits(work->file->name, header[COLUMNS], header[ROWS], work->error));
    if (2 * header[COLUMNS] * header[ROWS] > (double)file->rest.length) {
        return ww_refuse_damaged(work);
    }
    WW_TRY(ww_allocate_image(work, header[COLUMNS], header[ROWS], 1, WW_RAW_FLOAT32));
    const double south = either(header[SOUTH], either(header[SOUTH_CENTRE] - cell_height / 2, 0));
    work->image.is_placed = true;
    work->transform[0] = either(header[WEST], either(header[WEST_CENTRE] - cell_width / 2, 0));
    work->transform[1] = cell_width;
    work->transform[3] = south + header[ROWS] * cell_height;
    work->transform[5] = -cell_height;
    return WW_OK;
}

// A header may give the least float in more digits than a float has.
static float nearest_float(double number) {
    return isnan(number) ? NAN : (float)ww_clamp_double(number, -FLT_MAX, FLT_MAX);
}

static ww_status read_heights(grid_reader *file) {
    ww_decoding *work = file->work;
    ww_decoded_image *image = &work->image;
    float *sample = image->pixels;
    image->no_data_channels = !isnan(file->header[NO_DATA]);
    image->no_data[0] = nearest_float(file->header[NO_DATA]);
    work->has_floats = false;
    for (int row = 0; row < image->height; row++) {
        WW_TRY(ww_report_decoded(work, row, image->height));
        for (int column = 0; column < image->width; column++) {
            double height = 0;
            const ww_text word = take_word(file);
            WW_TRY(read_number(file, word, &height));
            work->has_floats =
                work->has_floats || memchr(word.start, '.', word.length) || height > floor(height);
            *sample++ = nearest_float(height);
        }
    }
    return take_word(file).length == 0
               ? WW_OK
               : ww_fail(work->error, WW_BAD_FILE,
                         "'%s' has more than %d by %d heights; check its ncols and nrows",
                         work->file->name, image->width, image->height);
}

// One that GDAL cannot make out counts as none.
static ww_status read_prj(ww_decoding *work) {
    ww_file prj;
    if (!ww_open_prj(work, &prj)) {
        return WW_OK;
    }
    const ww_text given =
        ww_trim(ww_without_byte_order_mark((ww_text){(const char *)prj.bytes, prj.count}));
    if (ww_starts_with(given, "GEOGCS")) {
        work->crs.kind = WW_CRS_GEOGRAPHIC;
        return WW_OK;
    }
    WW_TRY(ww_require_gdal(work, "an ESRI ASCII grid in a projection"));
    g_autofree char *text = g_strndup(given.start, MIN(given.length, WW_WKT_BYTES));
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    (void)ww_define_crs((ww_crs_definition){.prj_lines = lines}, &work->crs);
    return WW_OK;
}

ww_status ww_decode_ascii_grid(ww_decoding *work) {
    const ww_text text = {(const char *)work->file->bytes, work->file->count};
    grid_reader file = {work, ww_without_byte_order_mark(text), .line = 1};
    WW_TRY(read_header(&file));
    WW_TRY(lay_out(&file));
    WW_TRY(read_heights(&file));
    return read_prj(work);
}
