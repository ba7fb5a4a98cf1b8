// Heights from painted colours: a sea that becomes 0 right up to its shore, and a key of bands.
#include "grid/grid.h"
#include "import/picture.h"

enum {
    SAME_LEVELS = 6,
    LOSSY_SAME_LEVELS = 48,
    SHORE_REACH_PX = 2,
    BLOCK_PX = 8, // JPEG's errors stay within blocks of this side
    DARK_GREY = 16,
    MOST_RINGING_GREY = 24,
    FAINT_GREY = 8,
    FAINT_DOT_GREY = 20,
    MOST_DOT_PIXELS = 4,
    MOST_SPECK_PIXELS = 2 * BLOCK_PX * BLOCK_PX,
};

static const float cliff_share = 0.25F;  // of white
static const float lowest_land = 0.002F; // of white
static const float least_sea_tint = 0.12F;
static const float ringing_share = 0.5F; // of the steepest step in the block

// Of the land near a pixel, the sample least like the sea's.
static float starkest_land(const ww_picture *picture, const uint8_t *sea, float sea_sample,
                           size_t pixel) {
    const int column = (int)(pixel % (size_t)picture->width);
    const int row = (int)(pixel / (size_t)picture->width);
    float starkest = sea_sample;
    for (int y = row - SHORE_REACH_PX; y <= row + SHORE_REACH_PX; y++) {
        for (int x = column - SHORE_REACH_PX; x <= column + SHORE_REACH_PX; x++) {
            const size_t other = ww_picture_pixel(picture, x, y);
            const float sample = picture->samples[other];
            if (!sea[other] && fabsf(sample - sea_sample) > fabsf(starkest - sea_sample)) {
                starkest = sample;
            }
        }
    }
    return starkest;
}

static bool is_on_shore(const ww_patches *patches, int pixel) {
    const ww_adjacent beside = ww_adjacent_to(&patches->grid, pixel);
    const uint8_t *sea = patches->grid.classes;
    return sea[beside.at[0]] != sea[pixel] || sea[beside.at[1]] != sea[pixel] ||
           sea[beside.at[2]] != sea[pixel] || sea[beside.at[3]] != sea[pixel];
}

// The highest peaks are as white as a white sea, but the ground climbs to them.
static void spare_peaks(const ww_picture *picture, ww_patches *white, uint8_t *sea) {
    while (ww_next_patch(white)) {
        size_t shore = 0;
        size_t cliffs = 0;
        for (int i = 0; i < white->count; i++) {
            if (is_on_shore(white, white->cells[i])) {
                shore++;
                cliffs += starkest_land(picture, sea, picture->white, white->cells[i]) <
                          (1 - 2 * cliff_share) * picture->white;
            }
        }
        const bool is_peak =
            2 * cliffs < shore && 20 * (size_t)white->count < ww_picture_pixels(picture);
        if (is_peak) {
            ww_fill_patch(white, sea, 0);
        }
    }
}

bool ww_sink_colour(ww_picture *picture, uint32_t sea_rgb, float sea_sample, ww_arena *scratch) {
    const size_t pixels = ww_picture_pixels(picture);
    uint8_t *sea = WW_NEW(scratch, uint8_t, pixels);
    float *sunk = WW_NEW(scratch, float, pixels);
    ww_patches grid =
        ww_patches_of(scratch, &(ww_grid){picture->width, picture->height, .classes = sea});
    if (scratch->failed) {
        return false;
    }
    // Beside a grey sea, the next grey is land.
    const bool is_white = sea_sample > (1 - cliff_share / 4) * picture->white;
    const bool among_greys = ww_is_neutral(sea_rgb) && !is_white;
    const int levels = picture->lossy ? (among_greys ? SAME_LEVELS : LOSSY_SAME_LEVELS)
                                      : (among_greys ? 0 : SAME_LEVELS);
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        sea[pixel] = ww_colours_within(picture->colours[pixel] & WW_RGB_BITS, sea_rgb, levels);
    }
    if (is_white) {
        spare_peaks(picture, &grid, sea);
    }
#pragma omp parallel for
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        float sample = picture->samples[pixel];
        bool is_sea = sea[pixel];
        // A soft shore is part sea and part land, and would stand as a wall round a light sea.
        if (!is_sea && is_on_shore(&grid, (int)pixel)) {
            const float land = starkest_land(picture, sea, sea_sample, pixel);
            if (sea_sample - land > cliff_share * picture->white && sample < sea_sample &&
                sample > ww_mix(land, sea_sample, least_sea_tint)) {
                is_sea = is_white && sample > (sea_sample + land) / 2;
                sample = land;
            }
        }
        sunk[pixel] = is_sea ? 0 : ww_max(sample, lowest_land * picture->white);
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        picture->samples[pixel] = isnan(picture->samples[pixel]) ? NAN : sunk[pixel];
    }
    return true;
}

