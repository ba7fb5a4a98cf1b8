// The sheet that shows what the terrain does: large maps of the wind, over smaller ones of the rain
// and the biomes.
#include "render/compare/comparison.h"

#include "render/compare/sections.h"

// Returns how many there are. One wind that is given for the whole year needs only one row.
static int choose_months(const ww_scene *scene, int months[WW_MOST_WIND_MONTHS]) {
    const ww_scene_params *params = &scene->params;
    if (params->month != WW_NOT_GIVEN || !isnan(scene->model->planet.wind[0])) {
        months[0] = params->month == WW_NOT_GIVEN ? WW_WHOLE_YEAR : params->month;
        return 1;
    }
    months[0] = 1;
    months[1] = 7;
    return 2;
}

// Panels of any shape have about one area. Two long strips would be too small side by side, so
// they lie one above the other.
static ww_block fit_winds(const ww_scene *scene, int months) {
    const double side_pt = 1050; // of a square map
    const double longest_pt = 1500;
    const double narrowest_pt = 600;
    const double strip_proportions = 2.5;
    const double proportions =
        ww_projected_proportions(&scene->model->terrains.view, &scene->params);
    if (proportions > strip_proportions) {
        return ww_fit_block(scene, 1, WW_WINDS_COMPARED * months,
                            (ww_box){.width = 2400, .height = 680}, narrowest_pt);
    }
    const ww_box box = {.width = fmin(side_pt * sqrt(proportions), longest_pt),
                        .height = longest_pt};
    return ww_fit_block(scene, WW_WINDS_COMPARED, months, box, narrowest_pt);
}

static ww_block fit_climates(const ww_scene *scene, double width_pt) {
    const double column_pt = floor((width_pt + WW_GUTTER_PT) / WW_CLIMATE_COLUMNS - WW_GUTTER_PT);
    return ww_fit_block(scene, WW_CLIMATE_COLUMNS, WW_CLIMATE_ROWS,
                        (ww_box){.width = column_pt, .height = 900}, column_pt);
}

static ww_status add_sections(ww_rows *page, const int months[]) {
    WW_TRY(ww_add_wind_section(page, months));
    return ww_add_climate_section(page);
}

ww_status ww_compose_comparison(const ww_scene *scene, const void *context, ww_sheet *sheet,
                                ww_error *error) {
    const ww_scene_params *params = &scene->params;
    if (params->against_month != WW_NOT_GIVEN) {
        return ww_compose_months(scene, context, sheet, error);
    }
    const double list_pt = 480;
    int months[WW_MOST_WIND_MONTHS];
    const ww_block winds = fit_winds(scene, choose_months(scene, months));
    const double width_pt = ww_block_width_pt(&winds) + WW_GUTTER_PT + list_pt;
    const ww_block blocks[] = {winds, fit_climates(scene, width_pt)};
    const ww_rows_plan plan = {
        "What the terrain does to the wind and the rain", width_pt,         .default_px_per_pt = 1,
        .block_count = sizeof blocks / sizeof *blocks,    .blocks = blocks, .tracks = context};
    ww_rows page;
    const ww_status status = ww_rows_begin(&page, scene, sheet, plan, error);
    return ww_rows_end(&page, status == WW_OK ? add_sections(&page, months) : status);
}
