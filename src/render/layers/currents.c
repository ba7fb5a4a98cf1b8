// The currents layer: warm and cold arrows, over a tint for the warmth that they bring.
#include "render/layers/layers.h"

// The globe's cells are far wider than a cape, so its currents cross the map's real coast. This
// turns them along it, as water that cannot be squeezed would turn.

// What would cross a shore raises a potential, whose slope carries it off along the sea. A leak
// keeps that change near the coast.
static const float LEAK = 0.004F;
static const float OVER_RELAXATION = 1.8F;
enum {
    SWEEPS = 60,
    SIDES = 4
};

// Toward east, north, west and south, in columns and rows.
static const int STEPS[SIDES][2] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};

typedef struct basin {
    ww_vector_field *flow;
    ww_grid sea; // 1 or 0
    ww_grid potential, blocked;
} basin;

// A cell's width over its height, on the ground.
static float aspect_of(const ww_grid *grid, int row) {
    const ww_bounds *bounds = &grid->bounds;
    const double across_deg = ww_lon_span_deg(*bounds) / grid->width *
                              cos(ww_grid_place(grid, 0, row).lat_deg * WW_RAD_PER_DEG);
    const double down_deg = ww_lat_span_deg(*bounds) / grid->height;
    return ww_clamp((float)(across_deg / down_deg), 0.05F, 20);
}

static float beside(const ww_grid *grid, int column, int row, int side) {
    return ww_grid_value(grid, column + STEPS[side][0], row + STEPS[side][1]);
}

static void find_blocked(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    for (int column = 0; column < water->sea.width; column++) {
        const float east = ww_grid_row(&water->flow->east_m_per_s, row)[column];
        const float north = aspect * ww_grid_row(&water->flow->north_m_per_s, row)[column];
        const float outward[SIDES] = {east, north, -east, -north};
        for (int side = 0; side < SIDES; side++) {
            ww_grid_row(&water->blocked, row)[column] +=
                outward[side] * (1 - beside(&water->sea, column, row, side));
        }
    }
}

static void relax_row(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    const float conductance[2] = {1 / aspect, aspect};
    float *potential = ww_grid_row(&water->potential, row);
    for (int column = 0; column < water->sea.width; column++) {
        if (ww_grid_row(&water->sea, row)[column] == 0) {
            continue;
        }
        float given = ww_grid_row(&water->blocked, row)[column];
        float own = LEAK;
        for (int side = 0; side < SIDES; side++) {
            const float open = conductance[side % 2] * beside(&water->sea, column, row, side);
            given += open * beside(&water->potential, column, row, side);
            own += open;
        }
        const float next = ww_mix(potential[column], given / own, OVER_RELAXATION);
        potential[column] = fabsf(next) < WW_NEGLIGIBLE ? 0 : next;
    }
}

// A cell's current is the mean of those through its sides, and none goes through a shore.
static void correct_row(const basin *water, int row) {
    const float aspect = aspect_of(&water->sea, row);
    for (int column = 0; column < water->sea.width; column++) {
        float *parts[2] = {&ww_grid_row(&water->flow->east_m_per_s, row)[column],
                           &ww_grid_row(&water->flow->north_m_per_s, row)[column]};
        const float here = ww_grid_row(&water->potential, row)[column];
        float sums[2] = {0};
        for (int side = 0; side < SIDES; side++) {
            const float fall =
                (here - beside(&water->potential, column, row, side)) / (side % 2 ? 1 : aspect);
            sums[side % 2] += beside(&water->sea, column, row, side) *
                              (*parts[side % 2] + (side < 2 ? fall : -fall));
        }
        for (int axis = 0; axis < 2; axis++) {
            *parts[axis] = ww_grid_row(&water->sea, row)[column] * sums[axis] / 2;
        }
    }
}

// The flow's grids have the terrain's bounds. Returns false when the arena fails.
static bool turn_along_coasts(ww_vector_field *flow, ww_arena *arena, const ww_terrain *terrain) {
    const ww_grid *shape = &flow->east_m_per_s;
    basin water = {flow, ww_grid_like(arena, shape), ww_grid_like(arena, shape),
                   ww_grid_like(arena, shape)};
    if (arena->failed) {
        return false;
    }
    const int rows = shape->height;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < shape->width; column++) {
            ww_grid_row(&water.sea, row)[column] =
                ww_terrain_cell(terrain, shape->width, rows, column, row).land ? 0 : 1;
        }
    }
    for (int row = 0; row < rows; row++) {
        find_blocked(&water, row);
    }
    for (int step = 0; step < SWEEPS * rows; step++) {
        relax_row(&water, step % rows);
    }
    for (int row = 0; row < rows; row++) {
        correct_row(&water, row);
    }
    // Rounds off the corners of the cells.
    ww_box_blur(&flow->east_m_per_s, &flow->east_m_per_s, 1, &water.blocked);
    ww_box_blur(&flow->north_m_per_s, &flow->north_m_per_s, 1, &water.blocked);
    return true;
}

