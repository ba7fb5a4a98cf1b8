#include "climate/rivers/drainage.h"

#include "base/noise.h"

// Laying the drainage grid over a terrain.

enum {
    MOST_TAPS = 3, // each way in a cell, so that a huge terrain costs no more
    SURVEY_SIDE = 96,
};

static double land_share_of(const ww_terrain *terrain) {
    int land = 0;
    for (int row = 0; row < SURVEY_SIDE; row++) {
        const size_t y = (size_t)((row + 0.5) * terrain->height / SURVEY_SIDE);
        for (int column = 0; column < SURVEY_SIDE; column++) {
            const size_t x = (size_t)((column + 0.5) * terrain->width / SURVEY_SIDE);
            land += terrain->land[y * (size_t)terrain->width + x];
        }
    }
    return (double)land / (SURVEY_SIDE * SURVEY_SIDE);
}

static void choose_size(ww_drainage *grid, int most_land_cells) {
    const double least_land_share = 0.3;
    const double least_side = 160; // so that a tiny heightmap has rivers, and not only cells
    const int longest_side = 4096;
    const ww_terrain *terrain = grid->terrain;
    const double cells = most_land_cells / fmax(land_share_of(terrain), least_land_share);
    const double most_cells_per_px = fmax(2, least_side / sqrt((double)ww_terrain_pixels(terrain)));
    const double cells_per_px =
        fmin(sqrt(cells / terrain->width / terrain->height), most_cells_per_px);
    grid->columns = ww_clamp_int((int)(terrain->width * cells_per_px), 3, longest_side);
    grid->rows = ww_clamp_int((int)(terrain->height * cells_per_px), 3, longest_side);
    grid->cells = grid->columns * grid->rows;
    grid->wraps = ww_bounds_wrap(terrain->bounds);
}

ww_lat_lon ww_drain_place(const ww_drainage *grid, ww_drain_point point) {
    const ww_bounds bounds = grid->terrain->bounds;
    const double turns = (double)point.x / grid->columns;
    const double east = grid->wraps ? turns - floor(turns) : ww_clamp_double(turns, 0, 1);
    const double south = (double)ww_clamp(point.y, 0, (float)grid->rows) / grid->rows;
    return (ww_lat_lon){bounds.north_deg - south * ww_lat_span_deg(bounds),
                        bounds.west_deg + east * ww_lon_span_deg(bounds)};
}

ww_drain_point ww_drain_point_of(const ww_drainage *grid, double lat_deg, double lon_deg) {
    const ww_bounds bounds = grid->terrain->bounds;
    return (ww_drain_point){(float)(ww_share_east(bounds, lon_deg) * grid->columns),
                            (float)(ww_share_south(bounds, lat_deg) * grid->rows)};
}

// The pixels that stand for a cell along one axis.
typedef struct taps {
    int count, pixels[MOST_TAPS];
} taps;

static taps taps_of(int cell, int cells, int pixels) {
    const int first = (int)((double)cell * pixels / cells + 0.5);
    const int span = (int)((cell + 1.0) * pixels / cells + 0.5) - first;
    taps found = {.count = ww_clamp_int(span, 1, MOST_TAPS)};
    for (int i = 0; i < found.count; i++) {
        found.pixels[i] =
            ww_clamp_int(first + (2 * i + 1) * span / (2 * found.count), 0, pixels - 1);
    }
    return found;
}

static bool is_finer_than_terrain(const ww_drainage *grid) {
    return grid->columns > grid->terrain->width || grid->rows > grid->terrain->height;
}

ww_drain_point ww_sea_point(const ww_drainage *grid, int sea_cell) {
    const ww_terrain *terrain = grid->terrain;
    const taps across = taps_of(sea_cell % grid->columns, grid->columns, terrain->width);
    const taps down = taps_of(sea_cell / grid->columns, grid->rows, terrain->height);
    for (int i = 0; !is_finer_than_terrain(grid) && i < across.count * down.count; i++) {
        const int x = across.pixels[i % across.count];
        const int y = down.pixels[i / across.count];
        if (!terrain->land[(size_t)y * (size_t)terrain->width + (size_t)x]) {
            return (ww_drain_point){(float)((x + 0.5) * grid->columns / terrain->width),
                                    (float)((y + 0.5) * grid->rows / terrain->height)};
        }
    }
    return ww_cell_centre(grid, sea_cell);
}

