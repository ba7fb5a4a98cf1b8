// How fast a ship gets along a course, in a wind that varies about its mean.
#include "base/calendar.h"
#include "climate/climate.h"
#include "climate/model.h"
#include "voyage/router.h"

enum {
    FORCES = 10,
    POINTS_OF_SAIL = 5,
    STEADY_WINDS = 41, // a metre a second apart
    WIND_SAMPLE_PAIRS = 48
};

// A calm, and the middles of Beaufort's forces 2 to 10.
static const float force_m_per_s[FORCES] = {0, 2.5F, 4.4F, 6.7F, 9.4F, 12.3F, 15.5F, 19, 22.6F, 27};

typedef struct rig {
    float knots[FORCES]; // kept up day and night, on the best point of sail
    float closest_deg;   // to the wind, with leeway
    float
        shares[POINTS_OF_SAIL]; // of that speed: close-hauled, and at 90, 120, 150 and 180 degrees
    float oar_knots;            // in a calm, with the crew rowing by turns
} rig;

// The cog and the longship are set a little under the trials of replicas: the Kiel cog made 3.5
// knots in force 3 and 6 in force 6, and Sea Stallion about 2 to windward. The caravel and the
// clipper are estimates. Speed falls in a gale, as sail comes off.
static const rig rigs[] = {
    [WW_SHIP_COG] = {{0, 1.7F, 3.1F, 4.2F, 5.1F, 5.8F, 5.5F, 4.5F, 3, 2},
                     78,
                     {0.6F, 0.75F, 0.95F, 1, 0.95F},
                     0},
    [WW_SHIP_CARAVEL] = {{0, 1.9F, 3.3F, 4.7F, 5.9F, 6.8F, 7, 6, 4, 2.5F},
                         67,
                         {0.6F, 0.9F, 1, 0.97F, 0.88F},
                         0},
    [WW_SHIP_LONGSHIP] = {{0, 2.2F, 3.9F, 5.6F, 7.2F, 8.3F, 7.5F, 5, 2.5F, 1.5F},
                          63,
                          {0.58F, 0.8F, 0.97F, 1, 0.93F},
                          2.5F},
    [WW_SHIP_CLIPPER] = {{0, 3, 5.3F, 8, 10.8F, 13, 14.5F, 14, 11, 7},
                         70,
                         {0.62F, 0.9F, 1, 0.95F, 0.8F},
                         0},
};

static const float mean_wind_step_m_per_s = 1.25F;

// What a ship still makes against anything, by anchoring and working tides and land breezes.
static const float least_m_per_s = 0.1F;

static float look_up(const float *keys, const float *values, int count, float key) {
    int i = 0;
    while (i < count - 2 && key > keys[i + 1]) {
        i++;
    }
    return ww_mix(values[i], values[i + 1],
                  ww_clamp((key - keys[i]) / (keys[i + 1] - keys[i]), 0, 1));
}

// A rising sea knocks the bow off, until in a gale the ship can do no better than hold its ground.
static float knots_under_sail(const rig *ship, float wind_m_per_s, float off_wind_deg) {
    const float closest_deg = ww_mix(ship->closest_deg, 89, ww_smoothstep(9, 20, wind_m_per_s));
    const float points_deg[POINTS_OF_SAIL] = {ship->closest_deg, 90, 120, 150, 180};
    if (off_wind_deg < closest_deg) {
        return 0;
    }
    return look_up(force_m_per_s, ship->knots, FORCES, wind_m_per_s) *
           look_up(points_deg, ship->shares, POINTS_OF_SAIL, off_wind_deg);
}

// Oars are beaten by a strong breeze from ahead, and by the sea that it raises from any side.
static float knots_under_oars(const rig *ship, float wind_m_per_s, float off_wind_deg) {
    const float stopping_m_per_s = 13;
    const float headwind_m_per_s = wind_m_per_s * cosf(off_wind_deg * (float)WW_RAD_PER_DEG);
    return ship->oar_knots * ww_smoothstep(stopping_m_per_s, 6, wind_m_per_s) *
           ww_clamp(1 - headwind_m_per_s / stopping_m_per_s, 0, 1);
}

