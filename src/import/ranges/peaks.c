// Mountains seen from the side. Whether they are carets, inked ridges or painted icons, each has
// two straight edges that fall away from a summit.
#include "import/ranges/ranges.h"

enum {
    LEVELS = 3,
    SLOPES = 4,
    ARM_PX = 8,
    BORDER_PX = ARM_PX + 1,
};
static const float slopes_deg[SLOPES] = {28, 39, 50, 61};

// The direction of the edge at each pixel, as the cosine and sine of twice its angle. The vector is
// shorter where the edge is faint or has no one direction.
typedef struct edges {
    ww_grid cosine, sine;
} edges;

static edges find_edges(const ww_grid colours[WW_RGB], const ww_grid *inland_px, ww_arena *arena) {
    const edges found = {ww_grid_like(arena, colours), ww_grid_like(arena, colours)};
    const ww_grid energy = ww_grid_like(arena, colours);
    const ww_grid scratch = ww_grid_like(arena, colours);
    if (arena->failed) {
        return found;
    }
    const int width = colours->width;
#pragma omp parallel for
    for (int row = 1; row < colours->height - 1; row++) {
        float *cosine = ww_grid_row(&found.cosine, row);
        float *sine = ww_grid_row(&found.sine, row);
        float *sum = ww_grid_row(&energy, row);
        for (int channel = 0; channel < WW_RGB; channel++) {
            const float *own = ww_grid_row(&colours[channel], row);
            const float *up = own - width;
            const float *down = own + width;
#pragma omp simd
            for (int x = 1; x < width - 1; x++) {
                const float falling = 3 * (down[x + 1] - up[x - 1]);
                const float rising = 3 * (up[x + 1] - down[x - 1]);
                const float east = (10 * (own[x + 1] - own[x - 1]) + falling + rising) / 32;
                const float south = (10 * (down[x] - up[x]) + falling - rising) / 32;
                cosine[x] += south * south - east * east;
                sine[x] -= 2 * east * south;
                sum[x] += east * east + south * south;
            }
        }
    }
    ww_box_blur(&found.cosine, &found.cosine, 1, &scratch);
    ww_box_blur(&found.sine, &found.sine, 1, &scratch);
    ww_box_blur(&energy, &energy, 1, &scratch);
    const float scale = (float)inland_px->width / (float)width;
    const float faint = ww_square(0.012F);
#pragma omp parallel for
    for (int row = 0; row < colours->height; row++) {
        for (int x = 0; x < width; x++) {
            const size_t cell = (size_t)row * width + x;
            const float inland =
                ww_grid_value(inland_px, (int)((float)x * scale), (int)((float)row * scale));
            const float weight = inland > 2 + 1.5F * scale ? 1 / (energy.values[cell] + faint) : 0;
            found.cosine.values[cell] *= weight;
            found.sine.values[cell] *= weight;
        }
    }
    return found;
}

// Raises `best` to how well an edge runs from each pixel of a row, at an angle from east to south.
WW_VECTORISED static void follow_arm(const edges *map, int row, float angle_rad, float *best) {
    const int width = map->cosine.width;
    const float cosine = cosf(2 * angle_rad), sine = sinf(2 * angle_rad);
    int offsets[ARM_PX];
    for (int i = 1; i < ARM_PX; i++) {
        offsets[i] = (int)lroundf((float)(i + 1) * sinf(angle_rad)) * width +
                     (int)lroundf((float)(i + 1) * cosf(angle_rad));
    }
    const float *cosines = ww_grid_row(&map->cosine, row);
    const float *sines = ww_grid_row(&map->sine, row);
#pragma omp simd
    for (int x = BORDER_PX; x < width - BORDER_PX; x++) {
        float sum = 0;
#pragma GCC unroll 8
        for (int i = 1; i < ARM_PX; i++) {
            const float along = cosine * cosines[x + offsets[i]] + sine * sines[x + offsets[i]];
            const float across = sine * cosines[x + offsets[i]] - cosine * sines[x + offsets[i]];
            sum += ww_max(along - 0.7F * fabsf(across), 0);
        }
        best[x] = ww_max(best[x], sum / (ARM_PX - 1));
    }
}

// `way` is 1 for summits, and -1 for the same shape upside down.
static void find_corners(const edges *map, float way, const ww_grid *votes, ww_arena *arena) {
    const ww_grid fit = ww_grid_like(arena, &map->cosine);
    const ww_grid other = ww_grid_like(arena, &map->cosine);
    if (arena->failed) {
        return;
    }
#pragma omp parallel for
    for (int row = BORDER_PX; row < fit.height - BORDER_PX; row++) {
        float *east = ww_grid_row(&fit, row);
        float *west = ww_grid_row(&other, row);
        for (int slope = 0; slope < SLOPES; slope++) {
            const float angle_rad = way * slopes_deg[slope] * (float)WW_PI / 180;
            follow_arm(map, row, angle_rad, east);
            follow_arm(map, row, (float)WW_PI - angle_rad, west);
        }
        for (int x = 0; x < fit.width; x++) {
            east[x] = ww_min(east[x], west[x]);
        }
    }
    const float least = 0.45F;
    for (size_t cell = 0; cell < ww_grid_cells(&fit); cell++) {
        const float own = fit.values[cell];
        bool is_best = own > least;
        for (int i = 0; i < 49 && is_best; i++) {
            const int offset = (i / 7 - 3) * fit.width + i % 7 - 3;
            is_best =
                offset < 0 ? own > fit.values[cell + offset] : own >= fit.values[cell + offset];
        }
        if (is_best) {
            const ww_uv at = ww_cell_uv(&fit, cell + (int)way * 3 * fit.width);
            votes->values[ww_grid_index(votes, (int)(at.across * (float)votes->width),
                                        (int)(at.down * (float)votes->height))] +=
                ww_smoothstep(least, least + 0.2F, own);
        }
    }
}

bool ww_read_peaks(const ww_canvas *canvas, const ww_grid *heights, ww_arena *arena) {
    ww_grid colours[WW_RGB] = {canvas->colours[0], canvas->colours[1], canvas->colours[2]};
    const ww_grid summits = ww_grid_like(arena, heights);
    const ww_grid troughs = ww_grid_like(arena, heights);
    for (int level = 0; level < LEVELS; level++) {
        const edges map = find_edges(colours, &canvas->inland_px, arena);
        if (arena->failed) {
            return false;
        }
        find_corners(&map, 1, &summits, arena);
        find_corners(&map, -1, &troughs, arena);
        for (int channel = 0; channel < WW_RGB; channel++) {
            const ww_grid finer = colours[channel];
            colours[channel] =
                ww_grid_new(arena, (finer.width + 1) / 2, (finer.height + 1) / 2, finer.bounds);
            if (arena->failed) {
                return false;
            }
            ww_downsample(&colours[channel], &finer);
        }
    }
    ww_gaussian_blur(&summits, 9, 3);
    ww_gaussian_blur(&troughs, 9, 3);
    for (size_t cell = 0; cell < ww_grid_cells(heights); cell++) {
        heights->values[cell] =
            ww_max(summits.values[cell] - 0.3F * troughs.values[cell] - 0.02F, 0);
    }
    return ww_grid_range(heights).high > 0.04F;
}
