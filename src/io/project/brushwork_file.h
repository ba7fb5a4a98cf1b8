// The files in which a project keeps its brushwork: TIFFs of floats, as large as the heightmap.
#ifndef WW_IO_PROJECT_BRUSHWORK_FILE_H
#define WW_IO_PROJECT_BRUSHWORK_FILE_H

#include <glib.h>

#include "io/project/project.h"

// Fills `project->brushwork` with the files that the world's project names, by paths that open.
ww_status ww_find_brushwork(const ww_world *world, ww_project *project, ww_error *error);

// Gives those files to the world, which has just read its map.
ww_status ww_read_brushwork(ww_world *world, ww_error *error);

#endif
