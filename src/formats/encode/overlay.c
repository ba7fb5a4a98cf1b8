// Layers drawn to fit the input's pixels: one as a PNG or as SVG with Inkscape's layers, or all in
// one OpenRaster file for Krita and GIMP.
#include <cairo-svg.h>
#include <stdlib.h>
#include <string.h>

#include "formats/encode/encode.h"
#include "render/layers/layers.h"
#include "render/overlay.h"

typedef struct overlay {
    const ww_scene *scene;
    ww_overlay_grid grid;
    ww_error *error;
} overlay;

ww_status ww_plan_overlay(const ww_scene *scene, ww_overlay_grid *grid, ww_error *error) {
    WW_TRY(ww_plan_overlay_grid(scene, grid, error));
    return ww_check_picture_size(grid->width_px, grid->height_px, error);
}

static ww_status begin_overlay(overlay *job, const ww_scene *scene, ww_error *error) {
    *job = (overlay){scene, .error = error};
    return ww_plan_overlay(scene, &job->grid, error);
}

// Only lines are blended. Tints are not, so that their coast is as sharp as the classes'.
static ww_status project(const overlay *job, ww_form form, cairo_surface_t **picture) {
    return ww_project_overlay(job->scene, &job->grid, form != WW_FORM_LINES, picture, job->error);
}

// The caller destroys the picture, also after a failure.
static ww_status draw_chosen_layer(const overlay *job, cairo_surface_t **picture) {
    WW_TRY(ww_render_chosen_layer(job->scene, job->grid.drawn_width_px, picture, job->error));
    return project(job, ww_overlay_kind(&job->scene->params).form, picture);
}

ww_status ww_encode_overlay_png(const ww_output *out, const ww_scene *scene, ww_error *error) {
    overlay job;
    g_autoptr(cairo_surface_t) picture = NULL;
    WW_TRY(begin_overlay(&job, scene, error));
    WW_TRY(draw_chosen_layer(&job, &picture));
    return ww_encode_png(out, picture, true, scene->params.dpi, error);
}

// A world file places the centre of the first pixel, not its corner.
ww_status ww_encode_world_file(const ww_output *out, const ww_overlay_grid *grid, ww_error *error) {
    const double *t = grid->transform;
    const double lines[] = {
        t[1], t[4], t[2], t[5], t[0] + (t[1] + t[2]) / 2, t[3] + (t[4] + t[5]) / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        (void)fprintf(out->stream, "%s\n",
                      g_ascii_formatd(digits, sizeof digits, "%.14f", lines[i]));
    }
    return ww_flush_output(out, error);
}

static ww_status map_classes(const overlay *job, ww_scheme scheme, ww_class_map *map,
                             ww_arena *arena) {
    g_autoptr(cairo_surface_t) picture = NULL;
    WW_TRY(ww_render_class_numbers(job->scene, scheme, job->grid.drawn_width_px, &picture,
                                   job->error));
    WW_TRY(project(job, WW_FORM_BIOMES, &picture));
    *map = (ww_class_map){.width = cairo_image_surface_get_width(picture),
                          .height = cairo_image_surface_get_height(picture)};
    const size_t count = (size_t)map->width * (size_t)map->height;
    map->numbers = WW_NEW(arena, uint8_t, count);
    if (!map->numbers) {
        return ww_fail_memory(job->error);
    }
    const uint32_t *argb = (const void *)cairo_image_surface_get_data(picture);
    for (size_t pixel = 0; pixel < count; pixel++) {
        map->numbers[pixel] = (uint8_t)argb[pixel];
        map->occurs[map->numbers[pixel]] = true;
    }
    return WW_OK;
}

ww_status ww_map_biomes(const ww_scene *scene, ww_class_map *biomes, ww_arena *arena,
                        ww_error *error) {
    overlay job;
    WW_TRY(begin_overlay(&job, scene, error));
    return map_classes(&job, WW_SCHEME_BIOME, biomes, arena);
}

ww_words ww_biome_mask_ending(ww_biome biome) {
    g_autofree char *name = g_ascii_strdown(ww_biome_name(biome), -1);
    return ww_words_of("-%s.png", g_strdelimit(name, " ", '-'));
}

// SVG

static void open_layer(GString *svg, int number, const char *name) {
    ww_append_xml(svg, "<g id=\"layer%d\" inkscape:groupmode=\"layer\" inkscape:label=\"%s\">\n",
                  number, name);
}

