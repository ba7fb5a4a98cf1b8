// Turning chains of river cells into smooth curves that join, and that stop at every shore.
#include "base/noise.h"
#include "climate/rivers/drainage.h"

enum {
    POINTS_PER_CELL = 2,
    LEAST_CELLS = 5, // of a stream with no tributary
    SMOOTHING_PASSES = 3,
    MOST_ARMS = 4, // of a delta, beside the river itself
    MOST_ARM_NODES = 40,
};

typedef struct node {
    ww_drain_point at; // runs on past a globe's seam
    float flow_m3_per_s;
} node;

typedef struct tracer {
    const ww_drainage *grid;
    ww_rivers *rivers;
    ww_drain_point *bent; // where each river cell's node has been moved to; zero until it is
    uint8_t *joined;      // whether a tributary ends at each cell
    uint8_t *unseen;      // whether each cell's river is the one in hand, or has been left out
    int *cells;           // of the river in hand
    node *nodes;          // of that river
    int count;            // of those nodes
    ww_river_point *unused;
} tracer;

static bool is_river(const ww_drainage *grid, int cell) {
    return cell != WW_NO_CELL && (grid->marks[cell] & WW_CELL_RIVER);
}

static bool is_last_of_its_river(const ww_drainage *grid, int cell) {
    const int receiver = grid->receiver[cell];
    return is_river(grid, cell) &&
           !(is_river(grid, receiver) && grid->main_donor[receiver] == cell);
}

static ww_drain_point mixed(ww_drain_point from, ww_drain_point to, float share) {
    return (ww_drain_point){ww_mix(from.x, to.x, share), ww_mix(from.y, to.y, share)};
}

static void add_node(tracer *with, ww_drain_point at, float flow_m3_per_s) {
    if (with->count > 0 && with->grid->wraps) {
        const float turn = (float)with->grid->columns;
        at.x += turn * roundf((with->nodes[with->count - 1].at.x - at.x) / turn);
    }
    with->nodes[with->count++] = (node){at, flow_m3_per_s};
}

static ww_drain_point edge_point(const ww_drainage *grid, int cell) {
    ww_drain_point at = ww_cell_centre(grid, cell);
    if (at.y < 1 || at.y > (float)grid->rows - 1) {
        at.y = at.y < 1 ? 0 : (float)grid->rows;
    } else {
        at.x = at.x < 1 ? 0 : (float)grid->columns;
    }
    return at;
}

// Adds the node that lies beyond a river's last cell, if there is one.
static ww_river_end add_mouth(tracer *with, int last) {
    const ww_drainage *grid = with->grid;
    const int receiver = grid->receiver[last];
    const float flow_m3_per_s = grid->flow_m3_per_s[last];
    if (is_river(grid, receiver)) {
        add_node(with, with->bent[receiver], flow_m3_per_s);
        return WW_AT_RIVER;
    }
    if (receiver != WW_NO_CELL && (grid->marks[receiver] & WW_CELL_SEA)) {
        add_node(with, ww_sea_point(grid, receiver), flow_m3_per_s);
        return WW_AT_SEA;
    }
    if (receiver == WW_NO_CELL && (grid->marks[last] & WW_CELL_EXIT) &&
        (grid->marks[last] & WW_CELL_RIM)) {
        add_node(with, edge_point(grid, last), flow_m3_per_s);
        return WW_AT_EDGE;
    }
    return WW_AT_DRY;
}

static void smooth(tracer *with) {
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        ww_drain_point before = with->nodes[0].at;
        for (int i = 1; i + 1 < with->count; i++) {
            const ww_drain_point own = with->nodes[i].at;
            with->nodes[i].at = mixed(own, mixed(before, with->nodes[i + 1].at, 0.5F), 0.5F);
            before = own;
        }
    }
}

// 1 on a plain and 0 in a gorge. The same country shows more relief in a larger cell, by about the
// square root of its size.
static float openness_of(const ww_drainage *grid, int cell) {
    const float plain_m_at_1_km = 3;
    const float gorge_m_at_1_km = 22;
    return ww_smoothstep(gorge_m_at_1_km, plain_m_at_1_km,
                         ww_cell_relief_m(grid, cell) / sqrtf(sqrtf(ww_cell_km2(grid, cell))));
}

