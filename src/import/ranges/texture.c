// What is drawn round each place, measured from the picture's edges. Their directions come from the
// structure tensor, which makes little of how dark the ink is, or what colour.
#include <string.h>

#include "import/ranges/ranges.h"
#include "import/tally.h"

enum {
    SLOPES = 4,
    ARM_PX = 8, // the length of a peak's two sides
    BORDER_PX = ARM_PX + 1,
    APART_PX = 3, // between two peaks
    RUN_PX = 256,
    CONTRASTS = 256,
};

static const float slopes_deg[SLOPES] = {28, 39, 50, 61};
static const float faintest_edge = 0.012F; // per pixel
static const float sharp_contrast = 0.18F, finest_grain = 0.004F;
static const float least_fit = 0.45F, good_fit = 0.65F;
static const float window_cells2 = 12; // the variance of the blur that gathers each measure

// The direction of the edge at each pixel, as the cosine and sine of twice its angle. The vector is
// shorter where the edge is faint or has no one direction, and 0 along the coast.
typedef struct edges {
    const ww_grid *colours;
    ww_grid cosine, sine;
    ww_grid spare[2];
} edges;

WW_VECTORISED static void add_tensors(const edges *map, const ww_grid *channel, int row) {
    float *cosine = ww_grid_row(&map->cosine, row);
    float *sine = ww_grid_row(&map->sine, row);
    float *energy = ww_grid_row(&map->spare[0], row);
    const float *own = ww_grid_row(channel, row);
    const float *up = own - channel->width;
    const float *down = own + channel->width;
    const int last = channel->width - 1;
#pragma omp simd
    for (int x = 1; x < last; x++) {
        // Scharr's kernel, which favours no direction.
        const float falling = 3 * (down[x + 1] - up[x - 1]);
        const float rising = 3 * (up[x + 1] - down[x - 1]);
        const float east = (10 * (own[x + 1] - own[x - 1]) + falling + rising) / 32;
        const float south = (10 * (down[x] - up[x]) + falling - rising) / 32;
        cosine[x] += south * south - east * east;
        sine[x] -= 2 * east * south;
        energy[x] += east * east + south * south;
    }
}

// `colours` are the canvas's, or a copy of them that is `shrink` times smaller.
static edges find_edges(const ww_canvas *canvas, const ww_grid colours[WW_RGB], int shrink,
                        ww_arena *arena) {
    const edges map = {colours,
                       ww_grid_like(arena, colours),
                       ww_grid_like(arena, colours),
                       {ww_grid_like(arena, colours), ww_grid_like(arena, colours)}};
    if (arena->failed) {
        return map;
    }
#pragma omp parallel for
    for (int row = 1; row < colours->height - 1; row++) {
        for (int channel = 0; channel < WW_RGB; channel++) {
            add_tensors(&map, &colours[channel], row);
        }
    }
    const ww_grid *energy = &map.spare[0];
    ww_box_blur(&map.cosine, &map.cosine, 1, &map.spare[1]);
    ww_box_blur(&map.sine, &map.sine, 1, &map.spare[1]);
    ww_box_blur(energy, energy, 1, &map.spare[1]);
#pragma omp parallel for
    for (int y = 0; y < colours->height; y++) {
        for (int x = 0; x < colours->width; x++) {
            const size_t cell = (size_t)y * colours->width + x;
            const bool is_inland =
                ww_grid_value(&canvas->inland_px, shrink * x, shrink * y) > (float)(2 + shrink);
            const float weight =
                (float)is_inland / (energy->values[cell] + ww_square(faintest_edge));
            map.cosine.values[cell] *= weight;
            map.sine.values[cell] *= weight;
        }
    }
    return map;
}

// 1 for the dark greens and olives of trees.
WW_INLINE float leafiness(const float rgb[WW_RGB]) {
    const float green = rgb[1] + 0.05F;
    return ww_smoothstep(-0.12F, 0, (rgb[1] - rgb[0]) / green) *
           ww_smoothstep(0.1F, 0.25F, (rgb[1] - rgb[2]) / green) *
           ww_smoothstep(0.55F, 0.35F, (rgb[0] + rgb[1] + rgb[2]) / WW_RGB);
}

// Peaks. Whether it is a caret, an inked ridge or a painted icon, a mountain seen from the side has
// two straight edges that fall away from its summit. Trees are too small, round or steep for that.

