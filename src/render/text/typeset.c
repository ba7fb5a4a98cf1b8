// From letters to placed glyphs. FriBidi orders a line, and HarfBuzz shapes each run of one font,
// script and direction. Nothing is hinted or follows the locale, so a layout is the same at every
// scale and on every system.
#include "render/text/typeset.h"

#include <fribidi.h>

enum {
    HYPHEN = '-',
    DEGREE_SIGN = 0xb0,
    SOFT_HYPHEN = 0xad,
    ELLIPSIS = 0x2026,
};

typedef struct letter {
    gunichar code;
    hb_script_t script;
    hb_font_t *font;
    FriBidiLevel level; // odd runs from right to left
    double spacing_pt;  // half goes on each side
    // Known once it is shaped. A cluster cannot be split, and its first letter has all its width.
    bool starts_cluster;
    double width_pt;
} letter;

typedef struct line {
    guint end_glyph;
    double width_pt, ascent_pt, descent_pt;
    bool right_to_left;
} line;

typedef struct typesetter {
    ww_type type;
    ww_point room_pt;
    hb_buffer_t *buffer;
    GArray *glyphs, *lines;
    FriBidiParType direction; // of the paragraph in hand
    double height_pt;         // so far
    double line_pt;           // the last line's height, as a guess at the next
} typesetter;

// Itemizing

static bool is_shared_script(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

static bool is_european(hb_script_t script) {
    return script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC;
}

// Digits, marks and punctuation go with the script before them, or else with the first.
static void find_scripts(letter *letters, int count) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (int index = 0; index < count; index++) {
        const hb_script_t own =
            hb_unicode_script(hb_unicode_funcs_get_default(), letters[index].code);
        if (!is_shared_script(own)) {
            for (int before = 0; script == HB_SCRIPT_COMMON && before < index; before++) {
                letters[before].script = own;
            }
            script = own;
        }
        letters[index].script = script;
    }
}

static bool is_attached(gunichar code) {
    return g_unichar_ismark(code) || g_unichar_type(code) == G_UNICODE_FORMAT;
}

// Of the letter at `start` with its marks, or of its whole word.
static int end_of(const letter *letters, int count, int start, bool word) {
    int end = start + 1;
    while (end < count &&
           (is_attached(letters[end].code) || (word && g_unichar_isalpha(letters[end].code) &&
                                               letters[end].script == letters[start].script))) {
        end++;
    }
    return end;
}

// Each letter takes the first font that has it and its marks. Beyond Europe, letters may join or
// change places, which they can do only within a font, so one for the whole word is tried first.
static void find_fonts(ww_face face, letter *letters, const gunichar *codes, int count) {
    hb_font_t *last = NULL;
    int word_end = 0;
    for (int start = 0, end = 0; start < count; start = end) {
        hb_font_t *font = NULL;
        if (start >= word_end && g_unichar_isalpha(codes[start]) &&
            !is_european(letters[start].script)) {
            end = word_end = end_of(letters, count, start, true);
            font = ww_font_with(face, codes + start, end - start, last);
        }
        if (!font) {
            end = end_of(letters, count, start, false);
            const bool blank = end == start + 1 && ww_is_blank(codes[start]);
            font = blank && last ? last : ww_font_with(face, codes + start, end - start, last);
        }
        font = font ? font : ww_font_with(face, codes + start, 1, last);
        last = font ? font : ww_main_font(face);
        for (int index = start; index < end; index++) {
            letters[index].font = last;
        }
    }
}

// Returns the paragraph's direction, which is that of its first letter to have one.
static FriBidiParType find_levels(letter *letters, const gunichar *codes, int count) {
    FriBidiCharType *types = g_new(FriBidiCharType, count + 1);
    FriBidiBracketType *brackets = g_new(FriBidiBracketType, count + 1);
    FriBidiLevel *levels = g_new0(FriBidiLevel, count + 1);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(codes, count, types);
    fribidi_get_bracket_types(codes, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        for (int index = 0; index < count; index++) {
            letters[index].level = levels[index];
        }
    }
    g_free(levels);
    g_free(brackets);
    g_free(types);
    return direction;
}

static double spacing_pt(ww_type type, gunichar code) {
    // The italic's degree sign runs into the digit before it and the letter after.
    return type.face == WW_ITALIC && code == DEGREE_SIGN ? 0.2 * type.size_pt : type.spacing_pt;
}

// Shaping

static bool share_a_run(const letter *one, const letter *other) {
    return one->font == other->font && one->script == other->script && one->level == other->level &&
           one->spacing_pt == other->spacing_pt;
}

