// The water of the view, coarse enough to search. A grid of cells is laid over it, and each piece
// of water that is joined within a cell is a node. So a strait one pixel wide stays open, and an
// isthmus one pixel wide stays shut, whatever the cells' size.
#include <stdlib.h>
#include <string.h>

#include "voyage/router.h"

// Less than half a pixel, so that a channel one pixel wide stays open.
static const double clearance_px = 0.3;

ww_sea_mask ww_sea_mask_of(const ww_terrain *view, double radius_km) {
    const ww_bounds bounds = view->bounds;
    return (ww_sea_mask){.view = view,
                         .wraps = ww_bounds_wrap(bounds),
                         .pixel_lon_deg = ww_lon_span_deg(bounds) / view->width,
                         .pixel_lat_deg = ww_lat_span_deg(bounds) / view->height,
                         .km_per_deg = radius_km * WW_RAD_PER_DEG};
}

ww_point ww_map_point_of(const ww_sea_mask *mask, ww_lat_lon place) {
    const ww_bounds bounds = mask->view->bounds;
    const double lon_deg = ww_bounds_nearest_lon_deg(bounds, place.lon_deg);
    return (ww_point){
        ww_clamp_double((lon_deg - bounds.west_deg) / mask->pixel_lon_deg, 0, mask->view->width),
        ww_clamp_double((bounds.north_deg - place.lat_deg) / mask->pixel_lat_deg, 0,
                        mask->view->height)};
}

ww_lat_lon ww_place_of_point(const ww_sea_mask *mask, ww_point point) {
    return (ww_lat_lon){mask->view->bounds.north_deg - point.y * mask->pixel_lat_deg,
                        mask->view->bounds.west_deg + point.x * mask->pixel_lon_deg};
}

int ww_pixel_of_point(const ww_sea_mask *mask, ww_point point) {
    const ww_terrain *view = mask->view;
    const int x = (int)floor(point.x);
    return ww_clamp_int((int)point.y, 0, view->height - 1) * view->width +
           ww_index_within(x, view->width, mask->wraps);
}

ww_point ww_middle_of_pixel(const ww_sea_mask *mask, int pixel) {
    const int row = pixel / mask->view->width;
    return (ww_point){pixel % mask->view->width + 0.5, row + 0.5};
}

static bool is_on_map(const ww_sea_mask *mask, ww_point point) {
    return point.y >= 0 && point.y <= mask->view->height &&
           (mask->wraps || (point.x >= 0 && point.x <= mask->view->width));
}

static bool has_land(const ww_sea_mask *mask, int row, int first, int last) {
    const int width = mask->view->width;
    const uint8_t *land = &mask->view->land[(size_t)row * width];
    if (first >= 0 && last < width) {
        return memchr(&land[first], 1, last - first + 1);
    }
    for (int x = first; x <= last; x++) {
        if (land[ww_index_within(x, width, mask->wraps)]) {
            return true;
        }
    }
    return false;
}

bool ww_is_clear(const ww_sea_mask *mask, ww_point from, ww_point to) {
    if (!is_on_map(mask, from) || !is_on_map(mask, to)) {
        return false;
    }
    const ww_point top = from.y < to.y ? from : to;
    const ww_point bottom = from.y < to.y ? to : from;
    const bool level = bottom.y - top.y < 1e-9;
    const double slope = level ? 0 : (bottom.x - top.x) / (bottom.y - top.y);
    const int last_row = ww_clamp_int((int)(bottom.y + clearance_px), 0, mask->view->height - 1);
    for (int row = (int)(top.y - clearance_px); row <= last_row; row++) {
        const double above = row - clearance_px - top.y;
        const double below = bottom.y - (row + 1 + clearance_px);
        const double enters = top.x + (above > 0 ? above * slope : 0);
        const double leaves = bottom.x - (below > 0 ? below * slope : 0);
        const double west = enters < leaves ? enters : leaves;
        const double east = enters < leaves ? leaves : enters;
        if (has_land(mask, row, (int)floor(west - clearance_px), (int)floor(east + clearance_px))) {
            return false;
        }
    }
    return true;
}

