// Files that appear whole or not at all: each is written beside its place, then renamed into it.
#ifndef WW_IO_OUTPUT_FILE_H
#define WW_IO_OUTPUT_FILE_H

#include "base/error.h"
#include "base/options.h"

// Accepts any letter case. `reason` says why the path must end so.
ww_status ww_check_extension(const char *path, const char *extension, const char *reason,
                             ww_error *error);

// Fails if the file plainly could not be written, so that nothing is computed in vain.
ww_status ww_check_writable(const char *path, ww_error *error);

// Fails if the two paths lead to one file, by whatever names or links.
ww_status ww_check_not_input(const char *path, const char *input_path, ww_error *error);

// The same for every file that an option names.
ww_status ww_check_not_named_input(const char *path, const ww_options *options, ww_error *error);

// Where this process keeps `path` until it is whole, for a signal handler to delete. Free it with
// g_free().
char *ww_partial_path(const char *path);

// What a writer returns when the world's watcher has stopped it.
extern const char ww_write_cancelled[];

// Creates the file at `path`, which must not exist. Returns NULL, or why it failed.
typedef const char *ww_file_writer(const char *path, void *content);

ww_status ww_write_whole(const char *path, ww_file_writer *write, void *content, ww_error *error);

#endif
