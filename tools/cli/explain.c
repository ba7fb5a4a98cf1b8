#include "render/explain/explain.h"
#include "commands.h"
#include "explain_report.h"
#include "io/output_notes.h"
#include "io/write/picture/sheet_file.h"
#include "place_flags.h"
#include "progress_line.h"

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    ww_lat_lon place = {0};
    ww_explanation about;
    WW_TRY(ww_read_place_flag(request, "--at", world, &place, error));
    if (request->output_path) {
        WW_TRY(ww_check_sheet_output(ww_world_scene(world), request->output_path, error));
    }
    ww_note_unused_by(world, request->output_path ? WW_PRODUCT_EXPLANATION_PICTURE
                                                  : WW_PRODUCT_EXPLANATION);
    WW_TRY(ww_world_compute(world, error));
    WW_TRY(ww_explain(ww_world_model(world), ww_world_options(world)->scene.month, place.lat_deg,
                      place.lon_deg, &about, error));
    if (request->output_path) {
        WW_TRY(ww_write_sheet(ww_world_scene(world), ww_compose_explanation, &about,
                              request->output_path, error));
    }
    ww_erase_progress();
    if (request->json) {
        return ww_print_explanation_json(world, &about, error);
    }
    if (!request->output_path) {
        ww_print_explanation(world, &about);
    }
    return WW_OK;
}

const ww_command ww_explain_command = {
    .name = "explain",
    .summary = "Give one place's biome, its months and the reasons for them, as text, as JSON, or "
               "with -o as a picture (.png, .svg, .pdf)",
    .example = "--at-pixel 410,230 -o why.png",
    .output = "why.png",
    .output_optional = true,
    .check_output = ww_check_picture_path,
    .flags = {{.name = "--at",
               .placeholder = "LAT,LON",
               .help = "The place, such as 45N,10W, or a hex's number, such as H0412."},
              {.name = "--at-pixel",
               .placeholder = "X,Y",
               .help = "The place as a pixel of the map's file, from 0,0 at the top left."}},
    .products = 1U << WW_PRODUCT_EXPLANATION_PICTURE,
    .prints_own_json = true,
    .run = run,
};
