// The shapes of inland water. Each river is one, which widens with its discharge; lakes are
// contours.
#include "render/layers/water/rivers.h"

#include "render/projection/lines.h"

typedef struct stop {
    ww_point at;
    double half_width_pt;
} stop;

typedef struct pen {
    cairo_t *cr;
    const ww_panel *panel;
    const ww_rivers *rivers;
    double weight;
    stop *stops; // of the stretch in hand
    int count;
    bool drew;
} pen;

double ww_river_width_pt(const ww_rivers *rivers, double discharge_m3_per_s) {
    const double usual_pt = 0.75;
    const double least_pt = 0.55;
    const double most_pt = 4;
    const double growth = 0.31;
    const double width_pt = usual_pt * pow(discharge_m3_per_s / rivers->usual_m3_per_s, growth);
    return fmin(fmax(width_pt, least_pt), most_pt);
}

// Narrows the stretch toward its first stop, or with a `step` of -1 toward its last.
static void taper(pen *with, int step) {
    const double length_pt = 14;
    const double tip_share = 0.15;
    double along_pt = 0;
    for (int i = step > 0 ? 0 : with->count - 1; along_pt < length_pt; i += step) {
        with->stops[i].half_width_pt *= tip_share + (1 - tip_share) * sqrt(along_pt / length_pt);
        if (i + step < 0 || i + step >= with->count) {
            return;
        }
        along_pt += ww_point_distance(with->stops[i].at, with->stops[i + step].at);
    }
}

static bool is_drawn_as_land(const ww_panel *panel, ww_point at) {
    return !ww_frame_has_place(&panel->frame, at) ||
           ww_landscape_ground(panel->landscape, ww_frame_place(&panel->frame, at)).land;
}

// A map rounds the coast off, by up to a cell of its landscape, and the mouth moves with it.
static void meet_drawn_coast(pen *with) {
    const int halvings = 6;
    const ww_panel *panel = with->panel;
    const double reach_pt = 1.5 * panel->landscape->px_per_cell / panel->frame.px_per_pt;
    const ww_point mouth = with->stops[with->count - 1].at;
    while (with->count > 2 && !is_drawn_as_land(panel, with->stops[with->count - 2].at) &&
           ww_point_distance(with->stops[with->count - 2].at, mouth) < 2 * reach_pt) {
        with->count--;
    }
    ww_point land = with->stops[with->count - 2].at;
    ww_point sea = with->stops[with->count - 1].at;
    const double share = reach_pt / fmax(ww_point_distance(land, sea), 1e-6);
    const ww_point farthest = ww_point_between(land, sea, 1 + share);
    for (int step = 0; step < halvings && is_drawn_as_land(panel, sea); step++) {
        sea = ww_point_between(sea, farthest, 1.0 / (halvings - step));
    }
    if (!is_drawn_as_land(panel, land) || is_drawn_as_land(panel, sea)) {
        return;
    }
    for (int i = 0; i < halvings; i++) {
        const ww_point middle = ww_point_between(land, sea, 0.5);
        *(is_drawn_as_land(panel, middle) ? &land : &sea) = middle;
    }
    with->stops[with->count - 1].at = sea;
}

// `side` is 1 or -1.
static void add_bank_point(const pen *with, int i, int side) {
    const ww_point before = with->stops[i > 0 ? i - 1 : i].at;
    const ww_point after = with->stops[i + 1 < with->count ? i + 1 : i].at;
    const stop *here = &with->stops[i];
    const double out = side * here->half_width_pt / fmax(ww_point_distance(before, after), 1e-6);
    cairo_line_to(with->cr, here->at.x - out * (after.y - before.y),
                  here->at.y + out * (after.x - before.x));
}

static void fill_stretch(pen *with, ww_river_end start, ww_river_end end) {
    if (with->count >= 2) {
        if (end == WW_AT_SEA && with->panel->landscape) {
            meet_drawn_coast(with);
        }
        if (start == WW_AT_SPRING) {
            taper(with, 1);
        }
        if (end == WW_AT_DRY) {
            taper(with, -1);
        }
        for (int i = 0; i < 2 * with->count; i++) {
            const bool down = i < with->count;
            add_bank_point(with, down ? i : 2 * with->count - 1 - i, down ? 1 : -1);
        }
        cairo_fill(with->cr);
        with->drew = true;
    }
    with->count = 0;
}

