// How the map was read: as text in the user's units, or as JSON, which is always metric.
#include "world/job.h"

typedef struct map_survey {
    int file_width, file_height;
    size_t blank_cells;
    double lowest_sample, highest_sample; // NaN if all are blank
    double sea_level;  // as given, or else the highest sample of the sea; NaN if it has none
    double land_share; // of the area
    double peak_m;
    double width_km, height_km; // the first at the middle latitude
    ww_hex_grid hexes;
} map_survey;

static double or_nan(float extreme) {
    return isfinite(extreme) ? extreme : NAN;
}

static void survey_samples(const ww_heightmap *map, const ww_terrain *terrain, map_survey *survey) {
    const size_t count = (size_t)map->width * (size_t)map->height;
    const bool same_pixels = map->width == terrain->width && map->height == terrain->height;
    float lowest = INFINITY;
    float highest = -INFINITY;
    float highest_sea = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const float sample = map->samples[i];
        if (!isfinite(sample)) {
            survey->blank_cells++;
            continue;
        }
        lowest = ww_min(lowest, sample);
        highest = ww_max(highest, sample);
        highest_sea = same_pixels && !terrain->land[i] ? ww_max(highest_sea, sample) : highest_sea;
    }
    survey->lowest_sample = or_nan(lowest);
    survey->highest_sample = or_nan(highest);
    survey->sea_level = or_nan(highest_sea);
}

static void survey_land(const ww_terrain *terrain, map_survey *survey) {
    const ww_bounds bounds = terrain->bounds;
    const double row_deg = (bounds.north_deg - bounds.south_deg) / terrain->height;
    double area = 0;
    double land_area = 0;
    float peak_m = 0;
    for (int row = 0; row < terrain->height; row++) {
        const double cell_area = cos((bounds.north_deg - (row + 0.5) * row_deg) * WW_RAD_PER_DEG);
        const size_t start = (size_t)row * (size_t)terrain->width;
        int land_cells = 0;
        for (size_t i = start; i < start + (size_t)terrain->width; i++) {
            land_cells += terrain->land[i];
            peak_m = ww_max(peak_m, terrain->land[i] ? terrain->elevation_m[i] : 0);
        }
        area += cell_area * terrain->width;
        land_area += cell_area * land_cells;
    }
    survey->land_share = land_area / area;
    survey->peak_m = peak_m;
}

static ww_status survey_map(ww_job *job, map_survey *survey) {
    const ww_options *options = &job->options;
    const ww_source_grid *file = &job->scene.source->grid;
    const ww_heightmap *map = &job->scene.model->heightmap;
    const ww_bounds bounds = job->scene.model->terrains.map.bounds;
    const double km_per_deg = options->planet.radius_km * WW_RAD_PER_DEG;
    const double middle_lat_rad = (bounds.south_deg + bounds.north_deg) / 2 * WW_RAD_PER_DEG;
    *survey = (map_survey){
        .file_width = file->width ? file->width : map->width,
        .file_height = file->height ? file->height : map->height,
        .width_km = (bounds.east_deg - bounds.west_deg) * km_per_deg * cos(middle_lat_rad),
        .height_km = (bounds.north_deg - bounds.south_deg) * km_per_deg,
    };
    survey_samples(map, &job->scene.model->terrains.map, survey);
    survey_land(&job->scene.model->terrains.map, survey);
    if (!isnan(options->terrain.sea_level)) {
        survey->sea_level = options->terrain.sea_level;
    } else if (map->in_metres && survey->sea_level < 0) {
        survey->sea_level = 0; // and not the depth of the shallowest sample
    }
    return ww_plan_hex_grid(&job->scene.model->terrains.view, &options->hex,
                            options->planet.radius_km, &survey->hexes, job->error);
}

static const char *projection_of(const ww_job *job) {
    const ww_source_grid *grid = &job->scene.source->grid;
    const ww_input_projection named = job->options.import.input_projection;
    const bool is_own = named == WW_INPUT_EQUIRECTANGULAR && grid->width > 0 && grid->projection[0];
    return is_own ? grid->projection_name : ww_option_named("input-projection")->choices[named];
}

// Leaves out a row that has nothing to say.
WW_PRINTF(3) static void print_row(ww_job *job, const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = ww_printable_line(text);
    if (line[0]) {
        ww_print(job, "%-13s%s\n", label, line);
    }
}

