// Any bytes are refused with one line, or give a name that is text and heights that are numbers.
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/image/decoding.h"
#include "target.h"
#include "world/core/options.h"

enum {
    MOST_DRAWN = 64 * 64 // pixels or cells; more would only slow the fuzzer
};

static bool draws_numbers(const ww_azgaar_world *world, ww_arena *arena) {
    const int pixels = world->width * world->height;
    if (pixels > MOST_DRAWN || world->columns * world->rows > MOST_DRAWN) {
        return true;
    }
    float *heights_m = WW_NEW(arena, float, pixels);
    bool sound = ww_draw_azgaar(world, heights_m, arena, &(ww_progress){0}, NULL) == WW_OK;
    for (int i = 0; i < pixels; i++) {
        sound = sound && isfinite(heights_m[i]);
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static ww_source source;
    memset(&source, 0, sizeof source);
    ww_azgaar_world world = {0};
    ww_arena arena = {0};
    ww_error error;
    const ww_options options = ww_default_options();
    const ww_file file = {"fuzzed.map", bytes, count};
    const ww_map_input input = {&file,  NULL, NULL, "map", &options.import, &(ww_progress){0},
                                &source};
    const bool sound = ww_parse_azgaar(&input, &world, &arena, &error) == WW_OK
                           ? g_utf8_validate(source.name, -1, NULL) && draws_numbers(&world, &arena)
                           : strstr(error.message, file.name) && !strchr(error.message, '\n');
    ww_arena_free(&arena);
    if (!sound) {
        abort();
    }
    return 0;
}
