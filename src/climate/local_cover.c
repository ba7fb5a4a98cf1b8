// The thresholds are chosen by eye, and are not fitted to any survey of Earth.
#include "climate/local_cover.h"

#include "climate/model.h"

static const struct {
    const char *name;
    uint32_t rgb;
    float weight; // in standing for a region
} covers[WW_LOCAL_COVERS] = {
    [WW_LOCAL_SEA] = {"sea", 0xa3c6d9, 1},
    [WW_LOCAL_LAKE] = {"lake", 0x6fa8dc, 1},
    [WW_LOCAL_DEEP_FOREST] = {"deep forest", 0x4f8a55, 0.8F},
    [WW_LOCAL_OPEN_FOREST] = {"open forest", 0x8fb878, 1},
    [WW_LOCAL_SCRUB] = {"scrub", 0xb5a56a, 1},
    [WW_LOCAL_MEADOW] = {"meadow", 0xc6dc8c, 1.2F},
    [WW_LOCAL_GRASS] = {"grass", 0xdcd894, 1},
    [WW_LOCAL_MOOR] = {"moor", 0xa8949c, 1.4F},
    [WW_LOCAL_MARSH] = {"marsh", 0x6fb0a0, 1.8F},
    [WW_LOCAL_SCREE] = {"scree", 0xa9a49c, 1.3F},
    [WW_LOCAL_BARRENS] = {"barrens", 0xd3bf9f, 1},
    [WW_LOCAL_DUNES] = {"dunes", 0xf7dd94, 1},
    [WW_LOCAL_OASIS] = {"oasis", 0x58b06c, 4},
    [WW_LOCAL_SALT_FLAT] = {"salt flat", 0xf0dfe0, 1},
    [WW_LOCAL_ICE] = {"ice", 0xf8fafb, 1},
};

const char *ww_local_cover_name(ww_local_cover cover) {
    return covers[cover].name;
}

uint32_t ww_local_cover_rgb(ww_local_cover cover) {
    return covers[cover].rgb;
}

float ww_wooded_share(ww_local_cover cover) {
    static const float shares[WW_LOCAL_COVERS] = {
        [WW_LOCAL_DEEP_FOREST] = 1, [WW_LOCAL_OPEN_FOREST] = 0.4F, [WW_LOCAL_OASIS] = 0.6F};
    return shares[cover];
}

ww_local_cover ww_prevailing_cover(const float areas[WW_LOCAL_COVERS]) {
    ww_local_cover best = WW_LOCAL_SEA;
    for (ww_local_cover cover = 0; cover < WW_LOCAL_COVERS; cover++) {
        if (areas[cover] * covers[cover].weight > areas[best] * covers[best].weight) {
            best = cover;
        }
    }
    return best;
}

static float read_field(const ww_grid *field, ww_lat_lon place) {
    if (!field->values) {
        return 0;
    }
    const ww_point at = ww_grid_point(field, place);
    return ww_sample_bilinear(field, (float)at.x, (float)at.y);
}

ww_biome ww_natural_biome(const ww_model *model, double lat_deg, double lon_deg,
                          const ww_year *year, float elevation_m) {
    const float most_cooler_k = 0.8F;
    const float cooler_k_per_gain = 9;
    const float growing_days = 180;
    const float moister = read_field(&model->rivers.moister, (ww_lat_lon){lat_deg, lon_deg});
    if (moister == 0) {
        return ww_biome_of(year, elevation_m);
    }
    const float gain = ww_exp(moister);
    const float cooler_k = ww_clamp(cooler_k_per_gain * moister, -most_cooler_k, most_cooler_k);
    ww_year local = *year;
    local.rain_mm *= gain;
    local.summer_rain_mm *= gain * gain; // what gathers in a valley lasts into the summer
    local.evaporation_mm = ww_min(gain * year->evaporation_mm, year->potential_evaporation_mm);
    local.mean_c -= cooler_k;
    local.coldest_c -= cooler_k;
    local.growing_degree_days -= growing_days * cooler_k;
    return ww_biome_of(&local, elevation_m);
}

