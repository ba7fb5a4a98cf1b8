// An overlay, and the files that go beside it.
#include "io/files/names.h"
#include "io/output_notes.h"
#include "io/write/overlay/fitted_layers.h"
#include "io/write/overlay/ora_file.h"
#include "io/write/overlay/svg_file.h"
#include "io/write/picture/png_file.h"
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

// A world file places the centre of the first pixel, not its corner.
static ww_status add_world_file(ww_outputs *outputs, const char *png_path,
                                const ww_overlay_grid *grid, ww_error *error) {
    const double *t = grid->transform;
    const double lines[] = {
        t[1], t[4], t[2], t[5], t[0] + (t[1] + t[2]) / 2, t[3] + (t[4] + t[5]) / 2};
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%s\n",
                               g_ascii_formatd(digits, sizeof digits, "%.14f", lines[i]));
    }
    g_autofree char *path = ww_path_beside(png_path, ".pgw");
    return ww_outputs_add_text(outputs, path, text->str, error);
}

static ww_status add_placed_png(ww_outputs *outputs, const char *path, const ww_overlay_grid *grid,
                                ww_image *picture, bool with_alpha, ww_error *error) {
    WW_TRY(ww_outputs_add_png(outputs, path, picture, with_alpha, error));
    return ww_world_options(outputs->world)->world_file ? add_world_file(outputs, path, grid, error)
                                                        : WW_OK;
}

static ww_status add_layer_png(ww_outputs *outputs, const char *path, const ww_overlay_grid *grid,
                               ww_error *error) {
    const ww_world *world = outputs->world;
    g_autoptr(ww_image) picture = NULL;
    WW_TRY(ww_fit_chosen_layer(ww_world_scene(world), grid, &picture, error));
    return add_placed_png(outputs, path, grid, picture, true, error);
}

static ww_status add_mask(ww_outputs *outputs, const char *overlay_path,
                          const ww_overlay_grid *grid, const ww_class_map *map, ww_biome biome,
                          ww_error *error) {
    const uint32_t white = 0xffffffff;
    const uint32_t black = 0xff000000;
    g_autoptr(ww_image) mask =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, map->width, map->height);
    uint32_t *argb = (void *)cairo_image_surface_get_data(mask);
    if (!argb) {
        return ww_fail_memory(error);
    }
    for (size_t pixel = 0; pixel < (size_t)map->width * (size_t)map->height; pixel++) {
        argb[pixel] = map->numbers[pixel] == biome ? white : black;
    }
    g_autofree char *ending =
        g_ascii_strdown(ww_label_of("-%s.png", ww_biome_name(biome)).text, -1);
    g_autofree char *path = ww_path_beside(overlay_path, g_strdelimit(ending, " ", '-'));
    return add_placed_png(outputs, path, grid, mask, false, error);
}

static ww_status add_masks(ww_outputs *outputs, const char *path, const ww_overlay_grid *grid,
                           ww_error *error) {
    ww_arena arena = {0};
    ww_class_map map = {0};
    ww_status status =
        ww_fit_classes(ww_world_scene(outputs->world), grid, WW_SCHEME_BIOME, &map, &arena, error);
    for (ww_biome biome = WW_BIOME_SEA + 1; biome < WW_BIOME_COUNT && status == WW_OK; biome++) {
        status = map.occurs[biome] ? add_mask(outputs, path, grid, &map, biome, error) : WW_OK;
    }
    ww_arena_free(&arena);
    return status;
}

static ww_status add_files(ww_outputs *outputs, const char *path, overlay_format format,
                           ww_error *error) {
    ww_overlay_grid grid;
    WW_TRY(ww_plan_fit(ww_world_scene(outputs->world), &grid, error));
    switch (format) {
    case PNG:
        WW_TRY(add_layer_png(outputs, path, &grid, error));
        break;
    case SVG:
        WW_TRY(ww_outputs_add_svg(outputs, path, &grid, error));
        break;
    case ORA:
        WW_TRY(ww_outputs_add_ora(outputs, path, error));
        break;
    }
    return ww_world_options(outputs->world)->biome_masks ? add_masks(outputs, path, &grid, error)
                                                         : WW_OK;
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
