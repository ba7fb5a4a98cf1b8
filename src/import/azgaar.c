// From cells to pixels. The generator's coast is a smoothed border between the Voronoi cells of
// land and sea. A vote of the nearby cells with steeply falling weights gives much the same line,
// and gentler weights blend the heights. Both are worked out at nodes a few pixels apart.
#include "base/maths.h"
#include "import/import.h"

// Before it traces a coast, the generator adds a point halfway between neighbours that lie on the
// same side of it and over a spacing apart. The coast is far straighter with those points.

enum {
    MOST_MIDPOINTS = 4
};

typedef struct shore_cell {
    bool on_shore;
    uint8_t midpoints;
    int partners[MOST_MIDPOINTS]; // the cells at the other ends
} shore_cell;

static bool is_land(const ww_azgaar_cell *cell) {
    return cell->level >= WW_AZGAAR_LOWEST_LAND;
}

enum {
    NEIGHBOUR_REACH = 2, // no Voronoi neighbour is more squares away
    MOST_NEARBY = (2 * NEIGHBOUR_REACH + 1) * (2 * NEIGHBOUR_REACH + 1),
};

typedef struct nearby {
    int count;
    int cells[MOST_NEARBY];
} nearby;

static nearby cells_round(const ww_azgaar_world *world, int index) {
    nearby found = {0};
    for (int row = index / world->columns - NEIGHBOUR_REACH;
         row <= index / world->columns + NEIGHBOUR_REACH; row++) {
        for (int step = -NEIGHBOUR_REACH; step <= NEIGHBOUR_REACH; step++) {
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
    const float longest = NEIGHBOUR_REACH / ww_max(ww_length(b.x - a.x, b.y - a.y), 1e-3F);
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
        if (is_land(&cells[rest.cells[i]]) != is_land(&cells[index]) &&
            are_neighbours(cells, index, rest.cells[i], &rest)) {
            return true;
        }
    }
    return false;
}

static void find_partners(const ww_azgaar_world *world, int index, shore_cell *shore) {
    const ww_azgaar_cell *cell = &world->cells[index];
    const nearby rest = cells_round(world, index);
    for (int i = 0; i < rest.count && shore[index].midpoints < MOST_MIDPOINTS; i++) {
        const int other = rest.cells[i];
        const ww_azgaar_cell *partner = &world->cells[other];
        if (other > index && shore[other].on_shore && is_land(partner) == is_land(cell) &&
            ww_length(partner->x - cell->x, partner->y - cell->y) >= 1 &&
            are_neighbours(world->cells, index, other, &rest)) {
            shore[index].partners[shore[index].midpoints++] = other;
        }
    }
}

static void find_shore(const ww_azgaar_world *world, shore_cell *shore) {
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

enum {
    REACH = 2, // spacings at which a cell's weight has fallen to nothing
    NODES_PER_SPACING = 8,
    SHARPENINGS = 3,
    ZERO_LEVEL = 18,
};

static const float lowest_land_m = 0.5F;
static const float full_height_vote = 0.9F; // the ground rises from the shore until here
static const float depth_m_per_level = 50;  // the sea's floor is only drawn, so it is kept simple

typedef struct node {
    float vote; // 1 well inland, 0 on the coast, -1 out at sea
    float land, sea;
} node;

typedef struct ground {
    const ww_azgaar_world *world;
    float *levels; // stand-ins for the cells' own
    shore_cell *shore;
} ground;

static float gentle_weight(float across, float down) {
    const float faintest = 0.1F; // beyond it, the powers would be too small for a float
    const float nearness = 1 - (across * across + down * down) / (REACH * REACH);
    return nearness < faintest ? 0 : ww_square(ww_square(ww_square(nearness)));
}

static float steepened(float gentle) {
    return ww_square(ww_square(gentle));
}

static float weight_of_midpoints(const ground *map, int index, float x, float y) {
    const ww_azgaar_cell *cell = &map->world->cells[index];
    float weight = 0;
    for (int i = 0; i < map->shore[index].midpoints; i++) {
        const ww_azgaar_cell *partner = &map->world->cells[map->shore[index].partners[i]];
        weight += steepened(
            gentle_weight((cell->x + partner->x) / 2 - x, (cell->y + partner->y) / 2 - y));
    }
    return weight;
}

// The result's heights are levels.
static node blend(const ground *map, float x, float y) {
    const ww_azgaar_world *world = map->world;
    x = ww_min(x, (float)world->columns);
    y = ww_min(y, (float)world->rows);
    const int last_column = ww_clamp_int((int)x + REACH, 0, world->columns - 1);
    const int last_row = ww_clamp_int((int)y + REACH, 0, world->rows - 1);
    node sum = {0};
    float gentle_sum = 0;
    float steep_sum = 0;
    for (int row = ww_clamp_int((int)y - REACH, 0, last_row); row <= last_row; row++) {
        for (int column = ww_clamp_int((int)x - REACH, 0, last_column); column <= last_column;
             column++) {
            const int index = row * world->columns + column;
            const ww_azgaar_cell *cell = &world->cells[index];
            const float gentle = gentle_weight(cell->x - x, cell->y - y);
            const float steep = steepened(gentle) + weight_of_midpoints(map, index, x, y);
            sum.vote += is_land(cell) ? steep : -steep;
            sum.land += gentle * map->levels[index];
            sum.sea += gentle * ww_min((float)cell->level, WW_AZGAAR_LOWEST_LAND - 1);
            gentle_sum += gentle;
            steep_sum += steep;
        }
    }
    return (node){sum.vote / steep_sum, sum.land / gentle_sum, sum.sea / gentle_sum};
}

// Blending would wear peaks down and fill valleys, so each cell's level is first pushed the other
// way by what the blend misses at its own point.
static void sharpen(ground *map, float *misses) {
    const ww_azgaar_world *world = map->world;
    float *levels = map->levels;
    const int count = world->columns * world->rows;
    for (int i = 0; i < count; i++) {
        levels[i] = ww_max((float)world->cells[i].level, WW_AZGAAR_LOWEST_LAND);
    }
    for (int round = 0; round < SHARPENINGS; round++) {
        for (int i = 0; i < count; i++) {
            const ww_azgaar_cell *cell = &world->cells[i];
            misses[i] = is_land(cell) ? (float)cell->level - blend(map, cell->x, cell->y).land : 0;
        }
        for (int i = 0; i < count; i++) {
            levels[i] += misses[i];
        }
    }
}

// The nodes' heights are in metres.
static void find_nodes(const ground *map, int row, int step_px, int count, node *nodes) {
    const ww_azgaar_world *world = map->world;
    const float y = (float)((row + 0.5) / world->spacing_px);
#pragma omp parallel for
    for (int i = 0; i < count; i++) {
        const node found = blend(map, (float)((i * step_px + 0.5) / world->spacing_px), y);
        const float level = ww_clamp(found.land, WW_AZGAAR_LOWEST_LAND, WW_AZGAAR_HIGHEST);
        nodes[i] = (node){found.vote, powf(level - ZERO_LEVEL, (float)world->exponent),
                          (found.sea - WW_AZGAAR_LOWEST_LAND) * depth_m_per_level};
    }
}

static node mix_nodes(node from, node to, float share) {
    return (node){ww_mix(from.vote, to.vote, share), ww_mix(from.land, to.land, share),
                  ww_mix(from.sea, to.sea, share)};
}

static void draw_row(const node *above, const node *below, float down, int step_px, int width,
                     float *heights_m) {
    for (int left = 0, i = 0; left < width; left += step_px, i++) {
        const node west = mix_nodes(above[i], below[i], down);
        const node east = mix_nodes(above[i + 1], below[i + 1], down);
        for (int column = left; column < left + step_px && column < width; column++) {
            const node here = mix_nodes(west, east, (float)(column - left) / (float)step_px);
            const float rise = ww_min(fabsf(here.vote) / full_height_vote, 1);
            heights_m[column] =
                here.vote > 0 ? ww_max(here.land * rise, lowest_land_m) : here.sea * rise;
        }
    }
}

ww_status ww_draw_azgaar(const ww_azgaar_world *world, float *heights_m, ww_arena *scratch,
                         const ww_progress *progress, ww_error *error) {
    const int step_px = (int)fmin(fmax(world->spacing_px / NODES_PER_SPACING, 1), world->width);
    const int count = world->width / step_px + 2;
    const int cells = world->columns * world->rows;
    ground map = {world, WW_NEW(scratch, float, cells), WW_NEW(scratch, shore_cell, cells)};
    float *misses = WW_NEW(scratch, float, cells);
    node *lines[2] = {WW_NEW(scratch, node, count), WW_NEW(scratch, node, count)};
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    find_shore(world, map.shore);
    sharpen(&map, misses);
    find_nodes(&map, 0, step_px, count, lines[0]);
    for (int top = 0, upper = 0; top < world->height; top += step_px, upper = !upper) {
        WW_TRY(ww_report(progress, "reading", (double)top / world->height, error));
        find_nodes(&map, top + step_px, step_px, count, lines[!upper]);
        for (int row = top; row < top + step_px && row < world->height; row++) {
            draw_row(lines[upper], lines[!upper], (float)(row - top) / (float)step_px, step_px,
                     world->width, heights_m + (size_t)row * world->width);
        }
    }
    return WW_OK;
}
