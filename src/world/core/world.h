// The world: it owns the options, the inputs, the edits and the model, and knows which stages are
// stale. Like the model, this core needs only libm. The folder above adds files and pictures.
#ifndef WW_WORLD_CORE_WORLD_H
#define WW_WORLD_CORE_WORLD_H

#include "world/core/options.h"

typedef struct ww_owned_heightmap {
    ww_heightmap heightmap; // its samples are NULL if there is none
    ww_arena arena;
} ww_owned_heightmap;

// Strokes are kept apart from the map, so that its options and masks keep their meaning. Each kind
// is a plane of one number for each of the heightmap's pixels, which is 0 where untouched.
typedef enum ww_brushed {
    WW_BRUSHED_LAND,   // metres added to the ground; the coast follows
    WW_BRUSHED_WARMTH, // added to the painting's amount; 1 is full paint, and -1 its opposite
    WW_BRUSHED_RAIN,   // likewise
    WW_BRUSHED_BIOMES, // a ww_biome, in place of the painting's and the climate's
    WW_BRUSHED_KINDS
} ww_brushed;

// Sea and lowland must stay what they are when the ground under them is read or raised anew. The
// land's plane then holds their own height, plus this, which no sum of strokes comes near.
#define WW_OUTRIGHT_M (-1e6F)

static inline bool ww_is_outright(float brushed_m) {
    return brushed_m < WW_OUTRIGHT_M / 2;
}

static inline float ww_brushed_height_m(float ground_m, float brushed_m) {
    return ww_is_outright(brushed_m) ? brushed_m - WW_OUTRIGHT_M : ground_m + brushed_m;
}

typedef struct ww_strokes {
    float *values;        // NULL if there are none
    int16_t *amounts;     // of paint: the values with the painting under them
    uint8_t *marks;       // likewise, of biomes
    ww_pixel_box changed; // since they were laid over the terrain or the painting
    ww_pixel_box undrawn; // since a view was drawn
    float *uncut;         // over the whole file, once its margins have changed; else NULL
    ww_arena arena;
} ww_strokes;

enum {
    WW_MOST_STEPS = 200
};

typedef struct ww_history {
    struct ww_step *steps[WW_MOST_STEPS];
    int count, done;
    bool is_open; // the last step takes further changes of its kind
    bool in_stroke;
    ww_brushed stroke_kind;
    ww_dab last_dab;
    unsigned serial, first_serial, saved_serial; // each state has its own
} ww_history;

struct ww_world {
    ww_arena own; // holds this struct
    ww_texts texts;
    ww_options options;
    ww_options options_read;          // as they were when the files were last read
    bool named_anew[WW_MOST_OPTIONS]; // since then: the same name may now hold other bytes
    ww_options options_computed;      // as they were when the climate was last up to date
    ww_host host;
    const char *map_path, *project_path; // either may be empty
    bool map_is_file;                    // its samples are still those that were read

    ww_owned_heightmap map, planet;
    ww_source source;
    ww_file_wind file_wind;
    ww_paint_layer paintings[WW_PAINT_KINDS]; // without their strokes
    ww_arena mask_arenas[WW_MASK_KINDS];
    ww_strokes strokes[WW_BRUSHED_KINDS];
    ww_terrain unbrushed; // a copy, made when the land is first brushed; else its `land` is NULL
    ww_arena unbrushed_arena;
    ww_history history;

    ww_model model;
    ww_scene scene; // by the options alone
    ww_hex_oracle *oracle;
    bool has_terrain;  // an up-to-date one, but for the strokes
    bool has_globe;    // a whole one, which fits the options but perhaps not the land
    bool globe_is_old; // the land has changed under it
    unsigned terrain_serial, climate_serial; // count the runs of those stages
    unsigned ground_serial,
        stale_serial; // count all changes but a brush's: of the terrain, and any
    unsigned map_serial, stroke_serials[WW_BRUSHED_KINDS]; // count their changes
    double seconds[WW_STAGE_OUTPUT];
    ww_notes project_notes, inheritance_notes, planet_notes, hex_notes, paint_notes, warmth_notes,
        track_notes, product_notes;

    struct ww_files *files; // these are NULL until they are needed
    struct ww_shown *shown;
    struct ww_sketched *sketched;
    struct ww_gazetteer *gazetteer;
};

