// Winds and currents as they are drawn, on a planet with one continent from 55 S to 55 N.
#include "climate/climate.h"
#include "render/draw/draw.h"
#include "render/layers/layers.h"
#include "scenes.h"

static const double COAST_DEG = 45;

static float one_continent(float x, float y) {
    return fabsf(x - 0.5F) < 0.125F && fabsf(y - 0.5F) < 0.3F ? 200 : -3000;
}

static ww_world *planet(const char *spin) {
    ww_world *world = placed_world(one_continent, 144, 72, (ww_bounds){-90, 90, -180, 180});
    set_option(world, "spin", spin);
    assert_int_equal(ww_world_compute(world, NULL), WW_OK);
    return world;
}

static int make_planet(void **state) {
    *state = planet("prograde");
    return 0;
}

static int free_planet(void **state) {
    ww_world_destroy(*state);
    return 0;
}

static ww_panel panel_of(const ww_world *world, int month) {
    const ww_frame frame =
        ww_projected_frame(ww_world_view(world), &ww_world_options(world)->scene, 400, 0.5);
    return (ww_panel){ww_world_scene(world), frame, .month = month};
}

static void assert_gyres(const ww_world *world, double east) {
    const ww_panel year = panel_of(world, WW_WHOLE_YEAR);
    for (int pole = -1; pole <= 1; pole += 2) {
        const ww_lat_lon warm = {30 * pole, east * (COAST_DEG + 3)};
        const ww_lat_lon cold = {30 * pole, -warm.lon_deg};
        const ww_current poleward =
            ww_current_at(ww_world_model(world), warm.lat_deg, warm.lon_deg);
        const ww_current back = ww_current_at(ww_world_model(world), cold.lat_deg, cold.lon_deg);
        const ww_current westerly = ww_current_at(ww_world_model(world), 45 * pole, 180);
        assert_true((float)pole * ww_months_mean(&poleward.v_m_per_s) > 0.03F);
        assert_true((float)pole * ww_months_mean(&back.v_m_per_s) < 0);
        assert_true(east * ww_months_mean(&westerly.u_m_per_s) > 0.03);
        assert_true(ww_sea_warmth_k_at(&year, NULL, warm) > 1);
        assert_true(ww_sea_warmth_k_at(&year, NULL, cold) < -1);
    }
}

static void east_coasts_are_warm_unless_the_planet_spins_backward(void **state) {
    assert_gyres(*state, 1);
    ww_world *backward = planet("retrograde");
    assert_gyres(backward, -1);
    ww_world_destroy(backward);
}

static float onshore_m_per_s(const ww_vector_field *flow, double offshore_deg) {
    const ww_taps taps = ww_frame_taps(&flow->frame, &flow->east_m_per_s,
                                       (ww_lat_lon){16, COAST_DEG + offshore_deg});
    return -ww_sample_cubic(&flow->east_m_per_s, &taps);
}

static void currents_turn_before_the_coast_and_stay_at_sea(void **state) {
    const ww_terrain *view = ww_world_view(*state);
    ww_panel panel = panel_of(*state, WW_WHOLE_YEAR);
    ww_vector_field flow;
    assert_true(ww_sample_currents(&flow, &panel));
    assert_true(fabsf(onshore_m_per_s(&flow, 0.5)) < 0.2F * onshore_m_per_s(&flow, 25));

    ww_streamlines lines = {&flow, panel.frame, 12, 0.001F, .at_sea_in = view};
    assert_true(ww_streamlines_trace(&lines, &panel.arena, NULL));
    assert_true(lines.line_count > 20);
    for (int index = 0; index < lines.point_count; index++) {
        const ww_lat_lon place = ww_frame_place(&panel.frame, lines.points_pt[index]);
        assert_false(ww_terrain_at(view, place.lat_deg, place.lon_deg).land);
    }
    ww_arena_free(&panel.arena);
}

// The cosine between a step on the picture, taken back to the ground, and the wind there.
static double agreement(const ww_panel *panel, const ww_point step[2]) {
    const ww_lat_lon from = ww_frame_place(&panel->frame, step[0]);
    const ww_lat_lon to = ww_frame_place(&panel->frame, step[1]);
    const double east =
        remainder(to.lon_deg - from.lon_deg, 360) * cos(from.lat_deg * WW_RAD_PER_DEG);
    const double north = to.lat_deg - from.lat_deg;
    const ww_wind wind =
        ww_wind_at(panel->scene->model, WW_WIND_GLOBAL, from.lat_deg, from.lon_deg);
    const double u = ww_panel_month_value(panel, &wind.u_m_per_s);
    const double v = ww_panel_month_value(panel, &wind.v_m_per_s);
    return (east * u + north * v) / (hypot(east, north) * hypot(u, v));
}

static void assert_marks_point_downwind(const ww_world *world) {
    ww_panel panel = panel_of(world, 1);
    assert_int_equal(ww_panel_begin(&panel, NULL), WW_OK);
    ww_vector_field flow;
    assert_true(ww_sample_wind(&flow, &panel.arena, &panel, WW_WIND_GLOBAL));
    ww_streamlines lines = {&flow, panel.frame, 20, .calm_m_per_s = 1};
    ww_draw_flow_marks(&panel, &lines, NULL, &panel.arena, &(ww_flow_style){8, .opacity = 1});
    assert_true(lines.line_count > 20);
    double sum = 0;
    for (const ww_streamline *line = lines.lines; line < lines.lines + lines.line_count; line++) {
        sum += agreement(&panel, &lines.points_pt[line->first + line->count / 2]);
    }
    assert_true(sum / lines.line_count > 0.98);
    for (int index = 0; index < lines.point_count; index++) {
        assert_true(ww_frame_has_place(&panel.frame, lines.points_pt[index]));
    }
    cairo_surface_t *picture = NULL;
    assert_int_equal(ww_panel_finish(&panel, &picture, NULL), WW_OK);
    cairo_surface_destroy(picture);
}

