#include "hex/work.h"

enum {
    MOST_CYCLES = 200
};

static void take_inflow_at(const ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first,
                           int column, int row, ww_side side) {
    // To the middle of each side, in hex widths and in rows.
    static const double east[WW_SIDES] = {-0.5, 0.5, -0.25, 0.25, -0.25, 0.25};
    static const double north[WW_SIDES] = {0, 0, 0.5, 0.5, -0.5, -0.5};
    const ww_hex_grid *grid = work->grid;
    const ww_bounds bounds = grid->bounds;
    const ww_hex_blend blend =
        ww_hex_blend_of_place(&work->outer->grid,
                              ww_hex_lat_deg(grid, row) +
                                  north[side] * (bounds.north_deg - bounds.south_deg) / grid->rows,
                              ww_hex_lon_deg(grid, column, row) +
                                  east[side] * (bounds.east_deg - bounds.west_deg) / grid->columns);
    const ww_months weight = ww_inflow_weight(grid, problem, column, row, side);
    for (int i = 0; i < problem->unknowns; i++) {
        const ww_months beyond = ww_blend_months(&blend, work->outer->of[first + i]);
        WW_EACH_LANE(m) {
            problem->supply[i][ww_hex_index(grid, column, row)].in[m] +=
                weight.in[m] * beyond.in[m];
        }
    }
}

void ww_take_inflow(const ww_hex_work *work, ww_hex_problem *problem, ww_unknown first) {
    const ww_hex_grid *grid = work->grid;
    // A narrower spread would only print the outer grid's coarseness along the edge.
    problem->spreads_over_edge =
        work->outer && problem->spread_km > ww_hex_dy_km(&work->outer->grid);
    for (int row = 0; row < grid->rows && work->outer; row++) {
        const int step = row == 0 || row == grid->rows - 1 ? 1 : grid->columns - 1;
        for (int column = 0; column < grid->columns; column += step) {
            const ww_neighbours around = ww_hex_neighbours(grid, column, row);
            for (ww_side side = 0; side < WW_SIDES; side++) {
                if (!around.inside[side]) {
                    take_inflow_at(work, problem, first, column, row, side);
                }
            }
        }
    }
}

static bool iterate(ww_hex_work *work, const ww_hex_problem *problem) {
    const ww_hex_inputs *inputs = work->inputs;
    ww_hex_solver_start(work->solver, problem);
    bool settled = false;
    for (int cycle = 0; cycle < MOST_CYCLES && !settled && !work->cancelled; cycle++) {
        const double share_done =
            work->kept ? 0 : (work->solved + cycle / (cycle + 3.0)) / work->to_solve;
        work->cancelled = ww_report(inputs->progress, "wind and rain over the terrain", share_done,
                                    NULL) != WW_OK;
        settled = work->cancelled || ww_hex_solver_improve(work->solver) || inputs->rough;
    }
    return settled;
}

void ww_settle(ww_hex_work *work, const ww_hex_problem *problem, ww_unknown first) {
    ww_hex_oracle *oracle = work->inputs->oracle;
    work->steady &= oracle ? oracle(work->grid, problem) : iterate(work, problem);
    work->solved++;
    for (int i = 0; i < problem->unknowns && work->kept; i++) {
        ww_months *sum = work->kept->of[first + i];
        for (size_t hex = 0; hex < ww_hex_count(work->grid); hex++) {
            WW_EACH_LANE(m) {
                sum[hex].in[m] += problem->x[i][hex].in[m];
            }
        }
    }
}