// Water finds the low way through a cell, so its lowest pixel counts for more than the rest.
static void gather_cell(ww_drainage *grid, int cell, const taps *across, const taps *down) {
    const float lowest_weight = 0.6F;
    const ww_terrain *terrain = grid->terrain;
    float lowest_m = INFINITY;
    float sum_m = 0;
    int lakes = 0;
    for (int y = 0; y < down->count; y++) {
        for (int x = 0; x < across->count; x++) {
            const size_t pixel =
                (size_t)down->pixels[y] * (size_t)terrain->width + (size_t)across->pixels[x];
            if (!terrain->land[pixel]) {
                grid->marks[cell] = WW_CELL_SEA;
                return;
            }
            lowest_m = ww_min(lowest_m, terrain->elevation_m[pixel]);
            sum_m += terrain->elevation_m[pixel];
            lakes += terrain->lake && terrain->lake[pixel];
        }
    }
    const int count = across->count * down->count;
    grid->height_m[cell] = ww_mix(sum_m / (float)count, lowest_m, lowest_weight);
    grid->marks[cell] = 2 * lakes > count ? WW_CELL_GIVEN_LAKE : 0;
}

static void interpolate_cell(ww_drainage *grid, int cell) {
    const ww_lat_lon place = ww_drain_place(grid, ww_cell_centre(grid, cell));
    const ww_ground ground = ww_terrain_at(grid->terrain, place.lat_deg, place.lon_deg);
    if (!ground.land) {
        grid->marks[cell] = WW_CELL_SEA;
        return;
    }
    grid->height_m[cell] = ground.elevation_m;
    grid->marks[cell] =
        ww_terrain_is_lake(grid->terrain, place.lat_deg, place.lon_deg) ? WW_CELL_GIVEN_LAKE : 0;
}

// Returns the number of its cells that are land.
static int lay_row(ww_drainage *grid, int row, const taps *across) {
    const double pole_deg = 89.9;
    const ww_bounds bounds = grid->terrain->bounds;
    const taps down = taps_of(row, grid->rows, grid->terrain->height);
    const bool top = row == 0;
    const bool bottom = row == grid->rows - 1;
    const bool open =
        (top && bounds.north_deg < pole_deg) || (bottom && bounds.south_deg > -pole_deg);
    int land = 0;
    for (int column = 0; column < grid->columns; column++) {
        const int cell = row * grid->columns + column;
        const bool side = column == 0 || column == grid->columns - 1;
        if (is_finer_than_terrain(grid)) {
            interpolate_cell(grid, cell);
        } else {
            gather_cell(grid, cell, &across[column], &down);
        }
        grid->marks[cell] |= top || bottom || side ? WW_CELL_RIM : 0;
        grid->marks[cell] |= open || (side && !grid->wraps) ? WW_CELL_EXIT : 0;
        if ((grid->marks[cell] & WW_CELL_GIVEN_LAKE) &&
            ww_terrain_is_salt_lake(grid->terrain,
                                    ww_drain_place(grid, ww_cell_centre(grid, cell)))) {
            grid->marks[cell] |= WW_CELL_EXIT;
        }
        grid->receiver[cell] = grid->main_donor[cell] = WW_NO_CELL;
        land += !(grid->marks[cell] & WW_CELL_SEA);
    }
    return land;
}

static void measure(ww_drainage *grid, double radius_km) {
    const double catchments_on_a_map = 7000;
    const float usual_runoff_mm = 250;
    const ww_bounds bounds = grid->terrain->bounds;
    const double km_per_deg = radius_km * WW_RAD_PER_DEG;
    const double equator_km2 = km_per_deg * ww_lon_span_deg(bounds) / grid->columns * km_per_deg *
                               ww_lat_span_deg(bounds) / grid->rows;
    double map_km2 = 0;
    for (int row = 0; row < grid->rows; row++) {
        const double lat_deg = ww_drain_place(grid, (ww_drain_point){0, (float)row + 0.5F}).lat_deg;
        grid->row_km2[row] = (float)(equator_km2 * ww_cos_deg(lat_deg));
        map_km2 += (double)grid->row_km2[row] * grid->columns;
    }
    grid->side_km = (float)sqrt(map_km2);
    grid->usual_km2 = (float)(map_km2 / catchments_on_a_map);
    grid->usual_m3_per_s = ww_m3_per_s_of(usual_runoff_mm, grid->usual_km2);
}

// Noise whose slopes are about as steep as the ground's own, at each of several sizes.
static void roughen(ww_drainage *grid) {
    const float widest_sides = 0.2F;
    const float steepness = 0.42F * ww_shows_valleys(grid->side_km);
    const int octaves = 5;
    if (steepness == 0) {
        return;
    }
    const ww_grid noise = ww_grid_new(grid->arena, (grid->columns + 2) / 3, (grid->rows + 2) / 3,
                                      grid->terrain->bounds);
    if (grid->arena->failed) {
        return;
    }
    ww_fill_with_noise(&noise, grid->seed + 3, widest_sides, octaves,
                       steepness * widest_sides * sqrtf((float)grid->cells));
    const ww_grid shape = {.width = grid->columns, .height = grid->rows};
#pragma omp parallel for
    for (int cell = 0; cell < grid->cells; cell++) {
        if (!(grid->marks[cell] & WW_CELL_SEA)) {
            grid->roughness[cell] = ww_sample_uv(&noise, ww_cell_uv(&shape, (size_t)cell));
        }
    }
}

