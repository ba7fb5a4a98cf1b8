// The upper half of the comparison: each month's two winds, and the list in the margin.
#include "render/compare/callouts.h"
#include "render/compare/sections.h"
#include "render/ink/palette.h"
#include "render/layers/flow/wind.h"

enum {
    GLOBAL,
    DEFLECTED
};

typedef struct wind_pair {
    int month;
    ww_flow flows[WW_WINDS_COMPARED];
    ww_callouts callouts;
} wind_pair;

static bool is_stacked(const ww_rows *page) {
    return page->block.columns < WW_WINDS_COMPARED;
}

// Beside the next month's panels.
static ww_box list_box(const ww_rows *page) {
    const double panel_pt = page->blank.frame.height_pt;
    return (ww_box){ww_rows_column_left_pt(page, page->block.columns),
                    page->next_pt + WW_PANEL_HEADING_PT,
                    page->plan.width_pt - ww_block_width_pt(&page->block) - WW_GUTTER_PT,
                    is_stacked(page) ? 2 * panel_pt + WW_PANEL_HEADING_PT : panel_pt};
}

static void add_headings(ww_rows *page) {
    static const ww_column_heading side_by_side[WW_WINDS_COMPARED] = {
        {"Global wind", "as if no terrain were in its way"},
        {"Deflected wind", "it parts round high ground, funnels through gaps and rests behind"}};
    static const ww_column_heading stacked = {
        "Global wind, and deflected wind below it",
        "the wind parts round high ground, funnels through gaps and rests behind"};
    const ww_box list = list_box(page);
    ww_rows_head(page, list.left, list.width,
                 (ww_column_heading){"Jets and wakes", "where it races and where it rests"});
    ww_rows_head_columns(page, is_stacked(page) ? &stacked : side_by_side);
}

static ww_label panel_heading(const ww_rows *page, int month, int wind) {
    const char *when = month == WW_WHOLE_YEAR ? "The whole year" : ww_month_name(month);
    if (!is_stacked(page)) {
        return ww_label_of("%s", when);
    }
    return ww_label_of("%s, %s wind", when, wind == GLOBAL ? "global" : "deflected");
}

static ww_status measure_pair(ww_rows *page, wind_pair *pair) {
    ww_panel panel = page->blank;
    panel.month = pair->month;
    if (!ww_sample_wind(&pair->flows[GLOBAL], &page->arena, &panel, WW_WIND_GLOBAL) ||
        !ww_sample_wind(&pair->flows[DEFLECTED], &page->arena, &panel, WW_WIND_DEFLECTED)) {
        return ww_fail_memory(page->error);
    }
    return ww_choose_callouts(&pair->callouts, &panel, &page->arena, page->error);
}

// A narrow jet may run off the scale's end. Stretching it for that would pale all the rest.
static float top_m_per_s(ww_arena *arena, const wind_pair *pair) {
    return ww_max(ww_flow_strong_m_per_s(arena, &pair->flows[GLOBAL]),
                  ww_flow_strong_m_per_s(arena, &pair->flows[DEFLECTED]));
}

// One tint runs over land and sea, so the usual fine coastline is easily lost.
static void draw_bold_coast(ww_panel *panel) {
    const ww_scale at_zero = {.count = 1};
    ww_draw_field_lines(panel, &panel->landscape->shore, &at_zero, (ww_span){-1, 1},
                        (ww_field_pen){.opacity = 0.6F, .width_pt = 1.8, .fewest_points = 8});
}

static ww_status add_pair(ww_rows *page, const wind_pair *pair, const ww_scale *scale, bool is_last,
                          ww_span *shown) {
    const double spacing_pt = 24; // wider than on a map, since the sheet is seen whole
    const double list_end_pt =
        ww_list_callouts(page->sheet->cr, &pair->callouts, &page->blank, list_box(page));
    ww_streamlines lines[WW_WINDS_COMPARED];
    for (int wind = GLOBAL; wind <= DEFLECTED; wind++) {
        lines[wind] = (ww_streamlines){&pair->flows[wind], page->blank.frame, spacing_pt,
                                       .calm_m_per_s = WW_CALM_M_PER_S};
        const ww_streamlines *like = wind == DEFLECTED ? &lines[GLOBAL] : NULL;
        ww_panel panel;
        WW_TRY(ww_rows_begin_panel(page, &panel));
        panel.bold_relief = true;
        shown->high = ww_max(shown->high,
                             ww_paint_wind(&panel, &lines[wind], like, &page->arena, scale).high);
        draw_bold_coast(&panel);
        if (wind == DEFLECTED) {
            ww_mark_callouts(&panel, &pair->callouts);
        }
        WW_TRY(ww_rows_add_panel(page, &panel, panel_heading(page, pair->month, wind).text,
                                 is_last && (wind == DEFLECTED || !is_stacked(page))));
    }
    page->next_pt = fmax(page->next_pt, list_end_pt);
    return WW_OK;
}

ww_status ww_add_wind_section(ww_rows *page, const int months[]) {
    WW_TRY(ww_rows_begin_block(page));
    const int count = page->block.rows * page->block.columns / WW_WINDS_COMPARED;
    wind_pair *pairs = WW_NEW(&page->arena, wind_pair, count);
    if (!pairs) {
        return ww_fail_memory(page->error);
    }
    float strong_m_per_s = 0;
    int lettered = 0;
    for (wind_pair *pair = pairs; pair < pairs + count; pair++) {
        pair->month = months[pair - pairs];
        pair->callouts.lettered_before = lettered;
        WW_TRY(measure_pair(page, pair));
        lettered += pair->callouts.count;
        strong_m_per_s = ww_max(strong_m_per_s, top_m_per_s(&page->arena, pair));
    }
    const ww_scale scale =
        ww_bold_speed_scale_m_per_s(ww_panel_units(&page->blank), strong_m_per_s);
    add_headings(page);
    ww_span shown = {0};
    for (int index = 0; index < count; index++) {
        WW_TRY(add_pair(page, &pairs[index], &scale, index == count - 1, &shown));
    }
    ww_legend legend = {0};
    ww_legend_add_speeds(&legend, &page->blank, &scale, shown);
    ww_rows_add_legend(page, &legend);
    ww_rows_add_scale_bar(page);
    return WW_OK;
}
