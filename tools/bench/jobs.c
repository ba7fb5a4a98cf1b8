#include "jobs.h"

#include <glib.h>

#include "base/progress.h"
#include "climate/sample.h"
#include "hex/work.h"
#include "world/core/world.h"

#include "plain.h"

static void set_number(ww_world *world, const char *name, long value) {
    ww_error error;
    g_autofree char *text = g_strdup_printf("%ld", value);
    need(ww_world_set(world, name, text, &error), &error);
}

// Each run's process ends with it, which frees the world.
static ww_world *open_workload(const workload *chosen) {
    ww_error error = {.message = "out of memory"};
    ww_world *world = ww_world_create();
    need(world ? ww_read_map(world, chosen->map_path, &error) : WW_NO_MEMORY, &error);
    set_number(world, "threads", chosen->threads);
    need(ww_world_compute_to(world, WW_STAGE_TERRAIN, &error), &error);
    const ww_terrain *view = ww_world_view(world);
    set_number(world, "hexes",
               lround(sqrt(chosen->hexes * sqrt(3) / 2 * view->width / view->height)));
    return world;
}

static ww_world *computed(ww_world *world) {
    ww_error error;
    need(ww_world_compute(world, &error), &error);
    return world;
}

void time_stages(const void *settings, double reported[MOST_FIGURES]) {
    const ww_world *world = computed(open_workload(settings));
    reported[0] = ww_world_stage_seconds(world, WW_STAGE_TERRAIN);
    reported[1] = ww_world_stage_seconds(world, WW_STAGE_GLOBE);
    reported[2] = ww_world_stage_seconds(world, WW_STAGE_HEX);
    reported[3] =
        reported[0] + reported[1] + reported[2] + ww_world_stage_seconds(world, WW_STAGE_CLIMATE);
}

void time_baseline(const void *settings, double reported[MOST_FIGURES]) {
    const ww_world *tuned = computed(open_workload(settings));
    workload alone = *(const workload *)settings;
    alone.threads = 1;
    ww_world *plain = open_workload(&alone);
    ww_world_set_oracle(plain, solve_plainly);
    reported[0] = ww_world_stage_seconds(computed(plain), WW_STAGE_HEX);
    reported[1] = ww_world_stage_seconds(tuned, WW_STAGE_HEX);
    const field_differences apart = compare_fields(plain, tuned);
    reported[2] = apart.wind;
    reported[3] = apart.rain;
}

void time_global_wind(const void *settings, double reported[MOST_FIGURES]) {
    ww_error error = {.message = "out of memory"};
    ww_world *world = open_workload(settings);
    ww_hex_grid grid;
    need(ww_plan_hex_grid(ww_world_view(world), &ww_world_options(world)->hex,
                          ww_world_options(world)->planet.radius_km, &grid, &error),
         &error);

    const double start_s = ww_now_s();
    need(ww_world_compute_to(world, WW_STAGE_GLOBE, &error), &error);
    const ww_globe *globe = ww_world_globe(world);
    ww_arena arena = {0};
    const ww_resampler resampler = ww_make_resampler(&grid, &arena);
    const ww_field *fields[] = {&globe->pressure_hpa, &globe->u_m_per_s, &globe->v_m_per_s};
    for (int i = 0; i < 3; i++) {
        ww_months *on_hexes = WW_NEW(&arena, ww_months, ww_hex_count(&grid));
        need(arena.failed ? WW_NO_MEMORY : WW_OK, &error);
        ww_resample(&resampler, fields[i], i == 0 ? WW_SCALAR : WW_COMPONENT, on_hexes);
    }
    reported[0] = ww_now_s() - start_s;
}

// A north-south range through the middle of the map.
static ww_heightmap with_new_range(const ww_heightmap *map, float grey) {
    ww_heightmap edited = *map;
    float *samples = g_memdup2(map->samples, sizeof(float) * map->width * map->height);
    const int half_width = map->width / 60;
    for (int row = map->height / 3; row < 2 * map->height / 3; row++) {
        for (int east = -half_width; east <= half_width; east++) {
            samples[row * map->width + map->width / 2 + east] +=
                grey * (1 - (float)abs(east) / (float)half_width);
        }
    }
    edited.samples = samples;
    return edited;
}

static void classify_hexes(const ww_world *world, ww_biome *biomes) {
    const ww_hex_grid *grid = ww_world_hex_grid(world);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        for (int first = 0; first < grid->columns; first += WW_MOST_ALONG) {
            ww_parallel places = {.lat_deg = ww_hex_lat_deg(grid, row),
                                  .count = MIN(grid->columns - first, WW_MOST_ALONG)};
            for (int i = 0; i < places.count; i++) {
                places.lon_deg[i] = ww_hex_lon_deg(grid, first + i, row);
                places.ground[i] =
                    ww_terrain_at(ww_world_view(world), places.lat_deg, places.lon_deg[i]);
            }
            ww_climate climates[WW_MOST_ALONG];
            ww_climates_along(ww_world_model(world), WW_WIND_DEFLECTED, &places, climates);
            for (int i = 0; i < places.count; i++) {
                biomes[ww_hex_index(grid, first + i, row)] = climates[i].biome;
            }
        }
    }
}

void time_preview(const void *settings, double reported[MOST_FIGURES]) {
    ww_error error;
    ww_world *world = computed(open_workload(settings));
    const ww_heightmap edited = with_new_range(ww_world_heightmap(world), 20000);
    g_autofree ww_biome *biomes = g_new(ww_biome, ww_hex_count(ww_world_hex_grid(world)));

    const double start_s = ww_now_s();
    need(ww_world_set_map(world, &edited, &error), &error);
    need(ww_world_preview(world, &error), &error);
    classify_hexes(world, biomes);
    reported[0] = ww_now_s() - start_s;

    ww_world *full = open_workload(settings);
    need(ww_world_set_map(full, &edited, &error), &error);
    const field_differences apart = compare_fields(computed(full), world);
    reported[1] = apart.wind;
    reported[2] = apart.rain;
    g_free((void *)edited.samples);
}
