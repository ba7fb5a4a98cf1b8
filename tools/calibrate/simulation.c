// Another world, as a full climate model sees it.
#include <glib.h>
#include <stdio.h>

#include "base/error.h"
#include "calibrate.h"

enum {
    MOST_POINTS = 20000,
    MOST_SPARSE_POINTS = 2500,
    OURS = 0,
    THEIRS = 1
};

static const float least_land = 0.7F;
static const double band_deg = 10;
static const double tropics_deg = 15;
static const double farthest_wind_deg = 70;

static int band_of(const record *point) {
    return ww_clamp_int((int)(fabs(point->lat_deg) / band_deg), 0, BIAS_BANDS - 1);
}

static int northern_month(const record *point, int month) {
    return point->lat_deg > 0 ? month : (month + WW_MONTHS / 2) % WW_MONTHS;
}

static bool is_land(const simulation *theirs, int i) {
    return theirs->land.records[i].value.in[0] > least_land &&
           is_known(&theirs->temperature_c.records[i]) && is_known(&theirs->rain_mm.records[i]);
}

static ww_status read_climate(const char *path, simulation *to, ww_arena *arena, ww_error *error) {
    WW_TRY(
        read_series(path, "temperature", WW_MONTHS, MOST_POINTS, &to->temperature_c, arena, error));
    WW_TRY(read_series(path, "rain", WW_MONTHS, MOST_POINTS, &to->rain_mm, arena, error));
    WW_TRY(read_series(path, "land", 1, MOST_POINTS, &to->land, arena, error));
    if (to->rain_mm.count != to->land.count || to->temperature_c.count != to->land.count) {
        return ww_fail(error, WW_BAD_FILE, "%s: temperature, rain and land must share a grid",
                       path);
    }
    return WW_OK;
}

// NULL where nothing was observed.
static const record *nearest_in(const series *grid, const record *point) {
    if (grid->rows < 2 || grid->columns < 2) {
        return NULL;
    }
    const record *first = grid->records;
    const long row =
        lround((point->lat_deg - first->lat_deg) / (first[grid->columns].lat_deg - first->lat_deg));
    const long column =
        lround((point->lon_deg - first->lon_deg) / (first[1].lon_deg - first->lon_deg));
    const record *found = &first[ww_clamp_int((int)row, 0, grid->rows - 1) * grid->columns +
                                 ww_wrap_int((int)column, grid->columns)];
    return is_known(found) ? found : NULL;
}

static model_bias measure_bias(const simulation *control, const observed *seen) {
    model_bias bias = {0};
    float counts[BIAS_BANDS] = {0};
    for (int i = 0; i < control->land.count; i++) {
        const record *point = &control->temperature_c.records[i];
        const record *heat = nearest_in(&seen->temperature_c, point);
        const record *rain = nearest_in(&seen->rain_mm, point);
        if (!is_land(control, i) || !heat || !rain) {
            continue;
        }
        const int band = band_of(point);
        const float newest = 1 / ++counts[band];
        WW_EACH_MONTH(m) {
            float *mean_k = &bias.warmth_k[band].in[northern_month(point, m)];
            *mean_k = ww_mix(*mean_k, point->value.in[m] - heat->value.in[m], newest);
        }
        const float wetter = log_ratio(ww_months_sum(&control->rain_mm.records[i].value),
                                       ww_months_sum(&rain->value), OFFSET_MM_A_YEAR);
        bias.log_rain[band] = ww_mix(bias.log_rain[band], wetter, newest);
    }
    return bias;
}

