// Files that appear whole or not at all, and never in place of the user's work. Each is written as
// a partial file, and then renamed into place or handed to the host.
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

#include "world/files.h"
#include "world/system/system.h"

typedef struct pending {
    char *path, *partial; // without the second, the file is to be deleted
    ww_claim claim;
} pending;

// ---- Seals ----

static void append_png_chunk(GString *bytes, const char *type_and_data, size_t data_bytes) {
    const guint32 length = GUINT32_TO_BE(data_bytes);
    const guint32 check = GUINT32_TO_BE(crc32_z(0, (const Bytef *)type_and_data, 4 + data_bytes));
    g_string_append_len(bytes, (const char *)&length, 4);
    g_string_append_len(bytes, type_and_data, (gssize)(4 + data_bytes));
    g_string_append_len(bytes, (const char *)&check, 4);
}

// The end of a sealed file, which takes the place of the last `*replaced_bytes` of a plain one. It
// is nothing that a reader of the format would mind: in a world file, more decimals of the last
// number.
static GString *seal_of(const char *path, ww_claim claim, uLong checksum, size_t *replaced_bytes) {
    enum {
        PNG,
        WORLD_FILE,
        SVG,
        PDF
    };
    const int format =
        ww_extension_of(path, (const char *const[]){".png", ".pgw", ".svg", ".pdf", NULL});
    const ww_words digits = ww_words_of("%010lu%d", checksum, (int)claim);
    GString *seal = g_string_new(NULL);
    *replaced_bytes = format == WORLD_FILE;
    if (format == PNG) {
        const ww_words chunk = ww_words_of("tEXtSoftware%cwindwright %s", '\0', digits.text);
        append_png_chunk(seal, chunk.text, strlen("Software windwright ") + strlen(digits.text));
        const size_t text_bytes = seal->len;
        append_png_chunk(seal, "IEND", 0);
        *replaced_bytes = seal->len - text_bytes;
    } else if (format == WORLD_FILE) {
        g_string_printf(seal, "%s\n", digits.text);
    } else {
        g_string_printf(seal,
                        "\n%s Once this file is changed, windwright will not replace it (%s).%s\n",
                        format == SVG   ? "<!--"
                        : format == PDF ? "%"
                                        : "#",
                        digits.text, format == SVG ? " -->" : "");
    }
    return seal;
}

// The claim of its seal, or WW_NAMED if it has none that is whole.
static ww_claim sealed_claim(ww_world *world, const char *path) {
    ww_file file;
    size_t replaced_bytes = 0;
    g_autoptr(GString) blank = seal_of(path, WW_UNNAMED, 0, &replaced_bytes);
    if (ww_peek_file(world, path, "", &file, NULL) != WW_OK || file.count < blank->len) {
        return WW_NAMED;
    }
    const uLong checksum = crc32_z(0, file.bytes, file.count - blank->len);
    for (ww_claim claim = WW_UNNAMED; claim <= WW_BESIDE_ORA; claim++) {
        g_autoptr(GString) seal = seal_of(path, claim, checksum, &replaced_bytes);
        if (memcmp(file.bytes + file.count - seal->len, seal->str, seal->len) == 0) {
            return claim;
        }
    }
    return WW_NAMED;
}

static bool append_seal(const pending *file) {
    size_t replaced_bytes = 0;
    g_string_free(seal_of(file->path, file->claim, 0, &replaced_bytes), true);
    GMappedFile *plain = g_mapped_file_new(file->partial, false, NULL);
    if (!plain) {
        return false;
    }
    const uLong checksum = crc32_z(0, (const Bytef *)g_mapped_file_get_contents(plain),
                                   g_mapped_file_get_length(plain) - replaced_bytes);
    g_mapped_file_unref(plain);
    g_autoptr(GString) seal = seal_of(file->path, file->claim, checksum, &replaced_bytes);
    FILE *stream = g_fopen(file->partial, "r+b");
    const bool written = stream && fseek(stream, -(long)replaced_bytes, SEEK_END) == 0 &&
                         fwrite(seal->str, 1, seal->len, stream) == seal->len;
    return stream && fclose(stream) == 0 && written;
}

