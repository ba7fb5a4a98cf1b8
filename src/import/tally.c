#include "import/tally.h"

#include <string.h>

void ww_clear_tally(ww_tally *tally) {
    memset(tally, 0, sizeof *tally);
}

static int shade_of(int colour) {
    const ww_rgb_levels parts = ww_levels_of((uint32_t)colour);
    const int dropped = 8 - WW_SHADE_BITS;
    return ((parts.red >> dropped) << WW_SHADE_BITS | parts.green >> dropped) << WW_SHADE_BITS |
           parts.blue >> dropped;
}

void ww_tally_colour(ww_tally *tally, int colour, int weight) {
    ww_shade_votes *own = &tally->shades[colour == WW_CLEAR ? WW_SHADES : shade_of(colour)];
    own->colour = own->lead == 0 ? colour : own->colour;
    own->lead += own->colour == colour ? 1 : -1;
    own->weight += weight;
    tally->best = !tally->best || own->weight > tally->best->weight ? own : tally->best;
}

int ww_commonest_colour(const ww_tally *tally) {
    return tally->best ? tally->best->colour : WW_NO_COLOUR;
}

int ww_median_bin(const int *counts, int total) {
    int median = 0;
    for (int below = counts[0]; below < total - below; below += counts[median]) {
        median++;
    }
    return median;
}
