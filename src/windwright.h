// windwright: wind, rain and biomes for invented worlds.
//
// Create a world, set options by name, give it heights, compute, then sample it or write it out.
// Many threads may share a world for calls that take it as const, and one may make the others.
// Worlds share nothing. The model alone, which needs only libm, has the first three parts.
#ifndef WINDWRIGHT_H
#define WINDWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default) // the shared library gives these names and no others
#endif

// ---- The world ----

enum {
    WW_MONTHS = 12,
    WW_WHOLE_YEAR = 0, // in place of a month, which is 1 to 12
};

typedef enum ww_status {
    WW_OK,
    WW_BAD_FILE,   // unreadable input or a failed write
    WW_BAD_OPTION, // an unknown name, a value out of range, or options that contradict
    WW_NO_MEMORY,
    WW_CANCELLED,
    WW_FILE_EXISTS, // a file that was not named is in the way; "force" replaces it
} ww_status;

// Every call that takes one accepts NULL.
typedef struct ww_error {
    ww_status status;
    char message[1024]; // one line: what is wrong, and the remedy
} ww_error;

// A message or a note for a window: options go by their labels, and advice on flags is left out.
void ww_plain_words(const char *message, char *text, size_t text_bytes);

typedef struct ww_lat_lon {
    double lat_deg, lon_deg;
} ww_lat_lon;

// Degrees. `east` exceeds `west`, by at most 360, so it passes 180 across the date line.
typedef struct ww_bounds {
    double south_deg, north_deg, west_deg, east_deg;
} ww_bounds;

// An equirectangular raster, by rows from the north-west corner. NaN samples are sea.
typedef struct ww_heightmap {
    int width, height;
    const float *samples;
    bool in_metres; // else the samples are greys, scaled by the options `sea-level` and `peak`
    bool placed;    // `bounds` holds its place; else the options, or its shape, decide
    ww_bounds bounds;
} ww_heightmap;

// The climate of one place. Index 0 of each array is northern midwinter.
typedef struct ww_place {
    bool land;
    float elevation_m;
    float temperature_c[WW_MONTHS];
    float rain_mm[WW_MONTHS];
    float pressure_hpa[WW_MONTHS];
    float u_m_per_s[WW_MONTHS], v_m_per_s[WW_MONTHS]; // toward east and north, terrain-deflected
    float u_global_m_per_s[WW_MONTHS], v_global_m_per_s[WW_MONTHS];
    const char *koppen, *biome; // static strings, such as "Cfb" and "temperate forest"
} ww_place;

typedef struct ww_world ww_world;

const char *ww_version(void);         // such as "1.0.0"
const char *ww_month_name(int month); // 1 is "January"

// Returns NULL when out of memory.
ww_world *ww_world_create(void);
void ww_world_destroy(ww_world *world);

// Names and values are those of the command's flags, without the dashes: ("lat", "34,67").
// A NULL value restores the default. A file that an option names is read by the next call that
// computes. An option for reading a map reads its file again, and fails if it has none.
ww_status ww_world_set(ww_world *world, const char *name, const char *value, ww_error *error);

// Both copy the samples. The planet surrounds a regional map; NULL takes it away.
ww_status ww_world_set_map(ww_world *world, const ww_heightmap *map, ww_error *error);
ww_status ww_world_set_planet(ww_world *world, const ww_heightmap *planet, ww_error *error);

// Reruns only the stages that the changes since the last call have made stale.
ww_status ww_world_compute(ww_world *world, ww_error *error);

// Is told how far each step of any long call has got, from 0 to 1, on the thread that made the
// call. If it returns false, the call ends with WW_CANCELLED, leaves no part of a file, and can
// be made again. The step "writing" comes before any file is begun.
typedef bool ww_watcher(void *context, const char *step, double share_done);
void ww_world_watch(ww_world *world, ww_watcher *watcher, void *context);

// Where the map, or its crop, lies on its planet. Fails until the world is computed.
ww_status ww_world_bounds(const ww_world *world, ww_bounds *bounds, ww_error *error);

// Fails for a place off the map, or a world that has changed since it was computed.
ww_status ww_world_sample(const ww_world *world, double lat_deg, double lon_deg, ww_place *place,
                          ww_error *error);

