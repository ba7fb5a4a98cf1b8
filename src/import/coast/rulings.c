// Rhumb lines, grids and folds cross land and sea alike. A Hough transform finds them as straight
// lines with much more ink than lies beside them.
#include "import/coast/painting.h"

enum {
    ANGLES = 900,
    ASIDE_CELLS = 3,
    MOST_RULINGS = 400,
};

static const float faintest_ink = 4;

typedef struct hough {
    const ww_grid *ink;
    float *xs, *ys; // of the inked cells, from the middle
    int voters;
    int reach; // the greatest offset of a line from the middle
    ww_grid votes;
} hough;

static ww_point normal_of(int angle) {
    return (ww_point){cos(WW_PI * angle / ANGLES), sin(WW_PI * angle / ANGLES)};
}

static void count_votes(const hough *work) {
#pragma omp parallel for
    for (int angle = 0; angle < ANGLES; angle++) {
        const ww_point normal = normal_of(angle);
        const float east = (float)normal.x;
        const float south = (float)normal.y;
        const float middle = (float)work->reach + 0.5F;
        float *votes = ww_grid_row(&work->votes, angle);
        for (int i = 0; i < work->voters; i++) {
            votes[(int)(work->xs[i] * east + work->ys[i] * south + middle)]++;
        }
    }
}

// A line that crosses the ruling has ink beside it too, and so is left whole.
static void rub_out(const hough *work, const ww_grid *before, int angle, float offset) {
    const ww_grid *ink = work->ink;
    const ww_point normal = normal_of(angle);
    const int aside_x = (int)lround(ASIDE_CELLS * normal.x);
    const int aside_y = (int)lround(ASIDE_CELLS * normal.y);
    for (int along = -2 * work->reach; along <= 2 * work->reach; along++) {
        for (int across = -1; across <= 1; across++) {
            const double out = offset + (float)across;
            const int x = (int)floor((ink->width + 1 - along * normal.y) / 2 + out * normal.x);
            const int y = (int)floor((ink->height + 1 + along * normal.x) / 2 + out * normal.y);
            if (x >= 0 && y >= 0 && x < ink->width && y < ink->height) {
                float beside = 0;
                for (int i = 0; i < 6; i++) {
                    const int way = i % 2 ? 1 : -1;
                    const int slant = i / 2 - 1;
                    beside = ww_max(beside,
                                    ww_grid_value(before, x + way * aside_x - slant * aside_y / 2,
                                                  y + way * aside_y + slant * aside_x / 2));
                }
                ww_grid_row(ink, y)[x] = ww_min(ww_grid_row(ink, y)[x], beside);
            }
        }
    }
}

static void list_voters(hough *work) {
    const ww_grid *ink = work->ink;
    for (int y = 0; y < ink->height; y++) {
        for (int x = 0; x < ink->width; x++) {
            if (ww_grid_row(ink, y)[x] > faintest_ink) {
                work->xs[work->voters] = (float)x - (float)ink->width / 2;
                work->ys[work->voters++] = (float)y - (float)ink->height / 2;
            }
        }
    }
}

void ww_rub_out_rulings(ww_arena *arena, const ww_grid *ink) {
    const int reach = (int)(hypot(ink->width, ink->height) / 2) + 2 * ASIDE_CELLS;
    if ((float)reach > 4 * ww_grid_side(ink)) {
        return; // a strip, in which every line runs straight
    }
    hough work = {ink,
                  WW_NEW(arena, float, ww_grid_cells(ink)),
                  WW_NEW(arena, float, ww_grid_cells(ink)),
                  0,
                  reach,
                  ww_grid_new(arena, 2 * reach + 1, ANGLES, (ww_bounds){0})};
    const ww_grid before = ww_grid_like(arena, ink);
    if (arena->failed) {
        return;
    }
    ww_grid_copy(&before, ink);
    list_voters(&work);
    count_votes(&work);
    const float shortest_cells = 50;
    int found = 0;
    for (int angle = 0; angle < ANGLES; angle++) {
        const float *votes = ww_grid_row(&work.votes, angle);
        for (int i = ASIDE_CELLS; i < 2 * reach - ASIDE_CELLS && found < MOST_RULINGS; i++) {
            const float beside = ww_max(votes[i - ASIDE_CELLS], votes[i + ASIDE_CELLS]);
            if (votes[i] - beside > shortest_cells + 3 * sqrtf(beside) &&
                votes[i] >= votes[i - 1] && votes[i] > votes[i + 1]) {
                rub_out(&work, &before, angle, (float)(i - reach));
                found++;
            }
        }
    }
}
