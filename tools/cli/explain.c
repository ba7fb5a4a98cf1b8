#include "base/error.h"
#include "commands.h"

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    (void)request, (void)world;
    return ww_fail(error, WW_BAD_OPTION, "not built yet");
}

const ww_command ww_explain_command = {
    .name = "explain", .summary = "Not built yet", .example = "", .run = run};
