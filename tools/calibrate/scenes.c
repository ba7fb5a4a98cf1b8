// What is known of simple shapes, such as the wake of an island. Observed regions are too few and
// too smooth to show all of it, so a fit also pays for any of these that it falls short of.
#include <glib.h>
#include <stdio.h>

#include "base/error.h"
#include "calibrate.h"

enum {
    ISLAND,
    PASS,
    WALL,
    HILLS,
    CREST,
    BASIN,
    VOLCANO,
    CRAG,
    NORTHERN_CRAG,
    MASSIF,
    PIXELS = 160
};

static const double km_per_deg = WW_EARTH_RADIUS_KM * WW_RAD_PER_DEG;

// Places are in km east and north of a scene's middle, and heights are in metres.
typedef struct spot {
    double east_km, north_km;
} spot;

static double cone(spot at, double height_m, double radius_km) {
    return height_m * (1 - hypot(at.east_km, at.north_km) / radius_km);
}

static double ridge(double across_km, double height_m, double width_km) {
    return height_m * exp(-pow(across_km / width_km, 2));
}

static double ground_m(int scene, spot at) {
    const double along_km = (at.east_km + at.north_km) / sqrt(2);
    switch (scene) {
    case ISLAND:
        return cone(at, 2500, 45);
    case PASS: // aslant the wind
        return hypot(at.east_km, at.north_km) > 300
                   ? -1
                   : 50 + ridge((at.east_km - at.north_km) / sqrt(2), 2800, 35) *
                              (1 - ridge(along_km, 1, 25)) * (fabs(along_km) < 250);
    case WALL:
    case HILLS:
        return at.east_km < -400 ? -1
                                 : 100 + ridge(at.east_km + 200, scene == WALL ? 2700 : 600, 40);
    case CREST:
        return at.east_km < -150 ? -1 : 100 + ridge(at.east_km + 50, 3700, 14);
    case BASIN: // open to the east
        return at.east_km < -550
                   ? -1
                   : 100 + ridge(hypot(fmin(at.east_km, 0), at.north_km) - 260, 2400, 35);
    case VOLCANO:
        return cone(at, 4000, 55);
    case CRAG:
    case NORTHERN_CRAG:
        return cone(at, 2000, 12);
    default: // a peak that stands on high ground
        return 1500 + fmax(cone(at, 2700, 18), 0);
    }
}

static const struct {
    double lat_deg, half_km;
    const char *wind, *hexes;
} scenes[SCENES] = {
    [ISLAND] = {25, 300, "270,10", "64"},   [PASS] = {-40, 400, "270,8", "100"},
    [WALL] = {47, 600, NULL, "64"},         [VOLCANO] = {18, 100, NULL, "56"},
    [CREST] = {44, 200, NULL, "64"},        [HILLS] = {47, 600, NULL, "64"},
    [BASIN] = {41, 650, NULL, "64"},        [CRAG] = {18, 30, NULL, "48"},
    [NORTHERN_CRAG] = {50, 30, NULL, "48"}, [MASSIF] = {20, 25, NULL, "32"},
};

static ww_lat_lon place_in(int scene, spot at) {
    const double lat_deg = scenes[scene].lat_deg;
    return (ww_lat_lon){lat_deg + at.north_km / km_per_deg,
                        at.east_km / (km_per_deg * ww_cos_deg(lat_deg))};
}

ww_status open_scene(int scene, ww_world **world, ww_error *error) {
    const double half_km = scenes[scene].half_km;
    g_autofree float *samples = g_new(float, (size_t)PIXELS *PIXELS);
    for (int row = 0; row < PIXELS; row++) {
        for (int column = 0; column < PIXELS; column++) {
            samples[row * PIXELS + column] =
                (float)ground_m(scene, (spot){half_km * ((2.0 * column + 1) / PIXELS - 1),
                                              half_km * (1 - (2.0 * row + 1) / PIXELS)});
        }
    }
    const ww_lat_lon low = place_in(scene, (spot){-half_km, -half_km});
    const ww_lat_lon high = place_in(scene, (spot){half_km, half_km});
    const ww_heightmap map = {
        PIXELS,         PIXELS,
        samples,        .in_metres = true,
        .placed = true, .bounds = {low.lat_deg, high.lat_deg, low.lon_deg, high.lon_deg}};
    WW_TRY(create_world(world, error));
    WW_TRY(ww_world_set(*world, "wind", scenes[scene].wind, error));
    WW_TRY(ww_world_set(*world, "hexes", scenes[scene].hexes, error));
    WW_TRY(ww_world_set_map(*world, &map, error));
    return ww_world_compute_to(*world, WW_STAGE_GLOBE, error);
}

