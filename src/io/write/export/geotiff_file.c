#include "io/write/export/geotiff_file.h"

#include <cpl_error.h>
#include <errno.h>
#include <gdal.h>

#include "base/text.h"
#include "io//text.h"
#include "io/files/libraries.h"
#include "io/files/names.h"
#include "io/write/export/grid.h"

typedef struct band_content {
    ww_export_field field;
    int month; // 1 to 12, or WW_WHOLE_YEAR, as is a field without months
} band_content;

typedef struct geotiff {
    ww_export_grid grid;
    int band_count;
    band_content bands[2 * WW_MONTHS];
    float *values; // of one band in one strip
    GDALDatasetH dataset;
    const char *failure; // the first
} geotiff;

static void choose_bands(geotiff *file, const ww_scene_params *options) {
    ww_export_field fields[2];
    const int field_count = ww_chosen_fields(options, fields);
    for (int i = 0; i < field_count; i++) {
        if (ww_months_in(fields[i]) == 1) {
            file->bands[file->band_count++] = (band_content){fields[i], WW_WHOLE_YEAR};
        } else if (options->month != WW_NOT_GIVEN) {
            file->bands[file->band_count++] = (band_content){fields[i], options->month};
        } else {
            WW_EACH_MONTH(month) {
                file->bands[file->band_count++] = (band_content){fields[i], month + 1};
            }
        }
    }
}

// Closing a dataset returns no status, so this is the one sure way to learn of a full disk.
static void CPL_STDCALL record_failure(CPLErr level, CPLErrorNum number, const char *message) {
    (void)number;
    const int cause = errno;
    geotiff *file = CPLGetErrorHandlerUserData();
    if (level >= CE_Failure && !file->failure) {
        const bool no_room = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
        file->failure = no_room ? g_strerror(cause) : g_intern_string(message);
    }
}

static void describe_file(const geotiff *file) {
    const ww_export_grid *grid = &file->grid;
    ww_place_dataset(file->dataset, grid->scene->model->terrains.view.bounds,
                     grid->scene->model->planet.radius_km);
    g_autofree char *title = ww_export_title(grid->scene);
    GDALSetMetadataItem(file->dataset, "TIFFTAG_DOCUMENTNAME", title, NULL);
    GDALSetMetadataItem(file->dataset, "TIFFTAG_SOFTWARE",
                        ww_label_of("windwright %s", ww_version()).text, NULL);
}

// GDAL would put category names in a second file, so the names go in as metadata.
static void describe_classes(GDALRasterBandH band, const ww_scene *scene, ww_export_field field) {
    GDALColorTableH colours = GDALCreateColorTable(GPI_RGB);
    for (int value = 0; value < ww_facts_of(field)->class_count; value++) {
        const uint32_t rgb = ww_export_class_rgb(scene, field, value);
        const GDALColorEntry colour = {(short)(rgb >> 16), (short)(rgb >> 8 & 255),
                                       (short)(rgb & 255), 255};
        GDALSetColorEntry(colours, value, &colour);
        g_autofree char *key = g_strdup_printf("CLASS_%02d", value);
        GDALSetMetadataItem(band, key, ww_export_class_name(field, value), NULL);
    }
    GDALSetRasterColorTable(band, colours);
    GDALDestroyColorTable(colours);
}

static void describe_band(GDALRasterBandH band, const ww_scene *scene, band_content content) {
    const ww_field_facts *about = ww_facts_of(content.field);
    const char *period = content.month == WW_WHOLE_YEAR ? "year" : ww_month_name(content.month);
    g_autofree char *name =
        g_strjoin(" ", about->name, about->depth == WW_DEPTH_MONTHS ? period : NULL, NULL);
    GDALSetDescription(band, name);
    if (about->class_count > 0) {
        describe_classes(band, scene, content.field);
    } else {
        GDALSetRasterUnitType(band, about->units);
    }
}

static const float *band_values(geotiff *file, const ww_export_strip *strip, band_content content) {
    const size_t cells = (size_t)strip->rows * file->grid.columns;
    const float *values = strip->values[content.field];
    if (content.month != WW_WHOLE_YEAR) {
        return values + (content.month - 1) * cells;
    }
    const int months = ww_months_in(content.field);
    const float divisor = ww_facts_of(content.field)->adds_up ? 1 : (float)months;
    for (size_t i = 0; i < cells; i++) {
        float sum = 0;
        for (int month = 0; month < months; month++) {
            sum += values[month * cells + i];
        }
        file->values[i] = sum / divisor;
    }
    return file->values;
}

