#include "climate/snow.h"

#include "base/maths.h"

static const float daily_k = 5; // of the days about their month's mean
static const float melt_mm_per_degree_day = 3;
static const float days_per_month = 30.4F;
static const float sublimation_mm = 3; // a month; it keeps the driest cold deserts bare

// The mean of the days' degrees above freezing, if they are spread evenly.
WW_INLINE float thaw_k(float mean_c) {
    const float partial_k = ww_square(ww_max(mean_c + daily_k, 0)) / (4 * daily_k);
    return mean_c > daily_k ? mean_c : partial_k;
}

WW_VECTORISED ww_months ww_snow_pack_mm(const ww_climate *climate, float warmer_k) {
    ww_months gain_mm;
    WW_EACH_LANE(month) {
        const float mean_c = climate->temperature_c.in[month] + warmer_k;
        const float fall_mm = climate->rain_mm.in[month] * ww_smoothstep(daily_k, -daily_k, mean_c);
        gain_mm.in[month] =
            fall_mm - sublimation_mm - melt_mm_per_degree_day * days_per_month * thaw_k(mean_c);
    }
    ww_months pack_mm = {0};
    if (ww_months_max(&gain_mm) <= 0) {
        return pack_mm;
    }
    float lying_mm = 0;
    for (int year = 0; year < 2; year++) {
        WW_EACH_MONTH(month) {
            const float before_mm = lying_mm;
            lying_mm = ww_max(lying_mm + gain_mm.in[month], 0);
            pack_mm.in[month] = ww_max(before_mm + gain_mm.in[month] / 2, 0);
        }
    }
    return pack_mm;
}

float ww_snow_cover(const ww_climate *climate, int month, float warmer_k, float spread_k) {
    const float hiding_mm = 12;
    const int reach = 2;
    float sum = 0;
    for (int step = -reach; step <= reach; step++) {
        const ww_months pack_mm =
            ww_snow_pack_mm(climate, warmer_k + spread_k * (float)step / (float)reach);
        if (pack_mm.in[month] <= 0) {
            break; // and the warmer ground has none either
        }
        sum += 1 - ww_exp(-pack_mm.in[month] / hiding_mm);
    }
    return sum / (float)(2 * reach + 1);
}
