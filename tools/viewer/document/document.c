#include <string.h>

#include "viewer/document/edition.h"

enum {
    MOST_STEPS = 200,
    MOST_HISTORY_BYTES = 256 << 20,
};

struct ww_document {
    ww_edition *history[MOST_STEPS + 1];
    int count, present;
    ww_edition *saved;
    ww_base_map *base;

    bool in_step;           // the next change of the same kind replaces the present edition
    const ww_option *moved; // in that step; NULL for a stroke
    bool in_stroke;
    ww_dab last_dab;
};

ww_document *ww_document_create(ww_edition *first, ww_base_map *base) {
    ww_document *document = g_new0(ww_document, 1);
    document->count = 1;
    ww_edition_hold(&document->history[0], first);
    ww_edition_hold(&document->saved, first);
    ww_base_map_hold(&document->base, base);
    return document;
}

static void keep_first(ww_document *document, int count) {
    while (document->count > count) {
        ww_edition_hold(&document->history[--document->count], NULL);
    }
}

void ww_document_destroy(ww_document *document) {
    if (document) {
        keep_first(document, 0);
        ww_edition_hold(&document->saved, NULL);
        ww_base_map_hold(&document->base, NULL);
        g_free(document);
    }
}

ww_edition *ww_document_edition(const ww_document *document) {
    return document->history[document->present];
}

const ww_base_map *ww_document_base(const ww_document *document) {
    return document->base;
}

void ww_document_set_base(ww_document *document, ww_base_map *base) {
    ww_base_map_hold(&document->base, base);
}

const ww_options *ww_document_options(const ww_document *document) {
    return &ww_document_edition(document)->options;
}

static size_t history_bytes(const ww_document *document) {
    size_t bytes = 0;
    for (int i = 1; i < document->count; i++) {
        bytes += ww_edition_own_bytes(document->history[i - 1], document->history[i]);
    }
    return bytes;
}

static void make_room_for_step(ww_document *document) {
    keep_first(document, document->present + 1);
    while (document->count > MOST_STEPS || history_bytes(document) > MOST_HISTORY_BYTES) {
        for (int i = 1; i < document->count; i++) {
            ww_edition_hold(&document->history[i - 1], document->history[i]);
        }
        keep_first(document, document->count - 1);
    }
}

static void record(ww_document *document, ww_edition *edition, const ww_option *moved) {
    if (!document->in_step || document->moved != moved) {
        make_room_for_step(document);
        document->present = document->count++;
    }
    document->in_step = true;
    document->moved = moved;
    ww_edition_hold(&document->history[document->present], edition);
}

void ww_document_end_step(ww_document *document) {
    document->in_step = document->in_stroke = false;
}

// The table lists these first.
static bool is_for_reading(const ww_option *option) {
    const ww_option *first_other = NULL;
    (void)ww_option_find("globe", &first_other, NULL);
    return option < first_other || option->kind == WW_OPTION_PATH;
}

static ww_status set_over_rivals(ww_options *options, const ww_option *option, const char *value,
                                 ww_error *error) {
    WW_TRY(ww_options_set(options, option->name, g_intern_string(value), NULL, error));
    for (int i = 0; ww_option_at(i) && !ww_option_is_default(option, options); i++) {
        if (ww_options_are_rivals(option, ww_option_at(i))) {
            WW_TRY(ww_options_set(options, ww_option_at(i)->name, NULL, NULL, error));
        }
    }
    return WW_OK;
}

ww_status ww_document_set(ww_document *document, const char *name, const char *value,
                          ww_error *error) {
    const ww_option *option = NULL;
    WW_TRY(ww_option_find(name, &option, error));
    if (is_for_reading(option)) {
        return ww_fail(error, WW_BAD_OPTION,
                       "--%s is used as the map is read; open the map again with it", name);
    }
    ww_edition *copy = ww_edition_copy(ww_document_edition(document));
    const ww_status status = set_over_rivals(&copy->options, option, value, error);
    char old[WW_TEXT_BYTES];
    char given[WW_TEXT_BYTES];
    ww_option_format(option, ww_document_options(document), old);
    ww_option_format(option, &copy->options, given);
    if (status == WW_OK && strcmp(old, given) != 0) {
        document->in_stroke = false;
        record(document, copy, option);
    }
    ww_edition_hold(&copy, NULL);
    return status;
}

void ww_document_brush(ww_document *document, const ww_dab *dab) {
    if (!(fabs(dab->place.lat_deg) <= 90 && isfinite(dab->place.lon_deg) && dab->radius_km > 0 &&
          dab->strength > 0)) {
        return;
    }
    if (!document->in_stroke || document->last_dab.tool != dab->tool) {
        document->in_step = false;
        document->last_dab = *dab;
    }
    const ww_edition *parent = ww_document_edition(document);
    const ww_edition *before = document->history[document->present - document->in_step];
    ww_stroke stroke = {document->base, before, parent, ww_edition_copy(parent)};
    ww_stroke_to(&stroke, document->last_dab.place, dab);
    if (ww_edition_own_bytes(stroke.copy, parent) > ww_edition_own_bytes(parent, parent)) {
        record(document, stroke.copy, NULL);
    }
    ww_edition_hold(&stroke.copy, NULL);
    document->in_stroke = true;
    document->last_dab = *dab;
}

bool ww_document_can_undo(const ww_document *document) {
    return document->present > 0;
}

bool ww_document_can_redo(const ww_document *document) {
    return document->present + 1 < document->count;
}

bool ww_document_undo(ww_document *document) {
    const bool can = ww_document_can_undo(document);
    ww_document_end_step(document);
    document->present -= can;
    return can;
}

bool ww_document_redo(ww_document *document) {
    const bool can = ww_document_can_redo(document);
    ww_document_end_step(document);
    document->present += can;
    return can;
}

void ww_document_retract(ww_document *document, const ww_edition *refused) {
    if (refused == ww_document_edition(document) && ww_document_undo(document)) {
        keep_first(document, document->present + 1);
    }
}

void ww_document_mark_saved(ww_document *document, ww_edition *saved) {
    if (saved->map_number == document->saved->map_number) {
        ww_edition_hold(&document->saved, saved);
    }
}

bool ww_document_is_unsaved(const ww_document *document) {
    return ww_document_edition(document) != document->saved;
}
