#include <glib.h>
#include <unistd.h>

#include "formats/formats.h"
#include "render/scenes.h"
#include "support/checks.h"
#include "support/files.h"

typedef struct reading {
    ww_status status;
    int count;
    ww_track last;
    ww_lat_lon end; // of the last
    ww_words name;
    ww_notes notes;
    ww_error error;
} reading;

// On a map from 25 to 50 degrees north and 0 to 40 east.
static reading read_file(const char *path) {
    ww_world *world = small_world(flat_land, 16, 10);
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    reading got = {0};
    ww_arena arena = {0};
    ww_tracks tracks = {0};
    ww_scene scene = *ww_world_scene(world);
    scene.notes = &got.notes;
    const ww_file file = ww_load_file(path);
    got.status = ww_decode_tracks(&file, &scene, &tracks, &arena, &got.error);
    if (got.status == WW_OK && tracks.count > 0) {
        got.count = tracks.count;
        got.last = tracks.all[tracks.count - 1];
        got.end = got.last.places[got.last.count - 1];
        got.name = ww_words_of("%s", got.last.name ? got.last.name : "");
    }
    ww_arena_free(&arena);
    ww_world_destroy(world);
    return got;
}

// Single quotes stand for double ones.
static void save_text(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    ww_save_bytes("t.geojson", json, strlen(json));
}

static reading read_text(const char *text) {
    save_text(text);
    return read_file("t.geojson");
}

static reading read_line(const char *coordinates) {
    return read_text(ww_words_of("{'type':'LineString','coordinates':%s}", coordinates).text);
}

static void every_kind_of_geometry_ends_at_the_same_place(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int count, places;
    } files[] = {
        {"{'type':'Point','coordinates':[20,30]}", 1, 1},
        {"{'type':'MultiPoint','coordinates':[[1,40],[20,30]]}", 2, 1},
        {"\xef\xbb\xbf{'type':'LineString',\r\n'coordinates':[[1,40,7],[20,30,900]]}\r\n", 1, 2},
        {"{'type':'linestring','coordinates':[['1','40'],['20.0','30']]}", 1, 2},
        {"{'type':'MultiLineString','coordinates':[[[1,2],[3,4]],[],[[1,40],[20,30]]]}", 2, 2},
        {"{'type':'Polygon','coordinates':[[[20,30],[1,40],[9,45],[20,30]]]}", 1, 4},
        {"{'type':'MultiPolygon','coordinates':[[[[20,30],[1,40],[9,45],[20,30]]]]}", 1, 4},
        {"{'type':'Feature','properties':null,'geometry':{'type':'GeometryCollection','geometries':"
         "[{'type':'Point','coordinates':[1,2]},{'type':'Point','coordinates':[20,30]}]}}",
         2, 1},
        {"{'type':'FeatureCollection','features':[{'type':'Feature','geometry':null},"
         "{'type':'Feature','geometry':{'type':'Point','coordinates':[20,30]}}]}",
         1, 1},
        {"{'type':'Point','coordinates':[20,30],'crs':{'type':'name','properties':"
         "{'name':'urn:ogc:def:crs:OGC:1.3:CRS84'}}}",
         1, 1},
        {"{'type':'Point','coordinates':[20,30],'crs':{'type':'EPSG','properties':{'code':4326}}}",
         1, 1},
        {"{'type':'Point','coordinates':[2226389.816,3503549.844],'crs':{'type':'name',"
         "'properties':{'name':'urn:ogc:def:crs:EPSG::3857'}}}",
         1, 1},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        const reading got = read_text(files[index].text);
        assert_string_equal(got.error.message, "");
        assert_int_equal(got.notes.count, 0);
        assert_int_equal(got.count, files[index].count);
        assert_int_equal(got.last.count, files[index].places);
        assert_within(got.end.lat_deg, 30, 1e-6);
        assert_within(got.end.lon_deg, 20, 1e-6);
    }
}

static reading read_styled(const char *properties) {
    return read_text(ww_words_of("{'type':'Feature','properties':{%s},'geometry':{'type':"
                                 "'LineString','coordinates':[[1,40],[20,30]]}}",
                                 properties)
                         .text);
}

static void a_feature_gives_its_name_and_stroke(void **state) {
    (void)state;
    const reading plain = read_styled("");
    assert_int_equal(plain.last.rgb, WW_STYLES_OWN_INK);
    assert_string_equal(plain.name.text, "");
    const reading styled = read_styled(
        "'NAME':' <b>Þ</b>\\nroad','stroke':'#0a6b3d','stroke-width':'4','stroke-opacity':0.5");
    assert_string_equal(styled.name.text, "<b>Þ</b> road");
    assert_int_equal(styled.last.rgb, 0x0a6b3d);
    assert_within(styled.last.width_pt, 2 * plain.last.width_pt, 1e-9);
    assert_within(styled.last.opacity, 0.5, 0);
    const reading odd = read_styled("'stroke':'puce','stroke-width':1e300");
    assert_int_equal(odd.last.rgb, WW_STYLES_OWN_INK);
    assert_within(odd.last.width_pt, 10 * plain.last.width_pt, 1e-9);
    assert_mentions(odd.notes.all[0].line, "colour that is not known");
}

