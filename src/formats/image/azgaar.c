// Saves and exports of Azgaar's Fantasy Map Generator. Their parts are found without copying: a
// tree of a whole export would take some fifteen times its size, nearly all for towns and rivers.
#include <glib.h>
#include <jansson.h>
#include <string.h>
#include <zlib.h>

#include "base/maths.h"
#include "base/units.h"
#include "formats/image/decoding.h"

static ww_text take_bytes(ww_text *rest, size_t kept, size_t dropped) {
    const ww_text taken = {rest->start, kept};
    const size_t used = kept + dropped < rest->length ? kept + dropped : rest->length;
    *rest = (ww_text){rest->start + used, rest->length - used};
    return taken;
}

// Removes all up to and including the first `separator`, and returns what stood before it.
static ww_text take_until(ww_text *rest, char separator) {
    const char *found = memchr(rest->start, separator, rest->length);
    return take_bytes(rest, found ? (size_t)(found - rest->start) : rest->length, 1);
}

// Where the first comma, colon or closing bracket stands that belongs to no string or inner value.
static size_t end_of_item(ww_text text) {
    size_t depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        const char letter = text.start[at];
        if (letter == '"') {
            for (at++; at < text.length && text.start[at] != '"'; at++) {
                at += text.start[at] == '\\';
            }
        } else if (letter == '[' || letter == '{') {
            depth++;
        } else if (letter == ']' || letter == '}') {
            if (depth-- == 0) {
                return at;
            }
        } else if (depth == 0 && (letter == ',' || letter == ':')) {
            return at;
        }
    }
    return text.length;
}

// Removes and returns the first item. Empty after the last.
static ww_text skim_item(ww_text *items) {
    return ww_trim(take_bytes(items, end_of_item(*items), 1));
}

static ww_text inside(ww_text value, const char *opening) {
    const bool opens = ww_starts_with(value, opening);
    return (ww_text){value.start + opens, opens ? value.length - 1 : 0};
}

// The items of an array, for skim_item(). Empty if the value is no array.
static ww_text skim_items(ww_text value) {
    return inside(value, "[");
}

// Whether the text is one JSON array or object whose brackets and strings all close.
static bool brackets_close(ww_text text) {
    const bool is_array = ww_starts_with(text, "[");
    ww_text rest = inside(text, is_array ? "[" : "{");
    for (size_t end = end_of_item(rest); end < rest.length; end = end_of_item(rest)) {
        if (rest.start[end] != ',' && rest.start[end] != ':') {
            return end + 1 == rest.length && rest.start[end] == (is_array ? ']' : '}');
        }
        (void)take_bytes(&rest, end, 1);
    }
    return false;
}

static ww_text unquoted(ww_text value) {
    const bool quoted =
        value.length >= 2 && value.start[0] == '"' && value.start[value.length - 1] == '"';
    return quoted ? (ww_text){value.start + 1, value.length - 2} : value;
}

static ww_text member(ww_text object, ww_text wanted) {
    ww_text rest = inside(object, "{");
    while (rest.length > 0) {
        const ww_text key = unquoted(skim_item(&rest));
        const ww_text value = skim_item(&rest);
        if (key.length == wanted.length && memcmp(key.start, wanted.start, key.length) == 0) {
            return value;
        }
    }
    return rest;
}

// The value at a path of keys such as "units.height.exponent". Empty if there is none.
static ww_text skim_to(ww_text object, const char *path) {
    for (ww_text keys = ww_text_of(path); keys.length > 0;) {
        object = member(object, take_until(&keys, '.'));
    }
    return object;
}

// NaN unless the value is a number, with or without quotes.
static double skim_number(ww_text value) {
    double number = 0;
    return ww_parse_number(ww_trim(unquoted(value)), &number) ? number : NAN;
}

// Where each kind of Azgaar file keeps what is wanted. A part that the file lacks is empty.

