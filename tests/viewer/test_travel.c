// The day's weather and the measuring tool in the window. The tests share it, and run in order.
#include "base/units.h"
#include "pushing.h"
#include "support/worlds.h"
#include "viewer/particles/field.h"
#include "world/core/world.h"

// Open sea at either end of the plain's northern shore.
static const ww_lat_lon west = {48.6, -6.4}, east = {48.6, 6.4};

static ww_point point_of(ww_lat_lon place) {
    ww_frame frame;
    assert_true(ww_ui_frame(window.ui, &frame));
    const ww_point at = ww_frame_point_pt(&frame, place);
    return on_map(at.x / frame.width_pt, at.y / frame.height_pt);
}

static void click_on(ww_lat_lon place) {
    drag(point_of(place), point_of(place));
}

static void choose(const char *option, const char *value) {
    assert_int_equal(ww_document_set(ww_engine_document(window.engine), option, value, NULL),
                     WW_OK);
    ww_document_end_step(ww_engine_document(window.engine));
    ww_ui_update(window.ui, window.ui->now_s);
    WAIT_UNTIL(is_settled());
}

static double days_sailed(void) {
    WAIT_UNTIL(is_settled());
    const ww_route *route = ww_ui_route(window.ui);
    assert_non_null(route);
    assert_true(route->found);
    return route->passage.days;
}

static void two_clicks_measure_at_once_and_then_sail(void **state) {
    (void)state;
    type("p");
    click("Measure");
    click_on(west);
    move_to(point_of(east));
    // By hand: 2 R asin(cos 48.6° sin 6.4°), and R cos 48.6° × 12.8°. A pixel is 3 km.
    assert_within(g_ascii_strtod(widget_named("Great circle (dashed)")->figure, NULL), 940, 4);
    assert_within(g_ascii_strtod(widget_named("Rhumb line (dotted)")->figure, NULL), 941, 4);
    click_on(east);
    assert_false(window.ui->card_open);
    const double days = days_sailed();
    assert_mentions(widget_named("By caravel in July")->figure, "days");
    assert_mentions(widget_named("Sailing route")->figure, " km");
    assert_below(point_in(find_widget("By caravel in July"), 0, 1).y, window.ui->height_pt);

    click_on(east);
    assert_null(ww_ui_route(window.ui));
    click_on(west);
    assert_below(1.5 * days, days_sailed());
}

static void the_route_follows_the_month_the_ship_and_the_units(void **state) {
    (void)state;
    type(".");
    const double days = days_sailed();
    find_widget("By caravel in August");
    click("Cog");
    assert_below(days, days_sailed());
    find_widget("By cog in August");
    choose("units", "imperial");
    assert_within(g_ascii_strtod(widget_named("Great circle (dashed)")->figure, NULL), 584, 3);
    assert_mentions(widget_named("Sailing route")->figure, " mi");
    choose("units", "metric");
}

static void the_route_goes_round_new_land(void **state) {
    (void)state;
    const double km = ww_ui_route(window.ui)->passage.route_km;
    type("1");
    drag(point_of((ww_lat_lon){49.9, 0}), point_of((ww_lat_lon){48, 0}));
    days_sailed();
    assert_below(1.5 * km, ww_ui_route(window.ui)->passage.route_km);
    type("r");
}

static void a_drag_pans_and_escape_clears(void **state) {
    (void)state;
    const ww_measure before = window.ui->measure;
    const ww_lat_lon centre = window.ui->view.centre;
    drag(on_map(0.5, 0.5), on_map(0.55, 0.5));
    assert_below(window.ui->view.centre.lon_deg, centre.lon_deg);
    assert_true(ww_ui_route(window.ui) && ww_same_place(window.ui->measure.from, before.from));
    type("0");
    WAIT_UNTIL(is_settled());
    const uint32_t port = pixel_at(point_of(before.to));
    press(SDLK_ESCAPE, 0);
    assert_int_not_equal(pixel_at(point_of(before.to)), port);
    assert_int_equal(window.ui->tool, WW_TOOL_MEASURE);
}

static void an_inland_place_has_distances_and_a_reason(void **state) {
    (void)state;
    click_on(west);
    click_on((ww_lat_lon){45, 0});
    WAIT_UNTIL(is_settled());
    assert_within(g_ascii_strtod(widget_named("Great circle (dashed)")->figure, NULL), 630, 4);
    const ww_widget *reason = widget_named("No sailing route") + 1;
    assert_mentions(reason->text, "inland");
    assert_null(strstr(reason->text, "--"));
    assert_string_equal(window.ui->message, "");
    press(SDLK_ESCAPE, 0);
}

static void a_frozen_sea_is_told_of_without_a_flag(void **state) {
    (void)state;
    click_on(west);
    click_on(east);
    ww_document_set(ww_engine_document(window.engine), "warmth", "-15", NULL);
    choose("lat", "70,80");
    assert_within(window.ui->measure.to.lat_deg, east.lat_deg + 30, 0.05);
    const ww_widget *reason = widget_named("No sailing route") + 1;
    assert_mentions(ww_ui_route(window.ui)->refusal.message, "--");
    assert_mentions(reason->text, "ice");
    assert_null(strstr(reason->text, "--"));
    press(SDLK_ESCAPE, 0);
}

