// Particles that drift with the wind and leave fading trails, over a picture in any frame. Only
// their own files and the tests look inside.
#ifndef WW_RENDER_SCREEN_PARTICLES_H
#define WW_RENDER_SCREEN_PARTICLES_H

#include "render/screen/screen.h"

// Where and when the particles fly. Any part may change from one step to the next: the trails stay
// on their ground as the frame moves.
typedef struct ww_particle_scene {
    const ww_winds *field; // is read only during the step; NULL shows no particles
    ww_frame frame;        // from ww_view_frame()
    double month;   // 1 is the first, 1.5 halfway to the second, 12.5 halfway back to the first;
                    // WW_WHOLE_YEAR (0) is the mean of the year's vectors
    double wipe_px; // left of this the wind is the global one; 0 for none
    int count;      // over the part of the map that is in view
} ww_particle_scene;

// The count that looks best. It follows the area that the map takes on the picture, so ask again
// when the frame changes.
int ww_particles_usual_count(const ww_frame *frame);

// Moves on by the time since the last step, of which at most a tenth of a second counts. With 0 it
// only follows the scene. The first step already has whole trails. Returns false when out of
// memory, and nothing is then drawn.
bool ww_particles_step(ww_particles *particles, const ww_particle_scene *scene, double seconds);

typedef enum ww_particle_ink {
    WW_INK_FOR_DARK_MAPS, // from pale blue in light airs through white to gold in gales
    WW_INK_FOR_PALE_MAPS, // from navy to deep purple
} ww_particle_ink;

// ---- winds.c ----

enum {
    WW_WIND_KINDS = WW_WIND_GLOBAL + 1
};

// In metres a second.
typedef struct ww_ground_wind {
    float east, north;
} ww_ground_wind;

// The winds of `month` (1 to 12) and of the next. For WW_WHOLE_YEAR both are the year's mean.
void ww_read_winds(const ww_winds *field, ww_wind_kind kind, int month, const ww_lat_lon *places,
                   int count, ww_ground_wind (*winds)[2]);

// Tells fields apart, as their addresses cannot: a new one may lie where an old one did.
uint64_t ww_winds_fingerprint(const ww_winds *field);

// Called from many threads.
typedef ww_wind ww_wind_source(const void *context, ww_wind_kind kind, ww_lat_lon place);

// A field of any winds, on that grid. Returns NULL when out of memory.
ww_winds *ww_winds_of(const ww_hex_grid *grid, ww_wind_source *source, const void *context);

// ---- flow.c ----
// The wind as it runs on the picture, on a lattice of a few pixels. Particles then move with no
// trigonometry, and to them a pole is a point like any other.

// Points a second for each m/s, where the picture is true to scale, at any zoom. Light airs are
// hurried, or the wind over land would hardly be seen to move; a faster wind is still always
// faster.
WW_INLINE float ww_drift_gain(float wind_m_per_s) {
    const float calm_gain = 30;
    const float light_m_per_s = 0.7F;
    return calm_gain / sqrtf(1 + wind_m_per_s * (1 / light_m_per_s));
}

// Pixels east and south of the top left corner.
typedef struct ww_pixel_point {
    float x, y;
} ww_pixel_point;

// Four floats, so that blending them is one vector operation.
typedef struct ww_drift {
    float x_px_per_s, y_px_per_s, wind_m_per_s, unused;
} ww_drift;

typedef struct ww_flow_node {
    ww_pixel_point east, north; // in pixels, for one point each way over the ground
    float ground;               // under one pixel, in proportion only
    bool on_map;
    bool amid_map; // so are all corners of the cell to its south-east
} ww_flow_node;

typedef struct ww_flow_layer {
    bool known;
    uint64_t fingerprint;
    int whole_month;
    double month;
    ww_ground_wind (*winds)[2]; // in that whole month and the next
    ww_drift *drifts;
} ww_flow_layer;

typedef struct ww_picture_flow {
    ww_frame frame;
    int columns, rows, spacing_px;
    float nodes_per_px, wipe_px;
    ww_lat_lon *places;
    ww_flow_node *nodes;
    ww_flow_layer layers[WW_WIND_KINDS];
} ww_picture_flow;

// For frames of this one's size and density. The caller checks whether the arena has failed.
ww_picture_flow ww_picture_flow_for(ww_arena *arena, const ww_frame *frame);

void ww_picture_flow_set_frame(ww_picture_flow *flow, const ww_frame *frame);

// Does only what the changes since the last call need.
void ww_picture_flow_set_wind(ww_picture_flow *flow, const ww_particle_scene *scene);

// Of the cell that holds a point on the picture.
WW_INLINE int ww_flow_node_at(const ww_picture_flow *flow, ww_pixel_point at) {
    return (int)(at.y * flow->nodes_per_px) * flow->columns + (int)(at.x * flow->nodes_per_px);
}

