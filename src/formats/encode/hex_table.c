// The facts of the gaming table's hexes, the spreadsheet of them, and the rivers that cross them.
#include "formats/encode/hex_table.h"
#include "base/units.h"

void ww_append_fact_name(GString *text, const ww_hex_fact *fact) {
    g_string_append_printf(text, "%s%s%s%s%s", fact->subject, fact->period ? "_" : "",
                           fact->period ? fact->period : "", fact->unit ? "_" : "",
                           fact->unit ? fact->unit : "");
}

static void list_word(const ww_hex_table *table, const char *subject, const char *word) {
    table->append_fact(table->facts, &(ww_hex_fact){subject, .value = word});
}

// NaN leaves the value empty.
static void list_number(const ww_hex_table *table, const char *subject, const char *period,
                        const char *unit, double value, int decimals) {
    const ww_decimal number = isnan(value) ? (ww_decimal){""} : ww_decimal_of(value, decimals);
    table->append_fact(table->facts, &(ww_hex_fact){subject, period, unit, number.text, true});
}

static void list_quantity(const ww_hex_table *table, const char *subject, const char *period,
                          ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(table->scene->params.units, quantity);
    list_number(table, subject, period, unit.key, ww_in_unit(unit, metric), unit.decimals);
}

static void list_facts(const ww_hex_table *table, const ww_table_hex *hex) {
    const ww_climate *climate = &hex->climate;
    const ww_lat_lon centre = hex->centre;
    double pixel[2];
    const bool drawn = ww_locate_place(&table->locator, centre.lat_deg, centre.lon_deg, pixel);
    list_number(table, "column", NULL, NULL, hex->cell.column + 1, 0);
    list_number(table, "row", NULL, NULL, hex->cell.row + 1, 0);
    list_number(table, "lat", NULL, NULL, centre.lat_deg, WW_DEGREE_DECIMALS);
    list_number(table, "lon", NULL, NULL, remainder(centre.lon_deg, 360), WW_DEGREE_DECIMALS);
    list_number(table, "x", NULL, "px", drawn ? pixel[0] : NAN, 2);
    list_number(table, "y", NULL, "px", drawn ? pixel[1] : NAN, 2);
    list_number(table, "land_share", NULL, NULL, hex->land_share, 2);
    list_quantity(table, "elevation", NULL, WW_HEIGHT, hex->height_m);
    list_quantity(table, "relief", NULL, WW_HEIGHT, hex->relief_m);
    list_word(table, "landform", ww_table_landform_name(hex->landform));
    list_word(table, "biome", ww_export_class_name(WW_EXPORT_BIOME, (int)climate->biome));
    list_word(table, "koppen", ww_export_class_name(WW_EXPORT_KOPPEN, (int)climate->koppen));
    list_quantity(table, "temperature", "year", WW_TEMPERATURE,
                  ww_months_mean(&climate->temperature_c));
    list_quantity(table, "rain", "year", WW_RAIN, ww_months_sum(&climate->rain_mm));
    list_quantity(table, "discharge", NULL, WW_DISCHARGE, hex->river_m3_per_s);
}

static void list_months(const ww_hex_table *table, const ww_table_hex *hex) {
    static const char *const months[WW_MONTHS] = {"jan", "feb", "mar", "apr", "may", "jun",
                                                  "jul", "aug", "sep", "oct", "nov", "dec"};
    const float *u = hex->wind.u_m_per_s.in;
    const float *v = hex->wind.v_m_per_s.in;
    WW_EACH_MONTH(m) {
        list_quantity(table, "temperature", months[m], WW_TEMPERATURE,
                      hex->climate.temperature_c.in[m]);
    }
    WW_EACH_MONTH(m) {
        list_quantity(table, "rain", months[m], WW_RAIN, hex->climate.rain_mm.in[m]);
    }
    WW_EACH_MONTH(m) {
        const float from_deg = ww_wind_from_deg(u[m], v[m]);
        list_number(table, "wind_from", months[m], "deg", fmodf(roundf(from_deg), 360), 0);
    }
    WW_EACH_MONTH(m) {
        list_quantity(table, "wind", months[m], WW_SPEED, ww_length(u[m], v[m]));
    }
}

