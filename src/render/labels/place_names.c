// How each kind of name looks. Where it goes is left to name_room.c.
#include "render/labels/place_names.h"

#include <glib.h>

typedef struct lettering {
    ww_face face;
    bool capitals, water;
    double size_pt;
    double spacing;   // between letters, as a share of the size
    double marker_pt; // radius
    const char *key;
} lettering;

static const lettering LETTERINGS[WW_NAME_KINDS] = {
    [WW_NAME_CAPITAL] = {WW_SERIF, .size_pt = 23, .spacing = 0.05, .capitals = true,
                         .marker_pt = 7.5, .key = "capital"},
    [WW_NAME_CITY] = {WW_SERIF, .size_pt = 24, .marker_pt = 5.5, .key = "city"},
    [WW_NAME_TOWN] = {WW_SERIF, .size_pt = 20, .marker_pt = 3.8, .key = "town"},
    [WW_NAME_VILLAGE] = {WW_SERIF, .size_pt = 17, .marker_pt = 2.8, .key = "village"},
    [WW_NAME_SITE] = {WW_ITALIC, .size_pt = 19, .marker_pt = 4.5, .key = "landmark"},
    [WW_NAME_PEAK] = {WW_ITALIC, .size_pt = 19, .marker_pt = 6, .key = "peak"},
    [WW_NAME_REGION] = {WW_SERIF, .size_pt = 30, .spacing = 0.36, .capitals = true},
    [WW_NAME_MOUNTAINS] = {WW_ITALIC, .size_pt = 21, .spacing = 0.24, .capitals = true},
    [WW_NAME_LANDSCAPE] = {WW_ITALIC, .size_pt = 25, .spacing = 0.1},
    [WW_NAME_OCEAN] = {WW_ITALIC, .size_pt = 30, .spacing = 0.36, .capitals = true, .water = true},
    [WW_NAME_SEA] = {WW_ITALIC, .size_pt = 29, .spacing = 0.14, .water = true},
    [WW_NAME_LAKE] = {WW_ITALIC, .size_pt = 21, .spacing = 0.03, .water = true},
    [WW_NAME_RIVER] = {WW_ITALIC, .size_pt = 20, .spacing = 0.06, .water = true},
};

// Spacing would break a script whose letters join.
static bool may_be_spaced(const char *text) {
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        switch (g_unichar_get_script(g_utf8_get_char(at))) {
        case G_UNICODE_SCRIPT_COMMON:
        case G_UNICODE_SCRIPT_INHERITED:
        case G_UNICODE_SCRIPT_LATIN:
        case G_UNICODE_SCRIPT_GREEK:
        case G_UNICODE_SCRIPT_CYRILLIC:
        case G_UNICODE_SCRIPT_HAN:
        case G_UNICODE_SCRIPT_HIRAGANA:
        case G_UNICODE_SCRIPT_KATAKANA:
        case G_UNICODE_SCRIPT_HANGUL:
            break;
        default:
            return false;
        }
    }
    return true;
}

// Letter by letter, since g_utf8_strup() follows the locale.
static char *words_of(const ww_place_name *name) {
    g_autofree char *printable = g_strdelimit(ww_printable_text(name->text), "\n", ' ');
    GString *words = g_string_new("");
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(words, LETTERINGS[name->kind].capitals ? g_unichar_toupper(letter)
                                                                       : letter);
    }
    return g_string_free(words, FALSE);
}

static ww_type type_of(const ww_place_name *name, const char *words) {
    const lettering *letters = &LETTERINGS[name->kind];
    const double size_pt = letters->size_pt * name->size;
    return (ww_type){letters->face, size_pt, .align = WW_CENTRE,
                     .spacing_pt = may_be_spaced(words) ? letters->spacing * size_pt : 0};
}

ww_point ww_name_size_pt(const ww_place_name *name) {
    g_autofree char *words = words_of(name);
    const ww_type type = type_of(name, words);
    return (ww_point){ww_text_width_pt(type, words), ww_text_reach_pt(type, words) * 2};
}

double ww_marker_radius_pt(const ww_place_name *name) {
    return LETTERINGS[name->kind].marker_pt * sqrt(name->size);
}

