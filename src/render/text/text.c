// Draws typeset text as outlines, and writes numbers as labels.
#include <string.h>

#include "render/text/transcript.h"
#include "render/text/typeset.h"

char *ww_printable_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool barred =
            (g_unichar_iscntrl(letter) && letter != '\n') || letter == 0xfffe || letter == 0xffff;
        g_string_append_unichar(printable, barred ? ' ' : letter);
    }
    return g_string_free(printable, FALSE);
}

static const ww_point UNLIMITED = {0, 0};

// A glyph's outline goes through this on its way to the path.
typedef struct glyph_pen {
    cairo_t *cr;
    ww_point origin;
    double pt_per_unit, slant;
    const ww_bend *bend;
    ww_point anchor; // of the bend
} glyph_pen;

static double bend_slope(const ww_bend *bend, double x_pt) {
    return bend->terms[1] + x_pt * (2 * bend->terms[2] + 3 * x_pt * bend->terms[3]);
}

// The outlines themselves are bent, and not turned letter by letter, so that letters which join
// stay joined. Distances along the line are kept.
static ww_point bent(const ww_bend *bend, ww_point anchor, ww_point straight) {
    const int steps = 8;
    const double step_pt = (straight.x - anchor.x) / steps;
    double x_pt = 0;
    for (int step = 0; step < steps; step++) {
        x_pt += step_pt / hypot(1, bend_slope(bend, x_pt + step_pt / 2));
    }
    const double slope = bend_slope(bend, x_pt);
    const double drop_pt = (straight.y - anchor.y) / hypot(1, slope);
    return (ww_point){anchor.x + x_pt - slope * drop_pt,
                      anchor.y + ww_bend_drop_pt(bend, x_pt) + drop_pt};
}

static ww_point pen_point(const glyph_pen *pen, float x, float y) {
    const ww_point straight = {pen->origin.x + (x + pen->slant * y) * pen->pt_per_unit,
                               pen->origin.y - y * pen->pt_per_unit};
    return pen->bend ? bent(pen->bend, pen->anchor, straight) : straight;
}

#define PEN_PARAMETERS                                                                             \
    G_GNUC_UNUSED hb_draw_funcs_t *funcs, void *pen, G_GNUC_UNUSED hb_draw_state_t *state

static void move_to(PEN_PARAMETERS, float x, float y, G_GNUC_UNUSED void *unused) {
    const ww_point to = pen_point(pen, x, y);
    cairo_move_to(((glyph_pen *)pen)->cr, to.x, to.y);
}

static void line_to(PEN_PARAMETERS, float x, float y, G_GNUC_UNUSED void *unused) {
    const ww_point to = pen_point(pen, x, y);
    cairo_line_to(((glyph_pen *)pen)->cr, to.x, to.y);
}

static void curve_to(PEN_PARAMETERS, float x1, float y1, float x2, float y2, float x, float y,
                     G_GNUC_UNUSED void *unused) {
    const ww_point first = pen_point(pen, x1, y1);
    const ww_point second = pen_point(pen, x2, y2);
    const ww_point to = pen_point(pen, x, y);
    cairo_curve_to(((glyph_pen *)pen)->cr, first.x, first.y, second.x, second.y, to.x, to.y);
}

static void close_path(PEN_PARAMETERS, G_GNUC_UNUSED void *unused) {
    cairo_close_path(((glyph_pen *)pen)->cr);
}

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

static void trace_block(cairo_t *cr, const ww_text_block *block, ww_point corner,
                        const ww_bend *bend, ww_point anchor) {
    hb_draw_funcs_t *funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(funcs, line_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, curve_to, NULL, NULL);
    hb_draw_funcs_set_close_path_func(funcs, close_path, NULL, NULL);
    cairo_new_path(cr);
    for (guint index = 0; index < block->glyphs->len; index++) {
        const ww_glyph *glyph = &g_array_index(block->glyphs, ww_glyph, index);
        glyph_pen pen = {cr,
                         {corner.x + glyph->at.x, corner.y + glyph->at.y},
                         block->size_pt / WW_UNITS_PER_EM,
                         glyph->slant,
                         bend,
                         anchor};
        hb_font_draw_glyph(glyph->font, glyph->id, funcs, &pen);
    }
    hb_draw_funcs_destroy(funcs);
}

// From the top of a block to the middle of its first capitals.
static double middle_pt(const ww_text_block *block, ww_face face) {
    const double capital_share = face == WW_SANS ? 0.71 : 0.62;
    return block->baseline_pt - block->size_pt * capital_share / 2;
}

static void fill_block(cairo_t *cr, const ww_text_block *block, ww_type type, ww_point top,
                       const char *text) {
    const ww_point corner = {top.x - block->width_pt * (int)type.align / 2, top.y};
    const ww_point anchor = {top.x, top.y + middle_pt(block, type.face)};
    trace_block(cr, block, corner, type.bend, anchor);
    ww_transcribe(cr, text, (ww_point){corner.x + block->width_pt / 2, anchor.y}, block->width_pt,
                  block->size_pt);
    const int glow_rings = type.glow_pt > 0 ? 4 : 0;
    for (int ring = glow_rings; ring > 0; ring--) {
        ww_set_rgb(cr, ww_inks_of(cr).paper, 0.62F / (float)ring);
        cairo_set_line_width(
            cr, 2 * (type.halo_pt + (type.glow_pt - type.halo_pt) * ring / glow_rings));
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke_preserve(cr);
    }
    if (type.halo_pt > 0) {
        ww_stroke_rim(cr, 2 * type.halo_pt);
    }
    ww_set_rgb(cr, type.rgb, 1);
    if (type.weight_pt > 0) {
        cairo_set_line_width(cr, type.weight_pt);
        cairo_stroke_preserve(cr);
    }
    cairo_fill(cr);
}

