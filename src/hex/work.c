#include "hex/work.h"

enum {
    MOST_CYCLES = 200
};

void ww_settle(ww_hex_work *work, ww_hex_problem problem) {

    const ww_hex_inputs *inputs = work->inputs;
    if (inputs->oracle) {
        work->steady &= inputs->oracle(work->grid, &problem);
        return;
    }

    ww_hex_solver_start(work->solver, &problem);
    bool settled = false;
    for (int cycle = 0; cycle < MOST_CYCLES && !settled && !work->cancelled; cycle++) {
        const double share_done = (work->solved + cycle / (cycle + 3.0)) / work->to_solve;
        work->cancelled = ww_report(inputs->progress, "wind and rain over the terrain", share_done,
                                    NULL) != WW_OK;
        settled = work->cancelled || ww_hex_solver_improve(work->solver) || inputs->rough;
    }
    work->steady &= settled;
    work->solved++;
}
