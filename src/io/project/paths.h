// Paths as a project file holds them: relative to it, and perhaps typed on Windows. Free each
// result with g_free().
#ifndef WW_IO_PROJECT_PATHS_H
#define WW_IO_PROJECT_PATHS_H

#include <stdbool.h>

// Whether the path starts from a Windows drive or server, so cannot be followed from its start.
bool ww_is_windows_root(const char *typed);

// The file that a project means, whatever its slashes and letter case. For a path from a Windows
// drive, that is the longest end of it that lies beside the project. If there is no such file, the
// path where it should have been.
char *ww_path_from_project(const char *project_path, const char *typed);

// What the project must say to mean `path`. Neither file need exist yet.
char *ww_path_for_project(const char *project_path, const char *path);

#endif
