// RFC 7946, and what other programs make of it.
#include "formats/parse/geojson.h"

#include <string.h>

#include "formats/gis/gis.h"

enum {
    MOST_LON_DEG = 540, // a web map lets a line run on into the next copy of the world
};

// A part of the file that is still to be read, and the properties of the feature round it.
typedef struct pending {
    const json_t *object, *properties;
} pending;

typedef struct reader {
    const ww_geojson_input *input;
    const char *name;
    ww_error *error;
    ww_geojson *geojson;
    GArray *stack; // of `pending`
    int feature;   // counts from 1
} reader;

static ww_status refuse(const reader *file, const char *fault) {
    const ww_words where = ww_words_of(" in feature %d", file->feature);
    return ww_fail(file->error, WW_BAD_FILE, "'%s' is not GeoJSON%s: %s", file->name,
                   file->feature > 0 ? where.text : "", fault);
}

const json_t *ww_geojson_property(const json_t *properties, const char *name) {
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)properties, key, value) {
        if (g_ascii_strcasecmp(key, name) == 0 && !json_is_null(value)) {
            return value;
        }
    }
    return NULL;
}

bool ww_geojson_number(const json_t *value, double *number) {
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && ww_parse_number(ww_text_of(json_string_value(value)), number));
}

// One position, or else a list of them.
static ww_status add_path(reader *file, ww_geojson_path path, const json_t *given, bool is_list) {
    const size_t count = is_list ? json_array_size(given) : json_array_size(given) > 0;
    if (count == 0) {
        return WW_OK;
    }
    if ((int)file->geojson->paths->len == file->input->most_paths) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "'%s' is past the limit of %d lines and points; keep fewer of them",
                       file->name, file->input->most_paths);
    }
    path.count = (int)count;
    path.places = WW_NEW(file->input->arena, ww_lat_lon, count);
    if (!path.places) {
        return ww_fail_memory(file->error);
    }
    for (size_t index = 0; index < count; index++) {
        const json_t *position = is_list ? json_array_get(given, index) : given;
        if (!ww_geojson_number(json_array_get(position, 0), &path.places[index].lon_deg) ||
            !ww_geojson_number(json_array_get(position, 1), &path.places[index].lat_deg)) {
            return refuse(file, "a position is not [longitude, latitude]; check its numbers, and "
                                "that the brackets suit its \"type\"");
        }
    }
    g_array_append_val(file->geojson->paths, path);
    return WW_OK;
}

typedef struct geometry_kind {
    const char *type;
    int lists; // round each line or point: 0, 1 or 2
    bool of_lines, of_rings;
} geometry_kind;

static ww_status add_geometry(reader *file, const pending *part, const geometry_kind *kind) {
    const json_t *all = json_object_get(part->object, "coordinates");
    if (!json_is_array(all)) {
        return refuse(file, "a geometry has no \"coordinates\"; give it a list of them");
    }
    for (size_t outer = 0; outer < (kind->lists > 1 ? json_array_size(all) : 1); outer++) {
        const json_t *group = kind->lists > 1 ? json_array_get(all, outer) : all;
        for (size_t inner = 0; inner < (kind->lists > 0 ? json_array_size(group) : 1); inner++) {
            const json_t *given = kind->lists > 0 ? json_array_get(group, inner) : group;
            const ww_path_role ring = inner == 0 ? WW_PATH_OUTER_RING : WW_PATH_HOLE;
            const ww_geojson_path path = {part->properties,
                                          .role = kind->of_rings ? ring : WW_PATH_LINE};
            WW_TRY(
                json_is_array(given)
                    ? add_path(file, path, given, kind->of_lines)
                    : refuse(file,
                             "coordinates have too few brackets for their \"type\"; add a pair"));
        }
    }
    return WW_OK;
}

// The last goes in first, so that they are read in the file's order.
static ww_status push_all(reader *file, pending part, const json_t *list) {
    for (size_t index = json_array_size(list); index > 0; index--) {
        part.object = json_array_get(list, index - 1);
        g_array_append_val(file->stack, part);
    }
    return json_is_array(list)
               ? WW_OK
               : refuse(file, "a collection has no list; give it \"features\" or \"geometries\"");
}

