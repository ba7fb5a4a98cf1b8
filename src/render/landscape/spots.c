#include "render/landscape/spots.h"

#include <string.h>

static const float FAR_PX = 1000;

WW_INLINE void find_shore(const ww_landscape *landscape, const ww_grid *sides,
                          const ww_run_taps *taps, float inland_px[WW_RUN_PX]) {
    const float far_shore = 0.95F;
    const float least_slope = landscape->least_shore_slope;
    float shore[WW_RUN_PX];
    float slope[WW_RUN_PX] = {0};
    ww_sample_run(sides, taps, shore);
    const ww_span range = ww_run_range(shore);
    if (range.low <= far_shore && range.high >= -far_shore) {
        ww_sample_run_slope(sides, taps, slope);
    }
    WW_EACH_PIXEL(i) {
        const float near_px = landscape->px_per_cell * shore[i] / ww_max(slope[i], least_slope);
        inland_px[i] = fabsf(shore[i]) > far_shore ? copysignf(FAR_PX, shore[i]) : near_px;
    }
}

WW_INLINE void share_out(const ww_run *run, const uint8_t *on_map, ww_run_ground *ground) {
    WW_EACH_PIXEL(i) {
        ground->land.share[i] = ww_clamp(0.5F + ground->inland_px[i], 0, 1);
        ground->sea.share[i] = 1 - ground->land.share[i];
    }
    for (int i = 0; on_map && i < WW_RUN_PX; i++) {
        ground->land.share[i] = on_map[i] ? ground->land.share[i] : 0;
        ground->sea.share[i] = on_map[i] ? ground->sea.share[i] : 0;
    }
    ground->land.run = ground->sea.run = *run;
    ground->land.land = true;
    ground->sea.land = false;
    ground->land.any = ww_run_range(ground->land.share).high > 0;
    ground->sea.any = ww_run_range(ground->sea.share).high > 0;
}

WW_VECTORISED static void read_land(const ww_landscape *landscape, const ww_run *run,
                                    ww_run_taps *taps, ww_run_ground *ground) {
    const size_t first_mark = (size_t)run->row * landscape->on_map_stride + (size_t)run->column;
    ww_find_run_taps(taps, &landscape->shore, run);
    find_shore(landscape, &landscape->shore, taps, ground->inland_px);
    share_out(run, landscape->on_map ? landscape->on_map + first_mark : NULL, ground);
    if (ground->land.any) {
        ww_sample_run_limited(&landscape->height_m, taps, ground->land.elevation_m);
    }
}

WW_VECTORISED void ww_landscape_lakes(const ww_landscape *landscape, const ww_run *run,
                                      float shares[WW_RUN_PX]) {
    ww_run_taps taps;
    ww_find_run_taps(&taps, &landscape->lakes, run);
    find_shore(landscape, &landscape->lakes, &taps, shares);
    WW_EACH_PIXEL(i) {
        shares[i] = ww_clamp(0.5F + shares[i], 0, 1);
    }
}

// Keeps gentle hills visible without turning the steepest faces black.
WW_INLINE float soften(float slope) {
    return slope / (1.5F + fabsf(slope));
}

static void make_level(ww_spots *spots) {
    memset(spots->light, 0, sizeof spots->light);
}

WW_INLINE void read_sea(const ww_landscape *landscape, const ww_run_taps *taps, ww_spots *sea) {
    ww_sample_run(&landscape->land_nearby, taps, sea->land_nearby);
    if (!landscape->has_floor) {
        memset(sea->elevation_m, 0, sizeof sea->elevation_m);
        make_level(sea);
        return;
    }
    ww_sample_run(&landscape->depth_m, taps, sea->elevation_m);
    ww_sample_run(&landscape->floor_light, taps, sea->light);
    WW_EACH_PIXEL(i) {
        sea->elevation_m[i] = ww_min(-sea->elevation_m[i], 0);
        sea->light[i] = -soften(sea->light[i]);
    }
}

void ww_landscape_land(const ww_landscape *landscape, const ww_run *run, ww_run_ground *ground) {
    ww_run_taps taps;
    read_land(landscape, run, &taps, ground);
}

WW_VECTORISED void ww_landscape_run(const ww_landscape *landscape, const ww_run *run,
                                    ww_run_ground *ground) {
    ww_run_taps taps;
    read_land(landscape, run, &taps, ground);
    if (ground->land.any) {
        ww_sample_run(&landscape->land_light, &taps, ground->land.light);
        WW_EACH_PIXEL(i) {
            ground->land.light[i] = soften(ground->land.light[i]);
        }
    }
    if (ground->sea.any) {
        read_sea(landscape, &taps, &ground->sea);
    }
}

WW_INLINE void set_ground(ww_run_ground *ground, int i, float elevation_m, bool land) {
    ground->land.elevation_m[i] = ground->sea.elevation_m[i] = elevation_m;
    ground->inland_px[i] = land ? FAR_PX : -FAR_PX;
}

// At the terrain's own size its pixels are read as they are, so that an overlay fits exactly.
WW_VECTORISED void ww_terrain_run(const ww_terrain *terrain, const ww_frame *frame,
                                  const ww_run *run, ww_run_ground *ground) {
    if (!frame->lens.in_use && terrain->width == frame->width_px &&
        terrain->height == frame->height_px) {
        const size_t start = (size_t)run->row * (size_t)terrain->width;
        for (int i = 0; i < WW_RUN_PX; i++) {
            const size_t pixel = start + (size_t)ww_run_column(run, i);
            set_ground(ground, i, terrain->elevation_m[pixel], terrain->land[pixel]);
        }
    } else {
        const ww_run_places places = ww_frame_run_places(frame, run);
        for (int i = 0; i < WW_RUN_PX; i++) {
            const ww_ground here =
                ww_terrain_at(terrain, places.of[i].lat_deg, places.of[i].lon_deg);
            set_ground(ground, i, here.elevation_m, here.land);
        }
    }
    share_out(run, NULL, ground);
    make_level(&ground->land);
    make_level(&ground->sea);
    memset(ground->sea.land_nearby, 0, sizeof ground->sea.land_nearby);
}

ww_ground ww_landscape_ground(const ww_landscape *landscape, ww_lat_lon place) {
    const ww_taps taps = ww_frame_taps(&landscape->frame, &landscape->shore, place);
    if (ww_sample_cubic(&landscape->shore, &taps) <= 0) {
        return (ww_ground){0};
    }
    const ww_grid *heights_m = &landscape->height_m;
    return (ww_ground){ww_limit_undershoot(heights_m, &taps, ww_sample_cubic(heights_m, &taps)),
                       true};
}
