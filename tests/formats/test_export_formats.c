// GeoTIFF, GeoJSON, CSV and Tiled exports of one island that lies across the date line.
#include <cairo.h>
#include <cpl_minixml.h>
#include <gdal.h>
#include <glib.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "climate/rivers/rivers.h"
#include "climate/table_hexes.h"
#include "support/files.h"
#include "support/worlds.h"

static const char title[] = "=1+1 <b>\"Þorn\" & \\co";
static const ww_bounds bounds = {30, 50, 170, 200};
static const ww_lat_lon spot = {42.25, 182.25}; // a pixel's centre on the hill
static const char *const names[] = {"a.tif", "a.geojson", "a.csv", "a.tmx", "a.wxx"};
static ww_world *world;

static int compute_island(void **state) {
    const int failed = ww_enter_scratch_folder(state);
    GDALAllRegister();
    ww_save_island("island.png");
    world = ww_world_create();
    ww_class_colours colours = {0};
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        colours.biomes[biome] = (ww_chosen_colour){true, 0x402000 + biome};
    }
    const char *const options[][2] = {{"lat", "30,50"}, {"lon", "170,-160"},
                                      {"hexes", "30"},  {"radius", "5000"},
                                      {"title", title}, {"hex-size", "80mi"}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        assert_int_equal(ww_world_set(world, options[i][0], options[i][1], NULL), WW_OK);
    }
    assert_int_equal(ww_read_map(world, "island.png", NULL), WW_OK);
    world->model.colours = colours;
    return failed || ww_world_compute(world, NULL);
}

static int destroy_island(void **state) {
    ww_world_destroy(world);
    return ww_leave_scratch_folder(state);
}

// `options` reads "name=value name=value", and lasts for this file alone.
static ww_status export(const char *name, const char *options, ww_error *error) {
    g_auto(GStrv) words = g_strsplit_set(options, " =", -1);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], word[1], NULL), WW_OK);
    }
    const ww_status status = ww_write_export(world, name, error);
    for (char **word = words; *word; word += 2) {
        assert_int_equal(ww_world_set(world, word[0], NULL, NULL), WW_OK);
    }
    return status;
}

static GDALDatasetH open_geotiff(const char *options, int bands) {
    assert_int_equal(export("a.tif", options, NULL), WW_OK);
    GDALDatasetH file = GDALOpen("a.tif", GA_ReadOnly);
    assert_int_equal(GDALGetRasterCount(file), bands);
    return file;
}

static float value_at_spot(GDALDatasetH file, int band, const char *name) {
    double at[6];
    float value = NAN;
    assert_string_equal(GDALGetDescription(GDALGetRasterBand(file, band)), name);
    assert_int_equal(GDALGetGeoTransform(file, at), CE_None);
    assert_int_equal(
        GDALRasterIO(GDALGetRasterBand(file, band), GF_Read, (int)((spot.lon_deg - at[0]) / at[1]),
                     (int)((spot.lat_deg - at[3]) / at[5]), 1, 1, &value, 1, 1, GDT_Float32, 0, 0),
        CE_None);
    return value;
}

static void a_geotiff_holds_the_months_asked_for(void **state) {
    (void)state;
    const ww_place place = ww_at(world, spot.lat_deg, spot.lon_deg);
    GDALDatasetH file = open_geotiff("layer=wind width=60", 24);
    assert_within(value_at_spot(file, 2, "u February"), place.u_m_per_s[1], 1e-3);
    assert_within(value_at_spot(file, 24, "v December"), place.v_m_per_s[11], 1e-3);
    GDALClose(file);
    file = open_geotiff("field=rain layer=wind month=year width=60", 1);
    assert_within(value_at_spot(file, 1, "rain year"),
                  ww_yearly_mm(world, spot.lat_deg, spot.lon_deg), 0.1);
    GDALClose(file);
    file = open_geotiff("field=temperature month=7 width=300 units=imperial", 1);
    assert_within(value_at_spot(file, 1, "temperature July"), place.temperature_c[JULY], 1e-3);
    assert_string_equal(GDALGetRasterUnitType(GDALGetRasterBand(file, 1)), "degC");
    GDALClose(file);
}

static void a_geotiff_names_and_colours_its_classes_by_itself(void **state) {
    (void)state;
    GDALDatasetH file = open_geotiff("", 1);
    GDALRasterBandH band = GDALGetRasterBand(file, 1);
    const int biome = (int)value_at_spot(file, 1, "biome");
    g_autofree char *key = g_strdup_printf("CLASS_%02d", biome);
    assert_true(biome > 0);
    assert_string_equal(GDALGetMetadataItem(band, key, NULL),
                        ww_at(world, spot.lat_deg, spot.lon_deg).biome);
    assert_int_equal(GDALGetColorEntry(GDALGetRasterColorTable(band), biome)->c3, biome);
    assert_string_equal(GDALGetMetadataItem(file, "TIFFTAG_DOCUMENTNAME", NULL), title);
    assert_within(OSRGetSemiMajor(GDALGetSpatialRef(file), NULL), 5e6, 0);
    GDALClose(file);
    assert_int_equal(ww_count_files(), 2);
}

