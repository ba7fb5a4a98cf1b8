// The hexes of the gaming table as a map for Worldographer, in the format of its first version:
// gzipped XML in UTF-16.
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "base/units.h"
#include "formats/encode/hex_table.h"

// Worldographer's own names, for flat land, hills and mountains.
typedef const char *const terrains[WW_TABLE_LANDFORMS];

#define FOREST(kind)                                                                               \
    { "Flat Forest " kind, "Hills Forest " kind, "Mountains Forest " kind }
#define OPEN(flat, hills)                                                                          \
    { "Flat " flat, hills, "Mountains" }

// The biomes that have a cover of their own kind.
static terrains of_biomes[WW_BIOME_COUNT] = {
    [WW_BIOME_SEA] = {"Water Sea"},
    [WW_BIOME_TROPICAL_RAINFOREST] = FOREST("Jungle"),
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = FOREST("Deciduous"),
    [WW_BIOME_SAVANNA] = OPEN("Savanna", "Hills Grassy"),
    [WW_BIOME_STEPPE] = OPEN("Steppe", "Hills Grassy"),
    [WW_BIOME_SUBTROPICAL_FOREST] = FOREST("Deciduous"),
    [WW_BIOME_TEMPERATE_FOREST] = FOREST("Deciduous"),
    [WW_BIOME_TEMPERATE_RAINFOREST] = FOREST("Evergreen"),
    [WW_BIOME_TAIGA] = FOREST("Evergreen"),
    [WW_BIOME_TUNDRA] = OPEN("Tundra", "Hills"),
    [WW_BIOME_GLACIER] = {"Flat Snowfields", "Flat Snowfields", "Mountains Glacier"},
    [WW_BIOME_LAKE] = {"Water Shoals"},
    [WW_BIOME_SALT_FLAT] = OPEN("Desert Hard Clay", "Hills"),
};

// The covers that look alike in any biome.
static terrains of_covers[WW_LOCAL_COVERS] = {
    [WW_LOCAL_SCRUB] = OPEN("Shrubland", "Hills Shrubland"),
    [WW_LOCAL_MEADOW] = OPEN("Grazing Land", "Hills Grassland"),
    [WW_LOCAL_MOOR] = OPEN("Moor", "Hills"),
    [WW_LOCAL_MARSH] = OPEN("Marsh", "Flat Marsh"),
    [WW_LOCAL_SCREE] = OPEN("Desert Rocky", "Hills"),
    [WW_LOCAL_BARRENS] = OPEN("Desert Rocky", "Hills"),
    [WW_LOCAL_DUNES] = OPEN("Desert Sandy", "Hills"),
    [WW_LOCAL_OASIS] = FOREST("Jungle"),
};

// Only level forest comes in two weights.
static const char *terrain_of(const ww_table_hex *hex) {
    static terrains woods = FOREST("Deciduous");
    static terrains grass = OPEN("Grassland", "Hills Grassy");
    const ww_biome biome = hex->climate.biome;
    const char *own = of_biomes[biome][hex->landform];
    const char *tree = own && strstr(own, "Forest") ? own : woods[hex->landform];
    switch (hex->cover) {
    case WW_LOCAL_DEEP_FOREST:
        return hex->landform == WW_TABLE_FLAT ? g_intern_string(ww_words_of("%s Heavy", tree).text)
                                              : tree;
    case WW_LOCAL_OPEN_FOREST:
        return tree;
    case WW_LOCAL_GRASS:
        return biome == WW_BIOME_SAVANNA || biome == WW_BIOME_STEPPE ? own : grass[hex->landform];
    default: {
        const bool is_tundra = biome == WW_BIOME_TUNDRA && hex->cover == WW_LOCAL_MOOR;
        return of_covers[hex->cover][0] && !is_tundra ? of_covers[hex->cover][hex->landform] : own;
    }
    }
}

typedef struct tile {
    int terrain; // its place among the names
    int elevation;
} tile;

typedef struct wxx_map {
    ww_hex_table table;
    GPtrArray *names; // of the terrains that occur
    GArray *tiles;    // row by row
    GString *xml;
} wxx_map;

static void add_tile(void *context, const ww_table_hex *hex) {
    const wxx_map *map = context;
    const char *name = terrain_of(hex);
    guint index = map->names->len;
    if (!g_ptr_array_find_with_equal_func(map->names, name, g_str_equal, &index)) {
        g_ptr_array_add(map->names, (char *)name);
    }
    const ww_unit unit = ww_unit_of(map->table.scene->params.units, WW_HEIGHT);
    const tile added = {(int)index, (int)lround(ww_in_unit(unit, hex->height_m))};
    g_array_append_val(map->tiles, added);
}

