// Lays out a finished map, gives it its titles, and draws it on a sheet.
#include <glib.h>

#include "render/layers/layers.h"
#include "render/map/map.h"

// The layout

enum {
    SEASONS = 4
};

#define MAP_MARGIN_PT 80.0
#define SIDE_LEGEND_PT 380.0
#define LEGEND_GAP_PT 56.0
#define MAP_GUTTER_PT 44.0

static const double WIDEST_MAP_PT = 1840;
static const double TALLEST_MAP_PT = 1500;
static const double LEAST_WORDS_PT = 640;

bool ww_shows_seasons(const ww_scene_params *params) {
    return params->seasons &&
           (ww_layer_kind_of(params->layer)->whole_year || params->layer == WW_LAYER_BIOMES);
}

// Such a map has no margins.
static bool is_bare(const ww_scene_params *params) {
    return params->no_legend && params->no_frame && params->no_title && !ww_shows_seasons(params);
}

// On a small picture the legend shrinks less than the map, so that it can still be read.
static double legend_zoom(const ww_scene_params *params, double sheet_pt) {
    const double least_px_per_pt = 0.5;
    const double most_zoom = 1.7;
    return params->width_px > 0
               ? fmax(fmin(least_px_per_pt * sheet_pt / params->width_px, most_zoom), 1)
               : 1;
}

// Two by two, or in a row if the map is tall.
static ww_map_plan plan_seasons(const ww_terrain *view, const ww_scene_params *params) {
    const bool tall = ww_projected_proportions(view, params) < 0.7;
    ww_map_plan plan = {SEASONS, tall ? SEASONS : 2,
                        .map_pt = ceil(ww_projected_width(view, params, tall ? 600 : 1100, 1000))};
    plan.sheet_pt = fmax(plan.columns * (plan.map_pt + MAP_GUTTER_PT) - MAP_GUTTER_PT, 1200) +
                    2 * MAP_MARGIN_PT;
    plan.legend_zoom = legend_zoom(params, plan.sheet_pt);
    return plan;
}

// The legend lies below, but beside a globe, whose corners leave it room. A narrow map stands in
// the middle of a sheet that is wide enough for words.
ww_map_plan ww_plan_map(const ww_terrain *view, const ww_scene_params *params) {
    if (ww_shows_seasons(params)) {
        return plan_seasons(view, params);
    }
    const double fitted_pt = ww_projected_width(view, params, WIDEST_MAP_PT, TALLEST_MAP_PT);
    const bool wide = fitted_pt >= WIDEST_MAP_PT;
    const double map_pt = wide ? fitted_pt : ceil(fmin(fitted_pt, TALLEST_MAP_PT));
    if (!wide && !params->no_legend && params->projection == WW_PROJECTION_ORTHOGRAPHIC) {
        const double rest_pt = MAP_MARGIN_PT + map_pt + LEGEND_GAP_PT + MAP_MARGIN_PT / 2;
        const double zoom = legend_zoom(params, rest_pt + SIDE_LEGEND_PT);
        return (ww_map_plan){1, 1, map_pt, rest_pt + zoom * SIDE_LEGEND_PT, true, zoom};
    }
    const bool has_words = !params->no_legend || !params->no_title;
    const double sheet_pt =
        fmax(map_pt, has_words ? LEAST_WORDS_PT : 0) + (is_bare(params) ? 0 : 2 * MAP_MARGIN_PT);
    return (ww_map_plan){1, 1, map_pt, sheet_pt, false, legend_zoom(params, sheet_pt)};
}

double ww_map_width_pt(const ww_terrain *view) {
    const ww_scene_params plain = WW_PLAIN_SCENE_PARAMS;
    return ww_plan_map(view, &plain).map_pt;
}

// What a map is called, and the month or day that it shows.

static const char *style_title(const ww_scene *scene) {
    const ww_style style = scene->params.style;
    if (style == WW_STYLE_PARCHMENT) {
        return ww_bounds_wrap(scene->model->terrains.view.bounds) ? "The Known World"
                                                                  : "The Known Lands";
    }
    return style == WW_STYLE_SATELLITE ? "Seen from orbit" : "Terrain by the hex";
}

static ww_words time_shown(const ww_scene_params *params) {
    const ww_layer_kind *kind = ww_layer_kind_of(params->layer);
    const int month = ww_month_shown(params, params->layer);
    if (params->layer == WW_LAYER_CLOUDS) {
        ww_calendar calendar;
        (void)ww_read_calendar(&params->calendar, &calendar, NULL);
        return ww_date_words(&calendar, ww_day_shown(params));
    }
    if (ww_shows_seasons(params)) {
        return ww_words_of("The four seasons");
    }
    if (month != WW_WHOLE_YEAR && (kind->whole_year || params->layer == WW_LAYER_BIOMES)) {
        return ww_words_of("%s", ww_month_name(month));
    }
    return ww_words_of("%s", kind->whole_year ? kind->whole_year : "");
}

