// An explanation as one sheet: the reasons beside a map of the air's path, its profile under them,
// and the year's chart and wind rose at the foot.
#include <glib.h>

#include "render/explain/explain.h"

static const double SHEET_PT = 1600;
static const double MARGIN_PT = 70;
static const double FIGURE_PT = 820; // the left column's width
static const double GUTTER_PT = 56;
static const double LEAST_MAP_PT = 470;
static const double PROFILE_PT = 300;
static const double CHART_PT = 400;
static const double GAP_PT = 36;
static const double PROSE_PT = 23;

// Each of these returns where the space under what it drew starts.
static double draw_heading(cairo_t *cr, ww_point top, double width_pt, const char *text) {
    ww_draw_text(cr, (ww_type){WW_ITALIC, 30, WW_INK, WW_LEFT, .fit_pt = width_pt},
                 (ww_point){top.x, top.y + 14}, text);
    cairo_move_to(cr, top.x, top.y + 36);
    cairo_rel_line_to(cr, width_pt, 0);
    ww_stroke_in(cr, WW_SOFT_INK, 0.8);
    return top.y + 52;
}

static double draw_prose(cairo_t *cr, ww_point top, double width_pt, ww_align align,
                         const char *text) {
    const ww_type type = {WW_SERIF, PROSE_PT, WW_INK, align, .fit_pt = width_pt};
    // A figure stays on one line with its unit.
    g_autoptr(GString) bound = g_string_new("");
    for (const char *at = text; *at; at++) {
        if (*at == ' ' && at > text && g_ascii_isdigit(at[-1])) {
            g_string_append(bound, "\u00a0");
        } else {
            g_string_append_c(bound, *at);
        }
    }
    return top.y + ww_draw_paragraph(cr, type, top, bound->str);
}

static uint32_t ink_of(const ww_cause *cause) {
    if (cause->rain_factor == 1) {
        return WW_SOFT_INK;
    }
    return cause->rain_factor > 1 ? WW_RAIN_INK : WW_WARMTH_INK;
}

static double draw_reasons(cairo_t *cr, ww_point top, double width_pt, const ww_explanation *about,
                           ww_units units) {
    const double bar_pt = 0.4 * width_pt;
    for (int i = 0; i < about->cause_count; i++) {
        const ww_cause *cause = &about->causes[i];
        const ww_type type = {WW_SERIF, 29, ink_of(cause), WW_LEFT, .fit_pt = width_pt - bar_pt};
        ww_draw_text(cr, type, (ww_point){top.x, top.y + 14}, ww_cause_title(cause->kind));
        const double left = top.x + width_pt - bar_pt;
        cairo_rectangle(cr, left, top.y + 10, bar_pt, 9);
        ww_fill_rgb(cr, WW_RULE_INK, 1);
        cairo_rectangle(cr, left, top.y + 10,
                        bar_pt * cause->strength / fmax(about->causes[0].strength, 1), 9);
        ww_fill_rgb(cr, ink_of(cause), 1);
        top.y = draw_prose(cr, (ww_point){top.x, top.y + 33}, width_pt, WW_LEFT,
                           ww_cause_words(about, cause, units).text);
        top.y += i + 1 < about->cause_count ? 20 : 0;
    }
    return top.y;
}

static double draw_titles(ww_sheet *sheet, const ww_scene_params *params,
                          const ww_explanation *about) {
    const ww_words biome = ww_explanation_title(about);
    const ww_words where = ww_explanation_subtitle(about, params->units);
    const bool named = params->title[0];
    const double y = ww_sheet_add_titles(
        sheet, named ? params->title : biome.text,
        named ? ww_words_of("%s at %s", biome.text, where.text).text : where.text);
    return draw_prose(sheet->cr, (ww_point){SHEET_PT / 2, y - 12}, 0.7 * SHEET_PT, WW_CENTRE,
                      ww_year_words(about, params->units).text);
}

ww_status ww_compose_explanation(const ww_scene *scene, const void *context, ww_sheet *sheet,
                                 ww_error *error) {
    const ww_explanation *about = context;
    const ww_scene_params *params = &scene->params;
    const double full_pt = SHEET_PT - 2 * MARGIN_PT;
    const double right = MARGIN_PT + FIGURE_PT + GUTTER_PT;
    const double right_pt = SHEET_PT - MARGIN_PT - right;
    ww_sheet_open(sheet, ww_theme_of(WW_STYLE_ATLAS), scene, SHEET_PT, 1);
    cairo_t *cr = sheet->cr;
    WW_TRY(ww_report(&scene->model->progress, "drawing", 0, error));

    double y = draw_titles(sheet, params, about) + GAP_PT;
    draw_heading(cr, (ww_point){MARGIN_PT, y}, FIGURE_PT,
                 ww_words_of("The air’s path in %s, and faintly in other months",
                             ww_month_name(about->month + 1))
                     .text);
    y = draw_heading(cr, (ww_point){right, y}, right_pt, "Why, strongest first");
    const double foot = draw_reasons(cr, (ww_point){right, y}, right_pt, about, params->units);
    const ww_box map = {MARGIN_PT, y, FIGURE_PT, fmax(foot - y, LEAST_MAP_PT)};
    const ww_shown_ground shown = ww_draw_air_map(cr, map, scene, about);
    y += map.height + 14;
    y += ww_draw_air_map_key(cr, (ww_point){MARGIN_PT, y}, full_pt, scene, shown);

    y = draw_heading(cr, (ww_point){MARGIN_PT, y + GAP_PT}, full_pt, "Along the way");
    y = draw_prose(cr, (ww_point){MARGIN_PT, y - 4}, full_pt, WW_LEFT,
                   ww_path_words(about, params->units).text);
    ww_draw_air_profile(cr, (ww_box){MARGIN_PT, y + 14, full_pt, PROFILE_PT}, scene, about);

    y += 14 + PROFILE_PT + GAP_PT;
    draw_heading(cr, (ww_point){MARGIN_PT, y}, FIGURE_PT, "The year");
    y = draw_heading(cr, (ww_point){right, y}, right_pt, "Where the wind blows from");
    ww_draw_climate_chart(cr, (ww_box){MARGIN_PT, y, FIGURE_PT, CHART_PT}, &about->place,
                          params->units);
    ww_draw_wind_rose(cr, (ww_box){right, y, right_pt, CHART_PT}, &about->place, params->units);
    sheet->height_pt = y + CHART_PT + GUTTER_PT;
    return WW_OK;
}
