// The hexes of the gaming table, as a spreadsheet and as a map for Tiled. Both list the same facts
// of each hex, which are ASCII without a comma or a quote, and hold no text of the user's.
#include "base/units.h"
#include "climate/table_hexes.h"
#include "formats/encode/encode.h"
#include "render/draw/draw.h"

// A fact's name is its parts joined by underscores, "rain_jan_mm"; the last two may be NULL.
typedef struct fact {
    const char *subject, *period, *unit;
    const char *value; // empty if there is none
    bool is_number;
} fact;

typedef struct table {
    const ww_output *out;
    const ww_scene *scene;
    ww_table_grid grid;
    ww_source_locator locator;
    void (*append_fact)(GString *text, const fact *item);
    GString *facts;           // a row of the spreadsheet, or all of Tiled's markers
    GString *biomes, *koppen; // Tiled's layers of tiles
    int object_count;         // Tiled's
} table;

static void append_name(GString *text, const fact *item) {
    g_string_append_printf(text, "%s%s%s%s%s", item->subject, item->period ? "_" : "",
                           item->period ? item->period : "", item->unit ? "_" : "",
                           item->unit ? item->unit : "");
}

static void list_word(const table *file, const char *subject, const char *word) {
    file->append_fact(file->facts, &(fact){subject, .value = word});
}

// NaN leaves the value empty.
static void list_number(const table *file, const char *subject, const char *period,
                        const char *unit, double value, int decimals) {
    const ww_decimal number = isnan(value) ? (ww_decimal){""} : ww_decimal_of(value, decimals);
    file->append_fact(file->facts, &(fact){subject, period, unit, number.text, true});
}

static void list_quantity(const table *file, const char *subject, const char *period,
                          ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(file->scene->params.units, quantity);
    list_number(file, subject, period, unit.key, ww_in_unit(unit, metric), unit.decimals);
}

static void list_facts(const table *file, const ww_table_hex *hex) {
    const ww_climate *climate = &hex->climate;
    const ww_lat_lon centre = hex->centre;
    double pixel[2];
    const bool drawn = ww_locate_place(&file->locator, centre.lat_deg, centre.lon_deg, pixel);
    list_number(file, "column", NULL, NULL, hex->cell.column + 1, 0);
    list_number(file, "row", NULL, NULL, hex->cell.row + 1, 0);
    list_number(file, "lat", NULL, NULL, centre.lat_deg, WW_DEGREE_DECIMALS);
    list_number(file, "lon", NULL, NULL, remainder(centre.lon_deg, 360), WW_DEGREE_DECIMALS);
    list_number(file, "x", NULL, "px", drawn ? pixel[0] : NAN, 2);
    list_number(file, "y", NULL, "px", drawn ? pixel[1] : NAN, 2);
    list_number(file, "land_share", NULL, NULL, hex->land_share, 2);
    list_quantity(file, "elevation", NULL, WW_HEIGHT, hex->height_m);
    list_quantity(file, "relief", NULL, WW_HEIGHT, hex->relief_m);
    list_word(file, "landform", ww_table_landform_name(hex->landform));
    list_word(file, "biome", ww_export_class_name(WW_EXPORT_BIOME, (int)climate->biome));
    list_word(file, "koppen", ww_export_class_name(WW_EXPORT_KOPPEN, (int)climate->koppen));
    list_quantity(file, "temperature", "year", WW_TEMPERATURE,
                  ww_months_mean(&climate->temperature_c));
    list_quantity(file, "rain", "year", WW_RAIN, ww_months_sum(&climate->rain_mm));
    list_quantity(file, "discharge", NULL, WW_DISCHARGE, hex->river_m3_per_s);
}

