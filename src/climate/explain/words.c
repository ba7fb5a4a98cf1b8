// An explanation in plain sentences.
#include "climate/explain/explain.h"

typedef struct story_state {
    const ww_explanation *about;
    ww_units units;
    int month; // from 0
    ww_prose prose;
} story_state;

#define TELL(story, ...) ww_append((story)->prose.text, sizeof(story)->prose.text, __VA_ARGS__)

// Each lasts to the end of the statement.
#define AMOUNT(story, quantity, metric) ww_amount((story)->units, quantity, metric).text

static inline const ww_journey *journey_of(const story_state *story) {
    return &story->about->journeys[story->month];
}

static inline int percent(float share) {
    return (int)lroundf(100 * share);
}

ww_words ww_explanation_title(const ww_explanation *about) {
    ww_words title =
        ww_words_of("%s", about->is_salt_lake ? "salt lake" : ww_biome_name(about->biome));
    if (title.text[0] >= 'a') {
        title.text[0] -= 'a' - 'A';
    }
    return title;
}

ww_words ww_explanation_subtitle(const ww_explanation *about, ww_units units) {
    const ww_words position = ww_position_words(about->position);
    if (!about->place.land) {
        return position;
    }
    const float height_m = about->place.elevation_m;
    return ww_words_of("%s, %s %s sea level; Köppen %s (%s)", position.text,
                       ww_amount(units, WW_HEIGHT, fabsf(height_m)).text,
                       height_m < 0 ? "below" : "above", ww_koppen_code(about->koppen),
                       ww_koppen_description(about->koppen));
}

static const char *month_with(const float *values, float value) {
    int nearest = 0;
    WW_EACH_MONTH(m) {
        nearest = fabsf(values[m] - value) < fabsf(values[nearest] - value) ? m : nearest;
    }
    return ww_month_name(nearest + 1);
}

static void tell_warmth(story_state *story) {
    const float steady_k = 3;
    const ww_year *year = &story->about->year;
    const float *months_c = story->about->place.temperature_c;
    if (year->hottest_c - year->coldest_c < steady_k) {
        TELL(story, "It stays near %s all year.", AMOUNT(story, WW_TEMPERATURE, year->mean_c));
        return;
    }
    TELL(story, "The months run from %s in %s to %s in %s.",
         AMOUNT(story, WW_TEMPERATURE, year->coldest_c), month_with(months_c, year->coldest_c),
         AMOUNT(story, WW_TEMPERATURE, year->hottest_c), month_with(months_c, year->hottest_c));
}

static void tell_rain(story_state *story) {
    const float wet_month_share = 0.1F;
    const float too_little_mm = 25; // to have a season
    const ww_year *year = &story->about->year;
    unsigned wet_months = 0;
    float wet_mm = 0;
    WW_EACH_MONTH(m) {
        const float rain_mm = story->about->place.rain_mm[m];
        if (rain_mm > wet_month_share * year->rain_mm) {
            wet_months |= 1U << m;
            wet_mm += rain_mm;
        }
    }
    const char *what =
        year->hottest_c < 0 ? "water as snow" : (year->coldest_c < 0 ? "rain and snow" : "rain");
    TELL(story, " The year brings %s of %s", AMOUNT(story, WW_RAIN, year->rain_mm), what);
    if (year->rain_mm >= too_little_mm && wet_mm > 0.55F * year->rain_mm) {
        TELL(story, ", most of it %s", ww_months_words(wet_months, false).text);
    }
    TELL(story, ".");
}

// The threshold that decides the biome, where a single one does.
static void tell_limit(story_state *story) {
    const ww_explanation *about = story->about;
    const ww_biome biome = about->climate_biome;
    const ww_biome on_level = ww_biome_of(&about->year, about->place.elevation_m);
    if (about->place.land && on_level != biome) {
        TELL(story,
             " By its climate alone it would be %s, but the lie of the land tips the balance.",
             ww_biome_name(on_level));
    } else if (biome == WW_BIOME_HOT_DESERT || biome == WW_BIOME_COLD_DESERT) {
        TELL(story, " At this warmth, anything under %s is desert.",
             AMOUNT(story, WW_RAIN, ww_desert_limit_mm(&about->year)));
    } else if (biome == WW_BIOME_TUNDRA || biome == WW_BIOME_ALPINE_MEADOW) {
        TELL(story, " The summer is too short or too cool for trees.");
    } else if (biome == WW_BIOME_GLACIER) {
        TELL(story, " No month thaws.");
    } else if (about->place.land && about->year.rain_mm < ww_forest_limit_mm(&about->year)) {
        TELL(story, " At this warmth, anything under %s is too dry for forest.",
             AMOUNT(story, WW_RAIN, ww_forest_limit_mm(&about->year)));
    } else if (about->frozen_months) {
        TELL(story, " The sea is frozen %s.", ww_months_words(about->frozen_months, false).text);
    }
}

