#include <math.h>

#include "report.h"
#include "voyage_report.h"
#include "world/core/world.h"

static json_t *json_months(const ww_sailing_year *year) {
    json_t *months = json_array();
    for (int m = 0; m < WW_MONTHS; m++) {
        const double days = year->in[m].days;
        json_array_append_new(months, isfinite(days) ? json_real(days) : json_null());
    }
    return months;
}

// A ship's place at the end of each day, and at the end of the passage.
static json_t *json_log(const ww_passage *passage) {
    json_t *log = json_array();
    for (int day = 0; day < passage->days + 1; day++) {
        const double days = fmin(day, passage->days);
        json_t *entry = ww_json_place(ww_place_on_day(passage, days));
        json_object_set_new(entry, "day", json_real(days));
        json_array_append_new(log, entry);
    }
    return log;
}

ww_status ww_print_passage_json(const ww_world *world, const ww_sailing_year *year,
                                ww_error *error) {
    const ww_passage *passage = &year->in[year->month - 1];
    json_t *report = json_pack(
        "{ss so so si sf sf sf sf sf si si so so}", "ship",
        ww_ship_name(ww_world_options(world)->scene.ship), "from", ww_json_place(passage->from),
        "to", ww_json_place(passage->to), "month", passage->month, "days", passage->days,
        "route_km", passage->route_km, "great_circle_km", passage->great_circle_km, "rhumb_km",
        passage->rhumb_km, "mean_knots", ww_mean_knots(ww_world_model(world), passage),
        "best_month", year->best_month, "worst_month", year->worst_month, "days_by_month",
        json_months(year), "log", json_log(passage));
    return ww_print_json(report, world, error);
}

ww_status ww_print_reach_json(const ww_world *world, const ww_reach *reach, ww_error *error) {
    json_t *report = json_pack("{ss so si sf so sf sf}", "ship",
                               ww_ship_name(ww_world_options(world)->scene.ship), "from",
                               ww_json_place(reach->from), "month", reach->month, "days",
                               reach->most_days, "farthest", ww_json_place(reach->farthest),
                               "farthest_km", reach->farthest_km, "area_km2", reach->area_km2);
    return ww_print_json(report, world, error);
}