// 1 in a valley, and less where a river runs across a slope, up which a bend would have to climb.
static float room_to_swing(const ww_drainage *grid, ww_drain_point at, ww_drain_point along) {
    const float level_m = 0.2F;
    const ww_grid ground = {grid->columns, grid->rows, .wraps = grid->wraps,
                            .values = grid->height_m};
    const float length = ww_max(ww_length(along.x, along.y), 1);
    const ww_drain_point step = {along.x / length, along.y / length};
    const float own_m = ww_sample_bilinear(&ground, at.x, at.y);
    const float fall_m = own_m - ww_sample_bilinear(&ground, at.x + step.x, at.y + step.y);
    const float tilt_m = own_m - ww_min(ww_sample_bilinear(&ground, at.x - step.y, at.y + step.x),
                                        ww_sample_bilinear(&ground, at.x + step.y, at.y - step.x));
    return tilt_m > level_m ? ww_min((ww_max(fall_m, 0) + level_m) / (3 * tilt_m), 1) : 1;
}

// Swings the nodes from side to side where the ground is open, in bends of uneven length that grow
// with the river. A second harmonic along the valley rounds them into loops.
static void meander(tracer *with, float calm_mouth_cells) {
    const float shortest_cells = 4.5F;
    const float cells_per_breadth = 0.9F;
    const float widest_share = 0.2F; // of a bend's length
    const float calm_cells = 3;      // at either end
    const ww_drainage *grid = with->grid;
    ww_drain_point before = with->nodes[0].at;
    float phase_rad = 0;
    float openness = 0;
    for (int i = 1; i + 1 < with->count; i++) {
        const int cell = with->cells[i];
        const ww_drain_point own = with->nodes[i].at;
        const ww_drain_point along = {with->nodes[i + 1].at.x - before.x,
                                      with->nodes[i + 1].at.y - before.y};
        const float breadth = ww_river_breadth(with->nodes[i].flow_m3_per_s, grid->usual_m3_per_s);
        const float bend_cells = shortest_cells + cells_per_breadth * breadth;
        const float here = openness_of(grid, cell) * room_to_swing(grid, own, along);
        openness = ww_min(ww_mix(openness, here, 0.5F), here);
        phase_rad += 2 * (float)WW_PI / bend_cells *
                     ww_mix(0.45F, 1.4F, ww_random(grid->seed + 1, (uint32_t)cell));
        const float freedom =
            ww_min((float)i / calm_cells, 1) *
            ww_smoothstep(0, calm_cells + calm_mouth_cells, (float)(with->count - 1 - i)) *
            openness * ww_smoothstep(0, 2.6F, breadth) *
            ww_mix(0.35F, 1.3F, ww_cell_noise(grid, cell, 3 * shortest_cells));
        const float reach =
            widest_share * bend_cells * freedom / ww_max(ww_length(along.x, along.y), 1);
        const float aside = reach * sinf(phase_rad);
        const float ahead = -0.25F * reach * freedom * sinf(2 * phase_rad);
        if (!(grid->marks[cell] & WW_CELL_DRAWN)) {
            with->nodes[i].at = (ww_drain_point){own.x - aside * along.y + ahead * along.x,
                                                 own.y + aside * along.x + ahead * along.y};
        }
        before = own;
    }
}

// A Catmull-Rom curve, which passes through the nodes, where tributaries end. `along` is in nodes.
static ww_river_point point_at(const tracer *with, float along) {
    const int first = ww_clamp_int((int)along, 0, with->count - 2);
    const float t = along - (float)first;
    const ww_cubic weights = ww_catmull_rom(t);
    ww_drain_point at = {0};
    for (int i = 0; i < 4; i++) {
        const ww_drain_point from = with->nodes[ww_clamp_int(first - 1 + i, 0, with->count - 1)].at;
        at = (ww_drain_point){at.x + weights.of[i] * from.x, at.y + weights.of[i] * from.y};
    }
    return (ww_river_point){ww_drain_place(with->grid, at),
                            with->nodes[t < 1 ? first : first + 1].flow_m3_per_s};
}

