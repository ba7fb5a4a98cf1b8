// A panel from its beginning to its finished picture, and the loop that shades its pixels.
#include <string.h>

#include "render/curves.h"
#include "render/panel.h"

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
static void rub_out_margins(cairo_t *cr, const ww_frame *frame, bool stays_clear) {
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_rectangle(cr, -1, -1, frame->width_pt + 2, frame->height_pt + 2);
    ww_trace_map_area(cr, frame);
    cairo_fill(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    if (!stays_clear) {
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
        ww_draw_plain_globe(cr, frame);
    }
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
}

static void replay_within_map(cairo_t *cr, const ww_frame *frame, cairo_surface_t *drawing) {
    ww_draw_plain_globe(cr, frame);
    cairo_save(cr);
    ww_trace_map_area(cr, frame);
    cairo_clip(cr);
    ww_paint_picture(cr, drawing);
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
            rub_out_margins(panel->cr, frame, panel->lies_over);
        }
    } else if (ww_panel_begin(panel, NULL) == WW_OK) {
        replay_within_map(panel->cr, frame, cairo_get_target(drawn));
    } else {
        return;
    }
    cairo_destroy(drawn);
    if (!panel->lies_over) {
        ww_shade_limb(panel->cr, frame);
    }
}

ww_status ww_panel_finish(ww_panel *panel, cairo_surface_t **picture, ww_error *error) {
    const bool failed = panel->arena.failed || panel->cancelled;
    ww_arena_free(&panel->arena);
    if (failed) {
        cairo_destroy(panel->cr);
        return ww_panel_failure(panel, error);
    }
    if (panel->frame.projection.in_use && cairo_status(panel->cr) == CAIRO_STATUS_SUCCESS) {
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

// Shading the pixels

_Static_assert((int)WW_RUN_PX <= (int)WW_MOST_ALONG, "a run must fit one list of places");

void ww_list_places(const ww_frame *frame, const ww_pixel_span *span, ww_parallel *places,
                    int pixels[WW_RUN_PX]) {
    const ww_run_places all = ww_frame_run_places(frame, &span->run);
    int count = 0;
    for (int i = 0; i < WW_RUN_PX; i++) {
        places->own_lat_deg[count] = all.of[i].lat_deg;
        places->lon_deg[count] = all.of[i].lon_deg;
        places->ground[count] = (ww_ground){span->elevation_m[i], span->land};
        pixels[count] = i;
        count += span->share[i] > 0;
    }
    places->lat_deg = all.of[WW_RUN_PX / 2].lat_deg;
    places->slants = true;
    places->count = count;
}

// For a tint that runs across the coast: lifts the land off the sea by a shadow along the shore.
WW_VECTORISED static void shade_shore(const ww_pixel_span *span, ww_tints *restrict tints) {
    if (span->land) {
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_blend_tint(tints, i, ww_rgb(WW_SHORE_SHADOW),
                      0.62F * ww_clamp(span->land_nearby[i], 0, 0.6F));
    }
}

static ww_span joined(ww_span a, ww_span b) {
    return (ww_span){ww_min(a.low, b.low), ww_max(a.high, b.high)};
}

WW_INLINE ww_span range_shown(const ww_pixel_span *span, const ww_tints *tints) {
    float low = INFINITY;
    float high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float value = tints->value[i];
        low = ww_min(low, span->share[i] > 0 ? value : INFINITY);
        high = ww_max(high, span->share[i] > 0 ? value : -INFINITY);
    }
    return (ww_span){low, high};
}

typedef struct painter {
    const ww_panel *panel;
    const ww_shader *shader;
    uint32_t *pixels;
    size_t stride;
    ww_painted painted;
} painter;

// Lakes lie level, though the light is blurred in from their banks.
WW_INLINE void level_lakes(const ww_panel *panel, ww_pixel_span *land, float lake[WW_RUN_PX]) {
    ww_landscape_lakes(panel->landscape, &land->run, lake);
    WW_EACH_PIXEL(i) {
        land->light[i] *= 1 - lake[i];
    }
}

WW_VECTORISED static void tint_side(const painter *with, ww_pixel_span *span,
                                    ww_tints *restrict tints, ww_span *seen) {
    const ww_shader *shader = with->shader;
    const bool has_lakes =
        span->land && !ww_is_overlay(with->panel) && with->panel->landscape->lakes.values;
    float lake[WW_RUN_PX];
    if (has_lakes) {
        level_lakes(with->panel, span, lake);
    }
    memset(tints, 0, sizeof *tints);
    shader->tint(with->panel, shader->context, span, tints);
    for (int i = 0; has_lakes && shader->fills_lakes && i < WW_RUN_PX; i++) {
        ww_blend_tint(tints, i, ww_panel_biome_colour(with->panel, WW_BIOME_LAKE), lake[i]);
    }
    *seen = joined(*seen, range_shown(span, tints));
    const float shading = span->land ? shader->land_shading : shader->floor_shading;
    if (shading == 0 || ww_is_overlay(with->panel)) {
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, ww_shade(ww_tint_at(tints, i), span->light[i] * shading));
    }
}

