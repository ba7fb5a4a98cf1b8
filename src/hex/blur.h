// Smoothing over a distance on the ground, whatever the size of the hexes.
#ifndef WW_HEX_BLUR_H
#define WW_HEX_BLUR_H

#include "hex/grid.h"

// A nearly Gaussian blur whose standard deviation, with the hexes' own coarseness, is `scale_km`.
// `spare` has room for two values for each hex.
void ww_hex_blur(const ww_hex_grid *grid, const float *from, float scale_km, float *spare,
                 float *to);

#endif
