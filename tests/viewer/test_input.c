// The window on SDL's dummy driver, worked by pushed events. The tests share it, and run in order.
#include "base/units.h"
#include "pushing.h"

static void drop(const char *path) {
    SDL_Event event = {.type = SDL_DROPFILE};
    assert_true(SDL_asprintf(&event.drop.file, "%s", path) > 0);
    push(event);
}

static void assert_under(ui_point point, ww_lat_lon place, double tolerance_deg) {
    assert_within(place_at(point).lat_deg, place.lat_deg, tolerance_deg);
    assert_within(place_at(point).lon_deg, place.lon_deg, tolerance_deg);
}

static void it_opens_on_moving_wind_and_rests_when_that_is_paused_or_hidden(void **state) {
    (void)state;
    assert_int_equal(window.ui->view.layer, WW_LAYER_WIND);
    assert_true(ui_is_moving(window.ui));
    assert_int_not_equal(pixel_at(on_map(0.5, 0.5)), UI_SPACE);
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED}});
    assert_false(ui_is_moving(window.ui));
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_RESTORED}});
    assert_true(ui_is_moving(window.ui));
    click("Elevation");
    click("Moving wind");
    WAIT_UNTIL(is_settled());
    assert_false(ui_is_moving(window.ui));
    assert_true(isinf(ui_rest_s(window.ui)));
}

static void the_old_picture_follows_a_drag_at_once(void **state) {
    (void)state;
    const ui_point from = on_map(0.3, 0.4);
    const ui_point to = {from.x + 90, from.y + 20};
    const uint32_t colour = pixel_at(from);
    assert_int_not_equal(pixel_at(to), colour);
    ui_pan(window.ui, (ui_point){to.x - from.x, to.y - from.y});
    assert_int_equal(pixel_at(to), colour);
    click("Fit");
}

static void the_ground_stays_under_the_pointer(void **state) {
    (void)state;
    const ui_point at = on_map(0.55, 0.45);
    const ui_point later = on_map(0.5, 0.5);
    for (int globe = 0; globe < 2; globe++) {
        click(globe ? "Globe" : "Flat");
        click("Fit");
        const double zoom = window.ui->view.zoom;
        const ww_lat_lon place = place_at(at);
        turn_wheel(at, 4);
        assert_true(window.ui->view.zoom > 2 * zoom);
        assert_under(at, place, 1e-3);
        drag(at, later);
        assert_under(later, place, globe ? 0.1 : 1e-6);
    }
    assert_false(window.ui->wishes.explaining);
    turn_wheel(later, 1000);
    assert_within(window.ui->view.zoom, 1000, 0);
    type("f");
    type("0");
}

static void the_wipe_is_dragged_and_the_readout_follows_its_side(void **state) {
    (void)state;
    click("Compare winds");
    drag(on_map(0.5, 0.3), on_map(0.7, 0.3));
    assert_within(window.ui->wipe_share, 0.7, 0.01);
    move_to(on_map(0.6, 0.3));
    WAIT_UNTIL(is_settled());
    assert_non_null(window.ui->shown->images[UI_GLOBAL_IMAGE]);
    assert_mentions(readout_line(2), "°C");
    assert_mentions(readout_line(3), "mm a year");
    assert_mentions(readout_line(4), "Global wind 8");
    assert_mentions(readout_line(4), "m/s from the west");
    move_to(on_map(0.8, 0.4));
    WAIT_UNTIL(is_settled());
    assert_true(g_str_has_prefix(readout_line(4), "Wind "));
    type("w");
}

static void the_year_plays_round_and_the_slider_stops_it(void **state) {
    (void)state;
    const ui_pane *bar = &window.ui->panes[UI_PANE_MONTHS];
    const ui_box slider = ui_widget_box(bar, ui_widget_at(bar, bar->widgets->len - 1));
    click("Play");
    drag(point_in(slider, 0.1, 0.5), point_in(slider, 1.2, 0.5));
    assert_int_equal(ui_month(window.ui), 12);
    assert_false(window.ui->playing);
    type(" ");
    ui_update(window.ui, window.ui->now_s + 1e-6);
    assert_int_equal(ui_month(window.ui), 1);
    click("Whole year");
    assert_int_equal(ui_month(window.ui), WW_WHOLE_YEAR);
    assert_false(ui_is_moving(window.ui));
}

static void a_click_explains_the_place(void **state) {
    (void)state;
    const ui_point at = on_map(0.25, 0.5);
    drag(at, at);
    WAIT_UNTIL(is_settled());
    assert_mentions(window.ui->shown->texts[UI_CARD_TEXT], ww_position_words(place_at(at)).text);
    assert_int_equal(pixel_at(point_in(window.ui->panes[UI_PANE_CARD].box, 0.01, 0.5)), UI_PANEL);
    press(SDLK_ESCAPE, 0);
    assert_within(window.ui->panes[UI_PANE_CARD].box.width, 0, 0);
}

