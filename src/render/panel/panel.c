#include "render/panel/panel.h"

#include "render/projection/outline.h"

ww_status ww_panel_begin(ww_panel *panel, ww_error *error) {
    const ww_frame *frame = &panel->frame;
    if (!panel->keeps_vectors) {
        return ww_new_canvas(frame->width_px, frame->height_px, frame->px_per_pt, &panel->cr,
                             error);
    }
    WW_TRY(ww_check_picture_size(frame->width_px, frame->height_px, error));
    const cairo_rectangle_t extent = {0, 0, frame->width_px, frame->height_px};
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent);
    panel->cr = cairo_create(recording);
    cairo_surface_destroy(recording);
    cairo_scale(panel->cr, frame->px_per_pt, frame->px_per_pt);
    return WW_OK;
}

// Clipping every stroke to a curve would be slow, so what lies outside is rubbed out afterwards.
static void rub_out_margins(cairo_t *cr, const ww_frame *frame) {
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_rectangle(cr, -1, -1, frame->width_pt + 2, frame->height_pt + 2);
    ww_trace_map_area(cr, frame);
    cairo_fill(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
    ww_draw_plain_globe(cr, frame);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
}

static void replay_within_map(cairo_t *cr, const ww_frame *frame, cairo_surface_t *drawing) {
    ww_draw_plain_globe(cr, frame);
    cairo_save(cr);
    ww_trace_map_area(cr, frame);
    cairo_clip(cr);
    ww_lay_picture(cr, drawing);
    cairo_restore(cr);
}

// Gives the panel a fresh context, free of whatever state its layers left.
static void trim_to_outline(ww_panel *panel) {
    const ww_frame *frame = &panel->frame;
    cairo_t *drawn = panel->cr;
    if (!panel->keeps_vectors) {
        panel->cr = cairo_create(cairo_get_target(drawn));
        cairo_scale(panel->cr, frame->px_per_pt, frame->px_per_pt);
        if (!ww_frame_is_full(frame)) {
            rub_out_margins(panel->cr, frame);
        }
    } else if (ww_panel_begin(panel, NULL) == WW_OK) {
        replay_within_map(panel->cr, frame, cairo_get_target(drawn));
    } else {
        return;
    }
    cairo_destroy(drawn);
    ww_shade_limb(panel->cr, frame);
}

ww_status ww_panel_finish(ww_panel *panel, cairo_surface_t **picture, ww_error *error) {
    const bool failed = panel->arena.failed || panel->cancelled;
    ww_arena_free(&panel->arena);
    if (failed) {
        cairo_destroy(panel->cr);
        return ww_panel_failure(panel, error);
    }
    if (panel->frame.lens.in_use && cairo_status(panel->cr) == CAIRO_STATUS_SUCCESS) {
        trim_to_outline(panel);
    }
    return ww_finish_canvas(panel->cr, picture, error);
}

bool ww_panel_begin_over(ww_panel *beneath, ww_panel *over) {
    *over = *beneath;
    over->arena = (ww_arena){0};
    const bool begun =
        !beneath->cancelled && !beneath->arena.failed && ww_panel_begin(over, NULL) == WW_OK;
    beneath->arena.failed = beneath->arena.failed || (!begun && !beneath->cancelled);
    return begun;
}

void ww_panel_end_over(ww_panel *beneath, ww_panel *over) {
    beneath->cancelled = beneath->cancelled || over->cancelled;
    beneath->arena.failed = beneath->arena.failed || over->arena.failed || cairo_status(over->cr);
    ww_arena_free(&over->arena);
    cairo_destroy(over->cr);
}

bool ww_panel_report(ww_panel *panel, const char *step, double share_done) {
    const double sheet_share =
        (panel->parts_before + share_done) / (panel->parts_before + 1 + panel->parts_after);
    panel->cancelled = panel->cancelled ||
                       ww_report(&panel->scene->model->progress, step, sheet_share, NULL) != WW_OK;
    return !panel->cancelled;
}

ww_status ww_panel_failure(const ww_panel *panel, ww_error *error) {
    return panel->cancelled ? ww_fail(error, WW_CANCELLED, "cancelled") : ww_fail_memory(error);
}

bool ww_panel_reach_day(ww_panel *panel, ww_weather **weather, int day) {
    ww_status status =
        *weather ? WW_OK
                 : ww_weather_create(panel->scene->model,
                                     ww_weather_params_of(&panel->scene->params), weather, NULL);
    if (status == WW_OK) {
        status = ww_weather_go_to(*weather, day, NULL);
    }
    panel->cancelled = panel->cancelled || status == WW_CANCELLED;
    panel->arena.failed = panel->arena.failed || status == WW_NO_MEMORY;
    return status == WW_OK;
}

bool ww_panel_each_row(ww_panel *panel, const char *step, ww_row_job *job, void *context) {
    const int most_band_px = 1 << 21;
    const int fewest_reports = 4; // so that even a viewer's small picture can be cancelled
    const int height = panel->frame.height_px;
    const int band_rows = ww_clamp_int((height + fewest_reports - 1) / fewest_reports, 1,
                                       most_band_px / panel->frame.width_px);
    for (int top = 0; top < height && ww_panel_report(panel, step, (double)top / height);
         top += band_rows) {
        const int end = ww_clamp_int(top + band_rows, 0, height);
#pragma omp parallel for schedule(dynamic, 4)
        for (int row = top; row < end; row++) {
            job(context, row);
        }
    }
    return !panel->cancelled;
}
