// The author's year: its days and months, and where a day falls among the model's twelve months.
// Day 1 is the first of the first month, in northern midwinter, and days run on into later years.
#ifndef WW_BASE_CALENDAR_H
#define WW_BASE_CALENDAR_H

#include <stdint.h>

#include "base/params.h"
#include "base/text.h"

enum {
    WW_USUAL_YEAR_DAYS = 365,
    WW_SHORTEST_YEAR_DAYS = 12,
    WW_LONGEST_YEAR_DAYS = 2000,
    WW_MOST_MONTHS = 400,
    WW_LONGEST_MONTH_NAME_BYTES = 120,
};

typedef struct ww_calendar_params {
    const char *month_names; // as typed; empty for the usual twelve
    int year_days;           // or WW_NOT_GIVEN
} ww_calendar_params;

// Names are kept as places in the typed list, so that a calendar is small enough for the stack.
typedef struct ww_calendar_month {
    uint16_t name_start, name_bytes;
    int days;
} ww_calendar_month;

typedef struct ww_calendar {
    const char *names; // the parameters' own; NULL for the usual twelve
    int year_days, month_count;
    ww_calendar_month months[WW_MOST_MONTHS];
} ww_calendar;

// From the options `month-names` and `year-length`. A failure leaves the usual twelve months.
ww_status ww_read_calendar(const ww_calendar_params *params, ww_calendar *calendar,
                           ww_error *error);
ww_status ww_check_calendar(const ww_calendar_params *params, ww_error *error);

ww_words ww_calendar_month_name(const ww_calendar *calendar, int month); // from 1

typedef struct ww_date {
    int year, month, day; // each counts from 1
} ww_date;

ww_date ww_date_of(const ww_calendar *calendar, int day);

// "12 Thaw", or "12 Thaw, year 2" after the first year. A month of one day goes by its name alone.
ww_words ww_date_words(const ww_calendar *calendar, int day);

typedef struct ww_period {
    int first_day, days;
} ww_period;

// The calendar's month in which a day falls.
ww_period ww_month_round(const ww_calendar *calendar, int day);

// Reads a date of the first year, "12 Thaw" or "July 4th", or a month's name for all its days.
ww_status ww_parse_date(const ww_calendar *calendar, const char *typed, ww_period *period,
                        ww_error *error);

int ww_year_days(const ww_calendar_params *params);

// Of one of the climate's months, 1 to 12.
int ww_middle_day(int year_days, int month);

// From 0 to 12: the first month of the climate runs from 0 to 1. Day 1 runs from 0.5 to 1.5, and
// days before it lie in the year before.
double ww_months_into_year(int year_days, double day);

#endif
