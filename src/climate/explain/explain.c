#include "climate/explain/explain.h"

#include "climate/explain/weigh.h"
#include "climate/model.h"
#include "climate/paint/paint.h"

// An ordinary place, against which the causes are measured.
static const float usual_rain_mm = 800;
static const float usual_c = 14;
static const float usual_rain_per_k = 0.03F; // where it is colder
static const float temperate_from_c = 10;
static const float temperate_to_c = 22;
static const float usual_swing_k = 22; // from the coldest month to the hottest

// Biomes lie about this far apart in warmth, as they lie a doubling apart in rain.
static const float step_k = 7;
static const float least_strength = 0.25F;
static const float painted_biome_strength = 20; // it overrules all else
static const int most_causes = 5;

static float latitude_mean_c(const ww_model *model, double lat_deg) {
    ww_months ring[WW_GLOBE_COLUMNS];
    ww_field_ring(&model->globe.land_c, WW_SCALAR, lat_deg, ring);
    float sum_c = 0;
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        sum_c += ww_months_mean(&ring[column]);
    }
    return sum_c / WW_GLOBE_COLUMNS;
}

static int wettest_season(const float *rain_mm) {
    int wettest = 0;
    float most_mm = -1;
    WW_EACH_MONTH(m) {
        const float season_mm =
            rain_mm[(m + WW_MONTHS - 1) % WW_MONTHS] + rain_mm[m] + rain_mm[(m + 1) % WW_MONTHS];
        if (season_mm > most_mm) {
            most_mm = season_mm;
            wettest = m;
        }
    }
    return wettest;
}

static void describe_place(const ww_model *model, ww_explanation *about) {
    const ww_lat_lon at = about->position;
    const ww_ground ground = {about->place.elevation_m, about->place.land};
    const ww_climate climate =
        ww_climate_at(model, WW_WIND_DEFLECTED, at.lat_deg, at.lon_deg, ground);
    about->year = ww_summarise_year(&climate.temperature_c, &climate.rain_mm);
    about->koppen = climate.koppen;
    about->biome = climate.biome;
    about->climate_biome =
        ground.land ? ww_biome_of(&about->year, ground.elevation_m) : WW_BIOME_SEA;
    about->sea = ww_find_nearest_sea(model, at);
    about->latitude_c = latitude_mean_c(model, at.lat_deg);
    about->usual_rain_mm =
        usual_rain_mm * expf(usual_rain_per_k * ww_min(about->latitude_c - usual_c, 0));
    about->wet_month = wettest_season(about->place.rain_mm);
    const ww_months ice = ww_sea_ice_at(model, at.lat_deg, at.lon_deg);
    WW_EACH_MONTH(m) {
        about->frozen_months |= !ground.land && ice.in[m] > 0.5F ? 1U << m : 0;
        ww_trace_air(model, at, m, &about->path);
        about->journeys[m] = about->path.journey;
        about->open_from_deg.in[m] =
            ww_wind_from_deg(about->place.u_global_m_per_s[m], about->place.v_global_m_per_s[m]);
    }
}

static float unpainted_mean_c(const ww_model *model, ww_lat_lon at, ww_ground ground) {
    const ww_climate climate =
        ww_unpainted_months_at(model, WW_WIND_DEFLECTED, at.lat_deg, at.lon_deg, ground);
    return ww_months_mean(&climate.temperature_c);
}

static void weigh_warmth(const ww_model *model, const ww_explanation *about,
                         const ww_weights *weights, ww_cause *causes) {
    const ww_lat_lon at = about->position;
    const float sea_level_c = unpainted_mean_c(model, at, (ww_ground){0});
    const float ground_c =
        unpainted_mean_c(model, at, (ww_ground){about->place.elevation_m, about->place.land});
    const float option_k = (float)model->planet.warmth_k;
    causes[WW_CAUSE_ALTITUDE].warmth_k = ground_c - sea_level_c;
    causes[WW_CAUSE_WARMTH_OPTION].warmth_k = option_k;
    causes[WW_CAUSE_PAINTED_WARMTH].warmth_k = ww_painted_warmth_k(model, at.lat_deg, at.lon_deg);
    causes[weights->current_felt_k < 0 ? WW_CAUSE_COLD_CURRENT : WW_CAUSE_WARM_CURRENT].warmth_k =
        weights->current_felt_k;
    // A latitude counts only as far as the place bears it out.
    causes[WW_CAUSE_HIGH_LATITUDE].warmth_k =
        ww_min(ww_max(about->latitude_c, sea_level_c) - option_k - temperate_from_c, 0);
    causes[WW_CAUSE_LOW_LATITUDE].warmth_k =
        ww_max(ww_min(about->latitude_c, sea_level_c) - option_k - temperate_to_c, 0);
}

