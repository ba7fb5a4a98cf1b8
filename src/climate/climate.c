#include "climate/climate.h"

#include <assert.h>

#include "climate/local_cover.h"
#include "climate/model.h"

WW_INLINE float height_of(ww_ground ground) {
    return ground.land ? ground.elevation_m : 0;
}

WW_INLINE float rain_factor_of(const ww_model *model, ww_wind_kind wind, const ww_hex_blend *blend,
                               ww_ground ground) {
    const ww_hexes *hexes = &model->hexes;
    float *const *mean = hexes->relief.mean;
    return model->rain_scale *
           (wind == WW_WIND_NO_MOUNTAINS
                ? ww_inland_rain_share(ww_blend_value(blend, mean[WW_INLAND]))
                : ww_height_rain_factor(&model->constants, ww_blend_value(blend, hexes->mean_c),
                                        ww_blend_value(blend, hexes->inversion),
                                        ww_blend_value(blend, mean[WW_SURROUNDINGS_M]),
                                        height_of(ground)));
}

WW_INLINE ww_months hex_rain_mm(const ww_model *model, ww_wind_kind wind, const ww_hex_blend *blend,
                                double lat_deg, double lon_deg) {
    if (wind == WW_WIND_NO_MOUNTAINS) {
        return ww_field_at(&model->globe.open_rain_mm, WW_SCALAR, lat_deg, lon_deg);
    }
    const ww_hexes *hexes = &model->hexes;
    const ww_months *rain_mm = wind == WW_WIND_GLOBAL ? hexes->undeflected_rain_mm : hexes->rain_mm;
    assert(rain_mm);
    return ww_blend_months(blend, rain_mm);
}

WW_INLINE void set_months(const ww_model *model, const ww_hex_blend *blend, float height_m,
                          ww_months rain_mm, float rain_factor, ww_climate *restrict climate) {
    const ww_months sea_level_c = ww_blend_months(blend, model->hexes.sea_level_c);
    const float peak_k = model->constants.peak_lapse_k_per_km * height_m / 1000;
    WW_EACH_LANE(m) {
        climate->temperature_c.in[m] =
            ww_temperature_at_height_c(&model->constants, sea_level_c.in[m], height_m) - peak_k;
        climate->rain_mm.in[m] = rain_mm.in[m] * rain_factor;
    }
    climate->koppen = WW_KOPPEN_SEA;
    climate->biome = WW_BIOME_SEA;
}

static void set_classes(const ww_model *model, double lat_deg, double lon_deg, float elevation_m,
                        ww_climate *climate) {
    const ww_year year = ww_summarise_year(&climate->temperature_c, &climate->rain_mm);
    climate->koppen = ww_koppen_class(&year);
    climate->biome = ww_natural_biome(model, lat_deg, lon_deg, &year, elevation_m);
    const ww_terrain *view = &model->terrains.view;
    if (view->lake && ww_terrain_is_lake(view, lat_deg, lon_deg)) {
        climate->biome = WW_BIOME_LAKE;
        return;
    }
    // Paint covers a wetland or a salt flat, but not a lake, at whose shore rivers stop.
    climate->biome = ww_covered_biome(&model->rivers.cover, lat_deg, lon_deg, climate->biome);
    if (model->paintings[WW_PAINT_BIOMES].marks && climate->biome != WW_BIOME_LAKE) {
        climate->biome = ww_painted_biome(model, lat_deg, lon_deg, &year, climate->biome);
    }
}

WW_VECTORISED ww_climate ww_unpainted_months_at(const ww_model *model, ww_wind_kind wind,
                                                double lat_deg, double lon_deg, ww_ground ground) {
    const ww_hex_blend blend = ww_hex_blend_of_place(&model->hexes.grid, lat_deg, lon_deg);
    ww_climate climate;
    set_months(model, &blend, height_of(ground), hex_rain_mm(model, wind, &blend, lat_deg, lon_deg),
               rain_factor_of(model, wind, &blend, ground), &climate);
    return climate;
}

