// The words that were drawn on a context, and where. Letters are filled as outlines, so that they
// look the same without the fonts; an SVG or a PDF lays these unseen over them, to be searched.
#ifndef WW_RENDER_TEXT_TRANSCRIPT_H
#define WW_RENDER_TEXT_TRANSCRIPT_H

#include <glib.h>

#include "render/text/text.h"

// In the pixels of the context's surface.
typedef struct ww_written_line {
    char *text; // printable, and with no line feed
    ww_point middle;
    double turn_rad; // clockwise
    double width_px, size_px;
} ww_written_line;

// From its middle down to a line's baseline, as a share of its size.
#define WW_BASELINE_DROP 0.32

// The context keeps one from now until it is destroyed.
void ww_begin_transcript(cairo_t *cr);

// Of ww_written_line; NULL if the context keeps none. The next two then do nothing.
GArray *ww_transcript_of(cairo_t *cr);
void ww_transcribe(cairo_t *cr, const char *text, ww_point middle, double width_pt, double size_pt);
void ww_copy_transcript(cairo_t *to, cairo_t *from, ww_point offset_px);

// Shows the lines on a PDF page that measures in those pixels, in a font without ink.
void ww_show_transcript(cairo_t *page, const GArray *lines);

#endif
