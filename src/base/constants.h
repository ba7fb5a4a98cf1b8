// The model's fitted constants. Their one table is constants.def, which tools/calibrate rewrites.
#ifndef WW_BASE_CONSTANTS_H
#define WW_BASE_CONSTANTS_H

typedef struct ww_constants {
#define CONSTANT(name, value, low, high, unit) float name;
#include "base/constants.def"
#undef CONSTANT
} ww_constants;

ww_constants ww_fitted_constants(void);

#endif