// Fills that only meet would show a seam, so an area runs on for one pixel under the classes of
// higher numbers, which are drawn over it.
static void mask_class(const ww_grid *mask, const ww_class_map *map, int number) {
    memset(mask->classes, 0, ww_grid_cells(mask));
    for (int row = 0; row < map->height; row++) {
        const uint8_t *numbers = map->numbers + (size_t)row * map->width;
        for (int column = 0; column < map->width; column++) {
            for (int i = 0; numbers[column] == number && i < 9; i++) {
                const size_t near = ww_grid_index(mask, column + i % 3 - 1, row + i / 3 - 1);
                mask->classes[near] = map->numbers[near] >= number;
            }
        }
    }
}

// Of a whole number of half pixels.
static void append_length(GString *svg, char before, double px) {
    const int halves = (int)(2 * px);
    g_string_append_printf(svg, "%c%s%d%s", before, halves < 0 ? "-" : "", abs(halves) / 2,
                           halves % 2 ? ".5" : "");
}

static void append_ring(void *svg, const ww_point *points, int count) {
    ww_point pen = {0, 0};
    for (int i = 0; i < count - 1; pen = points[i++]) {
        append_length(svg, i == 0 ? 'M' : 'l', points[i].x - pen.x);
        append_length(svg, ' ', points[i].y - pen.y);
    }
    g_string_append(svg, "z\n");
}

static ww_status append_classes(GString *svg, const overlay *job, bool biomes, ww_arena *arena) {
    const ww_export_field field = biomes ? WW_EXPORT_BIOME : WW_EXPORT_KOPPEN;
    ww_class_map map;
    WW_TRY(map_classes(job, biomes ? WW_SCHEME_BIOME : WW_SCHEME_KOPPEN, &map, arena));
    ww_grid mask = {.width = map.width, .height = map.height};
    mask.classes = WW_NEW(arena, uint8_t, ww_grid_cells(&mask));
    ww_outlines outlines = ww_outlines_of(arena, &mask);
    for (int number = 1; number < WW_KOPPEN_COUNT && !arena->failed; number++) {
        if (!map.occurs[number]) {
            continue;
        }
        WW_TRY(ww_report(&job->scene->model->progress, "tracing", (double)number / WW_KOPPEN_COUNT,
                         job->error));
        g_autofree char *name = g_strjoin(" ", ww_export_class_name(field, number),
                                          biomes ? NULL : ww_koppen_description(number), NULL);
        open_layer(svg, number, name);
        g_string_append_printf(svg, "<path fill=\"#%06x\" fill-rule=\"evenodd\" d=\"",
                               ww_export_class_rgb(job->scene, field, number));
        mask_class(&mask, &map, number);
        ww_trace_mask(&outlines, append_ring, svg);
        g_string_append(svg, "\"/>\n</g>\n");
    }
    return arena->failed ? ww_fail_memory(job->error) : WW_OK;
}

static ww_status append_image(GString *svg, const overlay *job) {
    g_autoptr(cairo_surface_t) picture = NULL;
    g_autoptr(GString) png = g_string_new("");
    WW_TRY(draw_chosen_layer(job, &picture));
    WW_TRY(ww_append_png(png, picture, &job->scene->model->progress, job->error));
    g_autofree char *letters = g_base64_encode((const guchar *)png->str, png->len);
    g_string_append_printf(
        svg, "<image width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,%s\"/>\n",
        job->grid.width_px, job->grid.height_px, letters);
    return WW_OK;
}

static ww_status append_lines(GString *svg, const overlay *job, ww_layer layer) {
    const ww_overlay_grid *grid = &job->grid;
    const int width_px = grid->drawn_width_px;
    const int height_px = ww_frame_of(&job->scene->model->terrains.view, width_px, 1).height_px;
    g_autoptr(GString) drawing = g_string_new("");
    g_autoptr(cairo_surface_t) page =
        cairo_svg_surface_create_for_stream(ww_append_bytes, drawing, width_px, height_px);
    WW_TRY(ww_trace_layer(job->scene, layer, width_px, page, job->error));
    cairo_surface_finish(page);
    if (cairo_surface_status(page) != CAIRO_STATUS_SUCCESS) {
        return ww_fail_memory(job->error);
    }
    const ww_source_grid *source = &job->scene->source->grid;
    g_string_append_printf(svg, "<g transform=\"matrix(%d 0 0 %d %d %d)\">\n",
                           source->mirrored ? -1 : 1, source->upside_down ? -1 : 1,
                           grid->left_px + (source->mirrored ? width_px : 0),
                           grid->top_px + (source->upside_down ? height_px : 0));
    ww_append_svg_content(svg, drawing->str);
    g_string_append(svg, "</g>\n");
    return WW_OK;
}

