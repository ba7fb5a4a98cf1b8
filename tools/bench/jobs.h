// The work that the benchmark times. Each job's comment lists what it reports.
#ifndef WW_BENCH_JOBS_H
#define WW_BENCH_JOBS_H

#include "windwright.h"

enum {
    MOST_FIGURES = 6,
    MOST_RUNS = 25
};

typedef void job(const void *settings, double reported[MOST_FIGURES]);

// Ends the run with the error's message, unless the status is WW_OK.
_Noreturn void give_up(const char *why);
void need(ww_status status, const ww_error *error);

typedef struct workload {
    const char *map_path;
    int hexes, threads; // `hexes` counts them all, not the columns
} workload;

// These take a workload. Times are seconds.
job time_stages; // the hex stage, and all of the model
job time_plain;  // the hex stage with the plain propagator, then its own; how far wind and rain
                 // differ

typedef struct particle_show {
    const char *map_path;
    bool globe;
    int count; // 0 for the usual one
} particle_show;

// Processor seconds for a whole frame of 1280 x 720 on one thread while the year plays, and while
// the view is also dragged; to make the wind field; the count; and frames a second by the clock.
// Takes a particle_show.
job time_particles;

// From a move of the viewer's brush to its new picture: seconds, CPU seconds. Takes a map's path.
job time_brushing;

typedef struct heightmap_file {
    const char *path;
    const char *from_path; // a map to enlarge; NULL for a made-up continent
    int width, height;
} heightmap_file;

job write_heightmap; // reports nothing

#endif
