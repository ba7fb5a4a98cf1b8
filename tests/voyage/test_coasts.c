#include "base/noise.h"
#include "sailing.h"

// Half a degree square, with more pixels than a search has cells.
enum {
    SIDE_PX = 520,
    WALL_X = 201,
    STRAIT_Y = 451
};

static const ww_bounds bounds = {10, 10.5, 0, 0.5};

static ww_lat_lon at(double x, double y) {
    return (ww_lat_lon){10.5 - (y + 0.5) / SIDE_PX / 2, (x + 0.5) / SIDE_PX / 2};
}

static bool within(int x, int y, int left, int top, int right, int bottom) {
    return x >= left && x <= right && y >= top && y <= bottom;
}

// It is one pixel wide, and doubles back within a cell.
static bool is_fjord(int x, int y) {
    return within(x, y, 50, 60, 50, 120) || within(x, y, 50, 60, 52, 60) ||
           within(x, y, 52, 60, 52, 100);
}

// West of a thin wall with one gap lies an island with a fjord, an inland sea and a pond. A thin
// slanting wall cuts off the south-west corner. Skerries fill the north-east.
static double coasts(double lat_deg, double lon_deg) {
    const int x = (int)(lon_deg * 2 * SIDE_PX);
    const int y = (int)((10.5 - lat_deg) * 2 * SIDE_PX);
    const bool island = within(x, y, 20, 20, 180, 120) && !is_fjord(x, y) &&
                        !within(x, y, 120, 25, 175, 80) && !within(x, y, 100, 114, 101, 115);
    const bool walls = (x == WALL_X && y != STRAIT_Y) || y - x == 450;
    const bool skerry = within(x, y, 300, 0, SIDE_PX, 200) &&
                        ww_simplex(1, (float[]){(float)x / 9, (float)y / 9, 0}) > 0.25F;
    return island || walls || skerry ? 2 : -50;
}

static int make_world(void **state) {
    (void)state;
    world = ww_made_world(coasts, bounds, SIDE_PX, SIDE_PX,
                          "hexes=24 wind=270,8 relief=keep terraces=keep");
    return 0;
}

static double km_between(ww_lat_lon from, ww_lat_lon to) {
    return WW_EARTH_RADIUS_KM * ww_great_circle_rad(from, to);
}

static void open_water_is_crossed_straight_and_slowly_against_the_wind(void **state) {
    (void)state;
    const ww_passage running = sail(at(260, 330), at(500, 367), 1);
    const ww_passage beating = sail(at(500, 367), at(260, 330), 1);
    assert_within(running.route_km / running.great_circle_km, 1, 0.002);
    assert_within(beating.route_km / beating.great_circle_km, 1, 0.02);
    assert_within(ww_mean_knots(ww_world_model(world), &running), 5, 0.7);
    assert_above(beating.days, 2 * running.days);
}

static void a_thin_wall_is_passed_only_by_its_strait(void **state) {
    (void)state;
    const ww_lat_lon west = at(WALL_X - 30, 300);
    const ww_lat_lon east = at(WALL_X + 2, 300);
    const ww_lat_lon strait = at(WALL_X, STRAIT_Y);
    assert_within(sail(west, east, 1).route_km /
                      (km_between(west, strait) + km_between(strait, east)),
                  1, 0.02);
    assert_no_passage(at(3, 500), west, 1, "within the map's edges");
}

static void a_fjord_is_followed_to_its_head(void **state) {
    (void)state;
    const double pixel_km = km_between(at(0, 0), at(0, 1));
    assert_within(sail(at(52, 100), at(50, 130), 1).route_km / pixel_km, 40 + 2 + 70, 2);
}

static void every_track_among_skerries_keeps_to_water(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        const ww_passage passage =
            sail(at(310 + 37 * i, 5 + 61 * i), at(515 - 20 * i, 190 - 83 * i), 1);
        assert_below(passage.route_km, 1.3 * passage.great_circle_km);
    }
}

static void a_port_takes_the_sea_before_a_nearer_pond(void **state) {
    (void)state;
    const ww_passage passage = sail(at(100, 112), at(100, 200), 1);
    assert_within(km_between(passage.from, at(100, 121)), 0, 1e-6);
    assert_within(passage.great_circle_km, km_between(at(100, 112), at(100, 200)), 1e-6);
    assert_within(passage.route_km / passage.great_circle_km, 1.001, 0.0011);
    assert_within(sail(at(100, 119), at(100, 119), 1).route_km, 0, 1e-9);
    assert_within(sail(at(100, 119), at(100, 119), 1).days, 0, 0);
}

static void a_place_out_of_reach_is_explained(void **state) {
    (void)state;
    const ww_lat_lon port = at(100, 200);
    assert_no_passage(at(85, 70), port, 1, "is inland, 3.5 km from the sea");
    assert_no_passage(port, at(170, 30), 1, "the second lies on a lake or inland sea");
    assert_no_passage(port, (ww_lat_lon){11, 0.2}, 1, "off the map");
    assert_no_passage(port, (ww_lat_lon){NAN, 0.2}, 1, "off the map");
    assert_no_passage(port, port, 13, "from 1 to 12");
}

static void a_reach_does_not_leak_through_a_wall(void **state) {
    (void)state;
    ww_reach reach;
    const ww_lat_lon port = at(WALL_X - 10, 250);
    assert_int_equal(ww_find_reach(ww_world_voyage(world), port, 1, 0.05, &arena, &reach, NULL),
                     WW_OK);
    assert_below(reach.days[cell_at(at(WALL_X - 1, 250), reach.columns, reach.rows)], 0.01);
    assert_above(reach.days[cell_at(at(WALL_X + 1, 250), reach.columns, reach.rows)], 0.05);
    assert_within(ww_usual_reach_days(ww_world_voyage(world)), 0.1, 0);
}

static bool cancel(void *context, const char *step, double share_done) {
    (void)context, (void)step, (void)share_done;
    return false;
}

static void a_search_can_be_cancelled(void **state) {
    (void)state;
    ww_passage passage;
    ww_world_watch(world, cancel, NULL);
    assert_int_equal(
        ww_find_passage(ww_world_voyage(world), at(9, 9), at(9, 99), 1, &arena, &passage, NULL),
        WW_CANCELLED);
    ww_world_watch(world, NULL, NULL);
}

static void a_crop_bounds_the_voyage(void **state) {
    (void)state;
    assert_int_equal(ww_world_set(world, "crop", "10.1,10.25,0.1,0.3", NULL), WW_OK);
    assert_no_passage(at(150, 300), at(190, 330), 1, "compute it");
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    assert_within(sail(at(150, 300), at(190, 330), 1).route_km,
                  km_between(at(150, 300), at(190, 330)), 0.02);
    assert_no_passage(at(150, 300), at(250, 300), 1, "widen --crop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_water_is_crossed_straight_and_slowly_against_the_wind),
        cmocka_unit_test(a_thin_wall_is_passed_only_by_its_strait),
        cmocka_unit_test(a_fjord_is_followed_to_its_head),
        cmocka_unit_test(every_track_among_skerries_keeps_to_water),
        cmocka_unit_test(a_port_takes_the_sea_before_a_nearer_pond),
        cmocka_unit_test(a_place_out_of_reach_is_explained),
        cmocka_unit_test(a_reach_does_not_leak_through_a_wall),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(a_crop_bounds_the_voyage),
    };
    return cmocka_run_group_tests(tests, make_world, free_world);
}
