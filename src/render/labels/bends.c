// Finds the river or the crest that a name belongs to, and fits a cubic to a stretch of it.
#include "render/labels/bends.h"

// Rivers

static const double RIVER_REACH_PT = 40;

static double deg_per_pt(const ww_frame *frame) {
    return ww_frame_km_per_pt(frame, ww_frame_middle(frame), 1) / WW_RAD_PER_DEG;
}

// Fills one half of the guide, as far as the picture shows the course. Returns its end.
static int walk_course(ww_guide *guide, const ww_frame *frame, const ww_course *course, int start,
                       int way) {
    int end = WW_GUIDE_REACH;
    for (int i = start + way;
         i >= 0 && i < course->count &&
         ww_frame_joins(frame, course->points[i - way].place, course->points[i].place);
         i += way) {
        const ww_point next = ww_frame_point_pt(frame, course->points[i].place);
        for (; ww_point_distance(guide->points[end], next) >= guide->step_pt; end += way) {
            if (end == WW_GUIDE_REACH * (1 + way)) {
                return end;
            }
            const ww_point from = guide->points[end];
            guide->points[end + way] =
                ww_point_between(from, next, guide->step_pt / ww_point_distance(from, next));
        }
    }
    return end;
}

// The index of its point nearest the place, or -1 if none is in reach.
static int nearest_on_course(const ww_frame *frame, const ww_course *course, ww_point place,
                             ww_span lat_deg) {
    double least_pt = RIVER_REACH_PT;
    int nearest = -1;
    for (int i = 0; i < course->count; i++) {
        const ww_lat_lon at = course->points[i].place;
        if (at.lat_deg >= lat_deg.low && at.lat_deg <= lat_deg.high && ww_frame_shows(frame, at)) {
            const double away_pt = ww_point_distance(ww_frame_point_pt(frame, at), place);
            nearest = away_pt < least_pt ? i : nearest;
            least_pt = fmin(least_pt, away_pt);
        }
    }
    return nearest;
}

// A great river is more likely to be meant than a brook that is a little nearer.
bool ww_follow_river(ww_guide *guide, const ww_panel *panel, ww_point place, double half_width_pt) {
    const double pt_per_doubling = 4;
    const ww_frame *frame = &panel->frame;
    const ww_rivers *rivers = &panel->scene->model->rivers;
    const double lat_deg = ww_frame_place(frame, place).lat_deg;
    const double reach_deg = 3 * RIVER_REACH_PT * deg_per_pt(frame);
    const ww_span band_deg = {(float)(lat_deg - reach_deg), (float)(lat_deg + reach_deg)};
    double least_cost = INFINITY;
    for (int index = 0; index < rivers->course_count; index++) {
        const ww_course *course = &rivers->courses[index];
        const int nearest = nearest_on_course(frame, course, place, band_deg);
        if (nearest < 0) {
            continue;
        }
        const ww_point at = ww_frame_point_pt(frame, course->points[nearest].place);
        const double flow = fmax(course->points[nearest].discharge_m3_per_s, 1e-6);
        const double cost = ww_point_distance(at, place) - pt_per_doubling * log2(flow);
        if (cost < least_cost) {
            least_cost = cost;
            guide->step_pt = half_width_pt / 24;
            guide->points[WW_GUIDE_REACH] = at;
            guide->first = walk_course(guide, frame, course, nearest, -1);
            guide->last = walk_course(guide, frame, course, nearest, 1);
        }
    }
    return isfinite(least_cost);
}

// Crests

enum {
    STATIONS = 10, // each way along a line
    OFFSETS = 8,   // each way across it
    BEARINGS = 24,
};

static ww_point beside(ww_point origin, ww_point along, double ahead_pt, double drop_pt) {
    return (ww_point){origin.x + ahead_pt * along.x - drop_pt * along.y,
                      origin.y + ahead_pt * along.y + drop_pt * along.x};
}

static double height_m_at(const ww_panel *panel, ww_point at) {
    if (!ww_frame_has_place(&panel->frame, at)) {
        return 0;
    }
    const ww_lat_lon place = ww_frame_place(&panel->frame, at);
    const ww_ground ground =
        ww_terrain_at(&panel->scene->model->terrains.view, place.lat_deg, place.lon_deg);
    return ground.land ? ground.elevation_m : 0;
}

