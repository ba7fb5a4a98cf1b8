// What the ground does to the wind at 10 m alone. The layer rides over a rough ridge and reaches
// the ground in the gaps beside it, the more so in high country. Three light winds are added, each
// in proportion to a slope: cooled air drains downhill, air that a range dams circles it as it
// would a high, and a breeze blows toward heated land.
#include "base/planet.h"
#include "hex/work.h"

static const float steepest_drainage = 0.04F; // a steeper slope drains no faster
static const float no_drainage_sun = 0.17F;   // on the scale of surface_heating()
static const float no_breeze_sun = -0.2F;
static const float sea_breeze_km_m_per_s = 630; // per unit of heating, and of land's share per km
static const float barrier_wind_m_per_s = 54;   // per unit of a range's slope, at a pole

typedef struct slopes {
    ww_slope *downhill, *up_range, *inland;
} slopes;

// How strongly a row's ground heats the air, by the height of the noon sun: from -0.3 in a polar
// night to 0.13 under the sun.
static ww_months surface_heating(const ww_hex_work *work, int row) {
    const float neutral_sun = 0.85F; // the sine of its height
    const float most = 0.3F;
    const double lat_rad = ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG;
    ww_months heating;
    WW_EACH_MONTH(m) {
        const double sun = cos(lat_rad - ww_sun_in_month(work->inputs->planet, m).declination_rad);
        heating.in[m] = ww_soft_clamp((float)sun - neutral_sun, most);
    }
    return heating;
}

static float exposure_of(const ww_hex_work *work, size_t hex) {
    const ww_constants *k = work->inputs->constants;
    float *const *mean = work->relief->mean;
    const float ridge_m = mean[WW_SLOPE_M][hex] - mean[WW_SURROUNDINGS_M][hex];
    const float plateau_m = mean[WW_RANGE_M][hex] - work->relief->base_m[hex];
    const float e_folds = k->plateau_exposure_per_km * ww_soft_clamp(plateau_m / 1000, 2) -
                          k->ridge_shelter_per_km * ww_soft_clamp(ridge_m / 1000, 1);
    // The wind at 10 m can be no more than the layer's.
    const float most_e_folds = 1.2F;
    return ww_exp((float)work->inputs->params->funnelling *
                  ww_min(e_folds, ww_soft_clamp(e_folds, most_e_folds)));
}

// The layer's drag is linear in the wind, but real drag grows with its square and bounds a jet.
WW_INLINE float bounded_share(float m_per_s, float open_m_per_s) {
    const float most_gain = 1.7F;
    const float light_m_per_s = 2;
    const float excess = ww_max(m_per_s - open_m_per_s, 0);
    const float kept = ww_soft_clamp(excess, most_gain * ww_length(open_m_per_s, light_m_per_s));
    return 1 - (excess - kept) / (m_per_s + WW_NEGLIGIBLE);
}

WW_VECTORISED static void add_to_row(const ww_hex_work *work, const slopes *of, int row,
                                     const ww_months *open_m_per_s, ww_hex_wind wind) {
    const ww_constants *k = work->inputs->constants;
    const ww_hex_params *params = work->inputs->params;
    const float speeding = (float)params->speeding;
    const float circling_m_per_s =
        barrier_wind_m_per_s * (float)(params->turning * ww_spin_sign(work->inputs->planet) *
                                       sin(ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG));
    const ww_months sun = surface_heating(work, row);
    const size_t first = ww_hex_index(work->grid, 0, row);
    for (size_t hex = first; hex < first + work->grid->columns; hex++) {
        const float exposure = exposure_of(work, hex);
        const ww_slope down = of->downhill[hex];
        const ww_slope range = of->up_range[hex];
        const ww_slope ashore = of->inland[hex];
        const float drainage_m_per_s =
            speeding * k->drainage_m_per_s /
            ww_length(1, ww_length(down.east, down.north) / steepest_drainage);
        WW_EACH_LANE(m) {
            const float drains = drainage_m_per_s * (no_drainage_sun - sun.in[m]);
            const float blows = speeding * sea_breeze_km_m_per_s * (sun.in[m] - no_breeze_sun);
            const float felt =
                exposure * bounded_share(exposure * ww_length(wind.u[hex].in[m], wind.v[hex].in[m]),
                                         open_m_per_s[hex].in[m]);
            wind.u[hex].in[m] = felt * wind.u[hex].in[m] + drains * down.east +
                                blows * ashore.east - circling_m_per_s * range.north;
            wind.v[hex].in[m] = felt * wind.v[hex].in[m] + drains * down.north +
                                blows * ashore.north + circling_m_per_s * range.east;
        }
    }
}

bool ww_add_local_winds(const ww_hex_work *work, const ww_months *open_m_per_s, ww_hex_wind wind) {
    const size_t count = ww_hex_count(work->grid);
    ww_arena arena = {0};
    const slopes of = {WW_NEW(&arena, ww_slope, count), WW_NEW(&arena, ww_slope, count),
                       WW_NEW(&arena, ww_slope, count)};
    const bool ready = !arena.failed;
    if (ready) {
        ww_find_slopes(work->grid, work->relief->mean[WW_SLOPE_M], -1, of.downhill);
        ww_find_slopes(work->grid, work->relief->mean[WW_RANGE_M], 1, of.up_range);
        ww_find_slopes(work->grid, work->relief->mean[WW_BROAD_LAND], 1000, of.inland);
#pragma omp parallel for schedule(dynamic, 8)
        for (int row = 0; row < work->grid->rows; row++) {
            add_to_row(work, &of, row, open_m_per_s, wind);
        }
    }
    ww_arena_free(&arena);
    return ready;
}