typedef enum ww_severity {
    WW_REMARK,  // what was assumed
    WW_WARNING, // the result may not be what was meant
} ww_severity;

// Its strings last until the world next changes.
typedef struct ww_note {
    ww_severity severity;
    const char *option; // the one that it concerns; may be empty
    const char *text;   // names no flag
} ww_note;

// What the user should know of the map and of the last product. The first gives each as the command
// prints it, with its remedy. They return NULL and false after the last.
const char *ww_world_note(const ww_world *world, int index);
bool ww_world_note_at(const ww_world *world, int index, ww_note *note);

// ---- Options ----

// The pipeline in order. An option makes its own stage and all later ones stale.
typedef enum ww_stage {
    WW_STAGE_READ,
    WW_STAGE_TERRAIN,
    WW_STAGE_GLOBE,
    WW_STAGE_HEX,
    WW_STAGE_CLIMATE,
    WW_STAGE_OUTPUT,
} ww_stage;

typedef enum ww_option_kind {
    WW_OPTION_SWITCH,
    WW_OPTION_WHOLE,
    WW_OPTION_REALS, // one for each range
    WW_OPTION_CHOICE,
    WW_OPTION_MONTH,
    WW_OPTION_COLOUR,
    WW_OPTION_LENGTH, // with km or mi
    WW_OPTION_TEXT,
    WW_OPTION_PATH,
} ww_option_kind;

typedef struct ww_range {
    double low, high;
    const char *unit; // NULL for a plain number; "degrees north" and "east" take N, S, E and W
} ww_range;

typedef struct ww_option {
    const char *name, *help;
    const char *label;         // beside its control: "Tilt of the axis"
    const char *heading;       // of the group that it begins, or NULL
    const char *placeholder;   // stands for the value in help: "S,N"
    const char *default_value; // as a user would type it; NULL leaves it not given
    const char *if_not_given;  // what happens then, in words
    ww_option_kind kind;
    ww_stage stage;
    ww_range ranges[4];
    const char *const *choices; // ends with NULL
    bool may_be_random, may_be_year, repeats, is_size;
    bool of_planet;       // it describes the planet, and holds for any map on it
    size_t offset, bytes; // the library's own
} ww_option;

// In the order of the help; NULL after the last. A failure to find one names the nearest.
const ww_option *ww_option_at(int index);
ww_status ww_option_find(const char *name, const ww_option **option, ww_error *error);
// Its help, values and default, as a paragraph.
void ww_option_describe(const ww_option *option, char *text, size_t text_bytes);

// Where a value came from. Each outranks those before it.
typedef enum ww_origin {
    WW_FROM_DEFAULT,
    WW_FROM_PLANET, // the project that the option "planet" names
    WW_FROM_PROJECT,
    WW_FROM_EDIT,
    WW_FROM_CALLER,
} ww_origin;

// Gives the value as a user would type it, or an empty text if it has none.
ww_origin ww_world_get(const ww_world *world, const char *name, char *value, size_t value_bytes);

// ---- Editing ----
// Changes of one option, or dabs of one tool, are one step of the history until
// ww_world_end_edit().

// As ww_world_set(), but options that contradict it give way: "lat" clears "globe".
ww_status ww_world_edit(ww_world *world, const char *name, const char *value, ww_error *error);

// One number of an option, as it is in effect and with a range that suits the map. `part` counts
// from 0, so ("lat", 1) is the northern edge.
typedef struct ww_slider {
    double value, low, high;
    char words[32]; // the value with its unit
} ww_slider;
ww_slider ww_world_slider(const ww_world *world, const char *name, int part);
ww_status ww_world_slide(ww_world *world, const char *name, int part, double value,
                         ww_error *error);

typedef enum ww_tool {
    WW_TOOL_RAISE,
    WW_TOOL_LOWER,
    WW_TOOL_FLATTEN,
    WW_TOOL_SMOOTH,
    WW_TOOL_WARMER,
    WW_TOOL_COLDER,
    WW_TOOL_WETTER,
    WW_TOOL_DRIER,
    WW_TOOL_LOWLAND, // out of sea or mountains; these three heed no strength
    WW_TOOL_SEA,
    WW_TOOL_BIOME,
    WW_TOOLS
} ww_tool;