void ww_drainage_init(ww_drainage *grid, int most_land_cells, double radius_km) {
    choose_size(grid, most_land_cells);
    ww_arena *arena = grid->arena;
    grid->height_m = WW_NEW(arena, float, grid->cells);
    grid->roughness = WW_NEW(arena, float, grid->cells);
    grid->marks = WW_NEW(arena, uint16_t, grid->cells);
    grid->runoff_m3_per_s = WW_NEW(arena, float, grid->cells);
    grid->open_water_loss_mm = WW_NEW(arena, float, grid->cells);
    grid->rain_mm = WW_NEW(arena, float, grid->cells);
    grid->surface_m = WW_NEW(arena, float, grid->cells);
    grid->turn = WW_NEW(arena, int, grid->cells);
    grid->receiver = WW_NEW(arena, int, grid->cells);
    grid->main_donor = WW_NEW(arena, int, grid->cells);
    grid->flow_m3_per_s = WW_NEW(arena, float, grid->cells);
    grid->catchment_km2 = WW_NEW(arena, float, grid->cells);
    grid->row_km2 = WW_NEW(arena, float, grid->rows);
    taps *across = WW_NEW(arena, taps, grid->columns);
    if (arena->failed) {
        return;
    }
    for (int column = 0; column < grid->columns; column++) {
        across[column] = taps_of(column, grid->columns, grid->terrain->width);
    }
    int land = 0;
#pragma omp parallel for reduction(+ : land)
    for (int row = 0; row < grid->rows; row++) {
        land += lay_row(grid, row, across);
    }
    grid->land_cells = land;
    grid->order = WW_NEW(arena, int, land);
    measure(grid, radius_km);
    roughen(grid);
}

float ww_cell_relief_m(const ww_drainage *grid, int cell) {
    float sum_m = 0;
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        sum_m += fabsf(grid->height_m[ww_cell_beside(grid, cell, side)] - grid->height_m[cell]);
    }
    return sum_m / WW_NEIGHBOURS;
}

float ww_cell_noise(const ww_drainage *grid, int cell, float patch_cells) {
    const ww_drain_point centre = ww_cell_centre(grid, cell);
    const float point[3] = {centre.x / patch_cells, centre.y / patch_cells, patch_cells};
    return ww_clamp(0.5F + 0.6F * ww_simplex(grid->seed, point), 0, 1);
}

// Reading the user's own rivers from a mask: strokes on a plain ground, or blue ones on a map.

enum {
    CHANNELS = 4,
    ALPHA = 3,
    SHADES = 4, // of each channel, in looking for the commonest colour
    BINS = SHADES * SHADES * SHADES * SHADES,
    LEAST_CONTRAST = 64,
    LEAST_BLUENESS = 40,
};

// Premultiplied, so that all transparent pixels are alike.
typedef struct tint {
    int of[CHANNELS];
} tint;

typedef struct reading {
    tint paper;
    bool by_blue;
} reading;

static tint tint_at(const ww_painting *mask, int x, int y) {
    const unsigned char *rgba =
        mask->rgba + ((size_t)y * (size_t)mask->width + (size_t)x) * CHANNELS;
    const int alpha = rgba[ALPHA];
    return (tint){{rgba[0] * alpha / UINT8_MAX, rgba[1] * alpha / UINT8_MAX,
                   rgba[2] * alpha / UINT8_MAX, alpha}};
}

static bool is_blue(tint colour) {
    return colour.of[2] >= colour.of[0] + LEAST_BLUENESS &&
           colour.of[2] + LEAST_BLUENESS / 2 >= colour.of[1];
}

static bool is_stroke(const reading *how, tint colour) {
    bool stands_out = false;
    for (int channel = 0; channel < CHANNELS; channel++) {
        const int apart = colour.of[channel] - how->paper.of[channel];
        stands_out = stands_out || apart >= LEAST_CONTRAST || -apart >= LEAST_CONTRAST;
    }
    return how->by_blue ? is_blue(colour) : stands_out;
}

