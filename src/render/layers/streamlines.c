// Evenly spaced streamlines, after Jobard and Lefer (1997), and the arrows that show them.
#include "base/noise.h"
#include "render/layers/layers.h"

enum {
    FEWEST_STEPS = 9 // of a line; each is a sixth of the spacing
};

// Lengths are in steps, of which one spacing holds STEPS_PER_SPACING.
enum {
    STEPS_PER_SPACING = 6,
    MOST_STEPS_EACH_WAY = 260,
};

// The least distances from other lines, in spacings.
typedef struct clearance {
    float seed, line;
} clearance;

static const clearance EVEN = {0.92F, 0.55F};
static const clearance INHERITED = {0.45F, 0.4F};

typedef struct tracer {
    ww_streamlines *set;
    double step_pt;
    ww_grid crowding; // in cells of one step: 1 on a line, falling to 0 at one spacing from it
    int most_points;
} tracer;

// On the picture, and 0 off the map.
static ww_point flow_velocity(const ww_streamlines *set, ww_point point) {
    if (!ww_frame_has_place(&set->frame, point)) {
        return (ww_point){0};
    }
    const ww_lat_lon place = ww_frame_place(&set->frame, point);
    const ww_taps taps = ww_frame_taps(&set->flow->frame, &set->flow->east_m_per_s, place);
    return ww_frame_vector(&set->frame, place, ww_sample_cubic(&set->flow->east_m_per_s, &taps),
                           ww_sample_cubic(&set->flow->north_m_per_s, &taps));
}

// A unit vector, or false in a calm.
static bool heading_at(const ww_streamlines *set, ww_point point, ww_point *heading) {
    const ww_point velocity = flow_velocity(set, point);
    const double speed = hypot(velocity.x, velocity.y);
    if (!(speed > set->calm_m_per_s)) {
        return false;
    }
    *heading = (ww_point){velocity.x / speed, velocity.y / speed};
    return true;
}

static ww_point moved(ww_point point, ww_point heading, double distance) {
    return (ww_point){point.x + heading.x * distance, point.y + heading.y * distance};
}

static bool is_near_land(const ww_streamlines *set, ww_point point, double margin_pt) {
    static const int offsets[][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        const ww_lat_lon place =
            ww_frame_place(&set->frame, (ww_point){point.x + offsets[i][0] * margin_pt,
                                                   point.y + offsets[i][1] * margin_pt});
        if (ww_terrain_at(set->at_sea_in, place.lat_deg, place.lon_deg).land) {
            return true;
        }
    }
    return false;
}

// Whether a mark may pass through the point.
// The margin leaves room for an arrow's barbs.
static bool flow_has_room(const ww_streamlines *set, ww_point point) {
    const double margin_pt = set->spacing_pt / STEPS_PER_SPACING;
    if (!ww_frame_holds(&set->frame, point, margin_pt) ||
        (set->at_sea_in && is_near_land(set, point, margin_pt))) {
        return false;
    }
    for (int index = 0; set->centres && index < set->centres->count; index++) {
        const ww_point at = set->centres->all[index].at_pt;
        if (ww_length((float)(at.x - point.x), (float)(at.y - point.y)) <
            set->centres->radius_pt + margin_pt) {
            return false;
        }
    }
    return true;
}

static bool is_free(const tracer *trace, ww_point point, float spacings) {
    const float crowding = ww_grid_value(&trace->crowding, (int)(point.x / trace->step_pt),
                                         (int)(point.y / trace->step_pt));
    return 1 - crowding >= spacings && flow_has_room(trace->set, point);
}

static void crowd_round(tracer *trace, ww_point point) {
    const ww_grid *crowding = &trace->crowding;
    const float x = (float)(point.x / trace->step_pt - 0.5);
    const float y = (float)(point.y / trace->step_pt - 0.5);
    const int last_row = ww_clamp_int((int)y + STEPS_PER_SPACING, 0, crowding->height - 1);
    const int last_column = ww_clamp_int((int)x + STEPS_PER_SPACING, 0, crowding->width - 1);
    for (int row = ww_clamp_int((int)y - STEPS_PER_SPACING, 0, last_row); row <= last_row; row++) {
        float *cells = ww_grid_row(crowding, row);
        for (int column = ww_clamp_int((int)x - STEPS_PER_SPACING, 0, last_column);
             column <= last_column; column++) {
            const float spacings = ww_length((float)column - x, (float)row - y) / STEPS_PER_SPACING;
            cells[column] = ww_max(cells[column], 1 - spacings);
        }
    }
}

// From 0 to 1, and always the same for one seed.
static float seed_scatter(ww_point seed) {
    return ww_random((uint32_t)seed.y, (uint32_t)seed.x);
}