static double add_subject_titles(ww_sheet *sheet, const char *own_title,
                                 const ww_map_subject *subject) {
    const ww_words both = ww_words_of("%s  ·  %s", subject->title.text, subject->subtitle.text);
    return own_title[0] ? ww_sheet_add_titles(sheet, own_title, both.text)
                        : ww_sheet_add_titles(sheet, subject->title.text, subject->subtitle.text);
}

// Returns where the space under them starts. The subject may be NULL.
// Under the user's own title, the subtitle says what the default title would have.
static double add_map_titles(ww_sheet *sheet, const ww_scene *scene,
                             const ww_map_subject *subject) {
    const ww_scene_params *params = &scene->params;
    const ww_layer_kind *kind = ww_layer_kind_of(params->layer);
    const char *own_title = ww_own_title(scene);
    if (params->no_title) {
        sheet->title = g_strdup(own_title);
        return is_bare(params) ? 0 : MAP_MARGIN_PT;
    }
    if (subject) {
        return add_subject_titles(sheet, own_title, subject);
    }
    const bool style_alone = params->layer == WW_LAYER_BIOMES && params->style != WW_STYLE_ATLAS;
    const char *what = own_title[0] && !style_alone ? kind->title : "";
    const ww_words when = time_shown(params);
    const char *usual = style_alone ? style_title(scene) : kind->title;
    return ww_sheet_add_titles(
        sheet, own_title[0] ? own_title : usual,
        ww_words_of("%s%s%s", what, what[0] && when.text[0] ? "  ·  " : "", when.text).text);
}

// The sheet

static const double HEADING_PT = 56;

typedef struct map_page {
    ww_sheet *sheet;
    ww_map_plan plan;
    ww_map_extras extras;
    const ww_terrain *terrain; // that is shown
    ww_frame ruled;            // for the border and the scale
    ww_panel blank;
    ww_landscape landscape;
    ww_placed_name *placed_names;
    ww_placer names_room;
    ww_grid claimed, lettered;
    ww_legend legend, subject_legend;
    ww_error *error;
} map_page;

static int month_of_season(int season) {
    return 1 + season * WW_MONTHS / SEASONS;
}

// A month has one season's name only if the map keeps to one side of the equator.
static ww_words season_heading(ww_bounds map, int season) {
    static const char *const names[SEASONS] = {"winter", "spring", "summer", "autumn"};
    const char *month = ww_month_name(month_of_season(season));
    if (map.south_deg < 0 && map.north_deg > 0) {
        return ww_words_of("%s", month);
    }
    return ww_words_of("%s, %s", month, names[(season + (map.south_deg < 0 ? 2 : 0)) % SEASONS]);
}

static void draw_chart(map_page *page, ww_panel *panel) {
    const ww_map_extras *extras = &page->extras;
    ww_chart chart =
        ww_chart_on(panel->cr, &panel->frame, panel->scene->params.style, &panel->arena);
    chart.names = page->names_room;
    if (extras->subject && !panel->cancelled && !panel->arena.failed) {
        extras->subject->draw(&chart, panel, extras->subject->context, &page->subject_legend);
    }
    if (extras->tracks) {
        ww_draw_tracks(&chart, extras->tracks);
        ww_name_tracks(&chart, extras->tracks);
    }
}

static ww_status add_panel(map_page *page, int index, ww_point corner) {
    ww_sheet *sheet = page->sheet;
    const bool alone = page->plan.panels == 1;
    ww_panel panel = page->blank;
    panel.month = alone ? panel.month : month_of_season(index);
    panel.parts_before = index;
    panel.parts_after = page->plan.panels - 1 - index;
    WW_TRY(ww_sheet_begin_panel(sheet, &panel, page->error));
    ww_legend legend = {.top_m_per_s = page->legend.top_m_per_s};
    cairo_save(panel.cr);
    ww_draw_map_content(&panel, page->extras.artwork, &legend);
    cairo_restore(panel.cr);
    draw_chart(page, &panel);
    panel.frame = page->ruled;
    const ww_graticule graticule = {page->extras.artwork ? INFINITY : 130,
                                    index % page->plan.columns == 0,
                                    index >= page->plan.panels - page->plan.columns, alone,
                                    .left_out = panel.scene->params.no_frame};
    WW_TRY(ww_sheet_add_panel(sheet, &panel, corner, graticule, page->error));
    if (page->placed_names) {
        cairo_save(sheet->cr);
        ww_sheet_move_to_panel(sheet, corner);
        ww_draw_names(sheet->cr, sheet->theme, page->extras.names, page->placed_names, &legend);
        cairo_restore(sheet->cr);
    }
    ww_legend_merge(&page->legend, &legend);
    return WW_OK;
}