static ww_vmg steady_vmg(const rig *ship, const ww_polars *polars, float wind_m_per_s) {
    ww_vmg vmg = {0};
    for (int off_wind_deg = 0; off_wind_deg <= 180; off_wind_deg++) {
        const float m_per_s =
            WW_M_PER_S_PER_KNOT * ww_max(knots_under_sail(ship, wind_m_per_s, (float)off_wind_deg),
                                         knots_under_oars(ship, wind_m_per_s, (float)off_wind_deg));
        const float downwind = -m_per_s * cosf((float)(off_wind_deg * WW_RAD_PER_DEG));
        const float across = m_per_s * sinf((float)(off_wind_deg * WW_RAD_PER_DEG));
        for (int i = 0; i < WW_SHIP_ANGLES; i++) {
            vmg.m_per_s[i] =
                ww_max(vmg.m_per_s[i], downwind * polars->cos[i] + across * fabsf(polars->sin[i]));
        }
    }
    return vmg;
}

// Adds a share of the VMG in one wind, given along and across the mean, and in its mirror
// image.
static void add_wind_sample(const ww_vmg *steady, float along_m_per_s, float across_m_per_s,
                            ww_vmg *sum) {
    const float m_per_s = ww_min(ww_length(along_m_per_s, across_m_per_s), STEADY_WINDS - 1.5F);
    const ww_vmg *lighter = &steady[(int)m_per_s];
    const float turn =
        WW_SHIP_ANGLES * (1 + atan2f(across_m_per_s, along_m_per_s) / 2 / (float)WW_PI);
    for (int i = 0; i < WW_SHIP_ANGLES; i++) {
        float beside[2];
        for (int side = 0; side < 2; side++) {
            const int angle = (i + (int)turn + side) % WW_SHIP_ANGLES;
            beside[side] = ww_mix(lighter[0].m_per_s[angle], lighter[1].m_per_s[angle],
                                  m_per_s - floorf(m_per_s));
        }
        const float share =
            ww_mix(beside[0], beside[1], turn - floorf(turn)) / (2 * WIND_SAMPLE_PAIRS);
        sum->m_per_s[i] += share;
        sum->m_per_s[(WW_SHIP_ANGLES - i) % WW_SHIP_ANGLES] += share;
    }
}

// The winds are equally likely ones on a Fibonacci spiral, from a normal distribution. To average
// VMG is to let the ship take the better tack in each of them.
static ww_vmg mean_vmg(const ww_vmg *steady, float mean_m_per_s, float spread_m_per_s) {
    const float golden_angle_rad = 2.399963F;
    ww_vmg mean = {0};
    for (int i = 0; i < WIND_SAMPLE_PAIRS; i++) {
        const float offset =
            spread_m_per_s * sqrtf(-2 * logf(((float)i + 0.5F) / WIND_SAMPLE_PAIRS));
        add_wind_sample(steady, mean_m_per_s + offset * cosf((float)i * golden_angle_rad),
                        offset * sinf((float)i * golden_angle_rad), &mean);
    }
    return mean;
}

void ww_find_polars(ww_ship ship, ww_polars *polars) {
    for (int i = 0; i < WW_SHIP_ANGLES; i++) {
        polars->cos[i] = (float)cos(2 * WW_PI * i / WW_SHIP_ANGLES);
        polars->sin[i] = (float)sin(2 * WW_PI * i / WW_SHIP_ANGLES);
    }
    ww_vmg steady[STEADY_WINDS];
    for (int m_per_s = 0; m_per_s < STEADY_WINDS; m_per_s++) {
        steady[m_per_s] = steady_vmg(&rigs[ship], polars, (float)m_per_s);
    }
    for (int mean = 0; mean < WW_MEAN_WINDS; mean++) {
        for (int spread = 0; spread < WW_SPREADS; spread++) {
            polars->in[mean][spread] =
                mean_vmg(steady, (float)mean * mean_wind_step_m_per_s, (float)spread);
        }
    }
}

