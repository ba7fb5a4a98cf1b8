// The figures of an explanation. Each fills a box, in points, on any cairo context, and leaves the
// context as it found it.
#ifndef WW_RENDER_EXPLAIN_FIGURES_H
#define WW_RENDER_EXPLAIN_FIGURES_H

#include "climate/explain/explain.h"
#include "render/explain/locality.h"
#include "render/sheet/sheet.h"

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

#endif
