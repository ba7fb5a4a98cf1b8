// The hexes of the gaming table as a map for Tiled. The tileset has each biome as flat land, hills
// and mountains, then each Köppen class, and then each cover of each biome that has several.
#include "base/units.h"
#include "formats/encode/hex_table.h"
#include "render/draw/hex_symbols.h"

enum {
    // Tiled rounds an odd width, or an odd height less side. These are within 0.07% of regular.
    FLAT_TO_FLAT_PX = 52,
    POINT_TO_POINT_PX = 60,
    TILE_SIDE_PX = 30,
    FIRST_KOPPEN_TILE = WW_BIOME_COUNT * WW_TABLE_LANDFORMS,
    TILE_COLUMNS = 4 * WW_TABLE_LANDFORMS,
    FIRST_COVER_TILE =
        (FIRST_KOPPEN_TILE + WW_KOPPEN_COUNT + TILE_COLUMNS - 1) / TILE_COLUMNS * TILE_COLUMNS,
    VARIED_BIOMES = WW_BIOME_TUNDRA - WW_BIOME_SEA,
    VARIED_COVERS = WW_LOCAL_OASIS - WW_LOCAL_LAKE,
    TILES = FIRST_COVER_TILE + VARIED_BIOMES * VARIED_COVERS * WW_TABLE_LANDFORMS,
    TILE_ROWS = (TILES + TILE_COLUMNS - 1) / TILE_COLUMNS,
    FIRST_TILE_ID = 1,         // in a layer, 0 is no tile
    MOST_MARKED_HEXES = 20000, // more would take tens of megabytes
};

static bool is_varied(ww_biome biome) {
    return biome > WW_BIOME_SEA && biome <= WW_BIOME_TUNDRA;
}

static int tile_of(ww_hex_look look) {
    if (look.cover == WW_LOCAL_SEA || !is_varied(look.biome)) {
        return (int)(look.biome * WW_TABLE_LANDFORMS + look.landform);
    }
    const int pair = ((int)look.biome - 1) * VARIED_COVERS + (int)look.cover - WW_LOCAL_DEEP_FOREST;
    return FIRST_COVER_TILE + pair * WW_TABLE_LANDFORMS + (int)look.landform;
}

// The reverse. False for a tile that shows no ground.
static bool find_look(int tile, ww_hex_look *look) {
    const int pair = (tile - FIRST_COVER_TILE) / WW_TABLE_LANDFORMS;
    const ww_table_landform landform = (ww_table_landform)(tile % WW_TABLE_LANDFORMS);
    *look = tile < FIRST_COVER_TILE
                ? (ww_hex_look){(ww_biome)(tile / WW_TABLE_LANDFORMS), landform, WW_LOCAL_SEA}
                : (ww_hex_look){(ww_biome)(1 + pair / VARIED_COVERS), landform,
                                (ww_local_cover)(WW_LOCAL_DEEP_FOREST + pair % VARIED_COVERS)};
    return tile < FIRST_KOPPEN_TILE || tile >= FIRST_COVER_TILE;
}

typedef struct tile_shape {
    bool flat_topped;
    int width_px, height_px;
    int column_px, row_px; // from one to the next
} tile_shape;

static tile_shape shape_of(const ww_scene *scene) {
    const int line_px = (POINT_TO_POINT_PX + TILE_SIDE_PX) / 2;
    return scene->params.hex_top == WW_HEX_TOP_FLAT
               ? (tile_shape){true, POINT_TO_POINT_PX, FLAT_TO_FLAT_PX, line_px, FLAT_TO_FLAT_PX}
               : (tile_shape){false, FLAT_TO_FLAT_PX, POINT_TO_POINT_PX, FLAT_TO_FLAT_PX, line_px};
}

// The hexagon has hard edges, because two soft ones that meet let the background through.
static void begin_tile(cairo_t *cr, tile_shape shape, int tile, ww_colour ground) {
    const int row = tile / TILE_COLUMNS;
    cairo_identity_matrix(cr);
    cairo_reset_clip(cr);
    cairo_translate(cr, (tile % TILE_COLUMNS + 0.5) * shape.width_px,
                    (row + 0.5) * shape.height_px);
    cairo_rectangle(cr, -shape.width_px / 2.0, -shape.height_px / 2.0, shape.width_px,
                    shape.height_px);
    cairo_clip(cr);
    ww_trace_symbol_hex(cr, shape.flat_topped);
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
    const double symbol_scale = 1.1;
    const tile_shape shape = shape_of(scene);
    g_autoptr(cairo_surface_t) picture = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, TILE_COLUMNS * shape.width_px, TILE_ROWS * shape.height_px);
    cairo_t *cr = cairo_create(picture);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int tile = 0; tile < TILES; tile++) {
        ww_hex_look look;
        if (find_look(tile, &look)) {
            const ww_colour ground = ww_hex_colour(&scene->model->colours, look);
            begin_tile(cr, shape, tile, ground);
            cairo_scale(cr, symbol_scale, symbol_scale);
            ww_draw_hex_symbol(cr, look, ground);
        }
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        begin_tile(cr, shape, FIRST_KOPPEN_TILE + koppen,
                   ww_rgb(ww_export_class_rgb(scene, WW_EXPORT_KOPPEN, koppen)));
    }
    cairo_destroy(cr);
    return ww_encode_png(out, picture, true, scene->params.dpi, error);
}