enum {
    SIDES = 4,
    MOST_CELL_SIDE_PX = 256 // so that a cell's nodes can be counted in 16 bits
};

static int first_pixel_of(int cell, int cells, int pixels) {
    return (int)(((int64_t)cell * pixels + cells - 1) / cells);
}

ww_pixel_box ww_box_of_cell(const ww_sea_graph *graph, int cell) {
    const ww_terrain *view = graph->mask.view;
    const int column = cell % graph->columns;
    const int row = cell / graph->columns;
    return (ww_pixel_box){first_pixel_of(column, graph->columns, view->width),
                          first_pixel_of(row, graph->rows, view->height),
                          first_pixel_of(column + 1, graph->columns, view->width),
                          first_pixel_of(row + 1, graph->rows, view->height)};
}

int ww_node_of(const ww_sea_graph *graph, int pixel) {
    const ww_terrain *view = graph->mask.view;
    if (view->land[pixel]) {
        return WW_NO_NODE;
    }
    const int column = (int)((int64_t)(pixel % view->width) * graph->columns / view->width);
    const int row = (int)((int64_t)(pixel / view->width) * graph->rows / view->height);
    return graph->first_nodes[row * graph->columns + column] + graph->pieces[pixel];
}

int ww_pixel_beside(const ww_sea_mask *mask, int pixel, int side) {
    const int width = mask->view->width;
    const int x = pixel % width + (side == 0) - (side == 2);
    const int y = pixel / width + (side == 1) - (side == 3);
    if (y < 0 || y >= mask->view->height || (!mask->wraps && (x < 0 || x >= width))) {
        return -1;
    }
    return y * width + (x + width) % width;
}

static int area_of(ww_pixel_box box) {
    return (box.right - box.left) * (box.bottom - box.top);
}

// Whether it is all water.
static bool is_open_cell(const ww_sea_graph *graph, int cell) {
    const int node = graph->largest_nodes[cell];
    return node != WW_NO_NODE &&
           graph->nodes[node].pixel_count == area_of(ww_box_of_cell(graph, cell));
}

static bool holds(const ww_terrain *view, ww_pixel_box box, bool land) {
    for (int y = box.top; y < box.bottom; y++) {
        if (memchr(&view->land[y * view->width + box.left], land, box.right - box.left)) {
            return true;
        }
    }
    return false;
}

// Returns how many pieces the cell's water is in. `water` has room for any cell.
static int divide_cell(ww_sea_graph *graph, ww_pixel_box box, ww_patches *water) {
    const ww_terrain *view = graph->mask.view;
    const bool has_water = holds(view, box, false);
    if (!has_water || !holds(view, box, true)) {
        return has_water;
    }
    const ww_grid cell = {box.right - box.left, box.bottom - box.top,
                          .classes = water->grid.classes};
    const int corner = box.top * view->width + box.left;
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            cell.classes[y * cell.width + x] = !view->land[corner + y * view->width + x];
        }
    }
    int count = 0;
    for (ww_restart_patches(water, &cell); ww_next_patch(water); count++) {
        for (const int *at = water->cells; at < water->cells + water->count; at++) {
            graph->pieces[corner + *at / cell.width * view->width + *at % cell.width] =
                (uint16_t)count;
        }
    }
    return count;
}

static double squared_px(ww_point one, ww_point other) {
    return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y);
}

static void find_centres(const ww_sea_graph *graph, ww_pixel_box box, ww_sea_node *nodes) {
    const ww_terrain *view = graph->mask.view;
    const ww_point centre = {(box.left + box.right) / 2.0, (box.top + box.bottom) / 2.0};
    if (!holds(view, box, true)) {
        nodes->centre = (ww_point){floor(centre.x) + 0.5, floor(centre.y) + 0.5};
        nodes->pixel_count = area_of(box);
        return;
    }
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const ww_point point = {x + 0.5, y + 0.5};
            ww_sea_node *node = &nodes[graph->pieces[y * view->width + x]];
            if (!view->land[y * view->width + x] &&
                (node->pixel_count++ == 0 ||
                 squared_px(point, centre) <= squared_px(node->centre, centre))) {
                node->centre = point;
            }
        }
    }
}

