// From a file's bytes to checked numbers.
#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/maths.h"
#include "base/units.h"
#include "io/files/input_file.h"
#include "io/read/azgaar/azgaar.h"
#include "io/read/azgaar/parts.h"
#include "io/read/azgaar/skim.h"
#include "io/read/raster/raster.h"

enum {
    TELLING_BYTES = 64,
    GZIP_WINDOW = 16 + MAX_WBITS,
    GZIP_BEST_RATIO = 1032,
};

static const char gzip_mark[] = "\x1f\x8b";
static const double default_exponent = 2;
static const double greatest_exponent = 3; // the generator offers 1.5 to 2.2

bool ww_is_azgaar_file(const char *path) {
    char start[TELLING_BYTES];
    ww_peek(path, start, sizeof start);
    const ww_text text = {start, sizeof start};
    return ww_starts_with(text, gzip_mark) || ww_begins_like_azgaar(text);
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
static ww_status unpack(const char *path, ww_text *text, ww_arena *arena, ww_error *error) {
    guint32 size = 0;
    if (text->length > sizeof size) {
        memcpy(&size, text->start + text->length - sizeof size, sizeof size);
        size = GUINT32_FROM_LE(size);
    }
    if (size == 0 || size / GZIP_BEST_RATIO > text->length) {
        return ww_refuse_damaged_save(path, "gzip", error);
    }
    if (size > WW_MOST_SAVE_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is cut short, or unpacks past the limit of %d MB; save it again, with "
                       "fewer cells if need be",
                       path, WW_MOST_SAVE_BYTES >> 20);
    }
    char start[TELLING_BYTES] = "";
    (void)gunzip(*text, start, sizeof start);
    if (!ww_begins_like_azgaar((ww_text){start, sizeof start})) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is a gzip, but of no save from Azgaar's generator; unpack it first",
                       path);
    }
    char *plain = WW_NEW(arena, char, size);
    if (!plain) {
        return ww_fail_memory(error);
    }
    if (!gunzip(*text, plain, size)) {
        return ww_refuse_damaged_save(path, "gzip", error);
    }
    *text = (ww_text){plain, size};
    return WW_OK;
}

static double number_at(ww_text object, const char *key) {
    return ww_json_number(ww_json_find(object, key));
}

static void take_point(ww_text *points, double point[2]) {
    ww_text pair = ww_json_items(ww_json_take(points));
    point[0] = ww_json_number(ww_json_take(&pair));
    point[1] = ww_json_number(ww_json_take(&pair));
}

// Older exports do not give the canvas, but a ring of points lies equally far outside each edge.
static double side_within_boundary(ww_text grid, int axis, double fallback_px) {
    double least = INFINITY;
    double most = -INFINITY;
    for (ww_text ring = ww_json_items(ww_json_find(grid, "boundary")); ring.length > 0;) {
        double point[2];
        take_point(&ring, point);
        least = fmin(least, point[axis]);
        most = fmax(most, point[axis]);
    }
    return least < 0 && least + most >= 1 ? least + most : fallback_px;
}

