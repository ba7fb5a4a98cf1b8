#include <glib.h>

#include "formats/formats.h"
#include "support/checks.h"
#include "support/files.h"

static ww_class_colours parsed(const char *text) {
    ww_class_colours colours = {0};
    ww_error error;
    if (ww_decode_palette(ww_file_of("mine.txt", text), &colours, &error) != WW_OK) {
        fail_msg("%s: %s", text, error.message);
    }
    return colours;
}

static void every_way_of_writing_it_gives_the_same_colours(void **state) {
    (void)state;
    static const char *const texts[] = {
        "hot desert = #336655\nCfb = #ffffff",
        "# Mine\r\n[biomes]\r\n  HOT_DESERT=336655 ; sand\r\n; cfb = #000000\r\ncfb: white\r\n",
        "hot-desert = rgb(51, 102, 85)\rCFB #FFF\r",
        "My colours,,\nBiome,Colour,Note\n\"Hot\u00a0desert\",\"#336655\",dry\n,,\nCfb,#ffffff,\n",
        "sep=;\nname;red;green;blue\nhot desert;\"51\";\"102\";\"85\"\nCfb;255;255;255\n",
        "id\tname\thex\n100\thot desert\t#336655\n101\tCfb\tFFFFFF\n",
        "#336655 hot  desert\n#ffffff,Cfb,tropical rainforest\n",
        ("GIMP Palette\nName: Taiga\nColumns: 2\n#\n 51 102  85\tHot Desert\n0 0 0\tUntitled\n255 "
         "255 255 Cfb\n"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const ww_class_colours colours = parsed(texts[i]);
        for (ww_biome biome = WW_BIOME_SEA; biome < WW_BIOME_COUNT; biome++) {
            assert_int_equal(ww_chosen_biome_rgb(&colours, biome),
                             biome == WW_BIOME_HOT_DESERT ? 0x336655 : ww_biome_rgb(biome));
        }
        assert_int_equal(ww_chosen_koppen_rgb(&colours, WW_CFB), 0xffffff);
        assert_int_equal(ww_chosen_koppen_rgb(&colours, WW_BWH), 0xff0000);
    }
}

static void any_colour_of_any_class_is_read_back(void **state) {
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    for (ww_biome biome = WW_BIOME_SEA; biome < WW_BIOME_COUNT; biome++) {
        const uint32_t rgb = g_rand_int(dice) & 0xffffff;
        const ww_koppen koppen = g_rand_int_range(dice, WW_AF, WW_KOPPEN_COUNT);
        g_autofree char *text =
            g_strdup_printf("%s,%06x\n%u %u %u\t%s", ww_biome_name(biome), rgb, rgb >> 16,
                            rgb >> 8 & 255, rgb & 255, ww_koppen_code(koppen));
        const ww_class_colours colours = parsed(text);
        assert_int_equal(ww_chosen_biome_rgb(&colours, biome), rgb);
        assert_int_equal(ww_chosen_koppen_rgb(&colours, koppen), rgb);
    }
}

static void mistakes_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\r\n\r\ntundar = #336655",
         "line 3: 'tundar' is no biome or Köppen class; did you mean 'tundra'?"},
        {"Cfbb,1,2,3", "did you mean 'Cfb'?"},
        {"tiaga = green\ntundra = #336655", "line 1: 'tiaga'"},
        {"taiga = #33665", "line 1: cannot read the colour of taiga"},
        {"taiga,123", "cannot read the colour"},
        {"taiga,300,0,0", "cannot read the colour"},
        {"taiga,0.2,0.4,0.3", "cannot read the colour"},
        {"taiga,7,51,102,85", "cannot read the colour"},
        {"taiga = #111111\nTaiga = #222222", "line 2: taiga has another colour on line 1"},
        {"GIMP Palette\n1 2 3\n", "line 2: no biome or Köppen class is named"},
        {"taiga,2.4E+02,220,160", "cannot read the colour"},
        {"B,G,R,name\n85,102,51,taiga", "line 1: the columns are not in the order"},
        {"Dear diary\n", "gives no biome"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ww_error error;
        assert_refused(
            ww_decode_palette(ww_file_of("mine.txt", cases[i][0]), &(ww_class_colours){0}, &error),
            &error, WW_BAD_FILE, cases[i][1]);
        assert_mentions(error.message, "'mine.txt'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_it_gives_the_same_colours),
        cmocka_unit_test(any_colour_of_any_class_is_read_back),
        cmocka_unit_test(mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
