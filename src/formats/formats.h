// Bytes to data and back. Nothing here opens a file by its name; see formats/file.h.
#ifndef WW_FORMATS_FORMATS_H
#define WW_FORMATS_FORMATS_H

#include <cairo.h>

#include "formats/file.h"
#include "import/import.h"
#include "render/scene.h"

// Maps, paintings and winds. What these allocate belongs to the arena, which the caller frees
// whether or not they succeed.

typedef struct ww_map_input {
    const ww_file *file;
    const ww_file *height_key; // may be NULL
    const ww_opener *opener;   // for the .prj beside a grid, which need not exist; may be NULL
    const char *noun;          // "map" or "planet", for notes
    const ww_import_params *params;
    const ww_progress *progress;
    ww_source *source; // gets the format, the world's name, the grid and the notes
} ww_map_input;

// From a picture, a grid or a save. What its samples mean is left to the terrain stage.
ww_status ww_decode_heightmap(const ww_map_input *input, ww_heightmap *map, ww_arena *arena,
                              ww_error *error);

ww_status ww_decode_height_key(const ww_file *file, ww_height_key *key, ww_error *error);

// The painting borrows the file's name.
ww_status ww_decode_painting(const ww_file *file, ww_painting *painting, ww_arena *arena,
                             const ww_progress *progress, ww_error *error);

// Redraws a painting or a mask that lies over the source's pixels, so that it lies over `map`.
// Does nothing if the grid is empty.
ww_status ww_unproject_painting(const ww_source_grid *grid, const ww_heightmap *map,
                                ww_painting *painting, ww_arena *arena, ww_error *error);

// A project's strokes: a TIFF of one number for each pixel. Gives only a size and samples.
ww_status ww_decode_plane(const ww_file *file, ww_heightmap *plane, ww_arena *arena,
                          ww_error *error);

// `wind` starts zeroed. The opener, which may be NULL, is asked for names that need not exist when
// the file has only one of the wind's components.
ww_status ww_decode_wind(const ww_file *file, const ww_opener *opener, ww_file_wind *wind,
                         const ww_progress *progress, ww_error *error);

// Where an overlay's pixels lie.
typedef struct ww_overlay_grid {
    int drawn_width_px; // at which to draw it by latitude and longitude
    int width_px, height_px;
    double transform[6]; // as in ww_source_grid; in degrees if the source has no projection
} ww_overlay_grid;

// Follows the options `width` and `crop`; a crop of a projected file is the box of its pixels round
// that part. Needs the terrain stage.
ww_status ww_plan_overlay_grid(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error);

// Replaces a picture of the view by one on that grid, if they differ. Blends no colours if
// `flat_colours` is set. On failure the picture stays the caller's.
ww_status ww_project_overlay(const ww_scene *scene, const ww_overlay_grid *grid, bool flat_colours,
                             cairo_surface_t **picture, ww_error *error);

// Between a place and the pixels of the whole input file, counted from its top left corner, so
// that the first pixel's centre is (0.5, 0.5). False if there is no such place or pixel.
bool ww_source_pixel_of(const ww_scene *scene, double lat_deg, double lon_deg, double pixel[2]);
bool ww_source_place_of(const ww_scene *scene, const double pixel[2], double *lat_deg,
                        double *lon_deg);

typedef struct ww_reprojection ww_reprojection;

// The same for many points, on one thread: opening a projection takes far longer than using it.
typedef struct ww_source_locator {
    ww_bounds placed, own;
    bool projected;
    ww_reprojection *between;
} ww_source_locator;

ww_source_locator ww_open_source_locator(const ww_scene *scene);
void ww_close_source_locator(ww_source_locator *locator);
bool ww_locate_place(const ww_source_locator *locator, double lat_deg, double lon_deg,
                     double pixel[2]);
bool ww_locate_pixel(const ww_source_locator *locator, const double pixel[2], double *lat_deg,
                     double *lon_deg);

#endif
