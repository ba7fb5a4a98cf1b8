// From the fluid to the sky over a place: vapour, noise, rain, cloud and temperature.
#include "climate/climate.h"
#include "weather/state.h"

// Water vapour. The air over each place is followed back for some days, and then its vapour is
// worked out along that path. Nothing is smeared over a grid, so a storm winds moist and dry air
// into spirals finer than its cells. With h the relative humidity, each step is
//
//     h <- ((h - rainout max(h - 1, 0)) kept + added) (1 + lift)

typedef struct parcel_batch {
    float humidity[WW_AIR_BATCH];   // what is over 1 has condensed
    float storm_lift[WW_AIR_BATCH]; // what storms alone have lately added to that
    float warmth_k[WW_AIR_BATCH];   // that they have brought
    ww_points was[WW_HISTORY_DAYS]; // a step ago, and then each day before that
} parcel_batch;

// The values of a step's cell. A lift is the share by which it raises the relative humidity.
enum {
    BACK = 0, // a vector, to where the air was a step before
    STORM_LIFT = 3,
    MONTH_LIFT,
    VAPOUR_KEPT,
    VAPOUR_ADDED,
    WARMING_K,
};

enum {
    TRACED_AT_ONCE = WW_AIR_BATCH / 2 // their paths lie on the stack
};

static const float step_s = WW_SECONDS_PER_DAY / WW_STEPS_PER_DAY;
static const float lift_per_convergence = 0.42F; // of the share by which the air's area shrinks
static const float lift_per_m = 1.6e-4F;         // up a slope
static const float lift_per_k = 0.036F;          // warm air slides up over the cold that it meets
static const float sea_humidity = 0.86F;
static const float mixing = 0.12F;   // with the month's own air, in a step
static const float rain_out = 0.35F; // of what has condensed, likewise

ww_air_history ww_new_air_history(const ww_air_grid *grid, ww_arena *arena) {
    ww_air_history history = {0};
    ww_air_values *all = WW_NEW(arena, ww_air_values, WW_HISTORY_STEPS * grid->cells);
    for (int step = 0; all && step < WW_HISTORY_STEPS; step++) {
        history.steps[step] = &all[(size_t)step * grid->cells];
    }
    return history;
}

WW_VECTORISED static void record_row(ww_air_values *restrict record, const ww_fluid *fluid,
                                     const ww_air_values *climate, int row) {
    const float most_warming_k = 5;
    const float most_lift = 0.5F;
    const ww_background *background = fluid->background;
    const ww_air_grid *grid = &background->grid;
    const float cells_per_m_per_s = background->rad_per_m_per_s / grid->cell_rad;
    WW_EACH_POINT(column, grid->columns) {
        const int cell = row * grid->columns + column;
        const float *month = climate[cell].of;
        const ww_air_ground *ground = &background->ground[cell];
        const ww_axes axes = ww_cell_axes(grid, row, column);
        const float u = ww_dot(ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), axes.east);
        const float v = ww_dot(ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), axes.north);
        const float warming_k = ww_soft_clamp(
            -step_s * (u * month[WW_EASTWARD_K_PER_M] + v * month[WW_NORTHWARD_K_PER_M]),
            most_warming_k);
        const float inflow = -ww_outflow(grid, fluid->inflow, row, column) * cells_per_m_per_s;
        const float storm_climb_m = step_s * (u * ground->east_slope + v * ground->north_slope);
        const float month_climb_m = step_s * (month[WW_STEERING_U] * ground->east_slope +
                                              month[WW_STEERING_V] * ground->north_slope);
        const float evaporation =
            (1 - ground->land) * ww_mix(0.02F, 0.12F, ww_smoothstep(0, 28, month[WW_SURFACE_C]));
        const float month_humidity = ww_mix(0.4F, 1, month[WW_WET_DAYS] / WW_MOST_WET_DAYS);
        float *out = record[cell].of;
        out[BACK] = fluid->back[0][cell];
        out[BACK + 1] = fluid->back[1][cell];
        out[BACK + 2] = fluid->back[2][cell];
        out[STORM_LIFT] = ww_soft_clamp(lift_per_convergence * inflow + lift_per_k * warming_k +
                                            lift_per_m * storm_climb_m,
                                        most_lift);
        out[MONTH_LIFT] =
            ww_soft_clamp(lift_per_convergence * month[WW_CONVERGENCE_PER_DAY] / WW_STEPS_PER_DAY +
                              lift_per_m * month_climb_m,
                          most_lift);
        out[VAPOUR_KEPT] = 1 - evaporation - mixing;
        out[VAPOUR_ADDED] = evaporation * sea_humidity + mixing * month_humidity;
        out[WARMING_K] = warming_k;
    }
}