static void describe_nodes(ww_sea_graph *graph, int cell) {
    int largest = WW_NO_NODE;
    if (graph->first_nodes[cell] < graph->first_nodes[cell + 1]) {
        largest = graph->first_nodes[cell];
        find_centres(graph, ww_box_of_cell(graph, cell), &graph->nodes[largest]);
    }
    for (int node = graph->first_nodes[cell]; node < graph->first_nodes[cell + 1]; node++) {
        graph->nodes[node].cell = cell;
        if (graph->nodes[node].pixel_count > graph->nodes[largest].pixel_count) {
            largest = node;
        }
    }
    graph->largest_nodes[cell] = largest;
}

// Without `links` yet it counts them; with it, it fills each node's from the back.
static void link_side(ww_sea_graph *graph, ww_pixel_box box, int side) {
    const ww_terrain *view = graph->mask.view;
    const bool upright = side % 2 == 0;
    const int length = upright ? box.bottom - box.top : box.right - box.left;
    const int step = upright ? view->width : 1;
    int inner = (side == 1 ? box.bottom - 1 : box.top) * view->width +
                (side == 0 ? box.right - 1 : box.left);
    int outer = ww_pixel_beside(&graph->mask, inner, side);
    bool was_open = false;
    for (int i = 0; i < length && outer >= 0; i++, inner += step, outer += step) {
        const bool open = !view->land[inner] && !view->land[outer];
        if (open && !was_open) {
            int *first = &graph->first_links[ww_node_of(graph, inner)];
            if (graph->links) {
                graph->links[--*first] = ww_node_of(graph, outer);
            } else {
                ++*first;
            }
        }
        was_open = open;
    }
}

static void link_cells(ww_sea_graph *graph) {
#pragma omp parallel for schedule(static, 256)
    for (int cell = 0; cell < graph->columns * graph->rows; cell++) {
        const ww_pixel_box box = ww_box_of_cell(graph, cell);
        for (int side = 0; side < SIDES && graph->largest_nodes[cell] != WW_NO_NODE; side++) {
            link_side(graph, box, side);
        }
    }
}

static void flood_sea(ww_sea_graph *graph, int start, int *stack) {
    int count = 0;
    stack[count++] = start;
    graph->nodes[start].sea = start;
    while (count > 0) {
        const int node = stack[--count];
        graph->seas[start].pixel_count += graph->nodes[node].pixel_count;
        for (int link = graph->first_links[node]; link < graph->first_links[node + 1]; link++) {
            if (graph->nodes[graph->links[link]].sea < 0) {
                graph->nodes[graph->links[link]].sea = start;
                stack[count++] = graph->links[link];
            }
        }
    }
}

static void mark_edge(ww_sea_graph *graph, int first, int step, int count) {
    for (int i = 0; i < count; i++) {
        const int node = ww_node_of(graph, first + i * step);
        if (node != WW_NO_NODE) {
            graph->seas[graph->nodes[node].sea].meets_edge = true;
        }
    }
}

// A sea takes the number of its first node.
static void find_seas(ww_sea_graph *graph, int *stack) {
    const ww_terrain *view = graph->mask.view;
    for (int node = 0; node < graph->node_count; node++) {
        graph->nodes[node].sea = -1;
    }
    for (int node = 0; node < graph->node_count; node++) {
        if (graph->nodes[node].sea < 0) {
            flood_sea(graph, node, stack);
        }
    }
    if (view->bounds.north_deg < 90 - graph->mask.pixel_lat_deg) {
        mark_edge(graph, 0, 1, view->width);
    }
    if (view->bounds.south_deg > -90 + graph->mask.pixel_lat_deg) {
        mark_edge(graph, (view->height - 1) * view->width, 1, view->width);
    }
    if (!graph->mask.wraps) {
        mark_edge(graph, 0, view->width, view->height);
        mark_edge(graph, view->width - 1, view->width, view->height);
    }
}

