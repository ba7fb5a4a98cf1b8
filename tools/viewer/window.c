#include "base/error.h"
#include "viewer/viewer.h"

ww_status ww_run_viewer(const ww_world *flags, const char *map_path, ww_error *error) {
    (void)flags, (void)map_path;
    return ww_fail(error, WW_BAD_OPTION, "not built yet");
}