ww_prose ww_year_words(const ww_explanation *about, ww_units units) {
    story_state story = {about, units, about->month, {""}};
    tell_warmth(&story);
    tell_rain(&story);
    tell_limit(&story);
    if (about->biome != about->climate_biome && about->causes[0].kind != WW_CAUSE_PAINTED_BIOME) {
        TELL(&story, " Water gathers here%s; the land around has the climate of %s.",
             about->biome == WW_BIOME_SALT_FLAT ? " and dries up" : "",
             ww_biome_name(about->climate_biome));
    }
    return story.prose;
}

// "In July the westerlies"
static void tell_wind(story_state *story) {
    const int point = ww_compass_point(journey_of(story)->from_deg);
    const double lat_deg = story->about->position.lat_deg;
    const int east = 2;
    const int west = 6;
    const int from_the_pole = lat_deg > 0 ? east - 1 : east + 1;
    TELL(story, "In %s the ", ww_month_name(story->month + 1));
    if (point == west) {
        TELL(story, "westerlies");
    } else if (fabs(lat_deg) < 28 && (point == east || point == from_the_pole)) {
        TELL(story, "trade winds from the %s", ww_compass_name(point));
    } else {
        TELL(story, "%s winds", ww_compass_name(point));
    }
}

// "In July the westerlies leave the sea 600 km away"
static void tell_departure(story_state *story) {
    const float shore_km = 15;
    const ww_journey *journey = journey_of(story);
    tell_wind(story);
    if (!journey->from_sea) {
        TELL(story, " come over at least %s of land",
             AMOUNT(story, WW_DISTANCE, journey->overland_km));
    } else if (journey->overland_km < shore_km) {
        TELL(story, story->about->place.land ? " blow straight in from the sea"
                                             : " come from far out at sea");
    } else {
        TELL(story, " leave the %s %s away", story->about->place.land ? "sea" : "far shore",
             AMOUNT(story, WW_DISTANCE, journey->overland_km));
    }
}

static void tell_crossings(story_state *story) {
    const ww_journey *journey = journey_of(story);
    for (int i = 0; i < journey->crossing_count; i++) {
        const ww_crossing *range = &journey->crossings[i];
        if (i == 0) {
            TELL(story, " A range of %s, %s upwind, takes %d%% of their water",
                 AMOUNT(story, WW_HEIGHT, range->crest_m),
                 AMOUNT(story, WW_DISTANCE, range->upwind_km), percent(range->water_share));
        } else {
            TELL(story, "; one of %s at %s takes %d%%", AMOUNT(story, WW_HEIGHT, range->crest_m),
                 AMOUNT(story, WW_DISTANCE, range->upwind_km), percent(range->water_share));
        }
    }
    TELL(story, "%s", journey->crossing_count > 0 ? "." : "");
}

ww_prose ww_path_words(const ww_explanation *about, ww_units units) {
    story_state story = {about, units, about->month, {""}};
    const ww_journey *journey = journey_of(&story);
    const float kept = journey->water_mm / journey->start_water_mm;
    tell_departure(&story);
    if (journey->from_sea && journey->leaves_map && journey->overland_km > 0) {
        TELL(&story, ", beyond the edge of the map");
    }
    TELL(&story, ".");
    tell_crossings(&story);
    TELL(&story, " They arrive holding %s of water", AMOUNT(&story, WW_RAIN, journey->water_mm));
    if (kept < 0.95F) {
        TELL(&story, ", %d%% of what they set out with", percent(kept));
    } else if (kept > 1.05F) {
        TELL(&story, ", having gathered more on the way");
    }
    TELL(&story, ".");
    return story.prose;
}

// Each cause's name, and the sentences that give its figures.

static const float worth_telling = 0.05F; // of the water or the rain

static ww_words when(const ww_cause *cause) {
    return ww_months_words(cause->months, false);
}

static const char *noun_of(const story_state *story) {
    return ww_biome_name(story->about->biome);
}

static void tell_rain_factor(story_state *story, const ww_cause *cause) {
    const float factor = cause->rain_factor;
    if (factor >= 2) {
        TELL(story, " That multiplies the rain by %s.", ww_figure(factor, factor < 10).text);
    } else if (factor > 1 + worth_telling) {
        TELL(story, " That adds %d%% to the rain.", percent(factor - 1));
    } else if (factor < 1 - worth_telling) {
        TELL(story, " That cuts the rain by %d%%.", percent(ww_min(1 - factor, 0.99F)));
    }
}

