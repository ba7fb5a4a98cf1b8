// Passages on a test's one world, each checked against the map's own pixels.
#ifndef WW_TESTS_SAILING_H
#define WW_TESTS_SAILING_H

#include "support/worlds.h"
#include "voyage/voyage.h"

static ww_world *world;
static ww_arena arena;

static inline int free_world(void **state) {
    (void)state;
    ww_world_destroy(world);
    ww_arena_free(&arena);
    return 0;
}

// Of a grid laid over the view.
static inline int cell_at(ww_lat_lon place, int columns, int rows) {
    const ww_bounds bounds = ww_world_view(world)->bounds;
    const double across = (ww_bounds_nearest_lon_deg(bounds, place.lon_deg) - bounds.west_deg) /
                          (bounds.east_deg - bounds.west_deg);
    const double down = (bounds.north_deg - place.lat_deg) / (bounds.north_deg - bounds.south_deg);
    assert_within(across, 0.5, 0.5 + 1e-9);
    assert_within(down, 0.5, 0.5 + 1e-9);
    return ww_clamp_int((int)(down * rows), 0, rows - 1) * columns +
           ww_clamp_int((int)(across * columns), 0, columns - 1);
}

static inline void assert_afloat(const ww_passage *passage) {
    const ww_terrain *view = ww_world_view(world);
    const ww_waypoint *last = &passage->waypoints[passage->waypoint_count - 1];
    for (const ww_waypoint *leg = passage->waypoints; leg < last; leg++) {
        assert_true(leg[1].days >= leg[0].days);
        assert_within(leg[1].place.lon_deg, leg[0].place.lon_deg, 1.01);
        for (int step = 0; step <= 16; step++) {
            const ww_lat_lon place =
                ww_place_on_day(&(ww_passage){.waypoints = leg, .waypoint_count = 2},
                                leg[0].days + (leg[1].days - leg[0].days) * step / 16);
            assert_false(view->land[cell_at(place, view->width, view->height)]);
        }
    }
    assert_within(last->days, passage->days, 0);
    assert_within(ww_great_circle_rad(last->place, passage->to), 0, 1e-9);
}

static inline ww_passage sail(ww_lat_lon from, ww_lat_lon to, int month) {
    ww_passage passage = {0};
    ww_error error = {0};
    if (ww_find_passage(ww_world_voyage(world), from, to, month, &arena, &passage, &error) !=
        WW_OK) {
        fail_msg("%s", error.message);
    }
    assert_afloat(&passage);
    return passage;
}

static inline void assert_no_passage(ww_lat_lon from, ww_lat_lon to, int month, const char *words) {
    ww_passage passage;
    ww_error error = {0};
    assert_refused(
        ww_find_passage(ww_world_voyage(world), from, to, month, &arena, &passage, &error), &error,
        WW_BAD_OPTION, words);
}

static inline double northmost_deg(const ww_passage *passage) {
    double lat_deg = -90;
    for (int i = 0; i < passage->waypoint_count; i++) {
        lat_deg = fmax(lat_deg, passage->waypoints[i].place.lat_deg);
    }
    return lat_deg;
}

#endif
