// The storms: their tracks, their pressure, and their fronts and eyes.
#include <string.h>

#include "base/noise.h"
#include "weather/state.h"

// The seeded highs and lows. Each of the option `intensity`'s slots holds one after another, so
// which there are, and where, follows from the seed and the time alone.

static const float belt_lat_deg = 47;
static const float steering = 1.25F; // storms reach up into faster wind than the vapour does
static const float cyclone_sea_c = 26;

// Slots take turns between the hemispheres, and in each they run through these.
static const ww_storm_kind slot_kinds[] = {WW_STORM_LOW,      WW_STORM_HIGH, WW_STORM_LOW,
                                           WW_STORM_TROPICAL, WW_STORM_LOW,  WW_STORM_HIGH};
enum {
    KIND_CYCLE = sizeof slot_kinds / sizeof *slot_kinds
};

static const struct {
    float least_lat_deg, most_lat_deg; // at birth
    float radius;                      // in usual lows
    float poleward_m_per_s;
    int least_days, most_days;
} storm_types[] = {
    [WW_STORM_LOW] = {31, 64, 1, 2.3F, 7, 10},
    [WW_STORM_HIGH] = {30, 72, 1.45F, -1.2F, 6, 10},
    [WW_STORM_TROPICAL] = {8, 19, 0.48F, 1.8F, 9, 12},
};

enum {
    DRAW_LIFE,
    DRAW_PHASE,
    DRAW_RADIUS,
    DRAW_STRENGTH,
    DRAW_VARIANT,
    DRAW_PLACES,
    DRAWS = 32
};

static float draw(const ww_background *background, int number, int which) {
    return ww_random((uint32_t)background->params->seed ^ 0x570F3U,
                     (uint32_t)number * DRAWS + (uint32_t)which);
}

// The latitudes above are Earth's, and move with the belts: this undoes ww_earthlike_lat_deg().
static float own_lat_deg(const ww_background *background, float earth_lat_deg) {
    const float widening = 1 / sqrtf(ww_spin_speed(background->params));
    return earth_lat_deg * widening / (1 + (widening - 1) * earth_lat_deg / 90);
}

static double belt_drift_rad_per_step(const ww_background *background, float lat_deg) {
    const ww_air_grid *grid = &background->grid;
    const int row = (int)((90 - lat_deg) / 180 * (float)grid->rows);
    double sum_m_per_s = 0;
    WW_EACH_MONTH(m) {
        for (int column = 0; column < grid->columns; column++) {
            sum_m_per_s += background->months[m][row * grid->columns + column].of[WW_STEERING_U];
        }
    }
    return steering * sum_m_per_s / (WW_MONTHS * grid->columns) * background->rad_per_m_per_s /
           grid->cos_lat[row];
}

ww_storms ww_new_storms(const ww_background *background, ww_arena *arena) {
    ww_storms storms = {.count = background->intensity};
    storms.now = WW_NEW(arena, ww_storm, storms.count + 1);
    storms.lives = WW_NEW(arena, ww_storm_life, storms.count + 1);
    if (!arena->failed) {
        const float lat_deg = own_lat_deg(background, belt_lat_deg);
        storms.drift_rad_per_step[0] = belt_drift_rad_per_step(background, lat_deg);
        storms.drift_rad_per_step[1] = belt_drift_rad_per_step(background, -lat_deg);
    }
    return storms;
}

// How well a place suits a kind of storm, from 0 to 1.
static float genesis_potential(const ww_background *background, ww_storm_kind kind,
                               ww_month_blend blend, ww_vector place) {
    const int cell = ww_air_cell_at(&background->grid, place);
    const float wet =
        ww_climate_of_cell(background, blend, cell).of[WW_WET_DAYS] / WW_MOST_WET_DAYS;
    return kind == WW_STORM_HIGH ? 1 - 0.5F * wet
                                 : wet * (1 - 0.3F * background->ground[cell].land);
}

