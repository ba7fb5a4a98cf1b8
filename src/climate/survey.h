// Means over the dry land that is being worked on.
#ifndef WW_CLIMATE_SURVEY_H
#define WW_CLIMATE_SURVEY_H

#include "terrain/terrain.h"

enum {
    WW_QUICK_SURVEY_ACROSS = 400
};

typedef double ww_land_measure(const ww_model *model, double lat_deg, double lon_deg,
                               ww_ground ground);

// By area, over an even spread of the map's own pixels, at most `most_across` each way. 0 if none
// of them is land.
double ww_land_mean(const ww_model *model, ww_land_measure *measure, int most_across);

#endif
