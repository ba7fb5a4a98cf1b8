// The climate as CF-1.8 NetCDF. The classic format holds no date or library version, so the same
// world gives the same bytes.
#include <glib.h>
#include <string.h>

#include "base/text.h"
#include "formats/encode/encode.h"
#include "formats/gis/netcdf_library.h"

static const ww_field_facts month_axis = {"month", "month of the year; 1 is northern midwinter",
                                          .units = "1"};
static const ww_field_facts lat_axis = {"lat", "latitude", "degrees_north",
                                        .standard_name = "latitude"};
static const ww_field_facts lon_axis = {"lon", "longitude", "degrees_east",
                                        .standard_name = "longitude"};

typedef struct netcdf {
    int id;
    int status;        // the first failure; calls after it fail too, or do no harm
    int dimensions[3]; // month, lat, lon
} netcdf;

static void check(netcdf *file, int status) {
    file->status = file->status == NC_NOERR ? status : file->status;
}

static void put_text(netcdf *file, int owner, const char *name, const char *text) {
    if (text) {
        check(file, ww_nc.nc_put_att_text(file->id, owner, name, strlen(text), text));
    }
}

static int define(netcdf *file, const ww_field_facts *about, nc_type type, int rank,
                  const int *dimensions) {
    int id = 0;
    check(file, ww_nc.nc_def_var(file->id, about->name, type, rank, dimensions, &id));
    put_text(file, id, "long_name", about->long_name);
    put_text(file, id, "standard_name", about->standard_name);
    put_text(file, id, "units", about->units);
    put_text(file, id, "grid_mapping", rank > 1 ? "crs" : NULL);
    return id;
}

static int id_of(netcdf *file, const char *name) {
    int id = 0;
    check(file, ww_nc.nc_inq_varid(file->id, name, &id));
    return id;
}

static void define_axis(netcdf *file, const ww_field_facts *axis, nc_type type, int index,
                        int length) {
    check(file, ww_nc.nc_def_dim(file->id, axis->name, length, &file->dimensions[index]));
    define(file, axis, type, 1, &file->dimensions[index]);
}

static void name_classes(netcdf *file, int id, ww_export_field field) {
    const int count = ww_facts_of(field)->class_count;
    signed char values[SCHAR_MAX];
    g_autoptr(GString) meanings = g_string_new("");
    for (int value = 0; value < count; value++) {
        g_autofree char *word =
            g_strdelimit(g_strdup(ww_export_class_name(field, value)), " ", '_');
        g_string_append_printf(meanings, "%s%s", value > 0 ? " " : "", word);
        values[value] = (signed char)value;
    }
    check(file, ww_nc.nc_put_att_schar(file->id, id, "flag_values", NC_BYTE, count, values));
    put_text(file, id, "flag_meanings", meanings->str);
}

static void define_field(netcdf *file, ww_export_field field) {
    const ww_field_facts *about = ww_facts_of(field);
    const int skipped = about->depth == WW_DEPTH_MONTHS ? 0 : 1;
    const int id = define(file, about, about->class_count > 0 ? NC_BYTE : NC_FLOAT, 3 - skipped,
                          file->dimensions + skipped);
    if (about->class_count > 0) {
        name_classes(file, id, field);
    }
}

static void define_planet(netcdf *file, const ww_planet_params *params) {
    const double radius_m = params->radius_km * 1000;
    int id = 0;
    check(file, ww_nc.nc_def_var(file->id, "crs", NC_INT, 0, NULL, &id));
    put_text(file, id, "grid_mapping_name", "latitude_longitude");
    check(file, ww_nc.nc_put_att_double(file->id, id, "earth_radius", NC_DOUBLE, 1, &radius_m));
}

static void write_header(netcdf *file, const ww_export_grid *grid) {
    const ww_planet_params *params = &grid->scene->model->planet;
    g_autofree char *title = ww_export_title(grid->scene);
    put_text(file, NC_GLOBAL, "Conventions", "CF-1.8");
    put_text(file, NC_GLOBAL, "title", title);
    put_text(file, NC_GLOBAL, "source", ww_words_of("windwright %s", ww_version()).text);
    define_axis(file, &month_axis, NC_INT, 0, WW_MONTHS);
    define_axis(file, &lat_axis, NC_DOUBLE, 1, grid->rows);
    define_axis(file, &lon_axis, NC_DOUBLE, 2, grid->columns);
    define_planet(file, params);
    for (int field = 0; field < WW_EXPORT_FIELDS; field++) {
        define_field(file, (ww_export_field)field);
    }
    check(file, ww_nc.nc_enddef(file->id));
}

static void write_axes(netcdf *file, const ww_export_grid *grid) {
    const int months[WW_MONTHS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const int no_value = 0;
    check(file, ww_nc.nc_put_var_int(file->id, id_of(file, month_axis.name), months));
    check(file, ww_nc.nc_put_var_double(file->id, id_of(file, lat_axis.name), grid->lat_deg));
    check(file, ww_nc.nc_put_var_double(file->id, id_of(file, lon_axis.name), grid->lon_deg));
    check(file, ww_nc.nc_put_var_int(file->id, id_of(file, "crs"), &no_value));
}

static bool write_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    netcdf *file = context;
    const size_t start[] = {0, strip->top, 0};
    const size_t count[] = {WW_MONTHS, strip->rows, grid->columns};
    for (int field = 0; field < WW_EXPORT_FIELDS; field++) {
        const ww_field_facts *about = ww_facts_of((ww_export_field)field);
        const int skipped = about->depth == WW_DEPTH_MONTHS ? 0 : 1;
        check(file, ww_nc.nc_put_vara_float(file->id, id_of(file, about->name), start + skipped,
                                            count + skipped, strip->values[field]));
    }
    return file->status == NC_NOERR;
}

static ww_status write_file(const ww_output *out, ww_export_grid *grid, ww_error *error) {
    netcdf file = {0};
    size_t buffer_bytes = 1 << 16;
    check(&file, ww_nc.nc__create(out->path, NC_64BIT_OFFSET, 0, &buffer_bytes, &file.id));
    if (file.status == NC_NOERR) {
        check(&file, ww_nc.nc_set_fill(file.id, NC_NOFILL, NULL));
        write_header(&file, grid);
        write_axes(&file, grid);
        const ww_status streamed =
            ww_export_grid_stream(grid, WW_WRITING_STEP, write_strip, &file, error);
        // Closing alone can hide a failure to write the last bytes.
        check(&file, ww_nc.nc_sync(file.id));
        check(&file, ww_nc.nc_close(file.id));
        WW_TRY(streamed);
    }
    return file.status == NC_NOERR ? WW_OK
                                   : ww_fail_writing(out, ww_nc.nc_strerror(file.status), error);
}

ww_status ww_encode_netcdf(const ww_output *out, const ww_scene *scene, ww_error *error) {
    WW_TRY(ww_plan_netcdf(scene, out->name, &(ww_stage){0}, error));
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, scene, WW_FULL_EXPORT, error);
    if (status == WW_OK) {
        G_LOCK(ww_libnetcdf);
        status = write_file(out, &grid, error);
        G_UNLOCK(ww_libnetcdf);
    }
    ww_arena_free(&grid.arena);
    return status;
}
