// The user's own lines and points, and their names.
#include "render/labels/labels.h"

enum {
    MOST_NAMES = 1000 // more than a page has room for
};

static const double NAME_PT = 22;

static ww_colour colour_of(const ww_chart *chart, const ww_track *track) {
    const uint32_t own_rgb = ww_theme_of(chart->style)->track_ink;
    return ww_with_alpha(ww_rgb(track->rgb == WW_STYLES_OWN_INK ? own_rgb : (uint32_t)track->rgb),
                         track->opacity);
}

// In lengths, since cairo is slow to stroke one long path that often crosses itself.
static void stroke_lines(const ww_chart *chart, const ww_tracks *tracks, bool rims) {
    const int most_legs = 256;
    for (const ww_track *line = tracks->all; line < tracks->all + tracks->count; line++) {
        ww_use_pen(chart->cr, colour_of(chart, line), line->width_pt, rims);
        for (int first = 0; first + 1 < line->count; first += most_legs) {
            ww_trace_line(chart->cr, chart->frame, line->places + first,
                          ww_clamp_int(line->count - first, 0, most_legs + 1));
            cairo_stroke(chart->cr);
        }
    }
}

void ww_draw_tracks(ww_chart *chart, const ww_tracks *tracks) {
    const ww_track *end = tracks->all + tracks->count;
    cairo_new_path(chart->cr);
    stroke_lines(chart, tracks, true);
    stroke_lines(chart, tracks, false);
    for (const ww_track *point = tracks->all; point < end; point++) {
        ww_point at;
        if (point->count == 1 && ww_find_on_picture(chart->frame, point->places[0], &at)) {
            ww_draw_rimmed_dot(chart->cr, at, point->width_pt / 2, colour_of(chart, point));
            ww_chart_take(chart, at, point->width_pt / 2);
        }
    }
}

enum {
    SPOTS = 64
};

// Evenly spaced points along what the map shows of a line.
typedef struct walk {
    const ww_frame *frame;
    double length_pt;
    double pitch_pt; // 0 while the line is only measured
    int spot_count;
    ww_point spots[SPOTS];
} walk;

static void walk_piece(void *context, ww_point from, ww_point to) {
    walk *line = context;
    if (!ww_frame_has_place(line->frame, ww_point_between(from, to, 0.5))) {
        return;
    }
    const double piece_pt = ww_point_distance(from, to);
    while (line->pitch_pt > 0 && line->spot_count < SPOTS &&
           line->spot_count * line->pitch_pt < line->length_pt + piece_pt) {
        const double share = (line->spot_count * line->pitch_pt - line->length_pt) / piece_pt;
        line->spots[line->spot_count++] = ww_point_between(from, to, share);
    }
    line->length_pt += piece_pt;
}

static double shown_length_pt(const ww_frame *frame, const ww_track *track) {
    walk line = {.frame = frame};
    ww_follow_line(frame, track->places, track->count, walk_piece, &line);
    return line.length_pt;
}

// The name lies along the chord between two spots, clear of how far the line bulges from that.
static bool name_along_chord(ww_chart *chart, ww_type type, const ww_track *track,
                             const ww_point *first, const ww_point *last, double side) {
    const double most_bulge_pt = 16;
    const double chord_pt = fmax(hypot(last->x - first->x, last->y - first->y), 1e-9);
    const ww_point along = {(last->x - first->x) / chord_pt, (last->y - first->y) / chord_pt};
    const double upward = along.x < 0 ? -side : side;
    const ww_point out = {upward * along.y, -upward * along.x};
    double bulge_pt = 0;
    for (const ww_point *spot = first; spot < last; spot++) {
        const double off_pt = (spot->x - first->x) * out.x + (spot->y - first->y) * out.y;
        if (fabs(off_pt) > most_bulge_pt ||
            hypot(spot[1].x - spot->x, spot[1].y - spot->y) > chart->frame->width_pt / 2) {
            return false;
        }
        bulge_pt = fmax(bulge_pt, off_pt);
    }
    const double gap_pt = bulge_pt + track->width_pt / 2 + 0.65 * NAME_PT;
    const ww_point middle = ww_point_between(*first, *last, 0.5);
    return ww_label_along(chart, type, track->name,
                          (ww_point){middle.x + gap_pt * out.x, middle.y + gap_pt * out.y}, along);
}

