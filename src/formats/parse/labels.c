// A table of place names, as a spreadsheet saves it. docs/draw-a-map.md gives its columns.
// One that windwright writes also says which names are `optional`, as an Azgaar save's are.
#include <glib.h>
#include <string.h>

#include "formats/formats.h"

enum {
    MOST_ROWS_ABOVE_HEADINGS = 20,
    NO_COLUMN = -1,
};

typedef enum column {
    NAME,
    LAT,
    LON,
    X,
    Y,
    KIND,
    SIZE,
    ANGLE,
    IS_OPTIONAL,
    COLUMNS
} column;

typedef struct table {
    const char *name;
    const ww_scene *scene;
    ww_source_locator locator;
    ww_arena *arena;
    ww_error *error;
    ww_csv csv;
    int columns[COLUMNS]; // the place of each in a row
    int heading_count;
    char *row; // as ww_take_row() fills it
    int cell_count;
    bool warned_of_kind;
} table;

// The first list that has the cell's word, or else `count`. A unit in brackets is no part of it.
static int find_word(const char *cell, const char *const *lists, int count) {
    g_autofree char *word = g_strdelimit(g_strndup(cell, strcspn(cell, "([")), "_-|", ' ');
    int index = 0;
    while (index < count && !ww_text_is_any(ww_text_of(word), lists[index])) {
        index++;
    }
    return index;
}

static column column_of(const char *heading) {
    static const char *const headings[COLUMNS] = {
        [NAME] = "name|label|text|place|place name|placename|burg",
        [LAT] = "lat|latitude|lat deg",
        [LON] = "lon|long|lng|longitude|lon deg",
        [X] = "x|pixel x|x px",
        [Y] = "y|pixel y|y px",
        [KIND] = "kind|type|category",
        [SIZE] = "size",
        [ANGLE] = "angle|rotation",
        [IS_OPTIONAL] = "optional"};
    return (column)find_word(heading, headings, COLUMNS);
}

const char *ww_name_kind_at(int index) {
    static const char *const words[WW_NAME_KINDS] = {
        "capital", "city",   "ocean", "region", "sea",      "mountains", "town",
        "peak",    "forest", "lake",  "river",  "landmark", "village"};
    return index >= 0 && index < WW_NAME_KINDS ? words[index] : NULL;
}

ww_name_kind ww_name_kind_of(const char *word) {
    static const char *const words[WW_NAME_KINDS] = {
        [WW_NAME_CAPITAL] = "capital|capital city",
        [WW_NAME_CITY] = "city",
        [WW_NAME_TOWN] = "|town|port|settlement",
        [WW_NAME_VILLAGE] = "village|hamlet",
        [WW_NAME_SITE] = "landmark|site|ruin|ruins|castle|fort|tower|temple|dungeon|cave|mine",
        [WW_NAME_PEAK] = "peak|mountain|volcano",
        [WW_NAME_REGION] = "region|country|kingdom|realm|empire|state|province|continent",
        [WW_NAME_MOUNTAINS] = "mountains|range|mountain range|hills",
        [WW_NAME_LANDSCAPE] =
            "forest|wood|woods|desert|plain|plains|marsh|swamp|valley|island|islands|cape",
        [WW_NAME_OCEAN] = "ocean",
        [WW_NAME_SEA] = "sea|gulf",
        [WW_NAME_LAKE] = "lake|bay|strait|water",
        [WW_NAME_RIVER] = "river|stream"};
    return (ww_name_kind)find_word(word, words, WW_NAME_KINDS);
}

// 1.5, 150% or a word such as "large".
static bool parse_size(const char *cell, double *size) {
    static const char *const words[] = {"tiny", "small", "medium|normal", "large|big", "huge"};
    static const double sizes[] = {0.65, 0.8, 1, 1.3, 1.7};
    const int word = find_word(cell, words, G_N_ELEMENTS(words));
    if (word < (int)G_N_ELEMENTS(words)) {
        *size = sizes[word];
        return true;
    }
    ww_text text = ww_text_of(cell);
    const double divisor = ww_take_suffix(&text, "%") ? 100 : 1;
    const bool is_number = ww_parse_decimal(ww_trim(text), size);
    *size /= divisor;
    return is_number;
}

