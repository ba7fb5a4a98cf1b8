#include <stdio.h>

#include "base/units.h"
#include "voyage_report.h"
#include "world/core/world.h"

static ww_label days_figure(double days) {
    return ww_figure(days, days > 0 && days < 1 ? 2 : days > 0 && days < 100);
}

static ww_label days_words(const ww_options *options, double days) {
    if (days > 0 && days < 1) {
        const double hours = days * options->planet.day_hours;
        return ww_label_of("%s days (%s hours)", days_figure(days).text, ww_figure(hours, 1).text);
    }
    return ww_label_of("%s days", days_figure(days).text);
}

static ww_label area_words(const ww_options *options, double km2) {
    const ww_unit unit = ww_unit_of(options->scene.units, WW_DISTANCE);
    const double area = ww_in_unit(unit, ww_in_unit(unit, km2));
    const double million = 1e6;
    return area < million - 1
               ? ww_label_of("%s %s²", ww_figure(area, 0).text, unit.symbol)
               : ww_label_of("%s million %s²", ww_figure(area / million, 1).text, unit.symbol);
}

static void print_year(const ww_options *options, const ww_sailing_year *year) {
    printf("\n%-10s", "Sails in");
    WW_EACH_MONTH(m) {
        printf("  %.3s", ww_month_name(m + 1));
    }
    printf("\n%-10s", "Days");
    WW_EACH_MONTH(m) {
        printf(" %4s", isfinite(year->in[m].days) ? days_figure(year->in[m].days).text : "ice");
    }
    printf("\n\nBest month:  %s, %s\nWorst month: %s, %s\n", ww_month_name(year->best_month),
           days_words(options, year->in[year->best_month - 1].days).text,
           ww_month_name(year->worst_month),
           days_words(options, year->in[year->worst_month - 1].days).text);
}

void ww_print_passage(const ww_world *world, const ww_sailing_year *year) {
    const ww_options *options = ww_world_options(world);
    const ww_passage *passage = &year->in[year->month - 1];
    printf("A %s from %s to %s, sailing in %s: %s\n\n", ww_ship_name(options->scene.ship),
           ww_position_words(passage->from).text, ww_position_words(passage->to).text,
           ww_month_name(passage->month), days_words(options, passage->days).text);
    printf("Route        %10s", ww_distance_words(options->scene.units, passage->route_km).text);
    if (passage->days > 0) {
        printf(", at %s knots", ww_figure(ww_mean_knots(ww_world_model(world), passage), 1).text);
    }
    printf("\nGreat circle %10s\n",
           ww_distance_words(options->scene.units, passage->great_circle_km).text);
    printf("Rhumb line   %10s\n", ww_distance_words(options->scene.units, passage->rhumb_km).text);
    if (passage->days > 0) {
        print_year(options, year);
    }
}

void ww_print_reach(const ww_world *world, const ww_reach *reach) {
    const ww_options *options = ww_world_options(world);
    const double bearing_deg = ww_bearing_deg(reach->from, reach->farthest);
    printf("A %s from %s, sailing in %s for %g %s\n\n", ww_ship_name(options->scene.ship),
           ww_position_words(reach->from).text, ww_month_name(reach->month), reach->most_days,
           reach->most_days == 1 ? "day" : "days");
    printf("Farthest      %s to the %s, at %s\n",
           ww_distance_words(options->scene.units, reach->farthest_km).text,
           ww_compass_name(ww_compass_point((float)bearing_deg)),
           ww_position_words(reach->farthest).text);
    printf("Sea in reach  %s\n", area_words(options, reach->area_km2).text);
}
