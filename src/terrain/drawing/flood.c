// A disc as wide as the gap cannot pass through it. So the sea first takes all that such a disc can
// reach, and the land takes the other open spaces. Then both grow at one pace into the creeks,
// capes and gaps that are left, and at last into the ink.
#include "terrain/drawing/flood.h"

#include <stdlib.h>

#include "base/maths.h"

enum {
    DRY = 4,     // a mark: claimed by the land
    COUNTED = 8, // a mark: its stroke has been looked at
    CLAIMED = WW_FLOODED | DRY,
    STRAIGHT = 5, // a step, in the units of `clearance`
    DIAGONAL = 7,
    FAR = 60000,
};

typedef struct work {
    ww_flood *flood;
    int pixels;
    uint16_t *clearance; // from the nearest ink
    int *queue, queued;
} work;

static void claim(work *job, int pixel, int mark) {
    job->flood->marks[pixel] |= (uint8_t)mark;
    job->queue[job->queued++] = pixel;
}

// The first four share a side with the pixel. One that is off the picture is the pixel itself.
static inline void neighbours_of(const ww_flood *flood, int pixel, int round[8]) {
    const int x = pixel % flood->width;
    const int west = x > 0 ? -1 : 0;
    const int east = x < flood->width - 1 ? 1 : 0;
    const int north = pixel >= flood->width ? -flood->width : 0;
    const int south = pixel < flood->width * (flood->height - 1) ? flood->width : 0;
    const int steps[8] = {west,         east,         north,        south,
                          north + west, north + east, south + west, south + east};
    for (int i = 0; i < 8; i++) {
        round[i] = pixel + steps[i];
    }
}

// Leaves the queue holding the connected ink that starts at a pixel, or nothing if there is none
// or it has been gathered before. Gathering sets COUNTED to `counted`.
static void gather_stroke(work *job, int start, int counted) {
    uint8_t *marks = job->flood->marks;
    const int wanted = WW_INKED | (counted ^ COUNTED);
    job->queued = 0;
    if ((marks[start] & (WW_INKED | COUNTED)) != wanted) {
        return;
    }
    marks[start] ^= COUNTED;
    job->queue[job->queued++] = start;
    for (int next = 0; next < job->queued; next++) {
        int round[8];
        neighbours_of(job->flood, job->queue[next], round);
        for (int i = 0; i < 8; i++) {
            if ((marks[round[i]] & (WW_INKED | COUNTED)) == wanted) {
                marks[round[i]] ^= COUNTED;
                job->queue[job->queued++] = round[i];
            }
        }
    }
}

static void rub_out_specks(work *job) {
    const int breadth = 2 + (job->flood->width + job->flood->height) / 2000;
    for (int pixel = 0; pixel < job->pixels; pixel++) {
        gather_stroke(job, pixel, COUNTED);
        for (int i = 0; job->queued <= breadth * breadth && i < job->queued; i++) {
            job->flood->marks[job->queue[i]] = 0;
        }
    }
}

// A chamfer distance: one pass down the picture and one back up.
static void measure_clearance(const work *job) {
    const int width = job->flood->width;
    uint16_t *clearance = job->clearance;
    for (int pixel = 0; pixel < job->pixels; pixel++) {
        clearance[pixel] = job->flood->marks[pixel] & WW_INKED ? 0 : FAR;
    }
    for (int way = 1; way >= -1; way -= 2) {
        uint16_t *at = way > 0 ? clearance : clearance + job->pixels - 1;
        for (int y = 0; y < job->flood->height; y++) {
            for (int x = 0; x < width; x++) {
                uint16_t *own = at + way * (y * width + x);
                int least = ww_clamp_int(x > 0 ? own[-way] + STRAIGHT : FAR, 0, *own);
                for (int side = x > 0 ? -1 : 0; y > 0 && side <= (x < width - 1); side++) {
                    const int above = own[way * (side - width)] + (side ? DIAGONAL : STRAIGHT);
                    least = above < least ? above : least;
                }
                *own = (uint16_t)least;
            }
        }
    }
}

// From a point close to the ink, out to the most open water near it.
static int find_open_water(const work *job, int pixel, int needed) {
    for (int last = -1; pixel != last && job->clearance[pixel] <= needed;) {
        int round[8];
        last = pixel;
        neighbours_of(job->flood, last, round);
        for (int i = 0; i < 8; i++) {
            pixel = job->clearance[round[i]] > job->clearance[pixel] ? round[i] : pixel;
        }
    }
    return pixel;
}

// Passes the marks of the queue's pixels, from `first` on, to unclaimed neighbours whose clearance
// is more than `needed`, for at most `steps` steps.
static void grow(work *job, int first, int needed, int steps) {
    const uint8_t *marks = job->flood->marks;
    for (int next = first; next < job->queued && steps > 0; steps--) {
        for (const int end = job->queued; next < end; next++) {
            int round[8];
            neighbours_of(job->flood, job->queue[next], round);
            for (int i = 0; i < 4; i++) {
                if (!(marks[round[i]] & CLAIMED) && job->clearance[round[i]] > needed) {
                    claim(job, round[i], marks[job->queue[next]] & CLAIMED);
                }
            }
        }
    }
}