static const float COAST_PT = 1.1F;

void ww_stroke_coast(cairo_t *cr, float opacity) {
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ww_stroke_rgb(cr, WW_COAST_INK, opacity, COAST_PT);
    cairo_restore(cr);
}

WW_INLINE void draw_coast(const painter *with, const float inland_px[WW_RUN_PX], ww_tints *tints) {
    const float width_px = COAST_PT * (float)with->panel->frame.px_per_pt;
    const float opacity = with->shader->coast_opacity;
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float covered =
            ww_clamp(0.5F * width_px + 0.5F - fabsf(inland_px[i]), 0, ww_min(width_px, 1));
        ww_blend_tint(tints, i, ww_rgb(WW_COAST_INK), opacity * covered);
    }
}

// Clear runs are left alone, so that the sea of a large overlay takes up no memory.
WW_INLINE void put_pixels(const painter *with, const ww_run *run, const ww_tints *tints) {
    uint32_t pixels[WW_RUN_PX];
    uint32_t any_bits = 0;
    for (int i = 0; i < WW_RUN_PX; i++) {
        pixels[i] = ww_pixel_of(ww_tint_at(tints, i));
        any_bits |= pixels[i];
    }
    if (any_bits) {
        memcpy(with->pixels + (size_t)run->row * with->stride + (size_t)run->column, pixels,
               (size_t)ww_run_length(run) * sizeof *pixels);
    }
}

WW_VECTORISED static void paint_run(const painter *with, const ww_run *run, ww_painted *seen) {
    const ww_panel *panel = with->panel;
    ww_run_ground ground;
    if (ww_is_overlay(panel)) {
        ww_terrain_run(ww_reported_terrain(&panel->scene->model->terrains), &panel->frame, run,
                       &ground);
    } else {
        ww_landscape_run(panel->landscape, run, &ground);
    }
    if (!ground.sea.any && !ground.land.any) {
        return;
    }
    ww_tints tints;
    if (ground.sea.any) {
        tint_side(with, &ground.sea, &tints, &seen->sea);
    } else {
        tint_side(with, &ground.land, &tints, &seen->land);
    }
    if (ground.sea.any && ground.land.any) {
        ww_tints land;
        tint_side(with, &ground.land, &land, &seen->land);
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_blend_tint(&tints, i, ww_tint_at(&land, i), ground.land.share[i]);
        }
    }
    if (!ww_is_overlay(panel)) {
        draw_coast(with, ground.inland_px, &tints);
    }
    put_pixels(with, run, &tints);
}

static const ww_span EMPTY = {INFINITY, -INFINITY};

static void paint_row(void *context, int row) {
    painter *with = context;
    ww_painted seen = {EMPTY, EMPTY, EMPTY};
    for (int column = 0; column < with->panel->frame.width_px; column += WW_RUN_PX) {
        const ww_run run = ww_frame_run(&with->panel->frame, column, row);
        paint_run(with, &run, &seen);
    }
#pragma omp critical(ww_painted_ranges)
    {
        with->painted.land = joined(with->painted.land, seen.land);
        with->painted.sea = joined(with->painted.sea, seen.sea);
    }
}

static ww_painted paint_image(ww_panel *panel, const ww_shader *shader, cairo_surface_t *image) {
    cairo_surface_flush(image);
    painter with = {panel,
                    shader,
                    (void *)cairo_image_surface_get_data(image),
                    (size_t)cairo_image_surface_get_stride(image) / sizeof(uint32_t),
                    {EMPTY, EMPTY, EMPTY}};
    if (!with.pixels) {
        panel->arena.failed = true;
        return with.painted;
    }
    ww_panel_each_row(panel, "drawing", paint_row, &with);
    cairo_surface_mark_dirty(image);
    with.painted.all = joined(with.painted.land, with.painted.sea);
    return with.painted;
}

