// Every option's value, set by name. option_table.h names, bounds and explains them.
#ifndef WW_WORLD_CORE_OPTIONS_H
#define WW_WORLD_CORE_OPTIONS_H

#include "import/params.h"
#include "render/scene.h"

enum {
    WW_MOST_OPTIONS = 128,
    WW_MOST_REPEATS = WW_MOST_SEA_POINTS, // of an option's numbers
};

// Its texts are borrowed, and never NULL.
typedef struct ww_options {
    ww_import_params import;
    ww_terrain_params terrain;
    ww_planet_params planet;
    ww_hex_params hex;
    ww_climate_params climate;
    ww_scene_params scene;
    const char *planet_file, *wind_file, *palette, *background, *labels, *track;
    const char *masks[WW_MASK_KINDS], *paintings[WW_PAINT_KINDS];
    bool world_file, biome_masks;
    int threads;
} ww_options;

// Passes on what several stages need.
void ww_share_options(ww_options *options);

ww_options ww_default_options(void);

// A NULL value restores the default, and a refused one changes nothing. On success `*stale`, if
// not NULL, is the first stage that the option affects.
ww_status ww_options_set(ww_options *options, const char *name, const char *value, ww_stage *stale,
                         ww_error *error);

// Reads LAT,LON as the options do, for the flag of that name, without its dashes.
ww_status ww_parse_place(const char *name, const char *value, double place_deg[2], ww_error *error);

#endif
