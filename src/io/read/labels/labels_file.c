#include "io/read/labels/labels_file.h"

#include <string.h>

#include "base/text.h"
#include "io/files/input_file.h"
#include "io/read/labels/csv_rows.h"
#include "io/read/labels/label_cells.h"
#include "io/text.h"

enum {
    NO_COLUMN = -1,
    MOST_ROWS_ABOVE_HEADINGS = 20
};

typedef struct table {
    const ww_labels_input *input;
    ww_csv csv;
    int columns[WW_LABEL_COLUMNS];
    unsigned column_count;
    const GPtrArray *row;
    bool warned_of_kind;
} table;

static bool has_columns(const table *file, ww_label_column one, ww_label_column other) {
    return file->columns[one] != NO_COLUMN && file->columns[other] != NO_COLUMN;
}

static bool take_headings(table *file, const GPtrArray *row) {
    for (int column = 0; column < WW_LABEL_COLUMNS; column++) {
        file->columns[column] = NO_COLUMN;
    }
    for (int cell = (int)row->len - 1; cell >= 0; cell--) {
        const ww_label_column column = ww_label_column_of(row->pdata[cell]);
        if (column != WW_LABEL_COLUMNS) {
            file->columns[column] = cell;
        }
    }
    file->column_count = row->len;
    return file->columns[WW_COLUMN_NAME] != NO_COLUMN &&
           (has_columns(file, WW_COLUMN_LAT, WW_COLUMN_LON) ||
            has_columns(file, WW_COLUMN_X, WW_COLUMN_Y));
}

// The separator is the one under which some row reads as headings.
static ww_status find_headings(table *file, const char *text) {
    for (const char *separator = ",;\t|"; *separator; separator++) {
        file->csv = (ww_csv){text, .separator = *separator};
        while (file->csv.line <= MOST_ROWS_ABOVE_HEADINGS && *file->csv.next) {
            g_autoptr(GPtrArray) row = ww_csv_row(&file->csv);
            if (take_headings(file, row)) {
                return WW_OK;
            }
        }
    }
    return ww_fail(file->input->error, WW_BAD_FILE,
                   "'%s' has no row of headings for {labels}; begin it with name,lat,lon, or with "
                   "name,x,y for pixels",
                   file->input->path);
}

static const char *cell_of(const table *file, ww_label_column column) {
    const int cell = file->columns[column];
    return cell != NO_COLUMN && cell < (int)file->row->len ? file->row->pdata[cell] : "";
}

static ww_label quoted(const char *cell) {
    const long most_letters = 40;
    g_autofree char *start = g_utf8_substring(cell, 0, MIN(g_utf8_strlen(cell, -1), most_letters));
    g_autofree char *printable = ww_printable_line(start);
    return ww_label_of("'%s'", printable);
}

static ww_status refuse(const table *file, const char *cause_and_remedy) {
    return ww_fail(file->input->error, WW_BAD_FILE, "'%s', line %d: %s", file->input->path,
                   file->csv.line, cause_and_remedy);
}

static ww_status refuse_cell(const table *file, ww_label_column column, const char *remedy) {
    static const char *const names[WW_LABEL_COLUMNS] = {
        "the name", "the latitude", "the longitude", "x", "y", "the kind", "the size", "the angle"};
    const char *cell = cell_of(file, column);
    return refuse(file,
                  ww_label_of("%s %s%s; %s", names[column], cell[0] ? "cannot be " : "is empty",
                              cell[0] ? quoted(cell).text : "", remedy)
                      .text);
}

static ww_status read_pixel(const table *file, ww_label_column column, double *pixel) {
    g_autofree char *cell = g_strdelimit(g_strdup(cell_of(file, column)), ",", '.');
    if (!ww_parse_cell_number(cell, pixel)) {
        return refuse_cell(file, column, "give a number of pixels from the map's top left corner");
    }
    if (ww_may_mark_thousands(ww_text_of(cell)) && 1000 * fabs(*pixel) <= file->input->most_px) {
        return refuse_cell(file, column,
                           "it may be in thousands, so leave its mark out, or add a 0 if that is "
                           "a decimal mark");
    }
    return WW_OK;
}

static ww_status read_place(const table *file, ww_lat_lon *place) {
    const char *lat = cell_of(file, WW_COLUMN_LAT);
    const char *lon = cell_of(file, WW_COLUMN_LON);
    if (has_columns(file, WW_COLUMN_X, WW_COLUMN_Y) &&
        (!has_columns(file, WW_COLUMN_LAT, WW_COLUMN_LON) || (!lat[0] && !lon[0]))) {
        double pixel[2];
        WW_TRY(read_pixel(file, WW_COLUMN_X, &pixel[0]));
        WW_TRY(read_pixel(file, WW_COLUMN_Y, &pixel[1]));
        if (!ww_locate_pixel(file->input->locator, pixel, &place->lat_deg, &place->lon_deg)) {
            *place = (ww_lat_lon){NAN, NAN};
        }
        return WW_OK;
    }
    if (!ww_parse_cell_degrees(lat, "NS", &place->lat_deg) || fabs(place->lat_deg) > 90) {
        return refuse_cell(file, WW_COLUMN_LAT, "give degrees up to 90, such as -33.5 or 33.5S");
    }
    if (!ww_parse_cell_degrees(lon, "EW", &place->lon_deg) || fabs(place->lon_deg) > 360) {
        return refuse_cell(file, WW_COLUMN_LON, "give degrees up to 360, such as -70.5 or 70.5W");
    }
    return WW_OK;
}

