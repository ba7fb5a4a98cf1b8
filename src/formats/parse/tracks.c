// The user's own lines and points, from GeoJSON. docs/draw-a-map.md says what is read.
#include <string.h>

#include "formats/parse/geojson.h"

enum {
    MOST_MB = 8,
    MOST_TURNS = 500,   // round the planet, of all lines together
    MOST_LETTERS = 100, // of a name; the rest is cut
};

// How the lines and the points of one feature are drawn.
typedef struct look {
    ww_track line, point;
} look;

typedef struct reader {
    const char *name;
    ww_arena *arena;
    ww_notes *notes;
    ww_tracks *tracks;
    bool odd_colour;
} reader;

static double number_within(const json_t *value, double low, double high, double usual) {
    double number = 0;
    return ww_geojson_number(value, &number) ? fmin(fmax(number, low), high) : usual;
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
    const json_t *value = ww_geojson_property(properties, "name");
    value = value ? value : ww_geojson_property(properties, "title");
    const ww_words number = ww_number_words(json_number_value(value), 6);
    const char *given = json_is_number(value) ? number.text : json_string_value(value);
    g_autofree char *text = g_strstrip(ww_printable_line(given ? given : ""));
    char *name = text[0] ? WW_NEW(file->arena, char, strlen(text) + 1) : NULL;
    return name ? g_utf8_strncpy(name, text, MOST_LETTERS) : NULL;
}

// The names are those of the simplestyle convention, whose usual stroke is 2 wide.
static void read_look(reader *file, const json_t *properties, look *feature) {
    const double pt_per_width = 1.5; // a map is larger than a web page
    const double thinnest = 0.5, widest = 20;
    const char *size = json_string_value(ww_geojson_property(properties, "marker-size"));
    feature->line = (ww_track){
        .name = name_of(file, properties),
        .rgb = colour_of(file, ww_geojson_property(properties, "stroke"), WW_STYLES_OWN_INK),
        .opacity = (float)number_within(ww_geojson_property(properties, "stroke-opacity"), 0, 1, 1),
        .width_pt = pt_per_width * number_within(ww_geojson_property(properties, "stroke-width"),
                                                 thinnest, widest, 2)};
    feature->point = (ww_track){
        .name = feature->line.name,
        .rgb = colour_of(file, ww_geojson_property(properties, "marker-color"), feature->line.rgb),
        .opacity = 1,
        .width_pt = g_strcmp0(size, "small") == 0   ? 7
                    : g_strcmp0(size, "large") == 0 ? 16
                                                    : 11};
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

static void add_tracks(reader *file, const ww_geojson *geojson) {
    const json_t *properties = NULL;
    look feature;
    read_look(file, properties, &feature);
    for (guint index = 0; index < geojson->paths->len; index++) {
        const ww_geojson_path *path = ww_geojson_path_at(geojson, index);
        if (path->properties != properties) {
            properties = path->properties;
            read_look(file, properties, &feature);
        }
        ww_track *track = &file->tracks->all[file->tracks->count++];
        *track = path->count > 1 ? feature.line : feature.point;
        track->count = path->count;
        track->places = path->places;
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
}

ww_status ww_decode_tracks(const ww_file *file, const ww_scene *scene, ww_tracks *tracks,
                           ww_arena *arena, ww_error *error) {
    g_auto(ww_geojson) geojson = {0};
    WW_TRY(ww_parse_geojson(
        &(ww_geojson_input){file, MOST_MB, WW_MOST_TRACKS, 0, scene->notes, arena, error},
        &geojson));
    if (geojson.length_deg > 360.0 * MOST_TURNS) {
        return ww_fail(error, WW_BAD_FILE,
                       "the lines of '%s' are past the limit of %d times round the planet; keep "
                       "fewer of them",
                       file->name, MOST_TURNS);
    }
    *tracks = (ww_tracks){.all = WW_NEW(arena, ww_track, WW_MOST_TRACKS)};
    reader in = {file->name, arena, scene->notes, .tracks = tracks};
    if (tracks->all) {
        add_tracks(&in, &geojson);
    }
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    warn_if_off_map(&scene->model->terrains.view, &in);
    return WW_OK;
}