static bool has_columns(const table *file, column one, column other) {
    return file->columns[one] != NO_COLUMN && file->columns[other] != NO_COLUMN;
}

static bool take_headings(table *file) {
    for (column each = NAME; each < COLUMNS; each++) {
        file->columns[each] = NO_COLUMN;
    }
    file->heading_count = ww_take_row(&file->csv, file->row);
    const char *cell = file->row;
    for (int index = 0; index < file->heading_count; index++, cell += strlen(cell) + 1) {
        const column found = column_of(cell);
        if (found != COLUMNS && file->columns[found] == NO_COLUMN) {
            file->columns[found] = index;
        }
    }
    return file->columns[NAME] != NO_COLUMN &&
           (has_columns(file, LAT, LON) || has_columns(file, X, Y));
}

// The separator is the one under which some row reads as headings.
static ww_status find_headings(table *file, ww_text text) {
    for (const char *separator = ",;\t|"; *separator; separator++) {
        file->csv = (ww_csv){text, .separator = *separator};
        while (file->csv.line <= MOST_ROWS_ABOVE_HEADINGS && file->csv.rest.length > 0) {
            if (take_headings(file)) {
                return WW_OK;
            }
        }
    }
    return ww_fail(file->error, WW_BAD_FILE,
                   "'%s' has no row of headings for {labels}; begin it with name,lat,lon, or with "
                   "name,x,y for pixels",
                   file->name);
}

static const char *cell_of(const table *file, column which) {
    if (file->columns[which] == NO_COLUMN || file->columns[which] >= file->cell_count) {
        return "";
    }
    const char *cell = file->row;
    for (int index = 0; index < file->columns[which]; index++) {
        cell += strlen(cell) + 1;
    }
    return cell;
}

static ww_words quoted(const char *cell) {
    const long most_letters = 40;
    g_autofree char *start = g_utf8_substring(cell, 0, MIN(g_utf8_strlen(cell, -1), most_letters));
    g_autofree char *printable = ww_printable_line(start);
    return ww_words_of("'%s'", printable);
}

static ww_status refuse(const table *file, const char *cause_and_remedy) {
    return ww_fail(file->error, WW_BAD_FILE, "'%s', line %d: %s", file->name, file->csv.line,
                   cause_and_remedy);
}

static ww_status refuse_cell(const table *file, column which, const char *remedy) {
    static const char *const names[COLUMNS] = {
        "the name", "the latitude", "the longitude", "x", "y", "the kind", "the size", "the angle"};
    const char *cell = cell_of(file, which);
    return refuse(file,
                  ww_words_of("%s %s%s; %s", names[which], cell[0] ? "cannot be " : "is empty",
                              cell[0] ? quoted(cell).text : "", remedy)
                      .text);
}

static ww_status read_pixel(const table *file, column which, double *pixel) {
    const ww_terrain *map = &file->scene->model->terrains.map;
    g_autofree char *cell = g_strdelimit(g_strdup(cell_of(file, which)), ",", '.');
    if (!ww_parse_number(ww_text_of(cell), pixel)) {
        return refuse_cell(file, which, "give a number of pixels from the map's top left corner");
    }
    if (ww_may_mark_thousands(ww_text_of(cell)) &&
        1000 * fabs(*pixel) <= MAX(map->width, map->height)) {
        return refuse_cell(file, which,
                           "it may be in thousands, so leave its mark out, or add a 0 if that is "
                           "a decimal mark");
    }
    return WW_OK;
}