static void list_months(const table *file, const ww_table_hex *hex) {
    static const char *const months[WW_MONTHS] = {"jan", "feb", "mar", "apr", "may", "jun",
                                                  "jul", "aug", "sep", "oct", "nov", "dec"};
    const float *u = hex->wind.u_m_per_s.in;
    const float *v = hex->wind.v_m_per_s.in;
    WW_EACH_MONTH(m) {
        list_quantity(file, "temperature", months[m], WW_TEMPERATURE,
                      hex->climate.temperature_c.in[m]);
    }
    WW_EACH_MONTH(m) {
        list_quantity(file, "rain", months[m], WW_RAIN, hex->climate.rain_mm.in[m]);
    }
    WW_EACH_MONTH(m) {
        const float from_deg = ww_wind_from_deg(u[m], v[m]);
        list_number(file, "wind_from", months[m], "deg", fmodf(roundf(from_deg), 360), 0);
    }
    WW_EACH_MONTH(m) {
        list_quantity(file, "wind", months[m], WW_SPEED, ww_length(u[m], v[m]));
    }
}

static ww_status plan_grid(const ww_scene *scene, ww_table_grid *grid, ww_error *error) {
    return ww_plan_table_grid(scene->model, scene->params.hex_size_km, scene->params.units, grid,
                              error);
}

ww_status ww_plan_hex_table(const ww_scene *scene, const char *name, ww_stage *needs,
                            ww_error *error) {
    (void)name;
    *needs = WW_STAGE_CLIMATE;
    return plan_grid(scene, &(ww_table_grid){0}, error);
}

static ww_status visit_hexes(table *file, const char *step, ww_table_visitor *visit,
                             ww_error *error) {
    const ww_scene *scene = file->scene;
    WW_TRY(plan_grid(scene, &file->grid, error));
    ww_note_table_grid(scene->notes, scene->model, &file->grid);
    file->locator = ww_open_source_locator(scene);
    const ww_status status =
        ww_visit_table_hexes(scene->model, &file->grid, step, visit, file, error);
    ww_close_source_locator(&file->locator);
    return status;
}

// The spreadsheet

static void append_heading(GString *line, const fact *item) {
    append_name(g_string_append_c(line, ','), item);
}

static void append_cell(GString *line, const fact *item) {
    g_string_append(g_string_append_c(line, ','), item->value);
}

static void finish_row(table *file, const ww_table_hex *hex, bool as_headings) {
    file->append_fact = as_headings ? append_heading : append_cell;
    list_facts(file, hex);
    list_months(file, hex);
    (void)fputs(g_string_append(file->facts, "\r\n")->str, file->out->stream);
}

// The letter keeps a spreadsheet from reading 0412 as 412, which quotes do not.
static void put_row(void *context, const ww_table_hex *hex) {
    table *file = context;
    if (hex->cell.column == 0 && hex->cell.row == 0) {
        g_string_assign(file->facts, "hex");
        finish_row(file, hex, true);
    }
    if (!ferror(file->out->stream)) {
        g_string_printf(file->facts, "H%s", ww_table_number_of(&file->grid, hex->cell).text);
        finish_row(file, hex, false);
    }
}

ww_status ww_encode_hex_csv(const ww_output *out, const ww_scene *scene, ww_error *error) {
    const int most_rows = 1 << 20; // with the heading
    g_autoptr(GString) line = g_string_new("");
    table file = {out, scene, .facts = line};
    WW_TRY(visit_hexes(&file, WW_WRITING_STEP, put_row, error));
    if (file.grid.columns * file.grid.rows >= most_rows) {
        ww_warn(scene->notes, "the table has more rows than a spreadsheet opens; {crop} to "
                              "the campaign's region, or give a larger {hex-size}");
    }
    return ww_flush_output(out, error);
}

// Tiled. The tileset has each biome as flat land, hills and mountains, and then each Köppen class.

enum {
    // Tiled rounds an odd width, or an odd height less side. These are within 0.07% of regular.
    TILE_WIDTH_PX = 52,
    TILE_HEIGHT_PX = 60,
    TILE_SIDE_PX = 30,
    FIRST_KOPPEN_TILE = WW_BIOME_COUNT * WW_TABLE_LANDFORMS,
    TILE_COLUMNS = 4 * WW_TABLE_LANDFORMS,
    TILE_ROWS = (FIRST_KOPPEN_TILE + WW_KOPPEN_COUNT + TILE_COLUMNS - 1) / TILE_COLUMNS,
    FIRST_TILE_ID = 1,         // in a layer, 0 is no tile
    MOST_MARKED_HEXES = 20000, // more would take tens of megabytes
};

