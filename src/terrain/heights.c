// Samples become metres and a coast, at a sea level that is given or found.
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "terrain/steps.h"

enum {
    HALF_BITS = 16,
    BINS = 1 << HALF_BITS,
    ALL_BINS = -1,
    SAMPLES_ACROSS = 48,
};

static const uint32_t sign_bit = 1U << 31;

// Whole numbers in the order of the samples, so that two histograms find any one exactly.
static uint32_t rank_of(float sample) {
    const float unsigned_zero = sample + 0.0F;
    uint32_t bits = 0;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    return bits & sign_bit ? ~bits : bits | sign_bit;
}

static float sample_of(uint32_t rank) {
    const uint32_t bits = rank & sign_bit ? rank ^ sign_bit : ~rank;
    float sample = 0;
    memcpy(&sample, &bits, sizeof sample);
    return sample;
}

// Bins the ranks' upper halves, or the lower halves within one such bin. Returns the whole area.
static double bin_areas(const ww_heightmap *map, ww_bounds bounds, int within, double *areas) {
    double whole = 0;
    memset(areas, 0, BINS * sizeof *areas);
    for (int row = 0; row < map->height; row++) {
        const double area = ww_row_area(bounds, map->height, row);
        const float *samples = map->samples + (size_t)row * map->width;
        whole += area * map->width;
        for (int column = 0; column < map->width; column++) {
            const uint32_t rank = rank_of(samples[column]);
            if (isfinite(samples[column]) && (within == ALL_BINS || (int)(rank / BINS) == within)) {
                areas[within == ALL_BINS ? rank / BINS : rank % BINS] += area;
            }
        }
    }
    return whole;
}

// The filled bin in which the area from the top passes `wanted`, or else the lowest; -1 if all are
// empty. Adds the area of the bins over it to `above`.
static int bin_that_passes(const double *areas, double wanted, double *above) {
    int found = -1;
    for (int bin = BINS - 1; bin >= 0; bin--) {
        if (areas[bin] > 0) {
            *above += found >= 0 ? areas[found] : 0;
            found = bin;
            if (*above + areas[bin] > wanted) {
                break;
            }
        }
    }
    return found;
}

// The next sample down. Below the lowest there is none, so one is made up.
static float sample_below(const ww_heightmap *map, float sample) {
    float below = -INFINITY;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        below = map->samples[i] < sample ? ww_max(below, map->samples[i]) : below;
    }
    const float margin = 1e-4F;
    return isfinite(below) ? below : ww_max(sample - margin * ww_max(fabsf(sample), 1), -FLT_MAX);
}

ww_status ww_level_for_land_share(const ww_heightmap *map, ww_bounds bounds, double land_share,
                                  ww_sea_level *level, ww_error *error) {
    ww_arena scratch = {0};
    double *areas = WW_NEW(&scratch, double, BINS);
    if (!areas) {
        return ww_fail_memory(error);
    }
    const double whole = bin_areas(map, bounds, ALL_BINS, areas);
    const double wanted = land_share * whole;
    double above = 0;
    const int upper = bin_that_passes(areas, wanted, &above);
    *level = (ww_sea_level){0};
    if (upper >= 0) {
        bin_areas(map, bounds, upper, areas);
        const int lower = bin_that_passes(areas, wanted, &above);
        const float sample = sample_of((uint32_t)upper * BINS + (uint32_t)lower);
        *level = wanted - above <= areas[lower] / 2
                     ? (ww_sea_level){sample, above / whole}
                     : (ww_sea_level){sample_below(map, sample), (above + areas[lower]) / whole};
    }
    ww_arena_free(&scratch);
    return WW_OK;
}

// A low sample that fills much of the map, as a flat sea does; else NaN.
static float flat_sea_sample(const ww_heightmap *map) {
    float seen[SAMPLES_ACROSS * SAMPLES_ACROSS];
    int count = 0;
    for (int row = 0; row < map->height; row += 1 + map->height / SAMPLES_ACROSS) {
        for (int column = 0; column < map->width; column += 1 + map->width / SAMPLES_ACROSS) {
            seen[count] = map->samples[(size_t)row * map->width + column];
            count += isfinite(seen[count]) != 0;
        }
    }
    qsort(seen, (size_t)count, sizeof *seen, ww_compare_floats);
    const int least_run = 1 + count / 8;
    for (int i = 0; i < count / 2 && i + least_run < count; i++) {
        if (seen[i] == seen[i + least_run] && seen[i] < seen[count - 1]) {
            return seen[i];
        }
    }
    return NAN;
}

static const double default_peak_m = 4000; // the Alps, the Rockies or the Atlas
static const double plain_m = 200;         // land of one grey is an outline, not a high plateau
static const double earth_land_share = 0.3;
static const double most_land_share = 0.99;

