// What has been brushed over a map by hand, kept apart from it: the map, its options and its masks
// keep their meaning, and a stroke need not rerun the terrain stage.
#ifndef WW_WORLD_CORE_BRUSHWORK_H
#define WW_WORLD_CORE_BRUSHWORK_H

#include "world/core/world.h"

// Each is a plane of one number for each of the heightmap's pixels, which is 0 where untouched.
typedef enum ww_brushed {
    WW_BRUSHED_LAND,   // metres added to the ground; the coast follows
    WW_BRUSHED_WARMTH, // added to the painting's amount; 1 is full paint, and -1 its opposite
    WW_BRUSHED_RAIN,   // likewise
    WW_BRUSHED_KINDS
} ww_brushed;

// Sets the part of the box that is on the map. `values` holds the whole box by rows; NULL is zeros.
// Another map takes all brushwork away, unless it is an edit of the same size.
ww_status ww_world_brush(ww_world *world, ww_brushed kind, ww_pixel_box box, const float *values,
                         ww_error *error);
void ww_world_clear_brushwork(ww_world *world, ww_brushed kind);

// NULL if there is none.
const float *ww_world_brushwork(const ww_world *world, ww_brushed kind);

// The whole map as it is without brushwork. It needs the terrain stage.
const ww_terrain *ww_world_unbrushed(const ww_world *world);

// ---- For the world itself ----

typedef struct ww_brushed_plane {
    float *values;
    int16_t *amounts; // of paint: the values with the painting under them
    bool changed;     // since those were summed
    ww_arena arena;
} ww_brushed_plane;

typedef struct ww_brushwork {
    ww_brushed_plane planes[WW_BRUSHED_KINDS];
    ww_terrain unbrushed; // a copy, made when the land is first brushed; else its `land` is NULL
    ww_arena arena;       // of that copy
} ww_brushwork;

void ww_forget_unbrushed(ww_brushwork *brushwork);
ww_status ww_apply_brushed_land(ww_world *world, ww_error *error);
void ww_apply_brushed_paint(ww_world *world);

#endif
