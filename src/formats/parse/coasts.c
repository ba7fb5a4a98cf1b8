// A map from the polygons of a GeoJSON file: a placed outline, with land where they lie.
#include "formats/image/decoding.h"
#include "formats/parse/geojson.h"

enum {
    MOST_MB = 64,
    MOST_RINGS = 500000,
    MOST_LENGTH_PX = 50000000, // of all rings together
    SIDE_PX = 2048,            // of the longer side
    PAST_POLE_DEG = 15,        // Azgaar's outer cells reach past the edge of its canvas
};

static const double sea_margin = 0.08; // of the land's longer side
static const double least_side_deg = 1e-3;
static const double planet_span_deg = 330; // a wider map is the whole planet

typedef enum cover {
    COVER_LAND,
    COVER_SEA,
    COVER_LAKE,
    COVERS,
} cover;

typedef struct ring {
    const ww_geojson_path *path;
    cover cover;
    ww_bounds box;
    double pole_deg; // the latitude of a pole that it goes round, or 0
} ring;

typedef struct coasts {
    ring *rings;
    int count;
    int counts[COVERS];
    bool of_lines; // which do not say whether they are holes
} coasts;

// Azgaar's cells have a "type", Natural Earth's a "featurecla", and OpenStreetMap's a "natural".
static cover cover_of(const json_t *properties) {
    static const char *const keys[] = {"type", "featurecla", "natural", "name"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *given = json_string_value(ww_geojson_property(properties, keys[i]));
        const ww_text word = ww_text_of(given ? given : "");
        if (ww_text_is(word, "ocean") || ww_text_is(word, "sea")) {
            return COVER_SEA;
        }
        if (ww_text_is(word, "lake") || ww_text_is(word, "water")) {
            return COVER_LAKE;
        }
    }
    return COVER_LAND;
}

static bool is_closed(const ww_geojson_path *path) {
    const double rounding_deg = 1e-6;
    const ww_lat_lon first = path->places[0];
    const ww_lat_lon last = path->places[path->count - 1];
    return hypot(last.lat_deg - first.lat_deg, remainder(last.lon_deg - first.lon_deg, 360)) <
           rounding_deg;
}

// A ring that ends a whole turn from where it began holds the nearer pole.
static ring ring_of(const ww_geojson_path *path, cover kind) {
    ring made = {path, kind, .box = {90, -90, INFINITY, -INFINITY}};
    ww_bounds *box = &made.box;
    for (const ww_lat_lon *at = path->places; at < path->places + path->count; at++) {
        *box = (ww_bounds){fmin(box->south_deg, at->lat_deg), fmax(box->north_deg, at->lat_deg),
                           fmin(box->west_deg, at->lon_deg), fmax(box->east_deg, at->lon_deg)};
    }
    if (is_closed(path) &&
        fabs(path->places[path->count - 1].lon_deg - path->places[0].lon_deg) > 180) {
        made.pole_deg = ww_middle_lat_deg(*box) > 0 ? 90 : -90;
    }
    return made;
}

// Closed lines stand for rings in a file that has no polygon.
static void gather_rings(const ww_geojson *geojson, coasts *found) {
    found->of_lines = true;
    for (guint index = 0; index < geojson->paths->len; index++) {
        const ww_geojson_path *path = ww_geojson_path_at(geojson, index);
        found->of_lines = found->of_lines && path->role == WW_PATH_LINE;
    }
    const json_t *properties = NULL;
    cover kind = COVER_LAND;
    for (guint index = 0; index < geojson->paths->len; index++) {
        const ww_geojson_path *path = ww_geojson_path_at(geojson, index);
        kind = path->properties == properties ? kind : cover_of(path->properties);
        properties = path->properties;
        if (path->count >= 3 && (found->of_lines ? is_closed(path) : path->role != WW_PATH_LINE)) {
            found->rings[found->count++] = ring_of(path, kind);
            found->counts[kind]++;
        }
    }
}

static double west_of(const ring *one) {
    return remainder(one->box.west_deg, 360);
}

static int compare_wests(const void *one, const void *other) {
    return (west_of(one) > west_of(other)) - (west_of(one) < west_of(other));
}

