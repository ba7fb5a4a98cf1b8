// The sheet that explains a place, and its figures. Each figure fills a box, in points, on any
// cairo context, and leaves the context as it found it.
#ifndef WW_RENDER_EXPLAIN_H
#define WW_RENDER_EXPLAIN_H

#include "climate/explain/explain.h"
#include "render/sheet.h"

// What a picture of the ground shows, for its key.
typedef struct ww_shown_ground {
    uint32_t biomes; // a bit for each
    bool beyond_map;
} ww_shown_ground;

// Bars of rain under a line of temperature.
void ww_draw_climate_chart(cairo_t *cr, ww_box box, const ww_place *place, ww_units units);

// A petal for each quarter that a month's mean wind blows from, a ring longer for each such month.
void ww_draw_wind_rose(cairo_t *cr, ww_box box, const ww_place *place, ww_units units);

// The air's path over the biomes, with those of the other months faint. It has as many pixels as
// the context's scale calls for. Failure puts the context in an error state.
ww_shown_ground ww_draw_air_map(cairo_t *cr, ww_box box, const ww_scene *scene,
                                const ww_explanation *about);

// Its key, in as many rows as it needs. Returns the height.
double ww_draw_air_map_key(cairo_t *cr, ww_point corner, double width_pt, const ww_scene *scene,
                           ww_shown_ground shown);

// The ground under the path and the water in the air above it, from upwind to the place.
void ww_draw_air_profile(cairo_t *cr, ww_box box, const ww_scene *scene,
                         const ww_explanation *about);

// All four, and the reasons. Its context is the ww_explanation.
ww_composer ww_compose_explanation;

// The inks and axes that an explanation's figures share.

enum {
    WW_RAIN_INK = 0x2c6aa6,
    WW_RAIN_WASH = 0x8fb8d8,
    WW_WARMTH_INK = 0xb8501e,
    WW_RULE_INK = 0xdfdacd,
};

// `steps` round steps from `low`, in the reader's units.
typedef struct ww_plot_axis {
    double low, step;
    int steps;
} ww_plot_axis;

// The finest such axis that spans the values.
ww_plot_axis ww_axis_over(double low, double high, int steps);

ww_type ww_small_type(uint32_t rgb, ww_align align);
void ww_stroke_in(cairo_t *cr, uint32_t rgb, double width_pt);

void ww_draw_dot(cairo_t *cr, ww_point centre, double radius_pt, uint32_t rgb);

// The mark of a range's crest.
void ww_draw_peak(cairo_t *cr, ww_point centre);

#endif
