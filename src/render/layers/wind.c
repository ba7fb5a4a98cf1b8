// The layers of wind, wind speed and rain shadow.
#include "render/layers/layers.h"

bool ww_sample_wind(ww_vector_field *flow, ww_arena *arena, const ww_panel *panel,
                    ww_wind_kind wind) {
    ww_grid *east = &flow->east_m_per_s;
    ww_grid *north = &flow->north_m_per_s;
    flow->frame = panel->frame;
    *east = ww_fine_frame_grid(arena, &panel->frame);
    *north = ww_grid_like(arena, east);
    if (arena->failed) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < east->height; row++) {
        for (int column = 0; column < east->width; column++) {
            const ww_lat_lon place = ww_frame_cell_place(&panel->frame, east, column, row);
            const ww_wind here =
                ww_wind_at(panel->scene->model, wind, place.lat_deg, place.lon_deg);
            ww_grid_row(east, row)[column] = ww_panel_month_value(panel, &here.u_m_per_s);
            ww_grid_row(north, row)[column] = ww_panel_month_value(panel, &here.v_m_per_s);
        }
    }
    return true;
}

enum {
    BINS = 400,
    BINS_PER_M_PER_S = 4
};

static float speed_exceeded_by(const size_t cells[BINS], size_t count) {
    int bin = BINS - 1;
    for (size_t faster = cells[bin]; bin > 0 && faster <= count; faster += cells[bin]) {
        bin--;
    }
    return (float)(bin + 1) / BINS_PER_M_PER_S;
}

float ww_strong_m_per_s(const ww_grid *speeds) {
    const size_t count = ww_grid_cells(speeds);
    size_t cells[BINS] = {0};
    for (size_t cell = 0; cell < count; cell++) {
        cells[(int)ww_min(speeds->values[cell] * BINS_PER_M_PER_S, BINS - 1)]++;
    }
    // An even wind, too, should sit in the middle of the scale, where the terrain shows through.
    const float median_headroom = 1.8F;
    return ww_max(speed_exceeded_by(cells, count / 200),
                  median_headroom * speed_exceeded_by(cells, count / 2));
}

static ww_grid speeds_of(ww_arena *arena, const ww_vector_field *flow) {
    const ww_grid speeds = ww_grid_like(arena, &flow->east_m_per_s);
    for (size_t cell = 0; speeds.values && cell < ww_grid_cells(&speeds); cell++) {
        speeds.values[cell] =
            ww_length(flow->east_m_per_s.values[cell], flow->north_m_per_s.values[cell]);
    }
    return speeds;
}

float ww_flow_strong_m_per_s(ww_arena *arena, const ww_vector_field *flow) {
    const ww_grid speeds = speeds_of(arena, flow);
    return speeds.values ? ww_strong_m_per_s(&speeds) : 0;
}

bool ww_flow_subtract(ww_vector_field *difference, ww_arena *arena, const ww_vector_field *from,
                      const ww_vector_field *less) {
    ww_grid *east = &difference->east_m_per_s;
    ww_grid *north = &difference->north_m_per_s;
    difference->frame = from->frame;
    *east = ww_grid_like(arena, &from->east_m_per_s);
    *north = ww_grid_like(arena, east);
    for (size_t cell = 0; !arena->failed && cell < ww_grid_cells(east); cell++) {
        east->values[cell] = from->east_m_per_s.values[cell] - less->east_m_per_s.values[cell];
        north->values[cell] = from->north_m_per_s.values[cell] - less->north_m_per_s.values[cell];
    }
    return !arena->failed;
}

