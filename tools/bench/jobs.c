// The jobs that time the model, and those that write the benchmark's input.
#include <glib.h>

#include "base/arena.h"
#include "base/maths.h"
#include "base/noise.h"
#include "formats/formats.h"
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
    reported[0] = world->seconds[WW_STAGE_HEX];
    for (int stage = WW_STAGE_TERRAIN; stage < WW_STAGE_OUTPUT; stage++) {
        reported[1] += world->seconds[stage];
    }
}

void time_plain(const void *settings, double reported[MOST_FIGURES]) {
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
