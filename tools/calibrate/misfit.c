// How far the model is from all of its targets.
#include <stdio.h>
#include <string.h>

#include "calibrate.h"

// Köppen's rules with soft edges, so that a fit can feel a class getting nearer.

static const float soft_k = 0.8F;
static const float soft_e_folds = 0.13F;

static float warmer(float value_c, float limit_c) {
    return 1 / (1 + expf((limit_c - value_c) / soft_k));
}

static float wetter(float value_mm, float limit_mm) {
    const float floor_mm = 0.5F;
    return 1 /
           (1 + powf((ww_max(limit_mm, 0) + floor_mm) / (value_mm + floor_mm), 1 / soft_e_folds));
}

static float either(bool wanted, float chance) {
    return wanted ? chance : 1 - chance;
}

static float dry_limit_mm(const ww_year *year) {
    const float in_summer = year->summer_rain_mm / (year->rain_mm + 1e-3F);
    return 20 * year->mean_c +
           140 * (ww_smoothstep(0.22F, 0.38F, in_summer) + ww_smoothstep(0.62F, 0.78F, in_summer));
}

// The second letter of groups C and D: 0 is s, 1 is w and 2 is f.
static float season_likeness(const ww_year *year, int letter) {
    const float s = 1 - wetter(year->driest_summer_mm, ww_min(40, year->wettest_winter_mm / 3));
    const float w = 1 - wetter(year->driest_winter_mm, year->wettest_summer_mm / 10);
    const float summer_wetter = wetter(year->summer_rain_mm, year->rain_mm - year->summer_rain_mm);
    const float chances[] = {s * (1 - w * summer_wetter), w * (1 - s * (1 - summer_wetter)),
                             (1 - s) * (1 - w)};
    return chances[letter];
}

// The third letter, a to d.
static float heat_likeness(const ww_year *year, int letter) {
    const float hot = warmer(year->hottest_c, 22);
    const float long_summer = warmer(year->fourth_hottest_c, 10);
    const float short_summer = (1 - hot) * (1 - long_summer);
    const float mild = warmer(year->coldest_c, -38);
    const float chances[] = {hot, (1 - hot) * long_summer, short_summer * mild,
                             short_summer * (1 - mild)};
    return chances[letter];
}

likeness likeness_of(const ww_year *year, ww_koppen koppen) {
    const float humid = wetter(year->rain_mm, dry_limit_mm(year));
    const float tropical = warmer(year->coldest_c, 18);
    const float wooded = humid * (1 - tropical) * warmer(year->hottest_c, 10);
    const float temperate = wooded * warmer(year->coldest_c, 0);
    float group = 0;
    float within = 0;
    if (koppen <= WW_AW) {
        const float driest_mm = ww_min(year->driest_summer_mm, year->driest_winter_mm);
        const float always_wet = wetter(driest_mm, 60);
        const float monsoon = wetter(25 * driest_mm + year->rain_mm, 2500);
        group = humid * tropical;
        within = koppen == WW_AF ? always_wet : (1 - always_wet) * either(koppen == WW_AM, monsoon);
    } else if (koppen <= WW_BSK) {
        group = 1 - humid;
        within = either(koppen >= WW_BSH, wetter(year->rain_mm, dry_limit_mm(year) / 2)) *
                 either(koppen == WW_BWH || koppen == WW_BSH, warmer(year->mean_c, 18));
    } else if (koppen <= WW_CFC) {
        const int index = (int)koppen - WW_CSA;
        group = temperate;
        within = season_likeness(year, index / 3) * heat_likeness(year, index % 3);
    } else if (koppen <= WW_DFD) {
        const int index = (int)koppen - WW_DSA;
        group = wooded - temperate;
        within = season_likeness(year, index / 4) * heat_likeness(year, index % 4);
    } else {
        group = humid * (1 - warmer(year->hottest_c, 10));
        within = either(koppen == WW_ET, warmer(year->hottest_c, 0));
    }
    return (likeness){group * within, group, temperate * season_likeness(year, 0)};
}

// How far one set of constants is from the observations, as a long list of weighted differences.

