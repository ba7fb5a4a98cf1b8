// Land in one flat colour and sea in another, of which one may be transparent. The coast is cut
// halfway between the two, and ink counts as whatever lies round it.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "import/coast/coast.h"
#include "import/tally.h"

enum {
    SURVEY_SIDE_PX = 256,
    FLAT_WEIGHT = 32, // of a pixel in an even area, against one on a stroke or an edge
};

// What a pixel is taken for, until one of the two colours is chosen for the sea.
enum {
    FIRST,
    SECOND,
    INK,
    FRINGE, // added to a colour that is not pure
};

typedef struct outline {
    ww_coast *coast;
    const ww_painting *picture;
    int stride_px;
    int grain_levels; // by which a flat colour may vary
    int colours[2];
    int patches[2]; // of each
} outline;

static int colour_at(const outline *work, int x, int y) {
    const size_t pixel = ww_grid_index(&work->coast->land, x, y);
    return ww_painted_alpha(work->picture, pixel) < WW_HALF_OPAQUE
               ? WW_CLEAR
               : (int)ww_painted_rgb(work->picture, pixel);
}

static bool is_flat(const outline *work, int x, int y) {
    const int reach_px = 2 + work->stride_px / 2;
    const int own = colour_at(work, x, y);
    bool flat = true;
    for (int i = 0; flat && i < 9; i++) {
        flat = ww_is_near(colour_at(work, x + (i % 3 - 1) * reach_px, y + (i / 3 - 1) * reach_px),
                          own, work->grain_levels);
    }
    return flat;
}

// Apart from those within `levels` of the first colour.
static int commonest_colour(const outline *work, int stride_px, int levels, ww_tally *tally) {
    ww_clear_tally(tally);
    for (int y = 0; y < work->picture->height; y += stride_px) {
        for (int x = 0; x < work->picture->width; x += stride_px) {
            const int rgb = colour_at(work, x, y);
            if (rgb != WW_CLEAR && !ww_is_near(rgb, work->colours[FIRST], levels)) {
                ww_tally_colour(tally, rgb, is_flat(work, x, y) ? FLAT_WEIGHT : 1);
            }
        }
    }
    return ww_commonest_colour(tally);
}

// Where a colour lies, as shares of the picture and of its sides.
typedef struct spread {
    double area, flat_area, border, west_and_east;
} spread;

// Of WW_NO_COLOUR: all that is opaque and neither of the two.
static spread spread_of(const outline *work, int colour, int levels) {
    const int columns = (work->picture->width - 1) / work->stride_px + 1;
    const int rows = (work->picture->height - 1) / work->stride_px + 1;
    spread sum = {0};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const int own = colour_at(work, column * work->stride_px, row * work->stride_px);
            if (colour != WW_NO_COLOUR
                    ? ww_is_near(own, colour, levels)
                    : own != WW_CLEAR && !ww_is_near(own, work->colours[FIRST], levels) &&
                          !ww_is_near(own, work->colours[SECOND], levels)) {
                const double upright = (column == 0) + (column == columns - 1);
                const double level = (row == 0) + (row == rows - 1);
                sum.area += 1.0 / columns / rows;
                sum.flat_area += is_flat(work, column * work->stride_px, row * work->stride_px) /
                                 ((double)columns * rows);
                sum.border += (upright / rows + level / columns) / 4;
                sum.west_and_east += upright / rows / 2;
            }
        }
    }
    return sum;
}

static int brightness(int colour) {
    const ww_rgb_levels parts = ww_levels_of((uint32_t)colour);
    return (parts.red + parts.green + parts.blue) / 3;
}

static void find_colours(outline *work, ww_tally *tally) {
    int *colours = work->colours;
    colours[FIRST] = commonest_colour(work, work->stride_px, 0, tally);
    colours[SECOND] = commonest_colour(work, work->stride_px, WW_LEAST_CONTRAST, tally);
    const spread clear = spread_of(work, WW_CLEAR, 0);
    const bool has_blue = ww_is_blue(colours[FIRST]) != ww_is_blue(colours[SECOND]);
    const double second = spread_of(work, colours[SECOND], work->grain_levels).flat_area;
    const bool clear_is_sea =
        clear.area > 0.25 && !has_blue && ww_border_is_on_map(work->coast->params);
    if (clear_is_sea ||
        (clear.area > 0 && (colours[SECOND] == WW_NO_COLOUR || clear.flat_area > 30 * second))) {
        colours[SECOND] = WW_CLEAR;
    } else if (colours[SECOND] == WW_NO_COLOUR) {
        // The other colour is faint, or so scarce that the survey missed it.
        colours[SECOND] = commonest_colour(work, 1, work->grain_levels, tally);
        colours[SECOND] = colours[SECOND] == WW_NO_COLOUR ? WW_CLEAR : colours[SECOND];
    }
}

