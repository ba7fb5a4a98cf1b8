// Köppen's rules with soft edges, so that a fit can feel a class getting nearer.
#ifndef WW_CALIBRATE_LIKENESS_H
#define WW_CALIBRATE_LIKENESS_H

#include "climate/koppen.h"

// Each is between 0 and 1.
typedef struct likeness {
    float to_class, to_group;
    float to_mediterranean;
} likeness;

likeness likeness_of(const ww_year *year, ww_koppen koppen);

#endif