// The box round all rings. Its longitudes leave out the widest gap between them, wherever that is.
static ww_bounds box_round(coasts *found) {
    qsort(found->rings, found->count, sizeof *found->rings, compare_wests);
    ww_bounds box = {90, -90, -180, 180};
    double reached_deg = -INFINITY;
    for (const ring *one = found->rings; one < found->rings + found->count; one++) {
        reached_deg = fmax(reached_deg, west_of(one) + ww_lon_span_deg(one->box) - 360);
        box.south_deg = fmin(box.south_deg, one->box.south_deg);
        box.north_deg = fmax(box.north_deg, one->box.north_deg);
    }
    double widest_deg = 0;
    for (const ring *one = found->rings; one < found->rings + found->count; one++) {
        if (west_of(one) - reached_deg > widest_deg) {
            widest_deg = west_of(one) - reached_deg;
            box.west_deg = west_of(one);
            box.east_deg = reached_deg + 360;
        }
        reached_deg = fmax(reached_deg, west_of(one) + ww_lon_span_deg(one->box));
    }
    return box;
}

// Gives the map its bounds, and pixels that are square in its middle.
static void frame_map(coasts *found, bool is_planet, ww_heightmap *map) {
    const ww_bounds box = box_round(found);
    const double squeeze = fmax(ww_cos_deg(ww_middle_lat_deg(box)), 0.01);
    const double side_deg = fmax(ww_lon_span_deg(box) * squeeze, ww_lat_span_deg(box));
    // A file that has its own sea has its own edge.
    const double margin_deg =
        fmax(found->counts[COVER_SEA] > 0 ? 0 : sea_margin * side_deg, least_side_deg / 2);
    const ww_bounds bounds = {
        fmax(box.south_deg - margin_deg, -90), fmin(box.north_deg + margin_deg, 90),
        box.west_deg - margin_deg / squeeze, box.east_deg + margin_deg / squeeze};
    if (is_planet || ww_lon_span_deg(bounds) > planet_span_deg) {
        *map = (ww_heightmap){SIDE_PX, SIDE_PX / 2, .placed = true, .bounds = {-90, 90, -180, 180}};
        return;
    }
    const double tallness = ww_lat_span_deg(bounds) / ww_width_arc_deg(bounds);
    *map = (ww_heightmap){(int)ceil(SIDE_PX / fmax(tallness, 1)),
                          (int)ceil(SIDE_PX * fmin(tallness, 1)), .placed = true, .bounds = bounds};
}

// The ring's places, and then the two that close it along a pole.
static ww_lat_lon corner_of(const ring *one, int index) {
    const ww_geojson_path *path = one->path;
    if (index < path->count) {
        return path->places[index];
    }
    return (ww_lat_lon){one->pole_deg, path->places[index == path->count ? index - 1 : 0].lon_deg};
}

// Outer rings all run one way and holes the other, whichever way the file has them. Then the
// winding number counts the polygons over a point, and one fill leaves no seam between neighbours.
static void trace_ring(cairo_t *pen, const ring *one, const ww_heightmap *map) {
    const int count = one->path->count + (one->pole_deg != 0 ? 2 : 0);
    double twice_area_deg2 = 0;
    for (int i = 0; i < count; i++) {
        const ww_lat_lon from = corner_of(one, i);
        const ww_lat_lon to = corner_of(one, (i + 1) % count);
        twice_area_deg2 += (from.lon_deg - to.lon_deg) * (from.lat_deg + to.lat_deg);
    }
    const bool backward = (twice_area_deg2 < 0) != (one->path->role == WW_PATH_HOLE);
    const ww_bounds bounds = map->bounds;
    for (int turn = (int)ceil((bounds.west_deg - one->box.east_deg) / 360);
         one->box.west_deg + 360.0 * turn < bounds.east_deg; turn++) {
        cairo_new_sub_path(pen);
        for (int i = 0; i < count; i++) {
            const ww_lat_lon at = corner_of(one, backward ? count - 1 - i : i);
            const double east_deg = at.lon_deg + 360.0 * turn - bounds.west_deg;
            cairo_line_to(pen, east_deg / ww_lon_span_deg(bounds) * map->width,
                          ww_share_south(bounds, at.lat_deg) * map->height);
        }
        cairo_close_path(pen);
    }
}

