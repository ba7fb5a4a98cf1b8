// What other writers share with that of a map.
#ifndef WW_IO_WRITE_PICTURE_H
#define WW_IO_WRITE_PICTURE_H

#include "render/map/map.h"

// As ww_write_map(), with all the user's files. The subject may be NULL.
ww_status ww_write_map_of(ww_world *world, const ww_map_subject *subject, const char *path,
                          ww_error *error);

// The same, of the clouds, as one frame of a film.
ww_status ww_write_map_frame(ww_world *world, ww_map_sequence *film, const char *path,
                             ww_error *error);

#endif
