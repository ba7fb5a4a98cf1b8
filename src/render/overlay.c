// Bare pictures of one layer, and the backdrops that go under and over them.
#include "render/overlay.h"
#include "render/map/map.h"

// Backdrops

static void ground_tint(const ww_panel *panel, const void *ice, const ww_pixel_span *span,
                        ww_tints *tints) {
    if (!span->land) {
        ww_tint_icy_water(panel, ice, span, tints);
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, ww_rgb(WW_PLAIN_LAND));
    }
}

// Plain transparency comes near to ww_shade(), and looks the same in every paint program.
static void relief_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                        ww_tints *tints) {
    (void)panel, (void)context;
    const float sun_opacity = 0.4F;
    const float shadow_opacity = 0.55F;
    for (int i = 0; span->land && i < WW_RUN_PX; i++) {
        const float light = span->light[i];
        ww_set_tint(tints, i,
                    light > 0 ? ww_with_alpha(ww_rgb(WW_SUNLIGHT), sun_opacity * light)
                              : ww_with_alpha(ww_rgb(WW_DEEP_SHADOW), shadow_opacity * -light));
    }
}

// Clear, but in the coast's own colour, so that the line's soft edges do not darken.
static void clear_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                       ww_tints *tints) {
    (void)panel, (void)context, (void)span;
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, ww_with_alpha(ww_rgb(WW_COAST_INK), 0));
    }
}

static void paint_land_and_sea(ww_panel *panel) {
    ww_ice ice;
    ww_ice_find(&ice, panel);
    if (!panel->arena.failed) {
        ww_paint(panel,
                 &(ww_shader){ground_tint, &ice, .floor_shading = 0.12F, .fills_lakes = true});
    }
}

// At the terrain's own size the coast runs between the pixels, and a finer line would miss them.
static void paint_coast(ww_panel *panel) {
    const double finest_px_per_pt = 1.5;
    panel->frame.px_per_pt = fmax(panel->frame.px_per_pt, finest_px_per_pt);
    ww_paint(panel, &(ww_shader){clear_tint, .coast_opacity = 0.8F});
}

// Needs a landscape.
static void paint_backdrop(ww_panel *panel, ww_backdrop backdrop) {
    switch (backdrop) {
    case WW_LAND_AND_SEA:
        paint_land_and_sea(panel);
        break;
    case WW_RELIEF:
        ww_paint(panel, &(ww_shader){.tint = relief_tint});
        break;
    case WW_COAST:
        paint_coast(panel);
        break;
    }
}

// Overlays

static ww_panel panel_of(const ww_scene *scene, int width_px, int month) {
    const double finest_px_per_pt = 0.7; // on a small map, fewer lines rather than fainter ones
    const ww_terrain *view = &scene->model->terrains.view;
    const double px_per_pt = fmax(width_px / ww_map_width_pt(view), finest_px_per_pt);
    return (ww_panel){scene, ww_frame_of(view, width_px, px_per_pt), .month = month};
}

static ww_status render_kind(const ww_scene *scene, ww_layer layer, const ww_layer_kind *kind,
                             int width_px, cairo_surface_t **picture, ww_error *error) {
    ww_panel panel = panel_of(scene, width_px, ww_month_shown(&scene->params, layer));
    WW_TRY(ww_panel_begin(&panel, error));
    kind->draw(&panel, &(ww_legend){0});
    return ww_panel_finish(&panel, picture, error);
}

ww_status ww_render_layer(const ww_scene *scene, ww_layer layer, int width_px,
                          cairo_surface_t **picture, ww_error *error) {
    return render_kind(scene, layer, ww_layer_kind_of(layer), width_px, picture, error);
}

ww_status ww_render_chosen_layer(const ww_scene *scene, int width_px, cairo_surface_t **picture,
                                 ww_error *error) {
    const ww_scene_params *params = &scene->params;
    const ww_layer_kind kind = ww_overlay_kind(params);
    return render_kind(scene, params->layer, &kind, width_px, picture, error);
}

ww_status ww_render_class_numbers(const ww_scene *scene, ww_scheme scheme, int width_px,
                                  cairo_surface_t **picture, ww_error *error) {
    ww_panel panel = panel_of(scene, width_px, WW_WHOLE_YEAR);
    WW_TRY(ww_panel_begin(&panel, error));
    ww_paint_class_numbers(&panel, scheme);
    return ww_panel_finish(&panel, picture, error);
}

ww_status ww_trace_layer(const ww_scene *scene, ww_layer layer, int width_px,
                         cairo_surface_t *surface, ww_error *error) {
    ww_panel panel = panel_of(scene, width_px, ww_month_shown(&scene->params, layer));
    panel.cr = cairo_create(surface);
    cairo_scale(panel.cr, panel.frame.px_per_pt, panel.frame.px_per_pt);
    const ww_scene_params *params = &scene->params;
    (layer == params->layer ? ww_overlay_kind(params) : *ww_layer_kind_of(layer))
        .draw(&panel, &(ww_legend){0});
    cairo_surface_t *same = NULL;
    const ww_status status = ww_panel_finish(&panel, &same, error);
    cairo_surface_destroy(same);
    return status;
}

// A landscape takes about 40 bytes a cell, so that of a huge picture is built coarser.
static ww_status build_landscape(const ww_panel *panel, ww_landscape *landscape, ww_arena *arena,
                                 ww_error *error) {
    const double most_cells = 1 << 23;
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_frame *full = &panel->frame;
    const double share = fmin(sqrt(most_cells / full->width_px / full->height_px), 1);
    const ww_frame frame = ww_frame_of(view, share * full->width_px, share * full->px_per_pt);
    WW_TRY(ww_landscape_build(landscape, arena, ww_reported_terrain(&panel->scene->model->terrains),
                              &frame, &panel->scene->model->progress, error));
    landscape->px_per_cell = (float)full->width_px / (float)landscape->shore.width;
    return WW_OK;
}

ww_status ww_render_backdrop(const ww_scene *scene, ww_backdrop backdrop, int width_px,
                             cairo_surface_t **picture, ww_error *error) {
    ww_panel panel = panel_of(scene, width_px, ww_month_shown(&scene->params, WW_LAYER_BIOMES));
    ww_landscape landscape;
    ww_arena arena = {0};
    ww_status status = build_landscape(&panel, &landscape, &arena, error);
    if (status == WW_OK) {
        status = ww_panel_begin(&panel, error);
    }
    if (status == WW_OK) {
        panel.landscape = &landscape;
        paint_backdrop(&panel, backdrop);
        status = ww_panel_finish(&panel, picture, error);
    }
    ww_arena_free(&arena);
    return status;
}
