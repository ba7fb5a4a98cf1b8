// One file that is being read, and what its readers may consult and report.
#ifndef WW_IO_READ_INPUT_H
#define WW_IO_READ_INPUT_H

#include "base/arena.h"
#include "base/progress.h"
#include "import/params.h"
#include "import/source.h"

typedef struct ww_input {
    const char *path;
    const char *noun; // "map" or "planet", for notes
    const ww_import_params *params;
    const ww_progress *progress;
    ww_source *source; // gets the format, the grid and the notes
} ww_input;

#endif
