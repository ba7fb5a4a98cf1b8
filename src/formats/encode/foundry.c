// A scene for Foundry VTT, and its picture. Foundry's hexes are regular and a whole number of
// pixels across, so the picture is drawn to fit them: it is the box round all the table's hexes.
#include "base/units.h"
#include "formats/encode/encode.h"
#include "render/layers/layers.h"
#include "render/map/map.h"
#include "render/styles/styles.h"

enum {
    LEAST_HEX_PX = 20, // that Foundry takes
    SMALL_HEX_PX = 50,
    USUAL_HEX_PX = 100,
    USUAL_SIDE_PX = 4096,
    LONG_SIDE_PX = 8192, // that nearly every graphics card can hold
    // The types of grid whose first hex is whole.
    EVEN_ROWS_GRID = 3,
    EVEN_COLUMNS_GRID = 5,
};

typedef struct board {
    ww_table_grid grid;
    int hex_px;        // flat to flat
    ww_point pitch_px; // from column to column, and from row to row
    int width_px, height_px;
} board;

// Hexes shrink to keep the picture to its usual size, and to its longest once they are small.
static double usual_hex_px(double longer_side_hexes) {
    const double roomy_px =
        ww_clamp_double(USUAL_SIDE_PX / longer_side_hexes, SMALL_HEX_PX, USUAL_HEX_PX);
    return 2 * floor(fmin(roomy_px, LONG_SIDE_PX / longer_side_hexes) / 2);
}

static ww_status plan_board(const ww_scene *scene, board *plan, ww_error *error) {
    const double rounding_px = 1e-6;
    const ww_table_grid *grid = &plan->grid;
    WW_TRY(ww_plan_scene_hexes(scene, &plan->grid, error));
    const ww_bounds extent = ww_table_extent(grid);
    const ww_point pitches = ww_table_point(grid, (ww_lat_lon){extent.south_deg, extent.east_deg});
    const ww_point pitch =
        grid->flat_topped ? (ww_point){sqrt(3) / 2, 1} : (ww_point){1, sqrt(3) / 2};
    const ww_point hexes = {pitches.x * pitch.x, pitches.y * pitch.y};
    const int asked_px = scene->params.width_px;
    const double hex_px =
        asked_px > 0 ? round(asked_px / hexes.x) : usual_hex_px(fmax(hexes.x, hexes.y));
    if (hex_px < LEAST_HEX_PX) {
        return ww_fail(
            error, WW_BAD_OPTION,
            "%d by %d hexes would be under the %d pixels each that Foundry needs; give a "
            "larger {hex-size}, {crop} the map, or give {width} %.0f",
            grid->columns, grid->rows, LEAST_HEX_PX, ceil(LEAST_HEX_PX * hexes.x));
    }
    const ww_point size_px = {ceil(hex_px * hexes.x - rounding_px),
                              ceil(hex_px * hexes.y - rounding_px)};
    WW_TRY(ww_check_picture_size(size_px.x, size_px.y, error));
    *plan = (board){
        *grid, (int)hex_px, {hex_px * pitch.x, hex_px * pitch.y}, (int)size_px.x, (int)size_px.y};
    return WW_OK;
}

ww_status ww_plan_foundry_scene(const ww_scene *scene, const char *name, ww_stage *needs,
                                ww_error *error) {
    (void)name;
    *needs = WW_STAGE_CLIMATE;
    return plan_board(scene, &(board){0}, error);
}