static ww_status read_part(reader *file, pending part) {
    static const geometry_kind kinds[] = {
        {"Point", 0, false, false},     {"MultiPoint", 1, false, false},
        {"LineString", 0, true, false}, {"MultiLineString", 1, true, false},
        {"Polygon", 1, true, true},     {"MultiPolygon", 2, true, true}};
    if (!part.object || json_is_null(part.object)) {
        return WW_OK;
    }
    if (json_is_array(part.object)) {
        return push_all(file, part, part.object);
    }
    const char *given = json_string_value(json_object_get(part.object, "type"));
    const ww_text type = ww_text_of(given ? given : "");
    if (ww_text_is(type, "FeatureCollection")) {
        return push_all(file, part, json_object_get(part.object, "features"));
    }
    if (ww_text_is(type, "GeometryCollection")) {
        return push_all(file, part, json_object_get(part.object, "geometries"));
    }
    if (ww_text_is(type, "Feature")) {
        file->feature++;
        part.properties = json_object_get(part.object, "properties");
        part.object = json_object_get(part.object, "geometry");
        g_array_append_val(file->stack, part);
        return WW_OK;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(kinds); index++) {
        if (ww_text_is(type, kinds[index].type)) {
            return add_geometry(file, &part, &kinds[index]);
        }
    }
    return refuse(file, ww_text_is(type, "Topology")
                            ? "it is TopoJSON; save it as GeoJSON"
                            : "a \"type\" is missing or unknown; give one such as LineString, "
                              "Point, Feature or FeatureCollection");
}

// The number that ends "EPSG:3857" or "urn:ogc:def:crs:EPSG::3857", or 0. GDAL would also take a
// path or an address for a name, so it is given only the number.
static int epsg_code(const char *name) {
    const char *colon = strrchr(name, ':');
    guint64 code = 0;
    g_autofree char *capitals = g_ascii_strup(name, -1);
    return colon && strstr(capitals, "EPSG:") &&
                   g_ascii_string_to_unsigned(colon + 1, 10, 1, INT32_MAX, &code, NULL)
               ? (int)code
               : 0;
}

static void unproject(const ww_reprojection *between, const ww_geojson *geojson) {
    for (guint index = 0; index < geojson->paths->len; index++) {
        const ww_geojson_path *path = ww_geojson_path_at(geojson, index);
        for (ww_lat_lon *place = path->places; place < path->places + path->count; place++) {
            ww_plane_to_degrees(between, 1, &place->lon_deg, &place->lat_deg);
        }
    }
}

// As a georeferenced map is, a path is put in its own system's degrees.
static bool convert_from(int code, const ww_geojson *geojson) {
    ww_crs crs = {0};
    if (!ww_define_crs((ww_crs_definition){.epsg = code}, &crs) || crs.kind != WW_CRS_PROJECTED) {
        return crs.kind == WW_CRS_GEOGRAPHIC;
    }
    ww_reprojection *between = ww_open_reprojection(crs.wkt, (double[]){0, 1, 0, 0, 0, 1});
    if (!between) {
        return false;
    }
    unproject(between, geojson);
    ww_close_reprojection(between);
    return true;
}

static ww_status apply_crs(const json_t *crs, const reader *file) {
    if (!crs || json_is_null(crs)) {
        return WW_OK;
    }
    const json_t *properties = json_object_get(crs, "properties");
    const char *name = json_string_value(properties ? json_object_get(properties, "name") : crs);
    if (name && (g_str_has_suffix(name, "CRS84") || g_str_has_suffix(name, "CRS:84"))) {
        return WW_OK;
    }
    const double numbered = json_number_value(json_object_get(properties, "code"));
    const int code = name ? epsg_code(name) : (int)fmin(fmax(numbered, 0), INT32_MAX);
    if (code == WW_EPSG_WGS84) {
        return WW_OK;
    }
    const char *needed = code > 0 ? ww_load_gdal() : NULL;
    if (needed) {
        return ww_fail(
            file->error, WW_BAD_FILE,
            "'%s' is in EPSG:%d, which needs %s; save it in longitude and latitude (EPSG:4326)",
            file->name, code, needed);
    }
    return code > 0 && convert_from(code, file->geojson)
               ? WW_OK
               : ww_fail(file->error, WW_BAD_FILE,
                         "'%s' has a \"crs\" that is no known EPSG code; save it in longitude and "
                         "latitude (EPSG:4326)",
                         file->name);
}

static bool is_place(const reader *file, ww_lat_lon at) {
    const double rounding_deg = 1e-6;
    return fabs(at.lat_deg) <= 90 + file->input->past_pole_deg + rounding_deg &&
           fabs(at.lon_deg) <= MOST_LON_DEG;
}

