// Fits the model's constants to observed and simulated climates; docs/accuracy.md tells how to run
// it. A misfit is a long list of weighted differences, and a fit lowers the sum of their squares.
#ifndef WW_CALIBRATE_CALIBRATE_H
#define WW_CALIBRATE_CALIBRATE_H

#include <math.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/geodesy.h"
#include "base/maths.h"
#include "base/planet.h"
#include "climate/classes.h"
#include "climate/climate.h"
#include "windwright.h"
#include "world/core/world.h"

enum {
    CONSTANT_COUNT = sizeof(ww_constants) / sizeof(float),
    FIRST_HEX_CONSTANT = offsetof(ww_constants, coast_reach_km) / sizeof(float)
};

// The table of constants as the fit sees it: each value as a share of its physical range.
typedef struct shares {
    double of[CONSTANT_COUNT];
} shares;

shares shares_of(const ww_constants *constants);

// Whether they agree from the constant `first` up to, but without, `end`.
bool same_constants(const ww_constants *one, const ww_constants *other, int first, int end);

// -1 if there is none of that name.
int index_of_constant(const char *name);

// Puts the values into the table's source file, and leaves the rest of its text alone.
ww_status rewrite_table(const char *path, const shares *values, ww_error *error);

enum {
    MOST_LEFT_OUT = 8,
    MOST_REGIONS = 32,
    MOST_SIMULATIONS = 16,
    CLAIMS = 15 // about the made scenes
};

typedef enum term {
    TERM_TEMPERATURE,
    TERM_MONTHLY_RAIN,
    TERM_YEARLY_RAIN,
    TERM_TOTAL_RAIN,
    TERM_CLASS,
    TERM_GROUP,
    TERM_MEDITERRANEAN,
    TERM_WIND,
    TERM_WIND_DIRECTION,
    TERM_WIND_STRENGTH,
    TERM_PRESSURE,
    TERM_SEA_TEMPERATURE,
    TERM_SEA_RAIN,
    TERM_SIMULATED_TEMPERATURE,
    TERM_SIMULATED_MONTHLY_RAIN,
    TERM_SIMULATED_YEARLY_RAIN,
    TERM_SIMULATED_CLASS,
    TERM_SIMULATED_GROUP,
    TERM_SIMULATED_WIND,
    TERM_REGION_PATTERN,
    TERM_REGION_MEAN,
    TERM_REGION_CONTRAST,
    TERM_FINE_WIND,
    TERM_FINE_WIND_STRENGTH,
    TERM_LAND_SPEED,
    TERM_SCENES,
    TERM_COUNT
} term;

// Sums over two fields, ours and the observed, that give their correlation.
typedef struct products {
    double ours, seen, both;
} products;

static inline void add_products(products *sums, double ours, double seen) {
    sums->ours += ours * ours;
    sums->seen += seen * seen;
    sums->both += ours * seen;
}

static inline double correlation_of(products sums) {
    return sums.both / sqrt(sums.ours * sums.seen);
}

// The ways in which a region's wind is judged.
enum {
    OWN_WIND,
    GIVEN_WIND,
    WINDS
};

enum {
    OVER_LAND,
    OVER_SEA,
    SURFACES
};

typedef struct region_score {
    products rain, wind[WINDS][SURFACES];
    double rain_ratio;
} region_score;

// Means over a simulated world's land, apart from the first.
typedef struct simulation_score {
    double warmth_miss_k; // of our global mean
    double same_class, same_group, temperature_k2;
    double log_rain[2], arid_tropics[2], ice[2]; // ours, then theirs
    products rain;
} simulation_score;

typedef struct misfit {
    // Given by the caller, with the `weights` of any earlier run. NULL only counts them.
    float *residuals;
    const double *total_weights;

    size_t count;
    double squares[TERM_COUNT], weights[TERM_COUNT];
    // The land, and the part of it with the observed class: where fitted, then in each box left
    // out.
    double area[1 + MOST_LEFT_OUT], right_area[1 + MOST_LEFT_OUT];
    region_score regions[MOST_REGIONS];
    simulation_score simulations[MOST_SIMULATIONS];
    double claims[CLAIMS];
} misfit;

