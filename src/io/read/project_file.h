// Project files: INI files whose keys are the options.
#ifndef WW_IO_READ_PROJECT_FILE_H
#define WW_IO_READ_PROJECT_FILE_H

#include "io/project/project.h"
#include "world/core/world.h"

// `path` is a project file or a heightmap. Gives the options that the caller has set on the world,
// with the project's for the rest, and then those of its planet's project that hold for a whole
// planet. Gives `source` the paths of the map and of both projects.
ww_status ww_apply_project(const ww_world *world, const char *path, ww_options *options,
                           ww_source *source, ww_error *error);

// Before a project is written: drops what its planet's project will give it again, and marks as
// given what differs from that, even if it is the default.
ww_status ww_leave_to_planet(const ww_source *source, ww_project *project, ww_error *error);

#endif
