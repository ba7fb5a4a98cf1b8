// The plain propagator: one month at a time, on one thread, without vectors, going over the whole
// grid until it is steady. It is the tests' oracle, and the benchmark times it.
#ifndef WW_BENCH_PLAIN_H
#define WW_BENCH_PLAIN_H

#include "hex/hexes.h"

ww_hex_oracle solve_plainly;

// Root mean squares over the land's area and the year, as shares of those of the first world's
// fields.
typedef struct field_differences {
    double wind, rain;
} field_differences;

field_differences compare_fields(const ww_world *world, const ww_world *other);

#endif
