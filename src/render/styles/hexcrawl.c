// Numbered hexes for the gaming table: the same ones as in the exports.
#include <string.h>

#include "render/draw/hex_symbols.h"
#include "render/layers/layers.h"
#include "render/styles/styles.h"

// The table's hexes as the hexcrawl style keeps them.

typedef struct drawn_hex {
    uint8_t biome, landform, cover;
    bool has_land;
    float east_m_per_s, north_m_per_s;
} drawn_hex;

typedef struct hex_table {
    ww_table_grid grid;
    bool has_arrows;
    int month; // of the wind
    drawn_hex *hexes;
} hex_table;

static inline drawn_hex *drawn_hex_at(const hex_table *table, ww_table_cell cell) {
    return &table->hexes[(size_t)cell.row * (size_t)table->grid.columns + (size_t)cell.column];
}

static ww_hex_look look_of(const drawn_hex *hex) {
    return (ww_hex_look){hex->biome, hex->landform, hex->cover};
}

static ww_colour colour_of(const ww_panel *panel, const drawn_hex *hex) {
    return ww_hex_colour(&panel->scene->model->colours, look_of(hex));
}

// Fills in the hexes. Returns false when the panel's arena fails or it is cancelled.
static bool fill_hex_table(hex_table *table, ww_panel *panel) {
    const ww_table_grid *grid = &table->grid;
    table->hexes = WW_NEW(&panel->arena, drawn_hex, grid->columns * grid->rows);
    ww_table_hex *line = WW_NEW(&panel->arena, ww_table_hex, grid->columns);
    if (panel->arena.failed) {
        return false;
    }
    for (int row = 0; row < grid->rows && ww_panel_report(panel, "hexes", (double)row / grid->rows);
         row++) {
        ww_summarise_table_row(panel->scene->model, grid, row, line);
        for (const ww_table_hex *hex = line; hex < line + grid->columns; hex++) {
            *drawn_hex_at(table, hex->cell) =
                (drawn_hex){(uint8_t)hex->climate.biome,
                            (uint8_t)hex->landform,
                            (uint8_t)hex->cover,
                            hex->land_share > 0,
                            ww_month_value(&hex->wind.u_m_per_s, table->month),
                            ww_month_value(&hex->wind.v_m_per_s, table->month)};
        }
    }
    return !panel->cancelled;
}

// Marks are drawn about a hex's centre, in the units of its symbol.

// The least width of a hex, in pixels, at which each is drawn.
enum {
    COLOURED_HEX_PX = 3,
    OUTLINED_HEX_PX = 6,
    SYMBOL_HEX_PX = 12,
    WIND_HEX_PX = 18,
};

enum {
    ARROW_INK = 0x8f2218,
    NUMBER_INK = 0x16171a,
    SEA_INK = 0x2f5f86,
    PALE_INK = 0xfffbea,
    KEY_HEX_PT = 30,
    HUNDREDTHS = 100, // a key's speed is a whole number of these of 1 m/s
};

// A number stands low, where the hex is wide enough for it, and the symbol gives way.
static const double NUMBER_FOOT_Y = -9.8;
static const double NUMBER_TOP_Y = -19;
static const double NUMBER_HALF_WIDTH = 17;
static const double SYMBOL_MIDDLE_Y = 6;
static const double ARROW_Y = 19.3;
static const double SEA_ARROW_Y = 4;
static const float CALM_M_PER_S = 0.3F;

typedef struct marks_shown {
    bool biomes[WW_BIOME_COUNT], landforms[WW_TABLE_LANDFORMS];
    int covers[WW_LOCAL_COVERS][WW_BIOME_COUNT]; // how many hexes
    bool symbols, wind;
} marks_shown;

static double number_size(const ww_table_grid *grid) {
    const size_t digits = strlen(ww_table_number_of(grid, (ww_table_cell){0}).text);
    return digits <= 4 ? 12.5 : 60.0 / (double)digits;
}

