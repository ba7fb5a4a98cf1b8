// The sheet that shows what the terrain does: large maps of the wind, over smaller ones of the rain
// and the biomes.
#include "render/compare/compare.h"
#include "render/compare/rows.h"
#include "render/layers/layers.h"

// The upper half of the comparison: each month's two winds, and the list in the margin.

enum {
    WINDS_COMPARED = 2,
    MOST_WIND_MONTHS = 2,
    CLIMATE_COLUMNS = 3,
    CLIMATE_ROWS = 2,
};

enum {
    GLOBAL,
    DEFLECTED
};

typedef struct wind_pair {
    int month;
    ww_vector_field flows[WINDS_COMPARED];
    ww_callouts callouts;
} wind_pair;

static bool is_stacked(const ww_rows *page) {
    return page->block.columns < WINDS_COMPARED;
}

// Beside the next month's panels.
static ww_box list_box(const ww_rows *page) {
    const double panel_pt = page->blank.frame.height_pt;
    return (ww_box){ww_rows_column_left_pt(page, page->block.columns),
                    page->next_pt + WW_PANEL_HEADING_PT,
                    page->plan.width_pt - ww_block_width_pt(&page->block) - WW_GUTTER_PT,
                    is_stacked(page) ? 2 * panel_pt + WW_PANEL_HEADING_PT : panel_pt};
}

static void add_headings(ww_rows *page) {
    static const ww_column_heading side_by_side[WINDS_COMPARED] = {
        {"Global wind", "as if no terrain were in its way"},
        {"Deflected wind", "it parts round high ground, funnels through gaps and rests behind"}};
    static const ww_column_heading stacked = {
        "Global wind, and deflected wind below it",
        "the wind parts round high ground, funnels through gaps and rests behind"};
    const ww_box list = list_box(page);
    ww_rows_head(page, list.left, list.width,
                 (ww_column_heading){"Jets and wakes", "where it races and where it rests"});
    ww_rows_head_columns(page, is_stacked(page) ? &stacked : side_by_side);
}

static ww_words panel_heading(const ww_rows *page, int month, int wind) {
    const char *when = month == WW_WHOLE_YEAR ? "The whole year" : ww_month_name(month);
    if (!is_stacked(page)) {
        return ww_words_of("%s", when);
    }
    return ww_words_of("%s, %s wind", when, wind == GLOBAL ? "global" : "deflected");
}

static ww_status measure_pair(ww_rows *page, wind_pair *pair) {
    ww_panel panel = page->blank;
    panel.month = pair->month;
    if (!ww_sample_wind(&pair->flows[GLOBAL], &page->arena, &panel, WW_WIND_GLOBAL) ||
        !ww_sample_wind(&pair->flows[DEFLECTED], &page->arena, &panel, WW_WIND_DEFLECTED)) {
        return ww_fail_memory(page->error);
    }
    return ww_choose_callouts(&pair->callouts, &panel, &page->arena, page->error);
}

// A narrow jet may run off the scale's end. Stretching it for that would pale all the rest.
static float top_m_per_s(ww_arena *arena, const wind_pair *pair) {
    return ww_max(ww_flow_strong_m_per_s(arena, &pair->flows[GLOBAL]),
                  ww_flow_strong_m_per_s(arena, &pair->flows[DEFLECTED]));
}

// One tint runs over land and sea, so the usual fine coastline is easily lost.
static void draw_bold_coast(ww_panel *panel) {
    const ww_scale at_zero = {.count = 1};
    ww_draw_field_lines(panel, &panel->landscape->shore, &at_zero, (ww_span){-1, 1},
                        (ww_contour_style){.opacity = 0.6F, .width_pt = 1.8, .fewest_points = 8});
}

static ww_status add_pair(ww_rows *page, const wind_pair *pair, const ww_scale *scale, bool is_last,
                          ww_span *shown) {
    const double spacing_pt = 24; // wider than on a map, since the sheet is seen whole
    const double list_end_pt =
        ww_list_callouts(page->sheet->cr, &pair->callouts, &page->blank, list_box(page));
    ww_streamlines lines[WINDS_COMPARED];
    for (int wind = GLOBAL; wind <= DEFLECTED; wind++) {
        lines[wind] = (ww_streamlines){&pair->flows[wind], page->blank.frame, spacing_pt,
                                       .calm_m_per_s = WW_CALM_M_PER_S};
        const ww_streamlines *like = wind == DEFLECTED ? &lines[GLOBAL] : NULL;
        ww_panel panel;
        WW_TRY(ww_rows_begin_panel(page, &panel));
        panel.bold_relief = true;
        shown->high = ww_max(shown->high,
                             ww_paint_wind(&panel, &lines[wind], like, &page->arena, scale).high);
        draw_bold_coast(&panel);
        if (wind == DEFLECTED) {
            ww_mark_callouts(&panel, &pair->callouts);
        }
        WW_TRY(ww_rows_add_panel(page, &panel, panel_heading(page, pair->month, wind).text,
                                 is_last && (wind == DEFLECTED || !is_stacked(page))));
    }
    page->next_pt = fmax(page->next_pt, list_end_pt);
    return WW_OK;
}