void ww_record_step(ww_air_history *history, const ww_fluid *fluid, const ww_air_values *climate,
                    int step) {
#pragma omp parallel for
    for (int row = 0; row < fluid->background->grid.rows; row++) {
        record_row(history->steps[ww_wrap_int(step, WW_HISTORY_STEPS)], fluid, climate, row);
    }
}

// Follows up to TRACED_AT_ONCE places, from `first` on.
WW_VECTORISED static void trace_parcels(const ww_air_history *history, const ww_air_grid *grid,
                                        int step, const ww_points *places, int first,
                                        parcel_batch *restrict parcels) {
    const float lift_kept = 0.84F;
    const float warmth_kept = 0.78F;
    const int count = ww_clamp_int(places->count - first, 0, TRACED_AT_ONCE);
    ww_air_values path[WW_HISTORY_STEPS][TRACED_AT_ONCE];
    ww_points at;
    at.count = count;
    WW_EACH_POINT(i, count) {
        ww_set_point(&at, i, ww_point_at(places, first + i));
    }
    for (int ago = 0; ago < WW_HISTORY_STEPS; ago++) {
        ww_read_air(grid, history->steps[ww_wrap_int(step - ago, WW_HISTORY_STEPS)], &at,
                    path[ago]);
        WW_EACH_POINT(i, count) {
            ww_set_point(&at, i,
                         ww_unit_vector(
                             ww_moved(ww_point_at(&at, i), ww_vector_in(&path[ago][i], BACK), 1)));
        }
        if (ago % WW_STEPS_PER_DAY == 0) {
            ww_points *was = &parcels->was[ago / WW_STEPS_PER_DAY];
            was->count = places->count;
            WW_EACH_POINT(i, count) {
                ww_set_point(was, first + i, ww_point_at(&at, i));
            }
        }
    }
    float *humidity = parcels->humidity + first;
    float *storm_lift = parcels->storm_lift + first;
    float *warmth_k = parcels->warmth_k + first;
    WW_EACH_POINT(i, count) {
        const float *oldest = path[WW_HISTORY_STEPS - 1][i].of;
        humidity[i] = oldest[VAPOUR_ADDED] / (1 - oldest[VAPOUR_KEPT]);
        storm_lift[i] = warmth_k[i] = 0;
    }
    for (int ago = WW_HISTORY_STEPS - 1; ago >= 0; ago--) {
        WW_EACH_POINT(i, count) {
            const float *met = path[ago][i].of;
            const float left = humidity[i] - rain_out * ww_max(humidity[i] - 1, 0);
            humidity[i] = (left * met[VAPOUR_KEPT] + met[VAPOUR_ADDED]) *
                          (1 + met[STORM_LIFT] + met[MONTH_LIFT]);
            storm_lift[i] = storm_lift[i] * lift_kept + met[STORM_LIFT];
            warmth_k[i] = warmth_k[i] * warmth_kept + met[WARMING_K];
        }
    }
}

// The air over a batch of places on the weather's day, before their own climates are known.

// The values of a cell of `surface`.
enum {
    SURFACE_WIND = 0, // a vector: the storms' part, in m/s
    STORM_HPA = 3,
    SEA_SHARE,
    STRATUS_SHARE,             // how well a cold sea holds a sheet of low cloud
    TROPICS,                   // how far heat, and not fronts, raises the clouds
    MONTH_CONVERGENCE_PER_DAY, // the month's convergence
};

typedef struct air_batch {
    parcel_batch parcels;
    ww_bands bands;
    ww_air_values surface[WW_AIR_BATCH];
    float showers[WW_AIR_BATCH];    // the lift of all that is smaller than a storm, by chance
    float patches[WW_AIR_BATCH];    // the same for low cloud; its spread is about 1
    float rain_index[WW_AIR_BATCH]; // all that makes this day wetter than its month
} air_batch;