// The same for its number, which depends on how many digits that has.
static double numbered_hex_px(const ww_table_grid *grid) {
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
static inks inks_for(const ww_panel *panel, const drawn_hex *hex) {
    const ww_colour ground = ww_is_overlay(panel) ? ww_rgb(PALE_INK) : colour_of(panel, hex);
    const ww_colour rim = ww_with_alpha(ground, ww_is_overlay(panel) || hex->has_land ? 0.9F : 0);
    if (is_dark(ground)) {
        return (inks){ww_rgb(PALE_INK), ww_rgb(PALE_INK), rim};
    }
    return hex->biome == WW_BIOME_SEA && !ww_is_overlay(panel)
               ? (inks){ww_rgb(SEA_INK), ww_rgb(SEA_INK), rim}
               : (inks){ww_rgb(NUMBER_INK), ww_rgb(ARROW_INK), rim};
}

static void fill_mark(cairo_t *cr, ww_colour ink, ww_colour rim) {
    if (rim.alpha > 0) {
        ww_set_colour(cr, rim);
        cairo_set_line_width(cr, 3);
        cairo_stroke_preserve(cr);
    }
    ww_set_colour(cr, ink);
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
    ww_set_colour(panel->cr, with->number);
    cairo_show_text(panel->cr, number.text);
    cairo_new_path(panel->cr);
}

// On an overlay the lighter symbols bring a patch of the colour that they are inked to suit.
static void draw_symbol(const ww_panel *panel, const drawn_hex *hex, bool over_arrow) {
    const double filling_size = 1.3; // a larger symbol would leave its hex
    const double scale =
        (over_arrow ? 0.92 : 1.05) * fmin(panel->scene->params.symbol_size, filling_size);
    const ww_colour ground = colour_of(panel, hex);
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_translate(cr, 0, over_arrow ? 1.3 : 4.6);
    cairo_scale(cr, scale, scale);
    if (ww_is_overlay(panel) && hex->landform == WW_TABLE_FLAT) {
        cairo_new_path(cr);
        cairo_arc(cr, -10, 2, 11, WW_PI / 2, 1.5 * WW_PI);
        cairo_arc(cr, 10, 2, 11, 1.5 * WW_PI, WW_PI / 2);
        ww_set_colour(cr, ww_with_alpha(ground, 0.4F));
        cairo_fill(cr);
    }
    ww_draw_hex_symbol(cr, look_of(hex), ground);
    cairo_restore(cr);
}

// Where a hex's marks go: their origin, and the points to one of their units.
typedef struct setting {
    ww_point origin;
    double scale;
} setting;

// Marks move, and shrink if they must, into the part of their hex that the picture's edge leaves.
// In a mere sliver they stay as they are.
static setting set_marks(const ww_frame *frame, bool flat_topped, setting whole) {
    const double least_share = 0.55;
    const double edge = 1.5;
    const double foot_y = 14;
    const ww_point reach = flat_topped ? (ww_point){19, 24} : (ww_point){24, 22};
    const double left = fmax(-reach.x, edge - whole.origin.x / whole.scale);
    const double right = fmin(reach.x, (frame->width_pt - whole.origin.x) / whole.scale - edge);
    const double top = fmax(-reach.y, edge - whole.origin.y / whole.scale);
    const double foot = fmin(reach.y, (frame->height_pt - whole.origin.y) / whole.scale - edge);
    const double share = fmin(
        fmin((right - left) / (2 * NUMBER_HALF_WIDTH), (foot - top) / (foot_y - NUMBER_TOP_Y)), 1);
    if (share < least_share) {
        return whole;
    }
    const double x =
        fmin(fmax(left + share * NUMBER_HALF_WIDTH, 0), right - share * NUMBER_HALF_WIDTH);
    const double y = fmin(fmax(top - share * NUMBER_TOP_Y, 0), foot - share * foot_y);
    return (setting){{whole.origin.x + x * whole.scale, whole.origin.y + y * whole.scale},
                     share * whole.scale};
}

// A curved edge, or that of a window, may still cut it.
static bool number_is_whole(const ww_frame *frame, setting marks) {
    bool whole = true;
    for (int corner = 0; corner < 4; corner++) {
        const ww_point at = {
            marks.origin.x + marks.scale * (corner & 1 ? 1 : -1) * NUMBER_HALF_WIDTH,
            marks.origin.y + marks.scale * (corner & 2 ? NUMBER_FOOT_Y : NUMBER_TOP_Y)};
        whole = whole && ww_frame_has_place(frame, at);
    }
    return whole;
}

// A number or a symbol whose middle lies at `y` gives way to a name.
static bool is_under_name(const ww_panel *panel, setting marks, double y) {
    bool under = false;
    for (int side = -1; side <= 1; side++) {
        const ww_point at = {marks.origin.x + marks.scale * side * NUMBER_HALF_WIDTH / 2,
                             marks.origin.y + marks.scale * y};
        under = under || ww_is_lettered(panel->lettered, &panel->frame, at);
    }
    return under;
}

static void mark_hex(const ww_panel *panel, const hex_table *table, ww_table_cell cell,
                     marks_shown *shown) {
    const double sizes_per_px = 8; // few enough that hexes share their glyphs
    const ww_frame *frame = &panel->frame;
    const drawn_hex *hex = drawn_hex_at(table, cell);
    const double room_px =
        round(sizes_per_px * ww_hex_room_pt(&table->grid, frame, cell) * frame->px_per_pt) /
        sizes_per_px;
    shown->biomes[hex->biome] |= room_px > 0;
    shown->covers[hex->cover][hex->biome] += room_px > 0;
    if (room_px < SYMBOL_HEX_PX) {
        return;
    }
    const ww_lat_lon centre = ww_table_centre(&table->grid, cell);
    const inks with = inks_for(panel, hex);
    const setting marks = set_marks(frame, table->grid.flat_topped,
                                    (setting){ww_frame_point_pt(frame, centre),
                                              room_px / frame->px_per_pt / WW_SYMBOL_HEX_UNITS});
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_translate(cr, marks.origin.x, marks.origin.y);
    cairo_scale(cr, marks.scale, marks.scale);
    if (hex->biome != WW_BIOME_SEA && !is_under_name(panel, marks, SYMBOL_MIDDLE_Y)) {
        draw_symbol(panel, hex, table->has_arrows);
    }
    shown->symbols = shown->landforms[hex->landform] = true;
    if (room_px >= numbered_hex_px(&table->grid) && number_is_whole(frame, marks) &&
        !is_under_name(panel, marks, (NUMBER_TOP_Y + NUMBER_FOOT_Y) / 2)) {
        draw_number(panel, &table->grid, cell, &with);
    }
    if (table->has_arrows && room_px >= WIND_HEX_PX) {
        cairo_translate(cr, 0, hex->biome == WW_BIOME_SEA ? SEA_ARROW_Y : ARROW_Y);
        trace_wind(cr, ww_frame_vector(frame, centre, hex->east_m_per_s, hex->north_m_per_s));
        fill_mark(cr, with.arrow, with.rim);
        shown->wind = true;
    }
    cairo_restore(cr);
}

static void draw_hex_grid(ww_panel *panel, const hex_table *table) {
    const ww_table_grid *grid = &table->grid;
    const double hex_pt = panel->frame.width_pt / grid->columns;
    const double width_pt = fmin(fmax(0.028 * hex_pt, 0.6 / panel->frame.px_per_pt), 2);
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    for (int row = 0; row < grid->rows && ww_panel_report(panel, "grid", (double)row / grid->rows);
         row++) {
        ww_trace_hex_row(cr, grid, &panel->frame, row);
        if (ww_is_overlay(panel)) {
            ww_set_rgb(cr, PALE_INK, 0.25F);
            cairo_set_line_width(cr, 2.5 * width_pt);
            cairo_stroke_preserve(cr);
        }
        ww_stroke_rgb(cr, WW_INK, ww_is_overlay(panel) ? 0.7F : 0.45F, width_pt);
    }
    cairo_restore(cr);
}

// A key's number holds all that its hex shows, a byte each.
static int key_number(const hex_table *table, drawn_hex hex) {
    return hex.biome | hex.landform << 8 | hex.cover << 16 | table->grid.flat_topped << 24;
}

static void draw_hex_key(cairo_t *cr, ww_box box, int what, ww_colour colour) {
    const drawn_hex hex = {
        .biome = (uint8_t)what, .landform = (uint8_t)(what >> 8), .cover = (uint8_t)(what >> 16)};
    cairo_save(cr);
    cairo_translate(cr, box.left + box.width / 2, box.top + box.height / 2);
    cairo_scale(cr, KEY_HEX_PT / WW_SYMBOL_HEX_UNITS, KEY_HEX_PT / WW_SYMBOL_HEX_UNITS);
    ww_trace_symbol_hex(cr, what >> 24);
    ww_set_colour(cr, colour);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, WW_INK, 0.6F, 1.4);
    cairo_scale(cr, 1.15, 1.15);
    if (hex.cover != WW_LOCAL_SEA || hex.landform != WW_TABLE_FLAT) {
        ww_draw_hex_symbol(cr, look_of(&hex), colour);
    } else {
        ww_draw_biome_emblem(cr, hex.biome, colour);
    }
    cairo_restore(cr);
}

