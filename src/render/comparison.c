// The comparison sheet. Its columns are the global wind, the deflected wind and their difference;
// its rows are January, July and the biomes.
#include "render/changes.h"
#include "render/classes.h"
#include "render/layers.h"
#include "render/palette.h"
#include "render/render.h"
#include "render/sea.h"
#include "render/sheet.h"
#include "render/wind.h"

enum {
    GLOBAL,
    DEFLECTED,
    DIFFERENCE,
    COLUMNS
};

enum {
    SEASONS = 2,
    PANELS = (SEASONS + 1) * COLUMNS,
};

static const int SEASON_MONTHS[SEASONS] = {1, 7};
static const double MARGIN_PT = 80;
static const double GUTTER_PT = 28;
static const double HEADING_PT = 52;
static const double ARROW_SPACING_PT = 12;

typedef struct comparison {
    ww_sheet sheet;
    ww_panel blank; // what every panel starts from
    double column_pt;
    double next_pt; // the top of the free space
    ww_landscape landscape;
    ww_flow flows[SEASONS][COLUMNS];
    ww_arena arena;
    ww_error *error;
} comparison;

static double column_left_pt(const comparison *page, int column) {
    return MARGIN_PT + column * (page->column_pt + GUTTER_PT);
}

static double content_width_pt(const comparison *page) {
    return page->sheet.width_pt - 2 * MARGIN_PT;
}

static ww_panel part_of_sheet(const comparison *page, int index, int count) {
    ww_panel panel = page->blank;
    panel.parts_before = index;
    panel.parts_after = count - 1 - index;
    return panel;
}

static void add_column_headings(comparison *page) {
    static const char *const headings[COLUMNS][2] = {
        {"Global wind", "as pressure and the planet’s spin drive it"},
        {"Deflected wind", "after the terrain has turned and slowed it"},
        {"Difference", "what the terrain adds: deflected less global"}};
    cairo_t *cr = page->sheet.cr;
    for (int column = 0; column < COLUMNS; column++) {
        const double left_pt = column_left_pt(page, column);
        const double middle_pt = left_pt + page->column_pt / 2;
        ww_draw_text(cr, (ww_type){WW_SERIF, 40, WW_INK, WW_CENTRE, .fit_pt = page->column_pt},
                     (ww_point){middle_pt, page->next_pt + 24}, headings[column][0]);
        ww_draw_text(cr,
                     (ww_type){WW_ITALIC, 24, WW_SOFT_INK, WW_CENTRE, .fit_pt = page->column_pt},
                     (ww_point){middle_pt, page->next_pt + 62}, headings[column][1]);
        ww_use_colour(cr, ww_rgb(WW_INK));
        cairo_rectangle(cr, left_pt, page->next_pt + 88, page->column_pt, 1.5);
        cairo_fill(cr);
    }
    page->next_pt += 92;
}

static ww_status add_panel(comparison *page, ww_panel *panel, int column, const char *heading,
                           bool south_labels) {
    const double left_pt = column_left_pt(page, column);
    ww_draw_text(
        page->sheet.cr, (ww_type){WW_SERIF, 28, WW_INK, WW_CENTRE, .fit_pt = page->column_pt},
        (ww_point){left_pt + page->column_pt / 2, page->next_pt + HEADING_PT - 22}, heading);
    const ww_point corner = {left_pt + (page->column_pt - panel->frame.width_pt) / 2,
                             page->next_pt + HEADING_PT};
    const ww_graticule graticule = {58, column == GLOBAL, south_labels, false};
    const ww_status status =
        ww_sheet_add_panel(&page->sheet, panel, corner, graticule, page->error);
    if (column == DIFFERENCE) {
        page->next_pt += HEADING_PT + panel->frame.height_pt + (south_labels ? 44 : 4);
    }
    return status;
}

static void add_legend(comparison *page, const ww_legend *legend) {
    page->next_pt +=
        24 + ww_draw_legend(page->sheet.cr, legend, (ww_point){MARGIN_PT, page->next_pt},
                            content_width_pt(page));
}