static ww_status append_drawn_layer(GString *svg, const overlay *job, ww_layer layer, int number) {
    const ww_scene *scene = job->scene;
    // Lines are drawn by latitude and longitude, and only pixels can be projected.
    const bool projected = scene->source->grid.projection[0] != '\0';
    const bool as_lines = ww_overlay_kind(&scene->params).form == WW_FORM_LINES && !projected;
    open_layer(svg, number, ww_layer_name(&scene->params, layer).text);
    WW_TRY(as_lines ? append_lines(svg, job, layer) : append_image(svg, job));
    g_string_append(svg, "</g>\n");
    return WW_OK;
}

ww_status ww_encode_overlay_svg(const ww_output *out, const ww_scene *scene, ww_error *error) {
    const ww_scene_params *params = &scene->params;
    const ww_form form = ww_overlay_kind(params).form;
    const ww_words subject = ww_layer_name(params, params->layer);
    overlay job;
    WW_TRY(begin_overlay(&job, scene, error));
    g_autoptr(GString) svg = g_string_new("");
    ww_begin_svg(svg, "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" ",
                 job.grid.width_px, job.grid.height_px, params->dpi,
                 ww_own_title(scene)[0] ? ww_own_title(scene) : subject.text);
    ww_arena arena = {0};
    const ww_status drawn = form == WW_FORM_BIOMES || form == WW_FORM_KOPPEN
                                ? append_classes(svg, &job, form == WW_FORM_BIOMES, &arena)
                                : append_drawn_layer(svg, &job, params->layer, 1);
    ww_arena_free(&arena);
    WW_TRY(drawn);
    if (form == WW_FORM_BIOMES && scene->model->rivers.course_count > 0) {
        WW_TRY(append_drawn_layer(svg, &job, WW_LAYER_RIVERS, WW_BIOME_COUNT));
    }
    return ww_encode_text(out, g_string_append(svg, "</svg>\n")->str, error);
}

// OpenRaster. Layers are drawn from the bottom up and packed at once, so only one of them and the
// merged picture are ever held as pixels.

typedef struct stack {
    overlay job;
    GArray *members;
    cairo_t *merged;
    GString *listing; // the top layer first
    int layer_count;
} stack;

// Takes the content.
static void add_entry(stack *ora, const char *name, GString *content) {
    ww_add_member(ora->members, name, g_string_free_to_bytes(content));
}

static ww_status add_png(stack *ora, const char *name, cairo_surface_t *picture) {
    g_autoptr(GString) png = g_string_new("");
    WW_TRY(ww_append_png(png, picture, &ora->job.scene->model->progress, ora->job.error));
    add_entry(ora, name, g_steal_pointer(&png));
    return WW_OK;
}

static ww_status add_to_stack(stack *ora, const char *name, cairo_surface_t *picture,
                              bool visible) {
    const ww_words source = ww_words_of("data/layer%d.png", ora->layer_count++);
    g_autofree char *line = g_markup_printf_escaped(
        "    <layer name=\"%s\" src=\"%s\" x=\"0\" y=\"0\" opacity=\"1.0\" visibility=\"%s\"/>\n",
        name, source.text, visible ? "visible" : "hidden");
    g_string_prepend(ora->listing, line);
    if (visible) {
        cairo_save(ora->merged);
        cairo_set_source_surface(ora->merged, picture, 0, 0);
        cairo_paint(ora->merged);
        cairo_restore(ora->merged);
    }
    return add_png(ora, source.text, picture);
}

static ww_status add_backdrop(stack *ora, ww_backdrop backdrop, const char *name) {
    const overlay *job = &ora->job;
    g_autoptr(cairo_surface_t) picture = NULL;
    WW_TRY(
        ww_render_backdrop(job->scene, backdrop, job->grid.drawn_width_px, &picture, job->error));
    WW_TRY(project(job, WW_FORM_LINES, &picture));
    return add_to_stack(ora, name, picture, true);
}