static void the_moving_wind_passes_under_the_marks(void **state) {
    (void)state;
    const ui_point at = on_map(0.25, 0.5);
    drag(at, at);
    click("Moving wind");
    WAIT_UNTIL(is_settled());
    ui_state *ui = window.ui;
    for (int frame = 0; frame < 30; frame++) {
        ui_update(ui, ui->now_s + 0.03);
        assert_non_null(ui_screen_draw(window.screen, ui));
    }
    const ww_pixels frame = ui_pixels_of(ui_screen_draw(window.screen, ui));
    const ww_pixels marks = ui_pixels_of(ui->shown->images[UI_MARKS_IMAGE]);
    const uint32_t *map = frame.argb + (int)ui->map_box.top * frame.stride + (int)ui->map_box.left;
    const int clear_px = (int)(ui->panes[UI_PANE_CARD].box.left - ui->map_box.left);
    int solid = 0;
    for (int y = 0; y < (int)(ui->panes[UI_PANE_READOUT].box.top - ui->map_box.top); y++) {
        for (int x = 0; x < clear_px; x++) {
            const uint32_t mark = marks.argb[y * marks.stride + x];
            solid += mark >> 24 == 0xff;
            assert_true(mark >> 24 < 0xff || map[y * frame.stride + x] == mark);
        }
    }
    assert_true(solid > 50);
    click("Moving wind");
    press(SDLK_ESCAPE, 0);
}

static void a_slow_stroke_is_a_few_dabs_and_ends_under_the_pointer(void **state) {
    (void)state;
    const ui_point from = on_map(0.4, 0.5);
    const ui_point to = {from.x + 30, from.y};
    WAIT_UNTIL(is_settled());
    const unsigned before = window.ui->shown->orders_done;
    type("1");
    use_button(SDL_MOUSEBUTTONDOWN, from);
    for (int step = 1; step <= 30; step++) {
        move_to((ui_point){from.x + step, from.y});
    }
    use_button(SDL_MOUSEBUTTONUP, to);
    assert_int_equal(window.ui->last_edit - before, 6); // at 0, 7, 14, 21, 28 and 30
    assert_within(window.ui->dabbed_at.x, to.x, 0);
    press(SDLK_z, KMOD_LCTRL);
    type("m");
    WAIT_UNTIL(is_settled());
    assert_false(ui_is_unsaved(window.ui));
}

static double second_wind(void) {
    WAIT_UNTIL(is_settled());
    return window.ui->shown->sliders[widget_named("Second wind")->control].value;
}

static void the_panel_scrolls_to_a_control_whose_drag_is_one_step(void **state) {
    (void)state;
    const ui_box side = window.ui->panes[UI_PANE_SIDE].box;
    click("World settings");
    assert_true(find_widget("Second wind").top > window.ui->height_pt);
    turn_wheel(point_in(side, 0.5, 0.5), -100);
    const ui_box slider = find_widget("Second wind");
    drag(point_in(slider, 0.8, 0.5), point_in(slider, -0.02, 0.5));
    assert_within(second_wind(), 0, 0);
    click("Undo");
    assert_within(second_wind(), ww_default_options().hex.second_wind, 0);
    assert_false(ui_is_unsaved(window.ui));
    click("Redo");
    WAIT_UNTIL(is_settled());
    assert_true(ui_is_unsaved(window.ui));
}

static void the_map_stays_in_view_when_its_latitudes_change(void **state) {
    (void)state;
    choose("lat", "-30,-10");
    WAIT_UNTIL(window.ui->shown->whole.map.bounds.north_deg == -10);
    assert_within(place_at(on_map(0.5, 0.5)).lat_deg, -20, 1e-6);
    press(SDLK_z, KMOD_LCTRL);
}

static void edits_are_not_lost_without_a_question(void **state) {
    (void)state;
    press(SDLK_q, KMOD_LCTRL);
    assert_int_equal(window.ui->prompt.dialog, UI_DIALOG_UNSAVED);
    click("Cancel");
    WAIT_UNTIL(is_settled());
    drop("lost.png");
    click("Discard edits");
    WAIT_UNTIL(window.ui->message[0]);
    assert_mentions(window.ui->message, "lost.png");
    assert_true(ui_is_unsaved(window.ui));

    push((SDL_Event){.type = SDL_QUIT});
    click("Save…");
    type("nowhere/a");
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(window.ui->prompt.refusal[0]);
    assert_mentions(window.ui->prompt.refusal, "nowhere");
    assert_false(window.ui->done);
    click("Cancel");
}