static bool sample_season(comparison *page, int season) {
    ww_flow *flows = page->flows[season];
    ww_panel panel = page->blank;
    panel.month = SEASON_MONTHS[season];
    if (!ww_flow_sample(&flows[GLOBAL], &page->arena, &panel, WW_WIND_GLOBAL) ||
        !ww_flow_sample(&flows[DEFLECTED], &page->arena, &panel, WW_WIND_DEFLECTED)) {
        return false;
    }
    return ww_flow_subtract(&flows[DIFFERENCE], &page->arena, &flows[DEFLECTED], &flows[GLOBAL]);
}

static ww_status add_season(comparison *page, int season, const ww_scale *scale, ww_span *shown) {
    ww_streamlines lines[COLUMNS];
    ww_status status = WW_OK;
    for (int column = 0; column < COLUMNS && status == WW_OK; column++) {
        lines[column] =
            (ww_streamlines){&page->flows[season][column], page->blank.frame, ARROW_SPACING_PT,
                             .calm_m_per_s = column == DIFFERENCE ? scale->stops[1].value : WW_CALM_M_PER_S};
        ww_panel panel = part_of_sheet(page, season * COLUMNS + column, PANELS);
        status = ww_panel_begin(&panel, page->error);
        if (status == WW_OK) {
            shown->high = ww_max(shown->high, ww_paint_wind(&panel, &lines[column], column == DEFLECTED ? &lines[GLOBAL] : NULL, &page->arena, scale).high);
            status = add_panel(page, &panel, column, ww_month_name(SEASON_MONTHS[season]),
                               season == SEASONS - 1);
        }
    }
    return status;
}

static ww_status add_winds(comparison *page) {
    float strong_m_per_s = 0;
    for (int season = 0; season < SEASONS; season++) {
        if (!sample_season(page, season)) {
            return ww_fail_memory(page->error);
        }
        for (int column = 0; column < COLUMNS; column++) {
            strong_m_per_s =
                ww_max(strong_m_per_s, ww_flow_strong_m_per_s(&page->arena, &page->flows[season][column]));
        }
    }
    const ww_scale scale =
        ww_fine_speed_scale_m_per_s(ww_panel_units(&page->blank), strong_m_per_s);
    ww_span shown = {0};
    ww_status status = WW_OK;
    for (int season = 0; season < SEASONS && status == WW_OK; season++) {
        status = add_season(page, season, &scale, &shown);
    }
    ww_legend legend = {0};
    ww_legend_add_bar(
        &legend,
        (ww_caption){"Wind speed in all six panels", .unit = ww_panel_unit(&page->blank, WW_SPEED)},
        &scale, shown);
    add_legend(page, &legend);
    return status;
}

static ww_label percent_label(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.05) {
        return ww_label_of("under 0.1%%");
    }
    return ww_label_of("%s%%", ww_number_label(percent, 1).text);
}

// Takes the largest change out of the table, or returns false if there is none worth naming.
static bool take_largest(ww_changes *changes, ww_label *words) {
    int from = 0;
    int to = 0;
    for (int index = 0; index < WW_BIOME_COUNT * WW_BIOME_COUNT; index++) {
        if (changes->shares[index / WW_BIOME_COUNT][index % WW_BIOME_COUNT] >
            changes->shares[from][to]) {
            from = index / WW_BIOME_COUNT;
            to = index % WW_BIOME_COUNT;
        }
    }
    const double share = changes->shares[from][to];
    changes->shares[from][to] = 0;
    *words = ww_label_of("%s to %s, %s", ww_biome_name((ww_biome)from), ww_biome_name((ww_biome)to),
                         percent_label(share).text);
    return share >= 0.0005;
}

static ww_label largest_changes(ww_changes changes) {
    ww_label sentence = {{0}};
    ww_label words;
    for (int rank = 0; rank < 3 && take_largest(&changes, &words); rank++) {
        sentence =
            ww_label_of("%s%s%s", sentence.text,
                        rank ? ";  " : "The largest changes, as shares of the land:  ", words.text);
    }
    return sentence;
}