ww_status read_simulation(char *text, const observed *seen, simulation *theirs, ww_arena *arena,
                          ww_error *error) {
    char *comma = strchr(text, ',');
    *theirs = (simulation){.heights_path = text};
    if (comma) {
        *comma = '\0';
        simulation control = {0};
        WW_TRY(read_climate(comma + 1, &control, arena, error));
        theirs->bias = measure_bias(&control, seen);
    }
    g_autofree char *path = path_beside(text);
    WW_TRY(read_climate(path, theirs, arena, error));
    if (has_variable(path, "u")) {
        WW_TRY(read_series(path, "u", WW_MONTHS, MOST_SPARSE_POINTS, &theirs->u_m_per_s, arena,
                           error));
        WW_TRY(read_series(path, "v", WW_MONTHS, MOST_SPARSE_POINTS, &theirs->v_m_per_s, arena,
                           error));
    }
    if (theirs->u_m_per_s.count != theirs->v_m_per_s.count) {
        return ww_fail(error, WW_BAD_FILE, "%s: u and v must share a grid", path);
    }
    return read_series(path, "temperature", WW_MONTHS, MOST_SPARSE_POINTS, &theirs->sparse_c, arena,
                       error);
}

ww_status give_warmth(const simulation *theirs, ww_world *world, ww_error *error) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return ww_world_set(world, "warmth", g_ascii_dtostr(text, sizeof text, theirs->warmth_k),
                        error);
}

bool match_warmth(simulation *theirs, const simulation_score *score) {
    const double near_k = 0.2;
    const double most_k = 15;
    const double wanted_k =
        ww_clamp_double(theirs->warmth_k - score->warmth_miss_k, -most_k, most_k);
    const bool near = fabs(wanted_k - theirs->warmth_k) < near_k;
    theirs->warmth_k = near ? theirs->warmth_k : wanted_k;
    return near;
}

static double warmth_miss_k(const simulation *theirs, const probe *model) {
    const series *seen = &theirs->sparse_c;
    double sum_k = 0;
    double area = 0;
    for (const record *point = seen->records; point < seen->records + seen->count; point++) {
        if (is_known(point)) {
            const ww_climate ours = climate_of(model, point);
            sum_k += area_of(point) *
                     (ww_months_mean(&ours.temperature_c) - ww_months_mean(&point->value));
            area += area_of(point);
        }
    }
    return sum_k / area;
}

// As far as the model's own bias would explain a difference, it counts half.
static float allowing_for(float bias, float difference) {
    return difference - ww_clamp(difference, ww_min(-bias, 0), ww_max(-bias, 0)) / 2;
}

static void add_to_score(simulation_score *score, const ww_year years[2], double area,
                         double tropical_area) {
    ww_koppen classes[2];
    double log_rain[2];
    for (int whose = OURS; whose <= THEIRS; whose++) {
        classes[whose] = ww_koppen_class(&years[whose]);
        log_rain[whose] = logf(years[whose].rain_mm + OFFSET_MM_A_YEAR);
        score->log_rain[whose] += area * log_rain[whose];
        score->arid_tropics[whose] += ww_koppen_code(classes[whose])[0] == 'B' ? tropical_area : 0;
        score->ice[whose] += classes[whose] == WW_EF ? area : 0;
    }
    score->same_class += classes[OURS] == classes[THEIRS] ? area : 0;
    score->same_group +=
        ww_koppen_code(classes[OURS])[0] == ww_koppen_code(classes[THEIRS])[0] ? area : 0;
    add_products(&score->rain, sqrt(area) * log_rain[OURS], sqrt(area) * log_rain[THEIRS]);
}

static void add_land(const simulation *theirs, int i, const ww_climate *ours,
                     const ww_year years[2], double area, misfit *result) {
    const record *heat = &theirs->temperature_c.records[i];
    const record *rain = &theirs->rain_mm.records[i];
    const ww_months *bias_k = &theirs->bias.warmth_k[band_of(heat)];
    const float wetter = theirs->bias.log_rain[band_of(heat)];
    WW_EACH_MONTH(m) {
        add_difference(result, TERM_SIMULATED_TEMPERATURE, area,
                       allowing_for(bias_k->in[northern_month(heat, m)],
                                    ours->temperature_c.in[m] - heat->value.in[m]));
        add_difference(result, TERM_SIMULATED_MONTHLY_RAIN, area,
                       allowing_for(wetter, log_ratio(ours->rain_mm.in[m], rain->value.in[m],
                                                      OFFSET_MM_A_MONTH)));
    }
    add_difference(result, TERM_SIMULATED_YEARLY_RAIN, area,
                   allowing_for(wetter, log_ratio(years[OURS].rain_mm, years[THEIRS].rain_mm,
                                                  OFFSET_MM_A_YEAR)));
    const likeness like = likeness_of(&years[OURS], ww_koppen_class(&years[THEIRS]));
    add_difference(result, TERM_SIMULATED_CLASS, area, 1 - like.to_class);
    add_difference(result, TERM_SIMULATED_GROUP, area, 1 - like.to_group);
}

