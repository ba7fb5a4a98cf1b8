// bench: times the model's stages and the command. docs/speed.md explains the figures.
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/progress.h"
#include "jobs.h"

// Each run is a process of its own, so that it starts cold and its peak memory is its own.

typedef struct figures {
    double of[MOST_FIGURES]; // whatever the job reports
    double process_s, peak_mib;
} figures;

// The unit of ru_maxrss.
#ifdef __APPLE__
static const double RSS_UNITS_PER_MIB = 1024 * 1024;
#else
static const double RSS_UNITS_PER_MIB = 1024;
#endif

void give_up(const char *why) {
    (void)fprintf(stderr, "bench: %s\n", why);
    exit(EXIT_FAILURE);
}

void need(ww_status status, const ww_error *error) {
    if (status != WW_OK) {
        give_up(error->message);
    }
}

// A job whose settings are a program and its arguments, ending in NULL.
static void run_program(const void *settings, double reported[MOST_FIGURES]) {
    (void)reported;
    char *const *arguments = settings;
    if (freopen("/dev/null", "w", stdout)) {
        execv(arguments[0], arguments);
    }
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

// The median of each figure. A run that fails ends the benchmark.
static figures median_of_runs(job *work, const void *settings, int runs) {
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

typedef struct bench {
    const char *earth_path, *continent_path;
    const char *folder; // temporary
    const char *program;
    int runs;
} bench;

static void stages_of(const bench *setup, const char *name, const char *path) {
    const int sizes[] = {50000, 200000, 640000, 2000000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (int threads = 1; threads <= 2; threads++) {
            const figures run =
                median_of_runs(time_stages, &(workload){path, sizes[i], threads}, setup->runs);
            printf("%-10s%8d%8d%9.0f%9.0f%9.0f%9.0f%9.0f\n", name, sizes[i], threads,
                   1e3 * run.of[0], 1e3 * run.of[1], 1e3 * run.of[2], 1e3 * run.of[3],
                   run.peak_mib);
        }
    }
}

static void stages(const bench *setup) {
    printf("world        hexes threads  terrain    globe      hex model ms peak MiB\n");
    stages_of(setup, "Earth", setup->earth_path);
    stages_of(setup, "continent", setup->continent_path);
}

// Once only, since it takes long enough to average out the machine's noise.
static void baseline(const bench *setup) {
    const figures run = median_of_runs(time_baseline, &(workload){setup->earth_path, 200000, 2}, 1);
    printf("hex stage, plain: %.1f s; tuned: %.3f s, %.0f times faster; wind differs by %.2f%%, "
           "rain by %.2f%%\n",
           run.of[0], run.of[1], run.of[0] / run.of[1], 100 * run.of[2], 100 * run.of[3]);
}

static void global_wind(const bench *setup) {
    const int sizes[] = {200000, 640000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const figures run = median_of_runs(
            time_global_wind, &(workload){setup->earth_path, sizes[i], 2}, setup->runs);
        printf("global pressure and wind, 12 months, on %d hexes: %.0f ms\n", sizes[i],
               1e3 * run.of[0]);
    }
}

static void preview(const bench *setup) {
    const figures run =
        median_of_runs(time_preview, &(workload){setup->continent_path, 50000, 2}, setup->runs);
    printf("preview of an edit: %.0f ms; from a full run, wind differs by %.1f%%, rain by %.1f%%\n",
           1e3 * run.of[0], 100 * run.of[1], 100 * run.of[2]);
    const figures brush = median_of_runs(time_brushing, setup->continent_path, setup->runs);
    printf("from the viewer's brush to its picture: %.0f ms, of CPU %.0f ms\n", 1e3 * brush.of[0],
           1e3 * brush.of[1]);
}

static void hot_loops(const bench *setup) {
    const figures run = median_of_runs(time_hot_loops, NULL, setup->runs);
    printf("hex equations: %.1f of %.1f G operations/s; whole sweep: %.1f of %.1f GB/s\n",
           run.of[1] / 1e9, run.of[0] / 1e9, run.of[3] / 1e9, run.of[2] / 1e9);
}

static void particles(const bench *setup) {
    printf("view   particles  frame ms  frames/s  dragged ms  field ms\n");
    const int counts[] = {0, 100000};
    for (int globe = 0; globe <= 1; globe++) {
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
            const figures run = median_of_runs(
                time_particles, &(particle_show){setup->earth_path, globe, counts[i]}, setup->runs);
            printf("%-6s%10.0f%10.1f%10.0f%12.1f%10.1f\n", globe ? "globe" : "flat", run.of[3],
                   1e3 * run.of[0], run.of[4], 1e3 * run.of[1], 1e3 * run.of[2]);
        }
    }
}

static void time_command(const bench *setup, const char *label, const char *map_path,
                         const char *output, const char *command_and_flags) {
    g_autofree char *output_path = g_build_filename(setup->folder, output, NULL);
    g_auto(GStrv) words = g_strsplit(command_and_flags, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, setup->program, words[0], map_path, "-o", output_path,
                            "--quiet", "--threads", "2", NULL);
    g_strv_builder_addv(builder, (const char **)words + 1);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    const figures run = median_of_runs(run_program, arguments, setup->runs);
    printf("%s: %.2f s, %.0f MiB\n", label, run.process_s, run.peak_mib);
    (void)g_remove(output_path);
}

static void commands(const bench *setup) {
    time_command(setup, "export of Earth", setup->earth_path, "out.nc",
                 "export --hexes 589 --width 360");
    g_autofree char *path = g_build_filename(setup->folder, "large.png", NULL);
    median_of_runs(write_heightmap, &(heightmap_file){path, setup->earth_path, 4096, 2048}, 1);
    // The margins make the picture wider than the map's own area.
    time_command(setup, "map at 4096 x 2048", path, "out.png", "map --width 4448");
    median_of_runs(write_heightmap, &(heightmap_file){path, setup->earth_path, 16384, 8192}, 1);
    time_command(setup, "overlay of 16384 x 8192", path, "out.png", "overlay");
    (void)g_remove(path);
}

// The painting is a parchment map of the benchmark's continent.
static void reading(const bench *setup) {
    g_autofree char *path = g_build_filename(setup->folder, "painting.png", NULL);
    g_autofree char *land_path = g_build_filename(setup->folder, "land.png", NULL);
    median_of_runs(write_heightmap, &(heightmap_file){land_path, NULL, 4096, 3072}, 1);
    const char *const paint[] = {setup->program, "overlay",   land_path, "-o", path,
                                 "--style",      "parchment", "--quiet", NULL};
    const char *const read[] = {setup->program, "info", path, "--quiet", "--threads", "2", NULL};
    median_of_runs(run_program, paint, 1);
    const figures run = median_of_runs(run_program, read, setup->runs);
    printf("a painting of 4096 x 3072, read and raised: %.2f s, %.0f MiB\n", run.process_s,
           run.peak_mib);
    (void)g_remove(land_path);
    (void)g_remove(path);
}

static const struct {
    const char *name;
    void (*run)(const bench *setup);
} parts[] = {
    {"stages", stages},     {"baseline", baseline},   {"global-wind", global_wind},
    {"preview", preview},   {"hot-loops", hot_loops}, {"particles", particles},
    {"commands", commands}, {"reading", reading},
};

static int run_parts(bench setup, const char *only) {
    g_autofree char *folder = g_dir_make_tmp("windwright-bench-XXXXXX", NULL);
    need(folder ? WW_OK : WW_BAD_FILE, &(ww_error){.message = "cannot make a temporary folder"});
    g_autofree char *continent_path = g_build_filename(folder, "continent.png", NULL);
    setup.folder = folder;
    setup.continent_path = continent_path;
    median_of_runs(write_heightmap, &(heightmap_file){continent_path, NULL, 1536, 1024}, 1);
    int ran = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!only || g_str_equal(only, parts[i].name)) {
            parts[i].run(&setup);
            ran++;
        }
    }
    (void)g_remove(continent_path);
    (void)g_rmdir(folder);
    return ran;
}

int main(int argc, char **argv) {
    g_autofree char *earth_path = NULL;
    g_autofree char *only = NULL;
    int runs = 5;
    const GOptionEntry entries[] = {
        {"earth", 0, 0, G_OPTION_ARG_FILENAME, &earth_path, "Earth in metres (samples/earth.tif)",
         "FILE"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Runs to take the median of, 1 to 25 (5)", "N"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only,
         "stages, baseline, global-wind, preview, hot-loops, particles, commands or reading",
         "PART"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- time windwright");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *beside = g_path_get_dirname(argv[0]);
    g_autofree char *program = g_build_filename(beside, "windwright", NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc > 1 || runs < 1 ||
        runs > MOST_RUNS ||
        !run_parts((bench){.earth_path = earth_path ? earth_path : "samples/earth.tif",
                           .program = program,
                           .runs = runs},
                   only)) {
        (void)fprintf(stderr, "bench: bad usage; see --help\n");
        return 2;
    }
    return EXIT_SUCCESS;
}
