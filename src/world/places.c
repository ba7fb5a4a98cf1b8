// Places that a request names, and the explanation of one.
#include <string.h>

#include "climate/climate.h"
#include "render/explain/explain.h"
#include "world/job.h"

static bool parse_pixel(const char *value, double pixel[2]) {
    g_auto(GStrv) parts = g_strsplit(value, ",", -1);
    return g_strv_length(parts) == 2 && ww_parse_number(ww_text_of(parts[0]), &pixel[0]) &&
           ww_parse_number(ww_text_of(parts[1]), &pixel[1]);
}

static ww_status place_of_pixel(ww_job *job, const char *flag, const char *value,
                                ww_lat_lon *place) {
    const ww_source_grid *file = &job->scene.source->grid;
    const int width = file->width ? file->width : job->scene.model->heightmap.width;
    const int height = file->width ? file->height : job->scene.model->heightmap.height;
    double pixel[2];
    if (!parse_pixel(value, pixel)) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "%s takes X,Y from the top left, such as 120,45, not '%s'", flag, value);
    }
    if (pixel[0] < 0 || pixel[0] >= width || pixel[1] < 0 || pixel[1] >= height) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "%s %s is off the map, whose pixels run from 0,0 at the top left to "
                       "%d,%d",
                       flag, value, width - 1, height - 1);
    }
    const double centre[2] = {floor(pixel[0]) + 0.5, floor(pixel[1]) + 0.5};
    if (!ww_source_place_of(&job->scene, centre, &place->lat_deg, &place->lon_deg) ||
        !ww_bounds_hold(job->scene.model->terrains.map.bounds, *place)) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "%s %s lies in the picture's margin; choose a pixel of the map itself", flag,
                       value);
    }
    return WW_OK;
}

// "H0412" as in the spreadsheet, or "0412" as on the map. NULL if it is neither.
static const char *hex_digits(const char *value) {
    const char *digits = value + (g_ascii_toupper(value[0]) == 'H');
    return strlen(digits) >= 4 && digits[strspn(digits, "0123456789")] == '\0' ? digits : NULL;
}

// A port lies at the centre, from which a ship finds the nearest water.
static ww_status place_of_hex(ww_job *job, const char *flag, const char *digits,
                              ww_lat_lon *place) {
    ww_table_grid grid;
    WW_TRY(ww_plan_scene_hexes(&job->scene, &grid, job->error));
    ww_table_cell cell;
    if (!ww_table_cell_numbered(&grid, digits, &cell)) {
        const ww_table_cell last = {grid.columns - 1, grid.rows - 1};
        return ww_fail(job->error, WW_BAD_OPTION,
                       "%s %.24s is no hex of the table, which runs from %s to %s; give the "
                       "--hex-size, --hex-top, --units and --crop that it was made with",
                       flag, digits, ww_table_number_of(&grid, (ww_table_cell){0}).text,
                       ww_table_number_of(&grid, last).text);
    }
    const bool is_port = !g_str_equal(flag, "--at");
    WW_TRY(is_port ? WW_OK : ww_world_compute(job->world, job->error));
    *place = is_port ? ww_table_centre(&grid, cell)
                     : ww_table_typical_place(job->scene.model, &grid, cell);
    ww_note_table_grid(job->scene.notes, job->scene.model, &grid);
    return WW_OK;
}

bool ww_has_place(const ww_job *job, const char *name) {
    return ww_argument(job, name) || ww_argument(job, ww_words_of("%s-pixel", name).text);
}

ww_status ww_read_place(ww_job *job, const char *name, ww_lat_lon *place) {
    const ww_words by_degrees = ww_words_of("--%s", name);
    const ww_words by_pixel = ww_words_of("--%s-pixel", name);
    const char *flag = by_degrees.text;
    const char *degrees = ww_argument(job, name);
    const char *pixel = ww_argument(job, by_pixel.text + strlen("--"));
    if (!degrees == !pixel) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "%s needs one place: give either %s LAT,LON or %s X,Y",
                       job->request->product, flag, by_pixel.text);
    }
    if (pixel) {
        WW_TRY(place_of_pixel(job, by_pixel.text, pixel, place));
    } else if (hex_digits(degrees)) {
        WW_TRY(place_of_hex(job, flag, hex_digits(degrees), place));
    } else {
        WW_TRY(ww_parse_place(name, degrees, place, job->error));
    }
    const ww_bounds view = job->scene.model->terrains.view.bounds;
    if (!ww_bounds_hold(view, *place)) {
        const bool on_map = ww_bounds_hold(job->scene.model->terrains.map.bounds, *place);
        return ww_fail(
            job->error, WW_BAD_OPTION, "%s is %s, which spans %s; %s",
            ww_position_words(*place).text, on_map ? "outside the crop" : "off the map",
            ww_bounds_in_words(view).text,
            on_map ? "widen --crop"
                   : ww_words_of("give the latitude first, or use %s X,Y", by_pixel.text).text);
    }
    return WW_OK;
}

// ---- An explanation. Its JSON is metric, whatever the units of its sentences ----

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

static json_t *json_pixel(ww_job *job, ww_lat_lon place) {
    double pixel[2];
    if (!ww_source_pixel_of(&job->scene, place.lat_deg, place.lon_deg, pixel)) {
        return json_null();
    }
    return json_pack("[ii]", (int)floor(pixel[0]), (int)floor(pixel[1]));
}

