// Parsed by jansson, since GDAL's reader would follow a link that the file names.
#include "io/read/tracks/track_file.h"

#include "io/files/input_file.h"
#include "io/read/tracks/track_places.h"
#include "io/text.h"

static const char WANTED[] = "a GeoJSON file";

// A part of the file that is still to be read, and how the feature round it looks.
typedef struct pending {
    const json_t *object;
    ww_track line, point;
} pending;

typedef struct reader {
    const ww_track_input *input;
    ww_tracks *tracks;
    GArray *stack; // of `pending`
    int feature;   // counts from 1
    bool odd_colour;
} reader;

static ww_status refuse(const reader *file, const char *fault) {
    const ww_label where = ww_label_of(" in feature %d", file->feature);
    return ww_fail(file->input->error, WW_BAD_FILE, "'%s' is not GeoJSON%s: %s", file->input->path,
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
    const ww_label number = ww_number_label(json_number_value(value), 6);
    const char *given = json_is_number(value) ? number.text : json_string_value(value);
    g_autofree char *text = g_strstrip(ww_printable_line(given ? given : ""));
    char *name = text[0] ? WW_NEW(file->input->arena, char, strlen(text) + 1) : NULL;
    return name ? g_utf8_strncpy(name, text, WW_MOST_TRACK_LETTERS) : NULL;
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
        return ww_fail(file->input->error, WW_BAD_FILE,
                       "'%s' is past the limit of %d lines and points; keep fewer of them",
                       file->input->path, WW_MOST_TRACKS);
    }
    ww_track track = count > 1 ? part->line : part->point;
    track.count = (int)count;
    track.places = WW_NEW(file->input->arena, ww_lat_lon, count);
    if (!track.places) {
        return ww_fail_memory(file->input->error);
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

static ww_status read_document(const json_t *document, const ww_track_input *input,
                               ww_tracks *tracks) {
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(pending));
    reader file = {input, tracks, .stack = stack};
    *tracks = (ww_tracks){.all = WW_NEW(input->arena, ww_track, WW_MOST_TRACKS)};
    pending whole = {.object = document};
    read_look(&file, NULL, &whole);
    g_array_append_val(stack, whole);
    while (stack->len > 0 && !input->arena->failed) {
        const pending part = g_array_index(stack, pending, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        WW_TRY(read_part(&file, part));
    }
    if (input->arena->failed) {
        return ww_fail_memory(input->error);
    }
    if (tracks->count == 0) {
        ww_warn(input->notes, "'%s' has no lines or points", input->path);
    }
    if (file.odd_colour) {
        ww_warn(input->notes,
                "'%s' has a colour that is not known, so the usual ink is used; write it "
                "like #aa3311",
                input->path);
    }
    return ww_settle_track_places(json_object_get(document, "crs"), input, tracks);
}

ww_status ww_parse_tracks(const char *bytes, size_t count, const ww_track_input *input,
                          ww_tracks *tracks) {
    if (!g_utf8_validate_len(bytes, count, NULL)) {
        return ww_fail(input->error, WW_BAD_FILE,
                       "'%s' is not UTF-8 text; save it as GeoJSON with the encoding UTF-8",
                       input->path);
    }
    const ww_text text = ww_without_byte_order_mark((ww_text){bytes, count});
    json_error_t fault;
    json_t *document = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, &fault);
    if (!document) {
        g_autofree char *cause = ww_printable_line(fault.text);
        return ww_fail(input->error, WW_BAD_FILE,
                       "'%s' is not JSON at line %d, column %d (%s); mend that, or save it again "
                       "as GeoJSON",
                       input->path, fault.line, fault.column, cause);
    }
    const ww_status status = read_document(document, input, tracks);
    json_decref(document);
    return status;
}

ww_status ww_read_tracks(const ww_scene *scene, const char *path, ww_tracks *tracks,
                         ww_arena *arena, ww_notes *notes, ww_error *error) {
    const ww_track_input input = {path, arena, notes, error};
    g_autoptr(GBytes) file = NULL;
    WW_TRY(ww_check_readable(input.path, WANTED, error));
    WW_TRY(ww_map_file(input.path, &file, error));
    if (g_bytes_get_size(file) > WW_MOST_TRACK_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB; simplify its lines, or keep fewer",
                       input.path, WW_MOST_TRACK_BYTES >> 20);
    }
    WW_TRY(ww_parse_tracks(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &input, tracks));
    ww_warn_of_tracks_off_map(&scene->model->terrains.view, &input, tracks);
    return WW_OK;
}
