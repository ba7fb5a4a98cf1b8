// A drawn coastline becomes a two-colour outline. Ink is told from paper, whichever is the brighter
// and however unevenly it is lit. Then the sea is flooded up to the ink, or else picked by its
// colour.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/noise.h"
#include "import/import.h"

enum {
    PAPER_PATCHES = 12 // across and down
};

typedef struct picture {
    const float *samples;
    int width, height;
    bool on_transparent;                         // whatever is not transparent is ink
    float paper, ink;                            // the commonest grey, and the one farthest from it
    float faintest;                              // difference from the paper that counts as a line
    float patches[PAPER_PATCHES][PAPER_PATCHES]; // the paper's grey, place by place
} picture;

typedef enum drawing_kind {
    BLANK,
    LINES,
    FILLED, // areas of two colours, or anything else that is not thin lines
} drawing_kind;

typedef struct window {
    int left, top, width, height;
} window;

enum {
    PATCH_PROBES = 31,
    PATCHES = PAPER_PATCHES * PAPER_PATCHES,
    PROBES = 1 << 14,
    SIDES = 4,
    RAYS = 41, // along each side, in looking for a frame
    MOST_FRAMES = 3,
};

static float median(float *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ww_compare_floats);
    return values[count / 2];
}

static float sample_at(const picture *drawing, int x, int y) {
    return drawing->samples[(size_t)y * drawing->width + x];
}

// Scattered at random, so that no pattern in the picture can hide between the probes.
static int probe_x(const picture *drawing, int probe) {
    return (int)((double)ww_random(0, (uint32_t)probe) * drawing->width);
}

static int probe_y(const picture *drawing, int probe) {
    return (int)((double)ww_random(1, (uint32_t)probe) * drawing->height);
}

// Returns the grain: how far the paper typically strays from its own grey.
static float measure_paper(picture *drawing) {
    float greys[PATCHES];
    float grains[PATCHES];
    int count = 0;
    for (int patch = 0; patch < PATCHES; patch++) {
        const int column = patch % PAPER_PATCHES;
        const int row = patch / PAPER_PATCHES;
        float found[PATCH_PROBES];
        int known = 0;
        for (int probe = 0; probe < PATCH_PROBES; probe++) {
            found[known] = sample_at(
                drawing, (column * drawing->width + probe_x(drawing, probe)) / PAPER_PATCHES,
                (row * drawing->height + probe_y(drawing, probe)) / PAPER_PATCHES);
            known += isfinite(found[known]) != 0;
        }
        drawing->patches[row][column] = known > 0 ? median(found, known) : NAN;
        if (known > 0) {
            greys[count] = drawing->patches[row][column];
            for (int i = 0; i < known; i++) {
                found[i] = fabsf(found[i] - greys[count]);
            }
            grains[count++] = median(found, known);
        }
    }
    drawing->paper = count > 0 ? median(greys, count) : 0;
    return count > 0 ? median(grains, count) : 0;
}

static void measure_ink(picture *drawing) {
    const float grain = measure_paper(drawing);
    int blank = 0;
    drawing->ink = drawing->paper;
    for (int probe = 0; probe < PROBES; probe++) {
        const float sample = sample_at(drawing, probe_x(drawing, probe), probe_y(drawing, probe));
        blank += !isfinite(sample);
        if (isfinite(sample) &&
            fabsf(sample - drawing->paper) > fabsf(drawing->ink - drawing->paper)) {
            drawing->ink = sample;
        }
    }
    const float contrast = fabsf(drawing->ink - drawing->paper);
    drawing->on_transparent = blank > PROBES / 2 || (blank > 0 && contrast == 0);
    drawing->faintest = ww_max(0.15F * contrast, 5.5F * grain);
    // A patch far from the paper's grey is filled in, not shaded.
    for (int row = 0; row < PAPER_PATCHES; row++) {
        for (int column = 0; column < PAPER_PATCHES; column++) {
            float *patch = &drawing->patches[row][column];
            *patch = fabsf(*patch - drawing->paper) < 0.4F * contrast ? *patch : drawing->paper;
        }
    }
}

