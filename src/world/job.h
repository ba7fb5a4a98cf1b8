// A request as it is being met, and what the products share.
#ifndef WW_WORLD_JOB_H
#define WW_WORLD_JOB_H

#include <jansson.h>

#include "render/map/map.h"
#include "world/files.h"

// What a product can turn out to be, by its format. Each heeds its own options.
typedef enum ww_result {
    WW_MAP_SHEET,
    WW_COMPARISON_SHEET,
    WW_OVERLAY_PICTURE,
    WW_LAYER_STACK,
    WW_NETCDF_EXPORT,
    WW_GEOTIFF_EXPORT,
    WW_HEIGHTS_EXPORT,
    WW_OUTLINES_EXPORT,
    WW_HEX_TABLE,
    WW_TILED_MAP,
    WW_WORLDOGRAPHER_MAP,
    WW_FOUNDRY_SCENE,
    WW_AZGAAR_SAVE,
    WW_EXPLANATION_TEXT,
    WW_EXPLANATION_SHEET,
    WW_VOYAGE_TEXT,
    WW_VOYAGE_CHART,
    WW_VOYAGE_LINES,
    WW_CLOUDS_SHEET,
    WW_CLOUDS_TEXTURE,
    WW_ALMANAC_TEXT,
    WW_NEW_LAND,
    WW_RESULTS
} ww_result;

typedef struct ww_job {
    ww_world *world;
    const ww_request *request;
    ww_options options; // the world's, with the request's on top
    ww_scene scene;     // by those; a product may change it
    int format;         // of the path, among the product's extensions; -1 if there is no path
    ww_outputs outputs;
    GString *report;
    ww_arena arena; // lasts as long as the job
    ww_error *error;
} ww_job;

// ---- products.c ----

// What one of the product's own arguments was given, or NULL.
const char *ww_argument(const ww_job *job, const char *name);
bool ww_argument_is_on(const ww_job *job, const char *name);
// Of a whole number from 1 to `most`. Leaves `*count` alone if it is absent.
ww_status ww_count_argument(const ww_job *job, const char *name, int most, int *count);

// Whether the option was set for this run. A project's options are for whichever products can use
// them, so they do not count.
bool ww_was_asked(const ww_job *job, const char *name);
bool ww_result_heeds(ww_result result, const ww_option *option);
// Warns of each option of the output stage that was asked for, and that the result does not heed.
void ww_warn_of_unheeded(ww_job *job, ww_result result);
// The same for one that another has made idle. `what` ends the warning: "a --date".
void ww_warn_if_asked(ww_job *job, const char *name, const char *what);

// Fails unless the request's path has one of the extensions. `what` is for the refusal: "a
// texture".
ww_status ww_check_extension(const ww_job *job, const char *const *extensions, const char *what,
                             int *format);

// Each adds to the report. The second also adds the world's notes to the object, and frees it.
WW_PRINTF(2) void ww_print(ww_job *job, const char *format, ...);
ww_status ww_print_json(ww_job *job, json_t *report);
json_t *ww_json_text(const char *text); // null if it is empty
json_t *ww_json_place(ww_lat_lon place);

// ---- places.c: a place that one of a pair of arguments gives, such as "at" and "at-pixel" ----

bool ww_has_place(const ww_job *job, const char *name);
// Fails unless just one of them is given, and names a place of the view.
ww_status ww_read_place(ww_job *job, const char *name, ww_lat_lon *place);

// ---- pictures.c ----

// The format is that of the path's extension.
ww_status ww_add_sheet(ww_job *job, const char *path, ww_claim claim, ww_composer *compose,
                       const void *context);
// With all the user's files that a map shows.
ww_status ww_add_map(ww_job *job, const char *path, ww_claim claim, ww_map_extras extras);
// With its masks and world file.
ww_status ww_add_overlay(ww_job *job, const char *path, ww_claim claim);
// The `background`, or else the map's own picture, to lie over the map.
ww_status ww_read_artwork(ww_world *world, const char *background, ww_painting *artwork,
                          ww_arena *arena, ww_error *error);
// Leaves none if the options name no file.
ww_status ww_read_tracks(ww_world *world, const char *path, const ww_scene *scene,
                         ww_tracks *tracks, ww_arena *arena, ww_error *error);

// ---- bundle.c ----

// What a project keeps as a GeoTIFF of its own: strokes, or a map that has no file.
typedef struct ww_plane {
    ww_terrain grid;     // only a size and bounds
    const float *values; // NULL if there is none
} ww_plane;

static inline ww_words ww_plane_name(ww_project_key key) {
    return ww_words_of("%s.tif", key == WW_KEY_MAP ? "original" : ww_project_key_name(key));
}

// Each changes the project's paths to those of its copies. There is a plane for each key up to the
// map's.
ww_status ww_add_bundle(ww_job *job, ww_project *project, const ww_plane *planes);
// For an .ini file: the files that only the world has go beside it.
ww_status ww_add_held_files(ww_job *job, ww_project *project);

// ---- reading_proof.c ----

ww_status ww_add_reading_proof(ww_job *job, int file_width, int file_height);

// ---- The products ----

typedef ww_status ww_maker(ww_job *job);
ww_maker ww_make_map, ww_make_comparison, ww_make_overlay, ww_make_export; // pictures.c
ww_maker ww_make_land, ww_make_project, ww_make_saved_project;             // land.c
ww_maker ww_make_info;                                                     // info.c
ww_maker ww_make_explanation;                                              // places.c
ww_maker ww_make_voyage;                                                   // voyage.c
ww_maker ww_make_weather;                                                  // weather.c
ww_maker ww_tell_place, ww_tell_card, ww_tell_measure, ww_tell_date;       // views.c

// ---- product_table.c ----

typedef struct ww_product_entry {
    ww_product about;
    ww_maker *make;
    const char *extensions[16];
    const char *what; // for the refusal of any other: "an overlay"
    unsigned results; // a bit for each ww_result whose options its help lists
} ww_product_entry;

const ww_product_entry *ww_product_entry_at(int index); // NULL after the last
extern const char *const ww_shape_names[], *const ww_edge_names[];

// ---- views.c, sketches.c and names.c: what a window asks for ----

ww_status ww_check_pixels(const ww_pixels *pixels, const ww_view *view, ww_error *error);

// As a window shows them. They last until the world changes.
ww_status ww_names_of_world(ww_world *world, const ww_place_names **names, ww_error *error);
// A value for the option `labels` by which the names stay on their pixels as the map moves; NULL if
// they do already.
ww_status ww_pin_names(ww_world *world, const char **path, ww_error *error);

void ww_free_shown(struct ww_shown *shown);
void ww_free_sketched(struct ww_sketched *sketched);
void ww_free_gazetteer(struct ww_gazetteer *gazetteer);

#endif
