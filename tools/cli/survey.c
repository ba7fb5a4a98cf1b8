#include "survey.h"

#include "base/maths.h"

static double or_nan(float extreme) {
    return isfinite(extreme) ? extreme : NAN;
}

static void survey_samples(const ww_heightmap *map, const ww_terrain *terrain, ww_survey *survey) {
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

static void survey_land(const ww_terrain *terrain, ww_survey *survey) {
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

ww_status ww_survey_map(const ww_world *world, ww_survey *survey, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    const ww_source_grid *file = &ww_world_source(world)->grid;
    const ww_heightmap *map = ww_world_heightmap(world);
    const ww_bounds bounds = ww_world_map(world)->bounds;
    const double km_per_deg = options->planet.radius_km * WW_RAD_PER_DEG;
    const double middle_lat_rad = (bounds.south_deg + bounds.north_deg) / 2 * WW_RAD_PER_DEG;
    *survey = (ww_survey){
        .file_width = file->width ? file->width : map->width,
        .file_height = file->height ? file->height : map->height,
        .width_km = (bounds.east_deg - bounds.west_deg) * km_per_deg * cos(middle_lat_rad),
        .height_km = (bounds.north_deg - bounds.south_deg) * km_per_deg,
    };
    survey_samples(map, ww_world_map(world), survey);
    survey_land(ww_world_map(world), survey);
    if (!isnan(options->terrain.sea_level)) {
        survey->sea_level = options->terrain.sea_level;
    } else if (map->in_metres && survey->sea_level < 0) {
        survey->sea_level = 0; // and not the depth of the shallowest sample
    }
    return ww_plan_hex_grid(ww_world_view(world), &options->hex, options->planet.radius_km,
                            &survey->hexes, error);
}
