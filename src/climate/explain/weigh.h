// Sharing a place's rain and warmth among their causes.
#ifndef WW_CLIMATE_EXPLAIN_WEIGH_H
#define WW_CLIMATE_EXPLAIN_WEIGH_H

#include "climate/explain/explain.h"

typedef struct ww_weights {
    // In e-folds of the year's rain: each month's part of what each cause does.
    ww_months rain[WW_CAUSE_KINDS];
    float current_k, current_felt_k; // in the sea, and as much of it as reaches the place
    float monsoon;                   // from 0 to 1
    float inland;                    // 0 where all the year's air is fresh from the sea, up to 1
} ww_weights;

// Needs all of the explanation but its causes and path.
void ww_weigh_rain(const ww_model *model, const ww_explanation *about, ww_weights *weights);

#endif