static void fill_cover(cairo_t *pen, const coasts *found, cover kind, const ww_heightmap *map) {
    for (const ring *one = found->rings; one < found->rings + found->count; one++) {
        if (one->cover == kind) {
            trace_ring(pen, one, map);
        }
    }
    cairo_set_operator(pen, kind == COVER_LAND ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_CLEAR);
    cairo_fill(pen);
}

// Land lies on the sea, and lakes on land. In a file of water alone, all the rest is land.
static bool draw(const coasts *found, bool invert, const ww_heightmap *map, float *samples) {
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, map->width, map->height);
    cairo_t *pen = cairo_create(mask);
    cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);
    cairo_set_fill_rule(pen, found->of_lines ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    if (found->counts[COVER_LAND] > 0) {
        fill_cover(pen, found, COVER_LAND, map);
    } else {
        cairo_paint(pen);
        fill_cover(pen, found, COVER_SEA, map);
    }
    fill_cover(pen, found, COVER_LAKE, map);
    const bool drawn = cairo_status(pen) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(pen);
    cairo_surface_flush(mask);
    for (size_t row = 0; drawn && row < (size_t)map->height; row++) {
        const uint8_t *land =
            cairo_image_surface_get_data(mask) + row * cairo_image_surface_get_stride(mask);
        for (int column = 0; column < map->width; column++) {
            *samples++ = (land[column] > INT8_MAX) != invert ? UINT8_MAX : 0;
        }
    }
    cairo_surface_destroy(mask);
    return drawn;
}

// Filling costs a step for each row that a leg crosses. A ring that spirals is drawn once for each
// of its turns.
static bool is_too_long(const coasts *found, const ww_heightmap *map) {
    const double px_per_deg = map->height / ww_lat_span_deg(map->bounds);
    double length_px = 0;
    for (const ring *one = found->rings; one < found->rings + found->count; one++) {
        const ww_lat_lon *places = one->path->places;
        const double copies = 1 + floor(ww_lon_span_deg(one->box) / 360);
        for (int i = 0; i < one->path->count; i++) {
            const ww_lat_lon next = places[(i + 1) % one->path->count];
            length_px += copies * (1 + px_per_deg * fabs(next.lat_deg - places[i].lat_deg));
        }
    }
    return length_px > MOST_LENGTH_PX;
}

ww_status ww_draw_coasts(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                         ww_arena *scratch, ww_error *error) {
    const char *name = input->file->name;
    ww_notes *notes = &input->source->notes;
    g_auto(ww_geojson) geojson = {0};
    WW_TRY(ww_report(input->progress, WW_DECODING_STEP, 0, error));
    WW_TRY(ww_parse_geojson(
        &(ww_geojson_input){input->file, MOST_MB, MOST_RINGS, PAST_POLE_DEG, notes, scratch, error},
        &geojson));
    coasts found = {.rings = WW_NEW(scratch, ring, geojson.paths->len + 1)};
    if (!found.rings) {
        return ww_fail_memory(error);
    }
    gather_rings(&geojson, &found);
    if (found.count == 0) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has no polygon or closed line to take for land; give the map's "
                       "polygons, or draw these over a map with {track}",
                       name);
    }
    frame_map(&found, input->params->terrain.globe || g_str_equal(input->noun, "planet"), map);
    if (is_too_long(&found, map)) {
        return ww_fail(error, WW_BAD_FILE,
                       "the coasts of '%s' are past the limit of %d million pixels in length; "
                       "simplify them",
                       name, MOST_LENGTH_PX / 1000000);
    }
    WW_TRY(ww_report(input->progress, WW_DECODING_STEP, 0.5, error));
    float *samples = WW_NEW(arena, float, (size_t)map->width *(size_t)map->height);
    if (!samples || !draw(&found, input->params->invert, map, samples)) {
        return ww_fail_memory(error);
    }
    map->samples = samples;
    (void)g_snprintf(input->source->format, sizeof input->source->format, "GeoJSON, %s",
                     found.of_lines ? "closed lines" : "polygons");
    ww_remark(notes, "only a coast is read from GeoJSON; {invert} swaps the %s's land and sea",
              input->noun);
    return WW_OK;
}