typedef struct save_parts {
    const char *format;
    ww_text width, height, exponent;
    ww_text distance_unit, units_per_px; // of the generator's scale bar
    ww_text name;
    bool name_is_json;
    ww_text coordinates, grid; // JSON objects
    ww_text levels;            // items for skim_item(): numbers, or objects that hold "h"
} save_parts;

// Fields of the first two records of a .map, counted from 0.
enum {
    WIDTH_FIELD = 4,
    HEIGHT_FIELD = 5,
    DISTANCE_UNIT_FIELD = 0,
    DISTANCE_SCALE_FIELD = 1,
    EXPONENT_FIELD = 4,
    NAME_FIELD = 20,
};

enum {
    FEWEST_LATER_RECORDS = 22, // every version writes at least so many after the heights
    LONGEST_VERSION = 16,
};

static ww_status refuse_damaged_save(const char *name, const char *part, ww_error *error) {
    return ww_fail(error, WW_BAD_FILE,
                   "'%s' is damaged or cut short in its %s; save it from Azgaar's generator again",
                   name, part);
}

// A save begins with its version, such as "1.88.05|".
static bool begins_like_azgaar(ww_text text) {
    text = ww_trim(ww_without_byte_order_mark(text));
    return ww_starts_with(text, "{") ||
           (text.length > 2 && g_ascii_isdigit(text.start[0]) && text.start[1] == '.' &&
            memchr(text.start, '|', MIN(text.length, LONGEST_VERSION)));
}

static ww_text field(ww_text record, int index) {
    for (int i = 0; i < index; i++) {
        (void)take_until(&record, '|');
    }
    return ww_trim(take_until(&record, '|'));
}

// The options before the name are JSON, whose strings may hold the separator.
static ww_text name_field(ww_text settings) {
    for (int i = 0; i < NAME_FIELD; i++) {
        const char *start = settings.start;
        ww_text taken = take_until(&settings, '|');
        for (int joined = 0; joined < NAME_FIELD && ww_starts_with(taken, "{") &&
                             !brackets_close(taken) && settings.length > 0;
             joined++) {
            const ww_text more = take_until(&settings, '|');
            taken.length = (size_t)(more.start - start) + more.length;
        }
    }
    return field(settings, 0);
}

static void find_settings(ww_text canvas, ww_text settings, save_parts *parts) {
    parts->width = field(canvas, WIDTH_FIELD);
    parts->height = field(canvas, HEIGHT_FIELD);
    parts->name_is_json = ww_starts_with(settings, "{");
    if (!parts->name_is_json) {
        parts->exponent = field(settings, EXPONENT_FIELD);
        parts->distance_unit = field(settings, DISTANCE_UNIT_FIELD);
        parts->units_per_px = field(settings, DISTANCE_SCALE_FIELD);
        parts->name = name_field(settings);
        return;
    }
    parts->exponent = skim_to(settings, "units.height.exponent");
    parts->distance_unit = skim_to(settings, "units.distance.unit");
    parts->units_per_px = skim_to(settings, "units.distance.scale");
    parts->name = skim_to(settings, "lore.name");
    if (parts->coordinates.length == 0) {
        parts->coordinates = skim_to(settings, "geography.coordinates");
    }
    if (skim_to(settings, "graph.width").length > 0) {
        parts->width = skim_to(settings, "graph.width");
        parts->height = skim_to(settings, "graph.height");
    }
}

static size_t count_of(ww_text text, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.start[i] == letter;
    }
    return count;
}

// A save has no closing mark, so a cut shows only in what its last record is.
static bool ends_too_soon(ww_text later, ww_text levels, char line_end) {
    if (later.start == levels.start + levels.length) {
        return true; // the last height may have lost a digit
    }
    ww_text last = {later.start, 0};
    int records = 0;
    for (; later.length > 0; records++) {
        last = ww_trim(take_until(&later, line_end));
    }
    if (ww_starts_with(last, "[") || ww_starts_with(last, "{")) {
        return !brackets_close(last);
    }
    const size_t commas = count_of(last, ',');
    return records < FEWEST_LATER_RECORDS && commas > 0 && commas != count_of(levels, ',');
}