// For each month the global wind and then the deflected one, in one column or two, with the jets
// and wakes listed in the width that the block leaves.
static ww_status add_wind_section(ww_rows *page, const int months[]) {
    WW_TRY(ww_rows_begin_block(page));
    const int count = page->block.rows * page->block.columns / WINDS_COMPARED;
    wind_pair *pairs = WW_NEW(&page->arena, wind_pair, count);
    if (!pairs) {
        return ww_fail_memory(page->error);
    }
    float strong_m_per_s = 0;
    int lettered = 0;
    for (wind_pair *pair = pairs; pair < pairs + count; pair++) {
        pair->month = months[pair - pairs];
        pair->callouts.lettered_before = lettered;
        WW_TRY(measure_pair(page, pair));
        lettered += pair->callouts.count;
        strong_m_per_s = ww_max(strong_m_per_s, top_m_per_s(&page->arena, pair));
    }
    const ww_scale scale =
        ww_bold_speed_scale_m_per_s(ww_panel_units(&page->blank), strong_m_per_s);
    add_headings(page);
    ww_span shown = {0};
    for (int index = 0; index < count; index++) {
        WW_TRY(add_pair(page, &pairs[index], &scale, index == count - 1, &shown));
    }
    ww_legend legend = {0};
    ww_legend_add_speeds(&legend, &page->blank, &scale, shown);
    ww_rows_add_legend(page, &legend);
    ww_rows_add_scale_bar(page);
    return WW_OK;
}

// The lower half of the comparison. Each column adds one cause to the column on its left: first the
// mountains, and then their deflection of the wind.

enum {
    NO_MOUNTAINS,
    WITH_MOUNTAINS,
    WITH_DEFLECTION
};

static const ww_wind_kind WINDS[CLIMATE_COLUMNS] = {WW_WIND_NO_MOUNTAINS, WW_WIND_GLOBAL,
                                                    WW_WIND_DEFLECTED};

static float yearly_rain_mm_at(const ww_panel *panel, const void *context, ww_lat_lon place) {
    (void)context;
    const ww_climate climate = ww_panel_climate_at(panel, place);
    return ww_months_sum(&climate.rain_mm);
}

static ww_grid sample_rain_mm(ww_rows *page, ww_wind_kind wind) {
    ww_panel panel = page->blank;
    panel.wind = wind;
    ww_grid rain_mm = ww_fine_frame_grid(&page->arena, &panel.frame);
    ww_fill_grid(&rain_mm, &panel, yearly_rain_mm_at, NULL);
    return rain_mm;
}

static ww_span paint_rain_gain(ww_panel *panel, const ww_grid *before_mm, const ww_grid *after_mm,
                               const ww_scale *scale) {
    const float least_mm = 10; // so that a trace of rain in a desert is no great gain
    const ww_grid gain = ww_grid_like(&panel->arena, after_mm);
    if (panel->arena.failed) {
        return (ww_span){0};
    }
    for (size_t cell = 0; cell < ww_grid_cells(&gain); cell++) {
        gain.values[cell] =
            ww_max(after_mm->values[cell], least_mm) / ww_max(before_mm->values[cell], least_mm) -
            1;
    }
    return ww_paint_field(panel, &gain, scale, WW_TINT_LAND);
}

static ww_status add_open_rain(ww_rows *page, const ww_grid *rain_mm, ww_legend *legend) {
    const ww_scale scale = ww_scale_in(ww_panel_units(&page->blank), WW_SCALE_YEARLY_RAIN);
    ww_panel panel;
    WW_TRY(ww_rows_begin_panel(page, &panel));
    const ww_caption caption = {"Rain and snow", ww_panel_unit(&panel, WW_RAIN), " a year"};
    ww_legend_add_bar(legend, caption, &scale,
                      ww_paint_field(&panel, rain_mm, &scale, WW_TINT_LAND));
    return ww_rows_add_panel(page, &panel, "Rain without mountains", true);
}

