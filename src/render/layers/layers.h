// The layers that a map or an overlay can show, and the parts of them that styles and sheets share.
// Each layer draws a whole panel and fills in its legend.
#ifndef WW_RENDER_LAYERS_H
#define WW_RENDER_LAYERS_H

#include "climate/rivers/rivers.h"
#include "render/legend.h"
#include "render/panel.h"

// What a layer's overlay is made of.
typedef enum ww_form {
    WW_FORM_BIOMES, // flat colours
    WW_FORM_KOPPEN, // likewise
    WW_FORM_TINT,   // pixels, which hide the land
    WW_FORM_LINES,  // paths, which it can draw on any cairo surface
    WW_FORM_SKY,    // pixels, which lie over any ground and let it show between them
} ww_form;

typedef struct ww_layer_kind {
    const char *title;
    void (*draw)(ww_panel *panel, ww_legend *legend);
    ww_form form;
    int default_month;
    const char *whole_year; // the subtitle for a year; NULL if the layer is the same in any month
    bool tints_sea;         // when it is laid over a style or artwork
    bool scales_to_speed;   // by ww_legend_top_speed()
} ww_layer_kind;

// NULL after the last.
const ww_layer_kind *ww_layer_kind_of(ww_layer layer);

// Whether the options' style stands in for their layer in an overlay, and the kind that results.
bool ww_is_styled_overlay(const ww_scene_params *params);
ww_layer_kind ww_overlay_kind(const ww_scene_params *params);

// The month that the options ask for, or else the layer's own.
int ww_month_shown(const ww_scene_params *params, ww_layer layer);

// Its title, with the month if it shows one: "Rainfall, July".
ww_words ww_layer_name(const ww_scene_params *params, ww_layer layer);

// The option `title`, or else the world's name; empty if there is neither.
const char *ww_own_title(const ww_scene *scene);

void ww_draw_biomes(ww_panel *panel, ww_legend *legend);
void ww_draw_koppen(ww_panel *panel, ww_legend *legend);
void ww_draw_wind(ww_panel *panel, ww_legend *legend);
void ww_draw_global_wind(ww_panel *panel, ww_legend *legend);
void ww_draw_pressure(ww_panel *panel, ww_legend *legend);
void ww_draw_hexes(ww_panel *panel, ww_legend *legend);
void ww_draw_rivers(ww_panel *panel, ww_legend *legend);
void ww_draw_currents(ww_panel *panel, ww_legend *legend);
void ww_draw_wind_speed(ww_panel *panel, ww_legend *legend);
void ww_draw_rain_shadow(ww_panel *panel, ww_legend *legend);
void ww_draw_clouds(ww_panel *panel, ww_legend *legend); // with no ground under them

// Biomes and Köppen classes, decided for each pixel of a panel at that pixel's own height.

typedef enum ww_scheme {
    WW_SCHEME_BIOME,
    WW_SCHEME_KOPPEN,
} ww_scheme;

typedef struct ww_classes {
    ww_scheme scheme;
    ww_colour colours[WW_KOPPEN_COUNT];
    int width, height;
    uint8_t *of_pixel; // 0 where a pixel holds no land
    bool shown[WW_KOPPEN_COUNT];
} ww_classes;

// Needs a landscape, but no pixels. Returns false when the arena fails or the panel is cancelled.
bool ww_classes_find(ww_classes *classes, ww_arena *arena, ww_panel *panel, ww_scheme scheme,
                     ww_wind_kind wind);

// Returns the range of the sea's values, for ww_legend_add_sea().
ww_span ww_paint_classes(ww_panel *panel, const ww_classes *classes);

// An overlay in which each pixel's blue is the number of its class.
void ww_paint_class_numbers(ww_panel *panel, ww_scheme scheme);

void ww_legend_add_classes(ww_legend *legend, const ww_classes *classes);

// The signs for marsh on a map of biomes.

typedef struct ww_marshes {
    bool any;
    ww_point *lone; // wetlands that are too small for a tint, in the panel's arena
    int lone_count;
} ww_marshes;

