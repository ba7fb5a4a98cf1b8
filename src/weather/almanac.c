// Fitting a place's days to its climate, and putting them into words.
#include <stddef.h>

#include "base/maths.h"
#include "base/planet.h"
#include "climate/climate.h"
#include "climate/model.h"
#include "weather/almanac.h"
#include "weather/state.h"

// Each month's wet days share the climate's rain for that month. What they cannot hold without an
// absurd downpour falls in later months, and what is left at the year's end in earlier ones. Other
// months are looked at only until it is certain that they hold their own, so a short period is
// quick.

static ww_sky cached_sky(ww_day_cache *cache, int day) {
    if (!cache->known[day] && cache->status == WW_OK) {
        cache->status = ww_weather_go_to(cache->weather, cache->first_day + day, cache->error);
        if (cache->status == WW_OK) {
            cache->skies[day] = ww_sky_at(cache->weather, cache->position);
            cache->known[day] = true;
        }
    }
    return cache->skies[day];
}

enum {
    RAIN_BISECTIONS = 24
};

static const float least_mm = 0.01F; // so that a wet day never reads as dry

static float climate_mm(const ww_day_cache *cache, int first_month, int months) {
    float sum_mm = 0;
    for (int month = first_month; month < first_month + months; month++) {
        sum_mm += cache->climate->rain_mm[month % WW_MONTHS];
    }
    return sum_mm;
}

// 40 mm where the year brings 100, and 160 where it brings 2,500. A short year has the same rain in
// fewer days.
static float heaviest_day_mm(const ww_day_cache *cache) {
    const float anywhere_mm = 10;
    const float per_root_of_year_mm = 3;
    const float of_wettest_month = 0.15F;
    float most_mm = anywhere_mm + per_root_of_year_mm * sqrtf(climate_mm(cache, 0, WW_MONTHS));
    WW_EACH_MONTH(month) {
        most_mm = ww_max(most_mm, of_wettest_month * cache->climate->rain_mm[month]);
    }
    return most_mm * ww_max((float)WW_USUAL_YEAR_DAYS / (float)cache->year_days, 1);
}

// What the wet days of some months can hold, counted no further than `enough_mm`.
static float capacity_mm(ww_day_cache *cache, int first_month, int months, float enough_mm) {
    const float day_mm = heaviest_day_mm(cache);
    const int end = ww_month_start(cache, first_month + months);
    float found_mm = 0;
    for (int day = ww_month_start(cache, first_month); day < end && found_mm < enough_mm; day++) {
        found_mm += cached_sky(cache, day).rain_mm > 0 ? day_mm : 0;
    }
    return ww_min(found_mm, enough_mm);
}

// The greatest shortage of capacity in any run of months that ends just before this one.
static float left_by_earlier_mm(ww_day_cache *cache, int month) {
    const int january = month - month % WW_MONTHS;
    float shortage_mm = 0;
    float greatest_mm = 0;
    for (int earlier = month - 1; earlier >= january; earlier--) {
        const float enough_mm =
            shortage_mm + climate_mm(cache, january, earlier - january + 1) - greatest_mm;
        const float found_mm = capacity_mm(cache, earlier, 1, enough_mm);
        if (found_mm >= enough_mm) {
            break;
        }
        shortage_mm += climate_mm(cache, earlier, 1) - found_mm;
        greatest_mm = ww_max(greatest_mm, shortage_mm);
    }
    return greatest_mm;
}

static float left_by_later_mm(ww_day_cache *cache, int month) {
    const int later_months = WW_MONTHS - 1 - month % WW_MONTHS;
    const float later_mm = climate_mm(cache, month + 1, later_months);
    return later_mm - capacity_mm(cache, month + 1, later_months, later_mm);
}

// In proportion while it is small, but never past the heaviest.
static float scaled_mm(float own_mm, float log_scale, float heaviest_mm) {
    return own_mm > 0
               ? ww_max(heaviest_mm * tanhf(expf(log_scale) * own_mm / heaviest_mm), least_mm)
               : 0;
}

