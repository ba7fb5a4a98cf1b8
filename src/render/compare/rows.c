// Lays maps out in rows, and marks and lists their jets and wakes.
#include "render/compare/rows.h"
#include "render/layers/layers.h"

static const double MARGIN_PT = 80;
static const double LEGEND_GAP_PT = 24;

ww_block ww_fit_block(const ww_scene *scene, int columns, int rows, ww_box box,
                      double narrowest_pt) {
    const double panel_pt = ceil(
        ww_projected_width(&scene->model->terrains.view, &scene->params, box.width, box.height));
    return (ww_block){columns, rows, fmax(panel_pt, narrowest_pt), panel_pt};
}

double ww_rows_column_left_pt(const ww_rows *page, int column) {
    return MARGIN_PT + column * (page->block.column_pt + WW_GUTTER_PT);
}

static ww_frame frame_of(const ww_rows *page, const ww_block *block) {
    const ww_scene *scene = page->blank.scene;
    const double px_per_pt = page->sheet->px_per_pt;
    return ww_projected_frame(&scene->model->terrains.view, &scene->params,
                              block->panel_pt * px_per_pt, px_per_pt);
}

ww_status ww_rows_begin(ww_rows *page, const ww_scene *scene, ww_sheet *sheet, ww_rows_plan plan,
                        ww_error *error) {
    *page = (ww_rows){sheet, plan, .blank = {.scene = scene}, .error = error};
    ww_sheet_open(sheet, ww_theme_of(WW_STYLE_ATLAS), scene, plan.width_pt + 2 * MARGIN_PT,
                  plan.default_px_per_pt);
    // With headings and legends a row takes at least this much more than its panels, so most
    // sizes are refused before any work.
    const double lettering_px = 200 * sheet->px_per_pt;
    double least_px = 0;
    for (const ww_block *block = plan.blocks; block < plan.blocks + plan.block_count; block++) {
        least_px += block->rows * (frame_of(page, block).height_px + lettering_px);
        page->panel_count += block->rows * block->columns;
    }
    WW_TRY(ww_check_picture_size(sheet->width_px, least_px, error));
    const char *own_title = ww_own_title(scene);
    page->next_pt = ww_sheet_add_titles(sheet, own_title[0] ? own_title : plan.subject,
                                        own_title[0] ? plan.subject : "");
    return WW_OK;
}

// Each block has its own landscape, and the watcher hears of them as parts of one step.
static bool report_for_block(void *context, const char *step, double share_done) {
    const ww_rows *page = context;
    const double sheet_share = (page->blocks_begun - 1 + share_done) / page->plan.block_count;
    return ww_report(&page->blank.scene->model->progress, step, sheet_share, NULL) == WW_OK;
}

ww_status ww_rows_begin_block(ww_rows *page) {
    const ww_scene *scene = page->blank.scene;
    ww_arena_free(&page->arena);
    page->block = page->plan.blocks[page->blocks_begun++];
    page->blank =
        (ww_panel){scene, frame_of(page, &page->block), &page->landscape, .month = WW_WHOLE_YEAR};
    return ww_landscape_build(&page->landscape, &page->arena, &scene->model->terrains.fine,
                              &page->blank.frame, &(ww_progress){report_for_block, page},
                              page->error);
}

void ww_rows_add_scale_bar(ww_rows *page) {
    const double longest_pt = 340;
    const ww_scale_bar bar = ww_scale_bar_of(&page->blank.frame, page->blank.scene, longest_pt);
    ww_draw_scale_bar(page->sheet->cr, &bar, (ww_point){page->sheet->width_pt / 2, page->next_pt},
                      WW_CENTRE);
    page->next_pt += bar.length > 0 ? WW_SCALE_BAR_HEIGHT_PT + 16 : 0;
}

ww_status ww_rows_end(ww_rows *page, ww_status status) {
    page->sheet->height_pt = page->next_pt + 24;
    ww_arena_free(&page->arena);
    return status;
}

void ww_rows_head(const ww_rows *page, double left_pt, double width_pt, ww_column_heading heading) {
    cairo_t *cr = page->sheet->cr;
    const double middle_pt = left_pt + width_pt / 2;
    ww_draw_text(cr, (ww_type){WW_SERIF, 48, WW_INK, WW_CENTRE, .fit_pt = width_pt},
                 (ww_point){middle_pt, page->next_pt + 22}, heading.name);
    ww_draw_text(cr, (ww_type){WW_ITALIC, 30, WW_SOFT_INK, WW_CENTRE, .fit_pt = width_pt},
                 (ww_point){middle_pt, page->next_pt + 64}, heading.gloss);
    ww_set_rgb(cr, WW_INK, 1);
    cairo_rectangle(cr, left_pt, page->next_pt + 90, width_pt, 1.5);
    cairo_fill(cr);
}