static ww_status read_sizes(const char *path, const ww_azgaar_parts *parts, ww_azgaar_world *world,
                            ww_error *error) {
    const double columns = number_at(parts->grid, "cellsX");
    const double rows = number_at(parts->grid, "cellsY");
    const double spacing_px = number_at(parts->grid, "spacing");
    if (!(columns >= 1 && rows >= 1 && spacing_px > 0)) {
        return ww_refuse_damaged_save(path, "grid", error);
    }
    if (columns * rows > WW_MOST_AZGAAR_CELLS) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' has %.10g by %.10g cells, past the limit of %d million; save it with "
                       "fewer",
                       path, columns, rows, WW_MOST_AZGAAR_CELLS / 1000000);
    }
    const bool has_canvas = parts->width.length > 0;
    const double width =
        round(has_canvas ? ww_json_number(parts->width)
                         : side_within_boundary(parts->grid, 0, columns * spacing_px));
    const double height =
        round(has_canvas ? ww_json_number(parts->height)
                         : side_within_boundary(parts->grid, 1, rows * spacing_px));
    WW_TRY(ww_check_pixel_limits(path, width, height, error));
    if (!(width >= 1 && height >= 1 && fabs(width / spacing_px - columns) <= 2 &&
          fabs(height / spacing_px - rows) <= 2)) {
        return ww_refuse_damaged_save(path, "canvas size", error);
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
        const ww_text item = ww_json_take(&levels);
        const double level =
            ww_starts_with(item, "{") ? number_at(item, "h") : ww_json_number(item);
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

static ww_status read_place(const char *path, ww_text coordinates, ww_azgaar_world *world,
                            ww_error *error) {
    world->placed = coordinates.length > 0 && !ww_text_is(coordinates, "{}");
    const ww_bounds own = {number_at(coordinates, "latS"), number_at(coordinates, "latN"),
                           number_at(coordinates, "lonW"), number_at(coordinates, "lonE")};
    if (world->placed && !(own.south_deg < own.north_deg && own.west_deg < own.east_deg)) {
        return ww_refuse_damaged_save(path, "coordinates", error);
    }
    world->bounds = world->placed ? own : (ww_bounds){0};
    return WW_OK;
}

static ww_status read_exponent(const ww_input *input, ww_text exponent, ww_azgaar_world *world,
                               ww_error *error) {
    world->exponent = exponent.length > 0 ? ww_json_number(exponent) : default_exponent;
    if (!(world->exponent > 0 && world->exponent <= greatest_exponent)) {
        return ww_refuse_damaged_save(input->path, "height exponent", error);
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
static void note_scale(const ww_input *input, const ww_azgaar_parts *parts,
                       const ww_azgaar_world *world) {
    const double slack = 0.03;
    const ww_import_params *params = input->params;
    const ww_text named = parts->distance_unit;
    const bool miles = ww_text_is(named, "mi") || ww_text_is(named, "\"mi\"");
    const bool km = ww_text_is(named, "km") || ww_text_is(named, "\"km\"");
    const ww_unit unit = ww_unit_of(miles ? WW_UNITS_IMPERIAL : WW_UNITS_METRIC, WW_DISTANCE);
    const double own = ww_json_number(parts->units_per_px);
    const double rad_per_px =
        (world->bounds.north_deg - world->bounds.south_deg) * WW_RAD_PER_DEG / world->height;
    const double ours = ww_in_unit(unit, rad_per_px * params->terrain.radius_km);
    if (!(miles || km) || !world->placed || !isnan(params->terrain.lat_deg[0]) ||
        !(own > 0 && fabs(ours / own - 1) > slack)) {
        return;
    }
    const double radius_km = round(params->terrain.radius_km * own / ours);
    const ww_label scales = ww_label_of(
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
static void read_name(const ww_azgaar_parts *parts, ww_source *source) {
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

ww_status ww_parse_azgaar(const ww_input *input, const void *bytes, size_t count,
                          ww_azgaar_world *world, ww_arena *arena, ww_error *error) {
    const char *path = input->path;
    if (count > WW_MOST_SAVE_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB for a save; save it with fewer cells", path,
                       WW_MOST_SAVE_BYTES >> 20);
    }
    ww_text text = {bytes, count};
    if (ww_starts_with(text, gzip_mark)) {
        WW_TRY(unpack(path, &text, arena, error));
    }
    ww_azgaar_parts parts;
    WW_TRY(ww_find_azgaar_parts(path, text, &parts, error));
    WW_TRY(read_sizes(path, &parts, world, error));
    WW_TRY(read_place(path, parts.coordinates, world, error));
    WW_TRY(read_exponent(input, parts.exponent, world, error));
    world->cells = WW_NEW(arena, ww_azgaar_cell, world->columns * world->rows);
    if (!world->cells) {
        return ww_fail_memory(error);
    }
    if (!read_levels(parts.levels, world)) {
        return ww_refuse_damaged_save(path, "heights", error);
    }
    if (!read_points(ww_json_items(ww_json_find(parts.grid, "points")), world)) {
        return ww_refuse_damaged_save(path, "points", error);
    }
    note_scale(input, &parts, world);
    read_name(&parts, input->source);
    (void)g_snprintf(input->source->format, sizeof input->source->format, "%s, %d by %d cells",
                     parts.format, world->columns, world->rows);
    return WW_OK;
}