typedef struct ww_dab {
    ww_tool tool;
    ww_lat_lon place; // may be off the map
    double radius_km;
    double strength; // from 0 to 1; one pass at 0.5 raises a range of about 2,500 m
    int biome;       // for WW_TOOL_BIOME, as ww_world_biome_at() counts; 0 erases
} ww_dab;

typedef struct ww_swatch {
    const char *name;
    uint32_t rgb;
} ww_swatch;
bool ww_world_biome_at(const ww_world *world, int index, ww_swatch *biome); // 0 is the sea

// Begins a stroke, or carries it on from the last dab by the shortest way.
ww_status ww_world_brush(ww_world *world, const ww_dab *dab, ww_error *error);
void ww_world_end_edit(ww_world *world);

// False if there is nothing to undo or redo. The oldest steps are forgotten to bound the memory.
bool ww_world_undo(ww_world *world);
bool ww_world_redo(ww_world *world);

// Computes in steps: after a change a rough climate, quick enough to follow a brush, and at the
// next call the full one. An edit of an option that the model refuses is undone.
ww_status ww_world_step(ww_world *world, ww_error *error);
// Only reads, places and raises the land. It undoes a refused edit too.
ww_status ww_world_compute_terrain(ww_world *world, ww_error *error);

typedef enum ww_map_kind {
    WW_MAP_HEIGHTS,
    WW_MAP_OUTLINE, // or a line drawing
    WW_MAP_ARTWORK,
    WW_MAP_AZGAAR,
    WW_MAP_NO_FILE,
} ww_map_kind;

typedef struct ww_placing {
    double middle_lat_deg, width_km; // the width at that latitude
} ww_placing;

typedef struct ww_state {
    bool computed, finished; // roughly at least; in full
    bool can_undo, can_redo, unsaved;
    int year_days;                   // of the user's calendar
    const char *map, *project;       // the files that it was read from; either may be empty
    double seconds[WW_STAGE_OUTPUT]; // that each stage took when it last ran
    ww_map_kind kind;
    bool has_picture;   // of the user's own, to lie under the layers
    bool whole_planet;  // these two are as the terrain was last computed
    ww_placing placing; //
} ww_state;
ww_state ww_world_state(const ww_world *world);

// ---- Files and products ----

// Stands in for the file system. What `read` returns, or NULL if there is no such file, must last
// until the call that asked for it returns. `write` is given NULL to delete one. Either may be
// NULL.
typedef struct ww_host {
    const void *(*read)(void *context, const char *name, size_t *count);
    bool (*write)(void *context, const char *name, const void *bytes, size_t count);
    void *context;
} ww_host;
void ww_world_set_host(ww_world *world, const ww_host *host); // NULL is the file system

// Reads a map or a project, and the files that the options name. A .windwright project holds them
// all. Any option that is set overrides the project's.
ww_status ww_read_map(ww_world *world, const char *path, ww_error *error);

// What a world can make: the command's "map", "compare", "overlay", "export", "generate", "info",
// "init", "explain", "voyage" and "weather", and a few more for windows.
typedef struct ww_product {
    const char *name, *summary;
    const char *example; // flags that show it off; NULL if it is only for windows
    const char *output;  // a typical name for its file; NULL if it has none
    bool needs_map, needs_output;
    const ww_option *arguments; // its own; they end with one that has no name
} ww_product;
const ww_product *ww_product_at(int index);                                // NULL after the last
bool ww_product_heeds(const ww_product *product, const ww_option *option); // of the output stage

typedef struct ww_request {
    const char *product;
    const char *path; // whose extension picks the format; without one, "generate" sets the map
    // A name, its value, the next name, and so on to NULL: the product's arguments, and options of
    // the output stage for this request alone. May be NULL.
    const char *const *settings;
    bool json; // for the report; a product that has none gives that of "info"
} ww_request;

// Computes what is stale, and writes the product's files whole or not at all. No file that was read
// for this map is replaced. `report` may be NULL; what it gets lasts until the next request.
ww_status ww_world_make(ww_world *world, const ww_request *request, const char **report,
                        ww_error *error);
