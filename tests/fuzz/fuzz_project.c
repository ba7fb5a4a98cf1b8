// Any project that can be read can be written, and then reads the same.
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "io/project/project.h"
#include "target.h"

static void require(bool promise) {
    if (!promise) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static ww_project first;
    static ww_project second;
    if (count == 0 || !g_utf8_validate_len((const char *)bytes, count, NULL)) {
        return 0;
    }
    g_autofree char *text = g_strndup((const char *)bytes, count);
    ww_error error;
    const ww_status status = ww_parse_project(text, "p.ini", &first, &error);
    if (status != WW_OK) {
        require(status == WW_BAD_FILE && strstr(error.message, "p.ini") &&
                !strchr(error.message, '\n'));
        return 0;
    }
    g_autofree char *written = NULL;
    require(ww_format_project(&first, &written, NULL) == WW_OK);
    require(ww_parse_project(written, "p.ini", &second, NULL) == WW_OK);
    require(strcmp(first.map, second.map) == 0);
    for (int i = 0; ww_option_at(i); i++) {
        char before[WW_TEXT_BYTES];
        char after[WW_TEXT_BYTES];
        ww_option_format(ww_option_at(i), &first.options, before);
        ww_option_format(ww_option_at(i), &second.options, after);
        require(strcmp(before, after) == 0);
    }
    return 0;
}