static void draw_wind_key(cairo_t *cr, ww_box box, int hundredths, ww_colour colour) {
    const double key_scale = 1.2;
    cairo_save(cr);
    cairo_translate(cr, box.left + box.width / 2, box.top + box.height / 2);
    cairo_scale(cr, key_scale, key_scale);
    trace_wind(cr, (ww_point){(double)hundredths / HUNDREDTHS, 0});
    ww_set_colour(cr, colour);
    cairo_fill(cr);
    cairo_restore(cr);
}

// Each as it looks in the biome that has most of it. The other covers are biomes too.
static void add_cover_keys(const ww_panel *panel, const hex_table *table, const marks_shown *shown,
                           ww_legend *legend) {
    for (ww_local_cover cover = WW_LOCAL_DEEP_FOREST; cover <= WW_LOCAL_OASIS; cover++) {
        const int *counts = shown->covers[cover];
        drawn_hex hex = {.cover = (uint8_t)cover};
        for (int biome = 0; biome < WW_BIOME_COUNT; biome++) {
            hex.biome = counts[biome] > counts[hex.biome] ? (uint8_t)biome : hex.biome;
        }
        if (counts[hex.biome] > 0) {
            ww_legend_add_drawn(legend, draw_hex_key, key_number(table, hex),
                                colour_of(panel, &hex), ww_local_cover_name(cover));
        }
    }
}

