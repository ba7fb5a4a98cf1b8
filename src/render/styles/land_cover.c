// What covers the land, from its climate, and how that looks in a month. The thresholds follow the
// biome rules, widened into ramps. The colours are chosen by eye.
#include "base/planet.h"
#include "render/styles/satellite.h"

typedef struct season {
    float mean_c, hottest_c;
    float wetness; // the year's rain over its evaporation: deserts are below 0.5, forests above 1.5
    float warm, watered; // how far the month lets leaves be green, 0 to 1
    float snow;
} season;

ww_land_cover ww_typical_land_cover(ww_biome biome) {
    static const ww_land_cover cover[WW_BIOME_COUNT] = {
        [WW_BIOME_TROPICAL_RAINFOREST] = {{1, 1}},
        [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {{1, 0.85F}},
        [WW_BIOME_SAVANNA] = {{0.95F, 0.25F}},
        [WW_BIOME_THORN_SCRUB] = {{0.6F, 0.08F}},
        [WW_BIOME_COLD_DESERT] = {{0.05F}},
        [WW_BIOME_STEPPE] = {{0.65F}},
        [WW_BIOME_GRASSLAND] = {{1, 0.1F}},
        [WW_BIOME_MEDITERRANEAN_SCRUB] = {{0.85F, 0.3F}},
        [WW_BIOME_SUBTROPICAL_FOREST] = {{1, 0.95F}},
        [WW_BIOME_TEMPERATE_FOREST] = {{1, 0.9F}},
        [WW_BIOME_TEMPERATE_RAINFOREST] = {{1, 1}},
        [WW_BIOME_TAIGA] = {{1, 0.9F}},
        [WW_BIOME_ALPINE_MEADOW] = {{0.7F}},
        [WW_BIOME_TUNDRA] = {{0.55F}},
        [WW_BIOME_GLACIER] = {{[WW_LAND_ICE] = 1}},
        [WW_BIOME_WETLAND] = {{1, 0.3F, 0.8F}},
    };
    return cover[biome];
}

// Rain of half the potential evaporation is about Köppen's dry limit.
WW_INLINE float dry_limit_mm(float month_c) {
    return ww_potential_evaporation_mm(month_c) / 2;
}

WW_INLINE season season_of(const ww_climate *climate, int month, const ww_site *site) {
    const float *temperature_c = climate->temperature_c.in;
    const float *rain_mm = climate->rain_mm.in;
    const int last = (month + WW_MONTHS - 1) % WW_MONTHS;
    const int earlier = (month + WW_MONTHS - 2) % WW_MONTHS;
    float year_limit_mm = 0;
    WW_EACH_MONTH(each) {
        year_limit_mm += dry_limit_mm(temperature_c[each]);
    }
    // Water gathers in valleys, and the soil keeps some from the months before.
    const float gathered = ww_exp(0.15F * site->grain - 0.33F * site->ridge - 0.07F * site->stony);
    const float year_mm = ww_months_sum(&climate->rain_mm);
    const float soil_mm = 0.36F * rain_mm[month] + 0.32F * rain_mm[last] +
                          0.14F * rain_mm[earlier] + 0.18F * year_mm / WW_MONTHS;
    const float sunned_k = 1.2F * site->grain + 0.8F * site->light - 0.3F * site->ridge;
    return (season){
        .mean_c = ww_months_mean(&climate->temperature_c),
        .hottest_c = ww_months_max(&climate->temperature_c) + 0.9F * site->grain,
        .wetness = gathered * year_mm / year_limit_mm + 0.9F * site->bank,
        .warm = ww_smoothstep(0, 12, ww_mix(temperature_c[month], temperature_c[last], 0.3F)),
        .watered = ww_smoothstep(0.35F, 1.7F,
                                 gathered * soil_mm / dry_limit_mm(temperature_c[month]) +
                                     1.3F * site->bank),
        .snow = ww_snow_cover(climate, month, sunned_k, 1 + 0.8F * site->rugged)};
}

WW_INLINE float conifer_share(const season *now) {
    return ww_smoothstep(9, 0, now->mean_c);
}

WW_INLINE ww_land_cover cover_of(const season *now, const ww_site *site) {
    const float tropical = ww_smoothstep(14, 24, now->mean_c);
    const float soil = 1 - 0.6F * site->rugged * ww_smoothstep(0.1F, 1, site->ridge) *
                               ww_smoothstep(26, 14, now->hottest_c);
    const float woods_from = ww_mix(0.95F, 0.7F, conifer_share(now));
    const float woods_to = ww_mix(ww_mix(2, 1.55F, conifer_share(now)), 2.5F, tropical);
    const float wooded = ww_smoothstep(woods_from, woods_to, now->wetness);
    ww_land_cover cover = {{
        [WW_LAND_HERBS] =
            soil * ww_smoothstep(0.15F, 1, now->wetness) * ww_smoothstep(0, 10, now->hottest_c),
        [WW_LAND_TREES] = soil * wooded * ww_smoothstep(8, 14, now->hottest_c),
        [WW_LAND_ICE] = ww_smoothstep(1.5F, -1, now->hottest_c),
    }};
    for (int kind = 0; kind < WW_LAND_COVERS; kind++) {
        cover.of[kind] = cover.of[kind] * (1 - site->imposed_share) + site->imposed.of[kind];
    }
    const float local_share = 0.55F;
    cover.of[WW_LAND_TREES] = ww_mix(cover.of[WW_LAND_TREES], site->clearing > 0 ? 0.0F : 1.0F,
                                     local_share * fabsf(site->clearing));
    return cover;
}

WW_INLINE float rock_share(const season *now, const ww_site *site) {
    const float outcrops = ww_smoothstep(0, 1.3F,
                                         1.1F * site->rugged + 0.55F * site->ridge +
                                             0.65F * site->stony + 0.25F * site->grain);
    return ww_max(outcrops, ww_smoothstep(17, 7, now->hottest_c));
}

// Heat rusts a soil, most where there is a little rain.
WW_INLINE ww_colour bare_colour(const season *now, const ww_site *site, float rock) {
    const ww_colour cold_sand = ww_rgb(0xc2ae8a);
    const ww_colour red_sand = ww_rgb(0xcd9a5e);
    const ww_colour red_rock = ww_rgb(0x85664a);
    const float hot = ww_smoothstep(8, 22, now->mean_c);
    const float rust = ww_smoothstep(
        -0.5F, 1.3F, site->red + 0.2F * site->grain + 1.5F * ww_min(now->wetness, 0.5F) - 0.3F);
    const ww_colour sand =
        ww_blend(cold_sand, ww_blend(ww_rgb(WW_NATURAL_SAND), red_sand, rust), hot);
    return ww_blend(sand, ww_blend(ww_rgb(WW_NATURAL_ROCK), red_rock, hot), rock);
}

WW_INLINE ww_colour herb_colour(const season *now, float green) {
    const ww_colour heath = ww_rgb(0x625c3a);
    const float polar = ww_smoothstep(17, 9, now->hottest_c);
    const ww_colour withered = ww_blend(ww_rgb(WW_NATURAL_DRY_GRASS), ww_rgb(0x7a6a3c),
                                        ww_smoothstep(0.7F, 1.6F, now->wetness));
    return ww_blend(ww_blend(withered, ww_rgb(WW_NATURAL_GRASS), green), heath, 0.65F * polar);
}

// Shrubs start at the desert's edge, which lies at less rain where it is hot, and stay grey-green
// through the drought. Grass crowds them out of wetter country, and frost out of colder.
WW_INLINE float shrub_share(const season *now, const ww_site *site) {
    const float desert_wetness = ww_mix(0.36F, 0.2F, ww_smoothstep(5, 20, now->mean_c));
    const float most = ww_mix(0.3F, 0.66F, ww_smoothstep(6, 16, now->mean_c));
    return most * ww_smoothstep(desert_wetness - 0.1F, desert_wetness + 0.36F, now->wetness) *
           ww_smoothstep(1.5F, 0.8F, now->wetness) * ww_smoothstep(8, 16, now->hottest_c) *
           ww_clamp(1 + 0.3F * site->grain, 0.6F, 1.3F) * (1 - site->imposed_share);
}

// Deep roots outlast a drought, and a forest that was painted is taken to find its own water.
WW_INLINE float leaf_share(const season *now, const ww_site *site) {
    const float rooted = ww_max(ww_smoothstep(1.2F, 2.8F, now->wetness), site->imposed_share);
    const float leafy = now->warm * ww_mix(now->watered, 1, ww_mix(0.3F, 1, rooted));
    return ww_mix(leafy, 1, ww_mix(0.1F, 0.7F, conifer_share(now)));
}

WW_INLINE ww_colour tree_colour(const season *now, float leaves) {
    const ww_colour broadleaf =
        ww_blend(ww_rgb(WW_NATURAL_BROADLEAF), ww_rgb(WW_NATURAL_RAINFOREST),
                 ww_smoothstep(1.8F, 3.4F, now->wetness));
    return ww_blend(ww_rgb(WW_NATURAL_BARE_FOREST),
                    ww_blend(broadleaf, ww_rgb(WW_NATURAL_CONIFER), conifer_share(now)), leaves);
}

// Trees show through the deepest snow.
WW_INLINE float snow_share(const season *now, const ww_site *site, const ww_land_cover *cover) {

    const float showing = cover->of[WW_LAND_TREES] *
                          ww_clamp(0.3F + 0.12F * (site->grain + site->red - site->ridge), 0, 1);
    const float lying = now->snow * (1 - showing);
    return ww_mix(lying, 1, cover->of[WW_LAND_ICE]);
}

WW_INLINE ww_surface_colour lay_over(ww_surface_colour under, ww_colour colour, float share,
                                     ww_surface_kind kind) {
    return (ww_surface_colour){ww_blend(under.colour, colour, share),
                               share > 0.5F ? kind : under.kind};
}

WW_INLINE ww_surface_colour see_soil_and_plants(const season *now, const ww_site *site,
                                                const ww_land_cover *cover) {
    const float rock = rock_share(now, site);
    const float green = now->warm * ww_mix(now->watered, 1, 0.5F * site->imposed.of[WW_LAND_HERBS]);
    const float leaves = leaf_share(now, site);
    const float pools = ww_clamp(1 + 0.5F * site->grain, 0, 1.2F);
    ww_surface_colour seen = {bare_colour(now, site, rock),
                              rock > 0.5F ? WW_SURFACE_ROCK : WW_SURFACE_SAND};
    seen = lay_over(seen, herb_colour(now, green), cover->of[WW_LAND_HERBS],
                    green > 0.5F ? WW_SURFACE_GRASS : WW_SURFACE_DRY_GRASS);
    seen = lay_over(seen, ww_blend(ww_rgb(0x5f6541), ww_rgb(0x506335), green),
                    shrub_share(now, site), green > 0.5F ? WW_SURFACE_GRASS : WW_SURFACE_DRY_GRASS);
    seen = lay_over(seen, tree_colour(now, leaves), cover->of[WW_LAND_TREES],
                    leaves > 0.5F ? WW_SURFACE_FOREST : WW_SURFACE_BARE_FOREST);
    seen = lay_over(seen, ww_rgb(WW_NATURAL_MARSH), pools * cover->of[WW_LAND_MARSH],
                    WW_SURFACE_MARSH);
    const float mottle = 0.03F + 0.09F * cover->of[WW_LAND_TREES];
    const float gain = ww_clamp(1 - mottle * (site->grain + 0.5F * site->red), 0.8F, 1.12F);
    seen.colour =
        (ww_colour){seen.colour.red * gain, seen.colour.green * gain, seen.colour.blue * gain, 1};
    return seen;
}

WW_VECTORISED ww_surface_colour ww_land_surface(const ww_climate *climate, int month,
                                                const ww_site *site) {
    const season now = season_of(climate, month, site);
    const ww_land_cover cover = cover_of(&now, site);
    ww_surface_colour seen = see_soil_and_plants(&now, site, &cover);
    if (climate->biome == WW_BIOME_SALT_FLAT) {
        seen = lay_over(seen, ww_rgb(WW_NATURAL_SALT),
                        ww_clamp(0.85F + 0.2F * site->grain, 0.6F, 1), WW_SURFACE_SALT);
    }
    seen = lay_over(seen, ww_rgb(WW_NATURAL_SNOW), snow_share(&now, site, &cover), WW_SURFACE_SNOW);
    const bool lake = climate->biome == WW_BIOME_LAKE;
    const float frozen = ww_smoothstep(-1, -7, climate->temperature_c.in[month]);
    const float water =
        lake && site->water < 0.1F ? 1 : site->water; // a painted lake has no shore line
    return lay_over(seen, ww_blend(ww_rgb(WW_NATURAL_LAKE), ww_rgb(WW_NATURAL_ICE), frozen), water,
                    lake && frozen < 0.5F ? WW_SURFACE_LAKE : seen.kind);
}
