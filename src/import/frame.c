// Finding the map inside a picture's margins. A frame is a straight edge along each side, which may
// lie a little askew in a scan. The innermost one counts, unless a grid has others like it. A band
// of ornament may follow it, and ends where the picture grows calm.
#include <stdlib.h>
#include <string.h>

#include "base/noise.h"
#include "import/picture.h"

enum {
    SIDES = 4,      // left, top, right, bottom
    RAYS = 96,      // that go in from each side
    DEPTHS = 256,   // along each, as far as the middle
    MOST_SKEW = 20, // in depths, from the middle ray to the last
    LEAST_SIDE_PX = 48,
    LEAST_STEP = 10, // in levels
};

static const float corner_share = 0.17F; // of a side, that no ray starts from
static const float deepest_share = 0.22F;
static const float least_cover = 0.4F;
static const float clear_cover = 0.65F; // which all sides but one must reach

typedef struct side_rays {
    const ww_decoded_image *image;
    int side;
    int first_px, step_px, depths;
    float rises[DEPTHS][RAYS]; // from each depth to the next, in the channel that changes most
} side_rays;

static int span_px(const ww_decoded_image *image, int side) {
    return side % 2 ? image->height : image->width;
}

static ww_shade shade_on_ray(const ww_decoded_image *image, int side, int ray, int depth_px) {
    const int span = span_px(image, side);
    const int along = (int)((float)span_px(image, side + 1) *
                            (corner_share + (1 - 2 * corner_share) * (float)ray / (RAYS - 1)));
    const int in = ww_clamp_int(side < 2 ? depth_px : span - 1 - depth_px, 0, span - 1);
    return ww_image_shade(image, side % 2 ? along : in, side % 2 ? in : along);
}

// The mean of a few pixels, so that a thin line is not stepped over.
static void mean_on_ray(const side_rays *rays, int ray, int depth, float levels[4]) {
    const int taps = ww_clamp_int(rays->step_px, 1, 6);
    levels[0] = levels[1] = levels[2] = levels[3] = 0;
    for (int tap = 0; tap < taps; tap++) {
        const ww_shade shade =
            shade_on_ray(rays->image, rays->side, ray,
                         rays->first_px + depth * rays->step_px + tap * rays->step_px / taps);
        const float weight = shade.opacity / UINT8_MAX / (float)taps;
        levels[0] += weight * shade.red;
        levels[1] += weight * shade.green;
        levels[2] += weight * shade.blue;
        levels[3] += weight * UINT8_MAX;
    }
}

static void cast_rays(side_rays *rays) {
#pragma omp parallel for
    for (int ray = 0; ray < RAYS; ray++) {
        float levels[2][4];
        mean_on_ray(rays, ray, 0, levels[0]);
        for (int depth = 0; depth < rays->depths; depth++) {
            float *next = levels[(depth + 1) % 2];
            float rise = 0;
            mean_on_ray(rays, ray, depth + 1, next);
            for (int channel = 0; channel < 4; channel++) {
                const float own = next[channel] - levels[depth % 2][channel];
                rise = fabsf(own) > fabsf(rise) ? own : rise;
            }
            rays->rises[depth][ray] = rise;
        }
    }
}

typedef struct edge {
    int depth, skew;
    float cover;    // the share of the rays that rise there, less those that fall; or the reverse
    float contrast; // their mean rise
} edge;

static edge edge_at(const side_rays *rays, int depth, int skew) {
    edge found = {0};
    for (int ray = 0; ray < RAYS; ray++) {
        const float at = (float)depth + (float)skew * (2 * (float)ray / (RAYS - 1) - 1);
        const int before = (int)at;
        // A slanting edge falls between two depths.
        const float rise =
            rays->rises[before][ray] + (skew != 0 ? rays->rises[before + 1][ray] : 0);
        found.cover += (float)((rise > LEAST_STEP) - (rise < -LEAST_STEP)) / RAYS;
        found.contrast += rise / RAYS;
    }
    return (edge){depth, skew, fabsf(found.cover), fabsf(found.contrast)};
}