static ww_status find_in_save(const char *name, ww_text rest, save_parts *parts, ww_error *error) {
    ww_text first_line = rest;
    first_line = take_until(&first_line, '\n');
    const char line_end = count_of(ww_trim(first_line), '\r') > 0 ? '\r' : '\n';
    const ww_text canvas = take_until(&rest, line_end);
    const ww_text settings = ww_trim(take_until(&rest, line_end));
    parts->format = "Azgaar save";
    parts->coordinates = ww_trim(take_until(&rest, line_end));
    find_settings(canvas, settings, parts);
    do {
        parts->grid = ww_trim(take_until(&rest, line_end));
    } while (rest.length > 0 && !ww_starts_with(parts->grid, "{\"spacing\""));
    parts->levels = ww_trim(take_until(&rest, line_end));
    if (!brackets_close(parts->grid) || parts->levels.length == 0) {
        return refuse_damaged_save(name, "grid", error);
    }
    return ends_too_soon(rest, parts->levels, line_end)
               ? refuse_damaged_save(name, "last record", error)
               : WW_OK;
}

static ww_status refuse_without_grid(const char *name, ww_text root, ww_error *error) {
    const bool is_minimal = skim_to(root, "pack").length > 0;
    if (!is_minimal && skim_to(root, "cells.cells").length == 0) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is JSON, but no Full or Grid cells export from Azgaar's generator; "
                       "give one of those, a .map save or a heightmap",
                       name);
    }
    return ww_fail(error, WW_BAD_FILE,
                   "'%s' is Azgaar's %s export, which has no grid of heights; give the .map save, "
                   "or export Full",
                   name, is_minimal ? "Minimal" : "Pack cells");
}

