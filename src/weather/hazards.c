// What a traveller meets besides the sky: gales, thunder, fog and lying snow. The weather has one
// moment a day and no humidity near the ground, so the first three are drawn by lot, at odds that
// follow from the place, the season and the day's own sky. Neighbours draw the same lot.
#include "base/noise.h"
#include "climate/model.h"
#include "weather/almanac.h"

enum {
    GALE_LOT,
    THUNDER_LOT,
    FOG_LOT,
    LOTS
};

typedef struct surroundings {
    bool land;
    float sea_km;       // to open water
    float height_m;     // 0 at sea
    float usual_c;      // of the month
    float moist;        // 0 to 1: the ground and the air over it
    float cold_current; // 0 to 1: of that water
    float storminess;   // 0 in the tropics and at midsummer, 1 in the westerlies' midwinter
    float night_share;  // of the day
} surroundings;

static float seaside(const surroundings *here, float reach_km) {
    return expf(-here->sea_km / reach_km);
}

// Lows feed on the fall of temperature toward the pole, which is steepest a month after the
// solstice. A planet with no tilt has the storms of an equinox all year.
static float storminess_at(const ww_planet_params *planet, double lat_deg, double months) {
    const double full_winter_rad = 0.4;
    const double sun_rad = ww_sun_after_months(planet, months - 1).declination_rad;
    const float winter =
        ww_clamp((float)(-copysign(1, lat_deg) * sun_rad / full_winter_rad), -1, 1);
    return ww_smoothstep(22, 48, ww_earthlike_lat_deg(ww_spin_speed(planet), (float)lat_deg)) *
           (1 + winter) / 2;
}

// A low's fronts bring more wind than its smooth field has, and most where nothing slows it.
static float peak_wind_m_per_s(const surroundings *here, const ww_sky *sky, float lot) {
    const float any_day = 0.18F; // these three are shares of the wind at noon
    const float in_shelter = 0.45F;
    const float in_the_open = 1.15F;
    const float most_gain_m_per_s = 13;
    const float open = ww_max(seaside(here, 70), ww_smoothstep(1000, 3000, here->height_m));
    const float gain =
        any_day + ww_mix(in_shelter, in_the_open, open) * here->storminess * (0.5F + lot);
    const float noon_m_per_s = ww_length(sky->u_m_per_s, sky->v_m_per_s);
    return noon_m_per_s + ww_soft_clamp(gain * noon_m_per_s, most_gain_m_per_s);
}

// Rain on a hot afternoon comes from towering cloud. The sea heats no air by day, and a cold one
// puts a lid on it.
static float thunder_odds(const surroundings *here, const ww_almanac_day *day) {
    const float at_sea = 0.35F;
    if (day->sky.rain_mm <= 0 || day->sky.snows) {
        return 0;
    }
    return ww_smoothstep(8, 27, day->high_c) *
           ww_mix(0.4F, 0.9F, ww_smoothstep(1, 15, day->sky.rain_mm)) * (here->land ? 1 : at_sea) *
           (1 - here->cold_current * seaside(here, 100));
}

// Moist ground cools below its dew point in a long, still night, most of all a clear one.
static float ground_fog_odds(const surroundings *here, const ww_sky *sky) {
    const float still = ww_smoothstep(5.5F, 1.5F, ww_length(sky->u_m_per_s, sky->v_m_per_s));
    const float long_night = ww_mix(0.15F, 1, ww_smoothstep(0.38F, 0.64F, here->night_share));
    const float vapour = ww_mix(0.3F, 1, ww_smoothstep(-15, -2, sky->temperature_c));
    return here->moist * still * long_night * vapour * ww_mix(0.75F, 0.35F, sky->cloud);
}

// Air is chilled from below by a cold current, or when a mild spell crosses a cool sea.
static float sea_fog_odds(const surroundings *here, const ww_sky *sky) {
    const float mild_spell = ww_smoothstep(0, 3, sky->temperature_c - here->usual_c) *
                             ww_smoothstep(22, 12, here->usual_c) *
                             ww_smoothstep(-10, 0, here->usual_c) * (1 - 0.7F * here->storminess);
    const float unmixed = ww_smoothstep(12, 6, ww_length(sky->u_m_per_s, sky->v_m_per_s));
    return seaside(here, 50) * unmixed * ww_max(0.45F * here->cold_current, 0.6F * mild_spell);
}

// Rain washes out those two, while high ground stands in the cloud itself.
static float fog_odds(const surroundings *here, const ww_sky *sky) {
    const float in_cloud = 0.6F * here->moist * ww_smoothstep(500, 2000, here->height_m) *
                           ww_smoothstep(0.8F, 1, sky->cloud);
    const float low = ww_max(here->land ? ground_fog_odds(here, sky) : 0, sea_fog_odds(here, sky));
    return ww_max(in_cloud, low * ww_smoothstep(6, 1, sky->rain_mm));
}

// An inland sea has no current at all, which beside the ocean's warmth would read as a cold one.
static bool is_ocean(const ww_model *model, ww_lat_lon sea) {
    const int bearings = 8;
    const int steps = 10;
    const double step_km = 200;
    for (int bearing = 0; bearing < bearings; bearing++) {
        int step = 1;
        while (step <= steps &&
               !ww_ground_anywhere(
                    model, ww_travel(model, sea, 360.0 * bearing / bearings, step * step_km))
                    .land) {
            step++;
        }
        if (step > steps) {
            return true;
        }
    }
    return false;
}