static ww_status check_places(const reader *file) {
    const ww_lat_lon *first_bad = NULL;
    bool fit_if_swapped = true;
    for (guint index = 0; index < file->geojson->paths->len; index++) {
        const ww_geojson_path *path = ww_geojson_path_at(file->geojson, index);
        for (const ww_lat_lon *at = path->places; at < path->places + path->count; at++) {
            first_bad = first_bad || is_place(file, *at) ? first_bad : at;
            fit_if_swapped = fit_if_swapped && fabs(at->lon_deg) <= 90 && fabs(at->lat_deg) <= 360;
        }
    }
    if (!first_bad) {
        return WW_OK;
    }
    return ww_fail(file->error, WW_BAD_FILE, "'%s' has the position [%s, %s], %s", file->name,
                   ww_number_words(first_bad->lon_deg, 3).text,
                   ww_number_words(first_bad->lat_deg, 3).text,
                   fit_if_swapped ? "which seems to give its latitude first; GeoJSON needs "
                                    "[longitude, latitude]"
                                  : "which seems to be in pixels or metres; GeoJSON needs "
                                    "[longitude, latitude] in degrees");
}

// A leg goes the shorter way round. One from edge to edge spans the map, as an equator does, unless
// the line was on its way across that edge. Returns the line's length in degrees.
static double unwrap(const ww_geojson_path *path, bool *turned) {
    double length_deg = 0;
    double east_deg = 0; // of the last leg
    double given_deg = path->places[0].lon_deg;
    for (ww_lat_lon *to = path->places; to < path->places + path->count; to++) {
        const ww_lat_lon *from = to > path->places ? to - 1 : to;
        const double given_east_deg = to->lon_deg - given_deg;
        const bool spans_map = fabs(given_east_deg) == 360 && east_deg * given_east_deg >= 0;
        const bool turns = fabs(given_east_deg) > 180 && !spans_map;
        east_deg = turns ? remainder(given_east_deg, 360) : given_east_deg;
        given_deg = to->lon_deg;
        *turned = *turned || (turns && fabs(east_deg) > 90);
        *to = (ww_lat_lon){fmin(fmax(to->lat_deg, -90), 90), from->lon_deg + east_deg};
        length_deg += hypot(east_deg, to->lat_deg - from->lat_deg);
    }
    return length_deg;
}

// Each place holds the file's x as its longitude and y as its latitude.
static ww_status settle_places(const json_t *crs, const reader *file) {
    WW_TRY(apply_crs(crs, file));
    WW_TRY(check_places(file));
    bool turned = false;
    for (guint index = 0; index < file->geojson->paths->len; index++) {
        file->geojson->length_deg += unwrap(ww_geojson_path_at(file->geojson, index), &turned);
    }
    if (turned) {
        ww_remark(file->input->notes,
                  "'%s' has a leg of more than 180 degrees, which is drawn the shorter way round; "
                  "add a position along it for the longer",
                  file->name);
    }
    return WW_OK;
}

static ww_status read_document(reader *file) {
    GArray *stack = file->stack;
    const pending whole = {.object = file->geojson->document};
    g_array_append_val(stack, whole);
    while (stack->len > 0) {
        const pending part = g_array_index(stack, pending, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        WW_TRY(read_part(file, part));
    }
    return settle_places(json_object_get(whole.object, "crs"), file);
}

ww_status ww_parse_geojson(const ww_geojson_input *input, ww_geojson *geojson) {
    const ww_file *file = input->file;
    ww_error *error = input->error;
    if (file->count > (size_t)input->most_mb << 20) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB; simplify its lines, or keep fewer",
                       file->name, input->most_mb);
    }
    const ww_text text =
        ww_without_byte_order_mark((ww_text){(const char *)file->bytes, file->count});
    if (!g_utf8_validate_len(text.start, text.length, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not UTF-8 text; save it as GeoJSON with the encoding UTF-8",
                       file->name);
    }
    json_error_t fault;
    geojson->document = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, &fault);
    if (!geojson->document) {
        g_autofree char *cause = ww_printable_line(fault.text);
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not JSON at line %d, column %d (%s); mend that, or save it again "
                       "as GeoJSON",
                       file->name, fault.line, fault.column, cause);
    }
    geojson->paths = g_array_new(false, false, sizeof(ww_geojson_path));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(pending));
    return read_document(&(reader){input, file->name, error, geojson, .stack = stack});
}

void ww_free_geojson(ww_geojson *geojson) {
    json_decref(geojson->document);
    if (geojson->paths) {
        g_array_unref(geojson->paths);
    }
}
