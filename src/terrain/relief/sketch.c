// What the marks of a sketch stand for: a stroke is a range, a dot a lone peak or a volcano, and a
// filled patch a plateau. Lengths are in sides, unless they say otherwise.
#include <string.h>

#include "terrain/relief/relief.h"

// The size by which a range's crest, spurs and foothills are measured. A range is then about 20 km
// across for each kilometre of its height, unless it would be lost on the map, or swamp it.
static const float size_km_per_m = 0.17F;
static const float least_breadths = 0.8F, most_breadths = 4;
static const float crest_sizes = 0.014F;

// In breadths of the land.
static const float joining_gap = 0.012F; // marks within twice this are one, as a row of carets is
static const float widest_dot = 0.06F, least_volcano = 0.015F, least_cone = 0.04F;
static const float patch_depth = 0.04F;   // from its edge to its middle
static const float widest_stroke = 0.07F; // likewise

static const float widest_dot_km = 15;
static const float cone_km_per_m = 0.0075F; // of its radius
static const float lone_peak_crest = 0.8F;  // of a range's
static const float crater_radii = 0.07F, crater_depth = 0.22F;
static const float plateau_height = 0.33F, volcano_height = 0.62F, lone_peak_height = 0.15F;

typedef struct reader {
    const ww_grid *marks;
    ww_grid depths; // of each marked cell from the edge of its mark, in cells
    ww_grid strokes, cores, summits;
    ww_landforms *sketch;
    float breadth, side_km, peak_m;
} reader;

// Marks that lie together. Lengths are in cells.
typedef struct figure {
    float x, y;
    float area, radius, depth, boldness;
} figure;

static figure survey(const reader *with, const ww_patches *patch) {
    const int width = with->marks->width;
    const float solid = 0.5F; // of the boldest part; the rest is a soft edge
    figure found = {0};
    for (int i = 0; i < patch->count; i++) {
        found.boldness = ww_max(found.boldness, with->marks->values[patch->cells[i]]);
        found.depth = ww_max(found.depth, with->depths.values[patch->cells[i]]);
    }
    for (int i = 0; i < patch->count; i++) {
        const int row = patch->cells[i] / width;
        if (with->marks->values[patch->cells[i]] >= solid * found.boldness) {
            found.area++;
            found.x += ((float)(patch->cells[i] % width) - found.x) / found.area;
            found.y += ((float)row - found.y) / found.area;
        }
    }
    for (int i = 0; i < patch->count; i++) {
        const int row = patch->cells[i] / width;
        if (with->marks->values[patch->cells[i]] >= solid * found.boldness) {
            const float away =
                ww_length((float)(patch->cells[i] % width) - found.x, (float)row - found.y);
            found.radius = ww_max(found.radius, away + 0.5F);
        }
    }
    return found;
}

static bool is_dot(const reader *with, const figure *mark) {
    const float fill = mark->area / ((float)WW_PI * ww_square(mark->radius)); // a square's is 0.64
    const float radius = mark->radius / ww_grid_side(with->marks);
    // On a small map a wide one is still a volcano, if it is truly round.
    return (fill >= 0.55F && radius <= widest_dot * with->breadth) ||
           (fill >= 0.85F && radius <= widest_dot_km / with->side_km);
}