// From names parted by spaces, which all get the one value.
static void append_alike(GString *xml, const char *names, const char *value) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        g_string_append_printf(xml, " %s=\"%s\"", *name, value);
    }
}

static void append_settings(GString *xml, bool flat_topped) {
    g_string_append(xml, "<?xml version='1.0' encoding='utf-16'?>\n"
                         "<map type=\"WORLD\" version=\"1.77\" lastViewLevel=\"WORLD\"");
    append_alike(xml, "continentFactor kingdomFactor provinceFactor", "0");
    append_alike(xml,
                 "worldToContinentHOffset continentToKingdomHOffset kingdomToProvinceHOffset "
                 "worldToContinentVOffset continentToKingdomVOffset kingdomToProvinceVOffset",
                 "0.0");
    g_string_append(xml, flat_topped
                             ? " hexWidth=\"46.18\" hexHeight=\"40.0\" hexOrientation=\"COLUMNS\""
                             : " hexWidth=\"40.0\" hexHeight=\"46.18\" hexOrientation=\"ROWS\"");
    append_alike(xml, "showNotes showGMOnly showFeatureLabels showGrid showGridNumbers showShadows",
                 "true");
    g_string_append(
        xml,
        " showGMOnlyGlow=\"false\" mapProjection=\"FLAT\" triangleSize=\"12\">\n<gridandnumbering");
    append_alike(xml, "color0 color1 color2 color3 color4", "0x00000040");
    append_alike(xml, "width0 width1 width2 width3 width4", "1.0");
    append_alike(
        xml,
        "gridOffsetContinentKingdomX gridOffsetContinentKingdomY gridOffsetWorldContinentX "
        "gridOffsetWorldContinentY gridOffsetWorldKingdomX gridOffsetWorldKingdomY gridOffsetX "
        "gridOffsetY",
        "0.0");
    append_alike(xml, "gridSquareHeight gridSquareWidth", "-1.0");
    append_alike(xml, "numberFirstCol numberFirstRow", "1");
    g_string_append(
        xml, " gridSquare=\"0\" numberFont=\"Arial\" numberColor=\"0x000000ff\" numberSize=\"20\" "
             "numberStyle=\"PLAIN\" numberOrder=\"COL_ROW\" numberPosition=\"BOTTOM\" "
             "numberPrePad=\"DOUBLE_ZERO\" numberSeparator=\".\"/>\n");
}

// A `tilerow` is a column of the map, whichever way the hexes stand.
static void append_tiles(const wxx_map *map) {
    static const char *const layers[] = {"Labels",        "Grid",         "Features",
                                         "Above Terrain", "Terrain Land", "Above Water",
                                         "Terrain Water", "Below All"};
    const ww_table_grid *grid = &map->table.grid;
    GString *xml = g_string_append(map->xml, "<terrainmap>");
    for (guint i = 0; i < map->names->len; i++) {
        g_string_append_printf(xml, "%s%s\t%u", i > 0 ? "\t" : "",
                               (const char *)map->names->pdata[i], i);
    }
    g_string_append(xml, "</terrainmap>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_string_append_printf(xml, "<maplayer name=\"%s\" isVisible=\"true\"/>\n", layers[i]);
    }
    g_string_append_printf(xml, "<tiles viewLevel=\"WORLD\" tilesWide=\"%d\" tilesHigh=\"%d\">\n",
                           grid->columns, grid->rows);
    for (int column = 0; column < grid->columns; column++) {
        g_string_append(xml, "<tilerow>\n");
        for (int row = 0; row < grid->rows; row++) {
            const tile *one = &g_array_index(map->tiles, tile, row * grid->columns + column);
            g_string_append_printf(xml, "%d\t%d\t0\t0\t0\tZ\n", one->terrain, one->elevation);
        }
        g_string_append(xml, "</tilerow>\n");
    }
    g_string_append(xml, "</tiles>\n");
}

static void append_key(const wxx_map *map) {
    GString *xml = map->xml;
    const ww_unit unit = ww_unit_of(map->table.scene->params.units, WW_DISTANCE);
    g_autofree char *title = ww_export_title(map->table.scene);
    ww_append_xml(xml,
                  "<mapkey positionx=\"0.0\" positiony=\"0.0\" viewlevel=\"null\" height=\"-1\" "
                  "backgroundcolor=\"1.0,1.0,1.0,1.0\" backgroundopacity=\"50\" titleText=\"%s\" "
                  "scaleText=\"1 hex = %s\" titleScale=\"80\" scaleScale=\"65\" entryScale=\"55\"",
                  title, ww_unit_words(ww_in_unit(unit, map->table.grid.size_km), 2, unit).text);
    append_alike(xml, "titleFontFace scaleFontFace entryFontFace", "Arial");
    append_alike(xml, "titleFontColor scaleFontColor entryFontColor", "0.0,0.0,0.0,1.0");
    append_alike(xml, "titleFontBold scaleFontBold entryFontBold", "true");
    append_alike(xml, "titleFontItalic scaleFontItalic entryFontItalic", "false");
    g_string_append(xml, ">\n</mapkey>\n");
}

