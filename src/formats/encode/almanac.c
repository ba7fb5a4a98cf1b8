// An almanac as a table to read at the gaming table, and as rows for a program or a spreadsheet.
#include <string.h>

#include "base/units.h"
#include "formats/encode/encode.h"
#include "render/layers/layers.h"
#include "weather/almanac.h"

typedef enum column {
    DATE,
    WIND_FROM,
    WIND_SPEED,
    WIND_FORCE,
    LOW,
    MEAN,
    HIGH,
    SKY,
    FALL,
    DAYLIGHT,
    HAZARDS,
    COLUMNS
} column;

typedef struct line {
    ww_words cells[COLUMNS];
} line;

static ww_words rounded(ww_unit unit, double metric) {
    return ww_figure(ww_in_unit(unit, metric), 0);
}

// With one more decimal for a small amount.
static ww_words amount_fallen(ww_unit unit, double metric) {
    const double amount = ww_in_unit(unit, metric);
    const int decimals = unit.decimals + (amount < 1);
    return round(amount * pow(10, decimals)) > 0
               ? ww_words_of("%s %s", ww_figure(amount, decimals).text, unit.symbol)
               : ww_words_of("a trace");
}

static ww_words fall_words(ww_units units, const ww_almanac_day *day) {
    const ww_sky *sky = &day->sky;
    if (sky->rain_mm <= 0) {
        return (ww_words){""};
    }
    const ww_words amount = sky->snows
                                ? amount_fallen(ww_snow_depth_unit(units), ww_snowfall_mm(sky))
                                : amount_fallen(ww_unit_of(units, WW_RAIN), sky->rain_mm);
    return ww_words_of("%s, %s", ww_day_fall_words(day), amount.text);
}

static ww_words hazard_words(ww_units units, const ww_almanac_day *day) {
    const float least_lying_mm = 10;
    const ww_words lying = ww_words_of(
        "%s of snow lying", amount_fallen(ww_snow_depth_unit(units), day->lying_snow_mm).text);
    const char *const parts[] = {ww_has_gale(day) ? ww_force_words(ww_peak_force(day)) : NULL,
                                 day->has_thunder ? "thunder" : NULL, day->has_fog ? "fog" : NULL,
                                 day->lying_snow_mm >= least_lying_mm ? lying.text : NULL};
    ww_words words = {""};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i]) {
            ww_append(words.text, sizeof words.text, "%s%s", words.text[0] ? ", " : "", parts[i]);
        }
    }
    return words;
}

static line line_of(const ww_calendar *calendar, ww_units units, int number,
                    const ww_almanac_day *day) {
    const ww_sky *sky = &day->sky;
    const ww_unit degrees = ww_unit_of(units, WW_TEMPERATURE);
    const int force = ww_beaufort_force(sky);
    const int point = ww_compass_point(ww_wind_from_deg(sky->u_m_per_s, sky->v_m_per_s));
    g_autofree char *date = ww_printable_text(ww_date_words(calendar, number).text);
    return (line){{
        [DATE] = ww_words_of("%s", date),
        [WIND_FROM] = ww_words_of("%s", force > 0 ? ww_compass_initials(point) : ""),
        [WIND_SPEED] =
            rounded(ww_unit_of(units, WW_SPEED), ww_length(sky->u_m_per_s, sky->v_m_per_s)),
        [WIND_FORCE] = ww_words_of("%s", ww_force_words(force)),
        [LOW] = rounded(degrees, day->low_c),
        [MEAN] = rounded(degrees, sky->temperature_c),
        [HIGH] = rounded(degrees, day->high_c),
        [SKY] = ww_words_of("%s", ww_cloud_words(sky)),
        [FALL] = fall_words(units, day),
        [DAYLIGHT] = ww_words_of("%s h", ww_decimal_of(day->daylight_hours, 1).text),
        [HAZARDS] = hazard_words(units, day),
    }};
}

static line headings(ww_units units) {
    return (line){{{"Date"},
                   {"Wind"},
                   ww_words_of("%s", ww_unit_of(units, WW_SPEED).symbol),
                   {"Force"},
                   ww_words_of("Low %s", ww_unit_of(units, WW_TEMPERATURE).symbol),
                   {"Mean"},
                   {"High"},
                   {"Sky"},
                   {"Rain or snow"},
                   {"Daylight"},
                   {"Also"}}};
}