static float paper_at(const picture *drawing, int x, int y) {
    const float across = ((float)x + 0.5F) * PAPER_PATCHES / (float)drawing->width - 0.5F;
    const float down = ((float)y + 0.5F) * PAPER_PATCHES / (float)drawing->height - 0.5F;
    const int column = ww_clamp_int((int)across, 0, PAPER_PATCHES - 2);
    const int row = ww_clamp_int((int)down, 0, PAPER_PATCHES - 2);
    const float *north = &drawing->patches[row][column];
    const float *south = &drawing->patches[row + 1][column];
    return ww_mix(ww_mix(north[0], north[1], across - (float)column),
                  ww_mix(south[0], south[1], across - (float)column), down - (float)row);
}

static bool is_line(const picture *drawing, int x, int y) {
    const float sample = sample_at(drawing, x, y);
    if (drawing->on_transparent || !isfinite(sample)) {
        return isfinite(sample);
    }
    const float lighter = sample - paper_at(drawing, x, y);
    return (drawing->ink > drawing->paper ? lighter : -lighter) > drawing->faintest;
}

// Of a filled picture: whether the pixel is nearer to the ink's colour than to the paper's.
static bool is_fill(const picture *drawing, int x, int y) {
    const float sample = sample_at(drawing, x, y);
    return drawing->on_transparent ? isfinite(sample)
                                   : fabsf(sample - drawing->ink) < fabsf(sample - drawing->paper);
}

// How far the ink goes on from a pixel in one direction, up to `most`.
static int ink_run(const picture *drawing, int x, int y, int east, int south, int most) {
    int run = 0;
    for (; run < most && x >= 0 && x < drawing->width && y >= 0 && y < drawing->height &&
           is_line(drawing, x, y);
         x += east, y += south) {
        run++;
    }
    return run;
}

static bool is_thin(const picture *drawing, int x, int y) {
    const int most = 5 + (drawing->width + drawing->height) / 160;
    return ink_run(drawing, x, y, 1, 0, most) + ink_run(drawing, x, y, -1, 0, most) <= most ||
           ink_run(drawing, x, y, 0, 1, most) + ink_run(drawing, x, y, 0, -1, most) <= most;
}

// Looks at a bounded number of pixels, so it is quick at any size.
static drawing_kind survey_drawing(const float *samples, int width, int height, picture *drawing) {
    *drawing = (picture){.samples = samples, .width = width, .height = height};
    measure_ink(drawing);
    const int enough = 1000;
    int inked = 0;
    int thin = 0;
    int probe = 0;
    for (; probe < PROBES && inked < enough; probe++) {
        const int x = probe_x(drawing, probe);
        const int y = probe_y(drawing, probe);
        if (is_line(drawing, x, y)) {
            inked++;
            thin += is_thin(drawing, x, y);
        }
    }
    if (inked == 0) {
        return BLANK;
    }
    return 5 * inked < probe && 5 * thin > 3 * inked ? LINES : FILLED;
}

// The depth just past the first ink on a ray from one side of the window, or -1 if none is near.
static int depth_past_ink(const picture *drawing, window view, int side, float along) {
    const bool upright = side < 2; // left or right
    const int span = upright ? view.width : view.height;
    const int offset = (int)(along * (float)(upright ? view.height : view.width));
    bool was_ink = false;
    for (int depth = 0; depth < span / 6; depth++) {
        const int in = side % 2 ? span - 1 - depth : depth;
        const bool ink = is_line(drawing, view.left + (upright ? in : offset),
                                 view.top + (upright ? offset : in));
        if (was_ink && !ink) {
            return depth;
        }
        was_ink = ink;
    }
    return -1;
}

