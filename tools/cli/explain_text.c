#include <glib.h>
#include <stdio.h>

#include "base/text.h"
#include "climate/explain/explain.h"
#include "explain_report.h"
#include "world/core/world.h"

enum {
    LINE_COLUMNS = 80,
    CELL_COLUMNS = 13
};

static void print_wrapped(const char *first, const char *text) {
    const int indent = (int)strlen(first);
    for (; *text; first = "") {
        const ww_text line = ww_take_line(&text, (size_t)(LINE_COLUMNS - indent));
        printf("%-*s%.*s\n", indent, first, (int)line.length, line.start);
    }
}

// printf would count bytes, not letters.
static void print_cell(const char *text) {
    printf("%*s%s", (int)MAX(CELL_COLUMNS - g_utf8_strlen(text, -1), 1), "", text);
}

static void print_quantity(ww_units units, ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(units, quantity);
    const ww_label figure = ww_figure(ww_in_unit(unit, metric), unit.decimals);
    print_cell(ww_label_of("%s %s", figure.text, unit.symbol).text);
}

static void print_months(const ww_explanation *about, ww_units units) {
    static const char *const headings[] = {"Temperature", "Rain", "Wind", "From", "Over land"};
    const ww_place *place = &about->place;
    printf("%-10s", "Month");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        print_cell(headings[i]);
    }
    WW_EACH_MONTH(m) {
        const float u = place->u_m_per_s[m];
        const float v = place->v_m_per_s[m];
        const ww_journey *journey = &about->journeys[m];
        printf("\n%-10s", ww_month_name(m + 1));
        print_quantity(units, WW_TEMPERATURE, place->temperature_c[m]);
        print_quantity(units, WW_RAIN, place->rain_mm[m]);
        print_quantity(units, WW_SPEED, ww_length(u, v));
        print_cell(ww_compass_initials(ww_compass_point(ww_wind_from_deg(u, v))));
        print_cell(ww_label_of("%s%s", journey->from_sea ? "" : "> ",
                               ww_amount(units, WW_DISTANCE, journey->overland_km).text)
                       .text);
    }
    printf("\n%-10s", "Year");
    print_quantity(units, WW_TEMPERATURE, about->year.mean_c);
    print_quantity(units, WW_RAIN, about->year.rain_mm);
    printf("\n");
}

void ww_print_explanation(const ww_world *world, const ww_explanation *about) {
    const ww_units units = ww_world_options(world)->scene.units;
    printf("%s\n%s\n\n", ww_explanation_title(about).text,
           ww_explanation_subtitle(about, units).text);
    print_wrapped("", ww_year_words(about, units).text);
    printf("\nWhy, strongest first:\n");
    for (int i = 0; i < about->cause_count; i++) {
        const ww_cause *cause = &about->causes[i];
        g_autofree char *reason = g_strdup_printf("%s. %s", ww_cause_title(cause->kind),
                                                  ww_cause_words(about, cause, units).text);
        print_wrapped(ww_label_of("  %d. ", i + 1).text, reason);
    }
    printf("\nThe air's path:\n");
    print_wrapped("  ", ww_path_words(about, units).text);
    printf("\n");
    print_months(about, units);
}