typedef struct noise_octave {
    int use, days_ago;
    float width; // in storms' radii
    float weight;
} noise_octave;

// Each day adds noise that the wind then advects: wide octaves for days, and narrow ones for less,
// so that none is drawn out into a streak. The squares of each list's weights add up to about 1.
static const noise_octave shower_octaves[] = {
    {0, 0, 2.3F, 0.34F}, {0, 1, 2.3F, 0.42F}, {0, 2, 2.3F, 0.38F},  {1, 0, 1, 0.38F},
    {1, 1, 1, 0.44F},    {2, 0, 0.45F, 0.4F}, {2, 1, 0.45F, 0.26F},
};
static const noise_octave patch_octaves[] = {
    {3, 0, 1.7F, 0.55F}, {3, 1, 1.7F, 0.6F}, {4, 0, 0.6F, 0.45F}, {4, 1, 0.6F, 0.35F}};
static const noise_octave warp_octaves[] = {{5, 0, 2, 0.17F}, {6, 0, 2, 0.17F}, {7, 0, 2, 0.17F}};

WW_INLINE void add_octave(const ww_weather *weather, noise_octave octave,
                          const parcel_batch *parcels, float *sums) {
    const ww_points *points = &parcels->was[octave.days_ago];
    float values[WW_AIR_BATCH];
    ww_batch_noise(ww_batch_noise_seed(weather->background.params->seed,
                                       weather->day - octave.days_ago, octave.use),
                   octave.width * weather->background.storm_rad, points, values);
    WW_EACH_POINT(i, points->count) {
        sums[i] += octave.weight * values[i];
    }
}

// So that no front is a perfect spiral.
WW_INLINE void warp(const ww_weather *weather, const ww_points *places, const parcel_batch *parcels,
                    ww_points *warped) {
    *warped = (ww_points){.count = places->count};
    add_octave(weather, warp_octaves[0], parcels, warped->x);
    add_octave(weather, warp_octaves[1], parcels, warped->y);
    add_octave(weather, warp_octaves[2], parcels, warped->z);
    WW_EACH_POINT(i, places->count) {
        ww_set_point(warped, i,
                     ww_unit_vector(ww_moved(ww_point_at(places, i), ww_point_at(warped, i),
                                             weather->background.storm_rad)));
    }
}

WW_INLINE void find_noise(const ww_weather *weather, int count, air_batch *air) {
    for (ww_points *was = air->parcels.was; was < air->parcels.was + WW_HISTORY_DAYS; was++) {
        WW_EACH_POINT(i, count) {
            ww_set_point(was, i,
                         ww_moved(ww_point_at(was, i), ww_point_at(&air->bands.twist, i), 1));
        }
    }
    WW_EACH_POINT(i, count) {
        air->showers[i] = air->patches[i] = 0;
    }
    for (size_t index = 0; index < sizeof shower_octaves / sizeof *shower_octaves; index++) {
        add_octave(weather, shower_octaves[index], &air->parcels, air->showers);
    }
    for (size_t index = 0; index < sizeof patch_octaves / sizeof *patch_octaves; index++) {
        add_octave(weather, patch_octaves[index], &air->parcels, air->patches);
    }
}

WW_VECTORISED static void find_air(const ww_weather *weather, const ww_points *places,
                                   air_batch *air) {
    const float most_lift = 0.6F;
    const float most_rain_index = 3.5F;
    const float per_lift = 2.2F;
    const float per_band = 2;
    const float polar_showers = 0.42F;
    const float tropical_showers = 0.7F;
    const ww_air_grid *grid = &weather->background.grid;
    ww_points warped;
    ww_read_air(grid, weather->surface, places, air->surface);
    for (int first = 0; first < places->count; first += TRACED_AT_ONCE) {
        trace_parcels(&weather->history, grid, weather->day * WW_STEPS_PER_DAY, places, first,
                      &air->parcels);
    }
    warp(weather, places, &air->parcels, &warped);
    ww_find_bands(&weather->storms, &weather->background, places, &warped, &air->bands);
    find_noise(weather, places->count, air);
    WW_EACH_POINT(i, places->count) {
        const float unorganised = 1 - air->bands.organised[i];
        air->showers[i] *=
            unorganised * ww_mix(polar_showers, tropical_showers, air->surface[i].of[TROPICS]);
        const float sum =
            per_lift * unorganised * ww_soft_clamp(air->parcels.storm_lift[i], most_lift) +
            per_band * air->bands.lift[i] + air->showers[i];
        // Narrow fronts would skew it, and it is ranked as if it were normally distributed.
        air->rain_index[i] = sum > 0 ? ww_soft_clamp(sum, most_rain_index) : sum;
    }
}