static double mean_height_m(const ww_panel *panel, ww_point middle, ww_point along,
                            double step_pt) {
    double sum_m = 0;
    for (int station = -STATIONS; station <= STATIONS; station++) {
        sum_m += height_m_at(panel, beside(middle, along, station * step_pt, 0));
    }
    return sum_m / (2 * STATIONS + 1);
}

// Where the high ground lies across a line: the centroid of a section, weighted to its top.
static double crest_offset_pt(const ww_panel *panel, ww_point middle, ww_point along,
                              double step_pt) {
    double heights_m[2 * OFFSETS + 1];
    double lowest_m = INFINITY;
    for (int i = 0; i <= 2 * OFFSETS; i++) {
        heights_m[i] = height_m_at(panel, beside(middle, along, 0, (i - OFFSETS) * step_pt));
        lowest_m = fmin(lowest_m, heights_m[i]);
    }
    double sum_pt = 0;
    double weights = 1;
    for (int i = 0; i <= 2 * OFFSETS; i++) {
        const double weight = pow(heights_m[i] - lowest_m, 3);
        sum_pt += weight * (i - OFFSETS) * step_pt;
        weights += weight;
    }
    return sum_pt / weights;
}

// The highest straight line near the place gives the range's trend, and sections across it the
// crest.
bool ww_follow_crest(ww_guide *guide, const ww_panel *panel, ww_point place, double half_width_pt) {
    const double least_relief_m = 60;
    const double far_discount = 0.25;
    const double reach_pt = fmax(70, 0.6 * half_width_pt);
    ww_point middle = place;
    ww_point trend = {1, 0};
    double best_m = -INFINITY;
    ww_span means_m = {INFINITY, -INFINITY};
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const ww_point along = {cos(WW_PI * bearing / BEARINGS), sin(WW_PI * bearing / BEARINGS)};
        for (int offset = -OFFSETS; offset <= OFFSETS; offset++) {
            const double share = (double)offset / OFFSETS;
            const ww_point at = beside(place, along, 0, share * reach_pt);
            const float mean_m =
                (float)mean_height_m(panel, at, along, 1.2 * half_width_pt / STATIONS);
            means_m = (ww_span){ww_min(means_m.low, mean_m), ww_max(means_m.high, mean_m)};
            if (mean_m * (1 - far_discount * share * share) > best_m) {
                best_m = mean_m * (1 - far_discount * share * share);
                middle = at;
                trend = along;
            }
        }
    }
    guide->step_pt = half_width_pt / STATIONS;
    guide->first = WW_GUIDE_REACH - 2 * STATIONS;
    guide->last = WW_GUIDE_REACH + 2 * STATIONS;
    for (int i = guide->first; i <= guide->last; i++) {
        const ww_point at = beside(middle, trend, (i - WW_GUIDE_REACH) * guide->step_pt, 0);
        guide->points[i] =
            beside(at, trend, 0, crest_offset_pt(panel, at, trend, 0.7 * reach_pt / OFFSETS));
    }
    return means_m.high - means_m.low > least_relief_m;
}

// Fitting

enum {
    SAMPLES = 16
};

static ww_point in_stretch(const ww_stretch *stretch, ww_point point) {
    const ww_point off = {point.x - stretch->origin.x, point.y - stretch->origin.y};
    return (ww_point){off.x * stretch->along.x + off.y * stretch->along.y,
                      off.y * stretch->along.x - off.x * stretch->along.y};
}

double ww_drop_from_stretch(const ww_stretch *stretch, ww_point point) {
    const ww_point at = in_stretch(stretch, point);
    return at.y - ww_bend_drop_pt(&stretch->bend, at.x);
}

// The first point that is so far from the middle one as the crow flies, or else the guide's end.
static int end_of_stretch(const ww_guide *guide, int middle, int way, double reach_pt) {
    int end = middle;
    while (end != (way < 0 ? guide->first : guide->last) &&
           ww_point_distance(guide->points[end], guide->points[middle]) < reach_pt) {
        end += way;
    }
    return end;
}

