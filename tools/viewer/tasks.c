// What the worker does to its world, and how the results become what the window shows.
#include <math.h>
#include <string.h>

#include "viewer/worker.h"

static const double ROUGH_PIXELS = 400000; // a rough picture with more is halved each way

const ui_control ui_controls[UI_CONTROLS] = {
    {"sea-level", "Sea level", 0},
    {"lat", "Northern edge", 1},
    {"lat", "Southern edge", 0},
    {"tilt", "Tilt of the axis", 0},
    {"spin", "Spin", 0},
    {"warmth", "Warmth", 0},
    {"wetness", "Wetness", 0},
    {"turning", "Deflection by high ground", 0},
    {"funnelling", "Funnelling through passes", 0},
    {"second-wind", "Second wind", 0},
    {"second-wind-angle", "Angle of the second wind", 0},
    {"intensity", "Highs and lows under the clouds", 0},
    {"units", "Units", 0},
    {"ship", "Ship", 0},
};

static void destroy_winds(void *box) {
    ww_winds_destroy(*(ww_winds **)box);
}

static void hold_winds(ww_winds ***holder, ww_winds **box) {
    ww_winds **old = *holder;
    *holder = box ? g_atomic_rc_box_acquire(box) : NULL;
    if (old) {
        g_atomic_rc_box_release_full(old, destroy_winds);
    }
}

static void set_winds(ww_winds ***holder, ww_winds *winds) {
    hold_winds(holder, NULL);
    *holder = winds ? g_atomic_rc_box_dup(sizeof(ww_winds *), &winds) : NULL;
}

void ui_copy_shown(ui_shown *to, const ui_shown *from) {
    for (int i = 0; i < UI_IMAGES; i++) {
        cairo_surface_reference(from->images[i]);
        cairo_surface_destroy(to->images[i]);
    }
    for (int i = 0; i < UI_TEXTS; i++) {
        if (from->texts[i]) {
            g_ref_string_acquire(from->texts[i]);
        }
        g_clear_pointer(&to->texts[i], g_ref_string_release);
    }
    hold_winds(&to->winds, from->winds);
    hold_winds(&to->day_winds, from->day_winds);
    *to = *from;
}

// Takes over the image.
static void set_image(ui_work *work, ui_image which, cairo_surface_t *image) {
    if (image) {
        cairo_surface_mark_dirty(image);
    }
    cairo_surface_destroy(work->shown.images[which]);
    work->shown.images[which] = image;
    work->shown.image_serials[which]++;
}

static void set_text(ui_work *work, ui_text which, const char *text) {
    g_autofree char *valid = text && text[0] ? g_utf8_make_valid(text, -1) : NULL;
    g_clear_pointer(&work->shown.texts[which], g_ref_string_release);
    work->shown.texts[which] = valid ? g_ref_string_new(valid) : NULL;
}

static ww_status outcome(ui_work *work, ww_status status, const ww_error *error) {
    if (status != WW_OK && status != WW_CANCELLED) {
        work->shown.error = *error;
        work->shown.error_serial++;
    }
    return status;
}

ww_pixels ui_pixels_of(cairo_surface_t *image) {
    cairo_surface_flush(image);
    return (ww_pixels){(void *)cairo_image_surface_get_data(image),
                       cairo_image_surface_get_width(image), cairo_image_surface_get_height(image),
                       cairo_image_surface_get_stride(image) / (int)sizeof(uint32_t)};
}

static cairo_surface_t *new_image(double width_px, double height_px) {
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)round(width_px),
                                      (int)round(height_px));
}