// What would stop a river there, or WW_AT_RIVER if nothing would.
static ww_river_end obstacle_at(const tracer *with, float along) {
    const ww_lat_lon place = point_at(with, along).place;
    const ww_terrain *terrain = with->grid->terrain;
    const ww_biome cover =
        ww_covered_biome(&with->rivers->cover, place.lat_deg, place.lon_deg, WW_BIOME_SEA);
    if (!ww_terrain_at(terrain, place.lat_deg, place.lon_deg).land) {
        return WW_AT_SEA;
    }
    if (cover == WW_BIOME_LAKE || ww_terrain_is_lake(terrain, place.lat_deg, place.lon_deg)) {
        return WW_AT_LAKE;
    }
    const uint16_t marks = with->grid->marks[with->cells[(int)(along + 0.5F)]];
    return (marks & WW_CELL_ICE) && !(marks & WW_CELL_DRAWN) ? WW_AT_DRY : WW_AT_RIVER;
}

static ww_river_point shore_between(const tracer *with, float open, float blocked) {
    const int halvings = 8;
    const float discharge_m3_per_s = point_at(with, open).discharge_m3_per_s;
    for (int i = 0; i < halvings; i++) {
        const float middle = (open + blocked) / 2;
        *(obstacle_at(with, middle) == WW_AT_RIVER ? &open : &blocked) = middle;
    }
    ww_river_point shore = point_at(with, open);
    shore.discharge_m3_per_s = discharge_m3_per_s;
    return shore;
}

static void finish_course(tracer *with, ww_course *course, ww_river_end end) {
    course->count = (int)(with->unused - course->points);
    course->end = end;
    for (int i = 0; i < with->count; i++) {
        course->is_users = course->is_users || (with->grid->marks[with->cells[i]] & WW_CELL_DRAWN);
    }
    if (course->count >= 2) {
        with->rivers->courses[with->rivers->course_count++] = *course;
    }
}

// Each stretch between shores is a course.
static void cut_into_courses(tracer *with, ww_river_end start, ww_river_end end) {
    const float step = 1.0F / POINTS_PER_CELL;
    ww_course course = {with->unused, .start = start};
    ww_river_end before = obstacle_at(with, 0);
    for (int i = 0; i <= (with->count - 1) * POINTS_PER_CELL; i++) {
        const float along = (float)i * step;
        const ww_river_end here = obstacle_at(with, along);
        if (here == WW_AT_RIVER && before != WW_AT_RIVER) {
            course =
                (ww_course){with->unused, .start = before == WW_AT_DRY ? WW_AT_SPRING : before};
            *with->unused++ = shore_between(with, along, along - step);
        }
        if (here == WW_AT_RIVER) {
            *with->unused++ = point_at(with, along);
        } else if (before == WW_AT_RIVER) {
            *with->unused++ = shore_between(with, along - step, along);
            finish_course(with, &course, here);
        }
        if (here == WW_AT_SEA && (float)with->count - along < LEAST_CELLS) {
            return;
        }
        before = here;
    }
    if (before == WW_AT_RIVER) {
        finish_course(with, &course, end);
    }
}

// A large river splits into a delta if low ground lets it reach the sea by other ways. If not, it
// opens into an estuary.

static bool is_great_mouth(const ww_drainage *grid, int cell) {
    const float least_size = 25;
    const int receiver = grid->receiver[cell];
    return is_river(grid, cell) && receiver != WW_NO_CELL &&
           (grid->marks[receiver] & WW_CELL_SEA) &&
           grid->flow_m3_per_s[cell] >= least_size * grid->usual_m3_per_s;
}

typedef struct delta {
    int cell; // at its apex
    node apex;
    float heading_rad, length_cells; // from there to the river's mouth
    float highest_m;                 // that an arm may cross
} delta;

