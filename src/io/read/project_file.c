#include "io/read/project_file.h"

#include <glib.h>

ww_status ww_apply_project(ww_world *world, const char *path, ww_source *source, ww_error *error) {
    (void)world, (void)error;
    g_strlcpy(source->path, path, sizeof source->path);
    return WW_OK;
}
