#include "support/worlds.h"
#include "voyage/router.h"

static ww_polars polars[WW_SHIP_CLIPPER + 1];

static int find_polars(void **state) {
    (void)state;
    for (ww_ship ship = WW_SHIP_COG; ship <= WW_SHIP_CLIPPER; ship++) {
        ww_find_polars(ship, &polars[ship]);
    }
    return 0;
}

static double knots_toward(ww_ship ship, ww_conditions sea, double bearing_deg) {
    const double bearing_rad = bearing_deg * WW_RAD_PER_DEG;
    return 1 /
           (WW_M_PER_S_PER_KNOT * ww_sailing_seconds(&polars[ship], &sea, (float)sin(bearing_rad),
                                                     (float)cos(bearing_rad)));
}

// A bearing is then also the angle off the wind.
static ww_conditions northerly(float m_per_s, float spread_m_per_s) {
    return (ww_conditions){.wind_m_per_s = {0, -m_per_s}, .spread_m_per_s = spread_m_per_s};
}

static void ships_run_at_their_speeds_and_tack_to_windward(void **state) {
    (void)state;
    const ww_conditions breeze = northerly(7, 0);
    assert_within(knots_toward(WW_SHIP_COG, breeze, 150), 4.3, 0.3);
    assert_within(knots_toward(WW_SHIP_CARAVEL, breeze, 120), 4.8, 0.3);
    assert_within(knots_toward(WW_SHIP_CLIPPER, breeze, 120), 8.3, 0.4);
    assert_within(knots_toward(WW_SHIP_COG, breeze, 0), 0.5, 0.1);
    assert_within(knots_toward(WW_SHIP_CARAVEL, breeze, 0), 1.1, 0.1);
    assert_within(knots_toward(WW_SHIP_LONGSHIP, northerly(12, 0), 0), 2, 0.2);
    for (ww_ship ship = WW_SHIP_COG; ship <= WW_SHIP_CLIPPER; ship++) {
        // Between its two tacks a ship gains on the wind at one rate.
        assert_within(knots_toward(ship, breeze, 45) * sqrt(0.5), knots_toward(ship, breeze, 0),
                      0.12);
        assert_within(knots_toward(ship, breeze, 100), knots_toward(ship, breeze, -100), 1e-3);
        assert_below(knots_toward(ship, northerly(22, 0), 0), 0.3);
    }
}

static void only_a_longship_moves_in_a_calm(void **state) {
    (void)state;
    assert_within(knots_toward(WW_SHIP_LONGSHIP, northerly(0, 0), 33), 2.5, 0.05);
    assert_below(knots_toward(WW_SHIP_CLIPPER, northerly(0, 0), 33), 0.25);
    assert_above(knots_toward(WW_SHIP_LONGSHIP, northerly(2.5F, 0), 0),
                 3 * knots_toward(WW_SHIP_CARAVEL, northerly(2.5F, 0), 0));
}

static void variable_winds_carry_a_ship_where_their_mean_is_nothing(void **state) {
    (void)state;
    for (int bearing_deg = 0; bearing_deg < 360; bearing_deg += 50) {
        assert_within(knots_toward(WW_SHIP_CARAVEL, northerly(0, 5), bearing_deg), 3, 0.3);
    }
    assert_above(knots_toward(WW_SHIP_COG, northerly(5, 5), 0),
                 2 * knots_toward(WW_SHIP_COG, northerly(5, 0), 0));
}

static void a_current_adds_to_the_way_and_ice_takes_from_it(void **state) {
    (void)state;
    ww_conditions sea = northerly(7, 2);
    const double running = knots_toward(WW_SHIP_CARAVEL, sea, 180);
    const double beating = knots_toward(WW_SHIP_CARAVEL, sea, 0);
    sea.current_m_per_s[1] = -WW_M_PER_S_PER_KNOT / 2;
    assert_within(knots_toward(WW_SHIP_CARAVEL, sea, 180), running + 0.5, 0.01);
    assert_within(knots_toward(WW_SHIP_CARAVEL, sea, 0), beating - 0.5, 0.01);
    sea.ice = 0.4F;
    assert_below(knots_toward(WW_SHIP_CARAVEL, sea, 180), running / 2);
}

static void no_dogleg_beats_a_straight_course(void **state) {
    (void)state;
    const ww_conditions sea = {{3, -6}, 2, {0.3F, -0.4F}, 0};
    for (int first = 0; first < 360; first += 13) {
        for (int second = 0; second < 360; second += 17) {
            const float east[2] = {sinf((float)first), sinf((float)second)};
            const float north[2] = {cosf((float)first), cosf((float)second)};
            const ww_polars *cog = &polars[WW_SHIP_COG];
            assert_below(ww_sailing_seconds(cog, &sea, east[0] + east[1], north[0] + north[1]),
                         1e-4 + ww_sailing_seconds(cog, &sea, east[0], north[0]) +
                             ww_sailing_seconds(cog, &sea, east[1], north[1]));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_run_at_their_speeds_and_tack_to_windward),
        cmocka_unit_test(only_a_longship_moves_in_a_calm),
        cmocka_unit_test(variable_winds_carry_a_ship_where_their_mean_is_nothing),
        cmocka_unit_test(a_current_adds_to_the_way_and_ice_takes_from_it),
        cmocka_unit_test(no_dogleg_beats_a_straight_course),
    };
    return cmocka_run_group_tests(tests, find_polars, NULL);
}
