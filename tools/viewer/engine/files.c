// The worker's jobs: opening, saving and exporting.
#include <glib/gstdio.h>

#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/write/write.h"
#include "io/write/write_edited.h"
#include "io/write/write_generated.h"
#include "io/write/write_project.h"
#include "viewer/engine/state.h"

static const char generated_width_px[] = "1200";

static ww_status set_flags(ww_world *world, const ww_options *flags, ww_error *error) {
    for (int i = 0; ww_option_at(i); i++) {
        char value[WW_TEXT_BYTES];
        ww_option_format(ww_option_at(i), flags, value);
        if (!ww_option_is_default(ww_option_at(i), flags)) {
            WW_TRY(ww_world_set(world, ww_option_at(i)->name, value[0] ? value : "random", error));
        }
    }
    return WW_OK;
}

// It passes through a file so that it is, to the bit, what a saved project will read.
static ww_status generate_at(ww_workpiece *model, const char *path, ww_error *error) {
    static const char *const spent[] = {"width", "land-share", "peak", "ruggedness", NULL};
    const ww_land_request request = ww_default_land_request();
    if (ww_world_options(model->world)->scene.width_px == WW_NOT_GIVEN) {
        WW_TRY(ww_world_set(model->world, "width", generated_width_px, error));
    }
    WW_TRY(ww_write_generated(model->world, &request, path, false, error));
    ww_world_output_notes(model->world)->count = 0; // of a file that nobody sees
    for (int i = 0; spent[i]; i++) {
        WW_TRY(ww_world_set(model->world, spent[i], NULL, error));
    }
    char *bytes = NULL;
    gsize count = 0;
    if (!g_file_get_contents(path, &bytes, &count, NULL)) {
        return ww_fail(error, WW_BAD_FILE, "cannot read '%s' back; open a map instead", path);
    }
    model->generated = g_bytes_new_take(bytes, count);
    return ww_read_map(model->world, path, error);
}

static ww_status generate(ww_workpiece *model, ww_error *error) {
    g_autofree char *folder = g_dir_make_tmp("windwright-XXXXXX", NULL);
    if (!folder) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot make a continent, as '%s' cannot be written in; open a map instead",
                       g_get_tmp_dir());
    }
    g_autofree char *path = g_build_filename(folder, "continent.tif", NULL);
    const ww_status status = generate_at(model, path, error);
    (void)g_remove(path);
    (void)g_rmdir(folder);
    return status;
}

static ww_status load(ww_worker *worker, ww_workpiece *model, const ww_job *job, ww_error *error) {
    model->world = ww_world_create();
    if (!model->world) {
        return ww_fail_memory(error);
    }
    ww_world_watch(model->world, ww_worker_watch, worker);
    WW_TRY(ww_report(ww_world_progress(model->world), "reading", 0, error));
    WW_TRY(set_flags(model->world, &job->options, error));
    WW_TRY(job->path ? ww_read_map(model->world, job->path, error) : generate(model, error));
    model->edition = ww_edition_of_world(model->world, ++worker->map_count);
    WW_TRY(ww_world_compute_to(model->world, WW_STAGE_GLOBE, error));
    return ww_model_compute(model, model->edition, WW_QUALITY_ROUGH, error);
}

// A project that the viewer did not write may hold the user's own comments, so it is not offered.
static void name_map(const ww_workpiece *model, const char *opened, ww_shown *shown) {
    const ww_source *source = ww_world_source(model->world);
    const char *path = opened ? opened : "continent";
    g_autofree char *heights = ww_path_beside(source->project_path, "-heights.tif");
    const bool saved_before = source->project_path[0] && g_file_test(heights, G_FILE_TEST_EXISTS);
    g_autofree char *offer = saved_before ? g_strdup(source->project_path)
                                          : ww_path_beside(path, opened ? "-edited.ini" : ".ini");
    for (int number = 2; !saved_before && g_file_test(offer, G_FILE_TEST_EXISTS); number++) {
        g_autofree char *ending = g_strdup_printf("%s-%d.ini", opened ? "-edited" : "", number);
        g_free(offer);
        offer = ww_path_beside(path, ending);
    }
    g_autofree char *name = opened ? g_filename_display_basename(path) : g_strdup("New continent");
    g_strlcpy(shown->name, name, sizeof shown->name);
    g_strlcpy(shown->save_path, offer, sizeof shown->save_path);
}

static ww_status open_map(ww_worker *worker, const ww_job *job, ww_error *error) {
    ww_workpiece *model = g_new0(ww_workpiece, 1);
    // The old map's picture, route and day's winds, which are NULL here, must not outlast it.
    ww_results results = {.news =
                              WW_NEWS_MAP | WW_NEWS_PICTURE | WW_NEWS_ROUTE | WW_NEWS_DAY_WINDS};
    worker->yielding = WW_YIELD_TO_OPEN;
    const ww_status status = load(worker, model, job, error);
    results.base = status == WW_OK ? ww_base_map_of(model->world, &model->edition->options) : NULL;
    if (!results.base) {
        ww_model_free(model);
        return status == WW_OK ? ww_fail_memory(error) : status;
    }
    ww_model_free(worker->model);
    worker->model = model;
    results.first = model->edition;
    name_map(model, job->path, &results.shown);
    // The map is worth showing without them.
    const ww_status tracked = ww_model_read_tracks(model, error);
    ww_worker_publish(worker, &results);
    return tracked;
}

static ww_status write_world(const ww_workpiece *model, const ww_job *job, ww_error *error) {
    return job->kind == WW_JOB_SAVE
               ? ww_write_edited(model->world, job->path, model->generated, error)
           : job->kind == WW_JOB_PICTURE ? ww_write_map(model->world, job->path, error)
                                         : ww_write_overlay(model->world, job->path, error);
}

static ww_status write_files(ww_worker *worker, const ww_job *job, ww_error *error) {
    static ww_output_check *const checks[] = {[WW_JOB_SAVE] = ww_check_project_path,
                                              [WW_JOB_PICTURE] = ww_check_picture_path,
                                              [WW_JOB_OVERLAY] = ww_check_overlay_path};
    ww_workpiece *model = worker->model;
    if (!model || !job->edition || job->edition->map_number != model->edition->map_number) {
        return ww_fail(error, WW_BAD_OPTION,
                       "cannot write '%s': its map is not open; open it first", job->path);
    }
    WW_TRY(checks[job->kind](job->path, error));
    worker->yielding = WW_YIELD_NEVER;
    WW_TRY(ww_model_compute(model, job->edition, WW_QUALITY_FULL, error));
    ww_world_change_options(model->world, &job->options);
    const ww_status status = write_world(model, job, error);
    ww_world_change_options(model->world, &job->edition->options);
    ww_results results = {0};
    if (status == WW_OK) {
        results.news = job->kind == WW_JOB_SAVE ? WW_NEWS_SAVED : WW_NEWS_EXPORTED;
        results.saved = job->kind == WW_JOB_SAVE ? job->edition : NULL;
        g_strlcpy(results.shown.written, job->path, sizeof results.shown.written);
        g_strlcpy(results.shown.save_path, job->path, sizeof results.shown.save_path);
    }
    ww_worker_publish(worker, &results);
    return status;
}

void ww_worker_do_job(ww_worker *worker, const ww_job *job) {
    ww_error error;
    const ww_status status =
        job->kind == WW_JOB_OPEN ? open_map(worker, job, &error) : write_files(worker, job, &error);
    if (status != WW_OK) {
        ww_worker_post_error(worker, &error, NULL);
    }
}
