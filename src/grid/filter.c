// Filters over a whole grid: resampling, blurs and distance transforms.
#include "grid/grid.h"

#include <string.h>

#ifdef _OPENMP
#include <omp.h>
#define thread_count omp_get_max_threads
#define thread_number omp_get_thread_num
#else
#define thread_count() 1
#define thread_number() 0
#endif

// Source cells along one axis.
typedef struct interval {
    int first, count;
} interval;

static interval box_interval(int cell, int cells, int sources) {
    const double per_cell = (double)sources / cells;
    const int first = (int)(cell * per_cell + 0.5);
    const int end = (int)((cell + 1) * per_cell + 0.5);
    return end > first ? (interval){first, end - first}
                       : (interval){(int)((cell + 0.5) * per_cell), 1};
}

static float box_mean(const ww_grid *from, interval across, interval down) {
    float sum = 0;
    for (int row = down.first; row < down.first + down.count; row++) {
        const size_t start = (size_t)row * (size_t)from->width + (size_t)across.first;
        int whole = 0;
        for (int i = 0; i < across.count; i++) {
            if (from->values) {
                sum += from->values[start + i];
            } else {
                whole += from->classes[start + i];
            }
        }
        sum += (float)whole;
    }
    return sum / (float)(across.count * down.count);
}

void ww_downsample(const ww_grid *to, const ww_grid *from) {
#pragma omp parallel for
    for (int row = 0; row < to->height; row++) {
        const interval down = box_interval(row, to->height, from->height);
        for (int column = 0; column < to->width; column++) {
            ww_grid_row(to, row)[column] =
                box_mean(from, box_interval(column, to->width, from->width), down);
        }
    }
}

// At an edge the tent is cut off, and what is left of it weighs more.
static interval weigh_tent(int cell, int cells, int sources, float *weights) {
    const double per_cell = (double)sources / cells;
    const double centre = (cell + 0.5) * per_cell - 0.5;
    const double radius = fmax(per_cell, 1);
    const int first = ww_clamp_int((int)floor(centre - radius) + 1, 0, sources - 1);
    const int count = ww_clamp_int((int)ceil(centre + radius) - 1, 0, sources - 1) - first + 1;
    float total = 0;
    for (int i = 0; i < count; i++) {
        weights[i] = ww_max((float)radius - fabsf((float)(first + i) - (float)centre), 0);
        total += weights[i];
    }
    for (int i = 0; i < count; i++) {
        weights[i] /= total;
    }
    return (interval){first, count};
}

// Mitchell and Netravali's cubic with B = C = 1/3.
static interval weigh_mitchell(int cell, int cells, int sources, float *weights) {
    const double position = (cell + 0.5) * sources / cells + 0.5;
    const float t = (float)(position - (int)position);
    const float s = 1 - t;
    weights[0] = s * s * (7 * s - 6) / 18;
    weights[1] = (16 + t * t * (21 * t - 36)) / 18;
    weights[2] = (16 + s * s * (21 * s - 36)) / 18;
    weights[3] = t * t * (7 * t - 6) / 18;
    return (interval){(int)position - 2, 4};
}

static interval weigh(ww_kernel kernel, int cell, int cells, int sources, float *weights) {
    return (kernel == WW_KERNEL_TENT ? weigh_tent : weigh_mitchell)(cell, cells, sources, weights);
}

// Rounding may give a tent one tap more than its width does.
static int most_taps(ww_kernel kernel, int cells, int sources) {
    return kernel == WW_KERNEL_TENT ? 2 * sources / cells + 3 : 4;
}

// Rows are blended into a line, and then the line is filtered across.
typedef struct resampler {
    const ww_resampling *job;
    int taps;       // across, for every cell
    int *firsts;    // of each cell
    float *weights; // by tap, then by cell
    int margin;     // past either end of a line
    size_t line_floats, thread_floats;
    float *scratch; // for each thread: its lines, then its weights
} resampler;

static resampler plan_resampling(const ww_resampling *job, ww_arena *arena) {
    const ww_grid *from = job->from;
    const int cells = job->to->width;
    resampler plan = {job, .margin = most_taps(job->kernel, cells, from->width)};
    plan.line_floats = (size_t)from->width + 2 * (size_t)plan.margin;
    plan.thread_floats = WW_MOST_CHANNELS * plan.line_floats +
                         (size_t)most_taps(job->kernel, job->to->height, from->height);
    plan.scratch = WW_NEW(arena, float, plan.thread_floats *thread_count());
    plan.firsts = WW_NEW(arena, int, cells);
    plan.weights = WW_NEW(arena, float, plan.margin *cells);
    for (int cell = 0; !arena->failed && cell < cells; cell++) {
        const interval taps = weigh(job->kernel, cell, cells, from->width, plan.scratch);
        plan.firsts[cell] = taps.first;
        plan.taps = taps.count > plan.taps ? taps.count : plan.taps;
        for (int tap = 0; tap < taps.count; tap++) {
            plan.weights[tap * cells + cell] = plan.scratch[tap];
        }
    }
    return plan;
}

