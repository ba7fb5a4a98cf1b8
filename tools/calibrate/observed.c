#include "observed.h"

#include <netcdf.h>

#include "base/error.h"

typedef struct axis {
    size_t length;
    double *deg;
} axis;

static int read_axis(int file, int dimension, axis *to, ww_arena *arena) {
    char name[NC_MAX_NAME + 1];
    int variable = 0;
    int status = nc_inq_dim(file, dimension, name, &to->length);
    status = status ? status : nc_inq_varid(file, name, &variable);
    to->deg = status ? NULL : WW_NEW(arena, double, to->length);
    if (!to->deg) {
        return status ? status : NC_ENOMEM;
    }
    return nc_get_var_double(file, variable, to->deg);
}

// Neighbouring points say much the same, so every `stride`th is enough.
static int read_series(int file, const char *name, size_t months, size_t stride, series *to,
                       ww_arena *arena) {
    int variable = 0;
    int rank = 0;
    int dimensions[NC_MAX_VAR_DIMS] = {0};
    size_t steps = 1;
    int status = nc_inq_varid(file, name, &variable);
    status = status ? status : nc_inq_var(file, variable, NULL, NULL, &rank, dimensions, NULL);
    if (!status && rank == 3) {
        status = nc_inq_dimlen(file, dimensions[0], &steps);
    }
    if (status || rank < 2 || rank > 3 || steps != months) {
        return status ? status : NC_EDIMSIZE;
    }
    axis lat = {0};
    axis lon = {0};
    status = read_axis(file, dimensions[rank - 2], &lat, arena);
    status = status ? status : read_axis(file, dimensions[rank - 1], &lon, arena);
    float *values = WW_NEW(arena, float, months *lat.length *lon.length);
    to->records = WW_NEW(arena, record, (lat.length / stride + 1) * (lon.length / stride + 1));
    if (status || arena->failed) {
        return status ? status : NC_ENOMEM;
    }
    status = nc_get_var_float(file, variable, values);
    for (size_t row = stride / 2; row < lat.length; row += stride) {
        for (size_t column = stride / 2; column < lon.length; column += stride) {
            record *point = &to->records[to->count++];
            *point = (record){.lat_deg = lat.deg[row], .lon_deg = lon.deg[column]};
            for (size_t m = 0; m < months; m++) {
                point->value.in[m] = values[(m * lat.length + row) * lon.length + column];
            }
        }
    }
    return status;
}

ww_status read_observed(const char *path, const char *region_variable, observed *seen,
                        ww_arena *arena, ww_error *error) {
    const struct {
        const char *name;
        size_t months, stride;
        series *to;
    } wanted[] = {
        {"temperature", WW_MONTHS, 3, &seen->temperature_c},
        {"rain", WW_MONTHS, 3, &seen->rain_mm},
        {"u", WW_MONTHS, 2, &seen->u_m_per_s},
        {"v", WW_MONTHS, 2, &seen->v_m_per_s},
        {"pressure", WW_MONTHS, 3, &seen->pressure_hpa},
        {"sea_temperature", WW_MONTHS, 2, &seen->sea_c},
        {"rain_land_and_sea", WW_MONTHS, 2, &seen->sea_rain_mm},
        {region_variable, 1, 4, &seen->region_rain_mm},
    };
    int file = 0;
    int status = nc_open(path, NC_NOWRITE, &file);
    if (status) {
        return ww_fail(error, WW_BAD_FILE, "%s: %s", path, nc_strerror(status));
    }
    for (size_t i = 0; i < sizeof wanted / sizeof wanted[0] && wanted[i].name && !status; i++) {
        status = read_series(file, wanted[i].name, wanted[i].months, wanted[i].stride, wanted[i].to,
                             arena);
        if (status) {
            ww_fail(error, WW_BAD_FILE, "%s: variable %s: %s", path, wanted[i].name,
                    nc_strerror(status));
        }
    }
    nc_close(file);
    if (!status && (seen->temperature_c.count != seen->rain_mm.count ||
                    seen->u_m_per_s.count != seen->v_m_per_s.count)) {
        return ww_fail(error, WW_BAD_FILE,
                       "%s: temperature and rain must share a grid, as must u and v", path);
    }
    return status ? WW_BAD_FILE : WW_OK;
}
