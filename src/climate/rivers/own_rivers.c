// Reading the user's own rivers from a mask: strokes on a plain ground, or blue ones on a map.
#include "climate/rivers/drainage.h"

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
    const ww_lat_lon place = ww_place_of_spot(grid, ww_cell_centre(grid, cell));
    const double px_across = mask->width / (all.east_deg - all.west_deg);
    const double px_down = mask->height / (all.north_deg - all.south_deg);
    const double x = (ww_bounds_nearest_lon_deg(all, place.lon_deg) - all.west_deg) * px_across;
    const double y = (all.north_deg - place.lat_deg) * px_down;
    const double half_x = (view.east_deg - view.west_deg) / grid->columns * px_across / 2;
    const double half_y = (view.north_deg - view.south_deg) / grid->rows * px_down / 2;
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
        own[side] = beside != cell && (grid->marks[beside] & WW_CELL_OWN);
        count += own[side];
    }
    for (int side = 0; side < WW_NEIGHBOURS; side += 2) { // Yokoi's connectivity number
        runs += !own[side] && (own[side + 1] || own[(side + 2) % WW_NEIGHBOURS]);
    }
    return !own[open_side] && count >= 2 && runs == 1;
}

// Pares strokes from each side in turn, down to their middle lines.
static void thin(ww_drainage *grid, int *cells, int count) {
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
                grid->marks[cells[--count]] &= (uint16_t)~WW_CELL_OWN;
            }
        }
    }
}

void ww_mark_own_rivers(ww_drainage *grid, const ww_painting *mask, ww_bounds mask_bounds,
                        ww_notes *notes) {
    const reading how = choose_reading(grid, mask, mask_bounds);
#pragma omp parallel for schedule(dynamic, 4096)
    for (int cell = 0; cell < grid->cells; cell++) {
        if (!(grid->marks[cell] & WW_CELL_SEA) &&
            has_stroke(mask, &how, pixels_under(grid, mask, mask_bounds, cell))) {
            grid->marks[cell] |= WW_CELL_OWN;
        }
    }
    int *strokes = grid->order; // not yet in use
    int count = 0;
    for (int cell = 0; cell < grid->cells; cell++) {
        if (grid->marks[cell] & WW_CELL_OWN) {
            strokes[count++] = cell;
        }
    }
    thin(grid, strokes, count);
    if (count == 0) {
        ww_warn(notes, "the {river-mask} has no strokes on this land; draw its rivers in blue");
    } else {
        ww_remark(notes, "the %s of the {river-mask} are rivers; {rivers} 0 leaves out all others",
                  how.by_blue ? "blue strokes" : "strokes");
    }
}