static ww_status add_biome_panels(comparison *page, const ww_classes classes[2],
                                  const ww_changes *changes, ww_span *sea) {
    const ww_label changed = changes->has_land ? ww_label_of("New biomes on %s of the land",
                                                             percent_label(changes->share).text)
                                               : ww_label_of("There is no land to change");
    const char *const headings[COLUMNS] = {"Biomes under the global wind",
                                           "Biomes under the deflected wind", changed.text};
    ww_status status = WW_OK;
    for (int column = 0; column < COLUMNS && status == WW_OK; column++) {
        ww_panel panel = part_of_sheet(page, SEASONS * COLUMNS + column, PANELS);
        status = ww_panel_begin(&panel, page->error);
        if (status != WW_OK) {
            break;
        }
        if (column == DIFFERENCE) {
            ww_paint_changed_classes(&panel, &classes[GLOBAL], &classes[DEFLECTED]);
        } else {
            *sea = ww_paint_classes(&panel, &classes[column]);
        }
        status = add_panel(page, &panel, column, headings[column], true);
    }
    return status;
}

static ww_status add_biomes(comparison *page) {
    const ww_panel *blank = &page->blank;
    ww_classes classes[2];
    for (int column = GLOBAL; column <= DEFLECTED; column++) {
        ww_panel panel = part_of_sheet(page, column, 2);
        if (!ww_classes_find(&classes[column], &page->arena, &panel, WW_SCHEME_BIOME,
                             column == GLOBAL ? WW_WIND_GLOBAL : WW_WIND_DEFLECTED)) {
            return ww_panel_failure(&panel, page->error);
        }
    }
    ww_changes changes;
    ww_span sea = {0};
    ww_status status = ww_measure_changes(blank->world, &changes, page->error);
    if (status == WW_OK) {
        status = add_biome_panels(page, classes, &changes, &sea);
    }
    if (status != WW_OK) {
        return status;
    }
    ww_classes either = classes[GLOBAL];
    for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
        either.shown[biome] = either.shown[biome] || classes[DEFLECTED].shown[biome];
    }
    ww_legend legend = {.note = largest_changes(changes)};
    ww_legend_add_classes(&legend, &either);
    ww_legend_add_sea(&legend, blank, sea);
    if (changes.has_land) {
        ww_legend_add_key(&legend, WW_SWATCH, ww_rgb(WW_PLAIN_LAND), NULL, "unchanged");
    }
    add_legend(page, &legend);
    return WW_OK;
}

static ww_status compose(comparison *page, cairo_surface_t **picture) {
    const ww_world *world = page->blank.world;
    WW_TRY(ww_landscape_build(&page->landscape, &page->arena, ww_world_view(world),
                              &page->blank.frame, ww_world_progress(world), page->error));
    const char *own_title = ww_own_title(world);
    const char *subject = "What the terrain does to the wind";
    page->next_pt = ww_sheet_add_titles(&page->sheet, own_title[0] ? own_title : subject,
                                        own_title[0] ? subject : "");
    add_column_headings(page);
    ww_status status = add_winds(page);
    if (status == WW_OK) {
        status = add_biomes(page);
    }
    return status == WW_OK ? ww_sheet_print(&page->sheet, page->next_pt + 24, picture, page->error)
                           : status;
}

ww_status ww_render_comparison(const ww_world *world, cairo_surface_t **picture, ww_error *error) {
    const double narrowest_column_pt = 380;
    const double default_px_per_pt = 1.25;
    const ww_terrain *view = ww_world_view(world);
    const double panel_pt = ceil(ww_fitted_width(view, 728, 640));
    comparison page = {.column_pt = fmax(panel_pt, narrowest_column_pt), .error = error};
    page.sheet = ww_sheet_begin(world, column_left_pt(&page, COLUMNS) - GUTTER_PT + MARGIN_PT,
                                default_px_per_pt);
    const double px_per_pt = page.sheet.px_per_pt;
    page.blank = (ww_panel){world, ww_frame_of(view, panel_pt * px_per_pt, px_per_pt),
                            &page.landscape, .month = WW_WHOLE_YEAR};
    // Headings and legends are at least this tall, so most sizes are refused before any work.
    const double least_height_px = (SEASONS + 1.0) * page.blank.frame.height_px + 600 * px_per_pt;
    ww_status status = ww_check_picture_size(page.sheet.width_px, least_height_px, error);
    if (status == WW_OK) {
        status = compose(&page, picture);
    }
    ww_arena_free(&page.arena);
    ww_sheet_free(&page.sheet);
    return status;
}
