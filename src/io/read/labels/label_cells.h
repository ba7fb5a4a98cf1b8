// What the headings and cells of a table of place names mean.
#ifndef WW_IO_READ_LABELS_LABEL_CELLS_H
#define WW_IO_READ_LABELS_LABEL_CELLS_H

#include "render/labels/labels.h"

typedef enum ww_label_column {
    WW_COLUMN_NAME,
    WW_COLUMN_LAT,
    WW_COLUMN_LON,
    WW_COLUMN_X,
    WW_COLUMN_Y,
    WW_COLUMN_KIND,
    WW_COLUMN_SIZE,
    WW_COLUMN_ANGLE,
    WW_LABEL_COLUMNS
} ww_label_column;

// Each gives its enum's count for a word that it does not know.
ww_label_column ww_label_column_of(const char *heading);
ww_name_kind ww_name_kind_of(const char *word);

// With a decimal point or comma.
bool ww_parse_cell_number(const char *cell, double *number);

// -33.5, 33.5S, S 33,5 or 33°30'S, where `hemispheres` is "NS"; it is "" for a plain angle.
bool ww_parse_cell_degrees(const char *cell, const char *hemispheres, double *degrees);

// 1.5, 150% or a word such as "large".
bool ww_parse_cell_size(const char *cell, double *size);

#endif
