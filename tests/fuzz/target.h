// What each fuzz target defines. It aborts if the input breaks a promise.
#ifndef WW_TESTS_FUZZ_TARGET_H
#define WW_TESTS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

#endif
