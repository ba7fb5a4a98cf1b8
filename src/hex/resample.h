// The globe's fields at the hexes' centres.
#ifndef WW_HEX_RESAMPLE_H
#define WW_HEX_RESAMPLE_H

#include "base/arena.h"
#include "globe/globe.h"
#include "hex/grid.h"

typedef struct ww_resampler {
    const ww_hex_grid *grid;
    ww_spline *lon_splines[2]; // for each column of the even and the odd rows
} ww_resampler;

// The caller checks whether the arena has failed.
ww_resampler ww_make_resampler(const ww_hex_grid *grid, ww_arena *arena);

// `to` is the whole grid's array in both.
void ww_resample_row(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                     int row, ww_months *to);
void ww_resample(const ww_resampler *resampler, const ww_field *field, ww_field_kind kind,
                 ww_months *to);

// Lays a wind that is finer than the globe's cells over `u` and `v`. `given` may be NULL.
void ww_resample_given_wind(const ww_hex_grid *grid, const ww_wind_grid *given, ww_months *u,
                            ww_months *v);

#endif