static bool find_nodes(ww_sea_graph *graph, int side_px, ww_arena *arena) {
    const ww_terrain *view = graph->mask.view;
    const int cells = graph->columns * graph->rows;
    graph->first_nodes = WW_NEW(arena, int, cells + 1);
    graph->largest_nodes = WW_NEW(arena, int, cells);
    graph->pieces = WW_NEW(arena, uint16_t, view->width * view->height);
    uint8_t *wet = WW_NEW(arena, uint8_t, side_px * side_px);
    ww_patches water = ww_patches_of(arena, &(ww_grid){side_px, side_px, .classes = wet});
    if (arena->failed) {
        return false;
    }
    for (int cell = 0; cell < cells; cell++) {
        graph->node_count += divide_cell(graph, ww_box_of_cell(graph, cell), &water);
        graph->first_nodes[cell + 1] = graph->node_count;
    }
    graph->nodes = WW_NEW(arena, ww_sea_node, graph->node_count + 1);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for schedule(static, 256)
    for (int cell = 0; cell < cells; cell++) {
        describe_nodes(graph, cell);
    }
    return true;
}

static bool find_links(ww_sea_graph *graph, ww_arena *arena) {
    graph->first_links = WW_NEW(arena, int, graph->node_count + 1);
    if (arena->failed) {
        return false;
    }
    link_cells(graph);
    for (int node = 0; node < graph->node_count; node++) {
        graph->first_links[node + 1] += graph->first_links[node];
    }
    graph->links = WW_NEW(arena, int, graph->first_links[graph->node_count] + 1);
    if (arena->failed) {
        return false;
    }
    link_cells(graph);
    return true;
}

bool ww_build_sea_graph(ww_sea_graph *graph, ww_sea_mask mask, int most_cells, ww_arena *arena) {
    const ww_terrain *view = mask.view;
    const int side_px = ww_clamp_int(
        (int)ceil(sqrt((double)view->width * view->height / most_cells)), 1, MOST_CELL_SIDE_PX);
    *graph = (ww_sea_graph){.mask = mask,
                            .columns = (view->width + side_px - 1) / side_px,
                            .rows = (view->height + side_px - 1) / side_px};
    if (!find_nodes(graph, side_px, arena) || !find_links(graph, arena)) {
        return false;
    }
    graph->seas = WW_NEW(arena, ww_sea, graph->node_count + 1);
    int *stack = WW_NEW(arena, int, graph->node_count + 1);
    if (arena->failed) {
        return false;
    }
    find_seas(graph, stack);
    return true;
}

// The straight legs that a search may take from a node: to the largest nodes of cells near by, in
// many directions, where no land is in the way.

enum {
    REACH_CELLS = 4,       // along a cell's longer side
    MOST_NARROW_CELLS = 24 // along its shorter side
};

typedef struct step {
    int columns, rows;
} step;

// The shortest step that keeps near enough to a bearing, or else the one that keeps nearest.
static step step_toward(double bearing_rad, double width_per_height, step most) {
    const double near_enough = cos(0.4 * 2 * WW_PI / WW_DIRECTIONS);
    const double east = sin(bearing_rad);
    const double north = cos(bearing_rad);
    const double cells = fmax(fabs(east) / width_per_height, fabs(north));
    step best = {0};
    double best_cos = -1;
    for (int length = 1; length <= MOST_NARROW_CELLS && best_cos < near_enough; length++) {
        const step next = {(int)lround(length * east / width_per_height / cells),
                           (int)lround(length * north / cells)};
        if (length > 1 && (abs(next.columns) > most.columns || abs(next.rows) > most.rows)) {
            break;
        }
        const double across = next.columns * width_per_height;
        const double next_cos = (across * east + next.rows * north) / hypot(across, next.rows);
        if (next_cos > best_cos + 1e-9) {
            best = next;
            best_cos = next_cos;
        }
    }
    return best;
}