static float moistness(const ww_place *climate, int month) {
    const float drained_mm =
        12; // or in the cold, where little evaporates, any desert would be moist
    const float lost_mm = drained_mm + ww_potential_evaporation_mm(climate->temperature_c[month]);
    return ww_smoothstep(0.2F, 1.5F, climate->rain_mm[month] / lost_mm);
}

void ww_add_hazards(const ww_model *model, ww_nearest_sea sea, ww_almanac *almanac) {
    const uint32_t seed = (uint32_t)model->planet.seed ^ 0x68A2A2D5U;
    const ww_place *climate = &almanac->climate;
    const bool has_currents = is_ocean(model, sea.place);
    const ww_current current = ww_current_at(model, sea.place.lat_deg, sea.place.lon_deg);
    const ww_months usual_k = ww_usual_current_warmth_k(model, sea.place.lat_deg);
    for (int i = 0; i < almanac->period.days; i++) {
        ww_almanac_day *day = &almanac->days[i];
        const int number = almanac->period.first_day + i;
        const double months = ww_months_into_year(almanac->year_days, number);
        const int m = (int)months;
        const surroundings here = {
            .land = climate->land,
            .sea_km = sea.km,
            .height_m = climate->land ? climate->elevation_m : 0,
            .usual_c = climate->temperature_c[m],
            .moist = moistness(climate, m),
            .cold_current = has_currents
                                ? ww_smoothstep(0.8F, 2.8F, usual_k.in[m] - current.warmth_k.in[m])
                                : 0,
            .storminess = storminess_at(&model->planet, almanac->position.lat_deg, months),
            .night_share = 1 - day->daylight_hours / (float)model->planet.day_hours};
        const uint32_t lots = (uint32_t)number * LOTS;
        day->peak_m_per_s = peak_wind_m_per_s(&here, &day->sky, ww_random(seed, lots + GALE_LOT));
        day->has_thunder = ww_random(seed, lots + THUNDER_LOT) < thunder_odds(&here, day);
        day->has_fog = !day->has_thunder && !ww_has_gale(day) &&
                       ww_random(seed, lots + FOG_LOT) < fog_odds(&here, &day->sky);
    }
}

// Lying snow. To follow it from the autumn would take most of a year's weather. So each month's
// balance starts from the climate's own snow, and what the month before really left is blended
// into that as the month goes on.

typedef struct snow {
    float water_mm, depth_mm;
} snow;

static const float settled_depth_per_water = 3.3F;

static snow climate_snow(const ww_day_cache *cache, int month) {
    ww_climate climate = {0};
    WW_EACH_MONTH(m) {
        climate.temperature_c.in[m] = cache->climate->temperature_c[m];
        climate.rain_mm.in[m] = cache->climate->rain_mm[m];
    }
    const ww_months pack_mm = ww_snow_pack_mm(&climate, 0);
    const float before_mm = pack_mm.in[(month - 1) % WW_MONTHS];
    const float water_mm = before_mm > 0 ? (before_mm + pack_mm.in[month % WW_MONTHS]) / 2 : 0;
    return (snow){water_mm, settled_depth_per_water * water_mm};
}

// It melts by degree days, and what is left settles. A short year has the same thaw in fewer days.
static snow after_day(const ww_day_cache *cache, snow lying, const ww_sky *sky) {
    const float melt_mm_per_k = 3;
    const float sublimation_mm = 0.1F;
    const float settling_days = 6;
    const float days = (float)WW_USUAL_YEAR_DAYS / (float)cache->year_days;
    const float settled_mm = ww_mix(settled_depth_per_water * lying.water_mm, lying.depth_mm,
                                    expf(-days / settling_days));
    const float water_mm = lying.water_mm + (sky->snows ? sky->rain_mm : 0);
    const float lost_mm = days * (sublimation_mm + melt_mm_per_k * ww_max(sky->temperature_c, 0));
    const float left = water_mm > lost_mm ? 1 - lost_mm / water_mm : 0;
    return (snow){left * water_mm, left * (settled_mm + ww_snowfall_mm(sky))};
}

bool ww_month_may_leave_snow(const ww_day_cache *cache, int month) {
    const float thawed_c = 8;
    return cache->climate->land && (cache->climate->temperature_c[month % WW_MONTHS] < thawed_c ||
                                    climate_snow(cache, month + 1).water_mm > 0);
}

void ww_find_lying_snow(const ww_day_cache *cache, const ww_sky *fitted, int month,
                        float *depths_mm) {
    const int first = ww_month_start(cache, month);
    const int end = ww_month_start(cache, month + 1);
    snow inherited = {0};
    if (ww_month_may_leave_snow(cache, month - 1)) {
        inherited = climate_snow(cache, month - 1);
        for (int day = ww_month_start(cache, month - 1); day < first; day++) {
            inherited = after_day(cache, inherited, &fitted[day]);
        }
    }
    snow own = climate_snow(cache, month);
    float month_fall_mm = 0;
    for (int day = first; day < end; day++) {
        month_fall_mm += ww_snowfall_mm(&fitted[day]);
    }
    // Snow that is missing is made up only on days when some falls.
    const bool by_falls = own.water_mm > inherited.water_mm && month_fall_mm > 0;
    float share = 0;
    for (int day = first; day < end; day++) {
        inherited = after_day(cache, inherited, &fitted[day]);
        own = after_day(cache, own, &fitted[day]);
        share += by_falls ? ww_snowfall_mm(&fitted[day]) / month_fall_mm : 1 / (float)(end - first);
        depths_mm[day] = ww_mix(inherited.depth_mm, own.depth_mm, ww_min(share, 1));
    }
}
