#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "formats/formats.h"
#include "target.h"

static bool can_be_drawn(const ww_tracks *tracks) {
    bool sound = tracks->count <= WW_MOST_TRACKS;
    for (const ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        sound = sound && track->count > 0 && track->width_pt > 0 &&
                (!track->name || g_utf8_validate(track->name, -1, NULL));
        for (const ww_lat_lon *at = track->places; at < track->places + track->count; at++) {
            sound = sound && fabs(at->lat_deg) <= 90 && isfinite(at->lon_deg);
        }
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    static ww_model model;
    static ww_source source;
    model.terrains.map = model.terrains.view = (ww_terrain){2000, 1000, .bounds = {20, 50, 0, 40}};
    const ww_scene scene = {&model, .source = &source};
    const ww_file file = {"fuzz", bytes, count};
    ww_arena arena = {0};
    ww_error error = {0};
    ww_tracks tracks = {0};
    const bool kept_promise = ww_decode_tracks(&file, &scene, &tracks, &arena, &error) == WW_OK
                                  ? can_be_drawn(&tracks)
                                  : strstr(error.message, "'fuzz'") && !strchr(error.message, '\n');
    ww_arena_free(&arena);
    if (!kept_promise) {
        abort();
    }
    return 0;
}
