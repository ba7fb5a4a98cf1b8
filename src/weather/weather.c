// The fluid starts afresh on fixed days, so that no day is far from a start. The seeded storms soon
// pull any start to the same state, so one run carries on where the last left off.
#include "base/calendar.h"
#include "weather/norms.h"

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
        ww_find_setting(&made->setting, model, rows, &arena);
        made->setting.intensity = params.intensity;
        made->setting.year_days = params.year_days;
        const ww_air_grid *grid = &made->setting.grid;
        made->storms = ww_new_storms(&made->setting, &arena);
        made->fluid = ww_new_fluid(&made->setting, &arena);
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
    weather->blend = ww_month_blend_of(weather->setting.year_days, day);
    for (int cell = 0; cell < weather->setting.grid.cells; cell++) {
        weather->climate[cell] = ww_climate_of_cell(&weather->setting, weather->blend, cell);
    }
}

static void seed_step(ww_weather *weather, int step) {
    ww_move_storms(&weather->storms, &weather->setting, step);
    ww_find_balance(weather->fluid.balance, &weather->setting, &weather->storms, step);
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
    ww_find_norms(weather);
    return WW_OK;
}

int ww_weather_day(const ww_weather *weather) {
    return weather->day;
}