typedef struct tiled_map {
    ww_hex_table table; // its facts are the markers
    tile_shape shape;
    GString *biomes, *covers, *koppen, *rivers;
    int object_count;
} tiled_map;

static void append_property(GString *xml, const ww_hex_fact *fact) {
    if (fact->value[0]) {
        ww_append_fact_name(g_string_append(xml, "<property name=\""), fact);
        ww_append_xml(xml, "\" type=\"%s\" value=\"%s\"/>", fact->is_number ? "float" : "string",
                      fact->value);
    }
}

static void add_hex(void *context, const ww_table_hex *hex) {
    tiled_map *map = context;
    const ww_table_cell cell = hex->cell;
    const char *joint = cell.column > 0 ? "," : cell.row > 0 ? ",\n" : "";
    ww_hex_look look = {.biome = hex->climate.biome, .landform = hex->landform};
    g_string_append_printf(map->biomes, "%s%d", joint, FIRST_TILE_ID + tile_of(look));
    look.cover = hex->cover;
    g_string_append_printf(map->covers, "%s%d", joint, FIRST_TILE_ID + tile_of(look));
    g_string_append_printf(map->koppen, "%s%d", joint,
                           FIRST_TILE_ID + FIRST_KOPPEN_TILE + (int)hex->climate.koppen);
    if (map->table.grid.columns * map->table.grid.rows <= MOST_MARKED_HEXES) {
        const ww_point at = ww_table_point(&map->table.grid, hex->centre);
        const long x_px = lround(at.x * map->shape.column_px);
        const long y_px = lround(at.y * map->shape.row_px);
        g_string_append_printf(
            map->table.facts, "  <object id=\"%d\" name=\"%s\" x=\"%ld\" y=\"%ld\"><properties>",
            ++map->object_count, ww_table_number_of(&map->table.grid, cell).text, x_px, y_px);
        ww_list_hex_facts(&map->table, hex, false);
        g_string_append(map->table.facts, "</properties><point/></object>\n");
    }
}

static void append_header(GString *xml, const tiled_map *map) {
    const ww_unit unit = ww_unit_of(map->table.scene->params.units, WW_DISTANCE);
    const ww_decimal size = ww_decimal_of(ww_in_unit(unit, map->table.grid.size_km), 3);
    g_autofree char *title = ww_export_title(map->table.scene);
    g_string_append_printf(
        xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"hexagonal\" renderorder=\"right-down\" width=\"%d\" "
        "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" hexsidelength=\"%d\" "
        "staggeraxis=\"%c\" staggerindex=\"odd\" nextlayerid=\"6\" nextobjectid=\"%d\">\n"
        " <properties>",
        map->table.grid.columns, map->table.grid.rows, map->shape.width_px, map->shape.height_px,
        TILE_SIDE_PX, map->shape.flat_topped ? 'x' : 'y', map->object_count + 1);
    append_property(xml, &(ww_hex_fact){"title", .value = title});
    append_property(xml, &(ww_hex_fact){"hex_size", NULL, unit.key, size.text, true});
    g_string_append(xml, "</properties>\n");
}

// A tile's name, and the properties that it stands for: each one's name and value, and then NULL.
static void append_tile(GString *xml, int tile, const char *name, const char *const *pairs) {
    ww_append_xml(xml, "  <tile id=\"%d\" type=\"%s\"><properties>", tile, name);
    append_property(xml, &(ww_hex_fact){"name", .value = name});
    for (; pairs[0]; pairs += 2) {
        append_property(xml, &(ww_hex_fact){pairs[0], .value = pairs[1]});
    }
    g_string_append(xml, "</properties></tile>\n");
}

