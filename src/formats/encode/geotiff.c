// GeoTIFFs in latitude and longitude that need no file beside them. libtiff writes the pixels; the
// place is in GeoTIFF's tags, and the bands' names are in GDAL's, which is where a GIS looks.
#include <errno.h>
#include <string.h>
#include <tiffio.h>

#include "formats/encode/encode.h"

enum {
    MOST_PLAIN_CELLS = 16384 * 16384, // of a field without months
    PIXEL_SCALE_TAG = 33550,
    TIEPOINT_TAG = 33922,
    GEO_KEYS_TAG = 34735,
    GEO_DOUBLES_TAG = 34736,
    GEO_TEXT_TAG = 34737,
    METADATA_TAG = 42112,
};

// Bands of floats or of bytes, each in strips of its own.
typedef struct geotiff {
    const ww_output *out;
    int columns, rows, strip_rows, band_count;
    bool of_classes;
    TIFF *tiff;
    float *buffer;    // for one strip of one band
    ww_words failure; // the first
} geotiff;

static bool has_failed(const geotiff *file) {
    return file->failure.text[0] != '\0';
}

static void keep_failure(geotiff *file, const char *why) {
    file->failure = has_failed(file) ? file->failure : ww_words_of("%s", why);
}

WW_VPRINTF(4)
static int hear_error(TIFF *tiff, void *file, const char *module, const char *format,
                      va_list arguments) {
    (void)tiff;
    (void)module;
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    keep_failure(file, message);
    return true;
}

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t count) {
    const geotiff *file = handle;
    return (tmsize_t)fread(bytes, 1, count, file->out->stream);
}

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t count) {
    geotiff *file = handle;
    const tmsize_t written = (tmsize_t)fwrite(bytes, 1, count, file->out->stream);
    if (written != count) {
        keep_failure(file, g_strerror(errno));
    }
    return written;
}

// Seeking flushes the stream, so it can be the first to meet a full disk.
static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    geotiff *file = handle;
    if (fseeko(file->out->stream, (off_t)offset, whence) != 0) {
        keep_failure(file, g_strerror(errno));
        return (toff_t)-1;
    }
    return ftello(file->out->stream);
}

static int leave_open(thandle_t handle) {
    (void)handle;
    return 0;
}

// libtiff asks only of a file that it reads.
static toff_t unknown_size(thandle_t handle) {
    (void)handle;
    return 0;
}

// A planet of Earth's size borrows Earth's degrees, which every GIS takes without a question. Any
// other is a sphere of its own. A key is its number, the tag that holds its value or else 0, a
// count, and the value or its index in that tag.
static void set_coordinate_system(TIFF *tiff, double radius_km) {
    enum {
        OWN = 32767,
        DEGREE = 9102
    };
    static const char names[] =
        "GCS Name = Planet|Datum = Planet|Ellipsoid = Planet|Primem = Reference meridian||";
    static const uint16_t earth[][4] = {{1, 1, 0, 4},       // the version, and how many keys follow
                                        {1024, 0, 1, 2},    // geographic
                                        {1025, 0, 1, 1},    // a pixel is an area
                                        {2048, 0, 1, 4326}, // WGS 84
                                        {2054, 0, 1, DEGREE}};
    static const uint16_t sphere[][4] = {{1, 1, 0, 10},
                                         {1024, 0, 1, 2},
                                         {1025, 0, 1, 1},
                                         {2048, 0, 1, OWN},
                                         {2049, GEO_TEXT_TAG, sizeof names - 1, 0},
                                         {2050, 0, 1, OWN}, // the datum
                                         {2054, 0, 1, DEGREE},
                                         {2056, 0, 1, OWN},              // the ellipsoid
                                         {2057, GEO_DOUBLES_TAG, 1, 0},  // its semi-major axis
                                         {2058, GEO_DOUBLES_TAG, 1, 1},  // its semi-minor one
                                         {2061, GEO_DOUBLES_TAG, 1, 2}}; // the prime meridian
    if (radius_km == WW_EARTH_RADIUS_KM) {
        TIFFSetField(tiff, GEO_KEYS_TAG, (int)(4 * G_N_ELEMENTS(earth)), earth);
    } else {
        TIFFSetField(tiff, GEO_KEYS_TAG, (int)(4 * G_N_ELEMENTS(sphere)), sphere);
        TIFFSetField(tiff, GEO_DOUBLES_TAG, 3, (double[]){radius_km * 1000, radius_km * 1000, 0});
        TIFFSetField(tiff, GEO_TEXT_TAG, names);
    }
}

