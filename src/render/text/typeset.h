// The insides of the text module: fonts.c chooses a font for each letter, typeset.c turns letters
// into placed glyphs, and text.c draws those.
#ifndef WW_RENDER_TEXT_TYPESET_H
#define WW_RENDER_TEXT_TYPESET_H

#include <glib.h>
#include <hb.h>

#include "render/text/text.h"

enum {
    WW_UNITS_PER_EM = 1 << 16 // of every font, whatever its own
};

// In the order of cmake/fonts.cmake, which finds them.
typedef enum ww_built_in {
    WW_GARAMOND,
    WW_GARAMOND_ITALIC,
    WW_NOTO_SERIF,
    WW_NOTO_SERIF_ITALIC,
    WW_NOTO_SANS,
    WW_DEJAVU_SANS,
    WW_BUILT_IN_FONTS
} ww_built_in;

// All that the module asks of the system, in font_files.c. The list is in any order and is the
// caller's, as are the bytes, which are empty if the file cannot be read.
hb_blob_t *ww_open_built_in_font(ww_built_in which);
GPtrArray *ww_list_font_files(void);
bool ww_font_file_may_have(const char *path, gunichar letter); // false saves opening it
hb_blob_t *ww_open_font_file(const char *path);

// Fonts last as long as the program, and any thread may use them.
hb_font_t *ww_main_font(ww_face face);

// The first font that has all the letters, or NULL: one built in, else `neighbour`, which may be
// NULL, else one of the system's.
hb_font_t *ww_font_with(ww_face face, const gunichar *letters, int count, hb_font_t *neighbour);

// Spaces, joiners, marks of direction and the like, which need no glyph.
bool ww_is_blank(gunichar letter);

typedef struct ww_glyph {
    hb_font_t *font;
    hb_codepoint_t id; // 0 if no font has the letter
    ww_point at;       // from the top left of the block, in points
    double slant;      // leans an upright font among italics
} ww_glyph;

typedef struct ww_text_block {
    GArray *glyphs; // the caller's
    double size_pt;
    double width_pt, height_pt;
    double baseline_pt; // of the first line
} ww_text_block;

// Lines end at a line feed. If `room_pt` has a width they also wrap to that, and the text ends in
// an ellipsis where it would pass the height.
ww_text_block ww_typeset(ww_type type, const char *text, ww_point room_pt);

#endif
