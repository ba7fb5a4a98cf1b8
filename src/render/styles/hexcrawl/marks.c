// Marks are drawn about a hex's centre, in the units of its symbol.
#include "render/styles/hexcrawl/marks.h"

#include <string.h>

#include "render/ink/hex_symbols.h"
#include "render/ink/palette.h"

enum {
    ARROW_INK = 0x8f2218,
    SEA_INK = 0x2f5f86,
    PALE_INK = 0xfffbea,
    KEY_HEX_PT = 30,
    HUNDREDTHS = 100, // a key's speed is a whole number of these of 1 m/s
};

// A number stands low, where the hex is wide enough for it, and the symbol gives way.
static const double NUMBER_FOOT_Y = -9.8;
static const double SYMBOL_Y = 1.3;
static const double SYMBOL_SCALE = 0.92;
static const double ARROW_Y = 19.3;
static const double SEA_ARROW_Y = 4;
static const float CALM_M_PER_S = 0.3F;

typedef struct marks_shown {
    bool biomes[WW_BIOME_COUNT], landforms[WW_TABLE_LANDFORMS];
    bool symbols, wind;
} marks_shown;

static double number_size(const ww_table_grid *grid) {
    const size_t digits = strlen(ww_table_number_of(grid, (ww_table_cell){0}).text);
    return digits <= 4 ? 12.5 : 60.0 / (double)digits;
}

double ww_numbered_hex_px(const ww_table_grid *grid) {
    const double least_type_px = 6;
    return least_type_px * WW_SYMBOL_HEX_UNITS / number_size(grid);
}

static bool is_dark(ww_colour colour) {
    return 0.3F * colour.red + 0.59F * colour.green + 0.11F * colour.blue < 0.47F;
}

// The longest arrow stands for 8 m/s and more.
static void trace_wind(cairo_t *cr, ww_point wind_m_per_s) {
    const double speed_m_per_s = hypot(wind_m_per_s.x, wind_m_per_s.y);
    if (speed_m_per_s < CALM_M_PER_S) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, 0, 0, 1.5, 0, 2 * WW_PI);
        return;
    }
    const double tip = (9 + 1.5 * fmin(speed_m_per_s, 8)) / 2;
    const double outline[][2] = {{-tip, 0.55},    {tip - 4.4, 0.9},  {tip - 5.4, 3}, {tip, 0},
                                 {tip - 5.4, -3}, {tip - 4.4, -0.9}, {-tip, -0.55}};
    const ww_point ahead = {wind_m_per_s.x / speed_m_per_s, wind_m_per_s.y / speed_m_per_s};
    for (size_t i = 0; i < sizeof outline / sizeof *outline; i++) {
        cairo_line_to(cr, outline[i][0] * ahead.x - outline[i][1] * ahead.y,
                      outline[i][0] * ahead.y + outline[i][1] * ahead.x);
    }
    cairo_close_path(cr);
}

typedef struct inks {
    ww_colour number, arrow;
    ww_colour rim; // clear if there is none
} inks;

// A rim keeps marks clear of coasts and rivers and, on an overlay, of whatever lies beneath.
static inks inks_for(const ww_panel *panel, const ww_crawl_hex *hex) {
    const ww_colour ground =
        ww_is_overlay(panel) ? ww_rgb(PALE_INK) : ww_panel_biome_colour(panel, hex->biome);
    const ww_colour rim = ww_with_alpha(ground, ww_is_overlay(panel) || hex->has_land ? 0.8F : 0);
    if (is_dark(ground)) {
        return (inks){ww_rgb(PALE_INK), ww_rgb(PALE_INK), rim};
    }
    return hex->biome == WW_BIOME_SEA && !ww_is_overlay(panel)
               ? (inks){ww_rgb(SEA_INK), ww_rgb(SEA_INK), rim}
               : (inks){ww_rgb(WW_INK), ww_rgb(ARROW_INK), rim};
}

static void fill_mark(cairo_t *cr, ww_colour ink, ww_colour rim) {
    if (rim.alpha > 0) {
        ww_use_colour(cr, rim);
        cairo_set_line_width(cr, 3);
        cairo_stroke_preserve(cr);
    }
    ww_use_colour(cr, ink);
    cairo_fill(cr);
}