// Cells narrow toward the poles, so each row has steps of its own. Returns how many.
static int find_steps(const ww_sea_graph *graph, int row, step steps[WW_DIRECTIONS]) {
    const ww_bounds bounds = graph->mask.view->bounds;
    const double height_deg = ww_lat_span_deg(bounds) / graph->rows;
    const double width_per_height =
        ww_lon_span_deg(bounds) / graph->columns / height_deg *
        cos((bounds.north_deg - (row + 0.5) * height_deg) * WW_RAD_PER_DEG);
    const step most = {(int)ceil(REACH_CELLS / fmin(width_per_height, 1)),
                       (int)ceil(REACH_CELLS * fmax(width_per_height, 1))};
    int count = 0;
    for (int direction = 0; direction < WW_DIRECTIONS; direction++) {
        const step next =
            step_toward(2 * WW_PI * direction / WW_DIRECTIONS, width_per_height, most);
        if (count == 0 || next.columns != steps[count - 1].columns ||
            next.rows != steps[count - 1].rows) {
            steps[count++] = next;
        }
    }
    return count;
}

static int node_at(const ww_sea_graph *graph, int column, int row) {
    const bool beyond = column < 0 || column >= graph->columns;
    if (row < 0 || row >= graph->rows || (beyond && !graph->mask.wraps)) {
        return WW_NO_NODE;
    }
    return graph->largest_nodes[row * graph->columns +
                                (beyond ? ww_wrap_int(column, graph->columns) : column)];
}

// For each corner of the grid, how many cells north-west of it hold any land.
static void sum_land_cells(const ww_sea_graph *graph, int *land_sums) {
    const int stride = graph->columns + 1;
    for (int row = 0; row < graph->rows; row++) {
        int in_row = 0;
        for (int column = 0; column < graph->columns; column++) {
            in_row += !is_open_cell(graph, row * graph->columns + column);
            land_sums[(row + 1) * stride + column + 1] =
                land_sums[row * stride + column + 1] + in_row;
        }
    }
}

// Whether all the cells round a step are water, which spares a look at their pixels.
static bool is_offshore(const ww_sea_graph *graph, const int *land_sums, int column, int row,
                        step by) {
    const int left = by.columns < 0 ? column + by.columns : column;
    const int right = left + abs(by.columns) + 1;
    const int *top = &land_sums[(by.rows > 0 ? row - by.rows : row) * (graph->columns + 1)];
    const int *bottom = top + (abs(by.rows) + 1) * (graph->columns + 1);
    return left >= 0 && right <= graph->columns &&
           bottom[right] - bottom[left] == top[right] - top[left];
}

static void find_edges_of_row(const ww_sea_graph *graph, const int *land_sums, int row,
                              ww_sea_edges *edges) {
    step steps[WW_DIRECTIONS];
    const int step_count = find_steps(graph, row, steps);
    const int *first_nodes = &graph->first_nodes[row * graph->columns];
    for (int node = first_nodes[0]; node < first_nodes[graph->columns]; node++) {
        const ww_point from = graph->nodes[node].centre;
        const int column = graph->nodes[node].cell % graph->columns;
        int count = 0;
        for (int i = 0; i < step_count; i++) {
            const int to = node_at(graph, column + steps[i].columns, row - steps[i].rows);
            if (to != WW_NO_NODE &&
                (is_offshore(graph, land_sums, column, row, steps[i]) ||
                 ww_is_clear(&graph->mask, from,
                             ww_map_point_near(&graph->mask, graph->nodes[to].centre, from)))) {
                edges[node].to[count++] = to;
            }
        }
        if (count < WW_DIRECTIONS) {
            edges[node].to[count] = WW_NO_NODE;
        }
    }
}

const ww_sea_edges *ww_find_sea_edges(const ww_sea_graph *graph, ww_arena *arena) {
    ww_sea_edges *edges = WW_NEW(arena, ww_sea_edges, graph->node_count + 1);
    int *land_sums = WW_NEW(arena, int, (graph->columns + 1) * (graph->rows + 1));
    if (arena->failed) {
        return NULL;
    }
    sum_land_cells(graph, land_sums);
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < graph->rows; row++) {
        find_edges_of_row(graph, land_sums, row, edges);
    }
    return edges;
}