static edge best_edge_at(const side_rays *rays, int depth) {
    const int most_skew =
        ww_clamp_int(span_px(rays->image, rays->side + 1) / rays->step_px / 50, 0, MOST_SKEW);
    const float straight_bonus = 0.1F;
    edge best = edge_at(rays, depth, 0);
    for (int skew = -most_skew; skew <= most_skew; skew++) {
        if (abs(skew) <= depth && depth + abs(skew) + 1 < rays->depths) {
            const edge found = edge_at(rays, depth, skew);
            best = found.cover > best.cover + (best.skew == 0 ? straight_bonus : 0) ? found : best;
        }
    }
    return best;
}

// Its shade goes on changing farther in.
static bool is_in_vignette(const side_rays *rays, edge found) {
    const edge inner = edge_at(rays, found.depth + 3, found.skew);
    return inner.contrast > 0.4F * found.contrast && found.contrast < 3 * LEAST_STEP;
}

static void cast_to_middle(side_rays *rays, const ww_decoded_image *image, int side) {
    const int span = span_px(image, side);
    rays->image = image;
    rays->side = side;
    rays->step_px = 1 + span / 2 / DEPTHS;
    rays->depths = span / 2 / rays->step_px;
    cast_rays(rays);
}

// At which a margin may end.
static int deepest_depth(const side_rays *rays) {
    return (int)(deepest_share * (float)span_px(rays->image, rays->side)) / rays->step_px;
}

// The pixels before the side's innermost edge, or 0. `fine` is room for a closer look.
static int find_margin(const side_rays *rays, side_rays *fine, int *faint_sides) {
    const int deepest = deepest_depth(rays);
    edge edges[DEPTHS];
#pragma omp parallel for
    for (int depth = 0; depth < rays->depths; depth++) {
        edges[depth] = depth <= deepest ? best_edge_at(rays, depth) : edge_at(rays, depth, 0);
    }
    float grid_contrast = 0;
    float best_cover = 0;
    for (int depth = 0; depth < rays->depths; depth++) {
        if (depth <= deepest) {
            best_cover = ww_max(best_cover, edges[depth].cover);
        } else if (edges[depth].cover >= 0.75F * least_cover &&
                   depth < rays->depths * 9 / 10) { // not a fold
            grid_contrast = ww_max(grid_contrast, edges[depth].contrast);
        }
    }
    *faint_sides += best_cover < clear_cover;
    int depth = deepest;
    while (depth >= 0 &&
           (edges[depth].cover < ww_max(least_cover, 0.7F * best_cover) ||
            edges[depth].contrast < 2 * grid_contrast || is_in_vignette(rays, edges[depth]))) {
        depth--;
    }
    if (depth < 0) {
        return 0;
    }
    const int step_px = rays->step_px;
    const int coarse_px = (depth + 2) * step_px +
                          (int)((float)(abs(edges[depth].skew) * step_px) / (1 - corner_share));
    if (edges[depth].skew != 0) {
        return coarse_px;
    }
    fine->image = rays->image;
    fine->side = rays->side;
    fine->first_px = ww_clamp_int((depth - 1) * step_px, 0, span_px(rays->image, rays->side));
    fine->depths = coarse_px - fine->first_px + step_px;
    fine->step_px = 1;
    cast_rays(fine);
    for (int px = fine->depths - 1; px >= 0; px--) {
        if (edge_at(fine, px, 0).cover >= 0.8F * edges[depth].cover) {
            return fine->first_px + px + 1;
        }
    }
    return coarse_px;
}

static float busy_share(const side_rays *rays, int ray, int from, int to) {
    int busy = 0;
    for (int depth = from; depth < to; depth++) {
        busy += fabsf(rays->rises[depth][ray]) > LEAST_STEP;
    }
    return (float)busy / (float)(to - from);
}

