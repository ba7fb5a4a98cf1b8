#include <glib.h>

#include "formats/formats.h"
#include "support/checks.h"
#include "support/files.h"

static void every_way_of_typing_a_key_gives_the_same(void **state) {
    (void)state;
    const char *const texts[] = {
        "#0000ff = sea\n#aabb00 = 1524",
        "# bands 2\r\n\r\n  #00F : SEA \r\n#AABB00=1524m # hills, 2nd try\r\n",
        "blue = ocean\r170,187,0 = 5,000 ft\r",
        "rgb(0, 0, 255) sea\n5000' = 170 187 0",
        "Name,Colour,Height (feet)\nSea,0000ff,0\nHills,aabb00,\"5,000\"\n,,\n",
        "Exported 2024-05-01\ncolour;height\n#0000ff;0\n#aabb00;1\u00a0524\n",
        "r,g,b,height\n0,0,255,0\n170,187,0,1524\n",
        "Name,Red,Green,Blue,Height (km)\nSea,0,0,255,0\nHills,170,187,0,1.524\n",
        "0 = 0,0,255\n1,524 = 170,187,0\n",
        "#0000ff = sea\n１７０,187,0 = 1\u202f524\n",
        "0\t0\t255\t0\n170\t187\t0\t1524\n",
        "nv 0 0 0 0\n0 0 0 255\n1524.0 170 187 0 255\n",
        "0 #0000ff\n1.524 km #aabb00 // hills\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        ww_height_key key;
        ww_error error;
        if (ww_decode_height_key(ww_file_of("key.txt", texts[i]), &key, &error) != WW_OK) {
            fail_msg("%s: %s", texts[i], error.message);
        }
        assert_int_equal(key.count, 2);
        assert_memory_equal(key.rgb, ((uint32_t[]){0x0000ff, 0xaabb00}), 2 * sizeof(uint32_t));
        assert_within(key.height_m[0], 0, 0);
        assert_within(key.height_m[1], 1524, 1e-3);
    }
}

static void beside_a_named_sea_height_0_is_land(void **state) {
    (void)state;
    ww_height_key key;
    assert_int_equal(
        ww_decode_height_key(ww_file_of("", "#00f sea\n#0f0 0\n#008 \u2212200"), &key, NULL),
        WW_OK);
    assert_memory_equal(key.height_m, ((float[]){0, 1, -200}), 3 * sizeof(float));
}

// Each row would also pass for a height and then a colour.
static void headings_give_the_order_of_four_numbers(void **state) {
    (void)state;
    ww_height_key key;
    ww_error error;
    const ww_file *named = ww_file_of("", "name,r,g,b,height\nbog,60,110,200,10\nfen,1,2,3,200");
    assert_int_equal(ww_decode_height_key(named, &key, NULL), WW_OK);
    assert_memory_equal(key.rgb, ((uint32_t[]){0x3c6ec8, 0x010203}), 2 * sizeof(uint32_t));
    assert_memory_equal(key.height_m, ((float[]){10, 200}), 2 * sizeof(float));
    const ww_file *reversed = ww_file_of("", "height,blue,green,red\n10,200,110,60\n200,3,2,1");
    assert_refused(ww_decode_height_key(reversed, &key, &error), &error, WW_BAD_FILE,
                   "order red, green, blue");
}

static void a_bad_line_is_named_with_its_fault(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"#aabb0 = 5", "colour that cannot"},
        {"#aabb00 =", "no height"},
        {"n/a,200,100 = 2,000", "colour that cannot"},
        {"500", "no colour"},
        {"#aabb00,(100)", "brackets"},
        {"#aabb00 = 200-500", "not one number"},
        {"50% 170 187 0", "not one number"},
        {"#aabb00;12,5", "decimal comma"},
        {"#aabb00 = 1.500", "thousands"},
        {"#aabb00 = 1e9", "limit"},
        {"#0000ff = 40", "another height"},
        {"#aabb00 = 200 to 500", "more than one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("#0000ff = sea\r\n\r\n", cases[i][0], NULL);
        ww_height_key key;
        ww_error error;
        assert_refused(ww_decode_height_key(ww_file_of("key.txt", text), &key, &error), &error,
                       WW_BAD_FILE, cases[i][1]);
        assert_mentions(error.message, "line 3 of 'key.txt'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_typing_a_key_gives_the_same),
        cmocka_unit_test(beside_a_named_sea_height_0_is_land),
        cmocka_unit_test(headings_give_the_order_of_four_numbers),
        cmocka_unit_test(a_bad_line_is_named_with_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
