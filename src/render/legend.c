// Legends and scale bars.
#include <assert.h>
#include <string.h>

#include "render/legend.h"

// Filling a legend in

ww_key *ww_legend_add_key(ww_legend *legend, ww_symbol symbol, ww_colour colour, const char *code,
                          const char *name) {
    assert(legend->key_count < WW_MAX_KEYS);
    ww_key *key = &legend->keys[legend->key_count++];
    *key = (ww_key){symbol, colour, .code = code};
    ww_append(key->name.text, sizeof key->name.text, "%s", name);
    if (name[0] >= 'a' && name[0] <= 'z') {
        key->name.text[0] = (char)(name[0] - 'a' + 'A');
    }
    return key;
}

void ww_legend_add_drawn(ww_legend *legend, ww_symbol_drawer *draw, int what, ww_colour colour,
                         const char *name) {
    ww_key *key = ww_legend_add_key(legend, WW_DRAWN, colour, NULL, name);
    key->draw = draw;
    key->what = what;
}

static ww_scale in_unit(ww_scale scale, ww_unit unit) {
    for (ww_stop *stop = scale.stops; stop < scale.stops + scale.count; stop++) {
        stop->value = (float)ww_in_unit(unit, stop->value);
    }
    return scale;
}

void ww_legend_add_bar(ww_legend *legend, ww_caption caption, const ww_scale *scale,
                       ww_span shown) {
    assert(legend->bar_count < WW_MAX_BARS);
    if (shown.low <= shown.high) {
        ww_bar *bar = &legend->bars[legend->bar_count++];
        bar->caption = ww_words_of("%s, %s%s", caption.subject, caption.unit.symbol,
                                   caption.period ? caption.period : "");
        bar->scale = in_unit(ww_scale_within(scale, shown), caption.unit);
        bar->whole = in_unit(*scale, caption.unit);
    }
}

float ww_legend_top_speed(ww_legend *legend, float own_m_per_s) {
    legend->top_m_per_s = ww_max(legend->top_m_per_s, own_m_per_s);
    return legend->top_m_per_s;
}

static ww_span span_of_both(const ww_scale *one, const ww_scale *other) {
    return (ww_span){
        ww_min(one->stops[0].value, other->stops[0].value),
        ww_max(one->stops[one->count - 1].value, other->stops[other->count - 1].value)};
}

static void merge_bar(ww_legend *legend, const ww_bar *bar) {
    for (ww_bar *own = legend->bars; own < legend->bars + legend->bar_count; own++) {
        if (strcmp(own->caption.text, bar->caption.text) == 0) {
            own->scale = ww_scale_within(&own->whole, span_of_both(&own->scale, &bar->scale));
            return;
        }
    }
    if (legend->bar_count < WW_MAX_BARS) {
        legend->bars[legend->bar_count++] = *bar;
    }
}

void ww_legend_merge(ww_legend *legend, const ww_legend *other) {
    for (const ww_key *key = other->keys; key < other->keys + other->key_count; key++) {
        int same = 0;
        while (same < legend->key_count &&
               strcmp(legend->keys[same].name.text, key->name.text) != 0) {
            same++;
        }
        if (same == legend->key_count && same < WW_MAX_KEYS) {
            legend->keys[legend->key_count++] = *key;
        }
    }
    for (int index = 0; index < other->bar_count; index++) {
        merge_bar(legend, &other->bars[index]);
    }
    legend->note = other->note.text[0] ? other->note : legend->note;
    ww_legend_top_speed(legend, other->top_m_per_s);
}

// Drawing it

static const double NARROW_PT = 600;
static const double ROW_PT = 36;
static const double SYMBOL_PT = 42;
static const double SYMBOL_GAP_PT = 12;
static const double CODE_PT = 50;
static const double BAR_PT = 18;
static const double BLOCK_GAP_PT = 18;

static ww_type name_type(cairo_t *cr) {
    return (ww_type){WW_SERIF, 23, .rgb = ww_inks_of(cr).ink};
}

static ww_type number_type(cairo_t *cr) {
    return (ww_type){WW_SANS, 16, .rgb = ww_inks_of(cr).ink};
}

void ww_stroke_dashed(cairo_t *cr, ww_colour colour) {
    const double dashes_pt[] = {11, 8};
    cairo_save(cr);
    cairo_set_dash(cr, dashes_pt, 2, 0);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 3);
    ww_set_colour(cr, colour);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void stroke_hairline(cairo_t *cr) {
    ww_stroke_rgb(cr, ww_inks_of(cr).ink, 0.7F, 0.9);
}

static void draw_sample_arrow(cairo_t *cr, ww_colour colour, ww_point left) {
    enum {
        POINTS = 12
    };
    ww_point path[POINTS];
    for (int index = 0; index < POINTS; index++) {
        path[index] = (ww_point){left.x + SYMBOL_PT * index / (POINTS - 1), left.y};
    }
    ww_set_colour(cr, colour);
    ww_trace_arrow(cr, path, POINTS, 2.4);
    cairo_fill(cr);
}

