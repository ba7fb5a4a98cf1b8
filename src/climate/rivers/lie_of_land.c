// The lie of the land, from the drainage grid. Lengths are shares of the view's side, so that a
// kingdom has woods and clearings as a continent has.
#include <string.h>

#include "climate/climate.h"
#include "climate/rivers/drainage.h"

static ww_grid grid_over(const ww_drainage *grid, int cells_each, ww_arena *arena) {
    return ww_grid_new(arena, (grid->columns + cells_each - 1) / cells_each,
                       (grid->rows + cells_each - 1) / cells_each, grid->terrain->bounds);
}

static void blur(const ww_grid *to, const ww_grid *from, float sides, const ww_grid *scratch) {
    const int radius = (int)ww_max(roundf(sides * ww_grid_side(from)), 1);
    ww_box_blur(to, from, radius, scratch);
    ww_box_blur(to, to, radius, scratch);
}

// How far each cell lies below the ground round it, against how far its neighbours do: the
// standardised topographic position (Weiss 2001), turned over and kept within -1..1.
static void find_depth(const ww_grid *depth, const ww_grid *height_m, float sides,
                       ww_arena *arena) {
    const float level_m = 2;
    const ww_grid relief_m = ww_grid_like(arena, depth);
    const ww_grid scratch = ww_grid_like(arena, depth);
    if (arena->failed) {
        return;
    }
    blur(depth, height_m, sides, &scratch);
    for (size_t cell = 0; cell < ww_grid_cells(depth); cell++) {
        depth->values[cell] -= height_m->values[cell];
        relief_m.values[cell] = fabsf(depth->values[cell]);
    }
    blur(&relief_m, &relief_m, sides, &scratch);
    for (size_t cell = 0; cell < ww_grid_cells(depth); cell++) {
        depth->values[cell] =
            ww_soft_clamp(depth->values[cell] / (1.5F * relief_m.values[cell] + level_m), 1);
    }
}

// A stream dampens its valley's floor, the farther the more land it drains. A dry wash does too.
void ww_find_damp(const ww_drainage *grid, const ww_grid *damp) {
    const float reach_cells = ww_grid_side(damp) / 55;
    const float least_km2 = ww_square(grid->side_km / 60);
    const float drying_m_at_1_km = 60;
    const float step_share = ww_exp(-1 / reach_cells);
    const float drying_m =
        drying_m_at_1_km * sqrtf(reach_cells * sqrtf(grid->row_km2[grid->rows / 2]) / 10);
    const ww_grid scratch = ww_grid_like(grid->arena, damp);
    if (grid->arena->failed) {
        return;
    }
    for (int index = 0; index < grid->land_cells; index++) {
        const int cell = grid->order[index];
        const int receiver = grid->receiver[cell];
        const float size = grid->catchment_km2[cell] / least_km2;
        float own = size > 1 ? ww_min(0.26F * ww_log(size), 1.3F) : 0;
        if (receiver != WW_NO_CELL && damp->values[receiver] > 0.01F) {
            const float rise_m = ww_max(grid->height_m[cell] - grid->height_m[receiver], 0);
            own = ww_max(own, damp->values[receiver] * step_share * ww_exp(-rise_m / drying_m));
        }
        damp->values[cell] = own;
    }
    blur(damp, damp, 0.003F, &scratch);
}

static float upland_m(const ww_drainage *grid) {
    const float least_m = 300;
    double sum_m = 0;
    for (int cell = 0; cell < grid->cells; cell++) {
        sum_m += grid->height_m[cell];
    }
    return ww_max(3 * (float)(sum_m / fmax(grid->land_cells, 1)), least_m);
}

// Valleys count for more where the rain changes fast, so that they move every border about as far.
static void find_sway(const ww_grid *sway, const ww_model *model, float moved_sides,
                      ww_arena *arena) {
    const ww_span allowed = {0.05F, 0.3F};
    const float least_mm = 20;
    const ww_grid log_rain = ww_grid_like(arena, sway);
    if (arena->failed) {
        return;
    }
    for (int row = 0; row < sway->height; row++) {
        for (int column = 0; column < sway->width; column++) {
            const ww_lat_lon at = ww_grid_place(sway, column, row);
            const ww_climate climate = ww_unpainted_months_at(model, WW_WIND_DEFLECTED, at.lat_deg,
                                                              at.lon_deg, (ww_ground){0, true});
            ww_grid_row(&log_rain, row)[column] =
                ww_log(ww_max(ww_months_sum(&climate.rain_mm), 0) + least_mm);
        }
    }
    for (int cell = 0; cell < (int)ww_grid_cells(sway); cell++) {
        const ww_adjacent by = ww_adjacent_to(sway, cell);
        const float *of = log_rain.values;
        const float step = ww_length(of[by.at[WW_TO_EAST]] - of[by.at[WW_TO_WEST]],
                                     of[by.at[WW_TO_NORTH]] - of[by.at[WW_TO_SOUTH]]) /
                           2;
        sway->values[cell] =
            ww_clamp(step * moved_sides * ww_grid_side(sway), allowed.low, allowed.high);
    }
    ww_box_blur(sway, sway, 1, &log_rain);
}