char *ui_place_words(ww_lat_lon place) {
    char lat[G_ASCII_DTOSTR_BUF_SIZE];
    char lon[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strconcat(g_ascii_formatd(lat, sizeof lat, "%.9f", place.lat_deg), ",",
                       g_ascii_formatd(lon, sizeof lon, "%.9f", remainder(place.lon_deg, 360)),
                       NULL);
}

static bool is_given(const ww_world *world, const char *name) {
    char value[2];
    (void)ww_world_get(world, name, value, sizeof value);
    return value[0] != '\0';
}

static void read_controls(ui_work *work) {
    for (int i = 0; i < UI_CONTROLS; i++) {
        const ww_option *option = NULL;
        ww_slider *slider = &work->shown.sliders[i];
        (void)ww_option_find(ui_controls[i].option, &option, NULL);
        *slider = ww_world_slider(work->world, option->name, ui_controls[i].part);
        if (option->choices) {
            (void)ww_world_get(work->world, option->name, slider->words, sizeof slider->words);
            work->shown.imperial = g_str_equal(option->name, "units")
                                       ? g_str_equal(slider->words, "imperial")
                                       : work->shown.imperial;
        }
    }
}

static void read_state(ui_work *work) {
    work->shown.state = ww_world_state(work->world);
    work->shown.state.map = work->shown.state.project = NULL;
}

static void read_notes(ui_work *work) {
    g_autoptr(GString) lines = g_string_new(NULL);
    ww_note note;
    for (int i = 0; ww_world_note_at(work->world, i, &note); i++) {
        g_autofree char *line = g_strdelimit(g_strdup(note.text), "\n", ' ');
        g_string_append_printf(lines, "%c%s\n", note.severity == WW_WARNING ? '!' : ' ', line);
    }
    set_text(work, UI_NOTES_TEXT, lines->str);
}

// After the world has been computed. A preview's own warnings would only flicker.
static void read_climate(ui_work *work) {
    read_state(work);
    work->shown.whole = ww_world_whole_view(work->world, 1, 1);
    set_winds(&work->shown.winds, ww_winds_create(work->world, 0));
    if (work->shown.state.finished) {
        read_notes(work);
        read_controls(work);
    }
}

static char *path_beside(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    const size_t length =
        dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? (size_t)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)length, path, ending);
}

bool ui_is_bundle(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, ".windwright");
}

// A project that the viewer did not write may hold the user's own comments, so it is not offered.
static void name_map(ui_work *work, const char *opened) {
    const ww_state state = ww_world_state(work->world);
    const char *path = opened ? opened : state.project[0] ? state.project : state.map;
    const char *stem = path[0] ? path : "continent";
    const char *edited = path[0] ? "-edited" : "";
    g_autofree char *heights = path_beside(state.project, "-heights.tif");
    g_autofree char *offer = ui_is_bundle(state.project) ||
                                     (state.project[0] && g_file_test(heights, G_FILE_TEST_EXISTS))
                                 ? g_strdup(state.project)
                                 : NULL;
    for (int number = 1; !offer; number++) {
        g_autofree char *ending = number == 1 ? g_strdup_printf("%s.ini", edited)
                                              : g_strdup_printf("%s-%d.ini", edited, number);
        g_autofree char *tried = path_beside(stem, ending);
        offer = g_file_test(tried, G_FILE_TEST_EXISTS) ? NULL : g_steal_pointer(&tried);
    }
    g_autofree char *name = path[0] ? g_filename_display_basename(path) : g_strdup("New continent");
    g_strlcpy(work->shown.name, name, sizeof work->shown.name);
    g_strlcpy(work->shown.save_path, offer, sizeof work->shown.save_path);
}

static ww_status load(ww_world *world, const ui_order *order, ww_error *error) {
    ww_status status = WW_OK;
    for (char **name = order->settings; name && *name && status == WW_OK; name += 2) {
        status = ww_world_set(world, name[0], name[1], error);
    }
    g_autofree char *path =
        order->recovery.folder ? ui_recovery_project(&order->recovery) : g_strdup(order->path);
    const char *const usual_width[] = {"width", "1200", NULL};
    const ww_request new_land = {"generate",
                                 .settings = is_given(world, "width") ? NULL : usual_width};
    if (status == WW_OK) {
        status =
            path ? ww_read_map(world, path, error) : ww_world_make(world, &new_land, NULL, error);
    }
    return status == WW_OK ? ww_world_step(world, error) : status;
}