static void set_place(const geotiff *file, ww_bounds bounds, double radius_km) {
    static const TIFFFieldInfo tags[] = {
        {PIXEL_SCALE_TAG, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, "ModelPixelScale"},
        {TIEPOINT_TAG, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, "ModelTiepoint"},
        {GEO_KEYS_TAG, -1, -1, TIFF_SHORT, FIELD_CUSTOM, true, true, "GeoKeyDirectory"},
        {GEO_DOUBLES_TAG, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, "GeoDoubleParams"},
        {GEO_TEXT_TAG, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, "GeoAsciiParams"},
        {METADATA_TAG, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, "GDALMetadata"}};
    const double turn_deg = bounds.west_deg >= 180 ? -360 : bounds.east_deg <= -180 ? 360 : 0;
    TIFFMergeFieldInfo(file->tiff, tags, G_N_ELEMENTS(tags));
    TIFFSetField(file->tiff, PIXEL_SCALE_TAG, 3,
                 (double[]){ww_lon_span_deg(bounds) / file->columns,
                            ww_lat_span_deg(bounds) / file->rows, 0});
    TIFFSetField(file->tiff, TIEPOINT_TAG, 6,
                 (double[]){0, 0, 0, bounds.west_deg + turn_deg, bounds.north_deg, 0});
    set_coordinate_system(file->tiff, radius_km);
}

// Call finish() whether or not this succeeds.
static bool begin(geotiff *file, ww_bounds bounds, double radius_km) {
    static const uint16_t plain_bands[2 * WW_MONTHS] = {EXTRASAMPLE_UNSPECIFIED};
    file->buffer = g_new(float, (size_t)file->strip_rows * file->columns);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (options) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, hear_error, file);
        file->tiff = TIFFClientOpenExt(file->out->name, "w", file, read_bytes, write_bytes, seek,
                                       leave_open, unknown_size, NULL, NULL, options);
        TIFFOpenOptionsFree(options);
    }
    TIFF *tiff = file->tiff;
    if (!tiff) {
        keep_failure(file, g_strerror(ENOMEM));
        return false;
    }
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, file->columns);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, file->rows);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, file->strip_rows);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, file->band_count);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 file->band_count > 1 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    if (file->band_count > 1) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, file->band_count - 1, plain_bands);
    }
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1);
    if (file->of_classes) {
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
    } else {
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT);
    }
    set_place(file, bounds, radius_km);
    return !has_failed(file);
}

// Writes the buffer, and spoils it.
static void put_strip(geotiff *file, int band, int top) {
    const size_t cells = (size_t)MIN(file->strip_rows, file->rows - top) * file->columns;
    for (size_t i = 0; file->of_classes && i < cells; i++) {
        ((uint8_t *)file->buffer)[i] = (uint8_t)file->buffer[i];
    }
    const size_t bytes = cells * (file->of_classes ? 1 : sizeof(float));
    if (TIFFWriteEncodedStrip(file->tiff, TIFFComputeStrip(file->tiff, top, (uint16_t)band),
                              file->buffer, (tmsize_t)bytes) < 0) {
        keep_failure(file, g_strerror(EIO));
    }
}

static ww_status finish(geotiff *file, ww_status so_far, ww_error *error) {
    if (file->tiff) {
        TIFFClose(file->tiff);
    }
    g_free(file->buffer);
    WW_TRY(so_far);
    return has_failed(file) ? ww_fail_writing(file->out, file->failure.text, error)
                            : ww_flush_output(file->out, error);
}

typedef struct band {
    ww_export_field field;
    int month; // 1 to 12, or WW_WHOLE_YEAR, as is a field without months
} band;

