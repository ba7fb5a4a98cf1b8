#include "likeness.h"

static const float soft_k = 0.8F;
static const float soft_e_folds = 0.13F;

static float warmer(float value_c, float limit_c) {
    return 1 / (1 + expf((limit_c - value_c) / soft_k));
}

static float wetter(float value_mm, float limit_mm) {
    const float floor_mm = 0.5F;
    return 1 /
           (1 + powf((ww_max(limit_mm, 0) + floor_mm) / (value_mm + floor_mm), 1 / soft_e_folds));
}

static float either(bool wanted, float chance) {
    return wanted ? chance : 1 - chance;
}

static float dry_limit_mm(const ww_year *year) {
    const float in_summer = year->summer_rain_mm / (year->rain_mm + 1e-3F);
    return 20 * year->mean_c +
           140 * (ww_smoothstep(0.22F, 0.38F, in_summer) + ww_smoothstep(0.62F, 0.78F, in_summer));
}

// The second letter of groups C and D: 0 is s, 1 is w and 2 is f.
static float season_likeness(const ww_year *year, int letter) {
    const float s = 1 - wetter(year->driest_summer_mm, ww_min(40, year->wettest_winter_mm / 3));
    const float w = 1 - wetter(year->driest_winter_mm, year->wettest_summer_mm / 10);
    const float summer_wetter = wetter(year->summer_rain_mm, year->rain_mm - year->summer_rain_mm);
    const float chances[] = {s * (1 - w * summer_wetter), w * (1 - s * (1 - summer_wetter)),
                             (1 - s) * (1 - w)};
    return chances[letter];
}

// The third letter, a to d.
static float heat_likeness(const ww_year *year, int letter) {
    const float hot = warmer(year->hottest_c, 22);
    const float long_summer = warmer(year->fourth_hottest_c, 10);
    const float short_summer = (1 - hot) * (1 - long_summer);
    const float mild = warmer(year->coldest_c, -38);
    const float chances[] = {hot, (1 - hot) * long_summer, short_summer * mild,
                             short_summer * (1 - mild)};
    return chances[letter];
}

likeness likeness_of(const ww_year *year, ww_koppen koppen) {
    const float humid = wetter(year->rain_mm, dry_limit_mm(year));
    const float tropical = warmer(year->coldest_c, 18);
    const float wooded = humid * (1 - tropical) * warmer(year->hottest_c, 10);
    const float temperate = wooded * warmer(year->coldest_c, 0);
    float group = 0;
    float within = 0;
    if (koppen <= WW_AW) {
        const float driest_mm = ww_min(year->driest_summer_mm, year->driest_winter_mm);
        const float always_wet = wetter(driest_mm, 60);
        const float monsoon = wetter(25 * driest_mm + year->rain_mm, 2500);
        group = humid * tropical;
        within = koppen == WW_AF ? always_wet : (1 - always_wet) * either(koppen == WW_AM, monsoon);
    } else if (koppen <= WW_BSK) {
        group = 1 - humid;
        within = either(koppen >= WW_BSH, wetter(year->rain_mm, dry_limit_mm(year) / 2)) *
                 either(koppen == WW_BWH || koppen == WW_BSH, warmer(year->mean_c, 18));
    } else if (koppen <= WW_CFC) {
        const int index = (int)koppen - WW_CSA;
        group = temperate;
        within = season_likeness(year, index / 3) * heat_likeness(year, index % 3);
    } else if (koppen <= WW_DFD) {
        const int index = (int)koppen - WW_DSA;
        group = wooded - temperate;
        within = season_likeness(year, index / 4) * heat_likeness(year, index % 4);
    } else {
        group = humid * (1 - warmer(year->hottest_c, 10));
        within = either(koppen == WW_ET, warmer(year->hottest_c, 0));
    }
    return (likeness){group * within, group, temperate * season_likeness(year, 0)};
}