// Slots are spaced round a belt and drift with it, so that its storms come in a train and seldom
// lie on one another. The best of a few places near the slot's own is taken.
static ww_vector genesis_place(const ww_storms *storms, const ww_background *background, int slot,
                               const ww_storm *storm, int step) {
    const int tries = 3;
    const int south = slot % 2;
    const int in_belt = (storms->count + 1 - south) / 2;
    const int rank = slot / 2;
    const double spacing_rad = 2 * WW_PI / in_belt;
    const double home_rad = 2 * WW_PI * draw(background, south, DRAW_PLACES) + spacing_rad * rank +
                            storms->drift_rad_per_step[south] * step;
    const double scatter_rad = storm->kind == WW_STORM_TROPICAL ? WW_PI / 2 : spacing_rad;
    const ww_month_blend blend =
        ww_month_blend_of(background->year_days, (double)step / WW_STEPS_PER_DAY);
    ww_vector best = {0};
    float best_score = -1;
    for (int try = 0; try < tries; try++) {
        const int first = DRAW_PLACES + 1 + 3 * try;
        const float lat_deg =
            own_lat_deg(background, ww_mix(storm_types[storm->kind].least_lat_deg,
                                           storm_types[storm->kind].most_lat_deg,
                                           draw(background, storm->number, first)));
        const double lon_rad =
            home_rad + scatter_rad * (draw(background, storm->number, first + 1) - 0.5);
        const ww_vector place = ww_axes_at((south ? -lat_deg : lat_deg) * (float)WW_RAD_PER_DEG,
                                           (float)fmod(lon_rad, 2 * WW_PI))
                                    .up;
        const float score = genesis_potential(background, storm->kind, blend, place) +
                            draw(background, storm->number, first + 2);
        if (score > best_score) {
            best_score = score;
            best = place;
        }
    }
    return best;
}

static float yearly_mean_c(const ww_background *background, int cell) {
    float sum_c = 0;
    WW_EACH_MONTH(m) {
        sum_c += background->months[m][cell].of[WW_SURFACE_C];
    }
    return sum_c / WW_MONTHS;
}

// A cyclone grows over a warm sea in its warm season, under moist air and away from the equator,
// and dies ashore.
static float cyclone_intensity(const ww_storm *storm, const ww_background *background,
                               const ww_air_values *climate, int cell) {
    const float growth = 0.14F;
    const float decay = 0.3F;
    const float warm =
        ww_smoothstep(cyclone_sea_c - 2, cyclone_sea_c + 1, climate->of[WW_SURFACE_C]);
    const float moist = ww_smoothstep(0.1F, 0.28F, climate->of[WW_WET_DAYS]);
    const float coriolis = ww_smoothstep(0.1F, 0.18F, fabsf(storm->place.z));
    const float favoured = ww_smoothstep(0.25F, 0.5F, storm->variant);
    const float in_season =
        ww_smoothstep(-0.5F, 0, climate->of[WW_SURFACE_C] - yearly_mean_c(background, cell));
    const float potential =
        warm * in_season * moist * coriolis * favoured * (1 - background->ground[cell].land);
    return ww_mix(storm->cyclone, potential, potential > storm->cyclone ? growth : decay);
}

static void track_storm(ww_storm_life *life, const ww_background *background, ww_storm storm,
                        int steps) {
    const float weakening_ashore = 0.3F;
    const float growing = 0.2F; // shares of its life
    const float dying = 0.27F;
    const float crossing = 0.6F; // of the northward steering wind, which is shallow
    const ww_air_grid *grid = &background->grid;
    const float peak_strength = ww_mix(0.7F, 1.2F, draw(background, storm.number, DRAW_STRENGTH));
    float ashore = 0;
    for (int step = 0; step < steps; step++) {
        const int cell = ww_air_cell_at(grid, storm.place);
        const double day = (double)(life->birth_step + step) / WW_STEPS_PER_DAY;
        const ww_air_values climate =
            ww_climate_of_cell(background, ww_month_blend_of(background->year_days, day), cell);
        const ww_axes axes = ww_cell_axes(grid, cell / grid->columns, cell % grid->columns);
        const float land = background->ground[cell].land;
        ashore = ww_mix(ashore, land, 1.0F / WW_STEPS_PER_DAY);
        storm.age = (float)step / (float)steps;
        storm.strength = peak_strength * (1 - weakening_ashore * ashore) *
                         ww_smoothstep(0, growing, storm.age) *
                         ww_smoothstep(1, 1 - dying, storm.age);
        storm.cyclone = storm.kind == WW_STORM_TROPICAL
                            ? cyclone_intensity(&storm, background, &climate, cell)
                            : 0;
        life->at[step] = storm;
        // Drifting off the belt ends short of the pole, where east and west lose their meaning.
        const float northward_m_per_s =
            storm_types[storm.kind].poleward_m_per_s * storm.turn * background->spin *
            ww_smoothstep(0.2F, 0.45F, ww_length(storm.place.x, storm.place.y));
        const ww_vector wind =
            ww_level_vector(axes, steering * climate.of[WW_STEERING_U],
                            crossing * climate.of[WW_STEERING_V] + northward_m_per_s);
        storm.place = ww_unit_vector(ww_moved(storm.place, wind, background->rad_per_m_per_s));
    }
}

