// What a map's panel holds: a layer alone, or a style or the user's artwork with a layer over it.
#include "render/layers/layers.h"
#include "render/map/map.h"

// The user's own picture of the whole map, as the ground of a panel.

enum {
    MOST_TAPS = 12
};

typedef struct sampler {
    const ww_painting *artwork;
    ww_bounds bounds;
    ww_colour paper;
    int taps;      // each way, so that fine artwork does not sparkle on a small picture
    double tap_px; // between them, on the artwork
} sampler;

static ww_colour pixel_on_paper(const sampler *art, size_t pixel) {
    const unsigned char *rgba = art->artwork->rgba + 4 * pixel;
    const float unit = 1.0F / 255;
    const ww_colour own = {unit * (float)rgba[0], unit * (float)rgba[1], unit * (float)rgba[2], 1};
    return rgba[3] == 255 ? own : ww_blend(art->paper, own, unit * (float)rgba[3]);
}

static ww_colour colour_between(const sampler *art, double x, double y) {
    const size_t width = (size_t)art->artwork->width;
    const ww_linear_taps across = ww_linear_taps_at(x, art->artwork->width, false, 0);
    const ww_linear_taps down = ww_linear_taps_at(y, art->artwork->height, false, 0);
    const size_t rows[2] = {down.before * width, down.after * width};
    ww_colour lines[2];
    for (int i = 0; i < 2; i++) {
        lines[i] = ww_blend(pixel_on_paper(art, rows[i] + across.before),
                            pixel_on_paper(art, rows[i] + across.after), (float)across.share);
    }
    return ww_blend(lines[0], lines[1], (float)down.share);
}

static ww_colour colour_at(const sampler *art, ww_lat_lon place) {
    const double first_px = -art->tap_px * (art->taps - 1) / 2;
    const double x = first_px + art->artwork->width * ww_share_east(art->bounds, place.lon_deg);
    const double y = first_px + art->artwork->height * ww_share_south(art->bounds, place.lat_deg);
    ww_colour mean = art->paper;
    for (int down = 0, count = 1; down < art->taps; down++) {
        for (int across = 0; across < art->taps; across++, count++) {
            mean = ww_blend(mean,
                            colour_between(art, x + across * art->tap_px, y + down * art->tap_px),
                            1 / (float)count);
        }
    }
    return mean;
}

static void artwork_tint(const ww_panel *panel, const void *art, const ww_pixel_span *span,
                         ww_tints *tints) {
    const ww_run_places places = ww_frame_run_places(&panel->frame, &span->run);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (span->share[i] > 0) {
            ww_set_tint(tints, i, colour_at(art, places.of[i]));
        }
    }
}

void ww_paint_artwork(ww_panel *panel, const ww_painting *artwork, double rows_per_px) {
    sampler art = {artwork, panel->scene->model->terrains.map.bounds,
                   .paper = ww_rgb(ww_inks_of(panel->cr).paper)};
    art.taps = (int)fmax(fmin(round(rows_per_px / 1.5), MOST_TAPS), 1);
    art.tap_px = rows_per_px / art.taps;
    ww_paint(panel, &(ww_shader){artwork_tint, .context = &art});
}

// Layers over a ground

static void land_tint(const ww_panel *panel, const void *opacity, const ww_pixel_span *span,
                      ww_tints *tints) {
    (void)panel;
    for (int i = 0; span->land && i < WW_RUN_PX; i++) {
        tints->alpha[i] = *(const float *)opacity;
    }
}

static void mask_by_land(ww_panel *panel, float opacity) {
    ww_panel source = *panel;
    source.keeps_vectors = false;
    ww_panel land;
    if (ww_panel_begin_over(&source, &land)) {
        ww_paint(&land, &(ww_shader){land_tint, .context = &opacity});
        cairo_mask_surface(panel->cr, cairo_get_target(land.cr), 0, 0);
        ww_panel_end_over(&source, &land);
    }
    panel->cancelled = source.cancelled;
    panel->arena.failed = source.arena.failed;
}

