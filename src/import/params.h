// How to read a file as a map.
#ifndef WW_IMPORT_PARAMS_H
#define WW_IMPORT_PARAMS_H

#include "terrain/terrain.h"

typedef enum ww_raw_type {
    WW_RAW_UINT8,
    WW_RAW_UINT16,
    WW_RAW_INT16,
    WW_RAW_FLOAT32,
} ww_raw_type;

typedef enum ww_byte_order {
    WW_BYTES_LITTLE,
    WW_BYTES_BIG,
} ww_byte_order;

typedef enum ww_channel {
    WW_CHANNEL_BRIGHTNESS,
    WW_CHANNEL_RED,
    WW_CHANNEL_GREEN,
    WW_CHANNEL_BLUE,
    WW_CHANNEL_ALPHA,
} ww_channel;

typedef enum ww_input_projection {
    WW_INPUT_EQUIRECTANGULAR,
    WW_INPUT_MERCATOR,
    WW_INPUT_ROBINSON,
    WW_INPUT_EQUAL_EARTH,
    WW_INPUT_WINKEL_TRIPEL,
} ww_input_projection;

typedef enum ww_picture_kind {
    WW_PICTURE_HEIGHTMAP,
    WW_PICTURE_OUTLINE,      // land in one colour and sea in another, perhaps with some ink on them
    WW_PICTURE_LINE_DRAWING, // an inked coast, with the same paper on both sides
    WW_PICTURE_ARTWORK,      // a finished map
    WW_PICTURE_KINDS
} ww_picture_kind;

enum {
    WW_MOST_SEA_POINTS = 32
};

typedef struct ww_import_params {
    double raw_size_px[2];
    ww_raw_type raw_type;     // these three may be WW_NOT_GIVEN
    ww_byte_order byte_order; //
    ww_channel channel;       //
    ww_picture_kind read_as;  // likewise
    bool flip, invert;
    int sea_colour; // 0xRRGGBB, or WW_NOT_GIVEN
    const char *height_key;
    // Pixels of the file, each list up to its first NaN.
    double sea_at_px[2 * WW_MOST_SEA_POINTS], land_at_px[2 * WW_MOST_SEA_POINTS];
    double mountains_like_px[2 * WW_MOST_SEA_POINTS];
    double margins_px[4]; // left, top, right, bottom
    int gap_px;
    ww_input_projection input_projection;
    ww_terrain_params terrain; // that will follow
} ww_import_params;

static inline bool ww_has_points(const ww_import_params *params) {
    return !isnan(params->sea_at_px[0]) || !isnan(params->land_at_px[0]) ||
           !isnan(params->mountains_like_px[0]);
}

static inline bool ww_has_sea_level(const ww_import_params *params) {
    return !isnan(params->terrain.sea_level) || !isnan(params->terrain.land_share);
}

// A grid of the whole planet may have a row on each pole.
static inline bool ww_is_whole_world(const ww_import_params *params, int width, int height) {
    return params->terrain.globe || (width >= 2 * height - 2 && width <= 2 * height + 2);
}

// In other projections the picture's border lies off the planet.
static inline bool ww_border_is_on_map(const ww_import_params *params) {
    return params->input_projection == WW_INPUT_EQUIRECTANGULAR ||
           params->input_projection == WW_INPUT_MERCATOR;
}

#endif