// A river keeps its width across a desert, and takes a few points to gain a tributary's.
static void ink_course(pen *with, const ww_course *course) {
    const double widening = 0.4;
    const double least_step_px = 1.5;
    const ww_frame *frame = &with->panel->frame;
    ww_river_end start = course->start;
    double width_pt = ww_river_width_pt(with->rivers, course->points[0].discharge_m3_per_s);
    for (int i = 0; i < course->count; i++) {
        const ww_river_point *point = &course->points[i];
        if (!ww_frame_joins(frame, point[i > 0 ? -1 : 0].place, point->place)) {
            fill_stretch(with, start, WW_AT_EDGE);
            start = WW_AT_EDGE;
            if (!ww_frame_shows(frame, point->place)) {
                continue;
            }
        }
        width_pt += widening *
                    fmax(ww_river_width_pt(with->rivers, point->discharge_m3_per_s) - width_pt, 0);
        const ww_point at = ww_frame_point_pt(frame, point->place);
        if (with->count == 0 || i + 1 == course->count ||
            ww_point_distance(with->stops[with->count - 1].at, at) * frame->px_per_pt >=
                least_step_px) {
            with->stops[with->count++] = (stop){at, with->weight * width_pt / 2};
        }
    }
    fill_stretch(with, start, course->end);
}

bool ww_ink_rivers(cairo_t *cr, ww_panel *panel, double weight) {
    const ww_rivers *rivers = &panel->scene->model->rivers;
    int longest = 0;
    for (int index = 0; index < rivers->course_count; index++) {
        longest = rivers->courses[index].count > longest ? rivers->courses[index].count : longest;
    }
    pen with = {cr, panel, rivers, weight, .stops = WW_NEW(&panel->arena, stop, longest + 1)};
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    for (int index = 0; with.stops && index < rivers->course_count; index++) {
        ink_course(&with, &rivers->courses[index]);
    }
    cairo_restore(cr);
    return with.drew;
}

typedef struct shores {
    cairo_t *cr;
    bool any;
} shores;

static void add_shore(void *context, const ww_point *points_pt, int count) {
    shores *path = context;
    ww_add_polyline(path->cr, points_pt, count);
    cairo_close_path(path->cr);
    path->any = true;
}

// Over the picture, and as fine as it, unless that is far finer than the shores are.
static ww_grid lake_grid(ww_arena *arena, const ww_panel *panel, bool given) {
    const double most_cells = 1 << 22;
    const double cells_per_column = 2;
    const ww_frame *frame = &panel->frame;
    const int columns = given ? panel->scene->model->terrains.view.width
                              : panel->scene->model->rivers.cover.columns;
    const double share = fmin(fmin(cells_per_column * columns / frame->width_px, 1),
                              sqrt(most_cells / frame->width_px / frame->height_px));
    return ww_grid_new(arena, (int)ceil(share * frame->width_px),
                       (int)ceil(share * frame->height_px), frame->bounds);
}

static void find_lake_row(const ww_panel *panel, const ww_grid *shares, bool given, int row) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_cover *cover = &panel->scene->model->rivers.cover;
    const ww_frame *frame = &panel->frame;
    for (int column = 0; column < shares->width; column += WW_RUN_PX) {
        const ww_run run = {column, row, shares->width, shares->height};
        const ww_run_places places = ww_frame_run_places(frame, &run);
        for (int i = 0; i < ww_run_length(&run); i++) {
            const ww_lat_lon at = places.of[i];
            const float share = given && ww_terrain_is_lake(view, at.lat_deg, at.lon_deg)
                                    ? 1
                                    : ww_cover_share(cover, WW_COVER_LAKE, at.lat_deg, at.lon_deg);
            const ww_point point = {(column + i + 0.5) / shares->width * frame->width_pt,
                                    (row + 0.5) / shares->height * frame->height_pt};
            if (share > 0 && ww_frame_has_place(frame, point)) {
                ww_grid_row(shares, row)[column + i] = share;
            }
        }
    }
}

bool ww_trace_lakes(cairo_t *cr, ww_panel *panel, bool with_given) {
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_cover *cover = &panel->scene->model->rivers.cover;
    const bool given = with_given && view->lake;
    if (!given && !cover->near) {
        return false;
    }
    const ww_grid shares = lake_grid(&panel->arena, panel, given);
    ww_contours contours;
    if (!ww_contours_begin(&contours, &panel->arena, &shares, ww_frame_size_pt(&panel->frame))) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < shares.height; row++) {
        find_lake_row(panel, &shares, given, row);
    }
    shores path = {cr, false};
    ww_trace_contours(&contours, 0.5F, add_shore, &path);
    return path.any;
}
