// The model's side of a comparison: its worlds, and what they have at an observed point.
#ifndef WW_CALIBRATE_PROBE_H
#define WW_CALIBRATE_PROBE_H

#include "climate/sample.h"
#include "observed.h"

// The hexes cost more than the globe, and do nearly the same to a slightly different globe.
typedef enum depth {
    WHOLE_MODEL,
    NOTING_HEXES, // the whole model, which also leaves in each point what the hexes did there
    GLOBE_ALONE   // the globe, and what was noted
} depth;

typedef struct probe {
    const ww_world *world;
    const ww_world *planet; // whose globe it has
    depth how;
} probe;

// An empty world, and one with its terrain built. `planet_path` may be NULL.
ww_status create_world(ww_world **world, ww_error *error);
ww_status open_world(const char *path, const char *planet_path, ww_world **world, ww_error *error);

ww_ground ground_of(const ww_world *world, const record *point);

// Only its months are set.
ww_climate climate_of(const probe *model, const record *point);

#endif
