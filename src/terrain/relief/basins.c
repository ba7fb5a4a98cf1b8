// Hollows in the valleys of invented land. The climate's rivers fill them as lakes, or leave them
// salt flats, so a heightmap holds them with no mask beside it. Lengths are in breadths of the
// land.
#include "base/noise.h"
#include "terrain/relief/relief.h"

enum {
    SITES_TRIED = 120,
    RIM_POINTS = 24,
};

// What is drawn from the seed for each site.
enum {
    ACROSS,
    DOWN,
    HEADING,
    DRAWS
};

static const float longest = 0.1F, shortest = 0.04F; // from the middle to one end
static const float slimness = 0.42F;
static const float best_sill = 0.09F;   // of the peak: a lower lake would be too shallow to last
static const float floor_share = 0.08F; // of the sill's height

typedef struct basin {
    ww_uv centre;
    float heading_rad, length; // in sides
    float sill;                // the lowest ground round it, as a share of the peak
    float cost;
} basin;

static basin survey_site(const ww_grid *heights, float peak, basin site) {
    const float clearance = 1.25F;
    float highest = 0;
    site.sill = INFINITY;
    for (int i = 0; i < RIM_POINTS; i++) {
        const float turn_rad = 2 * (float)WW_PI * (float)i / RIM_POINTS;
        const float reach = clearance * site.length;
        const ww_uv along =
            ww_uv_moved(heights, site.centre, site.heading_rad, reach * cosf(turn_rad));
        const ww_uv rim = ww_uv_moved(heights, along, site.heading_rad + (float)WW_PI / 2,
                                      slimness * reach * sinf(turn_rad));
        const float height = ww_uv_is_on_map(heights, rim) ? ww_sample_uv(heights, rim) / peak : 0;
        site.sill = ww_min(site.sill, height);
        highest = ww_max(highest, height);
    }
    // It should lie in a valley, and neither on a slope nor on a summit.
    const float middle = ww_sample_uv(heights, site.centre) / peak;
    site.cost = site.sill > 0 ? fabsf(logf(site.sill / best_sill)) +
                                    (middle - site.sill) / site.sill + 0.15F * highest / site.sill
                              : INFINITY;
    return site;
}

static bool is_clear_of(const ww_grid *grid, const basin *site, const basin *others, int count) {
    const float spacing = 2.2F; // of their lengths together
    bool clear = true;
    for (int i = 0; i < count && clear; i++) {
        float points[2][3];
        ww_grid_space_point(grid, site->centre, 1, points[0]);
        ww_grid_space_point(grid, others[i].centre, 1, points[1]);
        clear =
            ww_length(ww_length(points[0][0] - points[1][0], points[0][1] - points[1][1]),
                      points[0][2] - points[1][2]) > spacing * (site->length + others[i].length);
    }
    return clear;
}

// The shore reaches up valleys and stands back from spurs.
static void scoop(const ww_relief_params *relief, const ww_grid *plan, const basin *site,
                  const ww_terrain *terrain) {
    const ww_grid pixels = ww_terrain_grid(terrain);
    const float sill_m = site->sill * relief->peak_m;
    const float length_px = site->length * ww_grid_side(&pixels);
    const float aspect = ww_grid_aspect(plan, site->centre.down);
    const float x = site->centre.across * (float)pixels.width;
    const float y = site->centre.down * (float)pixels.height;
    const int reach = (int)(1.5F * length_px / aspect) + 1;
    const float ahead[2] = {cosf(site->heading_rad), sinf(site->heading_rad)};
    const int bottom = ww_clamp_int((int)y + reach, 0, pixels.height - 1);
#pragma omp parallel for
    for (int row = ww_clamp_int((int)y - reach, 0, bottom); row <= bottom; row++) {
        for (int column = (int)x - reach; column <= (int)x + reach; column++) {
            const float east = ((float)column + 0.5F - x) * aspect / length_px;
            const float south = ((float)row + 0.5F - y) / length_px;
            const float out = ww_length(east * ahead[0] + south * ahead[1],
                                        (south * ahead[0] - east * ahead[1]) / slimness);
            const size_t pixel = ww_grid_index(&pixels, column, row);
            if (out > 1.25F || !terrain->land[pixel] ||
                (!pixels.wraps && column != ww_grid_column(&pixels, column))) {
                continue;
            }
            float *height_m = &pixels.values[pixel];
            const float bays = ww_grid_noise(plan, ww_grid_uv(&pixels, column, row), ~relief->seed,
                                             0.8F * site->length, 3);
            const float spur = ww_clamp(*height_m / sill_m - 1.2F, -0.2F, 1.5F);
            const float sunk = ww_smoothstep(1.1F, 0.6F, out + 0.4F * bays + 0.35F * spur) *
                               ww_smoothstep(1.25F, 1.05F, out);
            *height_m *= ww_mix(1, floor_share, sunk);
        }
    }
}

void ww_scoop_basins(const ww_relief_params *relief, const ww_grid *plan_heights, float breadth,
                     const ww_terrain *terrain) {
    const float peak = ww_max(ww_grid_range(plan_heights).high, WW_NEGLIGIBLE);
    const int wanted = ww_clamp_int(relief->basins, 0, WW_MOST_BASINS);
    const int tries = (int)(SITES_TRIED / ww_square(breadth));
    basin chosen[WW_MOST_BASINS];
    int count = 0;
    for (int index = 0; index < wanted; index++) {
        const float length =
            breadth * ww_mix(longest, shortest, sqrtf((float)index / (float)wanted));
        basin best = {.cost = INFINITY};
        for (int attempt = 0; attempt < tries; attempt++) {
            float draws[DRAWS];
            for (int draw = 0; draw < DRAWS; draw++) {
                draws[draw] =
                    ww_random(~relief->seed, (uint32_t)((index * tries + attempt) * DRAWS + draw));
            }
            basin site = {
                {draws[ACROSS], draws[DOWN]}, (float)WW_PI * draws[HEADING], .length = length};
            if (ww_sample_uv(plan_heights, site.centre) > 0 &&
                is_clear_of(plan_heights, &site, chosen, count)) {
                site = survey_site(plan_heights, peak, site);
                best = site.cost < best.cost ? site : best;
            }
        }
        if (isfinite(best.cost)) {
            chosen[count++] = best;
            scoop(relief, plan_heights, &best, terrain);
        }
    }
}