static void add_wind(const simulation *theirs, const ww_world *world, misfit *result) {
    for (int i = 0; i < theirs->u_m_per_s.count; i++) {
        const record *u = &theirs->u_m_per_s.records[i];
        const record *v = &theirs->v_m_per_s.records[i];
        if (!is_known(u) || !is_known(v) || fabs(u->lat_deg) > farthest_wind_deg) {
            continue;
        }
        const ww_wind ours = ww_wind_at(&world->model, WW_WIND_GLOBAL, u->lat_deg, u->lon_deg);
        WW_EACH_MONTH(m) {
            add_difference(result, TERM_SIMULATED_WIND, area_of(u),
                           ours.u_m_per_s.in[m] - u->value.in[m]);
            add_difference(result, TERM_SIMULATED_WIND, area_of(u),
                           ours.v_m_per_s.in[m] - v->value.in[m]);
        }
    }
}

// What is left of the miss in the global mean is taken away, or the fit would spend constants on
// it.
void compare_simulation(const simulation *theirs, const probe *model, simulation_score *score,
                        misfit *result) {
    score->warmth_miss_k = warmth_miss_k(theirs, model);
    double land_area = 0;
    double tropical_area = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < theirs->land.count; i++) {
            const record *heat = &theirs->temperature_c.records[i];
            if (!is_land(theirs, i) || !ground_of(model->world, heat).land) {
                continue;
            }
            const double tropical = fabs(heat->lat_deg) < tropics_deg ? area_of(heat) : 0;
            if (pass == 0) {
                land_area += area_of(heat);
                tropical_area += tropical;
                continue;
            }
            const double area = area_of(heat) / land_area;
            ww_climate ours = climate_of(model, heat);
            WW_EACH_MONTH(m) {
                ours.temperature_c.in[m] -= (float)score->warmth_miss_k;
                score->temperature_k2 +=
                    area * ww_square(ours.temperature_c.in[m] - heat->value.in[m]) / WW_MONTHS;
            }
            const ww_year years[2] = {
                ww_summarise_year(&ours.temperature_c, &ours.rain_mm),
                ww_summarise_year(&heat->value, &theirs->rain_mm.records[i].value)};
            add_to_score(score, years, area, tropical > 0 ? tropical / tropical_area : 0);
            if (!theirs->left_out) {
                add_land(theirs, i, &ours, years, area, result);
            }
        }
    }
    if (!theirs->left_out) {
        add_wind(theirs, model->world, result);
    }
}

void print_simulations(const simulation *all, int count, const misfit *result) {
    for (int i = 0; i < count; i++) {
        const simulation_score *score = &result->simulations[i];
        const double *mean = score->log_rain;
        const products about_mean = {score->rain.ours - mean[OURS] * mean[OURS],
                                     score->rain.seen - mean[THEIRS] * mean[THEIRS],
                                     score->rain.both - mean[OURS] * mean[THEIRS]};
        g_autofree char *name = g_path_get_basename(all[i].heights_path);
        printf("  %-28s%-9s class %.3f  group %.3f  rain %.3f  degC %.2f  arid %+.2f  ice %+.3f\n",
               name, all[i].left_out ? "left out" : "", score->same_class, score->same_group,
               correlation_of(about_mean), sqrt(score->temperature_k2),
               score->arid_tropics[OURS] - score->arid_tropics[THEIRS],
               score->ice[OURS] - score->ice[THEIRS]);
    }
}