// Each term adds its mean square, divided by the square of the error that is tolerated in it.
static const struct {
    const char *name;
    double tolerated;
} terms[TERM_COUNT] = {
    [TERM_TEMPERATURE] = {"temperature", 1.5},
    [TERM_MONTHLY_RAIN] = {"monthly-rain", 0.55},
    [TERM_YEARLY_RAIN] = {"yearly-rain", 0.4},
    [TERM_TOTAL_RAIN] = {"total-rain", 0.25},
    [TERM_CLASS] = {"class", 0.17},
    [TERM_GROUP] = {"group", 0.27},
    [TERM_MEDITERRANEAN] = {"mediterranean", 0.13},
    [TERM_WIND] = {"wind", 0.6},
    [TERM_WIND_DIRECTION] = {"direction", 0.35},
    [TERM_WIND_STRENGTH] = {"strength", 0.3},
    [TERM_PRESSURE] = {"pressure", 8},
    [TERM_SEA_TEMPERATURE] = {"sea", 2.2},
    [TERM_SEA_RAIN] = {"sea-rain", 0.8},
    // All the simulated worlds together weigh less than the one that was observed.
    [TERM_SIMULATED_TEMPERATURE] = {"simulated-temperature", 3},
    [TERM_SIMULATED_MONTHLY_RAIN] = {"simulated-monthly-rain", 0.8},
    [TERM_SIMULATED_YEARLY_RAIN] = {"simulated-yearly-rain", 0.27},
    [TERM_SIMULATED_CLASS] = {"simulated-class", 0.42},
    [TERM_SIMULATED_GROUP] = {"simulated-group", 0.4},
    [TERM_SIMULATED_WIND] = {"simulated-wind", 2.5},
    [TERM_REGION_PATTERN] = {"region-pattern", 0.18},
    [TERM_REGION_MEAN] = {"region-mean", 0.13},
    [TERM_REGION_CONTRAST] = {"region-contrast", 0.25},
    [TERM_FINE_WIND] = {"fine-wind", 0.2},
    [TERM_FINE_WIND_STRENGTH] = {"fine-strength", 0.6},
    [TERM_LAND_SPEED] = {"land-speed", 0.3},
    [TERM_SCENES] = {"scenes", 0.06},
};

void add_difference(misfit *result, term kind, double weight, double difference) {
    result->squares[kind] += weight * difference * difference;
    result->weights[kind] += weight;
    if (result->residuals) {
        result->residuals[result->count] = (float)(sqrt(weight / result->total_weights[kind]) *
                                                   difference / terms[kind].tolerated);
    }
    result->count++;
}

static double error_of(const misfit *result, term kind) {
    return result->weights[kind] > 0 ? sqrt(result->squares[kind] / result->weights[kind]) : 0;
}

double cost_of(const misfit *result) {
    double cost = 0;
    for (term kind = 0; kind < TERM_COUNT; kind++) {
        cost += pow(error_of(result, kind) / terms[kind].tolerated, 2);
    }
    return cost;
}

static void print_terms(const misfit *result) {
    for (term kind = 0; kind < TERM_COUNT; kind++) {
        if (result->weights[kind] > 0) {
            printf(" %s %.3f", terms[kind].name, error_of(result, kind));
        }
    }
    printf("\n");
}

// Running the model with one set of constants, and holding it against a planet and its regions.

// Stations, ships and reanalyses all thin out toward the poles.
static const double farthest_deg = 70;

typedef struct tally {
    const target_set *against;
    const probe *model;
    misfit *result;
} tally;

int box_of(const target_set *against, ww_lat_lon place) {
    for (int i = 0; i < against->left_out_count; i++) {
        if (ww_bounds_hold(against->left_out[i], place)) {
            return i + 1;
        }
    }
    return 0;
}

static void compare_classes(tally *sums, double area, const ww_year *ours, ww_koppen seen) {
    const likeness like = likeness_of(ours, seen);
    const bool mediterranean = seen >= WW_CSA && seen <= WW_CSC;
    add_difference(sums->result, TERM_CLASS, area, 1 - like.to_class);
    add_difference(sums->result, TERM_GROUP, area, 1 - like.to_group);
    add_difference(sums->result, TERM_MEDITERRANEAN, area,
                   mediterranean ? 2 * (1 - like.to_mediterranean) : 1.5 * like.to_mediterranean);
}

static void compare_land(tally *sums, const ww_world *world) {
    const observed *seen = &sums->against->seen;
    double our_total = 1e-9;
    double seen_total = 1e-9;
    for (int i = 0; i < seen->rain_mm.count; i++) {
        const record *heat = &seen->temperature_c.records[i];
        const record *rain = &seen->rain_mm.records[i];
        if (!is_known(heat) || !is_known(rain) || !ground_of(world, rain).land) {
            continue;
        }
        const ww_climate ours = climate_of(sums->model, rain);
        const ww_year our_year = ww_summarise_year(&ours.temperature_c, &ours.rain_mm);
        const ww_year seen_year = ww_summarise_year(&heat->value, &rain->value);
        const ww_koppen seen_class = ww_koppen_class(&seen_year);
        const double area = area_of(rain);
        const int box = box_of(sums->against, place_of(rain));
        sums->result->area[box] += area;
        sums->result->right_area[box] += ww_koppen_class(&our_year) == seen_class ? area : 0;
        if (box > 0) {
            continue;
        }
        WW_EACH_MONTH(m) {
            add_difference(sums->result, TERM_TEMPERATURE, area,
                           ours.temperature_c.in[m] - heat->value.in[m]);
            add_difference(sums->result, TERM_MONTHLY_RAIN, area,
                           log_ratio(ours.rain_mm.in[m], rain->value.in[m], OFFSET_MM_A_MONTH));
        }
        add_difference(sums->result, TERM_YEARLY_RAIN, area,
                       log_ratio(our_year.rain_mm, seen_year.rain_mm, OFFSET_MM_A_YEAR));
        compare_classes(sums, area, &our_year, seen_class);
        our_total += area * our_year.rain_mm;
        seen_total += area * seen_year.rain_mm;
    }
    add_difference(sums->result, TERM_TOTAL_RAIN, 1, log(our_total / seen_total));
}

