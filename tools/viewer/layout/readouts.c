// What the window says about a place: the values under the pointer, and the card that explains one.
#include "base/calendar.h"
#include "climate/explain/explain.h"
#include "viewer/ui.h"
#include "weather/almanac.h"

static const double CARD_PT = 340;

static double in_month(const float *values, int month) {
    double sum = 0;
    WW_EACH_MONTH(m) {
        sum += values[m];
    }
    return month == WW_WHOLE_YEAR ? sum / WW_MONTHS : values[month - 1];
}

static ww_label wind_words(const char *name, double east, double north, ww_units units) {
    const double calm_m_per_s = 0.05;
    if (hypot(east, north) < calm_m_per_s) {
        return ww_label_of("No prevailing %s", name);
    }
    const ww_unit unit = ww_unit_of(units, WW_SPEED);
    const float from_deg = ww_wind_from_deg((float)east, (float)north);
    return ww_label_of("%s %s %s from the %s", name,
                       ww_figure(ww_in_unit(unit, hypot(east, north)), 1).text, unit.symbol,
                       ww_compass_name(ww_compass_point(from_deg)));
}

static void add_line(ww_pane *pane, const char *text, bool soft) {
    ww_widget *line = ww_add_row(pane, WW_WIDGET_LINE, WW_LINE_PT, text);
    line->text[0] = g_ascii_toupper(line->text[0]);
    line->soft = soft;
}

ww_label ww_day_words(const ww_ui *ui, int day) {
    ww_calendar calendar;
    (void)ww_read_calendar(&ww_ui_options(ui)->scene.calendar, &calendar, NULL);
    return ww_label_of("Day %d, %s", day, ww_date_words(&calendar, day).text);
}

static ww_label air_words(ww_units units, double temperature_c, double pressure_hpa) {
    const ww_unit pressure = ww_unit_of(units, WW_PRESSURE);
    return ww_label_of("%s, %s %s", ww_amount(units, WW_TEMPERATURE, temperature_c).text,
                       ww_figure(ww_in_unit(pressure, pressure_hpa), pressure.decimals).text,
                       pressure.symbol);
}

static void add_weather(const ww_ui *ui, ww_pane *pane, const ww_hover *hover) {
    const ww_units units = ww_ui_options(ui)->scene.units;
    const ww_sky *sky = &hover->sky;
    const ww_unit rain = ww_unit_of(units, WW_RAIN);
    const double least_mm = 1; // less is told by its name alone
    const ww_label amount =
        sky->rain_mm >= least_mm
            ? ww_label_of(
                  " (%s %s)",
                  ww_figure(ww_in_unit(rain, sky->rain_mm), units == WW_UNITS_METRIC ? 0 : 2).text,
                  rain.symbol)
            : (ww_label){0};
    add_line(pane,
             ww_label_of("Day %d: %s", hover->day,
                         air_words(units, sky->temperature_c, sky->pressure_hpa).text)
                 .text,
             false);
    add_line(pane,
             ww_label_of("%s, %s%s", ww_cloud_words(sky), ww_fall_words(sky), amount.text).text,
             false);
    add_line(pane, wind_words("wind", sky->u_m_per_s, sky->v_m_per_s, units).text, false);
}

static void add_climate(const ww_ui *ui, ww_pane *pane, const ww_hover *hover) {
    const ww_place *place = &hover->place;
    const ww_units units = ww_ui_options(ui)->scene.units;
    const int month = ww_ui_month(ui);
    const bool year = month == WW_WHOLE_YEAR;
    const bool global = ui->wipe
                            ? ww_ui_on_map(ui, ui->pointer).x < ui->wipe_share * ui->map_box.width
                            : ui->view.layer == WW_LAYER_GLOBAL_WIND;
    const ww_label yearly =
        ww_amount(units, WW_RAIN, WW_MONTHS * in_month(place->rain_mm, WW_WHOLE_YEAR));
    const ww_label monthly = ww_amount(units, WW_RAIN, in_month(place->rain_mm, month));
    const ww_label air = ww_label_of("%s: %s", year ? "Mean of the year" : ww_month_name(month),
                                     air_words(units, in_month(place->temperature_c, month),
                                               in_month(place->pressure_hpa, month))
                                         .text);
    const ww_label rain = year ? ww_label_of("Rain %s a year", yearly.text)
                               : ww_label_of("Rain %s, of %s a year", monthly.text, yearly.text);
    const double east = in_month(global ? place->u_global_m_per_s : place->u_m_per_s, month);
    const double north = in_month(global ? place->v_global_m_per_s : place->v_m_per_s, month);
    add_line(pane, air.text, false);
    add_line(pane, rain.text, false);
    add_line(pane, wind_words(global ? "global wind" : "wind", east, north, units).text, false);
}