// Follows the flow from path[0], downwind for a `way` of 1 and upwind for -1, writing path[way],
// path[2 * way] and so on. Returns the number of steps.
static int follow(const tracer *trace, ww_point *path, int way, float spacings) {
    const double sharpest_turn_rad = 0.5;
    const double most_turning_rad = 2.8; // so that the two halves cannot meet round an eddy
    const double step_pt = way * trace->step_pt;
    ww_point heading;
    if (!heading_at(trace->set, *path, &heading)) {
        return 0;
    }
    double turning_rad = 0;
    int steps = 0;
    // Lines of one length would all end in a seam.
    const int most_steps = (int)(MOST_STEPS_EACH_WAY * (1 - seed_scatter(*path) / 2));
    for (; steps < most_steps; steps++, path += way) {
        ww_point ahead;
        if (!heading_at(trace->set, moved(*path, heading, step_pt / 2), &ahead)) {
            break;
        }
        const double turn_rad = atan2(heading.x * ahead.y - heading.y * ahead.x,
                                      heading.x * ahead.x + heading.y * ahead.y);
        const ww_point next = moved(*path, ahead, step_pt);
        turning_rad += turn_rad;
        if (fabs(turn_rad) > sharpest_turn_rad || fabs(turning_rad) > most_turning_rad ||
            !is_free(trace, next, spacings)) {
            break;
        }
        path[way] = next;
        heading = ahead;
    }
    return steps;
}

static void try_seed(tracer *trace, ww_point seed, clearance room) {
    if (!is_free(trace, seed, room.seed)) {
        return;
    }
    ww_streamlines *set = trace->set;
    ww_point path[2 * MOST_STEPS_EACH_WAY + 1] = {0};
    ww_point *middle = &path[MOST_STEPS_EACH_WAY];
    *middle = seed;
    const int upwind = follow(trace, middle, -1, room.line);
    const int count = upwind + 1 + follow(trace, middle, 1, room.line);
    if (count <= FEWEST_STEPS || set->point_count + count > trace->most_points) {
        return;
    }
    set->lines[set->line_count++] =
        (ww_streamline){set->point_count, count, set->point_count + upwind};
    for (int index = 0; index < count; index++) {
        set->points_pt[set->point_count++] = middle[index - upwind];
        crowd_round(trace, middle[index - upwind]);
    }
}

// Seeds new lines one spacing to either side of each line from `first` on, and of those in turn.
static void spread_from(tracer *trace, int first) {
    const ww_streamlines *set = trace->set;
    for (int index = first; index < set->line_count; index++) {
        const ww_streamline line = set->lines[index];
        for (int step = 0; step + 1 < line.count; step += 2) {
            const ww_point *at =
                &set->points_pt[line.first + (step + line.count / 2) % (line.count - 1)];
            const ww_point aside = {at[0].y - at[1].y, at[1].x - at[0].x};
            try_seed(trace, moved(*at, aside, STEPS_PER_SPACING), EVEN);
            try_seed(trace, moved(*at, aside, -STEPS_PER_SPACING), EVEN);
        }
    }
}

static void fill_gaps(tracer *trace) {
    const ww_streamlines *set = trace->set;
    const int stride = STEPS_PER_SPACING / 2;
    for (int row = 0; row < trace->crowding.height; row += stride) {
        for (int column = 0; column < trace->crowding.width; column += stride) {
            const int first = set->line_count;
            try_seed(trace, (ww_point){column * trace->step_pt, row * trace->step_pt}, EVEN);
            spread_from(trace, first);
        }
    }
}

bool ww_streamlines_trace(ww_streamlines *set, ww_arena *arena, const ww_streamlines *like) {
    tracer trace = {.set = set, .step_pt = set->spacing_pt / STEPS_PER_SPACING};
    trace.crowding = ww_grid_new(arena, (int)ceil(set->frame.width_pt / trace.step_pt),
                                 (int)ceil(set->frame.height_pt / trace.step_pt), (ww_bounds){0});
    trace.most_points = (int)ww_grid_cells(&trace.crowding) / 2; // lines keep two cells apart
    set->line_count = set->point_count = 0;
    set->points_pt = WW_NEW(arena, ww_point, trace.most_points);
    set->lines = WW_NEW(arena, ww_streamline, trace.most_points / FEWEST_STEPS);
    if (arena->failed) {
        return false;
    }
    for (int index = 0; like && index < like->line_count; index++) {
        try_seed(&trace, like->points_pt[like->lines[index].seed], INHERITED);
    }
    try_seed(&trace, (ww_point){set->frame.width_pt / 2, set->frame.height_pt / 2}, EVEN);
    spread_from(&trace, 0);
    fill_gaps(&trace);
    return true;
}

// Arrows

// In the steps of a streamline.
enum {
    ARROW_STEPS = 32,
    GAP_STEPS = 2,
};

// Of straight arrows.
static const double PITCH_SPACINGS = 1.9;
static const double STRAIGHT_WIDTH_GAIN = 1.25;
static const double ROW_PITCHES = 0.866; // the rows are staggered, as hexes are
enum {
    STRAIGHT_POINTS = 9
};

double ww_mark_spacing_pt(const ww_frame *frame) {
    const double marks_across = 60;
    return fmin(fmax(sqrt(frame->width_pt * frame->height_pt) / marks_across, 12), 20);
}

