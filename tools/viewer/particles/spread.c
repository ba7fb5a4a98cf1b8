#include "viewer/particles/spread.h"

#include "base/noise.h"

static const int TILE_NODES = 6;

float ww_throw(ww_rng *dice) {
    return ww_random(dice->seed, dice->thrown++);
}

ww_spread ww_spread_for(ww_arena *arena, const ww_picture_flow *flow) {
    ww_spread spread = {.columns = flow->columns / TILE_NODES + 1,
                        .rows = flow->rows / TILE_NODES + 1,
                        .tile_px = TILE_NODES * flow->spacing_px};
    spread.tiles_per_px = 1 / (float)spread.tile_px;
    spread.tiles = WW_NEW(arena, ww_spread_tile, spread.columns * spread.rows);
    spread.shortfalls = WW_NEW(arena, float, spread.columns *spread.rows);
    return spread;
}

// The part of a cell that is on the picture, along one side.
static float share_shown(int node, int spacing_px, int size_px) {
    return ww_clamp((float)(size_px - node * spacing_px) / (float)spacing_px, 0, 1);
}

static float ground_of(const ww_flow_node *node) {
    return node->on_map ? node->ground : 0;
}

void ww_spread_set_ground(ww_spread *spread, const ww_picture_flow *flow) {
    const int tiles = spread->columns * spread->rows;
    for (int i = 0; i < tiles; i++) {
        spread->tiles[i] = (ww_spread_tile){0};
    }
    double total = 0;
    for (int row = 0; row < flow->rows - 1; row++) {
        const float height = share_shown(row, flow->spacing_px, flow->frame.height_px);
        for (int column = 0; column < flow->columns - 1; column++) {
            const ww_flow_node *upper = &flow->nodes[row * flow->columns + column];
            const ww_flow_node *lower = upper + flow->columns;
            const float ground =
                height * share_shown(column, flow->spacing_px, flow->frame.width_px) *
                (ground_of(upper) + ground_of(upper + 1) + ground_of(lower) + ground_of(lower + 1));
            spread->tiles[row / TILE_NODES * spread->columns + column / TILE_NODES].share += ground;
            total += ground;
        }
    }
    for (int i = 0; i < tiles && total > 0; i++) {
        spread->tiles[i].share /= (float)total;
    }
}

void ww_spread_weigh(ww_spread *spread, int count) {
    float sum = 0;
    for (int i = 0; i < spread->columns * spread->rows; i++) {
        ww_spread_tile *tile = &spread->tiles[i];
        const float due = tile->share * (float)count;
        // Squared, so that a tile which the wind empties outweighs the many that are short by
        // chance.
        sum += due > (float)tile->held ? ww_square(due - (float)tile->held) / due : 0;
        spread->shortfalls[i] = sum;
        tile->crowding = (float)tile->held / (due + 1); // one too many is not a crowd
        tile->held = 0;
    }
}

// The first tile whose sum passes the value.
static int tile_past(const ww_spread *spread, float shortfall) {
    int low = 0;
    for (int span = spread->columns * spread->rows; span > 1; span -= span / 2) {
        low += spread->shortfalls[low + span / 2 - 1] <= shortfall ? span / 2 : 0;
    }
    return low;
}

bool ww_spread_pick(const ww_spread *spread, const ww_picture_flow *flow, ww_rng *dice,
                    ww_pixel_point *at) {
    const int tries = 16; // a tile on the map's outline is partly off it
    const float total = spread->shortfalls[spread->columns * spread->rows - 1];
    const int tile = tile_past(spread, total * ww_throw(dice));
    const int column = tile % spread->columns;
    const int row = tile / spread->columns;
    for (int i = 0; i < tries && total > 0; i++) {
        at->x = ((float)column + ww_throw(dice)) * (float)spread->tile_px;
        at->y = ((float)row + ww_throw(dice)) * (float)spread->tile_px;
        if (ww_flow_holds(flow, *at)) {
            return true;
        }
    }
    return false;
}
