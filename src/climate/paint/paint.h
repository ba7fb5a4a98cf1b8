// The author's paintings: how a world takes them, what they do to a place, and the notes on them.
#ifndef WW_CLIMATE_PAINT_PAINT_H
#define WW_CLIMATE_PAINT_PAINT_H

#include "base/painting.h"
#include "climate/paint/layer.h"
#include "climate/sample.h"

// The caller frees the layer's arena whether or not this succeeds.
ww_status ww_read_paint_layer(ww_paint_layer *layer, ww_paint_kind kind,
                              const ww_painting *painting, const ww_class_colours *colours,
                              ww_error *error);

ww_status ww_check_painting_shapes(const ww_model *model, ww_error *error);

float ww_painted_warmth_k(const ww_model *model, double lat_deg, double lon_deg);
float ww_painted_rain_factor(const ww_model *model, double lat_deg, double lon_deg);
void ww_paint_months(const ww_model *model, double lat_deg, double lon_deg, ww_climate *climate);

// The biome of a place on land whose year would give it `natural`.
ww_biome ww_painted_biome(const ww_model *model, double lat_deg, double lon_deg,
                          const ww_year *year, ww_biome natural);

// Says how each painting was read, and warns of any that changes nothing.
void ww_note_paintings(const ww_model *model, ww_notes *notes);

#endif