enum {
    PIXELS_PER_REPORT = 1 << 23
};

typedef struct survey {
    size_t pixels, blank, land;
    float lowest, highest, lowest_land;
    float sea_level;
} survey;

WW_VECTORISED static survey survey_row(const float *samples, int width, float sea_level) {
    int blank = 0;
    int land = 0;
    float lowest = INFINITY;
    float highest = -INFINITY;
    float lowest_land = INFINITY;
#pragma omp simd reduction(+ : blank, land) reduction(min : lowest, lowest_land) reduction(max : highest)
    for (int column = 0; column < width; column++) {
        const float sample = samples[column];
        const bool known = fabsf(sample) <= FLT_MAX;
        const float or_low = known ? sample : -INFINITY;
        blank += !known;
        land += or_low > sea_level;
        lowest = ww_min(lowest, known ? sample : INFINITY);
        highest = ww_max(highest, or_low);
        lowest_land = ww_min(lowest_land, or_low > sea_level ? or_low : INFINITY);
    }
    return (survey){width, blank, land, lowest, highest, lowest_land, sea_level};
}

static survey survey_samples(const ww_heightmap *map, double given_sea_level) {
    const float sea_level = isnan(given_sea_level) ? 0 : (float)given_sea_level;
    size_t blank = 0;
    size_t land = 0;
    float lowest = INFINITY;
    float highest = -INFINITY;
    float lowest_land = INFINITY;
#pragma omp parallel for reduction(+ : blank, land) reduction(min : lowest, lowest_land) reduction(max : highest)
    for (int row = 0; row < map->height; row++) {
        const survey part =
            survey_row(map->samples + (size_t)row * map->width, map->width, sea_level);
        blank += part.blank;
        land += part.land;
        lowest = ww_min(lowest, part.lowest);
        highest = ww_max(highest, part.highest);
        lowest_land = ww_min(lowest_land, part.lowest_land);
    }
    // Adding 0 drops the sign of a zero, which would depend on the order of the rows.
    return (survey){(size_t)map->width * map->height,
                    blank,
                    land,
                    lowest + 0.0F,
                    highest + 0.0F,
                    lowest_land,
                    sea_level};
}

static bool is_flat(const survey *found) {
    return found->land > 0 && found->lowest_land == found->highest;
}

static double guess_peak_m(const survey *found) {
    return is_flat(found) ? plain_m : default_peak_m;
}

WW_VECTORISED static void convert_row(const float *samples, int width, float sea_level,
                                      double m_per_sample, float *elevation_m, uint8_t *land) {
#pragma omp simd
    for (int column = 0; column < width; column++) {
        const float sample = fabsf(samples[column]) <= FLT_MAX ? samples[column] : sea_level;
        land[column] = sample > sea_level;
        elevation_m[column] =
            ww_max((float)(((double)sample - sea_level) * m_per_sample), WW_DEEPEST_SEA_M);
    }
}

// A peak of NaN keeps the samples as metres.
static ww_status convert(const ww_heightmap *map, const char *whose, const survey *found,
                         double peak_m, ww_terrain *terrain, const ww_progress *progress,
                         ww_error *error) {
    const double rise = (double)found->highest - found->sea_level;
    if (isnan(peak_m) && rise > WW_HIGHEST_PEAK_M) {
        return ww_fail(error, WW_BAD_FILE,
                       "the %s rises to %g m, past the limit of %d m; mark its nodata value, or "
                       "scale a map with {peak}",
                       whose, rise, WW_HIGHEST_PEAK_M);
    }
    const double unscaled = map->in_metres ? 1 : 0;
    const double m_per_sample = isnan(peak_m) || found->land == 0 ? unscaled : peak_m / rise;
    const int band_rows = 1 + PIXELS_PER_REPORT / map->width;
    for (int top = 0; top < map->height; top += band_rows) {
        WW_TRY(ww_report(progress, "terrain", (double)top / map->height, error));
        const int end = ww_clamp_int(top + band_rows, 0, map->height);
#pragma omp parallel for
        for (int row = top; row < end; row++) {
            const size_t start = (size_t)row * map->width;
            convert_row(map->samples + start, map->width, found->sea_level, m_per_sample,
                        terrain->elevation_m + start, terrain->land + start);
        }
    }
    return WW_OK;
}

static void warn_of_no_coast(const char *whose, const survey *found, ww_notes *notes) {
    if (found->blank == found->pixels) {
        ww_warn(notes, "the %s is all sea, as every pixel is transparent or has no data", whose);
    } else if (found->land == 0 || found->land == found->pixels) {
        ww_warn(notes,
                "the %s is all %s: its samples run from %g to %g, and the sea level is "
                "%g; set it with {sea-level}",
                whose, found->land ? "land" : "sea", found->lowest, found->highest,
                found->sea_level);
    }
}