static ww_status open_map(ui_work *work, ui_order *order, ww_error *error) {
    ww_world *world = ww_world_create();
    if (!world) {
        *error = (ww_error){WW_NO_MEMORY, "out of memory"};
        return WW_NO_MEMORY;
    }
    ww_world_watch(world, work->watcher, work->context);
    const ww_status status = load(world, order, error);
    ww_world_destroy(status == WW_OK ? work->world : world);
    if (status != WW_OK && order->recovery.folder) {
        g_autofree char *cause = g_strdup(error->message);
        g_snprintf(error->message, sizeof error->message,
                   "your edits cannot be restored now, and are kept for the next start: %s", cause);
    }
    if (status != WW_OK) {
        return status;
    }
    work->world = world;
    ui_release_recovery(&work->recovery, true);
    work->recovery = order->recovery;
    order->recovery = (ui_recovery){0};

    ui_shown *shown = &work->shown;
    shown->map_serial++;
    for (int i = 0; i < UI_IMAGES; i++) {
        set_image(work, i, NULL);
    }
    for (int i = 0; i < UI_TEXTS; i++) {
        set_text(work, i, NULL);
    }
    set_winds(&shown->day_winds, NULL);
    shown->gives_month = is_given(world, "month");
    shown->gives_day = is_given(world, "day");
    shown->gives_centre = is_given(world, "centre");
    char over[4];
    (void)ww_world_get(world, "over-picture", over, sizeof over);
    shown->gives_picture = is_given(world, "background") || g_str_equal(over, "yes");
    shown->opacity = ww_world_slider(world, "opacity", 0).value;
    shown->biome_count = 0;
    while (shown->biome_count < UI_MOST_BIOMES &&
           ww_world_biome_at(world, shown->biome_count, &shown->biomes[shown->biome_count])) {
        shown->biome_count++;
    }
    name_map(work, order->path);
    read_climate(work);
    read_notes(work);
    return WW_OK;
}

static ww_status write_files(ui_work *work, const ui_order *order, ww_error *error) {
    const ww_request request = {order->name, order->path,
                                .settings = (const char *const *)order->settings};
    const ww_status status = ww_world_make(work->world, &request, NULL, error);
    ui_shown *shown = &work->shown;
    if (status == WW_OK) {
        shown->written_serial++;
        shown->was_saved = g_str_equal(order->name, "save");
        g_strlcpy(shown->written, order->path, sizeof shown->written);
    }
    if (status == WW_OK && shown->was_saved) {
        g_strlcpy(shown->save_path, order->path, sizeof shown->save_path);
    }
    if (ww_world_state(work->world).computed) {
        read_climate(work);
    }
    return status;
}

static ww_status edit(ww_world *world, const ui_order *order, ww_error *error) {
    switch (order->kind) {
    case UI_EDIT:
        return ww_world_edit(world, order->name, order->value, error);
    case UI_SLIDE:
        return ww_world_slide(world, order->name, order->part, order->number, error);
    case UI_BRUSH:
        return ww_world_brush(world, &order->dab, error);
    case UI_END_EDIT:
        ww_world_end_edit(world);
        return WW_OK;
    default:
        (void)(order->kind == UI_UNDO ? ww_world_undo : ww_world_redo)(world);
        return WW_OK;
    }
}

ww_status ui_obey(ui_work *work, ui_order *order) {
    ww_error error = {WW_BAD_OPTION, "that map is no longer open"};
    ww_status status = order->kind == UI_WRITE ? error.status : WW_CANCELLED;
    if (order->kind == UI_OPEN) {
        status = open_map(work, order, &error);
    } else if (work->world && order->map_serial == work->shown.map_serial) {
        status = order->kind == UI_WRITE ? write_files(work, order, &error)
                                         : edit(work->world, order, &error);
    }
    if (work->world) {
        read_state(work);
    }
    if (status == WW_OK && order->kind != UI_BRUSH) {
        read_controls(work);
    }
    return outcome(work, status, &error);
}

