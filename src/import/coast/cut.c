// Grows the sea from its seed by iterated graph cuts, as in GrabCut. Each cut minimises
//
//     sum over basins of area * (evidence against its side)
//         + sum over the coast's borders of length * tension * (floor + exp(-(strength / s)^2 / 2))
//
// where s follows the strength of the coast so far. The evidence is the log ratio of two kernel
// density estimates of colour and clutter, one from each side of the cut before.
#include <string.h>

#include "import/coast/painting.h"

enum {
    CUTS = 4,
    SAMPLES = 192, // of each side
    FEATURES = WW_COLOUR_AXES + 1,
};

static const float kernel_levels = 6;
static const float clutter_levels = 8; // that a factor of e in clutter is worth
static const float seed_prior = 2;     // these three are logarithms of odds for sea
static const float land_prior = -0.6F;
static const float most_evidence = 4;
static const float tension = 20;
static const float tension_floor = 0.04F;

typedef struct arc {
    int to, next; // the next arc from the same basin, or -1; arc i ^ 1 runs the other way
    int64_t room;
} arc;

typedef struct network {
    int count;
    arc *arcs;
    int *first_arcs;
    int64_t *excess; // above 0 it pulls toward sea, and below toward land
    int *steps;      // to a basin whose excess is below 0, or -1 if there is no way
    int *order;
} network;

static int measure_steps(const network *net) {
    int reached = 0;
    for (int i = 0; i < net->count; i++) {
        net->steps[i] = net->excess[i] < 0 ? 0 : -1;
        if (net->excess[i] < 0) {
            net->order[reached++] = i;
        }
    }
    for (int next = 0; next < reached; next++) {
        const int own = net->order[next];
        for (int i = net->first_arcs[own]; i >= 0; i = net->arcs[i].next) {
            const int other = net->arcs[i].to;
            if (net->steps[other] < 0 && net->arcs[i ^ 1].room > 0) {
                net->steps[other] = net->steps[own] + 1;
                net->order[reached++] = other;
            }
        }
    }
    return reached;
}

// Push-relabel in waves, with exact labels. What can still reach a deficit at the end is land.
static void find_minimum_cut(const network *net) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int next = measure_steps(net) - 1; next >= 0; next--) {
            const int own = net->order[next];
            for (int i = net->first_arcs[own]; i >= 0 && net->excess[own] > 0;
                 i = net->arcs[i].next) {
                arc *way = &net->arcs[i];
                if (way->room > 0 && net->steps[way->to] >= 0 &&
                    net->steps[way->to] < net->steps[own]) {
                    const int64_t flow =
                        way->room < net->excess[own] ? way->room : net->excess[own];
                    way->room -= flow;
                    net->arcs[i ^ 1].room += flow;
                    net->excess[own] -= flow;
                    net->excess[way->to] += flow;
                    moved = true;
                }
            }
        }
    }
}

typedef struct samples {
    float of[FEATURES][SAMPLES];
} samples;

typedef struct growth {
    const ww_segmentation *work;
    const ww_basins *basins;
    network net;
    float (*features)[FEATURES];
    float *evidence; // for sea, per cell
    float *weights;
    ww_grid offshore; // cells from the seed
} growth;

// Spread evenly over the weights. False if they are all 0.
static bool draw_samples(const growth *grow, samples *drawn) {
    double total = 0;
    for (int i = 0; i < grow->basins->count; i++) {
        total += grow->weights[i];
    }
    double sum = 0;
    int count = 0;
    for (int i = 0; i < grow->basins->count; i++) {
        sum += grow->weights[i];
        for (; count < SAMPLES && sum * SAMPLES > (count + 0.5) * total; count++) {
            for (int axis = 0; axis < FEATURES; axis++) {
                drawn->of[axis][count] = grow->features[i][axis];
            }
        }
    }
    return count == SAMPLES;
}

// The kernel has long tails, so that a colour unlike either side goes with the nearer.
static float log_density(const samples *drawn, const float features[FEATURES]) {
    float kernels[SAMPLES];
    const float width2 = ww_square(kernel_levels);
#pragma omp simd
    for (int i = 0; i < SAMPLES; i++) {
        const float gap2 =
            ww_square(drawn->of[0][i] - features[0]) + ww_square(drawn->of[1][i] - features[1]) +
            ww_square(drawn->of[2][i] - features[2]) + ww_square(drawn->of[3][i] - features[3]);
        const float near = width2 / (width2 + gap2);
        kernels[i] = near * near * near;
    }
    for (int half = SAMPLES / 2; half >= 3; half /= 2) {
#pragma omp simd
        for (int i = 0; i < half; i++) {
            kernels[i] += kernels[i + half];
        }
    }
    return ww_log((kernels[0] + kernels[1] + kernels[2]) / SAMPLES);
}

static bool sample_side(const growth *grow, bool is_land, samples *drawn) {
    for (int i = 0; i < grow->basins->count; i++) {
        grow->weights[i] = grow->work->is_land[i] == is_land ? grow->basins->all[i].area : 0;
    }
    return draw_samples(grow, drawn);
}

