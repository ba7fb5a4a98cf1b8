#include "terrain/scale.h"

#include "base/maths.h"

static const double default_peak_m = 4000; // the Alps, the Rockies or the Atlas
static const double plain_m = 200;         // land of one grey is an outline, not a high plateau
static const double deepest_sea_m = -12000;

typedef struct survey {
    size_t pixels, blank, land;
    float lowest, highest, lowest_land;
    float sea_level;
} survey;

static survey survey_samples(const ww_heightmap *map, double sea_level) {
    survey found = {.pixels = (size_t)map->width * (size_t)map->height,
                    .lowest = INFINITY,
                    .highest = -INFINITY,
                    .lowest_land = INFINITY,
                    .sea_level = isnan(sea_level) ? 0 : (float)sea_level};
    for (size_t i = 0; i < found.pixels; i++) {
        const float sample = map->samples[i];
        if (!isfinite(sample)) {
            found.blank++;
            continue;
        }
        found.lowest = ww_min(found.lowest, sample);
        found.highest = ww_max(found.highest, sample);
        if (sample > found.sea_level) {
            found.land++;
            found.lowest_land = ww_min(found.lowest_land, sample);
        }
    }
    return found;
}

static bool is_flat(const survey *found) {
    return found->land > 0 && found->lowest_land == found->highest;
}

static double guess_peak_m(const survey *found) {
    return is_flat(found) ? plain_m : default_peak_m;
}

// A peak of NaN keeps the samples as metres.
static ww_status convert(const ww_heightmap *map, const char *whose, const survey *found,
                         double peak_m, ww_terrain *terrain, ww_error *error) {
    const double rise = (double)found->highest - found->sea_level;
    if (isnan(peak_m) && rise > WW_HIGHEST_PEAK_M) {
        return ww_fail(error, WW_BAD_FILE,
                       "the %s rises to %g m, past the limit of %d m; mark its nodata value, or "
                       "scale a map with --peak",
                       whose, rise, WW_HIGHEST_PEAK_M);
    }
    const double unscaled = map->in_metres ? 1 : 0;
    const double m_per_sample = isnan(peak_m) || found->land == 0 ? unscaled : peak_m / rise;
#pragma omp parallel for
    for (size_t i = 0; i < found->pixels; i++) {
        const float sample = map->samples[i];
        const double above = isfinite(sample) ? (double)sample - found->sea_level : 0;
        const double elevation_m = above * m_per_sample;
        terrain->land[i] = above > 0;
        terrain->elevation_m[i] =
            (float)(elevation_m > deepest_sea_m ? elevation_m : deepest_sea_m);
    }
    return WW_OK;
}

static void warn_of_no_coast(const char *whose, const survey *found, ww_notes *notes) {
    if (found->blank == found->pixels) {
        ww_note(notes, "warning: the %s is all sea, as every pixel is transparent or has no data",
                whose);
    } else if (found->land == 0 || found->land == found->pixels) {
        ww_note(notes,
                "warning: the %s is all %s: its samples run from %g to %g, and the sea level is "
                "%g; set it with --sea-level",
                whose, found->land ? "land" : "sea", found->lowest, found->highest,
                found->sea_level);
    }
}

static void note_scale(const ww_heightmap *map, const ww_options *options, const survey *found,
                       ww_notes *notes) {
    const double land_percent = 100.0 * (double)found->land / (double)found->pixels;
    if (found->blank > 0) {
        ww_note(notes, "pixels that are transparent or have no data are sea: %zu of %zu",
                found->blank, found->pixels);
    }
    if (isnan(options->sea_level)) {
        ww_note(notes, "%s, which leaves %.0f%% of the map as land; change that with --sea-level",
                map->in_metres ? "the sea is at 0 m" : "black is sea", land_percent);
    }
    if (!isnan(options->peak_m) || found->land == 0) {
        return;
    }
    if (map->in_metres) {
        ww_note(notes, "heights are read as metres, up to %.0f m; --peak rescales them",
                (double)found->highest - found->sea_level);
    } else {
        ww_note(notes, "%s, grey %g, is taken to be %.0f m high; change that with --peak",
                is_flat(found) ? "all the land" : "the highest land", found->highest,
                guess_peak_m(found));
    }
}

ww_status ww_scale_map(const ww_heightmap *map, const ww_options *options, ww_terrain *terrain,
                       ww_notes *notes, ww_error *error) {
    const survey found = survey_samples(map, options->sea_level);
    const bool guess = isnan(options->peak_m) && !map->in_metres;
    note_scale(map, options, &found, notes);
    warn_of_no_coast("map", &found, notes);
    return convert(map, "map", &found, guess ? guess_peak_m(&found) : options->peak_m, terrain,
                   error);
}

ww_status ww_scale_planet(const ww_heightmap *planet, const ww_heightmap *map,
                          const ww_options *options, ww_terrain *terrain, ww_notes *notes,
                          ww_error *error) {
    const survey found =
        survey_samples(planet, planet->in_metres == map->in_metres ? options->sea_level : 0);
    double peak_m = NAN;
    if (planet->in_metres) {
        ww_note(notes, "the planet's heights are read as metres, with the sea at %g m",
                found.sea_level);
    } else {
        // A planet is no lower than the region that stands on it.
        peak_m = is_flat(&found) ? plain_m : fmax(default_peak_m, options->peak_m);
        ww_note(notes,
                "the planet's image is a whole globe, with sea up to grey %g and land up to %.0f "
                "m; for other heights give --planet a GeoTIFF",
                found.sea_level, peak_m);
    }
    warn_of_no_coast("planet", &found, notes);
    return convert(planet, "planet", &found, peak_m, terrain, error);
}
