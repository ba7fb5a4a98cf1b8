#include "formats/formats.h"
#include "render/scenes.h"
#include "support/checks.h"
#include "support/files.h"

typedef struct reading {
    ww_status status;
    int count;
    ww_place_name first;
    ww_words text;
    ww_notes notes;
    ww_error error;
} reading;

// On a map of 2000 by 50 pixels, from 40 to 15 degrees south and 20 west to 20 east.
static reading read_text(const char *text) {
    ww_world *world = placed_world(flat_land, 2000, 50, (ww_bounds){-40, -15, -20, 20});
    assert_int_equal(ww_world_compute_to(world, WW_STAGE_TERRAIN, NULL), WW_OK);
    reading got = {0};
    ww_arena arena = {0};
    ww_place_names names = {0};
    ww_scene scene = *ww_world_scene(world);
    scene.notes = &got.notes;
    got.status =
        ww_decode_labels(ww_file_of("names.csv", text), &scene, &names, &arena, &got.error);
    if (got.status == WW_OK && names.count > 0) {
        got.count = names.count;
        got.first = names.all[0];
        got.text = ww_words_of("%s", names.all[0].text);
    }
    ww_arena_free(&arena);
    ww_world_destroy(world);
    return got;
}

static void a_place_reads_the_same_however_it_is_saved(void **state) {
    (void)state;
    static const char *const texts[] = {
        "name,lat,lon\nÉa,-33.5,-7.25",
        "\xef\xbb\xbfName;Latitude (°);LONG;\r\n;;;\r\n Éa ;-33,5;−7,25;\r\n",
        "sep=,\rMy places\r\rlon,note,name,lat\r\"7,25W\",\"a \"\"b\"\",\nc\",\"Éa\",33.5s\r",
        "name\tlat\tlon\n# south\nÉa\t33°30'S\tW 7 15\nname\tlat\tlon\n",
        "name,lat,lon\nÉa,-33.5,352.75\n",
        "name,x,y\nÉa,637.5,37\n",
        "name,lat,lon,x,y\nÉa,,,637.500,37\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const reading got = read_text(texts[i]);
        assert_string_equal(got.error.message, "");
        assert_int_equal(got.count, 1);
        assert_int_equal(got.notes.count, 0);
        assert_string_equal(got.text.text, "Éa");
        assert_within(got.first.place.lat_deg, -33.5, 1e-9);
        assert_within(got.first.place.lon_deg, -7.25, 1e-9);
        assert_int_equal(got.first.kind, WW_NAME_TOWN);
    }
}

static void kind_size_and_angle_are_read(void **state) {
    (void)state;
    const reading got = read_text("name,x,y,type,size,angle\nA,1,1,Mountain Range,150%,200°");
    assert_int_equal(got.first.kind, WW_NAME_MOUNTAINS);
    assert_within(got.first.size, 1.5, 1e-9);
    assert_within(got.first.angle_deg, 20, 1e-9);
}

static void faults_name_their_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"A,-20,3\n", "no row of headings"},
        {"name,lat,lon\n\"A\nB\",-20,3\nC,95,3\n", "line 4: the latitude cannot be '95'"},
        {"name,lat,lon\nA,-20S,3\n", "line 2: the latitude"},
        {"name,lat,lon\nA,-20\n", "the longitude is empty"},
        {"name,lat,lon\nA,-20,5,3,5\n", "more cells than headings"},
        {"name,lat,lon\n\n\"A,-20,3\n", "line 3: a quotation mark"},
        {"name,lat,lon\n,-20,3\n", "the name is empty"},
        {"name;x;y\nA;1.024;3\n", "thousands"},
        {"name,x,y,size\nA,1,3,24\n", "the size cannot be '24'"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const reading got = read_text(cases[i][0]);
        assert_refused(got.status, &got.error, WW_BAD_FILE, cases[i][1]);
        assert_mentions(got.error.message, "'names.csv'");
    }
}

static void strays_and_unknown_kinds_are_warned_of(void **state) {
    (void)state;
    const reading got = read_text("name,lat,lon,kind\nFar,20,3,\nNear,-20,3,lair\n");
    assert_int_equal(got.count, 1);
    assert_mentions(got.notes.all[0].line, "line 3: 'lair'");
    assert_mentions(got.notes.all[1].line, "1 of 2, first 'Far'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_reads_the_same_however_it_is_saved),
        cmocka_unit_test(kind_size_and_angle_are_read),
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(strays_and_unknown_kinds_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