static void exported_heights_read_back_as_the_same_terrain(void **state) {
    (void)state;
    assert_int_equal(export("a.tif", "field=elevation", NULL), WW_OK);
    ww_world *again = ww_world_create();
    assert_int_equal(ww_read_map(again, "a.tif", NULL), WW_OK);
    assert_int_equal(ww_world_compute_to(again, WW_STAGE_TERRAIN, NULL), WW_OK);
    const size_t pixels = (size_t)WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT;
    assert_bounds(ww_world_view(again)->bounds, bounds, 1e-9);
    assert_memory_equal(ww_world_view(again)->land, ww_world_view(world)->land, pixels);
    for (size_t i = 0; i < pixels; i++) {
        assert_within(ww_world_view(again)->elevation_m[i], ww_world_view(world)->elevation_m[i],
                      0.01);
    }
    ww_world_destroy(again);
}

static void assert_wound_and_on_one_side(OGRGeometryH polygon) {
    OGREnvelope extent;
    OGR_G_GetEnvelope(polygon, &extent);
    assert_true(OGR_G_IsValid(polygon));
    assert_true(extent.MinX >= -180 && extent.MaxX <= 180 && extent.MinX * extent.MaxX > 0);
    for (int index = 0; index < OGR_G_GetGeometryCount(polygon); index++) {
        OGRGeometryH ring = OGR_G_GetGeometryRef(polygon, index);
        double twice_area = 0;
        for (int i = 1; i < OGR_G_GetPointCount(ring); i++) {
            twice_area += (OGR_G_GetX(ring, i - 1) - OGR_G_GetX(ring, i)) *
                          (OGR_G_GetY(ring, i - 1) + OGR_G_GetY(ring, i));
        }
        assert_int_equal(twice_area > 0, index == 0);
    }
}

static void polygons_follow_rfc_7946_and_lie_in_place(void **state) {
    (void)state;
    assert_int_equal(export("a.geojson", "layer=koppen", NULL), WW_OK);
    GDALDatasetH file = GDALOpenEx("a.geojson", GDAL_OF_VECTOR, NULL, NULL, NULL);
    OGRLayerH layer = GDALDatasetGetLayer(file, 0);
    assert_string_equal(OGR_L_GetName(layer), title);
    OGRGeometryH mark = OGR_G_CreateGeometry(wkbPoint);
    OGR_G_SetPoint_2D(mark, 0, spot.lon_deg - 360, spot.lat_deg);
    int hits = 0;
    double area_deg2 = 0;
    for (OGRFeatureH patch; (patch = OGR_L_GetNextFeature(layer)); OGR_F_Destroy(patch)) {
        assert_wound_and_on_one_side(OGR_F_GetGeometryRef(patch));
        area_deg2 += OGR_G_Area(OGR_F_GetGeometryRef(patch));
        if (OGR_G_Contains(OGR_F_GetGeometryRef(patch), mark)) {
            assert_string_equal(OGR_F_GetFieldAsString(patch, OGR_F_GetFieldIndex(patch, "name")),
                                ww_at(world, spot.lat_deg, spot.lon_deg).koppen);
            hits++;
        }
    }
    double land_deg2 = 0;
    for (int i = 0; i < WW_ISLAND_WIDTH * WW_ISLAND_HEIGHT; i++) {
        land_deg2 += ww_world_view(world)->land[i] * 0.5 * 0.5;
    }
    assert_int_equal(hits, 1);
    assert_within(area_deg2, land_deg2, 0.01 * land_deg2);
    OGR_G_DestroyGeometry(mark);
    GDALClose(file);
    ww_error error;
    assert_refused(export("a.geojson", "layer=rain", &error), &error, WW_BAD_OPTION, ".tif");
}

static ww_table_hex hex_at_spot(ww_table_grid *grid) {
    assert_int_equal(ww_plan_scene_hexes(ww_world_scene(world), grid, NULL), WW_OK);
    const ww_table_cell cell = ww_table_cell_at(grid, spot.lat_deg, spot.lon_deg);
    g_autofree ww_table_hex *row = g_new(ww_table_hex, grid->columns);
    ww_summarise_table_row(ww_world_model(world), grid, cell.row, row);
    return row[cell.column];
}

