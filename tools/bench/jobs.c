// The jobs that time the model, and those that write the benchmark's input.
#include <glib.h>
#include <omp.h>

#include "base/arena.h"
#include "base/maths.h"
#include "base/noise.h"
#include "base/progress.h"
#include "climate/climate.h"
#include "formats/formats.h"
#include "hex/work.h"
#include "jobs.h"
#include "plain.h"
#include "world/core/world.h"

static void set_number(ww_world *world, const char *name, long value) {
    ww_error error;
    g_autofree char *text = g_strdup_printf("%ld", value);
    need(ww_world_set(world, name, text, &error), &error);
}

// Each run's process ends with it, which frees the world.
static ww_world *open_workload(const workload *chosen) {
    ww_error error;
    ww_world *world = ww_world_create();
    if (!world) {
        give_up("out of memory");
    }
    need(ww_read_map(world, chosen->map_path, &error), &error);
    set_number(world, "threads", chosen->threads);
    need(ww_world_compute_to(world, WW_STAGE_TERRAIN, &error), &error);
    const ww_terrain *view = &world->model.terrains.view;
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
    reported[0] = world->seconds[WW_STAGE_TERRAIN];
    reported[1] = world->seconds[WW_STAGE_GLOBE];
    reported[2] = world->seconds[WW_STAGE_HEX];
    reported[3] = reported[0] + reported[1] + reported[2] + world->seconds[WW_STAGE_CLIMATE];
}

void time_baseline(const void *settings, double reported[MOST_FIGURES]) {
    const ww_world *tuned = computed(open_workload(settings));
    workload alone = *(const workload *)settings;
    alone.threads = 1;
    ww_world *plain = open_workload(&alone);
    ww_world_set_oracle(plain, solve_plainly);
    reported[0] = computed(plain)->seconds[WW_STAGE_HEX];
    reported[1] = tuned->seconds[WW_STAGE_HEX];
    const field_differences apart = compare_fields(plain, tuned);
    reported[2] = apart.wind;
    reported[3] = apart.rain;
}

void time_global_wind(const void *settings, double reported[MOST_FIGURES]) {
    ww_error error = {.message = "out of memory"};
    ww_world *world = open_workload(settings);
    ww_hex_grid grid;
    need(ww_plan_hex_grid(&world->model.terrains.view, &world->options.hex,
                          world->options.planet.radius_km, &grid, &error),
         &error);

    const double start_s = ww_now_s();
    need(ww_world_compute_to(world, WW_STAGE_GLOBE, &error), &error);
    const ww_globe *globe = &world->model.globe;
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
    const ww_hex_grid *grid = &world->model.hexes.grid;
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < grid->rows; row++) {
        for (int first = 0; first < grid->columns; first += WW_MOST_ALONG) {
            ww_parallel places = {.lat_deg = ww_hex_lat_deg(grid, row),
                                  .count = MIN(grid->columns - first, WW_MOST_ALONG)};
            for (int i = 0; i < places.count; i++) {
                places.lon_deg[i] = ww_hex_lon_deg(grid, first + i, row);
                places.ground[i] =
                    ww_terrain_at(&world->model.terrains.view, places.lat_deg, places.lon_deg[i]);
            }
            ww_climate climates[WW_MOST_ALONG];
            ww_climates_along(&world->model, WW_WIND_DEFLECTED, &places, climates);
            for (int i = 0; i < places.count; i++) {
                biomes[ww_hex_index(grid, first + i, row)] = climates[i].biome;
            }
        }
    }
}

