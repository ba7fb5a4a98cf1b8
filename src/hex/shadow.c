#include "hex/shadow.h"

enum {
    MOST_COARSE_HEXES = 10000,
    MOST_ROUGH_HEXES = 1000,
    MOST_CYCLES = 4
};

void ww_start_shadow(ww_shadow_work *work, ww_hexes *hexes, bool rough, ww_arena *scratch) {
    const double most_hexes = rough ? MOST_ROUGH_HEXES : MOST_COARSE_HEXES;
    const double scale = fmin(sqrt(most_hexes / (double)ww_hex_count(&hexes->grid)), 1);
    work->grid = hexes->grid;
    work->grid.columns = (int)fmax(ceil(scale * hexes->grid.columns), fmin(hexes->grid.columns, 2));
    work->grid.rows = (int)ceil(scale * hexes->grid.rows);
    work->solver = ww_hex_solver_create(&work->grid, scratch);
    ww_months **buffers[] = {&work->east, &work->north, &work->loss, &work->supply,
                             &work->level_lost};
    for (size_t i = 0; i < sizeof buffers / sizeof(ww_months **); i++) {
        *buffers[i] = WW_NEW(scratch, ww_months, ww_hex_count(&work->grid));
    }
    work->hexes = hexes;
}

// Reads the grid `from` at the centre of one of the hexes of `to`.
WW_INLINE ww_hex_blend blend_for(const ww_hex_grid *from, const ww_hex_grid *to, int column,
                                 int row) {
    return ww_hex_blend_at(
        from, (float)ww_hex_x(column, row) * ((float)from->columns / (float)to->columns),
        ((float)row + 0.5F) * ((float)from->rows / (float)to->rows));
}

static void solve_level_loss(ww_shadow_work *work, const ww_hex_problem *pass,
                             float land_drying_km) {
    const ww_hexes *hexes = work->hexes;
#pragma omp parallel for
    for (int row = 0; row < work->grid.rows; row++) {
        for (int column = 0; column < work->grid.columns; column++) {
            const size_t hex = ww_hex_index(&work->grid, column, row);
            const ww_hex_blend blend = blend_for(&hexes->grid, &work->grid, column, row);
            work->east[hex] = ww_blend_months(&blend, pass->east);
            work->north[hex] = ww_blend_months(&blend, pass->north);
            work->loss[hex] = ww_blend_months(&blend, pass->loss);
            work->supply[hex] =
                ww_all_year(ww_blend_value(&blend, hexes->relief.land) / land_drying_km);
        }
    }
    ww_hex_problem level = *pass;
    level.east = work->east;
    level.north = work->north;
    level.loss = work->loss;
    level.supply[0] = work->supply;
    level.x[0] = work->level_lost;
    ww_hex_solver_start(work->solver, &level);
    bool settled = false;
    for (int cycle = 0; cycle < MOST_CYCLES && !settled; cycle++) {
        settled = ww_hex_solver_improve(work->solver);
    }
}

WW_VECTORISED static void add_row(const ww_shadow_work *work, const ww_months *lost, float share,
                                  int row) {
    // Copies, since a store of bytes could change anything that is read through a pointer.
    const ww_hex_grid fine = work->hexes->grid;
    const ww_hex_grid coarse = work->grid;
    ww_shadow *restrict shadow = work->hexes->shadow;
    // One less than the whole, so that two passes' roundings cannot overflow.
    const float steps = share * (WW_WHOLE_SHADOW - 1);
    for (int column = 0; column < fine.columns; column++) {
        const size_t hex = ww_hex_index(&fine, column, row);
        const ww_hex_blend blend = blend_for(&coarse, &fine, column, row);
        const ww_months level = ww_blend_months(&blend, work->level_lost);
        int32_t added[WW_MONTHS];
        WW_EACH_LANE(m) {
            const float and_a_half = steps * ww_clamp(lost[hex].in[m] - level.in[m], 0, 1) + 0.5F;
            added[m] = (int32_t)and_a_half;
        }
        WW_EACH_MONTH(m) {
            shadow[hex].in[m] += (uint8_t)added[m];
        }
    }
}

void ww_add_shadow(ww_shadow_work *work, const ww_hex_problem *pass, float land_drying_km,
                   float share) {
    solve_level_loss(work, pass, land_drying_km);
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < work->hexes->grid.rows; row++) {
        add_row(work, pass->x[0], share, row);
    }
}