typedef struct block {
    int left, top, right, bottom;
    float darkest, brightest;
} block;

static block block_at(const ww_picture *picture, int left, int top) {
    block found = {left,
                   top,
                   ww_clamp_int(left + BLOCK_PX, 0, picture->width),
                   ww_clamp_int(top + BLOCK_PX, 0, picture->height),
                   INFINITY,
                   0};
    for (int row = top; row < found.bottom; row++) {
        for (int column = left; column < found.right; column++) {
            const float sample = picture->samples[(size_t)row * picture->width + column];
            found.darkest = ww_min(sample, found.darkest);
            found.brightest = ww_max(sample, found.brightest);
        }
    }
    return found;
}

// How bright the open sea's own grain gets: 0 if a fair part of it is clean.
static float open_sea_grey(const ww_picture *picture) {
    int blocks[DARK_GREY + 1] = {0};
    int dark = 0;
    for (int top = 0; top < picture->height; top += BLOCK_PX) {
        for (int left = 0; left < picture->width; left += BLOCK_PX) {
            const float brightest = block_at(picture, left, top).brightest;
            if (brightest <= DARK_GREY) {
                blocks[(int)ceilf(brightest)]++;
                dark++;
            }
        }
    }
    if (6 * blocks[0] >= dark ||
        (size_t)dark * 10 * BLOCK_PX * BLOCK_PX < ww_picture_pixels(picture)) {
        return 0;
    }
    return 1.5F * (float)ww_median_bin(blocks, dark);
}

// Faint bumps in the sea show how hard the picture was compressed.
static float worst_ringing_grey(const ww_picture *picture, float sea_grey) {
    const float worst_per_mean = 7;
    const size_t width = (size_t)picture->width;
    const float *samples = picture->samples;
    double sum = 1;
    double bumps = 1;
    for (size_t i = width; i + width < ww_picture_pixels(picture); i++) {
        const float beside[] = {samples[i - 1], samples[i + 1], samples[i - width],
                                samples[i + width]};
        if (samples[i] > sea_grey && samples[i] <= MOST_RINGING_GREY &&
            ww_max(ww_max(beside[0], beside[1]), ww_max(beside[2], beside[3])) <= samples[i] &&
            ww_min(ww_min(beside[0], beside[1]), ww_min(beside[2], beside[3])) <= sea_grey) {
            sum += samples[i];
            bumps++;
        }
    }
    return ww_min(worst_per_mean * (float)(sum / bumps), MOST_RINGING_GREY);
}

static float steepest_step(const ww_picture *picture, block here) {
    float steepest = 0;
    for (int row = here.top; row < here.bottom; row++) {
        for (int column = here.left; column < here.right; column++) {
            const float own = picture->samples[ww_picture_pixel(picture, column, row)];
            const float east = picture->samples[ww_picture_pixel(picture, column + 1, row)];
            const float south = picture->samples[ww_picture_pixel(picture, column, row + 1)];
            steepest = ww_max(fabsf(own - east), ww_max(fabsf(own - south), steepest));
        }
    }
    return steepest;
}

// Ringing grows with the sharpest edge in its block, so a gentle shore keeps its lowest greys.
static void mark_land(const ww_picture *picture, float sea_grey, float worst_grey, uint8_t *land) {
#pragma omp parallel for
    for (int top = 0; top < picture->height; top += BLOCK_PX) {
        for (int left = 0; left < picture->width; left += BLOCK_PX) {
            const block here = block_at(picture, left, top);
            const float ringing = ww_min(ringing_share * steepest_step(picture, here), worst_grey);
            const float limit = here.darkest <= sea_grey + 1 ? ww_max(sea_grey, ringing) : sea_grey;
            for (int row = top; row < here.bottom; row++) {
                for (int column = left; column < here.right; column++) {
                    const size_t pixel = (size_t)row * picture->width + column;
                    land[pixel] = picture->samples[pixel] > limit;
                }
            }
        }
    }
}

