// Fills a legend in. Drawing it is left to legend.c.
#include <assert.h>
#include <string.h>

#include "render/sheet/legend.h"

ww_key *ww_legend_add_key(ww_legend *legend, ww_symbol symbol, ww_colour colour, const char *code,
                          const char *name) {
    assert(legend->key_count < WW_MAX_KEYS);
    ww_key *key = &legend->keys[legend->key_count++];
    *key = (ww_key){symbol, colour, .code = code};
    ww_append(key->name.text, sizeof key->name.text, "%s", name);
    if (name[0] >= 'a' && name[0] <= 'z') {
        key->name.text[0] = (char)(name[0] - 'a' + 'A');
    }
    return key;
}

void ww_legend_add_drawn(ww_legend *legend, ww_symbol_drawer *draw, int what, ww_colour colour,
                         const char *name) {
    ww_key *key = ww_legend_add_key(legend, WW_DRAWN, colour, NULL, name);
    key->draw = draw;
    key->what = what;
}

static ww_scale in_unit(ww_scale scale, ww_unit unit) {
    for (ww_stop *stop = scale.stops; stop < scale.stops + scale.count; stop++) {
        stop->value = (float)ww_in_unit(unit, stop->value);
    }
    return scale;
}

void ww_legend_add_bar(ww_legend *legend, ww_caption caption, const ww_scale *scale,
                       ww_span shown) {
    assert(legend->bar_count < WW_MAX_BARS);
    if (shown.low <= shown.high) {
        ww_bar *bar = &legend->bars[legend->bar_count++];
        bar->caption = ww_label_of("%s, %s%s", caption.subject, caption.unit.symbol,
                                   caption.period ? caption.period : "");
        bar->scale = in_unit(ww_scale_within(scale, shown), caption.unit);
        bar->whole = in_unit(*scale, caption.unit);
    }
}

float ww_legend_top_speed(ww_legend *legend, float own_m_per_s) {
    legend->top_m_per_s = ww_max(legend->top_m_per_s, own_m_per_s);
    return legend->top_m_per_s;
}

static ww_span span_of_both(const ww_scale *one, const ww_scale *other) {
    return (ww_span){
        ww_min(one->stops[0].value, other->stops[0].value),
        ww_max(one->stops[one->count - 1].value, other->stops[other->count - 1].value)};
}

static void merge_bar(ww_legend *legend, const ww_bar *bar) {
    for (ww_bar *own = legend->bars; own < legend->bars + legend->bar_count; own++) {
        if (strcmp(own->caption.text, bar->caption.text) == 0) {
            own->scale = ww_scale_within(&own->whole, span_of_both(&own->scale, &bar->scale));
            return;
        }
    }
    if (legend->bar_count < WW_MAX_BARS) {
        legend->bars[legend->bar_count++] = *bar;
    }
}

void ww_legend_merge(ww_legend *legend, const ww_legend *other) {
    for (const ww_key *key = other->keys; key < other->keys + other->key_count; key++) {
        int same = 0;
        while (same < legend->key_count &&
               strcmp(legend->keys[same].name.text, key->name.text) != 0) {
            same++;
        }
        if (same == legend->key_count && same < WW_MAX_KEYS) {
            legend->keys[legend->key_count++] = *key;
        }
    }
    for (int index = 0; index < other->bar_count; index++) {
        merge_bar(legend, &other->bars[index]);
    }
    legend->note = other->note.text[0] ? other->note : legend->note;
    ww_legend_top_speed(legend, other->top_m_per_s);
}