static void share_rain(float due_mm, float heaviest_mm, ww_sky *skies, int count) {
    const float widest_log_scale = 30;
    float log_scales[2] = {-widest_log_scale, widest_log_scale};
    for (int step = 0; step < RAIN_BISECTIONS; step++) {
        const float middle = (log_scales[0] + log_scales[1]) / 2;
        float sum_mm = 0;
        for (int i = 0; i < count; i++) {
            sum_mm += scaled_mm(skies[i].rain_mm, middle, heaviest_mm);
        }
        log_scales[sum_mm > due_mm] = middle;
    }
    for (int i = 0; i < count; i++) {
        skies[i].rain_mm = scaled_mm(skies[i].rain_mm, log_scales[0], heaviest_mm);
    }
}

static bool is_wettest(const ww_day_cache *cache, int month) {
    const float *rain_mm = cache->climate->rain_mm;
    int wettest = 0;
    WW_EACH_MONTH(other) {
        wettest = rain_mm[other] > rain_mm[wettest] ? other : wettest;
    }
    return month % WW_MONTHS == wettest;
}

// NULL if all are wet.
static ww_sky *cloudiest_dry_day(ww_sky *skies, int count) {
    ww_sky *cloudiest = NULL;
    for (ww_sky *sky = skies; sky < skies + count; sky++) {
        if (sky->rain_mm <= 0 && (!cloudiest || sky->cloud > cloudiest->cloud)) {
            cloudiest = sky;
        }
    }
    return cloudiest;
}

// In the driest deserts a year may pass with too few wet days, or none. Its rain then comes in
// showers that no picture shows, each a share of what is still missing.
static void add_showers(ww_day_cache *cache, int month, ww_sky *skies, int count) {
    const float tolerated_share = 0.1F;
    const float shower_share = ww_max(0.5F, 2 / (float)(count + 1)); // more if the days are few
    const float year_mm = climate_mm(cache, 0, WW_MONTHS);
    float missing_mm = year_mm - capacity_mm(cache, month - month % WW_MONTHS, WW_MONTHS, year_mm);
    ww_sky *sky = cloudiest_dry_day(skies, count);
    while (sky && missing_mm > ww_max(tolerated_share * year_mm, least_mm)) {
        sky->rain_mm = ww_clamp(shower_share * missing_mm, least_mm, heaviest_day_mm(cache));
        sky->snows = sky->temperature_c < 0;
        missing_mm -= sky->rain_mm;
        sky = cloudiest_dry_day(skies, count);
    }
}

void ww_fit_month_rain(ww_day_cache *cache, int month, ww_sky *skies, int count) {
    const float own_capacity_mm = capacity_mm(cache, month, 1, INFINITY);
    float due_mm = climate_mm(cache, month, 1);
    if (own_capacity_mm > 0) {
        due_mm += left_by_later_mm(cache, month);
        due_mm += left_by_earlier_mm(cache, month);
        share_rain(due_mm, heaviest_day_mm(cache), skies, count);
    }
    if (due_mm > own_capacity_mm && is_wettest(cache, month)) {
        add_showers(cache, month, skies, count);
    }
}

// How much warmer the afternoon is than the dawn.

static const float sea_range_k = 1.5F;    // also the least on land, where the air still changes
static const float desert_range_k = 16;   // more than that: inland, still, under a clear, high sun
static const float overcast_share = 0.4F; // each share is what is left of it
static const float shore_share = 0.55F;
static const float wet_ground_share = 0.7F;
static const float wet_month_mm = 80;
static const float sea_breeze_km = 60;
static const float halving_wind_m_per_s = 15;

// The sine of the sun's height is steady + turning * cos(its hour angle).
typedef struct sun_path {
    double steady, turning;
} sun_path;

static sun_path sun_path_at(const ww_planet_params *params, double lat_deg, double months) {
    const double declination_rad = ww_sun_after_months(params, months).declination_rad;
    return (sun_path){sin(lat_deg * WW_RAD_PER_DEG) * sin(declination_rad),
                      ww_cos_deg(lat_deg) * cos(declination_rad)};
}

// The sunlight on level ground at noon less that at midnight, as a share of an overhead sun's.
static float sunlight_swing(sun_path sun) {
    return (float)fmax(fmax(sun.steady + sun.turning, 0) - fmax(sun.steady - sun.turning, 0), 0);
}

// From sunrise to sunset, when refraction just shows the sun's upper edge.
static double daylight_share(sun_path sun) {
    const double sunrise_deg = -0.833;
    const double cosine =
        (sin(sunrise_deg * WW_RAD_PER_DEG) - sun.steady) / fmax(sun.turning, 1e-12);
    return acos(ww_clamp_double(cosine, -1, 1)) / WW_PI;
}