void ww_rows_head_columns(ww_rows *page, const ww_column_heading *headings) {
    for (int column = 0; column < page->block.columns; column++) {
        ww_rows_head(page, ww_rows_column_left_pt(page, column), page->block.column_pt,
                     headings[column]);
    }
    page->next_pt += 94;
}

ww_status ww_rows_begin_panel(const ww_rows *page, ww_panel *panel) {
    *panel = page->blank;
    panel->parts_before = page->panels_done;
    panel->parts_after = page->panel_count - 1 - page->panels_done;
    return ww_sheet_begin_panel(page->sheet, panel, page->error);
}

ww_status ww_rows_add_panel(ww_rows *page, ww_panel *panel, const char *heading,
                            bool south_labels) {
    const int column = page->column;
    const double column_pt = page->block.column_pt;
    const double left_pt = ww_rows_column_left_pt(page, column);
    page->column = (column + 1) % page->block.columns;
    page->panels_done++;
    ww_draw_text(page->sheet->cr, (ww_type){WW_SERIF, 32, WW_INK, WW_CENTRE, .fit_pt = column_pt},
                 (ww_point){left_pt + column_pt / 2, page->next_pt + WW_PANEL_HEADING_PT - 34},
                 heading);
    const ww_point corner = {left_pt + (column_pt - panel->frame.width_pt) / 2,
                             page->next_pt + WW_PANEL_HEADING_PT};
    if (page->column == 0) {
        page->next_pt += WW_PANEL_HEADING_PT + panel->frame.height_pt + (south_labels ? 44 : 4);
    }
    if (page->plan.tracks) {
        ww_chart chart = ww_chart_on(panel->cr, &panel->frame, WW_STYLE_ATLAS, &panel->arena);
        ww_draw_tracks(&chart, page->plan.tracks);
        if (page->panels_done == 1) {
            ww_name_tracks(&chart, page->plan.tracks);
        }
    }
    const ww_graticule graticule = {58, column == 0, south_labels, .double_border = false};
    return ww_sheet_add_panel(page->sheet, panel, corner, graticule, page->error);
}

double ww_rows_draw_legend(const ww_rows *page, const ww_legend *legend, int first_column,
                           int last_column) {
    const double narrowest_pt = 600; // in less, a bar would stand upright
    const double left_pt = ww_rows_column_left_pt(page, first_column);
    const double right_pt = ww_rows_column_left_pt(page, last_column) + page->block.column_pt;
    const double width_pt = fmax(right_pt - left_pt, narrowest_pt);
    const ww_point corner = {(left_pt + right_pt - width_pt) / 2, page->next_pt};
    return LEGEND_GAP_PT + ww_draw_legend(page->sheet->cr, legend, corner, width_pt);
}

void ww_rows_add_legend(ww_rows *page, const ww_legend *legend) {
    page->next_pt +=
        LEGEND_GAP_PT + ww_draw_legend(page->sheet->cr, legend,
                                       (ww_point){MARGIN_PT, page->next_pt}, page->plan.width_pt);
}

// Callouts

static const double BADGE_PT = 22; // its radius
static const double LEADER_PT = 68;

static const char *const NAMES[] = {[WW_GAP_JET] = "Gap jet",
                                    [WW_CORNER_JET] = "Corner jet",
                                    [WW_BARRIER_JET] = "Barrier jet",
                                    [WW_WAKE] = "Wake"};

// Passes over those on the far side of a globe, or too near the edge to point at.
static void take_shown(ww_callouts *callouts, const ww_wind_features *list, const ww_frame *frame) {
    const double inset_pt = 8;
    const int most = callouts->count + WW_MOST_CALLOUTS / 2;
    for (int index = 0; index < list->count && callouts->count < most; index++) {
        ww_point spot;
        if (ww_find_on_picture(frame, list->of[index].place, &spot) &&
            ww_frame_holds(frame, spot, inset_pt)) {
            callouts->of[callouts->count++] = list->of[index];
        }
    }
}

ww_status ww_choose_callouts(ww_callouts *callouts, const ww_panel *panel, ww_arena *arena,
                             ww_error *error) {
    ww_wind_features *found = WW_NEW(arena, ww_wind_features, 2); // the jets, and the wakes
    if (!found) {
        return ww_fail_memory(error);
    }
    WW_TRY(ww_find_jets_and_wakes(panel->scene->model, panel->month, &found[0], &found[1], error));
    take_shown(callouts, &found[0], &panel->frame);
    take_shown(callouts, &found[1], &panel->frame);
    return WW_OK;
}

