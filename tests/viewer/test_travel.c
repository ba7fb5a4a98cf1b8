// The day's weather and the measuring tool in the window. The tests share it, and run in order.
#include "base/units.h"
#include "pushing.h"
#include "render/screen/particles.h"
#include "support/worlds.h"

// Open sea at either end of the plain's northern shore.
static const ww_lat_lon west = {48.6, -6.4}, east = {48.6, 6.4};

static ui_point point_of(ww_lat_lon place) {
    const ww_view *view = &window.ui->view;
    ui_point at;
    assert_true(ww_view_point(view, place, &at.x, &at.y));
    return on_map(at.x / view->width_px, at.y / view->height_px);
}

static void click_on(ww_lat_lon place) {
    drag(point_of(place), point_of(place));
}

// The number that a line of the side panel ends with.
static double figure_of(const char *line) {
    WAIT_UNTIL(is_settled());
    g_auto(GStrv) groups = g_strsplit(widget_named(line)->figure, ",", -1);
    g_autofree char *digits = g_strjoinv("", groups);
    return g_ascii_strtod(digits, NULL);
}

static void two_clicks_measure_at_once_and_then_sail(void **state) {
    (void)state;
    type("p");
    click("Measure");
    click_on(west);
    move_to(point_of(east));
    // By hand: 2 R asin(cos 48.6° sin 6.4°), and R cos 48.6° × 12.8°. A pixel is 3 km.
    assert_within(figure_of("Great circle (dashed)"), 940, 4);
    assert_within(figure_of("Rhumb line (dotted)"), 941, 4);
    click_on(east);
    assert_false(window.ui->wishes.explaining);
    const double days = figure_of("By caravel in July");
    assert_mentions(widget_named("By caravel in July")->figure, "days");
    assert_mentions(widget_named("Sailing route")->figure, " km");
    assert_below(point_in(find_widget("By caravel in July"), 0, 1).y, window.ui->height_pt);

    click_on(east);
    WAIT_UNTIL(is_settled());
    assert_false(window.ui->shown->sailed);
    click_on(west);
    assert_below(1.5 * days, figure_of("By caravel in July"));
}

static void the_route_follows_the_month_the_ship_and_the_units(void **state) {
    (void)state;
    type(".");
    const double days = figure_of("By caravel in August");
    click("Cog");
    assert_below(days, figure_of("By cog in August"));
    choose("units", "imperial");
    assert_within(figure_of("Great circle (dashed)"), 584, 3);
    assert_mentions(widget_named("Sailing route")->figure, " mi");
    choose("units", "metric");
}

static void the_route_goes_round_new_land(void **state) {
    (void)state;
    const double km = figure_of("Sailing route");
    type("1");
    drag(point_of((ww_lat_lon){49.9, 0}), point_of((ww_lat_lon){48, 0}));

    assert_below(1.5 * km, figure_of("Sailing route"));
    type("r");
}

static void a_drag_pans_and_escape_clears(void **state) {
    (void)state;
    const ui_way before = window.ui->measure;
    const ww_lat_lon centre = window.ui->view.centre;
    drag(on_map(0.5, 0.5), on_map(0.55, 0.5));
    assert_below(window.ui->view.centre.lon_deg, centre.lon_deg);
    assert_true(window.ui->shown->sailed && ui_same_place(window.ui->measure.from, before.from));
    type("0");
    WAIT_UNTIL(is_settled());
    const uint32_t port = pixel_at(point_of(before.to));
    press(SDLK_ESCAPE, 0);
    WAIT_UNTIL(is_settled());
    assert_int_not_equal(pixel_at(point_of(before.to)), port);
    assert_int_equal(window.ui->tool, UI_TOOL_MEASURE);
}

static void an_inland_place_has_distances_and_a_reason(void **state) {
    (void)state;
    click_on(west);
    click_on((ww_lat_lon){45, 0});
    WAIT_UNTIL(is_settled());
    assert_within(figure_of("Great circle (dashed)"), 630, 4);
    const ui_widget *reason = widget_named("No sailing route") + 1;
    assert_mentions(reason->text, "inland");
    assert_null(strstr(reason->text, "--"));
    assert_string_equal(window.ui->message, "");
    press(SDLK_ESCAPE, 0);
}

