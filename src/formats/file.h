// What decoders read and encoders write. Whoever calls them opens and closes the files.
#ifndef WW_FORMATS_FILE_H
#define WW_FORMATS_FILE_H

#include "base/progress.h"
#include <stdio.h>

typedef struct ww_file {
    const char *name; // for messages, and for its extension
    const unsigned char *bytes;
    size_t count; // above 0
} ww_file;

// For a decoder that needs a second file. What it opens lasts as long as the first.
typedef struct ww_opener {
    ww_status (*open)(void *context, const char *name, ww_file *file, ww_error *error);
    void *context;
} ww_opener;

// An empty partial file, which takes its place only if the encoder succeeds.
typedef struct ww_output {
    const char *name; // for messages
    FILE *stream;     // can seek and read back
    const char *path; // of the same file, for a library that cannot take a stream
    const ww_progress *progress;
} ww_output;

#define WW_WRITING_STEP "writing"

static inline ww_status ww_fail_writing(const ww_output *output, const char *why, ww_error *error) {
    return ww_fail(error, WW_BAD_FILE, "cannot write '%s': %s; make room or choose another place",
                   output->name, why);
}

#endif
