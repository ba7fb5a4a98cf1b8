// Where each kind of file keeps its parts: a .map in either layout, a JSON export, or a gzip of
// one.
#include <string.h>
#include <zlib.h>

#include "formats/azgaar/save.h"
#include "formats/image/decoding.h"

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

ww_status ww_refuse_damaged_save(const char *name, const char *part, ww_error *error) {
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
        (void)ww_skim_until(&record, '|');
    }
    return ww_trim(ww_skim_until(&record, '|'));
}

// The options before the name are JSON, whose strings may hold the separator.
static ww_text name_field(ww_text settings) {
    for (int i = 0; i < NAME_FIELD; i++) {
        const char *start = settings.start;
        ww_text taken = ww_skim_until(&settings, '|');
        for (int joined = 0; joined < NAME_FIELD && ww_starts_with(taken, "{") &&
                             !ww_brackets_close(taken) && settings.length > 0;
             joined++) {
            const ww_text more = ww_skim_until(&settings, '|');
            taken.length = (size_t)(more.start - start) + more.length;
        }
    }
    return field(settings, 0);
}

static void find_settings(ww_text canvas, ww_text settings, ww_save *save) {
    save->width = field(canvas, WIDTH_FIELD);
    save->height = field(canvas, HEIGHT_FIELD);
    save->name_is_json = ww_starts_with(settings, "{");
    if (!save->name_is_json) {
        save->exponent = field(settings, EXPONENT_FIELD);
        save->distance_unit = field(settings, DISTANCE_UNIT_FIELD);
        save->units_per_px = field(settings, DISTANCE_SCALE_FIELD);
        save->name = name_field(settings);
        return;
    }
    save->exponent = ww_skim_to(settings, "units.height.exponent");
    save->distance_unit = ww_skim_to(settings, "units.distance.unit");
    save->units_per_px = ww_skim_to(settings, "units.distance.scale");
    save->name = ww_skim_to(settings, "lore.name");
    if (save->coordinates.length == 0) {
        save->coordinates = ww_skim_to(settings, "geography.coordinates");
    }
    if (ww_skim_to(settings, "graph.width").length > 0) {
        save->width = ww_skim_to(settings, "graph.width");
        save->height = ww_skim_to(settings, "graph.height");
    }
}

// A save has no closing mark, so a cut shows only in what its last record is.
static bool ends_too_soon(ww_text later, ww_text levels, char line_end) {
    if (later.length == 0) {
        return true; // the last height may have lost a digit
    }
    (void)ww_skim_until(&later, line_end);
    ww_text last = {later.start, 0};
    int records = 0;
    for (; later.length > 0; records++) {
        last = ww_trim(ww_skim_until(&later, line_end));
    }
    if (ww_starts_with(last, "[") || ww_starts_with(last, "{")) {
        return !ww_brackets_close(last);
    }
    const size_t commas = ww_count_letter(last, ',');
    return records < FEWEST_LATER_RECORDS && commas > 0 && commas != ww_count_letter(levels, ',');
}

// Records end with CRLF, unless another program has changed the file's line ends.
static ww_text take_record(ww_text *rest, char line_end, bool needs_return) {
    ww_text record = ww_skim_until(rest, line_end);
    const char *end = record.start + record.length;
    while (needs_return && rest->start > end && (end == record.start || end[-1] != '\r')) {
        const ww_text more = ww_skim_until(rest, line_end);
        end = more.start + more.length;
    }
    const bool has_return = rest->start > end && end > record.start && end[-1] == '\r';
    return (ww_text){record.start, (size_t)(end - record.start) - has_return};
}

// The SVG may have any number of lines, and ends where the grid begins.
static void split_records(ww_text rest, char line_end, ww_save *save) {
    for (int i = 0; rest.length > 0 && save->records[WW_RECORD_GRID].length == 0; i++) {
        const ww_text line = take_record(&rest, line_end, false);
        ww_text *record = &save->records[MIN(i, WW_RECORD_SVG)];
        if (i > WW_RECORD_COORDINATES && ww_starts_with(ww_trim(line), "{\"spacing\"")) {
            save->records[WW_RECORD_GRID] = line;
        } else {
            record->start = i <= WW_RECORD_SVG ? line.start : record->start;
            record->length = (size_t)(line.start - record->start) + line.length;
        }
    }
    ww_text last = save->records[WW_RECORD_GRID];
    const bool has_grid = last.length > 0;
    const bool needs_return = has_grid && rest.start - (last.start + last.length) == 2;
    save->record_count = WW_RECORD_LEVELS;
    while (has_grid && rest.start != last.start + last.length) { // a line end followed the last
        last = take_record(&rest, line_end, needs_return);
        if (save->record_count < WW_MOST_RECORDS) {
            save->records[save->record_count] = last;
        }
        save->record_count++;
    }
}