// Areas of a third colour make it a painting, and so does much that is not flat.
static bool has_two_colours(const outline *work) {
    const bool expected = work->coast->artwork->kind != WW_PICTURE_ARTWORK;
    const int levels = expected ? 2 * work->grain_levels + 4 : work->grain_levels;
    const spread rest = spread_of(work, WW_NO_COLOUR, levels);
    const double lesser = fmin(spread_of(work, work->colours[FIRST], levels).area,
                               spread_of(work, work->colours[SECOND], levels).area);
    return expected ? rest.area < 0.4 && rest.flat_area <= 0.2 * lesser
                    : rest.area <= 0.15 * lesser && rest.flat_area <= 0.01 * lesser;
}

static uint8_t class_of(const outline *work, int colour) {
    const int *colours = work->colours;
    if (colour == WW_CLEAR || colours[SECOND] == WW_CLEAR) {
        return colour != WW_CLEAR ? FIRST : colours[SECOND] == WW_CLEAR ? SECOND : INK;
    }
    const uint32_t rgb = (uint32_t)colour;
    const uint8_t nearer = ww_is_closer(rgb, (uint32_t)colours[SECOND], (uint32_t)colours[FIRST]);
    if (ww_is_near(colour, colours[nearer], work->grain_levels)) {
        return nearer;
    }
    const float miss2 = ww_mixture_miss2(rgb, (uint32_t)colours[FIRST], (uint32_t)colours[SECOND]);
    // Compression keeps an islet's brightness, but gives it the hue of the sea.
    const bool may_have_bled =
        work->coast->artwork->lossy &&
        abs(brightness(colour) - brightness(colours[nearer])) < WW_LEAST_CONTRAST;
    const int levels = (may_have_bled ? 10 : 5) * work->grain_levels;
    const bool is_ink =
        miss2 > ww_square((float)levels) && !ww_is_near(colour, colours[nearer], levels);
    return is_ink ? INK : FRINGE + nearer;
}

static void classify(const outline *work) {
    const ww_grid *grid = &work->coast->land;

#pragma omp parallel for
    for (int y = 0; y < grid->height; y++) {
        int last = WW_NO_COLOUR;
        uint8_t class = FIRST;
        for (int x = 0; x < grid->width; x++) {
            const int colour = colour_at(work, x, y);
            class = colour == last ? class : class_of(work, colour);
            last = colour;
            grid->classes[(size_t)y * grid->width + x] = class;
        }
    }
}

WW_INLINE bool takes_fringe(void *context, int from, int to) {
    uint8_t *classes = context;
    const bool takes = classes[to] >= FRINGE;
    classes[to] = takes ? classes[from] : classes[to];
    return takes;
}

WW_INLINE bool takes_ink(void *context, int from, int to) {
    uint8_t *classes = context;
    const bool takes = classes[to] == INK;
    classes[to] = takes ? classes[from] : classes[to];
    return takes;
}

// The soft edge of a stroke may look like the other colour, so it goes with the stroke.
static void fill_under_ink(const ww_grid *grid, ww_flood flood) {
    const int pixels = (int)ww_grid_cells(grid);
    uint8_t *classes = grid->classes;
    for (int pixel = 0; pixel < pixels; pixel++) {
        if (classes[pixel] == INK) {
            flood.cells[flood.count++] = pixel;
        }
    }
    ww_flood_fill(&flood, grid, WW_8_CONNECTED, 2, takes_fringe, classes);
    for (int pixel = 0; pixel < pixels; pixel++) {
        classes[pixel] %= FRINGE;
    }
    const int inked = flood.count;
    flood.count = 0;
    for (int pixel = 0; inked > 0 && pixel < pixels; pixel++) {
        if (classes[pixel] != INK) {
            continue;
        }
        const ww_adjacent beside = ww_adjacent_to(grid, pixel);
        for (int i = 0; i < 4; i++) {
            if (classes[beside.at[i]] < INK) {
                flood.cells[flood.count++] = beside.at[i];
                classes[beside.at[i]] += FRINGE; // so that it is listed once
            }
        }
    }
    for (int i = 0; i < flood.count; i++) {
        classes[flood.cells[i]] -= FRINGE;
    }
    ww_flood_fill(&flood, grid, WW_4_CONNECTED, INT_MAX, takes_ink, classes);
    if (classes[0] == INK) {
        memset(classes, FIRST, (size_t)pixels);
    }
}

