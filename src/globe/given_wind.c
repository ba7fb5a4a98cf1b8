// A wind that the user gives in place of the planet's own: one wind everywhere, or a grid of them.
#include "base/geodesy.h"
#include "globe/state.h"

static inline void lay_wind_sample(const ww_wind_sample *given, ww_months *u, ww_months *v) {
    WW_EACH_LANE(m) {
        u->in[m] = given->u_m_per_s.in[m] + (1 - given->share) * u->in[m];
        v->in[m] = given->v_m_per_s.in[m] + (1 - given->share) * v->in[m];
    }
}

static const float fading_deg = 3 * WW_GLOBE_CELL_DEG;

static double deg_along(const ww_wind_axis *axis, int place) {
    const int index = ww_index_within(place, axis->count, axis->wraps);
    const int turns = axis->wraps ? (place - index) / axis->count : 0;
    return axis->deg[index] + 360 * turns;
}

// The last point at or before the angle: -1 if there is none, unless the axis ends there.
static int place_before(const ww_wind_axis *axis, double deg) {
    int low = axis->wraps ? -1 : 0;
    int high = axis->wraps ? axis->count : axis->count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(axis->deg[middle] <= deg ? &low : &high) = middle;
    }
    return low;
}

// Hermite's cubic, with each point's slope taken from its two neighbours. Unlike the globe's
// B-spline it passes through the points. The outer half of an end cell carries its slope on.
static ww_spline spline_along(const ww_wind_axis *axis, double deg) {
    const int before = place_before(axis, deg);
    ww_spline spline;
    double at_deg[4];
    for (int i = 0; i < 4; i++) {
        spline.index[i] = ww_index_within(before - 1 + i, axis->count, axis->wraps);
        at_deg[i] = deg_along(axis, before - 1 + i);
    }
    const double step_deg = at_deg[2] - at_deg[1];
    const float along = (float)((deg - at_deg[1]) / step_deg);
    const float t = ww_clamp(along, 0, 1);
    const float second = t * t * (3 - 2 * t) + (along - t);
    const float leaving = t * ww_square(1 - t) * (float)(step_deg / (at_deg[2] - at_deg[0]));
    const float arriving = t * t * (t - 1) * (float)(step_deg / (at_deg[3] - at_deg[1]));
    spline.weight[0] = -leaving;
    spline.weight[1] = 1 - second - arriving;
    spline.weight[2] = second + leaving;
    spline.weight[3] = arriving;
    return spline;
}

WW_VECTORISED ww_wind_sample ww_wind_grid_at(const ww_wind_grid *grid, double lat_deg,
                                             double lon_deg) {
    const ww_lat_lon inside = ww_nearest_within(grid->bounds, (ww_lat_lon){lat_deg, lon_deg});
    const float beyond_deg =
        ww_length((float)(lat_deg - inside.lat_deg),
                  (float)(ww_bounds_nearest_lon_deg(grid->bounds, lon_deg) - inside.lon_deg));
    const float fade = ww_smoothstep(fading_deg, 0, beyond_deg);
    ww_wind_sample sum = {0};
    if (fade == 0) {
        return sum;
    }
    const ww_spline rows = spline_along(&grid->lat, inside.lat_deg);
    const ww_spline columns = spline_along(&grid->lon, inside.lon_deg);
    for (int i = 0; i < 4; i++) {
        const ww_wind_sample *row = &grid->points[(ptrdiff_t)rows.index[i] * grid->lon.count];
        for (int j = 0; j < 4; j++) {
            ww_add_wind_sample(&sum, &row[columns.index[j]],
                               fade * rows.weight[i] * columns.weight[j]);
        }
    }
    // Beside a gap the cubic overshoots.
    ww_wind_sample sample = {0};
    ww_add_wind_sample(&sample, &sum, sum.share > 0 ? 1 / ww_max(sum.share, 1) : 0);
    return sample;
}

void ww_lay_wind_grid(const ww_wind_grid *grid, double lat_deg, double lon_deg, ww_months *u,
                      ww_months *v) {
    if (grid && grid->points) {
        const ww_wind_sample given = ww_wind_grid_at(grid, lat_deg, lon_deg);
        lay_wind_sample(&given, u, v);
    }
}

