// One layer as a finished map.
#include "render/map.h"

#include "render/layers.h"
#include "render/render.h"
#include "render/sheet.h"
#include "render/styles/style.h"

static const double MARGIN_PT = 80;
static const double WIDEST_MAP_PT = 1840;
static const double TALLEST_MAP_PT = 1500;
static const double SIDE_LEGEND_PT = 380;
static const double LEGEND_GAP_PT = 56;

typedef struct map_plan {
    double map_pt, sheet_pt; // widths
    bool legend_beside;
} map_plan;

// A wide map has its legend below, and any other at its right.
static map_plan plan_for(const ww_terrain *view) {
    const double fitted_pt = ww_fitted_width(view, WIDEST_MAP_PT, TALLEST_MAP_PT);
    if (fitted_pt >= WIDEST_MAP_PT) {
        return (map_plan){fitted_pt, fitted_pt + 2 * MARGIN_PT, false};
    }
    const double map_pt = ceil(fmin(fitted_pt, TALLEST_MAP_PT));
    return (map_plan){map_pt, MARGIN_PT + map_pt + LEGEND_GAP_PT + SIDE_LEGEND_PT + MARGIN_PT / 2,
                      true};
}

double ww_map_width_pt(const ww_terrain *view) {
    return plan_for(view).map_pt;
}

// Under the user's own title, the subtitle says what the default title would have.
static ww_label subtitle_of(const ww_world *world) {
    const ww_options *options = ww_world_options(world);
    const ww_layer_kind *kind = ww_layer_kind_of(options->layer);
    const int month = ww_month_shown(options, options->layer);
    const char *what = ww_own_title(world)[0] ? kind->title : "";
    const char *when = "";
    if (kind->whole_year) {
        when = month == WW_WHOLE_YEAR ? kind->whole_year : ww_month_name(month);
    }
    return ww_label_of("%s%s%s", what, what[0] && when[0] ? "  ·  " : "", when);
}

static ww_status compose(ww_sheet *sheet, const map_plan *plan, ww_panel *panel, ww_error *error) {
    const ww_options *options = ww_world_options(panel->world);
    const ww_layer_kind *kind = ww_layer_kind_of(options->layer);
    const char *own_title = ww_own_title(panel->world);
    const double top_pt = ww_sheet_add_titles(sheet, own_title[0] ? own_title : kind->title,
                                              subtitle_of(panel->world).text);
    ww_status status = ww_panel_begin(panel, error);
    if (status != WW_OK) {
        return status;
    }
    ww_set_inks(panel->cr, ww_look_inks(sheet->look));
    ww_legend legend = {0};
    (options->layer == WW_LAYER_BIOMES ? ww_look_of(options->style)->draw : kind->draw)(panel,
                                                                                        &legend);
    status = ww_sheet_add_panel(sheet, panel, (ww_point){MARGIN_PT, top_pt},
                                (ww_graticule){130, true, true, true}, error);
    if (status != WW_OK) {
        return status;
    }
    const double foot_pt = top_pt + panel->frame.height_pt + LEGEND_GAP_PT;
    const ww_point corner = plan->legend_beside
                                ? (ww_point){MARGIN_PT + plan->map_pt + LEGEND_GAP_PT, top_pt - 12}
                                : (ww_point){MARGIN_PT, foot_pt};
    const double legend_pt = ww_draw_legend(sheet->cr, &legend, corner,
                                            plan->legend_beside ? SIDE_LEGEND_PT : plan->map_pt);
    sheet->height_pt = fmax(foot_pt + 20, corner.y + legend_pt + 44);
    return WW_OK;
}

ww_status ww_compose_map(const ww_world *world, const void *context, ww_sheet *sheet,
                         ww_error *error) {
    (void)context;
    const ww_terrain *view = ww_world_view(world);
    const ww_options *options = ww_world_options(world);
    const map_plan plan = plan_for(view);
    *sheet = ww_sheet_begin_in(ww_look_of(options->style), world, plan.sheet_pt, 1);
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {world, ww_frame_of(view, plan.map_pt * sheet->px_per_pt, sheet->px_per_pt),
                      &landscape, .month = ww_month_shown(options, options->layer)};
    // The margins are at least this tall, so most sizes are refused before any work is done.
    const double least_height_px = panel.frame.height_px + 200 * sheet->px_per_pt;
    ww_status status = ww_check_picture_size(sheet->width_px, least_height_px, error);
    if (status == WW_OK) {
        status = ww_landscape_build(&landscape, &arena, view, &panel.frame,
                                    ww_world_progress(world), error);
    }
    if (status == WW_OK) {
        status = compose(sheet, &plan, &panel, error);
    }
    ww_arena_free(&arena);
    return status;
}

ww_status ww_render_map(const ww_world *world, cairo_surface_t **picture, ww_error *error) {
    return ww_render_sheet(world, ww_compose_map, NULL, picture, error);
}
