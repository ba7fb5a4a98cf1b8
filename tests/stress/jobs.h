// Everything that can be asked of a computed world, with checks that the answers are finite.
#ifndef WW_TESTS_JOBS_H
#define WW_TESTS_JOBS_H

#include "climate/explain/explain.h"
#include "odd_maps.h"
#include "render/explain/explain.h"
#include "weather/almanac.h"

// `path` is the file to write.
typedef ww_status job(ww_world *world, GRand *random, const char *path, ww_error *error);

// The characters left out are those of base64, in which an SVG file holds its pictures.
static inline void assert_no_nan_in(const char *text) {
    if (g_regex_match_simple("(?<![\\w+/])(nan|inf)(?![\\w+/])", text, G_REGEX_RAW, 0)) {
        fail_msg("a number is not finite in: %.500s", text);
    }
}

// Often an edge or a corner.
static inline ww_lat_lon odd_place(const ww_world *world, GRand *random) {
    const ww_bounds bounds = ww_world_view(world)->bounds;
    const double north = g_rand_double_range(random, -0.2, 1.2);
    const double east = g_rand_double_range(random, -0.2, 1.2);
    const double lon_deg = bounds.west_deg + east * (bounds.east_deg - bounds.west_deg);
    const double lat_deg = bounds.south_deg + north * (bounds.north_deg - bounds.south_deg);
    return (ww_lat_lon){CLAMP(lat_deg, bounds.south_deg, bounds.north_deg),
                        CLAMP(lon_deg, bounds.west_deg, bounds.east_deg)};
}

static inline ww_words words_for(ww_lat_lon place) {
    return ww_words_of("%.9f,%.9f", place.lat_deg, remainder(place.lon_deg, 360));
}

// Makes it with a report, in which every number must be finite.
static inline ww_status make(ww_world *world, const char *product, const char *path,
                             const char *const *settings, ww_error *error) {
    const char *report = "";
    const ww_status status =
        ww_world_make(world, &(ww_request){product, path, settings, .json = false}, &report, error);
    assert_no_nan_in(report);
    return status;
}

static inline void assert_sound_climate(const ww_world *world, GRand *random) {
    for (int i = 0; i < 300; i++) {
        const ww_lat_lon at = odd_place(world, random);
        const ww_place place = ww_at(world, at.lat_deg, at.lon_deg);
        assert_true(isfinite(place.elevation_m) && place.koppen && place.biome);
        WW_EACH_MONTH(m) {
            assert_within(place.temperature_c[m], 0, 273.15);
            assert_true(isfinite(place.rain_mm[m]) && place.rain_mm[m] >= 0);
            assert_within(place.pressure_hpa[m], 1000, 300);
            assert_within(hypotf(place.u_m_per_s[m], place.v_m_per_s[m]), 0, 340);
            assert_within(hypotf(place.u_global_m_per_s[m], place.v_global_m_per_s[m]), 0, 340);
        }
    }
}

static inline ww_status explain(ww_world *world, GRand *random, const char *path, ww_error *error) {
    const ww_units units = ww_world_options(world)->scene.units;
    ww_explanation about;
    for (int tries = 0; tries < 5; tries++) {
        const ww_lat_lon at = odd_place(world, random);
        assert_int_equal(ww_explain(ww_world_model(world), ww_world_options(world)->scene.month,
                                    at.lat_deg, at.lon_deg, &about, error),
                         WW_OK);
        assert_no_nan_in(ww_year_words(&about, units).text);
        assert_no_nan_in(ww_path_words(&about, units).text);
        for (int i = 0; i < about.cause_count; i++) {
            assert_true(isfinite(about.causes[i].rain_factor + about.causes[i].warmth_k));
            assert_no_nan_in(ww_cause_words(&about, &about.causes[i], units).text);
        }
    }
    return make(world, "explain", path,
                (const char *[]){"at", words_for(about.position).text, NULL}, error);
}

static inline ww_status almanac(ww_world *world, GRand *random, const char *path, ww_error *error) {
    const ww_period period = {ww_day_shown(&ww_world_options(world)->scene), 3};
    ww_weather *weather = NULL;
    ww_almanac days;
    WW_TRY(ww_weather_create_on_grid(ww_world_model(world),
                                     ww_weather_params_of(&ww_world_options(world)->scene), 32,
                                     &weather, error));
    const ww_lat_lon at = odd_place(world, random);
    const ww_status status =
        ww_compile_almanac(ww_world_model(world), weather, at, period, &days, error);
    for (int i = 0; status == WW_OK && i < period.days; i++) {
        const ww_sky sky = days.days[i].sky;
        assert_within(sky.cloud, 0.5, 0.5);
        assert_true(sky.rain_mm >= 0 && days.days[i].low_c <= days.days[i].high_c);
        assert_true(isfinite(sky.rain_mm + sky.u_m_per_s + sky.v_m_per_s + sky.pressure_hpa));
    }

    ww_arena_free(&days.arena);
    ww_weather_destroy(weather);
    WW_TRY(status);
    return make(world, "weather", path,
                (const char *[]){"at", words_for(at).text, "days", "3", NULL}, error);
}