ww_span ww_paint_wind(ww_panel *panel, ww_streamlines *lines, const ww_streamlines *like,
                      ww_arena *arena, const ww_scale *scale) {
    ww_span speeds = {0};
    if (!ww_is_overlay(panel)) {
        const ww_grid speed = speeds_of(&panel->arena, lines->flow);
        if (panel->arena.failed) {
            return speeds;
        }
        speeds = ww_paint_field(panel, &speed, scale, WW_TINT_ALL);
    }
    const ww_flow_style pen = {.strong_m_per_s = scale->stops[scale->count - 2].value,
                               .opacity = 0.88F};
    ww_draw_flow_marks(panel, lines, like, arena, &pen);
    return speeds;
}

void ww_legend_add_speeds(ww_legend *legend, const ww_panel *panel, const ww_scale *scale,
                          ww_span shown) {
    ww_legend_add_bar(legend, (ww_caption){"Wind speed", .unit = ww_panel_unit(panel, WW_SPEED)},
                      scale, shown);
}

// A wind that the user has given owes nothing to the pressure.
static void find_centres(ww_panel *panel, ww_centres *centres) {
    const double radius_pt = 1.05 * ww_mark_spacing_pt(&panel->frame);
    centres->count = 0;
    if (!ww_wind_is_given(panel->scene->model)) {
        const ww_grid pressure_hpa = ww_sample_pressure_hpa(panel);
        if (!panel->arena.failed) {
            ww_find_centres(centres, &panel->frame, &pressure_hpa, radius_pt);
        }
    }
}

static void draw_wind_of_kind(ww_panel *panel, ww_legend *legend, ww_wind_kind wind) {
    ww_centres centres;
    find_centres(panel, &centres);
    ww_vector_field flow;
    if (!ww_sample_wind(&flow, &panel->arena, panel, wind)) {
        return;
    }
    ww_streamlines lines = {&flow, panel->frame, ww_mark_spacing_pt(&panel->frame), WW_CALM_M_PER_S,
                            .centres = &centres};
    const ww_scale scale = ww_speed_scale_m_per_s(
        ww_panel_units(panel),
        ww_legend_top_speed(legend, ww_flow_strong_m_per_s(&panel->arena, &flow)));
    ww_legend_add_speeds(legend, panel, &scale,
                         ww_paint_wind(panel, &lines, NULL, &panel->arena, &scale));
    if (lines.line_count > 0) {
        ww_legend_add_key(legend, WW_ARROW, ww_rgb(WW_WIND_INK), NULL,
                          wind == WW_WIND_GLOBAL ? "the wind before the terrain turns it"
                                                 : "the wind as the terrain turns it");
    }
    ww_draw_centres(panel, &centres, false, legend);
}

void ww_draw_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, panel->wind);
}

void ww_draw_global_wind(ww_panel *panel, ww_legend *legend) {
    draw_wind_of_kind(panel, legend, WW_WIND_GLOBAL);
}

// Speed as a tint alone: its own layer, and the dark ground under a viewer's particles

// A year has the mean of the speeds, so a wind that reverses stays strong.
float ww_wind_speed_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_wind wind = ww_wind_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg);
    ww_months speed_m_per_s;
    WW_EACH_MONTH(m) {
        speed_m_per_s.in[m] = ww_length(wind.u_m_per_s.in[m], wind.v_m_per_s.in[m]);
    }
    return ww_panel_month_value(panel, &speed_m_per_s);
}

// Spreads colours, whose values run from 0 to 1, evenly over the stops of a scale.
static void recolour(ww_scale *scale, const ww_scale *colours) {
    for (int stop = 0; stop < scale->count; stop++) {
        const float share = (float)stop / (float)(scale->count - 1);
        scale->stops[stop].rgb = ww_pixel_of(ww_scale_colour(colours, share)) & 0xffffff;
    }
}

// The numbers of the wind's own scale, in colours that can be deeper with no arrows on them.
static ww_scale deep_scale(ww_units units, float top_m_per_s) {
    static const ww_scale colours = {
        5, {{0, 0xfffbe6}, {0.25F, 0xdfe9b0}, {0.5F, 0x86c6b4}, {0.75F, 0x4688b5}, {1, 0x40357f}}};
    ww_scale scale = ww_speed_scale_m_per_s(units, top_m_per_s);
    recolour(&scale, &colours);
    return scale;
}