static double number_under(char **header, char **cells, const char *name) {
    for (; *header && *cells; header++, cells++) {
        if (strcmp(*header, name) == 0) {
            return g_ascii_strtod(*cells, NULL);
        }
    }
    return NAN;
}

static void a_spreadsheet_has_a_line_for_each_hex(void **state) {
    (void)state;
    ww_table_grid grid;
    const ww_table_hex hex = hex_at_spot(&grid);
    g_autofree char *text = NULL;
    assert_int_equal(export("a.csv", "units=imperial", NULL), WW_OK);
    assert_true(g_file_get_contents("a.csv", &text, NULL, NULL));
    assert_true(g_str_is_ascii(text));
    assert_null(strpbrk(text, "=+@\""));
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    assert_int_equal(g_strv_length(lines), grid.columns * grid.rows + 2);
    g_auto(GStrv) header = g_strsplit(lines[0], ",", -1);
    g_auto(GStrv) cells =
        g_strsplit(lines[1 + hex.cell.row * grid.columns + hex.cell.column], ",", -1);
    assert_int_equal(g_strv_length(cells), g_strv_length(header));
    assert_true(g_str_has_prefix(lines[2], "H0201,2,1,"));
    assert_within(number_under(header, cells, "lon"), hex.centre.lon_deg - 360, 1e-4);
    assert_within(number_under(header, cells, "x_px"), 2 * (hex.centre.lon_deg - 170), 0.01);
    assert_within(number_under(header, cells, "y_px"), 2 * (50 - hex.centre.lat_deg), 0.01);
    assert_within(number_under(header, cells, "elevation_ft"), hex.height_m / 0.3048, 0.51);
    assert_within(number_under(header, cells, "temperature_jul_f"),
                  32 + 1.8 * hex.climate.temperature_c.in[JULY], 0.51);
    assert_within(number_under(header, cells, "rain_jan_in"), hex.climate.rain_mm.in[0] / 25.4,
                  0.051);
    const ww_breeze wind = ww_breeze_of(hex.wind.u_m_per_s.in[0], hex.wind.v_m_per_s.in[0]);
    assert_within(ww_turn_deg(number_under(header, cells, "wind_from_jan_deg"), wind.from_deg), 0,
                  0.51);

    assert_int_equal(export("a.csv", "", NULL), WW_OK);
    int notes = 0;
    for (int i = 0; ww_world_note(world, i); i++) {
        notes += strstr(ww_world_note(world, i), "true at latitude 40") != NULL;
    }
    assert_int_equal(notes, 1);
}

static void a_tiled_map_shows_each_hex_in_its_biomes_colour(void **state) {
    (void)state;
    ww_table_grid grid;
    const ww_table_hex hex = hex_at_spot(&grid);
    assert_int_equal(export("a&b.tmx", "", NULL), WW_OK);
    CPLXMLNode *xml = CPLParseXMLFile("a&b.tmx");
    assert_string_equal(CPLGetXMLValue(xml, "=map.properties.property.value", ""), title);
    assert_string_equal(CPLGetXMLValue(xml, "=map.staggerindex", ""), "odd");
    g_auto(GStrv) ids = g_strsplit(CPLGetXMLValue(xml, "=map.layer.data", ""), ",", -1);
    assert_int_equal(g_strv_length(ids), grid.columns * grid.rows);
    const long tile = strtol(ids[hex.cell.row * grid.columns + hex.cell.column], NULL, 10) - 1;
    const long across = strtol(CPLGetXMLValue(xml, "=map.tileset.columns", ""), NULL, 10);
    cairo_surface_t *tiles =
        cairo_image_surface_create_from_png(CPLGetXMLValue(xml, "=map.tileset.image.source", ""));
    assert_int_equal(cairo_image_surface_get_width(tiles), across * 52);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(tiles);
    const uint32_t *corner = pixels + (tile / across * 60 * across + tile % across) * 52;
    assert_int_equal(corner[0], 0);
    assert_int_equal(corner[5 * across * 52 + 26], 0xff402000 + hex.climate.biome);
    cairo_surface_destroy(tiles);
    CPLDestroyXMLNode(xml);
}

static float largest_river_m3_per_s(void) {
    const ww_rivers *rivers = &world->model.rivers;
    float most = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        for (int i = 0; i < rivers->courses[index].count; i++) {
            most = ww_max(most, rivers->courses[index].points[i].discharge_m3_per_s);
        }
    }
    assert_above(most, 0);
    return most;
}

