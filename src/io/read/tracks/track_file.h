// The user's own lines and points, from GeoJSON. docs/draw-a-map.md says what is read.
#ifndef WW_IO_READ_TRACKS_TRACK_FILE_H
#define WW_IO_READ_TRACKS_TRACK_FILE_H

#include "render/labels/labels.h"

enum {
    WW_MOST_TRACK_BYTES = 8 << 20,
    WW_MOST_TRACKS = 20000,      // lines, rings and points
    WW_MOST_TRACK_TURNS = 500,   // round the planet, of all lines together
    WW_MOST_TRACK_LETTERS = 100, // of a name; the rest is cut
};

typedef struct ww_track_input {
    const char *path;
    ww_arena *arena; // owns the tracks
    ww_notes *notes;
    ww_error *error;
} ww_track_input;

ww_status ww_parse_tracks(const char *bytes, size_t count, const ww_track_input *input,
                          ww_tracks *tracks);

// Reads the file that the option `track` names, and warns if none of it lies on the map.
ww_status ww_read_tracks(const ww_scene *scene, const char *path, ww_tracks *tracks,
                         ww_arena *arena, ww_notes *notes, ww_error *error);

#endif