// The layer

typedef enum kind {
    WARM,
    COLD,
    DRIFT,
    KINDS
} kind;

static const struct {
    uint32_t rgb;
    const char *name;
} KEYS[KINDS] = {{0xb5380f, "warm current"}, {0x123f8c, "cold current"}, {0x77848a, "neither"}};

typedef struct sea_chart {
    const ww_panel *panel;
    ww_vector_field flow;
    bool drawn[KINDS];
} sea_chart;

float ww_sea_warmth_k_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_current here = ww_current_at(panel->scene->model, place.lat_deg, place.lon_deg);
    const ww_months usual_k = ww_usual_current_warmth_k(panel->scene->model, place.lat_deg);
    return ww_panel_month_value(panel, &here.warmth_k) - ww_panel_month_value(panel, &usual_k);
}

// The grids lie over the terrain, not the picture, so no size or projection changes the flow.
bool ww_sample_currents(ww_vector_field *flow, ww_panel *panel) {
    const double most_columns = 360;
    const double most_rows = 240;
    const ww_terrain *view = &panel->scene->model->terrains.view;
    const ww_frame cells = ww_frame_of(view, ww_fitted_width(view, most_columns, most_rows), 1);
    ww_grid *east = &flow->east_m_per_s;
    ww_grid *north = &flow->north_m_per_s;
    flow->frame = cells;
    *east = ww_frame_grid(&panel->arena, &cells, 1);
    *north = ww_grid_like(&panel->arena, east);
    if (panel->arena.failed) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < east->height; row++) {
        for (int column = 0; column < east->width; column++) {
            const ww_lat_lon place = ww_grid_place(east, column, row);
            const ww_current here =
                ww_current_at(panel->scene->model, place.lat_deg, place.lon_deg);
            ww_grid_row(east, row)[column] = ww_panel_month_value(panel, &here.u_m_per_s);
            ww_grid_row(north, row)[column] = ww_panel_month_value(panel, &here.v_m_per_s);
        }
    }
    return turn_along_coasts(flow, &panel->arena, view);
}

// A current is warm if its water is, or if it runs toward the pole, into colder seas.
static ww_colour ink_by_warmth(void *context, ww_lat_lon place) {
    const float least_k = 1.2F;
    const float poleward_k_per_m_per_s = 60;
    const float tropics_deg = 20;
    sea_chart *chart = context;
    const ww_taps taps = ww_frame_taps(&chart->flow.frame, &chart->flow.north_m_per_s, place);
    const float poleward_m_per_s = ww_sample_cubic(&chart->flow.north_m_per_s, &taps) *
                                   ww_clamp((float)place.lat_deg / tropics_deg, -1, 1);
    const float warmth_k =
        ww_sea_warmth_k_at(chart->panel, NULL, place) + poleward_k_per_m_per_s * poleward_m_per_s;
    const kind by_sign = warmth_k > 0 ? WARM : COLD;
    const kind found = fabsf(warmth_k) < least_k ? DRIFT : by_sign;
    chart->drawn[found] = true;
    return ww_rgb(KEYS[found].rgb);
}

void ww_draw_currents(ww_panel *panel, ww_legend *legend) {
    const double cell_pt = 6;
    ww_grid warmth_k = ww_frame_grid(&panel->arena, &panel->frame, cell_pt);
    sea_chart chart = {.panel = panel};
    if (!ww_sample_currents(&chart.flow, panel)) {
        return;
    }
    if (!ww_is_overlay(panel)) {
        ww_fill_grid(&warmth_k, panel, ww_sea_warmth_k_at, NULL);
        const ww_diverging warmth = ww_diverging_in(ww_panel_units(panel), WW_SEA_WARMTH);
        ww_legend_add_bar(
            legend, (ww_caption){"Warmth from currents, for the latitude", .unit = warmth.unit},
            &warmth.scale, ww_paint_field(panel, &warmth_k, &warmth.scale, WW_TINT_SEA));
    }
    ww_streamlines lines = {&chart.flow, panel->frame, 0.8 * ww_mark_spacing_pt(&panel->frame),
                            .calm_m_per_s = 0.008F,
                            .at_sea_in = &panel->scene->model->terrains.view};
    const ww_flow_style pen = {
        .strong_m_per_s = 0.2F, .opacity = 1, .extra_width = 1, ink_by_warmth, &chart};
    ww_draw_flow_marks(panel, &lines, NULL, &panel->arena, &pen);
    for (int key = 0; key < KINDS; key++) {
        if (chart.drawn[key]) {
            ww_legend_add_key(legend, WW_ARROW, ww_rgb(KEYS[key].rgb), NULL, KEYS[key].name);
            legend->note = ww_words_of("Bolder arrows are faster currents.");
        }
    }
}