// How well an edge runs from each pixel of a run, at an angle from east to south.
WW_VECTORISED static void follow_arm(const edges *map, size_t first, int count, float angle_rad,
                                     float *fit) {
    const int width = map->cosine.width;
    const float cosine = cosf(2 * angle_rad);
    const float sine = sinf(2 * angle_rad);
    const float strictness = 0.7F;
    int offsets[ARM_PX];
    for (int i = 1; i < ARM_PX; i++) {
        offsets[i] = (int)lroundf((float)(i + 1) * sinf(angle_rad)) * width +
                     (int)lroundf((float)(i + 1) * cosf(angle_rad));
    }
    const float *cosines = map->cosine.values + first;
    const float *sines = map->sine.values + first;
#pragma omp simd
    for (int x = 0; x < count; x++) {
        float sum = 0;
#pragma GCC unroll 8
        for (int i = 1; i < ARM_PX; i++) {
            const float along = cosine * cosines[x + offsets[i]] + sine * sines[x + offsets[i]];
            const float across = sine * cosines[x + offsets[i]] - cosine * sines[x + offsets[i]];
            sum += ww_max(along - strictness * fabsf(across), 0);
        }
        fit[x] = sum / (ARM_PX - 1);
    }
}

// The two sides of a peak are about as steep, which those of a leaning letter are not.
static void fit_summits(const edges *map, int row) {
    const int width = map->sine.width;
    float *fit = memset(ww_grid_row(&map->spare[0], row), 0, width * sizeof(float));
    if (row < BORDER_PX || row >= map->sine.height - BORDER_PX) {
        return;
    }
    for (int first = BORDER_PX; first < width - BORDER_PX; first += RUN_PX) {
        const int count = ww_clamp_int(width - BORDER_PX - first, 0, RUN_PX);
        float east[SLOPES][RUN_PX];
        float west[SLOPES][RUN_PX];
        for (int slope = 0; slope < SLOPES; slope++) {
            const float angle_rad = slopes_deg[slope] * (float)WW_PI / 180;
            follow_arm(map, (size_t)row * width + first, count, angle_rad, east[slope]);
            follow_arm(map, (size_t)row * width + first, count, (float)WW_PI - angle_rad,
                       west[slope]);
        }
        for (int slope = 1; slope < SLOPES; slope++) {
#pragma omp simd
            for (int x = 0; x < count; x++) {
                fit[first + x] =
                    ww_max(fit[first + x], ww_min(ww_max(east[slope - 1][x], east[slope][x]),
                                                  ww_max(west[slope - 1][x], west[slope][x])));
            }
        }
    }
}

static bool is_best_fit(const ww_grid *fit, const float *own) {
    for (int y = -APART_PX; y <= APART_PX; y++) {
        for (int x = -APART_PX; x <= APART_PX; x++) {
            const float *other = own + (ptrdiff_t)y * fit->width + x;
            if (*other > *own || (*other == *own && other < own)) {
                return false;
            }
        }
    }
    return true;
}

// The mean colour of a peak's western (-1) or eastern (1) face.
static void face_of(const edges *map, size_t summit, int side, float colour[WW_RGB]) {
    const int pixels = 9;
    for (int channel = 0; channel < WW_RGB; channel++) {
        colour[channel] = 0;
        for (int i = 0; i < pixels; i++) {
            const int offset = (5 + i / 3) * map->sine.width + side * (1 + i % 3);
            colour[channel] += map->colours[channel].values[summit + offset] / (float)pixels;
        }
    }
}

static void count_peaks(const edges *map, float worth, const ww_texture *texture) {
    const ww_grid *peaks = &texture->peaks;
    const ww_grid *fit = &map->spare[0];
#pragma omp parallel for
    for (int row = 0; row < fit->height; row++) {
        fit_summits(map, row);
    }
    for (size_t cell = 0; cell < ww_grid_cells(fit); cell++) {
        if (fit->values[cell] <= least_fit || !is_best_fit(fit, &fit->values[cell])) {
            continue;
        }
        float west[WW_RGB];
        float east[WW_RGB];
        face_of(map, cell, -1, west);
        face_of(map, cell, 1, east);
        const float lighter = (west[0] + west[1] + west[2] - east[0] - east[1] - east[2]) / WW_RGB;
        const float weight = worth * ww_smoothstep(least_fit, good_fit, fit->values[cell]) *
                             (1 - 0.5F * ww_min(leafiness(west), leafiness(east)));
        const ww_uv body = ww_cell_uv(fit, cell + (size_t)ARM_PX / 2 * fit->width);
        const size_t at = ww_grid_index(peaks, (int)(body.across * (float)peaks->width),
                                        (int)(body.down * (float)peaks->height));
        peaks->values[at] += weight;
        texture->lit.values[at] += weight * ww_clamp(lighter / 0.15F, -1, 1);
    }
}