// Without wrapping, and shrunk towards `fit_pt` by no more than a share.
static ww_text_block typeset_to_fit(ww_type type, const char *text, double least_share) {
    const ww_text_block full = ww_typeset(type, text, UNLIMITED);
    if (type.fit_pt <= 0 || full.width_pt <= type.fit_pt) {
        return full;
    }
    g_array_unref(full.glyphs);
    type.size_pt *= fmax(0.99 * type.fit_pt / full.width_pt, least_share);
    return ww_typeset(type, text, UNLIMITED);
}

double ww_text_width_pt(ww_type type, const char *text) {
    const ww_text_block block = ww_typeset(type, text, UNLIMITED);
    g_array_unref(block.glyphs);
    return block.width_pt;
}

double ww_text_reach_pt(ww_type type, const char *text) {
    const ww_text_block block = ww_typeset(type, text, UNLIMITED);
    const double pt_per_unit = block.size_pt / WW_UNITS_PER_EM;
    double reach_pt = 0;
    for (guint index = 0; index < block.glyphs->len; index++) {
        const ww_glyph *glyph = &g_array_index(block.glyphs, ww_glyph, index);
        hb_glyph_extents_t ink = {0};
        if (hb_font_get_glyph_extents(glyph->font, glyph->id, &ink) && ink.height != 0) {
            const double top_pt =
                glyph->at.y - ink.y_bearing * pt_per_unit - middle_pt(&block, type.face);
            reach_pt = fmax(reach_pt, fmax(-top_pt, top_pt - ink.height * pt_per_unit));
        }
    }
    g_array_unref(block.glyphs);
    return reach_pt;
}

bool ww_fonts_cover(const char *text) {
    const ww_text_block block = ww_typeset((ww_type){WW_SERIF, .size_pt = 20}, text, UNLIMITED);
    bool covered = true;
    for (guint index = 0; index < block.glyphs->len; index++) {
        covered &= g_array_index(block.glyphs, ww_glyph, index).id != 0;
    }
    g_array_unref(block.glyphs);
    return covered;
}

void ww_draw_text(cairo_t *cr, ww_type type, ww_point anchor, const char *text) {
    const ww_text_block block = typeset_to_fit(type, text, 0.1);
    anchor.y -= middle_pt(&block, type.face);
    fill_block(cr, &block, type, anchor, text);
    g_array_unref(block.glyphs);
}

double ww_draw_paragraph(cairo_t *cr, ww_type type, ww_point anchor, const char *text) {
    const double most_height_ems = 8.1;
    const double large_pt = 30; // smaller text wraps at once
    const ww_text_block unbroken = typeset_to_fit(type, text, type.size_pt > large_pt ? 0.65 : 1);
    g_array_unref(unbroken.glyphs);
    type.size_pt = unbroken.size_pt;
    // Lines of like length look better than a full one above a lone word.
    const double lines = fmax(ceil(unbroken.width_pt / type.fit_pt), 1);
    const double even_pt = unbroken.width_pt / lines + 3 * type.size_pt;
    const ww_point room_pt = {fmin(even_pt, type.fit_pt), most_height_ems * type.size_pt};
    const ww_text_block block = ww_typeset(type, text, room_pt);
    fill_block(cr, &block, type, anchor, text);
    g_array_unref(block.glyphs);
    return block.height_pt;
}

// Cairo hands over the letter itself as the glyph, and draws in ems.
static cairo_status_t render_letter(G_GNUC_UNUSED cairo_scaled_font_t *font, unsigned long letter,
                                    cairo_t *cr, cairo_text_extents_t *extents) {
    char text[8] = {0};
    g_unichar_to_utf8((gunichar)letter, text);
    const ww_text_block block = ww_typeset((ww_type){WW_SANS, .size_pt = 1}, text, UNLIMITED);
    trace_block(cr, &block, (ww_point){0, -block.baseline_pt}, NULL, (ww_point){0, 0});
    cairo_fill(cr);
    extents->x_advance = block.width_pt;
    g_array_unref(block.glyphs);
    return CAIRO_STATUS_SUCCESS;
}

void ww_use_figures_font(cairo_t *cr, double size_pt) {
    cairo_font_face_t *face = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(face, render_letter);
    cairo_set_font_face(cr, face);
    cairo_font_face_destroy(face);
    cairo_set_font_size(cr, size_pt);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
}

ww_words ww_number_words(double value, int most_decimals) {
    const double unit = pow(10, most_decimals);
    const double size = round(fabs(value) * unit) / unit;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.10g", size);
    return ww_words_of("%s%s", value < 0 && size > 0 ? "−" : "", digits);
}

ww_words ww_unit_words(double value, int most_decimals, ww_unit unit) {
    const ww_words plain = ww_number_words(value, most_decimals);
    const char *point = strchr(plain.text, '.');
    const int decimals = point ? ww_clamp_int((int)strlen(point + 1), 0, most_decimals) : 0;
    return ww_words_of("%s %s", ww_figure(value, decimals).text, unit.symbol);
}

ww_words ww_degrees_words(double degrees, const char *positive, const char *negative) {
    const double size = fabs(degrees);
    const char *side = degrees > 0 ? positive : negative;
    return ww_words_of("%s°%s", ww_number_words(size, 4).text,
                       size < 1e-6 || size > 180 - 1e-6 ? "" : side);
}

ww_words ww_parallel_words(double lat_deg) {
    return lat_deg == 0 ? ww_words_of("the equator") : ww_degrees_words(lat_deg, "N", "S");
}
