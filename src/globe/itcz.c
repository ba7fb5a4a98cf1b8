// The intertropical convergence zone at each longitude. It follows the sun a little over sea and
// far over large land, and leans toward the warmer sea.
#include "globe/planet.h"

static const float over_sea_deg = 5.2F; // at midsummer
static const float over_land_deg = 18.3F;
static const float lean_deg_per_k = 3.7F;
static const float heated_lat_deg = 21; // the middle of the land that can draw the zone out
static const float heated_width_deg = 9;
static const float whole_pull_land = 0.8F; // share
static const float sea_lat_deg = 8;
static const float most_lean_deg = 3;
static const float smoothing_deg = 10;

typedef struct flank {
    float land;
    ww_months sea_k;
} flank;

static flank survey_flank(const ww_planet *planet, int side, int column) {
    flank sum = {0};
    float land_weight = 0;
    float sea_weight = 0;
    for (int row = side * WW_GLOBE_ROWS / 2; row < (side + 1) * WW_GLOBE_ROWS / 2; row++) {
        const int cell = row * WW_GLOBE_COLUMNS + column;
        const float lat_deg = fabsf(ww_row_lat_deg(row));
        const float on_land = ww_gaussian(lat_deg - heated_lat_deg, heated_width_deg);
        const float on_sea = ww_gaussian(lat_deg - sea_lat_deg, sea_lat_deg);
        sum.land += on_land * planet->broad_land.at[cell];
        land_weight += on_land;
        sea_weight += on_sea;
        WW_EACH_MONTH(m) {
            sum.sea_k.in[m] +=
                on_sea * (1 - planet->surface.land.at[cell]) * ww_currents_k(planet, cell, m);
        }
    }
    sum.land /= land_weight;
    WW_EACH_MONTH(m) {
        sum.sea_k.in[m] /= sea_weight;
    }
    return sum;
}

static ww_months itcz_at_column(const ww_planet *planet, int column) {

    const flank flanks[2] = {survey_flank(planet, 0, column), survey_flank(planet, 1, column)};
    const float pull[2] = {ww_smoothstep(0, whole_pull_land, flanks[0].land),
                           ww_smoothstep(0, whole_pull_land, flanks[1].land)};
    ww_months lat_deg;
    WW_EACH_MONTH(m) {
        const float season = planet->globe->season.in[m];
        const float land = ww_mix(pull[1], pull[0], ww_smoothstep(-0.5F, 0.5F, season));
        const float lean_deg = lean_deg_per_k * (flanks[0].sea_k.in[m] - flanks[1].sea_k.in[m]);
        lat_deg.in[m] = season * ww_mix(over_sea_deg, over_land_deg, land) +
                        (1 - land) * ww_soft_clamp(lean_deg, most_lean_deg);
    }
    return lat_deg;
}

void ww_update_itcz(ww_planet *planet) {
    ww_months rough_deg[WW_GLOBE_COLUMNS];
#pragma omp parallel for
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        rough_deg[column] = itcz_at_column(planet, column);
    }
    const int reach = (int)(3 * smoothing_deg / WW_GLOBE_CELL_DEG);
#pragma omp parallel for
    for (int column = 0; column < WW_GLOBE_COLUMNS; column++) {
        ww_months sum = {0};
        float total = 0;
        for (int steps = -reach; steps <= reach; steps++) {
            const float weight = ww_gaussian((float)steps * WW_GLOBE_CELL_DEG, smoothing_deg);
            total += weight;
            WW_EACH_MONTH(m) {
                sum.in[m] += weight * rough_deg[ww_cell_east(column, steps)].in[m];
            }
        }
        WW_EACH_MONTH(m) {
            planet->globe->itcz_lat_deg[column].in[m] = sum.in[m] / total;
        }
    }
}
