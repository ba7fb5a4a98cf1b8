#include "io/write/netcdf_file.h"

#include <glib.h>
#include <netcdf.h>
#include <string.h>

#include "climate/biome.h"
#include "io/write/export_grid.h"
#include "io/write/output_file.h"

typedef struct variable {
    const char *name, *long_name, *units, *standard_name; // the last two may be NULL
} variable;

static const variable month_axis = {"month", "month of the year; 1 is northern midwinter", "1",
                                    NULL};
static const variable lat_axis = {"lat", "latitude", "degrees_north", "latitude"};
static const variable lon_axis = {"lon", "longitude", "degrees_east", "longitude"};
static const variable elevation = {"elevation", "height of the land or the sea floor", "m", NULL};

static const variable monthly_fields[WW_MONTHLY_FIELD_COUNT] = {
    [WW_FIELD_U_GLOBAL] = {"u_global", "global wind toward the east", "m s-1", "eastward_wind"},
    [WW_FIELD_V_GLOBAL] = {"v_global", "global wind toward the north", "m s-1", "northward_wind"},
    [WW_FIELD_U] = {"u", "terrain-deflected wind toward the east", "m s-1", "eastward_wind"},
    [WW_FIELD_V] = {"v", "terrain-deflected wind toward the north", "m s-1", "northward_wind"},
    [WW_FIELD_PRESSURE] = {"pressure", "pressure at sea level", "hPa",
                           "air_pressure_at_mean_sea_level"},
    [WW_FIELD_TEMPERATURE] = {"temperature", "mean air temperature", "degC", "air_temperature"},
    [WW_FIELD_RAIN] = {"rain", "rain and melted snow in the month", "mm",
                       "lwe_thickness_of_precipitation_amount"},
};

static const variable class_fields[WW_CLASS_FIELD_COUNT] = {
    [WW_FIELD_LAND] = {"land", "land or sea", "1", "land_binary_mask"},
    [WW_FIELD_KOPPEN] = {"koppen", "Koppen-Geiger class", NULL, NULL},
    [WW_FIELD_BIOME] = {"biome", "biome", NULL, NULL},
};

static const int class_counts[WW_CLASS_FIELD_COUNT] = {
    [WW_FIELD_LAND] = 2, [WW_FIELD_KOPPEN] = WW_KOPPEN_COUNT, [WW_FIELD_BIOME] = WW_BIOME_COUNT};

typedef struct netcdf {
    int id;
    int status;        // the first failure; calls after it fail too, or do no harm
    int dimensions[3]; // month, lat, lon
    bool cancelled;
} netcdf;

static void check(netcdf *file, int status) {
    file->status = file->status == NC_NOERR ? status : file->status;
}

static void put_text(netcdf *file, int owner, const char *name, const char *text) {
    if (text) {
        check(file, nc_put_att_text(file->id, owner, name, strlen(text), text));
    }
}

static int define(netcdf *file, const variable *about, nc_type type, int rank,
                  const int *dimensions) {
    int id = 0;
    check(file, nc_def_var(file->id, about->name, type, rank, dimensions, &id));
    put_text(file, id, "long_name", about->long_name);
    put_text(file, id, "standard_name", about->standard_name);
    put_text(file, id, "units", about->units);
    put_text(file, id, "grid_mapping", rank > 1 ? "crs" : NULL);
    return id;
}

static int id_of(netcdf *file, const char *name) {
    int id = 0;
    check(file, nc_inq_varid(file->id, name, &id));
    return id;
}

static void define_axis(netcdf *file, const variable *axis, nc_type type, int index, int length) {
    check(file, nc_def_dim(file->id, axis->name, length, &file->dimensions[index]));
    define(file, axis, type, 1, &file->dimensions[index]);
}

static const char *class_name(ww_class_field field, int value) {
    if (value == 0) {
        return "sea";
    }
    return field == WW_FIELD_KOPPEN  ? ww_koppen_code((ww_koppen)value)
           : field == WW_FIELD_BIOME ? ww_biome_name((ww_biome)value)
                                     : "land";
}

static void define_classes(netcdf *file, ww_class_field field) {
    const int id = define(file, &class_fields[field], NC_BYTE, 2, file->dimensions + 1);
    signed char values[SCHAR_MAX];
    g_autoptr(GString) meanings = g_string_new("");
    for (int value = 0; value < class_counts[field]; value++) {
        g_autofree char *word = g_strdelimit(g_strdup(class_name(field, value)), " ", '_');
        g_string_append_printf(meanings, "%s%s", value > 0 ? " " : "", word);
        values[value] = (signed char)value;
    }
    check(file,
          nc_put_att_schar(file->id, id, "flag_values", NC_BYTE, class_counts[field], values));
    put_text(file, id, "flag_meanings", meanings->str);
}

