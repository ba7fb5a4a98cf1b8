#include "climate/explain/explain.h"
#include "explain_report.h"
#include "formats/formats.h"
#include "report.h"
#include "world/core/world.h"

// To hundredths, since further digits mean nothing.
static double rounded(double value) {
    return ww_rounded(value, 2);
}

static json_t *json_journey(const ww_journey *journey) {
    json_t *ranges = json_array();
    for (int i = 0; i < journey->crossing_count; i++) {
        const ww_crossing *range = &journey->crossings[i];
        json_array_append_new(ranges, json_pack("{so sf sf sf}", "at", ww_json_place(range->place),
                                                "crest_m", rounded(range->crest_m), "upwind_km",
                                                rounded(range->upwind_km), "water_share",
                                                rounded(range->water_share)));
    }
    return json_pack("{sf sb so sf sf sf so}", "from_deg", rounded(journey->from_deg), "from_sea",
                     journey->from_sea, "start", ww_json_place(journey->start), "overland_km",
                     rounded(journey->overland_km), "start_water_mm",
                     rounded(journey->start_water_mm), "water_mm", rounded(journey->water_mm),
                     "ranges", ranges);
}

static json_t *json_months(const ww_explanation *about) {
    const ww_place *place = &about->place;
    json_t *months = json_array();
    WW_EACH_MONTH(m) {
        const float u = place->u_m_per_s[m];
        const float v = place->v_m_per_s[m];
        json_array_append_new(months, json_pack("{si sf sf sf sf sf so}", "month", m + 1,
                                                "temperature_c", rounded(place->temperature_c[m]),
                                                "rain_mm", rounded(place->rain_mm[m]),
                                                "wind_from_deg", rounded(ww_wind_from_deg(u, v)),
                                                "wind_m_per_s", rounded(ww_length(u, v)),
                                                "pressure_hpa", rounded(place->pressure_hpa[m]),
                                                "air", json_journey(&about->journeys[m])));
    }
    return months;
}

static void add_causes(json_t *report, const ww_explanation *about, ww_units units) {
    json_t *names = json_array();
    json_t *reasons = json_array();
    for (int i = 0; i < about->cause_count; i++) {
        const ww_cause *cause = &about->causes[i];
        const char *name = ww_cause_name(cause->kind);
        json_array_append_new(names, json_string(name));
        json_array_append_new(reasons, json_pack("{ss sf sf sf ss}", "cause", name, "strength",
                                                 rounded(cause->strength), "rain_factor",
                                                 rounded(cause->rain_factor), "warmth_c",
                                                 rounded(cause->warmth_k), "text",
                                                 ww_cause_words(about, cause, units).text));
    }
    json_object_set_new(report, "causes", names);
    json_object_set_new(report, "reasons", reasons);
}

static json_t *json_path(const ww_explanation *about, ww_units units) {
    json_t *steps = json_array();
    for (int i = 0; i < about->path.count; i++) {
        const ww_air_step *step = &about->path.steps[i];
        json_t *entry = ww_json_place(step->place);
        json_object_update_new(entry, json_pack("{sf sb sf sf}", "upwind_km",
                                                rounded(step->upwind_km), "land", step->ground.land,
                                                "elevation_m", rounded(step->ground.elevation_m),
                                                "water_mm", rounded(step->water_mm)));
        json_array_append_new(steps, entry);
    }
    return json_pack("{si ss so}", "month", about->month + 1, "text",
                     ww_path_words(about, units).text, "steps", steps);
}

static json_t *json_pixel(const ww_world *world, ww_lat_lon place) {
    double pixel[2];
    if (!ww_source_pixel_of(ww_world_scene(world), place.lat_deg, place.lon_deg, pixel)) {
        return json_null();
    }
    return json_pack("[ii]", (int)floor(pixel[0]), (int)floor(pixel[1]));
}

ww_status ww_print_explanation_json(const ww_world *world, const ww_explanation *about,
                                    ww_error *error) {
    const ww_units units = ww_world_options(world)->scene.units;
    const ww_lat_lon at = about->position;
    json_t *report = ww_json_place(at);
    json_t *year = json_pack(
        "{so sb sf ss ss sf sf sf ss}", "pixel", json_pixel(world, at), "land", about->place.land,
        "elevation_m", rounded(about->place.elevation_m), "biome", about->place.biome, "koppen",
        about->place.koppen, "temperature_c", rounded(about->year.mean_c), "rain_mm",
        rounded(about->year.rain_mm), "usual_rain_mm", rounded(about->usual_rain_mm), "summary",
        ww_year_words(about, units).text);
    json_object_update_new(report, year);
    add_causes(report, about, units);
    json_object_set_new(report, "months", json_months(about));
    json_object_set_new(report, "path", json_path(about, units));
    return ww_print_json(report, world, error);
}