static void draw_number(const ww_panel *panel, const ww_table_grid *grid, ww_table_cell cell,
                        const inks *with) {
    const ww_table_number number = ww_table_number_of(grid, cell);
    cairo_text_extents_t extents;
    cairo_text_extents(panel->cr, number.text, &extents);
    cairo_move_to(panel->cr, -extents.x_advance / 2, NUMBER_FOOT_Y);
    if (with->rim.alpha > 0) {
        cairo_text_path(panel->cr, number.text);
        fill_mark(panel->cr, with->number, with->rim);
        return;
    }
    ww_use_colour(panel->cr, with->number);
    cairo_show_text(panel->cr, number.text);
    cairo_new_path(panel->cr);
}

// On an overlay the lighter symbols bring a patch of the colour that they are inked to suit.
static void draw_symbol(const ww_panel *panel, const ww_crawl_hex *hex) {
    const ww_colour ground = ww_panel_biome_colour(panel, hex->biome);
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_translate(cr, 0, SYMBOL_Y);
    cairo_scale(cr, SYMBOL_SCALE, SYMBOL_SCALE);
    if (ww_is_overlay(panel) && hex->landform == WW_TABLE_FLAT) {
        cairo_new_path(cr);
        cairo_arc(cr, -10, 2, 11, WW_PI / 2, 1.5 * WW_PI);
        cairo_arc(cr, 10, 2, 11, 1.5 * WW_PI, WW_PI / 2);
        ww_use_colour(cr, ww_with_alpha(ground, 0.4F));
        cairo_fill(cr);
    }
    ww_draw_hex_symbol(cr, hex->biome, hex->landform, ground);
    cairo_restore(cr);
}

// Marks lean away from a side of the picture that cuts their hex.
static double lean_pt(const ww_frame *frame, double x_pt, double pt_per_unit) {
    const double needed_pt = 18 * pt_per_unit;
    const double most_pt = 9 * pt_per_unit;
    return fmin(fmax(needed_pt - x_pt, 0), most_pt) -
           fmin(fmax(x_pt + needed_pt - frame->width_pt, 0), most_pt);
}

static void mark_hex(const ww_panel *panel, const ww_crawl *crawl, ww_table_cell cell,
                     marks_shown *shown) {
    const double sizes_per_px = 8; // few enough that hexes share their glyphs
    const ww_frame *frame = &panel->frame;
    const ww_crawl_hex *hex = ww_crawl_hex_at(crawl, cell);
    const double room_px =
        round(sizes_per_px * ww_crawl_room_pt(&crawl->grid, frame, cell) * frame->px_per_pt) /
        sizes_per_px;
    shown->biomes[hex->biome] |= room_px > 0;
    if (room_px < WW_SYMBOL_HEX_PX) {
        return;
    }
    const ww_lat_lon centre = ww_table_centre(&crawl->grid, cell);
    const ww_point middle = ww_frame_point_pt(frame, centre);
    const inks with = inks_for(panel, hex);
    const double scale = room_px / frame->px_per_pt / WW_SYMBOL_HEX_UNITS;
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_translate(cr, middle.x + lean_pt(frame, middle.x, scale), middle.y);
    cairo_scale(cr, scale, scale);
    if (hex->biome != WW_BIOME_SEA) {
        draw_symbol(panel, hex);
    }
    shown->symbols = shown->landforms[hex->landform] = true;
    if (room_px >= ww_numbered_hex_px(&crawl->grid)) {
        draw_number(panel, &crawl->grid, cell, &with);
    }
    if (room_px >= WW_WIND_HEX_PX) {
        cairo_translate(cr, 0, hex->biome == WW_BIOME_SEA ? SEA_ARROW_Y : ARROW_Y);
        trace_wind(cr, ww_frame_vector(frame, centre, hex->east_m_per_s, hex->north_m_per_s));
        fill_mark(cr, with.arrow, with.rim);
        shown->wind = true;
    }
    cairo_restore(cr);
}

void ww_draw_crawl_grid(ww_panel *panel, const ww_crawl *crawl) {
    const ww_table_grid *grid = &crawl->grid;
    const double hex_pt = panel->frame.width_pt / grid->columns;
    const double width_pt = fmin(fmax(0.028 * hex_pt, 0.6 / panel->frame.px_per_pt), 2);
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    for (int row = 0; row < grid->rows && ww_panel_report(panel, "grid", (double)row / grid->rows);
         row++) {
        ww_trace_crawl_row(cr, grid, &panel->frame, row);
        if (ww_is_overlay(panel)) {
            ww_dip(cr, PALE_INK, 0.25F);
            cairo_set_line_width(cr, 2.5 * width_pt);
            cairo_stroke_preserve(cr);
        }
        ww_stroke_rgb(cr, WW_INK, ww_is_overlay(panel) ? 0.7F : 0.45F, width_pt);
    }
    cairo_restore(cr);
}

