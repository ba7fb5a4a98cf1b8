// What `info` measures on a map that has been read and placed.
#ifndef WW_CLI_SURVEY_H
#define WW_CLI_SURVEY_H

#include "world/core/world.h"

typedef struct ww_survey {
    int file_width, file_height;
    size_t blank_cells;
    double lowest_sample, highest_sample; // NaN if all are blank
    double sea_level;  // as given, or else the highest sample of the sea; NaN if it has none
    double land_share; // of the area
    double peak_m;
    double width_km, height_km; // the first at the middle latitude
    ww_hex_grid hexes;
} ww_survey;

ww_status ww_survey_map(const ww_world *world, ww_survey *survey, ww_error *error);

#endif
