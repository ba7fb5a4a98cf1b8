// Weighs each region's likeness to a sea: large, blue, calm, even, along the map's edge, and
// bounded by something stronger than any border within it.
#include "import/coast/painting.h"

static const float least_area_share = 0.01F;

// As a logarithm of odds against there being no sea. The weights are rounded from a logistic
// regression over maps in some thirty styles.
static float sea_score(const ww_region *own, const ww_region *whole, ww_span life) {
    const ww_basin *mean = &own->mean;
    const float area_share = mean->area / whole->mean.area;
    const float rest_share = 1 - area_share;
    const float blue = ww_blueness(mean->colour);
    const float bluer = (blue - ww_blueness(whole->mean.colour)) / rest_share;
    const float rest_clutter = (whole->mean.clutter - area_share * mean->clutter) / rest_share;
    const struct {
        float weight, value;
    } signs[] = {
        {3, ww_log(area_share)},
        {2.5F, ww_log(rest_share)},
        {2, ww_smoothstep(-15, 25, blue)},
        {3, ww_soft_clamp(bluer / 30, 1)},
        {1.2F, ww_soft_clamp(ww_log((ww_max(rest_clutter, 0) + 2) / (mean->clutter + 2)), 1.5F)},
        {0.5F, mean->rim / whole->mean.rim},
        {-2, ww_log(1 + own->colour_variance / 200)},
        {0.9F, ww_log((own->strength + 3) / 50)},
        {1.3F, ww_log((life.high + 3) / (life.low + 3))},
        {1.2F, ww_log(1 + own->perimeter / sqrtf(mean->area))},
        {-1.4F, ww_log(1 + 300 * own->symbols / mean->area)},
    };
    float score = 3;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        score += signs[i].weight * signs[i].value;
    }
    return score;
}

// The strengths of border between which a region keeps about its size.
static ww_span life_of(const ww_regions *regions, int level, int region) {
    const float growth = 1.25F;
    const float area = regions->areas[level][region];
    int first = level;
    int last = level;
    while (first > 0 && growth * regions->areas[first - 1][region] > area) {
        first--;
    }
    while (last < WW_MERGE_LEVELS &&
           regions->areas[last][regions->at[last][region]] < growth * area) {
        last++;
    }
    return (ww_span){ww_level_strength(first), ww_level_strength(last)};
}

// A seed is named by its calmest basin, which is then its heart.
static int calmest_basin(const ww_basins *basins, const int *region_of, int region) {
    int calmest = region;
    for (int i = 0; i < basins->count; i++) {
        if (region_of[i] == region && basins->all[i].clutter < basins->all[calmest].clutter) {
            calmest = i;
        }
    }
    return calmest;
}

// Of the regions that hold basin `within`, unless it is -1, and none of the `barred` basins.
static ww_seed best_region(const ww_segmentation *work, int within, const uint8_t *barred) {
    const ww_basins *basins = &work->basins;
    ww_arena *arena = &work->coast->arena;
    ww_region *regions = WW_NEW(arena, ww_region, basins->count);
    int *all_one = WW_NEW(arena, int, basins->count);
    ww_seed best = {0, -1, -INFINITY};
    if (arena->failed) {
        return best;
    }
    ww_measure_regions(basins, all_one, regions);
    const ww_region whole = regions[0];
    for (int level = 0; level < WW_MERGE_LEVELS; level++) {
        const int *region_of = work->regions.at[level];
        ww_measure_regions(basins, region_of, regions);
        for (int i = 0; i < basins->count; i++) {
            regions[region_of[i]].mean.area *= (float)!barred[i];
        }
        for (int i = 0; i < basins->count; i++) {
            const float area = regions[i].mean.area;
            if ((within < 0 ? area > least_area_share * basins->area
                            : area > 0 && region_of[within] == i) &&
                area < (1 - least_area_share) * basins->area) {
                const float score =
                    sea_score(&regions[i], &whole, life_of(&work->regions, level, i));
                best = score > best.score ? (ww_seed){level, i, score} : best;
            }
        }
    }
    if (best.basin >= 0) {
        // The last regions that it took in are the least sure.
        const float area = work->regions.areas[best.level][best.basin];
        while (best.level > 0 && work->regions.areas[best.level - 1][best.basin] > 0.8F * area &&
               (within < 0 || work->regions.at[best.level - 1][within] == best.basin)) {
            best.level--;
        }
        best.basin = calmest_basin(basins, work->regions.at[best.level], best.basin);
    }
    return best;
}

// A point of land on the seed's open part rules it out, unless a point of sea confirms it. One
// among edges means only an islet.
static bool is_denied(const ww_segmentation *work, ww_seed seed) {
    const ww_basins *basins = &work->basins;
    const int *region_of = work->regions.at[seed.level];
    const int region = region_of[seed.basin];
    double clutter = 0;
    for (int i = 0; i < basins->count; i++) {
        clutter += region_of[i] == region ? basins->all[i].area * basins->all[i].clutter : 0;
    }
    clutter /= work->regions.areas[seed.level][region];
    bool says[2] = {false, false};
    for (int i = 0; i < work->coast->hint_count; i++) {
        const int basin = work->hint_basins[i];
        const bool is_land = work->coast->hints[i].is_land;
        says[is_land] |= region_of[basin] == region &&
                         (!is_land || basins->all[basin].clutter < 1.5 * clutter + 1);
    }
    return says[true] && !says[false];
}

ww_seed ww_choose_seed(const ww_segmentation *work, int within) {
    const ww_coast *coast = work->coast;
    uint8_t *barred = WW_NEW(&work->coast->arena, uint8_t, work->basins.count);
    ww_seed best = best_region(work, within, barred);
    if (best.basin >= 0 && is_denied(work, best)) {
        for (int i = 0; i < coast->hint_count; i++) {
            barred[work->hint_basins[i]] |= coast->hints[i].is_land;
        }
        best = best_region(work, within, barred);
    }
    // Round a layer of land alone, the sea is what is transparent.
    const float least_score = work->basins.clear_share > 0.3F ? 7.5F : 0;
    return within >= 0 || best.score > least_score ? best : (ww_seed){0, -1, least_score};
}

ww_seed ww_choose_rival(const ww_segmentation *work) {
    uint8_t *barred = WW_NEW(&work->coast->arena, uint8_t, work->basins.count);
    for (int i = 0; barred && i < work->basins.count; i++) {
        barred[i] = !work->is_land[i] && ww_is_in_seed(work, i);
    }
    const ww_seed best = best_region(work, -1, barred);
    const bool rivals = best.basin >= 0 && work->is_land[best.basin] &&
                        best.score > work->seed.score - WW_DOUBTFUL_SCORE;
    return rivals ? best : (ww_seed){0, -1, 0};
}