static void raise_cone(const reader *with, const figure *dot) {
    const float lobes = 0.14F; // of the radius, which keep it from being a perfect cone
    const ww_grid *table = &with->sketch->table;
    const float side = ww_grid_side(table);
    const bool is_volcano = dot->radius >= least_volcano * with->breadth * side;
    const float usual = ww_clamp(cone_km_per_m * with->peak_m / with->side_km,
                                 least_cone * with->breadth, with->breadth / 3);
    const float radius = ww_max((is_volcano ? 1 : 0.7F) * usual * side, 2.5F * dot->radius);
    const float height = sqrtf(dot->boldness);
    const int reach = (int)(radius / (1 - lobes)) + 1;
    const int bottom = ww_clamp_int((int)dot->y + reach, 0, table->height - 1);
    for (int row = ww_clamp_int((int)dot->y - reach, 0, bottom); row <= bottom; row++) {
        for (int column = (int)dot->x - reach; column <= (int)dot->x + reach; column++) {
            const float lobe =
                ww_grid_noise(table, ww_grid_uv(table, column, row), 0, 0.5F * radius / side, 3);
            const float out = (1 + lobes * lobe) *
                              ww_length((float)column - dot->x, (float)row - dot->y) / radius;
            if (out >= 1 || (!table->wraps && column != ww_grid_column(table, column))) {
                continue;
            }
            const size_t cell = ww_grid_index(table, column, row);
            const float flank = ww_square(ww_min((1 - out) / (1 - crater_radii), 1));
            table->values[cell] =
                ww_max(table->values[cell],
                       height * flank * (is_volcano ? volcano_height : lone_peak_height));
            if (is_volcano) {
                float *crater = &with->sketch->craters.values[cell];
                *crater =
                    ww_max(*crater, crater_depth * ww_smoothstep(1, 0.4F, out / crater_radii));
            } else {
                with->summits.values[cell] = ww_max(
                    with->summits.values[cell], lone_peak_crest * height * ww_gaussian(out, 0.3F));
            }
        }
    }
}

// Sorts its cells into `strokes`, and notes in `cores` how far a plateau reaches from each.
static void read_figure(const reader *with, const ww_patches *patch) {
    const float most_squat = 16; // its area over its depth squared: four times as long as wide
    const figure mark = survey(with, patch);
    if (is_dot(with, &mark)) {
        raise_cone(with, &mark);
        return;
    }
    const float cells = with->breadth * ww_grid_side(with->marks);
    const bool is_squat = mark.area < most_squat * ww_square(mark.depth);
    const float least_depth = (is_squat ? patch_depth : widest_stroke) * cells;
    for (int i = 0; i < patch->count; i++) {
        const int cell = patch->cells[i];
        with->strokes.values[cell] = with->marks->values[cell];
        if (with->depths.values[cell] >= least_depth) {
            with->cores.values[cell] = -2.6F * least_depth; // which takes in its corners
        }
    }
}

// The scarp wanders in and out of the patch's edge.
static void raise_plateaus(const reader *with) {
    const float scarp = 0.02F;
    const ww_grid *cover = &with->cores;
    const ww_grid *tops = &with->depths;
    ww_distance_transform(cover, 1, WW_CHAMFER_7X7);
    for (size_t cell = 0; cell < ww_grid_cells(cover); cell++) {
        tops->values[cell] = cover->values[cell] < 0 ? with->strokes.values[cell] : 0;
        with->strokes.values[cell] -= tops->values[cell];
        cover->values[cell] = tops->values[cell] > 0 ? 1 : 0;
    }
    const float variance_cells2 = ww_square(scarp * with->breadth * ww_grid_side(cover));
    ww_gaussian_blur(cover, variance_cells2, 3);
    ww_gaussian_blur(tops, variance_cells2, 3);
    for (size_t cell = 0; cell < ww_grid_cells(cover); cell++) {
        const float share = cover->values[cell];
        if (share > 0.01F) {
            const float wander =
                ww_grid_noise(cover, ww_cell_uv(cover, cell), 0, 5 * scarp * with->breadth, 3);
            const float edge = ww_smoothstep(0.15F, 0.7F, share + 2 * share * (1 - share) * wander);
            float *table = &with->sketch->table.values[cell];
            *table = ww_max(*table, plateau_height * edge * tops->values[cell] / share);
        }
    }
}

// Blurring turns a stroke's weight into height; the root keeps light strokes from vanishing.
static void raise_ridges(const reader *with) {
    const float faintest = 1e-6F;
    const ww_grid *ridges = &with->strokes;
    ww_gaussian_blur(ridges, ww_square(crest_sizes * with->sketch->size * ww_grid_side(ridges)), 3);
    const float highest = ww_max(ww_grid_range(ridges).high, faintest);
    for (size_t cell = 0; cell < ww_grid_cells(ridges); cell++) {
        ridges->values[cell] =
            ww_max(powf(ridges->values[cell] / highest, 0.7F), with->summits.values[cell]);
    }
}

