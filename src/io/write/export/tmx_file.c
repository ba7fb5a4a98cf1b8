#include "io/write/export/tmx_file.h"

#include "base/units.h"
#include "climate/rivers/rivers.h"
#include "io//text.h"
#include "io/files/names.h"
#include "io/write/export/fields.h"
#include "io/write/export/hex_facts.h"
#include "io/write/export/hex_tiles.h"
#include "io/write/picture/png_file.h"

enum {
    MOST_MARKED_HEXES = 20000, // more would take tens of megabytes
    FIRST_TILE_ID = 1,         // in a layer, 0 is no tile
};

typedef struct tiled_map {
    const ww_scene *scene;
    ww_table_grid grid;
    ww_source_locator locator;
    GString *biomes, *koppen, *markers; // the contents of the three layers
    int marker_count;
} tiled_map;

static void append_property(GString *xml, const char *name, const char *value, bool is_number) {
    g_autofree char *element =
        g_markup_printf_escaped("<property name=\"%s\" type=\"%s\" value=\"%s\"/>", name,
                                is_number ? "float" : "string", value);
    g_string_append(xml, element);
}

static void append_fact(void *xml, const ww_hex_fact *fact) {
    g_autofree char *name = ww_hex_fact_name(fact);
    if (fact->value[0]) {
        append_property(xml, name, fact->value, fact->is_number);
    }
}

static void add_marker(tiled_map *map, const ww_table_hex *hex) {
    const ww_table_cell cell = hex->cell;
    const int x_px = WW_TILE_WIDTH_PX * (2 * cell.column + 1 + cell.row % 2) / 2;
    const int y_px = (cell.row * (WW_TILE_HEIGHT_PX + WW_TILE_SIDE_PX) + WW_TILE_HEIGHT_PX) / 2;
    g_string_append_printf(
        map->markers, "  <object id=\"%d\" name=\"%s\" x=\"%d\" y=\"%d\"><properties>",
        ++map->marker_count, ww_table_number_of(&map->grid, cell).text, x_px, y_px);
    ww_visit_hex_facts(map->scene, &map->locator, hex, append_fact, map->markers);
    g_string_append(map->markers, "</properties><point/></object>\n");
}

static void add_hex(void *context, const ww_table_hex *hex) {
    tiled_map *map = context;
    const char *joint = hex->cell.column > 0 ? "," : hex->cell.row > 0 ? ",\n" : "";
    g_string_append_printf(map->biomes, "%s%d", joint,
                           FIRST_TILE_ID + ww_biome_tile(hex->climate.biome, hex->landform));
    g_string_append_printf(map->koppen, "%s%d", joint,
                           FIRST_TILE_ID + WW_FIRST_KOPPEN_TILE + (int)hex->climate.koppen);
    if (map->grid.columns * map->grid.rows <= MOST_MARKED_HEXES) {
        add_marker(map, hex);
    }
}

static void append_header(GString *xml, const tiled_map *map, int last_id) {
    const ww_unit unit = ww_unit_of(map->scene->params.units, WW_DISTANCE);
    g_autofree char *title = ww_export_title(map->scene);
    g_autofree char *size_name = g_strconcat("hex_size_", unit.key, NULL);
    g_string_append_printf(
        xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"hexagonal\" renderorder=\"right-down\" width=\"%d\" "
        "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" hexsidelength=\"%d\" "
        "staggeraxis=\"y\" staggerindex=\"odd\" nextlayerid=\"5\" nextobjectid=\"%d\">\n"
        " <properties>",
        map->grid.columns, map->grid.rows, WW_TILE_WIDTH_PX, WW_TILE_HEIGHT_PX, WW_TILE_SIDE_PX,
        last_id + 1);
    append_property(xml, "title", title, false);
    append_property(xml, size_name, ww_decimal_of(ww_in_unit(unit, map->grid.size_km), 3).text,
                    true);
    g_string_append(xml, "</properties>\n");
}

// A tile's name, and the two properties that it stands for.
static void append_tile(GString *xml, int tile, const char *name, const char *const pairs[4]) {
    g_autofree char *start =
        g_markup_printf_escaped("  <tile id=\"%d\" type=\"%s\"><properties>", tile, name);
    g_string_append(xml, start);
    append_property(xml, "name", name, false);
    append_property(xml, pairs[0], pairs[1], false);
    append_property(xml, pairs[2], pairs[3], false);
    g_string_append(xml, "</properties></tile>\n");
}

