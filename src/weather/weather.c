// The weather from day to day, and its noise.
#include "base/calendar.h"
#include "base/noise.h"
#include "weather/state.h"

// Odd numbers whose bits are well mixed.
static const uint32_t step_x = 0x8DA6B343U, step_y = 0xD8163841U, step_z = 0xCB1AB31FU;
static const uint32_t mixer = 0x9E3779B1U;

// One corner's plane. Each byte of its hash is a slope, but for one that is its height, without
// which the noise would be 0 all over the lattice.
WW_INLINE float corner(uint32_t key, float x, float y, float z) {
    const uint32_t mixed = (key ^ key >> 15) * mixer;
    const uint32_t bits = mixed ^ mixed >> 16;
    return (float)(int32_t)bits * x + (float)(int32_t)(bits << 8) * y +
           (float)(int32_t)(bits << 16) * z + 0.4F * (float)(int32_t)(bits << 24);
}

WW_INLINE float eased(float share) {
    return share * share * (3 - 2 * share);
}

WW_INLINE float face(uint32_t key, float x, float y, float z) {
    return ww_mix(ww_mix(corner(key, x, y, z), corner(key + step_x, x - 1, y, z), eased(x)),
                  ww_mix(corner(key + step_y, x, y - 1, z),
                         corner(key + step_x + step_y, x - 1, y - 1, z), eased(x)),
                  eased(y));
}

WW_INLINE int whole_below(float value) {
    const int whole = (int)value;
    return whole - (value < (float)whole);
}

WW_VECTORISED void ww_batch_noise(uint32_t seed, float width_rad, const ww_points *points,
                                  float *restrict values) {
    const float to_unit_spread = 4.2F / 2147483648.0F;
    // The lattice is tilted, so that no parallel or meridian runs along it.
    const ww_vector lean = {ww_random(seed, 0) - 0.5F, ww_random(seed, 1) - 0.5F, 0.3F};
    const ww_vector first = ww_unit_vector(lean);
    const ww_vector second = ww_unit_vector(ww_cross(first, (ww_vector){0.8F, 0.6F, 0}));
    const ww_vector along_x = ww_scaled(first, 1 / width_rad);
    const ww_vector along_y = ww_scaled(second, 1 / width_rad);
    const ww_vector along_z = ww_cross(first, along_y);
    WW_EACH_POINT(i, points->count) {
        const float x = ww_dot(ww_point_at(points, i), along_x);
        const float y = ww_dot(ww_point_at(points, i), along_y);
        const float z = ww_dot(ww_point_at(points, i), along_z);
        const int cell_x = whole_below(x);
        const int cell_y = whole_below(y);
        const int cell_z = whole_below(z);
        const uint32_t key = seed * mixer + (uint32_t)cell_x * step_x + (uint32_t)cell_y * step_y +
                             (uint32_t)cell_z * step_z;
        const float dx = x - (float)cell_x;
        const float dy = y - (float)cell_y;
        const float dz = z - (float)cell_z;
        values[i] = to_unit_spread *
                    ww_mix(face(key, dx, dy, dz), face(key + step_z, dx, dy, dz - 1), eased(dz));
    }
}

uint32_t ww_batch_noise_seed(int seed, int day, int use) {
    const uint32_t most_uses = 64;
    return (uint32_t)(ww_random((uint32_t)seed, (uint32_t)day * most_uses + (uint32_t)use) *
                      (1 << 24));
}

// The fluid starts afresh on fixed days, so that no day is far from a start. The seeded storms soon
// pull any start to the same state, so one run carries on where the last left off.

enum {
    LAST_DAY = 1500000, // storms' numbers must fit an int
    RUN_DAYS = 16,
    SPIN_UP_DAYS = WW_HISTORY_DAYS + 1
};