// Small drafts find the scale of speeds that suits all four seasons.
static ww_status share_speed_scale(map_page *page) {
    const double draft_px = 64;
    const ww_scene_params *params = &page->blank.scene->params;
    const ww_terrain *view = &page->blank.scene->model->terrains.view;
    const ww_layer_kind *kind = ww_layer_kind_of(params->layer);
    const ww_frame *full = &page->blank.frame;
    const double px_per_pt = draft_px / fmax(full->width_pt, full->height_pt);
    for (int season = 0; kind->scales_to_speed && season < SEASONS; season++) {
        ww_panel draft = {page->blank.scene,
                          ww_projected_frame(view, params, full->width_pt * px_per_pt, px_per_pt),
                          .month = month_of_season(season)};
        ww_legend legend = {0};
        cairo_surface_t *picture = NULL;
        WW_TRY(ww_panel_begin(&draft, page->error));
        kind->draw(&draft, &legend);
        WW_TRY(ww_panel_finish(&draft, &picture, page->error));
        cairo_surface_destroy(picture);
        ww_legend_top_speed(&page->legend, legend.top_m_per_s);
    }
    return WW_OK;
}

// Moves `top_pt` to the foot of the last row.
static ww_status add_seasons(map_page *page, double *top_pt) {
    const ww_map_plan *plan = &page->plan;
    const ww_frame *frame = &page->blank.frame;
    const double pitch_pt = plan->map_pt + MAP_GUTTER_PT;
    const double left_pt = (plan->sheet_pt - plan->columns * pitch_pt + MAP_GUTTER_PT) / 2;
    const ww_type type = {WW_SERIF, 32, page->sheet->theme->ink, WW_CENTRE,
                          .fit_pt = pitch_pt - 10};
    WW_TRY(share_speed_scale(page));
    for (int season = 0; season < SEASONS; season++) {
        const int column = season % plan->columns;
        const ww_point corner = {left_pt + column * pitch_pt, *top_pt + HEADING_PT};
        ww_draw_text(page->sheet->cr, type, (ww_point){corner.x + plan->map_pt / 2, *top_pt + 18},
                     season_heading(frame->bounds, season).text);
        WW_TRY(add_panel(page, season, corner));
        if (column == plan->columns - 1) {
            *top_pt =
                corner.y + frame->height_pt + (season < SEASONS - 1 ? MAP_GUTTER_PT * 0.7 : 0);
        }
    }
    return WW_OK;
}

// The legend and the scale bar, from the top left corner of their space. Returns their height.
static double draw_margin(const map_page *page, cairo_t *cr, ww_point corner, double width_pt) {
    const double gap_pt = 22;
    const double zoom = page->plan.legend_zoom;
    const bool beside = page->plan.legend_beside;
    ww_scale_bar bar =
        ww_scale_bar_of(&page->ruled, page->blank.scene, zoom * (beside ? 310 : 400));
    bar.length_pt /= zoom;
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_scale(cr, zoom, zoom);
    const double bar_pt = bar.length > 0 ? WW_SCALE_BAR_HEIGHT_PT + gap_pt : 0;
    double legend_pt = ww_draw_legend(cr, &page->subject_legend, (ww_point){0, 0}, width_pt / zoom);
    legend_pt += legend_pt > 0 ? 1.5 * gap_pt : 0;
    legend_pt += ww_draw_legend(cr, &page->legend, (ww_point){0, legend_pt}, width_pt / zoom);
    ww_draw_scale_bar(
        cr, &bar,
        (ww_point){beside ? 0 : width_pt / zoom / 2, legend_pt + gap_pt * (beside ? 2 : 1)},
        beside ? WW_LEFT : WW_CENTRE);
    cairo_restore(cr);
    return zoom * (legend_pt + bar_pt + (beside ? gap_pt : 0));
}

static double margin_height_pt(const map_page *page, double width_pt) {
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
    cairo_t *cr = cairo_create(nowhere);
    const double height_pt = draw_margin(page, cr, (ww_point){0, 0}, width_pt);
    cairo_destroy(cr);
    cairo_surface_destroy(nowhere);
    return height_pt;
}