// The first comes before the classes are painted: it pales the wetlands, and takes the small ones
// out. The second comes after their keys have been added.
ww_marshes ww_prepare_marshes(ww_panel *panel, ww_classes *classes);
void ww_draw_marshes(ww_panel *panel, const ww_classes *classes, const ww_marshes *marshes,
                     ww_legend *legend);

// The sea as a backdrop to the land: depth tints, a glow along the shore, and ice.

// By depth if the file has a floor, else by a guessed shelf. The value is the known depth.
void ww_tint_water(const ww_panel *panel, const ww_pixel_span *sea, ww_tints *tints);

// The least and the most of the sea that is frozen in the panel's month or year.
typedef struct ww_ice {
    ww_grid least, most;
    ww_grid floes; // the texture of its edge; without values if there is no ice
} ww_ice;

void ww_ice_find(ww_ice *ice, ww_panel *panel);

// The value is 0 for open water, 1 under winter ice and 2 under lasting ice.
void ww_tint_icy_water(const ww_panel *panel, const ww_ice *ice, const ww_pixel_span *sea,
                       ww_tints *tints);

// Adds a key for each kind of sea, given the range of those values.
void ww_legend_add_sea(ww_legend *legend, const ww_panel *panel, ww_span seen);

// Rivers and lakes on a panel, for any layer or style.

// A stretch of a river that is in view, as a ribbon on the picture.
typedef struct ww_stream {
    ww_point *points; // downstream, and at least two
    double *widths_pt;
    int count;
    ww_river_end start, end;
    float most_m3_per_s;
    bool is_users;
    bool has_estuary;
} ww_stream;

typedef struct ww_streams {
    ww_stream *list;
    int count;
} ww_streams;

typedef struct ww_stream_style {
    double weight;        // 1 gives the atlas's widths
    double widening;      // the share of a tributary's width that is gained at each point
    double least_step_px; // closer points are left out
} ww_stream_style;

// Gives none if the arena fails.
ww_streams ww_project_rivers(ww_arena *arena, const ww_rivers *rivers, const ww_frame *frame,
                             ww_stream_style style);

// A width is scaled by tip + (1 - tip) * (distance from the end / length) ^ power.
typedef struct ww_taper {
    double length_pt, tip, power;
} ww_taper;

void ww_taper_stream(const ww_stream *stream, ww_taper taper, bool at_end);

// In the present source, less `inset_pt` along each bank.
void ww_fill_stream(cairo_t *cr, const ww_stream *stream, double gain, double inset_pt,
                    ww_span band_pt);

// Draws the rivers on `cr`, which is measured like the panel, in its present source. A `weight` of
// 1 gives the atlas's widths. Returns whether any is in view.
bool ww_fill_rivers(cairo_t *cr, ww_panel *panel, double weight);

// Adds the lakes' shores to the path of `cr`, to be filled even-odd. Those of the water mask come
// only if asked for. Returns whether any is in view.
bool ww_trace_lakes(cairo_t *cr, ww_panel *panel, bool with_given);

// The local cover over the picture: up to 1 where a forest opens, and down to -1 where trees stand
// in open country. It has no values on a map much larger than a kingdom, or if the arena fails.
ww_grid ww_find_clearings(ww_panel *panel);
void ww_tint_clearings(const ww_grid *clearings, const ww_pixel_span *land, ww_tints *tints);

// Lays lakes and rivers over a painted panel in the atlas's colours, and adds their keys.
// Pale banks part a river from dark ground, and may be clear.
void ww_add_waters(ww_panel *panel, ww_legend *legend, bool with_lake_key, ww_colour banks);

// The centres of high and low pressure, and the letters that mark them.

enum {
    WW_MOST_CENTRES = 64
};

typedef struct ww_centre {
    ww_point at_pt;
    float pressure_hpa;
    bool high;
} ww_centre;

typedef struct ww_centres {
    double radius_pt; // of the patch that each takes
    int count;
    ww_centre all[WW_MOST_CENTRES];
} ww_centres;

ww_field_reader ww_panel_pressure_hpa_at;

// In the panel's month. The caller checks whether the panel's arena has failed.
ww_grid ww_sample_pressure_hpa(ww_panel *panel);