bool ww_wind_grid_meets(const ww_wind_grid *grid, ww_bounds bounds) {
    for (int point = 0; point < grid->lat.count * grid->lon.count; point++) {
        const ww_lat_lon place = {grid->lat.deg[point / grid->lon.count],
                                  grid->lon.deg[point % grid->lon.count]};
        if (grid->points[point].share > 0 && ww_bounds_hold(bounds, place)) {
            return true;
        }
    }
    // A small map may lie between the points.
    const ww_lat_lon middle = {ww_middle_lat_deg(bounds), ww_middle_lon_deg(bounds)};
    return ww_bounds_hold(grid->bounds, middle) &&
           ww_wind_grid_at(grid, middle.lat_deg, middle.lon_deg).share > 0;
}

// A grid holds the wind at 10 m, so the steering wind above it has to be inferred.

static const float fastest_steering_m_per_s = 30;
static const float land_detail_km = 700;
// A wind that was given without regard to the ground feels only this share of the land's friction,
// so that it stays near what was asked for.
static const float least_coast_friction = 0.25F;

enum {
    BLUR_TAPS = 9
};

struct ww_given_cells {
    ww_wind_sample wind[WW_GLOBE_CELLS]; // mirrored as the planet is
    ww_steady_field factor;              // ww_surface_wind_factor(), as blurred as that wind
    bool factor_is_fitted;
};

static ww_wind_sample mean_over_cell(const ww_wind_grid *grid, int cell, bool mirrored) {
    const double most_across = 5;
    const int across =
        (int)fmin(ceil(WW_GLOBE_CELL_DEG / ww_mean_step_deg(&grid->lat)), most_across);
    const double step_deg = WW_GLOBE_CELL_DEG / (double)across;
    const double south_deg = ww_row_lat_deg(ww_row_of(cell)) - WW_GLOBE_CELL_DEG / 2;
    const double west_deg = ww_column_of(cell) * (double)WW_GLOBE_CELL_DEG - 180;
    const float east = mirrored ? -1 : 1;
    ww_wind_sample mean = {0};
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            const ww_wind_sample part =
                ww_wind_grid_at(grid, south_deg + (row + 0.5) * step_deg,
                                east * (west_deg + (column + 0.5) * step_deg));
            ww_add_wind_sample(&mean, &part, 1 / (float)(across * across));
        }
    }
    WW_EACH_MONTH(m) {
        mean.u_m_per_s.in[m] *= east;
    }
    return mean;
}

// A wind that has been interpolated and then averaged over cells has lost this much of the step at
// a coast. Dividing it by a sharper step would make the air converge along every shore.
typedef struct tap {
    int cell;
    float weight;
} tap;

static tap blur_tap(int cell, int index) {
    static const float weights[3] = {0.2F, 0.6F, 0.2F};
    const int cells[3] = {ww_cell_north(cell), cell, ww_cell_south(cell)};
    return (tap){ww_cell_east(cells[index / 3], index % 3 - 1),
                 weights[index / 3] * weights[index % 3]};
}

static float blurred_wind_factor(const ww_planet *planet, int cell) {
    float sum = 0;
    for (int i = 0; i < BLUR_TAPS; i++) {
        const tap near = blur_tap(cell, i);
        sum += near.weight * ww_surface_wind_factor(planet, near.cell);
    }
    return sum;
}

static ww_months blurred_months(const ww_field *field, int cell) {
    ww_months sum = {0};
    for (int i = 0; i < BLUR_TAPS; i++) {
        const tap near = blur_tap(cell, i);
        WW_EACH_LANE(m) {
            sum.in[m] += near.weight * field->at[near.cell].in[m];
        }
    }
    return sum;
}

bool ww_survey_given_wind(ww_planet *planet, ww_arena *scratch) {
    const ww_wind_grid *grid = planet->globe->given_wind;
    if (!grid) {
        return true;
    }
    ww_given_cells *given = planet->given = WW_NEW(scratch, ww_given_cells, 1);
    if (!given) {
        return false;
    }
    WW_EACH_CELL(cell) {
        given->wind[cell] = mean_over_cell(grid, cell, planet->params->spin == WW_SPIN_RETROGRADE);
        given->factor.at[cell] = blurred_wind_factor(planet, cell);
    }
    return true;
}

