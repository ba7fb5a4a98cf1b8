// The particles' trails: a plane that strokes mark and time fades, laid over the map in an ink.
#include <string.h>

#include "render/screen/particles.h"

enum {
    SPEED_BITS = 6,
    TOP_SPEED = (1 << SPEED_BITS) - 1,
    FULL_STRENGTH = UINT16_MAX >> SPEED_BITS,
    MARGIN_PX = 8,
    LANES = 4,
    USUAL_ACROSS_PX = 3
};

static const float WIDTH_PT = 1.25F;
static const float MOST_WIDTH_PX = 6; // its slanting edge must stay within the margin
static const float TOP_M_PER_S = 11;

// For calm, half of the top speed, and the top.
static const uint32_t INKS[][3] = {
    [WW_INK_FOR_DARK_MAPS] = {0xa8d4f8, 0xe8fff6, 0xffe9a0},
    [WW_INK_FOR_PALE_MAPS] = {0x12385c, 0x141a5c, 0x6a0a4e},
};

ww_trails ww_trails_for(ww_arena *arena, const ww_frame *frame) {
    const int stride_px = frame->width_px + 2 * MARGIN_PX;
    uint16_t *marks =
        WW_NEW(arena, uint16_t, (size_t)stride_px * (frame->height_px + 2 * MARGIN_PX));
    return (ww_trails){frame->width_px, frame->height_px, stride_px,
                       ww_clamp(WIDTH_PT * (float)frame->px_per_pt, 1, MOST_WIDTH_PX) / 2,
                       marks ? &marks[(size_t)MARGIN_PX * (stride_px + 1)] : NULL};
}

void ww_trails_clear(ww_trails *trails) {
    memset(trails->marks, 0, sizeof *trails->marks * trails->stride_px * trails->height_px);
}

WW_VECTORISED void ww_trails_fade(ww_trails *trails, float seconds) {
    // Rounding down would fade faster at more frames a second, but to the nearest never ends. So
    // only faint marks are rounded down.
    const uint16_t half_step = 1 << (SPEED_BITS - 1);
    const uint16_t kept = (uint16_t)(UINT16_MAX * expf(-seconds / WW_TRAIL_FADE_S));
    uint16_t *marks = trails->marks;
    const size_t count = (size_t)trails->stride_px * trails->height_px;
    for (size_t i = 0; i < count; i++) {
        const uint16_t strength = marks[i] & (uint16_t)~TOP_SPEED;
        const uint16_t faded = (uint16_t)((uint32_t)strength * kept >> 16);
        const uint16_t rounded = (uint16_t)(faded + (strength - faded > half_step ? half_step : 0));
        marks[i] = (uint16_t)((rounded & ~TOP_SPEED) | (marks[i] & TOP_SPEED));
    }
}

// The first pixel whose centre is not before a position, which may be a little off the picture.
WW_INLINE int first_px_from(float position) {
    return (int)(position + (MARGIN_PX + 0.5F)) - MARGIN_PX;
}

// Steps along the longer axis, and shades the pixels across by how much of them the line covers.
WW_INLINE void mark_stroke(const ww_trails *trails, const ww_trail_stroke *stroke, int across_px) {
    const bool steep = fabsf(stroke->to.y - stroke->from.y) > fabsf(stroke->to.x - stroke->from.x);
    const float start = steep ? stroke->from.y : stroke->from.x;
    const float finish = steep ? stroke->to.y : stroke->to.x;
    const int first = first_px_from(ww_min(start, finish));
    const int end = first_px_from(ww_max(start, finish));
    if (first == end) {
        return;
    }
    const float side_start = steep ? stroke->from.x : stroke->from.y;
    const float side_change = (steep ? stroke->to.x : stroke->to.y) - side_start;
    const ptrdiff_t along_stride = steep ? trails->stride_px : 1;
    const ptrdiff_t side_stride = steep ? 1 : trails->stride_px;
    const float share_per_px = 1 / (finish - start);
    const float reach_px = trails->half_width_px * ww_length(1, side_change * share_per_px) + 0.5F;

    const int speed = (int)ww_min(stroke->wind_m_per_s * (TOP_SPEED / TOP_M_PER_S), TOP_SPEED);
    for (int along = first; along < end; along++) {
        const float share = ww_clamp(((float)along + 0.5F - start) * share_per_px, 0, 1);
        const float middle = side_start + side_change * share;
        const float strength =
            FULL_STRENGTH * ww_mix(stroke->from_strength, stroke->to_strength, share);
        const int nearest = first_px_from(middle - reach_px);
        const float offset_px = (float)nearest + 0.5F - middle;
        int marks[MARGIN_PX + LANES];
#pragma omp simd
        for (int side = 0; side < (across_px + LANES - 1) / LANES * LANES; side++) {
            const float cover = ww_clamp(reach_px - fabsf(offset_px + (float)side), 0, 1);
            marks[side] = (int)(cover * strength) << SPEED_BITS | speed;
        }
        uint16_t *pixel = &trails->marks[along * along_stride + nearest * side_stride];
        for (int side = 0; side < across_px; side++, pixel += side_stride) {
            *pixel = (uint16_t)(*pixel > marks[side] ? *pixel : marks[side]);
        }
    }
}

WW_VECTORISED void ww_trails_mark(ww_trails *trails, const ww_trail_stroke *strokes, int count) {
    const ww_trails plane = *trails;
    const int across_px = (int)(2 * sqrtf(2) * plane.half_width_px) + 2; // for a diagonal
    for (int i = 0; i < count; i++) {
        if (across_px == USUAL_ACROSS_PX) {
            mark_stroke(&plane, &strokes[i],
                        USUAL_ACROSS_PX); // as a constant, it unrolls the loops
        } else {
            mark_stroke(&plane, &strokes[i], across_px);
        }
    }
}

// `share` is of 256. Two channels at a time fit in one product.
WW_INLINE uint32_t mix_pixels(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t pair = 0x00ff00ff;
    const uint32_t rest = 256 - share;
    const uint32_t red_blue = ((from & pair) * rest + (to & pair) * share) >> 8;
    const uint32_t alpha_green = (from >> 8 & pair) * rest + (to >> 8 & pair) * share;
    return (red_blue & pair) | (alpha_green & ~pair);
}

WW_VECTORISED static void draw_row(const uint16_t *marks, const uint32_t inks[3],
                                   const uint32_t *map, uint32_t *out, int count) {
    const uint32_t opaque = 0xff000000;
    const uint32_t calm = inks[0] | opaque;
    const uint32_t middle = inks[1] | opaque;
    const uint32_t top = inks[2] | opaque;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const uint32_t mark = marks[i];
        const uint32_t halves = (mark & TOP_SPEED) * (2 * 256 >> SPEED_BITS);
        const bool slow = halves < 256;
        const uint32_t ink = mix_pixels(slow ? calm : middle, slow ? middle : top, halves % 256);
        out[i] = mix_pixels(map[i], ink, mark >> 8);
    }
}

void ww_trails_draw(const ww_trails *trails, ww_particle_ink ink, const ww_pixels *map,
                    const ww_pixels *pixels) {
    for (ptrdiff_t row = 0; row < trails->height_px; row++) {
        draw_row(&trails->marks[row * trails->stride_px], INKS[ink], &map->argb[row * map->stride],
                 &pixels->argb[row * pixels->stride], trails->width_px);
    }
}