static void add_keys(const ww_panel *panel, const hex_table *table, const marks_shown *shown,
                     ww_legend *legend) {
    for (int number = 1; number <= WW_BIOME_COUNT; number++) {
        const ww_biome biome = (ww_biome)(number % WW_BIOME_COUNT); // the sea comes last
        const ww_colour colour = ww_panel_biome_colour(panel, biome);
        if (shown->biomes[biome] && shown->symbols) {
            ww_legend_add_drawn(legend, draw_hex_key,
                                key_number(table, (drawn_hex){.biome = (uint8_t)biome}), colour,
                                ww_biome_name(biome));
        } else if (shown->biomes[biome]) {
            ww_legend_add_key(legend, WW_SWATCH, colour, NULL, ww_biome_name(biome))->at_sea =
                biome == WW_BIOME_SEA;
        }
    }
    add_cover_keys(panel, table, shown, legend);
    for (int landform = WW_TABLE_HILLS; landform < WW_TABLE_LANDFORMS; landform++) {
        if (shown->landforms[landform]) {
            ww_legend_add_drawn(
                legend, draw_hex_key, key_number(table, (drawn_hex){.landform = (uint8_t)landform}),
                ww_rgb(WW_PLAIN_LAND), ww_table_landform_name((ww_table_landform)landform));
        }
    }
    const ww_unit unit = ww_panel_unit(panel, WW_SPEED);
    const double samples_m_per_s[] = {2, 7};
    for (int sample = 0; shown->wind && sample < 2; sample++) {
        const double speed = round(ww_in_unit(unit, samples_m_per_s[sample]));
        ww_legend_add_drawn(legend, draw_wind_key, (int)(HUNDREDTHS * ww_from_unit(unit, speed)),
                            ww_rgb(ARROW_INK),
                            ww_words_of("wind of %.0f %s", speed, unit.symbol).text);
    }
}

// Adds a key for all that it draws.
static void draw_hex_marks(ww_panel *panel, const hex_table *table, ww_legend *legend) {
    const ww_table_grid *grid = &table->grid;
    marks_shown shown = {0};
    cairo_save(panel->cr);
    cairo_set_line_join(panel->cr, CAIRO_LINE_JOIN_ROUND);
    ww_use_figures_font(panel->cr, number_size(grid));
    for (int row = 0;
         row < grid->rows && ww_panel_report(panel, "symbols", (double)row / grid->rows); row++) {
        for (int column = 0; column < grid->columns; column++) {
            mark_hex(panel, table, (ww_table_cell){column, row}, &shown);
        }
    }
    cairo_restore(panel->cr);
    add_keys(panel, table, &shown, legend);
}

// The style