void ww_move_storms(ww_storms *storms, const ww_background *background, int step) {
    for (int slot = 0; slot < storms->count; slot++) {
        const ww_storm_kind kind = slot_kinds[slot / 2 % KIND_CYCLE];
        const int steps = (int)(WW_STEPS_PER_DAY * ww_mix((float)storm_types[kind].least_days,
                                                          (float)storm_types[kind].most_days,
                                                          draw(background, slot, DRAW_LIFE)));
        const int lived =
            ww_wrap_int(step + (int)((float)steps * draw(background, slot, DRAW_PHASE)), steps);
        ww_storm_life *life = &storms->lives[slot];
        if (!life->known || life->birth_step != step - lived) {
            life->known = true;
            life->birth_step = step - lived;
            ww_storm storm = {kind, .number = life->birth_step * storms->count + slot,
                              .turn = slot % 2 ? -background->spin : background->spin};
            storm.radius_rad = background->storm_rad * storm_types[kind].radius *
                               ww_mix(0.75F, 1.25F, draw(background, storm.number, DRAW_RADIUS));
            storm.variant = draw(background, storm.number, DRAW_VARIANT);
            storm.place = genesis_place(storms, background, slot, &storm, life->birth_step);
            track_storm(life, background, storm, steps);
        }
        storms->now[slot] = life->at[lived];
    }
}

// The pressure of the seeded highs and lows, and the wind that would blow round them in balance
// with the Coriolis force. Neither has a mean round any parallel, which is left to the climate.

static const struct {
    float m_per_s, hpa;
} depths[] = {
    [WW_STORM_LOW] = {24, 24},
    [WW_STORM_HIGH] = {-14, -14},
    [WW_STORM_TROPICAL] = {9, 4},
};

enum {
    BLOCK_COLUMNS = 16
};

// A Gaussian of finite reach: (1 - x / 8) to the eighth stands for exp(-x).
WW_INLINE void add_storm(ww_balance row_of, const ww_air_grid *grid, int row,
                         const ww_storm *storm) {
    const float reach = 4;
    const float steepest = 0.637F; // its slope, at about one radius
    const float per_fall = 1 / (8 * ww_square(storm->radius_rad));
    const float x = grid->cos_lat[row] * storm->place.x;
    const float y = grid->cos_lat[row] * storm->place.y;
    const float z_fall = 1 - grid->sin_lat[row] * storm->place.z;
    if ((z_fall - ww_length(x, y)) * per_fall > 1) {
        return;
    }
    const float hpa = -storm->strength * depths[storm->kind].hpa;
    const float stream =
        -storm->turn * storm->strength * depths[storm->kind].m_per_s * storm->radius_rad / steepest;
    const float block_rad = 0.5F * BLOCK_COLUMNS * grid->cell_rad * grid->cos_lat[row];
    const float most_fall = ww_square(reach * storm->radius_rad + block_rad) / 2;
    for (int first = 0; first < grid->columns; first += BLOCK_COLUMNS) {
        const float *cos_lon = grid->cos_lon + first;
        const float *sin_lon = grid->sin_lon + first;
        if (z_fall - x * cos_lon[BLOCK_COLUMNS / 2] - y * sin_lon[BLOCK_COLUMNS / 2] > most_fall) {
            continue;
        }
        WW_EACH_POINT(i, BLOCK_COLUMNS) {
            const float root =
                ww_max(1 - (z_fall - x * cos_lon[i] - y * sin_lon[i]) * per_fall, 0.01F);
            const float profile = ww_square(ww_square(ww_square(root)));
            row_of.pressure_hpa[first + i] += hpa * profile;
            row_of.stream[first + i] += stream * profile;
        }
    }
}

// Small eddies everywhere, which change as the planet is carried round a wide circle in the noise.
WW_INLINE void add_eddies(float *stream, const ww_background *background, int row,
                          ww_vector offset) {
    const float width_rad = 1.7F * background->storm_rad;
    const float m_per_s = background->intensity > 0 ? 2.6F : 0;
    const ww_air_grid *grid = &background->grid;
    for (int first = 0; first < grid->columns; first += WW_AIR_BATCH) {
        ww_points points;
        points.count = WW_AIR_BATCH;
        WW_EACH_POINT(i, WW_AIR_BATCH) {
            ww_set_point(&points, i,
                         ww_moved(ww_cell_axes(grid, row, first + i).up, offset, width_rad));
        }
        ww_batch_noise((uint32_t)background->params->seed, width_rad, &points, stream + first);
        WW_EACH_POINT(i, WW_AIR_BATCH) {
            stream[first + i] *= m_per_s * width_rad / 2;
        }
    }
}

