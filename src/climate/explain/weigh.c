// A month's rain is the usual rain times a few factors. Those of paint, `wetness` and the map's
// slopes are read off exactly. What is left is the globe's. Its terms do not simply multiply, so it
// is shared among them by the e-folds of rain that each would be worth alone.
#include "climate/explain/weigh.h"

#include "climate/drivers.h"
#include "climate/model.h"
#include "climate/paint/paint.h"
#include "hex/hexes.h"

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

void ww_weigh_rain(const ww_model *model, const ww_explanation *about, ww_weights *weights) {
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
    *weights = (ww_weights){.monsoon = monsoon_share(model, about)};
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
        credit_monsoon(about, weights->monsoon, parts);

        // With these weights (Ang's logarithmic mean index) the months add up to the year exactly.
        const float weight = logarithmic_mean(rain_mm, usual_mm) / year_mm;
        for (int kind = 0; kind < WW_CAUSE_KINDS; kind++) {
            weights->rain[kind].in[m] = weight * parts[kind];
        }
        weights->current_k += sea.warmth_k / WW_MONTHS;
        weights->current_felt_k += sea.warmth_k * sea.felt / WW_MONTHS;
        weights->inland += inland / WW_MONTHS;
    }
}