// All that sets a place apart from others of its biome.
typedef struct site {
    float basin;    // -1 on a broad rise, 1 in a broad valley
    float upland;   // 0 on the view's lowlands, 1 on its heights
    float steep;    // 0 on the level, 1 on a mountain's side
    float sunny;    // -1 on a slope that faces the pole, 1 on one that faces the equator
    float exposure; // to the wind: 0 is usual, and 1 a windy crest or coast
    float damp;     // 0 on well-drained ground, 1 on the floor of a great river's valley
    float soil;     // -1 where it is thin or sandy, 1 where it is deep
    float humidity; // the year's rain over its potential evaporation
    float bleak;    // 0 where summers are warm, 1 at the tree line
    float mean_c;
} site;

typedef struct slope {
    float east, north; // its rise, in units of a mountain's side
} slope;

// The same country is steeper over a shorter step, by about the square root of its length.
static slope slope_at(const ww_model *model, const ww_grid *height_m, ww_lat_lon place) {
    const float mountain_m_at_1_km = 230;
    const ww_point at = ww_grid_point(height_m, place);
    const float x = (float)at.x;
    const float y = (float)at.y;
    const float reach = ww_max(ww_grid_side(height_m) / 200, 1);
    const double step_km_per_deg = 2 * reach * model->planet.radius_km * WW_RAD_PER_DEG;
    const double down_km = step_km_per_deg * ww_lat_span_deg(height_m->bounds) / height_m->height;
    const double across_km = step_km_per_deg * ww_lon_span_deg(height_m->bounds) / height_m->width *
                             fmax(ww_cos_deg(place.lat_deg), 0.1);
    const float east_m =
        ww_sample_bilinear(height_m, x + reach, y) - ww_sample_bilinear(height_m, x - reach, y);
    const float north_m =
        ww_sample_bilinear(height_m, x, y - reach) - ww_sample_bilinear(height_m, x, y + reach);
    return (slope){east_m / (mountain_m_at_1_km * sqrtf((float)across_km)),
                   north_m / (mountain_m_at_1_km * sqrtf((float)down_km))};
}

// A wind is felt most on crests, on the slopes that it climbs, and where it comes off the sea.
static float exposure_at(const ww_model *model, const ww_lie_of_land *lie, ww_lat_lon place,
                         slope rise, const site *here) {
    const float usual_m_per_s = 4;
    const ww_wind wind = ww_wind_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg);
    float m_per_s = 0;
    WW_EACH_MONTH(m) {
        m_per_s += ww_length(wind.u_m_per_s.in[m], wind.v_m_per_s.in[m]) / WW_MONTHS;
    }
    const float east = ww_months_mean(&wind.u_m_per_s) / ww_max(m_per_s, 0.1F);
    const float north = ww_months_mean(&wind.v_m_per_s) / ww_max(m_per_s, 0.1F);
    const float climb = ww_soft_clamp(3 * (east * rise.east + north * rise.north), 1);
    const float fetch = ww_grid_side(&lie->sea) / 70;
    const ww_point at = ww_grid_point(&lie->sea, place);
    const float onshore =
        ww_sample_bilinear(&lie->sea, (float)at.x - fetch * east, (float)at.y + fetch * north);
    const float openness = 0.45F * climb - 0.4F * here->basin + 0.7F * onshore;
    const float strength = ww_clamp(sqrtf(m_per_s / usual_m_per_s), 0.5F, 1.3F);
    return strength * (0.5F + openness) - 0.5F;
}

static site site_at(const ww_model *model, const ww_lie_of_land *lie, ww_lat_lon place,
                    const ww_climate *climate) {
    const ww_year year = ww_summarise_year(&climate->temperature_c, &climate->rain_mm);
    const slope rise = slope_at(model, &lie->height_m, place);
    const float low_sun = ww_clamp((float)place.lat_deg / 35, -1, 1);
    site here = {.basin = read_field(&lie->basin, place),
                 .upland = ww_smoothstep(0, lie->upland_m, read_field(&lie->height_m, place)),
                 .steep = ww_length(rise.east, rise.north),
                 .sunny = low_sun * ww_soft_clamp(3 * rise.north, 1),
                 .damp = read_field(&lie->damp, place),
                 .soil = read_field(&lie->soil, place) + 0.2F * read_field(&lie->hollow, place),
                 .humidity = year.rain_mm / year.potential_evaporation_mm,
                 .bleak = ww_smoothstep(19, 10, year.hottest_c),
                 .mean_c = year.mean_c};
    here.exposure = exposure_at(model, lie, place, rise, &here);
    return here;
}

