#include "base/noise.h"

#include "base/maths.h"

// The finaliser of MurmurHash3: each input bit flips about half of the output.
static uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16);
}

static uint32_t hash(uint32_t state, uint32_t value) {
    return scramble(scramble(state + 0x9E3779B9U) ^ value);
}

float ww_random(uint32_t seed, uint32_t index) {
    return (float)(hash(seed, index) >> 8) / (float)(1 << 24);
}

// One lattice corner's share: a slope toward one of a cube's twelve edges, fading with distance.
static inline float corner_noise(uint32_t seed, const int corner[3], const float point[3]) {
    const float unskew = (float)(corner[0] + corner[1] + corner[2]) / 6;
    float offset[3];
    float reach = 0.5F;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = point[axis] - ((float)corner[axis] - unskew);
        reach -= ww_square(offset[axis]);
    }
    if (reach <= 0) {
        return 0;
    }
    const uint32_t bits =
        hash(hash(hash(seed, (uint32_t)corner[0]), (uint32_t)corner[1]), (uint32_t)corner[2]);
    const uint32_t flat_axis = (bits >> 2) % 3;
    const float first = offset[(flat_axis + 1) % 3];
    const float second = offset[(flat_axis + 2) % 3];
    const float slope = (bits & 1 ? first : -first) + (bits & 2 ? second : -second);
    return ww_square(ww_square(reach)) * slope;
}

float ww_simplex(uint32_t seed, const float point[3]) {
    const float skew = (point[0] + point[1] + point[2]) / 3;
    int corner[3];
    float within[3];
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (int)floorf(point[axis] + skew);
        within[axis] = point[axis] + skew - (float)corner[axis];
    }
    // The simplex's corners lie along the cell's axes, taken in order of the point's offsets.
    float sum = corner_noise(seed, corner, point);
    for (int step = 0; step < 3; step++) {
        int axis = within[1] > within[0] ? 1 : 0;
        axis = within[2] > within[axis] ? 2 : axis;
        within[axis] = -1;
        corner[axis]++;
        sum += corner_noise(seed, corner, point);
    }
    const float to_unit_range = 76;
    return to_unit_range * sum;
}
