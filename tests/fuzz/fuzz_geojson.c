// GeoJSON, as lines to draw over a map and as the coasts of one.
#include "formats/image/decoding.h"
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

static void check_tracks(const ww_file *file, ww_arena *arena) {
    static ww_model model;
    static ww_source source;
    model.terrains.map = model.terrains.view = (ww_terrain){2000, 1000, .bounds = {20, 50, 0, 40}};
    const ww_scene scene = {&model, .source = &source};
    ww_error error = {0};
    ww_tracks tracks = {0};
    require(ww_decode_tracks(file, &scene, &tracks, arena, &error) == WW_OK
                ? can_be_drawn(&tracks)
                : is_refusal_of(file->name, &error));
}

// Filling the map's millions of pixels is slow, so it is done for one file in many.
static bool goes_on(void *file, const char *step, double share_done) {
    const guint odds = 256;
    g_autoptr(GBytes) bytes =
        g_bytes_new_static(((const ww_file *)file)->bytes, ((const ww_file *)file)->count);
    (void)step;
    return share_done == 0 || g_bytes_hash(bytes) % odds == 0;
}

static void check_coasts(ww_file *file, ww_arena *arena) {
    static ww_source source;
    static ww_import_params params;
    params.terrain.globe = file->count % 4 == 0;
    source.notes.count = 0;
    const ww_map_input input = {file, .noun = "map", .params = &params,
                                .progress = &(ww_progress){goes_on, file}, .source = &source};
    ww_heightmap map;
    ww_error error = {0};
    const ww_status status = ww_draw_coasts(&input, &map, arena, arena, &error);
    require(status == WW_OK || status == WW_CANCELLED
                ? map.width > 0 && map.height > 0 && map.bounds.south_deg < map.bounds.north_deg &&
                      map.bounds.west_deg < map.bounds.east_deg
                : is_refusal_of(file->name, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    ww_file file = {"fuzzed.geojson", bytes, count};
    ww_arena arena = {0};
    if (count > 0) {
        check_tracks(&file, &arena);
        check_coasts(&file, &arena);
    }
    ww_arena_free(&arena);
    return 0;
}
