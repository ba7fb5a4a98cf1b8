// The rain-shadow layer: what high ground has taken from the air, under the wind that explains it.
#include "climate/drivers.h"
#include "render/diverging.h"
#include "render/field.h"
#include "render/layers.h"
#include "render/palette.h"
#include "render/wind.h"

enum {
    STOPS = 8
};

// Modest ranges get a finer scale, which would be lost on the highest. It follows the land, not the
// month, so that months can be compared.
static ww_scale shadow_scale(const ww_panel *panel) {
    static const uint32_t colours[STOPS] = {0xf1f6ea, 0xf6f2d6, 0xf6e3a9, 0xf0c578, 0xe29f56, 0xc97642, 0x9a4839, 0x5f2a35};
    static const float percents[2][STOPS] = {{0, 5, 10, 15, 20, 25, 30, 40}, {0, 5, 10, 20, 30, 40, 60, 80}};
    const int samples = 48;
    const ww_lattice places = {samples, samples, .bounds = ww_world_view(panel->world)->bounds};
    float deepest = 0;
    for (int cell = 0; cell < samples * samples; cell++) {
        const ww_lat_lon place = ww_lattice_place(&places, cell % samples, cell / samples);
        const ww_months shadow = ww_rain_shadow_at(panel->world, place.lat_deg, place.lon_deg);
        deepest = ww_max(deepest, ww_months_mean(&shadow));
    }
    const float *ladder = percents[100 * deepest > percents[0][STOPS - 1]];
    ww_scale scale = {.count = STOPS};
    for (int stop = 0; stop < STOPS; stop++) {
        scale.stops[stop] = (ww_stop){ladder[stop] / 100, colours[stop]};
    }
    return scale;
}

float ww_shadow_share_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_months shadow = ww_rain_shadow_at(panel->world, place.lat_deg, place.lon_deg);
    return ww_panel_month_value(panel, &shadow);
}

static void draw_faint_wind(ww_panel *panel, ww_legend *legend) {
    ww_flow flow;
    if (!ww_flow_sample(&flow, &panel->arena, panel, WW_WIND_DEFLECTED)) {
        return;
    }
    ww_streamlines lines = {&flow, panel->frame, 1.7 * ww_mark_spacing_pt(&panel->frame),
                            .calm_m_per_s = WW_CALM_M_PER_S};
    const ww_pen pen = {ww_flow_strong_m_per_s(&panel->arena, &flow), .opacity = 0.5F,
                        .extra_width = -0.5F};
    ww_draw_marks(panel, &lines, NULL, &panel->arena, &pen);
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_with_alpha(ww_rgb(WW_WIND_INK), pen.opacity), NULL,
                          "the prevailing wind");
    }
}

void ww_draw_rain_shadow(ww_panel *panel, ww_legend *legend) {
    ww_lattice shares = ww_fine_lattice_over(&panel->arena, &panel->frame);
    if (panel->arena.failed) {
        return;
    }
    ww_fill_lattice(&shares, panel, ww_shadow_share_at, NULL);
    const ww_scale scale = shadow_scale(panel);
    const ww_span shown = ww_paint_field(panel, &shares, &scale, WW_TINT_LAND);
    if (!ww_is_overlay(panel)) {
        ww_legend_add_bar(legend, (ww_caption){"Water lost to high ground upwind", .unit = ww_percent},
                          &scale, shown);
        draw_faint_wind(panel, legend);
    }
}