// Tries the middle first, and then either way from it. A short or winding line has a level name.
static bool name_line(ww_chart *chart, ww_type type, const ww_track *track, double length_pt) {
    const int stride = 6;
    walk line = {chart->frame, .pitch_pt = length_pt / SPOTS};
    ww_follow_line(chart->frame, track->places, track->count, walk_piece, &line);
    const int reach =
        (int)fmin(ceil(ww_text_width_pt(type, track->name) / 2 / line.pitch_pt), SPOTS);
    const int middle = line.spot_count / 2;
    for (int away = 0; middle + away + reach < line.spot_count; away += stride) {
        for (int way = 0; way < (away > 0 ? 4 : 2); way++) {
            const ww_point *spot = &line.spots[middle + (way < 2 ? away : -away)];
            if (name_along_chord(chart, type, track, spot - reach, spot + reach,
                                 way % 2 ? -1 : 1)) {
                return true;
            }
        }
    }
    return ww_label_beside(chart, type, track->name, line.spots[middle], (ww_point){0, -1},
                           track->width_pt + 4);
}

// A pale ink, or a dark one on dark paper, could not be read.
static uint32_t name_rgb(const ww_chart *chart, const ww_track *track) {
    const ww_inks inks = ww_inks_of(chart->cr);
    const uint32_t rgb = ww_pixel_of(ww_with_alpha(colour_of(chart, track), 1));
    return ww_is_dark(rgb) == ww_is_dark(inks.paper) ? inks.ink : rgb;
}

// Names the longest part of a feature, or else its first point.
static void name_feature(ww_chart *chart, const ww_track *first, const ww_track *end) {
    const uint32_t rgb = name_rgb(chart, first);
    const ww_track *longest = NULL;
    double longest_pt = 0;
    bool named = false;
    for (const ww_track *part = first; part < end; part++) {
        const double length_pt = shown_length_pt(chart->frame, part);
        longest = length_pt > longest_pt ? part : longest;
        longest_pt = fmax(longest_pt, length_pt);
    }
    if (longest) {
        named =
            name_line(chart, ww_chart_type(chart, WW_ITALIC, NAME_PT, rgb), longest, longest_pt);
    }
    for (const ww_track *part = first; part < end && !named; part++) {
        ww_point at;
        if (part->count == 1 && ww_find_on_picture(chart->frame, part->places[0], &at)) {
            ww_label_beside(chart, ww_chart_type(chart, WW_SERIF, NAME_PT, rgb), part->name, at,
                            (ww_point){1, -0.5}, part->width_pt / 2 + 3);
            named = true;
        }
    }
}

// Points choose first, since they have fewer places to choose from.
void ww_name_tracks(ww_chart *chart, const ww_tracks *tracks) {
    const ww_track *end = tracks->all + tracks->count;
    for (int of_lines = 0; of_lines < 2; of_lines++) {
        int count = 0;
        for (const ww_track *first = tracks->all; first < end && count < MOST_NAMES;) {
            const ww_track *next = first + 1;
            while (next < end && next->name == first->name) {
                next++;
            }
            if (first->name && (first->count > 1) == of_lines) {
                name_feature(chart, first, next);
                count++;
            }
            first = next;
        }
    }
}

bool ww_frame_shows_tracks(const ww_frame *frame, const ww_tracks *tracks) {
    for (const ww_track *track = tracks->all; track < tracks->all + tracks->count; track++) {
        ww_point at;
        if (ww_find_on_picture(frame, track->places[0], &at) || shown_length_pt(frame, track) > 0) {
            return true;
        }
    }
    return false;
}