// GDAL's own names for classes would need a second file, so they go in as plain metadata.
static void describe_bands(const geotiff *file, const band *bands, const char *title) {
    g_autoptr(GString) xml = g_string_new("<GDALMetadata>\n");
    for (int i = 0; i < file->band_count; i++) {
        const ww_field_facts *about = ww_facts_of(bands[i].field);
        for (int value = 0; value < about->class_count; value++) {
            ww_append_xml(xml, "  <Item name=\"CLASS_%02d\" sample=\"%d\">%s</Item>\n", value, i,
                          ww_export_class_name(bands[i].field, value));
        }
        if (about->class_count == 0) {
            ww_append_xml(xml,
                          "  <Item name=\"UNITTYPE\" sample=\"%d\" role=\"unittype\">%s</Item>\n",
                          i, about->units);
        }
        const char *period = bands[i].month > 0 ? ww_month_name(bands[i].month) : "year";
        g_autofree char *name =
            g_strjoin(" ", about->name, about->depth == WW_DEPTH_MONTHS ? period : NULL, NULL);
        ww_append_xml(xml,
                      "  <Item name=\"DESCRIPTION\" sample=\"%d\" role=\"description\">%s</Item>\n",
                      i, name);
    }
    g_string_append(xml, "</GDALMetadata>\n");
    TIFFSetField(file->tiff, METADATA_TAG, xml->str);
    TIFFSetField(file->tiff, TIFFTAG_DOCUMENTNAME, title);
    TIFFSetField(file->tiff, TIFFTAG_SOFTWARE, ww_words_of("windwright %s", ww_version()).text);
}

static void set_colours(TIFF *tiff, const ww_scene *scene, ww_export_field field) {
    uint16_t table[3][UINT8_MAX + 1] = {0};
    for (int value = 0; value < ww_facts_of(field)->class_count; value++) {
        const uint32_t rgb = ww_export_class_rgb(scene, field, value);
        for (int channel = 0; channel < 3; channel++) {
            table[channel][value] =
                (uint16_t)((rgb >> (16 - 8 * channel) & 255) * (UINT16_MAX / UINT8_MAX));
        }
    }
    TIFFSetField(tiff, TIFFTAG_COLORMAP, table[0], table[1], table[2]);
}

// A reader tells land from sea by the sign alone, so a shore at exactly 0 m is lifted by 1 mm.
static float signed_height_m(float height_m, bool land) {
    return !land ? ww_min(height_m, 0) : height_m == 0 ? 0.001F : height_m;
}

static void fill_band(float *values, const ww_export_strip *strip, size_t cells, band content) {
    const float *sampled = strip->values[content.field];
    if (content.field == WW_EXPORT_ELEVATION) {
        for (size_t i = 0; i < cells; i++) {
            values[i] = signed_height_m(sampled[i], strip->values[WW_EXPORT_LAND][i] > 0);
        }
    } else if (content.month != WW_WHOLE_YEAR) {
        memcpy(values, sampled + (content.month - 1) * cells, cells * sizeof *values);
    } else {
        const int months = ww_months_in(content.field);
        const float divisor = ww_facts_of(content.field)->adds_up ? 1 : (float)months;
        for (size_t i = 0; i < cells; i++) {
            float sum = 0;
            for (int month = 0; month < months; month++) {
                sum += sampled[month * cells + i];
            }
            values[i] = sum / divisor;
        }
    }
}

typedef struct field_file {
    geotiff file;
    band bands[2 * WW_MONTHS];
} field_file;

static bool write_bands(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    field_file *export = context;
    geotiff *file = &export->file;
    for (int i = 0; i < file->band_count && !has_failed(file); i++) {
        fill_band(file->buffer, strip, (size_t)strip->rows * grid->columns, export->bands[i]);
        put_strip(file, i, strip->top);
    }
    return !has_failed(file);
}

// Returns how many there are by now.
static int add_bands(band *bands, int count, ww_export_field field, int asked_month) {
    if (ww_months_in(field) == 1 || asked_month != WW_NOT_GIVEN) {
        bands[count] = (band){field, ww_months_in(field) == 1 ? WW_WHOLE_YEAR : asked_month};
        return count + 1;
    }
    WW_EACH_MONTH(month) {
        bands[count + month] = (band){field, month + 1};
    }
    return count + WW_MONTHS;
}

