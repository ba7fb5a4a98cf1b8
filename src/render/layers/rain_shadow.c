// The rain-shadow layer: the rain that high ground costs each place, under the wind that explains
// it.
#include "climate/climate.h"
#include "render/ink/diverging.h"
#include "render/ink/palette.h"
#include "render/layers/flow/wind.h"
#include "render/layers/layers.h"
#include "render/panel/field.h"

enum {
    STOPS = 8
};

static ww_scale shadow_scale(void) {
    static const uint32_t colours[STOPS] = {0xf1f6ea, 0xf6f2d6, 0xf6e3a9, 0xf0c578,
                                            0xe29f56, 0xc97642, 0x9a4839, 0x5f2a35};
    static const float percents[STOPS] = {0, 10, 20, 30, 40, 50, 65, 80};
    ww_scale scale = {.count = STOPS};
    for (int stop = 0; stop < STOPS; stop++) {
        scale.stops[stop] = (ww_stop){percents[stop] / 100, colours[stop]};
    }
    return scale;
}

float ww_shadow_share_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    return ww_rain_lost_at(panel->scene->model, place.lat_deg, place.lon_deg, panel->month);
}

static void draw_faint_wind(ww_panel *panel, ww_legend *legend) {
    ww_flow flow;
    if (!ww_sample_wind(&flow, &panel->arena, panel, WW_WIND_DEFLECTED)) {
        return;
    }
    ww_streamlines lines = {&flow, panel->frame, 1.7 * ww_mark_spacing_pt(&panel->frame),
                            .calm_m_per_s = WW_CALM_M_PER_S};
    const ww_flow_pen pen = {ww_flow_strong_m_per_s(&panel->arena, &flow), .opacity = 0.5F,
                             .extra_width = -0.5F};
    ww_draw_flow_marks(panel, &lines, NULL, &panel->arena, &pen);
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_with_alpha(ww_rgb(WW_WIND_INK), pen.opacity), NULL,
                          "the prevailing wind");
    }
}

void ww_draw_rain_shadow(ww_panel *panel, ww_legend *legend) {
    ww_grid shares = ww_fine_frame_grid(&panel->arena, &panel->frame);
    if (panel->arena.failed) {
        return;
    }
    ww_fill_grid(&shares, panel, ww_shadow_share_at, NULL);
    const ww_scale scale = shadow_scale();
    const ww_span shown = ww_paint_field(panel, &shares, &scale, WW_TINT_LAND);
    if (!ww_is_overlay(panel)) {
        ww_legend_add_bar(legend, (ww_caption){"Rain lost to high ground", .unit = ww_percent},
                          &scale, shown);
        draw_faint_wind(panel, legend);
    }
}
