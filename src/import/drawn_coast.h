// A drawn coastline becomes a two-colour outline.
#ifndef WW_IMPORT_DRAWN_COAST_H
#define WW_IMPORT_DRAWN_COAST_H

#include "import/params.h"

// With the option `sea-at`, turns a drawing's greys into 0 for sea and one grey for land. Without
// it, only warns if the picture looks like an inked coast.
ww_status ww_fill_drawn_coast(float *samples, int width, int height, const ww_import_params *params,
                              ww_notes *notes, const ww_progress *progress, ww_error *error);

#endif
