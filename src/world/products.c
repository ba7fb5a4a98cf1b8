// Meeting a request: checking it, making its product, and telling of options that it cannot heed.
#include <string.h>

#include "world/job.h"

#define SHEET " title units width dpi palette "
#define MAP                                                                                        \
    SHEET "style projection centre background over-picture labels azgaar-labels track hex-size "   \
          "hex-top no-title no-legend no-frame symbol-size opacity "                               \
          "month "
#define WEATHER " day intensity year-length month-names "
#define LAYER " layer month wind-marks" WEATHER

#define PLACE " units month hex-size hex-top " // a place may be given by its hex

// Each name in `uses` has a space on either side.
static const struct {
    const char *what, *uses;
} results[WW_RESULTS] = {
    [WW_MAP_SHEET] = {"a map", MAP LAYER "seasons "},
    [WW_COMPARISON_SHEET] = {"a comparison", SHEET LAYER "against projection centre track "},
    [WW_OVERLAY_PICTURE] = {"an overlay", SHEET LAYER
                            "style symbol-size hex-size hex-top world-file biome-masks "},
    [WW_LAYER_STACK] =
        {"an .ora file",
         LAYER "style symbol-size hex-size hex-top units width palette world-file biome-masks "},
    [WW_NETCDF_EXPORT] = {"NetCDF", " title width "},
    [WW_GEOTIFF_EXPORT] = {"a GeoTIFF", " title width palette layer field month "},
    [WW_HEIGHTS_EXPORT] = {"an export of heights", " width field "},
    [WW_OUTLINES_EXPORT] = {"GeoJSON", " title width palette layer field "},
    [WW_HEX_TABLE] = {"a table of hexes", " units hex-size hex-top "},
    [WW_TILED_MAP] = {"a Tiled map", " title units palette layer field hex-size hex-top "},
    [WW_WORLDOGRAPHER_MAP] = {"a Worldographer map", " title units hex-size hex-top "},
    [WW_FOUNDRY_SCENE] = {"a Foundry scene",
                          LAYER "title units width palette style symbol-size hex-size hex-top "},
    [WW_AZGAAR_SAVE] = {"an Azgaar save", " "},
    [WW_EXPLANATION_TEXT] = {"an explanation without -o", PLACE},
    [WW_EXPLANATION_SHEET] = {"an explanation", SHEET PLACE},
    [WW_VOYAGE_TEXT] = {"a voyage without -o", PLACE "ship "},
    [WW_VOYAGE_CHART] = {"a voyage", MAP LAYER "ship "},
    [WW_VOYAGE_LINES] = {"GeoJSON", PLACE "title ship "},
    [WW_CLOUDS_SHEET] = {"the weather", MAP WEATHER},
    [WW_CLOUDS_TEXTURE] = {"a texture", WEATHER "month width dpi world-file "},
    [WW_ALMANAC_TEXT] = {"an almanac", PLACE WEATHER "title "},
    [WW_NEW_LAND] = {"new land",
                     " title width globe lat lon width-km peak land-share ruggedness seed "},
};

bool ww_result_heeds(ww_result result, const ww_option *option) {
    return strstr(results[result].uses, ww_words_of(" %s ", option->name).text) != NULL;
}

static const ww_product_entry *entry_named(const char *name) {
    int index = 0;
    while (ww_product_entry_at(index) &&
           g_strcmp0(ww_product_entry_at(index)->about.name, name) != 0) {
        index++;
    }
    return ww_product_entry_at(index);
}

const ww_product *ww_product_at(int index) {
    return ww_product_entry_at(index) ? &ww_product_entry_at(index)->about : NULL;
}

bool ww_product_heeds(const ww_product *product, const ww_option *option) {
    const ww_product_entry *entry = entry_named(product->name);
    bool heeds = false;
    for (ww_result result = WW_MAP_SHEET; entry && result < WW_RESULTS; result++) {
        heeds = heeds || (entry->results >> result & 1 && ww_result_heeds(result, option));
    }
    return heeds;
}

bool ww_was_asked(const ww_job *job, const char *name) {
    return ww_origin_of(&job->options, ww_option_named(name)) == WW_FROM_CALLER;
}

// One result may be made by way of another, so only the first to complain is heard.
void ww_warn_if_asked(ww_job *job, const char *name, const char *what) {
    ww_notes *notes = job->scene.notes;
    ww_kept_note note = {.severity = WW_WARNING};
    ww_append(note.option, sizeof note.option, "%s", name);
    ww_append(note.text, sizeof note.text, "the setting “%s” has no effect on this", name);
    ww_append(note.line, sizeof note.line, "warning: --%s has no effect on %s", name, what);
    bool told = false;
    for (int i = 0; i < notes->count; i++) {
        told = told || g_str_equal(notes->all[i].text, note.text);
    }
    ww_copy_note(!told && ww_was_asked(job, name) ? notes : NULL, &note);
}

