#include "render/styles/parchment/streams.h"

#include <stdlib.h>

#include "render/layers/water/rivers.h"
#include "render/styles/parchment/country.h"
#include "render/styles/parchment/pen.h"

static double step_pt(const ww_stream *stream, int to) {
    const ww_point *at = &stream->points[to];
    return hypot(at->x - at[-1].x, at->y - at[-1].y);
}

// Lists each stretch of the course that is in view. `next` holds room for their points.
static void project_course(ww_streams *streams, ww_stream *next, const ww_country *country,
                           const ww_rivers *rivers, const ww_course *course) {
    const double weight = 1.25 * country->mark_scale;
    ww_stream *stream = NULL;
    float most_m3_per_s = 0;
    for (int i = 0; i < course->count; i++) {
        const ww_river_point *point = &course->points[i];
        const bool joined =
            i + 1 < course->count && ww_frame_joins(&country->frame, point->place, point[1].place);
        if (!stream && joined) {
            stream = &streams->list[streams->count++];
            *stream = (ww_stream){next->points, next->widths_pt,
                                  .start = i == 0 ? course->start : WW_AT_EDGE,
                                  .is_users = course->is_users};
        }
        most_m3_per_s = ww_max(most_m3_per_s, point->discharge_m3_per_s);
        if (stream) {
            *next->points++ = ww_frame_point_pt(&country->frame, point->place);
            *next->widths_pt++ = (float)(weight * ww_river_width_pt(rivers, most_m3_per_s));
            stream->count++;
            stream->most_m3_per_s = most_m3_per_s;
            stream->end = i + 1 == course->count ? course->end : WW_AT_EDGE;
        }
        stream = joined ? stream : NULL;
    }
}

static int compare_flows(const void *first, const void *second) {
    const ww_stream *a = first;
    const ww_stream *b = second;
    if (a->most_m3_per_s != b->most_m3_per_s) {
        return a->most_m3_per_s < b->most_m3_per_s ? 1 : -1;
    }
    return (a->points > b->points) - (a->points < b->points);
}

typedef struct chooser {
    const ww_country *country;
    double room_pt;      // between rivers
    ww_grid near, inked; // 1 within that room of a chosen river, and on one
} chooser;

static bool is_set(const chooser *with, const ww_grid *grid, ww_point at) {
    return grid->values[ww_country_cell(with->country, grid, at)] > 0;
}

static void trim_head(const chooser *with, ww_stream *stream) {
    double trimmed_pt = 0;
    while (stream->count > 2 &&
           (trimmed_pt < 0.7 * with->room_pt || is_set(with, &with->near, stream->points[0]))) {
        trimmed_pt += step_pt(stream, 1);
        stream->points++;
        stream->widths_pt++;
        stream->count--;
    }
}

static bool is_worth_drawing(const chooser *with, const ww_stream *stream) {
    if (stream->end == WW_AT_RIVER &&
        !is_set(with, &with->inked, stream->points[stream->count - 1])) {
        return false;
    }
    double alone_pt = 0;
    for (int i = 1; i < stream->count; i++) {
        alone_pt += is_set(with, &with->near, stream->points[i]) ? 0 : step_pt(stream, i);
    }
    return stream->start != WW_AT_SPRING || alone_pt >= 1.1 * with->room_pt;
}

static void taper_head(ww_stream *stream) {
    const float taper_pt = 30;
    float along_pt = 0;
    for (int i = 0; i + 1 < stream->count && along_pt < taper_pt; i++) {
        stream->widths_pt[i] *= ww_mix(0.25F, 1, along_pt / taper_pt);
        along_pt += (float)step_pt(stream, i + 1);
    }
}

// The drawn shore is rounded, so it lies a little off the true one.
static void meet_shore(const ww_country *country, ww_stream *stream) {
    const int most_reach_pt = 10;
    while (stream->count > 2 &&
           ww_country_read(country, &country->shore, stream->points[stream->count - 2]) < 0) {
        stream->count--;
    }
    ww_point *mouth = &stream->points[stream->count - 1];
    const ww_point across = ww_line_normal(stream->points, stream->count, stream->count - 1);
    for (int reach_pt = 0; reach_pt < most_reach_pt; reach_pt++) {
        const ww_point at = {mouth[-1].x + reach_pt * across.y, mouth[-1].y - reach_pt * across.x};
        if (ww_country_read(country, &country->shore, at) < 0) {
            *mouth = at;
            return;
        }
    }
}

static bool choose(chooser *with, ww_stream *stream) {
    if (!stream->is_users && stream->start == WW_AT_SPRING) {
        trim_head(with, stream);
    }
    if (!stream->is_users && !is_worth_drawing(with, stream)) {
        return false;
    }
    for (int i = 0; i < stream->count; i++) {
        ww_claim_oval(with->country, &with->near, stream->points[i], with->room_pt, with->room_pt);
        ww_claim_oval(with->country, &with->inked, stream->points[i], 1, 1);
    }
    if (stream->start == WW_AT_SPRING) {
        taper_head(stream);
    }
    if (stream->end == WW_AT_SEA) {
        meet_shore(with->country, stream);
    }
    return true;
}

ww_streams ww_choose_streams(const ww_country *country, const ww_scene *scene, ww_arena *arena) {
    const double usual_room_pt = 32;
    const ww_rivers *rivers = &scene->model->rivers;
    size_t points = 1;
    for (int index = 0; index < rivers->course_count; index++) {
        points += (size_t)rivers->courses[index].count;
    }
    ww_streams streams = {.list = WW_NEW(arena, ww_stream, points / 2 + 1)};
    ww_stream next = {.points = WW_NEW(arena, ww_point, points),
                      .widths_pt = WW_NEW(arena, float, points)};
    chooser with = {
        country,
        usual_room_pt * country->mark_scale / sqrt(fmax(scene->model->climate.rivers, 0.25)),
        ww_grid_like(arena, &country->height_m), ww_grid_like(arena, &country->height_m)};
    if (arena->failed) {
        return streams;
    }

    for (int index = 0; index < rivers->course_count; index++) {
        project_course(&streams, &next, country, rivers, &rivers->courses[index]);
    }
    qsort(streams.list, (size_t)streams.count, sizeof *streams.list, compare_flows);
    int kept = 0;
    for (int index = 0; index < streams.count; index++) {
        if (choose(&with, &streams.list[index])) {
            streams.list[kept++] = streams.list[index];
        }
    }
    streams.count = kept;
    return streams;
}

static void fill_stream(cairo_t *cr, const ww_stream *stream, double inset_pt) {
    if (stream->widths_pt[stream->count - 1] <= 2 * inset_pt) {
        return;
    }
    for (int step = 0; step < 2 * stream->count; step++) {
        const int side = step < stream->count ? 1 : -1;
        const int i = side > 0 ? step : 2 * stream->count - 1 - step;
        const ww_point normal = ww_line_normal(stream->points, stream->count, i);
        const double reach_pt = side * fmax(stream->widths_pt[i] / 2 - inset_pt, 0);
        cairo_line_to(cr, stream->points[i].x + reach_pt * normal.x,
                      stream->points[i].y + reach_pt * normal.y);
    }
    cairo_fill(cr);
}

// A broad river shows water between two inked banks.
void ww_ink_streams(cairo_t *cr, const ww_streams *streams) {
    const double bank_pt = 0.9;
    for (int pass = 0; pass < 2; pass++) {
        ww_dip(cr, pass == 0 ? WW_WATER_INK : WW_SHALLOWS, 1);
        for (int index = 0; index < streams->count; index++) {
            fill_stream(cr, &streams->list[index], pass * bank_pt);
        }
    }
}
