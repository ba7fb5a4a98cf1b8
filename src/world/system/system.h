// What GLib leaves to us of the differences between file systems. CMake picks posix.c or windows.c.
#ifndef WW_WORLD_SYSTEM_SYSTEM_H
#define WW_WORLD_SYSTEM_SYSTEM_H

#include <stdbool.h>

// With its links followed, or as it is if it leads nowhere. Free it with g_free().
char *ww_real_path(const char *path);

// By whatever name or link. False if either is missing.
bool ww_is_one_file(const char *path, const char *other_path);

// What would plainly stop a file from being written at `path`, in that folder; or NULL.
const char *ww_obstacle_to_writing(const char *folder, const char *path);

// Makes the XXXXXX in `path` into a new name, and gives a descriptor for bytes; or -1 and errno.
int ww_create_file(char *path);

// Renames it in one step, over any file that is there. A failure sets errno.
bool ww_move_file(const char *from, const char *to);

#endif