// The depth that clears a straight line along a side, or -1. A scan may lie a little askew.
static int frame_depth(const picture *drawing, window view, int side) {
    const float margin = 0.17F;
    const float spacing = (1 - 2 * margin) / (RAYS - 1);
    float depths[RAYS];
    for (int ray = 0; ray < RAYS; ray++) {
        depths[ray] = (float)depth_past_ink(drawing, view, side, margin + spacing * (float)ray);
    }
    const int half = RAYS / 2;
    float scratch[RAYS];
    for (int ray = 0; ray < half; ray++) {
        scratch[ray] = (depths[ray + half] - depths[ray]) / (float)half;
    }
    const float skew = median(scratch, half);
    for (int ray = 0; ray < RAYS; ray++) {
        scratch[ray] = depths[ray] - skew * (float)(ray - half);
    }
    const float middle = median(scratch, RAYS);
    const float wobble = 1.5F + (float)(view.width + view.height) / 1000;
    int on_line = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        on_line +=
            depths[ray] > 0 && fabsf(depths[ray] - middle - skew * (float)(ray - half)) <= wobble;
    }
    const float deepest = middle + fabsf(skew) * 0.5F / spacing + (skew != 0 ? wobble : 0);
    return 4 * on_line >= 3 * RAYS ? (int)deepest : -1;
}

static bool holds_ink(const picture *drawing, window view) {
    for (int y = view.top; y < view.top + view.height; y++) {
        for (int x = view.left; x < view.left + view.width; x++) {
            if (is_line(drawing, x, y)) {
                return true;
            }
        }
    }
    return false;
}

// The part of the picture inside its ruled frames, which is all of it if there are none.
static window inside_frame(const picture *drawing) {
    window view = {0, 0, drawing->width, drawing->height};
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        int depths[SIDES];
        for (int side = 0; side < SIDES; side++) {
            depths[side] = frame_depth(drawing, view, side);
            if (depths[side] < 0) {
                return view;
            }
        }
        const window inner = {view.left + depths[0], view.top + depths[2],
                              view.width - depths[0] - depths[1],
                              view.height - depths[2] - depths[3]};
        if (!holds_ink(drawing, inner)) {
            return view; // a square island
        }
        view = inner;
    }
    return view;
}

// Flooding a line drawing from a point of its sea, without leaking through small gaps. A disc as
// wide as the gap cannot pass through it. So the sea first takes all that such a disc can reach,
// and the land takes the other open spaces. Then both grow at one pace into the creeks, capes and
// gaps that are left, and at last into the ink.

enum {
    UNCLAIMED,
    SEA,
    LAND,
};

enum {
    STEP = 5, // to the next pixel, in the units of the clearance
    FAR = 60000,
};

typedef struct flooding {
    ww_grid ink;        // its classes are 1 on a line, and its values the clearance from one
    ww_patches strokes; // of that ink
    ww_flood front;     // shares the strokes' list
    uint8_t *claims;
    int pixels, gap_px;
    int least_clearance; // that the front needs more than
} flooding;

static void rub_out_specks(flooding *work) {
    const int breadth = 2 + (work->ink.width + work->ink.height) / 2000;
    while (ww_next_patch(&work->strokes)) {
        for (int i = 0; work->strokes.count <= breadth * breadth && i < work->strokes.count; i++) {
            work->ink.classes[work->strokes.cells[i]] = 0;
        }
    }
}

static void measure_clearance(const flooding *work) {
    for (int pixel = 0; pixel < work->pixels; pixel++) {
        work->ink.values[pixel] = work->ink.classes[pixel] ? 0 : FAR;
    }
    ww_distance_transform(&work->ink, STEP, WW_CHAMFER_5_7);
}

WW_INLINE bool is_clear(const flooding *work, int pixel, int needed) {
    return work->ink.values[pixel] > (float)needed;
}

// From a point close to the ink, out to the most open water near it.
static int find_open_water(const flooding *work, int pixel, int needed) {
    const float *clearance = work->ink.values;
    for (int last = -1; pixel != last && !is_clear(work, pixel, needed);) {
        last = pixel;
        const ww_adjacent beside = ww_adjacent_to(&work->ink, last);
        for (int i = 0; i < 8; i++) {
            pixel = clearance[beside.at[i]] > clearance[pixel] ? beside.at[i] : pixel;
        }
    }
    return pixel;
}