static void draw_symbol(cairo_t *cr, const ww_key *key, ww_point left) {
    const double swatch_pt = 22;
    // Lines keep their dark inks on dark paper, so they get a light ground.
    if (ww_is_dark(ww_inks_of(cr).paper) && key->symbol != WW_SWATCH && key->symbol != WW_DRAWN) {
        cairo_rectangle(cr, left.x - 3, left.y - 14, SYMBOL_PT + 6, 28);
        ww_fill_rgb(cr, WW_PLAIN_SEA, 1);
    }
    switch (key->symbol) {
    case WW_SWATCH:
        cairo_rectangle(cr, left.x, left.y - swatch_pt / 2, SYMBOL_PT, swatch_pt);
        ww_set_colour(cr, key->colour);
        cairo_fill_preserve(cr);
        stroke_hairline(cr);
        break;
    case WW_THIN_LINE:
        cairo_move_to(cr, left.x, left.y);
        cairo_rel_line_to(cr, SYMBOL_PT, 0);
        ww_set_colour(cr, key->colour);
        cairo_set_line_width(cr, 1.2);
        cairo_stroke(cr);
        break;
    case WW_DASHED_LINE:
        cairo_move_to(cr, left.x, left.y);
        cairo_rel_line_to(cr, SYMBOL_PT, 0);
        ww_stroke_dashed(cr, key->colour);
        break;
    case WW_DRAWN:
        key->draw(cr, (ww_box){left.x, left.y - 13, SYMBOL_PT, 26}, key->what, key->colour);
        break;
    case WW_ARROW:
        draw_sample_arrow(cr, key->colour, left);
        break;
    case WW_LETTER:
        ww_draw_text(cr, (ww_type){WW_SERIF, 32, ww_pixel_of(key->colour), .align = WW_CENTRE},
                     (ww_point){left.x + SYMBOL_PT / 2, left.y}, key->code);
        break;
    }
}

static bool has_code_column(const ww_key *key) {
    return key->code && key->symbol != WW_LETTER;
}

static double name_indent_pt(const ww_key *key) {
    return SYMBOL_PT + SYMBOL_GAP_PT + (has_code_column(key) ? CODE_PT : 0);
}

static void draw_key(cairo_t *cr, const ww_key *key, ww_point left, double width_pt) {
    draw_symbol(cr, key, left);
    if (has_code_column(key)) {
        ww_draw_text(cr, number_type(cr), (ww_point){left.x + SYMBOL_PT + SYMBOL_GAP_PT, left.y},
                     key->code);
    }
    ww_type type = name_type(cr);
    type.fit_pt = width_pt - name_indent_pt(key);
    ww_draw_text(cr, type, (ww_point){left.x + name_indent_pt(key), left.y}, key->name.text);
}

// Fills `widths_pt` with each column's widest key, and returns the table's width.
static double measure_columns(const double *keys_pt, int count, int rows, double gutter_pt,
                              double *widths_pt) {
    double total_pt = -gutter_pt;
    for (int first = 0; first < count; first += rows) {
        double widest_pt = 0;
        for (int index = first; index < first + rows && index < count; index++) {
            widest_pt = fmax(widest_pt, keys_pt[index]);
        }
        widths_pt[first / rows] = widest_pt;
        total_pt += widest_pt + gutter_pt;
    }
    return total_pt;
}

// Keys run down the columns, in as few rows as fit.
static double draw_keys(cairo_t *cr, const ww_legend *legend, ww_point corner, double width_pt) {
    const double gutter_pt = 52;
    const bool narrow = width_pt < NARROW_PT;
    const int count = legend->key_count;
    double keys_pt[WW_MAX_KEYS] = {0};
    double columns_pt[WW_MAX_KEYS] = {0};
    for (int index = 0; index < count; index++) {
        const ww_key *key = &legend->keys[index];
        keys_pt[index] = name_indent_pt(key) + ww_text_width_pt(name_type(cr), key->name.text);
    }
    int rows = narrow ? count : 1;
    double table_pt = measure_columns(keys_pt, count, rows, gutter_pt, columns_pt);
    while (table_pt > width_pt && rows < count) {
        table_pt = measure_columns(keys_pt, count, ++rows, gutter_pt, columns_pt);
    }
    double left_pt = corner.x + (narrow ? 0 : fmax(width_pt - table_pt, 0) / 2);
    for (int index = 0; index < count; index++) {
        const int row = index % rows;
        draw_key(cr, &legend->keys[index], (ww_point){left_pt, corner.y + (row + 0.5) * ROW_PT},
                 width_pt);
        left_pt += row == rows - 1 ? columns_pt[index / rows] + gutter_pt : 0;
    }
    return rows * ROW_PT;
}

