// Bytes to data and back. Nothing here opens a file by its name or runs a stage of the model; see
// formats/file.h.
#ifndef WW_FORMATS_FORMATS_H
#define WW_FORMATS_FORMATS_H

#include <cairo.h>
#include <glib.h>
#include <jansson.h>

#include "formats/file.h"
#include "import/import.h"
#include "render/labels/labels.h"
#include "render/sheet.h"
#include "weather/almanac.h"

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

// The painting borrows the file's name.
ww_status ww_decode_painting(const ww_file *file, ww_painting *painting, ww_arena *arena,
                             const ww_progress *progress, ww_error *error);

// Redraws a painting or a mask that lies over the source's pixels, so that it lies over `map`.
// Does nothing if the grid is empty.
ww_status ww_unproject_painting(const ww_source_grid *grid, const ww_heightmap *map,
                                ww_painting *painting, ww_arena *arena, ww_error *error);

// A project's strokes: a TIFF of one number for each pixel. Gives only a size and samples, which
// lie over the source's map, and says whether release 1.0 wrote it.
ww_status ww_decode_plane(const ww_file *file, const ww_source *source, ww_heightmap *plane,
                          bool *is_old, ww_arena *arena, ww_error *error);

// `wind` starts zeroed. The opener, which may be NULL, is asked for names that need not exist when
// the file has only one of the wind's components.
ww_status ww_decode_wind(const ww_file *file, const ww_opener *opener, ww_file_wind *wind,
                         const ww_progress *progress, ww_error *error);

