#include "base/noise.h"

// One lattice corner's share: a slope toward one of a cube's twelve edges, fading with distance.
// It has no branch, so that a simplex's four corners run as the lanes of a vector.
WW_INLINE float corner_noise(uint32_t seed, int i, int j, int k, float at_x, float at_y,
                             float at_z) {
    const float unskew = (float)(i + j + k) / 6;
    const float x = at_x - ((float)i - unskew);
    const float y = at_y - ((float)j - unskew);
    const float z = at_z - ((float)k - unskew);
    const float reach = ww_max(0.5F - x * x - y * y - z * z, 0);
    const uint32_t bits = ww_hash(ww_hash(ww_hash(seed, (uint32_t)i), (uint32_t)j), (uint32_t)k);
    const uint32_t flat_axis = (bits >> 2) % 3;
    const float first = flat_axis == 0 ? y : flat_axis == 1 ? z : x;
    const float second = flat_axis == 0 ? z : flat_axis == 1 ? x : y;
    const float slope = (bits & 1 ? first : -first) + (bits & 2 ? second : -second);
    return ww_square(ww_square(reach)) * slope;
}

// A point's cell of the skewed lattice. The simplex's corners lie along the cell's axes, which take
// their turns in order of the point's offsets.
typedef struct simplex {
    int i, j, k;
    int i_turn, j_turn, k_turn;
} simplex;

WW_INLINE simplex simplex_of(float x, float y, float z) {
    const float skew = (x + y + z) / 3;
    const int i = ww_floor_int(x + skew);
    const int j = ww_floor_int(y + skew);
    const int k = ww_floor_int(z + skew);
    const float u = x + skew - (float)i;
    const float v = y + skew - (float)j;
    const float w = z + skew - (float)k;
    return (simplex){i, j, k, (v > u) + (w > u), (u >= v) + (w > v), (u >= w) + (v >= w)};
}

WW_INLINE float share_of(uint32_t seed, simplex cell, int corner, float x, float y, float z) {
    return corner_noise(seed, cell.i + (cell.i_turn < corner), cell.j + (cell.j_turn < corner),
                        cell.k + (cell.k_turn < corner), x, y, z);
}

static const float TO_UNIT_RANGE = 76;

WW_VECTORISED float ww_simplex(uint32_t seed, const float point[3]) {
    const simplex cell = simplex_of(point[0], point[1], point[2]);
    float shares[4];
#pragma omp simd simdlen(4)
    for (int corner = 0; corner < 4; corner++) {
        shares[corner] = share_of(seed, cell, corner, point[0], point[1], point[2]);
    }
    return TO_UNIT_RANGE * (shares[0] + shares[1] + shares[2] + shares[3]);
}

WW_VECTORISED void ww_simplex_many(uint32_t seed, int count, const float *x, const float *y,
                                   const float *z, float *restrict values) {
    for (int at = 0; at < count; at++) {
        const simplex cell = simplex_of(x[at], y[at], z[at]);
        values[at] = TO_UNIT_RANGE * (share_of(seed, cell, 0, x[at], y[at], z[at]) +
                                      share_of(seed, cell, 1, x[at], y[at], z[at]) +
                                      share_of(seed, cell, 2, x[at], y[at], z[at]) +
                                      share_of(seed, cell, 3, x[at], y[at], z[at]));
    }
}
