#include "render/sea.h"

#include "base/noise.h"
#include "render/palette.h"

ww_colour ww_water_colour(const ww_panel *panel, const ww_spot *spot) {
    const float open_sea_m = 2200;
    const float near_shore = ww_smoothstep(-0.1F, 0.6F, spot->land_nearby);
    if (panel->landscape->has_floor) {
        return ww_scale_colour(&ww_depth_scale_m, -spot->ground.elevation_m);
    }
    return ww_blend(ww_scale_colour(&ww_depth_scale_m, open_sea_m),
                    ww_scale_colour(&ww_depth_scale_m, 0), near_shore);
}

static ww_span frozen_share(const ww_panel *panel, ww_lat_lon place) {
    const ww_months frozen = ww_sea_ice_at(panel->world, place.lat_deg, place.lon_deg);
    ww_span share = {1, 0};
    WW_EACH_MONTH(month) {
        if (panel->month == WW_WHOLE_YEAR || panel->month == month + 1) {
            share.low = ww_min(share.low, frozen.in[month]);
            share.high = ww_max(share.high, frozen.in[month]);
        }
    }
    return share;
}

void ww_ice_find(ww_ice *ice, ww_panel *panel) {
    const double cell_pt = 6;
    ice->least = ww_lattice_over(&panel->arena, &panel->frame, cell_pt);
    ice->most = ww_lattice_like(&panel->arena, &ice->least);
    ww_lattice scratch = ww_lattice_like(&panel->arena, &ice->least);
    if (panel->arena.failed) {
        return;
    }
#pragma omp parallel for
    for (int row = 0; row < scratch.height; row++) {
        for (int column = 0; column < scratch.width; column++) {
            const ww_span share = frozen_share(panel, ww_lattice_place(&scratch, column, row));
            ww_lattice_row(&ice->least, row)[column] = share.low;
            ww_lattice_row(&ice->most, row)[column] = share.high;
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        ww_lattice_blur(&ice->least, 2, &scratch);
        ww_lattice_blur(&ice->most, 2, &scratch);
    }
}

// A texture that breaks the edge of the ice into floes, within about -1..1. It is read round a
// cylinder, so that it has no seam on a globe.
static float floes(const ww_frame *frame, const ww_spot *spot) {
    const float widest_pt = 70;
    const double turn_rad = 2 * WW_PI * spot->column / frame->width_px;
    const float radius = (float)(frame->width_pt / (2 * WW_PI)) / widest_pt;
    float point[3] = {radius * (float)cos(turn_rad), radius * (float)sin(turn_rad),
                      (float)(spot->row / frame->px_per_pt) * 1.5F / widest_pt};
    float sum = 0;
    float weight = 0.5F;
    for (uint32_t octave = 0; octave < 4; octave++) {
        sum += weight * ww_simplex(octave, point);
        weight *= 0.75F;
        for (int axis = 0; axis < 3; axis++) {
            point[axis] *= 2.4F;
        }
    }
    return sum;
}

// Ice covers about the share of the sea that is frozen.
static float ice_cover(const ww_frame *frame, const ww_spot *spot, float frozen) {
    const float fringe = 0.45F;
    if (fabsf(frozen - 0.5F) >= fringe) {
        return frozen > 0.5F ? 1 : 0;
    }
    const float edge = 0.05F / (float)frame->px_per_pt;
    return ww_smoothstep(-edge, edge, frozen - 0.5F + fringe * floes(frame, spot));
}

ww_tint ww_icy_water_tint(const ww_panel *panel, const ww_ice *ice, const ww_spot *spot) {
    const ww_taps taps = ww_taps_at(&ice->most, spot->place);
    const float winter = ice_cover(&panel->frame, spot, ww_lattice_read(&ice->most, &taps));
    const float lasting =
        winter > 0 ? ice_cover(&panel->frame, spot, ww_lattice_read(&ice->least, &taps)) : 0;
    const float opacity = ww_mix(0.7F, 0.92F, lasting); // a hint of the floor shows through
    const ww_colour frozen = ww_blend(ww_rgb(WW_WINTER_ICE), ww_rgb(WW_PACK_ICE), lasting);
    return (ww_tint){ww_blend(ww_water_colour(panel, spot), frozen, opacity * winter),
                     roundf(winter) + roundf(lasting)};
}

void ww_legend_add_sea(ww_legend *legend, const ww_panel *panel, ww_span seen) {
    const bool yearly = panel->month == WW_WHOLE_YEAR;
    if (seen.high >= 2) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(WW_PACK_ICE), NULL,
                          yearly ? "sea ice all year" : "sea ice");
    }
    if (yearly && seen.low <= 1 && seen.high >= 1) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(WW_WINTER_ICE), NULL, "sea ice in winter");
    }
    if (seen.low <= 0) {
        ww_legend_add_key(legend, WW_SWATCH, ww_biome_colour(WW_BIOME_SEA), NULL, "sea");
    }
}
