// The library's interface as flat functions, which JavaScript can call: numbers and strings in,
// and a status or JSON out. Returned text lasts until the next call.
#ifndef WW_WEB_BRIDGE_H
#define WW_WEB_BRIDGE_H

#include <emscripten.h>
#include <glib.h>
#include <jansson.h>

#include "windwright.h"

typedef struct bridge {
    ww_world *world;
    GHashTable *files; // that the world may read: GBytes by name
    ww_error error;
    const char *report;
    ww_view view;
} bridge;

const char *bridge_reply(json_t *json); // which it frees
json_t *bridge_text(const char *text);  // of any bytes; null for NULL

#endif
