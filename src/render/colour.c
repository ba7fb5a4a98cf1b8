#include "render/colour.h"

// The first stop of the pair that holds the value.
static int stop_below(const ww_scale *scale, float value) {
    int index = 0;
    while (index + 2 < scale->count && scale->stops[index + 1].value <= value) {
        index++;
    }
    return index;
}

ww_colour ww_scale_colour(const ww_scale *scale, float value) {
    const ww_stop *pair = &scale->stops[stop_below(scale, value)];
    const float share = (value - pair[0].value) / (pair[1].value - pair[0].value);
    return ww_blend(ww_rgb(pair[0].rgb), ww_rgb(pair[1].rgb), ww_clamp(share, 0, 1));
}

ww_scale ww_scale_within(const ww_scale *scale, ww_span range) {
    ww_scale part = {0};
    for (int index = stop_below(scale, range.low); index < scale->count; index++) {
        part.stops[part.count++] = scale->stops[index];
        if (part.count >= 2 && scale->stops[index].value >= range.high) {
            break;
        }
    }
    return part;
}