void add_difference(misfit *result, term kind, double weight, double difference);

// The sum of the residuals' squares.
double cost_of(const misfit *result);

// Rain is judged by ratios, with an offset so that those between two tiny amounts count little.
#define OFFSET_MM_A_YEAR 50.0F
#define OFFSET_MM_A_MONTH 15.0F

static inline float log_ratio(float ours_mm, float seen_mm, float offset_mm) {
    return logf((ours_mm + offset_mm) / (seen_mm + offset_mm));
}

// What the hexes do to the globe's climate at one point.
typedef struct hex_effect {
    ww_months warmth_k, rain_factor;
    float inland, height_m;
} hex_effect;

// One grid point of a variable. A yearly figure is in the first month.
typedef struct record {
    double lat_deg, lon_deg;
    ww_months value;
    hex_effect *noted;
} record;

// Points with a missing month are kept, with NaN, so that series on one grid stay in step.
typedef struct series {
    int count, rows, columns;
    record *records;
} series;

// A planet's observed climate.
typedef struct observed {
    series temperature_c, rain_mm; // on land
    series u_m_per_s, v_m_per_s, pressure_hpa, sea_c, sea_rain_mm;
} observed;

// The .nc of the same name. The caller frees it.
char *path_beside(const char *heights_path);
bool has_variable(const char *path, const char *name);

// Neighbouring points say much the same, so rows and columns are skipped to keep to `most_points`.
ww_status read_series(const char *path, const char *name, size_t months, size_t most_points,
                      series *to, ww_arena *arena, ww_error *error);
ww_status read_observed(const char *path, observed *seen, ww_arena *arena, ww_error *error);

static inline ww_lat_lon place_of(const record *point) {
    return (ww_lat_lon){point->lat_deg, point->lon_deg};
}

static inline double area_of(const record *point) {
    return ww_cos_deg(point->lat_deg);
}

static inline bool is_known(const record *point) {
    return isfinite(ww_months_sum(&point->value));
}

// The hexes cost more than the globe, and do nearly the same to a slightly different globe.
typedef enum depth {
    WHOLE_MODEL,
    NOTING_HEXES, // the whole model, which also leaves in each point what the hexes did there
    GLOBE_ALONE   // the globe, and what was noted
} depth;

// The model's side of a comparison.
typedef struct probe {
    const ww_world *world;
    const ww_world *planet; // whose globe it has
    depth how;
} probe;

// An empty world, and one with its terrain built. `planet_path` may be NULL.
ww_status create_world(ww_world **world, ww_error *error);
ww_status open_world(const char *path, const char *planet_path, ww_world **world, ww_error *error);

ww_ground ground_of(const ww_world *world, const record *point);

// Only its months are set.
ww_climate climate_of(const probe *model, const record *point);

// How nearly a year has a Köppen class. Each is between 0 and 1.
typedef struct likeness {
    float to_class, to_group;
    float to_mediterranean;
} likeness;

likeness likeness_of(const ww_year *year, ww_koppen koppen);

// One cell of an observed wind. A shore belongs to neither surface.
typedef struct wind_cell {
    int surface;
    bool scored;
} wind_cell;

// A mountainous part of the planet, with its observed yearly rain or its observed wind.
typedef struct region {
    const char *heights_path;
    bool left_out;
    series rain_mm; // empty in a region that has wind
    series u_m_per_s, v_m_per_s;
    wind_cell *cells;
    ww_wind *seen_fine;
} region;

// A region's worlds. One with wind has a second, under the observed wind's broad part.
typedef struct region_worlds {
    ww_world *under[WINDS];
} region_worlds;

// `text` reads HEIGHTS[,FILE.nc[,RAIN_VARIABLE]], and must outlive the region.
ww_status read_region(char *text, region *place, ww_arena *arena, ww_error *error);