WW_INLINE void remove_mean(float *values, const ww_air_grid *grid) {
    float sum = 0;
    for (int column = 0; column < grid->columns; column++) {
        sum += values[column];
    }
    const float mean = sum / (float)grid->columns;

    WW_EACH_POINT(column, grid->columns) {
        values[column] -= mean;
    }
}

WW_VECTORISED static void balance_row(ww_balance balance, const ww_background *background,
                                      const ww_storms *storms, int row, ww_vector offset) {
    const ww_air_grid *grid = &background->grid;
    const int first = row * grid->columns;
    const ww_balance row_of = {balance.pressure_hpa + first, balance.stream + first};
    add_eddies(row_of.stream, background, row, offset);
    WW_EACH_POINT(column, grid->columns) {
        row_of.pressure_hpa[column] = 0;
    }
    for (int index = 0; index < storms->count; index++) {
        add_storm(row_of, grid, row, &storms->now[index]);
    }
    remove_mean(row_of.pressure_hpa, grid);
    remove_mean(row_of.stream, grid);
}

void ww_find_balance(ww_balance balance, const ww_background *background, const ww_storms *storms,
                     int step) {
    const double circle_widths = 200;
    const double widths_per_step = 0.07;
    const double angle = step * widths_per_step / circle_widths;
    const ww_vector offset = {(float)(circle_widths * cos(angle)), 0,
                              (float)(circle_widths * sin(angle))};
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < background->grid.rows; row++) {
        balance_row(balance, background, storms, row, offset);
    }
}

// The parts of a storm that are too narrow for the fluid's cells: the front that curls into a low,
// and a tropical cyclone's eye, wall and arms. They are drawn round the storm, not simulated.

static const float front_reach = 5.2F; // in the storm's radii
static const float cyclone_reach = 3;
static const float eye_wall = 0.17F;

// In a storm's radii, downstream and poleward, so that every low turns anticlockwise.
typedef struct storm_view {
    ww_vector downstream, poleward;
} storm_view;

static storm_view view_of(const ww_storm *storm, float spin) {
    const ww_vector east = ww_unit_vector(ww_cross((ww_vector){0, 0, 1}, storm->place));
    return (storm_view){
        ww_scaled(east, spin / storm->radius_rad),
        ww_scaled(ww_cross(storm->place, east), storm->turn * spin / storm->radius_rad)};
}

WW_INLINE bool reaches(const ww_storm *storm, float radii, const ww_points *points) {
    const ww_vector place = storm->place;
    float nearest = -1;
#pragma omp simd reduction(max : nearest)
    for (int i = 0; i < points->count; i++) {
        nearest = ww_max(nearest, ww_dot(ww_point_at(points, i), place));
    }
    return 2 * (1 - nearest) < ww_square(radii * storm->radius_rad);
}

WW_INLINE float radii_from(const ww_storm *storm, ww_vector point) {
    const ww_vector chord = ww_moved(point, storm->place, -1);
    return sqrtf(ww_dot(chord, chord)) / storm->radius_rad;
}

// Within half a turn either way, of an angle that is less than 64 turns below 0.
WW_INLINE float wrapped(float angle) {
    const float turns = angle / (2 * (float)WW_PI) + 64.5F;
    return (turns - (float)(int)turns - 0.5F) * 2 * (float)WW_PI;
}

// In the storm's radii: widest in the comma's head, and narrow at its tip and along its tail.
WW_INLINE float front_width(float r) {
    const float tail = 0.17F;
    const float head = 0.5F;
    const float head_r = 1.35F;
    const float head_length = 0.8F;
    return ww_mix(tail, head, ww_gaussian(r - head_r, head_length)) * ww_smoothstep(-0.5F, 1.1F, r);
}