// A reader tells land from sea by the sign alone, so a shore at exactly 0 m is lifted by a hair.
static const float *heights_with_coast(geotiff *file, const ww_export_strip *strip) {
    const float hair_m = 0.001F;
    for (size_t i = 0; i < (size_t)strip->rows * file->grid.columns; i++) {
        const float height_m = strip->values[WW_EXPORT_ELEVATION][i];
        const bool land = strip->values[WW_EXPORT_LAND][i] > 0;
        file->values[i] = !land ? ww_min(height_m, 0) : height_m == 0 ? hair_m : height_m;
    }
    return file->values;
}

static bool write_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    geotiff *file = context;
    for (int i = 0; i < file->band_count && !file->failure; i++) {
        const float *values = file->bands[i].field == WW_EXPORT_ELEVATION
                                  ? heights_with_coast(file, strip)
                                  : band_values(file, strip, file->bands[i]);
        GDALRasterBandH band = GDALGetRasterBand(file->dataset, i + 1);
        if (GDALRasterIO(band, GF_Write, 0, strip->top, grid->columns, strip->rows, (void *)values,
                         grid->columns, strip->rows, GDT_Float32, 0, 0) != CE_None ||
            GDALFlushRasterCache(band) != CE_None) {
            file->failure = file->failure ? file->failure : g_strerror(EIO);
        }
    }
    return !file->failure;
}

static GDALDatasetH create(const geotiff *file, const char *path) {
    ww_register_drivers();
    const bool classes = ww_facts_of(file->bands[0].field)->class_count > 0;
    g_autofree char *strips = g_strdup_printf("BLOCKYSIZE=%d", file->grid.strip_capacity);
    char *options[] = {"COMPRESS=DEFLATE", "ZLEVEL=1", classes ? "PREDICTOR=1" : "PREDICTOR=3",
                       "INTERLEAVE=BAND",  strips,     NULL};
    g_autofree char *plain = ww_path_for_gdal(path);
    return GDALCreate(GDALGetDriverByName("GTiff"), plain, file->grid.columns, file->grid.rows,
                      file->band_count, classes ? GDT_Byte : GDT_Float32, options);
}

static const char *write_file(const char *path, void *content) {
    geotiff *file = content;
    bool wanted = true;
    errno = 0;
    CPLPushErrorHandlerEx(record_failure, file);
    file->dataset = create(file, path);
    if (file->dataset) {
        describe_file(file);
        for (int i = 0; i < file->band_count; i++) {
            describe_band(GDALGetRasterBand(file->dataset, i + 1), file->grid.scene,
                          file->bands[i]);
        }
        wanted = ww_export_grid_stream(&file->grid, "writing", write_strip, file);
        GDALClose(file->dataset);
    }
    CPLPopErrorHandler();
    return wanted ? file->failure : ww_write_cancelled;
}

ww_status ww_outputs_add_geotiff(ww_outputs *outputs, const ww_scene *scene, const char *path,
                                 ww_error *error) {
    WW_TRY(ww_check_chosen_fields(&scene->params, path, error));
    geotiff file = {0};
    choose_bands(&file, &scene->params);
    const ww_field_depth depth = ww_facts_of(file.bands[0].field)->depth;
    const ww_export_plan plan =
        depth == WW_DEPTH_MONTHS
            ? (ww_export_plan){depth, WW_MOST_EXPORT_CELLS, 0}
            : (ww_export_plan){depth, WW_MOST_PLAIN_EXPORT_CELLS, WW_MOST_PLAIN_EXPORT_CELLS};
    ww_status status = ww_export_grid_init(&file.grid, scene, plan, error);
    if (status == WW_OK) {
        file.values = WW_NEW(&file.grid.arena, float, file.grid.strip_capacity *file.grid.columns);
        status = file.values ? ww_outputs_add(outputs, path, write_file, &file, error)
                             : ww_fail_memory(error);
    }
    ww_arena_free(&file.grid.arena);
    return status;
}
