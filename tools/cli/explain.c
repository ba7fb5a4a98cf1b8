#include <glib.h>

#include "base/text.h"
#include "climate/explain/phrases.h"
#include "commands.h"
#include "explain_report.h"
#include "io/source_grid.h"
#include "io/write/sheet_file.h"
#include "progress_line.h"
#include "render/explain/figures.h"
#include "terrain/place.h"
#include "watcher.h"

static bool parse_pixel(const char *value, double pixel[2]) {
    g_auto(GStrv) parts = g_strsplit(value, ",", -1);
    return g_strv_length(parts) == 2 && ww_parse_number(ww_text_of(parts[0]), &pixel[0]) &&
           ww_parse_number(ww_text_of(parts[1]), &pixel[1]);
}

static ww_status place_of_pixel(const ww_world *world, const char *value, ww_position *place,
                                ww_error *error) {
    const ww_source_grid *file = &ww_world_source(world)->grid;
    const int width = file->width ? file->width : ww_world_heightmap(world)->width;
    const int height = file->width ? file->height : ww_world_heightmap(world)->height;
    double pixel[2];
    if (!parse_pixel(value, pixel)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--at-pixel takes X,Y from the top left, such as 120,45, not '%s'", value);
    }
    if (pixel[0] < 0 || pixel[0] >= width || pixel[1] < 0 || pixel[1] >= height) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--at-pixel %s is off the map, whose pixels run from 0,0 at the top left to "
                       "%d,%d",
                       value, width - 1, height - 1);
    }
    const double centre[2] = {floor(pixel[0]) + 0.5, floor(pixel[1]) + 0.5};
    if (!ww_source_place_of(world, centre, &place->lat_deg, &place->lon_deg) ||
        !ww_bounds_hold(ww_world_map(world)->bounds, *place)) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "--at-pixel %s lies in the picture's margin; choose a pixel of the map itself", value);
    }
    return WW_OK;
}

static ww_status find_place(const ww_request *request, const ww_world *world, ww_position *place,
                            ww_error *error) {
    const char *degrees = ww_flag_value(request, "--at");
    const char *pixel = ww_flag_value(request, "--at-pixel");
    if (!degrees == !pixel) {
        return ww_fail(error, WW_BAD_OPTION,
                       "explain needs one place: give either --at LAT,LON or --at-pixel X,Y");
    }
    if (pixel) {
        WW_TRY(place_of_pixel(world, pixel, place, error));
    } else {
        double place_deg[2];
        WW_TRY(ww_parse_place("at", degrees, place_deg, error));
        *place = (ww_position){place_deg[0], place_deg[1]};
    }
    const ww_bounds view = ww_world_view(world)->bounds;
    if (!ww_bounds_hold(view, *place)) {
        const bool on_map = ww_bounds_hold(ww_world_map(world)->bounds, *place);
        return ww_fail(error, WW_BAD_OPTION, "%s is %s, which spans %s; %s",
                       ww_position_words(*place).text, on_map ? "outside the crop" : "off the map",
                       ww_bounds_in_words(view).text,
                       on_map ? "widen --crop" : "give the latitude first, or use --at-pixel X,Y");
    }
    return WW_OK;
}

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    ww_position place = {0};
    ww_explanation about;
    WW_TRY(find_place(request, world, &place, error));
    if (request->output_path) {
        WW_TRY(ww_check_sheet_output(world, request->output_path, error));
    }
    WW_TRY(ww_world_compute(world, error));
    WW_TRY(ww_explain(world, place.lat_deg, place.lon_deg, &about, error));
    if (request->output_path) {
        WW_TRY(ww_write_sheet(world, ww_compose_explanation, &about, request->output_path, error));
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
    .flags = {{.name = "--at", .placeholder = "LAT,LON", .help = "The place, such as 45N,10W."},
              {.name = "--at-pixel",
               .placeholder = "X,Y",
               .help = "The place as a pixel of the map's file, from 0,0 at the top left."}},
    .prints_own_json = true,
    .run = run,
};
