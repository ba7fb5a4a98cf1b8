// Finding shapes in a grid: patches of one class, the outlines round them, and contours.
#include "grid/grid.h"

#include <limits.h>
#include <string.h>

ww_patches ww_patches_of(ww_arena *arena, const ww_grid *grid) {
    return (ww_patches){*grid, .cells = WW_NEW(arena, int, ww_grid_cells(grid)),
                        .seen = WW_NEW(arena, uint8_t, ww_grid_cells(grid))};
}

void ww_restart_patches(ww_patches *patches, const ww_grid *grid) {
    patches->grid = *grid;
    patches->next_start = 0;
    memset(patches->seen, 0, ww_grid_cells(grid));
}

WW_INLINE bool joins_patch(void *context, int from, int to) {
    const ww_patches *patches = context;
    if (patches->seen[to] || patches->grid.classes[to] != patches->grid.classes[from]) {
        return false;
    }
    patches->seen[to] = 1;
    return true;
}

bool ww_next_patch(ww_patches *patches) {
    ww_patches own = *patches; // which the compiler can tell that no mark overwrites
    const size_t cells = ww_grid_cells(&own.grid);
    size_t start = own.next_start;
    while (start < cells && (own.seen[start] || own.grid.classes[start] == 0)) {
        static const uint8_t none[16] = {0};
        const bool clear = start + sizeof none <= cells &&
                           memcmp(own.grid.classes + start, none, sizeof none) == 0;
        start += clear ? sizeof none : 1;
    }
    patches->next_start = start;
    patches->count = 0;
    if (start == cells) {
        return false;
    }
    own.seen[start] = 1;
    own.cells[0] = (int)start;
    ww_flood flood = {own.cells, 1};
    if (own.by_corners) {
        ww_flood_fill(&flood, &own.grid, WW_8_CONNECTED, INT_MAX, joins_patch, &own);
    } else {
        ww_flood_fill(&flood, &own.grid, WW_4_CONNECTED, INT_MAX, joins_patch, &own);
    }
    patches->count = flood.count;
    return true;
}

ww_pixel_box ww_box_round(const ww_patches *patch) {
    const int width = patch->grid.width;
    ww_pixel_box box = {INT_MAX, patch->cells[0] / width, 0, 0};
    for (int i = 0; i < patch->count; i++) {
        box.left = ww_clamp_int(patch->cells[i] % width, 0, box.left);
        box.right = ww_clamp_int(patch->cells[i] % width + 1, box.right, INT_MAX);
        box.bottom = ww_clamp_int(patch->cells[i] / width + 1, box.bottom, INT_MAX);
    }
    return box;
}

void ww_fill_patch(const ww_patches *patch, uint8_t *classes, uint8_t class) {
    for (int i = 0; i < patch->count; i++) {
        classes[patch->cells[i]] = class;
    }
}

bool ww_patch_reaches_edge(const ww_patches *patch) {
    for (int i = 0; i < patch->count; i++) {
        const ww_adjacent beside = ww_adjacent_to(&patch->grid, patch->cells[i]);
        for (int side = 0; side < 4; side++) {
            if (beside.at[side] == patch->cells[i]) {
                return true;
            }
        }
    }
    return false;
}

// The bits of an outline's marks.
enum {
    INSIDE = 1,
    TOP_TRACED = 2,
};

typedef struct offset {
    int x, y;
} offset;

