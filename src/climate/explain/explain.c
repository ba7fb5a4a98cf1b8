#include "climate/explain/explain.h"

#include "climate/local_cover.h"
#include "climate/model.h"

typedef struct attribution {
    // In e-folds of the year's rain: each month's part of what each cause does.
    ww_months rain[WW_CAUSE_KINDS];
    float current_k, current_felt_k; // in the sea, and as much of it as reaches the place
    float monsoon;                   // from 0 to 1
    float inland;                    // 0 where all the year's air is fresh from the sea, up to 1
} attribution;

// A month's rain is the usual rain times a few factors. Those of paint, `wetness` and the map's
// slopes are read off exactly. What is left is the globe's. Its terms do not simply multiply, so it
// is shared among them by the e-folds of rain that each would be worth alone.

static const float least_mm = 0.01F;
static const float inland_km = 900;        // over which air forgets the sea that it left
static const float coastal_km = 300;       // over which a sea is felt against the wind
static const float unknown_e_folds = 0.1F; // keeps faint evidence from taking all the blame

typedef struct evidence {
    float drying[WW_CAUSE_KINDS], wetting[WW_CAUSE_KINDS];
} evidence;

// About 1 at the place's midsummer on a planet with Earth's tilt, and -1 at its midwinter.
static float summer_of(const ww_model *model, double lat_deg, int month) {
    return (float)copysign(1, lat_deg) * model->globe.season.in[month];
}

// A monsoon is a wind that turns about with the seasons, and brings most of the rain in summer.
static float monsoon_share(const ww_model *model, const ww_explanation *about) {
    const float *from_deg = about->open_from_deg.in;
    const int wet = about->wet_month;
    float turn_deg = 0;
    for (int later = 5; later <= 7; later++) {
        turn_deg += fabsf(remainderf(from_deg[wet] - from_deg[(wet + later) % WW_MONTHS], 360)) / 3;
    }
    // The summer goes by the sun, since in the tropics its rains cool it.
    float summer_mm = 0;
    WW_EACH_MONTH(m) {
        summer_mm += summer_of(model, about->position.lat_deg, m) > 0 ? about->place.rain_mm[m] : 0;
    }
    const float in_summer = summer_mm / ww_max(about->year.rain_mm, least_mm);
    return about->journeys[wet].from_sea
               ? ww_smoothstep(60, 110, turn_deg) * ww_smoothstep(0.65F, 0.8F, in_summer)
               : 0;
}

typedef struct current {
    float warmth_k, felt;
} current;

// The sea upwind or the sea nearby, whichever is felt more.
static current current_of(const ww_model *model, const ww_explanation *about, int month) {
    const ww_journey *journey = &about->journeys[month];
    const float upwind = journey->from_sea ? expf(-journey->overland_km / inland_km) : 0;
    const float nearby = about->sea.found ? expf(-about->sea.km / coastal_km) : 0;
    const ww_lat_lon sea = upwind > nearby ? journey->start : about->sea.place;
    return (current){ww_current_at(model, sea.lat_deg, sea.lon_deg).warmth_k.in[month],
                     ww_max(upwind, nearby)};
}

static float inland_share(const ww_explanation *about, int month) {
    // Storms mix in air from any sea nearby, whatever the mean wind.
    const float km = ww_min(about->journeys[month].overland_km, 2 * about->sea.km);
    return 1 - expf(-km / inland_km);
}

static float term_at(const ww_field *term, ww_lat_lon at, int month) {
    return ww_max(ww_field_at(term, WW_SCALAR, at.lat_deg, at.lon_deg).in[month], 0);
}

