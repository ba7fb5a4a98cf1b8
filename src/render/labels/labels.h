// Lettering on a map that keeps clear of what is there already: place names, the user's tracks, and
// what voyages are annotated with.
#ifndef WW_RENDER_LABELS_H
#define WW_RENDER_LABELS_H

#include "render/styles/styles.h"

// Keeps labels apart. Each user proposes positions in its own way, and the placer remembers the
// room that has been taken.

// A box turned about its centre.
typedef struct ww_footprint {
    ww_point centre;
    ww_point along; // of length 1
    double half_width_pt, half_height_pt;
    double radius_pt; // two footprints that have one meet as discs
} ww_footprint;

static inline ww_footprint ww_square_footprint(ww_point centre, double half_side_pt) {
    return (ww_footprint){centre, {1, 0}, half_side_pt, .half_height_pt = half_side_pt};
}

bool ww_footprints_overlap(const ww_footprint *one, const ww_footprint *other);

// The unit vector along a direction of any length, or against it, on which text is upright.
ww_point ww_upright(ww_point direction);

// The centre of a level footprint that stands `gap_pt` from a point, toward the unit vector `out`.
ww_point ww_centre_beside(const ww_footprint *box, ww_point point, ww_point out, double gap_pt);

// Saves the context, and puts its origin and its x axis on the footprint's.
void ww_enter_footprint(cairo_t *cr, const ww_footprint *box);

// One that is full, zeroed or from a failed arena places nothing.
typedef struct ww_placer {
    ww_footprint *taken;
    int count, capacity;
} ww_placer;

ww_placer ww_placer_new(ww_arena *arena, int capacity);
bool ww_placer_is_clear(const ww_placer *placer, const ww_footprint *box);

// The first takes the room whatever is there, and the second only if it is clear.
bool ww_placer_take(ww_placer *placer, ww_footprint box);
bool ww_placer_try(ww_placer *placer, ww_footprint box);

// The user's place names, set on a map so that none touches another.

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
    double angle_deg; // anticlockwise; at 0, the name of a river or a range bends along it
    // One of more than a map can show. These claim room after the rest and in their own order, keep
    // further apart, and are left out without a word.
    bool is_optional;
} ww_place_name;

typedef struct ww_place_names {
    ww_place_name *all;
    int count;
    int off_map_count; // these follow the others
} ww_place_names;

typedef enum ww_name_status {
    WW_NAME_UNSEEN, // its place is not on the picture
    WW_NAME_CROWDED_OUT,
    WW_NAME_PLACED,
} ww_name_status;

typedef struct ww_placed_name {
    ww_name_status status;
    ww_point point;
    ww_footprint marker, text; // a name that has no marker has one of no size
    double shrink;             // of the type, to find room
    double reach_pt;           // of its letters, either side of their line
    ww_bend bend;              // of that line, about the centre of `text`
} ww_placed_name;

// One for each name, from the arena; NULL if that fails. `taken` gets the room
// of those that are placed.
ww_placed_name *ww_arrange_names(const ww_panel *panel, const ww_place_names *names,
                                 ww_arena *arena, ww_placer *taken);

// Fills the room that the placed names and their markers need to be read in.
void ww_fill_rooms_of_names(cairo_t *cr, const ww_placed_name *set, int count);

// The index of the placed name that covers a point, or else of any whose place is near; or -1.
int ww_name_at_point(const ww_placed_name *set, int count, ww_point point);

// Draws from the panel's top left corner, and adds a key for each kind of marker.
void ww_draw_names(cairo_t *cr, const ww_theme *theme, const ww_place_names *names,
                   const ww_placed_name *set, ww_legend *legend);

// A chart is what passages, reaches and the user's tracks are drawn and lettered on.

typedef struct ww_chart {
    ww_style style;
    cairo_t *cr; // draws in the frame's points, and has the style's inks
    const ww_frame *frame;
    ww_placer placer;
    ww_placer names; // the place names that will be set over it; may be zeroed
} ww_chart;

ww_chart ww_chart_on(cairo_t *cr, const ww_frame *frame, ww_style style, ww_arena *arena);

// A rim keeps a line or a dot clear on any ground. Lines that cross need all their rims stroked
// first.
void ww_use_pen(cairo_t *cr, ww_colour colour, double width_pt, bool for_rim);
void ww_stroke_rimmed(cairo_t *cr, ww_colour colour, double width_pt);
void ww_draw_rimmed_dot(cairo_t *cr, ww_point at, double radius_pt, ww_colour colour);

// Keeps later lettering off a square, while the chart has room to remember it.
void ww_chart_take(ww_chart *chart, ww_point centre, double radius_pt);

ww_type ww_chart_type(const ww_chart *chart, ww_face face, double size_pt, uint32_t rgb);

// Each sets the text if it finds room, and says whether it did. The first centres it on the point,
// upright along a direction of any length. The second sets it level, `gap_pt` from the point, as
// nearly as it can towards `side` or its opposite.
bool ww_label_along(ww_chart *chart, ww_type type, const char *text, ww_point centre,
                    ww_point along);
bool ww_label_beside(ww_chart *chart, ww_type type, const char *text, ww_point point, ww_point side,
                     double gap_pt);

// A ship's place: where it starts, or else where it arrives.
void ww_draw_port(cairo_t *cr, ww_point at, bool is_start, ww_colour colour);
ww_symbol_drawer ww_draw_port_key; // `what` is whether it is the start

#define WW_PORT_RADIUS_PT 9.0

// The user's own lines and points, drawn over a map.

enum {
    WW_STYLES_OWN_INK = -1
};

// A line, or a point if it has one place.
typedef struct ww_track {
    ww_lat_lon *places; // longitudes run on without a jump
    int count;
    const char *name; // one printable line, or NULL; the parts of one feature share the pointer
    int rgb;          // or WW_STYLES_OWN_INK
    float opacity;
    double width_pt; // of the line or the dot
} ww_track;

typedef struct ww_tracks {
    ww_track *all;
    int count;
} ww_tracks;

// Names come apart, so that all lines can lie under them. One that finds no room is left out.
void ww_draw_tracks(ww_chart *chart, const ww_tracks *tracks);
void ww_name_tracks(ww_chart *chart, const ww_tracks *tracks);

// Whether the picture shows any of them.
bool ww_frame_shows_tracks(const ww_frame *frame, const ww_tracks *tracks);

#endif
