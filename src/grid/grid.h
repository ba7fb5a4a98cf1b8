// Rasters, and what is done to them: sampling (sample.c); resampling, blurs and distances
// (filter.c); flood fills, patches, contours and outlines (trace.c); and noise (grid.c). What the
// cells mean is left to the caller.
//
// A position is a ww_point in cells from the north-west corner, so the first cell's centre is at
// 0.5, 0.5. Whatever takes an arena sets its `failed` when there is no memory, and must then not be
// used. Every result has the same bits on any number of threads.
#ifndef WW_GRID_GRID_H
#define WW_GRID_GRID_H

#include "base/arena.h"
#include "base/geodesy.h"
#include "base/maths.h"
#include "base/painting.h"
#include "base/progress.h"

// Cells by rows from the north-west corner. The grid does not own them, and without any it is only
// a shape.
typedef struct ww_grid {
    int width, height;
    ww_bounds bounds; // which the cells fill in latitude and longitude; zeroed if they do not
    bool wraps;       // the east edge meets the west
    float *values;    // a number for each cell, or NULL
    uint8_t *classes; // a class for each cell, with 0 for none, or NULL
} ww_grid;

// East and south of the top left corner.
typedef struct ww_point {
    double x, y;
} ww_point;

// The same in shares of the width and height, which serves grids of any size over one map.
typedef struct ww_uv {
    float across, down;
} ww_uv;

typedef struct ww_span {
    float low, high;
} ww_span;

// Both have values of 0, and no classes.
ww_grid ww_grid_new(ww_arena *arena, int width, int height, ww_bounds bounds);
ww_grid ww_grid_like(ww_arena *arena, const ww_grid *shape);

void ww_grid_copy(const ww_grid *to, const ww_grid *from);
ww_span ww_grid_range(const ww_grid *grid);
float ww_grid_mean(const ww_grid *grid);

