// A world owns its inputs and each stage's results, and knows which of them are stale.
#ifndef WW_WORLD_CORE_WORLD_H
#define WW_WORLD_CORE_WORLD_H

#include "base/painting.h"
#include "base/planet.h"
#include "base/progress.h"
#include "climate/classes.h"
#include "hex/hexes.h"
#include "import/source.h"
#include "terrain/terrain.h"
#include "world/core/options.h"

typedef struct ww_owned_heightmap {
    ww_heightmap heightmap; // its samples are NULL if there is none
    ww_arena arena;
} ww_owned_heightmap;

// Sets the map, and the planet if it has samples, without copying them. Both are left empty.
void ww_world_take_maps(ww_world *world, ww_owned_heightmap *map, ww_owned_heightmap *planet,
                        const ww_source *source);
const ww_source *ww_world_source(const ww_world *world);
const ww_heightmap *ww_world_heightmap(const ww_world *world);

// Takes it without copying, and leaves it empty.
void ww_world_take_wind(ww_world *world, ww_file_wind *wind);
const ww_file_wind *ww_world_file_wind(const ww_world *world);

// Fails if the options give both one wind and a file of them.
ww_status ww_check_one_given_wind(const ww_options *options, ww_error *error);

// Keeps no pointer into the painting; NULL takes it away. The winds are not computed again.
ww_status ww_world_set_painting(ww_world *world, ww_paint_kind kind, const ww_painting *painting,
                                ww_error *error);

// Copies the image; NULL takes it away. docs/open-a-map.md and make-land.md describe each.
ww_status ww_world_set_mask(ww_world *world, ww_mask_kind kind, const ww_painting *mask,
                            ww_error *error);

void ww_world_set_class_colours(ww_world *world, const ww_class_colours *colours);
const ww_class_colours *ww_world_class_colours(const ww_world *world);

// Whether ww_world_set() has given that option of the table a value.
bool ww_world_was_set(const ww_world *world, int option_index);

// Takes options from a project, without counting them as set.
void ww_world_adopt_options(ww_world *world, const ww_options *options);

// The same, but keeps the results of the stages that the differences do not reach. Returns the
// first that they do.
ww_stage ww_world_change_options(ww_world *world, const ww_options *options);

// WW_STAGE_OUTPUT if there is none.
ww_stage ww_world_first_stale(const ww_world *world);

// Where writers put what they have to tell the user. ww_world_note() lists these last.
ww_notes *ww_world_output_notes(ww_world *world);

const ww_options *ww_world_options(const ww_world *world);

const ww_progress *ww_world_progress(const ww_world *world);

// For calibration: other constants, for every stage or only for the hexes. Those then stand on the
// globe that `planet`, which may be the same world, has computed.
void ww_world_set_constants(ww_world *world, const ww_constants *constants);
ww_status ww_world_borrow_globe(ww_world *world, const ww_world *planet,
                                const ww_constants *constants, ww_error *error);

// For tests and the benchmark.
void ww_world_set_oracle(ww_world *world, ww_hex_oracle *oracle);

// Applies the option `threads` to the parallel work that the calling thread starts.
void ww_use_threads(const ww_options *options);

// Runs the stale stages up to and including `last`.
ww_status ww_world_compute_to(ww_world *world, ww_stage last, ww_error *error);

// Computes the world, and also the rain that the global wind would bring if nothing deflected it.
ww_status ww_world_compute_undeflected(ww_world *world, ww_error *error);

// Only that rain, for a world that has just been computed or previewed.
ww_status ww_world_add_undeflected(ww_world *world, ww_error *error);

// As ww_world_compute(), but keeps the planet-wide winds and temperatures of the last full run, if
// there was one. That is quick enough to follow a brush. The next ww_world_compute() runs in full.
ww_status ww_world_preview(ww_world *world, ww_error *error);

// Whether ww_world_preview() has cut a corner that ww_world_compute() would not.
bool ww_world_is_preview(const ww_world *world);

// The time that the stage took when it last ran.
double ww_world_stage_seconds(const ww_world *world, ww_stage stage);

// These need their stage to have been computed.
const ww_terrain *ww_world_map(const ww_world *world);
const ww_terrain *ww_world_view(const ww_world *world);
const ww_globe *ww_world_globe(const ww_world *world);
const ww_hex_grid *ww_world_hex_grid(const ww_world *world);
const float *ww_world_hex_heights_m(const ww_world *world);
const float *ww_world_hex_land_shares(const ww_world *world);

const ww_model *ww_world_model(const ww_world *world);
const ww_scene *ww_world_scene(const ww_world *world);
const ww_world *ww_world_of_scene(const ww_scene *scene);
#define ww_world_voyage(world) ((ww_voyage[]){ww_voyage_of(ww_world_scene(world))})
const ww_rivers *ww_world_rivers(const ww_world *world);

// A copy that lasts as long as the world. NULL when out of memory.
const char *ww_world_keep_text(ww_world *world, const char *text);

#endif