// The ground at the view's edge runs on to fill the outer hexes, as far as the planet does.
static ww_frame frame_of(const ww_terrain *view, const board *plan) {
    const ww_table_grid *grid = &plan->grid;
    ww_bounds shown = ww_table_extent(grid);
    shown.east_deg = shown.west_deg + plan->width_px / plan->pitch_px.x * grid->column_deg;
    shown.south_deg = shown.north_deg - plan->height_px / plan->pitch_px.y * grid->row_deg;
    const double hair_deg = 1e-7; // or rounding would drop the lines along the picture's edge
    const ww_bounds ground = {shown.south_deg - hair_deg, shown.north_deg + hair_deg,
                              shown.west_deg - hair_deg, shown.east_deg + hair_deg};
    const ww_bounds sides = ww_bounds_wrap(ground) ? view->bounds : ground;
    const double px_per_pt =
        ww_fitted_width(view, plan->width_px, plan->height_px) / ww_map_width_pt(view);
    ww_frame frame = ww_frame_with_projection(
        (ww_frame){plan->width_px, plan->height_px, plan->width_px / px_per_pt,
                   plan->height_px / px_per_pt, px_per_pt,
                   .bounds = {fmax(ground.south_deg, -90), fmin(ground.north_deg, 90),
                              sides.west_deg, sides.east_deg}});
    frame.projection.window = (ww_box){
        (shown.west_deg - frame.projection.centre_lon_deg) * WW_RAD_PER_DEG,
        -shown.north_deg * WW_RAD_PER_DEG, (shown.east_deg - shown.west_deg) * WW_RAD_PER_DEG,
        ww_lat_span_deg(shown) * WW_RAD_PER_DEG};
    return frame;
}

static ww_status draw_board(const ww_scene *scene, const board *plan, ww_arena *arena,
                            cairo_surface_t **picture, ww_error *error) {
    const ww_terrain *view = &scene->model->terrains.view;
    ww_landscape landscape;
    ww_panel panel = {scene, frame_of(view, plan), &landscape,
                      .month = ww_month_shown(&scene->params, scene->params.layer)};
    ww_legend *unused = WW_NEW(arena, ww_legend, 1);
    WW_TRY(unused ? ww_landscape_build(&landscape, arena, &scene->model->terrains.fine,
                                       &panel.frame, &scene->model->progress, error)
                  : ww_fail_memory(error));
    WW_TRY(ww_panel_begin(&panel, error));
    ww_set_inks(panel.cr, ww_theme_inks(ww_theme_of(scene->params.style)));
    ww_draw_map_content(&panel, NULL, unused);
    return ww_panel_finish(&panel, picture, error);
}

ww_status ww_encode_foundry_picture(const ww_output *out, const ww_scene *scene, ww_error *error) {
    board plan;
    WW_TRY(plan_board(scene, &plan, error));
    g_autoptr(cairo_surface_t) picture = NULL;
    ww_arena arena = {0};
    const ww_status status = draw_board(scene, &plan, &arena, &picture, error);
    ww_arena_free(&arena);
    WW_TRY(status);
    return ww_encode_png(out, picture, true, NAN, error);
}

// Version 14 looks for the picture in a level, and earlier ones in the scene itself.
ww_status ww_encode_foundry_scene(const ww_output *out, const ww_scene *scene,
                                  const char *picture_name, ww_error *error) {
    const char *const level = "defaultLevel0000";
    const double grid_opacity = 0.2;
    board plan;
    WW_TRY(plan_board(scene, &plan, error));
    ww_note_table_grid(scene->notes, scene->model, &plan.grid);
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISTANCE);
    g_autofree char *title = ww_export_title(scene);
    g_autofree char *address = g_uri_escape_string(picture_name, NULL, false);
    json_t *grid = json_pack(
        "{si si sf ss sf}", "type", plan.grid.flat_topped ? EVEN_COLUMNS_GRID : EVEN_ROWS_GRID,
        "size", plan.hex_px, "distance", ww_rounded(ww_in_unit(unit, plan.grid.size_km), 3),
        "units", unit.symbol, "alpha", grid_opacity);
    json_t *levels =
        json_pack("[{ss ss s{ss}}]", "_id", level, "name", title, "background", "src", address);
    json_auto_t *document =
        json_pack("{ss si si si sb s{ss} so so ss}", "name", title, "width", plan.width_px,
                  "height", plan.height_px, "padding", 0, "tokenVision", false, "background", "src",
                  address, "grid", grid, "levels", levels, "initialLevel", level);
    if (!document) {
        return ww_fail_memory(error);
    }
    (void)json_dumpf(document, out->stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    return ww_encode_text(out, "\n", error);
}