WW_INLINE bool passes_claim(void *context, int from, int to) {
    const flooding *work = context;
    if (work->claims[to] != UNCLAIMED || !is_clear(work, to, work->least_clearance)) {
        return false;
    }
    work->claims[to] = work->claims[from];
    return true;
}

// Takes a copy, which the compiler can tell that no claim overwrites.
static void grow(flooding work, int needed, int steps) {
    work.least_clearance = needed;
    ww_flood_fill(&work.front, &work.ink, WW_4_CONNECTED, steps, passes_claim, &work);
}

static void claim_space(flooding *work, int pixel, uint8_t claim, int needed) {
    work->claims[pixel] = claim;
    work->front.cells[0] = pixel;
    work->front.count = 1;
    grow(*work, needed, INT_MAX);
}

// The claimed pixels that have an unclaimed neighbour, land first.
static void find_front(flooding *work) {
    const int near_ink = (work->gap_px + 4) * STEP;
    work->front.count = 0;
    for (int claim = LAND; claim >= SEA; claim--) {
        for (int pixel = 0; pixel < work->pixels; pixel++) {
            if (work->claims[pixel] == claim && !is_clear(work, pixel, near_ink)) {
                const ww_adjacent beside = ww_adjacent_to(&work->ink, pixel);
                bool borders = false;
                for (int i = 0; i < 4; i++) {
                    borders |= work->claims[beside.at[i]] == UNCLAIMED;
                }
                work->front.cells[work->front.count] = pixel;
                work->front.count += borders;
            }
        }
    }
}

// A space not much wider than the gap is more likely a bay's head than a country.
static void claim_open_land(flooding *work, int needed) {
    for (int pixel = 0; pixel < work->pixels; pixel++) {
        if (work->claims[pixel] == UNCLAIMED && is_clear(work, pixel, 2 * needed)) {
            claim_space(work, pixel, LAND, needed);
        }
    }
}

// Ink deeper than a line is wide is a solid island, and stays dry.
static void share_out_ink(flooding *work) {
    int inked = 0;
    for (int pixel = 0; pixel < work->pixels; pixel++) {
        inked += work->ink.classes[pixel];
        if (work->claims[pixel] == UNCLAIMED && !work->ink.classes[pixel]) {
            work->claims[pixel] = LAND;
        }
    }
    find_front(work);
    const int line_px = 2 * inked / (work->front.count + 1);
    grow(*work, -1, line_px + 1);
}

typedef struct leaks {
    float share; // of the long lines, that has sea on both sides
    int pixel;   // of the longest such line
} leaks;

static leaks find_leaks(flooding *work) {
    const int width = work->ink.width;
    const int long_px = (width + work->ink.height) / 8;
    ww_patches *stroke = &work->strokes;
    leaks found = {0};
    int all = 0;
    int leaked = 0;
    int longest = 0;
    for (ww_restart_patches(stroke, &work->ink); ww_next_patch(stroke);) {
        const int first = stroke->cells[0];
        int flooded = 0;
        int reach = 0;
        for (const int *at = stroke->cells; at < stroke->cells + stroke->count; at++) {
            const int away = abs(*at % width - first % width) + (*at - first) / width;
            flooded += work->claims[*at] == SEA;
            reach = away > reach ? away : reach;
        }
        all += reach >= long_px ? stroke->count : 0;
        if (reach >= long_px && flooded > 0.8 * stroke->count) {
            leaked += stroke->count;
            if (stroke->count > longest) {
                longest = stroke->count;
                found.pixel = first;
            }
        }
    }
    found.share = all > 0 ? (float)leaked / (float)all : 0;
    return found;
}

static const float land_grey = 255;

typedef struct request {
    picture drawing;
    float *samples;
    const double *points_px; // as in the option `sea-at`
    int point_count;
    int sea_x, sea_y; // the point in hand
    int gap_px;
} request;

static int default_gap_px(int width, int height) {
    return ww_clamp_int((width + height) / 300, 4, 200);
}

