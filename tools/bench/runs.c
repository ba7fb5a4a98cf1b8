#include "runs.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/progress.h"

// The unit of ru_maxrss.
#ifdef __APPLE__
static const double RSS_UNITS_PER_MIB = 1024 * 1024;
#else
static const double RSS_UNITS_PER_MIB = 1024;
#endif

static void give_up(const char *why) {
    (void)fprintf(stderr, "bench: %s\n", why);
    exit(EXIT_FAILURE);
}

void need(ww_status status, const ww_error *error) {
    if (status != WW_OK) {
        give_up(error->message);
    }
}

void run_program(const void *settings, double reported[MOST_FIGURES]) {
    (void)reported;
    char *const *arguments = settings;
    execv(arguments[0], arguments);
    give_up("cannot start the windwright command; build it first");
}

static figures run_once(job *work, const void *settings) {
    figures run = {0};
    int ends[2];
    (void)fflush(stdout);
    const double start_s = ww_now_s();
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) {
        give_up("cannot start a process");
    }
    if (child == 0) {
        work(settings, run.of);
        _exit(write(ends[1], run.of, sizeof run.of) == sizeof run.of ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(ends[1]);
    int status = 0;
    struct rusage usage = {0};
    if (read(ends[0], run.of, sizeof run.of) < 0 || wait4(child, &status, 0, &usage) < 0 ||
        status != 0) {
        give_up("a run failed");
    }
    close(ends[0]);
    run.process_s = ww_now_s() - start_s;
    run.peak_mib = (double)usage.ru_maxrss / RSS_UNITS_PER_MIB;
    return run;
}

static int in_rising_order(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, in_rising_order);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

figures median_of_runs(job *work, const void *settings, int runs) {
    double reported[MOST_FIGURES][MOST_RUNS];
    double process_s[MOST_RUNS];
    double peak_mib[MOST_RUNS];
    for (int i = 0; i < runs; i++) {
        const figures run = run_once(work, settings);
        process_s[i] = run.process_s;
        peak_mib[i] = run.peak_mib;
        for (int figure = 0; figure < MOST_FIGURES; figure++) {
            reported[figure][i] = run.of[figure];
        }
    }
    figures middle = {.process_s = median(process_s, runs), .peak_mib = median(peak_mib, runs)};
    for (int figure = 0; figure < MOST_FIGURES; figure++) {
        middle.of[figure] = median(reported[figure], runs);
    }
    return middle;
}
