#include "climate/koppen.h"

#include "base/planet.h"

static const struct {
    const char *code, *description;
} classes[WW_KOPPEN_COUNT] = {
    {"sea", "sea"},
    {"Af", "tropical rainforest"},
    {"Am", "tropical monsoon"},
    {"Aw", "tropical savanna"},
    {"BWh", "hot desert"},
    {"BWk", "cold desert"},
    {"BSh", "hot steppe"},
    {"BSk", "cold steppe"},
    {"Csa", "Mediterranean, hot summer"},
    {"Csb", "Mediterranean, warm summer"},
    {"Csc", "Mediterranean, cool summer"},
    {"Cwa", "subtropical, dry winter"},
    {"Cwb", "highland, dry winter"},
    {"Cwc", "cool highland, dry winter"},
    {"Cfa", "humid subtropical"},
    {"Cfb", "oceanic"},
    {"Cfc", "subpolar oceanic"},
    {"Dsa", "continental, dry hot summer"},
    {"Dsb", "continental, dry warm summer"},
    {"Dsc", "subarctic, dry summer"},
    {"Dsd", "severe subarctic, dry summer"},
    {"Dwa", "hot-summer continental, dry winter"},
    {"Dwb", "warm-summer continental, dry winter"},
    {"Dwc", "subarctic, dry winter"},
    {"Dwd", "severe subarctic, dry winter"},
    {"Dfa", "humid continental, hot summer"},
    {"Dfb", "humid continental, warm summer"},
    {"Dfc", "subarctic"},
    {"Dfd", "severe subarctic"},
    {"ET", "tundra"},
    {"EF", "ice cap"},
};

const char *ww_koppen_code(ww_koppen koppen) {
    return classes[koppen].code;
}

const char *ww_koppen_description(ww_koppen koppen) {
    return classes[koppen].description;
}

typedef struct half_year {
    float warmth_c, rain_mm, driest_mm, wettest_mm;
} half_year;

WW_INLINE half_year summarise_half(const ww_months *temperature_c, const ww_months *rain_mm,
                                   int first) {
    half_year half = {.driest_mm = INFINITY};
#pragma GCC unroll 6
    for (int i = first; i < first + WW_MONTHS / 2; i++) {
        const int m = i % WW_MONTHS;
        half.warmth_c += temperature_c->in[m];
        half.rain_mm += rain_mm->in[m];
        half.driest_mm = ww_min(half.driest_mm, rain_mm->in[m]);
        half.wettest_mm = ww_max(half.wettest_mm, rain_mm->in[m]);
    }
    return half;
}

// Four values, the greatest first.
typedef struct ranking {
    float first, second, third, fourth;
} ranking;

WW_INLINE ranking rank_four(const float v[4]) {
    const float highs[2] = {ww_max(v[0], v[1]), ww_max(v[2], v[3])};
    const float lows[2] = {ww_min(v[0], v[1]), ww_min(v[2], v[3])};
    const float middles[2] = {ww_min(highs[0], highs[1]), ww_max(lows[0], lows[1])};
    return (ranking){ww_max(highs[0], highs[1]), ww_max(middles[0], middles[1]),
                     ww_min(middles[0], middles[1]), ww_min(lows[0], lows[1])};
}

// Pairing the best of one ranking with the worst of the other leaves the top four of both
// (Batcher).
WW_INLINE ranking top_four(ranking a, ranking b) {
    return rank_four((const float[]){ww_max(a.first, b.fourth), ww_max(a.second, b.third),
                                     ww_max(a.third, b.second), ww_max(a.fourth, b.first)});
}

// A month evaporates its own rain first. The soil then carries some of the wet months' surplus into
// the dry ones, as a bucket does in a year with one wet season.
WW_INLINE void balance_water(const ww_months *temperature_c, const ww_months *rain_mm,
                             ww_year *year) {
    const float growth_c = 5;
    const float soil_mm = 120;
    ww_months potential_mm;
    ww_months at_once_mm;
    ww_months growth_k;
    WW_EACH_LANE(m) {
        potential_mm.in[m] = ww_potential_evaporation_mm(temperature_c->in[m]);
        at_once_mm.in[m] = ww_min(rain_mm->in[m], potential_mm.in[m]);
        growth_k.in[m] = ww_max(temperature_c->in[m] - growth_c, 0);
    }
    year->growing_degree_days = WW_DAYS_PER_MONTH * ww_months_sum(&growth_k);
    year->potential_evaporation_mm = ww_months_sum(&potential_mm);
    year->evaporation_mm = ww_min(ww_months_sum(&at_once_mm) + soil_mm,
                                  ww_min(year->rain_mm, year->potential_evaporation_mm));
}

