#include "climate/koppen.h"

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

static half_year summarise_half(const ww_months *temperature_c, const ww_months *rain_mm,
                                int first) {
    half_year half = {.driest_mm = INFINITY};
    for (int i = first; i < first + WW_MONTHS / 2; i++) {
        const int m = i % WW_MONTHS;
        half.warmth_c += temperature_c->in[m];
        half.rain_mm += rain_mm->in[m];
        half.driest_mm = ww_min(half.driest_mm, rain_mm->in[m]);
        half.wettest_mm = ww_max(half.wettest_mm, rain_mm->in[m]);
    }
    return half;
}

ww_year ww_summarise_year(const ww_months *temperature_c, const ww_months *rain_mm) {
    const int april = 3;
    const int october = 9;
    const half_year from_april = summarise_half(temperature_c, rain_mm, april);
    const half_year from_october = summarise_half(temperature_c, rain_mm, october);
    const bool northern = from_april.warmth_c > from_october.warmth_c;
    const half_year *summer = northern ? &from_april : &from_october;
    const half_year *winter = northern ? &from_october : &from_april;

    float hottest_c[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    float coldest_c = INFINITY;
    WW_EACH_MONTH(m) {
        float month_c = temperature_c->in[m];
        coldest_c = ww_min(coldest_c, month_c);
        for (int rank = 0; rank < 4; rank++) {
            const float cooler_c = ww_min(hottest_c[rank], month_c);
            hottest_c[rank] = ww_max(hottest_c[rank], month_c);
            month_c = cooler_c;
        }
    }
    return (ww_year){
        .mean_c = (summer->warmth_c + winter->warmth_c) / WW_MONTHS,
        .hottest_c = hottest_c[0],
        .coldest_c = coldest_c,
        .fourth_hottest_c = hottest_c[3],
        .rain_mm = summer->rain_mm + winter->rain_mm,
        .summer_rain_mm = summer->rain_mm,
        .driest_summer_mm = summer->driest_mm,
        .wettest_summer_mm = summer->wettest_mm,
        .driest_winter_mm = winter->driest_mm,
        .wettest_winter_mm = winter->wettest_mm,
    };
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