void ww_find_surface(ww_weather *weather) {
    const float wind_factor_at_sea = 0.62F;
    const float wind_factor_on_land = 0.38F;
    const float sheet_current_k = 3;
    const float temperate_c = 14;
    const float tropical_c = 26;
    const ww_air_grid *grid = &weather->background.grid;
    const ww_fluid *fluid = &weather->fluid;
#pragma omp parallel for
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const int cell = row * grid->columns + column;
            const float land = weather->background.ground[cell].land;
            const float *month = weather->climate[cell].of;
            const ww_vector inflow =
                ww_level_vector(ww_cell_axes(grid, row, column), fluid->u[cell], fluid->v[cell]);
            const ww_vector wind =
                ww_moved(inflow, ww_vector_in(&fluid->winds[cell], WW_STORM_WIND), 1);
            ww_air_values *surface = &weather->surface[cell];
            ww_put_vector(surface, SURFACE_WIND,
                          ww_scaled(wind, ww_mix(wind_factor_at_sea, wind_factor_on_land, land)));
            surface->of[STORM_HPA] = fluid->balance.pressure_hpa[cell];
            surface->of[SEA_SHARE] = 1 - land;
            surface->of[STRATUS_SHARE] =
                ww_smoothstep(0, sheet_current_k, month[WW_COLD_CURRENT_K]);
            surface->of[TROPICS] = ww_smoothstep(temperate_c, tropical_c, month[WW_SURFACE_C]);
            surface->of[MONTH_CONVERGENCE_PER_DAY] = month[WW_CONVERGENCE_PER_DAY];
        }
    }
}

// What is usual today at each latitude. Measuring a place against that keeps its long-run mean at
// its climate's, whatever the planet, the season and the number of storms.

typedef struct anomaly_batch {
    float rank[WW_AIR_BATCH]; // of the raininess, in standard deviations
    float warmth_k[WW_AIR_BATCH];
} anomaly_batch;

// It is level over the poles, so that the statistics come to no point there.
WW_INLINE float zonal_row(ww_vector place) {
    const float share = ww_angle(ww_length(place.x, place.y), place.z) / (float)WW_PI;
    return ww_clamp(share * (WW_ZONAL_ROWS - 1), 1, WW_ZONAL_ROWS - 2);
}

// The places lie evenly over the planet, on a Fibonacci spiral.
static void take_samples(const ww_weather *weather, int first, int count,
                         ww_zonal_sample *samples) {
    const double golden_rad = WW_PI * (3 - sqrt(5));
    ww_points places = {.count = WW_AIR_BATCH};
    for (int i = 0; i < WW_AIR_BATCH; i++) {
        const float z = 1 - 2 * ((float)(first + i) + 0.5F) / (float)count;
        const float lon_rad = (float)(golden_rad * (first + i));
        ww_set_point(&places, i, ww_axes_of(z, sqrtf(1 - z * z), sinf(lon_rad), cosf(lon_rad)).up);
    }
    air_batch air;
    find_air(weather, &places, &air);
    for (int i = 0; i < WW_AIR_BATCH; i++) {
        samples[first + i] = (ww_zonal_sample){zonal_row(ww_point_at(&places, i)),
                                               air.rain_index[i], air.parcels.warmth_k[i]};
    }
}

