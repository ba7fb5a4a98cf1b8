// The window's one clock. It is read as a month, or under the clouds as a day, so the two agree.
#include "base/calendar.h"
#include "viewer/ui.h"

static const double YEAR_S = 18;
static const double DAY_S = 0.25; // or as long as a sharp picture takes
static const double LONGEST_STEP_S = 0.25;

bool ww_ui_shows_day(const ww_ui *ui) {
    return ui->view.layer == WW_LAYER_CLOUDS;
}

static int within_calendar(int day) {
    const ww_option *option = NULL;
    ww_option_find("day", &option, NULL);
    return (int)CLAMP(day, option->ranges[0].low, option->ranges[0].high);
}

int ww_ui_day(const ww_ui *ui) {
    const int year_days = ww_year_days(&ww_ui_options(ui)->scene.calendar);
    const double rounding = 1e-9; // a month's middle may be just where a day begins
    return within_calendar(ui->years_past * year_days + 1 +
                           MIN((int)(ui->year_share * year_days + rounding), year_days - 1));
}

int ww_ui_single_month(const ww_ui *ui) {
    const double months =
        ww_ui_shows_day(ui)
            ? ww_months_into_year(ww_year_days(&ww_ui_options(ui)->scene.calendar), ww_ui_day(ui))
            : ui->year_share * WW_MONTHS;
    return MIN((int)months + 1, WW_MONTHS);
}

int ww_ui_month(const ww_ui *ui) {
    return ui->whole_year && !ww_ui_shows_day(ui) ? WW_WHOLE_YEAR : ww_ui_single_month(ui);
}

void ww_ui_go_to_day(ww_ui *ui, int day) {
    const ww_options *options = ww_ui_options(ui);
    ui->years_past = (within_calendar(day) - 1) / ww_year_days(&options->scene.calendar);
    ui->year_share =
        ww_months_into_year(ww_year_days(&options->scene.calendar), within_calendar(day)) /
        WW_MONTHS;
    ui->whole_year = false;
}

void ww_ui_stop_at(ww_ui *ui, double year_share) {
    ui->year_share = year_share;
    ui->whole_year = false;
    ui->playing = false;
}

void ww_ui_act_on_time(ww_ui *ui, ww_action action, int value) {
    if (action == WW_DO_PLAY) {
        ui->playing = !ui->playing;
        ui->whole_year = false;
    } else if (action == WW_DO_YEAR) {
        ui->whole_year = !ui->whole_year && !ww_ui_shows_day(ui);
        ui->playing = false;
    } else if (action == WW_DO_STEP_DAY) {
        ww_ui_go_to_day(ui, ww_ui_day(ui) + value);
        ui->playing = false;
    } else {
        const int month = ww_wrap_int(ww_ui_single_month(ui) - 1 + value, WW_MONTHS);
        ww_ui_stop_at(ui, (month + 0.5) / WW_MONTHS);
    }
}

// No day is skipped: the storms would jump, and the next day is the quickest to reach.
void ww_ui_play_on(ww_ui *ui, double now_s) {
    if (!ww_ui_shows_day(ui)) {
        ui->year_share = fmod(ui->year_share + fmin(now_s - ui->now_s, LONGEST_STEP_S) / YEAR_S, 1);
    } else if (ui->shown->scene.view.day == ww_ui_day(ui) && !ui->shown->rough &&
               now_s >= ui->day_began_s + DAY_S) {
        ww_ui_go_to_day(ui, ww_ui_day(ui) + 1);
        ui->day_began_s = now_s;
    }
}
