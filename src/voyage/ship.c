#include "voyage/ship.h"

#include "base/maths.h"

enum {
    FORCES = 10,
    POINTS_OF_SAIL = 5,
    STEADY_WINDS = 41, // a metre a second apart
    GUST_PAIRS = 48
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

static ww_headway steady_headway(const rig *ship, const ww_polars *polars, float wind_m_per_s) {
    ww_headway headway = {0};
    for (int off_wind_deg = 0; off_wind_deg <= 180; off_wind_deg++) {
        const float m_per_s =
            WW_M_PER_S_PER_KNOT * ww_max(knots_under_sail(ship, wind_m_per_s, (float)off_wind_deg),
                                         knots_under_oars(ship, wind_m_per_s, (float)off_wind_deg));
        const float downwind = -m_per_s * cosf((float)(off_wind_deg * WW_RAD_PER_DEG));
        const float across = m_per_s * sinf((float)(off_wind_deg * WW_RAD_PER_DEG));
        for (int i = 0; i < WW_SHIP_ANGLES; i++) {
            headway.m_per_s[i] = ww_max(headway.m_per_s[i],
                                        downwind * polars->cos[i] + across * fabsf(polars->sin[i]));
        }
    }
    return headway;
}

// Adds a share of the headway in one wind, given along and across the mean, and in its mirror
// image.
static void add_gust(const ww_headway *steady, float along_m_per_s, float across_m_per_s,
                     ww_headway *sum) {
    const float m_per_s = ww_min(ww_length(along_m_per_s, across_m_per_s), STEADY_WINDS - 1.5F);
    const ww_headway *lighter = &steady[(int)m_per_s];
    const float turn =
        WW_SHIP_ANGLES * (1 + atan2f(across_m_per_s, along_m_per_s) / 2 / (float)WW_PI);
    for (int i = 0; i < WW_SHIP_ANGLES; i++) {
        float beside[2];
        for (int side = 0; side < 2; side++) {
            const int angle = (i + (int)turn + side) % WW_SHIP_ANGLES;
            beside[side] = ww_mix(lighter[0].m_per_s[angle], lighter[1].m_per_s[angle],
                                  m_per_s - floorf(m_per_s));
        }
        const float share = ww_mix(beside[0], beside[1], turn - floorf(turn)) / (2 * GUST_PAIRS);
        sum->m_per_s[i] += share;
        sum->m_per_s[(WW_SHIP_ANGLES - i) % WW_SHIP_ANGLES] += share;
    }
}

// The winds are a sunflower of equally likely ones, from a normal distribution. To average headway
// is to let the ship take the better tack in each of them.
static ww_headway mean_headway(const ww_headway *steady, float mean_m_per_s, float spread_m_per_s) {
    const float golden_angle_rad = 2.399963F;
    ww_headway mean = {0};
    for (int i = 0; i < GUST_PAIRS; i++) {
        const float gust = spread_m_per_s * sqrtf(-2 * logf(((float)i + 0.5F) / GUST_PAIRS));
        add_gust(steady, mean_m_per_s + gust * cosf((float)i * golden_angle_rad),
                 gust * sinf((float)i * golden_angle_rad), &mean);
    }
    return mean;
}

void ww_find_polars(ww_ship ship, ww_polars *polars) {
    for (int i = 0; i < WW_SHIP_ANGLES; i++) {
        polars->cos[i] = (float)cos(2 * WW_PI * i / WW_SHIP_ANGLES);
        polars->sin[i] = (float)sin(2 * WW_PI * i / WW_SHIP_ANGLES);
    }
    ww_headway steady[STEADY_WINDS];
    for (int m_per_s = 0; m_per_s < STEADY_WINDS; m_per_s++) {
        steady[m_per_s] = steady_headway(&rigs[ship], polars, (float)m_per_s);
    }
    for (int mean = 0; mean < WW_MEAN_WINDS; mean++) {
        for (int spread = 0; spread < WW_SPREADS; spread++) {
            polars->in[mean][spread] =
                mean_headway(steady, (float)mean * mean_wind_step_m_per_s, (float)spread);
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
    const ww_headway *lighter = &polars->in[(int)mean][(int)spread];
    const ww_headway *stronger = &polars->in[(int)mean + 1][(int)spread];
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
