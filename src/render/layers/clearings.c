// The local cover as the atlas and the satellite style show it: as more trees or fewer.
#include "climate/local_cover.h"
#include "render/layers/layers.h"

static float clearing_at(const ww_panel *panel, ww_lat_lon place) {
    static const bool is_forest[WW_BIOME_COUNT] = {
        [WW_BIOME_TROPICAL_RAINFOREST] = true,  [WW_BIOME_TROPICAL_SEASONAL_FOREST] = true,
        [WW_BIOME_SUBTROPICAL_FOREST] = true,   [WW_BIOME_TEMPERATE_FOREST] = true,
        [WW_BIOME_TEMPERATE_RAINFOREST] = true, [WW_BIOME_TAIGA] = true};
    const ww_model *model = panel->scene->model;
    const ww_ground ground = ww_terrain_at(&model->terrains.fine, place.lat_deg, place.lon_deg);
    if (!ground.land) {
        return 0;
    }
    const ww_climate climate =
        ww_climate_at(model, panel->wind, place.lat_deg, place.lon_deg, ground);
    const ww_local_cover cover = ww_local_cover_at(model, place.lat_deg, place.lon_deg, &climate);
    return (is_forest[climate.biome] ? 1.0F : 0.0F) - ww_wooded_share(cover);
}

ww_grid ww_find_clearings(ww_panel *panel) {
    const double cell_pt = 4;
    const ww_model *model = panel->scene->model;
    const ww_bounds view = model->terrains.view.bounds;
    const double side_km =
        model->planet.radius_km * WW_RAD_PER_DEG *
        sqrt(ww_lat_span_deg(view) * ww_lon_span_deg(view) * ww_cos_deg(ww_middle_lat_deg(view)));
    const float strength = ww_smoothstep(1400, 600, (float)side_km);
    if (strength == 0 || model->previewed) {
        return (ww_grid){0};
    }
    const ww_frame *frame = &panel->frame;
    const ww_grid clearings =
        ww_frame_grid(&panel->arena, frame, fmax(cell_pt, 2 / frame->px_per_pt));
    if (panel->arena.failed) {
        return (ww_grid){0};
    }
#pragma omp parallel for schedule(dynamic, 4)
    for (int row = 0; row < clearings.height; row++) {
        for (int column = 0; column < clearings.width; column++) {
            ww_grid_row(&clearings, row)[column] =
                strength * clearing_at(panel, ww_frame_cell_place(frame, &clearings, column, row));
        }
    }
    return clearings;
}

void ww_tint_clearings(const ww_grid *clearings, const ww_pixel_span *land, ww_tints *tints) {
    const float faint = 0.2F;
    float along[WW_RUN_PX];
    ww_grid_run(clearings, &land->run, along);
    for (int i = 0; i < ww_run_length(&land->run); i++) {
        if (land->share[i] > 0) {
            const ww_local_cover toward = along[i] > 0 ? WW_LOCAL_GRASS : WW_LOCAL_DEEP_FOREST;
            ww_blend_tint(tints, i, ww_rgb(ww_local_cover_rgb(toward)),
                          faint * ww_min(fabsf(along[i]), 1));
        }
    }
}