static ww_status find_in_export(const char *name, ww_text root, save_parts *parts,
                                ww_error *error) {
    static const char *const grid_keys[] = {"grid", "cells", "gridCells"};
    if (!brackets_close(root)) {
        return refuse_damaged_save(name, "JSON", error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(grid_keys) && parts->grid.length == 0; i++) {
        parts->grid = skim_to(root, grid_keys[i]);
        parts->format = i == 0 ? "Azgaar JSON, Full" : "Azgaar JSON, Grid cells";
    }
    if (skim_to(parts->grid, "cellsX").length == 0) {
        return refuse_without_grid(name, root, error);
    }
    parts->levels = skim_items(skim_to(parts->grid, "cells"));
    parts->width = skim_to(root, "info.width");
    parts->height = skim_to(root, "info.height");
    parts->name = skim_to(root, "info.mapName");
    parts->name_is_json = true;
    parts->exponent = skim_to(root, "settings.heightExponent");
    parts->distance_unit = skim_to(root, "settings.distanceUnit");
    parts->units_per_px = skim_to(root, "settings.distanceScale");
    parts->coordinates = skim_to(root, "mapCoordinates");
    if (parts->coordinates.length == 0) {
        parts->coordinates = skim_to(root, "coords");
    }
    return WW_OK;
}

static ww_status find_parts(const char *name, ww_text text, save_parts *parts, ww_error *error) {
    const ww_text none = {"", 0};
    *parts = (save_parts){.width = none,
                          .height = none,
                          .exponent = none,
                          .distance_unit = none,
                          .units_per_px = none,
                          .name = none,
                          .coordinates = none,
                          .grid = none,
                          .levels = none};
    text = ww_without_byte_order_mark(text);
    const ww_text trimmed = ww_trim(text);
    text.length -= (size_t)(trimmed.start - text.start);
    text.start = trimmed.start;
    return ww_starts_with(trimmed, "{") ? find_in_export(name, trimmed, parts, error)
                                        : find_in_save(name, text, parts, error);
}

enum {
    MOST_SAVE_BYTES = 500 << 20,
    MOST_CELLS = 4000000, // the generator itself offers up to 100,000
    TELLING_BYTES = 64,
    GZIP_WINDOW = 16 + MAX_WBITS,
    GZIP_BEST_RATIO = 1032,
};

static const char gzip_mark[] = "\x1f\x8b";
static const double default_exponent = 2;
static const double greatest_exponent = 3; // the generator offers 1.5 to 2.2

bool ww_is_azgaar_file(const ww_file *file) {
    const ww_text text = {(const char *)file->bytes, MIN(file->count, TELLING_BYTES)};
    return ww_starts_with(text, gzip_mark) || begins_like_azgaar(text);
}

// Fills no more than `room`, whatever the stream holds. True if it ended just there.
static bool gunzip(ww_text packed, char *plain, size_t room) {
    z_stream stream = {.next_in = (Bytef *)packed.start,
                       .avail_in = (uInt)packed.length,
                       .next_out = (Bytef *)plain,
                       .avail_out = (uInt)room};
    const bool whole = inflateInit2(&stream, GZIP_WINDOW) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    (void)inflateEnd(&stream);
    return whole;
}

// A gzip ends with its unpacked size, so a bomb is refused unopened, or stopped where it has lied.
static ww_status unpack(const char *name, ww_text *text, ww_arena *arena, ww_error *error) {
    guint32 size = 0;
    if (text->length > sizeof size) {
        memcpy(&size, text->start + text->length - sizeof size, sizeof size);
        size = GUINT32_FROM_LE(size);
    }
    if (size == 0 || size / GZIP_BEST_RATIO > text->length) {
        return refuse_damaged_save(name, "gzip", error);
    }
    if (size > MOST_SAVE_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is cut short, or unpacks past the limit of %d MB; save it again, with "
                       "fewer cells if need be",
                       name, MOST_SAVE_BYTES >> 20);
    }
    char start[TELLING_BYTES] = "";
    (void)gunzip(*text, start, sizeof start);
    if (!begins_like_azgaar((ww_text){start, sizeof start})) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is a gzip, but of no save from Azgaar's generator; unpack it first",
                       name);
    }
    char *plain = WW_NEW(arena, char, size);
    if (!plain) {
        return ww_fail_memory(error);
    }
    if (!gunzip(*text, plain, size)) {
        return refuse_damaged_save(name, "gzip", error);
    }
    *text = (ww_text){plain, size};
    return WW_OK;
}

static double number_at(ww_text object, const char *key) {
    return skim_number(skim_to(object, key));
}

static void take_point(ww_text *points, double point[2]) {
    ww_text pair = skim_items(skim_item(points));
    point[0] = skim_number(skim_item(&pair));
    point[1] = skim_number(skim_item(&pair));
}

// Older exports do not give the canvas, but a ring of points lies equally far outside each edge.
static double side_within_boundary(ww_text grid, int axis, double fallback_px) {
    double least = INFINITY;
    double most = -INFINITY;
    for (ww_text ring = skim_items(skim_to(grid, "boundary")); ring.length > 0;) {
        double point[2];
        take_point(&ring, point);
        least = fmin(least, point[axis]);
        most = fmax(most, point[axis]);
    }
    return least < 0 && least + most >= 1 ? least + most : fallback_px;
}

