// The relief maker: a coast, and perhaps a sketch of ridges, become eroded heights. Ranges are laid
// out and the land is lifted round them (uplift.c), rivers carve it on ever finer grids
// (erosion.c), and the result is spread over the pixels and drained (relief.c). Lengths are in
// sides: see ww_grid_side().
#ifndef WW_TERRAIN_RELIEF_RELIEF_H
#define WW_TERRAIN_RELIEF_RELIEF_H

#include "terrain/terrain.h"

// Each level of grid has twice the columns and rows of the one before.
enum {
    WW_PLAN_LEVEL = 2,  // on which ranges are laid out
    WW_COAST_LEVEL = 4, // about a million cells
    WW_MOST_BASINS = 24,
};

// The landforms that a user's marks stand for, on the grid of ww_relief_plan().
typedef struct ww_landforms {
    ww_grid ridges;      // 0 to 1
    ww_grid table;       // plateaus and cones, on the scale of ww_uplift
    ww_grid craters;     // the share of the height that they take away
    ww_grid figures;     // cells from a mark; the classes join marks that lie together
    float size;          // by which ranges are measured, in place of the land's breadth
    uint8_t *heights_of; // a place in `given_m` for the cell that was pointed at, or else 0
    float given_m[1 + WW_MOST_STROKE_HEIGHTS];
    int given_count;
} ww_landforms;

// `marks` run from 0 for bare paper to 1 for the boldest ink. Check `arena->failed`.
ww_landforms ww_read_landforms(const ww_grid *marks, float breadth, float side_km, float peak_m,
                               ww_arena *arena);

// False if there is no mark near the place.
bool ww_give_height(ww_landforms *sketch, ww_uv place, float height_m);

// Stretches the ground round those marks until their summits have those heights. `under_m` is what
// the raised ground will stand on, or NULL. Check `arena->failed`.
void ww_meet_given_heights(const ww_landforms *sketch, const ww_terrain *raised,
                           const float *under_m, ww_arena *arena);

typedef struct ww_relief_params {
    uint32_t seed;
    float ruggedness; // 0 to 1
    float peak_m;
    const ww_grid *ridges;      // 0 to 1, on the grid of ww_relief_plan(); NULL invents ranges
    bool ridges_only;           // heights fade to 0 away from the ridges, and are left undrained
    bool sketched;              // the user drew the ridges, and wants no others
    bool drawn;                 // they are a picture's, and the ground must lie closely under it
    const ww_landforms *sketch; // that the ridges came from, or NULL
    int basins;                 // closed hollows to scoop out, for lakes
    // NULL, or the coast at WW_COAST_LEVEL, which keeps the valleys apart from the number of
    // pixels.
    const ww_grid *land;
} ww_relief_params;

ww_relief_params ww_relief_params_of(const ww_terrain_params *params);

// A grid without values, for a map whose height over its width is `tallness`.
ww_grid ww_relief_grid(double tallness, ww_bounds bounds, int level);

void ww_land_shares(const ww_grid *shares, const ww_terrain *terrain);

// The share of land in each cell of the grid on which ranges are laid out. The grid depends on the
// map's proportions but not on its size. Check `arena->failed`.
ww_grid ww_relief_plan(const ww_terrain *terrain, ww_arena *arena);

// Reads the terrain's `land` and `bounds`, and sets all of `elevation_m`. Land is above 0, the sea
// is at 0, and from each pixel of land a path leads down to the sea, into a basin or off the map.
ww_status ww_make_relief(const ww_relief_params *relief, ww_terrain *terrain,
                         const ww_progress *progress, ww_error *error);

enum {
    WW_PATH_MIDDLE = 40,
    WW_PATH_STEPS = 2 * WW_PATH_MIDDLE + 1,
};

// Headings turn from east toward south.
ww_uv ww_uv_moved(const ww_grid *grid, ww_uv from, float heading_rad, float sides);

// Pushed up to about `reach` by a noise, which is as for ww_grid_noise().
ww_uv ww_uv_warped(const ww_grid *grid, ww_uv from, uint32_t seed, float size, int octaves,
                   float reach);

bool ww_uv_is_on_map(const ww_grid *grid, ww_uv place);

// A main crest that tapers to its ends, and a lesser one that parts from it and joins it again.
// `phase`, from 0 to 1, says where they part.
void ww_draw_chain(const ww_grid *crests, const ww_uv path[WW_PATH_STEPS], float width,
                   float height, float phase);

// Marks the ground within about `room` of a path, so that others can keep clear of it.
void ww_claim_path(const ww_grid *taken, const ww_uv path[WW_PATH_STEPS], float room, float weight);

// The breadth of the land in sides, by which its ranges and hills are sized.
float ww_land_breadth(const ww_grid *land);

// The sites are chosen on the heights at WW_PLAN_LEVEL, which a map of any size shares.
void ww_scoop_basins(const ww_relief_params *relief, const ww_grid *plan_heights, float breadth,
                     const ww_terrain *terrain);

// Uplift: ranges with their passes and foothills, hill country, plateaus and plains.

// Heights have no unit yet: a great range comes out about 1 high.
typedef struct ww_uplift {
    ww_grid rate;   // sets how steep streams are: about 1 along a crest, and near 0 on a plain
    ww_grid table;  // the height of ground that was lifted whole, and which only rivers have cut
    ww_grid massif; // 1 in and round the ranges, and 0 far from them
} ww_uplift;

// On the grid of `land`. Check `arena->failed`.
ww_uplift ww_plan_uplift(const ww_relief_params *relief, const ww_grid *land, ww_arena *arena);

typedef struct ww_erosion {
    const ww_uplift *uplift;
    const ww_grid *land;    // each cell's share of it; its grid is the one to work on
    const ww_grid *coarser; // heights whose valleys are kept and given branches, or NULL
    uint32_t seed;
    int rounds;
} ww_erosion;

// Fills `heights`, which is on the grid of the land. Every cell of land has a lower neighbour.
ww_status ww_erode(const ww_erosion *job, const ww_grid *heights, const ww_progress *progress,
                   double share_done, ww_error *error);

// A piece of a larger grid that is to be dissected. What is drawn at random for a cell follows from
// its place in the whole, so pieces agree except near their edges.
typedef struct ww_dissection {
    ww_grid ground; // its classes are 0 for water
    int left, top, whole_width;
    uint32_t seed;
} ww_dissection;

// The draw of that number for a cell, from 0 to 1.
float ww_cell_random(const ww_dissection *job, int cell, uint32_t draw);

// Sends water down the ground, and sets `rise` to the height of each cell over the streams that it
// gathers into. A hillside climbs by about 1 a cell.
ww_status ww_dissect(const ww_dissection *job, const ww_grid *rise, ww_error *error);

#endif
