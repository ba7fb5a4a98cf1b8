// Maps, comparisons, overlays and exports: what each reads, computes and writes.
#include "render/compare/compare.h"
#include "render/layers/layers.h"
#include "render/styles/styles.h"
#include "render/text/text.h"
#include "world/job.h"

// ---- Sheets ----

ww_status ww_add_sheet(ww_job *job, const char *path, ww_claim claim, ww_composer *compose,
                       const void *context) {
    static ww_sheet_encoder *const encoders[] = {ww_encode_sheet_png, ww_encode_sheet_svg,
                                                 ww_encode_sheet_pdf};
    const int format = ww_extension_of(path, (const char *const[]){".png", ".svg", ".pdf", NULL});
    ww_sheet sheet = {.keeps_vectors = format != 0};
    ww_status status = compose(&job->scene, context, &sheet, job->error);
    if (status == WW_OK) {
        status = ww_begin_output(&job->outputs, path, claim, job->error);
    }
    if (status == WW_OK) {
        status = encoders[format](&job->outputs.current, &sheet, job->scene.params.dpi, job->error);
    }
    ww_sheet_free(&sheet);
    return status;
}

static void warn_of_missing_letters(ww_job *job, const char *text, const char *option) {
    if (text[0] && !ww_fonts_cover(text)) {
        ww_kept_note note = {.severity = WW_WARNING,
                             .text = "no font has some letters, so they are drawn as boxes"};
        ww_append(note.option, sizeof note.option, "%s", option);
        ww_append(note.line, sizeof note.line,
                  "warning: no font has some letters of --%s, so they are drawn as boxes; install "
                  "one, such as fonts-noto-cjk for Chinese, Japanese and Korean",
                  option);
        ww_copy_note(job->scene.notes, &note);
    }
}

ww_status ww_read_tracks(ww_world *world, const char *path, const ww_scene *scene,
                         ww_tracks *tracks, ww_arena *arena, ww_error *error) {
    ww_file file;
    if (path[0] == '\0') {
        return WW_OK;
    }
    WW_TRY(ww_open_file(world, path, "a GeoJSON file", &file, error));
    const ww_status status = ww_decode_tracks(&file, scene, tracks, arena, error);
    ww_close_files(world);
    return status;
}

static ww_status read_tracks(ww_job *job, ww_tracks *tracks, ww_arena *arena) {
    WW_TRY(ww_read_tracks(job->world, job->options.track, &job->scene, tracks, arena, job->error));
    for (int index = 0; index < tracks->count; index++) {
        const char *name = tracks->all[index].name;
        if (name && (index == 0 || name != tracks->all[index - 1].name)) {
            warn_of_missing_letters(job, name, "track");
        }
    }
    return WW_OK;
}

static ww_status read_labels(ww_job *job, ww_place_names *names, ww_arena *arena) {
    ww_file file;
    WW_TRY(ww_open_file(job->world, job->options.labels, "a CSV file of place names", &file,
                        job->error));
    WW_TRY(ww_decode_labels(&file, &job->scene, names, arena, job->error));
    for (int index = 0; index < names->count; index++) {
        warn_of_missing_letters(job, names->all[index].text, "labels");
    }
    return WW_OK;
}

// Artwork has its own lettering, so a save's names go over it only if they are asked for.
static ww_status take_save_labels(ww_job *job, ww_place_names *names, ww_arena *arena) {
    const ww_save_labels usual = job->scene.params.has_background ? WW_LABELS_NONE : WW_LABELS_ALL;
    const ww_save_labels asked = job->options.save_labels;
    WW_TRY(ww_names_of_save(&job->scene, (int)asked == WW_NOT_GIVEN ? usual : asked, names, arena,
                            job->error));
    for (int index = 0; index < names->count; index++) {
        warn_of_missing_letters(job, names->all[index].text, "azgaar-labels");
    }
    return WW_OK;
}

ww_status ww_read_artwork(ww_world *world, const char *background, ww_painting *artwork,
                          ww_arena *arena, ww_error *error) {
    const char *path = background[0] ? background : world->map_path;
    if (path[0] == '\0') {
        return ww_fail(
            error, WW_BAD_OPTION,
            "{over-picture} needs a map that was read from a picture; give a {background}");
    }
    const ww_heightmap *map = &world->model.heightmap;
    WW_TRY(ww_read_over_map(world, path, &world->source, map, artwork, arena, error));
    if (!ww_same_shape(artwork->width, artwork->height, map->width, map->height)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is %d by %d pixels, another shape than the map's %d by %d; give "
                       "--background a picture with the proportions of the map's file",
                       path, artwork->width, artwork->height, map->width, map->height);
    }
    return WW_OK;
}

