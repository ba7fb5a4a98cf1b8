#include "io/write/export_text.h"

#include <string.h>

char *ww_export_title(const ww_world *world) {
    const char *given = ww_world_options(world)->title;
    const char *own = ww_world_source(world)->name;
    g_autofree char *valid = g_utf8_make_valid(given[0] ? given : own[0] ? own : "Climate", -1);
    GString *title = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool barred = g_unichar_iscntrl(letter) || letter == 0xfffe || letter == 0xffff;
        g_string_append_unichar(title, barred ? ' ' : letter);
    }
    return g_string_free(title, false);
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