// An arm leaves along the river and bends away, until it runs at `turn_rad` to it.
static bool add_arm(tracer *with, const delta *fan, float turn_rad) {
    const float flow_share = 0.06F;
    const ww_drainage *grid = with->grid;
    const float flow_m3_per_s = flow_share * fan->apex.flow_m3_per_s;
    const int most_nodes = ww_clamp_int((int)(1.7F * fan->length_cells), 0, MOST_ARM_NODES);
    ww_drain_point at = fan->apex.at;
    for (with->count = 0; with->count < most_nodes;) {
        const int cell = ww_cell_at(grid, (int)floorf(at.x), (int)floorf(at.y));
        if (cell == WW_NO_CELL || grid->height_m[cell] > fan->highest_m ||
            (grid->marks[cell] & (WW_CELL_ANY_LAKE | WW_CELL_ICE))) {
            return false;
        }
        with->cells[with->count] = fan->cell;
        add_node(with, at, flow_m3_per_s);
        const ww_lat_lon place = ww_drain_place(grid, at);
        if (!ww_terrain_at(grid->terrain, place.lat_deg, place.lon_deg).land) {
            if (with->count < LEAST_CELLS) {
                return false;
            }
            cut_into_courses(with, WW_AT_RIVER, WW_AT_SEA);
            return true;
        }
        const float along = (float)with->count / fan->length_cells;
        const float heading_rad = fan->heading_rad + turn_rad * ww_min(0.6F + along, 1) +
                                  0.3F * sinf(9 * along + 5 * turn_rad);
        at = (ww_drain_point){at.x + cosf(heading_rad), at.y + sinf(heading_rad)};
    }
    return false;
}

static delta delta_from(const tracer *with, int apex) {
    const float levee_m = 6;
    const ww_drain_point from = with->nodes[apex].at;
    const ww_drain_point to = with->nodes[with->count - 1].at;
    return (delta){with->cells[apex], with->nodes[apex], atan2f(to.y - from.y, to.x - from.x),
                   ww_length(to.x - from.x, to.y - from.y),
                   2 * with->grid->height_m[with->cells[apex]] + levee_m};
}

// A delta is built out at the level of the sea, never on top of a cliff.
static bool is_low(const ww_drainage *grid, int apex_cell, int length_cells) {
    const float highest_m_at_1_km = 14;
    const float length_km = (float)length_cells * sqrtf(ww_cell_km2(grid, apex_cell));
    return grid->height_m[apex_cell] < highest_m_at_1_km * sqrtf(length_km);
}

// Of the river in hand, whose last course has just been made. Its nodes are overwritten.
static void shape_mouth(tracer *with, ww_course *course) {
    const float length_sides = 0.008F; // for each breadth of the river
    const ww_drainage *grid = with->grid;
    const float breadth =
        ww_river_breadth(with->nodes[with->count - 1].flow_m3_per_s, grid->usual_m3_per_s);
    const int length = (int)(length_sides * breadth * sqrtf((float)grid->cells));
    bool splits = false;
    if (!course->is_users && length >= LEAST_CELLS && POINTS_PER_CELL * length < course->count &&
        length < with->count && is_low(grid, with->cells[with->count - 1 - length], length)) {
        const delta outer = delta_from(with, with->count - 1 - length);
        const delta inner = delta_from(with, with->count - 1 - length * 3 / 5);
        for (int side = -1; side <= 1; side += 2) {
            splits = add_arm(with, &outer, 0.65F * (float)side) || splits;
            splits = add_arm(with, &inner, 0.5F * (float)side) || splits;
        }
    }
    course->has_estuary = !splits;
}

static bool has_river_near(const tracer *with, int cell, int reach) {
    const ww_drainage *grid = with->grid;
    for (int down = -reach; down <= reach; down++) {
        for (int east = -reach; east <= reach; east++) {
            const int other =
                ww_cell_at(grid, cell % grid->columns + east, cell / grid->columns + down);
            if (is_river(grid, other) && !with->unseen[other]) {
                return true;
            }
        }
    }
    return false;
}

