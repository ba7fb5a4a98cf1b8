// The user's own lines and points, from GeoJSON. docs/draw-a-map.md says what is read.
#include <glib.h>
#include <string.h>

#include "formats/gis/gis.h"

enum {
    MOST_BYTES = 8 << 20,
    MOST_TURNS = 500,   // round the planet, of all lines together
    MOST_LETTERS = 100, // of a name; the rest is cut
    MOST_LON_DEG = 540, // a web map lets a line run on into the next copy of the world
};

// A part of the file that is still to be read, and how the feature round it looks.
typedef struct pending {
    const json_t *object;
    ww_track line, point;
} pending;

typedef struct reader {
    const char *name;
    ww_arena *arena;
    ww_notes *notes;
    ww_error *error;
    ww_tracks *tracks;
    GArray *stack; // of `pending`
    int feature;   // counts from 1
    bool odd_colour;
} reader;

static ww_status refuse(const reader *file, const char *fault) {
    const ww_words where = ww_words_of(" in feature %d", file->feature);
    return ww_fail(file->error, WW_BAD_FILE, "'%s' is not GeoJSON%s: %s", file->name,
                   file->feature > 0 ? where.text : "", fault);
}

// A GIS writes the names of columns in any letter case.
static const json_t *property(const json_t *properties, const char *name) {
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)properties, key, value) {
        if (g_ascii_strcasecmp(key, name) == 0 && !json_is_null(value)) {
            return value;
        }
    }
    return NULL;
}

// Spreadsheets and forms put numbers in quotes.
static bool read_number(const json_t *value, double *number) {
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && ww_parse_number(ww_text_of(json_string_value(value)), number));
}

static double number_within(const json_t *value, double low, double high, double usual) {
    double number = 0;
    return read_number(value, &number) ? fmin(fmax(number, low), high) : usual;
}

static int colour_of(reader *file, const json_t *value, int usual) {
    const char *text = json_string_value(value);
    int rgb = usual;
    if (text && text[0] && !ww_parse_colour(ww_text_of(text), &rgb)) {
        file->odd_colour = true;
        return usual;
    }
    return rgb;
}

static const char *name_of(const reader *file, const json_t *properties) {
    const json_t *value = property(properties, "name");
    value = value ? value : property(properties, "title");
    const ww_words number = ww_number_words(json_number_value(value), 6);
    const char *given = json_is_number(value) ? number.text : json_string_value(value);
    g_autofree char *text = g_strstrip(ww_printable_line(given ? given : ""));
    char *name = text[0] ? WW_NEW(file->arena, char, strlen(text) + 1) : NULL;
    return name ? g_utf8_strncpy(name, text, MOST_LETTERS) : NULL;
}

// The names are those of the simplestyle convention, whose usual stroke is 2 wide.
static void read_look(reader *file, const json_t *properties, pending *part) {
    const double pt_per_width = 1.5; // a map is larger than a web page
    const double thinnest = 0.5, widest = 20;
    const char *size = json_string_value(property(properties, "marker-size"));
    part->line =
        (ww_track){.name = name_of(file, properties),
                   .rgb = colour_of(file, property(properties, "stroke"), WW_STYLES_OWN_INK),
                   .opacity = (float)number_within(property(properties, "stroke-opacity"), 0, 1, 1),
                   .width_pt = pt_per_width * number_within(property(properties, "stroke-width"),
                                                            thinnest, widest, 2)};
    part->point =
        (ww_track){.name = part->line.name,
                   .rgb = colour_of(file, property(properties, "marker-color"), part->line.rgb),
                   .opacity = 1,
                   .width_pt = g_strcmp0(size, "small") == 0   ? 7
                               : g_strcmp0(size, "large") == 0 ? 16
                                                               : 11};
}

// One position, or else a list of them.
static ww_status add_track(reader *file, const pending *part, const json_t *given, bool is_list) {
    const size_t count = is_list ? json_array_size(given) : json_array_size(given) > 0;
    if (count == 0) {
        return WW_OK;
    }
    if (file->tracks->count == WW_MOST_TRACKS) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "'%s' is past the limit of %d lines and points; keep fewer of them",
                       file->name, WW_MOST_TRACKS);
    }
    ww_track track = count > 1 ? part->line : part->point;
    track.count = (int)count;
    track.places = WW_NEW(file->arena, ww_lat_lon, count);
    if (!track.places) {
        return ww_fail_memory(file->error);
    }
    for (size_t index = 0; index < count; index++) {
        const json_t *position = is_list ? json_array_get(given, index) : given;
        if (!read_number(json_array_get(position, 0), &track.places[index].lon_deg) ||
            !read_number(json_array_get(position, 1), &track.places[index].lat_deg)) {
            return refuse(file, "a position is not [longitude, latitude]; check its numbers, and "
                                "that the brackets suit its \"type\"");
        }
    }
    file->tracks->all[file->tracks->count++] = track;
    return WW_OK;
}

