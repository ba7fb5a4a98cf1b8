// Layers are drawn from the bottom up, and each waits in a temporary file for the zip to be closed.
// So only one of them and the merged picture are ever in memory.
#include "io/write/overlay/ora_file.h"

#include <errno.h>
#include <string.h>
#include <zip.h>

#include "io/write/overlay/fitted_layers.h"
#include "io/write/picture/png_file.h"
#include "render/layers/layers.h"

typedef struct stack {
    const ww_scene *scene;
    ww_overlay_grid grid;
    zip_t *zip;
    cairo_t *merged;
    GString *listing; // the top layer first
    int layer_count;
    const char *failure; // to write
    ww_label zip_failure;
    ww_status drawn;
    ww_error *error;
} stack;

static bool is_going(const stack *ora) {
    return !ora->failure && ora->drawn == WW_OK;
}

static void note_zip_failure(stack *ora) {
    ora->zip_failure = ww_label_of("%s", zip_strerror(ora->zip));
    ora->failure = ora->zip_failure.text;
}

// Stored, since PNGs are packed already, and with one date, so that every run gives the same bytes.
static void add_entry(stack *ora, const char *name, zip_source_t *source) {
    const zip_uint16_t noon = 12 << 11;
    const zip_uint16_t new_year_2000 = 20 << 9 | 1 << 5 | 1;
    const zip_uint32_t plain_file_mode = 0100644U << 16;
    const zip_int64_t index = source ? zip_file_add(ora->zip, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
    }
    if (index < 0 || zip_set_file_compression(ora->zip, index, ZIP_CM_STORE, 0) != 0 ||
        zip_file_set_dostime(ora->zip, index, noon, new_year_2000, 0) != 0 ||
        zip_file_set_external_attributes(ora->zip, index, 0, ZIP_OPSYS_UNIX, plain_file_mode) !=
            0) {
        note_zip_failure(ora);
    }
}

// The text must last until the zip is closed.
static void add_text(stack *ora, const char *name, const char *text) {
    if (is_going(ora)) {
        add_entry(ora, name, zip_source_buffer(ora->zip, text, strlen(text), 0));
    }
}

static void add_png(stack *ora, const char *name, ww_image *picture) {
    if (!is_going(ora)) {
        return;
    }
    FILE *spool = cairo_surface_status(picture) == CAIRO_STATUS_SUCCESS ? tmpfile() : NULL;
    if (!spool) {
        ora->failure = g_strerror(errno);
        return;
    }
    ora->failure = ww_put_png(spool, picture, true, &ora->scene->model->progress);
    if (!ora->failure && fseek(spool, 0, SEEK_SET) != 0) {
        ora->failure = g_strerror(errno);
    }
    zip_source_t *source = ora->failure ? NULL : zip_source_filep(ora->zip, spool, 0, -1);
    if (!source) {
        (void)fclose(spool);
    }
    if (!ora->failure) {
        add_entry(ora, name, source);
    }
}

static void stack_up(stack *ora, const char *name, ww_image *picture, bool visible) {
    const ww_label source = ww_label_of("data/layer%d.png", ora->layer_count++);
    add_png(ora, source.text, picture);
    g_autofree char *line = g_markup_printf_escaped(
        "    <layer name=\"%s\" src=\"%s\" x=\"0\" y=\"0\" opacity=\"1.0\" visibility=\"%s\"/>\n",
        name, source.text, visible ? "visible" : "hidden");
    g_string_prepend(ora->listing, line);
    if (visible && is_going(ora)) {
        cairo_save(ora->merged);
        cairo_set_source_surface(ora->merged, picture, 0, 0);
        cairo_paint(ora->merged);
        cairo_restore(ora->merged);
    }
}

static void add_backdrop(stack *ora, ww_backdrop backdrop, const char *name) {
    g_autoptr(ww_image) picture = NULL;
    if (is_going(ora)) {
        ora->drawn = ww_fit_backdrop(ora->scene, &ora->grid, backdrop, &picture, ora->error);
        stack_up(ora, name, picture, true);
    }
}