// The user's files are read first, so that a fault in one is heard of at once.
static ww_status add_map(ww_job *job, const char *path, ww_claim claim, ww_map_extras extras,
                         ww_arena *arena) {
    ww_painting artwork = {0};
    ww_place_names names = {0};
    ww_tracks tracks = {0};
    WW_TRY(job->options.labels[0] ? read_labels(job, &names, arena)
                                  : take_save_labels(job, &names, arena));
    WW_TRY(read_tracks(job, &tracks, arena));
    WW_TRY(job->scene.params.has_background
               ? ww_read_artwork(job->world, job->options.background, &artwork, arena, job->error)
               : WW_OK);
    extras.notes = job->scene.notes;
    extras.names = names.count > 0 ? &names : NULL;
    extras.tracks = tracks.count > 0 ? &tracks : NULL;
    extras.artwork = artwork.rgba ? &artwork : NULL;
    WW_TRY(ww_world_compute(job->world, job->error));
    return ww_add_sheet(job, path, claim, ww_compose_map, &extras);
}

ww_status ww_add_map(ww_job *job, const char *path, ww_claim claim, ww_map_extras extras) {
    const ww_scene_params *params = &job->scene.params;
    if (params->projection == WW_PROJECTION_EQUIRECTANGULAR) {
        ww_warn_if_asked(job, "centre", "a map without another --projection");
    }
    if (params->style != WW_STYLE_HEXCRAWL) {
        ww_warn_if_asked(job, "hex-size", "a map without --style hexcrawl");
        ww_warn_if_asked(job, "hex-top", "a map without --style hexcrawl");
    }
    if (params->has_background && params->style != WW_STYLE_ATLAS &&
        !ww_is_styled_overlay(params)) {
        ww_warn_if_asked(job, "style", "a --background, but only on the paper round it");
    }
    if (job->options.labels[0] || job->scene.source->save.name_count == 0) {
        ww_warn_if_asked(job, "azgaar-labels",
                         job->options.labels[0] ? "a map with --labels"
                                                : "a map whose file has no names");
    }
    warn_of_missing_letters(job, ww_own_title(&job->scene), "title");
    ww_arena arena = {0};
    const ww_status status = add_map(job, path, claim, extras, &arena);
    ww_arena_free(&arena);
    return status;
}

ww_status ww_make_map(ww_job *job) {
    if (ww_shows_seasons(&job->scene.params)) {
        ww_warn_if_asked(job, "month", "a sheet of --seasons");
    } else if (job->scene.params.seasons && ww_was_asked(job, "seasons")) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--seasons needs a layer that changes with the month; give another --layer, "
                       "such as wind, rain or temperature");
    }
    ww_warn_of_unheeded(job, WW_MAP_SHEET);
    ww_error refusal;
    if (job->scene.params.style == WW_STYLE_HEXCRAWL &&
        ww_plan_scene_hexes(&job->scene, &(ww_table_grid){0}, &refusal) != WW_OK) {
        ww_warn(job->scene.notes, "the map has no hexes: %s", refusal.message);
    }
    return ww_add_map(job, job->request->path, WW_NAMED, (ww_map_extras){0});
}

ww_status ww_make_comparison(ww_job *job) {
    const bool of_terrain = job->scene.params.against_month == WW_NOT_GIVEN;
    ww_tracks tracks = {0};
    WW_TRY(read_tracks(job, &tracks, &job->arena));
    WW_TRY(of_terrain ? WW_OK : ww_check_months_compared(&job->scene.params, job->error));
    WW_TRY(ww_world_compute(job->world, job->error));
    if (of_terrain) {
        WW_TRY(ww_world_compute_undeflected(job->world, job->error));
        ww_warn_if_asked(job, "layer", "a comparison without --against");
    }
    ww_warn_of_unheeded(job, WW_COMPARISON_SHEET);
    warn_of_missing_letters(job, ww_own_title(&job->scene), "title");
    return ww_add_sheet(job, job->request->path, WW_NAMED, ww_compose_comparison,
                        tracks.count > 0 ? &tracks : NULL);
}

// ---- Overlays ----

typedef enum overlay_format {
    PNG,
    SVG,
    ORA,
} overlay_format;

static ww_status add_encoded(ww_job *job, const char *path, ww_claim claim, ww_encoder *encode) {
    WW_TRY(ww_begin_output(&job->outputs, path, claim, job->error));
    return encode(&job->outputs.current, &job->scene, job->error);
}

