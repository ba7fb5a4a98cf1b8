#include "weather/almanac/range.h"

#include "base/planet.h"
#include "climate/model.h"
#include "climate/surroundings.h"

static const float sea_range_k = 1.5F;    // also the least on land, where the air still changes
static const float desert_range_k = 16;   // more than that: inland, still, under a clear, high sun
static const float overcast_share = 0.4F; // each share is what is left of it
static const float shore_share = 0.55F;
static const float wet_ground_share = 0.7F;
static const float wet_month_mm = 80;
static const float sea_breeze_km = 60;
static const float halving_wind_m_per_s = 15;

// The sunlight on level ground at noon less that at midnight, as a share of an overhead sun's.
static float sunlight_swing(const ww_planet_params *params, double lat_deg, double months) {
    const double declination_rad =
        ww_sun_in_month(params, months + WW_SOLSTICE_MONTH).declination_rad;
    const double steady = sin(lat_deg * WW_RAD_PER_DEG) * sin(declination_rad);
    const double turning = ww_cos_deg(lat_deg) * cos(declination_rad);
    return (float)fmax(fmax(steady + turning, 0) - fmax(steady - turning, 0), 0);
}

static float inland_share(const ww_model *model, const ww_almanac *almanac) {
    if (!almanac->climate.land) {
        return 0;
    }
    const float sea_km = ww_find_nearest_sea(model, almanac->position).km;
    return ww_mix(1, shore_share, expf(-sea_km / sea_breeze_km));
}

void ww_add_daily_ranges(const ww_model *model, ww_almanac *almanac) {
    const ww_planet_params *params = &model->planet;
    // A longer day gives the ground longer to warm and to cool.
    const float most_k = desert_range_k * inland_share(model, almanac) *
                         cbrtf((float)params->day_hours / WW_EARTH_DAY_HOURS);
    for (int i = 0; i < almanac->period.days; i++) {
        ww_almanac_day *day = &almanac->days[i];
        const double months =
            ww_months_into_year(almanac->year_days, almanac->period.first_day + i);
        const float sun = sqrtf(sunlight_swing(params, almanac->position.lat_deg, months));
        const float ground = ww_mix(wet_ground_share, 1,
                                    expf(-almanac->climate.rain_mm[(int)months] / wet_month_mm));
        const float wind_m_per_s = ww_length(day->sky.u_m_per_s, day->sky.v_m_per_s);
        const float range_k =
            sea_range_k + most_k * sun * ground * ww_mix(1, overcast_share, day->sky.cloud) /
                              (1 + ww_square(wind_m_per_s / halving_wind_m_per_s));
        day->low_c = day->sky.temperature_c - range_k / 2;
        day->high_c = day->sky.temperature_c + range_k / 2;
    }
}
