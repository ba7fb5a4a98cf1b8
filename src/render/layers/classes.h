// Biomes and Köppen classes, decided for each pixel of a panel at that pixel's own height.
#ifndef WW_RENDER_LAYERS_CLASSES_H
#define WW_RENDER_LAYERS_CLASSES_H

#include "render/panel/panel.h"
#include "render/sheet/legend.h"

typedef enum ww_scheme {
    WW_SCHEME_BIOME,
    WW_SCHEME_KOPPEN,
} ww_scheme;

typedef struct ww_classes {
    ww_scheme scheme;
    ww_colour colours[WW_KOPPEN_COUNT];
    int width, height;
    uint8_t *of_pixel; // 0 where a pixel holds no land
    bool shown[WW_KOPPEN_COUNT];
} ww_classes;

// Needs a landscape, but no pixels. Returns false when the arena fails or the panel is cancelled.
bool ww_classes_find(ww_classes *classes, ww_arena *arena, ww_panel *panel, ww_scheme scheme,
                     ww_wind_kind wind);

// Returns the range of the sea's values, for ww_legend_add_sea().
ww_span ww_paint_classes(ww_panel *panel, const ww_classes *classes);

// An overlay in which each pixel's blue is the number of its class.
void ww_paint_class_numbers(ww_panel *panel, ww_scheme scheme);

void ww_legend_add_classes(ww_legend *legend, const ww_classes *classes);

#endif