// Within about -1..1. A planet's valleys are too small to see. Noise stands in for them, or borders
// would be ruled along parallels; but a real planet's borders it could only make less true.
static float lowness_at(const ww_lie_of_land *lie, float side_km, ww_uv at) {
    const float seen = ww_shows_valleys(side_km);
    const float ground = seen > 0
                             ? 0.5F * (ww_sample_uv(&lie->hollow, at) +
                                       ww_sample_uv(&lie->basin, at) + ww_sample_uv(&lie->soil, at))
                             : 0;
    return ww_mix(lie->fringe.values ? ww_sample_uv(&lie->fringe, at) : 0, ground, seen);
}

// A crop keeps the borders of its whole map, and adds the more of its own the smaller it is.
void ww_find_moister(const ww_drainage *grid, const ww_model *model, float zoom,
                     ww_rivers *rivers) {
    const float moved_sides = 0.03F;
    const ww_lie_of_land *lie = &rivers->lie;
    const ww_lie_of_land *whole = &rivers->whole_lie;
    const float whole_km = zoom * grid->side_km;
    const float inherited =
        whole->hollow.values ? ww_max(ww_shows_valleys(whole_km), rivers->whole_share) : 0;
    if (ww_shows_valleys(grid->side_km) == 0 && !lie->fringe.values) {
        return;
    }
    const ww_grid sway = grid_over(grid, 1 + (int)(ww_grid_side(&lie->hollow) / 60), grid->arena);
    find_sway(&sway, model, moved_sides * ww_mix(1, zoom, inherited), grid->arena);
    rivers->moister = ww_grid_like(&rivers->arena, &lie->hollow);
    if (rivers->arena.failed || grid->arena->failed) {
        return;
    }
    const float own_share =
        (1 - inherited * ww_smoothstep(10, 1, zoom)) / ww_mix(1, sqrtf(zoom), inherited);
#pragma omp parallel for
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->marks[cell] & WW_CELL_SEA) {
            continue;
        }
        const ww_uv at = ww_cell_uv(&lie->hollow, (size_t)cell);
        float lowness = own_share * lowness_at(lie, grid->side_km, at);
        if (inherited > 0) {
            const ww_lat_lon place = ww_place_of_uv(lie->hollow.bounds, at);
            const ww_bounds all = whole->hollow.bounds;
            lowness += inherited * lowness_at(whole, whole_km,
                                              (ww_uv){(float)ww_share_east(all, place.lon_deg),
                                                      (float)ww_share_south(all, place.lat_deg)});
        }
        rivers->moister.values[cell] = ww_sample_uv(&sway, at) * lowness;
    }
}

// Where the ground is smooth, its hollows are those that the streams were steered into.
static float rough_height_m(const ww_drainage *grid, int cell) {
    const float least_step_m = 2;
    const float share = 0.3F;
    return grid->roughness[cell] == 0
               ? grid->height_m[cell]
               : grid->height_m[cell] +
                     share * grid->roughness[cell] * (ww_cell_relief_m(grid, cell) + least_step_m);
}

void ww_survey_lie_of_land(const ww_drainage *grid, bool invented, ww_lie_of_land *lie,
                           ww_arena *arena) {
    const float fringe_sides = 0.03F;
    const float fringe_gain = 1.3F;
    const float soil_patch_sides = 0.12F;
    const int coarse = grid->cells > 40000 ? 3 : 1;
    *lie = (ww_lie_of_land){.height_m = grid_over(grid, 1, arena),
                            .hollow = grid_over(grid, 1, arena),
                            .damp = grid_over(grid, 1, arena),
                            .basin = grid_over(grid, coarse, arena),
                            .sea = grid_over(grid, coarse, arena),
                            .soil = grid_over(grid, coarse, arena)};
    if (invented && ww_shows_valleys(grid->side_km) < 1) {
        lie->fringe = grid_over(grid, 2, arena);
    }
    const ww_grid fine = ww_grid_like(grid->arena, &lie->hollow);
    const ww_grid broad = ww_grid_like(grid->arena, &lie->basin);
    if (arena->failed || grid->arena->failed) {
        return;
    }
    for (int cell = 0; cell < grid->cells; cell++) {
        fine.values[cell] = grid->marks[cell] & WW_CELL_SEA ? 1 : 0;
    }
    ww_downsample(&lie->sea, &fine);
    blur(&lie->sea, &lie->sea, 0.008F, &broad);
    memcpy(lie->height_m.values, grid->height_m, (size_t)grid->cells * sizeof *grid->height_m);
    for (int cell = 0; cell < grid->cells; cell++) {
        fine.values[cell] = rough_height_m(grid, cell);
    }
    find_depth(&lie->hollow, &fine, 0.014F, grid->arena);
    ww_downsample(&broad, &fine);
    find_depth(&lie->basin, &broad, 0.035F, grid->arena);
    ww_box_blur(&lie->height_m, &lie->height_m, 1, &fine);
    ww_fill_with_noise(&lie->soil, grid->seed + 2, soil_patch_sides, 3, 1);
    if (lie->fringe.values) {
        ww_fill_with_noise(&lie->fringe, grid->seed + 4, fringe_sides, 3, fringe_gain);
    }
    lie->upland_m = upland_m(grid);
}
