// What the ground does to the wind at 10 m alone. The layer rides over a rough ridge and reaches
// the ground in the gaps beside it, the more so in high country. Three light winds are added, each
// in proportion to a slope: cooled air drains downhill, air that a range dams circles it as it
// would a high, and a breeze blows toward heated land.
#include "hex/work.h"

static const float steepest_drainage = 0.04F; // a steeper slope drains no faster
static const float no_drainage_sun = 0.17F;   // on the scale of surface_heating()
static const float no_breeze_sun = -0.2F;
static const float sea_breeze_km_m_per_s = 630; // per unit of heating, and of land's share per km
static const float barrier_wind_m_per_s = 54;   // per unit of a range's slope, at a pole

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

// What a span's ground does to the wind in any month.
typedef struct ground {
    ww_slopes downhill, up_range, inland;
    float exposure[WW_TILE_HEXES], drainage_m_per_s[WW_TILE_HEXES];
} ground;

WW_INLINE void describe_ground(const ww_hex_work *work, const ww_hex_span *span,
                               const ww_slope_weights *weights, ground *under) {
    const ww_constants *k = work->inputs->constants;
    const ww_relief relief = *work->relief;
    const ww_stencil stencil = ww_stencil_of(span, weights);
    ww_find_slopes(span, &stencil, relief.mean[WW_SLOPE_M], -1, &under->downhill);
    ww_find_slopes(span, &stencil, relief.mean[WW_RANGE_M], 1, &under->up_range);
    ww_find_slopes(span, &stencil, relief.mean[WW_BROAD_LAND], 1000, &under->inland);
    const float funnelling = (float)work->inputs->params->funnelling;
    const float drainage_m_per_s = (float)work->inputs->params->speeding * k->drainage_m_per_s;
    const float most_e_folds = 1.2F; // the wind at 10 m can be no more than the layer's
    const size_t first = span->hex;
    WW_EACH_HEX(i, span) {
        const size_t hex = first + i;
        const float ridge_m = relief.mean[WW_SLOPE_M][hex] - relief.mean[WW_SURROUNDINGS_M][hex];
        const float plateau_m = relief.mean[WW_RANGE_M][hex] - relief.base_m[hex];
        const float e_folds = k->plateau_exposure_per_km * ww_soft_clamp(plateau_m * 0.001F, 2) -
                              k->ridge_shelter_per_km * ww_soft_clamp(ridge_m * 0.001F, 1);
        const float slope = ww_length(under->downhill.east[i], under->downhill.north[i]);
        under->exposure[i] =
            ww_exp(funnelling * ww_min(e_folds, ww_soft_clamp(e_folds, most_e_folds)));
        under->drainage_m_per_s[i] = drainage_m_per_s / ww_length(1, slope / steepest_drainage);
    }
}

// The layer's drag is linear in the wind, but real drag grows with its square and bounds a jet.
WW_INLINE float bounded_share(float m_per_s, float open_m2_per_s2) {
    const float most_gain = 1.7F;
    const float light_m_per_s = 2;
    const float excess = ww_max(m_per_s - sqrtf(open_m2_per_s2), 0);
    const float most2 = ww_square(most_gain) * (open_m2_per_s2 + ww_square(light_m_per_s));
    return 1 - excess * (1 - sqrtf(most2 / (most2 + excess * excess))) / (m_per_s + WW_NEGLIGIBLE);
}

WW_VECTORISED void ww_find_surface_wind(const ww_hex_work *work, const float *surface_share,
                                        int row, ww_hex_wind wind) {
    const ww_hex_params *params = work->inputs->params;
    const ww_hex_wind departure = work->heading;
    const float breeze_km_m_per_s = (float)params->speeding * sea_breeze_km_m_per_s;
    const float circling_m_per_s =
        barrier_wind_m_per_s * (float)(params->turning * ww_spin_sign(work->inputs->planet) *
                                       sin(ww_hex_lat_deg(work->grid, row) * WW_RAD_PER_DEG));
    const ww_months sun = surface_heating(work, row);
    const ww_slope_weights weights = ww_hex_slope_weights(work->grid, row);
    ww_resample_wind_row(&work->resampler, work->inputs->globe, row, wind);
    WW_EACH_SPAN(span, work->grid, row) {
        ground under;
        describe_ground(work, &span, &weights, &under);
        for (int i = 0; i < span.count; i++) {
            const size_t hex = span.hex + i;
            const float share = surface_share[hex];
            WW_EACH_LANE(m) {
                const float open_u = wind.u[hex].in[m];
                const float open_v = wind.v[hex].in[m];
                const float u = under.exposure[i] * (open_u + share * departure.u[hex].in[m]);
                const float v = under.exposure[i] * (open_v + share * departure.v[hex].in[m]);
                const float felt =
                    bounded_share(ww_length(u, v), open_u * open_u + open_v * open_v);
                const float drains = under.drainage_m_per_s[i] * (no_drainage_sun - sun.in[m]);
                const float blows = breeze_km_m_per_s * (sun.in[m] - no_breeze_sun);
                wind.u[hex].in[m] = felt * u + drains * under.downhill.east[i] +
                                    blows * under.inland.east[i] -
                                    circling_m_per_s * under.up_range.north[i];
                wind.v[hex].in[m] = felt * v + drains * under.downhill.north[i] +
                                    blows * under.inland.north[i] +
                                    circling_m_per_s * under.up_range.east[i];
            }
        }
    }
}