bool ww_clear_speckle(ww_picture *picture, ww_arena *scratch, size_t *cleared) {
    uint8_t *land = WW_NEW(scratch, uint8_t, ww_picture_pixels(picture));
    ww_patches islands =
        ww_patches_of(scratch, &(ww_grid){picture->width, picture->height, .classes = land});
    if (scratch->failed) {
        return false;
    }
    const float sea_grey = open_sea_grey(picture);
    const float worst_grey = worst_ringing_grey(picture, sea_grey);
    mark_land(picture, sea_grey, worst_grey, land);
    while (ww_next_patch(&islands)) {
        bool is_speck = islands.count <= MOST_SPECK_PIXELS;
        const float faint_grey =
            ww_min(worst_grey, islands.count <= MOST_DOT_PIXELS ? FAINT_DOT_GREY : FAINT_GREY);
        for (int i = 0; is_speck && i < islands.count; i++) {
            is_speck = picture->samples[islands.cells[i]] <= sea_grey + faint_grey;
        }
        if (is_speck) {
            ww_fill_patch(&islands, land, 0);
        }
    }
    for (size_t pixel = 0; pixel < ww_picture_pixels(picture); pixel++) {
        if (!land[pixel] && picture->samples[pixel] > 0) {
            picture->samples[pixel] = 0;
            ++*cleared;
        }
    }
    return true;
}

void ww_clear_frame_ringing(ww_picture *picture) {
    const int block_px = 16;
    const float worst_grey = picture->white / 8;
    const int right = picture->width - 1;
    const int bottom = picture->height - 1;
    for (int y = 0; right > 2 * block_px && bottom > 2 * block_px && y <= bottom; y++) {
        const float *clean_row =
            picture->samples +
            (size_t)ww_clamp_int(y, block_px, bottom - block_px) * picture->width;
        for (int x = 0; x <= right; x++) {
            float *own = &picture->samples[(size_t)y * picture->width + x];
            if (*own < worst_grey && clean_row[ww_clamp_int(x, block_px, right - block_px)] == 0) {
                *own = 0;
            }
        }
    }
}

// A map in coloured bands. A soft or speckled edge between two bands may look like a third, so an
// edge pixel chooses only among the bands that lie round it.

enum {
    EDGE_REACH_PX = 3,
    CLEAR = WW_MOST_KEY_COLOURS,
    MOST_NEAR = (2 * EDGE_REACH_PX + 1) * (2 * EDGE_REACH_PX + 1),
    MATCH_LEVELS = 6,
    LOSSY_MATCH_LEVELS = 24,
    OTHER_COLOUR_LEVELS = 48,
};

// How much a pixel says for its nearest band.
enum {
    UNSURE,
    MATCHING,
    INSIDE,
};

static const double most_unknown_share = 0.01;

typedef struct banding {
    ww_picture *picture;
    const ww_height_key *key;
    uint8_t *nearest; // of the key's colours
    uint8_t *footing;
} banding;

static void find_nearest(const banding *work) {
    const ww_picture *picture = work->picture;
#pragma omp parallel for
    for (int row = 0; row < picture->height; row++) {
        uint32_t last_rgb = UINT32_MAX;
        int band = 0;
        for (int column = 0; column < picture->width; column++) {
            const size_t pixel = (size_t)row * picture->width + column;
            const uint32_t rgb = picture->colours[pixel] & WW_RGB_BITS;
            for (int other = 0; rgb != last_rgb && other < work->key->count; other++) {
                const int lead = ww_colour_distance2(rgb, work->key->rgb[band]) -
                                 ww_colour_distance2(rgb, work->key->rgb[other]);
                band = lead > 0 || (lead == 0 && other < band) ? other : band;
            }
            last_rgb = rgb;
            work->nearest[pixel] = isnan(picture->samples[pixel]) ? CLEAR : (uint8_t)band;
        }
    }
}

static bool matches(const banding *work, size_t pixel, int band, int levels) {
    return ww_colours_within(work->picture->colours[pixel] & WW_RGB_BITS, work->key->rgb[band],
                             levels);
}

// A lossy file keeps colour at half size, so its edges are wider.
static uint8_t footing_of(const banding *work, int column, int row) {
    const size_t pixel = ww_picture_pixel(work->picture, column, row);
    const uint8_t band = work->nearest[pixel];
    if (band == CLEAR) {
        return UNSURE;
    }
    const int reach_px = work->picture->lossy ? 2 : 1;
    bool alike = true;
    for (int y = row - reach_px; y <= row + reach_px; y++) {
        for (int x = column - reach_px; x <= column + reach_px; x++) {
            alike = alike && work->nearest[ww_picture_pixel(work->picture, x, y)] == band;
        }
    }
    const int levels = work->picture->lossy ? LOSSY_MATCH_LEVELS : MATCH_LEVELS;
    return alike ? INSIDE : matches(work, pixel, band, levels) ? MATCHING : UNSURE;
}

