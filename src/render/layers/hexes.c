// The layer that shows the solver's grid, each hex flat in the colour of its height.
#include "render/layers/layers.h"

static const double ROW_PITCH = 0.86602540378443865; // of a regular hex's width

typedef struct hex_hit {
    int column, row;
    double distance_squared; // in hex widths
} hex_hit;

// The two hexes nearest to a point, which is given in columns and rows from the north-west corner.
WW_INLINE void find_nearest(ww_point point, hex_hit nearest[2]) {
    nearest[0] = nearest[1] = (hex_hit){.distance_squared = INFINITY};
    const int upper_row = (int)floor(point.y - 0.5);
    for (int row = upper_row; row <= upper_row + 1; row++) {
        const int west_column = (int)floor(point.x - ww_hex_x(0, row));
        for (int column = west_column; column <= west_column + 1; column++) {
            const ww_point offset = {ww_hex_x(column, row) - point.x,
                                     (row + 0.5 - point.y) * ROW_PITCH};
            const hex_hit hit = {column, row, offset.x * offset.x + offset.y * offset.y};
            if (hit.distance_squared < nearest[0].distance_squared) {
                nearest[1] = nearest[0];
                nearest[0] = hit;
            } else if (hit.distance_squared < nearest[1].distance_squared) {
                nearest[1] = hit;
            }
        }
    }
}

static size_t hex_near(const ww_hex_grid *grid, int column, int row) {
    return ww_hex_index(grid,
                        grid->wraps ? ww_wrap_int(column, grid->columns)
                                    : ww_clamp_int(column, 0, grid->columns - 1),
                        ww_clamp_int(row, 0, grid->rows - 1));
}

typedef struct hex_look {
    ww_colour colour;
    float height_m;
} hex_look;

// Each hex is lit as a whole, by its rise from the hex to its north-west.
static hex_look hex_tint(const ww_scene *scene, const hex_hit *hit) {
    const float steep_m = 300;
    const ww_hex_grid *grid = &scene->model->hexes.grid;
    const float *heights_m = scene->model->hexes.relief.own.height_m;
    const size_t hex = hex_near(grid, hit->column, hit->row);
    if (scene->model->hexes.relief.own.land[hex] < 0.5F) {
        return (hex_look){ww_scale_colour(&ww_depth_scale_m, 300), 0};
    }
    const size_t north_west = hex_near(grid, hit->column - 1 + (hit->row & 1), hit->row - 1);
    const float rise_m = heights_m[hex] - heights_m[north_west];
    const float light = 0.6F * rise_m / (steep_m + fabsf(rise_m));
    return (hex_look){ww_shade(ww_scale_colour(&ww_height_scale_m, heights_m[hex]), light),
                      heights_m[hex]};
}

// Outlines fade as hexes shrink, before they can drown the colours or beat against the pixels.
static float outline_share(const ww_panel *panel, float hex_px, float edge_px) {
    const float width_px = ww_clamp(hex_px / 24, 0.7F, ww_max((float)panel->frame.px_per_pt, 0.7F));
    const float cover = ww_clamp(0.5F * width_px + 0.5F - edge_px, 0, ww_min(width_px, 1));
    return cover * (ww_is_overlay(panel) ? 0.8F * ww_smoothstep(0, 8, hex_px)
                                         : 0.4F * ww_smoothstep(2, 12, hex_px));
}

// A pixel's centre in columns and rows, and how that changes to the next pixel each way.
typedef struct grid_spot {
    ww_point at, across, down;
} grid_spot;

static ww_point grid_point(const ww_hex_grid *grid, ww_lat_lon place) {
    const ww_bounds *bounds = &grid->bounds;
    return (ww_point){(place.lon_deg - bounds->west_deg) / ww_lon_span_deg(*bounds) * grid->columns,
                      (bounds->north_deg - place.lat_deg) / ww_lat_span_deg(*bounds) * grid->rows};
}

static ww_point grid_step(const ww_hex_grid *grid, ww_point from, ww_lat_lon to) {
    const ww_point end = grid_point(grid, to);
    return (ww_point){remainder(end.x - from.x, grid->columns), end.y - from.y};
}

static void find_grid_spots(const ww_frame *frame, const ww_hex_grid *grid, const ww_run *run,
                            grid_spot spots[WW_RUN_PX]) {
    if (!frame->projection.in_use) {
        const double columns_per_px = (double)grid->columns / frame->width_px;
        for (int i = 0; i < WW_RUN_PX; i++) {
            spots[i] = (grid_spot){{(ww_run_column(run, i) + 0.5) * grid->columns / frame->width_px,
                                    (run->row + 0.5) * grid->rows / frame->height_px},
                                   {columns_per_px, 0},
                                   {0, columns_per_px / ROW_PITCH}};
        }
        return;
    }
    const ww_run next_row = ww_frame_run(frame, run->column, run->row + 1);
    const ww_run_places own = ww_frame_run_places(frame, run);
    const ww_run_places below = ww_frame_run_places(frame, &next_row);
    for (int i = 0; i < WW_RUN_PX; i++) {
        const ww_point at = grid_point(grid, own.of[i]);
        const ww_point back = grid_step(grid, at, own.of[i > 0 ? i - 1 : 1]);
        spots[i] = (grid_spot){at, back, grid_step(grid, at, below.of[i])};
    }
}

