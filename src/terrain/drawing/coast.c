// A drawn coastline becomes a two-colour outline.
#include "base/maths.h"
#include "terrain/drawing/flood.h"
#include "terrain/drawing/ink.h"
#include "terrain/outline.h"

static const float land_grey = 255;

typedef struct request {
    ww_drawing drawing;
    float *samples;
    const double *points_px; // as in the option `sea-at`
    int point_count;
    int sea_x, sea_y; // the point in hand
    int gap_px;
} request;

static int default_gap_px(int width, int height) {
    return ww_clamp_int((width + height) / 300, 4, 200);
}

static void choose_sea_colour(const request *job, ww_notes *notes) {
    const ww_drawing *drawing = &job->drawing;
    const bool sea_is_fill = ww_is_fill(drawing, job->sea_x, job->sea_y);
    const bool sea_is_blank =
        !isfinite(job->samples[(size_t)job->sea_y * drawing->width + job->sea_x]);
#pragma omp parallel for
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            float *sample = &job->samples[(size_t)y * drawing->width + x];
            const bool blank = !isfinite(*sample);
            const bool like_sea = sea_is_blank ? blank : ww_is_fill(drawing, x, y) == sea_is_fill;
            *sample = like_sea || (blank && !drawing->on_transparent) ? 0 : land_grey;
        }
    }
    ww_remark(notes,
              "the picture is filled in, so all that has the colour at %d,%d is sea and the "
              "rest is land; move the point with {sea-at}",
              job->sea_x, job->sea_y);
}

static ww_status judge_flood(const request *job, const ww_flood *flood, ww_drawing_part view,
                             ww_notes *notes, ww_error *error) {
    if (flood->on_ink || flood->hemmed_in) {
        return ww_fail(error, WW_BAD_OPTION, "{sea-at} %d,%d is %s; give a point in the open sea",
                       job->sea_x, job->sea_y,
                       flood->on_ink ? "on the ink" : "in a space narrower than --gap");
    }
    const int leak_x = view.left + flood->leak_x;
    const int leak_y = view.top + flood->leak_y;
    if (flood->leaked_share > 0.75F) {
        return ww_fail(error, WW_BAD_FILE,
                       "the sea floods the land through a gap of more than %d pixels in the "
                       "coastline that passes %d,%d; close the line, or raise {gap}",
                       job->gap_px, leak_x, leak_y);
    }
    if (flood->leaked_share > 0) {
        ww_warn(notes,
                "the line that passes %d,%d has sea on both sides; if it is a "
                "coast, close its gap or raise {gap} from %d",
                leak_x, leak_y, job->gap_px);
    }
    return WW_OK;
}

// The frame and its margin take on whatever lies just inside them. Returns the pixels of land.
static size_t paint_land(const request *job, const uint8_t *all_marks, ww_drawing_part view) {
    size_t land = 0;
#pragma omp parallel for reduction(+ : land)
    for (int y = 0; y < job->drawing.height; y++) {
        const uint8_t *marks =
            all_marks + ww_clamp_int(y - view.top, 0, view.height - 1) * view.width;
        for (int x = 0; x < job->drawing.width; x++) {
            const bool dry = !(marks[ww_clamp_int(x - view.left, 0, view.width - 1)] & WW_FLOODED);
            job->samples[(size_t)y * job->drawing.width + x] = dry ? land_grey : 0;
            land += dry;
        }
    }
    return land;
}

static void take_point(request *job, int index) {
    job->sea_x = (int)job->points_px[2 * index];
    job->sea_y = (int)job->points_px[2 * index + 1];
}

