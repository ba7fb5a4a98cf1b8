// The colour scales of the atlas, and the inks of a context.
#include <glib.h>

#include "render/draw/draw.h"

// clang-format off
const ww_scale ww_height_scale_m = {9, {
    {0, 0x6f9c72}, {200, 0x8fae7c}, {500, 0xb1bc88}, {1000, 0xd0c592}, {1500, 0xe0caa0},
    {2000, 0xe8d0b2}, {3000, 0xecdac9}, {4500, 0xf1e9e4}, {6000, 0xffffff}}};

const ww_scale ww_depth_scale_m = {6, {
    {0, 0xb9dbe4}, {200, 0xadd2e0}, {1000, 0xa2c9db}, {2500, 0x98c0d6}, {4000, 0x8db6d0},
    {6000, 0x7fa9c7}}};

const ww_scale ww_temperature_scale_c = {15, {
    {-50, 0x2c1f55}, {-40, 0x383c86}, {-30, 0x3f60a8}, {-20, 0x5288c0}, {-10, 0x82b4d6},
    {-5, 0xa9cfe2}, {0, 0xd8e9ec}, {5, 0xf6f2d4}, {10, 0xf8e0a0}, {15, 0xf5c276},
    {20, 0xed9c57}, {25, 0xdb7043}, {30, 0xb9443a}, {35, 0x8a2438}, {40, 0x55132f}}};

const ww_scale ww_yearly_rain_scale_mm = {10, {
    {0, 0xf8e8c4}, {100, 0xf0e0aa}, {250, 0xdada9c}, {500, 0xb3cf9a}, {750, 0x83bf9f},
    {1000, 0x58aba6}, {1500, 0x358ca6}, {2000, 0x2b6a9d}, {3000, 0x2e4588}, {5000, 0x2a1f5c}}};

const ww_scale ww_pressure_scale_hpa = {11, {
    {980, 0x6586bb}, {992, 0x80a4cd}, {1000, 0x9fc0dc}, {1004, 0xb9d3e4}, {1008, 0xd7e5ea},
    {1012, 0xf4f2e8}, {1016, 0xf7e7c4}, {1020, 0xf3d5a0}, {1024, 0xecc083}, {1032, 0xdda268},
    {1044, 0xc68355}}};

static const struct {
    const ww_scale *metric;
    ww_quantity quantity;
    float imperial[WW_MAX_STOPS]; // as many as the metric scale has
} scales[] = {
    [WW_SCALE_HEIGHT] = {&ww_height_scale_m, WW_HEIGHT,
                         {0, 500, 1500, 3000, 5000, 7000, 10000, 15000, 20000}},
    [WW_SCALE_DEPTH] = {&ww_depth_scale_m, WW_HEIGHT, {0, 600, 3000, 8000, 13000, 20000}},
    [WW_SCALE_TEMPERATURE] = {&ww_temperature_scale_c, WW_TEMPERATURE,
                              {-60, -40, -20, 0, 10, 20, 32, 40, 50, 60, 70, 80, 90, 100, 110}},
    [WW_SCALE_YEARLY_RAIN] = {&ww_yearly_rain_scale_mm, WW_RAIN,
                              {0, 5, 10, 20, 30, 40, 60, 80, 120, 200}},
    [WW_SCALE_PRESSURE] = {&ww_pressure_scale_hpa, WW_PRESSURE,
                           {29, 29.3F, 29.5F, 29.7F, 29.8F, 29.9F, 30, 30.1F, 30.2F, 30.5F, 30.8F}},
};
// clang-format on

ww_scale ww_scale_in(ww_units units, ww_scale_kind kind) {
    // A month has a tenth of the year's scale, not a twelfth: the numbers stay round, and a wet
    // season has room.
    const bool monthly = kind == WW_SCALE_MONTHLY_RAIN;
    const int row = (int)(monthly ? WW_SCALE_YEARLY_RAIN : kind);
    ww_scale scale = *scales[row].metric;
    for (int index = 0; index < scale.count; index++) {
        ww_stop *stop = &scale.stops[index];
        if (units == WW_UNITS_IMPERIAL) {
            stop->value = (float)ww_from_unit(ww_unit_of(units, scales[row].quantity),
                                              scales[row].imperial[index]);
            stop->rgb = ww_pixel_of(ww_scale_colour(scales[row].metric, stop->value)) & 0xffffff;
        }
        stop->value /= monthly ? 10 : 1;
    }
    return scale;
}

