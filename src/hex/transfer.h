// Moving values between two hex grids of different sizes over the same map.
#ifndef WW_HEX_TRANSFER_H
#define WW_HEX_TRANSFER_H

#include "base/arena.h"
#include "hex/problem.h"

typedef struct ww_transfer {
    ww_hex_grid from, to;
    // For each of the target's columns, by the parity of its row and then of the source's row.
    struct ww_column_taps *taps[2][2];
} ww_transfer;

// The caller checks whether the arena has failed.
ww_transfer ww_make_transfer(const ww_hex_grid *from, const ww_hex_grid *to, ww_arena *arena);

// To a grid half as fine. Each hex takes the mean of the two rows that it covers, so none is
// missed.
void ww_coarsen(const ww_transfer *transfer, const ww_months *from, ww_months *to);
void ww_coarsen_steady(const ww_transfer *transfer, const float *from, float *to);

// Adds the coarser grid's values to one tile of the finer. Returns the largest of them.
float ww_add_refined(const ww_transfer *transfer, const ww_months *from, ww_tile tile,
                     ww_months *to);

#endif
