// Rivers, lakes, salt flats and wetlands: the last step of the climate stage. They are worked out
// on a grid of bounded size over the view, so no picture's width changes them.
#ifndef WW_CLIMATE_RIVERS_RIVERS_H
#define WW_CLIMATE_RIVERS_RIVERS_H

#include "climate/classes.h"
#include "terrain/terrain.h"

// Longitudes lie within the view's bounds, so they jump where a course crosses a globe's seam.
typedef struct ww_river_point {
    ww_lat_lon place;
    float discharge_m3_per_s; // the year's mean
} ww_river_point;

typedef enum ww_river_end {
    WW_AT_SPRING, // only a start; also the foot of an ice sheet
    WW_AT_RIVER,  // on a point of a larger one; the arm of a delta starts there
    WW_AT_SEA,
    WW_AT_LAKE,
    WW_AT_EDGE, // of the view
    WW_AT_DRY,  // a salt flat, the desert or ice
} ww_river_end;

// A smooth line of at least two points, running downstream.
typedef struct ww_course {
    const ww_river_point *points;
    int count;
    ww_river_end start, end;
    bool is_users; // whether its river runs along one that the user drew
    bool has_estuary;
} ww_course;

typedef enum ww_cover_kind {
    WW_COVER_LAKE,
    WW_COVER_SALT,
    WW_COVER_WETLAND,
    WW_COVER_KINDS
} ww_cover_kind;

// What water has made of the ground, in cells that fill the view.
typedef struct ww_cover {
    ww_grid near; // its classes have a bit for each kind that may reach the cell; zeroed if unused
    bool has_lakes;
    uint8_t *shares[WW_COVER_KINDS]; // a shore runs where these pass half of 255
} ww_cover;

// What the local cover is decided from. The grids fill one area, and differ in size.
typedef struct ww_lie_of_land {
    ww_grid height_m;
    ww_grid hollow, basin; // -1 on a crest and 1 in a valley: narrow ones, and broad ones
    ww_grid damp;          // about 1 on the floor of a great river's valley
    ww_grid sea;           // its share of the surroundings
    ww_grid soil;          // noise within about -1..1, for what no map tells
    ww_grid fringe;        // finer noise, only on an invented planet
    float upland_m;        // what counts as high on this view
} ww_lie_of_land;

typedef struct ww_rivers {
    ww_course *courses;
    int course_count;
    float usual_m3_per_s; // of a river that is just worth drawing at this map's scale
    float land_share;     // of the view's cells
    ww_cover cover;
    ww_lie_of_land lie, whole_lie; // of the view, and of a map of which it is a crop
    float whole_share;             // how far the second counts: 1, unless the crop is very small
    ww_grid moister; // the logarithm of what plants get over the rain; may have no values
    ww_notes notes;
    ww_arena arena;
} ww_rivers;

// Needs the rest of the climate stage. Frees what `rivers` held before.
ww_status ww_rivers_compute(ww_rivers *rivers, const ww_model *model, ww_error *error);

// From 0 to 1, and at least a half where the place has that cover.
float ww_cover_share(const ww_cover *cover, ww_cover_kind kind, double lat_deg, double lon_deg);

// The biome of a place on land whose climate alone would give it `dry`.
ww_biome ww_covered_biome(const ww_cover *cover, double lat_deg, double lon_deg, ww_biome dry);

// How broad a river is drawn, in multiples of one that is just worth drawing.
static inline float ww_river_breadth(float discharge_m3_per_s, float usual_m3_per_s) {
    const float growth = 0.31F;
    return ww_clamp(ww_pow(discharge_m3_per_s / usual_m3_per_s, growth), 0.73F, 5.3F);
}

// The discharge at the end of the course with the nth greatest, from 1; or 0 if there are fewer.
float ww_flow_of_nth_river(const ww_rivers *rivers, int nth);

typedef void ww_river_visitor(void *context, ww_river_point point);

// Visits places all along every course, at most `step_deg` apart.
void ww_walk_rivers(const ww_rivers *rivers, double step_deg, ww_river_visitor *visit,
                    void *context);

#endif
