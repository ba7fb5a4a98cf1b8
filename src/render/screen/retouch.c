// While a brush moves, a rough picture is the last one with a part drawn again: all that the brush
// has touched, and all the land whose climate has moved since it was drawn. That land is found on a
// lattice of probes.
#include "climate/climate.h"
#include "render/screen/screen.h"

enum {
    PROBE_GAP_PX = 6
};

// As large as the rough climate's own errors.
static const float LEAST_RAIN_SHARE = 0.04F;
static const float LEAST_WARMTH_K = 0.2F;

typedef struct ww_probe {
    float rain_mm, temperature_c; // of the year; both 0 at sea
} ww_probe;

void ww_forget_rough_picture(ww_rough_picture *last) {
    cairo_surface_destroy(last->image);
    ww_arena_free(&last->arena);
    *last = (ww_rough_picture){0};
}

// Other layers and styles space their lines and symbols over the whole picture.
bool ww_can_retouch(const ww_model *model, const ww_view *view) {
    return model->previewed && view->projection == WW_PROJECTION_EQUIRECTANGULAR &&
           (view->layer == WW_LAYER_KOPPEN ||
            (view->layer == WW_LAYER_BIOMES && view->style == WW_STYLE_ATLAS));
}

static bool is_of_view(const ww_rough_picture *last, const ww_view *view, ww_wind_kind wind) {
    const ww_view *old = &last->view;
    return last->image && last->wind == wind && old->centre.lat_deg == view->centre.lat_deg &&
           old->centre.lon_deg == view->centre.lon_deg && old->zoom == view->zoom &&
           old->width_px == view->width_px && old->height_px == view->height_px &&
           old->layer == view->layer && old->style == view->style && old->month == view->month &&
           old->as_overlay == view->as_overlay;
}

static int probes_along(int pixels) {
    return (pixels + PROBE_GAP_PX - 1) / PROBE_GAP_PX;
}

static ww_pixel_box pixels_of_probe(int column, int row) {
    return (ww_pixel_box){column * PROBE_GAP_PX, row * PROBE_GAP_PX, (column + 1) * PROBE_GAP_PX,
                          (row + 1) * PROBE_GAP_PX};
}

static void probe_climate(const ww_model *model, const ww_view_picture *picture, ww_probe *probes) {
    const ww_frame *frame = &picture->frame;
    const int columns = probes_along(frame->width_px);
    const double gap_pt = PROBE_GAP_PX / frame->px_per_pt;
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < probes_along(frame->height_px); row++) {
        for (int column = 0; column < columns; column++) {
            const ww_point at = {(column + 0.5) * gap_pt, (row + 0.5) * gap_pt};
            const ww_lat_lon place = ww_frame_place(frame, at);
            const ww_ground ground =
                ww_terrain_at(&model->terrains.view, place.lat_deg, place.lon_deg);
            ww_probe *probe = &probes[row * columns + column];
            *probe = (ww_probe){0};
            if (ground.land) {
                const ww_climate climate =
                    ww_climate_at(model, picture->wind, place.lat_deg, place.lon_deg, ground);
                *probe = (ww_probe){ww_months_sum(&climate.rain_mm),
                                    ww_months_mean(&climate.temperature_c)};
            }
        }
    }
}

static bool has_moved(ww_probe drawn, ww_probe now) {
    const float desert_mm = 100; // where a share of the rain is too little to show
    return fabsf(now.rain_mm - drawn.rain_mm) >
               LEAST_RAIN_SHARE * ww_max(drawn.rain_mm, desert_mm) ||
           fabsf(now.temperature_c - drawn.temperature_c) > LEAST_WARMTH_K;
}

static ww_pixel_box widened(ww_pixel_box box, int by_px, const ww_frame *frame) {
    if (ww_pixel_box_is_empty(box)) {
        return box;
    }
    return (ww_pixel_box){ww_clamp_int(box.left - by_px, 0, frame->width_px),
                          ww_clamp_int(box.top - by_px, 0, frame->height_px),
                          ww_clamp_int(box.right + by_px, 0, frame->width_px),
                          ww_clamp_int(box.bottom + by_px, 0, frame->height_px)};
}

// Of the picture. One that the map's seam parts takes the whole width.
static ww_pixel_box pixels_over(const ww_frame *frame, ww_bounds bounds) {
    const ww_box window = frame->projection.window;
    const double px_per_deg = frame->width_px / window.width * WW_RAD_PER_DEG;
    const double middle_deg = ww_middle_lon_deg(bounds);
    const double half_deg = ww_lon_span_deg(bounds) / 2;
    const bool is_parted =
        fabs(ww_projection_lon_deg(&frame->projection, middle_deg)) + half_deg > 180;
    const ww_point top = ww_frame_point_pt(frame, (ww_lat_lon){bounds.north_deg, middle_deg});
    const ww_point bottom = ww_frame_point_pt(frame, (ww_lat_lon){bounds.south_deg, middle_deg});
    const double half_px = is_parted ? INFINITY : half_deg * px_per_deg;
    const double far_px = 1e6;
    const double scale = frame->px_per_pt;
    return (ww_pixel_box){(int)ww_clamp_double(top.x * scale - half_px - 1, -far_px, far_px),
                          (int)ww_clamp_double(top.y * scale - 1, -far_px, far_px),
                          (int)ww_clamp_double(top.x * scale + half_px + 1, -far_px, far_px),
                          (int)ww_clamp_double(bottom.y * scale + 1, -far_px, far_px)};
}

