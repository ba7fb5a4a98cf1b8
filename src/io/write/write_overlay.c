// An overlay, and the files that go beside it.
#include "io/files/names.h"
#include "io/files/output_file.h"
#include "io/output_notes.h"
#include "io/write/write.h"
#include "render/layers/layers.h"
#include "render/styles/styles.h"
#include "world/core/option_table.h"

typedef enum overlay_format {
    PNG,
    SVG,
    ORA,
} overlay_format;

static ww_status find_format(const char *path, int *format, ww_error *error) {
    return ww_find_extension(path, (const char *const[]){".png", ".svg", ".ora", NULL},
                             "an overlay", format, error);
}

ww_status ww_check_overlay_path(const char *path, ww_error *error) {
    int format = 0;
    return find_format(path, &format, error);
}

static ww_status add_world_file(ww_outputs *outputs, const char *png_path,
                                const ww_overlay_grid *grid, ww_error *error) {
    if (!ww_world_options(outputs->world)->world_file) {
        return WW_OK;
    }
    g_autofree char *path = ww_path_beside(png_path, ".pgw");
    WW_TRY(ww_outputs_open(outputs, path, error));
    return ww_encode_world_file(&outputs->file, grid, error);
}

static ww_status add_masks(ww_outputs *outputs, const char *overlay_path,
                           const ww_overlay_grid *grid, ww_arena *arena, ww_error *error) {
    ww_class_map map;
    WW_TRY(ww_map_biomes(outputs->scene, &map, arena, error));
    for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT; biome++) {
        g_autofree char *path = ww_path_beside(overlay_path, ww_biome_mask_ending(biome).text);
        if (map.occurs[biome]) {
            WW_TRY(ww_outputs_open(outputs, path, error));
            WW_TRY(ww_encode_biome_mask(&outputs->file, &map, biome, outputs->scene->params.dpi,
                                        error));
            WW_TRY(add_world_file(outputs, path, grid, error));
        }
    }
    return WW_OK;
}

static ww_status add_files(ww_outputs *outputs, const char *path, overlay_format format,
                           ww_error *error) {
    static ww_encoder *const encoders[] = {ww_encode_overlay_png, ww_encode_overlay_svg,
                                           ww_encode_openraster};
    ww_overlay_grid grid;
    WW_TRY(ww_plan_overlay(outputs->scene, &grid, error));
    WW_TRY(ww_outputs_open(outputs, path, error));
    WW_TRY(encoders[format](&outputs->file, outputs->scene, error));
    WW_TRY(format == PNG ? add_world_file(outputs, path, &grid, error) : WW_OK);
    ww_arena arena = {0};
    const ww_status status = ww_world_options(outputs->world)->biome_masks
                                 ? add_masks(outputs, path, &grid, &arena, error)
                                 : WW_OK;
    ww_arena_free(&arena);
    return status;
}

// A project's `world-file` is for whichever overlays can have one; a flag is meant for this one.
static ww_status check_world_file(const ww_world *world, const char *path, overlay_format format,
                                  ww_error *error) {
    const ww_options *options = ww_world_options(world);
    if (options->world_file && format != PNG && !options->biome_masks &&
        ww_was_asked(world, "world-file")) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--world-file places only a PNG, which '%s' is not; end the name with .png",
                       path);
    }
    return WW_OK;
}

// An overlay always fits the input's pixels, and holds one layer and nothing else.
static ww_status check_look(ww_world *world, overlay_format format, ww_error *error) {
    const ww_options *options = ww_world_options(world);
    const bool styled = options->scene.style != WW_STYLE_ATLAS;
    if (styled && options->scene.layer == WW_LAYER_BIOMES &&
        !ww_is_styled_overlay(&options->scene) && ww_was_asked(world, "style")) {
        const ww_option *style = NULL;
        WW_TRY(ww_option_find("style", &style, error));
        return ww_fail(error, WW_BAD_OPTION,
                       "--style %s cannot be transparent, so it makes no overlay; draw it with "
                       "`map`, or leave --style out",
                       style->choices[options->scene.style]);
    }
    ww_note_unused_by(world, format == ORA ? WW_PRODUCT_LAYER_STACK : WW_PRODUCT_OVERLAY);
    if (styled && options->scene.layer != WW_LAYER_BIOMES) {
        ww_note_unused(world, "style", "an overlay of this --layer");
    }
    return WW_OK;
}

ww_status ww_write_overlay(ww_world *world, const char *path, ww_error *error) {
    int format = 0;
    WW_TRY(find_format(path, &format, error));
    WW_TRY(check_world_file(world, path, format, error));
    WW_TRY(check_look(world, format, error));
    WW_TRY(ww_check_output(world, path, error));
    WW_TRY(ww_world_compute(world, error));
    const ww_options *options = ww_world_options(world);
    if (options->scene.style == WW_STYLE_HEXCRAWL && ww_is_styled_overlay(&options->scene)) {
        const ww_label warning = ww_hexcrawl_overlay_warning(ww_world_scene(world));
        if (warning.text[0]) {
            ww_remark(ww_world_output_notes(world), "%s", warning.text);
        }
    }
    ww_outputs outputs = {.world = world, .scene = ww_world_scene(world)};
    return ww_outputs_finish(&outputs, add_files(&outputs, path, format, error), error);
}
