#include "import/coast/coast.h"

// Land is whatever is opaque and not blue.
ww_status ww_read_painted_coast(ww_coast *coast) {
    for (size_t pixel = 0; pixel < ww_grid_cells(&coast->land); pixel++) {
        const unsigned char *rgba = coast->picture->rgba + 4 * pixel;
        coast->land.classes[pixel] = rgba[3] >= WW_HALF_OPAQUE && rgba[2] <= rgba[0] + 20;
    }
    return WW_OK;
}