static bool is_fitted(const tally *sums, const record *point) {
    return is_known(point) && fabs(point->lat_deg) < farthest_deg &&
           box_of(sums->against, place_of(point)) == 0;
}

static void compare_wind(tally *sums, const ww_world *world) {
    const observed *seen = &sums->against->seen;
    const float light_m_per_s = 1;
    double our_squares = 1e-9;
    double seen_squares = 1e-9;
    for (int i = 0; i < seen->u_m_per_s.count; i++) {
        const record *u = &seen->u_m_per_s.records[i];
        const record *v = &seen->v_m_per_s.records[i];
        if (!is_fitted(sums, u) || !is_known(v)) {
            continue;
        }
        const ww_wind ours = ww_wind_at(&world->model, WW_WIND_GLOBAL, u->lat_deg, u->lon_deg);
        const bool at_sea = !ground_of(world, u).land;
        const double area = area_of(u);
        WW_EACH_MONTH(m) {
            const float our_u = ours.u_m_per_s.in[m];
            const float our_v = ours.v_m_per_s.in[m];
            add_difference(sums->result, TERM_WIND, area, our_u - u->value.in[m]);
            add_difference(sums->result, TERM_WIND, area, our_v - v->value.in[m]);
            our_squares += area * ww_square(ww_length(our_u, our_v));
            seen_squares += area * ww_square(ww_length(u->value.in[m], v->value.in[m]));
            if (at_sea) {
                const float our_speed = ww_length(ww_length(our_u, our_v), light_m_per_s);
                const float speed =
                    ww_length(ww_length(u->value.in[m], v->value.in[m]), light_m_per_s);
                add_difference(sums->result, TERM_WIND_DIRECTION, area,
                               our_u / our_speed - u->value.in[m] / speed);
                add_difference(sums->result, TERM_WIND_DIRECTION, area,
                               our_v / our_speed - v->value.in[m] / speed);
            }
        }
    }
    // Least squares alone would weaken whatever it cannot predict.
    add_difference(sums->result, TERM_WIND_STRENGTH, 1, log(our_squares / seen_squares) / 2);
}

static void compare_pressure(tally *sums, const ww_world *world) {
    const series *seen = &sums->against->seen.pressure_hpa;
    for (const record *point = seen->records; point < seen->records + seen->count; point++) {
        if (is_fitted(sums, point)) {
            const ww_months ours =
                ww_pressure_hpa_at(&world->model, point->lat_deg, point->lon_deg);
            WW_EACH_MONTH(m) {
                add_difference(sums->result, TERM_PRESSURE, area_of(point),
                               ours.in[m] - point->value.in[m]);
            }
        }
    }
}

static void compare_sea(tally *sums, const ww_world *world, term kind, const series *seen) {
    for (const record *point = seen->records; point < seen->records + seen->count; point++) {
        if (!is_fitted(sums, point) || ground_of(world, point).land) {
            continue;
        }
        const ww_climate ours = climate_of(sums->model, point);
        WW_EACH_MONTH(m) {
            // Ships measure the water, which is never much below freezing.
            const double difference =
                kind == TERM_SEA_RAIN ? log_ratio(ours.rain_mm.in[m], point->value.in[m], 30)
                                      : ww_max(ours.temperature_c.in[m], -2) - point->value.in[m];
            add_difference(sums->result, kind, area_of(point), difference);
        }
    }
}

static ww_status compute_hexes(ww_world *world, const ww_world *planet,
                               const ww_constants *constants, ww_error *error) {
    WW_TRY(ww_world_borrow_globe(world, planet, constants, error));
    return ww_world_compute(world, error);
}

static ww_status compute_planet(ww_world *planet, const ww_constants *constants, bool same_globe,
                                ww_stage last, ww_error *error) {
    if (same_globe) {
        WW_TRY(ww_world_borrow_globe(planet, planet, constants, error));
    } else {
        ww_world_set_constants(planet, constants);
    }
    return ww_world_compute_to(planet, last, error);
}