// On a map of the rain itself a shadow is easy to miss. As a share of the rain before, it is not.
static ww_status add_rain(ww_rows *page) {
    static const char *const headings[CLIMATE_COLUMNS] = {
        [WITH_MOUNTAINS] = "Rain that mountains add and take",
        [WITH_DEFLECTION] = "Rain that deflection moves"};
    ww_grid rain_mm[CLIMATE_COLUMNS];
    for (int column = 0; column < CLIMATE_COLUMNS; column++) {
        rain_mm[column] = sample_rain_mm(page, WINDS[column]);
    }
    ww_legend *open = WW_NEW(&page->arena, ww_legend, 1);
    ww_legend *gain = WW_NEW(&page->arena, ww_legend, 1);
    if (page->arena.failed) {
        return ww_fail_memory(page->error);
    }
    WW_TRY(add_open_rain(page, &rain_mm[NO_MOUNTAINS], open));
    const ww_scale scale = ww_rain_gain_scale();
    ww_span shown = {INFINITY, -INFINITY};
    for (int column = WITH_MOUNTAINS; column <= WITH_DEFLECTION; column++) {
        ww_panel panel;
        WW_TRY(ww_rows_begin_panel(page, &panel));
        const ww_span own = paint_rain_gain(&panel, &rain_mm[column - 1], &rain_mm[column], &scale);
        shown = (ww_span){ww_min(shown.low, own.low), ww_max(shown.high, own.high)};
        WW_TRY(ww_rows_add_panel(page, &panel, headings[column], true));
    }
    ww_legend_add_bar(
        gain, (ww_caption){"Drier or wetter than in the column to the left", .unit = ww_percent},
        &scale, shown);
    page->next_pt += fmax(ww_rows_draw_legend(page, open, NO_MOUNTAINS, NO_MOUNTAINS),
                          ww_rows_draw_legend(page, gain, WITH_MOUNTAINS, WITH_DEFLECTION));
    return WW_OK;
}

static ww_words percent_label(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.05) {
        return ww_words_of("under 0.1%%");
    }
    return ww_words_of("%s%%", ww_number_words(percent, 1).text);
}

// Takes the largest change out of the table, or returns false if there is none worth naming.
static bool take_largest(ww_changes *changes, ww_words *words) {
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
    *words = ww_words_of("%s to %s, %s", ww_biome_name((ww_biome)from), ww_biome_name((ww_biome)to),
                         percent_label(share).text);
    return share >= 0.0005;
}

static ww_words largest_changes(ww_changes changes) {
    ww_words sentence = {{0}};
    ww_words words;
    for (int rank = 0; rank < 3 && take_largest(&changes, &words); rank++) {
        sentence = ww_words_of(
            "%s%s%s", sentence.text,
            rank ? ";  " : "The largest changes that the mountains make, as shares of the land:  ",
            words.text);
    }
    return sentence;
}

static ww_status describe_biomes(const ww_rows *page, ww_words headings[CLIMATE_COLUMNS],
                                 ww_words *note) {
    const ww_scene *scene = page->blank.scene;
    ww_terrain_changes changes;
    WW_TRY(ww_measure_changes(scene->model, &changes, page->error));
    if (!changes.has_land) {
        headings[NO_MOUNTAINS] = headings[WITH_MOUNTAINS] = headings[WITH_DEFLECTION] =
            ww_words_of("Biomes");
        *note = ww_words_of("There is no land to change");
        return WW_OK;
    }
    headings[NO_MOUNTAINS] = ww_words_of("Biomes without mountains");
    headings[WITH_MOUNTAINS] = ww_words_of("Mountains change the biome on %s of the land",
                                           percent_label(changes.by_mountains.share).text);
    headings[WITH_DEFLECTION] = ww_words_of("Deflection then changes it on %s",
                                            percent_label(changes.by_deflection.share).text);
    *note = largest_changes(changes.by_mountains);
    return WW_OK;
}