// ---- What may be written ----

// Follows links, so that writing through one replaces the file and keeps the link.
static char *final_folder(const char *path) {
    g_autofree char *file = ww_real_path(path);
    g_autofree char *folder = g_path_get_dirname(file);
    return ww_real_path(folder);
}

static ww_status check_writable(const char *path, ww_error *error) {
    g_autofree char *folder = final_folder(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': there is no folder '%s'; create it first", path, folder);
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return ww_fail(error, WW_BAD_FILE,
                       "cannot write '%s': it is not a plain file; choose another name", path);
    }
    const char *obstacle = ww_obstacle_to_writing(folder, path);
    return obstacle ? ww_fail(error, WW_BAD_FILE, "cannot write '%s': %s; choose another place",
                              path, obstacle)
                    : WW_OK;
}

// NULL if it is none. A file that an option or the project names counts before it has been read.
static const char *input_at(ww_world *world, const char *path) {
    const GPtrArray *inputs = ww_files_of(world)->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        if (ww_is_same_file(world, path, inputs->pdata[i])) {
            return inputs->pdata[i];
        }
    }
    for (int kind = 0; kind < WW_BRUSHED_KINDS; kind++) {
        if (ww_is_same_file(world, path, world->files->stroke_paths[kind])) {
            return world->files->stroke_paths[kind];
        }
    }
    WW_EACH_OPTION(option) {
        if (option->kind == WW_OPTION_PATH &&
            ww_is_same_file(world, path, *ww_option_text(&world->options, option))) {
            return *ww_option_text(&world->options, option);
        }
    }
    return NULL;
}

ww_status ww_refuse_existing(const char *path, ww_error *error) {
    return ww_fail(
        error, WW_FILE_EXISTS,
        "'%s' exists, and may hold your own edits; choose another name, or replace it with --force",
        path);
}

ww_status ww_check_output(const ww_outputs *outputs, const char *path, ww_claim claim,
                          ww_error *error) {
    ww_world *world = outputs->world;
    const char *input = claim == WW_OWN_PROJECT ? NULL : input_at(world, path);
    if (input) {
        return ww_fail(error, WW_BAD_FILE,
                       "writing '%s' would destroy the input '%s'; choose another name", path,
                       input);
    }
    if (world->host.read && !world->host.write) {
        return ww_fail(error, WW_BAD_FILE, "cannot write '%s': the host takes no files", path);
    }
    WW_TRY(world->host.read ? WW_OK : check_writable(path, error));
    const bool in_the_way = claim >= WW_UNNAMED && !outputs->force && ww_file_exists(world, path) &&
                            sealed_claim(world, path) == WW_NAMED;
    ww_close_files(world);
    return in_the_way ? ww_refuse_existing(path, error) : WW_OK;
}

// ---- Writing ----

static void clear_pending(void *data) {
    pending *file = data;
    if (file->partial) {
        (void)g_remove(file->partial);
    }
    g_free(file->partial);
    g_free(file->path);
}

static void add_pending(ww_outputs *outputs, pending file) {
    if (!outputs->pending) {
        outputs->pending = g_array_new(false, false, sizeof file);
        g_array_set_clear_func(outputs->pending, clear_pending);
    }
    g_array_append_val(outputs->pending, file);
}

static ww_status close_current(ww_outputs *outputs, ww_error *error) {
    FILE *stream = g_steal_pointer(&outputs->current.stream);
    const bool failed = stream && ferror(stream);
    return (stream && fclose(stream) != 0) || failed
               ? ww_fail_writing(&outputs->current, g_strerror(errno), error)
               : WW_OK;
}

