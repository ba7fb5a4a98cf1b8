// The hexes of the gaming table as a spreadsheet. It is plain ASCII, and holds no text of the
// user's.
#ifndef WW_IO_WRITE_EXPORT_CSV_FILE_H
#define WW_IO_WRITE_EXPORT_CSV_FILE_H

#include "io/files/output_file.h"

// Computes what it needs of the world.
ww_status ww_outputs_add_csv(ww_outputs *outputs, const ww_scene *scene, const char *path,
                             ww_error *error);

#endif
