// Drawing a view, its legend and its marks.
#include <string.h>

#include "render/layers/layers.h"
#include "render/map/map.h"
#include "render/screen/screen.h"
#include "render/styles/styles.h"
#include "render/text/text.h"
#include "render/voyage/voyage_map.h"

enum {
    GROUND = 0x12161f,
    INK = 0xe4e8ef,
    SOFT_INK = 0x9aa4b5,
    GOLD = 0xe9c46a,
    KEY_PT = 20,
    BAR_PT = 56,
};

static const double TEXT_PT = 12.5;

void ww_view_cache_forget_weather(ww_view_cache *cache) {
    ww_weather_destroy(cache->weather);
    cache->weather = NULL;
}

void ww_view_cache_clear(ww_view_cache *cache) {
    ww_view_cache_forget_weather(cache);
    ww_forget_levels(&cache->levels);
    ww_forget_rough_picture(&cache->rough);
    ww_arena_free(&cache->swells.arena);
    memset(cache, 0, sizeof *cache);
}

ww_status ww_check_view(const ww_view *view, ww_error *error) {
    const bool sound =
        view->width_px > 0 && view->height_px > 0 && view->px_per_pt >= 0.1 &&
        view->px_per_pt <= 100 && view->zoom >= 1.0 / WW_MOST_ZOOM && view->zoom <= WW_MOST_ZOOM &&
        fabs(view->centre.lat_deg) <= 90 && isfinite(view->centre.lon_deg) &&
        (unsigned)view->layer <= WW_LAYER_CLOUDS && (unsigned)view->style <= WW_STYLE_HEXCRAWL &&
        (unsigned)view->projection <= WW_PROJECTION_ORTHOGRAPHIC &&
        (view->month == WW_WHOLE_YEAR || (view->month >= 1 && view->month <= WW_MONTHS));
    return sound
               ? ww_check_picture_size(view->width_px, view->height_px, error)
               : ww_fail(error, WW_BAD_OPTION,
                         "a view needs a size, a place, a layer, a month and a zoom of at most %d",
                         WW_MOST_ZOOM);
}

static void draw_day(ww_panel *panel, ww_view_cache *cache, const ww_view *view,
                     ww_legend *legend) {
    const int day = view->day > 0 ? view->day : ww_day_shown(&panel->scene->params);
    if (ww_panel_reach_day(panel, &cache->weather, day)) {
        panel->weather = cache->weather;
        ww_draw_day(panel, view->style, NULL, day, legend);
    }
}

bool ww_layer_shows_wind(ww_layer layer) {
    return layer == WW_LAYER_WIND || layer == WW_LAYER_GLOBAL_WIND || layer == WW_LAYER_WIND_SPEED;
}

// A printed globe has paper where a regional map leaves it bare. A view is clear there.
static void clear_round_map(cairo_surface_t *image, const ww_frame *frame) {
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, frame->px_per_pt, frame->px_per_pt);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_IN);
    ww_trace_map_area(cr, frame);
    cairo_fill(cr);
    cairo_destroy(cr);
}

ww_status ww_finish_view(ww_panel *panel, cairo_surface_t **image, ww_error *error) {
    WW_TRY(ww_panel_finish(panel, image, error));
    if (panel->frame.projection.shows_globe && !ww_bounds_are_globe(panel->frame.bounds)) {
        clear_round_map(*image, &panel->frame);
    }
    return WW_OK;
}

static ww_status draw_view(ww_panel *panel, ww_view_cache *cache, const ww_view *view,
                           ww_view_picture *picture, ww_error *error) {
    const ww_theme *theme = ww_theme_of(view->style);
    WW_TRY(ww_panel_begin(panel, error));
    ww_set_inks(panel->cr, ww_theme_inks(theme));
    panel->lies_over = view->as_overlay;
    if (view->bare_wind && ww_layer_shows_wind(view->layer)) {
        ww_draw_night_wind(panel, &picture->legend);
    } else if (view->layer == WW_LAYER_CLOUDS) {
        draw_day(panel, cache, view, &picture->legend);
    } else if (view->as_overlay) {
        ww_draw_layer_alone(panel, view->layer, view->style, &picture->legend);
    } else if (view->layer == WW_LAYER_BIOMES) {
        theme->draw(panel, &picture->legend);
    } else {
        ww_layer_kind_of(view->layer)->draw(panel, &picture->legend);
    }
    return ww_finish_view(panel, &picture->image, error);
}

static ww_status draw_frame(const ww_scene *scene, ww_view_cache *cache, const ww_view *view,
                            const ww_frame *frame, ww_view_picture *picture, ww_error *error) {
    const ww_landscape *flat = NULL;
    WW_TRY(
        ww_find_level(scene->model, &cache->levels, &cache->swells, &picture->frame, &flat, error));
    ww_arena arena = {0};
    ww_landscape landscape;
    ww_panel panel = {scene, *frame, &landscape, .month = view->month, .wind = picture->wind};
    const ww_status status = ww_landscape_project(&landscape, &arena, flat, frame)
                                 ? draw_view(&panel, cache, view, picture, error)
                                 : ww_fail_memory(error);
    ww_arena_free(&arena);
    return status;
}

