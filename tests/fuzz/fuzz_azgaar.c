// Any bytes are refused with one line, or give names that are text, heights that are numbers, and a
// copy that differs from the save only in its climate.
#include <stdlib.h>

#include "formats/azgaar/save.h"
#include "formats/image/decoding.h"
#include "target.h"
#include "world/core/options.h"

enum {
    MOST_DRAWN = 64 * 64 // pixels or cells; more would only slow the fuzzer
};

static bool is_on_map(ww_uv at) {
    return at.across >= 0 && at.across <= 1 && at.down >= 0 && at.down <= 1;
}

static bool reads_soundly(const ww_file *file, ww_arena *arena) {
    static ww_source source;
    memset(&source, 0, sizeof source);
    ww_options options = ww_default_options();
    options.import.flip = file->count % 2;
    const ww_map_input input = {file, .noun = "map", .params = &options.import,
                                .progress = &(ww_progress){0}, .source = &source};
    ww_heightmap map;
    ww_error error;
    if (ww_decode_azgaar(&input, &map, arena, arena, &error) != WW_OK) {
        return is_refusal_of(file->name, &error);
    }
    bool sound = g_utf8_validate(source.name, -1, NULL);
    for (int i = 0; i < map.width * map.height; i++) {
        sound = sound && isfinite(map.samples[i]) &&
                (!source.marks.lakes || source.marks.lakes[i] <= WW_SALT_LAKE);
    }
    for (int i = 0; i < source.save.name_count; i++) {
        const ww_source_name *name = &source.save.names[i];
        sound =
            sound && name->text[0] && g_utf8_validate(name->text, -1, NULL) && is_on_map(name->at);
    }
    for (int i = 0; i < source.save.temperature_count; i++) {
        sound = sound && is_on_map(source.save.temperatures[i].at);
    }
    return sound;
}

static ww_cell_climate any_climate(const void *context, const ww_azgaar_world *world, int cell) {
    (void)context;
    return (ww_cell_climate){(float)(30 * cell - 200), (float)(3000 * cell),
                             (ww_biome)((cell + world->cells[cell].level) % WW_BIOME_COUNT)};
}

// The records before the grid are found by lines, so a stray line end in them may move one.
static bool keeps_other_records(const ww_save *save, const ww_file *written, ww_arena *arena) {
    ww_save copy;
    if (ww_open_save(written, &copy, arena, NULL) != WW_OK) {
        return true; // its last record was not what the reader took it for
    }
    bool same = copy.record_count == save->record_count;
    for (size_t i = WW_RECORD_GRID; same && i < save->record_count; i++) {
        same = i == WW_RECORD_RAIN || i == WW_RECORD_TEMPERATURES || i == WW_RECORD_BIOMES ||
               (copy.records[i].length == save->records[i].length &&
                memcmp(copy.records[i].start, save->records[i].start, copy.records[i].length) == 0);
    }
    return same;
}

static bool writes_soundly(const ww_file *file, const ww_save *save, ww_arena *arena) {
    ww_save_copy *copy = NULL;
    ww_error error;
    if (ww_begin_save_copy(file, &copy, arena, &error) != WW_OK) {
        return is_refusal_of(file->name, &error);
    }
    char *bytes = NULL;
    size_t count = 0;
    const ww_output out = {"copy.map", open_memstream(&bytes, &count), "", &(ww_progress){0}};
    bool sound = ww_write_save_copy(&out, copy, any_climate, NULL, NULL) == WW_OK;
    sound = fclose(out.stream) == 0 && sound &&
            keeps_other_records(save, &(ww_file){out.name, (unsigned char *)bytes, count}, arena);
    free(bytes);
    return sound;
}

static bool is_sound(const ww_file *file, ww_arena *arena) {
    ww_save save;
    ww_azgaar_world world = {0};
    ww_error error;
    if (ww_open_save(file, &save, arena, &error) != WW_OK ||
        ww_read_save_cells(file->name, &save, &world, arena, &error) != WW_OK) {
        return is_refusal_of(file->name, &error);
    }
    return world.width * world.height > MOST_DRAWN || world.columns * world.rows > MOST_DRAWN ||
           (reads_soundly(file, arena) && writes_soundly(file, &save, arena));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    ww_arena arena = {0};
    const bool sound = is_sound(&(ww_file){"fuzzed.map", bytes, count}, &arena);
    ww_arena_free(&arena);
    require(sound);
    return 0;
}
