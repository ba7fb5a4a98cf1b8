// The measuring tool: its two ends, and what the side panel says about the way between them.
#include <string.h>

#include "base/units.h"
#include "render/voyage/voyage_map.h"
#include "viewer/ui.h"

void ww_ui_mark_end(ww_ui *ui) {
    ww_measure *measure = &ui->measure;
    ww_lat_lon place;
    if (ww_ui_place_at(ui, ui->pointer, &place)) {
        *measure = measure->ends == 1 ? (ww_measure){2, measure->from, place, .unseen = true}
                                      : (ww_measure){1, place, place, .unseen = true};
    }
}

void ww_ui_follow_measure(ww_ui *ui, const ww_lat_lon *pointed_at) {
    ww_measure *measure = &ui->measure;
    if (measure->ends == 1 && pointed_at) {
        measure->to = *pointed_at;
    }
    const ww_trip trip = {measure->from, measure->to, ww_ui_single_month(ui)};
    ww_engine_sail(ui->engine, measure->ends == 2 ? &trip : NULL);
}

const ww_route *ww_ui_route(const ww_ui *ui) {
    const ww_route *route = ui->shown->route;
    return route && ui->measure.ends == 2 && ww_same_place(route->trip.from, ui->measure.from) &&
                   ww_same_place(route->trip.to, ui->measure.to)
               ? route
               : NULL;
}

static void add_figure(ww_pane *pane, const char *name, ww_label figure) {
    ww_widget *line = ww_add_row(pane, WW_WIDGET_FIGURE, WW_KEY_PT, name);
    g_strlcpy(line->figure, figure.text, sizeof line->figure);
}

// The window has no flags, so the message ends before the first clause that names one.
static void add_reason(ww_pane *pane, const char *message) {
    g_autofree char *words = g_strdup(message);
    char *end = strstr(words, " --");
    while (end && end > words && !g_str_has_prefix(end, ", ") && !g_str_has_prefix(end, "; ")) {
        end--;
    }
    if (end) {
        *end = '\0';
    }
    words[0] = g_ascii_toupper(words[0]);
    ww_add_prose(pane, ww_label_of("%s.", words).text)->soft = true;
}

static void add_route(const ww_ui *ui, ww_pane *pane) {
    const ww_route *route = ww_ui_route(ui);
    if (!route) {
        ww_add_row(pane, WW_WIDGET_LINE, WW_KEY_PT, "Finding the route…")->soft = true;
    } else if (!route->found) {
        ww_add_row(pane, WW_WIDGET_LINE, WW_KEY_PT, "No sailing route");
        add_reason(pane, route->refusal.message);
    } else {
        add_figure(pane, "Sailing route",
                   ww_distance_words(ww_ui_options(ui)->scene.units, route->passage.route_km));
        add_figure(
            pane,
            ww_label_of("By %s in %s", ww_ship_name(route->ship), ww_month_name(route->trip.month))
                .text,
            ww_duration_label(route->passage.days));
    }
}

void ww_lay_out_measure(ww_ui *ui, ww_pane *pane) {
    ww_measure *measure = &ui->measure;
    const double radius_km = ww_ui_options(ui)->planet.radius_km;
    ww_add_choice(ui, pane, "ship", "Ship");
    if (measure->ends > 0) {
        add_figure(pane, "Great circle (dashed)",
                   ww_distance_words(ww_ui_options(ui)->scene.units,
                                     ww_great_circle_rad(measure->from, measure->to) * radius_km));
        add_figure(pane, "Rhumb line (dotted)",
                   ww_distance_words(ww_ui_options(ui)->scene.units,
                                     ww_rhumb_rad(measure->from, measure->to) * radius_km));
    }
    if (measure->ends == 2) {
        add_route(ui, pane);
    } else {
        ww_add_row(pane, WW_WIDGET_LINE, WW_KEY_PT,
                   measure->ends ? "Click where it ends." : "Click where the trip starts.")
            ->soft = true;
    }
    if (measure->unseen) {
        pane->scroll_pt = fmax(pane->scroll_pt, pane->content_pt + WW_GAP_PT - pane->box.height);
        measure->unseen = measure->ends == 2 && !ww_ui_route(ui);
    }
}
