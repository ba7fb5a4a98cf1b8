// The table of constants as the fit sees it: each value as a share of its physical range.
#ifndef WW_CALIBRATE_TABLE_H
#define WW_CALIBRATE_TABLE_H

#include <stddef.h>

#include "base/planet.h"
#include "windwright.h"

enum {
    CONSTANT_COUNT = sizeof(ww_constants) / sizeof(float),
    FIRST_HEX_CONSTANT = offsetof(ww_constants, coast_reach_km) / sizeof(float)
};

typedef struct shares {
    double of[CONSTANT_COUNT];
} shares;

shares shares_of(const ww_constants *constants);
ww_constants constants_of(const shares *values);

// Whether they agree from the constant `first` up to, but without, `end`.
bool same_constants(const ww_constants *one, const ww_constants *other, int first, int end);

// -1 if there is none of that name.
int index_of_constant(const char *name);

// Puts the values into the table's source file, and leaves the rest of its text alone.
ww_status rewrite_table(const char *path, const shares *values, ww_error *error);

#endif
