#include "render/panel.h"

#include "render/palette.h"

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
                   "million in all); give a smaller --width, such as %.0f",
                   width_px, height_px, most_side_px, floor(most_pixels / 1e6),
                   fmax(floor(0.75 * width_px / excess), 1));
}

ww_status ww_new_canvas(int width_px, int height_px, double px_per_pt, cairo_t **cr,
                        ww_error *error) {
    const ww_status status = ww_check_picture_size(width_px, height_px, error);
    if (status != WW_OK) {
        return status;
    }
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width_px, height_px);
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
               : ww_fail(error, WW_BAD_OPTION, "cannot draw the picture (%s); try another --width",
                         cairo_status_to_string(drawn));
}

ww_status ww_panel_begin(ww_panel *panel, ww_error *error) {
    const ww_frame *frame = &panel->frame;
    return ww_new_canvas(frame->width_px, frame->height_px, frame->px_per_pt, &panel->cr, error);
}

ww_status ww_panel_finish(ww_panel *panel, cairo_surface_t **picture, ww_error *error) {
    const bool failed = panel->arena.failed;
    ww_arena_free(&panel->arena);
    if (failed) {
        cairo_destroy(panel->cr);
        return ww_fail_memory(error);
    }
    return ww_finish_canvas(panel->cr, picture, error);
}

float ww_panel_month_value(const ww_panel *panel, const ww_months *months) {
    return panel->month == WW_WHOLE_YEAR ? ww_months_mean(months) : months->in[panel->month - 1];
}

// At the terrain's own size its pixels are read as they are, so that an overlay fits exactly.
static ww_pixel_ground flat_ground(const ww_panel *panel, int column, int row) {
    const ww_terrain *terrain = ww_world_view(panel->world);
    ww_spot spot = {column, row, .place = ww_frame_pixel_place(&panel->frame, column, row)};
    if (terrain->width == panel->frame.width_px && terrain->height == panel->frame.height_px) {
        const size_t pixel = (size_t)row * (size_t)terrain->width + (size_t)column;
        spot.ground = (ww_ground){terrain->elevation_m[pixel], terrain->land[pixel]};
    } else {
        spot.ground = ww_terrain_at(terrain, spot.place.lat_deg, spot.place.lon_deg);
    }
    return (ww_pixel_ground){.land_share = spot.ground.land ? 1 : 0, .land = spot, .sea = spot};
}

ww_pixel_ground ww_panel_ground(const ww_panel *panel, int column, int row) {
    return ww_is_overlay(panel) ? flat_ground(panel, column, row)
                                : ww_landscape_at(panel->landscape, &panel->frame, column, row);
}

ww_colour ww_set_off_land(ww_colour colour, const ww_spot *spot) {
    const float shadow = spot->ground.land ? 0 : ww_clamp(spot->land_nearby, 0, 0.6F);
    return ww_blend(colour, ww_rgb(WW_SHORE_SHADOW), 0.62F * shadow);
}

static ww_colour side_colour(const ww_panel *panel, const ww_brush *brush, const ww_spot *spot,
                             ww_span *seen) {
    const ww_tint tint = brush->tint(panel, brush->context, spot);
    seen->low = ww_min(seen->low, tint.value);
    seen->high = ww_max(seen->high, tint.value);
    const float shading = spot->ground.land ? brush->land_shading : brush->floor_shading;
    return ww_shade(tint.colour, spot->light * shading);
}

// The share of a pixel that the coastline covers.
static float coast_share(const ww_panel *panel, float inland_px) {
    const float coast_pt = 1.1F;
    const float width_px = coast_pt * (float)panel->frame.px_per_pt;
    return ww_clamp(0.5F * width_px + 0.5F - fabsf(inland_px), 0, ww_min(width_px, 1));
}

static ww_colour pixel_colour(const ww_panel *panel, const ww_brush *brush,
                              const ww_pixel_ground *pixel, ww_painted *seen) {
    ww_colour colour = {0};
    if (pixel->land_share < 1) {
        colour = side_colour(panel, brush, &pixel->sea, &seen->sea);
    }
    if (pixel->land_share > 0) {
        const ww_colour land = side_colour(panel, brush, &pixel->land, &seen->land);
        colour = ww_blend(colour, land, pixel->land_share);
    }
    if (ww_is_overlay(panel)) {
        return colour;
    }
    return ww_blend(colour, ww_rgb(WW_COAST_INK),
                    brush->coast_opacity * coast_share(panel, pixel->inland_px));
}

static ww_span joined(ww_span a, ww_span b) {
    return (ww_span){ww_min(a.low, b.low), ww_max(a.high, b.high)};
}

ww_painted ww_paint(ww_panel *panel, const ww_brush *brush) {
    const ww_span empty = {INFINITY, -INFINITY};
    cairo_surface_t *surface = cairo_get_target(panel->cr);
    cairo_surface_flush(surface);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface) / sizeof *pixels;
    ww_painted painted = {empty, empty, empty};
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < panel->frame.height_px; row++) {
        ww_painted seen = {empty, empty, empty};
        for (int column = 0; column < panel->frame.width_px; column++) {
            const ww_pixel_ground ground = ww_panel_ground(panel, column, row);
            pixels[(size_t)row * stride + (size_t)column] =
                ww_pixel_of(pixel_colour(panel, brush, &ground, &seen));
        }
#pragma omp critical(ww_painted_ranges)
        {
            painted.land = joined(painted.land, seen.land);
            painted.sea = joined(painted.sea, seen.sea);
        }
    }
    cairo_surface_mark_dirty(surface);
    painted.all = joined(painted.land, painted.sea);
    return painted;
}
