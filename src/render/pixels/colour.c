#include "render/pixels/colour.h"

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

WW_VECTORISED void ww_scale_tints(const ww_scale *scale, ww_tints *tints) {
    const ww_span range = ww_run_range(tints->value);
    const int first = stop_below(scale, range.low);
    const int last = stop_below(scale, range.high);
    const ww_colour lowest = ww_rgb(scale->stops[first].rgb);
    WW_EACH_PIXEL(i) {
        ww_set_tint(tints, i, lowest);
    }
    // A value has gone all the way to each stop below it, and none of the way to those above the
    // next.
    for (const ww_stop *pair = &scale->stops[first]; pair <= &scale->stops[last]; pair++) {
        const float from = pair[0].value;
        const float per_unit = 1 / (pair[1].value - from);
        const ww_colour next = ww_rgb(pair[1].rgb);
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_blend_tint(tints, i, next, ww_clamp((tints->value[i] - from) * per_unit, 0, 1));
        }
    }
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

void ww_fill_rgb(cairo_t *cr, uint32_t rgb, float opacity) {
    ww_dip(cr, rgb, opacity);
    cairo_fill(cr);
}

void ww_stroke_rgb(cairo_t *cr, uint32_t rgb, float opacity, double width_pt) {
    ww_dip(cr, rgb, opacity);
    cairo_set_line_width(cr, width_pt);
    cairo_stroke(cr);
}
