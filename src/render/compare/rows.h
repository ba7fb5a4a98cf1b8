// The insides of the comparisons: a sheet of maps that stand side by side in rows, under headings,
// and the callouts on them.
#ifndef WW_RENDER_COMPARE_ROWS_H
#define WW_RENDER_COMPARE_ROWS_H

#include "render/labels/labels.h"
#include "render/sheet.h"

#define WW_GUTTER_PT 28.0
#define WW_PANEL_HEADING_PT 68.0

// Rows whose panels have one size.
typedef struct ww_block {
    int columns, rows;
    double column_pt;
    double panel_pt; // no wider than its column
} ww_block;

// Its panels fit the box, and its columns are no narrower than `narrowest_pt`.
ww_block ww_fit_block(const ww_scene *scene, int columns, int rows, ww_box box,
                      double narrowest_pt);

static inline double ww_block_width_pt(const ww_block *block) {
    return block->columns * (block->column_pt + WW_GUTTER_PT) - WW_GUTTER_PT;
}

typedef struct ww_rows_plan {
    const char *subject;
    double width_pt; // within the sheet's margins
    double default_px_per_pt;
    int block_count;
    const ww_block *blocks;
    const ww_tracks *tracks; // drawn on every panel; may be NULL
} ww_rows_plan;

typedef struct ww_rows {
    ww_sheet *sheet;
    ww_rows_plan plan;
    int blocks_begun, panels_done, panel_count;
    ww_block block; // the one in hand
    int column;     // of the next panel
    ww_panel blank; // what each of the block's panels starts from
    double next_pt; // the top of the free space
    ww_landscape landscape;
    ww_arena arena;
    ww_error *error;
} ww_rows;

// Begins the sheet and sets its titles. End the page even if this fails.
ww_status ww_rows_begin(ww_rows *page, const ww_scene *scene, ww_sheet *sheet, ww_rows_plan plan,
                        ww_error *error);

// Begins the plan's next block, and frees what the page's arena held for the last.
ww_status ww_rows_begin_block(ww_rows *page);

// Adds the scale bar of the block's panels.
void ww_rows_add_scale_bar(ww_rows *page);

// Passes on `status`.
ww_status ww_rows_end(ww_rows *page, ww_status status);

double ww_rows_column_left_pt(const ww_rows *page, int column);

typedef struct ww_column_heading {
    const char *name, *gloss;
} ww_column_heading;

// Over any part of the page's width. Only the second moves down the page.
void ww_rows_head(const ww_rows *page, double left_pt, double width_pt, ww_column_heading heading);
void ww_rows_head_columns(ww_rows *page, const ww_column_heading *headings);

// Panels go from left to right, and then down. Add each that has begun.
ww_status ww_rows_begin_panel(const ww_rows *page, ww_panel *panel);
ww_status ww_rows_add_panel(ww_rows *page, ww_panel *panel, const char *heading, bool south_labels);

// The first is centred under some of the columns, and returns the height that it takes.
double ww_rows_draw_legend(const ww_rows *page, const ww_legend *legend, int first_column,
                           int last_column);
void ww_rows_add_legend(ww_rows *page, const ww_legend *legend);

// The strongest jets and wakes of a panel: lettered on the map, and described in its margin.

enum {
    WW_MOST_CALLOUTS = 6
};

typedef struct ww_callouts {
    int lettered_before; // elsewhere on the sheet
    int count;
    ww_wind_feature of[WW_MOST_CALLOUTS]; // the jets, and then the wakes
} ww_callouts;

// Fills an empty list, and reads only the panel's world, frame and month.
ww_status ww_choose_callouts(ww_callouts *callouts, const ww_panel *panel, ww_arena *arena,
                             ww_error *error);

void ww_mark_callouts(const ww_panel *panel, const ww_callouts *callouts);

// Returns where the list ends, which is below the box if that is short.
double ww_list_callouts(cairo_t *cr, const ww_callouts *callouts, const ww_panel *panel,
                        ww_box box);

#endif