ww_status ww_weather_create_on_grid(const ww_model *model, ww_weather_params params, int rows,
                                    ww_weather **weather, ww_error *error) {
    ww_arena arena = {0};
    ww_weather *made = WW_NEW(&arena, ww_weather, 1);
    *weather = NULL;
    if (made) {
        ww_find_background(&made->background, model, rows, &arena);
        made->background.intensity = params.intensity;
        made->background.year_days = params.year_days;
        const ww_air_grid *grid = &made->background.grid;
        made->storms = ww_new_storms(&made->background, &arena);
        made->fluid = ww_new_fluid(&made->background, &arena);
        made->history = ww_new_air_history(grid, &arena);
        made->climate = WW_NEW(&arena, ww_air_values, grid->cells);
        made->surface = WW_NEW(&arena, ww_air_values, grid->cells);
    }
    if (!made || arena.failed) {
        ww_arena_free(&arena);
        return ww_fail_memory(error);
    }
    made->arena = arena;
    made->model = model;
    made->month_days = (float)params.year_days / WW_MONTHS;
    *weather = made;
    return WW_OK;
}

ww_status ww_weather_create(const ww_model *model, ww_weather_params params, ww_weather **weather,
                            ww_error *error) {
    return ww_weather_create_on_grid(model, params, WW_MOST_AIR_ROWS, weather, error);
}

void ww_weather_destroy(ww_weather *weather) {
    if (weather) {
        ww_arena arena = weather->arena;
        ww_arena_free(&arena);
    }
}

WW_VECTORISED static void begin_day(ww_weather *weather, int day) {
    weather->day = day;
    weather->blend = ww_month_blend_of(weather->background.year_days, day);
    for (int cell = 0; cell < weather->background.grid.cells; cell++) {
        weather->climate[cell] = ww_climate_of_cell(&weather->background, weather->blend, cell);
    }
}

static void seed_step(ww_weather *weather, int step) {
    ww_move_storms(&weather->storms, &weather->background, step);
    ww_find_balance(weather->fluid.balance, &weather->background, &weather->storms, step);
}

static void start_run(ww_weather *weather, int first_day) {
    weather->running = true;
    weather->first_day = first_day;
    begin_day(weather, first_day - SPIN_UP_DAYS);
    seed_step(weather, weather->day * WW_STEPS_PER_DAY);
    ww_start_fluid(&weather->fluid, weather->climate);
}

static void run_a_day(ww_weather *weather, bool records) {
    const int last_step = weather->day * WW_STEPS_PER_DAY;
    begin_day(weather, weather->day + 1);
    for (int step = last_step + 1; step <= last_step + WW_STEPS_PER_DAY; step++) {
        seed_step(weather, step);
        ww_step_fluid(&weather->fluid, weather->climate);
        if (records) {
            ww_record_step(&weather->history, &weather->fluid, weather->climate, step);
        }
    }
}

ww_status ww_weather_go_to(ww_weather *weather, int day, ww_error *error) {
    if (day < -LAST_DAY || day > LAST_DAY) {
        return ww_fail(error, WW_BAD_OPTION, "there is no weather for day %d; the last is %d", day,
                       LAST_DAY);
    }
    const int first_day = day - ww_wrap_int(day - 1, RUN_DAYS);
    if (!weather->running || weather->first_day != first_day || weather->day > day) {
        start_run(weather, first_day);
    } else if (weather->day == day) {
        return WW_OK;
    }
    const int from_day = weather->day;
    while (weather->day < day) {
        const double share_done = (double)(weather->day - from_day) / (day - from_day);
        // A run that is cancelled may have gaps in its history, and must start again.
        weather->running = false;
        WW_TRY(ww_report(&weather->model->progress, "weather", share_done, error));
        weather->running = true;
        run_a_day(weather, day - weather->day <= WW_HISTORY_DAYS);
    }
    ww_find_surface(weather);
    ww_find_zonal_statistics(weather);
    return WW_OK;
}

int ww_weather_day(const ww_weather *weather) {
    return weather->day;
}