static evidence gather(const ww_model *model, const ww_explanation *about, int month, current sea) {
    const ww_rain_terms *terms = &model->globe.terms;
    const ww_journey *journey = &about->journeys[month];
    const ww_lat_lon at = about->position;
    const float inland = inland_share(about, month);
    const float frontal = term_at(&terms->frontal_share, at, month);
    const float per_moisture = term_at(&terms->per_moisture, at, month);
    const float by_current = sea.warmth_k * sea.felt * term_at(&terms->per_current_k, at, month);
    const float cold_k = ww_max(-about->latitude_c, 0);
    evidence found = {0};
    found.drying[WW_CAUSE_RAIN_SHADOW] = per_moisture * journey->lost_on_ranges;
    found.drying[WW_CAUSE_FAR_FROM_SEA] = per_moisture * journey->lost_on_plains * inland;
    found.drying[WW_CAUSE_SUBTROPICAL_HIGH] = term_at(&terms->subsidence, at, month);
    found.drying[WW_CAUSE_COLD_CURRENT] = ww_max(-by_current, 0);
    found.drying[WW_CAUSE_HIGH_LATITUDE] = WW_CAPACITY_PER_K * cold_k;
    found.wetting[WW_CAUSE_RAIN_BELT] = term_at(&terms->rain_belt, at, month);
    found.wetting[WW_CAUSE_STORM_TRACK] = frontal;
    found.wetting[WW_CAUSE_SEA_AIR] =
        journey->from_sea ? (1 - inland) * ww_max(1 - frontal, 0) / 2 : 0;
    found.wetting[WW_CAUSE_WARM_CURRENT] = ww_max(by_current, 0);
    return found;
}

static void share_out(const float *evidence_for, float e_folds, float *parts) {
    float total = unknown_e_folds;
    for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
        total += evidence_for[kind];
    }
    for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
        parts[kind] += e_folds * evidence_for[kind] / total;
    }
}

static void give_to_monsoon(float *parts, ww_cause_kind kind, float share) {
    parts[WW_CAUSE_MONSOON] += share * parts[kind];
    parts[kind] *= 1 - share;
}

// The monsoon is what brings the rain belt and the sea's air. It also takes them away for the dry
// season, but that does not explain a place that is too dry even with it.
static void credit_monsoon(const ww_explanation *about, float share, float *parts) {
    give_to_monsoon(parts, WW_CAUSE_RAIN_BELT, share);
    give_to_monsoon(parts, WW_CAUSE_SEA_AIR, share);
    if (about->year.rain_mm >= ww_dry_limit_mm(&about->year)) {
        give_to_monsoon(parts, WW_CAUSE_SUBTROPICAL_HIGH, share / 2);
        give_to_monsoon(parts, WW_CAUSE_FAR_FROM_SEA, share / 2);
    }
}

// Behind a range, its shadow and the lift of the slopes nearby are two causes. With no range
// upwind, the water that the air has lost is only part of its climb.
static void split_slopes(const ww_journey *journey, float rain_left, float e_folds, float *parts) {
    const float shadow = journey->crossing_count > 0 ? logf(rain_left) : 0;
    parts[WW_CAUSE_RAIN_SHADOW] = ww_min(shadow, e_folds);
    parts[WW_CAUSE_WINDWARD_SLOPE] = e_folds - parts[WW_CAUSE_RAIN_SHADOW];
}

static float logarithmic_mean(float a, float b) {
    return fabsf(a - b) < 1e-3F * a ? a : (a - b) / logf(a / b);
}

