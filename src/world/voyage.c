// A passage between two ports, or the reach from one.
#include "render/voyage/voyage_map.h"
#include "world/job.h"

static ww_words days_figure(double days) {
    return ww_figure(days, days > 0 && days < 1 ? 2 : days > 0 && days < 100);
}

static ww_words days_words(const ww_options *options, double days) {
    if (days > 0 && days < 1) {
        const double hours = days * options->planet.day_hours;
        return ww_words_of("%s days (%s hours)", days_figure(days).text, ww_figure(hours, 1).text);
    }
    return ww_words_of("%s days", days_figure(days).text);
}

static ww_words area_words(const ww_options *options, double km2) {
    const ww_unit unit = ww_unit_of(options->scene.units, WW_DISTANCE);
    const double area = ww_in_unit(unit, ww_in_unit(unit, km2));
    const double million = 1e6;
    return area < million - 1
               ? ww_words_of("%s %s²", ww_figure(area, 0).text, unit.symbol)
               : ww_words_of("%s million %s²", ww_figure(area / million, 1).text, unit.symbol);
}

static void print_year(ww_job *job, const ww_options *options, const ww_sailing_year *year) {
    ww_print(job, "\n%-10s", "Sails in");
    WW_EACH_MONTH(m) {
        ww_print(job, "  %.3s", ww_month_name(m + 1));
    }
    ww_print(job, "\n%-10s", "Days");
    WW_EACH_MONTH(m) {
        ww_print(job, " %4s",
                 isfinite(year->in[m].days) ? days_figure(year->in[m].days).text : "ice");
    }
    ww_print(job, "\n\nBest month:  %s, %s\nWorst month: %s, %s\n", ww_month_name(year->best_month),
             days_words(options, year->in[year->best_month - 1].days).text,
             ww_month_name(year->worst_month),
             days_words(options, year->in[year->worst_month - 1].days).text);
}

static void print_passage(ww_job *job, const ww_sailing_year *year) {
    const ww_options *options = &job->options;
    const ww_passage *passage = &year->in[year->month - 1];
    ww_print(job, "A %s from %s to %s, sailing in %s: %s\n\n", ww_ship_name(options->scene.ship),
             ww_position_words(passage->from).text, ww_position_words(passage->to).text,
             ww_month_name(passage->month), days_words(options, passage->days).text);
    ww_print(job, "Route        %10s",
             ww_distance_words(options->scene.units, passage->route_km).text);
    if (passage->days > 0) {
        ww_print(job, ", at %s knots", ww_figure(ww_mean_knots(job->scene.model, passage), 1).text);
    }
    ww_print(job, "\nGreat circle %10s\n",
             ww_distance_words(options->scene.units, passage->great_circle_km).text);
    ww_print(job, "Rhumb line   %10s\n",
             ww_distance_words(options->scene.units, passage->rhumb_km).text);
    if (passage->days > 0) {
        print_year(job, options, year);
    }
}

static void print_reach(ww_job *job, const ww_reach *reach) {
    const ww_options *options = &job->options;
    const double bearing_deg = ww_bearing_deg(reach->from, reach->farthest);
    ww_print(job, "A %s from %s, sailing in %s for %g %s\n\n", ww_ship_name(options->scene.ship),
             ww_position_words(reach->from).text, ww_month_name(reach->month), reach->most_days,
             reach->most_days == 1 ? "day" : "days");
    ww_print(job, "Farthest      %s to the %s, at %s\n",
             ww_distance_words(options->scene.units, reach->farthest_km).text,
             ww_compass_name(ww_compass_point((float)bearing_deg)),
             ww_position_words(reach->farthest).text);
    ww_print(job, "Sea in reach  %s\n", area_words(options, reach->area_km2).text);
}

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

static ww_status print_passage_json(ww_job *job, const ww_sailing_year *year) {
    const ww_passage *passage = &year->in[year->month - 1];
    json_t *report = json_pack(
        "{ss so so si sf sf sf sf sf si si so so}", "ship", ww_ship_name(job->options.scene.ship),
        "from", ww_json_place(passage->from), "to", ww_json_place(passage->to), "month",
        passage->month, "days", passage->days, "route_km", passage->route_km, "great_circle_km",
        passage->great_circle_km, "rhumb_km", passage->rhumb_km, "mean_knots",
        ww_mean_knots(job->scene.model, passage), "best_month", year->best_month, "worst_month",
        year->worst_month, "days_by_month", json_months(year), "log", json_log(passage));
    return ww_print_json(job, report);
}

static ww_status print_reach_json(ww_job *job, const ww_reach *reach) {
    json_t *report =
        json_pack("{ss so si sf so sf sf}", "ship", ww_ship_name(job->options.scene.ship), "from",
                  ww_json_place(reach->from), "month", reach->month, "days", reach->most_days,
                  "farthest", ww_json_place(reach->farthest), "farthest_km", reach->farthest_km,
                  "area_km2", reach->area_km2);
    return ww_print_json(job, report);
}

