#include "io/write/write_picture.h"

#include "formats/formats.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/picture/sheet_file.h"
#include "render/compare/compare.h"
#include "render/layers/layers.h"

static ww_status read_artwork(const ww_world *world, ww_painting *artwork, ww_arena *arena,
                              ww_error *error) {
    const char *path = ww_world_options(world)->background;
    const ww_heightmap *map = ww_world_heightmap(world);
    g_autoptr(GPtrArray) opened = ww_new_input_list();
    ww_file file;
    WW_TRY(ww_open_input(opened, path, "an image", &file, error));
    WW_TRY(ww_decode_painting(&file, artwork, arena, ww_world_progress(world), error));
    WW_TRY(ww_unproject_painting(&ww_world_source(world)->grid, map, artwork, arena, error));
    if (!ww_same_shape(artwork->width, artwork->height, map->width, map->height)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is %d by %d pixels, another shape than the map's %d by %d; give "
                       "--background a picture of the whole map, without margins",
                       path, artwork->width, artwork->height, map->width, map->height);
    }
    return WW_OK;
}

static ww_status check_seasons(ww_world *world, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    if (ww_shows_seasons(&options->scene)) {
        ww_note_unused(world, "month", "a sheet of --seasons");
    } else if (options->scene.seasons && ww_was_asked(world, "seasons")) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--seasons needs a layer that changes with the month; give another --layer, "
                       "such as wind, rain or temperature");
    }
    return WW_OK;
}

static void note_unused_options(ww_world *world) {
    const ww_options *options = ww_world_options(world);
    if (options->scene.projection == WW_PROJECTION_EQUIRECTANGULAR) {
        ww_note_unused(world, "centre", "a map without another --projection");
    }
    if (options->scene.style != WW_STYLE_HEXCRAWL) {
        ww_note_unused(world, "hex-size", "a map without --style hexcrawl");
    }
    if (options->background[0] && options->scene.style != WW_STYLE_ATLAS &&
        !ww_is_styled_overlay(&options->scene)) {
        ww_note_unused(world, "style", "a --background, but only on the paper round it");
    }
    ww_note_missing_letters(world, ww_own_title(ww_world_scene(world)), "title");
}

// Leaves none if there is no file.
static ww_status read_tracks(ww_world *world, ww_tracks *tracks, ww_arena *arena, ww_error *error) {
    if (ww_world_options(world)->track[0]) {
        g_autoptr(GPtrArray) opened = ww_new_input_list();
        ww_file file;
        WW_TRY(
            ww_open_input(opened, ww_world_options(world)->track, "a GeoJSON file", &file, error));
        WW_TRY(ww_decode_tracks(&file, ww_world_scene(world), tracks, arena, error));
    }
    for (int index = 0; index < tracks->count; index++) {
        const char *name = tracks->all[index].name;
        if (name && (index == 0 || name != tracks->all[index - 1].name)) {
            ww_note_missing_letters(world, name, "track");
        }
    }
    return WW_OK;
}

// The user's files are read first, so that a fault in one is heard of at once.
static ww_status write_map(ww_world *world, ww_map_extras extras, const char *path, ww_arena *arena,
                           ww_error *error) {
    const ww_options *options = ww_world_options(world);
    ww_painting artwork = {0};
    ww_place_names names = {0};
    ww_tracks tracks = {0};
    extras.notes = ww_world_output_notes(world);
    WW_TRY(ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    if (options->labels[0]) {
        g_autoptr(GPtrArray) opened = ww_new_input_list();
        ww_file file;
        WW_TRY(ww_open_input(opened, options->labels, "a CSV file of place names", &file, error));
        WW_TRY(ww_decode_labels(&file, ww_world_scene(world), &names, arena, error));
        extras.names = &names;
    }
    for (int index = 0; index < names.count; index++) {
        ww_note_missing_letters(world, names.all[index].text, "labels");
    }
    WW_TRY(read_tracks(world, &tracks, arena, error));
    extras.tracks = tracks.count > 0 ? &tracks : NULL;
    if (options->background[0]) {
        WW_TRY(read_artwork(world, &artwork, arena, error));
        extras.artwork = &artwork;
    }
    WW_TRY(ww_world_compute(world, error));
    return ww_write_sheet(ww_world_scene(world), ww_compose_map, &extras, path, error);
}

static ww_status write_with(ww_world *world, ww_map_extras extras, const char *path,
                            ww_error *error) {
    WW_TRY(ww_check_sheet_output(ww_world_scene(world), path, error));
    WW_TRY(extras.subject ? WW_OK : check_seasons(world, error));
    ww_note_unused_by(world, extras.subject ? WW_PRODUCT_VOYAGE_CHART : WW_PRODUCT_MAP);
    note_unused_options(world);
    ww_arena arena = {0};
    const ww_status status = write_map(world, extras, path, &arena, error);
    ww_arena_free(&arena);
    return status;
}

ww_status ww_write_map_of(ww_world *world, const ww_map_subject *subject, const char *path,
                          ww_error *error) {
    return write_with(world, (ww_map_extras){.subject = subject}, path, error);
}

ww_status ww_write_map_frame(ww_world *world, ww_map_sequence *film, const char *path,
                             ww_error *error) {
    return write_with(world, (ww_map_extras){.sequence = film}, path, error);
}

ww_status ww_write_map(ww_world *world, const char *path, ww_error *error) {
    return ww_write_map_of(world, NULL, path, error);
}

static ww_status write_comparison(ww_world *world, const char *path, ww_arena *arena,
                                  ww_error *error) {
    ww_tracks tracks = {0};
    WW_TRY(ww_world_compute_to(world, WW_STAGE_TERRAIN, error));
    WW_TRY(read_tracks(world, &tracks, arena, error));
    const ww_options *options = ww_world_options(world);
    if (options->scene.against_month == WW_NOT_GIVEN) {
        WW_TRY(ww_world_compute_undeflected(world, error));
        ww_note_unused(world, "layer", "a comparison without --against");
    } else {
        WW_TRY(ww_check_months_compared(&options->scene, error));
        WW_TRY(ww_world_compute(world, error));
    }
    ww_note_unused_by(world, WW_PRODUCT_COMPARISON);
    ww_note_missing_letters(world, ww_own_title(ww_world_scene(world)), "title");
    return ww_write_sheet(ww_world_scene(world), ww_compose_comparison,
                          tracks.count > 0 ? &tracks : NULL, path, error);
}

ww_status ww_write_comparison(ww_world *world, const char *path, ww_error *error) {
    WW_TRY(ww_check_sheet_output(ww_world_scene(world), path, error));
    ww_arena arena = {0};
    const ww_status status = write_comparison(world, path, &arena, error);
    ww_arena_free(&arena);
    return status;
}
