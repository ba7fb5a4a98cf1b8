// Plain text in any script and direction, filled as outlines, so that it scales evenly.
#ifndef WW_RENDER_TEXT_H
#define WW_RENDER_TEXT_H

#include "base/text.h"
#include "render/draw/draw.h"

typedef enum ww_face {
    WW_SERIF,
    WW_ITALIC,
    WW_SANS,
} ww_face;

// Where the anchor lies along the text.
typedef enum ww_align {
    WW_LEFT,
    WW_CENTRE,
    WW_RIGHT,
} ww_align;

// A line of text may follow a cubic, which lies this far below the anchor: the sum of each term
// times its power of x, in points from the anchor. A zeroed one is straight.
typedef struct ww_bend {
    double terms[4];
} ww_bend;

static inline double ww_bend_drop_pt(const ww_bend *bend, double x_pt) {
    return bend->terms[0] +
           x_pt * (bend->terms[1] + x_pt * (bend->terms[2] + x_pt * bend->terms[3]));
}

typedef struct ww_type {
    ww_face face;
    double size_pt;
    uint32_t rgb;
    ww_align align;
    double fit_pt;       // if above 0, a wider line shrinks to this
    double halo_pt;      // a rim of paper, for text on the map
    double spacing_pt;   // added between letters
    double glow_pt;      // paper that fades out to this distance, for text among drawings
    double weight_pt;    // added to the thickness of every stroke
    const ww_bend *bend; // may be NULL; only for one line
} ww_type;

// Valid UTF-8 with a space for each control character but a line feed, so that a font can show it
// and XML can hold it. Free it with g_free().
char *ww_printable_text(const char *text);

double ww_text_width_pt(ww_type type, const char *text);

// How far the ink of a line reaches above or below its anchor, whichever is more.
double ww_text_reach_pt(ww_type type, const char *text);

// Whether the fonts, built in or installed, have every letter.
bool ww_fonts_cover(const char *text);

// One line, with the middle of its capitals level with the anchor.
void ww_draw_text(cairo_t *cr, ww_type type, ww_point anchor, const char *text);

// Shrinks, then wraps, and at last cuts the text to stay within `fit_pt` and a few lines. The
// anchor is at the top. Returns the height.
double ww_draw_paragraph(cairo_t *cr, ww_type type, ww_point anchor, const char *text);

// Gives cairo's own text functions the sans. They shape nothing, but keep their glyphs, where
// setting thousands of numbers as outlines would take seconds.
void ww_use_figures_font(cairo_t *cr, double size_pt);

// With a true minus sign, and a decimal point in any locale.
ww_words ww_number_words(double value, int most_decimals);

// "2,500 km": a value that is already in the unit, with its thousands marked as in any report.
ww_words ww_unit_words(double value, int most_decimals, ww_unit unit);

// "12.5°N", and no letter at 0 or 180. The second has "the equator" for 0.
ww_words ww_degrees_words(double degrees, const char *positive, const char *negative);
ww_words ww_parallel_words(double lat_deg);

#endif
