// The clouds of a day or of a run of days, and the almanac of a place.
#include <string.h>

#include "weather/almanac.h"
#include "world/job.h"

enum {
    WEEK_DAYS = 7
};

// `month` is one of the climate's twelve, whatever the calendar.
static ww_period month_named(ww_job *job, const ww_calendar *calendar, int middle_day) {
    const ww_scene_params *params = &job->scene.params;
    const ww_words name = ww_calendar_month_name(calendar, ww_date_of(calendar, middle_day).month);
    if (params->calendar.month_names[0]) {
        ww_remark(job->scene.notes,
                  "{month} %s falls in %s of your calendar; {date} takes a month by its own name",
                  ww_month_name(params->month), name.text);
    }
    return ww_month_round(calendar, middle_day);
}

// What the user named, and the day of it that a single picture shows. A flag outranks a project.
static ww_status read_named(ww_job *job, ww_period *named, int *shown_day) {
    ww_scene_params params = job->scene.params;
    ww_calendar calendar;
    WW_TRY(ww_read_calendar(&params.calendar, &calendar, job->error));
    const char *date = ww_argument(job, "date");
    if (date) {
        ww_warn_if_asked(job, "day", "a --date");
        ww_warn_if_asked(job, "month", "a --date");
        WW_TRY(ww_parse_date(&calendar, date, named, job->error));
        *shown_day = named->first_day + named->days / 2;
        return WW_OK;
    }
    if (ww_was_asked(job, "month") && !ww_was_asked(job, "day")) {
        params.day = WW_NOT_GIVEN;
    }
    *shown_day = ww_day_shown(&params);
    if (params.day != WW_NOT_GIVEN) {
        ww_warn_if_asked(job, "month", "a --day");
        *named = (ww_period){params.day, 1};
    } else {
        *named = params.month > 0 ? month_named(job, &calendar, *shown_day)
                                  : (ww_period){1, calendar.year_days};
    }
    return WW_OK;
}

// Without `days`, a picture has one, and an almanac the week, month or year that was named.
static ww_status read_days(ww_job *job, bool for_almanac, ww_period *period) {
    int shown_day = 1;
    WW_TRY(read_named(job, period, &shown_day));
    if (!for_almanac && !ww_argument(job, "days")) {
        *period = (ww_period){shown_day, 1};
    } else if (period->days == 1) {
        period->days = WEEK_DAYS;
    }
    return ww_count_argument(job, "days", WW_LONGEST_YEAR_DAYS, &period->days);
}

// Frames count from 1, and have as many digits as the last, so that they sort.
static char *frame_path(const ww_job *job, ww_period period, int frame) {
    const char *path = job->request->path;
    if (!ww_argument(job, "days")) {
        return g_strdup(path);
    }
    return ww_path_beside(
        path, ww_words_of("-%0*d%s", period.days < 1000 ? 3 : 4, frame, strrchr(path, '.')).text);
}

// Every name is checked first. Each file appears as it is finished, so a run that is stopped keeps
// its earlier frames.
static ww_status add_frames(ww_job *job, ww_period period, bool as_texture,
                            ww_map_sequence *sequence) {
    const bool numbered = ww_argument(job, "days");
    const ww_claim claim = numbered ? WW_UNNAMED : WW_NAMED;
    for (int frame = 1; frame <= period.days; frame++) {
        g_autofree char *path = frame_path(job, period, frame);
        g_autofree char *world_file = ww_path_beside(path, ".pgw");
        WW_TRY(ww_check_output(&job->outputs, path, claim, job->error));
        WW_TRY(as_texture && job->options.world_file
                   ? ww_check_output(&job->outputs, world_file, WW_UNNAMED, job->error)
                   : WW_OK);
    }
    g_autofree char *next = frame_path(job, period, period.days + 1);
    if (numbered && ww_file_exists(job->world, next)) {
        ww_warn(job->scene.notes, "'%s' is left from a longer run; delete it before making a film",
                next);
    }
    ww_warn_of_unheeded(job, as_texture ? WW_CLOUDS_TEXTURE : WW_CLOUDS_SHEET);
    for (int frame = 1; frame <= period.days; frame++) {
        g_autofree char *path = frame_path(job, period, frame);
        job->scene.params.day = period.first_day + frame - 1;
        const ww_status drawn =
            as_texture ? ww_add_overlay(job, path, claim)
                       : ww_add_map(job, path, claim,
                                    (ww_map_extras){.sequence = numbered ? sequence : NULL});
        WW_TRY(ww_finish_outputs(&job->outputs, drawn, job->error));
    }
    return WW_OK;
}

