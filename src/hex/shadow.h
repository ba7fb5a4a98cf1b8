// The rain shadow. A rain pass finds all that the air has lost, to high ground and to mere distance
// over land. The balance is linear, so the second part can be solved alone and taken away; and that
// part is so smooth that a coarse grid will do.
#ifndef WW_HEX_SHADOW_H
#define WW_HEX_SHADOW_H

#include "hex/hexes.h"
#include "hex/solver.h"

typedef struct ww_shadow_work {
    ww_hexes *hexes;  // takes the result
    ww_hex_grid grid; // the coarse one
    ww_hex_solver *solver;
    ww_months *east, *north, *loss, *supply, *level_lost;
} ww_shadow_work;

// The caller checks whether the arena has failed.
void ww_start_shadow(ww_shadow_work *work, ww_hexes *hexes, bool rough, ww_arena *scratch);

// Adds `share` of the shadow in a rain pass's solved problem.
void ww_add_shadow(ww_shadow_work *work, const ww_hex_problem *pass, float land_drying_km,
                   float share);

#endif