// Needs all of the explanation but its causes and path.
static void attribute_rain(const ww_model *model, const ww_explanation *about,
                           attribution *shares) {
    const ww_lat_lon at = about->position;
    const ww_months level_mm =
        ww_field_at(&model->globe.rain_mm, WW_SCALAR, at.lat_deg, at.lon_deg);
    const ww_months rain_left = ww_rain_left_by_hexes(model, at.lat_deg, at.lon_deg);
    // The passes' drying over level land belongs with the globe's, not with the slopes'.
    const ww_hex_blend blend = ww_hex_blend_of_place(&model->hexes.grid, at.lat_deg, at.lon_deg);
    const float by_land =
        logf(ww_inland_rain_share(ww_blend_value(&blend, model->hexes.relief.mean[WW_INLAND])));
    const float painted = ww_painted_rain_factor(model, at.lat_deg, at.lon_deg);
    const float usual_mm = about->usual_rain_mm / WW_MONTHS;
    const float year_mm =
        logarithmic_mean(ww_max(about->year.rain_mm, least_mm), about->usual_rain_mm);
    *shares = (attribution){.monsoon = monsoon_share(model, about)};
    WW_EACH_MONTH(m) {
        const float rain_mm = ww_max(about->place.rain_mm[m], least_mm);
        const float globe_mm = ww_max(level_mm.in[m], least_mm);
        const float inland = inland_share(about, m);
        const current sea = current_of(model, about, m);
        const evidence found = gather(model, about, m, sea);

        const float by_globe = logf(globe_mm / usual_mm) + by_land;
        const float by_slopes = logf(rain_mm / (globe_mm * painted * model->rain_scale)) - by_land;
        float parts[WW_CAUSE_KINDS] = {[WW_CAUSE_PAINTED_RAIN] = logf(painted),
                                       [WW_CAUSE_WETNESS_OPTION] = logf(model->rain_scale)};
        split_slopes(&about->journeys[m], rain_left.in[m], by_slopes, parts);
        share_out(by_globe > 0 ? found.wetting : found.drying, by_globe, parts);
        credit_monsoon(about, shares->monsoon, parts);

        // With these weights (Ang's logarithmic mean index) the months add up to the year exactly.
        const float weight = logarithmic_mean(rain_mm, usual_mm) / year_mm;
        for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
            shares->rain[kind].in[m] = weight * parts[kind];
        }
        shares->current_k += sea.warmth_k / WW_MONTHS;
        shares->current_felt_k += sea.warmth_k * sea.felt / WW_MONTHS;
        shares->inland += inland / WW_MONTHS;
    }
}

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
    about->climate_biome = ground.land ? ww_natural_biome(model, at.lat_deg, at.lon_deg,
                                                          &about->year, ground.elevation_m)
                                       : WW_BIOME_SEA;
    about->is_salt_lake = ground.land && ww_terrain_is_salt_lake(&model->terrains.view, at);
    about->sea = ww_find_nearest_sea(model, at);
    about->latitude_c = latitude_mean_c(model, at.lat_deg);
    about->usual_rain_mm =
        usual_rain_mm * expf(usual_rain_per_k * ww_min(about->latitude_c - usual_c, 0));
    about->wet_month = wettest_season(about->place.rain_mm);
    const ww_months ice = ww_sea_ice_at(model, at.lat_deg, at.lon_deg);
    WW_EACH_MONTH(m) {
        about->frozen_months |= !ground.land && ice.in[m] > 0.5F ? 1U << m : 0;
        ww_trace_back(model, at, m, &about->path);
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

static void attribute_warmth(const ww_model *model, const ww_explanation *about,
                             const attribution *shares, ww_cause *causes) {
    const ww_lat_lon at = about->position;
    const float sea_level_c = unpainted_mean_c(model, at, (ww_ground){0});
    const float ground_c =
        unpainted_mean_c(model, at, (ww_ground){about->place.elevation_m, about->place.land});
    const float option_k = (float)model->planet.warmth_k;
    causes[WW_CAUSE_ALTITUDE].warmth_k = ground_c - sea_level_c;
    causes[WW_CAUSE_WARMTH_OPTION].warmth_k = option_k;
    causes[WW_CAUSE_PAINTED_WARMTH].warmth_k = ww_painted_warmth_k(model, at.lat_deg, at.lon_deg);
    causes[shares->current_felt_k < 0 ? WW_CAUSE_COLD_CURRENT : WW_CAUSE_WARM_CURRENT].warmth_k =
        shares->current_felt_k;
    // A latitude counts only as far as the place bears it out.
    causes[WW_CAUSE_HIGH_LATITUDE].warmth_k =
        ww_min(ww_max(about->latitude_c, sea_level_c) - option_k - temperate_from_c, 0);
    causes[WW_CAUSE_LOW_LATITUDE].warmth_k =
        ww_max(ww_min(about->latitude_c, sea_level_c) - option_k - temperate_to_c, 0);
}

// What neither the year's rain nor its mean warmth shows.
static void attribute_seasons(const ww_explanation *about, const attribution *shares,
                              ww_cause *causes) {
    const ww_lat_lon at = about->position;
    const float dry_summer_strength = 0.75F;
    const float wettest =
        about->place.rain_mm[about->wet_month] * WW_MONTHS / ww_max(about->year.rain_mm, 1);
    const float lush =
        ww_clamp(about->year.rain_mm / ww_max(ww_dry_limit_mm(&about->year), 1), 0, 1);
    causes[WW_CAUSE_MONSOON].strength +=
        shares->monsoon * ww_square(lush) * log2f(ww_max(wettest, 1));
    if (ww_koppen_code(about->koppen)[1] == 's' &&
        causes[WW_CAUSE_SUBTROPICAL_HIGH].rain_factor < 1) {
        causes[WW_CAUSE_SUBTROPICAL_HIGH].strength += dry_summer_strength;
    }
    const float wider_k = about->year.hottest_c - about->year.coldest_c - usual_swing_k;
    causes[WW_CAUSE_FAR_FROM_SEA].strength += shares->inland * ww_max(wider_k, 0) / (2 * step_k);
    if (causes[WW_CAUSE_LOW_LATITUDE].warmth_k == 0) {
        const float seasonal = ww_smoothstep(25, 45, (float)fabs(at.lat_deg));
        causes[WW_CAUSE_SEA_AIR].strength +=
            seasonal * ww_smoothstep(0.5F, 0, shares->inland) * ww_max(-wider_k, 0) / (4 * step_k);
    }
}

static bool has_painted_biome(const ww_model *model, const ww_explanation *about) {
    return about->biome != about->climate_biome && model->paintings[WW_PAINT_BIOMES].marks &&
           ww_painted_biome(model, about->position.lat_deg, about->position.lon_deg, &about->year,
                            about->climate_biome) == about->biome;
}

// A month shows a cause well if the cause is strong in it, and its air bears the story out.
static float month_score(const ww_explanation *about, const ww_months *rain, ww_cause_kind kind,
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
            month_score(about, rain, cause->kind, m) >
                month_score(about, rain, cause->kind, cause->month)) {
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
static void choose_month(int asked_month, const attribution *shares, ww_explanation *about) {
    about->month = about->wet_month;
    for (int i = about->cause_count - 1; i >= 0; i--) {
        about->month = about->causes[i].rain_factor != 1 ? about->causes[i].month : about->month;
    }
    if (asked_month > WW_WHOLE_YEAR) {
        about->month = asked_month - 1;
    }
    for (int i = 0; i < about->cause_count; i++) {
        ww_cause *cause = &about->causes[i];
        const ww_months *rain = &shares->rain[cause->kind];
        if (cause->kind != WW_CAUSE_MONSOON &&
            month_score(about, rain, cause->kind, about->month) >=
                month_score(about, rain, cause->kind, cause->month) / 3) {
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

    attribution shares;
    ww_cause causes[WW_CAUSE_KINDS] = {0};
    attribute_rain(model, about, &shares);
    about->current_k = shares.current_k;
    attribute_warmth(model, about, &shares, causes);
    for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
        causes[kind].kind = (ww_cause_kind)kind;
        set_rain(about, &shares.rain[kind], &causes[kind]);
        causes[kind].strength = strength_of(about, &shares.rain[kind], &causes[kind]);
    }
    attribute_seasons(about, &shares, causes);
    causes[WW_CAUSE_PAINTED_BIOME].strength =
        has_painted_biome(model, about) ? painted_biome_strength : 0;
    rank(causes, about);
    choose_month(month, &shares, about);
    ww_trace_back(model, about->position, about->month, &about->path);
    return WW_OK;
}