// The hexagon has hard edges, because two soft ones that meet let the background through.
static void begin_tile(cairo_t *cr, int tile, uint32_t rgb) {
    const ww_colour ground = ww_rgb(rgb);
    const int row = tile / TILE_COLUMNS;
    cairo_identity_matrix(cr);
    cairo_reset_clip(cr);
    cairo_translate(cr, (tile % TILE_COLUMNS + 0.5) * TILE_WIDTH_PX, (row + 0.5) * TILE_HEIGHT_PX);
    cairo_rectangle(cr, -TILE_WIDTH_PX / 2.0, -TILE_HEIGHT_PX / 2.0, TILE_WIDTH_PX, TILE_HEIGHT_PX);
    cairo_clip(cr);
    for (int side = 1; side >= -1; side -= 2) {
        cairo_line_to(cr, 0, -side * TILE_HEIGHT_PX / 2.0);
        cairo_line_to(cr, side * TILE_WIDTH_PX / 2.0, -side * TILE_SIDE_PX / 2.0);
        cairo_line_to(cr, side * TILE_WIDTH_PX / 2.0, side * TILE_SIDE_PX / 2.0);
    }
    cairo_close_path(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    ww_set_colour(cr, ground);
    cairo_fill_preserve(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
    cairo_set_operator(cr, CAIRO_OPERATOR_ATOP);
    cairo_set_line_width(cr, 1.5);
    ww_set_colour(cr, ww_with_alpha(ww_blend(ground, ww_rgb(0x10181c), 0.65F), 0.25F));
    cairo_stroke(cr);
}

ww_status ww_encode_tileset(const ww_output *out, const ww_scene *scene, ww_error *error) {
    const double symbol_scale = 1.1 * TILE_WIDTH_PX / WW_SYMBOL_HEX_UNITS;
    g_autoptr(cairo_surface_t) picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, TILE_COLUMNS * TILE_WIDTH_PX, TILE_ROWS * TILE_HEIGHT_PX);
    cairo_t *cr = cairo_create(picture);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int tile = 0; tile < FIRST_KOPPEN_TILE; tile++) {
        const int biome = tile / WW_TABLE_LANDFORMS;
        const uint32_t rgb = ww_export_class_rgb(scene, WW_EXPORT_BIOME, biome);
        begin_tile(cr, tile, rgb);
        cairo_scale(cr, symbol_scale, symbol_scale);
        ww_draw_hex_symbol(cr, (ww_biome)biome, (ww_table_landform)(tile % WW_TABLE_LANDFORMS),
                           ww_rgb(rgb));
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        begin_tile(cr, FIRST_KOPPEN_TILE + koppen,
                   ww_export_class_rgb(scene, WW_EXPORT_KOPPEN, koppen));
    }
    cairo_destroy(cr);
    return ww_encode_png(out, picture, true, scene->params.dpi, error);
}

static void append_property(GString *xml, const fact *item) {
    if (item->value[0]) {
        append_name(g_string_append(xml, "<property name=\""), item);
        ww_append_xml(xml, "\" type=\"%s\" value=\"%s\"/>", item->is_number ? "float" : "string",
                      item->value);
    }
}