static ww_pixel_box find_changes(const ww_model *model, const ww_rough_picture *last,
                                 const ww_frame *frame) {
    const int columns = probes_along(frame->width_px);
    ww_pixel_box moved = {0};
    for (int i = 0; i < columns * probes_along(frame->height_px); i++) {
        if (has_moved(last->drawn[i], last->now[i])) {
            moved = ww_pixel_box_union(moved, pixels_of_probe(i % columns, i / columns));
        }
    }
    moved = widened(moved, PROBE_GAP_PX, frame);
    if (ww_pixel_box_is_empty(last->brushed)) {
        return moved;
    }
    const ww_pixel_box touched =
        pixels_over(frame, ww_bounds_of_box(&model->terrains.map, last->brushed));
    const int reach_px = (int)ceil(WW_LANDSCAPE_REACH_PT * frame->px_per_pt);
    return ww_pixel_box_union(moved, widened(touched, reach_px, frame));
}

static ww_frame part_of_frame(ww_frame frame, ww_pixel_box box) {
    ww_box *window = &frame.projection.window;
    const double across = window->width / frame.width_px;
    const double down = window->height / frame.height_px;
    frame.width_px = box.right - box.left;
    frame.height_px = box.bottom - box.top;
    frame.width_pt = frame.width_px / frame.px_per_pt;
    frame.height_pt = frame.height_px / frame.px_per_pt;
    *window = (ww_box){window->left + box.left * across, window->top + box.top * down,
                       frame.width_px * across, frame.height_px * down};
    return frame;
}

ww_status ww_plan_retouch(const ww_model *model, ww_rough_picture *last, const ww_view *view,
                          const ww_view_picture *picture, ww_retouch *plan, ww_error *error) {
    const int margin_px = 4; // for what is smoothed across the part's edge
    const ww_frame *frame = &picture->frame;
    const bool is_known = is_of_view(last, view, picture->wind);
    if (!is_known) {
        const size_t count = (size_t)probes_along(frame->width_px) * probes_along(frame->height_px);
        ww_forget_rough_picture(last);
        last->view = *view;
        last->wind = picture->wind;
        last->drawn = WW_NEW(&last->arena, ww_probe, count);
        last->now = WW_NEW(&last->arena, ww_probe, count);
        WW_TRY(last->arena.failed ? ww_fail_memory(error) : WW_OK);
    }
    probe_climate(model, picture, last->now);
    plan->kept = is_known ? find_changes(model, last, frame)
                          : (ww_pixel_box){0, 0, frame->width_px, frame->height_px};
    plan->drawn = widened(plan->kept, margin_px, frame);
    plan->frame = part_of_frame(*frame, plan->drawn);
    return WW_OK;
}

static void note_drawn_probes(ww_rough_picture *last, ww_pixel_box box) {
    const int columns = probes_along(last->view.width_px);
    for (int row = probes_along(box.top); row < probes_along(box.bottom); row++) {
        for (int column = probes_along(box.left); column < probes_along(box.right); column++) {
            last->drawn[row * columns + column] = last->now[row * columns + column];
        }
    }
}

ww_status ww_retouch_picture(ww_rough_picture *last, const ww_retouch *plan,
                             ww_view_picture *picture, ww_error *error) {
    const ww_pixel_box box = plan->kept;
    cairo_surface_t *whole =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, last->view.width_px, last->view.height_px);
    cairo_t *cr = cairo_create(whole);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    if (last->image) {
        cairo_set_source_surface(cr, last->image, 0, 0);
        cairo_paint(cr);
    }
    if (picture->image) {
        cairo_set_source_surface(cr, picture->image, plan->drawn.left, plan->drawn.top);
        cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
        cairo_fill(cr);
    }
    const bool failed = cairo_status(cr) != CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_destroy(picture->image);
    cairo_surface_destroy(last->image);
    last->image = whole;
    picture->image = NULL;
    if (failed) {
        ww_forget_rough_picture(last);
        return ww_fail_memory(error);
    }
    picture->image = cairo_surface_reference(whole);
    ww_legend_merge(&last->legend, &picture->legend);
    picture->legend = last->legend;
    last->brushed = (ww_pixel_box){0};
    note_drawn_probes(last, box);
    return WW_OK;
}