static site site_in_view(const ww_model *model, ww_lat_lon place, const ww_climate *climate) {
    const ww_rivers *rivers = &model->rivers;
    const float share = rivers->whole_share;
    site here = site_at(model, share == 1 ? &rivers->whole_lie : &rivers->lie, place, climate);
    if (share > 0 && share < 1) {
        const site whole = site_at(model, &rivers->whole_lie, place, climate);
        here.basin = ww_mix(here.basin, whole.basin, share);
        here.upland = ww_mix(here.upland, whole.upland, share);
        here.steep = ww_mix(here.steep, whole.steep, share);
        here.sunny = ww_mix(here.sunny, whole.sunny, share);
        here.exposure = ww_mix(here.exposure, whole.exposure, share);
        here.damp = ww_mix(here.damp, whole.damp, share);
        here.soil = ww_mix(here.soil, whole.soil, share);
    }
    return here;
}

// Frost breaks rock, and roots hold it.
static bool is_scree(const site *here, float rooted) {
    return here->steep * (1 + 0.5F * here->bleak - 0.25F * here->basin - 0.2F * here->soil) >
           0.75F + rooted;
}

static bool is_marsh(const site *here) {
    const float sodden = here->damp + 0.15F * here->basin + 0.25F * here->soil + 0.2F * here->bleak;
    return sodden * ww_smoothstep(0.3F, 1.1F, here->humidity) - 2.5F * here->steep > 0.72F;
}

// Trees hold the sheltered and shaded slopes. Floods keep valley floors in grass, and wind and thin
// soil strip the heights. `vigour` is higher in a rainforest.
static ww_local_cover forest_cover(const site *here, float vigour) {
    const float warmest_moor_c = 14;
    if (is_marsh(here)) {
        return WW_LOCAL_MARSH;
    }
    if (is_scree(here, 0.7F + vigour)) {
        return WW_LOCAL_SCREE;
    }
    const float stripped = 0.8F * here->exposure + 0.45F * here->upland + 0.3F * here->bleak -
                           0.15F * here->basin - 0.5F * here->soil - 0.5F * here->damp;
    if (stripped > 0.48F + 0.5F * vigour) {
        return here->mean_c < warmest_moor_c ? WW_LOCAL_MOOR : WW_LOCAL_SCRUB;
    }
    const float canopy = vigour + 0.65F * here->soil + 0.7F * ww_min(here->steep, 0.4F) -
                         0.35F * here->sunny - 0.2F * here->exposure - 0.45F * here->damp;
    if (canopy > 0.06F) {
        return WW_LOCAL_DEEP_FOREST;
    }
    return canopy > -0.27F ? WW_LOCAL_OPEN_FOREST : WW_LOCAL_MEADOW;
}

// Water is short, so all goes by where it gathers and lingers. The covers run from dry to moist.
static ww_local_cover open_cover(const site *here, const ww_local_cover by_moisture[4]) {
    if (is_marsh(here)) {
        return WW_LOCAL_MARSH;
    }
    if (is_scree(here, 0.5F)) {
        return WW_LOCAL_SCREE;
    }
    const float moisture = 0.9F * here->damp + 0.25F * here->basin + 0.45F * here->soil -
                           0.4F * here->sunny - 0.25F * here->exposure;
    return by_moisture[(moisture > -0.25F) + (moisture > 0.33F) + (moisture > 0.72F)];
}

