// Maps of odd sizes, with odd ground, in odd places.
#ifndef WW_TESTS_ODD_MAPS_H
#define WW_TESTS_ODD_MAPS_H

#include <float.h>
#include <glib.h>

#include "support/worlds.h"

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

// From the environment, for a longer run by hand.
static inline int setting(const char *name, int usual) {
    return g_getenv(name) ? (int)g_ascii_strtoll(g_getenv(name), NULL, 10) : usual;
}

static inline bool one_in(GRand *random, int odds) {
    return g_rand_int_range(random, 0, odds) == 0;
}

typedef enum ground {
    ALL_SEA,
    ALL_LAND,
    CLIFF,
    ONE_PEAK,
    CHESSBOARD,
    STATIC,
    UNKNOWN,
    WILD_SAMPLES,
    OUTLINE,
    CONTINENTS,
    GROUNDS
} ground;

static const char *const ground_names[GROUNDS] = {
    "all sea", "all land", "a cliff",      "one peak",   "a chessboard",
    "static",  "all NaN",  "wild samples", "an outline", "continents"};

static inline float odd_sample(GRand *random, ground kind, const ww_heightmap *map, int column,
                               int row) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-42F, 1e9F, -32768};
    const double continents_m =
        ww_uneven_world(90 - 180 * (row + 0.5) / map->height, 360 * (column + 0.5) / map->width);
    switch (kind) {
    case ALL_SEA:
        return 0;
    case ALL_LAND:
        return 200;
    case CLIFF:
        return column >= map->width / 2 && row >= map->height / 4 ? 9000 : 0;
    case ONE_PEAK:
        return column == map->width / 2 && row == map->height / 2 ? 9000 : 0;
    case CHESSBOARD:
        return (row + column) % 2 ? 9000 : -9000;
    case STATIC:
        return (float)g_rand_double_range(random, -3000, 9000);
    case UNKNOWN:
        return NAN;
    case WILD_SAMPLES:
        return one_in(random, 9) ? PICK(random, wild) : (float)continents_m;
    case OUTLINE:
        return continents_m > 0 ? 255 : 0;
    default:
        return (float)continents_m;
    }
}

// Free its samples with g_free(). A thin map lets the options of width reach their ends quickly.
static inline ww_heightmap odd_map(GRand *random, bool thin, GString *story) {
    static const int sizes[][2] = {{20000, 3}, {3, 20000}, {1, 1},    {2, 1},     {1, 2},
                                   {3, 3},     {1, 700},   {700, 1},  {17, 9},    {96, 48},
                                   {90, 70},   {61, 150},  {240, 30}, {120, 120}, {200, 100}};
    static const ww_bounds places[] = {
        {-90, 90, -180, 180}, {-90, 90, 0, 360},        {60, 90, -180, 180},
        {-90, -70, 10, 80},   {89.9, 90, 0, 1},         {-20, 30, 150, 230},
        {-90, 90, 179, 181},  {-0.01, 0.01, -180, 180}, {45, 45.0002, 7, 7.0002},
        {-1, 1, -1, 1},       {20, 65, -40, 20},        {-80, 80, -179.5, 179.5}};
    const int *size = thin ? sizes[0] : PICK(random, sizes);
    if (size[1] > 1000 && !one_in(random, 4)) { // it has many hexes however few columns
        size = sizes[G_N_ELEMENTS(sizes) - 1];
    }
    const ground kind = one_in(random, 4) ? CONTINENTS : g_rand_int_range(random, 0, GROUNDS);
    ww_heightmap map = {.width = size[0], .height = size[1], .in_metres = one_in(random, 2)};
    map.placed = one_in(random, 2);
    map.bounds = PICK(random, places);
    float *samples = g_new(float, (size_t)map.width *map.height);
    for (int i = 0; i < map.width * map.height; i++) {
        samples[i] = odd_sample(random, kind, &map, i % map.width, i / map.width);
    }
    map.samples = samples;
    g_string_append_printf(story, "%dx%d, %s in %s", map.width, map.height, ground_names[kind],
                           map.in_metres ? "metres" : "greys");
    if (map.placed) {
        g_string_append_printf(story, " at %.9g,%.9g,%.9g,%.9g", map.bounds.south_deg,
                               map.bounds.north_deg, map.bounds.west_deg, map.bounds.east_deg);
    }
    return map;
}

#endif
