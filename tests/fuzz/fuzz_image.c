// Any bytes, as a picture, a grid, a layered file, GeoJSON or a headerless file, open or are
// refused by name.
#include "formats/formats.h"
#include "target.h"
#include "world/core/options.h"

static bool opens_or_is_refused(const ww_file *file) {
    static ww_source source;
    ww_import_params params = ww_default_options().import;
    params.terrain.globe = file->count % 2;
    const ww_map_input input = {file, NULL, NULL, "map", &params, &(ww_progress){0}, &source};
    ww_heightmap map;
    ww_arena arena = {0};
    ww_error error;
    source.notes.count = 0;
    const bool sound = ww_decode_heightmap(&input, &map, &arena, &error) == WW_OK
                           ? map.width > 0 && map.height > 0
                           : strstr(error.message, file->name) != NULL;
    ww_arena_free(&arena);
    return sound;
}

// Only a TGA and a headerless file are known by their names.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    require(count == 0 || (opens_or_is_refused(&(ww_file){"fuzzed.tga", bytes, count}) &&
                           opens_or_is_refused(&(ww_file){"fuzzed.raw", bytes, count})));
    return 0;
}