static void an_export_warns_before_it_replaces_a_file(void **state) {
    (void)state;
    ww_save_bytes("é.png", "old", 3);
    ww_save_bytes("copy", "old", 3);
    click("Export");
    click("Transparent overlay");
    type("éü");
    press(SDLK_BACKSPACE, 0);
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(is_settled());
    assert_true(ww_same_bytes("é.png", "copy"));
    click("Replace");
    WAIT_UNTIL(window.ui->message[0]);
    assert_mentions(window.ui->message, "Exported");
    assert_false(ww_same_bytes("é.png", "copy"));
}

static void a_refused_name_leaves_the_export_dialog_open(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"plain.gif", "end the name with"},
                                           {"nowhere/a", "no folder"},
                                           {"plain.png", "would destroy"}};
    click("Export");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        press(SDLK_a, KMOD_LCTRL);
        type(cases[i][0]);
        press(SDLK_RETURN, 0);
        if (window.ui->prompt.replacing) {
            click("Replace");
        }
        WAIT_UNTIL(window.ui->prompt.refusal[0]);
        assert_mentions(widget_named(window.ui->prompt.refusal)->text, cases[i][1]);
        assert_string_equal(window.ui->prompt.name, cases[i][0]);
        assert_int_equal(widget_named("Export")->action, UI_DO_ACCEPT); // and no longer Replace
    }
    press(SDLK_a, KMOD_LCTRL);
    type("taken");
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(window.ui->prompt.dialog == UI_DIALOG_NONE);
    assert_true(g_file_test("taken.png", G_FILE_TEST_EXISTS));
}

static void a_save_asks_before_it_replaces_heights_that_are_not_its_own(void **state) {
    (void)state;
    ww_save_bytes("isle-heights.tif", "old", 3);
    click("Save");
    type("isle");
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(window.ui->prompt.refusal[0]);
    assert_mentions(window.ui->prompt.refusal, "isle-heights.tif");
    assert_true(ww_same_bytes("isle-heights.tif", "copy"));
    assert_false(g_file_test("isle.ini", G_FILE_TEST_EXISTS));
    click("Replace");
    WAIT_UNTIL(window.ui->prompt.dialog == UI_DIALOG_NONE);
    assert_false(ww_same_bytes("isle-heights.tif", "copy"));
}

static void a_second_save_asks_no_question(void **state) {
    (void)state;
    ww_save_bytes("again.ini", "old", 3);
    g_autofree char *path = g_canonicalize_filename("again.ini", NULL);
    g_strlcpy(window.ui->last_saved, path, sizeof window.ui->last_saved);
    click("Save");
    type("again");
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(window.ui->message[0]);
    assert_mentions(window.ui->message, "Saved");
    choose("title", "Unsaved");
}

static void keys_are_listed_and_a_save_lets_the_window_close(void **state) {
    (void)state;
    type("?");
    find_widget("Ctrl+Q");
    press(SDLK_ESCAPE, 0);
    press(SDLK_q, KMOD_LCTRL);
    press(SDLK_RETURN, 0);
    type("kept");
    press(SDLK_RETURN, 0);
    WAIT_UNTIL(window.ui->done);
    assert_true(g_file_test("kept.ini", G_FILE_TEST_EXISTS));
}

static void a_dense_screen_has_the_same_layout_in_more_pixels(void **state) {
    (void)state;
    const ui_box before = find_widget("Globe");
    const int width_px = window.ui->view.width_px;
    ui_resize(window.ui, 2 * UI_LEAST_WIDTH_PT, 2 * UI_LEAST_HEIGHT_PT, 2);
    assert_within(find_widget("Globe").left, before.left, 0);
    assert_int_equal(window.ui->view.width_px, 2 * width_px);
    assert_int_equal(cairo_image_surface_get_width(ui_screen_draw(window.screen, window.ui)),
                     2 * UI_LEAST_WIDTH_PT);
}

static void a_flag_overrides_a_project_even_with_the_default(void **state) {
    (void)state;
    ww_world *flags = ww_world_create();
    assert_int_equal(ww_world_set(flags, "second-wind", "0.4", NULL), WW_OK);
    ui_destroy(window.ui);
    window.ui = ui_create(window.worker, flags, "kept.ini");
    ww_world_destroy(flags);
    WAIT_UNTIL(window.ui->map_serial == 2);
    window.ui->tab = UI_TAB_PLANET;
    ui_lay_out(window.ui);
    assert_within(second_wind(), 0.4, 0);
    assert_int_equal(window.ui->view.layer, WW_LAYER_ELEVATION);
}

