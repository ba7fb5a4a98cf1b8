// One drawing of the map's own area: its surface, the terrain under it, and how far it has got.
// What the colours mean is left to the layers, and the margins to the sheet.
#ifndef WW_RENDER_PANEL_H
#define WW_RENDER_PANEL_H

#include "climate/climate.h"
#include "render/landscape/landscape.h"

typedef struct ww_panel {
    const ww_scene *scene;
    ww_frame frame;
    const ww_landscape *landscape; // NULL for an overlay, which is flat and has no coastline
    int month;                     // 1 to 12, or WW_WHOLE_YEAR
    cairo_t *cr;                   // draws on the panel's pixels, in points
    ww_arena arena;                // a layer that finds it failed just returns
    bool cancelled;                // likewise
    int parts_before, parts_after; // of the sheet, for progress
    bool keeps_vectors;            // for SVG and PDF; see ww_panel_begin()
    bool lies_over;                // another picture, which has the globe's own shading
    bool bold_relief;              // under a field's tint, where the mountains are the subject
    ww_wind_kind wind;             // that brings the rain and the biomes which are shown
    const ww_weather *weather;     // on the day to show; NULL for that of the options
    const ww_grid *claimed;        // 1 where names or lines will be drawn on top; may be NULL
    const ww_grid *lettered;       // finer, and above 0 only under names; likewise
} ww_panel;

// Whether a symbol at a point of the frame would lie under a name. The grid may be NULL.
static inline bool ww_is_lettered(const ww_grid *lettered, const ww_frame *frame, ww_point at) {
    return lettered && ww_grid_value(lettered, (int)(at.x / frame->width_pt * lettered->width),
                                     (int)(at.y / frame->height_pt * lettered->height)) > 0;
}

// Gives pixels to a panel whose first four fields are set. Finish it even if drawing fails.
//
// The finished picture measures in pixels, and is clear outside the map's outline. With
// `keeps_vectors` it is a recording surface: what ww_paint() colours is one image in it, and all
// else, with the coast, stays paths. Paint it as you would the image, onto an SVG, a PDF or another
// recording.
ww_status ww_panel_begin(ww_panel *panel, ww_error *error);
ww_status ww_panel_finish(ww_panel *panel, cairo_surface_t **picture, ww_error *error);

// A blank panel to lay over another. False if it cannot be had. The one beneath hears of that, and
// at the end of any other failure.
bool ww_panel_begin_over(ww_panel *beneath, ww_panel *over);
void ww_panel_end_over(ww_panel *beneath, ww_panel *over);

static inline bool ww_is_overlay(const ww_panel *panel) {
    return !panel->landscape;
}

static inline ww_colour ww_panel_biome_colour(const ww_panel *panel, ww_biome biome) {
    return ww_rgb(ww_chosen_biome_rgb(&panel->scene->model->colours, biome));
}

static inline ww_units ww_panel_units(const ww_panel *panel) {
    return panel->scene->params.units;
}

static inline ww_unit ww_panel_unit(const ww_panel *panel, ww_quantity quantity) {
    return ww_unit_of(ww_panel_units(panel), quantity);
}

// That of month 1 to 12, or the mean of all twelve.
static inline float ww_month_value(const ww_months *months, int month) {
    return month == WW_WHOLE_YEAR ? ww_months_mean(months) : months->in[month - 1];
}

static inline float ww_panel_month_value(const ww_panel *panel, const ww_months *months) {
    return ww_month_value(months, panel->month);
}

// Tells the world's watcher how far this panel has got. False from the moment it is cancelled.
bool ww_panel_report(ww_panel *panel, const char *step, double share_done);

// The status of a panel on which some call has returned false.
ww_status ww_panel_failure(const ww_panel *panel, ww_error *error);

// Creates the weather if it is NULL, and takes it to the day. False if the panel has failed.
bool ww_panel_reach_day(ww_panel *panel, ww_weather **weather, int day);

typedef void ww_row_job(void *context, int row);

// Does the job for each row of pixels, on many threads, with reports. False if it is cancelled.
bool ww_panel_each_row(ww_panel *panel, const char *step, ww_row_job *job, void *context);

// The loop that colours a panel's pixels. A shader gives the tints of land and sea, and this adds
// the light, the lakes and the coast.

// The places of the pixels that have a share, and which pixel each one is.
void ww_list_places(const ww_frame *frame, const ww_pixel_span *span, ww_parallel *places,
                    int pixels[WW_RUN_PX]);

typedef struct ww_shader {
    // Finds `tints` zeroed, and need not set the pixels that have no share.
    void (*tint)(const ww_panel *panel, const void *context, const ww_pixel_span *span,
                 ww_tints *tints);
    const void *context;
    float land_shading, floor_shading; // 0 for none, 1 for the strongest
    float coast_opacity;
    bool fills_lakes; // with their own colour, over the tint; an overlay never does
} ww_shader;

typedef struct ww_painted {
    ww_span land, sea, all; // low exceeds high where there was no such pixel
} ww_painted;

// Colours a panel that is still blank. The shader is called from many threads.
ww_painted ww_paint(ww_panel *panel, const ww_shader *shader);

// Inks the path as a coast, and uses it up.
void ww_stroke_coast(cairo_t *cr, float opacity);

// Any smooth number on a panel: sampled once on a grid, then shown as a tint and as fine lines.

// Called from many threads.
typedef float ww_field_reader(const ww_panel *panel, const void *context, ww_lat_lon place);

// Does nothing to a grid whose arena has failed.
void ww_fill_grid(ww_grid *values, const ww_panel *panel, ww_field_reader *read,
                  const void *context);

// At the height that the panel's landscape shows.
ww_climate ww_panel_climate_at(const ww_panel *panel, ww_lat_lon place);

typedef enum ww_tinted {
    WW_TINT_ALL,
    WW_TINT_LAND, // the sea is plain, or clear in an overlay
    WW_TINT_SEA,  // the other way round
} ww_tinted;

// Returns the range of the values that it has shown.
ww_span ww_paint_field(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                       ww_tinted where);

typedef struct ww_contour_style {
    float opacity;
    double width_pt;
    int fewest_points; // of a line, since small rings are only clutter
} ww_contour_style;

// A faint line at each of the scale's numbers within `shown`, so that a smooth tint can be read.
void ww_draw_field_lines(ww_panel *panel, const ww_grid *values, const ww_scale *scale,
                         ww_span shown, ww_contour_style pen);

#endif