ww_status ui_compute(ui_work *work) {
    ww_error error;
    const ww_status status = ww_world_step(work->world, &error);
    if (status == WW_OK) {
        read_climate(work);
    } else {
        read_state(work);
        read_controls(work);
    }
    return outcome(work, status, &error);
}

ww_status ui_update_recovery(ui_work *work) {
    ww_error error;
    if (!work->shown.state.unsaved) {
        ui_empty_recovery(&work->recovery);
        return WW_OK;
    }
    return outcome(work, ui_keep_recovery(&work->recovery, work->world, work->shown.name, &error),
                   &error);
}

static ww_status ask(ui_work *work, ui_text which, const char *product,
                     const char *const *settings) {
    const char *report = NULL;
    const ww_status status =
        ww_world_make(work->world, &(ww_request){product, .settings = settings}, &report, NULL);
    if (status != WW_CANCELLED) {
        set_text(work, which, status == WW_OK ? report : NULL);
    }
    return status;
}

static void draw_legend(ui_work *work, const ui_wishes *wishes) {
    const double px_per_pt = wishes->view.px_per_pt;
    const ww_pixels no_room = {.width = (int)round(wishes->legend_pt * px_per_pt)};
    cairo_surface_t *image =
        new_image(no_room.width, ww_world_draw_legend(work->world, &no_room, px_per_pt, false));
    const ww_pixels pixels = ui_pixels_of(image);
    (void)ww_world_draw_legend(work->world, &pixels, px_per_pt, false);
    set_image(work, UI_LEGEND_IMAGE, image);
}

// Lays the user's picture under each side's layer, and the names over it. The second may be NULL.
static ww_status add_sketches(ww_world *world, const ww_view *view, double opacity,
                              cairo_surface_t *const sides[2], ww_error *error) {
    cairo_surface_t *sketch = new_image(view->width_px, view->height_px);
    const ww_pixels pixels = ui_pixels_of(sketch);
    ww_status status = WW_OK;
    for (int under = view->as_overlay; under >= 0 && status == WW_OK; under--) {
        if (!under && !ww_world_name_at(world, 0, &(ww_name){0})) {
            break;
        }
        status = ww_world_sketch(world, view, under ? WW_SKETCH_PICTURE : WW_SKETCH_NAMES, &pixels,
                                 error);
        cairo_surface_mark_dirty(sketch);
        for (int i = 0; i < 2 && sides[i]; i++) {
            cairo_surface_mark_dirty(sides[i]);
            cairo_t *cr = cairo_create(sides[i]);
            cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
            cairo_paint_with_alpha(cr, under ? 1 - opacity : 0);
            cairo_set_operator(cr, under ? CAIRO_OPERATOR_DEST_OVER : CAIRO_OPERATOR_OVER);
            cairo_set_source_surface(cr, sketch, 0, 0);
            cairo_paint(cr);
            cairo_destroy(cr);
        }
    }
    cairo_surface_destroy(sketch);
    return status;
}