static void print_file(ww_job *job, const map_survey *survey) {
    const ww_source *source = job->scene.source;
    const char *unit = job->scene.model->heightmap.in_metres ? " m" : "";
    const char *projection = projection_of(job);
    print_row(job, "Map", "%s", job->world->map_path);
    print_row(job, "Project", "%s", job->world->project_path);
    print_row(job, "Name", "%s", source->name);
    print_row(job, "Format", "%s", source->format);
    print_row(job, "Size", "%d x %d pixels", survey->file_width, survey->file_height);
    print_row(job, "Projection", "%s", projection);
    if (!isnan(survey->lowest_sample)) {
        print_row(job, "Samples", "%g to %g%s", survey->lowest_sample, survey->highest_sample,
                  unit);
    }
    print_row(job, "Blank cells", "%zu", survey->blank_cells);
    if (!isnan(survey->sea_level)) {
        print_row(job, "Sea level", "%g%s", survey->sea_level, unit);
    }
}

static void print_terrain(ww_job *job, const map_survey *survey) {
    const ww_options *options = &job->options;
    const ww_unit height = ww_unit_of(options->scene.units, WW_HEIGHT);
    const ww_unit distance = ww_unit_of(options->scene.units, WW_DISTANCE);
    const ww_terrain *map = &job->scene.model->terrains.map;
    const double width = ww_in_unit(distance, survey->width_km);
    const ww_hex_grid *hexes = &survey->hexes;
    print_row(job, "Land", "%.1f%% of the area", 100 * survey->land_share);
    print_row(job, "Peak", "%.0f %s", ww_in_unit(height, survey->peak_m), height.symbol);
    print_row(job, "Place", "%s%s", ww_bounds_are_globe(map->bounds) ? "the whole planet, " : "",
              ww_bounds_in_words(map->bounds).text);
    print_row(job, "Scale", "%.0f x %.0f %s; %.3g %s a pixel at the middle latitude", width,
              ww_in_unit(distance, survey->height_km), distance.symbol,
              width / (ww_has_margins(&job->scene.source->grid) ? map->width : survey->file_width),
              distance.symbol);
    if (!isnan(options->terrain.crop_deg[0])) {
        print_row(job, "Crop", "%s",
                  ww_bounds_in_words(job->scene.model->terrains.view.bounds).text);
    }
    print_row(job, "Planet", "%s", options->planet_file);
    print_row(job, "Hexes", "%d x %d for the solver, each %.3g %s wide", hexes->columns,
              hexes->rows, ww_in_unit(distance, ww_hex_dx_km(hexes, hexes->rows / 2)),
              distance.symbol);
}

static json_t *json_number(double number) {
    return isnan(number) ? json_null() : json_real(number);
}

static json_t *json_bounds(ww_bounds bounds) {
    return json_pack("{sf sf sf sf}", "south", bounds.south_deg, "north", bounds.north_deg, "west",
                     bounds.west_deg, "east", bounds.east_deg);
}

static json_t *json_report(ww_job *job, const map_survey *survey) {
    const ww_source *source = job->scene.source;
    const ww_options *options = &job->options;
    const ww_bounds bounds = job->scene.model->terrains.map.bounds;
    const ww_hex_grid *hexes = &survey->hexes;
    const char *projection = projection_of(job);
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"map", ww_json_text(job->world->map_path)},
        {"project", ww_json_text(job->world->project_path)},
        {"name", ww_json_text(source->name)},
        {"title", ww_json_text(options->scene.title)},
        {"format", ww_json_text(source->format)},
        {"width_px", json_integer(survey->file_width)},
        {"height_px", json_integer(survey->file_height)},
        {"input_projection", ww_json_text(projection)},
        {"samples_in_metres", json_boolean(job->scene.model->heightmap.in_metres)},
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
        {"crop", isnan(options->terrain.crop_deg[0])
                     ? json_null()
                     : json_bounds(job->scene.model->terrains.view.bounds)},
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

ww_status ww_make_info(ww_job *job) {
    map_survey survey;
    WW_TRY(survey_map(job, &survey));
    if (job->request->path && g_str_equal(job->request->product, "info")) {
        WW_TRY(ww_add_reading_proof(job, survey.file_width, survey.file_height));
    }
    if (job->request->json) {
        return ww_print_json(job, json_report(job, &survey));
    }
    print_file(job, &survey);
    print_terrain(job, &survey);
    return WW_OK;
}