// The first call also sorts the cells of an observed wind into land and sea.
ww_status open_region(region *place, const char *planet_path, region_worlds *worlds,
                      ww_arena *arena, ww_error *error);

// Of computed worlds. The winds are judged together, as one field.
void compare_region_rain(const region *place, const probe *model, region_score *score,
                         misfit *result);
void compare_region_winds(const region *places, const region_worlds *worlds, int count,
                          misfit *result);
void print_regions(const region *places, int count, const misfit *result);

enum {
    SCENES = 10
};

// The world comes back with its globe computed.
ww_status open_scene(int scene, ww_world **world, ww_error *error);

// Of computed worlds. Wind and rain each count only once a region's have been compared.
void compare_scenes(ww_world *const worlds[SCENES], misfit *result);
void print_scenes(const misfit *result);

enum {
    BIAS_BANDS = 7 // of latitude, north and south together
};

// By how much a model's land exceeds the observed, in the months of the northern year.
typedef struct model_bias {
    ww_months warmth_k[BIAS_BANDS];
    float log_rain[BIAS_BANDS];
} model_bias;

// Another world, as a full climate model sees it.
typedef struct simulation {
    const char *heights_path;
    bool left_out;
    series temperature_c, rain_mm, land;
    series sparse_c;             // enough for the global mean
    series u_m_per_s, v_m_per_s; // may be empty
    model_bias bias;
    double warmth_k; // the option that gives us its global mean
} simulation;

// `text` reads HEIGHTS[,CONTROL.nc], and must outlive the simulation.
ww_status read_simulation(char *text, const observed *seen, simulation *theirs, ww_arena *arena,
                          ww_error *error);

ww_status give_warmth(const simulation *theirs, ww_world *world, ww_error *error);

// Returns true if the warmth was near enough, and else moves it nearer.
bool match_warmth(simulation *theirs, const simulation_score *score);

void compare_simulation(const simulation *theirs, const probe *model, simulation_score *score,
                        misfit *result);
void print_simulations(const simulation *all, int count, const misfit *result);

typedef struct target_set {
    observed seen;
    region regions[MOST_REGIONS];
    int region_count;
    simulation simulations[MOST_SIMULATIONS];
    int simulation_count;
    ww_bounds left_out[MOST_LEFT_OUT]; // nothing observed in these is fitted
    int left_out_count;
} target_set;

// One thread's worlds.
typedef struct trial {
    ww_world *planet;
    region_worlds regions[MOST_REGIONS];
    ww_world *scenes[SCENES]; // may all be NULL
    ww_world *simulated[MOST_SIMULATIONS];
    ww_constants last, last_of_parts; // with which the planets, and the regions, were last computed
} trial;

// 0 if the place is fitted, else 1 more than the index of the box that leaves it out.
int box_of(const target_set *against, ww_lat_lon place);

// The globe alone gives only the first of the residuals: not those of the fine wind or the scenes.
ww_status measure_misfit(const target_set *against, trial *worlds, const ww_constants *constants,
                         depth how, misfit *result, ww_error *error);
void print_misfit(const target_set *against, const misfit *result);

enum {
    MOST_TRIALS = 16
};

typedef struct fit {
    target_set *against;
    trial trials[MOST_TRIALS]; // one for each thread
    int trial_count;

    bool through_hexes; // else the slopes of the globe's constants hold the hexes' effect fixed
    bool held[CONSTANT_COUNT]; // these keep their values
    shares values, before;     // the second are those of the last step
    misfit current;
    double total_weights[TERM_COUNT];
    double damping;
    float *slopes; // of every residual, for each constant in turn
    double (*curvature)[CONSTANT_COUNT];
} fit;

// The caller has filled in everything up to `values`.
ww_status start_fit(fit *state, ww_arena *arena, ww_error *error);

// Leaves the values as they were if it finds none better.
ww_status improve_fit(fit *state, ww_error *error);

#endif