// Each is a share of what there would be with no mountains.
typedef enum measure {
    LEAST_WIND, // of any month
    MOST_WIND,
    RAIN
} measure;

static const struct {
    const char *name;
    int scene;
    measure of;
    spot at;
    double least, most;
} claims[CLAIMS] = {
    {"wake", ISLAND, MOST_WIND, {195, 0}, 0, 0.63},
    {"corner", ISLAND, LEAST_WIND, {25, 55}, 1.18, INFINITY},
    {"gap", PASS, LEAST_WIND, {0, 0}, 1.2, INFINITY},
    {"shadow", WALL, RAIN, {150, 0}, 0, 0.46},
    {"no-shadow", HILLS, RAIN, {150, 0}, 0.72, INFINITY},
    {"desert", CREST, RAIN, {40, 0}, 0, 0.18},
    {"basin", BASIN, RAIN, {-30, 40}, 0, 0.2},
    {"foot", VOLCANO, RAIN, {42, 12}, 4, 8},
    {"summit", VOLCANO, RAIN, {0, 0}, 0, 0.5},
    {"lee", VOLCANO, RAIN, {-42, -12}, 0, 0.9},
    {"crag-foot", CRAG, RAIN, {7, 2}, 2, 8},
    {"crag-lee", CRAG, RAIN, {-10, -3}, 0, 1},
    {"north-slope", NORTHERN_CRAG, RAIN, {-6, -1}, 2.6, 6},
    {"north-lee", NORTHERN_CRAG, RAIN, {11, 2}, 0, 1.3},
    {"peak", MASSIF, RAIN, {0, 0}, 0, 0.3},
};

static double share_at(const ww_world *world, ww_lat_lon at, measure of) {
    if (of == RAIN) {
        const ww_ground ground = ww_terrain_at(&world->model.terrains.view, at.lat_deg, at.lon_deg);
        const ww_climate ours =
            ww_climate_at(&world->model, WW_WIND_DEFLECTED, at.lat_deg, at.lon_deg, ground);
        const ww_climate open =
            ww_climate_at(&world->model, WW_WIND_NO_MOUNTAINS, at.lat_deg, at.lon_deg, ground);
        return ww_months_sum(&ours.rain_mm) / ww_months_sum(&open.rain_mm);
    }
    const ww_wind ours = ww_wind_at(&world->model, WW_WIND_DEFLECTED, at.lat_deg, at.lon_deg);
    const ww_wind open = ww_wind_at(&world->model, WW_WIND_GLOBAL, at.lat_deg, at.lon_deg);
    double share = of == LEAST_WIND ? INFINITY : 0;
    WW_EACH_MONTH(m) {
        const double month = ww_length(ours.u_m_per_s.in[m], ours.v_m_per_s.in[m]) /
                             ww_length(open.u_m_per_s.in[m], open.v_m_per_s.in[m]);
        share = of == LEAST_WIND ? fmin(share, month) : fmax(share, month);
    }
    return share;
}

// The logarithm of a ratio that is over 1. Its corner is rounded, or the fit would stall there.
static double excess_of(double ratio) {
    const double sharpness = 40;
    return log1p(pow(fmin(ratio, 1000), sharpness)) / sharpness;
}

void compare_scenes(ww_world *const worlds[SCENES], misfit *result) {
    for (int i = 0; i < CLAIMS; i++) {
        const int scene = claims[i].scene;
        const double share = share_at(worlds[scene], place_in(scene, claims[i].at), claims[i].of);
        result->claims[i] = share;
        if (result->weights[claims[i].of == RAIN ? TERM_REGION_PATTERN : TERM_FINE_WIND] > 0) {
            add_difference(result, TERM_SCENES, 1,
                           excess_of(claims[i].least / share) + excess_of(share / claims[i].most));
        }
    }
}

void print_scenes(const misfit *result) {
    printf(" ");
    for (int i = 0; i < CLAIMS; i++) {
        printf(" %s %.2f", claims[i].name, result->claims[i]);
    }
    printf("\n");
}