static float log_speed(const ww_months *u, const ww_months *v) {
    const float calm_m2_per_s2 = 0.01F;
    float mean_square = calm_m2_per_s2;
    WW_EACH_MONTH(m) {
        mean_square += (ww_square(u->in[m]) + ww_square(v->in[m])) / WW_MONTHS;
    }
    return ww_log(mean_square) / 2;
}

// How much the given wind drops over land, along its parallels, as a share of how much the planet's
// own does. It is 0 for a wind that was drawn without regard to the ground.
static float fit_ground_drag(const ww_planet *planet) {
    const ww_given_cells *given = planet->given;
    const float known = 0.99F;
    float given_drop = 0;
    float own_drop = 0;
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const int first = row * WW_GLOBE_COLUMNS;
        float log_factor_sum = 0;
        int count = 0;
        for (int cell = first; cell < first + WW_GLOBE_COLUMNS; cell++) {
            if (given->wind[cell].share > known) {
                log_factor_sum += ww_log(given->factor.at[cell]);
                count++;
            }
        }
        for (int cell = first; cell < first + WW_GLOBE_COLUMNS; cell++) {
            const ww_wind_sample *wind = &given->wind[cell];
            if (wind->share > known) {
                const float weight = planet->sphere.cos_lat[row] * (ww_log(given->factor.at[cell]) -
                                                                    log_factor_sum / (float)count);
                given_drop += weight * log_speed(&wind->u_m_per_s, &wind->v_m_per_s);
                const ww_months u = blurred_months(&planet->globe->u_m_per_s, cell);
                const ww_months v = blurred_months(&planet->globe->v_m_per_s, cell);
                own_drop += weight * log_speed(&u, &v);
            }
        }
    }
    const float least_drop = 1e-2F; // less is rounding, on a planet without coasts
    return own_drop > least_drop ? ww_clamp(given_drop / own_drop, 0, 1) : 1;
}

static void fit_wind_factor(ww_planet *planet) {
    const float drag = fit_ground_drag(planet);
    const float at_sea = planet->k->sea_wind_share;
    WW_EACH_CELL(cell) {
        float *factor = &planet->given->factor.at[cell];
        *factor = at_sea * ww_exp(drag * ww_log(*factor / at_sea));
    }
    planet->globe->coast_friction = ww_mix(least_coast_friction, 1, drag);
    planet->given->factor_is_fitted = true;
}

// The steering wind keeps its shear, and the part of it that reaches the ground is replaced.
static void find_steering_change(const ww_planet *planet, ww_field *east, ww_field *north) {
    WW_EACH_CELL(cell) {
        const ww_wind_sample *given = &planet->given->wind[cell];
        const ww_months own_u = blurred_months(&planet->globe->u_m_per_s, cell);
        const ww_months own_v = blurred_months(&planet->globe->v_m_per_s, cell);
        const float own_gain = given->share / blurred_wind_factor(planet, cell);
        const float jet = ww_jet_gain(planet, cell);
        const float given_gain = 1 / planet->given->factor.at[cell];
        WW_EACH_LANE(m) {
            const float u = given->u_m_per_s.in[m];
            const float v = given->v_m_per_s.in[m];
            const float gain =
                ww_min(given_gain, fastest_steering_m_per_s / (ww_length(u, v) + 1e-3F));
            east->at[cell].in[m] = gain * u - own_gain * own_u.in[m];
            north->at[cell].in[m] = (gain * v - own_gain * own_v.in[m]) / jet;
        }
    }
}

// Over land the wind at 10 m follows slopes and valleys, and tells only broadly of the air above.
static void change_steering(ww_planet *planet, const ww_field *change, ww_field *broad,
                            ww_field *steering) {
    *broad = *change;
    ww_smooth(&planet->sphere, broad, land_detail_km);
    WW_EACH_CELL(cell) {
        const float ashore = ww_smoothstep(0, 0.5F, planet->broad_land.at[cell]);
        WW_EACH_LANE(m) {
            steering->at[cell].in[m] +=
                ww_mix(change->at[cell].in[m], broad->at[cell].in[m], ashore);
        }
    }
}

