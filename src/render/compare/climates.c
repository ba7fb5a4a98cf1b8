// The lower half of the comparison. Each column adds one cause to the column on its left: first the
// mountains, and then their deflection of the wind.
#include "climate/climate.h"
#include "render/compare/sections.h"
#include "render/ink/diverging.h"
#include "render/ink/palette.h"
#include "render/layers/classes.h"
#include "render/layers/water/sea.h"
#include "render/panel/field.h"

enum {
    NO_MOUNTAINS,
    GLOBAL,
    DEFLECTED
};

static const ww_wind_kind WINDS[WW_CLIMATE_COLUMNS] = {WW_WIND_NO_MOUNTAINS, WW_WIND_GLOBAL,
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
    static const char *const headings[WW_CLIMATE_COLUMNS] = {
        [GLOBAL] = "Rain that mountains add and take", [DEFLECTED] = "Rain that deflection moves"};
    ww_grid rain_mm[WW_CLIMATE_COLUMNS];
    for (int column = 0; column < WW_CLIMATE_COLUMNS; column++) {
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
    for (int column = GLOBAL; column <= DEFLECTED; column++) {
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
                          ww_rows_draw_legend(page, gain, GLOBAL, DEFLECTED));
    return WW_OK;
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
        sentence = ww_label_of(
            "%s%s%s", sentence.text,
            rank ? ";  " : "The largest changes that the mountains make, as shares of the land:  ",
            words.text);
    }
    return sentence;
}

static ww_status describe_biomes(const ww_rows *page, ww_label headings[WW_CLIMATE_COLUMNS],
                                 ww_label *note) {
    const ww_scene *scene = page->blank.scene;
    ww_terrain_changes changes;
    WW_TRY(ww_measure_changes(scene->model, &changes, page->error));
    if (!changes.has_land) {
        headings[NO_MOUNTAINS] = headings[GLOBAL] = headings[DEFLECTED] = ww_label_of("Biomes");
        *note = ww_label_of("There is no land to change");
        return WW_OK;
    }
    headings[NO_MOUNTAINS] = ww_label_of("Biomes without mountains");
    headings[GLOBAL] = ww_label_of("Mountains change the biome on %s of the land",
                                   percent_label(changes.by_mountains.share).text);
    headings[DEFLECTED] = ww_label_of("Deflection then changes it on %s",
                                      percent_label(changes.by_deflection.share).text);
    *note = largest_changes(changes.by_mountains);
    return WW_OK;
}

static ww_status add_biomes(ww_rows *page) {
    ww_label headings[WW_CLIMATE_COLUMNS];
    ww_legend legend = {0};
    WW_TRY(describe_biomes(page, headings, &legend.note));
    bool shown[WW_BIOME_COUNT] = {0};
    ww_classes classes;
    ww_span sea = {0};
    for (int column = 0; column < WW_CLIMATE_COLUMNS; column++) {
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
    ww_legend_add_classes(&legend, &classes);
    ww_legend_add_sea(&legend, &page->blank, sea);
    ww_rows_add_legend(page, &legend);
    return WW_OK;
}

ww_status ww_add_climate_section(ww_rows *page) {
    static const ww_column_heading headings[WW_CLIMATE_COLUMNS] = {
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