static void add_hex(void *context, const ww_table_hex *hex) {
    table *map = context;
    const ww_table_cell cell = hex->cell;
    const char *joint = cell.column > 0 ? "," : cell.row > 0 ? ",\n" : "";
    const int biome_tile = (int)hex->climate.biome * WW_TABLE_LANDFORMS + (int)hex->landform;
    g_string_append_printf(map->biomes, "%s%d", joint, FIRST_TILE_ID + biome_tile);
    g_string_append_printf(map->koppen, "%s%d", joint,
                           FIRST_TILE_ID + FIRST_KOPPEN_TILE + (int)hex->climate.koppen);
    if (map->grid.columns * map->grid.rows <= MOST_MARKED_HEXES) {
        const int x_px = TILE_WIDTH_PX * (2 * cell.column + 1 + cell.row % 2) / 2;
        const int y_px = (cell.row * (TILE_HEIGHT_PX + TILE_SIDE_PX) + TILE_HEIGHT_PX) / 2;
        g_string_append_printf(
            map->facts, "  <object id=\"%d\" name=\"%s\" x=\"%d\" y=\"%d\"><properties>",
            ++map->object_count, ww_table_number_of(&map->grid, cell).text, x_px, y_px);
        list_facts(map, hex);
        g_string_append(map->facts, "</properties><point/></object>\n");
    }
}

static void append_header(GString *xml, const table *map) {
    const ww_unit unit = ww_unit_of(map->scene->params.units, WW_DISTANCE);
    const ww_decimal size = ww_decimal_of(ww_in_unit(unit, map->grid.size_km), 3);
    g_autofree char *title = ww_export_title(map->scene);
    g_string_append_printf(
        xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"hexagonal\" renderorder=\"right-down\" width=\"%d\" "
        "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" hexsidelength=\"%d\" "
        "staggeraxis=\"y\" staggerindex=\"odd\" nextlayerid=\"5\" nextobjectid=\"%d\">\n"
        " <properties>",
        map->grid.columns, map->grid.rows, TILE_WIDTH_PX, TILE_HEIGHT_PX, TILE_SIDE_PX,
        map->object_count + 1);
    append_property(xml, &(fact){"title", .value = title});
    append_property(xml, &(fact){"hex_size", NULL, unit.key, size.text, true});
    g_string_append(xml, "</properties>\n");
}

// A tile's name, and the two properties that it stands for.
static void append_tile(GString *xml, int tile, const char *name, const char *const pairs[4]) {
    ww_append_xml(xml, "  <tile id=\"%d\" type=\"%s\"><properties>", tile, name);
    append_property(xml, &(fact){"name", .value = name});
    append_property(xml, &(fact){pairs[0], .value = pairs[1]});
    append_property(xml, &(fact){pairs[2], .value = pairs[3]});
    g_string_append(xml, "</properties></tile>\n");
}

static void append_tileset(GString *xml, const char *image_name) {
    ww_append_xml(
        xml,
        " <tileset firstgid=\"%d\" name=\"windwright\" tilewidth=\"%d\" tileheight=\"%d\" "
        "tilecount=\"%d\" columns=\"%d\">\n  <image source=\"./%s\" width=\"%d\" height=\"%d\"/>\n",
        FIRST_TILE_ID, TILE_WIDTH_PX, TILE_HEIGHT_PX, TILE_COLUMNS * TILE_ROWS, TILE_COLUMNS,
        image_name, TILE_COLUMNS * TILE_WIDTH_PX, TILE_ROWS * TILE_HEIGHT_PX);
    for (int tile = 0; tile < FIRST_KOPPEN_TILE; tile++) {
        const ww_table_landform landform = (ww_table_landform)(tile % WW_TABLE_LANDFORMS);
        const char *biome = ww_export_class_name(WW_EXPORT_BIOME, tile / WW_TABLE_LANDFORMS);
        const char *shape = ww_table_landform_name(landform);
        g_autofree char *name =
            g_strjoin(" ", biome, landform == WW_TABLE_FLAT ? NULL : shape, NULL);
        append_tile(xml, tile, name, (const char *[]){"biome", biome, "landform", shape});
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        const char *code = ww_export_class_name(WW_EXPORT_KOPPEN, koppen);
        const char *words = koppen > 0 ? ww_koppen_description((ww_koppen)koppen) : code;
        append_tile(xml, FIRST_KOPPEN_TILE + koppen, code,
                    (const char *[]){"koppen", code, "description", words});
    }
    g_string_append(xml, " </tileset>\n");
}

static void append_layer(GString *xml, const ww_table_grid *grid, int id, const char *name,
                         bool visible, const GString *tiles) {
    g_string_append_printf(xml,
                           " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\" "
                           "visible=\"%d\">\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n",
                           id, name, grid->columns, grid->rows, visible, tiles->str);
}

