// Saves and exports of Azgaar's Fantasy Map Generator. Their parts are found without copying: a
// tree of a whole export would take some fifteen times its size. Only this folder looks inside.
#ifndef WW_FORMATS_AZGAAR_SAVE_H
#define WW_FORMATS_AZGAAR_SAVE_H

#include <glib.h>

#include "formats/formats.h"
#include "import/azgaar.h"

// ---- skim.c: JSON, read where it lies ----

// Removes all up to and including the first `separator`, and returns what stood before it.
ww_text ww_skim_until(ww_text *rest, char separator);
size_t ww_count_letter(ww_text text, char letter);

// Whether the text is one array or object whose brackets and strings all close.
bool ww_brackets_close(ww_text text);

// The items of an array, which are empty if the value is none. The second removes and returns the
// first item, and is empty after the last.
ww_text ww_skim_items(ww_text value);
ww_text ww_skim_item(ww_text *items);
size_t ww_count_items(ww_text items);

// The value at a path of keys such as "units.height.exponent". Empty if there is none.
ww_text ww_skim_to(ww_text object, const char *path);

// NaN unless the value is a number, with or without quotes.
double ww_skim_number(ww_text value);
double ww_skim_number_at(ww_text object, const char *path);
ww_point ww_skim_point(ww_text pair);

// Both cut a name to fit at a whole letter, and drop its control characters. The second takes a
// string with its quotes.
ww_words ww_clean_name(ww_text name);
ww_words ww_skim_name(ww_text value);

// ---- records.c: where each kind of file keeps what is wanted ----

// Of a .map, counted from 0.
enum {
    WW_RECORD_CANVAS = 0,
    WW_RECORD_SETTINGS = 1,
    WW_RECORD_COORDINATES = 2,
    WW_RECORD_BIOME_LIST = 3,
    WW_RECORD_SVG = 5,
    WW_RECORD_GRID = 6,
    WW_RECORD_LEVELS = 7,
    WW_RECORD_RAIN = 8,
    WW_RECORD_GRID_FEATURES = 9,
    WW_RECORD_COAST_STEPS = 10,
    WW_RECORD_TEMPERATURES = 11,
    WW_RECORD_FEATURES = 12,
    WW_RECORD_STATES = 14,
    WW_RECORD_BURGS = 15,
    WW_RECORD_BIOMES = 16,
    WW_RECORD_RIVERS = 32,
    WW_RECORD_LABELS = 47,
    WW_MOST_RECORDS = 128,
};

// A part that the file lacks is empty.
typedef struct ww_save {
    const char *format;
    ww_text width, height, exponent;
    ww_text distance_unit, units_per_px; // of the generator's scale bar
    ww_text name;
    bool name_is_json;
    ww_text coordinates; // a JSON object

    // An export has none to count, but its parts stand in for those that are read. Its cells are
    // objects, and so serve for every list of numbers.
    ww_text records[WW_MOST_RECORDS];
    size_t record_count; // may be more than are kept
} ww_save;

// A gzip is unpacked into `arena`.
ww_status ww_open_save(const ww_file *file, ww_save *save, ww_arena *arena, ww_error *error);
ww_status ww_refuse_damaged_save(const char *name, const char *part, ww_error *error);

// ---- cells.c ----

// The canvas and the grid, from `arena`. The pack is left empty unless it comes out with as many
// cells as the file has.
ww_status ww_read_save_cells(const char *name, const ww_save *save, ww_azgaar_world *world,
                             ww_arena *arena, ww_error *error);

// The next of a list of numbers, or else the member `key` of the next of a list of cells.
double ww_skim_cell_number(ww_text *cells, const char *key);

// NULL if the pack has no cell of that number.
const ww_pack_cell *ww_pack_cell_at(const ww_azgaar_world *world, double number);

// ---- What a save holds beside its heights. Each leaves out what it cannot make sense of, and sets
// the arena's `failed` when there is no memory. ----

void ww_read_save_lakes(const ww_save *save, ww_azgaar_world *world, ww_arena *arena); // water.c
ww_painting ww_draw_save_rivers(const ww_save *save, const ww_azgaar_world *world, ww_arena *arena);
void ww_read_save_names(const ww_save *save, const ww_azgaar_world *world, // names.c
                        ww_source_save *kept, ww_arena *arena);

// ---- write.c: the steps of ww_plan_save() and ww_encode_save() that need no model ----

typedef struct ww_cell_climate {
    float mean_c, rain_mm;
    ww_biome biome;
} ww_cell_climate;

typedef ww_cell_climate ww_climate_finder(const void *context, const ww_azgaar_world *world,
                                          int cell);

ww_status ww_begin_save_copy(const ww_file *file, ww_save_copy **copy, ww_arena *arena,
                             ww_error *error);
ww_status ww_write_save_copy(const ww_output *out, ww_save_copy *copy, ww_climate_finder *find,
                             const void *context, ww_error *error);

#endif