static void gather(const ww_grid *measure, const ww_grid *pixels) {
    ww_downsample(measure, pixels);
    ww_gaussian_blur(measure, window_cells2, 3);
}

static void measure_slant(const edges *map, const ww_texture *texture) {
    const float clear = 0.6F;
    const ww_grid *pixels = &map->spare[0];
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(pixels); cell++) {
        pixels->values[cell] =
            (float)((fabsf(map->sine.values[cell]) > clear) - (map->cosine.values[cell] < -clear));
    }
    gather(&texture->slant, pixels);
}

// Hachures are strokes side by side, so that the edges of a whole patch run one way.
static void measure_hatching(const edges *map, const ww_texture *texture) {
    const int reach_px = 4;
    ww_box_blur(&map->cosine, &map->cosine, reach_px, &map->spare[1]);
    ww_box_blur(&map->sine, &map->sine, reach_px, &map->spare[1]);
    const ww_grid *pixels = &map->spare[0];
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(pixels); cell++) {
        pixels->values[cell] =
            ww_smoothstep(0.5F, 0.7F, ww_length(map->cosine.values[cell], map->sine.values[cell]));
    }
    const ww_grid *hatching = &texture->hatching;
    gather(hatching, pixels);
    // Hachures turn with the slope, where reeds, firs and ruled fills keep one way.
    ww_point way = {0};
    double length = WW_NEGLIGIBLE;
    for (size_t cell = 0; cell < ww_grid_cells(hatching); cell++) {
        if (hatching->values[cell] > 0.45F) {
            const ww_uv at = ww_cell_uv(hatching, cell);
            const float cosine = ww_sample_uv(&map->cosine, at);
            const float sine = ww_sample_uv(&map->sine, at);
            way = (ww_point){way.x + cosine, way.y + sine};
            length += ww_length(cosine, sine);
        }
    }
    const float varied = ww_smoothstep(0.8F, 0.6F, (float)(hypot(way.x, way.y) / length));
    for (size_t cell = 0; cell < ww_grid_cells(hatching); cell++) {
        hatching->values[cell] *= varied;
    }
}

// The change of light from `reach` pixels on one side to as many on the other; 0 by the border.
WW_INLINE float change_at(const ww_grid *light, size_t cell, int reach) {
    const size_t down = (size_t)reach * light->width;
    const float *own = light->values + cell;
    return cell < down || cell + down >= ww_grid_cells(light)
               ? 0
               : ww_length(own[reach] - own[-reach], own[down] - *(own - down));
}

// The eye judges a change against the light that it is seen in.
WW_INLINE float contrast_at(const ww_grid *light, size_t cell) {
    return change_at(light, cell, 1) / (0.3F + light->values[cell]);
}

// The median of the contrasts, which are below `sharp_contrast`, or negative where unknown.
static float grain_of(const ww_grid *contrasts) {
    int counts[CONTRASTS] = {0};
    int total = 0;
    for (size_t cell = 0; cell < ww_grid_cells(contrasts); cell++) {
        if (contrasts->values[cell] >= 0) {
            const float share = contrasts->values[cell] / sharp_contrast;
            counts[ww_clamp_int((int)(share * CONTRASTS), 0, CONTRASTS - 1)]++;
            total++;
        }
    }
    return ww_max(sharp_contrast * (float)ww_median_bin(counts, total) / CONTRASTS, finest_grain);
}