void time_preview(const void *settings, double reported[MOST_FIGURES]) {
    ww_error error;
    ww_world *world = computed(open_workload(settings));
    const ww_heightmap edited = with_new_range(&world->map.heightmap, 20000);
    g_autofree ww_biome *biomes = g_new(ww_biome, ww_hex_count(&world->model.hexes.grid));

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

// How near the two hottest loops come to what one core can do.

enum {
    COLUMNS = 589,
    ROWS = 340,
    REPEATS = 10,
    // Counted in hex/sweep.c, for one month of one hex with two unknowns. Absolute values,
    // minima, maxima and the division count as one each.
    EQUATION_OPERATIONS = 67,
    // A sweep reads the heading's two parts and two sources, and reads and writes two unknowns.
    SWEEP_ARRAYS = 8,
};

// The model uses no fused multiply-add, so neither does its limit.
WW_VECTORISED static float multiply_and_add(int rounds) {
    enum {
        LANES = 48
    };
    float products[LANES];
    float sums[LANES];
    for (int i = 0; i < LANES; i++) {
        products[i] = sums[i] = (float)(i + 1);
    }
    for (int round = 0; round < rounds; round++) {
#pragma GCC unroll 48
        for (int i = 0; i < LANES; i++) {
            products[i] *= 1.0000001F;
            sums[i] += 0.5F;
        }
    }
    float total = 0;
    for (int i = 0; i < LANES; i++) {
        total += products[i] + sums[i];
    }
    return total;
}

static double peak_operations_per_s(void) {
    const int rounds = 20000000;
    const double start_s = ww_now_s();
    volatile float kept = multiply_and_add(rounds);
    (void)kept;
    return 96.0 * rounds / (ww_now_s() - start_s);
}

// The same traffic as a sweep's, with next to no arithmetic.
WW_VECTORISED static void stream(const ww_hex_problem *problem) {
    for (int hex = 0; hex < COLUMNS * ROWS; hex++) {
        WW_EACH_LANE(m) {
            problem->x[0][hex].in[m] += problem->east[hex].in[m] * problem->source[0][hex].in[m];
            problem->x[1][hex].in[m] += problem->north[hex].in[m] * problem->source[1][hex].in[m];
        }
    }
}

static ww_months *random_field(ww_arena *arena, uint32_t seed) {
    ww_months *field = WW_NEW(arena, ww_months, COLUMNS * ROWS);
    need(field ? WW_OK : WW_NO_MEMORY, &(ww_error){.message = "out of memory"});
    for (uint32_t i = 0; i < COLUMNS * ROWS * WW_MONTHS; i++) {
        field[i / WW_MONTHS].in[i % WW_MONTHS] = ww_random(seed, i) - 0.5F;
    }
    return field;
}

void time_hot_loops(const void *settings, double reported[MOST_FIGURES]) {
    (void)settings;
    omp_set_num_threads(1);
    ww_arena arena = {0};
    const ww_hex_grid grid = {COLUMNS, ROWS, {-90, 90, -180, 180}, true, WW_EARTH_RADIUS_KM};
    ww_sweeper sweeper = ww_make_sweeper(&grid, &arena);
    const ww_hex_problem problem = {
        .east = random_field(&arena, 1),
        .north = random_field(&arena, 2),
        .uniform_decay = 1.0F / 300,
        .unknowns = 2,
        .source = {random_field(&arena, 3), random_field(&arena, 4)},
        .x = {random_field(&arena, 5), random_field(&arena, 6)},
        .tolerance = -1, // so that no tile is skipped
    };
    ww_set_problem(&sweeper, &problem);
    reported[0] = peak_operations_per_s();

    const int tiles = 200000;
    ww_tile_equations equations;
    double start_s = ww_now_s();
    for (int i = 0; i < tiles; i++) {
        ww_write_equations(&grid, &problem, &sweeper.metrics[9], ww_tile_at(&sweeper, 9, 1),
                           &equations);
    }
    reported[1] =
        1.0 * tiles * WW_TILE_HEXES * WW_MONTHS * EQUATION_OPERATIONS / (ww_now_s() - start_s);

    const double bytes = 1.0 * REPEATS * COLUMNS * ROWS * SWEEP_ARRAYS * sizeof(ww_months);
    start_s = ww_now_s();
    for (int i = 0; i < REPEATS; i++) {
        stream(&problem);
    }
    reported[2] = bytes / (ww_now_s() - start_s);
    start_s = ww_now_s();
    for (int i = 0; i < REPEATS; i++) {
        ww_sweep(&sweeper, i & 1);
    }
    reported[3] = bytes / (ww_now_s() - start_s);
}

// The benchmark's input files: 16-bit PNGs in which black is sea.

static const float white = 65535;

static float octaves(uint32_t seed, float x, float y, int count) {
    float sum = 0;
    for (int octave = 0; octave < count; octave++) {
        const float scale = (float)(1 << octave);
        sum += ww_simplex(seed + octave, (const float[3]){scale * x, scale * y, 0.5F}) / scale;
    }
    return sum;
}

// Land over about half the picture, with long ranges and hills. `x` and `y` run from -1 to 1.
static float continent_share(float x, float y) {
    const float inland = 0.85F - ww_length(x, y) + 0.18F * octaves(10, 3 * x, 2 * y, 6);
    const float range = ww_max(1 - 4 * fabsf(octaves(20, 1.2F * x, 0.8F * y, 3)), 0);
    const float hills = 1 + octaves(30, 18 * x, 12 * y, 4) / 2;
    return inland > 0 ? 0.001F + ww_min(5 * inland, 1) * hills * (0.08F + 0.42F * range * range)
                      : 0;
}

static float enlarged_grey(const ww_heightmap *map, float x, float y) {
    const float greys_per_m = 8;
    const float *above = &map->samples[(int)y * map->width + (int)x];
    const float *below = above + map->width;
    const float east = x - floorf(x);
    return greys_per_m * ww_mix(ww_mix(above[0], above[1], east), ww_mix(below[0], below[1], east),
                                y - floorf(y));
}

// Of `map`, or without one of the made-up continent.
static void fill_greys(const ww_heightmap *map, const ww_terrain *greys) {
    const float width = (float)greys->width;
    const float height = (float)greys->height;
#pragma omp parallel for
    for (int row = 0; row < greys->height; row++) {
        for (int column = 0; column < greys->width; column++) {
            const float x = (float)column;
            const float y = (float)row;
            const float grey = map ? enlarged_grey(map, x * (float)(map->width - 1) / width,
                                                   y * (float)(map->height - 1) / height)
                                   : white * continent_share(2 * x / width - 1, 2 * y / height - 1);
            greys->elevation_m[row * greys->width + column] = grey;
            greys->land[row * greys->width + column] = grey >= 0.5F;
        }
    }
}

void write_heightmap(const void *settings, double reported[MOST_FIGURES]) {
    (void)reported;
    const heightmap_file *file = settings;
    ww_error error = {.message = "cannot write a heightmap in the temporary folder"};
    ww_world *world = ww_world_create();
    ww_arena arena = {0};
    ww_terrain greys = {.width = file->width, .height = file->height};
    greys.elevation_m = WW_NEW(&arena, float, ww_terrain_pixels(&greys));
    greys.land = WW_NEW(&arena, uint8_t, ww_terrain_pixels(&greys));
    need(world && !arena.failed ? WW_OK : WW_NO_MEMORY, &error);
    need(file->from_path ? ww_read_map(world, file->from_path, &error) : WW_OK, &error);
    fill_greys(file->from_path ? &world->map.heightmap : NULL, &greys);
    const ww_output out = {file->path, fopen(file->path, "w+b"), file->path, &(ww_progress){0}};
    need(out.stream ? ww_encode_grey_png(&out, &greys, white, &error) : WW_BAD_FILE, &error);
    need(fclose(out.stream) == 0 ? WW_OK : WW_BAD_FILE, &error);
}