static void draw_hex_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    const double corner_units = WW_SYMBOL_HEX_UNITS / sqrt(3);
    cairo_save(cr);
    cairo_translate(cr, box.left + box.width / 2, box.top + box.height / 2);
    cairo_scale(cr, KEY_HEX_PT / WW_SYMBOL_HEX_UNITS, KEY_HEX_PT / WW_SYMBOL_HEX_UNITS);
    cairo_new_path(cr);
    for (int corner = 0; corner < 6; corner++) {
        cairo_line_to(cr, corner_units * sin(corner * WW_PI / 3),
                      corner_units * cos(corner * WW_PI / 3));
    }
    cairo_close_path(cr);
    ww_use_colour(cr, colour);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, WW_INK, 0.6F, 1.4);
    cairo_scale(cr, 1.15, 1.15);
    if (what > 0) { // the sea is bare
        ww_draw_hex_symbol(cr, (ww_biome)(what / WW_TABLE_LANDFORMS),
                           (ww_table_landform)(what % WW_TABLE_LANDFORMS), colour);
    }
    cairo_restore(cr);
}

static void draw_wind_key(cairo_t *cr, ww_box box, int hundredths, ww_colour colour) {
    const double key_scale = 1.2;
    cairo_save(cr);
    cairo_translate(cr, box.left + box.width / 2, box.top + box.height / 2);
    cairo_scale(cr, key_scale, key_scale);
    trace_wind(cr, (ww_point){(double)hundredths / HUNDREDTHS, 0});
    ww_use_colour(cr, colour);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void add_keys(const ww_panel *panel, const marks_shown *shown, ww_legend *legend) {
    for (int number = 1; number <= WW_BIOME_COUNT; number++) {
        const ww_biome biome = (ww_biome)(number % WW_BIOME_COUNT); // the sea comes last
        const ww_colour colour = ww_panel_biome_colour(panel, biome);
        if (shown->biomes[biome] && shown->symbols) {
            ww_legend_add_drawn(legend, draw_hex_key, (int)biome * WW_TABLE_LANDFORMS, colour,
                                ww_biome_name(biome));
        } else if (shown->biomes[biome]) {
            ww_legend_add_key(legend, WW_SWATCH, colour, NULL, ww_biome_name(biome))->at_sea =
                biome == WW_BIOME_SEA;
        }
    }
    for (int landform = WW_TABLE_HILLS; landform < WW_TABLE_LANDFORMS; landform++) {
        if (shown->landforms[landform]) {
            ww_legend_add_drawn(legend, draw_hex_key, landform, ww_rgb(WW_PLAIN_LAND),
                                ww_table_landform_name((ww_table_landform)landform));
        }
    }
    const ww_unit unit = ww_panel_unit(panel, WW_SPEED);
    const double samples_m_per_s[] = {2, 7};
    for (int sample = 0; shown->wind && sample < 2; sample++) {
        const double speed = round(ww_in_unit(unit, samples_m_per_s[sample]));
        ww_legend_add_drawn(legend, draw_wind_key, (int)(HUNDREDTHS * ww_from_unit(unit, speed)),
                            ww_rgb(ARROW_INK),
                            ww_label_of("wind of %.0f %s", speed, unit.symbol).text);
    }
}

void ww_draw_crawl_marks(ww_panel *panel, const ww_crawl *crawl, ww_legend *legend) {
    const ww_table_grid *grid = &crawl->grid;
    marks_shown shown = {0};
    cairo_save(panel->cr);
    cairo_set_line_join(panel->cr, CAIRO_LINE_JOIN_ROUND);
    ww_use_figures_font(panel->cr, number_size(grid));
    for (int row = 0;
         row < grid->rows && ww_panel_report(panel, "symbols", (double)row / grid->rows); row++) {
        for (int column = 0; column < grid->columns; column++) {
            mark_hex(panel, crawl, (ww_table_cell){column, row}, &shown);
        }
    }
    cairo_restore(panel->cr);
    add_keys(panel, &shown, legend);
}
