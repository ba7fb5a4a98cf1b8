// Any project that can be read can be written, and then reads the same.
#include "target.h"
#include "world/files.h"

static void check(const ww_file *file, ww_texts *texts) {
    static ww_project first;
    static ww_project second;
    ww_error error;
    ww_clear_project(&first);
    ww_clear_project(&second);
    const ww_status status = ww_parse_project(file, texts, &first, &error);
    if (status != WW_OK) {
        require(status == WW_BAD_FILE && is_refusal_of("p.ini", &error));
        return;
    }
    g_autoptr(GString) written = g_string_new(NULL);
    require(ww_format_project(&first, written, NULL) == WW_OK);
    require(ww_parse_project(&(ww_file){"p.ini", (const uint8_t *)written->str, written->len},
                             texts, &second, NULL) == WW_OK);
    for (int key = 0; key < WW_PROJECT_KEYS; key++) {
        require(strcmp(first.files[key], second.files[key]) == 0);
    }
    WW_EACH_OPTION(option) {
        require(ww_same_option(&first.options, &second.options, option));
    }
    ww_text text;
    require(ww_typed_text(file, "", &text, NULL) == WW_OK);
    ww_amend_project(text, written);
    ww_clear_project(&second);
    require(ww_parse_project(&(ww_file){"p.ini", (const uint8_t *)written->str, written->len},
                             texts, &second, NULL) == WW_OK);
    WW_EACH_OPTION(option) {
        require(ww_same_option(&first.options, &second.options, option));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    ww_texts texts = {0};
    if (count > 0) {
        check(&(ww_file){"p.ini", bytes, count}, &texts);
    }
    ww_arena_free(&texts.arena);
    return 0;
}