typedef struct bands_near {
    int count;
    uint8_t bands[MOST_NEAR], footings[MOST_NEAR];
} bands_near;

static bands_near find_bands_near(const banding *work, int column, int row) {
    bands_near near = {0};
    for (int y = row - EDGE_REACH_PX; y <= row + EDGE_REACH_PX; y++) {
        for (int x = column - EDGE_REACH_PX; x <= column + EDGE_REACH_PX; x++) {
            const size_t pixel = ww_picture_pixel(work->picture, x, y);
            int i = 0;
            while (i < near.count && near.bands[i] != work->nearest[pixel]) {
                i++;
            }
            if (work->footing[pixel] > near.footings[i]) {
                near.count += i == near.count;
                near.bands[i] = work->nearest[pixel];
                near.footings[i] = work->footing[pixel];
            }
        }
    }
    return near;
}

static bool is_mixture(const banding *work, const bands_near *near, int which) {
    const uint32_t *rgb = work->key->rgb;
    const float levels = work->picture->lossy ? 2 * LOSSY_MATCH_LEVELS : 2 * MATCH_LEVELS;
    bool found = false;
    for (int first = 0; near->footings[which] != INSIDE && first < near->count; first++) {
        for (int second = 0; second < first; second++) {
            found = found || ww_mixture_miss2(rgb[near->bands[which]], rgb[near->bands[first]],
                                              rgb[near->bands[second]]) <= ww_square(levels);
        }
    }
    return found;
}

static int band_of_edge(const banding *work, int column, int row) {
    const size_t pixel = ww_picture_pixel(work->picture, column, row);
    const uint32_t rgb = work->picture->colours[pixel] & WW_RGB_BITS;
    const uint32_t *colours = work->key->rgb;
    const bands_near near = find_bands_near(work, column, row);
    int best = -1;
    for (int i = 0; i < near.count; i++) {
        if ((best < 0 || ww_is_closer(rgb, colours[near.bands[i]], colours[best])) &&
            !is_mixture(work, &near, i)) {
            best = near.bands[i];
        }
    }
    return best < 0 ? work->nearest[pixel] : best;
}

// The colour that it names is the majority's, if most of the unknown pixels share one.
static void warn_of_unknown_colours(const banding *work, ww_notes *notes) {
    const size_t pixels = ww_picture_pixels(work->picture);
    size_t unknown = 0;
    size_t lead = 0;
    uint32_t leader = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        if (work->footing[pixel] == INSIDE &&
            !matches(work, pixel, work->nearest[pixel], OTHER_COLOUR_LEVELS)) {
            const uint32_t rgb = work->picture->colours[pixel] & WW_RGB_BITS;
            unknown++;
            leader = lead == 0 ? rgb : leader;
            lead = rgb == leader ? lead + 1 : lead - 1;
        }
    }
    if ((double)unknown > most_unknown_share * (double)pixels) {
        ww_warn(notes,
                "%.0f%% of the map is in colours far from the key's, such as #%06x, and "
                "takes the nearest one's height; add them to the {height-key}",
                100.0 * (double)unknown / (double)pixels, (unsigned)leader);
    }
}

bool ww_apply_height_key(ww_picture *picture, const ww_height_key *key, ww_arena *scratch,
                         ww_notes *notes) {
    const banding work = {picture, key, WW_NEW(scratch, uint8_t, ww_picture_pixels(picture)),
                          WW_NEW(scratch, uint8_t, ww_picture_pixels(picture))};
    if (scratch->failed) {
        return false;
    }
    find_nearest(&work);
#pragma omp parallel for
    for (int row = 0; row < picture->height; row++) {
        for (int column = 0; column < picture->width; column++) {
            work.footing[(size_t)row * picture->width + column] = footing_of(&work, column, row);
        }
    }
#pragma omp parallel for
    for (int row = 0; row < picture->height; row++) {
        for (int column = 0; column < picture->width; column++) {
            const size_t pixel = (size_t)row * picture->width + column;
            if (work.nearest[pixel] != CLEAR) {
                picture->samples[pixel] =
                    key->height_m[work.footing[pixel] == INSIDE ? work.nearest[pixel]
                                                                : band_of_edge(&work, column, row)];
            }
        }
    }
    warn_of_unknown_colours(&work, notes);
    return true;
}
