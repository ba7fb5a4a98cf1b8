// What passes between the document and the worker. Both kinds are counted references that never
// change once shared, so any thread may hold them.
#ifndef WW_VIEWER_DOCUMENT_EDITION_H
#define WW_VIEWER_DOCUMENT_EDITION_H

#include <glib.h>

#include "viewer/document/document.h"
#include "world/core/brushwork.h"

enum {
    WW_BRUSHED_TILE_PX = 64
};

typedef struct ww_brushed_tile {
    float values[WW_BRUSHED_TILE_PX * WW_BRUSHED_TILE_PX];
} ww_brushed_tile;

// One state of the document. Editions share the tiles in which they agree, so a step of the history
// costs only what it touched, and comparing pointers finds what has changed.
typedef struct ww_edition {
    int map_number; // counts the maps that have been opened
    ww_options options;
    int columns, rows;                         // of tiles
    ww_brushed_tile **tiles[WW_BRUSHED_KINDS]; // by rows; an untouched tile is NULL
} ww_edition;

ww_edition *ww_edition_of_world(const ww_world *world, int map_number);
ww_edition *ww_edition_copy(const ww_edition *edition);

// Releases what `*holder` held, and holds `edition`, which may be NULL.
void ww_edition_hold(ww_edition **holder, ww_edition *edition);

float ww_edition_value(const ww_edition *edition, ww_brushed kind, int column, int row);

// For a copy of `parent` that has not been shared yet.
float *ww_edition_pixel(ww_edition *copy, const ww_edition *parent, ww_brushed kind, int column,
                        int row);

// The memory that it does not share with the other.
size_t ww_edition_own_bytes(const ww_edition *edition, const ww_edition *other);

// Turns the world's brushwork from that of `old`, or from anything if that is NULL, into its own.
ww_status ww_edition_brush_world(const ww_edition *edition, const ww_edition *old, ww_world *world,
                                 ww_error *error);

// The map under the brushwork, as far as brushes and sliders need it.
typedef struct ww_base_map {
    ww_terrain map;  // has only its heights
    ww_terrain view; // has no pixels
    bool in_metres;
    double lowest_sample, highest_sample, sea_level;
} ww_base_map;

// The world needs its terrain stage. NULL when out of memory.
ww_base_map *ww_base_map_of(const ww_world *world, const ww_options *options);
void ww_base_map_hold(ww_base_map **holder, ww_base_map *base);

// Carries a stroke from one place to the dab's. `before` is the edition in which it began.
typedef struct ww_stroke {
    const ww_base_map *base;
    const ww_edition *before, *parent;
    ww_edition *copy; // of `parent`; gets the change
} ww_stroke;

void ww_stroke_to(const ww_stroke *stroke, ww_lat_lon from, const ww_dab *dab);

// ---- The engine's side of the document ----

ww_document *ww_document_create(ww_edition *first, ww_base_map *base);
void ww_document_destroy(ww_document *document); // accepts NULL
ww_edition *ww_document_edition(const ww_document *document);
const ww_base_map *ww_document_base(const ww_document *document);
void ww_document_set_base(ww_document *document, ww_base_map *base);
void ww_document_mark_saved(ww_document *document, ww_edition *saved);

// Drops the present step, if it is that edition.
void ww_document_retract(ww_document *document, const ww_edition *refused);

#endif