void ww_warn_of_unheeded(ww_job *job, ww_result result) {
    WW_EACH_OPTION(option) {
        if (option->stage == WW_STAGE_OUTPUT && !g_str_equal(option->name, "threads") &&
            !ww_result_heeds(result, option)) {
            ww_warn_if_asked(job, option->name, results[result].what);
        }
    }
}

// ---- Arguments and reports ----

const char *ww_argument(const ww_job *job, const char *name) {
    const char *value = NULL;
    for (const char *const *setting = job->request->settings; setting && setting[0]; setting += 2) {
        value = g_str_equal(setting[0], name) ? setting[1] : value;
    }
    return value;
}

bool ww_argument_is_on(const ww_job *job, const char *name) {
    bool on = false;
    return ww_parse_switch(ww_argument(job, name), &on) && on;
}

ww_status ww_count_argument(const ww_job *job, const char *name, int most, int *count) {
    const char *typed = ww_argument(job, name);
    double number = *count;
    if (typed &&
        (!ww_parse_number(ww_text_of(typed), &number) || ww_may_mark_thousands(ww_text_of(typed)) ||
         number < 1 || number > most || number != (int)number)) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--%s cannot be '%.80s'; give a whole number from 1 to %d", name, typed,
                       most);
    }
    *count = (int)number;
    return WW_OK;
}

ww_status ww_check_extension(const ww_job *job, const char *const *extensions, const char *what,
                             int *format) {
    const char *path = job->request->path ? job->request->path : "";
    char known[128] = "";
    for (int i = 0; extensions[i]; i++) {
        ww_append(known, sizeof known, "%s%s",
                  i == 0              ? ""
                  : extensions[i + 1] ? ", "
                                      : " or ",
                  extensions[i]);
    }
    *format = ww_extension_of(path, extensions);
    return *format >= 0
               ? WW_OK
               : ww_fail(job->error, WW_BAD_OPTION, "cannot write '%s' as %s; end the name with %s",
                         path, what, known);
}

void ww_print(ww_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(job->report, format, arguments);
    va_end(arguments);
}

json_t *ww_json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return text[0] ? json_string(valid) : json_null();
}

json_t *ww_json_place(ww_lat_lon place) {
    return json_pack("{sf sf}", "lat", ww_rounded(place.lat_deg, WW_DEGREE_DECIMALS), "lon",
                     ww_rounded(remainder(place.lon_deg, 360), WW_DEGREE_DECIMALS));
}

static int append_json(const char *bytes, size_t count, void *report) {
    g_string_append_len(report, bytes, (gssize)count);
    return 0;
}

ww_status ww_print_json(ww_job *job, json_t *report) {
    json_t *notes = json_array();
    for (int i = 0; ww_world_note(job->world, i); i++) {
        json_array_append_new(notes, ww_json_text(ww_world_note(job->world, i)));
    }
    const bool whole = json_object_set_new(report, "notes", notes) == 0 &&
                       json_dump_callback(report, append_json, job->report,
                                          JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0;
    json_decref(report);
    ww_print(job, "\n");
    return whole ? WW_OK : ww_fail_memory(job->error);
}

// ---- Requests ----

static ww_status take_setting(ww_job *job, const ww_product *product, const char *name,
                              const char *value) {
    const ww_option *option = product->arguments;
    while (option->name && !g_str_equal(option->name, name)) {
        option++;
    }
    const bool is_switch =
        option->name ? option->kind == WW_OPTION_SWITCH : g_str_equal(name, "force");
    if (is_switch && !ww_parse_switch(value, &(bool){0})) {
        return ww_fail(job->error, WW_BAD_OPTION, "--%s cannot be '%.80s'; give yes or no", name,
                       value);
    }
    if (option->name || is_switch) {
        return WW_OK;
    }
    WW_TRY(ww_option_find(name, &option, job->error));
    if (option->stage != WW_STAGE_OUTPUT || g_str_equal(option->name, "palette") ||
        g_str_equal(option->name, "threads")) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--%s cannot hold for one request alone; set it on the world", name);
    }
    return ww_set_option(&job->options, option, value, WW_FROM_CALLER, job->error);
}

