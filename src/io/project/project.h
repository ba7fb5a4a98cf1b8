// A project as text, apart from any world or disk. Its paths are as the text has them.
#ifndef WW_IO_PROJECT_PROJECT_H
#define WW_IO_PROJECT_PROJECT_H

#include "world/core/brushwork.h"
#include "world/core/option_table.h"

#define WW_MAP_KEY "map"
#define WW_VERSION_KEY "version"

enum {
    WW_PROJECT_VERSION = 1
};

typedef struct ww_project {
    ww_options options;
    char map[WW_TEXT_BYTES];
    int map_line;
    int lines[WW_MOST_OPTIONS]; // where each option of the table is given; 0 if it is not
    char brushwork[WW_BRUSHED_KINDS][WW_TEXT_BYTES]; // the viewer's files; any may be empty
    int brushwork_lines[WW_BRUSHED_KINDS];
} ww_project;

const char *ww_brushwork_key(ww_brushed kind); // "brushed-land"

// `name` is for messages. `project->map` is filled, if the text names one, even on failure.
ww_status ww_parse_project(const char *text, const char *name, ww_project *project,
                           ww_error *error);

// Options that have a line, or differ from their defaults, are set; the rest are commented out.
// Fails for a value that no line can hold, and for options that contradict.
// Free the text with g_free().
ww_status ww_format_project(const ww_project *project, char **text, ww_error *error);

// The text of `old`, with its comments and its order, but the settings of `fresh`. Free it with
// g_free().
char *ww_amend_project(const char *old, const char *fresh);

// The first option in use that contradicts the one at `index`, if that is in use too; else -1.
int ww_project_rival(const ww_project *project, int index);

#endif
