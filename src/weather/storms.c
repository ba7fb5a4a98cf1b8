#include "weather/storms.h"

#include "base/noise.h"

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
} habits[] = {
    [WW_STORM_LOW] = {31, 64, 1, 2.3F, 7, 10},
    [WW_STORM_HIGH] = {30, 72, 1.45F, -1.2F, 6, 10},
    [WW_STORM_TROPICAL] = {8, 19, 0.48F, 1.8F, 9, 12},
};

enum {
    DRAW_LIFE,
    DRAW_PHASE,
    DRAW_RADIUS,
    DRAW_STRENGTH,
    DRAW_QUIRK,
    DRAW_PLACES,
    DRAWS = 32
};

static float draw(const ww_setting *setting, int number, int which) {
    return ww_random((uint32_t)setting->params->seed ^ 0x570F3U,
                     (uint32_t)number * DRAWS + (uint32_t)which);
}

static double belt_drift_rad_per_step(const ww_setting *setting, float lat_deg) {
    const ww_air_grid *grid = &setting->grid;
    const int row = (int)((90 - lat_deg) / 180 * (float)grid->rows);
    double sum_m_per_s = 0;
    WW_EACH_MONTH(m) {
        for (int column = 0; column < grid->columns; column++) {
            sum_m_per_s += setting->months[m][row * grid->columns + column].of[WW_BELT_U];
        }
    }
    return steering * sum_m_per_s / (WW_MONTHS * grid->columns) * setting->rad_per_m_per_s /
           grid->cos_lat[row];
}

ww_storms ww_new_storms(const ww_setting *setting, ww_arena *arena) {
    ww_storms storms = {.count = setting->intensity};
    storms.now = WW_NEW(arena, ww_storm, storms.count + 1);
    storms.lives = WW_NEW(arena, ww_storm_life, storms.count + 1);
    if (!arena->failed) {
        storms.drift_rad_per_step[0] = belt_drift_rad_per_step(setting, belt_lat_deg);
        storms.drift_rad_per_step[1] = belt_drift_rad_per_step(setting, -belt_lat_deg);
    }
    return storms;
}

// How well a place breeds a kind of storm, from 0 to 1.
static float fertility(const ww_setting *setting, ww_storm_kind kind, ww_month_blend blend,
                       ww_vector place) {
    const int cell = ww_air_cell_at(&setting->grid, place);
    const float wet = ww_climate_of_cell(setting, blend, cell).of[WW_WET_DAYS] / WW_MOST_WET_DAYS;
    return kind == WW_STORM_HIGH ? 1 - 0.5F * wet : wet * (1 - 0.3F * setting->ground[cell].land);
}

// Slots are spaced round a belt and drift with it, so that its storms come in a train and seldom
// lie on one another. The best of a few places near the slot's own is taken.
static ww_vector birthplace(const ww_storms *storms, const ww_setting *setting, int slot,
                            const ww_storm *storm, int step) {
    const int tries = 3;
    const int south = slot % 2;
    const int in_belt = (storms->count + 1 - south) / 2;
    const int rank = slot / 2;
    const double spacing_rad = 2 * WW_PI / in_belt;
    const double home_rad = 2 * WW_PI * draw(setting, south, DRAW_PLACES) + spacing_rad * rank +
                            storms->drift_rad_per_step[south] * step;
    const double scatter_rad = storm->kind == WW_STORM_TROPICAL ? WW_PI / 2 : spacing_rad;
    const ww_month_blend blend =
        ww_month_blend_of(setting->year_days, (double)step / WW_STEPS_PER_DAY);
    ww_vector best = {0};
    float best_score = -1;
    for (int try = 0; try < tries; try++) {
        const int first = DRAW_PLACES + 1 + 3 * try;
        const float lat_deg =
            ww_mix(habits[storm->kind].least_lat_deg, habits[storm->kind].most_lat_deg,
                   draw(setting, storm->number, first));
        const double lon_rad =
            home_rad + scatter_rad * (draw(setting, storm->number, first + 1) - 0.5);
        const ww_vector place = ww_axes_at((south ? -lat_deg : lat_deg) * (float)WW_RAD_PER_DEG,
                                           (float)fmod(lon_rad, 2 * WW_PI))
                                    .up;
        const float score =
            fertility(setting, storm->kind, blend, place) + draw(setting, storm->number, first + 2);
        if (score > best_score) {
            best_score = score;
            best = place;
        }
    }
    return best;
}

static float yearly_mean_c(const ww_setting *setting, int cell) {
    float sum_c = 0;
    WW_EACH_MONTH(m) {
        sum_c += setting->months[m][cell].of[WW_SURFACE_C];
    }
    return sum_c / WW_MONTHS;
}