// The pixels in a hex's width, measured across the edge between two hexes.
WW_INLINE float hex_width_px(const grid_spot *spot, const hex_hit nearest[2]) {
    const float most_px = 1e6F;
    const double x =
        ww_hex_x(nearest[1].column, nearest[1].row) - ww_hex_x(nearest[0].column, nearest[0].row);
    const double y = (nearest[1].row - nearest[0].row) * ROW_PITCH * ROW_PITCH;
    return 1 / ww_max(ww_length((float)(x * spot->across.x + y * spot->across.y),
                                (float)(x * spot->down.x + y * spot->down.y)),
                      1 / most_px);
}

WW_INLINE hex_look look_at(const ww_panel *panel, const grid_spot *spot) {
    hex_hit nearest[2];
    find_nearest(spot->at, nearest);
    // Centres lie one width apart, which makes this the distance to the edge between them.
    const float hex_px = hex_width_px(spot, nearest);
    const float edge_px =
        hex_px * (float)(nearest[1].distance_squared - nearest[0].distance_squared) / 2;
    const float outline = outline_share(panel, hex_px, edge_px);
    if (ww_is_overlay(panel)) {
        return (hex_look){.colour = ww_with_alpha(ww_rgb(WW_INK), outline)};
    }
    hex_look tint = hex_tint(panel->scene, &nearest[0]);
    if (edge_px < 0.5F) {
        tint.colour =
            ww_blend(tint.colour, hex_tint(panel->scene, &nearest[1]).colour, 0.5F - edge_px);
    }
    tint.colour = ww_blend(tint.colour, ww_rgb(WW_INK), outline);
    return tint;
}

WW_VECTORISED static void grid_tint(const ww_panel *panel, const void *grid,
                                    const ww_pixel_span *span, ww_tints *tints) {
    grid_spot on_grid[WW_RUN_PX];
    find_grid_spots(&panel->frame, grid, &span->run, on_grid);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (span->share[i] > 0) {
            const hex_look look = look_at(panel, &on_grid[i]);
            ww_set_tint(tints, i, look.colour);
            tints->value[i] = look.height_m;
        }
    }
}

// A row's zigzag top, and its upright sides.
static void trace_row(cairo_t *cr, const ww_hex_grid *grid, int row) {
    const double peak_y = row - 1.0 / 6;
    const double shoulder_y = row + 1.0 / 6;
    for (int column = -1; column <= grid->columns; column++) {
        cairo_line_to(cr, ww_hex_x(column, row), peak_y);
        cairo_line_to(cr, ww_hex_x(column, row) + 0.5, shoulder_y);
    }
    for (int column = -1; column < grid->columns; column++) {
        cairo_move_to(cr, ww_hex_x(column, row) + 0.5, shoulder_y);
        cairo_line_to(cr, ww_hex_x(column, row) + 0.5, peak_y + 1);
    }
}

static void stroke_outlines(ww_panel *panel, const ww_hex_grid *grid) {
    cairo_t *cr = panel->cr;
    const double hex_pt = panel->frame.width_pt / grid->columns;
    ww_set_rgb(cr, WW_INK, 1);
    cairo_set_line_width(cr, fmin(hex_pt / 24, 1));
    for (int row = 0;
         row <= grid->rows && ww_panel_report(panel, "lines", row / (grid->rows + 1.0)); row++) {
        cairo_save(cr);
        cairo_scale(cr, hex_pt, panel->frame.height_pt / grid->rows);
        trace_row(cr, grid, row);
        cairo_restore(cr);
        cairo_stroke(cr);
    }
}

void ww_draw_hexes(ww_panel *panel, ww_legend *legend) {
    const ww_hex_grid *grid = &panel->scene->model->hexes.grid;
    // Outlines are traced only on a flat map; in a projection they are pixels on any surface.
    if (ww_is_overlay(panel) && !panel->frame.projection.in_use &&
        cairo_surface_get_type(cairo_get_target(panel->cr)) != CAIRO_SURFACE_TYPE_IMAGE) {
        stroke_outlines(panel, grid);
        return;
    }
    const ww_painted seen = ww_paint(panel, &(ww_shader){grid_tint, grid, .coast_opacity = 0.45F});
    const ww_scale heights = ww_scale_in(ww_panel_units(panel), WW_SCALE_HEIGHT);
    const bool by_peak = panel->scene->model->hex.hex_height == WW_HEX_HEIGHT_MAX;
    ww_legend_add_bar(
        legend,
        (ww_caption){by_peak ? "Greatest height in the hex" : "Mean height of the hex",
                     .unit = ww_panel_unit(panel, WW_HEIGHT)},
        &heights, seen.all);
    const double row_km =
        ww_lat_span_deg(grid->bounds) * WW_RAD_PER_DEG * grid->radius_km / grid->rows;
    const ww_unit unit = ww_panel_unit(panel, WW_DISTANCE);
    const double apart = ww_in_unit(unit, row_km);
    legend->note =
        ww_words_of("%d columns by %d rows of hexes; the rows lie %s apart.", grid->columns,
                    grid->rows, ww_unit_words(apart, apart < 10 ? 2 : 0, unit).text);
}
