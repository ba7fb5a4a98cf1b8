// What a picture's colours and lines mean. Layers fill a legend in; sheets choose where it goes.
#ifndef WW_RENDER_LEGEND_H
#define WW_RENDER_LEGEND_H

#include "render/projection/projection.h"
#include "render/text/text.h"

enum {
    WW_MAX_KEYS = 64,
    WW_MAX_BARS = 2
};

typedef enum ww_symbol {
    WW_SWATCH,
    WW_THIN_LINE,
    WW_DASHED_LINE,
    WW_ARROW,
    WW_LETTER, // the key's code alone, in its colour
    WW_DRAWN,  // by the key's own function
} ww_symbol;

// Draws symbol number `what` within a box about 42 by 26 points.
typedef void ww_symbol_drawer(cairo_t *cr, ww_box box, int what, ww_colour colour);

typedef struct ww_key {
    ww_symbol symbol;
    ww_colour colour;
    const char *code; // static, or NULL
    struct {
        char text[64]; // the words are ours, and short
    } name;
    ww_symbol_drawer *draw;
    int what;
    bool at_sea; // so not shown by a layer that is laid over the land alone
} ww_key;

typedef struct ww_bar {
    ww_words caption;
    ww_scale scale; // in the unit that is read: the part that is shown
    ww_scale whole; // which that is a part of
    bool banded;    // each stop's colour holds until the next
} ww_bar;

typedef struct ww_legend {
    int key_count, bar_count;
    ww_key keys[WW_MAX_KEYS];
    ww_bar bars[WW_MAX_BARS];
    ww_words note;
    float top_m_per_s; // see ww_legend_top_speed()
} ww_legend;

ww_key *ww_legend_add_key(ww_legend *legend, ww_symbol symbol, ww_colour colour, const char *code,
                          const char *name);

// "Rain and snow", mm and " a year".
typedef struct ww_caption {
    const char *subject;
    ww_unit unit;
    const char *period; // may be NULL
} ww_caption;

void ww_legend_add_drawn(ww_legend *legend, ww_symbol_drawer *draw, int what, ww_colour colour,
                         const char *name);

// Adds the part of the scale that is shown, or nothing if the range is empty. Both are metric.
void ww_legend_add_bar(ww_legend *legend, ww_caption caption, const ww_scale *scale, ww_span shown);

// The top for a layer's scale of speeds, given the top that its own month needs. Panels that share
// a legend thus share a scale.
float ww_legend_top_speed(ww_legend *legend, float own_m_per_s);

// Adds the keys that it lacks, and lengthens its bars to hold the other's.
void ww_legend_merge(ww_legend *legend, const ww_legend *other);

// Centred in a wide space, and stacked at the left of a narrow one. Returns the height.
double ww_draw_legend(cairo_t *cr, const ww_legend *legend, ww_point corner, double width_pt);

// The line that WW_DASHED_LINE stands for, along the current path.
void ww_stroke_dashed(cairo_t *cr, ww_colour colour);

// A bar of round length, and words on where the map has that scale.

typedef struct ww_scale_bar {
    double length; // in `unit`; 0 if the map is too narrow for a bar
    double length_pt;
    int parts;
    ww_unit unit;
    ww_lat_lon true_at;
    ww_words where;
    ww_face face; // of the numbers
} ww_scale_bar;

static const double WW_SCALE_BAR_HEIGHT_PT = 66;

ww_scale_bar ww_scale_bar_of(const ww_frame *frame, const ww_scene *scene, double most_pt);

// The anchor is at the top, and at the left end or the middle.
void ww_draw_scale_bar(cairo_t *cr, const ww_scale_bar *bar, ww_point anchor, ww_align align);

#endif
