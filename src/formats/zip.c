// ZIP archives whose members are all in memory.
#include <string.h>
#include <zip.h>

#include "formats/encode/encode.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_source_t, zip_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

static void clear_member(void *member) {
    g_free(((ww_member *)member)->name);
    g_bytes_unref(((ww_member *)member)->bytes);
}

GArray *ww_new_members(void) {
    GArray *members = g_array_new(false, false, sizeof(ww_member));
    g_array_set_clear_func(members, clear_member);
    return members;
}

void ww_add_member(GArray *members, const char *name, GBytes *bytes) {
    const ww_member member = {g_strdup(name), bytes};
    g_array_append_val(members, member);
}

// ---- Writing ----

// It is stored, since pictures are packed already, and has one date, so that every run gives the
// same bytes. The zip is in memory, so only that can fail.
static bool store(zip_t *zip, const ww_member *member) {
    const zip_uint16_t noon = 12 << 11;
    const zip_uint16_t new_year_2000 = 20 << 9 | 1 << 5 | 1;
    const zip_uint32_t plain_file_mode = 0100644U << 16;
    zip_source_t *source = zip_source_buffer(zip, g_bytes_get_data(member->bytes, NULL),
                                             g_bytes_get_size(member->bytes), 0);
    const zip_int64_t index = source ? zip_file_add(zip, member->name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
    }
    return index >= 0 && zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(zip, index, noon, new_year_2000, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file_mode) == 0;
}

static ww_status copy_archive(const ww_output *out, zip_source_t *archive, ww_error *error) {
    char block[8192];
    zip_int64_t count = zip_source_open(archive) == 0 ? 1 : -1;
    while (count > 0 && !ferror(out->stream)) {
        count = zip_source_read(archive, block, sizeof block);
        (void)fwrite(block, 1, (size_t)MAX(count, 0), out->stream);
    }
    return count < 0 ? ww_fail_memory(error) : ww_flush_output(out, error);
}

ww_status ww_encode_zip(const ww_output *out, const GArray *members, ww_error *error) {
    g_autoptr(zip_source_t) archive = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = archive ? zip_open_from_source(archive, ZIP_TRUNCATE, NULL) : NULL;
    if (!zip) {
        return ww_fail_memory(error);
    }
    zip_source_keep(archive);
    bool whole = true;
    for (guint i = 0; whole && i < members->len; i++) {
        whole = store(zip, &g_array_index(members, ww_member, i));
    }
    if (whole && zip_close(zip) == 0) {
        return copy_archive(out, archive, error);
    }
    zip_discard(zip);
    return ww_fail_memory(error);
}

// ---- Reading ----

bool ww_is_member_name(const char *name) {
    return !strpbrk(name, "/\\:") && name[strspn(name, ". ")] != '\0' &&
           strlen(name) <= WW_MOST_MEMBER_NAME_BYTES && g_utf8_validate(name, -1, NULL);
}

static ww_status refuse_damaged(const ww_file *file, ww_error *error) {
    return ww_fail(error, WW_BAD_FILE, "'%s' is damaged or cut short; save or download it again",
                   file->name);
}

// Reading past the end makes libzip compare the checksum, and shows a size that was a lie.
static ww_status unpack(const ww_file *file, zip_t *zip, const zip_stat_t *facts, GArray *members,
                        ww_error *error) {
    char *bytes = g_try_malloc((size_t)facts->size + 1);
    if (!bytes) {
        return ww_fail(error, WW_NO_MEMORY, "'%s' does not fit in memory", file->name);
    }
    ww_add_member(members, facts->name, g_bytes_new_take(bytes, (size_t)facts->size));
    g_autoptr(zip_file_t) member = zip_fopen_index(zip, facts->index, 0);
    const bool whole = member &&
                       zip_fread(member, bytes, facts->size) == (zip_int64_t)facts->size &&
                       zip_fread(member, bytes + facts->size, 1) == 0;
    return whole ? WW_OK : refuse_damaged(file, error);
}

// We store our members, so only an archive that someone has packed again swells at all.
ww_status ww_decode_zip(const ww_file *file, GArray *members, ww_error *error) {
    const zip_uint64_t most_swelling = 16;
    const zip_uint64_t spare_bytes = 64 << 20;
    zip_source_t *source = zip_source_buffer_create(file->bytes, file->count, 0, NULL);
    g_autoptr(zip_t) zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return source ? refuse_damaged(file, error) : ww_fail_memory(error);
    }
    const zip_int64_t count = zip_get_num_entries(zip, 0);
    if (count > WW_MOST_MEMBERS) {
        return ww_fail(error, WW_BAD_FILE, "'%s' holds over %d files, so it is no project",
                       file->name, WW_MOST_MEMBERS);
    }
    const zip_uint64_t most_bytes =
        MIN(spare_bytes + most_swelling * file->count, (zip_uint64_t)WW_MOST_ZIP_BYTES);
    zip_uint64_t room_bytes = most_bytes;
    for (zip_int64_t index = 0; index < count; index++) {
        zip_stat_t facts;
        if (zip_stat_index(zip, index, 0, &facts) != 0) {
            return refuse_damaged(file, error);
        }
        if (!ww_is_member_name(facts.name)) {
            return ww_fail(error, WW_BAD_FILE,
                           "'%s' holds a folder or a path, which no project does; save it again",
                           file->name);
        }
        if (facts.size > room_bytes) {
            return ww_fail(error, WW_BAD_FILE,
                           "'%s' would unpack to over %d MB, too much for a project of its size",
                           file->name, (int)(most_bytes >> 20));
        }
        room_bytes -= facts.size;
        WW_TRY(unpack(file, zip, &facts, members, error));
    }
    return WW_OK;
}
