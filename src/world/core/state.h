// What a world holds. Only the climate stage's own files look inside.
#ifndef WW_WORLD_CORE_STATE_H
#define WW_WORLD_CORE_STATE_H

#include "base/painting.h"
#include "climate/paint/paint.h"
#include "climate/rivers/rivers.h"
#include "hex/hexes.h"
#include "world/core/brushwork.h"
#include "world/core/world.h"

typedef struct ww_kept_mask {
    ww_painting image; // its pixels are NULL if there is none
    ww_arena arena;
} ww_kept_mask;

struct ww_world {
    ww_arena own; // holds this struct
    ww_options options;
    ww_model model;
    ww_scene scene;
    bool set_by_caller[WW_MOST_OPTIONS]; // in the order of the table
    ww_owned_heightmap map, planet;
    ww_file_wind file_wind;
    ww_paint_layer given_paintings[WW_PAINT_KINDS];
    ww_brushwork brushwork;
    ww_kept_mask masks[WW_MASK_KINDS];
    ww_source source;

    ww_hex_oracle *oracle;

    bool has_terrain; // an up-to-date one, but for the brushwork
    bool has_globe;   // a whole one, however old
    bool globe_is_old;
    double stage_seconds[WW_STAGE_OUTPUT];
    ww_notes paint_notes;
    ww_notes output_notes; // made by writers; they last until the map or its place changes
};

void ww_make_stale(ww_world *world, ww_stage stage); // and all that follow it

void ww_pass_on_options(ww_world *world);

#endif