// A comma: a spiral whose head winds tighter with age, and whose tail trails toward the equator.
// Its back edge is sharp, with dry air sinking behind it.
WW_INLINE void add_front(const ww_storm *storm, storm_view view, const ww_points *points,
                         ww_bands *restrict bands) {
    const float core = 0.55F;
    const float young_winding = 3.6F;
    const float old_winding = 8.5F;
    const float back_edge = 0.35F; // these three are shares of the front's width
    const float slot_behind = 1.1F;
    const float slot_width = 0.75F;
    const float slot_sinking = 0.75F;
    const float most_organised = 0.4F;
    const float winding = ww_mix(young_winding, old_winding, storm->age);
    const float tail_angle = -(float)WW_PI + ww_mix(-0.5F, 0.2F, storm->variant);
    const float length = front_reach * ww_mix(0.8F, 1, storm->variant);
    WW_EACH_POINT(i, points->count) {
        const ww_vector point = ww_point_at(points, i);
        const float r = radii_from(storm, point);
        const float angle = ww_angle(ww_dot(point, view.poleward), ww_dot(point, view.downstream));
        const float ahead_rad = wrapped(angle - tail_angle - winding / (r + core));
        const float pitch = r * winding / ww_square(r + core);
        const float ahead = ahead_rad * r / sqrtf(1 + pitch * pitch) / front_width(r);
        const float band = ww_gaussian(ahead, ahead > 0 ? 1 : back_edge);
        const float slot = ww_gaussian(ahead + slot_behind, slot_width) * (1 - band);
        // It ends smoothly at the tail, at the middle, and half a turn from the band.
        const float weight = storm->strength * ww_smoothstep(length, length / 2, r) *
                             ww_smoothstep(0, core / 3, r) *
                             ww_smoothstep((float)WW_PI, 2, fabsf(ahead_rad));
        bands->lift[i] += weight * (band - slot_sinking * slot);
        bands->organised[i] =
            ww_max(bands->organised[i], most_organised * ww_min(weight, 1) * (band + slot));
    }
}

// A shield of cloud round the eye, then two logarithmic arms, one the stronger, in air that sinks
// more the farther out it is.
static float cyclone_lift(float r, float angle) {
    const float winding = 2.6F;
    const float shield_r = 0.6F;
    const float shield_lift = 2.2F;
    const float sinking = 0.3F;
    const float phase = angle + winding * ww_log(r + eye_wall);
    const float arms = 0.7F * cosf(2 * phase) + 0.35F * cosf(phase);
    return ww_mix(arms + sinking * (1 - r), shield_lift, ww_gaussian(r, shield_r));
}

static void add_cyclone(const ww_storm *storm, storm_view view, const ww_points *points,
                        ww_bands *bands) {
    const float wall_m_per_s = 40;
    const float depth_hpa = 50;
    const float most_organised = 0.7F;
    const float most_twist_rad = 2;
    const float turns_in_life = 3;
    const float force = storm->cyclone * ww_min(storm->strength, 1);
    const float eye_force = ww_smoothstep(0.45F, 0.7F, force);
    const float arm_angle = 2 * (float)WW_PI * turns_in_life * (storm->variant - storm->age);
    for (int i = 0; i < points->count; i++) {
        const ww_vector point = ww_point_at(points, i);
        const float r = radii_from(storm, point);
        if (r >= cyclone_reach) {
            continue;
        }
        const float weight = force * ww_smoothstep(cyclone_reach, cyclone_reach / 2, r);
        const float angle = ww_angle(ww_dot(point, view.poleward), ww_dot(point, view.downstream));
        bands->lift[i] += weight * cyclone_lift(r, angle + arm_angle);
        bands->organised[i] = ww_max(bands->organised[i], most_organised * weight);
        bands->eye[i] = ww_max(bands->eye[i], eye_force * ww_smoothstep(eye_wall, eye_wall / 3, r));
        bands->pressure_hpa[i] -= weight * depth_hpa / (1 + ww_square(r / (2 * eye_wall)));
        const ww_vector onward = ww_scaled(ww_cross(storm->place, point), storm->turn);
        const float m_per_s_per_radius =
            weight * wall_m_per_s * 2 * eye_wall / (r * r + eye_wall * eye_wall);
        ww_set_point(
            &bands->wind, i,
            ww_moved(ww_point_at(&bands->wind, i), onward, m_per_s_per_radius / storm->radius_rad));
        const float turned = most_twist_rad * weight * ww_gaussian(r, 1);
        const ww_vector twist = ww_moved(ww_scaled(onward, -sinf(turned)),
                                         ww_moved(point, storm->place, -1), cosf(turned) - 1);
        ww_set_point(&bands->twist, i, ww_moved(ww_point_at(&bands->twist, i), twist, 1));
    }
}

WW_VECTORISED void ww_find_bands(const ww_storms *storms, const ww_background *background,
                                 const ww_points *places, const ww_points *warped,
                                 ww_bands *bands) {
    memset(bands, 0, sizeof *bands);
    for (const ww_storm *storm = storms->now; storm < storms->now + storms->count; storm++) {
        if (storm->kind == WW_STORM_LOW && reaches(storm, front_reach, warped)) {
            add_front(storm, view_of(storm, background->spin), warped, bands);
        } else if (storm->cyclone > 0.01F && reaches(storm, cyclone_reach, places)) {
            add_cyclone(storm, view_of(storm, background->spin), places, bands);
        }
    }
}
