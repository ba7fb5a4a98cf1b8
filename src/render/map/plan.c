#include "render/map/plan.h"

#include "render/layers/layers.h"

static const double WIDEST_MAP_PT = 1840;
static const double TALLEST_MAP_PT = 1500;

bool ww_shows_seasons(const ww_scene_params *params) {
    return params->seasons &&
           (ww_layer_kind_of(params->layer)->whole_year || params->layer == WW_LAYER_BIOMES);
}

// On a small picture the legend shrinks less than the map, so that it can still be read.
static double legend_zoom(const ww_scene_params *params, double sheet_pt) {
    const double least_px_per_pt = 0.5;
    const double most_zoom = 1.7;
    return params->width_px > 0
               ? fmax(fmin(least_px_per_pt * sheet_pt / params->width_px, most_zoom), 1)
               : 1;
}

// Two by two, or in a row if the map is tall.
static ww_map_plan plan_seasons(const ww_terrain *view, const ww_scene_params *params) {
    const bool tall = ww_projected_proportions(view, params) < 0.7;
    ww_map_plan plan = {WW_SEASONS, tall ? WW_SEASONS : 2,
                        .map_pt = ceil(ww_projected_width(view, params, tall ? 600 : 1100, 1000))};
    plan.sheet_pt = fmax(plan.columns * (plan.map_pt + WW_MAP_GUTTER_PT) - WW_MAP_GUTTER_PT, 1200) +
                    2 * WW_MAP_MARGIN_PT;
    plan.legend_zoom = legend_zoom(params, plan.sheet_pt);
    return plan;
}

// A wide map has its legend below, and any other at its right.
ww_map_plan ww_plan_map(const ww_terrain *view, const ww_scene_params *params) {
    if (ww_shows_seasons(params)) {
        return plan_seasons(view, params);
    }
    const double fitted_pt = ww_projected_width(view, params, WIDEST_MAP_PT, TALLEST_MAP_PT);
    if (fitted_pt >= WIDEST_MAP_PT) {
        const double sheet_pt = fitted_pt + 2 * WW_MAP_MARGIN_PT;
        return (ww_map_plan){1, 1, fitted_pt, sheet_pt, false, legend_zoom(params, sheet_pt)};
    }
    const double map_pt = ceil(fmin(fitted_pt, TALLEST_MAP_PT));
    const double rest_pt = WW_MAP_MARGIN_PT + map_pt + WW_LEGEND_GAP_PT + WW_MAP_MARGIN_PT / 2;
    const double zoom = legend_zoom(params, rest_pt + WW_SIDE_LEGEND_PT);
    return (ww_map_plan){1, 1, map_pt, rest_pt + zoom * WW_SIDE_LEGEND_PT, true, zoom};
}

double ww_map_width_pt(const ww_terrain *view) {
    const ww_scene_params plain = WW_PLAIN_SCENE_PARAMS;
    return ww_plan_map(view, &plain).map_pt;
}