// A ship picks its way through open pack. Closer ice is so slow that no shortcut through it pays.
WW_INLINE float share_left_by_ice(float ice) {
    return ww_mix(1, 0.02F, ww_smoothstep(0.05F, 0.6F, ice));
}

// The course must pass every side of the hull, which the current shifts; the slowest sets the time.
WW_VECTORISED float ww_sailing_seconds(const ww_polars *polars, const ww_conditions *sea,
                                       float east_m, float north_m) {
    const float wind_m_per_s = ww_length(sea->wind_m_per_s[0], sea->wind_m_per_s[1]);
    const bool blows = wind_m_per_s > 1e-6F;
    const float east = blows ? sea->wind_m_per_s[0] / wind_m_per_s : 1;
    const float north = blows ? sea->wind_m_per_s[1] / wind_m_per_s : 0;
    const float along_m = east_m * east + north_m * north;
    const float across_m = north_m * east - east_m * north;
    const float set_along = sea->current_m_per_s[0] * east + sea->current_m_per_s[1] * north;
    const float set_across = sea->current_m_per_s[1] * east - sea->current_m_per_s[0] * north;

    const float mean = ww_min(wind_m_per_s / mean_wind_step_m_per_s, WW_MEAN_WINDS - 1.001F);
    const float spread = ww_min(sea->spread_m_per_s, WW_SPREADS - 1.001F);
    const ww_vmg *lighter = &polars->in[(int)mean][(int)spread];
    const ww_vmg *stronger = &polars->in[(int)mean + 1][(int)spread];
    const float to_stronger = mean - (float)(int)mean;
    const float to_wider = spread - (float)(int)spread;
    float seconds = 0;
#pragma omp simd reduction(max : seconds)
    for (int i = 0; i < WW_SHIP_ANGLES; i++) {
        const float through_water =
            ww_mix(ww_mix(lighter[0].m_per_s[i], lighter[1].m_per_s[i], to_wider),
                   ww_mix(stronger[0].m_per_s[i], stronger[1].m_per_s[i], to_wider), to_stronger);
        const float m_per_s =
            through_water + set_along * polars->cos[i] + set_across * polars->sin[i];
        seconds = ww_max(seconds, (along_m * polars->cos[i] + across_m * polars->sin[i]) /
                                      ww_max(m_per_s, least_m_per_s));
    }
    return seconds / share_left_by_ice(sea->ice);
}

enum {
    MOST_CELLS = 42000 // finer ones change a passage by less than a hundredth
};

ww_status ww_check_sailing_month(int month, ww_error *error) {
    if (month < WW_WHOLE_YEAR || month > WW_MONTHS) {
        return ww_fail(error, WW_BAD_OPTION, "a ship sails in a month from 1 to 12, not %d", month);
    }
    return WW_OK;
}

ww_status ww_start_router(const ww_voyage *voyage, ww_arena *arena, ww_router *router,
                          ww_error *error) {
    if (voyage->model->first_stale < WW_STAGE_OUTPUT) {
        return ww_fail(error, WW_BAD_OPTION, "the world has changed; compute it before sailing");
    }
    const ww_planet_params *params = &voyage->model->planet;
    *router = (ww_router){.days_per_s = (float)(1 / ww_day_seconds(params)),
                          .months_per_day = (float)WW_MONTHS / (float)voyage->year_days};
    const ww_sea_mask mask = ww_sea_mask_of(&voyage->model->terrains.view, params->radius_km);
    return ww_build_sea_graph(&router->graph, mask, MOST_CELLS, arena) ? WW_OK
                                                                       : ww_fail_memory(error);
}

