#include "render/voyage/extent.h"

#include "base/maths.h"

// Columns or rows. On a map that wraps, columns may run on past its edges.
typedef struct stretch {
    int first, count;
} stretch;

ww_extent ww_extent_begin(const ww_terrain *view, ww_arena *arena) {
    return (ww_extent){view, WW_NEW(arena, bool, view->width), .top = view->height - 1};
}

static double column_deg(const ww_terrain *view) {
    return ww_lon_span_deg(view->bounds) / view->width;
}

static double row_deg(const ww_terrain *view) {
    return ww_lat_span_deg(view->bounds) / view->height;
}

void ww_extent_add(ww_extent *extent, ww_lat_lon place) {
    const ww_terrain *view = extent->view;
    const ww_lat_lon inside = ww_nearest_within(view->bounds, place);
    const int column = (int)((inside.lon_deg - view->bounds.west_deg) / column_deg(view));
    const int row = ww_clamp_int((int)((view->bounds.north_deg - inside.lat_deg) / row_deg(view)),
                                 0, view->height - 1);
    if (extent->columns) {
        extent->columns[ww_clamp_int(column, 0, view->width - 1)] = true;
    }
    extent->top = row < extent->top ? row : extent->top;
    extent->bottom = row > extent->bottom ? row : extent->bottom;
}

// All but the widest gap. A map that does not wrap has its gap at the edges.
static stretch columns_held(const ww_extent *extent) {
    const int width = extent->view->width;
    int first = -1;
    int last = 0;
    stretch across_edge = {0, width};
    for (int column = 0; column < width; column++) {
        if (extent->columns[column]) {
            if (first >= 0 && width - (column - last) + 1 < across_edge.count) {
                across_edge = (stretch){column, width - (column - last) + 1};
            }
            first = first < 0 ? column : first;
            last = column;
        }
    }
    const stretch within = {first < 0 ? 0 : first, last - first + 1};
    return ww_bounds_wrap(extent->view->bounds) && across_edge.count < within.count ? across_edge
                                                                                    : within;
}

static stretch widened(stretch held, double wanted, int most, bool wraps) {
    const int count = (int)fmin(ceil(wanted), most);
    const int first = held.first - (count - held.count) / 2;
    return (stretch){wraps ? first : ww_clamp_int(first, 0, most - count), count};
}

static ww_terrain copy_part(const ww_terrain *view, stretch columns, stretch rows,
                            ww_arena *arena) {
    const size_t count = (size_t)columns.count * (size_t)rows.count;
    const double west_deg = view->bounds.west_deg + columns.first * column_deg(view);
    const double north_deg = view->bounds.north_deg - rows.first * row_deg(view);
    const ww_terrain part = {columns.count,
                             rows.count,
                             {fmax(north_deg - rows.count * row_deg(view), view->bounds.south_deg),
                              north_deg, west_deg, west_deg + columns.count * column_deg(view)},
                             WW_NEW(arena, float, count),
                             WW_NEW(arena, uint8_t, count),
                             view->lake ? WW_NEW(arena, uint8_t, count) : NULL};
    for (int row = 0; row < rows.count && !arena->failed; row++) {
        for (int column = 0; column < columns.count; column++) {
            const size_t to = (size_t)row * (size_t)columns.count + (size_t)column;
            const size_t from = (size_t)(rows.first + row) * (size_t)view->width +
                                (size_t)ww_wrap_int(columns.first + column, view->width);
            part.elevation_m[to] = view->elevation_m[from];
            part.land[to] = view->land[from];
            if (view->lake && part.lake) {
                part.lake[to] = view->lake[from];
            }
        }
    }
    return part;
}

ww_terrain ww_extent_part(const ww_extent *extent, ww_arena *arena) {
    const double margin_share = 0.14; // of the longer side, all round
    const double fewest_columns = 48;
    const double narrowest = 1.3, widest = 2; // width over height
    const double most_share_worth_cutting = 0.6;
    const ww_terrain *view = extent->view;
    if (!extent->columns) {
        return *view;
    }
    const stretch across = columns_held(extent);
    const stretch down = {extent->top, extent->bottom - extent->top + 1};
    const double margins = 2 * margin_share * fmax(across.count, down.count);
    const double width = fmax(across.count + margins, fewest_columns);
    const double height = down.count + margins;
    const stretch columns =
        widened(across, fmax(width, narrowest * height), view->width, ww_bounds_wrap(view->bounds));
    const stretch rows = widened(down, fmax(height, width / widest), view->height, false);
    const bool parted = across.first + across.count > view->width;
    const double share = (double)columns.count / view->width * rows.count / view->height;
    return parted || share < most_share_worth_cutting ? copy_part(view, columns, rows, arena)
                                                      : *view;
}
