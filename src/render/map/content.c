#include "render/map/content.h"

#include "base/calendar.h"
#include "render/layers/layers.h"
#include "render/map/artwork.h"
#include "render/panel/paint.h"
#include "render/styles/style.h"

static const float TINT_OPACITY = 0.56F;

static void land_tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                      ww_tints *tints) {
    (void)panel, (void)context;
    for (int i = 0; spots->land && i < WW_RUN_PX; i++) {
        tints->alpha[i] = TINT_OPACITY;
    }
}

static void mask_by_land(ww_panel *panel) {
    ww_panel source = *panel;
    source.keeps_vectors = false;
    ww_panel land;
    if (ww_panel_begin_over(&source, &land)) {
        ww_paint(&land, &(ww_brush){.tint = land_tint});
        cairo_mask_surface(panel->cr, cairo_get_target(land.cr), 0, 0);
        ww_panel_end_over(&source, &land);
    }
    panel->cancelled = source.cancelled;
    panel->arena.failed = source.arena.failed;
}

// Lines are drawn as on an overlay. A tint is drawn as on a map, for its smooth coast and legend.
static void lay_over(ww_panel *panel, const ww_layer_kind *kind, ww_legend *legend) {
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
        cairo_paint_with_alpha(panel->cr, lines ? 1 : TINT_OPACITY);
    } else {
        mask_by_land(panel);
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
        legend->note = kind->tints_sea ? legend->note : (ww_label){{0}};
        ground->bar_count = 0;
    }
    ground->note = legend->note.text[0] ? legend->note : ground->note;
    ww_legend_merge(legend, ground);
}

static void draw_ground(ww_panel *panel, const ww_look *look, const ww_painting *artwork,
                        ww_legend *legend) {
    cairo_save(panel->cr);
    if (artwork) {
        ww_paint_artwork(panel, artwork);
    } else {
        look->draw(panel, legend);
    }
    cairo_restore(panel->cr);
}

void ww_draw_day(ww_panel *panel, ww_style style, const ww_painting *artwork, int day,
                 ww_legend *legend) {
    ww_legend ground = {0};
    panel->month = 1 + (int)ww_months_into_year(ww_year_days(&panel->scene->params.calendar), day);
    draw_ground(panel, ww_look_of(style), artwork, &ground);
    ww_panel sky;
    if (ww_panel_begin_over(panel, &sky)) {
        ww_set_inks(sky.cr, ww_inks_of(panel->cr));
        ww_draw_clouds(&sky, legend);
        ww_lay_picture(panel->cr, cairo_get_target(sky.cr));
        ww_panel_end_over(panel, &sky);
    }
    ww_legend_merge(legend, &ground);
}

void ww_draw_map_content(ww_panel *panel, const ww_painting *artwork, ww_legend *legend) {
    const ww_scene_params *params = &panel->scene->params;
    const ww_look *look = ww_look_of(params->style);
    if (!artwork && params->layer == WW_LAYER_BIOMES) {
        look->draw(panel, legend);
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
    draw_ground(panel, look, artwork, &ground);
    lay_over(panel, &kind, legend);
    join_legends(legend, &ground, &kind);
}