static void impose_grid(ww_planet *planet) {
    const ww_constants *k = planet->k;
    ww_globe *globe = planet->globe;
    if (!planet->given->factor_is_fitted) {
        fit_wind_factor(planet);
    }
    find_steering_change(planet, &planet->spare[0], &planet->spare[1]);
    change_steering(planet, &planet->spare[0], &planet->spare[2], &globe->steering_u_m_per_s);
    change_steering(planet, &planet->spare[1], &planet->spare[2], &globe->steering_v_m_per_s);
    WW_EACH_CELL(cell) {
        lay_wind_sample(&planet->given->wind[cell], &globe->u_m_per_s.at[cell],
                        &globe->v_m_per_s.at[cell]);
        const float factor =
            ww_mix(ww_surface_wind_factor(planet, cell), planet->given->factor.at[cell],
                   planet->given->wind[cell].share);
        globe->surface_wind_share.at[cell] = ww_all_year(factor);
        globe->wind_land.at[cell] =
            ww_all_year((k->sea_wind_share - factor) / (k->sea_wind_share - k->land_wind_share));
    }
}

// It is the wind over the sea or, on a map that has none, over level land.
static void impose_one_wind(ww_planet *planet) {
    const ww_planet_params *params = planet->params;
    const double from_rad = params->wind[0] * WW_RAD_PER_DEG;
    const double east = ww_spin_sign(params);
    const ww_months u = ww_all_year((float)(-east * params->wind[1] * sin(from_rad)));
    const ww_months v = ww_all_year((float)(-params->wind[1] * cos(from_rad)));
    ww_globe *globe = planet->globe;
    globe->coast_friction = least_coast_friction;
    globe->shear_m_per_s = (ww_zonal_field){0};
    WW_EACH_CELL(cell) {
        globe->surface_wind_share.at[cell] = ww_all_year(1);
        globe->wind_land.at[cell] = ww_all_year(planet->landlocked ? 1 : 0);
        globe->u_m_per_s.at[cell] = globe->steering_u_m_per_s.at[cell] = u;
        globe->v_m_per_s.at[cell] = globe->steering_v_m_per_s.at[cell] = v;
    }
}

void ww_impose_wind(ww_planet *planet) {
    if (planet->given) {
        impose_grid(planet);
    } else if (!isnan(planet->params->wind[0])) {
        impose_one_wind(planet);
    }
}

// Where the winds of a column meet: its tropical latitudes, weighted by their convergence.
static ww_months convergence_lat_deg(const ww_planet *planet, const ww_field *divergence_per_s,
                                     int column) {
    const float slight_per_s = 2e-7F; // a wind that meets nowhere leaves the zone where it was
    const float farthest_deg = 30;
    ww_months weights = ww_all_year(ww_square(slight_per_s));
    ww_months lat_deg = planet->globe->itcz_lat_deg[column];
    for (int row = 0; row < WW_GLOBE_ROWS; row++) {
        const int cell = row * WW_GLOBE_COLUMNS + column;
        const float tropical = ww_smoothstep(farthest_deg, farthest_deg / 2,
                                             fabsf(planet->zonal.earthlike_lat_deg[row]));
        WW_EACH_MONTH(m) {
            const float weight = tropical * ww_square(planet->given->wind[cell].share *
                                                      ww_min(divergence_per_s->at[cell].in[m], 0));
            weights.in[m] += weight;
            lat_deg.in[m] = ww_mix(lat_deg.in[m], ww_row_lat_deg(row), weight / weights.in[m]);
        }
    }
    return lat_deg;
}

void ww_find_given_itcz(ww_planet *planet) {
    const float smoothing_km = 700;
    if (!planet->given) {
        return;
    }
    ww_globe *globe = planet->globe;
    ww_field *divergence_per_s = &planet->spare[0];
    ww_divergence(&planet->sphere, &globe->u_m_per_s, &globe->v_m_per_s, divergence_per_s);
    ww_smooth(&planet->sphere, divergence_per_s, smoothing_km);
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        globe->itcz_lat_deg[column] = convergence_lat_deg(planet, divergence_per_s, column);
    }
}
