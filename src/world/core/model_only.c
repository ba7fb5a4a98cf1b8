// What the model alone has in place of the folder above. The whole library leaves this file out.
#include "world/core/world.h"

ww_status ww_read_changed_files(ww_world *world, ww_error *error) {
    WW_EACH_OPTION(option) {
        const bool needs_file =
            option->stage == WW_STAGE_READ ||
            (option->kind == WW_OPTION_PATH && option->stage != WW_STAGE_OUTPUT);
        if (needs_file && !ww_option_is_default(option, &world->options)) {
            return ww_fail(error, WW_BAD_OPTION,
                           "--%s needs a file, and the model alone reads none; drop it, or link "
                           "the whole library",
                           option->name);
        }
    }
    return WW_OK;
}

void ww_free_files_and_pictures(ww_world *world) {
    (void)world;
}
