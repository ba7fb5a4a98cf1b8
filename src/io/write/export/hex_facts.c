#include "io/write/export/hex_facts.h"

#include "base/geodesy.h"
#include "base/units.h"
#include "io//text.h"
#include "io/write/export/fields.h"

enum {
    PIXEL_DECIMALS = 2,
    SHARE_DECIMALS = 2,
};

static const char *const months[WW_MONTHS] = {"jan", "feb", "mar", "apr", "may", "jun",
                                              "jul", "aug", "sep", "oct", "nov", "dec"};

typedef struct listing {
    ww_units units;
    ww_fact_visitor *visit;
    void *context;
} listing;

static void list_word(const listing *list, const char *subject, const char *word) {
    list->visit(list->context, &(ww_hex_fact){subject, .value = word});
}

// NaN leaves the value empty.
static void list_number(const listing *list, const char *subject, const char *period,
                        const char *unit, double value, int decimals) {
    const ww_decimal number = isnan(value) ? (ww_decimal){""} : ww_decimal_of(value, decimals);
    list->visit(list->context, &(ww_hex_fact){subject, period, unit, number.text, true});
}

static void list_quantity(const listing *list, const char *subject, const char *period,
                          ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(list->units, quantity);
    list_number(list, subject, period, unit.key, ww_in_unit(unit, metric), unit.decimals);
}

void ww_visit_hex_facts(const ww_scene *scene, const ww_source_locator *locator,
                        const ww_table_hex *hex, ww_fact_visitor *visit, void *context) {
    const listing list = {scene->params.units, visit, context};
    const ww_climate *climate = &hex->climate;
    double pixel[2];
    const bool drawn = ww_locate_place(locator, hex->centre.lat_deg, hex->centre.lon_deg, pixel);
    list_number(&list, "column", NULL, NULL, hex->cell.column + 1, 0);
    list_number(&list, "row", NULL, NULL, hex->cell.row + 1, 0);
    list_number(&list, "lat", NULL, NULL, hex->centre.lat_deg, WW_DEGREE_DECIMALS);
    list_number(&list, "lon", NULL, NULL, remainder(hex->centre.lon_deg, 360), WW_DEGREE_DECIMALS);
    list_number(&list, "x", NULL, "px", drawn ? pixel[0] : NAN, PIXEL_DECIMALS);
    list_number(&list, "y", NULL, "px", drawn ? pixel[1] : NAN, PIXEL_DECIMALS);
    list_number(&list, "land_share", NULL, NULL, hex->land_share, SHARE_DECIMALS);
    list_quantity(&list, "elevation", NULL, WW_HEIGHT, hex->height_m);
    list_quantity(&list, "relief", NULL, WW_HEIGHT, hex->relief_m);
    list_word(&list, "landform", ww_table_landform_name(hex->landform));
    list_word(&list, "biome", ww_export_class_name(WW_EXPORT_BIOME, (int)climate->biome));
    list_word(&list, "koppen", ww_export_class_name(WW_EXPORT_KOPPEN, (int)climate->koppen));
    list_quantity(&list, "temperature", "year", WW_TEMPERATURE,
                  ww_months_mean(&climate->temperature_c));
    list_quantity(&list, "rain", "year", WW_RAIN, ww_months_sum(&climate->rain_mm));
    list_quantity(&list, "discharge", NULL, WW_DISCHARGE, hex->river_m3_per_s);
}

void ww_visit_monthly_hex_facts(const ww_scene *scene, const ww_table_hex *hex,
                                ww_fact_visitor *visit, void *context) {
    const listing list = {scene->params.units, visit, context};
    const float *u = hex->wind.u_m_per_s.in;
    const float *v = hex->wind.v_m_per_s.in;
    WW_EACH_MONTH(m) {
        list_quantity(&list, "temperature", months[m], WW_TEMPERATURE,
                      hex->climate.temperature_c.in[m]);
    }
    WW_EACH_MONTH(m) {
        list_quantity(&list, "rain", months[m], WW_RAIN, hex->climate.rain_mm.in[m]);
    }
    WW_EACH_MONTH(m) {
        const float from_deg = ww_wind_from_deg(u[m], v[m]);
        list_number(&list, "wind_from", months[m], "deg", fmodf(roundf(from_deg), 360), 0);
    }
    WW_EACH_MONTH(m) {
        list_quantity(&list, "wind", months[m], WW_SPEED, ww_length(u[m], v[m]));
    }
}

char *ww_hex_fact_name(const ww_hex_fact *fact) {
    return fact->period ? g_strjoin("_", fact->subject, fact->period, fact->unit, NULL)
                        : g_strjoin("_", fact->subject, fact->unit, NULL);
}

ww_status ww_prepare_table(const ww_scene *scene, ww_table_grid *grid, ww_error *error) {
    WW_TRY(ww_plan_table_grid(scene->model, scene->params.hex_size_km, scene->params.units, grid,
                              error));
    ww_note_table_grid(scene->notes, scene->model, grid);
    return WW_OK;
}