static ww_zonal_statistics statistics_of_row(const ww_zonal_sample *samples, int count, int row) {
    const float reach_rows = 1.2F;
    const float least_variance = 0.1F;
    float weights = 0;
    float rain_index = 0;
    float squares = 0;
    float warmth_k = 0;
    for (const ww_zonal_sample *one = samples; one < samples + count; one++) {
        const float weight = reach_rows - fabsf(one->row - (float)row);
        if (weight > 0) {
            weights += weight;
            rain_index += weight * one->rain_index;
            squares += weight * ww_square(one->rain_index);
            warmth_k += weight * one->warmth_k;
        }
    }
    const float mean = rain_index / weights;
    return (ww_zonal_statistics){
        mean, sqrtf(ww_max(squares / weights - mean * mean, least_variance)), warmth_k / weights};
}

void ww_find_zonal_statistics(ww_weather *weather) {
    const int count = WW_MOST_ZONAL_SAMPLES * weather->background.grid.rows / WW_MOST_AIR_ROWS;
    ww_zonal_sample *samples = weather->samples;
#pragma omp parallel for schedule(dynamic, 4)
    for (int first = 0; first < count; first += WW_AIR_BATCH) {
        take_samples(weather, first, count, samples);
    }
    for (int row = 0; row < WW_ZONAL_ROWS; row++) {
        weather->zonal[row] = statistics_of_row(samples, count, row);
    }
}

WW_VECTORISED static void find_anomalies(const ww_weather *weather, const ww_points *places,
                                         const air_batch *air, anomaly_batch *restrict anomalies) {
    float rows[WW_AIR_BATCH];
    WW_EACH_POINT(i, places->count) {
        rows[i] = zonal_row(ww_point_at(places, i));
    }
    for (int i = 0; i < places->count; i++) {
        const ww_zonal_statistics *north = &weather->zonal[(int)rows[i]];
        const ww_zonal_statistics *south = north + 1;
        const float between = rows[i] - (float)(int)rows[i];
        anomalies->rank[i] =
            (air->rain_index[i] - ww_mix(north->rain_mean, south->rain_mean, between)) /
            ww_mix(north->rain_spread, south->rain_spread, between);
        anomalies->warmth_k[i] =
            air->parcels.warmth_k[i] - ww_mix(north->warmth_k, south->warmth_k, between);
    }
}

// The storms decide which days are wet, and the climate how many and how wet: a place has rain on
// the share of days that its month calls for, and they are those with the most lift.

WW_INLINE float value_on_day(const ww_months *months, ww_month_blend blend) {
    return ww_mix(months->in[blend.earlier], months->in[blend.later], blend.share);
}

static const float logistic = 1.68F; // makes that curve nearly a normal distribution's
static const float snow_c = 0.5F;

_Static_assert((int)WW_AIR_BATCH <= (int)WW_MOST_ALONG, "a batch must fit one list of places");

typedef struct sky_batch {
    ww_points places;
    air_batch air;
    anomaly_batch anomalies;
    float usual_c[WW_AIR_BATCH], month_mm[WW_AIR_BATCH];
    float wetness[WW_AIR_BATCH];  // of the month, from 0 to 1
    float past_wet[WW_AIR_BATCH]; // how far the day's rank is above that which brings rain
} sky_batch;

WW_INLINE float share_above(float deviations) {
    return 1 / (1 + ww_exp(logistic * deviations));
}

static ww_axes axes_at(ww_lat_lon place) {
    return ww_axes_at((float)(place.lat_deg * WW_RAD_PER_DEG),
                      (float)(place.lon_deg * WW_RAD_PER_DEG));
}

// Inlined, its buffers would add to its callers' frames, which are large already.
__attribute__((noinline)) static void
find_usual_day(const ww_weather *weather, const ww_lat_lon *places, int count, sky_batch *batch) {
    const ww_terrain *view = &weather->model->terrains.view;
    ww_parallel along = {.count = count, .slants = true};
    ww_climate climates[WW_AIR_BATCH];
    for (int i = 0; i < count; i++) {
        along.own_lat_deg[i] = places[i].lat_deg;
        along.lon_deg[i] = places[i].lon_deg;
        along.ground[i] = ww_terrain_at(view, places[i].lat_deg, places[i].lon_deg);
    }
    ww_months_along(weather->model, WW_WIND_DEFLECTED, &along, climates);
    for (int i = 0; i < count; i++) {
        batch->usual_c[i] = value_on_day(&climates[i].temperature_c, weather->blend);
        batch->month_mm[i] = value_on_day(&climates[i].rain_mm, weather->blend);
    }
}