// Before any land is known, it is whatever is more unlike the seed than most of the rest. What lies
// between, such as a shelf, is left to the borders.
static void weigh_against_seed(const growth *grow) {
    const ww_basins *basins = grow->basins;
    samples sea = {0};
    sample_side(grow, false, &sea);
    double sums[2] = {0};
    double blue = 0; // of the seed
    double areas[2] = {WW_NEGLIGIBLE, WW_NEGLIGIBLE};
#pragma omp parallel for
    for (int i = 0; i < basins->count; i++) {
        grow->evidence[i] = log_density(&sea, grow->features[i]);
    }
    for (int i = 0; i < basins->count; i++) {
        sums[grow->work->is_land[i]] += grow->evidence[i] * basins->all[i].area;
        areas[grow->work->is_land[i]] += basins->all[i].area;
        blue +=
            grow->work->is_land[i] ? 0 : ww_blueness(basins->all[i].colour) * basins->all[i].area;
    }
    const float of_sea = (float)(sums[0] / areas[0]);
    const float gap = ww_max(of_sea - (float)(sums[1] / areas[1]), 3);
    for (size_t cell = 0; cell < ww_grid_cells(&grow->offshore); cell++) {
        grow->offshore.values[cell] = grow->work->is_land[basins->of_cell[cell]] ? 1e6F : 0;
    }
    ww_distance_transform(&grow->offshore, 1, WW_CHAMFER_3X3);
    // On one paper, likeness says little, and the ink beside the seed may be ripples or hatching.
    const float distinct = ww_smoothstep(3.5F, 6, gap);
    for (int i = 0; i < basins->count; i++) {
        const float unlike = (of_sea - grow->evidence[i]) / gap;
        const float beyond = ww_smoothstep(8, 24, grow->offshore.values[basins->all[i].cell]);
        // A wash along the coast is bluer than the open sea.
        const float washed =
            (1 - beyond) *
            ww_smoothstep(0, 10, ww_blueness(basins->all[i].colour) - (float)(blue / areas[0]));
        const float for_sea = 0.5F * (washed + distinct * (1 - ww_smoothstep(0.1F, 0.4F, unlike)));
        const float for_land = (0.05F + 2 * ww_smoothstep(0.7F, 1.3F, unlike)) *
                               ww_max(distinct, beyond) * (1 - washed);
        grow->evidence[i] = grow->work->is_land[i] ? for_sea - for_land : 3;
    }
}

// Where both sides look alike, what lies beyond the seed's coast is land.
static bool weigh_sides(const growth *grow) {
    samples sea;
    samples land;
    if (!sample_side(grow, false, &sea) || !sample_side(grow, true, &land)) {
        return false;
    }
#pragma omp parallel for
    for (int i = 0; i < grow->basins->count; i++) {
        const float ratio =
            log_density(&sea, grow->features[i]) - log_density(&land, grow->features[i]);
        const float prior = ww_is_in_seed(grow->work, i) ? seed_prior
                            : grow->work->is_land[i]     ? land_prior
                                                         : 0;
        grow->evidence[i] = ww_clamp(ratio + prior, -most_evidence, most_evidence);
    }
    return true;
}

float ww_coast_strength(const ww_segmentation *work) {
    const float faintest = 20;
    double sum = 0;
    double length = 1;
    for (int i = 0; i < work->basins.border_count; i++) {
        const ww_border *border = &work->basins.borders[i];
        if (work->is_land[border->sides[0]] != work->is_land[border->sides[1]]) {
            sum += border->strength * border->length;
            length += border->length;
        }
    }
    return ww_max((float)(sum / length), faintest);
}

static void cut(const growth *grow) {
    const ww_basins *basins = grow->basins;
    const network *net = &grow->net;
    const float units = 256; // of flow, to one of cost
    const float scale = 0.4F * ww_coast_strength(grow->work);
    memset(net->first_arcs, -1, (size_t)net->count * sizeof *net->first_arcs);
    for (int i = 0; i < 2 * basins->border_count; i++) {
        const ww_border *border = &basins->borders[i / 2];
        const float cost = tension * (tension_floor + ww_gaussian(border->strength, scale));
        const int from = border->sides[i % 2];
        net->arcs[i] = (arc){border->sides[!(i % 2)], net->first_arcs[from],
                             (int64_t)(units * cost * border->length)};
        net->first_arcs[from] = i;
    }
    for (int i = 0; i < net->count; i++) {
        net->excess[i] = (int64_t)(units * grow->evidence[i] * basins->all[i].area);
    }
    find_minimum_cut(net);
    for (int i = 0; i < net->count; i++) {
        grow->work->is_land[i] = net->steps[i] >= 0;
    }
}

ww_status ww_grow_sea(ww_segmentation *work) {
    const ww_basins *basins = &work->basins;
    ww_arena *arena = &work->coast->arena;
    const int count = basins->count;
    const growth grow = {work,
                         basins,
                         {count, WW_NEW(arena, arc, 2 * basins->border_count),
                          WW_NEW(arena, int, count), WW_NEW(arena, int64_t, count),
                          WW_NEW(arena, int, count), WW_NEW(arena, int, count)},
                         ww_arena_alloc(arena, (size_t)count, sizeof *grow.features),
                         WW_NEW(arena, float, count),
                         WW_NEW(arena, float, count),
                         ww_grid_like(arena, &basins->edges)};
    WW_TRY(ww_report_coast(work->coast, 0.5));
    for (int i = 0; i < count; i++) {
        const ww_basin *own = &basins->all[i];
        memcpy(grow.features[i], own->colour, sizeof own->colour);
        grow.features[i][WW_COLOUR_AXES] = clutter_levels * ww_log(own->clutter + 3);
        work->is_land[i] = !ww_is_in_seed(work, i);
    }
    if (work->seed.basin < 0) {
        return WW_OK;
    }
    weigh_against_seed(&grow);
    cut(&grow);
    for (int round = 1; round < CUTS && weigh_sides(&grow); round++) {
        cut(&grow);
    }
    return WW_OK;
}
