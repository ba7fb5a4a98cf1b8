// Woods, and the sparser things of open country, each on a shaken grid.
#include "render/styles/parchment/layout.h"

typedef struct mixture {
    ww_mark_kind usual, other;
    double other_share;
    double density; // of the grid's points
} mixture;

static const mixture WOODS[WW_BIOME_COUNT] = {
    [WW_BIOME_TROPICAL_RAINFOREST] = {WW_MARK_JUNGLE, WW_MARK_PALM, 0.14, 1},
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {WW_MARK_JUNGLE, WW_MARK_PALM, 0.2, 1},
    [WW_BIOME_SUBTROPICAL_FOREST] = {WW_MARK_BROADLEAF, .density = 1},
    [WW_BIOME_TEMPERATE_FOREST] = {WW_MARK_BROADLEAF, WW_MARK_CONIFER, 0.04, 1},
    [WW_BIOME_TEMPERATE_RAINFOREST] = {WW_MARK_CONIFER, WW_MARK_BROADLEAF, 0.25, 1},
    [WW_BIOME_TAIGA] = {WW_MARK_CONIFER, .density = 1},
};

static const mixture OPEN_COUNTRY[WW_BIOME_COUNT] = {
    [WW_BIOME_TROPICAL_RAINFOREST] = {WW_MARK_PALM, .density = 0.4},
    [WW_BIOME_TROPICAL_SEASONAL_FOREST] = {WW_MARK_PALM, .density = 0.3},
    [WW_BIOME_SUBTROPICAL_FOREST] = {WW_MARK_BROADLEAF, .density = 0.2},
    [WW_BIOME_TEMPERATE_FOREST] = {WW_MARK_BROADLEAF, .density = 0.25},
    [WW_BIOME_TEMPERATE_RAINFOREST] = {WW_MARK_CONIFER, .density = 0.15},
    [WW_BIOME_TAIGA] = {WW_MARK_CONIFER, .density = 0.15},
    [WW_BIOME_SAVANNA] = {WW_MARK_GRASS, WW_MARK_ACACIA, 0.45, 0.55},
    [WW_BIOME_THORN_SCRUB] = {WW_MARK_SCRUB, WW_MARK_CACTUS, 0.45, 0.4},
    [WW_BIOME_HOT_DESERT] = {WW_MARK_DUNE, .density = 0.55},
    [WW_BIOME_COLD_DESERT] = {WW_MARK_STONES, .density = 0.35},
    [WW_BIOME_STEPPE] = {WW_MARK_GRASS, .density = 0.35},
    [WW_BIOME_GRASSLAND] = {WW_MARK_GRASS, .density = 0.75},
    [WW_BIOME_MEDITERRANEAN_SCRUB] = {WW_MARK_SCRUB, WW_MARK_GRASS, 0.3, 0.6},
    [WW_BIOME_ALPINE_MEADOW] = {WW_MARK_TUNDRA, .density = 0.4},
    [WW_BIOME_TUNDRA] = {WW_MARK_TUNDRA, .density = 0.45},
    [WW_BIOME_GLACIER] = {WW_MARK_ICE, .density = 0.25},
    [WW_BIOME_WETLAND] = {WW_MARK_MARSH, .density = 3},
    [WW_BIOME_SALT_FLAT] = {WW_MARK_SALT, .density = 2},
};

static void plant_at(ww_layout *layout, bool wooded, ww_point at, ww_dice dice) {
    const ww_country *country = layout->country;
    const mixture *mix = &(wooded ? WOODS : OPEN_COUNTRY)[ww_country_biome(country, at)];
    if (mix->density == 0 || ww_country_read(country, &layout->covered, at) > 0.5) {
        return;
    }
    const double woods = ww_country_read(country, &country->woods, at);
    const double thickness =
        wooded ? ww_smoothstep(0.25F, 0.75F, (float)woods)
               : (1 - woods) * (1 + 1.2 * fmax(ww_mottle(country->seed + 1, at, 70, 1), -0.6));
    if (ww_roll(&dice, 0, 1) >= mix->density * thickness) {
        return;
    }
    const ww_mark_kind kind = ww_roll(&dice, 0, 1) < mix->other_share ? mix->other : mix->usual;
    const bool drift = kind == WW_MARK_DUNE || kind == WW_MARK_ICE;
    const double scale =
        ww_roll(&dice, 0.8, 1.05) + (drift ? 0.3 * (thickness - 0.8) : 0.1 * woods);
    const ww_mark mark = ww_mark_of(kind, at, scale * country->mark_scale, dice);
    if (!ww_layout_add(layout, &mark)) {
        // A smaller one may still fit on the bank.
        const ww_mark small = ww_mark_of(kind, at, 0.66 * country->mark_scale, dice);
        ww_layout_add(layout, &small);
    } else if (drift) {
        ww_claim_oval(country, &layout->covered, at, mark.width_pt, 1.3 * mark.height_pt);
    }
}

static void plant_grid(ww_layout *layout, bool wooded, double across_pt, double down_pt) {
    const double shake = 0.3;
    const ww_country *country = layout->country;
    for (int row = 0; row * down_pt < country->frame.height_pt; row++) {
        for (int column = 0; column * across_pt < country->frame.width_pt; column++) {
            ww_dice dice = ww_dice_at(country->seed + 1 + wooded, column, row);
            const double x = (column + 0.5 * (row % 2) + ww_roll(&dice, -shake, shake)) * across_pt;
            const double y = (row + ww_roll(&dice, -shake, shake)) * down_pt;
            plant_at(layout, wooded, (ww_point){x, y}, dice);
        }
    }
}

void ww_plant_country(ww_layout *layout) {
    const double scale = layout->country->mark_scale;
    plant_grid(layout, true, 9.8 * scale, 6.8 * scale);
    plant_grid(layout, false, 28 * scale, 14 * scale);
}