static ww_months mean_air_c(const ww_globe *globe, double lat_deg) {
    ww_months ring[WW_GLOBE_COLUMNS];
    ww_field_ring(&globe->sea_c, WW_SCALAR, lat_deg, ring);
    ww_months mean = {0};
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        WW_EACH_MONTH(m) {
            mean.in[m] += ring[column].in[m] / WW_GLOBE_COLUMNS;
        }
    }
    return mean;
}

// Storms feed on the fall of temperature toward the pole, so they are strongest in the westerlies
// and in winter. Squalls and breezes are everywhere. On Earth each part of the wind varies by about
// 2 m/s in the trades, and by 5 to 7 m/s in the storm tracks. The option `wind` names a wind
// that blows, not a mean of storms, so it is as steady as the trades.
static ww_months spread_m_per_s_at(const ww_voyage *voyage, double lat_deg) {
    const float squalls_m_per_s = 2;
    if (!isnan(voyage->model->planet.wind[0])) {
        return ww_all_year(squalls_m_per_s);
    }
    const ww_globe *globe = &voyage->model->globe;
    const float most_storms_m_per_s = 6.5F;
    const float storms_m_per_s_per_k_per_deg = 7;
    const double half_span_deg = 10;
    const double middle_deg = ww_clamp_double(lat_deg, half_span_deg - 80, 80 - half_span_deg);
    const ww_months south_c = mean_air_c(globe, middle_deg - half_span_deg);
    const ww_months north_c = mean_air_c(globe, middle_deg + half_span_deg);
    ww_months spread;
    WW_EACH_MONTH(m) {
        const float k_per_deg = fabsf(south_c.in[m] - north_c.in[m]) / (float)(2 * half_span_deg);
        const float storms = ww_min(storms_m_per_s_per_k_per_deg * k_per_deg, most_storms_m_per_s);
        spread.in[m] = ww_length(squalls_m_per_s, storms);
    }
    return spread;
}

// A leg reads the four cells round it, of which some may be all land.
static bool is_near_water(const ww_sea_graph *graph, int column, int row) {
    for (int y = row - 1; y <= row + 1; y++) {
        for (int x = column - 1; x <= column + 1; x++) {
            const int cell = ww_clamp_int(y, 0, graph->rows - 1) * graph->columns +
                             ww_wrap_int(x, graph->columns);
            if (graph->largest_nodes[cell] != WW_NO_NODE) {
                return true;
            }
        }
    }
    return false;
}

static void sample_row(const ww_voyage *voyage, ww_router *router, int row) {
    const ww_sea_graph *graph = &router->graph;
    const ww_terrain *view = graph->mask.view;
    const double y = (row + 0.5) * view->height / graph->rows;
    const double lat_deg = ww_place_of_point(&graph->mask, (ww_point){0, y}).lat_deg;
    const ww_months spread = spread_m_per_s_at(voyage, lat_deg);
    for (int column = 0; column < graph->columns; column++) {
        if (!is_near_water(graph, column, row)) {
            continue;
        }
        const ww_point point = {(column + 0.5) * view->width / graph->columns, y};
        const double lon_deg = ww_place_of_point(&graph->mask, point).lon_deg;
        const ww_wind wind = ww_wind_at(voyage->model, WW_WIND_DEFLECTED, lat_deg, lon_deg);
        const ww_current current = ww_current_at(voyage->model, lat_deg, lon_deg);
        const ww_months ice = ww_sea_ice_at(voyage->model, lat_deg, lon_deg);
        WW_EACH_MONTH(m) {
            router->conditions[(m * graph->rows + row) * graph->columns + column] =
                (ww_conditions){{wind.u_m_per_s.in[m], wind.v_m_per_s.in[m]},
                                spread.in[m],
                                {current.u_m_per_s.in[m], current.v_m_per_s.in[m]},
                                ice.in[m]};
        }
    }
}

