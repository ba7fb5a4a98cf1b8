// The model: its inputs, and each stage's results. The world fills it and runs the stages.
#ifndef WW_CLIMATE_MODEL_H
#define WW_CLIMATE_MODEL_H

#include "base/planet.h"
#include "climate/paint/paint.h"
#include "climate/rivers/rivers.h"
#include "hex/hexes.h"

typedef enum ww_wetness {
    WW_WETNESS_NATURAL,
    WW_WETNESS_DRY,
    WW_WETNESS_NORMAL,
    WW_WETNESS_WET,
} ww_wetness;

typedef struct ww_climate_params {
    ww_wetness wetness;
    double rivers; // how many are shown, as a multiple of the usual
    bool keeps_save_rivers;
    double full_paint_warmth_k, full_paint_rain_factor;
} ww_climate_params;

struct ww_model {
    ww_planet_params planet;
    ww_hex_params hex;
    ww_climate_params climate;
    ww_constants constants;
    ww_progress progress;
    ww_heightmap heightmap;
    ww_paint_layer paintings[WW_PAINT_KINDS]; // with their strokes; they own nothing
    ww_painting masks[WW_MASK_KINDS];         // the pixels of each are NULL if there is none
    ww_painting save_rivers;                  // likewise
    ww_class_colours colours;

    ww_stage first_stale;
    bool previewed; // the hexes are rough
    ww_terrains terrains;
    ww_globe globe;
    ww_hexes hexes;
    float rain_scale; // from `wetness`
    ww_rivers rivers;
};

// Whether another wind takes the place of the planet's own, which alone follows the pressure.
static inline bool ww_wind_is_given(const ww_model *model) {
    return !isnan(model->planet.wind[0]) || model->globe.given_wind;
}

// Fails for a place off the view, or a model that is stale.
ww_status ww_model_sample(const ww_model *model, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error);

void ww_scale_rain_to_wetness(ww_model *model);

#endif