// ---- world.c ----

// Takes these options, and makes stale what their differences reach.
void ww_change_options(ww_world *world, const ww_options *options);

// Takes it as the world's map or planet without copying it, and leaves it empty. The caller sees
// to it that the strokes fit.
void ww_take_heightmap(ww_world *world, ww_owned_heightmap *kept, ww_owned_heightmap *given);

// Likewise a painting that has been read. An empty one takes it away.
void ww_take_paint_layer(ww_world *world, ww_paint_kind kind, ww_paint_layer *given);

// NULL takes it away. It keeps no pointer into the picture.
ww_status ww_world_set_mask(ww_world *world, ww_mask_kind kind, const ww_painting *mask,
                            ww_error *error);

// ---- stages.c ----

void ww_make_stale(ww_world *world, ww_stage stage); // and all that follow it

// Applies the option `threads` to the calling thread, and returns what to restore afterwards.
int ww_use_threads(const ww_world *world);
void ww_restore_threads(int threads);

// Fails if the options give both one wind and a file of them.
ww_status ww_check_one_given_wind(const ww_options *options, ww_error *error);

// Runs the stale stages up to and including `last`.
ww_status ww_world_compute_to(ww_world *world, ww_stage last, ww_error *error);

// Adds the rain that the global wind would bring if nothing deflected it. It computes the world
// first, unless that has a rough climate.
ww_status ww_world_compute_undeflected(ww_world *world, ww_error *error);

// The first step of ww_world_step(): one cycle on few hexes, under the last globe if only the land
// has changed since.
ww_status ww_world_preview(ww_world *world, ww_error *error);

// For calibration: other constants, for every stage or only for the hexes. Those then stand on the
// globe that `planet`, which may be the same world, has computed.
void ww_world_set_constants(ww_world *world, const ww_constants *constants);
ww_status ww_world_borrow_globe(ww_world *world, const ww_world *planet,
                                const ww_constants *constants, ww_error *error);

// For tests and the benchmark.
void ww_world_set_oracle(ww_world *world, ww_hex_oracle *oracle);

// ---- warmth.c ----

// Says so if a save's own temperatures differ from those that have just been computed.
ww_status ww_note_save_warmth(ww_world *world, ww_error *error);

// ---- strokes.c ----

// The plane, zeroed if it is new, for the caller to change within the box. NULL when out of memory.
float *ww_open_strokes(ww_world *world, ww_brushed kind, ww_pixel_box box);
void ww_clear_strokes(ww_world *world, ww_brushed kind);
bool ww_has_strokes(const ww_world *world);
void ww_forget_unbrushed(ww_world *world);

// The part of the file that a map covers, with its rows in the map's order.
ww_pixel_box ww_box_of_map(const ww_source_grid *grid, const ww_heightmap *map);
// Fits the strokes to the map that is about to take the world's place, which is another part of the
// same file. What falls outside it is kept for when the margins go back.
ww_status ww_reframe_strokes(ww_world *world, const ww_source_grid *grid, const ww_heightmap *map,
                             ww_error *error);
ww_status ww_apply_land_strokes(ww_world *world, ww_error *error);
void ww_apply_paint_strokes(ww_world *world);

// ---- history.c ----

void ww_forget_history(ww_world *world);
void ww_mark_saved(ww_world *world, bool saved);
bool ww_is_unsaved(const ww_world *world);

// As ww_world_edit(), for a name, its value, the next name, and so on to NULL.
ww_status ww_edit_options(ww_world *world, const char *const *settings, ww_error *error);

// Whether an option names the file, or would after any undo or redo.
bool ww_may_name_file(const ww_world *world, const char *path);

// Undoes the last step for good, if it changed an option.
void ww_retract_edit(ww_world *world);

// A pixel of the present stroke's plane: as it was before the stroke, and to change it. The second
// is NULL when out of memory.
float ww_value_before(const ww_world *world, int column, int row);
float *ww_pixel_to_change(ww_world *world, int column, int row);

// ---- Given by the folder above, or for the model alone by model_only.c ----

// Reads what the options name now, and did not when the files were last read.
ww_status ww_read_changed_files(ww_world *world, ww_error *error);
void ww_free_files_and_pictures(ww_world *world);

#endif
