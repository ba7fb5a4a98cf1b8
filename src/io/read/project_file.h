// Project files: INI files whose keys are the options.
#ifndef WW_IO_READ_PROJECT_FILE_H
#define WW_IO_READ_PROJECT_FILE_H

#include "climate/world.h"

// `path` is a project file or a heightmap. Takes the project's options, except those that the
// caller has set, and gives `source` its two paths.
ww_status ww_apply_project(ww_world *world, const char *path, ww_source *source, ww_error *error);

#endif