// Lines are drawn as on an overlay. A tint is drawn as on a map, for its smooth coast and legend.
static void lay_over(ww_panel *panel, const ww_layer_kind *kind, float opacity, ww_legend *legend) {
    ww_panel over;
    if (!ww_panel_begin_over(panel, &over)) {
        return;
    }
    const bool lines = kind->form == WW_FORM_LINES;
    over.landscape = lines ? NULL : panel->landscape;
    // Its inks are dark, so their rims stay light on any paper.
    if (!ww_is_dark(ww_inks_of(panel->cr).paper)) {
        ww_set_inks(over.cr, ww_inks_of(panel->cr));
    }
    kind->draw(&over, legend);
    cairo_save(panel->cr);
    cairo_identity_matrix(panel->cr);
    cairo_set_source_surface(panel->cr, cairo_get_target(over.cr), 0, 0);
    if (lines || kind->tints_sea) {
        cairo_paint_with_alpha(panel->cr, lines ? 1 : opacity);
    } else {
        mask_by_land(panel, opacity);
    }
    cairo_restore(panel->cr);
    ww_panel_end_over(panel, &over);
}

static void keep_keys(ww_legend *legend, bool (*keeps)(const ww_key *key)) {
    int kept = 0;
    for (int index = 0; index < legend->key_count; index++) {
        if (keeps(&legend->keys[index])) {
            legend->keys[kept++] = legend->keys[index];
        }
    }
    legend->key_count = kept;
}

static bool is_on_land(const ww_key *key) {
    return !key->at_sea;
}

static bool shows_through_tint(const ww_key *key) {
    return key->symbol != WW_SWATCH || key->at_sea;
}

// Takes out of both legends what the layer hides, or has lost with its own sea and backdrop.
static void join_legends(ww_legend *legend, ww_legend *ground, const ww_layer_kind *kind) {
    if (kind->form == WW_FORM_LINES) {
        legend->bar_count = 0;
    } else {
        keep_keys(ground, shows_through_tint);
        keep_keys(legend, is_on_land);
        // A second bar and the notes speak of the sea.
        legend->bar_count = legend->bar_count > 0;
        legend->note = kind->tints_sea ? legend->note : (ww_words){{0}};
        ground->bar_count = 0;
    }
    ground->note = legend->note.text[0] ? legend->note : ground->note;
    ww_legend_merge(legend, ground);
}

static void draw_ground(ww_panel *panel, const ww_theme *theme, const ww_painting *artwork,
                        ww_legend *legend) {
    cairo_save(panel->cr);
    if (artwork) {
        const double rows_shown = artwork->height * ww_lat_span_deg(panel->frame.bounds) /
                                  ww_lat_span_deg(panel->scene->model->terrains.map.bounds);
        ww_paint_artwork(panel, artwork, rows_shown / panel->frame.height_px);
    } else {
        theme->draw(panel, legend);
    }
    cairo_restore(panel->cr);
}

void ww_draw_layer_alone(ww_panel *panel, ww_layer layer, ww_style style, ww_legend *legend) {
    const ww_layer_kind kind = ww_overlay_kind(&(ww_scene_params){layer, .style = style});
    ww_legend ground = {0};
    lay_over(panel, &kind, 1, legend);
    join_legends(legend, &ground, &kind);
}

void ww_draw_day(ww_panel *panel, ww_style style, const ww_painting *artwork, int day,
                 ww_legend *legend) {
    ww_legend ground = {0};
    panel->month = 1 + (int)ww_months_into_year(ww_year_days(&panel->scene->params.calendar), day);
    if (!panel->lies_over) {
        draw_ground(panel, ww_theme_of(style), artwork, &ground);
    }
    ww_panel sky;
    if (ww_panel_begin_over(panel, &sky)) {
        ww_set_inks(sky.cr, ww_inks_of(panel->cr));
        ww_draw_clouds(&sky, legend);
        ww_paint_picture(panel->cr, cairo_get_target(sky.cr));
        ww_panel_end_over(panel, &sky);
    }
    ww_legend_merge(legend, &ground);
}

void ww_draw_map_content(ww_panel *panel, const ww_painting *artwork, ww_legend *legend) {
    const ww_scene_params *params = &panel->scene->params;
    const ww_theme *theme = ww_theme_of(params->style);
    if (!artwork && params->layer == WW_LAYER_BIOMES) {
        theme->draw(panel, legend);
        return;
    }
    if (params->layer == WW_LAYER_CLOUDS) {
        ww_draw_day(panel, params->style, artwork, ww_day_shown(params), legend);
        return;
    }
    const ww_layer_kind kind = ww_overlay_kind(params);
    if (!artwork && params->style == WW_STYLE_ATLAS) {
        kind.draw(panel, legend);
        return;
    }
    ww_legend ground = {0};
    draw_ground(panel, theme, artwork, &ground);
    lay_over(panel, &kind, (float)params->opacity, legend);
    join_legends(legend, &ground, &kind);
}