static void choose_sea_colour(const request *job, ww_notes *notes) {
    const picture *drawing = &job->drawing;
    const bool sea_is_fill = is_fill(drawing, job->sea_x, job->sea_y);
    const bool sea_is_blank =
        !isfinite(job->samples[(size_t)job->sea_y * drawing->width + job->sea_x]);
#pragma omp parallel for
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            float *sample = &job->samples[(size_t)y * drawing->width + x];
            const bool blank = !isfinite(*sample);
            const bool like_sea = sea_is_blank ? blank : is_fill(drawing, x, y) == sea_is_fill;
            *sample = like_sea || (blank && !drawing->on_transparent) ? 0 : land_grey;
        }
    }
    ww_remark(notes,
              "the picture is filled in, so all that has the colour at %d,%d is sea and the "
              "rest is land; move the point with {sea-at}",
              job->sea_x, job->sea_y);
}

static ww_status judge_leaks(const request *job, leaks found, window view, ww_notes *notes,
                             ww_error *error) {
    const int leak_x = view.left + found.pixel % view.width;
    const int leak_y = view.top + found.pixel / view.width;
    if (found.share > 0.75F) {
        return ww_fail(error, WW_BAD_FILE,
                       "the sea floods the land through a gap of more than %d pixels in the "
                       "coastline that passes %d,%d; close the line, or raise {gap}",
                       job->gap_px, leak_x, leak_y);
    }
    if (found.share > 0) {
        ww_warn(notes,
                "the line that passes %d,%d has sea on both sides; if it is a "
                "coast, close its gap or raise {gap} from %d",
                leak_x, leak_y, job->gap_px);
    }
    return WW_OK;
}

// The frame and its margin take on whatever lies just inside them. Returns the pixels of land.
static size_t paint_land(const request *job, const uint8_t *sea, window view) {
    size_t land = 0;
#pragma omp parallel for reduction(+ : land)
    for (int y = 0; y < job->drawing.height; y++) {
        const uint8_t *line = sea + ww_clamp_int(y - view.top, 0, view.height - 1) * view.width;
        for (int x = 0; x < job->drawing.width; x++) {
            const bool dry = !line[ww_clamp_int(x - view.left, 0, view.width - 1)];
            job->samples[(size_t)y * job->drawing.width + x] = dry ? land_grey : 0;
            land += dry;
        }
    }
    return land;
}

static void take_point(request *job, int index) {
    job->sea_x = (int)job->points_px[2 * index];
    job->sea_y = (int)job->points_px[2 * index + 1];
}

// The sea reaches the middle of the coast's line, and covers specks and lone strokes.
static ww_status flood_from_point(const request *job, window view, flooding *work,
                                  const ww_progress *progress, ww_error *error) {
    WW_TRY(ww_report(progress, "coast", 0.25, error));
    const int needed = job->gap_px > 0 ? (job->gap_px + 1) * STEP / 2 : 0;
    const int given = (int)ww_grid_index(&work->ink, job->sea_x - view.left, job->sea_y - view.top);
    const int start = find_open_water(work, given, needed);
    const bool on_ink = work->ink.classes[given];
    if (on_ink || !is_clear(work, start, needed)) {
        return ww_fail(error, WW_BAD_OPTION, "{sea-at} %d,%d is %s; give a point in the open sea",
                       job->sea_x, job->sea_y,
                       on_ink ? "on the ink" : "in a space narrower than {gap}");
    }
    memset(work->claims, UNCLAIMED, (size_t)work->pixels);
    claim_space(work, start, SEA, needed);
    WW_TRY(ww_report(progress, "coast", 0.5, error));
    claim_open_land(work, needed);
    find_front(work);
    grow(*work, 0, INT_MAX);
    WW_TRY(ww_report(progress, "coast", 0.75, error));
    share_out_ink(work);
    return WW_OK;
}

