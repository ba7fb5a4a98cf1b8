// Agglomerative clustering of basins, by the mean strength of the border between two regions. A gap
// in a long line hardly lowers that mean, so regions do not leak through it.
#include <string.h>

#include "import/coast/painting.h"

enum {
    ROUNDS_PER_LEVEL = 2
};

int ww_join_borders(ww_border *borders, int count, int *slots) {
    const uint32_t slot_count = 2 * (uint32_t)count;
    memset(slots, -1, slot_count * sizeof *slots);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const ww_border own = borders[i];
        const int low = own.sides[own.sides[0] > own.sides[1]];
        const int high = own.sides[own.sides[0] < own.sides[1]];
        if (own.sides[0] == own.sides[1]) {
            continue;
        }
        uint32_t slot = ((uint32_t)low * 2654435761U + (uint32_t)high * 40503U) % slot_count;
        while (slots[slot] >= 0 &&
               (borders[slots[slot]].sides[0] != low || borders[slots[slot]].sides[1] != high)) {
            slot = (slot + 1) % slot_count;
        }
        if (slots[slot] < 0) {
            slots[slot] = kept;
            borders[kept++] = (ww_border){{low, high}, own.length, own.strength};
        } else {
            ww_border *joined = &borders[slots[slot]];
            joined->length += own.length;
            joined->strength = ww_mix(joined->strength, own.strength, own.length / joined->length);
        }
    }
    return kept;
}

typedef struct merging {
    int count, border_count;
    ww_border *borders;
    int *slots;
    int *parents;
    int *weakest; // each region's border, or -1
    float *areas;
} merging;

static int root_of(const merging *work, int basin) {
    while (work->parents[basin] != basin) {
        basin = work->parents[basin] = work->parents[work->parents[basin]];
    }
    return basin;
}

// Each region joins the one across its weakest border, if that is the larger.
static void merge_round(merging *work, float limit) {
    memset(work->weakest, -1, (size_t)work->count * sizeof *work->weakest);
    for (int i = 0; i < work->border_count; i++) {
        for (int side = 0; side < 2 && work->borders[i].strength <= limit; side++) {
            int *weakest = &work->weakest[work->borders[i].sides[side]];
            if (*weakest < 0 || work->borders[i].strength < work->borders[*weakest].strength) {
                *weakest = i;
            }
        }
    }
    for (int own = 0; own < work->count; own++) {
        if (work->weakest[own] >= 0) {
            const int *sides = work->borders[work->weakest[own]].sides;
            const int other = root_of(work, sides[sides[0] == own]);
            if (other != own && work->areas[other] >= work->areas[own]) {
                work->parents[own] = other;
                work->areas[other] += work->areas[own];
            }
        }
    }
    for (int i = 0; i < work->border_count; i++) {
        int *sides = work->borders[i].sides;
        sides[0] = root_of(work, sides[0]);
        sides[1] = root_of(work, sides[1]);
    }
    work->border_count = ww_join_borders(work->borders, work->border_count, work->slots);
}

ww_regions ww_merge_basins(ww_arena *arena, const ww_basins *basins, const uint8_t *sides) {
    const int count = basins->count;
    merging work = {count,
                    0,
                    WW_NEW(arena, ww_border, basins->border_count),
                    WW_NEW(arena, int, 2 * basins->border_count),
                    WW_NEW(arena, int, count),
                    WW_NEW(arena, int, count),
                    WW_NEW(arena, float, count)};
    int *names = WW_NEW(arena, int, WW_MERGE_LEVELS *count);
    float *areas = WW_NEW(arena, float, WW_MERGE_LEVELS *count);
    ww_regions regions = {0};
    if (arena->failed) {
        return regions;
    }
    for (int i = 0; i < basins->border_count; i++) {
        const ww_border *border = &basins->borders[i];
        if (!sides || sides[border->sides[0]] == sides[border->sides[1]]) {
            work.borders[work.border_count++] = *border;
        }
    }
    for (int i = 0; i < count; i++) {
        work.parents[i] = i;
        work.areas[i] = basins->all[i].area;
    }
    for (int level = 0; level < WW_MERGE_LEVELS; level++) {
        for (int round = 0; round < ROUNDS_PER_LEVEL; round++) {
            merge_round(&work, ww_level_strength(level));
        }
        regions.at[level] = names + level * count;
        regions.areas[level] =
            memcpy(areas + level * count, work.areas, (size_t)count * sizeof *areas);
        for (int i = 0; i < count; i++) {
            regions.at[level][i] = root_of(&work, i);
        }
    }
    return regions;
}

void ww_measure_regions(const ww_basins *basins, const int *region_of, ww_region *regions) {
    memset(regions, 0, (size_t)basins->count * sizeof *regions);
    for (int i = 0; i < basins->count; i++) {
        const ww_basin *own = &basins->all[i];
        ww_region *region = &regions[region_of[i]];
        ww_basin *mean = &region->mean;
        mean->area += own->area;
        mean->rim += own->rim;
        const float share = own->area / ww_max(mean->area, 1);
        region->colour_variance = (1 - share) * (region->colour_variance +
                                                 share * ww_colour_gap2(own->colour, mean->colour));
        for (int axis = 0; axis < WW_COLOUR_AXES; axis++) {
            mean->colour[axis] = ww_mix(mean->colour[axis], own->colour[axis], share);
        }
        mean->clutter = ww_mix(mean->clutter, own->clutter, share);
    }
    for (int i = 0; i < basins->border_count; i++) {
        const ww_border *border = &basins->borders[i];
        for (int side = 0; side < 2 && region_of[border->sides[0]] != region_of[border->sides[1]];
             side++) {
            ww_region *region = &regions[region_of[border->sides[side]]];
            const bool is_small =
                regions[region_of[border->sides[!side]]].mean.area < basins->area / 2000;
            region->symbols += is_small ? border->length : 0;
            region->perimeter += border->length;
            region->strength =
                ww_mix(region->strength, border->strength, border->length / region->perimeter);
        }
    }
}
