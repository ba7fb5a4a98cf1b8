#include "base/units.h"

ww_unit ww_unit_of(ww_units units, ww_quantity quantity) {
    static const ww_unit table[][2] = {
        [WW_HEIGHT] = {{"m", "m", 1, 0, 0}, {"ft", "ft", 1 / WW_M_PER_FOOT, 0, 0}},
        [WW_DISTANCE] = {{"km", "km", 1, 0, 0}, {"mi", "mi", 1 / WW_KM_PER_MILE, 0, 0}},
        [WW_TEMPERATURE] = {{"°C", "c", 1, 0, 1}, {"°F", "f", 1.8, 32, 0}},
        [WW_RAIN] = {{"mm", "mm", 1, 0, 0}, {"in", "in", 1 / 25.4, 0, 1}},
        [WW_SPEED] = {{"m/s", "m_per_s", 1, 0, 1}, {"mph", "mph", 3.6 / WW_KM_PER_MILE, 0, 0}},
        [WW_PRESSURE] = {{"hPa", "hpa", 1, 0, 0}, {"inHg", "inhg", 1 / 33.8639, 0, 2}},
        [WW_DISCHARGE] = {{"m³/s", "m3_per_s", 1, 0, 1},
                          {"ft³/s", "ft3_per_s",
                           1 / (WW_M_PER_FOOT * WW_M_PER_FOOT * WW_M_PER_FOOT), 0, 0}},
    };
    return table[quantity][units];
}