static ww_status find_in_save(const char *name, ww_text text, ww_save *save, ww_error *error) {
    ww_text first_line = text;
    first_line = ww_skim_until(&first_line, '\n');
    const bool ends_with_return = first_line.length > 0 && first_line.length < text.length &&
                                  first_line.start[first_line.length - 1] == '\r';
    const char line_end =
        !ends_with_return && ww_count_letter(ww_trim(first_line), '\r') > 0 ? '\r' : '\n';
    split_records(text, line_end, save);
    const ww_text *records = save->records;
    save->format = "Azgaar save";
    save->coordinates = ww_trim(records[WW_RECORD_COORDINATES]);
    find_settings(records[WW_RECORD_CANVAS], ww_trim(records[WW_RECORD_SETTINGS]), save);
    const ww_text levels = ww_trim(records[WW_RECORD_LEVELS]);
    if (!ww_brackets_close(ww_trim(records[WW_RECORD_GRID])) || levels.length == 0) {
        return ww_refuse_damaged_save(name, "grid", error);
    }
    const char *later = levels.start + levels.length;
    return ends_too_soon((ww_text){later, (size_t)(text.start + text.length - later)}, levels,
                         line_end)
               ? ww_refuse_damaged_save(name, "last record", error)
               : WW_OK;
}

static ww_status refuse_without_grid(const char *name, ww_text root, ww_error *error) {
    const bool is_minimal = ww_skim_to(root, "pack").length > 0;
    if (!is_minimal && ww_skim_to(root, "cells.cells").length == 0) {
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

static ww_status find_in_export(const char *name, ww_text root, ww_save *save, ww_error *error) {
    static const char *const grid_keys[] = {"grid", "cells", "gridCells"};
    ww_text *records = save->records;
    ww_text *grid = &records[WW_RECORD_GRID];
    if (!ww_brackets_close(root)) {
        return ww_refuse_damaged_save(name, "JSON", error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(grid_keys) && grid->length == 0; i++) {
        *grid = ww_skim_to(root, grid_keys[i]);
        save->format = i == 0 ? "Azgaar JSON, Full" : "Azgaar JSON, Grid cells";
    }
    if (ww_skim_to(*grid, "cellsX").length == 0) {
        return refuse_without_grid(name, root, error);
    }
    records[WW_RECORD_LEVELS] = records[WW_RECORD_GRID_FEATURES] = records[WW_RECORD_COAST_STEPS] =
        records[WW_RECORD_TEMPERATURES] = ww_skim_items(ww_skim_to(*grid, "cells"));
    const ww_text pack = ww_skim_to(root, "pack");
    records[WW_RECORD_BIOMES] = ww_skim_items(ww_skim_to(pack, "cells"));
    records[WW_RECORD_FEATURES] = ww_skim_to(pack, "features");
    records[WW_RECORD_STATES] = ww_skim_to(pack, "states");
    records[WW_RECORD_BURGS] = ww_skim_to(pack, "burgs");
    records[WW_RECORD_RIVERS] = ww_skim_to(pack, "rivers");
    save->width = ww_skim_to(root, "info.width");
    save->height = ww_skim_to(root, "info.height");
    save->name = ww_skim_to(root, "info.mapName");
    save->name_is_json = true;
    save->exponent = ww_skim_to(root, "settings.heightExponent");
    save->distance_unit = ww_skim_to(root, "settings.distanceUnit");
    save->units_per_px = ww_skim_to(root, "settings.distanceScale");
    save->coordinates = ww_skim_to(root, "mapCoordinates");
    if (save->coordinates.length == 0) {
        save->coordinates = ww_skim_to(root, "coords");
    }
    return WW_OK;
}

static ww_status find_parts(const char *name, ww_text text, ww_save *save, ww_error *error) {
    const ww_text none = {"", 0};
    *save = (ww_save){.width = none,
                      .height = none,
                      .exponent = none,
                      .distance_unit = none,
                      .units_per_px = none,
                      .name = none,
                      .coordinates = none};
    for (int i = 0; i < WW_MOST_RECORDS; i++) {
        save->records[i] = none;
    }
    text = ww_without_byte_order_mark(text);
    const ww_text trimmed = ww_trim(text);
    text.length -= (size_t)(trimmed.start - text.start);
    text.start = trimmed.start;
    return ww_starts_with(trimmed, "{") ? find_in_export(name, trimmed, save, error)
                                        : find_in_save(name, text, save, error);
}

enum {
    MOST_SAVE_BYTES = 500 << 20,
    TELLING_BYTES = 64,
    GZIP_WINDOW = 16 + MAX_WBITS,
    GZIP_BEST_RATIO = 1032,
};

static const char gzip_mark[] = "\x1f\x8b";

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
        return ww_refuse_damaged_save(name, "gzip", error);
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
        return ww_refuse_damaged_save(name, "gzip", error);
    }
    *text = (ww_text){plain, size};
    return WW_OK;
}

ww_status ww_open_save(const ww_file *file, ww_save *save, ww_arena *arena, ww_error *error) {
    ww_text text = {(const char *)file->bytes, file->count};
    if (text.length > MOST_SAVE_BYTES) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB for a save; save it with fewer cells",
                       file->name, MOST_SAVE_BYTES >> 20);
    }
    if (ww_starts_with(text, gzip_mark)) {
        WW_TRY(unpack(file->name, &text, arena, error));
    }
    return find_parts(file->name, text, save, error);
}