// The grid fills the frame. Finds those whose patches lie wholly on the map and clear of each
// other.
void ww_find_centres(ww_centres *centres, const ww_frame *frame, const ww_grid *pressure_hpa,
                     double radius_pt);

void ww_draw_centres(const ww_panel *panel, const ww_centres *centres, bool numbered,
                     ww_legend *legend);

// Evenly spaced streamlines, after Jobard and Lefer (1997).

typedef struct ww_vector_field {
    ww_grid east_m_per_s, north_m_per_s;
    ww_frame frame; // which they fill; it may be zeroed if they have bounds
} ww_vector_field;

typedef struct ww_streamline {
    int first, count; // of the points, from upwind to downwind
    int seed;         // the point that it grew from
} ww_streamline;

typedef struct ww_streamlines {
    const ww_vector_field *flow;
    ww_frame frame;
    double spacing_pt;
    float calm_m_per_s;          // lines end where the wind is weaker
    const ww_terrain *at_sea_in; // if not NULL, lines keep off its land
    const ww_centres *centres;   // likewise off their letters

    int line_count, point_count;
    ww_streamline *lines;
    ww_point *points_pt;
} ww_streamlines;

// Fills in a set whose first six fields are given. If `like` is not NULL its seeds are used first,
// so that the two sets match wherever their flows do. Returns false when the arena fails.
bool ww_streamlines_trace(ww_streamlines *set, ww_arena *arena, const ww_streamlines *like);

// The marks that show a wind or a current: streamlines cut into tapered arrows or, by the option
// `wind-marks`, straight arrows in rows.

typedef struct ww_flow_style {
    float strong_m_per_s; // marks are boldest from this speed up
    float opacity;        // of the boldest, on a map
    float extra_width;    // a share of the wind's
    // The ink of a mark whose middle is at the place. NULL for the wind's.
    ww_colour (*ink)(void *context, ww_lat_lon place);
    void *context;
} ww_flow_style;

// Closer on a small panel, which would otherwise hold too few.
double ww_mark_spacing_pt(const ww_frame *frame);

// Lays out `set` in the arena, as ww_streamlines_trace() does, and draws it. If the arena fails,
// so does the panel's.
void ww_draw_flow_marks(ww_panel *panel, ww_streamlines *set, const ww_streamlines *like,
                        ww_arena *arena, const ww_flow_style *pen);

// A month's wind on a panel: sampled once, then shown as a tint for speed under its marks.

// For a whole year, the mean of the vectors. Reads only the panel's world, frame and month.
// Returns false when the arena fails.
bool ww_sample_wind(ww_vector_field *flow, ww_arena *arena, const ww_panel *panel,
                    ww_wind_kind wind);

// Turned along the coasts. Returns false when the panel's arena fails.
bool ww_sample_currents(ww_vector_field *flow, ww_panel *panel);

// What the layers of wind speed, rain shadow and currents are tinted by.
ww_field_reader ww_wind_speed_at, ww_shadow_share_at, ww_sea_warmth_k_at;

#define WW_CALM_M_PER_S 0.05F

// The top for a scale: a speed that at most a few gusty places exceed.
float ww_strong_m_per_s(const ww_grid *speeds);
float ww_flow_strong_m_per_s(ww_arena *arena, const ww_vector_field *flow);

// Returns false when the arena fails.
bool ww_flow_subtract(ww_vector_field *difference, ww_arena *arena, const ww_vector_field *from,
                      const ww_vector_field *less);

// Draws marks, as ww_draw_flow_marks() does, over their flow's speed. Returns the range of that
// speed.
ww_span ww_paint_wind(ww_panel *panel, ww_streamlines *lines, const ww_streamlines *like,
                      ww_arena *arena, const ww_scale *scale);

void ww_legend_add_speeds(ww_legend *legend, const ww_panel *panel, const ww_scale *scale,
                          ww_span shown);

// The speed of the panel's wind in dark colours and without marks, for moving particles to cross.
void ww_draw_night_wind(ww_panel *panel, ww_legend *legend);

#endif
