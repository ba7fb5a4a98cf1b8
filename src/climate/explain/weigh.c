// A month's rain is the usual rain times a few factors. Those of paint, `wetness` and the map's
// slopes are read off exactly. What is left is the globe's, and is shared among its causes by the
// evidence for each, in rough e-folds of rain.
#include "climate/explain/weigh.h"

#include "climate/drivers.h"
#include "climate/paint/paint.h"
#include "climate/state.h"
#include "hex/rain.h"

static const float least_mm = 0.01F;
static const float inland_km = 900;        // over which air forgets the sea that it left
static const float coastal_km = 300;       // over which a sea is felt against the wind
static const float rain_belt_deg = 8;      // half its width
static const float sinking_e_folds = 2;    // in the heart of a subtropical high
static const float polar_e_folds = 1;      // at a pole
static const float unknown_e_folds = 0.1F; // keeps faint evidence from taking all the blame

typedef struct evidence {
    float drying[WW_CAUSE_KINDS], wetting[WW_CAUSE_KINDS];
} evidence;

// How far the place lies within each belt in one month, from 0 to 1.
typedef struct belts {
    float rain, sinking, storms, polar;
} belts;

// About 1 at the place's midsummer on a planet with Earth's tilt, and -1 at its midwinter.
static float summer_of(const ww_world *world, double lat_deg, int month) {
    return (float)copysign(1, lat_deg) * world->globe.season.in[month];
}

static belts belts_at(const ww_world *world, ww_lat_lon at, int month) {
    const ww_constants *k = &world->constants;
    const float lat_deg = ww_earthlike_lat_deg(world->globe.spin_speed, (float)at.lat_deg);
    const float itcz_deg = ww_itcz_lat_deg_at(world, at.lon_deg).in[month];
    const float from_itcz_deg = ww_earthlike_lat_deg(
        world->globe.spin_speed, ww_min(fabsf((float)at.lat_deg - itcz_deg), 90));
    const float beyond_deg =
        lat_deg - k->storm_lat_deg - k->storm_shift_deg * summer_of(world, at.lat_deg, month);
    const float stormy = ww_bell(ww_min(beyond_deg, 0), k->storm_width_deg);
    // The rain belt's trough can lie over a desert, with the air still sinking above it.
    const float subtropical = ww_max(ww_smoothstep(10, 20, lat_deg),
                                     ww_smoothstep(0.5F, 2, from_itcz_deg / rain_belt_deg) *
                                         ww_smoothstep(2, 10, lat_deg));
    return (belts){.rain = ww_bell(from_itcz_deg, rain_belt_deg),
                   .sinking = (1 - stormy) * subtropical,
                   .storms = stormy * ww_bell(ww_max(beyond_deg, 0), k->storm_polar_width_deg),
                   .polar = ww_smoothstep(55, 80, lat_deg)};
}