static void tell_rain_shadow(story_state *story, const ww_cause *cause) {
    const ww_journey *journey = journey_of(story);
    const ww_crossing *range = &journey->crossings[0];
    if (journey->crossing_count > 0) {
        tell_departure(story);
        TELL(story,
             " and lose %d%% of their water on a range of %s, so this %s lies in a rain "
             "shadow.",
             percent(range->water_share), AMOUNT(story, WW_HEIGHT, range->crest_m), noun_of(story));
    } else {
        TELL(story, "The air has left some of its water on high ground before it gets here.");
    }
    tell_rain_factor(story, cause);
}

static void tell_subtropical_high(story_state *story, const ww_cause *cause) {
    TELL(story,
         "The air sinks here %s, between the tropical rains and the storms of higher latitudes. "
         "Sinking air warms, and its clouds melt away.",
         when(cause).text);
    tell_rain_factor(story, cause);
}

static void tell_cold_current(story_state *story, const ww_cause *cause) {
    TELL(story,
         "Currents and water from the deep keep the sea %s colder than sun and air alone would "
         "make it. Air that it chills holds little water, and will not rise.",
         ww_degrees_apart(story->units, story->about->current_k).text);
    tell_rain_factor(story, cause);
}

static void tell_warm_current(story_state *story, const ww_cause *cause) {
    TELL(story,
         "A current keeps the sea %s warmer than sun and air alone would make it, and "
         "the air takes up its warmth and water.",
         ww_degrees_apart(story->units, story->about->current_k).text);
    tell_rain_factor(story, cause);
}

static void tell_far_from_sea(story_state *story, const ww_cause *cause) {
    const ww_journey *journey = journey_of(story);
    const ww_year *year = &story->about->year;
    const float harsh_k = 25;
    const float lost = 1 - expf(-journey->lost_on_plains);
    tell_departure(story);
    if (lost >= worth_telling) {
        TELL(story, " and drop %d%% of their water on the long way here.", percent(lost));
    } else {
        TELL(story, ", and storms weaken so far inland.");
    }
    tell_rain_factor(story, cause);
    if (year->hottest_c - year->coldest_c >= harsh_k) {
        TELL(story, " With no sea to temper them, summer and winter lie %s apart.",
             ww_degrees_apart(story->units, year->hottest_c - year->coldest_c).text);
    }
}

static void tell_altitude(story_state *story, const ww_cause *cause) {
    TELL(story, "At %s, it is %s %s than it would be at sea level.",
         AMOUNT(story, WW_HEIGHT, story->about->place.elevation_m),
         ww_degrees_apart(story->units, cause->warmth_k).text,
         cause->warmth_k < 0 ? "colder" : "warmer");
}

static void tell_monsoon(story_state *story, const ww_cause *cause) {
    const ww_explanation *about = story->about;
    const int dry = (cause->month + WW_MONTHS / 2) % WW_MONTHS;
    TELL(story,
         "The wind turns with the seasons. In %s the heated land draws sea air in from the %s, "
         "and %s of rain falls. In %s the wind is from the %s, and brings %s.",
         ww_month_name(cause->month + 1),
         ww_compass_name(ww_compass_point(about->open_from_deg.in[cause->month])),
         AMOUNT(story, WW_RAIN, about->place.rain_mm[cause->month]), ww_month_name(dry + 1),
         ww_compass_name(ww_compass_point(about->open_from_deg.in[dry])),
         AMOUNT(story, WW_RAIN, about->place.rain_mm[dry]));
}

static void tell_windward_slope(story_state *story, const ww_cause *cause) {
    const float least_climb_m = 150;
    const float climb_m = journey_of(story)->climb_m;
    if (climb_m >= least_climb_m) {
        tell_wind(story);
        TELL(story, " climb %s to get here, and rising air cools and drops its water.",
             AMOUNT(story, WW_HEIGHT, climb_m));
    } else {
        TELL(story, "The slopes nearby force the wind upward, and rising air cools and drops "
                    "its water.");
    }
    tell_rain_factor(story, cause);
}

static void tell_rain_belt(story_state *story, const ww_cause *cause) {
    TELL(story, "The winds of the two hemispheres meet near here %s, and rise in daily showers.",
         when(cause).text);
    tell_rain_factor(story, cause);
}

static void tell_storm_track(story_state *story, const ww_cause *cause) {
    TELL(story, "Storms pass this way %s, with rain along their fronts.", when(cause).text);
    tell_rain_factor(story, cause);
}

static void tell_sea_air(story_state *story, const ww_cause *cause) {
    const ww_year *year = &story->about->year;
    TELL(story,
         "The air is fresh from the sea, so it is moist, and summer and winter lie %s apart.",
         ww_degrees_apart(story->units, year->hottest_c - year->coldest_c).text);
    tell_rain_factor(story, cause);
}

