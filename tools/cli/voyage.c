#include "base/units.h"
#include "commands.h"
#include "io/output_notes.h"
#include "io/write/write_voyage.h"
#include "place_flags.h"
#include "progress_line.h"
#include "voyage_report.h"
#include "world/core/world.h"

enum {
    MOST_DAYS = 1000
};

static int month_asked(const ww_world *world) {
    const int month = ww_world_options(world)->scene.month;
    return month == WW_NOT_GIVEN ? WW_WHOLE_YEAR : month;
}

static void note_month(ww_world *world, int month) {
    if (month_asked(world) == WW_WHOLE_YEAR) {
        ww_remark(ww_world_output_notes(world),
                  "sailing in %s, the best month; --month picks another", ww_month_name(month));
    }
}

// A move within a pixel is not worth telling.
static void note_port(ww_world *world, ww_lat_lon asked, ww_lat_lon afloat) {
    const ww_options *options = ww_world_options(world);
    const ww_terrain *view = ww_world_view(world);
    const double pixel_deg = (view->bounds.north_deg - view->bounds.south_deg) / view->height;
    const double arc_rad = ww_great_circle_rad(asked, afloat);
    if (arc_rad > pixel_deg * WW_RAD_PER_DEG) {
        ww_remark(ww_world_output_notes(world),
                  "%s is %s from open water, so the ship lies at %s; that stretch takes no time",
                  ww_position_words(asked).text,
                  ww_distance_words(options->scene.units, arc_rad * options->planet.radius_km).text,
                  ww_position_words(afloat).text);
    }
}

static ww_status sail_between(const ww_request *request, ww_world *world, ww_lat_lon from,
                              ww_arena *arena, ww_error *error) {
    ww_lat_lon to = {0};
    ww_sailing_year year;
    if (ww_flag_value(request, "--days")) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "--days asks how far a ship gets, and --to how long it takes; give only one");
    }
    WW_TRY(ww_read_place_flag(request, "--to", world, &to, error));
    WW_TRY(ww_world_compute(world, error));
    WW_TRY(ww_find_sailing_year(ww_world_voyage(world), from, to, month_asked(world), arena, &year,
                                error));
    note_port(world, from, year.in[0].from);
    note_port(world, to, year.in[0].to);
    note_month(world, year.month);
    if (request->output_path) {
        WW_TRY(ww_write_passage(world, &year.in[year.month - 1], request->output_path, error));
    }
    ww_erase_progress();
    if (request->json) {
        return ww_print_passage_json(world, &year, error);
    }
    ww_print_passage(world, &year);
    return WW_OK;
}

static ww_status read_days(const ww_request *request, ww_world *world, double *days,
                           ww_error *error) {
    const char *value = ww_flag_value(request, "--days");
    if (!value) {
        *days = ww_usual_reach_days(ww_world_voyage(world));
    } else if (!ww_parse_number(ww_text_of(value), days) || *days <= 0 || *days > MOST_DAYS) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--days takes a number above 0 and up to %d, such as 10, not '%s'",
                       MOST_DAYS, value);
    }
    return WW_OK;
}

static ww_status sail_out(const ww_request *request, ww_world *world, ww_lat_lon from,
                          ww_arena *arena, ww_error *error) {
    double days = 0;
    ww_reach reach;
    WW_TRY(read_days(request, world, &days, error));
    WW_TRY(ww_world_compute(world, error));
    WW_TRY(ww_find_reach(ww_world_voyage(world), from, month_asked(world), days, arena, &reach,
                         error));
    note_port(world, from, reach.from);
    note_month(world, reach.month);
    if (!ww_flag_value(request, "--days")) {
        ww_remark(ww_world_output_notes(world),
                  "with no --to, this is how far a ship gets; --days sets how long it sails");
    }
    if (request->output_path) {
        WW_TRY(ww_write_reach(world, &reach, request->output_path, error));
    } else {
        ww_remark(ww_world_output_notes(world), "-o reach.png draws the waters in reach");
    }
    ww_erase_progress();
    if (request->json) {
        return ww_print_reach_json(world, &reach, error);
    }
    ww_print_reach(world, &reach);
    return WW_OK;
}

static ww_status run(const ww_request *request, ww_world *world, ww_error *error) {
    ww_lat_lon from = {0};
    WW_TRY(ww_read_place_flag(request, "--from", world, &from, error));
    if (!request->output_path) {
        ww_note_unused_by(world, WW_PRODUCT_VOYAGE);
    }
    ww_arena arena = {0};
    const ww_status status = ww_has_place_flag(request, "--to")
                                 ? sail_between(request, world, from, &arena, error)
                                 : sail_out(request, world, from, &arena, error);
    ww_arena_free(&arena);
    return status;
}

const ww_command ww_voyage_command = {
    .name = "voyage",
    .summary = "Find the fastest passage under sail and the best month for it, or how far a ship "
               "gets; with -o, draw it (.png, .svg, .pdf) or write it as .geojson",
    .example = "--from 28N,16W --to 13N,59W --month november --ship cog",
    .output = "voyage.png",
    .output_optional = true,
    .check_output = ww_check_voyage_path,
    .flags = {{.name = "--from",
               .placeholder = "LAT,LON",
               .help = "The port of departure, such as 28N,16W, or a hex's number, such as H0412."},
              {.name = "--from-pixel",
               .placeholder = "X,Y",
               .help = "That port as a pixel of the map's file, from 0,0 at the top left."},
              {.name = "--to", .placeholder = "LAT,LON", .help = "The port of arrival."},
              {.name = "--to-pixel", .placeholder = "X,Y", .help = "That port as a pixel."},
              {.name = "--days",
               .placeholder = "K",
               .help = "Without --to, how many days the ship sails for. If not given, a number "
                       "that suits the map's size."}},
    .products = 1U << WW_PRODUCT_VOYAGE_CHART,
    .prints_own_json = true,
    .run = run,
};
