// bench: times the model's stages and the command. docs/speed.md explains the figures.
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/progress.h"
#include "jobs.h"

// Each run is a process of its own, so that it starts cold and its peak memory is its own.

// These follow whatever the job reports.
enum {
    PROCESS_S = MOST_FIGURES,
    PEAK_MIB,
    ALL_FIGURES
};

typedef struct figures {
    double of[ALL_FIGURES];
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
    run.of[PROCESS_S] = ww_now_s() - start_s;
    run.of[PEAK_MIB] = (double)usage.ru_maxrss / RSS_UNITS_PER_MIB;
    return run;
}

static int in_rising_order(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, in_rising_order);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

typedef struct contender {
    job *work;
    const void *settings;
    figures median; // of each figure
} contender;

static figures median_of_runs(const figures *runs, int count) {
    figures middle;
    for (int figure = 0; figure < ALL_FIGURES; figure++) {
        double values[MOST_RUNS];
        for (int i = 0; i < count; i++) {
            values[i] = runs[i].of[figure];
        }
        middle.of[figure] = median(values, count);
    }
    return middle;
}

// They take turns, so that a machine whose speed drifts treats them alike. A run that fails ends
// the benchmark.
static void race(contender *field, int count, int runs) {
    g_autofree figures *all = g_new(figures, (size_t)count * runs);
    for (int run = 0; run < runs; run++) {
        for (int i = 0; i < count; i++) {
            all[i * runs + run] = run_once(field[i].work, field[i].settings);
        }
    }
    for (int i = 0; i < count; i++) {
        field[i].median = median_of_runs(&all[(size_t)i * runs], runs);
    }
}

static figures run_alone(job *work, const void *settings, int runs) {
    contender alone = {work, settings, .median = {{0}}};
    race(&alone, 1, runs);
    return alone.median;
}

typedef struct bench {
    const char *continent_path; // the benchmark's own
    const char *folder;         // temporary
    const char *program;
    const char *baseline; // another build of it, or NULL
    int runs;
} bench;

static const char earth_path[] = "samples/earth.tif";

static GStrv command_line(const char *program, const char *words, const char *map_path,
                          const char *output_path) {
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, split[0], map_path, "--quiet", "--threads", "2",
                            NULL);
    if (output_path) {
        g_strv_builder_add_many(builder, "-o", output_path, NULL);
    }
    g_strv_builder_addv(builder, (const char **)split + 1);
    return g_strv_builder_end(builder);
}

// `output` may be NULL.
static void time_command(const bench *setup, const char *label, const char *map_path,
                         const char *output, const char *words) {
    g_autofree char *path = output ? g_build_filename(setup->folder, output, NULL) : NULL;
    g_auto(GStrv) ours = command_line(setup->program, words, map_path, path);
    g_auto(GStrv) theirs =
        setup->baseline ? command_line(setup->baseline, words, map_path, path) : NULL;
    contender field[] = {{run_program, ours, .median = {{0}}},
                         {run_program, theirs, .median = {{0}}}};
    race(field, theirs ? 2 : 1, setup->runs);
    const double *own = field[0].median.of;
    const double *other = field[1].median.of;
    printf("%s: %.2f s, %.0f MiB", label, own[PROCESS_S], own[PEAK_MIB]);
    if (theirs) {
        printf("; %.2f of the baseline's %.2f s, %.2f of its %.0f MiB",
               own[PROCESS_S] / other[PROCESS_S], other[PROCESS_S], own[PEAK_MIB] / other[PEAK_MIB],
               other[PEAK_MIB]);
    }
    printf("\n");
    if (path) {
        (void)g_remove(path);
    }
}

static void commands(const bench *setup) {
    const char *const sample = "samples/continent.png";
    time_command(setup, "export of Earth", earth_path, "out.nc", "export --hexes 589 --width 360");
    time_command(setup, "atlas of the sample continent", sample, "out.png", "map");
    time_command(setup, "parchment of it", sample, "out.png", "map --style parchment");
    time_command(setup, "weather of Earth", earth_path, "out.png", "weather --width 2048");
}

// The painting is a parchment map of the benchmark's continent.
static void large_pictures(const bench *setup) {
    g_autofree char *path = g_build_filename(setup->folder, "large.png", NULL);
    g_autofree char *painting_path = g_build_filename(setup->folder, "painting.png", NULL);
    run_alone(write_heightmap, &(heightmap_file){path, earth_path, 16384, 8192}, 1);
    time_command(setup, "overlay of 16384 x 8192", path, "out.png", "overlay");
    run_alone(write_heightmap, &(heightmap_file){path, NULL, 4096, 3072}, 1);
    g_auto(GStrv) paint =
        command_line(setup->program, "overlay --style parchment", path, painting_path);
    run_alone(run_program, paint, 1);
    bench alone = *setup;
    alone.baseline = NULL; // which may not read paintings
    time_command(&alone, "a painting of 4096 x 3072, read and raised", painting_path, NULL, "info");
    (void)g_remove(path);
    (void)g_remove(painting_path);
}

