// The user's place names, set on a map so that none touches another.
#ifndef WW_RENDER_LABELS_PLACE_NAMES_H
#define WW_RENDER_LABELS_PLACE_NAMES_H

#include "render/labels/placer.h"
#include "render/styles/style.h"

// In the order in which they claim room.
typedef enum ww_name_kind {
    WW_NAME_CAPITAL,
    WW_NAME_CITY,
    WW_NAME_OCEAN,
    WW_NAME_REGION,
    WW_NAME_SEA,
    WW_NAME_MOUNTAINS,
    WW_NAME_TOWN,
    WW_NAME_PEAK,
    WW_NAME_LANDSCAPE, // a forest, a desert, an island
    WW_NAME_LAKE,
    WW_NAME_RIVER,
    WW_NAME_SITE,
    WW_NAME_VILLAGE,
    WW_NAME_KINDS
} ww_name_kind;

typedef struct ww_place_name {
    const char *text;
    ww_name_kind kind;
    ww_lat_lon place;
    double size;      // 1 is the usual size of its kind
    double angle_deg; // anticlockwise
} ww_place_name;

typedef struct ww_place_names {
    ww_place_name *all;
    int count;
} ww_place_names;

typedef enum ww_name_fate {
    WW_NAME_UNSEEN, // its place is not on the picture
    WW_NAME_CROWDED_OUT,
    WW_NAME_SET,
} ww_name_fate;

typedef struct ww_set_name {
    ww_name_fate fate;
    ww_point point;
    ww_footprint marker, text; // a name that has no marker has one of no size
    double shrink;             // of the type, to find room
} ww_set_name;

// One for each name, from the arena; NULL if that fails. The panel needs its landscape. `taken`
// gets the room of those that are placed.
ww_set_name *ww_arrange_names(const ww_panel *panel, const ww_place_names *names, ww_arena *arena,
                              ww_placer *taken);

// Draws from the panel's top left corner, and adds a key for each kind of marker.
void ww_draw_names(cairo_t *cr, const ww_look *look, const ww_place_names *names,
                   const ww_set_name *set, ww_legend *legend);

// The room that a name and its marker take at full size. A marker's radius may be 0.
ww_point ww_name_size_pt(const ww_place_name *name);
double ww_marker_radius_pt(const ww_place_name *name);

#endif