// Whether the point is on both the picture and the map.
WW_INLINE bool ww_flow_holds(const ww_picture_flow *flow, ww_pixel_point at) {
    const ww_frame *frame = &flow->frame;
    return at.x >= 0 && at.y >= 0 && at.x < (float)frame->width_px &&
           at.y < (float)frame->height_px &&
           (flow->nodes[ww_flow_node_at(flow, at)].amid_map ||
            ww_frame_has_place(frame,
                               (ww_point){at.x / frame->px_per_pt, at.y / frame->px_per_pt}));
}

// Off the picture, that of the nearest edge.
WW_INLINE ww_drift ww_drift_at(const ww_picture_flow *flow, ww_pixel_point at) {
    const float x = ww_clamp(at.x, 0, (float)flow->frame.width_px);
    const float across = x * flow->nodes_per_px;
    const float down = ww_clamp(at.y, 0, (float)flow->frame.height_px) * flow->nodes_per_px;
    const int column = (int)across;
    const int row = (int)down;
    const ww_wind_kind kind = x < flow->wipe_px ? WW_WIND_GLOBAL : WW_WIND_DEFLECTED;
    const float *upper = (const float *)&flow->layers[kind].drifts[row * flow->columns + column];
    const float *lower = upper + (ptrdiff_t)4 * flow->columns;
    const float east = across - (float)column;
    float parts[4];
#pragma omp simd
    for (int i = 0; i < 4; i++) {
        parts[i] = ww_mix(ww_mix(upper[i], upper[i + 4], east),
                          ww_mix(lower[i], lower[i + 4], east), down - (float)row);
    }
    return (ww_drift){parts[0], parts[1], parts[2], parts[3]};
}

// Keeps particles even by area of ground. The picture is cut into tiles, each due its share of
// them; new ones are born where a tile is short, and those in a crowded tile age sooner.

typedef struct ww_rng {
    uint32_t seed, drawn;
} ww_rng;

// Even in [0, 1).
float ww_next_draw(ww_rng *draws);

typedef struct ww_spread_tile {
    float share;    // of the ground in view
    float crowding; // what it held over what it was due, at the last count
    int held;
    int next_slot; // while particles are being sorted
} ww_spread_tile;

typedef struct ww_spread {
    int columns, rows, tile_px;
    float tiles_per_px;
    ww_spread_tile *tiles;
    float *shortfalls; // summed from the first tile to each
} ww_spread;

// The caller checks whether the arena has failed.
ww_spread ww_spread_for(ww_arena *arena, const ww_picture_flow *flow);

// Call it when the flow's frame has changed.
void ww_spread_set_ground(ww_spread *spread, const ww_picture_flow *flow);

// Of a point on the picture.
WW_INLINE ww_spread_tile *ww_spread_tile_at(const ww_spread *spread, ww_pixel_point at) {
    return &spread->tiles[(int)(at.y * spread->tiles_per_px) * spread->columns +
                          (int)(at.x * spread->tiles_per_px)];
}

// Weighs what each tile holds against its share of `count`, and empties it for the next count.
void ww_spread_weigh(ww_spread *spread, int count);

// Finds where a new particle should be. It may fail, and always does with no map in view.
bool ww_spread_pick(const ww_spread *spread, const ww_picture_flow *flow, ww_rng *draws,
                    ww_pixel_point *at);

// ---- trails.c ----
// The particles' trails: a plane that strokes mark and time fades, laid over the map in an ink.

// A trail's strength falls by a factor of e in this time.
#define WW_TRAIL_FADE_S 0.55F

// A mark has its strength in the high bits and the wind's speed in the low, so the larger of two
// marks is the stronger one, with its own colour.
typedef struct ww_trails {
    int width_px, height_px, stride_px;
    float half_width_px;
    uint16_t *marks; // of the top left pixel; a margin all round saves clipping the strokes
} ww_trails;

// The caller checks whether the arena has failed.
ww_trails ww_trails_for(ww_arena *arena, const ww_frame *frame);

void ww_trails_clear(ww_trails *trails);
void ww_trails_fade(ww_trails *trails, float seconds);

// Both ends are on the picture. Strengths run from 0 to 1.
typedef struct ww_trail_stroke {
    ww_pixel_point from, to;
    float from_strength, to_strength, wind_m_per_s;
} ww_trail_stroke;

void ww_trails_mark(ww_trails *trails, const ww_trail_stroke *strokes, int count);

void ww_trails_draw(const ww_trails *trails, ww_particle_ink ink, const ww_pixels *map,
                    const ww_pixels *pixels);

// ---- particles.c ----

// A particle takes this long to appear, and as long to vanish.
#define WW_APPEARING_S 0.4F

typedef struct ww_particle {
    ww_pixel_point at;
    float age_s, left_s;
} ww_particle;

struct ww_particles {
    ww_rng draws;
    ww_particle *all; // each is on the picture and the map; as much room again follows, for sorting
    int count, room;
    unsigned steps;
    bool shown;

    ww_arena arena; // holds what follows the picture's size:
    ww_picture_flow flow;
    ww_spread spread;
    ww_trails trails;
};

WW_INLINE ww_pixel_point ww_drifted(ww_pixel_point at, ww_drift drift, float seconds) {
    return (ww_pixel_point){at.x + drift.x_px_per_s * seconds, at.y + drift.y_px_per_s * seconds};
}

#endif