// The chosen layer is shown; if it is lines or clouds, over the biomes. Biomes come with rivers,
// unless their style has its own.
static ww_status add_layer(stack *ora, ww_layer layer) {
    const overlay *job = &ora->job;
    const ww_scene_params *params = &job->scene->params;
    const ww_form chosen = ww_layer_kind_of(params->layer)->form;
    const bool visible =
        layer == params->layer ||
        (layer == WW_LAYER_BIOMES && (chosen == WW_FORM_LINES || chosen == WW_FORM_SKY)) ||
        (layer == WW_LAYER_RIVERS && params->layer == WW_LAYER_BIOMES &&
         !ww_is_styled_overlay(params));
    g_autoptr(cairo_surface_t) picture = NULL;
    WW_TRY(ww_render_layer(job->scene, layer, job->grid.drawn_width_px, &picture, job->error));
    WW_TRY(project(job, ww_layer_kind_of(layer)->form, &picture));
    return add_to_stack(ora, ww_layer_name(params, layer).text, picture, visible);
}

static ww_status add_layers(stack *ora, bool lines) {
    for (ww_layer layer = WW_LAYER_BIOMES; ww_layer_kind_of(layer); layer++) {
        const ww_form form = ww_layer_kind_of(layer)->form;
        if (form != WW_FORM_SKY && (form == WW_FORM_LINES) == lines) {
            WW_TRY(add_layer(ora, layer));
        }
    }
    return WW_OK;
}

static ww_status add_thumbnail(stack *ora) {
    const double most_px = 256;
    const int width_px = ora->job.grid.width_px;
    const int height_px = ora->job.grid.height_px;
    const double share = fmin(most_px / fmax(width_px, height_px), 1);
    g_autoptr(cairo_surface_t) thumbnail =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(round(share * width_px), 1),
                                   (int)fmax(round(share * height_px), 1));
    cairo_t *cr = cairo_create(thumbnail);
    cairo_scale(cr, share, share);
    cairo_set_source_surface(cr, cairo_get_target(ora->merged), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    return add_png(ora, "Thumbnails/thumbnail.png", thumbnail);
}

static ww_status add_entries(stack *ora) {
    const ww_scene_params *params = &ora->job.scene->params;
    add_entry(ora, "mimetype", g_string_new("image/openraster"));
    WW_TRY(add_backdrop(ora, WW_LAND_AND_SEA, "Land and sea"));
    WW_TRY(add_layers(ora, false));
    WW_TRY(add_backdrop(ora, WW_RELIEF, "Shaded relief"));
    WW_TRY(add_backdrop(ora, WW_COAST, "Coast"));
    WW_TRY(add_layers(ora, true));
    if (ww_is_styled_overlay(params)) {
        const char *name = params->style == WW_STYLE_HEXCRAWL ? "Numbered hexes" : "Parchment ink";
        g_autoptr(cairo_surface_t) picture = NULL;
        WW_TRY(draw_chosen_layer(&ora->job, &picture));
        WW_TRY(add_to_stack(ora, name, picture, true));
    }
    // One day's weather is no part of the climate, so it comes only when it is asked for.
    if (params->layer == WW_LAYER_CLOUDS) {
        WW_TRY(add_layer(ora, WW_LAYER_CLOUDS));
    }
    WW_TRY(add_png(ora, "mergedimage.png", cairo_get_target(ora->merged)));
    WW_TRY(add_thumbnail(ora));
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(
        xml, "<image version=\"0.0.5\" w=\"%d\" h=\"%d\">\n  <stack>\n%s  </stack>\n</image>\n",
        ora->job.grid.width_px, ora->job.grid.height_px, ora->listing->str);
    add_entry(ora, "stack.xml", xml);
    return WW_OK;
}

ww_status ww_encode_openraster(const ww_output *out, const ww_scene *scene, ww_error *error) {
    g_autoptr(GString) listing = g_string_new("");
    g_autoptr(GArray) members = ww_new_members();
    stack ora = {.members = members, .listing = listing};
    WW_TRY(begin_overlay(&ora.job, scene, error));
    WW_TRY(ww_new_canvas(ora.job.grid.width_px, ora.job.grid.height_px, 1, &ora.merged, error));
    const ww_status status = add_entries(&ora);
    cairo_destroy(ora.merged);
    return status == WW_OK ? ww_encode_zip(out, members, error) : status;
}
