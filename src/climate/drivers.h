// What lies behind the climate at a place, for pictures and explanations. Safe from many threads.
#ifndef WW_CLIMATE_DRIVERS_H
#define WW_CLIMATE_DRIVERS_H

#include "climate/sample.h"

typedef struct ww_current {
    ww_months u_m_per_s, v_m_per_s; // toward east and north
    ww_months warmth_k;             // what currents and upwelling add to the sea
} ww_current;

ww_current ww_current_at(const ww_model *model, double lat_deg, double lon_deg);

// The mean of that warmth over all the sea of a latitude. A current is warm or cold against this.
ww_months ww_usual_current_warmth_k(const ww_model *model, double lat_deg);

// The share of the rain that is left once the hexes' high ground has taken its water.
ww_months ww_rain_left_by_hexes(const ww_model *model, double lat_deg, double lon_deg);

// The share of the air's water that high ground upwind has taken, from 0 to 1.
ww_months ww_rain_shadow_at(const ww_model *model, double lat_deg, double lon_deg);

// The share of the rain of a month (1 to 12) or of WW_WHOLE_YEAR that high ground costs a place.
// It is 0 on a slope whose own lift makes up for the water that the air has lost.
float ww_rain_lost_at(const ww_model *model, double lat_deg, double lon_deg, int month);

#endif