static ww_status read_sizes(const char *name, const save_parts *parts, ww_azgaar_world *world,
                            ww_error *error) {
    const double columns = number_at(parts->grid, "cellsX");
    const double rows = number_at(parts->grid, "cellsY");
    const double spacing_px = number_at(parts->grid, "spacing");
    if (!(columns >= 1 && rows >= 1 && spacing_px > 0)) {
        return refuse_damaged_save(name, "grid", error);
    }
    if (columns * rows > MOST_CELLS) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has %.10g by %.10g cells, past the limit of %d million; save it with "
                       "fewer",
                       name, columns, rows, MOST_CELLS / 1000000);
    }
    const bool has_canvas = parts->width.length > 0;
    const double width =
        round(has_canvas ? skim_number(parts->width)
                         : side_within_boundary(parts->grid, 0, columns * spacing_px));
    const double height =
        round(has_canvas ? skim_number(parts->height)
                         : side_within_boundary(parts->grid, 1, rows * spacing_px));
    WW_TRY(ww_check_pixel_limits(name, width, height, error));
    if (!(width >= 1 && height >= 1 && fabs(width / spacing_px - columns) <= 2 &&
          fabs(height / spacing_px - rows) <= 2)) {
        return refuse_damaged_save(name, "canvas size", error);
    }
    *world = (ww_azgaar_world){.width = (int)width,
                               .height = (int)height,
                               .columns = (int)columns,
                               .rows = (int)rows,
                               .spacing_px = spacing_px};
    return WW_OK;
}

static bool read_levels(ww_text levels, ww_azgaar_world *world) {
    for (int i = 0; i < world->columns * world->rows; i++) {
        const ww_text item = skim_item(&levels);
        const double level = ww_starts_with(item, "{") ? number_at(item, "h") : skim_number(item);
        if (!(level >= 0 && level <= WW_AZGAAR_HIGHEST)) {
            return false;
        }
        world->cells[i].level = (int)level;
    }
    return levels.length == 0;
}

// A grid without points has them in the middles of its squares.
static bool read_points(ww_text points, ww_azgaar_world *world) {
    const bool has_points = ww_trim(points).length > 1;
    for (int i = 0; i < world->columns * world->rows; i++) {
        const int corner[2] = {i % world->columns, i / world->columns};
        double within[2] = {0.5, 0.5};
        if (has_points) {
            take_point(&points, within);
            within[0] = within[0] / world->spacing_px - corner[0];
            within[1] = within[1] / world->spacing_px - corner[1];
        }
        if (!(fabs(within[0] - 0.5) < 2 && fabs(within[1] - 0.5) < 2)) {
            return false;
        }
        world->cells[i].x = (float)corner[0] + ww_clamp((float)within[0], 0, 1);
        world->cells[i].y = (float)corner[1] + ww_clamp((float)within[1], 0, 1);
    }
    return true;
}

static ww_status read_place(const char *name, ww_text coordinates, ww_azgaar_world *world,
                            ww_error *error) {
    world->placed = coordinates.length > 0 && !ww_text_is(coordinates, "{}");
    const ww_bounds own = {number_at(coordinates, "latS"), number_at(coordinates, "latN"),
                           number_at(coordinates, "lonW"), number_at(coordinates, "lonE")};
    if (world->placed && !(own.south_deg < own.north_deg && own.west_deg < own.east_deg)) {
        return refuse_damaged_save(name, "coordinates", error);
    }
    world->bounds = world->placed ? own : (ww_bounds){0};
    return WW_OK;
}

static ww_status read_exponent(const ww_map_input *input, ww_text exponent, ww_azgaar_world *world,
                               ww_error *error) {
    world->exponent = exponent.length > 0 ? skim_number(exponent) : default_exponent;
    if (!(world->exponent > 0 && world->exponent <= greatest_exponent)) {
        return refuse_damaged_save(input->file->name, "height exponent", error);
    }
    if (exponent.length == 0) {
        ww_remark(&input->source->notes,
                  "the %s has no height exponent, so %g is used; {peak} rescales the heights, and "
                  "the .map save has its own",
                  input->noun, default_exponent);
    }
    return WW_OK;
}