ww_status ww_render_view(const ww_scene *scene, ww_view_cache *cache, const ww_view *view,
                         ww_view_picture *picture, ww_error *error) {
    WW_TRY(ww_check_view(view, error));
    const ww_view fitted = ww_view_of_model(*view, scene->model);
    picture->image = NULL;
    picture->frame = ww_view_frame(&fitted);
    memset(&picture->legend, 0, sizeof picture->legend);
    picture->legend.top_m_per_s = picture->top_m_per_s;
    if (cache->px_per_pt != view->px_per_pt) {
        ww_forget_levels(&cache->levels);
        ww_forget_rough_picture(&cache->rough);
        cache->px_per_pt = view->px_per_pt;
    }
    if (!ww_can_retouch(scene->model, view)) {
        return draw_frame(scene, cache, view, &picture->frame, picture, error);
    }
    ww_retouch plan;
    WW_TRY(ww_plan_retouch(scene->model, &cache->rough, view, picture, &plan, error));
    WW_TRY(ww_pixel_box_is_empty(plan.drawn)
               ? WW_OK
               : draw_frame(scene, cache, view, &plan.frame, picture, error));
    return ww_retouch_picture(&cache->rough, &plan, picture, error);
}

// Lying down, where a printed legend's narrow one stands up.
static void draw_bar(cairo_t *cr, const ww_bar *bar, double top_pt, double width_pt) {
    const double label_pt = 30;
    const ww_inks inks = ww_inks_of(cr);
    const ww_scale *scale = &bar->scale;
    const ww_box ramp = {10, top_pt + 22, width_pt - 20, 11};
    const int steps = scale->count > 1 ? scale->count - 1 : 1;
    const int stride = (int)ceil(label_pt * steps / ramp.width);
    cairo_pattern_t *colours = cairo_pattern_create_linear(ramp.left, 0, ramp.left + ramp.width, 0);
    ww_draw_text(cr, (ww_type){WW_SANS, TEXT_PT, inks.ink, .fit_pt = width_pt},
                 (ww_point){0, top_pt + 9}, bar->caption.text);
    for (int i = 0; i < scale->count; i++) {
        const ww_colour colour = ww_rgb(scale->stops[i].rgb);
        cairo_pattern_add_color_stop_rgb(colours, (double)i / steps, colour.red, colour.green,
                                         colour.blue);
        if (i % stride == 0) {
            ww_draw_text(cr, (ww_type){WW_SANS, 10.5, inks.soft_ink, .align = WW_CENTRE},
                         (ww_point){ramp.left + ramp.width * i / steps, ramp.top + 21},
                         ww_number_words(scale->stops[i].value, 1).text);
        }
    }
    cairo_rectangle(cr, ramp.left, ramp.top, ramp.width, ramp.height);
    cairo_set_source(cr, colours);
    cairo_fill(cr);
    cairo_pattern_destroy(colours);
}

// A printed legend gives the symbols alone, as its type is a book's.
static void draw_keys(cairo_t *cr, const ww_legend *legend, double top_pt, double width_pt) {
    const double shrink = KEY_PT / 36.0;
    const double symbol_pt = 33;
    const double code_pt = 30;
    ww_arena scratch = {0};
    ww_legend *symbols = WW_NEW(&scratch, ww_legend, 1);
    for (int i = 0; symbols && i < legend->key_count; i++) {
        const ww_key *key = &legend->keys[i];
        const double indent_pt = symbol_pt + (key->code && key->symbol != WW_LETTER ? code_pt : 0);
        ww_draw_text(
            cr, (ww_type){WW_SANS, TEXT_PT, ww_inks_of(cr).ink, .fit_pt = width_pt - indent_pt},
            (ww_point){indent_pt, top_pt + (i + 0.5) * KEY_PT}, key->name.text);
        symbols->keys[symbols->key_count] = *key;
        symbols->keys[symbols->key_count++].name.text[0] = '\0';
    }
    if (symbols) {
        cairo_save(cr);
        cairo_translate(cr, 0, top_pt);
        cairo_scale(cr, shrink, shrink);
        ww_draw_legend(cr, symbols, (ww_point){3, 0}, width_pt / shrink);
        cairo_restore(cr);
    }
    ww_arena_free(&scratch);
}

double ww_draw_screen_legend(cairo_t *cr, const ww_legend *legend, double width_pt, bool dark_ink) {
    const double gap_pt = 6;
    const ww_inks inks =
        dark_ink ? (ww_inks){WW_PAPER, WW_INK, WW_SOFT_INK} : (ww_inks){GROUND, INK, SOFT_INK};
    ww_set_inks(cr, inks);
    double top_pt = 0;
    for (int i = 0; i < legend->bar_count; i++) {
        draw_bar(cr, &legend->bars[i], top_pt, width_pt);
        top_pt += BAR_PT;
    }
    draw_keys(cr, legend, top_pt, width_pt);
    top_pt += legend->key_count * KEY_PT + gap_pt;
    return top_pt +
           (legend->note.text[0]
                ? gap_pt + ww_draw_paragraph(
                               cr, (ww_type){WW_SANS, TEXT_PT, inks.soft_ink, .fit_pt = width_pt},
                               (ww_point){0, top_pt}, legend->note.text)
                : 0);
}

