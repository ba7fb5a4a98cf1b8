// Gives the weather's decks of cloud their shapes, down to the size of a pixel.
#ifndef WW_RENDER_LAYERS_SKY_CLOUD_SHAPES_H
#define WW_RENDER_LAYERS_SKY_CLOUD_SHAPES_H

#include "weather/weather.h"

typedef struct ww_cloud_grain {
    int seed, day;
    float km_rad;    // the angle of one kilometre
    float pixel_rad; // nothing finer is drawn
} ww_cloud_grain;

typedef struct ww_cloud_shapes {
    float opacity[WW_AIR_BATCH];
    float top[WW_AIR_BATCH]; // its height, whose slopes from pixel to pixel are about 1
} ww_cloud_shapes;

void ww_shape_clouds(const ww_cloud_grain *grain, const ww_skies *skies, ww_cloud_shapes *shapes);

#endif