// The voyage is a passage or a reach, and the other is NULL.
static ww_status add_voyage(ww_job *job, const ww_passage *passage, const ww_reach *reach) {
    const char *path = job->request->path;
    if (ww_extension_of(path, (const char *const[]){".geojson", NULL}) == 0) {
        ww_warn_of_unheeded(job, WW_VOYAGE_LINES);
        WW_TRY(ww_begin_output(&job->outputs, path, WW_NAMED, job->error));
        return passage ? ww_encode_passage(&job->outputs.current, &job->scene, passage, job->error)
                       : ww_encode_reach(&job->outputs.current, &job->scene, reach, job->error);
    }
    ww_warn_of_unheeded(job, WW_VOYAGE_CHART);
    const ww_map_subject subject = passage ? ww_passage_subject(&job->scene, passage, &job->arena)
                                           : ww_reach_subject(&job->scene, reach, &job->arena);
    return job->arena.failed
               ? ww_fail_memory(job->error)
               : ww_add_map(job, path, WW_NAMED, (ww_map_extras){.subject = &subject});
}

enum {
    MOST_DAYS = 1000
};

static int month_asked(ww_job *job) {
    const int month = job->options.scene.month;
    return month == WW_NOT_GIVEN ? WW_WHOLE_YEAR : month;
}

static void note_month(ww_job *job, int month) {
    if (month_asked(job) == WW_WHOLE_YEAR) {
        ww_remark(job->scene.notes, "sailing in %s, the best month; {month} picks another",
                  ww_month_name(month));
    }
}

// A move within a pixel is not worth telling.
static void note_port(ww_job *job, ww_lat_lon asked, ww_lat_lon afloat) {
    const ww_options *options = &job->options;
    const ww_terrain *view = &job->scene.model->terrains.view;
    const double pixel_deg = (view->bounds.north_deg - view->bounds.south_deg) / view->height;
    const double arc_rad = ww_great_circle_rad(asked, afloat);
    if (arc_rad > pixel_deg * WW_RAD_PER_DEG) {
        ww_remark(job->scene.notes,
                  "%s is %s from open water, so the ship lies at %s; that stretch takes no time",
                  ww_position_words(asked).text,
                  ww_distance_words(options->scene.units, arc_rad * options->planet.radius_km).text,
                  ww_position_words(afloat).text);
    }
}

static ww_status sail_between(ww_job *job, ww_lat_lon from) {
    const ww_voyage voyage = ww_voyage_of(&job->scene);
    ww_lat_lon to = {0};
    ww_sailing_year year;
    if (ww_argument(job, "days")) {
        return ww_fail(
            job->error, WW_BAD_OPTION,
            "--days asks how far a ship gets, and --to how long it takes; give only one");
    }
    WW_TRY(ww_read_place(job, "to", &to));
    WW_TRY(ww_world_compute(job->world, job->error));
    WW_TRY(
        ww_find_sailing_year(&voyage, from, to, month_asked(job), &job->arena, &year, job->error));
    note_port(job, from, year.in[0].from);
    note_port(job, to, year.in[0].to);
    note_month(job, year.month);
    if (job->request->path) {
        WW_TRY(add_voyage(job, &year.in[year.month - 1], NULL));
    }
    if (job->request->json) {
        return print_passage_json(job, &year);
    }
    print_passage(job, &year);
    return WW_OK;
}

static ww_status read_days(ww_job *job, double *days) {
    const char *value = ww_argument(job, "days");
    if (!value) {
        *days = ww_usual_reach_days(&(ww_voyage){.model = job->scene.model});
    } else if (!ww_parse_number(ww_text_of(value), days) || *days <= 0 || *days > MOST_DAYS) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--days takes a number above 0 and up to %d, such as 10, not '%s'",
                       MOST_DAYS, value);
    }
    return WW_OK;
}

static ww_status sail_out(ww_job *job, ww_lat_lon from) {
    const ww_voyage voyage = ww_voyage_of(&job->scene);
    double days = 0;
    ww_reach reach;
    WW_TRY(read_days(job, &days));
    WW_TRY(ww_world_compute(job->world, job->error));
    WW_TRY(ww_find_reach(&voyage, from, month_asked(job), days, &job->arena, &reach, job->error));
    note_port(job, from, reach.from);
    note_month(job, reach.month);
    if (!ww_argument(job, "days")) {
        ww_remark(job->scene.notes,
                  "with no {to}, this is how far a ship gets; {days} sets how long it sails");
    }
    if (job->request->path) {
        WW_TRY(add_voyage(job, NULL, &reach));
    } else {
        ww_remark(job->scene.notes, "-o reach.png draws the waters in reach");
    }
    if (job->request->json) {
        return print_reach_json(job, &reach);
    }
    print_reach(job, &reach);
    return WW_OK;
}

ww_status ww_make_voyage(ww_job *job) {
    ww_lat_lon from = {0};
    WW_TRY(ww_read_place(job, "from", &from));
    if (!job->request->path) {
        ww_warn_of_unheeded(job, WW_VOYAGE_TEXT);
    }
    return (ww_has_place(job, "to") ? sail_between : sail_out)(job, from);
}
