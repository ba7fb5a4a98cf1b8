// Made-up worlds for the model's tests, and ways to read their climate.
#ifndef WW_TESTS_WORLDS_H
#define WW_TESTS_WORLDS_H

#include "base/maths.h"
#include "support/checks.h"

enum {
    JANUARY = 0,
    APRIL = 3,
    JULY = 6,
    OCTOBER = 9,
    YEAR = -1
};

// Metres at a place; the sea is at or below 0.
typedef double ww_landform(double lat_deg, double lon_deg);

// `options` reads "name=value name=value". The world comes back computed, and without noise or
// rivers unless the options ask for them.
ww_world *ww_made_world(ww_landform *shape, ww_bounds bounds, int width, int height,
                        const char *options);
ww_world *ww_made_planet(ww_landform *shape, const char *options);

// Sets more options, computes, and checks that the wind has settled.
void ww_change(ww_world *world, const char *options);
void ww_set_landform(ww_world *world, ww_landform *shape, ww_bounds bounds, int width, int height,
                     bool as_planet);

ww_place ww_at(const ww_world *world, double lat_deg, double lon_deg);

double ww_yearly_mm(const ww_world *world, double lat_deg, double lon_deg);
double ww_celsius(const ww_world *world, double lat_deg, double lon_deg, int month_or_year);

typedef struct ww_breeze {
    double from_deg, m_per_s;
} ww_breeze;

ww_breeze ww_breeze_of(double u_m_per_s, double v_m_per_s);

// From one compass bearing to another, clockwise, in -180..180.
double ww_turn_deg(double from_deg, double to_deg);

double ww_open_sea(double lat_deg, double lon_deg);

// Low land 60 degrees wide about the prime meridian, from 10 to 65 degrees north.
double ww_plain_continent(double lat_deg, double lon_deg);

// Two uneven continents with ranges, alike in no direction.
double ww_uneven_world(double lat_deg, double lon_deg);

static inline void ww_check_order(double lesser, double greater, const char *text, int line) {
    if (!(lesser < greater)) {
        fail_msg("line %d: %s, but they are %.6g and %.6g", line, text, lesser, greater);
    }
}

#define assert_below(lesser, greater)                                                              \
    ww_check_order(lesser, greater, #lesser " < " #greater, __LINE__)
#define assert_above(greater, lesser)                                                              \
    ww_check_order(lesser, greater, #lesser " < " #greater, __LINE__)

#endif