ww_landforms ww_read_landforms(const ww_grid *marks, float breadth, float side_km, float peak_m,
                               ww_arena *arena) {
    const size_t cells = ww_grid_cells(marks);
    ww_landforms sketch = {.ridges = ww_grid_like(arena, marks),
                           .table = ww_grid_like(arena, marks),
                           .craters = ww_grid_like(arena, marks),
                           .figures = ww_grid_like(arena, marks),
                           .size = ww_clamp(size_km_per_m * peak_m / side_km,
                                            least_breadths * breadth, most_breadths * breadth)};
    const reader with = {marks,
                         ww_grid_like(arena, marks),
                         sketch.ridges,
                         ww_grid_like(arena, marks),
                         ww_grid_like(arena, marks),
                         &sketch,
                         breadth,
                         side_km,
                         peak_m};
    sketch.figures.classes = WW_NEW(arena, uint8_t, cells);
    sketch.heights_of = WW_NEW(arena, uint8_t, cells);
    ww_patches patches = ww_patches_of(arena, &sketch.figures);
    if (arena->failed) {
        return sketch;
    }
    const float far = (float)cells;
    for (size_t cell = 0; cell < cells; cell++) {
        with.depths.values[cell] = marks->values[cell] > 0 ? far : 0;
        sketch.figures.values[cell] = marks->values[cell] > 0 ? 0 : far;
        with.cores.values[cell] = far;
    }
    ww_distance_transform(&with.depths, 1, WW_CHAMFER_7X7);
    ww_distance_transform(&sketch.figures, 1, WW_CHAMFER_7X7);
    for (size_t cell = 0; cell < cells; cell++) {
        sketch.figures.classes[cell] =
            sketch.figures.values[cell] <= joining_gap * breadth * ww_grid_side(marks);
    }
    while (ww_next_patch(&patches)) {
        read_figure(&with, &patches);
    }
    raise_plateaus(&with);
    raise_ridges(&with);
    return sketch;
}

// Given heights

enum {
    NO_GIVEN_HEIGHT = UINT8_MAX,
    FITTING_ROUNDS = 4,
};

bool ww_give_height(ww_landforms *sketch, ww_uv place, float height_m) {
    const float reach = 0.03F;
    const ww_grid *figures = &sketch->figures;
    const float x = place.across * (float)figures->width - 0.5F;
    const float y = place.down * (float)figures->height - 0.5F;
    float least = reach * ww_grid_side(figures);
    int nearest = -1;
    for (int cell = 0; cell < (int)ww_grid_cells(figures); cell++) {
        const int row = cell / figures->width;
        const float away = ww_length((float)(cell % figures->width) - x, (float)row - y);
        if (figures->values[cell] <= 0 && away < least) {
            least = away;
            nearest = cell;
        }
    }
    if (nearest >= 0) {
        sketch->given_m[++sketch->given_count] = height_m;
        sketch->heights_of[nearest] = (uint8_t)sketch->given_count;
    }
    return nearest >= 0;
}

typedef struct claim {
    uint8_t *owners;
    const uint8_t *within; // or NULL
} claim;

static bool claims(void *context, int from, int to) {
    const claim *by = context;
    const bool takes = !by->owners[to] && (!by->within || by->within[to]);
    by->owners[to] = takes ? by->owners[from] : by->owners[to];
    return takes;
}

static void spread_claims(claim by, const ww_grid *grid, int steps, int *queue) {
    ww_flood flood = {queue, 0};
    for (int cell = 0; cell < (int)ww_grid_cells(grid); cell++) {
        if (by.owners[cell]) {
            queue[flood.count++] = cell;
        }
    }
    ww_flood_fill(&flood, grid, WW_4_CONNECTED, steps, claims, &by);
}

