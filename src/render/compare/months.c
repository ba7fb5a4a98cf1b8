// One month against another. Each row is a layer: in both months, and what changes between them.
#include "render/compare/compare.h"
#include "render/compare/rows.h"
#include "render/layers/layers.h"

enum {
    MONTHS = 2,
    COLUMNS = MONTHS + 1
};

static float rain_mm_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    return ww_panel_climate_at(panel, place).rain_mm.in[panel->month - 1];
}

static float temperature_c_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    return ww_panel_climate_at(panel, place).temperature_c.in[panel->month - 1];
}

typedef struct subject {
    ww_layer layer;
    ww_field_reader *read; // NULL for a wind, whose difference is a vector
    ww_difference difference;
    ww_tinted where;
    const char *caption;
} subject;

// The first few make the sheet when no layer is chosen.
static const int USUAL_SUBJECTS = 3;
static const subject SUBJECTS[] = {
    {.layer = WW_LAYER_WIND},
    {WW_LAYER_RAIN, rain_mm_at, WW_RAIN_CHANGE, WW_TINT_LAND, "Difference in rain"},
    {WW_LAYER_TEMPERATURE, temperature_c_at, WW_TEMPERATURE_CHANGE, WW_TINT_ALL,
     "Difference in temperature"},
    {.layer = WW_LAYER_GLOBAL_WIND},
    {WW_LAYER_PRESSURE, ww_panel_pressure_hpa_at, WW_PRESSURE_CHANGE, WW_TINT_ALL,
     "Difference in pressure"},
    {WW_LAYER_WIND_SPEED, ww_wind_speed_at, WW_SPEED_CHANGE, WW_TINT_ALL, "Difference in speed"},
    {WW_LAYER_RAIN_SHADOW, ww_shadow_share_at, WW_SHADOW_CHANGE, WW_TINT_LAND,
     "Difference in rain lost"},
    {WW_LAYER_CURRENTS, ww_sea_warmth_k_at, WW_SEA_WARMTH, WW_TINT_SEA, "Difference in warmth"},
};

// NULL if the layer is the same in every month. Biomes are the default, and so mean no choice.
static const subject *first_subject(ww_layer layer) {
    for (size_t index = 0; index < sizeof SUBJECTS / sizeof *SUBJECTS; index++) {
        if (layer == WW_LAYER_BIOMES || layer == SUBJECTS[index].layer) {
            return &SUBJECTS[index];
        }
    }
    return NULL;
}

static int first_month(const ww_scene_params *params) {
    const int opposite = (params->against_month - 1 + WW_MONTHS / 2) % WW_MONTHS + 1;
    return params->month == WW_NOT_GIVEN ? opposite : params->month;
}

ww_status ww_check_months_compared(const ww_scene_params *params, ww_error *error) {
    if (params->month == WW_WHOLE_YEAR || params->month == params->against_month) {
        return ww_fail(error, WW_BAD_OPTION,
                       "{against} compares two different months; give {month} one other than %s",
                       ww_month_name(params->against_month));
    }
    if (!first_subject(params->layer)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "that {layer} is the same in every month; compare wind, global-wind, "
                       "wind-speed, pressure, rain, temperature, rain-shadow or currents");
    }
    return WW_OK;
}

typedef struct row {
    ww_rows *page;
    const subject *shown;
    int months[MONTHS];
    ww_vector_field wind_change;
    ww_grid change;
    ww_legend *legend;
} row;

static bool measure_winds(row *both) {
    ww_arena *arena = &both->page->arena;
    const ww_wind_kind wind =
        both->shown->layer == WW_LAYER_WIND ? WW_WIND_DEFLECTED : WW_WIND_GLOBAL;
    ww_vector_field flows[MONTHS];
    for (int side = 0; side < MONTHS; side++) {
        ww_panel panel = both->page->blank;
        panel.month = both->months[side];
        if (!ww_sample_wind(&flows[side], arena, &panel, wind)) {
            return false;
        }
        ww_legend_top_speed(both->legend, ww_flow_strong_m_per_s(arena, &flows[side]));
    }
    if (ww_flow_subtract(&both->wind_change, arena, &flows[0], &flows[1])) {
        ww_legend_top_speed(both->legend, ww_flow_strong_m_per_s(arena, &both->wind_change));
    }
    return !arena->failed;
}