// Shading is a gentle change of light, away from any ink, that is well above the paper's grain.
static void measure_shading(const ww_canvas *canvas, const ww_grid spare[2], const ww_grid *scratch,
                            const ww_texture *texture) {
    const ww_grid *pixels = &spare[0];
    const ww_grid *soft = &spare[1];
    const size_t cells = ww_grid_cells(pixels);
#pragma omp parallel for
    for (size_t cell = 0; cell < cells; cell++) {
        pixels->values[cell] =
            (float)(contrast_at(&canvas->light, cell) * canvas->enlargement > sharp_contrast);
    }
    gather(&texture->ink, pixels);
    ww_box_blur(pixels, pixels, 2, scratch);
    ww_box_blur(soft, &canvas->light, 1, scratch);
#pragma omp parallel for
    for (size_t cell = 0; cell < cells; cell++) {
        const bool is_clear = pixels->values[cell] < 0.05F && canvas->inland_px.values[cell] > 6;
        pixels->values[cell] = is_clear ? contrast_at(soft, cell) : -1;
    }
    const float grain = grain_of(pixels);
#pragma omp parallel for
    for (size_t cell = 0; cell < cells; cell++) {
        pixels->values[cell] = ww_smoothstep(1.5F * grain, 3.5F * grain, pixels->values[cell]);
    }
    gather(&texture->shading, pixels);
}

// Each pixel takes the lightest (1) or darkest (-1) of five, that lie `step` apart.
static void spread(const ww_grid *to, const ww_grid *from, size_t step, float sign) {
    const size_t cells = ww_grid_cells(to);
    const size_t end = cells > 2 * step ? cells - 2 * step : 0;
    const float *own = from->values;
    ww_grid_copy(to, from);
#pragma omp parallel for simd
    for (size_t at = 2 * step; at < end; at++) {
        const float before = ww_max(sign * own[at - step], sign * own[at - 2 * step]);
        const float after = ww_max(sign * own[at + step], sign * own[at + 2 * step]);
        to->values[at] = sign * ww_max(sign * own[at], ww_max(before, after));
    }
}

// A morphological closing wipes off dark lines, and leaves the faces of painted peaks.
static void measure_facets(const ww_canvas *canvas, const ww_grid spare[2],
                           const ww_texture *texture) {
    const float least_step = 0.08F;
    const float most_step = 0.5F; // more is bold ink on paper
    const ww_grid *closed = &spare[1];
    const size_t width = (size_t)closed->width;
    spread(&spare[0], &canvas->light, 1, 1);
    spread(closed, &spare[0], width, 1);
    spread(&spare[0], closed, 1, -1);
    spread(closed, &spare[0], width, -1);
#pragma omp parallel for
    for (size_t cell = 0; cell < ww_grid_cells(closed); cell++) {
        const float step = canvas->inland_px.values[cell] > 4 ? change_at(closed, cell, 2) : 0;
        const float rgb[WW_RGB] = {canvas->colours[0].values[cell], canvas->colours[1].values[cell],
                                   canvas->colours[2].values[cell]};
        spare[0].values[cell] = step > least_step && step < most_step ? 1 - leafiness(rgb) : 0;
    }
    gather(&texture->facets, &spare[0]);
}

ww_texture ww_measure_texture(const ww_canvas *canvas, ww_arena *arena) {
    const ww_grid *plan = &canvas->plan;
    const ww_texture texture = {ww_grid_like(arena, plan), ww_grid_like(arena, plan),
                                ww_grid_like(arena, plan), ww_grid_like(arena, plan),
                                ww_grid_like(arena, plan), ww_grid_like(arena, plan),
                                ww_grid_like(arena, plan)};
    ww_grid halved[WW_RGB];
    for (int channel = 0; channel < WW_RGB; channel++) {
        halved[channel] = ww_grid_new(arena, (canvas->light.width + 1) / 2,
                                      (canvas->light.height + 1) / 2, plan->bounds);
        if (arena->failed) {
            return texture;
        }
        ww_downsample(&halved[channel], &canvas->colours[channel]);
    }
    const edges fine = find_edges(canvas, canvas->colours, 1, arena);
    const edges coarse = find_edges(canvas, halved, 2, arena);
    if (arena->failed) {
        return texture;
    }
    count_peaks(&fine, 1, &texture);
    count_peaks(&coarse, 1.5F, &texture);
    ww_gaussian_blur(&texture.peaks, window_cells2, 3);
    ww_gaussian_blur(&texture.lit, window_cells2, 3);
    measure_slant(&fine, &texture);
    measure_hatching(&fine, &texture);
    measure_shading(canvas, fine.spare, &fine.sine, &texture);
    measure_facets(canvas, fine.spare, &texture);
    return texture;
}