ww_climate ww_climate_at(const ww_model *model, ww_wind_kind wind, double lat_deg, double lon_deg,
                         ww_ground ground) {
    ww_climate climate = ww_unpainted_months_at(model, wind, lat_deg, lon_deg, ground);
    ww_paint_months(model, lat_deg, lon_deg, &climate);
    if (ground.land) {
        set_classes(model, lat_deg, lon_deg, ground.elevation_m, &climate);
    }
    return climate;
}

// One place is a long chain of arithmetic in which each link waits for the last. A loop for each
// link lets the processor work on many places at once.
WW_VECTORISED void ww_months_along(const ww_model *model, ww_wind_kind wind,
                                   const ww_parallel *places, ww_climate *climates) {
    const ww_hex_grid grid = model->hexes.grid;
    const int count = places->count;
    ww_hex_blend blends[WW_MOST_ALONG];
    float rain_factors[WW_MOST_ALONG];
    for (int i = 0; i < count; i++) {
        blends[i] = ww_hex_blend_of_place(&grid, ww_lat_deg_along(places, i), places->lon_deg[i]);
    }
    for (int i = 0; i < count; i++) {
        rain_factors[i] = rain_factor_of(model, wind, &blends[i], places->ground[i]);
    }
    for (int i = 0; i < count; i++) {
        const ww_months rain_mm =
            hex_rain_mm(model, wind, &blends[i], ww_lat_deg_along(places, i), places->lon_deg[i]);
        set_months(model, &blends[i], height_of(places->ground[i]), rain_mm, rain_factors[i],
                   &climates[i]);
    }
    for (int i = 0; i < count; i++) {
        ww_paint_months(model, ww_lat_deg_along(places, i), places->lon_deg[i], &climates[i]);
    }
}

void ww_globe_months_along(const ww_model *model, const ww_parallel *places, ww_climate *climates) {
    for (int i = 0; i < places->count; i++) {
        const double lon_deg = places->lon_deg[i];
        ww_climate *climate = &climates[i];
        *climate = (ww_climate){
            ww_field_at(&model->globe.land_c, WW_SCALAR, places->lat_deg, lon_deg),
            .rain_mm = ww_field_at(&model->globe.rain_mm, WW_SCALAR, places->lat_deg, lon_deg)};
        WW_EACH_MONTH(m) {
            climate->temperature_c.in[m] = ww_temperature_at_height_c(
                &model->constants, climate->temperature_c.in[m], height_of(places->ground[i]));
            climate->rain_mm.in[m] *= model->rain_scale;
        }
        ww_paint_months(model, places->lat_deg, lon_deg, climate);
    }
}

void ww_climates_along(const ww_model *model, ww_wind_kind wind, const ww_parallel *places,
                       ww_climate *climates) {
    ww_months_along(model, wind, places, climates);
    for (int i = 0; i < places->count; i++) {
        if (places->ground[i].land) {
            set_classes(model, ww_lat_deg_along(places, i), places->lon_deg[i],
                        places->ground[i].elevation_m, &climates[i]);
        }
    }
}

WW_VECTORISED ww_wind ww_wind_at(const ww_model *model, ww_wind_kind wind, double lat_deg,
                                 double lon_deg) {
    if (wind != WW_WIND_DEFLECTED) {
        ww_wind open = {ww_field_at(&model->globe.u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&model->globe.v_m_per_s, WW_COMPONENT, lat_deg, lon_deg)};
        ww_lay_wind_grid(model->globe.given_wind, lat_deg, lon_deg, &open.u_m_per_s,
                         &open.v_m_per_s);
        return open;
    }
    const ww_hex_blend blend = ww_hex_blend_of_place(&model->hexes.grid, lat_deg, lon_deg);
    return (ww_wind){ww_blend_months(&blend, model->hexes.wind_m_per_s.u),
                     ww_blend_months(&blend, model->hexes.wind_m_per_s.v)};
}

ww_months ww_pressure_hpa_at(const ww_model *model, double lat_deg, double lon_deg) {
    return ww_field_at(&model->globe.pressure_hpa, WW_SCALAR, lat_deg, lon_deg);
}

