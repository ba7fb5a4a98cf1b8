#include "voyage/track.h"

enum {
    SWEEPS = 6 // for each length of leg
};

typedef struct fairing {
    ww_ship_track *track;
    const ww_pilot *pilot;
    int month;
} fairing;

static double arrival(const fairing *work, double days, ww_fix from, ww_fix to) {
    return ww_arrival_days(work->pilot, work->month, days, from, to);
}

// The days that two legs take. Against the wind many courses are nearly as quick, so each per cent
// of detour counts as a little lost time.
static double cost_by(const fairing *work, double days, ww_fix from, ww_fix turn, ww_fix to) {
    const double detour_weight = 0.05;
    const double taken = arrival(work, arrival(work, days, from, turn), turn, to) - days;
    const ww_coast *coast = &work->pilot->waters.coast;
    const ww_lat_lon start = ww_place_of_fix(coast, from);
    const ww_lat_lon middle = ww_place_of_fix(coast, turn);
    const ww_lat_lon end = ww_place_of_fix(coast, to);
    const double sailed_rad = ww_great_circle_rad(start, middle) + ww_great_circle_rad(middle, end);
    const double detour = sailed_rad > 0 ? 1 - ww_great_circle_rad(start, end) / sailed_rad : 0;
    return taken * (1 + detour_weight * detour);
}

// Drops each turn that saves less than a share of its two legs' time. Returns whether any went.
static bool drop_turns(const fairing *work, double least_saving) {
    ww_ship_track *track = work->track;
    ww_fix *turns = track->turns;
    const int count = track->count;
    double days = 0;
    track->count = 1;
    for (int i = 1; i < count; i++) {
        const ww_fix from = turns[track->count - 1];
        if (i + 1 < count && ww_is_clear(&work->pilot->waters.coast, from, turns[i + 1])) {
            const double bent = cost_by(work, days, from, turns[i], turns[i + 1]);
            i += arrival(work, days, from, turns[i + 1]) - days <= bent * (1 + least_saving);
        }
        days = arrival(work, days, from, turns[i]);
        turns[track->count++] = turns[i];
    }
    return track->count < count;
}

// Tries the turn a little to each side, and along each leg, which lets it slide up to a headland.
static void move_turn(const fairing *work, double days, ww_fix *turn, double stride) {
    const double least_saving = 2e-5;
    const ww_coast *coast = &work->pilot->waters.coast;
    const ww_fix from = turn[-1];
    const ww_fix to = turn[1];
    const ww_fix aside = {stride * (from.y - to.y), stride * (to.x - from.x)};
    const ww_fix tries[] = {{turn->x + aside.x, turn->y + aside.y},
                            {turn->x - aside.x, turn->y - aside.y},
                            ww_fix_between(*turn, from, fmin(4 * stride, 0.5)),
                            ww_fix_between(*turn, to, fmin(4 * stride, 0.5))};
    double best = cost_by(work, days, from, *turn, to) * (1 - least_saving);
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        if (ww_is_clear(coast, from, tries[i]) && ww_is_clear(coast, tries[i], to)) {
            const double taken = cost_by(work, days, from, tries[i], to);
            if (taken < best) {
                best = taken;
                *turn = tries[i];
            }
        }
    }
}

static void move_turns(const fairing *work, double stride) {
    ww_fix *turns = work->track->turns;
    double days = 0;
    for (int i = 1; i + 1 < work->track->count; i++) {
        move_turn(work, days, &turns[i], stride);
        days = arrival(work, days, turns[i - 1], turns[i]);
    }
}

static void split_legs(const fairing *work, double longest_cells) {
    const ww_waters *waters = &work->pilot->waters;
    const ww_ship_track old = *work->track;
    ww_ship_track split = {.arena = old.arena};
    ww_add_turn(&split, &waters->coast, old.turns[0]);
    for (int i = 1; i < old.count; i++) {
        const double cells = ww_cells_apart(waters, old.turns[i - 1], old.turns[i]);
        const int parts = 1 + (int)(cells / longest_cells);
        for (int part = 1; part <= parts; part++) {
            ww_add_turn(&split, &waters->coast,
                        ww_fix_between(old.turns[i - 1], old.turns[i], (double)part / parts));
        }
    }
    if (!old.arena->failed) {
        *work->track = split;
    }
}

// A long leg moves a long way in few sweeps, so the track is bent coarsely first.
void ww_fair_track(ww_ship_track *track, const ww_pilot *pilot, int month) {
    static const double leg_cells[] = {24, 12, 6, 3};
    const double noise = 1e-3; // in the time of a leg, from the places at which it is sampled
    const fairing work = {track, pilot, month};
    for (size_t level = 0; level < sizeof leg_cells / sizeof *leg_cells; level++) {
        while (level == 0 && drop_turns(&work, noise)) {
        }
        split_legs(&work, leg_cells[level]);
        double stride = 0.1;
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            move_turns(&work, stride);
            stride *= 0.55;
        }
    }
}
