// Colour scales for differences: pale at none, and darker either way, in hues that the colour-blind
// tell apart.
#ifndef WW_RENDER_INK_DIVERGING_H
#define WW_RENDER_INK_DIVERGING_H

#include "base/units.h"
#include "render/pixels/colour.h"

typedef enum ww_difference {
    WW_SEA_WARMTH,
    WW_TEMPERATURE_CHANGE,
    WW_RAIN_CHANGE,
    WW_PRESSURE_CHANGE,
    WW_SPEED_CHANGE,
    WW_SHADOW_CHANGE,
} ww_difference;

typedef struct ww_diverging {
    ww_scale scale; // metric, at numbers that are round in the unit
    ww_unit unit;   // of a difference, so 0 is 0 in any
} ww_diverging;

ww_diverging ww_diverging_in(ww_units units, ww_difference kind);

// For the share by which rain grows or shrinks: half and double lie equally far from the middle.
ww_scale ww_rain_gain_scale(void);

// For a share from 0 to 1.
extern const ww_unit ww_percent;

#endif