static void fill_bands(cairo_t *cr, const ww_scale *scale, ww_box box, bool upright) {
    const double share = 1.0 / (scale->count - 1);
    for (int band = 0; band + 1 < scale->count; band++) {
        if (upright) {
            cairo_rectangle(cr, box.left, box.top + box.height * (1 - (band + 1) * share),
                            box.width, box.height * share);
        } else {
            cairo_rectangle(cr, box.left + box.width * band * share, box.top, box.width * share,
                            box.height);
        }
        ww_set_rgb(cr, scale->stops[band].rgb, 1);
        cairo_fill_preserve(cr);
        stroke_hairline(cr);
    }
}

static void fill_ramp(cairo_t *cr, const ww_scale *scale, ww_box box, bool upright) {
    cairo_pattern_t *ramp = upright
                                ? cairo_pattern_create_linear(0, box.top + box.height, 0, box.top)
                                : cairo_pattern_create_linear(box.left, 0, box.left + box.width, 0);
    for (int index = 0; index < scale->count; index++) {
        const ww_colour colour = ww_rgb(scale->stops[index].rgb);
        cairo_pattern_add_color_stop_rgb(ramp, (double)index / (scale->count - 1), colour.red,
                                         colour.green, colour.blue);
    }
    cairo_rectangle(cr, box.left, box.top, box.width, box.height);
    cairo_set_source(cr, ramp);
    cairo_fill_preserve(cr);
    cairo_pattern_destroy(ramp);
    stroke_hairline(cr);
}

static void draw_ticks(cairo_t *cr, const ww_bar *bar, ww_box box, bool upright) {
    const ww_scale *scale = &bar->scale;
    const double tick_pt = 5;
    ww_type type = number_type(cr);
    type.align = upright ? WW_LEFT : WW_CENTRE;
    const ww_point outward = {upright ? tick_pt : 0, upright ? 0 : tick_pt};
    for (int index = 0; index < scale->count; index++) {
        const double share = (double)index / (scale->count - 1);
        const ww_point foot = {box.left + box.width * (upright ? 1 : share),
                               box.top + box.height * (upright ? 1 - share : 1)};
        cairo_move_to(cr, foot.x, foot.y);
        cairo_rel_line_to(cr, outward.x, outward.y);
        stroke_hairline(cr);
        ww_draw_text(cr, type, (ww_point){foot.x + 2.2 * outward.x, foot.y + 3.4 * outward.y},
                     ww_number_words(scale->stops[index].value, bar->banded ? 2 : 1).text);
    }
}

static double draw_bar(cairo_t *cr, const ww_bar *bar, ww_point corner, double width_pt,
                       bool upright) {
    const double steps = bar->scale.count - 1;
    const double length_pt = upright ? steps * 42 : fmin(steps * 96, width_pt - 70);
    const ww_box box = upright ? (ww_box){corner.x, corner.y + ROW_PT + 12, 1.5 * BAR_PT, length_pt}
                               : (ww_box){corner.x + (width_pt - length_pt) / 2, corner.y + ROW_PT,
                                          length_pt, BAR_PT};
    ww_type type = name_type(cr);
    type.align = upright ? WW_LEFT : WW_CENTRE;
    type.fit_pt = width_pt;
    ww_draw_text(cr, type, (ww_point){corner.x + (upright ? 0 : width_pt / 2), corner.y + 15},
                 bar->caption.text);
    (bar->banded ? fill_bands : fill_ramp)(cr, &bar->scale, box, upright);
    draw_ticks(cr, bar, box, upright);
    return box.top + box.height - corner.y + (upright ? 14 : 26);
}

static double draw_bars(cairo_t *cr, const ww_legend *legend, ww_point corner, double width_pt) {
    const bool upright = width_pt < NARROW_PT;
    const double each_pt = upright ? width_pt : width_pt / legend->bar_count;
    double height_pt = 0;
    for (int index = 0; index < legend->bar_count; index++) {
        const double top_pt = upright && index > 0 ? height_pt + BLOCK_GAP_PT : 0;
        const ww_point start = {corner.x + (upright ? 0 : index * each_pt), corner.y + top_pt};
        height_pt = top_pt + draw_bar(cr, &legend->bars[index], start, each_pt, upright);
    }
    return height_pt;
}

static double draw_note(cairo_t *cr, const char *note, ww_point corner, double width_pt) {
    const bool narrow = width_pt < NARROW_PT;
    const ww_type type = {WW_ITALIC, 22, ww_inks_of(cr).soft_ink, narrow ? WW_LEFT : WW_CENTRE,
                          .fit_pt = width_pt};
    return ww_draw_paragraph(cr, type, (ww_point){corner.x + (narrow ? 0 : width_pt / 2), corner.y},
                             note);
}