WW_VECTORISED static void blend_values(const void *source, ww_row_weights rows,
                                       float *const lines[WW_MOST_CHANNELS]) {
    const ww_grid *from = source;
    float *line = lines[0];
    for (int i = 0; i < rows.count; i++) {
        const float *values = from->values + ww_grid_index(from, 0, rows.first + i);
        const float weight = rows.of[i];
#pragma omp simd
        for (int column = 0; column < from->width; column++) {
            line[column] += weight * values[column];
        }
    }
}

WW_VECTORISED static void filter_across(const resampler *plan, float *line, float *values) {
    const ww_grid *from = plan->job->from;
    const int cells = plan->job->to->width;
    for (int past = 0; past < plan->margin; past++) {
        line[-1 - past] = line[ww_grid_column(from, -1 - past)];
        line[from->width + past] = line[ww_grid_column(from, from->width + past)];
    }
    memset(values, 0, (size_t)cells * sizeof *values);
    for (int tap = 0; tap < plan->taps; tap++) {
        const float *weights = plan->weights + tap * cells;
        const float *shifted = line + tap;
#pragma omp simd
        for (int cell = 0; cell < cells; cell++) {
            values[cell] += weights[cell] * shifted[plan->firsts[cell]];
        }
    }
}

static void resample_row(const resampler *plan, int row) {
    const ww_resampling *job = plan->job;
    float *own = plan->scratch + plan->thread_floats * thread_number();
    float *lines[WW_MOST_CHANNELS];
    for (int channel = 0; channel < WW_MOST_CHANNELS; channel++) {
        lines[channel] = own + channel * plan->line_floats + plan->margin;
    }
    memset(own, 0, (job->blend ? WW_MOST_CHANNELS : 1) * plan->line_floats * sizeof *own);
    float *weights = own + WW_MOST_CHANNELS * plan->line_floats;
    const interval down = weigh(job->kernel, row, job->to->height, job->from->height, weights);
    const ww_row_weights rows = {down.first, down.count, weights};
    if (job->blend) {
        job->blend(job->source, rows, lines);
    } else {
        blend_values(job->from, rows, lines);
    }
    for (int channel = 0; channel < WW_MOST_CHANNELS; channel++) {
        if (job->to[channel].values) {
            filter_across(plan, lines[channel], ww_grid_row(&job->to[channel], row));
        }
    }
}

static ww_status resample_rows(const resampler *plan, ww_error *error) {
    const int cells_per_report = 1 << 22;
    const ww_resampling *job = plan->job;
    const int height = job->to->height;
    const int strip_rows = 1 + cells_per_report / job->to->width;
    for (int first = 0; first < height; first += strip_rows) {
        if (job->progress) {
            WW_TRY(ww_report(job->progress, job->step, (double)first / height, error));
        }
        const int end = ww_clamp_int(first + strip_rows, 0, height);
#pragma omp parallel for
        for (int row = first; row < end; row++) {
            resample_row(plan, row);
        }
    }
    return WW_OK;
}

ww_status ww_grid_resample(const ww_resampling *job, ww_error *error) {
    ww_arena arena = {0};
    const resampler plan = plan_resampling(job, &arena);
    const ww_status status = arena.failed ? ww_fail_memory(error) : resample_rows(&plan, error);
    ww_arena_free(&arena);
    return status;
}

// How the sum round a column differs from that round the one before.
WW_INLINE double change_at(const ww_grid *from, const float *source, int column, int radius) {
    return (double)source[ww_grid_column(from, column + radius)] -
           source[ww_grid_column(from, column - radius - 1)];
}

static void box_blur_row(float *target, const ww_grid *from, int row, int radius) {
    const double share = 1.0 / (2 * radius + 1);
    const float *source = ww_grid_row(from, row);
    const int inner_from = ww_clamp_int(radius + 1, 0, from->width);
    const int inner_to = from->width - radius;
    double sum = 0;
    for (int column = -radius - 1; column < radius; column++) {
        sum += source[ww_grid_column(from, column)];
    }
    int column = 0;
    for (; column < inner_from; column++) {
        sum += change_at(from, source, column, radius);
        target[column] = (float)(sum * share);
    }
#pragma GCC unroll 4
    for (; column < inner_to; column++) {
        sum += (double)source[column + radius] - source[column - radius - 1];
        target[column] = (float)(sum * share);
    }
    for (; column < from->width; column++) {
        sum += change_at(from, source, column, radius);
        target[column] = (float)(sum * share);
    }
}

