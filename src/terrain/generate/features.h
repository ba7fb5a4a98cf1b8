// What gives a mass of land its character: ranges that run on out to sea as peninsulas and arcs of
// islands, gulfs that reach inland between them, and islands offshore.
#ifndef WW_TERRAIN_GENERATE_FEATURES_H
#define WW_TERRAIN_GENERATE_FEATURES_H

#include "terrain/generate/design.h"

// Reshapes `inland`, and returns the ranges' crests, from 0 to 1. Check `arena->failed`.
ww_plane ww_add_features(const ww_design *design, const ww_plane *inland, ww_arena *arena);

#endif