double ww_draw_legend(cairo_t *cr, const ww_legend *legend, ww_point corner, double width_pt) {
    ww_point next = corner;
    if (legend->bar_count > 0) {
        next.y += draw_bars(cr, legend, next, width_pt) + BLOCK_GAP_PT;
    }
    if (legend->key_count > 0) {
        next.y += draw_keys(cr, legend, next, width_pt) + BLOCK_GAP_PT;
    }
    if (legend->note.text[0]) {
        next.y += draw_note(cr, legend->note.text, next, width_pt) + BLOCK_GAP_PT;
    }
    return fmax(next.y - corner.y - BLOCK_GAP_PT, 0);
}

// The scale bar

// A parallel near the middle of the map, with no more decimals than it needs.
static double round_latitude_deg(ww_bounds map) {
    const double middle_deg = (map.south_deg + map.north_deg) / 2;
    const double step_deg = fmin(pow(10, floor(log10(ww_lat_span_deg(map) / 4))), 1);
    return round(middle_deg / step_deg) * step_deg;
}

ww_scale_bar ww_scale_bar_of(const ww_frame *frame, const ww_scene *scene, double most_pt) {
    ww_scale_bar bar = {.unit = ww_unit_of(scene->params.units, WW_DISTANCE),
                        .true_at = ww_frame_middle(frame),
                        .where = ww_words_of("True at the centre"),
                        .face = scene->params.style == WW_STYLE_PARCHMENT ? WW_SERIF : WW_SANS};
    if (scene->params.projection != WW_PROJECTION_ORTHOGRAPHIC) {
        bar.true_at.lat_deg = round_latitude_deg(frame->bounds);
        bar.where = ww_words_of("True along %s", ww_parallel_words(bar.true_at.lat_deg).text);
    }
    const double per_pt = ww_in_unit(
        bar.unit, ww_frame_km_per_pt(frame, bar.true_at, scene->model->planet.radius_km));
    const double most = per_pt * fmin(most_pt, frame->width_pt);
    if (!isfinite(most) || most <= 0 || frame->width_pt < most_pt / 2) {
        return bar;
    }
    const double power = pow(10, floor(log10(most)));
    const int digit = (int)fmax(fmin(most / power, 5), 1);
    bar.length = digit * power;
    bar.length_pt = bar.length / per_pt;
    bar.parts = digit < 3 ? 4 : digit;
    return bar;
}

// In parts, from one number to the next. If they would touch, only the ends have them.
static int numbering_step(const ww_scale_bar *bar, double number_pt) {
    const double gap_pt = 6;
    const int step = bar->parts == 4 ? 2 : 1;
    return step * bar->length_pt / bar->parts < number_pt + gap_pt ? bar->parts : step;
}

static void draw_numbers(cairo_t *cr, const ww_scale_bar *bar, ww_point left) {
    ww_type type = {bar->face, bar->face == WW_SANS ? 16 : 21, ww_inks_of(cr).ink,
                    .align = WW_CENTRE};
    const ww_words whole = ww_number_words(bar->length, 4);
    const double whole_pt = ww_text_width_pt(type, whole.text);
    const int step = numbering_step(bar, whole_pt);
    for (int part = 0; part <= bar->parts; part += step) {
        const double share = (double)part / bar->parts;
        ww_draw_text(cr, type, (ww_point){left.x + share * bar->length_pt, left.y},
                     ww_number_words(share * bar->length, 4).text);
    }
    type.align = WW_LEFT;
    const double end_pt = left.x + bar->length_pt + whole_pt / 2;
    ww_draw_text(cr, type, (ww_point){end_pt + 5, left.y}, bar->unit.symbol);
}

void ww_draw_scale_bar(cairo_t *cr, const ww_scale_bar *bar, ww_point anchor, ww_align align) {
    if (bar->length == 0) {
        return;
    }
    const double thickness_pt = 7;
    const ww_inks inks = ww_inks_of(cr);
    const double left_pt = anchor.x - bar->length_pt * (int)align / 2;
    const double top_pt = anchor.y + 24;
    const double part_pt = bar->length_pt / bar->parts;
    ww_set_rgb(cr, inks.ink, 1);
    for (int part = 0; part < bar->parts; part += 2) {
        cairo_rectangle(cr, left_pt + part * part_pt, top_pt, part_pt, thickness_pt);
    }
    cairo_fill(cr);
    cairo_rectangle(cr, left_pt, top_pt, bar->length_pt, thickness_pt);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    draw_numbers(cr, bar, (ww_point){left_pt, anchor.y + 10});
    ww_draw_text(cr, (ww_type){WW_ITALIC, 21, inks.soft_ink, .align = align},
                 (ww_point){anchor.x, top_pt + 28}, bar->where.text);
}
