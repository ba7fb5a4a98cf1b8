#include "io//text.h"

#include <string.h>

#include "render/text/text.h"

#include "render/layers/layers.h"

char *ww_printable_line(const char *text) {
    return g_strdelimit(ww_printable_text(text), "\n", ' ');
}

char *ww_export_title(const ww_scene *scene) {
    return ww_printable_line(ww_own_title(scene)[0] ? ww_own_title(scene) : "Climate");
}

double ww_rounded(double value, int decimals) {
    return round(value * pow(10, decimals)) / pow(10, decimals) + 0.0;
}

ww_decimal ww_decimal_of(double value, int decimals) {
    const char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    ww_decimal number;
    g_ascii_formatd(number.text, sizeof number.text, format, value);
    if (number.text[0] == '-' && !strpbrk(number.text, "123456789")) {
        memmove(number.text, number.text + 1, strlen(number.text));
    }
    return number;
}
