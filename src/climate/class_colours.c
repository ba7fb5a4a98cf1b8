#include "climate/class_colours.h"

uint32_t ww_biome_rgb(ww_biome biome) {
    static const uint32_t colours[WW_BIOME_COUNT] = {
        [WW_BIOME_SEA] = 0xa3c6d9,
        [WW_BIOME_TROPICAL_RAINFOREST] = 0x3b8253,
        [WW_BIOME_TROPICAL_SEASONAL_FOREST] = 0x83aa51,
        [WW_BIOME_SAVANNA] = 0xdacf74,
        [WW_BIOME_THORN_SCRUB] = 0xd6a966,
        [WW_BIOME_HOT_DESERT] = 0xf9e0a0,
        [WW_BIOME_COLD_DESERT] = 0xd9c9b3,
        [WW_BIOME_STEPPE] = 0xd9d7a7,
        [WW_BIOME_GRASSLAND] = 0xb9cd85,
        [WW_BIOME_MEDITERRANEAN_SCRUB] = 0xb19c66,
        [WW_BIOME_SUBTROPICAL_FOREST] = 0x62a26d,
        [WW_BIOME_TEMPERATE_FOREST] = 0x96be85,
        [WW_BIOME_TEMPERATE_RAINFOREST] = 0x3e7f76,
        [WW_BIOME_TAIGA] = 0x729f8e,
        [WW_BIOME_ALPINE_MEADOW] = 0xb3a6b4,
        [WW_BIOME_TUNDRA] = 0xbfc5b6,
        [WW_BIOME_GLACIER] = 0xf8fafb,
        [WW_BIOME_LAKE] = 0x6fa8dc,
        [WW_BIOME_WETLAND] = 0x5fb0a0,
        [WW_BIOME_SALT_FLAT] = 0xf0dfe0,
    };
    return colours[biome];
}

// The colours of Beck et al. (2018), which readers of Köppen maps know.
static uint32_t usual_koppen_rgb(ww_koppen koppen) {
    static const uint32_t colours[WW_KOPPEN_COUNT] = {
        [WW_KOPPEN_SEA] = 0xdde8ec, [WW_AF] = 0x0000ff,  [WW_AM] = 0x0078ff,  [WW_AW] = 0x46aafa,
        [WW_BWH] = 0xff0000,        [WW_BWK] = 0xff9696, [WW_BSH] = 0xf5a500, [WW_BSK] = 0xffdc64,
        [WW_CSA] = 0xffff00,        [WW_CSB] = 0xc8c800, [WW_CSC] = 0x969600, [WW_CWA] = 0x96ff96,
        [WW_CWB] = 0x64c864,        [WW_CWC] = 0x329632, [WW_CFA] = 0xc8ff50, [WW_CFB] = 0x64ff50,
        [WW_CFC] = 0x32c800,        [WW_DSA] = 0xff00ff, [WW_DSB] = 0xc800c8, [WW_DSC] = 0x963296,
        [WW_DSD] = 0x966496,        [WW_DWA] = 0xaaafff, [WW_DWB] = 0x5a78dc, [WW_DWC] = 0x4b50b4,
        [WW_DWD] = 0x320087,        [WW_DFA] = 0x00ffff, [WW_DFB] = 0x37c8ff, [WW_DFC] = 0x007d7d,
        [WW_DFD] = 0x00465f,        [WW_ET] = 0xb2b2b2,  [WW_EF] = 0x666666,
    };
    return colours[koppen];
}

uint32_t ww_chosen_biome_rgb(const ww_class_colours *colours, ww_biome biome) {
    return colours->biomes[biome].chosen ? colours->biomes[biome].rgb : ww_biome_rgb(biome);
}

uint32_t ww_chosen_koppen_rgb(const ww_class_colours *colours, ww_koppen koppen) {
    return colours->koppen[koppen].chosen ? colours->koppen[koppen].rgb : usual_koppen_rgb(koppen);
}
