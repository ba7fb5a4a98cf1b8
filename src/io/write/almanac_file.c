#include "io/write/almanac_file.h"

#include <string.h>

#include "base/units.h"
#include "io//text.h"
#include "io/files/names.h"
#include "io/files/output_file.h"
#include "render/text/text.h"
#include "weather/almanac.h"

typedef enum almanac_format {
    CSV,
    TEXT,
} almanac_format;

static void add_amount(json_t *row, const char *name, ww_unit unit, double metric, int decimals) {
    json_object_set_new(row, ww_label_of("%s_%s", name, unit.key).text,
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
    const ww_text name = calendar->months[date.month - 1].name;
    g_autofree char *month =
        ww_printable_text(ww_label_of("%.*s", (int)name.length, name.start).text);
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
static void append_line(GString *table, json_t *row, bool as_heading) {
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

static char *almanac_csv(const ww_scene *scene, const ww_almanac *almanac) {
    json_t *rows = ww_almanac_rows(scene, almanac, scene->params.units);
    GString *table = g_string_new("");
    append_line(table, json_array_get(rows, 0), true);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        append_line(table, json_array_get(rows, i), false);
    }
    json_decref(rows);
    return g_string_free(table, false);
}

static ww_status find_format(const char *path, int *format, ww_error *error) {
    return ww_find_extension(path, (const char *const[]){".csv", ".txt", NULL}, "an almanac",
                             format, error);
}

ww_status ww_check_almanac_path(const char *path, ww_error *error) {
    int format = 0;
    return find_format(path, &format, error);
}

ww_status ww_write_almanac(const ww_scene *scene, const ww_almanac *almanac, const char *path,
                           ww_error *error) {
    int format = 0;
    WW_TRY(find_format(path, &format, error));
    g_autofree char *text =
        format == CSV ? almanac_csv(scene, almanac) : ww_almanac_text(scene, almanac);
    ww_outputs outputs = {.world = ww_world_of_scene(scene), .scene = scene};
    return ww_outputs_finish(&outputs, ww_outputs_add_text(&outputs, path, text, error), error);
}
