// From cells to pixels. The generator's coast is a smoothed border between the Voronoi cells of
// land and water. A vote of the nearby cells with steeply falling weights gives much the same line,
// and gentler weights blend the heights. Both are worked out at nodes a few pixels apart.
#include "import/azgaar.h"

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

enum {
    NEIGHBOUR_REACH = 2 // squares
};

static bool touches_other_side(const ww_azgaar_world *world, int index) {
    ww_nearby rest;
    ww_find_nearby(world, index, NEIGHBOUR_REACH, &rest);
    for (int i = 0; i < rest.count; i++) {
        if (ww_is_land_cell(&world->cells[rest.cells[i]]) !=
                ww_is_land_cell(&world->cells[index]) &&
            ww_borders_on(&rest, i)) {
            return true;
        }
    }
    return false;
}

static void find_partners(const ww_azgaar_world *world, int index, shore_cell *shore) {
    const ww_azgaar_cell *cell = &world->cells[index];
    ww_nearby rest;
    ww_find_nearby(world, index, NEIGHBOUR_REACH, &rest);
    for (int i = 0; i < rest.count && shore[index].midpoints < MOST_MIDPOINTS; i++) {
        const int other = rest.cells[i];
        const ww_azgaar_cell *partner = &world->cells[other];
        if (other > index && shore[other].on_shore &&
            ww_is_land_cell(partner) == ww_is_land_cell(cell) &&
            hypot(partner->at.x - cell->at.x, partner->at.y - cell->at.y) >= 1 &&
            ww_borders_on(&rest, i)) {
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

// Heights are by Shepard's method with a plane for each cell: level = sum(w plane) / sum(w), where
// w grows as 1 / distance toward the cell's point. Each plane is held within the levels of the
// cells round it and no weight is negative, so peaks keep their height and nothing overshoots.

typedef struct plane {
    float x, y, level;
    float rise_east, rise_south; // levels in a spacing
    float low, high;
} plane;

// The sea counts as the lowest land, and a lake as its surface.
static float level_of(const ww_azgaar_world *world, int index) {
    const ww_azgaar_cell *cell = &world->cells[index];
    return ww_max(cell->lake ? world->lakes[cell->lake].level : (float)cell->level,
                  WW_AZGAAR_LOWEST_LAND);
}

// By least squares through the eight cells round it. The slope is then limited as by Barth and
// Jespersen (1989), so that a summit or the edge of a table is level.
static plane fit_plane(const ww_azgaar_world *world, int index) {
    const double damping = 1e-3; // for cells that lie in one line
    ww_nearby rest;
    ww_find_nearby(world, index, 1, &rest);
    const float level = level_of(world, index);
    plane fit = {(float)rest.centre.x, (float)rest.centre.y, level, .low = level, .high = level};
    double xx = damping;
    double xy = 0;
    double yy = damping;
    ww_point moment = {0, 0};
    for (int i = 0; i < rest.count; i++) {
        const ww_point to = {rest.points[i].x - rest.centre.x, rest.points[i].y - rest.centre.y};
        const float other = level_of(world, rest.cells[i]);
        xx += to.x * to.x;
        xy += to.x * to.y;
        yy += to.y * to.y;
        moment = (ww_point){moment.x + to.x * (other - level), moment.y + to.y * (other - level)};
        fit.low = ww_min(fit.low, other);
        fit.high = ww_max(fit.high, other);
    }
    const double east = (yy * moment.x - xy * moment.y) / (xx * yy - xy * xy);
    const double south = (xx * moment.y - xy * moment.x) / (xx * yy - xy * xy);
    const double halfway = hypot(east, south) / 2;
    const double room = ww_min(fit.high - level, level - fit.low);
    const double share = halfway > room ? room / halfway : 1;
    fit.rise_east = (float)(share * east);
    fit.rise_south = (float)(share * south);
    return fit;
}

static float level_on(const plane *fit, float x, float y) {
    return ww_clamp(fit->level + fit->rise_east * (x - fit->x) + fit->rise_south * (y - fit->y),
                    fit->low, fit->high);
}

enum {
    REACH = 2, // spacings at which a cell's weight has fallen to nothing
    NODES_PER_SPACING = 8,
    ZERO_LEVEL = 18,
};

static const float lowest_land_m = 0.5F;
static const float full_height_vote = 0.9F; // the ground rises from the shore until here
static const float depth_m_per_level = 50;  // the sea's floor is only drawn, so it is kept simple
static const float summit_spacings = 0.12F; // within this of a cell's point, its weight levels off

typedef struct node {
    float vote; // 1 well inland, 0 on a shore, -1 in open water
    float land_m, sea_m;
    float shore_m; // of the water nearby
    int lake;      // the number of the nearest water
} node;

typedef struct ground {
    const ww_azgaar_world *world;
    plane *planes;
    shore_cell *shore;
    float *surfaces_m; // by the lakes' numbers, and 0 for the sea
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
    const plane *cell = &map->planes[index];
    float weight = 0;
    for (int i = 0; i < map->shore[index].midpoints; i++) {
        const plane *partner = &map->planes[map->shore[index].partners[i]];
        weight += steepened(
            gentle_weight((cell->x + partner->x) / 2 - x, (cell->y + partner->y) / 2 - y));
    }
    return weight;
}

static float height_m_of(const ww_azgaar_world *world, float level) {
    return ww_max(powf(ww_max(level - ZERO_LEVEL, 0), (float)world->exponent), lowest_land_m);
}

static node blend(const ground *map, float x, float y) {
    const ww_azgaar_world *world = map->world;
    x = ww_min(x, (float)world->columns);
    y = ww_min(y, (float)world->rows);
    const int last_column = ww_clamp_int((int)x + REACH, 0, world->columns - 1);
    const int last_row = ww_clamp_int((int)y + REACH, 0, world->rows - 1);
    struct {
        float gentle, steep, water, heaviest_water;
        double near, level; // a level stretch then comes out exact
    } sum = {0};
    node found = {0};
    for (int row = ww_clamp_int((int)y - REACH, 0, last_row); row <= last_row; row++) {
        for (int column = ww_clamp_int((int)x - REACH, 0, last_column); column <= last_column;
             column++) {
            const int index = row * world->columns + column;
            const ww_azgaar_cell *cell = &world->cells[index];
            const plane *fit = &map->planes[index];
            const float gentle = gentle_weight(fit->x - x, fit->y - y);
            const float steep = steepened(gentle) + weight_of_midpoints(map, index, x, y);
            const float water = ww_is_land_cell(cell) ? 0 : steep;
            const double near =
                gentle / ww_length(ww_length(fit->x - x, fit->y - y), summit_spacings);
            found.vote += ww_is_land_cell(cell) ? steep : -steep;
            found.sea_m += gentle * ww_min((float)cell->level, WW_AZGAAR_LOWEST_LAND - 1);
            found.shore_m += water * map->surfaces_m[cell->lake];
            found.lake = water > sum.heaviest_water ? cell->lake : found.lake;
            sum.heaviest_water = ww_max(sum.heaviest_water, water);
            sum.level += near * level_on(fit, x, y);
            sum.near += near;
            sum.gentle += gentle;
            sum.steep += steep;
            sum.water += water;
        }
    }
    return (node){found.vote / sum.steep, height_m_of(world, (float)(sum.level / sum.near)),
                  (found.sea_m / sum.gentle - WW_AZGAAR_LOWEST_LAND) * depth_m_per_level,
                  sum.water > 0 ? found.shore_m / sum.water : 0, found.lake};
}

static void find_nodes(const ground *map, int row, int step_px, int count, node *nodes) {
    const double spacing_px = map->world->spacing_px;
#pragma omp parallel for
    for (int i = 0; i < count; i++) {
        nodes[i] = blend(map, (float)((i * step_px + 0.5) / spacing_px),
                         (float)((row + 0.5) / spacing_px));
    }
}

static node mix_nodes(node from, node to, float share) {
    return (node){ww_mix(from.vote, to.vote, share), ww_mix(from.land_m, to.land_m, share),
                  ww_mix(from.sea_m, to.sea_m, share), ww_mix(from.shore_m, to.shore_m, share),
                  from.vote < to.vote ? from.lake : to.lake};
}

static void draw_row(const ground *map, node *const lines[2], float down, int step_px,
                     float *heights_m, uint8_t *lakes) {
    const int width = map->world->width;
    for (int left = 0, i = 0; left < width; left += step_px, i++) {
        const node west = mix_nodes(lines[0][i], lines[1][i], down);
        const node east = mix_nodes(lines[0][i + 1], lines[1][i + 1], down);
        for (int column = left; column < left + step_px && column < width; column++) {
            const node here = mix_nodes(west, east, (float)(column - left) / (float)step_px);
            const float rise = ww_min(fabsf(here.vote) / full_height_vote, 1);
            if (here.vote > 0) {
                heights_m[column] =
                    ww_max(ww_mix(here.land_m, here.shore_m, 1 - rise), lowest_land_m);
            } else if (lakes && here.lake) {
                heights_m[column] = map->surfaces_m[here.lake];
                lakes[column] = (uint8_t)map->world->lakes[here.lake].kind;
            } else {
                heights_m[column] = here.sea_m * rise;
            }
        }
    }
}

ww_status ww_draw_azgaar(const ww_azgaar_world *world, float *heights_m, uint8_t *lakes,
                         ww_arena *scratch, const ww_progress *progress, ww_error *error) {
    const int step_px = (int)fmin(fmax(world->spacing_px / NODES_PER_SPACING, 1), world->width);
    const int count = world->width / step_px + 2;
    const int cells = world->columns * world->rows;
    const ground map = {world, WW_NEW(scratch, plane, cells), WW_NEW(scratch, shore_cell, cells),
                        WW_NEW(scratch, float, world->lake_count + 1)};
    node *lines[2] = {WW_NEW(scratch, node, count), WW_NEW(scratch, node, count)};
    if (scratch->failed) {
        return ww_fail_memory(error);
    }
    for (int lake = 1; lake <= world->lake_count; lake++) {
        map.surfaces_m[lake] = height_m_of(world, world->lakes[lake].level);
    }
    for (int i = 0; i < cells; i++) {
        map.planes[i] = fit_plane(world, i);
    }
    find_shore(world, map.shore);
    find_nodes(&map, 0, step_px, count, lines[1]);
    for (int top = 0; top < world->height; top += step_px) {
        WW_TRY(ww_report(progress, "reading", (double)top / world->height, error));
        node *spare = lines[0];
        lines[0] = lines[1];
        lines[1] = spare;
        find_nodes(&map, top + step_px, step_px, count, lines[1]);
        for (int row = top; row < top + step_px && row < world->height; row++) {
            const size_t from_north = (size_t)(world->upside_down ? world->height - 1 - row : row);
            draw_row(&map, lines, (float)(row - top) / (float)step_px, step_px,
                     heights_m + (size_t)row * world->width,
                     lakes ? lakes + from_north * world->width : NULL);
        }
    }
    return WW_OK;
}
