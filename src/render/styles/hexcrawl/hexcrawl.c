// Numbered hexes for the gaming table: the same ones as in the CSV and Tiled exports.
#include "render/styles/hexcrawl/hexcrawl.h"

#include "render/ink/palette.h"
#include "render/layers/layers.h"
#include "render/layers/water/rivers.h"
#include "render/panel/paint.h"
#include "render/styles/hexcrawl/marks.h"
#include "render/styles/style.h"

enum {
    SHORE = 0xeee6cc,
};

// Each hex is one colour on its own side of the true coast. Beyond that, the sea shows as sea and
// the land as a plain shore.
static void tint(const ww_panel *panel, const void *context, const ww_spots *spots,
                 ww_tints *tints) {
    const ww_crawl *crawl = context;
    if (!spots->land) {
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_set_tint(tints, i,
                        ww_blend(ww_panel_biome_colour(panel, WW_BIOME_SEA), ww_rgb(0xffffff),
                                 0.6F * ww_clamp(spots->land_nearby[i], 0, 0.5F)));
        }
        return;
    }
    const ww_run_places places = ww_frame_run_places(&panel->frame, &spots->run);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (spots->share[i] > 0) {
            const ww_lat_lon at = places.of[i];
            const ww_biome biome =
                ww_crawl_hex_at(crawl, ww_table_cell_at(&crawl->grid, at.lat_deg, at.lon_deg))
                    ->biome;
            const bool shore = biome == WW_BIOME_SEA;
            ww_set_tint(tints, i, shore ? ww_rgb(SHORE) : ww_panel_biome_colour(panel, biome));
            tints->value[i] = shore;
        }
    }
}

// Of the roomiest hex among a sample.
static double hex_width_px(const ww_table_grid *grid, const ww_frame *frame) {
    const int samples = 24;
    double most_pt = 0;
    for (int row = 0; row < grid->rows; row += grid->rows / samples + 1) {
        for (int column = 0; column < grid->columns; column += grid->columns / samples + 1) {
            most_pt = fmax(most_pt, ww_crawl_room_pt(grid, frame, (ww_table_cell){column, row}));
        }
    }
    return most_pt * frame->px_per_pt;
}

double ww_hexcrawl_px_per_pt(const ww_scene *scene, const ww_frame *frame) {
    const double comfort = 1.6; // over the least size that can be read
    const double most_px_per_pt = 3;
    ww_table_grid grid;
    if (ww_plan_table_grid(scene->model, scene->params.hex_size_km, scene->params.units, &grid,
                           NULL) != WW_OK) {
        return 1;
    }
    const double least = ww_numbered_hex_px(&grid) / fmax(hex_width_px(&grid, frame), 1);
    return least > most_px_per_pt ? 1
                                  : fmin(ceil(2 * fmax(comfort * least, 1)) / 2, most_px_per_pt);
}

// Says what would make room for numbers on a picture that is now `picture_px` wide.
static ww_label advice(const ww_scene *scene, const ww_table_grid *grid, double hex_px,
                       double picture_px) {
    const double widest_px = 16000;
    const double to_spare = 1.03;
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISTANCE);
    const double growth = to_spare * ww_numbered_hex_px(grid) / hex_px;
    const double width_px = growth * picture_px;
    const ww_label wider = ww_label_of("--width %.0f or ", 100 * ceil(width_px / 100));
    return ww_label_of("too small to %s; give %s--hex-size %.0f%s",
                       hex_px < WW_COLOURED_HEX_PX ? "draw" : "number",
                       width_px <= widest_px ? wider.text : "",
                       ceil(ww_in_unit(unit, growth * grid->size_km)), unit.symbol);
}

ww_label ww_hexcrawl_overlay_warning(const ww_scene *scene) {
    const ww_terrain *view = &scene->model->terrains.view;
    const int given_px = scene->params.width_px;
    const ww_frame frame = ww_frame_of(view, given_px > 0 ? given_px : view->width, 1);
    ww_table_grid grid;
    ww_error refusal;
    if (ww_plan_table_grid(scene->model, scene->params.hex_size_km, scene->params.units, &grid,
                           &refusal) != WW_OK) {
        return ww_label_of("warning: %.200s", refusal.message);
    }
    const double hex_px = hex_width_px(&grid, &frame);
    return hex_px > 0 && hex_px < ww_numbered_hex_px(&grid)
               ? ww_label_of("warning: the hexes are %s",
                             advice(scene, &grid, hex_px, frame.width_px).text)
               : (ww_label){""};
}

