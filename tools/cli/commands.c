#include "commands.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "io/write/write_project.h"
#include "viewer/viewer.h"

static const ww_command map_command = {
    .name = "map",
    .summary = "Draw a finished map with a legend (.png, .svg, .pdf)",
    .example = "--lat 34,67 --peak 3000 --title \"The Westlands\"",
    .output = "map.png",
    .check_output = ww_check_picture_path,
    .products = 1U << WW_PRODUCT_MAP,
    .write = ww_write_map,
};

static const ww_command compare_command = {
    .name = "compare",
    .summary = "Draw what the terrain does to the wind, the rain and the biomes",
    .example = "--globe",
    .output = "winds.png",
    .check_output = ww_check_picture_path,
    .products = 1U << WW_PRODUCT_COMPARISON,
    .write = ww_write_comparison,
};

static const ww_command overlay_command = {
    .name = "overlay",
    .summary = "Draw one transparent layer at exactly the input's size (.png, .svg), or the whole "
               "stack for Krita and GIMP (.ora)",
    .example = "--layer rain --month july",
    .output = "overlay.png",
    .check_output = ww_check_overlay_path,
    .products = 1U << WW_PRODUCT_OVERLAY,
    .write = ww_write_overlay,
};

static const ww_command export_command = {
    .name = "export",
    .summary = "Write the data: the monthly climate (.nc), one field (.tif), biome polygons "
               "(.geojson), or hexes for the gaming table (.csv, .tmx)",
    .example = "--width 720",
    .output = "climate.nc",
    .check_output = ww_check_export_path,
    .products = 1U << WW_PRODUCT_NETCDF | 1U << WW_PRODUCT_GEOTIFF | 1U << WW_PRODUCT_OUTLINES |
                1U << WW_PRODUCT_HEX_TABLE | 1U << WW_PRODUCT_TILED_MAP,
    .write = ww_write_export,
};

static const ww_command info_command = {
    .name = "info",
    .summary = "Show how the file was read, without computing the climate",
    .example = "--land-share 30% --units imperial",
    .prints_own_json = true,
    .run = ww_run_info,
};

static ww_status run_init(const ww_request *request, ww_world *world, ww_error *error) {
    return ww_flag_value(request, "--force")
               ? ww_replace_project(world, request->output_path, error)
               : ww_write_project(world, request->output_path, error);
}

static const ww_command init_command = {
    .name = "init",
    .summary = "Write a commented project file that holds the options given",
    .example = "--lat 34,67 --peak 3000",
    .output = "land.ini",
    .check_output = ww_check_project_path,
    .flags = {{.name = "--force",
               .help = "Replace an existing file. If it is the project in use, it keeps its other "
                       "settings and your comments."}},
    .run = run_init,
};

static ww_status run_view(const ww_request *request, ww_world *world, ww_error *error) {
    return ww_run_viewer(world, request->map_path, error);
}

static const ww_command view_command = {
    .name = "view",
    .summary = "Open a window to watch the wind and paint the land; without MAP, on a generated "
               "continent",
    .example = "--lat 34,67",
    .opens_window = true,
    .run = run_view,
};

static const ww_command *const commands[] = {
    &map_command,         &compare_command,    &overlay_command, &export_command,
    &ww_generate_command, &info_command,       &init_command,    &ww_explain_command,
    &ww_voyage_command,   &ww_weather_command, &view_command};

const ww_command *ww_command_at(int index) {
    return index < (int)(sizeof commands / sizeof(ww_command *)) ? commands[index] : NULL;
}

int ww_flag_index(const ww_command *command, const char *name) {
    for (int i = 0; i < WW_MOST_OWN_FLAGS && command->flags[i].name; i++) {
        if (strcmp(command->flags[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

const char *ww_flag_value(const ww_request *request, const char *name) {
    const int index = ww_flag_index(request->command, name);
    assert(index >= 0);
    return request->flag_values[index];
}

ww_status ww_read_count_flag(const ww_request *request, const char *name, int most, int *count,
                             ww_error *error) {
    const char *typed = ww_flag_value(request, name);
    double number = *count;
    if (typed &&
        (!ww_parse_number(ww_text_of(typed), &number) || ww_may_mark_thousands(ww_text_of(typed)) ||
         number < 1 || number > most || number != (int)number)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "%s cannot be '%.80s'; give a whole number from 1 to %d", name, typed, most);
    }
    *count = (int)number;
    return WW_OK;
}