// One that is not wanted now goes, if it was written for this overlay.
static ww_status follow_with_world_file(ww_job *job, const char *png_path, ww_claim claim,
                                        const ww_overlay_grid *grid) {
    g_autofree char *path = ww_path_beside(png_path, ".pgw");
    if (!grid || !job->options.world_file) {
        ww_add_stale_output(&job->outputs, path, claim);
        return WW_OK;
    }
    WW_TRY(ww_begin_output(&job->outputs, path, claim, job->error));
    return ww_encode_world_file(&job->outputs.current, grid, job->error);
}

// Likewise.
static ww_status follow_with_masks(ww_job *job, const char *overlay_path, ww_claim claim,
                                   const ww_overlay_grid *grid) {
    ww_class_map biomes = {0};
    WW_TRY(job->options.biome_masks ? ww_map_biomes(&job->scene, &biomes, &job->arena, job->error)
                                    : WW_OK);
    for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT; biome++) {
        g_autofree char *path = ww_path_beside(overlay_path, ww_biome_mask_ending(biome).text);
        if (biomes.occurs[biome]) {
            WW_TRY(ww_begin_output(&job->outputs, path, claim, job->error));
            WW_TRY(ww_encode_biome_mask(&job->outputs.current, &biomes, biome,
                                        job->scene.params.dpi, job->error));
        } else {
            ww_add_stale_output(&job->outputs, path, claim);
        }
        WW_TRY(follow_with_world_file(job, path, claim, biomes.occurs[biome] ? grid : NULL));
    }
    return WW_OK;
}

ww_status ww_add_overlay(ww_job *job, const char *path, ww_claim claim) {
    static ww_encoder *const encoders[] = {ww_encode_overlay_png, ww_encode_overlay_svg,
                                           ww_encode_openraster};
    const int format = ww_extension_of(path, (const char *const[]){".png", ".svg", ".ora", NULL});
    const ww_claim beside = WW_BESIDE_PNG + format;
    ww_overlay_grid grid;
    WW_TRY(ww_plan_overlay(&job->scene, &grid, job->error));
    WW_TRY(ww_world_compute(job->world, job->error));
    if (job->scene.params.style == WW_STYLE_HEXCRAWL && ww_is_styled_overlay(&job->scene.params)) {
        ww_warn_of_small_hexes(&job->scene);
    }
    WW_TRY(add_encoded(job, path, claim, encoders[format]));
    WW_TRY(format == PNG ? follow_with_world_file(job, path, beside, &grid) : WW_OK);
    return follow_with_masks(job, path, beside, &grid);
}

// An overlay always fits the input's pixels, and holds one layer and nothing else. A project's
// options are for whichever overlays can heed them, but a flag is meant for this one.
ww_status ww_make_overlay(ww_job *job) {
    const ww_scene_params *params = &job->scene.params;
    const char *path = job->request->path;
    const bool styled = params->style != WW_STYLE_ATLAS;
    if (job->options.world_file && job->format != PNG && !job->options.biome_masks &&
        ww_was_asked(job, "world-file")) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--world-file places only a PNG, which '%s' is not; end the name with .png",
                       path);
    }
    if (styled && params->layer == WW_LAYER_BIOMES && !ww_is_styled_overlay(params) &&
        ww_was_asked(job, "style")) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "--style %s cannot be transparent, so it makes no overlay; draw it with "
                       "`map`, or leave --style out",
                       ww_option_named("style")->choices[params->style]);
    }
    ww_warn_of_unheeded(job, job->format == ORA ? WW_LAYER_STACK : WW_OVERLAY_PICTURE);
    if (styled && params->layer != WW_LAYER_BIOMES) {
        ww_warn_if_asked(job, "style", "an overlay of this --layer");
    }
    return ww_add_overlay(job, path, WW_NAMED);
}

// ---- Exports ----

// A file that needs a picture beside it.
typedef struct pictured_format {
    const char *ending; // of the picture's name
    ww_encoder *encode_picture;
    ww_pictured_encoder *encode;
} pictured_format;

static ww_status add_pictured(ww_job *job, const pictured_format *format,
                              const char *picture_path) {
    g_autofree char *picture_name = g_path_get_basename(picture_path);
    WW_TRY(add_encoded(job, picture_path, WW_UNNAMED, format->encode_picture));
    WW_TRY(ww_begin_output(&job->outputs, job->request->path, WW_NAMED, job->error));
    return format->encode(&job->outputs.current, &job->scene, picture_name, job->error);
}

