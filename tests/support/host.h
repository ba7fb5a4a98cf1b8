// A host whose files are a table in memory, as a web page's are.
#ifndef WW_TESTS_HOST_H
#define WW_TESTS_HOST_H

#include <glib.h>

#include "windwright.h"

static inline GHashTable *ww_new_hosted_files(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static inline const void *ww_read_hosted(void *files, const char *name, size_t *count) {
    GBytes *bytes = g_hash_table_lookup(files, name);
    return bytes ? g_bytes_get_data(bytes, count) : NULL;
}

static inline bool ww_write_hosted(void *files, const char *name, const void *bytes, size_t count) {
    if (bytes) {
        g_hash_table_insert(files, g_strdup(name), g_bytes_new(bytes, count));
    }
    return bytes || g_hash_table_remove(files, name);
}

static inline void ww_use_hosted_files(ww_world *world, GHashTable *files) {
    ww_world_set_host(world, &(ww_host){ww_read_hosted, ww_write_hosted, files});
}

#endif