static void restored_edits_are_unsaved_before_they_have_loaded(void **state) {
    (void)state;
    choose("title", "Lost");
    ui_window_close(&window);
    open_window("plain.png");
    assert_int_equal(window.ui->prompt.dialog, UI_DIALOG_RECOVER);
    ui_accept(window.ui);
    ui_act(window.ui, UI_DO_QUIT, 0);
    assert_false(window.ui->done);
    assert_int_equal(window.ui->prompt.dialog, UI_DIALOG_UNSAVED);
    WAIT_UNTIL(is_settled());
    assert_true(ui_is_unsaved(window.ui));
}

static void a_biome_is_painted_over_the_picture_and_saved_in_one_file(void **state) {
    (void)state;
    const ui_point at = on_map(0.5, 0.5);
    ui_cancel(window.ui);
    ui_act(window.ui, UI_DO_LAYER, WW_LAYER_BIOMES);
    ui_lay_out(window.ui);
    click("Lowland");
    drag(at, on_map(0.52, 0.5));
    click("Biome");
    const ui_point side = point_in(window.ui->panes[UI_PANE_SIDE].box, 0.5, 0.1);
    for (int i = 0; i < 20 && find_widget("Savanna").top > window.ui->height_pt / 2; i++) {
        turn_wheel(side, -1);
    }
    click("Savanna");
    turn_wheel(side, 100);
    drag(at, on_map(0.52, 0.5));
    WAIT_UNTIL(is_settled());
    assert_string_equal(window.ui->shown->place.biome, "savanna");
    const ui_point seen = on_map(0.51, 0.52);
    const uint32_t painted = pixel_at(seen);
    assert_int_not_equal(painted >> 16 & UINT8_MAX, painted & UINT8_MAX);
    click("Over your picture");
    const ui_box opacity = find_widget("Opacity");
    drag(point_in(opacity, 0.5, 0.8), point_in(opacity, -0.2, 0.8));
    WAIT_UNTIL(is_settled());
    assert_int_equal(pixel_at(seen), 0x010101 * (pixel_at(seen) & UINT8_MAX));

    press(SDLK_s, KMOD_CTRL);
    type("one.windwright");
    press(SDLK_RETURN, KMOD_NONE);
    WAIT_UNTIL(window.ui->prompt.dialog == UI_DIALOG_NONE);
    const unsigned serial = window.ui->map_serial;
    click("Over your picture");
    drop("one.windwright");
    WAIT_UNTIL(window.ui->map_serial > serial && is_settled());
    assert_true(window.ui->view.as_overlay);
    assert_string_equal(window.ui->shown->save_path, "one.windwright");
    move_to(on_map(0.51, 0.5));
    WAIT_UNTIL(is_settled());
    assert_string_equal(window.ui->shown->place.biome, "savanna");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_on_moving_wind_and_rests_when_that_is_paused_or_hidden),
        cmocka_unit_test(the_old_picture_follows_a_drag_at_once),
        cmocka_unit_test(the_ground_stays_under_the_pointer),
        cmocka_unit_test(the_wipe_is_dragged_and_the_readout_follows_its_side),
        cmocka_unit_test(the_year_plays_round_and_the_slider_stops_it),
        cmocka_unit_test(a_click_explains_the_place),
        cmocka_unit_test(the_moving_wind_passes_under_the_marks),
        cmocka_unit_test(a_slow_stroke_is_a_few_dabs_and_ends_under_the_pointer),
        cmocka_unit_test(the_panel_scrolls_to_a_control_whose_drag_is_one_step),
        cmocka_unit_test(the_map_stays_in_view_when_its_latitudes_change),
        cmocka_unit_test(edits_are_not_lost_without_a_question),
        cmocka_unit_test(an_export_warns_before_it_replaces_a_file),
        cmocka_unit_test(a_refused_name_leaves_the_export_dialog_open),
        cmocka_unit_test(a_save_asks_before_it_replaces_heights_that_are_not_its_own),
        cmocka_unit_test(a_second_save_asks_no_question),
        cmocka_unit_test(keys_are_listed_and_a_save_lets_the_window_close),
        cmocka_unit_test(a_dense_screen_has_the_same_layout_in_more_pixels),
        cmocka_unit_test(a_flag_overrides_a_project_even_with_the_default),
        cmocka_unit_test(restored_edits_are_unsaved_before_they_have_loaded),
        cmocka_unit_test(a_biome_is_painted_over_the_picture_and_saved_in_one_file),
    };
    return cmocka_run_group_tests(tests, open_dummy_window, close_dummy_window);
}
