// What a table hex looks like, in the hexcrawl style and on Tiled's tiles.
#ifndef WW_RENDER_HEX_SYMBOLS_H
#define WW_RENDER_HEX_SYMBOLS_H

#include "render/draw/draw.h"

// A symbol is drawn for a hex this many units from flat to flat, and leaves room in it for a number
// above and an arrow below.
#define WW_SYMBOL_HEX_UNITS 52.0

// Makes that hex's outline, about the origin, the current path.
void ww_trace_symbol_hex(cairo_t *cr, bool flat_topped);

typedef struct ww_hex_look {
    ww_biome biome;
    ww_table_landform landform;
    ww_local_cover cover; // on land, WW_LOCAL_SEA leaves the biome's plants as they usually are
} ww_hex_look;

// The cover that has a biome's own colour.
ww_local_cover ww_usual_cover(ww_biome biome);

// The biome's, tinted by any other cover. A colour that the user chose stays as it is.
ww_colour ww_hex_colour(const ww_class_colours *colours, ww_hex_look look);

// Draws about the origin, in inks that suit the hex's colour. Sea with hills or mountains gives the
// landform alone.
void ww_draw_hex_symbol(cairo_t *cr, ww_hex_look look, ww_colour ground);

// One of a biome's plants alone, for a legend.
void ww_draw_biome_emblem(cairo_t *cr, ww_biome biome, ww_colour ground);

#endif
