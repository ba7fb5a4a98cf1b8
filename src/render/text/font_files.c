// Where fonts are kept. A host that has no files supplies these functions itself.
#include "render/text/typeset.h"

extern const ww_text ww_built_in_fonts[WW_BUILT_IN_FONTS]; // written by cmake/fonts.cmake

hb_blob_t *ww_open_built_in_font(ww_built_in which) {
    const ww_text bytes = ww_built_in_fonts[which];
    return hb_blob_create(bytes.start, (unsigned)bytes.length, HB_MEMORY_MODE_READONLY, NULL, NULL);
}

static bool is_font(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return (g_str_has_suffix(lower, ".ttf") || g_str_has_suffix(lower, ".otf") ||
            g_str_has_suffix(lower, ".ttc") || g_str_has_suffix(lower, ".otc")) &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void add_folder(GPtrArray *folders, const char *parent, const char *name) {
    if (parent) {
        g_ptr_array_add(folders, g_build_filename(parent, name, NULL));
    }
}

static GPtrArray *top_folders(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *chosen = g_getenv("WINDWRIGHT_FONTS");
    if (chosen && chosen[0]) {
        add_folder(folders, chosen, NULL);
        return folders;
    }
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        add_folder(folders, *data, "fonts");
    }
    add_folder(folders, g_get_user_data_dir(), "fonts");
    add_folder(folders, g_get_home_dir(), ".fonts");
    add_folder(folders, g_get_home_dir(), "Library/Fonts");
    add_folder(folders, "/Library", "Fonts");
    add_folder(folders, "/System/Library", "Fonts");
    add_folder(folders, g_getenv("WINDIR"), "Fonts");
    add_folder(folders, g_getenv("LOCALAPPDATA"), "Microsoft/Windows/Fonts");
    return folders;
}

GPtrArray *ww_list_font_files(void) {
    const int most_depth = 5; // links may lead in a circle
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *folders = top_folders();
    for (int depth = 0; depth < most_depth; depth++) {
        GPtrArray *deeper = g_ptr_array_new_with_free_func(g_free);
        for (guint index = 0; index < folders->len; index++) {
            g_autoptr(GDir) folder = g_dir_open(folders->pdata[index], 0, NULL);
            for (const char *name; folder && (name = g_dir_read_name(folder));) {
                char *path = g_build_filename(folders->pdata[index], name, NULL);
                g_ptr_array_add(is_font(path) ? files : deeper, path);
            }
        }
        g_ptr_array_unref(folders);
        folders = deeper;
    }
    g_ptr_array_unref(folders);
    return files;
}

bool ww_font_file_may_have(const char *path, gunichar letter) {
    (void)path, (void)letter; // looking inside is quick
    return true;
}

static void unmap(void *file) {
    g_mapped_file_unref(file);
}

hb_blob_t *ww_open_font_file(const char *path) {
    GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);
    if (!file) {
        return hb_blob_get_empty();
    }
    return hb_blob_create(g_mapped_file_get_contents(file),
                          (unsigned)MIN(g_mapped_file_get_length(file), G_MAXINT),
                          HB_MEMORY_MODE_READONLY, file, unmap);
}
