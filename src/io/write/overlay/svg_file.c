#include "io/write/overlay/svg_file.h"

#include <cairo-svg.h>
#include <stdlib.h>
#include <string.h>

#include "climate/rivers/rivers.h"
#include "io/write/overlay/class_paths.h"
#include "io/write/picture/png_file.h"
#include "io/write/picture/vector_file.h"
#include "render/layers/layers.h"

typedef struct drawing {
    const ww_scene *scene;
    const ww_overlay_grid *grid;
    ww_layer layer;
    GString *text;
    ww_error *error;
} drawing;

static void open_layer(const drawing *svg, int number, const char *name) {
    g_autofree char *label = ww_xml_text(name);
    g_string_append_printf(
        svg->text, "<g id=\"layer%d\" inkscape:groupmode=\"layer\" inkscape:label=\"%s\">\n",
        number, label);
}

static void add_class(const drawing *svg, ww_scheme scheme, const ww_class_map *map, int number,
                      uint8_t *scratch) {
    const ww_class_colours *colours = &svg->scene->model->colours;
    const bool is_biome = scheme == WW_SCHEME_BIOME;
    const ww_label name =
        is_biome ? ww_label_of("%s", ww_biome_name(number))
                 : ww_label_of("%s %s", ww_koppen_code(number), ww_koppen_description(number));
    open_layer(svg, number, name.text);
    g_string_append_printf(svg->text, "<path fill=\"#%06x\" fill-rule=\"evenodd\" d=\"",
                           is_biome ? ww_chosen_biome_rgb(colours, number)
                                    : ww_chosen_koppen_rgb(colours, number));
    ww_append_class_path(svg->text, map, number, scratch);
    g_string_append(svg->text, "\"/>\n</g>\n");
}

static ww_status add_classes(const drawing *svg, ww_scheme scheme, ww_arena *arena) {
    ww_class_map map;
    WW_TRY(ww_fit_classes(svg->scene, svg->grid, scheme, &map, arena, svg->error));
    uint8_t *scratch = WW_NEW(arena, uint8_t, (size_t)map.width * (size_t)map.height);
    if (!scratch) {
        return ww_fail_memory(svg->error);
    }
    for (int number = 1; number < WW_KOPPEN_COUNT; number++) {
        if (map.occurs[number]) {
            WW_TRY(ww_report(&svg->scene->model->progress, "tracing",
                             (double)number / WW_KOPPEN_COUNT, svg->error));
            add_class(svg, scheme, &map, number, scratch);
        }
    }
    return WW_OK;
}

static ww_status add_image(const drawing *svg) {
    g_autoptr(ww_image) picture = NULL;
    WW_TRY(ww_fit_chosen_layer(svg->scene, svg->grid, &picture, svg->error));
    char *png = NULL;
    size_t bytes = 0;
    FILE *memory = open_memstream(&png, &bytes);
    if (!memory) {
        return ww_fail_memory(svg->error);
    }
    const char *failure = ww_put_png(memory, picture, true, &svg->scene->model->progress);
    const bool whole = fclose(memory) == 0 && !failure;
    g_autofree char *letters = whole ? g_base64_encode((const guchar *)png, bytes) : NULL;
    free(png);
    if (!whole) {
        return failure == ww_write_cancelled ? ww_fail(svg->error, WW_CANCELLED, "%s", failure)
                                             : ww_fail_memory(svg->error);
    }
    g_string_append_printf(
        svg->text, "<image width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,%s\"/>\n",
        svg->grid->width_px, svg->grid->height_px, letters);
    return WW_OK;
}

static ww_status add_lines(const drawing *svg) {
    g_autoptr(GString) page = g_string_new("");
    g_autoptr(ww_image) surface = cairo_svg_surface_create_for_stream(
        ww_collect_bytes, page, svg->grid->width_px, svg->grid->height_px);
    WW_TRY(ww_trace_layer(svg->scene, svg->layer, svg->grid->width_px, surface, svg->error));
    cairo_surface_finish(surface);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
        return ww_fail_memory(svg->error);
    }
    g_autofree char *content = ww_svg_content(page->str);
    const ww_source_grid *source = &svg->scene->source->grid;
    g_string_append_printf(svg->text, "<g transform=\"matrix(%d 0 0 %d %d %d)\">\n%s</g>\n",
                           source->mirrored ? -1 : 1, source->upside_down ? -1 : 1,
                           source->mirrored ? svg->grid->width_px : 0,
                           source->upside_down ? svg->grid->height_px : 0, content);
    return WW_OK;
}

static ww_status add_drawn_layer(const drawing *svg, int number) {
    // Lines are drawn by latitude and longitude, and only pixels can be projected.
    const bool projected = svg->scene->source->grid.projection[0] != '\0';
    const bool as_lines = ww_overlay_kind(&svg->scene->params).form == WW_FORM_LINES && !projected;
    open_layer(svg, number, ww_layer_name(&svg->scene->params, svg->layer).text);
    WW_TRY(as_lines ? add_lines(svg) : add_image(svg));
    g_string_append(svg->text, "</g>\n");
    return WW_OK;
}

static ww_status add_layers(const drawing *svg) {
    const ww_form form = ww_overlay_kind(&svg->scene->params).form;
    if (form != WW_FORM_BIOMES && form != WW_FORM_KOPPEN) {
        return add_drawn_layer(svg, 1);
    }
    ww_arena arena = {0};
    const ww_status status =
        add_classes(svg, form == WW_FORM_BIOMES ? WW_SCHEME_BIOME : WW_SCHEME_KOPPEN, &arena);
    ww_arena_free(&arena);
    if (status != WW_OK || form != WW_FORM_BIOMES || svg->scene->model->rivers.course_count == 0) {
        return status;
    }
    drawing rivers = *svg;
    rivers.layer = WW_LAYER_RIVERS;
    return add_drawn_layer(&rivers, WW_BIOME_COUNT);
}

ww_status ww_outputs_add_svg(ww_outputs *outputs, const char *path, const ww_overlay_grid *grid,
                             ww_error *error) {
    const ww_scene *scene = outputs->scene;
    const ww_scene_params *params = &scene->params;
    const ww_label subject = ww_layer_name(params, params->layer);
    g_autofree char *title =
        ww_xml_text(ww_own_title(scene)[0] ? ww_own_title(scene) : subject.text);
    g_autoptr(GString) text = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(text,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                           "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                           "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" "
                           "%s>\n<title>%s</title>\n",
                           ww_svg_size(scene, grid->width_px, grid->height_px).text, title);
    WW_TRY(add_layers(&(drawing){scene, grid, params->layer, text, error}));
    g_string_append(text, "</svg>\n");
    return ww_outputs_add_text(outputs, path, text->str, error);
}
