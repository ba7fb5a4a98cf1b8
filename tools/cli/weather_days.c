#include "weather_days.h"

#include "io/output_notes.h"

enum {
    MOST_DAYS = 2000, // the longest year
    WEEK_DAYS = 7,
};

// --month is one of the climate's twelve, whatever the calendar.
static ww_period month_named(ww_world *world, const ww_calendar *calendar, int middle_day) {
    const ww_options *options = ww_world_options(world);
    const ww_label name = ww_calendar_month_name(calendar, ww_date_of(calendar, middle_day).month);
    if (options->scene.calendar.month_names[0]) {
        ww_remark(ww_world_output_notes(world),
                  "--month %s falls in %s of your calendar; --date takes a month by its own name",
                  ww_month_name(options->scene.month), name.text);
    }
    return ww_month_round(calendar, middle_day);
}

// What the user named, and the day of it that a single picture shows. A flag outranks a project.
static ww_status read_named(const ww_request *request, ww_world *world, ww_period *named,
                            int *shown_day, ww_error *error) {
    ww_options options = *ww_world_options(world);
    ww_calendar calendar;
    WW_TRY(ww_read_calendar(&options.scene.calendar, &calendar, error));
    const char *date = ww_flag_value(request, "--date");
    if (date) {
        ww_note_unused(world, "day", "a --date");
        ww_note_unused(world, "month", "a --date");
        WW_TRY(ww_parse_date(&calendar, date, named, error));
        *shown_day = named->first_day + named->days / 2;
        return WW_OK;
    }
    if (ww_was_asked(world, "month") && !ww_was_asked(world, "day")) {
        options.scene.day = WW_NOT_GIVEN;
    }
    *shown_day = ww_day_shown(&options.scene);
    if (options.scene.day != WW_NOT_GIVEN) {
        ww_note_unused(world, "month", "a --day");
        *named = (ww_period){options.scene.day, 1};
    } else if (options.scene.month != WW_NOT_GIVEN && options.scene.month != WW_WHOLE_YEAR) {
        *named = month_named(world, &calendar, *shown_day);
    } else {
        *named = (ww_period){1, calendar.year_days};
    }
    return WW_OK;
}

ww_status ww_read_weather_days(const ww_request *request, ww_world *world, bool for_almanac,
                               ww_period *period, ww_error *error) {
    int shown_day = 1;
    WW_TRY(read_named(request, world, period, &shown_day, error));
    if (!for_almanac && !ww_flag_value(request, "--days")) {
        *period = (ww_period){shown_day, 1};
    } else if (period->days == 1) {
        period->days = WEEK_DAYS;
    }
    return ww_read_count_flag(request, "--days", MOST_DAYS, &period->days, error);
}
