// Gaps in a grid of measured heights. No data may stand for the sea, or for ground that the survey
// missed.
#ifndef WW_IMPORT_VOIDS_H
#define WW_IMPORT_VOIDS_H

#include "import/import.h"

// Fills the gaps that are ground from their surroundings, and notes it. The rest stay NaN.
ww_status ww_fill_voids(const ww_import *import, const ww_grid *samples, ww_error *error);

#endif
