// The functions of libnetcdf, once ww_load_netcdf() has found them; and, for the reader of winds,
// opening a file that is whole and asking about its variables and axes.
#ifndef WW_FORMATS_GIS_NETCDF_LIBRARY_H
#define WW_FORMATS_GIS_NETCDF_LIBRARY_H

#include <netcdf.h>

#include <netcdf_mem.h>

#include "formats/gis/gis.h"
#include "formats/gis/library.h"
#include "formats/wind/wind.h"

// clang-format off
#define WW_NETCDF_FUNCTIONS(X) \
    X(nc_close) X(nc_free_string) \
    X(nc_get_att_double) X(nc_get_att_string) X(nc_get_att_text) X(nc_get_var_double) \
    X(nc_get_vara_float) X(nc_inq_att) X(nc_inq_attlen) X(nc_inq_attname) X(nc_inq_dim) \
    X(nc_inq_dimlen) X(nc_inq_dimname) X(nc_inq_format) X(nc_inq_type) X(nc_inq_unlimdim) \
    X(nc_inq_var) X(nc_inq_var_chunking) X(nc_inq_vardimid) X(nc_inq_varid) X(nc_inq_varname) \
    X(nc_inq_varndims) X(nc_inq_vartype) X(nc_open_mem) X(nc_strerror)

extern struct ww_netcdf_functions { WW_NETCDF_FUNCTIONS(WW_FUNCTION_POINTER) } ww_nc;
// clang-format on

// libnetcdf is not safe from two threads. Hold G_LOCK(ww_libnetcdf) while a file is open.
G_LOCK_EXTERN(ww_libnetcdf);

enum {
    WW_NC_NONE = -2 // of a file or a variable; -1 is NC_GLOBAL
};

typedef struct ww_nc_variable {
    int file, id;
} ww_nc_variable;

// The caller closes `*file` if it has been set, after a failure too.
ww_status ww_nc_open(const ww_wind_input *input, int *file, ww_arena *scratch);

// Turns a status of libnetcdf into one of ours.
ww_status ww_nc_check(const ww_wind_input *input, int status);

// These are empty, or `otherwise`, if there is no such variable or attribute.
ww_words ww_nc_name(ww_nc_variable variable);
ww_words ww_nc_text(ww_nc_variable variable, const char *attribute);
double ww_nc_number(ww_nc_variable variable, const char *attribute, double otherwise);

// Returns how many it has put in `numbers`: none if there are more than `room`.
size_t ww_nc_numbers(ww_nc_variable variable, const char *attribute, double *numbers, size_t room);

// Whether a regular expression is found in the text, in any letter case.
bool ww_nc_matches(ww_words text, const char *pattern);

// What each dimension of a NetCDF wind stands for: where, when, and how high.

enum {
    WW_MOST_WIND_DIMENSIONS = 8,
    WW_MOST_WIND_LEVELS = 24, // that are searched for a value, from the ground up
};

typedef enum ww_axis_role {
    WW_AXIS_LON,
    WW_AXIS_LAT,
    WW_AXIS_TIME,
    WW_AXIS_LEVEL,
    WW_AXIS_RELEASE, // ERA5's `expver`: each time has its values in one of them
    WW_AXIS_ROLES,
} ww_axis_role;

typedef struct ww_nc_axis {
    int place;     // among the variable's dimensions; just past them if it lacks this one
    size_t length; // then 1
    ww_words name;
    ww_nc_variable coordinate;
    double *values; // NULL if it has no coordinate
} ww_nc_axis;

typedef struct ww_wind_axes {
    int rank;
    ww_nc_axis of[WW_AXIS_ROLES];
    int *months; // of each time, from 0
    int level_count;
    size_t levels[WW_MOST_WIND_LEVELS]; // the lowest first
} ww_wind_axes;

ww_status ww_find_wind_axes(const ww_wind_input *input, ww_nc_variable wind, ww_wind_axes *axes,
                            ww_arena *scratch);

#endif