void ww_draw_wind_speed(ww_panel *panel, ww_legend *legend) {
    ww_grid speeds = ww_fine_frame_grid(&panel->arena, &panel->frame);
    if (panel->arena.failed) {
        return;
    }
    ww_fill_grid(&speeds, panel, ww_wind_speed_at, NULL);
    const ww_scale scale =
        deep_scale(ww_panel_units(panel), ww_legend_top_speed(legend, ww_strong_m_per_s(&speeds)));
    const ww_span shown = ww_paint_field(panel, &speeds, &scale, WW_TINT_ALL);
    if (ww_is_overlay(panel)) {
        return;
    }
    ww_draw_field_lines(panel, &speeds, &scale, shown,
                        (ww_contour_style){.opacity = 0.24F, .width_pt = 0.7, .fewest_points = 30});
    ww_legend_add_speeds(legend, panel, &scale, shown);
    legend->note = ww_words_of("The speed of the prevailing wind, without gusts or storms.");
}

typedef struct night_shader {
    ww_grid speeds;
    ww_scale scale;
} night_shader;

// That of the mean vector, as the particles move by it.
static float speed_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_wind wind = ww_wind_at(panel->scene->model, panel->wind, place.lat_deg, place.lon_deg);
    return ww_length(ww_panel_month_value(panel, &wind.u_m_per_s),
                     ww_panel_month_value(panel, &wind.v_m_per_s));
}

// A dark coastline would be lost, so the land is greyer than the sea, and the shore glows.
static void night_tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                       ww_tints *tints) {
    (void)panel;
    const uint32_t land_rgb = 0x77756a;
    const uint32_t shore_rgb = 0xdfe8f0;
    const night_shader *shader = context;
    ww_grid_run(&shader->speeds, &span->run, tints->value);
    ww_scale_tints(&shader->scale, tints);
    WW_EACH_PIXEL(i) {
        const float on_shore = 4 * span->share[i] * (1 - span->share[i]);
        ww_blend_tint(tints, i, ww_rgb(land_rgb), span->land ? 0.28F : 0);
        ww_blend_tint(tints, i, ww_rgb(shore_rgb), 0.45F * on_shore);
    }
}

// The scale is fixed, so that colours hold still while the view is dragged or the year is played.
void ww_draw_night_wind(ww_panel *panel, ww_legend *legend) {
    const float top_m_per_s = 12;
    static const ww_scale colours = {
        5, {{0, 0x0a1030}, {0.25F, 0x122a5e}, {0.5F, 0x10505e}, {0.75F, 0x2c6636}, {1, 0x74582a}}};
    night_shader shader = {ww_fine_frame_grid(&panel->arena, &panel->frame),
                           ww_speed_scale_m_per_s(ww_panel_units(panel), top_m_per_s)};
    if (panel->arena.failed) {
        return;
    }
    recolour(&shader.scale, &colours);
    ww_fill_grid(&shader.speeds, panel, speed_at, NULL);
    ww_paint(panel, &(ww_shader){night_tint, &shader, .land_shading = 0.55F});
    ww_legend_add_speeds(legend, panel, &shader.scale, (ww_span){0, top_m_per_s});
}

// The rain that high ground costs each place, under the wind that explains it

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
    ww_vector_field flow;
    if (!ww_sample_wind(&flow, &panel->arena, panel, WW_WIND_DEFLECTED)) {
        return;
    }
    ww_streamlines lines = {&flow, panel->frame, 1.7 * ww_mark_spacing_pt(&panel->frame),
                            .calm_m_per_s = WW_CALM_M_PER_S};
    const ww_flow_style pen = {ww_flow_strong_m_per_s(&panel->arena, &flow), .opacity = 0.5F,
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
