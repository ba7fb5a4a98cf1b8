// What needs GDAL or NetCDF. Each is loaded when it is first asked for, so that other runs start
// without them. gdal.c and netcdf*.c make all the calls; a build without GIS has absent.c instead.
#ifndef WW_FORMATS_GIS_GIS_H
#define WW_FORMATS_GIS_GIS_H

#include "formats/formats.h"

typedef struct ww_decoding ww_decoding; // see formats/image/decoding.h

// Each loads its library and returns NULL, or else ends the sentence "... which needs".
// Nothing else here may be called until it has.
const char *ww_load_gdal(void);
const char *ww_load_netcdf(void);

// Reads the file's place with one of GDAL's drivers, and its pixels too if asked.
ww_status ww_decode_with_gdal(ww_decoding *work, const char *driver, bool with_pixels);

enum {
    WW_EPSG_WGS84 = 4326
};

typedef enum ww_crs_kind {
    WW_CRS_NONE,
    WW_CRS_LOCAL, // lengths, but no place
    WW_CRS_GEOGRAPHIC,
    WW_CRS_PROJECTED,
} ww_crs_kind;

// A coordinate reference system.
typedef struct ww_crs {
    ww_crs_kind kind;
    double m_per_unit; // of a local one
    double central_meridian_deg;
    char name[WW_CRS_NAME_BYTES];
    char wkt[WW_WKT_BYTES]; // empty if it does not fit
} ww_crs;

// One way of naming it. None can name a file or an address, which GDAL would open.
typedef struct ww_crs_definition {
    const char *wkt, *proj;
    char **prj_lines; // of a .prj file, in WKT or ESRI's older words; they end with NULL
    int epsg;
    int utm_zone;      // negative in the south; `epsg` is then that of its degrees
    double m_per_unit; // of that zone
} ww_crs_definition;

bool ww_define_crs(ww_crs_definition definition, ww_crs *crs);

// Between a plane, or the pixels that a transform lays over it, and its system's own degrees.
struct ww_reprojection {
    void *forward, *inverse;
    double to_plane[6], to_pixel[6];
};

// NULL if it cannot be done. Use it and close it on the same thread.
ww_reprojection *ww_open_reprojection(const char *wkt, const double transform[6]);
void ww_close_reprojection(ww_reprojection *between);

// In place, with longitude as x. A point that fails becomes infinite.
void ww_degrees_to_plane(const ww_reprojection *between, int count, double *x, double *y);
void ww_plane_to_degrees(const ww_reprojection *between, int count, double *x, double *y);

// Round a box of the plane, by so many points along each side.
bool ww_box_to_degrees(const ww_reprojection *between, int points, ww_bounds box,
                       ww_bounds *bounds);

// The rest is in projection.c and warp.c.

// Both work in place, and give NaN for what is off the planet.
void ww_degrees_to_pixels(const ww_reprojection *between, int count, double *x, double *y);
void ww_pixels_to_degrees(const ww_reprojection *between, int count, double *x, double *y);

// Each fills the source's grid: from a file's own system, or by the option `input-projection`.
ww_status ww_find_own_grid(const ww_map_input *input, const ww_heightmap *map, const ww_crs *crs,
                           const double transform[6], ww_error *error);
ww_status ww_find_world_grid(const ww_map_input *input, const ww_heightmap *map, ww_error *error);

// Redraws the map by latitude and longitude. It gets a size, bounds, and samples in `arena`.
ww_status ww_warp_heightmap(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                            ww_error *error);

// The same for a painting over the source's pixels, into `rgba`, which is as large as `map`.
ww_status ww_warp_painting(const ww_source_grid *grid, const ww_heightmap *map,
                           const ww_painting *painting, unsigned char *rgba, ww_error *error);

// The other way: a picture by latitude and longitude is redrawn in the source's projection.
typedef struct ww_picture_warp {
    const ww_source_grid *source;
    const ww_overlay_grid *grid;
    ww_bounds view; // what the picture shows, in the projection's own degrees
    bool flat_colours;
    const ww_progress *progress;
} ww_picture_warp;

// Replaces the picture, unless it fails.
ww_status ww_warp_picture(const ww_picture_warp *warp, cairo_surface_t **picture, ww_error *error);

static inline bool ww_is_rotated(const double transform[6]) {
    return transform[2] != 0 || transform[4] != 0;
}

// The least and greatest x, as west and east, and y, of so many pixels.
ww_bounds ww_extent_of(const double transform[6], int width, int height);

// Makes a transform count its rows from the other side.
void ww_reverse_rows(double transform[6], int height);

#endif
