// A composed sheet as pixels, or as a page on which lines and text stay curves.
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

#include "formats/encode/encode.h"
#include "render/text/transcript.h"

static const double SCREEN_DPI = 96; // as in CSS
static const double PDF_UNITS_PER_INCH = 72;

ww_status ww_encode_sheet_png(const ww_output *out, const ww_sheet *sheet, double dpi,
                              ww_error *error) {
    g_autoptr(cairo_surface_t) picture = NULL;
    WW_TRY(ww_sheet_print(sheet, &picture, error));
    return ww_encode_png(out, picture, false, dpi, error);
}

void ww_begin_svg(GString *svg, const char *namespaces, int width_px, int height_px, double dpi,
                  const char *title) {
    const double per_px = dpi > 0 ? 1 / dpi : 1;
    const char *unit = dpi > 0 ? "in" : "";
    g_autofree char *printable = ww_printable_text(title);
    g_string_append_printf(svg,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                           "xmlns:xlink=\"http://www.w3.org/1999/xlink\" %s",
                           namespaces);
    ww_append_xml(svg, "width=\"%s%s\" height=\"%s%s\" viewBox=\"0 0 %d %d\">\n<title>%s</title>\n",
                  ww_number_words(width_px * per_px, 6).text, unit,
                  ww_number_words(height_px * per_px, 6).text, unit, width_px, height_px,
                  printable);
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

void ww_append_svg_content(GString *svg, const char *page) {
    g_autoptr(GRegex) changing =
        g_regex_new("<\\?xml[^>]*>\\s*|</?svg[^>]*>\\s*|(?<=[\"#])(?:surface|image|source-)\\d+",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *content =
        g_regex_replace_eval(changing, page, -1, 0, 0, renumber, names, NULL);
    g_string_append(svg, content);
}

// Finishes the page.
static ww_status draw_page(const ww_output *out, cairo_surface_t *page, const ww_sheet *sheet,
                           double units_per_px, ww_error *error) {
    cairo_t *cr = cairo_create(page);
    cairo_scale(cr, units_per_px, units_per_px);
    ww_sheet_replay(sheet, cr);
    if (cairo_surface_get_type(page) == CAIRO_SURFACE_TYPE_PDF) {
        ww_show_transcript(cr, ww_transcript_of(sheet->cr));
    }
    cairo_status_t drawn = cairo_status(sheet->cr) ? cairo_status(sheet->cr) : cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(page);
    drawn = drawn ? drawn : cairo_surface_status(page);
    WW_TRY(ww_flush_output(out, error));
    return drawn == CAIRO_STATUS_SUCCESS
               ? WW_OK
               : ww_fail(error, WW_BAD_OPTION, "cannot draw '%s' (%s); try a smaller {width}",
                         out->name, cairo_status_to_string(drawn));
}

// Cairo would write even a font's letters as paths.
static void append_transcript(GString *svg, const GArray *lines) {
    g_string_append(svg, "<g id=\"words\" fill-opacity=\"0\" font-family=\"EB Garamond, serif\" "
                         "text-anchor=\"middle\">\n");
    for (guint index = 0; lines && index < lines->len; index++) {
        const ww_written_line *line = &g_array_index(lines, ww_written_line, index);
        ww_append_xml(svg,
                      "<text transform=\"translate(%s %s) rotate(%s)\" y=\"%s\" font-size=\"%s\" "
                      "textLength=\"%s\" lengthAdjust=\"spacingAndGlyphs\">%s</text>\n",
                      ww_decimal_of(line->middle.x, 2).text, ww_decimal_of(line->middle.y, 2).text,
                      ww_decimal_of(line->turn_rad / WW_RAD_PER_DEG, 2).text,
                      ww_decimal_of(WW_BASELINE_DROP * line->size_px, 2).text,
                      ww_decimal_of(line->size_px, 2).text, ww_decimal_of(line->width_px, 2).text,
                      line->text);
    }
    g_string_append(svg, "</g>\n");
}

ww_status ww_encode_sheet_svg(const ww_output *out, const ww_sheet *sheet, double dpi,
                              ww_error *error) {
    const int height_px = ww_sheet_height_px(sheet);
    WW_TRY(ww_check_picture_size(sheet->width_px, height_px, error));
    g_autoptr(GString) drawing = g_string_new("");
    g_autoptr(cairo_surface_t) page =
        cairo_svg_surface_create_for_stream(ww_append_bytes, drawing, sheet->width_px, height_px);
    cairo_surface_set_fallback_resolution(page, PDF_UNITS_PER_INCH, PDF_UNITS_PER_INCH);
    WW_TRY(draw_page(out, page, sheet, 1, error));
    g_autoptr(GString) svg = g_string_new("");
    ww_begin_svg(svg, "", sheet->width_px, height_px, dpi, sheet->title ? sheet->title : "");
    ww_append_svg_content(svg, drawing->str);
    append_transcript(svg, ww_transcript_of(sheet->cr));
    return ww_encode_text(out, g_string_append(svg, "</svg>\n")->str, error);
}

static void set_pdf_metadata(cairo_surface_t *page, const char *title) {
    // Cairo 1.16 copies ASCII into the file unescaped. An unseen word joiner makes it use hex.
    g_autofree char *printable = ww_printable_line(title);
    g_autofree char *safe = g_strconcat(printable, strpbrk(title, "()\\") ? "\u2060" : "", NULL);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_TITLE, safe);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATOR, "windwright");
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
}

ww_status ww_encode_sheet_pdf(const ww_output *out, const ww_sheet *sheet, double dpi,
                              ww_error *error) {
    const int height_px = ww_sheet_height_px(sheet);
    WW_TRY(ww_check_picture_size(sheet->width_px, height_px, error));
    dpi = dpi > 0 ? dpi : SCREEN_DPI;
    const double units_per_px = PDF_UNITS_PER_INCH / dpi;
    g_autoptr(cairo_surface_t) page = cairo_pdf_surface_create_for_stream(
        ww_write_bytes, out->stream, sheet->width_px * units_per_px, height_px * units_per_px);
    cairo_surface_set_fallback_resolution(page, dpi, dpi);
    set_pdf_metadata(page, sheet->title ? sheet->title : "");
    return draw_page(out, page, sheet, units_per_px, error);
}
