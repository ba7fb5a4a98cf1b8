// The table of constants as the fit sees it: each value as a share of its physical range.
#ifndef WW_CALIBRATE_TABLE_H
#define WW_CALIBRATE_TABLE_H

#include "base/constants.h"
#include "windwright.h"

enum {
    CONSTANT_COUNT = sizeof(ww_constants) / sizeof(float)
};

typedef struct shares {
    double of[CONSTANT_COUNT];
} shares;

shares shares_of(const ww_constants *constants);
ww_constants constants_of(const shares *values);

// Puts the values into the table's source file, and leaves the rest of its text alone.
ww_status rewrite_table(const char *path, const shares *values, ww_error *error);

#endif