// A monsoon is a wind that turns about with the seasons, and brings most of the rain in summer.
static float monsoon_share(const ww_world *world, const ww_explanation *about) {
    const float *from_deg = about->open_from_deg.in;
    const int wet = about->wet_month;
    float turn_deg = 0;
    for (int later = 5; later <= 7; later++) {
        turn_deg += fabsf(remainderf(from_deg[wet] - from_deg[(wet + later) % WW_MONTHS], 360)) / 3;
    }
    // The summer goes by the sun, since in the tropics its rains cool it.
    float summer_mm = 0;
    WW_EACH_MONTH(m) {
        summer_mm += summer_of(world, about->position.lat_deg, m) > 0 ? about->place.rain_mm[m] : 0;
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
static current current_of(const ww_world *world, const ww_explanation *about, int month) {
    const ww_journey *journey = &about->journeys[month];
    const float upwind = journey->from_sea ? expf(-journey->overland_km / inland_km) : 0;
    const float nearby = about->sea.found ? expf(-about->sea.km / coastal_km) : 0;
    const ww_lat_lon sea = upwind > nearby ? journey->start : about->sea.place;
    return (current){ww_current_at(world, sea.lat_deg, sea.lon_deg).warmth_k.in[month],
                     ww_max(upwind, nearby)};
}

static float inland_share(const ww_explanation *about, int month) {
    // Storms mix in air from any sea nearby, whatever the mean wind.
    const float km = ww_min(about->journeys[month].overland_km, 2 * about->sea.km);
    return 1 - expf(-km / inland_km);
}

static evidence gather(const ww_world *world, const ww_explanation *about, int month, current sea) {
    const ww_constants *k = &world->constants;
    const ww_journey *journey = &about->journeys[month];
    const belts in = belts_at(world, about->position, month);
    const float inland = inland_share(about, month);
    const float by_fronts = 1 + k->front_humidity_power;
    const float by_showers = 1 + k->shower_humidity_power;
    const float water_per_k = logf(ww_saturation_mm(1) / ww_saturation_mm(0));
    const float by_current = sea.warmth_k * sea.felt *
                             ww_mix(water_per_k * by_showers + k->shower_current_per_k,
                                    water_per_k * by_fronts, in.storms);
    const float beyond_a_coast = 0.5F; // which already has land on half its sides
    const float by_monsoon =
        (1 - in.storms) * ww_max(ww_field_at(&world->globe.monsoon_sinking, WW_SCALAR,
                                             about->position.lat_deg, about->position.lon_deg)
                                     .in[month],
                                 0);
    evidence found = {0};
    found.drying[WW_CAUSE_RAIN_SHADOW] = by_fronts * journey->lost_on_ranges;
    found.drying[WW_CAUSE_FAR_FROM_SEA] =
        inland * (by_fronts * journey->lost_on_plains +
                  beyond_a_coast * k->front_inland_loss * (1 - in.sinking));
    found.drying[WW_CAUSE_SUBTROPICAL_HIGH] =
        sinking_e_folds * in.sinking + ww_level_off(by_monsoon, sinking_e_folds);
    found.drying[WW_CAUSE_COLD_CURRENT] = ww_max(-by_current, 0);
    found.drying[WW_CAUSE_HIGH_LATITUDE] = polar_e_folds * in.polar;
    found.wetting[WW_CAUSE_RAIN_BELT] = 2 * in.rain;
    found.wetting[WW_CAUSE_STORM_TRACK] = in.storms;
    found.wetting[WW_CAUSE_SEA_AIR] = journey->from_sea ? (1 - inland) * (1 - in.storms) / 2 : 0;
    found.wetting[WW_CAUSE_WARM_CURRENT] = ww_max(by_current, 0) / 2;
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

void ww_weigh_rain(const ww_world *world, const ww_explanation *about, ww_weights *weights) {
    const ww_lat_lon at = about->position;
    const ww_months level_mm =
        ww_field_at(&world->globe.rain_mm, WW_SCALAR, at.lat_deg, at.lon_deg);
    const ww_months rain_left = ww_rain_left_by_hexes(world, at.lat_deg, at.lon_deg);
    // The passes' drying over level land belongs with the globe's, not with the slopes'.
    const ww_hex_blend blend = ww_hex_blend_of_place(&world->hexes.grid, at.lat_deg, at.lon_deg);
    const float by_land =
        logf(ww_inland_rain_share(ww_blend_value(&blend, world->hexes.relief.mean[WW_INLAND])));
    const float painted = ww_painted_rain_factor(world, at.lat_deg, at.lon_deg);
    const float usual_mm = about->usual_rain_mm / WW_MONTHS;
    const float year_mm =
        logarithmic_mean(ww_max(about->year.rain_mm, least_mm), about->usual_rain_mm);
    *weights = (ww_weights){.monsoon = monsoon_share(world, about)};
    WW_EACH_MONTH(m) {
        const float rain_mm = ww_max(about->place.rain_mm[m], least_mm);
        const float globe_mm = ww_max(level_mm.in[m], least_mm);
        const float inland = inland_share(about, m);
        const current sea = current_of(world, about, m);
        const evidence found = gather(world, about, m, sea);

        const float by_globe = logf(globe_mm / usual_mm) + by_land;
        const float by_slopes = logf(rain_mm / (globe_mm * painted * world->rain_scale)) - by_land;
        float parts[WW_CAUSE_KINDS] = {[WW_CAUSE_PAINTED_RAIN] = logf(painted),
                                       [WW_CAUSE_WETNESS_OPTION] = logf(world->rain_scale)};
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
