#include "climate/paint/paint.h"
#include "support/checks.h"

enum {
    SIDE = 48
};

// Blocks of each biome, and single pixels below them.
static ww_biome biome_at(int pixel) {
    const int row = pixel / SIDE;
    const int patch = row < SIDE / 2 ? row / 8 * 6 + pixel % SIDE / 8 : pixel * 7;
    return patch % WW_BIOME_COUNT;
}

static void an_overlay_in_the_users_colours_gives_its_biomes_back(void **state) {
    (void)state;
    const ww_class_colours colours = {.biomes = {
                                          [WW_BIOME_GLACIER] = {true, 0xffffff},
                                          [WW_BIOME_TUNDRA] = {true, 0x808080},
                                          [WW_BIOME_COLD_DESERT] = {true, 0},
                                          [WW_BIOME_GRASSLAND] = {true, 0x00ff00},
                                          [WW_BIOME_TAIGA] = {true, ww_biome_rgb(WW_BIOME_SAVANNA)},
                                          [WW_BIOME_SAVANNA] = {true, ww_biome_rgb(WW_BIOME_TAIGA)},
                                          [WW_BIOME_STEPPE] = {true, 0xaa0000},
                                          [WW_BIOME_THORN_SCRUB] = {true, 0xaa0002},
                                      }};
    unsigned char rgba[SIDE * SIDE][4];
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const ww_rgb_levels paint = ww_levels_of(ww_chosen_biome_rgb(&colours, biome_at(pixel)));
        memcpy(rgba[pixel],
               (unsigned char[]){(uint8_t)paint.red, (uint8_t)paint.green, (uint8_t)paint.blue,
                                 biome_at(pixel) ? 255 : 0},
               4);
    }
    ww_paint_layer layer;
    assert_int_equal(ww_read_paint_layer(&layer, WW_PAINT_BIOMES,
                                         &(ww_painting){SIDE, SIDE, .rgba = *rgba}, &colours, NULL),
                     WW_OK);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const ww_biome biome = biome_at(pixel);
        const bool shared = biome == WW_BIOME_STEPPE || biome == WW_BIOME_THORN_SCRUB;
        assert_int_equal(layer.marks[pixel], shared ? WW_MARK_BLANK : (int)biome);
    }
    ww_arena_free(&layer.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlay_in_the_users_colours_gives_its_biomes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
