// The colours that a user has chosen for classes. A zeroed set keeps all the usual ones.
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

#endif