// Amounts on wet days are distributed exponentially, above a least share of their mean.
WW_INLINE void find_rain(sky_batch *batch, int count, float month_days, ww_skies *restrict skies) {
    const float least = 0.15F;
    const float most = 6;
    // Days far above the mean are rarer than a logistic curve has them.
    const float thin_tail = 0.03F;
    WW_EACH_POINT(i, count) {
        const float plain = batch->anomalies.rank[i];
        const float rank = plain * (1 + thin_tail * ww_min(plain * plain, 9));
        const float wet_days = ww_wet_day_share(batch->month_mm[i], batch->usual_c[i]);
        const float log_excess = ww_log(wet_days / share_above(rank));
        const float mean_mm = batch->month_mm[i] / (month_days * wet_days);
        const float open = 1 - batch->air.bands.eye[i];
        const float rain_mm = mean_mm * ww_mix(least, 1, ww_min(log_excess, most)) * open;
        skies->rain_mm[i] = log_excess > 0 ? rain_mm : 0;
        batch->wetness[i] = wet_days / WW_MOST_WET_DAYS;
        batch->past_wet[i] = rank - ww_log(1 / wet_days - 1) / logistic;
    }
}

// Deep cloud stands where vapour has condensed, and always where it rains.
WW_INLINE void find_deep_cloud(const sky_batch *batch, int count, ww_skies *restrict skies) {
    const float per_rank = 1.35F;
    const float at_first_rain = 0.58F;
    const float at_first_shower = 0.28F;
    const float per_humidity = 4;
    const float per_band = 1.5F;
    const float per_wetness = 1.6F;
    const float per_convergence_day = 7;
    const float neutral_wetness = 0.6F;
    const float over_desert = 0.4F; // times its depth
    const float over_sea = 1.15F;
    const float moist_edge = 0.55F;
    const float along_band = 0.5F;
    const float in_eye = -1.5F;
    const air_batch *air = &batch->air;
    WW_EACH_POINT(i, count) {
        const float tropics = air->surface[i].of[TROPICS];
        const float raining =
            per_rank * batch->past_wet[i] + ww_mix(at_first_rain, at_first_shower, tropics);
        const float condensed =
            per_humidity * (air->parcels.humidity[i] - 1) + per_band * air->bands.lift[i] +
            air->showers[i] + per_wetness * (batch->wetness[i] - neutral_wetness) +
            per_convergence_day * air->surface[i].of[MONTH_CONVERGENCE_PER_DAY] * tropics *
                batch->wetness[i];
        // Dry air round the rain sharpens its cloud's edge, and moist air spreads it.
        const float dry_edge = ww_smoothstep(0, -1, batch->past_wet[i]) / 2;
        const float deep = ww_mix(raining, condensed, condensed > raining ? moist_edge : dry_edge) +
                           along_band * ww_max(air->bands.lift[i], 0);
        const float thinned =
            deep > 0 ? deep * ww_mix(over_desert, over_sea, sqrtf(batch->wetness[i])) : deep;
        skies->deep[i] = ww_mix(thinned, in_eye, air->bands.eye[i]);
        skies->cumuliform[i] = tropics * (1 - air->bands.organised[i]);
    }
}

WW_INLINE void find_low_cloud(const sky_batch *batch, int count, ww_skies *restrict skies) {
    const float over_desert = -2.9F;
    const float over_forest = 0.1F;
    const float over_cool_sea = 0.45F;
    const float over_warm_sea = -0.7F;
    const float over_cold_current = 0.9F; // more than either
    const float per_patch = 0.68F;
    const float per_sinking = 0.7F;
    const float cold_air_k = -3;
    const air_batch *air = &batch->air;
    WW_EACH_POINT(i, count) {
        const float tropics = air->surface[i].of[TROPICS];
        const float sea = air->surface[i].of[SEA_SHARE];
        const float current = air->surface[i].of[STRATUS_SHARE];
        const float usual = ww_mix(
            ww_mix(over_desert, over_forest, sqrtf(batch->wetness[i])),
            ww_mix(over_cool_sea, over_warm_sea, tropics) + over_cold_current * current, sea);
        skies->low[i] = usual + per_patch * air->patches[i] +
                        per_sinking * ww_min(air->bands.lift[i], 0) - air->bands.eye[i];
        skies->open_cells[i] = sea * ww_smoothstep(0, cold_air_k, batch->anomalies.warmth_k[i]);
        skies->stratiform[i] = ww_max(current, 1 - tropics) * (1 - skies->open_cells[i]);
    }
}

