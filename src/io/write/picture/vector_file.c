#include "io/write/picture/vector_file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "io/text.h"

static const double SCREEN_DPI = 96; // as in CSS
static const double PDF_UNITS_PER_INCH = 72;

ww_label ww_svg_size(const ww_scene *scene, int width_px, int height_px) {
    const double dpi = scene->params.dpi;
    const double per_px = dpi > 0 ? 1 / dpi : 1;
    const char *unit = dpi > 0 ? "in" : "";
    return ww_label_of("width=\"%s%s\" height=\"%s%s\" viewBox=\"0 0 %d %d\"",
                       ww_number_label(width_px * per_px, 6).text, unit,
                       ww_number_label(height_px * per_px, 6).text, unit, width_px, height_px);
}

char *ww_xml_text(const char *text) {
    g_autofree char *printable = ww_printable_text(text);
    return g_markup_escape_text(printable, -1);
}

cairo_status_t ww_collect_bytes(void *text, const unsigned char *bytes, unsigned int count) {
    g_string_append_len(text, (const char *)bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

// Cairo names surfaces by a count that runs through the whole process.
static gboolean renumber(const GMatchInfo *match, GString *result, void *names) {
    char *name = g_match_info_fetch(match, 0);
    unsigned number = 0;
    if (name[0] == '<') {
        g_free(name);
        return FALSE;
    }
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, &number)) {
        g_free(name);
    } else {
        number = ((GPtrArray *)names)->len;
        g_ptr_array_add(names, name);
    }
    g_string_append_printf(result, "part%u", number);
    return FALSE;
}

char *ww_svg_content(const char *page) {
    g_autoptr(GRegex) changing =
        g_regex_new("<\\?xml[^>]*>\\s*|</?svg[^>]*>\\s*|(?<=[\"#])(?:surface|image|source-)\\d+",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    return g_regex_replace_eval(changing, page, -1, 0, 0, renumber, names, NULL);
}

// Finishes and destroys the surface.
static cairo_status_t draw_page(cairo_surface_t *page, const ww_sheet *sheet, double units_per_px) {
    cairo_t *cr = cairo_create(page);
    cairo_scale(cr, units_per_px, units_per_px);
    ww_sheet_replay(sheet, cr);
    cairo_status_t status = cairo_status(sheet->cr) ? cairo_status(sheet->cr) : cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(page);
    status = status ? status : cairo_surface_status(page);
    cairo_surface_destroy(page);
    return status;
}

ww_status ww_outputs_add_sheet_svg(ww_outputs *outputs, const char *path, const ww_sheet *sheet,
                                   ww_error *error) {
    const int height_px = ww_sheet_height_px(sheet);
    g_autoptr(GString) page = g_string_new("");
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(ww_collect_bytes, page, sheet->width_px, height_px);
    cairo_surface_set_fallback_resolution(surface, PDF_UNITS_PER_INCH, PDF_UNITS_PER_INCH);
    const cairo_status_t drawn = draw_page(surface, sheet, 1);
    if (drawn != CAIRO_STATUS_SUCCESS) {
        return ww_fail(error, WW_BAD_OPTION, "cannot draw '%s' (%s); try a smaller {width}", path,
                       cairo_status_to_string(drawn));
    }
    g_autofree char *content = ww_svg_content(page->str);
    g_autofree char *title = ww_xml_text(sheet->title ? sheet->title : "");
    g_string_printf(page,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                    "xmlns:xlink=\"http://www.w3.org/1999/xlink\" %s>\n<title>%s</title>\n",
                    ww_svg_size(outputs->scene, sheet->width_px, height_px).text, title);
    g_string_append(g_string_append(page, content), "</svg>\n");
    return ww_outputs_add_text(outputs, path, page->str, error);
}

static void set_pdf_metadata(cairo_surface_t *page, const char *title) {
    // Cairo 1.16 copies ASCII into the file unescaped. An unseen word joiner makes it use hex.
    g_autofree char *printable = ww_printable_line(title);
    g_autofree char *safe = g_strconcat(printable, strpbrk(title, "()\\") ? "\u2060" : "", NULL);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_TITLE, safe);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATOR, "windwright");
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
}

static cairo_status_t put_bytes(void *file, const unsigned char *bytes, unsigned int count) {
    return fwrite(bytes, 1, count, file) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

typedef struct pdf_content {
    const ww_sheet *sheet;
    double dpi;
} pdf_content;

static const char *write_pdf(FILE *file, void *content) {
    const pdf_content *pdf = content;
    const ww_sheet *sheet = pdf->sheet;
    const double units_per_px = PDF_UNITS_PER_INCH / pdf->dpi;
    cairo_surface_t *page = cairo_pdf_surface_create_for_stream(
        put_bytes, file, sheet->width_px * units_per_px, ww_sheet_height_px(sheet) * units_per_px);
    cairo_surface_set_fallback_resolution(page, pdf->dpi, pdf->dpi);
    set_pdf_metadata(page, sheet->title ? sheet->title : "");
    const cairo_status_t drawn = draw_page(page, sheet, units_per_px);
    const char *failure = drawn ? cairo_status_to_string(drawn) : NULL;
    return ferror(file) ? g_strerror(errno) : failure;
}

ww_status ww_outputs_add_sheet_pdf(ww_outputs *outputs, const char *path, const ww_sheet *sheet,
                                   ww_error *error) {
    const double dpi = outputs->scene->params.dpi;
    pdf_content pdf = {sheet, dpi > 0 ? dpi : SCREEN_DPI};
    return ww_outputs_add_stream(outputs, path, write_pdf, &pdf, error);
}