static inline ww_status clouds(ww_world *world, GRand *random, const char *path, ww_error *error) {
    return ww_make(world, "weather", path, error, "texture", one_in(random, 2) ? "yes" : "no");
}

// Places inland are refused quickly, so it tries a few.
static inline ww_status voyage(ww_world *world, GRand *random, const char *path, ww_error *error) {
    ww_status status = WW_BAD_OPTION;
    for (int tries = 0; tries < 3 && status == WW_BAD_OPTION; tries++) {
        const ww_words from = words_for(odd_place(world, random));
        const ww_words to = words_for(odd_place(world, random));
        const int month = g_rand_int_range(random, WW_WHOLE_YEAR, WW_MONTHS + 1);
        status = make(world, "voyage", path,
                      (const char *[]){"from", from.text, "to", to.text, "month",
                                       month ? ww_month_name(month) : "year", NULL},
                      error);
    }
    return status;
}

static inline ww_status reach(ww_world *world, GRand *random, const char *path, ww_error *error) {
    static const char *const spans_days[] = {"0.001", NULL, "1000"};
    const char *days = PICK(random, spans_days);
    const ww_words from = words_for(odd_place(world, random));
    return make(
        world, "voyage", path,
        (const char *[]){"from", from.text, "month", "july", days ? "days" : NULL, days, NULL},
        error);
}

static inline ww_status generate(ww_world *world, GRand *random, const char *path,
                                 ww_error *error) {
    static const char *const heights_px[] = {NULL, NULL, "1", "3", "40", "900"};
    static const char *const shapes[] = {"island", "arm", "planet", "archipelago"};
    static const char *const edges[] = {"north", "east", "south", "west"};
    static const char *const borders[] = {"0,0", "0,0.35", "0.35,0", "0.35,0.35"};
    const char *shape = PICK(random, shapes);
    const char *edge = PICK(random, edges);
    const char *height_px = PICK(random, heights_px);
    const char *border = PICK(random, borders);
    return ww_make(world, "generate", path, error, "force", "yes", "shape", shape, "height",
                   height_px, "edge", shape == shapes[1] ? edge : NULL, "border",
                   shape == shapes[2] ? NULL : border);
}

static inline ww_status show_reading(ww_world *world, const char *path, ww_error *error) {
    return make(world, "info", path, NULL, error);
}

// Wide enough for the usual number of hexes.
static inline ww_status write_scene(ww_world *world, const char *path, ww_error *error) {
    return ww_make(world, "export", path, error, "width", "1400");
}

typedef struct task {
    const char *path;
    ww_status (*write)(ww_world *world, const char *path, ww_error *error);
    job *run; // if it takes more than that
} task;

static const task tasks[] = {
    {"map.png", ww_write_map, NULL},
    {"map.svg", ww_write_map, NULL},
    {"map.pdf", ww_write_map, NULL},
    {"compare.png", ww_write_comparison, NULL},
    {"overlay.png", ww_write_overlay, NULL},
    {"overlay.svg", ww_write_overlay, NULL},
    {"overlay.ora", ww_write_overlay, NULL},
    {"export.nc", ww_write_export, NULL},
    {"export.tif", ww_write_export, NULL},
    {"export.geojson", ww_write_export, NULL},
    {"export.csv", ww_write_export, NULL},
    {"export.tmx", ww_write_export, NULL},
    {"export.wxx", ww_write_export, NULL},
    {"export.json", write_scene, NULL},
    {"export.png", ww_write_export, NULL},
    {"export.r16", ww_write_export, NULL},
    {"read.png", show_reading, NULL},
    {"why.pdf", NULL, explain},
    {"why.png", NULL, explain},
    {"almanac.csv", NULL, almanac},
    {"clouds.png", NULL, clouds},
    {"voyage.png", NULL, voyage},
    {"voyage.geojson", NULL, voyage},
    {"reach.png", NULL, reach},
    {"reach.geojson", NULL, reach},
    {"new.png", NULL, generate},
    {"new.tif", NULL, generate},
};

#endif
