#include "render/layers/sky/cloud_shapes.h"

#include "weather/weather.h"

enum {
    USE_GRAIN = 16,
    USE_WISPS = 32,
    USE_CELLS = 40,
    MOST_OCTAVES = 11
};

static const float WIDEST_KM = 170;

// Sums of the same octaves. The first two have a spread of about 1: deep cloud has most of it in
// the wide octaves, and cumulus in the narrow.
typedef struct grain_run {
    float deep[WW_AIR_BATCH], puffs[WW_AIR_BATCH];
    float relief[WW_AIR_BATCH]; // each octave as steep as the next
    float cells[WW_AIR_BATCH];  // low along the walls of a honeycomb
    float wisps[WW_AIR_BATCH];  // which the wind has combed out
} grain_run;

WW_INLINE float fade_in(const ww_cloud_grain *grain, float width_rad, float least_px) {
    return ww_smoothstep(least_px, 1.8F * least_px, width_rad / grain->pixel_rad);
}

WW_INLINE void billows(const ww_cloud_grain *grain, int use, float width_rad,
                       const ww_points *points, float *values) {
    ww_batch_noise(ww_batch_noise_seed(grain->seed, grain->day, use), width_rad, points, values);
}

// Real cumulus is mostly too small to see, so it is drawn at whatever size can be.
WW_INLINE float puff_weight(const ww_cloud_grain *grain, float width_rad) {
    const float least_px = 3;
    const float least_km = 1.6F;
    const float most_km = 45;
    const float wider_power = -0.22F;
    const float finer_power = 0.75F;
    const float ratio = width_rad / ww_clamp(least_px * grain->pixel_rad, least_km * grain->km_rad,
                                             most_km * grain->km_rad);
    return ww_pow(ratio, ratio > 1 ? wider_power : finer_power);
}

WW_INLINE void find_grain(const ww_cloud_grain *grain, const ww_points *points, grain_run *run) {
    const float deep_fall = 0.78F;
    float width_rad = WIDEST_KM * grain->km_rad;
    float deep_weight = sqrtf(1 - deep_fall * deep_fall);
    float puffs_variance = 0;
    for (int octave = 0; octave < MOST_OCTAVES && width_rad > grain->pixel_rad; octave++) {
        const float shown = fade_in(grain, width_rad, 1);
        const float puffs = shown * puff_weight(grain, width_rad);
        const float relief = shown * ww_pow(ww_min(width_rad / grain->pixel_rad, 100), 0.85F);
        float values[WW_AIR_BATCH];
        billows(grain, USE_GRAIN + octave, width_rad, points, values);
        WW_EACH_POINT(i, points->count) {
            run->deep[i] += shown * deep_weight * values[i];
            run->puffs[i] += puffs * values[i];
            run->relief[i] += relief * values[i];
        }
        puffs_variance += ww_square(puffs);
        deep_weight *= deep_fall;
        width_rad /= 2;
    }
    WW_EACH_POINT(i, points->count) {
        run->puffs[i] /= sqrtf(ww_max(puffs_variance, 2));
    }
}

WW_INLINE void find_cells(const ww_cloud_grain *grain, const ww_points *points, grain_run *run) {
    const float mean_size = 0.8F; // of noise whose spread is 1
    const float width_rad = ww_clamp(7 * grain->pixel_rad, 30 * grain->km_rad, 90 * grain->km_rad);
    const float shown = fade_in(grain, width_rad, 2.5F);
    billows(grain, USE_CELLS, width_rad, points, run->cells);
    WW_EACH_POINT(i, points->count) {
        run->cells[i] = shown * (ww_min(fabsf(run->cells[i]), 2 * mean_size) - mean_size);
    }
}

WW_INLINE void find_wisps(const ww_cloud_grain *grain, const ww_points *points, grain_run *run) {
    const int octaves = 3;
    float width_rad = 1.3F * WIDEST_KM * grain->km_rad;
    float weight = 0.7F;
    for (int octave = 0; octave < octaves; octave++) {
        const float shown = weight * fade_in(grain, width_rad, 2.5F);
        float values[WW_AIR_BATCH];
        billows(grain, USE_WISPS + octave, width_rad, points, values);
        WW_EACH_POINT(i, points->count) {
            run->wisps[i] += shown * values[i];
        }
        width_rad *= 0.45F;
        weight *= 0.66F;
    }
}

// 0 well below 0, and the value itself well above.
WW_INLINE float soft_excess(float value, float softness) {
    const float within = ww_clamp(value + softness, 0, 2 * softness);
    return within * within / (4 * softness) + ww_max(value - softness, 0);
}