// Starts the queue afresh with the claimed pixels that have an unclaimed neighbour, land first.
static void queue_borders(work *job) {
    const uint8_t *marks = job->flood->marks;
    job->queued = 0;
    for (int mark = DRY; mark >= WW_FLOODED; mark /= 2) {
        for (int pixel = 0; pixel < job->pixels; pixel++) {
            const int near_ink = (job->flood->gap_px + 4) * STRAIGHT;
            if (marks[pixel] & mark && job->clearance[pixel] <= near_ink) {
                int round[8];
                neighbours_of(job->flood, pixel, round);
                bool borders = false;
                for (int i = 0; i < 4; i++) {
                    borders |= !(marks[round[i]] & CLAIMED);
                }
                job->queue[job->queued] = pixel;
                job->queued += borders;
            }
        }
    }
}

// A space not much wider than the gap is more likely a bay's head than a country.
static void claim_open_land(work *job, int needed) {
    for (int pixel = 0; pixel < job->pixels; pixel++) {
        if (!(job->flood->marks[pixel] & CLAIMED) && job->clearance[pixel] > 2 * needed) {
            job->queued = 0;
            claim(job, pixel, DRY);
            grow(job, 0, needed, INT32_MAX);
        }
    }
}

// Ink deeper than a line is wide is a solid island, and stays dry.
static void share_out_ink(work *job) {
    uint8_t *marks = job->flood->marks;
    int ink = 0;
    for (int pixel = 0; pixel < job->pixels; pixel++) {
        ink += marks[pixel] & WW_INKED;
        marks[pixel] |= marks[pixel] & (WW_INKED | CLAIMED) ? 0 : DRY;
    }
    queue_borders(job);
    const int line_px = 2 * ink / (job->queued + 1);
    grow(job, 0, -1, line_px + 1);
}

static void look_for_leaks(work *job) {
    ww_flood *flood = job->flood;
    const int long_px = (flood->width + flood->height) / 8;
    int all = 0;
    int leaked = 0;
    int longest = 0;
    for (int pixel = 0; pixel < job->pixels; pixel++) {
        gather_stroke(job, pixel, 0);
        int flooded = 0;
        int reach = 0;
        for (int i = 0; i < job->queued; i++) {
            const int at = job->queue[i];
            const int away =
                abs(at % flood->width - pixel % flood->width) + (at - pixel) / flood->width;
            flooded += (flood->marks[at] & WW_FLOODED) != 0;
            reach = away > reach ? away : reach;
        }
        all += reach >= long_px ? job->queued : 0;
        if (reach >= long_px && flooded > 0.8 * job->queued) {
            leaked += job->queued;
            if (job->queued > longest) {
                longest = job->queued;
                flood->leak_x = pixel % flood->width;
                flood->leak_y = pixel / flood->width;
            }
        }
    }
    flood->leaked_share = all > 0 ? (float)leaked / (float)all : 0;
}

static ww_status run(work *job, const ww_progress *progress, ww_error *error) {
    ww_flood *flood = job->flood;
    rub_out_specks(job);
    measure_clearance(job);
    WW_TRY(ww_report(progress, "coast", 0.25, error));
    const int needed = flood->gap_px > 0 ? (flood->gap_px + 1) * STRAIGHT / 2 : 0;
    const int given = flood->sea_y * flood->width + flood->sea_x;
    const int start = find_open_water(job, given, needed);
    flood->on_ink = flood->marks[given] & WW_INKED;
    flood->hemmed_in = job->clearance[start] <= needed;
    if (flood->on_ink || flood->hemmed_in) {
        return WW_OK;
    }
    job->queued = 0;
    claim(job, start, WW_FLOODED);
    grow(job, 0, needed, INT32_MAX);
    WW_TRY(ww_report(progress, "coast", 0.5, error));
    claim_open_land(job, needed);
    queue_borders(job);
    grow(job, 0, 0, INT32_MAX);
    WW_TRY(ww_report(progress, "coast", 0.75, error));
    share_out_ink(job);
    look_for_leaks(job);
    return WW_OK;
}

ww_status ww_flood_sea(ww_flood *flood, const ww_progress *progress, ww_error *error) {
    const int pixels = flood->width * flood->height;
    ww_arena arena = {0};
    work job = {flood, pixels, WW_NEW(&arena, uint16_t, pixels), WW_NEW(&arena, int, pixels), 0};
    const ww_status status = arena.failed ? ww_fail_memory(error) : run(&job, progress, error);
    ww_arena_free(&arena);
    return status;
}
