#include "commands.h"
#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/almanac_file.h"
#include "io/write/write_weather.h"
#include "place_flags.h"
#include "progress_line.h"
#include "report.h"
#include "weather_days.h"

static ww_status check_path(const char *path, ww_error *error) {
    int format = 0;
    return ww_find_extension(path,
                             (const char *const[]){".png", ".svg", ".pdf", ".csv", ".txt", NULL},
                             "the weather", &format, error);
}

static ww_status draw_clouds(const ww_request *request, ww_world *world, ww_error *error) {
    const char *path = request->output_path;
    if (!path) {
        return ww_fail(error, WW_BAD_OPTION,
                       "weather needs -o clouds.png for a picture, or --at LAT,LON for an almanac");
    }
    if (ww_check_almanac_path(path, NULL) == WW_OK) {
        return ww_fail(error, WW_BAD_OPTION,
                       "'%s' would hold an almanac, which needs a place; give --at LAT,LON or "
                       "--at-pixel X,Y",
                       path);
    }
    ww_weather_pictures pictures = {.numbered = ww_flag_value(request, "--days"),
                                    .as_texture = ww_flag_value(request, "--texture")};
    WW_TRY(ww_read_weather_days(request, world, false, &pictures.period, error));
    WW_TRY(ww_write_weather(world, pictures, path, error));
    ww_erase_progress();
    return request->json ? ww_run_info(request, world, error) : WW_OK;
}

static ww_status give_almanac(const ww_request *request, const ww_world *world,
                              const ww_almanac *almanac, ww_error *error) {
    if (request->output_path) {
        WW_TRY(ww_write_almanac(ww_world_scene(world), almanac, request->output_path, error));
    }
    ww_erase_progress();
    if (request->json) {
        json_t *report = ww_json_place(almanac->position);
        json_object_set_new(report, "days",
                            ww_almanac_rows(ww_world_scene(world), almanac, WW_UNITS_METRIC));
        return ww_print_json(report, world, error);
    }
    if (!request->output_path) {
        g_autofree char *text = ww_almanac_text(ww_world_scene(world), almanac);
        printf("%s", text);
    }
    return WW_OK;
}

static ww_status tell_days(const ww_request *request, ww_world *world, ww_error *error) {
    ww_lat_lon place = {0};
    ww_period period = {0};
    if (ww_flag_value(request, "--texture")) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--texture makes a picture, and --at an almanac; drop one of the two");
    }
    if (request->output_path) {
        WW_TRY(ww_check_almanac_path(request->output_path, error));
        WW_TRY(ww_check_output(world, request->output_path, error));
    }
    WW_TRY(ww_read_place_flag(request, "--at", world, &place, error));
    WW_TRY(ww_read_weather_days(request, world, true, &period, error));
    ww_note_unused_by(world, WW_PRODUCT_ALMANAC);
    WW_TRY(ww_world_compute(world, error));
    ww_weather *weather = NULL;
    WW_TRY(ww_weather_create(ww_world_model(world),
                             ww_weather_params_of(&ww_world_options(world)->scene), &weather,
                             error));
    ww_almanac almanac;
    ww_status status =
        ww_compile_almanac(ww_world_model(world), weather, place, period, &almanac, error);
    ww_weather_destroy(weather);
    if (status == WW_OK) {
        status = give_almanac(request, world, &almanac, error);
    }
    ww_arena_free(&almanac.arena);
    return status;
}

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    return (ww_has_place_flag(request, "--at") ? tell_days : draw_clouds)(request, world, error);
}

const ww_command ww_weather_command = {
    .name = "weather",
    .summary = "Draw the clouds of a day or a run of days (.png, .svg, .pdf), or with --at give "
               "one place's daily almanac, as text, as JSON, or with -o as .csv or .txt",
    .example = "--day 200 -o clouds.png",
    .output = "clouds.png",
    .output_optional = true,
    .check_output = check_path,
    .flags = {{.name = "--date",
               .placeholder = "DATE",
               .help = "A day or month of your calendar in place of --day, such as \"July 4\", "
                       "\"12 Thaw\" or Thaw."},
              {.name = "--days",
               .placeholder = "K",
               .help = "How many days, at most 2000. Pictures are then numbered: clouds-001.png. "
                       "Without it an almanac gives a week from the day, or the month, or the "
                       "year."},
              {.name = "--texture",
               .help = "Only the clouds, transparent and at the input's size, as a PNG."},
              {.name = "--at",
               .placeholder = "LAT,LON",
               .help =
                   "The place of an almanac, such as 45N,10W, or a hex's number, such as H0412."},
              {.name = "--at-pixel",
               .placeholder = "X,Y",
               .help = "The place as a pixel of the map's file, from 0,0 at the top left."}},
    .products = 1U << WW_PRODUCT_CLOUDS,
    .prints_own_json = true,
    .run = run,
};
