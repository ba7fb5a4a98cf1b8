// The named values of one hex of the gaming table, as the spreadsheet and the Tiled map give them.
#ifndef WW_IO_WRITE_EXPORT_HEX_FACTS_H
#define WW_IO_WRITE_EXPORT_HEX_FACTS_H

#include "climate/table_hexes.h"
#include "formats/formats.h"

// The fact's name is its parts joined by underscores: "rain", "jan", "mm".
typedef struct ww_hex_fact {
    const char *subject, *period, *unit; // the last two may be NULL
    const char *value;                   // ASCII without a comma or a quote; empty if there is none
    bool is_number;
} ww_hex_fact;

typedef void ww_fact_visitor(void *context, const ww_hex_fact *fact);

// Every hex has the same facts in the same order. They follow the option `units`.
void ww_visit_hex_facts(const ww_scene *scene, const ww_source_locator *locator,
                        const ww_table_hex *hex, ww_fact_visitor *visit, void *context);
void ww_visit_monthly_hex_facts(const ww_scene *scene, const ww_table_hex *hex,
                                ww_fact_visitor *visit, void *context);

// Free it with g_free().
char *ww_hex_fact_name(const ww_hex_fact *fact);

// Refuses too many hexes, and only then computes the world and notes the grid.
ww_status ww_prepare_table(const ww_scene *scene, ww_table_grid *grid, ww_error *error);

#endif