static ww_pixel_box pixels_under(const ww_drainage *grid, const ww_painting *mask, ww_bounds all,
                                 int cell) {
    const ww_bounds view = grid->terrain->bounds;
    const ww_lat_lon place = ww_drain_place(grid, ww_cell_centre(grid, cell));
    const double px_across = mask->width / ww_lon_span_deg(all);
    const double px_down = mask->height / ww_lat_span_deg(all);
    const double x = (ww_bounds_nearest_lon_deg(all, place.lon_deg) - all.west_deg) * px_across;
    const double y = (all.north_deg - place.lat_deg) * px_down;
    const double half_x = ww_lon_span_deg(view) / grid->columns * px_across / 2;
    const double half_y = ww_lat_span_deg(view) / grid->rows * px_down / 2;
    return (ww_pixel_box){ww_clamp_int((int)(x - half_x), 0, mask->width - 1),
                          ww_clamp_int((int)(y - half_y), 0, mask->height - 1),
                          ww_clamp_int((int)ceil(x + half_x), 1, mask->width),
                          ww_clamp_int((int)ceil(y + half_y), 1, mask->height)};
}

// The paper is the commonest colour over the land.
static reading choose_reading(const ww_drainage *grid, const ww_painting *mask, ww_bounds all) {
    int counts[BINS] = {0};
    int most = 0;
    int blue = 0;
    reading how = {0};
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->marks[cell] & WW_CELL_SEA) {
            continue;
        }
        const ww_pixel_box under = pixels_under(grid, mask, all, cell);
        const tint colour = tint_at(mask, under.left, under.top);
        int bin = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            bin = bin * SHADES + colour.of[channel] * SHADES / (UINT8_MAX + 1);
        }
        blue += is_blue(colour);
        if (++counts[bin] > most) {
            most = counts[bin];
            how.paper = colour;
        }
    }
    how.by_blue = blue > 0 && !is_blue(how.paper);
    return how;
}

static bool has_stroke(const ww_painting *mask, const reading *how, ww_pixel_box under) {
    for (int y = under.top; y < under.bottom; y++) {
        for (int x = under.left; x < under.right; x++) {
            if (is_stroke(how, tint_at(mask, x, y))) {
                return true;
            }
        }
    }
    return false;
}

// Whether a cell lies on that side of a stroke, and the stroke would stay whole and as long
// without.
static bool can_be_pared(const ww_drainage *grid, int cell, int open_side) {
    bool own[WW_NEIGHBOURS];
    int count = 0;
    int runs = 0;
    for (int side = 0; side < WW_NEIGHBOURS; side++) {
        const int beside = ww_cell_beside(grid, cell, side);
        own[side] = beside != cell && (grid->marks[beside] & WW_CELL_DRAWN);
        count += own[side];
    }
    for (int side = 0; side < WW_NEIGHBOURS; side += 2) { // Yokoi's connectivity number
        runs += !own[side] && (own[side + 1] || own[(side + 2) % WW_NEIGHBOURS]);
    }
    return !own[open_side] && count >= 2 && runs == 1;
}

// Pares strokes from each side in turn, down to their middle lines.
static void thin_strokes(ww_drainage *grid, int *cells, int count) {
    const int most_rounds = 32;
    for (int round = 0, pared = 1; pared > 0 && round < most_rounds; round++) {
        pared = 0;
        for (int side = 0; side < WW_NEIGHBOURS; side += 2) {
            int kept = count;
            for (int i = count - 1; i >= 0; i--) {
                const int cell = cells[i];
                if (can_be_pared(grid, cell, side)) {
                    cells[i] = cells[--kept];
                    cells[kept] = cell;
                }
            }
            for (; count > kept; pared++) {
                grid->marks[cells[--count]] &= (uint16_t)~WW_CELL_DRAWN;
            }
        }
    }
}

void ww_mark_drawn_rivers(ww_drainage *grid, const ww_painting *mask, ww_bounds mask_bounds,
                          ww_notes *notes) {
    const reading how = choose_reading(grid, mask, mask_bounds);
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < grid->cells; cell++) {
        if (!(grid->marks[cell] & WW_CELL_SEA) &&
            has_stroke(mask, &how, pixels_under(grid, mask, mask_bounds, cell))) {
            grid->marks[cell] |= WW_CELL_DRAWN;
        }
    }
    int *strokes = grid->order; // not yet in use
    int count = 0;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->marks[cell] & WW_CELL_DRAWN) {
            strokes[count++] = cell;
        }
    }
    thin_strokes(grid, strokes, count);
    if (count == 0) {
        ww_warn(notes, "the {river-mask} has no strokes on this land; draw its rivers in blue");
    } else {
        ww_remark(notes, "the %s of the {river-mask} are rivers; {rivers} 0 leaves out all others",
                  how.by_blue ? "blue strokes" : "strokes");
    }
}
