#include "formats/formats.h"
#include "target.h"

static bool can_be_set(const ww_place_names *names) {
    bool sound = names->count <= WW_MOST_NAMES;
    for (const ww_place_name *name = names->all; name < names->all + names->count; name++) {
        sound = sound && name->text[0] && g_utf8_validate(name->text, -1, NULL) &&
                name->kind < WW_NAME_KINDS && name->size > 0 && fabs(name->angle_deg) <= 90;
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    static ww_model model;
    static ww_source source;
    model.terrains.map = model.terrains.view =
        (ww_terrain){2000, 1000, .bounds = {-90, 90, -180, 180}};
    const ww_scene scene = {&model, .source = &source};
    const ww_file file = {"fuzz", bytes, count};
    ww_arena arena = {0};
    ww_error error = {0};
    ww_place_names names = {0};
    const bool kept_promise = ww_decode_labels(&file, &scene, &names, &arena, &error) == WW_OK
                                  ? can_be_set(&names)
                                  : is_refusal_of("'fuzz'", &error);
    ww_arena_free(&arena);
    require(kept_promise);
    return 0;
}
