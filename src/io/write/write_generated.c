#include "io/write/write_generated.h"

#include <omp.h>
#include <string.h>

#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/write_project.h"
#include "terrain/terrain.h"

enum {
    PNG_FORMAT = 0,
    SEAL_DIGITS = 8,
};

static const char *const extensions[] = {".png", ".tif", ".tiff", NULL};

ww_status ww_check_generated_path(const char *path, ww_error *error) {
    int format = 0;
    return ww_find_extension(path, extensions, "a heightmap", &format, error);
}

// Whatever else shapes the terrain says how to read a file, and would spoil the new one.
static ww_status refuse_reading_options(const ww_options *options, ww_error *error) {
    static const char *const passed_on[] = {"crop", "planet", "radius", NULL};
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        if (option->stage == WW_STAGE_TERRAIN && !ww_option_is_default(option, options) &&
            !ww_product_uses(WW_PRODUCT_LAND, option->name) &&
            !g_strv_contains(passed_on, option->name)) {
            return ww_fail(error, WW_BAD_OPTION,
                           "--%s is for reading a map, and generate reads none; drop it",
                           option->name);
        }
    }
    return WW_OK;
}

static void warn_of_lost_settings(const ww_options *options, const char *path, ww_notes *notes) {
    static const char *const made_use_of[] = {"threads", "units", NULL};
    for (int i = 0; ww_option_at(i); i++) {
        const ww_option *option = ww_option_at(i);
        if (!ww_option_is_default(option, options) &&
            !ww_product_uses(WW_PRODUCT_LAND, option->name) &&
            !g_strv_contains(made_use_of, option->name)) {
            ww_warn(notes, "'%s' cannot hold --%s; give it to the commands that read the file",
                    path, option->name);
        }
    }
}

// A first line that holds a checksum of the rest, by which an edit shows.
static char *sealed(const char *text) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf(
        "# Generated (%.*s). Once you edit this file, generate will not replace it.\n%s",
        SEAL_DIGITS, sum, text);
}

static ww_status refuse_edited_project(const char *path, ww_error *error) {
    g_autofree char *old = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return WW_OK;
    }
    const char *line_end = g_file_get_contents(path, &old, NULL, NULL) ? strchr(old, '\n') : NULL;
    g_autofree char *unedited = line_end ? sealed(line_end + 1) : NULL;
    if (unedited && strcmp(unedited, old) == 0) {
        return WW_OK;
    }
    return ww_fail(
        error, WW_BAD_FILE,
        "'%s' exists, and may hold your own edits; choose another name, or replace it with --force",
        path);
}

// The options that made the land are spent: read again, --land-share would move the shore.
static ww_options options_for_reading(const ww_options *given, ww_bounds bounds) {
    ww_options options = *given;
    options.terrain.peak_m = ww_relief_peak_m(&given->terrain);
    options.terrain.land_share = options.terrain.width_km = NAN;
    options.scene.width_px = options.threads = WW_NOT_GIVEN;
    options.terrain.sea_level = 0;
    options.terrain.globe = ww_bounds_wrap(bounds) && isnan(given->terrain.lat_deg[0]) &&
                            isnan(given->terrain.lon_deg[0]) && isnan(given->terrain.width_km);
    if (!options.terrain.globe) {
        options.terrain.lat_deg[0] = bounds.south_deg;
        options.terrain.lat_deg[1] = bounds.north_deg;
    }
    if (!options.terrain.globe && isnan(given->terrain.lon_deg[0])) {
        options.terrain.lon_deg[0] = bounds.west_deg;
        options.terrain.lon_deg[1] = bounds.east_deg;
    }
    options.terrain.relief = WW_RELIEF_KEEP;
    options.terrain.terraces = WW_TERRACES_KEEP;
    return options;
}

static ww_status add_png(ww_outputs *outputs, const ww_terrain *terrain, const char *path,
                         const char *project_path, ww_error *error) {
    ww_project project = {
        .options = options_for_reading(ww_world_options(outputs->world), terrain->bounds)};
    g_strlcpy(project.map, path, sizeof project.map);
    g_autofree char *text = NULL;
    WW_TRY(ww_project_text_at(&project, project_path, &text, error));
    g_autofree char *sealed_text = sealed(text);
    WW_TRY(ww_outputs_add_text(outputs, project_path, sealed_text, error));
    WW_TRY(ww_outputs_open(outputs, path, error));
    return ww_encode_grey_png(&outputs->file, terrain, (float)project.options.terrain.peak_m,
                              error);
}

static ww_status add_geotiff(ww_outputs *outputs, const ww_terrain *terrain, const char *path,
                             ww_error *error) {
    const ww_options *given = ww_world_options(outputs->world);
    WW_TRY(ww_outputs_open(outputs, path, error));
    return ww_encode_elevation(&outputs->file, terrain, given->planet.radius_km, given->scene.title,
                               error);
}

ww_status ww_write_generated(ww_world *world, const ww_land_request *request, const char *path,
                             bool force, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    ww_notes *notes = ww_world_output_notes(world);
    g_autofree char *project_path = ww_path_beside(path, ".ini");
    int format = 0;
    WW_TRY(ww_find_extension(path, extensions, "a heightmap", &format, error));
    WW_TRY(refuse_reading_options(options, error));
    if (format == PNG_FORMAT) {
        WW_TRY(ww_check_output(world, project_path, error));
        WW_TRY(force ? WW_OK : refuse_edited_project(project_path, error));
    } else {
        warn_of_lost_settings(options, path, notes);
    }
    if (options->threads != WW_NOT_GIVEN) {
        omp_set_num_threads(options->threads);
    }
    ww_land_request sized = *request;
    sized.width_px = options->scene.width_px;
    ww_arena arena = {0};
    ww_terrain terrain;
    ww_outputs outputs = {.world = world, .scene = ww_world_scene(world)};
    ww_status status = ww_generate(&sized, &options->terrain, &terrain, &arena, notes,
                                   ww_world_progress(world), error);
    if (status == WW_OK) {
        status = format == PNG_FORMAT ? add_png(&outputs, &terrain, path, project_path, error)
                                      : add_geotiff(&outputs, &terrain, path, error);
    }
    ww_arena_free(&arena);
    return ww_outputs_finish(&outputs, status, error);
}
