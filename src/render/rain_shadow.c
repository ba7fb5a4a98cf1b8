// The rain-shadow layer: what high ground has taken from the air, under the wind that explains it.
#include "climate/drivers.h"
#include "render/diverging.h"
#include "render/field.h"
#include "render/layers.h"
#include "render/palette.h"
#include "render/wind.h"

// clang-format off
static const ww_scale SHADOW_SCALE = {8, {
    {0, 0xf4f7ec}, {0.05F, 0xf6f1d3}, {0.1F, 0xf6e3a9}, {0.2F, 0xf0c578}, {0.3F, 0xe29f56},
    {0.4F, 0xc97642}, {0.6F, 0x9a4839}, {0.8F, 0x5f2a35}}};
// clang-format on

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
    const ww_span shown = ww_paint_field(panel, &shares, &SHADOW_SCALE, WW_TINT_LAND);
    if (!ww_is_overlay(panel)) {
        ww_legend_add_bar(legend, (ww_caption){"Water lost to high ground upwind", .unit = ww_percent},
                          &SHADOW_SCALE, shown);
        draw_faint_wind(panel, legend);
    }
}