static ww_status read_lettering(table *file, ww_place_name *name) {
    const char *size = cell_of(file, WW_COLUMN_SIZE);
    const char *angle = cell_of(file, WW_COLUMN_ANGLE);
    if (size[0] &&
        (!ww_parse_cell_size(size, &name->size) || name->size < 0.25 || name->size > 5)) {
        return refuse_cell(file, WW_COLUMN_SIZE,
                           "give 0.25 to 5 times the usual size, or small, medium or large");
    }
    if (angle[0] &&
        (!ww_parse_cell_degrees(angle, "", &name->angle_deg) || fabs(name->angle_deg) > 360)) {
        return refuse_cell(file, WW_COLUMN_ANGLE, "give degrees anticlockwise, such as 30 or -15");
    }
    name->angle_deg = remainder(name->angle_deg, 180); // never upside down
    name->kind = ww_name_kind_of(cell_of(file, WW_COLUMN_KIND));
    if (name->kind == WW_NAME_KINDS && !file->warned_of_kind) {
        ww_warn(file->input->notes,
                "'%s', line %d: %s and any other unknown kind is set as a town; the kinds "
                "are capital, city, town, village, landmark, peak, region, mountains, forest, "
                "desert, island, ocean, sea, lake and river",
                file->input->path, file->csv.line, quoted(cell_of(file, WW_COLUMN_KIND)).text);
        file->warned_of_kind = true;
    }
    name->kind = name->kind == WW_NAME_KINDS ? WW_NAME_TOWN : name->kind;
    return WW_OK;
}

// Blank rows, remarks, and the headings again.
static bool is_skipped(const table *file) {
    const GPtrArray *row = file->row;
    return row->len == 0 || (row->len == 1 && ((const char *)row->pdata[0])[0] == '#') ||
           (ww_label_column_of(cell_of(file, WW_COLUMN_NAME)) == WW_COLUMN_NAME &&
            (ww_label_column_of(cell_of(file, WW_COLUMN_LAT)) == WW_COLUMN_LAT ||
             ww_label_column_of(cell_of(file, WW_COLUMN_X)) == WW_COLUMN_X));
}

static ww_status read_row(table *file, ww_place_names *names) {
    if (file->csv.open_quote) {
        return refuse(file, "a quotation mark is never closed; close it");
    }
    if (is_skipped(file)) {
        return WW_OK;
    }
    if (file->row->len > file->column_count) {
        return refuse(file, "there are more cells than headings; give each column a heading, and "
                            "put quotation marks round a name or a number that holds a comma");
    }
    if (names->count == WW_MOST_NAMES) {
        return refuse(
            file, ww_label_of("a map can have at most %d names; keep fewer", WW_MOST_NAMES).text);
    }
    const char *text = cell_of(file, WW_COLUMN_NAME);
    if (!text[0] || g_utf8_strlen(text, -1) > WW_MOST_NAME_LETTERS) {
        return refuse_cell(file, WW_COLUMN_NAME,
                           ww_label_of("give 1 to %d letters", WW_MOST_NAME_LETTERS).text);
    }
    const size_t bytes = strlen(text) + 1;
    char *kept = WW_NEW(file->input->arena, char, bytes);
    if (!kept) {
        return ww_fail_memory(file->input->error);
    }
    ww_place_name *name = &names->all[names->count++];
    *name = (ww_place_name){memcpy(kept, text, bytes), .size = 1};
    WW_TRY(read_place(file, &name->place));
    return read_lettering(file, name);
}

ww_status ww_parse_labels(const char *text, const ww_labels_input *input, ww_place_names *names) {
    table file = {.input = input};
    WW_TRY(find_headings(&file, text));
    *names = (ww_place_names){WW_NEW(input->arena, ww_place_name, WW_MOST_NAMES), 0};
    if (!names->all) {
        return ww_fail_memory(input->error);
    }
    while (*file.csv.next) {
        g_autoptr(GPtrArray) row = ww_csv_row(&file.csv);
        file.row = row;
        WW_TRY(read_row(&file, names));
    }
    if (names->count == 0) {
        ww_warn(input->notes, "'%s' has headings but no names", input->path);
    }
    return WW_OK;
}

static void drop_names_off_map(const ww_scene *scene, const ww_labels_input *input,
                               ww_place_names *names) {
    const ww_bounds *map = &scene->model->terrains.map.bounds;
    const double middle_deg = (map->west_deg + map->east_deg) / 2;
    const char *first_dropped = NULL;
    int kept = 0;
    for (int index = 0; index < names->count; index++) {
        ww_place_name name = names->all[index];
        const double east_deg = remainder(name.place.lon_deg - middle_deg, 360);
        name.place.lon_deg = middle_deg + east_deg;
        if (name.place.lat_deg >= map->south_deg && name.place.lat_deg <= map->north_deg &&
            fabs(east_deg) <= map->east_deg - middle_deg) {
            names->all[kept++] = name;
        } else if (!first_dropped) {
            first_dropped = name.text;
        }
    }
    if (first_dropped) {
        ww_warn(input->notes,
                "'%s' has names that lie off the map (%d of %d, first %s); check them "
                "against the bounds and size that `info` gives",
                input->path, names->count - kept, names->count, quoted(first_dropped).text);
    }
    names->count = kept;
}

ww_status ww_read_labels(const ww_scene *scene, const char *path, ww_place_names *names,
                         ww_arena *arena, ww_notes *notes, ww_error *error) {
    g_autofree char *text = NULL;
    WW_TRY(ww_read_text_file(path, "a CSV file of place names", &text, error));
    const ww_terrain *map = &scene->model->terrains.map;
    ww_source_locator locator = ww_open_source_locator(scene);
    const ww_labels_input input = {path,  &locator, MAX(map->width, map->height),
                                   arena, notes,    error};
    const ww_status status = ww_parse_labels(text, &input, names);
    ww_close_source_locator(&locator);
    if (status == WW_OK) {
        drop_names_off_map(scene, &input, names);
    }
    return status;
}