ww_months ww_itcz_lat_deg_at(const ww_model *model, double lon_deg) {
    const ww_spline spline = ww_lon_spline(lon_deg);
    return ww_ring_at(model->globe.itcz_lat_deg, &spline);
}

void ww_find_globe_ring(const ww_model *model, double lat_deg, ww_globe_ring *ring) {
    ww_field_ring(&model->globe.u_m_per_s, WW_COMPONENT, lat_deg, ring->u_m_per_s);
    ww_field_ring(&model->globe.v_m_per_s, WW_COMPONENT, lat_deg, ring->v_m_per_s);
    ww_field_ring(&model->globe.pressure_hpa, WW_SCALAR, lat_deg, ring->pressure_hpa);
}

// Paint moves the ice by as much as it moves the air across the range in which a sea freezes.
static float repainted_ice(float frozen, float air_c, float warmth_k) {
    const float open_c = 0;
    const float solid_c = -8;
    const float before = ww_smoothstep(open_c, solid_c, air_c);
    const float after = ww_smoothstep(open_c, solid_c, air_c + warmth_k);
    if (after > before) {
        return ww_mix(frozen, 1, (after - before) / (1 - before));
    }
    return after < before ? frozen * after / before : frozen;
}

ww_months ww_sea_ice_at(const ww_model *model, double lat_deg, double lon_deg) {
    ww_months frozen = ww_field_at(&model->globe.sea_ice, WW_SCALAR, lat_deg, lon_deg);
    const float warmth_k = ww_painted_warmth_k(model, lat_deg, lon_deg);
    if (warmth_k != 0) {
        const ww_climate sea =
            ww_unpainted_months_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, (ww_ground){0});
        WW_EACH_MONTH(m) {
            frozen.in[m] = repainted_ice(frozen.in[m], sea.temperature_c.in[m], warmth_k);
        }
    }
    return frozen;
}

ww_status ww_model_sample(const ww_model *model, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error) {
    const ww_bounds bounds = model->terrains.view.bounds;
    if (model->first_stale < WW_STAGE_OUTPUT) {
        return ww_fail(error, WW_BAD_OPTION,
                       "the world has changed; compute it before sampling it");
    }
    WW_TRY(ww_check_on_map(bounds, (ww_lat_lon){lat_deg, lon_deg}, error));
    const double near_deg = ww_bounds_nearest_lon_deg(bounds, lon_deg);
    const ww_ground ground =
        ww_terrain_at(ww_reported_terrain(&model->terrains), lat_deg, near_deg);
    const ww_climate climate = ww_climate_at(model, WW_WIND_DEFLECTED, lat_deg, near_deg, ground);
    const ww_wind deflected = ww_wind_at(model, WW_WIND_DEFLECTED, lat_deg, near_deg);
    const ww_wind global = ww_wind_at(model, WW_WIND_GLOBAL, lat_deg, near_deg);
    const ww_months pressure_hpa = ww_pressure_hpa_at(model, lat_deg, near_deg);
    *place = (ww_place){.land = ground.land,
                        .elevation_m = ground.elevation_m,
                        .koppen = ww_koppen_code(climate.koppen),
                        .biome = ww_biome_name(climate.biome)};
    WW_EACH_MONTH(m) {
        place->temperature_c[m] = climate.temperature_c.in[m];
        place->rain_mm[m] = climate.rain_mm.in[m];
        place->pressure_hpa[m] = pressure_hpa.in[m];
        place->u_m_per_s[m] = deflected.u_m_per_s.in[m];
        place->v_m_per_s[m] = deflected.v_m_per_s.in[m];
        place->u_global_m_per_s[m] = global.u_m_per_s.in[m];
        place->v_global_m_per_s[m] = global.v_m_per_s.in[m];
    }
    return WW_OK;
}

ww_current ww_current_at(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_globe *globe = &model->globe;
    return (ww_current){ww_field_at(&globe->current_u_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_v_m_per_s, WW_COMPONENT, lat_deg, lon_deg),
                        ww_field_at(&globe->current_k, WW_SCALAR, lat_deg, lon_deg)};
}