static void append_ground_tile(GString *xml, int tile, ww_hex_look look) {
    const char *biome = ww_export_class_name(WW_EXPORT_BIOME, (int)look.biome);
    const char *form = ww_table_landform_name(look.landform);
    const char *own_cover = look.cover == WW_LOCAL_SEA ? "" : ww_local_cover_name(look.cover);
    const char *cover =
        is_varied(look.biome) ? own_cover : ww_local_cover_name(ww_usual_cover(look.biome));
    const bool flat = look.landform == WW_TABLE_FLAT;
    const ww_words name = ww_words_of("%s%s%s%s%s", biome, flat ? "" : " ", flat ? "" : form,
                                      own_cover[0] ? ", " : "", own_cover);
    append_tile(xml, tile, name.text,
                (const char *[]){"biome", biome, "landform", form, "cover", cover, NULL});
}

static void append_tileset(GString *xml, tile_shape shape, const char *image_name) {
    ww_append_xml(
        xml,
        " <tileset firstgid=\"%d\" name=\"windwright\" tilewidth=\"%d\" tileheight=\"%d\" "
        "tilecount=\"%d\" columns=\"%d\">\n  <image source=\"./%s\" width=\"%d\" height=\"%d\"/>\n",
        FIRST_TILE_ID, shape.width_px, shape.height_px, TILE_COLUMNS * TILE_ROWS, TILE_COLUMNS,
        image_name, TILE_COLUMNS * shape.width_px, TILE_ROWS * shape.height_px);
    for (int tile = 0; tile < TILES; tile++) {
        ww_hex_look look;
        if (find_look(tile, &look)) {
            append_ground_tile(xml, tile, look);
        }
    }
    for (int koppen = 0; koppen < WW_KOPPEN_COUNT; koppen++) {
        const char *code = ww_export_class_name(WW_EXPORT_KOPPEN, koppen);
        const char *words = koppen > 0 ? ww_koppen_description((ww_koppen)koppen) : code;
        append_tile(xml, FIRST_KOPPEN_TILE + koppen, code,
                    (const char *[]){"koppen", code, "description", words, NULL});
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

static void add_river(void *context, const ww_point *points, int count, float discharge_m3_per_s) {
    tiled_map *map = context;
    GString *xml = map->rivers;
    const ww_unit unit = ww_unit_of(map->table.scene->params.units, WW_DISCHARGE);
    const ww_decimal number = ww_decimal_of(ww_in_unit(unit, discharge_m3_per_s), unit.decimals);
    g_string_append_printf(xml, "  <object id=\"%d\" x=\"0\" y=\"0\"><properties>",
                           ++map->object_count);
    append_property(xml, &(ww_hex_fact){"discharge", NULL, unit.key, number.text, true});
    g_string_append(xml, "</properties><polyline points=\"");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(xml, "%s,%s%s",
                               ww_decimal_of(points[i].x * map->shape.column_px, 1).text,
                               ww_decimal_of(points[i].y * map->shape.row_px, 1).text,
                               i + 1 < count ? " " : "\"/></object>\n");
    }
}

static void append_objects(GString *xml, const char *attributes, const GString *objects) {
    if (objects->len > 0) {
        g_string_append_printf(xml, " <objectgroup %s>\n%s </objectgroup>\n", attributes,
                               objects->str);
    }
}

ww_status ww_encode_tiled_map(const ww_output *out, const ww_scene *scene, const char *picture_name,
                              ww_error *error) {
    if (!g_utf8_validate(picture_name, -1, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': Tiled needs a name in UTF-8; choose another", out->name);
    }
    g_autoptr(GString) biomes = g_string_new("");
    g_autoptr(GString) covers = g_string_new("");
    g_autoptr(GString) koppen = g_string_new("");
    g_autoptr(GString) markers = g_string_new("");
    g_autoptr(GString) rivers = g_string_new("");
    g_autoptr(GString) xml = g_string_new("");
    tiled_map map = {{scene, append_property, .facts = markers},
                     shape_of(scene),
                     biomes,
                     covers,
                     koppen,
                     .rivers = rivers};
    WW_TRY(ww_visit_hex_table(&map.table, "sampling", add_hex, &map, error));
    ww_visit_hex_rivers(&map.table, add_river, &map);
    ww_export_field shown;
    (void)ww_chosen_field(&scene->params, out->name, &shown, NULL);
    append_header(xml, &map);
    append_tileset(xml, map.shape, picture_name);
    append_layer(xml, &map.table.grid, 1, "Biomes", true, biomes);
    append_layer(xml, &map.table.grid, 5, "Cover", true, covers);
    append_layer(xml, &map.table.grid, 2, "Köppen climates", shown == WW_EXPORT_KOPPEN, koppen);
    append_objects(xml, "id=\"3\" name=\"Hexes\" visible=\"0\"", markers);
    append_objects(xml, "id=\"4\" name=\"Rivers\" color=\"#3473b0\"", rivers);
    return ww_encode_text(out, g_string_append(xml, "</map>\n")->str, error);
}
