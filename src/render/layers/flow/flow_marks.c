#include "render/layers/flow/flow_marks.h"

#include "render/ink/arrow.h"
#include "render/ink/palette.h"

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

static float strength_at(const ww_streamlines *set, const ww_flow_pen *pen, ww_point point) {
    const ww_point velocity = ww_flow_velocity(set, point);
    return ww_min((float)hypot(velocity.x, velocity.y) / pen->strong_m_per_s, 1);
}

static void add_straight_arrow(ww_streamlines *set, const ww_flow_pen *pen, ww_point middle) {
    const ww_point velocity = ww_flow_velocity(set, middle);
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
        if (!ww_flow_has_room(set, points[index])) {
            return;
        }
    }
    set->lines[set->line_count++] =
        (ww_streamline){set->point_count, STRAIGHT_POINTS, set->point_count};
    set->point_count += STRAIGHT_POINTS;
}

static bool lay_out_rows(ww_streamlines *set, ww_arena *arena, const ww_flow_pen *pen) {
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
static void draw_arrow(const ww_panel *panel, const ww_flow_pen *pen, const ww_streamlines *set,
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
    ww_use_colour(panel->cr, ww_with_alpha(ink, opacity));
    cairo_fill(panel->cr);
}

// Cuts are counted from the seed, so that lines from one seed have their heads at the same places.
// Each seed shifts them by its own amount, or the heads would stand in ranks.
static void draw_line(const ww_panel *panel, const ww_flow_pen *pen, const ww_streamlines *set,
                      const ww_streamline *line) {
    const float scatter = ww_seed_scatter(set->points_pt[line->seed]);
    const int first_cut = line->seed + (int)(scatter * ARROW_STEPS);
    const int last = line->first + line->count - 1;
    int tail = line->first;
    for (int index = tail + WW_FEWEST_STEPS; index < last - WW_FEWEST_STEPS - GAP_STEPS; index++) {
        if ((index - first_cut) % ARROW_STEPS == 0) {
            draw_arrow(panel, pen, set, tail, index);
            tail = index + GAP_STEPS;
        }
    }
    draw_arrow(panel, pen, set, tail, last);
}

void ww_draw_flow_marks(ww_panel *panel, ww_streamlines *set, const ww_streamlines *like,
                        ww_arena *arena, const ww_flow_pen *pen) {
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