static void rivers_are_a_raster_and_lines(void **state) {
    (void)state;
    GDALDatasetH file = open_geotiff("layer=rivers width=480", 1);
    double range[2];
    GDALComputeRasterMinMax(GDALGetRasterBand(file, 1), false, range);
    assert_string_equal(GDALGetDescription(GDALGetRasterBand(file, 1)), "discharge");
    assert_within(range[0], 0, 0);
    assert_within(range[1] / largest_river_m3_per_s(), 1, 0.05);
    GDALClose(file);

    assert_int_equal(export("a.geojson", "layer=rivers", NULL), WW_OK);
    file = GDALOpenEx("a.geojson", GDAL_OF_VECTOR, NULL, NULL, NULL);
    int lines = 0;
    for (OGRFeatureH river; (river = OGR_L_GetNextFeature(GDALDatasetGetLayer(file, 0)));
         OGR_F_Destroy(river)) {
        if (OGR_G_GetDimension(OGR_F_GetGeometryRef(river)) == 1) {
            assert_below(OGR_G_Length(OGR_F_GetGeometryRef(river)), 30); // not round the planet
            lines++;
        }
    }
    assert_int_equal(lines, world->model.rivers.course_count);
    GDALClose(file);
}

static void rivers_are_a_column_and_a_tiled_layer(void **state) {
    (void)state;
    g_autofree char *text = NULL;
    assert_int_equal(export("a.csv", "", NULL), WW_OK);
    assert_true(g_file_get_contents("a.csv", &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    g_auto(GStrv) header = g_strsplit(lines[0], ",", -1);
    double most = 0;
    for (char **line = lines + 1; **line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        most = fmax(most, number_under(header, cells, "discharge_m3_per_s"));
    }
    assert_within(most / largest_river_m3_per_s(), 1, 0.05);
    g_autofree char *xml = NULL;
    assert_int_equal(export("a.tmx", "", NULL), WW_OK);
    assert_true(g_file_get_contents("a.tmx", &xml, NULL, NULL));
    assert_mentions(xml, "name=\"Rivers\"");
    assert_mentions(xml, "<polyline points=");
}

static void a_layer_without_a_field_is_refused_by_name(void **state) {
    (void)state;
    ww_error error;
    assert_refused(export("a.tif", "layer=currents", &error), &error, WW_BAD_OPTION, "currents");
    assert_refused(export("a.tif", "layer=wind-speed", &error), &error, WW_BAD_OPTION,
                   "wind-speed");
    assert_refused(export("a.geojson", "layer=rain-shadow", &error), &error, WW_BAD_OPTION,
                   "rain-shadow");
}

static void a_full_disk_is_noticed_wherever_it_strikes(void **state) {
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        struct stat whole;
        assert_int_equal(export(names[i], "", NULL), WW_OK);
        assert_int_equal(stat(names[i], &whole), 0);
        const int files = ww_count_files();
        const rlim_t rooms[] = {4, whole.st_size / 2, whole.st_size - 1};
        for (size_t j = 0; j < G_N_ELEMENTS(rooms); j++) {
            ww_error error;
            assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){rooms[j], usual.rlim_max}),
                             0);
            const ww_status status = export(names[i], "", &error);
            assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
            assert_refused(status, &error, WW_BAD_FILE, "too large");
            assert_int_equal(ww_count_files(), files);
        }
    }
}

static bool count_down(void *left, const char *step, double share_done) {
    (void)step;
    assert_true(*(int *)left > 0 && share_done >= 0 && share_done <= 1);
    return --*(int *)left > 0;
}

static void each_can_be_cancelled(void **state) {
    (void)state;
    const int files = ww_count_files();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = g_strconcat("cut-", names[i], NULL);
        for (int reports = 1; reports <= 3; reports++) {
            int left = reports;
            ww_world_watch(world, count_down, &left);
            assert_int_equal(export(name, "", NULL), WW_CANCELLED);
            assert_int_equal(ww_count_files(), files);
        }
    }
    ww_world_watch(world, NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_geotiff_holds_the_months_asked_for),
        cmocka_unit_test(a_geotiff_names_and_colours_its_classes_by_itself),
        cmocka_unit_test(exported_heights_read_back_as_the_same_terrain),
        cmocka_unit_test(polygons_follow_rfc_7946_and_lie_in_place),
        cmocka_unit_test(a_spreadsheet_has_a_line_for_each_hex),
        cmocka_unit_test(a_tiled_map_shows_each_hex_in_its_biomes_colour),
        cmocka_unit_test(rivers_are_a_raster_and_lines),
        cmocka_unit_test(rivers_are_a_column_and_a_tiled_layer),
        cmocka_unit_test(a_layer_without_a_field_is_refused_by_name),
        cmocka_unit_test(a_full_disk_is_noticed_wherever_it_strikes),
        cmocka_unit_test(each_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, compute_island, destroy_island);
}
