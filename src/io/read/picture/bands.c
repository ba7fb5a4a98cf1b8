// A map in coloured bands. A soft or speckled edge between two bands may look like a third, so an
// edge pixel chooses only among the bands that lie round it.
#include "io/read/picture/picture.h"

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