WW_INLINE void find_temperature(const sky_batch *batch, int count, ww_skies *restrict skies) {
    const float anomaly_share_on_land = 0.95F;
    const float anomaly_share_at_sea = 0.45F;
    const float per_shower_k = -1.1F;
    const air_batch *air = &batch->air;
    WW_EACH_POINT(i, count) {
        const float share =
            ww_mix(anomaly_share_on_land, anomaly_share_at_sea, air->surface[i].of[SEA_SHARE]);
        skies->temperature_c[i] = batch->usual_c[i] + share * (batch->anomalies.warmth_k[i] +
                                                               per_shower_k * air->showers[i]);
    }
}

WW_VECTORISED static void find_skies(const ww_weather *weather, const ww_lat_lon *places, int count,
                                     sky_batch *batch, ww_skies *skies) {
    batch->places.count = count;
    for (int i = 0; i < count; i++) {
        ww_set_point(&batch->places, i, axes_at(places[i]).up);
    }
    find_air(weather, &batch->places, &batch->air);
    find_anomalies(weather, &batch->places, &batch->air, &batch->anomalies);
    find_usual_day(weather, places, count, batch);
    find_rain(batch, count, weather->month_days, skies);
    find_deep_cloud(batch, count, skies);
    find_low_cloud(batch, count, skies);
    find_temperature(batch, count, skies);
}

void ww_skies_at(const ww_weather *weather, const ww_lat_lon *places, int count, ww_skies *skies) {
    sky_batch batch = {0};
    find_skies(weather, places, count, &batch, skies);
    skies->lately.count = skies->earlier.count = count;
    WW_EACH_POINT(i, count) {
        const ww_vector now = ww_point_at(&batch.places, i);
        const ww_vector last_step = ww_point_at(&batch.air.parcels.was[0], i);
        const ww_vector yesterday = ww_point_at(&batch.air.parcels.was[1], i);
        ww_set_point(&skies->lately, i, ww_unit_vector(ww_moved(now, last_step, 1)));
        ww_set_point(&skies->earlier, i, ww_unit_vector(ww_moved(last_step, yesterday, 0.7F)));
    }
}

ww_sky ww_sky_at(const ww_weather *weather, ww_lat_lon place) {
    const float deep_sharpness = 1.8F;
    const float low_opacity = 0.75F;
    const ww_model *model = weather->model;
    place.lon_deg = ww_bounds_nearest_lon_deg(model->terrains.view.bounds, place.lon_deg);
    sky_batch batch = {0};
    ww_skies skies;
    find_skies(weather, &place, 1, &batch, &skies);
    const ww_axes axes = axes_at(place);
    const ww_air_values *surface = &batch.air.surface[0];
    const ww_vector storm_wind =
        ww_moved(ww_vector_in(surface, SURFACE_WIND), ww_point_at(&batch.air.bands.wind, 0), 1);
    const ww_wind wind = ww_wind_at(model, WW_WIND_DEFLECTED, place.lat_deg, place.lon_deg);
    const ww_months pressure_hpa = ww_pressure_hpa_at(model, place.lat_deg, place.lon_deg);
    const float clear = share_above(deep_sharpness * skies.deep[0]) *
                        ww_mix(1, share_above(skies.low[0]), low_opacity);
    return (ww_sky){
        .cloud = 1 - clear,
        .rain_mm = skies.rain_mm[0],
        .snows = skies.rain_mm[0] > 0 && skies.temperature_c[0] < snow_c,
        .temperature_c = skies.temperature_c[0],
        .u_m_per_s = value_on_day(&wind.u_m_per_s, weather->blend) + ww_dot(storm_wind, axes.east),
        .v_m_per_s = value_on_day(&wind.v_m_per_s, weather->blend) + ww_dot(storm_wind, axes.north),
        .pressure_hpa = value_on_day(&pressure_hpa, weather->blend) + surface->of[STORM_HPA] +
                        batch.air.bands.pressure_hpa[0]};
}
