// Small arithmetic shared by every stage. All of it inlines, so loops over months vectorise.
#ifndef WW_BASE_MATHS_H
#define WW_BASE_MATHS_H

#include <assert.h>
#include <math.h>
#include <stdint.h>

#include "windwright.h"

#define WW_PI 3.14159265358979323846
#define WW_RAD_PER_DEG (WW_PI / 180)
#define WW_EARTH_RADIUS_KM 6371.0
#define WW_SECONDS_PER_HOUR 3600
#define WW_SECONDS_PER_DAY 86400.0F // of Earth's

#define WW_EACH_MONTH(month) for (int month = 0; (month) < WW_MONTHS; (month)++)

// The same for a loop whose months do not depend on each other, run as the lanes of a vector.
#define WW_EACH_LANE(month) _Pragma("omp simd") for (int month = 0; month < WW_MONTHS; month++)

// One value for each month, side by side in memory.
typedef struct ww_months {
    float in[WW_MONTHS];
} ww_months;

static inline float ww_min(float a, float b) {
    return a < b ? a : b;
}

static inline float ww_max(float a, float b) {
    return a > b ? a : b;
}

static inline float ww_clamp(float value, float low, float high) {
    return ww_min(ww_max(value, low), high);
}

static inline double ww_clamp_double(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline int ww_clamp_int(int value, int low, int high) {
    const int raised = value < low ? low : value;
    return raised > high ? high : raised;
}

// The remainder in 0..period-1, also of a negative value.
static inline int ww_wrap_int(int value, int period) {
    assert(period > 0);
    const int remainder = value % period;
    return remainder < 0 ? remainder + period : remainder;
}

// An index past either end comes round a line that wraps, and stops at the end of any other.
static inline int ww_index_within(int index, int count, bool wraps) {
    if (index >= 0 && index < count) {
        return index;
    }
    return wraps ? ww_wrap_int(index, count) : ww_clamp_int(index, 0, count - 1);
}

static inline double ww_cos_deg(double angle_deg) {
    return cos(angle_deg * WW_RAD_PER_DEG);
}

// For qsort(): the lowest first.
static inline int ww_compare_floats(const void *first, const void *second) {
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

static inline float ww_mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float ww_square(float value) {
    return value * value;
}

static inline float ww_length(float x, float y) {
    return sqrtf(x * x + y * y);
}

// 0 at `from`, 1 at `to`, and smooth between. `to` may be the lesser.
static inline float ww_smoothstep(float from, float to, float value) {
    const float share = ww_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

// The ratio of one step's weight to the next in a two-sided exponential blur of this variance.
static inline float ww_blur_decay(float variance_steps2) {
    return variance_steps2 / (variance_steps2 + 1 + sqrtf(2 * variance_steps2 + 1));
}

static inline ww_months ww_all_year(float value) {
    ww_months months;
    WW_EACH_MONTH(month) {
        months.in[month] = value;
    }
    return months;
}

static inline float ww_months_sum(const ww_months *months) {
    float sum = 0;
    WW_EACH_MONTH(month) {
        sum += months->in[month];
    }
    return sum;
}

static inline float ww_months_max(const ww_months *months) {
    float most = months->in[0];
    WW_EACH_MONTH(month) {
        most = ww_max(most, months->in[month]);
    }
    return most;
}

static inline float ww_months_mean(const ww_months *months) {
    return ww_months_sum(months) / WW_MONTHS;
}

// Exponentials and logarithms from plain arithmetic, good to about one part in 100,000. Unlike
// libm's they vectorise, and give the same bits on every processor.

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

// A binary heap, which gives back the index with the lowest key, and of equal ones the least.

// The owner makes room for all that it pushes.
typedef struct ww_heap {
    uint64_t *keys;
    int count;
} ww_heap;

// Priorities are never negative, so they are ordered as their bits are.
static inline void ww_heap_push(ww_heap *heap, float priority, int index) {
    const uint64_t key = (uint64_t)(ww_float_bits){.value = priority}.bits << 32 | (uint32_t)index;
    int slot = heap->count++;
    for (; slot > 0 && heap->keys[(slot - 1) / 2] > key; slot = (slot - 1) / 2) {
        heap->keys[slot] = heap->keys[(slot - 1) / 2];
    }
    heap->keys[slot] = key;
}

static inline int ww_heap_pop(ww_heap *heap) {
    uint64_t *keys = heap->keys;
    const int index = (int)(uint32_t)keys[0];
    const int count = --heap->count;
    const uint64_t last = keys[count];
    int slot = 0;
    for (int child = 1; child < count; child = 2 * slot + 1) {
        child += keys[child + 1] < keys[child];
        if (keys[child] >= last) {
            break;
        }
        keys[slot] = keys[child];
        slot = child;
    }
    keys[slot] = last;
    return index;
}

#endif