WW_VECTORISED ww_year ww_summarise_year(const ww_months *temperature_c, const ww_months *rain_mm) {
    const int april = 3;
    const int october = 9;
    const half_year from_april = summarise_half(temperature_c, rain_mm, april);
    const half_year from_october = summarise_half(temperature_c, rain_mm, october);
    const bool northern = from_april.warmth_c > from_october.warmth_c;
    const half_year summer = northern ? from_april : from_october;
    const half_year winter = northern ? from_october : from_april;

    const ranking thirds[3] = {rank_four(temperature_c->in), rank_four(temperature_c->in + 4),
                               rank_four(temperature_c->in + 8)};
    const ranking hottest_c = top_four(top_four(thirds[0], thirds[1]), thirds[2]);
    const float coldest_c = ww_min(ww_min(thirds[0].fourth, thirds[1].fourth), thirds[2].fourth);
    ww_year year = {
        .mean_c = (summer.warmth_c + winter.warmth_c) / WW_MONTHS,
        .hottest_c = hottest_c.first,
        .coldest_c = coldest_c,
        .fourth_hottest_c = hottest_c.fourth,
        .rain_mm = summer.rain_mm + winter.rain_mm,
        .summer_rain_mm = summer.rain_mm,
        .driest_summer_mm = summer.driest_mm,
        .wettest_summer_mm = summer.wettest_mm,
        .driest_winter_mm = winter.driest_mm,
        .wettest_winter_mm = winter.wettest_mm,
    };
    balance_water(temperature_c, rain_mm, &year);
    return year;
}

float ww_dry_limit_mm(const ww_year *year) {
    // Rain that falls in summer is partly lost to the heat, so more of it is needed.
    float allowance_mm = 140;
    if (year->summer_rain_mm > 0.7F * year->rain_mm) {
        allowance_mm = 280;
    } else if (year->summer_rain_mm < 0.3F * year->rain_mm) {
        allowance_mm = 0;
    }
    return 20 * year->mean_c + allowance_mm;
}

static ww_koppen dry_class(const ww_year *year) {
    const bool hot = year->mean_c >= 18;
    if (year->rain_mm < ww_dry_limit_mm(year) / 2) {
        return hot ? WW_BWH : WW_BWK;
    }
    return hot ? WW_BSH : WW_BSK;
}

static ww_koppen tropical_class(const ww_year *year) {
    const float driest_mm = ww_min(year->driest_summer_mm, year->driest_winter_mm);
    if (driest_mm >= 60) {
        return WW_AF;
    }
    return driest_mm >= 100 - year->rain_mm / 25 ? WW_AM : WW_AW;
}

// The second letter: s, w or f.
static int dry_season(const ww_year *year) {
    const bool dry_summer =
        year->driest_summer_mm < 40 && year->driest_summer_mm < year->wettest_winter_mm / 3;
    const bool dry_winter = year->driest_winter_mm < year->wettest_summer_mm / 10;
    if (dry_winter && (!dry_summer || year->summer_rain_mm > year->rain_mm / 2)) {
        return 1;
    }
    return dry_summer ? 0 : 2;
}

// The third letter: a, b, c or d.
static int summer_heat(const ww_year *year) {
    if (year->hottest_c >= 22) {
        return 0;
    }
    if (year->fourth_hottest_c > 10) {
        return 1;
    }
    return year->coldest_c < -38 ? 3 : 2;
}

ww_koppen ww_koppen_class(const ww_year *year) {
    if (year->rain_mm < ww_dry_limit_mm(year)) {
        return dry_class(year);
    }
    if (year->coldest_c >= 18) {
        return tropical_class(year);
    }
    if (year->hottest_c <= 10) {
        return year->hottest_c > 0 ? WW_ET : WW_EF;
    }
    if (year->coldest_c > 0) {
        return (ww_koppen)(WW_CSA + 3 * dry_season(year) + summer_heat(year));
    }
    return (ww_koppen)(WW_DSA + 4 * dry_season(year) + summer_heat(year));
}