static bool measure_numbers(row *both) {
    ww_grid values[MONTHS];
    for (int side = 0; side < MONTHS; side++) {
        ww_panel panel = both->page->blank;
        panel.month = both->months[side];
        values[side] = ww_fine_frame_grid(&both->page->arena, &panel.frame);
        if (both->page->arena.failed) {
            return false;
        }
        ww_fill_grid(&values[side], &panel, both->shown->read, NULL);
        if (both->shown->layer == WW_LAYER_WIND_SPEED) {
            ww_legend_top_speed(both->legend, ww_strong_m_per_s(&values[side]));
        }
    }
    both->change = values[0];
    for (size_t cell = 0; cell < ww_grid_cells(&both->change); cell++) {
        both->change.values[cell] -= values[1].values[cell];
    }
    return true;
}

static void draw_wind_change(const row *both, ww_panel *panel, ww_legend *legend) {
    const ww_scale scale = ww_speed_scale_m_per_s(ww_panel_units(panel), legend->top_m_per_s);
    ww_streamlines lines = {&both->wind_change, panel->frame, ww_mark_spacing_pt(&panel->frame),
                            .calm_m_per_s = scale.stops[1].value / 2};
    ww_legend_add_speeds(legend, panel, &scale,
                         ww_paint_wind(panel, &lines, NULL, &panel->arena, &scale));
}

static void draw_change(const row *both, ww_panel *panel, ww_legend *legend) {
    const ww_diverging change = ww_diverging_in(ww_panel_units(panel), both->shown->difference);
    ww_legend_add_bar(legend, (ww_caption){both->shown->caption, .unit = change.unit},
                      &change.scale,
                      ww_paint_field(panel, &both->change, &change.scale, both->shown->where));
}

static ww_status add_row(row *both) {
    const subject *shown = both->shown;
    if (!(shown->read ? measure_numbers(both) : measure_winds(both))) {
        return ww_fail_memory(both->page->error);
    }
    const ww_layer_kind *kind = ww_layer_kind_of(shown->layer);
    for (int column = 0; column < COLUMNS; column++) {
        ww_panel panel;
        WW_TRY(ww_rows_begin_panel(both->page, &panel));
        ww_legend own = {.top_m_per_s = both->legend->top_m_per_s};
        ww_words heading = ww_words_of("%s less %s", ww_month_name(both->months[0]),
                                       ww_month_name(both->months[1]));
        if (column < MONTHS) {
            panel.month = both->months[column];
            heading = ww_words_of("%s, %s", kind->title, ww_month_name(panel.month));
            kind->draw(&panel, &own);
        } else {
            (shown->read ? draw_change : draw_wind_change)(both, &panel, &own);
        }
        ww_legend_merge(both->legend, &own);
        WW_TRY(ww_rows_add_panel(both->page, &panel, heading.text, true));
    }
    both->legend->note = (ww_words){{0}}; // it would not hold for the third panel
    ww_rows_add_legend(both->page, both->legend);
    return WW_OK;
}

static ww_status add_rows(ww_rows *page, const ww_scene_params *params) {
    WW_TRY(ww_rows_begin_block(page));
    for (int index = 0; index < page->block.rows; index++) {
        ww_legend *legend = WW_NEW(&page->arena, ww_legend, 1);
        if (!legend) {
            return ww_fail_memory(page->error);
        }
        WW_TRY(add_row(&(row){page,
                              first_subject(params->layer) + index,
                              {first_month(params), params->against_month},
                              .legend = legend}));
    }
    ww_rows_add_scale_bar(page);
    return WW_OK;
}

ww_status ww_compose_months(const ww_scene *scene, const void *context, ww_sheet *sheet,
                            ww_error *error) {
    const ww_scene_params *params = &scene->params;
    WW_TRY(ww_check_months_compared(params, error));
    const int month = first_month(params);
    const int rows = params->layer == WW_LAYER_BIOMES ? USUAL_SUBJECTS : 1;
    const ww_words title =
        ww_words_of("%s against %s", ww_month_name(month), ww_month_name(params->against_month));
    const ww_block block =
        ww_fit_block(scene, COLUMNS, rows, (ww_box){.width = 728, .height = 640}, 380);
    const ww_rows_plan plan = {
        title.text,       ww_block_width_pt(&block), .default_px_per_pt = 1.25,
        .block_count = 1, .blocks = &block,          .tracks = context};
    ww_rows page;
    const ww_status status = ww_rows_begin(&page, scene, sheet, plan, error);
    return ww_rows_end(&page, status == WW_OK ? add_rows(&page, params) : status);
}