static flooding prepare_flood(const request *job, window view, ww_arena *arena) {
    flooding work = {ww_grid_new(arena, view.width, view.height, (ww_bounds){0}),
                     .pixels = view.width * view.height, .gap_px = job->gap_px};
    work.ink.classes = WW_NEW(arena, uint8_t, work.pixels);
    work.claims = WW_NEW(arena, uint8_t, work.pixels);
    work.strokes = ww_patches_of(arena, &work.ink);
    work.strokes.by_corners = true;
    work.front.cells = work.strokes.cells;
    if (arena->failed) {
        return work;
    }
#pragma omp parallel for
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            work.ink.classes[y * view.width + x] =
                is_line(&job->drawing, view.left + x, view.top + y);
        }
    }
    rub_out_specks(&work);
    measure_clearance(&work);
    return work;
}

static ww_status fill_lines(request *job, ww_arena *arena, ww_notes *notes,
                            const ww_progress *progress, ww_error *error) {
    const window view = inside_frame(&job->drawing);
    flooding work = prepare_flood(job, view, arena);
    uint8_t *sea = WW_NEW(arena, uint8_t, work.pixels);
    if (arena->failed) {
        return ww_fail_memory(error);
    }
    for (int point = job->point_count - 1; point >= 0; point--) {
        take_point(job, point);
        WW_TRY(flood_from_point(job, view, &work, progress, error));
        WW_TRY(judge_leaks(job, find_leaks(&work), view, notes, error));
        for (int pixel = 0; pixel < work.pixels; pixel++) {
            sea[pixel] |= work.claims[pixel] == SEA;
        }
    }
    if (paint_land(job, sea, view) == 0) {
        return ww_fail(error, WW_BAD_FILE,
                       "the sea floods the whole drawing, as no line encloses any land; close the "
                       "coastline, or raise {gap} from %d",
                       job->gap_px);
    }
    ww_remark(
        notes,
        "the sea is all that can be reached from %d,%d%s%s, with gaps of up to %d pixels "
        "in the coastline closed; change that with {gap}, or add X,Y to {sea-at} for another sea",
        job->sea_x, job->sea_y, job->point_count > 1 ? " and the other points" : "",
        view.left > 0 ? " inside the frame" : "", job->gap_px);
    return WW_OK;
}

ww_status ww_fill_drawn_coast(float *samples, int width, int height, const ww_import_params *params,
                              ww_notes *notes, const ww_progress *progress, ww_error *error) {
    request job = {.samples = samples};
    const drawing_kind kind = survey_drawing(samples, width, height, &job.drawing);
    const double *point = params->sea_at_px;
    if (isnan(point[0])) {
        const int smallest_px = 32; // in less, any feature is as thin as a line
        // The crests of a real heightmap can pass for lines, so --relief keep settles it.
        if (kind == LINES && params->terrain.relief != WW_RELIEF_KEEP && width >= smallest_px &&
            height >= smallest_px) {
            ww_warn(notes, "the picture looks like a line drawing; if it is a coastline, "
                           "name a pixel of its sea with {sea-at} X,Y");
        }
        return WW_OK;
    }
    job.points_px = point;
    for (; job.point_count < WW_MOST_SEA_POINTS && !isnan(point[0]);
         job.point_count++, point += 2) {
        if (point[0] >= width || point[1] >= height) {
            return ww_fail(
                error, WW_BAD_OPTION,
                "{sea-at} %g,%g is off the picture, whose pixels run from 0,0 at the top "
                "left to %d,%d",
                point[0], point[1], width - 1, height - 1);
        }
    }
    take_point(&job, 0);
    job.gap_px = params->gap_px == WW_NOT_GIVEN ? default_gap_px(width, height) : params->gap_px;
    if (kind == BLANK) {
        return ww_fail(error, WW_BAD_FILE,
                       "no coastline stands out from the paper, so {sea-at} "
                       "has nothing to fill; draw the line darker");
    }
    if (kind == FILLED) {
        choose_sea_colour(&job, notes);
        return WW_OK;
    }
    ww_arena arena = {0};
    const ww_status status = fill_lines(&job, &arena, notes, progress, error);
    ww_arena_free(&arena);
    return status;
}