// Sets the daylight of each day, and its low and high, evenly about its mean.
static void add_sunlight(const ww_model *model, ww_nearest_sea sea, ww_almanac *almanac) {
    const ww_planet_params *params = &model->planet;
    const float inland =
        almanac->climate.land ? ww_mix(1, shore_share, expf(-sea.km / sea_breeze_km)) : 0;
    // A longer day gives the ground longer to warm and to cool.
    const float most_k =
        desert_range_k * inland * cbrtf((float)params->day_hours / WW_EARTH_DAY_HOURS);
    for (int i = 0; i < almanac->period.days; i++) {
        ww_almanac_day *day = &almanac->days[i];
        const double months =
            ww_months_into_year(almanac->year_days, almanac->period.first_day + i);
        const sun_path path = sun_path_at(params, almanac->position.lat_deg, months);
        const float sun = sqrtf(sunlight_swing(path));
        const float ground = ww_mix(wet_ground_share, 1,
                                    expf(-almanac->climate.rain_mm[(int)months] / wet_month_mm));
        const float wind_m_per_s = ww_length(day->sky.u_m_per_s, day->sky.v_m_per_s);
        const float range_k =
            sea_range_k + most_k * sun * ground * ww_mix(1, overcast_share, day->sky.cloud) /
                              (1 + ww_square(wind_m_per_s / halving_wind_m_per_s));
        day->daylight_hours = (float)(params->day_hours * daylight_share(path));
        day->low_c = day->sky.temperature_c - range_k / 2;
        day->high_c = day->sky.temperature_c + range_k / 2;
    }
}

enum {
    TEMPERATURE_BISECTIONS = 20
};

// Snow stays cold enough to fall, and rain warm enough.
static float shifted_c(const ww_sky *sky, float shift_k) {
    const float turning_c = 1;
    const float moved_c = sky->temperature_c + shift_k;
    if (sky->rain_mm <= 0) {
        return moved_c;
    }
    return sky->snows ? ww_min(moved_c, ww_max(sky->temperature_c, turning_c))
                      : ww_max(moved_c, ww_min(sky->temperature_c, turning_c));
}

static void fit_temperature(float mean_c, ww_sky *skies, int count) {
    const float most_shift_k = 30;
    float bounds_k[2] = {-most_shift_k, most_shift_k};
    for (int step = 0; step < TEMPERATURE_BISECTIONS; step++) {
        const float shift_k = (bounds_k[0] + bounds_k[1]) / 2;
        float excess_k = 0;
        for (int i = 0; i < count; i++) {
            excess_k += shifted_c(&skies[i], shift_k) - mean_c;
        }
        bounds_k[excess_k > 0] = shift_k;
    }
    for (int i = 0; i < count; i++) {
        skies[i].temperature_c = shifted_c(&skies[i], bounds_k[0]);
    }
}

static void fit_month(ww_day_cache *cache, int month, ww_sky *fitted) {
    const int first = ww_month_start(cache, month);
    const int count = ww_month_start(cache, month + 1) - first;
    for (int index = first; index < first + count; index++) {
        fitted[index] = cached_sky(cache, index);
    }
    ww_fit_month_rain(cache, month, fitted + first, count);
    fit_temperature(cache->climate->temperature_c[month % WW_MONTHS], fitted + first, count);
}

static ww_status fill_days(ww_day_cache *cache, ww_almanac *almanac, ww_arena *scratch) {
    const int start = almanac->period.first_day - cache->first_day;
    const int end = start + almanac->period.days;
    const int cached_days = ((end - 1) / cache->year_days + 1) * cache->year_days;
    cache->skies = WW_NEW(scratch, ww_sky, cached_days);
    cache->known = WW_NEW(scratch, bool, cached_days);
    ww_sky *fitted = WW_NEW(scratch, ww_sky, cached_days);
    float *lying_mm = WW_NEW(scratch, float, cached_days);
    almanac->days = WW_NEW(&almanac->arena, ww_almanac_day, almanac->period.days);
    if (scratch->failed || !almanac->days) {
        return ww_fail_memory(cache->error);
    }
    int month = 0;
    while (ww_month_start(cache, month + 1) <= start) {
        month++;
    }
    if (ww_month_may_leave_snow(cache, month - 1)) {
        fit_month(cache, month - 1, fitted);
    }
    for (; ww_month_start(cache, month) < end; month++) {
        fit_month(cache, month, fitted);
        if (almanac->climate.land) {
            ww_find_lying_snow(cache, fitted, month, lying_mm);
        }
    }
    for (int index = start; index < end; index++) {
        almanac->days[index - start] = (ww_almanac_day){
            fitted[index], .lying_snow_mm = lying_mm[index],
            .is_shower = fitted[index].rain_mm > 0 && cache->skies[index].rain_mm <= 0};
    }
    return cache->status;
}

