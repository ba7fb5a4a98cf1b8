// Numbered hexes for the gaming table: the same ones as in the CSV and Tiled exports.
#include <string.h>

#include "render/layers/layers.h"
#include "render/styles/styles.h"

// The table's hexes as the hexcrawl style keeps them, and where they lie on a picture.

typedef struct drawn_hex {
    uint8_t biome, landform;
    bool has_land;
    float east_m_per_s, north_m_per_s;
} drawn_hex;

typedef struct hex_table {
    ww_table_grid grid;
    int month; // of the wind
    drawn_hex *hexes;
} hex_table;

static inline drawn_hex *drawn_hex_at(const hex_table *table, ww_table_cell cell) {
    return &table->hexes[(size_t)cell.row * (size_t)table->grid.columns + (size_t)cell.column];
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
                (drawn_hex){(uint8_t)hex->climate.biome, (uint8_t)hex->landform,
                            hex->land_share > 0, ww_month_value(&hex->wind.u_m_per_s, table->month),
                            ww_month_value(&hex->wind.v_m_per_s, table->month)};
        }
    }
    return !panel->cancelled;
}

// It is measured on a shrunken hex, which is on the picture even where the whole one is cut.
double ww_hex_room_pt(const ww_table_grid *grid, const ww_frame *frame, ww_table_cell cell) {
    const double shrunk = 0.01;
    const ww_lat_lon centre = ww_table_centre(grid, cell);
    const ww_point middle = ww_frame_point_pt(frame, centre);
    double least_pt = INFINITY;
    for (int side = 0; side < 6; side++) {
        const ww_lat_lon from = ww_place_between(centre, ww_table_corner(grid, cell, side), shrunk);
        const ww_lat_lon to =
            ww_place_between(centre, ww_table_corner(grid, cell, (side + 1) % 6), shrunk);
        if (ww_frame_joins(frame, centre, from) && ww_frame_joins(frame, centre, to)) {
            const ww_point a = ww_frame_point_pt(frame, from);
            const ww_point b = ww_frame_point_pt(frame, to);
            const double area =
                (a.x - middle.x) * (b.y - middle.y) - (a.y - middle.y) * (b.x - middle.x);
            least_pt = fmin(least_pt, fabs(area) / ww_point_distance(a, b));
        }
    }
    return isfinite(least_pt) ? 2 * least_pt / shrunk : 0;
}

// From a place on the picture, as far toward another as the picture goes.
static void trace_toward(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const int halvings = 8;
    if (!ww_frame_shows(frame, from)) {
        return;
    }
    double share = ww_frame_joins(frame, from, to) ? 1 : 0;
    for (int halving = 1; share < 1 && halving <= halvings; halving++) {
        const double further = share + ldexp(1, -halving);
        share = ww_frame_joins(frame, from, ww_place_between(from, to, further)) ? further : share;
    }
    const ww_point start = ww_frame_point_pt(frame, from);
    const ww_point end = ww_frame_point_pt(frame, ww_place_between(from, to, share));
    cairo_move_to(cr, start.x, start.y);
    cairo_line_to(cr, end.x, end.y);
}

// In pieces, since a long side curves in most projections.
static void trace_side(cairo_t *cr, const ww_frame *frame, ww_lat_lon from, ww_lat_lon to) {
    const double longest_deg = 2;
    const int pieces = (int)ceil(
        fmin(hypot(to.lat_deg - from.lat_deg, to.lon_deg - from.lon_deg), 360) / longest_deg);
    for (int piece = 0; piece < pieces; piece++) {
        const ww_lat_lon start = ww_place_between(from, to, (double)piece / pieces);
        const ww_lat_lon end = ww_place_between(from, to, (piece + 1.0) / pieces);
        trace_toward(cr, frame, start, end);
        if (!ww_frame_joins(frame, start, end)) {
            trace_toward(cr, frame, end, start);
        }
    }
}

