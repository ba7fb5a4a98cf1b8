#include "terrain/relief/path.h"

#include "base/maths.h"

enum {
    LONGEST_REACH = 160 // of a stamp, in cells
};

ww_spot ww_spot_moved(const ww_plane *plane, ww_spot from, float heading_rad, float sides) {
    const float cells = sides * ww_plane_cells_per_side(plane);
    const float columns = cells * cosf(heading_rad) / ww_plane_narrowing(plane, from.down);
    return (ww_spot){from.across + columns / (float)plane->columns,
                     from.down + cells * sinf(heading_rad) / (float)plane->rows};
}

float ww_plane_under(const ww_plane *plane, ww_spot place) {
    return ww_plane_at(plane, place.across, place.down);
}

ww_spot ww_spot_warped(const ww_plane *plane, ww_spot from, uint32_t seed, float size, int octaves,
                       float reach) {
    const float cells = reach * ww_plane_cells_per_side(plane);
    const float east = ww_plane_noise_at(plane, from.across, from.down, seed, size, octaves);
    const float south = ww_plane_noise_at(plane, from.across, from.down, ~seed, size, octaves);
    return (ww_spot){from.across + cells * east / ww_plane_narrowing(plane, from.down) /
                                       (float)plane->columns,
                     from.down + cells * south / (float)plane->rows};
}

bool ww_spot_is_on_map(const ww_plane *plane, ww_spot place) {
    return fabsf(place.down - 0.5F) <= 0.5F && (plane->wraps || fabsf(place.across - 0.5F) <= 0.5F);
}

WW_VECTORISED static void stamp(const ww_plane *plane, ww_spot place, float width, float height) {
    const float x = place.across * (float)plane->columns - 0.5F;
    const float y = place.down * (float)plane->rows - 0.5F;
    const float cells = width * ww_plane_cells_per_side(plane);
    const float narrowing = ww_plane_narrowing(plane, place.down);
    const int reach = ww_clamp_int((int)(3 * cells / narrowing) + 1, 0, LONGEST_REACH);
    float profile[2 * LONGEST_REACH + 1];
    for (int i = 0; i <= 2 * reach; i++) {
        profile[i] = ww_gaussian(((float)((int)x - reach + i) - x) * narrowing, cells);
    }
    const int bottom = ww_clamp_int((int)y + reach, -1, plane->rows - 1);
    for (int row = ww_clamp_int((int)y - reach, 0, plane->rows); row <= bottom; row++) {
        float *line = ww_plane_row(plane, row);
        const float row_height = height * ww_gaussian((float)row - y, cells);
        if ((int)x >= reach && (int)x + reach < plane->columns) {
            float *inside = line + (int)x - reach;
#pragma omp simd
            for (int i = 0; i <= 2 * reach; i++) {
                inside[i] = ww_max(inside[i], row_height * profile[i]);
            }
            continue;
        }
        for (int i = 0; i <= 2 * reach; i++) {
            float *value = &line[ww_plane_column(plane, (int)x - reach + i)];
            *value = ww_max(*value, row_height * profile[i]);
        }
    }
}

void ww_draw_chain(const ww_plane *crests, const ww_spot path[WW_PATH_STEPS], float width,
                   float height, float phase) {
    for (int step = 0; step < WW_PATH_STEPS - 1; step++) {
        const float along = (float)step / (WW_PATH_STEPS - 1);
        const float taper = ww_smoothstep(-0.1F, 0.25F, ww_min(along, 1 - along));
        const float heading =
            atan2f((path[step + 1].down - path[step].down) * (float)crests->rows,
                   (path[step + 1].across - path[step].across) * (float)crests->columns);
        const float parting = 4.5F * width * sinf((float)WW_PI * (1.5F * along + 2 * phase));
        const ww_spot beside =
            ww_spot_moved(crests, path[step], heading + (float)WW_PI / 2, parting);
        const float swelling = 1 + 0.35F * sinf(2 * (float)WW_PI * (1.3F * along + 3 * phase));
        stamp(crests, path[step], swelling * width, height * taper);
        stamp(crests, beside, 0.85F * width, 0.6F * height * taper);
    }
}

void ww_claim_path(const ww_plane *taken, const ww_spot path[WW_PATH_STEPS], float room,
                   float weight) {
    for (int step = 0; step < WW_PATH_STEPS - 1; step += 4) {
        stamp(taken, path[step], room, weight);
    }
}