// A cyclone grows over a warm sea in its warm season, under moist air and away from the equator,
// and dies ashore.
static float grown_cyclone(const ww_storm *storm, const ww_setting *setting,
                           const ww_air_values *climate, int cell) {
    const float growth = 0.14F;
    const float decay = 0.3F;
    const float warm =
        ww_smoothstep(cyclone_sea_c - 2, cyclone_sea_c + 1, climate->of[WW_SURFACE_C]);
    const float moist = ww_smoothstep(0.1F, 0.28F, climate->of[WW_WET_DAYS]);
    const float turning = ww_smoothstep(0.1F, 0.18F, fabsf(storm->place.z));
    const float lucky = ww_smoothstep(0.25F, 0.5F, storm->quirk);
    const float in_season =
        ww_smoothstep(-0.5F, 0, climate->of[WW_SURFACE_C] - yearly_mean_c(setting, cell));
    const float fuel =
        warm * in_season * moist * turning * lucky * (1 - setting->ground[cell].land);
    return ww_mix(storm->cyclone, fuel, fuel > storm->cyclone ? growth : decay);
}

static void live(ww_storm_life *life, const ww_setting *setting, ww_storm storm, int steps) {
    const float weakening_ashore = 0.3F;
    const float growing = 0.2F; // shares of its life
    const float dying = 0.27F;
    const float crossing = 0.6F; // of the belts' northward wind, which is shallow
    const ww_air_grid *grid = &setting->grid;
    const float vigour = ww_mix(0.7F, 1.2F, draw(setting, storm.number, DRAW_STRENGTH));
    float ashore = 0;
    for (int step = 0; step < steps; step++) {
        const int cell = ww_air_cell_at(grid, storm.place);
        const double day = (double)(life->birth_step + step) / WW_STEPS_PER_DAY;
        const ww_air_values climate =
            ww_climate_of_cell(setting, ww_month_blend_of(setting->year_days, day), cell);
        const ww_axes axes = ww_cell_axes(grid, cell / grid->columns, cell % grid->columns);
        const float land = setting->ground[cell].land;
        ashore = ww_mix(ashore, land, 1.0F / WW_STEPS_PER_DAY);
        storm.age = (float)step / (float)steps;
        storm.strength = vigour * (1 - weakening_ashore * ashore) *
                         ww_smoothstep(0, growing, storm.age) *
                         ww_smoothstep(1, 1 - dying, storm.age);
        storm.cyclone =
            storm.kind == WW_STORM_TROPICAL ? grown_cyclone(&storm, setting, &climate, cell) : 0;
        life->at[step] = storm;
        // Drifting off the belt ends short of the pole, where east and west lose their meaning.
        const float northward_m_per_s =
            habits[storm.kind].poleward_m_per_s * storm.turn * setting->spin *
            ww_smoothstep(0.2F, 0.45F, ww_length(storm.place.x, storm.place.y));
        const ww_vector wind =
            ww_level_vector(axes, steering * climate.of[WW_BELT_U],
                            crossing * climate.of[WW_BELT_V] + northward_m_per_s);
        storm.place = ww_unit_vector(ww_moved(storm.place, wind, setting->rad_per_m_per_s));
    }
}

void ww_move_storms(ww_storms *storms, const ww_setting *setting, int step) {
    for (int slot = 0; slot < storms->count; slot++) {
        const ww_storm_kind kind = slot_kinds[slot / 2 % KIND_CYCLE];
        const int steps = (int)(WW_STEPS_PER_DAY * ww_mix((float)habits[kind].least_days,
                                                          (float)habits[kind].most_days,
                                                          draw(setting, slot, DRAW_LIFE)));
        const int lived =
            ww_wrap_int(step + (int)((float)steps * draw(setting, slot, DRAW_PHASE)), steps);
        ww_storm_life *life = &storms->lives[slot];
        if (!life->known || life->birth_step != step - lived) {
            life->known = true;
            life->birth_step = step - lived;
            ww_storm storm = {kind, .number = life->birth_step * storms->count + slot,
                              .turn = slot % 2 ? -setting->spin : setting->spin};
            storm.radius_rad = setting->storm_rad * habits[kind].radius *
                               ww_mix(0.75F, 1.25F, draw(setting, storm.number, DRAW_RADIUS));
            storm.quirk = draw(setting, storm.number, DRAW_QUIRK);
            storm.place = birthplace(storms, setting, slot, &storm, life->birth_step);
            live(life, setting, storm, steps);
        }
        storms->now[slot] = life->at[lived];
    }
}