// Finds the faults of a request that show at once, even before a map is read.
ww_status ww_world_check(ww_world *world, const ww_request *request, ww_error *error);

// Short for the four commonest requests.
ww_status ww_write_map(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_overlay(ww_world *world, const char *path, ww_error *error);
ww_status ww_write_export(ww_world *world, const char *path, ww_error *error);

// ---- Edits that need the map's files ----

// Adds the file's pixel at a place to "sea-at", "land-at" or "mountains-like", as one step.
ww_status ww_world_point_out(ww_world *world, const char *option, ww_lat_lon place,
                             ww_error *error);

// Sets "lat" and "lon" for square pixels, moved or shrunk to fit the planet. Names move along.
ww_status ww_world_place(ww_world *world, ww_placing placing, ww_error *error);

// The names of the option "labels", or else of an Azgaar save. Edits go to a copy, which is saved
// with the project. Strings last until the world next changes.
typedef struct ww_name {
    const char *text, *kind; // a NULL kind is "town"
    ww_lat_lon place;
} ww_name;
const char *ww_name_kind_at(int index);                           // NULL after the last
bool ww_world_name_at(ww_world *world, int index, ww_name *name); // false after the last
// An index of -1 adds it as the last. A NULL name deletes that one.
ww_status ww_world_edit_name(ww_world *world, int index, const ww_name *name, ww_error *error);

// ---- Views ----

// In the order of their options' choices.
typedef enum ww_layer {
    WW_LAYER_BIOMES,
    WW_LAYER_KOPPEN,
    WW_LAYER_WIND,
    WW_LAYER_GLOBAL_WIND,
    WW_LAYER_PRESSURE,
    WW_LAYER_RAIN,
    WW_LAYER_TEMPERATURE,
    WW_LAYER_ELEVATION,
    WW_LAYER_HEXES,
    WW_LAYER_RIVERS,
    WW_LAYER_CURRENTS,
    WW_LAYER_WIND_SPEED,
    WW_LAYER_RAIN_SHADOW,
    WW_LAYER_CLOUDS,
} ww_layer;

typedef enum ww_style {
    WW_STYLE_ATLAS,
    WW_STYLE_PARCHMENT,
    WW_STYLE_SATELLITE,
    WW_STYLE_HEXCRAWL,
} ww_style;

typedef enum ww_projection {
    WW_PROJECTION_EQUIRECTANGULAR,
    WW_PROJECTION_EQUAL_EARTH,
    WW_PROJECTION_ORTHOGRAPHIC,
} ww_projection;

// Any part of the flat map or the globe. A point is measured in pixels from the top left corner.
typedef struct ww_view {
    ww_lat_lon centre;
    double zoom; // at 1 the whole map or globe just fits; at most 1,000
    int width_px, height_px;
    double px_per_pt; // scales lines and text: 1, or more for a dense screen
    ww_projection projection;
    ww_layer layer;
    ww_style style; // for the biomes, and under the clouds
    int month;
    int day;        // of the clouds, from 1
    bool bare_wind; // the wind is a dark tint of its speed, for particles to fly over
    struct {
        ww_bounds bounds;
        int width, height;
        double radius_km;
    } map;           // from ww_world_whole_view()
    bool as_overlay; // only the layer, partly clear, to lay over WW_SKETCH_PICTURE
} ww_view;

// All of the map, as its options would show it. The terrain must have been computed.
ww_view ww_world_whole_view(const ww_world *world, int width_px, int height_px);

// These need no world, and cost next to nothing.
void ww_view_fit(ww_view *view);
void ww_view_pan(ww_view *view, double right_px, double down_px);
void ww_view_zoom(ww_view *view, double factor, double about_x, double about_y);
double ww_view_km_per_px(const ww_view *view); // from north to south, in the middle
// False off the map, where the place is the nearest, and for a place that is out of sight.
bool ww_view_place(const ww_view *view, double x, double y, ww_lat_lon *place);
bool ww_view_point(const ww_view *view, ww_lat_lon place, double *x, double *y);

// The caller's own, by rows from the top left: 0xAARRGGBB, premultiplied, as in cairo and SDL.
typedef struct ww_pixels {
    uint32_t *argb;
    int width, height, stride; // each in pixels
} ww_pixels;

// Fills pixels of the view's size, and leaves them clear off the map. It draws a rough climate as
// it is, and computes a stale one. `undeflected` may be NULL, or gets the same under the global
// wind.
ww_status ww_world_draw(ww_world *world, const ww_view *view, const ww_pixels *pixels,
                        const ww_pixels *undeflected, ww_error *error);

// Pictures of a view that need no climate. Each fills the pixels.
typedef enum ww_sketch {
    WW_SKETCH_PICTURE, // the user's own
    WW_SKETCH_READING, // partly clear: water, coast, mountains, and the points that were given
    WW_SKETCH_NAMES,   // clear but for them
} ww_sketch;
ww_status ww_world_sketch(ww_world *world, const ww_view *view, ww_sketch sketch,
                          const ww_pixels *pixels, ww_error *error);
// The index of the name at a point of the last WW_SKETCH_NAMES, or -1.
int ww_world_name_under(const ww_world *world, double x, double y);

// Fills the pixels with a small globe, on which the land lies as ww_world_place() would put it, and
// returns that placing. It computes nothing, so it can follow a drag.
ww_placing ww_world_draw_placing(ww_world *world, ww_placing placing, const ww_pixels *pixels,
                                 double px_per_pt);

// These draw over what the pixels hold. The legend is that of the last view, and returns the height
// that it needs. The chart is that of the last "card", and the marks are its air path and the last
// "measure".
int ww_world_draw_legend(ww_world *world, const ww_pixels *pixels, double px_per_pt, bool dark_ink);
void ww_world_draw_chart(ww_world *world, const ww_pixels *pixels, double px_per_pt);
void ww_world_draw_marks(ww_world *world, const ww_view *view, const ww_pixels *pixels);

// Lays a picture of one view over that of another, to stand in until it is drawn. Needs no world.
void ww_lay_view(const ww_view *from, const ww_pixels *picture, const ww_view *to,
                 const ww_pixels *pixels);

// The wind at the middles of a grid's cells over a view, by rows from the top left: pairs of m/s to
// the right and down, or NaN off the map. Either array may be NULL.
typedef struct ww_flow {
    float *deflected, *global;
    int columns, rows;
} ww_flow;
// `month` is as in ww_flight; under clouds it is the day last drawn. False if the world is stale.
bool ww_world_flow(const ww_world *world, const ww_view *view, double month, const ww_flow *flow);

// A copy of a computed world's winds, for any thread. With a `day` above 0, they are those of the
// clouds last drawn. Both create functions return NULL when out of memory.
typedef struct ww_winds ww_winds;
ww_winds *ww_winds_create(const ww_world *world, int day);
void ww_winds_destroy(ww_winds *winds);

// Particles that drift with those winds and leave trails, which keep their ground as the view
// moves.
typedef struct ww_particles ww_particles;
ww_particles *ww_particles_create(uint32_t seed);
void ww_particles_destroy(ww_particles *particles);

typedef struct ww_flight {
    const ww_winds *winds;
    double month;   // 1.5 is halfway from January to February; or WW_WHOLE_YEAR
    double wipe_px; // left of this they follow the global wind
    double density; // 1 looks best over the wind itself
    double seconds; // since the last call
    bool dark_ink;
} ww_flight;
// Writes `map` with the trails on it to `pixels`, which may be the same. False when out of memory.
bool ww_particles_draw(ww_particles *particles, const ww_view *view, const ww_flight *flight,
                       const ww_pixels *map, const ww_pixels *pixels);

// Text in any script, for a front end that draws with cairo.
typedef struct ww_lettering {
    double size_pt;
    uint32_t rgb;
    int align;                    // 0, 1 or 2: the point is at its left, middle or right
    double fit_pt;                // if above 0, a wider line shrinks to this
    double spacing_pt, weight_pt; // added between letters, and to strokes
    bool wraps;                   // the point is then at the top, not level with the middle
} ww_lettering;
// With a NULL `cairo_context` it draws nothing, and returns the line's width.
double ww_letter(void *cairo_context, const ww_lettering *lettering, double x, double y,
                 const char *text);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