typedef struct geometry_kind {
    const char *type;
    int lists; // round each line or point: 0, 1 or 2
    bool of_lines;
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
            WW_TRY(
                json_is_array(given)
                    ? add_track(file, part, given, kind->of_lines)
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
    static const geometry_kind kinds[] = {{"Point", 0, false},     {"MultiPoint", 1, false},
                                          {"LineString", 0, true}, {"MultiLineString", 1, true},
                                          {"Polygon", 1, true},    {"MultiPolygon", 2, true}};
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
        read_look(file, json_object_get(part.object, "properties"), &part);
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

static void unproject(const ww_reprojection *between, ww_tracks *tracks) {
    for (ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        for (ww_lat_lon *place = track->places; place < track->places + track->count; place++) {
            ww_plane_to_degrees(between, 1, &place->lon_deg, &place->lat_deg);
        }
    }
}

// As a georeferenced map is, a track is put in its own system's degrees.
static bool convert_from(int code, ww_tracks *tracks) {
    ww_crs crs = {0};
    if (!ww_define_crs((ww_crs_definition){.epsg = code}, &crs) || crs.kind != WW_CRS_PROJECTED) {
        return crs.kind == WW_CRS_GEOGRAPHIC;
    }
    ww_reprojection *between = ww_open_reprojection(crs.wkt, (double[]){0, 1, 0, 0, 0, 1});
    if (!between) {
        return false;
    }
    unproject(between, tracks);
    ww_close_reprojection(between);
    return true;
}

static ww_status apply_crs(const json_t *crs, const reader *file) {
    ww_tracks *tracks = file->tracks;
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
    return code > 0 && convert_from(code, tracks)
               ? WW_OK
               : ww_fail(file->error, WW_BAD_FILE,
                         "'%s' has a \"crs\" that is no known EPSG code; save it in longitude and "
                         "latitude (EPSG:4326)",
                         file->name);
}

static bool is_place(double lat_deg, double lon_deg) {
    const double rounding_deg = 1e-6;
    return fabs(lat_deg) <= 90 + rounding_deg && fabs(lon_deg) <= MOST_LON_DEG;
}

static ww_status check_places(const reader *file) {
    ww_tracks *tracks = file->tracks;
    const ww_lat_lon *first_bad = NULL;
    bool fit_if_swapped = true;
    for (const ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        for (const ww_lat_lon *at = track->places; at < track->places + track->count; at++) {
            first_bad = first_bad || is_place(at->lat_deg, at->lon_deg) ? first_bad : at;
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
static double unwrap(ww_track *track, bool *turned) {
    double length_deg = 0;
    double east_deg = 0; // of the last leg
    double given_deg = track->places[0].lon_deg;
    for (ww_lat_lon *to = track->places; to < track->places + track->count; to++) {
        const ww_lat_lon *from = to > track->places ? to - 1 : to;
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
    ww_tracks *tracks = file->tracks;
    WW_TRY(apply_crs(crs, file));
    WW_TRY(check_places(file));
    double length_deg = 0;
    bool turned = false;
    for (int index = 0; index < tracks->count; index++) {
        length_deg += unwrap(&tracks->all[index], &turned);
    }
    if (length_deg > 360.0 * MOST_TURNS) {
        return ww_fail(file->error, WW_BAD_FILE,
                       "the lines of '%s' are past the limit of %d times round the planet; keep "
                       "fewer of them",
                       file->name, MOST_TURNS);
    }
    if (turned) {
        ww_remark(file->notes,
                  "'%s' has a leg of more than 180 degrees, which is drawn the shorter way round; "
                  "add a position along it for the longer",
                  file->name);
    }
    return WW_OK;
}

static void warn_if_off_map(const ww_terrain *map, const reader *file) {
    ww_tracks *tracks = file->tracks;
    const double width_px = 1000;
    const ww_frame frame = ww_frame_of(map, width_px, 1);
    if (tracks->count == 0 || ww_frame_shows_tracks(&frame, tracks)) {
        return;
    }
    const ww_lat_lon first = tracks->all[0].places[0];
    ww_warn(file->notes, "nothing in '%s' lies on the map; %s", file->name,
            ww_bounds_hold(map->bounds, (ww_lat_lon){first.lon_deg, first.lat_deg})
                ? "it seems to give latitudes first, but GeoJSON needs [longitude, latitude]"
                : "check its [longitude, latitude] against the bounds that `info` gives");
}

static ww_status read_document(reader *file, const json_t *document) {
    GArray *stack = file->stack;
    *file->tracks = (ww_tracks){.all = WW_NEW(file->arena, ww_track, WW_MOST_TRACKS)};
    pending whole = {.object = document};
    read_look(file, NULL, &whole);
    g_array_append_val(stack, whole);
    while (stack->len > 0 && !file->arena->failed) {
        const pending part = g_array_index(stack, pending, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        WW_TRY(read_part(file, part));
    }
    if (file->arena->failed) {
        return ww_fail_memory(file->error);
    }
    if (file->tracks->count == 0) {
        ww_warn(file->notes, "'%s' has no lines or points", file->name);
    }
    if (file->odd_colour) {
        ww_warn(file->notes,
                "'%s' has a colour that is not known, so the usual ink is used; write it "
                "like #aa3311",
                file->name);
    }
    return settle_places(json_object_get(document, "crs"), file);
}

ww_status ww_decode_tracks(const ww_file *file, const ww_scene *scene, ww_tracks *tracks,
                           ww_arena *arena, ww_error *error) {
    if (file->count > MOST_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB; simplify its lines, or keep fewer",
                       file->name, MOST_BYTES >> 20);
    }
    const ww_text text =
        ww_without_byte_order_mark((ww_text){(const char *)file->bytes, file->count});
    if (!g_utf8_validate_len(text.start, text.length, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not UTF-8 text; save it as GeoJSON with the encoding UTF-8",
                       file->name);
    }
    json_error_t fault;
    json_auto_t *document = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, &fault);
    if (!document) {
        g_autofree char *cause = ww_printable_line(fault.text);
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not JSON at line %d, column %d (%s); mend that, or save it again "
                       "as GeoJSON",
                       file->name, fault.line, fault.column, cause);
    }
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(pending));
    reader in = {file->name, arena, scene->notes, error, tracks, .stack = stack};
    WW_TRY(read_document(&in, document));
    warn_if_off_map(&scene->model->terrains.view, &in);
    return WW_OK;
}