enum {
    SHORE = 0xeee6cc,
    RIVER_BANK = 0xaedcf5,
};

// Each hex is one colour on its own side of the true coast. Beyond that, the sea shows as sea and
// the land as a plain shore.
static void tint(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                 ww_tints *tints) {
    const hex_table *table = context;
    if (!span->land) {
        for (int i = 0; i < WW_RUN_PX; i++) {
            ww_set_tint(tints, i,
                        ww_blend(ww_panel_biome_colour(panel, WW_BIOME_SEA), ww_rgb(0xffffff),
                                 0.6F * ww_clamp(span->land_nearby[i], 0, 0.5F)));
        }
        return;
    }
    const ww_run_places places = ww_frame_run_places(&panel->frame, &span->run);
    for (int i = 0; i < WW_RUN_PX; i++) {
        if (span->share[i] > 0) {
            const ww_lat_lon at = places.of[i];
            const drawn_hex *hex =
                drawn_hex_at(table, ww_table_cell_at(&table->grid, at.lat_deg, at.lon_deg));
            const bool shore = hex->biome == WW_BIOME_SEA;
            ww_set_tint(tints, i, shore ? ww_rgb(SHORE) : colour_of(panel, hex));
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
            most_pt = fmax(most_pt, ww_hex_room_pt(grid, frame, (ww_table_cell){column, row}));
        }
    }
    return most_pt * frame->px_per_pt;
}

double ww_hexcrawl_px_per_pt(const ww_scene *scene, const ww_frame *frame) {
    const double comfort = 1.6; // over the least size that can be read
    const double most_px_per_pt = 3;
    ww_table_grid grid;
    if (ww_plan_scene_hexes(scene, &grid, NULL) != WW_OK) {
        return 1;
    }
    const double least = numbered_hex_px(&grid) / fmax(hex_width_px(&grid, frame), 1);
    return least > most_px_per_pt ? 1
                                  : fmin(ceil(2 * fmax(comfort * least, 1)) / 2, most_px_per_pt);
}

// What would make room for numbers.
typedef struct remedy {
    const char *verb;
    ww_words wider;
    double hex_size;
    const char *unit;
} remedy;

static remedy remedy_for(const ww_scene *scene, const ww_table_grid *grid, double hex_px,
                         double picture_px) {
    const double widest_px = 16000;
    const double to_spare = 1.03;
    const ww_unit unit = ww_unit_of(scene->params.units, WW_DISTANCE);
    const double growth = to_spare * numbered_hex_px(grid) / hex_px;
    const double width_px = growth * picture_px;
    return (remedy){hex_px < COLOURED_HEX_PX ? "draw" : "number",
                    width_px <= widest_px
                        ? ww_words_of("--width %.0f or ", 100 * ceil(width_px / 100))
                        : (ww_words){""},
                    ceil(ww_in_unit(unit, growth * grid->size_km)), unit.symbol};
}

void ww_warn_of_small_hexes(const ww_scene *scene) {
    const ww_terrain *view = &scene->model->terrains.view;
    const int given_px = scene->params.width_px;
    const ww_frame frame = ww_frame_of(view, given_px > 0 ? given_px : view->width, 1);
    ww_table_grid grid;
    ww_error refusal;
    if (ww_plan_scene_hexes(scene, &grid, &refusal) != WW_OK) {
        ww_warn(scene->notes, "%s", refusal.message);
        return;
    }
    const double hex_px = hex_width_px(&grid, &frame);
    if (hex_px > 0 && hex_px < numbered_hex_px(&grid)) {
        const remedy cure = remedy_for(scene, &grid, hex_px, frame.width_px);
        ww_warn(scene->notes, "the hexes are too small to %s; give %s{hex-size} %.0f%s", cure.verb,
                cure.wider.text, cure.hex_size, cure.unit);
    }
}

static ww_words legend_advice(const ww_panel *panel, const ww_table_grid *grid, double hex_px) {
    const double widest_sheet_pt = 2100;
    const int given_px = panel->scene->params.width_px;
    const double sheet_px = given_px > 0 ? given_px : widest_sheet_pt * panel->frame.px_per_pt;
    const remedy cure = remedy_for(panel->scene, grid, hex_px, sheet_px);
    return ww_words_of(" They are too small to %s; give %s--hex-size %.0f%s.", cure.verb,
                       cure.wider.text, cure.hex_size, cure.unit);
}

