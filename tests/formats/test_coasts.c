// GeoJSON's polygons as a map.
#include "reading.h"
#include "support/command.h"

#define POLYGON(rings) "{'type':'Polygon','coordinates':[" rings "]}"
#define FEATURE(type, rings)                                                                       \
    "{'type':'Feature','properties':{'type':'" type "'},'geometry':" POLYGON(rings) "}"
#define ALL(features) "{'type':'FeatureCollection','features':[" features "]}"
#define BOX(west, south, east, north)                                                              \
    "[[" #west "," #south "],[" #east "," #south "],[" #east "," #north "],[" #west "," #north     \
    "],[" #west "," #south "]]"

static void save(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    ww_save_bytes("land.json", json, strlen(json));
}

static ww_heightmap map_of(const char *text) {
    save(text);
    const ww_heightmap map = read_with("land.json", "");
    assert_true(map.placed && !map.in_metres);
    return map;
}

static bool is_land(ww_heightmap map, double lon_deg, double lat_deg) {
    const ww_lat_lon place = {lat_deg, lon_deg};
    const ww_grid grid = {map.width, map.height, map.bounds, .values = (float *)map.samples};
    assert_true(ww_bounds_hold(map.bounds, place));
    const ww_point at = ww_grid_point(&grid, place);
    return ww_grid_value(&grid, (int)at.x, (int)at.y) > 0;
}

static void polygons_are_land_with_sea_round_them(void **state) {
    (void)state;
    const ww_heightmap map =
        map_of(ALL(FEATURE("a", BOX(10, 40, 30, 60) "," BOX(14, 44, 26, 56)) "," FEATURE(
            "b", BOX(22, 48, 18, 52)) "," FEATURE("c", BOX(13, 41, 11, 43))));
    assert_bounds(map.bounds, (ww_bounds){38.4, 61.6, 7.5, 32.5}, 0.05);
    assert_int_equal(map.height, 2048);
    assert_within(map.width, 2048 * 25 * cos(50 * G_PI / 180) / 23.2, 3);
    assert_true(is_land(map, 10.1, 59.9) && is_land(map, 20, 50) && is_land(map, 12, 42));
    assert_false(is_land(map, 9.9, 50) || is_land(map, 20, 60.1) || is_land(map, 15, 50));
    assert_false(is_land(read_with("land.json", "invert=yes"), 20, 50));

    const ww_heightmap globe = read_with("land.json", "globe=yes");
    assert_bounds(globe.bounds, (ww_bounds){-90, 90, -180, 180}, 0);
    assert_true(is_land(globe, 20, 50) && !is_land(globe, -20, 50));
    succeed("info land.json");
    ww_save_island("in.png");
    assert_fails("info in.png --water-mask land.json", 1, "cannot be read as a picture");
}

static void land_may_cross_the_date_line(void **state) {
    (void)state;
    const char *const files[] = {
        POLYGON(BOX(170, 0, -170, 10) "," BOX(-175, 2, -172, 8)),
        POLYGON(BOX(170, 0, 190, 10) "," BOX(185, 2, 188, 8)),
        "{'type':'MultiPolygon','coordinates':[[" BOX(170, 0, 180, 10) "],[" BOX(
            -180, 0, -170, 10) "," BOX(-175, 2, -172, 8) "]]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const ww_heightmap map = map_of(files[i]);
        assert_bounds(map.bounds, (ww_bounds){-1.6, 11.6, 168.4, 191.6}, 0.05);
        for (int step = 0; step < 200; step++) {
            assert_true(is_land(map, 179.5 + step * 0.005, 5));
        }
        assert_true(is_land(map, 189, 5) && !is_land(map, 186, 5));
    }
}

static void land_may_hold_a_pole(void **state) {
    (void)state;
    const char *const files[] = {
        POLYGON("[[0,-70],[120,-70],[-120,-70],[0,-70]]"),
        POLYGON("[[-180,-70],[0,-70],[180,-70],[180,-90],[-180,-90],[-180,-70]]"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const ww_heightmap map = map_of(files[i]);
        assert_bounds(map.bounds, (ww_bounds){-90, 90, -180, 180}, 0);
        for (int lon_deg = -179; lon_deg < 180; lon_deg += 10) {
            assert_true(is_land(map, lon_deg, -89) && !is_land(map, lon_deg, -69));
        }
    }
}

// As in the cells that Azgaar's generator exports.
static void features_may_be_water(void **state) {
    (void)state;
    ww_heightmap map = map_of(ALL(FEATURE("island", BOX(2, 2, 8, 8)) "," FEATURE(
        "lake", BOX(4, 4, 6, 6)) "," FEATURE("ocean", BOX(0, 0, 10, 10))));
    assert_bounds(map.bounds, (ww_bounds){0, 10, 0, 10}, 0.001);
    assert_true(is_land(map, 3, 3) && !is_land(map, 5, 5) && !is_land(map, 1, 1));
    map = map_of(ALL(FEATURE("Ocean", BOX(0, 80, 10, 92) "," BOX(2, 82, 8, 88))));
    assert_true(is_land(map, 5, 85) && !is_land(map, 1, 85));
}

static void closed_lines_are_coasts(void **state) {
    (void)state;
    const ww_heightmap map = map_of(
        "{'type':'MultiLineString','coordinates':[" BOX(0, 0, 9, 9) "," BOX(3, 3, 6, 6) "]}");
    assert_true(is_land(map, 1, 1) && !is_land(map, 5, 5));
}

static void what_is_no_coast_is_refused(void **state) {
    (void)state;
    save("{'type':'LineString','coordinates':[[0,0],[1,1],[2,0]]}");
    assert_unreadable("land.json", "has no polygon");
    save(POLYGON(BOX(0, 0, 900, 600)));
    assert_unreadable("land.json", "pixels or metres");
    save("{'type':'Topology'}");
    assert_unreadable("land.json", "TopoJSON");
    g_autoptr(GString) zigzag = g_string_new("{'type':'Polygon','coordinates':[[");
    for (int i = 0; i < 20000; i++) {
        g_string_append(zigzag, "[0,0],[1,50],");
    }
    save(g_string_append(zigzag, "[0,0]]]}")->str);
    assert_unreadable("land.json", "past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(polygons_are_land_with_sea_round_them),
        ww_file_test(land_may_cross_the_date_line),
        ww_file_test(land_may_hold_a_pole),
        ww_file_test(features_may_be_water),
        ww_file_test(closed_lines_are_coasts),
        ww_file_test(what_is_no_coast_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