// East, south, west and north: each is a right turn from the last.
static const offset HEADINGS[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// A cell's side, walked with that cell on the right.
typedef struct cell_side {
    offset cell;
    int heading;
} cell_side;

ww_outlines ww_outlines_of(ww_arena *arena, const ww_grid *grid) {
    return (ww_outlines){grid, arena, .marks = WW_NEW(arena, uint8_t, ww_grid_cells(grid))};
}

static offset moved(offset from, int heading) {
    return (offset){from.x + HEADINGS[heading % 4].x, from.y + HEADINGS[heading % 4].y};
}

// -1 off the grid.
static int byte_at(const ww_grid *grid, const uint8_t *bytes, int x, int y) {
    const bool on_grid = x >= 0 && x < grid->width && y >= 0 && y < grid->height;
    return on_grid ? bytes[(size_t)y * (size_t)grid->width + (size_t)x] : -1;
}

static bool is_inside(const ww_outlines *outlines, offset cell) {
    return byte_at(outlines->grid, outlines->marks, cell.x, cell.y) > 0;
}

// Where a patch meets itself at a corner, crossing over parts the hole from the outer ring.
static cell_side next_side(const ww_outlines *outlines, cell_side at, bool crosses_corners) {
    const offset ahead = moved(at.cell, at.heading);
    const offset ahead_left = moved(ahead, at.heading + 3);
    const bool open = is_inside(outlines, ahead);
    if ((open || crosses_corners) && is_inside(outlines, ahead_left)) {
        return (cell_side){ahead_left, (at.heading + 3) % 4};
    }
    return open ? (cell_side){ahead, at.heading} : (cell_side){at.cell, (at.heading + 1) % 4};
}

// Whether three or more borders meet at this corner of the cells, or it is a corner of the grid.
static bool is_junction(const ww_grid *grid, int x, int y) {
    const int around[] = {
        byte_at(grid, grid->classes, x - 1, y - 1), byte_at(grid, grid->classes, x, y - 1),
        byte_at(grid, grid->classes, x, y), byte_at(grid, grid->classes, x - 1, y)};
    int borders = 0;
    for (int i = 0; i < 4; i++) {
        borders += around[i] != around[(i + 1) % 4];
    }
    return borders > 2 || ((x == 0 || x == grid->width) && (y == 0 || y == grid->height));
}

static void add_point(ww_outlines *outlines, ww_point point) {
    if (outlines->count == outlines->room) {
        const int room = 2 * outlines->room + 256;
        ww_point *points = WW_NEW(outlines->arena, ww_point, room);
        if (!points) {
            return;
        }
        if (outlines->points) {
            memcpy(points, outlines->points, (size_t)outlines->count * sizeof *points);
        }
        outlines->points = points;
        outlines->room = room;
    }
    outlines->points[outlines->count++] = point;
}

// The line from a side's middle to the next one's, by way of the corner between them or not.
typedef struct joint {
    cell_side next;
    offset corner;
    bool by_corner;
    offset leaving, arriving; // directions
} joint;

static joint joint_after(const ww_outlines *outlines, cell_side at, bool of_patch) {
    const ww_grid *grid = outlines->grid;
    joint way = {next_side(outlines, at, of_patch),
                 .corner = {at.cell.x + (at.heading < 2), at.cell.y + (at.heading % 3 != 0)}};
    way.by_corner = of_patch ? is_junction(grid, way.corner.x, way.corner.y)
                             : way.corner.x % grid->width == 0 || way.corner.y % grid->height == 0;
    const offset before = HEADINGS[at.heading];
    const offset after = HEADINGS[way.next.heading];
    const offset straight = {before.x + after.x, before.y + after.y};
    way.leaving = way.by_corner ? before : straight;
    way.arriving = way.by_corner ? after : straight;
    return way;
}

static bool bends(offset from, offset to) {
    return from.x * to.y != from.y * to.x;
}

static ww_point middle_of(cell_side at) {
    const offset outward = HEADINGS[(at.heading + 3) % 4];
    return (ww_point){at.cell.x + 0.5 + 0.5 * outward.x, at.cell.y + 0.5 + 0.5 * outward.y};
}

// Does nothing unless a ring that is still to be traced runs along the top of the cell. Only bends
// become points, and a patch's junctions, and the place where a mask's ring starts.
static void trace_ring(ww_outlines *outlines, int cell, bool of_patch, ww_line_visitor *visit,
                       void *context) {
    const int width = outlines->grid->width;
    if (outlines->marks[cell] != INSIDE || (cell >= width && outlines->marks[cell - width])) {
        return;
    }
    const cell_side start = {{cell % width, cell / width}, 0};
    outlines->count = 0;
    if (!of_patch) {
        add_point(outlines, middle_of(start));
    }
    joint way = joint_after(outlines, start, of_patch);
    for (bool closed = false; !closed;) {
        if (way.by_corner && (of_patch || bends(way.leaving, way.arriving))) {
            add_point(outlines, (ww_point){way.corner.x, way.corner.y});
        }
        const cell_side at = way.next;
        const offset arriving = way.arriving;
        outlines->marks[at.cell.y * width + at.cell.x] |= at.heading == 0 ? TOP_TRACED : 0;
        closed = at.heading == 0 && at.cell.x == start.cell.x && at.cell.y == start.cell.y;
        way = joint_after(outlines, at, of_patch);
        if (bends(arriving, way.leaving) && (of_patch || !closed)) {
            add_point(outlines, middle_of(at));
        }
    }
    if (outlines->count > 0) {
        add_point(outlines, outlines->points[0]);
    }
    if (!outlines->arena->failed) {
        visit(context, outlines->points, outlines->count);
    }
}

void ww_trace_mask(ww_outlines *outlines, ww_line_visitor *visit, void *context) {
    const size_t cells = ww_grid_cells(outlines->grid);
    for (size_t cell = 0; cell < cells; cell++) {
        outlines->marks[cell] = outlines->grid->classes[cell] ? INSIDE : 0;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        if (outlines->marks[cell]) {
            trace_ring(outlines, (int)cell, false, visit, context);
        }
    }
    memset(outlines->marks, 0, cells);
}

void ww_trace_patch(ww_outlines *outlines, const ww_patches *patch, ww_line_visitor *visit,
                    void *context) {
    for (int i = 0; i < patch->count; i++) {
        outlines->marks[patch->cells[i]] = INSIDE;
    }
    for (int i = 0; i < patch->count; i++) {
        trace_ring(outlines, patch->cells[i], true, visit, context);
    }
    for (int i = 0; i < patch->count; i++) {
        outlines->marks[patch->cells[i]] = 0;
    }
}

// Corners are the grid's cell centres, with one more ring beyond them so that lines reach the
// edge. A square's corners, and the sides that start at them, run clockwise from its north-west.
static const int CORNERS[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const int BEYOND_SIDE[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

typedef struct crossing {
    int column, row; // of a square's north-west corner, from -1
    int side;
} crossing;

static size_t square_count(const ww_grid *grid) {
    return (size_t)(grid->width + 1) * (size_t)(grid->height + 1);
}

bool ww_contours_begin(ww_contours *contours, ww_arena *arena, const ww_grid *grid, ww_point size) {
    *contours = (ww_contours){grid, size, WW_NEW(arena, uint8_t, square_count(grid)),
                              WW_NEW(arena, ww_point, 2 * square_count(grid) + 1)};
    return !arena->failed;
}

static bool is_square(const ww_grid *grid, int column, int row) {
    return column >= -1 && column < grid->width && row >= -1 && row < grid->height;
}

static uint8_t *crossed_sides(const ww_contours *contours, crossing at) {
    return &contours->crossed[(size_t)(at.row + 1) * (size_t)(contours->grid->width + 1) +
                              (size_t)(at.column + 1)];
}

static bool is_crossed(const ww_contours *contours, crossing at) {
    return *crossed_sides(contours, at) >> at.side & 1;
}

static float corner_value(const ww_grid *grid, crossing at, int turns) {
    const int *corner = CORNERS[(at.side + turns) % 4];
    return ww_grid_value(grid, at.column + corner[0], at.row + corner[1]);
}

// Lines enter a square by a side that rises through the level, and leave by one that falls.
static bool is_entry(const ww_grid *grid, crossing at, float level) {
    return corner_value(grid, at, 0) < level && corner_value(grid, at, 1) >= level;
}

static ww_point crossing_point(const ww_contours *contours, crossing at, float level) {
    const ww_grid *grid = contours->grid;
    const float start = corner_value(grid, at, 0);
    const double share = (level - start) / (corner_value(grid, at, 1) - start);
    const int *from = CORNERS[at.side];
    const int *to = CORNERS[(at.side + 1) % 4];
    const double x = at.column + 0.5 + from[0] + share * (to[0] - from[0]);
    const double y = at.row + 0.5 + from[1] + share * (to[1] - from[1]);
    return (ww_point){x / grid->width * contours->size.x, y / grid->height * contours->size.y};
}

static int follow(ww_contours *contours, crossing at, float level) {
    const ww_grid *grid = contours->grid;
    int count = 0;
    contours->points[count++] = crossing_point(contours, at, level);
    while (is_square(grid, at.column, at.row) && !is_crossed(contours, at)) {
        *crossed_sides(contours, at) |= (uint8_t)(1 << at.side);
        do {
            at.side = (at.side + 1) % 4;
        } while (corner_value(grid, at, 1) >= level);
        contours->points[count++] = crossing_point(contours, at, level);
        at = (crossing){at.column + BEYOND_SIDE[at.side][0], at.row + BEYOND_SIDE[at.side][1],
                        (at.side + 2) % 4};
    }
    return count;
}

static void trace_square(ww_contours *contours, crossing at, float level, bool border_only,
                         ww_line_visitor *visit, void *context) {
    const ww_grid *grid = contours->grid;
    for (at.side = 0; at.side < 4; at.side++) {
        const bool inner =
            is_square(grid, at.column + BEYOND_SIDE[at.side][0], at.row + BEYOND_SIDE[at.side][1]);
        if (inner != border_only && is_entry(grid, at, level) && !is_crossed(contours, at)) {
            visit(context, contours->points, follow(contours, at, level));
        }
    }
}

// Whether the level passes among the corners of `count` squares of a row.
WW_VECTORISED static bool passes_among(const ww_grid *grid, int first, int count, int row,
                                       float level) {
    const float *north = ww_grid_row(grid, ww_clamp_int(row, 0, grid->height - 1));
    const float *south = ww_grid_row(grid, ww_clamp_int(row + 1, 0, grid->height - 1));
    const int west = ww_grid_column(grid, first);
    const int east = ww_grid_column(grid, first + count);
    int above = (north[west] >= level) + (south[west] >= level) + (north[east] >= level) +
                (south[east] >= level);
    for (int column = first + 1; column < first + count; column++) {
        above += (north[column] >= level) + (south[column] >= level);
    }
    return above > 0 && above < 2 * (count + 1);
}

void ww_trace_contours(ww_contours *contours, float level, ww_line_visitor *visit, void *context) {
    const int stretch = 33; // of squares that are passed over at once
    const ww_grid *grid = contours->grid;
    memset(contours->crossed, 0, square_count(grid));
    // Open lines go first, so that none is picked up in its middle.
    for (int row = -1; row < grid->height; row++) {
        const int step = row < 0 || row == grid->height - 1 ? 1 : grid->width;
        for (int column = -1; column < grid->width; column += step) {
            trace_square(contours, (crossing){column, row, 0}, level, true, visit, context);
        }
    }
    for (int row = -1; row < grid->height; row++) {
        for (int first = -1; first < grid->width; first += stretch) {
            const int count = ww_clamp_int(grid->width - first, 1, stretch);
            const int end = passes_among(grid, first, count, row, level) ? first + count : first;
            for (int column = first; column < end; column++) {
                if (passes_among(grid, column, 1, row, level)) {
                    trace_square(contours, (crossing){column, row, 0}, level, false, visit,
                                 context);
                }
            }
        }
    }
}