static inline size_t ww_grid_cells(const ww_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

// In cells, of a square as large as the grid. A length in "sides" is a share of this.
static inline float ww_grid_side(const ww_grid *grid) {
    return sqrtf((float)ww_grid_cells(grid));
}

static inline float *ww_grid_row(const ww_grid *grid, int row) {
    return grid->values + (size_t)row * (size_t)grid->width;
}

// These three take any column and row: past an edge they come round, or else stop at it.
static inline int ww_grid_column(const ww_grid *grid, int column) {
    return ww_index_within(column, grid->width, grid->wraps);
}

static inline size_t ww_grid_index(const ww_grid *grid, int column, int row) {
    return (size_t)ww_clamp_int(row, 0, grid->height - 1) * (size_t)grid->width +
           (size_t)ww_grid_column(grid, column);
}

static inline float ww_grid_value(const ww_grid *grid, int column, int row) {
    return grid->values[ww_grid_index(grid, column, row)];
}

static inline ww_uv ww_grid_uv(const ww_grid *grid, int column, int row) {
    return (ww_uv){((float)column + 0.5F) / (float)grid->width,
                   ((float)row + 0.5F) / (float)grid->height};
}

static inline ww_uv ww_cell_uv(const ww_grid *grid, size_t cell) {
    return ww_grid_uv(grid, (int)cell % grid->width, (int)cell / grid->width);
}

// For a grid that has bounds: the place of a cell's centre, and the position of a place.
static inline ww_lat_lon ww_grid_place(const ww_grid *grid, int column, int row) {
    return (ww_lat_lon){ww_lat_deg_of_row(grid->bounds, grid->height, row),
                        ww_lon_deg_of_column(grid->bounds, grid->width, column)};
}

static inline ww_lat_lon ww_place_of_uv(ww_bounds bounds, ww_uv at) {
    return (ww_lat_lon){bounds.north_deg - at.down * ww_lat_span_deg(bounds),
                        bounds.west_deg + at.across * ww_lon_span_deg(bounds)};
}

static inline ww_point ww_grid_point(const ww_grid *grid, ww_lat_lon place) {
    return (ww_point){ww_share_east(grid->bounds, place.lon_deg) * grid->width,
                      ww_share_south(grid->bounds, place.lat_deg) * grid->height};
}

// A cell's width over its height, as the Gaussian blur and the distance transform take it: 1, but
// down to 0.5 toward the poles of a grid that wraps.
float ww_grid_aspect(const ww_grid *grid, float down);

// Bilinear sampling

// The two cells on either side of a position along one axis.
typedef struct ww_linear_taps {
    int before, after;
    double share; // of `after`
} ww_linear_taps;

// A position within `snap` of a cell's centre counts as on it, and one past an edge as on that.
WW_INLINE ww_linear_taps ww_linear_taps_at(double position, int count, bool wraps, double snap) {
    const double from_first = (position < 0 ? 0 : position > count ? count : position) - 0.5;
    const int before = (int)(from_first + 1 + snap) - 1;
    const double share = from_first - before;
    const int last = count - 1;
    return (ww_linear_taps){before >= 0 ? before : (wraps ? last : 0),
                            before < last ? before + 1 : (wraps ? 0 : last),
                            share < snap ? 0 : share};
}

// The four cells round a position and their weights, for cells that hold something else than
// floats.
typedef struct ww_corners {
    size_t cells[4]; // north-west, north-east, south-west, south-east
    double weights[4];
} ww_corners;

WW_INLINE ww_corners ww_corners_at(const ww_grid *grid, ww_point at, double snap) {
    const ww_linear_taps x = ww_linear_taps_at(at.x, grid->width, grid->wraps, snap);
    const ww_linear_taps y = ww_linear_taps_at(at.y, grid->height, false, snap);
    const size_t north = (size_t)y.before * (size_t)grid->width;
    const size_t south = (size_t)y.after * (size_t)grid->width;
    return (ww_corners){{north + x.before, north + x.after, south + x.before, south + x.after},
                        {(1 - x.share) * (1 - y.share), x.share * (1 - y.share),
                         (1 - x.share) * y.share, x.share * y.share}};
}

float ww_sample_bilinear(const ww_grid *grid, float x, float y);
float ww_sample_uv(const ww_grid *grid, ww_uv at);

// Cubic sampling

// The weights of four cells in a line, a share `t` of the way from the second to the third.
typedef struct ww_cubic {
    float of[4];
} ww_cubic;

// Passes through the cells' values.
WW_INLINE ww_cubic ww_catmull_rom(float t) {
    return (ww_cubic){{0.5F * t * (t * (2 - t) - 1), 0.5F * (t * t * (3 * t - 5) + 2),
                       0.5F * t * (t * (4 - 3 * t) + 1), 0.5F * t * t * (t - 1)}};
}

// Rounds corners off and never overshoots, but does not pass through the cells' values.
WW_INLINE ww_cubic ww_b_spline(float t) {
    const float s = 1 - t;
    return (ww_cubic){{s * s * s / 6, (4 + t * t * (3 * t - 6)) / 6, (4 + s * s * (3 * s - 6)) / 6,
                       t * t * t / 6}};
}

// The sixteen cells round a position. They serve every grid of one shape.
typedef struct ww_taps {
    int columns[4], rows[4];
    float across_share, down_share;
} ww_taps;

ww_taps ww_taps_at(const ww_grid *grid, ww_point at);

// By Catmull-Rom splines. The second reads several grids, sooner than one by one.
float ww_sample_cubic(const ww_grid *grid, const ww_taps *taps);
void ww_sample_cubics(const ww_grid *const *grids, int count, const ww_taps *taps, float *values);

// A spline overshoots at the foot of a cliff. This keeps a sample from falling below 0, unless one
// of the four cells round it lies lower.
float ww_limit_undershoot(const ww_grid *grid, const ww_taps *taps, float sample);

// Pictures are made a run of pixels at a time: enough for each step to be a loop over vectors, and
// few enough that most runs are all land or all sea.
enum {
    WW_RUN_PX = 64
};

#define WW_EACH_PIXEL(i) _Pragma("omp simd") for (int i = 0; i < WW_RUN_PX; i++)

// Past the picture's east edge, a run repeats the last pixel.
typedef struct ww_run {
    int column, row;         // of its first pixel
    int width_px, height_px; // of the picture
} ww_run;

WW_INLINE int ww_run_column(const ww_run *run, int i) {
    const int column = run->column + i;
    const int last = run->width_px - 1;
    return column < last ? column : last;
}

// How many of its pixels are on the picture.
WW_INLINE int ww_run_length(const ww_run *run) {
    return ww_clamp_int(run->width_px - run->column, 0, WW_RUN_PX);
}

WW_INLINE ww_span ww_run_range(const float values[WW_RUN_PX]) {
    float low = INFINITY;
    float high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (int i = 0; i < WW_RUN_PX; i++) {
        low = ww_min(low, values[i]);
        high = ww_max(high, values[i]);
    }
    return (ww_span){low, high};
}

typedef struct ww_run_taps {
    int rows[4];
    float down_share;
    int first_column, column_count;
    bool on_cells; // each pixel is the centre of one cell, and all that it needs lie side by side
    int offsets[WW_RUN_PX]; // from `first_column` to each pixel's westernmost cell
    float across_shares[WW_RUN_PX];
} ww_run_taps;

// For a run of a picture that the grid fills, or for `count` positions along any row.
void ww_find_run_taps(ww_run_taps *taps, const ww_grid *grid, const ww_run *run);
void ww_find_row_taps(ww_run_taps *taps, const ww_grid *grid, ww_point start, double cells_per_px,
                      int count);

// The cubic; the same with its undershoot limited; and its steepest change for each cell.
void ww_sample_run(const ww_grid *grid, const ww_run_taps *taps, float values[WW_RUN_PX]);
void ww_sample_run_limited(const ww_grid *grid, const ww_run_taps *taps, float values[WW_RUN_PX]);
void ww_sample_run_slope(const ww_grid *grid, const ww_run_taps *taps, float slopes[WW_RUN_PX]);

// Finds the taps and samples them, for a grid that shares them with no other.
void ww_grid_run(const ww_grid *grid, const ww_run *run, float values[WW_RUN_PX]);

// Resampling

// Gives each cell of `to` the mean of the cells of `from` whose centres lie in it, or else the one
// under its own. If `from` has no values its classes are averaged, so a mask gives shares.
void ww_downsample(const ww_grid *to, const ww_grid *from);

typedef enum ww_kernel {
    WW_KERNEL_TENT,     // widens as it shrinks, so that fine detail averages out; does not wrap
    WW_KERNEL_MITCHELL, // for enlarging: keeps ridges crisp and shows no steps
} ww_kernel;

// Rows of a source and their weights. With WW_KERNEL_MITCHELL some may lie past its edge.
typedef struct ww_row_weights {
    int first, count;
    const float *of;
} ww_row_weights;

enum {
    WW_MOST_CHANNELS = 4
};

// Adds the weighted rows of each channel to its line, which is zeroed and as wide as the source.
// Called from many threads.
typedef void ww_row_blender(const void *source, ww_row_weights rows,
                            float *const lines[WW_MOST_CHANNELS]);

typedef struct ww_resampling {
    const ww_grid *from;
    ww_grid to[WW_MOST_CHANNELS]; // of one shape; those after the first may have no values
    ww_kernel kernel;
    // NULL to read the values of `from` as the one channel.
    ww_row_blender *blend;
    const void *source;
    const ww_progress *progress; // may be NULL
    const char *step;
} ww_resampling;

ww_status ww_grid_resample(const ww_resampling *job, ww_error *error);

// Blurs and distances

// The mean over a square of cells, `radius` each way. All three have one shape, and `to` may be
// `from`.
void ww_box_blur(const ww_grid *to, const ww_grid *from, int radius, const ww_grid *scratch);

// Blurs the staircase out of a shore of 1 and -1, by a share from 0 to 1. No cell changes sides.
void ww_round_shore(ww_grid *shore, float blur_share, ww_grid scratch[2]);

// A recursive blur, as quick at any width, that nears a Gaussian with more passes. If the grid has
// classes, cells of class 0 neither change nor pass anything on.
void ww_gaussian_blur(const ww_grid *grid, float variance_cells2, int passes);

// A copy under such a blur.
ww_grid ww_blurred(ww_arena *arena, const ww_grid *grid, float deviation_sides);

// The steps that a chamfer distance is made of.
typedef enum ww_chamfer {
    WW_CHAMFER_3X3, // to the eight neighbours
    WW_CHAMFER_5_7, // the same with diagonals of 7/5, so that cells of size 5 give whole numbers
    WW_CHAMFER_7X7, // long ones too, which keep the distance round a point nearly circular
} ww_chamfer;

// Lowers each cell to the least of any cell's value plus the distance to it. Give it 0 on a shape
// and a large value elsewhere.
void ww_distance_transform(const ww_grid *grid, float cell_size, ww_chamfer steps);

// The distance in cells from the contour at 0, with the sign of the cell's own value.
ww_grid ww_signed_distance(ww_arena *arena, const ww_grid *grid);

// Flood fills and patches

typedef enum ww_direction {
    WW_TO_WEST,
    WW_TO_EAST,
    WW_TO_NORTH,
    WW_TO_SOUTH,
    WW_TO_NORTH_WEST,
    WW_TO_NORTH_EAST,
    WW_TO_SOUTH_WEST,
    WW_TO_SOUTH_EAST,
} ww_direction;

typedef struct ww_adjacent {
    int at[8]; // by ww_direction
} ww_adjacent;

// A step over an edge is not taken, so the neighbour across a side is then the cell itself.
WW_INLINE ww_adjacent ww_adjacent_to(const ww_grid *grid, int cell) {
    const int width = grid->width;
    assert(width > 0);
    const int column = cell % width;
    const int round_the_back = grid->wraps ? width - 1 : 0;
    const int west = column > 0 ? -1 : round_the_back;
    const int east = column < width - 1 ? 1 : -round_the_back;
    const int north = cell >= width ? cell - width : cell;
    const int south = cell < width * (grid->height - 1) ? cell + width : cell;
    return (ww_adjacent){{cell + west, cell + east, north, south, north + west, north + east,
                          south + west, south + east}};
}

// The neighbours that a flood passes to, in the order in which it tries them.
typedef struct ww_connectivity {
    int count;
    ww_direction to[8];
} ww_connectivity;

#define WW_4_CONNECTED ((ww_connectivity){4, {0, 1, 2, 3}})
#define WW_8_CONNECTED ((ww_connectivity){8, {0, 1, 2, 3, 4, 5, 6, 7}})

// The cells that a flood has reached, nearest first. The owner makes room for all of them.
typedef struct ww_flood {
    int *cells;
    int count;
} ww_flood;

// Whether the flood passes to a cell. It must mark those that it takes, and take none twice.
typedef bool ww_flood_rule(void *context, int from, int to);

// Spreads breadth first from the cells that the flood holds. It is inlined, and the rule with it.
WW_INLINE void ww_flood_fill(ww_flood *flood, const ww_grid *grid, ww_connectivity joins,
                             int most_steps, ww_flood_rule *takes, void *context) {
    int *cells = flood->cells;
    int count = flood->count;
    for (int next = 0, step = 0; next < count && step < most_steps; step++) {
        for (const int end = count; next < end; next++) {
            const int from = cells[next];
            const ww_adjacent beside = ww_adjacent_to(grid, from);
#pragma GCC unroll 8
            for (int i = 0; i < joins.count; i++) {
                if (takes(context, from, beside.at[joins.to[i]])) {
                    cells[count++] = beside.at[joins.to[i]];
                }
            }
        }
    }
    flood->count = count;
}

// Walks a grid's patches, or connected components: joined cells of one class other than 0.
typedef struct ww_patches {
    ww_grid grid;
    bool by_corners; // set it to join cells that touch only at a corner
    int *cells;      // of the present patch; the first is the first in the grid's order
    int count;
    uint8_t *seen;
    size_t next_start;
} ww_patches;

ww_patches ww_patches_of(ww_arena *arena, const ww_grid *grid);

// Starts again, on a grid with no more cells than the first.
void ww_restart_patches(ww_patches *patches, const ww_grid *grid);

// False after the last. The classes of a patch that has been found may be changed.
bool ww_next_patch(ww_patches *patches);
bool ww_patch_reaches_edge(const ww_patches *patch);
ww_pixel_box ww_box_round(const ww_patches *patch); // for a grid that does not wrap
void ww_fill_patch(const ww_patches *patch, uint8_t *classes, uint8_t class);

// Contours and outlines

// The points are only lent. A closed line ends on its first.
typedef void ww_line_visitor(void *context, const ww_point *points, int count);

// The lines along which a grid has one value, found by marching squares and joined end to end.
typedef struct ww_contours {
    const ww_grid *grid;
    ww_point size;    // of the whole grid, in the units that the lines are wanted in
    uint8_t *crossed; // a bit for each side of each square of four cells
    ww_point *points; // of the line being followed
} ww_contours;

// Returns false when the arena fails.
bool ww_contours_begin(ww_contours *contours, ww_arena *arena, const ww_grid *grid, ww_point size);

// A line that is not closed ends half a cell past the grid's edge.
void ww_trace_contours(ww_contours *contours, float level, ww_line_visitor *visit, void *context);

// Closed rings round cells, for a grid of classes that does not wrap. A ring joins the middles of
// the cells' sides, which turns a staircase into a slope and leaves each centre in its own class.
// Corners on the grid's edge stay square. The inside is on the right, so that on a picture outer
// rings run clockwise and holes the other way.
typedef struct ww_outlines {
    const ww_grid *grid;
    ww_arena *arena; // a long ring takes more of it, so check `failed` after tracing too
    uint8_t *marks;
    ww_point *points;
    int count, room;
} ww_outlines;

ww_outlines ww_outlines_of(ww_arena *arena, const ww_grid *grid);

// Round all the cells whose class is not 0. The classes may change between calls.
void ww_trace_mask(ww_outlines *outlines, ww_line_visitor *visit, void *context);

// Round one patch that is joined by sides: first its outer ring, then its holes. No ring touches
// itself. They also pass through each corner at which three or more borders meet, so that
// neighbouring patches share every point of their border, and neither overlap nor leave a gap.
void ww_trace_patch(ww_outlines *outlines, const ww_patches *patch, ww_line_visitor *visit,
                    void *context);

// Noise

// Fractional Brownian motion: a sum of octaves of simplex noise, each with the next seed.
typedef struct ww_fbm {
    uint32_t seed;
    int octaves;
    float amplitude;        // of the first
    float gain, lacunarity; // from each to the next, of the amplitude and of the frequency
    float point[3];         // in units of the first one's features
} ww_fbm;

float ww_fbm_sum(ww_fbm *noise);

// Takes one term off the sum, for a caller that can stop early.
float ww_fbm_next(ww_fbm *noise);

// Noise that is read on a sphere has no seam, and no pinch at the poles.
void ww_sphere_point(ww_lat_lon place, float radius, float point[3]);

// A position as a point in space, on a sphere if the grid wraps, so that distances hold there too.
void ww_grid_space_point(const ww_grid *grid, ww_uv at, float unit_sides, float point[3]);

// Fractal noise over a grid, within about -1..1, that does not depend on its number of cells.
float ww_grid_noise(const ww_grid *grid, ww_uv at, uint32_t seed, float size_sides, int octaves);

// Gives each cell that noise at its centre, times the gain.
void ww_fill_with_noise(const ww_grid *grid, uint32_t seed, float size_sides, int octaves,
                        float gain);

#endif