static void define_planet(netcdf *file, const ww_options *options) {
    const double radius_m = options->radius_km * 1000;
    int id = 0;
    check(file, nc_def_var(file->id, "crs", NC_INT, 0, NULL, &id));
    put_text(file, id, "grid_mapping_name", "latitude_longitude");
    check(file, nc_put_att_double(file->id, id, "earth_radius", NC_DOUBLE, 1, &radius_m));
}

static void write_header(netcdf *file, const ww_export_grid *grid) {
    const ww_options *options = ww_world_options(grid->world);
    put_text(file, NC_GLOBAL, "Conventions", "CF-1.8");
    put_text(file, NC_GLOBAL, "title", options->title[0] ? options->title : "Climate");
    put_text(file, NC_GLOBAL, "source", "windwright " WW_VERSION);
    define_axis(file, &month_axis, NC_INT, 0, WW_MONTHS);
    define_axis(file, &lat_axis, NC_DOUBLE, 1, grid->rows);
    define_axis(file, &lon_axis, NC_DOUBLE, 2, grid->columns);
    define_planet(file, options);
    define(file, &elevation, NC_FLOAT, 2, file->dimensions + 1);
    for (int field = 0; field < WW_CLASS_FIELD_COUNT; field++) {
        define_classes(file, (ww_class_field)field);
    }
    for (int field = 0; field < WW_MONTHLY_FIELD_COUNT; field++) {
        define(file, &monthly_fields[field], NC_FLOAT, 3, file->dimensions);
    }
    check(file, nc_enddef(file->id));
}

static void write_axes(netcdf *file, const ww_export_grid *grid) {
    const int months[WW_MONTHS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const int no_value = 0;
    check(file, nc_put_var_int(file->id, id_of(file, month_axis.name), months));
    check(file, nc_put_var_double(file->id, id_of(file, lat_axis.name), grid->lat_deg));
    check(file, nc_put_var_double(file->id, id_of(file, lon_axis.name), grid->lon_deg));
    check(file, nc_put_var_int(file->id, id_of(file, "crs"), &no_value));
}

static bool write_strip(void *context, const ww_export_grid *grid, const ww_export_strip *strip) {
    netcdf *file = context;
    const size_t start[] = {0, strip->top, 0};
    const size_t count[] = {WW_MONTHS, strip->rows, grid->columns};
    check(file, nc_put_vara_float(file->id, id_of(file, elevation.name), start + 1, count + 1,
                                  strip->elevation_m));
    for (int field = 0; field < WW_CLASS_FIELD_COUNT; field++) {
        check(file, nc_put_vara_schar(file->id, id_of(file, class_fields[field].name), start + 1,
                                      count + 1, strip->classes[field]));
    }
    for (int field = 0; field < WW_MONTHLY_FIELD_COUNT; field++) {
        check(file, nc_put_vara_float(file->id, id_of(file, monthly_fields[field].name), start,
                                      count, strip->monthly[field]));
    }
    const double share_done = (double)(strip->top + strip->rows) / grid->rows;
    file->cancelled =
        ww_report(ww_world_progress(grid->world), "writing", share_done, NULL) != WW_OK;
    return file->status == NC_NOERR && !file->cancelled;
}

static const char *write_file(const char *path, void *content) {
    ww_export_grid *grid = content;
    netcdf file = {0};
    size_t buffer_bytes = 1 << 16;
    check(&file, nc__create(path, NC_NOCLOBBER | NC_64BIT_OFFSET, 0, &buffer_bytes, &file.id));
    if (file.status != NC_NOERR) {
        return nc_strerror(file.status);
    }
    check(&file, nc_set_fill(file.id, NC_NOFILL, NULL));
    write_header(&file, grid);
    write_axes(&file, grid);
    ww_export_grid_stream(grid, write_strip, &file);
    check(&file, nc_sync(file.id)); // closing alone can hide a failure to write the last bytes
    check(&file, nc_close(file.id));
    if (file.cancelled) {
        return ww_write_cancelled;
    }
    return file.status == NC_NOERR ? NULL : nc_strerror(file.status);
}

ww_status ww_outputs_add_netcdf(ww_outputs *outputs, const char *path, ww_error *error) {
    ww_export_grid grid;
    ww_status status = ww_export_grid_init(&grid, outputs->world, error);
    if (status == WW_OK) {
        G_LOCK_DEFINE_STATIC(libnetcdf); // which is not safe from two threads
        G_LOCK(libnetcdf);
        status = ww_outputs_add(outputs, path, write_file, &grid, error);
        G_UNLOCK(libnetcdf);
    }
    ww_arena_free(&grid.arena);
    return status;
}
