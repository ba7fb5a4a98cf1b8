// cmocka, and assertions that print what they found.
#ifndef WW_TESTS_CHECKS_H
#define WW_TESTS_CHECKS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "support/insides.h"

// cmocka's own comparisons let NaN pass.
#undef assert_float_equal
#undef assert_double_equal
#pragma GCC poison assert_float_equal assert_double_equal

static inline void assert_within(double found, double expected, double tolerance) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("%.9g is not within %g of %.9g", found, tolerance, expected);
    }
}

static inline void assert_mentions(const char *text, const char *words) {
    if (!strstr(text, words)) {
        fail_msg("'%s' is missing from: %s", words, text);
    }
}

static inline void assert_refused(ww_status status, const ww_error *error, ww_status expected,
                                  const char *words) {
    assert_int_equal(status, expected);
    assert_int_equal(error->status, expected);
    assert_mentions(error->message, words);
}

static inline void assert_bounds(ww_bounds found, ww_bounds expected, double tolerance_deg) {
    assert_within(found.south_deg, expected.south_deg, tolerance_deg);
    assert_within(found.north_deg, expected.north_deg, tolerance_deg);
    assert_within(found.west_deg, expected.west_deg, tolerance_deg);
    assert_within(found.east_deg, expected.east_deg, tolerance_deg);
}

#endif
