// Project files: INI files whose keys are the options.
#ifndef WW_IO_READ_PROJECT_FILE_H
#define WW_IO_READ_PROJECT_FILE_H

#include "climate/world.h"

// `path` is a project file or a heightmap. Gives the options that the caller has set on the world,
// with the project's for the rest, and gives `source` its two paths.
ww_status ww_apply_project(const ww_world *world, const char *path, ww_options *options,
                           ww_source *source, ww_error *error);

#endif