static void the_day_and_the_month_keep_in_step(void **state) {
    (void)state;
    ww_ui *ui = window.ui;
    ui->view.layer = WW_LAYER_CLOUDS;
    ww_ui_go_to_day(ui, 365);
    assert_int_equal(ww_ui_month(ui), 12);
    ww_ui_act(ui, WW_DO_STEP_DAY, 1);
    assert_int_equal(ww_ui_day(ui), 366);
    assert_int_equal(ww_ui_month(ui), 1);
    ww_ui_act(ui, WW_DO_STEP_MONTH, 1);
    assert_int_equal(ww_ui_day(ui), 365 + 46);
    ww_ui_go_to_day(ui, 1);
    for (int day = 1; day < 400; day++, ww_ui_act(ui, WW_DO_STEP_DAY, 1)) {
        assert_int_equal(ww_ui_day(ui), day);
    }
    ww_document_set(ww_engine_document(window.engine), "month-names", "Frost:100,Thaw:100", NULL);
    ww_ui_go_to_day(ui, 110);
    ww_ui_lay_out(ui);
    find_widget("Day 110, 10 Thaw");
    assert_int_equal(ww_ui_month(ui), 7);
    ww_document_undo(ww_engine_document(window.engine));
    ww_ui_act(ui, WW_DO_STEP_DAY, -1000);
    assert_int_equal(ww_ui_day(ui), 1);
    ui->view.layer = WW_LAYER_WIND;
}

static void days_are_stepped_and_played_over_a_style(void **state) {
    (void)state;
    const ww_shown *shown = window.ui->shown;
    choose("intensity", "5");
    turn_wheel(point_in(window.ui->panes[WW_PANE_SIDE].box, 0.5, 0.5), 100);
    click("Clouds");
    click("Satellite");
    click("Day ›");
    move_to(on_map(0.5, 0.5));
    WAIT_UNTIL(is_settled());
    find_widget("Day 2, 2 January");
    assert_int_equal(shown->scene.view.layer, WW_LAYER_CLOUDS);
    assert_int_equal(shown->scene.view.style, WW_STYLE_SATELLITE);
    assert_mentions(readout_line(2), "Day 2: ");
    const uint64_t winds = ww_wind_field_fingerprint(shown->day_winds);
    type(" ");
    WAIT_UNTIL(ww_ui_day(window.ui) == 3);
    ww_ui_act(window.ui, WW_DO_PLAY, 0);
    WAIT_UNTIL(is_settled());
    assert_mentions(readout_line(2), "Day 3: ");
    assert_int_not_equal(ww_wind_field_fingerprint(shown->day_winds), winds);
    const ww_wind_field *before = shown->day_winds;
    choose("ship", "clipper");
    WAIT_UNTIL(is_settled());
    assert_ptr_equal(shown->day_winds, before);
}

static void the_readout_and_the_export_are_that_days(void **state) {
    (void)state;
    ww_document_set(ww_engine_document(window.engine), "width", "120", NULL);
    choose("intensity", "10");
    const ww_hover hover = *window.ui->shown->hover;
    ww_engine_save(window.engine, "day.ini");
    ww_engine_export(window.engine, WW_EXPORT_PICTURE, "day.png");
    WAIT_UNTIL(g_str_equal(window.ui->shown->written, "day.png") && is_settled());

    ww_world *world = ww_world_create();
    assert_int_equal(ww_read_map(world, "day.ini", NULL), WW_OK);
    assert_int_equal(ww_world_options(world)->scene.day, 3);
    assert_int_equal(ww_world_options(world)->scene.style, WW_STYLE_SATELLITE);
    assert_int_equal(ww_write_map(world, "again.png", NULL), WW_OK);
    assert_true(ww_same_bytes("day.png", "again.png"));
    ww_weather *weather = NULL;
    assert_int_equal(ww_weather_create(ww_world_model(world),
                                       ww_weather_params_of(&ww_world_options(world)->scene),
                                       &weather, NULL),
                     WW_OK);
    assert_int_equal(ww_weather_go_to(weather, 3, NULL), WW_OK);
    const ww_sky sky = ww_sky_at(weather, hover.at);
    assert_within(hover.sky.pressure_hpa, sky.pressure_hpa, 0);
    assert_mentions(readout_line(2),
                    ww_amount(WW_UNITS_METRIC, WW_TEMPERATURE, sky.temperature_c).text);
    ww_weather_destroy(weather);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clicks_measure_at_once_and_then_sail),
        cmocka_unit_test(the_route_follows_the_month_the_ship_and_the_units),
        cmocka_unit_test(the_route_goes_round_new_land),
        cmocka_unit_test(a_drag_pans_and_escape_clears),
        cmocka_unit_test(an_inland_place_has_distances_and_a_reason),
        cmocka_unit_test(a_frozen_sea_is_told_of_without_a_flag),
        cmocka_unit_test(the_day_and_the_month_keep_in_step),
        cmocka_unit_test(days_are_stepped_and_played_over_a_style),
        cmocka_unit_test(the_readout_and_the_export_are_that_days),
    };
    return cmocka_run_group_tests(tests, open_dummy_window, close_dummy_window);
}