static void add_margin(map_page *page, double top_pt, double foot_pt) {
    const ww_map_plan *plan = &page->plan;
    const ww_scene_params *params = &page->blank.scene->params;
    if (params->no_legend) {
        page->sheet->height_pt = foot_pt + (is_bare(params) ? 0 : MAP_MARGIN_PT);
        return;
    }
    ww_point corner = {MAP_MARGIN_PT,
                       foot_pt + LEGEND_GAP_PT + (page->sheet->theme->draw_border ? 10 : 0)};
    double width_pt = plan->sheet_pt - 2 * MAP_MARGIN_PT;
    if (plan->legend_beside) {
        width_pt = plan->legend_zoom * SIDE_LEGEND_PT;
        const double spare_pt = foot_pt - top_pt - margin_height_pt(page, width_pt);
        corner = (ww_point){MAP_MARGIN_PT + plan->map_pt + LEGEND_GAP_PT,
                            top_pt + fmax(spare_pt / 2, 0)};
    }
    const double height_pt = draw_margin(page, page->sheet->cr, corner, width_pt);
    page->sheet->height_pt = fmax(foot_pt + MAP_MARGIN_PT, corner.y + height_pt + 40);
}

static void note_crowding(const map_page *page) {
    const ww_place_names *names = page->extras.names;
    int count = 0;
    const char *first = NULL;
    for (int index = names->count - 1; index >= 0; index--) {
        if (page->placed_names[index].status == WW_NAME_CROWDED_OUT &&
            !names->all[index].is_optional) {
            first = names->all[index].text;
            count++;
        }
    }
    if (first && page->extras.notes) {
        g_autofree char *printable = g_strdelimit(ww_printable_text(first), "\n", ' ');
        ww_warn(page->extras.notes,
                "some of the {labels} find no room, and are left out (%d of %d, first "
                "'%s'); give them a smaller size, or {crop} the map",
                count, names->count, printable);
    }
}

static void claim_name(map_page *page, const ww_footprint *text) {
    const ww_point half = {text->half_width_pt * text->along.x,
                           text->half_width_pt * text->along.y};
    ww_claim_piece(&page->claimed, &page->blank.frame,
                   (ww_point){text->centre.x - half.x, text->centre.y - half.y},
                   (ww_point){text->centre.x + half.x, text->centre.y + half.y});
}

static void mark_lettering(map_page *page, ww_arena *arena) {
    const double cell_pt = 2;
    page->lettered = ww_frame_grid(arena, &page->blank.frame, cell_pt);
    cairo_t *cr = ww_begin_mask(&page->lettered, &page->blank.frame);
    ww_fill_rooms_of_names(cr, page->placed_names, page->extras.names->count);
    ww_finish_mask(cr, &page->lettered, arena);
    page->blank.lettered = &page->lettered;
}

// Tells the style where to keep its ornaments out of the way. False if the arena fails.
static bool claim_room(map_page *page, ww_arena *arena) {
    const double cell_pt = 12;
    const ww_map_extras *extras = &page->extras;
    page->claimed = ww_frame_grid(arena, &page->blank.frame, cell_pt);
    if (arena->failed) {
        return false;
    }
    for (int index = 0; extras->names && index < extras->names->count; index++) {
        if (page->placed_names[index].status == WW_NAME_PLACED) {
            claim_name(page, &page->placed_names[index].text);
        }
    }
    for (int index = 0; extras->tracks && index < extras->tracks->count; index++) {
        const ww_track *track = &extras->tracks->all[index];
        ww_claim_line(&page->claimed, &page->blank.frame, track->places, track->count);
    }
    if (extras->subject) {
        extras->subject->claim(&page->claimed, &page->blank, extras->subject->context);
    }
    page->blank.claimed = &page->claimed;
    return true;
}

static bool needs_landscape(const map_page *page) {
    const ww_map_extras *extras = &page->extras;
    return !page->sheet->theme->surveys_itself || extras->artwork || extras->names ||
           extras->subject || page->blank.scene->params.layer != WW_LAYER_BIOMES;
}