static void tell_latitude(story_state *story, const ww_cause *cause) {
    const char *sun = "The sun is neither high nor low";
    if (cause->kind != WW_CAUSE_MIDDLE_LATITUDE) {
        sun = cause->kind == WW_CAUSE_LOW_LATITUDE ? "The sun is strong" : "The sun is weak";
    }
    TELL(story, "%s here: lowland at this latitude averages %s over the year.", sun,
         AMOUNT(story, WW_TEMPERATURE, story->about->latitude_c));
    if (cause->rain_factor < 1 - worth_telling) {
        TELL(story, " Cold air holds little water.");
        tell_rain_factor(story, cause);
    }
}

static void tell_set_warmth(story_state *story, const ww_cause *cause) {
    TELL(story, "%s %s %s.",
         cause->kind == WW_CAUSE_PAINTED_WARMTH ? "Your painting of warmth makes it"
                                                : "Your setting of warmth makes the whole planet",
         ww_degrees_apart(story->units, cause->warmth_k).text,
         cause->warmth_k < 0 ? "colder" : "warmer");
}

static void tell_set_rain(story_state *story, const ww_cause *cause) {
    TELL(story, "%s %s.",
         cause->kind == WW_CAUSE_PAINTED_RAIN ? "Your painting of rain makes it"
                                              : "Your setting of wetness makes the whole map",
         cause->rain_factor < 1 ? "drier" : "wetter");
    tell_rain_factor(story, cause);
}

static void tell_painted_biome(story_state *story, const ww_cause *cause) {
    (void)cause;
    TELL(story, "You painted %s here. The climate alone would give %s.", noun_of(story),
         ww_biome_name(story->about->climate_biome));
}

static const struct {
    const char *name, *title;
    void (*tell)(story_state *story, const ww_cause *cause);
} kinds[WW_CAUSE_KINDS] = {
    [WW_CAUSE_RAIN_SHADOW] = {"rain-shadow", "Rain shadow", tell_rain_shadow},
    [WW_CAUSE_SUBTROPICAL_HIGH] = {"subtropical-high", "Subtropical high", tell_subtropical_high},
    [WW_CAUSE_COLD_CURRENT] = {"cold-current", "Cold current", tell_cold_current},
    [WW_CAUSE_FAR_FROM_SEA] = {"far-from-sea", "Far from the sea", tell_far_from_sea},
    [WW_CAUSE_ALTITUDE] = {"altitude", "Altitude", tell_altitude},
    [WW_CAUSE_MONSOON] = {"monsoon", "Monsoon", tell_monsoon},
    [WW_CAUSE_WINDWARD_SLOPE] = {"windward-slope", "Windward slope", tell_windward_slope},
    [WW_CAUSE_RAIN_BELT] = {"rain-belt", "Tropical rain belt", tell_rain_belt},
    [WW_CAUSE_STORM_TRACK] = {"storm-track", "Storm track", tell_storm_track},
    [WW_CAUSE_SEA_AIR] = {"sea-air", "Sea air", tell_sea_air},
    [WW_CAUSE_WARM_CURRENT] = {"warm-current", "Warm current", tell_warm_current},
    [WW_CAUSE_HIGH_LATITUDE] = {"high-latitude", "High latitude", tell_latitude},
    [WW_CAUSE_MIDDLE_LATITUDE] = {"middle-latitude", "Middle latitude", tell_latitude},
    [WW_CAUSE_LOW_LATITUDE] = {"low-latitude", "Low latitude", tell_latitude},
    [WW_CAUSE_WARMTH_OPTION] = {"warmth", "The planet's warmth", tell_set_warmth},
    [WW_CAUSE_WETNESS_OPTION] = {"wetness", "The map's wetness", tell_set_rain},
    [WW_CAUSE_PAINTED_RAIN] = {"painted-rain", "Painted rain", tell_set_rain},
    [WW_CAUSE_PAINTED_WARMTH] = {"painted-warmth", "Painted warmth", tell_set_warmth},
    [WW_CAUSE_PAINTED_BIOME] = {"painted-biome", "Painted biome", tell_painted_biome},
};

const char *ww_cause_name(ww_cause_kind kind) {
    return kinds[kind].name;
}

const char *ww_cause_title(ww_cause_kind kind) {
    return kinds[kind].title;
}

ww_prose ww_cause_words(const ww_explanation *about, const ww_cause *cause, ww_units units) {
    story_state story = {about, units, cause->month, {""}};
    kinds[cause->kind].tell(&story, cause);
    return story.prose;
}
