// Potential evapotranspiration, for the globe, the rivers, the biomes and the pictures alike.
#ifndef WW_BASE_EVAPORATION_H
#define WW_BASE_EVAPORATION_H

#include "base/fastmath.h"

// In a month. After Oudin et al. (2005), under the sun of a growing season.
WW_INLINE float ww_potential_evaporation_mm(float month_c) {
    const float sublimation_mm = 1;
    const float onset_c = -5;
    const float mm_per_k = 4.2F;
    return sublimation_mm + mm_per_k * ww_max(month_c - onset_c, 0);
}

#endif
