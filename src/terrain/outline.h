// Maps that give a coast and no heights.
#ifndef WW_TERRAIN_OUTLINE_H
#define WW_TERRAIN_OUTLINE_H

#include "import/params.h"

// With the option `sea-at`, turns a drawing's greys into 0 for sea and one grey for land. Without
// it, only warns if the picture looks like an inked coast.
ww_status ww_fill_drawn_coast(float *samples, int width, int height, const ww_import_params *params,
                              ww_notes *notes, const ww_progress *progress, ww_error *error);

bool ww_is_outline(const ww_terrain_inputs *inputs);

// Both take a terrain that is placed and allocated. The first sets all its land and heights; the
// second adds the sketch's ranges to heights that are already there.
ww_status ww_raise_outline(const ww_terrain_inputs *inputs, ww_terrain *terrain, ww_notes *notes,
                           ww_error *error);
ww_status ww_add_sketched_mountains(const ww_terrain_inputs *inputs, ww_terrain *terrain,
                                    ww_notes *notes, ww_error *error);

#endif