// The generator sets its scale bar apart from its latitudes, so the two seldom agree on Earth.
static void note_scale(const ww_map_input *input, const save_parts *parts,
                       const ww_azgaar_world *world) {
    const double slack = 0.03;
    const ww_import_params *params = input->params;
    const ww_text named = parts->distance_unit;
    const bool miles = ww_text_is(named, "mi") || ww_text_is(named, "\"mi\"");
    const bool km = ww_text_is(named, "km") || ww_text_is(named, "\"km\"");
    const ww_unit unit = ww_unit_of(miles ? WW_UNITS_IMPERIAL : WW_UNITS_METRIC, WW_DISTANCE);
    const double own = skim_number(parts->units_per_px);
    const double rad_per_px = ww_lat_span_deg(world->bounds) * WW_RAD_PER_DEG / world->height;
    const double ours = ww_in_unit(unit, rad_per_px * params->terrain.radius_km);
    if (!(miles || km) || !world->placed || !isnan(params->terrain.lat_deg[0]) ||
        !(own > 0 && fabs(ours / own - 1) > slack)) {
        return;
    }
    const double radius_km = round(params->terrain.radius_km * own / ours);
    const ww_words scales = ww_words_of(
        "by its latitudes a pixel of the %s is %.3g %s, where Azgaar's scale bar says %.3g %s",
        input->noun, ours, unit.symbol, own, unit.symbol);
    if (radius_km >= WW_LEAST_RADIUS_KM && radius_km <= WW_MOST_RADIUS_KM) {
        ww_remark(&input->source->notes,
                  "%s; {radius} %.0f makes distances and hexes agree with that", scales.text,
                  radius_km);
    } else {
        ww_remark(
            &input->source->notes,
            "%s; giving another {lat} and {width-km} makes distances and hexes agree with that",
            scales.text);
    }
}

// The name is cut to fit at a whole letter, and loses any control character.
static void read_name(const save_parts *parts, ww_source *source) {
    ww_text name = parts->name;
    json_t *string = NULL;
    if (parts->name_is_json) {
        const bool is_string = ww_starts_with(name, "\"") && name.length < WW_TEXT_BYTES;
        string = is_string ? json_loadb(name.start, name.length, JSON_DECODE_ANY, NULL) : NULL;
        name = ww_text_of(string ? json_string_value(string) : "");
    }
    const char *valid_end = NULL;
    (void)g_utf8_validate_len(name.start, MIN(name.length, sizeof source->name - 1), &valid_end);
    char *copy = source->name;
    for (const char *letter = name.start; letter < valid_end; letter++) {
        *copy++ = g_ascii_iscntrl(*letter) ? ' ' : *letter;
    }
    *copy = '\0';
    json_decref(string);
}

ww_status ww_parse_azgaar(const ww_map_input *input, ww_azgaar_world *world, ww_arena *arena,
                          ww_error *error) {
    const char *name = input->file->name;
    ww_text text = {(const char *)input->file->bytes, input->file->count};
    if (text.length > MOST_SAVE_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB for a save; save it with fewer cells", name,
                       MOST_SAVE_BYTES >> 20);
    }

    if (ww_starts_with(text, gzip_mark)) {
        WW_TRY(unpack(name, &text, arena, error));
    }
    save_parts parts;
    WW_TRY(find_parts(name, text, &parts, error));
    WW_TRY(read_sizes(name, &parts, world, error));
    WW_TRY(read_place(name, parts.coordinates, world, error));
    WW_TRY(read_exponent(input, parts.exponent, world, error));
    world->cells = WW_NEW(arena, ww_azgaar_cell, world->columns * world->rows);
    if (!world->cells) {
        return ww_fail_memory(error);
    }
    if (!read_levels(parts.levels, world)) {
        return refuse_damaged_save(name, "heights", error);
    }
    if (!read_points(skim_items(skim_to(parts.grid, "points")), world)) {
        return refuse_damaged_save(name, "points", error);
    }
    note_scale(input, &parts, world);
    read_name(&parts, input->source);
    (void)g_snprintf(input->source->format, sizeof input->source->format, "%s, %d by %d cells",
                     parts.format, world->columns, world->rows);
    return WW_OK;
}
