// Made-up NetCDF files of winds.
#ifndef WW_TESTS_FORMATS_WIND_FILES_H
#define WW_TESTS_FORMATS_WIND_FILES_H

#include <glib.h>
#include <netcdf.h>

#include "support/checks.h"
#include "support/files.h"

enum {
    MOST_AXES = 5
};

// Attributes read "units=hPa;positive=down". Without `values`, the axis counts from `first` by
// `step`.
typedef struct made_axis {
    const char *name, *attributes;
    int count;
    double first, step;
    const double *values, *bounds;
} made_axis;

// What is stored for component 0 (u) or 1 (v), given the value on each axis.
typedef double made_wind(int component, const double *at);

typedef struct made_file {
    const char *names[2], *attributes; // a NULL name leaves that component out
    made_wind *wind;
    made_axis axes[MOST_AXES + 1];
    nc_type type; // float if it is 0
    int format;
    bool has_records;
    const size_t *chunk;
} made_file;

static inline void must(int status) {
    assert_string_equal(nc_strerror(status), nc_strerror(NC_NOERR));
}

static inline void put_attributes(int file, int id, nc_type type, const char *attributes) {
    g_auto(GStrv) words = g_strsplit_set(attributes ? attributes : "", "=;", 0);
    for (char **word = words; *word; word += 2) {
        char *end = NULL;
        const double number = g_ascii_strtod(word[1], &end);
        must(*end ? nc_put_att_text(file, id, word[0], strlen(word[1]), word[1])
                  : nc_put_att_double(file, id, word[0], word[0][0] == '_' ? type : NC_DOUBLE, 1,
                                      &number));
    }
}

static inline double axis_value(const made_axis *axis, size_t index) {
    return axis->values ? axis->values[index] : axis->first + (double)index * axis->step;
}

static inline int put_axis(int file, const made_axis *axis, bool unlimited) {
    int dimensions[2];
    int id = 0;
    int bounds_id = 0;
    must(nc_def_dim(file, axis->name, unlimited ? NC_UNLIMITED : axis->count, &dimensions[0]));
    must(nc_def_var(file, axis->name, NC_DOUBLE, 1, dimensions, &id));
    put_attributes(file, id, NC_DOUBLE, axis->attributes);
    if (axis->bounds) {
        must(nc_def_dim(file, "ends", 2, &dimensions[1]));
        must(nc_def_var(file, "periods", NC_DOUBLE, 2, dimensions, &bounds_id));
        put_attributes(file, id, NC_DOUBLE,
                       strstr(axis->attributes, "periods") ? NULL : "bounds=periods");
    }
    must(nc_enddef(file));
    for (size_t i = 0; i < (size_t)axis->count; i++) {
        must(nc_put_var1_double(file, id, &i, &(double){axis_value(axis, i)}));
    }
    if (axis->bounds) {
        must(nc_put_var_double(file, bounds_id, axis->bounds));
    }
    must(nc_redef(file));
    return dimensions[0];
}

static inline void save_wind(const char *name, const made_file *made) {
    int file = 0;
    int rank = 0;
    int dimensions[MOST_AXES];
    size_t count = 1;
    must(nc_create(name, made->format, &file));
    for (; made->axes[rank].name; rank++) {
        dimensions[rank] = put_axis(file, &made->axes[rank], made->has_records && rank == 0);
        count *= made->axes[rank].count;
    }
    const nc_type type = made->type ? made->type : NC_FLOAT;
    double *values = g_new(double, count);
    for (int component = 0; component < 2; component++) {
        if (!made->names[component]) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            double at[MOST_AXES] = {0};
            for (size_t axis = rank, rest = i; axis-- > 0; rest /= made->axes[axis].count) {
                at[axis] = axis_value(&made->axes[axis], rest % made->axes[axis].count);
            }
            values[i] = made->wind(component, at);
        }
        int id = 0;
        must(nc_def_var(file, made->names[component], type, rank, dimensions, &id));
        must(made->chunk ? nc_def_var_chunking(file, id, NC_CHUNKED, made->chunk) : NC_NOERR);
        put_attributes(file, id, type, made->attributes);
        must(nc_enddef(file));
        must(nc_put_var_double(file, id, values));
        must(nc_redef(file));
    }
    g_free(values);
    must(nc_close(file));
}

#endif
