#include "terrain/generate/shore.h"

#include "grid/grid.h"
#include "terrain/sea_level.h"

static ww_bounds bounds_of(const ww_plane *plane) {
    return (ww_bounds){plane->south_deg, plane->north_deg, 0, 1};
}

void ww_settle_sea(const ww_plane *plane, float land_share, ww_arena *arena) {
    const ww_heightmap map = {
        .width = plane->columns, .height = plane->rows, .samples = plane->values};
    ww_sea_level level = {0};
    arena->failed |=
        ww_level_for_land_share(&map, bounds_of(plane), land_share, &level, NULL) != WW_OK;
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        plane->values[cell] -= (float)level.sample;
    }
}

static ww_patches patches_of(const ww_plane *plane, bool of_land, ww_arena *arena) {
    uint8_t *kinds = WW_NEW(arena, uint8_t, ww_plane_cells(plane));
    for (int cell = 0; kinds && cell < ww_plane_cells(plane); cell++) {
        kinds[cell] = (plane->values[cell] > 0) == of_land;
    }
    return ww_patches_of(
        arena, &(ww_grid){plane->columns, plane->rows, .wraps = plane->wraps, .classes = kinds});
}

void ww_fill_ponds(const ww_plane *plane, float least_share, ww_arena *arena) {
    const float least_height = 1e-4F;
    const float cells = (float)ww_plane_cells(plane);
    ww_patches water = patches_of(plane, false, arena);

    while (!arena->failed && ww_next_patch(&water)) {
        if ((float)water.count < least_share * cells && !ww_patch_reaches_edge(&water)) {

            for (int i = 0; i < water.count; i++) {
                plane->values[water.cells[i]] = least_height - plane->values[water.cells[i]];
            }
        }
    }
}

ww_landmasses ww_count_landmasses(const ww_plane *plane, ww_arena *arena) {
    const float continent_share = 0.05F;
    float whole = 0;
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        whole += plane->values[cell] > 0 ? 1.0F : 0.0F;
    }
    ww_landmasses found = {0};
    ww_patches land = patches_of(plane, true, arena);
    while (!arena->failed && ww_next_patch(&land)) {
        const float share = (float)land.count / whole;
        found.largest_share = ww_max(found.largest_share, share);
        found.continents += share >= continent_share;
    }
    return found;
}

// One sweep of a chamfer transform, which takes from the cells that it has already passed.
static void sweep(const ww_plane *cells, int way) {
    for (int i = 0; i < cells->rows; i++) {
        const int row = way > 0 ? i : cells->rows - 1 - i;
        const float east = ww_plane_narrowing(cells, ww_plane_down(cells, row * cells->columns));
        const float slant = ww_length(east, 1);
        const float *before = ww_plane_row(cells, row - way);
        float *line = ww_plane_row(cells, row);
        for (int j = 0; j < cells->columns; j++) {
            const int column = way > 0 ? j : cells->columns - 1 - j;
            const int behind = ww_plane_column(cells, column - way);
            const int ahead = ww_plane_column(cells, column + way);
            const float straight = ww_min(line[behind] + east, before[column] + 1);
            line[column] = ww_min(ww_min(line[column], straight),
                                  ww_min(before[behind], before[ahead]) + slant);
        }
    }
}

ww_plane ww_shore_distance(const ww_plane *plane, float unit, ww_arena *arena) {
    const ww_plane distance = ww_plane_like(plane, arena);
    if (arena->failed) {
        return distance;
    }
    const ww_grid grid = {.width = plane->columns, .height = plane->rows, .wraps = plane->wraps};
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        const float own = plane->values[cell];
        const ww_adjacent beside = ww_adjacent_to(&grid, cell);
        distance.values[cell] = (float)plane->columns;
        for (int side = 0; side < 4; side++) {
            const float other = plane->values[beside.at[side]];
            if ((own > 0) != (other > 0)) {
                distance.values[cell] = ww_min(distance.values[cell], own / (own - other));
            }
        }
    }
    for (int lap = 0; lap < (plane->wraps ? 2 : 1); lap++) {
        sweep(&distance, 1);
        sweep(&distance, -1);
    }
    const float per_cell = 1 / (unit * ww_plane_cells_per_side(plane));
    for (int cell = 0; cell < ww_plane_cells(plane); cell++) {
        distance.values[cell] *= plane->values[cell] > 0 ? per_cell : -per_cell;
    }
    return distance;
}
