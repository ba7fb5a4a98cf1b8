#include "support/worlds.h"

#include <glib.h>

#include "base/noise.h"

void ww_set_landform(ww_world *world, ww_landform *shape, ww_bounds bounds, int width, int height,
                     bool as_planet) {
    g_autofree float *samples = g_new(float, (size_t)width *height);
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            samples[row * width + column] = (float)shape(
                bounds.north_deg - (bounds.north_deg - bounds.south_deg) * (row + 0.5) / height,
                bounds.west_deg + (bounds.east_deg - bounds.west_deg) * (column + 0.5) / width);
        }
    }
    const ww_heightmap map = {width,          height,          samples, .in_metres = true,
                              .placed = true, .bounds = bounds};
    assert_int_equal((as_planet ? ww_world_set_planet : ww_world_set_map)(world, &map, NULL),
                     WW_OK);
}

void ww_change(ww_world *world, const char *options) {
    g_auto(GStrv) settings = g_strsplit(options, " ", -1);
    ww_error error = {0};
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        if (ww_world_set(world, parts[0], parts[1], &error) != WW_OK) {
            fail_msg("%s", error.message);
        }
    }
    if (ww_world_compute(world, &error) != WW_OK) {
        fail_msg("%s", error.message);
    }
    for (int i = 0; ww_world_note(world, i); i++) {
        assert_null(strstr(ww_world_note(world, i), "settle"));
    }
}

ww_world *ww_made_world(ww_landform *shape, ww_bounds bounds, int width, int height,
                        const char *options) {
    ww_world *world = ww_world_create();
    assert_non_null(world);
    ww_set_landform(world, shape, bounds, width, height, false);
    assert_int_equal(ww_world_set(world, "noise", "0", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "hexes", "120", NULL), WW_OK);
    assert_int_equal(ww_world_set(world, "rivers", "0", NULL), WW_OK);
    ww_change(world, options);
    return world;
}

ww_world *ww_made_planet(ww_landform *shape, const char *options) {
    return ww_made_world(shape, (ww_bounds){-90, 90, -180, 180}, 360, 180, options);
}

ww_place ww_at(const ww_world *world, double lat_deg, double lon_deg) {
    ww_place place = {0};
    assert_int_equal(ww_world_sample(world, lat_deg, lon_deg, &place, NULL), WW_OK);
    return place;
}

static double sum_of(const float values[WW_MONTHS]) {
    double sum = 0;
    WW_EACH_MONTH(m) {
        sum += values[m];
    }
    return sum;
}

double ww_yearly_mm(const ww_world *world, double lat_deg, double lon_deg) {
    const ww_place place = ww_at(world, lat_deg, lon_deg);
    return sum_of(place.rain_mm);
}

double ww_celsius(const ww_world *world, double lat_deg, double lon_deg, int month_or_year) {
    const ww_place place = ww_at(world, lat_deg, lon_deg);
    return month_or_year == YEAR ? sum_of(place.temperature_c) / WW_MONTHS
                                 : place.temperature_c[month_or_year];
}

ww_breeze ww_breeze_of(double u_m_per_s, double v_m_per_s) {
    return (ww_breeze){180 + atan2(u_m_per_s, v_m_per_s) / WW_RAD_PER_DEG,
                       hypot(u_m_per_s, v_m_per_s)};
}

double ww_turn_deg(double from_deg, double to_deg) {
    return remainder(to_deg - from_deg, 360);
}

double ww_open_sea(double lat_deg, double lon_deg) {
    (void)lat_deg;
    (void)lon_deg;
    return -4000;
}

double ww_plain_continent(double lat_deg, double lon_deg) {
    return lat_deg > 10 && lat_deg < 65 && fabs(lon_deg) < 30 ? 150 : -4000;
}

static double noise_on_sphere(uint32_t seed, double lat_deg, double lon_deg, double features) {
    const double lat_rad = lat_deg * WW_RAD_PER_DEG;
    const double lon_rad = lon_deg * WW_RAD_PER_DEG;
    const float point[3] = {(float)(features * cos(lat_rad) * cos(lon_rad)),
                            (float)(features * cos(lat_rad) * sin(lon_rad)),
                            (float)(features * sin(lat_rad))};
    return ww_simplex(seed, point);
}

double ww_uneven_world(double lat_deg, double lon_deg) {
    const double northern = 1 - hypot((lat_deg - 35) / 36, ww_turn_deg(-50, lon_deg) / 55);
    const double southern = 1 - hypot((lat_deg + 18) / 38, ww_turn_deg(120, lon_deg) / 36);
    const double inland =
        fmax(northern, southern) + 0.2 * noise_on_sphere(1, lat_deg, lon_deg, 2.5);
    const double range = exp(-pow(noise_on_sphere(2, lat_deg, lon_deg, 1.2) / 0.14, 2));
    const double hills = 1 + noise_on_sphere(3, lat_deg, lon_deg, 12);
    return inland <= 0 ? -3000
                       : 1 + fmin(6 * inland, 1) * (200 * hills + range * (1600 + 600 * hills));
}
