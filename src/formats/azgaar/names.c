// A save's free labels, states and towns, in the order in which they deserve room on a map.
#include <string.h>

#include "formats/azgaar/save.h"

enum {
    MOST_OF_A_KIND = 20000
};

typedef struct found_name {
    ww_source_name name;
    double weight; // among its kind: people, or area
} found_name;

typedef struct finder {
    const ww_azgaar_world *world;
    GArray *found;
    int counts[WW_SOURCE_NAME_KINDS];
    ww_arena *arena;
} finder;

// In the generator's labels a bar breaks the line.
static void add_name(finder *with, ww_words words, ww_point px, found_name found) {
    const ww_azgaar_world *world = with->world;
    const char *text = g_strstrip(g_strdelimit(words.text, "|", ' '));
    const bool on_canvas = px.x >= 0 && px.x <= world->width && px.y >= 0 && px.y <= world->height;
    if (!text[0] || !on_canvas || with->counts[found.name.kind]++ >= MOST_OF_A_KIND) {
        return;
    }
    char *copy = WW_NEW(with->arena, char, strlen(text) + 1);
    if (copy) {
        found.name.text = memcpy(copy, text, strlen(text) + 1);
        found.name.at = ww_azgaar_uv(world, ww_in_spacings(world, px));
        found.weight = isnan(found.weight) ? 0 : found.weight;
        g_array_append_val(with->found, found);
    }
}

static bool is_set(ww_text entry, const char *key) {
    const ww_text value = ww_skim_to(entry, key);
    return ww_text_is(value, "true") || ww_skim_number(value) > 0;
}

static ww_point place_of(ww_text entry) {
    return (ww_point){ww_skim_number_at(entry, "x"), ww_skim_number_at(entry, "y")};
}

static void add_state(finder *with, ww_text state) {
    add_name(with, ww_skim_name(ww_skim_to(state, "name")),
             ww_skim_point(ww_skim_to(state, "pole")),
             (found_name){{.kind = WW_SOURCE_STATE}, ww_skim_number_at(state, "area")});
}

static void add_burg(finder *with, ww_text burg) {
    add_name(with, ww_skim_name(ww_skim_to(burg, "name")), place_of(burg),
             (found_name){{.kind = is_set(burg, "capital") ? WW_SOURCE_CAPITAL : WW_SOURCE_TOWN},
                          ww_skim_number_at(burg, "population")});
}

static void add_label(finder *with, ww_text label) {
    add_name(with, ww_skim_name(ww_skim_to(label, "label.text")), place_of(label),
             (found_name){.name.kind = WW_SOURCE_LABEL});
}

static void add_each(finder *with, ww_text list, int first, void (*add)(finder *, ww_text)) {
    ww_text rest = ww_skim_items(list);
    for (int i = 0; rest.length > 0; i++) {
        const ww_text entry = ww_skim_item(&rest);
        if (i >= first && !is_set(entry, "removed")) {
            add(with, entry);
        }
    }
}

// Before version 1.140 a free label is only in the SVG, as text along a path that stands earlier:
// <path id="textPath_label1" d="M10,20 h80"/> ... <text id="label1"><textPath><tspan>Name

#define LABEL_PATH "textPath_label"

typedef struct svg_reader {
    finder *with;
    GHashTable *middles; // of the paths, by their labels' ids
    GString *words;
    bool in_label;
    ww_point at;
} svg_reader;

static bool take_number(const char **text, double *number) {
    char *end = NULL;
    *text += strspn(*text, ", ");
    *number = g_ascii_strtod(*text, &end);
    const bool found = end != *text;
    *text = end;
    return found;
}

// The mean of a path's points, which are absolute but for those of the command h.
static ww_point middle_of(const char *path) {
    ww_point sum = {0, 0};
    ww_point at = {0, 0};
    int count = 0;
    for (char command = 0; *path;) {
        double number = 0;
        if (!take_number(&path, &number)) {
            command = *path;
            path += command != '\0';
            continue;
        }
        at.x = command == 'h' ? at.x + number : number;
        if (command == 'h' || take_number(&path, &at.y)) {
            sum = (ww_point){sum.x + at.x, sum.y + at.y};
            count++;
        }
    }
    return count > 0 ? (ww_point){sum.x / count, sum.y / count} : (ww_point){NAN, NAN};
}

static const char *attribute(const char **names, const char **values, const char *wanted) {
    for (; *names; names++, values++) {
        if (g_str_equal(*names, wanted)) {
            return *values;
        }
    }
    return "";
}

