// calibrate: fits the model's constants to a planet's observed climate.
#include <glib.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "calibrate.h"
#include "world/core/options.h"

typedef struct request {
    char *map, *observed, *table;
    char **regions, **simulations, **left_out, **only, **held;
    int steps;
    gboolean from_middle, through_hexes;
} request;

static ww_status parse_request(int argc, char **argv, request *asked, ww_error *error) {
    const GOptionEntry entries[] = {
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &asked->map, "The planet's heights", "FILE"},
        {"observed", 0, 0, G_OPTION_ARG_FILENAME, &asked->observed, "Its climate", "FILE.nc"},
        {"region", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &asked->regions,
         "Finer heights of one part, whose rain or wind is in the .nc beside them; may be repeated",
         "FILE[,FILE.nc[,RAIN]]"},
        {"world", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &asked->simulations,
         "Another world's heights, with a full model's climate in the .nc beside them, and that "
         "model's run of the observed planet; may be repeated",
         "FILE[,CONTROL.nc]"},
        {"only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &asked->only,
         "Fit only this constant, or this run of the table; may be repeated", "FIRST[,LAST]"},
        {"hold", 0, 0, G_OPTION_ARG_STRING_ARRAY, &asked->held,
         "Keep these as they are; may be repeated", "FIRST[,LAST]"},
        {"leave-out", 0, 0, G_OPTION_ARG_STRING_ARRAY, &asked->left_out,
         "Score this box, such as a continent, or this world, without fitting it; may be repeated",
         "S,N,W,E|FILE"},
        {"from-middle", 0, 0, G_OPTION_ARG_NONE, &asked->from_middle,
         "Start from the middle of each range, not from the built-in values", NULL},
        {"through-hexes", 0, 0, G_OPTION_ARG_NONE, &asked->through_hexes,
         "Also follow the globe's constants through the hexes, which is slower", NULL},
        {"steps", 0, 0, G_OPTION_ARG_INT, &asked->steps, "Steps of the fit (default 10)", "N"},
        {"table", 0, 0, G_OPTION_ARG_FILENAME, &asked->table,
         "Write the values into this copy of constants.def after each step", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("- fit the model's constants");
    g_autoptr(GError) failure = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &failure)) {
        return ww_fail(error, WW_BAD_OPTION, "%s; see --help", failure->message);
    }
    if (argc > 1 || !asked->map || (!asked->observed && !asked->regions)) {
        return ww_fail(error, WW_BAD_OPTION, "give --map, and --observed or --region; see --help");
    }
    return WW_OK;
}

static bool leave_out_simulation(const char *path, target_set *against) {
    for (int i = 0; i < against->simulation_count; i++) {
        if (g_str_has_suffix(against->simulations[i].heights_path, path)) {
            return against->simulations[i].left_out = true;
        }
    }
    return false;
}

static ww_status parse_left_out(char **boxes, target_set *against, ww_error *error) {
    for (; boxes && *boxes; boxes++) {
        if (leave_out_simulation(*boxes, against)) {
            continue;
        }
        ww_options options = ww_default_options();
        if (against->left_out_count == MOST_LEFT_OUT ||
            ww_set_option(&options, ww_option_named("crop"), *boxes, WW_FROM_CALLER, NULL) !=
                WW_OK) {
            return ww_fail(error, WW_BAD_OPTION,
                           "--leave-out %s: give a --world, or one of at most %d boxes as S,N,W,E",
                           *boxes, MOST_LEFT_OUT);
        }
        const double *box = options.terrain.crop_deg;
        against->left_out[against->left_out_count++] =
            (ww_bounds){box[0], box[1], box[2], box[3] > box[2] ? box[3] : box[3] + 360};
    }
    return WW_OK;
}

static ww_status mark_held(char **runs, bool held, fit *state, ww_error *error) {
    for (; runs && *runs; runs++) {
        g_auto(GStrv) names = g_strsplit(*runs, ",", 2);
        const int first = names[0] ? index_of_constant(names[0]) : -1;
        const int last = names[0] && names[1] ? index_of_constant(names[1]) : first;
        if (first < 0 || last < first) {
            return ww_fail(error, WW_BAD_OPTION, "'%s' is no constant of the table, or run of them",
                           *runs);
        }
        for (int i = first; i <= last; i++) {
            state->held[i] = held;
        }
    }
    return WW_OK;
}

static ww_status choose_constants(const request *asked, fit *state, ww_error *error) {
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        state->held[i] = asked->only != NULL;
    }
    WW_TRY(mark_held(asked->only, false, state, error));
    return mark_held(asked->held, true, state, error);
}