static bool is_straight(const ww_panel *panel) {
    return panel->scene->params.wind_marks == WW_MARKS_ARROWS;
}

static float strength_at(const ww_streamlines *set, const ww_flow_style *pen, ww_point point) {
    const ww_point velocity = flow_velocity(set, point);
    return ww_min((float)hypot(velocity.x, velocity.y) / pen->strong_m_per_s, 1);
}

static void add_straight_arrow(ww_streamlines *set, const ww_flow_style *pen, ww_point middle) {
    const ww_point velocity = flow_velocity(set, middle);
    const double speed = hypot(velocity.x, velocity.y);
    if (!(speed > set->calm_m_per_s)) {
        return;
    }
    const double length_pt =
        PITCH_SPACINGS * set->spacing_pt * ww_mix(0.55F, 0.96F, strength_at(set, pen, middle));
    ww_point *points = &set->points_pt[set->point_count];
    for (int index = 0; index < STRAIGHT_POINTS; index++) {
        const double reach = (index / (STRAIGHT_POINTS - 1.0) - 0.5) * length_pt / speed;
        points[index] = (ww_point){middle.x + velocity.x * reach, middle.y + velocity.y * reach};
        if (!flow_has_room(set, points[index])) {
            return;
        }
    }
    set->lines[set->line_count++] =
        (ww_streamline){set->point_count, STRAIGHT_POINTS, set->point_count};
    set->point_count += STRAIGHT_POINTS;
}

static bool lay_out_rows(ww_streamlines *set, ww_arena *arena, const ww_flow_style *pen) {
    const ww_frame *frame = &set->frame;
    const double pitch_pt = PITCH_SPACINGS * set->spacing_pt;
    const int columns = (int)ceil(frame->width_pt / pitch_pt);
    const int rows = (int)ceil(frame->height_pt / (ROW_PITCHES * pitch_pt));
    set->line_count = set->point_count = 0;
    set->lines = WW_NEW(arena, ww_streamline, columns * rows);
    set->points_pt = WW_NEW(arena, ww_point, columns * rows * STRAIGHT_POINTS);
    for (int row = 0; row < rows && !arena->failed; row++) {
        for (int column = 0; column < columns; column++) {
            add_straight_arrow(
                set, pen,
                (ww_point){(column + (row % 2 ? 1 : 0.5)) * frame->width_pt / columns,
                           (row + 0.5) * frame->height_pt / rows});
        }
    }
    return !arena->failed;
}

// In an overlay, a rim of paper keeps it clear on any background.
static void draw_arrow(const ww_panel *panel, const ww_flow_style *pen, const ww_streamlines *set,
                       int tail, int tip) {
    const ww_point middle = set->points_pt[(tail + tip) / 2];
    const float strength = strength_at(set, pen, middle);
    const double gain = is_straight(panel) ? STRAIGHT_WIDTH_GAIN : 1;
    const double width_pt =
        gain * set->spacing_pt * ww_mix(0.055F, 0.125F * (1 + pen->extra_width), strength);
    ww_trace_arrow(panel->cr, &set->points_pt[tail], tip - tail + 1, width_pt);
    if (ww_is_overlay(panel)) {
        ww_stroke_rim(panel->cr, 1.6);
    }
    const ww_colour ink = pen->ink ? pen->ink(pen->context, ww_frame_place(&set->frame, middle))
                                   : ww_rgb(WW_WIND_INK);
    const float opacity = ww_is_overlay(panel) ? 1 : pen->opacity * ww_mix(0.8F, 1, strength);
    ww_set_colour(panel->cr, ww_with_alpha(ink, opacity));
    cairo_fill(panel->cr);
}

// Cuts are counted from the seed, so that lines from one seed have their heads at the same places.
// Each seed shifts them by its own amount, or the heads would stand in ranks.
static void draw_line(const ww_panel *panel, const ww_flow_style *pen, const ww_streamlines *set,
                      const ww_streamline *line) {
    const float scatter = seed_scatter(set->points_pt[line->seed]);
    const int first_cut = line->seed + (int)(scatter * ARROW_STEPS);
    const int last = line->first + line->count - 1;
    int tail = line->first;
    for (int index = tail + FEWEST_STEPS; index < last - FEWEST_STEPS - GAP_STEPS; index++) {
        if ((index - first_cut) % ARROW_STEPS == 0) {
            draw_arrow(panel, pen, set, tail, index);
            tail = index + GAP_STEPS;
        }
    }
    draw_arrow(panel, pen, set, tail, last);
}

void ww_draw_flow_marks(ww_panel *panel, ww_streamlines *set, const ww_streamlines *like,
                        ww_arena *arena, const ww_flow_style *pen) {
    if (!(is_straight(panel) ? lay_out_rows(set, arena, pen)
                             : ww_streamlines_trace(set, arena, like))) {
        panel->arena.failed = true;
        return;
    }
    const int count = set->line_count;
    for (int index = 0; index < count && ww_panel_report(panel, "arrows", (double)index / count);
         index++) {
        draw_line(panel, pen, set, &set->lines[index]);
    }
}
