// The map under the particles. Until a sharp picture of the view arrives, the last one is stretched
// to it: places are found on a coarse mesh, and exactly only where the map has an edge.
#include "base/geodesy.h"
#include "viewer/screen/drawing.h"

enum {
    CELL_PX = 8
};

typedef struct stretch {
    const ww_frame *from, *to;
    const uint32_t *old_pixels;
    uint32_t *pixels;
    int old_stride, stride;
    int first_column, end_column;
} stretch;

// In the old picture's pixels. `x` is NaN where it has no such place.
static ww_point old_point(const stretch *job, double x_px, double y_px) {
    const ww_frame *to = job->to;
    const ww_point on_plane =
        ww_window_point(&to->projection, x_px / to->width_px, y_px / to->height_px);
    ww_lat_lon place;
    ww_point point;
    if (!ww_unproject(&to->projection, to->bounds, on_plane, &place) ||
        !ww_project_place(&job->from->projection, place, &point)) {
        return (ww_point){NAN, NAN};
    }
    point = ww_window_share(&job->from->projection, point);
    return (ww_point){point.x * job->from->width_px, point.y * job->from->height_px};
}

static void copy_pixel(const stretch *job, int column, int row, ww_point old) {
    const uint32_t least_alpha = 250;
    if (old.x >= 0 && old.x < job->from->width_px && old.y >= 0 && old.y < job->from->height_px) {
        const uint32_t pixel = job->old_pixels[(int)old.y * job->old_stride + (int)old.x];
        if (pixel >> 24 >= least_alpha) {
            job->pixels[row * job->stride + column] = pixel;
        }
    }
}

// `corners` are the top and bottom of its left side, then of its right.
static void stretch_cell(const stretch *job, int left, int top, const ww_point corners[4]) {
    int known = 0;
    double spread_px = 0;
    for (int i = 0; i < 4; i++) {
        known += !isnan(corners[i].x);
        spread_px = fmax(spread_px, fabs(corners[i].x - corners[0].x));
    }
    const bool smooth = known == 4 && spread_px < job->from->width_px / 8.0;
    for (int row = top; known > 0 && row < MIN(top + CELL_PX, job->to->height_px); row++) {
        const double down = (row - top + 0.5) / CELL_PX;
        const ww_point start = ww_point_between(corners[0], corners[1], down);
        const ww_point end = ww_point_between(corners[2], corners[3], down);
        for (int column = left; column < MIN(left + CELL_PX, job->end_column); column++) {
            copy_pixel(job, column, row,
                       smooth ? ww_point_between(start, end, (column - left + 0.5) / CELL_PX)
                              : old_point(job, column + 0.5, row + 0.5));
        }
    }
}

static void stretch_picture(const stretch *job) {
    for (int top = 0; top < job->to->height_px; top += CELL_PX) {
        ww_point corners[4] = {old_point(job, job->first_column, top),
                               old_point(job, job->first_column, top + CELL_PX)};
        for (int left = job->first_column; left < job->end_column; left += CELL_PX) {
            corners[2] = old_point(job, left + CELL_PX, top);
            corners[3] = old_point(job, left + CELL_PX, top + CELL_PX);
            stretch_cell(job, left, top, corners);
            corners[0] = corners[2];
            corners[1] = corners[3];
        }
    }
}

// A preview of the same view has fewer pixels, whose rounding shifts its window a little.
static bool same_view(const ww_map_projection *one, const ww_map_projection *other) {
    const double slack = 0.005 * one->window.width;
    return one->kind == other->kind && one->centre_lon_deg == other->centre_lon_deg &&
           one->centre_sine == other->centre_sine &&
           fabs(one->window.width - other->window.width) < slack &&
           fabs(one->window.height - other->window.height) < slack;
}

static void lay_picture(cairo_t *cr, const ww_view_picture *picture, const ww_frame *frame,
                        int first_column, int end_column) {
    cairo_surface_t *backdrop = cairo_get_target(cr);
    // Stretching also leaves out the paper that a region's globe is printed on.
    const bool has_paper = frame->projection.shows_globe && !ww_bounds_are_globe(frame->bounds);
    if (!has_paper && same_view(&picture->frame.projection, &frame->projection)) {
        cairo_save(cr);
        cairo_rectangle(cr, first_column, 0, end_column - first_column, frame->height_px);
        cairo_scale(cr, (double)frame->width_px / picture->frame.width_px,
                    (double)frame->height_px / picture->frame.height_px);
        cairo_set_source_surface(cr, picture->image, 0, 0);
        cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
        cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
        cairo_fill(cr);
        cairo_restore(cr);
        return;
    }
    cairo_surface_flush(backdrop);
    stretch_picture(&(stretch){
        &picture->frame, frame, (const uint32_t *)cairo_image_surface_get_data(picture->image),
        (uint32_t *)cairo_image_surface_get_data(backdrop),
        cairo_image_surface_get_stride(picture->image) / 4,
        cairo_image_surface_get_stride(backdrop) / 4, first_column, end_column});
    cairo_surface_mark_dirty(backdrop);
}

static void trace_globe_line(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon step) {
    const int steps = 120;
    cairo_new_sub_path(cr);
    for (int i = 0; i <= steps; i++) {
        const ww_lat_lon place = {from.lat_deg + step.lat_deg * i / steps,
                                  from.lon_deg + step.lon_deg * i / steps};
        ww_point point;
        if (ww_project_place(&frame->projection, place, &point)) {
            point = ww_window_share(&frame->projection, point);
            cairo_line_to(cr, point.x * frame->width_px, point.y * frame->height_px);
        } else {
            cairo_new_sub_path(cr);
        }
    }
}

static void draw_bare_globe(cairo_t *cr, const ww_frame *frame) {
    const double radius_px = frame->width_px / frame->projection.window.width;
    cairo_arc(cr, frame->width_px / 2.0, frame->height_px / 2.0, radius_px, 0, 2 * WW_PI);
    ww_fill_rgb(cr, WW_UI_PLANET, 1);
    if (ww_bounds_are_globe(frame->bounds)) {
        return;
    }
    const int gap_deg = 15;
    for (int lon_deg = 0; lon_deg < 360; lon_deg += gap_deg) {
        trace_globe_line(cr, frame, (ww_lat_lon){-90, lon_deg}, (ww_lat_lon){180, 0});
    }
    for (int lat_deg = gap_deg - 90; lat_deg < 90; lat_deg += gap_deg) {
        trace_globe_line(cr, frame, (ww_lat_lon){lat_deg, 0}, (ww_lat_lon){0, 360});
    }
    ww_stroke_in(cr, WW_UI_BUTTON, frame->px_per_pt);
}

void ww_draw_backdrop(cairo_surface_t *backdrop, const ww_ui *ui, const ww_frame *frame) {
    const ww_shown *shown = ui->shown;
    cairo_t *cr = cairo_create(backdrop);
    ww_set_colour(cr, ww_rgb(WW_UI_SPACE));
    cairo_paint(cr);
    if (frame->projection.shows_globe) {
        draw_bare_globe(cr, frame);
    }
    const bool split = ui->wipe && shown->scene.wipe && shown->global.image;
    const int wipe_px = split ? (int)round(ui->wipe_share * frame->width_px) : 0;
    if (split) {
        lay_picture(cr, &shown->global, frame, 0, wipe_px);
    }
    if (shown->picture.image) {
        lay_picture(cr, &shown->picture, frame, wipe_px, frame->width_px);
    }
    cairo_destroy(cr);
}
