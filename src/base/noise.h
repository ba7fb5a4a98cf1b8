// All of the model's randomness. Every value is a pure function of its seed and arguments.
#ifndef WW_BASE_NOISE_H
#define WW_BASE_NOISE_H

#include "base/maths.h"

// The finaliser of MurmurHash3: each input bit flips about half of the output.
WW_INLINE uint32_t ww_scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16);
}

WW_INLINE uint32_t ww_hash(uint32_t state, uint32_t value) {
    return ww_scramble(ww_scramble(state + 0x9E3779B9U) ^ value);
}

// Unlike floorf(), it vectorises on every processor.
WW_INLINE int ww_floor_int(float value) {
    return (int)value - ((float)(int)value > value);
}

// Draw number `index` of the seed's sequence, even in [0, 1).
WW_INLINE float ww_random(uint32_t seed, uint32_t index) {
    return (float)(int)(ww_hash(seed, index) >> 8) / (float)(1 << 24);
}

// Simplex noise (Perlin 2001), within about -1..1, with features about one unit wide.
float ww_simplex(uint32_t seed, const float point[3]);

// The same values at many points, several times as quickly.
void ww_simplex_many(uint32_t seed, int count, const float *x, const float *y, const float *z,
                     float *values);

#endif
