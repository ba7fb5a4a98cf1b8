// The window.
#ifndef WW_VIEWER_VIEWER_H
#define WW_VIEWER_VIEWER_H

#include "windwright.h"

// Runs until the user quits. `flags` holds the options that were given, and no map. Without a
// `map_path` it opens a generated continent.
ww_status ui_run(const ww_world *flags, const char *map_path, ww_error *error);

#endif