ww_status ui_draw(ui_work *work, const ui_wishes *wishes, bool rough) {
    ui_shown *shown = &work->shown;
    ww_view view = wishes->view;
    view.map = shown->whole.map;
    const bool halved = rough && (double)view.width_px * view.height_px > ROUGH_PIXELS;
    if (halved) {
        view.width_px = (view.width_px + 1) / 2;
        view.height_px = (view.height_px + 1) / 2;
        view.px_per_pt /= 2;
    }
    cairo_surface_t *map = new_image(view.width_px, view.height_px);
    cairo_surface_t *global = wishes->wipe ? new_image(view.width_px, view.height_px) : NULL;
    const ww_pixels pixels[] = {ui_pixels_of(map), ui_pixels_of(global ? global : map)};
    ww_error error;
    view.as_overlay &= shown->state.has_picture;
    ww_status status =
        ww_world_draw(work->world, &view, &pixels[0], global ? &pixels[1] : NULL, &error);
    if (status == WW_OK) {
        status = add_sketches(work->world, &view, wishes->opacity,
                              (cairo_surface_t *[]){map, global}, &error);
    }
    if (status != WW_OK) {
        cairo_surface_destroy(map);
        cairo_surface_destroy(global);
        return outcome(work, status, &error);
    }
    set_image(work, UI_MAP_IMAGE, map);
    set_image(work, UI_GLOBAL_IMAGE, global);
    draw_legend(work, wishes);
    shown->view = view;
    shown->rough = halved || !shown->state.finished;
    if (view.layer == WW_LAYER_CLOUDS) {
        g_autofree char *day = g_strdup_printf("%d", view.day);
        set_winds(&shown->day_winds, ww_winds_create(work->world, view.day));
        (void)ask(work, UI_DATE_TEXT, "date", (const char *const[]){"day", day, NULL});
    }
    return WW_OK;
}

void ui_tell_of_place(ui_work *work, const ui_wishes *wishes) {
    const ww_lat_lon at = work->shown.hovered = wishes->hovered;
    if (!wishes->hovering ||
        ww_world_sample(work->world, at.lat_deg, at.lon_deg, &work->shown.place, NULL) != WW_OK) {
        set_text(work, UI_READOUT_TEXT, NULL);
        return;
    }
    g_autofree char *place = ui_place_words(at);
    const int month = wishes->hovered_month;
    const char *const settings[] = {"at",
                                    place,
                                    "month",
                                    month == WW_WHOLE_YEAR ? "year" : ww_month_name(month),
                                    "layer",
                                    wishes->view.layer == WW_LAYER_CLOUDS ? "clouds"
                                    : wishes->hovers_global               ? "global-wind"
                                                                          : "wind",
                                    NULL};
    (void)ask(work, UI_READOUT_TEXT, "place", settings);
}

void ui_tell_card(ui_work *work, const ui_wishes *wishes) {
    g_autofree char *place = ui_place_words(wishes->explained);
    (void)ask(work, UI_CARD_TEXT, "card",
              wishes->explaining ? (const char *const[]){"at", place, NULL} : NULL);
    const double px_per_pt = wishes->view.px_per_pt;
    cairo_surface_t *image =
        new_image(UI_CHART_WIDTH_PT * px_per_pt, UI_CHART_HEIGHT_PT * px_per_pt);
    const ww_pixels pixels = ui_pixels_of(image);
    ww_world_draw_chart(work->world, &pixels, px_per_pt);
    set_image(work, UI_CHART_IMAGE, image);
}

ww_status ui_measure(ui_work *work, const ui_wishes *wishes, bool sails) {
    g_autofree char *from = ui_place_words(wishes->from);
    g_autofree char *to = ui_place_words(wishes->to);
    const char *const settings[] = {"from",
                                    from,
                                    "to",
                                    to,
                                    sails ? "month" : NULL,
                                    sails ? ww_month_name(wishes->sailing_month) : NULL,
                                    "sail",
                                    "yes",
                                    NULL};
    const ww_status status =
        ask(work, UI_MEASURE_TEXT, "measure", wishes->ends > 0 ? settings : NULL);
    work->shown.sailed |= sails && status == WW_OK;
    return status;
}

void ui_draw_marks(ui_work *work, const ui_wishes *wishes) {
    ww_view *view = &work->shown.marks_view;
    *view = wishes->view;
    view->map = work->shown.whole.map;
    cairo_surface_t *image =
        wishes->explaining || wishes->ends > 0 ? new_image(view->width_px, view->height_px) : NULL;
    if (image) {
        const ww_pixels pixels = ui_pixels_of(image);
        ww_world_draw_marks(work->world, view, &pixels);
    }
    set_image(work, UI_MARKS_IMAGE, image);
}