static ww_label legend_advice(const ww_panel *panel, const ww_table_grid *grid, double hex_px) {
    const double widest_sheet_pt = 2100;
    const int given_px = panel->scene->params.width_px;
    const double sheet_px = given_px > 0 ? given_px : widest_sheet_pt * panel->frame.px_per_pt;
    return ww_label_of(" They are %s.", advice(panel->scene, grid, hex_px, sheet_px).text);
}

static const char *period_of(const ww_panel *panel, const ww_crawl *crawl) {
    if (panel->scene->params.seasons) {
        return "each month";
    }
    return crawl->month == WW_WHOLE_YEAR ? "the whole year" : ww_month_name(crawl->month);
}

static ww_label note_on(const ww_panel *panel, const ww_crawl *crawl, double hex_px) {
    const ww_table_grid *grid = &crawl->grid;
    const ww_unit unit = ww_panel_unit(panel, WW_DISTANCE);
    const double middle_deg = round((grid->bounds.south_deg + grid->bounds.north_deg) / 2);
    const ww_label where = ww_parallel_label(middle_deg);
    const ww_label wind = ww_label_of(" Arrows fly with the wind of %s.", period_of(panel, crawl));
    const bool cramped = hex_px > 0 && hex_px < ww_numbered_hex_px(grid);
    return ww_label_of("Hexes are %s across at %s.%s%s",
                       ww_unit_label(ww_in_unit(unit, grid->size_km), 2, unit).text, where.text,
                       cramped ? legend_advice(panel, grid, hex_px).text : "",
                       hex_px >= WW_WIND_HEX_PX ? wind.text : "");
}

static void draw_hexes(ww_panel *panel, const ww_crawl *crawl, double hex_px, ww_legend *legend) {
    const ww_brush brush = {tint, crawl, .coast_opacity = 0.75F, .fills_lakes = true};
    const bool has_shore = !ww_is_overlay(panel) && ww_paint(panel, &brush).land.high > 0;
    ww_legend waters = {0};
    ww_add_waters(panel, &waters, true);
    if (hex_px >= WW_OUTLINED_HEX_PX) {
        ww_draw_crawl_grid(panel, crawl);
    }
    ww_draw_crawl_marks(panel, crawl, legend);
    if (has_shore) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(SHORE), NULL, "land in a sea hex");
    }
    ww_legend_merge(legend, &waters);
}

// Hexes that are too many or too small to see give way to the plain biomes.
static void draw(ww_panel *panel, ww_legend *legend) {
    const int usual_month = ww_month_shown(&panel->scene->params, WW_LAYER_WIND);
    ww_crawl crawl = {.month = panel->month == WW_WHOLE_YEAR ? usual_month : panel->month};
    ww_error refusal;
    if (ww_plan_table_grid(panel->scene->model, panel->scene->params.hex_size_km,
                           panel->scene->params.units, &crawl.grid, &refusal) != WW_OK) {
        ww_draw_biomes(panel, legend);
        legend->note = ww_label_of("%.200s", refusal.message);
        return;
    }
    const double hex_px = hex_width_px(&crawl.grid, &panel->frame);
    if (hex_px < WW_COLOURED_HEX_PX) {
        ww_draw_biomes(panel, legend);
    } else if (ww_crawl_survey(&crawl, panel)) {
        draw_hexes(panel, &crawl, hex_px, legend);
    }
    legend->note = note_on(panel, &crawl, hex_px);
}

const ww_look ww_hexcrawl_look = {draw,
                                  WW_PAPER,
                                  WW_INK,
                                  WW_SOFT_INK,
                                  .draws_overlay = true,
                                  .px_per_pt = ww_hexcrawl_px_per_pt,
                                  .water_ink = 0x1d4f7c,
                                  .route_ink = WW_ROUTE_INK,
                                  .track_ink = WW_TRACK_INK,
                                  .wind_ink = WW_WIND_INK};