// As a terminal shows it, where an ideograph takes two places and an accent none.
static int text_width(const char *text) {
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

static void append_line(GString *text, const line *row, const int widths[COLUMNS]) {
    g_autoptr(GString) cells = g_string_new("");
    for (column at = DATE; at < COLUMNS; at++) {
        const bool is_number = at == WIND_SPEED || at == DAYLIGHT || (at >= LOW && at <= HIGH);
        const int spare = widths[at] - text_width(row->cells[at].text);
        g_string_append_printf(cells, "%*s%s%*s  ", is_number ? spare : 0, "", row->cells[at].text,
                               is_number ? 0 : spare, "");
    }
    g_string_append_printf(text, "%s\n", g_strchomp(cells->str));
}

// Each month begins under the headings.
static void append_days(GString *text, const ww_scene_params *params, const ww_almanac *almanac) {
    const ww_period period = almanac->period;
    ww_calendar calendar;
    (void)ww_read_calendar(&params->calendar, &calendar, NULL);
    line *lines = g_new(line, period.days + 1);
    int widths[COLUMNS] = {0};
    for (int i = 0; i <= period.days; i++) {
        lines[i] = i < period.days
                       ? line_of(&calendar, params->units, period.first_day + i, &almanac->days[i])
                       : headings(params->units);
        for (column at = DATE; at < COLUMNS; at++) {
            widths[at] = MAX(widths[at], text_width(lines[i].cells[at].text));
        }
    }
    for (int i = 0; i < period.days; i++) {
        if (i == 0 || ww_date_of(&calendar, period.first_day + i).day == 1) {
            g_string_append_c(text, '\n');
            append_line(text, &lines[period.days], widths);
        }
        append_line(text, &lines[i], widths);
    }
    g_free(lines);
}

static void append_place(GString *text, const ww_scene *scene, const ww_almanac *almanac) {
    const ww_place *climate = &almanac->climate;
    g_autofree char *title = ww_printable_text(ww_own_title(scene));
    g_string_append_printf(text, "%s%sThe weather at %s, ", title, title[0] ? "\n" : "",
                           ww_position_words(almanac->position).text);
    if (climate->land) {
        const ww_units units = scene->params.units;
        g_string_append_printf(text, "%s %s sea level; %s\n",
                               ww_amount(units, WW_HEIGHT, fabsf(climate->elevation_m)).text,
                               climate->elevation_m < 0 ? "below" : "above", climate->biome);
    } else {
        g_string_append(text, "at sea\n");
    }
}

static void append_totals(GString *text, ww_units units, const ww_almanac *almanac) {
    const int days = almanac->period.days;
    double sum_c = 0;
    double rain_mm = 0;
    int wet_days = 0;
    for (int i = 0; i < days; i++) {
        sum_c += almanac->days[i].sky.temperature_c;
        rain_mm += almanac->days[i].sky.rain_mm;
        wet_days += almanac->days[i].sky.rain_mm > 0;
    }
    g_string_append_printf(text, "\nThese %d days average %s", days,
                           ww_amount(units, WW_TEMPERATURE, sum_c / days).text);
    if (wet_days == 0) {
        g_string_append(text, ", and all are dry.\n");
    } else {
        g_string_append_printf(text, ". Rain or snow falls on %d, and brings %s of water.\n",
                               wet_days, amount_fallen(ww_unit_of(units, WW_RAIN), rain_mm).text);
    }
}

char *ww_almanac_text(const ww_scene *scene, const ww_almanac *almanac) {
    GString *text = g_string_new("");
    append_place(text, scene, almanac);
    append_days(text, &scene->params, almanac);
    if (almanac->period.days > 1) {
        append_totals(text, scene->params.units, almanac);
    }
    return g_string_free(text, false);
}

static void add_amount(json_t *row, const char *name, ww_unit unit, double metric, int decimals) {
    json_object_set_new(row, ww_words_of("%s_%s", name, unit.key).text,
                        json_real(ww_rounded(ww_in_unit(unit, metric), decimals)));
}

static void add_wind(json_t *row, ww_units units, const ww_sky *sky) {
    const float from_deg = ww_wind_from_deg(sky->u_m_per_s, sky->v_m_per_s);
    json_object_set_new(row, "wind_from",
                        json_string(ww_compass_initials(ww_compass_point(from_deg))));
    json_object_set_new(row, "wind_from_deg", json_integer(lroundf(from_deg) % 360));
    add_amount(row, "wind", ww_unit_of(units, WW_SPEED), ww_length(sky->u_m_per_s, sky->v_m_per_s),
               1);
    json_object_set_new(row, "wind_force", json_string(ww_force_words(ww_beaufort_force(sky))));
}

static json_t *row_of(const ww_calendar *calendar, ww_units units, int number,
                      const ww_almanac_day *day) {
    const ww_date date = ww_date_of(calendar, number);
    g_autofree char *month = ww_printable_text(ww_calendar_month_name(calendar, date.month).text);
    json_t *row = json_pack("{si si si ss si}", "day", number, "year", date.year, "month",
                            date.month, "month_name", month, "day_of_month", date.day);
    const ww_sky *sky = &day->sky;
    const ww_unit degrees = ww_unit_of(units, WW_TEMPERATURE);
    const ww_unit water = ww_unit_of(units, WW_RAIN);
    const ww_unit pressure = ww_unit_of(units, WW_PRESSURE);
    add_wind(row, units, sky);
    add_amount(row, "temperature", degrees, sky->temperature_c, 1);
    add_amount(row, "low", degrees, day->low_c, 1);
    add_amount(row, "high", degrees, day->high_c, 1);
    json_object_set_new(row, "sky", json_string(ww_cloud_words(sky)));
    json_object_set_new(row, "cloud_percent", json_integer(lroundf(100 * sky->cloud)));
    json_object_set_new(row, "fall", json_string(ww_day_fall_words(day)));
    // With enough decimals that no wet day reads as 0.
    add_amount(row, "rain", water, sky->rain_mm, 2 + 2 * water.decimals);
    add_amount(row, "snow", ww_snow_depth_unit(units), ww_snowfall_mm(sky), 2);
    add_amount(row, "pressure", pressure, sky->pressure_hpa, pressure.decimals);
    add_amount(row, "peak_wind", ww_unit_of(units, WW_SPEED), day->peak_m_per_s, 1);
    json_object_set_new(row, "peak_force", json_string(ww_force_words(ww_peak_force(day))));
    json_object_set_new(row, "gale", json_boolean(ww_has_gale(day)));
    json_object_set_new(row, "thunder", json_boolean(day->has_thunder));
    json_object_set_new(row, "fog", json_boolean(day->has_fog));
    add_amount(row, "lying_snow", ww_snow_depth_unit(units), day->lying_snow_mm, 1);
    json_object_set_new(row, "daylight_hours", json_real(ww_rounded(day->daylight_hours, 2)));
    return row;
}

json_t *ww_almanac_rows(const ww_scene *scene, const ww_almanac *almanac, ww_units units) {
    ww_calendar calendar;
    (void)ww_read_calendar(&scene->params.calendar, &calendar, NULL);
    json_t *rows = json_array();
    for (int i = 0; i < almanac->period.days; i++) {
        json_array_append_new(
            rows, row_of(&calendar, units, almanac->period.first_day + i, &almanac->days[i]));
    }
    return rows;
}

// A spreadsheet would take a name that begins with a sign for a formula, even in quotes.
static void append_cell(GString *table, const json_t *value) {
    if (json_is_boolean(value)) {
        g_string_append(table, json_is_true(value) ? "true" : "false");
        return;
    }
    if (json_is_number(value)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(table,
                        g_ascii_formatd(digits, sizeof digits, "%.9g", json_number_value(value)));
        return;
    }
    g_autoptr(GString) text = g_string_new(json_string_value(value));
    if (strspn(text->str, "=+-@") > 0) {
        g_string_prepend_c(text, '\'');
    }
    const char *quote = g_string_replace(text, "\"", "\"\"", 0) > 0 ? "\"" : "";
    g_string_append_printf(table, "%s%s%s", quote, text->str, quote);
}

// No cell holds a comma, since commas part the months' names.
static void append_row(GString *table, json_t *row, bool as_heading) {
    const char *joint = "";
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(row, key, value) {
        g_string_append(table, joint);
        if (as_heading) {
            g_string_append(table, key);
        } else {
            append_cell(table, value);
        }
        joint = ",";
    }
    g_string_append(table, "\r\n");
}

ww_status ww_encode_almanac_csv(const ww_output *out, const ww_scene *scene,
                                const ww_almanac *almanac, ww_error *error) {
    json_auto_t *rows = ww_almanac_rows(scene, almanac, scene->params.units);
    g_autoptr(GString) table = g_string_new("");
    append_row(table, json_array_get(rows, 0), true);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        append_row(table, json_array_get(rows, i), false);
    }
    return ww_encode_text(out, table->str, error);
}
