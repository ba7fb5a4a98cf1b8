// Takes the place of src/render/text/font_files.c in the page, where src/fonts.ts fetches a font
// when it is first needed.
#include <emscripten.h>
#include <stdlib.h>

#include "render/text/typeset.h"

// clang-format off
EM_JS(char *, fetch_font_names, (void), { return allocateUTF8(Module.fonts.others().join("/")); })
EM_JS(char *, built_in_font_name, (int which), { return allocateUTF8(Module.fonts.builtIn[which]); })
EM_JS(bool, font_has, (const char *name, unsigned letter), {
    return Module.fonts.has(UTF8ToString(name), letter);
})
EM_JS(char *, fetch_font, (const char *name, unsigned *length), {
    const bytes = Module.fonts.fetch(UTF8ToString(name));
    const copy = bytes ? _malloc(bytes.length) : 0;
    if (copy) {
        HEAPU8.set(bytes, copy);
        HEAPU32[length >> 2] = bytes.length;
    }
    return copy;
})
// clang-format on

hb_blob_t *ww_open_font_file(const char *path) {
    unsigned length = 0;
    char *bytes = fetch_font(path, &length);
    return hb_blob_create(bytes, length, HB_MEMORY_MODE_WRITABLE, bytes, free);
}

hb_blob_t *ww_open_built_in_font(ww_built_in which) {
    g_autofree char *name = built_in_font_name((int)which);
    return name ? ww_open_font_file(name) : hb_blob_get_empty();
}

GPtrArray *ww_list_font_files(void) {
    g_autofree char *joined = fetch_font_names();
    g_autofree char **names = g_strsplit(joined ? joined : "", "/", -1);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name; name++) {
        g_ptr_array_add(files, *name);
    }
    return files;
}

bool ww_font_file_may_have(const char *path, gunichar letter) {
    return font_has(path, letter);
}