// A regular polygon with a corner at the top, or a star if `dent` is below 1.
static void trace_polygon(cairo_t *cr, double radius_pt, int corners, double dent) {
    for (int corner = 0; corner < corners; corner++) {
        const double turn_rad = 2 * WW_PI * corner / corners;
        const double reach_pt = radius_pt * (corner % 2 ? dent : 1);
        cairo_line_to(cr, reach_pt * sin(turn_rad), -reach_pt * cos(turn_rad));
    }
    cairo_close_path(cr);
}

static void draw_marker(cairo_t *cr, ww_name_kind kind, ww_point at, double radius_pt) {
    const ww_inks inks = ww_inks_of(cr);
    const bool hollow = kind == WW_NAME_CAPITAL || kind == WW_NAME_CITY || kind == WW_NAME_VILLAGE;
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_new_path(cr);
    if (kind == WW_NAME_PEAK || kind == WW_NAME_SITE) {
        trace_polygon(cr, radius_pt, kind == WW_NAME_PEAK ? 3 : 4, 1);
    } else {
        cairo_arc(cr, 0, 0, radius_pt, 0, 2 * WW_PI);
    }
    ww_stroke_rim(cr, 4);
    ww_dip(cr, hollow ? inks.paper : inks.ink, 1);
    cairo_fill_preserve(cr);
    ww_stroke_rgb(cr, inks.ink, 1, 1.3);
    if (kind == WW_NAME_CAPITAL) {
        trace_polygon(cr, 0.9 * radius_pt, 10, 0.42);
    } else if (kind == WW_NAME_CITY) {
        cairo_arc(cr, 0, 0, radius_pt / 2, 0, 2 * WW_PI);
    }
    cairo_fill(cr);
    cairo_restore(cr);
}

static void draw_key(cairo_t *cr, ww_box box, int kind, ww_colour colour) {
    (void)colour;
    draw_marker(cr, kind, ww_box_middle(box), LETTERINGS[kind].marker_pt);
}

static void draw_name(cairo_t *cr, const ww_look *look, const ww_place_name *name,
                      const ww_set_name *set) {
    g_autofree char *words = words_of(name);
    ww_type type = type_of(name, words);
    type.rgb = LETTERINGS[name->kind].water && look->water_ink ? look->water_ink : look->ink;
    // Open water is calm enough to need little halo.
    const bool on_open_water = name->kind == WW_NAME_OCEAN || name->kind == WW_NAME_SEA;
    // Drawn trees and peaks are as fine as the letters, and must fade from behind them.
    const double glow_pt = look->draw_paper ? 9 : 0;
    type.halo_pt = on_open_water ? 1.2 : 2.2;
    type.glow_pt = on_open_water ? glow_pt / 2 : glow_pt;
    type.weight_pt = 0.35;
    ww_enter_footprint(cr, &set->text);
    cairo_scale(cr, set->shrink, set->shrink);
    ww_draw_text(cr, type, (ww_point){0, 0}, words);
    cairo_restore(cr);
}

void ww_draw_names(cairo_t *cr, const ww_look *look, const ww_place_names *names,
                   const ww_set_name *set, ww_legend *legend) {
    bool marked[WW_NAME_KINDS] = {0};
    for (int index = 0; index < names->count; index++) {
        const ww_place_name *name = &names->all[index];
        if (set[index].fate != WW_NAME_SET) {
            continue;
        }
        draw_name(cr, look, name, &set[index]);
        if (LETTERINGS[name->kind].key) {
            draw_marker(cr, name->kind, set[index].point, ww_marker_radius_pt(name));
            marked[name->kind] = true;
        }
    }
    static const ww_name_kind keyed[] = {WW_NAME_CAPITAL, WW_NAME_CITY, WW_NAME_TOWN,
                                         WW_NAME_VILLAGE, WW_NAME_SITE, WW_NAME_PEAK};
    for (size_t index = 0; index < G_N_ELEMENTS(keyed); index++) {
        if (marked[keyed[index]]) {
            ww_legend_add_drawn(legend, draw_key, (int)keyed[index], ww_rgb(look->ink),
                                LETTERINGS[keyed[index]].key);
        }
    }
}
