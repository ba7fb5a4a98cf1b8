// Chooses fonts. Those built in come first, so that most maps look the same on every system.
#include <string.h>

#include "render/text/typeset.h"

enum {
    FONTS_PER_FACE = 4,
    RANKS = 4
};

static const ww_built_in FACES[][FONTS_PER_FACE] = {
    [WW_SERIF] = {WW_GARAMOND, WW_NOTO_SERIF, WW_DEJAVU_SANS, WW_NOTO_SANS},
    [WW_ITALIC] = {WW_GARAMOND_ITALIC, WW_GARAMOND, WW_NOTO_SERIF_ITALIC, WW_DEJAVU_SANS},
    [WW_SANS] = {WW_NOTO_SANS, WW_DEJAVU_SANS, WW_NOTO_SERIF, WW_GARAMOND},
};

typedef struct font_file {
    char *path, *name;
    int serif_rank, sans_rank;
    hb_font_t *font; // NULL until a letter has been sought in it
} font_file;

static GMutex files_lock;
static GArray *files; // by name; NULL until a letter is missing from the fonts built in

static bool has_table(hb_face_t *face, const char *tag) {
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, -1));
    const bool found = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return found;
}

// Takes the bytes. A font of bitmaps, like a damaged one, becomes a font without letters.
static hb_font_t *font_of(hb_blob_t *bytes) {
    hb_face_t *face = hb_face_create(bytes, 0);
    const bool outlined =
        has_table(face, "glyf") || has_table(face, "CFF ") || has_table(face, "CFF2");
    hb_font_t *font = outlined ? hb_font_create(face) : hb_font_get_empty();
    hb_font_set_scale(font, WW_UNITS_PER_EM, WW_UNITS_PER_EM);
    hb_font_make_immutable(font);
    hb_face_destroy(face);
    hb_blob_destroy(bytes);
    return font;
}

// A page fetches each when it is first used, and tries again if that failed.
static hb_font_t *built_in(ww_built_in which) {
    static GMutex lock;
    static hb_font_t *fonts[WW_BUILT_IN_FONTS];
    g_mutex_lock(&lock);
    if (!fonts[which] || fonts[which] == hb_font_get_empty()) {
        fonts[which] = font_of(ww_open_built_in_font(which));
    }
    hb_font_t *font = fonts[which];
    g_mutex_unlock(&lock);
    return font;
}

hb_font_t *ww_main_font(ww_face face) {
    return built_in(FACES[face][0]);
}

bool ww_is_blank(gunichar letter) {
    const bool selects_variant = (letter >= 0xfe00 && letter <= 0xfe0f) ||
                                 (letter >= 0xe0100 && letter <= 0xe01ef) || letter == 0x34f;
    return selects_variant || g_unichar_isspace(letter) ||
           g_unichar_type(letter) == G_UNICODE_FORMAT;
}

static bool has_letters(hb_font_t *font, const gunichar *letters, int count) {
    for (int index = 0; index < count; index++) {
        hb_codepoint_t glyph = 0;
        if (!hb_font_get_nominal_glyph(font, letters[index], &glyph) &&
            !ww_is_blank(letters[index])) {
            return false;
        }
    }
    return true;
}

// Lower is better: Noto of the right kind, any Noto, any plain font, the rest. Going by the name
// leaves most files unopened.
static int rank_of(const char *name, bool sans) {
    static const char *const styles[] = {"Bold",  "Italic", "Oblique", "Light",     "Thin",
                                         "Black", "Medium", "Mono",    "Condensed", "Display"};
    if (g_str_has_prefix(name, "Noto") && strstr(name, "-Regular.") && !strstr(name, "Mono-")) {
        const bool serif = strstr(name, "Serif") || strstr(name, "Naskh");
        return (sans ? strstr(name, "Sans") != NULL : serif) ? 0 : 1;
    }
    for (size_t style = 0; style < G_N_ELEMENTS(styles); style++) {
        if (strstr(name, styles[style])) {
            return 3;
        }
    }
    return 2;
}

static int by_name(const void *one, const void *other) {
    const font_file *first = one;
    const font_file *second = other;
    const int order = strcmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

static GArray *list_files(void) {
    g_autoptr(GPtrArray) paths = ww_list_font_files();
    GArray *list = g_array_new(FALSE, FALSE, sizeof(font_file));
    for (guint index = 0; index < paths->len; index++) {
        char *name = g_path_get_basename(paths->pdata[index]);
        const font_file file = {g_strdup(paths->pdata[index]), name, rank_of(name, false),
                                rank_of(name, true), NULL};
        g_array_append_val(list, file);
    }
    g_array_sort(list, by_name);
    return list;
}

static bool may_have_letters(const font_file *file, const gunichar *letters, int count) {
    for (int index = 0; index < count; index++) {
        if (!ww_is_blank(letters[index]) && !ww_font_file_may_have(file->path, letters[index])) {
            return false;
        }
    }
    return true;
}

static hb_font_t *system_font_with(ww_face face, const gunichar *letters, int count) {
    hb_font_t *found = NULL;
    g_mutex_lock(&files_lock);
    files = files ? files : list_files();
    for (int rank = 0; !found && rank < RANKS; rank++) {
        for (guint index = 0; !found && index < files->len; index++) {
            font_file *file = &g_array_index(files, font_file, index);
            if ((face == WW_SANS ? file->sans_rank : file->serif_rank) == rank &&
                may_have_letters(file, letters, count)) {
                file->font = file->font ? file->font : font_of(ww_open_font_file(file->path));
                found = has_letters(file->font, letters, count) ? file->font : NULL;
            }
        }
    }
    g_mutex_unlock(&files_lock);
    return found;
}

hb_font_t *ww_font_with(ww_face face, const gunichar *letters, int count, hb_font_t *neighbour) {
    for (int choice = 0; choice < FONTS_PER_FACE; choice++) {
        hb_font_t *font = built_in(FACES[face][choice]);
        if (has_letters(font, letters, count)) {
            return font;
        }
    }
    if (neighbour && has_letters(neighbour, letters, count)) {
        return neighbour;
    }
    return system_font_with(face, letters, count);
}
