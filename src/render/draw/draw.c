// Surfaces, colours and shapes.
#include <math.h>

#include "base/arena.h"
#include "render/draw/draw.h"

// Surfaces

ww_status ww_check_picture_size(double width_px, double height_px, ww_error *error) {
    const double most_side_px = 32767;
    const double most_pixels = INT32_MAX / 4.0; // cairo's offsets into a surface are 32-bit
    const double excess =
        fmax(fmax(width_px, height_px) / most_side_px, sqrt(width_px * height_px / most_pixels));
    if (excess <= 1) {
        return WW_OK;
    }
    return ww_fail(error, WW_BAD_OPTION,
                   "a picture of %.0f x %.0f pixels is too large (the most is %.0f a side and %.0f "
                   "million in all); give a smaller {width}, such as %.0f",
                   width_px, height_px, most_side_px, floor(most_pixels / 1e6),
                   fmax(floor(0.75 * width_px / excess), 1));
}

// A huge one keeps small pages, so that the clear sea of an overlay takes up no memory.
cairo_surface_t *ww_new_image(int width_px, int height_px) {
    const size_t huge_bytes = 128 << 20;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width_px, height_px);
    const size_t bytes = (size_t)cairo_image_surface_get_stride(image) * (size_t)height_px;
    if (bytes < huge_bytes) {
        ww_prefer_large_pages(cairo_image_surface_get_data(image), bytes);
    }
    return image;
}

ww_status ww_new_canvas(int width_px, int height_px, double px_per_pt, cairo_t **cr,
                        ww_error *error) {
    WW_TRY(ww_check_picture_size(width_px, height_px, error));
    cairo_surface_t *surface = ww_new_image(width_px, height_px);
    *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    if (cairo_status(*cr) != CAIRO_STATUS_SUCCESS) {
        cairo_destroy(*cr);
        return ww_fail_memory(error);
    }
    cairo_scale(*cr, px_per_pt, px_per_pt);
    return WW_OK;
}

ww_status ww_finish_canvas(cairo_t *cr, cairo_surface_t **picture, ww_error *error) {
    const cairo_status_t drawn = cairo_status(cr);
    if (drawn == CAIRO_STATUS_SUCCESS) {
        *picture = cairo_surface_reference(cairo_get_target(cr));
        cairo_surface_flush(*picture);
    }
    cairo_destroy(cr);
    if (drawn == CAIRO_STATUS_NO_MEMORY) {
        return ww_fail_memory(error);
    }
    return drawn == CAIRO_STATUS_SUCCESS
               ? WW_OK
               : ww_fail(error, WW_BAD_OPTION, "cannot draw the picture (%s); try another {width}",
                         cairo_status_to_string(drawn));
}

void ww_paint_picture(cairo_t *cr, cairo_surface_t *picture) {
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

static bool draw_band(cairo_t *whole, int top_px, int rows, ww_band_painter *paint,
                      const void *context) {
    cairo_surface_t *image = cairo_get_target(whole);
    const int stride = cairo_image_surface_get_stride(image);
    cairo_surface_t *band = cairo_image_surface_create_for_data(
        cairo_image_surface_get_data(image) + (size_t)top_px * (size_t)stride,
        cairo_image_surface_get_format(image), cairo_image_surface_get_width(image), rows, stride);
    cairo_t *cr = cairo_create(band);
    cairo_matrix_t to_px;
    cairo_get_matrix(whole, &to_px);
    to_px.y0 -= top_px;
    cairo_set_matrix(cr, &to_px);
    cairo_set_line_join(cr, cairo_get_line_join(whole));
    paint(cr, (ww_span){(float)(-to_px.y0 / to_px.yy), (float)((rows - to_px.y0) / to_px.yy)},
          context);
    const bool drawn = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_destroy(band);
    return drawn;
}

// The bands go by the picture's size alone, so that threads change no bit.
void ww_draw_in_bands(cairo_t *cr, ww_band_painter *paint, const void *context) {
    const int bands = 8;
    cairo_surface_t *image = cairo_get_target(cr);
    if (cairo_surface_get_type(image) != CAIRO_SURFACE_TYPE_IMAGE || cairo_status(cr)) {
        cairo_save(cr);
        paint(cr, WW_WHOLE_BAND, context);
        cairo_restore(cr);
        return;
    }
    const int height_px = cairo_image_surface_get_height(image);
    const int rows = height_px / bands + 1;
    bool drawn = true;
    cairo_surface_flush(image);
#pragma omp parallel for schedule(dynamic) reduction(&& : drawn)
    for (int top_px = 0; top_px < height_px; top_px += rows) {
        drawn = draw_band(cr, top_px, ww_clamp_int(height_px - top_px, 1, rows), paint, context) &&
                drawn;
    }
    cairo_surface_mark_dirty(image);
    if (!drawn) { // a failed path is the one way to hand a context a status
        cairo_append_path(cr, &(cairo_path_t){.status = CAIRO_STATUS_NO_MEMORY});
    }
}

static bool step_meets(const ww_point *from, ww_span band_pt, double reach_pt) {
    return (from[0].y > band_pt.low - reach_pt || from[1].y > band_pt.low - reach_pt) &&
           (from[0].y < band_pt.high + reach_pt || from[1].y < band_pt.high + reach_pt);
}

bool ww_next_part_in_band(const ww_point *points, int count, ww_span band_pt, double reach_pt,
                          ww_line_part *part) {
    int first = part->first + part->count;
    while (first + 1 < count && !step_meets(points + first, band_pt, reach_pt)) {
        first++;
    }
    int last = first;
    while (last + 1 < count && step_meets(points + last, band_pt, reach_pt)) {
        last++;
    }
    *part = (ww_line_part){first, last + 1 - first};
    return last > first;
}

// Colours

// The first stop of the pair that holds the value.
static int stop_below(const ww_scale *scale, float value) {
    int index = 0;
    while (index + 2 < scale->count && scale->stops[index + 1].value <= value) {
        index++;
    }
    return index;
}

ww_colour ww_scale_colour(const ww_scale *scale, float value) {
    const ww_stop *pair = &scale->stops[stop_below(scale, value)];
    const float share = (value - pair[0].value) / (pair[1].value - pair[0].value);
    return ww_blend(ww_rgb(pair[0].rgb), ww_rgb(pair[1].rgb), ww_clamp(share, 0, 1));
}

WW_VECTORISED void ww_scale_tints(const ww_scale *scale, ww_tints *tints) {
    const ww_span range = ww_run_range(tints->value);
    const int first = stop_below(scale, range.low);
    const int last = stop_below(scale, range.high);
    const ww_colour lowest = ww_rgb(scale->stops[first].rgb);
    WW_EACH_PIXEL(i) {
        ww_set_tint(tints, i, lowest);
    }
    // A value has gone all the way to each stop below it, and none of the way to those above the
    // next.
    for (const ww_stop *pair = &scale->stops[first]; pair <= &scale->stops[last]; pair++) {
        const float from = pair[0].value;
        const float per_unit = 1 / (pair[1].value - from);
        const ww_colour next = ww_rgb(pair[1].rgb);
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_blend_tint(tints, i, next, ww_clamp((tints->value[i] - from) * per_unit, 0, 1));
        }
    }
}