enum {
    SPEED_STOPS = 9,
    SPEED_LADDERS = 6
};

// The first ladder that reaches the top, or else the last.
static ww_scale speed_scale(const uint32_t colours[SPEED_STOPS],
                            const float ladders_m_per_s[SPEED_LADDERS][SPEED_STOPS], ww_units units,
                            float top_m_per_s) {
    // A rung of 1 m/s becomes one of 2 mph, which is near it and as round.
    const float per_rung =
        units == WW_UNITS_IMPERIAL ? (float)ww_from_unit(ww_unit_of(units, WW_SPEED), 2) : 1;
    int ladder = 0;
    while (ladder + 1 < SPEED_LADDERS &&
           per_rung * ladders_m_per_s[ladder][SPEED_STOPS - 1] < top_m_per_s) {
        ladder++;
    }
    ww_scale scale = {.count = SPEED_STOPS};
    for (int index = 0; index < SPEED_STOPS; index++) {
        scale.stops[index] = (ww_stop){per_rung * ladders_m_per_s[ladder][index], colours[index]};
    }
    return scale;
}

ww_scale ww_speed_scale_m_per_s(ww_units units, float top_m_per_s) {
    static const uint32_t colours[SPEED_STOPS] = {0xfffdf7, 0xfdf4cf, 0xf4e8a2, 0xcde1a6, 0xa9d8b4,
                                                  0x8ccbc6, 0x7ab6d6, 0x7c9bd4, 0x917fc4};
    static const float ladders_m_per_s[SPEED_LADDERS][SPEED_STOPS] = {
        {0, 0.5F, 1, 1.5F, 2, 3, 4, 5, 6}, {0, 0.5F, 1, 2, 3, 4, 6, 8, 10},
        {0, 1, 2, 3, 4, 6, 8, 11, 15},     {0, 2, 4, 6, 8, 10, 12, 16, 20},
        {0, 2, 4, 6, 10, 15, 20, 25, 35},  {0, 5, 10, 15, 20, 30, 45, 60, 100}};
    return speed_scale(colours, ladders_m_per_s, units, top_m_per_s);
}

ww_scale ww_bold_speed_scale_m_per_s(ww_units units, float top_m_per_s) {
    static const uint32_t colours[SPEED_STOPS] = {0xffffff, 0xe9f3f1, 0xdfebbc, 0xefd877, 0xf5b95a,
                                                  0xf29550, 0xe66f58, 0xcb5073, 0x9c4392};
    static const float ladders_m_per_s[SPEED_LADDERS][SPEED_STOPS] = {
        {0, 0.3F, 0.6F, 1, 1.5F, 2, 3, 4, 5},     {0, 0.5F, 1, 2, 3, 4, 5, 6, 8},
        {0, 0.5F, 1.5F, 2.5F, 4, 5.5F, 7, 9, 12}, {0, 1, 2, 4, 6, 8, 11, 14, 18},
        {0, 2, 4, 7, 10, 14, 18, 24, 30},         {0, 5, 10, 15, 20, 30, 45, 60, 100}};
    return speed_scale(colours, ladders_m_per_s, units, top_m_per_s);
}

static const cairo_user_data_key_t INKS_KEY;

void ww_set_inks(cairo_t *cr, ww_inks inks) {
    ww_inks *kept = g_memdup2(&inks, sizeof inks);
    if (cairo_set_user_data(cr, &INKS_KEY, kept, g_free) != CAIRO_STATUS_SUCCESS) {
        g_free(kept);
    }
}

ww_inks ww_inks_of(cairo_t *cr) {
    const ww_inks *inks = cairo_get_user_data(cr, &INKS_KEY);
    return inks ? *inks : (ww_inks){WW_PAPER, WW_INK, WW_SOFT_INK};
}

void ww_stroke_rim(cairo_t *cr, double width_pt) {
    ww_set_rgb(cr, ww_inks_of(cr).paper, 0.7F);
    cairo_set_line_width(cr, width_pt);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
}

// Diverging scales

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
