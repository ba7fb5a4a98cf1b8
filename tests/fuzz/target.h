// What each fuzz target defines. It aborts if the input breaks a promise.
#ifndef WW_TESTS_FUZZ_TARGET_H
#define WW_TESTS_FUZZ_TARGET_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "windwright.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

// Unlike g_assert(), no flag of the build turns it off.
#define require(promise)                                                                           \
    ((promise) ? (void)0 : g_assertion_message_expr(NULL, __FILE__, __LINE__, __func__, #promise))

// Whether it is one line that says what is at fault.
static inline bool is_refusal_of(const char *name, const ww_error *error) {
    return strstr(error->message, name) && !strchr(error->message, '\n');
}

#endif