static ww_status add_biomes(ww_rows *page) {
    ww_words headings[CLIMATE_COLUMNS];
    ww_legend *legend = WW_NEW(&page->arena, ww_legend, 1);
    if (!legend) {
        return ww_fail_memory(page->error);
    }
    WW_TRY(describe_biomes(page, headings, &legend->note));
    bool shown[WW_BIOME_COUNT] = {0};
    ww_classes classes;
    ww_span sea = {0};
    for (int column = 0; column < CLIMATE_COLUMNS; column++) {
        ww_panel panel;
        WW_TRY(ww_rows_begin_panel(page, &panel));
        if (ww_classes_find(&classes, &panel.arena, &panel, WW_SCHEME_BIOME, WINDS[column])) {
            sea = ww_paint_classes(&panel, &classes);
        }
        for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
            shown[biome] = classes.shown[biome] = shown[biome] || classes.shown[biome];
        }
        WW_TRY(ww_rows_add_panel(page, &panel, headings[column].text, true));
    }
    ww_legend_add_classes(legend, &classes);
    ww_legend_add_sea(legend, &page->blank, sea);
    ww_rows_add_legend(page, legend);
    return WW_OK;
}

// Rain and biomes with no mountains, under the global wind and under the deflected one.
static ww_status add_climate_section(ww_rows *page) {
    static const ww_column_heading headings[CLIMATE_COLUMNS] = {
        {"No mountains", "heights stay cold, but make no rain or shadow"},
        {"Mountains, global wind", "it blows straight over: wet slopes, dry shadows"},
        {"Mountains, deflected wind", "it also goes round: this is your map’s climate"}};
    WW_TRY(ww_rows_begin_block(page));
    page->next_pt += 24;
    ww_rows_head_columns(page, headings);
    WW_TRY(add_rain(page));
    WW_TRY(add_biomes(page));
    ww_rows_add_scale_bar(page);
    return WW_OK;
}

// The sheet

// Returns how many there are. One wind that is given for the whole year needs only one row.
static int choose_months(const ww_scene *scene, int months[MOST_WIND_MONTHS]) {
    const ww_scene_params *params = &scene->params;
    if (params->month != WW_NOT_GIVEN || !isnan(scene->model->planet.wind[0])) {
        months[0] = params->month == WW_NOT_GIVEN ? WW_WHOLE_YEAR : params->month;
        return 1;
    }
    months[0] = 1;
    months[1] = 7;
    return 2;
}

// Panels of any shape have about one area. Two long strips would be too small side by side, so
// they lie one above the other.
static ww_block fit_winds(const ww_scene *scene, int months) {
    const double side_pt = 1050; // of a square map
    const double longest_pt = 1500;
    const double narrowest_pt = 600;
    const double strip_proportions = 2.5;
    const double proportions =
        ww_projected_proportions(&scene->model->terrains.view, &scene->params);
    if (proportions > strip_proportions) {
        return ww_fit_block(scene, 1, WINDS_COMPARED * months,
                            (ww_box){.width = 2400, .height = 680}, narrowest_pt);
    }
    const ww_box box = {.width = fmin(side_pt * sqrt(proportions), longest_pt),
                        .height = longest_pt};
    return ww_fit_block(scene, WINDS_COMPARED, months, box, narrowest_pt);
}

static ww_block fit_climates(const ww_scene *scene, double width_pt) {
    const double column_pt = floor((width_pt + WW_GUTTER_PT) / CLIMATE_COLUMNS - WW_GUTTER_PT);
    return ww_fit_block(scene, CLIMATE_COLUMNS, CLIMATE_ROWS,
                        (ww_box){.width = column_pt, .height = 900}, column_pt);
}

// Not inlined: with the sections' panels, the page would make too large a frame.
__attribute__((noinline)) static ww_status add_sections(ww_rows *page, const int months[]) {
    WW_TRY(add_wind_section(page, months));
    return add_climate_section(page);
}

ww_status ww_compose_comparison(const ww_scene *scene, const void *context, ww_sheet *sheet,
                                ww_error *error) {
    const ww_scene_params *params = &scene->params;
    if (params->against_month != WW_NOT_GIVEN) {
        return ww_compose_months(scene, context, sheet, error);
    }
    const double list_pt = 480;
    int months[MOST_WIND_MONTHS] = {0};
    const ww_block winds = fit_winds(scene, choose_months(scene, months));
    const double width_pt = ww_block_width_pt(&winds) + WW_GUTTER_PT + list_pt;
    const ww_block blocks[] = {winds, fit_climates(scene, width_pt)};
    const ww_rows_plan plan = {
        "What the terrain does to the wind and the rain", width_pt,         .default_px_per_pt = 1,
        .block_count = sizeof blocks / sizeof *blocks,    .blocks = blocks, .tracks = context};
    ww_rows page;
    const ww_status status = ww_rows_begin(&page, scene, sheet, plan, error);
    return ww_rows_end(&page, status == WW_OK ? add_sections(&page, months) : status);
}
