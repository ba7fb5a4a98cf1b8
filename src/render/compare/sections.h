// The two halves of the sheet that shows what the terrain does. Each fills one block of rows.
#ifndef WW_RENDER_COMPARE_SECTIONS_H
#define WW_RENDER_COMPARE_SECTIONS_H

#include "render/compare/rows.h"

enum {
    WW_WINDS_COMPARED = 2,
    WW_MOST_WIND_MONTHS = 2,
    WW_CLIMATE_COLUMNS = 3,
    WW_CLIMATE_ROWS = 2,
};

// For each month the global wind and then the deflected one, in one column or two, with the jets
// and wakes listed in the width that the block leaves.
ww_status ww_add_wind_section(ww_rows *page, const int months[]);

// Rain and biomes with no mountains, under the global wind and under the deflected one.
ww_status ww_add_climate_section(ww_rows *page);

#endif
