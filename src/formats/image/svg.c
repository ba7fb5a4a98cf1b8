// SVG, drawn by librsvg. The document is given no address of its own, and librsvg then follows no
// link out of it: only `data:` URLs are read.
#include "formats/image/decoding.h"

static ww_status refuse_without(const ww_decoding *work, const char *needed) {
    return ww_fail(work->error, WW_BAD_FILE,
                   "'%s' is an SVG drawing, which needs %s; save it as a PNG", work->file->name,
                   needed);
}

#ifndef WW_RSVG_FILE

ww_status ww_decode_svg(ww_decoding *work) {
    return refuse_without(work, "a build of windwright with librsvg");
}

#else

#include <librsvg/rsvg.h>

#include "formats/gis/library.h"

#define RSVG_FUNCTIONS(each)                                                                       \
    each(rsvg_handle_new_from_data) each(rsvg_handle_set_dpi)                                      \
        each(rsvg_handle_get_intrinsic_size_in_pixels) each(rsvg_handle_get_intrinsic_dimensions)  \
            each(rsvg_handle_get_geometry_for_layer) each(rsvg_handle_render_document)             \
                each(g_object_unref)

static struct { RSVG_FUNCTIONS(WW_FUNCTION_POINTER) } rsvg;

static const char *const names[] = {RSVG_FUNCTIONS(WW_FUNCTION_NAME) NULL};
static ww_library library = {"librsvg", WW_RSVG_FILE, names, .table = &rsvg};

enum {
    MOST_BYTES = 100 << 20,
    CSS_PX_PER_INCH = 96,
    LEAST_SIDE_PX = 256,  // of the longer side; a smaller page counts in some other unit
    USUAL_SIDE_PX = 2048, // the same
    MOST_SIDE_PX = 32767, // cairo's limit
};

static ww_status refuse_drawing(const ww_decoding *work, const GError *fault) {
    g_autofree char *cause = g_strstrip(ww_printable_line(fault ? fault->message : "no reason"));
    return ww_fail(work->error, WW_BAD_FILE,
                   "'%s' is an SVG that cannot be drawn (%.160s); save it again, or as a PNG",
                   work->file->name, cause);
}

// The page's own size; or else its view box; or else as much as holds all that is drawn.
static RsvgRectangle page_of(RsvgHandle *drawing) {
    RsvgRectangle page = {0};
    if (rsvg.rsvg_handle_get_intrinsic_size_in_pixels(drawing, &page.width, &page.height)) {
        return page;
    }
    gboolean has_view_box = false;
    rsvg.rsvg_handle_get_intrinsic_dimensions(drawing, NULL, NULL, NULL, NULL, &has_view_box,
                                              &page);
    if (has_view_box) {
        return (RsvgRectangle){0, 0, page.width, page.height};
    }
    const RsvgRectangle usual = {0, 0, USUAL_SIDE_PX, USUAL_SIDE_PX};
    RsvgRectangle ink = {0};
    rsvg.rsvg_handle_get_geometry_for_layer(drawing, NULL, &usual, &ink, &(RsvgRectangle){0}, NULL);
    // With as much room after the ink as before it.
    return (RsvgRectangle){0, 0, ink.x + ink.width + fmax(ink.x, 0),
                           ink.y + ink.height + fmax(ink.y, 0)};
}

static ww_status allocate_page(ww_decoding *work, RsvgRectangle page) {
    const double side_px = fmax(page.width, page.height);
    if (!(page.width > 0 && page.height > 0 && isfinite(side_px))) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' is an SVG whose page is empty; give it a width and a height",
                       work->file->name);
    }
    const bool suits =
        side_px >= LEAST_SIDE_PX && side_px <= MOST_SIDE_PX &&
        ww_check_pixel_limits("", round(page.width), round(page.height), NULL) == WW_OK;
    const double width = fmax(round(suits ? page.width : page.width / side_px * USUAL_SIDE_PX), 1);
    const double height =
        fmax(round(suits ? page.height : page.height / side_px * USUAL_SIDE_PX), 1);
    if (!suits) {
        ww_remark(work->notes, "the SVG's page is %g by %g, so it is drawn at %g by %g pixels",
                  page.width, page.height, width, height);
    }
    return ww_allocate_image(work, width, height, 4, WW_RAW_UINT8);
}

// cairo keeps a pixel as one word, with its colours multiplied by its alpha.
static ww_status straighten(const ww_decoding *work) {
    const ww_decoded_image *image = &work->image;
    for (int row = 0; row < image->height; row++) {
        WW_TRY(ww_report_decoded(work, row, image->height));
        uint8_t *rgba = ww_image_row(image, row);
        for (int column = 0; column < image->width; column++, rgba += 4) {
            uint32_t argb = 0;
            memcpy(&argb, rgba, sizeof argb);
            const uint32_t alpha = argb >> 24;
            for (int channel = 0; alpha > 0 && channel < 3; channel++) {
                const uint32_t level = argb >> (16 - 8 * channel) & UINT8_MAX;
                rgba[channel] = (uint8_t)((level * UINT8_MAX + alpha / 2) / alpha);
            }
            rgba[3] = (uint8_t)alpha;
        }
    }
    return WW_OK;
}

static ww_status draw(ww_decoding *work, RsvgHandle *drawing) {
    const ww_decoded_image *image = &work->image;
    rsvg.rsvg_handle_set_dpi(drawing, CSS_PX_PER_INCH);
    const RsvgRectangle page = page_of(drawing);
    WW_TRY(allocate_page(work, page));
    WW_TRY(ww_report_decoded(work, 0, 1));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, (int)ww_row_bytes(image));
    cairo_t *pen = cairo_create(surface);
    cairo_scale(pen, image->width / page.width, image->height / page.height);
    g_autoptr(GError) fault = NULL;
    const bool drawn = cairo_status(pen) == CAIRO_STATUS_SUCCESS &&
                       rsvg.rsvg_handle_render_document(drawing, pen, &page, &fault);
    cairo_destroy(pen);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return drawn ? straighten(work) : refuse_drawing(work, fault);
}

static bool links_to_a_picture(const ww_file *file) {
    g_autoptr(GRegex) link =
        g_regex_new("<(svg:)?image\\s[^<>]*?href\\s*=\\s*[\"'](?!data:)", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(link, (const char *)file->bytes, (gssize)file->count, 0, 0, NULL,
                              NULL);
}

ww_status ww_decode_svg(ww_decoding *work) {
    const ww_file *file = work->file;
    if (file->count > MOST_BYTES) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' is past the limit of %d MB for SVG; save it as a PNG", file->name,
                       MOST_BYTES >> 20);
    }
    const char *needed = ww_load_library(&library);
    if (needed) {
        return refuse_without(work, needed);
    }
    g_autoptr(GError) fault = NULL;
    RsvgHandle *drawing = rsvg.rsvg_handle_new_from_data(file->bytes, file->count, &fault);
    if (!drawing) {
        return refuse_drawing(work, fault);
    }
    if (links_to_a_picture(file)) {
        ww_warn(work->notes, "'%s' links to a picture, which is left out; embed it in the SVG",
                file->name);
    }
    const ww_status status = draw(work, drawing);
    rsvg.g_object_unref(drawing);
    return status;
}

#endif
