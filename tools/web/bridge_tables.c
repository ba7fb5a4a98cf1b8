// The library's tables and a world's state, as JSON. src/protocol.ts gives their types.
#include <stdlib.h>

#include "bridge.h"

enum {
    VALUE_BYTES = 4096
};

const char *bridge_reply(json_t *json) {
    static char *text;
    free(text);
    text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(json);
    return text ? text : "null";
}

json_t *bridge_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *json_option(const ww_option *option) {
    static const char *const kinds[] = {
        [WW_OPTION_SWITCH] = "switch", [WW_OPTION_WHOLE] = "whole", [WW_OPTION_REALS] = "reals",
        [WW_OPTION_CHOICE] = "choice", [WW_OPTION_MONTH] = "month", [WW_OPTION_COLOUR] = "colour",
        [WW_OPTION_LENGTH] = "text",   [WW_OPTION_TEXT] = "text",   [WW_OPTION_PATH] = "path"};
    json_t *choices = json_array();
    for (int i = 0; option->choices && option->choices[i]; i++) {
        json_array_append_new(choices, json_string(option->choices[i]));
    }
    json_t *ranges = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(option->ranges); i++) {
        const ww_range *range = &option->ranges[i];
        if (range->high > range->low) {
            json_array_append_new(ranges, json_pack("{sf sf ss?}", "low", range->low, "high",
                                                    range->high, "unit", range->unit));
        }
    }
    char help[VALUE_BYTES];
    ww_plain_words(option->help, help, sizeof help);
    return json_pack("{ss ss ss ss? ss ss? ss? so so sb}", "name", option->name, "label",
                     option->label, "help", help, "heading", option->heading, "kind",
                     kinds[option->kind], "placeholder", option->placeholder, "initial",
                     option->default_value, "choices", choices, "ranges", ranges, "repeats",
                     option->repeats);
}

EMSCRIPTEN_KEEPALIVE const char *bridge_tables(void) {
    json_t *options = json_array();
    json_t *months = json_array();
    json_t *kinds = json_array();
    for (int i = 0; ww_option_at(i); i++) {
        json_array_append_new(options, json_option(ww_option_at(i)));
    }
    for (int month = 1; month <= WW_MONTHS; month++) {
        json_array_append_new(months, json_string(ww_month_name(month)));
    }
    for (int i = 0; ww_name_kind_at(i); i++) {
        json_array_append_new(kinds, json_string(ww_name_kind_at(i)));
    }
    return bridge_reply(
        json_pack("{so so so}", "options", options, "months", months, "nameKinds", kinds));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_state(const bridge *self) {
    static const char *const kinds[] = {[WW_MAP_HEIGHTS] = "heights",
                                        [WW_MAP_OUTLINE] = "outline",
                                        [WW_MAP_ARTWORK] = "artwork",
                                        [WW_MAP_AZGAAR] = "azgaar",
                                        [WW_MAP_NO_FILE] = "generated"};
    const ww_state state = ww_world_state(self->world);
    return bridge_reply(json_pack(
        "{sb sb sb sb si ss sb sb s{so? so?}}", "computed", state.computed, "finished",
        state.finished, "canUndo", state.can_undo, "canRedo", state.can_redo, "yearDays",
        state.year_days, "kind", kinds[state.kind], "hasPicture", state.has_picture, "wholePlanet",
        state.whole_planet, "placing", "middleLatDeg", json_real(state.placing.middle_lat_deg),
        "widthKm", json_real(state.placing.width_km)));
}

static json_t *json_value(const ww_world *world, const ww_option *option) {
    char text[VALUE_BYTES];
    (void)ww_world_get(world, option->name, text, sizeof text);
    const bool is_default = g_str_equal(text, option->default_value ? option->default_value : "");
    const ww_slider slider = ww_world_slider(world, option->name, 0);
    return json_pack("{so sb so?}", "text", bridge_text(text), "isDefault", is_default, "slider",
                     json_pack("{sf sf sf ss}", "value", slider.value, "low", slider.low, "high",
                               slider.high, "words", slider.words));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_settings(const bridge *self) {
    json_t *values = json_object();
    json_t *notes = json_array();
    json_t *biomes = json_array();
    for (int i = 0; ww_option_at(i); i++) {
        json_object_set_new(values, ww_option_at(i)->name,
                            json_value(self->world, ww_option_at(i)));
    }
    ww_note note;
    for (int i = 0; ww_world_note_at(self->world, i, &note); i++) {
        char words[VALUE_BYTES];
        ww_plain_words(note.text, words, sizeof words);
        json_array_append_new(notes, json_pack("{sb so}", "warns", note.severity == WW_WARNING,
                                               "text", bridge_text(words)));
    }
    ww_swatch swatch;
    for (int i = 0; ww_world_biome_at(self->world, i, &swatch); i++) {
        json_array_append_new(biomes, json_pack("{ss si}", "name", swatch.name, "rgb", swatch.rgb));
    }
    return bridge_reply(
        json_pack("{so so so}", "values", values, "notes", notes, "biomes", biomes));
}

EMSCRIPTEN_KEEPALIVE const char *bridge_names(bridge *self) {
    json_t *names = json_array();
    ww_name name;
    for (int i = 0; ww_world_name_at(self->world, i, &name); i++) {
        json_array_append_new(names, json_pack("{so so s{sf sf}}", "text", bridge_text(name.text),
                                               "kind", bridge_text(name.kind), "place", "lat",
                                               name.place.lat_deg, "lon", name.place.lon_deg));
    }
    return bridge_reply(names);
}