// What neither the year's rain nor its mean warmth shows.
static void weigh_seasons(const ww_explanation *about, const ww_weights *weights,
                          ww_cause *causes) {
    const ww_lat_lon at = about->position;
    const float dry_summer_strength = 0.75F;
    const float wettest =
        about->place.rain_mm[about->wet_month] * WW_MONTHS / ww_max(about->year.rain_mm, 1);
    const float lush =
        ww_clamp(about->year.rain_mm / ww_max(ww_dry_limit_mm(&about->year), 1), 0, 1);
    causes[WW_CAUSE_MONSOON].strength +=
        weights->monsoon * ww_square(lush) * log2f(ww_max(wettest, 1));
    if (ww_koppen_code(about->koppen)[1] == 's' &&
        causes[WW_CAUSE_SUBTROPICAL_HIGH].rain_factor < 1) {
        causes[WW_CAUSE_SUBTROPICAL_HIGH].strength += dry_summer_strength;
    }
    const float wider_k = about->year.hottest_c - about->year.coldest_c - usual_swing_k;
    causes[WW_CAUSE_FAR_FROM_SEA].strength += weights->inland * ww_max(wider_k, 0) / (2 * step_k);
    if (causes[WW_CAUSE_LOW_LATITUDE].warmth_k == 0) {
        const float seasonal = ww_smoothstep(25, 45, (float)fabs(at.lat_deg));
        causes[WW_CAUSE_SEA_AIR].strength +=
            seasonal * ww_smoothstep(0.5F, 0, weights->inland) * ww_max(-wider_k, 0) / (4 * step_k);
    }
}

static bool has_painted_biome(const ww_model *model, const ww_explanation *about) {
    return about->biome != about->climate_biome && model->paintings[WW_PAINT_BIOMES].marks &&
           ww_painted_biome(model, about->position.lat_deg, about->position.lon_deg, &about->year,
                            about->climate_biome) == about->biome;
}

// A month shows a cause well if the cause is strong in it, and its air bears the story out.
static float telling(const ww_explanation *about, const ww_months *rain, ww_cause_kind kind,
                     int month) {
    const ww_journey *journey = &about->journeys[month];
    float score = fabsf(rain->in[month]) * (journey->from_sea ? 1 : 0.4F);
    if (kind == WW_CAUSE_RAIN_SHADOW) {
        score *= journey->crossing_count > 0 ? 0.1F + journey->crossings[0].water_share : 0.01F;
    } else if (kind == WW_CAUSE_WINDWARD_SLOPE) {
        score *= 0.2F + ww_smoothstep(0, 500, journey->climb_m);
    }
    return score;
}

static void set_rain(const ww_explanation *about, const ww_months *rain, ww_cause *cause) {
    float most = 0;
    cause->month = about->wet_month;
    WW_EACH_MONTH(m) {
        most = ww_max(most, fabsf(rain->in[m]));
        if (cause->kind != WW_CAUSE_MONSOON &&
            telling(about, rain, cause->kind, m) >
                telling(about, rain, cause->kind, cause->month)) {
            cause->month = m;
        }
    }
    WW_EACH_MONTH(m) {
        cause->months |= fabsf(rain->in[m]) >= most / 4 ? 1U << m : 0;
    }
    cause->rain_factor = expf(ww_months_sum(rain));
}