// A stream that keeps beside another for most of its way is a tooth of a comb, and is left out.
static bool leave_out_if_crowded(tracer *with, int length) {
    const float most_share = 0.6F;
    const int reach = 3;
    bool is_users = false;
    for (int i = 0; i < length; i++) {
        with->unseen[with->cells[i]] = true;
        is_users =
            is_users || (with->grid->marks[with->cells[i]] & (WW_CELL_DRAWN | WW_CELL_INLET));
    }
    int crowded = 0;
    for (int i = 0; i < length - reach; i++) {
        crowded += has_river_near(with, with->cells[i], reach);
    }
    const bool left_out = !is_users && (float)crowded > most_share * (float)(length - reach);
    for (int i = 0; i < length; i++) {
        with->unseen[with->cells[i]] = left_out;
    }
    return left_out;
}

static void trace_river(tracer *with, int last) {
    const ww_drainage *grid = with->grid;
    int length = 0;
    bool needed = false;
    for (int cell = last; cell != WW_NO_CELL; cell = grid->main_donor[cell]) {
        length++;
        needed = needed || with->joined[cell] || (grid->marks[cell] & WW_CELL_ANY_LAKE);
    }
    for (int cell = last, i = length; cell != WW_NO_CELL; cell = grid->main_donor[cell]) {
        with->cells[--i] = cell;
    }
    with->cells[length] = last;
    const bool comes_in = grid->marks[with->cells[0]] & WW_CELL_INLET;
    with->count = 0;
    for (int i = 0; i < length; i++) {
        const int cell = with->cells[i];
        add_node(with, i == 0 && comes_in ? edge_point(grid, cell) : ww_cell_centre(grid, cell),
                 grid->flow_m3_per_s[cell]);
    }
    const ww_river_end end = add_mouth(with, last);
    smooth(with);
    meander(with, is_great_mouth(grid, last) ? sqrtf((float)grid->cells) / 18 : 0);
    for (int i = 0; i < length; i++) {
        with->bent[with->cells[i]] = with->nodes[i].at;
    }
    if (with->count >= 2 &&
        (needed || (length >= LEAST_CELLS && !leave_out_if_crowded(with, length)))) {
        ww_rivers *rivers = with->rivers;
        const int before = rivers->course_count;
        cut_into_courses(with, comes_in ? WW_AT_EDGE : WW_AT_SPRING, end);
        if (is_great_mouth(grid, last) && rivers->course_count > before &&
            rivers->courses[rivers->course_count - 1].end == WW_AT_SEA) {
            shape_mouth(with, &rivers->courses[rivers->course_count - 1]);
        }
    }
}

// In the grid's order a river is traced before its tributaries, which so know where to end.
void ww_trace_courses(const ww_drainage *grid, ww_rivers *rivers) {
    tracer with = {grid, rivers, WW_NEW(grid->arena, ww_drain_point, grid->cells),
                   .joined = WW_NEW(grid->arena, uint8_t, grid->cells),
                   .unseen = WW_NEW(grid->arena, uint8_t, grid->cells)};
    if (grid->arena->failed) {
        return;
    }
    int nodes = 0;
    for (int index = 0; index < grid->land_cells; index++) {
        const int cell = grid->order[index];
        nodes += is_river(grid, cell) + is_last_of_its_river(grid, cell);
        nodes += is_great_mouth(grid, cell) ? MOST_ARMS * MOST_ARM_NODES : 0;
        if (is_last_of_its_river(grid, cell) && is_river(grid, grid->receiver[cell])) {
            with.joined[grid->receiver[cell]] = true;
        }
    }
    with.cells = WW_NEW(grid->arena, int, nodes);
    with.nodes = WW_NEW(grid->arena, node, nodes);
    // At worst, every other point is on a shore.
    with.unused = WW_NEW(&rivers->arena, ww_river_point, 2 * POINTS_PER_CELL * nodes);
    rivers->courses = WW_NEW(&rivers->arena, ww_course, POINTS_PER_CELL * nodes);
    if (grid->arena->failed || rivers->arena.failed) {
        return;
    }
    for (int index = 0; index < grid->land_cells; index++) {
        if (is_last_of_its_river(grid, grid->order[index])) {
            trace_river(&with, grid->order[index]);
        }
    }
}