typedef struct side {
    int sea;       // FIRST or SECOND
    bool is_plain; // so that it needs no note
    bool is_doubtful;
} side;

static side choose_side(const outline *work) {
    const ww_import_params *params = work->coast->params;
    const int *colours = work->colours;
    if (colours[SECOND] == WW_CLEAR) {
        const bool is_named = params->sea_colour != WW_NOT_GIVEN;
        const bool is_blue = ww_is_blue(colours[FIRST]);
        const bool is_layer =
            is_named ? ww_is_near(colours[FIRST], params->sea_colour, WW_LEAST_CONTRAST)
                     : is_blue && spread_of(work, WW_CLEAR, 0).border < 0.75;
        return (side){is_layer ? FIRST : SECOND, is_named || !is_layer, false};
    }
    if (params->sea_colour != WW_NOT_GIVEN) {
        return (side){ww_is_closer((uint32_t)params->sea_colour, (uint32_t)colours[SECOND],
                                   (uint32_t)colours[FIRST]),
                      true, false};
    }
    const int light = brightness(colours[SECOND]) > brightness(colours[FIRST]);
    const int dark = !light;
    if (params->invert) {
        return (side){light, true, false};
    }
    const spread paper = spread_of(work, colours[light], WW_LEAST_CONTRAST);
    const bool on_black = brightness(colours[dark]) < WW_LEAST_CONTRAST;
    if (ww_is_blue(colours[dark]) ||
        (ww_is_blue(colours[light]) && (!on_black || paper.border > 0.5))) {
        return (side){ww_blue_over_red(colours[light]) > ww_blue_over_red(colours[dark]) ? light
                                                                                         : dark,
                      false, false};
    }
    // A mid grey round black is land round a lake. A world's poles may be land, so it need only
    // have sea where its sides meet.
    const bool is_paper = !on_black || brightness(colours[light]) > 0.8 * UINT8_MAX;
    const bool is_world = ww_is_whole_world(params, work->picture->width, work->picture->height);
    const bool surrounds =
        ww_border_is_on_map(params) &&
        (paper.border >= 0.9 || (is_world && paper.area > 0.55 && paper.west_and_east > 0.6));
    // Islands outnumber lakes.
    const bool has_islands = ww_border_is_on_map(params) && paper.border > 0.5 &&
                             work->patches[dark] > work->patches[light];
    const bool is_doubtful = is_paper && !surrounds && paper.border > 0.5;
    const bool paper_is_sea = is_paper && (surrounds || has_islands);
    return (side){paper_is_sea ? light : dark, colours[dark] == 0 && !paper_is_sea && !is_doubtful,
                  is_doubtful};
}

WW_INLINE bool takes_alike(void *context, int from, int to) {
    uint8_t *classes = context;
    const bool takes = classes[to] == !classes[from];
    classes[to] = takes ? classes[from] : classes[to];
    return takes;
}

// Gives the patch round a pixel the other class, and lists it.
static void flip_patch(const ww_grid *grid, int pixel, ww_flood *patch) {
    grid->classes[pixel] ^= 1;
    patch->cells[0] = pixel;
    patch->count = 1;
    ww_flood_fill(patch, grid, WW_4_CONNECTED, INT_MAX, takes_alike, grid->classes);
}

static void flip_back(const ww_grid *grid, const ww_flood *patch) {
    for (int i = 0; i < patch->count; i++) {
        grid->classes[patch->cells[i]] ^= 1;
    }
}

