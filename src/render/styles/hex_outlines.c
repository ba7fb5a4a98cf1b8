// Where the table's hexes lie on a picture, in any projection.
#include "render/styles/styles.h"

// It is measured on a shrunken hex, which is on the picture even where the whole one is cut.
double ww_hex_room_pt(const ww_table_grid *grid, const ww_frame *frame, ww_table_cell cell) {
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

// In a straight line of hexes, each adds the side to the next and the two to the line before, and
// any other that no neighbour will.
void ww_trace_hex_row(cairo_t *cr, const ww_table_grid *grid, const ww_frame *frame, int row) {
    const bool flat = grid->flat_topped;
    for (int column = 0; column < grid->columns; column++) {
        const ww_table_cell cell = {column, row};
        const bool first = (flat ? row : column) == 0;
        const bool last = flat ? row == grid->rows - 1 : column == grid->columns - 1;
        const bool last_line = flat ? column == grid->columns - 1 : row == grid->rows - 1;
        const bool shifted = (flat ? column : row) % 2 == 1;
        const bool adds[6] = {
            true,  true, last_line || (shifted && last), last_line || (!shifted && first),
            first, true};
        for (int side = 0; side < 6; side++) {
            if (adds[side]) {
                trace_side(cr, frame, ww_table_corner(grid, cell, side),
                           ww_table_corner(grid, cell, (side + 1) % 6));
            }
        }
    }
}
