// The terrain stage: a heightmap's samples, or a seed, become metres, a coast and a place on the
// planet. The later stages read the ground through this header.
#ifndef WW_TERRAIN_TERRAIN_H
#define WW_TERRAIN_TERRAIN_H

#include "base/painting.h"
#include "base/params.h"
#include "grid/grid.h"

typedef enum ww_terraces {
    WW_TERRACES_AUTO,
    WW_TERRACES_SMOOTH,
    WW_TERRACES_KEEP,
} ww_terraces;

typedef enum ww_relief_source {
    WW_RELIEF_AUTO,
    WW_RELIEF_RAISE,
    WW_RELIEF_KEEP,
} ww_relief_source;

enum {
    WW_MOST_STROKE_HEIGHTS = 16
};

typedef struct ww_terrain_params {
    bool globe;
    double lat_deg[2];  // south, north
    double lon_deg[2];  // west, east
    double crop_deg[4]; // south, north, west, east
    double width_km, radius_km;
    double sea_level; // in the map's own samples
    double peak_m, land_share, ruggedness;
    double detail; // a multiple of the usual depth of carved valleys; NaN if not asked for
    double stroke_heights[3 * WW_MOST_STROKE_HEIGHTS]; // a sketch's x, y and metres, until a NaN
    ww_terraces terraces;
    ww_relief_source relief;
    int seed;
    bool from_projection; // the map was drawn in one, and has been redrawn
    bool from_height_key; // its heights stand for bands of colour
    ww_units units;       // of notes
} ww_terrain_params;

typedef enum ww_lake_kind {
    WW_NO_LAKE,
    WW_FRESH_LAKE,
    WW_SALT_LAKE, // which no river leaves
} ww_lake_kind;

// Equirectangular pixels that exactly fill `bounds`, by rows from the north-west corner.
typedef struct ww_terrain {
    int width, height;
    ww_bounds bounds;
    float *elevation_m; // finite; land may lie below 0; at sea, the floor if there is one, else 0
    uint8_t *land;      // 1 or 0
    uint8_t *lake;      // a ww_lake_kind, or NULL; a lake is also land, at its surface's height
} ww_terrain;

static inline size_t ww_terrain_pixels(const ww_terrain *terrain) {
    return (size_t)terrain->width * (size_t)terrain->height;
}

// The same pixels, with the heights as values and the land as classes.
static inline ww_grid ww_terrain_grid(const ww_terrain *terrain) {
    return (ww_grid){terrain->width,       terrain->height,
                     terrain->bounds,      ww_bounds_wrap(terrain->bounds),
                     terrain->elevation_m, terrain->land};
}

// The ridges and valleys that are to be carved into a view which is too coarse to hold its own.
typedef struct ww_detail {
    int levels;        // of grid, each twice as fine as the last; 0 for no detail
    int columns, rows; // of the first, over the whole map
    int zoom;          // how many of the carved view's pixels lie across one of the map's
    float strength;
    bool was_asked; // so exports have it too
    uint32_t seed;
    float pixel_m; // the length of one of the map's pixels
} ww_detail;

typedef struct ww_terrains {
    ww_terrain map;    // the whole file
    ww_terrain view;   // the part being worked on: the crop, or else the same pixels as `map`
    ww_terrain fine;   // what pictures show and rivers run over: `view`, until it is carved
    ww_terrain planet; // all round the map; its width is 0 if there is none
    double sea_level;  // in the map's samples, as given or found; NaN if the default serves
    bool is_surveyed;  // as in ww_map_marks
    ww_notes notes;
    ww_detail detail;
    ww_terrain carved; // the pixels that `fine` takes, kept from one carving to the next
    ww_arena arena;
} ww_terrains;

// The ground of exports and of figures for one place: the user's own, unless they ask for detail.
static inline const ww_terrain *ww_reported_terrain(const ww_terrains *terrains) {
    return terrains->detail.was_asked ? &terrains->fine : &terrains->view;
}

static inline bool ww_awaits_carving(const ww_terrains *terrains) {
    return terrains->detail.levels > 0 && terrains->fine.elevation_m == terrains->view.elevation_m;
}

// Makes `fine` from the map as it now is. It takes too long for a preview, so it is a step apart.
ww_status ww_carve_detail(ww_terrains *terrains, const ww_progress *progress, ww_error *error);

// What a map's file shows beside its samples. A picture without pixels shows nothing.
typedef struct ww_map_marks {
    float sea_level;      // in the map's samples, unless an option sets it
    bool is_coast_only;   // the samples hold no heights
    bool is_artwork;      // so no range may be invented
    bool is_surveyed;     // a grid of heights with a georeference, so taken for real ground
    ww_painting ranges;   // as the artist drew them, from black for none to white for the highest
    const uint8_t *lakes; // a ww_lake_kind for each sample, or NULL
    float grain_px;       // between the heights that the samples were blended from, or 0
} ww_map_marks;