// How much of each kind of grain frays a deck.
typedef struct fraying {
    float deep, puffs, cells, wisps;
} fraying;

static const fraying FRONTS = {0.3F, 0.05F, .wisps = 0.27F};
static const fraying TOWERS = {0.5F, .puffs = 0.11F};
static const fraying MOTTLING = {0.13F, .wisps = 0.12F};
static const fraying CUMULUS = {.puffs = 0.85F};
static const fraying SHEETS = {.puffs = 0.36F, .cells = 0.25F, .wisps = 0.2F};
static const fraying OPEN_CELLS = {.cells = -0.7F};

WW_INLINE float frayed(const fraying *by, const grain_run *run, int i) {
    return by->deep * run->deep[i] + by->puffs * run->puffs[i] + by->cells * run->cells[i] +
           by->wisps * run->wisps[i];
}

// From how far a deck is past its edge to an optical depth. Each pair is for pixels that show
// single clouds, and for those that each hold many.
typedef struct deck {
    float softness[2], depth[2];
    float most_excess;
} deck;

static const deck DEEP = {{0.2F, 0.55F}, {1.25F, 0.95F}, 4.5F};
static const deck LOW = {{0.2F, 0.75F}, {2.2F, 0.58F}, 2.2F};
static const deck CIRRUS = {{0.35F, 0.35F}, {0.25F, 0.34F}, 4};

WW_INLINE float depth_of(const deck *kind, float past_edge, float blur) {
    const float excess = soft_excess(past_edge, ww_mix(kind->softness[0], kind->softness[1], blur));
    return ww_mix(kind->depth[0], kind->depth[1], blur) * ww_soft_clamp(excess, kind->most_excess);
}

WW_INLINE float deep_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float in_towers = 1.25F;
    const float ragged = ww_mix(frayed(&FRONTS, run, i), frayed(&TOWERS, run, i), skies->heaped[i]);
    return depth_of(&DEEP, skies->deep[i] + ragged, blur) * ww_mix(1, in_towers, skies->heaped[i]) *
           ww_max(1 + frayed(&MOTTLING, run, i), 0);
}

WW_INLINE float low_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float in_sheets = 0.75F;
    const float broken =
        ww_mix(frayed(&CUMULUS, run, i), frayed(&SHEETS, run, i), skies->sheet[i]) +
        skies->chill[i] * frayed(&OPEN_CELLS, run, i);
    return depth_of(&LOW, skies->low[i] + broken, blur) * ww_mix(1, in_sheets, skies->sheet[i]);
}

// A veil that spreads out from the deep cloud.
WW_INLINE float cirrus_depth(const ww_skies *skies, const grain_run *run, int i, float blur) {
    const float at_edge = 0.45F;
    const float thinning = 0.4F;
    const float wispiness = 0.3F;
    return depth_of(
        &CIRRUS, at_edge + thinning * ww_min(skies->deep[i], 0) + wispiness * run->wisps[i], blur);
}

WW_INLINE float top_of(const grain_run *run, int i, float heaped, float deep, float depth) {
    const float per_root_depth = 3;
    const float least_depth = 0.2F; // keeps the root's slope finite
    const float front_relief = 0.03F;
    const float tower_relief = 0.06F;
    const float front_furrows = 0.6F;
    const float relief = ww_mix(front_relief * run->relief[i] + front_furrows * run->wisps[i],
                                tower_relief * run->relief[i], heaped);
    return per_root_depth * sqrtf(depth + least_depth) + ww_min(deep, 1.5F) * relief;
}

WW_VECTORISED void ww_shape_clouds(const ww_cloud_grain *grain, const ww_skies *skies,
                                   ww_cloud_shapes *restrict shapes) {
    const float sharp_km = 0.2F;
    const float blurred_km = 20;
    grain_run run = {0};
    find_grain(grain, &skies->lately, &run);
    find_cells(grain, &skies->lately, &run);
    find_wisps(grain, &skies->earlier, &run);
    const float blur = ww_smoothstep(ww_log(sharp_km), ww_log(blurred_km),
                                     ww_log(grain->pixel_rad / grain->km_rad));
    WW_EACH_POINT(i, skies->lately.count) {
        const float deep = deep_depth(skies, &run, i, blur);
        const float depth =
            deep + low_depth(skies, &run, i, blur) + cirrus_depth(skies, &run, i, blur);
        shapes->opacity[i] = 1 - ww_exp(-depth);
        shapes->top[i] = top_of(&run, i, skies->heaped[i], deep, depth);
    }
}
