// A mountainous part of the planet, with its observed yearly rain or its observed wind.
#ifndef WW_CALIBRATE_REGION_H
#define WW_CALIBRATE_REGION_H

#include "probe.h"
#include "tally.h"
#include "world/core/world.h"

// One cell of an observed wind. A shore belongs to neither surface.
typedef struct wind_cell {
    int surface;
    bool scored;
} wind_cell;

typedef struct region {
    const char *heights_path;
    bool left_out;
    series rain_mm; // empty in a region that has wind
    series u_m_per_s, v_m_per_s;
    wind_cell *cells;
    ww_wind *seen_fine;
} region;

// A region's worlds. One with wind has a second, under the observed wind's broad part.
typedef struct region_worlds {
    ww_world *under[WINDS];
} region_worlds;

// `text` reads HEIGHTS[,FILE.nc[,RAIN_VARIABLE]], and must outlive the region.
ww_status read_region(char *text, region *place, ww_arena *arena, ww_error *error);

// The first call also sorts the cells of an observed wind into land and sea.
ww_status open_region(region *place, const char *planet_path, region_worlds *worlds,
                      ww_arena *arena, ww_error *error);

// Of computed worlds. The winds are judged together, as one field.
void compare_region_rain(const region *place, const probe *model, region_score *score,
                         misfit *result);
void compare_region_winds(const region *places, const region_worlds *worlds, int count,
                          misfit *result);
void print_regions(const region *places, int count, const misfit *result);

#endif
