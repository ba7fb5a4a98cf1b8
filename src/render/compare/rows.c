#include "render/compare/rows.h"

#include "render/layers/layers.h"
#include "render/sheet/scale_bar.h"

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
    ww_sheet_open(sheet, ww_look_of(WW_STYLE_ATLAS), scene, plan.width_pt + 2 * MARGIN_PT,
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
    return ww_landscape_build(&page->landscape, &page->arena, &scene->model->terrains.view,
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
    ww_dip(cr, WW_INK, 1);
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
    const ww_graticule graticule = {58, column == 0, south_labels, false};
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