// What is measured under a given wind or in a scene hardly depends on the globe, which therefore
// stays as it was first computed.
static ww_status compute_parts(const target_set *against, trial *worlds,
                               const ww_constants *constants, ww_error *error) {
    const size_t globe_bytes = FIRST_HEX_CONSTANT * sizeof(float);
    ww_constants given = ww_fitted_constants();
    memcpy((char *)&given + globe_bytes, (const char *)constants + globe_bytes,
           sizeof given - globe_bytes);
    const bool same_hexes =
        same_constants(constants, &worlds->last_of_parts, FIRST_HEX_CONSTANT, CONSTANT_COUNT);
    worlds->last_of_parts = (ww_constants){0};
    for (int r = 0; r < against->region_count; r++) {
        ww_world *const *under = worlds->regions[r].under;
        WW_TRY(compute_hexes(under[OWN_WIND], worlds->planet, constants, error));
        if (under[GIVEN_WIND] && !same_hexes) {
            WW_TRY(compute_hexes(under[GIVEN_WIND], under[GIVEN_WIND], &given, error));
        }
    }
    for (int i = 0; i < SCENES && worlds->scenes[i] && !same_hexes; i++) {
        WW_TRY(compute_hexes(worlds->scenes[i], worlds->scenes[i], &given, error));
    }
    worlds->last_of_parts = *constants;
    return WW_OK;
}

// Only what the change of constants reaches is computed again.
static ww_status compute_worlds(const target_set *against, trial *worlds,
                                const ww_constants *constants, depth how, ww_error *error) {
    const ww_stage last = how == GLOBE_ALONE ? WW_STAGE_GLOBE : WW_STAGE_CLIMATE;
    const bool same_globe = same_constants(constants, &worlds->last, 0, FIRST_HEX_CONSTANT);
    worlds->last = (ww_constants){0};
    WW_TRY(compute_planet(worlds->planet, constants, same_globe,
                          against->seen.rain_mm.count > 0 ? last : WW_STAGE_GLOBE, error));
    for (int i = 0; i < against->simulation_count; i++) {
        const simulation *theirs = &against->simulations[i];
        ww_world *world = worlds->simulated[i];
        const bool same_warmth = world->options.planet.warmth_k == theirs->warmth_k;
        if (how != GLOBE_ALONE || !theirs->left_out) {
            WW_TRY(give_warmth(theirs, world, error));
            WW_TRY(compute_planet(world, constants, same_globe && same_warmth && !theirs->left_out,
                                  last, error));
        }
    }
    worlds->last = *constants;
    return how == GLOBE_ALONE ? WW_OK : compute_parts(against, worlds, constants, error);
}

ww_status measure_misfit(const target_set *against, trial *worlds, const ww_constants *constants,
                         depth how, misfit *result, ww_error *error) {
    WW_TRY(compute_worlds(against, worlds, constants, how, error));
    *result = (misfit){.residuals = result->residuals, .total_weights = result->total_weights};
    const ww_world *planet = worlds->planet;
    tally sums = {against, &(probe){planet, planet, how}, result};
    compare_land(&sums, planet);
    compare_wind(&sums, planet);
    compare_pressure(&sums, planet);
    compare_sea(&sums, planet, TERM_SEA_TEMPERATURE, &against->seen.sea_c);
    compare_sea(&sums, planet, TERM_SEA_RAIN, &against->seen.sea_rain_mm);
    for (int i = 0; i < against->simulation_count; i++) {
        const ww_world *world = worlds->simulated[i];
        if (how != GLOBE_ALONE || !against->simulations[i].left_out) {
            compare_simulation(&against->simulations[i], &(probe){world, world, how},
                               &result->simulations[i], result);
        }
    }
    for (int r = 0; r < against->region_count; r++) {
        if (against->regions[r].rain_mm.count > 0) {
            compare_region_rain(&against->regions[r],
                                &(probe){worlds->regions[r].under[OWN_WIND], planet, how},
                                &result->regions[r], result);
        }
    }
    if (how != GLOBE_ALONE) {
        compare_region_winds(against->regions, worlds->regions, against->region_count, result);
    }
    if (how != GLOBE_ALONE && worlds->scenes[0]) {
        compare_scenes(worlds->scenes, result);
    }
    return WW_OK;
}

void print_misfit(const target_set *against, const misfit *result) {
    printf("cost %.4f", cost_of(result));
    for (int box = 0; box <= against->left_out_count; box++) {
        if (result->area[box] > 0) {
            printf("  %s %.3f", box == 0 ? "Koppen class" : "left out",
                   result->right_area[box] / result->area[box]);
        }
    }
    printf("\n ");
    print_terms(result);
    if (against->region_count > 0) {
        print_scenes(result);
    }
    print_simulations(against->simulations, against->simulation_count, result);
    print_regions(against->regions, against->region_count, result);
    (void)fflush(stdout);
}