typedef struct ww_terrain_inputs {
    const ww_heightmap *map, *planet;        // the second may be NULL
    const ww_painting *masks[WW_MASK_KINDS]; // any may be NULL
    const ww_terrain_params *params;
    const ww_progress *progress;
    ww_map_marks marks;
} ww_terrain_inputs;

// Frees what `terrains` held before.
ww_status ww_terrains_build(ww_terrains *terrains, const ww_terrain_inputs *inputs,
                            ww_error *error);

// Whether an image can be laid over a map, allowing for the rounding of its sides.
bool ww_same_shape(int width, int height, int map_width, int map_height);

// Whether the land at a place is a lake. The shore curves between pixels, and keeps their centres.
bool ww_terrain_is_lake(const ww_terrain *terrain, double lat_deg, double lon_deg);
bool ww_terrain_is_salt_lake(const ww_terrain *terrain, ww_lat_lon place);

typedef struct ww_ground {
    float elevation_m; // never below 0 on land because of a deep sea floor beside it
    bool land;
} ww_ground;

// Interpolated between pixels, and exactly a pixel's own ground at its centre.
ww_ground ww_terrain_at(const ww_terrain *terrain, double lat_deg, double lon_deg);

// The ground of one cell of a grid of `columns` by `rows` laid over the terrain. A cell larger than
// a pixel is land if at least half of it is, and has the mean height of that part.
ww_ground ww_terrain_cell(const ww_terrain *terrain, int columns, int rows, int column, int row);

// The ground anywhere on the planet. Beyond a regional map lies its planet or, without one, typical
// surroundings: the land that its edge cuts tapers off into an ocean, beyond which are continents.

typedef struct ww_mean_ground {
    float land, height_m; // a share, and a mean in which the sea counts as 0 m
} ww_mean_ground;

// The mean over a square of the given side.
ww_mean_ground ww_mean_ground_at(const ww_terrains *terrains, double radius_km, ww_lat_lon place,
                                 double side_deg);

// At a point. The sea has a height of 0. Unknown land keeps its height here, since a slope that is
// only a guess must not turn the wind. The far continents are left out.
ww_ground ww_terrains_at(const ww_terrains *terrains, double radius_km, ww_lat_lon place);

// Which of a map's pixels a crop asks for. It is whole pixels, so that its overlay fits.

typedef struct ww_crop {
    int left, top; // on a map that wraps, columns go on past either edge
    int width, height;
    ww_bounds bounds;
} ww_crop;

ww_status ww_find_crop(const ww_terrain *map, const double crop_deg[4], ww_crop *crop,
                       ww_notes *notes, ww_error *error);

// `view` has the crop's size.
void ww_copy_crop(const ww_terrain *map, const ww_crop *crop, ww_terrain *view);

// Where a heightmap lies on its planet: from the parameters, the file's own bounds, or its shape.
ww_status ww_place_map(const ww_heightmap *map, bool has_planet, const ww_terrain_params *params,
                       ww_bounds *bounds, ww_notes *notes, ww_error *error);

typedef struct ww_sea_level {
    double sample;
    double land_share; // of the true area
} ww_sea_level;

// The level that comes nearest to leaving `land_share` of the map's area as land.
ww_status ww_level_for_land_share(const ww_heightmap *map, ww_bounds bounds, double land_share,
                                  ww_sea_level *level, ww_error *error);

typedef enum ww_shape {
    WW_SHAPE_ISLAND,
    WW_SHAPE_ARM,
    WW_SHAPE_PLANET,
    WW_SHAPE_ARCHIPELAGO,
} ww_shape;

typedef enum ww_edge {
    WW_EDGE_NORTH,
    WW_EDGE_EAST,
    WW_EDGE_SOUTH,
    WW_EDGE_WEST,
} ww_edge;

// What the options do not say.
typedef struct ww_land_request {
    ww_shape shape;
    ww_edge edge;      // over which an arm comes in
    double borders[2]; // open sea at each side and at top and bottom, as shares of width and height
    int width_px, height_px; // or WW_NOT_GIVEN
} ww_land_request;

ww_land_request ww_default_land_request(void);

// The height of invented land: the one that is asked for, or else one that suits its ruggedness.
float ww_relief_peak_m(const ww_terrain_params *params);

// A seed becomes a continent or a planet. The terrain's pixels come from `arena`, and its sea has a
// floor.
ww_status ww_generate(const ww_land_request *request, const ww_terrain_params *params,
                      ww_terrain *terrain, ww_arena *arena, ww_notes *notes,
                      const ww_progress *progress, ww_error *error);

#endif
