// Keeps the words that are drawn, and gives them to a PDF.
#include "render/text/transcript.h"

#include <fribidi.h>
#include <string.h>

static const cairo_user_data_key_t TRANSCRIPT_KEY;

static void clear_line(void *line) {
    g_free(((ww_written_line *)line)->text);
}

static void free_lines(void *lines) {
    g_array_unref(lines);
}

void ww_begin_transcript(cairo_t *cr) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(ww_written_line));
    g_array_set_clear_func(lines, clear_line);
    if (cairo_set_user_data(cr, &TRANSCRIPT_KEY, lines, free_lines) != CAIRO_STATUS_SUCCESS) {
        free_lines(lines);
    }
}

GArray *ww_transcript_of(cairo_t *cr) {
    return cairo_get_user_data(cr, &TRANSCRIPT_KEY);
}

void ww_transcribe(cairo_t *cr, const char *text, ww_point middle, double width_pt,
                   double size_pt) {
    GArray *lines = ww_transcript_of(cr);
    if (!lines || width_pt <= 0) {
        return;
    }
    ww_point along = {1, 0};
    cairo_user_to_device(cr, &middle.x, &middle.y);
    cairo_user_to_device_distance(cr, &along.x, &along.y);
    const double px_per_pt = hypot(along.x, along.y);
    const ww_written_line line = {g_strdelimit(ww_printable_text(text), "\n", ' '), middle,
                                  atan2(along.y, along.x), width_pt * px_per_pt,
                                  size_pt * px_per_pt};
    g_array_append_val(lines, line);
}

void ww_copy_transcript(cairo_t *to, cairo_t *from, ww_point offset_px) {
    GArray *lines = ww_transcript_of(to);
    const GArray *added = ww_transcript_of(from);
    for (guint index = 0; lines && added && index < added->len; index++) {
        ww_written_line line = g_array_index(added, ww_written_line, index);
        line.text = g_strdup(line.text);
        line.middle = (ww_point){line.middle.x + offset_px.x, line.middle.y + offset_px.y};
        g_array_append_val(lines, line);
    }
}

// PDF

static const double ADVANCE_EMS = 0.5;

// Cairo would drop a glyph that had no extents.
static cairo_status_t render_blank(G_GNUC_UNUSED cairo_scaled_font_t *font,
                                   G_GNUC_UNUSED unsigned long letter, G_GNUC_UNUSED cairo_t *cr,
                                   cairo_text_extents_t *extents) {
    *extents = (cairo_text_extents_t){0, -0.8, ADVANCE_EMS, 1, ADVANCE_EMS, 0};
    return CAIRO_STATUS_SUCCESS;
}

// A PDF has its letters from left to right, and its reader puts Arabic or Hebrew back in order.
static void reorder_visually(gunichar *letters, int count) {
    FriBidiCharType *types = g_new(FriBidiCharType, count);
    FriBidiLevel *levels = g_new(FriBidiLevel, count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(letters, count, types);
    if (fribidi_get_par_embedding_levels_ex(types, NULL, count, &direction, levels)) {
        G_GNUC_UNUSED const FriBidiLevel deepest =
            fribidi_reorder_line(0, types, count, 0, direction, levels, letters, NULL);
    }
    g_free(levels);
    g_free(types);
}

// Each letter is its own glyph. Readers such as Poppler break a slanting line into single letters,
// and read an upright one backwards, so each is turned level about its middle.
static void show_line(cairo_t *page, const ww_written_line *line) {
    glong length = 0;
    g_autofree gunichar *letters = g_utf8_to_ucs4_fast(line->text, -1, &length);
    const int count = (int)length;
    reorder_visually(letters, count);
    g_autofree char *text = g_ucs4_to_utf8(letters, count, NULL, NULL, NULL);
    cairo_glyph_t *glyphs = g_new(cairo_glyph_t, count);
    cairo_text_cluster_t *clusters = g_new(cairo_text_cluster_t, count);
    const double step_px = line->width_px * fmax(cos(line->turn_rad), 0.6) / count;
    for (int i = 0; i < count; i++) {
        glyphs[i] = (cairo_glyph_t){letters[i], (i - count / 2.0) * step_px,
                                    WW_BASELINE_DROP * line->size_px};
        clusters[i] = (cairo_text_cluster_t){g_unichar_to_utf8(letters[i], NULL), 1};
    }
    cairo_save(page);
    cairo_translate(page, line->middle.x, line->middle.y);
    cairo_set_font_matrix(page, &(cairo_matrix_t){step_px / ADVANCE_EMS, .yy = line->size_px});
    cairo_show_text_glyphs(page, text, (int)strlen(text), glyphs, count, clusters, count, 0);
    cairo_restore(page);
    g_free(clusters);
    g_free(glyphs);
}

// Cairo refuses Unicode's noncharacters, which would fail the whole page.
static bool has_noncharacter(const char *text) {
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if ((letter >= 0xfdd0 && letter <= 0xfdef) || (letter & 0xfffe) == 0xfffe) {
            return true;
        }
    }
    return false;
}

void ww_show_transcript(cairo_t *page, const GArray *lines) {
    cairo_font_face_t *face = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(face, render_blank);
    cairo_save(page);
    cairo_set_font_face(page, face);
    cairo_set_source_rgb(page, 0, 0, 0);
    for (guint index = 0; lines && index < lines->len; index++) {
        const ww_written_line *line = &g_array_index(lines, ww_written_line, index);
        if (!has_noncharacter(line->text)) {
            show_line(page, line);
        }
    }
    cairo_restore(page);
    cairo_font_face_destroy(face);
}
