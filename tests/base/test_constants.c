#include "base/maths.h"
#include "base/noise.h"
#include "base/planet.h"
#include "support/checks.h"

static const struct {
    const char *name, *unit;
    double value, least, most;
} table[] = {
#define CONSTANT(name, value, low, high, unit) {#name, unit, value, low, high},
#include "base/constants.def"
#undef CONSTANT
};

static void constants_are_few_and_within_their_ranges(void **state) {
    (void)state;
    assert_in_range(sizeof table / sizeof table[0], 1, 130);
    for (size_t i = 0; i < sizeof table / sizeof table[0]; i++) {
        if (table[i].value < table[i].least || table[i].value > table[i].most ||
            !table[i].unit[0]) {
            fail_msg("%s is out of its range, or has no unit", table[i].name);
        }
    }
}

static void fast_functions_agree_with_libm(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 2000; i++) {
        const float x = 60 * ww_random(1, i) - 30;
        assert_within(ww_exp(x) / expf(x), 1, 2e-5);
        assert_within(ww_log(expf(x)), x, 2e-5);
    }
}

static void noise_is_continuous_centred_and_bounded(void **state) {
    (void)state;
    enum {
        POINTS = 20000
    };
    double sum = 0;
    float most = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        float point[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            point[axis] = 40 * ww_random(axis, i) - 20;
        }
        const float value = ww_simplex(5, point);
        point[i % 3] += 1e-3F;
        assert_within(ww_simplex(5, point), value, 0.01);
        sum += value;
        most = ww_max(most, fabsf(value));
    }
    assert_within(sum / POINTS, 0, 0.02);
    assert_within(most, 0.95, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_few_and_within_their_ranges),
        cmocka_unit_test(fast_functions_agree_with_libm),
        cmocka_unit_test(noise_is_continuous_centred_and_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