// A mean of the points near `x_pt`, in which meanders cancel.
static double mean_drop_pt(const ww_stretch *stretch, const ww_point *points, int count,
                           double x_pt, double blur_pt) {
    double sum_pt = 0;
    double weights = 0;
    for (int i = 0; i < count; i++) {
        const ww_point at = in_stretch(stretch, points[i]);
        const double off = (at.x - x_pt) / blur_pt;
        const double weight = 1 / (1 + off * off * off * off);
        sum_pt += weight * at.y;
        weights += weight;
    }
    return sum_pt / weights;
}

// Least squares by Legendre's polynomials, whose bow and wave can then be eased on their own until
// no letter is bent too tightly to read.
static void fit_bend(ww_stretch *stretch, const ww_point *points, int count,
                     const ww_footprint *box) {
    const double half_pt = box->half_width_pt;
    const double least_radius_pt = 10 * box->half_height_pt;
    double terms_pt[4] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        const double u = (2.0 * sample + 1) / SAMPLES - 1;
        const double share_pt =
            mean_drop_pt(stretch, points, count, u * half_pt, half_pt / 8) / SAMPLES;
        terms_pt[0] += share_pt;
        terms_pt[1] += share_pt * 3 * u;
        terms_pt[2] += share_pt * 5 * (3 * u * u - 1) / 2;
        terms_pt[3] += share_pt * 7 * (5 * u * u - 3) * u / 2;
    }
    const double most_pt = fmin(half_pt * half_pt / least_radius_pt, 0.8 * half_pt);
    const double bow_pt = fmin(fmax(terms_pt[2], -most_pt / 3), most_pt / 3);
    const double spare_pt = (most_pt - 3 * fabs(bow_pt)) / 12;
    const double wave_pt = fmin(fmax(terms_pt[3], -spare_pt), spare_pt);
    stretch->bend = (ww_bend){{terms_pt[0] - bow_pt / 2, (terms_pt[1] - 1.5 * wave_pt) / half_pt,
                               1.5 * bow_pt / pow(half_pt, 2), 2.5 * wave_pt / pow(half_pt, 3)}};
}

bool ww_fit_stretch(ww_stretch *stretch, const ww_guide *guide, double slide_pt,
                    const ww_footprint *box) {
    const int middle = WW_GUIDE_REACH + (int)round(slide_pt / guide->step_pt);
    if (middle < guide->first || middle > guide->last) {
        return false;
    }
    const int first = end_of_stretch(guide, middle, -1, box->half_width_pt);
    const int count = end_of_stretch(guide, middle, 1, box->half_width_pt) + 1 - first;
    const ww_point *points = guide->points + first;
    if (ww_point_distance(points[0], points[count - 1]) < 0.9 * box->half_width_pt) {
        return false;
    }
    *stretch = (ww_stretch){ww_point_between(points[0], points[count - 1], 0.5),
                            .along = ww_upright(ww_heading(points[0], points[count - 1]))};
    fit_bend(stretch, points, count, box);
    for (int i = 0; i < count; i++) {
        const double drop_pt = ww_drop_from_stretch(stretch, points[i]);
        stretch->above_pt = fmax(stretch->above_pt, -drop_pt);
        stretch->below_pt = fmax(stretch->below_pt, drop_pt);
    }
    return true;
}

ww_bend ww_bend_box(ww_footprint *box, const ww_stretch *stretch, double drop_pt) {
    double top_pt = INFINITY;
    double foot_pt = -INFINITY;
    for (int sample = 0; sample <= SAMPLES; sample++) {
        const double y_pt =
            ww_bend_drop_pt(&stretch->bend, (2.0 * sample / SAMPLES - 1) * box->half_width_pt);
        top_pt = fmin(top_pt, y_pt);
        foot_pt = fmax(foot_pt, y_pt);
    }
    ww_bend bend = stretch->bend;
    bend.terms[0] -= (top_pt + foot_pt) / 2;
    box->centre = beside(stretch->origin, stretch->along, 0, drop_pt + (top_pt + foot_pt) / 2);
    box->along = stretch->along;
    box->half_height_pt += (foot_pt - top_pt) / 2;
    return bend;
}
