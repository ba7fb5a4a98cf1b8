// How the map was read: as text in the user's units, or as JSON, which is always metric.
#include <glib.h>

#include "base/geodesy.h"
#include "base/units.h"
#include "commands.h"
#include "progress_line.h"
#include "report.h"
#include "survey.h"
#include "world/core/option_table.h"

static char *projection_of(const ww_world *world) {
    const ww_source_grid *grid = &ww_world_source(world)->grid;
    const ww_option *option = NULL;
    (void)ww_option_find("input-projection", &option, NULL);
    const ww_input_projection named = ww_world_options(world)->import.input_projection;
    if (named != WW_INPUT_EQUIRECTANGULAR || grid->width == 0 || !grid->projection[0]) {
        return g_strdup(option->choices[named]);
    }
    return g_strdup(grid->projection_name);
}

// Leaves out a row that has nothing to say.
WW_PRINTF(2) static void print_row(const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = ww_one_line(text);
    if (line[0]) {
        printf("%-13s%s\n", label, line);
    }
}

static void print_file(const ww_world *world, const ww_survey *survey) {
    const ww_source *source = ww_world_source(world);
    const char *unit = ww_world_heightmap(world)->in_metres ? " m" : "";
    g_autofree char *projection = projection_of(world);
    print_row("Map", "%s", source->path);
    print_row("Project", "%s", source->project_path);
    print_row("Name", "%s", source->name);
    print_row("Format", "%s", source->format);
    print_row("Size", "%d x %d pixels", survey->file_width, survey->file_height);
    print_row("Projection", "%s", projection);
    if (!isnan(survey->lowest_sample)) {
        print_row("Samples", "%g to %g%s", survey->lowest_sample, survey->highest_sample, unit);
    }
    print_row("Blank cells", "%zu", survey->blank_cells);
    if (!isnan(survey->sea_level)) {
        print_row("Sea level", "%g%s", survey->sea_level, unit);
    }
}

static void print_terrain(const ww_world *world, const ww_survey *survey) {
    const ww_options *options = ww_world_options(world);
    const ww_unit height = ww_unit_of(options->scene.units, WW_HEIGHT);
    const ww_unit distance = ww_unit_of(options->scene.units, WW_DISTANCE);
    const ww_terrain *map = ww_world_map(world);
    const double width = ww_in_unit(distance, survey->width_km);
    const ww_hex_grid *hexes = &survey->hexes;
    print_row("Land", "%.1f%% of the area", 100 * survey->land_share);
    print_row("Peak", "%.0f %s", ww_in_unit(height, survey->peak_m), height.symbol);
    print_row("Place", "%s%s", ww_bounds_are_globe(map->bounds) ? "the whole planet, " : "",
              ww_bounds_in_words(map->bounds).text);
    print_row("Scale", "%.0f x %.0f %s; %.3g %s a pixel at the middle latitude", width,
              ww_in_unit(distance, survey->height_km), distance.symbol, width / survey->file_width,
              distance.symbol);
    if (!isnan(options->terrain.crop_deg[0])) {
        print_row("Crop", "%s", ww_bounds_in_words(ww_world_view(world)->bounds).text);
    }
    print_row("Planet", "%s", options->planet_file);
    print_row("Hexes", "%d x %d for the solver, each %.3g %s wide", hexes->columns, hexes->rows,
              ww_in_unit(distance, ww_hex_dx_km(hexes, hexes->rows / 2)), distance.symbol);
}

static json_t *json_number(double number) {
    return isnan(number) ? json_null() : json_real(number);
}

static json_t *json_bounds(ww_bounds bounds) {
    return json_pack("{sf sf sf sf}", "south", bounds.south_deg, "north", bounds.north_deg, "west",
                     bounds.west_deg, "east", bounds.east_deg);
}

static json_t *json_report(const ww_world *world, const ww_survey *survey) {
    const ww_source *source = ww_world_source(world);
    const ww_options *options = ww_world_options(world);
    const ww_bounds bounds = ww_world_map(world)->bounds;
    const ww_hex_grid *hexes = &survey->hexes;
    g_autofree char *projection = projection_of(world);
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"map", ww_json_text(source->path)},
        {"project", ww_json_text(source->project_path)},
        {"name", ww_json_text(source->name)},
        {"title", ww_json_text(options->scene.title)},
        {"format", ww_json_text(source->format)},
        {"width_px", json_integer(survey->file_width)},
        {"height_px", json_integer(survey->file_height)},
        {"input_projection", ww_json_text(projection)},
        {"samples_in_metres", json_boolean(ww_world_heightmap(world)->in_metres)},
        {"lowest_sample", json_number(survey->lowest_sample)},
        {"highest_sample", json_number(survey->highest_sample)},
        {"blank_cells", json_integer((json_int_t)survey->blank_cells)},
        {"sea_level", json_number(survey->sea_level)},
        {"land_share", json_number(survey->land_share)},
        {"peak_m", json_number(survey->peak_m)},
        {"globe", json_boolean(ww_bounds_are_globe(bounds))},
        {"bounds", json_bounds(bounds)},
        {"width_km", json_number(survey->width_km)},
        {"height_km", json_number(survey->height_km)},
        {"crop", isnan(options->terrain.crop_deg[0]) ? json_null()
                                                     : json_bounds(ww_world_view(world)->bounds)},
        {"planet", ww_json_text(options->planet_file)},
        {"hex_columns", json_integer(hexes->columns)},
        {"hex_rows", json_integer(hexes->rows)},
        {"hex_width_km", json_number(ww_hex_dx_km(hexes, hexes->rows / 2))},
    };
    json_t *report = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        json_object_set_new(report, members[i].key, members[i].value);
    }
    return report;
}

ww_status ww_run_info(const ww_request *request, ww_world *world, ww_error *error) {
    ww_survey survey;
    WW_TRY(ww_survey_map(world, &survey, error));
    ww_erase_progress();
    if (request->json) {
        return ww_print_json(json_report(world, &survey), world, error);
    }
    print_file(world, &survey);
    print_terrain(world, &survey);
    return WW_OK;
}