// Wilbur and others stretch their heights from black to white, which leaves the sea at any grey.
static ww_status warn_of_no_black_sea(const ww_heightmap *map, ww_bounds bounds,
                                      const survey *found, ww_notes *notes, ww_error *error) {
    const float flat_sea = flat_sea_sample(map);
    ww_sea_level likely = {flat_sea, 0};
    if (isnan(flat_sea)) {
        WW_TRY(ww_level_for_land_share(map, bounds, earth_land_share, &likely, error));
    }
#define NO_BLACK_SEA                                                                               \
    "the map is %sall land: its samples run from %g to %g, and only black is sea; if it has a "    \
    "sea, "                                                                                        \
    "try {sea-level} %g, "
    ww_warn(notes,
            isnan(flat_sea) ? NO_BLACK_SEA "as for {land-share} 0.3"
                            : NO_BLACK_SEA "where much of it lies flat",
            found->land < found->pixels ? "nearly " : "", found->lowest, found->highest,
            likely.sample);
    return WW_OK;
}

static void note_peak(const ww_heightmap *map, const ww_terrain_params *params, const survey *found,
                      ww_notes *notes) {
    const ww_unit unit = ww_unit_of(params->units, WW_HEIGHT);
    if (map->in_metres) {
        ww_remark(notes, "heights are %s, up to %.0f %s; {peak} rescales them",
                  params->from_height_key ? "from the key" : "read as metres",
                  ww_in_unit(unit, (double)found->highest - found->sea_level), unit.symbol);
    } else {
        ww_remark(notes, "%s, grey %g, is taken to be %.0f %s high; change that with {peak}",
                  is_flat(found) ? "all the land" : "the highest land", found->highest,
                  ww_in_unit(unit, guess_peak_m(found)), unit.symbol);
    }
}

static ww_status note_coast(const ww_heightmap *map, ww_bounds bounds, const survey *found,
                            bool guessed, ww_notes *notes, ww_error *error) {
    const double land_share = (double)found->land / (double)found->pixels;
    if (guessed && !map->in_metres && land_share > most_land_share && !is_flat(found)) {
        return warn_of_no_black_sea(map, bounds, found, notes, error);
    }
    if (guessed) {
        ww_remark(notes, "%s, which leaves %.0f%% of the map as land; change that with {sea-level}",
                  map->in_metres ? "the sea is at 0 m" : "black is sea", 100 * land_share);
    }
    warn_of_no_coast("map", found, notes);
    return WW_OK;
}

ww_status ww_scale_map(const ww_terrain_inputs *inputs, double sea_level, ww_terrain *terrain,
                       ww_notes *notes, ww_error *error) {
    const ww_heightmap *map = inputs->map;
    const ww_terrain_params *params = inputs->params;
    const survey found = survey_samples(map, sea_level);
    if (found.blank > 0) {
        ww_remark(notes, "pixels that are transparent or have no data are sea: %zu of %zu",
                  found.blank, found.pixels);
    }
    if (!inputs->masks[WW_MASK_WATER]) {
        WW_TRY(note_coast(map, terrain->bounds, &found, isnan(sea_level), notes, error));
    }
    if (isnan(params->peak_m) && found.land > 0) {
        note_peak(map, params, &found, notes);
    }
    const bool guess = isnan(params->peak_m) && !map->in_metres;
    return convert(map, "map", &found, guess ? guess_peak_m(&found) : params->peak_m, terrain,
                   inputs->progress, error);
}

ww_status ww_scale_planet(const ww_heightmap *planet, const ww_heightmap *map,
                          const ww_terrain_params *params, ww_terrain *terrain, ww_notes *notes,
                          const ww_progress *progress, ww_error *error) {
    const survey found =
        survey_samples(planet, planet->in_metres == map->in_metres ? params->sea_level : 0);
    const ww_unit unit = ww_unit_of(params->units, WW_HEIGHT);
    double peak_m = NAN;
    if (planet->in_metres && found.sea_level != 0) {
        ww_remark(notes, "the planet shares the map's sea level of %g %s",
                  ww_in_unit(unit, found.sea_level), unit.symbol);
    } else if (!planet->in_metres) {
        // A planet is no lower than the region that stands on it.
        peak_m = is_flat(&found) ? plain_m : fmax(default_peak_m, params->peak_m);
        ww_remark(notes,
                  "the planet's image is a whole globe, with sea up to grey %g and land up to %.0f "
                  "%s; for other heights give {planet} a project or a GeoTIFF",
                  found.sea_level, ww_in_unit(unit, peak_m), unit.symbol);
    }
    warn_of_no_coast("planet", &found, notes);
    return convert(planet, "planet", &found, peak_m, terrain, progress, error);
}
