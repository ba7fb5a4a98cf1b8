// The sentences about the place and its air. Those about causes are in cause_words.c.
#include "climate/explain/story.h"

ww_label ww_explanation_title(const ww_explanation *about) {
    ww_label title = ww_label_of("%s", ww_biome_name(about->biome));
    if (title.text[0] >= 'a') {
        title.text[0] -= 'a' - 'A';
    }
    return title;
}

ww_label ww_explanation_subtitle(const ww_explanation *about, ww_units units) {
    const ww_label position = ww_position_words(about->position);
    if (!about->place.land) {
        return position;
    }
    const float height_m = about->place.elevation_m;
    return ww_label_of("%s, %s %s sea level; Köppen %s (%s)", position.text,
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

static void tell_warmth(ww_story *story) {
    const float steady_k = 3;
    const ww_year *year = &story->about->year;
    const float *months_c = story->about->place.temperature_c;
    if (year->hottest_c - year->coldest_c < steady_k) {
        WW_TELL(story, "It stays near %s all year.",
                WW_AMOUNT(story, WW_TEMPERATURE, year->mean_c));
        return;
    }
    WW_TELL(
        story, "The months run from %s in %s to %s in %s.",
        WW_AMOUNT(story, WW_TEMPERATURE, year->coldest_c), month_with(months_c, year->coldest_c),
        WW_AMOUNT(story, WW_TEMPERATURE, year->hottest_c), month_with(months_c, year->hottest_c));
}

static void tell_rain(ww_story *story) {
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
    WW_TELL(story, " The year brings %s of %s", WW_AMOUNT(story, WW_RAIN, year->rain_mm), what);
    if (year->rain_mm >= too_little_mm && wet_mm > 0.55F * year->rain_mm) {
        WW_TELL(story, ", most of it %s", ww_months_words(wet_months, false).text);
    }
    WW_TELL(story, ".");
}

// The threshold that decides the biome, where a single one does.
static void tell_limit(ww_story *story) {
    const ww_explanation *about = story->about;
    const ww_biome biome = about->climate_biome;
    if (biome == WW_BIOME_HOT_DESERT || biome == WW_BIOME_COLD_DESERT) {
        WW_TELL(story, " At this warmth, anything under %s is desert.",
                WW_AMOUNT(story, WW_RAIN, ww_desert_limit_mm(&about->year)));
    } else if (biome == WW_BIOME_TUNDRA || biome == WW_BIOME_ALPINE_MEADOW) {
        WW_TELL(story, " The summer is too short or too cool for trees.");
    } else if (biome == WW_BIOME_GLACIER) {
        WW_TELL(story, " No month thaws.");
    } else if (about->place.land && about->year.rain_mm < ww_forest_limit_mm(&about->year)) {
        WW_TELL(story, " At this warmth, anything under %s is too dry for forest.",
                WW_AMOUNT(story, WW_RAIN, ww_forest_limit_mm(&about->year)));
    } else if (about->frozen_months) {
        WW_TELL(story, " The sea is frozen %s.", ww_months_words(about->frozen_months, false).text);
    }
}

ww_prose ww_year_words(const ww_explanation *about, ww_units units) {
    ww_story story = {about, units, about->month, {""}};
    tell_warmth(&story);
    tell_rain(&story);
    tell_limit(&story);
    if (about->biome != about->climate_biome && about->causes[0].kind != WW_CAUSE_PAINTED_BIOME) {
        WW_TELL(&story, " Water gathers here%s; the land around has the climate of %s.",
                about->biome == WW_BIOME_SALT_FLAT ? " and dries up" : "",
                ww_biome_name(about->climate_biome));
    }
    return story.prose;
}

void ww_tell_wind(ww_story *story) {
    const int point = ww_compass_point(ww_story_journey(story)->from_deg);
    const double lat_deg = story->about->position.lat_deg;
    const int east = 2;
    const int west = 6;
    const int from_the_pole = lat_deg > 0 ? east - 1 : east + 1;
    WW_TELL(story, "In %s the ", ww_month_name(story->month + 1));
    if (point == west) {
        WW_TELL(story, "westerlies");
    } else if (fabs(lat_deg) < 28 && (point == east || point == from_the_pole)) {
        WW_TELL(story, "trade winds from the %s", ww_compass_name(point));
    } else {
        WW_TELL(story, "%s winds", ww_compass_name(point));
    }
}

void ww_tell_departure(ww_story *story) {
    const float shore_km = 15;
    const ww_journey *journey = ww_story_journey(story);
    ww_tell_wind(story);
    if (!journey->from_sea) {
        WW_TELL(story, " come over at least %s of land",
                WW_AMOUNT(story, WW_DISTANCE, journey->overland_km));
    } else if (journey->overland_km < shore_km) {
        WW_TELL(story, story->about->place.land ? " blow straight in from the sea"
                                                : " come from far out at sea");
    } else {
        WW_TELL(story, " leave the %s %s away", story->about->place.land ? "sea" : "far shore",
                WW_AMOUNT(story, WW_DISTANCE, journey->overland_km));
    }
}

static void tell_crossings(ww_story *story) {
    const ww_journey *journey = ww_story_journey(story);
    for (int i = 0; i < journey->crossing_count; i++) {
        const ww_crossing *range = &journey->crossings[i];
        if (i == 0) {
            WW_TELL(story, " A range of %s, %s upwind, takes %d%% of their water",
                    WW_AMOUNT(story, WW_HEIGHT, range->crest_m),
                    WW_AMOUNT(story, WW_DISTANCE, range->upwind_km),
                    ww_percent(range->water_share));
        } else {
            WW_TELL(
                story, "; one of %s at %s takes %d%%", WW_AMOUNT(story, WW_HEIGHT, range->crest_m),
                WW_AMOUNT(story, WW_DISTANCE, range->upwind_km), ww_percent(range->water_share));
        }
    }
    WW_TELL(story, "%s", journey->crossing_count > 0 ? "." : "");
}

ww_prose ww_path_words(const ww_explanation *about, ww_units units) {
    ww_story story = {about, units, about->month, {""}};
    const ww_journey *journey = ww_story_journey(&story);
    const float kept = journey->water_mm / journey->start_water_mm;
    ww_tell_departure(&story);
    if (journey->from_sea && journey->leaves_map && journey->overland_km > 0) {
        WW_TELL(&story, ", beyond the edge of the map");
    }
    WW_TELL(&story, ".");
    tell_crossings(&story);
    WW_TELL(&story, " They arrive holding %s of water",
            WW_AMOUNT(&story, WW_RAIN, journey->water_mm));
    if (kept < 0.95F) {
        WW_TELL(&story, ", %d%% of what they set out with", ww_percent(kept));
    } else if (kept > 1.05F) {
        WW_TELL(&story, ", having gathered more on the way");
    }
    WW_TELL(&story, ".");
    return story.prose;
}
