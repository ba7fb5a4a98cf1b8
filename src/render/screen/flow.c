// The wind as it runs on the picture, and the particles' even spread over it.
#include "render/screen/particles.h"

#include "base/noise.h"

static const double SPACING_PT = 4;
static const double MOST_NODES = 60000; // so that a large window can still be dragged smoothly
static const int SPARE_NODES = 3;       // the far corners of the last cell, even after rounding

// A flat map stretches without limit toward a pole, and a globe shrinks without limit at its limb.
static const double MOST_STRETCH = 3;
static const double LEAST_FORESHORTENING = 0.4;

ww_picture_flow ww_picture_flow_for(ww_arena *arena, const ww_frame *frame) {
    const int spacing_px =
        (int)ceil(fmax(SPACING_PT * frame->px_per_pt,
                       sqrt(1.0 * frame->width_px * frame->height_px / MOST_NODES)));
    ww_picture_flow flow = {.frame = *frame,
                            .columns = frame->width_px / spacing_px + SPARE_NODES,
                            .rows = frame->height_px / spacing_px + SPARE_NODES,
                            .spacing_px = spacing_px,
                            .nodes_per_px = 1 / (float)spacing_px};
    const int count = flow.columns * flow.rows;
    flow.places = WW_NEW(arena, ww_lat_lon, count);
    flow.nodes = WW_NEW(arena, ww_flow_node, count);
    for (int kind = 0; kind < WW_WIND_KINDS; kind++) {
        flow.layers[kind].winds = ww_arena_alloc(arena, count, sizeof *flow.layers[kind].winds);
        flow.layers[kind].drifts = WW_NEW(arena, ww_drift, count);
    }
    return flow;
}

static ww_flow_node node_at(const ww_frame *frame, ww_lat_lon place) {
    const ww_map_projection *projection = &frame->projection;
    const double widening =
        frame->width_px / projection->window.width * projection->window.height / frame->height_px;
    ww_jacobian stretch = ww_projection_jacobian(projection, place);
    stretch.east.x *= widening;
    stretch.north.x *= widening;
    const double area = fabs(stretch.east.x * stretch.north.y - stretch.east.y * stretch.north.x);
    const double least_area = projection->shows_globe ? LEAST_FORESHORTENING : 0;
    const double slowing =
        fabs(stretch.east.x) > MOST_STRETCH ? MOST_STRETCH / fabs(stretch.east.x) : 1;
    const double gain = frame->px_per_pt * slowing;
    return (ww_flow_node){{(float)(gain * stretch.east.x), (float)(gain * stretch.east.y)},
                          {(float)(gain * stretch.north.x), (float)(gain * stretch.north.y)},
                          .ground = (float)(1 / (area > least_area ? area : least_area))};
}

static void set_row(ww_picture_flow *flow, int row) {
    const ww_frame *frame = &flow->frame;
    const ww_map_projection *projection = &frame->projection;
    ww_lat_lon *places = &flow->places[(size_t)row * flow->columns];
    ww_flow_node *nodes = &flow->nodes[(size_t)row * flow->columns];
    const ww_point first =
        ww_window_point(projection, 0, 1.0 * row * flow->spacing_px / frame->height_px);
    const double step = projection->window.width * flow->spacing_px / frame->width_px;
    ww_unproject_row(projection, frame->bounds, first, step, flow->columns, places);
    const bool alike = !projection->shows_globe && projection->kind != WW_PROJECTION_EQUAL_EARTH;
    const double reach = 1 + SPARE_NODES * step; // no particle reads a node further from a globe
    for (int column = 0; column < flow->columns; column++) {
        const ww_point at = {first.x + column * step, first.y};
        if (projection->shows_globe && at.x * at.x + at.y * at.y > reach * reach) {
            nodes[column] = (ww_flow_node){0};
        } else {
            nodes[column] = alike && column > 0 ? nodes[0] : node_at(frame, places[column]);
            nodes[column].on_map = ww_projection_holds(projection, frame->bounds, at);
        }
    }
}

void ww_picture_flow_set_frame(ww_picture_flow *flow, const ww_frame *frame) {
    flow->frame = *frame;
    for (int row = 0; row < flow->rows; row++) {
        set_row(flow, row);
    }
    const int below = flow->columns;
    for (int i = 0; i < (flow->rows - 1) * flow->columns - 1; i++) {
        ww_flow_node *node = &flow->nodes[i];
        node->amid_map =
            node[0].on_map && node[1].on_map && node[below].on_map && node[below + 1].on_map;
    }
    for (int kind = 0; kind < WW_WIND_KINDS; kind++) {
        flow->layers[kind].known = false;
    }
}

static void mix_months(const ww_picture_flow *flow, ww_flow_layer *layer, float share) {
    for (int i = 0; i < flow->columns * flow->rows; i++) {
        const ww_flow_node *node = &flow->nodes[i];
        const float east = ww_mix(layer->winds[i][0].east, layer->winds[i][1].east, share);
        const float north = ww_mix(layer->winds[i][0].north, layer->winds[i][1].north, share);
        const float wind_m_per_s = ww_length(east, north);
        const float gain = ww_drift_gain(wind_m_per_s);
        layer->drifts[i] = (ww_drift){gain * (east * node->east.x + north * node->north.x),
                                      gain * (east * node->east.y + north * node->north.y),
                                      .wind_m_per_s = wind_m_per_s};
    }
}

static void set_layer(ww_picture_flow *flow, ww_wind_kind kind, const ww_particle_scene *scene) {
    ww_flow_layer *layer = &flow->layers[kind];
    const double month = scene->month >= 1 ? 1 + fmod(scene->month - 1, WW_MONTHS) : WW_WHOLE_YEAR;
    const int whole_month = (int)month;
    const uint64_t fingerprint = ww_winds_fingerprint(scene->field);
    const bool stale =
        !layer->known || layer->fingerprint != fingerprint || layer->whole_month != whole_month;
    if (stale) {
        ww_read_winds(scene->field, kind, whole_month, flow->places, flow->columns * flow->rows,
                      layer->winds);
    }
    if (stale || layer->month != month) {
        mix_months(flow, layer, (float)(month - whole_month));
    }
    *layer = (ww_flow_layer){true, fingerprint, whole_month, month, layer->winds, layer->drifts};
}

void ww_picture_flow_set_wind(ww_picture_flow *flow, const ww_particle_scene *scene) {
    flow->wipe_px = (float)scene->wipe_px;
    set_layer(flow, WW_WIND_DEFLECTED, scene);
    if (flow->wipe_px > 0) {
        set_layer(flow, WW_WIND_GLOBAL, scene);
    }
}

static const int TILE_NODES = 6;

float ww_next_draw(ww_rng *draws) {
    return ww_random(draws->seed, draws->drawn++);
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

bool ww_spread_pick(const ww_spread *spread, const ww_picture_flow *flow, ww_rng *draws,
                    ww_pixel_point *at) {
    const int tries = 16; // a tile on the map's outline is partly off it
    const float total = spread->shortfalls[spread->columns * spread->rows - 1];
    const int tile = tile_past(spread, total * ww_next_draw(draws));
    const int column = tile % spread->columns;
    const int row = tile / spread->columns;
    for (int i = 0; i < tries && total > 0; i++) {
        at->x = ((float)column + ww_next_draw(draws)) * (float)spread->tile_px;
        at->y = ((float)row + ww_next_draw(draws)) * (float)spread->tile_px;
        if (ww_flow_holds(flow, *at)) {
            return true;
        }
    }
    return false;
}
