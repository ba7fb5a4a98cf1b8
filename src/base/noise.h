// All of the model's randomness. Every value is a pure function of its seed and arguments.
#ifndef WW_BASE_NOISE_H
#define WW_BASE_NOISE_H

#include <stdint.h>

// Draw number `index` of the seed's sequence, even in [0, 1).
float ww_random(uint32_t seed, uint32_t index);

// Simplex noise (Perlin 2001), within about -1..1, with features about one unit wide.
float ww_simplex(uint32_t seed, const float point[3]);

#endif
