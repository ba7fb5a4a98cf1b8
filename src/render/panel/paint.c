#include "render/panel/paint.h"

#include <string.h>

#include "render/ink/palette.h"

_Static_assert((int)WW_RUN_PX <= (int)WW_MOST_ALONG, "a run must fit one list of places");

void ww_list_places(const ww_panel *panel, const ww_spots *spots, ww_parallel *places,
                    int pixels[WW_RUN_PX]) {
    const ww_run_places all = ww_frame_run_places(&panel->frame, &spots->run);
    int count = 0;
    for (int i = 0; i < WW_RUN_PX; i++) {
        places->own_lat_deg[count] = all.of[i].lat_deg;
        places->lon_deg[count] = all.of[i].lon_deg;
        places->ground[count] = (ww_ground){spots->elevation_m[i], spots->land};
        pixels[count] = i;
        count += spots->share[i] > 0;
    }
    places->lat_deg = all.of[WW_RUN_PX / 2].lat_deg;
    places->slants = true;
    places->count = count;
}

WW_VECTORISED void ww_set_off_land(const ww_spots *spots, ww_tints *restrict tints) {
    if (spots->land) {
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_blend_tint(tints, i, ww_rgb(WW_SHORE_SHADOW),
                      0.62F * ww_clamp(spots->land_nearby[i], 0, 0.6F));
    }
}

static ww_span joined(ww_span a, ww_span b) {
    return (ww_span){ww_min(a.low, b.low), ww_max(a.high, b.high)};
}

WW_INLINE ww_span range_shown(const ww_spots *spots, const ww_tints *tints) {
    float low = INFINITY;
    float high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (int i = 0; i < WW_RUN_PX; i++) {
        const float value = tints->value[i];
        low = ww_min(low, spots->share[i] > 0 ? value : INFINITY);
        high = ww_max(high, spots->share[i] > 0 ? value : -INFINITY);
    }
    return (ww_span){low, high};
}

typedef struct painter {
    const ww_panel *panel;
    const ww_brush *brush;
    uint32_t *pixels;
    size_t stride;
    ww_painted painted;
} painter;

// Lakes lie level, though the light is blurred in from their banks.
WW_INLINE void level_lakes(const ww_panel *panel, ww_spots *land, float lake[WW_RUN_PX]) {
    ww_landscape_lakes(panel->landscape, &land->run, lake);
    WW_EACH_PIXEL(i) {
        land->light[i] *= 1 - lake[i];
    }
}

WW_VECTORISED static void tint_side(const painter *with, ww_spots *spots, ww_tints *restrict tints,
                                    ww_span *seen) {
    const ww_brush *brush = with->brush;
    const bool has_lakes =
        spots->land && !ww_is_overlay(with->panel) && with->panel->landscape->lakes.values;
    float lake[WW_RUN_PX];
    if (has_lakes) {
        level_lakes(with->panel, spots, lake);
    }
    memset(tints, 0, sizeof *tints);
    brush->tint(with->panel, brush->context, spots, tints);
    for (int i = 0; has_lakes && brush->fills_lakes && i < WW_RUN_PX; i++) {
        ww_blend_tint(tints, i, ww_panel_biome_colour(with->panel, WW_BIOME_LAKE), lake[i]);
    }
    *seen = joined(*seen, range_shown(spots, tints));
    const float shading = spots->land ? brush->land_shading : brush->floor_shading;
    if (shading == 0 || ww_is_overlay(with->panel)) {
        return;
    }
    for (int i = 0; i < WW_RUN_PX; i++) {
        ww_set_tint(tints, i, ww_shade(ww_tint_at(tints, i), spots->light[i] * shading));
    }
}

WW_INLINE void draw_coast(const painter *with, const float inland_px[WW_RUN_PX], ww_tints *tints) {
    const float coast_pt = 1.1F;
    const float width_px = coast_pt * (float)with->panel->frame.px_per_pt;
    const float opacity = with->brush->coast_opacity;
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
        ww_terrain_run(&panel->scene->model->terrains.view, &panel->frame, run, &ground);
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

static ww_painted paint_image(ww_panel *panel, const ww_brush *brush, cairo_surface_t *image) {
    cairo_surface_flush(image);
    painter with = {panel,
                    brush,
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

ww_painted ww_paint(ww_panel *panel, const ww_brush *brush) {
    cairo_t *cr = panel->cr;
    if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE) {
        return paint_image(panel, brush, cairo_get_target(cr));
    }
    cairo_surface_t *image = ww_new_image(panel->frame.width_px, panel->frame.height_px);
    const ww_painted painted = paint_image(panel, brush, image);
    ww_lay_picture(cr, image);
    cairo_surface_destroy(image);
    return painted;
}