static void open_element(GMarkupParseContext *context, const char *element, const char **names,
                         const char **values, void *data, GError **error) {
    (void)context, (void)error;
    svg_reader *svg = data;
    const char *id = attribute(names, values, "id");
    const ww_point *middle = g_hash_table_lookup(svg->middles, id);
    if (g_str_has_prefix(id, LABEL_PATH)) {
        const ww_point found = middle_of(attribute(names, values, "d"));
        g_hash_table_insert(svg->middles, g_strdup(strchr(id, '_') + 1),
                            g_memdup2(&found, sizeof found));
    } else if (middle && g_str_equal(element, "text")) {
        const char *transform = attribute(names, values, "transform");
        const ww_point moved = g_str_has_prefix(transform, "translate(")
                                   ? middle_of(strchr(transform, '('))
                                   : (ww_point){0, 0};
        svg->at = (ww_point){middle->x + moved.x, middle->y + moved.y};
        svg->in_label = true;
        g_string_truncate(svg->words, 0);
    }
}

// Each line of a label is an element of its own.
static void add_line(GMarkupParseContext *context, const char *text, gsize length, void *data,
                     GError **error) {
    (void)context, (void)error;
    svg_reader *svg = data;
    const ww_text line = ww_trim((ww_text){text, length});
    if (svg->in_label && line.length > 0) {
        g_string_append_c(g_string_append_len(svg->words, line.start, (gssize)line.length), ' ');
    }
}

static void close_element(GMarkupParseContext *context, const char *element, void *data,
                          GError **error) {
    (void)context, (void)error;
    svg_reader *svg = data;
    if (svg->in_label && g_str_equal(element, "text")) {
        svg->in_label = false;
        add_name(svg->with, ww_clean_name(ww_text_of(svg->words->str)), svg->at,
                 (found_name){.name.kind = WW_SOURCE_LABEL});
    }
}

static void add_svg_labels(finder *with, ww_text text) {
    static const GMarkupParser parser = {open_element, close_element, .text = add_line};
    if (!g_strstr_len(text.start, (gssize)text.length, LABEL_PATH) ||
        !g_utf8_validate_len(text.start, text.length, NULL)) {
        return;
    }
    g_autoptr(GHashTable) middles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) words = g_string_new(NULL);
    svg_reader svg = {with, middles, .words = words};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &svg, NULL);
    (void)g_markup_parse_context_parse(context, text.start, (gssize)text.length, NULL);
}

static int compare_claims(const void *one, const void *other) {
    const found_name *a = one;
    const found_name *b = other;
    return a->name.kind != b->name.kind ? (int)a->name.kind - (int)b->name.kind
                                        : (a->weight < b->weight) - (a->weight > b->weight);
}

void ww_read_save_names(const ww_save *save, const ww_azgaar_world *world, ww_source_save *kept,
                        ww_arena *arena) {
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(found_name));
    finder with = {world, found, .arena = arena};
    add_each(&with, save->records[WW_RECORD_LABELS], 0, add_label);
    if (found->len == 0) {
        add_svg_labels(&with, save->records[WW_RECORD_SVG]);
    }
    add_each(&with, save->records[WW_RECORD_STATES], 1, add_state);
    add_each(&with, save->records[WW_RECORD_BURGS], 1, add_burg);
    g_array_sort(found, compare_claims); // which is stable
    ww_source_name *names = WW_NEW(arena, ww_source_name, found->len + 1);
    for (guint i = 0; names && i < found->len; i++) {
        names[kept->name_count++] = g_array_index(found, found_name, i).name;
    }
    kept->names = names;
}

// A save has far more names than a gazetteer that someone typed, so they are set smaller.
ww_status ww_names_of_save(const ww_scene *scene, ww_save_labels wanted, ww_place_names *names,
                           ww_arena *arena, ww_error *error) {
    static const ww_place_name looks[WW_SOURCE_NAME_KINDS] = {
        [WW_SOURCE_LABEL] = {.kind = WW_NAME_LANDSCAPE, .size = 0.85},
        [WW_SOURCE_STATE] = {.kind = WW_NAME_REGION, .size = 0.62},
        [WW_SOURCE_CAPITAL] = {.kind = WW_NAME_CAPITAL, .size = 0.6},
        [WW_SOURCE_TOWN] = {.kind = WW_NAME_TOWN, .size = 0.72},
    };
    const ww_source_save *save = &scene->source->save;
    *names = (ww_place_names){WW_NEW(arena, ww_place_name, save->name_count + 1), .count = 0};
    if (!names->all) {
        return ww_fail_memory(error);
    }
    for (const ww_source_name *own = save->names; own && own < save->names + save->name_count;
         own++) {
        const bool is_town = own->kind == WW_SOURCE_CAPITAL || own->kind == WW_SOURCE_TOWN;
        if (wanted == WW_LABELS_ALL || wanted == (is_town ? WW_LABELS_TOWNS : WW_LABELS_REGIONS)) {
            ww_place_name *name = &names->all[names->count++];
            *name = looks[own->kind];
            name->text = own->text;
            name->is_optional = true;
            name->place = ww_place_of_uv(scene->model->terrains.map.bounds, own->at);
        }
    }
    return WW_OK;
}