ww_status ww_compile_almanac(const ww_model *model, ww_weather *weather, ww_lat_lon position,
                             ww_period period, ww_almanac *almanac, ww_error *error) {
    assert(period.first_day >= 1 && period.days >= 1);
    *almanac = (ww_almanac){position, .period = period, .year_days = weather->background.year_days};
    WW_TRY(ww_model_sample(model, position.lat_deg, position.lon_deg, &almanac->climate, error));
    ww_day_cache cache = {weather, position, &almanac->climate,
                          .year_days = weather->background.year_days, .error = error};
    // From the year before, whose snow may still lie.
    cache.first_day = period.first_day - (period.first_day - 1) % cache.year_days - cache.year_days;
    ww_arena scratch = {0};
    const ww_status status = fill_days(&cache, almanac, &scratch);
    ww_arena_free(&scratch);
    if (status == WW_OK) {
        const ww_nearest_sea sea = almanac->climate.land ? ww_find_nearest_sea(model, position)
                                                         : (ww_nearest_sea){true, 0, position};
        add_sunlight(model, sea, almanac);
        ww_add_hazards(model, sea, almanac);
    }
    return status;
}

enum {
    GALE_FORCE = 8,
    HURRICANE_FORCE = 12
};

// The Beaufort scale is defined by speed = 0.836 m/s * force^1.5.
static int force_of(float speed_m_per_s) {
    const float force_1_m_per_s = 0.836F;
    const float force = cbrtf(ww_square(speed_m_per_s / force_1_m_per_s));
    return (int)lroundf(ww_min(force, HURRICANE_FORCE));
}

int ww_beaufort_force(const ww_sky *sky) {
    return force_of(ww_length(sky->u_m_per_s, sky->v_m_per_s));
}

int ww_peak_force(const ww_almanac_day *day) {
    return force_of(day->peak_m_per_s);
}

bool ww_has_gale(const ww_almanac_day *day) {
    return ww_peak_force(day) >= GALE_FORCE;
}

const char *ww_force_words(int force) {
    static const char *const words[HURRICANE_FORCE + 1] = {
        "calm",         "light air",     "light breeze", "gentle breeze", "moderate breeze",
        "fresh breeze", "strong breeze", "near gale",    "gale",          "strong gale",
        "storm",        "violent storm", "hurricane"};
    return words[force];
}

// By eighths of the sky, as observers report it.
const char *ww_cloud_words(const ww_sky *sky) {
    static const char *const words[] = {"clear",         "mostly clear",  "mostly clear",
                                        "partly cloudy", "partly cloudy", "mostly cloudy",
                                        "mostly cloudy", "overcast",      "overcast"};
    return words[lroundf(8 * ww_clamp(sky->cloud, 0, 1))];
}

const char *ww_fall_words(const ww_sky *sky) {
    static const struct {
        float from_mm;
        const char *rain, *snow;
    } kinds[] = {{50, "torrential rain", "heavy snow"},
                 {WW_HEAVY_RAIN_MM, "heavy rain", "heavy snow"},
                 {4, "rain", "snow"},
                 {1, "light rain", "light snow"},
                 {0, "drizzle", "snow flurries"}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (sky->rain_mm > kinds[i].from_mm) {
            return sky->snows ? kinds[i].snow : kinds[i].rain;
        }
    }
    return "dry";
}

const char *ww_day_fall_words(const ww_almanac_day *day) {
    if (day->is_shower) {
        return day->sky.snows ? "passing snow shower" : "passing shower";
    }
    return ww_fall_words(&day->sky);
}

float ww_snowfall_mm(const ww_sky *sky) {
    const float depth_per_water = 10;
    return sky->snows ? depth_per_water * sky->rain_mm : 0;
}

ww_unit ww_snow_depth_unit(ww_units units) {
    return units == WW_UNITS_METRIC ? (ww_unit){"cm", "cm", 0.1, 0, 0} : ww_unit_of(units, WW_RAIN);
}