static ww_status begin(ww_job *job, ww_world *world, const ww_request *request, ww_error *error) {
    const ww_product_entry *entry = entry_named(request->product);
    *job = (ww_job){world,
                    request,
                    world->options,
                    world->scene,
                    -1,
                    {.world = world},
                    ww_files_of(world)->report,
                    .error = error};
    if (!entry) {
        return ww_fail(error, WW_BAD_OPTION, "there is no product '%.80s'",
                       request->product ? request->product : "");
    }
    for (const char *const *setting = request->settings; setting && setting[0]; setting += 2) {
        WW_TRY(take_setting(job, &entry->about, setting[0], setting[1]));
    }
    job->scene.params = job->options.scene;
    job->outputs.force = ww_argument_is_on(job, "force");
    const bool new_land = entry->make == ww_make_land;
    if (!request->path && (new_land || !entry->about.needs_output)) {
        return WW_OK;
    }
    if (!entry->what) {
        return ww_fail(error, WW_BAD_OPTION, "%s writes no file", request->product);
    }
    WW_TRY(ww_check_extension(job, entry->extensions, entry->what, &job->format));
    const bool is_project = entry->make == ww_make_project || entry->make == ww_make_saved_project;
    return ww_check_output(&job->outputs, request->path,
                           is_project ? ww_claim_to_project(world, request->path)
                           : new_land ? WW_UNNAMED
                                      : WW_NAMED,
                           error);
}

ww_status ww_world_check(ww_world *world, const ww_request *request, ww_error *error) {
    ww_job job;
    return begin(&job, world, request, error);
}

static bool has_flag_for_the_map(const ww_options *options) {
    bool found = false;
    WW_EACH_OPTION(option) {
        found = found || (ww_origin_of(options, option) == WW_FROM_CALLER &&
                          (option->stage <= WW_STAGE_TERRAIN || option->stage == WW_STAGE_HEX));
    }
    return found;
}

// The model knows no file names, so its complaint gets one here. Options that do not suit the map
// are a bad file if they all come from a project.
static ww_status place_map(ww_world *world, ww_error *error) {
    const ww_model *model = &world->model;
    ww_hex_grid grid;
    ww_error cause;
    ww_status status = ww_world_compute_to(world, WW_STAGE_TERRAIN, &cause);
    if (status == WW_OK) {
        status = ww_plan_hex_grid(&model->terrains.view, &model->hex, model->planet.radius_km,
                                  &grid, &cause);
    }
    if (status == WW_BAD_OPTION && world->project_path[0]) {
        return ww_fail(error, has_flag_for_the_map(&world->options) ? status : WW_BAD_FILE,
                       "with '%s', %s", world->project_path, cause.message);
    }
    if ((status == WW_BAD_FILE || status == WW_NO_MEMORY) && world->map_path[0]) {
        return ww_fail(error, status, "with '%s', %s", world->map_path, cause.message);
    }
    return status == WW_OK ? WW_OK : ww_fail(error, status, "%s", cause.message);
}

static ww_status make(ww_job *job, ww_world *world, const ww_request *request, ww_error *error) {
    const ww_product_entry *entry = entry_named(request->product);
    *job = (ww_job){.outputs.world = world};
    // First, as reading a file again may change the options, and what counts as an input.
    WW_TRY(ww_read_changed_files(world, error));
    WW_TRY(begin(job, world, request, error));
    WW_TRY(entry->about.needs_map ? place_map(world, error) : WW_OK);
    if (entry->about.example) {
        world->product_notes.count = 0;
    }
    WW_TRY(ww_finish_outputs(&job->outputs, entry->make(job), error));
    const bool may_lack_report = entry->about.example || entry->about.needs_output;
    return request->json && job->report->len == 0 && may_lack_report ? ww_make_info(job) : WW_OK;
}

ww_status ww_world_make(ww_world *world, const ww_request *request, const char **report,
                        ww_error *error) {
    GString *text = g_string_truncate(ww_files_of(world)->report, 0);
    const int threads = ww_use_threads(world);
    ww_job job;
    const ww_status status = make(&job, world, request, error);
    ww_arena_free(&job.arena);
    ww_restore_threads(threads);
    if (report) {
        *report = status == WW_OK ? text->str : "";
    }
    return status;
}

ww_status ww_write_map(ww_world *world, const char *path, ww_error *error) {
    return ww_world_make(world, &(ww_request){"map", .path = path}, NULL, error);
}

ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error) {
    return ww_world_make(world, &(ww_request){"compare", .path = path}, NULL, error);
}

ww_status ww_write_overlay(ww_world *world, const char *path, ww_error *error) {
    return ww_world_make(world, &(ww_request){"overlay", .path = path}, NULL, error);
}

ww_status ww_write_export(ww_world *world, const char *path, ww_error *error) {
    return ww_world_make(world, &(ww_request){"export", .path = path}, NULL, error);
}

void ww_free_files_and_pictures(ww_world *world) {
    ww_free_shown(world->shown);
    ww_free_sketched(world->sketched);
    ww_free_gazetteer(world->gazetteer);
    if (world->files) {
        g_ptr_array_unref(world->files->inputs);
        g_ptr_array_unref(world->files->mappings);
        g_hash_table_unref(world->files->held);
        g_ptr_array_unref(world->files->companions);
        for (size_t i = 0; i < G_N_ELEMENTS(world->files->planes); i++) {
            g_clear_pointer(&world->files->planes[i].bytes, g_bytes_unref);
        }
        g_string_free(world->files->report, true);
        g_free(world->files);
    }
}
