// Any sheet as a PNG, SVG or PDF file, by the path's extension.
//
// To write a new kind of picture, give it a ww_composer (see render/sheet.h), and then:
//
//     WW_TRY(ww_check_sheet_output(world, path, error));
//     WW_TRY(ww_world_compute(world, error));
//     return ww_write_sheet(world, compose, context, path, error);
#ifndef WW_IO_WRITE_PICTURE_SHEET_FILE_H
#define WW_IO_WRITE_PICTURE_SHEET_FILE_H

#include "render/sheet.h"

// Call it early, so that nothing is computed for a file that cannot be written.
ww_status ww_check_sheet_output(const ww_scene *scene, const char *path, ww_error *error);

// `context` goes to the composer. The world's `dpi` fixes the printed size.
ww_status ww_write_sheet(const ww_scene *scene, ww_composer *compose, const void *context,
                         const char *path, ww_error *error);

#endif