static const char brush_label[] = "from the viewer's brush to its picture:";

// The viewer cannot be timed through the command, so the baseline's own benchmark is asked.
static void time_baseline_brushing(const void *baseline, double reported[MOST_FIGURES]) {
    g_autofree char *folder = g_path_get_dirname(baseline);
    g_autofree char *other_bench = g_build_filename(folder, "bench", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, other_bench, "--only", "preview", "--runs", "1", NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autofree char *printed = NULL;
    if (!g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &printed, NULL, NULL, NULL) ||
        !strstr(printed, brush_label)) {
        give_up("the baseline needs its own bench beside it");
    }
    reported[0] = g_ascii_strtod(strstr(printed, brush_label) + strlen(brush_label), NULL) / 1e3;
}

static void preview(const bench *setup) {
    contender field[] = {{time_brushing, setup->continent_path, .median = {{0}}},
                         {time_baseline_brushing, setup->baseline, .median = {{0}}}};
    race(field, setup->baseline ? 2 : 1, setup->runs);
    printf("%s %.0f ms", brush_label, 1e3 * field[0].median.of[0]);
    if (setup->baseline) {
        printf("; %.2f of the baseline's %.0f ms", field[0].median.of[0] / field[1].median.of[0],
               1e3 * field[1].median.of[0]);
    }
    printf("\n");
}

static void scaling_of(const bench *setup, const char *name, const char *path) {
    const workload loads[] = {{path, 200000, 2}, {path, 2000000, 2}, {path, 200000, 1}};
    contender field[G_N_ELEMENTS(loads)];
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        field[i] = (contender){time_stages, &loads[i], .median = {{0}}};
    }
    race(field, G_N_ELEMENTS(field), setup->runs);
    const double *usual = field[0].median.of;
    const double *large = field[1].median.of;
    printf("%s on 200,000 hexes: hex stage %.0f ms, model %.0f ms; ten times the hexes: %.1f times "
           "the stage's time, %.1f times the memory; two threads against one: %.2f\n",
           name, 1e3 * usual[0], 1e3 * usual[1], large[0] / usual[0],
           large[PEAK_MIB] / usual[PEAK_MIB], field[2].median.of[1] / usual[1]);
}

static void scaling(const bench *setup) {
    scaling_of(setup, "Earth", earth_path);
    scaling_of(setup, "A continent", setup->continent_path);
}

// Once only, since it takes long enough to average out the machine's noise.
static void plain(const bench *setup) {
    (void)setup;
    const figures run = run_alone(time_plain, &(workload){earth_path, 200000, 2}, 1);
    printf("hex stage, plain: %.1f s; tuned: %.3f s, %.0f times faster; wind differs by %.2f%%, "
           "rain by %.2f%%\n",
           run.of[0], run.of[1], run.of[0] / run.of[1], 100 * run.of[2], 100 * run.of[3]);
}

static void particles(const bench *setup) {
    printf("view   particles  frame ms  frames/s  dragged ms  field ms\n");
    const int counts[] = {0, 100000};
    for (int globe = 0; globe <= 1; globe++) {
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
            const figures run = run_alone(
                time_particles, &(particle_show){earth_path, globe, counts[i]}, setup->runs);
            printf("%-6s%10.0f%10.1f%10.0f%12.1f%10.1f\n", globe ? "globe" : "flat", run.of[3],
                   1e3 * run.of[0], run.of[4], 1e3 * run.of[1], 1e3 * run.of[2]);
        }
    }
}

static const struct {
    const char *name;
    void (*run)(const bench *setup);
} parts[] = {
    {"commands", commands}, {"large", large_pictures}, {"preview", preview},
    {"scaling", scaling},   {"plain", plain},          {"particles", particles},
};

static int run_parts(bench setup, const char *only) {
    g_autofree char *folder = g_dir_make_tmp("windwright-bench-XXXXXX", NULL);
    need(folder ? WW_OK : WW_BAD_FILE, &(ww_error){.message = "cannot make a temporary folder"});
    g_autofree char *continent_path = g_build_filename(folder, "continent.png", NULL);
    setup.folder = folder;
    setup.continent_path = continent_path;
    run_alone(write_heightmap, &(heightmap_file){continent_path, NULL, 1536, 1024}, 1);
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
    g_autofree char *baseline = NULL;
    g_autofree char *only = NULL;
    int runs = 5;
    const GOptionEntry entries[] = {
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
         "Another build of the command, to run in turn with this one", "FILE"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Runs to take the median of, 1 to 25 (5)", "N"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &only,
         "commands, large, preview, scaling, plain or particles", "PART"},
        {0},
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("- time windwright, from the root of its source");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autofree char *beside = g_path_get_dirname(argv[0]);
    g_autofree char *program = g_build_filename(beside, "windwright", NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc > 1 || runs < 1 ||
        runs > MOST_RUNS ||
        !run_parts((bench){.baseline = baseline, .program = program, .runs = runs}, only)) {
        (void)fprintf(stderr, "bench: bad usage; see --help\n");
        return 2;
    }
    return EXIT_SUCCESS;
}