// Each cell of a figure goes to the nearest point in it, and the ground round about to the nearest
// figure.
static void share_out_ground(const ww_landforms *sketch, uint8_t *owners, int *queue) {
    const float foothill_sizes = 0.16F;
    const ww_grid *figures = &sketch->figures;
    memcpy(owners, sketch->heights_of, ww_grid_cells(figures));
    spread_claims((claim){owners, figures->classes}, figures, INT32_MAX, queue);
    for (size_t cell = 0; cell < ww_grid_cells(figures); cell++) {
        owners[cell] = !owners[cell] && figures->classes[cell] ? NO_GIVEN_HEIGHT : owners[cell];
    }
    spread_claims((claim){owners, NULL}, figures,
                  (int)(foothill_sizes * sketch->size * ww_grid_side(figures)), queue);
}

typedef struct fitting {
    const ww_landforms *sketch;
    const ww_terrain *raised;
    const float *under_m;
    const uint8_t *owners;
    float plain_m; // ground below this stays as it is
    ww_grid gains;
} fitting;

// The factor by which each given height's ground must be stretched for its summit to meet it.
static void find_gains(const fitting *fit, float gains[UINT8_MAX + 1]) {
    const ww_terrain *raised = fit->raised;
    const ww_grid *figures = &fit->sketch->figures;
    for (int owner = 0; owner <= UINT8_MAX; owner++) {
        gains[owner] = INFINITY;
    }
    for (size_t pixel = 0; pixel < ww_terrain_pixels(raised); pixel++) {
        const size_t cell =
            pixel / raised->width * figures->height / raised->height * figures->width +
            pixel % raised->width * figures->width / raised->width;
        const int owner = fit->owners[cell];
        const float rise_m = raised->elevation_m[pixel] - fit->plain_m;
        if (figures->classes[cell] && owner != NO_GIVEN_HEIGHT && rise_m > 1) {
            const float foot_m = fit->plain_m + (fit->under_m ? fit->under_m[pixel] : 0);
            gains[owner] =
                ww_min(gains[owner], ww_max(fit->sketch->given_m[owner] - foot_m, 0) / rise_m);
        }
    }
}

static void stretch(const fitting *fit) {
    const ww_grid *grid = &fit->gains;
    const ww_grid pixels = ww_terrain_grid(fit->raised);
    float gains[UINT8_MAX + 1];
    find_gains(fit, gains);
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        grid->values[cell] = isfinite(gains[fit->owners[cell]]) ? gains[fit->owners[cell]] : 1;
    }
    ww_gaussian_blur(grid, ww_square(crest_sizes * fit->sketch->size * ww_grid_side(grid)), 3);
#pragma omp parallel for
    for (size_t pixel = 0; pixel < ww_grid_cells(&pixels); pixel++) {
        const float rise_m = ww_max(pixels.values[pixel] - fit->plain_m, 0);
        const float gain = ww_sample_uv(grid, ww_cell_uv(&pixels, pixel));
        pixels.values[pixel] =
            ww_min(pixels.values[pixel] + (gain - 1) * rise_m, WW_HIGHEST_PEAK_M);
    }
}

void ww_meet_given_heights(const ww_landforms *sketch, const ww_terrain *raised,
                           const float *under_m, ww_arena *arena) {
    const float usual_plain_m = 150;
    if (sketch->given_count == 0) {
        return;
    }
    const size_t cells = ww_grid_cells(&sketch->figures);
    uint8_t *owners = WW_NEW(arena, uint8_t, cells);
    int *queue = WW_NEW(arena, int, cells);
    fitting fit = {sketch,
                   raised,
                   under_m,
                   owners,
                   under_m ? 0 : usual_plain_m,
                   ww_grid_like(arena, &sketch->figures)};
    if (arena->failed) {
        return;
    }
    for (int given = 1; given <= sketch->given_count; given++) {
        fit.plain_m = ww_min(fit.plain_m, sketch->given_m[given] / 4);
    }
    share_out_ground(sketch, owners, queue);
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        stretch(&fit);
    }
}