// A shape is measured as if each hex filled a square of 300 units, and its width in hexes.
static void add_river(void *context, const ww_point *points, int count, float discharge_m3_per_s) {
    const wxx_map *map = context;
    const ww_point pitch =
        map->table.grid.flat_topped ? (ww_point){225, 300} : (ww_point){300, 225};
    const double flows = discharge_m3_per_s / map->table.scene->model->rivers.usual_m3_per_s;
    const double width = ww_clamp_double(0.03 * cbrt(flows), 0.04, 0.14);
    GString *xml = map->xml;
    g_string_append_printf(
        xml,
        "<shape type=\"Path\" tags=\"river\" creationType=\"BASIC\" mapLayer=\"Above Terrain\" "
        "strokeType=\"SIMPLE\" strokeColor=\"0.2,0.45,0.69,1.0\" strokeWidth=\"%s\" "
        "opacity=\"1.0\" fillRule=\"NON_ZERO\" bbIterations=\"3\"",
        ww_decimal_of(width, 3).text);
    append_alike(
        xml,
        "isCurve isGMOnly isSnapVertices isMatchTileBorders isDropShadow isInnerShadow isBoxBlur",
        "false");
    append_alike(xml, "isWorld isContinent isKingdom isProvince", "true");
    append_alike(xml,
                 "dsSpread dsRadius dsOffsetX dsOffsetY insChoke insRadius insOffsetX insOffsetY "
                 "bbWidth bbHeight",
                 "0.0");
    append_alike(xml, "dsColor insColor", "1.0,1.0,1.0,1.0");
    append_alike(xml, "fillTexture strokeTexture", "");
    append_alike(xml, "highestViewLevel currentShapeViewLevel", "WORLD");
    append_alike(xml, "lineCap lineJoin", "ROUND");
    g_string_append(xml, ">\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(xml, " <p %sx=\"%s\" y=\"%s\"/>\n", i == 0 ? "type=\"m\" " : "",
                               ww_decimal_of(points[i].x * pitch.x, 1).text,
                               ww_decimal_of(points[i].y * pitch.y, 1).text);
    }
    g_string_append(xml, "</shape>\n");
}

static void append_empty(GString *xml, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        g_string_append_printf(xml, "<%s>\n</%s>\n", *name, *name);
    }
}

static ww_status write_gzipped_utf16(const ww_output *out, const char *text, ww_error *error) {
    const int gzip_window = 16 + MAX_WBITS;
    const int memory_level = 8;
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    for (glong i = 0; i < count; i++) {
        units[i] = GUINT16_TO_BE(units[i]);
    }
    z_stream stream = {.next_in = (const Bytef *)units, .avail_in = (uInt)(count * sizeof *units)};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return ww_fail_memory(error);
    }
    for (int result = Z_OK; result == Z_OK;) {
        Bytef bytes[4096];
        stream.next_out = bytes;
        stream.avail_out = sizeof bytes;
        result = deflate(&stream, Z_FINISH);
        (void)fwrite(bytes, 1, sizeof bytes - stream.avail_out, out->stream);
    }
    deflateEnd(&stream);
    return ww_flush_output(out, error);
}

ww_status ww_encode_worldographer(const ww_output *out, const ww_scene *scene, ww_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(tile));
    g_autoptr(GString) xml = g_string_new("\uFEFF");
    wxx_map map = {{.scene = scene}, names, tiles, xml};
    g_ptr_array_add(names, "Blank");
    WW_TRY(ww_visit_hex_table(&map.table, "sampling", add_tile, &map, error));
    append_settings(xml, map.table.grid.flat_topped);
    append_tiles(&map);
    append_key(&map);
    append_empty(xml, "features labels");
    g_string_append(xml, "<shapes>\n");
    ww_visit_hex_rivers(&map.table, add_river, &map);
    g_string_append(xml, "</shapes>\n");
    append_empty(xml, "notes informations");
    g_string_append(xml, "<configuration>\n");
    append_empty(xml, "terrain-config feature-config texture-config text-config shape-config");
    g_string_append(xml, "</configuration>\n</map>\n");
    return write_gzipped_utf16(out, xml->str, error);
}