static ww_status print_explanation_json(ww_job *job, const ww_explanation *about) {
    const ww_units units = job->options.scene.units;
    const ww_lat_lon at = about->position;
    json_t *report = ww_json_place(at);
    json_t *year = json_pack(
        "{so sb sf ss ss sf sf sf ss}", "pixel", json_pixel(job, at), "land", about->place.land,
        "elevation_m", rounded(about->place.elevation_m), "biome", about->place.biome, "koppen",
        about->place.koppen, "temperature_c", rounded(about->year.mean_c), "rain_mm",
        rounded(about->year.rain_mm), "usual_rain_mm", rounded(about->usual_rain_mm), "summary",
        ww_year_words(about, units).text);
    json_object_update_new(report, year);
    add_causes(report, about, units);
    json_object_set_new(report, "months", json_months(about));
    json_object_set_new(report, "path", json_path(about, units));
    return ww_print_json(job, report);
}

enum {
    LINE_COLUMNS = 80,
    CELL_COLUMNS = 13
};

static void print_wrapped(ww_job *job, const char *first, const char *text) {
    const int indent = (int)strlen(first);
    for (; *text; first = "") {
        const ww_text line = ww_take_line(&text, (size_t)(LINE_COLUMNS - indent));
        ww_print(job, "%-*s%.*s\n", indent, first, (int)line.length, line.start);
    }
}

// printf would count bytes, not letters.
static void print_cell(ww_job *job, const char *text) {
    ww_print(job, "%*s%s", (int)MAX(CELL_COLUMNS - g_utf8_strlen(text, -1), 1), "", text);
}

static void print_quantity(ww_job *job, ww_units units, ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(units, quantity);
    const ww_words figure = ww_figure(ww_in_unit(unit, metric), unit.decimals);
    print_cell(job, ww_words_of("%s %s", figure.text, unit.symbol).text);
}

static void print_months(ww_job *job, const ww_explanation *about, ww_units units) {
    static const char *const headings[] = {"Temperature", "Rain", "Wind", "From", "Over land"};
    const ww_place *place = &about->place;
    ww_print(job, "%-10s", "Month");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        print_cell(job, headings[i]);
    }
    WW_EACH_MONTH(m) {
        const float u = place->u_m_per_s[m];
        const float v = place->v_m_per_s[m];
        const ww_journey *journey = &about->journeys[m];
        ww_print(job, "\n%-10s", ww_month_name(m + 1));
        print_quantity(job, units, WW_TEMPERATURE, place->temperature_c[m]);
        print_quantity(job, units, WW_RAIN, place->rain_mm[m]);
        print_quantity(job, units, WW_SPEED, ww_length(u, v));
        print_cell(job, ww_compass_initials(ww_compass_point(ww_wind_from_deg(u, v))));
        print_cell(job, ww_words_of("%s%s", journey->from_sea ? "" : "> ",
                                    ww_amount(units, WW_DISTANCE, journey->overland_km).text)
                            .text);
    }
    ww_print(job, "\n%-10s", "Year");
    print_quantity(job, units, WW_TEMPERATURE, about->year.mean_c);
    print_quantity(job, units, WW_RAIN, about->year.rain_mm);
    ww_print(job, "\n");
}

static void print_explanation(ww_job *job, const ww_explanation *about) {
    const ww_units units = job->options.scene.units;
    ww_print(job, "%s\n%s\n\n", ww_explanation_title(about).text,
             ww_explanation_subtitle(about, units).text);
    print_wrapped(job, "", ww_year_words(about, units).text);
    ww_print(job, "\nWhy, strongest first:\n");
    for (int i = 0; i < about->cause_count; i++) {
        const ww_cause *cause = &about->causes[i];
        g_autofree char *reason = g_strdup_printf("%s. %s", ww_cause_title(cause->kind),
                                                  ww_cause_words(about, cause, units).text);
        print_wrapped(job, ww_words_of("  %d. ", i + 1).text, reason);
    }
    ww_print(job, "\nThe air's path:\n");
    print_wrapped(job, "  ", ww_path_words(about, units).text);
    ww_print(job, "\n");
    print_months(job, about, units);
}

ww_status ww_make_explanation(ww_job *job) {
    const char *path = job->request->path;
    ww_lat_lon place = {0};
    ww_explanation *about = WW_NEW(&job->arena, ww_explanation, 1);
    WW_TRY(about ? ww_read_place(job, "at", &place) : ww_fail_memory(job->error));
    ww_warn_of_unheeded(job, path ? WW_EXPLANATION_SHEET : WW_EXPLANATION_TEXT);
    WW_TRY(ww_world_compute(job->world, job->error));
    WW_TRY(ww_explain(job->scene.model, job->options.scene.month, place.lat_deg, place.lon_deg,
                      about, job->error));
    WW_TRY(path ? ww_add_sheet(job, path, WW_NAMED, ww_compose_explanation, about) : WW_OK);
    if (job->request->json) {
        return print_explanation_json(job, about);
    }
    if (!path) {
        print_explanation(job, about);
    }
    return WW_OK;
}
