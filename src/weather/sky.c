// The storms decide which days are wet, and the climate how many and how wet: a place has rain on
// the share of days that its month calls for, and they are those with the most lift.
#include "weather/sky.h"

#include "climate/sample.h"

#include "weather/norms.h"

static const float logistic = 1.68F; // makes that curve nearly a normal distribution's
static const float snow_c = 0.5F;

_Static_assert((int)WW_AIR_BATCH <= (int)WW_MOST_ALONG, "a batch must fit one list of places");

typedef struct survey {
    ww_points places;
    ww_air air;
    ww_departures departures;
    float usual_c[WW_AIR_BATCH], month_mm[WW_AIR_BATCH];
    float wetness[WW_AIR_BATCH];  // of the month, from 0 to 1
    float past_wet[WW_AIR_BATCH]; // how far the day's rank is above that which brings rain
} survey;

WW_INLINE float share_above(float deviations) {
    return 1 / (1 + ww_exp(logistic * deviations));
}

static ww_axes axes_at(ww_lat_lon place) {
    return ww_axes_at((float)(place.lat_deg * WW_RAD_PER_DEG),
                      (float)(place.lon_deg * WW_RAD_PER_DEG));
}

static void find_usual_day(const ww_weather *weather, const ww_lat_lon *places, int count,
                           survey *over) {
    const ww_terrain *view = &weather->model->terrains.view;
    ww_parallel along = {.count = count, .slants = true};
    ww_climate climates[WW_AIR_BATCH];
    for (int i = 0; i < count; i++) {
        along.own_lat_deg[i] = places[i].lat_deg;
        along.lon_deg[i] = places[i].lon_deg;
        along.ground[i] = ww_terrain_at(view, places[i].lat_deg, places[i].lon_deg);
    }
    ww_months_along(weather->model, WW_WIND_DEFLECTED, &along, climates);
    for (int i = 0; i < count; i++) {
        over->usual_c[i] = ww_value_on_day(&climates[i].temperature_c, weather->blend);
        over->month_mm[i] = ww_value_on_day(&climates[i].rain_mm, weather->blend);
    }
}

// Amounts on wet days are distributed exponentially, above a least share of their mean.
WW_INLINE void find_rain(survey *over, int count, float month_days, ww_skies *restrict skies) {
    const float least = 0.15F;
    const float most = 6;
    const float thin_tail =
        0.03F; // days far above the mean are rarer than a logistic curve has them
    WW_EACH_POINT(i, count) {
        const float plain = over->departures.rank[i];
        const float rank = plain * (1 + thin_tail * ww_min(plain * plain, 9));
        const float wet_days = ww_wet_day_share(over->month_mm[i], over->usual_c[i]);
        const float downpour = ww_log(wet_days / share_above(rank));
        const float mean_mm = over->month_mm[i] / (month_days * wet_days);
        const float open = 1 - over->air.bands.eye[i];
        const float rain_mm = mean_mm * ww_mix(least, 1, ww_min(downpour, most)) * open;
        skies->rain_mm[i] = downpour > 0 ? rain_mm : 0;
        over->wetness[i] = wet_days / WW_MOST_WET_DAYS;
        over->past_wet[i] = rank - ww_log(1 / wet_days - 1) / logistic;
    }
}

// Deep cloud stands where vapour has condensed, and always where it rains.
WW_INLINE void find_deep_cloud(const survey *over, int count, ww_skies *restrict skies) {
    const float per_rank = 1.35F;
    const float at_first_rain = 0.58F;
    const float at_first_shower = 0.28F;
    const float per_humidity = 4;
    const float per_band = 1.5F;
    const float per_wetness = 1.6F;
    const float per_gathering_day = 7;
    const float neutral_wetness = 0.6F;
    const float over_desert = 0.4F; // times its depth
    const float over_sea = 1.15F;
    const float moist_edge = 0.55F;
    const float along_band = 0.5F;
    const float in_eye = -1.5F;
    const ww_air *air = &over->air;
    WW_EACH_POINT(i, count) {
        const float tropics = air->surface[i].of[WW_TROPICS];
        const float raining =
            per_rank * over->past_wet[i] + ww_mix(at_first_rain, at_first_shower, tropics);
        const float condensed = per_humidity * (air->parcels.humidity[i] - 1) +
                                per_band * air->bands.lift[i] + air->showers[i] +
                                per_wetness * (over->wetness[i] - neutral_wetness) +
                                per_gathering_day * air->surface[i].of[WW_GATHERING_PER_DAY] *
                                    tropics * over->wetness[i];
        // Dry air round the rain sharpens its cloud's edge, and moist air spreads it.
        const float dry_edge = ww_smoothstep(0, -1, over->past_wet[i]) / 2;
        const float deep = ww_mix(raining, condensed, condensed > raining ? moist_edge : dry_edge) +
                           along_band * ww_max(air->bands.lift[i], 0);
        const float thinned =
            deep > 0 ? deep * ww_mix(over_desert, over_sea, sqrtf(over->wetness[i])) : deep;
        skies->deep[i] = ww_mix(thinned, in_eye, air->bands.eye[i]);
        skies->heaped[i] = tropics * (1 - air->bands.order[i]);
    }
}