ww_status ww_begin_output(ww_outputs *outputs, const char *path, ww_claim claim, ww_error *error) {
    const ww_progress *progress = &outputs->world->model.progress;
    WW_TRY(close_current(outputs, error));
    WW_TRY(ww_check_output(outputs, path, claim, error));
    WW_TRY(ww_report(progress, WW_WRITING_STEP, 0, error));
    g_autofree char *folder =
        outputs->world->host.read ? g_strdup(g_get_tmp_dir()) : final_folder(path);
    const pending file = {g_strdup(path), g_build_filename(folder, ".windwright-XXXXXX.part", NULL),
                          claim};
    const int descriptor = ww_create_file(file.partial);
    outputs->current = (ww_output){file.path, descriptor < 0 ? NULL : fdopen(descriptor, "w+b"),
                                   file.partial, progress};
    add_pending(outputs, file);
    return outputs->current.stream ? WW_OK
                                   : ww_fail_writing(&outputs->current, g_strerror(errno), error);
}

ww_status ww_add_text_output(ww_outputs *outputs, const char *path, ww_claim claim,
                             const char *text, ww_error *error) {
    WW_TRY(ww_begin_output(outputs, path, claim, error));
    return ww_encode_text(&outputs->current, text, error);
}

ww_status ww_take_output(ww_outputs *outputs, GBytes **bytes, ww_error *error) {
    WW_TRY(close_current(outputs, error));
    GMappedFile *mapping = g_mapped_file_new(outputs->current.path, false, NULL);
    *bytes = NULL;
    if (mapping) {
        *bytes = ww_copy_of_file(&(ww_file){.bytes = (void *)g_mapped_file_get_contents(mapping),
                                            g_mapped_file_get_length(mapping)});
        g_mapped_file_unref(mapping);
    }
    g_array_remove_index(outputs->pending, outputs->pending->len - 1);
    return *bytes ? WW_OK : ww_fail_memory(error);
}

void ww_add_stale_output(ww_outputs *outputs, const char *path, ww_claim claim) {
    ww_world *world = outputs->world;
    for (guint i = 0; outputs->pending && i < outputs->pending->len; i++) {
        if (g_str_equal(g_array_index(outputs->pending, pending, i).path, path)) {
            return;
        }
    }
    if (sealed_claim(world, path) == claim && !input_at(world, path)) {
        add_pending(outputs, (pending){g_strdup(path), NULL, WW_NAMED});
    }
}

static bool hand_to_host(const ww_host *host, const pending *file) {
    g_autoptr(GMappedFile) bytes =
        file->partial ? g_mapped_file_new(file->partial, false, NULL) : NULL;
    errno = EIO;
    if (!bytes) {
        return !file->partial && host->write(host->context, file->path, NULL, 0);
    }
    return host->write(host->context, file->path, g_mapped_file_get_contents(bytes),
                       g_mapped_file_get_length(bytes));
}

static bool move_into_place(const pending *file) {
    if (!file->partial) {
        (void)g_remove(file->path);
        return true;
    }
    g_autofree char *target = ww_real_path(file->path);
    return ww_move_file(file->partial, target);
}

ww_status ww_finish_outputs(ww_outputs *outputs, ww_status so_far, ww_error *error) {
    ww_world *world = outputs->world;
    const ww_status closed = close_current(outputs, so_far == WW_OK ? error : NULL);
    g_autoptr(GArray) files = g_steal_pointer(&outputs->pending);
    ww_close_files(world);
    WW_TRY(so_far);
    WW_TRY(closed);
    for (guint i = 0; files && i < files->len; i++) {
        const pending *file = &g_array_index(files, pending, i);
        if (file->claim >= WW_UNNAMED && !append_seal(file)) {
            return ww_fail_writing(&(ww_output){.name = file->path}, g_strerror(errno), error);
        }
    }
    WW_TRY(files ? ww_report(&world->model.progress, WW_WRITING_STEP, 1, error) : WW_OK);
    for (guint i = 0; files && i < files->len; i++) {
        const pending *file = &g_array_index(files, pending, i);
        if (!(world->host.read ? hand_to_host(&world->host, file) : move_into_place(file))) {
            return ww_fail_writing(&(ww_output){.name = file->path}, g_strerror(errno), error);
        }
    }
    return WW_OK;
}