enum {
    MOST_STRIP_COLUMNS = 1024 // summed side by side, so that memory is read along its rows
};

WW_VECTORISED static void box_blur_strip(const ww_grid *to, const ww_grid *from, int radius,
                                         int first, int count) {
    const double share = 1.0 / (2 * radius + 1);
    const int last_row = from->height - 1;
    double sums[MOST_STRIP_COLUMNS] = {0};
    for (int row = -radius; row < radius; row++) {
        const float *entering = ww_grid_row(from, ww_clamp_int(row, 0, last_row)) + first;
        for (int column = 0; column < count; column++) {
            sums[column] += entering[column];
        }
    }
    for (int row = 0; row <= last_row; row++) {
        const float *entering = ww_grid_row(from, ww_clamp_int(row + radius, 0, last_row)) + first;
        const float *leaving = ww_grid_row(from, ww_clamp_int(row - radius, 0, last_row)) + first;
        float *target = ww_grid_row(to, row) + first;
#pragma omp simd
        for (int column = 0; column < count; column++) {
            const double sum = sums[column] + entering[column];
            target[column] = (float)(sum * share);
            sums[column] = sum - leaving[column];
        }
    }
}

void ww_box_blur(const ww_grid *to, const ww_grid *from, int radius, const ww_grid *scratch) {
#pragma omp parallel for
    for (int row = 0; row < from->height; row++) {
        box_blur_row(ww_grid_row(scratch, row), from, row, radius);
    }
    const int threads = thread_count();
    const int strips = threads * ((from->width - 1) / (threads * MOST_STRIP_COLUMNS) + 1);
    const int columns = (from->width - 1) / strips + 1;
#pragma omp parallel for
    for (int first = 0; first < from->width; first += columns) {
        box_blur_strip(to, scratch, radius, first, ww_clamp_int(from->width - first, 0, columns));
    }
}

// The more the blur would drown an islet or close a strait, the harder it is pushed back.
void ww_round_shore(ww_grid *shore, float blur_share, ww_grid scratch[2]) {
    const float least_margin = 0.06F;
    const float push_back = 0.55F;
    ww_box_blur(&scratch[1], shore, 1, &scratch[0]);
#pragma omp parallel for simd
    for (size_t cell = 0; cell < ww_grid_cells(shore); cell++) {
        const float side = shore->values[cell] > 0 ? 1 : -1;
        const float given = side * shore->values[cell];
        const float blurred = side * scratch[1].values[cell];
        const float kept = ww_max(blurred, given * (least_margin - push_back * ww_min(blurred, 0)));
        shore->values[cell] = side * ww_mix(given, kept, blur_share);
    }
}

// y[i] = (1 - decay) x[i] + decay y[i - 1]. The floor keeps a long tail from becoming subnormal.
WW_INLINE float lag(float value, float before, float decay) {
    return ww_mix(value, before, decay) + WW_NEGLIGIBLE;
}

// There and back. Round a grid that wraps, a first lap finds the value to start with.
static void lag_along_row(const ww_grid *grid, int row, float decay) {
    const int width = grid->width;
    float *line = ww_grid_row(grid, row);
    const uint8_t *classes = grid->classes ? grid->classes + (size_t)row * (size_t)width : NULL;
    for (int way = 1; way >= -1; way -= 2) {
        const int first = way > 0 ? 0 : width - 1;
        float carried = line[first];
        bool was_open = true;
        for (int lap = grid->wraps ? 0 : 1; lap <= 1; lap++) {
            for (int i = 0, column = first; i < width; i++, column += way) {
                const bool open = !classes || classes[column];
                carried = open && was_open ? lag(line[column], carried, decay) : line[column];
                line[column] = lap ? carried : line[column];
                was_open = open;
            }
        }
    }
}

static void lag_along_columns(const ww_grid *grid, float decay) {
    const uint8_t *classes = grid->classes;
    float *values = grid->values;
    for (int way = 1; way >= -1; way -= 2) {
        const ptrdiff_t back = -way * grid->width;
        for (int i = 1; i < grid->height; i++) {
            const ptrdiff_t start = (ptrdiff_t)(way > 0 ? i : grid->height - 1 - i) * grid->width;
            const ptrdiff_t end = start + grid->width;
#pragma omp simd
            for (ptrdiff_t cell = start; cell < end; cell++) {
                if (!classes || (classes[cell] && classes[cell + back])) {
                    values[cell] = lag(values[cell], values[cell + back], decay);
                }
            }
        }
    }
}

