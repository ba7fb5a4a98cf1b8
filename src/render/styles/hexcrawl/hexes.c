#include "render/styles/hexcrawl/hexes.h"

bool ww_crawl_survey(ww_crawl *crawl, ww_panel *panel) {
    const ww_table_grid *grid = &crawl->grid;
    crawl->hexes = WW_NEW(&panel->arena, ww_crawl_hex, grid->columns * grid->rows);
    ww_table_hex *line = WW_NEW(&panel->arena, ww_table_hex, grid->columns);
    if (panel->arena.failed) {
        return false;
    }
    for (int row = 0; row < grid->rows && ww_panel_report(panel, "hexes", (double)row / grid->rows);
         row++) {
        ww_summarise_table_row(panel->scene->model, grid, row, line);
        for (const ww_table_hex *hex = line; hex < line + grid->columns; hex++) {
            *ww_crawl_hex_at(crawl, hex->cell) = (ww_crawl_hex){
                (uint8_t)hex->climate.biome, (uint8_t)hex->landform, hex->land_share > 0,
                ww_month_value(&hex->wind.u_m_per_s, crawl->month),
                ww_month_value(&hex->wind.v_m_per_s, crawl->month)};
        }
    }
    return !panel->cancelled;
}

// It is measured on a shrunken hex, which is on the picture even where the whole one is cut.
double ww_crawl_room_pt(const ww_table_grid *grid, const ww_frame *frame, ww_table_cell cell) {
    const double shrunk = 0.01;
    const ww_lat_lon centre = ww_table_centre(grid, cell);
    const ww_point middle = ww_frame_point_pt(frame, centre);
    double least_pt = INFINITY;
    for (int side = 0; side < 6; side++) {
        const ww_lat_lon from = ww_place_between(centre, ww_table_corner(grid, cell, side), shrunk);
        const ww_lat_lon to =
            ww_place_between(centre, ww_table_corner(grid, cell, (side + 1) % 6), shrunk);
        if (ww_frame_joins(frame, centre, from) && ww_frame_joins(frame, centre, to)) {
            const ww_point a = ww_frame_point_pt(frame, from);
            const ww_point b = ww_frame_point_pt(frame, to);
            const double area =
                (a.x - middle.x) * (b.y - middle.y) - (a.y - middle.y) * (b.x - middle.x);
            least_pt = fmin(least_pt, fabs(area) / ww_point_distance(a, b));
        }
    }
    return isfinite(least_pt) ? 2 * least_pt / shrunk : 0;
}

// From a place on the picture, as far toward another as the picture goes.
static void trace_toward(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const int halvings = 8;
    if (!ww_frame_shows(frame, from)) {
        return;
    }
    double share = ww_frame_joins(frame, from, to) ? 1 : 0;
    for (int halving = 1; share < 1 && halving <= halvings; halving++) {
        const double further = share + ldexp(1, -halving);
        share = ww_frame_joins(frame, from, ww_place_between(from, to, further)) ? further : share;
    }
    const ww_point start = ww_frame_point_pt(frame, from);
    const ww_point end = ww_frame_point_pt(frame, ww_place_between(from, to, share));
    cairo_move_to(cr, start.x, start.y);
    cairo_line_to(cr, end.x, end.y);
}

// In pieces, since a long side curves in most projections.
static void trace_side(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const double longest_deg = 2;
    const int pieces = (int)ceil(
        fmin(hypot(to.lat_deg - from.lat_deg, to.lon_deg - from.lon_deg), 360) / longest_deg);
    for (int piece = 0; piece < pieces; piece++) {
        const ww_lat_lon start = ww_place_between(from, to, (double)piece / pieces);
        const ww_lat_lon end = ww_place_between(from, to, (piece + 1.0) / pieces);
        trace_toward(cr, frame, start, end);
        if (!ww_frame_joins(frame, start, end)) {
            trace_toward(cr, frame, end, start);
        }
    }
}

// A hex adds its east side and its two northern ones, and any other that no neighbour will.
void ww_trace_crawl_row(cairo_t *cr, const ww_table_grid *grid, const ww_frame *frame, int row) {
    const bool last_row = row == grid->rows - 1;
    const bool shifted = row % 2 == 1;
    for (int column = 0; column < grid->columns; column++) {
        const ww_table_cell cell = {column, row};
        const bool adds[6] = {true,
                              true,
                              last_row || (shifted && column == grid->columns - 1),
                              last_row || (!shifted && column == 0),
                              column == 0,
                              true};
        for (int side = 0; side < 6; side++) {
            if (adds[side]) {
                trace_side(cr, frame, ww_table_corner(grid, cell, side),
                           ww_table_corner(grid, cell, (side + 1) % 6));
            }
        }
    }
}
