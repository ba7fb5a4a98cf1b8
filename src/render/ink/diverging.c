#include "render/ink/diverging.h"

enum {
    EACH_WAY = 5,
    STOPS = 2 * EACH_WAY + 1
};

const ww_unit ww_percent = {"%", "percent", .per_metric = 100};

// clang-format off
// Pale enough to carry arrows.
static const uint32_t SEA[STOPS] = {0x5590c6, 0x70a8d4, 0x90bfdf, 0xb1d3e8, 0xcfe3ed, 0xe9f0ef,
                                    0xf5e8cf, 0xf9dfb6, 0xf7cb95, 0xf1b279, 0xe79863};
static const uint32_t BLUE_TO_RED[STOPS] = {0x2d5596, 0x477fba, 0x76aad3, 0xa8cde3, 0xd5e6ee,
                                  0xf8f6ee, 0xfae5c3, 0xf5c48a, 0xe79659, 0xca603a, 0x97302c};
static const uint32_t BROWN_TO_TEAL[STOPS] = {0x7d4a14, 0xa9732b, 0xcda258, 0xe5cb92, 0xf3e6c6,
                                  0xf8f6ee, 0xd3e9e2, 0x9fd2cb, 0x60b0b0, 0x2f8799, 0x1c5878};

static const struct {
    const uint32_t *colours;
    bool reversed;
    ww_quantity quantity;
    float steps[2][EACH_WAY]; // metric, then imperial
} KINDS[] = {
    [WW_SEA_WARMTH] = {SEA, false, WW_TEMPERATURE, {{1, 2, 4, 6, 10}, {2, 4, 7, 10, 18}}},
    [WW_TEMPERATURE_CHANGE] = {BLUE_TO_RED, false, WW_TEMPERATURE,
                               {{2, 5, 10, 20, 40}, {4, 10, 20, 40, 70}}},
    [WW_RAIN_CHANGE] = {BROWN_TO_TEAL, false, WW_RAIN,
                        {{10, 25, 50, 100, 250}, {0.5F, 1, 2, 4, 10}}},
    [WW_PRESSURE_CHANGE] = {BLUE_TO_RED, false, WW_PRESSURE,
                            {{2, 4, 8, 16, 32}, {0.05F, 0.1F, 0.2F, 0.5F, 1}}},
    [WW_SPEED_CHANGE] = {BROWN_TO_TEAL, false, WW_SPEED, {{0.5F, 1, 2, 4, 8}, {1, 2, 4, 8, 16}}},
    [WW_SHADOW_CHANGE] = {BROWN_TO_TEAL, true, .steps = {{5, 10, 20, 30, 50}, {5, 10, 20, 30, 50}}},
};
// clang-format on

ww_diverging ww_diverging_in(ww_units units, ww_difference kind) {
    ww_diverging result = {{.count = STOPS},
                           kind == WW_SHADOW_CHANGE ? ww_percent
                                                    : ww_unit_of(units, KINDS[kind].quantity)};
    result.unit.at_metric_zero = 0;
    const float *steps = KINDS[kind].steps[units == WW_UNITS_IMPERIAL];
    for (int step = 0; step < EACH_WAY; step++) {
        const float value = (float)ww_from_unit(result.unit, steps[step]);
        result.scale.stops[EACH_WAY + 1 + step].value = value;
        result.scale.stops[EACH_WAY - 1 - step].value = -value;
    }
    for (int stop = 0; stop < STOPS; stop++) {
        result.scale.stops[stop].rgb =
            KINDS[kind].colours[KINDS[kind].reversed ? STOPS - 1 - stop : stop];
    }
    return result;
}

ww_scale ww_rain_gain_scale(void) {
    static const float gains[STOPS] = {-0.75F, -0.5F, -0.35F, -0.2F, -0.1F, 0,
                                       0.1F,   0.25F, 0.5F,   1,     3};
    ww_scale scale = {.count = STOPS};
    for (int stop = 0; stop < STOPS; stop++) {
        scale.stops[stop] = (ww_stop){gains[stop], BROWN_TO_TEAL[stop]};
    }
    return scale;
}
