// Which of the generator's cells are neighbours, and the pack that follows from that.
#include <stdlib.h>

#include "import/azgaar.h"

void ww_find_nearby(const ww_azgaar_world *world, int cell, int reach, ww_nearby *nearby) {
    nearby->centre = world->cells[cell].at;
    nearby->reach = reach;
    nearby->count = 0;
    for (int row = cell / world->columns - reach; row <= cell / world->columns + reach; row++) {
        for (int step = -reach; step <= reach; step++) {
            const int column = cell % world->columns + step;
            const int other = row * world->columns + column;
            if (row >= 0 && row < world->rows && column >= 0 && column < world->columns &&
                other != cell) {
                nearby->cells[nearby->count] = other;
                nearby->points[nearby->count++] = world->cells[other].at;
            }
        }
    }
}

// Two cells are neighbours if some stretch of their bisector is nearer to them than to any other.
bool ww_borders_on(const ww_nearby *nearby, int index) {
    const ww_point a = nearby->centre;
    const ww_point b = nearby->points[index];
    double to = nearby->reach / fmax(hypot(b.x - a.x, b.y - a.y), 1e-3);
    double from = -to;
    for (int i = 0; i < nearby->count && from < to; i++) {
        const ww_point c = nearby->points[i];
        const double side = (c.y - a.y) * (b.x - a.x) - (c.x - a.x) * (b.y - a.y);
        const double room = ((c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y)) / 2;
        if (i == index) {
            continue;
        }
        if (side == 0 && room < 0) {
            return false;
        }
        to = side > 0 ? fmin(to, room / side) : to;
        from = side < 0 ? fmax(from, room / side) : from;
    }
    return from < to;
}

enum {
    REACH = 3 // no circle this wide is empty of points
};

// The boundary's points, listed under the cells nearest to them. A link is an index plus 1.
typedef struct ring {
    const ww_point *points;
    int *first, *next;
} ring;

static void add_boundary(ww_nearby *nearby, const ring *boundary, int cell) {
    for (int link = boundary->first[cell]; link > 0 && nearby->count < WW_MOST_NEARBY;
         link = boundary->next[link - 1]) {
        nearby->cells[nearby->count] = -1;
        nearby->points[nearby->count++] = boundary->points[link - 1];
    }
}

// A cell on a shore adds a point halfway to each later neighbour of its kind that is a spacing or
// more away, unless it borders on the boundary. Their order is not known, so each gets their mean.
static int count_midpoints(const ww_azgaar_world *world, const ring *boundary, int cell,
                           ww_point *mean) {
    ww_nearby nearby;
    ww_find_nearby(world, cell, REACH, &nearby);
    const int in_grid = nearby.count;
    add_boundary(&nearby, boundary, cell);
    for (int i = 0; i < in_grid; i++) {
        add_boundary(&nearby, boundary, nearby.cells[i]);
    }
    for (int i = in_grid; i < nearby.count; i++) {
        if (ww_borders_on(&nearby, i)) {
            return 0;
        }
    }
    int count = 0;
    *mean = nearby.centre;
    for (int i = 0; i < in_grid; i++) {
        const ww_point a = nearby.centre;
        const ww_point b = nearby.points[i];
        if (nearby.cells[i] > cell &&
            world->cells[nearby.cells[i]].coast_steps == world->cells[cell].coast_steps &&
            hypot(b.x - a.x, b.y - a.y) >= 1 && ww_borders_on(&nearby, i)) {
            count++;
            mean->x += ((a.x + b.x) / 2 - mean->x) / count;
            mean->y += ((a.y + b.y) / 2 - mean->y) / count;
        }
    }
    return count;
}

// The pack has the land, the water beside it, and three in four of the next cells of the sea.
static bool is_packed(const ww_azgaar_world *world, int index) {
    const ww_azgaar_cell *cell = &world->cells[index];
    return cell->coast_steps == -2 ? index % 4 != 0 && !cell->lake
                                   : ww_is_land_cell(cell) || cell->coast_steps == -1;
}

void ww_rebuild_pack(ww_azgaar_world *world, const ww_point *boundary, int boundary_count,
                     int count, ww_arena *arena) {
    const int cells = world->columns * world->rows;
    const ring listed = {boundary, WW_NEW(arena, int, cells),
                         WW_NEW(arena, int, boundary_count + 1)};
    ww_pack_cell *pack = WW_NEW(arena, ww_pack_cell, count);
    if (arena->failed) {
        return;
    }
    for (int i = 0; i < boundary_count; i++) {
        const int cell = (int)ww_clamp_double(boundary[i].y, 0, world->rows - 1) * world->columns +
                         (int)ww_clamp_double(boundary[i].x, 0, world->columns - 1);
        listed.next[i] = listed.first[cell];
        listed.first[cell] = i + 1;
    }
    int made = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (!is_packed(world, cell)) {
            continue;
        }
        const ww_azgaar_cell *own = &world->cells[cell];
        ww_point mean = own->at;
        const int midpoints =
            abs(own->coast_steps) == 1 ? count_midpoints(world, &listed, cell, &mean) : 0;
        if (made + midpoints >= count) {
            return;
        }
        for (int i = 0; i <= midpoints; i++) {
            pack[made++] = (ww_pack_cell){i == 0 ? own->at : mean, cell};
        }
    }
    world->pack = pack;
    world->pack_count = made == count ? count : 0;
}