void ww_list_hex_facts(const ww_hex_table *table, const ww_table_hex *hex, bool with_months) {
    list_facts(table, hex);
    if (with_months) {
        list_months(table, hex);
    }
    list_word(table, "cover", ww_local_cover_name(hex->cover));
}

ww_status ww_plan_hex_table(const ww_scene *scene, const char *name, ww_stage *needs,
                            ww_error *error) {
    (void)name;
    *needs = WW_STAGE_CLIMATE;
    return ww_plan_scene_hexes(scene, &(ww_table_grid){0}, error);
}

ww_status ww_visit_hex_table(ww_hex_table *table, const char *step, ww_table_visitor *visit,
                             void *context, ww_error *error) {
    const ww_scene *scene = table->scene;
    WW_TRY(ww_plan_scene_hexes(scene, &table->grid, error));
    ww_note_table_grid(scene->notes, scene->model, &table->grid);
    table->locator = ww_open_source_locator(scene);
    const ww_status status =
        ww_visit_table_hexes(scene->model, &table->grid, step, visit, context, error);
    ww_close_source_locator(&table->locator);
    return status;
}

// The spreadsheet

typedef struct spreadsheet {
    ww_hex_table table;
    FILE *stream;
} spreadsheet;

static void append_heading(GString *line, const ww_hex_fact *fact) {
    ww_append_fact_name(g_string_append_c(line, ','), fact);
}

static void append_cell(GString *line, const ww_hex_fact *fact) {
    g_string_append(g_string_append_c(line, ','), fact->value);
}

static void finish_row(spreadsheet *sheet, const ww_table_hex *hex, bool as_headings) {
    ww_hex_table *table = &sheet->table;
    table->append_fact = as_headings ? append_heading : append_cell;
    ww_list_hex_facts(table, hex, true);
    (void)fputs(g_string_append(table->facts, "\r\n")->str, sheet->stream);
}

// The letter keeps a spreadsheet from reading 0412 as 412, which quotes do not.
static void put_row(void *context, const ww_table_hex *hex) {
    spreadsheet *sheet = context;
    const ww_hex_table *table = &sheet->table;
    if (hex->cell.column == 0 && hex->cell.row == 0) {
        g_string_assign(table->facts, "hex");
        finish_row(sheet, hex, true);
    }
    if (!ferror(sheet->stream)) {
        g_string_printf(table->facts, "H%s", ww_table_number_of(&table->grid, hex->cell).text);
        finish_row(sheet, hex, false);
    }
}

ww_status ww_encode_hex_csv(const ww_output *out, const ww_scene *scene, ww_error *error) {
    const int most_rows = 1 << 20; // with the heading
    g_autoptr(GString) line = g_string_new("");
    spreadsheet sheet = {{scene, .facts = line}, out->stream};
    WW_TRY(ww_visit_hex_table(&sheet.table, WW_WRITING_STEP, put_row, &sheet, error));
    if (sheet.table.grid.columns * sheet.table.grid.rows >= most_rows) {
        ww_warn(scene->notes, "the table has more rows than a spreadsheet opens; {crop} to "
                              "the campaign's region, or give a larger {hex-size}");
    }
    return ww_flush_output(out, error);
}

// Rivers

void ww_visit_hex_rivers(const ww_hex_table *table, ww_hex_river_visitor *visit, void *context) {
    const ww_rivers *rivers = &table->scene->model->rivers;
    const int hexes_per_river = 6;
    const int most = 3 + table->grid.columns * table->grid.rows / hexes_per_river;
    const float least_m3_per_s =
        ww_max(3 * rivers->usual_m3_per_s, ww_flow_of_nth_river(rivers, most));
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(ww_point));
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        const ww_river_point *last = &course->points[course->count - 1];
        if (last->discharge_m3_per_s < least_m3_per_s) {
            continue;
        }
        for (const ww_river_point *point = course->points; point <= last; point++) {
            const ww_point at = ww_table_point(&table->grid, point->place);
            g_array_append_val(points, at);
            if (point == last || fabs(point[1].place.lon_deg - point->place.lon_deg) >= 180) {
                if (points->len >= 2) {
                    visit(context, &g_array_index(points, ww_point, 0), (int)points->len,
                          last->discharge_m3_per_s);
                }
                g_array_set_size(points, 0);
            }
        }
    }
}
