// Loading a library when it is first needed. CMake finds its file's name.
#ifndef WW_FORMATS_GIS_LIBRARY_H
#define WW_FORMATS_GIS_LIBRARY_H

#include <dlfcn.h>
#include <glib.h>
#include <string.h>

#include "base/text.h"

// A table of functions is a struct with one of these for each, and a list of their names.
#define WW_FUNCTION_POINTER(name) __typeof__(name) *name;
#define WW_FUNCTION_NAME(name) #name,

typedef struct ww_library {
    const char *title, *file;
    const char *const *names; // ends with NULL
    void *table;
    gsize tried;
    void *handle;
    ww_words fault;
} ww_library;

// Fills the table once, from any thread. Returns as ww_load_gdal() does.
static inline const char *ww_load_library(ww_library *library) {
    if (g_once_init_enter(&library->tried)) {
        library->handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);
        void *found = library->handle;
        for (size_t i = 0; found && library->names[i]; i++) {
            found = dlsym(library->handle, library->names[i]);
            memcpy((char *)library->table + i * sizeof found, &found, sizeof found);
        }
        if (!found) {
            library->fault = ww_words_of("%s to be installed (%s)", library->title, dlerror());
        }
        g_once_init_leave(&library->tried, 1);
    }
    return library->fault.text[0] ? library->fault.text : NULL;
}

#endif