static ww_status write_field(const ww_output *out, ww_export_grid *grid, ww_export_field field,
                             ww_error *error) {
    const ww_scene *scene = grid->scene;
    field_file export = {.file = {out, grid->columns, grid->rows, grid->strip_capacity,
                                  .of_classes = ww_facts_of(field)->class_count > 0}};
    geotiff *file = &export.file;
    file->band_count = add_bands(export.bands, 0, field, scene->params.month);
    if ((int)scene->params.field == WW_NOT_GIVEN &&
        (field == WW_EXPORT_U || field == WW_EXPORT_U_GLOBAL)) {
        const ww_export_field northward = field == WW_EXPORT_U ? WW_EXPORT_V : WW_EXPORT_V_GLOBAL;
        file->band_count =
            add_bands(export.bands, file->band_count, northward, scene->params.month);
    }
    ww_status status = WW_OK;
    if (begin(file, grid->bounds, scene->model->planet.radius_km)) {
        g_autofree char *title = ww_export_title(scene);
        describe_bands(file, export.bands, title);
        if (file->of_classes) {
            set_colours(file->tiff, scene, field);
        }
        status = ww_export_grid_stream(grid, WW_WRITING_STEP, write_bands, &export, error);
    }
    return finish(file, status, error);
}

static ww_export_plan plan_for(ww_export_field field) {
    const ww_field_depth depth = ww_facts_of(field)->depth;
    ww_export_plan plan =
        depth == WW_DEPTH_MONTHS
            ? WW_FULL_EXPORT
            : (ww_export_plan){depth, MOST_PLAIN_CELLS, .usual_cells = MOST_PLAIN_CELLS};
    plan.with_margins = true;
    return plan;
}

ww_status ww_plan_geotiff(const ww_scene *scene, const char *name, ww_stage *needs,
                          ww_error *error) {
    ww_export_field field;
    WW_TRY(ww_chosen_field(&scene->params, name, &field, error));
    return ww_check_export_plan(scene, plan_for(field), needs, error);
}

ww_status ww_encode_geotiff(const ww_output *out, const ww_scene *scene, ww_error *error) {
    ww_export_field field;
    WW_TRY(ww_chosen_field(&scene->params, out->name, &field, error));
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, scene, plan_for(field), error);
    if (status == WW_OK) {
        status = write_field(out, &grid, field, error);
    }
    ww_arena_free(&grid.arena);
    return status;
}

// With a title, the values are the terrain's heights, and are named and signed as such.
static ww_status write_pixels(const ww_output *out, const ww_terrain *terrain, const float *values,
                              double radius_km, const char *title, ww_error *error) {
    geotiff file = {out, terrain->width, terrain->height, MIN(32, terrain->height),
                    .band_count = 1};
    if (begin(&file, terrain->bounds, radius_km) && title) {
        describe_bands(&file, &(band){WW_EXPORT_ELEVATION, WW_WHOLE_YEAR}, title);
    } else if (file.tiff) { // which tells these strokes from those of release 1.0
        TIFFSetField(file.tiff, TIFFTAG_SOFTWARE, "windwright");
    }
    ww_status status = WW_OK;
    for (int top = 0; top < file.rows && status == WW_OK && !has_failed(&file);
         top += file.strip_rows) {
        const size_t first = (size_t)top * file.columns;
        const size_t end = (size_t)MIN(top + file.strip_rows, file.rows) * file.columns;
        for (size_t i = first; i < end; i++) {
            file.buffer[i - first] =
                title ? signed_height_m(values[i], terrain->land[i]) : values[i];
        }
        put_strip(&file, 0, top);
        status = ww_report(out->progress, WW_WRITING_STEP, (double)top / file.rows, error);
    }
    return finish(&file, status, error);
}

ww_status ww_encode_elevation(const ww_output *out, const ww_terrain *terrain, double radius_km,
                              const char *title, ww_error *error) {
    g_autofree char *line = ww_printable_line(title[0] ? title : "Climate");
    return write_pixels(out, terrain, terrain->elevation_m, radius_km, line, error);
}

ww_status ww_encode_plane(const ww_output *out, const ww_terrain *terrain, const float *values,
                          double radius_km, ww_error *error) {
    return write_pixels(out, terrain, values, radius_km, NULL, error);
}
