#include "render/pixels/canvas.h"

#include <math.h>
#include <stdint.h>

#include "base/arena.h"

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

void ww_lay_picture(cairo_t *cr, cairo_surface_t *picture) {
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}
