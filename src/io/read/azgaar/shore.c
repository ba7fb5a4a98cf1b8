#include "io/read/azgaar/shore.h"

#include "base/maths.h"

enum {
    REACH = 2, // no Voronoi neighbour is more squares away
    MOST_NEARBY = (2 * REACH + 1) * (2 * REACH + 1),
};

typedef struct nearby {
    int count;
    int cells[MOST_NEARBY];
} nearby;

static nearby cells_round(const ww_azgaar_world *world, int index) {
    nearby found = {0};
    for (int row = index / world->columns - REACH; row <= index / world->columns + REACH; row++) {
        for (int step = -REACH; step <= REACH; step++) {
            const int column = index % world->columns + step;
            const int other = row * world->columns + column;
            if (row >= 0 && row < world->rows && column >= 0 && column < world->columns &&
                other != index) {
                found.cells[found.count++] = other;
            }
        }
    }
    return found;
}

// Two cells are neighbours if some stretch of their bisector is nearer to them than to any other.
static bool are_neighbours(const ww_azgaar_cell *cells, int one, int other, const nearby *rest) {
    const ww_azgaar_cell a = cells[one];
    const ww_azgaar_cell b = cells[other];
    const float longest = REACH / ww_max(ww_length(b.x - a.x, b.y - a.y), 1e-3F);
    float from = -longest;
    float to = longest;
    for (int i = 0; i < rest->count && from < to; i++) {
        const ww_azgaar_cell c = cells[rest->cells[i]];
        const float side = (c.y - a.y) * (b.x - a.x) - (c.x - a.x) * (b.y - a.y);
        const float room = ((c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y)) / 2;
        if (side == 0 && room < 0) {
            return false;
        }
        to = side > 0 ? ww_min(to, room / side) : to;
        from = side < 0 ? ww_max(from, room / side) : from;
    }
    return from < to;
}

static bool touches_other_side(const ww_azgaar_world *world, int index) {
    const ww_azgaar_cell *cells = world->cells;
    const nearby rest = cells_round(world, index);
    for (int i = 0; i < rest.count; i++) {
        if (ww_is_azgaar_land(&cells[rest.cells[i]]) != ww_is_azgaar_land(&cells[index]) &&
            are_neighbours(cells, index, rest.cells[i], &rest)) {
            return true;
        }
    }
    return false;
}

static void find_partners(const ww_azgaar_world *world, int index, ww_shore_cell *shore) {
    const ww_azgaar_cell *cell = &world->cells[index];
    const nearby rest = cells_round(world, index);
    for (int i = 0; i < rest.count && shore[index].midpoints < WW_MOST_MIDPOINTS; i++) {
        const int other = rest.cells[i];
        const ww_azgaar_cell *partner = &world->cells[other];
        if (other > index && shore[other].on_shore &&
            ww_is_azgaar_land(partner) == ww_is_azgaar_land(cell) &&
            ww_length(partner->x - cell->x, partner->y - cell->y) >= 1 &&
            are_neighbours(world->cells, index, other, &rest)) {
            shore[index].partners[shore[index].midpoints++] = other;
        }
    }
}

void ww_find_azgaar_shore(const ww_azgaar_world *world, ww_shore_cell *shore) {
    for (int i = 0; i < world->columns * world->rows; i++) {
        shore[i].on_shore = touches_other_side(world, i);
    }
    // Cells at the map's edge add none.
    for (int row = 1; row < world->rows - 1; row++) {
        for (int column = 1; column < world->columns - 1; column++) {
            if (shore[row * world->columns + column].on_shore) {
                find_partners(world, row * world->columns + column, shore);
            }
        }
    }
}