static const char *period_of(const ww_panel *panel, const hex_table *table) {
    if (panel->scene->params.seasons) {
        return "each month";
    }
    return table->month == WW_WHOLE_YEAR ? "the whole year" : ww_month_name(table->month);
}

// Hexes of six miles stay so among kilometres.
static ww_words size_words(const ww_panel *panel, double size_km) {
    const ww_unit own = ww_panel_unit(panel, WW_DISTANCE);
    const ww_unit other =
        ww_unit_of(ww_panel_units(panel) == WW_UNITS_METRIC ? WW_UNITS_IMPERIAL : WW_UNITS_METRIC,
                   WW_DISTANCE);
    const ww_words words = ww_unit_words(ww_in_unit(own, size_km), 2, own);
    const double size = ww_in_unit(other, size_km);
    return fabs(size - round(size)) < 1e-4
               ? ww_words_of("%s (%s)", ww_unit_words(size, 0, other).text, words.text)
               : words;
}

static ww_words note_on(const ww_panel *panel, const hex_table *table, double hex_px) {
    const ww_table_grid *grid = &table->grid;
    const double middle_deg = round((grid->bounds.south_deg + grid->bounds.north_deg) / 2);
    const ww_words where = ww_parallel_words(middle_deg);
    const ww_words wind = ww_words_of(" Arrows fly with the wind of %s.", period_of(panel, table));
    const bool cramped = hex_px > 0 && hex_px < numbered_hex_px(grid);
    return ww_words_of("Hexes are %s across at %s.%s%s", size_words(panel, grid->size_km).text,
                       where.text, cramped ? legend_advice(panel, grid, hex_px).text : "",
                       table->has_arrows && hex_px >= WIND_HEX_PX ? wind.text : "");
}

static void draw_hexes(ww_panel *panel, const hex_table *table, double hex_px, ww_legend *legend) {
    const ww_shader shader = {tint, table, .coast_opacity = 0.75F, .fills_lakes = true};
    const bool has_shore = !ww_is_overlay(panel) && ww_paint(panel, &shader).land.high > 0;
    ww_legend waters = {0};
    ww_add_waters(panel, &waters, true, ww_rgb(RIVER_BANK));
    if (hex_px >= OUTLINED_HEX_PX) {
        draw_hex_grid(panel, table);
    }
    draw_hex_marks(panel, table, legend);
    if (has_shore) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(SHORE), NULL, "land in a sea hex");
    }
    ww_legend_merge(legend, &waters);
}

// A month asks for them too, since nothing else here changes with it. Under another layer, both
// options are that layer's.
static bool wants_arrows(const ww_panel *panel) {
    const ww_scene_params *params = &panel->scene->params;
    return params->layer == WW_LAYER_BIOMES && (params->wind_marks == WW_MARKS_ARROWS ||
                                                params->month > 0 || panel->month != WW_WHOLE_YEAR);
}

// Hexes that are too many or too small to see give way to the plain biomes.
static void draw(ww_panel *panel, ww_legend *legend) {
    const int usual_month = ww_month_shown(&panel->scene->params, WW_LAYER_WIND);
    hex_table table = {.has_arrows = wants_arrows(panel),
                       .month = panel->month == WW_WHOLE_YEAR ? usual_month : panel->month};
    ww_error refusal;
    if (ww_plan_scene_hexes(panel->scene, &table.grid, &refusal) != WW_OK) {
        ww_draw_biomes(panel, legend);
        legend->note = ww_words_of("%.200s", refusal.message);
        return;
    }
    const double hex_px = hex_width_px(&table.grid, &panel->frame);
    if (hex_px < COLOURED_HEX_PX) {
        ww_draw_biomes(panel, legend);
    } else if (fill_hex_table(&table, panel)) {
        draw_hexes(panel, &table, hex_px, legend);
    }
    legend->note = note_on(panel, &table, hex_px);
}

const ww_theme ww_hexcrawl_theme = {draw,
                                    WW_PAPER,
                                    WW_INK,
                                    WW_SOFT_INK,
                                    .draws_overlay = true,
                                    .px_per_pt = ww_hexcrawl_px_per_pt,
                                    .water_ink = 0x1d4f7c,
                                    .route_ink = WW_ROUTE_INK,
                                    .track_ink = WW_TRACK_INK,
                                    .wind_ink = WW_WIND_INK};