ww_painted ww_paint(ww_panel *panel, const ww_shader *shader) {
    cairo_t *cr = panel->cr;
    if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE) {
        return paint_image(panel, shader, cairo_get_target(cr));
    }
    cairo_surface_t *image = ww_new_image(panel->frame.width_px, panel->frame.height_px);
    ww_shader coastless = *shader;
    coastless.coast_opacity = 0;
    const ww_painted painted = paint_image(panel, &coastless, image);
    ww_paint_picture(cr, image);
    cairo_surface_destroy(image);
    if (shader->coast_opacity > 0 && !ww_is_overlay(panel) && !panel->cancelled) {
        ww_trace_shores(panel, &panel->landscape->shore);
        ww_stroke_coast(cr, shader->coast_opacity);
    }
    return painted;
}

// Smooth fields

void ww_fill_grid(ww_grid *values, const ww_panel *panel, ww_field_reader *read,
                  const void *context) {
    if (!values->values) {
        return;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < values->height; row++) {
        for (int column = 0; column < values->width; column++) {
            ww_grid_row(values, row)[column] =
                read(panel, context, ww_frame_cell_place(&panel->frame, values, column, row));
        }
    }
}

ww_climate ww_panel_climate_at(const ww_panel *panel, ww_lat_lon place) {
    return ww_climate_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg,
                         ww_landscape_ground(panel->landscape, place));
}

typedef struct field_shader {
    const ww_grid *values;
    const ww_scale *scale;
    ww_tinted where;
} field_shader;

static void field_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                       ww_tints *tints) {
    const uint32_t bare_land_rgb = 0xc8c9b4;
    const field_shader *shader = context;
    if (shader->where != (span->land ? WW_TINT_SEA : WW_TINT_LAND)) {
        ww_grid_run(shader->values, &span->run, tints->value);
        ww_scale_tints(shader->scale, tints);
    } else if (!ww_is_overlay(panel)) {
        const ww_colour plain = ww_rgb(span->land ? bare_land_rgb : WW_PLAIN_SEA);
        WW_EACH_PIXEL(i) {
            ww_set_tint(tints, i, plain);
        }
    }
    // A shadow would falsify the colour of a narrow current.
    if (!ww_is_overlay(panel) && shader->where != WW_TINT_SEA) {
        shade_shore(span, tints);
    }
}

ww_span ww_paint_field(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                       ww_tinted where) {
    const field_shader context = {values, scale, where};
    const ww_shader shader = {field_tint, &context,
                              .land_shading = panel->bold_relief ? 0.75F : 0.45F,
                              .coast_opacity = 0.85F};
    const ww_painted seen = ww_paint(panel, &shader);
    const ww_span spans[] = {
        [WW_TINT_ALL] = seen.all, [WW_TINT_LAND] = seen.land, [WW_TINT_SEA] = seen.sea};
    return spans[where];
}

typedef struct liner {
    cairo_t *cr;
    int fewest_points;
} liner;

static void stroke_long_line(void *context, const ww_point *points_pt, int count) {
    const liner *with = context;
    if (count >= with->fewest_points) {
        ww_add_polyline(with->cr, points_pt, count);
        cairo_stroke(with->cr);
    }
}

void ww_draw_field_lines(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                         ww_span shown, ww_contour_style pen) {
    ww_contours contours;
    if (!ww_contours_begin(&contours, &panel->arena, values, ww_frame_size_pt(&panel->frame))) {
        return;
    }
    ww_set_rgb(panel->cr, WW_INK, pen.opacity);
    cairo_set_line_width(panel->cr, pen.width_pt);
    cairo_set_line_join(panel->cr, CAIRO_LINE_JOIN_BEVEL);
    for (int index = 0; index < scale->count; index++) {
        const float level = scale->stops[index].value;
        if (level > shown.low && level < shown.high &&
            ww_panel_report(panel, "lines", (double)index / scale->count)) {
            ww_trace_contours(&contours, level, stroke_long_line,
                              &(liner){panel->cr, pen.fewest_points});
        }
    }
}
