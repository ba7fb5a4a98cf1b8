#include "base/units.h"

#include "base/maths.h"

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

const char *ww_month_name(int month) {
    static const char *const names[WW_MONTHS] = {"January",   "February", "March",    "April",
                                                 "May",       "June",     "July",     "August",
                                                 "September", "October",  "November", "December"};
    assert(month >= 1 && month <= WW_MONTHS);
    return names[month - 1];
}

ww_words ww_figure(double value, int decimals) {
    const long unit = lround(pow(10, decimals));
    const long scaled = lround(fabs(value) * (double)unit);
    const long whole = scaled / unit;
    const char *sign = value < 0 && scaled > 0 ? "−" : "";
    long group = 1;
    while (whole / group >= 1000) {
        group *= 1000;
    }
    ww_words figure = ww_words_of("%s%ld", sign, whole / group);
    for (group /= 1000; group > 0; group /= 1000) {
        ww_append(figure.text, sizeof figure.text, ",%03ld", whole / group % 1000);
    }
    if (decimals > 0) {
        ww_append(figure.text, sizeof figure.text, ".%0*ld", decimals, scaled % unit);
    }
    return figure;
}

ww_words ww_amount(ww_units units, ww_quantity quantity, double metric) {
    const ww_unit unit = ww_unit_of(units, quantity);
    const double value = ww_in_unit(unit, metric);
    const bool rough = quantity != WW_TEMPERATURE && fabs(value) >= 100;
    const double step = !rough ? 1 : (fabs(value) >= 1000 && quantity != WW_RAIN ? 100 : 10);
    if (quantity == WW_RAIN && value < 10 && unit.decimals > 0) {
        return ww_words_of("%s %s", ww_figure(value, unit.decimals).text, unit.symbol);
    }
    return ww_words_of("%s %s", ww_figure(step * round(value / step), 0).text, unit.symbol);
}

ww_words ww_degrees_apart(ww_units units, double kelvin) {
    const ww_unit unit = ww_unit_of(units, WW_TEMPERATURE);
    const double degrees = fabs(kelvin) * unit.per_metric;
    return ww_words_of("%s %s", ww_figure(degrees, degrees < 3).text, unit.symbol);
}

static ww_words angle_words(double degrees, const char *above_zero, const char *below_zero) {
    const long hundredths = lround(fabs(degrees) * 100);
    const int decimals = hundredths % 100 == 0 ? 0 : (hundredths % 10 == 0 ? 1 : 2);
    const char *side = degrees > 0 ? above_zero : below_zero;
    return ww_words_of("%s°%s", ww_figure(fabs(degrees), decimals).text, hundredths ? side : "");
}

ww_words ww_position_words(ww_lat_lon position) {
    return ww_words_of("%s %s", angle_words(position.lat_deg, "N", "S").text,
                       angle_words(remainder(position.lon_deg, 360), "E", "W").text);
}

int ww_compass_point(float bearing_deg) {
    return ww_wrap_int((int)lroundf(bearing_deg * WW_COMPASS_POINTS / 360), WW_COMPASS_POINTS);
}

const char *ww_compass_name(int point) {
    static const char *const names[] = {"north", "north-east", "east", "south-east",
                                        "south", "south-west", "west", "north-west"};
    return names[point];
}

const char *ww_compass_initials(int point) {
    static const char *const initials[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    return initials[point];
}

static bool has_month(unsigned months, int month) {
    return months >> ww_wrap_int(month, WW_MONTHS) & 1;
}

static ww_words spell_words(int first, int last, bool brief) {
    const char *from = ww_month_name(first + 1);
    const char *to = ww_month_name(last % WW_MONTHS + 1);
    if (first == last) {
        return ww_words_of(brief ? "%.3s" : "in %s", from);
    }
    return ww_words_of(brief ? "%.3s–%.3s" : "from %s to %s", from, to);
}

ww_words ww_months_words(unsigned months, bool brief) {
    if (months == WW_EVERY_MONTH) {
        return ww_words_of("all year");
    }
    ww_words words = {""};
    WW_EACH_MONTH(first) {
        if (has_month(months, first) && !has_month(months, first - 1)) {
            int last = first;
            while (has_month(months, last + 1)) {
                last++;
            }
            const char *joint = brief ? ", " : " and ";
            ww_append(words.text, sizeof words.text, "%s%s", words.text[0] ? joint : "",
                      spell_words(first, last, brief).text);
        }
    }
    return words;
}
