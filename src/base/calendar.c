// Days and dates. calendar_months.c reads the author's list of months.
#include "base/calendar.h"

#include <assert.h>
#include <math.h>
#include <string.h>

ww_status ww_check_calendar(const ww_calendar_params *params, ww_error *error) {
    ww_calendar calendar;
    return ww_read_calendar(params, &calendar, error);
}

ww_date ww_date_of(const ww_calendar *calendar, int day) {
    assert(day >= 1);
    ww_date date = {1 + (day - 1) / calendar->year_days, 1, 1 + (day - 1) % calendar->year_days};
    while (date.day > calendar->months[date.month - 1].days) {
        date.day -= calendar->months[date.month++ - 1].days;
    }
    return date;
}

ww_label ww_date_words(const ww_calendar *calendar, int day) {
    const ww_date date = ww_date_of(calendar, day);
    const ww_calendar_month *month = &calendar->months[date.month - 1];
    return ww_label_of("%s%.*s%s", month->days > 1 ? ww_label_of("%d ", date.day).text : "",
                       (int)month->name.length, month->name.start,
                       date.year > 1 ? ww_label_of(", year %d", date.year).text : "");
}

ww_period ww_month_round(const ww_calendar *calendar, int day) {
    const ww_date date = ww_date_of(calendar, day);
    return (ww_period){day - date.day + 1, calendar->months[date.month - 1].days};
}

static ww_label name_of(const ww_calendar_month *month) {
    return ww_label_of("%.*s", (int)month->name.length, month->name.start);
}

// By its whole name, or by three letters or more that begin no other. It has no days if none fits.
static ww_period find_month(const ww_calendar *calendar, ww_text typed) {
    ww_period begun = {0};
    int begun_count = 0;
    int first_day = 1;
    for (int i = 0; i < calendar->month_count; first_day += calendar->months[i++].days) {
        const ww_label name = name_of(&calendar->months[i]);
        const ww_period period = {first_day, calendar->months[i].days};
        if (ww_text_is(typed, name.text)) {
            return period;
        }
        if (typed.length >= 3 && ww_text_begins(typed, name.text)) {
            begun = period;
            begun_count++;
        }
    }
    return begun_count == 1 ? begun : (ww_period){0};
}

static bool parse_ordinal(ww_text text, double *number) {
    text = ww_trim(text);
    (void)(ww_take_suffix(&text, "st") || ww_take_suffix(&text, "nd") ||
           ww_take_suffix(&text, "rd") || ww_take_suffix(&text, "th"));
    return ww_parse_number(text, number) && *number == floor(*number);
}

// Names may hold spaces and numbers, so each space is tried as the joint.
static ww_period find_day(const ww_calendar *calendar, ww_text typed, double *day) {
    ww_period month = {0};
    for (size_t at = 0; at < typed.length && month.days == 0; at++) {
        const ww_text before = ww_trim((ww_text){typed.start, at});
        ww_text after = ww_trim((ww_text){typed.start + at, typed.length - at});
        if (typed.start[at] == ' ' && parse_ordinal(before, day)) {
            (void)ww_take_prefix(&after, "of ");
            month = find_month(calendar, after);
        } else if (typed.start[at] == ' ' && parse_ordinal(after, day)) {
            month = find_month(calendar, before);
        }
    }
    return month;
}

ww_status ww_parse_date(const ww_calendar *calendar, const char *typed, ww_period *period,
                        ww_error *error) {
    *period = find_month(calendar, ww_text_of(typed));
    if (period->days > 0) {
        return WW_OK;
    }
    double day = 0;
    const ww_period month = find_day(calendar, ww_text_of(typed), &day);
    if (month.days == 0) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{date} cannot be '%.80s'; give a month of the calendar, with or without "
                       "its day, such as \"1 %s\"",
                       typed, name_of(&calendar->months[0]).text);
    }
    if (day < 1 || day > month.days) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{date} cannot be '%.80s'; give a day of that month from 1 to %d", typed,
                       month.days);
    }
    *period = (ww_period){month.first_day + (int)day - 1, 1};
    return WW_OK;
}

int ww_year_days(const ww_calendar_params *params) {
    if (params->year_days != WW_NOT_GIVEN) {
        return params->year_days;
    }
    if (params->month_names[0] == '\0') {
        return WW_USUAL_YEAR_DAYS;
    }
    ww_calendar calendar;
    (void)ww_read_calendar(params, &calendar, NULL);
    return calendar.year_days;
}

int ww_middle_day(int year_days, int month) {
    return 1 + (int)((month - 0.5) * year_days / WW_MONTHS);
}

double ww_months_into_year(int year_days, double day) {
    const double years = (day - 0.5) / year_days;
    return WW_MONTHS * (years - floor(years));
}