static void append_tileset(GString *xml, const char *image_name) {
    g_autofree char *start = g_markup_printf_escaped(
        " <tileset firstgid=\"%d\" name=\"windwright\" tilewidth=\"%d\" tileheight=\"%d\" "
        "tilecount=\"%d\" columns=\"%d\">\n  <image source=\"./%s\" width=\"%d\" height=\"%d\"/>\n",
        FIRST_TILE_ID, WW_TILE_WIDTH_PX, WW_TILE_HEIGHT_PX, WW_TILE_COLUMNS * WW_TILE_ROWS,
        WW_TILE_COLUMNS, image_name, WW_TILE_COLUMNS * WW_TILE_WIDTH_PX,
        WW_TILE_ROWS * WW_TILE_HEIGHT_PX);
    g_string_append(xml, start);
    for (int tile = 0; tile < WW_FIRST_KOPPEN_TILE; tile++) {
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
        append_tile(xml, WW_FIRST_KOPPEN_TILE + koppen, code,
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

static float last_m3_per_s(const ww_course *course) {
    return course->points[course->count - 1].discharge_m3_per_s;
}

static void append_tiled_point(GString *xml, const ww_table_grid *grid,
                               const ww_river_point *point) {
    const ww_lat_lon first = ww_table_centre(grid, (ww_table_cell){0, 0});
    const double columns = (point->place.lon_deg - first.lon_deg) / grid->column_deg;
    const double rows = (first.lat_deg - point->place.lat_deg) / grid->row_deg;
    const double y_px = (rows * (WW_TILE_HEIGHT_PX + WW_TILE_SIDE_PX) + WW_TILE_HEIGHT_PX) / 2;
    g_string_append_printf(xml, "%s,%s", ww_decimal_of(WW_TILE_WIDTH_PX * (columns + 0.5), 1).text,
                           ww_decimal_of(y_px, 1).text);
}

// One past the last of the points from `first` that do not cross a globe's seam.
static int end_of_part(const ww_course *course, int first) {
    int end = first + 1;
    while (end < course->count &&
           fabs(course->points[end].place.lon_deg - course->points[end - 1].place.lon_deg) < 180) {
        end++;
    }
    return end;
}

// Tiled's polylines, numbered after `*last_id`, which it advances.
static void append_river_objects(GString *xml, const ww_scene *scene, const ww_table_grid *grid,
                                 int *last_id) {
    const ww_rivers *rivers = &scene->model->rivers;
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISCHARGE);
    // Tiled draws every line equally thick, so the small streams would bury the hexes.
    const float least_m3_per_s = 3 * rivers->usual_m3_per_s;
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        if (last_m3_per_s(course) < least_m3_per_s) {
            continue;
        }
        for (int first = 0, end = 0; first < course->count; first = end) {
            end = end_of_part(course, first);
            if (end - first < 2) {
                continue;
            }
            g_string_append_printf(
                xml,
                "  <object id=\"%d\" x=\"0\" y=\"0\"><properties><property name=\"discharge_%s\" "
                "type=\"float\" value=\"%s\"/></properties><polyline points=\"",
                ++*last_id, unit.key,
                ww_decimal_of(ww_in_unit(unit, last_m3_per_s(course)), unit.decimals).text);
            for (int i = first; i < end; i++) {
                append_tiled_point(xml, grid, &course->points[i]);
                g_string_append(xml, i + 1 < end ? " " : "\"/></object>\n");
            }
        }
    }
}

static char *compose(const tiled_map *map, const char *image_name) {
    ww_export_field fields[2];
    ww_chosen_fields(&map->scene->params, fields);
    GString *xml = g_string_new("");
    g_autoptr(GString) rivers = g_string_new("");
    int last_id = map->marker_count;
    append_river_objects(rivers, map->scene, &map->grid, &last_id);
    append_header(xml, map, last_id);
    append_tileset(xml, image_name);
    append_layer(xml, &map->grid, 1, "Biomes", true, map->biomes);
    append_layer(xml, &map->grid, 2, "Köppen climates", fields[0] == WW_EXPORT_KOPPEN, map->koppen);
    if (map->marker_count > 0) {
        g_string_append_printf(
            xml, " <objectgroup id=\"3\" name=\"Hexes\" visible=\"0\">\n%s </objectgroup>\n",
            map->markers->str);
    }
    if (rivers->len > 0) {
        g_string_append_printf(
            xml, " <objectgroup id=\"4\" name=\"Rivers\" color=\"#3473b0\">\n%s </objectgroup>\n",
            rivers->str);
    }
    g_string_append(xml, "</map>\n");
    return g_string_free(xml, false);
}

static ww_status add_tileset(ww_outputs *outputs, const char *path, ww_error *error) {
    cairo_surface_t *picture = ww_draw_tileset(outputs->scene);
    const ww_status status = cairo_surface_status(picture) == CAIRO_STATUS_SUCCESS
                                 ? ww_outputs_add_png(outputs, path, picture, true, error)
                                 : ww_fail_memory(error);
    cairo_surface_destroy(picture);
    return status;
}

ww_status ww_outputs_add_tmx(ww_outputs *outputs, const ww_scene *scene, const char *path,
                             ww_error *error) {
    g_autofree char *image_path = ww_path_beside(path, "-tiles.png");
    g_autofree char *image_name = g_path_get_basename(image_path);
    if (!g_utf8_validate(image_name, -1, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': Tiled needs a name in UTF-8; choose another", path);
    }
    g_autoptr(GString) biomes = g_string_new("");
    g_autoptr(GString) koppen = g_string_new("");
    g_autoptr(GString) markers = g_string_new("");
    tiled_map map = {.scene = scene, .biomes = biomes, .koppen = koppen, .markers = markers};
    WW_TRY(ww_check_output(ww_world_of_scene(scene), image_path, error));
    WW_TRY(ww_prepare_table(scene, &map.grid, error));
    map.locator = ww_open_source_locator(scene);
    const ww_status visited =
        ww_visit_table_hexes(scene->model, &map.grid, "sampling", add_hex, &map, error);
    ww_close_source_locator(&map.locator);
    WW_TRY(visited);
    WW_TRY(add_tileset(outputs, image_path, error));
    g_autofree char *xml = compose(&map, image_name);
    return ww_outputs_add_text(outputs, path, xml, error);
}
