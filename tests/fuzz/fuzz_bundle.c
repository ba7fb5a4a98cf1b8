// A .windwright file opens or is refused, and leads to no file outside itself. A checksum stops
// nearly every changed ZIP, so other bytes are packed as the project of a sound one.
#include <stdlib.h>

#include "target.h"
#include "world/files.h"

static const char bundle_name[] = "land.windwright";

static GBytes *zip_of(const GArray *members) {
    char *bytes = NULL;
    size_t count = 0;
    const ww_output out = {bundle_name, open_memstream(&bytes, &count), "", &(ww_progress){0}};
    require(ww_encode_zip(&out, members, NULL) == WW_OK);
    require(fclose(out.stream) == 0);
    return g_bytes_new_with_free_func(bytes, count, free, bytes);
}

static GBytes *bundle_round(const uint8_t *project, size_t count) {
    static const char *const files[][2] = {
        {"land.pgm", "P2 4 2 255 0 9 70 0 0 200 31 0\n"},
        {"palette.txt", "taiga = #336655\n"},
        {"planet.ini", "map = land.pgm\ntilt = 30\nrelief = keep\n"}};
    g_autoptr(GArray) members = ww_new_members();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        ww_add_member(members, files[i][0], g_bytes_new_static(files[i][1], strlen(files[i][1])));
    }
    ww_add_member(members, WW_BUNDLED_PROJECT, g_bytes_new_static(project, count));
    return zip_of(members);
}

static const void *read_only_the_bundle(void *bundle, const char *name, size_t *count) {
    require(g_str_equal(name, bundle_name));
    return g_bytes_get_data(bundle, count);
}

// The model is left to tests/stress, as it would take all the fuzzer's time.
static bool only_reads(void *context, const char *step, double share_done) {
    (void)context;
    (void)share_done;
    return g_str_equal(step, "unpacking") || g_str_has_prefix(step, "reading");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    g_autoptr(GBytes) bundle =
        bytes[0] == 'P' ? g_bytes_new_static(bytes, count) : bundle_round(bytes, count);
    ww_world *world = ww_world_create();
    ww_error error = {0};
    ww_world_set_host(world, &(ww_host){read_only_the_bundle, .context = bundle});
    ww_world_watch(world, only_reads, NULL);
    const ww_status status = ww_read_map(world, bundle_name, &error);
    require(status == WW_OK || (status == error.status && is_refusal_of("", &error)));
    ww_world_destroy(world);
    return 0;
}