static ww_status flood_from_point(const request *job, ww_drawing_part view, uint8_t *marks,
                                  ww_notes *notes, const ww_progress *progress, ww_error *error) {
    ww_flood flood = {.width = view.width,
                      .height = view.height,
                      .marks = marks,
                      .sea_x = ww_clamp_int(job->sea_x - view.left, 0, view.width - 1),
                      .sea_y = ww_clamp_int(job->sea_y - view.top, 0, view.height - 1),
                      .gap_px = job->gap_px};
#pragma omp parallel for
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            marks[y * view.width + x] =
                ww_is_line(&job->drawing, view.left + x, view.top + y) ? WW_INKED : 0;
        }
    }
    WW_TRY(ww_flood_sea(&flood, progress, error));
    return judge_flood(job, &flood, view, notes, error);
}

static ww_status fill_lines(request *job, ww_arena *arena, ww_notes *notes,
                            const ww_progress *progress, ww_error *error) {
    const ww_drawing_part view = ww_inside_frame(&job->drawing);
    const int pixels = view.width * view.height;
    uint8_t *marks = WW_NEW(arena, uint8_t, pixels);
    uint8_t *all_marks = WW_NEW(arena, uint8_t, pixels);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    for (int point = job->point_count - 1; point >= 0; point--) {
        take_point(job, point);
        WW_TRY(flood_from_point(job, view, marks, notes, progress, error));
        for (int pixel = 0; pixel < pixels; pixel++) {
            all_marks[pixel] |= marks[pixel];
        }
    }
    if (paint_land(job, all_marks, view) == 0) {
        return ww_fail(error, WW_BAD_FILE,
                       "the sea floods the whole drawing, as no line encloses any land; close the "
                       "coastline, or raise {gap} from %d",
                       job->gap_px);
    }
    ww_remark(
        notes,
        "the sea is all that can be reached from %d,%d%s%s, with gaps of up to %d pixels "
        "in the coastline closed; change that with {gap}, or add X,Y to {sea-at} for another sea",
        job->sea_x, job->sea_y, job->point_count > 1 ? " and the other points" : "",
        view.left > 0 ? " inside the frame" : "", job->gap_px);
    return WW_OK;
}

ww_status ww_fill_drawn_coast(float *samples, int width, int height, const ww_import_params *params,
                              ww_notes *notes, const ww_progress *progress, ww_error *error) {
    request job = {.samples = samples};
    const ww_drawing_kind kind = ww_survey_drawing(samples, width, height, &job.drawing);
    const double *point = params->sea_at_px;
    if (isnan(point[0])) {
        const int smallest_px = 32; // in less, any feature is as thin as a line
        // The crests of a real heightmap can pass for lines, so --relief keep settles it.
        if (kind == WW_DRAWING_LINES && params->terrain.relief != WW_RELIEF_KEEP &&
            width >= smallest_px && height >= smallest_px) {
            ww_warn(notes, "the picture looks like a line drawing; if it is a coastline, "
                           "name a pixel of its sea with {sea-at} X,Y");
        }
        return WW_OK;
    }
    job.points_px = point;
    for (; job.point_count < WW_MOST_SEA_POINTS && !isnan(point[0]);
         job.point_count++, point += 2) {
        if (point[0] >= width || point[1] >= height) {
            return ww_fail(
                error, WW_BAD_OPTION,
                "{sea-at} %g,%g is off the picture, whose pixels run from 0,0 at the top "
                "left to %d,%d",
                point[0], point[1], width - 1, height - 1);
        }
    }
    take_point(&job, 0);
    job.gap_px = params->gap_px == WW_NOT_GIVEN ? default_gap_px(width, height) : params->gap_px;
    if (kind == WW_DRAWING_BLANK) {
        return ww_fail(error, WW_BAD_FILE,
                       "no coastline stands out from the paper, so {sea-at} "
                       "has nothing to fill; draw the line darker");
    }
    if (kind == WW_DRAWING_FILLED) {
        choose_sea_colour(&job, notes);
        return WW_OK;
    }
    ww_arena arena = {0};
    const ww_status status = fill_lines(&job, &arena, notes, progress, error);
    ww_arena_free(&arena);
    return status;
}
