// Before it traces a coast, the generator adds a point halfway between neighbours that lie on the
// same side of it and over a spacing apart. The coast is far straighter with those points.
#ifndef WW_IO_READ_AZGAAR_SHORE_H
#define WW_IO_READ_AZGAAR_SHORE_H

#include "io/read/azgaar/azgaar.h"

enum {
    WW_MOST_MIDPOINTS = 4
};

typedef struct ww_shore_cell {
    bool on_shore;
    uint8_t midpoints;
    int partners[WW_MOST_MIDPOINTS]; // the cells at the other ends
} ww_shore_cell;

static inline bool ww_is_azgaar_land(const ww_azgaar_cell *cell) {
    return cell->level >= WW_AZGAAR_LOWEST_LAND;
}

// `shore` has a zeroed item for each cell.
void ww_find_azgaar_shore(const ww_azgaar_world *world, ww_shore_cell *shore);

#endif