static ww_status read_place(const table *file, ww_lat_lon *place) {
    const char *lat = cell_of(file, LAT);
    const char *lon = cell_of(file, LON);
    if (has_columns(file, X, Y) && (!has_columns(file, LAT, LON) || (!lat[0] && !lon[0]))) {
        double pixel[2];
        WW_TRY(read_pixel(file, X, &pixel[0]));
        WW_TRY(read_pixel(file, Y, &pixel[1]));
        if (!ww_locate_pixel(&file->locator, pixel, &place->lat_deg, &place->lon_deg)) {
            *place = (ww_lat_lon){NAN, NAN};
        }
        return WW_OK;
    }
    if (!ww_parse_degrees(ww_text_of(lat), "NS", &place->lat_deg) || fabs(place->lat_deg) > 90) {
        return refuse_cell(file, LAT, "give degrees up to 90, such as -33.5 or 33.5S");
    }
    if (!ww_parse_degrees(ww_text_of(lon), "EW", &place->lon_deg) || fabs(place->lon_deg) > 360) {
        return refuse_cell(file, LON, "give degrees up to 360, such as -70.5 or 70.5W");
    }
    return WW_OK;
}

static ww_status read_lettering(table *file, ww_place_name *name) {
    const char *size = cell_of(file, SIZE);
    const char *angle = cell_of(file, ANGLE);
    if (size[0] && (!parse_size(size, &name->size) || name->size < 0.25 || name->size > 5)) {
        return refuse_cell(file, SIZE,
                           "give 0.25 to 5 times the usual size, or small, medium or large");
    }
    if (angle[0] && (!ww_parse_degrees(ww_text_of(angle), "", &name->angle_deg) ||
                     fabs(name->angle_deg) > 360)) {
        return refuse_cell(file, ANGLE, "give degrees anticlockwise, such as 30 or -15");
    }
    name->angle_deg = remainder(name->angle_deg, 180); // never upside down
    name->is_optional = ww_text_is(ww_text_of(cell_of(file, IS_OPTIONAL)), "yes");
    name->kind = ww_name_kind_of(cell_of(file, KIND));
    if (name->kind == WW_NAME_KINDS && !file->warned_of_kind) {
        ww_warn(file->scene->notes,
                "'%s', line %d: %s and any other unknown kind is set as a town; the kinds "
                "are capital, city, town, village, landmark, peak, region, mountains, forest, "
                "desert, island, ocean, sea, lake and river",
                file->name, file->csv.line, quoted(cell_of(file, KIND)).text);
        file->warned_of_kind = true;
    }
    name->kind = name->kind == WW_NAME_KINDS ? WW_NAME_TOWN : name->kind;
    return WW_OK;
}

// Blank rows, remarks, and the headings again.
static bool is_skipped(const table *file) {
    return file->cell_count == 0 || (file->cell_count == 1 && file->row[0] == '#') ||
           (column_of(cell_of(file, NAME)) == NAME &&
            (column_of(cell_of(file, LAT)) == LAT || column_of(cell_of(file, X)) == X));
}

static ww_status read_row(table *file, ww_place_names *names) {
    file->cell_count = ww_take_row(&file->csv, file->row);
    if (file->csv.open_quote) {
        return refuse(file, "a quotation mark is never closed; close it");
    }
    if (is_skipped(file)) {
        return WW_OK;
    }
    if (file->cell_count > file->heading_count) {
        return refuse(file, "there are more cells than headings; give each column a heading, and "
                            "put quotation marks round a name or a number that holds a comma");
    }
    if (names->count == WW_MOST_NAMES) {
        return refuse(
            file, ww_words_of("a map can have at most %d names; keep fewer", WW_MOST_NAMES).text);
    }
    const char *text = cell_of(file, NAME);
    if (!text[0] || g_utf8_strlen(text, -1) > WW_MOST_NAME_LETTERS) {
        return refuse_cell(file, NAME,
                           ww_words_of("give 1 to %d letters", WW_MOST_NAME_LETTERS).text);
    }
    const size_t bytes = strlen(text) + 1;
    char *kept = WW_NEW(file->arena, char, bytes);
    if (!kept) {
        return ww_fail_memory(file->error);
    }
    ww_place_name *name = &names->all[names->count++];
    *name = (ww_place_name){memcpy(kept, text, bytes), .size = 1};
    WW_TRY(read_place(file, &name->place));
    return read_lettering(file, name);
}