// Adds to the path the sides of a row's hexes, but for those that the next row will add.
// A hex adds its east side and its two northern ones, and any other that no neighbour will.
static void trace_hex_row(cairo_t *cr, const ww_table_grid *grid, const ww_frame *frame, int row) {
    const bool last_row = row == grid->rows - 1;
    const bool shifted = row % 2 == 1;
    for (int column = 0; column < grid->columns; column++) {
        const ww_table_cell cell = {column, row};
        const bool adds[6] = {true,
                              true,
                              last_row || (shifted && column == grid->columns - 1),
                              last_row || (!shifted && column == 0),
                              column == 0,
                              true};
        for (int side = 0; side < 6; side++) {
            if (adds[side]) {
                trace_side(cr, frame, ww_table_corner(grid, cell, side),
                           ww_table_corner(grid, cell, (side + 1) % 6));
            }
        }
    }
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
static void draw_symbol(const ww_panel *panel, const drawn_hex *hex) {
    const ww_colour ground = ww_panel_biome_colour(panel, hex->biome);
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    cairo_translate(cr, 0, SYMBOL_Y);
    cairo_scale(cr, SYMBOL_SCALE, SYMBOL_SCALE);
    if (ww_is_overlay(panel) && hex->landform == WW_TABLE_FLAT) {
        cairo_new_path(cr);
        cairo_arc(cr, -10, 2, 11, WW_PI / 2, 1.5 * WW_PI);
        cairo_arc(cr, 10, 2, 11, 1.5 * WW_PI, WW_PI / 2);
        ww_set_colour(cr, ww_with_alpha(ground, 0.4F));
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

static void mark_hex(const ww_panel *panel, const hex_table *table, ww_table_cell cell,
                     marks_shown *shown) {
    const double sizes_per_px = 8; // few enough that hexes share their glyphs
    const ww_frame *frame = &panel->frame;
    const drawn_hex *hex = drawn_hex_at(table, cell);
    const double room_px =
        round(sizes_per_px * ww_hex_room_pt(&table->grid, frame, cell) * frame->px_per_pt) /
        sizes_per_px;
    shown->biomes[hex->biome] |= room_px > 0;
    if (room_px < SYMBOL_HEX_PX) {
        return;
    }
    const ww_lat_lon centre = ww_table_centre(&table->grid, cell);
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
    if (room_px >= numbered_hex_px(&table->grid)) {
        draw_number(panel, &table->grid, cell, &with);
    }
    if (room_px >= WIND_HEX_PX) {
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
        trace_hex_row(cr, grid, &panel->frame, row);
        if (ww_is_overlay(panel)) {
            ww_set_rgb(cr, PALE_INK, 0.25F);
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
    ww_set_colour(cr, colour);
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
    ww_set_colour(cr, colour);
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
    add_keys(panel, &shown, legend);
}

// The style

enum {
    SHORE = 0xeee6cc,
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
            const ww_biome biome =
                drawn_hex_at(table, ww_table_cell_at(&table->grid, at.lat_deg, at.lon_deg))->biome;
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
            most_pt = fmax(most_pt, ww_hex_room_pt(grid, frame, (ww_table_cell){column, row}));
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
    if (ww_plan_table_grid(scene->model, scene->params.hex_size_km, scene->params.units, &grid,
                           &refusal) != WW_OK) {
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

static ww_words note_on(const ww_panel *panel, const hex_table *table, double hex_px) {
    const ww_table_grid *grid = &table->grid;
    const ww_unit unit = ww_panel_unit(panel, WW_DISTANCE);
    const double middle_deg = round((grid->bounds.south_deg + grid->bounds.north_deg) / 2);
    const ww_words where = ww_parallel_words(middle_deg);
    const ww_words wind = ww_words_of(" Arrows fly with the wind of %s.", period_of(panel, table));
    const bool cramped = hex_px > 0 && hex_px < numbered_hex_px(grid);
    return ww_words_of("Hexes are %s across at %s.%s%s",
                       ww_unit_words(ww_in_unit(unit, grid->size_km), 2, unit).text, where.text,
                       cramped ? legend_advice(panel, grid, hex_px).text : "",
                       hex_px >= WIND_HEX_PX ? wind.text : "");
}

static void draw_hexes(ww_panel *panel, const hex_table *table, double hex_px, ww_legend *legend) {
    const ww_shader shader = {tint, table, .coast_opacity = 0.75F, .fills_lakes = true};
    const bool has_shore = !ww_is_overlay(panel) && ww_paint(panel, &shader).land.high > 0;
    ww_legend waters = {0};
    ww_add_waters(panel, &waters, true);
    if (hex_px >= OUTLINED_HEX_PX) {
        draw_hex_grid(panel, table);
    }
    draw_hex_marks(panel, table, legend);
    if (has_shore) {
        ww_legend_add_key(legend, WW_SWATCH, ww_rgb(SHORE), NULL, "land in a sea hex");
    }
    ww_legend_merge(legend, &waters);
}

// Hexes that are too many or too small to see give way to the plain biomes.
static void draw(ww_panel *panel, ww_legend *legend) {
    const int usual_month = ww_month_shown(&panel->scene->params, WW_LAYER_WIND);
    hex_table table = {.month = panel->month == WW_WHOLE_YEAR ? usual_month : panel->month};
    ww_error refusal;
    if (ww_plan_table_grid(panel->scene->model, panel->scene->params.hex_size_km,
                           panel->scene->params.units, &table.grid, &refusal) != WW_OK) {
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
