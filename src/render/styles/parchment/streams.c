#include "render/styles/parchment/streams.h"

#include <stdlib.h>

#include "render/layers/water/rivers.h"
#include "render/styles/parchment/country.h"
#include "render/styles/parchment/pen.h"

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
        trimmed_pt += ww_point_distance(stream->points[0], stream->points[1]);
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
        alone_pt += is_set(with, &with->near, stream->points[i])
                        ? 0
                        : ww_point_distance(stream->points[i - 1], stream->points[i]);
    }
    return stream->start != WW_AT_SPRING || alone_pt >= 1.1 * with->room_pt;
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
        ww_stream head = *stream;
        head.count--; // so that even a short one ends at its full width
        ww_taper_stream(&head, (ww_taper){.length_pt = 30, .tip = 0.25, .power = 1}, false);
    }
    if (stream->end == WW_AT_SEA) {
        meet_shore(with->country, stream);
    }
    return true;
}

ww_streams ww_choose_streams(const ww_country *country, const ww_scene *scene, ww_arena *arena) {
    const double usual_room_pt = 32;
    const ww_stream_style style = {1.25 * country->mark_scale, .widening = 1};
    ww_streams streams = ww_project_rivers(arena, &scene->model->rivers, &country->frame, style);
    chooser with = {
        country,
        usual_room_pt * country->mark_scale / sqrt(fmax(scene->model->climate.rivers, 0.25)),
        ww_grid_like(arena, &country->height_m), ww_grid_like(arena, &country->height_m)};
    if (arena->failed) {
        return (ww_streams){0};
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

// A broad river shows water between two inked banks.
void ww_ink_streams(cairo_t *cr, const ww_streams *streams) {
    const double bank_pt = 0.9;
    for (int pass = 0; pass < 2; pass++) {
        ww_dip(cr, pass == 0 ? WW_WATER_INK : WW_SHALLOWS, 1);
        for (int index = 0; index < streams->count; index++) {
            ww_fill_stream(cr, &streams->list[index], pass * bank_pt);
        }
    }
}