ww_months ww_usual_current_warmth_k(const ww_model *model, double lat_deg) {
    return ww_zonal_at(&model->globe.ring_current_k, lat_deg);
}

ww_months ww_rain_left_by_hexes(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_hex_blend blend = ww_hex_blend_of_place(&model->hexes.grid, lat_deg, lon_deg);
    const float least_left = 0.5F / WW_WHOLE_SHADOW;
    ww_months left;
    WW_EACH_MONTH(m) {
        float steps = 0;
        for (int i = 0; i < 4; i++) {
            steps += blend.weight[i] * (float)model->hexes.shadow[blend.index[i]].in[m];
        }
        left.in[m] = ww_max(1 - steps / WW_WHOLE_SHADOW, least_left);
    }
    return left;
}

// The globe's ranges hold back their share first, and the hexes take theirs from what is left.
ww_months ww_rain_shadow_at(const ww_model *model, double lat_deg, double lon_deg) {
    const ww_months rain_left = ww_rain_left_by_hexes(model, lat_deg, lon_deg);
    ww_months shadow = ww_field_at(&model->globe.shadow, WW_SCALAR, lat_deg, lon_deg);
    WW_EACH_MONTH(m) {
        const float water_left = ww_pow(rain_left.in[m], 1 / WW_SHADOW_POWER);
        shadow.in[m] = ww_clamp(1 - (1 - shadow.in[m]) * water_left, 0, 1);
    }
    return shadow;
}

float ww_rain_lost_at(const ww_model *model, double lat_deg, double lon_deg, int month) {
    const ww_ground ground = ww_terrain_at(&model->terrains.view, lat_deg, lon_deg);
    const ww_months kept_mm =
        ww_unpainted_months_at(model, WW_WIND_DEFLECTED, lat_deg, lon_deg, ground).rain_mm;
    const ww_months open_mm =
        ww_unpainted_months_at(model, WW_WIND_NO_MOUNTAINS, lat_deg, lon_deg, ground).rain_mm;
    const bool year = month == WW_WHOLE_YEAR;
    const float due_mm = year ? ww_months_sum(&open_mm) : open_mm.in[month - 1];
    const float lost_mm = due_mm - (year ? ww_months_sum(&kept_mm) : kept_mm.in[month - 1]);
    return ww_clamp(lost_mm / ww_max(due_mm, 1e-3F), 0, 1);
}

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

ww_lat_lon ww_travel(const ww_model *model, ww_lat_lon from, double bearing_deg, double km) {
    return ww_place_toward(from, bearing_deg, km / model->planet.radius_km);
}

ww_ground ww_ground_anywhere(const ww_model *model, ww_lat_lon place) {
    return ww_terrains_at(&model->terrains, model->planet.radius_km, place);
}

static bool is_open_sea(const ww_model *model, ww_lat_lon from, double bearing_deg, double km) {
    const double offshore_km[] = {0, 60, 120, 200};
    for (size_t i = 0; i < sizeof offshore_km / sizeof *offshore_km; i++) {
        const ww_lat_lon place = ww_travel(model, from, bearing_deg, km + offshore_km[i]);
        if (ww_ground_anywhere(model, place).land) {
            return false;
        }
    }
    return true;
}

ww_nearest_sea ww_find_nearest_sea(const ww_model *model, ww_lat_lon place) {
    const int bearings = 24;
    const int rings = 60;
    const float first_ring_km = 2;
    const float growth = 1.14F; // the last ring lies about 4,000 km out
    for (int ring = 0; ring < rings; ring++) {
        const float km = ring == 0 ? 0 : first_ring_km * powf(growth, (float)ring - 1);
        for (int i = 0; i < bearings; i++) {
            const double bearing_deg = 360.0 * i / bearings;
            if (is_open_sea(model, place, bearing_deg, km)) {
                return (ww_nearest_sea){true, km, ww_travel(model, place, bearing_deg, km)};
            }
        }
    }
    return (ww_nearest_sea){false, first_ring_km * powf(growth, (float)rings), place};
}
