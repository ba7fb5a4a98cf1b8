// What a glance at a picture says of how it was painted.
#ifndef WW_IO_READ_PICTURE_GUESS_H
#define WW_IO_READ_PICTURE_GUESS_H

#include "import/params.h"
#include "io/read/picture/picture.h"

// The one channel that varies, or else brightness. `*silhouette` says that the picture is one
// colour on a transparent ground.
ww_channel ww_guess_channel(const ww_picture *picture, bool *silhouette);

// Whether much of it is neither grey nor near `but_rgb`, which may be WW_NOT_GIVEN.
bool ww_is_in_colour(const ww_picture *picture, int but_rgb);

typedef enum ww_sea_kind {
    WW_SEA_BLACK,    // as in any heightmap
    WW_SEA_OUTLINE,  // one of only two colours
    WW_SEA_COLOUR,   // round land that is higher where it is lighter
    WW_SEA_INVERTED, // white, round land that is higher where it is darker
} ww_sea_kind;

typedef struct ww_sea_guess {
    ww_sea_kind kind;
    uint32_t sea_rgb, land_rgb;
    bool doubtful; // of which colour is the sea
    bool clean;    // an outline that is one grey on black already
} ww_sea_guess;

// By the options `sea-colour` and `invert` alone.
ww_sea_guess ww_sea_as_told(const ww_import_params *params);

// By those and the picture. The samples must be the picture's brightness.
ww_sea_guess ww_guess_sea(const ww_picture *picture, const ww_import_params *params);

#endif
