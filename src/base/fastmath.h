// Exponentials and logarithms from plain arithmetic, good to about one part in 100,000. Unlike
// libm's they vectorise, and give the same bits on every processor.
#ifndef WW_BASE_FASTMATH_H
#define WW_BASE_FASTMATH_H

#include <stdint.h>

#include "base/maths.h"

#define WW_LN2 0.69314718F

// A floor for whatever dies away step by step: arithmetic on subnormal floats is very slow.
#define WW_NEGLIGIBLE 1e-15F

// Compiles a hot function twice, and picks the AVX2 copy at run time. Both give the same bits.
#ifdef WW_HAVE_TARGET_CLONES
#define WW_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define WW_VECTORISED
#endif

// For the helpers of such a function, which would otherwise be left out of its AVX2 copy.
#define WW_INLINE static inline __attribute__((always_inline))

typedef union ww_float_bits {
    float value;
    int32_t bits;
} ww_float_bits;

enum {
    WW_MANTISSA_BITS = 23,
    WW_EXPONENT_BIAS = 127
};

WW_INLINE float ww_exp(float x) {
    const float doublings = ww_clamp(x, -40, 40) * (1 / WW_LN2);
    const int32_t biased = (int32_t)(doublings + (WW_EXPONENT_BIAS + 0.5F));
    const float rest = (doublings - (float)(biased - WW_EXPONENT_BIAS)) * WW_LN2;
    const ww_float_bits power = {.bits = biased * (1 << WW_MANTISSA_BITS)};
    const float tail = 1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120));
    return power.value * (1 + rest * (1 + rest * (0.5F + rest * tail)));
}

// Of a positive number, by the series of artanh.
WW_INLINE float ww_log(float x) {
    const ww_float_bits whole = {.value = x};
    const int32_t exponent = (whole.bits >> WW_MANTISSA_BITS) - WW_EXPONENT_BIAS;
    const ww_float_bits mantissa = {.bits = whole.bits - exponent * (1 << WW_MANTISSA_BITS)};
    const float root_two = 1.41421356F;
    const float z = (mantissa.value - root_two) / (mantissa.value + root_two);
    const float near_one = 2 * z * (1 + z * z * (1.0F / 3 + z * z * (1.0F / 5)));
    return ((float)exponent + 0.5F) * WW_LN2 + near_one;
}

WW_INLINE float ww_pow(float base, float exponent) {
    return ww_exp(exponent * ww_log(ww_max(base, 1e-9F)));
}

// The largest absolute value. Sizes are ordered as their bits are, and integers compare fastest.
WW_INLINE float ww_largest_size(const ww_months *values, int count) {
    const float *flat = (const float *)values;
    int32_t largest = 0;
    for (int i = 0; i < count * WW_MONTHS; i++) {
        const int32_t size = (ww_float_bits){.value = flat[i]}.bits & INT32_MAX;
        largest = size > largest ? size : largest;
    }
    return (ww_float_bits){.bits = largest}.value;
}

// A bell curve that is 1 at no offset.
WW_INLINE float ww_gaussian(float offset, float width) {
    return ww_exp(-0.5F * ww_square(offset / width));
}

// Follows a small value, and levels off smoothly at plus or minus `limit`.
WW_INLINE float ww_soft_clamp(float value, float limit) {
    return value / sqrtf(1 + ww_square(value / limit));
}

#endif
