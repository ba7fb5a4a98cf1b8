#include <glib.h>

#include "base/text.h"
#include "commands.h"
#include "io/write/write_generated.h"
#include "watcher.h"
#include "world/core/world.h"

static const double widest_border = 0.35;
static const int tallest_px = 32767;
static const char *const shapes[] = {"island", "arm", "planet", NULL};
static const char *const edges[] = {"north", "east", "south", "west", NULL};

static ww_status read_choice(const ww_request *request, const char *flag,
                             const char *const *choices, int *choice, ww_error *error) {
    const char *value = ww_flag_value(request, flag);
    char known[64] = "";
    for (int i = 0; value && choices[i]; i++) {
        if (ww_text_of(value).length > 0 && ww_text_begins(ww_text_of(value), choices[i])) {
            *choice = i;
            return WW_OK;
        }
        ww_append(known, sizeof known, "%s%s",
                  i == 0           ? ""
                  : choices[i + 1] ? ", "
                                   : " or ",
                  choices[i]);
    }
    return value ? ww_fail(error, WW_BAD_OPTION, "%s cannot be '%s'; give %s", flag, value, known)
                 : WW_OK;
}

static bool parse_border(const char *value, double *share) {
    ww_text text = ww_text_of(value);
    const double whole = ww_take_suffix(&text, "%") ? 100 : 1;
    const bool is_number = ww_parse_number(ww_trim(text), share);
    *share /= whole;
    return is_number && *share >= 0 && *share <= widest_border;
}

static ww_status read_borders(const char *value, double borders[2], ww_error *error) {
    g_auto(GStrv) parts = g_strsplit(value, ",", 2);
    if (!parts[0] || !parse_border(parts[0], &borders[0]) ||
        !parse_border(parts[parts[1] ? 1 : 0], &borders[1])) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "--border cannot be '%s'; give one or two shares from 0%% to %g%%, such as 15%%,5%%",
            value, 100 * widest_border);
    }
    return WW_OK;
}

static ww_status read_land(const ww_request *request, ww_land_request *land, ww_error *error) {
    const char *border = ww_flag_value(request, "--border");
    const bool has_edge = ww_flag_value(request, "--edge");
    *land = ww_default_land_request();
    int shape = has_edge ? WW_SHAPE_ARM : (int)land->shape;
    int edge = (int)land->edge;
    WW_TRY(read_choice(request, "--shape", shapes, &shape, error));
    WW_TRY(read_choice(request, "--edge", edges, &edge, error));
    land->shape = (ww_shape)shape;
    land->edge = (ww_edge)edge;
    if (has_edge && land->shape != WW_SHAPE_ARM) {
        return ww_fail(error, WW_BAD_OPTION,
                       "only an arm comes over an edge; drop --edge, or use --shape arm");
    }
    if (border && land->shape == WW_SHAPE_PLANET) {
        return ww_fail(error, WW_BAD_OPTION, "a planet has no borders; drop --border");
    }
    WW_TRY(border ? read_borders(border, land->borders, error) : WW_OK);
    return ww_read_count_flag(request, "--height", tallest_px, &land->height_px, error);
}

// Of the file as any other command will read it.
static ww_status print_report(const ww_request *request, ww_world *world, ww_error *error) {
    ww_world *written = ww_world_create();
    ww_status status =
        written ? ww_read_map(written, request->output_path, error) : ww_fail_memory(error);
    if (status == WW_OK) {
        status = ww_world_compute_to(written, WW_STAGE_TERRAIN, error);
    }
    if (status == WW_OK) {
        *ww_world_output_notes(written) = *ww_world_output_notes(world);
        status = ww_run_info(request, written, error);
    }
    ww_world_destroy(written);
    return status;
}

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    ww_land_request land;
    WW_TRY(read_land(request, &land, error));
    WW_TRY(ww_write_generated(world, &land, request->output_path, ww_flag_value(request, "--force"),
                              error));
    ww_end_watch();
    return request->json ? print_report(request, world, error) : WW_OK;
}

const ww_command ww_generate_command = {
    .name = "generate",
    .summary = "Make a new continent or planet: a 16-bit heightmap with its project file (.png), "
               "or metres with a sea floor (.tif)",
    .example = "--shape arm --edge east --seed 7 --land-share 45% --ruggedness 0.7",
    .without_map = true,
    .output = "land.png",
    .check_output = ww_check_generated_path,
    .flags = {{.name = "--shape",
               .placeholder = "S",
               .choices = shapes,
               .help = "An island continent, an arm of one that comes in over an edge, or a whole "
                       "planet: island, arm or planet. Default: island."},
              {.name = "--edge",
               .placeholder = "E",
               .choices = edges,
               .help =
                   "The edge that an arm comes over: north, east, south or west. Default: north."},
              {.name = "--border",
               .placeholder = "X,Y",
               .help = "The open sea at each side, and at the top and the bottom, as shares of the "
                       "width and height. Default: 4%,4%."},
              {.name = "--height",
               .placeholder = "PX",
               .help = "The map's height. Default: two thirds of --width, which is 2048; half of "
                       "it for a planet."},
              {.name = "--force", .help = "Replace the project file even if you have edited it."}},
    .products = 1U << WW_PRODUCT_LAND,
    .prints_own_json = true,
    .run = run,
};
