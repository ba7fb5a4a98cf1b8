#include "globe/surface.h"

#include <string.h>

#include "terrain/anywhere.h"

// Each cell is surveyed in patches, which are fine enough to show a range's crest.
enum {
    PATCHES_ACROSS = 5,
    PATCH_COLUMNS = WW_GLOBE_COLUMNS * PATCHES_ACROSS,
    PATCH_ROWS = WW_GLOBE_ROWS * PATCHES_ACROSS,
};

static const double patch_deg = 180.0 / PATCH_ROWS;

static float height_at(const ww_patch *patches, int column, int row) {
    const int inside = ww_clamp_int(row, 0, PATCH_ROWS - 1);
    return patches[inside * PATCH_COLUMNS + ww_wrap_int(column, PATCH_COLUMNS)].height_m;
}

static void measure_ground(const ww_patch *patches, int cell, ww_surface *surface) {
    const int left = ww_column_of(cell) * PATCHES_ACROSS;
    const int top = ww_row_of(cell) * PATCHES_ACROSS;
    const float share = 1.0F / (PATCHES_ACROSS * PATCHES_ACROSS);
    float height_m = 0;
    for (int row = top; row < top + PATCHES_ACROSS; row++) {
        for (int column = left; column < left + PATCHES_ACROSS; column++) {

            surface->land.at[cell] += share * patches[row * PATCH_COLUMNS + column].land;
            height_m += share * height_at(patches, column, row);
        }
    }
    surface->land.at[cell] = ww_min(surface->land.at[cell], 1);
    surface->height_m.at[cell] = height_m / ww_max(surface->land.at[cell], share);
}

static void measure_crests(const ww_patch *patches, int cell, ww_surface *surface) {
    const int left = ww_column_of(cell) * PATCHES_ACROSS;
    const int top = ww_row_of(cell) * PATCHES_ACROSS;
    const int centre = PATCHES_ACROSS / 2;
    for (int lane = 0; lane < PATCHES_ACROSS; lane++) {
        float east_m = 0;
        float south_m = 0;
        for (int step = centre; step <= centre + PATCHES_ACROSS; step++) {
            east_m = ww_max(east_m, height_at(patches, left + step, top + lane));
            south_m = ww_max(south_m, height_at(patches, left + lane, top + step));
        }
        surface->east_crest_m.at[cell] += east_m / PATCHES_ACROSS;
        surface->south_crest_m.at[cell] += south_m / PATCHES_ACROSS;
    }
}

bool ww_survey_surface(const ww_terrains *terrains, double radius_km, bool mirrored,
                       ww_arena *scratch, ww_surface *surface) {
    ww_patch *patches = WW_NEW(scratch, ww_patch, PATCH_COLUMNS * PATCH_ROWS);
    if (!patches) {
        return false;
    }
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < PATCH_ROWS; row++) {
        for (int column = 0; column < PATCH_COLUMNS; column++) {
            const double lon_deg = (column + 0.5) * patch_deg - 180;
            const ww_lat_lon place = {90 - (row + 0.5) * patch_deg, mirrored ? -lon_deg : lon_deg};
            patches[row * PATCH_COLUMNS + column] =
                ww_patch_anywhere(terrains, radius_km, place, patch_deg);
        }
    }

    memset(surface, 0, sizeof *surface);
    WW_EACH_CELL(cell) {
        measure_ground(patches, cell, surface);
        measure_crests(patches, cell, surface);
    }
    return true;
}