static void a_line_crosses_the_date_line_however_it_is_written(void **state) {
    (void)state;
    assert_within(read_line("[[170,0],[-170,0]]").end.lon_deg, 190, 0);
    assert_within(read_line("[[170,0],[190,0]]").end.lon_deg, 190, 0);
    assert_within(read_line("[[170,0],[180,5],[-180,5],[-170,0]]").end.lon_deg, 190, 0);
    assert_within(read_line("[[10,30],[350,30]]").end.lon_deg, -10, 0);
    assert_within(read_line("[[-180,30],[180,30]]").end.lon_deg, 180, 0);
    assert_within(read_line("[[-180,40],[-180,30],[180,30]]").end.lon_deg, 180, 0);
    assert_mentions(read_line("[[-100,30],[100,30]]").notes.all[0].line, "shorter way round");
}

static void assert_fault(reading got, const char *words) {
    assert_refused(got.status, &got.error, WW_BAD_FILE, words);
    assert_mentions(got.error.message, "'t.geojson'");
}

static void faults_name_their_cause(void **state) {
    (void)state;
    assert_fault(read_line("[[35,139],[34,135]]"), "latitude first");
    assert_fault(read_line("[[470,620],[385,405]]"), "[470, 620], which seems to be in pixels");
    assert_fault(read_line("[20,30]"), "brackets");
    assert_fault(read_line("[[20,30],\n[21,31],]"), "line 2");
    assert_fault(read_text("{'type':'Topology'}"), "TopoJSON");
    assert_fault(read_text("<gpx></gpx>"), "not JSON");
    assert_fault(read_text("{'name':'\xe9'}"), "UTF-8");
    assert_fault(read_text("[{'type':'Feature'},{'type':'Feature','geometry':{'type':'Ring'}}]"),
                 "feature 2");
    assert_fault(read_text("{'type':'Point','coordinates':[20,30],'crs':{'type':'link',"
                           "'properties':{'href':'other.prj'}}}"),
                 "EPSG");
    assert_int_equal(truncate("t.geojson", (8 << 20) + 1), 0);
    assert_fault(read_file("t.geojson"), "limit of 8 MB");
}

static void too_much_to_draw_is_refused(void **state) {
    (void)state;
    static const struct {
        const char *type, *words;
    } kinds[] = {{"MultiPoint", "lines and points"}, {"LineString", "round the planet"}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(GString) text = g_string_new("");
        g_string_printf(text, "{'type':'%s','coordinates':[", kinds[kind].type);
        for (int pair = 0; pair < WW_MOST_TRACKS / 2; pair++) {
            g_string_append(text, "[0,0],[90,0],");
        }
        assert_fault(read_text(g_string_append(text, "[0,0]]}")->str), kinds[kind].words);
    }
}

static void a_track_off_the_map_gets_a_warning(void **state) {
    (void)state;
    assert_mentions(read_line("[[100,0],[110,5]]").notes.all[0].line, "warning: nothing in");
    assert_mentions(read_line("[[45,10],[46,12]]").notes.all[0].line, "latitudes first");
    assert_mentions(read_line("[]").notes.all[0].line, "no lines or points");
    assert_int_equal(read_line("[[-20,30],[60,30]]").notes.count, 0);
}

static void a_project_holds_a_track_that_no_output_replaces(void **state) {
    (void)state;
    static const char project[] = "[windwright]\nmap = island.png\ntrack = t.geojson\n";
    ww_save_island("island.png");
    ww_save_bytes("land.ini", project, strlen(project));
    save_text("{'type':'Point','coordinates':[20,30]}");
    ww_world *world = ww_world_create();
    ww_error error;
    assert_int_equal(ww_read_map(world, "land.ini", NULL), WW_OK);
    assert_refused(ww_write_export(world, "t.geojson", &error), &error, WW_BAD_FILE, "destroy");
    save_text("{}");
    assert_refused(ww_write_map(world, "map.png", &error), &error, WW_BAD_FILE, "t.geojson");
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ww_file_test(every_kind_of_geometry_ends_at_the_same_place),
        ww_file_test(a_feature_gives_its_name_and_stroke),
        ww_file_test(a_line_crosses_the_date_line_however_it_is_written),
        ww_file_test(faults_name_their_cause),
        ww_file_test(too_much_to_draw_is_refused),
        ww_file_test(a_track_off_the_map_gets_a_warning),
        ww_file_test(a_project_holds_a_track_that_no_output_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