static void trace_step(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    if (!ww_frame_joins(frame, from, to)) {
        cairo_new_sub_path(cr);
        return;
    }
    const ww_point start = ww_frame_point_pt(frame, from);
    const ww_point end = ww_frame_point_pt(frame, to);
    if (!cairo_has_current_point(cr)) {
        cairo_move_to(cr, start.x, start.y);
    }
    cairo_line_to(cr, end.x, end.y);
}

static void trace_chevron(cairo_t *cr, ww_point tip, double heading_rad, double size_pt) {
    const double spread_rad = 0.7;
    cairo_move_to(cr, tip.x - size_pt * cos(heading_rad - spread_rad),
                  tip.y - size_pt * sin(heading_rad - spread_rad));
    cairo_line_to(cr, tip.x, tip.y);
    cairo_line_to(cr, tip.x - size_pt * cos(heading_rad + spread_rad),
                  tip.y - size_pt * sin(heading_rad + spread_rad));
}

static void draw_air_path(cairo_t *cr, const ww_frame *frame, const ww_air_path *path) {
    const double arrow_gap_pt = 70;
    for (int i = 1; i < path->count; i++) {
        trace_step(cr, frame, path->steps[i - 1].place, path->steps[i].place);
    }
    double since_arrow_pt = arrow_gap_pt / 2;
    for (int i = 1; i < path->count; i++) {
        if (ww_frame_joins(frame, path->steps[i - 1].place, path->steps[i].place)) {
            const ww_point to = ww_frame_point_pt(frame, path->steps[i - 1].place);
            const ww_point from = ww_frame_point_pt(frame, path->steps[i].place);
            since_arrow_pt += hypot(to.x - from.x, to.y - from.y);
            if (since_arrow_pt >= arrow_gap_pt) {
                trace_chevron(cr, from, atan2(to.y - from.y, to.x - from.x), 8);
                since_arrow_pt = 0;
            }
        }
    }
    if (ww_frame_shows(frame, path->steps[0].place)) {
        const ww_point place = ww_frame_point_pt(frame, path->steps[0].place);
        cairo_new_sub_path(cr);
        cairo_arc(cr, place.x, place.y, 6, 0, 2 * WW_PI);
    }
    // With a dark rim, to show on any layer.
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    ww_set_colour(cr, ww_with_alpha(ww_rgb(GROUND), 0.7F));
    cairo_set_line_width(cr, 4.6);
    cairo_stroke_preserve(cr);
    ww_set_colour(cr, ww_rgb(GOLD));
    cairo_set_line_width(cr, 2.4);
    cairo_stroke(cr);
}

ww_style ww_style_of_marks(const ww_view *view) {
    if (view->bare_wind && ww_layer_shows_wind(view->layer)) {
        return WW_STYLE_SATELLITE;
    }
    const bool styled = view->layer == WW_LAYER_BIOMES || view->layer == WW_LAYER_CLOUDS;
    return styled && !view->as_overlay ? view->style : WW_STYLE_ATLAS;
}

void ww_draw_view_marks(cairo_t *cr, const ww_view *view, ww_view_marks marks) {
    const ww_style style = ww_style_of_marks(view);
    const ww_frame frame = ww_view_frame(view);
    const ww_frame shrunk = ww_sheet_frame(view);
    cairo_save(cr);
    cairo_scale(cr, shrunk.px_per_pt / frame.px_per_pt, shrunk.px_per_pt / frame.px_per_pt);
    if (marks.tracks && marks.tracks->count > 0) {
        ww_arena arena = {0};
        ww_chart chart = ww_chart_on(cr, &shrunk, style, &arena);
        ww_set_inks(cr, ww_theme_inks(ww_theme_of(style)));
        ww_draw_tracks(&chart, marks.tracks);
        ww_name_tracks(&chart, marks.tracks);
        ww_arena_free(&arena);
    }
    if (marks.passage) {
        ww_draw_passage(cr, &shrunk, style, marks.passage);
    }
    cairo_restore(cr);
    if (marks.air_path) {
        draw_air_path(cr, &frame, marks.air_path);
    }
}

double ww_letter(void *cairo_context, const ww_lettering *lettering, double x, double y,
                 const char *text) {
    const ww_type type = {WW_SANS,
                          lettering->size_pt,
                          lettering->rgb,
                          (ww_align)ww_clamp_int(lettering->align, WW_LEFT, WW_RIGHT),
                          lettering->fit_pt,
                          .spacing_pt = lettering->spacing_pt,
                          .weight_pt = lettering->weight_pt};
    if (!cairo_context) {
        return ww_text_width_pt(type, text);
    }
    if (lettering->wraps) {
        (void)ww_draw_paragraph(cairo_context, type, (ww_point){x, y}, text);
    } else {
        ww_draw_text(cairo_context, type, (ww_point){x, y}, text);
    }
    return 0;
}
