// A composed sheet as a page on which lines and text stay curves, and tints are pixels.
#ifndef WW_IO_WRITE_PICTURE_VECTOR_FILE_H
#define WW_IO_WRITE_PICTURE_VECTOR_FILE_H

#include "io/files/output_file.h"
#include "render/sheet.h"

ww_status ww_outputs_add_sheet_svg(ww_outputs *outputs, const char *path, const ww_sheet *sheet,
                                   ww_error *error);
ww_status ww_outputs_add_sheet_pdf(ww_outputs *outputs, const char *path, const ww_sheet *sheet,
                                   ww_error *error);

// The attributes of an <svg> whose unit is the pixel: its printed size if the world has a `dpi`.
ww_label ww_svg_size(const ww_scene *scene, int width_px, int height_px);

// Any text, fit to stand in XML. Free it with g_free().
char *ww_xml_text(const char *text);

// A cairo_write_func_t that appends to a GString.
cairo_status_t ww_collect_bytes(void *text, const unsigned char *bytes, unsigned int count);

// What cairo has put inside its own <svg>, with names that are the same on every run. Free it with
// g_free().
char *ww_svg_content(const char *page);

#endif
