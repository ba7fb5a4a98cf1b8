// What the exports of the gaming table's hexes share: the facts of a hex, and the rivers as lines.
#ifndef WW_FORMATS_ENCODE_HEX_TABLE_H
#define WW_FORMATS_ENCODE_HEX_TABLE_H

#include "formats/encode/encode.h"

// A fact's name is its parts joined by underscores, "rain_jan_mm"; the last two may be NULL. All is
// ASCII without a comma or a quote.
typedef struct ww_hex_fact {
    const char *subject, *period, *unit;
    const char *value; // empty if there is none
    bool is_number;
} ww_hex_fact;

void ww_append_fact_name(GString *text, const ww_hex_fact *fact);

typedef struct ww_hex_table {
    const ww_scene *scene;
    void (*append_fact)(GString *text, const ww_hex_fact *fact);
    GString *facts;
    ww_table_grid grid; // this and the next are set by ww_visit_hex_table()
    ww_source_locator locator;
} ww_hex_table;

// Plans the grid, tells the user of it, and hands over every hex.
ww_status ww_visit_hex_table(ww_hex_table *table, const char *step, ww_table_visitor *visit,
                             void *context, ww_error *error);

// Appends to the table's facts, while it is being visited.
void ww_list_hex_facts(const ww_hex_table *table, const ww_table_hex *hex, bool with_months);

// A river, or its part on one side of a globe's seam. The points are those of ww_table_point().
typedef void ww_hex_river_visitor(void *context, const ww_point *points, int count,
                                  float discharge_m3_per_s);

// Only the larger rivers, and few enough that they do not bury the hexes.
void ww_visit_hex_rivers(const ww_hex_table *table, ww_hex_river_visitor *visit, void *context);

#endif