static ww_status compose(map_page *page, ww_arena *arena) {
    const ww_scene *scene = page->blank.scene;
    // The margins are at least this tall, so most sizes are refused before any work is done.
    const int rows = page->plan.panels / page->plan.columns;
    const double least_height_px =
        (double)rows * page->blank.frame.height_px +
        (is_bare(&scene->params) ? 0 : 2 * MAP_MARGIN_PT) * page->sheet->px_per_pt;
    WW_TRY(ww_check_picture_size(page->sheet->width_px, least_height_px, page->error));
    const ww_terrains *all = &scene->model->terrains;
    const ww_terrain *ground = page->terrain->land == all->view.land ? &all->fine : page->terrain;
    if (needs_landscape(page)) {
        WW_TRY(ww_landscape_build(&page->landscape, arena, ground, &page->blank.frame,
                                  &scene->model->progress, page->error));
    }
    if (page->extras.names) {
        page->placed_names =
            ww_arrange_names(&page->blank, page->extras.names, arena, &page->names_room);
        if (!page->placed_names) {
            return ww_fail_memory(page->error);
        }
        note_crowding(page);
        mark_lettering(page, arena);
    }
    if (!claim_room(page, arena)) {
        return ww_fail_memory(page->error);
    }
    const double top_pt = add_map_titles(page->sheet, scene, page->extras.subject);
    double foot_pt = top_pt;
    if (page->plan.panels == SEASONS) {
        WW_TRY(add_seasons(page, &foot_pt));
    } else {
        const ww_map_plan *plan = &page->plan;
        const double left_pt =
            plan->legend_beside ? MAP_MARGIN_PT : (plan->sheet_pt - plan->map_pt) / 2;
        WW_TRY(add_panel(page, 0, (ww_point){left_pt, top_pt}));
        foot_pt += page->blank.frame.height_pt;
    }
    add_margin(page, top_pt, foot_pt);
    return WW_OK;
}

// The ground's keys change with the seasons, so the first frame leaves room for another row of
// them.
static ww_status compose_frame(map_page *page, ww_arena *arena) {
    const double spare_pt = page->blank.scene->params.no_legend ? 0 : 36;
    ww_map_sequence *sequence = page->extras.sequence;
    const int day = ww_day_shown(&page->blank.scene->params);
    if (!ww_panel_reach_day(&page->blank, &sequence->weather, day)) {
        return ww_panel_failure(&page->blank, page->error);
    }
    page->blank.weather = sequence->weather;
    WW_TRY(compose(page, arena));
    if (sequence->height_pt == 0) {
        sequence->height_pt = page->sheet->height_pt + spare_pt * page->plan.legend_zoom;
    }
    page->sheet->height_pt = sequence->height_pt;
    return WW_OK;
}

static ww_scene_params params_shown(const ww_scene *scene, const ww_map_subject *subject) {
    ww_scene_params params = scene->params;
    if (subject) {
        params.seasons = false;
        params.month = subject->month;
        params.centre_deg[0] = subject->centre.lat_deg;
        params.centre_deg[1] = subject->centre.lon_deg;
    }
    return params;
}

ww_status ww_compose_map(const ww_scene *scene, const void *context, ww_sheet *sheet,
                         ww_error *error) {
    const ww_map_extras extras = context ? *(const ww_map_extras *)context : (ww_map_extras){0};
    const ww_terrain *view = extras.subject ? &extras.subject->part : &scene->model->terrains.view;
    const ww_scene_params shown = params_shown(scene, extras.subject);
    const ww_scene_params *params = &shown;
    ww_arena arena = {0};
    map_page *page = WW_NEW(&arena, map_page, 1);
    if (!page) {
        return ww_fail_memory(error);
    }
    page->sheet = sheet;
    page->plan = ww_plan_map(view, params);
    page->extras = extras;
    page->terrain = view;
    page->error = error;
    const ww_theme *theme = ww_theme_of(params->style);
    const ww_frame plain = ww_projected_frame(view, params, page->plan.map_pt, 1);
    ww_sheet_open(sheet, theme, scene, page->plan.sheet_pt,
                  theme->px_per_pt ? theme->px_per_pt(scene, &plain) : 1);
    if (page->plan.legend_beside && page->plan.map_pt > 2 * SIDE_LEGEND_PT) {
        sheet->title_x_pt = MAP_MARGIN_PT + page->plan.map_pt / 2;
    }
    page->ruled =
        ww_projected_frame(view, params, page->plan.map_pt * sheet->px_per_pt, sheet->px_per_pt);
    // Layers take a frame without a projection to show the whole view.
    const bool is_part = view->land != scene->model->terrains.view.land;
    page->blank = (ww_panel){scene, is_part ? ww_frame_with_projection(page->ruled) : page->ruled,
                             &page->landscape, .month = ww_month_shown(params, params->layer)};
    const ww_status status = (extras.sequence ? compose_frame : compose)(page, &arena);
    ww_arena_free(&arena);
    return status;
}