ww_scale ww_scale_within(const ww_scale *scale, ww_span range) {
    ww_scale part = {0};
    for (int index = stop_below(scale, range.low); index < scale->count; index++) {
        part.stops[part.count++] = scale->stops[index];
        if (part.count >= 2 && scale->stops[index].value >= range.high) {
            break;
        }
    }
    return part;
}

void ww_fill_rgb(cairo_t *cr, uint32_t rgb, float opacity) {
    ww_set_rgb(cr, rgb, opacity);
    cairo_fill(cr);
}

void ww_stroke_rgb(cairo_t *cr, uint32_t rgb, float opacity, double width_pt) {
    ww_set_rgb(cr, rgb, opacity);
    cairo_set_line_width(cr, width_pt);
    cairo_stroke(cr);
}

// Arrows and ribbons

static void line_to_offset(cairo_t *cr, ww_point origin, ww_point forward, double ahead,
                           double aside) {
    cairo_line_to(cr, origin.x + forward.x * ahead - forward.y * aside,
                  origin.y + forward.y * ahead + forward.x * aside);
}

static void line_to_flank(cairo_t *cr, const ww_point *path, int index, int neck, double aside) {
    const double tail_share = 0.06;
    const ww_point forward = ww_heading(path[index > 0 ? index - 1 : 0], path[index + 1]);
    const double along = index / fmax(neck, 1);
    const double swell = tail_share + (1 - tail_share) * along * (1.5 - 0.5 * along);
    line_to_offset(cr, path[index], forward, 0, aside * swell);
}

void ww_trace_arrow(cairo_t *cr, const ww_point *path, int count, double width_pt) {
    const double head_pt = 3.8 + 2.6 * width_pt;
    const double barb_pt = 0.38 * head_pt;
    const double sweep_pt = 0.25 * head_pt;
    const ww_point tip = path[count - 1];
    int neck = count - 2;
    while (neck > 0 && ww_point_distance(path[neck], tip) < head_pt - sweep_pt) {
        neck--;
    }
    const ww_point forward = ww_heading(path[neck], tip);

    cairo_new_path(cr);
    for (int index = 0; index <= neck; index++) {
        line_to_flank(cr, path, index, neck, width_pt / 2);
    }
    line_to_offset(cr, tip, forward, sweep_pt - head_pt, width_pt / 2);
    line_to_offset(cr, tip, forward, -head_pt, barb_pt);
    cairo_line_to(cr, tip.x, tip.y);
    line_to_offset(cr, tip, forward, -head_pt, -barb_pt);
    line_to_offset(cr, tip, forward, sweep_pt - head_pt, -width_pt / 2);
    for (int index = neck; index >= 0; index--) {
        line_to_flank(cr, path, index, neck, -width_pt / 2);
    }
    cairo_close_path(cr);
}

void ww_trace_ribbon(cairo_t *cr, const ww_point *points, int count, ww_ribbon_width *width_pt,
                     const void *context) {
    cairo_new_sub_path(cr);
    for (int step = 0; step < 2 * count; step++) {
        const int index = step < count ? step : 2 * count - 1 - step;
        const ww_point normal = ww_line_normal(points, count, index);
        const double reach_pt = (step < count ? 0.5 : -0.5) * width_pt(context, index, normal);
        cairo_line_to(cr, points[index].x + reach_pt * normal.x,
                      points[index].y + reach_pt * normal.y);
    }
}
