// Lakes, salt flats and wetlands as fields that can be read at any place, with curving shores.
#include "climate/rivers/drainage.h"

// A 3 by 3 blur. A lake's or a salt flat's cell keeps most of its own share, so that no arm of it
// is lost; a lone cell of wetland fades away.
static void add_cell(const ww_drainage *grid, ww_cover *cover, ww_cover_kind kind, int cell) {
    static const uint8_t weights[WW_COVER_KINDS][3] = {[WW_COVER_LAKE] = {111, 24, 12},
                                                       [WW_COVER_SALT] = {111, 24, 12},
                                                       [WW_COVER_WETLAND] = {47, 32, 20}};
    cover->shares[kind][cell] += weights[kind][0];
    cover->near[cell] |= (uint8_t)(1 << kind);
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        const int beside = ww_cell_beside(grid, cell, side);
        cover->shares[kind][beside] += weights[kind][1 + side % 2];
        cover->near[beside] |= (uint8_t)(1 << kind);
    }
}

void ww_make_cover(const ww_drainage *grid, ww_cover *cover, ww_arena *arena) {
    static const uint16_t marks[WW_COVER_KINDS] = {WW_CELL_LAKE, WW_CELL_SALT, WW_CELL_WETLAND};
    const ww_bounds bounds = grid->terrain->bounds;
    *cover = (ww_cover){grid->columns,
                        grid->rows,
                        bounds,
                        grid->columns / (bounds.east_deg - bounds.west_deg),
                        grid->rows / (bounds.north_deg - bounds.south_deg),
                        .near = WW_NEW(arena, uint8_t, (1 + WW_COVER_KINDS) * grid->cells)};
    for (ww_cover_kind kind = 0; cover->near && kind < WW_COVER_KINDS; kind++) {
        cover->shares[kind] = cover->near + (size_t)(1 + kind) * (size_t)grid->cells;
        for (int index = 0; index < grid->land_cells; index++) {
            if (grid->marks[grid->order[index]] & marks[kind]) {
                add_cell(grid, cover, kind, grid->order[index]);
            }
        }
    }
}

typedef struct position {
    int column, row;
    float east, south; // of that cell's centre
} position;

static inline position position_of(const ww_cover *cover, double lat_deg, double lon_deg) {
    const ww_bounds bounds = cover->bounds;
    const bool within = lon_deg >= bounds.west_deg && lon_deg <= bounds.east_deg;
    const double near_deg = within ? lon_deg : ww_bounds_nearest_lon_deg(bounds, lon_deg);
    const float x = ww_clamp((float)((near_deg - bounds.west_deg) * cover->columns_per_deg), 0,
                             (float)cover->columns);
    const float y = ww_clamp((float)((bounds.north_deg - lat_deg) * cover->rows_per_deg), 0,
                             (float)cover->rows);
    const int column = ww_clamp_int((int)x, 0, cover->columns - 1);
    const int row = ww_clamp_int((int)y, 0, cover->rows - 1);
    return (position){column, row, x - (float)column - 0.5F, y - (float)row - 0.5F};
}

// A quadratic B-spline's weight for the cell that is `step` from the nearest.
static float spline_weight(float offset, int step) {
    return step == 0 ? 0.75F - offset * offset : 0.5F * ww_square(0.5F + (float)step * offset);
}

static float share_at(const ww_cover *cover, ww_cover_kind kind, position at) {
    float sum = 0;
    for (int east = -1; east <= 1; east++) {
        int column = at.column + east;
        if (column < 0 || column >= cover->columns) {
            column =
                ww_bounds_wrap(cover->bounds) ? ww_wrap_int(column, cover->columns) : at.column;
        }
        for (int south = -1; south <= 1; south++) {
            const int row = ww_clamp_int(at.row + south, 0, cover->rows - 1);
            sum += spline_weight(at.east, east) * spline_weight(at.south, south) *
                   (float)cover->shares[kind][row * cover->columns + column];
        }
    }
    return sum / UINT8_MAX;
}

float ww_cover_share(const ww_cover *cover, ww_cover_kind kind, double lat_deg, double lon_deg) {
    if (!cover->near) {
        return 0;
    }
    const position at = position_of(cover, lat_deg, lon_deg);
    return cover->near[at.row * cover->columns + at.column] >> kind & 1 ? share_at(cover, kind, at)
                                                                        : 0;
}

ww_biome ww_covered_biome(const ww_cover *cover, double lat_deg, double lon_deg, ww_biome dry) {
    static const ww_biome biomes[] = {WW_BIOME_LAKE, WW_BIOME_SALT_FLAT, WW_BIOME_WETLAND};
    if (!cover->near) {
        return dry;
    }
    const position at = position_of(cover, lat_deg, lon_deg);
    const int near = cover->near[at.row * cover->columns + at.column];
    for (ww_cover_kind kind = 0; near && kind < WW_COVER_KINDS; kind++) {
        if ((near >> kind & 1) && share_at(cover, kind, at) >= 0.5F) {
            return biomes[kind];
        }
    }
    return dry;
}