WW_INLINE void find_low_cloud(const survey *over, int count, ww_skies *restrict skies) {
    const float over_desert = -2.9F;
    const float over_forest = 0.1F;
    const float over_cool_sea = 0.45F;
    const float over_warm_sea = -0.7F;
    const float over_cold_current = 0.9F; // more than either
    const float per_patch = 0.68F;
    const float per_sinking = 0.7F;
    const float cold_air_k = -3;
    const ww_air *air = &over->air;
    WW_EACH_POINT(i, count) {
        const float tropics = air->surface[i].of[WW_TROPICS];
        const float sea = air->surface[i].of[WW_SEA_SHARE];
        const float current = air->surface[i].of[WW_SHEET_SHARE];
        const float usual = ww_mix(
            ww_mix(over_desert, over_forest, sqrtf(over->wetness[i])),
            ww_mix(over_cool_sea, over_warm_sea, tropics) + over_cold_current * current, sea);
        skies->low[i] = usual + per_patch * air->patches[i] +
                        per_sinking * ww_min(air->bands.lift[i], 0) - air->bands.eye[i];
        skies->chill[i] = sea * ww_smoothstep(0, cold_air_k, over->departures.warmth_k[i]);
        skies->sheet[i] = ww_max(current, 1 - tropics) * (1 - skies->chill[i]);
    }
}

WW_INLINE void find_temperature(const survey *over, int count, ww_skies *restrict skies) {
    const float felt_on_land = 0.95F;
    const float felt_at_sea = 0.45F;
    const float per_shower_k = -1.1F;
    const ww_air *air = &over->air;
    WW_EACH_POINT(i, count) {
        const float felt = ww_mix(felt_on_land, felt_at_sea, air->surface[i].of[WW_SEA_SHARE]);
        skies->temperature_c[i] = over->usual_c[i] + felt * (over->departures.warmth_k[i] +
                                                             per_shower_k * air->showers[i]);
    }
}

WW_VECTORISED static void survey_skies(const ww_weather *weather, const ww_lat_lon *places,
                                       int count, survey *over, ww_skies *skies) {
    over->places.count = count;
    for (int i = 0; i < count; i++) {
        ww_set_point(&over->places, i, axes_at(places[i]).up);
    }
    ww_find_air(weather, &over->places, &over->air);
    ww_find_departures(weather, &over->places, &over->air, &over->departures);
    find_usual_day(weather, places, count, over);
    find_rain(over, count, weather->month_days, skies);
    find_deep_cloud(over, count, skies);
    find_low_cloud(over, count, skies);
    find_temperature(over, count, skies);
}

void ww_skies_at(const ww_weather *weather, const ww_lat_lon *places, int count, ww_skies *skies) {
    survey over = {0};
    survey_skies(weather, places, count, &over, skies);
    skies->lately.count = skies->earlier.count = count;
    WW_EACH_POINT(i, count) {
        const ww_vector now = ww_point_at(&over.places, i);
        const ww_vector last_step = ww_point_at(&over.air.parcels.was[0], i);
        const ww_vector yesterday = ww_point_at(&over.air.parcels.was[1], i);
        ww_set_point(&skies->lately, i, ww_unit_vector(ww_moved(now, last_step, 1)));
        ww_set_point(&skies->earlier, i, ww_unit_vector(ww_moved(last_step, yesterday, 0.7F)));
    }
}

ww_sky ww_sky_at(const ww_weather *weather, ww_lat_lon place) {
    const float deep_sharpness = 1.8F;
    const float low_opacity = 0.75F;
    const ww_model *model = weather->model;
    place.lon_deg = ww_bounds_nearest_lon_deg(model->terrains.view.bounds, place.lon_deg);
    survey over = {0};
    ww_skies skies;
    survey_skies(weather, &place, 1, &over, &skies);
    const ww_axes axes = axes_at(place);
    const ww_air_values *surface = &over.air.surface[0];
    const ww_vector gust =
        ww_moved(ww_vector_in(surface, WW_SURFACE_WIND), ww_point_at(&over.air.bands.wind, 0), 1);
    const ww_wind wind = ww_wind_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg);
    const ww_months pressure_hpa = ww_pressure_hpa_at(model, place.lat_deg, place.lon_deg);
    const float clear = share_above(deep_sharpness * skies.deep[0]) *
                        ww_mix(1, share_above(skies.low[0]), low_opacity);
    return (ww_sky){
        .cloud = 1 - clear,
        .rain_mm = skies.rain_mm[0],
        .snows = skies.rain_mm[0] > 0 && skies.temperature_c[0] < snow_c,
        .temperature_c = skies.temperature_c[0],
        .u_m_per_s = ww_value_on_day(&wind.u_m_per_s, weather->blend) + ww_dot(gust, axes.east),
        .v_m_per_s = ww_value_on_day(&wind.v_m_per_s, weather->blend) + ww_dot(gust, axes.north),
        .pressure_hpa = ww_value_on_day(&pressure_hpa, weather->blend) + surface->of[WW_STORM_HPA] +
                        over.air.bands.pressure_hpa[0]};
}