static uint32_t ink_of(const ww_wind_feature *feature) {
    return feature->kind == WW_WAKE ? WW_WAKE_INK : WW_JET_INK;
}

static void draw_badge(cairo_t *cr, const ww_callouts *callouts, int index, ww_point centre) {
    ww_draw_rimmed_dot(cr, centre, BADGE_PT, ww_rgb(ink_of(&callouts->of[index])));
    ww_draw_text(cr, (ww_type){WW_SANS, 28, WW_PAPER, WW_CENTRE, .weight_pt = 0.9}, centre,
                 ww_words_of("%c", 'A' + callouts->lettered_before + index).text);
}

static void draw_trail(const ww_panel *panel, const ww_wind_feature *wake) {
    const double dots_pt[] = {0, 10};
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_new_path(cr);
    ww_trace_line(cr, &panel->frame, wake->trail, wake->trail_count);
    cairo_set_dash(cr, dots_pt, 2, 0);
    ww_stroke_rimmed(cr, ww_rgb(ink_of(wake)), 5.5);
    cairo_restore(cr);
}

// The distance to the nearest thing that a badge should not hide.
static double room_pt(const ww_frame *frame, const ww_callouts *callouts, const ww_point *badges,
                      int placed, ww_point at) {
    double nearest_pt = LEADER_PT - 1;
    for (int index = 0; index < callouts->count; index++) {
        const ww_wind_feature *other = &callouts->of[index];
        nearest_pt =
            fmin(nearest_pt, ww_point_distance(at, ww_frame_point_pt(frame, other->place)));
        for (int step = 0; step < other->trail_count; step++) {
            nearest_pt = fmin(nearest_pt,
                              ww_point_distance(at, ww_frame_point_pt(frame, other->trail[step])));
        }
        if (index < placed) {
            nearest_pt = fmin(nearest_pt, ww_point_distance(at, badges[index]) - BADGE_PT);
        }
    }
    return nearest_pt;
}

// A badge should rather lie on the sea than on the high ground that is the cause. That is worth
// this much room.
static double cover_cost_pt(const ww_panel *panel, ww_point at) {
    const ww_ground ground =
        ww_landscape_ground(panel->landscape, ww_frame_place(&panel->frame, at));
    return ground.land ? fmin(4 + ground.elevation_m / 200.0, 12) : 0;
}

// Beside its place, so as not to hide the wind there, unless the map is too narrow for that.
static ww_point place_badge(const ww_panel *panel, const ww_callouts *callouts,
                            const ww_point *badges, int index) {
    const ww_frame *frame = &panel->frame;
    const ww_point spot = ww_frame_point_pt(frame, callouts->of[index].place);
    ww_point best = spot;
    double most_pt = -INFINITY;
    for (int angle_deg = 60; angle_deg < 420; angle_deg += 30) {
        const ww_point at = {spot.x + LEADER_PT * ww_cos_deg(angle_deg),
                             spot.y - LEADER_PT * ww_cos_deg(angle_deg - 90)};
        if (!ww_frame_holds(frame, at, BADGE_PT + 4)) {
            continue;
        }
        const double own_pt =
            room_pt(frame, callouts, badges, index, at) - cover_cost_pt(panel, at);
        if (own_pt > most_pt) {
            best = at;
            most_pt = own_pt;
        }
    }
    return best;
}

void ww_mark_callouts(const ww_panel *panel, const ww_callouts *callouts) {
    cairo_t *cr = panel->cr;
    ww_point badges[WW_MOST_CALLOUTS] = {0};
    for (int index = 0; index < callouts->count; index++) {
        const ww_wind_feature *feature = &callouts->of[index];
        const ww_point spot = ww_frame_point_pt(&panel->frame, feature->place);
        badges[index] = place_badge(panel, callouts, badges, index);
        draw_trail(panel, feature);
        cairo_move_to(cr, spot.x, spot.y);
        cairo_line_to(cr, badges[index].x, badges[index].y);
        ww_stroke_rimmed(cr, ww_rgb(ink_of(feature)), 2.5);
        ww_draw_rimmed_dot(cr, spot, 5, ww_rgb(ink_of(feature)));
    }
    for (int index = 0; index < callouts->count; index++) {
        draw_badge(cr, callouts, index, badges[index]);
    }
}

