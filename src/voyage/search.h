// The earliest day on which a ship can be in each pool, by Dijkstra's method.
#ifndef WW_VOYAGE_SEARCH_H
#define WW_VOYAGE_SEARCH_H

#include "base/maths.h"
#include "voyage/pilot.h"
#include "voyage/ports.h"

typedef struct ww_search {
    const ww_pilot *pilot;
    int month;
    float *days;      // of each pool
    int *came_from;   // a pool, or WW_NO_POOL if the ship came straight from the port
    uint8_t *settled; // whether it was reached
    ww_heap queue;
} ww_search;

// Makes room, which any number of searches can then use in turn. False when out of memory.
bool ww_prepare_search(ww_search *search, const ww_pilot *pilot, ww_arena *arena);

// Stops at the pool `goal`, which may be WW_NO_POOL, or after `most_days`. From an icebound port
// it reaches nothing.
void ww_run_search(ww_search *search, const ww_port *from, int month, int goal, double most_days);

bool ww_is_port_icebound(const ww_pilot *pilot, const ww_port *port, int month);

#endif