// Appends the course's points from `first` as a polyline, up to where they cross a globe's seam.
// Returns the next point's index.
static int append_polyline(GString *xml, table *map, const ww_course *course, int first) {
    const ww_river_point *points = course->points;
    int end = first + 1;
    while (end < course->count &&
           fabs(points[end].place.lon_deg - points[end - 1].place.lon_deg) < 180) {
        end++;
    }
    if (end - first < 2) {
        return end;
    }
    const ww_unit unit = ww_unit_of(map->scene->params.units, WW_DISCHARGE);
    const double discharge = ww_in_unit(unit, points[course->count - 1].discharge_m3_per_s);
    const ww_decimal number = ww_decimal_of(discharge, unit.decimals);
    const ww_lat_lon origin = ww_table_centre(&map->grid, (ww_table_cell){0, 0});
    g_string_append_printf(xml, "  <object id=\"%d\" x=\"0\" y=\"0\"><properties>",
                           ++map->object_count);
    append_property(xml, &(fact){"discharge", NULL, unit.key, number.text, true});
    g_string_append(xml, "</properties><polyline points=\"");
    for (int i = first; i < end; i++) {
        const double columns = (points[i].place.lon_deg - origin.lon_deg) / map->grid.column_deg;
        const double rows = (origin.lat_deg - points[i].place.lat_deg) / map->grid.row_deg;
        const double y_px = (rows * (TILE_HEIGHT_PX + TILE_SIDE_PX) + TILE_HEIGHT_PX) / 2;
        g_string_append_printf(xml, "%s,%s%s",
                               ww_decimal_of(TILE_WIDTH_PX * (columns + 0.5), 1).text,
                               ww_decimal_of(y_px, 1).text, i + 1 < end ? " " : "\"/></object>\n");
    }
    return end;
}

// Tiled draws every line equally thick, so the small streams would bury the hexes.
static void append_rivers(GString *xml, table *map) {
    const ww_rivers *rivers = &map->scene->model->rivers;
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        const float m3_per_s = course->points[course->count - 1].discharge_m3_per_s;
        for (int first = 0; m3_per_s >= 3 * rivers->usual_m3_per_s && first < course->count;) {
            first = append_polyline(xml, map, course, first);
        }
    }
}

static void append_objects(GString *xml, const char *attributes, const GString *objects) {
    if (objects->len > 0) {
        g_string_append_printf(xml, " <objectgroup %s>\n%s </objectgroup>\n", attributes,
                               objects->str);
    }
}

ww_status ww_encode_tiled_map(const ww_output *out, const ww_scene *scene, const char *tileset_name,
                              ww_error *error) {
    if (!g_utf8_validate(tileset_name, -1, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': Tiled needs a name in UTF-8; choose another", out->name);
    }
    g_autoptr(GString) biomes = g_string_new("");
    g_autoptr(GString) koppen = g_string_new("");
    g_autoptr(GString) markers = g_string_new("");
    g_autoptr(GString) rivers = g_string_new("");
    g_autoptr(GString) xml = g_string_new("");
    table map = {out, scene, .append_fact = append_property, markers, biomes, koppen};
    WW_TRY(visit_hexes(&map, "sampling", add_hex, error));
    append_rivers(rivers, &map);
    ww_export_field shown;
    (void)ww_chosen_field(&scene->params, out->name, &shown, NULL);
    append_header(xml, &map);
    append_tileset(xml, tileset_name);
    append_layer(xml, &map.grid, 1, "Biomes", true, biomes);
    append_layer(xml, &map.grid, 2, "Köppen climates", shown == WW_EXPORT_KOPPEN, koppen);
    append_objects(xml, "id=\"3\" name=\"Hexes\" visible=\"0\"", markers);
    append_objects(xml, "id=\"4\" name=\"Rivers\" color=\"#3473b0\"", rivers);
    return ww_encode_text(out, g_string_append(xml, "</map>\n")->str, error);
}
