// GeoJSON as a flat list of paths in degrees. What they stand for is left to the caller: tracks.c
// draws them over a map, and coasts.c makes a map of them.
#ifndef WW_FORMATS_PARSE_GEOJSON_H
#define WW_FORMATS_PARSE_GEOJSON_H

#include <glib.h>

#include "formats/formats.h"

typedef enum ww_path_role {
    WW_PATH_LINE, // or a point
    WW_PATH_OUTER_RING,
    WW_PATH_HOLE,
} ww_path_role;

typedef struct ww_geojson_path {
    const json_t *properties; // of the feature round it; may be NULL
    ww_path_role role;
    int count;          // above 0
    ww_lat_lon *places; // the longitudes run on across the date line
} ww_geojson_path;

typedef struct ww_geojson {
    json_t *document;
    GArray *paths; // of ww_geojson_path, in the file's order
    double length_deg;
} ww_geojson;

typedef struct ww_geojson_input {
    const ww_file *file;
    int most_mb, most_paths;
    double past_pole_deg; // a latitude may overshoot by this much, and is then put on the pole
    ww_notes *notes;
    ww_arena *arena; // gets the places
    ww_error *error;
} ww_geojson_input;

// `geojson` starts zeroed, and is freed whether or not this succeeds.
ww_status ww_parse_geojson(const ww_geojson_input *input, ww_geojson *geojson);
void ww_free_geojson(ww_geojson *geojson);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ww_geojson, ww_free_geojson)

static inline ww_geojson_path *ww_geojson_path_at(const ww_geojson *geojson, guint index) {
    return &g_array_index(geojson->paths, ww_geojson_path, index);
}

// In any letter case, as a GIS writes the names of columns. NULL if it is missing or null.
const json_t *ww_geojson_property(const json_t *properties, const char *name);

// Also from text, as spreadsheets and forms put numbers in quotes.
bool ww_geojson_number(const json_t *value, double *number);

#endif
