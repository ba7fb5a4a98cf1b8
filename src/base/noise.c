#include "base/noise.h"

#include "base/maths.h"

// The finaliser of MurmurHash3: each input bit flips about half of the output.
WW_INLINE uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16);
}

WW_INLINE uint32_t hash(uint32_t state, uint32_t value) {
    return scramble(scramble(state + 0x9E3779B9U) ^ value);
}

float ww_random(uint32_t seed, uint32_t index) {
    return (float)(hash(seed, index) >> 8) / (float)(1 << 24);
}

// One lattice corner's share: a slope toward one of a cube's twelve edges, fading with distance.
// It has no branch, so that a simplex's four corners run as the lanes of a vector.
WW_INLINE float corner_noise(uint32_t seed, int i, int j, int k, const float point[3]) {
    const float unskew = (float)(i + j + k) / 6;
    const float x = point[0] - ((float)i - unskew);
    const float y = point[1] - ((float)j - unskew);
    const float z = point[2] - ((float)k - unskew);
    const float reach = ww_max(0.5F - x * x - y * y - z * z, 0);
    const uint32_t bits = hash(hash(hash(seed, (uint32_t)i), (uint32_t)j), (uint32_t)k);
    const uint32_t flat_axis = (bits >> 2) % 3;
    const float first = flat_axis == 0 ? y : flat_axis == 1 ? z : x;
    const float second = flat_axis == 0 ? z : flat_axis == 1 ? x : y;
    const float slope = (bits & 1 ? first : -first) + (bits & 2 ? second : -second);
    return ww_square(ww_square(reach)) * slope;
}

WW_VECTORISED float ww_simplex(uint32_t seed, const float point[3]) {
    const float skew = (point[0] + point[1] + point[2]) / 3;
    int cell[3];
    float within[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)floorf(point[axis] + skew);
        within[axis] = point[axis] + skew - (float)cell[axis];
    }
    // The simplex's corners lie along the cell's axes, taken in order of the point's offsets.
    const int turn[3] = {(within[1] > within[0]) + (within[2] > within[0]),
                         (within[0] >= within[1]) + (within[2] > within[1]),
                         (within[0] >= within[2]) + (within[1] >= within[2])};
    float shares[4];
#pragma omp simd simdlen(4)
    for (int corner = 0; corner < 4; corner++) {
        shares[corner] =
            corner_noise(seed, cell[0] + (turn[0] < corner), cell[1] + (turn[1] < corner),
                         cell[2] + (turn[2] < corner), point);
    }
    const float to_unit_range = 76;
    return to_unit_range * (shares[0] + shares[1] + shares[2] + shares[3]);
}