// The layer that the options name is shown; if it is lines or clouds, over the biomes. Biomes come
// with rivers.
static void add_layer(stack *ora, ww_layer layer) {
    const ww_scene_params *params = &ora->scene->params;
    const ww_form chosen = ww_layer_kind_of(params->layer)->form;
    const bool over_biomes = chosen == WW_FORM_LINES || chosen == WW_FORM_SKY;
    g_autoptr(ww_image) picture = NULL;
    if (is_going(ora)) {
        ora->drawn = ww_fit_layer(ora->scene, &ora->grid, layer, &picture, ora->error);
        stack_up(ora, ww_layer_name(params, layer).text, picture,
                 layer == params->layer || (over_biomes && layer == WW_LAYER_BIOMES) ||
                     (layer == WW_LAYER_RIVERS && params->layer == WW_LAYER_BIOMES &&
                      !ww_is_styled_overlay(params)));
    }
}

// It has rivers of its own.
static void add_style(stack *ora) {
    const ww_scene_params *params = &ora->scene->params;
    g_autoptr(ww_image) picture = NULL;
    if (is_going(ora) && ww_is_styled_overlay(params)) {
        ora->drawn = ww_fit_chosen_layer(ora->scene, &ora->grid, &picture, ora->error);
        stack_up(ora, params->style == WW_STYLE_HEXCRAWL ? "Numbered hexes" : "Parchment ink",
                 picture, true);
    }
}

static void add_layers(stack *ora, bool lines) {
    for (ww_layer layer = WW_LAYER_BIOMES; ww_layer_kind_of(layer); layer++) {
        const ww_form form = ww_layer_kind_of(layer)->form;
        if (form != WW_FORM_SKY && (form == WW_FORM_LINES) == lines) {
            add_layer(ora, layer);
        }
    }
}

static void add_thumbnail(stack *ora) {
    const double most_px = 256;
    const int width_px = ora->grid.width_px;
    const int height_px = ora->grid.height_px;
    const double share = fmin(most_px / fmax(width_px, height_px), 1);
    g_autoptr(ww_image) thumbnail =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(round(share * width_px), 1),
                                   (int)fmax(round(share * height_px), 1));
    cairo_t *cr = cairo_create(thumbnail);
    cairo_scale(cr, share, share);
    cairo_set_source_surface(cr, cairo_get_target(ora->merged), 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    add_png(ora, "Thumbnails/thumbnail.png", thumbnail);
}

static void add_entries(stack *ora) {
    add_text(ora, "mimetype", "image/openraster");
    add_backdrop(ora, WW_LAND_AND_SEA, "Land and sea");
    add_layers(ora, false);
    add_backdrop(ora, WW_RELIEF, "Shaded relief");
    add_backdrop(ora, WW_COAST, "Coast");
    add_layers(ora, true);
    add_style(ora);
    // One day's weather is no part of the climate, so it comes only when it is asked for.
    if (ora->scene->params.layer == WW_LAYER_CLOUDS) {
        add_layer(ora, WW_LAYER_CLOUDS);
    }
    add_png(ora, "mergedimage.png", cairo_get_target(ora->merged));
    add_thumbnail(ora);
    g_autofree char *head =
        g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<image version=\"0.0.5\" w=\"%d\" h=\"%d\">\n  <stack>\n",
                        ora->grid.width_px, ora->grid.height_px);
    g_string_prepend(ora->listing, head);
    g_string_append(ora->listing, "  </stack>\n</image>\n");
    add_text(ora, "stack.xml", ora->listing->str);
}

static const char *write_stack(const char *path, void *content) {
    stack *ora = content;
    ora->zip = zip_open(path, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!ora->zip) {
        return g_strerror(errno);
    }
    add_entries(ora);
    if (is_going(ora) && zip_close(ora->zip) != 0) {
        note_zip_failure(ora);
    }
    if (!is_going(ora)) {
        zip_discard(ora->zip);
    }
    return ora->failure;
}

ww_status ww_outputs_add_ora(ww_outputs *outputs, const char *path, ww_error *error) {
    g_autoptr(GString) listing = g_string_new("");
    stack ora = {.scene = outputs->scene, .listing = listing, .error = error};
    WW_TRY(ww_plan_fit(ora.scene, &ora.grid, error));
    WW_TRY(ww_new_canvas(ora.grid.width_px, ora.grid.height_px, 1, &ora.merged, error));
    const ww_status written = ww_outputs_add(outputs, path, write_stack, &ora, error);
    cairo_destroy(ora.merged);
    return written == WW_OK ? ora.drawn : written;
}
