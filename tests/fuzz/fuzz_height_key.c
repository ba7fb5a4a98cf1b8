#include <glib.h>
#include <math.h>
#include <string.h>

#include "io/read/picture/height_key.h"
#include "target.h"
#include "world/core/options.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    g_autofree char *text = g_strndup(count > 0 ? (const char *)bytes : "", count);
    ww_height_key key;
    ww_error error;
    if (ww_parse_height_key(text, "key.txt", &key, &error) != WW_OK) {
        g_assert(strstr(error.message, "key.txt") && !strchr(error.message, '\n'));
        return 0;
    }
    g_assert(key.count >= 2 && key.count <= WW_MOST_KEY_COLOURS);
    for (int i = 0; i < key.count; i++) {
        g_assert(key.rgb[i] <= 0xffffff && fabsf(key.height_m[i]) <= WW_HIGHEST_PEAK_M);
    }
    return 0;
}