static ww_words speed_words(ww_units units, float m_per_s) {
    const ww_unit unit = ww_unit_of(units, WW_SPEED);
    const double speed = ww_in_unit(unit, m_per_s);
    return ww_unit_words(speed, speed < 10, unit);
}

static ww_words title_of(const ww_wind_feature *feature, ww_units units) {
    if (feature->kind != WW_WAKE) {
        return ww_words_of("%s, %s", NAMES[feature->kind],
                           speed_words(units, feature->m_per_s).text);
    }
    return ww_words_of("%s, %s%s long", NAMES[WW_WAKE], feature->runs_on ? "at least " : "",
                       ww_amount(units, WW_DISTANCE, feature->length_km).text);
}

static ww_words ratio_words(const ww_wind_feature *feature) {
    const double ratio = feature->m_per_s / feature->open_m_per_s;
    if (feature->kind != WW_WAKE) {
        return ww_words_of("%s times the global wind", ww_figure(ratio, 1).text);
    }
    const int percent = 5 * (int)lround(20 * ratio);
    return percent > 0 ? ww_words_of("only %d%% of the global wind", percent)
                       : ww_words_of("all but calm");
}

static ww_words where_words(const ww_wind_feature *feature, double steps_per_deg) {
    static const char *const grounds[] = {[WW_GAP_JET] = "through a gap",
                                          [WW_CORNER_JET] = "round high ground",
                                          [WW_BARRIER_JET] = "along a range",
                                          [WW_WAKE] = "behind high ground"};
    const ww_lat_lon rounded = {round(feature->place.lat_deg * steps_per_deg) / steps_per_deg,
                                round(feature->place.lon_deg * steps_per_deg) / steps_per_deg};
    return ww_words_of("%s, %s", grounds[feature->kind], ww_position_words(rounded).text);
}

// Positions are about as exact as the map can be read.
static double steps_per_deg_of(ww_bounds bounds) {
    const double span_deg = ww_lat_span_deg(bounds);
    return span_deg > 30 ? 1 : (span_deg > 3 ? 10 : 100);
}

static const char *absence_words(const ww_callouts *callouts) {
    if (callouts->count == 0) {
        return "High ground makes no clear jet or wake here.";
    }
    if (callouts->of[0].kind == WW_WAKE) {
        return "There is no clear jet.";
    }
    return callouts->of[callouts->count - 1].kind == WW_WAKE ? NULL : "There is no clear wake.";
}

double ww_list_callouts(cairo_t *cr, const ww_callouts *callouts, const ww_panel *panel,
                        ww_box box) {
    const double pitch_pt = ww_clamp_double(box.height / WW_MOST_CALLOUTS, 108, 136);
    const double indent_pt = 2 * BADGE_PT + 16;
    const double steps_per_deg = steps_per_deg_of(panel->frame.bounds);
    const double fit_pt = box.width - indent_pt;
    const double left_pt = box.left + indent_pt;
    const char *absence = absence_words(callouts);
    // In a box of two panels, the list stands by the lower, which has the letters.
    const double length_pt = (callouts->count + (absence != NULL)) * pitch_pt;
    double top_pt = box.top + fmax(box.height - fmax(panel->frame.height_pt, length_pt), 0);
    for (int index = 0; index < callouts->count; index++) {
        const ww_wind_feature *feature = &callouts->of[index];
        draw_badge(cr, callouts, index, (ww_point){box.left + BADGE_PT, top_pt + BADGE_PT});
        ww_draw_text(
            cr, (ww_type){WW_SERIF, 36, ink_of(feature), .fit_pt = fit_pt, .weight_pt = 0.4},
            (ww_point){left_pt, top_pt + BADGE_PT}, title_of(feature, ww_panel_units(panel)).text);
        ww_draw_text(cr, (ww_type){WW_SERIF, 28, WW_INK, .fit_pt = fit_pt},
                     (ww_point){left_pt, top_pt + 56}, ratio_words(feature).text);
        ww_draw_text(cr, (ww_type){WW_SERIF, 25, WW_SOFT_INK, .fit_pt = fit_pt},
                     (ww_point){left_pt, top_pt + 85}, where_words(feature, steps_per_deg).text);
        top_pt += pitch_pt;
    }
    if (absence) {
        const ww_type type = {WW_ITALIC, 26, WW_SOFT_INK, WW_CENTRE, .fit_pt = box.width};
        top_pt +=
            ww_draw_paragraph(cr, type, (ww_point){box.left + box.width / 2, top_pt}, absence);
    }
    return top_pt;
}