static void make_room_for(line *row, hb_font_t *font, double size_pt) {
    hb_font_extents_t extents = {0};
    hb_font_get_h_extents(font, &extents);
    row->ascent_pt = fmax(row->ascent_pt, extents.ascender * size_pt / WW_UNITS_PER_EM);
    row->descent_pt = fmax(row->descent_pt, -extents.descender * size_pt / WW_UNITS_PER_EM);
}

// Adds to the right of the line the run that the buffer holds, of which `first` is a letter.
static void shape_run(typesetter *setter, letter *letters, const letter *first, line *row) {
    // Figures are as tall as capitals, and spaced letters form no ligatures.
    static const hb_feature_t features[] = {{HB_TAG('l', 'n', 'u', 'm'), 1, 0, UINT_MAX},
                                            {HB_TAG('l', 'i', 'g', 'a'), 0, 0, UINT_MAX},
                                            {HB_TAG('c', 'l', 'i', 'g'), 0, 0, UINT_MAX}};
    hb_buffer_set_direction(setter->buffer, first->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(setter->buffer, first->script);
    hb_buffer_set_flags(setter->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_shape(first->font, setter->buffer, features, first->spacing_pt > 0 ? 3 : 1);

    unsigned count = 0;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(setter->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(setter->buffer, NULL);
    const double pt_per_unit = setter->type.size_pt / WW_UNITS_PER_EM;
    const bool leans =
        setter->type.face == WW_ITALIC && hb_style_get_value(first->font, HB_STYLE_TAG_ITALIC) == 0;
    const double slant = leans ? 0.2 : 0;
    for (unsigned index = 0; index < count; index++) {
        const unsigned cluster = shaped[index].cluster;
        const bool opens = index == 0 || shaped[index - 1].cluster != cluster;
        const bool closes = index + 1 == count || shaped[index + 1].cluster != cluster;
        const double before_pt = opens ? first->spacing_pt / 2 : 0;
        const double rise_pt = places[index].y_offset * pt_per_unit;
        const double offset_pt = places[index].x_offset * pt_per_unit + slant * rise_pt;
        const ww_glyph glyph = {first->font,
                                shaped[index].codepoint,
                                {row->width_pt + before_pt + offset_pt, -rise_pt},
                                slant};
        g_array_append_val(setter->glyphs, glyph);
        const double width_pt = before_pt + places[index].x_advance * pt_per_unit +
                                (closes ? first->spacing_pt / 2 : 0);
        row->width_pt += width_pt;
        letters[cluster].width_pt += width_pt;
        letters[cluster].starts_cluster = true;
    }
    make_room_for(row, first->font, setter->type.size_pt);
}

// Adds the glyphs, placed from the left end of the baseline, and measures the letters.
static line shape_line(typesetter *setter, letter *letters, int count) {
    line row = {.right_to_left = FRIBIDI_IS_RTL(setter->direction)};
    gunichar *codes = g_new(gunichar, count + 1);
    FriBidiCharType *types = g_new(FriBidiCharType, count + 1);
    FriBidiLevel *levels = g_new(FriBidiLevel, count + 1);
    FriBidiStrIndex *order = g_new(FriBidiStrIndex, count + 1); // from left to right
    for (int index = 0; index < count; index++) {
        codes[index] = letters[index].code;
        types[index] = fribidi_get_bidi_type(codes[index]);
        levels[index] = letters[index].level;
        order[index] = index;
        letters[index].starts_cluster = false;
        letters[index].width_pt = 0;
    }
    if (count > 0 &&
        fribidi_reorder_line(0, types, count, 0, setter->direction, levels, NULL, order)) {
        row.width_pt = -letters[order[0]].spacing_pt / 2; // a line's ends are not spaced
        for (int left = 0, right = 0; left < count; left = ++right) {
            const letter *first = &letters[order[left]];
            const int step = first->level % 2 ? -1 : 1;
            while (right + 1 < count && order[right + 1] == order[right] + step &&
                   share_a_run(first, &letters[order[right + 1]])) {
                right++;
            }
            hb_buffer_clear_contents(setter->buffer);
            hb_buffer_add_utf32(setter->buffer, codes, count,
                                (unsigned)MIN(order[left], order[right]), right - left + 1);
            shape_run(setter, letters, first, &row);
        }
        row.width_pt -= letters[order[count - 1]].spacing_pt / 2;
    } else {
        make_room_for(&row, ww_main_font(setter->type.face), setter->type.size_pt);
    }
    g_free(order);
    g_free(levels);
    g_free(types);
    g_free(codes);
    row.end_glyph = setter->glyphs->len;
    return row;
}

// Wrapping

static bool is_space(gunichar code) {
    return g_unichar_isspace(code) &&
           g_unichar_break_type(code) != G_UNICODE_BREAK_NON_BREAKING_GLUE;
}

static bool is_ideograph(GUnicodeBreakType type) {
    return type == G_UNICODE_BREAK_IDEOGRAPHIC || type == G_UNICODE_BREAK_HANGUL_LV_SYLLABLE ||
           type == G_UNICODE_BREAK_HANGUL_LVT_SYLLABLE;
}

// The main rules of Unicode's line breaking (UAX #14). Thai and its neighbours would need a
// dictionary, so they break at spaces, or anywhere in a phrase that is longer than a line.
static bool may_break_between(gunichar first, gunichar second) {
    const GUnicodeBreakType before = g_unichar_break_type(first);
    const GUnicodeBreakType after = g_unichar_break_type(second);
    switch (after) {
    case G_UNICODE_BREAK_SPACE:
    case G_UNICODE_BREAK_WORD_JOINER:
    case G_UNICODE_BREAK_CLOSE_PUNCTUATION:
    case G_UNICODE_BREAK_CLOSE_PARANTHESIS:
    case G_UNICODE_BREAK_EXCLAMATION:
    case G_UNICODE_BREAK_INFIX_SEPARATOR:
    case G_UNICODE_BREAK_SYMBOL:
        return false;
    case G_UNICODE_BREAK_NON_BREAKING_GLUE:
    case G_UNICODE_BREAK_QUOTATION:
    case G_UNICODE_BREAK_AFTER:
    case G_UNICODE_BREAK_HYPHEN:
    case G_UNICODE_BREAK_NON_STARTER:
    case G_UNICODE_BREAK_CONDITIONAL_JAPANESE_STARTER:
    case G_UNICODE_BREAK_INSEPARABLE:
    case G_UNICODE_BREAK_POSTFIX:
        return before == G_UNICODE_BREAK_SPACE;
    default:
        break;
    }
    switch (before) {
    case G_UNICODE_BREAK_SPACE:
    case G_UNICODE_BREAK_AFTER:
    case G_UNICODE_BREAK_BEFORE_AND_AFTER:
    case G_UNICODE_BREAK_EXCLAMATION:
        return true;
    case G_UNICODE_BREAK_HYPHEN:
    case G_UNICODE_BREAK_SYMBOL:
        return after != G_UNICODE_BREAK_NUMERIC;
    case G_UNICODE_BREAK_OPEN_PUNCTUATION:
    case G_UNICODE_BREAK_QUOTATION:
    case G_UNICODE_BREAK_NON_BREAKING_GLUE:
    case G_UNICODE_BREAK_WORD_JOINER:
    case G_UNICODE_BREAK_PREFIX:
        return false;
    default:
        return before == G_UNICODE_BREAK_ZERO_WIDTH_SPACE || is_ideograph(before) ||
               is_ideograph(after) || (g_unichar_iswide(first) && g_unichar_iswide(second));
    }
}

// How many letters fit, in whole clusters and at least one. Spaces may hang over the end.
static int fitting_letters(const letter *letters, int count, double room_pt) {
    double width_pt = 0;
    for (int index = 0; index < count; index++) {
        width_pt += letters[index].width_pt;
        if (index > 0 && width_pt > room_pt && letters[index].starts_cluster &&
            !is_space(letters[index].code)) {
            return index;
        }
    }
    return count;
}

// A hyphen or an ellipsis, to follow a letter.
static letter ending(typesetter *setter, gunichar code, const letter *last) {
    letter mark = {code, last->script, ww_main_font(setter->type.face), last->level,
                   .spacing_pt = last->spacing_pt};
    const guint glyph_count = setter->glyphs->len;
    shape_line(setter, &mark, 1);
    g_array_set_size(setter->glyphs, glyph_count);
    return mark;
}

// Returns where the next line starts. Sets `mark` if this one must end in one.
static int break_line(typesetter *setter, const letter *letters, int count, bool is_last,
                      letter *mark) {
    const double room_pt = setter->room_pt.x;
    const int fitting = fitting_letters(letters, count, room_pt);
    if (fitting == count) {
        return count;
    }
    for (int next = fitting; !is_last && next > 0; next--) {
        const gunichar last = letters[next - 1].code;
        if (letters[next].starts_cluster && may_break_between(last, letters[next].code)) {
            *mark = last == SOFT_HYPHEN ? ending(setter, HYPHEN, &letters[next - 1]) : *mark;
            return next;
        }
    }
    const letter *last = &letters[fitting - 1];
    if (is_last || (is_european(last->script) && g_unichar_isalpha(last->code))) {
        *mark = ending(setter, is_last ? ELLIPSIS : HYPHEN, last);
    }
    return fitting_letters(letters, fitting, room_pt - mark->width_pt);
}

static void add_line(typesetter *setter, line row) {
    g_array_append_val(setter->lines, row);
    setter->line_pt = row.ascent_pt + row.descent_pt;
    setter->height_pt += setter->line_pt;
}

static bool has_room_for(const typesetter *setter, int lines) {
    return setter->room_pt.x <= 0 ||
           setter->height_pt + lines * setter->line_pt <= setter->room_pt.y;
}

// The letters have been measured, and have one to spare at the end.
static void wrap(typesetter *setter, letter *letters, int count, bool more_follows) {
    for (bool is_last = false; count > 0 && !is_last;) {
        is_last = !has_room_for(setter, 2);
        letter mark = {0};
        int next = break_line(setter, letters, count, is_last, &mark);
        if (is_last && more_follows && !mark.code) {
            mark = ending(setter, ELLIPSIS, &letters[count - 1]);
            next = fitting_letters(letters, count, setter->room_pt.x - mark.width_pt);
        }
        int end = next;
        while (end > 0 && is_space(letters[end - 1].code)) {
            end--;
        }
        const letter hidden = letters[end];
        letters[end] = mark;
        add_line(setter, shape_line(setter, letters, end + (mark.code != 0)));
        letters[end] = hidden;
        letters += next;
        count -= next;
    }
}

static void set_paragraph(typesetter *setter, const gunichar *codes, int count, bool more_follows) {
    letter *letters = g_new0(letter, count + 1);
    for (int index = 0; index < count; index++) {
        letters[index].code = codes[index];
        letters[index].spacing_pt = spacing_pt(setter->type, codes[index]);
    }
    find_scripts(letters, count);
    find_fonts(setter->type.face, letters, codes, count);
    setter->direction = find_levels(letters, codes, count);

    const guint glyph_count = setter->glyphs->len;
    const line whole = shape_line(setter, letters, count);
    const bool too_wide = setter->room_pt.x > 0 && whole.width_pt > setter->room_pt.x;
    if (too_wide || (count > 0 && more_follows && !has_room_for(setter, 2))) {
        g_array_set_size(setter->glyphs, glyph_count);
        wrap(setter, letters, count, more_follows);
    } else {
        add_line(setter, whole);
    }
    g_free(letters);
}

// Moves each line's glyphs to its place in the block.
static ww_text_block stack_lines(const typesetter *setter) {
    const line *lines = &g_array_index(setter->lines, line, 0);
    ww_text_block block = {setter->glyphs, setter->type.size_pt, .baseline_pt = lines[0].ascent_pt};
    for (guint index = 0; index < setter->lines->len; index++) {
        block.width_pt = fmax(block.width_pt, lines[index].width_pt);
    }
    guint glyph = 0;
    for (const line *row = lines; row < lines + setter->lines->len; row++) {
        const double share = (int)setter->type.align / 2.0;
        const double indent_pt =
            (block.width_pt - row->width_pt) * (row->right_to_left ? 1 - share : share);
        for (; glyph < row->end_glyph; glyph++) {
            ww_point *at = &g_array_index(block.glyphs, ww_glyph, glyph).at;
            *at = (ww_point){at->x + indent_pt, at->y + block.height_pt + row->ascent_pt};
        }
        block.height_pt += row->ascent_pt + row->descent_pt;
    }
    return block;
}

ww_text_block ww_typeset(ww_type type, const char *text, ww_point room_pt) {
    g_autofree char *printable = ww_printable_text(text);
    glong count = 0;
    g_autofree gunichar *codes = g_utf8_to_ucs4_fast(printable, -1, &count);
    line empty = {0};
    make_room_for(&empty, ww_main_font(type.face), type.size_pt);
    typesetter setter = {type,
                         room_pt,
                         hb_buffer_create(),
                         g_array_new(FALSE, FALSE, sizeof(ww_glyph)),
                         g_array_new(FALSE, FALSE, sizeof(line)),
                         .line_pt = empty.ascent_pt + empty.descent_pt};
    int start = 0;
    for (bool more = true; more;) {
        int end = start;
        while (end < count && g_unichar_break_type(codes[end]) != G_UNICODE_BREAK_LINE_FEED &&
               g_unichar_break_type(codes[end]) != G_UNICODE_BREAK_MANDATORY) {
            end++;
        }
        set_paragraph(&setter, codes + start, end - start, end + 1 < count);
        more = end < count && has_room_for(&setter, 1);
        start = end + 1;
    }
    const ww_text_block block = stack_lines(&setter);
    g_array_unref(setter.lines);
    hb_buffer_destroy(setter.buffer);
    return block;
}