// The pixels before the end of the ornament that begins at `margin_px`, or 0.
static int find_ornament(const side_rays *rays, int margin_px) {
    const int deepest = deepest_depth(rays);
    const int first = margin_px / rays->step_px + 1;
    const int reach = 2 + rays->depths / 12;
    float best_cover = least_cover;
    int found = 0;
    for (int depth = first + reach; depth <= deepest; depth++) {
        float cover = 0;
        for (int ray = 0; ray < RAYS; ray++) {
            const float outer = ww_min(busy_share(rays, ray, first, depth),
                                       busy_share(rays, ray, depth - reach, depth));
            cover +=
                (float)(outer > 0.2F && outer > 3 * busy_share(rays, ray, depth, depth + reach)) /
                RAYS;
        }
        best_cover = ww_max(best_cover, cover);
        found = cover >= ww_max(least_cover, 0.85F * best_cover) ? depth : found;
    }
    return found * rays->step_px;
}

// Ranges and forests do not end straight along all four sides.
static void add_ornament(const side_rays rays[SIDES], int margins[SIDES]) {
    int deeper[SIDES];
    for (int side = 0; side < SIDES; side++) {
        deeper[side] = find_ornament(&rays[side], margins[side]);
        if (deeper[side] == 0) {
            return;
        }
    }
    memcpy(margins, deeper, sizeof deeper);
}

// One plain colour round a square island is its sea.
static bool is_open_sea(const ww_decoded_image *image, const int margins[SIDES]) {
    const ww_shade outside = ww_image_shade(image, 0, 0);
    const ww_shade middle = ww_image_shade(image, image->width / 2, image->height / 2);
    const float levels = image->lossy ? 12 : 2;
    int marked = 0; // in the margin
    int like_outside = 0;
    int like_middle = 0;
    int grey = 0;
    const int probes = SIDES * RAYS * 8;
    for (int i = 0; i < probes; i++) {
        const int side = i % SIDES;
        const int ray = i / SIDES % RAYS;
        const float share = ww_random(0, (uint32_t)i);
        const int inside_px = span_px(image, side) - margins[side] - margins[(side + 2) % SIDES];
        const ww_shade shade =
            shade_on_ray(image, side, ray, margins[side] + (int)(share * (float)inside_px));
        marked += ww_shade_difference(
                      outside, shade_on_ray(image, side, ray,
                                            (int)(share * (float)(margins[side] - 1)))) > levels;
        like_outside += ww_shade_difference(outside, shade) <= levels;
        like_middle += ww_shade_difference(middle, shade) <= levels;
        grey += fabsf(shade.red - shade.green) + fabsf(shade.green - shade.blue) <= levels;
    }
    const bool is_like_sea = outside.opacity < WW_HALF_OPAQUE ||
                             outside.red + outside.green + outside.blue <= 3 * levels ||
                             ww_is_blue((int)ww_shade_rgb(outside));
    // A thin line on paper leaves nearly all of it blank.
    return 1000 * like_middle > (is_like_sea ? 970 : 997) * probes ||
           (10 * marked < probes && is_like_sea &&
            (100 * like_outside > probes || 10 * grey > 9 * probes));
}

bool ww_find_frame(const ww_decoded_image *image, ww_pixel_box *frame) {
    *frame = (ww_pixel_box){0, 0, image->width, image->height};
    if (image->width < LEAST_SIDE_PX || image->height < LEAST_SIDE_PX) {
        return true;
    }
    ww_arena arena = {0};
    side_rays *rays = WW_NEW(&arena, side_rays, SIDES + 1);
    if (!rays) {
        return false;
    }
    int margins[SIDES];
    bool all_round = true;
    int faint_sides = 0;
    for (int side = 0; side < SIDES; side++) {
        cast_to_middle(&rays[side], image, side);
        margins[side] = all_round ? find_margin(&rays[side], &rays[SIDES], &faint_sides) : 0;
        all_round = margins[side] > 0 && faint_sides <= 1;
    }
    if (!all_round || is_open_sea(image, margins)) {
        memset(margins, 0, sizeof margins);
    }
    add_ornament(rays, margins);
    ww_arena_free(&arena);
    *frame = (ww_pixel_box){margins[0], margins[1], image->width - margins[2],
                            image->height - margins[3]};
    return true;
}
