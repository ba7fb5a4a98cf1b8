// What the encoders share: text, the fields that can be exported, and the grid on which they are.
#ifndef WW_FORMATS_ENCODE_ENCODE_H
#define WW_FORMATS_ENCODE_ENCODE_H

#include <glib.h>

#include "formats/formats.h"
#include "grid/grid.h"

// Writing (../text.c)

// Flushes the stream, and fails if any write to it has.
ww_status ww_flush_output(const ww_output *out, ww_error *error);

// Escapes the arguments, which must be printable.
void ww_append_xml(GString *xml, const char *format, ...) WW_PRINTF(2);

// A cairo_write_func_t for a GString, and one for a FILE.
cairo_status_t ww_append_bytes(void *string, const unsigned char *bytes, unsigned int count);
cairo_status_t ww_write_bytes(void *stream, const unsigned char *bytes, unsigned int count);

// The world's title as a printable line, or else "Climate". Free it with g_free().
char *ww_export_title(const ww_scene *scene);

typedef struct ww_decimal {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} ww_decimal;

// With a point, 0 to 9 decimals, and no sign on a zero.
ww_decimal ww_decimal_of(double value, int decimals);

// Pictures within other files (png.c and sheet.c)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

ww_status ww_append_png(GString *bytes, cairo_surface_t *picture, const ww_progress *progress,
                        ww_error *error);

// Starts a document whose unit is the pixel, up to the end of its title.
void ww_begin_svg(GString *svg, const char *namespaces, int width_px, int height_px, double dpi,
                  const char *title);

// Appends what cairo has put inside its own <svg>, with names that are the same on every run.
void ww_append_svg_content(GString *svg, const char *page);

// Heights as 16-bit greys (heights.c and png.c)

typedef struct ww_grey_scale {
    float peak_m; // of white
    int sea_grey; // of 0 m
} ww_grey_scale;

// Land is always above the sea's grey, and the sea never, so that rounding moves no coast.
static inline uint16_t ww_grey_of(const ww_terrain *terrain, size_t pixel, ww_grey_scale scale) {
    const float sea = (float)scale.sea_grey;
    const float exact =
        terrain->elevation_m[pixel] / scale.peak_m * (UINT16_MAX - sea) + sea + 0.5F;
    return (uint16_t)(terrain->land[pixel] ? ww_clamp(exact, sea + 1, UINT16_MAX)
                                           : ww_clamp(exact, 0, sea));
}

ww_status ww_encode_scaled_png(const ww_output *out, const ww_terrain *terrain, ww_grey_scale scale,
                               ww_error *error);

// Fields (export_grid.c)

enum {
    WW_EXPORT_FIELDS = WW_EXPORT_DISCHARGE + 1
};

// How much must be sampled to know a field. Each includes those before it.
typedef enum ww_field_depth {
    WW_DEPTH_GROUND,
    WW_DEPTH_CLASSES,
    WW_DEPTH_MONTHS, // the field has twelve values
} ww_field_depth;

typedef struct ww_field_facts {
    const char *name, *long_name;
    const char *units, *standard_name; // as in CF; either may be NULL
    ww_field_depth depth;
    bool adds_up;    // the year is the sum of the months, not their mean
    int class_count; // 0 for a quantity
} ww_field_facts;

const ww_field_facts *ww_facts_of(ww_export_field field);

static inline int ww_months_in(ww_export_field field) {
    return ww_facts_of(field)->depth == WW_DEPTH_MONTHS ? WW_MONTHS : 1;
}

// Class 0 is the sea. Colours follow the user's palette.
const char *ww_export_class_name(ww_export_field field, int value);
uint32_t ww_export_class_rgb(const ww_scene *scene, ww_export_field field, int value);

// What the option `field` names, or else what the layer shows: of a wind, its eastward part. Fails
// for a layer that has no field.
ww_status ww_chosen_field(const ww_scene_params *params, const char *name, ww_export_field *field,
                          ww_error *error);

// The regular grid on which the view is exported. It is sampled a strip of rows at a time, so that
// memory stays small however wide it is.

enum {
    WW_MOST_EXPORT_CELLS = 8192 * 4096
};

typedef struct ww_export_plan {
    ww_field_depth depth; // deeper fields are not sampled
    int most_cells;
    int usual_cells; // the most without a width, which is otherwise the input's; 0 for the solver's
    bool with_margins; // of a framed picture, as sea, so that the cells lie on its pixels
} ww_export_plan;

// Of every field, as NetCDF holds them.
#define WW_FULL_EXPORT ((ww_export_plan){WW_DEPTH_MONTHS, WW_MOST_EXPORT_CELLS, 0, false})

typedef struct ww_export_strip {
    int top, rows;
    float *values[WW_EXPORT_FIELDS]; // by month, row and column; classes too
} ww_export_strip;

typedef struct ww_export_grid {
    const ww_scene *scene;
    ww_field_depth depth;
    int columns, rows;
    ww_bounds bounds;
    ww_pixel_box on_map;       // the cells that are not in a margin
    double *lat_deg, *lon_deg; // cell centres, from the north and the west

    // The cells that rivers cross, listed by row since most cells have none. One may recur.
    struct ww_river_cell *river_cells;
    size_t *river_row_starts; // and then the end of the last row

    int strip_capacity;        // in rows
    ww_export_strip strips[2]; // one is written while the other is sampled

    ww_arena arena;
} ww_export_grid;

// What a ww_planner does for an export on the grid.
ww_status ww_check_export_plan(const ww_scene *scene, ww_export_plan plan, ww_stage *needs,
                               ww_error *error);

// The caller frees `arena` whether or not this succeeds.
ww_status ww_export_grid_init(ww_export_grid *grid, const ww_scene *scene, ww_export_plan plan,
                              ww_error *error);

// Returns false to stop.
typedef bool ww_strip_writer(void *file, const ww_export_grid *grid, const ww_export_strip *strip);

// Hands over each strip in turn, from the north, on the calling thread, and reports progress as
// `step`. It fails only if the watcher cancels.
ww_status ww_export_grid_stream(ww_export_grid *grid, const char *step, ww_strip_writer *write,
                                void *file, ww_error *error);

// Polygons (polygons.c)

// The patches of a grid of classes, but for class 0. Each polygon is valid, and neighbours share
// every point of their border. None crosses x = `seam`, which must be a multiple of 1/16.
//
// A polygon is only lent. It is a list of closed rings, each a GArray of ww_point, in cells: first
// the outer ring, clockwise on the map, and then the holes.
typedef void ww_polygon_visitor(void *context, int value, const GPtrArray *rings);

ww_status ww_visit_polygons(const ww_grid *classes, double seam, const ww_progress *progress,
                            ww_polygon_visitor *visit, void *context, ww_error *error);

#endif
