// A text file that gives the height of each colour of a banded map.
#ifndef WW_IO_READ_PICTURE_HEIGHT_KEY_H
#define WW_IO_READ_PICTURE_HEIGHT_KEY_H

#include "formats/formats.h"

// `path` is only for messages.
ww_status ww_parse_height_key(const char *text, const char *path, ww_height_key *key,
                              ww_error *error);

#endif
