#include "commands.h"
#include "io/write/write_project.h"

ww_status ww_run_init(const ww_request *request, ww_world *world, ww_error *error) {
    return ww_flag_value(request, "--force")
               ? ww_replace_project(world, request->output_path, error)
               : ww_write_project(world, request->output_path, error);
}