static const char *const almanac_extensions[] = {".csv", ".txt", NULL};

static ww_status draw_clouds(ww_job *job) {
    const char *path = job->request->path;
    const bool as_texture = ww_argument_is_on(job, "texture");
    if (!path) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "weather needs -o clouds.png for a picture, or --at LAT,LON for an almanac");
    }
    if (ww_extension_of(path, almanac_extensions) >= 0) {
        return ww_fail(
            job->error, WW_BAD_OPTION,
            "'%s' would hold an almanac, which needs a place; give --at LAT,LON or --at-pixel X,Y",
            path);
    }
    ww_period period = {0};
    WW_TRY(read_days(job, false, &period));
    WW_TRY(as_texture ? ww_check_extension(job, (const char *const[]){".png", NULL}, "a texture",
                                           &job->format)
                      : WW_OK);
    ww_scene_params *params = &job->scene.params;
    params->layer = WW_LAYER_CLOUDS;
    params->seasons = job->options.biome_masks = false;
    if (!as_texture && ww_origin_of(&job->options, ww_option_named("style")) == WW_FROM_DEFAULT) {
        params->style = WW_STYLE_SATELLITE;
    }
    ww_map_sequence sequence = {0};
    const ww_status status = add_frames(job, period, as_texture, &sequence);
    ww_weather_destroy(sequence.weather);
    return status;
}

static ww_status give_almanac(ww_job *job, const ww_almanac *almanac) {
    const char *path = job->request->path;
    g_autofree char *text = ww_almanac_text(&job->scene, almanac);
    if (path) {
        WW_TRY(ww_begin_output(&job->outputs, path, WW_NAMED, job->error));
        WW_TRY(job->format == 0
                   ? ww_encode_almanac_csv(&job->outputs.current, &job->scene, almanac, job->error)
                   : ww_encode_text(&job->outputs.current, text, job->error));
    }
    if (job->request->json) {
        json_t *report = ww_json_place(almanac->position);
        json_object_set_new(report, "days", ww_almanac_rows(&job->scene, almanac, WW_UNITS_METRIC));
        return ww_print_json(job, report);
    }
    ww_print(job, "%s", path ? "" : text);
    return WW_OK;
}

static ww_status tell_days(ww_job *job) {
    ww_lat_lon place = {0};
    ww_period period = {0};
    if (ww_argument_is_on(job, "texture")) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--texture makes a picture, and --at an almanac; drop one of the two");
    }
    WW_TRY(job->request->path
               ? ww_check_extension(job, almanac_extensions, "an almanac", &job->format)
               : WW_OK);
    WW_TRY(ww_read_place(job, "at", &place));
    WW_TRY(read_days(job, true, &period));
    ww_warn_of_unheeded(job, WW_ALMANAC_TEXT);
    WW_TRY(ww_world_compute(job->world, job->error));
    ww_weather *weather = NULL;
    WW_TRY(ww_weather_create(job->scene.model, ww_weather_params_of(&job->scene.params), &weather,
                             job->error));
    ww_almanac almanac;
    ww_status status =
        ww_compile_almanac(job->scene.model, weather, place, period, &almanac, job->error);
    ww_weather_destroy(weather);
    if (status == WW_OK) {
        status = give_almanac(job, &almanac);
    }
    ww_arena_free(&almanac.arena);
    return status;
}

ww_status ww_make_weather(ww_job *job) {
    return (ww_has_place(job, "at") ? tell_days : draw_clouds)(job);
}