static void both_marks_point_downwind_in_every_projection(void **state) {
    static const char *const projections[] = {"orthographic", "equal-earth", "equirectangular"};
    for (int index = 0; index < 6; index++) {
        set_option(*state, "projection", projections[index / 2]);
        set_option(*state, "centre", index < 2 ? "50,160" : NULL);
        set_option(*state, "wind-marks", index % 2 ? "streamlines" : "arrows");
        assert_marks_point_downwind(*state);
    }
}

static void highs_lie_at_sea_in_summer_and_on_land_in_winter(void **state) {
    ww_panel panel = panel_of(*state, 7);
    const ww_grid pressure_hpa = ww_sample_pressure_hpa(&panel);
    ww_centres centres;
    ww_find_centres(&centres, &panel.frame, &pressure_hpa, 12);
    int found[2] = {0};
    for (const ww_centre *centre = centres.all; centre < centres.all + centres.count; centre++) {
        const ww_lat_lon place = ww_frame_place(&panel.frame, centre->at_pt);
        const bool summer = place.lat_deg > 0;
        assert_true(centre->high == (fabs(place.lat_deg) > 20 && fabs(place.lat_deg) < 45));
        if (centre->high) {
            assert_true(summer == (fabs(place.lon_deg) > COAST_DEG));
            found[summer]++;
        }
    }
    assert_true(found[0] > 0 && found[1] > 0);
    ww_arena_free(&panel.arena);
}

static void a_year_of_speeds_does_not_cancel_a_monsoon(void **state) {
    const ww_panel year = panel_of(*state, WW_WHOLE_YEAR);
    const ww_wind wind = ww_wind_at(ww_world_model(*state), WW_WIND_DEFLECTED, 2, 0);
    assert_true(ww_wind_speed_at(&year, NULL, (ww_lat_lon){2, 0}) >
                1.3F * ww_length(ww_months_mean(&wind.u_m_per_s), ww_months_mean(&wind.v_m_per_s)));
}

static float lightness_of(uint32_t rgb) {
    const ww_colour colour = ww_rgb(rgb);
    return 0.2126F * colour.red + 0.7152F * colour.green + 0.0722F * colour.blue;
}

static void differences_darken_away_from_zero_in_either_unit(void **state) {
    (void)state;
    for (int index = 0; index < 2 * (WW_SHADOW_CHANGE + 1); index++) {
        const ww_diverging scale =
            ww_diverging_in((ww_units)(index % 2), (ww_difference)(index / 2));
        assert_true(ww_in_unit(scale.unit, 0) == 0);
        for (const ww_stop *pair = scale.scale.stops;
             pair + 1 < scale.scale.stops + scale.scale.count; pair++) {
            assert_true(pair[0].value < pair[1].value);
            assert_true((lightness_of(pair[0].rgb) < lightness_of(pair[1].rgb)) ==
                        (pair[0].value < 0));
        }
    }
}

static void assert_map_refused(ww_world *world, const char *cause) {
    cairo_surface_t *picture = NULL;
    ww_error error;
    assert_int_equal(render_comparison(world, &picture, &error), WW_BAD_OPTION);
    assert_non_null(strstr(error.message, cause));
}

static void months_are_compared_in_each_layer_that_has_them(void **state) {
    static const char *const layers[] = {"biomes", "currents", "wind-speed", "rain-shadow",
                                         "pressure"};
    ww_world *world = *state;
    set_option(world, "width", "300");
    set_option(world, "against", "july");
    uint64_t previous = 0;
    for (size_t index = 0; index < sizeof layers / sizeof *layers; index++) {
        set_option(world, "layer", layers[index]);
        const uint64_t drawn = fingerprint(render_comparison, world);
        assert_int_not_equal(drawn, previous);
        previous = drawn;
    }
    set_option(world, "month", "january");
    assert_int_equal(fingerprint(render_comparison, world), previous);
    set_option(world, "layer", "elevation");
    assert_map_refused(world, "the same in every month");
    set_option(world, "month", "july");
    assert_map_refused(world, "two different months");
    set_option(world, "month", "year");
    assert_map_refused(world, "two different months");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(east_coasts_are_warm_unless_the_planet_spins_backward),
        cmocka_unit_test(currents_turn_before_the_coast_and_stay_at_sea),
        cmocka_unit_test(both_marks_point_downwind_in_every_projection),
        cmocka_unit_test(highs_lie_at_sea_in_summer_and_on_land_in_winter),
        cmocka_unit_test(a_year_of_speeds_does_not_cancel_a_monsoon),
        cmocka_unit_test(differences_darken_away_from_zero_in_either_unit),
        cmocka_unit_test(months_are_compared_in_each_layer_that_has_them),
    };
    return cmocka_run_group_tests(tests, make_planet, free_planet);
}