static void add_values(const ww_ui *ui, ww_pane *pane, const ww_hover *hover) {
    const ww_place *place = &hover->place;
    const ww_label land =
        ww_label_of("%s (%s), %s", place->biome, place->koppen,
                    ww_amount(ww_ui_options(ui)->scene.units, WW_HEIGHT, place->elevation_m).text);
    add_line(pane, ww_position_words(hover->at).text, true);
    add_line(pane, place->land ? land.text : "Sea", false);
    if (ww_ui_shows_day(ui) && hover->day > 0) {
        add_weather(ui, pane, hover);
    } else {
        add_climate(ui, pane, hover);
    }
}

static const char *hint(const ww_ui *ui) {
    if (!ww_engine_document(ui->engine)) {
        return "Drop a heightmap or a project on this window.";
    }
    if (ui->tool == WW_TOOL_MEASURE) {
        return "Click two places to measure between them. Esc clears them.";
    }
    return ui->tool == WW_TOOL_MOVE ? "Drag to move, scroll to zoom, click a place to explain it."
                                    : "Drag to paint. The right button moves and explains.";
}

void ww_lay_out_readout(const ww_ui *ui, ww_pane *pane, const char *tip) {
    const ww_box map = ui->map_box;
    pane->content_pt = 8;
    if (!tip && ui->shown->hover) {
        pane->box.width = 272;
        add_values(ui, pane, ui->shown->hover);
        pane->content_pt += 4;
    } else {
        const char *text = tip ? tip : hint(ui);
        pane->box.width = fmin(ceil(ww_label_width_pt(text)) + 2 * WW_MARGIN_PT + 1, 420);
        ww_add_prose(pane, text)->soft = !tip;
    }
    pane->box.height = pane->content_pt + 4;
    pane->box.left = map.left + WW_MARGIN_PT;
    pane->box.top = map.top + map.height - pane->box.height - WW_MARGIN_PT;
    const ww_box card = ui->panes[WW_PANE_CARD].box;
    const bool covered = ui->card_on_left && card.top + card.height > pane->box.top;
    if (covered || ww_box_holds(pane->box, ui->pointer)) {
        pane->box.left = map.left + map.width - pane->box.width - WW_MARGIN_PT;
    }
}

static void add_causes(ww_pane *pane, const ww_explanation *about, ww_units units, double room_pt) {
    bool whole = true; // once one does not fit, the rest are only named
    for (int i = 0; i < about->cause_count; i++) {
        const ww_prose words = ww_cause_words(about, &about->causes[i], units);
        if (pane->content_pt + WW_LINE_PT > room_pt) {
            return;
        }
        whole &= pane->content_pt + WW_LINE_PT + ww_prose_height_pt(pane, words.text) <= room_pt;
        add_line(pane, ww_cause_title(about->causes[i].kind), false);
        if (whole) {
            ww_add_prose(pane, words.text)->soft = true;
        }
    }
}

void ww_lay_out_card(const ww_ui *ui, ww_pane *pane) {
    const ww_explanation *about = ui->shown->explanation;
    const ww_units units = ww_ui_options(ui)->scene.units;
    const ww_box map = ui->map_box;
    const double close_pt = 54;
    const double room_pt = fmin(map.height - 3 * WW_MARGIN_PT, 520);
    pane->box = (ww_box){map.left + WW_MARGIN_PT, map.top + WW_MARGIN_PT, CARD_PT, 0};
    pane->box.left += ui->card_on_left ? 0 : map.width - CARD_PT - 2 * WW_MARGIN_PT;
    pane->content_pt = 6;
    ww_add_row(pane, WW_WIDGET_TITLE, 30, ww_explanation_title(about).text)->box.width -= close_pt;
    ww_add_button(pane, (ww_box){CARD_PT - close_pt - 8, 8, close_pt, WW_BUTTON_PT}, "Close",
                  WW_DO_CLOSE_CARD, 0);
    ww_add_prose(pane, ww_explanation_subtitle(about, units).text)->soft = true;
    ww_add_row(pane, WW_WIDGET_CHART, 170, "")->edition = ui->explanation_edition;
    pane->content_pt += 6;
    add_line(
        pane,
        ww_label_of("The gold line is the air’s path in %s.", ww_month_name(about->month + 1)).text,
        true);
    pane->content_pt += 6;
    add_causes(pane, about, units, room_pt);
    pane->box.height = pane->content_pt + 8;
}