static float strength_of(const ww_explanation *about, const ww_months *rain,
                         const ww_cause *cause) {
    float gross = 0;
    WW_EACH_MONTH(m) {
        gross += fabsf(rain->in[m]);
    }
    // What wets a desert, or dries a rainforest, has lost the contest and explains less.
    const bool against = (cause->rain_factor > 1) != (about->year.rain_mm > about->usual_rain_mm);
    const float rain_counts = against && cause->kind != WW_CAUSE_MONSOON ? 0.5F : 1;
    // So do height and sun where the summer is warm enough anyway.
    const bool may_be_spare =
        cause->kind == WW_CAUSE_ALTITUDE || cause->kind == WW_CAUSE_LOW_LATITUDE;
    const float warmth_counts =
        may_be_spare ? ww_mix(1, 0.5F, ww_smoothstep(10, 20, about->year.hottest_c)) : 1;
    return rain_counts * gross / logf(2) + warmth_counts * fabsf(cause->warmth_k) / step_k;
}

static ww_cause_kind zone_of(const ww_cause *causes) {
    if (causes[WW_CAUSE_HIGH_LATITUDE].warmth_k < 0) {
        return WW_CAUSE_HIGH_LATITUDE;
    }
    return causes[WW_CAUSE_LOW_LATITUDE].warmth_k > 0 ? WW_CAUSE_LOW_LATITUDE
                                                      : WW_CAUSE_MIDDLE_LATITUDE;
}

static void rank(const ww_cause *causes, ww_explanation *about) {
    for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
        if (causes[kind].strength >= least_strength) {
            int slot = about->cause_count++;
            for (; slot > 0 && about->causes[slot - 1].strength < causes[kind].strength; slot--) {
                about->causes[slot] = about->causes[slot - 1];
            }
            about->causes[slot] = causes[kind];
        }
    }
    // Even the most ordinary place has a reason.
    const ww_cause *zone = &causes[zone_of(causes)];
    if (about->cause_count < 2 && zone->strength < least_strength) {
        about->causes[about->cause_count++] = *zone;
    }
    about->cause_count = ww_clamp_int(about->cause_count, 1, most_causes);
}

// The path is that of the strongest cause that has to do with the air. The other causes speak of
// the same month where they can, so that their figures agree with it.
static void choose_month(int asked_month, const ww_weights *weights, ww_explanation *about) {
    about->month = about->wet_month;
    for (int i = about->cause_count - 1; i >= 0; i--) {
        about->month = about->causes[i].rain_factor != 1 ? about->causes[i].month : about->month;
    }
    if (asked_month > WW_WHOLE_YEAR) {
        about->month = asked_month - 1;
    }
    for (int i = 0; i < about->cause_count; i++) {
        ww_cause *cause = &about->causes[i];
        const ww_months *rain = &weights->rain[cause->kind];
        if (cause->kind != WW_CAUSE_MONSOON &&
            telling(about, rain, cause->kind, about->month) >=
                telling(about, rain, cause->kind, cause->month) / 3) {
            cause->month = about->month;
        }
    }
}

ww_status ww_explain(const ww_model *model, int month, double lat_deg, double lon_deg,
                     ww_explanation *about, ww_error *error) {
    *about = (ww_explanation){0};
    WW_TRY(ww_model_sample(model, lat_deg, lon_deg, &about->place, error));
    about->position =
        (ww_lat_lon){lat_deg, ww_bounds_nearest_lon_deg(model->terrains.view.bounds, lon_deg)};
    describe_place(model, about);

    ww_weights weights;
    ww_cause causes[WW_CAUSE_KINDS] = {0};
    ww_weigh_rain(model, about, &weights);
    about->current_k = weights.current_k;
    weigh_warmth(model, about, &weights, causes);
    for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
        causes[kind].kind = (ww_cause_kind)kind;
        set_rain(about, &weights.rain[kind], &causes[kind]);
        causes[kind].strength = strength_of(about, &weights.rain[kind], &causes[kind]);
    }
    weigh_seasons(about, &weights, causes);
    causes[WW_CAUSE_PAINTED_BIOME].strength =
        has_painted_biome(model, about) ? painted_biome_strength : 0;
    rank(causes, about);
    choose_month(month, &weights, about);
    ww_trace_air(model, about->position, about->month, &about->path);
    return WW_OK;
}