// The wind sweeps sand off the rises and drops it in the basins.
static ww_local_cover desert_cover(const site *here, float sandiness) {
    if (here->damp + 0.3F * here->soil - here->steep > 0.85F && here->bleak < 1) {
        return WW_LOCAL_OASIS;
    }
    if (is_scree(here, 0)) {
        return WW_LOCAL_SCREE;
    }
    if (here->damp + 2 * here->humidity + 0.2F * here->soil > 0.85F && here->bleak < 1) {
        return WW_LOCAL_SCRUB;
    }
    const float sand = sandiness + 0.3F * here->basin - 0.7F * here->soil - 2 * here->steep -
                       0.3F * here->upland - here->bleak;
    return sand > 0 ? WW_LOCAL_DUNES : WW_LOCAL_BARRENS;
}

// `lushness` is higher on a mountain, whose sun is stronger than the pole's.
static ww_local_cover treeless_cover(const site *here, float lushness) {
    if (is_scree(here, 0.25F)) {
        return WW_LOCAL_SCREE;
    }
    if (is_marsh(here)) {
        return WW_LOCAL_MARSH;
    }
    const float shelter = lushness + 0.3F * here->sunny - 0.5F * here->exposure + 0.6F * here->soil;
    if (shelter > 0.35F) {
        return WW_LOCAL_MEADOW;
    }
    return shelter > -0.35F ? WW_LOCAL_MOOR : WW_LOCAL_BARRENS;
}

static ww_local_cover cover_of(ww_biome biome, const site *here) {
    static const ww_local_cover by_moisture[WW_BIOME_COUNT][4] = {
        [WW_BIOME_SAVANNA] = {WW_LOCAL_SCRUB, WW_LOCAL_GRASS, WW_LOCAL_OPEN_FOREST,
                              WW_LOCAL_DEEP_FOREST},
        [WW_BIOME_THORN_SCRUB] = {WW_LOCAL_BARRENS, WW_LOCAL_SCRUB, WW_LOCAL_GRASS,
                                  WW_LOCAL_OPEN_FOREST},
        [WW_BIOME_STEPPE] = {WW_LOCAL_SCRUB, WW_LOCAL_GRASS, WW_LOCAL_GRASS, WW_LOCAL_MEADOW},
        [WW_BIOME_GRASSLAND] = {WW_LOCAL_SCRUB, WW_LOCAL_GRASS, WW_LOCAL_MEADOW,
                                WW_LOCAL_OPEN_FOREST},
        [WW_BIOME_MEDITERRANEAN_SCRUB] = {WW_LOCAL_GRASS, WW_LOCAL_SCRUB, WW_LOCAL_OPEN_FOREST,
                                          WW_LOCAL_MEADOW}};
    switch (biome) {
    case WW_BIOME_TROPICAL_RAINFOREST:
    case WW_BIOME_TEMPERATE_RAINFOREST:
    case WW_BIOME_TAIGA:
        return forest_cover(here, 0.1F);
    case WW_BIOME_TROPICAL_SEASONAL_FOREST:
    case WW_BIOME_SUBTROPICAL_FOREST:
    case WW_BIOME_TEMPERATE_FOREST:
        return forest_cover(here, 0);
    case WW_BIOME_HOT_DESERT:
        return desert_cover(here, 0.3F);
    case WW_BIOME_COLD_DESERT:
        return desert_cover(here, -0.1F);
    case WW_BIOME_ALPINE_MEADOW:
        return treeless_cover(here, 0.45F);
    case WW_BIOME_TUNDRA:
        return treeless_cover(here, -0.05F);
    default:
        return open_cover(here, by_moisture[biome]);
    }
}

ww_local_cover ww_local_cover_at(const ww_model *model, double lat_deg, double lon_deg,
                                 const ww_climate *climate) {
    switch (climate->biome) {
    case WW_BIOME_SEA:
        return WW_LOCAL_SEA;
    case WW_BIOME_LAKE:
        return WW_LOCAL_LAKE;
    case WW_BIOME_GLACIER:
        return WW_LOCAL_ICE;
    case WW_BIOME_WETLAND:
        return WW_LOCAL_MARSH;
    case WW_BIOME_SALT_FLAT:
        return WW_LOCAL_SALT_FLAT;
    default:
        break;
    }
    const site here = site_in_view(model, (ww_lat_lon){lat_deg, lon_deg}, climate);
    return cover_of(climate->biome, &here);
}