static void a_frozen_sea_is_told_of_without_a_flag(void **state) {
    (void)state;
    click_on(west);
    click_on(east);
    choose("warmth", "-15");
    choose("lat", "70,80");
    assert_within(window.ui->measure.to.lat_deg, east.lat_deg + 30, 0.05);
    const ui_widget *reason = widget_named("No sailing route") + 1;

    assert_mentions(reason->text, "ice");
    assert_null(strstr(reason->text, "--"));
    press(SDLK_ESCAPE, 0);
}

static void go_to_day(int day) {
    ui_act(window.ui, UI_DO_STEP_DAY, day - ui_day(window.ui));
}

static void the_day_and_the_month_keep_in_step(void **state) {
    (void)state;
    ui_state *ui = window.ui;
    ui->view.layer = WW_LAYER_CLOUDS;
    go_to_day(365);
    assert_int_equal(ui_month(ui), 12);
    ui_act(ui, UI_DO_STEP_DAY, 1);
    assert_int_equal(ui_day(ui), 366);
    assert_int_equal(ui_month(ui), 1);
    ui_act(ui, UI_DO_STEP_MONTH, 1);
    assert_int_equal(ui_day(ui), 365 + 46);
    go_to_day(1);
    for (int day = 1; day < 400; day++, ui_act(ui, UI_DO_STEP_DAY, 1)) {
        assert_int_equal(ui_day(ui), day);
    }
    go_to_day(1);
    choose("month-names", "Frost:100,Thaw:100");
    go_to_day(110);
    ui_update(ui, ui->now_s);
    WAIT_UNTIL(is_settled());
    find_widget("Day 110, 10 Thaw");
    assert_int_equal(ui_month(ui), 7);
    ui_act(ui, UI_DO_UNDO, 0);
    ui_act(ui, UI_DO_STEP_DAY, -1000);
    WAIT_UNTIL(ui->shown->state.year_days == 365);
    ui_act(ui, UI_DO_STEP_DAY, -1000);
    assert_int_equal(ui_day(ui), 1);
    ui->view.layer = WW_LAYER_WIND;
}

static void days_are_stepped_and_played_over_a_style(void **state) {
    (void)state;
    const ui_shown *shown = window.ui->shown;
    choose("intensity", "5");
    turn_wheel(point_in(window.ui->panes[UI_PANE_SIDE].box, 0.5, 0.5), 100);
    click("Clouds");
    click("Satellite");
    click("Day ›");
    move_to(on_map(0.5, 0.5));
    WAIT_UNTIL(is_settled());
    find_widget("Day 2, 2 January");
    assert_int_equal(shown->view.layer, WW_LAYER_CLOUDS);
    assert_int_equal(shown->view.style, WW_STYLE_SATELLITE);
    assert_mentions(readout_line(2), "Day 2: ");
    const uint64_t winds = ww_winds_fingerprint(*shown->day_winds);
    type(" ");
    WAIT_UNTIL(ui_day(window.ui) == 3);
    ui_act(window.ui, UI_DO_PLAY, 0);
    WAIT_UNTIL(is_settled());
    assert_mentions(readout_line(2), "Day 3: ");
    assert_int_not_equal(ww_winds_fingerprint(*shown->day_winds), winds);
    const uint64_t before = ww_winds_fingerprint(*shown->day_winds);
    choose("ship", "clipper");
    WAIT_UNTIL(is_settled());
    assert_int_equal(ww_winds_fingerprint(*shown->day_winds), before);
}

static void the_readout_and_the_export_are_that_days(void **state) {
    (void)state;
    choose("width", "120");
    choose("intensity", "10");
    const ww_lat_lon hovered = window.ui->shown->hovered;
    g_autofree char *readout = g_strdup(readout_line(2));
    for (int exports = 0; exports < 2; exports++) {
        press(exports ? SDLK_e : SDLK_s, KMOD_LCTRL);
        type("day");
        press(SDLK_RETURN, 0);
        WAIT_UNTIL(window.ui->prompt.dialog == UI_DIALOG_NONE);
    }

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
    const ww_sky sky = ww_sky_at(weather, hovered);
    assert_mentions(readout, ww_figure(sky.pressure_hpa, 0).text);
    assert_mentions(readout, ww_amount(WW_UNITS_METRIC, WW_TEMPERATURE, sky.temperature_c).text);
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
