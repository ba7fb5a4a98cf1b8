// An inked coast with the same paper on both sides. Ink is told from paper, whichever is the
// brighter and however unevenly it is lit, and the sea is flooded up to the ink.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/noise.h"
#include "import/coast/coast.h"

enum {
    PAPER_PATCHES = 12 // across and down
};

typedef struct picture {
    const unsigned char *rgba;
    int width, height;
    bool on_transparent;                         // whatever is not transparent is ink
    float paper, ink;                            // the commonest grey, and the one farthest from it
    float faintest;                              // difference from the paper that counts as a line
    float patches[PAPER_PATCHES][PAPER_PATCHES]; // the paper's grey, place by place
} picture;

typedef enum drawing_kind {
    BLANK,
    LINES,
    ORNATE, // so many lines that most are not coasts
    FILLED, // areas of two colours, or anything else that is not thin lines
} drawing_kind;

enum {
    PATCH_PROBES = 31,
    PATCHES = PAPER_PATCHES * PAPER_PATCHES,
    PROBES = 1 << 14,
};

static float median(float *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ww_compare_floats);
    return values[count / 2];
}

static float sample_at(const picture *drawing, int x, int y) {
    const unsigned char *rgba = drawing->rgba + 4 * ((size_t)y * drawing->width + x);
    return rgba[3] < WW_HALF_OPAQUE ? NAN : (float)(rgba[0] + rgba[1] + rgba[2]) / 3;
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
static drawing_kind survey_drawing(const ww_painting *painting, picture *drawing) {
    *drawing =
        (picture){.rgba = painting->rgba, .width = painting->width, .height = painting->height};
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
    return 5 * inked >= probe || 5 * thin <= 3 * inked ? FILLED
           : 10 * inked > probe                        ? ORNATE
                                                       : LINES;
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
        if (work->strokes.count <= breadth * breadth) {
            ww_fill_patch(&work->strokes, work->ink.classes, 0);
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

// Takes a copy, which the compiler can tell that no claim overwrites. Returns the front's count.
static int grow(flooding work, int needed, int steps) {
    work.least_clearance = needed;
    ww_flood_fill(&work.front, &work.ink, WW_4_CONNECTED, steps, passes_claim, &work);
    return work.front.count;
}

static void claim_space(flooding *work, int pixel, uint8_t claim, int needed) {
    work->claims[pixel] = claim;
    work->front.cells[0] = pixel;
    work->front.count = 1;
    work->front.count = grow(*work, needed, INT_MAX);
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

static int default_gap_px(const ww_grid *grid) {
    return ww_clamp_int((grid->width + grid->height) / 300, 4, 200);
}

static int clearance_needed(const flooding *work) {
    return work->gap_px > 0 ? (work->gap_px + 1) * STEP / 2 : 0;
}

static bool holds_land_hint(const ww_coast *coast, const flooding *work, uint8_t claim) {
    bool holds = false;
    for (const ww_hint *hint = coast->hints; hint < coast->hints + coast->hint_count; hint++) {
        const int pixel = find_open_water(work, ww_hint_pixel(coast, hint), clearance_needed(work));
        holds |= hint->is_land && work->claims[pixel] == claim;
    }
    return holds;
}

// An open space, and how much it looks like the sea.
typedef struct space {
    int pixel; // the farthest from any ink
    double score;
} space;

// The sea is wide, empty, and lies along the picture's sides.
static space judge_space(const flooding *work) {
    const ww_grid *ink = &work->ink;
    const int rim_px = 1 + (int)(ww_grid_side(ink) / 20);
    space found = {work->front.cells[0], 0};
    for (int i = 0; i < work->front.count; i++) {
        const int pixel = work->front.cells[i];
        const int x = pixel % ink->width;
        const int y = pixel / ink->width;
        const bool on_rim =
            x < rim_px || y < rim_px || x >= ink->width - rim_px || y >= ink->height - rim_px;
        found.score += ww_min(ink->values[pixel], 3 * STEP * (float)rim_px) * (on_rim ? 6 : 1);
        found.pixel = ink->values[pixel] > ink->values[found.pixel] ? pixel : found.pixel;
    }
    return found;
}

// The likeliest sea, and the next.
static void guess_sea(const ww_coast *coast, flooding *work, space best[2]) {
    const int needed = clearance_needed(work);
    best[0] = best[1] = (space){0};
    for (const ww_hint *hint = coast->hints; hint < coast->hints + coast->hint_count; hint++) {
        if (hint->is_land) {
            claim_space(work, find_open_water(work, ww_hint_pixel(coast, hint), needed), LAND,
                        needed);
        }
    }
    for (int pixel = 0; pixel < work->pixels; pixel++) {
        if (work->claims[pixel] == UNCLAIMED && is_clear(work, pixel, needed)) {
            claim_space(work, pixel, SEA, needed);
            const space own = judge_space(work);
            best[1] = own.score > best[0].score   ? best[0]
                      : own.score > best[1].score ? own
                                                  : best[1];
            best[0] = own.score > best[0].score ? own : best[0];
        }
    }
    memset(work->claims, UNCLAIMED, (size_t)work->pixels);
}

static bool is_told_sea(const ww_coast *coast) {
    return coast->hint_count > 0 && !coast->hints[0].is_land;
}

// The sea that was guessed stays, unless a point shows sea just across its line.
static void keep_guessed_sea(flooding *work, space guess) {
    const int needed = clearance_needed(work);
    if (guess.score == 0 || work->claims[guess.pixel] != UNCLAIMED) {
        return;
    }
    claim_space(work, guess.pixel, LAND, needed);
    const int reach_px = work->gap_px + 2 * default_gap_px(&work->ink);
    int facing = 0;
    for (int i = 0; i < work->front.count; i++) {
        const int pixel = work->front.cells[i];
        for (int way = 0; way < 4 && !is_clear(work, pixel, needed + STEP); way++) {
            const int step = way % 2 ? reach_px : -reach_px;
            facing +=
                work->claims[ww_grid_index(&work->ink, pixel % work->ink.width + (way < 2) * step,
                                           pixel / work->ink.width + (way >= 2) * step)] == SEA;
        }
    }
    for (int i = 0; i < work->front.count; i++) {
        work->claims[work->front.cells[i]] = facing > 4 * reach_px ? UNCLAIMED : SEA;
    }
}

static ww_status claim_sea(const ww_coast *coast, flooding *work, space best[2]) {
    const int needed = clearance_needed(work);
    memset(work->claims, UNCLAIMED, (size_t)work->pixels);
    guess_sea(coast, work, best);
    for (int i = 0; i < coast->hint_count && !coast->hints[i].is_land; i++) {
        const int given = ww_hint_pixel(coast, &coast->hints[i]);
        const int start = find_open_water(work, given, needed);
        const bool on_ink = work->ink.classes[given];
        if (i == 0 && (on_ink || !is_clear(work, start, needed))) {
            const ww_file_pixel at = ww_in_file(coast, given);
            return ww_fail(coast->error, WW_BAD_OPTION,
                           "{sea-at} %d,%d is %s; give a point in the open sea", at.x, at.y,
                           on_ink ? "on the ink" : "in a space narrower than {gap}");
        }
        claim_space(work, start, SEA, needed);
    }
    keep_guessed_sea(work, best[0]);
    if (is_told_sea(coast)) {
        const int given = ww_hint_pixel(coast, coast->hints);
        best[0] = (space){
            best[0].score > 0 && work->claims[best[0].pixel] == SEA ? best[0].pixel : given, 1};
        best[1].score = 0;
    }
    return ww_report_coast(coast, 0.5);
}

// The sea reaches the middle of the coast's line, and covers specks and lone strokes. Unless the
// gap is given, it widens until it parts the sea from the points of land.
static ww_status flood_sea(const ww_coast *coast, flooding *work, space best[2]) {
    const int widest_px = coast->params->gap_px == WW_NOT_GIVEN ? 6 * work->gap_px : 0;
    WW_TRY(claim_sea(coast, work, best));
    while (work->gap_px < widest_px && (best[0].score == 0 || holds_land_hint(coast, work, SEA))) {
        work->gap_px += work->gap_px / 2;
        WW_TRY(claim_sea(coast, work, best));
    }
    const int needed = clearance_needed(work);
    for (const ww_hint *hint = coast->hints; hint < coast->hints + coast->hint_count; hint++) {
        const int pixel = ww_hint_pixel(coast, hint);
        if (work->claims[pixel] == UNCLAIMED) {
            claim_space(work, pixel, hint->is_land ? LAND : SEA, needed);
        }
    }
    claim_open_land(work, needed);
    find_front(work);
    grow(*work, 0, INT_MAX);
    WW_TRY(ww_report_coast(coast, 0.75));
    share_out_ink(work);
    return WW_OK;
}

static flooding prepare_flood(ww_coast *coast, const picture *drawing) {
    const int gap_px = coast->params->gap_px;
    flooding work = {ww_grid_like(&coast->arena, &coast->land),
                     .pixels = (int)ww_grid_cells(&coast->land),
                     .gap_px = gap_px == WW_NOT_GIVEN ? default_gap_px(&coast->land) : gap_px};
    work.ink.classes = WW_NEW(&coast->arena, uint8_t, work.pixels);
    work.claims = coast->land.classes;
    work.strokes = ww_patches_of(&coast->arena, &work.ink);
    work.strokes.by_corners = true;
    work.front.cells = work.strokes.cells;
    if (coast->arena.failed) {
        return work;
    }
#pragma omp parallel for
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            work.ink.classes[y * drawing->width + x] = is_line(drawing, x, y);
        }
    }
    rub_out_specks(&work);
    measure_clearance(&work);
    return work;
}

static ww_status judge_flood(const ww_coast *coast, flooding *work, const space best[2]) {
    const leaks found = find_leaks(work);
    const ww_file_pixel leak = ww_in_file(coast, found.pixel);
    if (found.share > 0.75F) {
        return ww_fail(
            coast->error, WW_BAD_FILE,
            "in '%s' the sea floods the land through a gap of more than %d pixels in the "
            "coastline that passes %d,%d; close the line, or raise {gap}",
            coast->picture->name, work->gap_px, leak.x, leak.y);
    }
    if (!memchr(work->claims, LAND, (size_t)work->pixels)) {
        return ww_fail(
            coast->error, WW_BAD_FILE,
            "in '%s' the sea floods the whole drawing, as no line encloses any land; close the "
            "coastline, or raise {gap} from %d",
            coast->picture->name, work->gap_px);
    }
    if (found.share > 0) {
        ww_warn(coast->notes,
                "the line that passes %d,%d has sea on both sides; if it is a "
                "coast, close its gap or raise {gap} from %d",
                leak.x, leak.y, work->gap_px);
    }
    const ww_file_pixel sea = ww_in_file(coast, best[0].pixel);
    const ww_file_pixel other = ww_in_file(coast, best[1].pixel);
    if (best[1].score > 0.4 * best[0].score) {
        ww_warn(coast->notes,
                "the sea is taken to be all that can be reached from %d,%d, but could as well lie "
                "across the line; if so, give {sea-at} %d,%d",
                sea.x, sea.y, other.x, other.y);
    } else if (best[0].score > 0) {
        ww_remark(
            coast->notes,
            "the sea is all that can be reached from %d,%d%s, with gaps of up to %d pixels in "
            "the coastline closed; change that with {gap}, or name each sea with {sea-at} X,Y",
            sea.x, sea.y, is_told_sea(coast) ? " or a point given" : "", work->gap_px);
    }
    return WW_OK;
}

ww_status ww_read_inked_coast(ww_coast *coast, bool *read) {
    const bool has_gap = coast->params->gap_px != WW_NOT_GIVEN;
    if (coast->artwork->kind != WW_PICTURE_LINE_DRAWING && !has_gap) {
        return WW_OK;
    }
    picture drawing;
    const drawing_kind kind = survey_drawing(coast->picture, &drawing);
    if (kind == BLANK) {
        return ww_fail(coast->error, WW_BAD_FILE,
                       "in '%s' no coastline stands out from the paper; draw the line darker",
                       coast->picture->name);
    }
    *read = kind == LINES || (kind == ORNATE && has_gap);
    if (!*read) {
        return WW_OK;
    }
    flooding work = prepare_flood(coast, &drawing);
    space best[2] = {0};
    WW_TRY(ww_report_coast(coast, 0.25));
    WW_TRY(flood_sea(coast, &work, best));
    WW_TRY(judge_flood(coast, &work, best));
    for (int pixel = 0; pixel < work.pixels; pixel++) {
        coast->land.classes[pixel] = work.claims[pixel] != SEA;
    }
    ww_clear_drawn_marks(coast, &work.strokes, work.ink.classes);
    return WW_OK;
}