static void set_aside_names_off_map(const table *file, ww_place_names *names) {
    const ww_bounds *map = &file->scene->model->terrains.map.bounds;
    const double middle_deg = (map->west_deg + map->east_deg) / 2;
    g_autoptr(GArray) off_map = g_array_new(false, false, sizeof(ww_place_name));
    int kept = 0;
    for (int index = 0; index < names->count; index++) {
        ww_place_name name = names->all[index];
        const double east_deg = remainder(name.place.lon_deg - middle_deg, 360);
        name.place.lon_deg = middle_deg + east_deg;
        if (name.place.lat_deg >= map->south_deg && name.place.lat_deg <= map->north_deg &&
            fabs(east_deg) <= map->east_deg - middle_deg) {
            names->all[kept++] = name;
        } else {
            g_array_append_val(off_map, name);
        }
    }
    if (off_map->len > 0) {
        memcpy(&names->all[kept], off_map->data, off_map->len * sizeof *names->all);
        ww_warn(file->scene->notes,
                "'%s' has names that lie off the map (%d of %d, first %s); check them "
                "against the bounds and size that `info` gives",
                file->name, names->count - kept, names->count, quoted(names->all[kept].text).text);
    }
    names->off_map_count = names->count - kept;
    names->count = kept;
}

ww_status ww_decode_labels(const ww_file *file, const ww_scene *scene, ww_place_names *names,
                           ww_arena *arena, ww_error *error) {
    ww_text text;
    WW_TRY(ww_typed_text(file, "a CSV file of place names", &text, error));
    g_autofree char *row = g_malloc(text.length + 1);
    table sheet = {file->name, scene, .arena = arena, .error = error, .row = row};
    WW_TRY(find_headings(&sheet, text));
    *names = (ww_place_names){WW_NEW(arena, ww_place_name, WW_MOST_NAMES), .count = 0};
    ww_status status = names->all ? WW_OK : ww_fail_memory(error);
    sheet.locator = ww_open_source_locator(scene);
    while (status == WW_OK && sheet.csv.rest.length > 0) {
        status = read_row(&sheet, names);
    }
    ww_close_source_locator(&sheet.locator);
    WW_TRY(status);
    if (names->count == 0) {
        ww_warn(scene->notes, "'%s' has headings but no names", file->name);
    }
    set_aside_names_off_map(&sheet, names);
    return WW_OK;
}

// ---- Writing one ----

static void append_cell(GString *text, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    // Four decimals, which cannot be taken for thousands.
    g_string_append_printf(text, ",%s", g_ascii_formatd(digits, sizeof digits, "%.4f", number));
}

char *ww_labels_text(const ww_scene *scene, const ww_place_name *names, int count) {
    GString *text = g_string_new("name,x,y,size,angle,kind,optional\n");
    ww_source_locator locator = ww_open_source_locator(scene);
    for (const ww_place_name *name = names; name < names + count; name++) {
        double pixel[2];
        if (ww_locate_place(&locator, name->place.lat_deg, name->place.lon_deg, pixel)) {
            g_autoptr(GString) words = g_string_new(name->text);
            g_string_replace(words, "\"", "\"\"", 0);
            g_string_append_printf(text, "\"%s\"", words->str);
            append_cell(text, pixel[0]);
            append_cell(text, pixel[1]);
            append_cell(text, name->size);
            append_cell(text, name->angle_deg);
            g_string_append_printf(text, ",%s,%s\n", ww_name_kind_at((int)name->kind),
                                   name->is_optional ? "yes" : "");
        }
    }
    ww_close_source_locator(&locator);
    return g_string_free(text, false);
}