ww_status ww_finish_router(const ww_voyage *voyage, ww_arena *arena, ww_router *router,
                           ww_error *error) {
    const ww_sea_graph *graph = &router->graph;
    const ww_sea_mask *mask = &graph->mask;
    router->edges = ww_find_sea_edges(graph, arena);
    router->polars = WW_NEW(arena, ww_polars, 1);
    router->conditions = WW_NEW(arena, ww_conditions, WW_MONTHS * graph->columns * graph->rows);
    router->pixel_widths_m = WW_NEW(arena, float, mask->view->height + 1);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    ww_find_polars(voyage->ship, router->polars);
    router->pixel_height_m = (float)(1000 * mask->km_per_deg * mask->pixel_lat_deg);
    for (int y = 0; y <= mask->view->height; y++) {
        const double lat_rad = ww_place_of_point(mask, (ww_point){0, y}).lat_deg * WW_RAD_PER_DEG;
        router->pixel_widths_m[y] =
            (float)(1000 * mask->km_per_deg * mask->pixel_lon_deg * fabs(cos(lat_rad)));
    }
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < graph->rows; row++) {
        sample_row(voyage, router, row);
    }
    return WW_OK;
}

ww_season ww_season_after(const ww_router *router, int month, double days) {
    const int cells = router->graph.columns * router->graph.rows;
    const double months = month - 1 + days * router->months_per_day;
    const int64_t whole = (int64_t)months;
    return (ww_season){&router->conditions[whole % WW_MONTHS * cells],
                       &router->conditions[(whole + 1) % WW_MONTHS * cells],
                       (float)(months - (double)whole)};
}

static ww_conditions conditions_at(const ww_sea_graph *graph, ww_season season, ww_point point) {
    const double across = point.x * graph->columns / graph->mask.view->width - 0.5;
    const double down = point.y * graph->rows / graph->mask.view->height - 0.5;
    const int left = (int)floor(across);
    const int top = (int)floor(down);
    ww_conditions sides[2];
    for (int side = 0; side < 2; side++) {
        const int column = ww_index_within(left + side, graph->columns, graph->mask.wraps);
        const ww_conditions above = ww_conditions_of_cell(
            season, ww_clamp_int(top, 0, graph->rows - 1) * graph->columns + column);
        const ww_conditions below = ww_conditions_of_cell(
            season, ww_clamp_int(top + 1, 0, graph->rows - 1) * graph->columns + column);
        sides[side] = ww_conditions_between(&above, &below, (float)(down - top));
    }
    return ww_conditions_between(&sides[0], &sides[1], (float)(across - left));
}

float ww_step_days(const ww_router *router, const ww_conditions *sea, ww_point from, ww_point to) {
    const double y = (from.y + to.y) / 2;
    const int row = ww_clamp_int((int)y, 0, router->graph.mask.view->height - 1);
    const float width_m =
        ww_mix(router->pixel_widths_m[row], router->pixel_widths_m[row + 1], (float)(y - row));
    return router->days_per_s * ww_sailing_seconds(router->polars, sea,
                                                   (float)(to.x - from.x) * width_m,
                                                   (float)(from.y - to.y) * router->pixel_height_m);
}

double ww_cells_apart(const ww_sea_graph *graph, ww_point from, ww_point to) {
    return ww_max((float)(fabs(to.x - from.x) * graph->columns / graph->mask.view->width),
                  (float)(fabs(to.y - from.y) * graph->rows / graph->mask.view->height));
}

double ww_arrival_days(const ww_router *router, int month, double days, ww_point from,
                       ww_point to) {
    const int steps = 1 + (int)ww_cells_apart(&router->graph, from, to);
    ww_point start = from;
    for (int step = 1; step <= steps; step++) {
        const ww_point end = ww_map_point_between(from, to, (double)step / steps);
        const ww_conditions sea =
            conditions_at(&router->graph, ww_season_after(router, month, days),
                          ww_map_point_between(start, end, 0.5));
        days += ww_step_days(router, &sea, start, end);
        start = end;
    }
    return days;
}
