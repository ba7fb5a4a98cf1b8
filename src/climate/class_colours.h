// The colours of classes, here and not with the renderer's because paintings are read by them.
// A zeroed set of chosen colours keeps all the usual ones.
#ifndef WW_CLIMATE_CLASS_COLOURS_H
#define WW_CLIMATE_CLASS_COLOURS_H

#include <stdint.h>

#include "climate/biome.h"

typedef struct ww_chosen_colour {
    bool chosen;
    uint32_t rgb;
} ww_chosen_colour;

typedef struct ww_class_colours {
    ww_chosen_colour biomes[WW_BIOME_COUNT], koppen[WW_KOPPEN_COUNT];
} ww_class_colours;

// The usual colour, as 0xrrggbb.
uint32_t ww_biome_rgb(ww_biome biome);

// The user's colour, or else the usual one.
uint32_t ww_chosen_biome_rgb(const ww_class_colours *colours, ww_biome biome);
uint32_t ww_chosen_koppen_rgb(const ww_class_colours *colours, ww_koppen koppen);

#endif
