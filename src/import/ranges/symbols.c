// Ranges that are drawn with symbols. A name or a fork in a river may pass for a peak or two, but
// only in a range do they crowd together. So a patch of evidence is taken only if it is sure
// somewhere, and is then followed out to where it is faint: thresholding with hysteresis.
#include <stdlib.h>

#include "import/ranges/ranges.h"

// The measure of each symbol that leaves no doubt. Evidence is a share of it.
static const float sure_measures[WW_SYMBOLS] = {[WW_INKED_PEAKS] = 0.045F,
                                                [WW_PAINTED_PEAKS] = 0.0095F,
                                                [WW_HACHURES] = 0.3F,
                                                [WW_SHADING] = 0.38F};
static const float likely = 0.65F; // enough, on a map that has the same symbol elsewhere
static const float faint = 0.2F;
static const float least_sure_share = 0.0017F; // of the map
static const float spread_sides = 0.01F;

static float median_on_land(const ww_grid *measure, const ww_grid *land, const ww_grid *scratch) {
    size_t count = 0;
    for (size_t cell = 0; cell < ww_grid_cells(land); cell += 3) {
        if (land->values[cell] > 0.5F) {
            scratch->values[count++] = measure->values[cell];
        }
    }
    qsort(scratch->values, count, sizeof(float), ww_compare_floats);
    return count > 0 ? scratch->values[count / 2] : 0;
}

// Lettering has corners too, but it has uprights among them, and no light and shade.
static float measure_of(const ww_texture *texture, ww_symbol symbol, size_t cell, float excess) {
    const float peaks = excess + fabsf(texture->lit.values[cell]);
    const float slant = texture->slant.values[cell];
    switch (symbol) {
    case WW_INKED_PEAKS:
        return peaks * ww_clamp(slant / 0.3F, 0, 1);
    case WW_PAINTED_PEAKS:
        return peaks * texture->facets.values[cell] * ww_smoothstep(-0.15F, 0, slant);
    case WW_HACHURES:
        return excess * texture->ink.values[cell];
    default:
        return excess;
    }
}

// Only the excess over the usual counts: a grid of hexes is all peaks, and faint lines all shading.
static void weigh(const ww_canvas *canvas, const ww_texture *texture, ww_symbol symbol,
                  const ww_grid *evidence) {
    const ww_grid *sign = symbol == WW_HACHURES  ? &texture->hatching
                          : symbol == WW_SHADING ? &texture->shading
                                                 : &texture->peaks;
    const float usual = median_on_land(sign, &canvas->plan, evidence);
    for (size_t cell = 0; cell < ww_grid_cells(evidence); cell++) {
        const float excess = ww_max(sign->values[cell] - usual, 0);
        evidence->values[cell] = measure_of(texture, symbol, cell, excess) / sure_measures[symbol];
    }
    ww_gaussian_blur(evidence, ww_square(spread_sides * ww_grid_side(evidence)), 3);
}

static float share_that_is_sure(const ww_grid *evidence) {
    int sure = 0;
    for (size_t cell = 0; cell < ww_grid_cells(evidence); cell++) {
        sure += evidence->values[cell] > 1;
    }
    return (float)sure / (float)ww_grid_cells(evidence);
}

void ww_drop_weak_patches(ww_patches *patch, const ww_grid *evidence, ww_span levels) {
    for (size_t cell = 0; cell < ww_grid_cells(evidence); cell++) {
        patch->grid.classes[cell] = evidence->values[cell] > levels.low;
        evidence->values[cell] = ww_max(evidence->values[cell] - levels.low, 0);
    }
    const ww_grid above = patch->grid;
    for (ww_restart_patches(patch, &above); ww_next_patch(patch);) {
        float best = 0;
        for (int i = 0; i < patch->count; i++) {
            best = ww_max(best, evidence->values[patch->cells[i]]);
        }
        for (int i = 0; i < patch->count && best < levels.high - levels.low; i++) {
            evidence->values[patch->cells[i]] = 0;
        }
    }
}

// Heights level off, so that a range is a wall and not a row of lumps.
static void raise_patches(ww_patches *patch, const ww_grid *evidence, const ww_grid *heights) {
    const float scale = 0.3F * ww_grid_range(evidence).high;
    ww_drop_weak_patches(patch, evidence, (ww_span){faint, likely});
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        heights->values[cell] =
            ww_max(heights->values[cell], 1 - expf(-evidence->values[cell] / scale));
    }
}

ww_symbol ww_read_symbols(const ww_canvas *canvas, const ww_texture *texture,
                          const ww_grid *heights, ww_arena *arena) {
    ww_patches patch = ww_patches_of(arena, heights);
    patch.grid.classes = WW_NEW(arena, uint8_t, ww_grid_cells(heights));
    ww_grid evidence[WW_SYMBOLS];
    float sure[WW_SYMBOLS];
    ww_symbol commonest = 0;
    for (ww_symbol symbol = 0; symbol < WW_SYMBOLS; symbol++) {
        evidence[symbol] = ww_grid_like(arena, heights);
        if (arena->failed) {
            return WW_SYMBOLS;
        }
        weigh(canvas, texture, symbol, &evidence[symbol]);
        sure[symbol] = share_that_is_sure(&evidence[symbol]);
        commonest = sure[symbol] > sure[commonest] ? symbol : commonest;
    }
    // An artist keeps to one manner, so that a trace of another is likely a mistake.
    const float least = ww_max(least_sure_share * canvas->enlargement, sure[commonest] / 4);
    for (ww_symbol symbol = 0; symbol < WW_SYMBOLS; symbol++) {
        if (sure[symbol] > least) {
            raise_patches(&patch, &evidence[symbol], heights);
        }
    }
    return sure[commonest] > least ? commonest : WW_SYMBOLS;
}