// Where an overlay's pixels lie.
typedef struct ww_overlay_grid {
    int drawn_width_px; // at which to draw it by latitude and longitude
    int width_px, height_px;
    int left_px, top_px; // of that drawing, if the file has margins round its map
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

// Typed text (parse/). The manual says what each file may hold.

enum {
    WW_MOST_TEXT_FILE_BYTES = 1 << 20,
    WW_MOST_NAMES = 5000,
    WW_MOST_NAME_LETTERS = 100,
    WW_MOST_TRACKS = 20000, // lines, rings and points
};

// The file's own bytes without a byte order mark, if they are UTF-8 and within the limit. No zero
// ends them. `wanted` ends the message: "a palette".
ww_status ww_typed_text(const ww_file *file, const char *wanted, ww_text *text, ww_error *error);

ww_status ww_decode_palette(const ww_file *file, ww_class_colours *colours, ww_error *error);
ww_status ww_decode_height_key(const ww_file *file, ww_height_key *key, ww_error *error);

// Place names from CSV, and lines and points from GeoJSON. Both need only the terrain stage, warn
// in the scene's notes of what lies off the map, and keep their results in the arena.
ww_status ww_decode_labels(const ww_file *file, const ww_scene *scene, ww_place_names *names,
                           ww_arena *arena, ww_error *error);
ww_status ww_decode_tracks(const ww_file *file, const ww_scene *scene, ww_tracks *tracks,
                           ww_arena *arena, ww_error *error);

ww_name_kind ww_name_kind_of(const char *word); // WW_NAME_KINDS if it is none

// Such a CSV file, by the pixels of the map's file. Free it with g_free().
char *ww_labels_text(const ww_scene *scene, const ww_place_name *names, int count);

// The names of an Azgaar save, in the same way.
ww_status ww_names_of_save(const ww_scene *scene, ww_save_labels wanted, ww_place_names *names,
                           ww_arena *arena, ww_error *error);

// Encoders (encode/). Each writes one file, and flushes it.

typedef ww_status ww_encoder(const ww_output *out, const ww_scene *scene, ww_error *error);

// Needs only the terrain stage. Refuses what its encoder would, before anything more is computed,
// and gives the last stage that the encoder needs. `name` is the file's, for messages.
typedef ww_status ww_planner(const ww_scene *scene, const char *name, ww_stage *needs,
                             ww_error *error);

ww_planner ww_plan_netcdf, ww_plan_geotiff, ww_plan_geojson;
ww_planner ww_plan_heights;
ww_planner ww_plan_hex_table; // for the CSV file, Tiled and Worldographer
ww_planner ww_plan_foundry_scene;

ww_encoder ww_encode_netcdf;  // every field, by CF-1.8
ww_encoder ww_encode_geotiff; // one field, or the two of a wind
ww_encoder ww_encode_geojson; // patches of classes, or rivers and lakes
ww_encoder ww_encode_hex_csv, ww_encode_worldographer;
ww_encoder ww_encode_heights_png, ww_encode_heights_r16; // with a note of their scale

// A map for Tiled and a scene for Foundry VTT, and the PNG that each knows by that name.
typedef ww_status ww_pictured_encoder(const ww_output *out, const ww_scene *scene,
                                      const char *picture_name, ww_error *error);

ww_pictured_encoder ww_encode_tiled_map, ww_encode_foundry_scene;
ww_encoder ww_encode_tileset, ww_encode_foundry_picture;

// A copy of the Azgaar save that the map was read from, with our climate in it. The plan refuses a
// save that cannot take it, and keeps all that it needs in the arena. The encoder needs
// the climate of the whole map.
typedef struct ww_save_copy ww_save_copy;

ww_status ww_plan_save(const ww_file *file, const ww_scene *scene, ww_save_copy **copy,
                       ww_arena *arena, ww_error *error);
ww_status ww_encode_save(const ww_output *out, const ww_scene *scene, ww_save_copy *copy,
                         ww_error *error);

// Overlays fit the input's pixels, in whatever projection those are. The plan needs only the
// terrain stage, and refuses one that is too large. The encoders need the climate.
ww_status ww_plan_overlay(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error);

ww_encoder ww_encode_overlay_png, ww_encode_overlay_svg;
ww_encoder ww_encode_openraster; // every layer

// Places an overlay's PNG, or any of its masks, for a GIS.
ww_status ww_encode_world_file(const ww_output *out, const ww_overlay_grid *grid, ww_error *error);

// The class of each pixel of an overlay.
typedef struct ww_class_map {
    int width, height;
    uint8_t *numbers; // 0 at sea and off the map
    bool occurs[WW_KOPPEN_COUNT];
} ww_class_map;

// An overlay has a mask for each biome but the sea that occurs in this map.
ww_status ww_map_biomes(const ww_scene *scene, ww_class_map *biomes, ww_arena *arena,
                        ww_error *error);
ww_words ww_biome_mask_ending(ww_biome biome); // of its file's name: "-hot-desert.png"

// Here and below, `dpi` fixes the printed size if it is above 0.
ww_status ww_encode_biome_mask(const ww_output *out, const ww_class_map *biomes, ww_biome biome,
                               double dpi, ww_error *error);

// An ARGB32 image surface, which must be opaque without `with_alpha`.
ww_status ww_encode_png(const ww_output *out, cairo_surface_t *picture, bool with_alpha, double dpi,
                        ww_error *error);

// A composed sheet. For SVG and PDF, `keeps_vectors` must have been set before it was composed.
typedef ww_status ww_sheet_encoder(const ww_output *out, const ww_sheet *sheet, double dpi,
                                   ww_error *error);

ww_sheet_encoder ww_encode_sheet_png, ww_encode_sheet_svg, ww_encode_sheet_pdf;

// A bare terrain's heights: as 16-bit greys, with black for the sea and white for `peak_m`; or in
// metres, as the export of `elevation` gives them. The title may be empty.
ww_status ww_encode_grey_png(const ww_output *out, const ww_terrain *terrain, float peak_m,
                             ww_error *error);
ww_status ww_encode_elevation(const ww_output *out, const ww_terrain *terrain, double radius_km,
                              const char *title, ww_error *error);

// A GeoTIFF of one float for each of the terrain's pixels, as a project keeps its strokes.
ww_status ww_encode_plane(const ww_output *out, const ww_terrain *terrain, const float *values,
                          double radius_km, ww_error *error);

// As GeoJSON, styled for web viewers and for the option `track`.
ww_status ww_encode_passage(const ww_output *out, const ww_scene *scene, const ww_passage *passage,
                            ww_error *error);
ww_status ww_encode_reach(const ww_output *out, const ww_scene *scene, const ww_reach *reach,
                          ww_error *error);

// An almanac as a table to read, which the caller frees with g_free(); as an array with an object
// for each day; and as a spreadsheet whose columns are those objects' keys.
char *ww_almanac_text(const ww_scene *scene, const ww_almanac *almanac);
json_t *ww_almanac_rows(const ww_scene *scene, const ww_almanac *almanac, ww_units units);
ww_status ww_encode_almanac_csv(const ww_output *out, const ww_scene *scene,
                                const ww_almanac *almanac, ww_error *error);

ww_status ww_encode_text(const ww_output *out, const char *text, ww_error *error);

// ZIP archives (zip.c), as arrays of ww_member.

enum {
    WW_MOST_MEMBERS = 64, // these limits are for reading
    WW_MOST_MEMBER_NAME_BYTES = 255,
    WW_MOST_ZIP_BYTES = 1 << 30, // of all the members
};

typedef struct ww_member {
    char *name;
    GBytes *bytes;
} ww_member;

GArray *ww_new_members(void);
void ww_add_member(GArray *members, const char *name, GBytes *bytes); // takes the bytes
bool ww_is_member_name(const char *name); // a file's plain name, which can lead to no folder
ww_status ww_encode_zip(const ww_output *out, const GArray *members, ww_error *error);
// Refuses a member with any other name, and an archive that swells far beyond its own size.
ww_status ww_decode_zip(const ww_file *file, GArray *members, ww_error *error);

// Words and numbers as files and messages hold them, the same in every locale.

enum {
    WW_DEGREE_DECIMALS = 5 // about a metre
};

// One line of valid UTF-8 that XML can hold once escaped. Free it with g_free().
char *ww_printable_line(const char *text);

// To so many decimals, and with no sign on a zero.
double ww_rounded(double value, int decimals);

#endif
