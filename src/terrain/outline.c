#include "terrain/outline.h"

ww_status ww_fill_drawn_coast(float *samples, int width, int height, const ww_options *options,
                              ww_notes *notes, const ww_progress *progress, ww_error *error) {
    (void)samples, (void)width, (void)height, (void)options, (void)notes, (void)progress,
        (void)error;
    return WW_OK;
}

bool ww_is_outline(const ww_terrain_inputs *inputs) {
    (void)inputs;
    return false;
}

ww_status ww_raise_outline(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                           ww_error *error) {
    (void)inputs, (void)terrain, (void)notes, (void)error;
    return WW_OK;
}

ww_status ww_add_sketched_mountains(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                                    ww_notes *notes, ww_error *error) {
    (void)inputs, (void)terrain, (void)notes, (void)error;
    return WW_OK;
}