static ww_status read_observations(const request *asked, target_set *against, ww_arena *arena,
                                   ww_error *error) {
    for (char **text = asked->regions; text && *text; text++) {
        if (against->region_count == MOST_REGIONS) {
            return ww_fail(error, WW_BAD_OPTION, "give at most %d regions", MOST_REGIONS);
        }
        WW_TRY(read_region(*text, &against->regions[against->region_count++], arena, error));
    }
    WW_TRY(asked->observed ? read_observed(asked->observed, &against->seen, arena, error) : WW_OK);
    for (char **text = asked->simulations; text && *text; text++) {
        if (against->simulation_count == MOST_SIMULATIONS) {
            return ww_fail(error, WW_BAD_OPTION, "give at most %d worlds", MOST_SIMULATIONS);
        }
        WW_TRY(read_simulation(*text, &against->seen,
                               &against->simulations[against->simulation_count++], arena, error));
    }
    return WW_OK;
}

static ww_status open_trial(const request *asked, target_set *against, trial *worlds,
                            ww_arena *arena, ww_error *error) {

    WW_TRY(open_world(asked->map, NULL, &worlds->planet, error));

    for (int i = 0; i < against->simulation_count; i++) {
        WW_TRY(
            open_world(against->simulations[i].heights_path, NULL, &worlds->simulated[i], error));
        WW_TRY(ww_world_set(worlds->simulated[i], "hexes", "120", error));
    }
    for (int i = 0; i < SCENES && against->region_count > 0; i++) {
        WW_TRY(open_scene(i, &worlds->scenes[i], error));
    }
    for (int r = 0; r < against->region_count; r++) {
        region *place = &against->regions[r];
        WW_TRY(open_region(place, asked->map, &worlds->regions[r], arena, error));
        const ww_bounds bounds = worlds->regions[r].under[OWN_WIND]->model.terrains.map.bounds;
        place->left_out =
            box_of(against, (ww_lat_lon){ww_middle_lat_deg(bounds), ww_middle_lon_deg(bounds)}) > 0;
    }
    return WW_OK;
}

static ww_status open_trials(const request *asked, target_set *against, fit *state, ww_arena *arena,
                             ww_error *error) {
    state->trial_count = ww_clamp_int(omp_get_max_threads(), 1, MOST_TRIALS);
    for (int i = 0; i < state->trial_count; i++) {
        WW_TRY(open_trial(asked, against, &state->trials[i], arena, error));
    }
    return WW_OK;
}

static void close_trial(trial *worlds) {
    ww_world_destroy(worlds->planet);
    for (int i = 0; i < MOST_SIMULATIONS; i++) {
        ww_world_destroy(worlds->simulated[i]);
    }
    for (int i = 0; i < SCENES; i++) {
        ww_world_destroy(worlds->scenes[i]);
    }
    for (int i = 0; i < MOST_REGIONS * WINDS; i++) {
        ww_world_destroy(worlds->regions[i / WINDS].under[i % WINDS]);
    }
}

static ww_status run_fit(const request *asked, fit *state, ww_arena *arena, ww_error *error) {
    const ww_constants built_in = ww_fitted_constants();
    state->values = shares_of(&built_in);
    for (int i = 0; i < CONSTANT_COUNT && asked->from_middle; i++) {
        state->values.of[i] = state->held[i] ? state->values.of[i] : 0.5;
    }
    state->through_hexes = asked->through_hexes;
    ww_status status = start_fit(state, arena, error);
    for (int step = 0; status == WW_OK; step++) {
        printf("step %d: ", step);
        print_misfit(state->against, &state->current);
        status = asked->table ? rewrite_table(asked->table, &state->values, error) : WW_OK;
        if (status != WW_OK || step >= asked->steps) {
            break;
        }
        status = improve_fit(state, error);
    }
    return status;
}

int main(int argc, char **argv) {
    request asked = {.steps = 10};
    static target_set against; // both are too large for the stack
    static fit state = {.against = &against};
    ww_arena arena = {0};
    ww_error error = {0};
    const bool done = parse_request(argc, argv, &asked, &error) == WW_OK &&
                      choose_constants(&asked, &state, &error) == WW_OK &&
                      read_observations(&asked, &against, &arena, &error) == WW_OK &&
                      parse_left_out(asked.left_out, &against, &error) == WW_OK &&
                      open_trials(&asked, &against, &state, &arena, &error) == WW_OK &&
                      run_fit(&asked, &state, &arena, &error) == WW_OK;

    for (int i = 0; i < state.trial_count; i++) {
        close_trial(&state.trials[i]);
    }
    ww_arena_free(&arena);
    g_free(asked.map);
    g_free(asked.observed);
    g_free(asked.table);
    char **const lists[] = {asked.regions, asked.simulations, asked.left_out, asked.only,
                            asked.held};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_strfreev(lists[i]);
    }
    if (!done) {
        (void)fprintf(stderr, "calibrate: %s\n", error.message);
        return error.status == WW_BAD_OPTION ? 2 : EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