// The first point that is not in a small, enclosed patch says which colour is the sea.
static side side_by_hints(const outline *work, side guess, ww_flood *patch) {
    const ww_coast *coast = work->coast;
    for (const ww_hint *hint = coast->hints; hint < coast->hints + coast->hint_count; hint++) {
        const int pixel = ww_hint_pixel(coast, hint);
        const int class = coast->land.classes[pixel];
        flip_patch(&coast->land, pixel, patch);
        flip_back(&coast->land, patch);
        const double area = spread_of(work, work->colours[class], WW_LEAST_CONTRAST).area;
        const ww_patches found = {coast->land, .cells = patch->cells, .count = patch->count};
        if (patch->count > 0.03 * area * (double)ww_grid_cells(&coast->land) ||
            (!hint->is_land && ww_patch_reaches_edge(&found))) {
            return (side){class ^ hint->is_land, true, false};
        }
    }
    return guess;
}

// Any other point changes its own patch, unless that holds a point of the other kind.
static void mend_patches(const ww_coast *coast, ww_flood *patch) {
    const ww_hint *end = coast->hints + coast->hint_count;
    for (const ww_hint *hint = coast->hints; hint < end; hint++) {
        if (!ww_is_obeyed(coast, hint)) {
            const int obeyed = ww_count_obeyed(coast);
            flip_patch(&coast->land, ww_hint_pixel(coast, hint), patch);
            if (ww_count_obeyed(coast) <= obeyed) {
                flip_back(&coast->land, patch);
            }
        }
    }
}

static void note_side(const outline *work, side chosen) {
    const ww_coast *coast = work->coast;
    const char *noun = coast->artwork->import->noun;
    if (work->colours[SECOND] == WW_CLEAR && !chosen.is_plain) {
        ww_remark(coast->notes,
                  "the %s's blue is taken for the sea, and what is transparent for land; if the "
                  "blue is land, name a pixel of it with {land-at} X,Y",
                  noun);
    } else if (!chosen.is_plain) {
        (chosen.is_doubtful ? ww_warn : ww_remark)(
            coast->notes,
            "the %s has two colours, and #%06x is taken for the sea; if it is the land, give "
            "{sea-colour} %06x",
            noun, (unsigned)work->colours[chosen.sea], (unsigned)work->colours[!chosen.sea]);
    }
}

static void add_to_classes(const ww_grid *grid, int step) {
    for (size_t pixel = 0; pixel < ww_grid_cells(grid); pixel++) {
        grid->classes[pixel] = (uint8_t)(grid->classes[pixel] + step);
    }
}

ww_status ww_read_outline(ww_coast *coast, bool *read) {
    const ww_grid *land = &coast->land;
    outline work = {coast,
                    coast->picture,
                    1 + (int)(ww_grid_side(land) / SURVEY_SIDE_PX),
                    coast->artwork->lossy ? 8 : 3,
                    {WW_NO_COLOUR, WW_NO_COLOUR},
                    {0}};
    ww_tally *tally = WW_NEW(&coast->arena, ww_tally, 1);
    WW_TRY(ww_report_coast(coast, 0));
    find_colours(&work, tally);
    *read = has_two_colours(&work);
    if (!*read) {
        return WW_OK;
    }
    classify(&work);
    ww_patches patches = ww_patches_of(&coast->arena, land);
    ww_flood patch = {patches.cells, 0};
    WW_TRY(ww_report_coast(coast, 0.3));
    fill_under_ink(land, patch);
    WW_TRY(ww_report_coast(coast, 0.5));
    add_to_classes(land, 1);
    ww_clear_pen_strokes(&patches, work.patches);
    add_to_classes(land, -1);
    WW_TRY(ww_report_coast(coast, 0.8));
    const side chosen = side_by_hints(&work, choose_side(&work), &patch);
    const bool clear_is_land = work.colours[!chosen.sea] == WW_CLEAR;
#pragma omp parallel for
    for (size_t pixel = 0; pixel < ww_grid_cells(land); pixel++) {
        land->classes[pixel] =
            land->classes[pixel] != chosen.sea &&
            (clear_is_land || ww_painted_alpha(work.picture, pixel) >= WW_HALF_OPAQUE);
    }
    mend_patches(coast, &patch);
    note_side(&work, chosen);
    return WW_OK;
}
