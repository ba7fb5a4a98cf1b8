// A world, its files, its edits and its products.
#include "bridge.h"

#include <stdlib.h>

// clang-format off
EM_JS(bool, tell_progress, (const char *step, double share_done), {
    return Module.onProgress(UTF8ToString(step), share_done);
})
EM_JS(void, hand_over_file, (const char *name, const void *bytes, size_t count), {
    Module.onFile(UTF8ToString(name), bytes ? HEAPU8.slice(bytes, bytes + count) : null);
})
// clang-format on

static bool watch(void *context, const char *step, double share_done) {
    (void)context;
    return tell_progress(step, share_done);
}

static const void *read_file(void *context, const char *name, size_t *count) {
    GBytes *bytes = g_hash_table_lookup(context, name);
    *count = bytes ? g_bytes_get_size(bytes) : 0;
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

static bool write_file(void *context, const char *name, const void *bytes, size_t count) {
    (void)context;
    hand_over_file(name, bytes, count);
    return true;
}

EMSCRIPTEN_KEEPALIVE bridge *bridge_create(void) {
    ww_world *world = ww_world_create();
    if (!world) {
        return NULL;
    }
    bridge *self = g_new0(bridge, 1);
    self->world = world;
    self->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    ww_world_set_host(world, &(ww_host){read_file, write_file, self->files});
    ww_world_watch(world, watch, NULL);
    return self;
}

EMSCRIPTEN_KEEPALIVE void bridge_destroy(bridge *self) {
    ww_world_destroy(self->world);
    g_hash_table_unref(self->files);
    g_free(self);
}

// Takes over bytes from malloc().
EMSCRIPTEN_KEEPALIVE void bridge_add_file(bridge *self, const char *name, void *bytes,
                                          size_t count) {
    g_hash_table_insert(self->files, g_strdup(name),
                        g_bytes_new_with_free_func(bytes, count, free, bytes));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_error(const bridge *self) {
    char words[sizeof self->error.message];
    ww_plain_words(self->error.message, words, sizeof words);
    return bridge_reply(bridge_text(words));
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_set(bridge *self, const char *name, const char *value) {
    return ww_world_set(self->world, name, value, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_read(bridge *self, const char *name) {
    return ww_read_map(self->world, name, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_terrain(bridge *self) {
    return ww_world_compute_terrain(self->world, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_step(bridge *self) {
    return ww_world_step(self->world, &self->error);
}

// `settings` is a JSON array of names and values in turn.
EMSCRIPTEN_KEEPALIVE ww_status bridge_make(bridge *self, const char *product, const char *path,
                                           const char *settings, bool as_json) {
    json_auto_t *list = json_loads(settings, 0, NULL);
    g_autofree const char **words = g_new0(const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        words[i] = json_string_value(json_array_get(list, i));
    }
    self->report = NULL;
    return ww_world_make(self->world, &(ww_request){product, path, words, as_json}, &self->report,
                         &self->error);
}

EMSCRIPTEN_KEEPALIVE const char *bridge_report(const bridge *self) {
    return bridge_reply(bridge_text(self->report ? self->report : ""));
}

// ---- Edits ----

EMSCRIPTEN_KEEPALIVE ww_status bridge_edit(bridge *self, const char *name, const char *value) {
    return ww_world_edit(self->world, name, value, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_slide(bridge *self, const char *name, double value) {
    return ww_world_slide(self->world, name, 0, value, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_brush(bridge *self, ww_tool tool, double lat_deg,
                                            double lon_deg, double radius_px, double strength,
                                            int biome) {
    const ww_dab dab = {
        tool, {lat_deg, lon_deg}, radius_px * ww_view_km_per_px(&self->view), strength, biome};
    return ww_world_brush(self->world, &dab, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_point_out(bridge *self, const char *option, double lat_deg,
                                                double lon_deg) {
    return ww_world_point_out(self->world, option, (ww_lat_lon){lat_deg, lon_deg}, &self->error);
}

EMSCRIPTEN_KEEPALIVE ww_status bridge_place(bridge *self, double middle_lat_deg, double width_km) {
    return ww_world_place(self->world, (ww_placing){middle_lat_deg, width_km}, &self->error);
}

// Without a text it deletes the name.
EMSCRIPTEN_KEEPALIVE ww_status bridge_edit_name(bridge *self, int index, const char *text,
                                                const char *kind, double lat_deg, double lon_deg) {
    const ww_name name = {text, kind, {lat_deg, lon_deg}};
    return ww_world_edit_name(self->world, index, text ? &name : NULL, &self->error);
}

EMSCRIPTEN_KEEPALIVE void bridge_end_edit(bridge *self) {
    ww_world_end_edit(self->world);
}

EMSCRIPTEN_KEEPALIVE void bridge_undo(bridge *self, bool redo) {
    (void)(redo ? ww_world_redo : ww_world_undo)(self->world);
}