static ww_status add_save(ww_job *job) {
    ww_world *world = job->world;
    const char *path = job->request->path;
    const ww_save_kind kind = world->map_is_file ? world->source.save.kind : WW_NO_SAVE;
    if (kind != WW_SAVE_MAP) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "cannot write '%s': it would be a copy of an Azgaar save, but the map is %s",
                       path,
                       kind == WW_SAVE_EXPORT ? "a JSON export; give the .map save"
                                              : "no save; give one, or export another format");
    }
    if (!isnan(job->options.terrain.crop_deg[0])) {
        return ww_fail(job->error, WW_BAD_OPTION,
                       "cannot write '%s': a save needs the climate of the whole map; drop {crop}",
                       path);
    }
    ww_file file;
    ww_save_copy *copy = NULL;
    WW_TRY(ww_open_file(world, world->map_path, "an Azgaar save", &file, job->error));
    const ww_status planned = ww_plan_save(&file, &job->scene, &copy, &job->arena, job->error);
    ww_close_files(world);
    WW_TRY(planned);
    WW_TRY(ww_world_compute(world, job->error));
    WW_TRY(ww_begin_output(&job->outputs, path, WW_NAMED, job->error));
    ww_remark(job->scene.notes,
              "the copy has new biomes, temperature and rain, but the save's own heights, rivers, "
              "ice and people; Azgaar's generator makes its own climate again if you update its "
              "world configurator or edit its heights");
    return ww_encode_save(&job->outputs.current, &job->scene, copy, job->error);
}

ww_status ww_make_export(ww_job *job) {
    static const pictured_format tiled = {"-tiles.png", ww_encode_tileset, ww_encode_tiled_map};
    static const pictured_format foundry = {"-scene.png", ww_encode_foundry_picture,
                                            ww_encode_foundry_scene};
    // In the order of the product's extensions.
    static const struct {
        ww_result result;
        ww_planner *plan;
        ww_encoder *encode;
        const pictured_format *pictured;
    } formats[] = {
        {WW_NETCDF_EXPORT, ww_plan_netcdf, .encode = ww_encode_netcdf},
        {WW_GEOTIFF_EXPORT, ww_plan_geotiff, .encode = ww_encode_geotiff},
        {WW_GEOTIFF_EXPORT, ww_plan_geotiff, .encode = ww_encode_geotiff},
        {WW_HEIGHTS_EXPORT, ww_plan_heights, .encode = ww_encode_heights_png},
        {WW_HEIGHTS_EXPORT, ww_plan_heights, .encode = ww_encode_heights_r16},
        {WW_OUTLINES_EXPORT, ww_plan_geojson, .encode = ww_encode_geojson},
        {WW_HEX_TABLE, ww_plan_hex_table, .encode = ww_encode_hex_csv},
        {WW_TILED_MAP, ww_plan_hex_table, .pictured = &tiled},
        {WW_WORLDOGRAPHER_MAP, ww_plan_hex_table, .encode = ww_encode_worldographer},
        {WW_FOUNDRY_SCENE, ww_plan_foundry_scene, .pictured = &foundry},
        {WW_LAYER_STACK, NULL, .encode = ww_encode_openraster},
        {WW_AZGAAR_SAVE, NULL, .encode = NULL},
    };
    const char *path = job->request->path;
    ww_encoder *encode = formats[job->format].encode;
    const pictured_format *pictured = formats[job->format].pictured;
    g_autofree char *picture_path = pictured ? ww_path_beside(path, pictured->ending) : NULL;
    ww_stage needs = WW_STAGE_CLIMATE;
    ww_warn_of_unheeded(job, formats[job->format].result);
    if (formats[job->format].result == WW_AZGAAR_SAVE) {
        return add_save(job);
    }
    if (formats[job->format].result == WW_LAYER_STACK) { // only an overlay has files beside it
        ww_warn_if_asked(job, "world-file", "an export");
        ww_warn_if_asked(job, "biome-masks", "an export");
    }
    if (pictured == &foundry &&
        ww_origin_of(&job->options, ww_option_named("style")) == WW_FROM_DEFAULT) {
        job->scene.params.style = WW_STYLE_HEXCRAWL;
    }
    WW_TRY(pictured ? ww_check_output(&job->outputs, picture_path, WW_UNNAMED, job->error) : WW_OK);
    WW_TRY(formats[job->format].plan
               ? formats[job->format].plan(&job->scene, path, &needs, job->error)
               : WW_OK);
    WW_TRY(ww_world_compute_to(job->world, needs, job->error));
    return pictured ? add_pictured(job, pictured, picture_path)
                    : add_encoded(job, path, WW_NAMED, encode);
}