void ww_gaussian_blur(const ww_grid *grid, float variance_cells2, int passes) {
    const float variance = variance_cells2 / (float)passes;
    for (int pass = 0; pass < passes; pass++) {
        for (int row = 0; row < grid->height; row++) {
            const float aspect = ww_grid_aspect(grid, ww_grid_uv(grid, 0, row).down);
            lag_along_row(grid, row, ww_blur_decay(variance / ww_square(aspect)));
        }
        lag_along_columns(grid, ww_blur_decay(variance));
    }
}

ww_grid ww_blurred(ww_arena *arena, const ww_grid *grid, float deviation_sides) {
    const int passes = 3;
    const ww_grid soft = ww_grid_like(arena, grid);
    if (!arena->failed) {
        memcpy(soft.values, grid->values, ww_grid_cells(grid) * sizeof(float));
        ww_gaussian_blur(&soft, ww_square(deviation_sides * ww_grid_side(grid)), passes);
    }
    return soft;
}

// Offers each cell of a row the way through the cell of another that lies `across` to the east.
WW_VECTORISED static void step_from_row(const ww_grid *grid, float *restrict to,
                                        const float *restrict from, int across, float length) {
    const int width = grid->width;
    const int first = ww_clamp_int(-across, 0, width);
    const int end = ww_clamp_int(width - across, first, width);
#pragma omp simd
    for (int column = first; column < end; column++) {
        to[column] = ww_min(to[column], from[column + across] + length);
    }
    for (int column = end; grid->wraps && column < first + width; column++) {
        float *own = &to[column % width];
        *own = ww_min(*own, from[ww_grid_column(grid, column + across)] + length);
    }
}

// Each cell takes from those that the sweep has passed. `way` is 1 from the top left, and -1 back.
static void chamfer_sweep(const ww_grid *grid, float cell_size, ww_chamfer chamfer, int way) {
    static const int steps[][2] = {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {1, 2}, {1, 3}};
    const int step_count = chamfer == WW_CHAMFER_7X7 ? 6 : 2;
    const int first = way > 0 ? 0 : grid->width - 1;
    for (int done = 0; done < grid->height; done++) {
        const int row = way > 0 ? done : grid->height - 1 - done;
        const float aspect = ww_grid_aspect(grid, ww_grid_uv(grid, 0, row).down);
        float *line = ww_grid_row(grid, row);
        float behind = line[ww_grid_column(grid, first - way)];
        for (int i = 0; i < step_count && steps[i][1] <= done; i++) {
            const float *from = ww_grid_row(grid, row - way * steps[i][1]);
            const float cells = chamfer == WW_CHAMFER_5_7 && i == 1
                                    ? 1.4F
                                    : ww_length((float)steps[i][0] * aspect, (float)steps[i][1]);
            step_from_row(grid, line, from, steps[i][0], cell_size * cells);
            if (steps[i][0] != 0) {
                step_from_row(grid, line, from, -steps[i][0], cell_size * cells);
            }
        }
        for (int i = 0, column = first; i < grid->width; i++, column += way) {
            line[column] = behind = ww_min(line[column], behind + cell_size * aspect);
        }
    }
}

// A second lap carries what has crossed the seam.
void ww_distance_transform(const ww_grid *grid, float cell_size, ww_chamfer steps) {
    for (int lap = 0; lap < (grid->wraps ? 2 : 1); lap++) {
        chamfer_sweep(grid, cell_size, steps, 1);
        chamfer_sweep(grid, cell_size, steps, -1);
    }
}

ww_grid ww_signed_distance(ww_arena *arena, const ww_grid *grid) {
    const ww_grid distance = ww_grid_like(arena, grid);
    if (arena->failed) {
        return distance;
    }
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        const float own = grid->values[cell];
        const ww_adjacent beside = ww_adjacent_to(grid, (int)cell);
        distance.values[cell] = (float)grid->width;
        for (int side = 0; side < 4; side++) {
            const float other = grid->values[beside.at[side]];
            if ((own > 0) != (other > 0)) {
                distance.values[cell] = ww_min(distance.values[cell], own / (own - other));
            }
        }
    }
    ww_distance_transform(&distance, 1, WW_CHAMFER_3X3);
    for (size_t cell = 0; cell < ww_grid_cells(grid); cell++) {
        distance.values[cell] *= grid->values[cell] > 0 ? 1.0F : -1.0F;
    }
    return distance;
}
