// The file of the option `wind-file`, as twelve monthly means. docs/show-the-wind.md lists formats.
#ifndef WW_IO_READ_WIND_WIND_FILE_H
#define WW_IO_READ_WIND_WIND_FILE_H

#include "base/progress.h"
#include "import/source.h"

// `wind` starts zeroed. The caller frees its arena, after a failure too.
ww_status ww_read_wind_file(const char *path, ww_file_wind *wind, const ww_progress *progress,
                            ww_error *error);

// What the readers of both formats share.
typedef struct ww_wind_input {
    const char *path;
    const ww_progress *progress;
    ww_file_wind *wind;
    ww_error *error;
} ww_wind_input;

#define WW_WIND_READING_STEP "reading the wind"

ww_status ww_parse_json_wind(const ww_wind_input *input, const char *bytes, size_t count);
ww_status ww_read_netcdf_wind(const ww_wind_input *input);

// Fails with the file's quoted name, followed by these words. They may quote the file's own text.
ww_status ww_refuse_wind(const ww_wind_input *input, const char *format, ...) WW_PRINTF(2);

// The same for a note.
void ww_note_wind(const ww_wind_input *input, const char *format, ...) WW_PRINTF(2);

// Reads "m s**-1", "knots" and the like, and notes what is converted. Empty `units` mean m/s.
ww_status ww_wind_unit(const ww_wind_input *input, const char *name, const char *units,
                       double *m_per_s);

#endif
